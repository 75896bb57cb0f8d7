// Takes off, from the ground or in the air.
#include <actionctl/moves.h>

enum { RUN_SPEED, JUMP_SPEED };
static const actl_param params[] = {{"run_speed", 6}, {"jump_speed", 12}};

enum { ON_GROUND };

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    // On top of a fast rise, as from a spring, it neither slows that nor can be cut short.
    const float speed = context->params[JUMP_SPEED];
    out->jumping = state->jumping || out->velocity.y <= speed / 2;
    out->velocity.y = out->velocity.y > speed ? out->velocity.y : speed;
    actl_forget(context, ON_GROUND);
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    out->velocity.x = actl_steer(state, context->params[RUN_SPEED], context->dt);
    actl_face_target(state, out);
    if (context->frame > 0) {
        actl_cut_jump(state, out);
    }
}

const actl_behaviour_desc actli_basic_jump = {.name = "jump",
                                              .enter = enter,
                                              .update = update,
                                              .params = params,
                                              .param_count = 2,
                                              .facts = "on_ground",
                                              .endless = true};

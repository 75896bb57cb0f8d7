// Strikes ahead for as long as it runs. It stands on the ground, and steers in the air.
#include <actionctl/moves.h>

enum { RUN_SPEED, REACH, DAMAGE };
static const actl_param params[] = {
    {"run_speed", 6},
    {"attack_reach", 0.9F}, // m: The length of the hitbox.
    {"attack_damage", 1},   // health: Its damage.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float reach = context->params[REACH];
    out->velocity.x =
        state->body.on_ground ? 0 : actl_steer(state, context->params[RUN_SPEED], context->dt);
    actl_cut_jump(state, out);
    out->hitboxes[0] =
        (actl_hitbox){.offset = {(float)out->facing * (out->size.x + reach) / 2, out->size.y / 2},
                      .size = {reach, out->size.y},
                      .damage = context->params[DAMAGE]};
    out->hitbox_count = 1;
}

const actl_behaviour_desc actli_basic_attack = {
    .name = "attack", .update = update, .params = params, .param_count = 3, .endless = true};

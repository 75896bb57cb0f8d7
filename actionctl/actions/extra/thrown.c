// Being thrown: it keeps the velocity that it was given and cannot steer. It bounces off what it
// meets, slides to a halt, and then finishes.
#include <actionctl/moves.h>

enum { BOUNCE, DRAG };
static const actl_param params[] = {
    {"thrown_bounce", 0.3F}, // share: Of the speed, kept in a rebound.
    {"thrown_drag", 30},     // m/s^2: Braking on the ground.
};

/// The last output's velocity. The body's own has already lost what went into a wall or a floor.
enum { LAST_VX, LAST_VY };

/// Slower than this, in m/s, a meeting is no impact, and a rebound from the ground is no bounce.
static const float least_speed = 2;

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const actl_body *body = &state->body;
    actl_local *locals = context->locals;
    actl_vec2 last = {locals[LAST_VX].f, locals[LAST_VY].f};
    float bounce = context->params[BOUNCE];
    float impact = 0;
    if (last.x * (float)body->on_wall > 0 && !state->launched) {
        impact = fabsf(last.x);
        out->velocity.x = -last.x * bounce;
    }
    if (last.y > 0 && body->on_ceiling && !state->launched) {
        impact = actl_max(impact, last.y);
        out->velocity.y = -last.y * bounce;
    }
    if (last.y < 0 && body->on_ground) {
        impact = actl_max(impact, -last.y);
        out->velocity.y = -last.y * bounce >= least_speed ? -last.y * bounce : out->velocity.y;
    }
    if (impact >= least_speed) {
        actl_emit(context, "impact", impact, body->position);
    }
    if (body->on_ground && out->velocity.y <= 0) {
        out->velocity.x = actl_approach(out->velocity.x, 0, context->params[DRAG] * context->dt);
        if (out->velocity.x == 0) {
            actl_finish(context);
        }
    }
    out->jumping = false;
    locals[LAST_VX].f = out->velocity.x;
    locals[LAST_VY].f = body->on_ground ? actl_max(out->velocity.y, 0) : out->velocity.y;
}

const actl_behaviour_desc actli_extra_thrown = {
    .name = "thrown",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .locals = "last_vx last_vy",
};

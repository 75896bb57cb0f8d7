// Flying straight to the target, with no gravity, and stopping on it. With no target it hovers.
#include <actionctl/moves.h>

enum { SPEED, ACCEL };
static const actl_param params[] = {
    {"fly_speed", 5},  // m/s: The top speed.
    {"fly_accel", 40}, // m/s^2: Acceleration and braking.
};

/// Braking is planned with this share of the real thing, so that rounding never carries it past.
static const float braking_margin = 0.9F;

static float length_of(actl_vec2 v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

static actl_vec2 wanted_velocity(const actl_state *state, const actl_context *context, float step) {
    actl_vec2 way = {0, 0};
    way.x = state->move_x != 0 ? state->target.x - state->body.position.x : 0;
    way.y = state->move_y != 0 ? state->target.y - state->body.position.y : 0;
    float distance = length_of(way);
    if (distance == 0) {
        return way;
    }
    float speed = actl_min(context->params[SPEED] * state->pace,
                           actl_stopping_speed(distance, braking_margin * step, context->dt));
    return (actl_vec2){way.x * speed / distance, way.y * speed / distance};
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    float step = actl_max(context->params[ACCEL] * context->dt, 0);
    actl_vec2 now = state->body.velocity;
    actl_vec2 wanted = wanted_velocity(state, context, step);
    actl_vec2 change = {wanted.x - now.x, wanted.y - now.y};
    float length = length_of(change);
    out->velocity = wanted;
    if (length > step) {
        out->velocity =
            (actl_vec2){now.x + change.x * step / length, now.y + change.y * step / length};
    }
    actl_face_target(state, out);
    out->jumping = false;
    out->drop_through = state->move_y < 0;
    out->slip_corners = true;
    out->sheds_platform_speed = true;
}

const actl_behaviour_desc actli_extra_fly = {
    .name = "fly",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};

// The running, falling and jumping that the hero's behaviours share.
#ifndef ACTLI_HERO_MOVEMENT_H
#define ACTLI_HERO_MOVEMENT_H

#include "stock.h"

#include <math.h>

/// A behaviour that calls the functions below begins its parameters with these, and numbers its own
/// from MOVEMENT_END. Speeds are in m/s and accelerations in m/s^2; the rest are shares.
// clang-format off
#define MOVEMENT_PARAMS                                                                            \
    {"run_speed", 8}, {"run_accel", 80}, {"run_brake", 100}, {"overspeed_drag", 36},               \
    {"air_control", 0.75F}, {"gravity", 44}, {"max_fall", 26}, {"fall_gravity", 1.2F},             \
    {"apex_speed", 2.5F}, {"apex_gravity", 0.55F}, {"jump_cut", 0.5F}
// clang-format on
enum {
    RUN_SPEED,
    RUN_ACCEL,
    RUN_BRAKE,
    OVERSPEED_DRAG,
    AIR_CONTROL,
    GRAVITY,
    MAX_FALL,
    FALL_GRAVITY,
    APEX_SPEED,
    APEX_GRAVITY,
    JUMP_CUT,
    MOVEMENT_END,
};

/// A behaviour that jumps begins its parameters with these, and numbers its own from JUMP_END.
// clang-format off
#define JUMP_PARAMS                                                                                \
    MOVEMENT_PARAMS, {"jump_speed", 16.6F}, {"jump_hold_ticks", 1}, {"jump_boost", 0}
// clang-format on
enum { JUMP_SPEED = MOVEMENT_END, JUMP_HOLD_TICKS, JUMP_BOOST, JUMP_END };

/// A behaviour that leaves the ground begins its facts with this one, to spend coyote time.
#define TAKE_OFF_FACTS "on_ground"
enum { ON_GROUND };

/// The height of a crouched body, in metres.
#define CROUCH_HEIGHT_PARAM                                                                        \
    { "crouch_height", 0.5F }

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline float approach(float value, float goal, float step) {
    return value < goal ? lesser(value + step, goal) : greater(value - step, goal);
}

/// -1, 0 or 1, from two opposite buttons.
static inline int8_t held_axis(const actl_state *state, actl_button negative,
                               actl_button positive) {
    return (int8_t)(((state->held & positive) != 0) - ((state->held & negative) != 0));
}

static inline void face_target(const actl_state *state, actl_output *out) {
    if (state->move_x != 0) {
        out->facing = state->move_x;
    }
}

/// The side of the wall that it touches, or else is near.
static inline int8_t wall_side(const actl_state *state) {
    return (int8_t)(state->body.on_wall != 0 ? state->body.on_wall : state->body.near_wall);
}

/// The vertical velocity that climbs toward the target at `speed` without passing it.
static inline float climb_velocity(const actl_state *state, float speed, float dt) {
    float distance = fabsf(state->target.y - state->body.position.y);
    return state->move_y == 0 ? 0 : (float)state->move_y * lesser(speed, distance / dt);
}

/// Accelerates toward the target, up to `speed`, and brakes in time to stop on it. With no target
/// it brakes. `grip` scales every acceleration.
void actli_hero_steer(const actl_state *state, actl_output *out, const actl_context *context,
                      float speed, float grip);

/// Faces the target, and steers to it at `run_speed`.
void actli_hero_run(const actl_state *state, actl_output *out, const actl_context *context);

/// The vertical velocity a tick after `vy`, under gravity. `hang` lightens the apex.
float actli_hero_fall_step(const float *params, float vy, bool hang, float dt);

/// Gravity, with the apex hang and the cut of a jump that was let go.
void actli_hero_fall(const actl_state *state, actl_output *out, const actl_context *context);

/// Leaves the ground, or the air, as a jump of its own. One that comes on top of a fast rise, as
/// from a spring, neither slows that nor can be cut short.
void actli_hero_take_off(actl_output *out, actl_context *context, float speed);

/// The vertical velocity on the last tick of a jump's hold, which was `vy` before.
float actli_hero_end_hold(const float *params, float vy, float dt);

/// The vertical part of a jump's update: keeps the take-off speed while jump is held, for up to
/// `jump_hold_ticks`. Returns whether there is more of that to come.
bool actli_hero_hold_jump(const actl_state *state, actl_output *out, const actl_context *context);

/// The whole update of a plain jump, whose `enter` has set the first tick's velocity: steers,
/// holds, and then finishes.
actl_action_fn actli_hero_jump_update;

/// Sets `jump_speed`, and `gravity` if both are given, so that a held jump rises `height` metres
/// in `seconds`. Zero leaves either to follow from the other parameters.
void actli_hero_fit_jump(float *params, float height, float seconds, float dt);

#endif

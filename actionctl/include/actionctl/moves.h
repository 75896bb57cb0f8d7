// Building blocks for behaviours in C: the hero's steering, falling and take-off. Every stock
// behaviour is written with this header alone, so any of them can be copied into a game.
#ifndef ACTIONCTL_MOVES_H
#define ACTIONCTL_MOVES_H

#include <actionctl/controller.h>
#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ACTL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// clang-format off
/// A behaviour that steers or falls as the hero does begins its parameters with these, and numbers
/// its own from ACTL_RUN_PARAM_COUNT. For one with fewer parameters, the functions below look up
/// the moveset's by name, which is slower.
#define ACTL_RUN_PARAMS                                                                            \
    {"run_speed", 8}, {"run_accel", 80}, {"run_brake", 100}, {"overspeed_drag", 36},               \
    {"air_control", 0.75F}, {"gravity", 44}, {"max_fall", 26}, {"fall_gravity", 1.2F},             \
    {"apex_speed", 2.5F}, {"apex_gravity", 0.55F}, {"jump_cut", 0.5F}

/// One that also jumps begins with these instead, and numbers its own from ACTL_JUMP_PARAM_COUNT.
#define ACTL_JUMP_PARAMS                                                                           \
    ACTL_RUN_PARAMS, {"jump_speed", 16.6F}, {"jump_hold_ticks", 1}, {"jump_boost", 0}
// clang-format on

/// The slots of those parameters: indexes into `context->params`, and not values.
enum {
    // Read by all that steer or fall.
    ACTL_RUN_SPEED,      ///< m/s: The top speed.
    ACTL_RUN_ACCEL,      ///< m/s^2: The acceleration to that speed.
    ACTL_RUN_BRAKE,      ///< m/s^2: Braking, to stop or to turn.
    ACTL_OVERSPEED_DRAG, ///< m/s^2: Braking while above the top speed.
    ACTL_AIR_CONTROL,    ///< share: Of those three, in the air.
    ACTL_GRAVITY,        ///< m/s^2: The downward pull.
    ACTL_MAX_FALL,       ///< m/s: The top speed of a fall.
    ACTL_FALL_GRAVITY,   ///< share: Of `gravity`, on the way down.
    ACTL_APEX_SPEED,     ///< m/s: A held jump hangs below this vertical speed.
    ACTL_APEX_GRAVITY,   ///< share: Of `gravity`, during that hang.
    ACTL_JUMP_CUT,       ///< share: Of the rise, kept when jump is released.
    ACTL_RUN_PARAM_COUNT,
    // Read by every jump.
    ACTL_JUMP_SPEED = ACTL_RUN_PARAM_COUNT, ///< m/s: The speed of the take-off.
    ACTL_JUMP_HOLD_TICKS,                   ///< ticks: How long holding jump keeps that speed.
    ACTL_JUMP_BOOST,                        ///< m/s: Added toward the held direction.
    ACTL_JUMP_PARAM_COUNT,
};

/// A behaviour that leaves the ground begins its facts with this one, to spend coyote time.
#define ACTL_TAKE_OFF_FACTS "on_ground"
enum { ACTL_ON_GROUND };

/// The lesser of two numbers.
static inline float actl_min(float a, float b) {
    return a < b ? a : b;
}

/// The greater of two numbers.
static inline float actl_max(float a, float b) {
    return a > b ? a : b;
}

/// `value` moved toward `goal` by at most `step`.
static inline float actl_approach(float value, float goal, float step) {
    return value < goal ? actl_min(value + step, goal) : actl_max(value - step, goal);
}

/// -1, 0 or 1, from two opposite buttons.
static inline int8_t actl_held_axis(const actl_state *state, actl_button negative,
                                    actl_button positive) {
    return (int8_t)(((state->held & positive) != 0) - ((state->held & negative) != 0));
}

/// Turns toward the target, if there is one.
static inline void actl_face_target(const actl_state *state, actl_output *out) {
    if (state->move_x != 0) {
        out->facing = state->move_x;
    }
}

/// Letting go of jump during a jump's own rise halves the rise, once. This is how `basic` does it.
static inline void actl_cut_jump(const actl_state *state, actl_output *out) {
    if (state->jumping && (state->let_go & ACTL_BUTTON_JUMP)) {
        out->velocity.y *= out->velocity.y > 0 ? 0.5F : 1;
        out->jumping = false;
    }
}

/// The vertical velocity that goes to the target at `speed` without passing it.
static inline float actl_climb(const actl_state *state, float speed, float dt) {
    float distance = fabsf(state->target.y - state->body.position.y);
    return state->move_y == 0 ? 0 : (float)state->move_y * actl_min(speed, distance / dt);
}

/// The highest speed from which losing `step` m/s on each tick covers no more than `distance`.
ACTL_API float actl_stopping_speed(float distance, float step, float dt);

/// Accelerates toward the target, up to `speed`, and brakes in time to stop on it. With no target
/// it brakes. `grip` scales every acceleration.
ACTL_API void actl_hero_steer(const actl_state *state, actl_output *out,
                              const actl_context *context, float speed, float grip);

/// Faces the target, and steers to it at `run_speed`.
ACTL_API void actl_hero_run(const actl_state *state, actl_output *out, const actl_context *context);

/// Applies gravity, with the apex hang and the cut of a jump that was let go.
ACTL_API void actl_hero_fall(const actl_state *state, actl_output *out,
                             const actl_context *context);

/// Leaves the ground, or the air, at `speed`, as a jump that can be cut short. One that comes on
/// top of a fast rise, as from a spring, neither slows that nor can be cut short.
ACTL_API void actl_hero_take_off(actl_output *out, actl_context *context, float speed);

/// The vertical part of a jump's update: keeps the take-off speed while jump is held, for up to
/// `jump_hold_ticks`. Returns whether there is more of that to come.
ACTL_API bool actl_hero_hold_jump(const actl_state *state, actl_output *out,
                                  const actl_context *context);

/// The whole update of a jump whose `enter` has taken off: it steers, holds, and then finishes.
ACTL_API void actl_hero_jump_update(const actl_state *state, actl_output *out,
                                    actl_context *context);

/// Sets `jump_speed` among ACTL_JUMP_PARAMS, and `gravity` if both are given, so that a held jump
/// rises `height` metres in `seconds`. Zero leaves either to follow from the other parameters.
ACTL_API void actl_hero_fit_jump(float *params, float height, float seconds, float dt);

#ifdef __cplusplus
}
#endif

#endif

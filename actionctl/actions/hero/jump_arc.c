// Finds the speed and gravity that give a jump its height and time. A formula would miss by a
// tick's travel, and knows nothing of the hold or the apex hang, so this searches over the very
// steps that the jump will take.
#include "movement.h"

enum { SEARCH_STEPS = 48, MAX_RISE_TICKS = 1200 };
static const float max_speed = 4096;     // m/s
static const float max_gravity = 262144; // m/s^2

typedef struct arc {
    float height; ///< Metres.
    float ticks;  ///< When the velocity passes zero. Rounded up, the ticks on which it rises.
} arc;

static arc trace_arc(const float *params, float dt) {
    arc result = {0};
    float vy = params[JUMP_SPEED];
    for (int32_t tick = 1; vy > 0 && tick <= MAX_RISE_TICKS; tick++) {
        bool holding = (float)tick < params[JUMP_HOLD_TICKS];
        float next = holding ? vy : actli_hero_fall_step(params, vy, true, dt);
        if (holding && (float)(tick + 1) >= params[JUMP_HOLD_TICKS]) {
            next = actli_hero_end_hold(params, vy, dt);
        }
        result.height += vy * dt;
        result.ticks = next > 0 ? (float)tick : (float)(tick - 1) + vy / (vy - next);
        vy = next;
    }
    return result;
}

/// Sets the lowest speed whose arc is at least as high and as long as `goal`.
static arc fit_speed(float *params, arc goal, float dt) {
    float low = 0;
    float high = max_speed;
    for (int32_t step = 0; step < SEARCH_STEPS; step++) {
        params[JUMP_SPEED] = (low + high) / 2;
        arc found = trace_arc(params, dt);
        bool enough = found.height >= goal.height && found.ticks >= goal.ticks;
        *(enough ? &high : &low) = params[JUMP_SPEED];
    }
    params[JUMP_SPEED] = high;
    return trace_arc(params, dt);
}

void actli_hero_fit_jump(float *params, float height, float seconds, float dt) {
    arc goal = {.height = greater(height, 0)};
    if (!(seconds > 0)) {
        if (height > 0) {
            fit_speed(params, goal, dt);
        }
        return;
    }
    float rising = lesser(greater(floorf(seconds / dt + 0.5F), 1), MAX_RISE_TICKS);
    float ticks = rising - 0.5F; // The middle of the last tick is the safest from rounding.
    if (params[JUMP_HOLD_TICKS] >= rising) {
        params[JUMP_HOLD_TICKS] = greater(floorf(rising / 2), 1);
    }
    if (!(height > 0)) {
        fit_speed(params, (arc){.ticks = ticks}, dt);
        return;
    }
    float low = 0;
    float high = max_gravity;
    for (int32_t step = 0; step < SEARCH_STEPS; step++) {
        params[GRAVITY] = (low + high) / 2;
        *(fit_speed(params, goal, dt).ticks > ticks ? &low : &high) = params[GRAVITY];
    }
    params[GRAVITY] = high;
    fit_speed(params, goal, dt);
}

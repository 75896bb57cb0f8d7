// Finds the speed and gravity that give a jump its height and time. A formula would miss by a
// tick's travel, and knows nothing of the hold or the apex hang, so this searches over the very
// steps that the jump will take.
#include "stock.h"

enum { SEARCH_STEPS = 48, MAX_RISE_TICKS = 1200 };
static const float max_speed = 4096;     // m/s
static const float max_gravity = 262144; // m/s^2

typedef struct arc {
    float height; ///< Metres.
    float ticks;  ///< When the velocity passes zero. Rounded up, the ticks on which it rises.
} arc;

static arc trace_arc(const float *params, float dt) {
    arc result = {0};
    float vy = params[ACTL_JUMP_SPEED];
    for (int32_t tick = 1; vy > 0 && tick <= MAX_RISE_TICKS; tick++) {
        bool holding = (float)tick < params[ACTL_JUMP_HOLD_TICKS];
        float next = holding ? vy : actli_hero_fall_step(params, vy, true, dt);
        if (holding && (float)(tick + 1) >= params[ACTL_JUMP_HOLD_TICKS]) {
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
        params[ACTL_JUMP_SPEED] = (low + high) / 2;
        arc found = trace_arc(params, dt);
        bool enough = found.height >= goal.height && found.ticks >= goal.ticks;
        *(enough ? &high : &low) = params[ACTL_JUMP_SPEED];
    }
    params[ACTL_JUMP_SPEED] = high;
    return trace_arc(params, dt);
}

void actl_hero_fit_jump(float *params, float height, float seconds, float dt) {
    arc goal = {.height = actl_max(height, 0)};
    if (!(seconds > 0)) {
        if (height > 0) {
            fit_speed(params, goal, dt);
        }
        return;
    }
    float rising = actl_min(actl_max(floorf(seconds / dt + 0.5F), 1), MAX_RISE_TICKS);
    float ticks = rising - 0.5F; // The middle of the last tick is the safest from rounding.
    if (params[ACTL_JUMP_HOLD_TICKS] >= rising) {
        params[ACTL_JUMP_HOLD_TICKS] = actl_max(floorf(rising / 2), 1);
    }
    if (!(height > 0)) {
        fit_speed(params, (arc){.ticks = ticks}, dt);
        return;
    }
    float low = 0;
    float high = max_gravity;
    for (int32_t step = 0; step < SEARCH_STEPS; step++) {
        params[ACTL_GRAVITY] = (low + high) / 2;
        *(fit_speed(params, goal, dt).ticks > ticks ? &low : &high) = params[ACTL_GRAVITY];
    }
    params[ACTL_GRAVITY] = high;
    fit_speed(params, goal, dt);
}

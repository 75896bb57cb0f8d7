// Trying things out: a copy of an actor, the inputs that it is given, and what it can do with them.
#ifndef ACTLI_NAVIGATION_LAB_H
#define ACTLI_NAVIGATION_LAB_H

#include "runtime/trial.h"
#include "systems/navigation/belts.h"

#include <math.h>
#include <string.h>

enum { NAV_MAX_THREATS = 8 };

typedef struct nav_threat {
    float x, pace;    ///< Its middle, and the metres that it adds to that on a tick.
    float half_width; ///< How far from `x` the trial's feet must stay.
    float bottom, top;
} nav_threat;

/// The opponents that a trial must keep off, as they were on one tick.
typedef struct nav_threats {
    nav_threat items[NAV_MAX_THREATS];
    uint32_t count, tick;
} nav_threats;

bool actli_nav_touches_threat(const nav_threats *threats, const actl_body *body, uint32_t tick);

/// Where trials of one kind of actor run.
typedef struct nav_lab {
    const actl_stage *stage;
    const actl_world *world;
    const actl_moveset *moveset;
    uint16_t kind;
    size_t trial_size;
    /// Navigation's spans of time are given at 60 ticks a second. This is how many of the stage's
    /// ticks stand for one of those, and is at least 1.
    uint32_t scale;
    uint64_t ticks;             ///< Simulated so far.
    const nav_threats *threats; ///< NULL for none.
    bool locked;                ///< A scene locks the input of the actor that is tried.
} nav_lab;

enum {
    NAV_STEER = 0x8000, ///< Among a step's buttons: also steer at the move's aim.
    NAV_LOST = ACTLI_TRIAL_DIED | ACTLI_TRIAL_STUCK,
};

/// Buttons that are held for a while.
typedef struct nav_step {
    uint16_t buttons, ticks;
} nav_step;

enum { NAV_LEAP_STEPS = 10, NAV_MAX_LEAPS = 12, NAV_ARC_TICKS = 150 };

/// A way to leave the ground, and its arc in open air when it steers as far as it can.
typedef struct nav_leap {
    nav_step steps[NAV_LEAP_STEPS];
    uint32_t step_count;
    float height, length; ///< The arc's top, and where it is back at the height of its start.
    actl_vec2 arc[NAV_ARC_TICKS]; ///< A point for each `scale` ticks.
} nav_leap;

/// What trials in an empty world have shown a moveset to be good for. It only says what is worth
/// trying: every route is then simulated in the level.
typedef struct nav_skills {
    nav_leap leaps[NAV_MAX_LEAPS]; ///< The plainest first. The first is to walk off.
    uint32_t leap_count;
    uint16_t buttons; ///< Those besides jump that carry it higher or further.
    float pace;       ///< Metres a tick, at a run.
    float height;     ///< Of its highest leap.
} nav_skills;

/// A shape that moves there and back.
typedef struct nav_platform {
    const actl_level_shape *shape;
    actl_bounds swept;
    uint32_t period;
    uint32_t first_place, place_count;
} nav_platform;

typedef struct nav_platforms {
    nav_platform *items;
    size_t count;
} nav_platforms;

nav_lab actli_nav_lab(const actl_stage *stage, const actl_world *world, uint16_t kind);

/// False if there is no memory.
bool actli_nav_measure(nav_lab *lab, actli_arena *arena, nav_skills *skills);

nav_platforms actli_nav_platforms(const actl_level *level, actli_arena *arena);

/// From where the level has it, after `tick` ticks.
actl_vec2 actli_nav_platform_offset(const nav_platform *platform, uint32_t tick);

/// The nearest platform that ever comes within `margin` of a point, or NULL.
const nav_platform *actli_nav_platform_near(nav_platforms platforms, actl_vec2 point, float margin);

/// Lowers feet of some width onto the ground, if there is any within `depth`. They may start a
/// little way into it.
bool actli_nav_drop(const actl_world *world, actl_vec2 *feet, float width, float depth);

/// The buttons of a list of steps after `elapsed` ticks. Past its end it steers, and keeps jump as
/// it was.
uint16_t actli_nav_buttons(const nav_step *steps, size_t count, uint32_t elapsed);

static inline bool nav_moves(const actl_level_shape *shape) {
    return shape->travel_ticks && (shape->travel.x != 0 || shape->travel.y != 0);
}

static inline float nav_distance(actl_vec2 a, actl_vec2 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline float nav_clamp(float value, float low, float high) {
    const float raised = value < low ? low : value;
    return raised > high ? high : raised;
}

static inline float nav_gap(actl_bounds box, actl_vec2 point) {
    return nav_distance(point, (actl_vec2){nav_clamp(point.x, box.min.x, box.max.x),
                                           nav_clamp(point.y, box.min.y, box.max.y)});
}

/// The target is level with the feet, so that it asks for no climb or dive.
static inline actl_intent nav_intent(const actl_world *world, uint16_t buttons, float aim_x,
                                     const actl_body *body) {
    const bool steer = buttons & NAV_STEER;
    return (actl_intent){
        .held = buttons & (uint16_t)~NAV_STEER,
        .has_target = steer,
        .target = {steer ? actli_belt_aim(world, body, aim_x) : 0, steer ? body->position.y : 0}};
}

/// Whether a body has stopped at `x`, or on a belt, has got there.
static inline bool nav_is_at(const nav_lab *lab, const actl_body *body, float x) {
    return (fabsf(body->position.x - x) <= 0.02F && fabsf(body->velocity.x) < 0.01F) ||
           actli_belt_passes(lab->world, body, x, actli_stage_tick_rate(lab->stage));
}

/// One tick. Returns ACTLI_TRIAL_ bits.
static inline unsigned nav_try(nav_lab *lab, actli_trial *trial, uint16_t buttons, float aim_x) {
    actl_intent intent = nav_intent(lab->world, buttons, aim_x, &trial->motion.body);
    intent.locked = lab->locked;
    lab->ticks++;
    const unsigned bits = actli_trial_step(lab->stage, lab->world, trial, &intent);
    return lab->threats && actli_nav_touches_threat(lab->threats, &trial->motion.body, trial->tick)
               ? bits | ACTLI_TRIAL_DIED
               : bits;
}

static inline actli_trial *nav_copy(const nav_lab *lab, actli_trial *to, const actli_trial *from) {
    return memcpy(to, from, lab->trial_size);
}

#endif

// Trial simulation. A trial is a copy of an actor, alone in a world. Navigation learns what a move
// does by giving inputs to a trial, and never computes an arc itself.
#ifndef ACTLI_NAVIGATION_SIMULATOR_H
#define ACTLI_NAVIGATION_SIMULATOR_H

#include "runtime/system.h"
#include "systems/shared.h"

#include <actionctl/navigation.h>
#include <math.h>
#include <string.h>

enum { NAV_MAX_THREATS = 8 };

typedef struct nav_threat {
    float x, speed;   ///< Its middle, and the metres that it adds to that on a tick.
    float half_width; ///< How far from `x` the trial's feet must stay.
    float bottom, top;
} nav_threat;

/// The opponents that a trial must keep off, as they were on one tick.
typedef struct nav_threats {
    nav_threat items[NAV_MAX_THREATS];
    uint32_t count, tick;
} nav_threats;

bool actli_nav_touches_threat(const nav_threats *threats, const actli_trial *trial);

enum {
    /// Among a step's buttons, both directions together mean steering at the move's aim.
    NAV_STEER = ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT,
    NAV_TRIAL_FAILED = ACTLI_TRIAL_DIED | ACTLI_TRIAL_STUCK,
};

/// Buttons that are held for a while.
typedef struct nav_step {
    uint16_t buttons, ticks;
} nav_step;

enum { NAV_JUMP_STEPS = 10, NAV_MAX_JUMPS = 12, NAV_ARC_TICKS = 150 };

/// A way to leave the ground, such as a fall, a double jump or a dash, with its longest arc.
typedef struct nav_jump {
    nav_step steps[NAV_JUMP_STEPS];
    uint32_t step_count;
    float height, length; ///< The arc's top, and where it is back at the height of its start.
    actl_vec2 arc[NAV_ARC_TICKS]; ///< A point for each `time_scale` ticks.
} nav_jump;

/// What trials in an empty world have shown a moveset to be good for. It only says what is worth
/// trying: every route is then simulated in the level.
typedef struct nav_abilities {
    nav_jump jumps[NAV_MAX_JUMPS]; ///< The plainest first. The first is to walk off.
    uint32_t jump_count;
    // Sets of buttons, without the directions and jump.
    uint16_t heard_buttons; ///< Some action answers them.
    uint16_t buttons; ///< They carry it higher or further, or start a move that is written in text.
    uint16_t held_buttons; ///< They do so for as long as they are held, as for a glide.
    uint16_t run_button;   ///< It runs faster while this is held. It may be none.
    bool flies;            ///< It goes to a target in the air, and stays there.
    float speed;           ///< Metres a tick, at a run.
    float height;          ///< Of its highest jump.
    // How far the measuring has come.
    uint32_t tests, highest_jump;
    float fastest;
    bool complete;
} nav_abilities;

/// A moving platform: a shape that travels there and back.
typedef struct nav_platform {
    const actl_level_shape *shape;
    actl_bounds swept; ///< Around its whole path.
    uint32_t period;
    uint32_t first_cell, cell_count; ///< Of the route graph's.
} nav_platform;

typedef struct nav_platforms {
    nav_platform *items;
    size_t count;
} nav_platforms;

/// Runs the trials of one archetype in one world, and counts their ticks.
typedef struct nav_simulator {
    const actl_stage *stage;
    const actl_world *world;
    const actl_moveset *moveset;
    uint16_t archetype;
    size_t trial_size;
    /// Navigation's spans of time are given at 60 ticks a second. This is how many of the stage's
    /// ticks stand for one of those, and is at least 1.
    uint32_t time_scale;
    uint64_t ticks;             ///< Simulated so far.
    const nav_threats *threats; ///< NULL for none.
    bool locked;                ///< A scene locks the input of the actor that is tried.
    bool braves_damage;         ///< A hazard that only hurts does not end a trial.
    const int32_t *facts;       ///< Those that `flipped_facts` has a bit for.
    uint32_t fact_count;
    uint64_t flipped_facts; ///< A fresh trial has these the other way round.
} nav_simulator;

nav_simulator actli_nav_simulator(const actl_stage *stage, uint16_t archetype);

/// Makes a trial a fresh actor. False if `feet` is out of range.
bool actli_nav_place_trial(const nav_simulator *simulator, actli_trial *trial, actl_vec2 feet,
                           uint32_t tick);

actl_vec2 actli_nav_body_size(const nav_simulator *simulator);

/// The level's shape that a shape of a trial world comes from. NULL for a neighbouring room's.
const actl_level_shape *actli_nav_level_shape(const actl_stage *stage, const actl_shape *shape);

/// A new world for measuring abilities in, for the caller to destroy. NULL if there is no memory.
actl_world *actli_nav_test_world(const actl_stage *stage, actl_allocator allocator);

/// Makes the next test of abilities that began as zero. The simulator's world is a test world.
void actli_nav_measure_more(nav_simulator *simulator, actli_trial *trial, nav_abilities *abilities);

/// Tries each button in an empty world. False if there is no memory.
bool actli_nav_measure_abilities(nav_simulator *simulator, actli_arena *arena,
                                 nav_abilities *abilities);

/// Around the whole path of a shape that moves.
actl_bounds actli_nav_swept_bounds(const actl_level_shape *shape);

nav_platforms actli_nav_platforms(const actl_level *level, actli_arena *arena);

/// The nearest platform that ever comes within `margin` of a point, or NULL.
const nav_platform *actli_nav_platform_near(nav_platforms platforms, actl_vec2 point, float margin);

/// Lowers feet of some width onto the ground, if there is any within `depth`. They may start a
/// little way into it.
bool actli_nav_drop_to_ground(const actl_world *world, actl_vec2 *feet, float width, float depth);

/// The buttons of a list of steps after `elapsed` ticks. Past its end it steers, and keeps jump as
/// it was.
uint16_t actli_nav_buttons(const nav_step *steps, size_t count, uint32_t elapsed);

/// The speed toward +x of the conveyor belt that a body stands on, or 0.
float actli_nav_belt_speed(const actl_world *world, const actl_body *body);

static inline bool nav_is_moving(const actl_level_shape *shape) {
    return shape->travel_ticks && (shape->travel.x != 0 || shape->travel.y != 0);
}

static inline float nav_distance(actl_vec2 a, actl_vec2 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline float nav_clamp(float value, float low, float high) {
    const float raised = value < low ? low : value;
    return raised > high ? high : raised;
}

static inline actl_bounds nav_grow(actl_bounds box, float margin) {
    return (actl_bounds){{box.min.x - margin, box.min.y - margin},
                         {box.max.x + margin, box.max.y + margin}};
}

static inline actl_bounds nav_union(actl_bounds a, actl_bounds b) {
    return (actl_bounds){{fminf(a.min.x, b.min.x), fminf(a.min.y, b.min.y)},
                         {fmaxf(a.max.x, b.max.x), fmaxf(a.max.y, b.max.y)}};
}

/// Around a box as it moves by `travel`.
static inline actl_bounds nav_sweep(actl_bounds box, actl_vec2 travel) {
    return (actl_bounds){{box.min.x + fminf(travel.x, 0), box.min.y + fminf(travel.y, 0)},
                         {box.max.x + fmaxf(travel.x, 0), box.max.y + fmaxf(travel.y, 0)}};
}

static inline bool nav_overlaps(actl_bounds a, actl_bounds b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static inline actl_bounds nav_body_bounds(const actl_body *body) {
    const actl_vec2 feet = body->position;
    return (actl_bounds){{feet.x - body->size.x / 2, feet.y},
                         {feet.x + body->size.x / 2, feet.y + body->size.y}};
}

static inline float nav_distance_to_box(actl_bounds box, actl_vec2 point) {
    return nav_distance(point, (actl_vec2){nav_clamp(point.x, box.min.x, box.max.x),
                                           nav_clamp(point.y, box.min.y, box.max.y)});
}

/// The intent for a step's buttons. Its target is level with the feet, and so asks for no climb.
static inline actl_intent nav_intent(const actl_world *world, uint16_t buttons, float aim_x,
                                     const actl_body *body) {
    if ((buttons & NAV_STEER) != NAV_STEER) {
        return (actl_intent){.held = buttons};
    }
    return (actl_intent){.held = buttons & (uint16_t)~NAV_STEER,
                         .has_target = true,
                         .target = {actli_nav_belt_aim(world, body, aim_x), body->position.y}};
}

/// Whether a body has stopped at `x`, or on a belt, has got there.
static inline bool nav_is_at(const nav_simulator *simulator, const actl_body *body, float x) {
    return (fabsf(body->position.x - x) <= 0.02F && fabsf(body->velocity.x) < 0.01F) ||
           actli_nav_belt_passes(simulator->world, body, x,
                                 actli_stage_tick_rate(simulator->stage));
}

/// Runs a trial for one tick, and returns ACTLI_TRIAL_ bits. Touching a threat counts as death.
static inline unsigned nav_simulate_intent(nav_simulator *simulator, actli_trial *trial,
                                           actl_intent intent) {
    intent.locked = simulator->locked;
    simulator->ticks++;
    const unsigned bits = actli_trial_step(simulator->stage, simulator->world, trial, &intent);
    const bool hurt = simulator->threats && actli_nav_touches_threat(simulator->threats, trial);
    if (simulator->braves_damage && bits & ACTLI_TRIAL_HURT) {
        return bits & ~(unsigned)ACTLI_TRIAL_DIED;
    }
    return hurt ? bits | ACTLI_TRIAL_DIED : bits;
}

/// The same for a step's buttons.
static inline unsigned nav_simulate(nav_simulator *simulator, actli_trial *trial, uint16_t buttons,
                                    float aim_x) {
    return nav_simulate_intent(simulator, trial,
                               nav_intent(simulator->world, buttons, aim_x, &trial->motion.body));
}

static inline actli_trial *nav_copy_trial(const nav_simulator *simulator, actli_trial *to,
                                          const actli_trial *from) {
    return memcpy(to, from, simulator->trial_size);
}

#endif

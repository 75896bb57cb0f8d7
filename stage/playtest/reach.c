// Looks for button presses that finish a level. A search plans for the actor alone, and the plan is
// then played on the stage itself. Where an enemy, a scene or a crate makes the two part ways, it
// searches on from the true state; and where that leads nowhere, it goes back and waits a little.
#include "agent.h"
#include "air_grid.h"

enum {
    SEARCH_NODES = 1 << 20,
    SEARCH_OPEN = 1 << 16,
    DEFAULT_TRIAL_TICKS = 20000000,
    SLICE_TICKS = 10000,
    MAX_STEPS = 16384,
    MAX_PLAN_TICKS = 60000,
    COAST_TICKS = 90,
    NUDGE_TICKS = 40,
    REST_TICKS = 20,
    PROBE_TICKS = 6,
    MAX_LOCKED_TICKS = 7200,
    STAGE_TICK_COST = 10, ///< In trial ticks, against the budget.
    MAX_RESTORE_POINTS = 8,
};

// In metres.
static const float place_reach = 0.25F;
static const float air_reach = 0.45F;
static const float divergence = 0.05F;

/// A moment of the real run to go back to.
typedef struct restore_point {
    void *snapshot;
    size_t size;
    uint32_t ticks;
    uint16_t held;
} restore_point;

typedef struct reach_search {
    actl_stage *stage;
    actl_reach_desc desc;
    actl_reach_result result;
    actli_arena arena;
    uint32_t slot;
    nav_simulator simulator;
    nav_abilities abilities;
    nav_platforms platforms;
    nav_search search;
    nav_air_grid air; ///< Its marks count the cells to the goal.
    actli_trial *trial, *spare;
    ACTLI_ARRAY(actl_bounds) goals;
    actl_vec2 place;
    bool standing;  ///< It is to stop at `place`, and not just to pass it.
    nav_step nudge; ///< What it takes, after the search's path, to stop there.
    nav_step *steps;
    uint32_t step_count;
    uint16_t held;
    size_t snapshot_capacity;
    restore_point start, probe, restore_points[MAX_RESTORE_POINTS];
    uint32_t restore_point_count;
    bool out_of_time, died;
} reach_search;

static float gap_to_goal(const reach_search *work, actl_vec2 feet) {
    float least = INFINITY;
    for (size_t i = 0; i < work->goals.count; i++) {
        const float gap = nav_distance_to_box(work->goals.items[i], feet);
        least = gap < least ? gap : least;
    }
    return least;
}

static bool at_place(const reach_search *work, const actl_body *body) {
    const actl_vec2 feet = body->position;
    if (!work->standing) {
        return nav_distance(feet, work->place) <= air_reach;
    }
    return body->on_ground && fabsf(body->velocity.x) < 0.01F &&
           fabsf(feet.x - work->place.x) <= place_reach && fabsf(feet.y - work->place.y) <= 0.7F;
}

/// Whether letting go of everything brings it to rest at the place, and leaves it there. A climb
/// onto a ledge, for one, moves it on without any speed.
static bool coasts_to_place(reach_search *work, actli_trial *trial) {
    const actl_body *body = &trial->motion.body;
    for (uint32_t tick = 0, rested = 0; rested < REST_TICKS * work->simulator.time_scale; tick++) {
        const bool sliding = body->on_ground && fabsf(body->velocity.x) >= 0.01F;
        rested += !sliding;
        if (tick == COAST_TICKS * work->simulator.time_scale ||
            (!sliding && !at_place(work, body)) ||
            nav_simulate(&work->simulator, trial, 0, 0) & NAV_TRIAL_FAILED) {
            return false;
        }
    }
    return true;
}

/// The same after a few more steps, as the search is too coarse to stop it on a given spot.
static bool nudges_to_place(reach_search *work, const actli_trial *from, uint16_t most_ticks) {
    const actl_body *body = &nav_copy_trial(&work->simulator, work->spare, from)->motion.body;
    const float side = work->place.x > body->position.x ? 1 : -1;
    work->nudge = (nav_step){side > 0 ? ACTL_BUTTON_RIGHT : ACTL_BUTTON_LEFT, 0};
    while (!coasts_to_place(work, nav_copy_trial(&work->simulator, work->trial, work->spare))) {
        if (work->nudge.ticks++ == most_ticks ||
            nav_simulate(&work->simulator, work->spare, work->nudge.buttons, 0) &
                NAV_TRIAL_FAILED ||
            !body->on_ground || (float)body->on_wall == side ||
            (body->position.x - work->place.x) * side > place_reach) {
            return false;
        }
    }
    return true;
}

static nav_verdict check(const nav_search *search, const actli_trial *trial) {
    reach_search *work = search->query.user;
    const actl_body *body = &trial->motion.body;
    const float gap = gap_to_goal(work, body->position);
    if (gap < work->result.distance) {
        work->result.distance = gap;
        work->result.nearest = body->position;
    }
    if (!work->desc.has_place) {
        return search->outcome & ACTLI_TRIAL_GOAL ? NAV_FOUND : NAV_CONTINUE;
    }
    const bool fresh =
        search->current.step.ticks == 1 && fabsf(body->position.y - work->place.y) < 1;
    const uint16_t nudge_ticks = (uint16_t)(fresh ? NUDGE_TICKS * work->simulator.time_scale : 0);
    const bool there = work->standing
                           ? gap < 2 && body->on_ground && nudges_to_place(work, trial, nudge_ticks)
                           : at_place(work, body);
    return there ? NAV_FOUND : NAV_CONTINUE;
}

/// The way that a bird would take, so that a winding level does not have to be searched all over.
static float heuristic(const nav_search *search, actl_vec2 feet) {
    const reach_search *work = search->query.user;
    const float flight =
        (float)actli_nav_air_mark(&work->air, nav_above_feet(feet)) * work->air.cell_metres;
    return fmaxf(flight - 2 * work->air.cell_metres, gap_to_goal(work, feet));
}

static bool may_go_on(reach_search *work) {
    work->result.trial_ticks = work->simulator.ticks;
    work->out_of_time =
        work->out_of_time || work->simulator.ticks >= work->desc.max_trial_ticks ||
        (work->desc.progress && !work->desc.progress(&work->result, work->desc.user));
    return !work->out_of_time;
}

/// Searches from the actor's true state, ever more finely. Leaves the plan in `steps`.
static bool find_plan(reach_search *work, uint32_t seed, uint32_t resolutions) {
    const size_t room = work->desc.capacity - work->result.ticks;
    for (uint32_t resolution = 0; resolution < resolutions && may_go_on(work); resolution++) {
        actli_nav_search_begin(
            &work->search,
            &(nav_query){.check = check,
                         .heuristic = heuristic,
                         .user = work,
                         .resolution = resolution,
                         .seed = seed,
                         .max_steps = MAX_STEPS - 2,
                         .max_ticks = room < MAX_PLAN_TICKS ? (uint32_t)room : MAX_PLAN_TICKS});
        actli_trial_copy(work->stage, work->slot, work->trial);
        actli_nav_search_add(&work->search, work->trial, 0);
        while (actli_nav_search_run(&work->search, SLICE_TICKS) && may_go_on(work)) {
        }
        if (work->search.stopped) {
            work->step_count = actli_nav_search_path(&work->search, work->steps);
            work->steps[work->step_count++] = work->nudge;
            work->steps[work->step_count++] = (nav_step){0, work->standing ? COAST_TICKS : 0};
            return true;
        }
    }
    return false;
}

static void take_snapshot(reach_search *work, restore_point *to) {
    if (!to->snapshot) {
        to->snapshot = actli_arena_allocate(&work->arena, 1, work->snapshot_capacity);
    }
    if (to->snapshot) {
        *to = (restore_point){
            to->snapshot, actl_stage_snapshot(work->stage, to->snapshot, work->snapshot_capacity),
            work->result.ticks, work->held};
    }
}

static void go_back(reach_search *work, const restore_point *to) {
    if (to->snapshot) {
        actl_stage_restore(work->stage, to->snapshot, to->size);
        work->result.ticks = to->ticks;
        work->result.found = work->died = false;
        work->held = to->held;
    }
}

/// One tick of the stage, by the commands that an input file would give. False if the run is over.
static bool play(reach_search *work, uint16_t buttons) {
    const actl_actor actor = work->desc.actor;
    if (work->result.found || work->died || work->result.ticks >= work->desc.capacity) {
        return false;
    }
    for (unsigned button = 1; button < 1U << ACTL_BUTTON_COUNT; button <<= 1U) {
        if ((buttons ^ work->held) & button) {
            actl_stage_command(work->stage, actor,
                               &(actl_command){.type = buttons & button ? ACTL_COMMAND_PRESS
                                                                        : ACTL_COMMAND_RELEASE,
                                               .value = (int32_t)button});
        }
    }
    work->held = work->desc.held[work->result.ticks++] = buttons;
    work->simulator.ticks += STAGE_TICK_COST;
    navigation *system = nav_system(work->stage);
    system->reacher = actor;
    system->reacher_died = system->reacher_finished = false;
    actl_stage_step(work->stage);
    system->reacher = 0;
    work->died = system->reacher_died;
    work->result.found = system->reacher_finished && !work->desc.has_place;
    work->died |= actli_stage_slot(work->stage, actor) < 0;
    if (!work->died && work->desc.has_place &&
        at_place(work, actli_stage_body(work->stage, work->slot))) {
        actli_trial_copy(work->stage, work->slot, work->spare);
        work->result.found = !work->standing || coasts_to_place(work, work->spare);
    }
    return !work->result.found && !work->died;
}

/// Plays steps for as long as the stage does what a trial does. True if it did to the end.
static bool play_while_predicted(reach_search *work, const nav_step *steps, uint32_t count) {
    actli_trial_copy(work->stage, work->slot, work->trial);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t tick = 0; tick < steps[i].ticks; tick++) {
            nav_simulate(&work->simulator, work->trial, steps[i].buttons, 0);
            if (!play(work, steps[i].buttons) ||
                nav_distance(actli_stage_body(work->stage, work->slot)->position,
                             work->trial->motion.body.position) > divergence) {
                return false;
            }
        }
    }
    return true;
}

/// Whether the stage obeys the buttons, one way or the other.
static bool has_control(reach_search *work) {
    static const nav_step probes[] = {{ACTL_BUTTON_LEFT, 2 * PROBE_TICKS},
                                      {ACTL_BUTTON_RIGHT, 2 * PROBE_TICKS}};
    take_snapshot(work, &work->probe);
    bool obeys = false;
    for (size_t i = 0; i < ACTLI_COUNT(probes) && !obeys && work->probe.snapshot; i++) {
        const float x = actli_stage_body(work->stage, work->slot)->position.x;
        const bool alike = play_while_predicted(work, &probes[i], 1);
        obeys = work->died || work->result.found ||
                (alike && (i == 1 || work->trial->motion.body.position.x != x));
        go_back(work, &work->probe);
    }
    return obeys;
}

/// Sits through a scene, and confirms its lines.
static void await_control(reach_search *work) {
    for (uint32_t waited_ticks = 0;
         waited_ticks < MAX_LOCKED_TICKS && may_go_on(work) && !has_control(work);
         waited_ticks += PROBE_TICKS) {
        for (uint32_t tick = 0; tick < PROBE_TICKS; tick++) {
            if (!play(work, tick == 0 && waited_ticks % (5 * PROBE_TICKS) == 4 * PROBE_TICKS
                                ? ACTL_BUTTON_CONFIRM
                                : 0)) {
                return;
            }
        }
    }
}

static void push_restore_point(reach_search *work) {
    if (work->restore_point_count == MAX_RESTORE_POINTS) {
        const restore_point oldest = work->restore_points[0];
        memmove(work->restore_points, work->restore_points + 1,
                --work->restore_point_count * sizeof *work->restore_points);
        work->restore_points[work->restore_point_count] = oldest;
    }
    take_snapshot(work, &work->restore_points[work->restore_point_count++]);
}

static void run(reach_search *work) {
    for (uint32_t round = 0; !work->result.found && !work->arena.failed && may_go_on(work);
         round++) {
        await_control(work);
        if (!work->died && !work->result.found &&
            find_plan(work, round, round ? 2 : NAV_RESOLUTIONS)) {
            push_restore_point(work);
            play_while_predicted(work, work->steps, work->step_count);
            if (!work->died && work->result.ticks < work->desc.capacity) {
                continue;
            }
        }
        if (work->result.found || round == 0) {
            work->result.exhausted =
                !work->result.found && !work->out_of_time && !work->restore_point_count;
            if (!work->restore_point_count || work->result.found) {
                return;
            }
        }
        go_back(work, work->restore_point_count ? &work->restore_points[--work->restore_point_count]
                                                : &work->start);
        for (uint32_t tick = 0; tick < 1 + round * 7 % 40 && play(work, 0); tick++) {
        }
    }
}

static void find_goals(reach_search *work) {
    static const float drop = 1;
    const actl_mover_desc *mover =
        actli_stage_archetype_mover(work->stage, work->simulator.archetype);
    actl_bounds *goal;
    if (work->desc.has_place && (goal = ACTLI_PUSH(&work->arena, &work->goals)) != NULL) {
        work->place = work->desc.place;
        work->standing =
            actli_nav_drop_to_ground(work->simulator.world, &work->place, mover->width, drop) ||
            actli_nav_drop_to_ground(work->simulator.world, &work->place, 0, drop);
        *goal = (actl_bounds){work->place, work->place};
        return;
    }
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(actl_stage_level(work->stage), i)) != NULL;
         i++) {
        if (shape->role == ACTL_ROLE_GOAL &&
            (goal = ACTLI_PUSH(&work->arena, &work->goals)) != NULL) {
            *goal = (actl_bounds){{shape->min.x - mover->width / 2, shape->min.y - mover->height},
                                  {shape->max.x + mover->width / 2, shape->max.y}};
        }
    }
}

static bool flood_from_goals(reach_search *work) {
    if (!actli_nav_air_init(&work->air, &work->arena, work->stage)) {
        return false;
    }
    for (size_t i = 0; i < work->goals.count; i++) {
        const actl_bounds goal = work->goals.items[i];
        actli_nav_air_seed(&work->air,
                           (actl_bounds){nav_above_feet(goal.min), nav_above_feet(goal.max)}, 1);
    }
    actli_nav_air_flood(&work->air, 1);
    return true;
}

static actl_result prepare(reach_search *work, actl_error *error) {
    const actl_reach_desc *desc = &work->desc;
    const int32_t slot = actli_stage_slot(work->stage, desc->actor);
    if (slot < 0) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "there is no such actor");
    }
    if (!desc->held || !desc->capacity || desc->capacity > UINT32_MAX) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "'held' must have room for the way");
    }
    if (desc->has_place && !actli_point_is_valid(desc->place)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the place is out of test_world");
    }
    if (!actl_stage_snapshot(work->stage, NULL, 0)) {
        return actli_fail(error, ACTL_ERROR_BUSY, "a search cannot start inside a callback");
    }
    work->slot = (uint32_t)slot;
    work->simulator =
        actli_nav_simulator(work->stage, actli_stage_actors(work->stage)[slot].archetype);
    find_goals(work);
    if (!work->goals.count && !work->arena.failed) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "the level has no goal");
    }
    work->platforms = actli_nav_platforms(actl_stage_level(work->stage), &work->arena);
    work->trial = actli_arena_allocate(&work->arena, 1, work->simulator.trial_size);
    work->spare = actli_arena_allocate(&work->arena, 1, work->simulator.trial_size);
    work->steps = actli_arena_allocate(&work->arena, MAX_STEPS, sizeof *work->steps);
    work->snapshot_capacity = actl_stage_snapshot_capacity(work->stage);
    work->held = work->result.first_held =
        actli_stage_commanded_intent(work->stage, work->slot)->held;
    work->result.nearest = actli_stage_body(work->stage, work->slot)->position;
    work->result.distance = gap_to_goal(work, work->result.nearest);
    take_snapshot(work, &work->start);
    const bool ready =
        actli_nav_measure_abilities(&work->simulator, &work->arena, &work->abilities) &&
        flood_from_goals(work) &&
        actli_nav_search_init(&work->search, &work->arena, &work->simulator, &work->abilities,
                              &work->platforms, SEARCH_NODES, SEARCH_OPEN);
    return ready ? ACTL_OK : actli_fail_memory(error);
}

actl_result actl_stage_reach(actl_stage *stage, const actl_reach_desc *desc,
                             actl_reach_result *result, actl_error *error) {
    if (!stage || !result) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the stage or the result is NULL");
    }
    reach_search work = {.stage = stage,
                         .arena = {.allocator = actli_stage_arena(stage)->allocator}};
    actli_stage_hold(stage);
    actl_result code = actli_read_desc(&work.desc, sizeof work.desc, desc, error);
    if (code == ACTL_OK) {
        code = prepare(&work, error);
    }
    if (code == ACTL_OK) {
        work.desc.max_trial_ticks =
            work.desc.max_trial_ticks ? work.desc.max_trial_ticks : DEFAULT_TRIAL_TICKS;
        run(&work);
        code = work.arena.failed ? actli_fail_memory(error) : ACTL_OK;
        work.result.trial_ticks = work.simulator.ticks;
        work.result.ticks = work.result.found ? work.result.ticks : 0;
        *result = code == ACTL_OK ? work.result : *result;
        go_back(&work, &work.start);
    }
    actli_arena_release(&work.arena);
    actli_stage_release(stage);
    return code;
}

// Goes to a target. A search plans for the actor alone, and the plan is then played on the stage.
// Where an enemy, a scene or a crate makes the two part ways, it plans again from the true state.
// Where that leads nowhere, it goes back, and waits a little so that things fall out differently.
#include "explorer.h"
#include "stopping.h"

enum {
    LEAST_SEARCH_NODES = 1 << 10,
    MOST_SEARCH_NODES = 1 << 20,
    MOST_OPEN_NODES = 1 << 16,
    TICKS_PER_NODE = 8, ///< A search keeps far fewer states than one for each so many ticks.
    SLICE_TICKS = 10000,
    MAX_STEPS = 16384,
    MAX_PLAN_TICKS = 60000,
    MAX_LEGS = 400,
    MAX_SETBACKS = 24,
    CAREFUL_SETBACKS = 12, ///< After this many, it no longer goes back to undo a death.
    BOOKMARKS = 8,
    NEARBY_CAPACITY = 512,
    GUIDE_CAPACITY = 16,
};

// In metres.
static const float divergence = 0.05F;
static const float teleport = 2; ///< A divergence so great on one tick.
static const float nearby_reach = 8;

/// One search.
typedef struct planning {
    explorer *explorer;
    uint32_t seed;
    bool rough;            ///< It is to cover all that it can get to, roughly, and has no limit.
    search_purpose survey; ///< Not `repeatable` unless it is a survey.
    bool met_earlier;      ///< It has come to where an earlier survey has been.
    uint32_t wanted[GUIDE_CAPACITY]; ///< The first few, to guide it where the air does not.
    size_t wanted_count;
    int32_t aim;    ///< The target that the plan ends at, or -1 for a death.
    nav_step nudge; ///< What it takes, after the search's path, to stop at a point.
    /// The targets near `centre`, which saves testing them all on each tick.
    actl_vec2 centre;
    uint32_t nearby[NEARBY_CAPACITY];
    size_t nearby_count;
} planning;

/// Makes the trials and the search anew, for the actor's moveset as it is now.
static bool fit_to_actor(explorer *self) {
    // The actions of these buttons seldom carry anybody further, and slow every search down.
    const unsigned combat =
        ACTL_BUTTON_ATTACK | ACTL_BUTTON_SHOOT | ACTL_BUTTON_GRAB | ACTL_BUTTON_CONFIRM;
    actli_arena *arena = &self->search_arena;
    actli_arena_release(arena);
    self->trial = actli_arena_allocate(arena, 1, self->simulator.trial_size);
    self->spare = actli_arena_allocate(arena, 1, self->simulator.trial_size);
    self->steps = actli_arena_allocate(arena, MAX_STEPS, sizeof *self->steps);
    self->abilities = (nav_abilities){0};
    const bool measured = actli_nav_measure_abilities(&self->simulator, arena, &self->abilities);
    // A move that does nothing now may be unlocked later.
    self->abilities.buttons |= (uint16_t)(self->abilities.heard_buttons & ~combat);
    uint32_t nodes = LEAST_SEARCH_NODES;
    while (nodes < MOST_SEARCH_NODES && nodes < self->max_trial_ticks / TICKS_PER_NODE) {
        nodes *= 2;
    }
    return measured && actli_nav_search_init(&self->search, arena, &self->simulator,
                                             &self->abilities, &self->platforms, nodes,
                                             nodes < MOST_OPEN_NODES ? nodes : MOST_OPEN_NODES);
}

static bool fit_to_terrain(explorer *self) {
    actli_arena *arena = &self->terrain_arena;
    actli_arena_release(arena);
    self->prepared_terrain = self->terrain;
    self->platforms = actli_nav_platforms(explorer_level(self), arena);
    return actli_nav_air_init(&self->air, arena, self->stage, true) && !arena->failed;
}

bool actli_explorer_prepare(explorer *self) {
    actli_explorer_scan(self);
    const uint16_t archetype = actli_stage_actors(self->stage)[self->slot].archetype;
    const bool same_actor = self->trial && archetype == self->simulator.archetype;
    const uint64_t ticks = self->simulator.ticks;
    self->simulator = actli_nav_simulator(self->stage, archetype);
    self->simulator.ticks = ticks;
    // A way may have to lead through a hazard that only hurts.
    self->simulator.braves_damage = self->resolution > 1;
    self->arena.failed = self->arena.failed || (!same_actor && !fit_to_actor(self)) ||
                         (self->terrain != self->prepared_terrain && !fit_to_terrain(self));
    return !self->arena.failed;
}

void actli_explorer_want_only(explorer *self, int32_t index) {
    for (size_t i = 0; i < self->targets.count; i++) {
        self->targets.items[i].wanted = (int32_t)i == index;
    }
}

static void list_nearby(planning *work, actl_vec2 feet) {
    explorer *self = work->explorer;
    work->centre = feet;
    work->nearby_count = 0;
    for (size_t i = 0; i < self->targets.count && work->nearby_count < NEARBY_CAPACITY; i++) {
        const target *candidate = &self->targets.items[i];
        if (!candidate->present || candidate->kind == TARGET_CROSSING ||
            candidate->kind == TARGET_MAP_EDGE) {
            continue;
        }
        if (nav_overlaps(nav_grow(candidate->bounds, nearby_reach), (actl_bounds){feet, feet})) {
            work->nearby[work->nearby_count++] = (uint32_t)i;
        }
    }
}

static bool is_at(planning *work, const nav_search *search, const target *candidate,
                  const actli_trial *trial) {
    if (candidate->kind != TARGET_POINT) {
        return actli_target_is_touched(candidate, trial);
    }
    return actli_can_stop_at(work->explorer, candidate, trial, search->current.step.ticks == 1,
                             &work->nudge);
}

static nav_verdict check_targets(planning *work, nav_search *search, const actli_trial *trial) {
    explorer *self = work->explorer;
    const actl_vec2 feet = trial->motion.body.position;
    if (fabsf(feet.x - work->centre.x) + fabsf(feet.y - work->centre.y) > nearby_reach / 2) {
        list_nearby(work, feet);
    }
    nav_verdict verdict = NAV_CONTINUE;
    bool clear_of_start = true;
    for (size_t i = 0; i < work->nearby_count; i++) {
        target *touched = &self->targets.items[work->nearby[i]];
        if (!is_at(work, search, touched, trial)) {
            continue;
        }
        // A sensor or a door that it began in must be left and entered again.
        if (touched->started_inside && !search->current.notes[NOTE_LEFT_START]) {
            clear_of_start = false;
            continue;
        }
        touched->survey = self->survey;
        if (touched->wanted) {
            work->aim = (int32_t)work->nearby[i];
            return NAV_FOUND;
        }
        const bool blocks = touched->kind == TARGET_DOOR
                                ? touched->on_entry
                                : touched->avoided && !touched->visits.count;
        const bool postponed = touched->on_entry && work->nearby[i] + 1 == self->postponed;
        verdict = blocks || postponed ? NAV_PRUNE : verdict;
    }
    search->current.notes[NOTE_LEFT_START] |= clear_of_start;
    return verdict;
}

static void note_nearest(const planning *work, const actl_body *body) {
    explorer *self = work->explorer;
    for (size_t i = 0; i < work->wanted_count && !self->objective->collects; i++) {
        const target *wanted = &self->targets.items[work->wanted[i]];
        const float gap = nav_distance_to_box(feet_bounds(wanted, body->size), body->position);
        if (gap < self->distance && self->objective->is_destination(self, wanted)) {
            self->distance = gap;
            self->nearest = body->position;
        }
    }
}

static nav_verdict check(nav_search *search, const actli_trial *trial) {
    planning *work = search->query.user;
    explorer *self = work->explorer;
    self->has_met_damage |= (search->outcome & ACTLI_TRIAL_HURT) != 0;
    const nav_verdict watched = self->watch ? self->watch(self, search, trial) : NAV_CONTINUE;
    if (watched != NAV_CONTINUE) {
        return watched;
    }
    if (search->outcome & NAV_TRIAL_FAILED) {
        const bool dies =
            is_deadly(self, search->outcome) && self->objective->accepts_death && !self->watch;
        return dies ? NAV_FOUND : NAV_PRUNE;
    }
    note_nearest(work, &trial->motion.body);
    const actl_body *body = &trial->motion.body;
    if (is_supported(body) || body->on_wall || body->on_ladder) {
        if (actli_survey_ends_at(self, &work->survey, body->position)) {
            work->met_earlier = true;
            return NAV_PRUNE;
        }
        actli_search_note_footing(self, body->position);
    }
    target *edge = actli_explorer_edge_at(self, body);
    if (edge) {
        edge->survey = self->survey;
        if (edge->wanted) {
            work->aim = (int32_t)(edge - self->targets.items);
            return NAV_FOUND;
        }
        if (edge->kind == TARGET_CROSSING || work->rough) {
            return NAV_PRUNE;
        }
    }
    return check_targets(work, search, trial);
}

/// The way that a bird would take, so that a winding level does not have to be searched all over.
static float heuristic(const nav_search *search, actl_vec2 feet) {
    const planning *work = search->query.user;
    const explorer *self = work->explorer;
    const uint32_t cells = actli_nav_air_mark(&self->air, nav_above_feet(feet));
    if (cells) {
        return (float)cells * self->air.cell_metres;
    }
    float straight = work->wanted_count ? INFINITY : 0;
    for (size_t i = 0; i < work->wanted_count; i++) {
        const target *wanted = &self->targets.items[work->wanted[i]];
        straight = fminf(straight,
                         nav_distance_to_box(feet_bounds(wanted, explorer_body(self)->size), feet));
    }
    return straight;
}

/// Lists the wanted targets, and floods the air from them.
static void guide_to_wanted(planning *work) {
    explorer *self = work->explorer;
    work->wanted_count = 0;
    actli_nav_air_clear(&self->air);
    for (size_t i = 0; i < self->targets.count; i++) {
        const target *wanted = &self->targets.items[i];
        if (!wanted->wanted || !wanted->present) {
            continue;
        }
        const actl_bounds feet = feet_bounds(wanted, explorer_body(self)->size);
        actli_nav_air_seed(&self->air,
                           (actl_bounds){nav_above_feet(feet.min), nav_above_feet(feet.max)}, 1);
        if (work->wanted_count < GUIDE_CAPACITY) {
            work->wanted[work->wanted_count++] = (uint32_t)i;
        }
    }
    actli_nav_air_flood(&self->air, 1);
}

static bool search_once(planning *work, const actli_trial *from, uint32_t resolution) {
    explorer *self = work->explorer;
    if (!from) {
        actli_trial_copy(self->stage, self->slot, self->trial);
        from = self->trial;
    }
    for (size_t i = 0; i < self->targets.count; i++) {
        target *each = &self->targets.items[i];
        each->started_inside =
            each->present && each->on_entry && actli_target_is_touched(each, from);
    }
    list_nearby(work, from->motion.body.position);
    self->searched_cells.count = 0;
    work->aim = -1;
    work->nudge = (nav_step){0};
    const size_t room = self->max_way_ticks - self->way.count;
    actli_nav_search_begin(
        &self->search,
        &(nav_query){.check = check,
                     .heuristic = heuristic,
                     .user = work,
                     .resolution = resolution,
                     .seed = work->seed,
                     .max_steps = MAX_STEPS - 2,
                     .max_ticks = room < MAX_PLAN_TICKS ? (uint32_t)room : MAX_PLAN_TICKS,
                     .checks_failures = true,
                     .rough = work->rough});
    actli_nav_search_add(&self->search, from, 0);
    const uint64_t limit = self->objective->search_ticks * self->simulator.time_scale
                           << (self->objective->finer_gets_more ? resolution / 2 : 0);
    const uint64_t end = work->rough ? UINT64_MAX : self->simulator.ticks + limit;
    while (actli_explorer_may_go_on(self) && self->simulator.ticks < end &&
           actli_nav_search_run(&self->search, SLICE_TICKS)) {
    }
    self->cut_short |= !self->search.stopped && self->search.open.count > 0;
    return self->search.stopped;
}

bool actli_explorer_search(explorer *self, const actli_trial *from, uint32_t resolution) {
    planning work = {.explorer = self, .rough = resolution == 0};
    actli_explorer_want_only(self, -1);
    guide_to_wanted(&work);
    return search_once(&work, from, resolution);
}

void actli_explorer_survey(explorer *self) {
    actli_explorer_want_only(self, -1);
    planning work = {.explorer = self, .rough = true, .survey = actli_search_purpose(self)};
    guide_to_wanted(&work);
    search_once(&work, NULL, 0);
    actli_survey_finish(self, &work.survey, work.met_earlier);
}

/// Searches from the actor's true state, ever more finely. After the first leg of a journey, a way
/// is known to be near, so an earlier failure is no reason not to look.
static bool find_plan(planning *work, bool is_first_leg) {
    explorer *self = work->explorer;
    if (!actli_explorer_prepare(self)) {
        return false;
    }
    guide_to_wanted(work);
    const search_purpose purpose = is_first_leg ? actli_search_purpose(self) : (search_purpose){0};
    self->saw_all = false;
    for (uint32_t resolution = 0; resolution <= self->resolution; resolution++) {
        if (actli_search_has_failed(self, &purpose, resolution)) {
            continue;
        }
        if (search_once(work, NULL, resolution)) {
            return true;
        }
        self->saw_all |= self->search.open.count == 0;
        if (actli_explorer_may_go_on(self)) {
            actli_search_note_failure(self, &purpose, resolution);
        }
    }
    return false;
}

typedef enum leg_outcome {
    LEG_DIVERGED,
    LEG_TELEPORTED,
    LEG_ARRIVED,
    LEG_DIED,
    LEG_FAILED
} leg_outcome;

/// A wanted sensor that has been visited since the record `first`, or -1.
static int32_t find_arrival(const explorer *self, size_t first) {
    for (size_t i = first; i < self->visits.count; i++) {
        if (self->targets.items[self->visits.items[i].target].wanted) {
            return (int32_t)self->visits.items[i].target;
        }
    }
    return -1;
}

/// Whether the actor itself has come to a target of a kind that gives no event.
static bool has_come_to(explorer *self, int32_t index, uint32_t room) {
    const target *aim = &self->targets.items[index];
    actli_trial_copy(self->stage, self->slot, self->spare);
    switch (aim->kind) {
    case TARGET_SENSOR:
        return false;
    case TARGET_CROSSING:
        return self->room == aim->next_room;
    case TARGET_MAP_EDGE:
        return actli_explorer_edge_at(self, explorer_body(self)) == aim;
    case TARGET_POINT:
        return actli_has_stopped_at(self, aim, self->spare);
    case TARGET_DOOR:
        return self->room != room || actli_target_is_touched(aim, self->spare) ||
               actli_target_is_touched(aim, self->search.child);
    default:
        return actli_target_is_touched(aim, self->spare);
    }
}

/// Plays the plan for as long as the stage does what a trial does.
static leg_outcome play_plan(planning *work) {
    explorer *self = work->explorer;
    const uint32_t room = self->room;
    const uint16_t archetype = self->simulator.archetype;
    const size_t first_visit = self->visits.count;
    uint32_t count = actli_nav_search_path(&self->search, self->steps);
    if (work->aim >= 0 && self->targets.items[work->aim].kind == TARGET_POINT) {
        self->steps[count++] = work->nudge;
        self->steps[count++] = (nav_step){0, (uint16_t)(COAST_TICKS * self->simulator.time_scale)};
    }
    // The search is over, so its trial is free.
    actli_trial *predicted = self->search.child;
    actli_trial_copy(self->stage, self->slot, predicted);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t tick = 0; tick < self->steps[i].ticks; tick++) {
            const uint32_t deaths = self->deaths;
            nav_simulate(&self->simulator, predicted, self->steps[i].buttons, 0);
            const bool alive =
                actli_explorer_play(self, (way_input){.held = self->steps[i].buttons});
            const bool same_actor =
                actli_stage_actors(self->stage)[self->slot].archetype == archetype;
            if (alive && same_actor && work->aim >= 0 && has_come_to(self, work->aim, room)) {
                actli_explorer_visit(self, (size_t)work->aim);
            }
            if (find_arrival(self, first_visit) >= 0) {
                return LEG_ARRIVED;
            }
            if (!alive || self->room != room) {
                return self->deaths != deaths ? LEG_DIED : LEG_FAILED;
            }
            const float gap =
                nav_distance(explorer_body(self)->position, predicted->motion.body.position);
            if (!same_actor || gap > divergence) {
                return gap > teleport ? LEG_TELEPORTED : LEG_DIVERGED;
            }
        }
    }
    return LEG_DIVERGED;
}

/// One call of actli_explorer_travel.
typedef struct journey {
    bookmark start;
    bookmark legs[BOOKMARKS]; ///< The starts of the last legs, as a ring.
    uint32_t leg_count, oldest_leg;
    uint32_t setbacks;
    int32_t suspects[MAX_SETBACKS]; ///< Triggers that it avoids, as they came before a dead end.
    size_t suspect_count;
} journey;

/// The last trigger before a dead end may have shut a door or set a trap.
static void suspect_last_trigger(explorer *self, journey *trip) {
    for (size_t i = self->visits.count; i > trip->start.visit_count; i--) {
        const uint32_t index = self->visits.items[i - 1].target;
        target *visited = &self->targets.items[index];
        if (visited->role == ACTL_ROLE_TRIGGER && !visited->avoided) {
            visited->avoided = true;
            trip->suspects[trip->suspect_count++] = (int32_t)index;
            return;
        }
    }
}

static void clear_suspects(explorer *self, journey *trip) {
    while (trip->suspect_count > 0) {
        self->targets.items[trip->suspects[--trip->suspect_count]].avoided = false;
    }
}

static void go_back_and_wait(explorer *self, journey *trip) {
    const bool has_leg = trip->leg_count > trip->oldest_leg;
    actli_bookmark_return(self,
                          has_leg ? &trip->legs[--trip->leg_count % BOOKMARKS] : &trip->start);
    actli_explorer_idle(self, (1 + trip->setbacks * 7 % 40) * self->simulator.time_scale);
    trip->setbacks++;
}

static int32_t travel(planning *work, journey *trip) {
    explorer *self = work->explorer;
    const uint32_t deaths = self->deaths;
    for (uint32_t leg = 0;
         leg < MAX_LEGS && trip->setbacks < MAX_SETBACKS && actli_explorer_may_go_on(self); leg++) {
        // Plan a leg.
        work->seed = leg;
        const bool in_control = actli_explorer_await_control(self, false);
        if (find_arrival(self, trip->start.visit_count) >= 0 ||
            (self->objective->accepts_death && self->deaths != deaths)) {
            break;
        }
        if (!in_control || !find_plan(work, leg == 0)) {
            if (leg == 0) {
                break;
            }
            // A dead end is dear to find, so it counts as several setbacks.
            suspect_last_trigger(self, trip);
            trip->setbacks += MAX_SETBACKS / 6;
            go_back_and_wait(self, trip);
            continue;
        }

        // Play it.
        actli_bookmark_set(self, &trip->legs[trip->leg_count++ % BOOKMARKS]);
        trip->oldest_leg += trip->leg_count - trip->oldest_leg > BOOKMARKS;
        const size_t ticks = self->way.count;
        const leg_outcome outcome = play_plan(work);
        if (outcome == LEG_ARRIVED || (outcome == LEG_DIED && self->objective->accepts_death)) {
            break;
        }
        if (outcome == LEG_FAILED || (outcome == LEG_DIED && trip->setbacks < CAREFUL_SETBACKS)) {
            go_back_and_wait(self, trip);
        } else if (outcome == LEG_DIED || outcome == LEG_TELEPORTED) {
            // The same plan may end so every time.
            trip->setbacks++;
        } else if (self->way.count == ticks + 1 && explorer_body(self)->on_ground && leg % 4 == 3) {
            // Something of the game's own may be holding it still.
            actli_explorer_idle(self, leg * self->simulator.time_scale / 4);
        }
    }
    return find_arrival(self, trip->start.visit_count);
}

int32_t actli_explorer_travel(explorer *self) {
    journey trip = {0};
    planning work = {.explorer = self};
    const uint32_t deaths = self->deaths;
    actli_bookmark_set(self, &trip.start);
    const int32_t arrival = travel(&work, &trip);
    if (arrival < 0 && !(self->objective->accepts_death && self->deaths != deaths)) {
        actli_bookmark_return(self, &trip.start);
    }
    clear_suspects(self, &trip);
    actli_bookmark_free(self, &trip.start);
    for (size_t i = 0; i < BOOKMARKS; i++) {
        actli_bookmark_free(self, &trip.legs[i]);
    }
    return arrival;
}

// Local searches: searches from an agent's true state, where the graph has no answer. A long one
// keeps its tree of inputs in the stage's state, and plays it again from where the agent is on each
// tick. So whatever it finds works at that moment, in the level as it is.
#include "agent.h"

enum {
    FIRST_TRY_TICKS = 200,   ///< Of trials.
    SEARCH_TICKS = 24000,    ///< Likewise, for a long search.
    STALE_TREE_TICKS = 1000, ///< Counted for each new start, so that one who keeps moving gives up.
    MAX_PATH_TICKS = 900,
    BRAKING_TICKS = 30,
    DIVE_TICKS = 300,
};

// In metres.
static const float detour_gain = 2.5F;
static const float ceiling_gain = 4;
static const float stale_distance = 0.5F; ///< That an agent moves before its tree is begun anew.
static const float crate_reach = 24;

void actli_nav_start_local_move(nav_context *self, nav_phase phase, nav_move move,
                                uint32_t duration) {
    nav_route *route = self->route;
    ACTLI_ASSERT(move.step_count <= NAV_LOCAL_STEPS);
    for (uint32_t i = 0; i < NAV_LOCAL_STEPS; i++) {
        route->steps[i] = i < move.step_count ? move.steps[i] : (nav_step){0};
    }
    route->step_count = (uint8_t)move.step_count;
    route->aim = move.aim;
    route->phase = (uint8_t)phase;
    route->elapsed = 0;
    route->duration = duration;
}

/// Where a local search is to end.
typedef struct local_goal {
    nav_context *self;
    actl_vec2 toward;
    bool needs_path;     ///< For footing: a known path must lead on from there.
    int32_t last_denied; ///< A place from which none does.
    uint32_t braking;    ///< Ticks of steering at `toward`, after the path.
} local_goal;

static bool has_known_path(local_goal *goal, int32_t place) {
    if (actli_nav_same_floor(goal->self->planner, goal->last_denied, place)) {
        return false;
    }
    const bool found = actli_nav_path_from(goal->self, place, NAV_NEARBY_KNOWN) == NAV_PATH_FOUND;
    goal->last_denied = found ? goal->last_denied : place;
    return found;
}

static bool accepts(local_goal *goal, int32_t place) {
    const nav_context *self = goal->self;
    const nav_route *route = self->route;
    const actl_vec2 at = actli_nav_position(self->planner, place, self->tick);
    switch (route->task) {
    case NAV_FIND_FOOTING:
        return !goal->needs_path || has_known_path(goal, place);
    case NAV_DETOUR:
        return actli_nav_same_floor(self->planner, route->last, place) &&
               (place == route->aim ||
                fabsf(at.x - goal->toward.x) <
                    fabsf(self->body->position.x - goal->toward.x) - detour_gain);
    case NAV_CROSS:
        return actli_nav_same_floor(self->planner, route->aim, place);
    default:
        return !actli_nav_was_reached(self->system->paths, place) &&
               (route->task == NAV_PAST_CHANGE ||
                nav_distance(at, route->goal) < nav_distance(self->body->position, route->goal));
    }
}

static bool is_supported(const actl_body *body) {
    return body->on_ground || body->on_ladder || body->in_water;
}

/// Whether steering from here stops it at the point that it wants, and does not just carry it past.
static bool stops_there(local_goal *goal, const actli_trial *from, uint16_t buttons) {
    static const float tolerance = 0.2F;
    nav_tester *live = &goal->self->planner->live;
    const actl_body *body = &from->motion.body;
    if (!is_supported(body) || nav_distance(body->position, goal->toward) > 2 * tolerance) {
        return false;
    }
    body = &nav_copy_trial(&live->simulator, live->trial, from)->motion.body;
    for (goal->braking = 0;
         goal->braking < nav_ticks(goal->self, BRAKING_TICKS) && is_supported(body);
         goal->braking++) {
        if (fabsf(body->velocity.x) < 0.1F &&
            nav_distance(body->position, goal->toward) < tolerance) {
            return true;
        }
        if (!nav_survives_tick(live, NAV_STEER | (buttons & ACTL_BUTTON_JUMP), goal->toward.x)) {
            break;
        }
    }
    return false;
}

static nav_verdict check(nav_search *search, const actli_trial *trial) {
    local_goal *goal = search->query.user;
    const nav_context *self = goal->self;
    nav_tester *live = &self->planner->live;
    const actl_body *body = &trial->motion.body;
    if (self->route->task == NAV_GET_NEARER) {
        const float gain = nav_distance(self->body->position, goal->toward) -
                           nav_distance(body->position, goal->toward);
        return body->on_ground && gain > ceiling_gain ? NAV_FOUND : NAV_CONTINUE;
    }
    if (self->route->task == NAV_TO_POINT) {
        return stops_there(goal, trial, search->current.step.buttons) ? NAV_FOUND : NAV_CONTINUE;
    }
    const int32_t place = actli_nav_locate(self->planner, body, trial->tick);
    if (place < 0 || !accepts(goal, place)) {
        return NAV_CONTINUE;
    }
    nav_copy_trial(&live->simulator, live->trial, trial);
    return actli_nav_can_stop(live, place) ? NAV_FOUND : NAV_PRUNE;
}

static float heuristic(const nav_search *search, actl_vec2 feet) {
    return nav_distance(feet, ((const local_goal *)search->query.user)->toward);
}

/// Searches for about `ticks`. With `nodes`, it goes on with the tree that they hold.
static nav_outcome search_for(local_goal *goal, uint32_t ticks, actli_region *nodes) {
    nav_context *self = goal->self;
    nav_search *search = &self->planner->local_search;
    search->abilities = actli_nav_abilities(self->planner, self->route->facts);
    actli_nav_search_begin(search, &(nav_query){.check = check,
                                                .heuristic = heuristic,
                                                .user = goal,
                                                .resolution = self->route->resolution,
                                                .max_steps = NAV_LOCAL_STEPS,
                                                .max_ticks = nav_ticks(self, MAX_PATH_TICKS)});
    if (nodes) {
        actli_nav_search_resume(search, nav_fresh_trial(self), nodes->data,
                                (uint32_t)(nodes->used / sizeof(nav_kept_node)));
    } else {
        actli_nav_search_add(search, nav_fresh_trial(self), 0);
    }
    const bool more = actli_nav_search_run(search, ticks);
    search->query.user = NULL;
    if (nodes) {
        nodes->used = more ? search->node_count * sizeof(nav_kept_node) : 0;
    }
    if (!search->stopped) {
        return more ? NAV_UNFINISHED : NAV_FAILED;
    }
    nav_step steps[NAV_LOCAL_STEPS];
    const nav_move move = {steps, actli_nav_search_path(search, steps), NAV_NONE};
    actli_nav_start_local_move(self, self->route->task == NAV_TO_POINT ? NAV_FINAL : NAV_LOCAL,
                               move, search->current.ticks + goal->braking);
    self->route->straight_x = goal->toward.x;
    return NAV_SUCCEEDED;
}

/// Falls or walks, steering at a place or at nothing, until it stands on another floor than that of
/// `from`.
static bool drift(local_goal *goal, int32_t aim, int32_t from) {
    nav_context *self = goal->self;
    const nav_move move = {.aim = aim};
    uint32_t ticks = 0;
    nav_fresh_trial(self);
    const int32_t place = actli_nav_simulate_move(&self->planner->live, move, from, &ticks, NULL);
    if (place < 0 || !accepts(goal, place)) {
        return false;
    }
    actli_nav_start_local_move(self, NAV_LOCAL, move, ticks);
    return true;
}

static bool drift_to_footing(local_goal *goal) {
    const nav_route *route = goal->self->route;
    return (route->last >= 0 && drift(goal, route->last, NAV_NONE)) ||
           drift(goal, NAV_NONE, NAV_NONE) ||
           (route->last < 0 && route->end >= 0 && drift(goal, route->end, NAV_NONE));
}

/// Swims to above a point, and then straight down. That gets to most of a lake's bed.
static bool dive(local_goal *goal) {
    nav_context *self = goal->self;
    nav_simulator *simulator = &self->planner->live.simulator;
    actli_trial *trial =
        nav_copy_trial(simulator, self->planner->local_search.child, nav_fresh_trial(self));
    const actl_body *body = &trial->motion.body;
    nav_step steps[] = {{NAV_STEER, 0}, {ACTL_BUTTON_DOWN, 0}};
    for (uint32_t tick = 1; tick <= nav_ticks(self, DIVE_TICKS); tick++) {
        const actl_vec2 was = body->position;
        const bool above = body->in_water && nav_is_at(simulator, body, goal->toward.x);
        nav_step *step = &steps[above || steps[1].ticks];
        step->ticks++;
        if (nav_simulate(simulator, trial, step->buttons, goal->toward.x) & NAV_TRIAL_FAILED) {
            break;
        }
        if (body->in_water && stops_there(goal, trial, step->buttons)) {
            actli_nav_start_local_move(self, NAV_FINAL,
                                       (nav_move){steps, ACTLI_COUNT(steps), NAV_NONE},
                                       tick + goal->braking);
            self->route->straight_x = goal->toward.x;
            return true;
        }
        if (nav_distance(was, body->position) == 0 ||
            body->position.y < goal->toward.y - NAV_CLOSE_ENOUGH_METRES) {
            break;
        }
    }
    return false;
}

/// Looks for footing from which the route goes on, or else for any.
static bool find_footing(local_goal *goal) {
    const nav_route *route = goal->self->route;
    goal->needs_path = route->last >= 0 && route->end >= 0 && has_known_path(goal, route->last);
    if (goal->needs_path &&
        (drift_to_footing(goal) || search_for(goal, FIRST_TRY_TICKS, NULL) == NAV_SUCCEEDED)) {
        return true;
    }
    goal->needs_path = false;
    return drift_to_footing(goal);
}

/// Whether the graph may miss a way from here: a link has failed the agent, a crate nearby has
/// moved, or one of the agent's numbers has changed.
static bool doubts_graph(const nav_context *self) {
    const actl_level *level = actl_stage_level(self->stage);
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(level, i)) != NULL; i++) {
        actl_object_state state;
        if (object->role == ACTL_ROLE_CRATE &&
            actl_stage_object(self->stage, i, &state) == ACTL_OK &&
            fabsf(state.offset.x) + fabsf(state.offset.y) > NAV_COLUMN_METRES / 2 &&
            nav_distance_to_box(nav_sweep((actl_bounds){object->min, object->max}, state.offset),
                                self->body->position) < crate_reach) {
            return true;
        }
    }
    const actl_moveset *moveset = self->planner->live.simulator.moveset;
    const actl_moveset_desc *moves = actl_moveset_describe(moveset);
    const actl_controller *controller = actli_stage_controller(self->stage, self->slot);
    for (size_t i = 0; i < moves->number_count; i++) {
        const actl_param *number = &moves->numbers[i];
        if (actl_get_number(moveset, controller, actl_find_number(moveset, number->name)) !=
            number->value) {
            return true;
        }
    }
    return self->route->ban_count > 0;
}

static nav_outcome try_briefly(local_goal *goal) {
    nav_context *self = goal->self;
    nav_route *route = self->route;
    if ((route->task == NAV_FIND_FOOTING && find_footing(goal)) ||
        (route->task == NAV_TO_POINT && dive(goal)) ||
        (route->task == NAV_OFF_GRAPH && drift(goal, route->end, route->last))) {
        return NAV_SUCCEEDED;
    }
    if ((route->task == NAV_OFF_GRAPH && !doubts_graph(self)) ||
        (route->task == NAV_DETOUR && route->aim == route->last)) {
        return NAV_FAILED;
    }
    if (route->task != NAV_FIND_FOOTING &&
        search_for(goal, FIRST_TRY_TICKS, NULL) == NAV_SUCCEEDED) {
        return NAV_SUCCEEDED;
    }
    route->search_stage = NAV_QUEUED;
    return NAV_UNFINISHED;
}

static nav_outcome go_on(local_goal *goal, uint32_t ticks) {
    nav_context *self = goal->self;
    nav_route *route = self->route;
    actli_region *nodes = self->system->nodes;
    if (nav_distance(self->body->position, route->anchor) > stale_distance) {
        route->anchor = self->body->position;
        route->task_ticks += nav_ticks(self, STALE_TREE_TICKS);
        nodes->used = 0;
    }
    const nav_outcome outcome = search_for(goal, ticks, nodes);
    route->task_ticks += (uint32_t)self->planner->live.simulator.ticks;
    route->resolution = (uint8_t)(route->resolution + (outcome == NAV_FAILED));
    if (outcome == NAV_SUCCEEDED) {
        return outcome;
    }
    return route->resolution < NAV_LOCAL_RESOLUTIONS &&
                   route->task_ticks < nav_ticks(self, SEARCH_TICKS)
               ? NAV_UNFINISHED
               : NAV_FAILED;
}

nav_outcome actli_nav_search_locally(nav_context *self) {
    const nav_route *route = self->route;
    const uint32_t ticks = (uint32_t)self->system->budget.left;
    local_goal goal = {.self = self, .toward = route->waypoint, .last_denied = NAV_NONE};
    if (route->task == NAV_FIND_FOOTING && route->end >= 0) {
        // The goal itself may be far from any footing, as at the bottom of a lake.
        goal.toward = actli_nav_position(self->planner, route->end, self->tick);
    } else if (route->task == NAV_FIND_FOOTING || route->task == NAV_OFF_GRAPH) {
        goal.toward = route->goal;
    } else if (route->task == NAV_DETOUR || route->task == NAV_CROSS) {
        goal.toward = actli_nav_position(self->planner, route->aim, self->tick);
    }
    if (route->task == NAV_OFF_GRAPH || route->task == NAV_PAST_CHANGE) {
        // This leaves the places that a path leads to, which the search must get beyond.
        (void)actli_nav_path_from(self, route->last, nav_known_scope(route));
    }
    return route->search_stage == NAV_FIRST_TRY ? try_briefly(&goal) : go_on(&goal, ticks);
}

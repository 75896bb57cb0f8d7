// Local searches: short searches from an agent's true state, where the graph has no answer.
#include "agent.h"

enum {
    ANY_SURFACE = -2,
    SEARCH_TICKS = 24000, ///< Of trials, for one search.
    RECOVERY_WAIT_TICKS = 30,
    FEW_AGENTS = 8,
    BRAKING_TICKS = 30,
};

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

/// Where a local search is to end: at any place that `accepts` passes, or at a point.
typedef struct local_goal {
    nav_context *self;
    actl_vec2 toward;
    bool (*accepts)(const struct local_goal *local_goal,
                    int32_t place); ///< NULL for the point `toward`.
    int32_t place;

    uint32_t braking; ///< Ticks of steering at `toward`, after the path.
    float radius;     ///< If not 0, any ground this near to `toward` will do.
} local_goal;

static bool accepts_any(const local_goal *goal, int32_t place) {
    (void)goal;
    return place >= 0;
}

static bool accepts_with_path(const local_goal *goal, int32_t place) {
    nav_planner *planner = goal->self->planner;
    const nav_route *route = goal->self->route;
    int8_t *verdict = &planner->has_path[nav_surface_of(&planner->graph, place)];
    if (!*verdict) {
        *verdict = actli_nav_find_path(planner, route, place, route->end) ? 1 : -1;
    }
    return *verdict > 0;
}

static bool accepts_nearer(const local_goal *goal, int32_t place) {
    static const float progress = 2.5F;
    const nav_context *self = goal->self;
    const nav_graph *graph = &self->planner->graph;
    const int32_t surface = nav_surface_of(graph, goal->place);
    if (nav_surface_of(graph, place) != surface) {
        return false;
    }
    const nav_place *places = graph->places.items;
    const float x = places[goal->place].position.x;
    return nav_surface_of(graph, self->route->last) != surface || place == goal->place ||
           fabsf(places[place].position.x - x) <
               fabsf(places[self->route->last].position.x - x) - progress;
}

static bool is_supported(const actl_body *body) {
    return body->on_ground || body->on_ladder || body->in_water;
}

/// Whether steering from here stops it at the point that it wants, and does not just carry it past.
static bool stops_there(local_goal *goal, const actli_trial *from, uint16_t buttons) {
    static const float tolerance = 0.2F;
    nav_planner *planner = goal->self->planner;
    const actl_body *body = &from->motion.body;
    if (!is_supported(body) || nav_distance(body->position, goal->toward) > 2 * tolerance) {
        return false;
    }
    body = &nav_copy_trial(&planner->simulator, planner->trial, from)->motion.body;
    for (goal->braking = 0;
         goal->braking < BRAKING_TICKS * planner->simulator.time_scale && is_supported(body);
         goal->braking++) {
        if (fabsf(body->velocity.x) < 0.1F &&
            nav_distance(body->position, goal->toward) < tolerance) {
            return true;
        }
        if (!nav_survives_tick(planner, NAV_STEER | (buttons & ACTL_BUTTON_JUMP), goal->toward.x)) {
            break;
        }
    }
    return false;
}

static nav_verdict check(nav_search *search, const actli_trial *trial) {
    local_goal *goal = search->query.user;
    nav_planner *planner = goal->self->planner;
    const actl_body *body = &trial->motion.body;
    if (goal->radius > 0) {
        return body->on_ground && nav_distance(body->position, goal->toward) < goal->radius
                   ? NAV_FOUND
                   : NAV_CONTINUE;
    }
    if (!goal->accepts) {
        return stops_there(goal, trial, search->current.step.buttons) ? NAV_FOUND : NAV_CONTINUE;
    }
    const int32_t place = actli_nav_locate(&planner->graph, body, trial->tick);
    if (place < 0 || !goal->accepts(goal, place)) {
        return NAV_CONTINUE;
    }
    nav_copy_trial(&planner->simulator, planner->trial, trial);
    return actli_nav_can_stop(planner, place) ? NAV_FOUND : NAV_PRUNE;
}

static float heuristic(const nav_search *search, actl_vec2 feet) {
    return nav_distance(feet, ((const local_goal *)search->query.user)->toward);
}

static bool search_for(local_goal *goal) {
    nav_context *self = goal->self;
    nav_planner *planner = self->planner;
    nav_search *search = &planner->search;
    const uint64_t end =
        planner->simulator.ticks + (uint64_t)SEARCH_TICKS * planner->simulator.time_scale;
    for (uint32_t resolution = 0; resolution < 3 && planner->simulator.ticks < end; resolution++) {
        actli_nav_search_begin(search, &(nav_query){.check = check,
                                                    .heuristic = heuristic,
                                                    .user = goal,
                                                    .resolution = resolution,
                                                    .max_steps = NAV_LOCAL_STEPS,
                                                    .max_ticks = NAV_MAX_MOVE_TICKS});
        actli_nav_search_add(search, nav_fresh_trial(self), 0);
        actli_nav_search_run(search, end - planner->simulator.ticks);
        if (search->stopped) {
            nav_step steps[NAV_LOCAL_STEPS];
            const nav_move move = {steps, actli_nav_search_path(search, steps), NAV_NONE};
            actli_nav_start_local_move(self,
                                       goal->accepts || goal->radius > 0 ? NAV_LOCAL : NAV_FINAL,
                                       move, search->current.ticks + goal->braking);
            self->route->straight_x = goal->toward.x;
            return true;
        }
    }
    return false;
}

/// Falls or walks, steering at a place or at nothing, until it stands anywhere but on `surface`.
static bool drift(const local_goal *goal, int32_t aim, int32_t surface) {
    nav_context *self = goal->self;
    nav_planner *planner = self->planner;
    const nav_move move = {.aim = aim};
    uint32_t ticks = 0;
    nav_fresh_trial(self);
    const int32_t place = actli_nav_simulate_move(planner, move, surface, &ticks, NULL);
    if (place < 0 || !goal->accepts(goal, place)) {
        return false;
    }
    actli_nav_start_local_move(self, NAV_LOCAL, move, ticks);
    return true;
}

static local_goal any_place_with_path(nav_context *self) {
    nav_planner *planner = self->planner;
    memset(planner->has_path, 0, planner->graph.surfaces.count);
    return (local_goal){.self = self, .toward = self->route->goal, .accepts = accepts_with_path};
}

static bool find_footing(local_goal *goal) {
    return drift(goal, goal->self->route->last, ANY_SURFACE) ||
           drift(goal, NAV_NONE, ANY_SURFACE) || search_for(goal);
}

void actli_nav_recover(nav_context *self) {
    const nav_route *route = self->route;
    local_goal goal = any_place_with_path(self);
    if ((route->last < 0 || accepts_with_path(&goal, route->last)) && find_footing(&goal)) {
        return;
    }
    if (!find_footing(
            &(local_goal){.self = self, .toward = self->body->position, .accepts = accepts_any})) {
        actli_nav_start_local_move(self, NAV_LOCAL, (nav_move){.aim = NAV_NONE},
                                   RECOVERY_WAIT_TICKS * self->planner->simulator.time_scale);
    }
}

/// Whether the level and the actor are still as the graph knows them: no door has opened, no crate
/// has moved, and no ability has been gained.
static bool matches_graph(const nav_context *self) {
    const actl_level *level = actl_stage_level(self->stage);
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(level, i)) != NULL; i++) {
        actl_object_state state = {0};
        actl_stage_object(self->stage, i, &state);
        if ((object->role != ACTL_ROLE_PICKUP &&
             state.enabled != actli_stage_truth(self->stage, object, "enabled", true)) ||
            (object->role == ACTL_ROLE_CRATE &&
             fabsf(state.offset.x) + fabsf(state.offset.y) > NAV_COLUMN_METRES / 2)) {
            return false;
        }
    }
    const actl_moveset *moveset = self->planner->simulator.moveset;
    const actl_moveset_desc *moves = actl_moveset_describe(moveset);
    const actl_controller *controller = actli_stage_controller(self->stage, self->slot);
    for (size_t i = 0; i < moves->fact_count; i++) {
        const actl_fact_desc *fact = &moves->facts[i];
        if (!fact->tag && !fact->means && !fact->predicate &&
            actl_get_fact(moveset, controller, actl_find_fact(moveset, fact->name)) !=
                fact->initial) {
            return false;
        }
    }
    for (size_t i = 0; i < moves->number_count; i++) {
        const actl_param *number = &moves->numbers[i];
        if (actl_get_number(moveset, controller, actl_find_number(moveset, number->name)) !=
            number->value) {
            return false;
        }
    }
    return true;
}

static uint32_t count_agents(const navigation *system) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < nav_agent_count(system) && count <= FEW_AGENTS; slot++) {
        count += nav_find_agent(system, (int32_t)slot) != NULL;
    }
    return count;
}

bool actli_nav_search_off_graph(nav_context *self) {
    const nav_route *route = self->route;
    local_goal goal = any_place_with_path(self);
    // The graph's search was as thorough, but not aimed at this goal. A crowd must take its word.
    const bool must_be_cheap = route->leader || count_agents(nav_system(self->stage)) > FEW_AGENTS;
    if (must_be_cheap && !route->ban_count && !self->planner->graph.truncated &&
        matches_graph(self)) {
        return false;
    }
    // A follower asks again every second, so it cannot afford a search.
    return drift(&goal, route->end, nav_surface_of(&self->planner->graph, route->last)) ||
           (!route->leader && search_for(&goal));
}

bool actli_nav_detour(nav_context *self, int32_t place) {
    const nav_graph *graph = &self->planner->graph;
    return search_for(
        &(local_goal){.self = self,
                      .toward = actli_nav_position(graph, &graph->places.items[place], self->tick),
                      .accepts = accepts_nearer,
                      .place = place});
}

bool actli_nav_search_to_point(nav_context *self, actl_vec2 spot) {
    return search_for(&(local_goal){.self = self, .toward = spot});
}

static bool accepts_unreached(const local_goal *goal, int32_t place) {
    const nav_planner *planner = goal->self->planner;
    return planner->nodes[place].round != planner->round;
}

bool actli_nav_search_past_change(nav_context *self) {
    return search_for(
        &(local_goal){.self = self, .toward = self->route->waypoint, .accepts = accepts_unreached});
}

bool actli_nav_search_nearer(nav_context *self, actl_vec2 point, float gain) {
    return search_for(&(local_goal){
        .self = self, .toward = point, .radius = nav_distance(self->body->position, point) - gain});
}

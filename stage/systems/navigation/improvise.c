// What an actor tries from its true state, where the graph has no answer.
#include "runtime/runtime.h"
#include "systems/navigation/pilot.h"

enum {
    ANY_SURFACE = -2,
    SEARCH_TICKS = 24000, ///< Of trials, for one improvisation.
    HELPLESS_TICKS = 30,
    FEW_TRAVELLERS = 8,
    BRAKING_TICKS = 30,
};

void actli_nav_start_own(pilot *self, nav_phase phase, nav_move move, uint32_t duration) {
    navigator *nav = self->nav;
    memset(nav->steps, 0, sizeof nav->steps);
    for (uint32_t i = 0; i < move.step_count; i++) {
        nav->steps[i] = move.steps[i];
    }
    nav->step_count = (uint8_t)move.step_count;
    nav->aim = move.aim;
    nav->phase = (uint8_t)phase;
    nav->elapsed = 0;
    nav->duration = duration;
}

typedef struct wish {
    pilot *self;
    actl_vec2 toward;
    bool (*likes)(const struct wish *wish, int32_t place); ///< NULL: it wants `toward` itself.
    int32_t place;
    int32_t found;
    uint32_t braking; ///< Ticks of steering at `toward`, after the path.
} wish;

static bool likes_any(const wish *want, int32_t place) {
    (void)want;
    return place >= 0;
}

static bool likes_routed(const wish *want, int32_t place) {
    nav_routes *routes = want->self->routes;
    const navigator *nav = want->self->nav;
    int8_t *verdict = &routes->verdicts[nav_surface_of(&routes->graph, place)];
    if (!*verdict) {
        *verdict = actli_nav_plan(routes, nav, place, nav->end) ? 1 : -1;
    }
    return *verdict > 0;
}

static bool likes_nearer(const wish *want, int32_t place) {
    static const float progress = 2.5F;
    const pilot *self = want->self;
    const nav_graph *graph = &self->routes->graph;
    const int32_t surface = nav_surface_of(graph, want->place);
    if (nav_surface_of(graph, place) != surface) {
        return false;
    }
    const nav_place *places = graph->places.items;
    const float x = places[want->place].position.x;
    return nav_surface_of(graph, self->nav->last) != surface || place == want->place ||
           fabsf(places[place].position.x - x) <
               fabsf(places[self->nav->last].position.x - x) - progress;
}

static bool is_held(const actl_body *body) {
    return body->on_ground || body->on_ladder || body->in_water;
}

/// Whether steering from here stops it at the point that it wants, and does not just carry it past.
static bool stops_there(wish *want, const actli_trial *from, uint16_t buttons) {
    static const float tolerance = 0.2F;
    nav_routes *routes = want->self->routes;
    const actl_body *body = &from->motion.body;
    if (!is_held(body) || nav_distance(body->position, want->toward) > 2 * tolerance) {
        return false;
    }
    body = &nav_copy(&routes->lab, routes->trial, from)->motion.body;
    for (want->braking = 0; want->braking < BRAKING_TICKS * routes->lab.scale && is_held(body);
         want->braking++) {
        if (fabsf(body->velocity.x) < 0.1F &&
            nav_distance(body->position, want->toward) < tolerance) {
            return true;
        }
        if (nav_try(&routes->lab, routes->trial, NAV_STEER | (buttons & ACTL_BUTTON_JUMP),
                    want->toward.x) &
            NAV_LOST) {
            break;
        }
    }
    return false;
}

static nav_verdict judge(const nav_search *search, const actli_trial *trial, unsigned bits) {
    (void)bits;
    wish *want = search->quest.user;
    nav_routes *routes = want->self->routes;
    const actl_body *body = &trial->motion.body;
    if (!want->likes) {
        return stops_there(want, trial, search->current.step.buttons) ? NAV_STOP : NAV_GO_ON;
    }
    want->found = actli_nav_locate(&routes->graph, body, trial->tick);
    if (want->found < 0 || !want->likes(want, want->found)) {
        return NAV_GO_ON;
    }
    nav_copy(&routes->lab, routes->trial, trial);
    return actli_nav_settle(&routes->lab, &routes->graph, routes->trial, want->found) ? NAV_STOP
                                                                                      : NAV_DROP;
}

static float estimate(const nav_search *search, actl_vec2 feet) {
    return nav_distance(feet, ((const wish *)search->quest.user)->toward);
}

static bool search_for(wish *want) {
    pilot *self = want->self;
    nav_routes *routes = self->routes;
    nav_search *search = &routes->search;
    const uint64_t end = routes->lab.ticks + (uint64_t)SEARCH_TICKS * routes->lab.scale;
    for (uint32_t grain = 0; grain < 3 && routes->lab.ticks < end; grain++) {
        actli_nav_search_begin(search, &(nav_quest){.lab = &routes->lab,
                                                    .skills = &routes->graph.skills,
                                                    .platforms = routes->graph.platforms,
                                                    .judge = judge,
                                                    .estimate = estimate,
                                                    .user = want,
                                                    .grain = grain,
                                                    .max_steps = NAV_OWN_STEPS,
                                                    .max_ticks = NAV_MAX_MOVE_TICKS});
        actli_trial_copy(self->stage, self->slot, routes->trial);
        actli_nav_search_add(search, routes->trial, 0);
        actli_nav_search_run(search, end - routes->lab.ticks);
        if (search->stopped) {
            nav_step steps[NAV_OWN_STEPS];
            const nav_move move = {steps, actli_nav_search_path(search, steps), NAV_NONE};
            actli_nav_start_own(self, want->likes ? NAV_OWN : NAV_FINAL, move,
                                search->current.ticks + want->braking);
            self->nav->straight_x = want->toward.x;
            return true;
        }
    }
    return false;
}

/// Falls or walks, steering at a place or at nothing, until it stands anywhere but on `surface`.
static bool drift(const wish *want, int32_t aim, int32_t surface) {
    pilot *self = want->self;
    nav_routes *routes = self->routes;
    const nav_move move = {.aim = aim};
    uint32_t ticks = 0;
    actli_trial_copy(self->stage, self->slot, routes->trial);
    const int32_t place =
        actli_nav_attempt(&routes->lab, &routes->graph, routes->trial, move, surface, &ticks, NULL);
    if (place < 0 || !want->likes(want, place)) {
        return false;
    }
    actli_nav_start_own(self, NAV_OWN, move, ticks);
    return true;
}

static wish wish_for_route(pilot *self) {
    nav_routes *routes = self->routes;
    memset(routes->verdicts, 0, routes->graph.surfaces.count);
    return (wish){.self = self, .toward = self->nav->goal, .likes = likes_routed};
}

static bool find_footing(wish *want) {
    return drift(want, want->self->nav->last, ANY_SURFACE) || drift(want, NAV_NONE, ANY_SURFACE) ||
           search_for(want);
}

void actli_nav_recover(pilot *self) {
    const navigator *nav = self->nav;
    wish want = wish_for_route(self);
    if ((nav->last < 0 || likes_routed(&want, nav->last)) && find_footing(&want)) {
        return;
    }
    if (!find_footing(&(wish){.self = self, .toward = self->body->position, .likes = likes_any})) {
        actli_nav_start_own(self, NAV_OWN, (nav_move){.aim = NAV_NONE},
                            HELPLESS_TICKS * self->routes->lab.scale);
    }
}

/// Whether the level and the actor are still as the graph knows them: no door has opened, no crate
/// has moved, and no ability has been gained.
static bool is_as_surveyed(const pilot *self) {
    const actl_level *level = actl_stage_level(self->stage);
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(level, i)) != NULL; i++) {
        actl_object_state state = {0};
        actl_stage_object(self->stage, i, &state);
        if ((object->role != ACTL_ROLE_PICKUP &&
             state.enabled != actli_object_starts_on(self->stage, i)) ||
            (object->role == ACTL_ROLE_CRATE &&
             fabsf(state.offset.x) + fabsf(state.offset.y) > NAV_COLUMN_METRES / 2)) {
            return false;
        }
    }
    const actl_moveset *moveset = self->routes->lab.moveset;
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

static uint32_t count_travellers(const navigation *part) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < nav_count(part) && count <= FEW_TRAVELLERS; slot++) {
        count += nav_find(part, (int32_t)slot) != NULL;
    }
    return count;
}

bool actli_nav_break_out(pilot *self) {
    const navigator *nav = self->nav;
    wish want = wish_for_route(self);
    // The graph's search was as thorough, but not aimed at this goal. A crowd must take its word.
    const bool thrifty = nav->leader || count_travellers(nav_part(self->stage)) > FEW_TRAVELLERS;
    if (thrifty && !nav->ban_count && !self->routes->graph.hurried && is_as_surveyed(self)) {
        return false;
    }
    // A follower asks again every second, so it cannot afford a search.
    return drift(&want, nav->end, nav_surface_of(&self->routes->graph, nav->last)) ||
           (!nav->leader && search_for(&want));
}

bool actli_nav_detour(pilot *self, int32_t place) {
    const nav_graph *graph = &self->routes->graph;
    return search_for(
        &(wish){.self = self,
                .toward = actli_nav_position(graph, &graph->places.items[place], self->tick),
                .likes = likes_nearer,
                .place = place});
}

bool actli_nav_go_final(pilot *self, actl_vec2 spot) {
    return search_for(&(wish){.self = self, .toward = spot});
}

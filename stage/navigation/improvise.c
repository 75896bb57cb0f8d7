// What an actor tries from its true state, where the graph has no answer.
#include "navigation/pilot.h"

enum {
    ANY_SURFACE = -2,
    SEARCH_TICKS = 24000, ///< Of trials, for one improvisation.
    STRAIGHT_TICKS = 3600,
    STRAIGHT_STALL_TICKS = 30,
    LOOK_AHEAD_TICKS = 45,
    DODGE_TICKS = 8,
    HELPLESS_TICKS = 30,
    STACK_TRIAL_BYTES = 8192,
};

static void start_own(pilot *self, nav_phase phase, nav_move move, uint32_t duration) {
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

bool actli_nav_go_straight(pilot *self) {
    const uint16_t kind = actli_stage_actors(self->stage)[self->slot].kind;
    nav_lab lab = actli_nav_lab(self->stage, actl_stage_world(self->stage), kind);
    _Alignas(actli_trial) unsigned char memory[STACK_TRIAL_BYTES];
    if (lab.trial_size > sizeof memory) {
        return false;
    }
    actli_trial *trial = (actli_trial *)(void *)memory;
    actli_trial_copy(self->stage, self->slot, trial);
    const actl_body *body = &trial->motion.body;
    const actl_vec2 goal = self->nav->goal;
    float least = INFINITY;
    for (uint32_t tick = 1, stalled = 0; tick <= STRAIGHT_TICKS && stalled < STRAIGHT_STALL_TICKS;
         tick++) {
        if (nav_try(&lab, trial, NAV_STEER, goal.x) & NAV_LOST) {
            break;
        }
        const float gap = fabsf(body->position.x - goal.x);
        if (body->on_ground && gap < 0.02F && fabsf(body->velocity.x) < 0.01F) {
            const bool there = fabsf(body->position.y - goal.y) <= 0.5F;
            if (there) {
                start_own(self, NAV_STRAIGHT, (nav_move){.aim = NAV_NONE}, tick);
            }
            return there;
        }
        stalled = gap < least || (!body->on_ground && body->velocity.y < -1) ? 0 : stalled + 1;
        least = fminf(least, gap);
    }
    return false;
}

typedef struct wish {
    pilot *self;
    actl_vec2 toward;
    bool (*likes)(const struct wish *wish, int32_t place); ///< NULL: it wants `toward` itself.
    int32_t place;
    int32_t found;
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

static nav_verdict judge(const nav_search *search, const actli_trial *trial, unsigned bits) {
    (void)bits;
    wish *want = search->quest.user;
    nav_routes *routes = want->self->routes;
    const actl_body *body = &trial->motion.body;
    if (!want->likes) {
        const bool held = body->on_ground || body->on_ladder || body->in_water;
        return held && nav_distance(body->position, want->toward) < 0.2F ? NAV_STOP : NAV_GO_ON;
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
    const uint64_t end = routes->lab.ticks + SEARCH_TICKS;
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
            start_own(self, want->likes ? NAV_OWN : NAV_FINAL, move, search->current.ticks);
            return true;
        }
    }
    return false;
}

/// Falls, steering at a place or at nothing.
static bool drift(const wish *want, int32_t aim) {
    pilot *self = want->self;
    nav_routes *routes = self->routes;
    const nav_move move = {.aim = aim};
    uint32_t ticks = 0;
    actli_trial_copy(self->stage, self->slot, routes->trial);
    const int32_t place = actli_nav_attempt(&routes->lab, &routes->graph, routes->trial, move,
                                            ANY_SURFACE, &ticks, NULL);
    if (place < 0 || !want->likes(want, place)) {
        return false;
    }
    start_own(self, NAV_OWN, move, ticks);
    return true;
}

static wish wish_for_route(pilot *self) {
    nav_routes *routes = self->routes;
    memset(routes->verdicts, 0, routes->graph.surfaces.count);
    return (wish){.self = self, .toward = self->nav->goal, .likes = likes_routed};
}

void actli_nav_recover(pilot *self) {
    const navigator *nav = self->nav;
    wish want = wish_for_route(self);
    const bool had_route = nav->end >= 0 && (nav->last < 0 || likes_routed(&want, nav->last));
    if (had_route && (drift(&want, nav->last) || drift(&want, NAV_NONE) || search_for(&want))) {
        return;
    }
    want.likes = likes_any;
    want.toward = self->body->position;
    if (!drift(&want, nav->last) && !drift(&want, NAV_NONE) && !search_for(&want)) {
        start_own(self, NAV_OWN, (nav_move){.aim = NAV_NONE}, HELPLESS_TICKS);
    }
}

bool actli_nav_break_out(pilot *self) {
    wish want = wish_for_route(self);
    return search_for(&want);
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

static bool survives(pilot *self, uint16_t buttons, int32_t aim) {
    nav_routes *routes = self->routes;
    actli_trial *trial = routes->trial;
    actli_trial_copy(self->stage, self->slot, trial);
    for (int tick = 0; tick < LOOK_AHEAD_TICKS; tick++) {
        const float x = actli_nav_aim(&routes->graph, aim, &trial->motion.body, trial->tick);
        if (nav_try(&routes->lab, trial, buttons, x) & NAV_LOST) {
            return false;
        }
    }
    return true;
}

bool actli_nav_dodge(pilot *self, int32_t place) {
    static const uint16_t ways[] = {0, ACTL_BUTTON_LEFT, ACTL_BUTTON_RIGHT};
    if (survives(self, NAV_STEER, place)) {
        return false;
    }
    for (size_t i = 0; i < ACTLI_COUNT(ways); i++) {
        if (survives(self, ways[i], NAV_NONE)) {
            const nav_step step = {ways[i], DODGE_TICKS};
            start_own(self, NAV_OWN, (nav_move){&step, 1, NAV_NONE}, DODGE_TICKS);
            return true;
        }
    }
    return false;
}

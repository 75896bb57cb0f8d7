// An agent's tasks: finding its goal's place, planning a path, and what follows from a search.
#include "agent.h"

enum {
    MAX_TASKS_A_TURN = 4,
    MAX_PLANNING_TICKS = 36000,
    WIDE_BONUS_TICKS = 1500, ///< Of trials, on top of the budget, for a wide search.
    RECOVERY_WAIT_TICKS = 30,
    IGNORE_THREAT_TICKS = 120, ///< After it has found no way around an opponent.
    PLACE_PENDING = -2,        ///< In place of a place: the budget has run out.
};

// In metres.
static const float change_reach = 10; ///< From a change, for a place to search from.
static const float ceiling_reach = 3; ///< Above a goal, for the ceiling that it stands for.
static const float ceiling_range = 8; ///< From which one who is upside down searches for its goal.
static const float ceiling_slack = 0.3F;
static const float ground_depth = 250; ///< Below a goal in the air.

nav_path_result actli_nav_path_from(const nav_context *self, int32_t from, nav_path_scope scope) {
    const nav_route *route = self->route;
    navigation *system = self->system;
    const nav_path_result result =
        actli_nav_find_path(system->paths, &(nav_path_query){.planner = self->planner,
                                                             .budget = &system->budget,
                                                             .scope = scope,
                                                             .facts = route->facts,
                                                             .from = from,
                                                             .to = route->end,
                                                             .bans = route->bans,
                                                             .ban_count = route->ban_count});
    system->budget.left -= (int32_t)system->paths->work;
    return result;
}

/// Height counts for more, so that a crawlway's mouth is nearer than its roof.
static int32_t nearest_place(const nav_context *self, actl_vec2 point) {
    static const float ranges[] = {1, 12, 48};
    const actl_level_info *level = actl_level_get_info(actl_stage_level(self->stage));
    point.x = nav_clamp(point.x, level->min.x - 1, level->max.x + 1);
    point.y = nav_clamp(point.y, level->min.y, level->max.y);
    int32_t nearest = NAV_NONE;
    float least = INFINITY;
    for (size_t i = 0; i < ACTLI_COUNT(ranges) && (i == 0 || least > ranges[i - 1]); i++) {
        const actl_bounds box = nav_around(point, ranges[i]);
        if (!actli_nav_learn_area(&self->system->budget, self->planner, box)) {
            return PLACE_PENDING;
        }
        nav_scan scan = actli_nav_scan(self->planner, box);
        for (nav_surface surface; actli_nav_next_surface(self->planner, &scan, &surface);) {
            const int32_t place = actli_nav_place_at(self->planner, &surface, point.x, 0);
            const actl_vec2 at = actli_nav_place(self->planner, place).position;
            const float gap = fabsf(at.x - point.x) + 4 * fabsf(at.y - point.y);
            if (surface.platform < 0 && gap < least) {
                least = gap;
                nearest = place;
            }
        }
    }
    return nearest;
}

static bool holds_a_body(const actl_world *world, actl_vec2 point) {
    actl_shape shapes[16];
    const size_t count =
        actl_world_gather(world, (actl_bounds){point, point}, shapes, ACTLI_COUNT(shapes));
    for (size_t i = 0; i < count && i < ACTLI_COUNT(shapes); i++) {
        if ((shapes[i].kind == ACTL_SHAPE_LADDER || shapes[i].kind == ACTL_SHAPE_WATER) &&
            nav_distance_to_box(shapes[i].bounds, point) == 0) {
            return true;
        }
    }
    return false;
}

/// The place that stands for the goal. It also sets the route's `ground_y`.
static int32_t place_for_goal(const nav_context *self) {
    nav_route *route = self->route;
    const actl_world *world = actl_stage_world(self->stage);
    const int32_t place = nearest_place(self, route->goal);
    if (place == PLACE_PENDING) {
        return place;
    }
    actl_vec2 spot = route->goal;
    const actl_vec2 at = place < 0 ? (actl_vec2){INFINITY, INFINITY}
                                   : actli_nav_place(self->planner, place).position;
    if (fabsf(at.x - spot.x) <= NAV_COLUMN_METRES && fabsf(at.y - spot.y) <= NAV_COLUMN_METRES) {
        route->ground_y = at.y;
        return place;
    }
    // A ledge may be too narrow to have a place, and yet hold the body.
    const bool falls =
        !actli_nav_drop_to_ground(world, &spot, self->body->size.x, NAV_COLUMN_METRES / 2) &&
        !holds_a_body(world, route->goal) &&
        actli_nav_drop_to_ground(world, &spot, 0, ground_depth);
    route->ground_y = spot.y;
    return falls ? nearest_place(self, spot) : place;
}

/// What stands for a change, as it is tried from one place, among a route's bans.
static int32_t ban_of_change(actl_bounds change, int32_t place) {
    const uint64_t hash = actli_hash_double(
        actli_hash_double(ACTLI_HASH_SEED + (uint32_t)place, change.min.x), change.min.y);
    return -1 - (int32_t)(hash >> 34U);
}

/// After a path search has failed: makes the route end beside a change to the level that it has not
/// tried. False if there is none that it can get near.
static bool head_for_change(nav_context *self) {
    const nav_paths *paths = self->system->paths;
    nav_route *route = self->route;
    const actl_bounds *best = NULL;
    int32_t end = NAV_NONE;
    for (size_t i = 0; i < paths->change_count && route->ban_count < NAV_MAX_BANS; i++) {
        const actl_bounds *change = &paths->changes[i];
        const bool nearer = !best || nav_distance_to_box(*change, route->goal) <
                                         nav_distance_to_box(*best, route->goal);
        const int32_t place =
            nearer ? actli_nav_nearest_reached(paths, self->planner, *change, change_reach)
                   : NAV_NONE;
        if (place >= 0 &&
            !actli_nav_is_banned(route->bans, route->ban_count, ban_of_change(*change, place))) {
            best = change;
            end = place;
        }
    }
    if (!best) {
        return false;
    }
    const float level = actli_nav_place(self->planner, end).position.y;
    route->end = end;
    route->bans[route->ban_count++] = ban_of_change(*best, end);
    route->waypoint =
        (actl_vec2){(best->min.x + best->max.x) / 2, nav_clamp(level, best->min.y, best->max.y)};
    route->seeks_change = 1;
    route->best_cost = UINT32_MAX;
    return true;
}

static void adopt_path(const nav_context *self) {
    const nav_paths *paths = self->system->paths;
    nav_route *route = self->route;
    const bool whole = paths->link_count <= NAV_PLANNED_LINKS;
    route->link_count = (uint8_t)(whole ? paths->link_count : NAV_PLANNED_LINKS);
    memcpy(route->links, paths->links, route->link_count * sizeof *route->links);
    route->stop = whole ? paths->stop : route->links[NAV_PLANNED_LINKS - 1].to;
    route->safe_ticks = route->needs_plan = 0;
    if (paths->cost < route->best_cost) {
        route->best_cost = paths->cost;
        route->failures = 0;
    }
    actli_nav_start_leg(route);
}

/// Looks for a path in the route's scope. If that is to change, the plan is pending.
static nav_path_result plan_path(const nav_context *self, int32_t from) {
    nav_route *route = self->route;
    nav_budget *budget = &self->system->budget;
    const nav_path_scope scope = route->scope;
    // Only one wide search can spend the bonus on a tick, as it then leaves the budget in debt.
    const int32_t bonus = scope == NAV_WIDE ? WIDE_BONUS_TICKS : 0;
    budget->left += bonus;
    const nav_path_result result = actli_nav_path_from(self, from, scope);
    budget->left -= bonus;
    const bool whole = result == NAV_PATH_FOUND && self->system->paths->stop == route->end;
    if (result == NAV_PATH_TOO_FAR || (scope == NAV_WIDE_KNOWN && !whole)) {
        route->scope = NAV_WIDE;
        return NAV_PATH_PENDING;
    }
    route->scope = scope == NAV_WIDE && whole ? NAV_WIDE_KNOWN : scope;
    return result;
}

static void plan_walk(nav_context *self) {
    nav_route *route = self->route;
    if (!actli_nav_learn_area(&self->system->budget, self->planner,
                              nav_around(self->body->position, 1))) {
        return;
    }
    // One that has walked to a change, and has yet to try it, has no end.
    const bool at_change = route->end < 0 && route->seeks_change;
    const int32_t end = route->end < 0 ? place_for_goal(self) : route->end;
    if (end < 0) {
        if (end != PLACE_PENDING) {
            actli_nav_end_route(self, ACTL_ROUTE_NO_WAY);
        }
        return;
    }
    route->end = end;
    const int32_t here = actli_nav_locate(self->planner, self->body, self->tick);
    const nav_path_result result = here < 0 ? NAV_PATH_NONE : plan_path(self, here);
    if (result == NAV_PATH_PENDING) {
        route->end = at_change ? NAV_NONE : end;
        route->awaited[0] = self->system->paths->awaited.from;
        route->awaited[1] = self->system->paths->awaited.kind;
        return;
    }
    route->seeks_change = route->seeks_change && !at_change;
    if (here < 0) {
        actli_nav_note_failure(route);
        actli_nav_set_task(self, NAV_FIND_FOOTING);
        return;
    }
    route->last = here;
    route->link_count = 0;
    if (result == NAV_PATH_FOUND) {
        adopt_path(self);
        actli_nav_set_task(self, NAV_NO_TASK);
    } else if (at_change) {
        actli_nav_set_task(self, NAV_PAST_CHANGE);
    } else if (head_for_change(self)) {
        actli_nav_set_task(self, NAV_NO_TASK);
    } else {
        route->failures++;
        actli_nav_set_task(self, NAV_OFF_GRAPH);
    }
}

static void plan_flight(nav_context *self) {
    nav_route *route = self->route;
    const bool close = nav_distance(self->body->position, route->goal) <= NAV_CLOSE_ENOUGH_METRES;
    actli_nav_set_task(self, NAV_NO_TASK);
    route->needs_plan = 0;
    if (!actli_nav_choose_waypoint(self) || (route->failures > 1 && close)) {
        actli_nav_end_route(self, close ? ACTL_ROUTE_ARRIVED : ACTL_ROUTE_NO_WAY);
    }
}

/// The graph has no places on ceilings, so one short search follows another.
static void plan_upside_down(nav_context *self) {
    nav_route *route = self->route;
    const actl_body *body = self->body;
    actl_vec2 spot = route->goal;
    actl_cast cast;
    if (actl_world_cast(actl_stage_world(self->stage), (actl_vec2){spot.x, spot.y - 0.1F},
                        (actl_vec2){0, 0}, (actl_vec2){0, ceiling_reach}, false, &cast) &&
        cast.fraction > 0) {
        spot.y += cast.fraction * ceiling_reach - 0.1F - body->size.y;
    }
    const float gap = nav_distance(body->position, spot);
    route->link_count = 0;
    route->waypoint = spot;
    if (body->on_ground && gap <= ceiling_slack && fabsf(body->velocity.x) < 0.1F) {
        actli_nav_end_route(self, ACTL_ROUTE_ARRIVED);
    } else {
        actli_nav_set_task(self, gap > ceiling_range ? NAV_GET_NEARER : NAV_TO_POINT);
    }
}

static void plan(nav_context *self) {
    nav_route *route = self->route;
    nav_planner *planner = self->planner;
    const uint64_t facts = actli_nav_changed_facts(self);
    route->awaited[0] = route->awaited[1] = 0;
    if (route->task_ticks > nav_ticks(self, MAX_PLANNING_TICKS)) {
        actli_nav_end_route(self, ACTL_ROUTE_NO_WAY);
        return;
    }
    if (facts && !actli_nav_learn(&self->system->budget, planner,
                                  nav_part_of(planner, facts, 0, NAV_ABILITIES))) {
        return;
    }
    route->link_count = 0;
    route->facts = facts;
    route->flies = actli_nav_abilities(planner, facts)->flies;
    if (route->flies) {
        plan_flight(self);
    } else if (actl_get_fact(planner->live.simulator.moveset,
                             actli_stage_controller(self->stage, self->slot),
                             planner->local_search.upside_down_fact)) {
        plan_upside_down(self);
    } else {
        plan_walk(self);
    }
}

static bool has_banned_link(const nav_route *route) {
    for (size_t i = 0; i < route->ban_count; i++) {
        if (route->bans[i] >= 0) {
            return true;
        }
    }
    return false;
}

/// No other way leads past what stopped it, so it ignores the opponents or does without the link.
static void give_up_detour(nav_context *self) {
    nav_route *route = self->route;
    if (self->threats) {
        route->ignore_threat_ticks = IGNORE_THREAT_TICKS;
        self->threats = self->planner->live.simulator.threats = NULL;
    } else if (route->link_count) {
        if (route->ban_count == NAV_MAX_BANS) {
            memmove(route->bans, route->bans + 1, --route->ban_count * sizeof *route->bans);
        }
        route->bans[route->ban_count++] =
            actli_nav_ban_of(route->links[0].from, route->links[0].to);
        route->link_count = 0;
    } else {
        actli_nav_end_route(self, ACTL_ROUTE_STUCK);
    }
}

static void search(nav_context *self) {
    nav_route *route = self->route;
    const nav_task task = route->task;
    const nav_outcome outcome = actli_nav_search_locally(self);
    if (outcome == NAV_UNFINISHED) {
        return;
    }
    actli_nav_set_task(self, NAV_NO_TASK);
    if (outcome == NAV_SUCCEEDED || task == NAV_PAST_CHANGE) {
        return;
    }
    if (task == NAV_FIND_FOOTING) {
        // A stun wears off, and a fall ends in a respawn.
        const uint32_t wait = nav_back_off(RECOVERY_WAIT_TICKS, route->failures / 2U);
        actli_nav_start_local_move(self, NAV_LOCAL, (nav_move){.aim = NAV_NONE},
                                   nav_ticks(self, wait));
    } else if (task == NAV_DETOUR && route->link_count) {
        route->aim = route->links[0].to;
        actli_nav_set_task(self, NAV_CROSS);
    } else if (task == NAV_DETOUR || task == NAV_CROSS) {
        give_up_detour(self);
    } else {
        const bool stuck = task == NAV_OFF_GRAPH && has_banned_link(route);
        actli_nav_end_route(self, stuck ? ACTL_ROUTE_STUCK : ACTL_ROUTE_NO_WAY);
    }
}

void actli_nav_work(nav_context *self) {
    nav_route *route = self->route;
    for (int i = 0; i < MAX_TASKS_A_TURN && route->task && self->system->budget.left > 0; i++) {
        const nav_task task = route->task;
        if (task == NAV_TRY_STRAIGHT) {
            route->phase = NAV_WALK;
            actli_nav_set_task(self,
                               actli_nav_go_straight(self, route->goal.x) ? NAV_NO_TASK : NAV_PLAN);
        } else if (!actli_nav_attach_planner(self)) {
            actli_nav_end_route(self, ACTL_ROUTE_NO_WAY);
        } else if (task == NAV_PLAN) {
            plan(self);
        } else {
            search(self);
        }
        if (route->task == task) {
            return;
        }
        if (!route->task && route->status == ACTL_ROUTE_MOVING) {
            actli_nav_advance(self);
        }
    }
}

// One agent's tick: walk to the start of the next link, try its move on a copy, and play it only if
// that works. So a cooldown, a lost ability or a platform that is elsewhere never costs a life.
#include "agent.h"

enum {
    MAX_FAILURES = 16,
    MAX_DEATHS = 3,
    RETRY_TICKS = 6,     ///< Between trials of a link.
    PATIENCE_TICKS = 48, ///< At a link, on top of its platforms' period.
    CLOSE_STALL_TICKS = 10,
    STALL_TICKS = 90,

    FLIGHT_PLAN_TICKS = 30,
    MAX_FLIGHT_TICKS = 36000,
    FOLLOWER_REST_TICKS = 60,
    CHANGED_REST_TICKS = 300,  ///< In a level that has changed, where each new try makes searches.
    IGNORE_THREAT_TICKS = 120, ///< After it has found no way around an opponent.
};

// In metres.
static const float takeoff_reach = 0.3F;  ///< From a link's start, where it is first tried.
static const float arrival_reach = 0.02F; ///< From the end.
static const float close_enough = 0.6F;   ///< From a goal that it cannot get nearer to.
static const float hover_height = 2;      ///< Of a goal over the ground that still counts.
static const float follower_slack = 0.5F; ///< That a leader gains before it is followed again.
static const float timing_slack = 2.5F;   ///< Of a platform, from where a link was seen to work.

static const float ceiling_reach = 3;  ///< Above a goal, for the ceiling that it stands for.
static const float ceiling_stride = 4; ///< That one search gains for an agent that is upside down.

void actli_nav_restart(nav_route *route) {
    *route = (nav_route){.goal = route->goal,
                         .leader = route->leader,
                         .distance = route->distance,
                         .status = ACTL_ROUTE_MOVING,
                         .deaths = route->deaths,
                         .world_hash = route->world_hash,
                         .needs_plan = route->world_hash != 0,
                         .best_cost = UINT32_MAX,
                         .end = NAV_NONE,
                         .last = NAV_NONE,
                         .aim = NAV_NONE};
}

/// Returns false, as the intent is no longer navigation's.
static bool end_with(nav_context *self, actl_route_status status) {
    nav_route *route = self->route;
    route->deaths = 0;
    actli_nav_restart(route);
    route->status = (uint8_t)status;
    if (status != ACTL_ROUTE_ARRIVED && !route->leader) {
        actl_events_push(actli_stage_event_buffer(self->stage),
                         &(actl_event){.type = ACTL_EVENT_WARNING,
                                       .reason = ACTL_REASON_FAILED,
                                       .actor = actli_stage_actors(self->stage)[self->slot].id,
                                       .name = "goto",
                                       .detail = actl_route_status_name(status),
                                       .vector = route->goal});
    }
    return false;
}

static void start_leg(nav_route *route) {
    route->waited_ticks = 0;
    route->stalled_ticks = 0;
    route->best_gap = 1e9F;
}

/// The plan that follows forgives its failures, if it shows that the goal is nearer than ever.
static void note_failure(nav_route *route) {
    route->failures++;
    route->needs_plan = 1;
    start_leg(route);
}

nav_move actli_nav_current_move(const nav_context *self) {
    const nav_route *route = self->route;
    return route->phase == NAV_LINK ? self->planner->graph.links.items[route->links[0]].move
                                    : (nav_move){route->steps, route->step_count, route->aim};
}

static bool play(nav_context *self, actl_intent *intent) {
    nav_route *route = self->route;
    const nav_move move = actli_nav_current_move(self);
    const float x = route->phase == NAV_STRAIGHT || route->phase == NAV_FINAL
                        ? route->straight_x
                        : actli_nav_aim_x(&self->planner->graph, move.aim, self->body, self->tick);
    *intent =
        nav_intent(actl_stage_world(self->stage),
                   actli_nav_buttons(move.steps, move.step_count, route->elapsed++), x, self->body);
    return true;
}

static bool steer(const nav_context *self, float x, actl_intent *intent) {
    *intent = nav_intent(actl_stage_world(self->stage), NAV_STEER, x, self->body);
    return true;
}

static bool plan(nav_context *self) {
    nav_route *route = self->route;
    nav_planner *planner = self->planner;
    route->link_count = route->safe_ticks = route->needs_plan = 0;
    if (!actli_nav_find_path(planner, route, route->last, route->end)) {
        return false;
    }
    for (; route->link_count < NAV_PLANNED_LINKS && route->link_count < planner->plan_count;
         route->link_count++) {
        route->links[route->link_count] = planner->plan[route->link_count];
    }
    if (planner->plan_cost < route->best_cost) {
        route->best_cost = planner->plan_cost;
        route->failures = 0;
    }
    start_leg(route);
    return true;
}

/// From a link's start to its end, on a tick.
static actl_vec2 link_span(const nav_graph *graph, const nav_link *link, uint32_t tick) {
    const actl_vec2 from = actli_nav_position(graph, &graph->places.items[link->from], tick);
    const actl_vec2 to = actli_nav_position(graph, &graph->places.items[link->to], tick);
    return (actl_vec2){to.x - from.x, to.y - from.y};
}

static bool worth_trying(const nav_context *self, const nav_link *link) {
    const nav_graph *graph = &self->planner->graph;
    if (link->period && self->tick % link->period == link->tick % link->period) {
        return true;
    }
    if (self->route->waited_ticks % RETRY_TICKS != 0) {
        return false;
    }
    return nav_distance(link_span(graph, link, self->tick), link_span(graph, link, link->tick)) <
           timing_slack;
}

static bool take_off(nav_context *self, const nav_link *link) {
    nav_planner *planner = self->planner;
    const nav_graph *graph = &planner->graph;
    uint32_t ticks = 0;
    nav_fresh_trial(self);
    const int32_t place = actli_nav_simulate_move(planner, link->move,
                                                  nav_surface_of(graph, link->from), &ticks, NULL);
    if (nav_surface_of(graph, place) != nav_surface_of(graph, link->to)) {
        return false;
    }
    self->route->phase = NAV_LINK;
    self->route->elapsed = 0;
    self->route->duration = ticks;
    return true;
}

static void ban_next_link(nav_route *route) {
    if (route->ban_count == NAV_MAX_BANS) {
        memmove(route->bans, route->bans + 1, --route->ban_count * sizeof *route->bans);
    }
    route->bans[route->ban_count++] = route->links[0];
    route->link_count = 0;
}

/// Notes whether it comes nearer to `x`, and returns how far that is.
static float approach(nav_context *self, float x) {
    nav_route *route = self->route;
    const float gap = fabsf(self->body->position.x - x);
    const bool counts =
        route->stalled_ticks < UINT8_MAX && self->tick % self->planner->simulator.time_scale == 0;
    if (gap < route->best_gap - 0.001F) {
        route->stalled_ticks = 0;
        route->best_gap = gap;
    } else if (counts) {
        route->stalled_ticks++;
    }
    return gap;
}

/// The way to `place` has failed. It looks for another, or else does without the link.
static bool go_around(nav_context *self, int32_t place, actl_intent *intent) {
    nav_route *route = self->route;
    const int32_t beyond =
        route->link_count ? self->planner->graph.links.items[route->links[0]].to : place;
    note_failure(route);
    if ((place != route->last && actli_nav_detour(self, place)) ||
        (beyond != place && actli_nav_detour(self, beyond))) {
        return play(self, intent);
    }
    if (self->threats) {
        route->ignore_threat_ticks = IGNORE_THREAT_TICKS;
    } else if (route->link_count) {
        ban_next_link(route);
    } else {
        return end_with(self, ACTL_ROUTE_STUCK);
    }
    return steer(self, self->body->position.x, intent);
}

/// Steers at `x`, which is at or beside `place`, unless that would end badly.
static bool step_toward(nav_context *self, int32_t place, float x, actl_intent *intent) {
    if (actli_nav_way_is_clear(self, place, x)) {
        return steer(self, x, intent);
    }
    if (actli_nav_dodge(self, place)) {
        return play(self, intent);
    }
    return go_around(self, place, intent);
}

static bool walk_to_link(nav_context *self, actl_intent *intent) {
    nav_route *route = self->route;
    const nav_graph *graph = &self->planner->graph;
    const nav_link *link = &graph->links.items[route->links[0]];
    const float x = actli_nav_aim_x(graph, link->from, self->body, self->tick);
    if (approach(self, x) < takeoff_reach ||
        (route->waited_ticks && route->best_gap < takeoff_reach)) {
        if (worth_trying(self, link) && take_off(self, link)) {
            return play(self, intent);
        }
        route->stalled_ticks = 0;
        return ++route->waited_ticks <=
                       link->period + PATIENCE_TICKS * self->planner->simulator.time_scale
                   ? step_toward(self, link->from, x, intent)
                   : go_around(self, link->to, intent);
    }
    return route->stalled_ticks < STALL_TICKS ? step_toward(self, link->from, x, intent)
                                              : go_around(self, link->from, intent);
}

/// It has come to a change. It looks for a way past, unless its goal has a path by now.
static bool pass_change(nav_context *self, actl_intent *intent) {
    nav_route *route = self->route;
    actl_vec2 spot;
    route->end = actli_nav_place_for_point(self, route->goal, &spot);
    route->seeks_change = 0;
    route->needs_plan = 1;
    route->best_cost = UINT32_MAX;
    const bool passes = route->end >= 0 &&
                        !actli_nav_find_path(self->planner, route, route->last, route->end) &&
                        actli_nav_search_past_change(self);
    return passes ? play(self, intent) : steer(self, self->body->position.x, intent);
}

/// Ends the route, or goes on to the goal itself, from the place that is nearest to it.
static bool finish(nav_context *self, actl_intent *intent) {
    const nav_route *route = self->route;
    const actl_vec2 feet = self->body->position;
    if (route->seeks_change) {
        return pass_change(self, intent);
    }
    const bool on_belt = actli_nav_belt_speed(actl_stage_world(self->stage), self->body) != 0;
    if (route->leader ||
        nav_distance(feet, route->goal) <= (on_belt ? close_enough : 2 * arrival_reach)) {
        return end_with(self, ACTL_ROUTE_ARRIVED);
    }
    // The goal may be on the very brink, or hard against a wall.
    const float left = route->goal.x - feet.x;
    if (fabsf(left) > arrival_reach && route->failures < MAX_FAILURES / 2 &&
        (actli_nav_go_straight(self, route->goal.x) ||
         actli_nav_go_straight(self, feet.x + 0.8F * left))) {
        return play(self, intent);
    }
    actl_vec2 spot;
    actli_nav_place_for_point(self, route->goal, &spot);
    const bool near_ground = route->goal.y - spot.y <= hover_height;
    if (fabsf(feet.x - spot.x) <= close_enough && fabsf(feet.y - spot.y) <= close_enough) {
        return end_with(self, near_ground ? ACTL_ROUTE_ARRIVED : ACTL_ROUTE_NO_WAY);
    }
    return near_ground && actli_nav_search_to_point(self, spot) ? play(self, intent)
                                                                : end_with(self, ACTL_ROUTE_NO_WAY);
}

/// The goal's x, kept to a surface.
static float x_on(const nav_context *self, int32_t place) {
    const nav_graph *graph = &self->planner->graph;
    const nav_surface *surface = &graph->surfaces.items[nav_surface_of(graph, place)];
    const float left = actli_nav_aim_x(graph, graph->chain[surface->first], self->body, self->tick);
    return nav_clamp(self->route->goal.x, left,
                     left + (float)(surface->count - 1) * NAV_COLUMN_METRES);
}

static bool walk_to_end(nav_context *self, actl_intent *intent) {
    nav_route *route = self->route;
    const float x = route->seeks_change
                        ? actli_nav_aim_x(&self->planner->graph, route->end, self->body, self->tick)
                        : x_on(self, route->end);
    const float gap = approach(self, x);
    if (nav_is_at(&self->planner->simulator, self->body, x) ||
        (gap < close_enough && route->stalled_ticks >= CLOSE_STALL_TICKS &&
         fabsf(self->body->velocity.x) < 0.01F)) {
        return finish(self, intent);
    }
    if (route->stalled_ticks < STALL_TICKS) {
        return step_toward(self, route->end, x, intent);
    }
    return gap < close_enough ? finish(self, intent) : go_around(self, route->end, intent);
}

static bool has_banned_link(const nav_route *route) {
    for (size_t i = 0; i < route->ban_count; i++) {
        if (route->bans[i] >= 0) {
            return true;
        }
    }
    return false;
}

static bool walk(nav_context *self, actl_intent *intent) {
    nav_route *route = self->route;
    const nav_graph *graph = &self->planner->graph;
    const int32_t here = actli_nav_locate(graph, self->body, self->tick);
    if (route->failures > MAX_FAILURES) {
        return end_with(self, ACTL_ROUTE_STUCK);
    }
    if (here < 0) {
        note_failure(route);
        actli_nav_recover(self);
        return play(self, intent);
    }
    route->last = here;
    const int32_t next = route->link_count ? graph->links.items[route->links[0]].from : route->end;
    if (route->needs_plan || nav_surface_of(graph, next) != nav_surface_of(graph, here)) {
        // Every plan counts until it shows progress, so that no circle of moves goes on for ever.
        route->failures = (uint8_t)(route->failures + !route->needs_plan);
        if (!plan(self)) {
            if (actli_nav_head_for_change(self)) {
                return steer(self, self->body->position.x, intent);
            }
            route->failures++;
            const actl_route_status failure =
                has_banned_link(route) ? ACTL_ROUTE_STUCK : ACTL_ROUTE_NO_WAY;
            return actli_nav_search_off_graph(self) ? play(self, intent) : end_with(self, failure);
        }
    }
    return route->link_count ? walk_to_link(self, intent) : walk_to_end(self, intent);
}

static bool fly(nav_context *self, actl_intent *intent) {
    nav_route *route = self->route;
    const uint32_t time_scale = self->planner->simulator.time_scale;
    const actl_vec2 feet = self->body->position;
    const float gap = nav_distance(feet, route->goal);
    const bool at_rest = nav_distance(self->body->velocity, (actl_vec2){0, 0}) < 0.1F;
    if (gap <= 2 * arrival_reach && at_rest) {
        return end_with(self, ACTL_ROUTE_ARRIVED);
    }
    const bool due = route->elapsed++ % (FLIGHT_PLAN_TICKS * time_scale) == 0;
    const bool at_corner = nav_distance(feet, route->waypoint) < takeoff_reach &&
                           nav_distance(route->waypoint, route->goal) > close_enough;
    if (due || at_corner || route->needs_plan) {
        route->needs_plan = 0;
        route->failures = (uint8_t)(at_rest ? route->failures + due : 0);
        if (!actli_nav_choose_waypoint(self) ||
            (at_rest && route->failures > 1 && gap <= close_enough)) {
            return end_with(self, gap <= close_enough ? ACTL_ROUTE_ARRIVED : ACTL_ROUTE_NO_WAY);
        }
    }
    if (route->failures > MAX_FAILURES ||
        (!route->leader && route->elapsed > MAX_FLIGHT_TICKS * time_scale)) {
        return end_with(self, ACTL_ROUTE_STUCK);
    }
    *intent = (actl_intent){.has_target = true, .target = route->waypoint};
    return true;
}

static bool is_upside_down(const nav_context *self) {
    return actl_get_fact(self->planner->simulator.moveset,
                         actli_stage_controller(self->stage, self->slot),
                         self->planner->search.upside_down_fact);
}

/// The graph has no places on ceilings, so one short search follows another.
static bool walk_upside_down(nav_context *self, actl_intent *intent) {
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
    route->needs_plan = 1;
    if (body->on_ground && gap <= takeoff_reach && fabsf(body->velocity.x) < 0.1F) {
        return end_with(self, ACTL_ROUTE_ARRIVED);
    }
    const bool found = gap > 2 * ceiling_stride
                           ? actli_nav_search_nearer(self, spot, ceiling_stride)
                           : actli_nav_search_to_point(self, spot);

    return found && route->failures <= MAX_FAILURES ? play(self, intent)
                                                    : end_with(self, ACTL_ROUTE_NO_WAY);
}

/// Has it plan again if the level has changed since it last looked.
static void notice_changes(nav_context *self) {
    nav_route *route = self->route;
    const uint32_t hash = (uint32_t)actli_collision_changes(self->stage);
    if (hash != route->world_hash) {
        route->world_hash = hash;
        route->needs_plan = 1;
        route->safe_ticks = route->ban_count = 0;
        // A follower that has given up tries again at once.
        route->waited_ticks = route->status == ACTL_ROUTE_MOVING ? route->waited_ticks : INT32_MAX;
        route->phase = route->phase == NAV_STRAIGHT ? NAV_UNPLANNED : route->phase;
    }
}

/// Takes the goal from the leader. False while there is nowhere to go.
static bool watch_leader(nav_context *self, const actl_body *leader) {
    nav_route *route = self->route;
    const float gap = nav_distance(self->body->position, leader->position);
    const float moved = nav_distance(route->goal, leader->position);
    if (route->status != ACTL_ROUTE_MOVING) {
        const bool backs_off = route->world_hash && route->status != ACTL_ROUTE_ARRIVED;
        const bool rested =
            ++route->waited_ticks >= (backs_off ? CHANGED_REST_TICKS : FOLLOWER_REST_TICKS) *
                                         self->planner->simulator.time_scale;
        if (gap <= route->distance) {
            route->status = ACTL_ROUTE_ARRIVED;
        }
        if (gap <= route->distance + follower_slack ||
            !(rested || (route->status == ACTL_ROUTE_ARRIVED && moved > follower_slack))) {
            return false;
        }
        actli_nav_restart(route);
    }
    route->goal = leader->position;
    if (route->phase > NAV_WALK) {
        return true;
    }
    if (gap <= route->distance && (self->body->on_ground || self->planner->graph.abilities.flies)) {
        return end_with(self, ACTL_ROUTE_ARRIVED);
    }
    if (route->seeks_change) {
        return true;
    }
    const nav_graph *graph = &self->planner->graph;
    const int32_t place = actli_nav_locate(graph, leader, self->tick);
    if (place >= 0 && nav_surface_of(graph, place) != nav_surface_of(graph, route->end)) {
        route->link_count = 0;
        route->best_cost = UINT32_MAX;
        start_leg(route);
    } else if (!route->link_count && moved > 0) {
        start_leg(route);
    }
    route->end = place >= 0 ? place : route->end;
    return true;
}

/// A hit spoils a move, since its trial knew of no other actor.
static bool has_collided(const nav_context *self) {
    const actl_state *state = actl_get_state(actli_stage_controller(self->stage, self->slot));
    return state->hit || state->struck;
}

/// Ends a move that is over or spoilt. True if that completes the route.
static bool end_move(nav_context *self) {
    nav_route *route = self->route;
    const bool there = nav_distance(self->body->position, route->goal) <= hover_height &&
                       fabsf(self->body->position.x - route->goal.x) <= close_enough;
    if (route->phase == NAV_STRAIGHT || route->phase == NAV_FINAL) {
        if (route->elapsed == route->duration && there) {
            return true;
        }
        route->failures++;
    } else if (route->phase == NAV_LINK) {
        memmove(route->links, route->links + 1, --route->link_count * sizeof *route->links);
        start_leg(route);
    }
    route->phase = NAV_WALK;
    route->safe_ticks = 0;
    return false;
}

bool actli_nav_follow_path(nav_context *self, actl_intent *intent) {
    nav_route *route = self->route;

    notice_changes(self);
    if (route->deaths >= MAX_DEATHS) {
        return end_with(self, ACTL_ROUTE_STUCK);
    }

    // A straight walk needs no graph, so it is tried first.
    if (route->phase == NAV_UNPLANNED && !route->leader &&
        actli_nav_go_straight(self, route->goal.x)) {
        return play(self, intent);
    }
    const bool playing = route->phase != NAV_UNPLANNED && route->phase != NAV_WALK;
    if (playing && (route->elapsed >= route->duration || has_collided(self)) && end_move(self)) {
        return end_with(self, ACTL_ROUTE_ARRIVED);
    }
    if (route->phase == NAV_STRAIGHT) {
        return play(self, intent);
    }

    // Otherwise it finishes the move under way, or walks on along its path.
    if (!actli_nav_attach_planner(self)) {
        return end_with(self, ACTL_ROUTE_NO_WAY);
    }
    if (route->leader) {
        const uint32_t leader = (uint32_t)actli_stage_slot(self->stage, route->leader);
        if (!watch_leader(self, actli_stage_body(self->stage, leader))) {
            return false;
        }
    }
    if (route->phase > NAV_WALK) {
        return play(self, intent);
    }
    if (self->planner->graph.abilities.flies || is_upside_down(self)) {
        route->phase = NAV_WALK;
        return self->planner->graph.abilities.flies ? fly(self, intent)
                                                    : walk_upside_down(self, intent);
    }
    if (route->end < 0) {
        actl_vec2 spot;
        route->end = actli_nav_place_for_point(self, route->goal, &spot);
        start_leg(route);
    }
    route->phase = NAV_WALK;
    return route->end < 0 ? end_with(self, ACTL_ROUTE_NO_WAY) : walk(self, intent);
}

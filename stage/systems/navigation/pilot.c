// One actor's tick: walk to the start of the next link, try its move on a copy, and play it only if
// that works. So a cooldown, a lost ability or a platform that is elsewhere never costs a life.
#include "systems/navigation/pilot.h"

enum {
    MAX_SETBACKS = 16,
    MAX_DEATHS = 3,
    RETRY_TICKS = 6,     ///< Between trials of a link.
    PATIENCE_TICKS = 48, ///< At a link, on top of its platforms' period.
    CLOSE_STALL_TICKS = 10,
    STALL_TICKS = 90,

    FOLLOWER_REST_TICKS = 60,
    BOLD_TICKS = 120, ///< After it has found no way around an opponent.
};

// In metres.
static const float takeoff_reach = 0.3F;  ///< From a link's start, where it is first tried.
static const float arrival_reach = 0.02F; ///< From the end.
static const float close_enough = 0.6F;   ///< From a goal that it cannot get nearer to.
static const float hover_height = 2;      ///< Of a goal over the ground that still counts.
static const float follower_slack = 0.5F; ///< That a leader gains before it is followed again.
static const float timing_slack = 2.5F;   ///< Of a platform, from where a link was seen to work.

void actli_nav_restart(navigator *nav) {
    *nav = (navigator){.goal = nav->goal,
                       .leader = nav->leader,
                       .distance = nav->distance,
                       .status = ACTL_ROUTE_MOVING,
                       .deaths = nav->deaths,
                       .best_cost = UINT32_MAX,
                       .end = NAV_NONE,
                       .last = NAV_NONE,
                       .aim = NAV_NONE};
}

/// Returns false, as the intent is no longer navigation's.
static bool end_with(pilot *self, actl_route_status status) {
    navigator *nav = self->nav;
    nav->deaths = 0;
    actli_nav_restart(nav);
    nav->status = (uint8_t)status;
    if (status != ACTL_ROUTE_ARRIVED && !nav->leader) {
        actl_events_push(actli_stage_event_buffer(self->stage),
                         &(actl_event){.type = ACTL_EVENT_WARNING,
                                       .reason = ACTL_REASON_FAILED,
                                       .actor = actli_stage_actors(self->stage)[self->slot].id,
                                       .name = "goto",
                                       .detail = actl_route_status_name(status),
                                       .vector = nav->goal});
    }
    return false;
}

static void start_leg(navigator *nav) {
    nav->waited = 0;
    nav->stalled = 0;
    nav->best_gap = 1e9F;
}

/// The plan that follows forgives its setbacks, if it shows that the goal is nearer than ever.
static void set_back(navigator *nav) {
    nav->setbacks++;
    nav->stale = 1;
    start_leg(nav);
}

nav_move actli_nav_current_move(const pilot *self) {
    const navigator *nav = self->nav;
    return nav->phase == NAV_LINK ? self->routes->graph.links.items[nav->links[0]].move
                                  : (nav_move){nav->steps, nav->step_count, nav->aim};
}

static bool play(pilot *self, actl_intent *intent) {
    navigator *nav = self->nav;
    const nav_move move = actli_nav_current_move(self);
    const float x = nav->phase == NAV_STRAIGHT || nav->phase == NAV_FINAL
                        ? nav->straight_x
                        : actli_nav_aim(&self->routes->graph, move.aim, self->body, self->tick);
    *intent =
        nav_intent(actl_stage_world(self->stage),
                   actli_nav_buttons(move.steps, move.step_count, nav->elapsed++), x, self->body);
    return true;
}

static bool steer(const pilot *self, float x, actl_intent *intent) {
    *intent = nav_intent(actl_stage_world(self->stage), NAV_STEER, x, self->body);
    return true;
}

static bool plan(pilot *self) {
    navigator *nav = self->nav;
    nav_routes *routes = self->routes;
    nav->link_count = nav->cleared = nav->stale = 0;
    if (!actli_nav_plan(routes, nav, nav->last, nav->end)) {
        return false;
    }
    for (; nav->link_count < NAV_AHEAD && nav->link_count < routes->plan_count; nav->link_count++) {
        nav->links[nav->link_count] = routes->plan[nav->link_count];
    }
    if (routes->plan_cost < nav->best_cost) {
        nav->best_cost = routes->plan_cost;
        nav->setbacks = 0;
    }
    start_leg(nav);
    return true;
}

static bool worth_trying(const pilot *self, const nav_link *link) {
    const nav_graph *graph = &self->routes->graph;
    if (link->period && self->tick % link->period == link->tick % link->period) {
        return true;
    }
    if (self->nav->waited % RETRY_TICKS != 0) {
        return false;
    }
    actl_vec2 spans[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t tick = i ? link->tick : self->tick;
        const actl_vec2 from = actli_nav_position(graph, &graph->places.items[link->from], tick);
        const actl_vec2 to = actli_nav_position(graph, &graph->places.items[link->to], tick);
        spans[i] = (actl_vec2){to.x - from.x, to.y - from.y};
    }
    return nav_distance(spans[0], spans[1]) < timing_slack;
}

static bool take_off(pilot *self, const nav_link *link) {
    nav_routes *routes = self->routes;
    const nav_graph *graph = &routes->graph;
    uint32_t ticks = 0;
    actli_trial_copy(self->stage, self->slot, routes->trial);
    const int32_t place = actli_nav_attempt(&routes->lab, graph, routes->trial, link->move,
                                            nav_surface_of(graph, link->from), &ticks, NULL);
    if (nav_surface_of(graph, place) != nav_surface_of(graph, link->to)) {
        return false;
    }
    self->nav->phase = NAV_LINK;
    self->nav->elapsed = 0;
    self->nav->duration = ticks;
    return true;
}

static void ban_next_link(navigator *nav) {
    if (nav->ban_count == NAV_BANS) {
        memmove(nav->bans, nav->bans + 1, --nav->ban_count * sizeof *nav->bans);
    }
    nav->bans[nav->ban_count++] = nav->links[0];
    nav->link_count = 0;
}

/// Notes whether it comes nearer to `x`, and returns how far that is.
static float approach(pilot *self, float x) {
    navigator *nav = self->nav;
    const float gap = fabsf(self->body->position.x - x);
    const bool counts = nav->stalled < UINT8_MAX && self->tick % self->routes->lab.scale == 0;
    if (gap < nav->best_gap - 0.001F) {
        nav->stalled = 0;
        nav->best_gap = gap;
    } else if (counts) {
        nav->stalled++;
    }
    return gap;
}

/// The way to `place` has failed. It looks for another, or else does without the link.
static bool go_around(pilot *self, int32_t place, actl_intent *intent) {
    navigator *nav = self->nav;
    const int32_t beyond =
        nav->link_count ? self->routes->graph.links.items[nav->links[0]].to : place;
    set_back(nav);
    if ((place != nav->last && actli_nav_detour(self, place)) ||
        (beyond != place && actli_nav_detour(self, beyond))) {
        return play(self, intent);
    }
    if (self->threats) {
        nav->bold = BOLD_TICKS;
    } else if (nav->link_count) {
        ban_next_link(nav);
    } else {
        return end_with(self, ACTL_ROUTE_STUCK);
    }
    return steer(self, self->body->position.x, intent);
}

/// Steers at `x`, which is at or beside `place`, unless that would end badly.
static bool step_toward(pilot *self, int32_t place, float x, actl_intent *intent) {
    if (actli_nav_way_is_clear(self, place, x)) {
        return steer(self, x, intent);
    }
    if (actli_nav_dodge(self, place)) {
        return play(self, intent);
    }
    return go_around(self, place, intent);
}

static bool walk_to_link(pilot *self, actl_intent *intent) {
    navigator *nav = self->nav;
    const nav_graph *graph = &self->routes->graph;
    const nav_link *link = &graph->links.items[nav->links[0]];
    const float x = actli_nav_aim(graph, link->from, self->body, self->tick);
    if (approach(self, x) < takeoff_reach || (nav->waited && nav->best_gap < takeoff_reach)) {
        if (worth_trying(self, link) && take_off(self, link)) {
            return play(self, intent);
        }
        nav->stalled = 0;
        return ++nav->waited <= link->period + PATIENCE_TICKS * self->routes->lab.scale
                   ? step_toward(self, link->from, x, intent)
                   : go_around(self, link->to, intent);
    }
    return nav->stalled < STALL_TICKS ? step_toward(self, link->from, x, intent)
                                      : go_around(self, link->from, intent);
}

/// It is as near as places go.
static bool finish(pilot *self, actl_intent *intent) {
    const navigator *nav = self->nav;
    const actl_vec2 feet = self->body->position;
    const bool on_belt = actli_belt_speed(actl_stage_world(self->stage), self->body) != 0;
    if (nav->leader ||
        nav_distance(feet, nav->goal) <= (on_belt ? close_enough : 2 * arrival_reach)) {
        return end_with(self, ACTL_ROUTE_ARRIVED);
    }
    // The goal may be on the very brink, or hard against a wall.
    const float left = nav->goal.x - feet.x;
    if (fabsf(left) > arrival_reach && nav->setbacks < MAX_SETBACKS / 2 &&
        (actli_nav_go_straight(self, nav->goal.x) ||
         actli_nav_go_straight(self, feet.x + 0.8F * left))) {
        return play(self, intent);
    }
    actl_vec2 spot;
    actli_nav_resolve(self, nav->goal, &spot);
    const bool near_ground = nav->goal.y - spot.y <= hover_height;
    if (fabsf(feet.x - spot.x) <= close_enough && fabsf(feet.y - spot.y) <= close_enough) {
        return end_with(self, near_ground ? ACTL_ROUTE_ARRIVED : ACTL_ROUTE_NO_WAY);
    }
    return near_ground && actli_nav_go_final(self, spot) ? play(self, intent)
                                                         : end_with(self, ACTL_ROUTE_NO_WAY);
}

/// The goal's x, kept to a surface.
static float x_on(const pilot *self, int32_t place) {
    const nav_graph *graph = &self->routes->graph;
    const nav_surface *surface = &graph->surfaces.items[nav_surface_of(graph, place)];
    const float left = actli_nav_aim(graph, graph->chain[surface->first], self->body, self->tick);
    return nav_clamp(self->nav->goal.x, left,
                     left + (float)(surface->count - 1) * NAV_COLUMN_METRES);
}

static bool walk_to_end(pilot *self, actl_intent *intent) {
    navigator *nav = self->nav;
    const float x = x_on(self, nav->end);
    const float gap = approach(self, x);
    if (nav_is_at(&self->routes->lab, self->body, x) ||
        (gap < close_enough && nav->stalled >= CLOSE_STALL_TICKS &&
         fabsf(self->body->velocity.x) < 0.01F)) {
        return finish(self, intent);
    }
    if (nav->stalled < STALL_TICKS) {
        return step_toward(self, nav->end, x, intent);
    }
    return gap < close_enough ? finish(self, intent) : go_around(self, nav->end, intent);
}

static bool walk(pilot *self, actl_intent *intent) {
    navigator *nav = self->nav;
    const nav_graph *graph = &self->routes->graph;
    const int32_t here = actli_nav_locate(graph, self->body, self->tick);
    if (nav->setbacks > MAX_SETBACKS) {
        return end_with(self, ACTL_ROUTE_STUCK);
    }
    if (here < 0) {
        set_back(nav);
        actli_nav_recover(self);
        return play(self, intent);
    }
    nav->last = here;
    const int32_t next = nav->link_count ? graph->links.items[nav->links[0]].from : nav->end;
    if (nav->stale || nav_surface_of(graph, next) != nav_surface_of(graph, here)) {
        // Every plan counts until it shows progress, so that no circle of moves goes on for ever.
        nav->setbacks = (uint8_t)(nav->setbacks + !nav->stale);
        if (!plan(self)) {
            nav->setbacks++;
            return actli_nav_break_out(self)
                       ? play(self, intent)
                       : end_with(self, nav->ban_count ? ACTL_ROUTE_STUCK : ACTL_ROUTE_NO_WAY);
        }
    }
    return nav->link_count ? walk_to_link(self, intent) : walk_to_end(self, intent);
}

/// Takes the goal from the leader. False while there is nowhere to go.
static bool watch_leader(pilot *self, const actl_body *leader) {
    navigator *nav = self->nav;
    const float gap = nav_distance(self->body->position, leader->position);
    const float moved = nav_distance(nav->goal, leader->position);
    if (nav->status != ACTL_ROUTE_MOVING) {
        const bool rested = ++nav->waited >= FOLLOWER_REST_TICKS * self->routes->lab.scale;
        if (gap <= nav->distance) {
            nav->status = ACTL_ROUTE_ARRIVED;
        }
        if (gap <= nav->distance + follower_slack ||
            !(rested || (nav->status == ACTL_ROUTE_ARRIVED && moved > follower_slack))) {
            return false;
        }
        actli_nav_restart(nav);
    }
    nav->goal = leader->position;
    if (nav->phase > NAV_WALK) {
        return true;
    }
    if (gap <= nav->distance && self->body->on_ground) {
        return end_with(self, ACTL_ROUTE_ARRIVED);
    }
    const nav_graph *graph = &self->routes->graph;
    const int32_t place = actli_nav_locate(graph, leader, self->tick);
    if (place >= 0 && nav_surface_of(graph, place) != nav_surface_of(graph, nav->end)) {
        nav->link_count = 0;
        nav->best_cost = UINT32_MAX;
        start_leg(nav);
    } else if (!nav->link_count && moved > 0) {
        start_leg(nav);
    }
    nav->end = place >= 0 ? place : nav->end;
    return true;
}

/// A trial knows of no other actor.
static bool has_collided(const pilot *self) {
    const actl_state *state = actl_get_state(actli_stage_controller(self->stage, self->slot));
    return state->hit || state->struck;
}

/// Ends a move that is over or spoilt. True if that completes the route.
static bool end_move(pilot *self) {
    navigator *nav = self->nav;
    const bool there = nav_distance(self->body->position, nav->goal) <= hover_height &&
                       fabsf(self->body->position.x - nav->goal.x) <= close_enough;
    if (nav->elapsed == nav->duration && there &&
        (nav->phase == NAV_STRAIGHT || nav->phase == NAV_FINAL)) {
        return true;
    }
    if (nav->phase == NAV_LINK) {
        memmove(nav->links, nav->links + 1, --nav->link_count * sizeof *nav->links);
        start_leg(nav);
    }
    if (nav->phase == NAV_STRAIGHT || nav->phase == NAV_FINAL) {
        nav->setbacks++;
    }
    nav->phase = NAV_WALK;
    nav->cleared = 0;
    return false;
}

bool actli_nav_drive(pilot *self, actl_intent *intent) {
    navigator *nav = self->nav;

    if (nav->deaths >= MAX_DEATHS) {
        return end_with(self, ACTL_ROUTE_STUCK);
    }
    if (nav->phase == NAV_FRESH && !nav->leader && actli_nav_go_straight(self, nav->goal.x)) {
        return play(self, intent);
    }
    const bool playing = nav->phase != NAV_FRESH && nav->phase != NAV_WALK;
    if (playing && (nav->elapsed >= nav->duration || has_collided(self)) && end_move(self)) {
        return end_with(self, ACTL_ROUTE_ARRIVED);
    }
    if (nav->phase == NAV_STRAIGHT) {
        return play(self, intent);
    }
    if (!actli_nav_board(self)) {
        return end_with(self, ACTL_ROUTE_NO_WAY);
    }
    if (nav->leader) {
        const uint32_t leader = (uint32_t)actli_stage_slot(self->stage, nav->leader);
        if (!watch_leader(self, actli_stage_body(self->stage, leader))) {
            return false;
        }
    }
    if (nav->phase > NAV_WALK) {
        return play(self, intent);
    }
    if (nav->end < 0) {
        actl_vec2 spot;
        nav->end = actli_nav_resolve(self, nav->goal, &spot);
        start_leg(nav);
    }
    nav->phase = NAV_WALK;
    return nav->end < 0 ? end_with(self, ACTL_ROUTE_NO_WAY) : walk(self, intent);
}

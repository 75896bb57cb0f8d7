// One agent's tick: walk to the start of the next link, try its move on a copy, and play it only if
// that works. So a cooldown, a lost ability or a platform that is elsewhere never costs a life.
#include "agent.h"

enum {
    MAX_DEATHS = 3,
    RETRY_TICKS = 6,     ///< Between trials of a link.
    PATIENCE_TICKS = 48, ///< At a link, on top of its platforms' period.
    CLOSE_STALL_TICKS = 10,
    STALL_TICKS = 90,
    FLIGHT_PLAN_TICKS = 30,
    MAX_FLIGHT_TICKS = 36000,
    FOLLOWER_REST_TICKS = 60,
};

// In metres.
static const float takeoff_reach = 0.3F;  ///< From a link's start, where it is first tried.
static const float arrival_reach = 0.02F; ///< From the end.
static const float close_enough = NAV_CLOSE_ENOUGH_METRES;
static const float hover_height = 2;      ///< Of a goal over the ground that still counts.
static const float follower_slack = 0.5F; ///< That a leader gains before it is followed again.
static const float leader_stride = 2;     ///< That a leader moves before it is worth another try.

void actli_nav_restart(nav_route *route) {
    *route = (nav_route){.facts = route->facts,
                         .goal = route->goal,
                         .leader = route->leader,
                         .distance = route->distance,
                         .status = ACTL_ROUTE_MOVING,
                         .deaths = route->deaths,
                         .retries = route->retries,
                         .world_hash = route->world_hash,
                         .needs_plan = 1,
                         .best_cost = UINT32_MAX,
                         .end = NAV_NONE,
                         .stop = NAV_NONE,
                         .last = NAV_NONE,
                         .aim = NAV_NONE};
}

void actli_nav_end_route(nav_context *self, actl_route_status status) {
    nav_route *route = self->route;
    const bool failed = status != ACTL_ROUTE_ARRIVED;
    route->deaths = 0;
    route->retries = (uint8_t)(failed ? route->retries + (route->retries < UINT8_MAX) : 0);
    actli_nav_restart(route);
    route->status = (uint8_t)status;
    if (failed && !route->leader) {
        actl_events_push(actli_stage_event_buffer(self->stage),
                         &(actl_event){.type = ACTL_EVENT_WARNING,
                                       .reason = ACTL_REASON_FAILED,
                                       .actor = actli_stage_actors(self->stage)[self->slot].id,
                                       .name = "goto",
                                       .detail = actl_route_status_name(status),
                                       .vector = route->goal});
    }
}

void actli_nav_start_leg(nav_route *route) {
    route->waited_ticks = 0;
    route->stalled_ticks = 0;
    route->best_gap = 1e9F;
}

void actli_nav_note_failure(nav_route *route) {
    route->failures++;
    route->needs_plan = 1;
    actli_nav_start_leg(route);
}

void actli_nav_set_task(const nav_context *self, nav_task task) {
    nav_route *route = self->route;
    route->task = (uint8_t)task;
    route->search_stage = NAV_FIRST_TRY;
    route->resolution = 0;
    route->task_ticks = 0;
    route->awaited[0] = route->awaited[1] = 0;
    route->anchor = self->body->position;
}

nav_move actli_nav_current_move(const nav_context *self) {
    const nav_route *route = self->route;
    if (route->phase != NAV_LINK) {
        return (nav_move){route->steps, route->step_count, route->aim};
    }
    nav_link link;
    return actli_nav_find_link(self->planner, route->facts, route->links[0], &link)
               ? link.move
               : (nav_move){.aim = NAV_NONE};
}

static void play(nav_context *self) {
    nav_route *route = self->route;
    const nav_move move = actli_nav_current_move(self);
    const float x = route->phase == NAV_STRAIGHT || route->phase == NAV_FINAL
                        ? route->straight_x
                        : actli_nav_aim_x(self->planner, move.aim, self->body, self->tick);
    *self->intent =
        nav_intent(actl_stage_world(self->stage),
                   actli_nav_buttons(move.steps, move.step_count, route->elapsed++), x, self->body);
}

static void steer(const nav_context *self, float x) {
    *self->intent = nav_intent(actl_stage_world(self->stage), NAV_STEER, x, self->body);
}

void actli_nav_hold(const nav_context *self) {
    const nav_route *route = self->route;
    if (route->flies) {
        *self->intent = (actl_intent){.has_target = true, .target = route->waypoint};
        return;
    }
    const bool on_belt = actli_nav_belt_speed(actl_stage_world(self->stage), self->body) != 0;
    steer(self, on_belt && route->task ? route->anchor.x : self->body->position.x);
}

/// Whether the budget allows a trial. If not, the agent waits for the next tick.
static bool can_try(nav_context *self) {
    self->denied = self->system->budget.left <= 0;
    if (self->denied) {
        if (self->route->stalled_ticks) {
            self->route->stalled_ticks--;
        }
        actli_nav_hold(self);
    }
    return !self->denied;
}

static bool worth_trying(const nav_context *self, const nav_link *link) {
    if (link->period && actli_nav_ticks_until(self->planner, link, self->tick) == 0) {
        return true;
    }
    return self->route->waited_ticks % RETRY_TICKS == 0 &&
           actli_nav_link_is_near(self->planner, link, self->tick);
}

static bool take_off(nav_context *self, const nav_link *link) {
    nav_planner *planner = self->planner;
    uint32_t ticks = 0;
    nav_fresh_trial(self);
    const int32_t place =
        actli_nav_simulate_move(&planner->live, link->move, link->from, &ticks, NULL);
    if (!actli_nav_same_floor(planner, link->to, place)) {
        return false;
    }
    self->route->phase = NAV_LINK;
    self->route->elapsed = 0;
    self->route->duration = ticks;
    return true;
}

/// Notes whether it comes nearer to `x`, and returns how far that is.
static float approach(nav_context *self, float x) {
    nav_route *route = self->route;
    const float gap = fabsf(self->body->position.x - x);
    if (gap < route->best_gap - 0.001F) {
        route->stalled_ticks = 0;
        route->best_gap = gap;
    } else if (route->stalled_ticks < UINT8_MAX && self->tick % nav_ticks(self, 1) == 0) {
        route->stalled_ticks++;
    }
    return gap;
}

/// The way to `place`, on its own floor, has failed. It looks for another, or for one to where its
/// next link leads.
static void go_around(nav_context *self, int32_t place) {
    nav_route *route = self->route;
    const bool crosses = place == route->last && route->link_count;
    actli_nav_note_failure(route);
    route->aim = crosses ? route->links[0].to : place;
    actli_nav_set_task(self, crosses ? NAV_CROSS : NAV_DETOUR);
}

/// Steers at `x`, which is at or beside `place`, unless that would end badly.
static void step_toward(nav_context *self, int32_t place, float x) {
    if (!self->route->safe_ticks && !can_try(self)) {
        return;
    }
    if (actli_nav_way_is_clear(self, place, x)) {
        steer(self, x);
    } else if (actli_nav_dodge(self, place)) {
        play(self);
    } else {
        go_around(self, place);
    }
}

static void wait_at_link(nav_context *self, float x) {
    nav_route *route = self->route;
    nav_link link;
    if (!actli_nav_find_link(self->planner, route->facts, route->links[0], &link)) {
        actli_nav_note_failure(route);
        actli_nav_set_task(self, NAV_PLAN);
        return;
    }
    if (worth_trying(self, &link)) {
        if (!can_try(self)) {
            return;
        }
        if (take_off(self, &link)) {
            play(self);
            return;
        }
    }
    route->stalled_ticks = 0;
    if (++route->waited_ticks <= link.period + nav_ticks(self, PATIENCE_TICKS)) {
        step_toward(self, link.from, x);
    } else {
        go_around(self, route->last);
    }
}

static void walk_to_link(nav_context *self) {
    const nav_route *route = self->route;
    const int32_t start = route->links[0].from;
    const float x = actli_nav_position(self->planner, start, self->tick).x;
    if (approach(self, x) < takeoff_reach ||
        (route->waited_ticks && route->best_gap < takeoff_reach)) {
        wait_at_link(self, x);
    } else if (route->stalled_ticks < STALL_TICKS) {
        step_toward(self, start, x);
    } else {
        go_around(self, start);
    }
}

/// Goes on to the goal itself, from the place that is nearest to it.
static void close_in(nav_context *self) {
    nav_route *route = self->route;
    const actl_vec2 feet = self->body->position;
    // The goal may be on the very brink, or hard against a wall.
    const float left = route->goal.x - feet.x;
    if (fabsf(left) > arrival_reach && route->failures < NAV_MAX_FAILURES / 2 &&
        (actli_nav_go_straight(self, route->goal.x) ||
         actli_nav_go_straight(self, feet.x + 0.8F * left))) {
        play(self);
    } else if (route->goal.y - route->ground_y > hover_height) {
        actli_nav_end_route(self, ACTL_ROUTE_NO_WAY);
    } else if (fabsf(left) <= close_enough && fabsf(feet.y - route->ground_y) <= close_enough) {
        actli_nav_end_route(self, ACTL_ROUTE_ARRIVED);
    } else {
        route->waypoint = (actl_vec2){route->goal.x, route->ground_y};
        actli_nav_set_task(self, NAV_TO_POINT);
    }
}

/// It has come to the place where its route ends.
static void finish(nav_context *self) {
    nav_route *route = self->route;
    const bool on_belt = actli_nav_belt_speed(actl_stage_world(self->stage), self->body) != 0;
    if (route->seeks_change) {
        route->end = NAV_NONE;
        route->needs_plan = 1;
        route->best_cost = UINT32_MAX;
        actli_nav_set_task(self, NAV_PLAN);
    } else if (route->leader || nav_distance(self->body->position, route->goal) <=
                                    (on_belt ? close_enough : 2 * arrival_reach)) {
        actli_nav_end_route(self, ACTL_ROUTE_ARRIVED);
    } else if (can_try(self)) {
        close_in(self);
    }
}

/// The goal's x, kept to the floor at the route's end.
static float goal_x_on_floor(const nav_context *self) {
    const nav_surface surface = actli_nav_surface(self->planner, self->route->end);
    const float x = self->route->goal.x;
    const float left =
        actli_nav_carried(self->planner, surface.platform, surface.ends[0], self->tick).x;
    const float right = left + (surface.ends[1].x - surface.ends[0].x);
    const bool outside = x < left || x > right;
    const float slack = outside && actli_nav_beyond(self->planner, &surface, x > right) >= 0
                            ? NAV_COLUMN_METRES
                            : 0;
    return nav_clamp(x, left - slack, right + slack);
}

static void walk_to_stop(nav_context *self) {
    nav_route *route = self->route;
    const float x = route->seeks_change || route->stop != route->end
                        ? actli_nav_position(self->planner, route->stop, self->tick).x
                        : goal_x_on_floor(self);
    const float gap = approach(self, x);
    const bool has_stopped =
        route->stalled_ticks >= STALL_TICKS ||
        (route->stalled_ticks >= CLOSE_STALL_TICKS && fabsf(self->body->velocity.x) < 0.01F);
    if (nav_is_at(&self->planner->live.simulator, self->body, x) ||
        (gap < close_enough && has_stopped)) {
        finish(self);
    } else if (route->stalled_ticks < STALL_TICKS) {
        step_toward(self, route->stop, x);
    } else {
        go_around(self, route->stop);
    }
}

static void walk(nav_context *self) {
    nav_route *route = self->route;
    nav_planner *planner = self->planner;
    const int32_t here = actli_nav_locate(planner, self->body, self->tick);
    const bool plan_is_spent = here >= 0 && !route->link_count && route->stop != route->end &&
                               actli_nav_same_floor(planner, here, route->stop);
    if (plan_is_spent || !actli_nav_same_floor(planner, route->last, here)) {
        // Every plan counts until it shows progress, so that no circle of moves goes on for ever.
        route->failures = (uint8_t)(route->failures + (here >= 0));
        route->needs_plan = 1;
        actli_nav_set_task(self, NAV_PLAN);
        return;
    }
    route->last = here;
    if (route->link_count) {
        walk_to_link(self);
    } else {
        walk_to_stop(self);
    }
}

static bool is_at_rest(const actl_body *body) {
    return nav_distance(body->velocity, (actl_vec2){0, 0}) < 0.1F;
}

/// Has one that flies choose its waypoint again, now and then and at each corner.
static void review_flight(nav_context *self) {
    nav_route *route = self->route;
    const bool due = ++route->elapsed % nav_ticks(self, FLIGHT_PLAN_TICKS) == 0;
    const bool at_corner = nav_distance(self->body->position, route->waypoint) < takeoff_reach &&
                           nav_distance(route->waypoint, route->goal) > close_enough;
    if (due || at_corner) {
        route->needs_plan = 1;
        route->failures = (uint8_t)(is_at_rest(self->body) ? route->failures + due : 0);
    }
}

static void fly(nav_context *self) {
    const nav_route *route = self->route;
    if (nav_distance(self->body->position, route->goal) <= 2 * arrival_reach &&
        is_at_rest(self->body)) {
        actli_nav_end_route(self, ACTL_ROUTE_ARRIVED);
    } else if (!route->leader && route->elapsed > nav_ticks(self, MAX_FLIGHT_TICKS)) {
        actli_nav_end_route(self, ACTL_ROUTE_STUCK);
    } else {
        actli_nav_hold(self);
    }
}

void actli_nav_advance(nav_context *self) {
    const nav_route *route = self->route;
    if (route->phase != NAV_WALK) {
        play(self);
    } else if (route->failures > NAV_MAX_FAILURES) {
        actli_nav_end_route(self, ACTL_ROUTE_STUCK);
    } else if (route->needs_plan || (!route->flies && (route->end < 0 || route->stop < 0))) {
        actli_nav_set_task(self, NAV_PLAN);
    } else if (route->flies) {
        fly(self);
    } else {
        walk(self);
    }
}

/// Has it plan again if the level has changed since it last looked.
static void notice_changes(nav_context *self) {
    nav_route *route = self->route;
    if (self->system->world_hash != route->world_hash) {
        route->world_hash = self->system->world_hash;
        route->needs_plan = 1;
        route->safe_ticks = route->ban_count = route->retries = 0;
        route->rest_ticks = 0;
        // A follower that has given up tries again at once.
        route->waited_ticks = route->status == ACTL_ROUTE_MOVING ? route->waited_ticks : INT32_MAX;
        route->phase = route->phase == NAV_STRAIGHT ? NAV_UNPLANNED : route->phase;
    }
}

/// Whether a follower that has arrived or given up sets off again. Each failure in a row doubles
/// its rest, unless its leader has moved on or its own facts have changed.
static bool sets_off(nav_context *self, float gap, float moved) {
    nav_route *route = self->route;
    const uint32_t rest = nav_ticks(self, FOLLOWER_REST_TICKS);
    route->waited_ticks += route->waited_ticks < INT32_MAX;
    if (gap <= route->distance) {
        route->status = ACTL_ROUTE_ARRIVED;
    }
    if (gap <= route->distance + follower_slack) {
        return false;
    }
    if (route->status == ACTL_ROUTE_ARRIVED) {
        return moved > follower_slack || route->waited_ticks >= rest;
    }
    return route->waited_ticks >= nav_back_off(rest / 2, route->retries) ||
           (route->waited_ticks >= rest &&
            (moved > leader_stride || actli_nav_changed_facts(self) != route->facts));
}

/// Moves the end of a follower's route to the place where its leader stands.
static void move_end(nav_context *self, int32_t place) {
    nav_route *route = self->route;
    if (!actli_nav_same_floor(self->planner, route->end, place)) {
        route->needs_plan = 1;
        route->best_cost = UINT32_MAX;
        route->awaited[0] = route->awaited[1] = 0;
    } else if (route->stop == route->end) {
        route->stop = place;
    }
    route->end = place;
}

/// Takes the goal from the leader. False while there is nowhere to go.
static bool watch_leader(nav_context *self, const actl_body *leader) {
    nav_route *route = self->route;
    const float gap = nav_distance(self->body->position, leader->position);
    const float moved = nav_distance(route->goal, leader->position);
    const bool flies = route->flies || self->planner->abilities.flies;
    if (route->status != ACTL_ROUTE_MOVING) {
        if (!sets_off(self, gap, moved)) {
            return false;
        }
        actli_nav_restart(route);
    }
    route->goal = leader->position;
    if (route->phase > NAV_WALK) {
        return true;
    }
    if (gap <= route->distance && (self->body->on_ground || flies)) {
        actli_nav_end_route(self, ACTL_ROUTE_ARRIVED);
        return false;
    }
    if (route->seeks_change || route->task > NAV_PLAN || flies || route->end < 0) {
        return true;
    }
    const int32_t place = actli_nav_locate(self->planner, leader, self->tick);
    if (place >= 0) {
        move_end(self, place);
    }
    if (!route->link_count && moved > 0) {
        actli_nav_start_leg(route);
    }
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
        route->last = route->links[0].to;
        memmove(route->links, route->links + 1, --route->link_count * sizeof *route->links);
        actli_nav_start_leg(route);
    }
    route->phase = NAV_WALK;
    route->safe_ticks = 0;
    return false;
}

/// Whether a local search has lost its point: the agent has been hit, or has found its feet.
static bool search_is_outdated(const nav_context *self) {
    if (self->route->task == NAV_FIND_FOOTING) {
        return actli_nav_locate(self->planner, self->body, self->tick) >= 0;
    }
    return self->route->task > NAV_PLAN && has_collided(self);
}

void actli_nav_follow_path(nav_context *self) {
    nav_route *route = self->route;
    notice_changes(self);
    if (route->deaths >= MAX_DEATHS) {
        actli_nav_end_route(self, ACTL_ROUTE_STUCK);
        return;
    }

    // A straight walk needs no graph, so it is tried first.
    if (route->phase == NAV_UNPLANNED && !route->leader) {
        if (route->rest_ticks) {
            route->rest_ticks--;
            actli_nav_hold(self);
        } else if (!route->task) {
            actli_nav_set_task(self, NAV_TRY_STRAIGHT);
        }
        return;
    }
    const bool playing = route->phase != NAV_UNPLANNED && route->phase != NAV_WALK;
    if (playing && (route->elapsed >= route->duration || has_collided(self)) && end_move(self)) {
        actli_nav_end_route(self, ACTL_ROUTE_ARRIVED);
        return;
    }
    if (route->phase == NAV_STRAIGHT) {
        play(self);
        return;
    }

    // Otherwise it finishes the move under way, waits for its task, or walks on along its path.
    if (!actli_nav_attach_planner(self)) {
        actli_nav_end_route(self, ACTL_ROUTE_NO_WAY);
        return;
    }
    if (route->leader) {
        const uint32_t leader = (uint32_t)actli_stage_slot(self->stage, route->leader);
        if (!watch_leader(self, actli_stage_body(self->stage, leader))) {
            return;
        }
    }
    route->phase = route->phase == NAV_UNPLANNED ? NAV_WALK : route->phase;
    if (search_is_outdated(self)) {
        actli_nav_set_task(self, NAV_NO_TASK);
    }
    if (!route->task) {
        if (route->flies) {
            review_flight(self);
        }
        actli_nav_advance(self);
    }
}

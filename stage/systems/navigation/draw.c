// The way ahead of an actor, as a line. Its jumps are played on a copy.
#include "agent.h"

static void draw_walk(const nav_context *self, int32_t from, int32_t to, nav_line *line) {
    nav_planner *planner = self->planner;
    const float x = actli_nav_place(planner, to).position.x;
    const bool right = x > actli_nav_place(planner, from).position.x;
    while (from >= 0 && line->count < line->capacity &&
           (x - actli_nav_place(planner, from).position.x) * (right ? 1.0F : -1.0F) > 0) {
        const nav_surface surface = actli_nav_surface(planner, from);
        const int32_t next = right ? from + 1 : from - 1;
        const bool within = next >= surface.first && next - surface.first < surface.count;
        from = within ? next : actli_nav_beyond(planner, &surface, right);
        if (from >= 0) {
            nav_draw(line, actli_nav_position(planner, from, self->tick));
        }
    }
}

/// Returns the place where the move ends.
static int32_t draw_current_move(const nav_context *self, nav_line *line) {
    nav_planner *planner = self->planner;
    const nav_move move = actli_nav_current_move(self);
    const actli_trial *trial = nav_fresh_trial(self);
    const actl_body *body = &trial->motion.body;
    for (uint32_t tick = self->route->elapsed; tick < self->route->duration; tick++) {
        nav_survives_tick(&planner->live, actli_nav_buttons(move.steps, move.step_count, tick),
                          self->route->phase == NAV_FINAL
                              ? self->route->straight_x
                              : actli_nav_aim_x(planner, move.aim, body, trial->tick));
        if ((self->route->duration - tick) % 4 == 1) {
            nav_draw(line, body->position);
        }
    }
    return actli_nav_locate(planner, body, trial->tick);
}

static int32_t draw_link(const nav_context *self, int32_t place, nav_link_id id, nav_line *line) {
    nav_planner *planner = self->planner;
    nav_link link;
    uint32_t ticks = 0;
    const uint32_t soon = self->tick + NAV_REST_TICKS;
    draw_walk(self, place, id.from, line);
    planner->live.simulator.flipped_facts = self->route->facts;
    if (actli_nav_find_link(planner, self->route->facts, id, &link) &&
        actli_nav_place_at_rest(&planner->live, actli_nav_place(planner, id.from),
                                soon + actli_nav_ticks_until(planner, &link, soon))) {
        actli_nav_simulate_move(&planner->live, link.move, id.from, &ticks, line);
    }
    return id.to;
}

static void draw_route(nav_context *self, nav_line *line) {
    const nav_route *route = self->route;
    nav_draw(line, self->body->position);
    if (route->flies) {
        nav_draw(line, route->waypoint);
    }
    // While it waits for a plan, the line leads straight to the goal.
    if (route->phase < NAV_WALK || route->task || route->flies) {
        nav_draw(line, route->goal);
        return;
    }
    if (!actli_nav_attach_planner(self)) {
        return;
    }
    int32_t place = route->phase == NAV_WALK ? route->last : draw_current_move(self, line);
    if (place < 0 || route->end < 0 || route->phase == NAV_FINAL) {
        return;
    }
    for (uint32_t i = route->phase == NAV_LINK; i < route->link_count; i++) {
        place = draw_link(self, place, route->links[i], line);
    }
    if (actli_nav_path_from(self, place, nav_known_scope(route)) == NAV_PATH_FOUND) {
        const nav_paths *paths = self->system->paths;
        for (uint32_t i = 0; i < paths->link_count && line->count < line->capacity; i++) {
            place = draw_link(self, place, paths->links[i], line);
        }
        draw_walk(self, place, paths->stop, line);
    }
}

size_t actl_stage_route(actl_stage *stage, actl_actor actor, actl_vec2 *points, size_t capacity) {
    nav_agent *agent = points ? nav_agent_of(stage, actor) : NULL;
    nav_line line = {.capacity = capacity};
    line.points = points;
    if (agent && agent->route.status == ACTL_ROUTE_MOVING) {
        nav_context context = nav_context_of(
            nav_system(stage), (uint32_t)actli_stage_slot(stage, actor), &agent->route);
        draw_route(&context, &line);
    }
    return line.count;
}

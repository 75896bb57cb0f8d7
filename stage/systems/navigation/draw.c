// The way ahead of an actor, as a line. Its jumps are played on a copy.
#include "agent.h"

static void draw_walk(const nav_context *self, int32_t from, int32_t to, nav_line *line) {
    const nav_graph *graph = &self->planner->graph;
    const nav_place *places = graph->places.items;
    const bool rightward = places[to].position.x > places[from].position.x;
    while (from != to && from >= 0) {
        from = rightward ? places[from].right : places[from].left;
        if (from >= 0) {
            nav_draw(line, actli_nav_position(graph, &places[from], self->tick));
        }
    }
}

/// Returns the place where the move ends.
static int32_t draw_current_move(const nav_context *self, nav_line *line) {
    nav_planner *planner = self->planner;
    const nav_move move = actli_nav_current_move(self);
    const actl_body *body = &nav_fresh_trial(self)->motion.body;
    for (uint32_t tick = self->route->elapsed; tick < self->route->duration; tick++) {
        nav_survives_tick(
            planner, actli_nav_buttons(move.steps, move.step_count, tick),
            self->route->phase == NAV_FINAL
                ? self->route->straight_x
                : actli_nav_aim_x(&planner->graph, move.aim, body, planner->trial->tick));
        if ((self->route->duration - tick) % 4 == 1) {
            nav_draw(line, body->position);
        }
    }
    return actli_nav_locate(&planner->graph, body, planner->trial->tick);
}

static int32_t draw_link(const nav_context *self, int32_t place, int32_t index, nav_line *line) {
    nav_planner *planner = self->planner;
    const nav_graph *graph = &planner->graph;
    const nav_link *link = &graph->links.items[index];
    const nav_place *start = &graph->places.items[link->from];
    uint32_t ticks = 0;
    draw_walk(self, place, link->from, line);
    if (actli_nav_place_at_rest(planner, start, link->tick)) {
        actli_nav_simulate_move(planner, link->move, start->surface, &ticks, line);
    }
    return link->to;
}

static void draw_route(nav_context *self, nav_line *line) {
    const nav_route *route = self->route;
    nav_draw(line, self->body->position);
    if (route->phase == NAV_STRAIGHT) {
        nav_draw(line, route->goal);
    }
    if (route->phase < NAV_WALK || !actli_nav_attach_planner(self)) {
        return;
    }
    if (self->planner->graph.abilities.flies) {
        nav_draw(line, route->waypoint);
        nav_draw(line, route->goal);
        return;
    }
    int32_t place = route->phase == NAV_WALK ? route->last : draw_current_move(self, line);
    if (place < 0 || route->end < 0 || route->phase == NAV_FINAL) {
        return;
    }
    for (uint32_t i = route->phase == NAV_LINK; i < route->link_count; i++) {
        place = draw_link(self, place, route->links[i], line);
    }
    if (actli_nav_find_path(self->planner, route, place, route->end)) {
        for (uint32_t i = 0; i < self->planner->plan_count; i++) {
            place = draw_link(self, place, self->planner->plan[i], line);
        }
        draw_walk(self, place, route->end, line);
    }
}

size_t actl_stage_route(actl_stage *stage, actl_actor actor, actl_vec2 *points, size_t capacity) {
    nav_agent *agent = points ? nav_agent_of(stage, actor) : NULL;
    nav_line line = {.capacity = capacity};
    line.points = points;
    if (agent && agent->route.status == ACTL_ROUTE_MOVING) {
        nav_context context =
            nav_context_of(stage, (uint32_t)actli_stage_slot(stage, actor), &agent->route);
        draw_route(&context, &line);
    }
    return line.count;
}

// The way ahead of an actor, as a line. Its leaps are played on a copy.
#include "systems/navigation/pilot.h"

static void draw_walk(const pilot *self, int32_t from, int32_t to, nav_line *line) {
    const nav_graph *graph = &self->routes->graph;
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
static int32_t draw_current_move(const pilot *self, nav_line *line) {
    nav_routes *routes = self->routes;
    const nav_move move = actli_nav_current_move(self);
    const actl_body *body = &routes->trial->motion.body;
    actli_trial_copy(self->stage, self->slot, routes->trial);
    for (uint32_t tick = self->nav->elapsed; tick < self->nav->duration; tick++) {
        nav_try(&routes->lab, routes->trial, actli_nav_buttons(move.steps, move.step_count, tick),
                self->nav->phase == NAV_FINAL
                    ? self->nav->straight_x
                    : actli_nav_aim(&routes->graph, move.aim, body, routes->trial->tick));
        if ((self->nav->duration - tick) % 4 == 1) {
            nav_draw(line, body->position);
        }
    }
    return actli_nav_locate(&routes->graph, body, routes->trial->tick);
}

static int32_t draw_link(const pilot *self, int32_t place, int32_t index, nav_line *line) {
    nav_routes *routes = self->routes;
    const nav_graph *graph = &routes->graph;
    const nav_link *link = &graph->links.items[index];
    const nav_place *start = &graph->places.items[link->from];
    uint32_t ticks = 0;
    draw_walk(self, place, link->from, line);
    if (actli_nav_rest(&routes->lab, graph, start, link->tick, routes->trial)) {
        actli_nav_attempt(&routes->lab, graph, routes->trial, link->move, start->surface, &ticks,
                          line);
    }
    return link->to;
}

static void draw_route(pilot *self, nav_line *line) {
    const navigator *nav = self->nav;
    nav_draw(line, self->body->position);
    if (nav->phase == NAV_STRAIGHT) {
        nav_draw(line, nav->goal);
    }
    if (nav->phase < NAV_WALK) {
        return;
    }
    if (!actli_nav_board(self)) {
        return;
    }
    int32_t place = nav->phase == NAV_WALK ? nav->last : draw_current_move(self, line);
    if (place < 0 || nav->end < 0 || nav->phase == NAV_FINAL) {
        return;
    }
    for (uint32_t i = nav->phase == NAV_LINK; i < nav->link_count; i++) {
        place = draw_link(self, place, nav->links[i], line);
    }
    if (actli_nav_plan(self->routes, nav, place, nav->end)) {
        for (uint32_t i = 0; i < self->routes->plan_count; i++) {
            place = draw_link(self, place, self->routes->plan[i], line);
        }
        draw_walk(self, place, nav->end, line);
    }
}

size_t actl_stage_route(actl_stage *stage, actl_actor actor, actl_vec2 *points, size_t capacity) {
    const int32_t slot = stage && points ? actli_stage_slot(stage, actor) : -1;
    nav_traveller *traveller = slot < 0 ? NULL : nav_find(nav_part(stage), slot);
    nav_line line = {.capacity = capacity};
    line.points = points;
    if (traveller && traveller->nav.status == ACTL_ROUTE_MOVING) {
        pilot driver = nav_pilot(stage, (uint32_t)slot, &traveller->nav);
        draw_route(&driver, &line);
    }
    return line.count;
}

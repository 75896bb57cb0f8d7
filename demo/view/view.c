#include "view/view.h"

#include "scenery/backdrop.h"
#include "view/effects.h"
#include "view/shapes.h"

#include <actionctl/navigation.h>
#include <actionctl/stage_script.h>

float stage_flag(const actl_stage *stage, const char *name) {
    return actl_runner_get(actl_stage_runner(stage), NULL, name);
}

static float seconds_of(const actl_stage *stage, float fraction) {
    // It wraps after an hour, before a float grows too coarse for smooth motion.
    return ((float)(actl_stage_tick(stage) % (3600 * ACTL_DEFAULT_TICK_RATE)) + fraction) *
           TICK_SECONDS;
}

static float wanted_daylight(const actl_stage *stage) {
    return stage_flag(stage, "beacon_lit") != 0 ? 1 : 0;
}

void view_open(view *view, SDL_Renderer *renderer, const actl_stage *stage) {
    view->renderer = renderer;
    view_snap(view, stage);
}

void view_release(view *view) {
    tiles_release(&view->tiles);
    view->room = NULL;
}

static void load_room(view *view, const actl_stage *stage) {
    if (view->room != actl_stage_level(stage)) {
        view->room = actl_stage_level(stage);
        tiles_release(&view->tiles);
        view->tiles = tiles_load(view->renderer, view->room);
    }
}

// Across a room's edge the camera goes on smoothly, in the new coordinates. A door is a cut.
static void follow_to_room(view *view, const actl_stage *stage, bool forward) {
    const actl_events *events = actl_stage_events(stage);
    vec2 shift = {0, 0};
    for (uint32_t i = 0; forward && i < events->count; i++) {
        shift = events->items[i].type == ACTL_EVENT_ROOM ? events->items[i].vector : shift;
    }
    load_room(view, stage);
    characters_leave_room(&view->characters, stage);
    if (shift.x != 0 || shift.y != 0) {
        camera_shift(&view->camera, shift);
    } else {
        camera_snap(&view->camera, stage);
    }
}

void view_snap(view *view, const actl_stage *stage) {
    load_room(view, stage);
    view->characters = (characters){0};
    view->daylight = wanted_daylight(stage);
    view->reached_goal = false;
    view->ghost.new_length = 0;
    camera_snap(&view->camera, stage);
    characters_tick(&view->characters, stage, seconds_of(stage, 0));
}

void view_tick(view *view, const actl_stage *stage, bool forward) {
    const float dawn_ticks = 150;
    if (view->room != actl_stage_level(stage)) {
        follow_to_room(view, stage, forward);
    }
    camera_tick(&view->camera, stage);
    characters_tick(&view->characters, stage, seconds_of(stage, 0));
    view->daylight +=
        clamp(wanted_daylight(stage) - view->daylight, -1 / dawn_ticks, 1 / dawn_ticks);
    if (!forward) {
        particles_tick(&view->characters.particles);
        return;
    }
    effects_tick(&view->characters, &view->camera, stage);
    const actl_events *events = actl_stage_events(stage);
    for (uint32_t i = 0; i < events->count; i++) {
        view->reached_goal |= events->items[i].type == ACTL_EVENT_GOAL;
    }
}

static void paint_route(const scene *scene, actl_stage *stage, actl_actor actor) {
    enum { MAX_ROUTE_POINTS = 2048 };
    const float dot_spacing_metres = 0.38f;
    vec2 points[MAX_ROUTE_POINTS];
    const size_t count = actl_stage_route(stage, actor, points, MAX_ROUTE_POINTS);
    if (count < 2) {
        return;
    }
    // Dots are counted from the goal, so they stand still as the actor eats them up.
    float until_dot = dot_spacing_metres;
    for (size_t i = count - 1; i > 0; i--) {
        const vec2 step = minus(points[i - 1], points[i]);
        while (until_dot < length_of(step)) {
            const vec2 dot = moved(plus(points[i], times(unit(step), until_dot)), 0, 0.3f);
            if (contains(scene->view, dot)) {
                paint_circle(scene->canvas, dot, 0.09f, faded(INK, 0.4f));
                paint_circle(scene->canvas, dot, 0.06f, AZURE);
            }
            until_dot += dot_spacing_metres;
        }
        until_dot -= length_of(step);
    }
    const vec2 goal = moved(points[count - 1], 0, 0.3f);
    paint_glow(scene->canvas, goal, 1, faded(AZURE, 0.5f));
    paint_ring(scene->canvas, goal, 0.24f + 0.04f * sinf(scene->seconds * 7), 0.07f, WHITE);
}

static void paint_routes(const view *view, const scene *scene, actl_stage *stage) {
    const actl_actor companion = actl_stage_find(stage, "companion");
    if (view->companion_sent || view->routed) {
        paint_route(scene, stage, companion);
    }
    if (view->routed && view->routed != companion) {
        paint_route(scene, stage, view->routed);
    }
}

static void paint_background(const view *view, const scene *scene, const actl_level_info *level) {
    if (view->tiles.has_art && level->background) {
        paint_box(scene->canvas, grown(scene->view, 1), from_argb(level->background) | 255);
    } else {
        const float span = fmaxf(level->max.y - level->min.y, 1);
        backdrop_paint(scene, clamp((centre_of(scene->view).y - level->min.y) / span, 0, 1));
    }
}

void view_paint(view *view, canvas *canvas, actl_stage *stage, float fraction) {
    view->shown = camera_view(&view->camera, stage, canvas->pixels, fraction);
    canvas->transform = camera_transform(view->shown, canvas->pixels);
    const scene scene = {canvas, view->shown, seconds_of(stage, fraction), view->daylight};
    actl_actor_info player = {.checkpoint = -1};
    actl_stage_actor(stage, actl_stage_find(stage, "player"), &player);
    const shapes_frame shapes = {
        .scene = &scene,
        .stage = stage,
        .shapes = &view->shapes,
        .has_art = view->tiles.has_art != NULL,
        .checkpoint = player.checkpoint,
        .goal_lit = actl_stage_runner(stage) ? wanted_daylight(stage) > 0 : view->reached_goal,
    };

    placed_shapes_find(&view->shapes, stage, &view->tiles, view->shown, fraction);
    paint_background(view, &scene, actl_level_get_info(actl_stage_level(stage)));
    tiles_paint(&view->tiles, &scene, stage, fraction, false);
    shapes_paint_behind(&shapes);
    paint_routes(view, &scene, stage);
    particles_paint(canvas, &view->characters.particles, fraction);
    characters_paint(&view->characters, &scene, stage, fraction);
    shapes_paint_before(&shapes);
    tiles_paint(&view->tiles, &scene, stage, fraction, true);
    ghost_paint(&view->ghost, &scene, actl_stage_level(stage));
    if (!view->tiles.has_art) {
        fireflies_paint(&scene);
    }
    if (view->outlines) {
        shapes_paint_outlines(&shapes);
        characters_paint_outlines(&scene, stage);
    }
    canvas_flush(canvas);
    view->batches = canvas->batches;
}

vec2 view_to_level(const view *view, vec2 share) {
    const bounds shown = view->shown;
    return xy(blend(shown.min.x, shown.max.x, share.x), blend(shown.max.y, shown.min.y, share.y));
}

vec2 view_from_level(const view *view, vec2 metres) {
    const vec2 size = minus(view->shown.max, view->shown.min);
    return xy((metres.x - view->shown.min.x) / size.x, (view->shown.max.y - metres.y) / size.y);
}

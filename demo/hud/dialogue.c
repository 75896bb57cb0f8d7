// The line being said, with its speaker's face, and the choice on offer.
#include "hud/hud.h"

#include <stdio.h>

enum { LINE_BYTES = 2048, BYTES_A_TICK = 2 };
static const float PORTRAIT_WIDTH = 100;
static const float OPTION_HEIGHT = 34;

static void expand(const hud_frame *frame, const char *text, char out[LINE_BYTES]) {
    bindings_expand(&frame->devices->bindings, frame->devices->gamepad_used_last, text ? text : "",
                    out, LINE_BYTES);
}

// A speaker who has left the stage still has the look that the map gave it.
static const look *speaker_look(const hud_frame *frame) {
    const actl_stage *stage = frame->session->stage;
    const char *name = frame->scene.speaker;
    const puppet *figure = characters_find(&frame->view->characters, actl_stage_find(stage, name));
    const actl_level_object *object = actl_level_object_find(actl_stage_level(stage), name);
    if (figure || !object) {
        return figure ? figure->look : NULL;
    }
    return look_find(actl_level_text(object->properties, "look", ""));
}

static void paint_portrait(canvas *canvas, const look *look, vec2 at, float radius, uint32_t ticks,
                           bool talking) {
    const float seconds = (float)ticks * TICK_SECONDS;
    paint_circle(canvas, at, radius, mixed(SOIL, look->accent, 0.18f));
    const transform outer =
        canvas_enter(canvas, moved(at, -0.05f * radius, 0.16f * radius),
                     talking ? 0.06f * sinf(seconds * 24) : 0, times(xy(2.55f, -2.55f), radius));
    look->paint_head(canvas, fraction_of(seconds / 3) > 0.96f ? 1 : 0, seconds);
    canvas->transform = outer;
}

// Returns the top of a box that ends at `bottom`. If it would hide the player there, or what a
// scene is showing, it goes to the top of the picture instead, unless it belongs to a choice.
static float place_box(hud_frame *frame, float bottom, float height) {
    const actl_scene_view *scene = &frame->scene;
    const float subject = scene->camera_weight > 0.5f ? scene->camera.y : frame->view->camera.floor;
    if (scene->menu || hud_from_level(frame, xy(0, subject)).y < bottom - height) {
        return bottom - height;
    }
    const float top = frame->free_top;
    frame->free_top += height + 12;
    return top;
}

// A line that is said during play takes a slim strip, so that it hides little of the level. Its
// speaker has a look.
static void paint_aside(hud_frame *frame, float most_width) {
    const actl_scene_view *scene = &frame->scene;
    char text[LINE_BYTES];
    expand(frame, scene->text, text);
    const look *look = speaker_look(frame);
    const float indent = 62;
    const text_style style = {FACE_PLAIN, 18, CREAM, 0, most_width - indent - 20};
    const vec2 size = moved(text_wrap(frame->pen, xy(0, 0), style, text, 0), indent + 20, 26);
    const float top = place_box(frame, frame->hud->size.y - 12, size.y);
    const bounds box = box_at((frame->free_width - size.x) / 2, top, size.x, size.y);
    const size_t shown = ((size_t)scene->line_ticks + 1) * BYTES_A_TICK;
    hud_panel(frame->pen.canvas, box, mixed(STONE, look->accent, 0.5f));
    paint_portrait(frame->pen.canvas, look, xy(box.min.x + 30, centre_of(box).y), 20,
                   scene->line_ticks, shown < SDL_strlen(text));
    text_wrap(frame->pen, moved(box.min, indent, 14), style, text, shown);
}

// Returns the top of its box.
static float paint_line_box(hud_frame *frame, float left, float width, float bottom) {
    const actl_scene_view *scene = &frame->scene;
    canvas *canvas = frame->pen.canvas;
    char text[LINE_BYTES];
    expand(frame, scene->text, text);
    const look *look = speaker_look(frame);
    const colour accent = look ? look->accent : MIST;
    const float indent = look ? PORTRAIT_WIDTH : 24;
    const text_style style = {FACE_PLAIN, 18, CREAM, 0, width - indent - 28};
    const float height = fmaxf(text_wrap(frame->pen, xy(0, 0), style, text, 0).y + 46, 94);
    const bounds box = box_at(left, place_box(frame, bottom, height), width, height);
    const size_t shown = ((size_t)scene->line_ticks + 1) * BYTES_A_TICK;
    const bool talking = shown < SDL_strlen(text);

    hud_panel(canvas, box, mixed(STONE, accent, 0.5f));
    if (look) {
        paint_portrait(canvas, look, xy(left + 50, centre_of(box).y), 36, scene->line_ticks,
                       talking);
    }
    text_write(frame->pen, moved(box.min, indent, 12),
               (text_style){FACE_BOLD, 16, accent, 0, width / 2},
               hud_label(frame->session->stage, scene->speaker));
    text_wrap(frame->pen, moved(box.min, indent, 36), style, text, shown);
    if (scene->awaits_confirm && !talking) {
        expand(frame, "{confirm}", text);
        text_write(frame->pen, xy(box.max.x - 16, box.min.y + 13),
                   (text_style){FACE_PLAIN, 13, EMBER, 1, 0}, text);
    }
    return box.min.y;
}

static void paint_options(const hud_frame *frame, float left, float width, float bottom) {
    const actl_scene_view *scene = &frame->scene;
    hud *hud = frame->hud;
    canvas *canvas = frame->pen.canvas;
    // A long list scrolls with its cursor.
    const uint32_t room = (uint32_t)fmaxf((bottom - 90) / OPTION_HEIGHT, 1);
    const uint32_t count = SDL_min(scene->option_count, room);
    const uint32_t first = hud->menu_cursor >= count ? hud->menu_cursor + 1 - count : 0;
    const float top = bottom - OPTION_HEIGHT * (float)count - 16;
    hud_panel(canvas, (bounds){{left, top}, {left + width, bottom}}, STONE);
    SDL_zeroa(hud->option_rows);
    for (uint32_t i = first; i < first + count; i++) {
        const bounds row = box_at(left + 8, top + 8 + OPTION_HEIGHT * (float)(i - first),
                                  width - 16, OPTION_HEIGHT);
        const bool chosen = i == hud->menu_cursor;
        char text[LINE_BYTES];
        expand(frame, scene->options[i], text);
        hud->option_rows[i] = row;
        if (chosen) {
            paint_round_box(canvas, row, 8, faded(EMBER, 0.18f));
            paint_triangle(canvas, moved(row.min, 14, 10), moved(row.min, 14, 24),
                           moved(row.min, 25, 17), EMBER);
        }
        text_write(frame->pen, moved(row.min, 38, 6),
                   (text_style){FACE_PLAIN, 18, chosen ? EMBER : CREAM, 0, width - 70}, text);
    }
}

void dialogue_paint(hud_frame *frame) {
    const float width = fminf(frame->free_width - 48, 780);
    const float left = (frame->free_width - width) / 2;
    float bottom = frame->hud->size.y - 20;
    if (frame->scene.menu) {
        const float top =
            frame->scene.line ? paint_line_box(frame, left, width, bottom) - 10 : bottom;
        paint_options(frame, left, width, top);
    } else if (frame->scene.line &&
               (frame->scene.input_locked || frame->scene.awaits_confirm || !speaker_look(frame))) {
        paint_line_box(frame, left, width, bottom);
    } else if (frame->scene.line) {
        paint_aside(frame, width);
    }
}

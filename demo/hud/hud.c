#include "hud/hud.h"

#include <actionctl/stage_script.h>

#include <stdio.h>
#include <string.h>

void hud_tick(hud *hud, const actl_stage *stage) {
    actl_scene_view scene;
    actl_runner_view(actl_stage_runner(stage), &scene);
    hud->bars = blend(hud->bars, scene.input_locked ? 1 : 0, 0.14f);
    if (scene.menu != hud->menu || hud->menu_cursor >= scene.option_count) {
        hud->menu_cursor = 0;
    }
    hud->awaits_confirm = scene.line && scene.awaits_confirm && scene.input_locked && !scene.menu;
    hud->menu = scene.menu;
    hud->option_count = scene.menu ? scene.option_count : 0;
    if (stage_flag(stage, "the_end") == 0) {
        hud->end_tick = 0;
    } else if (hud->end_tick == 0) {
        hud->end_tick = actl_stage_tick(stage);
    }
}

void hud_notify(hud *hud, bool is_error, const char *text, const char *detail) {
    snprintf(hud->notice, sizeof hud->notice, detail ? "%s %s" : "%s", text, detail);
    hud->notice_is_error = is_error;
    hud->notice_seconds = is_error ? 7 : 3;
}

const char *hud_label(const actl_stage *stage, const char *name) {
    const actl_level_object *object = actl_level_object_find(actl_stage_level(stage), name);
    return object ? actl_level_text(object->properties, "label", name) : name;
}

void hud_panel(canvas *canvas, bounds box, colour rim) {
    paint_round_box(canvas, grown(box, 1.5f), 13.5f, rim);
    paint_round_box(canvas, box, 12, 0x141029F2);
}

void hud_pill(const hud_frame *frame, vec2 at, text_style style, const char *text) {
    char line[NOTICE_BYTES];
    bindings_expand(&frame->devices->bindings, frame->devices->gamepad_used_last, text, line,
                    sizeof line);
    style.max_width = frame->free_width - 80;
    const float width = fminf(text_width(frame->pen, style, line), style.max_width);
    const bounds box =
        box_at(at.x - style.anchor * width - style.size * 0.8f, at.y - style.size * 0.35f,
               width + style.size * 1.6f, style.size * 1.9f);
    paint_round_box(frame->pen.canvas, box, style.size, PANEL);
    text_write(frame->pen, at, style, line);
}

// Draws a panel of diagnostics from `top` down, and returns where the next one may start.
static float paint_diagnostics(const hud_frame *frame, float top, colour rim, const char *title,
                               const actl_error *errors, size_t count) {
    char text[SHOWN_WARNINGS * sizeof *errors] = "";
    for (size_t i = 0; i < count; i++) {
        actl_error shown = errors[i];
        const char *slash = strrchr(errors[i].file, '/');
        SDL_strlcpy(shown.file, slash ? slash + 1 : errors[i].file, sizeof shown.file);
        SDL_strlcat(text, i > 0 ? "\n" : "", sizeof text);
        actl_error_format(&shown, text + strlen(text), sizeof text - strlen(text));
    }
    const float width = frame->free_width - 48;
    const text_style style = {FACE_MONO, 14, CREAM, .max_width = width - 36};
    const vec2 size = text_wrap(frame->pen, xy(0, 0), style, text, 0);
    const bounds box = box_at(24, top, width, size.y + 58);
    hud_panel(frame->pen.canvas, box, rim);
    text_write(frame->pen, moved(box.min, 18, 14), (text_style){FACE_BOLD, 16, rim, 0, 0}, title);
    text_wrap(frame->pen, moved(box.min, 18, 44), style, text, SIZE_MAX);
    return box.max.y + 12;
}

static void paint_errors_and_warnings(const hud_frame *frame) {
    float top = 128;
    const actl_error *broken = file_watcher_error(&frame->session->file_watcher);
    if (broken) {
        top = paint_diagnostics(frame, top, ROSE,
                                "This edit was not loaded. The last good version keeps running.",
                                broken, 1);
    }
    const size_t count = frame->warnings->count;
    if (count > 0) {
        char title[96];
        const char *more = count > SHOWN_WARNINGS ? ". The terminal has them all." : "";
        snprintf(title, sizeof title, "%zu warning%s%s", count, count > 1 ? "s" : "", more);
        paint_diagnostics(frame, top, EMBER, title, frame->warnings->shown,
                          SDL_min(count, SHOWN_WARNINGS));
    }
}

static void paint_notice(const hud_frame *frame) {
    const hud *hud = frame->hud;
    canvas *canvas = frame->pen.canvas;
    const text_style style = {FACE_PLAIN, 16, CREAM, 0.5f, frame->free_width - 260};
    const vec2 size = text_wrap(frame->pen, xy(0, 0), style, hud->notice, 0);
    const float middle = frame->free_width / 2;
    canvas->opacity = clamp(hud->notice_seconds * 3, 0, 1);
    hud_panel(canvas, box_at(middle - size.x / 2 - 18, 72, size.x + 36, size.y + 16),
              hud->notice_is_error ? ROSE : STONE);
    text_wrap(frame->pen, xy(middle, 81), style, hud->notice, SIZE_MAX);
    canvas->opacity = 1;
}

// Pixels to one of the overlays' units.
static float scale_for(vec2 pixels) {
    const vec2 least_size = {1120, 720};
    return fminf(pixels.x / least_size.x, pixels.y / least_size.y);
}

float hud_covered(const hud *hud, vec2 pixels) {
    return hud->ladder_open ? (LADDER_WIDTH + 12) * scale_for(pixels) / pixels.x : 0;
}

void hud_paint(hud_frame *frame) {
    const float bar_height = 46;
    hud *hud = frame->hud;
    canvas *canvas = frame->pen.canvas;
    const float scale = scale_for(canvas->pixels);
    canvas->transform = (transform){.x_axis = {scale, 0}, .y_axis = {0, scale}};
    hud->size = times(canvas->pixels, 1 / scale);
    frame->free_width = hud->size.x * (1 - hud_covered(hud, canvas->pixels));
    actl_runner_view(actl_stage_runner(frame->session->stage), &frame->scene);

    paint_box(canvas, box_at(0, 0, hud->size.x, bar_height * hud->bars), INK);
    paint_box(canvas, (bounds){{0, hud->size.y - bar_height * hud->bars}, hud->size}, INK);
    status_paint(frame);
    dialogue_paint(frame);
    if (hud->ladder_open) {
        ladder_paint(frame);
    }
    paint_errors_and_warnings(frame);
    if (hud->help_open) {
        help_paint(frame);
    }
    if (hud->notice_seconds > 0) {
        paint_notice(frame);
    }
}

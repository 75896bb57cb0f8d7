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
    // An actor may have come from another room, and an object may have lost its actor.
    actl_actor_info info = {0};
    actl_stage_actor(stage, actl_stage_find(stage, name), &info);
    const actl_level_object *object =
        info.object ? info.object : actl_level_object_find(actl_stage_level(stage), name);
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

vec2 hud_from_level(const hud_frame *frame, vec2 metres) {
    const vec2 share = view_from_level(frame->view, metres);
    return xy(share.x * frame->hud->size.x, share.y * frame->hud->size.y);
}

bool hud_scroll(hud *hud, int rows) {
    scroller *list = contains(hud->errors.box, hud->pointer) ? &hud->errors : &hud->rungs;
    if (!contains(list->box, hud->pointer)) {
        return false;
    }
    if (rows > 0 && list->has_more) {
        list->first++;
    } else if (rows < 0 && list->first > 0) {
        list->first--;
    }
    return true;
}

static void paint_notice(hud_frame *frame) {
    const hud *hud = frame->hud;
    canvas *canvas = frame->pen.canvas;
    const text_style style = {FACE_PLAIN, 16, CREAM, 0.5f, frame->free_width - 260};
    const vec2 size = text_wrap(frame->pen, xy(0, 0), style, hud->notice, 0);
    const float middle = frame->free_width / 2;
    const float top = frame->free_top;
    frame->free_top += size.y + 28;
    canvas->opacity = clamp(hud->notice_seconds * 3, 0, 1);
    hud_panel(canvas, box_at(middle - size.x / 2 - 18, top, size.x + 36, size.y + 16),
              hud->notice_is_error ? ROSE : STONE);
    text_wrap(frame->pen, xy(middle, top + 9), style, hud->notice, SIZE_MAX);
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
    frame->free_top = 72;
    hud->rungs.box = hud->errors.box = NOWHERE;
    actl_runner_view(actl_stage_runner(frame->session->stage), &frame->scene);

    paint_box(canvas, box_at(0, 0, hud->size.x, bar_height * hud->bars), INK);
    paint_box(canvas, (bounds){{0, hud->size.y - bar_height * hud->bars}, hud->size}, INK);
    status_paint(frame);
    dialogue_paint(frame);
    if (hud->help_open) {
        help_paint(frame);
    }
    if (hud->notice_seconds > 0) {
        paint_notice(frame);
    }
    if (!hud->help_open) {
        diagnostics_paint(frame);
    }
    if (hud->ladder_open && !hud->help_open) {
        ladder_paint(frame);
    }
}

// The priority ladder: one actor's state, its rungs, its last misses and its timeline.
#include "hud/hud.h"

#include <actionctl/stage_brains.h>

#include <stdio.h>

static const float INNER_WIDTH = LADDER_INNER_WIDTH;

// Draws a note that ends at `bottom`, and returns its top.
static float paint_note(pen pen, float left, float bottom, const char *heading, colour paint,
                        const char *text) {
    const float indent = 84;
    const text_style style = {FACE_PLAIN, 13, *text ? CREAM : MIST, 0, INNER_WIDTH - indent};
    text = *text ? text : "none yet";
    const float top = bottom - text_wrap(pen, xy(0, 0), style, text, 0).y - 6;
    text_write(pen, xy(left, top), (text_style){FACE_BOLD, 13, paint, 0, 0}, heading);
    text_wrap(pen, xy(left + indent, top), style, text, SIZE_MAX);
    return top;
}

// Lists the actor's resources and numbers, and returns the height that they take.
static float paint_numbers(pen pen, vec2 at, const actl_actor_info *info) {
    const float line_height = 18;
    const float max_height = 5 * line_height;
    const text_style style = {FACE_PLAIN, 13, CREAM, 0, INNER_WIDTH};
    const actl_moveset_desc *moveset = actl_moveset_describe(info->moveset);
    const size_t count = moveset->resource_count + moveset->number_count;
    vec2 offset = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const bool is_resource = i < moveset->resource_count;
        const char *name = is_resource ? moveset->resources[i].name
                                       : moveset->numbers[i - moveset->resource_count].name;
        const int32_t id = actl_find_number(info->moveset, name);
        char text[128];
        snprintf(text, sizeof text, is_resource ? "%.64s %.5g/%.5g" : "%.64s %.5g", name,
                 actl_get_number(info->moveset, info->controller, id),
                 actl_get_max(info->moveset, info->controller, id));
        // Each takes whole columns by its name alone, so that nothing moves as the values change.
        const float column = INNER_WIDTH / 3;
        const float width = column * ceilf((text_width(pen, style, name) + 64) / column);
        if (offset.x > 0 && offset.x + width > INNER_WIDTH + 1) {
            offset = xy(0, offset.y + line_height);
        }
        if (offset.y >= max_height) {
            return max_height;
        }
        text_write(pen, plus(at, offset), style, text);
        offset.x += width;
    }
    return count > 0 ? offset.y + line_height : 0;
}

void ladder_paint(const hud_frame *frame) {
    const inspector *inspector = &frame->session->inspector;
    const actl_stage *stage = frame->session->stage;
    const pen pen = frame->pen;
    const bounds box = box_at(frame->free_width + 2, 10, LADDER_WIDTH, frame->hud->size.y - 20);
    actl_actor_info info;
    actl_explanation *explanation = inspector_explain(inspector);
    if (!explanation || actl_stage_actor(stage, inspector->actor, &info) != ACTL_OK) {
        actl_explanation_destroy(explanation);
        return;
    }
    hud_panel(pen.canvas, box, STONE);
    const vec2 corner = moved(box.min, 14, 10);
    const actl_active active = actl_get_active(info.moveset, info.controller, 0);
    char text[200];
    const char *action = active.name ? active.name : "";
    snprintf(text, sizeof text, active.phase_name ? "%s: %s, %s" : "%s: %s",
             hud_label(stage, info.name), action, active.phase_name);
    text_write(pen, corner, (text_style){FACE_BOLD, 16, CREAM, 0, INNER_WIDTH - 110}, text);
    snprintf(text, sizeof text, "%s %d", active.frozen ? "frozen" : "frame", active.frame);
    text_write(pen, moved(corner, INNER_WIDTH, 2), (text_style){FACE_MONO, 13, MIST, 1, 0}, text);
    const char *brain_state = actl_stage_brain_state(stage, inspector->actor);
    snprintf(text, sizeof text, brain_state ? "Moveset %s, brain state %s." : "Moveset %s.",
             actl_moveset_describe(info.moveset)->name, brain_state);
    text_write(pen, moved(corner, 0, 23), (text_style){FACE_PLAIN, 13, MIST, 0, INNER_WIDTH}, text);
    const float top = corner.y + 48 + paint_numbers(pen, moved(corner, 0, 42), &info);

    float bottom = box.max.y - 12 - TIMELINE_HEIGHT;
    timeline_paint(frame, xy(corner.x, bottom));
    bottom = paint_note(pen, corner.x, bottom, "Near miss", EMBER, inspector->near_miss);
    bottom = paint_note(pen, corner.x, bottom, "Rejected", ROSE, inspector->rejection) - 8;
    paint_box(pen.canvas, box_at(corner.x, top, INNER_WIDTH, 1), STONE);
    paint_box(pen.canvas, box_at(corner.x, bottom, INNER_WIDTH, 1), STONE);
    rungs_paint(frame, (bounds){{corner.x, top + 6}, {corner.x + INNER_WIDTH, bottom - 2}},
                explanation);
    actl_explanation_destroy(explanation);
}

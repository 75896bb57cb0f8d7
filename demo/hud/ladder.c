// The priority ladder: every action of one actor with why it won or lost, and a timeline.
#include "hud/hud.h"

#include <actionctl/stage_brains.h>

#include <stdio.h>
#include <string.h>

static const float INNER_WIDTH = LADDER_WIDTH - 28;
static const float MIN_ROW_HEIGHT = 13;
static const float FOOTER_HEIGHT = 142;
static const text_style SMALL = {FACE_PLAIN, 11, MIST, 0, 0};

static colour action_colour(int32_t action) {
    static const colour colours[] = {0x8e86c0FF, MINT,       EMBER,      0xf59ac8FF,
                                     AZURE,      FLAME,      0xc4a0ffFF, 0xd8ec8cFF,
                                     0x8ca8ffFF, 0xf5c99aFF, 0x5cd0c0FF};
    return colours[(size_t)action % COUNT_OF(colours)];
}

static void paint_rung(pen pen, vec2 at, float height, const actl_verdict *verdict) {
    const bool refused = verdict->requested && !verdict->won;
    const vec2 dot = moved(at, 32, 7);
    text_style style = SMALL;
    if (verdict->won) {
        paint_round_box(pen.canvas, box_at(at.x - 6, dot.y - height / 2, INNER_WIDTH + 12, height),
                        5, action_colour(verdict->action));
        style.paint = INK;
    } else if (refused) {
        style.paint = ROSE;
    } else {
        style.paint = verdict->holds ? CREAM : 0x8a80b4FF;
    }
    if (verdict->holds) {
        paint_circle(pen.canvas, dot, 3.8f, verdict->won ? INK : MINT);
    } else {
        paint_ring(pen.canvas, dot, 3, 1, style.paint);
    }
    char priority[16];
    snprintf(priority, sizeof priority, "%d", verdict->priority);
    text_write(pen, moved(at, 22, 0), (text_style){FACE_MONO, 11, style.paint, 1, 0}, priority);
    style.max_width = INNER_WIDTH - 142;
    text_write(pen, moved(at, 142, 0), style, verdict->why);
    style.face = verdict->holds ? FACE_BOLD : FACE_PLAIN;
    style.max_width = 98;
    text_write(pen, moved(at, 42, 0), style, verdict->name);
}

// Returns the rung under `pointer`, or NULL.
static const actl_verdict *paint_rungs(pen pen, vec2 at, float height,
                                       const actl_explanation *explanation, vec2 pointer) {
    const actl_verdict *pointed = NULL;
    const size_t room = (size_t)(height / MIN_ROW_HEIGHT) - 2;
    const size_t count = explanation->count;
    const float row = clamp(height / (float)(SDL_min(count, room) + 2), MIN_ROW_HEIGHT, 22);
    // A moveset too long for the window loses the rungs whose preconditions fail, and then others.
    size_t excess = count > room ? count - room : 0;
    size_t failing = 0;
    for (size_t i = 0; i < count; i++) {
        failing += !explanation->verdicts[i].holds && !explanation->verdicts[i].won;
    }
    size_t holding_excess = excess > failing ? excess - failing : 0;
    for (size_t i = 0; i < count; i++) {
        const actl_verdict *verdict = &explanation->verdicts[i];
        if (i > 0 && strcmp(verdict->layer, verdict[-1].layer) != 0) {
            paint_box(pen.canvas, box_at(at.x, at.y + 3, INNER_WIDTH, 1), SOIL);
            at.y += 7;
        }
        if (excess > 0 && !verdict->won && (!verdict->holds || holding_excess > 0)) {
            excess--;
            holding_excess -= verdict->holds;
            continue;
        }
        paint_rung(pen, at, row, verdict);
        pointed = contains(box_at(at.x, at.y, INNER_WIDTH, row), pointer) ? verdict : pointed;
        at.y += row;
    }
    return pointed;
}

// All that a rung has no room for, in a box to the left of the ladder.
static void paint_details(const hud_frame *frame, const actl_verdict *verdict) {
    const text_style style = {FACE_PLAIN, 13, CREAM, 0, 380};
    const char *kind = verdict->kind == ACTL_ADHOC ? "an AdhocAction" : "a PassiveAction";
    char text[1024];
    snprintf(text, sizeof text, "%s: %s, in the layer %s\nWhen: %s\nNow: %s", verdict->name, kind,
             verdict->layer, *verdict->when ? verdict->when : "always", verdict->why);
    const vec2 size = moved(text_wrap(frame->pen, xy(0, 0), style, text, 0), 28, 20);
    const float top =
        clamp(frame->hud->pointer.y - size.y / 2, 10, frame->hud->size.y - size.y - 10);
    const bounds box = box_at(frame->free_width - size.x - 10, top, size.x, size.y);
    hud_panel(frame->pen.canvas, box, action_colour(verdict->action));
    text_wrap(frame->pen, moved(box.min, 14, 11), style, text, SIZE_MAX);
}

static void paint_action_span(pen pen, const inspector *inspector, bounds box, int32_t action) {
    const actl_moveset_desc *moveset = actl_moveset_describe(inspector->moveset);
    if (action < 0 || (size_t)action >= moveset->action_count) {
        return;
    }
    const text_style style = {FACE_PLAIN, 11, INK, 0.5f, 0};
    const char *name = moveset->actions[action].name;
    box.max.x -= 0.6f;
    paint_box(pen.canvas, box, action_colour(action));
    if (text_width(pen, style, name) + 2 < box.max.x - box.min.x) {
        text_write(pen, xy(centre_of(box).x, box.min.y + 4), style, name);
    }
}

static void paint_timeline(const hud_frame *frame, vec2 at) {
    static const actl_button lanes[] = {ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT, ACTL_BUTTON_JUMP,
                                        ACTL_BUTTON_DASH | ACTL_BUTTON_ATTACK | ACTL_BUTTON_SHOOT};
    const uint32_t shown_ticks = 180;
    const inspector *inspector = &frame->session->inspector;
    const actl_stage *stage = frame->session->stage;
    canvas *canvas = frame->pen.canvas;
    const float width = INNER_WIDTH / (float)shown_ticks;
    text_write(frame->pen, at, SMALL, "Last 3 s: actions; held: move, jump, strike; red: rejected");
    at.y += 17;
    paint_box(canvas, box_at(at.x, at.y, INNER_WIDTH, 38), faded(SOIL, 0.5f));
    float span_end = at.x + INNER_WIDTH;
    for (uint32_t age = 0; age < shown_ticks && inspector_past(inspector, stage, age); age++) {
        const timeline_tick *tick = inspector_past(inspector, stage, age);
        const timeline_tick *before =
            age + 1 < shown_ticks ? inspector_past(inspector, stage, age + 1) : NULL;
        const float x = at.x + INNER_WIDTH - width * (float)(age + 1);
        if (!before || before->action != tick->action) {
            paint_action_span(frame->pen, inspector, (bounds){{x, at.y}, {span_end, at.y + 22}},
                              tick->action);
            span_end = x;
        }
        for (size_t lane = 0; lane < COUNT_OF(lanes); lane++) {
            if (tick->held & lanes[lane]) {
                paint_box(canvas, box_at(x, at.y + 25 + 4 * (float)lane, width + 1, 2.5f), MIST);
            }
        }
        if (tick->rejected) {
            paint_box(canvas, box_at(x, at.y + 22, width, 16), ROSE);
        }
    }
}

static void paint_note(pen pen, vec2 at, const char *heading, colour paint, const char *text) {
    text_write(pen, at, (text_style){FACE_BOLD, 11, paint, 0, 0}, heading);
    enum { TWO_LINES_BYTES = 108 };
    char cut[TWO_LINES_BYTES + sizeof "…"];
    if (SDL_utf8strlcpy(cut, *text ? text : "none yet", TWO_LINES_BYTES) < strlen(text)) {
        SDL_strlcat(cut, "…", sizeof cut);
    }
    text_wrap(pen, moved(at, 72, 0), (text_style){FACE_PLAIN, 11, CREAM, 0, INNER_WIDTH - 72}, cut,
              SIZE_MAX);
}

// Lists the actor's resources and numbers, and returns the height that they take.
static float paint_numbers(pen pen, vec2 at, const actl_actor_info *info) {
    const float line_height = 15;
    const float max_height = 6 * line_height;
    const text_style style = {FACE_PLAIN, 11, CREAM, 0, INNER_WIDTH};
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
    text_write(pen, moved(corner, INNER_WIDTH, 4), (text_style){FACE_MONO, 11, MIST, 1, 0}, text);
    const char *brain_state = actl_stage_brain_state(stage, inspector->actor);
    snprintf(text, sizeof text, brain_state ? "Moveset %s, brain state %s." : "Moveset %s.",
             actl_moveset_describe(info.moveset)->name, brain_state);
    SDL_strlcat(text, " A dot: its precondition holds.", sizeof text);
    text_write(pen, moved(corner, 0, 21), (text_style){FACE_PLAIN, 11, MIST, 0, INNER_WIDTH}, text);

    const float footer = box.max.y - FOOTER_HEIGHT;
    const float top = 42 + paint_numbers(pen, moved(corner, 0, 37), &info);
    const actl_verdict *pointed = paint_rungs(
        pen, moved(corner, 0, top), footer - corner.y - top + 4, explanation, frame->hud->pointer);
    if (pointed) {
        paint_details(frame, pointed);
    }
    actl_explanation_destroy(explanation);
    paint_box(pen.canvas, box_at(corner.x, footer, INNER_WIDTH, 1), STONE);
    paint_note(pen, xy(corner.x, footer + 7), "Rejected", ROSE, inspector->rejection);
    paint_note(pen, xy(corner.x, footer + 41), "Near miss", EMBER, inspector->near_miss);
    paint_timeline(frame, xy(corner.x, footer + 76));
}

// The last three seconds of an actor's actions, over the buttons that it held.
#include "hud/hud.h"

colour action_colour(int32_t action) {
    static const colour colours[] = {0x8e86c0FF, MINT,       EMBER,      0xf59ac8FF,
                                     AZURE,      FLAME,      0xc4a0ffFF, 0xd8ec8cFF,
                                     0x8ca8ffFF, 0xf5c99aFF, 0x5cd0c0FF};
    return colours[(size_t)action % COUNT_OF(colours)];
}

static void paint_action_span(pen pen, const inspector *inspector, bounds box, int32_t action) {
    const actl_moveset_desc *moveset = actl_moveset_describe(inspector->moveset);
    if (action < 0 || (size_t)action >= moveset->action_count) {
        return;
    }
    const text_style style = {FACE_PLAIN, 13, INK, 0.5f, 0};
    const char *name = moveset->actions[action].name;
    box.max.x -= 0.6f;
    paint_box(pen.canvas, box, action_colour(action));
    if (text_width(pen, style, name) + 2 < box.max.x - box.min.x) {
        text_write(pen, xy(centre_of(box).x, box.min.y + 3), style, name);
    }
}

void timeline_paint(const hud_frame *frame, vec2 at) {
    static const actl_button lanes[] = {ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT, ACTL_BUTTON_JUMP,
                                        ACTL_BUTTON_DASH | ACTL_BUTTON_ATTACK | ACTL_BUTTON_SHOOT};
    const uint32_t shown_ticks = 180;
    const inspector *inspector = &frame->session->inspector;
    const actl_stage *stage = frame->session->stage;
    canvas *canvas = frame->pen.canvas;
    const float width = LADDER_INNER_WIDTH / (float)shown_ticks;
    text_write(frame->pen, at, (text_style){FACE_PLAIN, 13, MIST, 0, 0},
               "Last 3 s: actions, buttons held, and rejections in red");
    at.y += 20;
    paint_box(canvas, box_at(at.x, at.y, LADDER_INNER_WIDTH, 38), faded(SOIL, 0.5f));
    float span_end = at.x + LADDER_INNER_WIDTH;
    for (uint32_t age = 0; age < shown_ticks && inspector_past(inspector, stage, age); age++) {
        const timeline_tick *tick = inspector_past(inspector, stage, age);
        const timeline_tick *before =
            age + 1 < shown_ticks ? inspector_past(inspector, stage, age + 1) : NULL;
        const float x = at.x + LADDER_INNER_WIDTH - width * (float)(age + 1);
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

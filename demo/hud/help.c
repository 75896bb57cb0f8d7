// The help screen, which is also where keys are rebound.
#include "hud/hud.h"

static const vec2 PANEL_SIZE = {1040, 640};
static const float COLUMN_WIDTH = 480;
static const float ROW_HEIGHT = 25;

static void paint_key(pen pen, vec2 at, const char *label, colour paint) {
    const text_style style = {FACE_BOLD, 13, paint, 0.5f, 88};
    if (*label) {
        const float width = clamp(text_width(pen, style, label) + 16, 26, 90);
        paint_round_box(pen.canvas, box_at(at.x, at.y, width, 23), 6, SOIL);
        text_write(pen, moved(at, width / 2, 4), style, label);
    }
}

static void paint_row(const hud_frame *frame, bounds row, control control) {
    const pen pen = frame->pen;
    const bool chosen = frame->hud->help_cursor == control;
    const SDL_Scancode *keys = frame->devices->bindings.keys[control];
    if (chosen) {
        paint_round_box(pen.canvas, row, 8, faded(EMBER, 0.18f));
    }
    text_write(pen, moved(row.min, 12, 3),
               (text_style){FACE_PLAIN, 16, chosen ? EMBER : CREAM, 0, 215},
               control_description(control));
    if (chosen && frame->hud->awaiting_key) {
        text_write(pen, moved(row.min, 232, 3), (text_style){FACE_BOLD, 16, EMBER, 0, 0},
                   "Press the new key");
        return;
    }
    paint_key(pen, moved(row.min, 232, 1), key_label(keys[0]), CREAM);
    paint_key(pen, moved(row.min, 326, 1), key_label(keys[1]), MIST);
    paint_key(pen, moved(row.min, 420, 1), control_gamepad_label(control), MINT);
}

void help_paint(const hud_frame *frame) {
    hud *hud = frame->hud;
    const pen pen = frame->pen;
    const vec2 corner = times(minus(hud->size, PANEL_SIZE), 0.5f);
    const text_style note = {FACE_PLAIN, 13, MIST, 0, PANEL_SIZE.x - 80};
    paint_box(pen.canvas, (bounds){{0, 0}, hud->size}, faded(INK, 0.6f));
    hud_panel(pen.canvas, (bounds){corner, plus(corner, PANEL_SIZE)}, STONE);
    text_write(pen, moved(corner, 40, 22), (text_style){FACE_BOLD, 26, CREAM, 0, 0},
               "Help and keys");
    text_write(pen, moved(corner, PANEL_SIZE.x - 40, 32), (text_style){FACE_PLAIN, 13, MIST, 1, 0},
               "Arrows choose   Return rebinds   Delete resets all   Escape plays   Ctrl+Q quits");

    for (control each = 0; each < CONTROL_COUNT; each++) {
        const bool in_right_column = each >= CONTROL_SKIP;
        const vec2 top = moved(corner, in_right_column ? COLUMN_WIDTH + 52 : 28, 102);
        const int line = (int)each - (in_right_column ? CONTROL_SKIP : 0);
        if (line == 0) {
            text_write(pen, moved(top, 12, -27), (text_style){FACE_BOLD, 16, AZURE, 0, 0},
                       in_right_column ? "Other" : "Play");
            text_write(pen, moved(top, 232, -24), note, "Keys");
            text_write(pen, moved(top, 420, -24), note, "Pad");
        }
        hud->help_rows[each] =
            box_at(top.x, top.y + ROW_HEIGHT * (float)line, COLUMN_WIDTH, ROW_HEIGHT);
        paint_row(frame, hud->help_rows[each], each);
    }
    text_wrap(
        pen, moved(corner, 40, 516), note,
        "Jump again in the air, off a wall, or out of a dash. Hold grab to climb a wall, and "
        "press up to mount a ledge. Down with jump drops through planks.\n"
        "Attack three times for a combo. In the air, down with attack bounces off an enemy, and "
        "down with grab pounds the ground.\n\n"
        "Click to send your companion there. Right-click a character to see its priority "
        "ladder. The wheel zooms.\n"
        "Save a moveset, brain or script file, and the running game takes it up within a second.",
        SIZE_MAX);
}

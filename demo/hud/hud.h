// What is drawn over the world. It has units of its own, with y down, in which a window of the
// usual shape is 1280 by 720 whatever its size in pixels.
#ifndef DEMO_HUD_H
#define DEMO_HUD_H

#include "input/devices.h"
#include "paint/text.h"
#include "play/session.h"
#include "play/warning_log.h"
#include "view/view.h"

#include <actionctl/runner.h>

enum { NOTICE_BYTES = 512 };

/// A list that the wheel scrolls by whole rows.
typedef struct scroller {
    bounds box; ///< Where it was last drawn.
    size_t first;
    bool has_more; ///< Some rows did not fit below.
} scroller;

/// How the ladder shows an action that has no part in the tick's decision.
typedef struct fold {
    bool opened;      ///< By a click.
    bounds row;       ///< The row that stood for it in the last picture, if any,
    bool row_is_open; ///< and whether its rung followed that row.
} fold;

/// What the overlays remember. It starts zeroed.
typedef struct hud {
    vec2 size;    ///< Of the last picture.
    vec2 pointer; ///< Where the mouse is.
    bool ladder_open;
    const actl_moveset *folded_moveset; ///< Whose actions `folds` are for. Only compared.
    fold folds[ACTL_MAX_ACTIONS];
    scroller rungs, errors;

    bool help_open;
    bool awaiting_key; ///< For the control under the cursor.
    control help_cursor;
    bounds help_rows[CONTROL_COUNT];

    bool awaits_confirm; ///< A line of dialogue waits for confirm, and the player cannot move.
    uint32_t menu;       ///< The choice that the cursor belongs to.
    uint32_t menu_cursor, option_count;
    bounds option_rows[ACTL_MAX_OPTIONS];

    char notice[NOTICE_BYTES];
    bool notice_is_error;
    float notice_seconds; ///< Left to show it for.
    float bars;           ///< How far a cutscene's black bars have closed, from 0 to 1.
    uint32_t end_tick;    ///< When the game was won; 0 until then.
} hud;

/// All that the overlays read on one frame.
typedef struct hud_frame {
    pen pen;
    hud *hud;
    const session *session;
    view *view;
    const devices *devices;
    const warning_log *warnings;
    const char *mode; ///< Such as "Paused", or NULL in plain play.
    // hud_paint fills in the rest.
    actl_scene_view scene;
    float free_width; ///< What the ladder leaves.
    float free_top;   ///< Where the next panel may start, below the title and the other panels.
} hud_frame;

/// Call it after each tick, forward or back.
void hud_tick(hud *hud, const actl_stage *stage);

/// Shows a line for a few seconds. `detail` may be NULL.
void hud_notify(hud *hud, bool is_error, const char *text, const char *detail);

/// The share of a picture of that size, at its right, that the ladder hides.
float hud_covered(const hud *hud, vec2 pixels);

void hud_paint(hud_frame *frame);

/// Scrolls the list under the pointer, down for positive `rows`. False if there is none.
bool hud_scroll(hud *hud, int rows);

/// Opens or closes the ladder's fold under the pointer.
void rungs_click(hud *hud);

// The parts of hud_paint, each in a file of its own.

enum { LADDER_WIDTH = 460, LADDER_INNER_WIDTH = LADDER_WIDTH - 28, TIMELINE_HEIGHT = 58 };

void status_paint(hud_frame *frame);
void dialogue_paint(hud_frame *frame);
void diagnostics_paint(hud_frame *frame);
void ladder_paint(const hud_frame *frame);
void rungs_paint(const hud_frame *frame, bounds box, const actl_explanation *explanation);
void timeline_paint(const hud_frame *frame, vec2 at);
void help_paint(const hud_frame *frame);

/// Says what confirm would do, over the thing that it is for. If that is wider than the picture,
/// it goes at `corner`.
void prompt_paint(const hud_frame *frame, vec2 corner);

/// An error's faulty line, as it is drawn.
typedef struct excerpt {
    char text[sizeof((actl_error *)NULL)->excerpt];
    float caret_left, caret_width; ///< Under the faulty character. The width is 0 for no caret.
} excerpt;

/// Drops the line's indent, and as much more of its start as brings the fault within the style's
/// width.
excerpt diagnostics_excerpt(pen pen, text_style style, const actl_error *error);

colour action_colour(int32_t action);

/// From metres to the overlays' units.
vec2 hud_from_level(const hud_frame *frame, vec2 metres);

void hud_panel(canvas *canvas, bounds box, colour rim);

/// A line of text on a dark pill, with each {control} replaced by its key.
void hud_pill(const hud_frame *frame, vec2 at, text_style style, const char *text);

/// The name that a person sees: the `label` of an actor's object, or else `name`.
const char *hud_label(const actl_stage *stage, const char *name);

#endif

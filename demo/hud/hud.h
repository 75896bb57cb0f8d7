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

/// What the overlays remember. It starts zeroed.
typedef struct hud {
    vec2 size;    ///< Of the last picture.
    vec2 pointer; ///< Where the mouse is.
    bool ladder_open;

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
} hud_frame;

/// Call it after each tick, forward or back.
void hud_tick(hud *hud, const actl_stage *stage);

/// Shows a line for a few seconds. `detail` may be NULL.
void hud_notify(hud *hud, bool is_error, const char *text, const char *detail);

/// The share of a picture of that size, at its right, that the ladder hides.
float hud_covered(const hud *hud, vec2 pixels);

void hud_paint(hud_frame *frame);

// The parts of hud_paint, each in a file of its own.

enum { LADDER_WIDTH = 440 };

void status_paint(const hud_frame *frame);
void dialogue_paint(const hud_frame *frame);
void ladder_paint(const hud_frame *frame);
void help_paint(const hud_frame *frame);

void hud_panel(canvas *canvas, bounds box, colour rim);

/// A line of text on a dark pill, with each {control} replaced by its key.
void hud_pill(const hud_frame *frame, vec2 at, text_style style, const char *text);

/// The name that a person sees: the `label` of an actor's object, or else `name`.
const char *hud_label(const actl_stage *stage, const char *name);

#endif

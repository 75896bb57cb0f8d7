// Intent, which is the same for keys, sticks, AI and scripts; and for a game's own loop, a pad
// that latches presses between ticks and a fixed-step clock. All are plain data, and start zeroed.
#ifndef ACTIONCTL_INPUT_H
#define ACTIONCTL_INPUT_H

#include <actionctl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Bits of a button mask. Pressing a button requests the signal of its name, if an action listens.
typedef enum actl_button {
    ACTL_BUTTON_LEFT = 1,
    ACTL_BUTTON_RIGHT = 2,
    ACTL_BUTTON_UP = 4,
    ACTL_BUTTON_DOWN = 8,
    ACTL_BUTTON_JUMP = 16,
    ACTL_BUTTON_DASH = 32,
    ACTL_BUTTON_ATTACK = 64,
    ACTL_BUTTON_GRAB = 128,
    ACTL_BUTTON_CONFIRM = 256,
    ACTL_BUTTON_SHOOT = 512,
    // No stock action hears the buttons from here on: they are for a game's own.
    ACTL_BUTTON_SPECIAL = 1024,
    ACTL_BUTTON_EXTRA = 2048,
    ACTL_BUTTON_EXTRA2 = 4096,
    ACTL_BUTTON_EXTRA3 = 8192,
    ACTL_BUTTON_EXTRA4 = 16384,
    ACTL_BUTTON_EXTRA5 = 32768,
} actl_button;

enum { ACTL_BUTTON_COUNT = 16 };

/// A button's name, such as "left" or "jump"; NULL unless `button` is one button.
ACTL_API const char *actl_button_name(actl_button button);

/// The button of that name, or 0.
ACTL_API actl_button actl_button_find(const char *name);

/// What a driver wants on one tick.
typedef struct actl_intent {
    actl_vec2 target; ///< Where to go, if has_target.
    /// From -1 to 1, y up. Without a target, the direction buttons, or else the stick, put one
    /// ahead of the character. Past half way, the stick also holds the direction buttons.
    actl_vec2 stick;
    float pace;        ///< The share of top speed at which to go to the target. Zero means all.
    uint16_t held;     ///< Buttons that are down. The controller finds the edges by itself.
    uint16_t pressed;  ///< Presses since the last tick that `held` may not show: a quick tap.
    uint16_t released; ///< Releases, likewise.
    bool has_target;
    /// Focus or control was lost or regained: changes to `held` count as no press or release, and
    /// requests from earlier ticks are rejected as locked.
    bool cancel;
    /// Buttons that the player pressed while input was locked. Each that an action listens to gets
    /// an ACTL_EVENT_REJECT with ACTL_REASON_LOCKED.
    uint16_t locked_presses;
    /// The player's input is locked, and the rest of this intent is the cutscene's. The moveset's
    /// plain fact `input_locked`, if it has one, holds meanwhile.
    bool locked;
    uint8_t reserved_byte;
    uint32_t reserved[2];
} actl_intent;

/// Gathers a device's events between ticks, so that no tap is lost or doubled at any frame rate.
typedef struct actl_pad {
    actl_intent next;     ///< Private.
    uint8_t bindings[16]; ///< Private.
    uint32_t reserved[2];
} actl_pad;

/// One binding of a button went down or up. The button is held while any of its bindings is down,
/// so do not pass on a keyboard's repeats.
ACTL_API void actl_pad_button(actl_pad *pad, actl_button button, bool down);

/// Sets all the buttons at once, for a game that polls its keys on each frame: those in `held` are
/// down, and the others are up.
ACTL_API void actl_pad_set(actl_pad *pad, uint16_t held);

/// The stick moved. Values are clamped to -1..1, and NaN reads as 0. The moveset's `dead_zone`
/// removes noise.
ACTL_API void actl_pad_stick(actl_pad *pad, float x, float y);

/// Focus or the device was lost: everything lets go, and no action sees a release.
ACTL_API void actl_pad_cancel(actl_pad *pad);

/// Play goes on after a pause or a menu. Taps made meanwhile are dropped, and what is still held,
/// such as a direction, goes on working without counting as a new press.
ACTL_API void actl_pad_resume(actl_pad *pad);

/// The intent for the next tick. Call it once a tick.
ACTL_API actl_intent actl_pad_take(actl_pad *pad);

/// Turns the time between frames into whole ticks.
typedef struct actl_clock {
    int32_t tick_rate; ///< Ticks a second. Zero means 60.
    int32_t max_ticks; ///< The most for one frame; time beyond that is dropped. Zero means 8.
    double fraction;   ///< How far the frame is into the next tick, from 0 to 1: draw by this.
    uint32_t reserved[2];
} actl_clock;

/// How many ticks to run for a frame that took `seconds`. Negative or NaN time counts as none.
ACTL_API int32_t actl_clock_advance(actl_clock *clock, double seconds);

#ifdef __cplusplus
}
#endif

#endif

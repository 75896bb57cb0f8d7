// A small game on the core and the mover, with no stage, for a web page to show. The page passes in
// keys, time and text, and draws the JSON that it gets back. None of the C knows of a browser.
#ifndef PLAYGROUND_H
#define PLAYGROUND_H

#include <stdbool.h>
#include <stddef.h>

typedef struct playground playground;

/// Starts with the stock hero, and two opponents that are given as .actl text. NULL on an error.
playground *playground_create(const char *dummy, const char *sparrer);
void playground_destroy(playground *game);

/// Gives the player the moveset in `length` bytes of text, where it stands. Its running actions and
/// its resources go on, unless it is a `new_character`. A faulty text changes nothing, and gives
/// false. `path` is what diagnostics call the text.
bool playground_load(playground *game, const char *path, const char *text, size_t length,
                     bool new_character);

/// A key for the button of this name went down or up.
void playground_button(playground *game, const char *name, bool down);

/// The keyboard went elsewhere, so no button is held.
void playground_let_go(playground *game);

/// Play goes on after a pause. Taps that were made meanwhile are dropped.
void playground_resume(playground *game);

/// Puts everyone back where they began, in full health.
void playground_restart(playground *game);

/// Runs the ticks that fall due in a frame of this length.
void playground_advance(playground *game, double seconds);

// The text that one of these returns lasts until the next call of any. It is NULL if memory ran
// out.

/// What to draw, as JSON.
const char *playground_view(playground *game);

/// The errors and warnings of the last load, as JSON.
const char *playground_diagnostics(playground *game);

/// The player's moveset, as .actl text that extends nothing.
const char *playground_print(playground *game);

#endif

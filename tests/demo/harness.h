// Runs the demo in memory, a tick a frame, with events that the test makes.
#ifndef TESTS_DEMO_HARNESS_H
#define TESTS_DEMO_HARNESS_H

#include "app/app.h"

/// A suite's .init and .fini: a scratch folder, which is also the user's folder for the demo.
void harness_begin(void);
void harness_end(void);

/// A path in the scratch folder. It lasts for the next seven calls.
const char *scratch(const char *name);
const char *scratch_write(const char *name, const char *text);

/// A floor 40 m long at y = 1, with the player at x = 5, and these further TMX objects at 16 pixels
/// a metre, for which the floor is at y = 144.
const char *flat_map(const char *objects);

/// Starts the demo with these arguments, and a picture of 320 by 180. harness_end destroys it.
#define START(...) start((const char *[]){__VA_ARGS__, NULL})
app *start(const char *const *arguments);

/// Ends the test as skipped in a build that has no Box2D.
void skip_without_box2d(void);

void run(app *app, int ticks);
void key(app *app, SDL_Scancode key, bool down);
void tap(app *app, SDL_Scancode which);
void click_at(app *app, vec2 metres, Uint8 button);

actl_actor_info actor_named(const app *app, const char *name);
vec2 player_feet(const app *app);
uint64_t hash_of(const app *app);
uint32_t tick_of(const app *app);

/// Plays the recording back in a fresh run, and expects to end where this one is.
void expect_playback_to_match(app *app);

#endif

// Plays an input file on a stage and keeps the player's every tick, for a test to look through.
#ifndef TESTS_FILM_H
#define TESTS_FILM_H

#include <actionctl/language.h>
#include <actionctl/stage_combat.h>
#include <math.h>

#include "ascii_level.h"
#include "play.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define assert_near(value, expected, tolerance)                                                    \
    cr_assert(fabs((double)(value) - (double)(expected)) <= (tolerance), "%s is %g, not %g",       \
              #value, (double)(value), (double)(expected))

#define assert_action(movie, tick, name) cr_assert_str_eq((movie)->at[tick].action, name)

/// A floor at y = 1 from x = 0 to 60, with the player at x = 20.5.
#define FLAT                                                                                       \
    "                    P                                       \n"                               \
    "############################################################"

enum { MAX_FILM_TICKS = 700, NAME_SIZE = 24 };

typedef struct take {
    const char *level;   ///< For ascii_level. By default FLAT.
    const char *objects; ///< Tiled objects to add.
    const char *moveset; ///< A stock name, by default "hero". Or else:
    const actl_moveset *custom;
    actl_param params[5];
    const char *input;
    actl_vec2 spawn; ///< By default the level's.
    const actl_backend *physics;
    int ticks; ///< By default 120.
} take;

/// The player after one tick.
typedef struct frame {
    float x, y, vx, vy;
    actl_body body;
    char action[NAME_SIZE], phase[NAME_SIZE];
    int facing;
    actl_combat_info combat;
} frame;

typedef struct film {
    int count;
    frame start, end;
    frame at[MAX_FILM_TICKS];
} film;

play start_take(take scene);
frame frame_of(const play *run, actl_actor actor);

/// The film lasts until four more have been made.
const film *record(take scene);

/// The first tick from `from` on with that action, or -1.
int first_tick(const film *movie, const char *action, int from);
int ticks_of(const film *movie, const char *action);
int runs_of(const film *movie, const char *action);

/// The tick on which it is highest, and how far that is above its start.
int apex_tick(const film *movie);
float rise_of(const film *movie);

/// Each back end of this build, then NULL.
const actl_backend *backend_at(size_t index);

actl_moveset *parse_moveset(const char *text);

#endif

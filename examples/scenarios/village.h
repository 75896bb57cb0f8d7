// The small game that the examples share: named things with a position, and a loop that prints
// what the scenes say and do. The things know nothing of scenarios.
#ifndef VILLAGE_H
#define VILLAGE_H

#include <actionctl/runner.h>

enum { VILLAGE_THINGS = 4 };

typedef struct thing {
    const char *name;
    float x, y, opacity;
} thing;

/// Fill in `things`, and zero the rest.
typedef struct village {
    thing things[VILLAGE_THINGS];
    actl_script *script;
    actl_runner *runner;
    uint32_t tick;
    int lines;    ///< How many have been said.
    int warnings; ///< And how many steps went wrong.
} village;

/// Loads a script with the game's own steps, if any. Like the next, it exits on an error.
void village_open(village *game, const char *text, const actl_step_desc *steps, size_t step_count);

/// Starts a scene, and returns its id.
uint32_t village_start(village *game, const actl_term *scenario);

void village_run(village *game, int ticks);

/// Tells the scenes that the player did something, and runs a tick.
void village_input(village *game, const char *name);

/// NULL if there is none.
thing *village_thing(village *game, const char *name);

/// Frees the game, and gives the program's exit status.
int village_close(village *game, bool as_expected);

#endif

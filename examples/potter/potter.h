// Potter: carry a pot through three rooms. rules.c is the game, and has no window. draw.c shows it,
// and main.c joins the two.
#ifndef POTTER_H
#define POTTER_H

#include <actionctl/stage.h>

/// The name of the game's system, by which its state is found and saved.
#define POTTER_SYSTEM "potter"

/// The system's state for the whole stage.
typedef struct potter_world {
    int32_t on_plate; ///< How many actors weigh the plate down.
    bool won;
} potter_world;

/// The system's state for each actor.
typedef struct potter_shopper {
    int32_t coins;
    char ware[16]; ///< The name of the ware that it stands at, or "".
} potter_shopper;

/// Fills in what is the game's own. The window, the tests and `--game` all start from this.
void potter_describe(actl_stage_desc *desc);

#endif

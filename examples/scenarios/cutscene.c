// A cutscene that is saved in the middle of a walk, watched to its end, then loaded and skipped.
#include "village.h"

#include <stdio.h>

static const char text[] = "scenario graveyard = sequence(\n"
                           "  lock_input(),\n"
                           "  say(\"hamlet\", \"Let me see.\", 40),\n"
                           "  parallel(\n"
                           "    walk_to(\"hamlet\", \"grave\"),\n"
                           "    camera_to(\"grave\", 30),\n"
                           "    sequence(wait(20), walk_to(\"horatio\", 3, 0))),\n"
                           "  give(\"hamlet\", \"skull\"),\n"
                           "  say(\"hamlet\", \"Alas, poor Yorick!\", 60))\n";

static bool has_ended_well(village *game) {
    actl_scene_view view;
    actl_runner_view(game->runner, &view);
    return !view.input_locked && actl_runner_get(game->runner, "hamlet", "skull") == 1 &&
           village_thing(game, "hamlet")->x == 5 && village_thing(game, "horatio")->x == 3;
}

int main(void) {
    village game = {.things = {{.name = "hamlet"}, {.name = "horatio"}, {.name = "grave", .x = 5}}};
    village_open(&game, text, NULL, 0);
    village_start(&game, &ACTL_TEXT("graveyard"));
    village_run(&game, 55);

    char save[4096];
    const size_t size = actl_runner_save(game.script, game.runner, save, sizeof save);
    const village saved = game;
    village_run(&game, 120);
    const bool watched = has_ended_well(&game);

    puts("Loaded, and skipped:");
    game = saved;
    const bool loaded = size <= sizeof save &&
                        actl_runner_load(game.script, game.runner, save, size, NULL) == ACTL_OK;
    actl_runner_skip(game.runner, 0);
    village_run(&game, 1);
    return village_close(&game, watched && loaded && has_ended_well(&game));
}

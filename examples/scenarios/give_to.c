// An interface command: "give A to B" is a click on the verb, on an item and on a person, and
// Escape abandons it at any point.
#include "village.h"

#include <string.h>

enum { APPLE = 1, COIN, BEGGAR, HORSE };

static const char text[] =
    "scenario click = wait_for(\"emit\", \"click\")\n"
    "scenario pick(slot, first, last) = sequence(\n"
    "  clear(slot),\n"
    "  while(flag(slot) < first || flag(slot) > last, click(), set(slot, pointer())))\n"
    "\n"
    "scenario hand_over(item, whom) = try(\n"
    "  sequence(take(\"player\", item), walk_to(\"player\", whom), give(whom, item)),\n"
    "  say(\"player\", \"I have none.\", 30))\n"
    "scenario to_whom(item) =\n"
    "  if(flag(\"b\") == 3, hand_over(item, \"beggar\"), hand_over(item, \"horse\"))\n"
    "\n"
    "scenario verbs = loop(\n"
    "  wait_for(\"emit\", \"give\"),\n"
    "  try(sequence(\n"
    "    race(\n"
    "      sequence(wait_for(\"emit\", \"escape\"), fail()),\n"
    "      sequence(pick(\"a\", 1, 2), pick(\"b\", 3, 4))),\n"
    "    if(flag(\"a\") == 1, to_whom(\"apple\"), to_whom(\"coin\")))))\n";

typedef struct game_with_mouse {
    village village; ///< First, so that a step's `user` points to both.
    int under_pointer;
} game_with_mouse;

static float pointer(const actl_call *call) {
    return (float)((const game_with_mouse *)call->user)->under_pointer;
}

static void click(game_with_mouse *game, int what) {
    game->under_pointer = what;
    village_input(&game->village, "click");
}

int main(void) {
    game_with_mouse game = {.village.things = {{.name = "player"},
                                               {.name = "beggar", .x = 2},
                                               {.name = "horse", .x = 4}}};
    village *town = &game.village;
    village_open(town, text, &(actl_step_desc){.name = "pointer", .query = pointer}, 1);
    actl_runner_set(town->runner, "player", "apple", 1);
    actl_runner_set(town->runner, "player", "coin", 1);
    village_start(town, &ACTL_TEXT("verbs"));
    village_run(town, 1);

    village_input(town, "give");
    click(&game, COIN);
    village_input(town, "escape");
    click(&game, BEGGAR); // Too late.

    village_input(town, "give");
    click(&game, HORSE); // Not an item, so it counts for nothing.
    click(&game, APPLE);
    click(&game, HORSE);
    village_run(town, 60);
    return village_close(town, actl_runner_get(town->runner, "horse", "apple") == 1 &&
                                   !strcmp(actl_runner_list(town->runner, "player", 0), "coin"));
}

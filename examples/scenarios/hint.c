// Recognising a repeated mistake: three pushes on a door that must be pulled, with no long break
// between them, earn a hint. Once the door is open, the watch is over.
#include "village.h"

static const char text[] = "scenario push = wait_for(\"emit\", \"push\")\n"
                           "\n"
                           "scenario watch_door = race(\n"
                           "  sequence(background(), wait_for(\"emit\", \"pull\")),\n"
                           "  loop(try(sequence(\n"
                           "    push(), loop(2, timeout(120, push())),\n"
                           "    say(\"friend\", \"Perhaps it opens the other way?\", 90)))))\n";

static void push(village *game, int times, int ticks_between) {
    for (; times > 0; times--) {
        village_run(game, ticks_between);
        village_input(game, "push");
    }
}

int main(void) {
    village game = {0};
    village_open(&game, text, NULL, 0);
    village_start(&game, &ACTL_TEXT("watch_door"));

    push(&game, 3, 200);
    const bool patient = game.lines == 0;
    village_run(&game, 200);
    push(&game, 3, 40);
    const bool helpful = game.lines == 1;
    village_input(&game, "pull");
    push(&game, 6, 40);
    return village_close(&game, patient && helpful && game.lines == 1);
}

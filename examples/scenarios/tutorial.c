// A tutorial: each lesson is repeated until the player makes its move, and one that the player
// knows already passes in silence.
#include "village.h"

static const char text[] = "scenario lesson(move, advice) = race(\n"
                           "  wait_for(\"emit\", move),\n"
                           "  loop(wait(60), say(\"tutor\", advice, 120)))\n"
                           "\n"
                           "scenario tutorial = sequence(\n"
                           "  background(),\n"
                           "  lesson(\"run\", \"Use the arrows to run.\"),\n"
                           "  lesson(\"jump\", \"Press Z to jump.\"),\n"
                           "  lesson(\"dash\", \"Press X to dash.\"),\n"
                           "  set(\"graduated\"))\n";

int main(void) {
    village game = {0};
    village_open(&game, text, NULL, 0);
    village_start(&game, &ACTL_TEXT("tutorial"));

    village_run(&game, 30);
    village_input(&game, "run"); // Unprompted.
    village_run(&game, 100);
    village_input(&game, "dash"); // Not what was asked.
    village_run(&game, 200);
    village_input(&game, "jump"); // After being told twice.
    village_run(&game, 70);
    village_input(&game, "dash");
    return village_close(&game,
                         game.lines == 3 && actl_runner_get(game.runner, NULL, "graduated") != 0);
}

// A command queue: a boss's packet is pre-empted and resumes, and is then pre-empted again, and
// dropped because it is no longer wanted.
#include "village.h"

static const char text[] =
    "scenario throw_box = sequence(wait(20), emit(\"box\"), add(\"boxes\"))\n"
    "scenario barrage = packet(!flag(\"enraged\"),\n"
    "  walk_to(\"boss\", 2, 0), loop(5, throw_box()))\n"
    "scenario flinch = say(\"boss\", \"Ow!\", 30)\n"
    "scenario charge = walk_to(\"boss\", -4, 0)\n";

int main(void) {
    village game = {.things = {{.name = "boss"}}};
    village_open(&game, text, NULL, 0);
    actl_queue_push(game.script, game.runner, "boss", &ACTL_TEXT("barrage"), false, NULL);
    actl_queue_push(game.script, game.runner, "boss", &ACTL_TEXT("charge"), false, NULL);
    village_run(&game, 50);

    actl_queue_push(game.script, game.runner, "boss", &ACTL_TEXT("flinch"), true, NULL);
    village_run(&game, 50);

    actl_queue_push(game.script, game.runner, "boss", &ACTL_TEXT("flinch"), true, NULL);
    actl_runner_set(game.runner, NULL, "enraged", 1);
    village_run(&game, 120);
    return village_close(&game, actl_runner_get(game.runner, NULL, "boxes") == 2 &&
                                    game.things[0].x == -4 &&
                                    !actl_queue_length(game.runner, "boss"));
}

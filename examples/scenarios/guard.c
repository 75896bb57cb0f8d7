// A character's behaviour: a guard leaves his round to chase a thief, and then takes it up again
// where he left it.
#include "village.h"

static const char text[] =
    "scenario round = loop(\n"
    "  walk_to(\"guard\", 6, 0, 0.5), say(\"guard\", \"East gate: all's well.\", 20),\n"
    "  walk_to(\"guard\", 0, 0, 0.5), say(\"guard\", \"West gate: all's well.\", 20))\n"
    "\n"
    "// A walk keeps the target that it began with, so begin a new one now and then.\n"
    "scenario chase = loop(race(wait(5), sequence(walk_to(\"guard\", \"thief\"), wait(5))))\n"
    "\n"
    "scenario guard = dynamic_if(distance(\"guard\", \"thief\") < 4, chase(), round())\n";

int main(void) {
    village game = {.things = {{.name = "guard"}, {.name = "thief", .x = 100}}};
    village_open(&game, text, NULL, 0);
    village_start(&game, &ACTL_TEXT("guard"));
    const thing *guard = village_thing(&game, "guard");
    thing *thief = village_thing(&game, "thief");

    village_run(&game, 180); // On his way back west.
    thief->x = 7;
    village_run(&game, 60);
    const bool caught = guard->x == thief->x;

    thief->x = 100;
    village_run(&game, 150);
    return village_close(&game, caught && guard->x == 0 && game.lines == 2);
}

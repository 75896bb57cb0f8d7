// Steps of the game's own: `fade` takes time, and `cross` turns from a walk into a swim.
#include "village.h"

static const float SHORE = 2;

// fade(thing, ticks)
static actl_step_status fade(const actl_call *call) {
    thing *it = village_thing(call->user, actl_call_text(call, 0));
    if (!it) {
        return ACTL_STEP_FAILED;
    }
    const float left = actl_call_number(call, 1, 30) - (float)call->ticks;
    it->opacity = left > 0 ? it->opacity * left / (left + 1) : 0;
    return left > 0 ? ACTL_STEP_RUNNING : ACTL_STEP_DONE;
}

// cross(thing): whoever writes it need not know that there is water on the way.
static actl_step_status cross(const actl_call *call) {
    const char *name = actl_call_text(call, 0);
    thing *it = village_thing(call->user, name);
    if (!it) {
        return ACTL_STEP_FAILED;
    }
    if (it->x >= SHORE) {
        return actl_call_replace(call, &ACTL_CALL("swim", ACTL_TEXT(name)));
    }
    it->x += 0.1F;
    return ACTL_STEP_RUNNING;
}

static const actl_step_desc steps[] = {
    {.name = "fade", .parameters = "tn?", .update = fade, .skip = fade},
    {.name = "cross", .parameters = "t", .update = cross, .skip = cross},
};

static const char text[] =
    "scenario swim(who) = sequence(emit(\"splash\"), walk_to(who, 5, 0, 0.5))\n"
    "scenario leave = sequence(cross(\"otter\"), fade(\"otter\", 20))\n";

int main(void) {
    village game = {.things = {{.name = "otter", .opacity = 1}}};
    village_open(&game, text, steps, sizeof steps / sizeof *steps);
    village_start(&game, &ACTL_TEXT("leave"));
    village_run(&game, 10);
    actl_runner_skip(game.runner, 0);
    village_run(&game, 1);
    return village_close(&game, game.things[0].x == 5 && game.things[0].opacity == 0);
}

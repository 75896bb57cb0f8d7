// A test without a window, for a game that keeps its own loop: the leaper must get onto the ledge.
// Run it from examples/coins.
#include <actionctl/language.h>
#include <actionctl/level.h>
#include <actionctl/mover.h>
#include <stdio.h>

static float height_after_leap(const actl_moveset *moves, actl_world *world, actl_vec2 spawn) {
    actl_controller *player = actl_controller_create(moves, NULL);
    actl_mover_desc box;
    actl_mover_desc_from(moves, &box);
    actl_mover mover = {0};
    actl_body body;
    actl_mover_place(&mover, world, &box, spawn, &body);
    for (int tick = 0; tick < 90; tick++) {
        const actl_intent keys = {.held =
                                      ACTL_BUTTON_RIGHT | (tick == 5 ? ACTL_BUTTON_SPECIAL : 0)};
        actl_output out;
        actl_step(moves, player, &(actl_input){.intent = &keys, .body = &body}, &out, NULL);
        actl_world_step(world);
        actl_move(&mover, world, &box, &out, &body, NULL);
    }
    actl_controller_destroy(moves, player);
    return body.position.y;
}

int main(void) {
    actl_error error = {0};
    actl_moveset *moves = actl_moveset_load("leaper.actl", NULL, &error);
    actl_level *level =
        moves ? actl_level_load(&(actl_level_desc){.path = "yard.tmx"}, &error) : NULL;
    actl_world *world = actl_world_create(NULL, NULL);
    const bool passed = level && actl_level_add_to_world(level, world, NULL, &error) == ACTL_OK &&
                        height_after_leap(moves, world, actl_level_get_info(level)->spawn) > 4.9F;
    printf("%s %s\n", passed ? "passed" : "failed", error.message);
    actl_world_destroy(world);
    actl_level_destroy(level);
    actl_moveset_destroy(moves);
    return passed ? 0 : 1;
}

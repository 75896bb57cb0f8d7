// Plays seeded sieges without a window. Building well must win, and building nothing must lose.
#include "fort.h"

#include <stdio.h>

enum { SEEDS = 5 };

static bool sides_keep_apart(const fort *game) {
    for (const unit *one = game->units; one < game->units + MAX_UNITS; one++) {
        if (one->id && in_fort(one->position) == kinds[one->kind].hostile) {
            printf("a %s crossed the wall on tick %d\n", kinds[one->kind].name, game->tick);
            return false;
        }
    }
    return true;
}

static bool play(actl_brain *const brains[KINDS], int seed, bool building) {
    static fort game;
    fort_start(&game, brains, (uint64_t)seed);
    while (game.outcome == UNDECIDED && sides_keep_apart(&game)) {
        if (building) {
            build_well(&game);
        }
        fort_step(&game);
    }
    const char *outcome = game.outcome == WON ? "won" : "lost";
    printf("seed %d, building %s: %s after %d s, with %d kills and %d ticks of repair\n", seed,
           building ? "well" : "nothing", outcome, game.tick / TICKS_PER_SECOND, game.kills,
           game.repair_ticks);
    return building ? game.outcome == WON && game.repair_ticks > 0 : game.outcome == LOST;
}

int main(void) {
    actl_brain *brains[KINDS];
    bool passed = load_brains(FORT_BRAINS, brains);
    for (int seed = 1; passed && seed <= SEEDS; seed++) {
        passed = play(brains, seed, true) && play(brains, seed, false);
    }
    destroy_brains(brains);
    return passed ? 0 : 1;
}

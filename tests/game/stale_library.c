// What a game exports that was compiled with the headers of another release.
#include <actionctl/game.h>

ACTL_GAME_EXPORT const actl_game actl_game_entry = {.version = "0.9.0",
                                                    .desc_size = sizeof(actl_stage_desc)};

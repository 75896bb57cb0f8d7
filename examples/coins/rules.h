// The game of docs/first-game.md. rules.c is its rules, and main.c is its window.
#ifndef RULES_H
#define RULES_H

#include <actionctl/game.h>
#include <actionctl/system.h>

typedef struct purse {
    int32_t coins;
} purse;

void describe_game(actl_stage_desc *desc);

#endif

// Writes random scenarios for the mock_game.
#ifndef TESTS_RANDOM_TREE_H
#define TESTS_RANDOM_TREE_H

#include <stdbool.h>
#include <stdint.h>

enum { TREE_TEXT_SIZE = 1 << 15 };

typedef struct random_tree {
    uint64_t seed;
    /// Also the steps that make a scene endless, wait for the player, or act on other scenes.
    bool unruly;
    int leaves;
    int length;
    char text[TREE_TEXT_SIZE];
} random_tree;

/// Fills in `text` with one step.
void random_tree_write(random_tree *tree);

#endif

// A save is: a tag, a version, the runner's counters, its blocks in order, and a checksum. A tree
// is written as the terms that would compile to it, naming each step, and then the state of each
// step. Loading compiles those terms again, so it can make no tree that a script could not.
#ifndef ACTLI_SAVE_FORMAT_H
#define ACTLI_SAVE_FORMAT_H

#include "actli_archive.h"
#include "scenario/engine.h"

enum { SAVE_VERSION = 1, CHECKSUM_BYTES = 8 };
enum { TERM_NUMBER = 0, TERM_TEXT = 1, TERM_CALL = 2, MIN_TERM_BYTES = 5 };
enum { PAUSED = 1, WAITING = 2, SKIPPING = 4, LOCKS = 8, BACKGROUND = 16, WARNED = 32 };

static const char save_tag[8] = "ACTLSCN";

static inline bool has_tree(const actli_block *block) {
    return block->kind == ACTLI_BLOCK_SCENE || block->kind == ACTLI_BLOCK_REPLACEMENT;
}

#endif

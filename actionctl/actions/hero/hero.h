// The `hero` and `precision` movesets, for the table of stock movesets.
#ifndef ACTLI_HERO_H
#define ACTLI_HERO_H

#include <actionctl/moveset.h>

/// `allocator` may be NULL.
actl_moveset *actli_hero_create(const actl_allocator *allocator, actl_error *error);
actl_moveset *actli_precision_create(const actl_allocator *allocator, actl_error *error);

/// The behaviours of both, one by one; NULL past the last.
const actl_behaviour_desc *actli_hero_behaviour(size_t index);

#endif

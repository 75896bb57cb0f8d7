// What fighters remember of each other, so that a swing hits once and a stomp excuses a touch.
//
// A meeting is kept by whichever of the two fighters has more room, so any number of swings can
// meet one target, and one swing any number of targets.
#ifndef ACTLI_COMBAT_MEMORY_H
#define ACTLI_COMBAT_MEMORY_H

#include <actionctl/combat.h>

/// In place of a swing: the target stomped while touching the attacker, and they have yet to part.
enum { ACTLI_STOMPED = 1 << 16 };

/// Starts a tick, and forgets what is too old to matter.
void actli_hit_memory_age(actl_combat_memory *memory);

/// Whether the meeting is remembered. If so, it counts as touching on this tick.
bool actli_hit_memory_find(const actl_fighter *attacker, const actl_fighter *target, uint32_t what);

/// False if the memories of both are full of meetings that may still be touching.
bool actli_hit_memory_add(const actl_fighter *attacker, const actl_fighter *target, uint32_t what);

/// For a swing that actli_hit_memory_add had no room for: whether it may hit all the same. It may
/// on the first tick that this happens, and so hits each member of a dense crowd once.
bool actli_hit_memory_spend(const actl_fighter *attacker, uint16_t swing);

/// Whether a swing was spent on an earlier tick, and the target may be one that it hit then.
bool actli_hit_memory_is_spent(const actl_fighter *attacker, const actl_fighter *target,
                               uint16_t swing);

#endif

// Finds traps. A survey notes each footing that its trials pass, and which leads to which. Most are
// then known to lead to a goal or a death. For each of the rest, the explorer goes there on the
// stage itself and tries all that it knows to get out, since the way out may be a door.
#ifndef ACTLI_PLAYTEST_TRAPS_H
#define ACTLI_PLAYTEST_TRAPS_H

#include "explorer.h"

typedef enum footing_fate { FATE_UNKNOWN, FATE_ESCAPES, FATE_DOOMED } footing_fate;

/// A cell in which a trial has stood or swum, with the ground as it was then.
typedef struct footing {
    actl_vec2 feet;
    uint32_t room, tick;
    int32_t first_approach; ///< Of a list through `next`, or -1.
    footing_fate fate;
    bool is_first; ///< No other terrain has had a footing in its cell.
} footing;

/// A footing that leads straight to another.
typedef struct approach {
    int32_t from, next;
} approach;

/// A footing that has no way out by moving alone, but was no trap with the keys that it had then.
typedef struct lock_in {
    int32_t footing;
    uint32_t ground;
} lock_in;

typedef struct trap {
    actl_vec2 feet;
    uint32_t room, ticks;
    int32_t way;
    int32_t lock; ///< The target that was spent too soon, or -1.
} trap;

/// A way on which a lock was spent.
typedef struct lock_visit {
    uint32_t lock;
    uint32_t arrival; ///< How many ticks it took to get there.
    const way_input *way;
    size_t way_ticks;
} lock_visit;

typedef struct trap_finder {
    ACTLI_ARRAY(footing) footings;
    ACTLI_ARRAY(approach) approaches;
    ACTLI_ARRAY(int32_t) pending; ///< Footings whose fate has yet to be passed on.
    index_map footing_indexes;
    index_map cells;        ///< Those that have had a footing in any terrain.
    index_map doomed_cells; ///< In any terrain, so that a trap is reported once.
    ACTLI_ARRAY(lock_in) lock_ins;
    index_map changes; ///< Of the story, after which those have been tried again.
    uint64_t story;    ///< When it last looked.
    ACTLI_ARRAY(lock_visit) lock_visits;
    index_map lock_orders; ///< The pairs of a lock and a postponed key that those stand for.
    ACTLI_ARRAY(trap) traps;
    int32_t home;    ///< In a level without a goal, the target that stands for the start; else -1.
    int32_t subject; ///< The footing that a search is to find the fate of, or -1.
    bool met_doomed; ///< That search has come to a footing that is doomed.
    size_t examined_count; ///< The search under way ends its paths at the footings before this one.
} trap_finder;

// traps.c

/// An objective's `look_around`: it surveys the room, and looks for traps in what it has seen. The
/// explorer's `user` is a trap_finder.
void actli_look_for_traps(explorer *self, bool whole);

/// An objective's `locked_out`: a scene that never ends is a trap, unless the game has been won.
void actli_note_lockout(explorer *self);

/// The objective of getting out of a trap, to a goal or by a death.
const objective *actli_escape_objective(void);

/// Whether the way so far has touched a goal.
bool actli_has_won(const explorer *self);

/// Reports a trap where the actor is. `lock` is as in `trap`.
void actli_add_trap_here(explorer *self, int32_t lock);

// locks.c

/// Notes the first visit to each lock in each order of keys.
void actli_note_lock_visits(explorer *self);

/// Reports a trap for each lock that such a visit has spent, if no goal can be reached without it.
/// It begins no new search after `ticks`, and leaves the stage anywhere.
void actli_find_spent_locks(explorer *self, uint64_t ticks);

#endif

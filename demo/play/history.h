// Snapshots of the last ten seconds, for rewinding.
#ifndef DEMO_HISTORY_H
#define DEMO_HISTORY_H

#include <actionctl/stage.h>

enum { HISTORY_TICKS = 600 };

typedef struct snapshot {
    void *bytes;
    size_t size, capacity;
    uint32_t tick;
} snapshot;

/// Starts zeroed.
typedef struct history {
    snapshot snapshots[HISTORY_TICKS]; ///< A ring of `length`, of which `count` end before `next`.
    size_t length, next, count;
    uint32_t spacing; ///< Ticks between snapshots: 1, unless a large crowd would fill the memory.
    uint32_t waited;  ///< Calls to history_rewind since it last restored a snapshot.
} history;

/// Call it before each tick. Without the memory, it keeps nothing.
void history_keep(history *history, const actl_stage *stage);

/// Rewinds by one tick. Where snapshots are several ticks apart, it restores one every few calls.
/// Returns false when there is nothing left.
bool history_rewind(history *history, actl_stage *stage);

/// Forgets everything and frees the memory.
void history_clear(history *history);

#endif

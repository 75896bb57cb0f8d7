// The arbitration rule, written slowly and plainly, with none of the library's code. It keeps whole
// histories and absolute times where the library keeps bits and counters.
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "model.h"

/// What happened on a tick, as lines of text.
typedef struct journal {
    char text[4096];
    size_t length;
} journal;

__attribute__((format(printf, 2, 3))) void journal_add(journal *log, const char *format, ...);

typedef struct reference_run {
    int action; ///< -1 for none.
    int entered_at;
    actl_reason bound_to_end;
    bool shows_tags;
    int phase, phase_began_at;
    int entered_phase, updates; ///< As of its last callbacks.
} reference_run;

typedef struct reference {
    const model *rules;
    int now; ///< Counts the ticks that were not frozen.
    int frozen_for;
    bool subjects[MAX_TICKS][SUBJECTS]; ///< As each tick ended, and as they are on this one.
    int remembered_from[SUBJECTS];
    int energy, mana;
    int span, max_energy; ///< With modifiers, for this tick.
    bool has_stepped;     ///< Since it was made or stopped.
    reference_run runs[LAYERS];
    bool disabled[MAX_ACTIONS], waiting[MAX_ACTIONS];
    int ready_at[MAX_ACTIONS];
    int asked[SIGNALS], cancelled[SIGNALS];
    int pending_since[SIGNALS]; ///< -1 for none.

    // What the last tick showed, for the properties to judge the library's winners by.
    bool was_frozen;
    bool when_held[MAX_ACTIONS], was_candidate[MAX_ACTIONS];
    int defence[LAYERS];
    journal answers, calls, emits;
} reference;

void reference_start(reference *arbiter, const model *rules);
void reference_step(reference *arbiter, const tick_model *tick);

#endif

// A random moveset and a random history for it, as plain data that can be shrunk.
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include <actionctl/actionctl.h>
#include <stdio.h>

enum {
    MAX_ACTIONS = 9,
    MAX_PHASES = 3,
    LAYERS = 3,
    SIGNALS = 3,
    TAGS = 2,
    PLAIN_FACTS = 3,
    MAX_TICKS = 80,
    ENERGY_MAX = 4,
    BOOSTED_ENERGY_MAX = 6,
    MANA_MAX = 3,
    MANA_START = 2,
};

/// What a condition can test. The first are the plain facts f0, f1 and f2.
typedef enum term_subject {
    ON_GROUND = PLAIN_FACTS,
    PREDICATE,
    FIRST_TAG,
    RISING = FIRST_TAG + TAGS, ///< vy > 0
    HAS_ENERGY,                ///< energy >= 2
    SUBJECTS,
} term_subject;

typedef struct term {
    int subject;
    int within;   ///< -1 for this tick only.
    bool by_span; ///< The parameter `span` stands for `within`, unless that is -1.
    bool negated;
} term;

/// Up to three terms: a, a && b, a || b, a && (b || c) or a || b && c. No terms is true.
typedef struct formula {
    int count;
    bool any;
    term terms[3];
} formula;

typedef struct phase_model {
    bool by_span;             ///< The parameter `span` stands for `ticks`, unless that is 0.
    int ticks, priority, tag; ///< A priority of 0 is the action's. A tag of -1 is none.
    bool has_blocks;          ///< Each of them emits an event.
} phase_model;

typedef struct action_model {
    bool present;
    int layer, priority;
    int signal; ///< -1 for a PassiveAction.
    formula when, keep_while, restart;
    int ticks, buffer, cooldown, entry_cost, tick_cost, tag;
    bool ticks_by_span, buffer_by_span, cooldown_by_span; ///< As in a phase.
    int phase_count;
    phase_model phases[MAX_PHASES];
    // What its callbacks do.
    int finish_at;                   ///< The frame of the update that finishes it, or -1.
    int enter_request, exit_request; ///< Signals, or -1.
    bool forgets_ground;
    int mana_cost; ///< On entry, besides its cost in energy.
    // What its blocks do, if it has them. Each emits an event, and `exit` gives back 1 mana.
    bool has_blocks;
    int energy_gain;   ///< In `enter`.
    formula finish_if; ///< In `update`, if it has terms. It compares no numbers.
    int block_request; ///< A signal for an `update` at frame 1 that does not finish, or -1.
} action_model;

typedef struct tick_model {
    bool facts[FIRST_TAG];
    bool rising;
    int requests[SIGNALS];
    int freeze;
    int toggle, cancel; ///< Actions, or -1.
    bool stop;
} tick_model;

typedef struct model {
    action_model actions[MAX_ACTIONS]; ///< The first is the base layer's lowest.
    formula refill, doubles_power;
    /// While this holds, `span` is `boosted_span` and energy's maximum is BOOSTED_ENERGY_MAX. It
    /// does not read `span` itself.
    formula boost;
    int span, boosted_span;
    int refill_rate;
    bool asks_c; ///< PREDICATE is worked out in C, and is not a plain fact.
    int padding; ///< Unused facts that push the others into later words.
    int tick_count;
    tick_model ticks[MAX_TICKS];
} model;

extern const char *const action_names[MAX_ACTIONS], *const signal_names[SIGNALS];
extern const char *const layer_names[LAYERS];

void model_generate(model *made, uint64_t seed);

/// The `step`th simpler model, in `smaller`, which may equal `big`. False past the last.
bool model_shrink(const model *big, int step, model *smaller);

/// The text of a formula, or of one of the clauses that && joins at its top (-1 for all of it).
const char *formula_text(const formula *condition, int clause, char text[160]);

/// Every action gets `behaviour`, with its index as the parameter `id`.
actl_moveset *model_build(const model *from, const actl_behaviour_desc *behaviour,
                          actl_predicate_fn *predicate);

void model_print(const model *shown, FILE *file);

bool model_hears(const model *of, int signal);

#endif

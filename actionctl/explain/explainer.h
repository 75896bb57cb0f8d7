// What the parts of an explanation share. All of them read a copy of the controller, stopped after
// a layer has advanced and before its choice is committed.
#ifndef ACTLI_EXPLAINER_H
#define ACTLI_EXPLAINER_H

#include "controller/tick.h"

#include <actionctl/explain.h>

/// A request that an action could not take in time.
typedef struct actli_expired_request {
    bool pending;  ///< It expired within the last ACTL_NEAR_MISS_TICKS.
    int32_t ago;   ///< Ticks since its last try.
    int32_t early; ///< `ago` when the action could first have taken it; 0 until then.
} actli_expired_request;

typedef struct actli_explainer {
    actl_explanation result; ///< First, so that the caller's pointer is the whole.
    actli_arena arena;
    uint32_t layout;
    actli_expired_request *expired; ///< By action.
} actli_explainer;

/// A string in the arena; "" if that fails.
ACTLI_PRINTF(2, 3) const char *actli_arena_printf(actli_arena *arena, const char *format, ...);

/// "1 tick", "2 ticks".
const char *actli_ticks_in_words(actli_arena *arena, int32_t ticks);

/// That a clause is false, and the tests that made it so.
const char *actli_clause_in_words(actli_arena *arena, const actli_tick *tick,
                                  const actli_clause *clause);

/// Why `amount` of a resource cannot be paid.
const char *actli_cost_in_words(actli_arena *arena, const actli_tick *tick, int32_t resource,
                                float amount);

/// Ticks until an action's cooldown is over.
int32_t actli_cooldown_left(const actli_tick *tick, int32_t id);

/// For an AdhocAction that lost. `able` is whether it would have won if it had been asked.
const char *actli_near_miss(actli_explainer *explainer, const actli_tick *tick,
                            const actl_verdict *verdict, bool able);

/// After all layers: notes the requests that have had an action's last try.
void actli_note_expired(actli_explainer *explainer, const actli_tick *tick);

#endif

// Requests that would have been accepted a few ticks sooner or later.
#include "controller/facts.h"
#include "explain/explainer.h"

#include <string.h>

static const actli_request *request_for(const actli_tick *tick, const actli_action *action) {
    return &actli_requests(tick->moveset, tick->controller)[action->signal];
}

static int32_t buffer_of(const actli_tick *tick, const actli_action *action) {
    return actli_ticks_now(tick->moveset, tick->controller, &action->buffer);
}

/// "jump was pressed 2 ticks".
static const char *asked(actli_arena *arena, const actli_tick *tick, const actli_action *action,
                         int32_t ticks) {
    const actli_signal *signal = &tick->moveset->signals.items[action->signal];
    return actli_arena_printf(arena, "%s was %s %s", signal->name,
                              signal->button ? "pressed" : "requested",
                              actli_ticks_in_words(arena, ticks));
}

/// Whether the action could enter if that one fact bit held.
static bool hinges_on(const actli_tick *tick, int32_t id, int32_t bit) {
    uint64_t *facts = actli_facts(tick->moveset, tick->controller);
    const bool before = actli_bit(facts, bit);
    actli_put_bit(facts, bit, true);
    const bool clear = actli_check_eligibility(tick, id) == ACTLI_ELIGIBLE;
    actli_put_bit(facts, bit, before);
    return clear;
}

static const char *too_late(actli_arena *arena, const actli_tick *tick, int32_t id) {
    const actl_moveset *moveset = tick->moveset;
    const actli_action *action = &moveset->actions[id];
    const int32_t waited = request_for(tick, action)->tries - 1;
    for (size_t i = 0; i < moveset->atoms.count; i++) {
        const actli_atom *atom = &moveset->atoms.items[i];
        if (atom->kind != ACTLI_ATOM_RECENT) {
            continue;
        }
        const int32_t age = actli_ages(moveset, tick->controller)[atom->index];
        const int32_t window = actli_window(moveset, actli_facts(moveset, tick->controller), atom);
        const int32_t late = age + 1 - waited - window;
        if (age >= ACTLI_AGE_OLDEST || late < 1 || late > ACTL_NEAR_MISS_TICKS ||
            !hinges_on(tick, id, atom->bit)) {
            continue;
        }
        const char *start = asked(arena, tick, action, late);
        if (atom->index == moveset->facts.items[ACTLI_ON_GROUND].history) {
            return actli_arena_printf(arena, "%s after coyote time ended", start);
        }
        return actli_arena_printf(arena, "%s after within(%s, %ld) ended", start,
                                  moveset->histories.items[atom->index].name, (long)window);
    }
    return "";
}

int32_t actli_cooldown_left(const actli_tick *tick, int32_t id) {
    const actli_action *action = &tick->moveset->actions[id];
    return tick->controller->runs[action->layer].action == id
               ? actli_ticks_now(tick->moveset, tick->controller, &action->cooldown)
               : actli_cooldowns(tick->moveset, tick->controller)[action->cooldown_slot];
}

static const char *still_cooling(actli_arena *arena, const actli_tick *tick, int32_t id) {
    const actli_action *action = &tick->moveset->actions[id];
    const int32_t early = request_for(tick, action)->tries - 1 + actli_cooldown_left(tick, id);
    if (early <= buffer_of(tick, action) ||
        early - buffer_of(tick, action) > ACTL_NEAR_MISS_TICKS) {
        return "";
    }
    return actli_arena_printf(arena, "%s before the cooldown of %s ends",
                              asked(arena, tick, action, early), action->name);
}

const char *actli_near_miss(actli_explainer *explainer, const actli_tick *tick,
                            const actl_verdict *verdict, bool able) {
    actli_arena *arena = &explainer->arena;
    const actli_action *action = &tick->moveset->actions[verdict->action];
    actli_expired_request *expiry = &explainer->expired[verdict->action];
    if (verdict->requested) {
        const actli_eligibility eligibility = actli_check_eligibility(tick, verdict->action);
        if (eligibility == ACTLI_CONDITION_FAILS) {
            return too_late(arena, tick, verdict->action);
        }
        return eligibility == ACTLI_ON_COOLDOWN ? still_cooling(arena, tick, verdict->action) : "";
    }
    if (expiry->pending && able && !expiry->early) {
        expiry->early = expiry->ago;
    }
    if (!expiry->pending || !expiry->early) {
        return "";
    }
    return actli_arena_printf(arena, "%s too early for %s, whose buffer is %s",
                              asked(arena, tick, action, expiry->early), action->name,
                              actli_ticks_in_words(arena, buffer_of(tick, action)));
}

void actli_note_expired(actli_explainer *explainer, const actli_tick *tick) {
    for (size_t i = 0; i < explainer->result.count; i++) {
        const actl_verdict *verdict = &explainer->result.verdicts[i];
        const actli_action *action = &tick->moveset->actions[verdict->action];
        actli_expired_request *expiry = &explainer->expired[verdict->action];
        if (verdict->requested) {
            // One that some action has taken is left with no tries.
            *expiry = (actli_expired_request){.pending = request_for(tick, action)->tries >
                                                         buffer_of(tick, action)};
        }
        expiry->pending = expiry->pending && ++expiry->ago <= ACTL_NEAR_MISS_TICKS;
    }
}

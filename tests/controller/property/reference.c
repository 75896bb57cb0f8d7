#include "reference.h"

#include <stdarg.h>
#include <string.h>

void journal_add(journal *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log->length += (size_t)vsnprintf(log->text + log->length, sizeof log->text - log->length,
                                     format, arguments);
    va_end(arguments);
}

static bool term_holds(const reference *arbiter, const term *tested) {
    bool holds = arbiter->subjects[arbiter->now][tested->subject];
    const int window = tested->within >= 0 && tested->by_span ? arbiter->span : tested->within;
    for (int tick = arbiter->now - window; tick < arbiter->now; tick++) {
        if (tick >= arbiter->remembered_from[tested->subject]) {
            holds = holds || arbiter->subjects[tick][tested->subject];
        }
    }
    return holds != tested->negated;
}

static bool holds(const reference *arbiter, const formula *condition) {
    bool values[3] = {true, true, true};
    for (int i = 0; i < condition->count; i++) {
        values[i] = term_holds(arbiter, &condition->terms[i]);
    }
    if (condition->count < 2) {
        return values[0];
    }
    if (condition->any) {
        return values[0] || (values[1] && values[2]);
    }
    return values[0] && (values[1] || (condition->count == 3 && values[2]));
}

static const action_model *action_of(const reference *arbiter, int id) {
    return &arbiter->rules->actions[id];
}

static void publish_tags(reference *arbiter) {
    for (int tag = 0; tag < TAGS; tag++) {
        bool shown = false;
        for (int layer = 0; layer < LAYERS; layer++) {
            const reference_run *run = &arbiter->runs[layer];
            if (run->action >= 0 && run->shows_tags) {
                const action_model *action = action_of(arbiter, run->action);
                shown |= action->tag == tag ||
                         (action->phase_count && action->phases[run->phase].tag == tag);
            }
        }
        arbiter->subjects[arbiter->now][FIRST_TAG + tag] = shown;
    }
}

static int ticks_of(const reference *arbiter, int ticks, bool by_span) {
    return ticks && by_span ? arbiter->span : ticks;
}

static bool phase_is_over(const reference *arbiter, const reference_run *run) {
    const action_model *action = action_of(arbiter, run->action);
    const phase_model *phase = &action->phases[run->phase];
    return action->phase_count && phase->ticks &&
           arbiter->now - run->phase_began_at >= ticks_of(arbiter, phase->ticks, phase->by_span);
}

static bool is_used_up(const reference *arbiter, const reference_run *run) {
    const action_model *action = action_of(arbiter, run->action);
    if (action->ticks) {
        return arbiter->now - run->entered_at >=
               ticks_of(arbiter, action->ticks, action->ticks_by_span);
    }
    return run->phase == action->phase_count - 1 && phase_is_over(arbiter, run);
}

static int buffer_of(const reference *arbiter, const action_model *action) {
    return ticks_of(arbiter, action->buffer, action->buffer_by_span);
}

static int cooldown_of(const reference *arbiter, const action_model *action) {
    return ticks_of(arbiter, action->cooldown, action->cooldown_by_span);
}

static int longest_buffer(const reference *arbiter, int signal) {
    int longest = 0;
    for (int id = 0; id < MAX_ACTIONS; id++) {
        const action_model *action = action_of(arbiter, id);
        if (action->present && action->signal == signal && buffer_of(arbiter, action) > longest) {
            longest = buffer_of(arbiter, action);
        }
    }
    return longest;
}

/// The listeners with the longest buffer hear a request for as long as it is pending.
static bool is_asked(const reference *arbiter, const action_model *action) {
    const int since = arbiter->pending_since[action->signal];
    const int buffer = buffer_of(arbiter, action);
    return since >= 0 &&
           (arbiter->now <= since + buffer || buffer == longest_buffer(arbiter, action->signal));
}

static bool lacks_energy(const reference *arbiter, const action_model *action) {
    return arbiter->energy < action->entry_cost + action->tick_cost;
}

static actl_reason obstacle_of(const reference *arbiter, int id) {
    const action_model *action = action_of(arbiter, id);
    const bool runs = arbiter->runs[action->layer].action == id;
    if (arbiter->disabled[id]) {
        return ACTL_REASON_DISABLED;
    }
    if (!holds(arbiter, &action->when) || arbiter->waiting[id]) {
        return ACTL_REASON_CONDITION;
    }
    if (arbiter->now < arbiter->ready_at[id] || (runs && cooldown_of(arbiter, action))) {
        return ACTL_REASON_COOLDOWN;
    }
    return lacks_energy(arbiter, action) || arbiter->mana < action->mana_cost ? ACTL_REASON_COST
                                                                              : ACTL_REASON_NONE;
}

static actl_reason failure_of(const reference *arbiter, const reference_run *run) {
    const action_model *action = action_of(arbiter, run->action);
    const bool own_while = action->keep_while.count || action->signal >= 0;
    if (run->bound_to_end) {
        return run->bound_to_end;
    }
    if (arbiter->disabled[run->action]) {
        return ACTL_REASON_DISABLED;
    }
    if (arbiter->energy < action->tick_cost) {
        return ACTL_REASON_COST;
    }
    const bool goes_on = holds(arbiter, own_while ? &action->keep_while : &action->when);
    return goes_on ? ACTL_REASON_NONE : ACTL_REASON_CONDITION;
}

static void answer(reference *arbiter, int signal, actl_reason reason, const char *detail) {
    journal_add(&arbiter->answers, "reject %s %s %s\n", signal_names[signal],
                actl_reason_name(reason), detail);
}

typedef struct refusal {
    int weight, layer, priority;
    actl_reason reason;
    char detail[160];
} refusal;

static void note_refusal(const reference *arbiter, int id, int winner, refusal *best) {
    const action_model *action = action_of(arbiter, id);
    refusal made = {.layer = action->layer, .priority = action->priority};
    made.reason = obstacle_of(arbiter, id);
    const bool applies = holds(arbiter, &action->when) &&
                         action->entry_cost + action->tick_cost <= arbiter->max_energy;
    const bool namesake = strcmp(action_names[id], signal_names[action->signal]) == 0;
    made.weight = made.reason ? 1 + 2 * applies + namesake : 5;
    if (!made.reason) {
        made.reason = ACTL_REASON_OUTRANKED;
        snprintf(made.detail, sizeof made.detail, "%s", action_names[winner]);
    } else if (made.reason == ACTL_REASON_CONDITION) {
        formula_text(&action->when, term_holds(arbiter, &action->when.terms[0]), made.detail);
    } else {
        const char *resource = lacks_energy(arbiter, action) ? "energy" : "mana";
        snprintf(made.detail, sizeof made.detail, "%s",
                 made.reason == ACTL_REASON_COST ? resource : action_names[id]);
    }
    if (made.weight > best->weight || (made.weight == best->weight && made.layer == best->layer &&
                                       made.priority > best->priority)) {
        *best = made;
    }
}

typedef struct outcome {
    bool switched;
    reference_run left;
    int left_frame;
    bool block_finishes;
    actl_reason reason;
} outcome;

static void advance(reference *arbiter, reference_run *run) {
    if (run->action < 0) {
        return;
    }
    if (!run->bound_to_end && is_used_up(arbiter, run)) {
        run->bound_to_end = ACTL_REASON_FINISHED;
    }
    run->shows_tags = !run->bound_to_end;
    if (run->phase + 1 < action_of(arbiter, run->action)->phase_count &&
        phase_is_over(arbiter, run)) {
        run->phase++;
        run->phase_began_at = arbiter->now;
    }
    publish_tags(arbiter);
}

static int best_candidate(reference *arbiter, int layer) {
    int best = -1;
    for (int id = 0; id < MAX_ACTIONS; id++) {
        const action_model *action = action_of(arbiter, id);
        if (!action->present || action->layer != layer) {
            continue;
        }
        arbiter->when_held[id] = holds(arbiter, &action->when);
        arbiter->waiting[id] &= arbiter->when_held[id];
        const bool stands =
            action->signal < 0 ? id != arbiter->runs[layer].action : is_asked(arbiter, action);
        arbiter->was_candidate[id] = stands && !obstacle_of(arbiter, id);
        if (arbiter->was_candidate[id] &&
            (best < 0 || action->priority > action_of(arbiter, best)->priority)) {
            best = id;
        }
    }
    return best;
}

static void leave(reference *arbiter, const reference_run *run, int layer, actl_reason reason) {
    const action_model *action = action_of(arbiter, run->action);
    const bool lowered = arbiter->defence[layer] < action->priority;
    arbiter->ready_at[run->action] = arbiter->now + cooldown_of(arbiter, action);
    if (action->signal < 0 && run->action != 0 && arbiter->when_held[run->action] &&
        (run->bound_to_end || (reason == ACTL_REASON_INTERRUPTED && lowered))) {
        arbiter->waiting[run->action] = true;
    }
}

static outcome arbitrate(reference *arbiter, int layer, refusal refusals[SIGNALS]) {
    reference_run *run = &arbiter->runs[layer];
    advance(arbiter, run);
    const action_model *running = run->action < 0 ? NULL : action_of(arbiter, run->action);
    outcome result = {.left = *run, .left_frame = arbiter->now - run->entered_at};
    result.reason = running ? failure_of(arbiter, run) : ACTL_REASON_NONE;
    const bool defends = running && !result.reason;
    const int own = defends && running->phase_count ? running->phases[run->phase].priority : 0;
    arbiter->defence[layer] = defends && !own ? running->priority : own;

    int winner = best_candidate(arbiter, layer);
    const bool challenged =
        winner >= 0 && action_of(arbiter, winner)->priority > arbiter->defence[layer];
    if (!challenged) {
        const int fallback = layer == 0 ? 0 : -1;
        winner = defends ? run->action : fallback;
    }
    result.switched = challenged || (running && !defends) ||
                      (defends && running->restart.count && holds(arbiter, &running->restart));
    if (defends) {
        result.reason = winner == run->action ? ACTL_REASON_RESTARTED : ACTL_REASON_INTERRUPTED;
    }
    for (int id = 0; id < MAX_ACTIONS; id++) {
        const action_model *action = action_of(arbiter, id);
        if (action->present && action->layer == layer && action->signal >= 0 &&
            is_asked(arbiter, action)) {
            note_refusal(arbiter, id, winner, &refusals[action->signal]);
        }
    }
    if (result.switched) {
        if (running) {
            leave(arbiter, run, layer, result.reason);
        }
        *run = (reference_run){.action = winner,
                               .entered_at = arbiter->now,
                               .phase_began_at = arbiter->now,
                               .shows_tags = true};
        publish_tags(arbiter);
    }
    if (winner >= 0) {
        const action_model *action = action_of(arbiter, winner);
        arbiter->energy -= action->tick_cost + (challenged ? action->entry_cost : 0);
        arbiter->mana -= challenged ? action->mana_cost : 0;
        if (challenged && action->signal >= 0) {
            arbiter->pending_since[action->signal] = -1;
        }
    }
    return result;
}

static void ask(reference *arbiter, int signal) {
    if (signal >= 0 && model_hears(arbiter->rules, signal)) {
        arbiter->asked[signal]++;
    }
}

static void emit(reference *arbiter, bool has_blocks, const char *name, int value) {
    if (has_blocks) {
        journal_add(&arbiter->emits, "%s %d\n", name, value);
    }
}

static bool phase_has_blocks(const action_model *action, int phase) {
    return action->phase_count && action->phases[phase].has_blocks;
}

static void call_exit(reference *arbiter, const reference_run *run, int frame, actl_reason reason) {
    const action_model *action = action_of(arbiter, run->action);
    journal_add(&arbiter->calls, "exit %s frame %d %s\n", action_names[run->action], frame,
                actl_reason_name(reason));
    ask(arbiter, action->exit_request);
    arbiter->mana += action->has_blocks && arbiter->mana < MANA_MAX;
    emit(arbiter, action->has_blocks, "exit", run->updates);
    emit(arbiter, phase_has_blocks(action, run->entered_phase), "phase_exit", 0);
}

static void run_enter_blocks(reference *arbiter, reference_run *run, bool action_enters) {
    const action_model *action = action_of(arbiter, run->action);
    if (action_enters && action->has_blocks) {
        const int sum = arbiter->energy + action->energy_gain;
        arbiter->energy = sum < 0 ? 0 : sum;
        arbiter->energy = sum > arbiter->max_energy ? arbiter->max_energy : arbiter->energy;
        emit(arbiter, true, "enter", arbiter->energy);
    }
    const bool phase_changes = run->entered_phase != run->phase;
    emit(arbiter, phase_changes && phase_has_blocks(action, run->entered_phase), "phase_exit", 0);
    emit(arbiter, (action_enters || phase_changes) && phase_has_blocks(action, run->phase),
         "phase_enter", arbiter->now - run->entered_at);
    run->entered_phase = run->phase;
}

static void run_update_blocks(reference *arbiter, reference_run *run, bool finishes, int power) {
    const action_model *action = action_of(arbiter, run->action);
    emit(arbiter, action->has_blocks, "update", 100 * ++run->updates + power);
    if (action->has_blocks && finishes) {
        run->bound_to_end = ACTL_REASON_FINISHED;
    } else if (action->has_blocks && arbiter->now == run->entered_at + 1) {
        ask(arbiter, action->block_request);
        emit(arbiter, true, "asks",
             action->block_request >= 0 && model_hears(arbiter->rules, action->block_request));
    }
    emit(arbiter, phase_has_blocks(action, run->phase), "phase_update",
         arbiter->now - run->phase_began_at);
}

static void call_back(reference *arbiter, int layer, outcome result, int power) {
    reference_run *run = &arbiter->runs[layer];
    if (result.switched && result.left.action >= 0) {
        call_exit(arbiter, &result.left, result.left_frame, result.reason);
    }
    if (run->action < 0) {
        return;
    }
    const action_model *action = action_of(arbiter, run->action);
    const int frame = arbiter->now - run->entered_at;
    if (result.switched) {
        journal_add(&arbiter->calls, "enter %s\n", action_names[run->action]);
        ask(arbiter, action->enter_request);
        if (action->forgets_ground) {
            arbiter->remembered_from[ON_GROUND] = arbiter->now + 1;
        }
    }
    run_enter_blocks(arbiter, run, result.switched);
    journal_add(&arbiter->calls, "update %s frame %d phase %d power %d memory %d\n",
                action_names[run->action], frame, run->phase, power, frame);
    run_update_blocks(arbiter, run, result.block_finishes, power);
    if (frame == action->finish_at) {
        run->bound_to_end = ACTL_REASON_FINISHED;
    }
}

/// Answers all but the newest `kept` of the requests for a signal.
static void turn_away(reference *arbiter, int signal, actl_reason reason, int kept) {
    if (arbiter->pending_since[signal] >= 0) {
        answer(arbiter, signal, reason, "");
        arbiter->pending_since[signal] = -1;
    }
    for (; arbiter->cancelled[signal]; arbiter->cancelled[signal]--) {
        answer(arbiter, signal, ACTL_REASON_CANCELLED, "");
    }
    for (; arbiter->asked[signal] > kept; arbiter->asked[signal]--) {
        answer(arbiter, signal, reason, "");
    }
}

static void stop(reference *arbiter) {
    for (int layer = 0; layer < LAYERS; layer++) {
        reference_run *run = &arbiter->runs[layer];
        if (run->action >= 0) {
            call_exit(arbiter, run, arbiter->now - 1 - run->entered_at, ACTL_REASON_RESPAWN);
        }
        run->action = -1;
    }
    for (int signal = 0; signal < SIGNALS; signal++) {
        turn_away(arbiter, signal, ACTL_REASON_RESPAWN, 0);
    }
    for (int subject = 0; subject < SUBJECTS; subject++) {
        arbiter->remembered_from[subject] = arbiter->now;
    }
    memset(arbiter->ready_at, 0, sizeof arbiter->ready_at);
    memset(arbiter->waiting, 0, sizeof arbiter->waiting);
    arbiter->energy = ENERGY_MAX;
    arbiter->mana = MANA_START;
    arbiter->has_stepped = false;
    arbiter->frozen_for = 0;
}

static void cancel(reference *arbiter, int id) {
    const action_model *action = action_of(arbiter, id);
    reference_run *run = &arbiter->runs[action->layer];
    if (run->action == id && !run->bound_to_end && !is_used_up(arbiter, run)) {
        run->bound_to_end = ACTL_REASON_CANCELLED;
    }
    if (action->signal >= 0) {
        const int signal = action->signal;
        arbiter->cancelled[signal] +=
            arbiter->asked[signal] + (arbiter->pending_since[signal] >= 0);
        arbiter->asked[signal] = 0;
        arbiter->pending_since[signal] = -1;
    }
}

static void obey(reference *arbiter, const tick_model *tick) {
    if (tick->stop) {
        stop(arbiter);
    }
    if (tick->toggle > 0) {
        arbiter->disabled[tick->toggle] = !arbiter->disabled[tick->toggle];
    }
    if (tick->cancel >= 0 && action_of(arbiter, tick->cancel)->present) {
        cancel(arbiter, tick->cancel);
    }
    for (int signal = 0; signal < SIGNALS; signal++) {
        for (int i = 0; i < tick->requests[signal]; i++) {
            ask(arbiter, signal);
        }
    }
    arbiter->frozen_for = tick->freeze > arbiter->frozen_for ? tick->freeze : arbiter->frozen_for;
}

static void sense(reference *arbiter, const tick_model *tick) {
    bool *subjects = arbiter->subjects[arbiter->now];
    memcpy(subjects, tick->facts, sizeof tick->facts);
    subjects[RISING] = tick->rising;
    subjects[HAS_ENERGY] = arbiter->energy >= 2;
    publish_tags(arbiter);
    const bool boosted = holds(arbiter, &arbiter->rules->boost);
    arbiter->span = boosted ? arbiter->rules->boosted_span : arbiter->rules->span;
    arbiter->max_energy = boosted ? BOOSTED_ENERGY_MAX : ENERGY_MAX;
    if (holds(arbiter, &arbiter->rules->refill)) {
        arbiter->energy +=
            arbiter->rules->refill_rate ? arbiter->rules->refill_rate : arbiter->max_energy;
    }
    if (!arbiter->has_stepped || arbiter->energy > arbiter->max_energy) {
        arbiter->energy = arbiter->max_energy;
    }
    arbiter->has_stepped = true;
    subjects[HAS_ENERGY] = arbiter->energy >= 2;
    for (int signal = 0; signal < SIGNALS; signal++) {
        if (arbiter->asked[signal] || arbiter->cancelled[signal]) {
            turn_away(arbiter, signal, ACTL_REASON_REPLACED, 1);
            arbiter->pending_since[signal] = arbiter->asked[signal] ? arbiter->now : -1;
            arbiter->asked[signal] = 0;
        }
    }
}

static bool is_last_try(const reference *arbiter, int signal) {
    const int since = arbiter->pending_since[signal];
    return since >= 0 && arbiter->now >= since + longest_buffer(arbiter, signal);
}

void reference_start(reference *arbiter, const model *rules) {
    *arbiter = (reference){.rules = rules, .energy = ENERGY_MAX, .mana = MANA_START};
    memset(arbiter->pending_since, -1, sizeof arbiter->pending_since);
    for (int layer = 0; layer < LAYERS; layer++) {
        arbiter->runs[layer].action = -1;
    }
}

void reference_step(reference *arbiter, const tick_model *tick) {
    arbiter->answers.length = arbiter->calls.length = arbiter->emits.length = 0;
    arbiter->answers.text[0] = arbiter->calls.text[0] = arbiter->emits.text[0] = '\0';
    obey(arbiter, tick);
    arbiter->was_frozen = arbiter->frozen_for > 0;
    if (arbiter->was_frozen) {
        arbiter->frozen_for--;
        return;
    }
    sense(arbiter, tick);
    refusal refusals[SIGNALS] = {0};
    outcome outcomes[LAYERS];
    for (int layer = 0; layer < LAYERS; layer++) {
        outcomes[layer] = arbitrate(arbiter, layer, refusals);
    }
    for (int signal = 0; signal < SIGNALS; signal++) {
        if (is_last_try(arbiter, signal)) {
            answer(arbiter, signal, refusals[signal].reason, refusals[signal].detail);
            arbiter->pending_since[signal] = -1;
        }
    }
    // A block sees the facts and histories that arbitration left, whatever callbacks then forget.
    for (int layer = 0; layer < LAYERS; layer++) {
        const int id = arbiter->runs[layer].action;
        const formula *condition = id < 0 ? NULL : &action_of(arbiter, id)->finish_if;
        outcomes[layer].block_finishes = condition && condition->count && holds(arbiter, condition);
    }
    const int power = holds(arbiter, &arbiter->rules->doubles_power) ? 2 : 1;
    for (int layer = 0; layer < LAYERS; layer++) {
        call_back(arbiter, layer, outcomes[layer], power);
    }
    arbiter->now++;
}

// Encodes one tick of arbitration as a circuit, in the controller's own order:
//   1. encode_advance puts each action at any frame that it may have, and advances it by one;
// and then, layer by layer:
//   2. encode_defence says when a running action can go on;
//   3. encode_candidate says when an action bids to enter;
//   4. encode_entry lets the best candidate challenge the defender;
//   5. encode_outcome says which action and phase run afterwards.
// tests/text/brute_force_test.c compares the result with the real controller.
#include "model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ENDLESS = INT32_MAX / 2 }; ///< Ticks.

/// A length that modifiers change counts as 2 ticks, the shortest that may or may not be used up.
static int32_t ticks_of(const model *m, int32_t ticks, const char *param) {
    if (model_varies(m, param)) {
        return 2;
    }
    return param ? (int32_t)actl_moveset_param(m->moveset, param, 0) : ticks;
}

static wire state_input(model *m, wire_list *group, label_kind kind, const char *label) {
    const wire state = circuit_label(&m->circuit, circuit_input(&m->circuit), kind, label);
    if (group) {
        MUST_PUSH(m->arena, *group, state);
    }
    return state;
}

static int32_t phase_ticks(const model *m, const actl_action_desc *desc, size_t index) {
    return desc->phase_count
               ? ticks_of(m, desc->phases[index].ticks, desc->phases[index].ticks_param)
               : 0;
}

static int32_t total_ticks(const model *m, const actl_action_desc *desc) {
    const int32_t own = ticks_of(m, desc->ticks, desc->ticks_param);
    int32_t sum = 0;
    for (size_t i = 0; i < desc->phase_count; i++) {
        sum = phase_ticks(m, desc, i) ? sum + phase_ticks(m, desc, i) : 0;
    }
    const int32_t total = own ? own : sum;
    return total ? total : ENDLESS;
}

/// Whether modifiers can move the end of an action that has its own length, relative to its phases.
static bool ends_anywhere(const model *m, const actl_action_desc *desc) {
    bool varies = model_varies(m, desc->ticks_param);
    for (size_t i = 0; i < desc->phase_count; i++) {
        varies |= model_varies(m, desc->phases[i].ticks_param);
    }
    return varies && (desc->ticks || desc->ticks_param);
}

static const char *phase_label(model *m, const actl_action_desc *desc, size_t index) {
    if (desc->phase_count < 2) {
        return desc->name;
    }
    return desc->phases[index].name
               ? must_format(m->arena, "%s, phase %s", desc->name, desc->phases[index].name)
               : must_format(m->arena, "%s, phase %zu", desc->name, index + 1);
}

/// Puts the action in any of its phases, at any frame, and advances it by one.
static void encode_advance(model *m, model_action *action) {
    circuit *c = &m->circuit;
    const actl_action_desc *desc = action->desc;
    const bool anywhere = ends_anywhere(m, desc);
    const int32_t total = anywhere ? ENDLESS : total_ticks(m, desc);
    const bool early =
        anywhere || actl_action_can_finish(m->moveset, (int32_t)(action - m->actions));
    const wire quits =
        early && total > 1 ? state_input(m, &m->timers, LABEL_FINISHED, desc->name) : WIRE_FALSE;
    action->can_finish = early || total != ENDLESS;
    action->running = WIRE_FALSE;
    wire arrives = WIRE_FALSE;
    int32_t start = 0;
    for (size_t i = 0; i < action->phase_count; i++) {
        model_phase *phase = &action->phases[i];
        const int32_t planned =
            i + 1 < action->phase_count ? start + phase_ticks(m, desc, i) : total;
        const int32_t end = planned < total ? planned : total;
        phase->before = start < total ? state_input(m, NULL, LABEL_RUNNING, phase_label(m, desc, i))
                                      : WIRE_FALSE;
        circuit_imply(c, phase->before, -action->running);
        action->running = circuit_or(c, action->running, phase->before);
        wire used_up = end - start <= 1 ? WIRE_TRUE : WIRE_FALSE;
        if (end - start > 1 && end != ENDLESS) {
            used_up = state_input(m, &m->timers, LABEL_FINISHED, phase_label(m, desc, i));
        }
        const wire goes_on = circuit_and(c, phase->before, -quits);
        phase->advanced = circuit_or(c, arrives, circuit_and(c, goes_on, -used_up));
        arrives = end < total ? circuit_and(c, goes_on, used_up) : WIRE_FALSE;
        start = end;
    }
}

static int32_t priority_of(int32_t given) {
    return given == ACTL_ZERO ? 0 : given;
}

static void add_action(model *m, model_action *action, const actl_action_desc *desc,
                       int32_t layer) {
    *action = (model_action){.desc = desc,
                             .layer = layer,
                             .priority = priority_of(desc->priority),
                             .phase_count = desc->phase_count ? desc->phase_count : 1};
    if (desc->kind == ACTL_ADHOC) {
        action->signal = desc->on ? desc->on : desc->name;
    }
    action->phases = must_allocate(m->arena, action->phase_count, sizeof *action->phases);
    for (size_t i = 0; i < action->phase_count; i++) {
        const actl_phase_desc phase = desc->phase_count ? desc->phases[i] : (actl_phase_desc){0};
        action->phases[i].priority =
            phase.priority ? priority_of(phase.priority) : action->priority;
        action->phases[i].tags = phase.tags;
    }
    encode_advance(m, action);
}

static int by_rank(const void *first, const void *second) {
    const model_action *a = *(model_action *const *)first;
    const model_action *b = *(model_action *const *)second;
    return a->layer != b->layer ? a->layer - b->layer
                                : (a->priority < b->priority) - (a->priority > b->priority);
}

static void add_actions(model *m) {
    const char *layers[ACTL_MAX_LAYERS] = {"base"};
    wire occupied[ACTL_MAX_LAYERS] = {WIRE_FALSE, WIRE_FALSE, WIRE_FALSE, WIRE_FALSE};
    for (size_t i = 0; i < m->desc->action_count; i++) {
        const actl_action_desc *desc = &m->desc->actions[i];
        int32_t layer = 0;
        while (layers[layer] && strcmp(layers[layer], desc->layer) != 0) {
            layer++;
        }
        layers[layer] = desc->layer;
        model_action *action = m->ladder[i] = &m->actions[i];
        add_action(m, action, desc, layer);
        circuit_imply(&m->circuit, action->running, -occupied[layer]);
        occupied[layer] = circuit_or(&m->circuit, occupied[layer], action->running);
    }
    for (size_t layer = 0; layer < ACTL_MAX_LAYERS; layer++) {
        MUST_PUSH(m->arena, m->runs, occupied[layer]);
    }
    qsort(m->ladder, m->desc->action_count, sizeof *m->ladder, by_rank);
}

static bool same_name(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

/// Whether a modifier can make another listener's buffer outlast the action's.
static bool buffers_vary(const model *m, const model_action *action) {
    const char *own = action->desc->buffer_param;
    for (size_t i = 0; i < m->desc->action_count; i++) {
        const char *other = m->actions[i].desc->buffer_param;
        if (same_name(m->actions[i].signal, action->signal) && !same_name(own, other) &&
            (model_varies(m, own) || model_varies(m, other))) {
            return true;
        }
    }
    return false;
}

/// Whether a request is pending, and young enough for the action's buffer. A press or a release is
/// a new one.
static wire is_requested(model *m, const model_action *action) {
    circuit *c = &m->circuit;
    const char *signal = action->signal;
    const wire asked = model_reaches(m, must_format(m->arena, "request for %s", signal), 1);
    const wire pending = circuit_label(c, asked, LABEL_REQUESTED, signal);
    MUST_PUSH(m->arena, m->requests, pending);
    // The signal of a release is spelled as the condition that tests for it.
    wire pressed = actl_button_find(signal) ? model_button(m, "pressed", signal) : WIRE_FALSE;
    if (strchr(signal, '(')) {
        pressed = model_condition(m, signal, VIEW_BEFORE);
    }
    circuit_imply(c, pressed, pending);
    if (buffers_vary(m, action)) {
        const wire stale = state_input(
            m, &m->timers, LABEL_REQUESTED,
            must_format(m->arena, "%s, too long ago for %s", signal, action->desc->name));
        circuit_imply(c, pressed, -stale);
        return circuit_and(c, pending, -stale);
    }
    const int32_t buffer = ticks_of(m, action->desc->buffer, action->desc->buffer_param);
    for (size_t i = 0; i < m->desc->action_count; i++) {
        const actl_action_desc *other = m->actions[i].desc;
        if (same_name(m->actions[i].signal, signal) &&
            ticks_of(m, other->buffer, other->buffer_param) > buffer) {
            const wire old =
                model_reaches(m, must_format(m->arena, "wait for %s", signal), (float)buffer + 1);
            const wire stale = circuit_label(
                c, old, LABEL_REQUESTED,
                must_format(m->arena, "%s, over %ld ticks ago", signal, (long)buffer));
            MUST_PUSH(m->arena, m->timers, stale);
            circuit_imply(c, pressed, -stale);
            return circuit_and(c, pending, -stale);
        }
    }
    return pending;
}

/// The controller adds two fractions as decimals, which may give the float next to their sum.
static wire has_enough(model *m, const char *resource, float entry, float tick) {
    const float sum = entry + tick;
    if (entry == 0 || tick == 0 || (entry == floorf(entry) && tick == floorf(tick))) {
        return model_at_least(m, resource, sum);
    }
    circuit *c = &m->circuit;
    const float margin = sum * 0x1p-20F;
    const wire perhaps =
        circuit_and(c, model_at_least(m, resource, sum - margin), circuit_input(c));
    return circuit_or(c, model_at_least(m, resource, sum + margin), perhaps);
}

static actl_cost_desc cost_at(const actl_action_desc *desc, size_t index) {
    return index ? desc->more_costs[index - 1]
                 : (actl_cost_desc){desc->cost, desc->entry_cost, desc->tick_cost};
}

static bool spends(const actl_action_desc *desc, const char *resource) {
    bool found = false;
    for (size_t i = 0; i <= desc->more_cost_count; i++) {
        found |= same_name(cost_at(desc, i).resource, resource);
    }
    return found;
}

static wire can_pay_one(model *m, const model_action *action, actl_cost_desc cost, bool enters) {
    const char *resource = cost.resource;
    const float entry = enters ? cost.entry : 0;
    const float amount = entry + cost.per_tick;
    if (!resource || amount <= 0) {
        return WIRE_TRUE;
    }
    circuit *c = &m->circuit;
    const wire had = circuit_label(c, has_enough(m, resource, entry, cost.per_tick), LABEL_FACT,
                                   must_format(m->arena, "%s >= %g", resource, (double)amount));
    wire_list spenders = {0};
    for (size_t i = 0; m->ladder[i]->layer < action->layer; i++) {
        if (spends(m->ladder[i]->desc, resource)) {
            MUST_PUSH(m->arena, spenders, m->ladder[i]->wins);
        }
    }
    if (!spenders.count) {
        return had;
    }
    // An earlier layer's winner pays first, and may leave too little.
    const wire spent = circuit_any(c, &spenders);
    const wire left = circuit_label(c, circuit_input(c), LABEL_FACT,
                                    must_format(m->arena, "%s >= %g on layer %s", resource,
                                                (double)amount, action->desc->layer));
    return circuit_and(c, had, circuit_or(c, -spent, left));
}

static wire can_pay(model *m, const model_action *action, bool enters) {
    wire all = WIRE_TRUE;
    for (size_t i = 0; i <= action->desc->more_cost_count; i++) {
        all =
            circuit_and(&m->circuit, all, can_pay_one(m, action, cost_at(action->desc, i), enters));
    }
    return all;
}

static bool can_wait(const model_action *action) {
    bool gives_way = false;
    for (size_t i = 0; i < action->phase_count; i++) {
        gives_way |= action->phases[i].priority < action->priority;
    }
    return action->can_finish || gives_way;
}

static bool is_stateless(const model_action *action, bool cools) {
    const actl_action_desc *desc = action->desc;
    return !action->signal && !cools && !desc->cost && !desc->more_cost_count &&
           !desc->keep_while && !action->can_finish && action->phase_count == 1 &&
           action->phases[0].priority == action->priority;
}

static void encode_when(model *m, model_action *action) {
    circuit *c = &m->circuit;
    const actl_action_desc *desc = action->desc;
    action->when = model_condition(m, desc->when, action->layer);
    if (desc->predicate) {
        const wire holds = circuit_label(c, circuit_input(c), LABEL_FACT,
                                         must_format(m->arena, "%s_holds", desc->name));
        action->when = circuit_and(c, action->when, holds);
    }
    action->pays = can_pay(m, action, true);
}

static void encode_defence(model *m, model_action *action) {
    const actl_action_desc *desc = action->desc;
    action->keep_while = !desc->keep_while && !action->signal
                             ? action->when
                             : model_condition(m, desc->keep_while, action->layer);
    action->restart = desc->restart ? model_condition(m, desc->restart, action->layer) : WIRE_FALSE;
    wire_list phases = {0};
    for (size_t i = 0; i < action->phase_count; i++) {
        MUST_PUSH(m->arena, phases, action->phases[i].advanced);
    }
    wire_list needs = {0};
    MUST_PUSH(m->arena, needs, circuit_any(&m->circuit, &phases));
    MUST_PUSH(m->arena, needs, action->keep_while);
    MUST_PUSH(m->arena, needs, can_pay(m, action, false));
    action->defends = circuit_all(&m->circuit, &needs);
}

/// `lowest` marks the base layer's last resort, which never has to wait for its condition to lapse.
static void encode_candidate(model *m, model_action *action, bool lowest) {
    circuit *c = &m->circuit;
    const actl_action_desc *desc = action->desc;
    const bool cools = ticks_of(m, desc->cooldown, desc->cooldown_param) > 0;
    action->stateless = is_stateless(action, cools);
    wire_list needs = {0};
    MUST_PUSH(m->arena, needs, action->signal ? is_requested(m, action) : WIRE_TRUE);
    MUST_PUSH(m->arena, needs, action->when);
    MUST_PUSH(m->arena, needs, action->pays);
    // A request restarts a running action, unless that has a cooldown on this tick.
    wire restarts = action->signal && !cools ? WIRE_TRUE : WIRE_FALSE;
    if (action->signal && model_varies(m, desc->cooldown_param)) {
        restarts = circuit_label(c, circuit_input(c), LABEL_FACT,
                                 must_format(m->arena, "%s == 0", desc->cooldown_param));
    }
    MUST_PUSH(m->arena, needs, circuit_or(c, restarts, -action->running));
    if (cools) {
        MUST_PUSH(m->arena, needs, -state_input(m, &m->timers, LABEL_COOLING, desc->name));
    }
    if (!action->signal && !lowest && can_wait(action)) {
        MUST_PUSH(m->arena, needs, -state_input(m, &m->timers, LABEL_WAITING, desc->name));
    }
    action->candidate = action->ready = circuit_all(c, &needs);
    for (size_t i = 0; m->ladder[i]->layer < action->layer; i++) {
        if (same_name(m->ladder[i]->signal, action->signal)) {
            action->candidate = circuit_and(c, action->candidate, -m->ladder[i]->enters);
        }
    }
}

/// Whether it defends in a phase whose priority is from `least` to `most`.
static wire defends_between(model *m, const model_action *action, int64_t least, int64_t most) {
    wire_list phases = {0};
    for (size_t i = 0; i < action->phase_count; i++) {
        if (action->phases[i].priority >= least && action->phases[i].priority <= most) {
            MUST_PUSH(m->arena, phases, action->phases[i].advanced);
        }
    }
    return circuit_and(&m->circuit, action->defends, circuit_any(&m->circuit, &phases));
}

wire model_resists(model *m, const model_action *action, int32_t priority) {
    if (action->stateless) {
        return action->priority > priority ? action->when : WIRE_FALSE;
    }
    return circuit_or(&m->circuit, action->priority > priority ? action->candidate : WIRE_FALSE,
                      defends_between(m, action, priority, INT32_MAX));
}

static void encode_outcome(model *m, model_action *action, wire challenged) {
    circuit *c = &m->circuit;
    const wire stays = circuit_and(c, action->defends, -challenged);
    const wire begins = circuit_or(c, action->enters, circuit_and(c, stays, action->restart));
    const wire goes_on = circuit_and(c, stays, -action->restart);
    if (!action->stateless) {
        action->wins = circuit_or(c, action->enters, stays);
    }
    for (size_t i = 0; i < action->phase_count; i++) {
        model_phase *phase = &action->phases[i];
        phase->after =
            circuit_or(c, i ? WIRE_FALSE : begins, circuit_and(c, goes_on, phase->advanced));
    }
}

/// Sets `enters` for a layer's actions, which come by falling priority. Returns whether one does.
static wire encode_entry(model *m, model_action **actions, size_t count) {
    circuit *c = &m->circuit;
    wire outranked = WIRE_FALSE;
    wire challenged = WIRE_FALSE;
    wire defended = WIRE_FALSE;
    for (size_t i = 0; i < count; i++) {
        const int64_t most = i ? (int64_t)actions[i - 1]->priority - 1 : INT32_MAX;
        for (size_t k = 0; k < count; k++) {
            if (!actions[k]->stateless) {
                const wire defends = defends_between(m, actions[k], actions[i]->priority, most);
                outranked = circuit_or(c, outranked, defends);
            }
        }
        actions[i]->enters = circuit_and(c, actions[i]->candidate, -outranked);
        // Leaving out whether a stateless action runs spares the solver a case for each of them.
        if (actions[i]->stateless) {
            actions[i]->wins = circuit_and(c, actions[i]->when, -outranked);
        }
        outranked = circuit_or(c, outranked,
                               actions[i]->stateless ? actions[i]->when : actions[i]->candidate);
        challenged = circuit_or(c, challenged, actions[i]->enters);
        defended = circuit_or(c, defended, actions[i]->defends);
    }
    // Something always runs on the base layer: the lowest starts again if it has finished.
    if (actions[0]->layer == 0) {
        model_action *lowest = actions[count - 1];
        const wire vacant = circuit_and(c, lowest->running, circuit_and(c, -challenged, -defended));
        lowest->enters = circuit_or(c, lowest->enters, vacant);
    }
    return challenged;
}

static void encode_layer(model *m, model_action **actions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        encode_when(m, actions[i]);
        encode_defence(m, actions[i]);
        encode_candidate(m, actions[i], actions[i]->layer == 0 && i + 1 == count);
    }
    const wire challenged = encode_entry(m, actions, count);
    for (size_t i = 0; i < count; i++) {
        encode_outcome(m, actions[i], challenged);
    }
}

void model_open(model *m, const actl_moveset *moveset, const actl_param *overrides,
                size_t override_count) {
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    *m = (model){.moveset = moveset,
                 .desc = desc,
                 .overrides = overrides,
                 .override_count = override_count,
                 .arena = &m->circuit.arena};
    circuit_open(&m->circuit);
    m->actions = must_allocate(m->arena, desc->action_count, sizeof *m->actions);
    m->ladder = must_allocate(m->arena, desc->action_count, sizeof *m->ladder);
    // Every fact but one that names a condition has a bit, so this holds any id.
    m->facts = must_allocate(m->arena, ACTL_MAX_FACT_BITS + desc->fact_count, sizeof *m->facts);
    for (size_t i = 0; i < desc->fact_count; i++) {
        m->facts[actl_find_fact(moveset, desc->facts[i].name)].desc = &desc->facts[i];
    }
    m->params = must_allocate(m->arena, desc->param_count, sizeof *m->params);
    model_relate_facts(m);
    add_actions(m);
    for (size_t first = 0, end = 0; first < desc->action_count; first = end) {
        while (end < desc->action_count && m->ladder[end]->layer == m->ladder[first]->layer) {
            end++;
        }
        encode_layer(m, m->ladder + first, end - first);
    }
}

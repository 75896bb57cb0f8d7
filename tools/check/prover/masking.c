// An up-attack below the plain attack is not dead, since it wins while attacks are locked. It is
// masked: on an ordinary tick, a more general action takes every request that it could have had.
// A fallback is no more specific than what outranks it, or names its case, and is left alone.
#include "masking.h"

#include <stdlib.h>
#include <string.h>

/// The goals of the questions below. WIRE_TRUE stands for one that has been dropped.
typedef struct inquiry {
    model *m;
    effort *budget;
    wire *goals; ///< The model's usual values, then that each rival is not eligible, then one more.
    size_t usual_count, count;
} inquiry;

static wire is_eligible(model *m, const model_action *action) {
    return circuit_and(&m->circuit, action->when, action->pays);
}

/// Whether `other` beats `action` whenever both are eligible and asked for.
static bool is_rival(const model_action *other, const model_action *action) {
    if (other->layer != action->layer || other->priority <= action->priority) {
        return false;
    }
    return other->signal ? action->signal && strcmp(other->signal, action->signal) == 0
                         : !other->can_finish;
}

/// Asks whether `goal` can hold together with the first `count` goals.
static answer ask(const inquiry *about, size_t count, wire goal) {
    const wire displaced = about->goals[count];
    about->goals[count] = goal;
    const answer result = circuit_solve(&about->m->circuit, about->budget, about->goals, count + 1);
    about->goals[count] = displaced;
    return result;
}

static bool is_blamed(const inquiry *about, size_t goal) {
    return about->goals[goal] != WIRE_TRUE &&
           circuit_blames(&about->m->circuit, about->goals[goal]);
}

/// Keeps the usual values that the action's condition neither mentions nor contradicts.
static bool choose_ordinary_ticks(const inquiry *about, const model_action *action, wire eligible) {
    circuit *c = &about->m->circuit;
    circuit_mark_inputs(c, action->when);
    for (size_t i = 0; i < about->usual_count; i++) {
        const wire usual = about->m->usual.items[i].holds;
        about->goals[i] = c->nodes.items[abs(usual)].relevant ? WIRE_TRUE : usual;
    }
    answer result = ask(about, about->usual_count, eligible);
    for (bool dropped = true; result == IMPOSSIBLE && dropped;) {
        dropped = false;
        for (size_t i = 0; i < about->usual_count; i++) {
            if (is_blamed(about, i)) {
                about->goals[i] = WIRE_TRUE;
                dropped = true;
            }
        }
        result = ask(about, about->usual_count, eligible);
    }
    return result == POSSIBLE;
}

/// Drops the rivals that the proof can do without, and marks the goals that it then uses.
static void find_needed(const inquiry *about, wire eligible, bool *needed) {
    for (size_t i = about->usual_count; i < about->count; i++) {
        const wire rival = about->goals[i];
        about->goals[i] = WIRE_TRUE;
        needed[i] = rival != WIRE_TRUE && ask(about, about->count, eligible) != IMPOSSIBLE;
        about->goals[i] = needed[i] ? rival : WIRE_TRUE;
    }
    const bool proved = ask(about, about->count, eligible) == IMPOSSIBLE;
    for (size_t i = 0; i < about->usual_count; i++) {
        needed[i] = proved && is_blamed(about, i);
    }
}

static void add_case(model *m, finding *found, const char *text) {
    for (size_t i = 0; i < found->cases.count; i++) {
        if (strcmp(found->cases.items[i], text) == 0) {
            return;
        }
    }
    MUST_PUSH(m->arena, found->cases, text);
}

/// Lists the usual values of which giving up one is enough for the action to win.
static void list_cases(const inquiry *about, const bool *needed, wire eligible, finding *found) {
    model *m = about->m;
    for (int alone = 1; alone >= 0 && !found->cases.count; alone--) {
        for (size_t i = 0; i < about->usual_count; i++) {
            const wire usual = about->goals[i];
            about->goals[i] = -usual;
            // Where no single one is enough, each that the proof used is named.
            if (needed[i] && (!alone || ask(about, about->count, eligible) == POSSIBLE)) {
                add_case(m, found, m->usual.items[i].otherwise);
            }
            about->goals[i] = usual;
        }
    }
}

bool find_masking(model *m, const model_action *action, effort *budget, finding *found) {
    circuit *c = &m->circuit;
    inquiry about = {.m = m, .budget = budget, .usual_count = m->usual.count};
    about.count = about.usual_count + m->desc->action_count;
    about.goals = must_allocate(m->arena, about.count + 1, sizeof *about.goals);
    bool *needed = must_allocate(m->arena, about.count, sizeof *needed);
    for (size_t i = 0; i < m->desc->action_count; i++) {
        about.goals[about.usual_count + i] =
            is_rival(m->ladder[i], action) ? -is_eligible(m, m->ladder[i]) : WIRE_TRUE;
    }

    // On an ordinary tick, is some rival eligible whenever the action is?
    const wire eligible = is_eligible(m, action);
    if (!choose_ordinary_ticks(&about, action, eligible) ||
        ask(&about, about.count, eligible) != IMPOSSIBLE) {
        return false;
    }
    find_needed(&about, eligible, needed);

    // Are those rivals more general: can one be eligible where the action's condition fails?
    wire some_rival = WIRE_FALSE;
    for (size_t i = 0; i < m->desc->action_count; i++) {
        if (needed[about.usual_count + i]) {
            some_rival = circuit_or(c, some_rival, -about.goals[about.usual_count + i]);
            MUST_PUSH(m->arena, found->actions, m->ladder[i]->desc->name);
        }
    }
    if (ask(&about, about.usual_count, circuit_and(c, some_rival, -action->when)) != POSSIBLE) {
        return false;
    }

    list_cases(&about, needed, eligible, found);
    for (size_t i = 0; i < m->desc->action_count; i++) {
        const actl_action_desc *rival = m->ladder[i]->desc;
        if (needed[about.usual_count + i] && (rival->cooldown || rival->cooldown_param)) {
            add_case(m, found, must_format(m->arena, "%s cools down", rival->name));
        }
    }
    return found->cases.count > 0;
}

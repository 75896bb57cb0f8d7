// The questions that are put to the model, and their answers as findings.
#include "prover.h"

#include "masking.h"

#include <stdlib.h>
#include <string.h>

/// Ten million is about a second.
enum {
    PROOF_EFFORT_EACH = 50 * 1000 * 1000,
    PROOF_EFFORT = 100 * 1000 * 1000,
    MASKING_EFFORT = 10 * 1000 * 1000,
    SHRINK_EFFORT_EACH = 500 * 1000,
    SHRINK_EFFORT = 2 * 1000 * 1000,
};

typedef struct prover {
    model model;
    finding_fn *report;
    void *user;
    bool live[ACTL_MAX_ACTIONS]; ///< By id: it can win.
    wire_list goals;             ///< Scratch memory for a question.
    effort proofs;
    effort masking;          ///< For warnings, which are left out once it is spent.
    effort blame, shrinking; ///< For making findings shorter, which changes no verdict.
} prover;

static void report(const prover *p, const finding *found) {
    p->report(found, p->user);
}

/// Solves for the goals, given that no action runs but those that can win.
static answer ask_within(prover *p, effort *budget, const wire *goals, size_t count) {
    model *m = &p->model;
    p->goals.count = 0;
    for (size_t i = 0; i < count; i++) {
        MUST_PUSH(m->arena, p->goals, goals[i]);
    }
    for (size_t i = 0; i < m->desc->action_count; i++) {
        if (!p->live[i]) {
            MUST_PUSH(m->arena, p->goals, -m->actions[i].running);
        }
    }
    return circuit_solve(&m->circuit, budget, p->goals.items, p->goals.count);
}

static answer ask(prover *p, const wire *goals, size_t count) {
    return ask_within(p, &p->proofs, goals, count);
}

/// An action is live if it can enter while only live ones run. Starting from none, that finds all
/// that a real controller can reach.
static void find_live(prover *p) {
    model *m = &p->model;
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t rung = 0; rung < m->desc->action_count; rung++) {
            const size_t i = (size_t)(m->ladder[rung] - m->actions);
            const answer result = p->live[i] ? IMPOSSIBLE : ask(p, &m->actions[i].enters, 1);
            if (result == UNDECIDED) {
                report(p, &(finding){.kind = FINDING_UNDECIDED,
                                     .declared = ACTL_DECLARED_ACTION,
                                     .name = m->actions[i].desc->name});
            }
            p->live[i] |= result != IMPOSSIBLE;
            grew |= result != IMPOSSIBLE;
        }
    }
}

/// Whether `other` keeps `action` from entering.
static wire threat(model *m, const model_action *other, const model_action *action) {
    if (other->layer != action->layer) {
        const bool takes_request = other->layer < action->layer && other->signal &&
                                   action->signal && strcmp(other->signal, action->signal) == 0;
        return takes_request ? other->enters : WIRE_FALSE;
    }
    return model_resists(m, other, action->priority);
}

/// Drops the goals that the last proof did without.
static void keep_blamed(const circuit *c, wire *goals, size_t count) {
    for (size_t i = 0; i < count; i++) {
        goals[i] = goals[i] != WIRE_TRUE && circuit_blames(c, goals[i]) ? goals[i] : WIRE_TRUE;
    }
}

/// Finds actions of which one is always in the way. While the effort lasts, none is spare.
static void find_shadows(prover *p, const model_action *action, finding *found) {
    model *m = &p->model;
    const size_t count = m->desc->action_count;
    wire goals[ACTL_MAX_ACTIONS + 1];
    for (size_t i = 0; i < count; i++) {
        const bool live = p->live[m->ladder[i] - m->actions];
        goals[i] = live ? -threat(m, m->ladder[i], action) : WIRE_TRUE;
    }
    goals[count] = action->ready;
    if (ask_within(p, &p->blame, goals, count + 1) == IMPOSSIBLE) {
        keep_blamed(&m->circuit, goals, count);
    }
    for (size_t i = count; i-- > 0;) {
        const wire goal = goals[i];
        if (goal == WIRE_TRUE) {
            continue;
        }
        goals[i] = WIRE_TRUE;
        if (ask_within(p, &p->shrinking, goals, count + 1) == IMPOSSIBLE) {
            keep_blamed(&m->circuit, goals, count);
        } else {
            goals[i] = goal;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (goals[i] != WIRE_TRUE) {
            MUST_PUSH(m->arena, found->actions, m->ladder[i]->desc->name);
        }
    }
}

static void report_dead(prover *p, const model_action *action) {
    finding found = {.kind = FINDING_DEAD,
                     .declared = ACTL_DECLARED_ACTION,
                     .name = action->desc->name,
                     .condition = action->desc->when,
                     .cause = DEAD_BY_SHADOW};
    if (ask(p, &action->when, 1) == IMPOSSIBLE) {
        found.cause = DEAD_BY_CONDITION;
    } else if (ask(p, (wire[]){action->when, action->pays}, 2) == IMPOSSIBLE) {
        found.cause = DEAD_BY_COST;
    } else {
        find_shadows(p, action, &found);
    }
    report(p, &found);
}

/// A plain `false` is taken to be meant.
static void check_condition(prover *p, finding found, wire holds, wire context) {
    if (found.condition && strcmp(found.condition, "false") != 0) {
        const answer result = ask(p, (wire[]){holds, context}, 2);
        found.kind = result == IMPOSSIBLE ? FINDING_IMPOSSIBLE : FINDING_UNDECIDED;
        if (result != POSSIBLE) {
            report(p, &found);
        }
    }
}

static void check_action(prover *p, size_t id) {
    const model_action *action = &p->model.actions[id];
    if (!p->live[id]) {
        report_dead(p, action);
        return;
    }
    finding found = {.declared = ACTL_DECLARED_ACTION, .name = action->desc->name};
    finding masked = found;
    masked.kind = FINDING_MASKED;
    if (find_masking(&p->model, action, &p->masking, &masked)) {
        report(p, &masked);
    }
    found.field = "while";
    found.condition = action->desc->keep_while;
    check_condition(p, found, action->keep_while, action->running);
    found.field = "restart";
    found.condition = action->desc->restart;
    check_condition(p, found, action->restart, action->running);
}

/// Outside arbitration any live actions may be running, as they may before a tick.
static void check_declared(prover *p, actl_declaration declared, const char *name,
                           const char *field, const char *condition) {
    const finding found = {
        .declared = declared, .name = name, .field = field, .condition = condition};
    check_condition(p, found, model_condition(&p->model, condition, VIEW_BEFORE), WIRE_TRUE);
}

static void check_declarations(prover *p) {
    const actl_moveset_desc *desc = p->model.desc;
    for (size_t i = 0; i < desc->fact_count; i++) {
        check_declared(p, ACTL_DECLARED_FACT, desc->facts[i].name, "means", desc->facts[i].means);
    }
    for (size_t i = 0; i < desc->resource_count; i++) {
        check_declared(p, ACTL_DECLARED_RESOURCE, desc->resources[i].name, "refill",
                       desc->resources[i].refill);
    }
    for (size_t i = 0; i < desc->modifier_count; i++) {
        check_declared(p, ACTL_DECLARED_CONDITION, desc->modifiers[i].param, "modify",
                       desc->modifiers[i].when);
    }
}

/// Leaves as the last solution one that assumes little of the controller's past, and then one that
/// is near an ordinary tick. Goals are given up in their order.
static void simplify(prover *p, wire broken) {
    model *m = &p->model;
    const wire_list *states[] = {&m->requests, &m->runs, &m->timers};
    wire_list goals = {0};
    MUST_PUSH(m->arena, goals, broken);
    for (size_t i = 0; i < m->usual.count; i++) {
        MUST_PUSH(m->arena, goals, m->usual.items[i].holds);
    }
    for (size_t kind = 0; kind < sizeof states / sizeof states[0]; kind++) {
        for (size_t i = 0; i < states[kind]->count; i++) {
            MUST_PUSH(m->arena, goals, -states[kind]->items[i]);
        }
    }
    while (ask_within(p, &p->shrinking, goals.items, goals.count) == IMPOSSIBLE) {
        size_t blamed = 1;
        while (blamed < goals.count && (goals.items[blamed] == WIRE_TRUE ||
                                        !circuit_blames(&m->circuit, goals.items[blamed]))) {
            blamed++;
        }
        if (blamed == goals.count) {
            break;
        }
        goals.items[blamed] = WIRE_TRUE;
    }
}

static int by_label(const void *first, const void *second) {
    const clue *a = first;
    const clue *b = second;
    const int order = strcmp(a->label, b->label);
    if (order || a->kind != b->kind) {
        return order ? order : (int)a->kind - (int)b->kind;
    }
    return a->decisive != b->decisive ? b->decisive - a->decisive : a->value - b->value;
}

static void gather_clues(model *m, finding *found) {
    const circuit *c = &m->circuit;
    for (size_t i = 0; i < c->nodes.count; i++) {
        const node *n = &c->nodes.items[i];
        const bool fact = n->kind == LABEL_FACT || n->kind == LABEL_DERIVED;
        if (n->label && (fact ? n->needed || n->relevant : n->needed && n->value)) {
            MUST_PUSH(m->arena, found->clues, (clue){n->kind, n->label, n->value, n->needed});
        }
    }
    if (!found->clues.count) {
        return;
    }
    clue *clues = found->clues.items;
    qsort(clues, found->clues.count, sizeof *clues, by_label);
    size_t kept = 1;
    for (size_t i = 1; i < found->clues.count; i++) {
        if (clues[i].kind != clues[kept - 1].kind ||
            strcmp(clues[i].label, clues[kept - 1].label) != 0) {
            clues[kept++] = clues[i];
        }
    }
    found->clues.count = kept;
}

static void check_rule(prover *p, const char *rule) {
    model *m = &p->model;
    finding found = {.kind = FINDING_UNDECIDED,
                     .declared = ACTL_DECLARED_CONDITION,
                     .name = rule,
                     .condition = rule};
    const wire broken = model_condition(m, rule, VIEW_AFTER);
    const answer result = ask(p, &broken, 1);
    if (result == POSSIBLE) {
        found.kind = FINDING_NEVER;
        simplify(p, broken);
        circuit_trace(&m->circuit, broken);
        gather_clues(m, &found);
        for (size_t i = 0; i < m->desc->action_count; i++) {
            const wire wins = m->ladder[i]->wins;
            if (m->circuit.nodes.items[abs(wins)].needed && circuit_value(&m->circuit, wins)) {
                MUST_PUSH(m->arena, found.actions, m->ladder[i]->desc->name);
            }
        }
    }
    if (result != IMPOSSIBLE) {
        report(p, &found);
    }
}

/// An assumption that cannot hold would prove everything, so it is reported and left out.
static void take_as_given(prover *p, const char *assumption) {
    circuit *c = &p->model.circuit;
    const wire holds = model_condition(&p->model, assumption, VIEW_AFTER);
    const answer result = circuit_solve(c, &p->proofs, &holds, 1);
    if (result == POSSIBLE) {
        circuit_imply(c, WIRE_TRUE, holds);
        return;
    }
    report(p, &(finding){.kind = result == IMPOSSIBLE ? FINDING_IMPOSSIBLE : FINDING_UNDECIDED,
                         .declared = ACTL_DECLARED_CONDITION,
                         .name = p->model.desc->name,
                         .field = "assume",
                         .condition = assumption});
}

void prove(const actl_moveset *moveset, const actl_param *overrides, size_t override_count,
           finding_fn *on_finding, void *user) {
    prover p = {.report = on_finding,
                .user = user,
                .proofs = {PROOF_EFFORT_EACH, PROOF_EFFORT},
                .masking = {SHRINK_EFFORT_EACH, MASKING_EFFORT},
                .blame = {SHRINK_EFFORT_EACH, SHRINK_EFFORT},
                .shrinking = {SHRINK_EFFORT_EACH, SHRINK_EFFORT}};
    model_open(&p.model, moveset, overrides, override_count);
    const actl_moveset_desc *desc = p.model.desc;
    for (size_t i = 0; i < desc->assumption_count; i++) {
        take_as_given(&p, desc->assumptions[i]);
    }
    find_live(&p);
    for (size_t i = 0; i < desc->action_count; i++) {
        check_action(&p, i);
    }
    check_declarations(&p);
    circuit_imply(&p.model.circuit, WIRE_TRUE, p.model.zero_maxima);
    for (size_t i = 0; i < desc->rule_count; i++) {
        check_rule(&p, desc->rules[i]);
    }
    for (size_t i = 0; i < desc->fact_count; i++) {
        const char *name = desc->facts[i].name;
        if (p.model.facts[actl_find_fact(moveset, name)].read_but_unset) {
            report(&p, &(finding){.kind = FINDING_UNSET_TAG,
                                  .declared = ACTL_DECLARED_FACT,
                                  .name = name});
        }
    }
    circuit_close(&p.model.circuit);
}

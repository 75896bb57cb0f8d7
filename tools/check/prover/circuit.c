#include "circuit.h"

// Debian keeps the header in a folder, and Fedora does not.
#if __has_include(<picosat/picosat.h>)
#include <picosat/picosat.h>
#else
#include <picosat.h>
#endif
#include <stdlib.h>

static void add_clause(const circuit *c, wire a, wire b) {
    picosat_add(c->solver, a);
    picosat_add(c->solver, b);
    picosat_add(c->solver, 0);
}

wire circuit_input(circuit *c) {
    MUST_PUSH(&c->arena, c->nodes, (node){0});
    return picosat_inc_max_var(c->solver);
}

void circuit_open(circuit *c) {
    *c = (circuit){.solver = picosat_init()};
    picosat_set_global_default_phase(c->solver, 0);
    MUST_PUSH(&c->arena, c->nodes, (node){0});
    const wire truth = circuit_input(c);
    add_clause(c, truth, truth);
}

void circuit_close(circuit *c) {
    actli_arena_release(&c->arena);
    picosat_reset(c->solver);
}

static wire add_gate(circuit *c, const wire *operands, size_t count) {
    const wire gate = circuit_input(c);
    c->nodes.items[gate] = (node){.first = c->operands.count, .count = count};
    for (size_t i = 0; i < count; i++) {
        MUST_PUSH(&c->arena, c->operands, operands[i]);
        add_clause(c, -gate, operands[i]);
    }
    for (size_t i = 0; i < count; i++) {
        picosat_add(c->solver, -operands[i]);
    }
    picosat_add(c->solver, gate);
    picosat_add(c->solver, 0);
    return gate;
}

static wire conjoin(circuit *c, wire *operands, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (operands[i] == WIRE_FALSE) {
            return WIRE_FALSE;
        }
        if (operands[i] != WIRE_TRUE) {
            operands[kept++] = operands[i];
        }
    }
    if (kept > 1) {
        return add_gate(c, operands, kept);
    }
    return kept ? operands[0] : WIRE_TRUE;
}

wire circuit_and(circuit *c, wire a, wire b) {
    return conjoin(c, (wire[]){a, b}, 2);
}

wire circuit_or(circuit *c, wire a, wire b) {
    return -circuit_and(c, -a, -b);
}

wire circuit_all(circuit *c, wire_list *operands) {
    return conjoin(c, operands->items, operands->count);
}

wire circuit_any(circuit *c, wire_list *operands) {
    for (size_t i = 0; i < operands->count; i++) {
        operands->items[i] = -operands->items[i];
    }
    return -circuit_all(c, operands);
}

wire circuit_label(circuit *c, wire value, label_kind kind, const char *label) {
    const wire labelled = add_gate(c, &value, 1);
    c->nodes.items[labelled].kind = kind;
    c->nodes.items[labelled].label = label;
    return labelled;
}

void circuit_imply(circuit *c, wire premise, wire conclusion) {
    add_clause(c, -premise, conclusion);
}

static uint64_t work_done(const circuit *c) {
    return picosat_propagations(c->solver) + picosat_visits(c->solver);
}

static int is_exhausted(void *user) {
    const circuit *c = user;
    return work_done(c) >= c->work_limit;
}

answer circuit_solve(circuit *c, effort *budget, const wire *goals, size_t count) {
    if (!budget->left) {
        return UNDECIDED;
    }
    const uint64_t before = work_done(c);
    c->work_limit = before + (budget->each < budget->left ? budget->each : budget->left);
    picosat_set_interrupt(c->solver, c, is_exhausted);
    for (size_t i = 0; i < count; i++) {
        picosat_assume(c->solver, goals[i]);
    }
    const int result = picosat_sat(c->solver, -1);
    const uint64_t spent = work_done(c) - before;
    budget->left -= spent < budget->left ? spent : budget->left;
    if (result != PICOSAT_SATISFIABLE) {
        return result == PICOSAT_UNSATISFIABLE ? IMPOSSIBLE : UNDECIDED;
    }
    for (size_t i = 1; i < c->nodes.count; i++) {
        c->nodes.items[i].value = picosat_deref(c->solver, (int)i) > 0;
    }
    return POSSIBLE;
}

bool circuit_blames(const circuit *c, wire goal) {
    return picosat_failed_assumption(c->solver, goal) != 0;
}

bool circuit_value(const circuit *c, wire w) {
    return c->nodes.items[abs(w)].value == (w > 0);
}

static bool ends_trace(const node *n) {
    return n->kind != LABEL_NONE && n->kind != LABEL_DERIVED;
}

/// One false operand settles a false gate: the one that takes the fewest labels to account for.
static size_t cheapest_false(const circuit *c, const node *gate, const double *costs) {
    size_t best = 0;
    for (size_t i = 0; i < gate->count; i++) {
        const wire operand = c->operands.items[gate->first + i];
        const size_t index = (size_t)abs(operand);
        if (circuit_value(c, operand)) {
            continue;
        }
        if (c->nodes.items[index].needed) {
            return index;
        }
        best = !best || costs[index] < costs[best] ? index : best;
    }
    return best;
}

static double cost_of(const circuit *c, const node *n, const double *costs) {
    if (ends_trace(n)) {
        return n->kind == LABEL_FACT || n->value ? 1 : 0;
    }
    if (!n->value) {
        return costs[cheapest_false(c, n, costs)];
    }
    double sum = 0;
    for (size_t i = 0; i < n->count; i++) {
        sum += costs[abs(c->operands.items[n->first + i])];
    }
    return sum;
}

/// Whether the controller's state alone gives a node its value, given the same of lower nodes.
static bool is_fixed(const circuit *c, const node *n, const bool *fixed) {
    if (n->kind == LABEL_FACT || ends_trace(n) || !n->count) {
        return n->kind != LABEL_FACT;
    }
    bool all = true;
    for (size_t i = 0; i < n->count; i++) {
        const wire operand = c->operands.items[n->first + i];
        if (fixed[abs(operand)] && !circuit_value(c, operand)) {
            return true;
        }
        all = all && fixed[abs(operand)];
    }
    return all;
}

static void mark_relevant(circuit *c, wire goal, actli_arena *scratch) {
    node *nodes = c->nodes.items;
    bool *fixed = must_allocate(scratch, c->nodes.count, sizeof *fixed);
    for (size_t i = 1; i < c->nodes.count; i++) {
        nodes[i].relevant = i == (size_t)abs(goal);
        fixed[i] = is_fixed(c, &nodes[i], fixed);
    }
    for (size_t i = c->nodes.count - 1; i > 0; i--) {
        const node *n = &nodes[i];
        for (size_t k = 0; n->relevant && !fixed[i] && !ends_trace(n) && k < n->count; k++) {
            nodes[abs(c->operands.items[n->first + k])].relevant = true;
        }
    }
}

void circuit_mark_inputs(circuit *c, wire goal) {
    node *nodes = c->nodes.items;
    for (size_t i = 1; i < c->nodes.count; i++) {
        nodes[i].relevant = i == (size_t)abs(goal);
    }
    for (size_t i = (size_t)abs(goal); i > 0; i--) {
        for (size_t k = 0; nodes[i].relevant && k < nodes[i].count; k++) {
            nodes[abs(c->operands.items[nodes[i].first + k])].relevant = true;
        }
    }
}

void circuit_trace(circuit *c, wire goal) {
    actli_arena scratch = {0};
    mark_relevant(c, goal, &scratch);
    node *nodes = c->nodes.items;
    double *costs = must_allocate(&scratch, c->nodes.count, sizeof *costs);
    for (size_t i = 1; i < c->nodes.count; i++) {
        nodes[i].needed = false;
        costs[i] = cost_of(c, &nodes[i], costs);
    }
    nodes[abs(goal)].needed = true;
    for (size_t i = c->nodes.count - 1; i > 0; i--) {
        const node *n = &nodes[i];
        if (!n->needed || !n->count || ends_trace(n)) {
            continue;
        }
        if (!n->value) {
            nodes[cheapest_false(c, n, costs)].needed = true;
            continue;
        }
        for (size_t k = 0; k < n->count; k++) {
            nodes[abs(c->operands.items[n->first + k])].needed = true;
        }
    }
    actli_arena_release(&scratch);
}

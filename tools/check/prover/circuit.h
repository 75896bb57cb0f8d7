// A Boolean circuit, mirrored as clauses in the SAT solver. Keeping the gates lets a solution be
// traced back to the few inputs that it depends on.
#ifndef PROVER_CIRCUIT_H
#define PROVER_CIRCUIT_H

#include "memory.h"

#include <stdbool.h>
#include <stdint.h>

/// A node's number, or minus that for its negation. Zero is no wire.
typedef int32_t wire;
enum { WIRE_TRUE = 1, WIRE_FALSE = -1 };

typedef ACTLI_ARRAY(wire) wire_list;

typedef enum label_kind {
    LABEL_NONE,
    LABEL_FACT,    ///< A counterexample gives its value.
    LABEL_DERIVED, ///< A counterexample gives its value, and the values that it follows from.
    // The controller's own state, which a counterexample names where it is true.
    LABEL_RUNNING,
    LABEL_FINISHED,
    LABEL_WAITING,
    LABEL_COOLING,
    LABEL_REQUESTED,
} label_kind;

/// An input, or else the conjunction of its operands, which all have lower numbers.
typedef struct node {
    size_t first, count; ///< Its operands.
    label_kind kind;
    const char *label;
    bool value;            ///< In the last solution.
    bool needed, relevant; ///< As circuit_trace left them.
} node;

typedef struct circuit {
    struct PicoSAT *solver;
    actli_arena arena; ///< For everything that lasts as long as the circuit.
    ACTLI_ARRAY(node) nodes;
    wire_list operands;
    uint64_t work_limit; ///< Of the question being solved.
} circuit;

void circuit_open(circuit *c);
void circuit_close(circuit *c);

wire circuit_input(circuit *c);
wire circuit_and(circuit *c, wire a, wire b);
wire circuit_or(circuit *c, wire a, wire b);

/// These two overwrite the list.
wire circuit_all(circuit *c, wire_list *operands);
wire circuit_any(circuit *c, wire_list *operands);

/// The same value under a label, which is not copied.
wire circuit_label(circuit *c, wire value, label_kind kind, const char *label);

/// Rules out every solution in which `premise` holds and `conclusion` does not.
void circuit_imply(circuit *c, wire premise, wire conclusion);

typedef enum answer { IMPOSSIBLE, POSSIBLE, UNDECIDED } answer;

/// The solver's work, in literals set and clauses visited. A count, unlike a clock, gives the same
/// answer on every machine.
typedef struct effort {
    uint64_t each; ///< For one question.
    uint64_t left; ///< For all.
} effort;

/// Whether the goals can all hold at once. UNDECIDED if the effort runs out.
answer circuit_solve(circuit *c, effort *budget, const wire *goals, size_t count);

/// After IMPOSSIBLE: whether the proof used that goal.
bool circuit_blames(const circuit *c, wire goal);

/// In the last solution, which must be newer than the wire.
bool circuit_value(const circuit *c, wire w);

/// Marks as relevant just the nodes that `goal` is computed from.
void circuit_mark_inputs(circuit *c, wire goal);

/// Marks as needed a set of nodes whose values in the last solution settle that of `goal`.
/// Marks as relevant those too that could sway it, with the controller's state as it is there.
void circuit_trace(circuit *c, wire goal);

#endif

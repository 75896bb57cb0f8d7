// Random brains are made as tables and printed as text. The interpreter runs the text, and a
// reference that shares no code with it runs the tables, with conditions as truth tables.
#include "random.h"
#include "recorder.h"

enum { STATES = 5, ATOMS = 4, TRANSITIONS = 4, METHODS = 6, TEXT_SIZE = 16384, LIST_SIZE = 32 };

typedef struct model_transition {
    int target;
    unsigned truth; ///< Bit n: whether it holds when the atoms are the bits of n.
    char methods[LIST_SIZE];
} model_transition;

typedef struct model_state {
    char before[LIST_SIZE], after[LIST_SIZE], in_process[LIST_SIZE];
    model_transition transitions[TRANSITIONS];
    int transition_count;
} model_state;

typedef struct model {
    uint64_t seed;
    model_state states[STATES];
    int initial;
    char text[TEXT_SIZE];
} model;

static const char *const state_names[STATES] = {"s0", "s1", "a", "m0", "s4"};
static const char *const atom_names[ATOMS] = {"a", "b", "c", "d"};
static const char *const method_names[METHODS] = {"m0", "m1", "m2", "m3", "a", "s0"};

static void put(model *brain, const char *word) {
    append_word(brain->text, TEXT_SIZE, word);
    if (random_chance(&brain->seed, 10)) {
        append_word(brain->text, TEXT_SIZE, "// state: x {\n");
    }
}

/// Levels: 0 is ||, 1 is &&, and 2 is an operand. Parentheses appear only as operands, so
/// precedence is put to the test.
static unsigned make_condition(model *brain, int level, int depth) {
    static const unsigned atom_truth[ATOMS] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};
    if (level < 2) {
        unsigned truth = make_condition(brain, level + 1, depth);
        for (int i = 0; i < 2 && random_chance(&brain->seed, level ? 50 : 25); i++) {
            put(brain, level ? "&&" : "||");
            const unsigned next = make_condition(brain, level + 1, depth);
            truth = level ? truth & next : truth | next;
        }
        return truth;
    }
    if (random_chance(&brain->seed, 30)) {
        put(brain, "!");
        return ~make_condition(brain, 2, depth);
    }
    if (depth < 2 && random_chance(&brain->seed, 25)) {
        put(brain, "(");
        const unsigned truth = make_condition(brain, 0, depth + 1);
        put(brain, ")");
        return truth;
    }
    const int atom = random_below(&brain->seed, ATOMS);
    put(brain, atom_names[atom]);
    return atom_truth[atom];
}

static void make_list(model *brain, const char *heading, char *list) {
    if (random_chance(&brain->seed, 20)) {
        return;
    }
    put(brain, heading);
    put(brain, "{");
    for (int left = random_below(&brain->seed, 4); left > 0; left--) {
        const char *name = method_names[random_below(&brain->seed, METHODS)];
        append_word(list, LIST_SIZE, name);
        put(brain, name);
        put(brain, left > 1 && random_chance(&brain->seed, 50) ? "," : "");
    }
    put(brain, "}");
}

static void make_brain(model *brain) {
    put(brain, "states:{s0,s1,a,m0,s4} atoms:{a b c d} methods:{m0,m1,m2,m3,a,s0}");
    put(brain, random_chance(&brain->seed, 50) ? "program_body:" : "");
    brain->initial = random_below(&brain->seed, STATES);
    for (int i = 0; i < STATES; i++) {
        const int index = (brain->initial + i) % STATES;
        model_state *state = &brain->states[index];
        put(brain, "state:");
        put(brain, state_names[index]);
        make_list(brain, "methods_before:", state->before);
        make_list(brain, "methods_after:", state->after);
        make_list(brain, "methods_in_process:", state->in_process);
        state->transition_count = random_below(&brain->seed, TRANSITIONS + 1);
        put(brain, random_chance(&brain->seed, 50) ? "transitions:" : "transitions_definition:");
        for (int t = 0; t < state->transition_count; t++) {
            model_transition *transition = &state->transitions[t];
            transition->target = random_below(&brain->seed, STATES);
            put(brain, "state:");
            put(brain, state_names[transition->target]);
            put(brain, "condition:");
            transition->truth = make_condition(brain, 0, 0);
            make_list(brain, "methods:", transition->methods);
        }
    }
}

static void note(recorder *record, const char *list) {
    if (*list) {
        append_word(record->calls, sizeof record->calls, list);
    }
}

static int reference_step(const model *brain, int current, unsigned atoms, recorder *record) {
    const model_state *state = &brain->states[current];
    for (int t = 0; t < state->transition_count; t++) {
        const model_transition *transition = &state->transitions[t];
        if (!(transition->truth >> atoms & 1U)) {
            continue;
        }
        if (transition->target == current) {
            note(record, transition->methods);
            break;
        }
        note(record, state->after);
        note(record, transition->methods);
        note(record, brain->states[transition->target].before);
        return transition->target;
    }
    note(record, state->in_process);
    return current;
}

Test(reference, agents_that_share_a_random_brain_each_match_the_reference) {
    int changes = 0;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        model tables = {.seed = seed};
        make_brain(&tables);
        actl_brain *brain = recorded_brain(tables.text);
        actl_agent agents[2] = {{0}};
        int states[2] = {tables.initial, tables.initial};
        for (int turn = 0; turn < 60; turn++) {
            const int who = turn % 2;
            const unsigned bits = (unsigned)random_below(&tables.seed, 1 << ATOMS);
            char atoms[ATOMS + 1] = "";
            for (unsigned i = 0; i < ATOMS; i++) {
                atoms[i] = (char)(bits >> i & 1U ? atom_names[i][0] : '-');
            }
            recorder expected = {0};
            note(&expected, turn < 2 ? tables.states[tables.initial].before : "");
            const int next = reference_step(&tables, states[who], bits, &expected);
            changes += next != states[who];
            states[who] = next;
            expect_tick(brain, &agents[who], atoms, expected.calls, state_names[next]);
        }
        actl_brain_destroy(brain);
    }
    cr_assert_gt(changes, 2000, "the brains hardly change state, so they prove little");
}

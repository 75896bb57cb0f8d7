// Works out which steps can run and how each can end, without running any:
//   1. `run` follows every branch whose condition may hold, and notes the flags, items and options
//      that it writes. That may open more branches, so it is repeated until nothing is new.
//   2. `check_step` then looks for waits that never end while input is locked, and `check_dialogue`
//      for states that are never entered or never left.
// Wherever a value or a step is not known it assumes the best, so what it reports is certain.
#include "story.h"

#include <math.h>

/// The ways in which a step may end, as bits. With none, it runs for ever.
enum { DONE = 1, FAILED = 2, TERMINATED = 4, REPLACED = 8 };

typedef struct flow {
    story *game;
    const actl_script *script;
    bool closed, doubtful;
    bool grew; ///< This pass has found something new.
} flow;

// Conditions. A value that is not known is NAN.

static float value_of(const flow *pass, const story_node *node);

/// For && and ||: one operand whose truth is `decisive` settles the result.
static float chain_value(const flow *pass, const story_node *node, bool decisive) {
    bool known = true;
    for (uint32_t i = 0; i < node->count; i++) {
        const float value = value_of(pass, &node->arguments[i]);
        if (!isnan(value) && (value != 0) == decisive) {
            return decisive;
        }
        known = known && !isnan(value);
    }
    return known ? (float)!decisive : NAN;
}

static float value_of(const flow *pass, const story_node *node) {
    if (!*node->call) {
        return node->term && !node->text ? node->term->number : NAN;
    }
    if (story_is(node, "flag has")) {
        return pass->closed && node->subject && !node->subject->written ? 0 : NAN;
    }
    if (story_is(node, "&& ||")) {
        return chain_value(pass, node, story_is(node, "||"));
    }
    if (!story_is(node, "! < <= > >= == !=")) {
        return NAN;
    }
    const float left = value_of(pass, &node->arguments[0]);
    const float right = node->count > 1 ? value_of(pass, &node->arguments[1]) : 0;
    if (isnan(left) || isnan(right)) {
        return NAN;
    }
    if (left == right) {
        return story_is(node, "! <= >= ==");
    }
    return story_is(node, left < right ? "< <= !=" : "> >= !=");
}

static bool may_hold(const flow *pass, const story_node *condition) {
    return value_of(pass, condition) != 0;
}

static bool may_fail(const flow *pass, const story_node *condition) {
    const float value = value_of(pass, condition);
    return value == 0 || isnan(value);
}

// Step 1: what can run.

static unsigned run(flow *pass, story_node *node);

static void mark(flow *pass, bool *known) {
    pass->grew |= !*known;
    *known = true;
}

/// What a sequence, a parallel or a loop makes of a step that terminates it.
static unsigned absorb_terminate(unsigned outcomes) {
    return outcomes & TERMINATED ? (outcomes & ~(unsigned)TERMINATED) | DONE : outcomes;
}

static unsigned run_in_order(flow *pass, story_node *node, uint32_t first) {
    unsigned outcomes = DONE;
    for (uint32_t i = first; i < node->count && (outcomes & DONE); i++) {
        outcomes = (outcomes & ~(unsigned)DONE) | run(pass, &node->arguments[i]);
    }
    return outcomes;
}

static unsigned run_together(flow *pass, story_node *node) {
    unsigned any = node->count ? 0 : DONE;
    unsigned all = DONE;
    for (uint32_t i = 0; i < node->count; i++) {
        const unsigned outcomes = run(pass, &node->arguments[i]);
        any |= outcomes;
        all &= outcomes;
    }
    return absorb_terminate(story_is(node, "race") ? any : (any & ~(unsigned)DONE) | all);
}

static unsigned run_branches(flow *pass, story_node *node) {
    unsigned outcomes = may_hold(pass, node->arguments) ? run(pass, &node->arguments[1]) : 0;
    if (may_fail(pass, node->arguments)) {
        outcomes |= node->count > 2 ? run(pass, &node->arguments[2]) : DONE;
    }
    return outcomes;
}

/// A `loop` has no count if its first argument is a step.
static bool is_endless(const flow *pass, const story_node *loop) {
    if (story_is(loop, "while")) {
        return !may_fail(pass, loop->arguments);
    }
    const actl_step_desc *first = actl_script_step(pass->script, loop->arguments->call);
    return first && !first->query;
}

static unsigned run_loop(flow *pass, story_node *node) {
    const bool runs = !story_is(node, "while") || may_hold(pass, node->arguments);
    const unsigned round = runs ? run_in_order(pass, node, 0) : 0;
    // A count may be zero, and a condition may fail at once.
    const bool certain = is_endless(pass, node) || value_of(pass, node->arguments) >= 1;
    const unsigned ends = is_endless(pass, node) ? 0 : round & DONE;
    return absorb_terminate((round & ~(unsigned)DONE) | (certain ? ends : DONE));
}

static bool contains_reached(const story_node *node, const char *steps) {
    bool found = node->reached && (story_is(node, steps) || !node->term) && !node->text;
    for (uint32_t i = 0; node->reached && !found && i < node->count; i++) {
        found = contains_reached(&node->arguments[i], steps);
    }
    return found;
}

/// Whether a step of a dialogue names that state, or for NULL any, as the next. It ignores
/// dialogues inside it.
static bool leads_to(const story_node *node, const char *state) {
    const char *target = story_text(node, 0);
    bool found = node->reached && (!node->term || story_is(node, "to_state")) && !node->text &&
                 (!target || !state || strcmp(target, state) == 0);
    for (uint32_t i = 0; node->reached && !found && i < node->count; i++) {
        found = !story_is(&node->arguments[i], "dialogue") && leads_to(&node->arguments[i], state);
    }
    return found;
}

/// Whether a step that is done has surely chosen the next state, or ended its dialogue.
static bool always_moves_on(const story_node *node) {
    if (story_is(node, "if")) {
        return node->count > 2 && always_moves_on(&node->arguments[1]) &&
               always_moves_on(&node->arguments[2]);
    }
    bool moves_on = story_is(node, "to_state end_dialogue");
    const bool runs_all =
        story_is(node, "sequence parallel named") && !contains_reached(node, "terminate");
    for (uint32_t i = 0; runs_all && !moves_on && i < node->count; i++) {
        moves_on = always_moves_on(&node->arguments[i]);
    }
    return moves_on;
}

static bool is_option(const story_node *node) {
    return story_is(node, "option hidden_option");
}

static bool is_shown(const story_node *option) {
    return story_is(option, "option") || !option->subject || option->subject->written;
}

static bool shows_menu(const story_node *state) {
    const story_node *opening = state->count > 1 ? &state->arguments[1] : NULL;
    return !opening || is_option(opening) ||
           ((opening->outcomes & (DONE | TERMINATED)) && !always_moves_on(opening));
}

static void run_state(flow *pass, story_node *state) {
    mark(pass, &state->reached);
    for (uint32_t i = 1; i < state->count; i++) {
        story_node *part = &state->arguments[i];
        if (!is_option(part)) {
            run(pass, part);
        } else if (shows_menu(state) && is_shown(part) &&
                   (part->count < 4 || may_hold(pass, &part->arguments[3]))) {
            part->reached = true;
            run(pass, &part->arguments[2]);
        }
    }
}

static void run_dialogue(flow *pass, story_node *node) {
    for (uint32_t i = 1; i < node->count; i++) {
        story_node *state = &node->arguments[i];
        if (i == 1 || state->reached || leads_to(node, story_text(state, 0))) {
            run_state(pass, state);
        }
    }
}

/// Runs a step that has other steps as arguments.
static unsigned run_compound(flow *pass, story_node *node) {
    if (story_is(node, "sequence")) {
        return absorb_terminate(run_in_order(pass, node, 0));
    }
    if (story_is(node, "named case")) {
        return run_in_order(pass, node, 1);
    }
    if (story_is(node, "timeout packet")) {
        return absorb_terminate(run_in_order(pass, node, 1)) | FAILED | TERMINATED;
    }
    if (story_is(node, "parallel race")) {
        return run_together(pass, node);
    }
    if (story_is(node, "if dynamic_if")) {
        return run_branches(pass, node);
    }
    if (story_is(node, "loop while")) {
        return run_loop(pass, node);
    }
    if (story_is(node, "try")) {
        const unsigned first = run(pass, node->arguments);
        const unsigned second = node->count > 1 ? run(pass, &node->arguments[1]) : DONE;
        return (first & ~(unsigned)FAILED) | (first & FAILED ? second : 0);
    }
    // A `switch` may run any of its cases, and `start` and its like do not wait for their step.
    unsigned outcomes = DONE | FAILED;
    for (uint32_t i = 0; i < node->count; i++) {
        const unsigned own = run(pass, &node->arguments[i]);
        outcomes |= story_is(node, "switch") ? own : 0;
    }
    return story_is(node, "become") ? REPLACED : outcomes;
}

static unsigned outcomes_of(flow *pass, story_node *node) {
    if (node->subject && story_is(node, "set add tween give show_option")) {
        mark(pass, &node->subject->written);
    } else if (node->subject && story_is(node, "stop hide_option")) {
        mark(pass, &node->subject->removed);
    }
    if (story_is(node, "wait_until")) {
        return may_hold(pass, node->arguments) ? DONE : 0;
    }
    if (story_is(node, "fail terminate")) {
        return story_is(node, "fail") ? FAILED : TERMINATED;
    }
    if (story_is(node, "dialogue")) {
        run_dialogue(pass, node);
        return DONE | FAILED;
    }
    return node->term ? run_compound(pass, node) : DONE | FAILED | TERMINATED;
}

static unsigned run(flow *pass, story_node *node) {
    mark(pass, &node->reached);
    node->outcomes = (uint8_t)outcomes_of(pass, node);
    return node->outcomes;
}

// Step 2: what never ends, and what never comes.

static void report(const flow *pass, const char *kind, const story_node *node, bool warning,
                   const char *name, const char *message) {
    if (node->term) {
        story_report(pass->game, kind, name, story_place(pass->script, node->term),
                     warning || pass->doubtful, "%s", message);
    }
}

static const char *name_of(const story_node *node) {
    return story_text(node, 0) ? story_text(node, 0) : "";
}

/// Whether a dialogue can end in that state: by a step, or because its menu can be empty.
static bool can_end_in(const flow *pass, const story_node *state) {
    // A state that never gets to its menu, and does not move on, has failed or is a fault of its
    // own.
    bool may_be_empty = shows_menu(state);
    if (!may_be_empty && !leads_to(state, NULL)) {
        return true;
    }
    for (uint32_t i = 1; i < state->count; i++) {
        const story_node *option = &state->arguments[i];
        if (story_is(option, "option") && option->subject && !option->subject->removed &&
            (option->count < 4 || !may_fail(pass, &option->arguments[3]))) {
            may_be_empty = false;
        }
    }
    return may_be_empty || contains_reached(state, "end_dialogue fail become");
}

/// The first state that can be entered and from which no chain of choices ends the dialogue, or
/// NULL.
static const story_node *find_trap(const flow *pass, const story_node *dialogue) {
    const story_node *states = dialogue->arguments;
    bool *has_exit = must_allocate(&pass->game->arena, dialogue->count, sizeof *has_exit);
    uint32_t *queue = must_allocate(&pass->game->arena, dialogue->count, sizeof *queue);
    uint32_t count = 0;
    for (uint32_t i = 1; i < dialogue->count; i++) {
        has_exit[i] = !states[i].reached || can_end_in(pass, &states[i]);
        queue[count] = i;
        count += has_exit[i] && states[i].reached;
    }
    for (uint32_t next = 0; next < count; next++) {
        for (uint32_t i = 1; i < dialogue->count; i++) {
            if (!has_exit[i] && leads_to(&states[i], story_text(&states[queue[next]], 0))) {
                has_exit[i] = true;
                queue[count++] = i;
            }
        }
    }
    for (uint32_t i = 1; i < dialogue->count; i++) {
        if (!has_exit[i]) {
            return &states[i];
        }
    }
    return NULL;
}

static void check_options(const flow *pass, const story_node *state) {
    for (uint32_t i = 1; i < state->count; i++) {
        const story_node *option = &state->arguments[i];
        if (!is_option(option) || option->reached) {
            continue;
        }
        const char *why = is_shown(option) ? "its condition can never hold" : "nothing shows it";
        why = shows_menu(state) ? why : "its state never gets to its menu";
        report(pass, "unreachable_option", option, true, name_of(option),
               must_format(&pass->game->arena, "the option '%s' is never offered: %s",
                           name_of(option), why));
    }
}

static void check_dialogue(const flow *pass, const story_node *dialogue, bool can_escape) {
    actli_arena *arena = &pass->game->arena;
    const story_node *trap = can_escape ? NULL : find_trap(pass, dialogue);
    if (trap) {
        report(pass, "endless_dialogue", trap, false, name_of(dialogue),
               must_format(arena,
                           "the dialogue '%s' has no way out of the state '%s', so input stays "
                           "locked for ever; offer an option that leads to end_dialogue()",
                           name_of(dialogue), name_of(trap)));
    }
    for (uint32_t i = 1; i < dialogue->count; i++) {
        const story_node *state = &dialogue->arguments[i];
        if (state->reached) {
            check_options(pass, state);
        } else {
            report(pass, "unreachable_state", state, true, name_of(state),
                   must_format(
                       arena, "the state '%s' is unreachable: no to_state that can run leads to it",
                       name_of(state)));
        }
    }
}

/// A flag or an item that a condition reads and that stays zero, or NULL.
static const symbol *find_unwritten(const story_node *node) {
    const symbol *found = story_is(node, "flag has") && node->subject && !node->subject->written
                              ? node->subject
                              : NULL;
    for (uint32_t i = 0; !found && i < node->count; i++) {
        found = find_unwritten(&node->arguments[i]);
    }
    return found;
}

/// What surrounds a step.
typedef struct surroundings {
    const char *outer_lock; ///< The scenario further out that surely locks input, or NULL.
    const char *scenario;   ///< The innermost named one.
    bool can_escape;        ///< Something around it can cut it short or unlock input.
} surroundings;

static void check_wait(const flow *pass, const story_node *node, const char *locker) {
    actli_arena *arena = &pass->game->arena;
    const symbol *awaited = pass->closed ? find_unwritten(node->arguments) : NULL;
    if (story_is(node, "loop") || (story_is(node, "while") && !awaited)) {
        // A closing screen may be meant to last.
        report(pass, "endless_lock", node, true, locker,
               must_format(arena, "'%s' locks input and then loops for ever", locker));
    } else if (awaited) {
        report(pass, "endless_lock", node, false, locker,
               must_format(arena,
                           "'%s' locks input and then waits for ever: nothing that can run %s '%s'",
                           locker, awaited->kind == NAME_FLAG ? "sets the flag" : "gives the item",
                           awaited->name));
    } else {
        report(pass, "endless_lock", node, false, locker,
               must_format(arena,
                           "'%s' locks input and then waits for ever: this condition never changes",
                           locker));
    }
}

/// Whether the arguments of a step can be cut short by the step itself, or by one another.
static bool lets_escape(const flow *pass, const story_node *node) {
    if (story_is(node, "race")) {
        return (node->outcomes & DONE) ||
               contains_reached(node, "unlock_input fail timeout become");
    }
    if (story_is(node, "parallel loop while")) {
        return contains_reached(node, "unlock_input terminate fail become");
    }
    if (story_is(node, "dynamic_if packet")) {
        return isnan(value_of(pass, node->arguments));
    }
    return story_is(node, "timeout");
}

static void check_scene(const flow *pass, const story_node *root, bool in_queue);

/// Checks a step that can run. `locked` says that its own scenario surely locks input before it,
/// and the result says the same for afterwards.
static bool check_step(const flow *pass, const story_node *node, surroundings around, bool locked) {
    if (!node->reached || story_is(node, "lock_input unlock_input") ||
        (!node->term && !node->text)) {
        return node->reached ? story_is(node, "lock_input") : locked;
    }
    if (story_is(node, "start become enqueue preempt")) {
        check_scene(pass, &node->arguments[node->count - 1], node->count > 1);
        return locked;
    }
    const char *locker = locked ? around.scenario : around.outer_lock;
    around.can_escape |= lets_escape(pass, node);
    if (story_is(node, "named")) {
        check_step(pass, &node->arguments[1],
                   (surroundings){locker, name_of(node), around.can_escape}, false);
        return locked;
    }
    if (story_is(node, "dialogue")) {
        check_dialogue(pass, node, around.can_escape);
        around.outer_lock = name_of(node);
    }
    const bool blocks = story_is(node, "loop while")
                            ? is_endless(pass, node)
                            : story_is(node, "wait_until") && !node->outcomes;
    if (blocks && locker && !around.can_escape) {
        check_wait(pass, node, locker);
        around.can_escape = true;
    }
    // After steps that all run, the last one's word stands. After a choice, every branch must
    // agree.
    const bool all_run = story_is(node, "sequence parallel race timeout packet");
    bool afterwards = locked;
    for (uint32_t i = 0; i < node->count; i++) {
        const bool result =
            check_step(pass, &node->arguments[i], around,
                       all_run || story_is(node, "loop while") ? afterwards : locked);
        afterwards = all_run ? result : afterwards && result;
    }
    return afterwards;
}

static void check_scene(const flow *pass, const story_node *root, bool in_queue) {
    const bool stoppable =
        in_queue || (story_is(root, "named") && root->subject && root->subject->removed);
    check_step(pass, root, (surroundings){NULL, "the scene", stoppable}, false);
}

static void forget(story_node *node) {
    node->reached = false;
    for (uint32_t i = 0; i < node->count; i++) {
        forget(&node->arguments[i]);
    }
}

void story_check_flow(story *game, bool closed, bool doubtful) {
    for (size_t i = 0; i < game->symbols.count; i++) {
        game->symbols.items[i]->written = game->symbols.items[i]->set_by_brain;
        game->symbols.items[i]->removed = false;
    }
    for (size_t i = 0; i < game->scenes.count; i++) {
        forget(&game->scenes.items[i].root);
    }
    flow pass = {.game = game, .closed = closed, .doubtful = doubtful, .grew = true};
    // Going back and forth follows a chain of flags quickly, in whichever order it is written.
    for (bool forwards = true; pass.grew; forwards = !forwards) {
        pass.grew = false;
        for (size_t i = 0; i < game->scenes.count; i++) {
            story_scene *scene = &game->scenes.items[forwards ? i : game->scenes.count - 1 - i];
            pass.script = scene->script;
            run(&pass, &scene->root);
        }
    }
    for (size_t i = 0; i < game->scenes.count; i++) {
        pass.script = game->scenes.items[i].script;
        check_scene(&pass, &game->scenes.items[i].root, false);
    }
}

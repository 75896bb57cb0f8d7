#include "random_tree.h"

#include <stdio.h>

#include "mock_game.h"
#include "random.h"

enum { MAX_DEPTH = 4 };

// In a pattern, S is a step, C a condition, N a small number, I a number that no other leaf has,
// J the last I again, and F, W and Q the name of a flag, a walker and a queue. ' stands for a
// double quote.

static const char *const conditions[] = {"flag(F)",           "!flag(F)",  "flag(F) > 1",
                                         "random(0, 1)",      "has(W, F)", "x(W) >= N",
                                         "get(W, 'glow') < N"};

static const char *const leaves[] = {"emit('eI')",
                                     "emit(F)",
                                     "emit(F)",
                                     "give(W, F)",
                                     "try(take(W, F))",
                                     "set(F)",
                                     "add(F)",
                                     "clear(F)",
                                     "wait(N)",
                                     "wait(N)",
                                     "say(W, 'I', N)",
                                     "timeout(9, walk_to(W, N, 0))",
                                     "walk_to('ann', x('ann'), 0)",
                                     "tween(W, 'glow', N, N, 'out')",
                                     "camera_to(N, N, N)",
                                     "lock_input()",
                                     "count(I, N)",
                                     "count(I, N)",
                                     "count(I, N, 3)",
                                     "count(I, N, 2)",
                                     "morph(I, N, 2)",
                                     "wait_until(flag(F))",
                                     "wait_for('emit', F)"};

static const char *const branches[] = {
    "sequence(S, S, S)",
    "sequence(S, S)",
    "parallel(S, S, S)",
    "parallel(S, S)",
    "race(S, S)",
    "if(C, S, S)",
    "dynamic_if(flag(F), S, S)",
    "switch(flag(F), case(0, S), case(1, S), S)",
    "loop(2, S)",
    "try(timeout(N, S))",
    "try(S)",
    "try(S, S)",
    "named('inner', S)",
    "parallel(sequence(wait_until(flag('go')), clear('go'), S), sequence(wait(N), set('go')))",
    "race(wait(N), loop(S, wait(1)))",
    "while(flag('I') < 2, add('J'), S)"};

static const char *const unruly_leaves[] = {
    "say(W, 'I')",    "stop('side')",   "pause('side')",   "resume('side')", "skip('side')",
    "clear_queue(Q)", "pause_queue(Q)", "resume_queue(Q)", "background()",   "skip('main')"};

static const char *const unruly_branches[] = {
    "start(named('side', S))",
    "enqueue(Q, packet(C, S))",
    "preempt(Q, S)",
    "become(named('main', S))",
    "loop(S, wait(2))",
    "while(C, S, wait(1))",
    ("dialogue(F, state('a', S, option('x', 'X', sequence(S, to_state('b'))),"
     " option('y', 'Y', hide_option('y'), C)), state('b', option('z', 'Z', end_dialogue())))")};

#define PICK(tree, list) (list)[random_below(&(tree)->seed, sizeof(list) / sizeof *(list))]

static const char *pick_step(random_tree *tree, int depth) {
    const bool unruly = tree->unruly && random_chance(&tree->seed, 30);
    if (depth == MAX_DEPTH || (depth && random_chance(&tree->seed, 25))) {
        return unruly ? PICK(tree, unruly_leaves) : PICK(tree, leaves);
    }
    return unruly ? PICK(tree, unruly_branches) : PICK(tree, branches);
}

static void put(random_tree *tree, const char *format, int value) {
    tree->length +=
        snprintf(tree->text + tree->length, TREE_TEXT_SIZE - (size_t)tree->length, format, value);
}

static void expand(random_tree *tree, const char *pattern, int depth) {
    for (; *pattern; pattern++) {
        switch (*pattern) {
        case 'S':
            expand(tree, pick_step(tree, depth), depth + 1);
            break;
        case 'C':
            expand(tree, PICK(tree, conditions), depth);
            break;
        case 'N':
            put(tree, "%d", random_below(&tree->seed, 6));
            break;
        case 'I':
            put(tree, "%d", ++tree->leaves % MOCK_PROBES);
            break;
        case 'J':
            put(tree, "%d", tree->leaves % MOCK_PROBES);
            break;
        case 'F':
            put(tree, "\"f%d\"", random_below(&tree->seed, 2));
            break;
        case 'Q':
            put(tree, "\"q%d\"", random_below(&tree->seed, 2));
            break;
        case 'W':
            expand(tree, random_chance(&tree->seed, 50) ? "'ann'" : "'bob'", depth);
            break;
        default:
            put(tree, "%c", *pattern == '\'' ? '"' : *pattern);
        }
    }
}

void random_tree_write(random_tree *tree) {
    tree->length = tree->leaves = 0;
    expand(tree, "sequence(try(S), try(S))", 1);
}

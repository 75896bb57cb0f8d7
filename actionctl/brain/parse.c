// Reads a brain's text. A heading is a word and a colon, so no word is reserved as a name.
#include "brain/compiled.h"

static bool at_any_heading(const actli_lexer *lexer) {
    return lexer->token.kind == ACTLI_TOKEN_NAME && actli_token_is(actli_peek(lexer, 1), ":");
}

/// Takes `word:`. A missing colon is an error, but the word still counts.
static bool accept_heading(actli_lexer *lexer, const char *word) {
    if (!actli_accept(lexer, word)) {
        return false;
    }
    actli_expect(lexer, ":");
    return true;
}

static void skip_separators(actli_lexer *lexer) {
    while (actli_accept(lexer, ";") || actli_accept(lexer, ",")) {
    }
}

typedef void name_fn(brain_reader *reader, brain_kind kind, const char *text, const char *at);

/// `{a, b c}`, or nothing at all before the next heading.
static bool parse_list(brain_reader *reader, brain_kind kind, name_fn *add) {
    actli_lexer *lexer = &reader->lexer;
    skip_separators(lexer);
    if (at_any_heading(lexer) || lexer->token.kind == ACTLI_TOKEN_END) {
        return true;
    }
    if (!actli_expect(lexer, "{")) {
        return false;
    }
    for (skip_separators(lexer); !actli_accept(lexer, "}"); skip_separators(lexer)) {
        if (at_any_heading(lexer)) {
            actli_expected(lexer, "'}' to end the list");
            return false;
        }
        const char *at = lexer->token.at;
        const char *text = actli_expect_name(lexer, "a name or '}'");
        if (!text) {
            return false;
        }
        add(reader, kind, text, at);
    }
    skip_separators(lexer);
    return true;
}

static void declare(brain_reader *reader, brain_kind kind, const char *text, const char *at) {
    brain_name *name = ACTLI_PUSH(&reader->brain->arena, &reader->brain->names[kind].all);
    if (name) {
        *name = (brain_name){.text = text, .at = at, .argument = ""};
    }
}

static void add_call(brain_reader *reader, brain_kind kind, const char *text, const char *at) {
    const int32_t method = actli_brain_use(reader, kind, text, at);
    int32_t *call = ACTLI_PUSH(&reader->brain->arena, &reader->brain->calls);
    if (call) {
        *call = method;
    }
}

static bool parse_calls(brain_reader *reader, brain_calls *calls) {
    calls->first = reader->brain->calls.count;
    const bool parsed = parse_list(reader, BRAIN_METHOD, add_call);
    calls->count = reader->brain->calls.count - calls->first;
    return parsed;
}

static void check_once(brain_reader *reader, const char **seen, actli_token heading) {
    if (*seen) {
        actli_error(&reader->source, heading.at, "duplicate section '%.*s'", (int)heading.length,
                    heading.at);
    }
    *seen = heading.at;
}

static bool parse_declarations(brain_reader *reader) {
    actli_lexer *lexer = &reader->lexer;
    while (lexer->token.kind != ACTLI_TOKEN_END && !actli_is(lexer, "state")) {
        const actli_token heading = lexer->token;
        brain_kind kind;
        if (accept_heading(lexer, "program_body") || accept_heading(lexer, "programm_body")) {
            return true;
        }
        if (accept_heading(lexer, "states")) {
            kind = BRAIN_STATE;
        } else if (accept_heading(lexer, "atoms") || accept_heading(lexer, "athoms")) {
            kind = BRAIN_ATOM;
        } else if (accept_heading(lexer, "methods")) {
            kind = BRAIN_METHOD;
        } else {
            actli_expected_word(lexer, "'states:', 'atoms:', 'methods:' or 'program_body:'",
                                "states atoms methods program_body");
            return false;
        }
        check_once(reader, &reader->brain->names[kind].at, heading);
        if (!parse_list(reader, kind, declare)) {
            return false;
        }
    }
    return true;
}

/// In reading order, which the compiler's is not.
static void check_atoms(brain_reader *reader, const actli_expr *expr) {
    if (expr->kind == ACTLI_EXPR_NAME) {
        actli_brain_use(reader, BRAIN_ATOM, expr->text, expr->at);
    } else if (expr->kind == ACTLI_EXPR_NOT || expr->kind == ACTLI_EXPR_AND ||
               expr->kind == ACTLI_EXPR_OR) {
        for (const actli_expr *child = expr->child; child; child = child->next) {
            check_atoms(reader, child);
        }
    } else if (expr->kind != ACTLI_EXPR_BOOL) {
        actli_error(&reader->source, expr->at,
                    "a brain's condition has only atoms, true, false, !, &&, || and parentheses");
    }
}

static int32_t compile_atom(actli_compiler *compiler, const actli_expr *leaf, int32_t if_true,
                            int32_t if_false) {
    const int32_t atom = leaf->kind == ACTLI_EXPR_NAME
                             ? actli_brain_find(compiler->user, BRAIN_ATOM, leaf->text)
                             : -1;
    return actli_add_branch(compiler, atom, if_true, if_false);
}

static bool parse_condition(brain_reader *reader, int32_t *entry) {
    if (at_any_heading(&reader->lexer)) {
        actli_error(&reader->source, reader->lexer.previous_end,
                    "the condition is empty; write 'true' for one that always holds");
        return true;
    }
    const actli_expr *expr = actli_parse_expr(&reader->lexer);
    if (!expr) {
        return false;
    }
    check_atoms(reader, expr);
    *entry = actli_compile(&reader->compiler, expr, ACTLI_TRUE, ACTLI_FALSE);
    skip_separators(&reader->lexer);
    return true;
}

/// Both a transition and a definition begin with `state: name`. What follows tells them apart.
static bool at_transition(const actli_lexer *lexer) {
    actli_token next = actli_peek(lexer, 3);
    if (actli_token_is(next, ";") || actli_token_is(next, ",")) {
        next = actli_peek(lexer, 4);
    }
    return actli_is(lexer, "state") &&
           (actli_token_is(next, "condition") || actli_token_is(next, "methods"));
}

/// Takes `state: name`. The index is -1 for a name that is not declared.
static bool parse_state_name(brain_reader *reader, int32_t *index, const char **at) {
    if (!accept_heading(&reader->lexer, "state")) {
        actli_expected_word(&reader->lexer, "'state:'", "state");
        return false;
    }
    *at = reader->lexer.token.at;
    const char *text = actli_expect_name(&reader->lexer, "a state's name");
    if (text) {
        *index = actli_brain_use(reader, BRAIN_STATE, text, *at);
        skip_separators(&reader->lexer);
    }
    return text != NULL;
}

static bool parse_transition(brain_reader *reader) {
    actli_lexer *lexer = &reader->lexer;
    brain_transition transition = {.condition = ACTLI_FALSE};
    const char *condition = NULL;
    const char *methods = NULL;
    bool parsed = parse_state_name(reader, &transition.target, &transition.at);
    while (parsed) {
        const actli_token heading = lexer->token;
        if (accept_heading(lexer, "condition")) {
            check_once(reader, &condition, heading);
            parsed = parse_condition(reader, &transition.condition);
        } else if (accept_heading(lexer, "methods")) {
            check_once(reader, &methods, heading);
            parsed = parse_calls(reader, &transition.methods);
        } else {
            break;
        }
    }
    if (parsed && !condition) {
        actli_error(&reader->source, transition.at, "this transition has no 'condition:'");
    }
    brain_transition *slot = ACTLI_PUSH(&reader->brain->arena, &reader->brain->transitions);
    if (slot) {
        *slot = transition;
    }
    return parsed;
}

static bool parse_transitions(brain_reader *reader, brain_state *state) {
    actli_lexer *lexer = &reader->lexer;
    const bool braced = actli_accept(lexer, "{");
    bool parsed = true;
    state->first_transition = reader->brain->transitions.count;
    while (parsed && (braced ? actli_is(lexer, "state") : at_transition(lexer))) {
        parsed = parse_transition(reader);
    }
    state->transition_count = reader->brain->transitions.count - state->first_transition;
    parsed = parsed && (!braced || actli_expect(lexer, "}"));
    skip_separators(lexer);
    return parsed;
}

static bool parse_sections(brain_reader *reader, brain_state *state) {
    static const char hooks[BRAIN_HOOKS][20] = {"methods_before", "methods_after",
                                                "methods_in_process"};
    actli_lexer *lexer = &reader->lexer;
    const char *seen[BRAIN_HOOKS] = {0};
    const char *transitions = NULL;
    bool parsed = true;
    while (parsed && lexer->token.kind != ACTLI_TOKEN_END && !actli_is(lexer, "state")) {
        const actli_token heading = lexer->token;
        size_t hook = 0;
        while (hook < BRAIN_HOOKS && !accept_heading(lexer, hooks[hook])) {
            hook++;
        }
        if (hook < BRAIN_HOOKS) {
            check_once(reader, &seen[hook], heading);
            parsed = parse_calls(reader, &state->methods[hook]);
        } else if (accept_heading(lexer, "transitions") ||
                   accept_heading(lexer, "transitions_definition")) {
            check_once(reader, &transitions, heading);
            parsed = parse_transitions(reader, state);
        } else {
            actli_expected_word(lexer, "a section of the state, or the next 'state:'",
                                "methods_before methods_after methods_in_process transitions "
                                "state condition");
            parsed = false;
        }
    }
    return parsed;
}

static bool parse_state(brain_reader *reader) {
    actl_brain *brain = reader->brain;
    if (at_transition(&reader->lexer)) {
        actli_error(&reader->source, reader->lexer.token.at,
                    "a transition must come under a state's 'transitions:'");
        actli_advance(&reader->lexer);
        return false;
    }
    int32_t index = -1;
    brain_state state = {0};
    if (!parse_state_name(reader, &index, &state.at)) {
        return false;
    }
    if (index >= 0 && brain->states[index].at) {
        actli_error(&reader->source, state.at,
                    "duplicate definition of the state '%s'; a transition to it needs 'condition:'",
                    brain->names[BRAIN_STATE].all.items[index].text);
        index = -1;
    }
    const bool parsed = parse_sections(reader, &state);
    if (index >= 0) {
        brain->states[index] = state;
        brain->initial = brain->initial < 0 ? index : brain->initial;
    }
    return parsed;
}

bool actli_brain_parse(brain_reader *reader) {
    actl_brain *brain = reader->brain;
    actli_lexer *lexer = &reader->lexer;
    if (!parse_declarations(reader)) {
        return false;
    }
    actli_brain_index(reader);
    brain->states = actli_arena_allocate(&brain->arena, brain->names[BRAIN_STATE].all.count,
                                         sizeof *brain->states);
    if (brain->arena.failed) {
        return false;
    }
    reader->compiler =
        (actli_compiler){.arena = &brain->arena, .leaf = compile_atom, .user = brain};
    brain->initial = -1;
    bool whole = true;
    while (lexer->token.kind != ACTLI_TOKEN_END) {
        if (!parse_state(reader)) {
            whole = false;
            while (lexer->token.kind != ACTLI_TOKEN_END &&
                   (!actli_is(lexer, "state") || at_transition(lexer))) {
                actli_advance(lexer);
            }
        }
    }
    brain->branches = reader->compiler.branches.items;
    return whole;
}

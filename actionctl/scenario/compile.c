// Compiles terms to cells. Text, C and saves all come through here, so every tree is well typed.
// Calls of scenarios are expanded in place, which lets a scene outlive the script that it came
// from.
#include "scenario/definition.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_SCENE_CELLS = 512 * 1024,
    MAX_WORK = 16 * 1024 * 1024, ///< Names looked up, for one script or one start.
    MAX_LISTED_ARGUMENTS = 8,
};

/// The arguments of a call that is being expanded, which mean what they do in the `caller`.
typedef struct scope {
    const actl_scenario *scenario;
    const actl_term *arguments; ///< NULL while the scenario is checked on its own.
    const struct scope *caller;
} scope;

/// A term with its parameters looked up. `term` is NULL if it could be anything.
typedef struct bound_term {
    const actl_term *term;
    const scope *scope;
} bound_term;

static bool given_up(const actli_tree_compiler *compiler) {
    return compiler->out.full || (compiler->source ? compiler->source->stopped : compiler->result);
}

/// A scenario's body is compiled again for each call, but its faults are reported once.
static bool is_first_report(actli_tree_compiler *compiler, const char *at) {
    for (size_t i = 0; i < compiler->reported.count; i++) {
        if (compiler->reported.items[i] == at) {
            return false;
        }
    }
    if (compiler->reported.count == ACTLI_MAX_ERRORS + ACTLI_MAX_WARNINGS) {
        return true;
    }
    const char **entry = ACTLI_PUSH(&compiler->loading->arena, &compiler->reported);
    if (entry) {
        *entry = at;
    }
    return true;
}

ACTLI_PRINTF(4, 5)
static void fault(actli_tree_compiler *compiler, actl_result code, const actl_term *term,
                  const char *format, ...) {
    char message[sizeof compiler->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!compiler->source) {
        if (!compiler->result) {
            compiler->result = actli_fail(compiler->error, code, "%s", message);
        }
        return;
    }
    const char *at = actli_place_of(compiler->script, term);
    if (code == ACTL_ERROR_CAPACITY) {
        actli_fatal(compiler->source, code, at, "%s", message);
    } else if (!is_first_report(compiler, at)) {
        return;
    } else if (code == ACTL_ERROR_NOT_FOUND && compiler->check_only) {
        actli_warning(compiler->source, at, "%s", message);
    } else {
        actli_error(compiler->source, at, "%s", message);
    }
}

static bound_term bind(actli_tree_compiler *compiler, const actl_term *term, const scope *where) {
    compiler->work++;
    while (where && term->call && !term->count) {
        uint32_t index = 0;
        while (index < where->scenario->parameter_count &&
               strcmp(where->scenario->parameters[index], term->call) != 0) {
            index++;
        }
        if (index == where->scenario->parameter_count) {
            break;
        }
        if (!where->arguments) {
            return (bound_term){0};
        }
        term = &where->arguments[index];
        where = where->caller;
        compiler->work++;
    }
    return (bound_term){term, where};
}

static char kind_of(const actli_tree_compiler *compiler, const actl_term *term) {
    if (!term) {
        return ACTLI_KIND_ANY;
    }
    if (!term->call) {
        return term->text ? ACTLI_KIND_TEXT : ACTLI_KIND_NUMBER;
    }
    if (!compiler->saved && actli_called_scenario(compiler->script, term->call)) {
        return ACTLI_KIND_STEP;
    }
    const int32_t type = actli_find_type(compiler->script, term->call);
    switch (type) {
    case -1:
        return ACTLI_KIND_ANY;
    case ACTLI_TYPE_CASE:
        return ACTLI_KIND_CASE;
    case ACTLI_TYPE_STATE:
        return ACTLI_KIND_STATE;
    case ACTLI_TYPE_OPTION:
    case ACTLI_TYPE_HIDDEN_OPTION:
        return ACTLI_KIND_OPTION;
    default:
        return compiler->script->types[type].query ? ACTLI_KIND_NUMBER : ACTLI_KIND_STEP;
    }
}

/// A call whose arguments are being looked at.
typedef struct call_site {
    actli_tree_compiler *compiler;
    const actl_term *term;
    const scope *scope;
    const struct call_site *dialogue; ///< The one that it is in.
} call_site;

static const actl_term *argument_of(const call_site *site, uint32_t index) {
    return bind(site->compiler, &site->term->arguments[index], site->scope).term;
}

static char argument_kind(uint32_t index, void *user) {
    const call_site *site = user;
    return kind_of(site->compiler, argument_of(site, index));
}

static void report_arguments(call_site *site, const char *parameters) {
    char wanted[200];
    char given[100] = "";
    actli_describe_signature(parameters, wanted, sizeof wanted);
    for (uint32_t i = 0; i < site->term->count && i <= MAX_LISTED_ARGUMENTS; i++) {
        const size_t used = strlen(given);
        const char *kind =
            i < MAX_LISTED_ARGUMENTS ? actli_kind_name(argument_kind(i, site)) : "...";
        snprintf(given + used, sizeof given - used, "%s%s", i ? ", " : "", kind);
    }
    const actli_expr *expr = site->compiler->source ? site->term->reserved : NULL;
    fault(site->compiler, ACTL_ERROR_ARGUMENT, site->term, "'%s' takes %s, not (%s)%s",
          site->term->call, wanted, given, expr ? actli_comma_hint(expr) : "");
}

static void suggest_scenarios(actli_tree_compiler *compiler, actli_suggestion *suggestion) {
    for (const actl_script *script = compiler->script; script; script = script->extends) {
        for (size_t i = 0; i < script->scenarios.count; i++) {
            actli_suggest(suggestion, script->scenarios.items[i].name);
        }
    }
}

static void report_unknown(actli_tree_compiler *compiler, const actl_term *term,
                           const scope *where) {
    const char *name = term->call ? term->call : term->text;
    actli_suggestion suggestion = {.word = name, .length = strlen(name)};
    if (!compiler->source || compiler->source->warning_count < ACTLI_MAX_WARNINGS) {
        suggest_scenarios(compiler, &suggestion);
        for (size_t i = ACTLI_TYPE_TEXT + 1; term->call && i < compiler->script->type_count; i++) {
            actli_suggest(&suggestion, compiler->script->types[i].name);
        }
        for (uint32_t i = 0; where && i < where->scenario->parameter_count; i++) {
            actli_suggest(&suggestion, where->scenario->parameters[i]);
        }
    }
    const actli_expr *expr = compiler->source ? term->reserved : NULL;
    const char *what = term->call ? "step, query or scenario" : "scenario";
    const char *hint = expr && expr->kind == ACTLI_EXPR_NAME ? " (a text needs quotes)" : "";
    fault(compiler, ACTL_ERROR_NOT_FOUND, term, "unknown %s '%s'%s%s%s", what, name, hint,
          compiler->check_only ? ", which the game must provide" : "",
          actli_suggestion_text(&suggestion));
}

static const char *event_name(size_t index) {
    const char *name = actl_event_type_name((actl_event_type)(index + 1));
    return strcmp(name, actl_event_type_name((actl_event_type)0)) != 0 ? name : NULL;
}

static void check_word(actli_tree_compiler *compiler, const actl_term *term, const char *what,
                       const char *(*word)(size_t index)) {
    actli_suggestion suggestion = {.word = term->text, .length = strlen(term->text)};
    for (size_t i = 0; word(i); i++) {
        if (!strcmp(word(i), term->text)) {
            return;
        }
        actli_suggest(&suggestion, word(i));
    }
    fault(compiler, ACTL_ERROR_ARGUMENT, term, "unknown %s '%s'%s", what, term->text,
          actli_suggestion_text(&suggestion));
}

static void check_state(const call_site *dialogue, const actl_term *name) {
    actli_suggestion suggestion = {.word = name->text, .length = strlen(name->text)};
    for (uint32_t i = 1; i < dialogue->term->count; i++) {
        const bound_term state =
            bind(dialogue->compiler, &dialogue->term->arguments[i], dialogue->scope);
        const actl_term *title =
            state.term && state.term->count && state.term->arguments
                ? bind(dialogue->compiler, state.term->arguments, state.scope).term
                : NULL;
        if (!title || !title->text || !strcmp(title->text, name->text)) {
            return;
        }
        actli_suggest(&suggestion, title->text);
    }
    fault(dialogue->compiler, ACTL_ERROR_ARGUMENT, name, "the dialogue has no state '%s'%s",
          name->text, actli_suggestion_text(&suggestion));
}

/// Checks the literal arguments of a built-in step, whose mistakes would otherwise show only in
/// play.
static void check_literals(const call_site *site) {
    actli_tree_compiler *compiler = site->compiler;
    const char *name = site->term->call;
    const uint32_t count = site->term->count;
    const actl_term *first = count ? argument_of(site, 0) : NULL;
    const actl_term *last = count ? argument_of(site, count - 1) : NULL;
    if (compiler->source) {
        actli_note_names(compiler->loading, name, first, count > 1 ? argument_of(site, 1) : NULL,
                         count);
    }
    if (first && first->text && !strcmp(name, "wait_for")) {
        check_word(compiler, first, "type of event", event_name);
    } else if (first && first->text && site->dialogue && !strcmp(name, "to_state")) {
        check_state(site->dialogue, first);
    } else if (last && last->text && actli_is_one_of(name, "tween camera_to camera_back")) {
        check_word(compiler, last, "easing", actli_easing_name);
    } else if (last && last->text && !actli_find_scenario(compiler->script, last->text) &&
               actli_is_one_of(name, "start become enqueue preempt")) {
        report_unknown(compiler, last, NULL);
    } else if (last && last->number < 0 && actli_is_one_of(name, "wait say")) {
        fault(compiler, ACTL_ERROR_ARGUMENT, last, "'%s' cannot last a negative time", name);
    } else if (first && first->number < 0 && actli_is_one_of(name, "timeout loop")) {
        fault(compiler, ACTL_ERROR_ARGUMENT, first, "'%s' cannot take a negative number", name);
    }
}

/// Returns where it begins, for close_node.
static size_t open_node(actli_tree_compiler *compiler, int32_t type) {
    const actl_step_desc *desc = &compiler->script->types[type];
    const size_t begin = compiler->out.count;
    const uint32_t body = desc->query ? 1 : ACTLI_STEP_CELLS + desc->local_count;
    actli_cell *node = actli_put_cells(&compiler->out, body);
    if (node) {
        node->head.type = (uint16_t)type;
        node->head.body = (uint8_t)body;
    }
    compiler->depth++;
    return begin;
}

static void close_node(actli_tree_compiler *compiler, size_t begin) {
    ACTLI_ASSERT(compiler->depth > 0);
    compiler->depth--;
    if (compiler->out.cells && !compiler->out.full) {
        compiler->out.cells[begin].head.span = (uint32_t)(compiler->out.count - begin);
    }
}

static void compile(actli_tree_compiler *compiler, bound_term bound, const call_site *dialogue);

static void compile_as_step(actli_tree_compiler *compiler, const actl_term *term,
                            const scope *where, const call_site *dialogue) {
    const bound_term bound = bind(compiler, term, where);
    const char kind = kind_of(compiler, bound.term);
    if (kind == ACTLI_KIND_STEP || kind == ACTLI_KIND_ANY) {
        compile(compiler, bound, dialogue);
    } else {
        fault(compiler, ACTL_ERROR_ARGUMENT, bound.term, "a scenario must be a step, not this %s",
              actli_kind_name(kind));
    }
}

static void compile_body(actli_tree_compiler *compiler, const scope *inside,
                         const call_site *dialogue) {
    const size_t begin = open_node(compiler, ACTLI_TYPE_NAMED);
    actli_put_text(&compiler->out, inside->scenario->name);
    compile_as_step(compiler, &inside->scenario->body, inside, dialogue);
    close_node(compiler, begin);
}

static void expand(const call_site *site, const actl_scenario *scenario) {
    actli_tree_compiler *compiler = site->compiler;
    for (const scope *outer = site->scope; outer; outer = outer->caller) {
        if (outer->scenario == scenario) {
            fault(compiler, ACTL_ERROR_ARGUMENT, site->term,
                  "'%s' calls itself; repeat with loop(...), or go on with become(\"%s\")",
                  scenario->name, scenario->name);
            return;
        }
        compiler->work++;
    }
    if (scenario->faulty) {
        return;
    }
    if (site->term->count != scenario->parameter_count) {
        fault(compiler, ACTL_ERROR_ARGUMENT, site->term, "'%s' takes %u argument%s, not %u",
              scenario->name, scenario->parameter_count, scenario->parameter_count == 1 ? "" : "s",
              site->term->count);
        return;
    }
    compile_body(compiler, &(scope){scenario, site->term->arguments, site->scope}, site->dialogue);
}

static void compile_call(call_site *site) {
    actli_tree_compiler *compiler = site->compiler;
    const actl_term *term = site->term;
    const int32_t type = actli_find_type(compiler->script, term->call);
    const actl_scenario *scenario =
        compiler->saved ? NULL : actli_called_scenario(compiler->script, term->call);
    if (scenario) {
        expand(site, scenario);
        return;
    }
    if (type < 0) {
        report_unknown(compiler, term, site->scope);
        return;
    }
    const char *parameters = compiler->script->types[type].parameters;
    if (!actli_signature_matches(parameters, term->count, argument_kind, site)) {
        report_arguments(site, parameters);
    } else if (type == ACTLI_TYPE_STATE && term->count > ACTL_MAX_OPTIONS + 1U &&
               term->count - (argument_kind(1, site) == ACTLI_KIND_STEP) > ACTL_MAX_OPTIONS + 1U) {
        fault(compiler, ACTL_ERROR_ARGUMENT, term, "a state has at most %d options",
              ACTL_MAX_OPTIONS);
    } else if (!compiler->saved) {
        check_literals(site);
    }
    const size_t begin = open_node(compiler, type);
    for (uint32_t i = 0; i < term->count && !given_up(compiler); i++) {
        compile(compiler, bind(compiler, &term->arguments[i], site->scope),
                type == ACTLI_TYPE_DIALOGUE ? site : site->dialogue);
    }
    close_node(compiler, begin);
    if (compiler->source && actli_is_one_of(term->call, "set add give show_option hide_option")) {
        compiler->variable_cells += ACTLI_BLOCK_CELLS + compiler->out.count - begin;
    }
}

static void compile(actli_tree_compiler *compiler, bound_term bound, const call_site *dialogue) {
    const actl_term *term = bound.term;
    if (!term || given_up(compiler)) {
        return;
    }
    if (compiler->work > MAX_WORK) {
        fault(compiler, ACTL_ERROR_CAPACITY, term, "with its calls expanded, this is too large");
    } else if (term->call && compiler->depth >= ACTLI_MAX_TREE_DEPTH) {
        fault(compiler, ACTL_ERROR_CAPACITY, term,
              "with its calls expanded, this is nested deeper than %d levels",
              ACTLI_MAX_TREE_DEPTH);
    } else if (term->call && term->count && !term->arguments) {
        fault(compiler, ACTL_ERROR_ARGUMENT, term, "'%s' has a count but no arguments", term->call);
    } else if (term->call) {
        compile_call(&(call_site){compiler, term, bound.scope, dialogue});
    } else if (term->text) {
        actli_put_text(&compiler->out, term->text);
    } else if (!isfinite(term->number)) {
        fault(compiler, ACTL_ERROR_ARGUMENT, term, "a number must be finite");
    } else {
        actli_cell *node = actli_put_cells(&compiler->out, 2);
        if (node) {
            node[0].head.span = 2;
            node[1].number = term->number;
        }
    }
}

actl_result actli_compile_step(actli_tree_compiler *compiler, const actl_term *step) {
    if (!step) {
        return actli_fail(compiler->error, ACTL_ERROR_ARGUMENT, "the scenario is NULL");
    }
    if (step->call || !step->text || compiler->saved) {
        compile_as_step(compiler, step, NULL, NULL);
    } else {
        const actl_scenario *scenario = actli_find_scenario(compiler->script, step->text);
        if (scenario) {
            expand(&(call_site){compiler, &(actl_term){.call = step->text}, NULL, NULL}, scenario);
        } else {
            report_unknown(compiler, step, NULL);
        }
    }
    if (!compiler->result && compiler->out.full) {
        return actli_fail(compiler->error, ACTL_ERROR_CAPACITY,
                          "the runner's pool is full; the script's `capacity` sets its size");
    }
    return compiler->result;
}

void actli_check_scenario(actli_tree_compiler *compiler, const actl_scenario *scenario) {
    compiler->out = (actli_cell_writer){.limit = MAX_SCENE_CELLS};
    if (scenario->faulty) {
        return;
    }
    actli_put_cells(&compiler->out, ACTLI_BLOCK_CELLS);
    actli_put_text(&compiler->out, "");
    compile_body(compiler, &(scope){.scenario = scenario}, NULL);
    if (compiler->out.full) {
        actli_error(compiler->source, scenario->at,
                    "with its calls expanded, '%s' takes more than 4 MiB", scenario->name);
    }
}

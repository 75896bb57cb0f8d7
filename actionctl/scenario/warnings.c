// Mistakes that show only in play. A scene is a copy that may have come from a save, so it holds no
// line numbers: a step's place is found by looking for a matching term in the script's text.
#include "scenario/engine.h"

#include <stdio.h>

static bool is_parameter(const actl_scenario *scenario, const actl_term *term) {
    for (uint32_t i = 0; term->call && !term->count && i < scenario->parameter_count; i++) {
        if (!strcmp(scenario->parameters[i], term->call)) {
            return true;
        }
    }
    return false;
}

/// Whether a term of `scenario` could have given `node`.
static bool matches(const actl_script *script, const actl_scenario *scenario, const actl_term *term,
                    const actli_cell *node) {
    if (is_parameter(scenario, term)) {
        return true;
    }
    if (!term->call) {
        return term->text ? node->head.type == ACTLI_TYPE_TEXT &&
                                !strcmp(term->text, actli_node_text(node))
                          : node->head.type == ACTLI_TYPE_NUMBER && term->number == node[1].number;
    }
    if (actli_is_literal(node)) {
        return false;
    }
    if (strcmp(term->call, script->types[node->head.type].name) != 0) {
        return node->head.type == ACTLI_TYPE_NAMED &&
               !strcmp(term->call, actli_node_text(actli_first_argument(node)));
    }
    uint32_t count = 0;
    ACTLI_EACH_ARGUMENT(argument, node) {
        if (count == term->count ||
            !matches(script, scenario, &term->arguments[count++], argument)) {
            return false;
        }
    }
    return count == term->count;
}

/// Looking for the term that gave `wanted`, by way of a step `around` it.
typedef struct place_search {
    const actl_script *script;
    const actl_scenario *scenario;
    const actli_cell *around, *wanted;
} place_search;

static bool contains(const actli_cell *node, const actli_cell *inner) {
    return (uintptr_t)inner - (uintptr_t)node < node->head.span * sizeof *node;
}

/// `term` matches `node`. NULL if the way down leaves the scenario's own text.
static const actl_term *descend(const place_search *search, const actl_term *term,
                                const actli_cell *node) {
    if (!term->call || is_parameter(search->scenario, term) ||
        strcmp(term->call, search->script->types[node->head.type].name) != 0) {
        return NULL;
    }
    const actl_term *child = term->arguments;
    ACTLI_EACH_ARGUMENT(argument, node) {
        if (contains(argument, search->wanted)) {
            return descend(search, child, argument);
        }
        child++;
    }
    return term;
}

static const actl_term *search_term(const place_search *search, const actl_term *term) {
    const actl_term *found = matches(search->script, search->scenario, term, search->around)
                                 ? descend(search, term, search->around)
                                 : NULL;
    for (uint32_t i = 0; !found && i < term->count; i++) {
        found = search_term(search, &term->arguments[i]);
    }
    return found;
}

/// Tries the steps around the frame's from the outside in, as more context tells twins apart.
static const actl_term *search_scenario(place_search search, const actli_frame *frame) {
    if (!frame || !frame->node || !contains(frame->node, search.wanted)) {
        return NULL;
    }
    const actl_term *found = search_scenario(search, frame->parent);
    search.around = frame->node;
    return found ? found : search_term(&search, &search.scenario->body);
}

/// With a `name`, it looks only in scenarios of that name.
static bool locate_in(const actli_frame *frame, const char *name, actl_error *warning) {
    for (const actl_script *script = frame->call.script; script; script = script->extends) {
        for (size_t i = 0; i < script->scenarios.count; i++) {
            const actl_scenario *scenario = &script->scenarios.items[i];
            if (name && strcmp(name, scenario->name) != 0) {
                continue;
            }
            const actl_term *term = search_scenario(
                (place_search){frame->call.script, scenario, NULL, frame->node}, frame);
            if (term) {
                return actl_script_locate(script, term, warning);
            }
        }
    }
    return false;
}

/// A step that was passed as an argument, or to `start`, is written in another scenario than the
/// one that runs it. One that was built in C, or edited away, has no place.
static void locate(const actli_frame *frame, actl_error *warning) {
    for (const actli_frame *outer = frame; outer && outer->node; outer = outer->parent) {
        if (outer->node->head.type == ACTLI_TYPE_NAMED &&
            locate_in(frame, actli_node_text(actli_first_argument(outer->node)), warning)) {
            return;
        }
    }
    locate_in(frame, NULL, warning);
}

/// The step with the texts that it begins with, which name its actor: `kill("guard")`.
static void describe(const actli_frame *frame, char *text, size_t size) {
    size_t length =
        (size_t)snprintf(text, size, "%s(", frame->call.script->types[frame->node->head.type].name);
    const char *separator = "";
    ACTLI_EACH_ARGUMENT(argument, frame->node) {
        if (length >= size) {
            return;
        }
        if (argument->head.type != ACTLI_TYPE_TEXT) {
            snprintf(text + length, size - length, "%s...)", separator);
            return;
        }
        length += (size_t)snprintf(text + length, size - length, "%s\"%s\"", separator,
                                   actli_node_text(argument));
        separator = ", ";
    }
    if (length < size) {
        snprintf(text + length, size - length, ")");
    }
}

/// Finding a place is slow, and a loop may meet one mistake thousands of times in a tick.
static bool is_repeat(actli_runner_pass *pass, const actli_cell *node, const char *name) {
    for (size_t i = 0; i < ACTLI_COUNT(pass->reported); i++) {
        if (pass->reported[i].node == node && pass->reported[i].name == name) {
            return true;
        }
    }
    pass->reported[pass->report_count++ % ACTLI_COUNT(pass->reported)] =
        (actli_reported){node, name};
    return false;
}

static void report(const actli_frame *frame, const char *name, const char *problem) {
    const actl_script_host *host = &frame->call.script->host;
    if (!host->report || (frame->node && is_repeat(frame->pass, frame->node, name))) {
        return;
    }
    char subject[256];
    if (frame->node) {
        describe(frame, subject, sizeof subject);
    } else {
        snprintf(subject, sizeof subject, "the scene '%s'", actli_scene_name(frame->scene));
    }
    actl_error warning;
    if (name) {
        actli_fail(&warning, ACTL_ERROR_NOT_FOUND, "%s: '%s': %s", subject, name, problem);
    } else {
        actli_fail(&warning, ACTL_ERROR_ARGUMENT, "%s: %s", subject, problem);
    }
    warning.warning = true;
    if (frame->node) {
        locate(frame, &warning);
    }
    host->report(&frame->call, &warning);
}

actl_step_status actl_call_warn(const actl_call *call, const char *name, const char *problem) {
    actli_frame *frame = actli_frame_of(call);
    if (!frame || !frame->scene || !problem) {
        return ACTL_STEP_FAILED;
    }
    const actl_event event = {.type = ACTL_EVENT_WARNING,
                              .tick = frame->pass->tick,
                              .scene = call->scene,
                              .name = name ? name : actli_scene_name(frame->scene),
                              .detail = problem};
    if (frame->node && !actli_is_step(frame->node)) {
        actli_push_once(frame->pass->events, &event);
    } else {
        actl_events_push(frame->pass->events, &event);
        frame->pass->emitted++;
    }
    frame->explained = true;
    report(frame, name, problem);
    return ACTL_STEP_FAILED;
}

static bool is_unknown(const actl_call *call, actl_name_kind kind, const char *name) {
    return call->script->host.knows && !call->script->host.knows(call, kind, name);
}

void actl_call_check_name(const actl_call *call, actl_name_kind kind, const char *name) {
    static const char *const problems[] = {
        [ACTL_NAME_ACTOR] = "there is no such actor",
        [ACTL_NAME_OBJECT] = "there is no such actor or object",
        [ACTL_NAME_ACTION] = "no actor has such an action",
        [ACTL_NAME_SIGNAL] = "no action hears such a signal",
    };
    if (call && name && actli_frame_of(call)->scene && (size_t)kind < ACTLI_COUNT(problems) &&
        is_unknown(call, kind, name)) {
        report(actli_frame_of(call), name, problems[kind]);
    }
}

static bool is_caught(const actli_frame *frame) {
    for (const actli_frame *outer = frame->parent; outer && outer->node; outer = outer->parent) {
        const char *step = frame->call.script->types[outer->node->head.type].name;
        if (!strcmp(step, "try") && !actli_current(outer->node)) {
            return true;
        }
    }
    return false;
}

void actli_report_failure(const actli_frame *frame) {
    // A packet that fails makes way for the next, which is how a queue is meant to work.
    if (frame->explained || *actli_block_label(frame->scene) || is_caught(frame)) {
        return;
    }
    const char *name = actli_scene_name(frame->scene);
    const char *quote = *name ? "'" : "";
    char problem[384];
    snprintf(problem, sizeof problem,
             "it failed, which ends the scene%s%s%s%s; if it may fail, put it in try(...)",
             *name ? " " : "", quote, name, quote);
    report(frame, NULL, problem);
}

bool actl_script_locate(const actl_script *script, const actl_term *term, actl_error *place) {
    for (; script && term && place; script = script->extends) {
        const char *at = actli_place_of(script, term);
        if (at) {
            snprintf(place->file, sizeof place->file, "%s",
                     script->source.file ? script->source.file : "");
            actli_locate(&script->source, at, place);
            return true;
        }
    }
    return false;
}

// Keeps inherited durations at their length in seconds when a moveset has another tick rate.
#include "moveset/builder.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct retiming {
    actli_builder *builder;
    double ratio; ///< New ticks in an old one.
    /// Parameters that something takes a duration from, whatever their names.
    ACTLI_ARRAY(const char *) durations;
} retiming;

static void *scratch_copy(const retiming *job, const void *items, size_t count, size_t size) {
    actli_builder *builder = job->builder;
    return items ? actli_check_memory(builder,
                                      actli_arena_copy(&builder->scratch, items, count, size))
                 : NULL;
}

#define COPY(job, items, count) scratch_copy(job, items, count, sizeof *(items))

/// The nearest whole number, though what took time still takes some.
static double retime(const retiming *job, double ticks) {
    const double size = fabs(ticks);
    return size == 0 ? 0 : copysign(fmax(1, round(size * job->ratio)), ticks);
}

static void note_duration(retiming *job, const char *param) {
    if (param) {
        *(const char **)actli_check_memory(
            job->builder, ACTLI_PUSH(&job->builder->scratch, &job->durations)) = param;
    }
}

static void retime_field(retiming *job, int32_t *ticks, const char *param) {
    *ticks = (int32_t)retime(job, *ticks);
    note_duration(job, param);
}

static bool is_duration(const retiming *job, const char *name) {
    static const char suffix[] = "_ticks";
    const size_t length = strlen(name);
    return (length >= strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0) ||
           ACTLI_FIND(job->durations.items, job->durations.count, name) >= 0;
}

static const actl_param *retime_params(const retiming *job, const actl_param *params,
                                       size_t count) {
    actl_param *copy = COPY(job, params, count);
    for (size_t i = 0; i < count; i++) {
        if (is_duration(job, copy[i].name)) {
            copy[i].value = (float)retime(job, copy[i].value);
        }
    }
    return copy;
}

/// A condition's text while the windows in it are being replaced.
typedef struct rewrite {
    const char *unread;
    char *end;
} rewrite;

enum { WINDOW_DIGITS = 12 };

static void retime_windows(retiming *job, const actli_expr *expr, rewrite *text) {
    for (const actli_expr *child = expr->child; child; child = child->next) {
        retime_windows(job, child, text);
    }
    if (expr->kind != ACTLI_EXPR_CALL || strcmp(expr->text, "within") != 0) {
        return;
    }
    const actli_expr *window = expr->child->next;
    if (window->kind == ACTLI_EXPR_NAME) {
        note_duration(job, window->text);
        return;
    }
    const size_t kept = (size_t)(window->at - text->unread);
    memcpy(text->end, text->unread, kept);
    text->end += kept;
    text->end += snprintf(text->end, WINDOW_DIGITS, "%ld", (long)retime(job, window->number));
    text->unread = window->at + window->length;
}

/// The parent has been built, so its conditions are known to be well formed.
static void retime_condition(retiming *job, const char **condition) {
    if (!*condition || !strstr(*condition, "within")) {
        return;
    }
    actli_builder *builder = job->builder;
    actli_source source = {.text = *condition, .length = strlen(*condition)};
    const actli_expr *expr =
        actli_check_memory(builder, actli_parse_condition(&source, &builder->scratch));
    // "within(a,1)" has more characters than a window can gain.
    char *copy =
        actli_check_memory(builder, actli_arena_allocate(&builder->scratch, source.length + 1, 2));
    rewrite text = {.unread = *condition, .end = copy};
    retime_windows(job, expr, &text);
    memcpy(text.end, text.unread, strlen(text.unread));
    *condition = copy;
}

/// Rounds where each phase ends, and not its length, so that the errors do not add up.
static void retime_phases(retiming *job, actl_action_desc *action) {
    actl_phase_desc *phases = COPY(job, action->phases, action->phase_count);
    int32_t old_end = 0;
    int32_t new_end = 0;
    for (size_t i = 0; i < action->phase_count; i++) {
        actl_phase_desc *phase = &phases[i];
        if (phase->ticks > 0) {
            old_end += phase->ticks;
            phase->ticks = (int32_t)fmax(1, retime(job, old_end) - new_end);
            new_end += phase->ticks;
        }
        note_duration(job, phase->ticks_param);
        phase->hitbox.stop_ticks =
            (uint16_t)fmin(retime(job, phase->hitbox.stop_ticks), ACTL_MAX_TICKS);
    }
    action->phases = phases;
}

static void retime_action(retiming *job, actl_action_desc *action) {
    retime_field(job, &action->ticks, action->ticks_param);
    retime_field(job, &action->buffer, action->buffer_param);
    retime_field(job, &action->cooldown, action->cooldown_param);
    retime_phases(job, action);
    retime_condition(job, &action->when);
    retime_condition(job, &action->keep_while);
    retime_condition(job, &action->restart);
    action->tick_cost = (float)(action->tick_cost / job->ratio);
}

void actli_retime_parent(actli_builder *builder) {
    const int32_t from = builder->parent->tick_rate;
    const int32_t to = builder->moveset->desc.tick_rate;
    if (from == 0 || from == to) {
        return;
    }
    retiming job = {.builder = builder, .ratio = (double)to / from};
    actl_moveset_desc *desc = COPY(&job, builder->parent, 1);
    actl_action_desc *actions = COPY(&job, desc->actions, desc->action_count);
    actl_behaviour_desc *behaviours = COPY(&job, desc->behaviours, desc->behaviour_count);
    actl_fact_desc *facts = COPY(&job, desc->facts, desc->fact_count);
    actl_resource_desc *resources = COPY(&job, desc->resources, desc->resource_count);
    actl_modifier_desc *modifiers = COPY(&job, desc->modifiers, desc->modifier_count);
    const char **rules = COPY(&job, desc->rules, desc->rule_count);

    // First what is written as a number, which also finds the parameters that are durations.
    for (size_t i = 0; i < desc->action_count; i++) {
        retime_action(&job, &actions[i]);
    }
    for (size_t i = 0; i < desc->fact_count; i++) {
        retime_condition(&job, &facts[i].means);
    }
    for (size_t i = 0; i < desc->resource_count; i++) {
        resources[i].rate = (float)(resources[i].rate / job.ratio);
        retime_condition(&job, &resources[i].refill);
    }
    for (size_t i = 0; i < desc->modifier_count; i++) {
        retime_condition(&job, &modifiers[i].when);
    }
    for (size_t i = 0; i < desc->rule_count; i++) {
        retime_condition(&job, &rules[i]);
    }

    // Then those parameters, wherever one is given a value.
    desc->params = retime_params(&job, desc->params, desc->param_count);
    for (size_t i = 0; i < desc->action_count; i++) {
        actions[i].params = retime_params(&job, actions[i].params, actions[i].param_count);
    }
    for (size_t i = 0; i < desc->behaviour_count; i++) {
        behaviours[i].params = retime_params(&job, behaviours[i].params, behaviours[i].param_count);
    }
    for (size_t i = 0; i < desc->modifier_count; i++) {
        if (is_duration(&job, modifiers[i].param)) {
            modifiers[i].add = (float)retime(&job, modifiers[i].add);
        }
    }

    desc->actions = actions;
    desc->behaviours = behaviours;
    desc->facts = facts;
    desc->resources = resources;
    desc->modifiers = modifiers;
    desc->rules = rules;
    builder->parent = desc;
}

const actl_param *actli_retime_defaults(actli_builder *builder, const actl_param *params,
                                        size_t count) {
    const retiming job = {
        .builder = builder,
        .ratio = (double)builder->moveset->desc.tick_rate / ACTL_DEFAULT_TICK_RATE,
    };
    return retime_params(&job, params, count);
}

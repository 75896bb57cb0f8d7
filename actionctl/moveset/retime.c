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

/// A condition or a block, while the durations in it are being replaced.
typedef struct rewrite {
    const char *unread;
    char *end;
    bool is_block;
} rewrite;

/// The longest duration that is written, and the most that a text grows by: "frame>1" gains less
/// than three times its length.
enum { MOST_TICKS = 999999999, TICK_DIGITS = 12, MAX_GROWTH = 4 };

static bool counts_ticks(const actli_expr *expr, const rewrite *text) {
    if (expr->kind == ACTLI_EXPR_CALL) {
        return strcmp(expr->text, "held_ticks") == 0;
    }
    return text->is_block && expr->kind == ACTLI_EXPR_NAME &&
           (strcmp(expr->text, "frame") == 0 || strcmp(expr->text, "phase_frame") == 0);
}

/// Whether a child is the window of `within`, or is compared with a count of ticks.
static bool is_in_ticks(const actli_expr *expr, const actli_expr *child, const rewrite *text) {
    if (expr->kind == ACTLI_EXPR_COMPARE) {
        return counts_ticks(child == expr->child ? child->next : expr->child, text);
    }
    return expr->kind == ACTLI_EXPR_CALL && strcmp(expr->text, "within") == 0 &&
           child != expr->child;
}

static void retime_tree(retiming *job, const actli_expr *expr, rewrite *text) {
    for (const actli_expr *child = expr->child; child; child = child->next) {
        if (child->kind == ACTLI_EXPR_NAME && is_in_ticks(expr, child, text)) {
            note_duration(job, child->text);
        } else if (child->kind == ACTLI_EXPR_NUMBER && is_in_ticks(expr, child, text)) {
            const size_t kept = (size_t)(child->at - text->unread);
            const double ticks = fmax(-MOST_TICKS, fmin(retime(job, child->number), MOST_TICKS));
            memcpy(text->end, text->unread, kept);
            text->end += kept;
            text->end += snprintf(text->end, TICK_DIGITS, "%ld", (long)ticks);
            text->unread = child->at + child->length;
        } else {
            retime_tree(job, child, text);
        }
    }
}

/// The parent has been built, so its texts are known to be well formed.
static void retime_text(retiming *job, const char **original, bool is_block) {
    if (!*original) {
        return;
    }
    actli_builder *builder = job->builder;
    actli_source source = {.text = *original, .length = strlen(*original)};
    const actli_expr *expr =
        actli_check_memory(builder, (is_block ? actli_parse_block
                                              : actli_parse_condition)(&source, &builder->scratch));
    char *copy = ACTLI_SCRATCH(builder, (source.length + 1) * MAX_GROWTH, char);
    rewrite text = {.unread = *original, .end = copy, .is_block = is_block};
    retime_tree(job, expr, &text);
    memcpy(text.end, text.unread, strlen(text.unread));
    *original = copy;
}

static void retime_condition(retiming *job, const char **condition) {
    retime_text(job, condition, false);
}

static const char *const *retime_rules(retiming *job, const char *const *rules, size_t count) {
    const char **copy = COPY(job, rules, count);
    for (size_t i = 0; i < count; i++) {
        retime_condition(job, &copy[i]);
    }
    return copy;
}

static void retime_hitbox(const retiming *job, actl_hitbox *box) {
    box->stop_ticks = (uint16_t)fmin(retime(job, box->stop_ticks), ACTL_MAX_TICKS);
}

static void retime_content(retiming *job, actl_frame_desc *frame, actl_blocks_desc *blocks) {
    actl_hitbox *hitboxes = COPY(job, frame->hitboxes, frame->hitbox_count);
    for (size_t i = 0; i < frame->hitbox_count; i++) {
        retime_hitbox(job, &hitboxes[i]);
    }
    frame->hitboxes = hitboxes;
    retime_text(job, &blocks->enter.text, true);
    retime_text(job, &blocks->update.text, true);
    retime_text(job, &blocks->exit.text, true);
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
        retime_hitbox(job, &phase->hitbox);
        retime_content(job, &phase->frame, &phase->blocks);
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
    retime_content(job, &action->frame, &action->blocks);
    action->tick_cost = (float)(action->tick_cost / job->ratio);
    actl_cost_desc *costs = COPY(job, action->more_costs, action->more_cost_count);
    for (size_t i = 0; i < action->more_cost_count; i++) {
        costs[i].per_tick = (float)(costs[i].per_tick / job->ratio);
    }
    action->more_costs = costs;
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
    desc->rules = retime_rules(&job, desc->rules, desc->rule_count);
    desc->assumptions = retime_rules(&job, desc->assumptions, desc->assumption_count);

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

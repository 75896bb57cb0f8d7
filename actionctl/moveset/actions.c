// Compiles each action: its signal, conditions, costs and cooldown.
#include "controller/amounts.h"
#include "moveset/builder.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void compile_conditions(actli_builder *builder, const actl_action_desc *desc,
                               actli_action *action) {
    actl_moveset *moveset = builder->moveset;
    int32_t bit = ACTLI_NONE;
    if (desc->predicate) {
        bit = actli_new_bit(builder);
        *(actli_predicate *)ACTLI_ADD(builder, &moveset->predicates) =
            (actli_predicate){desc->predicate, bit, (int32_t)(action - moveset->actions)};
    }
    action->when =
        actli_compile_condition(builder, (actli_place){"action", desc->name, "when", desc->when},
                                bit, &action->when_clauses);
    if (desc->kind == ACTL_PASSIVE && !desc->keep_while) {
        action->keep_while = action->when;
        action->while_clauses = action->when_clauses;
    } else {
        action->keep_while = actli_compile_condition(
            builder, (actli_place){"action", desc->name, "while", desc->keep_while}, ACTLI_NONE,
            &action->while_clauses);
    }
    action->restart = (actli_condition){.rest = ACTLI_FALSE};
    if (desc->restart) {
        action->restart = actli_compile_condition(
            builder, (actli_place){"action", desc->name, "restart", desc->restart}, ACTLI_NONE,
            NULL);
    }
}

/// The button of `on released(BUTTON)`, whose spelling it also makes the usual one. After an error
/// it gives 0, and the action hears its own name.
static uint16_t read_release(actli_builder *builder, actl_action_desc *desc) {
    const actli_place place = {"action", desc->name, "on", desc->on};
    const actli_expr *call = actli_parse_text(builder, place, actli_parse_condition);
    desc->on = NULL;
    if (call && (call->kind != ACTLI_EXPR_CALL || strcmp(call->text, "released") != 0)) {
        actli_build_error(builder, place, call->at,
                          "write a signal, such as 'jump' for a press, or 'released(jump)'");
        return 0;
    }
    const int32_t button = call ? actli_button_argument(builder, place, call) : ACTLI_NONE;
    if (button < 0) {
        return 0;
    }
    const size_t size = sizeof "released()" + strlen(call->child->text);
    char *name = ACTLI_NEW(builder, size, char);
    snprintf(name, size, "released(%s)", call->child->text);
    desc->on = name;
    return (uint16_t)(1U << (uint32_t)button);
}

static void compile_signal(actli_builder *builder, actl_action_desc *desc, actli_action *action) {
    actl_moveset *moveset = builder->moveset;
    action->signal = action->buffer.param = ACTLI_NONE;
    if (desc->kind == ACTL_PASSIVE) {
        if (desc->on || desc->buffer || desc->buffer_param) {
            actli_build_error(builder, actli_action_field(desc, desc->on ? "on" : "buffer"),
                              desc->on, "only an adhoc action hears requests");
        }
        return;
    }
    if (desc->kind != ACTL_ADHOC) {
        actli_build_error(builder, actli_action_field(desc, "kind"), NULL,
                          "it is neither passive nor adhoc");
    }
    const uint16_t released = desc->on && strchr(desc->on, '(') ? read_release(builder, desc) : 0;
    const char *name = desc->on ? desc->on : desc->name;
    action->buffer = actli_compile_ticks(builder, actli_action_field(desc, "buffer"), desc->buffer,
                                         desc->buffer_param);
    action->signal = actl_find_signal(moveset, name);
    if (action->signal < 0) {
        if (!released) {
            actli_check_name(builder, (actli_place){.kind = "signal", .name = name});
        }
        action->signal = (int32_t)moveset->signals.count;
        const uint16_t button = (uint16_t)actl_button_find(name);
        *(actli_signal *)ACTLI_ADD(builder, &moveset->signals) =
            (actli_signal){.name = name, .button = button, .released_button = released};
        moveset->release_buttons |= released;
        moveset->signal_buttons |= button;
    }
    actli_signal *signal = &moveset->signals.items[action->signal];
    signal->buffer = action->buffer.fixed > signal->buffer ? action->buffer.fixed : signal->buffer;
    signal->buffer_varies |= action->buffer.param != ACTLI_NONE;
}

static void add_cost(actli_builder *builder, const actl_action_desc *desc, actl_cost_desc cost,
                     actli_cost *costs, actli_action *action) {
    const actli_place place = actli_action_field(desc, "cost");
    if (!isfinite(cost.entry + cost.per_tick) || cost.entry < 0 || cost.per_tick < 0) {
        actli_build_error(builder, place, cost.resource, "an amount must be 0 or more");
    } else if (!cost.resource && cost.entry + cost.per_tick > 0) {
        actli_build_error(builder, place, NULL, "it has an amount, but names no resource");
    }
    if (!cost.resource) {
        return;
    }
    const int32_t resource =
        ACTLI_LOOK_UP(builder, place, "resource", builder->resources, cost.resource);
    for (int32_t i = 0; resource >= 0 && i < action->cost_count; i++) {
        if (costs[i].resource == resource) {
            actli_build_error(builder, place, cost.resource, "'%s' is given twice", cost.resource);
        }
    }
    costs[action->cost_count++] = (actli_cost){
        resource, actli_add_amounts(builder->moveset, cost.entry, cost.per_tick), cost.per_tick};
    action->pays_each_tick |= cost.per_tick != 0;
}

static void compile_cost(actli_builder *builder, const actl_action_desc *desc,
                         actli_action *action) {
    actli_cost *costs = ACTLI_NEW(builder, 1 + desc->more_cost_count, actli_cost);
    add_cost(builder, desc, (actl_cost_desc){desc->cost, desc->entry_cost, desc->tick_cost}, costs,
             action);
    for (size_t i = 0; i < desc->more_cost_count; i++) {
        add_cost(builder, desc, desc->more_costs[i], costs, action);
    }
    action->costs = costs;
    action->cooldown = actli_compile_ticks(builder, actli_action_field(desc, "cooldown"),
                                           desc->cooldown, desc->cooldown_param);
    action->cooldown_slot =
        desc->cooldown || desc->cooldown_param ? builder->moveset->cooldown_count++ : ACTLI_NONE;
}

/// After a switch, the same facts can still give another winner: through tags, costs, a phase's
/// priority, or a `while` or `restart` that has not been tested yet.
static void note_settling(const actl_action_desc *desc, actli_action *action) {
    bool has_tags = false;
    for (int32_t i = 0; i < action->phase_count; i++) {
        has_tags |= action->phases[i].tags != NULL;
    }
    action->settles_on_entry = !has_tags && !desc->phase_count && !desc->keep_while &&
                               !desc->restart && !action->cost_count;
    // An AdhocAction comes back only on a request, which is a change of its own.
    action->settles_on_exit =
        action->settles_on_entry || (!has_tags && action->signal != ACTLI_NONE);
}

void actli_compile_actions(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    moveset->actions = ACTLI_NEW(builder, builder->actions.count, actli_action);
    for (size_t i = 0; i < builder->actions.count; i++) {
        actl_action_desc *desc = &builder->actions.items[i];
        actli_action *action = &moveset->actions[i];
        action->name = desc->name;
        action->priority = desc->priority == ACTL_ZERO ? 0 : desc->priority;
        compile_signal(builder, desc, action);
        compile_conditions(builder, desc, action);
        compile_cost(builder, desc, action);
        actli_compile_phases(builder, desc, action);
        actli_bind_behaviours(builder, desc, action);
        note_settling(desc, action);
    }
}

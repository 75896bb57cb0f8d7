// Sorts actions into layers by priority, and refuses a base layer on which nothing might run.
#include "moveset/builder.h"

static int32_t layer_of(actli_builder *builder, const actl_action_desc *desc) {
    actl_moveset *moveset = builder->moveset;
    const int32_t found = ACTLI_FIND(moveset->layers, (size_t)moveset->layer_count, desc->layer);
    if (found >= 0) {
        return found;
    }
    if (moveset->layer_count == ACTL_MAX_LAYERS) {
        actli_over_limit(builder, "layers", ACTL_MAX_LAYERS);
    }
    actli_check_name(builder, (actli_place){.kind = "layer", .name = desc->layer});
    moveset->layers[moveset->layer_count].name = desc->layer;
    return moveset->layer_count++;
}

static void insert_by_priority(actli_builder *builder, actli_layer *layer, int32_t *by_priority,
                               int32_t id) {
    const actli_action *actions = builder->moveset->actions;
    int32_t rank = layer->count++;
    for (; rank > 0 && actions[by_priority[rank - 1]].priority < actions[id].priority; rank--) {
        by_priority[rank] = by_priority[rank - 1];
    }
    by_priority[rank] = id;
    if (rank > 0 && actions[by_priority[rank - 1]].priority == actions[id].priority) {
        // Blame the one that this descriptor names, and not an inherited one.
        const actl_moveset_desc *own = builder->own;
        const bool is_own = ACTLI_FIND(own->actions, own->action_count, actions[id].name) >= 0;
        const char *blamed = actions[is_own ? id : by_priority[rank - 1]].name;
        actli_build_error(builder, (actli_place){"action", blamed, "priority", NULL}, NULL,
                          "'%s' has priority %ld too, and priorities are unique within a layer",
                          actions[is_own ? by_priority[rank - 1] : id].name,
                          (long)actions[id].priority);
    }
    if ((uint32_t)actions[id].local_count > layer->local_count) {
        layer->local_count = (uint32_t)actions[id].local_count;
    }
}

static bool always_holds(const actli_condition *condition) {
    return !condition->mask && !condition->later_mask && condition->rest == ACTLI_TRUE;
}

/// The first field that can keep an action from running, or NULL.
static const char *limiting_field(const actli_action *action) {
    const actli_phase *last = &action->phases[action->phase_count - 1];
    const struct {
        const char *name;
        bool limits;
    } fields[] = {
        {"kind", action->signal != ACTLI_NONE},
        {"when", !always_holds(&action->when)},
        {"while", !always_holds(&action->keep_while)},
        {"ticks", action->ticks.fixed != INT32_MAX || last->ticks.fixed != INT32_MAX},
        {"cost", action->cost_count > 0},
        {"cooldown", action->cooldown_slot != ACTLI_NONE},
    };
    for (size_t i = 0; i < ACTLI_COUNT(fields); i++) {
        if (fields[i].limits) {
            return fields[i].name;
        }
    }
    return NULL;
}

static void check_lowest(actli_builder *builder) {
    const actli_layer *base = &builder->moveset->layers[0];
    if (!base->count) {
        actli_build_error(builder, (actli_place){.kind = "moveset", .name = builder->own->name},
                          NULL,
                          "the base layer needs an action that is always eligible, such as idle");
        return;
    }
    const actli_action *lowest = &builder->moveset->actions[base->by_priority[base->count - 1]];
    const char *field = limiting_field(lowest);
    if (field) {
        actli_build_error(
            builder, (actli_place){"action", lowest->name, field, NULL}, NULL,
            "the base layer's lowest action must be passive and always eligible, with no "
            "condition, end, cost or cooldown, so that something always runs");
    }
}

static const actli_challenger *list_challengers(actli_builder *builder, const actli_layer *layer,
                                                bool only_passive) {
    actli_challenger *list = ACTLI_NEW(builder, (size_t)layer->count + 1, actli_challenger);
    actli_challenger *next = list;
    for (int32_t i = 0; i < layer->count; i++) {
        const int32_t id = layer->by_priority[i];
        const actli_action *action = &builder->moveset->actions[id];
        if (!only_passive || action->signal == ACTLI_NONE) {
            *next++ = (actli_challenger){action->priority, action->when, id, action->signal};
        }
    }
    next->priority = INT64_MIN;
    return list;
}

void actli_rank_actions(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    const size_t count = builder->actions.count;
    int32_t *sorted = ACTLI_NEW(builder, count * ACTL_MAX_LAYERS, int32_t);
    moveset->layers[moveset->layer_count++].name = "base";
    for (size_t i = 0; i < count; i++) {
        const int32_t layer = layer_of(builder, &builder->actions.items[i]);
        int32_t *by_priority = sorted + (size_t)layer * count;
        moveset->actions[i].layer = layer;
        moveset->layers[layer].by_priority = by_priority;
        insert_by_priority(builder, &moveset->layers[layer], by_priority, (int32_t)i);
    }
    for (int32_t i = 0; i < moveset->layer_count; i++) {
        actli_layer *layer = &moveset->layers[i];
        layer->challengers = list_challengers(builder, layer, false);
        layer->passive_challengers = list_challengers(builder, layer, true);
    }
    check_lowest(builder);
}

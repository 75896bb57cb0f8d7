// Inherits, changes and adds actions, and fills in missing priorities.
#include "moveset/builder.h"

#include <string.h>

enum { PRIORITY_STEP = 10 };

static void change_text(actli_builder *builder, const char **field, const char *text) {
    if (text) {
        *field = actli_copy_string(builder, text);
    }
}

/// A number and a parameter are two ways to give one duration, so either replaces both.
static void change_ticks(actli_builder *builder, int32_t *field, const char **field_param,
                         int32_t ticks, const char *param) {
    if (ticks || param) {
        *field = ticks == ACTL_ZERO ? 0 : ticks;
        *field_param = actli_copy_string(builder, param);
    }
}

static void change_block(actli_builder *builder, actl_block_desc *block,
                         const actl_block_desc *change) {
    if (change->text) {
        block->file = actli_copy_string(builder, change->file);
        block->text = actli_copy_string(builder, change->text);
        block->line = change->line;
    }
}

static void change_blocks(actli_builder *builder, actl_blocks_desc *blocks,
                          const actl_blocks_desc *change) {
    change_block(builder, &blocks->enter, &change->enter);
    change_block(builder, &blocks->update, &change->update);
    change_block(builder, &blocks->exit, &change->exit);
}

static void change_frame(actli_builder *builder, const actl_action_desc *action,
                         actl_frame_desc *frame, const actl_frame_desc *change) {
    if (actli_check_array(builder, actli_action_field(action, "hitboxes"), change->hitboxes,
                          change->hitbox_count)) {
        frame->hitboxes = actli_check_memory(
            builder, actli_arena_copy(builder->arena, change->hitboxes, change->hitbox_count,
                                      sizeof(actl_hitbox)));
        frame->hitbox_count = change->hitbox_count;
    }
    if (change->hurtbox) {
        actl_hurtbox *copy = ACTLI_NEW(builder, 1, actl_hurtbox);
        *copy = *change->hurtbox;
        frame->hurtbox = copy->size.x != 0 || copy->size.y != 0 ? copy : NULL;
    }
    frame->guard = change->guard ? change->guard : frame->guard;
    change_text(builder, &frame->pose, change->pose);
}

static actl_phase_desc copy_phase(actli_builder *builder, const actl_action_desc *action,
                                  const actl_phase_desc *given, bool inherited) {
    actl_phase_desc phase = {.name = actli_copy_string(builder, given->name),
                             .ticks = given->ticks == ACTL_ZERO ? 0 : given->ticks,
                             .priority = given->priority,
                             .ticks_param = actli_copy_string(builder, given->ticks_param),
                             .tags = actli_copy_string(builder, given->tags),
                             .hitbox = given->hitbox,
                             .new_swing = given->new_swing,
                             .behaviour = actli_copy_string(builder, given->behaviour)};
    if (phase.name && !actli_text_is_printable(phase.name)) {
        actli_build_error(builder, actli_action_field(action, "phases"), NULL,
                          "a phase's name must be UTF-8, with no control characters");
    }
    change_frame(builder, action, &phase.frame, &given->frame);
    change_blocks(builder, &phase.blocks, &given->blocks);
    if (phase.behaviour && !inherited) {
        actl_action_desc found = {.name = action->name, .behaviour = phase.behaviour};
        actli_find_behaviour(builder, &found);
        if (!found.behaviour || found.enter || found.update || found.exit) {
            actli_build_error(
                builder, actli_action_field(action, "phase"), phase.behaviour,
                "a phase needs a named behaviour, and the action '%s' runs none by itself",
                phase.behaviour);
        }
        phase.behaviour = found.behaviour;
    }
    return phase;
}

static void change_phases(actli_builder *builder, actl_action_desc *action,
                          const actl_action_desc *change, bool inherited) {
    if (!actli_check_array(builder, actli_action_field(action, "phases"), change->phases,
                           change->phase_count)) {
        return;
    }
    if (change->phase_count > ACTLI_MAX_PHASES) {
        actli_over_limit(builder, "phases in an action", ACTLI_MAX_PHASES);
    }
    actl_phase_desc *phases = ACTLI_NEW(builder, change->phase_count, actl_phase_desc);
    for (size_t i = 0; i < change->phase_count; i++) {
        phases[i] = copy_phase(builder, action, &change->phases[i], inherited);
    }
    action->phases = change->phase_count ? phases : NULL;
    action->phase_count = change->phase_count;
}

static void change_params(actli_builder *builder, actl_action_desc *action,
                          const actl_action_desc *change) {
    if (!actli_check_array(builder, actli_action_field(action, "params"), change->params,
                           change->param_count)) {
        return;
    }
    size_t count = change->param_count ? action->param_count : 0;
    actl_param *params = ACTLI_NEW(builder, count + change->param_count, actl_param);
    for (size_t i = 0; i < count; i++) {
        params[i] = action->params[i];
    }
    for (size_t i = 0; i < change->param_count; i++) {
        const actl_param param = change->params[i];
        const actli_place place = {.kind = "parameter", .name = param.name};
        if (actli_check_name(builder, place)) {
            actli_check_finite(builder, actli_action_field(action, param.name), param.value);
            const int32_t found = ACTLI_FIND(params, count, param.name);
            params[found >= 0 ? (size_t)found : count++] =
                (actl_param){actli_copy_string(builder, param.name), param.value};
        }
    }
    action->params = count ? params : NULL;
    action->param_count = count;
}

static void change_behaviour(actli_builder *builder, actl_action_desc *action,
                             const actl_action_desc *change, bool inherited) {
    if (change->behaviour) {
        const char *before = action->behaviour;
        action->behaviour = actli_copy_string(builder, change->behaviour);
        action->enter = action->update = action->exit = NULL;
        if (!inherited) {
            actli_find_behaviour(builder, action);
        }
        if (!before || !action->behaviour || strcmp(before, action->behaviour) != 0) {
            action->params = NULL;
            action->param_count = 0;
        }
    }
    action->enter = change->enter ? change->enter : action->enter;
    action->update = change->update ? change->update : action->update;
    action->exit = change->exit ? change->exit : action->exit;
}

static void change_cost(actli_builder *builder, actl_action_desc *action,
                        const actl_action_desc *change) {
    change_text(builder, &action->cost, change->cost);
    if (change->cost || change->entry_cost != 0 || change->tick_cost != 0) {
        const bool given = change->entry_cost != 0 || change->tick_cost != 0;
        action->entry_cost = given ? change->entry_cost : (float)(action->cost != NULL);
        action->tick_cost = change->tick_cost;
    }
    const bool more = actli_check_array(builder, actli_action_field(action, "more_costs"),
                                        change->more_costs, change->more_cost_count);
    if (!more && !change->cost) {
        return;
    }
    action->more_cost_count = more ? change->more_cost_count : 0;
    actl_cost_desc *costs =
        more ? ACTLI_NEW(builder, change->more_cost_count, actl_cost_desc) : NULL;
    for (size_t i = 0; i < action->more_cost_count; i++) {
        costs[i] = change->more_costs[i];
        costs[i].resource = actli_copy_string(builder, costs[i].resource);
        costs[i].entry = costs[i].entry == 0 && costs[i].per_tick == 0 ? 1 : costs[i].entry;
    }
    action->more_costs = costs;
}

static void change_action(actli_builder *builder, actl_action_desc *action,
                          const actl_action_desc *change, bool inherited) {
    action->name = actli_copy_string(builder, change->name);
    if (change->kind == ACTL_PASSIVE) {
        action->on = action->buffer_param = NULL;
        action->buffer = 0;
    }
    action->kind = change->kind ? change->kind : action->kind;
    action->priority = change->priority ? change->priority : action->priority;
    action->predicate = change->predicate ? change->predicate : action->predicate;
    change_text(builder, &action->layer, change->layer);
    action->layer = action->layer ? action->layer : "base";
    change_text(builder, &action->when, change->when);
    change_text(builder, &action->keep_while, change->keep_while);
    change_text(builder, &action->restart, change->restart);
    change_text(builder, &action->on, change->on);
    change_text(builder, &action->tags, change->tags);
    change_ticks(builder, &action->ticks, &action->ticks_param, change->ticks, change->ticks_param);
    change_ticks(builder, &action->buffer, &action->buffer_param, change->buffer,
                 change->buffer_param);
    change_ticks(builder, &action->cooldown, &action->cooldown_param, change->cooldown,
                 change->cooldown_param);
    change_cost(builder, action, change);
    change_phases(builder, action, change, inherited);
    change_frame(builder, action, &action->frame, &change->frame);
    change_blocks(builder, &action->blocks, &change->blocks);
    change_text(builder, &action->locals, change->locals);
    change_behaviour(builder, action, change, inherited);
    change_params(builder, action, change);
}

static void take(actli_builder *builder, const actl_action_desc *change, bool inherited) {
    const int32_t found = ACTLI_FIND(builder->actions.items, builder->actions.count, change->name);
    if (found < 0 && builder->actions.count == ACTL_MAX_ACTIONS) {
        actli_over_limit(builder, "actions", ACTL_MAX_ACTIONS);
    }
    actl_action_desc *action =
        found >= 0 ? &builder->actions.items[found] : ACTLI_ADD(builder, &builder->actions);
    action->kind = action->kind ? action->kind : ACTL_PASSIVE;
    change_action(builder, action, change, inherited);
}

static void mark(actli_builder *builder, const char *field, const char *list, bool *marks,
                 bool value) {
    const actl_moveset_desc *parent = builder->parent;
    const actli_place place = {.kind = "moveset", .name = builder->own->name, .field = field};
    for (const char *name; (name = actli_next_name(builder, &list));) {
        const int32_t found =
            actli_look_up(builder, place, "inherited action", parent->actions, parent->action_count,
                          sizeof *parent->actions, name, name);
        if (found >= 0) {
            marks[found] = value;
        }
    }
}

static void inherit(actli_builder *builder) {
    bool wanted[ACTL_MAX_ACTIONS];
    memset(wanted, builder->own->keep == NULL, sizeof wanted);
    mark(builder, "keep", builder->own->keep, wanted, true);
    mark(builder, "remove", builder->own->remove, wanted, false);
    for (size_t i = 0; i < builder->parent->action_count; i++) {
        if (wanted[i]) {
            take(builder, &builder->parent->actions[i], true);
        }
    }
}

static bool is_taken(const actli_builder *builder, const char *layer, int32_t priority) {
    for (size_t i = 0; i < builder->actions.count; i++) {
        const actl_action_desc *other = &builder->actions.items[i];
        if (other->priority == priority && !strcmp(other->layer, layer)) {
            return true;
        }
    }
    return false;
}

static void give_priority(actli_builder *builder, size_t index) {
    actl_action_desc *action = &builder->actions.items[index];
    int32_t highest = 0;
    for (size_t i = 0; i < index; i++) {
        const actl_action_desc *earlier = &builder->actions.items[i];
        if (!strcmp(earlier->layer, action->layer) && earlier->priority > highest) {
            highest = earlier->priority;
        }
    }
    if (highest > INT32_MAX - PRIORITY_STEP - ACTL_MAX_ACTIONS) {
        actli_build_error(builder, actli_action_field(action, "priority"), NULL,
                          "there is no room above the earlier actions, so give one");
        return;
    }
    int32_t priority = highest + PRIORITY_STEP;
    while (is_taken(builder, action->layer, priority)) {
        priority++;
    }
    action->priority = priority;
}

void actli_merge_actions(actli_builder *builder) {
    const actl_moveset_desc *own = builder->own;
    inherit(builder);
    const actli_place list = {.kind = "moveset", .name = own->name, .field = "actions"};
    const bool any = actli_check_array(builder, list, own->actions, own->action_count);
    for (size_t i = 0; any && i < own->action_count; i++) {
        const actl_action_desc *action = &own->actions[i];
        if (ACTLI_FIND(own->actions, i, action->name) >= 0) {
            actli_build_error(builder, actli_action_field(action, NULL), NULL,
                              "it is declared twice");
        } else if (actli_check_name(builder, actli_action_field(action, NULL))) {
            take(builder, action, false);
        }
    }
    for (size_t i = 0; i < builder->actions.count; i++) {
        if (!builder->actions.items[i].priority) {
            give_priority(builder, i);
        }
    }
}

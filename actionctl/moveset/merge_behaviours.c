// Finds the behaviours that actions, phases and other behaviours name.
#include "actions/stock.h"
#include "moveset/builder.h"

#include <string.h>

static void report_unknown(actli_builder *builder, actli_place place, const char *name) {
    actli_suggestion nearest =
        ACTLI_NEAREST(builder->behaviours.items, builder->behaviours.count, name);
    ACTLI_SUGGEST(&nearest, builder->parent->actions, builder->parent->action_count);
    for (size_t i = 0; actli_stock_behaviour(i); i++) {
        actli_suggest(&nearest, actli_stock_behaviour(i)->name);
    }
    if (builder->hooks.lenient) {
        actli_build_warning(builder, place, name,
                            "'%s' is no stock behaviour, so the game must register it%s", name,
                            actli_suggestion_text(&nearest));
    } else {
        actli_build_error(builder, place, name, "unknown behaviour '%s'%s", name,
                          actli_suggestion_text(&nearest));
    }
}

/// Adds the stock behaviour of this name to the builder's list, unless that has one so called.
static void require_behaviour(actli_builder *builder, actli_place place, const char *name) {
    if (!name || ACTLI_FIND(builder->behaviours.items, builder->behaviours.count, name) >= 0) {
        return;
    }
    for (size_t i = 0; actli_stock_behaviour(i); i++) {
        if (!strcmp(actli_stock_behaviour(i)->name, name)) {
            actl_behaviour_desc stock = *actli_stock_behaviour(i);
            stock.params = actli_retime_defaults(builder, stock.params, stock.param_count);
            actli_add_behaviour(builder, &stock);
            return;
        }
    }
    report_unknown(builder, place, name);
    actli_add_behaviour(builder, &(actl_behaviour_desc){.name = name});
}

void actli_find_behaviour(actli_builder *builder, actl_action_desc *action) {
    const actl_moveset_desc *own = builder->own;
    const actl_moveset_desc *parent = builder->parent;
    const char *name = action->behaviour;
    const int32_t namesake = ACTLI_FIND(parent->actions, parent->action_count, name);
    if (namesake < 0 || ACTLI_FIND(own->behaviours, own->behaviour_count, name) >= 0) {
        require_behaviour(builder, actli_action_field(action, NULL), name);
        return;
    }
    const actl_action_desc *model = &parent->actions[namesake];
    if (model->blocks.enter.text || model->blocks.update.text || model->blocks.exit.text) {
        actli_build_warning(builder, actli_action_field(action, NULL), name,
                            "'do' takes only the behaviour of '%s', and not its blocks", name);
    }
    action->behaviour = actli_copy_string(builder, model->behaviour);
    action->enter = model->enter;
    action->update = model->update;
    action->exit = model->exit;
}

static void mark_as_used(actli_builder *builder, const char *name) {
    int32_t index = ACTLI_FIND(builder->behaviours.items, builder->behaviours.count, name);
    while (index >= 0 && !builder->behaviour_is_used[index]) {
        builder->behaviour_is_used[index] = true;
        index = ACTLI_FIND(builder->behaviours.items, builder->behaviours.count,
                           builder->behaviours.items[index].base);
    }
}

void actli_find_used_behaviours(actli_builder *builder) {
    for (size_t i = 0; i < builder->behaviours.count; i++) {
        const actl_behaviour_desc behaviour = builder->behaviours.items[i];
        require_behaviour(builder, (actli_place){"behaviour", behaviour.name, "base", NULL},
                          behaviour.base);
    }
    builder->behaviour_is_used = ACTLI_SCRATCH(builder, builder->behaviours.count, bool);
    for (size_t i = 0; i < builder->actions.count; i++) {
        const actl_action_desc *action = &builder->actions.items[i];
        mark_as_used(builder, action->behaviour);
        for (size_t k = 0; k < action->phase_count; k++) {
            mark_as_used(builder, action->phases[k].behaviour);
        }
    }
}

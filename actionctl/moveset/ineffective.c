// Values and modifiers that are legal, but can have no effect. Text gets a warning for one. A C
// descriptor has nobody to warn, so there it is an error.
#include "moveset/builder.h"

#include <stdio.h>
#include <string.h>

enum {
    LONG_NAME = 8, ///< From this length on, two edits are more likely a typo than another word.
    MAX_EXAMINED = 256, ///< Each new parameter costs a search of the others.
};

/// Any game may have a mover, which reads these. Its `mass` is too like other words to be listed.
static const actl_param mover_params[] = {
    {.name = "crouch_height"},     {.name = "max_slope"},         {.name = "step_height"},
    {.name = "corner_correction"}, {.name = "probe_reach"},       {.name = "max_boost_x"},
    {.name = "max_boost_y"},       {.name = "speed_along_slope"},
};

void actli_suggest_known_params(actli_suggestion *nearest, const actl_moveset_desc *built,
                                const actl_moveset_desc *parent) {
    size_t count;
    const actl_param *core = actli_core_params(&count);
    ACTLI_SUGGEST(nearest, core, count);
    ACTLI_SUGGEST(nearest, mover_params, ACTLI_COUNT(mover_params));
    if (parent) {
        ACTLI_SUGGEST(nearest, parent->params, parent->param_count);
    }
    for (size_t i = 0; i < built->behaviour_count; i++) {
        ACTLI_SUGGEST(nearest, built->behaviours[i].params, built->behaviours[i].param_count);
    }
}

static void report_ineffective(actli_builder *builder, int32_t param, const char *why) {
    const actli_place place = {.kind = "parameter", .name = builder->params.items[param].name};
    (builder->hooks.report ? actli_build_warning : actli_build_error)(builder, place, NULL, "%s",
                                                                      why);
}

/// The loader of text has its own check, since it knows which parameters the game reads.
static void check_spelling(actli_builder *builder, int32_t param) {
    const char *name = builder->params.items[param].name;
    // Names such as run_speed_2 and min_slope are near a known one on purpose.
    if (builder->hooks.report || builder->param_notes[param].read ||
        builder->param_notes[param].read_in_action || strpbrk(name, "0123456789") ||
        strncmp(name, "min_", strlen("min_")) == 0) {
        return;
    }
    actli_suggestion nearest = {.word = name, .length = strlen(name)};
    actli_suggest_known_params(&nearest, &builder->moveset->desc, builder->parent);
    const size_t max_edits = nearest.length >= LONG_NAME ? 2 : 1;
    if (nearest.best && nearest.distance <= max_edits && strcmp(nearest.best, name) != 0) {
        actli_build_error(builder, (actli_place){.kind = "parameter", .name = name}, NULL,
                          "nothing reads it%s", actli_suggestion_text(&nearest));
    }
}

/// Whether a value only repeats the inherited one or a behaviour's default, as a printed one does.
static bool is_restated(const actli_builder *builder, const char *name, float value) {
    const actl_moveset_desc *parent = builder->parent;
    const int32_t inherited = ACTLI_FIND(parent->params, parent->param_count, name);
    if (inherited >= 0) {
        return parent->params[inherited].value == value;
    }
    for (size_t i = 0; i < builder->behaviours.count; i++) {
        const actl_behaviour_desc *behaviour = &builder->behaviours.items[i];
        const int32_t slot = ACTLI_FIND(behaviour->params, behaviour->param_count, name);
        if (slot >= 0 && behaviour->params[slot].value == value) {
            return true;
        }
    }
    return false;
}

static void check_not_derived(actli_builder *builder, int32_t param) {
    const char *cause;
    const char *behaviour = actli_find_deriver(builder, param, &cause);
    if (behaviour) {
        char why[3 * ACTLI_MAX_MOVESET_NAME];
        snprintf(why, sizeof why, "this value has no effect, since '%s' works it out from %s",
                 behaviour, cause ? cause : "its other parameters");
        report_ineffective(builder, param, why);
    }
}

static void check_not_replaced(actli_builder *builder, int32_t param) {
    for (size_t i = 0; i < builder->parent->modifier_count; i++) {
        const actl_modifier_desc *desc = &builder->modifiers.items[i];
        if (builder->modifier_notes[i].modifier.slot == param && desc->replace &&
            (!desc->when || strcmp(desc->when, "true") == 0)) {
            report_ineffective(
                builder, param,
                "this value has no effect, since an inherited modifier always sets it");
            return;
        }
    }
}

static bool is_read_outside_behaviours(const actli_builder *builder, int32_t param) {
    const char *name = builder->params.items[param].name;
    size_t count;
    const actl_param *core = actli_core_params(&count);
    return builder->param_notes[param].read || builder->param_notes[param].read_in_action ||
           ACTLI_FIND(core, count, name) >= 0 ||
           ACTLI_FIND(builder->hooks.game_params, builder->hooks.game_param_count, name) >= 0;
}

static void check_not_hidden(actli_builder *builder, int32_t param) {
    const char *name = builder->params.items[param].name;
    const char *hider = NULL;
    for (size_t i = 0; i < builder->actions.count; i++) {
        const actl_action_desc *action = &builder->actions.items[i];
        const actl_behaviour_desc *behaviour = builder->moveset->actions[i].behaviour->desc;
        if (ACTLI_FIND(behaviour->params, behaviour->param_count, name) < 0) {
            continue;
        }
        // A `derive` reads the moveset's value, and an action of this descriptor's is meant.
        if (behaviour->derive || ACTLI_FIND(action->params, action->param_count, name) < 0 ||
            ACTLI_FIND(builder->own->actions, builder->own->action_count, action->name) >= 0) {
            return;
        }
        hider = action->name;
    }
    if (hider && !is_read_outside_behaviours(builder, param)) {
        char why[2 * ACTLI_MAX_MOVESET_NAME];
        snprintf(
            why, sizeof why,
            "this value has no effect, since each action that reads it has its own, as '%s' does",
            hider);
        report_ineffective(builder, param, why);
    }
}

/// A parameter of 0 often means that it is not in use, as `jump_height` does.
static void check_scaling(actli_builder *builder, size_t index) {
    const int32_t param = builder->modifier_notes[index].modifier.slot;
    const actl_param *scaled = &builder->params.items[param];
    bool always_zero = scaled->value == 0 && !builder->param_notes[param].derived;
    for (size_t i = 0; always_zero && i <= index; i++) {
        const actli_modifier *modifier = &builder->modifier_notes[i].modifier;
        always_zero = modifier->slot != param || modifier->add == 0;
    }
    for (size_t i = 0; always_zero && i < builder->actions.count; i++) {
        const actl_action_desc *action = &builder->actions.items[i];
        always_zero = ACTLI_FIND(action->params, action->param_count, scaled->name) < 0;
    }
    const actl_modifier_desc *desc = &builder->modifiers.items[index];
    if (always_zero && !desc->replace) {
        actli_build_warning(builder, (actli_place){.kind = "modifier of", .name = desc->param},
                            NULL,
                            "scaling has no effect, since the parameter is 0: give it a value");
    }
}

void actli_check_params(actli_builder *builder) {
    const actl_moveset_desc *own = builder->own;
    if (builder->error_count) {
        return;
    }
    for (size_t i = 0; i < own->param_count && i < MAX_EXAMINED; i++) {
        const char *name = own->params[i].name;
        const int32_t param = actli_param_id(builder, name);
        if (ACTLI_FIND(builder->parent->params, builder->parent->param_count, name) < 0) {
            check_spelling(builder, param);
        }
        if (!is_restated(builder, name, builder->param_notes[param].given)) {
            check_not_derived(builder, param);
            check_not_replaced(builder, param);
            check_not_hidden(builder, param);
        }
    }
    // A printed moveset extends nothing, and keeps the modifiers of parameters that were set to 0.
    for (size_t i = builder->parent->modifier_count; own->extends && i < builder->modifiers.count;
         i++) {
        check_scaling(builder, i);
    }
}

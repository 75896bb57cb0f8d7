// Binds the behaviours of an action and its phases: their parameters, slots and locals.
#include "moveset/builder.h"

#include <stdio.h>
#include <string.h>

enum { MAX_BASE_DEPTH = 8 };

/// The state of binding one action's behaviours.
typedef struct binder {
    actli_builder *builder;
    const actl_action_desc *desc;
    actli_action *action;
    ACTLI_ARRAY(actli_local) locals;
} binder;

static const int32_t *resolve_slots(actli_builder *builder, const char *list,
                                    int32_t (*find)(const actl_moveset *, const char *),
                                    int32_t *count) {
    ACTLI_ARRAY(int32_t) slots = {0};
    for (const char *name; (name = actli_next_name(builder, &list));) {
        *(int32_t *)ACTLI_ADD(builder, &slots) = find(builder->moveset, name);
    }
    *count = (int32_t)slots.count;
    return slots.items;
}

/// Saves find a local by its name, so all but those of the action's own behaviour get a prefix.
static void add_local(binder *job, const char *prefix, const char *name, bool whole) {
    actli_builder *builder = job->builder;
    if (job->locals.count == ACTLI_MAX_ACTION_LOCALS) {
        actli_over_limit(builder, "locals in an action and its behaviours",
                         ACTLI_MAX_ACTION_LOCALS);
    }
    const size_t size = strlen(prefix) + strlen(name) + 1;
    char *saved = ACTLI_NEW(builder, size, char);
    snprintf(saved, size, "%s%s", prefix, name);
    *(actli_local *)ACTLI_ADD(builder, &job->locals) = (actli_local){saved, whole};
}

static void add_locals_of(binder *job, const actl_behaviour_desc *behaviour, const char *prefix) {
    actli_builder *builder = job->builder;
    const actli_place place = {"behaviour", behaviour->name, "locals", NULL};
    const char *list = behaviour->locals;
    const char *names[ACTL_MAX_LOCALS];
    size_t count = 0;
    for (const char *entry; (entry = actli_next_name(builder, &list));) {
        const size_t length = strcspn(entry, ":");
        const char *type = entry + length;
        const char *name =
            actli_check_memory(builder, actli_arena_string(&builder->scratch, entry, length));
        if (count == ACTL_MAX_LOCALS) {
            actli_build_error(builder, place, entry, "it has more than %d", ACTL_MAX_LOCALS);
            return;
        }
        if (*type && strcmp(type, ":int") != 0 && strcmp(type, ":float") != 0) {
            actli_build_error(builder, place, entry, "the type of '%s' is neither int nor float",
                              name);
        } else if (ACTLI_FIND(names, count, name) >= 0) {
            actli_build_error(builder, place, entry, "'%s' is declared twice", name);
        }
        names[count++] = name;
        add_local(job, prefix, name, !strcmp(type, ":int"));
    }
}

static void set_base(actli_behaviour *own, const actli_behaviour *base) {
    own->base = base;
    own->enter = !own->enter && base->enter ? actl_run_base : own->enter;
    own->update = !own->update && base->update ? actl_run_base : own->update;
    own->exit = !own->exit && base->exit ? actl_run_base : own->exit;
}

/// `name` may be NULL. `depth` counts the behaviours that have this one as their base.
static actli_behaviour *bind(binder *job, const char *name, bool of_phase, int32_t depth) {
    static const actl_behaviour_desc nothing = {.endless = true};
    actli_builder *builder = job->builder;
    const int32_t found = ACTLI_FIND(builder->behaviours.items, builder->behaviours.count, name);
    const actl_behaviour_desc *desc = found < 0 ? &nothing : &builder->behaviours.items[found];
    actli_behaviour *bound = ACTLI_NEW(builder, 1, actli_behaviour);
    *bound = (actli_behaviour){
        .enter = desc->enter,
        .update = desc->update,
        .exit = desc->exit,
        .params = actli_bind_params(builder, desc->params, desc->param_count, job->desc),
        .first_local = (int32_t)job->locals.count,
        .desc = desc};
    bound->facts = resolve_slots(builder, desc->facts, actl_find_fact, &bound->fact_count);
    bound->numbers = resolve_slots(builder, desc->numbers, actl_find_number, &bound->number_count);
    char prefix[ACTLI_MAX_MOVESET_NAME + sizeof "phase.."] = "";
    if (desc->name && (of_phase || depth > 0)) {
        snprintf(prefix, sizeof prefix, "%s%s.", of_phase ? "phase." : "", desc->name);
        for (size_t i = 0; i < desc->param_count; i++) {
            builder->param_notes[actli_param_id(builder, desc->params[i].name)].read_in_action =
                true;
        }
    }
    add_locals_of(job, desc, prefix);
    job->action->can_finish |= !desc->endless;

    if (desc->base && depth == MAX_BASE_DEPTH) {
        actli_build_error(builder, (actli_place){"behaviour", desc->name, "base", NULL}, NULL,
                          "it is its own base, or has more than %d bases in a row", MAX_BASE_DEPTH);
    } else if (desc->base) {
        set_base(bound, bind(job, desc->base, of_phase, depth + 1));
    }
    bound->local_count = (int32_t)job->locals.count - bound->first_local;
    return bound;
}

/// Phases that name one behaviour share it, since only one of them runs at a time.
static const actli_behaviour *bind_for_phase(binder *job, size_t index) {
    const actl_phase_desc *phases = job->desc->phases;
    for (size_t i = 0; i < index; i++) {
        if (phases[i].behaviour && !strcmp(phases[i].behaviour, phases[index].behaviour)) {
            return job->action->phases[i].behaviour;
        }
    }
    return bind(job, phases[index].behaviour, true, 0);
}

void actli_bind_behaviours(actli_builder *builder, const actl_action_desc *desc,
                           actli_action *action) {
    binder job = {.builder = builder, .desc = desc, .action = action};
    actli_behaviour *own = bind(&job, desc->behaviour, false, 0);
    if (desc->enter || desc->update || desc->exit) {
        // An action's own callbacks share its behaviour's parameters and locals, and build on it.
        actli_behaviour *replaced = own;
        own = ACTLI_NEW(builder, 1, actli_behaviour);
        *own = *replaced;
        own->enter = desc->enter;
        own->update = desc->update;
        own->exit = desc->exit;
        set_base(own, replaced);
    }
    action->can_finish |= desc->enter || desc->update;
    action->behaviour = own;

    action->first_own_phase = action->phase_count;
    for (int32_t i = 0; i < action->phase_count; i++) {
        const bool replaced = desc->phase_count && desc->phases[i].behaviour;
        action->phases[i].behaviour = replaced ? bind_for_phase(&job, (size_t)i) : own;
        action->has_phase_behaviours |= replaced;
        if (!replaced && i < action->first_own_phase) {
            action->first_own_phase = i;
        }
    }
    if (action->has_phase_behaviours) {
        action->start_frame_local = (int32_t)job.locals.count;
        add_local(&job, ":", "start_frame", true);
    }

    action->first_block_local = (int32_t)job.locals.count;
    const char *list = desc->locals;
    for (const char *name; (name = actli_next_name(builder, &list));) {
        add_local(&job, ".", name, false);
    }
    action->locals = job.locals.items;
    action->local_count = (int32_t)job.locals.count;

    actli_param_values *own_params = ACTLI_NEW(builder, desc->param_count, actli_param_values);
    for (size_t i = 0; i < desc->param_count; i++) {
        own_params[i] = actli_bind_params(builder, &desc->params[i], 1, desc);
    }
    action->own_params = own_params;
}

void actli_declare_block_locals(actli_scope *scope) {
    actli_builder *builder = scope->builder;
    const actli_place place = actli_action_field(scope->desc, "local");
    scope->locals = ACTLI_SCRATCH(builder, ACTLI_MAX_ACTION_LOCALS, const char *);
    const char *list = scope->desc->locals;
    for (const char *name; (name = actli_next_name(builder, &list));) {
        actli_check_name(builder, (actli_place){.kind = "local", .name = name});
        if (ACTLI_FIND(scope->locals, scope->local_count, name) >= 0) {
            actli_build_error(builder, place, name, "'%s' is declared twice", name);
        } else if (actli_is_number_name(builder, name) || actli_is_block_name(name) ||
                   ACTLI_FIND(scope->desc->params, scope->desc->param_count, name) >= 0) {
            actli_build_error(builder, place, name,
                              "a number or a parameter is already called '%s'", name);
        }
        scope->locals[scope->local_count++] = name;
    }
}

/// Whether a behaviour or one of its bases has a parameter. It offers `nearest` those that they
/// have.
static bool may_read(const actli_builder *builder, const actli_behaviour *behaviour,
                     actli_suggestion *nearest) {
    bool reads = false;
    for (; behaviour; behaviour = behaviour->base) {
        const actl_behaviour_desc *desc = behaviour->desc;
        const bool unbound =
            builder->hooks.lenient && desc->name && !desc->enter && !desc->update && !desc->exit;
        reads |= unbound || ACTLI_FIND(desc->params, desc->param_count, nearest->word) >= 0;
        ACTLI_SUGGEST(nearest, desc->params, desc->param_count);
    }
    return reads;
}

void actli_check_own_params(const actli_scope *scope, const actl_action_desc *own) {
    actli_builder *builder = scope->builder;
    const actli_build_hooks *hooks = &builder->hooks;
    const actli_action *action = scope->action;
    for (size_t i = 0; own->name && i < scope->desc->param_count; i++) {
        const char *name = scope->desc->params[i].name;
        // Only the loader of text knows whether the game reads an inherited one.
        const bool trusted = !hooks->report && ACTLI_FIND(own->params, own->param_count, name) < 0;
        if (trusted || scope->own_params_read[i] ||
            ACTLI_FIND(hooks->game_params, hooks->game_param_count, name) >= 0) {
            continue;
        }
        actli_suggestion nearest = ACTLI_NEAREST(hooks->game_params, hooks->game_param_count, name);
        bool known = may_read(builder, action->behaviour, &nearest);
        for (int32_t phase = 0; !known && phase < action->phase_count; phase++) {
            const actli_behaviour *behaviour = action->phases[phase].behaviour;
            known = behaviour != action->behaviour && may_read(builder, behaviour, &nearest);
        }
        if (!known) {
            actli_build_error(builder, actli_action_field(scope->desc, "params"), name,
                              "no behaviour or block of this action reads the parameter '%s'%s",
                              name, actli_suggestion_text(&nearest));
        }
    }
}

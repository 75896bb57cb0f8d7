// Building a moveset, step by step.
#include "moveset/builder.h"

static void start(actli_builder *builder) {
    const actl_moveset_desc *own = builder->own;
    actl_moveset_desc *desc = &builder->moveset->desc;
    const int32_t inherited =
        builder->parent->tick_rate ? builder->parent->tick_rate : ACTL_DEFAULT_TICK_RATE;
    desc->size = sizeof *desc;
    desc->allocator = own->allocator;
    desc->name = actli_copy_string(builder, own->name ? own->name : builder->parent->name);
    desc->tick_rate = own->tick_rate ? own->tick_rate : inherited;
    if (desc->tick_rate < 1 || desc->tick_rate > ACTLI_MAX_TICK_RATE) {
        actli_build_error(builder, (actli_place){"moveset", own->name, "tick_rate", NULL}, NULL,
                          "it must be from 1 to %d", ACTLI_MAX_TICK_RATE);
        desc->tick_rate = inherited;
    }
    builder->moveset->dt = 1.0F / (float)desc->tick_rate;
}

static void describe(const actli_builder *builder) {
    actl_moveset_desc *desc = &builder->moveset->desc;
    desc->actions = builder->actions.items;
    desc->action_count = builder->actions.count;
    desc->behaviours = builder->behaviours.items;
    desc->behaviour_count = builder->behaviours.count;
    desc->params = builder->params.items;
    desc->param_count = builder->params.count;
    desc->facts = builder->facts.items;
    desc->fact_count = builder->facts.count;
    desc->numbers = builder->numbers.items;
    desc->number_count = builder->numbers.count;
    desc->resources = builder->resources.items;
    desc->resource_count = builder->resources.count;
    desc->modifiers = builder->modifiers.items;
    desc->modifier_count = builder->modifiers.count;
    desc->rules = builder->rules.items;
    desc->rule_count = builder->rules.count;
    desc->assumptions = builder->assumptions.items;
    desc->assumption_count = builder->assumptions.count;
}

static void build(actli_builder *builder) {
    if (setjmp(builder->give_up)) {
        return;
    }
    builder->moveset = ACTLI_NEW(builder, 1, actl_moveset);
    start(builder);
    actli_merge_lists(builder);
    actli_merge_actions(builder);
    actli_find_used_behaviours(builder);
    actli_declare(builder);
    actli_compile_facts(builder);
    actli_compile_modifiers(builder);
    actli_compile_actions(builder);
    actli_rank_actions(builder);
    actli_compile_blocks(builder);
    actli_latch_modifiers(builder);
    actli_check_rules(builder);
    actli_lay_out(builder);
    describe(builder);
    actli_lower_atoms(builder);
    actli_check_params(builder);
}

actl_moveset *actli_moveset_build(const actl_moveset_desc *desc, const actli_build_hooks *hooks,
                                  actl_error *error) {
    static const actl_moveset_desc no_parent = {0};
    actl_moveset_desc own;
    if (actli_read_desc(&own, sizeof own, desc, error) != ACTL_OK) {
        return NULL;
    }
    actli_arena arena = {.allocator = own.allocator};
    actli_builder builder = {.arena = &arena,
                             .scratch = {.allocator = own.allocator},
                             .own = &own,
                             .parent = own.extends ? &own.extends->desc : &no_parent,
                             .hooks = *hooks,
                             .error = error};
    build(&builder);
    actli_arena_release(&builder.scratch);
    if (builder.error_count || !builder.moveset) {
        actli_arena_release(&arena);
        return NULL;
    }
    builder.moveset->arena = arena;
    return builder.moveset;
}

actl_moveset *actl_moveset_create(const actl_moveset_desc *desc, actl_error *error) {
    return actli_moveset_build(desc, &(actli_build_hooks){0}, error);
}

actl_moveset *actl_moveset_tune(const actl_moveset *moveset, const actl_param *params, size_t count,
                                actl_error *error) {
    if (!moveset || (count && !params)) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the moveset or the parameters are NULL");
        return NULL;
    }
    const actl_moveset_desc *desc = &moveset->desc;
    for (size_t i = 0; i < count; i++) {
        const char *name = params[i].name ? params[i].name : "";
        if (ACTLI_FIND(desc->params, desc->param_count, name) < 0) {
            actli_suggestion nearest = ACTLI_NEAREST(desc->params, desc->param_count, name);
            actli_fail(error, ACTL_ERROR_NOT_FOUND, "unknown parameter '%s'%s", name,
                       actli_suggestion_text(&nearest));
            return NULL;
        }
    }
    return actl_moveset_create(&(actl_moveset_desc){.extends = moveset,
                                                    .params = params,
                                                    .param_count = count,
                                                    .allocator = desc->allocator},
                               error);
}

void actl_moveset_destroy(actl_moveset *moveset) {
    if (moveset) {
        actli_arena_release(&moveset->arena);
    }
}

// Creates a script: builds its table of steps, parses its text, and checks its scenarios.
#include "scenario/definition.h"

#include <string.h>

enum {
    MAX_GAME_STEPS = 60000,
    SPARE_BYTES = 32 * 1024,
    MAX_DEFAULT_BYTES = 4 * 1024 * 1024,
};

static const actl_step_desc *const built_in[] = {
    actli_control_steps, actli_scene_steps,        actli_value_steps,   actli_actor_steps,
    actli_event_steps,   actli_presentation_steps, actli_dialogue_steps};

/// The names of the types from ACTLI_TYPE_NAMED on, in order.
static const char *const fixed_names[] = {"named", "packet",  "case",         "dynamic_if",
                                          "say",   "request", "wait_for",     "dialogue",
                                          "state", "option",  "hidden_option"};

static const char *step_fault(const actl_step_desc *step) {
    if (step->parameters && !actli_signature_is_valid(step->parameters)) {
        return "`parameters` may hold only t and n, ? or * after one, and spaces";
    }
    if (step->local_count > ACTL_MAX_STEP_LOCALS) {
        return "`local_count` is above ACTL_MAX_STEP_LOCALS";
    }
    if (step->query && (step->start || step->update || step->skip || step->suspend ||
                        step->cleanup || step->local_count)) {
        return "a `query` has no other callback, and no locals";
    }
    return step->reserved[0] || step->reserved[1] ? "`reserved` must be zero" : NULL;
}

static bool is_overridden(const actl_script_desc *desc, const actl_step_desc *step) {
    for (size_t i = 0; step->overridable && i < desc->step_count; i++) {
        const actl_step_desc *other = &desc->steps[i];
        if (!other->overridable && other->name && !strcmp(other->name, step->name)) {
            return true;
        }
    }
    return false;
}

static actl_result add_game_steps(actl_script *script, const actl_script_desc *desc,
                                  actl_error *error) {
    for (size_t i = 0; i < desc->step_count; i++) {
        actl_step_desc step = desc->steps[i];
        if (!step.name || !*step.name) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "steps[%zu] has no `name`", i);
        }
        const char *fault = step_fault(&step);
        if (fault) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "step '%s': %s", step.name, fault);
        }
        if (is_overridden(desc, &step)) {
            continue;
        }
        const char *parameters = step.parameters ? step.parameters : "";
        step.name = actli_arena_text(&script->arena, step.name);
        step.parameters = actli_arena_text(&script->arena, parameters);
        script->types[script->type_count++] = step;
    }
    return ACTL_OK;
}

static void add_built_in_step(actl_script *script, const actl_step_desc *step) {
    size_t index = ACTLI_TYPE_NAMED;
    while (index < ACTLI_FIXED_TYPES &&
           strcmp(fixed_names[index - ACTLI_TYPE_NAMED], step->name) != 0) {
        index++;
    }
    script->types[index < ACTLI_FIXED_TYPES ? index : script->type_count++] = *step;
}

static actl_result make_types(actl_script *script, const actl_script_desc *desc,
                              actl_error *error) {
    size_t count = ACTLI_TYPE_NAMED + desc->step_count;
    for (size_t i = 0; i < ACTLI_COUNT(built_in); i++) {
        for (const actl_step_desc *step = built_in[i]; step->name; step++) {
            count++;
        }
    }
    script->types = actli_arena_allocate(&script->arena, count, sizeof *script->types);
    if (!script->types) {
        return actli_fail_memory(error);
    }
    script->type_count = ACTLI_FIXED_TYPES;
    for (size_t i = 0; i < ACTLI_COUNT(built_in); i++) {
        for (const actl_step_desc *step = built_in[i]; step->name; step++) {
            if (!is_overridden(desc, step)) {
                add_built_in_step(script, step);
            }
        }
    }
    const actl_result result = add_game_steps(script, desc, error);
    ACTLI_ASSERT(script->type_count <= count);
    count = script->type_count;
    script->types_by_name =
        actli_index_names(&script->arena, script->types, count, sizeof *script->types);
    if (result || script->arena.failed) {
        return result ? result : actli_fail_memory(error);
    }

    script->layout = ACTLI_HASH_SEED;
    for (size_t i = ACTLI_TYPE_NAMED; i < count; i++) {
        const actl_step_desc *type = &script->types[i];
        const uint8_t shape = type->query ? UINT8_MAX : (uint8_t)type->local_count;
        script->layout = actli_hash_text(script->layout, type->name);
        script->layout = actli_hash(script->layout, type->parameters, strlen(type->parameters));
        script->layout = actli_hash(script->layout, &shape, 1);
        if (actli_find_type(script, type->name) != (int32_t)i) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "step '%s': that name is taken",
                              type->name);
        }
    }
    return ACTL_OK;
}

static void index_scenarios(actl_script *script, actli_source *source) {
    const actl_scenario *scenarios = script->scenarios.items;
    script->scenarios_by_name =
        actli_index_names(&script->arena, scenarios, script->scenarios.count, sizeof *scenarios);
    for (size_t i = 0; i < script->scenarios_by_name.count; i++) {
        if (actli_find_scenario(script, scenarios[i].name) != &scenarios[i]) {
            actli_error(source, scenarios[i].at, "the scenario '%s' is defined twice",
                        scenarios[i].name);
        }
    }
}

static void check_scenarios(actl_script *script, actli_source *source, bool check_only) {
    actli_tree_compiler compiler = {
        .script = script, .source = source, .loading = script, .check_only = check_only};
    for (size_t i = 0; i < script->scenarios.count && !source->stopped; i++) {
        actli_check_scenario(&compiler, &script->scenarios.items[i]);
        script->scene_cells += compiler.out.count;
    }
    script->scene_cells += compiler.variable_cells;
    if (!source->error_count) {
        actli_check_names(script, source);
    }
}

static actl_result read_text(actl_script *script, const actl_script_desc *desc, actl_error *error) {
    actli_source source = {.file = desc->path,
                           .text = desc->text,
                           .length =
                               desc->text && !desc->length ? strlen(desc->text) : desc->length,
                           .report = desc->report,
                           .report_user = desc->report_user,
                           .error = error};
    char *contents = NULL;
    if (!desc->text) {
        contents = actli_read_file(&desc->allocator, desc->path, ACTLI_MAX_TEXT_BYTES,
                                   &source.length, error);
        if (!contents) {
            if (desc->report) {
                desc->report(error, desc->report_user);
            }
            return error->code;
        }
        source.text = contents;
    }
    // A text that is too large is refused before it is looked at, and needs no copy.
    if (source.length <= ACTLI_MAX_TEXT_BYTES) {
        source.text = actli_arena_string(&script->arena, source.text, source.length);
    }
    script->source = (actli_source){.file = actli_arena_text(&script->arena, desc->path),
                                    .text = source.text,
                                    .length = source.length};
    if (!script->arena.failed) {
        actli_parse_scenarios(script, &source);
        index_scenarios(script, &source);
    }
    if (!script->arena.failed) {
        check_scenarios(script, &source, desc->check_only);
    }
    if (script->arena.failed) {
        actli_out_of_memory(&source);
    }
    actli_release(&desc->allocator, contents);
    return source.error_count ? error->code : ACTL_OK;
}

static actl_result build(actl_script *script, const actl_script_desc *desc, actl_error *error) {
    if (desc->step_count > MAX_GAME_STEPS || (desc->step_count && !desc->steps)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "`steps` must hold 0 to %d steps",
                          MAX_GAME_STEPS);
    }
    if (desc->capacity > ACTLI_MAX_POOL_CELLS * sizeof(actli_cell)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "`capacity` is above 64 MiB");
    }
    if (desc->tick_rate < 0) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "`tick_rate` is negative");
    }
    script->tick_rate = desc->tick_rate ? desc->tick_rate : ACTL_DEFAULT_TICK_RATE;
    script->host = desc->host;
    script->extends = desc->extends;
    script->scene_cells = desc->extends ? desc->extends->scene_cells : 0;
    actl_result result = make_types(script, desc, error);
    if (!result && (desc->text || desc->path)) {
        result = read_text(script, desc, error);
    } else if (desc->extends) {
        script->made = desc->extends->made;
    }
    const size_t wanted = script->scene_cells * sizeof(actli_cell);
    const size_t fitted = SPARE_BYTES + (wanted < MAX_DEFAULT_BYTES ? wanted : MAX_DEFAULT_BYTES);
    script->capacity = (uint32_t)((desc->capacity ? desc->capacity : fitted) / sizeof(actli_cell));
    return result;
}

actl_script *actl_script_create(const actl_script_desc *desc, actl_error *error) {
    actl_error unwanted;
    error = error ? error : &unwanted;
    actl_script_desc copy;
    if (actli_read_desc(&copy, sizeof copy, desc, error)) {
        return NULL;
    }
    actli_arena arena = {.allocator = copy.allocator};
    actl_script *script = actli_arena_allocate(&arena, 1, sizeof *script);
    if (!script) {
        actli_fail_memory(error);
        return NULL;
    }
    script->arena = arena;
    if (build(script, &copy, error)) {
        actl_script_destroy(script);
        return NULL;
    }
    return script;
}

void actl_script_destroy(actl_script *script) {
    if (script) {
        actli_arena_release(&script->arena);
    }
}

size_t actl_script_capacity(const actl_script *script) {
    return script ? script->capacity * sizeof(actli_cell) : 0;
}

const char *actl_script_scenario(const actl_script *script, size_t index) {
    return script && index < script->scenarios.count ? script->scenarios.items[index].name : NULL;
}

const actl_scenario *actl_script_scenario_at(const actl_script *script, size_t index) {
    for (; script && index >= script->scenarios.count; script = script->extends) {
        index -= script->scenarios.count;
    }
    return script ? &script->scenarios.items[index] : NULL;
}

const actl_scenario *actl_script_resolve(const actl_script *script, const actl_term *term) {
    if (!script || !term || (!term->call && !term->text)) {
        return NULL;
    }
    return term->call ? actli_called_scenario(script, term->call)
                      : actli_find_scenario(script, term->text);
}

const actl_step_desc *actl_script_step(const actl_script *script, const char *name) {
    const int32_t type = script && name ? actli_find_type(script, name) : -1;
    return type < 0 ? NULL : &script->types[type];
}

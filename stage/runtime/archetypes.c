// Archetypes: the movesets, each with a set of parameter values, that a stage's actors can have.
#include <actionctl/files.h>
#include <string.h>

#include "runtime.h"

const char *actli_param_set_by(const actl_level_property *property) {
    static const char prefix[] = "set.";
    const size_t length = sizeof prefix - 1;
    return strncmp(property->name, prefix, length) == 0 ? property->name + length : NULL;
}

bool actli_stage_sets_param(const actl_stage *stage, uint32_t slot, const char *name) {
    for (int32_t index = stage->actors[slot].archetype; index >= 0;) {
        const actli_archetype *archetype = &stage->archetypes.items[index];
        for (size_t i = 0; i < archetype->param_count; i++) {
            if (strcmp(archetype->params[i].name, name) == 0) {
                return true;
            }
        }
        index = archetype->parent;
    }
    return false;
}

int32_t actli_find_archetype(const actl_stage *stage, const char *name) {
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        if (strcmp(stage->archetypes.items[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

actl_result actli_fail_no_moveset(const actl_stage *stage, const char *name, actl_error *error) {
    actli_suggestion nearest = {.word = name, .length = strlen(name)};
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        actli_suggest(&nearest, stage->archetypes.items[i].name);
    }
    return actli_fail(error, ACTL_ERROR_NOT_FOUND, "the stage has no moveset named '%s'%s", name,
                      nearest.best != NULL ? actli_suggestion_text(&nearest) : ": add it first");
}

actl_moveset *actli_load_moveset(actl_stage *stage, const actli_archetype *archetype,
                                 actl_error *error) {
    size_t length = 0;
    char *text = actli_stage_read(stage, archetype->path,
                                  archetype->named_by_level ? ".actl" : NULL, &length, error);
    if (text == NULL) {
        return NULL;
    }
    actl_moveset_text_desc desc = stage->language;
    desc.path = archetype->path;
    desc.size = sizeof desc;
    desc.report = actli_stage_report;
    desc.report_user = stage;
    desc.allocator = stage->arena.allocator;
    actl_moveset *moveset = actl_moveset_parse(text, length, &desc, error);
    actli_release(&stage->arena.allocator, text);
    return moveset;
}

static int32_t tick_rate_of(const actl_moveset *moveset) {
    const int32_t rate = actl_moveset_describe(moveset)->tick_rate;
    return rate > 0 ? rate : ACTL_DEFAULT_TICK_RATE;
}

actl_mover_desc actli_modified_mover(const actli_archetype *archetype,
                                     const actl_controller *controller) {
    actl_mover_desc mover = archetype->mover;
    if (archetype->mover_varies) {
        (void)actl_mover_desc_for(archetype->moveset, controller, &mover);
    }
    return mover;
}

actl_mover_desc actli_mover_of(const actl_stage *stage, uint32_t slot) {
    actl_mover_desc mover =
        actli_modified_mover(actli_archetype_at(stage, slot), actli_controller_at(stage, slot));
    mover.own_shape = stage->solids[slot].filled ? stage->solids[slot].shape : 0;
    return mover;
}

static actl_result check_archetype(const actl_stage *stage, actli_archetype *archetype,
                                   actl_error *error) {
    const int32_t rate = tick_rate_of(archetype->moveset);
    if (stage->tick_rate != 0 && rate != stage->tick_rate) {
        return actli_fail_at(error, ACTL_ERROR_ARGUMENT, archetype->path, 0, 0,
                             "the moveset '%s' runs at %d ticks a second, and the stage at %d",
                             archetype->name, (int)rate, (int)stage->tick_rate);
    }
    if (actl_mover_desc_from(archetype->moveset, &archetype->mover) != ACTL_OK) {
        actl_error cause = {0};
        (void)actl_mover_check(archetype->moveset, &cause);
        return actli_fail_at(error, ACTL_ERROR_ARGUMENT, archetype->path, 0, 0,
                             "in the moveset '%s', %s", archetype->name, cause.message);
    }
    return ACTL_OK;
}

/// Replaces a moveset with one at the stage's tick rate, whose durations last as many seconds.
static actl_moveset *retime(const actl_stage *stage, actl_moveset *moveset, actl_error *error) {
    const actl_moveset_desc desc = {
        .name = actl_moveset_describe(moveset)->name,
        .extends = moveset,
        .tick_rate = stage->tick_rate,
        .allocator = stage->arena.allocator,
    };
    actl_moveset *retimed = actl_moveset_create(&desc, error);
    actl_moveset_destroy(moveset);
    return retimed;
}

actl_result actli_fill_archetype(actl_stage *stage, actli_archetype *archetype,
                                 const actl_moveset *base, actl_moveset *owned, actl_error *error) {
    // The player's moveset sets the rate. A stock one, or a file that keeps the default, follows.
    if (owned != NULL && strcmp(archetype->name, "player") != 0 &&
        tick_rate_of(owned) == ACTL_DEFAULT_TICK_RATE &&
        stage->tick_rate != ACTL_DEFAULT_TICK_RATE) {
        base = owned = retime(stage, owned, error);
        if (owned == NULL) {
            archetype->owned = NULL;
            return error->code;
        }
    }
    archetype->moveset = base;
    archetype->owned = owned;
    if (archetype->param_count > 0) {
        archetype->owned =
            actl_moveset_tune(base, archetype->params, archetype->param_count, error);
        archetype->moveset = archetype->owned;
        actl_moveset_destroy(owned);
        if (archetype->owned == NULL) {
            return error->code;
        }
    }

    archetype->controller_size = actl_controller_size(archetype->moveset);
    archetype->mover_varies = actl_mover_desc_varies(archetype->moveset);
    const actl_result result = check_archetype(stage, archetype, error);
    if (result != ACTL_OK) {
        actl_moveset_destroy(archetype->owned);
        archetype->owned = NULL;
    }
    return result;
}

static bool widen_controllers(actl_stage *stage, size_t size) {
    const actli_column old = stage->controllers;
    if (size <= old.size) {
        return true;
    }
    uint8_t *data = actli_allocate(&stage->arena.allocator, stage->capacity, size);
    // The smaller scratch memory stays in the arena until the stage goes.
    actli_trial *trial = actli_arena_allocate(&stage->arena, 1, sizeof *trial + size);
    void *spare = actli_arena_allocate(&stage->arena, 1, size);
    if (data == NULL || trial == NULL || spare == NULL) {
        actli_release(&stage->arena.allocator, data);
        return false;
    }
    stage->trial = trial;
    stage->spare_controller = spare;
    for (size_t slot = 0; slot < stage->globals->slot_count; slot++) {
        memcpy(data + slot * size, old.data + slot * old.size, old.size);
    }
    actli_release(&stage->arena.allocator, old.data);
    stage->controllers = (actli_column){.data = data, .size = size};
    return true;
}

bool actli_make_room_for(actl_stage *stage, const actl_moveset *moveset) {
    const size_t size = actl_controller_transfer_size(moveset);
    if (size > stage->transfer_size) {
        void *scratch = actli_arena_allocate(&stage->arena, 1, size);
        if (scratch == NULL) {
            return false;
        }
        stage->transfer_scratch = scratch;
        stage->transfer_size = size;
    }
    return widen_controllers(stage, actl_controller_size(moveset));
}

/// Adds `archetype`, whose strings are the arena's. It takes `owned`.
static actl_result add_archetype(actl_stage *stage, actli_archetype archetype,
                                 const actl_moveset *base, actl_moveset *owned, actl_error *error) {
    if (stage->archetypes.count >= ACTLI_MAX_ARCHETYPES) {
        actl_moveset_destroy(owned);
        return actli_fail(error, ACTL_ERROR_CAPACITY, "a stage holds at most %d movesets",
                          ACTLI_MAX_ARCHETYPES);
    }
    const actl_result result = actli_fill_archetype(stage, &archetype, base, owned, error);
    if (result != ACTL_OK) {
        return result;
    }
    const bool room = actli_make_room_for(stage, archetype.moveset) &&
                      (archetype.path == NULL || actli_stage_watch(stage, archetype.path));
    actli_archetype *entry = room ? ACTLI_PUSH(&stage->arena, &stage->archetypes) : NULL;
    if (entry == NULL) {
        actl_moveset_destroy(archetype.owned);
        return actli_fail_memory(error);
    }
    *entry = archetype;
    return ACTL_OK;
}

/// Adds the stock moveset `source`, or else the one in the file `path`.
static actl_result load_archetype(actl_stage *stage, actli_archetype archetype, const char *source,
                                  const char *path, actl_error *error) {
    actl_moveset *moveset = NULL;
    if (strpbrk(source, "./\\") == NULL) {
        moveset = actl_moveset_stock(source, &stage->arena.allocator, error);
        if (moveset == NULL && (error->code == ACTL_ERROR_MEMORY || archetype.named_by_level ||
                                actl_file_type_of(path) == ACTL_FILE_MISSING)) {
            return error->code;
        }
    }
    if (moveset == NULL) {
        archetype.path = path;
        moveset = actli_load_moveset(stage, &archetype, error);
    }
    return moveset != NULL ? add_archetype(stage, archetype, moveset, moveset, error) : error->code;
}

static actl_result add_named_archetype(actl_stage *stage, const char *name,
                                       const actl_moveset *moveset, bool named_by_level,
                                       actl_error *error) {
    const actli_archetype archetype = {
        .named_by_level = named_by_level,
        .name = actli_arena_text(&stage->arena, name),
        .parent = -1,
    };
    const char *path = actli_stage_path(stage, name);
    if (archetype.name == NULL || path == NULL) {
        return actli_fail_memory(error);
    }
    actli_warn_of_misspelt_params(stage, name, moveset);
    return moveset != NULL ? add_archetype(stage, archetype, moveset, NULL, error)
                           : load_archetype(stage, archetype, name, path, error);
}

actl_result actl_stage_add_moveset(actl_stage *stage, const char *name, const actl_moveset *moveset,
                                   actl_error *error) {
    const actl_result ready = actli_stage_ready(stage, error);
    if (ready != ACTL_OK) {
        return ready;
    }
    if (name == NULL || name[0] == '\0') {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the moveset needs a name");
    }
    if (actli_find_archetype(stage, name) >= 0) {
        return moveset == NULL ? ACTL_OK
                               : actli_fail(error, ACTL_ERROR_ARGUMENT,
                                            "the stage already has a moveset named '%s'", name);
    }
    const uint32_t before = stage->error_count;
    actl_error failure = {0};
    actli_stage_hold(stage);
    const actl_result result = add_named_archetype(stage, name, moveset, false, &failure) == ACTL_OK
                                   ? ACTL_OK
                                   : actli_stage_failed(stage, before, &failure, error);
    actli_stage_release(stage);
    return result;
}

actl_result actli_stage_add_level_moveset(actl_stage *stage, const char *name, actl_error *error) {
    return actli_find_archetype(stage, name) >= 0
               ? ACTL_OK
               : add_named_archetype(stage, name, NULL, true, error);
}

/// Gives an archetype its own copy of the game's parameter values.
static actl_result copy_params(actl_stage *stage, actli_archetype *archetype,
                               const actl_param *params, size_t count, actl_error *error) {
    actl_param *copy = actli_arena_copy(&stage->arena, params, count, sizeof *copy);
    for (size_t i = 0; copy != NULL && i < count; i++) {
        if (copy[i].name == NULL) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "one of `params` has no name");
        }
        copy[i].name = actli_arena_text(&stage->arena, copy[i].name);
    }
    archetype->params = copy;
    archetype->param_count = count;
    return stage->arena.failed ? actli_fail_memory(error) : ACTL_OK;
}

actl_result actl_stage_add_params(actl_stage *stage, const char *name, const char *base,
                                  const actl_param *params, size_t count, actl_error *error) {
    const actl_result ready = actli_stage_ready(stage, error);
    if (ready != ACTL_OK) {
        return ready;
    }
    if (name == NULL || name[0] == '\0' || base == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "a parameter set needs a name and a base");
    }
    if (actli_find_archetype(stage, name) >= 0) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the stage already has a moveset named '%s'",
                          name);
    }
    actli_archetype archetype = {.name = actli_arena_text(&stage->arena, name),
                                 .parent = actli_find_archetype(stage, base)};
    if (archetype.parent < 0) {
        return actli_fail_no_moveset(stage, base, error);
    }
    actl_error failure = {0};
    const uint32_t before = stage->error_count;
    if (copy_params(stage, &archetype, params, count, &failure) != ACTL_OK ||
        add_archetype(stage, archetype, stage->archetypes.items[archetype.parent].moveset, NULL,
                      &failure) != ACTL_OK) {
        actl_error named = {0};
        actli_fail(&named, failure.code, "the parameter set '%s' of '%s': %s", name, base,
                   failure.message);
        return actli_stage_failed(stage, before, &named, error);
    }
    return ACTL_OK;
}

static actl_result add_player_archetype(actl_stage *stage, const actl_stage_desc *desc,
                                        actl_error *error) {
    const bool beside_map = desc->moveset_name == NULL && desc->moveset_beside_map != NULL;
    const char *name = desc->moveset_name != NULL ? desc->moveset_name : "hero";
    const char *source = beside_map ? desc->moveset_beside_map : name;
    const char *path =
        beside_map ? actli_stage_path(stage, source) : actli_arena_text(&stage->arena, source);
    actli_archetype archetype = {.name = "player", .parent = -1};
    if (copy_params(stage, &archetype, desc->params, desc->param_count, error) != ACTL_OK) {
        return error->code;
    }
    actli_warn_of_misspelt_params(stage, archetype.name, desc->moveset);
    return desc->moveset != NULL ? add_archetype(stage, archetype, desc->moveset, NULL, error)
                                 : load_archetype(stage, archetype, source, path, error);
}

static bool has_same_params(const actli_archetype *archetype, const actli_archetype *wanted) {
    bool same = archetype->parent == wanted->parent &&
                archetype->param_count == wanted->param_count &&
                strcmp(archetype->name, wanted->name) == 0;
    for (size_t i = 0; same && i < archetype->param_count; i++) {
        same = archetype->params[i].value == wanted->params[i].value &&
               strcmp(archetype->params[i].name, wanted->params[i].name) == 0;
    }
    return same;
}

/// Moves `index` on to the archetype that an object's `set.` properties make of it, if it has any.
static actl_result tune_for_object(actl_stage *stage, const actl_level_object *object,
                                   int32_t *index, actl_error *error) {
    ACTLI_ARRAY(actl_param) params = {0};
    for (size_t i = 0; i < actl_level_property_count(object->properties); i++) {
        const actl_level_property *property = actl_level_property_at(object->properties, i);
        const char *name = actli_param_set_by(property);
        if (name == NULL || property->text[0] == '\0') {
            continue;
        }
        if (!property->is_number) {
            return actli_fail(error, ACTL_ERROR_FORMAT, "'%s' must be a number, not '%s'",
                              property->name, property->text);
        }
        actl_param *param = ACTLI_PUSH(&stage->arena, &params);
        if (param == NULL) {
            return actli_fail_memory(error);
        }
        *param = (actl_param){name, (float)property->number};
    }
    if (params.count == 0) {
        return ACTL_OK;
    }
    // It has its parent's name, under which actli_find_archetype comes to the parent first.
    const actli_archetype *parent = &stage->archetypes.items[*index];
    const actli_archetype archetype = {
        .name = parent->name,
        .parent = *index,
        .params = params.items,
        .param_count = params.count,
    };
    for (*index = 0; *index < (int32_t)stage->archetypes.count; ++*index) {
        if (has_same_params(&stage->archetypes.items[*index], &archetype)) {
            return ACTL_OK;
        }
    }
    return add_archetype(stage, archetype, parent->moveset, NULL, error);
}

static actl_result add_object_archetype(actl_stage *stage, size_t object_index, actl_error *error) {
    const actl_level_object *object = actl_level_object_at(stage->level, object_index);
    const char *source = actl_level_text(object->properties, "moveset", "");
    int32_t index = source[0] != '\0' ? actli_find_archetype(stage, source) : 0;
    actl_result result = ACTL_OK;
    if (index < 0) {
        index = (int32_t)stage->archetypes.count;
        result = add_named_archetype(stage, source, NULL, true, error);
    }
    if (result == ACTL_OK) {
        result = tune_for_object(stage, object, &index, error);
    }
    stage->object_archetypes[object_index] = (uint16_t)index;
    if (result != ACTL_OK && error->file[0] == '\0') {
        const actl_error cause = *error;
        (void)actli_fail_at(error, result, object->file, object->line, object->column,
                            "object %s ('%s'): %s", object->editor_id, object->name, cause.message);
    }
    return result;
}

actl_result actli_add_object_archetypes(actl_stage *stage, actl_error *error) {
    stage->object_archetypes = actli_arena_allocate(&stage->arena, stage->info->object_count,
                                                    sizeof *stage->object_archetypes);
    if (stage->object_archetypes == NULL) {
        return actli_fail_memory(error);
    }
    actl_result result = ACTL_OK;
    for (size_t i = 0; result == ACTL_OK && i < stage->info->object_count; i++) {
        if (actl_level_object_is(actl_level_object_at(stage->level, i), "actor")) {
            result = add_object_archetype(stage, i, error);
        }
    }
    return result;
}

actl_result actli_add_player_archetype(actl_stage *stage, const actl_stage_desc *desc,
                                       actl_error *error) {
    const actl_result result = add_player_archetype(stage, desc, error);
    if (result == ACTL_OK) {
        stage->tick_rate = tick_rate_of(stage->archetypes.items[0].moveset);
    }
    return result;
}

void actli_destroy_archetypes(actl_stage *stage) {
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        actl_moveset_destroy(stage->archetypes.items[i].owned);
    }
    for (size_t i = 0; i < stage->retired.count; i++) {
        actl_moveset_destroy(stage->retired.items[i]);
    }
    actli_release(&stage->arena.allocator, stage->controllers.data);
}

uint16_t actli_stage_archetype_count(const actl_stage *stage) {
    return (uint16_t)stage->archetypes.count;
}

const actl_moveset *actli_stage_archetype_moveset(const actl_stage *stage, uint16_t archetype) {
    return stage->archetypes.items[archetype].moveset;
}

const actl_mover_desc *actli_stage_archetype_mover(const actl_stage *stage, uint16_t archetype) {
    return &stage->archetypes.items[archetype].mover;
}

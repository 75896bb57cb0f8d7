// The system that loads the stage's brains, steps them and reloads them.
#include "brains.h"

#include <actionctl/navigation.h>
#include <actionctl/stage_script.h>
#include <string.h>

typedef actl_result agent_fn(const actl_brain *brain, actl_agent *agent, void *user);

static actli_brains *brains_of(const actl_stage *stage) {
    return actli_stage_system(stage, &actli_brains_system);
}

actli_brain_file *actli_brain_with_key(const actli_brains *brains, uint32_t key) {
    for (size_t i = 0; key && i < brains->files.count; i++) {
        if (brains->files.items[i].key == key) {
            return &brains->files.items[i];
        }
    }
    return NULL;
}

static void run(actli_brains *brains, uint32_t slot, agent_fn *function) {
    actl_stage *stage = brains->thinker.stage;
    actli_actor_brain *own = &brains->actors[slot];
    actli_brain_file *file = actli_brain_with_key(brains, own->file);
    if (!file) {
        return;
    }
    // A method may kill or remove another actor, whose brain then stops inside this one's turn.
    const actli_thinker outer = brains->thinker;
    brains->thinker = (actli_thinker){stage, actli_stage_actors(stage)[slot].id, slot, file};
    // The handle is no part of the state, as a load may change it.
    own->agent.actor = brains->thinker.actor;
    function(file->brain, &own->agent, actli_stage_user(stage));
    own->agent.actor = own->agent.busy ? own->agent.actor : 0;
    brains->thinker = outer;
}

static uint32_t find_key(const actli_brains *brains, const char *name) {
    for (size_t i = 0; i < brains->files.count; i++) {
        if (strcmp(brains->files.items[i].name, name) == 0) {
            return brains->files.items[i].key;
        }
    }
    return 0;
}

static actl_brain *compile(const actli_brains *brains, const actli_brain_file *file,
                           actl_error *error) {
    ACTLI_ASSERT(error);
    actl_stage *stage = brains->thinker.stage;
    actl_brain_desc desc = {.path = file->path,
                            .bindings = brains->bindings,
                            .binding_count = brains->binding_count,
                            .report = actli_stage_report,
                            .report_user = stage,
                            .skip_remarks = true,
                            .allocator = actli_stage_arena(stage)->allocator};
    char *text =
        actli_stage_read(stage, file->path, file->confined ? ".brain" : NULL, &desc.length, error);
    desc.text = text;
    actl_brain *brain = text ? actl_brain_create(&desc, error) : NULL;
    actli_release(&desc.allocator, text);
    return brain;
}

actl_result actli_load_brain(actli_brains *brains, const char *name, bool confined, uint32_t *key,
                             actl_error *error) {
    *key = find_key(brains, name);
    if (*key) {
        return ACTL_OK;
    }
    actl_stage *stage = brains->thinker.stage;
    actli_arena *arena = actli_stage_arena(stage);
    actli_brain_file file = {.name = actli_arena_text(arena, name),
                             .path = actli_stage_path(stage, name),
                             .key = (uint32_t)actli_hash(ACTLI_HASH_SEED, name, strlen(name)),
                             .confined = confined};
    if (!file.name || !file.path) {
        return actli_fail_memory(error);
    }
    while (!file.key || actli_brain_with_key(brains, file.key)) {
        file.key++;
    }
    file.brain = compile(brains, &file, error);
    if (!file.brain) {
        return error->code;
    }
    actli_brain_file *entry =
        actli_stage_watch(stage, file.path) ? ACTLI_PUSH(arena, &brains->files) : NULL;
    if (!entry) {
        actl_brain_destroy(file.brain);
        return actli_fail_memory(error);
    }
    *entry = file;
    *key = file.key;
    return ACTL_OK;
}

actl_result actli_prepare_brain(const actli_brains *brains, uint32_t slot, uint32_t key,
                                actl_error *error) {
    actl_stage *stage = brains->thinker.stage;
    const actli_brain_file *file = actli_brain_with_key(brains, key);
    const actl_brain *brain = file && !brains->lazy_routes ? file->brain : NULL;
    const char *name;
    for (size_t i = 0; (name = actl_brain_name(brain, ACTL_BRAIN_METHODS, i)) != NULL; i++) {
        if (actli_method_navigates(name)) {
            return actl_stage_prepare_routes(stage, actli_stage_actors(stage)[slot].id, NULL,
                                             error);
        }
    }
    return ACTL_OK;
}

static actl_result gather_bindings(actli_brains *brains, const actl_stage_brain_desc *given,
                                   actl_error *error) {
    actl_stage_brain_desc own = {0};
    const actl_result result = given ? actli_read_desc(&own, sizeof own, given, error) : ACTL_OK;
    if (result != ACTL_OK) {
        return result;
    }
    size_t count;
    const actl_brain_binding *stock = actl_stage_brain_bindings(&count);
    actli_arena *arena = actli_stage_arena(brains->thinker.stage);
    brains->lazy_routes = own.lazy_routes;
    brains->binding_count = own.binding_count + count;
    brains->bindings = actli_arena_allocate(arena, brains->binding_count, sizeof *brains->bindings);
    for (size_t i = 0; brains->bindings && i < own.binding_count; i++) {
        if (!own.bindings || !own.bindings[i].name) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "brain binding %zu has no name", i);
        }
        brains->bindings[i] = own.bindings[i];
        brains->bindings[i].name = actli_arena_text(arena, own.bindings[i].name);
    }
    for (size_t i = 0; brains->bindings && i < count; i++) {
        brains->bindings[own.binding_count + i] = stock[i];
        brains->bindings[own.binding_count + i].data = &brains->thinker;
    }
    return arena->failed ? actli_fail_memory(error) : ACTL_OK;
}

static const char *brain_named_by(const actl_level_object *object) {
    return object ? actl_level_text(object->properties, "brain", "") : "";
}

uint32_t actli_object_brain(const actli_brains *brains, const actl_level_object *object) {
    return find_key(brains, brain_named_by(object));
}

static actl_result create(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    actli_brains *brains = self;
    brains->thinker.stage = stage;
    brains->actors = actli_stage_column(stage, sizeof *brains->actors);
    return brains->actors ? gather_bindings(brains, desc->brains, error) : actli_fail_memory(error);
}

static actl_result load_room(void *self, actl_stage *stage, actl_error *error) {
    actli_brains *brains = self;
    actl_result result = ACTL_OK;
    const actl_level_object *object;
    for (size_t i = 0;
         result == ACTL_OK && (object = actl_level_object_at(actl_stage_level(stage), i)) != NULL;
         i++) {
        const bool ours =
            actl_level_object_is(object, "actor") || strstr(brain_named_by(object), ".brain");
        if (ours && *brain_named_by(object)) {
            uint32_t key;
            result = actli_load_brain(brains, brain_named_by(object), true, &key, error);
        }
    }
    return result;
}

static actl_result start(void *self, actl_stage *stage, const actl_stage_desc *desc,
                         actl_error *error) {
    (void)desc;
    const actli_brains *brains = self;
    actl_result result = ACTL_OK;
    for (uint32_t slot = 0; result == ACTL_OK && slot < actli_stage_slot_count(stage); slot++) {
        result = actli_prepare_brain(brains, slot, brains->actors[slot].file, error);
    }
    return result;
}

/// Routes that cannot be built now are tried again when they are needed.
static void entered_room(void *self, actl_stage *stage, const actl_room_entry *entry) {
    (void)entry;
    (void)start(self, stage, NULL, NULL);
}

static void destroy(void *self, actl_stage *stage) {
    (void)stage;
    const actli_brains *brains = self;
    for (size_t i = 0; i < brains->files.count; i++) {
        actl_brain_destroy(brains->files.items[i].brain);
    }
}

static void spawned(void *self, actl_stage *stage, uint32_t slot, const actl_level_object *object) {
    (void)stage;
    actli_brains *brains = self;
    brains->actors[slot].file = actli_object_brain(brains, object);
}

static void changed(void *self, actl_stage *stage, uint32_t slot, actli_change change) {
    actli_brains *brains = self;
    if (brains->actors[slot].file && (change == ACTLI_DIED || change == ACTLI_REMOVED)) {
        run(brains, slot, actl_agent_stop);
        actl_stage_halt(stage, actli_stage_actors(stage)[slot].id);
    }
}

static void think(void *self, actl_stage *stage) {
    actli_brains *brains = self;
    const actli_actor *actors = actli_stage_actors(stage);
    const actli_actor_brain *own = brains->actors;
    const uint32_t count = brains->files.count ? actli_stage_slot_count(stage) : 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (own[slot].file && !actors[slot].dead_ticks && !actors[slot].just_spawned &&
            !actors[slot].leaving && !actli_scene_walks_actor(stage, actors[slot].id)) {
            run(brains, slot, actl_agent_step);
        }
    }
}

static void swap_brain(actli_brains *brains, actli_brain_file *file, actl_brain *next) {
    actl_brain *old = file->brain;
    const uint32_t count = actli_stage_slot_count(brains->thinker.stage);
    // All who must stop do so first, as their methods may look at the others.
    for (uint32_t slot = 0; slot < count; slot++) {
        const actli_actor_brain *own = &brains->actors[slot];
        if (own->file == file->key &&
            actl_agent_restore(next, &(actl_agent){0}, actl_agent_state(old, &own->agent), 0) !=
                ACTL_OK) {
            run(brains, slot, actl_agent_stop);
        }
    }
    file->brain = next;
    file->noted_count = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (brains->actors[slot].file == file->key) {
            actl_agent_reload(old, next, &brains->actors[slot].agent, NULL);
            actli_prepare_brain(brains, slot, file->key, NULL);
        }
    }
    actl_brain_destroy(old);
}

static actl_result reload(void *self, actl_stage *stage, const char *path, actl_error *error) {
    (void)stage;
    actli_brains *brains = self;
    for (uint32_t i = 0; i < brains->files.count; i++) {
        if (strcmp(brains->files.items[i].path, path) != 0) {
            continue;
        }
        actl_brain *next = compile(brains, &brains->files.items[i], error);
        if (!next) {
            return error->code;
        }
        swap_brain(brains, &brains->files.items[i], next);
    }
    return ACTL_OK;
}

const actli_system actli_brains_system = {.name = "brains",
                                          .size = sizeof(actli_brains),
                                          .create = create,
                                          .load_room = load_room,
                                          .entered_room = entered_room,
                                          .start = start,
                                          .destroy = destroy,
                                          .spawned = spawned,
                                          .changed = changed,
                                          .think = think,
                                          .archive = actli_archive_brains,
                                          .reload = reload};

actl_result actl_stage_set_brain(actl_stage *stage, actl_actor actor, const char *file,
                                 actl_error *error) {
    if (!stage) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the stage is NULL");
    }
    actli_brains *brains = brains_of(stage);
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "there is no such actor");
    }
    if (brains->thinker.actor) {
        return actli_fail(error, ACTL_ERROR_BUSY, "a brain cannot be set from inside a brain");
    }
    actl_error unwanted;
    error = error ? error : &unwanted;
    actli_stage_hold(stage);
    uint32_t key = 0;
    actl_result result = file ? actli_load_brain(brains, file, false, &key, error) : ACTL_OK;
    result = result == ACTL_OK ? actli_prepare_brain(brains, (uint32_t)slot, key, error) : result;
    if (result == ACTL_OK) {
        changed(brains, stage, (uint32_t)slot, ACTLI_REMOVED);
        brains->actors[slot].file = key;
    }
    actli_stage_release(stage);
    return result;
}

const actl_brain *actl_stage_brain(const actl_stage *stage, actl_actor actor) {
    const int32_t slot = stage ? actli_stage_slot(stage, actor) : -1;
    const actli_brain_file *file =
        slot < 0 ? NULL
                 : actli_brain_with_key(brains_of(stage), brains_of(stage)->actors[slot].file);
    return file ? file->brain : NULL;
}

const char *actl_stage_brain_state(const actl_stage *stage, actl_actor actor) {
    const actl_brain *brain = actl_stage_brain(stage, actor);
    return brain ? actl_agent_state(brain,
                                    &brains_of(stage)->actors[actli_stage_slot(stage, actor)].agent)
                 : NULL;
}

actl_actor actl_stage_thinker(const actl_stage *stage) {
    return stage ? brains_of(stage)->thinker.actor : 0;
}

actl_intent *actl_stage_thinker_intent(actl_stage *stage) {
    return actl_stage_thinker(stage) ? &actli_stage_intents(stage)[brains_of(stage)->thinker.slot]
                                     : NULL;
}

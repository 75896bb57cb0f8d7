// A stage's list of systems. One that an actl_system_desc describes joins it as an actli_system
// whose hooks, in this file, keep its state and call the game's.
#include <stdio.h>
#include <string.h>

#include "fields.h"
#include "runtime.h"

static void *state_of_slot(const actli_running_system *system, uint32_t slot) {
    return system->actor_states != NULL
               ? system->actor_states + slot * system->hooks.actor_state.size
               : NULL;
}

/// With `restrict`, the compiler need not read the stage again after each store.
static inline void point_at_actor(actl_system_context *restrict context, const actl_stage *stage,
                                  uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    context->actor = actor->id;
    context->index = slot;
    context->actor_state = state_of_slot(context->system, slot);
    context->moveset = actli_archetype_at(stage, slot)->moveset;
    context->controller = actli_controller_at(stage, slot);
    context->body = &stage->motions[slot].body;
    context->dead_ticks = actor->dead_ticks;
    context->player = actor->player;
    context->in_crowd = actor->in_crowd;
}

actl_system_context actli_hook_context(actl_stage *stage, const actli_running_system *system,
                                       uint32_t slot) {
    actl_system_context context = {
        .stage = stage, .state = system->state, .user = system->hooks.user, .system = system};
    if (slot != ACTLI_NO_SLOT) {
        point_at_actor(&context, stage, slot);
    }
    return context;
}

actl_system_context actl_stage_context(const actl_system_context *context) {
    return context != NULL && context->system != NULL
               ? actli_hook_context(context->stage, context->system, ACTLI_NO_SLOT)
               : (actl_system_context){0};
}

bool actl_next_actor(actl_system_context *context) {
    if (context == NULL || context->system == NULL) {
        return false;
    }
    const actl_stage *stage = context->stage;
    for (uint32_t slot = context->actor & ACTLI_SLOT_MASK; slot < stage->globals->slot_count;
         slot++) {
        if (stage->actors[slot].id != 0) {
            point_at_actor(context, stage, slot);
            return true;
        }
    }
    return false;
}

bool actl_select_actor(actl_system_context *context, uint32_t index) {
    if (context == NULL || context->system == NULL ||
        index >= context->stage->globals->slot_count || context->stage->actors[index].id == 0) {
        return false;
    }
    point_at_actor(context, context->stage, index);
    return true;
}

/// Passes over the actors from `slot` on that share its archetype, live, and have some of a number.
/// Returns the first slot that it does not pass.
static uint32_t skip_actors_with(const actl_stage *stage, uint32_t slot, const char *name) {
    const actl_moveset *moveset = actli_archetype_at(stage, slot)->moveset;
    const int32_t number = actl_find_number(moveset, name);
    const actli_actor *actor = &stage->actors[slot];
    const actli_actor *end = stage->actors + stage->globals->slot_count;
    const uint16_t archetype = actor->archetype;
    const size_t stride = stage->controllers.size;
    const char *controller = (const char *)actli_controller_at(stage, slot);
    while (actor < end && actor->archetype == archetype && actor->dead_ticks == 0 &&
           (number < 0 || actl_get_number(moveset, (const void *)controller, number) > 0)) {
        actor++;
        controller += stride;
    }
    return (uint32_t)(actor - stage->actors);
}

bool actl_next_depleted_actor(actl_system_context *context, const char *number) {
    if (context == NULL || context->system == NULL) {
        return false;
    }
    const actl_stage *stage = context->stage;
    for (uint32_t slot = context->actor & ACTLI_SLOT_MASK; slot < stage->globals->slot_count;) {
        const uint32_t next =
            stage->actors[slot].id != 0 ? skip_actors_with(stage, slot, number) : slot + 1;
        if (next == slot) {
            point_at_actor(context, stage, slot);
            return true;
        }
        slot = next;
    }
    return false;
}

static void call_hook(actl_stage *stage, const actli_running_system *system, actl_hook_fn *hook,
                      uint32_t slot) {
    if (hook != NULL) {
        const actl_system_context context = actli_hook_context(stage, system, slot);
        hook(&context);
    }
}

static void reset_state(void *state, const void *initial, size_t size) {
    if (size > 0 && initial != NULL) {
        memcpy(state, initial, size);
    } else if (size > 0) {
        memset(state, 0, size);
    }
}

static void reset_actor_state(const actli_running_system *system, uint32_t slot) {
    reset_state(state_of_slot(system, slot), system->hooks.initial_actor_state,
                system->hooks.actor_state.size);
}

void actli_reset_actor_states(actl_stage *stage, uint32_t slot) {
    for (size_t i = 0; i < stage->system_count; i++) {
        reset_actor_state(&stage->systems[i], slot);
    }
}

static actl_result create(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    (void)desc;
    actli_running_system *system = self;
    if (system->hooks.state.size > 0) {
        const actli_region *region = actli_stage_region(stage, system->hooks.state.size);
        if (region == NULL) {
            return actli_fail_memory(error);
        }
        system->state = region->data;
        reset_state(system->state, system->hooks.initial_state, system->hooks.state.size);
    }
    if (system->hooks.actor_state.size > 0) {
        system->actor_states = actli_stage_column(stage, system->hooks.actor_state.size);
        if (system->actor_states == NULL) {
            return actli_fail_memory(error);
        }
        stage->columns.items[stage->columns.count - 1].has_own_hash = true;
    }
    return system->hooks.heard != NULL ? actli_create_event_queues(stage, error) : ACTL_OK;
}

/// Puts a system's name before the message of its error.
static actl_result blame(const char *system, actl_result code, const actl_error *cause,
                         actl_error *error) {
    return actli_fail_at(error, code, cause->file, cause->line, cause->column,
                         "the system '%s': %s", system,
                         cause->message[0] != '\0' ? cause->message : actl_result_name(code));
}

static actl_result start(void *self, actl_stage *stage, const actl_stage_desc *desc,
                         actl_error *error) {
    actli_running_system *system = self;
    if (system->hooks.start != NULL) {
        const actl_system_context context = actli_hook_context(stage, system, ACTLI_NO_SLOT);
        actl_error cause = {0};
        const actl_result result = system->hooks.start(&context, desc, &cause);
        if (result != ACTL_OK) {
            return blame(system->hooks.name, result, &cause, error);
        }
    }
    // What a save lacks of the stage's state starts as it does in a new game.
    if (system->state != NULL) {
        system->hooks.initial_state =
            actli_arena_copy(&stage->arena, system->state, 1, system->hooks.state.size);
    }
    return stage->arena.failed ? actli_fail_memory(error) : ACTL_OK;
}

static void spawned(void *self, actl_stage *stage, uint32_t slot, const actl_level_object *object) {
    (void)object;
    const actli_running_system *system = self;
    call_hook(stage, system, system->hooks.spawned, slot);
}

static void changed(void *self, actl_stage *stage, uint32_t slot, actli_change change) {
    const actli_running_system *system = self;
    if (change == ACTLI_RESPAWNED) {
        call_hook(stage, system, system->hooks.respawned, slot);
    } else if (change == ACTLI_REMOVED) {
        call_hook(stage, system, system->hooks.removed, slot);
    }
}

static void moveset_set(void *self, actl_stage *stage, uint32_t slot) {
    const actli_running_system *system = self;
    call_hook(stage, system, system->hooks.moveset_changed, slot);
}

static void moveset_changed(void *self, actl_stage *stage, uint16_t archetype) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].id != 0 && stage->actors[slot].archetype == archetype) {
            moveset_set(self, stage, slot);
        }
    }
}

static void think(void *self, actl_stage *stage) {
    const actli_running_system *system = self;
    actl_system_context each = actli_hook_context(stage, system, ACTLI_NO_SLOT);
    while (system->hooks.think != NULL && actl_next_actor(&each)) {
        if (!stage->actors[each.index].just_spawned) {
            system->hooks.think(&each, &stage->intents[each.index]);
        }
    }
}

static void resolve(void *self, actl_stage *stage) {
    const actli_running_system *system = self;
    actl_system_context each = actli_hook_context(stage, system, ACTLI_NO_SLOT);
    while (system->hooks.update != NULL && actl_next_actor(&each)) {
        if (!stage->actors[each.index].just_spawned) {
            system->hooks.update(&each);
        }
    }
    call_hook(stage, system, system->hooks.end_tick, ACTLI_NO_SLOT);
}

static uint64_t hash_state(const void *self, const actl_stage *stage, uint64_t hash) {
    const actli_running_system *system = self;
    hash = actli_hash_fields(hash, &system->hooks.state, system->state);
    for (uint32_t slot = 0; system->actor_states && slot < stage->globals->slot_count; slot++) {
        hash = actli_hash_fields(hash, &system->hooks.actor_state, state_of_slot(system, slot));
    }
    return hash;
}

static void reset_all_state(const actli_running_system *system, const actl_stage *stage) {
    reset_state(system->state, system->hooks.initial_state, system->hooks.state.size);
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].id != 0) {
            reset_actor_state(system, slot);
        }
    }
}

static actl_result archive_state(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error) {
    (void)error;
    const actli_running_system *system = self;
    const actl_system_desc *hooks = &system->hooks;
    if (archive->reading) {
        reset_all_state(system, stage);
    }
    actli_archive_fields(stage, archive, hooks->name,
                         &(actli_records){.state = &system->saved_state, .data = system->state});
    actli_archive_fields(stage, archive, hooks->name,
                         &(actli_records){&system->saved_actor_state, system->actor_states, true});
    return ACTL_OK;
}

/// A system that is newer than the save starts as in a new game, with the actors that are there.
static void start_unsaved(void *self, actl_stage *stage) {
    const actli_running_system *system = self;
    reset_all_state(system, stage);
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].id != 0 && !stage->actors[slot].just_spawned) {
            call_hook(stage, system, system->hooks.spawned, slot);
        }
    }
}

static const actli_running_system *find_system(const actl_stage *stage, const char *name) {
    for (size_t i = 0; stage != NULL && name != NULL && i < stage->system_count; i++) {
        if (stage->systems[i].hooks.name != NULL &&
            strcmp(stage->systems[i].hooks.name, name) == 0) {
            return &stage->systems[i];
        }
    }
    return NULL;
}

/// Keeps a copy of what a description of state points to, so that the game's need not last.
static void copy_state_desc(actli_arena *arena, actl_state_desc *state, const void **initial) {
    actl_field *fields = actli_arena_copy(arena, state->fields, state->field_count, sizeof *fields);
    for (size_t i = 0; fields != NULL && i < state->field_count; i++) {
        fields[i].name = actli_arena_text(arena, fields[i].name);
    }
    state->fields = fields;
    if (*initial != NULL) {
        *initial = actli_arena_copy(arena, *initial, 1, state->size);
    }
}

static actl_result add_described(actl_stage *stage, const actl_system_desc *desc,
                                 actl_error *error) {
    actli_running_system *system = &stage->systems[stage->system_count];
    actl_system_desc *hooks = &system->hooks;
    actl_error cause = {0};
    if (actli_read_desc(hooks, sizeof *hooks, desc, &cause) != ACTL_OK ||
        actli_check_fields(&hooks->state, "state", &cause) != ACTL_OK ||
        actli_check_fields(&hooks->actor_state, "actor_state", &cause) != ACTL_OK) {
        return blame(desc->name, cause.code, &cause, error);
    }
    hooks->name = actli_arena_text(&stage->arena, hooks->name);
    hooks->user = hooks->user != NULL ? hooks->user : stage->user;
    copy_state_desc(&stage->arena, &hooks->state, &hooks->initial_state);
    copy_state_desc(&stage->arena, &hooks->actor_state, &hooks->initial_actor_state);
    if (stage->arena.failed) {
        return actli_fail_memory(error);
    }
    system->saved_state = actli_fields_with_gaps(&stage->arena, &hooks->state);
    system->saved_actor_state = actli_fields_with_gaps(&stage->arena, &hooks->actor_state);

    // The prefix keeps its section apart from those of the stage, today's and later ones.
    const size_t size = sizeof "game." + strlen(desc->name);
    char *section = actli_arena_allocate(&stage->arena, size, 1);
    actli_system *host = actli_arena_allocate(&stage->arena, 1, sizeof *host);
    if (stage->arena.failed) {
        return actli_fail_memory(error);
    }
    (void)snprintf(section, size, "game.%s", desc->name);
    const bool has_state = hooks->state.size > 0 || hooks->actor_state.size > 0;
    *host = (actli_system){
        .name = section,
        .create = create,
        .start = start,
        .spawned = spawned,
        .changed = changed,
        .think = think,
        .resolve = resolve,
        .archive = has_state ? archive_state : NULL,
        .start_unsaved = start_unsaved,
        .hash = hash_state,
        .moveset_changed = moveset_changed,
        .moveset_set = moveset_set,
    };
    stage->watched_roles |= actli_watched_roles(hooks);
    system->desc = host;
    system->self = system;
    stage->system_count++;
    return ACTL_OK;
}

static const actl_system_desc *find_desc(const actl_system_desc *descs, size_t count,
                                         const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(descs[i].name, name) == 0) {
            return &descs[i];
        }
    }
    return NULL;
}

/// Adds the game's systems, and then the default ones. One of the game's that has a default one's
/// name takes its place.
static actl_result add_all_described(actl_stage *stage, const actl_stage_desc *desc,
                                     actl_error *error) {
    actl_system_desc defaults[ACTLI_DEFAULT_SYSTEMS];
    actli_default_systems(defaults);
    for (size_t i = 0; i < desc->system_count; i++) {
        const actl_system_desc *own = &desc->systems[i];
        if (find_desc(desc->systems, desc->system_count, own->name) != own) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "two systems are named '%s'", own->name);
        }
        const actl_system_desc *replaced = find_desc(defaults, ACTLI_DEFAULT_SYSTEMS, own->name);
        if (replaced != NULL) {
            defaults[replaced - defaults] = *own;
        } else if (add_described(stage, own, error) != ACTL_OK) {
            return error->code;
        }
    }
    for (size_t i = 0; i < ACTLI_DEFAULT_SYSTEMS; i++) {
        if (add_described(stage, &defaults[i], error) != ACTL_OK) {
            return error->code;
        }
    }
    return ACTL_OK;
}

actl_result actli_list_systems(actl_stage *stage, const actl_stage_desc *desc, actl_error *error) {
    if (desc->system_count > ACTL_MAX_SYSTEMS) {
        return actli_fail(error, ACTL_ERROR_CAPACITY, "a stage takes at most %d systems",
                          ACTL_MAX_SYSTEMS);
    }
    for (size_t i = 0; i < desc->system_count; i++) {
        if (desc->systems == NULL || desc->systems[i].name == NULL ||
            desc->systems[i].name[0] == '\0') {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "`systems[%lu]` has no name",
                              (unsigned long)i);
        }
    }
    size_t stock_count = 0;
    while (actli_stock_systems[stock_count] != NULL) {
        stock_count++;
    }
    stage->systems = actli_arena_allocate(&stage->arena,
                                          stock_count + desc->system_count + ACTLI_DEFAULT_SYSTEMS,
                                          sizeof *stage->systems);
    for (size_t i = 0; i < stock_count; i++) {
        void *self = actli_arena_allocate(&stage->arena, 1, actli_stock_systems[i]->size);
        if (stage->arena.failed) {
            return actli_fail_memory(error);
        }
        stage->systems[stage->system_count++] =
            (actli_running_system){.desc = actli_stock_systems[i], .self = self};
    }
    return add_all_described(stage, desc, error);
}

void *actl_stage_state(const actl_stage *stage, const char *system) {
    const actli_running_system *found = find_system(stage, system);
    return found != NULL ? found->state : NULL;
}

void *actl_stage_actor_state(const actl_stage *stage, const char *system, actl_actor actor) {
    const actli_running_system *found = find_system(stage, system);
    const int32_t slot = actli_stage_slot(stage, actor);
    return found != NULL && slot >= 0 ? state_of_slot(found, (uint32_t)slot) : NULL;
}

bool actli_stage_filter_hit(actl_stage *stage, uint32_t slot, struct actl_stage_blow *blow) {
    ACTLI_EACH_HOOK(stage, system, filter_hit) {
        const actl_system_context context = actli_hook_context(stage, system, slot);
        if (!system->hooks.filter_hit(&context, blow)) {
            return false;
        }
    }
    return true;
}

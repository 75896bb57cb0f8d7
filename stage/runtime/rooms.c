// The rooms of a stage. Every room has its own state from the start, so the layout of a snapshot
// never changes. The stage's fields show one room at a time, which is then said to be bound.
#include "runtime.h"

/// Collision worlds are built on demand. This many are kept, so that a rollback across a crossing
/// builds none.
enum { KEPT_WORLDS = 8 };

void actli_bind_room(actl_stage *stage, uint32_t index) {
    actli_room *room = stage->room;
    if (room == &stage->rooms[index]) {
        return;
    }
    if (room != NULL) {
        room->object_archetypes = stage->object_archetypes;
        room->objects = stage->objects;
        room->bodies = stage->bodies;
        room->solids = stage->solids;
        room->solid_end = stage->solid_end;
        room->world = stage->world;
    }
    room = stage->room = &stage->rooms[index];
    ACTLI_ASSERT(index < stage->room_count && room->level != NULL);
    stage->level = room->level;
    stage->info = actl_level_get_info(room->level);
    stage->object_archetypes = room->object_archetypes;
    stage->objects = room->objects;
    stage->bodies = room->bodies;
    stage->solids = room->solids;
    stage->solid_end = room->solid_end;
    stage->world = room->world;
}

/// Frees the world that was used longest ago, if too many are kept. It spares the room that play is
/// in, since a crossing from there may yet fail.
static void trim_worlds(actl_stage *stage) {
    actli_room *oldest = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < stage->room_count; i++) {
        actli_room *room = &stage->rooms[i];
        if (room != stage->room && room != stage->shown_room && room->world != NULL) {
            oldest = oldest == NULL || room->last_used < oldest->last_used ? room : oldest;
            count++;
        }
    }
    if (oldest != NULL && count + 2 > KEPT_WORLDS) {
        actl_world_destroy(oldest->world);
        oldest->world = NULL;
    }
}

static actl_result build_world(actl_stage *stage, actl_error *error) {
    trim_worlds(stage);
    if (actli_create_world(stage, stage->backend, error) == ACTL_OK &&
        actli_create_bodies(stage, error) == ACTL_OK) {
        return ACTL_OK;
    }
    actl_world_destroy(stage->world);
    stage->world = NULL;
    return error->code;
}

actl_result actli_prepare_room(actl_stage *stage, uint32_t index, actl_error *error) {
    if (stage->rooms[index].fault != NULL) {
        *error = *stage->rooms[index].fault;
        return error->code;
    }
    const uint32_t bound = actli_bound_room(stage);
    actli_bind_room(stage, index);
    const actl_result result = stage->world == NULL ? build_world(stage, error) : ACTL_OK;
    actli_bind_room(stage, bound);
    return result;
}

void actli_show_room(actl_stage *stage) {
    actli_bind_room(stage, stage->globals->room);
    ACTLI_ASSERT(stage->world != NULL);
    if (stage->shown_room != stage->room) {
        stage->shown_room = stage->room;
        stage->room->last_used = ++stage->room_changes;
        ACTLI_EACH_SYSTEM(stage, system, room_changed) {
            system->desc->room_changed(system->self, stage);
        }
    }
}

actl_result actli_list_rooms(actl_stage *stage, uint32_t *most_actors, actl_error *error) {
    const actl_level *first = stage->level;
    stage->room_count = (uint32_t)actl_level_room_count(first);
    stage->rooms = actli_arena_allocate(&stage->arena, stage->room_count, sizeof *stage->rooms);
    if (stage->rooms == NULL) {
        stage->room_count = 0;
        return actli_fail_memory(error);
    }
    *most_actors = 0;
    for (uint32_t i = 0; i < stage->room_count; i++) {
        stage->rooms[i].level = actl_level_room_at(first, i);
        if (stage->rooms[i].level != NULL) {
            actli_bind_room(stage, i);
            const uint32_t actors = actli_count_level_actors(stage);
            *most_actors = actors > *most_actors ? actors : *most_actors;
            stage->levels_hash = actli_hash_word(stage->levels_hash, stage->info->hash);
        }
    }
    actli_bind_room(stage, (uint32_t)actl_level_room_index(first));
    return ACTL_OK;
}

static bool claim_room_state(actl_stage *stage) {
    actli_room *room = stage->room;
    for (uint32_t i = 0; i < stage->info->object_count; i++) {
        const actl_passage door = actl_level_door(stage->level, i);
        if (door.room != NULL || door.problem != NULL) {
            (void)ACTLI_APPEND(&stage->arena, &room->doors, i);
        }
    }
    if (stage->room_count > 1) {
        const actli_region *region =
            actli_stage_region(stage, sizeof *room->memory + (stage->info->object_count + 7) / 8);
        room->memory = region != NULL ? region->data : NULL;
    }
    return !stage->arena.failed;
}

static actl_result load_room(actl_stage *stage, const actl_stage_desc *desc, actl_error *error) {
    if (!claim_room_state(stage)) {
        return actli_fail_memory(error);
    }
    if (actli_create_objects(stage, desc, error) != ACTL_OK ||
        actli_add_object_archetypes(stage, error) != ACTL_OK) {
        return error->code;
    }
    ACTLI_EACH_SYSTEM(stage, system, load_room) {
        if (system->desc->load_room(system->self, stage, error) != ACTL_OK) {
            return error->code;
        }
    }
    return ACTL_OK;
}

/// A file that another room names may be missing or faulty. Play can go on without that room.
static actl_result leave_out(actl_stage *stage, actl_error *error) {
    if (error->code == ACTL_ERROR_MEMORY || stage->objects.holes == NULL) {
        return error->code;
    }
    (void)actli_fail_at(error, error->code, error->file, error->line, error->column,
                        "the room '%s' cannot be entered: %s", actl_level_room_name(stage->level),
                        error->message);
    stage->room->fault = actli_arena_copy(&stage->arena, error, 1, sizeof *error);
    if (stage->room->fault == NULL) {
        return actli_fail_memory(error);
    }
    actli_stage_warn(stage, (actli_file_place){error->file, error->line, error->column}, 0, "%s",
                     error->message);
    *error = (actl_error){0};
    stage->error_count = 0; // Otherwise a later failure would count as reported.
    return ACTL_OK;
}

actl_result actli_load_rooms(actl_stage *stage, const actl_stage_desc *desc, actl_error *error) {
    const uint32_t first = actli_bound_room(stage);
    for (uint32_t i = 0; i < stage->room_count; i++) {
        if (stage->rooms[i].level == NULL) {
            continue;
        }
        actli_bind_room(stage, i);
        if (load_room(stage, desc, error) != ACTL_OK &&
            (i == first || leave_out(stage, error) != ACTL_OK)) {
            return error->code;
        }
    }
    actli_bind_room(stage, first);
    stage->globals->room = first;
    stage->parties = actli_arena_allocate(&stage->arena, stage->capacity, sizeof *stage->parties);
    if (stage->parties == NULL) {
        return actli_fail_memory(error);
    }
    if (actli_prepare_room(stage, first, error) != ACTL_OK) {
        return error->code;
    }
    actli_show_room(stage);
    if (stage->room->memory != NULL) {
        stage->room->memory->visited = true;
    }
    return ACTL_OK;
}

void actli_destroy_worlds(actl_stage *stage) {
    actl_world_destroy(stage->world);
    for (uint32_t i = 0; i < stage->room_count; i++) {
        if (&stage->rooms[i] != stage->room) {
            actl_world_destroy(stage->rooms[i].world);
        }
    }
}

bool actli_has_spawned(const actli_room *room, size_t object) {
    return room->memory == NULL || (room->memory->spawned[object / 8] >> object % 8 & 1) != 0;
}

void actli_note_spawned(const actli_room *room, size_t object, bool spawned) {
    if (room->memory != NULL && object < actl_level_get_info(room->level)->object_count) {
        const unsigned bit = 1U << object % 8;
        uint8_t *bits = &room->memory->spawned[object / 8];
        *bits = (uint8_t)(spawned ? *bits | bit : *bits & ~bit);
    }
}

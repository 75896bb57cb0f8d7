// The section `actors`. An actor keeps what play has changed. Its name, moveset, start and home
// follow its level object and its checkpoint, as today's level has them.
#include <string.h>

#include "document/paths.h"
#include "format.h"

/// An actor that is this near to its start, sideways, has at most fallen to the ground.
static const float unmoved_metres = 0.05F;

typedef struct span {
    const void *data;
    size_t size;
} span;

typedef struct actor_record {
    actli_save *save;
    actli_actor actor;
    actli_actor_motion motion;
    actl_intent intent;
    const char *name, *moveset, *action;
    actli_object_ref object, checkpoint;
    bool has_object_room; ///< False if a patch has removed it.
    bool stuck;
    /// It has what its object's property asks for.
    bool objects_moveset, objects_player, objects_solidity;
    bool object_faces_left;
    span mover, controller; ///< While reading.
    /// The sensors that it is in. A tag is an index of a shape, which any patch may change.
    size_t sensor_count;
    uint64_t sensor_tags[ACTL_MAX_SENSORS];
    int32_t sensor_objects[ACTL_MAX_SENSORS];
} actor_record;

static const actl_level_object *object_at(const actl_stage *stage, int32_t index) {
    return index >= 0 ? actl_stage_object_at(stage, (size_t)index) : NULL;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is an actl_retag_fn.
static bool note_sensor(uint64_t *tag, void *user) {
    actor_record *record = user;
    const actl_level_shape *shape = actl_stage_shape(record->save->stage, *tag);
    if (shape != NULL && shape->object >= 0) {
        record->sensor_tags[record->sensor_count] = *tag;
        record->sensor_objects[record->sensor_count++] = shape->object;
    }
    return true;
}

/// The archetype that an actor's object asks for.
static uint16_t object_archetype(const actl_stage *stage, const actli_actor *actor) {
    const actli_room *room = &stage->rooms[actor->object_room];
    return (room == stage->room ? stage->object_archetypes
                                : room->object_archetypes)[actor->object];
}

static actor_record describe_actor(actli_save *save, uint32_t slot) {
    const actl_stage *stage = save->stage;
    const actli_actor *actor = &stage->actors[slot];
    const actli_archetype *archetype = actli_archetype_at(stage, slot);
    const actl_level_object *object = actli_actor_object(stage, slot);
    actor_record record = {
        .save = save,
        .actor = *actor,
        .motion = stage->motions[slot],
        .intent = stage->commanded_intents[slot],
        .name = stage->names[slot],
        .moveset = archetype->name,
        .action = actl_get_active(archetype->moveset, actli_controller_at(stage, slot), 0).name,
        .stuck = stage->motions[slot].stuck != 0,
    };
    if (object != NULL) {
        record.objects_moveset = object_archetype(stage, actor) == actor->archetype;
        record.objects_player = actli_stage_truth(stage, object, "player", false) == actor->player;
        record.objects_solidity = (uint32_t)actli_object_solidity(stage, object) == actor->solidity;
        record.object_faces_left = actli_object_facing(stage, object) < 0;
    }
    (void)actl_mover_rebase(&record.motion.mover, (actl_vec2){0}, note_sensor, &record);
    return record;
}

static void archive_intent(actli_archive *archive, actl_intent *intent) {
    actli_archive_vec2(archive, &intent->target);
    actli_archive_vec2(archive, &intent->stick);
    actli_archive_float(archive, &intent->pace);
    actli_archive_u16(archive, &intent->held);
    actli_archive_u16(archive, &intent->pressed);
    actli_archive_u16(archive, &intent->released);
    actli_archive_bool(archive, &intent->has_target);
    actli_archive_bool(archive, &intent->cancel);
}

/// Version 1 has a body's seven flags last, and its three sides as signed bytes.
static void read_version_1_body(actli_archive *archive, actl_body *body) {
    enum { VECTORS = 48, SCALARS = 10, SIDES = 3, FLAGS = 7 };
    uint8_t bytes[VECTORS + FLAGS + SCALARS + SIDES];
    const uint8_t *old = actli_archive_bytes(archive, NULL, sizeof bytes);
    if (old == NULL) {
        return;
    }
    memcpy(bytes, old, VECTORS);
    memcpy(bytes + VECTORS, old + VECTORS + SCALARS + SIDES, FLAGS);
    memcpy(bytes + VECTORS + FLAGS, old + VECTORS, SCALARS + SIDES);
    for (size_t i = sizeof bytes - SIDES; i < sizeof bytes; i++) {
        bytes[i]++;
    }
    actli_archive reordered = actli_archive_reader(bytes, sizeof bytes);
    actli_archive_body(&reordered, body);
    actli_archive_check(archive, !reordered.failed);
}

/// Ends a block that a public save function has put `written` bytes in, or gives its bytes.
static span close_nested(actli_archive *archive, actli_archive_block block, size_t written) {
    span found = {0};
    if (archive->reading) {
        found.size = actli_archive_left(archive);
        found.data = actli_archive_bytes(archive, NULL, found.size);
    } else {
        actli_archive_skip(archive, written);
    }
    actli_archive_close(archive, block);
    return found;
}

/// `slot` is used only for writing.
static void archive_mover_and_controller(actli_archive *archive, actor_record *record,
                                         uint32_t slot) {
    const actl_stage *stage = record->save->stage;
    size_t size = 0;
    actli_archive_block block = actli_archive_open(archive);
    if (!archive->reading) {
        size = actl_mover_save(&record->motion.mover, actli_archive_target(archive),
                               actli_archive_left(archive));
    }
    record->mover = close_nested(archive, block, size);
    block = actli_archive_open(archive);
    if (!archive->reading) {
        size = actl_controller_save(actli_archetype_at(stage, slot)->moveset,
                                    actli_controller_at(stage, slot), actli_archive_target(archive),
                                    actli_archive_left(archive));
    }
    record->controller = close_nested(archive, block, size);
}

static bool is_in_range(const actor_record *record) {
    const actl_body *body = &record->motion.body;
    const actl_vec2 points[] = {record->actor.previous, record->actor.home,
                                record->intent.target,  record->intent.stick,
                                body->position,         body->size,
                                body->ground_normal,    record->actor.carry_offset};
    bool in_range = strlen(record->name) < ACTL_MAX_NAME_SIZE;
    for (size_t i = 0; i < ACTLI_COUNT(points); i++) {
        in_range = in_range && actli_point_is_valid(points[i]);
    }
    return in_range;
}

/// An actor's object and its home may each be in another room.
static void archive_places(actli_archive *archive, actor_record *record) {
    actli_save *save = record->save;
    const actl_stage *stage = save->stage;
    actli_actor *actor = &record->actor;
    record->has_object_room = actli_archive_room(archive, &actor->object_room);
    record->object = actli_archive_object(archive, actor->object);
    actli_archive_check(archive, record->object.index < (int32_t)stage->info->object_count);

    const bool has_home = actli_archive_room(archive, &actor->home_room);
    actli_saved_room *home_room = save->room;
    record->checkpoint = actli_archive_object(archive, actor->checkpoint);
    const actl_level_object *checkpoint = object_at(stage, record->checkpoint.index);
    actli_save_bind(save, stage->globals->room);
    actli_archive_place(archive, &actor->previous);
    actli_archive_vec2(archive, &actor->home);
    if (!archive->reading) {
        return;
    }
    actor->home = actli_shifted(actor->home, home_room->shift);
    if (!has_home) {
        actor->home_room = (uint16_t)stage->globals->room;
        actor->home = stage->info->spawn;
        record->checkpoint.index = ACTLI_SAVED_NONE;
    } else if (checkpoint != NULL && home_room->edited &&
               !actli_same_place(checkpoint->position, record->checkpoint.position)) {
        actor->home = checkpoint->position;
    }
    actli_archive_check(archive, actor->player || actor->home_room == stage->globals->room);
}

static void archive_record(actli_archive *archive, actor_record *record, uint32_t slot) {
    actli_actor *actor = &record->actor;
    bool *const flags[] = {&actor->player,
                           &actor->in_crowd,
                           &actor->pinned,
                           &record->stuck,
                           &record->objects_moveset,
                           &record->objects_player,
                           &record->object_faces_left,
                           &record->objects_solidity};
    const actli_archive_block block = actli_open_record(archive);
    actli_archive_u32(archive, &actor->id);
    record->name = actli_archive_string(archive, record->name);
    record->moveset = actli_archive_string(archive, record->moveset);
    record->action = actli_archive_string(archive, record->action);
    actli_archive_flags(archive, flags, ACTLI_COUNT(flags), 2);
    archive_places(archive, record);
    actli_archive_u16(archive, &actor->dead_ticks);
    if (archive->version == 1) {
        (void)actli_archive_uint(archive, 0, 4, UINT32_MAX); // The spring that it was in.
    }
    archive_intent(archive, &record->intent);
    if (archive->version == 1) {
        read_version_1_body(archive, &record->motion.body);
    } else {
        actli_archive_body(archive, &record->motion.body);
    }
    archive_mover_and_controller(archive, record, slot);
    if (archive->version >= 2) {
        record->sensor_count =
            (size_t)actli_archive_uint(archive, record->sensor_count, 1, ACTL_MAX_SENSORS);
    }
    for (size_t i = 0; i < record->sensor_count; i++) {
        actli_archive_u64(archive, &record->sensor_tags[i]);
        record->sensor_objects[i] = actli_archive_object(archive, record->sensor_objects[i]).index;
    }
    if (archive->version >= 2) {
        actor->solidity =
            (uint32_t)actli_archive_uint(archive, actor->solidity, 1, ACTL_ACTOR_ONEWAY);
        actli_archive_u32(archive, &actor->carrier);
        actli_archive_vec2(archive, &actor->carry_offset);
    }
    actli_archive_check(archive, is_in_range(record));
    actli_close_record(archive, block);
}

/// Finds a sensor in the edited level, so that the actor does not enter it a second time.
static bool find_sensor(uint64_t *tag, void *user) {
    const actor_record *record = user;
    const actl_stage *stage = record->save->stage;
    for (size_t i = 0; i < record->sensor_count; i++) {
        if (record->sensor_tags[i] == *tag) {
            const actl_level_object *object = object_at(stage, record->sensor_objects[i]);
            *tag = object != NULL && object->shape_count > 0 ? object->first_shape + 1 : 0;
            return *tag != 0;
        }
    }
    // The save names no object for tiles, nor in version 1. Such a tag holds if it still fits.
    const actl_level_shape *shape = actl_stage_shape(stage, *tag);
    return shape != NULL && (shape->role == ACTL_ROLE_TRIGGER || shape->role == ACTL_ROLE_SPRING) &&
           actli_overlaps_bounds(&record->motion.body, (actl_bounds){shape->min, shape->max});
}

static actl_result rebase_motion(actor_record *record) {
    const actl_vec2 shift = record->save->room->shift;
    actli_actor_motion *motion = &record->motion;
    motion->body.position = actli_shifted(motion->body.position, shift);
    motion->body.ledge = actli_shifted(motion->body.ledge, shift);
    motion->body.ladder_x += shift.x;
    if (record->intent.has_target) {
        record->intent.target = actli_shifted(record->intent.target, shift);
    }
    if (!is_in_range(record) || actl_mover_rebase(&motion->mover, shift, find_sensor, record)) {
        return actli_fail(record->save->error, ACTL_ERROR_FORMAT,
                          "the saved actor '%s' is out of this level's range", record->name);
    }
    return ACTL_OK;
}

/// Takes from the object's room, which is bound, what play has not changed. Returns whether the
/// actor is still at its start, and so has yet to turn.
static bool apply_level_edits(actor_record *record, actli_slot_mapping *mapping) {
    const actli_save *save = record->save;
    const actl_stage *stage = save->stage;
    actli_actor *actor = &record->actor;
    const bool first_player = actor->id == stage->globals->player;
    actor->object = first_player ? stage->info->spawn_object : actor->object;
    const actl_level_object *object = object_at(stage, actor->object);
    if (object != NULL && (record->objects_solidity || save->version == 1)) {
        actor->solidity = actli_object_solidity(stage, object);
    }
    if (object != NULL && !first_player) {
        if (strcmp(record->name, record->object.name) == 0 &&
            strlen(object->name) < ACTL_MAX_NAME_SIZE) {
            record->name = object->name;
        }
        if (record->objects_player) {
            actor->player = actli_stage_truth(stage, object, "player", false);
        }
    }
    if ((object == NULL && !first_player) || actor->home_room != actor->object_room) {
        return false;
    }
    const actl_vec2 old_start =
        record->object.index != ACTLI_SAVED_NONE ? record->object.position : save->room->spawn;
    const actl_vec2 start = object != NULL ? object->position : stage->info->spawn;
    if (record->checkpoint.index != ACTLI_SAVED_NONE || !actli_same_place(actor->home, old_start)) {
        return false;
    }
    actor->home = start;
    const actl_vec2 feet = record->motion.body.position;
    const bool at_start = !actor->player && fabsf(feet.x - old_start.x) < unmoved_metres;
    mapping->displaced = at_start && !actli_same_place(start, old_start);
    return at_start;
}

/// An actor keeps its slot, and so its handle, if the stage still has that many. Those that do not
/// come last, and take the slots that the others have left free.
static actl_result claim_slot(const actli_save *save, actli_actor *actor, uint32_t *search_from) {
    actl_stage *stage = save->stage;
    actli_globals *globals = stage->globals;
    if (globals->live_count == stage->capacity) {
        return actli_fail(save->error, ACTL_ERROR_CAPACITY,
                          "the save has more than the %lu actors that this stage has room for",
                          (unsigned long)stage->capacity);
    }
    uint32_t slot = (actor->id & ACTLI_SLOT_MASK) - 1;
    if (slot >= stage->capacity) {
        while (*search_from < globals->slot_count && stage->actors[*search_from].id != 0) {
            ++*search_from;
        }
        slot = *search_from;
        actor->id = (actor->id & ~(actl_actor)ACTLI_SLOT_MASK) | (slot + 1);
    }
    while (globals->slot_count <= slot) {
        actli_clear_slot(stage, globals->slot_count++);
    }
    globals->live_count++;
    return ACTL_OK;
}

/// Finds a moveset whose file has moved, as the only one of that file name. Otherwise gives -1.
static int32_t find_moved_archetype(const actor_record *record) {
    const actl_stage *stage = record->save->stage;
    const char *file_name = record->moveset + actli_folder_length(record->moveset);
    int32_t found = -1;
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        const actli_archetype *archetype = &stage->archetypes.items[i];
        if (archetype->path == NULL ||
            strcmp(archetype->name + actli_folder_length(archetype->name), file_name) != 0) {
            continue;
        }
        if (found >= 0) {
            return -1;
        }
        found = (int32_t)i;
    }
    if (found >= 0) {
        actli_warn_of_load(record->save, "the moveset '%s' is gone, so '%s' takes '%s'",
                           record->moveset, record->name, stage->archetypes.items[found].name);
    }
    return found;
}

static actl_result choose_archetype(actor_record *record) {
    const actl_stage *stage = record->save->stage;
    int32_t archetype = actli_find_archetype(stage, record->moveset);
    if (record->objects_moveset && record->actor.object >= 0) {
        archetype = object_archetype(stage, &record->actor);
    } else if (record->objects_moveset && archetype < 0) {
        archetype =
            0; // A player has outlived its object, and the moveset that only that one named.
    } else if (archetype < 0) {
        archetype = find_moved_archetype(record);
    }
    if (archetype < 0) {
        return actli_fail(record->save->error, ACTL_ERROR_NOT_FOUND,
                          "the saved actor '%s' has the moveset '%s', which this stage lacks",
                          record->name, record->moveset);
    }
    ACTLI_ASSERT(archetype < (int32_t)stage->archetypes.count);
    record->actor.archetype = (uint16_t)archetype;
    return ACTL_OK;
}

static actl_result restore_controller(const actor_record *record, uint32_t slot, bool at_start) {
    const actli_save *save = record->save;
    const actl_moveset *moveset = actli_archetype_at(save->stage, slot)->moveset;
    actl_controller *controller = actli_controller_at(save->stage, slot);
    const actl_result result = actl_controller_load(moveset, controller, record->controller.data,
                                                    record->controller.size, save->error);
    if (result != ACTL_OK) {
        return result;
    }
    if (record->action[0] != '\0' && !record->actor.in_crowd &&
        actl_get_active(moveset, controller, 0).name == NULL) {
        actli_warn_of_load(save,
                           "the action '%s' is gone or has a new behaviour, so '%s' picks another",
                           record->action, record->name);
    }
    const actl_level_object *object = actli_actor_object(save->stage, slot);
    if (at_start && object != NULL && save->version >= 2 &&
        (actli_object_facing(save->stage, object) < 0) != record->object_faces_left) {
        (void)actl_face(moveset, controller, record->object_faces_left ? 1 : -1);
    }
    return ACTL_OK;
}

static actl_result restore_actor(actor_record *record, actli_slot_mapping *mapping,
                                 uint32_t *search_from) {
    actli_save *save = record->save;
    actl_stage *stage = save->stage;
    actli_actor *actor = &record->actor;
    actor->object = record->object.index >= 0 ? record->object.index : -1;
    actor->checkpoint = record->checkpoint.index >= 0 ? record->checkpoint.index : -1;
    record->motion.stuck = record->stuck;
    actl_result result =
        actl_mover_load(&record->motion.mover, record->mover.data, record->mover.size, save->error);
    result = result == ACTL_OK ? choose_archetype(record) : result;
    result = result == ACTL_OK && save->room->edited ? rebase_motion(record) : result;
    actli_save_bind(save, actor->object_room);
    const bool at_start =
        record->has_object_room && save->room->edited && apply_level_edits(record, mapping);
    actli_save_bind(save, stage->globals->room);
    result = result == ACTL_OK ? claim_slot(save, actor, search_from) : result;
    if (result != ACTL_OK) {
        return result;
    }
    const uint32_t slot = (actor->id & ACTLI_SLOT_MASK) - 1;
    ACTLI_ASSERT(slot < stage->globals->slot_count && stage->actors[slot].id == 0);
    mapping->slot = (int32_t)slot;
    stage->actors[slot] = *actor;
    stage->motions[slot] = record->motion;
    stage->commanded_intents[slot] = record->intent;
    memcpy(stage->names[slot], record->name, strlen(record->name) + 1);
    return restore_controller(record, slot, at_start);
}

static actl_result read_actor(actli_archive *archive, uint32_t *search_from) {
    actli_save *save = archive->context;
    actor_record record = {.save = save};
    archive_record(archive, &record, 0);
    const actl_actor id = record.actor.id;
    const size_t slot_count = id & ACTLI_SLOT_MASK;
    const bool in_order =
        slot_count > save->slots.count && (id != save->stage->globals->player || slot_count == 1);
    if (!actli_archive_check(archive, in_order)) {
        return ACTL_OK;
    }
    while (save->slots.count < slot_count) {
        actli_slot_mapping *empty = ACTLI_PUSH(&save->arena, &save->slots);
        if (empty == NULL) {
            return actli_fail_memory(save->error);
        }
        empty->slot = ACTLI_SAVED_NONE;
    }
    actli_slot_mapping *mapping = &save->slots.items[slot_count - 1];
    *mapping = (actli_slot_mapping){.saved_id = id, .slot = ACTLI_SAVED_GONE};
    const bool removed = record.object.index == ACTLI_SAVED_GONE && !record.actor.player;
    return removed ? ACTL_OK : restore_actor(&record, mapping, search_from);
}

/// Finds each actor's carrier, which may have come later in the save. It drops one that a patch has
/// removed, and fails the archive on a cycle.
static void find_carriers(actli_archive *archive) {
    const actli_save *save = archive->context;
    const actl_stage *stage = save->stage;
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        actli_actor *actor = &stage->actors[slot];
        const uint32_t saved = (actor->carrier & ACTLI_SLOT_MASK) - 1;
        const int32_t carrier = actli_saved_slot(archive, saved);
        if (carrier >= 0 && save->slots.items[saved].saved_id == actor->carrier) {
            actor->carrier = stage->actors[carrier].id;
        } else {
            actor->carrier = 0;
            actor->carry_offset = (actl_vec2){0};
        }
    }
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        actli_archive_check(archive, actli_carry_depth(stage, slot) <= ACTL_MAX_CARRY_DEPTH);
    }
}

actl_result actli_archive_actors(actli_archive *archive) {
    actli_save *save = archive->context;
    actli_globals *globals = save->stage->globals;
    if (!archive->reading) {
        for (uint32_t slot = 0; slot < globals->slot_count; slot++) {
            if (save->stage->actors[slot].id != 0) {
                actor_record record = describe_actor(save, slot);
                archive_record(archive, &record, slot);
            }
        }
        return ACTL_OK;
    }
    globals->slot_count = globals->live_count = 0;
    uint32_t search_from = 0;
    actl_result result = ACTL_OK;
    while (result == ACTL_OK && actli_archive_left(archive) > 0) {
        result = read_actor(archive, &search_from);
    }
    find_carriers(archive);
    return result;
}

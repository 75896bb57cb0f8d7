// Writing saves.
#include <string.h>

#include "runtime/saves/saves.h"

/// Starts a run of bytes that has its length in front.
static size_t open_block(actli_writer *writer) {
    actli_write_uint(writer, 0, 4);
    return writer->size;
}

static void patch(const actli_writer *writer, size_t at, uint64_t value, size_t bytes) {
    actli_writer place = {.data = writer->data, .capacity = writer->capacity, .size = at};
    actli_write_uint(&place, value, bytes);
}

static void close_block(const actli_writer *writer, size_t start) {
    patch(writer, start - 4, writer->size - start, 4);
}

static size_t open_section(actli_writer *writer, const char *name) {
    actli_write_string(writer, name);
    return open_block(writer);
}

static size_t room(const actli_writer *writer) {
    return writer->size < writer->capacity ? writer->capacity - writer->size : 0;
}

static void *cursor(const actli_writer *writer) {
    return room(writer) > 0 ? writer->data + writer->size : NULL;
}

const char *actli_level_stem(const actl_stage *stage, size_t *length) {
    const char *name = stage->info->path + strlen(stage->info->folder);
    const char *dot = strrchr(name, '.');
    *length = dot != NULL ? (size_t)(dot - name) : strlen(name);
    return name;
}

static void write_stage(const actl_stage *stage, actli_writer *writer) {
    size_t length = 0;
    const char *stem = actli_level_stem(stage, &length);
    actli_write_uint(writer, length, 4);
    actli_write_bytes(writer, stem, length);
    actli_write_uint(writer, 0, 1);
    actli_write_string(writer, stage->info->name);
    actli_write_uint(writer, stage->info->hash, 8);
    const actli_core *core = stage->core;
    actli_write_uint(writer, core->tick, 4);
    actli_write_uint(writer, core->seed, 4);
    actli_write_uint(writer, core->random, 8);
    actli_write_uint(writer, core->serial, 4);
    actli_write_uint(writer, core->player, 4);
}

/// An object goes by its index, and by what finds it again in an edited level.
static void write_object(const actl_stage *stage, actli_writer *writer, int32_t index) {
    actli_write_uint(writer, (uint32_t)(index + 1), 4);
    if (index >= 0) {
        const actl_level_object *object = actl_level_object_at(stage->level, (size_t)index);
        actli_write_uint(writer, object->id, 4);
        actli_write_string(writer, object->name);
        actli_write_string(writer, object->class_name);
        actli_write_vec2(writer, object->position);
    }
}

static void write_objects(const actl_stage *stage, actli_writer *writer) {
    for (size_t i = 0; i < stage->info->object_count; i++) {
        const bool on = actli_toggle_is_on(stage, i);
        if (on != actli_object_starts_on(stage, i)) {
            write_object(stage, writer, (int32_t)i);
            actli_write_uint(writer, on, 1);
        }
    }
}

/// Lists the living and the dead, so that a load can tell which ones a patch has added.
static void write_cast(const actl_stage *stage, actli_writer *writer) {
    for (size_t i = 0; i < stage->info->object_count; i++) {
        if (actli_is_actor_object(stage, i)) {
            write_object(stage, writer, (int32_t)i);
        }
    }
}

static void write_tile_pickups(const actl_stage *stage, actli_writer *writer) {
    for (size_t i = 0; i < stage->scenery.tile_pickups.count; i++) {
        if (!actli_toggle_is_on(stage, stage->info->object_count + i)) {
            const uint32_t shape = stage->scenery.tile_pickups.items[i];
            actli_write_vec2(writer, actl_level_shape_at(stage->level, shape)->min);
        }
    }
}

static void write_crates(const actl_stage *stage, actli_writer *writer) {
    for (size_t i = 0; i < stage->scenery.crate_shapes.count; i++) {
        const actli_crate *crate = &stage->scenery.crates[i];
        const uint32_t shape = stage->scenery.crate_shapes.items[i];
        actli_write_vec2(writer, actl_level_shape_at(stage->level, shape)->min);
        actli_write_vec2(writer, crate->pose.offset);
        actli_write_vec2(writer, crate->pose.rotation);
        actli_write_vec2(writer, crate->pose.velocity);
        actli_write_float(writer, crate->pose.angular_velocity);
        actli_write_vec2(writer, crate->previous);
    }
}

static void write_intent(actli_writer *writer, const actl_intent *intent) {
    actli_write_vec2(writer, intent->target);
    actli_write_vec2(writer, intent->stick);
    actli_write_float(writer, intent->pace);
    actli_write_uint(writer, intent->held, 2);
    actli_write_uint(writer, intent->pressed, 2);
    actli_write_uint(writer, intent->released, 2);
    actli_write_uint(writer, intent->has_target, 1);
    actli_write_uint(writer, intent->cancel, 1);
}

static void write_body(actli_writer *writer, const actl_body *body) {
    actli_write_vec2(writer, body->position);
    actli_write_vec2(writer, body->velocity);
    actli_write_vec2(writer, body->size);
    actli_write_vec2(writer, body->ground_normal);
    actli_write_vec2(writer, body->support_velocity);
    actli_write_vec2(writer, body->ledge);
    actli_write_float(writer, body->ladder_x);
    actli_write_float(writer, body->water_depth);
    actli_write_uint(writer, body->material, 2);
    const int8_t sides[] = {body->on_wall, body->near_wall, body->at_ledge};
    actli_write_bytes(writer, sides, sizeof sides);
    const uint8_t flags[] = {body->on_ground, body->on_oneway, body->on_ceiling,  body->cramped,
                             body->in_water,  body->on_ladder, body->above_ladder};
    actli_write_bytes(writer, flags, sizeof flags);
}

static void write_actor(const actl_stage *stage, actli_writer *writer, uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    const actli_motion *motion = &stage->motions[slot];
    const actli_kind *kind = actli_kind_at(stage, slot);
    const bool objects_moveset =
        actor->object >= 0 && stage->object_kinds[actor->object] == actor->kind;
    actli_write_uint(writer, actor->id, 4);
    actli_write_string(writer, stage->names[slot]);
    actli_write_string(writer, kind->name);
    actli_write_string(writer,
                       actl_get_active(kind->moveset, actli_controller_at(stage, slot), 0).name);
    actli_write_uint(writer,
                     (actor->player ? ACTLI_SAVED_PLAYER : 0U) |
                         (actor->in_crowd ? ACTLI_SAVED_IN_CROWD : 0U) |
                         (actor->pinned ? ACTLI_SAVED_PINNED : 0U) |
                         (motion->stuck != 0 ? ACTLI_SAVED_STUCK : 0U) |
                         (objects_moveset ? ACTLI_SAVED_OBJECTS_MOVESET : 0U),
                     2);
    write_object(stage, writer, actor->object);
    write_object(stage, writer, actor->checkpoint);
    actli_write_vec2(writer, actor->previous);
    actli_write_vec2(writer, actor->home);
    actli_write_uint(writer, actor->dead_ticks, 2);
    actli_write_uint(writer, motion->spring, 4);
    write_intent(writer, &stage->wishes[slot]);
    write_body(writer, &motion->body);

    size_t start = open_block(writer);
    writer->size += actl_mover_save(&motion->mover, cursor(writer), room(writer));
    close_block(writer, start);
    start = open_block(writer);
    writer->size += actl_controller_save(kind->moveset, actli_controller_at(stage, slot),
                                         cursor(writer), room(writer));
    close_block(writer, start);
}

static void write_actors(const actl_stage *stage, actli_writer *writer) {
    for (uint32_t slot = 0; slot < stage->core->slot_count; slot++) {
        if (stage->actors[slot].id != 0) {
            write_actor(stage, writer, slot);
        }
    }
}

size_t actl_stage_save(const actl_stage *stage, void *buffer, size_t capacity) {
    static const struct {
        const char *name;
        void (*write)(const actl_stage *stage, actli_writer *writer);
    } sections[] = {
        {"stage", write_stage},   {"objects", write_objects}, {"tile_pickups", write_tile_pickups},
        {"crates", write_crates}, {"cast", write_cast},       {"actors", write_actors},
    };
    if (stage == NULL || stage->busy) {
        return 0;
    }
    actli_writer writer = {.data = buffer, .capacity = buffer != NULL ? capacity : 0};
    actli_write_bytes(&writer, ACTLI_SAVE_MAGIC, ACTLI_MAGIC_SIZE);
    actli_write_uint(&writer, ACTLI_SAVE_VERSION, 4);
    actli_write_uint(&writer, 0, 8);
    for (size_t i = 0; i < ACTLI_COUNT(sections); i++) {
        const size_t start = open_section(&writer, sections[i].name);
        sections[i].write(stage, &writer);
        close_block(&writer, start);
    }
    ACTLI_EACH_PART(stage, save) {
        const size_t start = open_section(&writer, part->name);
        part->save(self, stage, &writer);
        close_block(&writer, start);
    }
    patch(&writer, ACTLI_SAVE_HEADER_SIZE - 8, writer.size + ACTLI_CHECKSUM_SIZE, 8);
    const bool fits = room(&writer) >= ACTLI_CHECKSUM_SIZE;
    actli_write_uint(&writer, fits ? actli_hash(ACTLI_HASH_SEED, buffer, writer.size) : 0,
                     ACTLI_CHECKSUM_SIZE);
    return writer.size;
}

void *actli_save_to_memory(const actl_stage *stage, size_t *size, actl_error *error) {
    *size = actl_stage_save(stage, NULL, 0);
    void *data = actli_allocate(&stage->arena.allocator, *size, 1);
    if (data == NULL) {
        (void)actli_no_memory(error);
        return NULL;
    }
    (void)actl_stage_save(stage, data, *size);
    return data;
}

actl_result actl_stage_save_file(const actl_stage *stage, const char *path, actl_error *error) {
    actl_result result = actli_stage_ready(stage, error);
    if (result != ACTL_OK) {
        return result;
    }
    size_t size = 0;
    void *data = actli_save_to_memory(stage, &size, error);
    result = data != NULL ? actli_replace_file(path, data, size, error) : ACTL_ERROR_MEMORY;
    actli_release(&stage->arena.allocator, data);
    return result;
}

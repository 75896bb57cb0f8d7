// Loading saves. The state is filled in place, and put back from a snapshot if anything fails; the
// collision world hears of it only at the end.
#include <math.h>
#include <string.h>

#include "runtime/saves/saves.h"

/// Faster than any body that Box2D moves, in metres or radians a second.
static const float absurd_speed = 100000;

typedef struct loader {
    actl_stage *stage;
    actli_reader sections;
    const char *path; ///< NULL for a save in memory.
    actl_error *error;
    bool *known; ///< By level object: the save has it in its cast.
    bool edited; ///< The level is not quite the one that was saved.
} loader;

static actl_result damaged(actl_error *error, const char *what) {
    return actli_fail(error, ACTL_ERROR_FORMAT, "the save is damaged: %s", what);
}

ACTLI_PRINTF(2, 3) static void warn(const loader *load, const char *format, ...) {
    actl_error warning;
    va_list arguments;
    va_start(arguments, format);
    (void)actli_vfail_at(&warning, ACTL_ERROR_NOT_FOUND, load->path, 0, 0, format, arguments);
    va_end(arguments);
    warning.warning = true;
    actli_stage_report(&warning, load->stage);
}

static actl_result check_envelope(const uint8_t *data, size_t size, actl_error *error) {
    const size_t start = size < ACTLI_MAGIC_SIZE ? size : ACTLI_MAGIC_SIZE;
    if (size == 0 || memcmp(data, ACTLI_SAVE_MAGIC, start) != 0) {
        return actli_fail(error, ACTL_ERROR_FORMAT, "this is not an actionctl save%s",
                          size == 0 ? ": it is empty" : "");
    }
    actli_reader reader = {.data = data, .size = size, .at = start};
    const uint64_t version = actli_read_uint(&reader, 4);
    if (version > ACTLI_SAVE_VERSION) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "the save is of version %lu, and this release reads up to version %d",
                          (unsigned long)version, ACTLI_SAVE_VERSION);
    }
    const uint64_t whole = actli_read_uint(&reader, 8);
    if (size < ACTLI_SAVE_HEADER_SIZE + ACTLI_CHECKSUM_SIZE || size < whole) {
        return damaged(error, "it is cut short");
    }
    reader.at = size - ACTLI_CHECKSUM_SIZE;
    const uint64_t checksum = actli_hash(ACTLI_HASH_SEED, data, reader.at);
    if (version == 0 || size > whole || actli_read_uint(&reader, ACTLI_CHECKSUM_SIZE) != checksum) {
        return damaged(error, "its checksum does not match");
    }
    return ACTL_OK;
}

static actli_reader read_block(actli_reader *reader) {
    const size_t size = (size_t)actli_read_uint(reader, 4);
    const uint8_t *data = actli_read_bytes(reader, size);
    return (actli_reader){.data = data, .size = data != NULL ? size : 0, .failed = reader->failed};
}

static bool has_more(const actli_reader *reader) {
    return !reader->failed && reader->at < reader->size;
}

static actli_reader find_section(const loader *load, const char *name) {
    actli_reader reader = load->sections;
    while (has_more(&reader)) {
        const bool found = strcmp(actli_read_string(&reader), name) == 0;
        const actli_reader block = read_block(&reader);
        if (found) {
            return block;
        }
    }
    return (actli_reader){.failed = true};
}

static bool read_flag(actli_reader *reader) {
    return actli_read_uint(reader, 1) != 0;
}

static int8_t read_side(actli_reader *reader) {
    const uint64_t side = actli_read_uint(reader, 1);
    return (int8_t)(side == 0 ? 0 : side == 1 ? 1 : -1);
}

static actl_vec2 read_point(actli_reader *reader) {
    const actl_vec2 point = actli_read_vec2(reader);
    reader->failed |= !actli_point_is_valid(point);
    return point;
}

static actl_result read_stage(loader *load, actli_reader *reader) {
    const actl_stage *stage = load->stage;
    const char *stem = actli_read_string(reader);
    const char *name = actli_read_string(reader);
    load->edited = actli_read_uint(reader, 8) != stage->info->hash;
    size_t length = 0;
    const char *own_stem = actli_level_stem(stage, &length);
    const bool same_name = length > 0 && strlen(stem) == length &&
                           memcmp(stem, own_stem, length) == 0 &&
                           strcmp(name, stage->info->name) == 0;
    if (load->edited && !same_name && !reader->failed) {
        return actli_fail(load->error, ACTL_ERROR_FORMAT, "the save is of another level, '%s%s%s'",
                          stem, name[0] != '\0' ? ": " : "", name);
    }
    actli_core *core = stage->core;
    *core = (actli_core){.tick = (uint32_t)actli_read_uint(reader, 4)};
    core->seed = (uint32_t)actli_read_uint(reader, 4);
    core->random = actli_read_uint(reader, 8);
    core->serial = (uint32_t)actli_read_uint(reader, 4);
    core->player = (actl_actor)actli_read_uint(reader, 4);
    return ACTL_OK;
}

static bool same_point(actl_vec2 a, actl_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

enum { NO_OBJECT = -1, GONE = -2 };

/// The object's index in this level, NO_OBJECT or GONE.
static int32_t read_object(const loader *load, actli_reader *reader) {
    const size_t count = load->stage->info->object_count;
    const uint64_t number = actli_read_uint(reader, 4);
    if (number == 0) {
        return NO_OBJECT;
    }
    const uint64_t id = actli_read_uint(reader, 4);
    const char *name = actli_read_string(reader);
    const char *class_name = actli_read_string(reader);
    const actl_vec2 position = actli_read_vec2(reader);
    if (!load->edited) {
        reader->failed |= number > count;
        return number <= count ? (int32_t)(number - 1) : NO_OBJECT;
    }
    // It is most likely at or soon after its old place.
    for (size_t step = 0; step < count; step++) {
        const size_t index = (size_t)((number - 1 + step) % count);
        const actl_level_object *object = actl_level_object_at(load->stage->level, index);
        const bool same =
            id != 0 ? object->id == id
                    : strcmp(object->name, name) == 0 && same_point(object->position, position);
        if (same && strcmp(object->class_name, class_name) == 0) {
            return (int32_t)index;
        }
    }
    return GONE;
}

static actl_result read_objects(loader *load, actli_reader *reader) {
    actl_stage *stage = load->stage;
    for (size_t i = 0; i < stage->scenery.toggle_count; i++) {
        actli_note_toggle(stage, i,
                          i >= stage->info->object_count || actli_object_starts_on(stage, i));
    }
    while (has_more(reader)) {
        const int32_t object = read_object(load, reader);
        const bool on = read_flag(reader);
        if (object >= 0) {
            actli_note_toggle(stage, (size_t)object, on);
        }
    }
    return ACTL_OK;
}

static actl_result read_cast(loader *load, actli_reader *reader) {
    while (has_more(reader)) {
        const int32_t object = read_object(load, reader);
        if (object >= 0) {
            load->known[object] = true;
        }
    }
    return ACTL_OK;
}

/// Finds the shape that has that corner, searching round from `*at`. False if there is none.
static bool find_shape(const actl_stage *stage, const uint32_t *shapes, size_t count,
                       actl_vec2 corner, size_t *at) {
    for (size_t step = 0; step < count; step++) {
        const size_t index = (*at + step) % count;
        if (same_point(actl_level_shape_at(stage->level, shapes[index])->min, corner)) {
            *at = index;
            return true;
        }
    }
    return false;
}

static actl_result read_tile_pickups(loader *load, actli_reader *reader) {
    actl_stage *stage = load->stage;
    const actli_scenery *scenery = &stage->scenery;
    for (size_t at = 0; has_more(reader); at++) {
        if (find_shape(stage, scenery->tile_pickups.items, scenery->tile_pickups.count,
                       actli_read_vec2(reader), &at)) {
            actli_note_toggle(stage, stage->info->object_count + at, false);
        }
    }
    return ACTL_OK;
}

static actl_result read_crates(loader *load, actli_reader *reader) {
    const actli_scenery *scenery = &load->stage->scenery;
    for (size_t i = 0; i < scenery->crate_shapes.count; i++) {
        scenery->crates[i] = (actli_crate){.pose.rotation = {1, 0}};
    }
    for (size_t at = 0; has_more(reader); at++) {
        const actl_vec2 corner = actli_read_vec2(reader);
        actli_crate crate = {.pose.offset = read_point(reader)};
        actl_pose *pose = &crate.pose;
        pose->rotation = actli_read_vec2(reader);
        pose->velocity = actli_read_vec2(reader);
        pose->angular_velocity = actli_read_float(reader);
        crate.previous = read_point(reader);
        const float length =
            pose->rotation.x * pose->rotation.x + pose->rotation.y * pose->rotation.y;
        const float speed =
            fabsf(pose->velocity.x) + fabsf(pose->velocity.y) + fabsf(pose->angular_velocity);
        reader->failed |= fabsf(length - 1) > 0.001F || speed > absurd_speed;
        if (find_shape(load->stage, scenery->crate_shapes.items, scenery->crate_shapes.count,
                       corner, &at)) {
            scenery->crates[at] = crate;
        }
    }
    return ACTL_OK;
}

static void read_intent(actli_reader *reader, actl_intent *intent) {
    intent->target = read_point(reader);
    intent->stick = read_point(reader);
    intent->pace = actli_read_float(reader);
    intent->held = (uint16_t)actli_read_uint(reader, 2);
    intent->pressed = (uint16_t)actli_read_uint(reader, 2);
    intent->released = (uint16_t)actli_read_uint(reader, 2);
    intent->has_target = read_flag(reader);
    intent->cancel = read_flag(reader);
}

static void read_body(actli_reader *reader, actl_body *body) {
    body->position = read_point(reader);
    body->velocity = actli_read_vec2(reader);
    body->size = read_point(reader);
    body->ground_normal = read_point(reader);
    body->support_velocity = actli_read_vec2(reader);
    body->ledge = actli_read_vec2(reader);
    body->ladder_x = actli_read_float(reader);
    body->water_depth = actli_read_float(reader);
    body->material = (uint16_t)actli_read_uint(reader, 2);
    body->on_wall = read_side(reader);
    body->near_wall = read_side(reader);
    body->at_ledge = read_side(reader);
    body->on_ground = read_flag(reader);
    body->on_oneway = read_flag(reader);
    body->on_ceiling = read_flag(reader);
    body->cramped = read_flag(reader);
    body->in_water = read_flag(reader);
    body->on_ladder = read_flag(reader);
    body->above_ladder = read_flag(reader);
}

/// Reads all of an actor that follows its handle.
static actl_result read_actor(const loader *load, actli_reader *reader, uint32_t slot) {
    actl_stage *stage = load->stage;
    actli_actor *actor = &stage->actors[slot];
    actli_motion *motion = &stage->motions[slot];
    const char *name = actli_read_string(reader);
    const char *moveset = actli_read_string(reader);
    const char *action = actli_read_string(reader);
    const uint64_t flags = actli_read_uint(reader, 2);
    actor->player = (flags & ACTLI_SAVED_PLAYER) != 0;
    actor->in_crowd = (flags & ACTLI_SAVED_IN_CROWD) != 0;
    actor->pinned = (flags & ACTLI_SAVED_PINNED) != 0;
    motion->stuck = (flags & ACTLI_SAVED_STUCK) != 0;
    const int32_t object = read_object(load, reader);
    const int32_t checkpoint = read_object(load, reader);
    actor->object = object >= 0 ? object : NO_OBJECT;
    actor->checkpoint = checkpoint >= 0 ? checkpoint : NO_OBJECT;
    actor->previous = read_point(reader);
    actor->home = read_point(reader);
    actor->dead_ticks = (uint16_t)actli_read_uint(reader, 2);
    motion->spring = (uint32_t)actli_read_uint(reader, 4);
    read_intent(reader, &stage->wishes[slot]);
    read_body(reader, &motion->body);
    const actli_reader mover = read_block(reader);
    const actli_reader controller = read_block(reader);
    if (reader->failed || strlen(name) >= ACTL_MAX_NAME_SIZE) {
        return damaged(load->error, "an actor makes no sense");
    }
    memcpy(stage->names[slot], name, strlen(name) + 1);

    if (object == GONE && !actor->player) {
        // Its moveset may have gone with it. It stays until the parts have read their share of it.
        actor->leaving = true;
        (void)actl_controller_init(actli_kind_at(stage, slot)->moveset,
                                   actli_controller_at(stage, slot));
        return ACTL_OK;
    }
    const int32_t kind = (flags & ACTLI_SAVED_OBJECTS_MOVESET) != 0 && actor->object >= 0
                             ? stage->object_kinds[actor->object]
                             : actli_find_kind(stage, moveset);
    if (kind < 0) {
        return actli_fail(load->error, ACTL_ERROR_NOT_FOUND,
                          "the saved actor '%s' has the moveset '%s', which this stage lacks", name,
                          moveset);
    }
    actor->kind = (uint16_t)kind;
    const actl_moveset *own = actli_kind_at(stage, slot)->moveset;
    actl_controller *loaded = actli_controller_at(stage, slot);
    actl_result result = actl_mover_load(&motion->mover, mover.data, mover.size, load->error);
    if (result == ACTL_OK) {
        result = actl_controller_load(own, loaded, controller.data, controller.size, load->error);
    }
    if (result == ACTL_OK && action[0] != '\0' && !actor->in_crowd &&
        actl_get_active(own, loaded, 0).name == NULL) {
        warn(load, "the action '%s' is gone or has a new behaviour, so '%s' picks another", action,
             name);
    }
    return result;
}

static actl_result read_actors(loader *load, actli_reader *reader) {
    actl_stage *stage = load->stage;
    actli_core *core = stage->core;
    actl_result result = ACTL_OK;
    while (result == ACTL_OK && has_more(reader)) {
        const actl_actor id = (actl_actor)actli_read_uint(reader, 4);
        const uint32_t slot_count = id & ACTLI_SLOT_MASK;
        if (slot_count <= core->slot_count || (id == core->player && slot_count != 1)) {
            return damaged(load->error, "its actors are out of order");
        }
        if (slot_count > stage->capacity) {
            return actli_fail(load->error, ACTL_ERROR_CAPACITY,
                              "the save has more than the %lu actors that this stage has room for",
                              (unsigned long)stage->capacity);
        }
        while (core->slot_count < slot_count) {
            actli_clear_slot(stage, core->slot_count++);
        }
        core->live_count++;
        stage->actors[slot_count - 1].id = id;
        result = read_actor(load, reader, slot_count - 1);
    }
    return result;
}

static actl_result check_section(const loader *load, const char *name, const actli_reader *reader,
                                 actl_result result) {
    if (result == ACTL_OK && reader->failed) {
        return actli_fail(load->error, ACTL_ERROR_FORMAT,
                          "the save is damaged: its section '%s' is missing or makes no sense",
                          name);
    }
    return result;
}

static actl_result read_sections(loader *load) {
    static const struct {
        const char *name;
        actl_result (*read)(loader *load, actli_reader *reader);
    } sections[] = {
        {"stage", read_stage},   {"objects", read_objects}, {"tile_pickups", read_tile_pickups},
        {"crates", read_crates}, {"cast", read_cast},       {"actors", read_actors},
    };
    actl_result result = ACTL_OK;
    for (size_t i = 0; result == ACTL_OK && i < ACTLI_COUNT(sections); i++) {
        actli_reader reader = find_section(load, sections[i].name);
        result = check_section(load, sections[i].name, &reader, sections[i].read(load, &reader));
    }
    ACTLI_EACH_PART(load->stage, load) {
        if (result == ACTL_OK) {
            actli_reader reader = find_section(load, part->name);
            result = part->load(self, load->stage, &reader, load->error);
            result = check_section(load, part->name, &reader, result);
        }
    }
    return result;
}

static actl_result load_checked(loader *load) {
    actl_stage *stage = load->stage;
    const size_t size = actl_stage_snapshot(stage, NULL, 0);
    uint8_t *snapshot =
        actli_allocate(&stage->arena.allocator, size + stage->info->object_count * sizeof(bool), 1);
    if (snapshot == NULL) {
        return actli_no_memory(load->error);
    }
    (void)actl_stage_snapshot(stage, snapshot, size);
    load->known = (bool *)(snapshot + size);
    const actl_result result = read_sections(load);
    if (result == ACTL_OK) {
        actli_sync_world(stage);
        if (load->edited) {
            actli_adapt_to_level(stage, load->known);
            warn(load, "the level has changed since this was saved, so actors start at rest");
        }
        actli_clear_events(stage, true);
    } else {
        actli_restore_state(stage, snapshot);
    }
    actli_release(&stage->arena.allocator, snapshot);
    return result;
}

static actl_result load_named(actl_stage *stage, const uint8_t *data, size_t size, const char *path,
                              actl_error *error) {
    actl_error failure = {0};
    actl_result result = check_envelope(data, size, &failure);
    if (result == ACTL_OK) {
        loader load = {
            .stage = stage,
            .sections = {data, size - ACTLI_CHECKSUM_SIZE, ACTLI_SAVE_HEADER_SIZE, false},
            .path = path,
            .error = &failure,
        };
        result = load_checked(&load);
    }
    return result == ACTL_OK ? ACTL_OK
                             : actli_fail_at(error, result, path, 0, 0, "%s", failure.message);
}

actl_result actl_stage_load(actl_stage *stage, const void *data, size_t size, actl_error *error) {
    const actl_result ready = actli_stage_ready(stage, error);
    return ready != ACTL_OK ? ready : load_named(stage, data, data != NULL ? size : 0, NULL, error);
}

actl_result actl_stage_load_file(actl_stage *stage, const char *path, actl_error *error) {
    actl_result result = actli_stage_ready(stage, error);
    if (result != ACTL_OK) {
        return result;
    }
    size_t size = 0;
    actl_error failure = {0};
    char *data =
        actli_read_file(&stage->arena.allocator, path, ACTLI_MAX_SAVE_SIZE, &size, &failure);
    result = data != NULL ? load_named(stage, (const uint8_t *)data, size, path, &failure)
                          : failure.code;
    actli_release(&stage->arena.allocator, data);
    if (result != ACTL_OK && error != NULL) {
        *error = failure;
    }
    return result;
}

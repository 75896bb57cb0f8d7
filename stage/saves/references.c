// How a save refers to objects, actors and places, and how they are found again after a patch.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format.h"

/// The ways to tell an object, from the surest down. All but the last include its class.
typedef enum key_kind {
    BY_EVERYTHING,
    BY_ID,
    BY_NAME_AND_PLACE,
    BY_NAME,
    BY_ID_ALONE,
    KEY_KINDS,
} key_kind;

typedef struct actli_object_key {
    uint64_t hash;
    int32_t index;
} object_key;

static uint64_t key_of(const actli_object_ref *object, key_kind kind) {
    const float steps_a_metre = 64; // Coarse enough to hide the rounding of a shift.
    const bool with_place = kind == BY_EVERYTHING || kind == BY_NAME_AND_PLACE;
    uint64_t hash = ACTLI_HASH_SEED + (uint64_t)kind;
    hash = actli_hash_text(hash, kind != BY_ID_ALONE ? object->class_name : "");
    hash = actli_hash_text(hash, kind != BY_NAME_AND_PLACE && kind != BY_NAME ? object->id : "");
    hash = actli_hash_text(hash, with_place || kind == BY_NAME ? object->name : "");
    if (with_place) {
        hash = actli_hash_word(hash, (uint64_t)llroundf(object->position.x * steps_a_metre));
        hash = actli_hash_word(hash, (uint64_t)llroundf(object->position.y * steps_a_metre));
    }
    return hash;
}

static actli_object_ref describe_object(const actl_stage *stage, int32_t index) {
    if (index < 0) {
        return (actli_object_ref){
            .index = ACTLI_SAVED_NONE, .id = "", .name = "", .class_name = ""};
    }
    const actl_level_object *object = actl_stage_object_at(stage, (size_t)index);
    return (actli_object_ref){index, object->editor_id, object->name, object->class_name,
                              object->position};
}

static int compare_keys(const void *left, const void *right) {
    const object_key *a = left;
    const object_key *b = right;
    if (a->hash != b->hash) {
        return a->hash < b->hash ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

bool actli_index_objects(actli_save *save) {
    const size_t count = save->stage->info->object_count;
    save->room->keys.items =
        actli_arena_allocate(&save->arena, count + 1, KEY_KINDS * sizeof(object_key));
    if (save->room->keys.items == NULL) {
        return false;
    }
    for (int32_t index = 0; index < (int32_t)count; index++) {
        const actli_object_ref object = describe_object(save->stage, index);
        for (key_kind kind = 0; kind < KEY_KINDS; kind++) {
            save->room->keys.items[save->room->keys.count++] =
                (object_key){key_of(&object, kind), index};
        }
    }
    qsort(save->room->keys.items, save->room->keys.count, sizeof(object_key), compare_keys);
    return true;
}

/// The place of the first key that is not below `wanted`.
static size_t lower_bound(const actli_save *save, object_key wanted) {
    size_t low = 0;
    for (size_t high = save->room->keys.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (compare_keys(&save->room->keys.items[middle], &wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// Of several objects that match, it takes the nearest to the old index; but a name alone counts
/// only if one object has it.
static int32_t look_up(const actli_save *save, const actli_object_ref *saved, key_kind kind) {
    const uint64_t hash = key_of(saved, kind);
    const size_t first = lower_bound(save, (object_key){hash, 0});
    const size_t end = lower_bound(save, (object_key){hash, INT32_MAX});
    if (first == end || (kind == BY_NAME && end - first > 1)) {
        return ACTLI_SAVED_GONE;
    }
    const size_t nearest = lower_bound(save, (object_key){hash, saved->index});
    return save->room->keys.items[nearest < end ? nearest : end - 1].index;
}

static int32_t find_object(actli_save *save, const actli_object_ref *saved) {
    if (saved->id[0] == '\0') {
        const int32_t unmoved = look_up(save, saved, BY_NAME_AND_PLACE);
        return unmoved >= 0 || saved->name[0] == '\0' ? unmoved : look_up(save, saved, BY_NAME);
    }
    int32_t index = look_up(save, saved, BY_EVERYTHING);
    index = index >= 0 ? index : look_up(save, saved, BY_ID);
    const int32_t holder = index >= 0 ? index : look_up(save, saved, BY_ID_ALONE);
    if (holder >= 0) {
        const actli_object_ref today = describe_object(save->stage, holder);
        const bool unmoved = actli_same_place(today.position, saved->position);
        const bool alike = index >= 0 && strcmp(today.name, saved->name) == 0;
        save->ids_kept += unmoved || (alike && saved->name[0] != '\0') ? 1 : 0;
        save->ids_reused += !unmoved && !alike ? 1 : 0;
    }
    return index;
}

/// Version 1 has Tiled's id as a number, and none of LDtk's.
static const char *read_version_1_id(actli_archive *archive) {
    actli_save *save = archive->context;
    const uint64_t id = actli_archive_uint(archive, 0, 4, UINT32_MAX);
    if (id == 0 || !save->room->edited) {
        return "";
    }
    char digits[ACTLI_NUMBER_SIZE];
    const int length = snprintf(digits, sizeof digits, "%lu", (unsigned long)id);
    const char *text = actli_arena_string(&save->arena, digits, (size_t)length);
    return actli_archive_check(archive, text != NULL) ? text : "";
}

actli_object_ref actli_archive_object(actli_archive *archive, int32_t index) {
    actli_save *save = archive->context;
    actli_object_ref object = describe_object(save->stage, archive->reading ? -1 : index);
    uint32_t number = (uint32_t)object.index;
    // An object that was added in play is known by its place among those, with this bit set.
    const uint32_t added = UINT32_C(1) << 30U;
    const uint32_t own = (uint32_t)save->stage->info->object_count;
    number = object.index >= (int32_t)own ? (number - own) | added : number;
    if (!actli_archive_index(archive, &number, INT32_MAX)) {
        return object;
    }
    if ((number & added) != 0 && archive->reading && save->room == &save->no_room) {
        object.index = ACTLI_SAVED_GONE;
        return object;
    }
    if ((number & added) != 0) {
        const size_t today = own + (number & ~added);
        const bool exists =
            actli_archive_check(archive, actli_added_at(save->stage, today) != NULL);
        return describe_object(save->stage, exists ? (int32_t)today : -1);
    }
    if (!actli_archive_check(archive, save->room->edited || number < own)) {
        return object;
    }
    object.index = (int32_t)number;
    object.id =
        save->version == 1 ? read_version_1_id(archive) : actli_archive_string(archive, object.id);
    object.name = actli_archive_string(archive, object.name);
    object.class_name = actli_archive_string(archive, object.class_name);
    actli_archive_place(archive, &object.position);
    if (save->room->edited) {
        object.index = find_object(save, &object);
    }
    return object;
}

bool actli_archive_room(actli_archive *archive, uint16_t *room) {
    actli_save *save = archive->context;
    const actl_stage *stage = save->stage;
    if (save->version >= 2) {
        actli_archive_u16(archive, room);
    }
    if (!archive->reading) {
        actli_save_bind(save, *room);
        return true;
    }
    // Most references are to the room that play is in, so the search starts there.
    for (uint32_t step = 0; step < stage->room_count; step++) {
        const uint32_t index = (stage->globals->room + step) % stage->room_count;
        if (save->rooms[index].found && save->rooms[index].saved_index == *room &&
            stage->rooms[index].fault == NULL) {
            *room = (uint16_t)index;
            actli_save_bind(save, index);
            return true;
        }
    }
    *room = (uint16_t)stage->globals->room;
    actli_save_bind(save, *room);
    save->room = &save->no_room;
    return false;
}

void actli_warn_of_load(const actli_save *save, const char *format, ...) {
    actl_error warning;
    va_list arguments;
    va_start(arguments, format);
    (void)actli_vfail_at(&warning, ACTL_ERROR_NOT_FOUND, save->path, 0, 0, format, arguments);
    va_end(arguments);
    warning.warning = true;
    actli_stage_report(&warning, save->stage);
}

bool actli_saved_level_changed(const actli_archive *archive) {
    return ((const actli_save *)archive->context)->room->edited;
}

uint32_t actli_saved_slot_count(const actli_archive *archive) {
    const actli_save *save = archive->context;
    return archive->reading ? (uint32_t)save->slots.count : save->stage->globals->slot_count;
}

int32_t actli_saved_slot(const actli_archive *archive, uint32_t saved) {
    const actli_save *save = archive->context;
    if (saved >= actli_saved_slot_count(archive)) {
        return ACTLI_SAVED_NONE;
    }
    if (archive->reading) {
        return save->slots.items[saved].slot;
    }
    return save->stage->actors[saved].id != 0 ? (int32_t)saved : ACTLI_SAVED_NONE;
}

void actli_archive_actor(actli_archive *archive, actl_actor *actor) {
    const actli_save *save = archive->context;
    actli_archive_u32(archive, actor);
    const uint32_t saved = (*actor & ACTLI_SLOT_MASK) - 1;
    const int32_t slot = actli_saved_slot(archive, saved);
    if (archive->reading && slot >= 0 && save->slots.items[saved].saved_id == *actor) {
        *actor = save->stage->actors[slot].id;
    }
}

actl_vec2 actli_saved_shift(const actli_archive *archive) {
    return archive->reading ? ((const actli_save *)archive->context)->room->shift : (actl_vec2){0};
}

void actli_archive_place(actli_archive *archive, actl_vec2 *place) {
    actli_archive_vec2(archive, place);
    if (archive->reading) {
        *place = actli_shifted(*place, actli_saved_shift(archive));
    }
}

// How play has changed where a character can go, for routes to notice.
#include "runtime.h"

typedef struct difference_list {
    const actl_stage *stage;
    uint64_t hash;
    actl_bounds *places;
    size_t count, capacity;
} difference_list;

static void add_place(difference_list *list, actl_bounds place) {
    if (list->count < list->capacity) {
        list->places[list->count++] = place;
    }
}

/// Adds an object at an offset, if it blocks, carries or hurts. `state` is what differs about it.
static void add_object(difference_list *list, size_t index, actl_vec2 offset, const void *state,
                       size_t size) {
    const actl_level_object *object = actl_stage_object_at(list->stage, index);
    if ((object->role >= ACTL_ROLE_SOLID && object->role <= ACTL_ROLE_SPRING) ||
        object->role == ACTL_ROLE_CRATE) {
        list->hash = actli_hash(actli_hash_word(list->hash, index), state, size);
        add_place(list,
                  (actl_bounds){actli_plus(object->min, offset), actli_plus(object->max, offset)});
    }
}

static void list_differences(difference_list *list) {
    const actl_stage *stage = list->stage;
    const actli_objects *objects = &stage->objects;
    const size_t count = stage->info->object_count;
    const actl_vec2 unmoved = {0, 0};
    list->hash = actli_hash(ACTLI_HASH_SEED, objects->holes->data, objects->holes->used);
    for (size_t i = 0; i < ACTLI_USED(objects->holes, actli_tile); i++) {
        add_place(list, actli_cell_bounds(stage, ((const actli_tile *)objects->holes->data)[i]));
    }
    for (size_t word = 0; word < objects->toggle_words; word++) {
        uint64_t changed = objects->disabled[word] ^ objects->disabled_at_start[word];
        for (size_t i = word * ACTLI_TOGGLES_A_WORD; changed != 0 && i < count;
             i++, changed >>= 1) {
            if ((changed & 1) != 0) {
                add_object(list, i, unmoved, "", 0);
            }
        }
    }
    for (size_t i = count; actli_added_at(stage, i) != NULL; i++) {
        const actli_added_object *added = actli_added_at(stage, i);
        if (!added->disabled) {
            add_object(list, i, unmoved, added, sizeof *added);
        }
    }
    const actli_object_motion *motions = objects->motions->data;
    for (size_t i = 0; i < ACTLI_USED(objects->motions, actli_object_motion); i++) {
        const actli_object_motion *motion = &motions[i];
        const actl_vec2 rest = motion->mode == ACTLI_TRAVELLING
                                   ? motion->offset
                                   : actli_offset_at(stage, motion, UINT32_MAX);
        add_object(list, motion->object, unmoved, "", 0);
        add_object(list, motion->object, rest, motion, sizeof *motion);
    }
}

uint64_t actli_collision_changes(const actl_stage *stage) {
    difference_list list = {.stage = stage};
    list_differences(&list);
    return list.hash ^ ACTLI_HASH_SEED;
}

size_t actli_list_collision_changes(const actl_stage *stage, actl_bounds *places, size_t capacity) {
    difference_list list = {.stage = stage, .places = places, .capacity = capacity};
    list_differences(&list);
    return list.count;
}

actli_travel actli_travel_of(const actl_stage *stage, const actl_level_shape *shape) {
    if (shape->object < 0 || !actli_has_motion(stage, (size_t)shape->object)) {
        return (actli_travel){shape->waits ? ACTLI_WAITING : ACTLI_UNDER_WAY, 0};
    }
    const actli_object_motion motion = actli_motion_of(stage, (size_t)shape->object);
    const bool on_path = motion.offset.x == 0 && motion.offset.y == 0;
    if (on_path && motion.mode == ACTLI_TRAVELLING) {
        return (actli_travel){ACTLI_UNDER_WAY, motion.tick};
    }
    const actl_vec2 rest = actli_offset_at(stage, &motion, 0);
    const bool at_home = motion.mode == ACTLI_STOPPED && rest.x == 0 && rest.y == 0;
    return (actli_travel){at_home && shape->waits ? ACTLI_WAITING : ACTLI_ASTRAY, 0};
}

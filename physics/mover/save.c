// A mover in a portable form.
#include "move.h"

#include <actli_archive.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

static void archive_sensors(actli_archive *archive, actli_sensor_set *set) {
    const actli_sensor_set given = *set;
    size_t count =
        (size_t)actli_archive_uint(archive, actli_count_sensors(set), 1, ACTL_MAX_SENSORS);
    actli_sensor_cursor each = {0};
    actli_sensor_cursor end = {0};
    for (size_t i = 0; i < count; i++) {
        (void)actli_next_sensor(&given, &each);
        actli_archive_u64(archive, &each.tag);
        actli_archive_u8(archive, &each.kind);
        actli_archive_check(archive, actli_is_sensor(each.kind) &&
                                         actli_add_sensor(set, &end, each.tag, each.kind));
    }
}

static void archive_mover(actli_archive *archive, actli_mover *self) {
    actli_footing *footing = &self->footing;
    bool *const flags[] = {&footing->on_ground, &footing->on_oneway,    &footing->dropping,
                           &self->squeezed,     &self->stuck,           &self->sensors_unlisted,
                           &footing->on_crate,  &footing->on_character, &footing->upside_down};
    actli_archive_version(archive, FORMAT_VERSION);
    actli_archive_double(archive, &self->feet.x);
    actli_archive_double(archive, &self->feet.y);
    actli_archive_vec2(archive, &self->size);
    actli_archive_vec2(archive, &footing->velocity);
    actli_archive_vec2(archive, &footing->ground_normal);
    actli_archive_vec2(archive, &footing->support_velocity);
    actli_archive_vec2(archive, &footing->commanded);
    actli_archive_float(archive, &footing->platform_speed);
    footing->facing = (int8_t)actli_archive_uint(archive, (uint8_t)footing->facing, 1, UINT8_MAX);
    actli_archive_flags(archive, flags, ACTLI_COUNT(flags), 2);
    actli_archive_check(archive, actli_is_valid_mover(self) &&
                                     fabsf(footing->ground_normal.x) <= 1 &&
                                     fabsf(footing->ground_normal.y) <= 1);
    if (footing->on_character) {
        actli_archive_u64(archive, &self->mount);
    }
    archive_sensors(archive, &self->sensors);
}

size_t actl_mover_save(const actl_mover *mover, void *buffer, size_t capacity) {
    if (!mover || (!buffer && capacity)) {
        return 0;
    }
    actli_mover self;
    memcpy(&self, mover, sizeof self);
    actli_archive archive = actli_archive_writer(buffer, capacity);
    archive_mover(&archive, &self);
    return archive.at;
}

actl_result actl_mover_load(actl_mover *mover, const void *data, size_t size, actl_error *error) {
    if (!mover || !data) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the mover or its saved data is NULL");
    }
    actli_archive archive = actli_archive_reader(data, size);
    actli_mover self = {0};
    archive_mover(&archive, &self);
    if (actli_archive_check(&archive, archive.at == size)) {
        memcpy(mover, &self, sizeof self);
    }
    return actli_archive_result(&archive, "the saved mover", error);
}

actl_result actl_mover_rebase(actl_mover *mover, actl_vec2 offset, actl_retag_fn *retag,
                              void *user) {
    if (!mover) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_mover self;
    memcpy(&self, mover, sizeof self);
    if (offset.x != 0 || offset.y != 0) { // Adding zero would change the bytes of a negative zero.
        offset = self.footing.upside_down ? actli_flip_y(offset) : offset;
        self.feet = actli_add(self.feet, actli_to_vector(offset));
    }
    if (!actli_is_valid_mover(&self)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_sensor_cursor end = {0};
    self.sensors = (actli_sensor_set){0};
    for (actli_sensor_cursor each = {0}; actli_next_sensor(actli_sensors_of(mover), &each);) {
        uint64_t tag = each.tag;
        if ((!retag || retag(&tag, user)) &&
            !actli_add_sensor(&self.sensors, &end, tag, each.kind)) {
            return ACTL_ERROR_CAPACITY;
        }
    }
    memcpy(mover, &self, sizeof self);
    return ACTL_OK;
}

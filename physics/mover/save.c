// A mover in a portable form.
#include "move.h"

#include <actli_archive.h>
#include <string.h>

enum { FORMAT_VERSION = 1, FLAG_COUNT = 7 };

static void list_flags(actli_mover *self, bool *flags[FLAG_COUNT]) {
    bool *const all[FLAG_COUNT] = {&self->footing.on_ground,
                                   &self->footing.on_oneway,
                                   &self->footing.dropping,
                                   &self->squeezed,
                                   &self->stuck,
                                   &self->crowded,
                                   &self->on_crate};
    memcpy((void *)flags, (const void *)all, sizeof all);
}

size_t actl_mover_save(const actl_mover *mover, void *buffer, size_t capacity) {
    if (!mover || (!buffer && capacity)) {
        return 0;
    }
    actli_mover self;
    memcpy(&self, mover, sizeof self);
    if (self.sensor_count > ACTL_MAX_SENSORS) {
        return 0;
    }
    actli_writer writer = {.data = buffer, .capacity = capacity};
    actli_write_uint(&writer, FORMAT_VERSION, 1);
    actli_write_double(&writer, self.feet.x);
    actli_write_double(&writer, self.feet.y);
    actli_write_vec2(&writer, self.size);
    actli_write_vec2(&writer, self.footing.velocity);
    actli_write_vec2(&writer, self.footing.ground_normal);
    actli_write_vec2(&writer, self.footing.support_velocity);
    actli_write_vec2(&writer, self.footing.commanded);
    actli_write_float(&writer, self.footing.drift);
    actli_write_uint(&writer, (uint8_t)self.footing.facing, 1);
    bool *flags[FLAG_COUNT];
    list_flags(&self, flags);
    uint64_t bits = 0;
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        bits |= (uint64_t)*flags[i] << i;
    }
    actli_write_uint(&writer, bits, 2);
    actli_write_uint(&writer, self.sensor_count, 1);
    for (size_t i = 0; i < self.sensor_count; i++) {
        actli_write_uint(&writer, self.sensor_tags[i], sizeof self.sensor_tags[i]);
        actli_write_uint(&writer, self.sensor_kinds[i], 1);
    }
    return writer.size;
}

static bool is_sound(const actli_mover *self) {
    return fabs(self->feet.x) <= ACTL_MAX_COORDINATE && fabs(self->feet.y) <= ACTL_MAX_COORDINATE &&
           self->size.x >= 0 && self->size.x <= ACTL_MAX_MOVE && self->size.y >= 0 &&
           self->size.y <= ACTL_MAX_MOVE && fabsf(self->footing.ground_normal.x) <= 1 &&
           fabsf(self->footing.ground_normal.y) <= 1;
}

actl_result actl_mover_load(actl_mover *mover, const void *data, size_t size, actl_error *error) {
    if (!mover || !data) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the mover or its saved data is NULL");
    }
    actli_reader reader = {.data = data, .size = size};
    if (actli_read_uint(&reader, 1) > FORMAT_VERSION) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED, "the mover was saved by a later release");
    }
    actli_mover self = {0};
    self.feet.x = actli_read_double(&reader);
    self.feet.y = actli_read_double(&reader);
    self.size = actli_read_vec2(&reader);
    self.footing.velocity = actli_read_vec2(&reader);
    self.footing.ground_normal = actli_read_vec2(&reader);
    self.footing.support_velocity = actli_read_vec2(&reader);
    self.footing.commanded = actli_read_vec2(&reader);
    self.footing.drift = actli_read_float(&reader);
    self.footing.facing = (int8_t)actli_read_uint(&reader, 1);
    bool *flags[FLAG_COUNT];
    list_flags(&self, flags);
    uint64_t bits = actli_read_uint(&reader, 2);
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        *flags[i] = bits >> i & 1U;
    }
    self.sensor_count = (uint8_t)actli_read_uint(&reader, 1);
    bool sound = self.sensor_count <= ACTL_MAX_SENSORS && is_sound(&self);
    for (size_t i = 0; sound && i < self.sensor_count; i++) {
        self.sensor_tags[i] = actli_read_uint(&reader, sizeof self.sensor_tags[i]);
        self.sensor_kinds[i] = (uint8_t)actli_read_uint(&reader, 1);
        sound = actli_is_sensor(self.sensor_kinds[i]);
    }
    if (!sound || reader.failed || reader.at != size) {
        return actli_fail(error, ACTL_ERROR_FORMAT, "the saved mover is cut short or damaged");
    }
    memcpy(mover, &self, sizeof self);
    return ACTL_OK;
}

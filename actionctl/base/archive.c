// The two-way archive: one list of fields both writes and reads a save.
#include "actli_archive.h"

#include <math.h>
#include <string.h>

#include "actli_base.h"

enum { LENGTH_SIZE = 4, CHECKSUM_SIZE = 8 };

actli_archive actli_archive_writer(void *buffer, size_t capacity) {
    return (actli_archive){.target = buffer, .end = buffer != NULL ? capacity : 0};
}

actli_archive actli_archive_reader(const void *data, size_t size) {
    return (actli_archive){
        .source = data, .end = data != NULL ? size : 0, .reading = true, .failed = data == NULL};
}

bool actli_archive_check(actli_archive *archive, bool valid) {
    if (archive->reading && !valid) {
        archive->failed = true;
    }
    return !archive->failed;
}

actl_result actli_archive_result(const actli_archive *archive, const char *what,
                                 actl_error *error) {
    if (archive->too_new) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "%s is of version %lu, which needs a later release", what,
                          (unsigned long)archive->version);
    }
    if (archive->failed) {
        return actli_fail(error, ACTL_ERROR_FORMAT, "%s is cut short or damaged", what);
    }
    return ACTL_OK;
}

void actli_archive_version(actli_archive *archive, uint8_t latest) {
    if (archive->failed) {
        return;
    }
    archive->version = (uint32_t)actli_archive_uint(archive, latest, 1, UINT8_MAX);
    archive->too_new = archive->version > latest;
    actli_archive_check(archive, archive->version != 0 && !archive->too_new);
}

size_t actli_archive_left(const actli_archive *archive) {
    return !archive->failed && archive->at < archive->end ? archive->end - archive->at : 0;
}

void *actli_archive_target(const actli_archive *archive) {
    return !archive->reading && actli_archive_left(archive) > 0 ? archive->target + archive->at
                                                                : NULL;
}

void actli_archive_skip(actli_archive *archive, size_t size) {
    if (actli_archive_check(archive, size <= actli_archive_left(archive))) {
        archive->at += size;
    }
}

const void *actli_archive_bytes(actli_archive *archive, const void *bytes, size_t size) {
    if (archive->reading) {
        actli_archive_skip(archive, size);
        return archive->failed ? NULL : archive->source + archive->at - size;
    }
    if (size > 0 && size <= actli_archive_left(archive)) {
        memcpy(archive->target + archive->at, bytes, size);
    }
    archive->at += size;
    return bytes;
}

uint64_t actli_archive_uint(actli_archive *archive, uint64_t value, size_t bytes, uint64_t max) {
    uint8_t encoded[sizeof value];
    for (size_t i = 0; i < sizeof encoded; i++) {
        encoded[i] = (uint8_t)(value >> (8 * i));
    }
    const uint8_t *found = actli_archive_bytes(archive, encoded, bytes);
    if (!archive->reading) {
        return value;
    }
    uint64_t decoded = 0;
    for (size_t i = 0; found != NULL && i < bytes; i++) {
        decoded |= (uint64_t)found[i] << (8 * i);
    }
    return actli_archive_check(archive, decoded <= max) ? decoded : 0;
}

bool actli_archive_flag(actli_archive *archive, bool value) {
    return actli_archive_uint(archive, value, 1, 1) != 0;
}

const char *actli_archive_string(actli_archive *archive, const char *text) {
    text = text != NULL ? text : "";
    const size_t length =
        (size_t)actli_archive_uint(archive, strlen(text), LENGTH_SIZE, UINT32_MAX - 1);
    text = actli_archive_bytes(archive, text, length + 1);
    const bool ends_there = text != NULL && memchr(text, 0, length + 1) == text + length;
    return actli_archive_check(archive, ends_there) ? text : "";
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define DEFINE_FIELD(name, type, bits_type, is_valid)                                              \
    void actli_archive_##name(actli_archive *archive, type *field) {                               \
        bits_type bits;                                                                            \
        memcpy(&bits, field, sizeof bits);                                                         \
        bits = (bits_type)actli_archive_uint(archive, bits, sizeof bits, UINT64_MAX);              \
        if (archive->reading) {                                                                    \
            type value;                                                                            \
            memcpy(&value, &bits, sizeof value);                                                   \
            *field = actli_archive_check(archive, is_valid) ? value : 0;                           \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_FIELD(u8, uint8_t, uint8_t, true)
DEFINE_FIELD(u16, uint16_t, uint16_t, true)
DEFINE_FIELD(u32, uint32_t, uint32_t, true)
DEFINE_FIELD(u64, uint64_t, uint64_t, true)
DEFINE_FIELD(i32, int32_t, uint32_t, true)
DEFINE_FIELD(float, float, uint32_t, isfinite(value))
DEFINE_FIELD(double, double, uint64_t, isfinite(value))

void actli_archive_bool(actli_archive *archive, bool *field) {
    const bool value = actli_archive_flag(archive, *field);
    if (archive->reading) {
        *field = value;
    }
}

void actli_archive_vec2(actli_archive *archive, actl_vec2 *field) {
    actli_archive_float(archive, &field->x);
    actli_archive_float(archive, &field->y);
}

void actli_archive_side(actli_archive *archive, int8_t *field) {
    const int sign = (*field > 0) - (*field < 0);
    const int stored = (int)actli_archive_uint(archive, (uint8_t)(sign + 1), 1, 2);
    if (archive->reading) {
        *field = (int8_t)(archive->failed ? 0 : stored - 1);
    }
}

void actli_archive_flags(actli_archive *archive, bool *const flags[], size_t count, size_t bytes) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= (uint64_t)*flags[i] << i;
    }
    bits = actli_archive_uint(archive, bits, bytes, UINT32_MAX);
    for (size_t i = 0; archive->reading && i < count; i++) {
        *flags[i] = (bits >> i & 1U) != 0;
    }
}

void actli_archive_body(actli_archive *archive, actl_body *body) {
    actli_archive_vec2(archive, &body->position);
    actli_archive_vec2(archive, &body->velocity);
    actli_archive_vec2(archive, &body->size);
    actli_archive_vec2(archive, &body->ground_normal);
    actli_archive_vec2(archive, &body->support_velocity);
    actli_archive_vec2(archive, &body->ledge);
    actli_archive_bool(archive, &body->on_ground);
    actli_archive_bool(archive, &body->on_oneway);
    actli_archive_bool(archive, &body->on_ceiling);
    actli_archive_bool(archive, &body->cramped);
    actli_archive_bool(archive, &body->in_water);
    actli_archive_bool(archive, &body->on_ladder);
    actli_archive_bool(archive, &body->above_ladder);
    actli_archive_float(archive, &body->ladder_x);
    actli_archive_float(archive, &body->water_depth);
    actli_archive_u16(archive, &body->material);
    actli_archive_side(archive, &body->on_wall);
    actli_archive_side(archive, &body->near_wall);
    actli_archive_side(archive, &body->at_ledge);
}

bool actli_archive_index(actli_archive *archive, uint32_t *index, size_t count) {
    const uint64_t number = actli_archive_uint(archive, *index < count ? *index + 1 : 0, 4, count);
    if (archive->reading && number != 0) {
        *index = (uint32_t)(number - 1);
    }
    return number != 0;
}

bool actli_archive_more(const actli_archive *archive, bool more) {
    return archive->reading ? actli_archive_left(archive) > 0 : more;
}

actli_archive_block actli_archive_open(actli_archive *archive) {
    const size_t size = (size_t)actli_archive_uint(archive, 0, LENGTH_SIZE, UINT32_MAX);
    const actli_archive_block block = {archive->at, archive->end, archive->version};
    if (archive->reading && actli_archive_check(archive, size <= actli_archive_left(archive))) {
        archive->end = archive->at + size;
    }
    return block;
}

void actli_archive_close(actli_archive *archive, actli_archive_block block) {
    if (archive->reading) {
        archive->at = archive->end;
        archive->end = block.outer_end;
    } else {
        actli_archive length = *archive;
        length.at = block.start - LENGTH_SIZE;
        actli_archive_uint(&length, archive->at - block.start, LENGTH_SIZE, UINT32_MAX);
    }
    if (!archive->too_new) { // The error names the version that was refused.
        archive->version = block.outer_version;
    }
}

void actli_archive_checksum(actli_archive *archive) {
    const bool fits = actli_archive_left(archive) >= CHECKSUM_SIZE;
    if (!archive->reading) {
        uint64_t sum = fits ? actli_hash(ACTLI_HASH_SEED, archive->target, archive->at) : 0;
        actli_archive_u64(archive, &sum);
    } else if (actli_archive_check(archive, fits)) {
        archive->end -= CHECKSUM_SIZE;
        actli_archive tail = actli_archive_reader(archive->source + archive->end, CHECKSUM_SIZE);
        uint64_t sum = 0;
        actli_archive_u64(&tail, &sum);
        actli_archive_check(archive,
                            sum == actli_hash(ACTLI_HASH_SEED, archive->source, archive->end));
    }
}

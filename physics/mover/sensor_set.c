#include "sensor_set.h"

// The first byte has three bits for each length, and then two for the kind, counted from 1.
enum { HIGH_SHIFT = 3, KIND_SHIFT = 6, LENGTH_MASK = 7, KIND_BASE = ACTL_SHAPE_SENSOR - 1 };

static uint32_t read_half(const uint8_t *bytes, size_t length) {
    uint32_t half = 0;
    while (length > 0) {
        half = half << 8U | bytes[--length];
    }
    return half;
}

static unsigned length_of(uint32_t half) {
    unsigned length = 0;
    for (; half != 0; half >>= 8U) {
        length++;
    }
    return length;
}

static void write_half(uint8_t *bytes, uint32_t half) {
    for (; half != 0; half >>= 8U) {
        *bytes++ = (uint8_t)half;
    }
}

static bool has_room(const actli_sensor_cursor *cursor, size_t length) {
    return cursor->count < ACTL_MAX_SENSORS && cursor->at + length <= ACTLI_SENSOR_SET_BYTES;
}

ACTLI_ALWAYS_INLINE bool read_sensor(const actli_sensor_set *set, actli_sensor_cursor *cursor) {
    if (!has_room(cursor, 1) || set->bytes[cursor->at] == 0) {
        return false;
    }
    const uint8_t *bytes = &set->bytes[cursor->at];
    size_t low = bytes[0] & LENGTH_MASK;
    size_t high = bytes[0] >> HIGH_SHIFT & LENGTH_MASK;
    if (!has_room(cursor, 1 + low + high)) {
        return false; // The game has overwritten its mover.
    }
    cursor->tag ^= (uint64_t)read_half(bytes + 1 + low, high) << 32U | read_half(bytes + 1, low);
    cursor->kind = (uint8_t)(KIND_BASE + (bytes[0] >> KIND_SHIFT));
    cursor->at += 1 + low + high;
    cursor->count++;
    return true;
}

bool actli_next_sensor(const actli_sensor_set *set, actli_sensor_cursor *cursor) {
    return read_sensor(set, cursor);
}

uint32_t actli_sensor_bit(const actli_sensor_set *set, uint64_t tag) {
    for (actli_sensor_cursor each = {0}; read_sensor(set, &each);) {
        if (each.tag == tag) {
            return UINT32_C(1) << (each.count - 1);
        }
    }
    return 0;
}

size_t actli_list_sensors(const actli_sensor_set *set, uint64_t tags[ACTL_MAX_SENSORS]) {
    actli_sensor_cursor each = {0};
    while (read_sensor(set, &each)) {
        tags[each.count - 1] = each.tag;
    }
    return each.count;
}

size_t actli_count_sensors(const actli_sensor_set *set) {
    actli_sensor_cursor cursor = {0};
    for (; has_room(&cursor, 1) && set->bytes[cursor.at] != 0; cursor.count++) {
        uint8_t first = set->bytes[cursor.at];
        cursor.at += 1U + (first & LENGTH_MASK) + (first >> HIGH_SHIFT & LENGTH_MASK);
    }
    return cursor.count;
}

bool actli_add_sensor(actli_sensor_set *set, actli_sensor_cursor *end, uint64_t tag, uint8_t kind) {
    ACTLI_ASSERT(actli_is_sensor(kind));
    uint64_t difference = tag ^ end->tag;
    unsigned low = length_of((uint32_t)difference);
    unsigned high = length_of((uint32_t)(difference >> 32U));
    if (!has_room(end, 1 + low + high)) {
        return false;
    }
    uint8_t *bytes = &set->bytes[end->at];
    bytes[0] = (uint8_t)((unsigned)(kind - KIND_BASE) << KIND_SHIFT | high << HIGH_SHIFT | low);
    write_half(bytes + 1, (uint32_t)difference);
    write_half(bytes + 1 + low, (uint32_t)(difference >> 32U));
    *end = (actli_sensor_cursor){end->at + 1 + low + high, end->count + 1, tag, kind};
    return true;
}

// The sensors that a mover is in, packed so that a mover stays small.
//
// A game's tags resemble each other, so a sensor keeps only how its tag differs from the one
// before. Its first byte holds its kind, and the lengths of the two halves of that difference,
// which follow without their high zero bytes. A first byte of zero ends the set.
#ifndef ACTLI_SENSOR_SET_H
#define ACTLI_SENSOR_SET_H

#include "world/records.h"

/// There is room for eight tags that have nothing in common.
enum { ACTLI_SENSOR_SET_BYTES = 8 * (1 + sizeof(uint64_t)) };

/// All zero is the empty set.
typedef struct actli_sensor_set {
    uint8_t bytes[ACTLI_SENSOR_SET_BYTES];
} actli_sensor_set;

/// A place in a set, and the sensor just before it. Start it as all zero.
typedef struct actli_sensor_cursor {
    size_t at, count; ///< The bytes and the sensors so far.
    uint64_t tag;
    uint8_t kind;
} actli_sensor_cursor;

static inline bool actli_has_sensors(const actli_sensor_set *set) {
    return set->bytes[0] != 0;
}

/// Reads the next sensor into the cursor. False at the end.
bool actli_next_sensor(const actli_sensor_set *set, actli_sensor_cursor *cursor);

/// Returns how many tags it wrote.
size_t actli_list_sensors(const actli_sensor_set *set, uint64_t tags[ACTL_MAX_SENSORS]);
size_t actli_count_sensors(const actli_sensor_set *set);

/// The bit of a sensor, by its place in the set, or 0 if it is not there.
uint32_t actli_sensor_bit(const actli_sensor_set *set, uint64_t tag);

_Static_assert(ACTL_MAX_SENSORS <= 32, "each sensor has a bit");

/// Whether `bits` has those of all the set's `count` sensors.
static inline bool actli_are_all_sensors(uint32_t bits, size_t count) {
    return bits == (UINT64_C(1) << count) - 1;
}

/// Adds a sensor at `end`, which is the end of the set. False if there is no room for it.
bool actli_add_sensor(actli_sensor_set *set, actli_sensor_cursor *end, uint64_t tag, uint8_t kind);

#endif

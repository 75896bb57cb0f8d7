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

size_t actli_count_sensors(const actli_sensor_set *set);

/// Adds a sensor at `end`, which is the end of the set. False if there is no room for it.
bool actli_add_sensor(actli_sensor_set *set, actli_sensor_cursor *end, uint64_t tag, uint8_t kind);

#endif

// Where the shapes are that are in no grid: movable ones, filled slots and an owned world's crates.
// They take long to search, so a small query first asks here whether any is near.
//
// Each square counts the boxes that such a query could touch if its lower left corner is in that
// square. The table wraps round, so a count may also be from boxes that are far away.
#ifndef ACTLI_OCCUPANCY_H
#define ACTLI_OCCUPANCY_H

#include "grid.h"

enum {
    ACTLI_OCCUPANCY_COLUMNS = 128,
    ACTLI_OCCUPANCY_ROWS = 16,
    ACTLI_OCCUPANCY_SMALL_METRES = 3,
};

/// Start it as all zero.
typedef struct actli_occupancy {
    uint32_t counts[ACTLI_OCCUPANCY_ROWS][ACTLI_OCCUPANCY_COLUMNS];
} actli_occupancy;

/// Takes out the box `from` and puts in the box `to`. Either may be NULL.
void actli_occupancy_move(actli_occupancy *occupancy, const actl_bounds *from,
                          const actl_bounds *to);

/// The squares are 2 m wide.
static inline uint32_t actli_occupancy_line(double coordinate) {
    return (uint32_t)(int32_t)(coordinate + ACTLI_GRID_ORIGIN_METRES) / 2;
}

/// False if no box touches a small query with this lower left corner.
static inline bool actli_is_occupied_near(const actli_occupancy *occupancy, actl_vec2 corner) {
    return occupancy->counts[actli_occupancy_line(corner.y) % ACTLI_OCCUPANCY_ROWS]
                            [actli_occupancy_line(corner.x) % ACTLI_OCCUPANCY_COLUMNS] != 0;
}

/// False if no box touches `bounds`.
static inline bool actli_may_be_occupied(const actli_occupancy *occupancy,
                                         const actl_bounds *bounds) {
    return bounds->max.x - bounds->min.x >= ACTLI_OCCUPANCY_SMALL_METRES ||
           bounds->max.y - bounds->min.y >= ACTLI_OCCUPANCY_SMALL_METRES ||
           actli_is_occupied_near(occupancy, bounds->min);
}

#endif

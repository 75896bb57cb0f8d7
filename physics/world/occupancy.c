#include "occupancy.h"

#include <string.h>

typedef struct square_range {
    uint32_t left, bottom, columns, rows;
} square_range;

// A movable shape can fly on for ever, but no query goes so far.
static uint32_t line_within_reach(double coordinate) {
    const double reach = ACTLI_GRID_ORIGIN_METRES;
    coordinate = coordinate < reach ? coordinate : reach;
    return actli_occupancy_line(coordinate > -reach ? coordinate : -reach);
}

static square_range range_of(const actl_bounds *box) {
    if (!box) {
        return (square_range){0};
    }
    uint32_t left = line_within_reach((double)box->min.x - ACTLI_OCCUPANCY_SMALL_METRES);
    uint32_t bottom = line_within_reach((double)box->min.y - ACTLI_OCCUPANCY_SMALL_METRES);
    return (square_range){left, bottom, line_within_reach(box->max.x) - left + 1,
                          line_within_reach(box->max.y) - bottom + 1};
}

static void count(actli_occupancy *occupancy, square_range range, bool adding) {
    for (uint32_t y = 0; y < range.rows && y < ACTLI_OCCUPANCY_ROWS; y++) {
        uint32_t *row = occupancy->counts[(range.bottom + y) % ACTLI_OCCUPANCY_ROWS];
        for (uint32_t x = 0; x < range.columns && x < ACTLI_OCCUPANCY_COLUMNS; x++) {
            uint32_t *square = &row[(range.left + x) % ACTLI_OCCUPANCY_COLUMNS];
            ACTLI_ASSERT(adding || *square > 0);
            *square = adding ? *square + 1 : *square - 1;
        }
    }
}

void actli_occupancy_move(actli_occupancy *occupancy, const actl_bounds *from,
                          const actl_bounds *to) {
    square_range before = range_of(from);
    square_range after = range_of(to);
    if (memcmp(&before, &after, sizeof before) != 0) {
        count(occupancy, before, false);
        count(occupancy, after, true);
    }
}

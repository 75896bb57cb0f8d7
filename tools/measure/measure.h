// What `actionctl measure` shows.
#ifndef TOOL_MEASURE_H
#define TOOL_MEASURE_H

#include "tool.h"

/// An action in the moveset and in the one that it is compared with. Either may be NULL.
typedef struct move_pair {
    const char *action;
    const actl_measurement *move, *against;
} move_pair;

typedef struct move_table {
    const actl_measurements *measured; ///< Of the first moveset.
    const char *name, *against_name;   ///< Of the movesets. The second is NULL without --against.
    move_pair rows[2 * ACTL_MAX_ACTIONS];
    size_t count;
} move_table;

/// Draws each move of a move_table on a grid of tiles. It is a tool_print_fn.
void measure_write_svg(FILE *file, const void *table);

#endif

// The workload's level.
#include "workload.h"

#include <stdio.h>
#include <stdlib.h>

enum { PERIOD = 32, BLOCK_COLUMN = 16 };

/// Rows count from the bottom.
static bool is_solid_tile(int column, int row) {
    const int height = row % CORRIDOR_ROWS;
    const int phase = column % PERIOD;
    return column == 0 || column == COLUMNS - 1 || height == 0 ||
           (height == 1 && phase == BLOCK_COLUMN) || (height == 3 && phase >= 4 && phase <= 7);
}

actl_level *load_corridors(int corridors) {
    const int rows = corridors * CORRIDOR_ROWS + 1;
    char *map = malloc((size_t)rows * COLUMNS * 2 + 1024);
    if (!map) {
        bench_require(false, "memory for the map");
        return NULL;
    }
    char *end = map;
    end += sprintf(end,
                   "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
                   "tileheight='16'><tileset firstgid='1' name='rock' tilewidth='16' "
                   "tileheight='16' tilecount='1' columns='1'/>"
                   "<layer name='Ground' width='%d' height='%d'><data encoding='csv'>",
                   COLUMNS, rows, COLUMNS, rows);
    for (int row = rows - 1; row >= 0; row--) {
        for (int column = 0; column < COLUMNS; column++) {
            *end++ = is_solid_tile(column, row) ? '1' : '0';
            *end++ = ',';
        }
    }
    end--;
    end += sprintf(end, "</data></layer></map>");
    actl_error error = {0};
    actl_level *level =
        actl_level_load(&(actl_level_desc){.data = map, .data_size = (size_t)(end - map)}, &error);
    free(map);
    bench_require(level, error.message);
    return level;
}

actl_world *create_corridor_world(const actl_backend *backend, int corridors) {
    actl_world *world = actl_world_create(&(actl_world_desc){.backend = backend}, NULL);
    actl_level *level = load_corridors(corridors);
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(level, i)) != NULL; i++) {
        const actl_shape_desc desc = {.box = {shape->min, shape->max}};
        bench_require(shape->is_box && actl_world_add(world, &desc, NULL), "a box of the level");
    }
    actl_level_destroy(level);
    return world;
}

actl_vec2 start_of(int index, int count, int corridors) {
    int column = 2 + (index % 10 * 25 + index / 10 * 7) % (COLUMNS - 4);
    column += column % PERIOD == BLOCK_COLUMN;
    const int corridor = index * corridors / count;
    return (actl_vec2){(float)column + 0.5F, (float)(corridor * CORRIDOR_ROWS + 1)};
}

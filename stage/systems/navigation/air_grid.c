#include "air_grid.h"

enum { MAX_CELLS = 1 << 20 };

static const uint32_t closed = UINT32_MAX;
static const float finest_cell_metres = 0.5F;

/// What is outside the grid counts as its rim.
static uint32_t index_along(float offset, float cell_metres, uint32_t count) {
    return (uint32_t)nav_clamp(offset / cell_metres, 0, (float)(count - 1));
}

static uint32_t column_of(const nav_air_grid *air, float x) {
    return index_along(x - air->origin.x, air->cell_metres, air->width);
}

static uint32_t row_of(const nav_air_grid *air, float y) {
    return index_along(y - air->origin.y, air->cell_metres, air->height);
}

static bool contains(const actl_level_shape *shape, float x, float y) {
    for (int32_t i = 0; i < shape->point_count; i++) {
        const actl_vec2 a = shape->points[i];
        const actl_vec2 b = shape->points[(i + 1) % shape->point_count];
        if ((b.x - a.x) * (y - a.y) < (b.y - a.y) * (x - a.x)) {
            return false;
        }
    }
    return x >= shape->min.x && x <= shape->max.x && y >= shape->min.y && y <= shape->max.y;
}

static void close_cells(nav_air_grid *air, const actl_level_shape *shape) {
    const float size = air->cell_metres;
    for (uint32_t row = row_of(air, shape->min.y); row <= row_of(air, shape->max.y); row++) {
        const float y = air->origin.y + (float)row * size;
        for (uint32_t column = column_of(air, shape->min.x); column <= column_of(air, shape->max.x);
             column++) {
            const float x = air->origin.x + (float)column * size;
            if (contains(shape, x, y) && contains(shape, x + size, y + size) &&
                contains(shape, x + size, y) && contains(shape, x, y + size)) {
                air->marks[row * air->width + column] = closed;
            }
        }
    }
}

static bool is_in_place(const actl_stage *stage, const actl_level_shape *shape, bool as_it_is_now) {
    if (!as_it_is_now) {
        return shape->object < 0 || actli_object_starts_on(stage, (size_t)shape->object);
    }
    actl_object_state state = {.enabled = true};
    if (shape->object >= 0) {
        actl_stage_object(stage, (size_t)shape->object, &state);
    }
    return !shape->breakable && state.enabled && state.offset.x == 0 && state.offset.y == 0;
}

/// Lays at most `cells` cells over a box, with a rim around it.
static void lay_out(nav_air_grid *air, actl_bounds box, uint32_t cells) {
    const actl_vec2 size = {box.max.x - box.min.x, box.max.y - box.min.y};
    float cell = finest_cell_metres;
    while ((size.x / cell + 4) * (size.y / cell + 4) > (float)cells) {
        cell *= 2;
    }
    air->origin =
        (actl_vec2){(floorf(box.min.x / cell) - 1) * cell, (floorf(box.min.y / cell) - 1) * cell};
    air->cell_metres = cell;
    air->width = (uint32_t)(size.x / cell) + 4;
    air->height = (uint32_t)(size.y / cell) + 4;
    air->queued = 0;
}

void actli_nav_air_cover(nav_air_grid *air, uint32_t cells, const nav_simulator *simulator,
                         actl_bounds box, actl_shape *shapes, size_t capacity) {
    const actl_level_info *info = actl_level_get_info(actl_stage_level(simulator->stage));
    box.min = (actl_vec2){fmaxf(box.min.x, info->min.x), fmaxf(box.min.y, info->min.y)};
    box.max = (actl_vec2){nav_clamp(info->max.x, box.min.x, fmaxf(box.min.x, box.max.x)),
                          nav_clamp(info->max.y, box.min.y, fmaxf(box.min.y, box.max.y))};
    lay_out(air, box, cells);
    memset(air->marks, 0, (size_t)air->width * air->height * sizeof *air->marks);
    const size_t count = actl_world_gather(simulator->world, box, shapes, capacity);
    for (size_t i = 0; i < count && i < capacity; i++) {
        const actl_level_shape *source = actli_nav_level_shape(simulator->stage, &shapes[i]);
        if (shapes[i].kind == ACTL_SHAPE_SOLID && source && !nav_is_moving(source)) {
            // A box has no vertices, and `contains` then goes by the bounds alone.
            close_cells(air, &(actl_level_shape){.min = shapes[i].bounds.min,
                                                 .max = shapes[i].bounds.max,
                                                 .points = shapes[i].vertices,
                                                 .point_count = shapes[i].vertex_count});
        }
    }
}

bool actli_nav_air_init(nav_air_grid *air, actli_arena *arena, const actl_stage *stage,
                        bool as_it_is_now) {
    const actl_level *level = actl_stage_level(stage);
    const actl_level_info *info = actl_level_get_info(level);
    lay_out(air, (actl_bounds){info->min, info->max}, MAX_CELLS);
    air->marks = actli_arena_allocate(arena, (size_t)air->width * air->height, sizeof *air->marks);
    air->queue = actli_arena_allocate(arena, (size_t)air->width * air->height, sizeof *air->queue);
    if (!air->marks || !air->queue) {
        return false;
    }
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(level, i)) != NULL; i++) {
        if (shape->role == ACTL_ROLE_SOLID && !nav_is_moving(shape) &&
            is_in_place(stage, shape, as_it_is_now)) {
            close_cells(air, shape);
        }
    }
    return true;
}

void actli_nav_air_clear(nav_air_grid *air) {
    for (size_t cell = 0; cell < (size_t)air->width * air->height; cell++) {
        air->marks[cell] = air->marks[cell] == closed ? closed : 0;
    }
}

static void enter(nav_air_grid *air, uint32_t cell, uint32_t mark) {
    if (!air->marks[cell]) {
        air->marks[cell] = mark;
        air->queue[air->queued++] = cell;
    }
}

void actli_nav_air_seed(nav_air_grid *air, actl_bounds box, uint32_t mark) {
    for (uint32_t row = row_of(air, box.min.y); row <= row_of(air, box.max.y); row++) {
        for (uint32_t column = column_of(air, box.min.x); column <= column_of(air, box.max.x);
             column++) {
            enter(air, row * air->width + column, mark);
        }
    }
}

void actli_nav_air_flood(nav_air_grid *air, uint32_t rise) {
    for (uint32_t next = 0; next < air->queued; next++) {
        const uint32_t cell = air->queue[next];
        const uint32_t mark = air->marks[cell] + rise;
        const uint32_t column = cell % air->width;
        const uint32_t row = cell / air->width;
        // The rim under the level leads nowhere.
        if (row == 0) {
            continue;
        }
        enter(air, cell - (column > 0), mark);
        enter(air, cell + (column + 1 < air->width), mark);
        enter(air, cell - air->width, mark);
        enter(air, row + 1 < air->height ? cell + air->width : cell, mark);
    }
    air->queued = 0;
}

uint32_t actli_nav_air_mark(const nav_air_grid *air, actl_vec2 point) {
    const uint32_t mark = air->marks[row_of(air, point.y) * air->width + column_of(air, point.x)];
    return mark == closed ? 0 : mark;
}

bool actli_nav_air_is_marked(const nav_air_grid *air, actl_bounds box) {
    for (uint32_t row = row_of(air, box.min.y); row <= row_of(air, box.max.y); row++) {
        for (uint32_t column = column_of(air, box.min.x); column <= column_of(air, box.max.x);
             column++) {
            const uint32_t mark = air->marks[row * air->width + column];
            if (mark && mark != closed) {
                return true;
            }
        }
    }
    return false;
}

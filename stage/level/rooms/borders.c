// A room's border: copies of the ground, ladders and water that its neighbours have near its edges.
// A body that is partly over an edge meets them, and so moves as it would in one large map.
#include "rooms/rooms.h"

#include "to_world.h"

#include <math.h>

/// How far a border reaches past the edge, in metres. It is more than a body's height and a tick's
/// motion.
static const float border_width = 8;

typedef struct box {
    actl_vec2 min, max;
} box;

void actli_measure_room(room_entry *room) {
    // An infinite map has tiles outside the rectangle that it declares.
    const actl_level *level = room->level;
    box area = {.max = level->info.size};
    for (size_t i = 0; i < level->info.shape_count; i++) {
        const actl_level_shape *shape = &level->shapes[i];
        if (shape->object < 0) {
            area.min =
                (actl_vec2){fminf(area.min.x, shape->min.x), fminf(area.min.y, shape->min.y)};
            area.max =
                (actl_vec2){fmaxf(area.max.x, shape->max.x), fmaxf(area.max.y, shape->max.y)};
        }
    }
    room->min = actli_point_in_plane(level, (actl_vec2){area.min.x, area.max.y});
    room->max = actli_point_in_plane(level, (actl_vec2){area.max.x, area.min.y});
}

static box box_in_room(const actl_level *level, map_point top_left, map_point bottom_right) {
    return (box){actli_point_in_room(level, (map_point){top_left.x, bottom_right.y}),
                 actli_point_in_room(level, (map_point){bottom_right.x, top_left.y})};
}

static box intersection(box a, box b) {
    return (box){{fmaxf(a.min.x, b.min.x), fmaxf(a.min.y, b.min.y)},
                 {fminf(a.max.x, b.max.x), fminf(a.max.y, b.max.y)}};
}

static bool has_area(box area) {
    const float sliver = 0.001F;
    return area.max.x - area.min.x > sliver && area.max.y - area.min.y > sliver;
}

bool actli_holds_bodies(actl_role role) {
    return role == ACTL_ROLE_SOLID || role == ACTL_ROLE_ONEWAY || role == ACTL_ROLE_LADDER ||
           role == ACTL_ROLE_WATER;
}

/// Whether play is unlikely to move, break or switch a shape.
static bool is_permanent(const actl_level *level, const actl_level_shape *shape) {
    const actl_level_object *object = actl_level_object_at(level, (size_t)shape->object);
    const bool may_switch =
        object && (object->name[0] || actl_level_property_find(object->properties, "enabled"));
    return shape->travel_ticks == 0 && !shape->breakable && !may_switch;
}

/// The number that a room has for another room's material. It adds one that the room lacks.
static uint16_t adopt_material(map_loader *loader, actl_level *level, const char *name) {
    if (!name) {
        return 0;
    }
    size_t index = 0;
    while (index < level->materials.count && strcmp(level->materials.items[index], name) != 0) {
        index++;
    }
    if (index == level->materials.count &&
        (index == UINT16_MAX || !ACTLI_APPEND(&loader->kept, &level->materials, name))) {
        return 0;
    }
    level->info.material_count = level->materials.count;
    return (uint16_t)(index + 1);
}

/// Copies a neighbour's shape, which has `bounds` in this room. A box takes those as its corners.
static void add_copy(map_loader *loader, actl_level *level, const actl_level *neighbour,
                     const actl_level_shape *original, box bounds) {
    actl_level_shape shape = *original;
    const actl_vec2 corners[] = {
        bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}};
    const size_t count = shape.is_box ? ACTLI_COUNT(corners) : (size_t)shape.point_count;
    actl_vec2 *points = actli_arena_allocate(&loader->kept, count, sizeof *points);
    if (!actli_load_reserve(loader, LIMIT_SHAPES, 1, loader->start)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        points[i] =
            shape.is_box
                ? corners[i]
                : actli_point_in_room(level, actli_point_in_plane(neighbour, shape.points[i]));
    }
    shape.object = shape.layer = -1;
    shape.points = points;
    shape.point_count = (int32_t)count;
    shape.min = bounds.min;
    shape.max = bounds.max;
    shape.material =
        adopt_material(loader, level, actl_level_material_name(neighbour, shape.material));
    ACTLI_APPEND(
        &loader->kept, &level->border,
        (actli_border_shape){shape, neighbour->room, (size_t)(original - neighbour->shapes)});
}

/// A swimmer takes the top of the water that it is in for the surface. So water that lies on this
/// room's own is copied again, down to the bottom of that.
static void join_water(map_loader *loader, actl_level *level, const actl_level *neighbour,
                       const actl_level_shape *upper, box bounds) {
    const float seam = 0.01F;
    const box just_below = {{bounds.min.x, bounds.min.y - seam}, {bounds.max.x, bounds.min.y}};
    const size_t count =
        upper->role == ACTL_ROLE_WATER && upper->is_box ? level->info.shape_count : 0;
    (void)actli_load_reserve(loader, LIMIT_ROOM_STEPS, count, loader->start);
    for (size_t i = 0; i < count && actli_load_ok(loader); i++) {
        const actl_level_shape *own = &level->shapes[i];
        const box shared = intersection(just_below, (box){own->min, own->max});
        if (own->role == ACTL_ROLE_WATER && own->is_box && has_area(shared) &&
            is_permanent(level, own)) {
            add_copy(loader, level, neighbour, upper,
                     (box){{shared.min.x, own->min.y}, {shared.max.x, bounds.max.y}});
        }
    }
}

static void copy_near_shapes(map_loader *loader, actl_level *level, const actl_level *neighbour,
                             box inner, box outer) {
    // The border is cut into the strips to the left, to the right, below and above.
    const box strips[] = {{outer.min, {inner.min.x, outer.max.y}},
                          {{inner.max.x, outer.min.y}, outer.max},
                          {{inner.min.x, outer.min.y}, {inner.max.x, inner.min.y}},
                          {{inner.min.x, inner.max.y}, {inner.max.x, outer.max.y}}};
    for (size_t i = 0; i < neighbour->info.shape_count && actli_load_ok(loader); i++) {
        const actl_level_shape *shape = &neighbour->shapes[i];
        const box bounds = box_in_room(
            level, actli_point_in_plane(neighbour, (actl_vec2){shape->min.x, shape->max.y}),
            actli_point_in_plane(neighbour, (actl_vec2){shape->max.x, shape->min.y}));
        if (!has_area(intersection(bounds, outer)) || !actli_holds_bodies(shape->role) ||
            shape->travel_ticks > 0) {
            continue;
        }
        if (!has_area(intersection(bounds, inner))) {
            add_copy(loader, level, neighbour, shape, bounds);
            join_water(loader, level, neighbour, shape, bounds);
            continue;
        }
        // Where two rooms overlap, this one's own shapes count.
        for (size_t s = 0; shape->is_box && s < ACTLI_COUNT(strips); s++) {
            if (has_area(intersection(bounds, strips[s]))) {
                add_copy(loader, level, neighbour, shape, intersection(bounds, strips[s]));
            }
        }
    }
}

static box area_of(const actl_level *level) {
    const room_entry *own = &level->set->rooms.items[level->room];
    return box_in_room(level, own->min, own->max);
}

static box with_border(box area) {
    return (box){{area.min.x - border_width, area.min.y - border_width},
                 {area.max.x + border_width, area.max.y + border_width}};
}

bool actli_is_neighbour(const actl_level *level, size_t room) {
    const room_entry *own = &level->set->rooms.items[level->room];
    const room_entry *other = &level->set->rooms.items[room];
    return own->plane != NO_PLANE && other != own && other->level && other->plane == own->plane &&
           has_area(intersection(box_in_room(level, other->min, other->max),
                                 with_border(area_of(level))));
}

actl_vec2 actli_point_from_room(const actl_level *level, const actl_level *from, actl_vec2 point) {
    return actli_point_in_room(level, actli_point_in_plane(from, point));
}

bool actli_is_in_border(const actl_level *level, actl_bounds bounds) {
    const box inner = area_of(level);
    const box outer = with_border(inner);
    const actl_vec2 middle = {(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2};
    const bool near = bounds.min.x < outer.max.x && bounds.max.x > outer.min.x &&
                      bounds.min.y < outer.max.y && bounds.max.y > outer.min.y;
    return near && !(middle.x > inner.min.x && middle.x < inner.max.x && middle.y > inner.min.y &&
                     middle.y < inner.max.y);
}

void actli_build_border(map_loader *loader, actl_level *level) {
    const box inner = area_of(level);
    for (size_t i = 0; i < level->set->rooms.count; i++) {
        const actl_level *other = level->set->rooms.items[i].level;
        if (actli_is_neighbour(level, i) &&
            actli_load_reserve(loader, LIMIT_ROOM_STEPS, other->info.shape_count, loader->start)) {
            copy_near_shapes(loader, level, other, inner, with_border(inner));
        }
    }
}

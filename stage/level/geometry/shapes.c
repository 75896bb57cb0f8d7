// Builds the level's objects, and the collision shapes of every part that has a role.
#include "geometry/geometry.h"

#include <math.h>
#include <string.h>

/// A tile's hand-drawn shape that is this near its cell's edge was meant to be on it, and would
/// leave a lip to trip on: a share of the cell, and at least a part of a pixel.
static const double snap_share = 0.02;
static const double snap_pixels = 0.6;

typedef struct shape_builder {
    map_model *map;
    map_loader *loader;
    actl_level *level;
    piece_list pieces;
    part_shapes **layers; ///< For each part of each layer.
} shape_builder;

/// A part's own property, or else its layer's.
static const actl_level_property *find_property(const map_layer *layer, const map_part *part,
                                                const char *name) {
    const actl_level_property *own = actl_level_property_find(part->properties, name);
    return own ? own : actl_level_property_find(layer->properties, name);
}

static float read_amount(map_loader *loader, const map_layer *layer, const map_part *part,
                         const char *name, float fallback) {
    const actl_level_property *property = find_property(layer, part, name);
    if (property && !(property->is_number && fabs(property->number) <= MAX_COORDINATE)) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, part->place,
                        "the property '%s' must be a number from -1000000 to 1000000, not '%.60s'",
                        name, property->text);
        return fallback;
    }
    return property ? (float)property->number : fallback;
}

static uint16_t find_material(shape_builder *builder, const char *text, map_place place) {
    enum { NAME_SIZE = 64 };
    char name[NAME_SIZE] = "";
    text += strspn(text, " \t");
    for (size_t i = 0; text[i] && i + 1 < NAME_SIZE && !actli_same_name(text + i, ""); i++) {
        name[i] = actli_to_lower(text[i]);
    }
    if (!name[0]) {
        return 0;
    }
    for (size_t i = 0; i < builder->level->materials.count; i++) {
        if (strcmp(builder->level->materials.items[i], name) == 0) {
            return (uint16_t)(i + 1);
        }
    }
    if (actli_load_reserve(builder->loader, LIMIT_MATERIALS, 1, place)) {
        ACTLI_APPEND(&builder->loader->kept, &builder->level->materials,
                     actli_load_copy_text(builder->loader, name));
    }
    return (uint16_t)builder->level->materials.count;
}

static uint32_t read_ticks(map_loader *loader, const map_layer *layer, const map_part *part,
                           const char *name, int least) {
    const float ticks = read_amount(loader, layer, part, name, (float)least);
    if (ticks < (float)least || ticks != floorf(ticks)) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, part->place,
                        "the property '%s' must be a whole number from %d up, not '%.60s'", name,
                        least, find_property(layer, part, name)->text);
        return 0;
    }
    return (uint32_t)ticks;
}

static void read_travel(map_loader *loader, const map_layer *layer, const map_part *part,
                        actl_level_shape *shape) {
    if (!find_property(layer, part, "dx") && !find_property(layer, part, "dy")) {
        return;
    }
    if (!actli_holds_objects(layer)) {
        actli_load_warn(
            loader, part->place,
            "'dx' and 'dy' move only objects, so the tiles of the layer '%.200s' stand still",
            layer->name);
        return;
    }
    if (!find_property(layer, part, "ticks")) {
        actli_load_warn(loader, part->place,
                        "the object has 'dx' or 'dy' but no 'ticks', so it stands still");
        return;
    }
    const actl_vec2 travel = {read_amount(loader, layer, part, "dx", 0),
                              read_amount(loader, layer, part, "dy", 0)};
    if (travel.x != 0 || travel.y != 0) {
        const actl_level_property *moving = find_property(layer, part, "moving");
        actli_warn_unless_number(loader, moving);
        shape->travel = travel;
        shape->travel_ticks = read_ticks(loader, layer, part, "ticks", 1);
        shape->pause_ticks = read_ticks(loader, layer, part, "pause", 0);
        shape->waits = moving && moving->is_number && moving->number == 0;
    }
}

/// Some maps mark a hazard with `damage=true`, which gives no amount, so that one kills.
static float read_damage(map_loader *loader, const map_layer *layer, const map_part *part) {
    const actl_level_property *property = find_property(layer, part, "damage");
    if (!property || !property->text[0] || actli_same_name(property->text, "true")) {
        return 0;
    }
    if (!property->is_number || property->number < 0 || property->number > MAX_COORDINATE) {
        actli_load_warn(loader, part->place,
                        "the property 'damage' must be a number from 0 to 1000000, not '%.60s', so "
                        "the hazard kills",
                        property->text);
        return 0;
    }
    return property->number > 0 ? (float)property->number : -1;
}

static bool is_breakable(const map_layer *layer, const map_part *part) {
    const word_set words = part->class_words | part->properties->affirms | layer->words;
    return (words & ~part->properties->denies & WORD_BREAKABLE) != 0;
}

static actl_level_shape read_surface(shape_builder *builder, const map_layer *layer,
                                     const map_part *part) {
    map_loader *loader = builder->loader;
    actl_level_shape shape = {.role = part->role, .object = -1, .layer = layer->index};
    if (part->role == ACTL_ROLE_SPRING) {
        shape.speed = read_amount(loader, layer, part, "speed", ACTL_DEFAULT_SPRING_SPEED);
    } else if (part->role == ACTL_ROLE_HAZARD) {
        shape.damage = read_damage(loader, layer, part);
    } else if (part->role == ACTL_ROLE_SOLID || part->role == ACTL_ROLE_ONEWAY ||
               part->role == ACTL_ROLE_CRATE) {
        // An IntGrid value has no properties, so a name such as "ice" is its material.
        const actl_level_property *material = find_property(layer, part, "material");
        const char *implied = layer->kind == LAYER_INTGRID ? part->class_name : "";
        shape.material = find_material(builder, material ? material->text : implied, part->place);
        shape.conveyor = read_amount(loader, layer, part, "conveyor", 0);
        shape.breakable = is_breakable(layer, part);
    }
    if (part->role != ACTL_ROLE_NONE) {
        read_travel(loader, layer, part, &shape);
    }
    return shape;
}

static float snap(float value, double edge, double tolerance) {
    return fabs(value - edge) <= tolerance ? (float)edge : value;
}

static void snap_to_cell(const map_model *map, map_outline outline) {
    const double across = fmin(fmax(snap_share, snap_pixels / map->tile_size.x), 0.05);
    const double down = fmin(fmax(snap_share, snap_pixels / map->tile_size.y), 0.05);
    for (size_t i = 0; i < outline.count; i++) {
        actl_vec2 *point = &outline.points[i];
        point->x = snap(snap(point->x, 0, across), 1, across);
        point->y = snap(snap(point->y, 0, down), -1, down);
    }
}

/// A ring of lines around a sensor means its inside. Around a solid it may be the walls of a room.
static void add_outline(shape_builder *builder, const map_part *part, map_outline outline) {
    if (outline.count > 3 && part->role != ACTL_ROLE_SOLID && part->role != ACTL_ROLE_ONEWAY) {
        const actl_vec2 first = outline.points[0];
        const actl_vec2 last = outline.points[outline.count - 1];
        outline.closed |= first.x == last.x && first.y == last.y;
    }
    actli_cut_outline(builder->loader, &builder->pieces, outline, part->place);
}

/// Adds a figure that is given in the pixels of the part's tile. `marked` has its role.
static void add_tile_figure(shape_builder *builder, const map_layer *layer, const map_part *part,
                            const map_figure *figure, const map_part *marked) {
    const map_model *map = builder->map;
    const map_point size = actli_tile_pixels(map, part);
    const map_transform from_pixels =
        actli_compose_transforms(actli_picture_transform(map, layer, part),
                                 (map_transform){{0, 0}, {1 / size.x, 0}, {0, 1 / size.y}});
    const map_outline outline = actli_figure_outline(
        builder->loader, &builder->loader->scratch, figure,
        actli_compose_transforms(from_pixels, actli_figure_transform(figure)), part->place);
    if (!actli_holds_objects(layer)) {
        snap_to_cell(map, outline);
    }
    add_outline(builder, marked, outline);
}

/// Adds the tile's own collision shapes, or the slope that the properties LeftTop and RightTop give
/// as heights in pixels. False if it has neither.
static bool add_tile_figures(shape_builder *builder, const map_layer *layer, const map_part *part) {
    const size_t count = part->tile ? part->tile->shapes.count : 0;
    for (size_t i = 0; i < count && actli_load_ok(builder->loader); i++) {
        add_tile_figure(builder, layer, part, &part->tile->shapes.items[i].figure, part);
    }
    const double left = actl_level_number(part->properties, "LeftTop", -1);
    const double right = actl_level_number(part->properties, "RightTop", -1);
    if (count > 0 || !part->gid || left < 0 || right < 0 || left + right == 0) {
        return count > 0;
    }
    const map_point size = actli_tile_pixels(builder->map, part);
    const map_point slope[] = {
        {0, size.y - left}, {size.x, size.y - right}, {size.x, size.y}, {0, size.y}};
    add_tile_figure(builder, layer, part,
                    &(map_figure){FIGURE_POLYGON, .points = slope, .point_count = 4}, part);
    return true;
}

static bool makes_shapes(const map_part *part) {
    return part->role != ACTL_ROLE_NONE && part->role != ACTL_ROLE_SPAWN;
}

/// Adds the shapes of a tile that each have their own role and properties.
static void add_differing_shapes(shape_builder *builder, const map_layer *layer,
                                 const map_part *part, int32_t object) {
    map_loader *loader = builder->loader;
    for (size_t i = 0; i < part->shape_count && actli_load_ok(loader); i++) {
        map_part marked = part->shapes[i];
        if (!makes_shapes(&marked)) {
            continue;
        }
        marked.properties =
            actli_merge_properties(loader, part->properties, marked.properties, part->place);
        marked.class_words |= part->class_words & WORD_BREAKABLE;
        actl_level_shape surface = read_surface(builder, layer, &marked);
        surface.object = object;
        const actl_level_shape *kept =
            actli_arena_copy(&loader->scratch, &surface, 1, sizeof surface);
        const size_t first = builder->pieces.count;
        add_tile_figure(builder, layer, part, &part->tile->shapes.items[i].figure, &marked);
        for (size_t piece = first; piece < builder->pieces.count; piece++) {
            builder->pieces.items[piece].surface = kept;
        }
    }
}

static void add_box(shape_builder *builder, const map_part *part, actl_vec2 min, actl_vec2 max) {
    actl_vec2 points[] = {min, {max.x, min.y}, max, {min.x, max.y}};
    add_outline(builder, part, (map_outline){points, 4, true});
}

static void add_cell_pieces(shape_builder *builder, const map_layer *layer, const map_part *part) {
    const map_point metre = builder->map->tile_size;
    const float width = (float)(layer->cell_size.x / metre.x);
    const float height = (float)(layer->cell_size.y / metre.y);
    const map_slope slope = part->slope;
    if (add_tile_figures(builder, layer, part)) {
        return;
    }
    if (slope.left == slope.right) {
        add_box(builder, part, (actl_vec2){0, -height}, (actl_vec2){width, 0});
        return;
    }
    const float base = slope.hangs ? 0 : -height;
    const float rise = slope.hangs ? -height : height;
    actl_vec2 points[] = {{0, base},
                          {width, base},
                          {width, base + rise * slope.right},
                          {0, base + rise * slope.left}};
    add_outline(builder, part, (map_outline){points, 4, true});
}

static void add_object_pieces(shape_builder *builder, const map_layer *layer, const map_part *part,
                              const actl_level_object *object) {
    const actl_vec2 feet = object->position;
    if (part->figure.kind != FIGURE_POINT) {
        if (!add_tile_figures(builder, layer, part)) {
            add_outline(
                builder, part,
                (map_outline){(actl_vec2 *)object->points, object->point_count, object->closed});
        }
    } else if (actli_point_has_area(part->role)) {
        // A point has no area to touch, so it stands for the tile above it.
        add_box(builder, part, (actl_vec2){feet.x - 0.5F, feet.y},
                (actl_vec2){feet.x + 0.5F, feet.y + 1});
    }
}

static void describe_object(shape_builder *builder, const map_layer *layer, const map_part *part,
                            actl_level_object *object) {
    const map_model *map = builder->map;
    const map_figure unit = {FIGURE_RECTANGLE, .size = {1, 1}};
    const map_transform transform =
        part->gid ? actli_picture_transform(map, layer, part)
                  : actli_compose_transforms(actli_layer_transform(map, layer),
                                             actli_figure_transform(&part->figure));
    const map_outline outline =
        actli_figure_outline(builder->loader, &builder->loader->kept,
                             part->gid ? &unit : &part->figure, transform, part->place);
    *object = (actl_level_object){.name = part->name,
                                  .class_name = part->class_name,
                                  .id = part->id,
                                  .role = part->role,
                                  .layer = layer->index,
                                  .points = outline.points,
                                  .point_count = outline.count,
                                  .closed = outline.closed,
                                  .visible = part->visible && layer->visible,
                                  .properties = part->properties,
                                  .editor_id = part->editor_id,
                                  .file = part->place.file,
                                  .line = part->place.line,
                                  .column = part->place.column};
    for (size_t i = 0; i < part->shape_count && object->role == ACTL_ROLE_NONE; i++) {
        object->role = part->shapes[i].role;
    }
    actli_bound_points(outline.points, outline.count, &object->min, &object->max);
    object->position = (actl_vec2){(object->min.x + object->max.x) / 2, object->min.y};
}

static void prepare_part(shape_builder *builder, const map_layer *layer, size_t index,
                         part_shapes *prepared) {
    const map_part *part = &layer->parts.items[index];
    const int32_t object = actli_holds_objects(layer) ? layer->first_object + (int32_t)index : -1;
    if (object >= 0) {
        describe_object(builder, layer, part, &builder->level->objects[object]);
    }
    if (!(makes_shapes(part) || part->shape_count) || !actli_load_ok(builder->loader)) {
        return;
    }
    actl_level_shape *shape = &prepared->shape;
    *shape = read_surface(builder, layer, part);
    shape->object = object;
    prepared->first_piece = builder->pieces.count;
    if (part->shape_count) {
        add_differing_shapes(builder, layer, part, object);
    } else if (object >= 0) {
        add_object_pieces(builder, layer, part, &builder->level->objects[object]);
    } else {
        add_cell_pieces(builder, layer, part);
    }
    prepared->piece_count = builder->pieces.count - prepared->first_piece;
    if (prepared->piece_count == 0 && !part->shape_count) {
        actli_load_warn(builder->loader, part->place, "this %s has no area, so it does nothing",
                        actl_role_name(part->role));
    } else if (prepared->piece_count == 1) {
        const map_piece *piece = &builder->pieces.items[prepared->first_piece];
        *shape = piece->surface ? *piece->surface : *shape;
        shape->is_box = actli_is_box(piece->points, (size_t)piece->count);
        actli_bound_points(piece->points, (size_t)piece->count, &shape->min, &shape->max);
    }
}

static void check_extent(const map_model *map, const map_layer *layer) {
    const map_transform transform = actli_layer_transform(map, layer);
    for (size_t g = 0; g < layer->grids.count; g++) {
        const map_grid *grid = &layer->grids.items[g];
        for (int far = 0; far < 2; far++) {
            const map_point corner = actli_transform_point(
                transform, (map_point){(grid->x + far * grid->width) * layer->cell_size.x,
                                       (grid->y + far * grid->height) * layer->cell_size.y});
            if (!(fabs(corner.x) <= MAX_COORDINATE && fabs(corner.y) <= MAX_COORDINATE)) {
                actli_load_fail(map->loader, ACTL_ERROR_CAPACITY, layer->place,
                                "the layer is past the limit of 1000000 tiles from the origin");
            }
        }
    }
}

static void emit_shapes(const shape_builder *builder, shape_sink *sink) {
    for (size_t l = 0; l < builder->map->layers.count; l++) {
        const map_layer *layer = &builder->map->layers.items[l];
        const part_shapes *parts = builder->layers[l];
        actli_merge_cells(builder->map, layer, parts, builder->pieces.items, sink);
        for (size_t p = 0; actli_holds_objects(layer) && p < layer->parts.count; p++) {
            actl_level_object *object = &builder->level->objects[(size_t)layer->first_object + p];
            object->first_shape = sink->shape_count;
            object->shape_count = parts[p].piece_count;
            for (size_t i = 0; i < parts[p].piece_count; i++) {
                actli_add_piece(sink, &parts[p].shape,
                                &builder->pieces.items[parts[p].first_piece + i],
                                (map_point){0, 0});
            }
        }
    }
}

void actli_build_shapes(map_model *map, actl_level *level) {
    map_loader *loader = map->loader;
    shape_builder builder = {.map = map, .loader = loader, .level = level};
    level->objects =
        actli_arena_allocate(&loader->kept, level->info.object_count, sizeof *level->objects);
    builder.layers =
        actli_arena_allocate(&loader->scratch, map->layers.count, sizeof *builder.layers);
    for (size_t l = 0; l < map->layers.count && actli_load_ok(loader); l++) {
        const map_layer *layer = &map->layers.items[l];
        builder.layers[l] =
            actli_arena_allocate(&loader->scratch, layer->parts.count, sizeof **builder.layers);
        check_extent(map, layer);
        for (size_t p = 0; p < layer->parts.count && actli_load_ok(loader); p++) {
            prepare_part(&builder, layer, p, &builder.layers[l][p]);
        }
    }
    if (!actli_load_ok(loader)) {
        return;
    }
    shape_sink counted = {.most = (size_t)actli_load_remaining(loader, LIMIT_SHAPES)};
    emit_shapes(&builder, &counted);
    if (!actli_load_reserve(loader, LIMIT_SHAPES, counted.shape_count, loader->start)) {
        return;
    }
    shape_sink sink = {.most = counted.most};
    sink.shapes = actli_arena_allocate(&loader->kept, counted.shape_count, sizeof *sink.shapes);
    sink.points = actli_arena_allocate(&loader->kept, counted.point_count, sizeof *sink.points);
    if (sink.shapes && sink.points) {
        emit_shapes(&builder, &sink);
        ACTLI_ASSERT(sink.shape_count == counted.shape_count);
        level->shapes = sink.shapes;
        level->info.shape_count = sink.shape_count;
    }
}

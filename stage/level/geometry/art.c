// Works out where each picture goes, so that drawing only has to pick those in view.
#include "geometry/geometry.h"
#include "roles/roles.h"

#include <math.h>
#include <stdlib.h>

/// The tile has no image if there is nothing to draw.
static actl_level_tile make_tile(const map_layer *layer, map_picture picture,
                                 map_transform transform) {
    static const map_point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    actl_level_tile tile = {.image = picture.width > 0 && picture.height > 0 ? picture.image : -1,
                            .x = picture.x,
                            .y = picture.y,
                            .width = picture.width,
                            .height = picture.height,
                            .tint = layer->tint,
                            .layer = layer->index,
                            .object = -1};
    for (size_t i = 0; i < ACTLI_COUNT(corners); i++) {
        const map_point corner = actli_transform_point(transform, corners[i]);
        if (fabs(corner.x) <= MAX_COORDINATE && fabs(corner.y) <= MAX_COORDINATE) {
            tile.corners[i] = (actl_vec2){(float)corner.x, (float)corner.y};
        } else {
            tile.image = -1;
        }
    }
    tile.cell = (actl_vec2){(tile.corners[0].x + tile.corners[2].x) / 2,
                            (tile.corners[0].y + tile.corners[2].y) / 2};
    return tile;
}

static actl_level_tile make_tile_of(const map_model *map, const map_layer *layer,
                                    const map_part *part) {
    actl_level_tile tile =
        make_tile(layer, part->picture, actli_picture_transform(map, layer, part));
    tile.animation = part->tile ? part->tile->animation : NULL;
    return tile;
}

static void add_free_tile(map_loader *loader, art_layer *art, actl_level_tile tile) {
    if (tile.image >= 0) {
        ACTLI_APPEND(&loader->kept, &art->free_tiles, tile);
    }
}

static void add_sprites(const map_model *map, const map_layer *layer, art_layer *art) {
    const map_transform to_metres = actli_layer_transform(map, layer);
    for (size_t i = 0; i < layer->sprites.count && actli_load_ok(map->loader); i++) {
        const map_sprite *sprite = &layer->sprites.items[i];
        actl_level_tile tile =
            make_tile(layer, sprite->picture,
                      actli_compose_transforms(
                          to_metres, actli_flip_into(sprite->flips, sprite->corner, sprite->size)));
        tile.tint = actli_blend_tint(tile.tint, TINT_NONE, sprite->opacity);
        tile.object =
            layer->kind == LAYER_ENTITY ? layer->first_object + (int32_t)sprite->part : -1;
        add_free_tile(map->loader, art, tile);
        art->repeat.x = layer->repeat_x ? (float)(sprite->size.x / map->tile_size.x) : 0;
        art->repeat.y = layer->repeat_y ? (float)(sprite->size.y / map->tile_size.y) : 0;
    }
}

static int compare_heights(const void *left, const void *right) {
    const map_part *a = *(const map_part *const *)left;
    const map_part *b = *(const map_part *const *)right;
    const int by_height =
        (a->figure.origin.y > b->figure.origin.y) - (a->figure.origin.y < b->figure.origin.y);
    return by_height ? by_height : (a > b) - (a < b);
}

static void add_objects(const map_model *map, const map_layer *layer, art_layer *art) {
    const map_part **shown =
        actli_arena_allocate(&map->loader->scratch, layer->parts.count, sizeof *shown);
    size_t count = 0;
    for (size_t p = 0; shown && p < layer->parts.count; p++) {
        const map_part *part = &layer->parts.items[p];
        if (part->visible && part->picture.image >= 0) {
            shown[count++] = part;
        }
    }
    if (layer->sorted_by_y && count > 1) {
        qsort((void *)shown, count, sizeof *shown, compare_heights);
    }
    for (size_t i = 0; i < count && actli_load_ok(map->loader); i++) {
        const map_part *part = shown[i];
        actl_level_tile tile = make_tile_of(map, layer, part);
        tile.object = layer->first_object + (int32_t)(part - layer->parts.items);
        tile.tint = actli_blend_tint(tile.tint, TINT_NONE, part->opacity);
        add_free_tile(map->loader, art, tile);
    }
}

static void add_cells(const map_model *map, const map_layer *layer, art_layer *art) {
    actl_level_tile *palette =
        actli_arena_allocate(&map->loader->kept, layer->parts.count, sizeof *palette);
    for (size_t p = 0; palette && p < layer->parts.count; p++) {
        const map_part *part = &layer->parts.items[p];
        palette[p] = make_tile_of(map, layer, part);
        palette[p].cell = (actl_vec2){0.5F, -0.5F};
        const actl_vec2 reach[] = {art->overhang_min, art->overhang_max, palette[p].corners[0],
                                   palette[p].corners[2]};
        actli_bound_points(reach, ACTLI_COUNT(reach), &art->overhang_min, &art->overhang_max);
    }
    art->palette = palette;
    art->grids = layer->grids.items;
    art->grid_count = layer->grids.count;
    art->origin = actli_layer_transform(map, layer).origin;
}

static float clamp_coordinate(double value) {
    return (float)fmax(-MAX_COORDINATE, fmin(value, MAX_COORDINATE));
}

/// `below` is the layer that is drawn before it, or NULL.
static bool is_foreground(const map_layer *layer, const art_layer *below) {
    const actl_level_property *given = actl_level_property_find(layer->properties, "foreground");
    if (given && given->is_number) {
        return given->number != 0;
    }
    // Many maps call the layer that is played on their foreground.
    for (size_t p = 0; p < layer->parts.count; p++) {
        if (layer->parts.items[p].role != ACTL_ROLE_NONE) {
            return false;
        }
    }
    const word_set words = actli_possible_meanings(layer->name) |
                           actli_possible_meanings(layer->class_name) |
                           actli_possible_meanings(layer->group);
    const bool covers_foreground = below && below->foreground && !actli_holds_objects(layer);
    return (words & WORD_FRONT) || covers_foreground || (below && layer->parallax.x > 1);
}

static void add_layer(const map_model *map, const map_layer *layer, actl_level *level) {
    art_layer *art = layer->visible ? ACTLI_PUSH(&map->loader->kept, &level->art) : NULL;
    if (!art) {
        return;
    }
    art->foreground = is_foreground(layer, level->art.count > 1 ? art - 1 : NULL);
    art->parallax =
        (actl_vec2){clamp_coordinate(layer->parallax.x), clamp_coordinate(layer->parallax.y)};
    if (layer->kind == LAYER_OBJECT) {
        add_objects(map, layer, art);
    } else if (layer->kind == LAYER_TILE && !map->is_ldtk) {
        add_cells(map, layer, art);
    } else {
        add_sprites(map, layer, art);
    }
    bool has_pictures = art->free_tiles.count > 0;
    for (size_t p = 0; art->palette && p < layer->parts.count; p++) {
        has_pictures |= art->palette[p].image >= 0;
    }
    if (layer->index >= 0) {
        level->layers[layer->index].has_pictures = has_pictures;
    }
}

void actli_build_art(map_model *map, actl_level *level) {
    const size_t count = map->layers.count;
    level->parallax_origin =
        (actl_vec2){clamp_coordinate(map->parallax_origin.x / map->tile_size.x),
                    clamp_coordinate((map->size.y - map->parallax_origin.y) / map->tile_size.y)};
    level->draws_leftward = map->draws_leftward;
    level->draws_upward = map->draws_upward;
    // LDtk lists its layers front first.
    for (size_t l = 0; l < count; l++) {
        add_layer(map, &map->layers.items[map->is_ldtk ? count - 1 - l : l], level);
    }
}

// What both formats build with: layers, grids, images, tilesets, and the parts that cells stand
// for.
#include "formats/formats.h"

#include <math.h>
#include <stdlib.h>

uint32_t actli_blend_tint(uint32_t tint, uint32_t other, double opacity) {
    uint32_t blend = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const double channel = (tint >> shift & 0xff) * (other >> shift & 0xff) / 255.0;
        blend |= (uint32_t)(channel * (shift == 24 ? fmax(0, fmin(opacity, 1)) : 1) + 0.5) << shift;
    }
    return blend;
}

map_layer *actli_add_layer(map_model *map, layer_kind kind, const char *name, map_place place) {
    map_layer *layer = actli_load_reserve(map->loader, LIMIT_LAYERS, 1, place)
                           ? ACTLI_PUSH(&map->loader->scratch, &map->layers)
                           : NULL;
    if (layer) {
        *layer = (map_layer){.kind = kind,
                             .name = actli_load_copy_text(map->loader, name),
                             .group = "",
                             .class_name = "",
                             .properties = actli_no_properties(),
                             .place = place,
                             .visible = true,
                             .tint = TINT_NONE,
                             .parallax = {1, 1},
                             .cell_size = map->tile_size};
    }
    return layer;
}

map_grid *actli_add_grid(map_loader *loader, map_layer *layer, map_grid area) {
    area.cells = actli_arena_allocate(&loader->kept, (size_t)area.width * (size_t)area.height,
                                      sizeof *area.cells);
    return area.cells && ACTLI_APPEND(&loader->kept, &layer->grids, area)
               ? &layer->grids.items[layer->grids.count - 1]
               : NULL;
}

int32_t actli_add_image(map_model *map, const map_node *reference, uint32_t transparent) {
    map_loader *loader = map->loader;
    actl_level_image *image =
        reference && reference->text[0] ? ACTLI_PUSH(&loader->kept, &map->images) : NULL;
    if (!image) {
        return -1;
    }
    image->path = actli_load_copy_text(loader, actli_reference_path(loader, reference));
    image->transparent = transparent;
    return (int32_t)map->images.count - 1;
}

map_tile *actli_add_tile(map_loader *loader, map_tileset *tileset, uint32_t id, map_place place) {
    map_tile *tile = actli_load_reserve(loader, LIMIT_TILE_KINDS, 1, place)
                         ? ACTLI_PUSH(&loader->scratch, &tileset->tiles)
                         : NULL;
    if (tile) {
        *tile = (map_tile){.id = id,
                           .order = (uint32_t)tileset->tiles.count,
                           .class_name = "",
                           .properties = actli_no_properties()};
    }
    return tile;
}

static int compare_ids(const void *left, const void *right) {
    const map_tile *a = left;
    const map_tile *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static int compare_tiles(const void *left, const void *right) {
    const int by_id = compare_ids(left, right);
    return by_id ? by_id
                 : (int)((const map_tile *)left)->order - (int)((const map_tile *)right)->order;
}

void actli_finish_tileset(map_loader *loader, map_tileset *tileset, map_place place) {
    map_tile *tiles = tileset->tiles.items;
    if (!tiles) {
        return;
    }
    qsort(tiles, tileset->tiles.count, sizeof *tiles, compare_tiles);
    map_tile *last = tiles;
    for (size_t i = 1; i < tileset->tiles.count; i++) {
        if (tiles[i].id == last->id) {
            last->properties =
                actli_merge_properties(loader, last->properties, tiles[i].properties, place);
        } else {
            *++last = tiles[i];
        }
    }
    tileset->tiles.count = (size_t)(last - tiles) + 1;
}

static const map_tileset_use *find_tileset(map_tilesets tilesets, uint32_t gid) {
    size_t low = 0;
    for (size_t high = tilesets.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (tilesets.items[middle].first_gid <= gid) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? &tilesets.items[low - 1] : NULL;
}

static map_picture cut_from_sheet(const map_tileset *set, uint32_t id) {
    map_picture picture = {.image = -1, .width = set->tile_width, .height = set->tile_height};
    if (set->sheet.image >= 0 && set->columns > 0) {
        const int64_t column = id % (uint32_t)set->columns;
        const int64_t row = id / (uint32_t)set->columns;
        const int64_t x = set->margin + column * ((int64_t)set->tile_width + set->spacing);
        const int64_t y = set->margin + row * ((int64_t)set->tile_height + set->spacing);
        if (x <= INT32_MAX && y <= INT32_MAX) {
            picture = (map_picture){set->sheet.image, (int32_t)x, (int32_t)y, set->tile_width,
                                    set->tile_height};
        }
    }
    return picture;
}

static const map_tile *find_tile(const map_tileset *set, uint32_t id) {
    const map_tile key = {.id = id};
    return set->tiles.items
               ? bsearch(&key, set->tiles.items, set->tiles.count, sizeof key, compare_ids)
               : NULL;
}

map_picture actli_tile_picture(const map_tileset *set, uint32_t id) {
    const map_tile *tile = find_tile(set, id);
    return tile && tile->picture.width > 0 ? tile->picture : cut_from_sheet(set, id);
}

void actli_resolve_tile(map_loader *loader, map_tilesets tilesets, map_part *part) {
    const uint32_t gid = part->gid & GID_MASK;
    const map_tileset_use *use = find_tileset(tilesets, gid);
    part->tileset = use ? use->tileset : NULL;
    part->tile = NULL;
    part->picture = (map_picture){.image = -1};
    if (!use) {
        actli_load_warn(loader, part->place, "the tile %lu is in no tileset", (unsigned long)gid);
        return;
    }
    part->tile = find_tile(use->tileset, gid - use->first_gid);
    part->picture = actli_tile_picture(use->tileset, gid - use->first_gid);
}

static void add_shape_parts(map_loader *loader, map_part *part) {
    const size_t count = part->tile->shapes.count;
    part->shapes = actli_load_reserve(loader, LIMIT_TILE_KINDS, count, part->place)
                       ? actli_arena_allocate(&loader->scratch, count, sizeof *part->shapes)
                       : NULL;
    for (; part->shapes && part->shape_count < count; part->shape_count++) {
        const map_tile_shape *shape = &part->tile->shapes.items[part->shape_count];
        part->shapes[part->shape_count] = (map_part){.name = shape->name,
                                                     .class_name = shape->class_name,
                                                     .properties = shape->properties,
                                                     .place = part->place,
                                                     .picture.image = -1};
    }
}

void actli_inherit_from_tile(map_loader *loader, map_part *part) {
    if (!part->tile) {
        return;
    }
    part->class_name = part->class_name[0] ? part->class_name : part->tile->class_name;
    part->properties =
        actli_merge_properties(loader, part->tile->properties, part->properties, part->place);
    if (part->tile->shapes_differ) {
        add_shape_parts(loader, part);
    }
}

/// Finds a layer's parts by their values: an open hash table of 1 + their indexes.
typedef struct part_table {
    map_loader *loader;
    map_layer *layer;
    map_tilesets tilesets;
    uint32_t *slots;
    int bits;
} part_table;

static uint32_t *find_slot(const part_table *table, uint32_t value) {
    const uint32_t mask = (UINT32_C(1) << table->bits) - 1;
    uint32_t at = (uint32_t)(actli_hash_word(0, value) >> (64 - table->bits));
    while (table->slots[at] && table->layer->parts.items[table->slots[at] - 1].gid != value) {
        at = (at + 1) & mask;
    }
    return &table->slots[at];
}

static bool grow_table(part_table *table) {
    table->bits += 3;
    table->slots = actli_arena_allocate(&table->loader->scratch, (size_t)1 << table->bits,
                                        sizeof *table->slots);
    for (uint32_t i = 0; table->slots && i < table->layer->parts.count; i++) {
        *find_slot(table, table->layer->parts.items[i].gid) = i + 1;
    }
    return table->slots != NULL;
}

/// 1 + the index of the part for `value`, or 0 on failure.
static uint32_t intern(part_table *table, uint32_t value) {
    map_layer *layer = table->layer;
    const bool full = !table->slots || (layer->parts.count + 1) * 2 > (size_t)1 << table->bits;
    if (full && !grow_table(table)) {
        return 0;
    }
    uint32_t *slot = find_slot(table, value);
    map_part *part = !*slot && actli_load_reserve(table->loader, LIMIT_TILE_KINDS, 1, layer->place)
                         ? ACTLI_PUSH(&table->loader->scratch, &layer->parts)
                         : NULL;
    if (part) {
        *part = (map_part){.name = "",
                           .class_name = "",
                           .properties = actli_no_properties(),
                           .place = layer->place,
                           .gid = value};
        actli_resolve_tile(table->loader, table->tilesets, part);
        actli_inherit_from_tile(table->loader, part);
        *slot = (uint32_t)layer->parts.count;
    }
    return *slot;
}

void actli_index_cells(map_loader *loader, map_layer *layer, map_tilesets tilesets) {
    part_table table = {.loader = loader, .layer = layer, .tilesets = tilesets};
    uint32_t last_value = 0;
    uint32_t last_part = 0;
    for (size_t g = 0; g < layer->grids.count && actli_load_ok(loader); g++) {
        const map_grid *grid = &layer->grids.items[g];
        const bool covers_others = layer->stacked && g > 0;
        const uint32_t *end = grid->cells + (size_t)grid->width * (size_t)grid->height;
        for (uint32_t *cell = grid->cells; cell < end; cell++) {
            if ((*cell & GID_MASK) == 0) {
                if (*cell) {
                    *cell = 0;
                }
                continue;
            }
            if (*cell != last_value) {
                last_value = *cell;
                last_part = intern(&table, last_value);
            }
            if (!last_part) {
                return;
            }
            *cell = last_part;
            layer->parts.items[last_part - 1].count++;
            layer->count += !covers_others;
        }
    }
}

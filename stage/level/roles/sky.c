// Some maps have one layer with a tile in every cell, and their game knows which tiles block. Taken
// whole it would be one solid block, so the tile that looks like its sky is left open.
#include "roles/roles.h"

/// Shares of a layer's cells.
static const double full_share = 0.95;
static const double least_sky_share = 0.2;

bool actli_fills_map(const map_model *map, const map_layer *layer, size_t cells) {
    double area = 0;
    for (size_t g = 0; g < actli_distinct_grids(layer); g++) {
        area += (double)layer->grids.items[g].width * layer->grids.items[g].height;
    }
    const double declared = map->size.x / layer->cell_size.x * map->size.y / layer->cell_size.y;
    return (double)cells >= full_share * (area > declared ? area : declared);
}

static bool is_most_of_bottom_row(const map_grid *grid, size_t part_index) {
    const uint32_t *row = grid->cells + (size_t)(grid->height - 1) * (size_t)grid->width;
    int32_t count = 0;
    for (int32_t column = 0; column < grid->width; column++) {
        count += row[column] == part_index + 1;
    }
    return count > grid->width / 2;
}

static bool is_unmarked(const map_part *part) {
    return !part->overridden && !(part->tile && part->tile->shapes.count > 0) &&
           !((part->class_words | part->properties->affirms) & (WORDS_SOLID | WORD_PLATFORM));
}

map_part *actli_painted_sky(const map_layer *layer) {
    map_part *sky = NULL;
    for (size_t p = 0;
         layer->kind == LAYER_TILE && actli_distinct_grids(layer) == 1 && p < layer->parts.count;
         p++) {
        map_part *part = &layer->parts.items[p];
        if ((double)part->count >= least_sky_share * (double)layer->count &&
            (!sky || part->count > sky->count) && is_unmarked(part) &&
            !is_most_of_bottom_row(layer->grids.items, p)) {
            sky = part;
        }
    }
    return sky;
}

void actli_clear_painted_sky(map_model *map) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        size_t solid = 0;
        for (size_t p = 0; p < layer->parts.count; p++) {
            const map_part *part = &layer->parts.items[p];
            solid += part->role == ACTL_ROLE_SOLID ? part->count : 0;
        }
        map_part *sky = actli_fills_map(map, layer, solid) ? actli_painted_sky(layer) : NULL;
        if (sky) {
            sky->role = ACTL_ROLE_NONE;
            sky->reason = (map_reason){"it looks like the sky of a layer with no gaps", NULL};
            actli_load_warn(
                map->loader, layer->place,
                "the layer '%.200s' has no gaps, so its tile %lu is taken for sky; to open "
                "others, use --ignore gid:A-B",
                layer->name, (unsigned long)(sky->gid & GID_MASK));
        }
    }
}

#include "view/tiles.h"

#include <SDL_image.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct search {
    const tiles *tiles;
    const actl_level_shape *shape;
    bool found;
} search;

typedef struct painter {
    const tiles *tiles;
    canvas *canvas;
    const actl_stage *stage;
    float fraction;
} painter;

/// Gives a copy in which exactly the colour `key` is clear, or NULL; and frees `surface`.
static SDL_Surface *cut_out_colour(SDL_Surface *surface, uint32_t key) {
    // In an indexed image, SDL's own colour key would take the nearest colour.
    SDL_Surface *copy = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(surface);
    for (int y = 0; copy && y < copy->h; y++) {
        uint32_t *row = (uint32_t *)copy->pixels + (size_t)y * (size_t)copy->pitch / sizeof *row;
        for (int x = 0; x < copy->w; x++) {
            row[x] = row[x] == key ? 0 : row[x];
        }
    }
    return copy;
}

static tile_image load_image(SDL_Renderer *renderer, const actl_level_image *image, bool smooth) {
    SDL_Surface *surface = IMG_Load(image->path);
    if (surface && image->transparent) {
        surface = cut_out_colour(surface, image->transparent);
    }
    if (!surface) {
        return (tile_image){0};
    }
    tile_image loaded = {SDL_CreateTextureFromSurface(renderer, surface),
                         {(float)surface->w, (float)surface->h}};
    SDL_FreeSurface(surface);
    if (loaded.texture) {
        SDL_SetTextureBlendMode(loaded.texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(loaded.texture,
                                smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }
    return loaded;
}

static bool is_static(const actl_level_shape *shape) {
    return shape->travel_ticks == 0 && shape->role != ACTL_ROLE_CRATE &&
           shape->role != ACTL_ROLE_PICKUP;
}

static void check_tile(const actl_level_tile *tile, void *user) {
    search *search = user;
    const actl_level_shape *shape = search->shape;
    if (!search->tiles->images[tile->image].texture) {
        return;
    }
    // What stands still is usually collision, traced over a tile layer.
    const bool own = shape->object >= 0 && tile->object == shape->object;
    search->found |= own || (is_static(shape) && tile->layer >= 0);
}

static tile_cell cell_at(int32_t layer, vec2 corner, vec2 opposite) {
    const vec2 middle = between(corner, opposite, 0.5f);
    return (tile_cell){layer, (int32_t)floorf(middle.x), (int32_t)floorf(middle.y)};
}

static int compare_cells(const void *left, const void *right) {
    return memcmp(left, right, sizeof(tile_cell));
}

static void list_dynamic_cells(tiles *all, const actl_level *level) {
    const size_t count = actl_level_get_info(level)->shape_count;
    all->dynamic_cells = calloc(count + 1, sizeof *all->dynamic_cells);
    for (size_t i = 0; all->dynamic_cells && i < count; i++) {
        const actl_level_shape *shape = actl_level_shape_at(level, i);
        if (shape->object < 0 && !is_static(shape)) {
            all->dynamic_cells[all->dynamic_cell_count++] =
                cell_at(shape->layer, shape->min, shape->max);
        }
    }
    if (all->dynamic_cells) {
        qsort(all->dynamic_cells, all->dynamic_cell_count, sizeof *all->dynamic_cells,
              compare_cells);
    }
}

static bool is_dynamic(const tiles *all, const actl_level_tile *tile) {
    const tile_cell cell = cell_at(tile->layer, tile->corners[0], tile->corners[2]);
    return tile->object < 0 && all->dynamic_cells &&
           bsearch(&cell, all->dynamic_cells, all->dynamic_cell_count, sizeof cell, compare_cells);
}

tiles tiles_load(SDL_Renderer *renderer, const actl_level *level) {
    const float smallest_smooth_tile_pixels = 48;
    const actl_level_info *info = actl_level_get_info(level);
    tiles all = {0};
    if (info->image_count == 0 ||
        strcmp(actl_level_text(info->properties, "look", ""), "drawn") == 0) {
        return all;
    }
    all.images = calloc(info->image_count, sizeof *all.images);
    all.image_count = all.images ? info->image_count : 0;
    for (size_t i = 0; i < all.image_count; i++) {
        all.images[i] = load_image(renderer, actl_level_image_at(level, i),
                                   info->tile_pixels.y >= smallest_smooth_tile_pixels);
        if (!all.images[i].texture && all.missing++ == 0) {
            fprintf(stderr, "%s: warning: shapes stand in for images that cannot be loaded: %s\n",
                    info->path, SDL_GetError());
        }
    }
    if (all.missing < all.image_count) {
        all.has_art = calloc(info->shape_count + 1, sizeof *all.has_art);
        list_dynamic_cells(&all, level);
    }
    for (size_t i = 0; all.has_art && i < info->shape_count; i++) {
        search search = {.tiles = &all, .shape = actl_level_shape_at(level, i)};
        const vec2 middle = between(search.shape->min, search.shape->max, 0.5f);
        actl_level_visit_tiles(level, moved(middle, -0.01f, -0.01f), moved(middle, 0.01f, 0.01f),
                               check_tile, &search);
        all.has_art[i] = search.found;
    }
    return all;
}

void tiles_release(tiles *tiles) {
    for (size_t i = 0; i < tiles->image_count; i++) {
        if (tiles->images[i].texture) {
            SDL_DestroyTexture(tiles->images[i].texture);
        }
    }
    free(tiles->images);
    free(tiles->has_art);
    free(tiles->dynamic_cells);
    memset(tiles, 0, sizeof *tiles);
}

// Moves the corners of a tile object to where its object is now. False if it is not to be seen.
static bool follow_object(const painter *painter, size_t index, vec2 corners[4]) {
    const actl_level_object *object = actl_level_object_at(actl_stage_level(painter->stage), index);
    actl_object_state state;
    if (actl_stage_object(painter->stage, index, &state) != ACTL_OK || !state.enabled ||
        object->role == ACTL_ROLE_SPAWN || actl_level_object_is(object, "actor")) {
        return false;
    }
    const vec2 middle = between(object->min, object->max, 0.5f);
    const transform now = {
        state.rotation,
        {-state.rotation.y, state.rotation.x},
        plus(middle, between(state.previous_offset, state.offset, painter->fraction))};
    for (int i = 0; i < 4; i++) {
        corners[i] = transform_point(&now, minus(corners[i], middle));
    }
    return true;
}

static void paint_tile(const actl_level_tile *tile, void *user) {
    const painter *painter = user;
    const tile_image *image = &painter->tiles->images[tile->image];
    vec2 corners[4];
    memcpy(corners, tile->corners, sizeof corners);
    if (!image->texture || is_dynamic(painter->tiles, tile) ||
        (tile->object >= 0 && !follow_object(painter, (size_t)tile->object, corners))) {
        return;
    }
    // An inset keeps a tile's neighbours in the image from bleeding into it.
    const float inset_pixels = 0.02f;
    const bounds source =
        grown(box_at((float)tile->x, (float)tile->y, (float)tile->width, (float)tile->height),
              -inset_pixels);
    const vec2 size = image->pixels;
    paint_image(painter->canvas, image->texture,
                (bounds){{clamp(source.min.x / size.x, 0, 1), clamp(source.min.y / size.y, 0, 1)},
                         {clamp(source.max.x / size.x, 0, 1), clamp(source.max.y / size.y, 0, 1)}},
                corners, from_argb(tile->tint));
}

void tiles_paint(const tiles *tiles, const scene *scene, const actl_stage *stage, float fraction) {
    // A moving object is found by where it started, so the search reaches beyond the view.
    const bounds near = grown(scene->view, 12);
    painter painter = {tiles, scene->canvas, stage, fraction};
    if (tiles->has_art) {
        actl_level_visit_tiles(actl_stage_level(stage), near.min, near.max, paint_tile, &painter);
    }
}

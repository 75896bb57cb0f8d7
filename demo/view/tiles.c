#include "view/tiles.h"

#include <actionctl/objects.h>

#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct search {
    const tiles *tiles;
    const actl_level_shape *shape;
    bool was_added, found;
} search;

typedef struct painter {
    const tiles *tiles;
    const scene *scene;
    bool foreground;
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

static void check_tile(const actl_level_tile *tile, void *user) {
    search *search = user;
    const actl_level_shape *shape = search->shape;
    if (!search->tiles->images[tile->image].texture) {
        return;
    }
    // An object that stands still is usually collision, traced over a tile layer.
    const bool stands_still = shape->travel_ticks == 0 && shape->role != ACTL_ROLE_CRATE &&
                              shape->role != ACTL_ROLE_PICKUP && !shape->breakable;
    const bool own = tile->object == shape->object && (shape->object >= 0 || tile->layer >= 0);
    search->found |= own || (stands_still && !search->was_added && tile->layer >= 0);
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
    memset(tiles, 0, sizeof *tiles);
}

bool tiles_show_shape(const tiles *tiles, const actl_stage *stage, uint64_t tag, bounds box) {
    if (!tiles->has_art) {
        return false;
    }
    if (tag <= actl_level_get_info(actl_stage_level(stage))->shape_count) {
        return tiles->has_art[tag - 1];
    }
    search search = {.tiles = tiles, .shape = actl_stage_shape(stage, tag), .was_added = true};
    actl_stage_visit_tiles(stage, box.min, box.max, 1, check_tile, &search);
    return search.found;
}

static void paint_tile(const actl_level_tile *still, void *user) {
    const painter *painter = user;
    if (still->foreground != painter->foreground) {
        return;
    }
    actl_level_tile frame = *still;
    actl_level_animate_tile(&frame, painter->scene->seconds);
    const actl_level_tile *tile = &frame;
    const tile_image *image = &painter->tiles->images[tile->image];
    if (!image->texture) {
        return;
    }
    // An inset keeps a tile's neighbours in the image from bleeding into it.
    const float inset_pixels = 0.02f;
    const bounds source =
        grown(box_at((float)tile->x, (float)tile->y, (float)tile->width, (float)tile->height),
              -inset_pixels);
    const vec2 size = image->pixels;
    paint_image(painter->scene->canvas, image->texture,
                (bounds){{clamp(source.min.x / size.x, 0, 1), clamp(source.min.y / size.y, 0, 1)},
                         {clamp(source.max.x / size.x, 0, 1), clamp(source.max.y / size.y, 0, 1)}},
                tile->corners, from_argb(tile->tint));
}

void tiles_paint(const tiles *tiles, const scene *scene, const actl_stage *stage, float fraction,
                 bool foreground) {
    painter painter = {tiles, scene, foreground};
    if (tiles->has_art) {
        actl_stage_visit_tiles(stage, scene->view.min, scene->view.max, fraction, paint_tile,
                               &painter);
    }
}

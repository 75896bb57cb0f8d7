// How LDtk fits, crops, repeats and scales pictures.
#include "formats/ldtk.h"

#include <math.h>
#include <string.h>

map_picture actli_ldtk_picture(int32_t image, map_point corner, map_point size) {
    if (fmin(fmin(corner.x, corner.y), fmin(size.x, size.y)) < 0 ||
        fmax(fmax(corner.x, corner.y), fmax(size.x, size.y)) > INT32_MAX) {
        return (map_picture){.image = -1};
    }
    return (map_picture){image, (int32_t)corner.x, (int32_t)corner.y, (int32_t)size.x,
                         (int32_t)size.y};
}

static void add_sprite(map_loader *loader, map_layer *layer, map_sprite sprite) {
    ACTLI_APPEND(&loader->scratch, &layer->sprites, sprite);
}

/// The picture of `area` at `scale` times its own size, with its pivot on the area's.
static map_sprite place(map_sprite area, double scale, map_point pivot) {
    map_sprite sprite = area;
    sprite.size = (map_point){area.picture.width * scale, area.picture.height * scale};
    sprite.corner.x += pivot.x * (area.size.x - sprite.size.x);
    sprite.corner.y += pivot.y * (area.size.y - sprite.size.y);
    return sprite;
}

static void add_cropped(map_loader *loader, map_layer *layer, map_sprite sprite,
                        const map_sprite *area) {
    const map_picture whole = sprite.picture;
    const map_point density = {whole.width / sprite.size.x, whole.height / sprite.size.y};
    const map_point min = {fmax(sprite.corner.x, area->corner.x),
                           fmax(sprite.corner.y, area->corner.y)};
    const map_point size = {
        fmin(sprite.corner.x + sprite.size.x, area->corner.x + area->size.x) - min.x,
        fmin(sprite.corner.y + sprite.size.y, area->corner.y + area->size.y) - min.y};
    if (!(size.x > 0 && size.y > 0)) {
        return;
    }
    sprite.picture = actli_ldtk_picture(
        whole.image,
        (map_point){whole.x + floor((min.x - sprite.corner.x) * density.x),
                    whole.y + floor((min.y - sprite.corner.y) * density.y)},
        (map_point){fmax(1, round(size.x * density.x)), fmax(1, round(size.y * density.y))});
    sprite.corner = min;
    sprite.size = size;
    add_sprite(loader, layer, sprite);
}

static bool shows_nothing(const map_sprite *area) {
    return area->picture.image < 0 || area->picture.width <= 0 || area->picture.height <= 0 ||
           area->size.x <= 0 || area->size.y <= 0;
}

void actli_ldtk_repeat(map_loader *loader, map_layer *layer, map_sprite area, map_point pivot) {
    if (shows_nothing(&area)) {
        return;
    }
    map_sprite copy = place(area, 1, pivot);
    const map_point step = copy.size;
    const map_point start = {
        copy.corner.x - ceil((copy.corner.x - area.corner.x) / step.x) * step.x,
        copy.corner.y - ceil((copy.corner.y - area.corner.y) / step.y) * step.y};
    const double columns = ceil((area.corner.x + area.size.x - start.x) / step.x);
    const double rows = ceil((area.corner.y + area.size.y - start.y) / step.y);
    if (!(columns >= 1 && rows >= 1 &&
          columns * rows <= (double)actli_load_remaining(loader, LIMIT_COPIES))) {
        actli_load_warn(
            loader, layer->place,
            "a repeated picture is past the limit of 250000 copies, so it is stretched");
        add_sprite(loader, layer, area);
        return;
    }
    actli_load_reserve(loader, LIMIT_COPIES, (uint64_t)(columns * rows), layer->place);
    for (int32_t row = 0; row < (int32_t)rows; row++) {
        for (int32_t column = 0; column < (int32_t)columns; column++) {
            copy.corner = (map_point){start.x + column * step.x, start.y + row * step.y};
            add_cropped(loader, layer, copy, &area);
        }
    }
}

/// The corners keep their size, and the edges and the middle repeat.
static void add_nine_slices(map_loader *loader, map_layer *layer, map_sprite area,
                            const ldtk_entity *kind) {
    const map_picture whole = area.picture;
    const map_point first = kind->near_border;
    const map_point last = kind->far_border;
    const map_point from[] = {
        {0, 0}, first, {whole.width - last.x, whole.height - last.y}, {whole.width, whole.height}};
    const map_point to[] = {{0, 0}, first, {area.size.x - last.x, area.size.y - last.y}, area.size};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            map_sprite slice = area;
            slice.picture = actli_ldtk_picture(
                whole.image, (map_point){whole.x + from[column].x, whole.y + from[row].y},
                (map_point){from[column + 1].x - from[column].x, from[row + 1].y - from[row].y});
            slice.corner = (map_point){area.corner.x + to[column].x, area.corner.y + to[row].y};
            slice.size = (map_point){to[column + 1].x - to[column].x, to[row + 1].y - to[row].y};
            actli_ldtk_repeat(loader, layer, slice, (map_point){0, 0});
        }
    }
}

void actli_ldtk_draw_entity(map_loader *loader, map_layer *layer, const ldtk_entity *kind,
                            map_picture picture) {
    const size_t index = layer->parts.count - 1;
    const map_figure *figure = &layer->parts.items[index].figure;
    const map_sprite area = {.picture = picture,
                             .opacity = kind->tile_opacity,
                             .corner = figure->origin,
                             .size = figure->size,
                             .part = index};
    if (shows_nothing(&area)) {
        return;
    }
    const char *mode = kind->tile_mode;
    const map_point stretch = {area.size.x / picture.width, area.size.y / picture.height};
    if (strcmp(mode, "Stretch") == 0) {
        add_sprite(loader, layer, area);
    } else if (strcmp(mode, "Repeat") == 0) {
        actli_ldtk_repeat(loader, layer, area, (map_point){0, 0});
    } else if (strcmp(mode, "NineSlice") == 0) {
        add_nine_slices(loader, layer, area, kind);
    } else if (strcmp(mode, "Cover") == 0 || strcmp(mode, "Crop") == 0) {
        add_cropped(loader, layer, place(area, fmax(stretch.x, stretch.y), kind->pivot), &area);
    } else if (strcmp(mode, "FullSizeCropped") == 0) {
        add_cropped(loader, layer, place(area, 1, kind->pivot), &area);
    } else if (strcmp(mode, "FullSizeUncropped") == 0) {
        add_sprite(loader, layer, place(area, 1, kind->pivot));
    } else {
        add_sprite(loader, layer, place(area, fmin(stretch.x, stretch.y), kind->pivot));
    }
}

void actli_ldtk_scale_layer(const map_model *map, map_layer *layer,
                            const ldtk_definition *definition) {
    const double least_scale = 0.01;
    const map_point factor = definition->parallax;
    if (!definition->parallax_scales || (factor.x == 0 && factor.y == 0)) {
        return;
    }
    // LDtk scales both ways by the factor across, and then measures parallax from the level's
    // corner.
    const double scale = fmax(least_scale, 1 - factor.x);
    const map_point shift = {map->parallax_origin.x * factor.x + layer->offset.x * (scale - 1),
                             map->parallax_origin.y * factor.y + layer->offset.y * (scale - 1)};
    for (size_t i = 0; i < layer->sprites.count; i++) {
        map_sprite *sprite = &layer->sprites.items[i];
        sprite->corner =
            (map_point){sprite->corner.x * scale + shift.x, sprite->corner.y * scale + shift.y};
        sprite->size = (map_point){sprite->size.x * scale, sprite->size.y * scale};
    }
}

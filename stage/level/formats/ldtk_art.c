// How LDtk fits, crops, repeats and scales pictures.
#include "level/formats/ldtk.h"

#include <math.h>
#include <string.h>

static void add_stamp(map_loader *loader, map_layer *layer, map_stamp stamp) {
    map_stamp *slot = ACTLI_PUSH(&loader->scratch, &layer->stamps);
    if (slot) {
        *slot = stamp;
    }
}

/// The picture of `area` at `scale` times its own size, with its pivot on the area's.
static map_stamp place(map_stamp area, double scale, map_point pivot) {
    map_stamp stamp = area;
    stamp.size = (map_point){area.picture.width * scale, area.picture.height * scale};
    stamp.corner.x += pivot.x * (area.size.x - stamp.size.x);
    stamp.corner.y += pivot.y * (area.size.y - stamp.size.y);
    return stamp;
}

static void add_cropped(map_loader *loader, map_layer *layer, map_stamp stamp,
                        const map_stamp *area) {
    const map_picture whole = stamp.picture;
    const map_point density = {whole.width / stamp.size.x, whole.height / stamp.size.y};
    const map_point min = {fmax(stamp.corner.x, area->corner.x),
                           fmax(stamp.corner.y, area->corner.y)};
    const map_point size = {
        fmin(stamp.corner.x + stamp.size.x, area->corner.x + area->size.x) - min.x,
        fmin(stamp.corner.y + stamp.size.y, area->corner.y + area->size.y) - min.y};
    if (!(size.x > 0 && size.y > 0)) {
        return;
    }
    stamp.picture = actli_ldtk_picture(
        whole.image,
        (map_point){whole.x + floor((min.x - stamp.corner.x) * density.x),
                    whole.y + floor((min.y - stamp.corner.y) * density.y)},
        (map_point){fmax(1, round(size.x * density.x)), fmax(1, round(size.y * density.y))});
    stamp.corner = min;
    stamp.size = size;
    add_stamp(loader, layer, stamp);
}

static bool shows_nothing(const map_stamp *area) {
    return area->picture.image < 0 || area->picture.width <= 0 || area->picture.height <= 0 ||
           area->size.x <= 0 || area->size.y <= 0;
}

void actli_ldtk_repeat(map_loader *loader, map_layer *layer, map_stamp area, map_point pivot) {
    if (shows_nothing(&area)) {
        return;
    }
    map_stamp copy = place(area, 1, pivot);
    const map_point step = copy.size;
    const map_point start = {
        copy.corner.x - ceil((copy.corner.x - area.corner.x) / step.x) * step.x,
        copy.corner.y - ceil((copy.corner.y - area.corner.y) / step.y) * step.y};
    const double columns = ceil((area.corner.x + area.size.x - start.x) / step.x);
    const double rows = ceil((area.corner.y + area.size.y - start.y) / step.y);
    if (!(columns >= 1 && rows >= 1 &&
          columns * rows <= (double)actli_load_left(loader, LIMIT_COPIES))) {
        actli_load_warn(
            loader, layer->place,
            "a repeated picture is past the limit of 250000 copies, so it is stretched");
        add_stamp(loader, layer, area);
        return;
    }
    actli_load_spend(loader, LIMIT_COPIES, (uint64_t)(columns * rows), layer->place);
    for (int32_t row = 0; row < (int32_t)rows; row++) {
        for (int32_t column = 0; column < (int32_t)columns; column++) {
            copy.corner = (map_point){start.x + column * step.x, start.y + row * step.y};
            add_cropped(loader, layer, copy, &area);
        }
    }
}

/// The corners keep their size, and the edges and the middle repeat.
static void add_nine_slices(map_loader *loader, map_layer *layer, map_stamp area,
                            const ldtk_entity *kind) {
    const map_picture whole = area.picture;
    const map_point first = kind->near_border;
    const map_point last = kind->far_border;
    const map_point from[] = {
        {0, 0}, first, {whole.width - last.x, whole.height - last.y}, {whole.width, whole.height}};
    const map_point to[] = {{0, 0}, first, {area.size.x - last.x, area.size.y - last.y}, area.size};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            map_stamp slice = area;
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
    const map_stamp area = {.picture = picture,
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
        add_stamp(loader, layer, area);
    } else if (strcmp(mode, "Repeat") == 0) {
        actli_ldtk_repeat(loader, layer, area, (map_point){0, 0});
    } else if (strcmp(mode, "NineSlice") == 0) {
        add_nine_slices(loader, layer, area, kind);
    } else if (strcmp(mode, "Cover") == 0 || strcmp(mode, "Crop") == 0) {
        add_cropped(loader, layer, place(area, fmax(stretch.x, stretch.y), kind->pivot), &area);
    } else if (strcmp(mode, "FullSizeCropped") == 0) {
        add_cropped(loader, layer, place(area, 1, kind->pivot), &area);
    } else if (strcmp(mode, "FullSizeUncropped") == 0) {
        add_stamp(loader, layer, place(area, 1, kind->pivot));
    } else {
        add_stamp(loader, layer, place(area, fmin(stretch.x, stretch.y), kind->pivot));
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
    for (size_t i = 0; i < layer->stamps.count; i++) {
        map_stamp *stamp = &layer->stamps.items[i];
        stamp->corner =
            (map_point){stamp->corner.x * scale + shift.x, stamp->corner.y * scale + shift.y};
        stamp->size = (map_point){stamp->size.x * scale, stamp->size.y * scale};
    }
}

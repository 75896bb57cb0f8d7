// Loads any bytes as a map and the files that it names. A level that loads must keep its promises.
#include "fuzz.h"

#include "pack.h"

#include <actionctl/world.h>
#include <math.h>
#include <stdlib.h>

/// Real limits are far above what a fuzzer has time for.
enum { MOST_BYTES = 4 << 20, MOST_WORLD_SHAPES = 256 };

static void *allocate_little(size_t size, void *user) {
    (void)user;
    return size <= MOST_BYTES ? malloc(size) : NULL;
}

static void release(void *block, void *user) {
    (void)user;
    free(block);
}

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void check_tile(const actl_level_tile *still, void *user) {
    actl_level_tile frame = *still;
    actl_level_animate_tile(&frame, 0.25);
    const actl_level_tile *tile = &frame;
    require(actl_level_image_at(user, (size_t)tile->image) && tile->width > 0 && tile->height > 0);
    require(tile->object < 0 || actl_level_object_at(user, (size_t)tile->object));
    require(isfinite(tile->corners[0].x) && isfinite(tile->corners[2].y));
}

static void check_shapes(const actl_level *level) {
    actl_world *world = actl_world_create(NULL, NULL);
    const actl_level_shape *shape;
    for (size_t i = 0; i < MOST_WORLD_SHAPES && (shape = actl_level_shape_at(level, i)); i++) {
        const actl_shape_desc desc = {.vertices = shape->points,
                                      .vertex_count = (size_t)shape->point_count,
                                      .surface_speed = shape->conveyor,
                                      .travel = shape->travel,
                                      .travel_ticks = (int32_t)shape->travel_ticks};
        require(shape->point_count >= 3 && actl_level_layer_at(level, (size_t)shape->layer));
        require(actl_world_add(world, &desc, NULL) != 0);
    }
    actl_world_destroy(world);
}

static void check_level(actl_level *level) {
    const actl_level_info *info = actl_level_get_info(level);
    require(isfinite(info->spawn.x) && isfinite(info->spawn.y));
    check_shapes(level);
    for (size_t i = 0; i < info->object_count; i++) {
        const actl_level_object *object = actl_level_object_at(level, i);
        require(object->first_shape + object->shape_count <= info->shape_count);
        for (size_t p = 0; p < actl_level_property_count(object->properties); p++) {
            const char *name = actl_level_property_at(object->properties, p)->name;
            require(actl_level_property_find(object->properties, name) != NULL);
        }
    }
    actl_level_visit_tiles(level, (actl_vec2){-2, -2}, (actl_vec2){6, 6}, check_tile, level);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const actl_role_override overrides[] = {{ACTL_ROLE_HAZARD, "gid:9-11"},
                                                   {ACTL_ROLE_NONE, "prop:skip=2"}};
    pack files = {.text = size ? (const char *)data : "", .length = size};
    actl_error error = {0};
    actl_level *level = pack_load(&files,
                                  (actl_level_desc){.overrides = overrides,
                                                    .override_count = size % 3,
                                                    .allocator = {allocate_little, release, NULL}},
                                  &error);
    if (level) {
        check_level(level);
    } else {
        require(error.code != ACTL_OK && error.message[0] && error.file[0]);
    }
    actl_level_destroy(level);
    return 0;
}

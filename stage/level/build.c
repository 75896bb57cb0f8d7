// Makes a level of a map that has been read: gives its parts their roles, and builds the geometry.
#include "geometry/geometry.h"
#include "roles/roles.h"

#include <stdio.h>
#include <string.h>

enum {
    /// Past this many in a layer, guesses that differ only in the name that they quote are one.
    MAX_NAMED_GUESSES = 32,
    REASON_SIZE = 200,
    HASHED_NAME_BYTES = 256,
};

static void list_layers(map_model *map, actl_level *level) {
    static const char *const kinds[] = {"tile", "object", "intgrid", "entity", "autolayer"};
    actl_level_info *info = &level->info;
    level->layers =
        actli_arena_allocate(&map->loader->kept, map->layers.count, sizeof *level->layers);
    info->spawn_object = -1;
    for (size_t l = 0; level->layers && l < map->layers.count; l++) {
        map_layer *layer = &map->layers.items[l];
        layer->index = layer->kind == LAYER_IMAGE ? -1 : (int32_t)info->layer_count;
        layer->first_object = (int32_t)info->object_count;
        if (layer->index >= 0) {
            level->layers[info->layer_count++] = (actl_level_layer){
                .name = layer->name,
                .group = layer->group,
                .kind = kinds[layer->kind],
                .count = layer->count,
                .visible = layer->visible,
                .scenery = actli_is_scenery(layer),
                .origin = actli_to_metres(map, layer->offset),
                .cell_size = {(float)(layer->cell_size.x / map->tile_size.x),
                              (float)(layer->cell_size.y / map->tile_size.y)},
                .properties = layer->properties,
            };
        }
        for (size_t p = 0; actli_holds_objects(layer) && p < layer->parts.count; p++) {
            if (&layer->parts.items[p] == map->spawn) {
                info->spawn_object = (int32_t)info->object_count;
            }
            info->object_count++;
        }
    }
}

static void write_reason(char text[REASON_SIZE], map_reason reason) {
    enum { MAX_NAME_BYTES = 100 };
    if (reason.name) {
        snprintf(text, REASON_SIZE, "%s '%.*s'", reason.phrase,
                 (int)actli_cut_utf8(reason.name, MAX_NAME_BYTES), reason.name);
    } else {
        snprintf(text, REASON_SIZE, "%s", reason.phrase);
    }
}

/// Counts `part` in its layer's guess with the same role and reason. They start at `first`.
static void add_to_guesses(map_loader *loader, actl_level *level, size_t first, int32_t layer,
                           const map_part *part) {
    char text[REASON_SIZE];
    write_reason(text, part->reason);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = first; i < level->guesses.count; i++) {
            actl_level_guess *guess = &level->guesses.items[i];
            if (guess->role == part->role && strcmp(guess->reason, text) == 0) {
                guess->count += part->count;
                return;
            }
        }
        if (level->guesses.count - first < MAX_NAMED_GUESSES) {
            break;
        }
        write_reason(text, (map_reason){"other names, classes and properties", NULL});
    }
    ACTLI_APPEND(
        &loader->kept, &level->guesses,
        (actl_level_guess){part->role, layer, part->count, actli_load_copy_text(loader, text)});
}

/// A tile whose shapes differ counts once for each role among them.
static void list_part(map_loader *loader, actl_level *level, size_t first, int32_t layer,
                      const map_part *part) {
    const map_part *marked = part->shape_count ? part->shapes : part;
    const size_t count = part->shape_count ? part->shape_count : 1;
    uint32_t roles_seen = 0;
    for (size_t i = 0; i < count; i++) {
        if (actli_is_assigned(&marked[i]) && marked[i].count &&
            !(roles_seen >> marked[i].role & 1)) {
            roles_seen |= UINT32_C(1) << marked[i].role;
            add_to_guesses(loader, level, first, layer, &marked[i]);
        }
    }
}

static void list_guesses(map_model *map, actl_level *level) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        const size_t first = level->guesses.count;
        for (size_t p = 0; p < layer->parts.count && actli_load_ok(map->loader); p++) {
            list_part(map->loader, level, first, layer->index, &layer->parts.items[p]);
        }
    }
}

static void measure(map_model *map, actl_level *level) {
    actl_level_info *info = &level->info;
    bool has_ground = false;
    info->tile_pixels = (actl_vec2){(float)map->tile_size.x, (float)map->tile_size.y};
    info->size = actli_to_metres(map, (map_point){map->size.x, 0});
    info->max = info->size;
    for (size_t i = 0; i < info->shape_count; i++) {
        const actl_level_shape *shape = &level->shapes[i];
        const actl_vec2 way = shape->travel;
        const actl_vec2 points[] = {info->min,
                                    info->max,
                                    shape->min,
                                    shape->max,
                                    {shape->min.x + way.x, shape->min.y + way.y},
                                    {shape->max.x + way.x, shape->max.y + way.y}};
        actli_bound_points(points, ACTLI_COUNT(points), &info->min, &info->max);
        has_ground |= shape->role == ACTL_ROLE_SOLID || shape->role == ACTL_ROLE_ONEWAY;
    }
    if (!has_ground && map->loader->in_first_room) {
        actli_load_warn(map->loader, (map_place){map->loader->start.file, 0, 0},
                        "the map has no solids; name a layer 'ground', or choose one with "
                        "--solid layer:NAME");
    }
}

static uint64_t hash_point(uint64_t hash, actl_vec2 point) {
    uint32_t bits[2];
    memcpy(bits, &point, sizeof bits);
    return actli_hash_word(hash, (uint64_t)bits[0] << 32 | bits[1]);
}

static uint64_t hash_name(uint64_t hash, const char *name) {
    for (size_t i = 0; name[i] && i < HASHED_NAME_BYTES; i++) {
        hash = actli_hash_word(hash, (unsigned char)name[i]);
    }
    return actli_hash_word(hash, 0);
}

/// What only some shapes have adds to the hash only where it is set.
static uint64_t hash_surface(uint64_t hash, const actl_level_shape *shape) {
    hash = actli_hash_word(hash, (uint64_t)shape->travel_ticks << 32 |
                                     (uint64_t)shape->material << 16 | (uint64_t)shape->role);
    hash = hash_point(hash_point(hash, shape->travel), (actl_vec2){shape->conveyor, shape->speed});
    const uint64_t marks =
        (uint64_t)shape->pause_ticks << 2 | (uint64_t)shape->waits << 1 | shape->breakable;
    return marks != 0 || shape->damage != 0
               ? actli_hash_double(actli_hash_word(hash, marks), shape->damage)
               : hash;
}

/// Saves and recordings store this hash, so an unchanged map must keep its value.
static uint64_t hash_level(const actl_level *level) {
    const actl_level_info *info = &level->info;
    uint64_t hash = actli_hash_word(ACTLI_HASH_SEED, info->properties->hash);
    hash = hash_point(hash_point(hash, info->size), info->spawn);
    for (size_t i = 0; i < info->shape_count; i++) {
        const actl_level_shape *shape = &level->shapes[i];
        hash = hash_surface(hash, shape);
        for (int32_t p = 0; p < shape->point_count; p++) {
            hash = hash_point(hash, shape->points[p]);
        }
    }
    for (size_t i = 0; i < level->materials.count; i++) {
        hash = hash_name(hash, level->materials.items[i]);
    }
    for (size_t i = 0; i < info->object_count; i++) {
        const actl_level_object *object = &level->objects[i];
        hash = hash_name(hash_name(hash, object->name),
                         object->role ? actl_role_name(object->role) : object->class_name);
        hash = hash_point(hash_point(actli_hash_word(hash, object->properties->hash), object->min),
                          object->max);
    }
    return hash;
}

actl_level *actli_build_level(map_model *map) {
    map_loader *loader = map->loader;
    if (map->size.x / map->tile_size.x > MAX_COORDINATE ||
        map->size.y / map->tile_size.y > MAX_COORDINATE) {
        actli_load_fail(loader, ACTL_ERROR_CAPACITY, loader->start,
                        "the map is too large: the limit is 1000000 tiles a side");
    }
    actl_level *level = actli_arena_allocate(&loader->kept, 1, sizeof *level);
    if (!actli_load_ok(loader)) {
        return NULL;
    }
    actl_level_info *info = &level->info;
    actli_apply_overrides(map);
    actli_guess_roles(map);
    list_layers(map, level);
    list_guesses(map, level);
    actli_build_shapes(map, level);
    if (!actli_load_ok(loader)) {
        return NULL;
    }
    measure(map, level);
    actli_place_spawn(map, level);
    actli_build_art(map, level);
    level->level_names = map->level_names.items;
    info->path = loader->start.file;
    info->folder =
        actli_arena_string(&loader->kept, loader->base, actli_folder_length(loader->base));
    info->name = map->name;
    info->summary = actli_summarize_roles(map);
    info->editor_id = map->editor_id;
    info->project_id = map->project_id;
    info->background = map->background;
    info->properties = map->properties;
    info->material_count = level->materials.count;
    info->guess_count = level->guesses.count;
    info->level_count = map->level_names.count;
    info->hash = hash_level(level);
    return actli_load_ok(loader) ? level : NULL;
}

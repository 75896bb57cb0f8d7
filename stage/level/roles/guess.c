// Applies the rules that give roles, in their order, and finds the ground that is named as such.
#include "roles/roles.h"

typedef void part_rule(const map_layer *layer, map_part *part);

static void apply_rule(map_model *map, part_rule *rule) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; p < layer->parts.count; p++) {
            if (!actli_is_assigned(&layer->parts.items[p])) {
                rule(layer, &layer->parts.items[p]);
            }
        }
    }
}

static bool is_marked_passable(const map_part *part) {
    const actl_level_properties *properties = part->properties;
    return (properties->affirms & WORD_PASSABLE) ||
           ((properties->denies & WORDS_BLOCKING) && !(properties->affirms & WORDS_BLOCKING));
}

static void by_passable_marks(const map_layer *layer, map_part *part) {
    (void)layer;
    if (is_marked_passable(part)) {
        actli_assign_role(
            part, ACTL_ROLE_NONE, "the property",
            actli_property_with_words(part->properties, WORD_PASSABLE | WORDS_BLOCKING));
    }
}

static bool is_platform(const map_part *part) {
    return ((part->class_words | part->property_words) & WORD_PLATFORM) &&
           !(part->class_words & WORD_SOLID);
}

static void by_solid_marks(const map_layer *layer, map_part *part) {
    const bool is_object = actli_holds_objects(layer);
    const bool exact = actli_exact_role(part->class_name) == ACTL_ROLE_SOLID;
    if (!actli_has_surface(layer, part) || (actli_is_scenery(layer) && !(is_object && exact))) {
        return;
    }
    if (exact) {
        actli_assign_role(part, ACTL_ROLE_SOLID, actli_class_phrase(layer), part->class_name);
    } else if (is_platform(part) && actli_could_be_ground(layer, part)) {
        part->oneway_by_contrast =
            actli_assign_by_mark(layer, part, WORD_PLATFORM, ACTL_ROLE_ONEWAY);
    } else if (actli_could_be_ground(layer, part) ||
               ((part->properties->affirms & WORDS_BLOCKING) &&
                !((part->class_words | part->name_words) & (WORD_PLAYER | WORD_THING)))) {
        actli_assign_by_mark(layer, part, WORDS_SOLID | WORD_PLATFORM | WORD_SLOPE,
                             ACTL_ROLE_SOLID);
    }
}

/// Whether a layer is there for collision, so that other tiles are only its picture.
static bool has_collision_layer(const map_model *map, bool of_cells) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; (layer->words & WORD_COLLISION) && p < layer->parts.count; p++) {
            if (!(of_cells && actli_holds_objects(layer)) && !actli_is_scenery(layer) &&
                !(layer->words & WORD_THING) &&
                actli_could_be_ground(layer, &layer->parts.items[p])) {
                return true;
            }
        }
    }
    return false;
}

static bool could_be_picture(const map_layer *layer) {
    return (layer->kind == LAYER_TILE || layer->kind == LAYER_AUTO) &&
           !(layer->words & WORDS_BLOCKING);
}

/// In a picture, a class such as "ground" only says what the tile shows.
static void ignore_classes_of_art(const map_layer *layer, map_part *part) {
    if (could_be_picture(layer)) {
        part->class_words &= ~(word_set)(WORD_GROUND | WORD_PLATFORM | WORD_SLOPE);
    }
}

/// What the collision tiles leave out and call platforms is there to be jumped through.
static void by_platform_layer(const map_layer *layer, map_part *part) {
    if (could_be_picture(layer) && layer->words == WORD_PLATFORM &&
        actli_could_be_ground(layer, part)) {
        actli_assign_by_layer(layer, part, WORD_PLATFORM, ACTL_ROLE_ONEWAY);
    }
}

/// Whether no cell of a layer has another below it.
static bool is_thin(const map_layer *layer) {
    for (size_t g = 0; g < layer->grids.count; g++) {
        const map_grid *grid = &layer->grids.items[g];
        const size_t width = (size_t)grid->width;
        for (size_t i = width; i < width * (size_t)grid->height; i++) {
            if (grid->cells[i] && grid->cells[i - width]) {
                return false;
            }
        }
    }
    return true;
}

/// An IntGrid of thin platforms is like an IntGrid value named for them.
static void by_platform_grids(map_model *map) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        const bool fits = layer->kind == LAYER_INTGRID &&
                          (layer->words & ~(word_set)WORD_COLLISION) == WORD_PLATFORM &&
                          is_thin(layer);
        for (size_t p = 0; fits && p < layer->parts.count; p++) {
            map_part *part = &layer->parts.items[p];
            if (actli_could_be_ground(layer, part)) {
                actli_assign_by_layer(layer, part, WORD_PLATFORM, ACTL_ROLE_ONEWAY);
                part->oneway_by_contrast = true;
            }
        }
    }
}

/// Tiles named "stones" may be a picture, but nobody draws an outline of stones only to look at it.
static void by_material(const map_layer *layer, map_part *part) {
    if (layer->kind == LAYER_OBJECT && (layer->words & WORD_MATERIAL) &&
        !(layer->words & WORDS_NOT_GROUND) && !part->gid && actli_could_be_ground(layer, part)) {
        actli_assign_by_layer(layer, part, WORD_MATERIAL, ACTL_ROLE_SOLID);
    }
}

static bool any_part_affirms(const map_layer *layer, word_set words) {
    for (size_t p = 0; p < layer->parts.count; p++) {
        if (layer->parts.items[p].properties->affirms & words) {
            return true;
        }
    }
    return false;
}

/// Makes the layers that have one of `words` solid. Returns whether any holds ground.
static bool by_layer_name(map_model *map, word_set words, bool skip_pictures) {
    bool found = false;
    for (size_t l = 0; l < map->layers.count; l++) {
        map_layer *layer = &map->layers.items[l];
        if (!(layer->words & words) || actli_is_scenery(layer) || (layer->words & WORD_THING) ||
            (skip_pictures && could_be_picture(layer))) {
            continue;
        }
        // Where some parts carry a solid property, the rest are meant not to be solid.
        const bool marked = any_part_affirms(layer, WORDS_BLOCKING);
        for (size_t p = 0; p < layer->parts.count; p++) {
            map_part *part = &layer->parts.items[p];
            if (!marked && actli_could_be_ground(layer, part)) {
                actli_assign_by_layer(layer, part, words, ACTL_ROLE_SOLID);
            }
            found |= part->role == ACTL_ROLE_SOLID;
        }
    }
    return found;
}

/// Beside a value named "wall", any other is ground too. A value named "collider" says that others
/// do not collide, so beside it they need a name such as "ice", or none.
static bool by_other_intgrid_values(map_model *map) {
    bool found = false;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        word_set named = 0;
        for (size_t p = 0; layer->kind == LAYER_INTGRID && p < layer->parts.count; p++) {
            const map_part *part = &layer->parts.items[p];
            named |= part->role == ACTL_ROLE_SOLID ? part->class_words & WORDS_SOLID : 0;
        }
        for (size_t p = 0; named && p < layer->parts.count; p++) {
            map_part *part = &layer->parts.items[p];
            if (actli_could_be_ground(layer, part) &&
                (!(named & WORDS_BLOCKING) || !part->class_words ||
                 (part->class_words & WORD_MATERIAL))) {
                actli_assign_role(part, ACTL_ROLE_SOLID,
                                  "it is another value of an IntGrid that has solids", NULL);
            }
        }
        found |= named != 0;
    }
    return found;
}

/// Whether some tile's own property makes it solid. A class such as "slope" only adds to a layer.
static bool has_marked_tiles(const map_model *map) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; !actli_holds_objects(layer) && p < layer->parts.count; p++) {
            const map_part *part = &layer->parts.items[p];
            if (part->role == ACTL_ROLE_SOLID && !(actli_own_words(part) & WORD_SLOPE) &&
                ((part->property_words & WORDS_SOLID) || (part->class_words & WORDS_BLOCKING))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_solid_override(const actl_level_desc *desc) {
    for (size_t i = 0; i < desc->override_count; i++) {
        if (desc->overrides[i].role == ACTL_ROLE_SOLID) {
            return true;
        }
    }
    return false;
}

/// A `platform` is one-way only where there is other ground to tell it from.
static void make_lone_platforms_solid(map_model *map) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t l = 0; l < map->layers.count; l++) {
            const map_layer *layer = &map->layers.items[l];
            for (size_t p = 0; p < layer->parts.count; p++) {
                map_part *part = &layer->parts.items[p];
                if (pass == 0 && part->role == ACTL_ROLE_SOLID) {
                    return;
                }
                if (pass == 1 && part->oneway_by_contrast) {
                    part->role = ACTL_ROLE_SOLID;
                }
            }
        }
    }
}

/// A tile's shape has the role that its own names give it, and otherwise its tile's.
static void assign_shapes(const map_layer *layer, map_part *part) {
    const bool is_excluded = actli_is_assigned(part) && part->role == ACTL_ROLE_NONE;
    for (size_t i = 0; i < part->shape_count; i++) {
        map_part *shape = &part->shapes[i];
        if (!part->overridden && !is_excluded) {
            actli_assign_by_own_marks(layer, shape);
            by_passable_marks(layer, shape);
            // A shape named "hitbox" only says where its tile is.
            if (part->role == ACTL_ROLE_NONE ||
                (actli_own_words(shape) & ~(word_set)WORD_COLLISION)) {
                by_solid_marks(layer, shape);
            }
        }
        actli_assign_role(shape, part->role, part->reason.phrase, part->reason.name);
    }
}

static void flatten_stack(map_layer *layer, size_t cell) {
    uint32_t roles_seen = 0;
    size_t kept = 0;
    for (size_t g = 0; g < layer->grids.count && layer->grids.items[g].cells[cell]; g++) {
        const uint32_t value = layer->grids.items[g].cells[cell];
        map_part *part = &layer->parts.items[value - 1];
        layer->grids.items[g].cells[cell] = 0;
        if (roles_seen & UINT32_C(1) << part->role) {
            part->count--;
        } else if (part->role != ACTL_ROLE_NONE) {
            layer->grids.items[kept++].cells[cell] = value;
        }
        roles_seen |= UINT32_C(1) << part->role;
    }
}

/// Leaves in each stack of tiles one for each role, from the lowest grid up, so that they merge.
static void flatten_stacks(map_layer *layer) {
    const map_grid *area = layer->grids.items;
    for (size_t i = 0; layer->stacked && i < (size_t)area->width * (size_t)area->height; i++) {
        flatten_stack(layer, i);
    }
}

/// Finds the ground: by layers named for collision, then for ground, and last by its looks.
static void find_ground(map_model *map) {
    bool has_collision = by_layer_name(map, WORD_COLLISION, false);
    has_collision |= by_other_intgrid_values(map);
    const bool has_ground = by_layer_name(map, WORD_SOLID | WORD_GROUND, has_collision);
    const bool has_platforms = by_layer_name(map, WORD_PLATFORM, has_collision);
    by_layer_name(map, WORD_SLOPE, false);
    if (!has_collision && !has_ground && !has_marked_tiles(map) &&
        !has_solid_override(&map->loader->desc)) {
        (has_platforms ? actli_guess_ground_beside_platforms : actli_guess_unnamed_ground)(map);
    }
    apply_rule(map, by_material);
}

void actli_guess_roles(map_model *map) {
    actli_read_words(map);
    actli_choose_spawn(map);

    // Every role but solid comes first, and then what is marked passable.
    apply_rule(map, actli_assign_by_own_marks);
    apply_rule(map, actli_assign_by_layer_marks);
    apply_rule(map, actli_assign_by_picture);
    apply_rule(map, by_passable_marks);

    // Beside a collision layer, other tiles are only its picture.
    if (has_collision_layer(map, false)) {
        apply_rule(map, ignore_classes_of_art);
    }
    if (has_collision_layer(map, true)) {
        apply_rule(map, by_platform_layer);
    }

    apply_rule(map, by_solid_marks);
    by_platform_grids(map);
    find_ground(map);

    // These correct and refine the roles that are now known.
    actli_clear_painted_sky(map);
    make_lone_platforms_solid(map);
    for (size_t l = 0; l < map->layers.count; l++) {
        map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; p < layer->parts.count; p++) {
            assign_shapes(layer, &layer->parts.items[p]);
        }
        flatten_stacks(layer);
    }
    actli_shape_slopes(map);
}

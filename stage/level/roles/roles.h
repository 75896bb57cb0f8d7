// Gives every part of a map its role. The first rule that applies to a part decides: the caller's
// overrides, then the part's own class, name and properties (its marks), then its layer's marks,
// and last the search for any ground.
#ifndef LEVEL_ROLES_H
#define LEVEL_ROLES_H

#include "map.h"

/// Gives a role to every part that an override selects.
void actli_apply_overrides(map_model *map);

/// Call it when every room has been built.
void actli_warn_of_unused_overrides(map_loader *loader);

/// Gives the rest their roles, and finds the player's start.
void actli_guess_roles(map_model *map);

/// Gives every layer and part the meanings of its names.
void actli_read_words(map_model *map);

/// Chooses the map's `spawn`, if anything marks one.
void actli_choose_spawn(map_model *map);

/// The first role that `words` name, leaving out solid and spawn; or none.
actl_role actli_marked_role(word_set words);

/// Gives a role to a part that its own names, or else its layer's, give a role other than solid.
void actli_assign_by_own_marks(const map_layer *layer, map_part *part);
void actli_assign_by_layer_marks(const map_layer *layer, map_part *part);

/// Gives a role to a part with no telling names by the file name of its own image, such as
/// "spikes.png".
void actli_assign_by_picture(const map_layer *layer, map_part *part);

/// Gives `part` the role if its class, its properties or its name has one of `words`, and says
/// whether it is assigned.
bool actli_assign_by_mark(const map_layer *layer, map_part *part, word_set words, actl_role role);

/// Gives `part` a role, with the layer's name, class or property that has one of `words` as the
/// reason.
void actli_assign_by_layer(const map_layer *layer, map_part *part, word_set words, actl_role role);

/// Gives a shape to each tile that is only said to be a slope.
void actli_shape_slopes(map_model *map);

/// For a map whose names say nothing of ground: makes solid what is likeliest to be it.
void actli_guess_unnamed_ground(map_model *map);

/// For a map that names only platforms: finds the ground under them, if they cannot be all of it.
void actli_guess_ground_beside_platforms(map_model *map);

/// Whether `cells` of a layer's cells are nearly all that the map has room for.
bool actli_fills_map(const map_model *map, const map_layer *layer, size_t cells);

/// The tile that stands for empty space in a layer with no empty cells, or NULL.
map_part *actli_painted_sky(const map_layer *layer);

/// Frees the sky of each layer that would otherwise be one solid block.
void actli_clear_painted_sky(map_model *map);

static inline bool actli_is_assigned(const map_part *part) {
    return part->reason.phrase != NULL;
}

/// Does nothing to a part that is assigned.
static inline void actli_assign_role(map_part *part, actl_role role, const char *phrase,
                                     const char *name) {
    if (!actli_is_assigned(part)) {
        part->role = role;
        part->reason = (map_reason){phrase, name};
    }
}

static inline const char *actli_class_phrase(const map_layer *layer) {
    return layer->kind == LAYER_INTGRID ? "the value's name" : "the class";
}

/// How many of a layer's first grids cover different cells.
static inline size_t actli_distinct_grids(const map_layer *layer) {
    return layer->stacked ? 1 : layer->grids.count;
}

/// It scrolls at its own speed, so it cannot be where the character is.
static inline bool actli_has_parallax(const map_layer *layer) {
    return layer->parallax.x != 1 || layer->parallax.y != 1;
}

/// It has parallax, or is named as decoration and not for collision.
bool actli_is_scenery(const map_layer *layer);

/// It is no point, no text, and no path for something to move along.
bool actli_has_surface(const map_layer *layer, const map_part *part);

static inline word_set actli_own_words(const map_part *part) {
    return part->class_words | part->name_words | part->property_words;
}

/// It has no role yet, it has a surface, and nothing says that it is not ground.
bool actli_could_be_ground(const map_layer *layer, const map_part *part);

#endif

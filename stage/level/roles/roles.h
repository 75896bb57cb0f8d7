// Gives every part of a map its role. A part is settled by the first rule that speaks of it: the
// caller's overrides, then its own marks, then its layer's, and last the search for any ground.
#ifndef LEVEL_ROLES_H
#define LEVEL_ROLES_H

#include "level/map.h"

/// Settles every part that an override selects.
void actli_apply_overrides(map_model *map);

/// Settles the rest. Returns the player's start, or NULL.
const map_part *actli_guess_roles(map_model *map);

/// For a map whose names say nothing of ground: settles what is likeliest to be it.
void actli_guess_unnamed_ground(map_model *map);

/// For a map that names only platforms: settles the ground under them, if they cannot be all of it.
void actli_guess_ground_beside_platforms(map_model *map);

/// Whether `cells` of a layer's cells are nearly all that the map has room for.
bool actli_fills_map(const map_model *map, const map_layer *layer, size_t cells);

/// The tile that stands for empty space in a layer with no empty cells, or NULL.
map_part *actli_painted_sky(const map_layer *layer);

/// Frees the sky of each layer that would otherwise be one solid block.
void actli_clear_painted_sky(map_model *map);

static inline bool actli_is_settled(const map_part *part) {
    return part->reason.phrase != NULL;
}

/// Does nothing to a part that is settled.
static inline void actli_settle(map_part *part, actl_role role, const char *phrase,
                                const char *name) {
    if (!actli_is_settled(part)) {
        part->role = role;
        part->reason = (map_reason){phrase, name};
    }
}

/// It scrolls at its own speed, so it cannot be where the character is.
static inline bool actli_has_parallax(const map_layer *layer) {
    return layer->parallax.x != 1 || layer->parallax.y != 1;
}

/// It has parallax, or is named as decoration and not for collision.
bool actli_is_scenery(const map_layer *layer);

/// It is not settled, it has a surface, and nothing says that it is not ground.
bool actli_could_be_ground(const map_layer *layer, const map_part *part);

#endif

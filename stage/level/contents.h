// The insides of an actl_level, which is what a load leaves behind.
#ifndef LEVEL_CONTENTS_H
#define LEVEL_CONTENTS_H

#include "map.h"
#include "to_world.h"

#include <actionctl/rooms.h>
#include <stdatomic.h>

/// A layer as it is drawn.
typedef struct art_layer {
    actl_vec2 parallax;
    bool foreground;
    actl_vec2 repeat; ///< The distance at which its free tiles repeat, or 0.
    ACTLI_ARRAY(actl_level_tile) free_tiles;

    const map_grid *grids;
    size_t grid_count;
    map_point origin;               ///< The top left of cell 0,0, in metres.
    const actl_level_tile *palette; ///< For each part; its corners count from a cell's top left.
    actl_vec2 overhang_min, overhang_max; ///< Around all those corners.
} art_layer;

/// What the game's `read` function gave for a file that the level names.
typedef struct packed_file {
    const char *path; ///< With the map's folder.
    const char *text; ///< NULL if there is no such file.
    size_t length;
} packed_file;

typedef ACTLI_ARRAY(packed_file) level_files;
typedef ACTLI_ARRAY(const char *) level_sources;

struct actl_level {
    struct room_set *set; ///< All the rooms of its load. They own its memory.
    size_t room;          ///< Its index among them.
    actl_level_info info;
    actl_level_shape *shapes;
    actl_level_object *objects;
    actl_level_layer *layers;
    const actl_level_image *images;
    const char *const *level_names;
    ACTLI_ARRAY(const char *) materials;
    ACTLI_ARRAY(actl_level_guess) guesses;
    ACTLI_ARRAY(art_layer) art; ///< Back to front.
    actl_vec2 parallax_origin;
    bool draws_leftward, draws_upward;
    level_sources sources;                  ///< Without the images.
    bool packed;                            ///< It was loaded through a `read` function.
    actl_passage *doors;                    ///< By object, or NULL if it has no door.
    ACTLI_ARRAY(actli_border_shape) border; ///< Copies of its neighbours' shapes near its edges.
};

/// Makes a level that is no room yet, or gives NULL if the load has failed.
actl_level *actli_build_level(map_model *map);

/// The text of actl_level_info's `summary`, in the level's memory.
const char *actli_summarize_roles(const map_model *map);

/// Keeps the brains, movesets and scripts that the level names, if it has a `read` function.
void actli_keep_named_files(map_loader *loader, actl_level *level);

#endif

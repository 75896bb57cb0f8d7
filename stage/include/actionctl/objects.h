// A level that changes in play: objects are added, removed and moved, and tiles are removed.
// docs/objects.md has examples.
//
// Every change is state, and so is in snapshots, hashes and saves. No call allocates, and one that
// fails changes nothing. They all work from a system's hooks and from a scenario's steps, but give
// ACTL_ERROR_BUSY to an action's callback, which may be on another thread.
//
// An object is known by its index. The level's own come first, and those that were added follow.
//
// An event about an object has that index plus 1 in `other`. Added and moved objects, and the
// pieces around a missing tile, are in a list that every collision query reads. Past
// `spare_objects` or `spare_tiles` in a room, a call or a load gives ACTL_ERROR_CAPACITY.
#ifndef ACTIONCTL_OBJECTS_H
#define ACTIONCTL_OBJECTS_H

#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An object as it was when the level loaded or when it was added; NULL past the end.
/// actl_stage_object tells where it is now. An added object that has been removed stays in the list
/// until its index is used again.
ACTL_API const actl_level_object *actl_stage_object_at(const actl_stage *stage, size_t object);

/// Finds the first object with exactly that name. Added ones count until they are removed.
ACTL_API actl_result actl_stage_find_object(const actl_stage *stage, const char *name,
                                            size_t *object);

typedef struct actl_object_desc {
    size_t size;
    const char *name;   ///< For events and scenarios. It is copied, and need not be unique.
    actl_vec2 position; ///< The middle of its bottom.
    /// One of the level's objects to copy. The copy has its class, properties, picture and travel,
    /// and takes its name and the fields below from it by default. An outline of several pieces
    /// becomes a box.
    const actl_level_object *like;
    /// In place of `like`, a point in one of the level's tiles to copy.
    const actl_vec2 *like_tile;
    actl_role role;   ///< Any but a crate or a spawn. With none, it has no shape.
    actl_vec2 extent; ///< Its width and height. By default 1 each.
    float damage;     ///< A hazard's. By default it kills, and negative means none.
    float speed;      ///< A spring's. By default 18.
    bool breakable;
} actl_object_desc;

/// Adds an object, and gives its index in `object`, which may be NULL. At most `spare_objects` of
/// the stage's descriptor can be there at once. A pickup that is taken, or a breakable object that
/// breaks, is removed.
ACTL_API actl_result actl_stage_add_object(actl_stage *stage, const actl_object_desc *desc,
                                           size_t *object, actl_error *error);

/// Removes an object that was added, and frees its index for a later one. One of the level's is
/// only switched off, so actl_stage_enable_object can bring it back.
ACTL_API actl_result actl_stage_remove_object(actl_stage *stage, size_t object);

/// Moves an object so that the middle of its bottom reaches `position` in `ticks`, carrying and
/// pushing actors as a platform does. With 0 ticks it is there at once, and carries nobody. A crate
/// on Box2D always moves at once. The object's own travel stops until actl_stage_start_object.
ACTL_API actl_result actl_stage_move_object(actl_stage *stage, size_t object, actl_vec2 position,
                                            int32_t ticks);

/// Starts or resumes the travel that an object has from its properties `dx`, `dy` and `ticks`. One
/// that has none gives ACTL_ERROR_UNSUPPORTED. With the property `moving` false, an object waits
/// for this call.
ACTL_API actl_result actl_stage_start_object(actl_stage *stage, size_t object);

/// Stops an object where it is.
ACTL_API actl_result actl_stage_stop_object(actl_stage *stage, size_t object);

/// Removes the level's tile at a point, or brings it back. `layer` is a layer's name, or NULL for
/// every layer. Only tiles that have a role count, and with none there it gives
/// ACTL_ERROR_NOT_FOUND. At most `spare_tiles` of the stage's descriptor can be missing at once,
/// besides pickups and breakable tiles. To place a tile, add an object with `like_tile`.
ACTL_API actl_result actl_stage_enable_tile(actl_stage *stage, const char *layer, actl_vec2 point,
                                            bool enabled);

/// The level shape that a `tag` stands for, from a touch or from a shape of the stage's world; or
/// NULL. It is as it was before it moved or lost any tiles. To draw plain shapes, call
/// actl_world_gather on actl_stage_world, and this on each tag.
ACTL_API const actl_level_shape *actl_stage_shape(const actl_stage *stage, uint64_t tag);

/// Removes the object, pickup tile or breakable tile that has this tag, as from an
/// actl_stage_touch. It gives ACTL_ERROR_NOT_FOUND if that is gone already, so only one actor takes
/// a pickup.
ACTL_API actl_result actl_stage_remove_shape(actl_stage *stage, uint64_t tag);

/// Calls `visit` as actl_level_visit_tiles does, for the level as it is now. It leaves out what was
/// removed or switched off and the pictures of actors, moves what has moved, and ends with the
/// copies that were added. `fraction`, from 0 to 1, is how far the frame is from the tick before
/// the last to the last, as in actl_clock. When a tile of a layer that draws nothing is removed,
/// the tiles that cover it on other layers go too, unless those layers are scenery.
ACTL_API void actl_stage_visit_tiles(const actl_stage *stage, actl_vec2 min, actl_vec2 max,
                                     float fraction, actl_level_tile_fn *visit, void *user);

#ifdef __cplusplus
}
#endif

#endif

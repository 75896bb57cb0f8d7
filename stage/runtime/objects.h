// The level's objects and tiles as they are in play: their shapes in the collision world, which of
// them are switched off, and where the crates are.
#ifndef ACTLI_OBJECTS_H
#define ACTLI_OBJECTS_H

#include "runtime/system.h"

/// What the stage has made of one of the level's shapes.
typedef struct actli_piece {
    actl_shape_id shape;
    actl_shape_id top; ///< The one-way platform on a ladder, or 0.
    int32_t toggle;    ///< Its bit in `disabled`, or -1.
    int32_t crate;     ///< Its place in `crates`, or -1.
} actli_piece;

typedef struct actli_crate {
    actl_pose pose;
    actl_vec2 previous; ///< Its offset a tick earlier.
} actli_crate;

/// A toggle is a bit that switches shapes on or off. Each object has one, and so has each tile that
/// is a pickup.
typedef struct actli_objects {
    actli_piece *pieces;                ///< By level shape.
    ACTLI_ARRAY(uint32_t) tile_pickups; ///< The shapes of the toggles that follow the objects'.
    ACTLI_ARRAY(uint32_t) crate_shapes; ///< Empty unless the back end has rigid bodies.
    ACTLI_ARRAY(uint32_t) triggers;     ///< The first shape of each trigger.
    size_t toggle_count, toggle_words;
    uint64_t *disabled;  ///< The toggles that are off. This is state.
    uint64_t *applied;   ///< What the world has been told of `disabled`.
    actli_crate *crates; ///< This is state.
} actli_objects;

/// Makes the stage's world, with the level's shapes in it.
actl_result actli_create_objects(actl_stage *stage, const actl_backend *backend, actl_error *error);

bool actli_toggle_is_on(const actl_stage *stage, size_t toggle);
void actli_set_toggle(actl_stage *stage, size_t toggle, bool on);

/// Sets a toggle in the state only. The world follows at the next actli_sync_world.
void actli_note_toggle(actl_stage *stage, size_t toggle, bool on);

/// Copies the crates' poses from the world into the state.
void actli_read_crates(actl_stage *stage);

/// Brings the world in line with the state, as after a restore.
void actli_sync_world(actl_stage *stage);

#endif

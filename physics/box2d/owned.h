// A world that owns its rigid bodies, and restores them exactly.
//
// A Box2D world has a history that its API can neither read nor reset: the order of its contacts,
// their impulses, the shape of its trees. So no Box2D world lasts here. Each step makes a new one
// of the dynamic bodies and the shapes near them, in the order of their records, and copies the
// poses back. Its result then depends on poses alone, and the rest of a level never enters Box2D.
#ifndef ACTLI_OWNED_H
#define ACTLI_OWNED_H

#include "context.h"

/// The state of a record that is not fixed, whose handle is an index of these.
typedef struct actli_rigid {
    uint32_t record;
    int32_t leaf; ///< In the tree. Negative while it is disabled.
    b2AABB box;   ///< The leaf's: all that it may cover in a step.
    /// A character's offset is its feet, which are thus kept without rounding.
    actl_pose pose;
    b2MassData mass; ///< Of a dynamic one.
    b2BodyId body;   ///< In the last step's Box2D world, or null.
    bool carried;    ///< In that step, a slow platform or belt bore it.
} actli_rigid;

typedef struct actli_owned {
    actli_box2d_context box2d; ///< Its Box2D world is the last step's, which holds the contacts.
    int substeps;
    ACTLI_ARRAY(actli_rigid) rigids;
    size_t rigid_room;     ///< The most rigids that there can be, with one for each slot.
    b2DynamicTree tree;    ///< Of the enabled rigids, by their record's index.
    actli_indexes members; ///< The records in a step. It has room for every record.
    size_t member_count;
    uint64_t solved; ///< A hash of what the last Box2D world was made of.
} actli_owned;

/// The categories of the tree.
enum { ACTLI_LEAF_CRATE = 1, ACTLI_LEAF_OTHER = 2 };

static inline actli_rigid *actli_rigid_of(const actl_world *world, const actli_record *record) {
    const actli_owned *owned = world->context;
    ACTLI_ASSERT(record->motion != ACTLI_FIXED && record->handle < owned->rigids.count);
    return &owned->rigids.items[record->handle];
}

/// Where its body's origin is, in metres.
actl_vec2 actli_rigid_place(const actli_record *record, const actli_rigid *rigid);

/// Stores a pose. What has fallen off the level stops at the edge of Box2D's range.
void actli_set_rigid_pose(actl_world *world, const actli_record *record, const actl_pose *pose);

/// Destroys the context's Box2D world if it has one. With a `def`, makes another in its stead.
void actli_replace_box2d_world(actli_box2d_context *box2d, const b2WorldDef *def);

void actli_step_owned(actl_world *world);

#endif

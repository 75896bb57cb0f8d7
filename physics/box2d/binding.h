// What ties a world to Box2D: the state of the back end, units, and the differences between
// Box2D's releases.
#ifndef ACTLI_BINDING_H
#define ACTLI_BINDING_H

#include "../world/pose.h"

#include <actionctl/box2d.h>

/// Box2D asserts on a shape 100,000 of its units from the origin.
#define ACTLI_BOX2D_REACH_METRES 99000.0F

typedef struct actli_binding {
    actli_arena arena; ///< Holds the binding itself too.
    b2WorldId world;
    b2BodyId ground; ///< Holds the fixed shapes. Null until there is one.
    bool owned;
    int substeps;
    actl_vec2 units;  ///< Box2D's in a metre. y is negative when the game's points down.
    actl_vec2 metres; ///< The reciprocal.
    b2QueryFilter filter;
    actl_box2d_classify_fn *classify;
    void *user;
    actli_indexes records; ///< By the index of a Box2D shape: its record's, if it has one.
    actli_indexes crates;
    uint32_t fixed_count, unsorted_count; ///< Fixed shapes, and those added since a rebuild.
} actli_binding;

static inline b2Vec2 actli_to_box2d(const actli_binding *binding, actl_vec2 metres) {
    return (b2Vec2){metres.x * binding->units.x, metres.y * binding->units.y};
}

static inline actl_vec2 actli_from_box2d(const actli_binding *binding, b2Vec2 units) {
    return (actl_vec2){units.x * binding->metres.x, units.y * binding->metres.y};
}

/// -1 when y is flipped, which reverses angles, windings and conveyors.
static inline float actli_handedness(const actli_binding *binding) {
    return binding->units.y < 0 ? -1.0F : 1.0F;
}

static inline b2ShapeId actli_shape_of(const actli_record *record) {
    return b2LoadShapeId(record->handle);
}

/// The record of a shape that actl_world_add made, or NULL for one of the game's.
static inline const actli_record *actli_record_of(const actl_world *world, b2ShapeId shape) {
    const actli_binding *binding = world->context;
    if ((size_t)shape.index1 >= binding->records.count) {
        return NULL;
    }
    uint32_t index = binding->records.items[shape.index1];
    const actli_record *record = index < world->records.count ? &world->records.items[index] : NULL;
    return record && record->alive && record->handle == b2StoreShapeId(shape) ? record : NULL;
}

static inline b2Vec2 actli_centre_of_mass(b2BodyId body) {
#if BOX2D_IS_3_2
    return b2Body_GetWorldCenter(body);
#else
    return b2Body_GetWorldCenterOfMass(body);
#endif
}

static inline void actli_overlap_box(const actli_binding *binding, b2AABB box,
                                     b2OverlapResultFcn *visit, void *context) {
#if BOX2D_IS_3_2
    b2World_OverlapAABB(binding->world, (b2Pos){0, 0}, box, binding->filter, visit, context);
#else
    b2World_OverlapAABB(binding->world, box, binding->filter, visit, context);
#endif
}

static inline b2BodyDef actli_body_def(bool upright) {
    b2BodyDef def = b2DefaultBodyDef();
#if BOX2D_IS_3_2
    def.motionLocks.angularZ = upright;
    // A recycled contact is history that no snapshot of ours holds.
    def.enableContactRecycling = false;
#else
    def.fixedRotation = upright;
#endif
    return def;
}

/// What a shape is to a character, whoever made it.
actl_box2d_surface actli_box2d_surface(const actl_world *world, b2ShapeId shape);

/// A conveyor's speed, as in actl_shape.
float actli_box2d_surface_speed(const actli_binding *binding, b2ShapeId shape);

// The functions of the back end's table.
void actli_box2d_gather(actli_found *found);
actl_result actli_box2d_add(actl_world *world, actli_record *record, float density,
                            actl_error *error);
void actli_box2d_remove(actl_world *world, const actli_record *record);
void actli_box2d_enable(actl_world *world, const actli_record *record);
actl_pose actli_box2d_get_pose(const actl_world *world, const actli_record *record);
void actli_box2d_set_pose(actl_world *world, const actli_record *record, const actl_pose *pose);
void actli_box2d_push(const actl_world *world, const actl_push *request);
void actli_box2d_place(actl_world *world, actli_record *record, const actli_placement *placement);
void actli_box2d_drive(const actl_world *world, const actli_record *record, actli_footing *footing,
                       const actl_mover_desc *desc, const actl_output *output);
void actli_box2d_read(const actl_world *world, const actli_record *record, actli_footing *footing,
                      const actl_mover_desc *desc, actl_body *body);

#endif

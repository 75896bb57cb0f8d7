// What ties a world to Box2D, and what its two back ends share.
//
// An attached world (attached.c) puts its shapes in the game's Box2D world and leaves the stepping
// to the game. An owned world (owned.h) keeps all state itself, and uses Box2D only to solve a
// step.
#ifndef ACTLI_BINDING_H
#define ACTLI_BINDING_H

#include "../world/pose.h"
#include "releases.h"

/// Box2D asserts on a shape 100,000 of its units from the origin.
#define ACTLI_BOX2D_REACH_METRES 99000.0F

/// A query filter that finds every shape that has a category and a mask.
#define ACTLI_EVERY_SHAPE ((b2QueryFilter){.categoryBits = UINT64_MAX, .maskBits = UINT64_MAX})

typedef struct actli_figure actli_figure;

typedef struct actli_binding {
    actli_arena arena; ///< Holds the binding itself too.
    b2WorldId world;
    actl_vec2 units;  ///< Box2D's in a metre. y is negative when the game's points down.
    actl_vec2 metres; ///< The reciprocal.
    float reach;      ///< How far from the origin a shape may be, in metres.
    b2QueryFilter filter;
    actli_indexes records; ///< By the index of a Box2D shape: its record's, if it has one.
    bool owned;

    // Only an attached world has these.
    b2BodyId solids, oneways; ///< They hold the fixed shapes. Each is null until it has one.
    actl_box2d_classify_fn *classify;
    void *user;
    const actli_figure *viewer; ///< In a figure's copy of the binding: whose filters apply.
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

static inline bool actli_is_figure(const actli_record *record) {
    return record->kind == ACTL_SHAPE_PROXY || record->kind == ACTL_SHAPE_CHARACTER;
}

static inline bool actli_is_dynamic(const actli_record *record) {
    return record->kind == ACTL_SHAPE_CRATE || record->kind == ACTL_SHAPE_CHARACTER;
}

// binding.c

/// Gives the world a zeroed context of `size` bytes that starts with a binding. NULL on an error.
actli_binding *actli_open_binding(actl_world *world, size_t size, actl_vec2 units,
                                  actl_error *error);
void actli_close_binding(actl_world *world);
actl_engine_version actli_box2d_version(void);

/// Refuses a record that is too far out for Box2D.
actl_result actli_check_reach(const actli_binding *binding, const actli_record *record,
                              actl_error *error);

/// Brings a place within Box2D's range, and returns whether it had to.
bool actli_limit_to_reach(const actli_binding *binding, actl_vec2 *place);

/// The record of a shape that actl_world_add made, or NULL for one of the game's.
const actli_record *actli_record_of(const actl_world *world, b2ShapeId shape);

/// Lengthens a list with zeros until it has that index. False if memory runs out.
bool actli_reach_index(actli_binding *binding, actli_indexes *list, size_t index);

// shapes.c

/// Where a record's body has its origin as it is added: a figure's feet, or else its middle.
actl_vec2 actli_body_origin(const actli_record *record);

/// A figure's box about its feet. A raised one ends above them, so that a proxy does not pin what
/// it stands on.
actl_bounds actli_figure_box(actl_vec2 size, bool raised);

/// The polygon of a figure with that box.
b2Polygon actli_figure_polygon(const actli_binding *binding, const actli_record *record,
                               actl_bounds box);

/// A crate's or a character's mass, with the inertia about its centre.
b2MassData actli_mass_of(const actli_binding *binding, const actli_record *record);

/// The body of a record that is not fixed.
b2BodyId actli_create_body(const actli_binding *binding, const actli_record *record,
                           b2Transform transform);
b2ShapeId actli_create_shape(const actli_binding *binding, const actli_record *record,
                             b2BodyId body);
b2Filter actli_filter_of(const actli_binding *binding, const actli_record *record);

actl_pose actli_read_pose(const actli_binding *binding, const actli_record *record, b2BodyId body);

// attached.c and gather.c

bool actli_is_attached(const actl_world *world);
void actli_gather_attached(actli_found *found);

/// What a shape is to a character, whoever made it.
actl_box2d_surface actli_box2d_surface(const actl_world *world, b2ShapeId shape);

/// A conveyor's speed, as in actl_shape.
float actli_box2d_surface_speed(const actli_binding *binding, b2ShapeId shape);

/// The speed that an impulse of 1 gives to a body's point. `arm` is its leverage about the centre.
static inline float actli_yield(float mass, float inertia, float arm) {
    return 1 / mass + (inertia > 0 ? arm * arm / inertia : 0);
}

#endif

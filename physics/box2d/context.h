// What the two Box2D back ends share: units, filters, and the making of bodies and shapes.
//
// An attached world (attached.c) puts its shapes in the game's Box2D world and leaves the stepping
// to the game. An owned world (owned.h) keeps all state itself, and uses Box2D only to solve a
// step.
#ifndef ACTLI_BOX2D_CONTEXT_H
#define ACTLI_BOX2D_CONTEXT_H

#include "releases.h"
#include "world/pose.h"

/// Box2D asserts on a shape 100,000 of its units from the origin.
#define ACTLI_BOX2D_REACH_METRES 99000.0F

/// A query filter that finds every shape that has a category and a mask.
#define ACTLI_EVERY_SHAPE ((b2QueryFilter){.categoryBits = UINT64_MAX, .maskBits = UINT64_MAX})

typedef struct actli_character_body actli_character_body;

typedef struct actli_box2d_context {
    actli_arena arena; ///< Holds the context itself too.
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
    /// In the copy that a dynamic character casts in: the body whose filters apply.
    const actli_character_body *viewer;
} actli_box2d_context;

static inline b2Vec2 actli_to_box2d(const actli_box2d_context *box2d, actl_vec2 metres) {
    return (b2Vec2){metres.x * box2d->units.x, metres.y * box2d->units.y};
}

static inline actl_vec2 actli_from_box2d(const actli_box2d_context *box2d, b2Vec2 units) {
    return (actl_vec2){units.x * box2d->metres.x, units.y * box2d->metres.y};
}

/// -1 when y is flipped, which reverses angles, windings and conveyors.
static inline float actli_handedness(const actli_box2d_context *box2d) {
    return box2d->units.y < 0 ? -1.0F : 1.0F;
}

/// Whether it is a character's body in Box2D: a kinematic proxy, or a dynamic character.
static inline bool actli_is_character(const actli_record *record) {
    return record->kind == ACTL_SHAPE_PROXY || record->kind == ACTL_SHAPE_CHARACTER;
}

static inline bool actli_is_dynamic(const actli_record *record) {
    return record->kind == ACTL_SHAPE_CRATE || record->kind == ACTL_SHAPE_CHARACTER;
}

// context.c

/// Gives the world `size` zeroed bytes that start with this struct. NULL on an error.
actli_box2d_context *actli_open_box2d_context(actl_world *world, size_t size, actl_vec2 units,
                                              actl_error *error);
void actli_close_box2d_context(actl_world *world);
actl_engine_version actli_box2d_version(void);

/// Refuses a record that is too far out for Box2D.
actl_result actli_check_reach(const actl_world *world, const actli_record *record,
                              actl_error *error);

/// Brings a place within Box2D's range, and returns whether it had to.
bool actli_limit_to_reach(const actli_box2d_context *box2d, actl_vec2 *place);

/// The record of a shape that actl_world_add made, or NULL for one of the game's.
const actli_record *actli_record_of(const actl_world *world, b2ShapeId shape);

/// Lengthens a list with zeros until it has that index. False if memory runs out.
bool actli_grow_indexes(actli_box2d_context *box2d, actli_indexes *list, size_t index);

// shapes.c

/// Where a record's body has its origin as it is added: a character's feet, or else its middle.
actl_vec2 actli_body_origin(const actli_record *record);

/// A character's box about its feet. A raised one ends above them, so that a proxy does not pin
/// what it stands on.
actl_bounds actli_character_box(actl_vec2 size, bool raised);

/// The polygon of a character with that box.
b2Polygon actli_character_polygon(const actli_box2d_context *box2d, const actli_record *record,
                                  actl_bounds box);

/// A crate's or a character's mass, with the inertia about its centre.
b2MassData actli_mass_of(const actli_box2d_context *box2d, const actli_record *record);

/// The body of a record that is not fixed.
b2BodyId actli_create_body(const actli_box2d_context *box2d, const actli_record *record,
                           b2Transform transform);
b2ShapeId actli_create_shape(const actli_box2d_context *box2d, const actli_record *record,
                             b2BodyId body);
b2Filter actli_filter_of(const actli_box2d_context *box2d, const actli_record *record);

actl_pose actli_read_pose(const actli_box2d_context *box2d, const actli_record *record,
                          b2BodyId body);

// attached.c and gather.c

bool actli_is_attached(const actl_world *world);
void actli_gather_attached(actli_query *query);

/// What a shape is to a character, whoever made it.
actl_box2d_surface actli_box2d_surface(const actl_world *world, b2ShapeId shape);

/// A conveyor's speed, as in actl_shape.
float actli_box2d_surface_speed(const actli_box2d_context *box2d, b2ShapeId shape);

/// The speed that an impulse of 1 gives to a body's point. `arm` is its leverage about the centre.
static inline float actli_inverse_mass_at(float mass, float inertia, float arm) {
    return 1 / mass + (inertia > 0 ? arm * arm / inertia : 0);
}

#endif

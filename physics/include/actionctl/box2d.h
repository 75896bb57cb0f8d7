// The Box2D back end, for Box2D 3.1.1 and later. It is a library of its own, actionctl-box2d.
//
// world.h gives the thread rules. actl_box2d_drive changes Box2D's bodies, and so needs the world
// to itself. An attached world may be destroyed before or after the game's.
#ifndef ACTIONCTL_BOX2D_H
#define ACTIONCTL_BOX2D_H

#include <actionctl/mover.h>
#include <box2d/box2d.h>

#ifdef BOX2D_DOUBLE_PRECISION
#error "This Box2D was built with BOX2D_DOUBLE_PRECISION, which actionctl does not support."
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The Box2D back end, for actl_world_desc. Each step is solved in a new Box2D world, so poses are
/// the whole state. Such worlds may run on different threads, but not while the game makes or
/// destroys a Box2D world of its own on another. Box2D can neither restore its contacts nor guard
/// its table of worlds, hence these two rules.
///
/// A crate that barely moves (1 mm a tick by default) is at rest. One that is shoved against a wall
/// gives by up to about 10 cm, and settles 2 cm in.
ACTL_API const actl_backend *actl_box2d_backend(void);

/// What one of the game's shapes is to a character.
typedef struct actl_box2d_surface {
    actl_shape_kind kind; ///< Starts as a sensor, a crate if its body is dynamic, or else a solid.
    uint64_t tag;         ///< Starts as b2StoreShapeId of the shape.
    uint16_t material;    ///< Starts as the low bits of its userMaterialId.
    bool ignored;
    uint32_t reserved[3];
} actl_box2d_surface;

/// Lets the game mark one-way platforms, ladders and water in its own way. It is called during
/// moves, on their threads, and must not change the Box2D world.
typedef void actl_box2d_classify_fn(b2ShapeId shape, actl_box2d_surface *surface, void *user);

/// How a game's own Box2D world looks to actionctl.
typedef struct actl_box2d_desc {
    size_t size;
    b2WorldId world;
    float units_per_metre; ///< 0: 1.
    bool y_down;           ///< The game's y points down. actionctl's is then its negative.
    int32_t tick_rate;     ///< 0: 60.
    /// The characters' filter, for queries and proxies. 0: category 1, and a mask of everything.
    /// The filter applies both ways.
    uint64_t category_bits, mask_bits;
    actl_box2d_classify_fn *classify; ///< Optional.
    void *user;                       ///< For `classify`.
    actl_allocator allocator;
} actl_box2d_desc;

/// Makes a world that reads a game's own Box2D world. It takes neither user data nor callbacks, and
/// destroying it removes only what actl_world_add made. Move no character during b2World_Step. It
/// refuses a world in pixels whose speed limit is under 25 m/s: see b2SetLengthUnitsPerMeter.
/// actionctl's side stays in metres with y up.
///
/// Characters meet polygons, rounded polygons, circles, capsules, segments and chains, on any body.
/// A chain is solid from the right of its direction, as in Box2D. A curve is met as a polygon that
/// is too large by at most 0.12% of its radius.
///
/// A kinematic body carries riders by its linear and angular velocity, and b2Body_SetTransform is a
/// teleport. A platform whose speed changes by over 15 m/s in a tick may drop away from its rider.
ACTL_API actl_world *actl_box2d_attach(const actl_box2d_desc *desc, actl_error *error);

/// The Box2D shape behind an id from an attached world, or b2_nullShapeId if it is gone or has
/// none. For a proxy, this is the id that Box2D's events carry.
ACTL_API b2ShapeId actl_box2d_shape(const actl_world *world, actl_shape_id shape);

// The contact reader, for a character that is a dynamic body of the game's. Give the body a fixed
// rotation, no friction and a gravity scale of 0: the controller's output has gravity in it.

/// What the reader remembers between ticks: plain data. Start it as all zero.
typedef struct actl_box2d_reader {
    uint64_t opaque[8];
} actl_box2d_reader;

/// Before b2World_Step, sets a dynamic body's velocity from the controller's output. It adds a
/// filter joint to let the body through the world's own one-way platforms. ACTL_ERROR_UNSUPPORTED
/// means that the velocity was set, but is over the Box2D world's speed limit. Only one-way
/// platforms from actl_world_add get the joint. For one of the game's own, the game's filter or
/// pre-solve callback must let the body through.
ACTL_API actl_result actl_box2d_drive(actl_box2d_reader *reader, const actl_world *world,
                                      b2BodyId character, const actl_mover_desc *desc,
                                      const actl_output *output);

/// After b2World_Step, fills `body` from a dynamic body's contacts. Its position is the middle of
/// the bottom of the shapes that can collide. `desc` may be NULL; its max_slope and max_boost are
/// used. It allocates only if the body has over 32 shapes, joints or contacts.
///
/// The body's own filters and joints decide what it meets. At a crest or a kink it may lose part of
/// a tick's way, and hover for a tick while `on_ground`. When a platform turns round, it slips by a
/// tick's worth of the change. It is never `stuck` or `crushed`.
ACTL_API actl_result actl_box2d_read(actl_box2d_reader *reader, const actl_world *world,
                                     b2BodyId character, const actl_mover_desc *desc,
                                     actl_body *body);

#ifdef __cplusplus
}
#endif

#endif

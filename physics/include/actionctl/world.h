// A world: the convex shapes that characters move among, on the built-in back end or on Box2D.
//
// A tick has three parts: actl_world_step moves the world, actl_move moves each character, and
// actl_world_apply lets each push back. Functions that take a const world may run on several
// threads at once; the others need it to themselves.
#ifndef ACTIONCTL_WORLD_H
#define ACTIONCTL_WORLD_H

#include <actionctl/motion.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_world actl_world;

/// A table of functions that keeps a world's shapes. actl_box2d_backend gives Box2D's.
typedef struct actl_backend actl_backend;

/// The built-in back end: static and moving shapes and sensors, with no rigid bodies. It allocates
/// only to add a shape.
ACTL_API const actl_backend *actl_builtin_backend(void);

/// A back end's name: "builtin" or "box2d".
ACTL_API const char *actl_backend_name(const actl_backend *backend);

typedef struct actl_engine_version {
    int32_t major, minor, patch;
} actl_engine_version;

/// The version of the physics engine that a back end runs, which the motion of rigid bodies depends
/// on. It is all zero for the built-in back end.
ACTL_API actl_engine_version actl_backend_version(const actl_backend *backend);

/// Zero is no shape. The same calls in the same order give the same ids on either back end.
typedef uint64_t actl_shape_id;

enum {
    ACTL_MAX_VERTICES = 8,
    ACTL_MAX_COORDINATE = 1000000, ///< Metres from the origin. Box2D takes shapes to 99,000.
};

typedef struct actl_bounds {
    actl_vec2 min, max;
} actl_bounds;

typedef enum actl_shape_kind {
    ACTL_SHAPE_SOLID = 0,
    ACTL_SHAPE_ONEWAY = 1,    ///< Only a floor, and only for feet that come from above it.
    ACTL_SHAPE_SENSOR = 2,    ///< Blocks nothing, and is reported as an actl_touch.
    ACTL_SHAPE_LADDER = 3,    ///< A sensor that also gives on_ladder. Its top is not a floor.
    ACTL_SHAPE_WATER = 4,     ///< A sensor that also gives in_water.
    ACTL_SHAPE_CRATE = 5,     ///< A dynamic body on Box2D; a static solid on the built-in world.
    ACTL_SHAPE_PROXY = 6,     ///< Stands for a mover among rigid bodies: see actl_world_apply.
    ACTL_SHAPE_CHARACTER = 7, ///< A dynamic body for actl_dynamic_drive. Box2D only.
} actl_shape_kind;

/// A convex shape as a query finds it, in world space, after the world's last step.
typedef struct actl_shape {
    actl_shape_id id; ///< Stable: it breaks ties.
    uint64_t tag;     ///< See actl_shape_desc.
    actl_bounds bounds;
    actl_vec2 velocity;     ///< Of `centre`, over the last step.
    float surface_speed;    ///< A conveyor's: positive carries a rider to the right.
    uint16_t material;      ///< For actl_body.
    uint8_t kind;           ///< An actl_shape_kind, up to ACTL_SHAPE_CRATE for any dynamic body.
    uint8_t vertex_count;   ///< 0: the shape is `bounds`, and the fields below are not set.
    actl_vec2 centre;       ///< What it turns about.
    float angular_velocity; ///< Radians a second, anticlockwise.
    float radius;           ///< Rounds it: one vertex makes a circle, and two a capsule.
    bool one_sided;         ///< A segment that is solid only from the right of its direction.
    uint32_t reserved[1];
    actl_vec2 vertices[ACTL_MAX_VERTICES]; ///< Anticlockwise.
} actl_shape;

/// Adds a game's own geometry, such as its tile map, to a world's. It writes the shapes that touch
/// `bounds`, at most `capacity` of them, and returns how many there are: any larger number will do
/// if they do not fit. Set the top bit of their ids, to keep them apart from the world's own.
/// Crates do not meet these shapes.
typedef size_t actl_gather_fn(actl_bounds bounds, actl_shape *shapes, size_t capacity, void *user);

typedef struct actl_world_desc {
    size_t size;
    const actl_backend *backend; ///< NULL: the built-in one.
    int32_t tick_rate;           ///< 0: 60. It must be that of the movesets that move in it.
    float gravity;               ///< On crates, downward. 0: 30.
    int32_t substeps;            ///< Of a Box2D step. 0: 8.
    actl_gather_fn *gather;      ///< Optional.
    void *user;                  ///< For `gather`.
    actl_allocator allocator;    ///< Box2D itself does not use it.
    const void *backend_options; ///< Set by actl_box2d_attach. Otherwise NULL.
} actl_world_desc;

/// Makes an empty world. `desc` may be NULL, for the built-in back end.
ACTL_API actl_world *actl_world_create(const actl_world_desc *desc, actl_error *error);

/// Frees a world and its shapes. Movers hold nothing of it, and may outlive it.
ACTL_API void actl_world_destroy(actl_world *world);

/// The back end that a world runs on.
ACTL_API const actl_backend *actl_world_backend(const actl_world *world);

typedef struct actl_shape_desc {
    size_t size;
    actl_shape_kind kind;
    actl_bounds box; ///< The shape, if it has no vertices. A one-way box may have no height.
    float density;   ///< Of a crate, in kilograms a square metre. 0: 20.
    /// Two for a segment, or up to ACTL_MAX_VERTICES of a convex polygon, in either winding.
    const actl_vec2 *vertices;
    size_t vertex_count;
    /// The game's name for it in touches. Sensors that share a tag act as one. 0: the shape's id.
    uint64_t tag;
    uint16_t material;
    bool movable; ///< The game moves it, with actl_world_set_pose.
    /// actl_world_set_shape may replace it, as it does a slot from actl_world_reserve. Until then,
    /// that costs nothing.
    bool replaceable;
    bool travel_once;    ///< It travels one leg, and stays there.
    float surface_speed; ///< Makes it a conveyor: positive carries a rider to the right.
    /// With `travel_ticks`, it goes this far and back for ever, at constant speed. Its place
    /// then follows from the world's tick alone.
    actl_vec2 travel;
    int32_t travel_ticks; ///< For one leg.
    int32_t pause_ticks;  ///< It waits this long after each leg.
    /// For the one-way platform on top of a ladder, the ladder's length. An upside-down character
    /// meets the platform that much lower, at the ladder's other end.
    float ladder_length;
    int64_t start_tick; ///< The world's tick on which it sets out, which may be in the past.
} actl_shape_desc;

/// Adds a shape, and returns its id, or 0. A proxy's or character's box gives its feet and size.
ACTL_API actl_shape_id actl_world_add(actl_world *world, const actl_shape_desc *desc,
                                      actl_error *error);

/// Makes a slot, for a shape that comes and goes in play without allocating. A slot is a shape id
/// that is empty, and costs a tick nothing, until actl_world_set_shape or actl_world_follow fills
/// it. It returns 0 on an error. A query near a filled slot or a `movable` shape checks all of
/// those, so keep them to hundreds.
ACTL_API actl_shape_id actl_world_reserve(actl_world *world, actl_error *error);

/// Puts a shape in a slot in place of the last one, or with a NULL `desc` empties the slot. It
/// allocates nothing. The world keeps no trace of a slot's earlier shapes, so setting the slots
/// again restores a snapshot. The shape may not be a proxy or a character. On an error the slot is
/// as it was.
ACTL_API actl_result actl_world_set_shape(actl_world *world, actl_shape_id slot,
                                          const actl_shape_desc *desc, actl_error *error);

/// Fills a slot with a character's box, which blocks other characters (ACTL_SHAPE_SOLID) or only
/// carries them (ACTL_SHAPE_ONEWAY). Call it before each step of the world. That step moves the box
/// from `from`, where the character was before its last move, to where `body` is. After a teleport,
/// give the body's own position as `from`. Only characters meet the box: queries and rigid bodies
/// do not. Name the slot as `own_shape` in its owner's actl_mover_desc. The box is one move behind
/// its owner, pushes only characters that are not solid, and never crushes.
ACTL_API actl_result actl_world_follow(actl_world *world, actl_shape_id slot, actl_shape_kind kind,
                                       actl_vec2 from, const actl_body *body);

/// Removes a shape or a slot. Riders let go, and a character inside a sensor reports its exit on
/// its next move.
ACTL_API actl_result actl_world_remove(actl_world *world, actl_shape_id shape);

/// Switches a shape on or off: a disabled one acts as if removed. Cheap when nothing changes.
ACTL_API actl_result actl_world_enable(actl_world *world, actl_shape_id shape, bool enabled);

/// Where a shape is, as plain data for a snapshot.
typedef struct actl_pose {
    actl_vec2 offset;   ///< From where it was added.
    actl_vec2 rotation; ///< Cosine and sine, about its middle. Zero means none.
    actl_vec2 velocity; ///< Each step moves it by this.
    float angular_velocity;
    uint32_t reserved[1];
} actl_pose;

/// Reads the pose of any shape that actl_world_add made.
ACTL_API actl_result actl_world_get_pose(const actl_world *world, actl_shape_id shape,
                                         actl_pose *pose);

/// Sets the pose of a movable shape or a crate. The built-in world leaves a crate where it is. A
/// new offset is a teleport, which carries and pushes nobody: to move a platform, set its velocity.
ACTL_API actl_result actl_world_set_pose(actl_world *world, actl_shape_id shape,
                                         const actl_pose *pose);

/// Advances the world by a tick. An attached Box2D world is not stepped: the game does that next.
ACTL_API void actl_world_step(actl_world *world);

/// How many steps a world has taken.
ACTL_API int64_t actl_world_tick(const actl_world *world);

/// Puts every travelling shape where it is after `tick` steps, as when restoring a snapshot.
ACTL_API actl_result actl_world_set_tick(actl_world *world, int64_t tick);

/// Writes up to `capacity` of the shapes at or close to `bounds`, in no set order, and returns how
/// many it found: more than `capacity` if they do not fit. It leaves out characters' shapes.
ACTL_API size_t actl_world_gather(const actl_world *world, actl_bounds bounds, actl_shape *shapes,
                                  size_t capacity);

/// Whether a gathered shape overlaps a box. Touching is no overlap.
ACTL_API bool actl_shape_overlaps(const actl_shape *shape, actl_bounds box);

/// Whether a character's box would overlap no solid there, and so could be placed. Touching fits.
ACTL_API bool actl_world_fits(const actl_world *world, actl_vec2 feet, actl_vec2 size);

typedef struct actl_cast {
    float fraction;     ///< Of the way that was free: 1 if nothing was hit.
    actl_vec2 normal;   ///< Of unit length, if something was hit.
    actl_vec2 velocity; ///< Of the surface that was hit.
    uint16_t material;
    uint8_t kind; ///< An actl_shape_kind.
    actl_shape_id shape;
    uint32_t reserved[4];
} actl_cast;

/// Sweeps a box, which may have no size, by at most 256 m: for sight lines, shots and finding the
/// ground. Returns whether it hit a solid or, with `oneways`, a one-way platform from above. A box
/// that starts deep in a solid hits it at once, and in a dynamic body passes out of it. `cast` may
/// be NULL.
ACTL_API bool actl_world_cast(const actl_world *world, actl_vec2 feet, actl_vec2 size,
                              actl_vec2 move, bool oneways, actl_cast *cast);

#ifdef __cplusplus
}
#endif

#endif

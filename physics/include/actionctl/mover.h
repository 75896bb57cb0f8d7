// The mover: a swept box that takes a controller's actl_output, and fills its next actl_body.
//
// A move reads the world and writes only its own mover, so characters may move in any order and on
// any thread. What they do to rigid bodies waits in the result for actl_world_apply.
//
// The rules of a move:
// - Ground. The mover follows crests at any speed, and never creeps. Whatever holds it still is
//   ground, even a V of steep faces.
// - Walls. A face that is too steep is a wall. It never changes vertical motion, so it gives no
//   lift, and a jump beside it has its full height.
// - Seams. Joined shapes act as one, and overlaps under 2 mm are no obstacle.
// - Overlap. The mover comes out of all solids together, gaining no speed, or else crouches. A
//   solid that appears on it pushes it by up to its width plus its height, never through another
//   solid, or else crushes it. Placed more than half its height deep, it is `stuck`.
// - One-way platforms. They stop feet that come from above, relative to the platform, which may
//   move or slope. They never crush. The output's `drop_through` passes the one underfoot.
// - Riding. It is carried exactly, and collides while carried. A moving ladder carries a climber,
//   and so does a moving wall, up to just over its top. A conveyor carries as a platform does. A
//   support that is removed or teleported lets go.
// - Leaving a platform. It keeps the platform's sideways speed until it lands, meets a wall or
//   clings, or its output has `holds_ladder` or `sheds_platform_speed`. Water takes that speed away
//   at 30 m/s each second. The body's `velocity` does not show it.
// - Crushing. Moving solids crush it if they leave no room within 5 cm. Dynamic bodies never crush.
// - Upside down. With the output's `upside_down`, every rule is mirrored.
//
// A move takes about 50 KB of stack.
#ifndef ACTIONCTL_MOVER_H
#define ACTIONCTL_MOVER_H

#include <actionctl/controller.h>
#include <actionctl/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One character's place and contacts: plain data with a private layout, which assignment saves and
/// restores. Equal histories give equal bytes. Start it as all zero, then call actl_mover_place.
typedef struct actl_mover {
    uint64_t opaque[19];
} actl_mover;

/// How a kind of character moves. Many can share one, and it may change between moves.
typedef struct actl_mover_desc {
    size_t size;
    float width, height; ///< Standing. 0: 0.6 and 1.
    float max_slope;   ///< The steepest ground, in degrees, inclusive. 0: 45. Negative: flat only.
    float step_height; ///< It walks up and down steps this high. 0: off.
    /// How far the body slips around a corner that its head hits. Above 0, it also enters an
    /// opening of exactly its height, or a hole of its width, as it passes. 0: off. With the
    /// output's `slip_corners`, it also slips round corners that it meets sideways.
    float corner_correction;
    float probe_reach; ///< For near_wall and at_ledge. 0: near_wall is on_wall; no ledges.
    float mass;        ///< Kilograms, for pushing and weighing on dynamic bodies. 0: 60.
    /// The most speed that it keeps from a platform that it leaves, sideways and upward. 0: all.
    actl_vec2 max_boost;
    float crouch_height; ///< Its height when it is placed with no room to stand. 0: it cannot.
    /// On the ground, velocity.x is the speed along the slope, and a ramp launches it. It flies on
    /// where the ground would take over 2 m/s from its rise. A jump adds that rise, and a landing
    /// keeps the speed along the slope.
    bool speed_along_slope;
    actl_shape_id own_shape; ///< Its own box from actl_world_follow, which it passes through; or 0.
    /// One more shape that it passes through, such as that of what it carries; or 0.
    actl_shape_id ignored_shape;
} actl_mover_desc;

/// The parameters that a mover reads, separated by spaces.
#define ACTL_MOVER_PARAMS                                                                          \
    "width height crouch_height max_slope step_height corner_correction probe_reach mass "         \
    "max_boost_x max_boost_y speed_along_slope"

/// Fills `desc` from the moveset's parameters that have the names of its fields. The boost is
/// `max_boost_x` and `max_boost_y`, and a `max_slope` of 0 means flat ground only.
ACTL_API actl_result actl_mover_desc_from(const actl_moveset *moveset, actl_mover_desc *desc);

/// Checks a moveset's ACTL_MOVER_PARAMS. The error names the first that is out of range.
ACTL_API actl_result actl_mover_check(const actl_moveset *moveset, actl_error *error);

/// Whether a moveset's modifiers can change any of ACTL_MOVER_PARAMS in play.
ACTL_API bool actl_mover_desc_varies(const actl_moveset *moveset);

/// Fills `desc` as actl_mover_desc_from does, with the modifiers that held on this character's last
/// step. Call it before each move if actl_mover_desc_varies is true. A value that is out of range
/// is clamped.
ACTL_API actl_result actl_mover_desc_for(const actl_moveset *moveset,
                                         const actl_controller *controller, actl_mover_desc *desc);

/// Entering or leaving a sensor. Every enter gets one exit, at any speed.
typedef struct actl_touch {
    uint64_t tag;
    uint8_t kind; ///< An actl_shape_kind.
    bool entered; ///< Otherwise it left, or the sensor is gone.
    uint32_t reserved[1];
} actl_touch;

/// A character leans on a dynamic body.
typedef struct actl_push {
    actl_shape_id shape;
    actl_vec2 point;
    actl_vec2 direction; ///< Of unit length, into the body.
    float speed;         ///< What it wants the body to reach that way.
    float impulse;       ///< The most that it can give.
} actl_push;

enum {
    ACTL_MAX_TOUCHES = 32, ///< Enters and exits in one move.
    /// Sensors that a character can be in at once. Their tags are packed, so fewer may fit: more
    /// than 20 if the tags are shape ids or below 65,536, and at least 8 otherwise. A further
    /// sensor is entered once there is room.
    ACTL_MAX_SENSORS = 32,
    ACTL_MAX_PUSHES = 11, ///< In one move, which never makes more.
    /// Shapes right beside a character. With more it stays where it is. The same holds if those
    /// shapes have over 640 slanted faces.
    ACTL_MAX_NEARBY = 128,
    ACTL_MAX_MOVE = 256, ///< Metres in one tick along each axis. A longer move is cut short.
};

/// What happened in a move.
typedef struct actl_move_result {
    bool landed;
    bool stuck;      ///< It was placed too deep in solids, and does not move. Set on each move.
    bool crushed;    ///< A solid moved or appeared, and left it no room. Set once each time.
    bool overflowed; ///< ACTL_MAX_NEARBY, ACTL_MAX_TOUCHES or ACTL_MAX_SENSORS was passed.
    uint8_t touch_count, push_count;
    uint8_t sensor_count; ///< How many sensors it is in afterwards: see actl_mover_sensors.
    float landing_speed;  ///< Downward, relative to the ground, when `landed`.
    uint32_t reserved[5];
    actl_touch touches[ACTL_MAX_TOUCHES]; ///< In the order met along the path.
    actl_push pushes[ACTL_MAX_PUSHES];
} actl_move_result;

/// Spawns or teleports a mover. Puts it at `feet` and at rest, crouched if it cannot stand, frees
/// it from a shallow overlap, and fills `body` with its contacts there. It touches nothing on the
/// way, and its next move reports the sensors that it has left and entered. `desc` and `body` may
/// be NULL. A body over 256 m each way is refused.
ACTL_API actl_result actl_mover_place(actl_mover *mover, const actl_world *world,
                                      const actl_mover_desc *desc, actl_vec2 feet, actl_body *body);

/// Moves a character for one tick, after the world's step. It is carried and pushed, resizes, moves
/// as `output` asks, and fills `body`. It allocates nothing. `desc` and `result` may be NULL. An
/// output that was made for another tick rate than the world's gives ACTL_ERROR_TICK_RATE.
ACTL_API actl_result actl_move(actl_mover *mover, const actl_world *world,
                               const actl_mover_desc *desc, const actl_output *output,
                               actl_body *body, actl_move_result *result);

/// Moves `count` characters of one kind, as actl_move on each in turn does, but faster. Movers lie
/// `stride` bytes apart and so do bodies, as in an array of structs; `outputs` and `results` are
/// plain arrays. One that is refused does not stop the rest, and the first error is returned.
ACTL_API actl_result actl_move_many(actl_mover *movers, const actl_world *world,
                                    const actl_mover_desc *desc, const actl_output *outputs,
                                    actl_body *bodies, actl_move_result *results, size_t stride,
                                    size_t count);

/// A speculative move, for a copy of a mover: as actl_move, with travelling shapes where they are
/// after `tick` steps of the world. It gives no pushes.
ACTL_API actl_result actl_move_at(actl_mover *mover, const actl_world *world, int64_t tick,
                                  const actl_mover_desc *desc, const actl_output *output,
                                  actl_body *body, actl_move_result *result);

/// Lets a character act on rigid bodies. Call it for each in turn, after all moves. It applies the
/// pushes, and brings its `proxy`, if that is not 0, to where it is. Dynamic bodies bounce off a
/// proxy, and Box2D's sensors see it. With a NULL `result` it only places the proxy, as after a
/// restore. The built-in world needs no call. A push brings a body up to the character's speed and
/// no further, so a pinned body stays pinned.
ACTL_API actl_result actl_world_apply(actl_world *world, const actl_mover *mover,
                                      const actl_move_result *result, actl_shape_id proxy);

/// Whether a mover was in a sensor with this tag after its last move.
ACTL_API bool actl_mover_inside(const actl_mover *mover, uint64_t tag);

/// Writes the tags of the sensors that a mover was in after its last move, and returns how many.
ACTL_API size_t actl_mover_sensors(const actl_mover *mover, uint64_t tags[ACTL_MAX_SENSORS]);

/// Whether a mover was upside down on its last move.
ACTL_API bool actl_mover_upside_down(const actl_mover *mover);

/// The character that a mover stood on after its last move, as the slot that was given to
/// actl_world_follow; or 0.
ACTL_API actl_shape_id actl_mover_mount(const actl_mover *mover);

/// Writes the mover in a portable form. Returns the size that it needs, and the bytes are good only
/// if that is within `capacity`. Zero for a bad argument.
ACTL_API size_t actl_mover_save(const actl_mover *mover, void *buffer, size_t capacity);

/// Reads what actl_mover_save wrote. On an error the mover is untouched.
ACTL_API actl_result actl_mover_load(actl_mover *mover, const void *data, size_t size,
                                     actl_error *error);

/// Changes the tag of a sensor that a mover is in, or returns false to have it forgotten.
typedef bool actl_retag_fn(uint64_t *tag, void *user);

/// Adapts a mover to a world that was built anew, such as another room. It shifts the mover by
/// `offset`, keeping its size, speed and footing, and passes each sensor that it is in to `retag`,
/// which may be NULL. On an error, such as new tags that do not fit, the mover is untouched.
ACTL_API actl_result actl_mover_rebase(actl_mover *mover, actl_vec2 offset, actl_retag_fn *retag,
                                       void *user);

// In place of actl_move, these two have the rigid-body solver move an ACTL_SHAPE_CHARACTER, through
// the contact reader. The mover holds all its state, so placing or restoring that is enough.

/// Before the world's step, gives a dynamic character its place and the velocity that `output` asks
/// for. Unlike actl_box2d_drive, this call and actl_dynamic_read own the body, and add resizing,
/// probes and sensors.
ACTL_API actl_result actl_dynamic_drive(actl_mover *mover, actl_world *world,
                                        actl_shape_id character, const actl_mover_desc *desc,
                                        const actl_output *output);

/// After the world's step, fills `body` from a dynamic character's contacts, and reports sensors.
ACTL_API actl_result actl_dynamic_read(actl_mover *mover, const actl_world *world,
                                       actl_shape_id character, const actl_mover_desc *desc,
                                       actl_body *body, actl_move_result *result);

#ifdef __cplusplus
}
#endif

#endif

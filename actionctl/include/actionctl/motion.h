// The two values that pass between a controller and any physics: what the body feels, and what the
// actions want it to do.
#ifndef ACTIONCTL_MOTION_H
#define ACTIONCTL_MOTION_H

#include <actionctl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The body after its last move. The mover fills all of it. A game with its own physics fills what
/// it has, and leaves the rest zero: position, velocity and on_ground are enough for `basic`.
typedef struct actl_body {
    actl_vec2 position; ///< The middle of the bottom of its box, also when it is upside down.
    /// Relative to what carries it. On the ground, y is 0 and x is horizontal, also on slopes.
    actl_vec2 velocity;
    actl_vec2 size;             ///< As it is now. Zero means as the last output asked.
    actl_vec2 ground_normal;    ///< Of unit length while on_ground.
    actl_vec2 support_velocity; ///< Of what it stands on or clings to.
    actl_vec2 ledge;            ///< The corner, while at_ledge is not 0.
    float ladder_x;             ///< Where to climb, while on_ladder or above_ladder.
    float water_depth;          ///< From the surface down to the feet, while in_water.
    uint16_t material;          ///< Of the ground, or else of the wall. Zero for none.
    bool on_ground;
    bool on_oneway; ///< All that it stands on is one-way.
    bool on_ceiling;
    int8_t on_wall;   ///< It touches a wall: -1 to its left, 1 to its right, 0 neither.
    int8_t near_wall; ///< Likewise, for a wall within the probe's reach.
    int8_t at_ledge;  ///< Likewise, for a corner at hand height, with room to hang and to stand.
    bool cramped;     ///< There is no headroom to stand up.
    bool in_water;
    bool on_ladder;
    bool above_ladder; ///< A ladder goes down from its feet.
    uint32_t reserved[3];
} actl_body;

/// A box that hurts, for one tick.
typedef struct actl_hitbox {
    actl_vec2 offset; ///< Of its centre, from the feet.
    actl_vec2 size;
    actl_vec2 knockback; ///< The velocity that it gives. Zero leaves that to the target's moveset.
    float damage;
    uint16_t stop_ticks; ///< Hit-stop, for both sides.
    uint16_t swing;      ///< Set by the controller: a swing hits each target once.
    bool bounces;        ///< It also connects with hazards, so that `struck` holds, as for a pogo.
    uint8_t reserved[3];
} actl_hitbox;

enum {
    ACTL_MAX_HITBOXES = 2,      ///< In an output.
    ACTL_MAX_LIVE_HITBOXES = 8, ///< Of a character on one tick: see actl_get_frame_data.
};

/// What the actions want on this tick. It starts as the last velocity plus gravity, with the
/// standing body and no hitbox. An action on an upper layer gets what the layers below have made
/// of it, but with no velocity, shift or hitbox: what it writes there is added to theirs. Velocity
/// that it adds in `update` lasts for that tick, and the body keeps what it adds in `enter` or
/// `exit`.
typedef struct actl_output {
    actl_vec2 velocity;
    actl_vec2 size;  ///< The mover grows the body only where there is room.
    actl_vec2 shift; ///< A move in metres on top of the velocity. It collides, and leaves no speed.
    int8_t facing;   ///< -1 or 1.
    int8_t cling;    ///< Hold on to the wall on this side, and be carried by it.
    bool jumping;    ///< Becomes the next ActionState's `jumping`.
    bool drop_through; ///< Pass through one-way platforms.
    bool slip_corners; ///< Corner correction also acts on sideways motion, as for a dash.
    bool invulnerable; ///< No hurtbox.
    bool frozen;       ///< Hit-stop: keep the velocity, but move only as carried.
    uint8_t hitbox_count;
    actl_hitbox hitboxes[ACTL_MAX_HITBOXES];
    /// The moveset's ticks a second. A world at another rate refuses the output. Zero fits any
    /// world.
    int32_t tick_rate;
    /// The character is on a ladder: it loses the speed from its last platform, and a climb stops
    /// at the ladder's top.
    bool holds_ladder;
    /// Gravity pulls up, and ceilings are its ground. The controller sets this from the fact of
    /// that name, once it has mirrored what the actions wrote.
    bool upside_down;
    /// The running phases have a hurtbox, or more hitboxes than fit here. actl_get_frame_data gives
    /// them.
    bool has_frame_data;
    uint8_t more_hitboxes; ///< Private.
    /// Drop the sideways speed that was kept from the last platform, as for a ground pound.
    bool sheds_platform_speed;
    uint8_t reserved_bytes[3];
    uint32_t reserved[3];
} actl_output;

/// From metres with y up to pixels with y down. `height` is the world's, in metres.
ACTL_API actl_vec2 actl_to_pixels(actl_vec2 metres, float pixels_per_metre, float height);

/// From pixels with y down to metres with y up. For a velocity, give either function a height of 0.
ACTL_API actl_vec2 actl_from_pixels(actl_vec2 pixels, float pixels_per_metre, float height);

#ifdef __cplusplus
}
#endif

#endif

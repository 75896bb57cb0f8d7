// One move of one character, and the phases that it goes through. actli_move_in_full, in move.c,
// runs them in order. In the comments below, "it" is the character.
#ifndef ACTLI_MOVE_H
#define ACTLI_MOVE_H

#include "collision/nearby.h"
#include "mirror.h"
#include "sensor_set.h"

/// A surface this near is touched.
#define ACTLI_CONTACT_METRES (2 * ACTLI_SKIN_METRES)

/// Gathered on top of a move itself, for the probes that follow it.
#define ACTLI_PROBE_MARGIN_METRES 0.03

/// A ledge is within reach up to this share of the standing height.
#define ACTLI_HIGHEST_HAND 1.15

#define ACTLI_DEFAULT_WIDTH 0.6F
#define ACTLI_DEFAULT_HEIGHT 1.0F
#define ACTLI_LEAST_SIZE_METRES 0.01F

/// An actl_mover's layout. It has no padding, so equal states have equal bytes.
typedef struct actli_mover {
    actli_vector feet;
    actl_vec2 size; ///< Zero until it is placed.
    actli_footing footing;
    bool squeezed; ///< A crush was reported, and it has not been free since.
    bool stuck;
    /// It is from a save that lists only some of the sensors that it has entered. Its next move
    /// takes in the rest without a touch.
    bool sensors_unlisted;
    uint8_t spare;
    actl_shape_id mount; ///< The slot of the character that it stands on, or 0.
    actli_sensor_set sensors;
} actli_mover;

_Static_assert(sizeof(actli_mover) == sizeof(actl_mover), "the public mover has the private size");

enum { ACTLI_MAX_PATH = 24, ACTLI_MAX_SLIDES = 8 };

// Each slide through the air may push once. So may a wall and the ground before the slides, and the
// ground after them.
_Static_assert(ACTL_MAX_PUSHES >= ACTLI_MAX_SLIDES + 3, "a result holds every push of a move");

/// The working state of one move.
typedef struct actli_move {
    actli_mover self;          ///< A copy of the mover, which is written back at the end.
    actl_mover_desc desc;      ///< With its defaults filled in.
    const actl_output *output; ///< Mirrored, if it is upside down.
    actl_output output_copy;
    actl_body *body;
    actl_move_result *result;
    double seconds;
    bool speculative;
    bool carried;                  ///< Something held it at the start of this move.
    bool rides_ladder;             ///< What held it is a moving ladder.
    actli_vector carrier_velocity; ///< The velocity of what held it.
    actli_vector shove;            ///< How far moving solids pushed it, beyond its carrier.
    double slip; ///< How far the world's step may have moved it across the ground.
    actli_vector velocity;
    size_t path_count;
    actli_vector path[ACTLI_MAX_PATH]; ///< The corners of its way, for sensors.
    actli_nearby nearby;
} actli_move;

static inline const actli_sensor_set *actli_sensors_of(const actl_mover *mover) {
    return (const void *)((const char *)mover + offsetof(actli_mover, sensors));
}

static inline actli_box actli_body_box(const actli_move *move) {
    return actli_box_at(move->self.feet, move->self.size);
}

/// The middle of the bottom of a mover's box in the world, whichever way up it is.
static inline actl_vec2 actli_world_position(const actli_mover *self) {
    double y = self->footing.upside_down ? -(self->feet.y + self->size.y) : self->feet.y;
    return actli_to_vec2((actli_vector){self->feet.x, y});
}

/// Moves the feet with no test for collisions, and adds the new place to the path.
static inline void actli_translate(actli_move *move, actli_vector by) {
    if (by.x != 0 || by.y != 0) {
        move->self.feet = actli_add(move->self.feet, by);
        move->path_count += move->path_count < ACTLI_MAX_PATH;
        move->path[move->path_count - 1] = move->self.feet;
    }
}

static inline bool actli_is_length(float metres) {
    return metres >= 0 && metres <= ACTL_MAX_MOVE;
}

static inline bool actli_is_valid_mover(const actli_mover *self) {
    return fabs(self->feet.x) <= ACTL_MAX_COORDINATE && fabs(self->feet.y) <= ACTL_MAX_COORDINATE &&
           actli_is_length(self->size.x) && actli_is_length(self->size.y);
}

/// A body's width or height, where zero stands for `fallback`.
static inline float actli_size_or(float metres, float fallback) {
    return metres == 0 ? fallback : (float)actli_max(metres, ACTLI_LEAST_SIZE_METRES);
}

/// Whether the output was made for the world's tick rate, or for any.
static inline bool actli_tick_rates_match(const actl_world *world, const actl_output *output) {
    return output->tick_rate == 0 || (float)output->tick_rate == world->tick_rate;
}

/// Checks a descriptor, which may be NULL, and copies it with its defaults filled in.
actl_result actli_read_mover_desc(actl_mover_desc *copy, const actl_mover_desc *desc);

/// A move that does not take the fast path. With a `tick` it is speculative.
actl_result actli_move_in_full(actl_mover *mover, const actl_world *world, const int64_t *tick,
                               const actl_mover_desc *desc, const actl_output *output,
                               actl_body *body, actl_move_result *result);

/// Checks the arguments, and readies `move`. `result` is not NULL.
actl_result actli_begin_move(actli_move *move, const actl_mover *mover, const actl_world *world,
                             const actl_mover_desc *desc, actl_move_result *result);

/// Whether the output is finite and in range.
bool actli_is_valid_output(const actl_output *output);

/// Gives the move its output, and first turns the mover over in place if that asks for it.
void actli_take_output(actli_move *move, const actl_output *output);

/// Takes the output's size as far as there is room.
void actli_resize(actli_move *move);

/// Reduces the speed that it kept from a moving platform: gradually in water, and at once on a
/// ladder or a wall.
void actli_decay_platform_speed(actli_move *move);

/// Comes out of any overlap, or else reports that it is crushed or stuck, and returns false.
bool actli_recover(actli_move *move, bool squeezed);

/// As actli_recover, for a body that has just been placed and so cannot have been crushed.
bool actli_recover_after_placing(actli_move *move);

/// Moves it with the platform that carries it, and out of the way of moving solids. False if they
/// squeeze it.
bool actli_carry(actli_move *move);

/// Moves by `by.x` along the ground. Returns whether it is on ground at the end.
bool actli_move_on_ground(actli_move *move, double by);

/// With speed_along_slope, turns a velocity or a move in the air into one along this ground.
static inline actli_vector actli_along_slope(actli_vector v, actl_vec2 normal) {
    return (actli_vector){v.x * normal.y - v.y * normal.x, 0};
}

/// Turns a speed along the ground back into a vector, as it leaves that ground.
static inline actli_vector actli_off_slope(double along, actl_vec2 normal) {
    return (actli_vector){along * normal.y, -along * normal.x};
}

/// Takes a body that is level with the ground into a hole of about its own width, if one lies from
/// `least` to `most` metres to its right.
bool actli_enter_hole(actli_move *move, double least, double most);

/// Takes a body that pushes against a wall into an opening of about its own height, if it passes
/// one. `rise` is that of the whole move, and `way` is what is left of the move.
bool actli_enter_opening(actli_move *move, double rise, actli_vector *way);

/// Moves through the air, and along the ground after landing. Returns whether it is on ground.
bool actli_move_in_air(actli_move *move, actli_vector by);

/// Loses the speed that goes into a wall, and leans on it if it is a dynamic body.
void actli_meet_wall(actli_move *move, const actli_hit *hit);

/// Comes down flush on ground that is at most `reach` below, and makes that its footing.
bool actli_snap_to_ground(actli_move *move, double reach);

/// Whether it rests between steep faces, as in a V. If so, that becomes its footing.
bool actli_rest_in_wedge(actli_move *move);

/// Records a push on a dynamic body.
void actli_add_push(actli_move *move, const actl_shape *shape, actli_vector direction, double speed,
                    double force);

/// Fills the body's walls, ceiling, ledge and headroom.
void actli_probe_solids(actli_move *move);

/// Reports the sensors along the path, and fills the body's water and ladder.
void actli_report_sensors(actli_move *move);

/// Fills the body's water and ladder alone.
void actli_probe_sensors(actli_move *move);

/// Fills the body's `on_ladder`, `above_ladder` and `ladder_x`.
void actli_probe_ladders(actli_move *move);

/// The moving ladder that it was on before the world's step, or NULL.
const actl_shape *actli_moving_ladder(const actli_move *move);

/// How far above its feet the ladder that it is on ends. Infinite if it is on none within `rise`.
double actli_ladder_left(actli_move *move, double rise);

/// Of two supports that are level, whether the first has more of the box on it.
bool actli_bears_more(const actl_shape *shape, const actl_shape *other, const actli_box *box);

#endif

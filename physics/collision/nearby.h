// The shapes around a box, and the tests of the box against them.
//
// A box against a convex shape is a point against half-planes: the four sides of the shape's
// bounds, and its slanted faces. A hit is chosen against shapes shrunk by a skin, so that a seam or
// an exact fit is no obstacle, but the box then stops flush. All of it is in doubles, which keeps
// a character as exact 4 km from the origin as beside it.
#ifndef ACTLI_NEARBY_H
#define ACTLI_NEARBY_H

#include "world/records.h"

/// An overlap of less than this is no collision.
#define ACTLI_SKIN_METRES 0.002

/// A difference of less than this is rounding.
#define ACTLI_EPSILON 1e-9

/// Rigid bodies rest up to this far inside what they touch.
#define ACTLI_SLOP_METRES 0.02

/// A character's weight speeds a light body up by at most this much in a tick, which keeps it
/// steady.
#define ACTLI_WEIGHT_METRES_PER_SECOND 2.0F

/// A face whose normal points down by more than this is a ceiling.
#define ACTLI_CEILING_NORMAL_Y (-0.7)

typedef struct actli_vector {
    double x, y;
} actli_vector;

typedef struct actli_box {
    double left, bottom, right, top;
} actli_box;

/// The line where dot(normal, point) = offset. A shape lies behind each of its faces.
typedef struct actli_face {
    actli_vector normal;
    double offset;
} actli_face;

/// A gathered shape, prepared for tests against a box.
typedef struct actli_collider {
    actli_box bounds; ///< The shape's.
    const actl_shape *shape;
    const actli_face *faces; ///< The slanted ones.
    uint16_t face_count;
    uint8_t kind;
    bool moving;
    bool character; ///< It is another character's own shape, which never traps or crushes.
    /// The side on which a one-way slope goes on upward from this piece's peak, or 0. The peak is
    /// then a joint, and no floor for a box that reaches past it.
    int8_t uphill;
    float joint_x;
} actli_collider;

enum { ACTLI_MAX_FACES = 640 };

/// The shapes that have been gathered for one move or query, and the filters that it applies.
typedef struct actli_nearby {
    const actl_world *world;
    int64_t tick;
    actli_viewer viewer;
    actli_box covered;      ///< Every shape that touches this is here.
    actli_box start;        ///< Where the character was before the world's step.
    bool from_start;        ///< A moving one-way platform does not count if `start` was under it.
    bool skip_start_crates; ///< A dynamic body that `start` is inside does not count.
    bool on_character;      ///< At `start`, it stood on another character.
    bool skip_oneways, skip_characters;
    bool overflowed;
    bool saw_sensor, saw_motion; ///< In any gather so far. A conveyor counts as motion.
    float max_slope;
    double ground_normal_y; ///< The least normal.y of ground, or 0 until first needed.
    size_t solid_count, sensor_count, face_count;
    actli_collider colliders[ACTL_MAX_NEARBY]; ///< Solids from the front, sensors from the back.
    actl_shape shapes[ACTL_MAX_NEARBY];
    actli_face faces[ACTLI_MAX_FACES];
} actli_nearby;

typedef struct actli_hit {
    double fraction; ///< Of the move, until the box is flush.
    double gap;      ///< Along the normal, at the start. Negative when the box is inside.
    double order;    ///< The fraction at which it meets the shrunk shape.
    actli_vector normal;
    /// Good until the next gather. After an overflow it is a blank, fixed solid.
    const actl_shape *shape;
    uint8_t kind;
} actli_hit;

static inline double actli_min(double a, double b) {
    return a < b ? a : b;
}

static inline double actli_max(double a, double b) {
    return a > b ? a : b;
}

static inline double actli_clamp(double value, double low, double high) {
    return actli_min(actli_max(value, low), high);
}

static inline double actli_dot(actli_vector a, actli_vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline actli_vector actli_scale(actli_vector v, double factor) {
    return (actli_vector){v.x * factor, v.y * factor};
}

static inline actli_vector actli_add(actli_vector a, actli_vector b) {
    return (actli_vector){a.x + b.x, a.y + b.y};
}

static inline actli_vector actli_to_vector(actl_vec2 v) {
    return (actli_vector){v.x, v.y};
}

static inline actl_vec2 actli_to_vec2(actli_vector v) {
    // Adding zero turns -0 into 0, which would otherwise show in traces.
    return (actl_vec2){(float)v.x + 0.0F, (float)v.y + 0.0F};
}

static inline actli_box actli_box_at(actli_vector feet, actl_vec2 size) {
    return (actli_box){feet.x - 0.5 * size.x, feet.y, feet.x + 0.5 * size.x, feet.y + size.y};
}

static inline actli_box actli_shift(actli_box box, actli_vector by) {
    return (actli_box){box.left + by.x, box.bottom + by.y, box.right + by.x, box.top + by.y};
}

static inline actli_box actli_pad(actli_box box, double x, double y) {
    return (actli_box){box.left - x, box.bottom - y, box.right + x, box.top + y};
}

static inline actli_box actli_union(actli_box a, actli_box b) {
    return (actli_box){actli_min(a.left, b.left), actli_min(a.bottom, b.bottom),
                       actli_max(a.right, b.right), actli_max(a.top, b.top)};
}

/// The bounds of all that the box passes over in a move.
static inline actli_box actli_swept_box(actli_box box, actli_vector move) {
    return actli_union(box, actli_shift(box, move));
}

static inline double actli_face_gap(const actli_face *face, const actli_box *box) {
    double x = face->normal.x > 0 ? box->left : box->right;
    double y = face->normal.y > 0 ? box->bottom : box->top;
    return face->normal.x * x + face->normal.y * y - face->offset;
}

/// Finds the point that lies on both faces. False if they are parallel.
static inline bool actli_face_corner(actli_face a, actli_face b, actli_vector *corner) {
    double determinant = a.normal.x * b.normal.y - a.normal.y * b.normal.x;
    if (fabs(determinant) <= ACTLI_EPSILON) {
        return false;
    }
    *corner = (actli_vector){(a.offset * b.normal.y - b.offset * a.normal.y) / determinant,
                             (b.offset * a.normal.x - a.offset * b.normal.x) / determinant};
    return true;
}

static inline actli_box actli_to_box(actl_bounds bounds) {
    return (actli_box){bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y};
}

/// Whether two boxes at most touch.
static inline bool actli_misses(const actli_box *a, const actli_box *b) {
    return a->bottom >= b->top || a->right <= b->left || a->left >= b->right || a->top <= b->bottom;
}

static inline void actli_nearby_start(actli_nearby *nearby, const actl_world *world, int64_t tick,
                                      float max_slope) {
    nearby->world = world;
    nearby->tick = tick;
    nearby->viewer = world->viewer;
    nearby->on_character = nearby->skip_characters = false;
    nearby->covered = (actli_box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    nearby->from_start = nearby->skip_start_crates = nearby->skip_oneways = nearby->overflowed =
        false;
    nearby->saw_sensor = nearby->saw_motion = false;
    nearby->max_slope = max_slope;
    nearby->ground_normal_y = 0;
    nearby->solid_count = nearby->sensor_count = 0;
}

/// Fits another character's shape to the box at `start`, so that they part gently if they overlap.
/// False if it is to be left out.
bool actli_meet_character(const actli_nearby *nearby, actl_shape *shape);

/// Replaces the shapes with those around `region`. False if they do not fit: none are then kept.
bool actli_nearby_gather(actli_nearby *nearby, actli_box region);

static inline bool actli_nearby_covers(const actli_nearby *nearby, actli_box region) {
    return region.left >= nearby->covered.left && region.right <= nearby->covered.right &&
           region.bottom >= nearby->covered.bottom && region.top <= nearby->covered.top;
}

static inline bool actli_nearby_ensure(actli_nearby *nearby, actli_box region) {
    return actli_nearby_covers(nearby, region) || actli_nearby_gather(nearby, region);
}

/// Gathers for the next piece of a long move, of which the fraction `done` is behind. Returns the
/// piece's fraction of the move, or 0 after an overflow.
double actli_nearby_piece(actli_nearby *nearby, actli_box box, actli_vector move, double done);

static inline const actli_collider *actli_sensor(const actli_nearby *nearby, size_t index) {
    ACTLI_ASSERT(index < nearby->sensor_count);
    return &nearby->colliders[ACTL_MAX_NEARBY - 1 - index];
}

/// The least normal.y of ground, for actl_mover_desc's max_slope.
double actli_ground_normal_y(float max_slope);

static inline bool actli_is_ground(actli_nearby *nearby, actli_vector normal) {
    if (normal.y >= 1 || normal.y <= 0) {
        return normal.y > 0;
    }
    if (nearby->ground_normal_y == 0) {
        nearby->ground_normal_y = actli_ground_normal_y(nearby->max_slope);
    }
    return normal.y >= nearby->ground_normal_y;
}

static inline bool actli_is_wall(actli_nearby *nearby, actli_vector normal) {
    return normal.y >= ACTLI_CEILING_NORMAL_Y && !actli_is_ground(nearby, normal);
}

/// The velocity that a character keeps as it leaves what carried it. A lift adds to a jump and
/// never takes from one; it takes a fall along but never lifts it.
static inline actli_vector actli_inherited_velocity(const actl_mover_desc *desc,
                                                    actli_vector carrier, bool rising) {
    double x = desc->max_boost.x > 0 ? desc->max_boost.x : INFINITY;
    double y = desc->max_boost.y > 0 ? desc->max_boost.y : INFINITY;
    return (actli_vector){actli_clamp(carrier.x, -x, x),
                          rising ? actli_clamp(carrier.y, 0, y) : actli_min(carrier.y, 0)};
}

/// The velocity of the shape's point that is nearest to the box, without its conveyor.
actli_vector actli_velocity_near(const actl_shape *shape, const actli_box *box);

/// That velocity plus the shape's conveyor, which runs along a face with this normal.
actli_vector actli_surface_velocity(const actl_shape *shape, const actli_box *box,
                                    actli_vector normal);

/// How far the box is from the collider along the best axis; negative for an overlap.
double actli_separation(const actli_collider *collider, const actli_box *box, actli_vector *normal);

/// Whether the box overlaps the collider by more than a skin.
static inline bool actli_is_inside(const actli_collider *collider, const actli_box *box) {
    const actli_box *bounds = &collider->bounds;
    bool inside = box->bottom - bounds->top < -ACTLI_SKIN_METRES &&
                  bounds->left - box->right < -ACTLI_SKIN_METRES &&
                  box->left - bounds->right < -ACTLI_SKIN_METRES &&
                  bounds->bottom - box->top < -ACTLI_SKIN_METRES;
    for (size_t i = 0; inside && i < collider->face_count; i++) {
        inside = actli_face_gap(&collider->faces[i], box) < -ACTLI_SKIN_METRES;
    }
    return inside;
}

/// Whether the box is behind a one-sided segment, which then is no obstacle.
bool actli_is_behind(const actl_shape *shape, const actli_box *box);

/// The part of a move during which a box is inside the shrunk collider, in fractions of the move.
typedef struct actli_sweep_interval {
    double enter, leave;
    double abreast;      ///< When it is within every face but the one that it enters by.
    actli_vector normal; ///< Of the face that it enters by.
    double gap;          ///< To that face, unshrunk.
} actli_sweep_interval;

/// False if the line of the move misses the collider.
bool actli_find_sweep_interval(const actli_collider *collider, const actli_box *box,
                               actli_vector move, actli_sweep_interval *interval);

/// Sweeps against one collider, and fills `hit` if it is in the way.
bool actli_sweep_one(actli_nearby *nearby, const actli_collider *collider, const actli_box *box,
                     actli_vector move, actli_hit *hit);

/// Whether `hit` comes before `other`. Ties never depend on the order of gathering.
bool actli_hit_precedes(const actli_hit *hit, const actli_hit *other);

/// As actli_sweep, for a move that is within `span`, which is covered.
bool actli_sweep_covered(actli_nearby *nearby, const actli_box *box, const actli_box *span,
                         actli_vector move, actli_hit *hit);

/// As actli_sweep, for a move of any length.
bool actli_sweep_in_pieces(actli_nearby *nearby, const actli_box *box, actli_vector move,
                           actli_hit *hit);

/// Sweeps against everything, gathering more as needed. An overflow counts as a hit.
ACTLI_ALWAYS_INLINE bool actli_sweep(actli_nearby *nearby, actli_box box, actli_vector move,
                                     actli_hit *hit) {
    actli_box span = actli_swept_box(box, move);
    return actli_nearby_covers(nearby, span) ? actli_sweep_covered(nearby, &box, &span, move, hit)
                                             : actli_sweep_in_pieces(nearby, &box, move, hit);
}

/// The deepest collider that the box overlaps by more than a skin, or NULL. The box must be
/// covered. Characters' shapes do not count.
const actli_collider *actli_overlap(const actli_nearby *nearby, const actli_box *box,
                                    bool with_crates);

/// Whether the box is clear of solids and crates. False after an overflow.
bool actli_box_fits(actli_nearby *nearby, actli_box box);

/// Finds the least move, of at most `limit`, that frees the box from all solids together. A
/// move of more than half its height passes through nothing that it is not in already.
bool actli_depenetrate(actli_nearby *nearby, actli_box box, double limit, bool with_crates,
                       actli_vector *move);

#endif

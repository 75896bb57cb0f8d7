// A moving box against the nearby shapes.
#include "nearby.h"

// A sweep looks this far past its end for a shrunk shape, so that a slow box stops flush too.
static const double LOOK_AHEAD_METRES = 3 * ACTLI_SKIN_METRES;

// A move that sinks into a face by less than this runs along it.
static const double PARALLEL_METRES = 1e-10;

double actli_separation(const actli_collider *collider, const actli_box *box,
                        actli_vector *normal) {
    static const actli_vector SIDES[] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    const actli_box *bounds = &collider->bounds;
    double gaps[] = {box->bottom - bounds->top, bounds->left - box->right,
                     box->left - bounds->right, bounds->bottom - box->top};
    size_t side = 0;
    for (size_t i = 1; i < ACTLI_COUNT(gaps); i++) {
        side = gaps[i] > gaps[side] ? i : side;
    }
    double best = gaps[side];
    *normal = SIDES[side];
    for (size_t i = 0; i < collider->face_count; i++) {
        double gap = actli_face_gap(&collider->faces[i], box);
        if (gap > best) {
            best = gap;
            *normal = collider->faces[i].normal;
        }
    }
    return best;
}

bool actli_is_behind(const actl_shape *shape, const actli_box *box) {
    if (shape->vertex_count != 2 || !shape->one_sided) {
        return false;
    }
    actl_vec2 from = shape->vertices[0];
    actl_vec2 to = shape->vertices[1];
    return (0.5 * (box->left + box->right) - from.x) * ((double)to.y - from.y) <
           (0.5 * (box->bottom + box->top) - from.y) * ((double)to.x - from.x);
}

// Narrows the interval to where the box is inside one shrunk face.
ACTLI_ALWAYS_INLINE bool clip(actli_sweep_interval *interval, actli_vector normal, double gap,
                              double approach) {
    double shrunk = gap + ACTLI_SKIN_METRES;
    if (approach > PARALLEL_METRES) {
        double time = shrunk / approach;
        if (time > interval->enter) {
            *interval = (actli_sweep_interval){time, interval->leave, interval->enter, normal, gap};
        } else {
            interval->abreast = actli_max(interval->abreast, time);
        }
    } else if (shrunk >= 0) {
        return false;
    } else if (approach < -PARALLEL_METRES) {
        interval->leave = actli_min(interval->leave, shrunk / approach);
    }
    return true;
}

ACTLI_ALWAYS_INLINE bool find_interval(const actli_collider *collider, const actli_box *box,
                                       actli_vector move, actli_sweep_interval *interval) {
    const actli_box *bounds = &collider->bounds;
    *interval = (actli_sweep_interval){.enter = -INFINITY, .leave = INFINITY, .abreast = -INFINITY};
    if (!clip(interval, (actli_vector){0, 1}, box->bottom - bounds->top, -move.y) ||
        !clip(interval, (actli_vector){-1, 0}, bounds->left - box->right, move.x) ||
        !clip(interval, (actli_vector){1, 0}, box->left - bounds->right, -move.x) ||
        !clip(interval, (actli_vector){0, -1}, bounds->bottom - box->top, move.y)) {
        return false;
    }
    for (size_t i = 0; i < collider->face_count; i++) {
        const actli_face *face = &collider->faces[i];
        if (!clip(interval, face->normal, actli_face_gap(face, box),
                  -actli_dot(face->normal, move))) {
            return false;
        }
    }
    return interval->enter < interval->leave;
}

bool actli_find_sweep_interval(const actli_collider *collider, const actli_box *box,
                               actli_vector move, actli_sweep_interval *interval) {
    return find_interval(collider, box, move, interval);
}

static inline bool meets_joint(const actli_collider *collider, const actli_box *box,
                               actli_vector move, const actli_sweep_interval *interval) {
    if (!collider->uphill || interval->normal.x != 0) {
        return false;
    }
    double corner = (collider->uphill > 0 ? box->right : box->left) + move.x * interval->enter;
    return (corner - collider->joint_x) * collider->uphill > LOOK_AHEAD_METRES;
}

// Where the box only grazes the corner of a slope's piece, that may be a seam. The side of a gentle
// piece is then no wall, and the top of a steep one no floor.
static inline void prefer_slope(actli_nearby *nearby, const actli_collider *collider,
                                const actli_box *box, actli_vector move,
                                actli_sweep_interval *interval) {
    double flush = interval->gap / -actli_dot(interval->normal, move);
    for (size_t i = 0; i < collider->face_count; i++) {
        const actli_face *face = &collider->faces[i];
        double gap = actli_face_gap(face, box);
        if (gap + flush * actli_dot(face->normal, move) > -ACTLI_SKIN_METRES &&
            actli_is_wall(nearby, face->normal) == (interval->normal.x == 0)) {
            interval->normal = face->normal;
            interval->gap = gap;
            interval->abreast = interval->enter;
            return;
        }
    }
}

bool actli_sweep_one(actli_nearby *nearby, const actli_collider *collider, const actli_box *box,
                     actli_vector move, actli_hit *hit) {
    bool oneway = collider->kind == ACTL_SHAPE_ONEWAY;
    actli_sweep_interval interval;
    if ((oneway && nearby->skip_oneways) || (collider->character && nearby->skip_characters) ||
        !find_interval(collider, box, move, &interval) || actli_is_behind(collider->shape, box)) {
        return false;
    }
    if (collider->face_count && interval.enter >= 0 && interval.normal.x * interval.normal.y == 0) {
        prefer_slope(nearby, collider, box, move, &interval);
    }
    if (interval.enter < 0) {
        // It starts inside: it may go anywhere but deeper.
        if (oneway) {
            return false;
        }
        actli_vector out;
        interval.gap = actli_separation(collider, box, &out);
        interval.normal = out;
    } else if (oneway && (!actli_is_ground(nearby, interval.normal) ||
                          meets_joint(collider, box, move, &interval))) {
        return false;
    }
    double approach = -actli_dot(interval.normal, move);
    double length = actli_max(fabs(move.x), fabs(move.y));
    if (approach <= PARALLEL_METRES || interval.gap > approach ||
        (interval.abreast - 1) * length > LOOK_AHEAD_METRES) {
        return false;
    }
    *hit = (actli_hit){.fraction = actli_max(interval.gap / approach, 0),
                       .gap = interval.gap,
                       .order = (interval.gap + ACTLI_SKIN_METRES) / approach,
                       .normal = interval.normal,
                       .shape = collider->shape,
                       .kind = collider->kind};
    return true;
}

bool actli_hit_precedes(const actli_hit *hit, const actli_hit *other) {
    if (hit->order != other->order) {
        return hit->order < other->order;
    }
    if (hit->normal.y != other->normal.y) {
        return hit->normal.y > other->normal.y;
    }
    if (hit->normal.x != other->normal.x) {
        return hit->normal.x > other->normal.x;
    }
    return hit->shape->id < other->shape->id;
}

bool actli_sweep_covered(actli_nearby *nearby, const actli_box *box, const actli_box *span,
                         actli_vector move, actli_hit *hit) {
    bool found = false;
    for (size_t i = 0; i < nearby->solid_count; i++) {
        const actli_collider *collider = &nearby->colliders[i];
        actli_hit next;
        if (!actli_misses(span, &collider->bounds) &&
            actli_sweep_one(nearby, collider, box, move, &next) &&
            (!found || actli_hit_precedes(&next, hit))) {
            *hit = next;
            found = true;
        }
    }
    return found;
}

// The normal of a wall, floor or ceiling that stands squarely in the way of a move.
static actli_vector facing_normal(actli_vector move) {
    if (fabs(move.x) > fabs(move.y)) {
        return (actli_vector){move.x > 0 ? -1 : 1, 0};
    }
    return (actli_vector){0, move.y > 0 ? -1 : 1};
}

bool actli_sweep_in_pieces(actli_nearby *nearby, const actli_box *box, actli_vector move,
                           actli_hit *hit) {
    static const actl_shape UNKNOWN = {0};
    double done = 0;
    while (done < 1) {
        double piece = actli_nearby_piece(nearby, *box, move, done);
        if (piece == 0) {
            *hit = (actli_hit){.fraction = done, .normal = facing_normal(move), .shape = &UNKNOWN};
            hit->gap = -done * actli_dot(hit->normal, move);
            return true;
        }
        actli_box from = actli_shift(*box, actli_scale(move, done));
        actli_box span = actli_swept_box(from, actli_scale(move, piece));
        if (actli_sweep_covered(nearby, &from, &span, actli_scale(move, piece), hit)) {
            hit->fraction = done + piece * hit->fraction;
            hit->gap -= done * actli_dot(hit->normal, move);
            return true;
        }
        done = piece == 1 - done ? 1 : done + piece;
    }
    return false;
}

const actli_collider *actli_overlap(const actli_nearby *nearby, const actli_box *box,
                                    bool with_crates) {
    const actli_collider *deepest = NULL;
    double least = -ACTLI_SKIN_METRES - PARALLEL_METRES;
    for (size_t i = 0; i < nearby->solid_count; i++) {
        const actli_collider *collider = &nearby->colliders[i];
        bool crate = collider->kind == ACTL_SHAPE_CRATE;
        if (actli_misses(box, &collider->bounds) || collider->kind == ACTL_SHAPE_ONEWAY ||
            (crate && !with_crates) || collider->character ||
            actli_is_behind(collider->shape, box)) {
            continue;
        }
        actli_vector normal;
        double gap = actli_separation(collider, box, &normal) + (crate ? ACTLI_SLOP_METRES : 0);
        if (gap < least) {
            least = gap;
            deepest = collider;
        }
    }
    return deepest;
}

bool actli_box_fits(actli_nearby *nearby, actli_box box) {
    if (!actli_nearby_ensure(nearby, box)) {
        nearby->overflowed = true;
        return false;
    }
    return !actli_overlap(nearby, &box, true);
}

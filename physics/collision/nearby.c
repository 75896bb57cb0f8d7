// Gathers shapes, and turns each into faces.
#include "nearby.h"

// Room around a region: a sweep looks a few skins past its end.
static const double MARGIN_METRES = 0.01;
static const double FLOAT_STEP = 1.2e-7;
static const double LONGEST_PIECE_METRES = 2;
static const double SHORTEST_PIECE_METRES = 0.01;

// A round shape is the polygon that touches it every 5.625 degrees, at most 0.12% of its radius
// too large. These are the sines of a quarter turn, without its ends.
static const double ROUND_SINES[] = {0.09801714032956060, 0.19509032201612825, 0.29028467725446233,
                                     0.38268343236508978, 0.47139673682599764, 0.55557023301960218,
                                     0.63439328416364549, 0.70710678118654757, 0.77301045336273699,
                                     0.83146961230254524, 0.88192126434835494, 0.92387953251128674,
                                     0.95694033573220894, 0.98078528040323043, 0.99518472667219682};

actli_vector actli_velocity_near(const actl_shape *shape, const actli_box *box) {
    actli_vector velocity = {shape->velocity.x, shape->velocity.y};
    if (shape->vertex_count && shape->angular_velocity != 0) {
        double x =
            actli_clamp(0.5 * (box->left + box->right), shape->bounds.min.x, shape->bounds.max.x);
        double y = actli_clamp(box->bottom, shape->bounds.min.y, shape->bounds.max.y);
        velocity.x -= shape->angular_velocity * (y - shape->centre.y);
        velocity.y += shape->angular_velocity * (x - shape->centre.x);
    }
    return velocity;
}

actli_vector actli_surface_velocity(const actl_shape *shape, const actli_box *box,
                                    actli_vector normal) {
    actli_vector velocity = actli_velocity_near(shape, box);
    if (normal.y > 0) {
        velocity.x += shape->surface_speed * normal.y;
        velocity.y -= shape->surface_speed * normal.x;
    }
    return velocity;
}

static bool add_face(actli_nearby *nearby, actli_face face) {
    if (nearby->face_count == ACTLI_MAX_FACES) {
        return false;
    }
    nearby->faces[nearby->face_count++] = face;
    return true;
}

static double reach_along(const actl_shape *shape, actli_vector normal) {
    double reach = -INFINITY;
    for (size_t i = 0; i < shape->vertex_count && i < ACTL_MAX_VERTICES; i++) {
        reach = actli_max(reach, normal.x * shape->vertices[i].x + normal.y * shape->vertices[i].y);
    }
    return reach + shape->radius;
}

// Of a round shape's many faces, only those that cross the covered region can matter.
static bool add_round_faces(actli_nearby *nearby, const actl_shape *shape) {
    actli_vector velocity = actli_velocity_near(shape, &nearby->covered);
    double travel = (fabs(velocity.x) + fabs(velocity.y)) * nearby->world->tick_seconds;
    actli_box region = actli_pad(nearby->covered, travel + MARGIN_METRES, travel + MARGIN_METRES);
    actli_box far_corners = {region.right, region.top, region.left, region.bottom};
    const size_t count = ACTLI_COUNT(ROUND_SINES);
    for (size_t i = 0; i < 4 * count; i++) {
        size_t quarter = i / count;
        double x = ROUND_SINES[count - 1 - i % count] * (quarter & 1U ? -1 : 1);
        double y = ROUND_SINES[i % count] * (quarter & 2U ? -1 : 1);
        actli_face face = {{x, y}, reach_along(shape, (actli_vector){x, y})};
        if (actli_face_gap(&face, &far_corners) > 0 && !add_face(nearby, face)) {
            return false;
        }
    }
    return true;
}

static bool add_faces(actli_nearby *nearby, actli_collider *collider) {
    const actl_shape *shape = collider->shape;
    size_t first = nearby->face_count;
    size_t count =
        shape->vertex_count < ACTL_MAX_VERTICES ? shape->vertex_count : ACTL_MAX_VERTICES;
    for (size_t i = 0; i < count; i++) {
        actl_vec2 from = shape->vertices[i];
        actl_vec2 to = shape->vertices[i + 1 < count ? i + 1 : 0];
        actli_vector normal = {(double)to.y - from.y, (double)from.x - to.x};
        if (normal.x != 0 && normal.y != 0) {
            normal = actli_scale(normal, 1 / sqrt(actli_dot(normal, normal)));
            if (!add_face(nearby, (actli_face){normal, reach_along(shape, normal)})) {
                return false;
            }
        }
    }
    if (shape->radius > 0 && !add_round_faces(nearby, shape)) {
        return false;
    }
    collider->faces = &nearby->faces[first];
    collider->face_count = (uint16_t)(nearby->face_count - first);
    collider->moving |= shape->angular_velocity != 0;
    return true;
}

// Whether the character was under a moving one-way platform before the world's step.
static bool was_below(actli_nearby *nearby, const actli_collider *collider) {
    actli_vector velocity = actli_velocity_near(collider->shape, &nearby->start);
    actli_box box = actli_shift(nearby->start, actli_scale(velocity, nearby->world->tick_seconds));
    // A turning platform's last pose is only estimated.
    double turn = collider->shape->vertex_count ? fabsf(collider->shape->angular_velocity) : 0;
    double slack = ACTLI_SKIN_METRES + turn * nearby->world->tick_seconds * (box.right - box.left);
    actl_bounds bounds = collider->shape->bounds;
    bool beside = box.right <= bounds.min.x + ACTLI_SKIN_METRES ||
                  box.left >= bounds.max.x - ACTLI_SKIN_METRES;
    bool above = beside || box.bottom - bounds.max.y >= -slack;
    for (size_t i = 0; i < collider->face_count; i++) {
        above |= actli_is_ground(nearby, collider->faces[i].normal) &&
                 actli_face_gap(&collider->faces[i], &box) >= -slack;
    }
    return !above;
}

static bool starts_inside(const actli_nearby *nearby, const actli_collider *collider) {
    actli_vector normal;
    return actli_separation(collider, &nearby->start, &normal) < -ACTLI_SLOP_METRES;
}

// Notes whether the one-way `other` goes on upward from the single highest vertex of `piece`.
static void find_joint(actli_nearby *nearby, actli_collider *piece, const actli_collider *other) {
    const double near = 2 * ACTLI_SKIN_METRES;
    const actl_shape *shape = piece->shape;
    size_t peaks = 0;
    actli_box peak = {0};
    for (size_t i = 0; i < shape->vertex_count && i < ACTL_MAX_VERTICES; i++) {
        actl_vec2 vertex = shape->vertices[i];
        if (vertex.y >= shape->bounds.max.y - near &&
            !(peaks && fabs(vertex.x - peak.left) < near)) {
            peaks++;
            peak = (actli_box){vertex.x, vertex.y, vertex.x, vertex.y};
        }
    }
    actli_vector normal;
    if (peaks != 1 || other->shape->bounds.max.y <= peak.top + near ||
        actli_separation(other, &peak, &normal) > near) {
        return;
    }
    for (size_t i = 0; i < other->face_count; i++) {
        const actli_face *face = &other->faces[i];
        if (actli_is_ground(nearby, face->normal) && actli_face_gap(face, &peak) >= -near) {
            piece->uphill = face->normal.x < 0 ? 1 : -1;
            piece->joint_x = (float)peak.left;
        }
    }
}

static void join_oneway_slopes(actli_nearby *nearby) {
    for (size_t i = 0; i < nearby->solid_count; i++) {
        actli_collider *piece = &nearby->colliders[i];
        for (size_t j = 0; piece->kind == ACTL_SHAPE_ONEWAY && j < nearby->solid_count; j++) {
            if (nearby->colliders[j].kind == ACTL_SHAPE_ONEWAY) {
                find_joint(nearby, piece, &nearby->colliders[j]);
            }
        }
    }
}

// Makes a collider of each gathered shape that counts. False if their faces do not fit.
static bool make_colliders(actli_nearby *nearby, size_t count) {
    size_t oneway_slopes = 0;
    for (size_t i = 0; i < count; i++) {
        actl_shape *shape = &nearby->shapes[i];
        bool character = actli_is_character_id(shape->id);
        if (character && nearby->from_start && !actli_meet_character(nearby, shape)) {
            continue;
        }
        actli_collider collider = {.bounds = actli_to_box(shape->bounds),
                                   .shape = shape,
                                   .character = character,
                                   .kind = shape->kind,
                                   .moving = shape->velocity.x != 0 || shape->velocity.y != 0};
        if (shape->vertex_count && !add_faces(nearby, &collider)) {
            return false;
        }
        if (collider.kind != ACTL_SHAPE_SOLID) {
            if (actli_is_sensor(collider.kind)) {
                nearby->colliders[ACTL_MAX_NEARBY - ++nearby->sensor_count] = collider;
                nearby->saw_sensor = true;
                nearby->saw_motion |= collider.moving && collider.kind == ACTL_SHAPE_LADDER;
                continue;
            }
            if (collider.kind == ACTL_SHAPE_ONEWAY) {
                if (collider.moving && nearby->from_start && was_below(nearby, &collider)) {
                    continue;
                }
                oneway_slopes += collider.face_count > 0;
            } else if (!nearby->world->backend->push) {
                collider.kind = ACTL_SHAPE_SOLID;
            } else if (nearby->skip_start_crates && starts_inside(nearby, &collider)) {
                continue;
            }
        }
        nearby->saw_motion |= collider.moving || shape->surface_speed != 0;
        nearby->colliders[nearby->solid_count++] = collider;
    }
    if (oneway_slopes > 1) {
        join_oneway_slopes(nearby);
    }
    return true;
}

bool actli_nearby_gather(actli_nearby *nearby, actli_box region) {
    double x = MARGIN_METRES + FLOAT_STEP * fabs(region.left);
    double y = MARGIN_METRES + FLOAT_STEP * fabs(region.bottom);
    actl_bounds bounds = {{(float)(region.left - x), (float)(region.bottom - y)},
                          {(float)(region.right + x), (float)(region.top + y)}};
    size_t count = actli_gather(nearby->world, nearby->tick, &nearby->viewer, &bounds,
                                nearby->shapes, ACTL_MAX_NEARBY);
    nearby->covered = region;
    nearby->solid_count = nearby->sensor_count = nearby->face_count = 0;
    if (count <= ACTL_MAX_NEARBY && make_colliders(nearby, count)) {
        return true;
    }
    nearby->covered = (actli_box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    nearby->solid_count = nearby->sensor_count = 0;
    return false;
}

double actli_nearby_piece(actli_nearby *nearby, actli_box box, actli_vector move, double done) {
    double length = actli_max(fabs(move.x), fabs(move.y));
    double piece = 1 - done;
    if (piece * length > LONGEST_PIECE_METRES) {
        piece = LONGEST_PIECE_METRES / length;
    }
    actli_box from = actli_shift(box, actli_scale(move, done));
    while (!actli_nearby_ensure(nearby, actli_swept_box(from, actli_scale(move, piece)))) {
        piece /= 2;
        if (piece * length < SHORTEST_PIECE_METRES) {
            nearby->overflowed = true;
            return 0;
        }
    }
    return piece;
}

// What a character stands on.
#include "move.h"

#include <string.h>

static double share_of(const actl_shape *shape, const actli_box *box) {
    return actli_min(box->right, shape->bounds.max.x) - actli_max(box->left, shape->bounds.min.x);
}

bool actli_bears_more(const actl_shape *shape, const actl_shape *other, const actli_box *box) {
    double share = share_of(shape, box);
    double other_share = share_of(other, box);
    return share != other_share ? share > other_share : shape->id < other->id;
}

void actli_add_push(actli_move *move, const actl_shape *shape, actli_vector direction, double speed,
                    double force) {
    actl_move_result *result = move->result;
    ACTLI_ASSERT(result->push_count < ACTL_MAX_PUSHES);
    if (move->speculative || result->push_count == ACTL_MAX_PUSHES) {
        return;
    }
    actli_box box = actli_body_box(move);
    actl_bounds bounds = shape->bounds;
    actli_vector point = {actli_clamp(move->self.feet.x, bounds.min.x, bounds.max.x),
                          direction.y > 0 ? box.top : box.bottom};
    if (direction.x != 0) {
        // Level with the body's middle where it can reach that, so that it slides and not topples.
        point.x = direction.x > 0 ? box.right : box.left;
        point.y = actli_clamp(0.5 * (bounds.min.y + bounds.max.y), box.bottom, box.top);
    }
    result->pushes[result->push_count++] = (actl_push){.shape = shape->id,
                                                       .point = actli_to_vec2(point),
                                                       .direction = actli_to_vec2(direction),
                                                       .speed = (float)speed,
                                                       .impulse = (float)(force * move->seconds)};
}

static void stand_on(actli_move *move, const actli_hit *support, bool oneway) {
    actli_footing *footing = &move->self.footing;
    const actl_shape *shape = support->shape;
    footing->ground_normal = actli_to_vec2(support->normal);
    footing->on_oneway = oneway;
    footing->support_velocity = (actl_vec2){0, 0};
    move->body->material = shape->material;
    move->self.footing.on_crate = support->kind == ACTL_SHAPE_CRATE;
    footing->on_character = actli_is_character_id(shape->id);
    move->self.mount = footing->on_character ? shape->id & ~ACTLI_ID_BACKEND : 0;
    if (move->nearby.saw_motion) {
        actli_box box = actli_body_box(move);
        footing->support_velocity =
            actli_to_vec2(actli_surface_velocity(shape, &box, support->normal));
    }
    if (move->self.footing.on_crate) {
        double sinking = actli_max(-footing->support_velocity.y, 0);
        actli_add_push(move, shape, (actli_vector){0, -1}, sinking + ACTLI_WEIGHT_METRES_PER_SECOND,
                       (double)move->desc.mass * move->nearby.world->gravity);
    }
}

// Among all the ground that it touches, the support is what bears most of it.
static bool find_support(actli_move *move, actli_hit *support, bool *oneway) {
    actli_nearby *nearby = &move->nearby;
    actli_box box = actli_body_box(move);
    actli_vector down = {0, -ACTLI_CONTACT_METRES};
    actli_box under = actli_pad(box, 0, 3 * ACTLI_CONTACT_METRES); // A sweep looks past its end.
    bool found = false;
    *oneway = true;
    for (size_t i = 0; i < nearby->solid_count; i++) {
        actli_hit hit;
        if (!actli_misses(&under, &nearby->colliders[i].bounds) &&
            actli_sweep_one(nearby, &nearby->colliders[i], &box, down, &hit) &&
            actli_is_ground(nearby, hit.normal)) {
            *oneway &= hit.kind == ACTL_SHAPE_ONEWAY;
            if (!found || actli_bears_more(hit.shape, support->shape, &box)) {
                *support = hit;
            }
            found = true;
        }
    }
    return found;
}

bool actli_snap_to_ground(actli_move *move, double reach) {
    actli_nearby *nearby = &move->nearby;
    actli_box box = actli_body_box(move);
    actli_hit hit;
    if (!actli_sweep(nearby, box, (actli_vector){0, -reach}, &hit)) {
        return false;
    }
    bool is_ground = actli_is_ground(nearby, hit.normal);
    bool oneway = hit.kind == ACTL_SHAPE_ONEWAY;
    if (is_ground && hit.gap > 0) {
        actli_translate(move, (actli_vector){0, -hit.gap / hit.normal.y});
    } else if (is_ground && hit.gap < 0 && hit.gap > -2 * ACTLI_SLOP_METRES) {
        actli_vector up = {0, -hit.gap / hit.normal.y};
        actli_box lifted = actli_shift(box, up);
        if (up.y < 2 * ACTLI_SLOP_METRES &&
            (actli_nearby_covers(nearby, lifted) || up.y < ACTLI_CONTACT_METRES) &&
            !actli_overlap(nearby, &lifted, false)) {
            actli_translate(move, up);
        }
    }
    // The first hit may be a steep face that rises from the very ground that it stands on.
    if ((nearby->solid_count > 1 && find_support(move, &hit, &oneway)) || is_ground) {
        stand_on(move, &hit, oneway && hit.kind == ACTL_SHAPE_ONEWAY);
        return true;
    }
    return false;
}

bool actli_rest_in_wedge(actli_move *move) {
    actli_nearby *nearby = &move->nearby;
    actli_box box = actli_body_box(move);
    actli_hit face;
    if (!actli_sweep(nearby, box, (actli_vector){0, -ACTLI_CONTACT_METRES}, &face) ||
        face.normal.x == 0) {
        return false;
    }
    // It rests if it cannot slide down the face either. In a narrow V the faces close slowly, so
    // the test goes far enough to be sure of meeting the other one.
    const double far = 0.25;
    actli_vector along = {copysign(face.normal.y, face.normal.x), -fabs(face.normal.x)};
    actli_hit other;
    if (!actli_sweep(nearby, box, actli_scale(along, far), &other) ||
        other.fraction * far > ACTLI_CONTACT_METRES) {
        return false;
    }
    other.normal = (actli_vector){0, 1};
    stand_on(move, &other, other.kind == ACTL_SHAPE_ONEWAY);
    return true;
}

actl_shape_id actl_mover_mount(const actl_mover *mover) {
    actli_mover self = {0};
    if (mover) {
        memcpy(&self, mover, sizeof self);
    }
    return self.mount;
}

bool actl_mover_upside_down(const actl_mover *mover) {
    return mover && ((const char *)mover)[offsetof(actli_mover, footing.upside_down)];
}

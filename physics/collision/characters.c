// How one character meets another's own shape.
//
// That shape is a move behind its owner, and both characters move at once, so they may overlap.
// They are then eased apart. To push one out at once would throw both back, tick after tick.
#include "nearby.h"

static const double PARTING_METRES_PER_SECOND = 4;

// The shape of the character that is moving, or NULL.
static const actli_record *own_shape(const actli_nearby *nearby) {
    const actli_record *own = actli_find_record(nearby->world, nearby->viewer.own_shape);
    return own && own->follows && own->enabled ? own : NULL;
}

// A rider is no ceiling for what it rides. Its shape lies on the top of its mount's as that was
// before the step, or else it has only just left there and is still in the mount's head.
static bool is_rider(const actli_nearby *nearby, const actli_record *own, const actl_shape *shape) {
    const actli_box *box = &nearby->start;
    double top = nearby->viewer.upside_down ? -own->bounds.min.y : own->bounds.max.y;
    double feet = shape->bounds.min.y;
    bool in_head = feet > 0.5 * (box->bottom + box->top) - ACTLI_SLOP_METRES &&
                   feet < box->top - ACTLI_SKIN_METRES &&
                   shape->bounds.min.x < box->right - ACTLI_SLOP_METRES &&
                   shape->bounds.max.x > box->left + ACTLI_SLOP_METRES;
    return fabs(feet - top) <= ACTLI_SLOP_METRES || in_head;
}

// Moves the shape back out of the box by `depth` along an axis, and lets it come a little of that
// way again during the step, which then pushes or lifts the box.
static void ease_apart(const actli_nearby *nearby, actl_shape *shape, actli_vector away,
                       double depth) {
    double seconds = nearby->world->tick_seconds;
    double push = actli_min(depth / 2, PARTING_METRES_PER_SECOND * seconds);
    actl_vec2 back = actli_to_vec2(actli_scale(away, push - depth));
    shape->bounds = (actl_bounds){{shape->bounds.min.x + back.x, shape->bounds.min.y + back.y},
                                  {shape->bounds.max.x + back.x, shape->bounds.max.y + back.y}};
    shape->velocity.x += (float)(away.x * push / seconds);
    shape->velocity.y += (float)(away.y * push / seconds);
}

bool actli_meet_character(const actli_nearby *nearby, actl_shape *shape) {
    const actli_record *own = own_shape(nearby);
    if (own && is_rider(nearby, own, shape)) {
        return false;
    }
    const actli_box *box = &nearby->start;
    double seconds = nearby->world->tick_seconds;
    double rise = shape->velocity.y * seconds;
    double below_top = shape->bounds.max.y - rise - box->bottom;
    if (below_top <= ACTLI_SKIN_METRES ||
        shape->bounds.min.y - rise >= box->top - ACTLI_SKIN_METRES) {
        return true; // It began the step above or below.
    }

    // A mount that stands up from a crouch lifts its rider.
    double middle = 0.5 * (shape->bounds.min.y + shape->bounds.max.y) - rise;
    bool lifts = nearby->on_character && box->bottom > middle - ACTLI_SLOP_METRES;
    if (!lifts && own && own->kind == ACTL_SHAPE_SOLID && shape->kind == ACTL_SHAPE_SOLID) {
        shape->velocity.x = 0; // Two solid characters block each other, and neither pushes.
    }
    double left = shape->bounds.min.x - shape->velocity.x * seconds;
    double right = shape->bounds.max.x - shape->velocity.x * seconds;
    double depth = actli_min(box->right - left, right - box->left);
    if (depth > ACTLI_SKIN_METRES && lifts) {
        ease_apart(nearby, shape, (actli_vector){0, 1}, below_top);
    } else if (depth > ACTLI_SKIN_METRES && shape->kind == ACTL_SHAPE_SOLID) {
        // From the very same place, their ids send them opposite ways.
        double offset = (box->left + box->right) - (left + right);
        bool rightward = fabs(offset) > ACTLI_SKIN_METRES
                             ? offset > 0
                             : (uint32_t)nearby->viewer.own_shape > (uint32_t)shape->id;
        ease_apart(nearby, shape, (actli_vector){rightward ? 1 : -1, 0}, depth);
    }
    return true;
}

// Moving through the air. A wall never changes vertical motion, and a ceiling never horizontal, so
// a steep face gives no lift and a jump beside a wall has its full height.
#include "move.h"

enum { MAX_SLIDES = 8 };

// A character accelerates a dynamic body with at most its own mass times this.
static const double PUSH_METRES_PER_SECOND_SQUARED = 40;

// A character that builds up its speed asks for little more than a heap already has, and would
// crawl. So while it is held to less than this share of what it asks for, it shoves harder.
static const double HELD_UP_SHARE = 0.7;
static const double SHOVE_METRES_PER_SECOND = 6;

// This far into an opening, its floor bears the body.
static const double ENTRY_METRES = 2 * ACTLI_CONTACT_METRES;

void actli_meet_wall(actli_move *move, const actli_hit *hit) {
    double side = hit->normal.x < 0 ? 1 : -1;
    actli_box box = actli_body_box(move);
    actli_footing *footing = &move->self.footing;
    double carrier = move->carried ? move->carrier.x : 0;
    double speed = move->velocity.x * side;
    if (speed > 0) {
        double retreat = (actli_velocity_near(hit->shape, &box).x - carrier) * side;
        move->velocity.x = side * actli_clamp(retreat, 0, speed);
        if (hit->kind == ACTL_SHAPE_CRATE) {
            bool held_up = actli_max(retreat, footing->velocity.x * side) < HELD_UP_SHARE * speed;
            double push = held_up ? actli_max(speed, SHOVE_METRES_PER_SECOND) : speed;
            actli_add_push(move, hit->shape, (actli_vector){side, 0}, push + carrier * side,
                           move->desc.mass * PUSH_METRES_PER_SECOND_SQUARED);
        }
    }
    footing->platform_speed = 0;
}

static void meet_ceiling(actli_move *move, const actli_hit *hit) {
    actli_box box = actli_body_box(move);
    if (hit->kind == ACTL_SHAPE_CRATE && move->velocity.y > 0) {
        actli_add_push(move, hit->shape, (actli_vector){0, 1}, move->velocity.y,
                       move->desc.mass * move->velocity.y / move->seconds);
    }
    double ceiling = actli_velocity_near(hit->shape, &box).y;
    move->velocity.y = actli_min(move->velocity.y, ceiling - (move->carried ? move->carrier.y : 0));
}

// Steps aside by `aside`, if that is free and lets it go on toward `ahead`.
static bool try_slip(actli_move *move, actli_vector aside, actli_vector ahead) {
    actli_box box = actli_body_box(move);
    actli_hit hit;
    double length = fabs(aside.x) + fabs(aside.y);
    if (length > move->desc.corner_correction + ACTLI_EPSILON + ACTLI_SKIN_METRES / 2 ||
        (actli_sweep(&move->nearby, box, aside, &hit) &&
         (1 - hit.fraction) * length > ACTLI_SKIN_METRES / 2) ||
        actli_sweep(&move->nearby, actli_shift(box, aside), ahead, &hit)) {
        return false;
    }
    actli_translate(move, aside);
    return true;
}

// Corner correction. It never slips against the way that it is steering.
static bool slip_past(actli_move *move, actl_bounds corner, bool overhead, actli_vector way) {
    actli_box box = actli_body_box(move);
    const double ahead = 2 * ACTLI_CONTACT_METRES;
    if (overhead) {
        actli_vector up = {0, ahead};
        return (way.x <= 0 && try_slip(move, (actli_vector){corner.min.x - box.right, 0}, up)) ||
               (way.x >= 0 && try_slip(move, (actli_vector){corner.max.x - box.left, 0}, up));
    }
    actli_vector on = {copysign(ahead, way.x), 0};
    return try_slip(move, (actli_vector){0, corner.max.y - box.bottom}, on) ||
           try_slip(move, (actli_vector){0, corner.min.y - box.top}, on);
}

static bool may_slip(const actli_move *move, const actli_hit *hit, actli_vector way) {
    bool overhead = hit->normal.y < ACTLI_CEILING_NORMAL_Y;
    return move->desc.corner_correction != 0 &&
           (overhead ? way.y > 0 : move->output->slip_corners && way.x != 0);
}

// The rise or drop, within `rise`, that brings its feet level with the nearest floor beside it.
// Returns false if there is none.
static bool find_floor_beside(actli_move *move, double side, double rise, double *to_floor) {
    actli_box box = actli_body_box(move);
    actli_box beside = actli_shift(box, (actli_vector){side * ENTRY_METRES, 0});
    actli_box region = actli_pad(actli_span(beside, (actli_vector){0, rise}), 0, ENTRY_METRES);
    bool found = false;
    actli_nearby_ensure(&move->nearby, region);
    for (size_t i = 0; i < move->nearby.solid_count; i++) {
        const actli_collider *collider = &move->nearby.colliders[i];
        double level = collider->shape->bounds.max.y - box.bottom;
        actli_box there = actli_shift(beside, (actli_vector){0, level});
        if (level >= actli_min(rise, 0) - ACTLI_SKIN_METRES &&
            level <= actli_max(rise, 0) + ACTLI_SKIN_METRES &&
            !actli_misses_bounds(&region, collider->shape) &&
            (!found || fabs(level) < fabs(*to_floor)) &&
            !actli_overlap(&move->nearby, &there, true)) {
            *to_floor = level;
            found = true;
        }
    }
    return found;
}

// An opening that is hardly higher than the body lines up with it only for an instant, which no
// tick would end on. So a body that pushes against a wall is taken into any that it passes.
// `rise` is that of the whole move, and `way` is what is left of the move.
static bool enter_opening(actli_move *move, double rise, actli_vector *way) {
    if ((move->desc.corner_correction == 0 && !move->output->slip_corners) || way->x == 0 ||
        way->y == 0) {
        return false;
    }
    // A fall may have passed the opening's floor just before it met the wall.
    double back = way->y < 0 ? way->y - rise : 0;
    actli_vector ahead = {copysign(ENTRY_METRES, way->x), 0};
    actli_vector to_floor = {0, 0};
    double side = copysign(1, way->x);
    if (!find_floor_beside(move, side, way->y, &to_floor.y) &&
        !(back > 0 && find_floor_beside(move, side, back, &to_floor.y))) {
        return false;
    }
    // With more headroom than two ticks' travel, it gets in without help.
    actli_vector headroom = {0, 2 * fabs(rise) + ACTLI_CONTACT_METRES};
    actli_box level = actli_shift(actli_body_box(move), to_floor);
    actli_hit hit;
    if (!actli_box_fits(&move->nearby, level) ||
        !actli_sweep(&move->nearby, actli_shift(level, ahead), headroom, &hit) ||
        (actli_sweep(&move->nearby, actli_body_box(move), to_floor, &hit) &&
         (1 - hit.fraction) * fabs(to_floor.y) > ACTLI_SKIN_METRES)) {
        return false;
    }
    actli_translate(move, to_floor);
    actli_translate(move, ahead);
    way->x = copysign(actli_max(fabs(way->x) - ENTRY_METRES, 0), way->x);
    way->y = copysign(actli_max(fabs(way->y - to_floor.y), ACTLI_CONTACT_METRES), way->y);
    return true;
}

// It ends its move touching ground: that is a landing, unless it is on its way up from there.
static bool touch_down(actli_move *move) {
    actli_box box = actli_body_box(move);
    actli_hit hit;
    if (!actli_sweep(&move->nearby, box, (actli_vector){0, -ACTLI_SKIN_METRES}, &hit)) {
        return false;
    }
    actli_vector ground = actli_velocity_near(hit.shape, &box);
    double rise = move->velocity.y + (move->carried ? move->carrier.y : 0) - ground.y;
    if (rise > ACTLI_EPSILON + ACTLI_SKIN_METRES || move->output->shift.y > 0) {
        return false;
    }
    return actli_snap_to_ground(move, ACTLI_CONTACT_METRES) || actli_rest_in_wedge(move);
}

// Loses the speed that goes into a wall or a ceiling, and returns the rest of the way along it.
static actli_vector slide_along(actli_move *move, const actli_hit *hit, actli_vector way) {
    actli_vector normal = hit->normal;
    if (normal.y < ACTLI_CEILING_NORMAL_Y) {
        meet_ceiling(move, hit);
        return (actli_vector){way.x, -normal.x * way.x / normal.y};
    }
    actli_meet_wall(move, hit);
    if (normal.y > 0 && way.y > 0) {
        // Rising along a steep face, it keeps its run for when it clears the top.
        move->velocity.x = move->output->velocity.x;
    }
    return (actli_vector){-normal.y * way.y / normal.x, way.y};
}

bool actli_move_in_air(actli_move *move, actli_vector by) {
    actli_nearby *nearby = &move->nearby;
    actli_vector way = by;
    actli_vector last_normal = {0, 0};
    const double rise = by.y;
    bool slipped = false;
    bool entered = false;
    for (size_t slide = 0; slide < MAX_SLIDES && (way.x != 0 || way.y != 0); slide++) {
        // Go as far as the first thing in the way.
        actli_hit hit;
        if (!actli_sweep(nearby, actli_body_box(move), way, &hit)) {
            actli_translate(move, way);
            break;
        }
        actli_translate(move, actli_scale(way, hit.fraction));
        bool moved = (fabs(way.x) + fabs(way.y)) * hit.fraction > ACTLI_SKIN_METRES;
        way = actli_scale(way, 1 - hit.fraction);
        by = actli_scale(by, 1 - hit.fraction);
        actli_vector normal = hit.normal;
        if (actli_is_ground(nearby, normal)) {
            // Land, and spend the rest of the move on the ground.
            actli_vector feet = move->self.feet;
            double vy = move->velocity.y;
            move->self.footing.ground_normal = actli_to_vec2(normal);
            bool on_ground = actli_move_on_ground(move, by.x);
            if (on_ground || by.y >= 0 || fabs(move->self.feet.x - feet.x) > ACTLI_CONTACT_METRES) {
                return on_ground;
            }
            // It has met the very tip of the ground, and cannot get onto it.
            move->velocity.y = vy;
            way = by = (actli_vector){0, by.y};
            continue;
        }
        // Try each assist once. Those may gather anew, so the hit keeps a copy of its shape.
        const actl_shape shape = *hit.shape;
        hit.shape = &shape;
        if (!entered && actli_is_wall(nearby, normal) && enter_opening(move, rise, &way)) {
            entered = true;
            by = way;
            continue;
        }
        if (!slipped && may_slip(move, &hit, way)) {
            slipped = true;
            slip_past(move, hit.shape->bounds, normal.y < ACTLI_CEILING_NORMAL_Y, way);
            continue;
        }
        way = slide_along(move, &hit, way);
        if (!moved && actli_dot(way, last_normal) < -ACTLI_EPSILON) {
            // A crease. Going down into one is a landing; going up, a blow on the head.
            move->velocity.y = actli_min(move->velocity.y, 0);
            if (by.y >= 0 || way.y < 0) {
                move->velocity.x = 0;
                break;
            }
            way = (actli_vector){0, by.y};
        }
        last_normal = normal;
    }
    return touch_down(move);
}

// Moving through the air. A wall never changes vertical motion, and a ceiling never horizontal, so
// a steep face gives no lift and a jump beside a wall has its full height.
#include "move.h"

// With more than this share of its width on the ground, a body that lands by a hole stays there.
static const double HOLE_SHARE = 0.25;

static void meet_ceiling(actli_move *move, const actli_hit *hit) {
    actli_box box = actli_body_box(move);
    if (hit->kind == ACTL_SHAPE_CRATE && move->velocity.y > 0) {
        actli_add_push(move, hit->shape, (actli_vector){0, 1}, move->velocity.y,
                       move->desc.mass * move->velocity.y / move->seconds);
    }
    double ceiling = actli_velocity_near(hit->shape, &box).y;
    move->velocity.y =
        actli_min(move->velocity.y, ceiling - (move->carried ? move->carrier_velocity.y : 0));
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

// It ends its move touching ground: that is a landing, unless it is on its way up from there.
static bool touch_down(actli_move *move) {
    actli_box box = actli_body_box(move);
    actli_hit hit;
    if (!actli_sweep(&move->nearby, box, (actli_vector){0, -ACTLI_SKIN_METRES}, &hit)) {
        return false;
    }
    actli_vector ground = actli_velocity_near(hit.shape, &box);
    double rise = move->velocity.y + (move->carried ? move->carrier_velocity.y : 0) - ground.y;
    if (rise > ACTLI_EPSILON + ACTLI_SKIN_METRES || move->output->shift.y > 0) {
        return false;
    }
    bool landed = actli_snap_to_ground(move, ACTLI_CONTACT_METRES) || actli_rest_in_wedge(move);
    if (landed && move->desc.speed_along_slope) {
        move->velocity = actli_along_slope(move->velocity, move->self.footing.ground_normal);
    }
    return landed;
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

// Corner correction for the feet, on the lip of a hole that the body only just fits.
static bool slip_into_hole(actli_move *move, double steering) {
    double reach = actli_min(move->desc.corner_correction, HOLE_SHARE * move->self.size.x);
    double least = steering > 0 ? 0 : -reach;
    return actli_enter_hole(move, least, steering < 0 ? 0 : reach);
}

// Spends the rest of the move on the ground that it has met. Returns whether it stays on ground.
static bool land(actli_move *move, actli_vector normal, actli_vector rest) {
    actl_vec2 ground = move->self.footing.ground_normal = actli_to_vec2(normal);
    if (move->desc.speed_along_slope) {
        move->velocity = actli_along_slope(move->velocity, ground);
        rest = actli_along_slope(rest, ground);
    }
    return actli_move_on_ground(move, rest.x);
}

bool actli_move_in_air(actli_move *move, actli_vector by) {
    actli_nearby *nearby = &move->nearby;
    actli_vector way = by;
    actli_vector last_normal = {0, 0};
    const double rise = by.y;
    bool slipped = false;
    bool entered = false;
    for (size_t slide = 0; slide < ACTLI_MAX_SLIDES && (way.x != 0 || way.y != 0); slide++) {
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
            if (!entered && by.y < 0 && slip_into_hole(move, by.x)) {
                entered = true;
                way = by = (actli_vector){0, by.y};
                continue;
            }
            actli_vector feet = move->self.feet;
            actli_vector velocity = move->velocity;
            bool on_ground = land(move, normal, by);
            if (on_ground || by.y >= 0 || fabs(move->self.feet.x - feet.x) > ACTLI_CONTACT_METRES) {
                return on_ground;
            }
            // It has met the very tip of the ground, and cannot get onto it.
            move->velocity.x = move->desc.speed_along_slope ? velocity.x : move->velocity.x;
            move->velocity.y = velocity.y;
            way = by = (actli_vector){0, by.y};
            continue;
        }
        // Try each assist once. Those may gather anew, so the hit keeps a copy of its shape.
        const actl_shape shape = *hit.shape;
        hit.shape = &shape;
        if (!entered && actli_is_wall(nearby, normal) && actli_enter_opening(move, rise, &way)) {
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

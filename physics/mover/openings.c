// Openings that a body only just fits: a gap in a wall, or a hole in the floor. It lines up with
// one only for an instant, which no tick would end on, so it is taken into any that it passes.
#include "move.h"

// This far into an opening, its sides hold the body.
static const double ENTRY_METRES = 2 * ACTLI_CONTACT_METRES;

// The rise or drop, within `rise`, that brings its feet level with the nearest floor beside it.
// Returns false if there is none.
static bool find_floor_beside(actli_move *move, double side, double rise, double *to_floor) {
    actli_box box = actli_body_box(move);
    actli_box beside = actli_shift(box, (actli_vector){side * ENTRY_METRES, 0});
    actli_box region = actli_pad(actli_swept_box(beside, (actli_vector){0, rise}), 0, ENTRY_METRES);
    bool found = false;
    actli_nearby_ensure(&move->nearby, region);
    for (size_t i = 0; i < move->nearby.solid_count; i++) {
        const actli_collider *collider = &move->nearby.colliders[i];
        double level = collider->bounds.top - box.bottom;
        actli_box there = actli_shift(beside, (actli_vector){0, level});
        if (level >= actli_min(rise, 0) - ACTLI_SKIN_METRES &&
            level <= actli_max(rise, 0) + ACTLI_SKIN_METRES &&
            !actli_misses(&region, &collider->bounds) &&
            (!found || fabs(level) < fabs(*to_floor)) &&
            !actli_overlap(&move->nearby, &there, true)) {
            *to_floor = level;
            found = true;
        }
    }
    return found;
}

bool actli_enter_opening(actli_move *move, double rise, actli_vector *way) {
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

// Whether the box, moved `aside` to be flush with a lip, is over a hole with less than `slack` to
// spare toward `far_side`. A dent that it would step out of is no hole.
static bool is_over_hole(actli_move *move, double aside, double far_side, double slack) {
    actli_nearby *nearby = &move->nearby;
    actli_box over = actli_shift(actli_body_box(move), (actli_vector){aside, 0});
    actli_box inside = actli_shift(over, (actli_vector){0, -ENTRY_METRES});
    actli_hit hit;
    return !actli_sweep(nearby, over, (actli_vector){0, -move->desc.step_height - ENTRY_METRES},
                        &hit) &&
           actli_sweep(nearby, inside, (actli_vector){far_side * slack, 0}, &hit) &&
           hit.normal.y == 0 &&
           !(actli_sweep(nearby, actli_body_box(move), (actli_vector){aside, 0}, &hit) &&
             hit.order < 1);
}

// The nearest move from `least` to `most`, and past `tried`, that brings a side of the body flush
// with a lip of the floor. `far_side` is the way from that lip over the drop. Infinite if none.
static double next_lip(const actli_move *move, double least, double most, double tried,
                       double far_side) {
    actli_box box = actli_body_box(move);
    double nearest = INFINITY;
    for (size_t i = 0; i < move->nearby.solid_count; i++) {
        const actli_box *bounds = &move->nearby.colliders[i].bounds;
        double aside = far_side > 0 ? bounds->right - box.left : bounds->left - box.right;
        if (fabs(bounds->top - box.bottom) <= ACTLI_CONTACT_METRES && aside >= least &&
            aside <= most && fabs(aside) > tried && fabs(aside) < fabs(nearest)) {
            nearest = aside;
        }
    }
    return nearest;
}

bool actli_enter_hole(actli_move *move, double least, double most) {
    if (move->desc.corner_correction == 0 || least == most) {
        return false;
    }
    double slack = actli_max(-least, most) + ACTLI_CONTACT_METRES;
    actli_box box = actli_body_box(move);
    actli_nearby_ensure(&move->nearby, (actli_box){box.left + least, box.bottom - ENTRY_METRES,
                                                   box.right + most, box.top});
    // Going right it meets the hole's left lip first, and going left its right one.
    for (int side = most > 0 ? 1 : -1; side >= (least < 0 ? -1 : 1); side -= 2) {
        double aside = next_lip(move, least, most, -1, side);
        while (isfinite(aside) && !is_over_hole(move, aside, side, slack)) {
            aside = next_lip(move, least, most, fabs(aside), side);
        }
        if (isfinite(aside)) {
            actli_translate(move, (actli_vector){aside, 0});
            actli_translate(move, (actli_vector){0, -ENTRY_METRES});
            move->velocity.x = move->self.footing.platform_speed = 0;
            return true;
        }
    }
    return false;
}

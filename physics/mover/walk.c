// Moving along the ground: slopes, steps, and staying on it over crests.
#include "move.h"

enum { MAX_TURNS = 16 };

// On the steepest ground, it follows a drop of this much for each metre forward.
static const double STEEPEST_GRADE = 12;

// Hits that bring it less far than this are at one place.
static const double STANDSTILL_METRES = 1e-7;

static double grade_of(double normal_x, double normal_y) {
    return normal_x == 0 || normal_y == 0 ? 0 : -normal_x / normal_y;
}

// Up, forward and down again, if that ends on higher ground.
static bool step_up(actli_move *move, double by, double height) {
    actli_nearby *nearby = &move->nearby;
    actli_box box = actli_body_box(move);
    actli_hit hit;
    actli_vector up = {0, height + ACTLI_SKIN_METRES / 2};
    up.y *= actli_sweep(nearby, box, up, &hit) ? hit.fraction : 1;
    box = actli_shift(box, up);
    // Less than this would not bring it far enough over the step to stand on it.
    actli_vector forward = {copysign(actli_max(fabs(by), ACTLI_CONTACT_METRES), by), 0};
    forward.x *= actli_sweep(nearby, box, forward, &hit) ? hit.fraction : 1;
    box = actli_shift(box, forward);
    actli_vector down = {0, -up.y};
    if (fabs(forward.x) <= ACTLI_SKIN_METRES) {
        return false;
    }
    if (actli_sweep(nearby, box, down, &hit)) {
        if (!actli_is_ground(nearby, hit.normal)) {
            return false;
        }
        down.y *= hit.fraction;
    }
    actli_translate(move, up);
    actli_translate(move, forward);
    actli_translate(move, down);
    return true;
}

static double step_height(const actli_move *move, const actli_hit *hit) {
    double height = move->desc.step_height;
    if (move->output->slip_corners) {
        height = actli_max(height, move->desc.corner_correction);
    }
    // Rigid bodies never lie quite level with the ground beside them.
    bool rigid = hit->kind == ACTL_SHAPE_CRATE || move->self.on_crate;
    return rigid ? actli_max(height, ACTLI_SLOP_METRES) : height;
}

static void stop_at_obstacle(actli_move *move, double rest) {
    // A failed step may have gathered anew, so the wall is looked for again.
    actli_hit hit;
    actli_vector ahead = {copysign(ACTLI_CONTACT_METRES, rest), 0};
    if (actli_sweep(&move->nearby, actli_body_box(move), ahead, &hit) &&
        actli_is_wall(&move->nearby, hit.normal)) {
        actli_meet_wall(move, &hit);
    } else {
        move->velocity.x = 0;
    }
}

// Follows the faces that it meets, and keeps its horizontal speed on each.
static void follow(actli_move *move, double by, double grade) {
    actli_nearby *nearby = &move->nearby;
    size_t standstills = 0;
    for (size_t turn = 0; turn < MAX_TURNS && by != 0; turn++) {
        actli_vector way = {by, by * grade};
        actli_hit hit;
        if (!actli_sweep(nearby, actli_body_box(move), way, &hit)) {
            actli_translate(move, way);
            return;
        }
        actli_translate(move, actli_scale(way, hit.fraction));
        standstills = fabs(by * hit.fraction) < STANDSTILL_METRES ? standstills + 1 : 0;
        by *= 1 - hit.fraction;
        if (!actli_is_wall(nearby, hit.normal) && standstills < 4) {
            // Along a ceiling too, which may run beside the ground past a crest.
            grade = grade_of(hit.normal.x, hit.normal.y);
            continue;
        }
        double height = step_height(move, &hit);
        if (height == 0 || !step_up(move, by, height)) {
            stop_at_obstacle(move, by);
        }
        return;
    }
}

bool actli_move_on_ground(actli_move *move, double by) {
    actli_footing *footing = &move->self.footing;
    double grade = grade_of(footing->ground_normal.x, footing->ground_normal.y);
    actli_vector from = move->self.feet;
    follow(move, by, grade);

    // It may have run straight on over a crest. Past that the ground falls by 45 degrees at most,
    // unless it was, or is, on something steeper that still counts as ground.
    double across = fabs(move->self.feet.x - from.x) + move->slip;
    double reach = actli_max(move->self.feet.y - from.y, 0) + ACTLI_CONTACT_METRES;
    reach += (across > 0 ? move->desc.step_height : 0);
    reach += move->self.on_crate || move->slip > 0 ? ACTLI_SLOP_METRES : 0;
    double steepness = actli_clamp(fabs(grade), 1, STEEPEST_GRADE);
    if (actli_snap_to_ground(move, reach + across * steepness) || actli_rest_in_wedge(move)) {
        return true;
    }
    actli_hit hit;
    actli_vector down = {0, -reach - across * STEEPEST_GRADE};
    if (move->desc.max_slope > 45 && actli_sweep(&move->nearby, actli_body_box(move), down, &hit)) {
        steepness = fabs(grade_of(hit.normal.x, hit.normal.y));
        if (actli_snap_to_ground(move, reach + across * actli_min(steepness, STEEPEST_GRADE))) {
            return true;
        }
    }
    move->velocity.y = 0;
    return false;
}

// Moving along the ground: slopes, steps, and staying on it over crests.
#include "move.h"

enum { MAX_TURNS = 16 };

// On the steepest ground, it follows a drop of this much for each metre forward.
static const double STEEPEST_GRADE = 12;

// Hits that bring it less far than this are at one place.
static const double STANDSTILL_METRES = 1e-7;

// With speed_along_slope, it leaves ground that would take more of its upward speed than this.
static const double LAUNCH_METRES_PER_SECOND = 2;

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
    bool rigid = hit->kind == ACTL_SHAPE_CRATE || move->self.footing.on_crate;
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

// With speed_along_slope, the upward speed that it has on a face.
static double rise_on(const actli_move *move, actli_vector normal) {
    return -move->velocity.x * normal.x;
}

// Follows the faces that it meets, and keeps its speed on each: the horizontal one, or that along
// the face. Returns the normal of the last. `launched` is set if it runs up into a wall.
static actli_vector follow(actli_move *move, double by, actli_vector face, bool *launched) {
    actli_nearby *nearby = &move->nearby;
    bool along_slope = move->desc.speed_along_slope;
    size_t standstills = 0;
    for (size_t turn = 0; turn < MAX_TURNS && by != 0; turn++) {
        double across = along_slope && face.y != 0 ? by * fabs(face.y) : by;
        actli_vector way = {across, across * grade_of(face.x, face.y)};
        actli_hit hit;
        if (!actli_sweep(nearby, actli_body_box(move), way, &hit)) {
            actli_translate(move, way);
            break;
        }
        actli_translate(move, actli_scale(way, hit.fraction));
        standstills = fabs(by * hit.fraction) < STANDSTILL_METRES ? standstills + 1 : 0;
        by *= 1 - hit.fraction;
        if (!actli_is_wall(nearby, hit.normal) && standstills < 4) {
            face = hit.normal; // A ceiling too, which may run beside the ground past a crest.
            continue;
        }
        *launched = along_slope && face.y > 0 && rise_on(move, face) > LAUNCH_METRES_PER_SECOND;
        double height = step_height(move, &hit);
        if (!*launched && (height == 0 || !step_up(move, by, height))) {
            stop_at_obstacle(move, by);
        }
        break;
    }
    return face;
}

// Whether the ground under it now climbs so much less than `face` that it flies on.
static bool is_past_ramp(actli_move *move, actli_vector face, double reach) {
    actli_box box = actli_body_box(move);
    actli_vector ahead = {copysign(ACTLI_CONTACT_METRES, move->velocity.x), 0};
    double least_rise = rise_on(move, face) - LAUNCH_METRES_PER_SECOND;
    actli_hit hit;
    // In a hollow it also touches the gentler face behind, so the one ahead is asked first.
    return face.y > 0 && least_rise > 0 &&
           !(actli_sweep(&move->nearby, box, ahead, &hit) &&
             actli_is_ground(&move->nearby, hit.normal)) &&
           !(actli_sweep(&move->nearby, box, (actli_vector){0, -reach}, &hit) &&
             rise_on(move, hit.normal) > least_rise);
}

static bool stay_on_ground(actli_move *move, actli_vector from, double grade) {
    // It may have run straight on over a crest. Past that the ground falls by 45 degrees at most,
    // unless it was, or is, on something steeper that still counts as ground.
    double across = fabs(move->self.feet.x - from.x) + move->slip;
    double reach = actli_max(move->self.feet.y - from.y, 0) + ACTLI_CONTACT_METRES;
    reach += (across > 0 ? move->desc.step_height : 0);
    reach += move->self.footing.on_crate || move->slip > 0 ? ACTLI_SLOP_METRES : 0;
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
    return false;
}

bool actli_move_on_ground(actli_move *move, double by) {
    // A dash, which has no weight, crosses a hole.
    if (move->output->velocity.y < 0 && !move->output->slip_corners &&
        actli_enter_hole(move, actli_min(by, 0), actli_max(by, 0))) {
        move->velocity.y = actli_min(move->output->velocity.y, 0);
        return false;
    }
    actli_vector first_face = actli_to_vector(move->self.footing.ground_normal);
    actli_vector from = move->self.feet;
    bool launched = false;
    actli_vector face = follow(move, by, first_face, &launched);
    bool along_slope = move->desc.speed_along_slope && face.y > 0;
    launched =
        launched || (along_slope && is_past_ramp(move, face, fabs(by) + ACTLI_CONTACT_METRES));
    if (!launched && stay_on_ground(move, from, grade_of(first_face.x, first_face.y))) {
        return true;
    }
    move->velocity = along_slope ? actli_off_slope(move->velocity.x, actli_to_vec2(face))
                                 : (actli_vector){move->velocity.x, 0};
    return false;
}

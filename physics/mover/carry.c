// What moving solids do to a character during the world's step: carry it, push it or squeeze it.
//
// Shapes are gathered where they are after the step, so each is met in its own frame: the box
// starts shifted by the shape's move, and travels by the difference between the two.
#include "move.h"

enum { MAX_PLANES = 6 };

// Faces that meet at a sharp angle would squirt it out at many times their speed. That is a crush.
static const double GREATEST_LEVERAGE = 4;

// The last pose of a turning or dynamic body is only estimated from its velocity.
static const double LOOSE_SUPPORT_METRES = 0.05;

// A character that clings keeps its hold on a corner until its feet are this far above it.
static const double CORNER_HOLD_METRES = 0.06;

static actli_vector displacement_of(const actli_move *move, const actli_collider *collider,
                                    const actli_box *box) {
    return actli_scale(actli_velocity_near(collider->shape, box), move->seconds);
}

static bool is_loose(const actli_collider *collider) {
    return collider->kind == ACTL_SHAPE_CRATE ||
           (collider->shape->vertex_count && collider->shape->angular_velocity != 0);
}

// Whether the collider held the box from the direction `toward` before the step.
static bool was_supported_by(actli_move *move, const actli_collider *collider, actli_box box,
                             actli_vector toward, actli_hit *hit) {
    actli_vector step = displacement_of(move, collider, &box);
    double slack = is_loose(collider) ? LOOSE_SUPPORT_METRES + fabs(step.y) : 0;
    double reach = ACTLI_CONTACT_METRES + slack + (toward.x != 0 ? move->desc.probe_reach : 0);
    box = actli_shift(actli_shift(box, step), actli_scale(toward, -slack));
    return actli_sweep_one(&move->nearby, collider, &box, actli_scale(toward, reach + slack),
                           hit) &&
           hit->gap >= -ACTLI_CONTACT_METRES;
}

// Of several supports, one that rises takes it from the others. Returns the one that carries it.
static const actl_shape *find_carrier(actli_move *move, actli_box box, actli_vector toward) {
    const actl_shape *carrier = NULL;
    double best_lift = 0;
    bool best_is_ground = false;
    for (size_t i = 0; i < move->nearby.solid_count; i++) {
        const actli_collider *collider = &move->nearby.colliders[i];
        actli_hit hit;
        if (!was_supported_by(move, collider, box, toward, &hit)) {
            continue;
        }
        double lift = actli_velocity_near(collider->shape, &box).y;
        bool is_ground = actli_is_ground(&move->nearby, hit.normal);
        bool wins = is_ground != best_is_ground ? is_ground : lift > best_lift;
        if (carrier && is_ground == best_is_ground && lift == best_lift) {
            wins = actli_bears_more(collider->shape, carrier, &box);
        }
        if (!carrier || wins) {
            carrier = collider->shape;
            best_lift = lift;
            best_is_ground = is_ground;
            move->carrier_velocity = actli_surface_velocity(carrier, &box, hit.normal);
        }
    }
    return carrier;
}

// Each plane demands that dot(normal, way) >= offset.
static bool obeys(actli_vector way, const actli_face *planes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (actli_dot(planes[i].normal, way) < planes[i].offset - ACTLI_EPSILON) {
            return false;
        }
    }
    return true;
}

// The move nearest to `wanted` that obeys every plane, the last of which it lies on.
static bool solve_planes(actli_move *move, actli_vector wanted, const actli_face *planes,
                         size_t count, actli_vector *way) {
    actli_face last = planes[count - 1];
    double lack = last.offset - actli_dot(last.normal, wanted);
    // Ground only lifts and a wall only shoves, so neither makes it slide along.
    actli_vector along = last.normal;
    if (last.normal.y >= ACTLI_CEILING_NORMAL_Y) {
        bool ground = actli_is_ground(&move->nearby, last.normal);
        along = (actli_vector){!ground, ground};
    }
    *way = actli_add(wanted, actli_scale(along, lack / actli_dot(along, last.normal)));
    if (obeys(*way, planes, count)) {
        return true;
    }
    double fastest = sqrt(actli_dot(wanted, wanted));
    for (size_t i = 0; i < count; i++) {
        fastest = actli_max(fastest, fabs(planes[i].offset));
    }
    double best = GREATEST_LEVERAGE * GREATEST_LEVERAGE * fastest * fastest + ACTLI_EPSILON;
    bool found = false;
    for (size_t i = 0; i + 1 < count; i++) {
        actli_vector corner;
        if (actli_face_corner(last, planes[i], &corner) && actli_dot(corner, corner) <= best &&
            obeys(corner, planes, count)) {
            best = actli_dot(corner, corner);
            *way = corner;
            found = true;
        }
    }
    return found;
}

// The first thing that it meets while it moves by `way` a tick for the last `left` of the tick.
static bool first_contact(actli_move *move, actli_vector way, double left, actl_shape_id carrier,
                          actli_hit *hit, actli_face *contact) {
    actli_box box = actli_body_box(move);
    bool found = false;
    for (size_t i = 0; i < move->nearby.solid_count; i++) {
        const actli_collider *collider = &move->nearby.colliders[i];
        if (collider->shape->id == carrier && is_loose(collider)) {
            continue;
        }
        actli_vector step = displacement_of(move, collider, &box);
        actli_box from = actli_shift(box, actli_scale(step, left));
        actli_vector relative = {(way.x - step.x) * left, (way.y - step.y) * left};
        actli_hit next;
        if (!actli_sweep_one(&move->nearby, collider, &from, relative, &next) ||
            (collider->moving && next.gap < -ACTLI_SLOP_METRES)) {
            continue;
        }
        double least = actli_dot(next.normal, step);
        // Dynamic bodies block it but do not push, and a one-way platform never crushes.
        if (collider->kind == ACTL_SHAPE_CRATE) {
            least = actli_min(least, 0);
        }
        if (actli_dot(next.normal, way) < least - ACTLI_EPSILON &&
            (!found || actli_hit_precedes(&next, hit))) {
            *hit = next;
            *contact = (actli_face){next.normal, least};
            found = true;
        }
    }
    return found;
}

// Moves by `wanted`, sliding along what it meets. Returns false if there was no way to go.
static bool slide(actli_move *move, actli_vector wanted, actl_shape_id carrier) {
    actli_face planes[MAX_PLANES];
    size_t count = 0;
    actli_vector way = wanted;
    double left = 1;
    for (size_t round = 0; round < MAX_PLANES; round++) {
        actli_vector rest = actli_scale(way, left);
        if (actli_max(fabs(rest.x), fabs(rest.y)) > ACTL_MAX_MOVE ||
            !actli_nearby_ensure(&move->nearby, actli_swept_box(actli_body_box(move), rest))) {
            move->nearby.overflowed = true;
            return true;
        }
        actli_hit hit;
        actli_face contact;
        if (!first_contact(move, way, left, carrier, &hit, &contact)) {
            actli_translate(move, rest);
            return true;
        }
        actli_translate(move, actli_scale(rest, hit.fraction));
        left *= 1 - hit.fraction;
        // Faces that it has slid along may be behind it by now. If not, it meets them again.
        count = hit.fraction > ACTLI_SKIN_METRES ? 0 : count;
        ACTLI_ASSERT(count < MAX_PLANES);
        planes[count++] = contact;
        if (contact.normal.y < ACTLI_CEILING_NORMAL_Y && !move->self.footing.on_ground) {
            actli_box box = actli_body_box(move);
            move->velocity.y = actli_min(move->velocity.y, actli_velocity_near(hit.shape, &box).y);
        }
        if (!solve_planes(move, wanted, planes, count, &way)) {
            return false;
        }
    }
    return false;
}

// Where a one-way platform or a character would squeeze it, that passes through instead.
static bool slide_or_pass_oneways(actli_move *move, actli_vector wanted, actl_shape_id carrier) {
    actli_vector from = move->self.feet;
    size_t path_count = move->path_count;
    if (slide(move, wanted, carrier)) {
        return true;
    }
    move->self.feet = from;
    move->path_count = path_count;
    move->nearby.skip_oneways = move->nearby.skip_characters = true;
    bool went = slide(move, wanted, carrier);
    move->nearby.skip_oneways = move->nearby.skip_characters = false;
    return went;
}

// A moving ladder takes a climber from whatever else carries it. A still one ends an earlier ride.
static void hold_ladder(actli_move *move, bool supported) {
    const actl_shape *ladder = actli_moving_ladder(move);
    if (ladder) {
        actli_box box = actli_body_box(move);
        move->carrier_velocity = actli_velocity_near(ladder, &box);
        move->carried = move->rides_ladder = true;
    } else if (!supported) {
        move->carrier_velocity = (actli_vector){0, 0};
        move->carried = false;
    }
}

bool actli_carry(actli_move *move) {
    actli_footing *footing = &move->self.footing;
    int8_t cling = move->output->cling;
    actli_vector to_wall = {cling > 0 ? 1 : -1, 0};
    bool was_clinging = !footing->on_ground &&
                        (footing->support_velocity.x != 0 || footing->support_velocity.y != 0);
    // Find what carries the character: its ground, the wall that it clings to, or its ladder.
    const actl_shape *carrier = NULL;
    actli_box box = actli_body_box(move);
    if (footing->on_ground) {
        carrier = find_carrier(move, box, (actli_vector){0, -1});
        footing->on_ground = carrier != NULL;
        // A hold on a wall beats a floor that would carry it away from there.
        actli_vector floor = move->carrier_velocity;
        if (cling && find_carrier(move, box, to_wall)) {
            move->carrier_velocity.y = floor.y;
        }
    } else if (cling) {
        carrier = find_carrier(move, box, to_wall);
        box.bottom -= CORNER_HOLD_METRES;
        carrier = carrier ? carrier : find_carrier(move, box, to_wall);
    } else if (was_clinging) {
        move->carrier_velocity = actli_to_vector(footing->support_velocity);
    }
    move->carried = carrier || (was_clinging && !cling);
    // An output in hit-stop does not say that it holds a ladder.
    if (move->output->holds_ladder || (move->output->frozen && was_clinging && !cling)) {
        hold_ladder(move, carrier != NULL);
    }

    // Go along with that, and give way to every solid that is met.
    actli_vector from = move->self.feet;
    actli_vector wanted = actli_scale(move->carrier_velocity, move->seconds);
    bool went = slide_or_pass_oneways(move, wanted, carrier ? carrier->id : 0);
    actli_vector moved = {move->self.feet.x - from.x, move->self.feet.y - from.y};
    // Being held back from its carrier's move is no shove.
    move->shove.x = moved.x - actli_clamp(moved.x, actli_min(wanted.x, 0), actli_max(wanted.x, 0));
    move->shove.y = moved.y - actli_clamp(moved.y, actli_min(wanted.y, 0), actli_max(wanted.y, 0));
    if (fabs(moved.x) < 0.5 * fabs(wanted.x)) {
        move->carrier_velocity.x = moved.x / move->seconds;
    }
    move->slip = fabs(moved.x - wanted.x) + fabs(wanted.x);
    return went;
}

// The ladders that a character touches: where to climb, and how far.
#include "move.h"

// How far below the feet a ladder must reach to be climbed down.
static const double DEPTH_METRES = 0.02;

// A climber is drawn this far in from a ladder's sides, or to the middle of a narrower one.
static const double INSET_METRES = 0.5;

typedef struct extent {
    double left, right, top;
    bool any;
} extent;

// The bounds of all the ladders that a box overlaps.
static extent ladders_in(const actli_move *move, actli_box box) {
    extent all = {INFINITY, -INFINITY, -INFINITY, false};
    for (size_t i = 0; i < move->nearby.sensor_count; i++) {
        const actli_collider *sensor = actli_sensor(&move->nearby, i);
        if (sensor->kind == ACTL_SHAPE_LADDER && actli_is_inside(sensor, &box)) {
            actl_bounds bounds = sensor->shape->bounds;
            all = (extent){actli_min(all.left, bounds.min.x), actli_max(all.right, bounds.max.x),
                           actli_max(all.top, bounds.max.y), true};
        }
    }
    return all;
}

// Ladders side by side, as in a net of tiles, count as one.
static double line_of_climb(actli_move *move, actli_box box, extent touched) {
    double x = move->self.feet.x;
    box.left = actli_max(touched.left - ACTLI_CONTACT_METRES, x - INSET_METRES);
    box.right = actli_min(touched.right + ACTLI_CONTACT_METRES, x + INSET_METRES);
    actli_nearby_ensure(&move->nearby, box);
    extent joined = ladders_in(move, box);
    double left = actli_min(joined.left, touched.left);
    double right = actli_max(joined.right, touched.right);
    double inset = actli_min(actli_max(INSET_METRES, 0.5 * move->self.size.x), (right - left) / 2);
    return actli_clamp(x, left + inset, right - inset);
}

void actli_probe_ladders(actli_move *move) {
    actl_body *body = move->body;
    actli_box box = actli_body_box(move);
    actli_box below = {box.left, box.bottom - DEPTH_METRES, box.right,
                       box.bottom - DEPTH_METRES / 2};
    actli_box both = {box.left, below.bottom, box.right, box.top};
    actli_nearby_ensure(&move->nearby, both);
    extent touched = ladders_in(move, both);
    if (!touched.any) {
        return;
    }
    body->on_ladder = ladders_in(move, box).any;
    body->above_ladder = ladders_in(move, below).any;
    double x = line_of_climb(move, both, touched);
    body->ladder_x = (float)x;
    if (body->above_ladder && move->self.footing.on_ground && !move->self.footing.on_oneway) {
        // From a solid floor, a ladder leads down only through a hatch.
        actli_vector way = {x - move->self.feet.x, 0};
        actli_hit hit;
        body->above_ladder =
            actli_box_fits(&move->nearby, actli_shift(box, (actli_vector){way.x, -DEPTH_METRES})) &&
            !(actli_sweep(&move->nearby, box, way, &hit) && hit.order < 1);
    }
}

double actli_ladder_left(actli_move *move, double rise) {
    actli_box box = actli_body_box(move);
    actli_box way = {box.left, box.bottom - DEPTH_METRES, box.right, box.top + rise};
    actli_nearby_ensure(&move->nearby, way);
    extent ladders = ladders_in(move, way);
    return ladders.any ? actli_max(ladders.top - box.bottom, 0) : INFINITY;
}

const actl_shape *actli_moving_ladder(const actli_move *move) {
    actli_box box = actli_body_box(move);
    box.bottom -= DEPTH_METRES;
    const actli_collider *held = NULL;
    for (size_t i = 0; i < move->nearby.sensor_count; i++) {
        const actli_collider *sensor = actli_sensor(&move->nearby, i);
        actli_vector step = actli_scale(actli_velocity_near(sensor->shape, &box), move->seconds);
        actli_box carried = actli_shift(box, step);
        if (sensor->kind == ACTL_SHAPE_LADDER && actli_is_inside(sensor, &carried) &&
            (!held || actli_bears_more(sensor->shape, held->shape, &box))) {
            held = sensor;
        }
    }
    return held && held->moving ? held->shape : NULL;
}

// Checks a shape's descriptor, and brings its outline to one form.
#include "pose.h"

// A vertex this close to the line of an edge is on it. Floats are coarser far from the origin.
static const double FLATNESS_METRES = 1e-4;
static const double FLOAT_STEP = 2.4e-7;

static double cross(actl_vec2 from, actl_vec2 a, actl_vec2 b) {
    return ((double)a.x - from.x) * ((double)b.y - from.y) -
           ((double)a.y - from.y) * ((double)b.x - from.x);
}

static double distance(actl_vec2 a, actl_vec2 b) {
    double x = (double)a.x - b.x;
    double y = (double)a.y - b.y;
    return sqrt(x * x + y * y);
}

// Wraps the points anticlockwise, which drops repeated and collinear ones.
static size_t convex_hull(const actl_vec2 *points, size_t count, actl_vec2 *hull) {
    actl_vec2 first = points[0];
    for (size_t i = 1; i < count; i++) {
        if (points[i].x < first.x || (points[i].x == first.x && points[i].y < first.y)) {
            first = points[i];
        }
    }
    size_t size = 0;
    actl_vec2 at = first;
    do {
        hull[size++] = at;
        actl_vec2 next = at;
        for (size_t i = 0; i < count; i++) {
            double turn = cross(at, next, points[i]);
            if (turn < 0 || (turn == 0 && distance(at, points[i]) > distance(at, next))) {
                next = points[i];
            }
        }
        at = next;
    } while (size < count && (at.x != first.x || at.y != first.y));
    return size;
}

static bool is_on_outline(actl_vec2 point, const actl_vec2 *hull, size_t size) {
    double tolerance = FLATNESS_METRES + FLOAT_STEP * (fabsf(point.x) + fabsf(point.y));
    for (size_t i = 0; i < size; i++) {
        actl_vec2 next = hull[(i + 1) % size];
        if (cross(hull[i], next, point) <= tolerance * distance(hull[i], next)) {
            return true;
        }
    }
    return false;
}

static bool is_upright_box(const actl_shape *shape) {
    for (size_t i = 0; i < shape->vertex_count; i++) {
        actl_vec2 a = shape->vertices[i];
        actl_vec2 b = shape->vertices[(i + 1) % shape->vertex_count];
        if (a.x != b.x && a.y != b.y) {
            return false;
        }
    }
    return true;
}

static actl_result read_polygon(const actl_shape_desc *desc, actli_record *record,
                                actli_detail *detail, actl_error *error) {
    if (!desc->vertices || desc->vertex_count < 2 || desc->vertex_count > ACTL_MAX_VERTICES) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "a shape needs from 2 to %d vertices",
                          ACTL_MAX_VERTICES);
    }
    for (size_t i = 0; i < desc->vertex_count; i++) {
        if (!actli_in_range(desc->vertices[i])) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT,
                              "vertex %zu is not within %d m of the origin", i,
                              ACTL_MAX_COORDINATE);
        }
    }
    actl_shape shape = {0};
    shape.vertex_count = (uint8_t)convex_hull(desc->vertices, desc->vertex_count, shape.vertices);
    for (size_t i = 0; i < desc->vertex_count; i++) {
        if (!is_on_outline(desc->vertices[i], shape.vertices, shape.vertex_count)) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT,
                              "the polygon is concave at vertex %zu: cut it into convex ones", i);
        }
    }
    actli_fit_bounds(&shape);
    record->bounds = shape.bounds;
    record->vertex_count = is_upright_box(&shape) ? 0 : shape.vertex_count;
    for (size_t i = 0; i < record->vertex_count; i++) {
        detail->vertices[i] = shape.vertices[i];
    }
    return ACTL_OK;
}

static actl_result read_motion(const actl_shape_desc *desc, actli_record *record,
                               actli_detail *detail, actl_error *error) {
    bool travels = desc->travel.x != 0 || desc->travel.y != 0;
    if (!actli_in_range(desc->travel) || desc->travel_ticks < (travels ? 1 : 0)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "a shape's travel must be within %d m, and take 1 tick or more",
                          ACTL_MAX_COORDINATE);
    }
    if (desc->pause_ticks < 0 || desc->start_tick < -INT64_MAX / 4) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "a shape's pause_ticks or start_tick is out of range");
    }
    if ((travels && desc->movable) ||
        ((travels || desc->movable) && desc->kind >= ACTL_SHAPE_CRATE)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "a shape can travel, be movable or be a rigid body, but only one");
    }
    record->motion = desc->movable ? ACTLI_MOVABLE : ACTLI_FIXED;
    if (travels) {
        record->motion = ACTLI_TRAVELLING;
    }
    detail->density = desc->density;
    detail->travel = desc->travel;
    detail->travel_ticks = desc->travel_ticks;
    detail->pause_ticks = desc->pause_ticks;
    detail->travel_once = desc->travel_once;
    detail->start_tick = desc->start_tick;
    detail->ladder_length = desc->ladder_length;
    detail->pose.rotation.x = 1;
    return ACTL_OK;
}

actl_result actli_read_shape(const actl_shape_desc *desc, actli_record *record,
                             actli_detail *detail, actl_error *error) {
    if ((uint32_t)desc->kind > ACTL_SHAPE_CHARACTER) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the shape's kind is unknown");
    }
    if (!actli_in_range((actl_vec2){desc->surface_speed, desc->density}) || desc->density < 0 ||
        !(desc->ladder_length >= 0 && desc->ladder_length <= ACTL_MAX_COORDINATE)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "the shape's surface_speed, density or ladder_length is out of range");
    }
    *record =
        (actli_record){.bounds = desc->box,
                       .tag = desc->tag,
                       .surface_speed = desc->surface_speed,
                       .material = desc->material,
                       .kind = (uint8_t)desc->kind,
                       .tops_ladder = desc->kind == ACTL_SHAPE_ONEWAY && desc->ladder_length > 0,
                       .slot = desc->replaceable,
                       .unindexed = desc->movable,
                       .alive = true,
                       .enabled = true};
    if (desc->vertices || desc->vertex_count) {
        actl_result result = read_polygon(desc, record, detail, error);
        if (result != ACTL_OK) {
            return result;
        }
    } else if (!actli_in_range(desc->box.min) || !actli_in_range(desc->box.max) ||
               desc->box.min.x > desc->box.max.x || desc->box.min.y > desc->box.max.y) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "a box must be within %d m of the origin, with its min below its max",
                          ACTL_MAX_COORDINATE);
    }
    if (desc->replaceable && desc->kind > ACTL_SHAPE_CRATE) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "a slot takes no proxy or character");
    }
    return read_motion(desc, record, detail, error);
}

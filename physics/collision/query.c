// The public tests of a box against a world.
#include "nearby.h"

// A box must be thicker than the skin, or it would slip along seams.
static const float LEAST_SIZE_METRES = (float)(3 * ACTLI_SKIN_METRES);
static const float EVERY_SLOPE_DEGREES = 90;

static bool read_box(actl_vec2 feet, actl_vec2 size, actli_box *box) {
    if (!actli_in_range(feet) || !actli_in_range(size) || size.x < 0 || size.y < 0) {
        return false;
    }
    size = (actl_vec2){fmaxf(size.x, LEAST_SIZE_METRES), fmaxf(size.y, LEAST_SIZE_METRES)};
    *box = actli_box_at(actli_to_vector(feet), size);
    return true;
}

bool actl_world_fits(const actl_world *world, actl_vec2 feet, actl_vec2 size) {
    actli_box box;
    if (!world || !read_box(feet, size, &box)) {
        return false;
    }
    actli_nearby nearby;
    actli_nearby_start(&nearby, world, world->tick, 0);
    return actli_box_fits(&nearby, box);
}

bool actl_shape_overlaps(const actl_shape *shape, actl_bounds box) {
    if (!shape || shape->vertex_count > ACTL_MAX_VERTICES) {
        return false;
    }
    actli_box region = actli_to_box(box);
    actli_box bounds = actli_to_box(shape->bounds);
    if (actli_misses(&region, &bounds)) {
        return false;
    }
    for (size_t i = 0; i < shape->vertex_count; i++) {
        actl_vec2 from = shape->vertices[i];
        actl_vec2 to = shape->vertices[(i + 1) % shape->vertex_count];
        actli_vector normal = {(double)to.y - from.y, (double)from.x - to.x};
        actli_face face = {normal, actli_dot(normal, actli_to_vector(from))};
        double length = sqrt(actli_dot(normal, normal));
        if (length > 0 && actli_face_gap(&face, &region) >= shape->radius * length) {
            return false;
        }
    }
    return true;
}

bool actl_world_cast(const actl_world *world, actl_vec2 feet, actl_vec2 size, actl_vec2 move,
                     bool oneways, actl_cast *cast) {
    actl_cast unwanted;
    cast = cast ? cast : &unwanted;
    *cast = (actl_cast){.fraction = 1};
    actli_box box;
    if (!world || !read_box(feet, size, &box) || !actli_in_range(move)) {
        return false;
    }
    double length = actli_max(fabsf(move.x), fabsf(move.y));
    double share = length > ACTL_MAX_MOVE ? ACTL_MAX_MOVE / length : 1;
    actli_vector way = {move.x * share, move.y * share};

    actli_nearby nearby;
    actli_nearby_start(&nearby, world, world->tick, EVERY_SLOPE_DEGREES);
    nearby.skip_oneways = !oneways;
    nearby.start = box;
    nearby.skip_start_crates = true;
    actli_nearby_piece(&nearby, box, way, 0);
    actli_hit hit = {0};
    const actli_collider *around = actli_overlap(&nearby, &box, false);
    if (around && actli_separation(around, &box, &hit.normal) < -ACTLI_SLOP_METRES) {
        hit.shape = around->shape;
    } else if (!actli_sweep(&nearby, box, way, &hit)) {
        return false;
    }
    box = actli_shift(box, actli_scale(way, hit.fraction));
    *cast =
        (actl_cast){.fraction = (float)(hit.fraction * share),
                    .normal = actli_to_vec2(hit.normal),
                    .velocity = actli_to_vec2(actli_surface_velocity(hit.shape, &box, hit.normal)),
                    .material = hit.shape->material,
                    .kind = hit.shape->kind,
                    .shape = hit.shape->id};
    return true;
}

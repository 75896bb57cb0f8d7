#include "pose.h"

// How many steps from its start a travelling shape is. It goes out, waits, comes back and waits.
static int64_t steps_out(const actli_detail *detail, int64_t tick) {
    int64_t leg = detail->travel_ticks;
    if (detail->travel_once && tick - detail->start_tick > leg) {
        return leg;
    }
    int64_t half = leg + detail->pause_ticks;
    int64_t phase = (tick - detail->start_tick) % (2 * half);
    int64_t steps = phase % half < leg ? phase % half : leg;
    return phase < half ? steps : leg - steps;
}

actl_pose actli_pose_at(const actl_world *world, const actli_record *record, int64_t tick) {
    if (record->motion == ACTLI_MOVABLE) {
        return record->detail->pose;
    }
    actl_pose pose = {.rotation = {1, 0}};
    if (record->motion == ACTLI_TRAVELLING && tick > record->detail->start_tick) {
        actl_vec2 travel = record->detail->travel;
        int64_t leg = record->detail->travel_ticks;
        int64_t out = steps_out(record->detail, tick);
        double share = (double)out / (double)leg;
        double rate = (double)(out - steps_out(record->detail, tick - 1)) * world->tick_rate;
        pose.offset = (actl_vec2){(float)(travel.x * share), (float)(travel.y * share)};
        pose.velocity = (actl_vec2){(float)(travel.x * rate / (double)leg),
                                    (float)(travel.y * rate / (double)leg)};
    }
    return pose;
}

/// The vertices where it was added, also for a box. Returns how many.
static size_t list_vertices(const actli_record *record, actl_vec2 vertices[ACTL_MAX_VERTICES]) {
    if (record->vertex_count) {
        for (size_t i = 0; i < record->vertex_count; i++) {
            vertices[i] = record->detail->vertices[i];
        }
        return record->vertex_count;
    }
    actl_bounds box = record->bounds;
    vertices[0] = box.min;
    if (box.min.x == box.max.x || box.min.y == box.max.y) {
        vertices[1] = box.max;
        return 2;
    }
    vertices[1] = (actl_vec2){box.max.x, box.min.y};
    vertices[2] = box.max;
    vertices[3] = (actl_vec2){box.min.x, box.max.y};
    return 4;
}

void actli_fit_bounds(actl_shape *shape) {
    actl_bounds box = {shape->vertices[0], shape->vertices[0]};
    for (size_t i = 1; i < shape->vertex_count; i++) {
        actl_vec2 vertex = shape->vertices[i];
        box.min.x = vertex.x < box.min.x ? vertex.x : box.min.x;
        box.min.y = vertex.y < box.min.y ? vertex.y : box.min.y;
        box.max.x = vertex.x > box.max.x ? vertex.x : box.max.x;
        box.max.y = vertex.y > box.max.y ? vertex.y : box.max.y;
    }
    float radius = shape->radius;
    shape->bounds = (actl_bounds){{box.min.x - radius, box.min.y - radius},
                                  {box.max.x + radius, box.max.y + radius}};
}

void actli_query_add(actli_query *query, const actl_shape *shape) {
    float seconds = (float)query->world->tick_seconds;
    actl_bounds box = shape->bounds;
    float turn = shape->vertex_count ? fabsf(shape->angular_velocity) : 0;
    float swing = turn * (box.max.x - box.min.x + box.max.y - box.min.y);
    float x = (fabsf(shape->velocity.x) + swing) * seconds;
    float y = (fabsf(shape->velocity.y) + swing) * seconds;
    actl_bounds swept = {{box.min.x - x, box.min.y - y}, {box.max.x + x, box.max.y + y}};
    actl_shape *slot = actli_bounds_touch(swept, query->bounds) ? actli_next_shape(query) : NULL;
    if (slot) {
        *slot = *shape;
    }
}

static actl_vec2 shifted(actl_vec2 point, actl_vec2 offset) {
    return (actl_vec2){point.x + offset.x, point.y + offset.y};
}

actl_bounds actli_posed_bounds(actl_bounds box, const actl_pose *pose) {
    actl_vec2 centre = shifted(actli_middle(box), pose->offset);
    actl_vec2 size = actli_extent(box);
    float cosine = fabsf(pose->rotation.x);
    float sine = fabsf(pose->rotation.y);
    float x = (cosine * size.x + sine * size.y) / 2;
    float y = (sine * size.x + cosine * size.y) / 2;
    return (actl_bounds){{centre.x - x, centre.y - y}, {centre.x + x, centre.y + y}};
}

void actli_query_add_posed(actli_query *query, const actli_record *record, const actl_pose *pose) {
    actl_shape shape = {0};
    actli_describe(record, &shape);
    shape.id |= record->follows ? ACTLI_ID_BACKEND : 0;
    actl_vec2 middle = actli_middle(record->bounds);
    shape.velocity = pose->velocity;
    shape.centre = shifted(middle, pose->offset);
    if (actli_is_turned(pose)) {
        shape.angular_velocity = pose->angular_velocity;
        shape.vertex_count = (uint8_t)list_vertices(record, shape.vertices);
        for (size_t i = 0; i < shape.vertex_count; i++) {
            actl_vec2 arm = {shape.vertices[i].x - middle.x, shape.vertices[i].y - middle.y};
            actl_vec2 turn = pose->rotation;
            shape.vertices[i] = shifted(shape.centre, (actl_vec2){turn.x * arm.x - turn.y * arm.y,
                                                                  turn.y * arm.x + turn.x * arm.y});
        }
        actli_fit_bounds(&shape);
    } else {
        for (size_t i = 0; i < shape.vertex_count; i++) {
            shape.vertices[i] = shifted(shape.vertices[i], pose->offset);
        }
        shape.bounds.min = shifted(shape.bounds.min, pose->offset);
        shape.bounds.max = shifted(shape.bounds.max, pose->offset);
    }
    actli_query_add(query, &shape);
}

// From a record and its pose to the shape that a query finds. Back ends use it too.
#ifndef ACTLI_POSE_H
#define ACTLI_POSE_H

#include "records.h"

/// The pose of a shape that is not simulated, after `tick` steps.
actl_pose actli_pose_at(const actl_world *world, const actli_record *record, int64_t tick);

/// Sets the bounds from the vertices and the radius.
void actli_fit_bounds(actl_shape *shape);

/// Adds `shape` to the query if it touches the bounds now, or did during the last step.
void actli_query_add(actli_query *query, const actl_shape *shape);

/// As actli_query_add, for a record in a pose.
void actli_query_add_posed(actli_query *query, const actli_record *record, const actl_pose *pose);

static inline actl_vec2 actli_middle(actl_bounds bounds) {
    return (actl_vec2){0.5F * (bounds.min.x + bounds.max.x), 0.5F * (bounds.min.y + bounds.max.y)};
}

static inline actl_vec2 actli_extent(actl_bounds bounds) {
    return (actl_vec2){bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y};
}

/// The bounds of a box once it is in a pose.
actl_bounds actli_posed_bounds(actl_bounds box, const actl_pose *pose);

static inline bool actli_is_turned(const actl_pose *pose) {
    return pose->rotation.y != 0 || pose->rotation.x < 0 || pose->angular_velocity != 0;
}

/// Fills `shape` for a record that is where it was added.
static inline void actli_describe(const actli_record *record, actl_shape *shape) {
    shape->id = record->id;
    shape->tag = record->tag;
    shape->bounds = record->bounds;
    shape->velocity = (actl_vec2){0, 0};
    shape->surface_speed = record->surface_speed;
    shape->material = record->material;
    shape->kind = record->kind;
    shape->vertex_count = record->vertex_count;
    if (record->vertex_count) {
        shape->centre = actli_middle(record->bounds);
        shape->angular_velocity = 0;
        shape->radius = 0;
        shape->one_sided = false;
        for (size_t i = 0; i < record->vertex_count; i++) {
            shape->vertices[i] = record->detail->vertices[i];
        }
    }
}

/// Adds a fixed record to the query.
static inline void actli_query_add_fixed(actli_query *query, const actli_record *record) {
    actl_shape *shape = actli_next_shape(query);
    if (shape) {
        actli_describe(record, shape);
    }
}

#endif

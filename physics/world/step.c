// Time: poses, and the step that advances them.
#include "pose.h"

// How far the square of a rotation's length may be from 1 and be taken as it is, so that a pose
// that was read is restored to the bit.
static const float UNIT_TOLERANCE = 1e-5F;

static actl_vec2 normalised(actl_vec2 rotation) {
    double square = (double)rotation.x * rotation.x + (double)rotation.y * rotation.y;
    if (fabs(square - 1) < UNIT_TOLERANCE) {
        return rotation;
    }
    double length = sqrt(square);
    return length > 0 ? (actl_vec2){(float)(rotation.x / length), (float)(rotation.y / length)}
                      : (actl_vec2){1, 0};
}

// By the tangent of the half angle, from its series: libm's sine differs between platforms.
static actl_vec2 turned(actl_vec2 rotation, double radians) {
    double half = radians / 2;
    double tangent = half * (1 + half * half * (1.0 / 3 + half * half * 2 / 15));
    double cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
    double sine = 2 * tangent / (1 + tangent * tangent);
    return normalised((actl_vec2){(float)(rotation.x * cosine - rotation.y * sine),
                                  (float)(rotation.x * sine + rotation.y * cosine)});
}

actl_result actl_world_get_pose(const actl_world *world, actl_shape_id shape, actl_pose *pose) {
    const actli_record *record = actli_find_record(world, shape);
    if (!record || !pose) {
        return record ? ACTL_ERROR_ARGUMENT : ACTL_ERROR_NOT_FOUND;
    }
    *pose = record->motion == ACTLI_SIMULATED ? world->backend->get_pose(world, record)
                                              : actli_pose_at(world, record, world->tick);
    return ACTL_OK;
}

actl_result actl_world_set_pose(actl_world *world, actl_shape_id shape, const actl_pose *pose) {
    actli_record *record = actli_find_record(world, shape);
    if (!record) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (!pose || !actli_in_range(pose->offset) || !actli_in_range(pose->rotation) ||
        !actli_in_range(pose->velocity) ||
        !actli_in_range((actl_vec2){pose->angular_velocity, 0}) ||
        (record->motion != ACTLI_MOVABLE && record->kind != ACTL_SHAPE_CRATE)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actl_pose next = {.offset = pose->offset,
                      .rotation = normalised(pose->rotation),
                      .velocity = pose->velocity,
                      .angular_velocity = pose->angular_velocity};
    if (record->motion == ACTLI_MOVABLE) {
        record->detail->pose = next;
        actli_reindex_record(world, record);
    } else if (record->motion == ACTLI_SIMULATED) {
        world->backend->set_pose(world, record, &next);
    }
    return ACTL_OK;
}

// A moving solid has a kinematic body in the back end, which makes the same step.
static void move_kinematic_body(actl_world *world, const actli_record *record,
                                const actl_pose *pose) {
    if (world->backend->set_pose && actli_blocks_bodies(record)) {
        world->backend->set_pose(world, record, pose);
    }
}

static void step_travelling(actl_world *world, const actli_record *record) {
    actl_pose pose = actli_pose_at(world, record, world->tick);
    pose.velocity = actli_pose_at(world, record, world->tick + 1).velocity;
    move_kinematic_body(world, record, &pose);
}

static void step_movable(actl_world *world, const actli_record *record) {
    actl_pose *pose = &record->detail->pose;
    move_kinematic_body(world, record, pose);
    pose->offset.x = (float)(pose->offset.x + pose->velocity.x * world->tick_seconds);
    pose->offset.y = (float)(pose->offset.y + pose->velocity.y * world->tick_seconds);
    pose->rotation = turned(pose->rotation, pose->angular_velocity * world->tick_seconds);
    actli_reindex_record(world, record);
}

void actl_world_step(actl_world *world) {
    if (!world) {
        return;
    }
    for (size_t i = 0; world->backend->set_pose && i < world->travelling.count; i++) {
        step_travelling(world, &world->records.items[world->travelling.items[i]]);
    }
    for (size_t i = 0; i < world->unindexed.count; i++) {
        const actli_record *record = &world->records.items[world->unindexed.items[i].item];
        if (record->motion == ACTLI_MOVABLE) {
            step_movable(world, record);
        } else if (world->backend->set_pose && record->motion == ACTLI_TRAVELLING) {
            step_travelling(world, record);
        }
    }
    world->tick++;
    if (world->backend->step) {
        world->backend->step(world);
    }
}

int64_t actl_world_tick(const actl_world *world) {
    return world ? world->tick : 0;
}

actl_result actl_world_set_tick(actl_world *world, int64_t tick) {
    if (!world || tick < 0 || tick > INT64_MAX / 2) {
        return ACTL_ERROR_ARGUMENT;
    }
    world->tick = tick;
    return ACTL_OK;
}

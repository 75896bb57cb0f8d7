// One step of an owned world, in a Box2D world that is made for it.
#include "owned.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { MAX_SUPPORTS = 16 };

// Stiffer than Box2D's default, as contacts here have no warm start to hold them apart.
static const float LEAST_CONTACT_HERTZ = 60;

// What is this near to all that a dynamic body may cover takes part in the step.
static const float NEAR_METRES = 0.25F;

// Without a warm start a stack creeps until it topples, so a crate that has barely moved is put
// back. The limits are shares of the speed that gravity adds in a step. A falling crate is thus
// never at rest, whatever the gravity and the tick rate.
static const float CREEP_SHARE = 0.12F;   // Its mean speed over the step.
static const float RESTING_SHARE = 0.75F; // Its speed at the end.
static const float CREEP_RADIANS_PER_METRE = 0.7F;

// Box2D keeps its worlds in a global table, and does not guard it.
static atomic_flag table_lock = ATOMIC_FLAG_INIT;

void actli_replace_box2d_world(actli_box2d_context *box2d, const b2WorldDef *def) {
    while (atomic_flag_test_and_set_explicit(&table_lock, memory_order_acquire)) {
        b2Yield();
    }
    if (B2_IS_NON_NULL(box2d->world)) {
        b2DestroyWorld(box2d->world);
    }
    box2d->world = def ? b2CreateWorld(def) : b2_nullWorldId;
    atomic_flag_clear_explicit(&table_lock, memory_order_release);
}

static const actli_record *member_at(const actl_world *world, size_t index) {
    const actli_owned *owned = world->context;
    return &world->records.items[owned->members.items[index]];
}

static void add_member(actl_world *world, uint32_t index) {
    actli_owned *owned = world->context;
    actli_record *record = &world->records.items[index];
    if (!record->listed) {
        ACTLI_ASSERT(owned->member_count < owned->members.count);
        record->listed = true;
        owned->members.items[owned->member_count++] = index;
    }
}

typedef struct neighbourhood {
    actl_world *world;
    float fastest; ///< Of the bodies in it, in metres a second.
} neighbourhood;

static bool add_rigid_member(int leaf, uint64_t index, void *context) {
    (void)leaf;
    neighbourhood *near = context;
    actl_vec2 velocity =
        actli_rigid_of(near->world, &near->world->records.items[index])->pose.velocity;
    near->fastest = b2MaxFloat(near->fastest, fabsf(velocity.x) + fabsf(velocity.y));
    add_member(near->world, (uint32_t)index);
    return true;
}

static bool add_fixed_member(uint32_t index, void *context) {
    actl_world *world = context;
    const actli_record *record = &world->records.items[index];
    if (record->motion == ACTLI_FIXED && record->enabled && !actli_is_sensor(record->kind)) {
        add_member(world, index);
    }
    return true;
}

static b2AABB padded(b2AABB box, float pad) {
    return (b2AABB){b2Sub(box.lowerBound, (b2Vec2){pad, pad}),
                    b2Add(box.upperBound, (b2Vec2){pad, pad})};
}

// Lists a dynamic body with all that it may meet, also if a neighbour strikes it.
static void add_members_around(actl_world *world, const actli_rigid *rigid) {
    const actli_owned *owned = world->context;
    const actli_box2d_context *box2d = &owned->box2d;
    float seconds = (float)world->tick_seconds;
    float pad = NEAR_METRES + fabsf(world->gravity) * seconds * seconds;
    neighbourhood near = {.world = world};
    b2DynamicTree_Query(&owned->tree, padded(rigid->box, pad * box2d->units.x),
                        ACTLI_LEAF_CRATE | ACTLI_LEAF_OTHER, add_rigid_member, &near);
    b2AABB box = padded(rigid->box, (pad + near.fastest * seconds) * box2d->units.x);
    actl_bounds bounds = {actli_from_box2d(box2d, box.lowerBound),
                          actli_from_box2d(box2d, box.upperBound)};
    actli_grid_query(&world->grid, &bounds, add_fixed_member, world);
    for (size_t i = 0; i < world->unindexed.count; i++) {
        if (actli_bounds_touch(world->unindexed.items[i].bounds, bounds)) {
            add_fixed_member(world->unindexed.items[i].item, world);
        }
    }
}

static int compare_indexes(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

// Lists the step's members in order, and returns a hash of all that decides its result.
static uint64_t list_members(actl_world *world) {
    actli_owned *owned = world->context;
    owned->member_count = 0;
    for (size_t i = 0; i < owned->rigids.count; i++) {
        const actli_rigid *rigid = &owned->rigids.items[i];
        if (rigid->leaf >= 0 && actli_is_dynamic(&world->records.items[rigid->record])) {
            add_members_around(world, rigid);
        }
    }
    if (owned->member_count > 1) {
        qsort(owned->members.items, owned->member_count, sizeof(uint32_t), compare_indexes);
    }
    uint64_t hash = ACTLI_HASH_SEED;
    for (size_t i = 0; i < owned->member_count; i++) {
        actli_record *record = &world->records.items[owned->members.items[i]];
        record->listed = false;
        hash = actli_hash(hash, &record->id, sizeof record->id);
        if (record->motion != ACTLI_FIXED) {
            hash = actli_hash(hash, &actli_rigid_of(world, record)->pose, sizeof(actl_pose));
        }
        if (actli_is_character(record)) {
            hash = actli_hash(hash, &record->detail->character_box, sizeof(actl_bounds));
        }
    }
    return hash;
}

static b2ShapeId create_rigid(const actl_world *world, const actli_record *record) {
    const actli_box2d_context *box2d = world->context;
    actli_rigid *rigid = actli_rigid_of(world, record);
    const actl_pose *pose = &rigid->pose;
    b2Transform transform = {actli_to_box2d(box2d, actli_rigid_place(record, rigid)),
                             {pose->rotation.x, pose->rotation.y}};
    rigid->body = actli_create_body(box2d, record, transform);
    b2ShapeId shape = actli_create_shape(box2d, record, rigid->body);
    // A new shape moves the centre of mass, which would change a velocity that was set before.
    b2Body_SetLinearVelocity(rigid->body, actli_to_box2d(box2d, pose->velocity));
    b2Body_SetAngularVelocity(rigid->body, pose->angular_velocity);
    return shape;
}

static bool solve(actl_world *world) {
    actli_owned *owned = world->context;
    actli_box2d_context *box2d = &owned->box2d;
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = actli_to_box2d(box2d, (actl_vec2){0, -world->gravity});
    def.enableSleep = false;
    def.contactHertz = b2MaxFloat(world->tick_rate, LEAST_CONTACT_HERTZ);
    actli_replace_box2d_world(box2d, &def);
    for (size_t i = 0; i < owned->rigids.count; i++) {
        owned->rigids.items[i].body = b2_nullBodyId;
    }
    if (B2_IS_NULL(box2d->world)) {
        return false; // Another thread of the game has just taken Box2D's last slot.
    }
    b2BodyDef fixed = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(box2d->world, &fixed);
    for (size_t i = 0; i < owned->member_count; i++) {
        const actli_record *record = member_at(world, i);
        b2ShapeId shape = record->motion == ACTLI_FIXED ? actli_create_shape(box2d, record, ground)
                                                        : create_rigid(world, record);
        ACTLI_ASSERT((size_t)shape.index1 < box2d->records.count);
        box2d->records.items[shape.index1] = (uint32_t)record->id;
    }
    b2World_Step(box2d->world, (float)world->tick_seconds, owned->substeps);
    return true;
}

static float gravity_step(const actl_world *world) {
    return fabsf(world->gravity) * (float)world->tick_seconds;
}

// Whether it is a platform or a belt so slow that its load could be taken for creeping.
static bool is_slow_carrier(const actl_world *world, const actli_record *record) {
    if (record->kind > ACTL_SHAPE_ONEWAY) {
        return false;
    }
    float speed = fabsf(record->surface_speed);
    if (record->motion != ACTLI_FIXED) {
        const actl_pose *pose = &actli_rigid_of(world, record)->pose;
        speed += fabsf(pose->velocity.x) + fabsf(pose->velocity.y) + fabsf(pose->angular_velocity);
    }
    return speed > 0 && speed < gravity_step(world);
}

static bool touches_carrier(const actl_world *world, b2BodyId body) {
    b2ContactData contacts[MAX_SUPPORTS];
    int count = b2Body_GetContactData(body, contacts, MAX_SUPPORTS);
    for (int i = 0; i < 2 * count; i++) {
        const b2ContactData *contact = &contacts[i / 2];
        const actli_record *other =
            actli_record_of(world, i % 2 ? contact->shapeIdA : contact->shapeIdB);
        if (other->kind == ACTL_SHAPE_CRATE ? actli_rigid_of(world, other)->carried
                                            : is_slow_carrier(world, other)) {
            return true;
        }
    }
    return false;
}

// Marks the crates that touch a slow carrier, directly or through other crates.
static void mark_carried(const actl_world *world) {
    const actli_owned *owned = world->context;
    bool spreading = false;
    for (size_t i = 0; i < owned->member_count; i++) {
        const actli_record *record = member_at(world, i);
        spreading |= is_slow_carrier(world, record);
        if (record->kind == ACTL_SHAPE_CRATE) {
            actli_rigid_of(world, record)->carried = false;
        }
    }
    while (spreading) {
        spreading = false;
        for (size_t i = 0; i < owned->member_count; i++) {
            const actli_record *record = member_at(world, i);
            actli_rigid *crate =
                record->kind == ACTL_SHAPE_CRATE ? actli_rigid_of(world, record) : NULL;
            if (crate && !crate->carried && touches_carrier(world, crate->body)) {
                crate->carried = spreading = true;
            }
        }
    }
}

static bool is_at_rest(const actl_world *world, const actl_pose *before, const actl_pose *after) {
    float creep = CREEP_SHARE * gravity_step(world) * (float)world->tick_seconds;
    float turn = before->rotation.x * after->rotation.y - before->rotation.y * after->rotation.x;
    return fabsf(after->offset.x - before->offset.x) < creep &&
           fabsf(after->offset.y - before->offset.y) < creep &&
           fabsf(turn) < CREEP_RADIANS_PER_METRE * creep &&
           fabsf(after->velocity.y) < RESTING_SHARE * gravity_step(world);
}

static void copy_back(actl_world *world, const actli_record *record) {
    const actli_box2d_context *box2d = world->context;
    const actli_rigid *rigid = actli_rigid_of(world, record);
    actl_pose pose = actli_read_pose(box2d, record, rigid->body);
    if (record->kind == ACTL_SHAPE_CHARACTER) {
        pose.offset = actli_from_box2d(box2d, b2Body_GetPosition(rigid->body));
    } else if (!rigid->carried && is_at_rest(world, &rigid->pose, &pose)) {
        pose = (actl_pose){.offset = rigid->pose.offset, .rotation = rigid->pose.rotation};
    }
    actli_set_rigid_pose(world, record, &pose);
}

void actli_step_owned(actl_world *world) {
    actli_owned *owned = world->context;
    uint64_t hash = list_members(world);
    // While nothing moves, the last Box2D world already holds the answer.
    if (owned->member_count > 0 && hash != owned->solved) {
        owned->solved = 0;
        if (!solve(world)) {
            return;
        }
        owned->solved = hash;
        mark_carried(world);
    }
    for (size_t i = 0; i < owned->member_count; i++) {
        if (actli_is_dynamic(member_at(world, i))) {
            copy_back(world, member_at(world, i));
        }
    }
}

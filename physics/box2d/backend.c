// The Box2D back end's table, its world, and pushes.
#include "binding.h"

enum { DEFAULT_SUBSTEPS = 8 };

// Stiffer than Box2D's default, as contacts here have no warm start to hold them apart.
static const float CONTACT_HERTZ = 60;

// After each step a crate's state is rounded to these. See settle_crates.
static const float STEPS_PER_METRE = 8192;
static const float STEPS_PER_SPEED = 512;
static const float STEPS_PER_SINE = 16384;

// In one step.
static const float CREEP_METRES = 0.001F;
static const float CREEP_RADIANS = 0.0007F;

static const float LEAST_UNITS_PER_METRE = 1e-3F;
static const float MOST_UNITS_PER_METRE = 1e4F;

static void attach(actl_world *world, actli_binding *binding, const actl_box2d_desc *options) {
    float units = options->units_per_metre != 0 ? options->units_per_metre : 1;
    binding->world = options->world;
    binding->units = (actl_vec2){units, options->y_down ? -units : units};
    binding->metres = (actl_vec2){1 / binding->units.x, 1 / binding->units.y};
    binding->classify = options->classify;
    binding->user = options->user;
    if (options->category_bits) {
        binding->filter.categoryBits = options->category_bits;
    }
    if (options->mask_bits) {
        binding->filter.maskBits = options->mask_bits;
    }
    world->gravity = -actli_from_box2d(binding, b2World_GetGravity(options->world)).y;
}

static actl_result create(actl_world *world, const actl_world_desc *desc, actl_error *error) {
    actli_arena arena = {.allocator = desc->allocator};
    actli_binding *binding = actli_arena_allocate(&arena, 1, sizeof *binding);
    if (!binding) {
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a world");
    }
    binding->arena = arena;
    binding->filter = b2DefaultQueryFilter();
    world->context = binding;
    if (desc->backend_options) {
        attach(world, binding, desc->backend_options);
    } else {
        float units = b2GetLengthUnitsPerMeter();
        binding->units = (actl_vec2){units, units};
        binding->metres = (actl_vec2){1 / units, 1 / units};
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = actli_to_box2d(binding, (actl_vec2){0, -world->gravity});
        def.enableSleep = false;
        def.contactHertz = CONTACT_HERTZ;
        binding->world = b2CreateWorld(&def);
        if (!b2World_IsValid(binding->world)) {
            return actli_fail(error, ACTL_ERROR_CAPACITY, "Box2D has no room for another world");
        }
        b2World_EnableWarmStarting(binding->world, false);
        binding->owned = true;
        binding->substeps = desc->substeps ? desc->substeps : DEFAULT_SUBSTEPS;
    }
    return ACTL_OK;
}

static void detach(actl_world *world) {
    const actli_binding *binding = world->context;
    for (size_t i = 0; i < world->records.count; i++) {
        const actli_record *record = &world->records.items[i];
        if (record->alive && record->motion != ACTLI_FIXED && !actli_is_sensor(record->kind)) {
            actli_box2d_remove(world, record);
        }
    }
    if (b2Body_IsValid(binding->ground)) {
        b2DestroyBody(binding->ground);
    }
}

static void destroy(actl_world *world) {
    const actli_binding *binding = world->context;
    if (binding->owned) {
        b2DestroyWorld(binding->world);
    } else if (b2World_IsValid(binding->world)) {
        detach(world);
    }
    actli_arena arena = binding->arena;
    actli_arena_release(&arena);
}

static float rounded(float value, float steps) {
    return floorf(value * steps + 0.5F) / steps;
}

// Without a warm start a stack creeps until it topples. So what has barely moved is put back.
static bool is_at_rest(const actl_pose *before, const actl_pose *after) {
    float turn = before->rotation.x * after->rotation.y - before->rotation.y * after->rotation.x;
    return fabsf(after->offset.x - before->offset.x) < CREEP_METRES &&
           fabsf(after->offset.y - before->offset.y) < CREEP_METRES && fabsf(turn) < CREEP_RADIANS;
}

// A restored world should go on as the first did, but Box2D has no snapshots. So ours keeps no warm
// start and no sleep, and a crate's whole state is its pose. What is left of history is the order
// of contacts, whose small effect this rounding mostly removes.
static void settle_crates(actl_world *world) {
    const actli_binding *binding = world->context;
    for (size_t i = 0; i < binding->crates.count; i++) {
        const actli_record *record = &world->records.items[binding->crates.items[i]];
        actl_pose pose = actli_box2d_get_pose(world, record);
        const actl_pose *before = &record->detail->pose;
        if (is_at_rest(before, &pose)) {
            pose = (actl_pose){.offset = before->offset, .rotation = before->rotation};
        }
        pose.offset.x = rounded(pose.offset.x, STEPS_PER_METRE);
        pose.offset.y = rounded(pose.offset.y, STEPS_PER_METRE);
        pose.velocity.x = rounded(pose.velocity.x, STEPS_PER_SPEED);
        pose.velocity.y = rounded(pose.velocity.y, STEPS_PER_SPEED);
        pose.angular_velocity = rounded(pose.angular_velocity, STEPS_PER_SPEED);
        bool lying = fabsf(pose.rotation.x) > fabsf(pose.rotation.y);
        float *small = lying ? &pose.rotation.y : &pose.rotation.x;
        float *large = lying ? &pose.rotation.x : &pose.rotation.y;
        *small = rounded(*small, STEPS_PER_SINE);
        *large = copysignf(sqrtf(1 - *small * *small), *large);
        actli_box2d_set_pose(world, record, &pose);
    }
}

static void step(actl_world *world) {
    const actli_binding *binding = world->context;
    if (binding->owned) {
        for (size_t i = 0; i < binding->crates.count; i++) {
            const actli_record *record = &world->records.items[binding->crates.items[i]];
            record->detail->pose = actli_box2d_get_pose(world, record);
        }
        b2World_Step(binding->world, (float)world->tick_seconds, binding->substeps);
        settle_crates(world);
    }
}

// Brings the body's point up to the push's speed and no further, so a pinned body stays pinned.
void actli_box2d_push(const actl_world *world, const actl_push *request) {
    const actli_binding *binding = world->context;
    b2ShapeId shape = actl_box2d_shape(world, request->shape);
    if (B2_IS_NULL(shape)) {
        return;
    }
    b2BodyId body = b2Shape_GetBody(shape);
    float mass = b2Body_GetMass(body);
    if (b2Body_GetType(body) != b2_dynamicBody || mass <= 0) {
        return;
    }
    b2Vec2 point = actli_to_box2d(binding, request->point);
    b2Vec2 direction = {request->direction.x, request->direction.y * actli_handedness(binding)};
    float lack = request->speed * binding->units.x -
                 b2Dot(b2Body_GetWorldPointVelocity(body, point), direction);
    float inertia = b2Body_GetRotationalInertia(body);
    float arm = b2Cross(b2Sub(point, actli_centre_of_mass(body)), direction);
    float yield = 1 / mass + (inertia > 0 ? arm * arm / inertia : 0);
    float strength = request->impulse * binding->units.x;
    if (binding->owned && request->direction.y < 0) {
        // More than its own weight would shake a stack apart, with no warm start to steady it.
        float weight = mass * world->gravity * (float)world->tick_seconds * binding->units.x;
        strength = b2ClampFloat(weight, 0, strength);
    }
    if (lack / yield > strength && !binding->owned) {
        // Friction and contacts hold against a force, where an impulse would inch the body along.
        // A world of our own must do with the impulse, as its snapshots hold only poses.
        b2Body_ApplyForce(body, b2MulSV(strength * world->tick_rate, direction), point, true);
    } else if (lack > 0) {
        float impulse = b2MinFloat(lack / yield, strength);
        b2Body_ApplyLinearImpulse(body, b2MulSV(impulse, direction), point, true);
    }
}

static actl_engine_version version(void) {
    b2Version running = b2GetVersion();
    return (actl_engine_version){running.major, running.minor, running.revision};
}

const actl_backend *actl_box2d_backend(void) {
    static const actl_backend backend = {.size = sizeof backend,
                                         .name = "box2d",
                                         .version = version,
                                         .gather = actli_box2d_gather,
                                         .create = create,
                                         .destroy = destroy,
                                         .add = actli_box2d_add,
                                         .remove = actli_box2d_remove,
                                         .enable = actli_box2d_enable,
                                         .step = step,
                                         .get_pose = actli_box2d_get_pose,
                                         .set_pose = actli_box2d_set_pose,
                                         .push = actli_box2d_push,
                                         .place = actli_box2d_place,
                                         .drive = actli_box2d_drive,
                                         .read = actli_box2d_read};
    return &backend;
}

actl_world *actl_box2d_attach(const actl_box2d_desc *desc, actl_error *error) {
    actl_box2d_desc options;
    if (actli_read_desc(&options, sizeof options, sizeof options, desc, error) != ACTL_OK) {
        return NULL;
    }
    if (!b2World_IsValid(options.world)) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the descriptor's world is not a live Box2D world");
        return NULL;
    }
    float units = options.units_per_metre;
    if (units != 0 && !(units >= LEAST_UNITS_PER_METRE && units <= MOST_UNITS_PER_METRE)) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "units_per_metre must be from 0.001 to 10000");
        return NULL;
    }
    return actl_world_create(&(actl_world_desc){.backend = actl_box2d_backend(),
                                                .tick_rate = options.tick_rate,
                                                .allocator = options.allocator,
                                                .backend_options = &options},
                             error);
}

b2ShapeId actl_box2d_shape(const actl_world *world, actl_shape_id shape) {
    if (!world || world->backend != actl_box2d_backend()) {
        return b2_nullShapeId;
    }
    const actli_binding *binding = world->context;
    const actli_record *record = actli_find_record(world, shape);
    b2ShapeId id = b2_nullShapeId;
    if (record && !actli_is_sensor(record->kind)) {
        id = actli_shape_of(record);
    } else if (shape >> 61U == ACTLI_ID_BACKEND >> 61U) {
        id = b2LoadShapeId(shape & ~ACTLI_ID_BACKEND);
    }
    return id.world0 + 1 == binding->world.index1 && b2Shape_IsValid(id) ? id : b2_nullShapeId;
}

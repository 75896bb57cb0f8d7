// The back end for a game's own Box2D world, in which each record has a lasting shape.
#include "character.h"

static const float LEAST_UNITS_PER_METRE = 1e-3F;
static const float MOST_UNITS_PER_METRE = 1e4F;

// A speed limit below this cuts the jumps and falls of the stock movesets short.
static const float LEAST_TOP_METRES_PER_SECOND = 25;

static actl_result create(actl_world *world, const actl_world_desc *desc, actl_error *error) {
    const actl_box2d_desc *options = desc->backend_options;
    float units = options->units_per_metre;
    actli_box2d_context *box2d = actli_open_box2d_context(
        world, sizeof *box2d, (actl_vec2){units, options->y_down ? -units : units}, error);
    if (!box2d) {
        return ACTL_ERROR_MEMORY;
    }
    box2d->world = options->world;
    box2d->classify = options->classify;
    box2d->user = options->user;
    if (options->category_bits) {
        box2d->filter.categoryBits = options->category_bits;
    }
    if (options->mask_bits) {
        box2d->filter.maskBits = options->mask_bits;
    }
    world->gravity = -actli_from_box2d(box2d, b2World_GetGravity(options->world)).y;
    return ACTL_OK;
}

// The ids of shapes and bodies do not tell a world from a later one in the same slot. So the world
// is checked first.
static bool is_live(const actli_box2d_context *box2d, b2ShapeId shape) {
    return b2World_IsValid(box2d->world) && shape.world0 + 1 == box2d->world.index1 &&
           b2Shape_IsValid(shape);
}

static b2ShapeId shape_of(const actli_record *record) {
    return b2LoadShapeId(record->handle);
}

// The body of a record, or null if the game has destroyed it.
static b2BodyId body_of(const actl_world *world, const actli_record *record) {
    b2ShapeId shape = shape_of(record);
    return is_live(world->context, shape) ? b2Shape_GetBody(shape) : b2_nullBodyId;
}

static void remove_record(actl_world *world, const actli_record *record) {
    b2BodyId body = body_of(world, record);
    if (B2_IS_NULL(body)) {
        return;
    }
    if (record->motion == ACTLI_FIXED) {
        b2DestroyShape(shape_of(record), false);
    } else {
        b2DestroyBody(body);
    }
}

static void destroy(actl_world *world) {
    const actli_box2d_context *box2d = world->context;
    for (size_t i = 0; i < world->records.count; i++) {
        const actli_record *record = &world->records.items[i];
        if (record->alive && record->motion != ACTLI_FIXED && actli_is_in_backend(world, record)) {
            remove_record(world, record);
        }
    }
    const b2BodyId fixed[] = {box2d->solids, box2d->oneways};
    for (size_t i = 0; i < ACTLI_COUNT(fixed); i++) {
        if (b2World_IsValid(box2d->world) && b2Body_IsValid(fixed[i])) {
            b2DestroyBody(fixed[i]);
        }
    }
    actli_close_box2d_context(world);
}

// One-way platforms have a body of their own, so that one joint lets a character through them all.
static b2BodyId body_for(actli_box2d_context *box2d, const actli_record *record) {
    if (record->motion != ACTLI_FIXED) {
        b2Vec2 origin = actli_to_box2d(box2d, actli_body_origin(record));
        return actli_create_body(box2d, record, (b2Transform){origin, b2Rot_identity});
    }
    b2BodyId *body = record->kind == ACTL_SHAPE_ONEWAY ? &box2d->oneways : &box2d->solids;
    if (!b2Body_IsValid(*body)) {
        b2BodyDef def = b2DefaultBodyDef();
        *body = b2CreateBody(box2d->world, &def);
    }
    return *body;
}

static actl_result add(actl_world *world, actli_record *record, actl_error *error) {
    actli_box2d_context *box2d = world->context;
    if (!b2World_IsValid(box2d->world)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the game has destroyed its Box2D world");
    }
    actl_result result = actli_check_reach(world, record, error);
    if (result != ACTL_OK) {
        return result;
    }
    if (record->slot && !actli_blocks_bodies(record)) {
        return ACTL_OK; // Its handle stays that of no shape.
    }
    if (actli_is_character(record)) {
        record->detail->character_box = actli_character_box(actli_extent(record->bounds), false);
    }
    b2ShapeId shape = actli_create_shape(box2d, record, body_for(box2d, record));
    record->handle = b2StoreShapeId(shape);
    if (!actli_grow_indexes(box2d, &box2d->records, (size_t)shape.index1)) {
        remove_record(world, record);
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a shape");
    }
    box2d->records.items[shape.index1] = (uint32_t)record->id;
    return ACTL_OK;
}

static void enable(const actl_world *world, const actli_record *record) {
    b2BodyId body = body_of(world, record);
    if (B2_IS_NULL(body)) {
        return;
    }
    if (record->motion == ACTLI_FIXED) {
        b2Shape_SetFilter(shape_of(record), actli_filter_of(world->context, record));
    } else if (record->enabled) {
        b2Body_Enable(body);
    } else {
        b2Body_Disable(body);
    }
}

static actl_pose get_pose(const actl_world *world, const actli_record *record) {
    const actli_box2d_context *box2d = world->context;
    b2BodyId body = body_of(world, record);
    if (B2_IS_NULL(body)) {
        return (actl_pose){.rotation = {1, 0}};
    }
    return actli_read_pose(box2d, record, body);
}

// What has fallen off the level stops at the edge of Box2D's range.
static void move_body(const actli_box2d_context *box2d, b2BodyId body, actl_vec2 place,
                      b2Rot rotation, actl_vec2 velocity) {
    if (actli_limit_to_reach(box2d, &place)) {
        velocity = (actl_vec2){0, 0};
    }
    b2Body_SetTransform(body, actli_to_box2d(box2d, place), rotation);
    b2Body_SetLinearVelocity(body, actli_to_box2d(box2d, velocity));
}

static void set_pose(actl_world *world, const actli_record *record, const actl_pose *pose) {
    const actli_box2d_context *box2d = world->context;
    b2BodyId body = body_of(world, record);
    if (B2_IS_NULL(body)) {
        return;
    }
    actl_vec2 origin = actli_body_origin(record);
    float hand = actli_handedness(box2d);
    move_body(box2d, body, (actl_vec2){origin.x + pose->offset.x, origin.y + pose->offset.y},
              (b2Rot){pose->rotation.x, pose->rotation.y * hand}, pose->velocity);
    b2Body_SetAngularVelocity(body, pose->angular_velocity * hand);
    b2Body_SetAwake(body, true);
}

typedef struct sensor_search {
    b2Vec2 raised_sole;
    bool found;
} sensor_search;

static bool note_low_sensor(b2ShapeId shape, void *context) {
    sensor_search *search = context;
    search->found |= b2Shape_IsSensor(shape) && b2Shape_AreSensorEventsEnabled(shape) &&
                     !b2Shape_TestPoint(shape, search->raised_sole);
    return !search->found;
}

// Whether a raised proxy could pass over one of the game's sensors unseen.
static bool is_over_low_sensor(const actli_box2d_context *box2d, const actli_placement *placement) {
    actl_vec2 feet = placement->feet;
    actl_bounds raised = actli_character_box(placement->size, true);
    float top = feet.y + raised.min.y;
    b2Vec2 a = actli_to_box2d(box2d, (actl_vec2){feet.x + raised.min.x, feet.y});
    b2Vec2 b = actli_to_box2d(box2d, (actl_vec2){feet.x + raised.max.x, top});
    sensor_search search = {.raised_sole = actli_to_box2d(box2d, (actl_vec2){feet.x, top})};
    actli_overlap_box(box2d->world, (b2AABB){b2Min(a, b), b2Max(a, b)}, box2d->filter,
                      note_low_sensor, &search);
    return search.found;
}

static void place(actl_world *world, const actli_record *record, const actli_placement *placement) {
    const actli_box2d_context *box2d = world->context;
    b2BodyId body = body_of(world, record);
    if (B2_IS_NULL(body)) {
        return;
    }
    bool raised = record->kind == ACTL_SHAPE_PROXY && !is_over_low_sensor(box2d, placement);
    actl_bounds box = actli_character_box(placement->size, raised);
    actl_bounds *old = &record->detail->character_box;
    if (old->min.y != box.min.y || old->max.x != box.max.x || old->max.y != box.max.y) {
        *old = box;
        b2Polygon polygon = actli_character_polygon(box2d, record, box);
        b2Shape_SetPolygon(shape_of(record), &polygon);
    }
    move_body(box2d, body, placement->feet, b2Rot_identity, placement->velocity);
}

// Brings the body's point up to the push's speed and no further, so a pinned body stays pinned.
static void push(const actl_world *world, const actl_push *request) {
    const actli_box2d_context *box2d = world->context;
    b2ShapeId shape = actl_box2d_shape(world, request->shape);
    if (B2_IS_NULL(shape)) {
        return;
    }
    b2BodyId body = b2Shape_GetBody(shape);
    float mass = b2Body_GetMass(body);
    if (b2Body_GetType(body) != b2_dynamicBody || mass <= 0) {
        return;
    }
    b2Vec2 point = actli_to_box2d(box2d, request->point);
    b2Vec2 direction = {request->direction.x, request->direction.y * actli_handedness(box2d)};
    float lack = request->speed * box2d->units.x -
                 b2Dot(b2Body_GetWorldPointVelocity(body, point), direction);
    float arm = b2Cross(b2Sub(point, actli_centre_of_mass(body)), direction);
    float impulse = lack / actli_inverse_mass_at(mass, b2Body_GetRotationalInertia(body), arm);
    float strength = request->impulse * box2d->units.x;
    if (impulse > strength) {
        // Friction and contacts hold against a force, where an impulse would inch the body along.
        b2Body_ApplyForce(body, b2MulSV(strength * world->tick_rate, direction), point, true);
    } else if (impulse > 0) {
        b2Body_ApplyLinearImpulse(body, b2MulSV(impulse, direction), point, true);
    }
}

static void drive(const actl_world *world, const actli_record *record, actli_footing *footing,
                  const actl_mover_desc *desc, const actl_output *output) {
    (void)actli_drive_body(world, body_of(world, record), footing, desc, output);
}

static void read_character(const actl_world *world, const actli_record *record,
                           actli_footing *footing, const actl_mover_desc *desc, actl_body *body) {
    *body = (actl_body){0};
    (void)actli_read_body(world, body_of(world, record), footing, desc, body);
}

static const actl_backend ATTACHED = {.name = "box2d",
                                      .finds_fixed = true,
                                      .version = actli_box2d_version,
                                      .gather = actli_gather_attached,
                                      .create = create,
                                      .destroy = destroy,
                                      .check = actli_check_reach,
                                      .add = add,
                                      .remove = remove_record,
                                      .enable = enable,
                                      .get_pose = get_pose,
                                      .set_pose = set_pose,
                                      .push = push,
                                      .place = place,
                                      .drive = drive,
                                      .read = read_character};

bool actli_is_attached(const actl_world *world) {
    return world && world->backend == &ATTACHED;
}

actl_world *actl_box2d_attach(const actl_box2d_desc *desc, actl_error *error) {
    actl_box2d_desc options;
    if (actli_read_desc(&options, sizeof options, desc, error) != ACTL_OK) {
        return NULL;
    }
    if (!b2World_IsValid(options.world)) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the descriptor's world is not a live Box2D world");
        return NULL;
    }
    float units = options.units_per_metre != 0 ? options.units_per_metre : 1;
    if (!(units >= LEAST_UNITS_PER_METRE && units <= MOST_UNITS_PER_METRE)) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "units_per_metre must be from 0.001 to 10000");
        return NULL;
    }
    float top_speed = b2World_GetMaximumLinearSpeed(options.world) / units;
    if (units > 1 && top_speed < LEAST_TOP_METRES_PER_SECOND) {
        actli_fail(error, ACTL_ERROR_ARGUMENT,
                   "at %d units a metre, this Box2D world limits speed to about %d m/s, which cuts "
                   "jumps short: call b2SetLengthUnitsPerMeter before b2DefaultWorldDef, or raise "
                   "maximumLinearSpeed",
                   (int)units, (int)top_speed);
        return NULL;
    }
    options.units_per_metre = units;
    return actl_world_create(&(actl_world_desc){.backend = &ATTACHED,
                                                .tick_rate = options.tick_rate,
                                                .allocator = options.allocator,
                                                .backend_options = &options},
                             error);
}

b2ShapeId actl_box2d_shape(const actl_world *world, actl_shape_id shape) {
    if (!actli_is_attached(world)) {
        return b2_nullShapeId;
    }
    const actli_record *record = actli_find_record(world, shape);
    b2ShapeId id = b2_nullShapeId;
    if (record && !actli_is_sensor(record->kind)) {
        id = shape_of(record);
    } else if (shape >> 61U == ACTLI_ID_BACKEND >> 61U) {
        id = b2LoadShapeId(shape & ~ACTLI_ID_BACKEND);
    }
    return is_live(world->context, id) ? id : b2_nullShapeId;
}

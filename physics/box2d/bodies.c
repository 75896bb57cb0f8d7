// The Box2D bodies and shapes behind a world's records.
#include "binding.h"

enum { LEAST_REBUILD = 64, REBUILD_SHARE = 8 };

static const float DEFAULT_DENSITY = 20;
static const float CHARACTER_KILOGRAMS = 60;

// Box2D refuses thinner shapes. A character still meets the record's exact outline.
static const float LEAST_THICKNESS_METRES = 0.02F;

// Rounded corners slide over the seams between tiles, where sharp ones catch.
static const float CORNER_METRES = 0.02F;

// A proxy ends this share of its height above the feet, so that it does not pin what it stands on.
static const float PROXY_CLEARANCE = 0.15F;

static b2Polygon box_polygon(const actli_binding *binding, actl_bounds box, actl_vec2 origin,
                             bool round) {
    actl_vec2 middle = actli_middle(box);
    float x = b2MaxFloat(box.max.x - box.min.x, LEAST_THICKNESS_METRES) / 2;
    float y = b2MaxFloat(box.max.y - box.min.y, LEAST_THICKNESS_METRES) / 2;
    float radius = round ? b2MinFloat(CORNER_METRES, b2MinFloat(x, y) / 2) : 0;
    // A thin box grows downward, which keeps its top where it is.
    middle.y = box.max.y - box.min.y < LEAST_THICKNESS_METRES ? box.max.y - y : middle.y;
    b2Vec2 centre = actli_to_box2d(binding, (actl_vec2){middle.x - origin.x, middle.y - origin.y});
    float units = binding->units.x;
    return b2MakeOffsetRoundedBox((x - radius) * units, (y - radius) * units, centre,
                                  b2Rot_identity, radius * units);
}

// The longest edge or diagonal, for an outline that is too thin to be a polygon.
static b2Segment spine_of(const b2Vec2 *points, size_t count) {
    b2Segment spine = {points[0], points[1]};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (b2DistanceSquared(points[i], points[j]) >
                b2DistanceSquared(spine.point1, spine.point2)) {
                spine = (b2Segment){points[i], points[j]};
            }
        }
    }
    return spine;
}

static b2ShapeId create_outline(const actli_binding *binding, b2BodyId body, const b2ShapeDef *def,
                                const actli_record *record, actl_vec2 origin) {
    // The hull is taken about the middle, where floats are fine enough for Box2D's checks.
    actl_vec2 middle = actli_middle(record->bounds);
    b2Vec2 shift = actli_to_box2d(binding, (actl_vec2){middle.x - origin.x, middle.y - origin.y});
    b2Vec2 points[ACTL_MAX_VERTICES] = {0};
    for (size_t i = 0; i < record->vertex_count; i++) {
        actl_vec2 vertex = record->detail->vertices[i];
        points[i] = actli_to_box2d(binding, (actl_vec2){vertex.x - middle.x, vertex.y - middle.y});
    }
    b2Hull hull = b2ComputeHull(points, record->vertex_count);
    if (hull.count >= 3 && b2ValidateHull(&hull)) {
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        polygon = b2TransformPolygon((b2Transform){shift, b2Rot_identity}, &polygon);
        return b2CreatePolygonShape(body, def, &polygon);
    }
    b2Segment spine = spine_of(points, record->vertex_count);
    spine = (b2Segment){b2Add(spine.point1, shift), b2Add(spine.point2, shift)};
    if (record->vertex_count && record->motion != ACTLI_SIMULATED &&
        b2Distance(spine.point1, spine.point2) > LEAST_THICKNESS_METRES * binding->units.x) {
        return b2CreateSegmentShape(body, def, &spine);
    }
    b2Polygon box = box_polygon(binding, record->bounds, origin, record->motion == ACTLI_SIMULATED);
    return b2CreatePolygonShape(body, def, &box);
}

static bool is_figure(const actli_record *record) {
    return record->kind == ACTL_SHAPE_PROXY || record->kind == ACTL_SHAPE_CHARACTER;
}

// A figure's body has its origin at the feet.
static b2Polygon figure_polygon(const actli_binding *binding, uint8_t kind, actl_vec2 size) {
    bool proxy = kind == ACTL_SHAPE_PROXY;
    actl_bounds box = {{-size.x / 2, proxy ? size.y * PROXY_CLEARANCE : 0}, {size.x / 2, size.y}};
    return box_polygon(binding, box, (actl_vec2){0, 0}, !proxy);
}

static actl_vec2 origin_of(const actli_record *record) {
    actl_vec2 middle = actli_middle(record->bounds);
    return (actl_vec2){middle.x, is_figure(record) ? record->bounds.min.y : middle.y};
}

static b2BodyId create_body(actli_binding *binding, const actli_record *record) {
    b2BodyDef def = actli_body_def(record->kind == ACTL_SHAPE_CHARACTER);
    if (record->motion == ACTLI_FIXED) {
        if (!b2Body_IsValid(binding->ground)) {
            binding->ground = b2CreateBody(binding->world, &def);
        }
        return binding->ground;
    }
    bool dynamic = record->kind == ACTL_SHAPE_CRATE || record->kind == ACTL_SHAPE_CHARACTER;
    def.type = dynamic ? b2_dynamicBody : b2_kinematicBody;
    def.position = actli_to_box2d(binding, origin_of(record));
    def.gravityScale = record->kind == ACTL_SHAPE_CRATE ? 1 : 0;
    def.enableSleep = record->kind == ACTL_SHAPE_CRATE;
    return b2CreateBody(binding->world, &def);
}

// Dynamic characters pass through each other, and through one-way platforms, for which the contact
// reader looks ahead. They share this group, whose members never collide.
enum { PASSING_GROUP = INT16_MIN };

static b2Filter filter_of(const actli_binding *binding, const actli_record *record) {
    b2Filter filter = b2DefaultFilter();
    if (is_figure(record)) {
        filter.categoryBits = binding->filter.categoryBits;
        filter.maskBits = binding->filter.maskBits;
    } else {
        filter.categoryBits = binding->filter.maskBits & (~binding->filter.maskBits + 1);
    }
    if (is_figure(record) || record->kind == ACTL_SHAPE_ONEWAY) {
        filter.groupIndex = PASSING_GROUP;
    }
    filter.maskBits = record->enabled ? filter.maskBits : 0;
    return filter;
}

static b2ShapeId create_shape(actli_binding *binding, const actli_record *record, float density) {
    b2ShapeDef def = b2DefaultShapeDef();
    float units = binding->units.x;
    def.density = (density != 0 ? density : DEFAULT_DENSITY) / (units * units);
    def.filter = filter_of(binding, record);
    def.material.tangentSpeed = record->surface_speed * units * actli_handedness(binding);
    def.material.userMaterialId = record->material;
    def.updateBodyMass = record->motion != ACTLI_FIXED;
    def.enableSensorEvents = record->motion == ACTLI_SIMULATED;
    b2BodyId body = create_body(binding, record);
    if (!is_figure(record)) {
        actl_vec2 origin = record->motion == ACTLI_FIXED ? (actl_vec2){0, 0} : origin_of(record);
        return create_outline(binding, body, &def, record, origin);
    }
    actl_vec2 size = {record->bounds.max.x - record->bounds.min.x,
                      record->bounds.max.y - record->bounds.min.y};
    b2Polygon polygon = figure_polygon(binding, record->kind, size);
    def.material.friction = 0;
    def.density = CHARACTER_KILOGRAMS / b2ComputePolygonMass(&polygon, 1).mass;
    record->detail->figure_size = size;
    return b2CreatePolygonShape(body, &def, &polygon);
}

static float reach_of(const actli_binding *binding) {
    return ACTLI_BOX2D_REACH_METRES * b2MinFloat(b2GetLengthUnitsPerMeter() / binding->units.x, 1);
}

static bool is_within_reach(const actli_binding *binding, const actli_record *record) {
    actl_vec2 travel = record->motion == ACTLI_TRAVELLING ? record->detail->travel : (actl_vec2){0};
    actl_bounds bounds = record->bounds;
    float x = b2MaxFloat(fabsf(bounds.min.x), fabsf(bounds.max.x)) + fabsf(travel.x);
    float y = b2MaxFloat(fabsf(bounds.min.y), fabsf(bounds.max.y)) + fabsf(travel.y);
    return b2MaxFloat(x, y) <= reach_of(binding);
}

static bool remember(actl_world *world, const actli_record *record) {
    actli_binding *binding = world->context;
    size_t index = (size_t)actli_shape_of(record).index1;
    while (binding->records.count <= index) {
        const uint32_t *added = ACTLI_PUSH(&binding->arena, &binding->records);
        if (!added) {
            return false;
        }
    }
    binding->records.items[index] = (uint32_t)record->id;
    if (record->kind == ACTL_SHAPE_CRATE) {
        uint32_t *entry = ACTLI_PUSH(&binding->arena, &binding->crates);
        if (!entry) {
            return false;
        }
        *entry = (uint32_t)record->id;
    }
    return true;
}

// Box2D's static tree grows lopsided when a level is added in order, and is then slow to search.
static void keep_tree_balanced(actli_binding *binding) {
    binding->fixed_count++;
    if (++binding->unsorted_count >= LEAST_REBUILD + binding->fixed_count / REBUILD_SHARE) {
        b2World_RebuildStaticTree(binding->world);
        binding->unsorted_count = 0;
    }
}

actl_result actli_box2d_add(actl_world *world, actli_record *record, float density,
                            actl_error *error) {
    actli_binding *binding = world->context;
    if (!b2World_IsValid(binding->world)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the game has destroyed its Box2D world");
    }
    if (!is_within_reach(binding, record)) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "Box2D takes shapes only within %d m of the origin",
                          (int)reach_of(binding));
    }
    record->handle = b2StoreShapeId(create_shape(binding, record, density));
    if (!remember(world, record)) {
        actli_box2d_remove(world, record);
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a shape");
    }
    if (binding->owned && record->motion == ACTLI_FIXED) {
        keep_tree_balanced(binding);
    }
    return ACTL_OK;
}

// The body of a record, or null if the game has destroyed it.
static b2BodyId body_of(const actli_record *record) {
    b2ShapeId shape = actli_shape_of(record);
    return b2Shape_IsValid(shape) ? b2Shape_GetBody(shape) : b2_nullBodyId;
}

void actli_box2d_remove(actl_world *world, const actli_record *record) {
    actli_binding *binding = world->context;
    actli_remove_index(&binding->crates, (uint32_t)record->id);
    b2BodyId body = body_of(record);
    if (B2_IS_NULL(body)) {
        return;
    }
    if (record->motion == ACTLI_FIXED) {
        b2DestroyShape(actli_shape_of(record), false);
        binding->fixed_count -= binding->fixed_count > 0;
    } else {
        b2DestroyBody(body);
    }
}

void actli_box2d_enable(actl_world *world, const actli_record *record) {
    b2BodyId body = body_of(record);
    if (B2_IS_NULL(body)) {
        return;
    }
    if (record->motion == ACTLI_FIXED) {
        b2Shape_SetFilter(actli_shape_of(record), filter_of(world->context, record));
    } else if (record->enabled) {
        b2Body_Enable(body);
    } else {
        b2Body_Disable(body);
    }
}

actl_pose actli_box2d_get_pose(const actl_world *world, const actli_record *record) {
    const actli_binding *binding = world->context;
    b2BodyId body = body_of(record);
    if (B2_IS_NULL(body)) {
        return (actl_pose){.rotation = {1, 0}};
    }
    b2Transform transform = b2Body_GetTransform(body);
    actl_vec2 place = actli_from_box2d(binding, transform.p);
    actl_vec2 origin = origin_of(record);
    float hand = actli_handedness(binding);
    return (actl_pose){.offset = {place.x - origin.x, place.y - origin.y},
                       .rotation = {transform.q.c, transform.q.s * hand},
                       .velocity = actli_from_box2d(binding, b2Body_GetLinearVelocity(body)),
                       .angular_velocity = b2Body_GetAngularVelocity(body) * hand};
}

// What has fallen off the level stops at the edge of Box2D's range.
static void move_body(const actli_binding *binding, b2BodyId body, actl_vec2 place, b2Rot rotation,
                      actl_vec2 velocity) {
    float reach = reach_of(binding);
    if (fabsf(place.x) > reach || fabsf(place.y) > reach) {
        place =
            (actl_vec2){b2ClampFloat(place.x, -reach, reach), b2ClampFloat(place.y, -reach, reach)};
        velocity = (actl_vec2){0, 0};
    }
    b2Body_SetTransform(body, actli_to_box2d(binding, place), rotation);
    b2Body_SetLinearVelocity(body, actli_to_box2d(binding, velocity));
}

void actli_box2d_set_pose(actl_world *world, const actli_record *record, const actl_pose *pose) {
    const actli_binding *binding = world->context;
    b2BodyId body = body_of(record);
    if (B2_IS_NULL(body)) {
        return;
    }
    actl_vec2 origin = origin_of(record);
    float hand = actli_handedness(binding);
    move_body(binding, body, (actl_vec2){origin.x + pose->offset.x, origin.y + pose->offset.y},
              (b2Rot){pose->rotation.x, pose->rotation.y * hand}, pose->velocity);
    b2Body_SetAngularVelocity(body, pose->angular_velocity * hand);
    b2Body_SetAwake(body, true);
}

void actli_box2d_place(actl_world *world, actli_record *record, const actli_placement *placement) {
    const actli_binding *binding = world->context;
    b2BodyId body = body_of(record);
    if (B2_IS_NULL(body)) {
        return;
    }
    actl_vec2 *size = &record->detail->figure_size;
    if (size->x != placement->size.x || size->y != placement->size.y) {
        *size = placement->size;
        b2Polygon polygon = figure_polygon(binding, record->kind, *size);
        b2Shape_SetPolygon(actli_shape_of(record), &polygon);
    }
    move_body(binding, body, placement->feet, b2Rot_identity, placement->velocity);
}

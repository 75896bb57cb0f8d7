// Finds the shapes of a game's Box2D world for a query, and brings them to world space in metres.
#include "character.h"

// A game's moving body is found if it ends its step this near, so a platform may drop away from
// under its rider at up to 15 m/s with no warning.
static const float MOVING_MARGIN_METRES = 0.25F;

static actl_box2d_surface surface_of_game_shape(const actli_box2d_context *box2d, b2ShapeId shape,
                                                b2BodyType type, b2SurfaceMaterial material) {
    actl_box2d_surface surface = {.kind =
                                      type == b2_dynamicBody ? ACTL_SHAPE_CRATE : ACTL_SHAPE_SOLID,
                                  .tag = b2StoreShapeId(shape),
                                  .material = (uint16_t)material.userMaterialId};
    surface.kind = b2Shape_IsSensor(shape) ? ACTL_SHAPE_SENSOR : surface.kind;
    if (box2d->classify) {
        box2d->classify(shape, &surface, box2d->user);
        surface.ignored |= (uint32_t)surface.kind > ACTL_SHAPE_CRATE;
    }
    return surface;
}

actl_box2d_surface actli_box2d_surface(const actl_world *world, b2ShapeId shape) {
    const actli_record *record = actli_record_of(world, shape);
    if (record) {
        return (actl_box2d_surface){.kind = (actl_shape_kind)record->kind,
                                    .tag = record->tag,
                                    .material = record->material,
                                    .ignored = record->kind > ACTL_SHAPE_CRATE};
    }
    return surface_of_game_shape(world->context, shape, b2Body_GetType(b2Shape_GetBody(shape)),
                                 b2Shape_GetSurfaceMaterial(shape));
}

static float conveyor_speed(const actli_box2d_context *box2d, b2SurfaceMaterial material) {
    return material.tangentSpeed * box2d->metres.y;
}

float actli_box2d_surface_speed(const actli_box2d_context *box2d, b2ShapeId shape) {
    return conveyor_speed(box2d, b2Shape_GetSurfaceMaterial(shape));
}

// Any of Box2D's shapes, as points and a radius in its body's frame.
static b2Polygon outline_of(b2ShapeId id, bool *one_sided) {
    switch (b2Shape_GetType(id)) {
    case b2_polygonShape:
        return b2Shape_GetPolygon(id);
    case b2_circleShape: {
        b2Circle circle = b2Shape_GetCircle(id);
        return (b2Polygon){.vertices = {circle.center}, .radius = circle.radius, .count = 1};
    }
    case b2_capsuleShape: {
        b2Capsule capsule = b2Shape_GetCapsule(id);
        return (b2Polygon){
            .vertices = {capsule.center1, capsule.center2}, .radius = capsule.radius, .count = 2};
    }
    case b2_segmentShape: {
        b2Segment segment = b2Shape_GetSegment(id);
        return (b2Polygon){.vertices = {segment.point1, segment.point2}, .count = 2};
    }
    case b2_chainSegmentShape: {
        b2Segment segment = b2Shape_GetChainSegment(id).segment;
        *one_sided = true;
        return (b2Polygon){.vertices = {segment.point1, segment.point2}, .count = 2};
    }
    default:
        return (b2Polygon){.count = 0};
    }
}

static bool is_hidden(const actli_box2d_context *box2d, b2ShapeId shape, uint32_t kind) {
    return box2d->viewer && !actli_character_meets(box2d->viewer, shape, kind);
}

static void add_game_shape(actli_query *query, b2ShapeId id) {
    const actli_box2d_context *box2d = query->world->context;
    b2BodyId body = b2Shape_GetBody(id);
    b2BodyType type = b2Body_GetType(body);
    b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(id);
    actl_box2d_surface surface = surface_of_game_shape(box2d, id, type, material);
    actl_shape shape = {.id = ACTLI_ID_BACKEND | b2StoreShapeId(id),
                        .tag = surface.tag,
                        .surface_speed = conveyor_speed(box2d, material),
                        .material = surface.material,
                        .kind = (uint8_t)surface.kind};
    b2Polygon outline = outline_of(id, &shape.one_sided);
    if (surface.ignored || outline.count < 1 || outline.count > ACTL_MAX_VERTICES ||
        is_hidden(box2d, id, surface.kind)) {
        return;
    }
    b2Transform transform = b2Body_GetTransform(body);
    float hand = actli_handedness(box2d);
    for (int i = 0; i < outline.count; i++) {
        b2Vec2 vertex = outline.vertices[hand < 0 ? outline.count - 1 - i : i];
        shape.vertices[i] = actli_from_box2d(box2d, b2TransformPoint(transform, vertex));
    }
    shape.vertex_count = (uint8_t)outline.count;
    shape.radius = outline.radius * box2d->metres.x;
    actli_fit_bounds(&shape);
    if (type != b2_staticBody) {
        shape.centre = actli_from_box2d(box2d, actli_centre_of_mass(body));
        shape.velocity = actli_from_box2d(box2d, b2Body_GetLinearVelocity(body));
        shape.angular_velocity = b2Body_GetAngularVelocity(body) * hand;
    }
    actli_query_add(query, &shape);
}

static bool visit_shape(b2ShapeId id, void *context) {
    actli_query *query = context;
    const actli_record *record = actli_record_of(query->world, id);
    if (!record) {
        add_game_shape(query, id);
    } else if (is_hidden(query->world->context, id, record->kind)) {
        return true;
    } else if (record->motion == ACTLI_FIXED && !record->tops_ladder && !record->unindexed) {
        if (actli_bounds_touch(record->bounds, query->bounds)) {
            actli_query_add_fixed(query, record);
        }
    } else if (record->kind == ACTL_SHAPE_CRATE) {
        actl_pose pose = actli_read_pose(query->world->context, record, b2Shape_GetBody(id));
        actli_query_add_posed(query, record, &pose);
    }
    return query->count <= query->capacity;
}

void actli_gather_attached(actli_query *query) {
    const actli_box2d_context *box2d = query->world->context;
    if (!b2World_IsValid(box2d->world)) {
        return;
    }
    float margin = MOVING_MARGIN_METRES;
    actl_bounds bounds = query->bounds;
    b2Vec2 a = actli_to_box2d(box2d, (actl_vec2){bounds.min.x - margin, bounds.min.y - margin});
    b2Vec2 b = actli_to_box2d(box2d, (actl_vec2){bounds.max.x + margin, bounds.max.y + margin});
    b2QueryFilter filter = box2d->viewer ? ACTLI_EVERY_SHAPE : box2d->filter;
    actli_overlap_box(box2d->world, (b2AABB){b2Min(a, b), b2Max(a, b)}, filter, visit_shape, query);
}

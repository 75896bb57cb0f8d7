// The Box2D body and shape that stand for a record.
#include "context.h"

static const float DEFAULT_DENSITY = 20;
static const float CHARACTER_KILOGRAMS = 60;

// Box2D refuses thinner shapes. A character still meets the record's exact outline.
static const float LEAST_THICKNESS_METRES = 0.02F;

// Rounded corners slide over the seams between tiles, where sharp ones catch.
static const float CORNER_METRES = 0.02F;

// A raised character ends this share of its height above the feet.
static const float RAISED_SHARE = 0.15F;

static b2Polygon box_polygon(const actli_box2d_context *box2d, actl_bounds box, actl_vec2 origin,
                             bool round) {
    actl_vec2 middle = actli_middle(box);
    float x = b2MaxFloat(box.max.x - box.min.x, LEAST_THICKNESS_METRES) / 2;
    float y = b2MaxFloat(box.max.y - box.min.y, LEAST_THICKNESS_METRES) / 2;
    float radius = round ? b2MinFloat(CORNER_METRES, b2MinFloat(x, y) / 2) : 0;
    // A thin box grows downward, which keeps its top where it is.
    middle.y = box.max.y - box.min.y < LEAST_THICKNESS_METRES ? box.max.y - y : middle.y;
    b2Vec2 centre = actli_to_box2d(box2d, (actl_vec2){middle.x - origin.x, middle.y - origin.y});
    float units = box2d->units.x;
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

// Dynamic characters pass through each other, and through one-way platforms, for which the contact
// reader looks ahead. They share this group, whose members never collide.
enum { PASSING_GROUP = INT16_MIN };

actl_vec2 actli_body_origin(const actli_record *record) {
    actl_vec2 middle = actli_middle(record->bounds);
    return (actl_vec2){middle.x, actli_is_character(record) ? record->bounds.min.y : middle.y};
}

actl_bounds actli_character_box(actl_vec2 size, bool raised) {
    return (actl_bounds){{-size.x / 2, raised ? size.y * RAISED_SHARE : 0}, {size.x / 2, size.y}};
}

b2Polygon actli_character_polygon(const actli_box2d_context *box2d, const actli_record *record,
                                  actl_bounds box) {
    return box_polygon(box2d, box, (actl_vec2){0, 0}, record->kind == ACTL_SHAPE_CHARACTER);
}

// A record's outline in its body's frame. It is a segment if it has only two vertices.
static b2Polygon outline_of(const actli_box2d_context *box2d, const actli_record *record) {
    if (actli_is_character(record)) {
        return actli_character_polygon(box2d, record, record->detail->character_box);
    }
    actl_vec2 origin = record->motion == ACTLI_FIXED ? (actl_vec2){0} : actli_body_origin(record);
    bool crate = record->kind == ACTL_SHAPE_CRATE;
    if (!record->vertex_count) {
        return box_polygon(box2d, record->bounds, origin, crate);
    }
    // The hull is taken about the middle, where floats are fine enough for Box2D's checks.
    actl_vec2 middle = actli_middle(record->bounds);
    b2Vec2 shift = actli_to_box2d(box2d, (actl_vec2){middle.x - origin.x, middle.y - origin.y});
    b2Vec2 points[ACTL_MAX_VERTICES] = {0};
    for (size_t i = 0; i < record->vertex_count; i++) {
        actl_vec2 vertex = record->detail->vertices[i];
        points[i] = actli_to_box2d(box2d, (actl_vec2){vertex.x - middle.x, vertex.y - middle.y});
    }
    b2Hull hull = b2ComputeHull(points, record->vertex_count);
    if (hull.count >= 3 && b2ValidateHull(&hull)) {
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        return b2TransformPolygon((b2Transform){shift, b2Rot_identity}, &polygon);
    }
    b2Segment spine = spine_of(points, record->vertex_count);
    spine = (b2Segment){b2Add(spine.point1, shift), b2Add(spine.point2, shift)};
    if (!crate &&
        b2Distance(spine.point1, spine.point2) > LEAST_THICKNESS_METRES * box2d->units.x) {
        return (b2Polygon){.vertices = {spine.point1, spine.point2}, .count = 2};
    }
    return box_polygon(box2d, record->bounds, origin, crate);
}

static float density_of(const actli_box2d_context *box2d, const actli_record *record,
                        const b2Polygon *outline) {
    if (record->kind == ACTL_SHAPE_CHARACTER) {
        return CHARACTER_KILOGRAMS / b2ComputePolygonMass(outline, 1).mass;
    }
    float given = record->kind == ACTL_SHAPE_CRATE ? record->detail->density : 0;
    return (given != 0 ? given : DEFAULT_DENSITY) / (box2d->units.x * box2d->units.x);
}

b2MassData actli_mass_of(const actli_box2d_context *box2d, const actli_record *record) {
    b2Polygon outline = outline_of(box2d, record);
    float density = density_of(box2d, record, &outline);
    b2MassData mass = b2ComputePolygonMass(&outline, density);
    // Releases differ on which point the inertia is about, unless the centre is the origin.
    outline = b2TransformPolygon((b2Transform){b2Neg(mass.center), b2Rot_identity}, &outline);
    mass.rotationalInertia = b2ComputePolygonMass(&outline, density).rotationalInertia;
    return mass;
}

b2BodyId actli_create_body(const actli_box2d_context *box2d, const actli_record *record,
                           b2Transform transform) {
    b2BodyDef def = actli_body_def(record->kind == ACTL_SHAPE_CHARACTER);
    def.type = actli_is_dynamic(record) ? b2_dynamicBody : b2_kinematicBody;
    def.position = transform.p;
    def.rotation = transform.q;
    def.gravityScale = record->kind == ACTL_SHAPE_CRATE ? 1 : 0;
    def.enableSleep = record->kind == ACTL_SHAPE_CRATE;
    return b2CreateBody(box2d->world, &def);
}

b2Filter actli_filter_of(const actli_box2d_context *box2d, const actli_record *record) {
    b2Filter filter = b2DefaultFilter();
    if (actli_is_character(record)) {
        filter.categoryBits = box2d->filter.categoryBits;
        filter.maskBits = box2d->filter.maskBits;
    } else {
        filter.categoryBits = box2d->filter.maskBits & (~box2d->filter.maskBits + 1);
    }
    if (actli_is_character(record) || record->kind == ACTL_SHAPE_ONEWAY) {
        filter.groupIndex = PASSING_GROUP;
    }
    filter.maskBits = record->enabled ? filter.maskBits : 0;
    return filter;
}

b2ShapeId actli_create_shape(const actli_box2d_context *box2d, const actli_record *record,
                             b2BodyId body) {
    b2Polygon outline = outline_of(box2d, record);
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = density_of(box2d, record, &outline);
    def.filter = actli_filter_of(box2d, record);
    def.material.friction = actli_is_character(record) ? 0 : def.material.friction;
    def.material.tangentSpeed = record->surface_speed * box2d->units.y;
    def.material.userMaterialId = record->material;
    def.updateBodyMass = record->motion != ACTLI_FIXED;
    def.enableSensorEvents = record->motion == ACTLI_SIMULATED;
    if (outline.count == 2) {
        return b2CreateSegmentShape(body, &def,
                                    &(b2Segment){outline.vertices[0], outline.vertices[1]});
    }
    return b2CreatePolygonShape(body, &def, &outline);
}

actl_pose actli_read_pose(const actli_box2d_context *box2d, const actli_record *record,
                          b2BodyId body) {
    b2Transform transform = b2Body_GetTransform(body);
    actl_vec2 place = actli_from_box2d(box2d, transform.p);
    actl_vec2 origin = actli_body_origin(record);
    float hand = actli_handedness(box2d);
    return (actl_pose){.offset = {place.x - origin.x, place.y - origin.y},
                       .rotation = {transform.q.c, transform.q.s * hand},
                       .velocity = actli_from_box2d(box2d, b2Body_GetLinearVelocity(body)),
                       .angular_velocity = b2Body_GetAngularVelocity(body) * hand};
}

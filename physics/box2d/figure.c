#include "figure.h"

enum { MAX_SHAPES = 8 };

static const float ROUND_SHARE = 0.06F; // Of its width: with rounder corners it is not a box.
static const float HOVER_GRADE = 2;     // From 45 degrees up to 45 degrees down.
static const float LEAST_HOVER_METRES = 0.02F; // Less is within the reach of a contact.

static b2AABB bounds_of(b2ShapeId shape, bool *round) {
    b2Transform transform = b2Body_GetTransform(b2Shape_GetBody(shape));
    if (b2Shape_GetType(shape) == b2_polygonShape) {
        b2Polygon polygon = b2Shape_GetPolygon(shape);
        b2AABB box = b2ComputePolygonAABB(&polygon, transform);
        float width = box.upperBound.x - box.lowerBound.x;
        *round |= polygon.count != 4 || polygon.radius > ROUND_SHARE * width;
        return box;
    }
    *round = true;
    if (b2Shape_GetType(shape) == b2_capsuleShape) {
        b2Capsule capsule = b2Shape_GetCapsule(shape);
        return b2ComputeCapsuleAABB(&capsule, transform);
    }
    if (b2Shape_GetType(shape) == b2_circleShape) {
        b2Circle circle = b2Shape_GetCircle(shape);
        return b2ComputeCircleAABB(&circle, transform);
    }
    return b2Shape_GetAABB(shape);
}

bool actli_measure(const actl_world *world, b2BodyId body, const actl_mover_desc *desc,
                   actli_figure *self) {
    if (!world || world->backend != actl_box2d_backend() || !b2Body_IsValid(body)) {
        return false;
    }
    const actli_binding *binding = world->context;
    static const actl_mover_desc DEFAULTS = {0};
    desc = desc ? desc : &DEFAULTS;
    float max_slope = desc->max_slope;
    *self = (actli_figure){.world = world,
                           .desc = desc,
                           .body = body,
                           .velocity = actli_from_box2d(binding, b2Body_GetLinearVelocity(body)),
                           .ground_normal_y = (float)actli_ground_normal_y(max_slope),
                           .seconds = (float)world->tick_seconds};
    b2ShapeId shapes[MAX_SHAPES];
    int count = b2Body_GetShapes(body, shapes, MAX_SHAPES);
    b2AABB box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        if (!b2Shape_IsSensor(shapes[i])) {
            box = b2AABB_Union(box, bounds_of(shapes[i], &self->round));
        }
    }
    actl_vec2 a = actli_from_box2d(binding, box.lowerBound);
    actl_vec2 b = actli_from_box2d(binding, box.upperBound);
    self->feet = (actl_vec2){0.5F * (a.x + b.x), b2MinFloat(a.y, b.y)};
    self->size = (actl_vec2){b.x - a.x, fabsf(b.y - a.y)};
    return actli_in_range(self->feet) && isfinite(max_slope);
}

bool actli_find_ground(const actli_figure *self, actl_vec2 offset, float lift, float reach,
                       bool oneways, actl_cast *cast, float *drop) {
    actl_vec2 from = {self->feet.x + offset.x, self->feet.y + offset.y + lift};
    actl_vec2 size = {self->round ? 0 : self->size.x, b2MaxFloat(self->size.y / 2 - lift, 0)};
    float length = lift + reach + (self->round ? self->size.x / 2 : 0);
    if (!actl_world_cast(self->world, from, size, (actl_vec2){0, -length}, oneways, cast) ||
        !actli_figure_stands(self, cast->normal)) {
        return false;
    }
    float clearance = self->round ? self->size.x / 2 * (1 / cast->normal.y - 1) : 0;
    *drop = length * cast->fraction - lift - clearance;
    return *drop <= reach;
}

float actli_hover(const actli_figure *self, const actli_footing *footing) {
    float hover = HOVER_GRADE * fabsf(footing->velocity.x) * self->seconds;
    return hover > LEAST_HOVER_METRES ? hover : 0;
}

actl_vec2 actli_figure_boost(const actli_figure *self, const actli_footing *footing, bool rising) {
    actli_vector support = {footing->support_velocity.x, footing->support_velocity.y};
    return actli_narrow(actli_boost(self->desc, support, rising));
}

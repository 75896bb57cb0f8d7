// A scene as a game would build it in its own Box2D world: in pixels, with y down and user data.
#include "scene.h"

#include <actionctl/box2d.h>

static const float PIXELS = 16;

static b2Vec2 pixels(double x, double y) {
    return (b2Vec2){(float)x * PIXELS, (float)-y * PIXELS};
}

static void classify(b2ShapeId id, actl_box2d_surface *surface, void *user) {
    (void)user;
    const scene_shape *shape = b2Shape_GetUserData(id);
    surface->kind = shape->desc.kind;
    surface->tag = shape->desc.tag;
}

void game_open(scene *s) {
    b2WorldDef def = b2DefaultWorldDef();
    def.maximumLinearSpeed *= PIXELS;
    b2WorldId world = b2CreateWorld(&def);
    s->game_world = b2StoreWorldId(world);
    actl_box2d_desc desc = {
        .world = world, .units_per_metre = PIXELS, .y_down = true, .classify = classify};
    s->world = actl_box2d_attach(&desc, NULL);
}

void game_close(scene *s) {
    b2DestroyWorld(b2LoadWorldId(s->game_world));
}

void game_add(scene *s, scene_shape *shape) {
    const actl_shape_desc *desc = &shape->desc;
    b2BodyDef body_def = b2DefaultBodyDef();
    body_def.type = desc->movable || desc->travel_ticks ? b2_kinematicBody : b2_staticBody;
    body_def.position = pixels(shape->vertices[0].x, shape->vertices[0].y);
    body_def.enableSleep = false;
    b2BodyId body = b2CreateBody(b2LoadWorldId(s->game_world), &body_def);
    shape->game_body = b2StoreBodyId(body);

    b2ShapeDef def = b2DefaultShapeDef();
    def.userData = shape;
    def.isSensor = desc->kind >= ACTL_SHAPE_SENSOR && desc->kind <= ACTL_SHAPE_WATER;
    def.material.tangentSpeed = -desc->surface_speed * PIXELS;
    def.material.userMaterialId = desc->material;
    b2Vec2 points[ACTL_MAX_VERTICES] = {0};
    for (size_t i = 0; i < desc->vertex_count; i++) {
        points[i] = b2Sub(pixels(shape->vertices[i].x, shape->vertices[i].y), body_def.position);
    }
    b2Hull hull = b2ComputeHull(points, (int)desc->vertex_count);
    if (hull.count) {
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, &def, &polygon);
    } else {
        b2CreateSegmentShape(body, &def, &(b2Segment){points[0], points[desc->vertex_count / 2]});
    }
}

void game_remove(scene_shape *shape, bool only_disable) {
    (only_disable ? b2Body_Disable : b2DestroyBody)(b2LoadBodyId(shape->game_body));
}

void game_place(const scene_shape *shape, actl_vec2 velocity) {
    b2BodyId body = b2LoadBodyId(shape->game_body);
    b2Vec2 place = pixels(shape->vertices[0].x + shape->x, shape->vertices[0].y + shape->y);
    b2Body_SetTransform(body, place, b2Rot_identity);
    b2Body_SetLinearVelocity(body, pixels(velocity.x, velocity.y));
}

// The number of substeps must not matter, so it varies.
void game_step(scene *s) {
    b2World_Step(b2LoadWorldId(s->game_world), 1.0F / 60, 1 + s->tick % 8);
}

// The mover in a game's own Box2D world. The character pushes a crate to a wall, and climbs on it.
#include <actionctl/actionctl.h>
#include <actionctl/box2d.h>
#include <stdio.h>

static b2BodyId add_box(b2WorldId box2d, b2BodyType type, b2Vec2 middle, b2Vec2 size) {
    b2BodyDef body_def = b2DefaultBodyDef();
    body_def.type = type;
    body_def.position = middle;
    b2BodyId body = b2CreateBody(box2d, &body_def);
    b2ShapeDef shape_def = b2DefaultShapeDef();
    shape_def.density = 20;
    b2Polygon box = b2MakeBox(size.x / 2, size.y / 2);
    b2CreatePolygonShape(body, &shape_def, &box);
    return body;
}

int main(void) {
    b2WorldDef world_def = b2DefaultWorldDef();
    world_def.gravity = (b2Vec2){0, -30};
    b2WorldId box2d = b2CreateWorld(&world_def);
    add_box(box2d, b2_staticBody, (b2Vec2){0, -0.5F}, (b2Vec2){40, 1});
    add_box(box2d, b2_staticBody, (b2Vec2){8.5F, 3}, (b2Vec2){1, 6});
    b2BodyId crate = add_box(box2d, b2_dynamicBody, (b2Vec2){3, 0.5F}, (b2Vec2){1, 1});

    actl_world *world = actl_box2d_attach(&(actl_box2d_desc){.world = box2d}, NULL);
    actl_shape_desc figure = {.kind = ACTL_SHAPE_PROXY, .box = {{-0.3F, 0}, {0.3F, 1}}};
    actl_shape_id proxy = actl_world_add(world, &figure, NULL);

    actl_moveset *moves = actl_moveset_stock("basic", NULL, NULL);
    actl_controller *player = actl_controller_create(moves, NULL);
    actl_mover_desc desc;
    actl_mover_desc_from(moves, &desc);
    actl_mover mover = {0};
    actl_body body;
    actl_mover_place(&mover, world, &desc, (actl_vec2){0, 0}, &body);

    for (int tick = 0; tick < 240; tick++) {
        actl_intent keys = {.held = ACTL_BUTTON_RIGHT | (tick >= 150 ? ACTL_BUTTON_JUMP : 0)};
        actl_output out;
        actl_move_result result;
        actl_step(moves, player, &(actl_input){.intent = &keys, .body = &body}, &out, NULL);
        actl_world_step(world);
        b2World_Step(box2d, 1.0F / 60, 4);
        actl_move(&mover, world, &desc, &out, &body, &result);
        actl_world_apply(world, &mover, &result, proxy);
    }
    float crate_x = b2Body_GetPosition(crate).x;
    printf("crate at x = %.1f, player at (%.1f, %.1f)\n", crate_x, body.position.x,
           body.position.y);

    actl_controller_destroy(moves, player);
    actl_moveset_destroy(moves);
    actl_world_destroy(world);
    b2DestroyWorld(box2d);
    return crate_x > 7.4F && body.on_ground && body.position.y > 0.9F ? 0 : 1;
}

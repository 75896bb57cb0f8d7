// The contact reader, for a game whose character is already a dynamic Box2D body.
// The character runs up a ramp without leaving the ground, and jumps once on top.
#include <actionctl/actionctl.h>
#include <actionctl/box2d.h>
#include <stdio.h>

static void add_hill(b2WorldId box2d) {
    // A chain is solid on the right of its direction.
    const b2Vec2 points[] = {{30, -1}, {30, 2}, {6, 2}, {2, 0}, {-5, 0}, {-5, -1}};
    b2ChainDef chain = b2DefaultChainDef();
    chain.points = points;
    chain.count = 6;
    chain.isLoop = true;
    b2BodyDef def = b2DefaultBodyDef();
    b2CreateChain(b2CreateBody(box2d, &def), &chain);
}

static b2BodyId add_character(b2WorldId box2d) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2_dynamicBody;
    def.gravityScale = 0; // The controller's output has gravity in it.
#if BOX2D_IS_3_2          // Our build defines this: Box2D has no version macro.
    def.motionLocks.angularZ = true;
#else
    def.fixedRotation = true;
#endif
    b2BodyId character = b2CreateBody(box2d, &def);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    b2CreateCapsuleShape(character, &shape, &(b2Capsule){{0, 0.3F}, {0, 0.7F}, 0.3F});
    return character;
}

int main(void) {
    b2WorldDef world_def = b2DefaultWorldDef();
    b2WorldId box2d = b2CreateWorld(&world_def);
    add_hill(box2d);
    b2BodyId character = add_character(box2d);

    actl_world *world = actl_box2d_attach(&(actl_box2d_desc){.world = box2d}, NULL);
    actl_moveset *moves = actl_moveset_stock("basic", NULL, NULL);
    actl_controller *player = actl_controller_create(moves, NULL);
    actl_box2d_reader reader = {0};
    actl_body body;
    actl_box2d_read(&reader, world, character, NULL, &body);

    int takeoffs = 0;
    for (int tick = 0; tick < 180; tick++) {
        bool was_on_ground = body.on_ground;
        actl_intent keys = {.held = ACTL_BUTTON_RIGHT | (tick >= 100 ? ACTL_BUTTON_JUMP : 0)};
        actl_output out;
        actl_step(moves, player, &(actl_input){.intent = &keys, .body = &body}, &out, NULL);
        actl_box2d_drive(&reader, world, character, NULL, &out);
        b2World_Step(box2d, 1.0F / 60, 4);
        actl_box2d_read(&reader, world, character, NULL, &body);
        takeoffs += was_on_ground && !body.on_ground;
    }
    printf("%d take-off, and now at (%.1f, %.1f)\n", takeoffs, body.position.x, body.position.y);

    actl_controller_destroy(moves, player);
    actl_moveset_destroy(moves);
    actl_world_destroy(world);
    b2DestroyWorld(box2d);
    return takeoffs == 1 && body.on_ground && body.position.x > 17 ? 0 : 1;
}

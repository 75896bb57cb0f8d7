#include "game.h"

#include <stdlib.h>

enum { MAX_CHAIN = 64 };

game *game_create(bool in_pixels) {
    game *g = calloc(1, sizeof *g);
    cr_assert(g);
    g->name = in_pixels ? "in pixels" : "in metres";
    g->units = in_pixels ? 32 : 1;
    g->up = in_pixels ? -1 : 1;
    b2SetLengthUnitsPerMeter(g->units);
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_game(g, 0, -30);
    g->box2d = b2CreateWorld(&def);
    g->shape_def = b2DefaultShapeDef();
    g->shape_def.density = 20 / (g->units * g->units);
    actl_box2d_desc desc = {.world = g->box2d, .units_per_metre = g->units, .y_down = in_pixels};
    g->world = actl_box2d_attach(&desc, NULL);
    g->moveset = actl_moveset_stock("basic", NULL, NULL);
    g->controller = actl_controller_create(g->moveset, NULL);
    cr_assert(g->world && g->controller);
    return g;
}

game *game_next(game *g) {
    bool more = g->units == 1;
    actl_world_destroy(g->world);
    b2DestroyWorld(g->box2d);
    actl_controller_destroy(g->moveset, g->controller);
    actl_moveset_destroy(g->moveset);
    free(g);
    return more ? game_create(true) : NULL;
}

b2Vec2 to_game(const game *g, float x, float y) {
    return (b2Vec2){x * g->units, y * g->units * g->up};
}

actl_vec2 place_of(const game *g, b2BodyId body) {
    b2Vec2 place = b2Body_GetPosition(body);
    return (actl_vec2){place.x / g->units, place.y / g->units * g->up};
}

float angle_of(const game *g, b2BodyId body) {
    b2Rot rotation = b2Body_GetRotation(body);
    return atan2f(rotation.s, rotation.c) * g->up;
}

b2BodyId add_body(const game *g, b2BodyType type, float x, float y, float angle) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = type;
    def.position = to_game(g, x, y);
    def.rotation = (b2Rot){cosf(angle), sinf(angle) * g->up};
    return b2CreateBody(g->box2d, &def);
}

b2ShapeId add_box(const game *g, b2BodyId body, float width, float height, float radius) {
    b2Polygon polygon = b2MakeRoundedBox((width / 2 - radius) * g->units,
                                         (height / 2 - radius) * g->units, radius * g->units);
    return b2CreatePolygonShape(body, &g->shape_def, &polygon);
}

b2ShapeId add_block(const game *g, float left, float bottom, float right, float top) {
    b2BodyId body = add_body(g, b2_staticBody, (left + right) / 2, (bottom + top) / 2, 0);
    return add_box(g, body, right - left, top - bottom, 0);
}

void add_chain(const game *g, const actl_vec2 *points, int count) {
    cr_assert(count + 2 <= MAX_CHAIN);
    // A loop, which closes far below. Its solid side is on the right of its direction.
    b2Vec2 loop[MAX_CHAIN];
    for (int i = 0; i < count + 2; i++) {
        actl_vec2 end = points[i == count ? count - 1 : 0];
        actl_vec2 point = i < count ? points[i] : (actl_vec2){end.x, -50};
        loop[g->up > 0 ? count + 1 - i : i] = to_game(g, point.x, point.y);
    }
    b2ChainDef def = b2DefaultChainDef();
    def.points = loop;
    def.count = count + 2;
    def.isLoop = true;
    b2CreateChain(add_body(g, b2_staticBody, 0, 0, 0), &def);
}

b2BodyId add_seesaw(const game *g) {
    b2BodyId plank = add_body(g, b2_dynamicBody, 0, 1, 0);
    add_box(g, plank, 8, 0.2F, 0);
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
#if BOX2D_IS_3_2
    def.base.bodyIdA = add_body(g, b2_staticBody, 0, 1, 0);
    def.base.bodyIdB = plank;
#else
    def.bodyIdA = add_body(g, b2_staticBody, 0, 1, 0);
    def.bodyIdB = plank;
#endif
    b2CreateRevoluteJoint(g->box2d, &def);
    return plank;
}

void game_spawn(game *g, float x, float y) {
    CHECK(g, !actl_mover_place(&g->mover, g->world, NULL, (actl_vec2){x, y}, &g->body));
    CHECK(g, !actl_world_apply(g->world, &g->mover, NULL, g->proxy));
    g->landings = 0;
}

static void play_tick(game *g, const actl_intent *intent) {
    bool dynamic = B2_IS_NON_NULL(g->character);
    bool was_on_ground = g->body.on_ground;
    actl_output output;
    actl_input input = {.intent = intent, .body = &g->body};
    CHECK(g, !actl_step(g->moveset, g->controller, &input, &output, NULL));
    CHECK(g, !dynamic || !actl_box2d_drive(&g->reader, g->world, g->character, NULL, &output));
    actl_world_step(g->world);
    b2World_Step(g->box2d, 1.0F / 60, 4);
    if (dynamic) {
        CHECK(g, !actl_box2d_read(&g->reader, g->world, g->character, NULL, &g->body));
    } else {
        CHECK(g, !actl_move(&g->mover, g->world, NULL, &output, &g->body, &g->result));
        CHECK(g, !actl_world_apply(g->world, &g->mover, &g->result, g->proxy));
    }
    g->x = g->body.position.x;
    g->y = g->body.position.y;
    g->tick++;
    g->landings += g->body.on_ground && !was_on_ground;
    CHECK(g, !g->result.stuck && !g->result.crushed && !g->result.overflowed);
}

void game_play(game *g, int buttons, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        play_tick(g, &(actl_intent){.held = (uint16_t)buttons});
    }
}

void game_walk(game *g, int buttons, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        game_play(g, buttons, 1);
        CHECK(g, g->body.on_ground);
    }
}

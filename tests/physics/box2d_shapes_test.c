// The mover among a game's own Box2D shapes.
#include "game.h"

Test(box2d_shapes, it_stands_on_and_is_stopped_by_every_type) {
    for (int type = 0; type < 5; type++) {
        EACH_GAME(g) {
            // Each has its top at y = 1 over x = 5, and its left side at x = 4 around y = 0.
            b2BodyId body = add_body(g, b2_staticBody, 5, 0, 0);
            const b2ShapeDef *def = &g->shape_def;
            if (type < 2) {
                add_box(g, body, 2, 2, type ? 0.4F : 0);
            } else if (type == 2) {
                b2CreateCircleShape(body, def, &(b2Circle){.radius = g->units});
            } else if (type == 3) {
                b2CreateCapsuleShape(body, def, &(b2Capsule){{0, 0}, to_game(g, 3, 0), g->units});
            } else {
                b2CreateSegmentShape(body, def, &(b2Segment){to_game(g, -1, 1), to_game(g, 1, 1)});
                b2CreateSegmentShape(body, def,
                                     &(b2Segment){to_game(g, -1, -1), to_game(g, -1, 1)});
            }
            add_block(g, -5, -2, 10, -0.5F);
            game_spawn(g, 5, 9);
            game_play(g, 0, 60);
            CHECK(g, g->body.on_ground && near(g->y, 1) && g->x == 5);
            game_spawn(g, 0, -0.5F);
            game_walk(g, RIGHT, 60);
            CHECK(g, near(g->x, 3.7) && g->body.on_wall == 1);
        }
    }
}

Test(box2d_shapes, it_walks_over_a_dome_and_a_rotated_box) {
    EACH_GAME(g) {
        add_block(g, -5, -1, 30, 0);
        b2CreateCircleShape(add_body(g, b2_staticBody, 5, -4, 0), &g->shape_def,
                            &(b2Circle){.radius = 5 * g->units});
        add_box(g, add_body(g, b2_staticBody, 15, -1, 0.78539816F), 3, 3, 0);
        game_spawn(g, 0, 0);
        game_walk(g, RIGHT, 50);
        CHECK(g, near(g->x, 5) && near(g->y, 1));
        game_walk(g, RIGHT, 100);
        CHECK(g, near(g->x, 15) && near(g->y, 1.1213));
        game_walk(g, RIGHT, 30);
        CHECK(g, near(g->y, 0));
    }
}

Test(box2d_shapes, a_chain_is_followed_and_is_solid_from_one_side) {
    static const actl_vec2 HILLS[] = {{-5, 0}, {1, 0}, {3, 2}, {4, 2.2F},
                                      {6, 1},  {9, 1}, {9, 4}, {12, 4}};
    EACH_GAME(g) {
        add_chain(g, HILLS, 8);
        game_spawn(g, 0, 0);
        game_walk(g, RIGHT, 100);
        CHECK(g, near(g->x, 8.7) && near(g->y, 1) && g->body.on_wall == 1);
        game_walk(g, LEFT, 100);
        CHECK(g, near(g->x, -1.3) && near(g->y, 0));
        add_block(g, -4, -3, -2, -2);
        game_spawn(g, -3, -2);
        game_play(g, JUMP, 60);
        CHECK(g, near(g->y, 0) && g->body.on_ground);
    }
}

Test(box2d_shapes, it_rides_a_turning_beam_until_that_is_too_steep) {
    EACH_GAME(g) {
        b2BodyId beam = add_body(g, b2_kinematicBody, 0, 0, 0);
        add_box(g, beam, 12, 0.4F, 0);
        b2Body_SetAngularVelocity(beam, -0.5F * g->up);
        game_spawn(g, 3.3F, 0.2F);
        game_walk(g, 0, 90);
        // The corner that it stands on has kept its place on the beam.
        CHECK(g, within(hypotf(g->x - 0.3F, g->y), hypotf(3, 0.2F), 0.05));
        game_play(g, 0, 30);
        CHECK(g, !g->body.on_ground);
    }
}

Test(box2d_shapes, a_turning_beam_lifts_it_and_sweeps_it_along_a_floor) {
    EACH_GAME(g) {
        b2BodyId beam = add_body(g, b2_kinematicBody, 0, 0, 0);
        add_box(g, beam, 12, 0.4F, 0);
        b2Body_SetAngularVelocity(beam, 1.5F * g->up);
        game_spawn(g, 4, 0.2F);
        game_walk(g, 0, 30);
        CHECK(g, within(hypotf(g->x + 0.3F, g->y), 4.3, 0.1) && g->y > 2.9F);

        add_block(g, 10, -1, 30, 0);
        b2BodyId paddle = add_body(g, b2_kinematicBody, 20, 4, -0.4F);
        add_box(g, paddle, 0.2F, 7.8F, 0);
        b2Body_SetAngularVelocity(paddle, g->up);
        game_spawn(g, 20, 0);
        game_walk(g, 0, 50);
        CHECK(g, g->x > 21.7F && g->x < 22.3F && near(g->y, 0));
    }
}

static void ignore_marked(b2ShapeId shape, actl_box2d_surface *surface, void *user) {
    surface->ignored = b2Shape_GetUserData(shape) == user;
}

Test(box2d_shapes, filters_apply_both_ways_and_the_game_can_hide_a_shape) {
    enum { GROUND = 1, HERO = 4, DEBRIS = 8 };
    EACH_GAME(g) {
        actl_world_destroy(g->world);
        g->world = actl_box2d_attach(&(actl_box2d_desc){.world = g->box2d,
                                                        .units_per_metre = g->units,
                                                        .y_down = g->up < 0,
                                                        .category_bits = HERO,
                                                        .mask_bits = GROUND,
                                                        .classify = ignore_marked,
                                                        .user = g},
                                     NULL);
        g->shape_def.filter = (b2Filter){.categoryBits = GROUND, .maskBits = HERO};
        add_block(g, -5, -1, 10, 0);
        add_block(g, 7, 0, 8, 3);
        b2Shape_SetUserData(add_block(g, 5, 0, 6, 3), g);
        g->shape_def.filter = (b2Filter){.categoryBits = DEBRIS, .maskBits = HERO};
        add_block(g, 1, 0, 2, 3);
        g->shape_def.filter = (b2Filter){.categoryBits = GROUND, .maskBits = DEBRIS};
        add_block(g, 3, 0, 4, 3);
        game_spawn(g, 0, 0);
        game_walk(g, RIGHT, 90);
        CHECK(g, near(g->x, 6.7));
    }
}

Test(box2d_shapes, detaching_leaves_the_games_world_as_it_was) {
    EACH_GAME(g) {
        b2ShapeId floor = add_block(g, -5, -1, 5, 0);
        b2World_SetUserData(g->box2d, g);
        actl_shape_id last = 0;
        for (actl_shape_kind kind = 0; kind <= ACTL_SHAPE_CHARACTER; kind++) {
            last = actl_world_add(g->world,
                                  &(actl_shape_desc){.kind = kind, .box = box(2, 0, 3, 1)}, NULL);
        }
        CHECK(g, !b2Shape_GetUserData(actl_box2d_shape(g->world, last)));
        actl_cast cast;
        actl_world_cast(g->world, (actl_vec2){0, 1}, (actl_vec2){0}, (actl_vec2){0, -2}, true,
                        &cast);
        CHECK(g, b2StoreShapeId(actl_box2d_shape(g->world, cast.shape)) == b2StoreShapeId(floor));
        actl_world_destroy(g->world);
        g->world = NULL;
        b2Counters counters = b2World_GetCounters(g->box2d);
        CHECK(g, counters.bodyCount == 1 && counters.shapeCount == 1);
        CHECK(g, b2World_GetUserData(g->box2d) == g);
    }
}

Test(box2d_shapes, a_world_that_the_game_has_destroyed_is_empty) {
    b2WorldDef def = b2DefaultWorldDef();
    actl_box2d_desc desc = {.world = b2CreateWorld(&def)};
    actl_world *world = actl_box2d_attach(&desc, NULL);
    actl_shape_desc solid = {.box = box(-1, -1, 1, 1)};
    actl_shape_id id = actl_world_add(world, &solid, NULL);
    b2DestroyWorld(desc.world);
    cr_assert(actl_world_fits(world, (actl_vec2){0, 0}, (actl_vec2){1, 1}));
    cr_assert(!actl_world_add(world, &solid, NULL));
    cr_assert_eq(actl_world_remove(world, id), ACTL_OK);
    actl_world_destroy(world);
    actl_error error = {0};
    cr_assert(!actl_box2d_attach(&desc, &error) && strstr(error.message, "not a live"));
}

Test(box2d_shapes, nothing_of_the_games_next_world_is_taken_for_ours) {
    b2WorldDef def = b2DefaultWorldDef();
    b2WorldId first = b2CreateWorld(&def);
    actl_world *world = actl_box2d_attach(&(actl_box2d_desc){.world = first}, NULL);
    actl_shape_id crate = actl_world_add(
        world, &(actl_shape_desc){.kind = ACTL_SHAPE_CRATE, .box = box(0, 0, 1, 1)}, NULL);
    b2DestroyWorld(first);

    game *g = game_create(false);
    b2BodyId body = add_body(g, b2_dynamicBody, 7, 7, 0);
    add_box(g, body, 1, 1, 0);
    cr_assert(B2_IS_NULL(actl_box2d_shape(world, crate)));
    actl_world_set_pose(world, crate, &(actl_pose){.offset = {3, 3}});
    actl_world_enable(world, crate, false);
    cr_assert_eq(actl_box2d_read(&g->reader, world, body, NULL, &g->body), ACTL_ERROR_ARGUMENT);
    actl_world_remove(world, crate);
    actl_world_destroy(world);
    cr_assert(b2Body_IsValid(body) && b2Body_IsEnabled(body) && place_of(g, body).x == 7);
    game_next(game_next(g));
}

Test(box2d_shapes, pixels_that_box2d_was_not_told_of_are_refused_with_the_cause) {
    b2WorldDef def = b2DefaultWorldDef();
    actl_box2d_desc desc = {.world = b2CreateWorld(&def), .units_per_metre = 64};
    actl_error error = {0};
    cr_assert_null(actl_box2d_attach(&desc, &error));
    cr_assert(strstr(error.message, "about 6 m/s") &&
              strstr(error.message, "b2SetLengthUnitsPerMeter"));
    b2DestroyWorld(desc.world);
}

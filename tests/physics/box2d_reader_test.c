// The contact reader on a game's own dynamic body: a box, and a capsule.
#include "game.h"
#include "random.h"

static void add_character(game *g, bool capsule, float x, float y) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2_dynamicBody;
    def.position = to_game(g, x, y + 0.5F);
    def.gravityScale = 0;
#if BOX2D_IS_3_2
    def.motionLocks.angularZ = true;
#else
    def.fixedRotation = true;
#endif
    g->character = b2CreateBody(g->box2d, &def);
    b2ShapeDef plain = g->shape_def;
    g->shape_def.material.friction = 0;
    g->shape_def.density *= 5;
    if (capsule) {
        b2Capsule shape = {to_game(g, 0, -0.2F), to_game(g, 0, 0.2F), 0.3F * g->units};
        b2CreateCapsuleShape(g->character, &g->shape_def, &shape);
    } else {
        add_box(g, g->character, 0.6F, 1, 0.02F);
    }
    g->shape_def = plain;
    CHECK(g, !actl_box2d_read(&g->reader, g->world, g->character, NULL, &g->body));
}

#define EACH_BODY(g, capsule)                                                                      \
    for (int(capsule) = 0; (capsule) < 2; (capsule)++)                                             \
    EACH_GAME(g)

Test(box2d_reader, ground_is_steady_over_tiles_and_gone_at_once_after_a_jump) {
    EACH_BODY(g, capsule) {
        for (int x = -1; x < 20; x++) {
            add_block(g, (float)x, -1, (float)x + 1, 0);
        }
        add_block(g, 20, -1, 21, 9);
        add_character(g, capsule, 0, 0);
        for (int tick = 0; tick < 180; tick++) {
            game_walk(g, RIGHT, 1);
            CHECK(g, !g->body.on_wall);
        }
        CHECK(g, within(g->x, 18, 0.05));
        game_walk(g, RIGHT, 20);
        for (int tick = 0; tick < 60; tick++) {
            game_walk(g, RIGHT, 1);
            CHECK(g, g->body.on_wall == 1 && within(g->x, 19.7, 0.02));
        }
        for (int tick = 0; tick < 24; tick++) {
            game_play(g, RIGHT | JUMP, 1);
            CHECK(g, !g->body.on_ground);
        }
        CHECK(g, within(g->y, 2.5, 0.02));
        game_play(g, 0, 40);
        CHECK(g, g->landings == 1 && within(g->y, 0, 0.01));
    }
}

Test(box2d_reader, ground_is_steady_over_random_hills_and_nothing_creeps) {
    enum { POINTS = 16 };
    for (uint64_t first = 1; first <= soak_count(4); first++) {
        EACH_BODY(g, capsule) {
            uint64_t seed = first;
            actl_vec2 hills[POINTS] = {{-5, 0}, {1, 0}};
            for (int i = 2; i < POINTS; i++) {
                float run = random_between(&seed, 0.7F, 3);
                hills[i] = (actl_vec2){hills[i - 1].x + run,
                                       hills[i - 1].y + run * random_between(&seed, -0.99F, 0.99F)};
            }
            add_chain(g, hills, POINTS);
            add_character(g, capsule, 0, 0);
            game_walk(g, RIGHT, 150);
            CHECK(g, g->x > 14);
            game_walk(g, 0, 5);
            float x = g->x;
            game_walk(g, 0, 60);
            CHECK(g, within(g->x, x, 0.01));
            game_walk(g, LEFT, 150);
        }
    }
}

Test(box2d_reader, it_rides_a_platform_and_pushes_a_crate) {
    EACH_BODY(g, capsule) {
        b2BodyId platform = add_body(g, b2_kinematicBody, 0, -0.5F, 0);
        add_box(g, platform, 20, 1, 0);
        add_character(g, capsule, 0, 0);
        for (int leg = 0; leg < 4; leg++) {
            float sign = leg % 2 ? -1 : 1;
            b2Body_SetLinearVelocity(platform, to_game(g, 2 * sign, 3 * sign));
            game_walk(g, 0, 30);
            CHECK(g, within(g->x, place_of(g, platform).x, 0.1));
        }
        b2Body_SetLinearVelocity(platform, b2Vec2_zero);
        b2BodyId crate = add_body(g, b2_dynamicBody, 2, 0.5F, 0);
        add_box(g, crate, 1, 1, 0);
        game_walk(g, RIGHT, 60);
        CHECK(g, place_of(g, crate).x > 5);
    }
}

Test(box2d_reader, it_tips_a_seesaw) {
    EACH_BODY(g, capsule) {
        add_block(g, -9, -1, 9, 0);
        b2BodyId plank = add_seesaw(g);
        add_character(g, capsule, -2, 1.1F);
        game_walk(g, 0, 90);
        CHECK(g, within(angle_of(g, plank), 0.228, 0.01) && within(g->x, -2, 0.2));
    }
}

Test(box2d_reader, it_meets_just_what_the_filter_of_its_body_meets) {
    static const struct {
        b2Filter body, wall;
        bool passes;
    } CASES[] = {
        {{1, UINT64_MAX, -3}, {1, UINT64_MAX, -3}, true},
        {{1, UINT64_MAX, -3}, {1, UINT64_MAX, -4}, false},
        {{1, 1, 0}, {4, UINT64_MAX, 0}, true},
        {{2, UINT64_MAX, 0}, {1, 1, 0}, true},
        {{2, UINT64_MAX, 0}, {1, 2, 0}, false},
        {{1, 1, 5}, {4, 4, 5}, false},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        EACH_BODY(g, capsule) {
            add_block(g, -9, -1, 20, 0);
            g->shape_def.filter = CASES[i].wall;
            add_block(g, 3, 0, 4, 3);
            g->shape_def.filter = CASES[i].body;
            add_character(g, capsule, 0, 0);
            game_walk(g, RIGHT, 60);
            CHECK(g, within(g->x, CASES[i].passes ? 6 : 2.7, 0.03));
        }
    }
}

Test(box2d_reader, a_mask_lets_it_through_the_worlds_own_moving_solids) {
    EACH_BODY(g, capsule) {
        g->shape_def.filter = (b2Filter){2, 2, 0};
        add_block(g, -9, -1, 20, 0);
        add_character(g, capsule, 0, 0);
        actl_world_add(g->world, &(actl_shape_desc){.box = box(3, 0, 4, 3), .movable = true}, NULL);
        game_walk(g, RIGHT, 60);
        CHECK(g, within(g->x, 6, 0.03));
    }
}

Test(box2d_reader, any_number_of_shapes_that_cannot_collide_leave_its_size_alone) {
    EACH_BODY(g, capsule) {
        add_block(g, -9, -1, 20, 0);
        add_character(g, capsule, 0, 0);
        g->shape_def.density = 0;
        for (int i = 0; i < 100; i++) {
            g->shape_def.isSensor = i % 2;
            g->shape_def.filter.maskBits = i % 2 ? UINT64_MAX : 0;
            add_box(g, g->character, 3, 3, 0);
        }
        game_walk(g, RIGHT, 60);
        CHECK(g, within(g->x, 6, 0.03) && near(g->y, 0));
    }
}

Test(box2d_reader, it_jumps_up_through_the_worlds_own_one_way_platforms_and_lands_on_them) {
    for (int movable = 0; movable < 2; movable++) {
        EACH_BODY(g, capsule) {
            add_block(g, -9, -1, 9, 0);
            add_character(g, capsule, 0, 0);
            for (int i = -1; i < 1; i++) {
                actl_shape_desc ledge = {.kind = ACTL_SHAPE_ONEWAY,
                                         .box = box((float)i, 1.01F, (float)i + 1, 1.5F),
                                         .movable = movable};
                actl_world_add(g->world, &ledge, NULL);
            }
            b2World_Step(g->box2d, 1.0F / 60, 4); // Its head now has contacts with them.
            game_walk(g, 0, 5);
            game_play(g, JUMP, 24);
            CHECK(g, within(g->y, 2.5, 0.02));
            game_play(g, 0, 40);
            CHECK(g, g->body.on_oneway && within(g->y, 1.5, 0.01));
            CHECK(g, b2Body_GetJointCount(g->character) == 1 + movable);
        }
    }
}

Test(box2d_reader, a_speed_over_the_worlds_limit_is_reported) {
    EACH_GAME(g) {
        add_character(g, false, 0, 0);
        b2World_SetMaximumLinearSpeed(g->box2d, 30 * g->units);
        actl_output dash = {.velocity = {29, 0}};
        CHECK(g, actl_box2d_drive(&g->reader, g->world, g->character, NULL, &dash) == ACTL_OK);
        dash.velocity.x = 31;
        CHECK(g, actl_box2d_drive(&g->reader, g->world, g->character, NULL, &dash) ==
                     ACTL_ERROR_UNSUPPORTED);
    }
}

Test(box2d_reader, an_output_of_another_tick_rate_is_refused) {
    EACH_GAME(g) {
        add_character(g, false, 0, 0);
        actl_shape_desc own = {.kind = ACTL_SHAPE_CHARACTER, .box = box(3, 0, 4, 1)};
        actl_shape_id character = actl_world_add(g->world, &own, NULL);
        for (int32_t rate = 60; rate <= 120; rate += 60) {
            actl_output output = {.tick_rate = rate};
            actl_result expected = rate == 60 ? ACTL_OK : ACTL_ERROR_TICK_RATE;
            CHECK(g,
                  actl_box2d_drive(&g->reader, g->world, g->character, NULL, &output) == expected);
            CHECK(g, actl_dynamic_drive(&g->mover, g->world, character, NULL, &output) == expected);
        }
    }
}

Test(box2d_reader, a_destroyed_body_is_refused) {
    EACH_GAME(g) {
        add_character(g, false, 0, 0);
        b2DestroyBody(g->character);
        CHECK(g, actl_box2d_read(&g->reader, g->world, g->character, NULL, &g->body));
        CHECK(g, actl_box2d_drive(&g->reader, g->world, g->character, NULL, &(actl_output){0}));
    }
}

Test(box2d_reader, upside_down_it_lands_on_a_ceiling_and_runs_along_it) {
    EACH_BODY(g, capsule) {
        add_block(g, -9, -1, 9, 0);
        add_block(g, -9, 4, 9, 5);
        add_character(g, capsule, 0, 0);
        actl_set_fact(g->moveset, g->controller, actl_find_fact(g->moveset, "upside_down"), true);
        game_play(g, 0, 40);
        game_walk(g, RIGHT, 30);
        CHECK(g, within(g->y, 3, 0.02) && within(g->x, 3, 0.05) && g->body.ground_normal.y < 0);
        game_play(g, JUMP, 24);
        CHECK(g, within(g->y, 0.5, 0.02));
    }
}

// The mover and Box2D's dynamic bodies act on each other.
#include "game.h"
#include "random.h"

static void add_floor_and_proxy(game *g) {
    add_block(g, -30, -1, 30, 0);
    actl_shape_desc proxy = {.kind = ACTL_SHAPE_PROXY, .box = box(-0.3F, 0, 0.3F, 1)};
    g->proxy = actl_world_add(g->world, &proxy, NULL);
}

static b2BodyId add_crate(const game *g, float x, float y, float size) {
    b2BodyId crate = add_body(g, b2_dynamicBody, x, y + size / 2, 0);
    add_box(g, crate, size, size, 0);
    return crate;
}

Test(box2d_bodies, a_crate_is_pushed_upright_and_a_pinned_one_stops_it) {
    EACH_GAME(g) {
        add_floor_and_proxy(g);
        add_block(g, 10, 0, 11, 3);
        b2BodyId crate = add_crate(g, 2, 0, 1);
        game_spawn(g, 0, 0);
        game_play(g, 0, 60);
        for (int tick = 0; tick < 200; tick++) {
            game_walk(g, RIGHT, 1);
            CHECK(g, g->x < place_of(g, crate).x - 0.77F && fabsf(angle_of(g, crate)) < 0.05F);
            CHECK(g, tick != 60 || g->x > 5);
        }
        CHECK(g, within(place_of(g, crate).x, 9.5, 0.02) && within(g->x, 8.7, 0.03));
        CHECK(g, g->body.on_wall == 1);
    }
}

Test(box2d_bodies, a_heavy_crate_does_not_move) {
    EACH_GAME(g) {
        add_floor_and_proxy(g);
        b2BodyId crate = add_crate(g, 4, 0, 4);
        game_spawn(g, 0, 0);
        game_walk(g, RIGHT, 120);
        CHECK(g, within(place_of(g, crate).x, 4, 0.02));
    }
}

Test(box2d_bodies, the_worlds_own_crate_is_pushed_on_box2d_and_fixed_on_the_built_in_world) {
    EACH_SCENE_AND_READER(s) {
        if (s->physics != GAME_BOX2D) {
            add_floor(s);
            add_shape(s, (actl_shape_desc){.kind = ACTL_SHAPE_CRATE, .box = box(1, 0, 2, 1)});
            spawn(s, 0, 0);
            play(s, RIGHT, 60);
            CHECK(s, s->physics == BUILTIN ? near(s->x, 0.7) : s->x > 4);
            CHECK(s, near(s->y, 0) && !s->landings);
        }
    }
}

Test(box2d_bodies, it_stands_still_on_a_stack_and_rides_a_sliding_raft) {
    EACH_GAME(g) {
        add_floor_and_proxy(g);
        add_crate(g, 0, 0, 1);
        b2BodyId top = add_crate(g, 0, 1, 1);
        game_spawn(g, 0.2F, 2);
        game_walk(g, 0, 180);
        CHECK(g, within(g->x, 0.2, 0.02) && within(g->y, 2, 0.02));
        CHECK(g, within(place_of(g, top).x, 0, 0.02));

        g->shape_def.material.friction = 0;
        b2BodyId raft = add_body(g, b2_dynamicBody, 5, 0.25F, 0);
        add_box(g, raft, 3, 0.5F, 0);
        b2Body_SetLinearVelocity(raft, to_game(g, 4, 0));
        game_spawn(g, 5, 0.5F);
        game_walk(g, 0, 120);
        CHECK(g, g->x > 12.9F && within(g->x, place_of(g, raft).x, 0.02));
    }
}

Test(box2d_bodies, it_rides_a_falling_crate_down) {
    EACH_GAME(g) {
        add_floor_and_proxy(g);
        add_crate(g, 0, 4, 1);
        game_spawn(g, 0, 5);
        game_play(g, 0, 90);
        CHECK(g, g->body.on_ground && within(g->y, 1, 0.02) && within(g->x, 0, 0.05));
    }
}

Test(box2d_bodies, it_tips_a_seesaw_each_way) {
    EACH_GAME(g) {
        add_floor_and_proxy(g);
        b2BodyId plank = add_seesaw(g);
        game_spawn(g, -2, 1.1F);
        game_walk(g, 0, 90);
        CHECK(g, within(angle_of(g, plank), 0.228, 0.01));
        game_walk(g, RIGHT, 40);
        game_walk(g, 0, 90);
        CHECK(g, within(angle_of(g, plank), -0.228, 0.01));
        game_play(g, RIGHT, 60);
        CHECK(g, near(g->y, 0) && g->x > 7);
    }
}

Test(box2d_bodies, a_ball_bounces_off_it_and_a_crate_rests_on_its_head) {
    EACH_GAME(g) {
        add_floor_and_proxy(g);
        b2BodyId crate = add_crate(g, 0, 3, 0.5F);
        g->shape_def.material.restitution = 0.8F;
        b2BodyId ball = add_body(g, b2_dynamicBody, -3, 0.6F, 0);
        b2CreateCircleShape(ball, &g->shape_def, &(b2Circle){.radius = 0.2F * g->units});
        b2Body_SetGravityScale(ball, 0);
        b2Body_SetLinearVelocity(ball, to_game(g, 10, 0));
        game_spawn(g, 0, 0);
        game_walk(g, 0, 60);
        CHECK(g, place_of(g, ball).x < -4 && within(place_of(g, crate).y, 1.25, 0.02));
        CHECK(g, within(g->x, 0, 0.02) && near(g->y, 0));
    }
}

Test(box2d_bodies, the_games_sensors_see_it_and_it_reports_them) {
    EACH_GAME(g) {
        add_floor_and_proxy(g);
        g->shape_def.isSensor = g->shape_def.enableSensorEvents = true;
        uint64_t sensor = b2StoreShapeId(add_block(g, 2, 0, 3, 2));
        uint64_t proxy = b2StoreShapeId(actl_box2d_shape(g->world, g->proxy));
        game_spawn(g, 0, 0);
        int begins = 0;
        int ends = 0;
        int touches = 0;
        for (int tick = 0; tick < 60; tick++) {
            game_walk(g, RIGHT, 1);
            b2SensorEvents events = b2World_GetSensorEvents(g->box2d);
            begins +=
                events.beginCount && b2StoreShapeId(events.beginEvents->visitorShapeId) == proxy;
            ends += events.endCount;
            touches += g->result.touch_count && g->result.touches[0].tag == sensor;
        }
        CHECK(g, begins == 1 && ends == 1 && touches == 2 && near(g->x, 6));
    }
}

Test(box2d_bodies, a_thin_sensor_on_the_floor_or_on_a_raft_sees_it) {
    EACH_GAME(g) {
        add_floor_and_proxy(g);
        b2BodyId raft = add_body(g, b2_dynamicBody, 12, 0.25F, 0);
        add_box(g, raft, 4, 0.5F, 0);
        g->shape_def.isSensor = g->shape_def.enableSensorEvents = true;
        g->shape_def.density = 0;
        add_block(g, 2, 0, 3, 0.03F);
        add_box(g, raft, 1, 0.6F, 0);
        game_spawn(g, 0, 0);
        int begins = 0;
        int ends = 0;
        for (int tick = 0; tick < 60; tick++) {
            game_walk(g, RIGHT, 1);
            begins += b2World_GetSensorEvents(g->box2d).beginCount;
            ends += b2World_GetSensorEvents(g->box2d).endCount;
        }
        CHECK(g, begins == 1 && ends == 1);
        game_spawn(g, 12, 0.5F);
        game_walk(g, 0, 1);
        CHECK(g, b2World_GetSensorEvents(g->box2d).beginCount == 1);
    }
}

Test(box2d_bodies, no_heap_of_crates_forces_it_into_a_wall_or_holds_it_fast) {
    for (uint64_t first = 1; first <= soak_count(4); first++) {
        EACH_GAME(g) {
            uint64_t seed = first;
            add_floor_and_proxy(g);
            add_block(g, -4, 0, -3, 30);
            add_block(g, 3, 0, 4, 30);
            for (int i = 0; i < 10; i++) {
                add_crate(g, random_between(&seed, -2, 2), 2 + 1.5F * (float)i,
                          random_between(&seed, 0.3F, 1.4F));
            }
            game_spawn(g, 0, 0);
            int buttons = 0;
            for (int tick = 0; tick < 300; tick++) {
                buttons = tick % 15 ? buttons : random_below(&seed, 32);
                game_play(g, buttons, 1);
                CHECK(g, fabsf(g->x) < 2.703F && g->y > -0.003F && g->y < 15);
            }
        }
    }
}

Test(box2d_bodies, standing_off_centre_on_the_worlds_own_crates_moves_nothing) {
    for (int run = 0; run < 6; run++) {
        float x = 0.15F * (float)run;
        EACH_SCENE_AND_READER(s) {
            if (s->physics != GAME_BOX2D) {
                add_floor(s);
                actl_shape_desc crate = {.kind = ACTL_SHAPE_CRATE, .box = box(-0.5F, 0, 0.5F, 1)};
                add_shape(s, crate);
                float top = (float)(1 + run % 3);
                while (crate.box.max.y < top) {
                    crate.box = box(-0.5F, crate.box.max.y, 0.5F, crate.box.max.y + 1);
                    add_shape(s, crate);
                }
                spawn(s, x, top);
                for (int tick = 0; tick < 200; tick++) {
                    play(s, 0, 1);
                    CHECK(s, s->body.on_ground && within(s->x, x, 0.02) && within(s->y, top, 0.02));
                }
            }
        }
    }
}

Test(box2d_bodies, a_character_that_builds_up_its_speed_shoves_a_row_of_small_crates) {
    scene *s = scene_open(2 * BOX2D);
    add_floor(s);
    for (int i = 0; i < 12; i++) {
        float x = 0.3F + 0.375F * (float)i;
        add_shape(
            s, (actl_shape_desc){.kind = ACTL_SHAPE_CRATE, .box = box(x, 0, x + 0.375F, 0.375F)});
    }
    spawn(s, 0, 0);
    for (int tick = 0; tick < 120; tick++) {
        move_with(s, (actl_output){.velocity = {fminf(s->body.velocity.x + 1, 8), -0.5F}});
    }
    CHECK(s, s->x > 2);
    scene_next(s, 0);
}

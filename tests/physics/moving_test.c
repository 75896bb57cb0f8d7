// Riders are carried exactly and collide while carried. Only a real squeeze crushes, once.
#include "scene.h"

static int add_mover(scene *s, actl_bounds bounds, float vx, float vy) {
    int shape = add_shape(s, (actl_shape_desc){.box = bounds, .movable = true});
    set_motion(s, shape, (actl_vec2){0, 0}, (actl_vec2){vx, vy});
    return shape;
}

Test(moving, m1_a_rider_is_carried_exactly) {
    for (int run = 0; run < 4; run++) {
        EACH_SCENE(s) {
            s->offset = run == 3 ? 4096 : 0;
            actl_vec2 travel = {2, run % 2 ? -4 : 4};
            int platform = add_shape(
                s, (actl_shape_desc){.kind = run == 2 ? ACTL_SHAPE_ONEWAY : ACTL_SHAPE_SOLID,
                                     .box = box(-1, -0.5F, 1, 0),
                                     .travel = travel,
                                     .travel_ticks = 30});
            spawn(s, 0, 0);
            for (int tick = 0; tick < 600; tick++) {
                play(s, 0, 1);
                CHECK(s, s->body.on_ground && !s->landings && s->body.velocity.x == 0);
                CHECK(s, near(s->x, s->shapes[platform].x * s->mirror) &&
                             near(s->y, s->shapes[platform].y));
            }
        }
    }
}

Test(moving, it_walks_on_a_moving_slope_and_inside_a_moving_cup) {
    EACH_SCENE(s) {
        actl_vec2 ramp[] = {{0, 0}, {2, 0}, {2, 2}};
        actl_shape_desc piece = {.travel = {-3, 2}, .travel_ticks = 25};
        piece.box = box(-2, -1, 3, 0);
        add_shape(s, piece);
        piece.box = box(-3, -1, -2, 5);
        add_shape(s, piece);
        piece.box = box(2, 0, 3, 5);
        add_shape(s, piece);
        piece.vertices = ramp;
        piece.vertex_count = 3;
        add_shape(s, piece);
        spawn(s, -1, 0);
        for (int tick = 0; tick < 200; tick++) {
            play(s, tick < 100 ? RIGHT : LEFT, 1);
            CHECK(s, s->body.on_ground && !s->landings && !s->crushes);
        }
        CHECK(s, near(s->x, -1.7) && near(s->y, 0));
    }
}

Test(moving, m2_a_wall_stops_a_rider_which_then_falls) {
    EACH_SCENE(s) {
        add_mover(s, box(-2, -0.5F, 2, 0), 3, 0);
        add_solid(s, 3, 0.1F, 4, 3);
        spawn(s, 0, 0);
        for (int tick = 0; tick < 99; tick++) {
            play(s, 0, 1);
            CHECK(s, s->x <= 2.701F && s->body.on_ground);
        }
        play(s, 0, 40);
        CHECK(s, s->y < -3 && near(s->x, 2.7) && !s->crushes);
    }
}

Test(moving, m3_a_descending_slab_does_not_hold_the_head) {
    EACH_SCENE(s) {
        add_floor(s);
        add_mover(s, box(-2, 2.5F, 2, 3), 0, -3);
        spawn(s, 0, 0);
        do {
            play(s, JUMP, 1);
        } while (s->body.velocity.y > 0);
        CHECK(s, s->body.on_ceiling && s->tick < 10);
        while (!s->body.on_ground) {
            CHECK(s, s->body.velocity.y <= -3);
            play(s, JUMP, 1);
        }
        CHECK(s, !s->crushes);
    }
}

Test(moving, m3_an_advancing_wall_does_not_slow_a_fall) {
    EACH_SCENE(s) {
        add_mover(s, box(0.4F, -30, 2, 5), -2, 1);
        spawn(s, 0, 0);
        for (int tick = 1; tick <= 40; tick++) {
            play(s, tick > 20 ? RIGHT : 0, 1);
            CHECK(s, near(s->y, -0.25 * tick * (tick + 1) / 60));
        }
        CHECK(s, near(s->x, 0.1 - 2.0 * 40 / 60) && s->body.on_wall == 1);
    }
}

Test(moving, a_wall_pushes_it_up_a_slope_and_a_fast_thin_one_does_not_pass_it) {
    EACH_SCENE(s) {
        add_floor(s);
        add_ramp(s, 1, 0, 5, 2);
        int wall = add_mover(s, box(-1.05F, 0, -1, 9), 3, 0);
        spawn(s, 0, 0);
        for (int tick = 0; tick < 80; tick++) {
            play(s, 0, 1);
            CHECK(s, s->body.on_ground && !s->crushes);
        }
        CHECK(s, near(s->x, 3.3) && near(s->y, 1.3));
        set_motion(s, wall, (actl_vec2){0, 0},
                   (actl_vec2){s->physics == GAME_BOX2D ? -45 : -200, 0});
        spawn(s, -3, 0);
        play(s, 0, 10);
        CHECK(s, near(s->x, s->shapes[wall].x * s->mirror - 1.35) && !s->crushes);
    }
}

Test(moving, a_squeeze_crushes_once_at_any_speed_from_any_side) {
    static const float SPEEDS[] = {0.05F, 3, 12};
    for (int run = 0; run < 9; run++) {
        float speed = SPEEDS[run / 3];
        EACH_SCENE(s) {
            if (run % 3 == 0) {
                add_floor(s);
                add_mover(s, box(-2, 1.02F, 2, 30), 0, -speed);
            } else if (run % 3 == 1) {
                add_solid(s, -2, 1.02F, 2, 30);
                add_mover(s, box(-2, -30, 2, 0), 0, speed);
            } else {
                add_floor(s);
                add_solid(s, 0.31F, 0, 30, 4);
                add_mover(s, box(-30, 0, -0.31F, 4), speed, 0);
            }
            spawn(s, 0, 0);
            s->may_overlap = true;
            for (int tick = 0; tick < 40; tick++) {
                play(s, 0, 1);
                float squeeze = speed * (float)s->tick / 60 - 0.02F;
                CHECK(s, s->crushes == (squeeze > 0) || within(squeeze, 0.002, 0.003));
                CHECK(s, s->crushes <= 1 && !s->result.stuck);
                CHECK(s, within(s->x, 0, 0.03) && within(s->y, 0, 0.03));
            }
        }
    }
}

Test(moving, a_press_that_stops_at_an_exact_fit_does_not_crush) {
    EACH_SCENE(s) {
        add_solid(s, -2, 3, 2, 4);
        add_shape(
            s, (actl_shape_desc){.box = box(-2, -1, 2, 0), .travel = {0, 2}, .travel_ticks = 17});
        spawn(s, 0, 0);
        play(s, 0, 68);
        CHECK(s, !s->crushes && !s->landings && near(s->y, 0));
    }
}

Test(moving, a_lift_that_sinks_past_a_floor_leaves_it_there_and_picks_it_up_again) {
    EACH_SCENE(s) {
        add_solid(s, 0, -5, 5, -1.03F);
        add_shape(
            s, (actl_shape_desc){.box = box(-2, -1, 0, 0), .travel = {0, -2}, .travel_ticks = 30});
        spawn(s, 0, 0);
        play(s, 0, 30);
        CHECK(s, near(s->y, -1.03) && s->body.support_velocity.y == 0);
        play(s, 0, 30);
        CHECK(s, near(s->y, 0) && !s->landings && !s->crushes);
    }
}

Test(moving, a_jump_takes_the_platforms_velocity_along) {
    static const float LIFTS[] = {0, 5};
    for (size_t i = 0; i < 2; i++) {
        EACH_SCENE_AND_READER(s) {
            int platform = add_mover(s, box(-1, -1, 1, 0), 4, LIFTS[i]);
            s->may_overlap = s->physics == READER;
            spawn(s, 0, 0);
            play(s, 0, 10);
            float place = s->x - (float)s->shapes[platform].x * s->mirror;
            play(s, JUMP, 24);
            CHECK(s, within(s->y - s->shapes[platform].y, 2.5, 0.02));
            play(s, JUMP, 36);
            CHECK(s, s->body.on_ground);
            CHECK(s, within(s->x - s->shapes[platform].x * s->mirror, place, 0.02));
        }
    }
}

Test(moving, a_conveyor_carries_and_adds_to_a_run) {
    EACH_SCENE_AND_READER(s) {
        add_shape(s, (actl_shape_desc){.box = box(-50, -1, 50, 0), .surface_speed = 2});
        spawn(s, 0, 0);
        play(s, 0, 60);
        CHECK(s, near(s->x, 2) && near(s->body.support_velocity.x, 2));
        play(s, LEFT, 60);
        CHECK(s, near(s->x, -2));
    }
}

Test(moving, support_that_is_destroyed_or_teleported_lets_go) {
    for (int teleport = 0; teleport < 2; teleport++) {
        EACH_SCENE(s) {
            int platform = add_mover(s, box(-1, -1, 1, 0), 3, 3);
            spawn(s, 0, 0);
            play(s, 0, 20);
            if (teleport) {
                set_motion(s, platform, (actl_vec2){20, 5}, (actl_vec2){3, 3});
            } else {
                remove_shape(s, platform);
            }
            play(s, 0, 20);
            CHECK(s, near(s->x, 1) && s->y < 0 && !s->body.on_ground && !s->crushes);
        }
    }
}

Test(moving, a_frozen_character_is_still_carried) {
    EACH_SCENE(s) {
        add_mover(s, box(-1, -1, 1, 0), 3, -2);
        spawn(s, 0, 0);
        for (int tick = 0; tick < 30; tick++) {
            move_with(s, (actl_output){.velocity = {6, 0}, .frozen = true});
        }
        CHECK(s, near(s->x, 1.5) && near(s->y, -1) && s->body.velocity.x == 6);
    }
}

Test(moving, a_clinging_character_goes_with_its_wall) {
    EACH_SCENE(s) {
        add_mover(s, box(0.3F, -5, 2, 5), 3, 2);
        spawn(s, 0, 0);
        for (int tick = 0; tick < 30; tick++) {
            move_with(s, (actl_output){.cling = 1});
            CHECK(s, s->body.on_wall == 1 && near(s->body.support_velocity.y, 2));
        }
        CHECK(s, near(s->x, 1.5) && near(s->y, 1));
    }
}

Test(moving, a_trial_at_another_tick_matches_the_real_move) {
    EACH_SCENE(s) {
        if (s->physics == GAME_BOX2D) {
            continue;
        }
        add_shape(
            s, (actl_shape_desc){.box = box(-3, -1, 3, 0), .travel = {9, 4}, .travel_ticks = 25});
        spawn(s, 0, 0.7F);
        actl_mover trial = s->mover;
        actl_output output = {.velocity = {0, -3}, .facing = (int8_t)s->mirror};
        actl_body body;
        for (int tick = 1; tick <= 40; tick++) {
            CHECK(s, !actl_move_at(&trial, s->world, tick, NULL, &output, &body, NULL));
        }
        for (int tick = 1; tick <= 40; tick++) {
            move_with(s, output);
        }
        CHECK(s, s->body.on_ground && s->x > 1);
        cr_assert_arr_eq(&trial, &s->mover, sizeof trial);
    }
}

Test(moving, max_boost_limits_what_a_jump_keeps) {
    EACH_SCENE_AND_READER(s) {
        add_mover(s, box(-1, -1, 1, 0), 9, 5);
        s->desc.max_boost = (actl_vec2){3, 2};
        s->may_overlap = s->physics == READER;
        spawn(s, 0, 0);
        play(s, 0, 10);
        play(s, JUMP, 1);
        float x = s->x;
        CHECK(s, near(s->body.velocity.y, 14));
        play(s, JUMP, 10);
        CHECK(s, near(s->x, x + 0.5));
    }
}

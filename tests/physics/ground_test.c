// Contact flags are steady. A character at rest, in any geometry, stores no fall speed and can
// jump.
#include "scene.h"

#include <stdlib.h>
#include <string.h>

static const float TAN_30 = 0.57735027F;
static const float TAN_60 = 1.7320508F;

static void stay_grounded(scene *s, int buttons, int ticks) {
    for (int i = 0; i < ticks; i++) {
        play(s, buttons, 1);
        CHECK(s, s->body.on_ground && s->landings == 0);
    }
}

Test(ground, g1_flags_do_not_flicker_when_pushing_a_wall) {
    static const float SPEEDS[] = {0.01F, 0.1F, 6};
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        add_solid(s, 0.3F, 0, 2, 3);
        spawn(s, 0, 0);
        for (size_t i = 0; i < 3; i++) {
            set_param(s, "run_speed", SPEEDS[i]);
            for (int tick = 0; tick < 120; tick++) {
                stay_grounded(s, RIGHT, 1);
                CHECK(s, s->body.on_wall == 1 && within(s->x, 0, 0.001));
            }
        }
        stay_grounded(s, LEFT, 30);
        CHECK(s, s->body.on_wall == 0 && near(s->x, -3));
    }
}

Test(ground, g2_a_crest_at_the_slope_limit_never_launches) {
    for (int speed = 6; speed <= 24; speed += 9) {
        EACH_SCENE_AND_READER(s) {
            add_floor(s);
            add_ramp(s, 1, 0, 4, 3);
            add_solid(s, 4, 0, 30, 3);
            set_param(s, "run_speed", (float)speed);
            spawn(s, 0, 0);
            stay_grounded(s, RIGHT, 60);
            CHECK(s, within(s->x, speed, s->physics == READER ? 0.3 : 0.001) && near(s->y, 3));
            stay_grounded(s, LEFT, 70);
            CHECK(s, s->x < 0 && near(s->y, 0));
        }
    }
}

Test(ground, a_sharp_peak_and_a_valley_of_tiles_are_followed_far_from_the_origin) {
    EACH_SCENE(s) {
        s->offset = 4096;
        add_solid(s, -2, -1, 0, 0);
        for (int i = 0; i < 12; i++) {
            float x = (float)i;
            add_ramp(s, x, (float)(3 - abs(i % 6 - 3)), x + 1, (float)(3 - abs(i % 6 - 2)));
        }
        add_solid(s, 12, -1, 20, 0);
        set_param(s, "run_speed", 14);
        spawn(s, -1, 0);
        stay_grounded(s, RIGHT, 60);
        CHECK(s, near(s->x, 13) && near(s->y, 0));
    }
}

Test(ground, max_slope_decides_what_can_be_walked) {
    EACH_SCENE(s) {
        add_floor(s);
        add_ramp(s, 1, 0, 3, 2 * TAN_60);
        add_ramp(s, 3, 2 * TAN_60, 5, 0);
        s->desc.max_slope = 59;
        spawn(s, 0, 0);
        stay_grounded(s, RIGHT, 20);
        CHECK(s, near(s->x, 0.7) && s->body.on_wall == 1);
        s->desc.max_slope = 60;
        stay_grounded(s, RIGHT, 60);
        CHECK(s, near(s->x, 6.7) && near(s->y, 0));
    }
}

Test(ground, g3_landing_on_a_slope_does_not_creep) {
    EACH_SCENE_AND_READER(s) {
        add_ramp(s, 0, 0, 6, 6 * TAN_30);
        spawn(s, 2, 4);
        play(s, 0, 600);
        CHECK(s, within(s->x, 2, 0.001) && s->body.on_ground && s->landings == 1);
    }
}

Test(ground, g4_a_steep_face_neither_lifts_nor_is_climbed) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        add_ramp(s, 2, 0, 8, 6 * TAN_60);
        spawn(s, 0, 0);
        stay_grounded(s, RIGHT, 120);
        CHECK(s, near(s->y, 0) && within(s->x, 1.7, 0.02));
        for (int jump = 1; jump <= 10; jump++) {
            for (int tick = 0; tick < 55; tick++) {
                play(s, RIGHT | JUMP, 1);
                CHECK(s, s->y < 2.52);
            }
            play(s, RIGHT, 1);
            CHECK(s, s->body.on_ground && near(s->y, 0) && s->landings == jump);
        }
    }
}

Test(ground, g5_a_wedge_stops_it_dead_and_lets_it_go) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        add_ramp(s, 1, 0, 7, 6 * TAN_30);
        add_solid(s, -5, 2, 10, 3);
        spawn(s, 0, 0);
        stay_grounded(s, RIGHT, 120);
        float x = s->x;
        for (int tick = 0; tick < 60; tick++) {
            stay_grounded(s, RIGHT, 1);
            CHECK(s, within(s->x, x, 0.001) && within(s->y, 1, 0.02) && !s->crushes);
        }
        stay_grounded(s, LEFT, 1);
        CHECK(s, near(s->x, x - 0.1));
    }
}

Test(ground, a_ceiling_that_comes_down_to_the_floor_stops_it_dead) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        actl_vec2 roof[] = {{0, 2}, {8, 0}, {8, 2}};
        add_shape(s, (actl_shape_desc){.vertices = roof, .vertex_count = 3});
        spawn(s, 0, 0);
        stay_grounded(s, RIGHT, 90);
        CHECK(s, within(s->x, 3.7, 0.02) && near(s->y, 0) && s->body.velocity.x == 0);
    }
}

Test(ground, g6_a_jump_uphill_takes_off_and_lands_while_rising) {
    EACH_SCENE_AND_READER(s) {
        add_ramp(s, -5, -5, 25, 25);
        set_param(s, "run_speed", 8);
        spawn(s, 0, 0.3F);
        play(s, RIGHT | JUMP, 2);
        CHECK(s, !s->body.on_ground);
        while (!s->body.on_ground && s->tick < 30) {
            play(s, RIGHT | JUMP, 1);
        }
        CHECK(s, s->tick - 1 >= 14 && s->tick - 1 <= 18);
        play(s, RIGHT | JUMP, 1);
        CHECK(s, strcmp(action(s), "run") == 0);
    }
}

Test(ground, a_slope_that_rises_faster_than_the_jump_does_not_swallow_it) {
    EACH_SCENE(s) {
        add_ramp(s, -5, -5, 25, 25);
        set_param(s, "run_speed", 15);
        spawn(s, 0, 0.3F);
        play(s, RIGHT | JUMP, 2);
        CHECK(s, !s->body.on_ground);
    }
}

static void rests_and_jumps(scene *s) {
    play(s, 0, 90);
    float y = s->y;
    for (int tick = 0; tick < 90; tick++) {
        play(s, (int[]){0, RIGHT, LEFT}[tick / 30], 1);
        CHECK(s, s->body.on_ground && s->landings == 1 && within(s->y, y, 0.02));
    }
    play(s, JUMP, 10);
    CHECK(s, s->y > y + 1.5);
}

Test(ground, it_rests_and_can_jump_in_a_v_of_steep_faces) {
    static const float GRADES[] = {1.1F, 1.7320508F, 5, 12};
    for (size_t i = 0; i < 4; i++) {
        EACH_SCENE_AND_READER(s) {
            add_ramp(s, -2, 2 * GRADES[i], 0, 0);
            add_ramp(s, 0, 0, 2, 2 * GRADES[i]);
            spawn(s, 0.4F, 2 * GRADES[i]);
            rests_and_jumps(s);
        }
    }
}

Test(ground, it_rests_and_can_jump_between_a_steep_face_and_a_wall) {
    EACH_SCENE_AND_READER(s) {
        add_solid(s, -1, -5, 0, 9);
        add_ramp(s, 0, 0, 3, 3 * TAN_60);
        spawn(s, 1.5F, 5);
        rests_and_jumps(s);
    }
}

Test(ground, it_stands_on_a_spike_and_on_a_sliver_of_ledge) {
    EACH_SCENE(s) {
        actl_vec2 spike[] = {{-0.1F, -2}, {0.1F, -2}, {0, 0}};
        add_shape(s, (actl_shape_desc){.vertices = spike, .vertex_count = 3});
        add_solid(s, 5, -1, 6, 0);
        spawn(s, 0.1F, 0);
        stay_grounded(s, 0, 30);
        spawn(s, 6.3F - 1.0F / 32, 0);
        stay_grounded(s, 0, 30);
    }
}

Test(ground, ground_does_not_linger_after_a_jump_or_past_a_ledge) {
    EACH_SCENE_AND_READER(s) {
        add_solid(s, -5, -1, 1.05F, 0);
        spawn(s, 0, 0);
        play(s, 0, 5);
        play(s, JUMP, 1);
        CHECK(s, !s->body.on_ground && near(s->y, 0.2));
        play(s, 0, 60);
        play(s, RIGHT, 15);
        CHECK(s, !s->body.on_ground && s->landings == 1);
    }
}

Test(ground, surfaces_give_their_material) {
    EACH_SCENE_AND_READER(s) {
        add_shape(s, (actl_shape_desc){.box = box(-5, -1, 1, 0), .material = 7});
        add_shape(s, (actl_shape_desc){.box = box(1, -1, 3, 0), .material = 8});
        add_shape(s, (actl_shape_desc){.box = box(3, -1, 4, 9), .material = 9});
        spawn(s, 0, 0);
        play(s, RIGHT, 3);
        CHECK(s, s->body.material == 7);
        play(s, RIGHT, 40);
        CHECK(s, s->body.material == 8);
        play(s, RIGHT | JUMP, 5);
        CHECK(s, s->body.material == 9);
    }
}

Test(ground, the_joints_of_a_steep_face_or_an_overhang_give_no_foothold) {
    static const float GRADES[] = {1.05F, 2, 7, -1.5F, -4};
    for (int run = 0; run < 20; run++) {
        float grade = GRADES[run % 5];
        EACH_SCENE(s) {
            add_floor(s);
            for (int i = 0; i < 12; i++) {
                float y = (float)i / 2;
                actl_vec2 piece[] = {
                    {y / grade, y}, {9, y}, {9, y + 0.5F}, {(y + 0.5F) / grade, y + 0.5F}};
                add_shape(s, (actl_shape_desc){.vertices = piece, .vertex_count = 4});
            }
            float y = 4 + 0.037F * (float)run;
            spawn(s, (grade > 0 ? y : y + 1) / grade - 0.31F, y);
            for (int tick = 0; tick < 150; tick++) {
                float vy = s->body.velocity.y;
                play(s, (run < 10) * RIGHT | (tick > 90) * JUMP, 1);
                CHECK(s, s->body.on_ground ? s->y == 0
                                           : tick == 91 || s->body.velocity.y == vy - 0.5F);
            }
            CHECK(s, s->landings == 2);
        }
    }
}

Test(ground, the_tip_of_a_ramp_under_an_overhang_does_not_hold_it_in_the_air) {
    EACH_SCENE(s) {
        add_ramp(s, 0.3F, 4, 2.3F, 4.5F);
        actl_vec2 overhang[] = {{0.3F, 5}, {1.8F, 6.8F}, {-0.2F, 6.9F}};
        add_shape(s, (actl_shape_desc){.vertices = overhang, .vertex_count = 3});
        spawn(s, 0, 4);
        play(s, RIGHT, 20);
        CHECK(s, s->body.on_ground || s->y < 3);
    }
}

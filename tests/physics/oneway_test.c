// One-way platforms go by motion relative to the platform, and are never a wall or a ceiling.
#include "scene.h"

static int add_oneway_slope(scene *s, float x0, float y0, float x1, float y1) {
    actl_vec2 ends[] = {{x0, y0}, {x1, y1}};
    return add_shape(
        s, (actl_shape_desc){.kind = ACTL_SHAPE_ONEWAY, .vertices = ends, .vertex_count = 2});
}

static int add_lift(scene *s, float y, float speed) {
    int lift = add_shape(s, (actl_shape_desc){.kind = ACTL_SHAPE_ONEWAY,
                                              .box = box(-2, y - 0.2F, 2, y),
                                              .movable = true});
    set_motion(s, lift, (actl_vec2){0, 0}, (actl_vec2){0, speed});
    return lift;
}

// Where a full jump from the height 0 is after `ticks`.
static double jump_height(int ticks) {
    return (12.0 * ticks - 0.25 * ticks * (ticks - 1)) / 60;
}

Test(oneway, o1_passing_up_leaves_the_arc_alone) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        add_solid(s, 0.3F, 0, 2, 6);
        add_oneway(s, -2, 0.3F, 1.05F);
        add_oneway(s, -2, 0.3F, 2.6F);
        spawn(s, 0, 0);
        for (int tick = 1; tick < 24 || jump_height(tick) > 1.05; tick++) {
            play(s, RIGHT | JUMP, 1);
            CHECK(s, near(s->y, jump_height(tick)) && !s->body.on_ground && !s->body.on_ceiling);
        }
        play(s, RIGHT | JUMP, 1);
        CHECK(s, near(s->y, 1.05) && s->body.on_oneway);
    }
}

Test(oneway, o2_wherever_it_can_stand_it_lands_again) {
    static const float PLACES[] = {1, 2, 2.1F, 2.29F, 2.297F, 2.2981F};
    EACH_SCENE(s) {
        add_oneway(s, 0, 1, 0);
        add_oneway(s, 1, 2, 0);
        for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++) {
            spawn(s, PLACES[i], 0);
            bool stands = s->body.on_ground;
            CHECK(s, stands || PLACES[i] > 2.298F);
            for (int jump = 1; stands && jump <= 8; jump++) {
                play(s, JUMP, jump);
                play(s, 0, 42);
                CHECK(s, s->body.on_ground && s->y == 0 && s->landings == jump);
            }
        }
    }
}

Test(oneway, o3_dropping_passes_one_platform_for_one_character) {
    EACH_SCENE_AND_READER(s) {
        for (int x = -2; x < 2; x++) {
            add_oneway(s, (float)x, (float)x + 1, 2);
            add_oneway(s, (float)x, (float)x + 1, 1.7F);
        }
        spawn(s, 0, 2);
        actl_mover other = s->mover;
        for (int tick = 0; tick < 30; tick++) {
            play(s, DOWN | JUMP, 1);
            actl_body body;
            actl_move(&other, s->world, NULL, &(actl_output){.velocity = {0, -0.5F}}, &body, NULL);
            CHECK(s, s->y < 2 && body.position.y == 2);
        }
        CHECK(s, near(s->y, 1.7) && s->body.on_ground);
    }
}

Test(oneway, it_is_no_wall_and_half_on_a_solid_is_not_on_oneway) {
    EACH_SCENE(s) {
        add_solid(s, -5, -1, 5, 0);
        add_oneway(s, 5, 9, 0);
        add_shape(s, (actl_shape_desc){.kind = ACTL_SHAPE_ONEWAY, .box = box(1, 0, 2, 0.7F)});
        add_oneway_slope(s, 3, 0, 3.5F, 3);
        spawn(s, 0, 0);
        for (int tick = 0; tick < 52; tick++) {
            play(s, RIGHT, 1);
            CHECK(s, s->y == 0 && !s->body.on_wall && !s->body.on_oneway);
        }
        play(s, RIGHT, 2);
        CHECK(s, near(s->x, 5.4) && s->body.on_oneway);
    }
}

Test(oneway, a_slope_of_pieces_is_climbed_from_its_foot_and_passed_from_behind) {
    EACH_SCENE(s) {
        add_floor(s);
        for (int i = 0; i < 4; i++) {
            add_oneway_slope(s, (float)i + 1, (float)i / 2, (float)i + 2, (float)(i + 1) / 2);
        }
        spawn(s, 0, 0);
        play(s, RIGHT, 40);
        CHECK(s, near(s->x, 4) && near(s->y, 1.65) && s->body.on_oneway && !s->landings);
        spawn(s, 6, 0);
        play(s, LEFT, 60);
        CHECK(s, near(s->x, 0) && s->y == 0 && !s->landings);
    }
}

Test(oneway, dropping_through_a_slope_works_at_a_joint_and_at_a_run) {
    static const int WAYS[] = {0, LEFT, RIGHT};
    EACH_SCENE(s) {
        add_floor(s);
        for (int i = -10; i < 10; i++) {
            add_oneway_slope(s, (float)i, 12 + (float)i, (float)i + 1, 13 + (float)i);
        }
        for (size_t i = 0; i < 3; i++) {
            spawn(s, 0, 12.3F);
            play(s, WAYS[i], 1);
            play(s, WAYS[i] | DOWN | JUMP, 70);
            CHECK(s, s->y == 0 && s->landings == 1);
        }
    }
}

Test(oneway, a_rising_platform_picks_up_what_is_above_it_and_passes_what_is_below) {
    EACH_SCENE(s) {
        add_floor(s);
        int lift = add_lift(s, -1.05F, 9);
        spawn(s, 0, 0);
        play(s, 0, 20);
        CHECK(s, near(s->y, 1.95) && s->body.on_oneway && !s->landings);
        set_motion(s, lift, (actl_vec2){0, 4}, (actl_vec2){0, -9});
        spawn(s, 0, 0);
        play(s, 0, 30);
        CHECK(s, s->y == 0 && s->body.on_ground && !s->crushes);
    }
}

Test(oneway, a_platform_that_rises_faster_catches_a_rising_character) {
    EACH_SCENE(s) {
        add_lift(s, -0.5F, 8);
        spawn(s, 0, 0);
        for (int tick = 0; tick < 7; tick++) {
            move_with(s, (actl_output){.velocity = {0, s->body.on_ground ? -0.5F : 2}});
        }
        CHECK(s, s->body.on_ground && near(s->y, -0.5 + 8.0 * 7 / 60));
    }
}

Test(oneway, dropping_works_on_a_moving_platform) {
    for (int speed = -8; speed <= 8; speed += 4) {
        EACH_SCENE(s) {
            add_lift(s, 0, (float)speed);
            spawn(s, 0, 0);
            play(s, 0, 6);
            play(s, DOWN | JUMP, 30);
            CHECK(s, !s->landings && s->y < speed * 0.6 - 3);
        }
    }
}

Test(oneway, a_platform_that_lifts_it_into_a_ceiling_passes_through_and_never_crushes) {
    EACH_SCENE(s) {
        add_floor(s);
        add_solid(s, -5, 3, 5, 4);
        add_lift(s, 0.5F, 3);
        spawn(s, 0, 0.5F);
        play(s, 0, 90);
        CHECK(s, s->y == 0 && !s->crushes);
    }
}

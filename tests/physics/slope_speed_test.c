// speed_along_slope, for a ball that keeps whatever speed it has.
#include "scene.h"

typedef struct roll {
    double highest, fastest;
    int airborne;
} roll;

static roll roll_for(scene *s, float speed, int ticks) {
    roll seen = {0};
    s->desc.speed_along_slope = true;
    s->body.velocity.x = speed;
    for (int tick = 0; tick < ticks; tick++) {
        actl_vec2 from = {s->x, s->y};
        actl_vec2 velocity = {s->body.velocity.x, s->body.velocity.y - 0.5F};
        move_with(s, (actl_output){.velocity = velocity});
        seen.highest = fmax(seen.highest, s->y);
        seen.fastest = fmax(seen.fastest, 60 * hypotf(s->x - from.x, s->y - from.y));
        seen.airborne += !s->body.on_ground;
    }
    return seen;
}

Test(slope_speed, it_covers_its_speed_along_a_slope_up_and_down) {
    EACH_SCENE(s) {
        add_ramp(s, 0, 0, 40, 30);
        for (int way = -1; way <= 1; way += 2) {
            spawn(s, 19.7F, 15);
            CHECK(s, roll_for(s, 5.0F * (float)way, 60).airborne == 0);
            CHECK(s, near(s->x, 19.7 + 4 * way) && near(s->y, 15 + 3 * way));
        }
    }
}

Test(slope_speed, a_ramp_launches_it_along_its_face_from_any_start) {
    EACH_SCENE(s) {
        add_floor(s);
        add_ramp(s, 5, 0, 9, 3);
        for (int start = 0; start < 42; start++) {
            spawn(s, 0.01F * (float)start, 0);
            // It leaves at 15 m/s upward, which is 3.75 m more, give or take a tick.
            CHECK(s, within(roll_for(s, 25, 60).highest, 6.75, 0.15));
            CHECK(s, near(s->body.velocity.x, 20));
        }
    }
}

Test(slope_speed, a_walk_and_a_gentle_bend_keep_it_on_the_ground) {
    EACH_SCENE(s) {
        add_floor(s);
        add_ramp(s, 1, 0, 2, 0.5F);
        add_solid(s, 2, 0, 3, 0.5F);
        add_ramp(s, 3, 0.5F, 4, 0);
        add_ramp(s, 20, 0, 30, 1);
        add_solid(s, 30, 0, 60, 1);
        spawn(s, 0, 0);
        CHECK(s, roll_for(s, 3, 120).airborne == 0 && s->x > 5);
        CHECK(s, roll_for(s, 15, 120).airborne == 0 && s->x > 31);
    }
}

Test(slope_speed, a_quarter_pipe_turns_it_upward_and_adds_no_speed) {
    const float facet = 0.13089969F; // A twelfth of a quarter turn.
    EACH_SCENE(s) {
        add_floor(s);
        for (int i = 0; i < 12; i++) {
            float from = (float)i * facet;
            actl_vec2 corners[] = {{5 + 4 * sinf(from), 4 - 4 * cosf(from)},
                                   {5 + 4 * sinf(from + facet), 4 - 4 * cosf(from + facet)},
                                   {10, -0.5F}};
            add_shape(s, (actl_shape_desc){.vertices = corners, .vertex_count = 3});
        }
        s->desc.max_slope = 89;
        spawn(s, 0, 0);
        roll seen = roll_for(s, 25, 90);
        CHECK(s, seen.fastest < 25.01 && within(seen.highest, 14.4, 0.4));
        s->desc.max_slope = 50;
        spawn(s, 0, 0);
        seen = roll_for(s, 25, 60);
        CHECK(s, seen.fastest < 25.01 && seen.highest > 6);
    }
}

Test(slope_speed, a_jump_uphill_adds_the_rise_and_a_landing_keeps_the_part_along_the_slope) {
    EACH_SCENE(s) {
        add_ramp(s, 0, 0, 40, 30);
        s->desc.speed_along_slope = true;
        spawn(s, 19.7F, 15);
        move_with(s, (actl_output){.velocity = {10, 12}});
        CHECK(s, near(s->body.velocity.x, 8) && near(s->body.velocity.y, 18));
        spawn(s, 19.7F, 15.1F);
        move_with(s, (actl_output){.velocity = {0, -10}});
        CHECK(s, s->body.on_ground && near(s->body.velocity.x, -6));
    }
}

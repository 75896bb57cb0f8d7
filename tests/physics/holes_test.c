// A hole in the floor that is exactly as wide as the body, from x = 2 to 2.6.
#include "scene.h"

static void dig(scene *s, float depth) {
    add_solid(s, -9, -5, 2, 0);
    add_solid(s, 2.6F, -5, 20, 0);
    add_solid(s, 2, -5, 2.6F, -depth);
    s->desc.corner_correction = s->desc.step_height = 0.25F;
}

Test(holes, a_walker_falls_in_from_any_start_and_a_dash_crosses) {
    EACH_SCENE(s) {
        dig(s, 3);
        for (int start = 0; start < 10; start++) {
            spawn(s, 0.011F * (float)start, 0);
            play(s, RIGHT, 70);
            CHECK(s, near(s->x, 2.3) && near(s->y, -3));
        }
        spawn(s, 0.05F, 0);
        for (int tick = 0; tick < 12; tick++) {
            move_with(s, (actl_output){.velocity = {22, 0}, .slip_corners = true});
        }
        CHECK(s, s->x > 4 && s->y == 0);
    }
}

Test(holes, a_fall_just_beside_it_slips_in_unless_it_steers_away) {
    EACH_SCENE(s) {
        dig(s, 3);
        for (int side = -1; side <= 1; side += 2) {
            spawn(s, 2.3F + 0.1F * (float)side, 1);
            play(s, 0, 50);
            CHECK(s, near(s->x, 2.3) && near(s->y, -3));
            spawn(s, 2.3F + 0.2F * (float)side, 1);
            play(s, 0, 50);
            CHECK(s, s->y == 0);
        }
        spawn(s, 2.35F, 0.05F);
        move_with(s, (actl_output){.velocity = {1, -10}});
        CHECK(s, s->body.on_ground && s->y == 0);
    }
}

Test(holes, there_is_no_help_into_a_dent_or_off_a_cliff_or_with_the_assist_off) {
    EACH_SCENE(s) {
        dig(s, 0.2F);
        spawn(s, 0.05F, 0);
        play(s, RIGHT, 60);
        CHECK(s, near(s->x, 6.05));
        spawn(s, 20.25F, 1);
        play(s, 0, 40);
        CHECK(s, s->y == 0 && near(s->x, 20.25));
        remove_shape(s, 2);
        s->desc.corner_correction = 0;
        spawn(s, 0.05F, 0);
        play(s, RIGHT, 60);
        CHECK(s, near(s->x, 6.05));
    }
}

// The body's size, its assists and its probes.
#include "scene.h"

static void run(scene *s, actl_output output, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        move_with(s, output);
    }
}

Test(body, it_grows_only_where_there_is_headroom) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        add_solid(s, 1, 0.7F, 3, 2);
        spawn(s, 0, 0);
        run(s, (actl_output){.velocity = {6, -0.5F}, .size = {0.6F, 0.5F}}, 1);
        CHECK(s, !s->body.cramped);
        run(s, (actl_output){.velocity = {6, -0.5F}, .size = {0.6F, 0.5F}}, 19);
        run(s, (actl_output){.velocity = {0, 12}}, 3);
        CHECK(s, s->body.cramped && s->body.size.y == 0.5F && near(s->y, 0.2));
        run(s, (actl_output){.velocity = {6, -5}}, 20);
        CHECK(s, !s->body.cramped && s->body.size.y == 1 && near(s->x, 4));
    }
}

Test(body, a_wider_body_makes_room_beside_a_wall_but_not_in_a_shaft) {
    EACH_SCENE(s) {
        add_floor(s);
        add_solid(s, 0.3F, 0, 1, 3);
        spawn(s, 0, 0);
        run(s, (actl_output){.size = {1, 1}}, 1);
        CHECK(s, s->body.size.x == 1 && near(s->x, -0.2));
        add_solid(s, 1.7F, 0, 3, 3);
        spawn(s, 1.35F, 0);
        run(s, (actl_output){.size = {1, 1}}, 1);
        CHECK(s, s->body.size.x == 0.6F && near(s->x, 1.35) && !s->result.stuck);
    }
}

Test(body, it_steps_up_and_down_only_with_the_assist_and_only_that_high) {
    EACH_SCENE(s) {
        add_floor(s);
        add_solid(s, 1, 0, 9, 0.25F);
        add_solid(s, 2, 0, 9, 0.5F);
        add_solid(s, 4, 0, 9, 0.76F);
        spawn(s, 0, 0);
        play(s, RIGHT, 20);
        CHECK(s, near(s->x, 0.7));
        s->desc.step_height = 0.25F;
        play(s, RIGHT, 20);
        CHECK(s, near(s->x, 2.7) && near(s->y, 0.5));
        play(s, RIGHT, 20);
        CHECK(s, near(s->x, 3.7) && s->body.on_wall == 1);
        play(s, LEFT, 40);
        CHECK(s, near(s->y, 0) && !s->landings);
    }
}

Test(body, stepping_climbs_no_steep_face_and_needs_headroom) {
    EACH_SCENE(s) {
        add_floor(s);
        add_ramp(s, 1, 0, 3, 3);
        add_solid(s, -3, 0, -1, 0.2F);
        add_solid(s, -3, 1.1F, -1, 2);
        s->desc.step_height = 0.3F;
        spawn(s, 0, 0);
        play(s, RIGHT, 30);
        CHECK(s, near(s->x, 0.7) && s->y == 0);
        play(s, LEFT, 30);
        CHECK(s, near(s->x, -0.7) && s->y == 0);
    }
}

Test(body, corner_correction_slips_round_a_near_corner_only) {
    static const struct {
        float x, assist;
        bool slips;
    } CASES[] = {{0.1F, 0, false}, {0.1F, 0.2F, true}, {0.2F, 0.2F, true}, {0.22F, 0.2F, false}};
    EACH_SCENE(s) {
        add_floor(s);
        add_solid(s, 0.3F, 2, 3, 3);
        for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
            s->desc.corner_correction = CASES[i].assist;
            spawn(s, CASES[i].x, 0);
            play(s, JUMP, 24);
            CHECK(s, near(s->x, CASES[i].slips ? 0 : CASES[i].x));
            CHECK(s, near(s->y, 2.5) == CASES[i].slips);
        }
    }
}

Test(body, a_dash_that_asks_for_it_slips_onto_a_ledge) {
    EACH_SCENE(s) {
        add_solid(s, 2, 0, 9, 2);
        s->desc.corner_correction = 0.25F;
        spawn(s, 0, 1.8F);
        run(s, (actl_output){.velocity = {20, 0}}, 12);
        CHECK(s, near(s->x, 1.7));
        spawn(s, 0, 1.8F);
        run(s, (actl_output){.velocity = {20, 0}, .slip_corners = true}, 12);
        CHECK(s, near(s->x, 4) && near(s->y, 2));
    }
}

Test(body, probes_find_a_near_wall_and_a_ledge_with_room_above) {
    EACH_SCENE(s) {
        add_solid(s, 1, -5, 3, 2);
        s->desc.probe_reach = 0.2F;
        spawn(s, 0.45F, 1.2F);
        CHECK(s, !s->body.near_wall && !s->body.at_ledge);
        spawn(s, 0.6F, 1.2F);
        CHECK(s, s->body.near_wall == 1 && !s->body.on_wall && s->body.at_ledge == 1);
        CHECK(s, near(s->body.ledge.x, 1) && near(s->body.ledge.y, 2));
        spawn(s, 0.7F, 0.5F);
        CHECK(s, s->body.on_wall == 1 && !s->body.at_ledge);
        spawn(s, 0.7F, 1.6F);
        CHECK(s, s->body.on_wall == 1 && !s->body.at_ledge);
        int floor = add_oneway(s, -1, 1, 1);
        spawn(s, 0.7F, 1.2F);
        CHECK(s, !s->body.at_ledge);
        remove_shape(s, floor);
        add_solid(s, 1, 2.8F, 3, 4);
        spawn(s, 0.7F, 1.2F);
        CHECK(s, !s->body.at_ledge);
    }
}

Test(body, a_shift_collides_and_leaves_no_speed) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        add_solid(s, 1, 0, 2, 3);
        spawn(s, 0, 0);
        run(s, (actl_output){.shift = {2, 0.5F}}, 1);
        CHECK(s, near(s->x, 0.7) && near(s->y, 0.5) && !s->body.on_ground);
        CHECK(s, near(s->body.velocity.x, 0) && near(s->body.velocity.y, 0));
    }
}

Test(body, a_landing_reports_its_speed) {
    EACH_SCENE(s) {
        add_floor(s);
        spawn(s, 0, 0.1F);
        run(s, (actl_output){.velocity = {0, -9}}, 1);
        CHECK(s, s->result.landed && s->result.landing_speed == 9);
    }
}

Test(body, a_solid_that_appears_on_it_pushes_it_out_or_crushes_it) {
    EACH_SCENE(s) {
        add_solid(s, -9, -0.1F, 9, 0);
        spawn(s, 0.1F, 0);
        add_solid(s, -0.5F, 0, 0.5F, 4);
        play(s, 0, 1);
        CHECK(s, near(s->x, 0.8) && near(s->y, 0) && s->body.on_ground && !s->crushes);

        // The only free place in reach is under the thin floor.
        s->may_overlap = true;
        add_solid(s, -4, 0, 4, 4);
        for (int tick = 0; tick < 5; tick++) {
            play(s, 0, 1);
            CHECK(s, s->crushes == 1 && !s->result.stuck && near(s->y, 0));
        }
    }
}

Test(body, it_ducks_under_a_roof_that_appears_on_its_head) {
    EACH_SCENE(s) {
        add_floor(s);
        s->desc.crouch_height = 0.5F;
        spawn(s, 0, 0);
        add_solid(s, -4, 0.7F, 4, 4);
        play(s, 0, 1);
        CHECK(s, s->body.cramped && near(s->x, 0) && near(s->y, 0) && !s->crushes);
    }
}

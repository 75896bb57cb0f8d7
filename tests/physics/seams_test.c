// Joined shapes act as one; a shallow overlap is left without speed, and a deep one is reported.
#include "scene.h"

enum { TILES = 200, PATH_TICKS = 330 };

typedef enum side { FLOOR, WALL, CEILING } side;

static void add_strip(scene *s, side where, float from, float to) {
    if (where == WALL) {
        add_solid(s, 0.3F, -to + 2, 1.3F, -from + 2);
    } else {
        float bottom = where == FLOOR ? -1 : 1;
        add_solid(s, from - 1, bottom, to - 1, bottom + 1);
    }
}

Test(seams, s1_tiles_are_as_smooth_as_one_slab) {
    static const actl_vec2 VELOCITIES[] = {{35, -0.5F}, {6, -35}, {35, 3}};
    for (int run = 0; run < 6; run++) {
        side where = (side)(run % 3);
        EACH_SCENE(s) {
            s->offset = run < 3 ? 0 : 4096;
            actl_body path[PATH_TICKS];
            int slab = s->shape_count;
            add_strip(s, where, 0, TILES);
            spawn(s, 0, 0);
            for (int tick = 0; tick < PATH_TICKS; tick++) {
                move_with(s, (actl_output){.velocity = VELOCITIES[where]});
                path[tick] = s->body;
            }
            CHECK(s, near(where == WALL ? -s->y : s->x, 35.0 * PATH_TICKS / 60));
            remove_shape(s, slab);
            for (int i = 0; i < TILES; i++) {
                add_strip(s, where, (float)i, (float)i + 1);
            }
            spawn(s, 0, 0);
            s->may_overlap = true; // The slab's path has been checked.
            for (const actl_body *slab_body = path; slab_body < path + PATH_TICKS; slab_body++) {
                move_with(s, (actl_output){.velocity = VELOCITIES[where]});
                CHECK(s, s->body.position.x == slab_body->position.x &&
                             s->body.position.y == slab_body->position.y);
                CHECK(s, s->body.on_ground == (where == FLOOR) &&
                             s->body.on_wall == (where == WALL) &&
                             s->body.on_ceiling == (where == CEILING));
            }
        }
    }
}

Test(seams, a_dynamic_body_runs_over_tiles_without_false_walls) {
    EACH_SCENE_AND_READER(s) {
        for (int i = 0; i < 40; i++) {
            add_strip(s, FLOOR, (float)i, (float)i + 1);
        }
        spawn(s, 0, 0);
        for (int tick = 0; tick < 300; tick++) {
            play(s, RIGHT, 1);
            CHECK(s, s->body.on_ground && !s->body.on_wall);
        }
        CHECK(s, within(s->x, 30, 0.05));
    }
}

Test(seams, a_jump_along_a_stacked_wall_has_its_full_height) {
    EACH_SCENE(s) {
        add_floor(s);
        for (int i = 0; i < 16; i++) {
            add_solid(s, 0.3F, (float)i / 4, 1, (float)(i + 1) / 4);
        }
        spawn(s, 0, 0);
        play(s, RIGHT | JUMP, 24);
        CHECK(s, near(s->y, 2.5));
    }
}

Test(seams, s2_exact_fits_pass_at_full_speed) {
    for (int far = 0; far < 2; far++) {
        EACH_SCENE(s) {
            s->offset = (float)far * 4096;
            add_solid(s, -5, -1, 20, 0);
            add_solid(s, 1, 1, 3, 2);
            add_solid(s, 5, 0.95F, 7, 2);
            spawn(s, 0, 0);
            play(s, RIGHT, 40);
            CHECK(s, near(s->x, 4));
            play(s, RIGHT, 40);
            CHECK(s, near(s->x, 4.7) && !s->crushes && s->body.on_wall == 1);

            add_solid(s, 29, -20, 29.7F, 0);
            add_solid(s, 30.3F, -20, 31, 0);
            spawn(s, 30, 0.5F);
            play(s, 0, 20);
            play(s, RIGHT, 20);
            CHECK(s, near(s->y, 0.5 - 0.5 * 40 * 41 / 2 / 60) && !s->landings);
        }
    }
}

Test(seams, a_tunnel_that_fits_exactly_is_entered_from_a_ramp) {
    EACH_SCENE(s) {
        add_floor(s);
        add_ramp(s, 1, 0, 2, 1);
        add_solid(s, 2, 0, 9, 1);
        add_solid(s, 1.5F, 2, 9, 3);
        spawn(s, 0.03F, 0);
        play(s, RIGHT, 40);
        CHECK(s, near(s->x, 4.03) && near(s->y, 1));
    }
}

Test(seams, s3_a_fast_body_does_not_ride_up_a_ledge) {
    EACH_SCENE(s) {
        add_solid(s, 2, 0, 3, 2);
        spawn(s, 0, 1.8F);
        for (int tick = 0; tick < 20; tick++) {
            move_with(s, (actl_output){.velocity = {20, 0}});
        }
        CHECK(s, near(s->x, 1.7) && near(s->y, 1.8) && s->body.velocity.x == 0);
    }
}

Test(seams, s4_starting_in_contact_blocks_nothing) {
    static const float GAPS[] = {0, 1e-7F, -1e-7F, 0.005F, -0.005F, -0.0015F};
    EACH_SCENE(s) {
        add_floor(s);
        for (size_t i = 0; i < sizeof GAPS / sizeof *GAPS; i++) {
            spawn(s, 0, GAPS[i]);
            play(s, RIGHT, 1);
            CHECK(s, within(s->x, 0.1, 1e-6) && within(s->y, 0, 1e-6) && s->body.on_ground);
            spawn(s, 0, GAPS[i]);
            play(s, JUMP, 1);
            CHECK(s, within(s->y, 0.2, 1e-6));
        }
    }
}

Test(seams, s5_no_speed_tunnels) {
    static const float SPEEDS[] = {200, 5000, 1e30F};
    EACH_SCENE(s) {
        add_solid(s, 5, -50, 5.05F, 50);
        add_solid(s, -50, -5.05F, 5, -5);
        add_solid(s, -4, 3, -3, 4);
        add_solid(s, -3, 4, -2, 5);
        for (size_t i = 0; i < 3; i++) {
            float speed = SPEEDS[i];
            const actl_vec2 ways[] = {{speed, 0}, {0, -speed}, {speed, -speed}, {-speed, speed}};
            const actl_vec2 ends[] = {{4.7F, 0}, {0, -5}, {4.7F, -5}, {-2.7F, 3}};
            for (size_t way = 0; way < 4; way++) {
                spawn(s, 0, way == 3 ? 0.3F : 0);
                for (int tick = 0; tick < 3; tick++) {
                    move_with(s, (actl_output){.velocity = ways[way]});
                }
                CHECK(s, near(s->x, ends[way].x) && near(s->y, ends[way].y));
            }
        }
    }
}

static void add_block_of_tiles(scene *s) {
    for (int y = -3; y < 0; y++) {
        for (int x = -3; x < 3; x++) {
            add_solid(s, (float)x, (float)y, (float)x + 1, (float)y + 1);
        }
    }
}

Test(seams, a_shallow_overlap_is_left_from_all_solids_together_without_speed) {
    EACH_SCENE(s) {
        add_block_of_tiles(s);
        spawn(s, 0.25F, -0.5F);
        CHECK(s, near(s->x, 0.25) && near(s->y, 0) && s->body.on_ground);
        play(s, 0, 1);
        add_solid(s, 0.3F, 0, 2, 3);
        add_solid(s, -2, -1, 2, 0.3F);
        play(s, 0, 1);
        CHECK(s, near(s->x, 0) && near(s->y, 0.3) && !s->result.stuck && !s->crushes);
        CHECK(s, s->body.velocity.x == 0 && s->body.on_ground);
    }
}

Test(seams, a_deep_overlap_is_stuck_and_not_flung) {
    EACH_SCENE(s) {
        add_block_of_tiles(s);
        s->may_overlap = true;
        spawn(s, 0, -0.52F);
        for (int tick = 0; tick < 10; tick++) {
            play(s, RIGHT | JUMP, 1);
            CHECK(s, s->result.stuck && !s->crushes && s->x == 0 && s->y == -0.52F);
            CHECK(s, s->body.velocity.x == 0 && s->body.velocity.y == 0);
        }
        remove_shape(s, 14);
        remove_shape(s, 15);
        play(s, 0, 30);
        CHECK(s, !s->result.stuck && near(s->y, -1));
    }
}

Test(seams, too_many_shapes_are_reported_and_never_let_it_through) {
    EACH_SCENE(s) {
        add_floor(s);
        for (int i = 0; i < ACTL_MAX_NEARBY + 20; i++) {
            add_solid(s, 3, (float)i / 200, 3.1F, (float)i / 200 + 0.02F);
        }
        for (int speed = 6; speed <= 600; speed *= 10) {
            spawn(s, 0, 0);
            bool reported = false;
            for (int tick = 0; tick < 40; tick++) {
                move_with(s, (actl_output){.velocity = {(float)speed, -0.5F}});
                reported |= s->result.overflowed;
            }
            CHECK(s, reported && s->x <= 2.7F && s->x > 2);
            play(s, LEFT, 10);
            CHECK(s, s->x < 1.8F && s->body.on_ground && !s->result.overflowed);
        }
    }
}

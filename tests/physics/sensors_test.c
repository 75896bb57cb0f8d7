// Every enter has one exit, at any speed. A teleport touches nothing on the way.
#include "scene.h"

static int add_sensor(scene *s, actl_shape_kind kind, actl_bounds bounds, uint64_t tag) {
    return add_shape(s, (actl_shape_desc){.kind = kind, .box = bounds, .tag = tag});
}

static bool touched(const scene *s, int index, uint64_t tag, bool entered) {
    const actl_touch *touch = &s->result.touches[index];
    return index < s->result.touch_count && touch->tag == tag && touch->entered == entered;
}

Test(sensors, t1_removing_or_disabling_a_sensor_ends_its_overlap) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        int a = add_sensor(s, ACTL_SHAPE_WATER, box(-1, 0, 1, 2), 1);
        int b = add_sensor(s, ACTL_SHAPE_WATER, box(-2, 0, 2, 0.75F), 2);
        spawn(s, 0, 0);
        play(s, 0, 10);
        CHECK(s, s->enters == 2 && !s->exits && near(s->body.water_depth, 2));
        remove_shape(s, a);
        add_solid(s, 10, 0, 11, 1);
        play(s, 0, 1);
        CHECK(s, touched(s, 0, 1, false) && s->result.touches[0].kind == ACTL_SHAPE_WATER);
        play(s, 0, 9);
        CHECK(s, s->body.in_water && near(s->body.water_depth, 0.75));
        CHECK(s, actl_mover_inside(&s->mover, 2) && !actl_mover_inside(&s->mover, 1));
        disable_shape(s, b);
        play(s, 0, 10);
        CHECK(s, !s->body.in_water && s->enters == 2 && s->exits == 2);
    }
}

Test(sensors, t2_a_thin_sensor_gives_one_pair_at_any_speed_and_none_while_idle) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        add_sensor(s, ACTL_SHAPE_SENSOR, box(3, 0, 3.1F, 2), 1);
        for (int speed = 6, pairs = 1; speed <= 216; speed *= 6, pairs++) {
            set_param(s, "run_speed", (float)speed);
            spawn(s, 0.5F, 0);
            play(s, RIGHT, 1080 / speed);
            CHECK(s, near(s->x, 18.5) && s->enters == pairs && s->exits == pairs);
        }
        spawn(s, 3, 0);
        play(s, 0, 600);
        CHECK(s, s->enters == 4 && s->exits == 3);
    }
}

Test(sensors, touches_come_in_the_order_of_the_path_which_bends) {
    EACH_SCENE(s) {
        add_floor(s);
        add_sensor(s, ACTL_SHAPE_SENSOR, box(8, 0, 8.1F, 0.1F), 1);
        add_sensor(s, ACTL_SHAPE_SENSOR, box(3, 0, 3.1F, 0.1F), 2);
        add_sensor(s, ACTL_SHAPE_SENSOR, box(5, 1.2F, 5.1F, 1.4F), 3);
        spawn(s, 0, 2);
        move_with(s, (actl_output){.velocity = {600, -600}});
        CHECK(s, s->result.touch_count == 4 && touched(s, 0, 2, true) && touched(s, 1, 2, false) &&
                     touched(s, 2, 1, true) && touched(s, 3, 1, false));
    }
}

Test(sensors, a_fast_moving_sensor_does_not_skip_a_character_at_rest) {
    EACH_SCENE(s) {
        add_floor(s);
        add_shape(s, (actl_shape_desc){.kind = ACTL_SHAPE_SENSOR,
                                       .box = box(-5.45F, 0, -5.4F, 1),
                                       .travel = {s->physics == GAME_BOX2D ? 9 : 33, 0},
                                       .travel_ticks = 10});
        spawn(s, 0, 0);
        play(s, 0, 20);
        CHECK(s, s->enters == 2 && s->exits == 2);
    }
}

Test(sensors, pieces_with_one_tag_are_one_sensor_and_a_flush_one_is_not_touched) {
    EACH_SCENE(s) {
        add_floor(s);
        for (int x = 1; x < 5; x++) {
            add_sensor(s, ACTL_SHAPE_SENSOR, box((float)x, 0, (float)x + 1, 1), 1);
        }
        add_sensor(s, ACTL_SHAPE_SENSOR, box(1, -1, 5, 0), 2);
        spawn(s, 0, 0);
        play(s, RIGHT, 70);
        CHECK(s, s->enters == 1 && s->exits == 1);
    }
}

Test(sensors, a_teleport_leaves_one_sensor_enters_another_and_touches_nothing_between) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        for (int i = 0; i < 3; i++) {
            float x = 5 * (float)i;
            add_sensor(s, ACTL_SHAPE_SENSOR, box(x - 1, 0, x + 1, 1), (uint64_t)i + 1);
        }
        spawn(s, 0, 0);
        play(s, RIGHT, 2);
        spawn(s, 10, 0);
        play(s, 0, 1);
        CHECK(s, s->result.touch_count == 2 && touched(s, 0, 1, false) && touched(s, 1, 3, true));
        CHECK(s, near(s->x, 10) && !s->landings);
    }
}

Test(sensors, each_of_many_at_once_has_its_exit_on_a_walk_a_teleport_or_its_removal) {
    enum { COUNT = 22 };
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        for (int i = 0; i < COUNT; i++) {
            float x = 1 + (float)i / 30;
            add_sensor(s, ACTL_SHAPE_SENSOR, box(x, 0, x + 3, 1), 0);
        }
        spawn(s, 0, 0);
        play(s, RIGHT, 25);
        play(s, 0, 5);
        CHECK(s, s->enters == COUNT && s->exits == 0 && s->result.sensor_count == COUNT);
        play(s, RIGHT, 50);
        CHECK(s, s->enters == COUNT && s->exits == COUNT && s->result.sensor_count == 0);
        for (int visit = 0; visit < 3; visit++) {
            spawn(s, visit == 1 ? 10 : 3, 0);
            play(s, 0, 1);
            CHECK(s, s->result.touch_count == COUNT && !s->result.overflowed);
        }
        for (int i = COUNT; i > 0; i--) {
            remove_shape(s, i);
            play(s, 0, 1);
            CHECK(s, s->result.touch_count == 1 && !s->result.touches[0].entered);
        }
        CHECK(s, s->enters == 3 * COUNT && s->exits == s->enters);
    }
}

Test(sensors, one_that_it_cannot_remember_is_entered_once_there_is_room) {
    const struct {
        uint64_t tag_step;
        int room;
    } cases[] = {{1, ACTL_MAX_SENSORS}, {UINT64_C(0x0707070707070707), 8}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scene *s = scene_open(0);
        const int room = cases[i].room;
        for (int k = 1; k <= room + 1; k++) {
            add_sensor(s, ACTL_SHAPE_WATER, box(-1, 0, 1, 1), (uint64_t)k * cases[i].tag_step);
        }
        spawn(s, 0, 0);
        for (int tick = 0; tick < 2; tick++) {
            move_with(s, (actl_output){0});
            CHECK(s, s->result.overflowed && s->enters == room && s->result.sensor_count == room);
        }
        uint8_t bytes[512];
        actl_mover loaded;
        size_t size = actl_mover_save(&s->mover, bytes, sizeof bytes);
        CHECK(s, !actl_mover_load(&loaded, bytes, size, NULL));
        CHECK(s, same_bytes(&loaded, &s->mover, sizeof loaded));
        remove_shape(s, 0);
        move_with(s, (actl_output){0});
        CHECK(s, !s->result.overflowed && s->enters == room + 1 && s->exits == 1);
        CHECK(s, actl_mover_inside(&s->mover, (uint64_t)(room + 1) * cases[i].tag_step));
        spawn(s, 10, 0);
        move_with(s, (actl_output){0});
        CHECK(s, s->exits == room + 1);
        scene_next(s, 0);
    }
}

Test(sensors, one_that_a_save_of_the_first_release_does_not_list_is_not_entered_again) {
    enum { FLAGS_AT = 62, UNLISTED_FLAG = 1U << 5U };
    scene *s = scene_open(0);
    add_sensor(s, ACTL_SHAPE_SENSOR, box(-1, 0, 1, 1), 9);
    spawn(s, 0, 0);
    uint8_t bytes[128];
    size_t size = actl_mover_save(&s->mover, bytes, sizeof bytes);
    bytes[FLAGS_AT] |= UNLISTED_FLAG;
    CHECK(s, !actl_mover_load(&s->mover, bytes, size, NULL));
    move_with(s, (actl_output){0});
    CHECK(s, s->enters == 0 && actl_mover_inside(&s->mover, 9));
    move_with(s, (actl_output){.velocity = {600, 0}});
    CHECK(s, s->enters == 0 && s->exits == 1);
    scene_next(s, 0);
}

Test(sensors, too_many_touches_are_reported_and_stay_paired) {
    EACH_SCENE(s) {
        for (int i = 1; i <= ACTL_MAX_TOUCHES; i++) {
            add_sensor(s, ACTL_SHAPE_SENSOR, box((float)i, 0, (float)i + 0.1F, 1), 0);
        }
        spawn(s, 0, 0);
        move_with(s, (actl_output){.velocity = {6000, 0}});
        CHECK(s,
              s->result.overflowed && s->enters == ACTL_MAX_TOUCHES / 2 && s->exits == s->enters);
    }
}

Test(sensors, a_ladder_is_felt_beside_the_body_and_under_the_feet) {
    EACH_SCENE(s) {
        add_floor(s);
        add_sensor(s, ACTL_SHAPE_LADDER, box(2, 0, 3, 4), 0);
        add_oneway(s, 2, 3, 4);
        spawn(s, 0, 0);
        CHECK(s, !s->body.on_ladder);
        play(s, RIGHT, 22);
        CHECK(s, s->body.on_ladder && !s->body.above_ladder && near(s->body.ladder_x, 2.5));
        spawn(s, 2.2F, 4);
        play(s, 0, 1);
        CHECK(s, !s->body.on_ladder && s->body.above_ladder && near(s->body.ladder_x, 2.5));
    }
}

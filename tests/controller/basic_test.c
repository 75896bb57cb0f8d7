// The basic moveset's numbers, worked out on paper.
#include "rig.h"

#include <math.h>

TestSuite(basic, .fini = rig_free);

static rig *basic_with(const char *name, float value) {
    return rig_make("basic",
                    (actl_moveset_desc){.params = &(actl_param){name, value}, .param_count = 1});
}

static rig *basic(void) {
    return rig_make("basic", (actl_moveset_desc){0});
}

Test(basic, reaches_and_loses_full_speed_in_one_tick) {
    rig *player = basic();
    actl_pad_button(&player->pad, ACTL_BUTTON_LEFT, true);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "run");
    cr_expect_eq(player->out.velocity.x, -6);
    actl_pad_button(&player->pad, ACTL_BUTTON_LEFT, false);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "idle");
    cr_expect_eq(player->out.velocity.x, 0);
    cr_expect_eq(player->out.facing, -1);
}

Test(basic, a_held_jump_rises_the_sum_of_its_speeds) {
    rig *player = basic();
    actl_pad_button(&player->pad, ACTL_BUTTON_JUMP, true);
    rig_step(player, 60);
    cr_expect_float_eq(player->highest, 2.5, 1e-3); // (12 + 11.5 + ... + 0.5) / 60
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "jump"), 1);
    cr_expect_str_eq(rig_action(player), "idle");
}

Test(basic, a_jump_requested_without_a_button_is_a_full_one) {
    rig *player = basic();
    rig_tap(player, ACTL_BUTTON_JUMP);
    rig_step(player, 60);
    rig_request(player, "jump");
    rig_step(player, 60);
    cr_expect_float_eq(player->highest, 2.5, 1e-3);
}

Test(basic, releasing_jump_halves_its_own_rise_once) {
    rig *player = basic();
    actl_pad_button(&player->pad, ACTL_BUTTON_JUMP, true);
    rig_step(player, 4);
    actl_pad_button(&player->pad, ACTL_BUTTON_JUMP, false);
    rig_step(player, 1);
    cr_expect_float_eq(player->out.velocity.y, 5, 1e-4);
    rig_tap(player, ACTL_BUTTON_JUMP);
    rig_step(player, 1);
    cr_expect_float_eq(player->out.velocity.y, 4.5, 1e-4);
}

Test(basic, a_spring_is_not_cut_and_spends_coyote_time) {
    rig *player = basic();
    rig_step(player, 1);
    actl_launch(player->moveset, player->controller, 20);
    rig_tap(player, ACTL_BUTTON_JUMP);
    rig_step(player, 3);
    cr_expect_float_eq(player->out.velocity.y, 18.5, 1e-4);
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "jump"), 0);
}

Test(basic, coyote_time_lasts_its_ticks_and_no_more) {
    for (int window = 0; window <= 6; window += 6) {
        for (int late = 0; late <= 7; late++) {
            rig *player = basic_with("coyote_ticks", (float)window);
            player->floor = -100;
            rig_step(player, 1 + late);
            rig_tap(player, ACTL_BUTTON_JUMP);
            rig_step(player, 10);
            cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "jump"), late < window, "%d", late);
            if (late >= window) {
                cr_expect_str_eq(rig_last(player, ACTL_EVENT_REJECT, "jump")->detail,
                                 "within(on_ground, coyote_ticks)");
            }
        }
    }
}

Test(basic, a5_rapid_presses_give_one_jump_and_one_air_jump) {
    rig *player = basic_with("air_jumps", 1);
    for (int tick = 0; tick <= 30 && (!tick || !player->body.on_ground); tick++) {
        if (tick % 2 == 0) {
            rig_tap(player, ACTL_BUTTON_JUMP);
        }
        rig_step(player, 1);
    }
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "jump"), 1);
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "air_jump"), 1);
}

Test(basic, down_and_jump_drops_through_a_one_way_platform) {
    rig *player = basic();
    player->body.on_oneway = true;
    actl_pad_button(&player->pad, ACTL_BUTTON_DOWN, true);
    rig_tap(player, ACTL_BUTTON_JUMP);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "drop");
    cr_expect(player->out.drop_through && player->out.velocity.y < 0);
}

Test(basic, hurt_lasts_twenty_ticks_from_the_last_hit_and_cannot_steer) {
    rig *player = basic();
    actl_pad_button(&player->pad, ACTL_BUTTON_RIGHT, true);
    actl_hit(player->moveset, player->controller, 1, (actl_vec2){0, 0}, 0);
    rig_step(player, 5);
    actl_hit(player->moveset, player->controller, -1, (actl_vec2){0, 0}, 0);
    rig_step(player, 20);
    cr_expect_str_eq(rig_action(player), "hurt");
    cr_expect_lt(player->out.velocity.x, 0);
    cr_expect_eq(rig_last(player, ACTL_EVENT_EXIT, "hurt")->reason, ACTL_REASON_RESTARTED);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "run");
}

Test(basic, a_fixed_target_is_reached_without_overshoot_or_jitter) {
    const float starts[] = {3.33F, -0.25F, 4096.77F};
    for (size_t i = 0; i < COUNT(starts); i++) {
        rig *player = basic();
        const float goal = starts[i] > 100 ? 4096 : 0;
        player->body.position.x = starts[i];
        for (int tick = 0; tick < 60; tick++) {
            rig_step_with(player,
                          tick ? NULL : &(actl_intent){.target = {goal, 0}, .has_target = true});
            cr_assert_geq((player->body.position.x - goal) * (starts[i] > goal ? 1 : -1), -1e-5);
        }
        cr_expect_float_eq(player->body.position.x, goal, 0.002);
        cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "run"), 1);
        cr_expect_str_eq(rig_action(player), "idle");
    }
}

Test(basic, a_fall_stops_at_its_limit_and_a_controller_fits_256_bytes) {
    rig *player = basic();
    player->floor = -1000;
    rig_step(player, 100);
    cr_expect_eq(player->out.velocity.y, -30);
    cr_expect_leq(actl_controller_size(player->moveset), 256);
}

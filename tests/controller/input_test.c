// No press is lost, doubled or leaked into another mode.
#include "rig.h"

#include <math.h>

TestSuite(input, .fini = rig_free);

static const float tap_height = (12 + 6 * 6) / 60.0F; // 12, then 5.75 + 5.25 + ... + 0.25

Test(input, i1_a_tap_between_ticks_is_one_short_jump_at_any_frame_rate) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    actl_clock clock = {0};
    const double frames[] = {0.005, 0.005, 0.045, 0.1, 0.1, 0.1, 0.1, 0.1};
    int presses = 0;
    int releases = 0;
    rig_tap(player, ACTL_BUTTON_JUMP);
    for (size_t i = 0; i < COUNT(frames); i++) {
        const int32_t ticks = actl_clock_advance(&clock, frames[i]);
        cr_expect_eq(ticks, i < 2 ? 0 : 3 * (1 + (i > 2)));
        for (int32_t tick = 0; tick < ticks; tick++) {
            rig_step(player, 1);
            presses += actl_get_state(player->controller)->pressed == ACTL_BUTTON_JUMP;
            releases += actl_get_state(player->controller)->released == ACTL_BUTTON_JUMP;
        }
    }
    cr_expect(presses == 1 && releases == 1);
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "jump"), 1);
    cr_expect_float_eq(player->highest, tap_height, 1e-3);
}

Test(input, a_polled_button_is_one_press_and_lets_go_on_the_frame_that_it_comes_up) {
    actl_pad pad = {0};
    for (int frame = 0; frame < 12; frame++) {
        actl_pad_set(&pad, frame < 10 ? ACTL_BUTTON_JUMP : 0);
        const actl_intent intent = actl_pad_take(&pad);
        cr_expect_eq(intent.held, frame < 10 ? ACTL_BUTTON_JUMP : 0);
        cr_expect_eq(intent.pressed, frame == 0 ? ACTL_BUTTON_JUMP : 0);
        cr_expect_eq(intent.released, frame == 10 ? ACTL_BUTTON_JUMP : 0);
    }
    actl_pad_set(&pad, ACTL_BUTTON_DASH);
    actl_pad_set(&pad, 0);
    cr_expect_eq(actl_pad_take(&pad).pressed, ACTL_BUTTON_DASH, "a tap between ticks was lost");
}

Test(input, after_a_pause_a_held_direction_works_and_the_menus_presses_do_not) {
    for (int polled = 0; polled < 2; polled++) {
        rig *player = rig_make("basic", (actl_moveset_desc){0});
        actl_pad_button(&player->pad, ACTL_BUTTON_RIGHT, true);
        rig_step(player, 3);
        rig_tap(player, ACTL_BUTTON_ATTACK);
        actl_pad_button(&player->pad, ACTL_BUTTON_JUMP, true);
        if (polled) {
            actl_pad_cancel(&player->pad);
            actl_pad_set(&player->pad, ACTL_BUTTON_RIGHT | ACTL_BUTTON_JUMP);
        } else {
            actl_pad_resume(&player->pad);
        }
        rig_step(player, 3);
        cr_expect_str_eq(rig_action(player), "run");
        cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "jump"), 0);
        rig_free();
    }
}

Test(input, i2_lost_focus_lets_go_without_firing_a_charge) {
    const actl_action_desc actions[] = {{.name = "charge", .when = "held(grab)"},
                                        {.name = "fire", .when = "released(grab)"}};
    rig *player = rig_make("basic", (actl_moveset_desc){LIST(actions, action_count, actions)});
    actl_pad_button(&player->pad, ACTL_BUTTON_RIGHT, true);
    actl_pad_button(&player->pad, ACTL_BUTTON_GRAB, true);
    rig_step(player, 9);
    rig_tap(player, ACTL_BUTTON_JUMP);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "charge");
    actl_pad_cancel(&player->pad);
    rig_step(player, 50);
    actl_pad_button(&player->pad, ACTL_BUTTON_GRAB, false);
    rig_step(player, 1);
    const actl_state *state = actl_get_state(player->controller);
    cr_expect(!state->held && !state->pressed && !state->released);
    cr_expect_str_eq(rig_action(player), "idle");
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "fire"), 0);
    cr_expect_eq(rig_last(player, ACTL_EVENT_REJECT, "jump")->reason, ACTL_REASON_LOCKED);
}

Test(input, i3_bindings_count_opposites_cancel_and_noise_does_nothing) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    actl_pad_button(&player->pad, ACTL_BUTTON_RIGHT, true);
    actl_pad_button(&player->pad, ACTL_BUTTON_RIGHT, true);
    rig_step(player, 10);
    actl_pad_button(&player->pad, ACTL_BUTTON_RIGHT, false);
    rig_step(player, 10);
    actl_pad_button(&player->pad, ACTL_BUTTON_LEFT, true);
    rig_step(player, 10);
    actl_pad_cancel(&player->pad);
    for (int tick = 0; tick < 10; tick++) {
        actl_pad_stick(&player->pad, tick % 2 ? 0.01F : -0.01F, NAN);
        rig_step(player, 1);
    }
    cr_expect_float_eq(player->body.position.x, 2, 1e-4);
    cr_expect_eq(player->out.facing, 1);
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "run"), 1);
}

Test(input, a_stick_sets_the_pace_and_holds_directions_past_half_way) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    actl_pad_stick(&player->pad, -0.6F, -0.8F);
    rig_step(player, 1);
    cr_expect_float_eq(player->out.velocity.x, -3, 1e-4);
    cr_expect_eq(actl_get_state(player->controller)->held, ACTL_BUTTON_LEFT | ACTL_BUTTON_DOWN);
}

Test(input, i4_a_tap_before_landing_is_one_short_jump_and_a_spawn_is_none) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    player->body = (actl_body){.position.y = 0.05F};
    rig_step(player, 30);
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "jump"), 0);
    player->body.position.y = 2;
    rig_step(player, 19);
    cr_assert(!player->body.on_ground);
    player->highest = 0;
    rig_tap(player, ACTL_BUTTON_JUMP);
    rig_step(player, 60);
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "jump"), 1);
    cr_expect_float_eq(player->highest, tap_height, 1e-3);
}

Test(input, hit_stop_keeps_a_tap_and_a_hit_for_afterwards) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    rig_step(player, 1);
    actl_freeze(player->moveset, player->controller, 20);
    rig_tap(player, ACTL_BUTTON_JUMP);
    rig_step(player, 20);
    cr_expect(player->out.frozen);
    cr_expect_str_eq(rig_action(player), "idle");
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "jump");
    actl_freeze(player->moveset, player->controller, 30);
    actl_hit(player->moveset, player->controller, 1, (actl_vec2){0, 0}, 0);
    rig_step(player, 31);
    cr_expect_str_eq(rig_action(player), "hurt");
}

Test(input, the_clock_neither_drifts_nor_spirals) {
    actl_clock clock = {0};
    for (int frame = 0; frame < 100000; frame++) {
        cr_assert_eq(actl_clock_advance(&clock, 1.0 / 60), 1);
    }
    cr_expect_eq(actl_clock_advance(&clock, INFINITY), 8);
    cr_expect_eq(actl_clock_advance(&clock, NAN), 0);
    cr_expect_eq(actl_clock_advance(&clock, -5), 0);
    cr_expect_eq(actl_clock_advance(&clock, 1.0 / 120), 0);
    cr_expect_float_eq(clock.fraction, 0.5, 1e-6);
}

Test(input, pixels_have_y_down) {
    const actl_vec2 pixels = actl_to_pixels((actl_vec2){2, 1}, 16, 10);
    const actl_vec2 metres = actl_from_pixels(pixels, 16, 10);
    cr_expect(pixels.x == 32 && pixels.y == 144 && metres.x == 2 && metres.y == 1);
}

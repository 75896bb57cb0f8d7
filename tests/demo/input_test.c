#include "harness.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(input, .init = harness_begin, .fini = harness_end);

static app *start_basic(void) {
    app *app = START(flat_map(""), "--moveset", "basic", "--keys", scratch("keys.txt"));
    run(app, 2);
    return app;
}

static float run_distance(app *app, int ticks) {
    const float before = player_feet(app).x;
    run(app, ticks);
    return player_feet(app).x - before;
}

Test(input, a_button_is_held_while_either_of_its_keys_is_down) {
    app *app = start_basic();
    key(app, SDL_SCANCODE_RIGHT, true);
    key(app, SDL_SCANCODE_D, true);
    key(app, SDL_SCANCODE_RIGHT, false);
    cr_assert_float_eq(run_distance(app, 10), 1, 1e-3);
    key(app, SDL_SCANCODE_D, false);
    cr_assert_float_eq(run_distance(app, 10), 0, 1e-6);
}

Test(input, a_tap_between_two_ticks_still_jumps) {
    app *app = start_basic();
    tap(app, SDL_SCANCODE_SPACE);
    run(app, 3);
    cr_assert_gt(player_feet(app).y, 1.2);
}

Test(input, the_keys_drive_a_dynamic_body) {
    skip_without_box2d();
    app *app = START(flat_map(""), "--physics", "box2d", "--body", "dynamic");
    key(app, SDL_SCANCODE_RIGHT, true);
    cr_assert_gt(run_distance(app, 60), 6);
    key(app, SDL_SCANCODE_SPACE, true);
    run(app, 15);
    cr_assert_gt(player_feet(app).y, 3);
    expect_playback_to_match(app);
}

Test(input, losing_focus_lets_go_of_every_key) {
    app *app = start_basic();
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 5);
    app_handle(app, &(SDL_Event){
                        .window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    cr_assert_float_eq(run_distance(app, 10), 0, 1e-6);
    key(app, SDL_SCANCODE_RIGHT, true);
    cr_assert_float_eq(run_distance(app, 10), 1, 1e-3);
}

Test(input, after_the_help_a_held_direction_works_and_a_held_jump_is_no_press) {
    app *app = start_basic();
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 5);
    tap(app, SDL_SCANCODE_F1);
    key(app, SDL_SCANCODE_SPACE, true);
    key(app, SDL_SCANCODE_D, true);
    tap(app, SDL_SCANCODE_F1);
    key(app, SDL_SCANCODE_RIGHT, false);
    cr_assert_float_eq(run_distance(app, 10), 1, 1e-3);
    cr_assert(actor_named(app, "player").body.on_ground);
    key(app, SDL_SCANCODE_D, false);
    cr_assert_float_eq(run_distance(app, 10), 0, 1e-6);
    expect_playback_to_match(app);
}

Test(input, a_tap_in_a_pause_is_dropped_and_a_held_direction_outlasts_it_and_a_restart) {
    app *app = start_basic();
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 5);
    tap(app, SDL_SCANCODE_P);
    tap(app, SDL_SCANCODE_SPACE);
    tap(app, SDL_SCANCODE_P);
    cr_assert_float_eq(run_distance(app, 3), 0.3, 1e-3);
    cr_assert(actor_named(app, "player").body.on_ground);
    tap(app, SDL_SCANCODE_F8);
    cr_assert_float_eq(run_distance(app, 10), 1, 1e-3);
}

Test(input, a_key_rebound_in_the_help_screen_is_kept_for_the_next_run) {
    app *app = start_basic();
    tap(app, SDL_SCANCODE_F1);
    tap(app, SDL_SCANCODE_DOWN);
    tap(app, SDL_SCANCODE_RETURN);
    tap(app, SDL_SCANCODE_SPACE);
    app_paint(app);
    run(app, 10);
    cr_assert_eq(tick_of(app), 2, "the help screen pauses the game");

    app = start_basic();
    key(app, SDL_SCANCODE_SPACE, true);
    cr_assert_float_eq(run_distance(app, 10), 1, 1e-3);
    cr_assert(actor_named(app, "player").body.on_ground, "space no longer jumps");
}

Test(input, every_key_survives_the_keys_file) {
    for (int code = SDL_SCANCODE_A; code < SDL_NUM_SCANCODES; code++) {
        bindings written = bindings_default();
        bindings read = bindings_default();
        actl_error error;
        bindings_assign(&written, CONTROL_JUMP, (SDL_Scancode)code);
        cr_assert(bindings_save(&written, scratch("keys.txt"), &error));
        cr_assert(bindings_load(&read, scratch("keys.txt"), &error), "%s", error.message);
        cr_assert_arr_eq(&read, &written, sizeof read, "scancode %d", code);
    }
}

Test(input, a_keys_file_may_have_a_byte_order_mark_any_line_ending_and_any_case) {
    bindings keys = bindings_default();
    actl_error error;
    cr_assert(bindings_load(
        &keys, scratch_write("k", "\xef\xbb\xbf\r\n# Mine.\r JUMP=left ctrl|u\xc2\xa0\r\n"),
        &error));
    cr_assert_eq(keys.keys[CONTROL_JUMP][0], SDL_SCANCODE_LCTRL);
    cr_assert_eq(keys.keys[CONTROL_JUMP][1], SDL_SCANCODE_U);
}

Test(input, a_faulty_keys_file_names_its_line_and_changes_nothing) {
    const bindings usual = bindings_default();
    bindings keys = usual;
    actl_error error;
    cr_assert_not(bindings_load(&keys, scratch_write("k", "jump = U\ndash = Spcae\n"), &error));
    cr_assert_eq(error.line, 2);
    cr_assert(strstr(error.message, "Spcae"));
    cr_assert_arr_eq(&keys, &usual, sizeof keys);
}

Test(input, a_line_of_dialogue_names_the_bound_key_or_button) {
    const bindings keys = bindings_default();
    char line[64];
    bindings_expand(&keys, false, "{jump} {nothing} {{dash}} {", line, sizeof line);
    cr_assert_str_eq(line, "[Space] {nothing} {[C]} {");
    bindings_expand(&keys, true, "Press {jump}.", line, sizeof line);
    cr_assert_str_eq(line, "Press [A].");
}

static void pump(app *app) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        app_handle(app, &event);
    }
}

static SDL_Joystick *plug_in_gamepad(app *app, int *device) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    cr_assert_eq(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0, "%s", SDL_GetError());
    *device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                        SDL_CONTROLLER_BUTTON_MAX, 0);
    if (*device < 0) {
        cr_skip_test("needs SDL's virtual gamepads");
    }
    pump(app);
    SDL_Joystick *stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(*device));
    cr_assert(stick, "the demo opens it");
    return stick;
}

static uint16_t held_after_a_tick(app *app) {
    pump(app);
    run(app, 1);
    return actl_get_state(actor_named(app, "player").controller)->held;
}

Test(input, each_button_of_the_hero_has_a_key_and_a_gamepad_button) {
    static const struct {
        actl_button button;
        SDL_Scancode key;
        SDL_GameControllerButton pad;
    } rows[] = {
        {ACTL_BUTTON_LEFT, SDL_SCANCODE_A, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
        {ACTL_BUTTON_RIGHT, SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
        {ACTL_BUTTON_UP, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
        {ACTL_BUTTON_DOWN, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
        {ACTL_BUTTON_JUMP, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A},
        {ACTL_BUTTON_DASH, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B},
        {ACTL_BUTTON_ATTACK, SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_X},
        {ACTL_BUTTON_GRAB, SDL_SCANCODE_V, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
        {ACTL_BUTTON_CONFIRM, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_Y},
        {ACTL_BUTTON_SHOOT, SDL_SCANCODE_F, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    };
    app *app = start_basic();
    int device = 0;
    SDL_Joystick *stick = plug_in_gamepad(app, &device);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        key(app, rows[i].key, true);
        cr_expect_eq(held_after_a_tick(app), rows[i].button, "key %zu", i);
        key(app, rows[i].key, false);
        cr_expect_eq(held_after_a_tick(app), 0);
        SDL_JoystickSetVirtualButton(stick, rows[i].pad, SDL_PRESSED);
        cr_expect_eq(held_after_a_tick(app), rows[i].button, "button %zu", i);
        SDL_JoystickSetVirtualButton(stick, rows[i].pad, SDL_RELEASED);
        cr_expect_eq(held_after_a_tick(app), 0);
    }
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, -22000);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTY, -24000);
    cr_expect_eq(held_after_a_tick(app), ACTL_BUTTON_LEFT | ACTL_BUTTON_UP);
    run(app, 70);
    expect_playback_to_match(app);
}

Test(input, a_gamepad_plugged_in_during_play_works_until_it_is_pulled_out) {
    app *app = start_basic();
    int device = 0;
    SDL_Joystick *stick = plug_in_gamepad(app, &device);

    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX / 7);
    pump(app);
    cr_assert_float_eq(run_distance(app, 10), 0, 1e-6, "that is inside the dead zone");

    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    pump(app);
    cr_assert_float_eq(run_distance(app, 10), 1, 1e-3);
    cr_assert_gt(player_feet(app).y, 2);

    SDL_JoystickDetachVirtual(device);
    pump(app);
    cr_assert_float_eq(run_distance(app, 10), 0, 1e-6);
}

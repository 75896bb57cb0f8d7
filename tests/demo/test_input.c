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

Test(input, losing_focus_lets_go_of_every_key) {
    app *app = start_basic();
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 5);
    app_handle(app, &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    cr_assert_float_eq(run_distance(app, 10), 0, 1e-6);
    key(app, SDL_SCANCODE_RIGHT, true);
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
    for (int code = SDL_SCANCODE_A; code <= SDL_SCANCODE_KP_PERIOD; code++) {
        bindings written = bindings_default();
        bindings read = bindings_default();
        actl_error error;
        bindings_assign(&written, CONTROL_JUMP, (SDL_Scancode)code);
        cr_assert(bindings_save(&written, scratch("keys.txt")));
        cr_assert(bindings_load(&read, scratch("keys.txt"), &error), "%s", error.message);
        cr_assert_arr_eq(&read, &written, sizeof read, "scancode %d", code);
    }
}

Test(input, a_keys_file_may_have_a_byte_order_mark_crlf_and_any_case) {
    bindings keys = bindings_default();
    actl_error error;
    cr_assert(bindings_load(&keys, scratch_write("k", "\xef\xbb\xbf\r\n JUMP=left ctrl|u \r\n"), &error));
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

Test(input, a_gamepad_plugged_in_during_play_works_until_it_is_pulled_out) {
    app *app = start_basic();
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    cr_assert_eq(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0, "%s", SDL_GetError());
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                 SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    if (device < 0) {
        cr_skip_test("this SDL has no virtual gamepads");
    }
    pump(app);
    SDL_Joystick *stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    cr_assert(stick, "the demo opens it");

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

// The ghost that a reload shows.
#include "harness.h"

#include <criterion/criterion.h>
#include <stdio.h>

TestSuite(ghost, .init = harness_begin, .fini = harness_end);

static const char *write_moveset(int jump_speed) {
    char text[96];
    snprintf(text, sizeof text, "moveset m extends basic { param jump_speed = %d }", jump_speed);
    return scratch_write("m.actl", text);
}

static float top_of(const trail_point *trail, size_t length) {
    float top = 0;
    for (size_t i = 0; i < length; i++) {
        top = fmaxf(top, trail[i].to.y - 1);
    }
    return top;
}

/// Jumps, and then stands for as long as a user is away in the editor.
static app *jump_and_wait(void) {
    app *app = START(flat_map(""), "--moveset", write_moveset(12));
    run(app, 70);
    key(app, SDL_SCANCODE_SPACE, true);
    run(app, 60);
    key(app, SDL_SCANCODE_SPACE, false);
    run(app, 700);
    return app;
}

Test(ghost, plays_the_last_motion_with_each_new_value_beside_the_old_trail) {
    app *app = jump_and_wait();
    const ghost *ghost = &app->view.ghost;
    cr_assert_not(ghost_is_shown(ghost));
    for (int speed = 6; speed <= 24; speed += 18) {
        write_moveset(speed);
        run(app, 20);
        cr_assert(ghost_is_shown(ghost));
        cr_expect_float_eq(top_of(ghost->old_trail, ghost->old_length), 2.4, 0.15);
        cr_expect_float_eq(top_of(ghost->new_trail, ghost->new_length), speed * speed / 60.0, 0.3);
        cr_expect_float_eq(ghost->new_trail[ghost->new_length - 1].to.y, 1, 0.01);
        app_paint(app);
    }
    run(app, 800);
    cr_expect_not(ghost_is_shown(ghost));
}

Test(ghost, leaves_the_game_and_its_recording_as_they_were) {
    app *app = jump_and_wait();
    key(app, SDL_SCANCODE_RIGHT, true);
    write_moveset(6);
    const uint32_t tick = tick_of(app);
    run(app, 40);
    cr_assert(ghost_is_shown(&app->view.ghost));
    cr_expect_eq(tick_of(app), tick + 40);
    cr_expect_float_eq(player_feet(app).x, 5 + 40 * 0.1, 0.01);
    expect_playback_to_match(app);
}

Test(ghost, does_not_appear_if_the_player_has_not_moved) {
    app *app = START(flat_map(""), "--moveset", write_moveset(12));
    run(app, 100);
    write_moveset(6);
    run(app, 20);
    cr_expect_not(ghost_is_shown(&app->view.ghost));
}

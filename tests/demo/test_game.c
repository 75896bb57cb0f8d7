// The demo's own game, played by the committed recording.
#include "harness.h"

#include <criterion/criterion.h>

TestSuite(game, .init = harness_begin, .fini = harness_end);

Test(game, the_committed_recording_finishes_it) {
    enum { TICKS_BETWEEN_PICTURES = 240 };
    app *app = START("--input", "tests/demo/playthrough.replay");
    const actl_stage *stage = app->session->stage;
    const uint32_t length = actl_replay_length(actl_sim_replay(app->session->sim));
    bool reached_goal = false;
    bool had_choice = false;
    while (tick_of(app) < length) {
        app_step(app);
        cr_assert_not(app->diverged, "If the game was meant to change, remake the recording: "
                                     "meson compile -C build demo-replay");
        reached_goal |= app->view.reached_goal;
        had_choice |= app->hud.option_count > 0;
        if (tick_of(app) % TICKS_BETWEEN_PICTURES == 0) {
            // Every part of the level and every overlay is drawn once under the sanitizers.
            app->hud.ladder_open = tick_of(app) % (4 * TICKS_BETWEEN_PICTURES) == 0;
            app->view.outlines = app->hud.ladder_open;
            app_paint(app);
            app->hud.ladder_open = false;
        }
    }
    cr_expect(had_choice);
    cr_expect(reached_goal);
    cr_expect_neq(stage_flag(stage, "boss_defeated"), 0);
    cr_expect_neq(app->hud.end_tick, 0);
}

Test(game, it_starts_with_no_level_named_and_its_intro_can_be_skipped) {
    app *app = START("--quiet");
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 30);
    const float start = player_feet(app).x;
    cr_assert_gt(app->hud.bars, 0.9, "the intro has locked the input");
    tap(app, SDL_SCANCODE_BACKSPACE);
    run(app, 60);
    cr_assert_gt(player_feet(app).x, start + 4);
}

#include "harness.h"

#include <criterion/criterion.h>

TestSuite(sound, .init = harness_begin, .fini = harness_end);

typedef struct levels {
    float peak;
    float step; ///< The largest change from one sample to the next. A click is a large one.
    float last;
} levels;

static void listen(synth *synth, float seconds, levels *heard) {
    for (int i = 0; (float)i < seconds * SAMPLE_RATE; i++) {
        float frame[CHANNELS];
        synth_render(synth, frame, 1);
        heard->peak = fmaxf(heard->peak, fabsf(frame[0]));
        heard->step = fmaxf(heard->step, fabsf(frame[0] - heard->last));
        heard->last = frame[0];
    }
}

static float loudness(app *app) {
    levels heard = {0};
    listen(&app->speaker.synth, 0.4f, &heard);
    return heard.peak;
}

static app *listen_to(app *app) {
    run(app, 5);
    cr_assert_not(app->speaker.is_on, "a screenshot opens no device");
    app->speaker.is_on = true;
    return app;
}

Test(sound, a_tone_starts_is_muted_and_ends_without_a_click) {
    const tone low = {WAVE_SINE, 100, 100, 0.1025f, 0.5f, 0};
    synth synth = {0};
    levels heard = {0};
    synth_play(&synth, low, 0);
    listen(&synth, 0.11f, &heard);
    cr_expect(synth.voice_count == 0 && heard.last == 0);
    synth_play(&synth, low, 0);
    listen(&synth, 0.0125f, &heard);
    synth.muted = true;
    listen(&synth, 0.03f, &heard);
    cr_expect(heard.peak > 0.2f && heard.step < 0.01f && heard.last == 0, "%g", heard.step);
}

Test(sound, any_number_of_tones_stay_short_of_clipping) {
    synth synth = {0};
    levels heard = {0};
    for (int i = 0; i < 2 * MAX_VOICES; i++) {
        synth_play(&synth, (tone){WAVE_REED, 200, 200, 0.1f, 1, 0}, -1);
    }
    listen(&synth, 0.02f, &heard);
    cr_expect(heard.peak > 0.8f && heard.peak < 1);
}

Test(sound, a_jump_is_heard_but_not_when_it_is_rewound_ghosted_or_muted) {
    const char *moveset = scratch_write("m.actl", "moveset m extends basic {}");
    app *app = listen_to(START(flat_map(""), "--moveset", moveset));
    tap(app, SDL_SCANCODE_SPACE);
    run(app, 60);
    cr_expect_gt(loudness(app), 0.03f);

    scratch_write("m.actl", "moveset m extends basic { param jump_speed = 9 }");
    run(app, 20);
    cr_expect(ghost_is_shown(&app->view.ghost) && loudness(app) == 0);

    tap(app, SDL_SCANCODE_0);
    tap(app, SDL_SCANCODE_SPACE);
    run(app, 60);
    cr_expect_eq(loudness(app), 0);

    tap(app, SDL_SCANCODE_0);
    key(app, SDL_SCANCODE_R, true);
    run(app, 60);
    cr_expect_eq(loudness(app), 0);
}

Test(sound, a_crowd_is_silent) {
    app *app = listen_to(START(flat_map(""), "--moveset", "basic", "--crowd", "50"));
    run(app, 90);
    cr_expect_eq(loudness(app), 0);
}

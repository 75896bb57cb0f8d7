// The debug controls, such as pause, rewind and quick save, which act on the run itself.
#include "app/outputs.h"

enum { SPEED_COUNT = 4 };

// A fresh run from the written file, so what is seen is what anyone else would get from it.
static void play_back(app *app) {
    char path[PATH_BYTES];
    // A recording never names a game's library.
    const char *game = actl_sim_flag(app->session->sim, "--game");
    const char *arguments[] = {"--input", path, "--game", game};
    if (app_write_recording(app, path) && app_reopen(app, arguments, game ? 4 : 2)) {
        hud_notify(&app->hud, false, "Playing back. Press a button to take over.", NULL);
    }
}

static void restart(app *app) {
    session_add_hash(app->session);
    app_back_up_recording(app);
    app_reopen(app, app->options.arguments, app->options.argument_count);
}

// A press in a pause is for a single step. Going on drops it, and keeps what is still held.
static void toggle_pause(app *app) {
    app->paused = !app->paused;
    if (!app->paused && app->pressed_in_pause) {
        actl_pad_resume(&app->session->pad);
    }
}

static void toggle_mute(app *app) {
    speaker_toggle_mute(&app->speaker);
    const char *state = app->speaker.synth.muted ? "Sound is off." : "Sound is on.";
    hud_notify(&app->hud, false, app->speaker.is_on ? state : "There is no audio device.", NULL);
}

void app_use_debug_control(app *app, control control) {
    char path[PATH_BYTES];
    switch (control) {
    case CONTROL_SKIP:
        session_command(app->session, NULL, (actl_command){.type = ACTL_COMMAND_SKIP});
        break;
    case CONTROL_LADDER:
        app->hud.ladder_open = !app->hud.ladder_open;
        break;
    case CONTROL_SHAPES:
        app->view.outlines = !app->view.outlines;
        break;
    case CONTROL_PAUSE:
        toggle_pause(app);
        break;
    case CONTROL_STEP:
        app->paused = true;
        app_step(app);
        break;
    case CONTROL_SLOW:
        app->slow_motion = (app->slow_motion + 1) % SPEED_COUNT;
        break;
    case CONTROL_REWIND:
        app->rewind_keys++;
        break;
    case CONTROL_SAVE:
        app_quick_save(app);
        break;
    case CONTROL_LOAD:
        app_quick_load(app);
        break;
    case CONTROL_RECORD:
        app_write_recording(app, path);
        break;
    case CONTROL_PLAYBACK:
        play_back(app);
        break;
    case CONTROL_RESTART:
        restart(app);
        break;
    case CONTROL_FULLSCREEN:
        display_toggle_fullscreen(&app->display);
        break;
    case CONTROL_MUTE:
        toggle_mute(app);
        break;
    default:
        break;
    }
}

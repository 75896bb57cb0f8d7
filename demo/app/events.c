// Sends each event to the help screen, the open choice, a debug control or the player.
#include "app/outputs.h"

static void release_all_controls(app *app) {
    actl_pad_cancel(&app->session->pad);
    app->rewind_keys = 0;
}

void app_resume_pad(app *app) {
    actl_pad_cancel(&app->session->pad);
    devices_hold_on_pad(&app->devices, &app->session->pad);
    actl_pad_resume(&app->session->pad);
}

static void set_help(app *app, bool open) {
    app->hud.help_open = open;
    app->hud.awaiting_key = false;
    app->hud.notice_seconds = 0;
    app->rewind_keys = 0;
    if (!open) {
        app_resume_pad(app);
    }
}

static void keep_bindings(app *app) {
    actl_error error;
    if (!app_write_keys(app, &error)) {
        char cause[NOTICE_BYTES];
        actl_error_format(&error, cause, sizeof cause);
        hud_notify(&app->hud, true, "These keys last for this run only.", cause);
    }
}

static void move_help_cursor(hud *hud, int rows) {
    hud->help_cursor = (control)(((int)hud->help_cursor + rows + CONTROL_COUNT) % CONTROL_COUNT);
}

// These keys are fixed, so that no rebinding can lock anyone out.
static void press_in_help(app *app, SDL_Scancode key) {
    hud *hud = &app->hud;
    if (hud->awaiting_key) {
        hud->awaiting_key = false;
        bindings_assign(&app->devices.bindings, hud->help_cursor, key);
        keep_bindings(app);
    } else if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN) {
        move_help_cursor(hud, key == SDL_SCANCODE_UP ? -1 : 1);
    } else if (key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT) {
        move_help_cursor(hud, hud->help_cursor < CONTROL_SKIP ? CONTROL_SKIP : -CONTROL_SKIP);
    } else if (key == SDL_SCANCODE_RETURN) {
        hud->awaiting_key = true;
    } else if (key == SDL_SCANCODE_DELETE) {
        app->devices.bindings = bindings_default();
        keep_bindings(app);
    } else if (key == SDL_SCANCODE_ESCAPE ||
               bindings_find(&app->devices.bindings, key) == CONTROL_HELP) {
        set_help(app, false);
    }
}

static void choose(app *app, uint32_t option) {
    session_command(app->session, NULL,
                    (actl_command){.type = ACTL_COMMAND_CHOOSE, .value = (int32_t)option});
    // It is answered, though the stage hears of that only on its next tick.
    app->hud.option_count = 0;
}

// False if a choice has no use for that control.
static bool press_in_choice(app *app, control control) {
    hud *hud = &app->hud;
    if (hud->option_count == 0) {
        return false;
    }
    if (control == CONTROL_UP || control == CONTROL_DOWN) {
        const uint32_t rows = control == CONTROL_UP ? hud->option_count - 1 : 1;
        hud->menu_cursor = (hud->menu_cursor + rows) % hud->option_count;
    } else if (control == CONTROL_CONFIRM || control == CONTROL_JUMP) {
        choose(app, hud->menu_cursor);
    } else {
        return false;
    }
    return true;
}

static void press(app *app, control control) {
    if (control == CONTROL_HELP || app->hud.help_open) {
        set_help(app, !app->hud.help_open);
    } else if (!control_button(control)) {
        app_use_debug_control(app, control);
    } else if (!press_in_choice(app, control)) {
        session_take_over(app->session);
        app->pressed_in_pause = app->paused;
        actl_pad_button(&app->session->pad, control_button(control), true);
        if (control == CONTROL_JUMP && app->hud.awaits_confirm) {
            // What picks an option also turns the page.
            actl_pad_button(&app->session->pad, ACTL_BUTTON_CONFIRM, true);
            actl_pad_button(&app->session->pad, ACTL_BUTTON_CONFIRM, false);
        }
    }
}

static void push_stick(app *app, vec2 stick) {
    const int row = (stick.y < -0.5f) - (stick.y > 0.5f);
    if (row != 0 && row != app->stick_row) {
        press_in_choice(app, row < 0 ? CONTROL_UP : CONTROL_DOWN);
    }
    app->stick_row = row;
    if (length_of(stick) > 0.5f) {
        session_take_over(app->session);
    }
    actl_pad_stick(&app->session->pad, stick.x, stick.y);
}

static void apply(app *app, input_change change) {
    switch (change.kind) {
    case CHANGE_DOWN:
        press(app, change.control);
        break;
    case CHANGE_UP:
        if (control_button(change.control)) {
            actl_pad_button(&app->session->pad, control_button(change.control), false);
        } else if (change.control == CONTROL_REWIND && app->rewind_keys > 0) {
            app->rewind_keys--;
        }
        break;
    case CHANGE_REPEAT:
        if (change.control == CONTROL_STEP) {
            app_use_debug_control(app, CONTROL_STEP);
        }
        break;
    case CHANGE_STICK:
        push_stick(app, change.stick);
        break;
    case CHANGE_LOST:
        release_all_controls(app);
        break;
    case CHANGE_NONE:
        break;
    }
}

static void inspect_at(app *app, vec2 place) {
    actl_stage *stage = app->session->stage;
    actl_actor nearest = 0;
    float least = 1.5f;
    actl_actor_info info;
    for (actl_actor actor = actl_stage_next(stage, 0); actor;
         actor = actl_stage_next(stage, actor)) {
        actl_stage_actor(stage, actor, &info);
        const float distance = length_of(minus(centre_of(actor_box(&info)), place));
        if (distance < least) {
            least = distance;
            nearest = actor;
        }
    }
    inspector_follow(&app->session->inspector, stage, nearest);
    app->hud.ladder_open = true;
}

// In a map without a companion, the player goes.
static void send_companion(app *app, vec2 place) {
    const bool has_companion = actl_stage_find(app->session->stage, "companion") != 0;
    const vec2 tidy = {roundf(place.x * 16) / 16, roundf(place.y * 16) / 16};
    session_command(app->session, has_companion ? "companion" : NULL,
                    (actl_command){.type = ACTL_COMMAND_GOTO, .point = tidy});
    app->view.companion_sent = true;
    particles_emit(&app->view.characters.particles, place,
                   (burst){.kind = PARTICLE_RING, .count = 1, .size = 0.7f, .paint = AZURE});
}

// The row that holds `point`, or `count`.
static uint32_t row_at(const bounds *rows, uint32_t count, vec2 point) {
    uint32_t row = 0;
    while (row < count && !contains(rows[row], point)) {
        row++;
    }
    return row;
}

// Takes a place in the window, and returns it as a share of each side.
static vec2 point_at(app *app, int x, int y) {
    int width = app->options.width;
    int height = app->options.height;
    if (app->display.window) {
        SDL_GetWindowSize(app->display.window, &width, &height);
    }
    const vec2 share = {(float)x / (float)width, (float)y / (float)height};
    app->hud.pointer = xy(share.x * app->hud.size.x, share.y * app->hud.size.y);
    return share;
}

static void click(app *app, const SDL_MouseButtonEvent *event) {
    hud *hud = &app->hud;
    const vec2 share = point_at(app, event->x, event->y);
    const vec2 point = hud->pointer;
    const uint32_t help_row = row_at(hud->help_rows, CONTROL_COUNT, point);
    const uint32_t option = row_at(hud->option_rows, hud->option_count, point);
    if (hud->help_open) {
        hud->awaiting_key = help_row < CONTROL_COUNT;
        hud->help_cursor = hud->awaiting_key ? (control)help_row : hud->help_cursor;
    } else if (share.x > 1 - app->view.camera.covered) {
        rungs_click(hud);
    } else if (event->button == SDL_BUTTON_RIGHT) {
        inspect_at(app, view_to_level(&app->view, share));
    } else if (option < hud->option_count) {
        choose(app, option);
    } else if (event->button == SDL_BUTTON_LEFT) {
        send_companion(app, view_to_level(&app->view, share));
    }
}

static void turn_wheel(app *app, int notches) {
    if (!hud_scroll(&app->hud, -notches)) {
        camera_zoom(&app->view.camera, powf(0.9f, (float)notches));
    }
}

void app_handle(app *app, const SDL_Event *event) {
    const bool key_down = event->type == SDL_KEYDOWN;
    const SDL_Keysym *key = &event->key.keysym;
    if (event->type == SDL_QUIT || (key_down && key->sym == SDLK_q && (key->mod & KMOD_CTRL))) {
        app->quitting = true;
    } else if (key_down && app->hud.help_open) {
        // The devices still follow the key, which may be held when the help closes.
        devices_read(&app->devices, event);
        const bool moves = key->scancode == SDL_SCANCODE_UP || key->scancode == SDL_SCANCODE_DOWN;
        if (!event->key.repeat || moves) {
            press_in_help(app, key->scancode);
        }
    } else if (key_down && key->scancode == SDL_SCANCODE_ESCAPE) {
        if (!event->key.repeat) {
            set_help(app, true);
        }
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        click(app, &event->button);
    } else if (event->type == SDL_MOUSEMOTION) {
        point_at(app, event->motion.x, event->motion.y);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        point_at(app, 0, 0);
    } else if (event->type == SDL_MOUSEWHEEL) {
        turn_wheel(app, event->wheel.y);
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        fonts_forget(app->display.fonts);
        view_release(&app->view);
        view_open(&app->view, app->display.renderer, app->session->stage);
    } else {
        apply(app, devices_read(&app->devices, event));
    }
}

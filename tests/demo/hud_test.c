#include "harness.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

TestSuite(hud, .init = harness_begin, .fini = harness_end);

static app *with_text(app *app) {
    if (!app->display.fonts) {
        cr_skip_test("there is no system font");
    }
    return app;
}

static void point_and_send(app *app, vec2 place, SDL_Event event) {
    const Sint32 x = (Sint32)lroundf(place.x / app->hud.size.x * (float)app->options.width);
    const Sint32 y = (Sint32)lroundf(place.y / app->hud.size.y * (float)app->options.height);
    app_handle(app, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    if (event.type == SDL_MOUSEBUTTONDOWN) {
        event.button.x = x;
        event.button.y = y;
    }
    app_handle(app, &event);
    app_paint(app);
}

static const SDL_Event CLICK = {.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}};
static const SDL_Event WHEEL_DOWN = {.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}};

Test(hud, the_heros_ladder_fits_until_a_click_opens_a_fold) {
    app *app = with_text(START(flat_map(""), "--overlay"));
    run(app, 5);
    app_paint(app);
    const actl_moveset *hero = actor_named(app, "player").moveset;
    const fold *swim = &app->hud.folds[actl_find_action(hero, "swim")];
    const fold *jump = &app->hud.folds[actl_find_action(hero, "jump")];
    cr_expect(!app->hud.rungs.has_more && !swim->row_is_open);
    cr_expect_gt(jump->row.min.y, jump->row.max.y, "what could run is in no fold");
    point_and_send(app, centre_of(swim->row), CLICK);
    cr_expect(swim->row_is_open && app->hud.rungs.has_more);
    point_and_send(app, centre_of(swim->row), WHEEL_DOWN);
    cr_expect_eq(app->hud.rungs.first, 1);
    point_and_send(app, centre_of(swim->row), CLICK);
    cr_expect_not(swim->row_is_open);
}

Test(hud, every_error_of_a_reload_can_be_scrolled_to) {
    enum { FAULTS = 14 };
    app *app =
        START(flat_map(""), "--moveset", scratch_write("m.actl", "moveset m extends prop {}"));
    char text[1024] = "moveset m extends prop {\n";
    for (int i = 0; i < FAULTS; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "passive p%d { when x%d }\n%s", i,
                 i, i == FAULTS - 1 ? "}" : "");
    }
    scratch_write("m.actl", text);
    run(app, 20);
    const file_watcher *files = &app->session->file_watcher;
    cr_assert(file_watcher_error(files, FAULTS - 1) && !file_watcher_error(files, FAULTS));
    app_paint(with_text(app));
    cr_expect(app->hud.errors.has_more);
    for (int i = 0; i < FAULTS && app->hud.errors.has_more; i++) {
        point_and_send(app, centre_of(app->hud.errors.box), WHEEL_DOWN);
    }
    cr_expect(!app->hud.errors.has_more && app->hud.errors.box.max.y < app->hud.size.y);
}

Test(hud, the_caret_is_under_the_fault_after_tabs_and_in_any_script) {
    app *app = with_text(START(flat_map("")));
    canvas_begin(&app->display.canvas, app->display.renderer);
    const pen pen = {&app->display.canvas, app->display.fonts};
    text_style style = {FACE_MONO, 14, WHITE, 0, 400};
    const actl_error error = {.excerpt = "\t\tдом\té wrong", .excerpt_column = 9};
    excerpt line = diagnostics_excerpt(pen, style, &error);
    cr_expect_str_eq(line.text, "дом\té wrong");
    cr_expect_eq(line.caret_left, text_width(pen, style, "дом é "));
    style.max_width = text_width(pen, style, "éééé");
    line = diagnostics_excerpt(pen, style, &error);
    cr_expect_str_eq(line.text, "é wrong");
    cr_expect_eq(line.caret_left, text_width(pen, style, "é "));
}

Test(hud, the_last_of_many_files_is_watched) {
    enum { FILES = 70 };
    char script[4096] = "scenario all = sequence(wait(1)";
    char name[16];
    for (int i = 0; i < FILES; i++) {
        snprintf(name, sizeof name, "m%d.actl", i);
        scratch_write(name, "moveset m { passive idle {} }");
        snprintf(script + strlen(script), sizeof script - strlen(script),
                 ", set_moveset(\"player\", \"%s\")%s", name, i == FILES - 1 ? ")" : "");
    }
    app *app = START(flat_map(""), "--script", scratch_write("s.actl", script), "--start", "all");
    scratch_write(name, "moveset edited { passive idle {} }");
    run(app, 20);
    cr_expect_str_eq(actl_moveset_describe(actor_named(app, "player").moveset)->name, "edited");
}

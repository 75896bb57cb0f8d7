#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for mkdtemp, setenv and nftw.

#include "harness.h"

#include <actionctl/save.h>

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARGUMENTS = 24, KEPT_PATHS = 8 };

static char folder[256];
static app *running;

void harness_begin(void) {
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/actionctl-demo-XXXXXX", temporary ? temporary : "/tmp");
    cr_assert(mkdtemp(folder));
    setenv("XDG_DATA_HOME", folder, 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void harness_end(void) {
    app_destroy(running);
    running = NULL;
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch(const char *name) {
    static char paths[KEPT_PATHS][PATH_BYTES];
    static size_t next;
    char *path = paths[next++ % KEPT_PATHS];
    snprintf(path, PATH_BYTES, "%s/%s", folder, name);
    return path;
}

const char *scratch_write(const char *name, const char *text) {
    const char *path = scratch(name);
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fputs(text, file);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *flat_map(const char *objects) {
    const char *tileset =
        "<tileset firstgid='1' name='art' tilewidth='16' tileheight='16' tilecount='1' "
        "columns='1'><image source='art.png' width='16' height='16'/></tileset>";
    char text[4096];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='40' height='10' tilewidth='16' tileheight='16'>"
             "%s"
             "<objectgroup name='things'>"
             "<object id='1' type='solid' x='0' y='144' width='640' height='16'/>"
             "<object id='2' type='spawn' x='80' y='144'><point/></object>%s</objectgroup></map>",
             strstr(objects, "gid=") ? tileset : "", objects);
    return scratch_write("map.tmx", text);
}

app *start(const char *const *arguments) {
    // The demo keeps its arguments, to start again from them.
    static char kept[MAX_ARGUMENTS][PATH_BYTES];
    static const char *all[MAX_ARGUMENTS] = {"--screenshot", "",        "--size",
                                             "320x180",      "--ticks", "100000"};
    app_destroy(running);
    snprintf(kept[1], PATH_BYTES, "%s/unused.png", folder);
    all[1] = kept[1];
    size_t count = 6;
    for (; *arguments; arguments++, count++) {
        cr_assert_lt(count, MAX_ARGUMENTS);
        SDL_strlcpy(kept[count], *arguments, PATH_BYTES);
        all[count] = kept[count];
    }
    options options;
    actl_error error;
    static warning_log reported;
    reported = (warning_log){0};
    actl_sim *sim = options_read(&options, all, count, &reported, &error);
    cr_assert(sim, "%s", error.message);
    running = app_create(&options, sim);
    cr_assert(running);
    // Half a tick in hand, so that rounding never moves a tick to another frame.
    running->clock.fraction = 0.5;
    return running;
}

void skip_without_box2d(void) {
#if !ACTL_WITH_BOX2D
    cr_skip_test("needs Box2D");
#endif
}

void run(app *app, int ticks) {
    for (int i = 0; i < ticks; i++) {
        app_advance(app, 1.0 / 60);
    }
}

void key(app *app, SDL_Scancode key, bool down) {
    const SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                     .state = down,
                                     .keysym = {.scancode = key}}};
    app_handle(app, &event);
}

void tap(app *app, SDL_Scancode which) {
    key(app, which, true);
    key(app, which, false);
}

void click_at(app *app, vec2 metres, Uint8 button) {
    app_paint(app);
    const vec2 share = view_from_level(&app->view, metres);
    const SDL_Event event = {
        .button = {.type = SDL_MOUSEBUTTONDOWN,
                   .button = button,
                   .x = (Sint32)lroundf(share.x * (float)app->options.width),
                   .y = (Sint32)lroundf(share.y * (float)app->options.height)}};
    app_handle(app, &event);
}

actl_actor_info actor_named(const app *app, const char *name) {
    const actl_stage *stage = app->session->stage;
    actl_actor_info info;
    cr_assert_eq(actl_stage_actor(stage, actl_stage_find(stage, name), &info), ACTL_OK);
    return info;
}

vec2 player_feet(const app *app) {
    return actor_named(app, "player").body.position;
}

uint64_t hash_of(const app *app) {
    return actl_stage_hash(app->session->stage);
}

uint32_t tick_of(const app *app) {
    return actl_stage_tick(app->session->stage);
}

void expect_playback_to_match(app *app) {
    const uint32_t end = tick_of(app);
    const uint64_t hash = hash_of(app);
    tap(app, SDL_SCANCODE_F7);
    cr_assert(app->session->playing_back, "%s", app->hud.notice);
    cr_assert_lt(tick_of(app), end);
    run(app, (int)(end - tick_of(app)));
    cr_assert_not(app->failed);
    cr_assert_eq(hash_of(app), hash);
}

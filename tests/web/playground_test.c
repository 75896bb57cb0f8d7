// The C of the web page, built natively and seen only through the JSON that the page gets.
#include "playground.h"
#include "scratch.h"

#include <jansson.h>
#include <math.h>

enum { PLAYER, DUMMY, SPARRER };

static playground *game;
static json_t *reply;

static void start(void) {
    char *dummy = read_file("examples/characters/dummy.actl", NULL);
    char *sparrer = read_file("examples/characters/sparrer.actl", NULL);
    game = playground_create(dummy, sparrer);
    free(dummy);
    free(sparrer);
    cr_assert_not_null(game);
}

static void finish(void) {
    json_decref(reply);
    playground_destroy(game);
}

TestSuite(playground, .init = start, .fini = finish);

static json_t *parse(const char *text) {
    json_error_t error;
    json_decref(reply);
    reply = json_loads(text, 0, &error);
    cr_assert_not_null(reply, "%s", error.text);
    return reply;
}

static json_t *view(const char *key) {
    return json_object_get(parse(playground_view(game)), key);
}

static json_t *field(size_t actor, const char *key) {
    return json_object_get(json_array_get(view("actors"), actor), key);
}

static double number(size_t actor, const char *key) {
    return json_number_value(field(actor, key));
}

static void expect_near(double value, double expected, double margin) {
    cr_assert(fabs(value - expected) <= margin, "%g is not %g", value, expected);
}

static bool load(const char *text) {
    return playground_load(game, "typed.actl", text, strlen(text), false);
}

static const char *first_diagnostic(void) {
    const json_t *first = json_array_get(parse(playground_diagnostics(game)), 0);
    return first ? json_string_value(json_object_get(first, "text")) : "";
}

static void load_cleanly(const char *text) {
    const bool loaded = load(text);
    cr_assert_str_eq(first_diagnostic(), "");
    cr_assert(loaded);
}

static void hold(const char *button, double seconds) {
    playground_button(game, button, true);
    playground_advance(game, seconds);
    playground_button(game, button, false);
}

static void play_until(size_t actor, const char *key, const char *value) {
    for (int frame = 0; strcmp(json_string_value(field(actor, key)), value) != 0; frame++) {
        cr_assert_lt(frame, 200, "never %s, at %g, %g", value, number(actor, "x"),
                     number(actor, "y"));
        playground_advance(game, 1.0 / 20);
    }
}

static void hold_until(const char *button, const char *action) {
    playground_button(game, button, true);
    play_until(PLAYER, "action", action);
    playground_button(game, button, false);
}

/// Flies the player over the level, down at `lane`, and across to a place. It is then the hero
/// again.
static void put_player(double lane, double x, double y) {
    char text[256];
    const double route[][2] = {{8.5, 0.1}, {8.5, 10}, {lane, 10}, {lane, y}, {x, y}};
    for (size_t i = 0; i < sizeof route / sizeof *route; i++) {
        (void)snprintf(text, sizeof text,
                       "moveset m extends hero { passive go { update {"
                       " vx = (%f - x) / dt  vy = (%f - y) / dt } } }",
                       route[i][0], route[i][1]);
        load_cleanly(text);
        playground_advance(game, 3.0 / 60);
    }
    load_cleanly("moveset m extends hero { }");
    expect_near(hypot(number(PLAYER, "x") - x, number(PLAYER, "y") - y), 0, 0.01);
}

Test(playground, speed_is_the_same_at_any_frame_rate_and_tick_rate) {
    static const int rates[][2] = {{60, 60}, {60, 2}, {60, 144}, {30, 60}, {240, 10}, {2000, 30}};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "moveset m extends hero { tick_rate %d }", rates[i][0]);
        load_cleanly(text);
        playground_restart(game);
        playground_button(game, "right", true);
        for (int frame = 0; frame < rates[i][1] / 2; frame++) {
            playground_advance(game, 1.0 / rates[i][1]);
        }
        playground_button(game, "right", false);
        expect_near(number(PLAYER, "x"), 5.5 + 3.55, 0.2); // Half a second at 8 m/s, from rest.
    }
}

Test(playground, a_rider_stays_on_its_platform_through_edits_of_the_tick_rate) {
    put_player(21.2, 21.2, 8);
    playground_advance(game, 1);
    for (int edit = 0; edit < 12; edit++) {
        load_cleanly(edit % 2 ? "moveset m extends hero { tick_rate 12 }"
                              : "moveset m extends hero { tick_rate 120 }");
        playground_advance(game, 0.5);
        cr_assert(json_is_true(field(PLAYER, "onGround")) && number(PLAYER, "y") > 3.3);
    }
}

Test(playground, a_faulty_text_changes_nothing) {
    static const char *const cases[][2] = {
        {"moveset m extends hero {\n\tremove \"\\\x01 }", "typed.actl:2:"},
        {"moveset m extends hero { param step_height = -1 }", "'step_height' is out of range"},
        {"", "moveset"},
    };
    hold("jump", 0.1);
    char *before = strdup(playground_view(game));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_assert_not(load(cases[i][0]));
        cr_assert(strstr(first_diagnostic(), cases[i][1]), "%s", first_diagnostic());
        cr_assert_str_eq(playground_view(game), before);
    }
    free(before);
}

Test(playground, the_suggestions_in_the_first_text_work) {
    char *text = read_file("examples/web/hero.actl", NULL);
    load_cleanly(text);
    for (char *at = strchr(strstr(text, "Take the slashes"), '\n'); (at = strstr(at, "\n  //"));) {
        memset(at + 1, ' ', 4);
    }
    load_cleanly(text);
    free(text);
    hold("extra", 1);
    playground_advance(game, 1);
    cr_assert(json_is_true(field(PLAYER, "upsideDown")) && json_is_true(field(PLAYER, "onGround")));
}

Test(playground, the_level_has_a_place_for_each_move) {
    playground_button(game, "down", true);
    hold("left", 1);
    playground_button(game, "down", false);
    cr_assert_str_eq(json_string_value(field(PLAYER, "action")), "crawl");
    hold_until("left", "run");
    playground_button(game, "left", true);
    hold("jump", 0.3);
    hold_until("left", "wall_slide");
    playground_let_go(game);

    playground_restart(game);
    playground_button(game, "up", true);
    hold_until("right", "ladder");
    play_until(PLAYER, "action", "idle");
    playground_button(game, "up", false);
    expect_near(number(PLAYER, "y"), 7, 0.01);

    playground_restart(game);
    hold_until("right", "swim");
    hold_until("right", "ledge_hang");

    put_player(28.8, 28.8, 2);
    playground_advance(game, 0.1);
    playground_button(game, "jump", true);
    hold_until("right", "ledge_hang");
    hold_until("up", "ledge_climb");
    play_until(PLAYER, "action", "idle");
    expect_near(number(PLAYER, "y"), 5.8, 0.01);
}

Test(playground, swings_shots_and_stomps_each_hurt_once) {
    hold("shoot", 1);
    expect_near(number(DUMMY, "health"), 19.0 / 20, 1e-6);
    put_player(8.5, 9.5, 0);
    hold("attack", 1);
    expect_near(number(DUMMY, "health"), 18.0 / 20, 1e-6);
    put_player(8.5, 10.5, 2);
    playground_advance(game, 0.3);
    expect_near(number(DUMMY, "health"), 17.0 / 20, 1e-6);
    cr_assert_gt(number(PLAYER, "vy"), 0);
}

Test(playground, the_sparrer_keeps_its_pace_and_the_dead_come_back) {
    put_player(28.8, 25.5, 2);
    load_cleanly("moveset m extends hero { tick_rate 120  param max_health = 1 }");
    play_until(SPARRER, "phase", "warn");
    const double warned = json_number_value(view("seconds"));
    play_until(PLAYER, "action", "dead");
    expect_near(json_number_value(view("seconds")) - warned, 0.5, 0.15);
    play_until(PLAYER, "action", "idle");
    expect_near(number(PLAYER, "x"), 5.5, 0.01);
    expect_near(number(PLAYER, "health"), 1, 0);
}

Test(playground, the_knight_parries_and_ripostes) {
    char *text = read_file("examples/characters/knight.actl", NULL);
    put_player(28.8, 25.5, 2);
    cr_assert(playground_load(game, "knight.actl", text, strlen(text), true));
    free(text);
    play_until(SPARRER, "phase", "warn");
    playground_advance(game, 0.35);
    hold("dash", 0.3);
    hold_until("attack", "riposte");
    expect_near(number(PLAYER, "health"), 1, 0);
}

Test(playground, no_edit_loses_the_player_outside_the_room) {
    load_cleanly("moveset m extends hero { param width = 200  param height = 200 }");
    playground_restart(game);
    load_cleanly("moveset m extends hero { param gravity = -1e30 }");
    playground_advance(game, 0.5);
    expect_near(number(PLAYER, "y"), 5, 0.01); // It is under the overhang above its start.
}

Test(playground, a_rejected_request_stays_to_be_read) {
    load_cleanly("moveset m extends hero { fact can_dash = false }");
    hold("dash", 1);
    cr_assert_str_eq(json_string_value(view("note")), "Last rejected: dash (condition: can_dash)");
}

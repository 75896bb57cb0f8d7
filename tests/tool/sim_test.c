#include "fixtures.h"

static const char script[] = DATA "yard.actl";
static const char *const backends[] = {"builtin", "box2d"};

TestSuite(sim, .init = scratch_enter, .fini = scratch_leave);

Test(sim, prints_a_line_of_json_after_each_tick) {
    write_text("input", "0 +right\n3 +jump\n");
    const outcome run = expect(
        ACTIONCTL("sim", yard, "--moveset=basic", "--input", "input", "--ticks", "5"), 0, NULL);
    cr_assert_str_empty(from_line(run.out, 5));
    json_t *line = line_of(run.out, 0);
    int tick = -1;
    int ground = 0;
    int wall = 1;
    int ceiling = 1;
    double numbers[4];
    const char *texts[4];
    cr_assert_eq(json_unpack(line, "{s:i s:F s:F s:F s:F s:b s:i s:b s:s s:[{s:s s:s!}!] s:s!}",
                             "tick", &tick, "x", &numbers[0], "y", &numbers[1], "vx", &numbers[2],
                             "vy", &numbers[3], "on_ground", &ground, "on_wall", &wall,
                             "on_ceiling", &ceiling, "action", &texts[0], "events", "type",
                             &texts[1], "action", &texts[2], "hash", &texts[3]),
                 0, "%s", run.out);
    cr_assert(tick == 0 && ground && wall == 0 && !ceiling);
    cr_assert_float_eq(numbers[0], 2.6, 1e-5);
    cr_assert(numbers[1] == 1 && numbers[2] == 6 && numbers[3] == 0);
    cr_assert_str_eq(texts[0], "run");
    cr_assert_str_eq(texts[1], "enter");
    cr_assert_eq(strlen(texts[3]), 16);
    json_decref(line);
    cr_assert_not_null(
        strstr(from_line(run.out, 3), "{\"type\":\"exit\",\"action\":\"run\",\"reason\":\""));
}

Test(sim, runs_600_ticks_and_quiet_prints_only_the_last) {
    char *last = strdup(from_line(expect(ACTIONCTL("sim", yard), 0, NULL).out, 599));
    cr_assert_eq(strncmp(last, "{\"tick\":599,", 12), 0);
    cr_assert_str_eq(expect(ACTIONCTL("sim", yard, "--quiet"), 0, NULL).out, last);
    cr_assert_str_empty(expect(ACTIONCTL("sim", yard, "--ticks", "0", "--quiet"), 0, NULL).out);
    free(last);
}

Test(sim, takes_a_spawn_and_the_last_value_of_a_parameter) {
    write_text("input", "0 +left\n");
    const outcome run = ACTIONCTL("sim", "--spawn", "-5,3.5", "--set", "run_speed=1", "--set",
                                  "run_speed=3", "--moveset", "basic", "--input", "input", yard);
    cr_assert_not_null(strstr(expect(run, 0, NULL).out, "{\"tick\":0,\"x\":-5.05,"), "%.99s",
                       run.out);
}

Test(sim, a_scene_and_the_sensors_show_in_the_trace) {
    write_text("input", "0 +right\n");
    const outcome run =
        expect(ACTIONCTL("sim", yard, "--script", script, "--start", "intro", "--input", "input"),
               0, NULL);
    const char *events[] = {
        "{\"type\":\"say\",\"actor\":\"player\",\"text\":\"Let me \\\"see\\\"\xE2\x80\xA6\"}",
        "{\"type\":\"pickup\",\"name\":\"coin\"}",
        "{\"type\":\"trigger_enter\",\"name\":\"gate\"}",
        "{\"type\":\"give\",\"actor\":\"player\",\"item\":\"key\"}",
        "{\"type\":\"emit\",\"name\":\"open_door\"}",
        "{\"type\":\"scenario_end\",\"name\":\"intro\"",
        "{\"type\":\"trigger_exit\",\"name\":\"gate\"}",
        "{\"type\":\"death\"",
        "{\"type\":\"respawn\"}",
    };
    const char *at = run.out;
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) {
        at = strstr(at, events[i]);
        cr_assert_not_null(at, "missing, or out of order: %s", events[i]);
    }
}

Test(sim, a_loaded_run_prints_the_rest_of_the_unbroken_one_byte_for_byte) {
    write_text("input", "0 +right\n70 +jump\n90 +attack\n110 -jump\n120 +dash\n150 hit -1\n"
                        "170 target 26 1\n");
    const char *ticks[] = {"0", "30", "95", "152"};
    for (int backend = 0; backend <= WITH_BOX2D; backend++) {
        for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
#define FLAGS                                                                                      \
    "sim", yard, "--input", "input", "--ticks", "240", "--crowd", "2", "--script", script,         \
        "--start", "intro", "--physics", backends[backend]
            const outcome whole = ACTIONCTL(FLAGS, "--save", "slot", "--save-at", ticks[i]);
            char *rest =
                strdup(from_line(expect(whole, 0, NULL).out, (int)strtol(ticks[i], NULL, 10) + 1));
            cr_assert_str_not_empty(rest);
            cr_assert(strcmp(expect(ACTIONCTL(FLAGS, "--load", "slot"), 0, NULL).out, rest) == 0,
                      "%s differs after tick %s", backends[backend], ticks[i]);
            if (i == 0) {
                const outcome again =
                    ACTIONCTL(FLAGS, "--save", "slot", "--save-at", "0", "--load", "slot");
                cr_assert(strcmp(expect(again, 0, NULL).out, rest) == 0);
            }
            free(rest);
        }
    }
}

Test(sim, a_recording_carries_its_settings_and_names_the_tick_of_a_divergence) {
    write_text("input", "0 +right\n70 +jump\n500 -right\n");
    const outcome first = ACTIONCTL("sim", yard, "--input", "input", "--moveset", "basic", "--set",
                                    "run_speed=3", "--ticks", "130", "--record", "bug.rec");
    char *trace = strdup(expect(first, 0, NULL).out);
    cr_assert(strcmp(expect(ACTIONCTL("sim", "--input", "bug.rec"), 0, NULL).out, trace) == 0);
    expect(ACTIONCTL("sim", "--input", "bug.rec", "--set", "jump_speed=11"), 1, "on tick 119");
    expect(ACTIONCTL("sim", "--input", "input"), 1, "names no level");
    free(trace);
}

Test(sim, a_recording_of_another_release_plays_with_a_warning_and_can_be_recorded_anew) {
    write_text("old.rec", "version 1\nrelease 0.9.0\n0 +right\n4 hash 0000000000000000\n");
    const outcome run =
        ACTIONCTL("sim", yard, "--input", "old.rec", "--ticks", "9", "--record", "new.rec");
    cr_assert_str_not_empty(from_line(expect(run, 0, "old.rec: warning: ").out, 8));
    expect(ACTIONCTL("sim", "--input", "new.rec"), 0, NULL);
    expect(ACTIONCTL("sim", "--input", "new.rec", "--seed", "1"), 1, "on tick 8");
}

Test(sim, a_recording_names_its_box2d_and_the_hashes_of_another_are_not_checked) {
    if (!WITH_BOX2D) {
        cr_skip_test("needs Box2D");
    }
    write_text("old.rec", "version 2\nbox2d 3.0.9\n0 +right\n4 hash 0000000000000000\n");
    expect(ACTIONCTL("sim", yard, "--input", "old.rec", "--record", "new.rec"), 0,
           "recorded with Box2D 3.0.9");
    char *text = read_file("new.rec", NULL);
    cr_assert(strstr(text, "\nbox2d 3.") != NULL && strstr(text, "3.0.9") == NULL, "%s", text);
    free(text);
    expect(ACTIONCTL("sim", "--input", "new.rec"), 0, NULL);
    expect(ACTIONCTL("sim", "--input", "new.rec", "--seed", "1"), 1, "diverged");
}

Test(sim, a_line_break_in_a_path_or_a_selector_does_not_become_a_command) {
    const char *map = " a\n0 +left\n.tmx";
    cr_assert_eq(symlink(yard, map), 0);
    const outcome first = ACTIONCTL("sim", map, "--ticks", "30", "--quiet", "--ignore",
                                    "layer:x\n0 +right", "--record", "odd.rec");
    cr_assert_eq(first.status, 0, "%s", first.err);
    char *last = strdup(first.out);
    cr_assert_str_eq(ACTIONCTL("sim", "--input", "odd.rec", "--quiet").out, last);
    free(last);
}

Test(sim, quiet_still_prints_a_mistake_once) {
    write_text("scene.actl", "scenario oops = sequence(wait(2), kill(\"plyer\"))");
    const outcome run =
        ACTIONCTL("sim", yard, "--script", "scene.actl", "--start", "oops", "--quiet");
    const char *warning = strstr(expect(run, 0, "plyer").err, "scene.actl:1:");
    cr_assert(warning != NULL && strstr(warning + 1, "scene.actl:1:") == NULL, "%s", run.err);
}

Test(sim, says_how_it_read_a_foreign_map_unless_it_is_quiet) {
    write_text("map.tmx",
               "<map orientation='orthogonal' width='2' height='2' tilewidth='1' tileheight='1'>"
               "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1' tilecount='1'/>"
               "<layer name='Ground' width='2' height='2'><data encoding='csv'>0,0,1,1</data>"
               "</layer></map>");
    const outcome run = expect(ACTIONCTL("sim", "map.tmx", "--ticks", "1"), 0, "map.tmx: note: ");
    cr_assert_not_null(strstr(run.err, "Ground"));
    cr_assert_null(strstr(ACTIONCTL("sim", "map.tmx", "--ticks", "1", "--quiet").err, "note: "));
}

Test(sim, a_recording_that_starts_from_a_save_carries_it) {
    write_text("input", "0 +right\n70 +jump\n");
    expect(ACTIONCTL("sim", yard, "--input", "input", "--save", "slot", "--save-at", "50"), 0,
           NULL);
    const outcome first = ACTIONCTL("sim", yard, "--input", "input", "--load", "slot", "--ticks",
                                    "99", "--record", "bug.rec");
    char *trace = strdup(expect(first, 0, NULL).out);
    cr_assert_eq(remove("slot"), 0);
    cr_assert(strcmp(expect(ACTIONCTL("sim", "--input", "bug.rec"), 0, NULL).out, trace) == 0);
    free(trace);
}

Test(sim, names_from_a_map_stay_text_in_the_trace) {
    write_text(
        "odd.json",
        "{\"width\":4,\"height\":4,\"tilewidth\":1,\"tileheight\":1,\"layers\":[{\"type\":"
        "\"objectgroup\",\"objects\":[{\"type\":\"spawn\",\"x\":1,\"y\":3},"
        "{\"type\":\"solid\",\"x\":0,\"y\":3,\"width\":4,\"height\":1},{\"type\":\"trigger\","
        "\"name\":\"a\\\"\\\\\\n\\u001b[2Jz\",\"x\":0,\"y\":0,\"width\":4,\"height\":3}]}]}");
    const outcome run = expect(ACTIONCTL("sim", "odd.json", "--ticks", "1"), 0, NULL);
    json_t *line = line_of(run.out, 0);
    const json_t *events = json_object_get(line, "events");
    const json_t *last = json_array_get(events, json_array_size(events) - 1);
    cr_assert_str_eq(json_string_value(json_object_get(last, "name")), "a\"\\\n\x1b[2Jz");
    json_decref(line);
}

Test(sim, watch_adds_numbers_resources_parameters_and_facts) {
    write_text("m.actl", "moveset m extends hero { number flips = 3  fact lucky = true }");
    write_text("input", "1 hit 0\n");
    const outcome run = ACTIONCTL("sim", yard, "--moveset", "m.actl", "--input", "input", "--ticks",
                                  "2", "--watch", "health,flips, run_speed,lucky,hurt");
    const char *before = "\"watch\":{\"health\":5,\"flips\":3,\"run_speed\":8,\"lucky\":true,"
                         "\"hurt\":false}";
    cr_expect_not_null(strstr(expect(run, 0, NULL).out, before), "%s", run.out);
    cr_expect_not_null(strstr(from_line(run.out, 1), "{\"health\":4,"), "%s", run.out);
    cr_expect_str_empty(
        expect(ACTIONCTL("sim", yard, "--watch", "helth"), 1, "did you mean 'health'").out);
    expect(ACTIONCTL("sim", yard, "--watch", "health,"), 2, "--watch needs names");
}

Test(sim, actor_traces_another_actor_with_its_own_events_and_its_brain) {
    const char *map = write_guarded_map();
    const outcome run = ACTIONCTL("sim", map, "--actor", "guard", "--ticks", "60");
    json_t *line = line_of(expect(run, 0, NULL).out, 59);
    cr_expect(number_of(line, "x") == 9 && strstr(run.out, "\"type\":\"land\"") != NULL);
    cr_expect_str_eq(text_of(line, "brain"), "watch");

    const outcome plain = ACTIONCTL("sim", map, "--ticks", "60");
    json_t *players = line_of(plain.out, 59);
    cr_expect(number_of(players, "x") == 2 && strstr(plain.out, "\"type\":\"land\"") == NULL);
    cr_expect_str_eq(text_of(line, "hash"), text_of(players, "hash"));
    json_decref(line);
    json_decref(players);
    expect(ACTIONCTL("sim", map, "--actor", "gaurd", "--ticks", "1"), 1, "did you mean 'guard'");
}

Test(sim, a_phase_shows_with_its_action) {
    write_text("input", "0 +attack\n");
    const outcome run = expect(ACTIONCTL("sim", yard, "--input", "input", "--ticks", "1"), 0, NULL);
    cr_expect_not_null(
        strstr(run.out,
               "{\"type\":\"phase\",\"action\":\"attack\",\"phase\":\"windup\",\"index\":0}"),
        "%s", run.out);
}

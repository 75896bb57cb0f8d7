// Mistakes in scripts, triggers and brains are reported once, with their place.
#include "on_stage.h"

#include "pack.h"

#include <sys/stat.h>

TestSuite(mistakes, .init = scratch_enter, .fini = scratch_leave);

static int report_count;
static actl_error last_report;

static void hear(const actl_error *error, void *user) {
    (void)user;
    report_count++;
    last_report = *error;
}

/// `script` may be NULL. Its `main` is started.
static play start(const char *script, const char *objects, const char *input) {
    report_count = 0;
    actl_stage_desc desc = {.moveset_name = "basic", .report = hear};
    if (script) {
        write_text("scenes.actl", script);
        desc.script = "scenes.actl";
        desc.start = "main";
    }
    return play_start(ascii_level_with(FLOOR, objects), desc, input);
}

static void expect_one_report(const char *file, int line, const char *words) {
    cr_assert_eq(report_count, 1, "%d reports for %s: %s", report_count, words,
                 last_report.message);
    cr_expect(last_report.warning && strstr(last_report.message, words), "no %s in: %s", words,
              last_report.message);
    cr_expect_str_eq(last_report.file, file);
    cr_expect_eq(last_report.line, line, "line %d for %s", last_report.line, words);
}

Test(mistakes, every_step_reports_an_unknown_name_once_whether_watched_or_skipped) {
    static const char *const steps[] = {
        "kill(\"oops\")",
        "give(\"oops\", \"key\")",
        "take(\"oops\", \"key\")",
        "hit(\"oops\")",
        "set_moveset(\"oops\")",
        "set_moveset(\"player\", \"oops\")",
        "attach(\"oops\", \"player\")",
        "attach(\"player\", \"oops\")",
        "detach(\"oops\")",
        "add_object(\"oops\", 1, 1)",
        "remove_object(\"oops\")",
        "move_object(\"oops\", 1, 1)",
        "start_object(\"oops\")",
        "remove_tile(1.5, 0.5, \"oops\")",
        "hold(\"oops\", \"jump\")",
        "hold(\"player\", \"oops\")",
        "allow(\"oops\", \"jump\")",
        "allow(\"player\", \"oops\")",
        "shoot(\"oops\", \"rock\", 0, 0, 1, 1)",
        "lob(\"oops\", \"rock\", 0, 0, 1, 1)",
        "walk_to(\"oops\", 1, 1)",
        "walk_to(\"player\", \"oops\")",
        "face(\"oops\", 1)",
        "place(\"oops\", 1, 1)",
        "request(\"oops\", \"jump\")",
        "request(\"player\", \"oops\")",
        "put(\"oops\", \"x\", 1)",
        "put(\"player\", \"oops\", 1)",
        "tween(\"oops\", \"x\", 1, 2)",
        "camera_to(\"oops\", 2)",
        "timeout(1, wait_for(\"enter\", \"oops\"))",
        "timeout(1, wait_for(\"hit\", \"\", \"oops\"))",
        "set(\"a\", has(\"oops\", \"key\"))",
        "set(\"a\", x(\"oops\"))",
        "set(\"a\", get(\"oops\", \"alive\"))",
        "set(\"a\", distance(\"player\", \"oops\"))",
        "set(\"a\", doing(\"oops\", \"run\"))",
        "set(\"a\", doing(\"player\", \"oops\"))",
        "set(\"a\", inside(\"oops\", \"P\"))",
        "set(\"a\", inside(\"player\", \"oops\"))",
        "stop(\"oops\")",
    };
    for (size_t i = 0; i < 2 * sizeof steps / sizeof *steps; i++) {
        char script[256];
        (void)snprintf(script, sizeof script, "scenario main = loop(3,\n  wait(1),\n  try(%s))",
                       steps[i / 2]);
        play run = start(script, "", i % 2 ? "0 skip" : "");
        play_to(&run, 12);
        cr_assert_eq(report_count, 1, "%d reports for %s", report_count, steps[i / 2]);
        expect_one_report("scenes.actl", 3, "'oops'");
        play_end(&run);
    }
}

Test(mistakes, an_actor_that_is_gone_is_no_mistake) {
    play run = start("scenario main = sequence(wait(2), kill(\"guard\"), kill(\"imp\"),"
                     " set(\"done\", !get(\"imp\", \"alive\")))",
                     "<object type='actor' name='guard' x='200' y='16'><point/></object>", "");
    const actl_actor imp =
        actl_stage_spawn(run.stage, &(actl_actor_desc){.name = "imp", .position = {9, 1}}, NULL);
    cr_assert_eq(actl_stage_remove(run.stage, imp), ACTL_OK);
    cr_assert_eq(actl_stage_remove(run.stage, actl_stage_find(run.stage, "guard")), ACTL_OK);
    play_to(&run, 5);
    cr_expect_eq(play_flag(&run, NULL, "done"), 1);
    cr_expect_eq(report_count, 0, "%s", last_report.message);
    play_end(&run);
}

Test(mistakes, a_scene_that_fails_says_at_which_step) {
    play run = start("scenario main = sequence(\n  take(\"player\", \"coin\"), wait(1))", "", "");
    play_to(&run, 2);
    expect_one_report("scenes.actl", 2, "ends the scene 'main'");
    play_end(&run);
}

Test(mistakes, a_flag_that_is_nearly_one_that_is_set_is_reported_at_the_load) {
    play run = start("scenario main = sequence(set(\"opened\"),\n"
                     "  if(flag(\"opend\") || flag(\"from_the_game\"), wait(1)))",
                     "", "");
    expect_one_report("scenes.actl", 2, "did you mean 'opened'?");
    play_end(&run);
}

Test(mistakes, a_trigger_that_can_start_nothing_is_reported_once) {
    static const char script[] = "scenario main = wait(1)\nscenario needy(who) = kill(who)";
    static const struct {
        const char *script, *type, *scenario, *once, *words;
    } cases[] = {
        {NULL, "trigger", "main", "true", "the level has no script"},
        {script, "trigger", "mian", "true", "'mian', which no script has"},
        {script, "trigger", "needy", "true", "the object 'mat' starts the scenario 'needy', but"},
        {script, "ladder", "main", "true", "notices a player"},
        {script, "trigger", "main", "sure", "must be true or false"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char object[320];
        (void)snprintf(object, sizeof object,
                       "<object type='%s' name='mat' x='64' y='0' width='8' height='16'>"
                       "<properties><property name='scenario' value='%s'/>"
                       "<property name='once' value='%s'/></properties></object>",
                       cases[i].type, cases[i].scenario, cases[i].once);
        play run = start(cases[i].script, object, "0 +right\n40 -right\n40 +left");
        play_to(&run, 80);
        const actl_level_object *mat = actl_level_object_find(run.level, "mat");
        expect_one_report(mat->file, mat->line, cases[i].words);
        play_end(&run);
    }
}

Test(mistakes, a_brains_unknown_name_is_reported_once_with_its_line_and_actor) {
    static const char *const names[] = {"fact_oops",  "doing_oops", "running_oops",
                                        "flag_opend", "go_to_oops", "request_oops",
                                        "hold_oops",  "run_oops",   "set_fact_oops"};
    enum { ATOMS = 4 };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char brain[256];
        (void)snprintf(brain, sizeof brain,
                       i < ATOMS ? "states:{a}\r\natoms:{%s}\r\nstate:a transitions:\r\n"
                                   "state:a condition:%s"
                                 : "states:{a}\nmethods:{%s}\nstate:a\nmethods_in_process:{%s}",
                       names[i], names[i]);
        write_text("a.brain", brain);
        play run = start("scenario main = set(\"opened\")",
                         "<object type='actor' name='guard' x='200' y='16'><properties>"
                         "<property name='brain' value='a.brain'/></properties><point/></object>",
                         "");
        int events = 0;
        for (int tick = 0; tick < 5; tick++) {
            play_step(&run);
            events += play_event(&run, ACTL_EVENT_WARNING, NULL) != NULL;
        }
        cr_expect_leq(events, 1);
        expect_one_report("a.brain", 4, names[i]);
        cr_expect_not_null(strstr(last_report.message, "'guard'"));
        play_end(&run);
    }
}

Test(mistakes, a_level_with_a_read_function_gets_its_script_and_brains_from_there_alone) {
    static const char *const names[][2] = {
        {"s.actl", "a.brain"}, {"../outside.actl", "a.brain"}, {"s.actl", "../outside.brain"}};
    cr_assert_eq(mkdir("maps", 0700), 0);
    write_text("outside.actl", "scenario main = wait(1)");
    write_text("outside.brain", "states:{a} state:a");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char text[768];
        (void)snprintf(
            text, sizeof text,
            "<map orientation='orthogonal' width='9' height='5' tilewidth='16'"
            " tileheight='16'><properties><property name='script' value='%s'/>"
            "</properties><objectgroup><object type='spawn' x='0' y='80'/>"
            "<object type='actor' x='9' y='80'><properties>"
            "<property name='brain' value='%s'/></properties></object></objectgroup></map>"
            "\n==> maps/s.actl\nscenario main = wait(1)"
            "\n==> maps/a.brain\nstates:{a} state:a",
            names[i][0], names[i][1]);
        pack files = {.text = text, .length = strlen(text)};
        actl_level *level = pack_load(&files, (actl_level_desc){0}, NULL);
        cr_assert_not_null(level);
        actl_error error = {0};
        actl_stage *stage = actl_stage_create(&(actl_stage_desc){.level = level}, &error);
        cr_expect_eq(stage != NULL, i == 0, "%s", error.message);
        cr_expect(i == 0 || strstr(error.file, "outside") || strstr(error.message, "outside"));
        actl_stage_destroy(stage);
        actl_level_destroy(level);
    }
    cr_assert_eq(rmdir("maps"), 0);
}

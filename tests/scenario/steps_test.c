// The steps that have effects: on flags, items, objects, the line and the camera.
#include "mock_game.h"

#include <math.h>
#include <stdio.h>

static float value_of(const char *expression) {
    char step[200];
    (void)snprintf(step, sizeof step, "set(\"v\", %s)", expression);
    mock_game *play = mock_play(step);
    play->world.walkers[1].x = -3;
    mock_step(play);
    const float value = actl_runner_get(play->runner, NULL, "v");
    mock_close(play);
    return value;
}

Test(steps, queries_give_their_values) {
    static const struct {
        const char *expression;
        float value;
    } cases[] = {{"sum(1, product(2, 3))", 7},
                 {"abs(difference(1, 3))", 2},
                 {"min(4, max(1, 2))", 2},
                 {"1 < 2 && 2 <= 2 && 3 > 2 && 2 >= 2 && 1 != 2 && 1 == 1", 1},
                 {"!true || false && true", 0},
                 {"true || false && false", 1},
                 {"x(\"bob\")", -3},
                 {"get(\"bob\", \"facing\")", 1},
                 {"get(\"nobody\", \"facing\")", 0},
                 {"distance(\"ann\", \"bob\")", 3},
                 {"distance(\"ann\", \"nobody\") > 1000000", 1},
                 {"product(1e30, 1e30)", 0},
                 {"running(\"main\")", 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_eq(value_of(cases[i].expression), cases[i].value, "%s", cases[i].expression);
    }
}

Test(steps, random_covers_its_range_evenly) {
    mock_game *play = mock_play("loop(wait(1), switch(random(-1, 1), case(-1, add(\"a\")),"
                                " case(0, add(\"b\")), case(1, add(\"c\")), fail()))");
    mock_run_to(play, 901);
    EXPECT_LOG(play, "");
    for (const char *name = "a\0b\0c\0"; *name; name += 2) {
        cr_expect_float_eq(actl_runner_get(play->runner, NULL, name), 300, 50);
    }
    mock_close(play);
}

Test(steps, items_are_counted_and_take_fails_without_them) {
    mock_game *play = mock_play("sequence(give(\"ann\", \"coin\", 3), give(\"ann\", \"key\"),"
                                " take(\"ann\", \"coin\"), take(\"ann\", \"key\"),"
                                " take(\"ann\", \"coin\", 5))");
    mock_step(play);
    EXPECT_LOG(play, "0:+coin 0:+key 0:main=failed");
    cr_expect_eq(actl_runner_get(play->runner, "ann", "coin"), 2);
    cr_expect_str_eq(actl_runner_list(play->runner, "ann", 0), "coin");
    cr_expect_null(actl_runner_list(play->runner, "ann", 1));
    cr_expect_null(actl_runner_list(play->runner, NULL, 0));
    mock_close(play);
}

Test(steps, one_scene_walks_many_and_turns_them) {
    mock_game *play = mock_play("sequence(parallel(walk_to(\"ann\", 2, 0),"
                                " walk_to(\"bob\", -1, 0, 0.5)), face(\"ann\", \"bob\"),"
                                " face(\"bob\", -1), place(\"bob\", \"ann\"))");
    mock_run_to(play, 20);
    EXPECT_LOG(play, "8:main=finished");
    const walker *walkers = play->world.walkers;
    cr_expect(walkers[0].facing == -1 && walkers[1].facing == -1 && walkers[1].x == 2);
    mock_close(play);
}

Test(steps, a_step_about_a_missing_object_fails_and_names_it) {
    expect_watched("walk_to(\"eve\", 1, 0)", "0:!eve 0:main=failed");
    expect_watched("walk_to(\"ann\", \"door\")", "0:!door 0:main=failed");
    expect_watched("tween(\"eve\", \"glow\", 1, 5)", "0:!eve 0:main=failed");
    expect_watched("camera_to(\"eve\", 5)", "0:!eve 0:main=failed");
    expect_watched("put(\"ann\", \"smell\", 5)", "0:!smell 0:main=failed");
    expect_watched("put(\"eve\", \"glow\", 5)", "0:!eve 0:main=failed");
    expect_watched("request(\"ann\", \"fly\")", "0:!fly 0:main=failed");
    expect_watched("request(\"eve\", \"bow\")", "0:!eve 0:main=failed");
}

Test(steps, without_a_host_the_steps_that_need_one_fail) {
    const char *text =
        "scenario main = parallel(try(walk_to(\"a\", 1, 0)), try(face(\"a\", 1)),"
        " try(place(\"a\", 1, 0)), try(request(\"a\", \"b\")), set(\"x\", x(\"a\")))";
    actl_script *script = actl_script_create(&(actl_script_desc){.text = text}, NULL);
    actl_runner *runner = actl_runner_create(script, 0, NULL);
    actl_event items[8];
    actl_events events = {.items = items, .capacity = 8};
    const uint32_t scene = actl_runner_start(script, runner, &ACTL_TEXT("main"), NULL);
    cr_expect_eq(actl_runner_step(script, runner, 7, NULL, &events), ACTL_OK);
    cr_assert_eq(events.count, 5);
    cr_expect(events.items[3].type == ACTL_EVENT_WARNING && events.items[4].tick == 7);
    cr_expect_eq(events.items[4].scene, scene);
    actl_runner_destroy(script, runner);
    actl_script_destroy(script);
}

Test(steps, every_easing_starts_where_it_was_and_ends_exactly) {
    static const struct {
        const char *name;
        float quarter; ///< Its share of the way after a quarter of the time.
    } easings[] = {{"linear", 0.25F},    {"in", 0.0625F},           {"out", 0.4375F},
                   {"in_out", 0.15625F}, {"overshoot", 0.8171875F}, {"bounce", 0.25F}};
    for (size_t i = 0; i < sizeof easings / sizeof *easings; i++) {
        char step[100];
        (void)snprintf(step, sizeof step, "tween(\"ann\", \"glow\", 0.7, 8, \"%s\")",
                       easings[i].name);
        mock_game *play = mock_play(step);
        float *glow = &play->world.walkers[0].glow;
        *glow = 0.2F;
        mock_step(play);
        cr_expect_eq(*glow, 0.2F);
        mock_run_to(play, 3);
        cr_expect_float_eq(*glow, 0.2F + 0.5F * easings[i].quarter, 1e-6, "%s", step);
        mock_run_to(play, 20);
        cr_expect_eq(*glow, 0.7F);
        EXPECT_LOG(play, "8:main=finished");
        mock_close(play);
    }
}

Test(steps, the_camera_is_the_scenes_until_it_gives_it_back_or_ends) {
    mock_game *play = mock_play("sequence(camera_to(8, 2, 4, \"linear\"),"
                                " camera_to(\"ann\", 4, \"linear\"), camera_back(2),"
                                " wait(2), camera_to(1, 1, 0), wait(5))");
    mock_run_to(play, 3);
    cr_expect(mock_view(play).camera_weight == 0.5F && mock_view(play).camera.x == 8);
    mock_run_to(play, 7);
    cr_expect(mock_view(play).camera_weight == 1 && mock_view(play).camera.x == 4);
    mock_run_to(play, 11);
    cr_expect_eq(mock_view(play).camera_weight, 0);
    mock_run_to(play, 13);
    cr_expect_eq(mock_view(play).camera_weight, 1);
    actl_runner_stop(play->runner, play->main);
    cr_expect_eq(mock_view(play).camera_weight, 0);
    mock_close(play);
}

Test(steps, a_timed_line_ignores_confirm_and_an_untimed_one_awaits_it) {
    mock_game *play =
        mock_play("sequence(say(\"ann\", \"Дай взгляну.\", 5), say(\"bob\", \"了\"))");
    mock_run_to(play, 2);
    cr_expect_str_eq(mock_view(play).text, "Дай взгляну.");
    cr_expect_eq(actl_runner_confirm(play->runner, 0), ACTL_ERROR_NOT_FOUND);
    mock_run_to(play, 50);
    cr_expect(mock_view(play).awaits_confirm && !strcmp(mock_view(play).speaker, "bob"));
    cr_expect_eq(actl_runner_confirm(play->runner, 0), ACTL_OK);
    cr_expect_eq(actl_runner_confirm(play->runner, 0), ACTL_ERROR_NOT_FOUND);
    mock_step(play);
    EXPECT_LOG(play, "0:'Дай взгляну.' 5:'了' 50:main=finished");
    mock_close(play);
}

static void show(mock_game *play, actl_event event) {
    cr_assert_eq(actl_runner_observe(play->script, play->runner, &event, 1, play), ACTL_OK);
    mock_step(play);
}

Test(steps, a_request_awaits_the_end_of_the_action_that_took_it) {
    mock_game *play = mock_play("loop(request(\"ann\", \"bow\"), emit(\"bowed\"))");
    mock_step(play);
    show(play, (actl_event){.type = ACTL_EVENT_ENTER, .actor = 1, .name = "nod", .detail = "bow"});
    actl_event exit = {.type = ACTL_EVENT_EXIT, .reason = ACTL_REASON_FINISHED, .name = "nod"};
    exit.actor = 2;
    show(play, exit);
    exit.actor = 1;
    show(play, exit);
    show(play, (actl_event){.type = ACTL_EVENT_REJECT, .actor = 1, .name = "bow"});
    EXPECT_LOG(play, "3:bowed 4:main=failed");
    cr_expect(play->requests == 2 && play->cancels == 0);
    mock_close(play);
}

Test(steps, a_pause_withdraws_a_waiting_request_and_resuming_makes_it_again) {
    mock_game *play = mock_play("request(\"ann\", \"bow\")");
    mock_step(play);
    actl_runner_pause(play->runner, play->main, true);
    mock_run_to(play, 5);
    cr_expect(play->requests == 1 && play->cancels == 1);
    actl_runner_pause(play->runner, play->main, false);
    mock_run_to(play, 9);
    cr_expect(play->requests == 2 && play->cancels == 1);
    mock_close(play);
}

Test(steps, wait_for_hears_only_its_type_name_and_actor) {
    mock_game *play = mock_play("wait_for(\"enter\", \"jump\", \"bob\")");
    mock_step(play);
    show(play, (actl_event){.type = ACTL_EVENT_EXIT, .actor = 2, .name = "jump"});
    show(play, (actl_event){.type = ACTL_EVENT_ENTER, .actor = 2, .name = "dash"});
    show(play, (actl_event){.type = ACTL_EVENT_ENTER, .actor = 1, .name = "jump"});
    show(play, (actl_event){.type = ACTL_EVENT_ENTER, .actor = 2, .name = "jump"});
    EXPECT_LOG(play, "4:main=finished");
    mock_close(play);
}

Test(steps, wait_for_hears_a_scenes_event_once) {
    expect_watched("race(sequence(wait(5), emit(\"a\"), wait(5)),"
                   " loop(wait_for(\"emit\", \"a\"), emit(\"heard\")))",
                   "5:a 5:heard 10:main=finished");
}

Test(steps, arithmetic_is_that_of_conditions_and_never_gives_a_faulty_number) {
    static const struct {
        const char *expression;
        float value;
    } cases[] = {
        {"1 + 2 * flag(\"three\") - 8 / 4", 5},
        {"-flag(\"three\") -1", -4},
        {"(1 + 2) * 3 > 8", 1},
        {"clamp(9, 0, 4) + sign(-2) + sqrt(9)", 6},
        {"approach(1, 9, 2)", 3},
        {"difference(sum(1, 2), product(2, 4))", -5},
        {"1 / 0", 0},
        {"sqrt(-1) + 2", 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char step[128];
        snprintf(step, sizeof step, "sequence(set(\"three\", 3), set(\"got\", %s))",
                 cases[i].expression);
        mock_game *play = mock_play(step);
        mock_step(play);
        cr_expect_eq(actl_runner_get(play->runner, NULL, "got"), cases[i].value, "%s",
                     cases[i].expression);
        mock_close(play);
    }
}

static float seven(const actl_call *call) {
    return call ? 7 : 0;
}

Test(steps, a_scenario_or_a_games_step_keeps_a_name_that_a_newer_step_has_too) {
    expect_watched("sign(\"post\") scenario sign(text) = emit(text)", "0:post 0:main=finished");
    const actl_step_desc own = {.name = "clamp", .query = seven};
    actl_script *script = actl_script_create(
        &(actl_script_desc){
            .text = "scenario main = set(\"got\", clamp())", .steps = &own, .step_count = 1},
        NULL);
    cr_assert_not_null(script);
    actl_runner *runner = actl_runner_create(script, 0, NULL);
    actl_runner_start(script, runner, &ACTL_TEXT("main"), NULL);
    actl_runner_step(script, runner, 0, NULL, NULL);
    cr_expect_eq(actl_runner_get(runner, NULL, "got"), 7);
    actl_runner_destroy(script, runner);
    actl_script_destroy(script);
}

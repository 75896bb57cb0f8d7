// Scenes: adding, replacing, removing and pausing them, from outside and from inside a step.
#include "mock_game.h"

#include <math.h>
#include <stdlib.h>

#include "counting_allocator.h"

Test(runner, a_pause_delays_a_wait_by_exactly_its_length) {
    mock_game *play = mock_play("sequence(emit(\"a\"), wait(0), parallel(), emit(\"b\"),"
                                " wait(30), emit(\"c\"))");
    mock_run_to(play, 10);
    cr_expect_eq(actl_runner_pause(play->runner, play->main, true), ACTL_OK);
    mock_run_to(play, 110);
    cr_expect_eq(actl_runner_pause(play->runner, play->main, false), ACTL_OK);
    mock_run_to(play, 200);
    EXPECT_LOG(play, "0:a 0:b 130:c 130:main=finished");
    mock_close(play);
}

Test(runner, a_stop_cleans_up_before_any_other_step_runs) {
    mock_game *play =
        mock_open("scenario old = probe(\"a\", 2)\nscenario new = probe(\"b\", 9)", 0);
    mock_start(play, "old");
    const uint32_t scene = mock_start(play, "new");
    mock_run_to(play, 2);
    cr_expect_eq(actl_runner_stop(play->runner, scene), ACTL_OK);
    cr_expect_eq(actl_runner_stop(play->runner, scene), ACTL_ERROR_NOT_FOUND);
    cr_expect_null(actl_runner_name(play->runner, scene));
    mock_run_to(play, 5);
    EXPECT_LOG(play, "0:a( 0:b( 2:b)interrupted 2:new=cancelled 2:a)finished 2:old=finished");
    cr_expect_eq(actl_runner_used(play->runner), 32);
    mock_close(play);
}

Test(runner, a_replaced_scene_keeps_its_id) {
    mock_game *play = mock_play("probe(\"a\", 9)\nscenario other = probe(\"b\", 1)");
    mock_run_to(play, 2);
    cr_expect_eq(
        actl_runner_replace(play->script, play->runner, play->main, &ACTL_TEXT("none"), NULL),
        ACTL_ERROR_NOT_FOUND);
    cr_expect_eq(
        actl_runner_replace(play->script, play->runner, play->main, &ACTL_TEXT("other"), NULL),
        ACTL_OK);
    cr_expect_eq(actl_runner_find(play->runner, "other"), play->main);
    mock_run_to(play, 5);
    EXPECT_LOG(play, "0:a( 2:a)interrupted 2:main=replaced 2:b( 3:b)finished 3:other=finished");
    mock_close(play);
}

Test(runner, steps_start_pause_resume_skip_and_stop_scenes_by_name) {
    expect_watched("sequence(start(\"a\"), wait(3), pause(\"a\"), wait(3), resume(\"a\"), wait(3),"
                   " stop(\"a\"), start(a()), wait(2), skip(\"a\"))\nscenario a = probe(\"p\", 99)",
                   "1:p( 3:p~ 9:p)interrupted 9:a=cancelled 10:p( 11:main=finished "
                   "12:p)finished 12:a=skipped");
}

Test(runner, a_scene_that_stops_or_replaces_itself_runs_no_further_step) {
    expect_watched("parallel(probe(\"a\", 9), stop(\"main\"), emit(\"no\"))",
                   "0:a( 0:a)interrupted 0:main=cancelled");
    expect_watched("sequence(become(\"next\"), emit(\"no\"))\nscenario next = emit(\"yes\")",
                   "0:main=replaced 1:yes 1:next=finished");
}

static void try_what_is_forbidden(const actl_call *call) {
    cr_expect_eq(actl_runner_step(call->script, call->runner, 0, NULL, NULL), ACTL_ERROR_BUSY);
    cr_expect_eq(actl_runner_observe(call->script, call->runner, NULL, 0, NULL), ACTL_ERROR_BUSY);
    cr_expect_eq(actl_runner_load(call->script, call->runner, "", 0, NULL), ACTL_ERROR_BUSY);
    cr_expect_eq(actl_runner_save(call->script, call->runner, NULL, 0), 0);
    cr_expect_eq(actl_call_replace(call, &ACTL_CALL0("fail")), ACTL_STEP_FAILED);
    actl_call_emit(call, &(actl_event){.type = ACTL_EVENT_EMIT, .name = "tried"});
}

Test(runner, a_step_cannot_step_save_or_load_its_runner) {
    mock_game *play = mock_play("hook()");
    play->hook = try_what_is_forbidden;
    mock_step(play);
    EXPECT_LOG(play, "0:tried 0:main=finished");
    mock_close(play);
}

Test(runner, a_line_outlives_a_late_confirm_of_the_scene_before_it) {
    for (int from_callback = 0; from_callback < 2; from_callback++) {
        mock_game *play = mock_play("say(\"ann\", \"A\")\n"
                                    "scenario b = sequence(say(\"bob\", \"B\"), emit(\"no\"))");
        mock_run_to(play, 10);
        const uint32_t line = mock_view(play).line;
        actl_runner_stop(play->runner, play->main);
        if (from_callback) {
            play->encore = "b";
        } else {
            mock_start(play, "b");
        }
        mock_step(play);
        cr_expect_eq(actl_runner_confirm(play->runner, line), ACTL_ERROR_NOT_FOUND);
        mock_run_to(play, 60);
        cr_expect_str_eq(mock_view(play).text, "B");
        EXPECT_LOG(play, "0:'A' 10:main=cancelled 10:'B'");
        mock_close(play);
    }
}

Test(runner, a_lock_lasts_as_long_as_the_scenario_that_took_it) {
    mock_game *play = mock_play("sequence(inner(), wait(5), lock_input(), wait(5),"
                                " unlock_input(), wait(5), lock_input(), wait(5), fail())\n"
                                "scenario inner = sequence(lock_input(), wait(5))");
    for (int tick = 0; tick < 30; tick++) {
        mock_step(play);
        cr_expect_eq(mock_view(play).input_locked, tick / 5 % 2 == 0, "tick %d", tick);
    }
    mock_close(play);
}

Test(runner, a_scene_built_in_c_is_copied) {
    mock_game *play = mock_open("scenario greet(name) = emit(name)", 0);
    char name[] = "hello";
    const actl_term scene =
        ACTL_CALL("sequence", ACTL_CALL0("lock_input"),
                  ACTL_CALL("wait_until", ACTL_CALL(">", ACTL_CALL0("now"), ACTL_NUMBER(2))),
                  ACTL_CALL("greet", ACTL_TEXT(name)));
    cr_assert(actl_runner_start(play->script, play->runner, &scene, NULL));
    name[0] = 'y';
    mock_step(play);
    cr_expect(mock_view(play).input_locked);
    mock_run_to(play, 5);
    cr_expect_not(mock_view(play).input_locked);
    EXPECT_LOG(play, "3:hello 3:=finished");
    mock_close(play);
}

Test(runner, a_faulty_term_is_refused_with_its_cause) {
    mock_game *play = mock_open("scenario intro(who) = wait(1)", 0);
    actl_term cycle = {.call = "sequence", .count = 1};
    cycle.arguments = &cycle;
    const struct {
        actl_term term;
        const char *words;
    } cases[] = {{ACTL_TEXT("itnro"), "did you mean 'intro'"},
                 {ACTL_TEXT("intro"), "takes 1 argument, not 0"},
                 {ACTL_NUMBER(1), "must be a step"},
                 {ACTL_CALL("wait", ACTL_NUMBER(NAN)), "finite"},
                 {ACTL_CALL("wait", ACTL_TEXT("1")), "takes (number), not (text)"},
                 {{.call = "wait", .count = 1}, "no arguments"},
                 {cycle, "nested deeper"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        actl_error error;
        cr_expect_not(actl_runner_start(play->script, play->runner, &cases[i].term, &error));
        cr_expect(strstr(error.message, cases[i].words), "%s", error.message);
        cr_expect_eq(actl_runner_used(play->runner), 32);
    }
    mock_close(play);
}

Test(runner, a_full_pool_refuses_a_start_and_harms_no_scene) {
    mock_game *play = mock_open("scenario a = count(0, 3)", 1024);
    int started = 0;
    actl_error error;
    while (actl_runner_start(play->script, play->runner, &ACTL_TEXT("a"), &error)) {
        started++;
    }
    cr_expect(started > 2 && error.code == ACTL_ERROR_CAPACITY);
    mock_run_to(play, 5);
    cr_expect(play->world.starts == started && play->world.running[0] == 0);
    cr_expect(actl_runner_start(play->script, play->runner, &ACTL_TEXT("a"), NULL));
    mock_close(play);
}

Test(runner, a_copy_of_its_used_bytes_is_a_snapshot) {
    mock_game *play = mock_play("sequence(wait(5), give(\"ann\", \"key\"), morph(0, 1, 1))");
    mock_run_to(play, 3);
    const size_t size = actl_runner_used(play->runner);
    void *snapshot = memcpy(malloc(size), play->runner, size);
    for (int round = 0; round < 2; round++) {
        mock_run_to(play, 20);
        EXPECT_LOG(play, "5:+key 8:morphed 8:main=finished");
        cr_expect_eq(actl_runner_get(play->runner, "ann", "key"), 1);
        memcpy(play->runner, snapshot, size);
        play->world.tick = 3;
    }
    free(snapshot);
    mock_close(play);
}

Test(runner, playing_allocates_nothing) {
    allocation_count count = {0};
    actl_script_desc desc = {.text = "scenario a = loop(start(wait(2)), add(\"n\"), wait(1))",
                             .allocator = counting_allocator(&count)};
    actl_script *script = actl_script_create(&desc, NULL);
    actl_runner *runner = actl_runner_create(script, 0, NULL);
    const long before = count.calls;
    actl_runner_start(script, runner, &ACTL_TEXT("a"), NULL);
    for (uint32_t tick = 0; tick < 50; tick++) {
        actl_runner_step(script, runner, tick, NULL, NULL);
    }
    cr_expect(count.calls == before && actl_runner_get(runner, NULL, "n") == 50);
    actl_runner_destroy(script, runner);
    actl_script_destroy(script);
    cr_expect_eq(count.live, 0);
}

Test(runner, null_and_mismatched_arguments_are_refused) {
    mock_game *play = mock_play("wait(1)");
    actl_script *other = actl_script_create(&(actl_script_desc){0}, NULL);
    cr_expect_eq(actl_runner_step(other, play->runner, 0, NULL, NULL), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_runner_step(play->script, NULL, 0, NULL, NULL), ACTL_ERROR_ARGUMENT);
    cr_expect_not(actl_runner_start(play->script, play->runner, NULL, NULL));
    cr_expect_not(actl_queue_push(play->script, play->runner, "", &ACTL_TEXT("main"), false, NULL));
    cr_expect_eq(actl_runner_set(play->runner, NULL, "n", INFINITY), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_runner_skip(NULL, 0), ACTL_ERROR_NOT_FOUND);
    cr_expect_eq(actl_runner_choose(NULL, 0, 0), ACTL_ERROR_NOT_FOUND);
    cr_expect_null(actl_runner_init(other, (char *)play->runner + 1, 0));
    actl_script_destroy(other);
    mock_close(play);
}

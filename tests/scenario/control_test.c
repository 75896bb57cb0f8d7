// The steps that run other steps, and the five things that a step can report.
#include "mock_game.h"

Test(control, instant_steps_chain_within_a_tick) {
    expect_watched("sequence(emit(\"a\"), wait(0), parallel(), race(), sequence(), emit(\"b\"),"
                   " wait(30), emit(\"c\"))",
                   "0:a 0:b 30:c 30:main=finished");
}

Test(control, parallel_waits_for_all_and_runs_them_in_order) {
    expect_watched("parallel(probe(\"a\", 5), probe(\"b\", 2), probe(\"c\", 5))",
                   "0:a( 0:b( 0:c( 2:b)finished 5:a)finished 5:c)finished 5:main=finished");
}

Test(control, race_ends_with_its_first_and_interrupts_the_rest) {
    expect_watched("sequence(race(probe(\"a\", 5), probe(\"b\", 2)), emit(\"next\"))",
                   "0:a( 0:b( 2:b)finished 2:a)interrupted 2:next 2:main=finished");
    expect_watched("race(emit(\"first\"), probe(\"never\"))", "0:first 0:main=finished");
}

Test(control, a_failure_ends_all_around_it_up_to_a_try) {
    expect_watched("sequence(parallel(probe(\"a\", 9), sequence(wait(3), fail())), emit(\"no\"))",
                   "0:a( 3:a)interrupted 3:main=failed");
    expect_watched("sequence(try(probe(\"a\", 1, 2)), try(fail(), probe(\"b\", 2)), emit(\"on\"))",
                   "0:a( 1:a)failed 1:b( 3:b)finished 3:on 3:main=finished");
    expect_watched("try(emit(\"a\"), emit(\"no\"))", "0:a 0:main=finished");
}

Test(control, terminate_ends_the_nearest_sequence_or_parallel_only) {
    expect_watched("sequence(sequence(if(true, terminate()), emit(\"no\")), emit(\"yes\"))",
                   "0:yes 0:main=finished");
    expect_watched("sequence(parallel(probe(\"a\", 9), probe(\"b\", 2, 3)), emit(\"yes\"))",
                   "0:a( 0:b( 2:b)finished 2:a)interrupted 2:yes 2:main=finished");
    expect_watched("sequence(loop(wait(2), if(now > 3, terminate())), emit(\"out\"))",
                   "4:out 4:main=finished");
}

Test(control, if_decides_once) {
    expect_watched("parallel(if(!flag(\"f\"), probe(\"a\", 4), emit(\"no\")), set(\"f\"))",
                   "0:a( 4:a)finished 4:main=finished");
    expect_watched("sequence(if(false, emit(\"no\")), if(0, emit(\"no\"), emit(\"else\")))",
                   "0:else 0:main=finished");
}

Test(control, dynamic_if_keeps_the_idle_branchs_progress) {
    expect_watched("dynamic_if(now < 3 || now >= 10, probe(\"a\", 5), probe(\"b\", 50))",
                   "0:a( 3:a~ 3:b( 10:b~ 12:a)finished 12:b)interrupted 12:main=finished");
}

Test(control, an_idle_branch_lets_go_of_its_walker_its_line_and_its_lock) {
    mock_game *play = mock_play("dynamic_if(now < 4 || now >= 20, busy, wait(100))\n"
                                "scenario busy = parallel(lock_input(), say(\"ann\", \"Off.\"),"
                                " walk_to(\"ann\", 5, 0))");
    mock_run_to(play, 20);
    cr_expect_eq(play->world.walkers[0].x, 1);
    cr_expect(!mock_view(play).line && !mock_view(play).input_locked);
    mock_run_to(play, 24);
    cr_expect_eq(play->world.walkers[0].x, 2);
    cr_expect(mock_view(play).line && mock_view(play).input_locked);
    EXPECT_LOG(play, "0:'Off.'");
    mock_close(play);
}

Test(control, switch_takes_the_first_case_that_matches_or_its_default) {
    expect_watched("sequence(pick(1), pick(2), pick(7), switch(3, case(1, emit(\"no\"))))\n"
                   "scenario pick(n) = switch(n, case(1, emit(\"one\")), case(2, emit(\"two\")),"
                   " case(2, emit(\"no\")), emit(\"other\"))",
                   "0:one 0:two 0:other 0:main=finished");
}

Test(control, loops_start_each_round_afresh) {
    expect_watched("loop(2, probe(\"a\", 3), emit(\"b\"))",
                   "0:a( 3:a)finished 3:b 3:a( 6:a)finished 6:b 6:main=finished");
    expect_watched("loop(0, emit(\"no\"))", "0:main=finished");
    expect_watched("while(flag(\"n\") < 3, add(\"n\"), emit(\"a\"), wait(2))",
                   "0:a 2:a 4:a 6:main=finished");
}

Test(control, timeout_fails_what_is_late_and_spares_what_is_just_in_time) {
    expect_watched("timeout(4, probe(\"a\", 5))", "0:a( 4:a)interrupted 4:main=failed");
    expect_watched("timeout(5, probe(\"a\", 5))", "0:a( 5:a)finished 5:main=finished");
}

Test(control, wait_until_looks_on_every_tick) {
    expect_watched("sequence(wait_until(now == 17), emit(\"a\"))", "17:a 17:main=finished");
}

Test(control, arguments_may_be_texts_numbers_conditions_and_steps) {
    expect_watched("twice(later(\"a\", now >= 2, 3))\n"
                   "scenario twice(step) = sequence(step, step)\n"
                   "scenario later(name, ready, ticks) ="
                   " sequence(wait_until(ready), wait(ticks), emit(name))",
                   "5:a 8:a 8:main=finished");
}

Test(control, a_scenario_may_be_given_a_call_of_itself) {
    expect_watched("twice(twice(emit(\"a\")))\nscenario twice(step) = sequence(step, step)",
                   "0:a 0:a 0:a 0:a 0:main=finished");
}

Test(control, a_replacement_starts_on_the_same_tick_after_the_clean_up) {
    expect_watched("loop(2, turn_into(\"walk\", \"swim\"))\nscenario swim = probe(\"swim\", 2)",
                   "0:walk( 0:walk)replaced 0:swim( 2:swim)finished "
                   "2:walk( 2:walk)replaced 2:swim( 4:swim)finished 4:main=finished");
    expect_watched("turn_into(\"a\", \"missing\")", "0:a( 0:!turn_into 0:a)failed 0:main=failed");
}

Test(control, a_machine_of_replacements_runs_in_constant_room) {
    mock_game *play = mock_open("scenario main = morph(0, 1, 5000)", 1024);
    mock_start(play, "main");
    mock_run_to(play, 6000);
    EXPECT_LOG(play, "5002:morphed 5002:main=finished");
    cr_expect_eq(play->world.running[0], 0);
    mock_close(play);
}

Test(control, a_faulty_status_fails_the_step) {
    expect_watched("probe(\"a\", 0, 4)", "0:a( 0:!probe 0:a)failed 0:main=failed");
    expect_watched("probe(\"a\", 0, 9)", "0:a( 0:!probe 0:a)failed 0:main=failed");
}

Test(control, an_instant_cycle_warns_once_and_holds_up_no_other_scene) {
    static const char *const cycles[] = {"loop(sequence())", "while(true, parallel())",
                                         "loop(loop(loop(add(\"n\"))))", "morph(0, 0, 1000000)",
                                         "dialogue(\"d\", state(\"s\", to_state(\"s\")))"};
    for (size_t i = 0; i < sizeof cycles / sizeof *cycles; i++) {
        mock_game *play = mock_play(cycles[i]);
        actl_runner_start(play->script, play->runner, &ACTL_CALL("wait", ACTL_NUMBER(2)), NULL);
        mock_step(play);
        cr_expect_leq(actl_runner_get(play->runner, NULL, "n"), ACTL_MAX_INSTANT_REPEATS + 1);
        mock_run_to(play, 5);
        cr_expect(!strncmp(play->log, "0:!main ", 8) && strstr(play->log, "2:=finished"), "%s: %s",
                  cycles[i], play->log);
        cr_expect_null(strstr(play->log, ":!main 1"));
        mock_close(play);
    }
}

Test(control, a_long_instant_loop_loses_no_round) {
    mock_game *play = mock_play("loop(1000, add(\"n\"))");
    mock_run_to(play, 10);
    cr_expect_eq(actl_runner_get(play->runner, NULL, "n"), 1000);
    mock_close(play);
}

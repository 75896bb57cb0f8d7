#include "mock_game.h"

Test(skip, effects_come_once_in_the_order_of_watching) {
    const char *scene = "parallel(sequence(walk_to(\"ann\", 5, 0), emit(\"c\")),"
                        " sequence(emit(\"a\"), say(\"bob\", \"Hm.\", 10), give(\"bob\", \"b\"),"
                        " wait(20), emit(\"d\")))";
    expect_played(scene, -1, "0:a 0:'Hm.' 10:+b 20:c 30:d 30:main=finished");
    expect_played(scene, 0, "0:a 0:+b 0:c 0:d 0:main=skipped");
    expect_played(scene, 15, "0:a 0:'Hm.' 10:+b 15:c 15:d 15:main=skipped");
}

Test(skip, it_passes_lines_that_await_confirm_and_actions) {
    expect_played("parallel(sequence(say(\"ann\", \"A\"), request(\"ann\", \"bow\"), emit(\"b\")),"
                  " sequence(wait(9), emit(\"a\"), wait(2), emit(\"c\")))",
                  0, "0:a 0:b 0:c 0:main=skipped");
}

Test(skip, it_meets_the_waits_that_the_scene_meets) {
    expect_played("parallel(sequence(wait_until(flag(\"f\")), emit(\"b\")),"
                  " sequence(wait_for(\"say\", \"bob\"), emit(\"c\")),"
                  " sequence(wait(90), set(\"f\"), wait(9), say(\"bob\", \"B\")))",
                  1, "1:b 1:c 1:main=skipped");
    expect_played("parallel(sequence(wait_until(x(\"ann\") > 3), emit(\"a\")),"
                  " sequence(walk_to(\"ann\", 9, 0), emit(\"b\")))",
                  1, "1:a 1:b 1:main=skipped");
}

Test(skip, it_stops_at_a_wait_that_nothing_can_meet_and_plays_on_from_there) {
    expect_played("sequence(wait(99), emit(\"a\"), wait_until(now == 20), wait(5), emit(\"b\"))", 3,
                  "3:a 25:b 25:main=finished");
    expect_played("sequence(emit(\"a\"), wait(9), wait_for(\"emit\", \"a\"), emit(\"no\"))", 0,
                  "0:a");
}

Test(skip, it_stops_at_a_choice) {
    mock_game *play =
        mock_play("sequence(wait(50), dialogue(\"d\", state(\"s\", say(\"ann\", \"?\"),"
                  " option(\"a\", \"A\", sequence(wait(5), end_dialogue())))))");
    actl_runner_skip(play->runner, 0);
    mock_step(play);
    cr_expect_eq(mock_view(play).option_count, 1);
    actl_runner_choose(play->runner, 0, 0);
    mock_run_to(play, 20);
    EXPECT_LOG(play, "6:main=finished");
    mock_close(play);
}

Test(skip, it_stops_at_an_endless_loop_unless_something_else_ends_that) {
    expect_played("sequence(wait(50), loop(emit(\"a\"), wait(200)))", 0, "0:a 200:a");
    expect_played("race(loop(emit(\"a\"), wait(40)), wait(100))", 0, "0:a 0:a 0:a 0:main=skipped");
    expect_played("while(!flag(\"f\"), emit(\"a\"), wait(200))", 0, "0:a 200:a");
    expect_played(
        "parallel(while(!flag(\"f\"), wait(40), emit(\"a\")), sequence(wait(50), set(\"f\")))", 0,
        "0:a 0:a 0:main=skipped");
}

Test(skip, it_runs_through_a_loop_that_counts) {
    expect_played("loop(2, wait(100), emit(\"a\"))", 0, "0:a 0:a 0:main=skipped");
    expect_played("while(has(\"ann\", \"a\") < 3, wait(100), give(\"ann\", \"a\"))", 0,
                  "0:+a 0:+a 0:+a 0:main=skipped");
    mock_game *play = mock_play("while(flag(\"n\") >= 0, add(\"n\"), wait(10))");
    actl_runner_skip(play->runner, 0);
    mock_step(play);
    cr_expect_eq(actl_runner_get(play->runner, NULL, "n"), 1000);
    mock_close(play);
}

Test(skip, it_goes_on_into_the_scenes_that_it_starts_but_not_round_in_circles) {
    expect_played("sequence(start(\"a\"), wait_until(!running(\"a\")), become(\"b\"))\n"
                  "scenario a = sequence(wait(50), emit(\"a\"))\n"
                  "scenario b = sequence(wait(50), emit(\"b\"))",
                  0, "0:a 0:a=skipped 0:main=replaced 0:b 0:b=skipped");
    expect_played("sequence(wait(200), become(\"main\"))", 0, "0:main=replaced 201:main=replaced");
}

Test(skip, it_leaves_background_scenes_and_queues_alone) {
    expect_played("sequence(start(\"a\"), enqueue(\"q\", wait(9)), wait(99))\n"
                  "scenario a = sequence(background(), say(\"ann\", \"Hint\", 20))",
                  0, "0:'Hint' 0:main=skipped 10:q=finished 20:a=finished");
}

Test(skip, by_id_it_takes_that_scene_alone) {
    mock_game *play = mock_play("wait(10)");
    const uint32_t second = mock_start(play, "main");
    cr_expect_eq(actl_runner_skip(play->runner, second), ACTL_OK);
    mock_run_to(play, 20);
    EXPECT_LOG(play, "0:main=skipped 10:main=finished");
    cr_expect_eq(actl_runner_skip(play->runner, 0), ACTL_ERROR_NOT_FOUND);
    mock_close(play);
}

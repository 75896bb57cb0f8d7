#include "mock_game.h"

#include <stdio.h>

static const char inn[] =
    "dialogue(\"inn\","
    " state(\"hall\", say(\"bob\", \"Yes?\", 2),"
    "  option(\"news\", \"News?\", sequence(emit(\"news\"), hide_option(\"news\"),"
    "   show_option(\"more\"))),"
    "  hidden_option(\"more\", \"Go on.\", emit(\"more\")),"
    "  option(\"buy\", \"Ale.\", sequence(to_state(\"bar\"), emit(\"to_bar\")), has(\"ann\", "
    "\"coin\")),"
    "  option(\"bye\", \"Bye.\", sequence(end_dialogue(), wait(1), emit(\"bye\")))),"
    " state(\"bar\", sequence(take(\"ann\", \"coin\"), give(\"ann\", \"ale\"), "
    "to_state(\"hall\"))))";

static void expect_menu(const mock_game *play, const char *expected) {
    const actl_scene_view view = mock_view(play);
    char menu[200] = "";
    for (uint32_t i = 0; i < view.option_count; i++) {
        (void)snprintf(menu + strlen(menu), sizeof menu - strlen(menu), "[%s]", view.options[i]);
    }
    cr_expect_str_eq(menu, expected);
}

static void choose(mock_game *play, int32_t option) {
    cr_expect_eq(actl_runner_choose(play->runner, 0, option), ACTL_OK);
    mock_run_to(play, play->world.tick + 5);
}

Test(dialogue, options_run_scenarios_that_reshape_it) {
    mock_game *play = mock_play(inn);
    mock_step(play);
    expect_menu(play, "");
    mock_run_to(play, 5);
    expect_menu(play, "[News?][Bye.]");
    choose(play, 0);
    actl_runner_set(play->runner, "ann", "coin", 1);
    mock_step(play);
    expect_menu(play, "[Go on.][Ale.][Bye.]");
    choose(play, 1);
    expect_menu(play, "[Go on.][Bye.]");
    cr_expect(mock_view(play).input_locked);
    choose(play, 1);
    EXPECT_LOG(play, "0:'Yes?' 5:news 11:to_bar 11:+ale 11:'Yes?' 17:bye 17:main=finished");
    cr_expect_not(mock_view(play).input_locked);

    mock_start(play, "main");
    mock_run_to(play, 40);
    expect_menu(play, "[Go on.][Bye.]");
    mock_close(play);
}

Test(dialogue, an_empty_menu_falls_through) {
    expect_watched("sequence(hide_option(\"d\", \"a\"), dialogue(\"d\", state(\"s\","
                   " option(\"a\", \"A\", emit(\"no\")), hidden_option(\"b\", \"B\", emit(\"no\")),"
                   " option(\"c\", \"C\", emit(\"no\"), false))), emit(\"after\"))",
                   "0:after 0:main=finished");
}

Test(dialogue, only_the_first_choice_in_range_is_taken) {
    mock_game *play =
        mock_play("dialogue(\"d\", state(\"s\", option(\"a\", \"A\","
                  " sequence(emit(\"a\"), wait(3))), option(\"b\", \"B\", emit(\"b\"))))");
    cr_expect_eq(actl_runner_choose(play->runner, 0, 0), ACTL_ERROR_NOT_FOUND);
    mock_step(play);
    const uint32_t menu = mock_view(play).menu;
    cr_expect_eq(actl_runner_choose(play->runner, menu, -1), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_runner_choose(play->runner, menu, 2), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_runner_choose(play->runner, menu, 0), ACTL_OK);
    cr_expect_eq(actl_runner_choose(play->runner, 0, 0), ACTL_ERROR_NOT_FOUND);
    mock_step(play);
    cr_expect_eq(actl_runner_choose(play->runner, 0, 0), ACTL_ERROR_NOT_FOUND);
    mock_run_to(play, 10);
    expect_menu(play, "[A][B]");
    cr_expect_eq(actl_runner_choose(play->runner, menu, 0), ACTL_ERROR_NOT_FOUND);
    EXPECT_LOG(play, "1:a");
    mock_close(play);
}

Test(dialogue, a_choice_from_a_menu_that_has_changed_is_refused) {
    mock_game *play = mock_play("dialogue(\"d\", state(\"s\", option(\"a\", \"A\", emit(\"a\"),"
                                " now < 3), option(\"b\", \"B\", emit(\"b\"))))");
    mock_run_to(play, 3);
    const uint32_t menu = mock_view(play).menu;
    mock_step(play);
    cr_expect_eq(actl_runner_choose(play->runner, menu, 0), ACTL_ERROR_NOT_FOUND);
    expect_menu(play, "[B]");
    mock_close(play);
}

Test(dialogue, its_steps_fail_outside_one) {
    expect_watched("to_state(\"s\")", "0:!s 0:main=failed");
    expect_watched("end_dialogue()", "0:!main 0:main=failed");
    expect_watched("hide_option(\"a\")", "0:!a 0:main=failed");
}

// The player's side of scenes: the lock, the confirm button and triggers.
#include "on_stage.h"

TestSuite(input, .init = scratch_enter, .fini = scratch_leave);

Test(input, overlapping_locks_hold_until_the_last_ends_and_leave_nothing) {
    play run = play_script((stage_setup){
        .script = "scenario sign = sequence(lock_input(), say(\"player\", \"Keep out.\"))\n"
                  "scenario cutscene = sequence(lock_input(), wait(54))",
        .input = "0 +right\n0 +attack"});
    uint32_t sign = 0;
    for (int tick = 0; tick < 70; tick++) {
        if (tick == 5 || tick == 6) {
            const uint32_t scene = play_scene(&run, tick == 5 ? "sign" : "cutscene");
            sign = tick == 5 ? scene : sign;
        } else if (tick == 30) {
            cr_expect_eq(actl_runner_stop(actl_stage_runner(run.stage), sign), ACTL_OK);
        }
        play_step(&run);
        if (tick >= 5) {
            cr_expect_eq(play_body(&run).velocity.x > 0, tick > 60, "tick %d", tick);
        }
        cr_expect_eq(!strcmp(play_action(&run), "attack"), tick < 18, "tick %d", tick);
    }
    cr_expect_not(play_view(&run).input_locked);
    play_end(&run);
}

Test(input, a_press_under_a_lock_does_nothing_then_or_afterwards) {
    play run =
        play_script((stage_setup){.script = "scenario main = sequence(lock_input(), wait(20))",
                                  .input = "5 +attack\n6 -attack\n19 +jump\n60 -jump\n62 +jump"});
    for (int tick = 0; tick < 62; tick++) {
        play_step(&run);
        cr_expect_str_eq(play_action(&run), "idle", "tick %d", tick);
    }
    play_step(&run);
    cr_expect_str_eq(play_action(&run), "jump");
    play_end(&run);
}

Test(input, each_press_under_a_lock_is_rejected_as_locked) {
    static const char *const scripts[] = {
        "scenario main = sequence(lock_input(), wait(30))",
        "scenario main = sequence(lock_input(), walk_to(\"player\", 9, 1))",
        "scenario main = walk_to(\"player\", 14, 1)"};
    for (size_t i = 0; i < 3; i++) {
        play run = play_script((stage_setup){.script = scripts[i],
                                             .rows = "  P         #   \n################",
                                             .input = "5 +jump\n9 -jump\n20 +jump\n20 -jump"});
        for (int tick = 0; tick < 25; tick++) {
            play_step(&run);
            const actl_event *reject = play_event(&run, ACTL_EVENT_REJECT, "jump");
            cr_expect_eq(reject && reject->reason == ACTL_REASON_LOCKED, tick == 5 || tick == 20,
                         "script %zu, tick %d", i, tick);
        }
        play_end(&run);
    }
}

Test(input, a_press_during_a_walk_does_not_act_when_the_walk_ends) {
    play run = play_script(
        (stage_setup){.script = "scenario main = walk_to(\"player\", 4, 1)", .input = "5 +jump"});
    play_to(&run, 25);
    cr_expect(play_body(&run).on_ground && play_body(&run).position.x == 4);
    play_end(&run);
}

static const char sign[] =
    "<object type='trigger' name='sign' x='16' y='0' width='48' height='16'><properties>"
    "<property name='scenario' value='talk'/><property name='confirm' type='bool' value='true'/>"
    "</properties></object>";

Test(input, a_key_that_is_both_confirm_and_jump_acts_on_one_side_only) {
    static const char *const scripts[] = {
        "scenario talk = sequence(lock_input(), say(\"a\", \"One.\"), say(\"a\", \"Two.\"))",
        "scenario talk = sequence(say(\"a\", \"One.\"), say(\"a\", \"Two.\"))",
        "scenario main = sequence(say(\"a\", \"One.\"), say(\"a\", \"Two.\"))"};
    for (size_t i = 0; i < 3; i++) {
        play run = play_script((stage_setup){
            .script = scripts[i],
            .objects = i < 2 ? sign : NULL,
            .input = "0 +confirm\n0 +jump\n3 -confirm\n3 -jump\n30 +confirm\n30 +jump\n"
                     "31 -confirm\n31 -jump\n60 +confirm\n60 +jump\n90 -confirm\n90 -jump"});
        cr_expect_eq(actl_stage_prompt(run.stage, run.player) != NULL, i < 2);
        for (int tick = 0; tick < 100; tick++) {
            play_step(&run);
            const char *text = play_view(&run).text;
            static const char *const lines[] = {"One.", "Two.", ""};
            cr_expect_str_eq(text ? text : "", lines[(tick >= 30) + (tick >= 60)],
                             "script %zu, tick %d", i, tick);
            cr_expect_str_eq(play_action(&run), "idle", "script %zu, tick %d", i, tick);
        }
        cr_expect_eq(run.counts[ACTL_EVENT_SAY], 2);
        play_end(&run);
    }
}

Test(input, a_trigger_starts_its_scenario_once_unless_it_says_otherwise) {
    play run = play_script((stage_setup){
        .script = "scenario first = add(\"first\")\nscenario each = add(\"each\")",
        .objects = "<object type='trigger' x='64' y='0' width='8' height='16'><properties>"
                   "<property name='scenario' value='first'/></properties></object>"
                   "<object type='trigger' x='64' y='0' width='8' height='16'><properties>"
                   "<property name='scenario' value='each'/>"
                   "<property name='once' type='bool' value='false'/></properties></object>",
        .input = "0 +right\n40 -right\n40 +left\n80 -left"});
    play_to(&run, 90);
    cr_expect(play_flag(&run, NULL, "first") == 1 && play_flag(&run, NULL, "each") == 2);
    play_end(&run);
}

Test(input, choose_picks_an_option_and_is_ignored_without_a_menu) {
    play run = play_script(
        (stage_setup){.script = "scenario main = dialogue(\"d\", state(\"s\", wait(5), "
                                "option(\"a\", \"A\", add(\"a\")),"
                                " option(\"b\", \"B\", sequence(add(\"b\"), end_dialogue()))))",
                      .input = "2 choose 0\n10 choose 2\n12 choose 0\n12 choose 0\n20 choose 1\n30 "
                               "choose 0\n40 skip"});
    play_to(&run, 50);
    cr_expect(play_flag(&run, NULL, "a") == 1 && play_flag(&run, NULL, "b") == 1);
    cr_expect_eq(run.counts[ACTL_EVENT_SCENARIO_END], 1);
    play_end(&run);
}

Test(input, a_lock_does_not_drop_a_climber_and_one_who_has_let_go_falls_when_it_ends) {
    static const char *const inputs[] = {"0 +grab\n0 +up\n0 +right",
                                         "0 +grab\n0 +up\n0 +right\n50 -grab\n70 +grab",
                                         "0 +grab\n0 +up\n0 +right\n50 -grab\n50 -right"};
    for (size_t i = 0; i < 3; i++) {
        play run = play_script(
            (stage_setup){.script = "scenario main = sequence(wait(40), lock_input(), wait(60))",
                          .rows = "   #\n   #\n   #\n   #\n   #\n   #\n   #\n   #\n  P#\n####",
                          .moveset = "hero",
                          .input = inputs[i]});
        play_to(&run, 45);
        const float height = play_body(&run).position.y;
        cr_assert_gt(height, 2);
        play_to(&run, 101);
        cr_expect_float_eq(play_body(&run).position.y, height, 0.05);
        play_to(&run, 125);
        cr_expect_eq(play_body(&run).position.y > height, i < 2, "input %zu", i);
        play_end(&run);
    }
}

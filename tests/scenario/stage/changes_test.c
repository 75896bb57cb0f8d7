// The steps that change objects, tiles and movesets, and that attach actors.
#include "on_stage.h"

#include <actionctl/objects.h>

TestSuite(changes, .init = scratch_enter, .fini = scratch_leave);

// The floor's top is at y = 1, and the player stands at x = 2.5.
static const char ROOM[] = "                \n"
                           "                \n"
                           "  P             \n"
                           "################";

static const char THINGS[] =
    "<object name='coin' type='pickup' x='200' y='32' width='16' height='16'/>"
    "<object name='slab' type='solid' x='128' y='16' width='32' height='8'/>"
    "<object name='lift' type='solid' x='224' y='16' width='16' height='8'><properties>"
    "<property name='dx' value='-2'/><property name='ticks' value='20'/>"
    "<property name='moving' value='false'/></properties></object>"
    "<object name='pot' type='actor' x='96' y='48'><point/></object>";

static play start(const char *script, const char *input) {
    return play_script(
        (stage_setup){.script = script, .rows = ROOM, .objects = THINGS, .input = input});
}

Test(changes, an_added_pickup_is_taken_under_its_own_name_and_a_removed_one_is_not) {
    play run = start(
        "scenario main = parallel(sequence(wait_for(\"pickup\", \"prize\"), set(\"won\")),"
        "sequence(add_object(\"coin\", 3.5, 1, \"decoy\"), add_object(\"coin\", 4.5, 1, \"prize\"),"
        "set(\"at\", x(\"prize\")), remove_object(\"decoy\"), remove_object(\"decoy\")))",
        "2 +right");
    cr_assert_geq(play_until(&run, ACTL_EVENT_PICKUP, 60), 0);
    cr_expect_str_eq(play_event(&run, ACTL_EVENT_PICKUP, NULL)->name, "prize");
    cr_expect_eq(play_to_the_end(&run, 60), ACTL_REASON_FINISHED);
    cr_expect(play_flag(&run, NULL, "won") == 1 && play_flag(&run, NULL, "at") == 4.5F);
    play_end(&run);
}

Test(changes, a_removed_tile_drops_the_player_unless_it_is_restored_or_copied_back) {
    static const char *const mends[] = {"wait(0)", "restore_tile(2.5, 0.5, \"ground\")",
                                        "copy_tile(9.5, 0.5, 2.5, 0)"};
    for (size_t i = 0; i < 3; i++) {
        char script[128];
        snprintf(script, sizeof script, "scenario main = sequence(remove_tile(2.5, 0.5), %s)",
                 mends[i]);
        play run = start(script, "");
        play_to(&run, 20);
        cr_expect_eq(play_body(&run).on_ground, i > 0, "%s", mends[i]);
        play_end(&run);
    }
}

Test(changes, a_moved_object_carries_its_rider_and_a_skip_ends_it_at_its_goal) {
    const char *script = "scenario main = sequence(place(\"player\", 9, 3), wait(2), "
                         "move_object(\"slab\", 11, 2.5, 20), set(\"x\", x(\"slab\")))";
    play run = start(script, "");
    cr_expect_eq(play_until(&run, ACTL_EVENT_SCENARIO_END, 60), 22);
    cr_expect_float_eq(play_flag(&run, NULL, "x"), 11, 1e-4);
    cr_expect_float_eq(play_body(&run).position.x, 11, 0.01);
    play_end(&run);
    run = start(script, "10 skip");
    cr_expect_eq(play_until(&run, ACTL_EVENT_SCENARIO_END, 60), 10);
    cr_expect_float_eq(play_flag(&run, NULL, "x"), 11, 1e-4);
    play_end(&run);
}

Test(changes, a_lift_travels_only_between_its_start_and_its_stop) {
    play run = start(
        "scenario main = sequence(wait(5), set(\"before\", x(\"lift\")), start_object(\"lift\"), "
        "wait(10),"
        "stop_object(\"lift\"), wait(5), set(\"after\", x(\"lift\")), start_object(\"slab\"))",
        "");
    cr_expect_eq(play_to_the_end(&run, 60), ACTL_REASON_FAILED);
    cr_expect_not_null(play_event(&run, ACTL_EVENT_WARNING, "slab"));
    cr_expect_eq(play_flag(&run, NULL, "before"), 14.5F);
    cr_expect_float_eq(play_flag(&run, NULL, "after"), 13.5, 1e-3);
    play_end(&run);
}

Test(changes, an_attached_actor_goes_with_its_carrier_until_it_is_thrown) {
    play run = start(
        "scenario main = sequence(attach(\"pot\", \"player\"), walk_to(\"player\", 4, 1), wait(2),"
        "set(\"held\", carrying(\"player\", \"pot\") && distance(\"pot\", \"player\") < 1.01),"
        "detach(\"pot\", 0, 9), wait(8), set(\"rose\", y(\"pot\") - 2), set(\"still\", "
        "carrying(\"player\", \"pot\")))",
        "");
    cr_expect_eq(play_to_the_end(&run, 200), ACTL_REASON_FINISHED);
    cr_expect(play_flag(&run, NULL, "held") == 1 && play_flag(&run, NULL, "still") == 0);
    cr_expect_gt(play_flag(&run, NULL, "rose"), 0.5);
    play_end(&run);
}

static const char SWIFT[] = "moveset swift extends basic { param run_speed = 9 }";

Test(changes, an_actor_takes_a_moveset_that_was_loaded_with_the_script_and_gets_its_own_back) {
    write_text("swift.actl", SWIFT);
    play run =
        start("scenario main = sequence(wear(\"swift.actl\"), wait(10), set_moveset(\"player\"))"
              "scenario wear(suit) = set_moveset(\"player\", suit)",
              "0 +right");
    play_to(&run, 5);
    cr_expect_eq(play_body(&run).velocity.x, 9);
    play_to(&run, 15);
    cr_expect_eq(play_body(&run).velocity.x, 6);

    write_text("scenes.actl", "scenario main = set_moveset(\"player\", \"missing.actl\")");
    actl_error error;
    cr_expect_neq(actl_stage_reload(run.stage, "scenes.actl", &error), ACTL_OK);
    cr_expect_not_null(strstr(error.file, "missing.actl"), "%s: %s", error.file, error.message);
    write_text("scenes.actl", "scenario main = set_moveset(\"player\", \"hero\")");
    cr_assert_eq(actl_stage_reload(run.stage, "scenes.actl", NULL), ACTL_OK);
    play_scene(&run, "main");
    play_to(&run, 60);
    cr_expect_eq(play_body(&run).velocity.x, 8);
    play_end(&run);
}

static const char BUSY[] = "scenario main = sequence(add_object(\"coin\", 3.5, 1), attach(\"pot\", "
                           "\"player\"), start_object(\"lift\"),"
                           "set_moveset(\"player\", \"swift.actl\"), remove_tile(12.5, 0.5), "
                           "move_object(\"slab\", 6, 2, 12),"
                           "detach(\"pot\", 3, 5), copy_tile(1.5, 0.5, 7.5, 1, \"block\"), "
                           "wait(4), remove_object(\"block\"), set(\"done\"))";

Test(changes, they_go_on_exactly_through_a_save_or_a_rollback_on_any_tick) {
    write_text("swift.actl", SWIFT);
    play run = start(BUSY, "0 +right");
    play other = start(BUSY, "0 +right");
    check_saves(&run, &other, 30);
    cr_expect_eq(play_flag(&other, NULL, "done"), 1);
    play_end(&run);
    play_end(&other);
    run = start(BUSY, "0 +right");
    check_sync(&run, 30);
    play_end(&run);
}

Test(changes, an_older_script_keeps_its_own_scenario_of_a_new_steps_name) {
    play run = start("scenario main = sequence(attach(), set_moveset(\"notes.actl\"))"
                     "scenario attach = add(\"mine\") scenario set_moveset(note) = add(\"mine\")",
                     "");
    play_to(&run, 2);
    cr_expect_eq(play_flag(&run, NULL, "mine"), 2);
    play_end(&run);
}

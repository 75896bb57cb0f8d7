// Scenes on a stage through saves, rollback, reloads and failing allocations.
#include "on_stage.h"

#include "counting_allocator.h"

TestSuite(saves, .init = scratch_enter, .fini = scratch_leave);

static const stage_setup busy = {
    .script = "scenario main = sequence(lock_input(), say(\"player\", \"Well?\"),"
              " enqueue(\"q\", loop(2, request(\"guard\", \"jump\"), wait(20))),"
              " parallel(walk_to(\"player\", 7, 1), camera_to(\"guard\", 20)),"
              " dialogue(\"d\", state(\"s\", option(\"a\", \"A\", sequence(request(\"player\", "
              "\"attack\"),"
              "  give(\"player\", \"key\"), end_dialogue())))), walk_to(\"player\", 9, 1))",
    .rows = "  P #           \n################",
    .objects = "<object type='actor' name='guard' x='200' y='16'><point/></object>",
    .input = "3 +confirm\n3 +jump\n100 choose 0\n125 skip\n130 +right"};

Test(saves, a_save_on_any_tick_goes_on_exactly) {
    play run = play_script(busy);
    play other = play_script(busy);
    check_saves(&run, &other, 140);
    cr_expect(play_flag(&other, "player", "key") == 1 && play_body(&other).position.x > 9);
    play_end(&run);
    play_end(&other);
}

Test(saves, a_rollback_on_any_tick_goes_on_exactly) {
    play run = play_script(busy);
    check_sync(&run, 140);
    cr_expect_eq(play_flag(&run, "player", "key"), 1);
    play_end(&run);
}

Test(saves, a_scene_outlasts_an_edit_of_its_script_and_later_ones_are_new) {
    play run = play_script((stage_setup){
        .script = "scenario main = sequence(walk_to(\"player\", 5, 1), add(\"old\"))"});
    play_to(&run, 10);
    const bytes save = save_of(run.stage);
    write_text("scenes.actl", "scenario main = wait(");
    cr_expect_eq(actl_stage_reload(run.stage, "scenes.actl", NULL), ACTL_ERROR_FORMAT);
    write_text("scenes.actl", "scenario main = sequence(wait(1), wait(1), wait(1), add(\"new\"))");
    const size_t capacity = actl_script_capacity(actl_stage_script(run.stage));
    cr_assert_eq(actl_stage_reload(run.stage, "scenes.actl", NULL), ACTL_OK);
    cr_expect_eq(actl_script_capacity(actl_stage_script(run.stage)), capacity);
    play_scene(&run, "main");
    play_to(&run, 50);
    cr_expect(play_flag(&run, NULL, "old") == 1 && play_flag(&run, NULL, "new") == 1);

    load_into(run.stage, save);
    play_to(&run, 50);
    cr_expect(play_flag(&run, NULL, "old") == 1 && play_flag(&run, NULL, "new") == 0);
    free(save.data);
    play_end(&run);
}

static void bless(const actl_call *call) {
    actl_stage *stage = actl_call_stage(call);
    actl_stage_teleport(stage, actl_stage_find(stage, "player"), *(actl_vec2 *)call->user);
}

Test(saves, each_allocation_may_fail_in_making_a_stage_with_a_step_of_the_games) {
    write_text("scenes.actl", "scenario main = bless()");
    actl_level *level = ascii_level(FLOOR);
    const actl_stage_script_desc scripting = {
        .steps = &(actl_step_desc){.name = "bless", .start = bless}, .step_count = 1};
    actl_vec2 shrine = {9, 1};
    bool made = false;
    for (long fail_at = 1; !made; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        actl_error error;
        actl_stage *stage =
            actl_stage_create(&(actl_stage_desc){.level = level,
                                                 .moveset_name = "basic",
                                                 .script = "scenes.actl",
                                                 .start = "main",
                                                 .scripting = &scripting,
                                                 .user = &shrine,
                                                 .allocator = counting_allocator(&count)},
                              &error);
        made = stage != NULL;
        cr_assert(made ? count.calls < fail_at : error.code == ACTL_ERROR_MEMORY, "%s",
                  made ? "a failure was missed" : error.message);
        if (made) {
            actl_actor_info player;
            actl_stage_step(stage);
            actl_stage_actor(stage, actl_stage_find(stage, "player"), &player);
            cr_expect_eq(player.body.position.x, 9);
        }
        actl_stage_destroy(stage);
        cr_assert_eq(count.live, 0);
    }
    actl_level_destroy(level);
}

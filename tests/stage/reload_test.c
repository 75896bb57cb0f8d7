#include "scenes.h"
#include "scratch.h"

static const char *const flat = "P                   \n####################";

static play play_file(const char *path, const char *input) {
    const actl_stage_desc desc = {
        .moveset_name = path,
        .params = &(actl_param){"jump_speed", 9},
        .param_count = 1,
    };
    const char *twin = "<object type='actor' name='twin' x='32' y='16'><properties>"
                       "<property name='set.gravity' value='10'/></properties></object>";
    return play_start(ascii_level_with(flat, twin), desc, input);
}

TestSuite(reload, .init = scratch_enter, .fini = scratch_leave);

Test(reload, an_edit_takes_hold_under_a_running_action) {
    write_text("knight.actl", "moveset knight extends basic { param run_speed = 2 }");
    play run = play_file("knight.actl", "0 +right\n0 @twin +right\n5 +attack\n40 +dash");
    cr_assert_str_eq(actl_stage_file_at(run.stage, 0), "knight.actl");
    cr_assert_null(actl_stage_file_at(run.stage, 1));
    play_to(&run, 10);
    write_text("knight.actl",
               "moveset knight extends basic { param run_speed = 4\n"
               "  fact a fact b fact c adhoc dash { priority 65 ticks 5 cooldown 9 } }");
    actl_error error;
    cr_assert_eq(actl_stage_reload(run.stage, "knight.actl", &error), ACTL_OK, "%s", error.message);
    play_to(&run, 23);
    cr_assert_str_eq(play_action(&run), "attack");
    play_step(&run);
    cr_assert_str_eq(play_action(&run), "run");
    cr_assert_float_eq(play_body(&run).velocity.x, 4, 0.001);
    const actl_actor_info twin = play_actor(&run, actl_stage_find(run.stage, "twin"));
    cr_assert_float_eq(twin.body.velocity.x, 4, 0.001);
    cr_assert_eq(actl_moveset_param(twin.moveset, "gravity", 0), 10);
    cr_assert_eq(actl_moveset_param(twin.moveset, "jump_speed", 0), 9);
    play_to(&run, 41);
    cr_assert_str_eq(play_action(&run), "dash");
    play_end(&run);
}

Test(reload, a_running_action_that_is_gone_exits_even_if_another_reload_follows) {
    write_text("knight.actl",
               "moveset knight extends basic { adhoc dash { priority 65 ticks 50 } }");
    play run = play_file("knight.actl", "0 +dash");
    play_to(&run, 10);
    write_text("knight.actl", "moveset knight extends basic { }");
    cr_assert_eq(actl_stage_reload(run.stage, "knight.actl", NULL), ACTL_OK);
    cr_assert_eq(actl_stage_reload(run.stage, "knight.actl", NULL), ACTL_OK);
    play_step(&run);
    const actl_event *exit = play_event(&run, ACTL_EVENT_EXIT, "dash");
    cr_assert(exit != NULL && exit->reason == ACTL_REASON_RELOADED);
    cr_assert_str_eq(play_action(&run), "idle");
    play_end(&run);
}

Test(reload, a_broken_edit_names_its_line_and_changes_nothing) {
    write_text("knight.actl", "moveset knight extends basic { }");
    play run = play_file("knight.actl", "0 +right");
    play_to(&run, 10);
    const uint64_t hash = actl_stage_hash(run.stage);
    write_text("knight.actl",
               "moveset knight extends basic {\n  passive guard { when on_grund }\n}");
    actl_error error;
    cr_assert_neq(actl_stage_reload(run.stage, "knight.actl", &error), ACTL_OK);
    cr_assert_eq(error.line, 2);
    cr_assert_eq(actl_stage_reload(run.stage, "other.actl", &error), ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(actl_stage_hash(run.stage), hash);
    play_to(&run, 20);
    cr_assert_float_eq(play_body(&run).velocity.x, 6, 0.001);
    play_end(&run);
}

Test(reload, a_swap_to_a_larger_moveset_refuses_older_snapshots) {
    play run = play_basic(0, flat, "", "0 +right\n30 +dash");
    play_to(&run, 10);
    const size_t size = actl_stage_snapshot(run.stage, NULL, 0);
    void *snapshot = malloc(size);
    (void)actl_stage_snapshot(run.stage, snapshot, size);
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    cr_assert_eq(actl_stage_swap_moveset(run.stage, "player", hero, NULL), ACTL_OK);
    cr_assert_eq(actl_stage_restore(run.stage, snapshot, size), ACTL_ERROR_FORMAT);
    play_to(&run, 32);
    cr_assert_str_eq(play_action(&run), "dash");
    free(snapshot);
    play_end(&run);
    actl_moveset_destroy(hero);
}

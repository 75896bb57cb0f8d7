// One actor takes another moveset or parameter set.
#include <actionctl/stage_combat.h>
#include <actionctl/system.h>

#include "counting_allocator.h"
#include "scenes.h"

static actl_result add_movesets(const actl_system_context *context, const actl_stage_desc *desc,
                                actl_error *error) {
    (void)desc;
    const actl_param hearts = {"max_health", 8};
    const actl_result result =
        actl_stage_add_params(context->stage, "big_heart", "player", &hearts, 1, error);
    return result == ACTL_OK ? actl_stage_add_moveset(context->stage, "basic", NULL, error)
                             : result;
}

/// The pickup is a heart container, and the trigger takes the hero's moves away for a while.
static void change_moveset(const actl_system_context *context, const actl_stage_touch *touch) {
    const bool cursed = touch->role == ACTL_ROLE_TRIGGER && touch->phase == ACTL_TOUCH_ENTER;
    (void)actl_stage_set_moveset(context->stage, context->actor, cursed ? "basic" : "big_heart",
                                 NULL);
}

static const actl_system_desc items = {
    .name = "items", .start = add_movesets, .touched = change_moveset};

static play play_items(actl_stage_desc desc) {
    desc.systems = &items;
    desc.system_count = 1;
    return play_start(ascii_level("P o  T       \n#############"), desc, "0 +right");
}

static actl_combat_info combat_of(const play *run, actl_actor actor) {
    actl_combat_info info;
    cr_assert_eq(actl_stage_combat_info(run->stage, actor, &info), ACTL_OK);
    return info;
}

Test(one_moveset, a_heart_container_changes_one_player_in_mid_run_without_allocating) {
    allocation_count memory = {0};
    play run = play_items((actl_stage_desc){.allocator = counting_allocator(&memory)});
    const actl_actor_desc second = {.position = {11, 1}, .player = true};
    const actl_actor other = actl_stage_spawn(run.stage, &second, NULL);
    const float usual = combat_of(&run, other).max_health;
    const long calls = memory.calls;
    cr_assert_geq(play_until(&run, ACTL_EVENT_PICKUP, 100), 0);
    const int exits = run.counts[ACTL_EVENT_EXIT];
    play_step(&run);
    cr_assert_eq(run.counts[ACTL_EVENT_EXIT], exits, "its run goes on");
    cr_assert(combat_of(&run, run.player).max_health == 8 && usual != 8);
    cr_assert_eq(combat_of(&run, run.player).health, 8, "what was full stays full");
    cr_assert_eq(combat_of(&run, other).max_health, usual);

    cr_assert_geq(play_until(&run, ACTL_EVENT_TRIGGER_ENTER, 100), 0);
    cr_assert_str_eq(play_actor(&run, run.player).moveset_name, "basic");
    cr_assert_eq(memory.calls, calls);
    play_end(&run);
}

Test(one_moveset, rolls_back_and_is_saved_on_every_tick) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        const actl_stage_desc desc = {.physics = backend_at(backend)};
        play runs[] = {play_items(desc), play_items(desc), play_items(desc)};
        check_sync(&runs[0], 70);
        check_saves(&runs[1], &runs[2], 70);
        cr_assert_eq(runs[1].counts[ACTL_EVENT_TRIGGER_EXIT], 1);
        cr_assert_eq(combat_of(&runs[2], runs[2].player).max_health, 8);
        for (size_t i = 0; i < 3; i++) {
            play_end(&runs[i]);
        }
    }
}

Test(one_moveset, a_snapshot_from_before_a_larger_one_was_added_still_restores) {
    play run = play_basic(0, "P    \n#####", "", "0 +right");
    play_to(&run, 5);
    const bytes before = snapshot_of(run.stage);
    const uint64_t hash = actl_stage_hash(run.stage);
    cr_assert_eq(actl_stage_add_moveset(run.stage, "hero", NULL, NULL), ACTL_OK);
    cr_assert_eq(actl_stage_set_moveset(run.stage, run.player, "hero", NULL), ACTL_OK);
    play_to(&run, 10);
    const bytes after = snapshot_of(run.stage);
    cr_assert_eq(actl_stage_restore(run.stage, before.data, before.size), ACTL_OK);
    cr_assert_eq(actl_stage_hash(run.stage), hash);

    play lacking = play_basic(0, "P    \n#####", "", "");
    cr_assert_eq(actl_stage_restore(lacking.stage, after.data, after.size), ACTL_ERROR_FORMAT);
    free(before.data);
    free(after.data);
    play_end(&run);
    play_end(&lacking);
}

Test(one_moveset, a_parameter_set_follows_its_base_through_a_reload) {
    play run = play_items((actl_stage_desc){0});
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    actl_moveset *wide = actl_moveset_tune(hero, &(actl_param){"width", 0.9F}, 1, NULL);
    cr_assert_eq(actl_stage_set_moveset(run.stage, run.player, "big_heart", NULL), ACTL_OK);
    cr_assert_eq(actl_stage_swap_moveset(run.stage, "player", wide, NULL), ACTL_OK);
    play_step(&run);
    cr_assert_float_eq(play_body(&run).size.x, 0.9F, 1e-6);
    cr_assert_eq(combat_of(&run, run.player).max_health, 8);
    play_end(&run);
    actl_moveset_destroy(wide);
    actl_moveset_destroy(hero);
}

Test(one_moveset, no_name_gives_an_actor_that_of_its_object_again) {
    play run = play_basic(0, "P    \n#####",
                          "<object type='actor' name='foe' x='48' y='16'><properties>"
                          "<property name='set.height' value='2'/></properties></object>",
                          "");
    const actl_actor foe = actl_stage_find(run.stage, "foe");
    cr_assert_eq(actl_stage_set_moveset(run.stage, foe, "player", NULL), ACTL_OK);
    play_step(&run);
    cr_assert_eq(play_actor(&run, foe).body.size.y, 1);
    cr_assert_eq(actl_stage_set_moveset(run.stage, foe, NULL, NULL), ACTL_OK);
    play_step(&run);
    cr_assert_eq(play_actor(&run, foe).body.size.y, 2);
    play_end(&run);
}

Test(one_moveset, an_unknown_name_or_parameter_changes_nothing) {
    play run = play_items((actl_stage_desc){0});
    const uint64_t hash = actl_stage_hash(run.stage);
    actl_error error;
    cr_assert_eq(actl_stage_set_moveset(run.stage, run.player, "big_hart", &error),
                 ACTL_ERROR_NOT_FOUND);
    cr_assert_not_null(strstr(error.message, "did you mean 'big_heart'?"), "%s", error.message);
    const actl_param typo = {"max_helth", 9};
    cr_assert_eq(actl_stage_add_params(run.stage, "a", "player", &typo, 1, &error),
                 ACTL_ERROR_NOT_FOUND);
    cr_assert_not_null(strstr(error.message, "set 'a' of 'player': unknown parameter 'max_helth'"),
                       "%s", error.message);
    cr_assert_eq(actl_stage_set_moveset(run.stage, run.player, "a", NULL), ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(actl_stage_hash(run.stage), hash);
    play_end(&run);
}

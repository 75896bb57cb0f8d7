// What a load makes of each kind of edit to a level.
#include <actionctl/navigation.h>
#include <actionctl/stage_combat.h>

#include <actionctl/stage_script.h>
#include <actionctl/system.h>

#include "draft.h"
#include "scratch.h"

static void walk_past(play *run, float x) {
    while (play_body(run).position.x < x) {
        play_step(run);
    }
}

static actl_combatant combatant_of(const play *run, const thing *actor) {
    actl_combatant fighter = {0};
    (void)actl_stage_get_combatant(run->stage, actl_stage_find(run->stage, actor->name), &fighter);
    return fighter;
}

static actl_vec2 place_of(const play *run, const thing *actor) {
    return play_actor(run, actl_stage_find(run->stage, actor->name)).body.position;
}

Test(level_edits, a_far_edit_leaves_a_crawling_player_and_a_jumping_one_exactly_as_they_were) {
    const char *const inputs[] = {"0 +right\n0 +down", "0 +right\n195 +jump"};
    for (size_t i = 0; i < 2; i++) {
        draft map = draft_start();
        draft_add(&map, "solid", 4, i == 0 ? 2.7F : 12, 20, 1);
        map.things[3].class_name = NULL; // The jump is toward a pit.
        play run = draft_play(&map, NULL, inputs[i]);
        play_to(&run, 205);
        const bytes save = save_of(run.stage);
        draft_add(&map, "pickup", 58, 2, 1, 1);
        play patched = draft_play(&map, NULL, "");
        load_into(patched.stage, save);
        cr_assert_str_eq(play_action(&patched), i == 0 ? "crawl" : "rise");
        play_to(&run, 230);
        play_to(&patched, 230);
        cr_assert(play_body(&run).position.x == play_body(&patched).position.x &&
                  play_body(&run).position.y == play_body(&patched).position.y);
        free(save.data);
        play_end(&run);
        play_end(&patched);
    }
}

Test(level_edits, home_moves_with_its_checkpoint) {
    draft map = draft_start();
    thing *flag = draft_add(&map, "checkpoint", 15, 2, 1, 2);
    play run = draft_play(&map, NULL, "0 +right");
    walk_past(&run, 25);
    flag->x = 22;
    map.things[1].class_name = "hazard";
    run = draft_patch(&run, &map, NULL, "");
    cr_assert_float_eq(play_actor(&run, run.player).home.x, 22.5, 0.001);
    play_end(&run);
}

Test(level_edits, a_deleted_checkpoint_still_serves_unless_its_ground_has_gone_too) {
    draft map = draft_start();
    thing *flag = draft_add(&map, "checkpoint", 29, 2, 1, 2);
    play run = draft_play(&map, NULL, "0 +right");
    walk_past(&run, 45);
    flag->class_name = NULL;
    run = draft_patch(&run, &map, NULL, "");
    cr_assert_float_eq(play_actor(&run, run.player).home.x, 29.5, 0.001);
    map.things[2].class_name = NULL;
    run = draft_patch(&run, &map, NULL, "");
    cr_assert_float_eq(play_actor(&run, run.player).home.x, 30, 0.6);
    map.things[3].class_name = NULL;
    run = draft_patch(&run, &map, NULL, "");
    cr_assert_float_eq(play_actor(&run, run.player).home.x, 2, 0.001);
    cr_assert_float_eq(play_body(&run).position.x, 45, 0.2);
    play_end(&run);
}

Test(level_edits, a_player_steps_aside_for_new_spikes_and_up_onto_a_raised_floor) {
    draft map = draft_start();
    play run = draft_play(&map, NULL, "0 +right\n100 -right");
    play_to(&run, 130);
    const float x = play_body(&run).position.x;
    draft_add(&map, "hazard", x - 0.5F, 2, 1, 0.5F);
    run = draft_patch(&run, &map, NULL, "");
    play_to(&run, 160);
    cr_assert_float_eq(play_body(&run).position.x, x, 1.5);
    map.things[1].height = 3;
    run = draft_patch(&run, &map, NULL, "");
    play_to(&run, 190);
    cr_assert_float_eq(play_body(&run).position.x, x, 1.5);
    cr_assert_float_eq(play_body(&run).position.y, 3, 0.01);
    cr_assert(run.counts[ACTL_EVENT_DEATH] == 0 && run.counts[ACTL_EVENT_STUCK] == 0);
    play_end(&run);
}

Test(level_edits, a_player_inside_a_trigger_does_not_enter_it_again) {
    draft map = draft_start();
    draft_add(&map, "trigger", 5, 2, 10, 4);
    play run = draft_play(&map, NULL, "0 +right");
    walk_past(&run, 8);
    map.reversed = true;
    run = draft_patch(&run, &map, NULL, "");
    walk_past(&run, 17);
    cr_assert_eq(run.counts[ACTL_EVENT_TRIGGER_ENTER], 0);
    cr_assert_eq(run.counts[ACTL_EVENT_TRIGGER_EXIT], 1);
    play_end(&run);
}

Test(level_edits, settings_come_from_the_level_unless_the_game_has_changed_them) {
    draft map = draft_start();
    thing *slime = draft_add(&map, "actor", 30, 2, 0, 0);
    draft_set(slime, "contact_damage", "3");
    play run = draft_play(&map, NULL, "");
    actl_combatant tamed = combatant_of(&run, slime);
    tamed.team = ACTL_TEAM_PLAYERS;
    cr_assert_eq(
        actl_stage_set_combatant(run.stage, actl_stage_find(run.stage, slime->name), &tamed),
        ACTL_OK);
    slime->properties[0] = '\0';
    draft_set(slime, "team", "7");
    run = draft_patch(&run, &map, NULL, "");
    cr_assert_float_eq(combatant_of(&run, slime).contact_damage, 0, 0);
    cr_assert_eq(combatant_of(&run, slime).team, ACTL_TEAM_PLAYERS);
    play_end(&run);
}

Test(level_edits, an_actor_that_never_moved_follows_its_object_and_one_that_walked_stays) {
    draft map = draft_start();
    thing *keeper = draft_add(&map, "actor", 30, 4, 0, 0);
    thing *walker = draft_add(&map, "actor", 40, 2, 0, 0);
    play run = draft_play(&map, NULL, "0 @actor9 goto 44 2");
    play_to(&run, 120);
    keeper->x = 20;
    strcpy(keeper->name, "trader");
    draft_set(keeper, "facing", "left");
    walker->x = 50;
    run = draft_patch(&run, &map, NULL, "");
    play_to(&run, 180);
    const actl_actor_info trader = play_actor(&run, actl_stage_find(run.stage, "trader"));
    cr_assert_float_eq(trader.body.position.x, 20, 0.01);
    cr_assert_eq(actl_get_active(trader.moveset, trader.controller, 0).facing, -1);
    cr_assert_float_eq(place_of(&run, walker).x, 44, 0.3);
    play_end(&run);
}

Test(level_edits, actors_past_the_new_capacity_move_down_and_keep_what_refers_to_them) {
    draft map = draft_start();
    for (int i = 0; i < 100; i++) {
        draft_add(&map, "actor", 10 + (float)i / 4, 2, 0, 0);
    }
    const thing *follower = &map.things[map.count - 2];
    const thing *leader = &map.things[map.count - 1];
    play run = draft_play(&map, NULL, "");
    cr_assert_eq(actl_stage_follow(run.stage, actl_stage_find(run.stage, follower->name),
                                   actl_stage_find(run.stage, leader->name), 1),
                 ACTL_OK);
    play_step(&run);
    for (int i = 3; i <= 100; i++) {
        map.things[map.count - i].class_name = NULL;
    }
    run = draft_patch(&run, &map, NULL, "");
    cr_assert_neq(actl_stage_find(run.stage, leader->name), 0);
    cr_assert_eq(actl_stage_leader(run.stage, actl_stage_find(run.stage, follower->name)),
                 actl_stage_find(run.stage, leader->name));
    cr_assert_eq(actl_stage_find(run.stage, "actor8"), 0);
    play_end(&run);
}

Test(level_edits, goals_and_shots_move_with_the_contents_of_a_resized_map) {
    draft map = draft_start();
    const thing *walker = draft_add(&map, "actor", 30, 2, 0, 0);
    play run = draft_play(&map, NULL, "0 @actor8 goto 44 2");
    cr_assert_eq(actl_stage_fire(run.stage, &(actl_projectile_desc){.position = {9, 9}}), ACTL_OK);
    play_to(&run, 20);
    map.left = 7;
    map.below = 5;
    run = draft_patch(&run, &map, NULL, "");
    cr_assert_float_eq(actl_stage_projectile_at(run.stage, 0)->position.y, 14, 0.001);
    play_to(&run, 200);
    cr_assert_float_eq(place_of(&run, walker).x, 51, 0.3);
    cr_assert_float_eq(play_body(&run).position.x, 9, 0.001);
    play_end(&run);
}

Test(level_edits, a_running_scene_and_a_systems_places_move_with_a_resized_map,
     .init = scratch_enter, .fini = scratch_leave) {
    write_text("story.actl",
               "scenario errand = sequence(camera_to(30, 6, 0), walk_to(\"player\", 12, 2),\n"
               "  set(\"there\", x(\"player\")), shoot(\"player\", \"dart\", 20, 9, 0, 0),\n"
               "  start(place(\"actor8\", 40, 2)), start(\"later\"), wait(999))\n"
               "scenario later = place(\"actor9\", 50, 7)");
    typedef struct marks {
        actl_vec2 camp, wind;
    } marks;
    const actl_field fields[] = {ACTL_FIELD(marks, camp, ACTL_FIELD_PLACE),
                                 ACTL_FIELD(marks, wind, ACTL_FIELD_VEC2)};
    const actl_system_desc system = {.name = "marks", .state = {sizeof(marks), fields, 2}};
    const actl_stage_desc desc = {
        .script = "story.actl", .start = "errand", .systems = &system, .system_count = 1};
    draft map = draft_start();
    const thing *copied = draft_add(&map, "actor", 30, 2, 0, 0);
    const thing *named = draft_add(&map, "actor", 34, 2, 0, 0);
    play run = play_start(draft_level(&map), desc, "");
    *(marks *)actl_stage_state(run.stage, "marks") = (marks){{1, 2}, {1, 2}};
    play_to(&run, 20);
    const bytes save = save_of(run.stage);
    play_end(&run);

    map.left = 7;
    map.below = 5;
    run = play_start(draft_level(&map), desc, "");
    play other = play_start(draft_level(&map), desc, "");
    load_into(run.stage, save);
    check_saves(&run, &other, 25);
    play_to(&other, 160);
    const actl_runner *runner = actl_stage_runner(other.stage);
    actl_scene_view view;
    actl_runner_view(runner, &view);
    cr_assert(view.camera.x == 37 && view.camera.y == 11);
    cr_assert_float_eq(play_body(&other).position.x, 19, 0.01);
    cr_assert_float_eq(actl_runner_get(runner, NULL, "there"), 12, 0.01);
    cr_assert_eq(actl_stage_projectile_at(other.stage, 0)->position.y, 14);
    cr_assert(place_of(&other, copied).x == 47 && place_of(&other, named).x == 50);
    const marks *loaded = actl_stage_state(other.stage, "marks");
    cr_assert(loaded->camp.x == 8 && loaded->camp.y == 7 && loaded->wind.x == 1);
    free(save.data);
    play_end(&run);
    play_end(&other);
}

Test(level_edits, a_pushed_crate_stays_and_an_untouched_one_follows_its_object) {
    draft map = draft_start();
    thing *pushed = draft_add(&map, "crate", 4, 2, 1, 1);
    thing *untouched = draft_add(&map, "crate", 40, 2, 1, 1);
    play run = draft_play(&map, box2d_or_skip(), "0 +right\n80 -right");
    play_to(&run, 160);
    const float x = pushed->x + draft_state(&run, pushed).offset.x;
    cr_assert_gt(x, 6);
    pushed->x = 30;
    untouched->x = 50;
    run = draft_patch(&run, &map, backend_at(1), "");
    cr_assert_float_eq(pushed->x + draft_state(&run, pushed).offset.x, x, 0.01);
    cr_assert_float_eq(draft_state(&run, untouched).offset.x, 0, 0.01);
    draft_add(&map, "solid", x, 2, 3, 3);
    run = draft_patch(&run, &map, backend_at(1), "");
    cr_assert_float_eq(draft_state(&run, pushed).offset.x, 0, 0.01);
    play_end(&run);
}

Test(level_edits, a_crate_that_the_built_in_world_puts_back_buries_nobody) {
    draft map = draft_start();
    draft_add(&map, "crate", 4, 2, 1.5F, 1.5F);
    play run = draft_play(&map, box2d_or_skip(), "0 +right");
    walk_past(&run, 4.7F);
    run = draft_patch(&run, &map, backend_at(0), "");
    cr_assert(actl_world_fits(actl_stage_world(run.stage), play_body(&run).position,
                              play_body(&run).size));
    walk_past(&run, 8);
    cr_assert(run.counts[ACTL_EVENT_STUCK] == 0 && run.counts[ACTL_EVENT_DEATH] == 0);
    play_end(&run);
}

Test(level_edits, a_crate_put_on_the_checkpoint_does_not_push_each_respawn_into_spikes) {
    draft map = draft_start();
    draft_add(&map, "checkpoint", 8, 2, 1, 4);
    play run = draft_play(&map, box2d_or_skip(), "0 +right");
    walk_past(&run, 25);
    draft_add(&map, "crate", 8, 2, 1, 1);
    draft_add(&map, "hazard", 9, 2, 3, 1);
    map.things[1].class_name = NULL;
    run = draft_patch(&run, &map, backend_at(1), "");
    cr_assert_eq(actl_stage_set_intent(run.stage, run.player, &(actl_intent){0}), ACTL_OK);
    cr_assert_eq(actl_stage_kill(run.stage, run.player, NULL), ACTL_OK);
    play_to(&run, actl_stage_tick(run.stage) + 200);
    cr_assert(run.counts[ACTL_EVENT_DEATH] == 1 && run.counts[ACTL_EVENT_RESPAWN] == 1);
    play_end(&run);
}

// Pick and mix: the stock actions taken apart, changed and added to.
#include "film.h"

#include <stdio.h>

static actl_moveset *from_hero(actl_moveset_desc desc) {
    actl_error error;
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    desc.name = "mine";
    desc.extends = hero;
    actl_moveset *moveset = actl_moveset_create(&desc, &error);
    cr_assert_not_null(moveset, "%s", error.message);
    actl_moveset_destroy(hero);
    return moveset;
}

Test(mix, any_action_can_be_left_out_or_taken_alone) {
    const char *input = "0 +right\n3 +jump\n8 -jump\n9 +jump\n12 +dash\n30 +attack\n40 hit 1";
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    const actl_moveset_desc *desc = actl_moveset_describe(hero);
    for (size_t i = 0; i < desc->action_count; i++) {
        const char *name = desc->actions[i].name;
        if (strcmp(name, "idle") == 0) {
            continue;
        }
        actl_moveset *without = from_hero((actl_moveset_desc){.remove = name});
        cr_assert_eq(ticks_of(record((take){.custom = without, .input = input}), name), 0);
        char names[64];
        snprintf(names, sizeof names, "idle %s", name);
        actl_moveset *alone = from_hero((actl_moveset_desc){.keep = names});
        const film *movie = record((take){.custom = alone, .input = input});
        cr_assert_eq(ticks_of(movie, name) + ticks_of(movie, "idle"), movie->count);
        actl_moveset_destroy(without);
        actl_moveset_destroy(alone);
    }
    actl_moveset_destroy(hero);
}

Test(mix, a_condition_a_priority_and_a_parameter_can_be_changed) {
    const actl_action_desc changes[] = {
        {.name = "dash",
         .when = "on_ground",
         .params = &(actl_param){"dash_speed", 40},
         .param_count = 1},
        {.name = "crouch", .priority = 19},
    };
    actl_moveset *moveset = from_hero((actl_moveset_desc){.actions = changes, .action_count = 2});
    assert_near(record((take){.custom = moveset, .input = "0 +dash"})->at[5].vx, 40, 1e-3);
    cr_assert_eq(ticks_of(record((take){.custom = moveset, .input = "0 +jump\n5 +dash"}), "dash"),
                 0);
    assert_action(record((take){.custom = moveset, .input = "0 +down\n0 +right"}), 5, "crouch");
    actl_moveset_destroy(moveset);
}

Test(mix, basic_can_borrow_the_dash) {
    actl_moveset *moveset =
        parse_moveset("moveset m extends basic { adhoc dash { priority 65  do dash } }");
    const film *movie = record((take){.custom = moveset, .input = "0 +dash"});
    assert_near(movie->end.x - movie->start.x, 22.0 * 10 / 60, 1e-3);
    actl_moveset_destroy(moveset);
}

Test(mix, an_ability_unlocks_by_a_fact) {
    play run = start_take((take){.input = "0 +dash\n1 -dash\n20 +dash"});
    actl_actor_info player = play_actor(&run, run.player);
    int32_t fact = actl_find_fact(player.moveset, "can_dash");
    actl_set_fact(player.moveset, player.controller, fact, false);
    play_to(&run, 7);
    const actl_event *rejected = play_event(&run, ACTL_EVENT_REJECT, "dash");
    cr_assert_not_null(rejected);
    cr_assert_str_eq(rejected->detail, "can_dash");
    actl_set_fact(player.moveset, player.controller, fact, true);
    play_to(&run, 21);
    cr_assert_str_eq(play_action(&run), "dash");
    play_end(&run);
}

Test(mix, one_moveset_serves_characters_with_different_parameters) {
    play run = start_take((take){.input = "0 +right"});
    actl_moveset *slow = actl_moveset_tune(play_actor(&run, run.player).moveset,
                                           &(actl_param){"run_speed", 2}, 1, NULL);
    actl_stage_add_moveset(run.stage, "slow", slow, NULL);
    actl_actor other = actl_stage_spawn(
        run.stage, &(actl_actor_desc){.moveset = "slow", .position = {5, 1}}, NULL);
    actl_stage_set_intent(run.stage, other, &(actl_intent){.held = ACTL_BUTTON_RIGHT});
    play_to(&run, 30);
    assert_near(play_body(&run).velocity.x, 8, 1e-4);
    assert_near(frame_of(&run, other).vx, 2, 1e-4);
    play_end(&run);
    actl_moveset_destroy(slow);
}

Test(mix, odd_priorities_are_free) {
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    const actl_moveset_desc *desc = actl_moveset_describe(hero);
    for (size_t i = 0; i < desc->action_count; i++) {
        cr_assert_eq(desc->actions[i].priority % 2, 0, "%s", desc->actions[i].name);
    }
    actl_moveset_destroy(hero);
}

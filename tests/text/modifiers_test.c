// Every reader of a parameter sees its modified value.
#include "play.h"

#include <stdlib.h>

/// Plays both with the same random input, and returns the first tick on which they differ, or -1.
static int first_difference(const character *one, const character *other, uint64_t seed) {
    const character *const pair[] = {one, other};
    actl_body body = {0};
    actl_intent intent = {0};
    for (int tick = 0; tick < 200; tick++) {
        if (tick % 3 == 0) {
            random_input(&seed, &body, &intent);
            body.material =
                0; // On ice, a value that is set last would escape the hero's own modifiers.
        }
        actl_output out[2];
        float amounts[2] = {0};
        for (size_t i = 0; i < 2; i++) {
            if (tick % 100 == 60) {
                actl_hit(pair[i]->moveset, pair[i]->controller, 1, (actl_vec2){0}, 1);
            }
            actl_step(pair[i]->moveset, pair[i]->controller,
                      &(actl_input){.intent = &intent, .body = &body}, &out[i], NULL);
            for (int32_t id = 0; id < 4; id++) {
                amounts[i] += actl_get_number(pair[i]->moveset, pair[i]->controller, id);
            }
        }
        if (strcmp(doing(one), doing(other)) != 0 || amounts[0] != amounts[1] ||
            memcmp((const char *)&out[0], (const char *)&out[1], sizeof out[0]) != 0) {
            return tick;
        }
    }
    return -1;
}

Test(modifiers, one_that_holds_plays_as_the_parameter_would_for_each_of_the_hero) {
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    const actl_moveset_desc *desc = actl_moveset_describe(hero);
    for (size_t i = 0; i < desc->param_count; i++) {
        const char *name = desc->params[i].name;
        const double value = strcmp(name, "dead_zone") == 0 ? 0.6 : desc->params[i].value * 2.0 + 1;
        text_builder given = {0};
        text_builder modified = {0};
        append(&given, "param %s = %g", name, value);
        append(&modified, "fact on = true  modify %s { when on  set %g }", name, value);
        character one = make_character("hero", given.bytes);
        character other = make_character("hero", modified.bytes);
        cr_expect_eq(first_difference(&one, &other, i + 1), -1, "%s", name);
        free_character(&one);
        free_character(&other);
        free(given.bytes);
        free(modified.bytes);
    }
    actl_moveset_destroy(hero);
}

Test(modifiers, a_maximum_rises_without_healing_and_falls_with_what_is_left) {
    character who = make_character("hero", "fact heart  modify max_health { when heart  add 3 }");
    const int32_t health = actl_find_number(who.moveset, "health");
    play(&who, 0, 5);
    set_fact(&who, "heart", true);
    play(&who, 0, 5);
    cr_expect_eq(actl_get_max(who.moveset, who.controller, health), 8);
    cr_expect_eq(number_of(&who, "health"), 5);
    actl_stop(who.moveset, who.controller, ACTL_REASON_RESPAWN, NULL, NULL);
    cr_expect_eq(number_of(&who, "health"), 8);
    play(&who, 0, 5);
    set_fact(&who, "heart", false);
    play(&who, 0, 1);
    cr_expect_eq(number_of(&who, "health"), 5);

    // A game raises the maximum and heals in one go.
    set_fact(&who, "heart", true);
    set_number(&who, "health", 100);
    cr_expect_eq(number_of(&who, "health"), 8);
    free_character(&who);
}

Test(modifiers, a_fact_that_is_set_before_the_first_step_gives_a_full_resource) {
    character who = make_character("hero", "fact heart  modify max_health { when heart  add 3 }");
    set_fact(&who, "heart", true);
    play(&who, 0, 1);
    cr_expect_eq(number_of(&who, "health"), 8);
    free_character(&who);
}

Test(modifiers, a_size_holds_from_the_start) {
    character who =
        make_character("hero", "fact small = true  modify height { when small  set 0.5 }");
    cr_expect_eq(param_of(&who, "height"), 0.5F);
    cr_expect_eq(actl_get_state(who.controller)->body.size.y, 0.5F);
    free_character(&who);
}

Test(modifiers, derived_parameters_follow_but_an_actions_own_value_stands) {
    character higher = make_character("hero", "param jump_height = 5");
    character who =
        make_character("hero", "param jump_height = 3  modify jump_height { when held(up)  add 2 }"
                               "adhoc leap { priority 69  on special  when on_ground  do hero_jump "
                               " param jump_speed = 26 }");
    play(&who, ACTL_BUTTON_UP | ACTL_BUTTON_SPECIAL, 1);
    cr_expect_eq(who.out.velocity.y, 26);
    cr_expect_eq(param_of(&who, "jump_speed"), param_of(&higher, "jump_speed"));
    cr_expect(actl_param_varies(who.moveset, actl_find_param(who.moveset, "jump_speed")));
    cr_expect_not(actl_param_varies(who.moveset, actl_find_param(who.moveset, "gravity")));
    free_character(&who);

    // A modifier of the result applies on top of it, and one of an input counts once it matters.
    who = make_character("hero", "param jump_height = 5  modify jump_speed { when true  scale 2 }");
    cr_expect_eq(param_of(&who, "jump_speed"), 2 * param_of(&higher, "jump_speed"));
    free_character(&who);
    free_character(&higher);
    higher = make_character("hero", "param jump_height = 5  param gravity = 20");
    who = make_character(
        "hero", "modify gravity { when true  set 20 }  modify jump_height { when true  set 5 }");
    cr_expect_eq(param_of(&who, "jump_speed"), param_of(&higher, "jump_speed"));
    free_character(&who);
    free_character(&higher);
}

Test(modifiers, a_condition_sees_modifiers_that_are_written_after_its_own) {
    character who = make_character("basic", "param a = 0  param b = 0  fact on  modify a { when b "
                                            "> 0  set 1 }  modify b { when on  set 1 }"
                                            "passive glow { priority 90  when a > 0 }");
    play(&who, 0, 3);
    set_fact(&who, "on", true);
    play(&who, 0, 1);
    cr_expect_str_eq(doing(&who), "glow");
    free_character(&who);
}

Test(modifiers, one_that_tests_its_own_parameter_does_not_flicker) {
    character who = make_character("basic", "param a = 1  modify a { when a < 2  add 5 }");
    for (int tick = 0; tick < 4; tick++) {
        play(&who, 0, 1);
        cr_expect_eq(param_of(&who, "a"), 6);
    }
    free_character(&who);
}

Test(modifiers, a_tag_reaches_callbacks_on_the_tick_that_its_action_enters) {
    character who = make_character("basic", "adhoc duck { priority 90  on special  ticks 5  tags "
                                            "low }  modify height { when low  set 0.25 }");
    play(&who, ACTL_BUTTON_SPECIAL, 1);
    cr_expect_eq(who.out.size.y, 0.25F);
    free_character(&who);
}

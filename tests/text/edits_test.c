// No decision outlives an edit to the moveset.
#include "play.h"

Test(edits, a_new_cost_tag_or_first_value_counts_at_once) {
    static const char *const cases[][3] = {
        {"resource mana { max 3 }  passive glow { priority 90  when on_ground  cost mana 5 }",
         "resource mana { max 3 }  passive glow { priority 90  when on_ground  cost mana 1 }",
         "glow"},
        {"resource mana { max 3 }  passive glow { priority 90  when on_ground  cost mana 1 }",
         "resource mana { max 3 }  passive glow { priority 90  when on_ground  cost mana per_tick "
         "5 }",
         "idle"},
        {"tag t  passive a { priority 90  when on_ground }  passive b { priority 91  when t  while "
         "true }",
         "tag t  passive a { priority 90  when on_ground  tags t }  passive b { priority 91  when "
         "t  while true }",
         "b"},
        {"fact lit  passive glow { priority 90  when lit }",
         "fact lit = true  passive glow { priority 90  when lit }", "glow"},
    };
    for (size_t i = 0; i < 2 * (sizeof cases / sizeof *cases); i++) {
        character who = make_character("basic", cases[i / 2][0]);
        play(&who, 0, 30);
        cr_expect_str_neq(doing(&who), cases[i / 2][2]);
        edit_character(&who, "basic", cases[i / 2][1], i % 2);
        play(&who, 0, 1);
        cr_expect_str_eq(doing(&who), cases[i / 2][2], "case %zu", i);
        free_character(&who);
    }
}

Test(edits, health_under_a_raised_maximum_is_kept_whatever_it_is) {
    const char *const before = "fact heart = true  modify max_health { when heart  add 3 }";
    const char *const after =
        "fact new  fact heart = true  modify max_health { when heart  add 3 }";
    for (int health = 4; health <= 8; health++) {
        character who = make_character("hero", before);
        play(&who, 0, 2);
        set_number(&who, "health", (float)health);
        edit_character(&who, "hero", after, health % 2);
        cr_expect_eq(param_of(&who, "max_health"), 8);
        play(&who, 0, 2);
        cr_expect_eq(number_of(&who, "health"), (float)health);
        free_character(&who);
    }
}

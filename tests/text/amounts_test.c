// Resources and health come out as they do on paper, and health changes with the hit.
#include "play.h"

#include <stdlib.h>

Test(amounts, three_times_60_ticks_at_0_55_fit_in_99_at_any_tick_rate) {
    const int rates[] = {30, 50, 60, 120, 144, 240};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        text_builder text = {0};
        append(&text,
               "resource soul { max 99 }  adhoc focus { priority 49  on special  when soul >= 33"
               "  ticks 60  cost soul 0 per_tick 0.55 } }  moveset n extends m { tick_rate %d",
               rates[i]);
        character who = make_character("hero", text.bytes);
        for (int cast = 1; cast <= 3; cast++) {
            play(&who, ACTL_BUTTON_SPECIAL, rates[i]);
            cr_expect_str_eq(doing(&who), "focus", "at %d", rates[i]);
            cr_expect_eq(number_of(&who, "soul"), (float)(99 - 33 * cast), "at %d", rates[i]);
            play(&who, 0, 2);
        }
        free_character(&who);
        free(text.bytes);
    }
}

Test(amounts, refills_and_damage_do_not_drift) {
    character who = make_character(
        "basic", "resource health { max 1 }  resource mana { max 900  rate 0.1  refill true }");
    play(&who, 0, 1);
    set_number(&who, "mana", 0);
    play(&who, 0, 5000);
    cr_expect_eq(number_of(&who, "mana"), 500);
    for (int i = 0; i < 20; i++) {
        cr_expect_gt(number_of(&who, "health"), 0);
        actl_hit(who.moveset, who.controller, 1, (actl_vec2){0}, 0.05F);
    }
    cr_expect_eq(number_of(&who, "health"), 0);
    free_character(&who);
}

Test(amounts, health_changes_with_the_hit_and_only_once_also_in_hit_stop) {
    const char *const kinds[] = {"resource health { max 5 }", "number health = 5"};
    for (size_t i = 0; i < 2; i++) {
        character who = make_character("basic", kinds[i]);
        actl_freeze(who.moveset, who.controller, 5);
        actl_hit(who.moveset, who.controller, 1, (actl_vec2){0}, 2);
        cr_expect_eq(number_of(&who, "health"), 3);
        edit_character(&who, "basic", kinds[i], true);
        play(&who, 0, 6);
        cr_expect_str_eq(doing(&who), "hurt");
        cr_expect_eq(number_of(&who, "health"), 3);
        actl_stop(who.moveset, who.controller, ACTL_REASON_RESPAWN, NULL, NULL);
        cr_expect_eq(number_of(&who, "health"), 5);
        free_character(&who);
    }
}

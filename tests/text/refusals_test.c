// A rejection and an explanation name what really stood in the way.
#include "play.h"

#include <actionctl/explain.h>

static void expect_jump_refused(character *who, actl_reason reason, const char *detail) {
    play(who, 0, 2);
    play(who, ACTL_BUTTON_JUMP, 10);
    int rejections = 0;
    for (uint32_t i = 0; i < who->events.count; i++) {
        if (who->items[i].type == ACTL_EVENT_REJECT) {
            rejections++;
            cr_expect_eq(who->items[i].reason, reason);
            cr_expect(strstr(who->items[i].detail, detail), "%s", who->items[i].detail);
        }
    }
    cr_expect_eq(rejections, 1);
}

Test(refusals, a_third_jump_is_refused_for_its_cost) {
    character who = make_character("hero", "");
    who.body.on_ground = false;
    play(&who, ACTL_BUTTON_JUMP, 1);
    cr_assert_str_eq(doing(&who), "double_jump");
    expect_jump_refused(&who, ACTL_REASON_COST, "jumps_left");
    actl_enable(who.moveset, who.controller, actl_find_action(who.moveset, "double_jump"), false);
    expect_jump_refused(&who, ACTL_REASON_DISABLED, "double_jump");
    free_character(&who);
}

Test(refusals, a_character_with_no_air_jump_is_told_of_the_ground) {
    character who = make_character("hero", "param air_jumps = 0");
    who.body.on_ground = false;
    expect_jump_refused(&who, ACTL_REASON_CONDITION, "coyote_ticks");
    free_character(&who);
}

Test(refusals, a_press_under_a_lock_is_explained_as_locked) {
    character who = make_character("hero", "");
    const actl_intent intent = {.locked = true, .locked_presses = ACTL_BUTTON_JUMP};
    actl_explanation *ladder = actl_explain(
        who.moveset, who.controller, &(actl_input){.intent = &intent, .body = &who.body}, NULL);
    int locked = 0;
    for (size_t i = 0; i < ladder->count; i++) {
        if (ladder->verdicts[i].outcome == ACTL_OUTCOME_LOCKED) {
            locked++;
            cr_expect_str_eq(ladder->verdicts[i].why, "jump was pressed, but input is locked");
        }
    }
    cr_expect_eq(locked, 6, "the hero has six actions that hear jump");
    actl_explanation_destroy(ladder);
    free_character(&who);
}

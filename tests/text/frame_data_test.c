// Hitboxes, hurtboxes, guards and poses, and the behaviours of phases.
#include "play.h"

static actl_frame_data frame_of(const character *who) {
    actl_frame_data data;
    cr_assert_eq(actl_get_frame_data(who->moveset, who->controller, &who->out, &data), ACTL_OK);
    return data;
}

static bool holds(const character *who, const char *fact) {
    return actl_get_fact(who->moveset, who->controller, actl_find_fact(who->moveset, fact));
}

Test(frame_data, hitboxes_that_do_not_fit_the_output_are_still_live_and_mirrored) {
    character who = make_character(
        "basic", "passive spikes { layer arms  when held(special)  hitbox { offset 1 0  size 1 1  "
                 "damage 1 }\n"
                 "  phase { hitbox { offset 2 0  size 1 1  damage 2 }\n"
                 "          hitbox { offset 3 0  size 1 1  damage 3  knockback 5 1  bounces } } }");
    play(&who, ACTL_BUTTON_LEFT, 1);
    cr_expect(!who.out.has_frame_data && frame_of(&who).hitbox_count == 0);
    play(&who, ACTL_BUTTON_SPECIAL | ACTL_BUTTON_ATTACK, 1);
    const actl_frame_data data = frame_of(&who);
    cr_assert(who.out.has_frame_data && who.out.hitbox_count == 2 && data.hitbox_count == 4);
    for (int i = 1; i < 4; i++) {
        cr_expect(data.hitboxes[i].offset.x == (float)-i && data.hitboxes[i].damage == (float)i);
        cr_expect(data.hitboxes[i].swing == data.hitboxes[1].swing &&
                  data.hitboxes[i].bounces == (i == 3));
    }
    cr_expect(data.hitboxes[3].knockback.x == -5 &&
              data.hitboxes[0].swing != data.hitboxes[1].swing);
    free_character(&who);
}

Test(frame_data, a_phase_has_its_own_swing_hurtbox_and_pose_and_keeps_its_hurtbox_in_hit_stop) {
    character who = make_character(
        "basic",
        "adhoc drill { on special  pose spin  hitbox { size 1 1 }\n"
        "  phase { ticks 1 }  phase { ticks 1 }\n"
        "  phase { ticks 1  new_swing  pose dive  hurtbox { offset 0.5 0.25  size 1 0.5 } } }");
    play(&who, ACTL_BUTTON_SPECIAL, 1);
    const uint16_t first = who.out.hitboxes[0].swing;
    play(&who, 0, 1);
    cr_expect(who.out.hitboxes[0].swing == first && frame_of(&who).hurtbox_size.x == 0);
    cr_expect_str_eq(actl_get_active(who.moveset, who.controller, 0).pose, "spin");
    actl_face(who.moveset, who.controller, -1);
    play(&who, 0, 1);
    cr_expect_neq(who.out.hitboxes[0].swing, first);
    cr_expect_str_eq(actl_get_active(who.moveset, who.controller, 0).pose, "dive");

    actl_freeze(who.moveset, who.controller, 1);
    play(&who, 0, 1);
    const actl_frame_data data = frame_of(&who);
    cr_expect(who.out.has_frame_data && data.hitbox_count == 0);
    cr_expect(data.hurtbox_offset.x == -0.5F && data.hurtbox_size.y == 0.5F);
    free_character(&who);
}

static const char guarding[] =
    "number health = 5\n"
    "passive shield { priority 45  when held(extra5)  guard front\n"
    "  phase { ticks 5 }  phase { ticks 5  guard all }  phase { guard none } }\n"
    "passive riposte { layer arms  when blocked }";

Test(frame_data, a_guard_turns_a_hit_from_its_side_into_blocked) {
    static const struct {
        int ticks;
        int32_t side;
        bool blocked;
    } cases[] = {{1, -1, true}, {1, 0, true}, {1, 1, false}, {7, 1, true}, {12, -1, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        character who = make_character("basic", guarding);
        play(&who, ACTL_BUTTON_EXTRA5, cases[i].ticks);
        actl_hit(who.moveset, who.controller, cases[i].side, (actl_vec2){0, 9}, 2);
        play(&who, ACTL_BUTTON_EXTRA5, 1);
        cr_expect(holds(&who, "blocked") == cases[i].blocked &&
                      holds(&who, "hit") != cases[i].blocked,
                  "%zu", i);
        cr_expect_eq(number_of(&who, "health"), cases[i].blocked ? 5 : 3);
        cr_expect_eq(who.out.velocity.y == 9, !cases[i].blocked);
        play(&who, ACTL_BUTTON_EXTRA5, 1);
        cr_expect_not(holds(&who, "blocked"));
        free_character(&who);
    }
}

Test(frame_data, a_block_waits_through_hit_stop_and_a_save) {
    character who = make_character("basic", guarding);
    play(&who, ACTL_BUTTON_EXTRA5, 1);
    actl_hit(who.moveset, who.controller, 0, (actl_vec2){0, 0}, 1);
    actl_freeze(who.moveset, who.controller, 2);
    play(&who, ACTL_BUTTON_EXTRA5, 2);
    edit_character(&who, "basic", guarding, true);
    play(&who, ACTL_BUTTON_EXTRA5, 1);
    cr_expect_str_eq(actl_get_active(who.moveset, who.controller, 1).name, "riposte");
    free_character(&who);
}

Test(frame_data, a_moveset_keeps_its_own_use_of_the_newer_built_in_names) {
    character who =
        make_character("basic", "number hit_side = 4  fact upside_down means on_ground\n"
                                "passive a { when upside_down && hit_side == 4  tags blocked }");
    play(&who, 0, 1);
    cr_expect(!strcmp(doing(&who), "a") && holds(&who, "blocked"));
    free_character(&who);
}

Test(frame_data, a_phases_behaviour_enters_with_it_and_the_actions_enters_once) {
    static const float rises[] = {-0.5F, -0.5F, 12, -0.5F, -0.5F, 12};
    static const float runs[] = {0, 0, 6, 0, 6, 6};
    character who = make_character(
        "basic",
        "adhoc a { on special  do jump  phase crouch { ticks 2  do idle }  phase up { ticks 1 }\n"
        "  phase hang { ticks 1  do idle }  phase on { ticks 1 }  phase again { ticks 1  do jump } "
        "}");
    for (size_t i = 0; i < sizeof rises / sizeof *rises; i++) {
        play(&who, ACTL_BUTTON_SPECIAL | ACTL_BUTTON_RIGHT, 1);
        cr_expect(who.out.velocity.y == rises[i] && who.out.velocity.x == runs[i], "tick %zu", i);
    }
    free_character(&who);
}

Test(frame_data, a_running_phase_that_gets_another_behaviour_exits_on_a_reload) {
    character who = make_character("basic", "adhoc a { on special  phase p { ticks 9  do idle } }");
    play(&who, ACTL_BUTTON_SPECIAL, 2);
    edit_character(&who, "basic", "adhoc a { on special  do run  phase p { ticks 8  do idle } }",
                   false);
    cr_expect_str_eq(doing(&who), "a");
    edit_character(&who, "basic", "adhoc a { on special  phase p { ticks 8  do hurt } }", false);
    cr_expect_null(doing(&who));
    free_character(&who);
}

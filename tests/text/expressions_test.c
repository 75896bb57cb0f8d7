// Arithmetic in conditions, held_ticks and releases, several costs, and conditions that a tool
// evaluates.
#include "play.h"

#include <actionctl/explain.h>
#include <actionctl/inspect.h>
#include <stdlib.h>

static void expect_why(const character *who, uint16_t held, const char *action, const char *why) {
    const actl_input input = {.intent = &(actl_intent){.held = held}};
    actl_explanation *explanation = actl_explain(who->moveset, who->controller, &input, NULL);
    const actl_verdict *verdict = explanation->verdicts;
    while (strcmp(verdict->name, action) != 0) {
        verdict++;
    }
    cr_expect_str_eq(verdict->why, why);
    actl_explanation_destroy(explanation);
}

Test(expressions, a_condition_follows_its_arithmetic_and_explains_it) {
    character who =
        make_character("basic", "fact boots  param reach = 2  modify reach { when boots  add 3 }\n"
                                "passive near { when abs(x - 10) < reach * 2 }");
    who.body.position.x = 4;
    play(&who, 0, 3);
    expect_why(&who, 0, "near",
               "'abs(x - 10) < reach * 2' is false (reach * 2 is 4, abs(x - 10) is 6)");
    set_fact(&who, "boots", true);
    play(&who, 0, 3);
    cr_expect_str_eq(doing(&who), "near");
    who.body.position.x = 20;
    play(&who, 0, 1);
    cr_expect_str_eq(doing(&who), "idle");
    free_character(&who);
}

Test(expressions, a_modifier_sees_the_modified_value_in_its_arithmetic) {
    character who = make_character(
        "basic",
        "param a = 1  param b = 1  modify a { when b * 2 > 5  add 1 }  modify b { add 2 }\n"
        "passive both { when a == 2 }");
    play(&who, 0, 1);
    cr_expect_str_eq(doing(&who), "both");
    free_character(&who);
}

Test(expressions, a_comparison_takes_what_is_not_a_number_for_zero) {
    character who = make_character(
        "basic",
        "passive a { when x / x == 0  update { if sqrt(-1) >= 0 && 0 / 0 <= 0 { vx = 3 } } }");
    play(&who, 0, 1);
    cr_expect_eq(who.out.velocity.x, 3);
    free_character(&who);
}

static const char charging[] =
    "number seen = 0  passive watch { layer eyes  update { seen = held_ticks(shoot) } }\n"
    "adhoc big { on released( shoot )  when held_ticks(shoot) >= 60  ticks 1 }";

Test(expressions, held_ticks_counts_to_the_release_which_is_a_request) {
    for (int ticks = 59; ticks <= 60; ticks++) {
        character who = make_character("basic", charging);
        play(&who, ACTL_BUTTON_SHOOT, 1);
        cr_expect_eq(number_of(&who, "seen"), 1);
        edit_character(&who, "basic", charging, true);
        actl_freeze(who.moveset, who.controller, 4);
        play(&who, ACTL_BUTTON_SHOOT, 4 + ticks - 1);
        actl_freeze(who.moveset, who.controller, 2);
        play(&who, 0, 3);
        cr_expect_eq(number_of(&who, "seen"), (float)ticks);
        cr_expect_str_eq(doing(&who), ticks == 60 ? "big" : "idle");
        play(&who, 0, 1);
        cr_expect_eq(number_of(&who, "seen"), 0);
        free_character(&who);
    }
}

Test(expressions, losing_focus_is_no_release) {
    character who = make_character("basic", charging);
    play(&who, ACTL_BUTTON_SHOOT, 70);
    actl_step(who.moveset, who.controller, &(actl_input){.intent = &(actl_intent){.cancel = true}},
              &who.out, NULL);
    cr_expect(!strcmp(doing(&who), "idle") && number_of(&who, "seen") == 0);
    free_character(&who);
}

Test(expressions, an_action_pays_all_of_its_costs_or_none) {
    character who =
        make_character("basic", "resource mana { max 9 }  resource fuel { max 5  start 3 }\n"
                                "adhoc blast { on special  cost mana 2  cost fuel per_tick 1 }");
    play(&who, ACTL_BUTTON_SPECIAL, 5);
    cr_expect(number_of(&who, "mana") == 7 && number_of(&who, "fuel") == 0);
    play(&who, 0, 1);
    expect_why(&who, ACTL_BUTTON_SPECIAL, "blast", "requested, but it costs 1, and fuel is 0");
    play(&who, ACTL_BUTTON_SPECIAL, 1);
    cr_expect_str_eq(who.items[0].detail, "fuel");
    cr_expect_eq(number_of(&who, "mana"), 7);
    free_character(&who);
}

static actl_result evaluate(const character *who, const char *text, float *value,
                            actl_error *error) {
    actl_condition *condition = actl_condition_parse(text, NULL, error);
    cr_assert_not_null(condition, "%s", text);
    const actl_body after = {.position = {7, 1}, .velocity = {-2, 3}};
    const actl_result result =
        actl_condition_evaluate(condition, who->moveset, who->controller, &after, value, error);
    actl_condition_destroy(condition);
    return result;
}

Test(expressions, a_tool_evaluates_a_condition_with_the_body_after_the_move) {
    static const struct {
        const char *text;
        float value;
    } good[] = {{"x * 2 + speed", 16},
                {"n", 5},
                {"flying && lit && busy", 1},
                {"on_ground || hurt", 0},
                {"active(a) && !active(idle)", 1},
                {"held(up) && pressed(up) && !released(up)", 1},
                {"max(run_speed, n) == 6", 1},
                {"material(0)", 1}};
    static const char *const bad[][2] = {{"true || flyng", "did you mean 'flying'?"},
                                         {"lit > 1", "is a fact"},
                                         {"!n", "is a number"},
                                         {"idle", "write active(idle)"},
                                         {"active(idel)", "did you mean 'idle'?"},
                                         {"min(1)", "min(a, b)"},
                                         {"(x > 1) + 1", "a number is needed"},
                                         {"held(1)", "takes a name"}};
    character who =
        make_character("basic", "number n = 0  fact lit  fact flying means !on_ground && vy > 2\n"
                                "passive a { tags busy  enter { n = 5  lit = true } }");
    play(&who, ACTL_BUTTON_UP, 1);
    actl_error error = {0};
    float value = 0;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) {
        cr_expect(evaluate(&who, good[i].text, &value, &error) == ACTL_OK && value == good[i].value,
                  "%s", good[i].text);
    }
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_expect(evaluate(&who, bad[i][0], &value, &error) != ACTL_OK &&
                      strstr(error.message, bad[i][1]),
                  "%s: %s", bad[i][0], error.message);
    }
    free_character(&who);
}

Test(expressions, endless_chains_and_nests_are_refused_by_their_limits) {
    static const char *const parts[][4] = {{"vx = 1", " + 1", "", "1000"},
                                           {"vx = ", "-", "x", "1000"},
                                           {"if hit {}", " else if hit {}", "", "1000"},
                                           {"", "vx = 1 + x  ", "", "65536"}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        text_builder text = {0};
        append(&text, "moveset m extends basic { passive a { update { %s", parts[i][0]);
        for (int count = 0; count < 20000; count++) {
            append(&text, "%s", parts[i][1]);
        }
        append(&text, "%s } } }", parts[i][2]);
        const diagnostics kept = must_refuse(text.bytes, text.length);
        cr_expect(kept.items[0].code == ACTL_ERROR_CAPACITY &&
                      strstr(kept.items[0].message, parts[i][3]),
                  "%s", kept.items[0].message);
        free(text.bytes);
    }
}

// What the prover finds, case by case.
#include "proofs.h"
#include "random.h"

#include <stdlib.h>

static void expect_findings(const char *body, const char *expected) {
    text_builder text = {0};
    append(&text, "moveset m { fact f, g, h  passive idle { priority 1 }\n%s }", body);
    const actl_moveset_text_desc desc = {.allow_unbound = true};
    actl_error error;
    actl_moveset *moveset = actl_moveset_parse(text.bytes, text.length, &desc, &error);
    cr_assert_not_null(moveset, "%s: %s", body, error.message);
    const proof result = prove_all(moveset);
    cr_expect(strcmp(result.words.bytes, expected) == 0, "%s\n  gave: %s", body,
              result.words.bytes);
    free(result.words.bytes);
    free(text.bytes);
    actl_moveset_destroy(moveset);
}

static void expect_impossible(const char *condition, bool impossible) {
    text_builder body = {0};
    append(&body, "param three = 3  number n = 0  number k = 0  passive a { when f && (%s) }",
           condition);
    expect_findings(body.bytes, impossible ? "dead a condition" : "");
    free(body.bytes);
}

Test(prover, the_stock_movesets_have_rules_and_no_findings) {
    static const char *const names[] = {"basic", "hero", "precision"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        actl_moveset *moveset = actl_moveset_stock(names[i], NULL, NULL);
        const proof result = prove_all(moveset);
        cr_expect_gt(actl_moveset_describe(moveset)->rule_count, 0, "%s", names[i]);
        cr_expect_str_empty(result.words.bytes, "%s: %s", names[i], result.words.bytes);
        free(result.words.bytes);
        actl_moveset_destroy(moveset);
    }
}

Test(prover, it_knows_which_tests_exclude_one_another) {
    static const char *const impossible[] = {
        "vy > 0 && vy <= 0",
        "vy > 5 && vy < three",
        "vy >= 1 && 1 >= vy && vy != 1",
        "fall_speed > 2 && vy > -1",
        "speed < 1 && vx < -2",
        "speed < 0",
        "n > k && k >= n",
        "n != n",
        "three > 4",
        "move_x > 0 && move_x < 1",
        "facing == 0",
        "has_target && move_x == 0",
        "reversing && vx == 0",
        "g && !within(g, 4)",
        "within(g, 2) && !within(g, three)",
        "within(g, 0) && !g",
        "material(ice) && material(\"mud\")",
        "jumping && on_ground",
        "hit && !hurt",
        "toward_wall && !has_target",
        "on_oneway && !on_ground",
        "on_ground && vy != 0 && !launched",
        "on_wall && !near_wall",
        "at_ledge && !near_wall",
        "water_depth > 0 && !in_water",
        "water_depth < 0",
        "vy > three * 2 && vy < clamp(9, 0, three + 3)",
        "vx + vy > 1 && (vx+vy) < 0",
        "abs(vx - vy) < 0",
        "held_ticks(jump) >= 60 && held_ticks(jump) < 30",
    };
    static const char *const possible[] = {
        "vy >= 0 && vy <= 0",
        "vy > 0 && vy < 0.0001",
        "speed > 1 && vx < 0",
        "n > k && vy < k",
        "within(g, 3) && !within(g, 2)",
        "within(g, 1) && !g",
        "material(ice) && material(ICE)",
        "pressed(jump) && !held(jump)",
        "on_ground && vy < 0 && launched",
        "near_wall && !on_wall",
        "vx + vy > 1 && vx - vy < 0",
        "vx - vy > 0 && vx - vy < 0.5 && vx > vy",
        "0 / 0 == 0",
        "vy < 1 / 0",
    };
    for (size_t i = 0; i < sizeof impossible / sizeof impossible[0]; i++) {
        expect_impossible(impossible[i], true);
    }
    for (size_t i = 0; i < sizeof possible / sizeof possible[0]; i++) {
        expect_impossible(possible[i], false);
    }
}

Test(prover, it_names_just_the_actions_that_shadow_a_dead_one) {
    expect_findings("passive a { when f && g }  passive b { when f }  passive c { when h }",
                    "dead a by b");
    expect_findings("passive a { when f }  passive b { when f && vy > 0 }  passive c { when h }"
                    "passive d { when f && vy <= 0 }",
                    "dead a by d b");
    expect_findings("passive a { when f }  passive b { when !f }", "dead idle by b a");
    expect_findings("adhoc a { on jump  when f }  adhoc jump { ticks 1 }", "dead a by jump");
    expect_findings("adhoc jump { ticks 1 }  adhoc a { on jump  layer arms }", "dead a by jump");
    expect_findings("resource r { max 1 }  passive a { when f  cost r 2 }", "dead a cost");
}

Test(prover, an_action_lives_if_the_one_above_can_ever_step_aside) {
    static const char *const ways[] = {
        "ticks 5",     "cooldown 3", "cost r", "while g", "phase { ticks 2 } phase { priority 2 }",
        "do the_games"};
    for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++) {
        text_builder body = {0};
        append(&body, "resource r { max 1 }  passive a { when f }  passive b { when f  %s }",
               ways[i]);
        expect_findings(body.bytes, "");
        free(body.bytes);
    }
    expect_findings("passive a { when f }  adhoc b { when f }", "");
    expect_findings("adhoc a { on go  buffer 3 }  adhoc go { buffer 1  ticks 1 }", "");
    expect_findings("predicate p  passive a { when f }  passive b { when f && p }", "");
}

Test(prover, what_only_a_dead_action_allows_is_dead_too) {
    expect_findings("passive a { when u  tags t }  passive b { when t  tags u }",
                    "dead a condition; dead b condition");
    expect_findings("passive a { when u  tags t }  adhoc b { priority 5  tags u }", "");
}

Test(prover, it_finds_impossible_conditions_and_unset_tags) {
    expect_findings("passive a { when f  while g && !g  restart vy > vy }",
                    "impossible while a; impossible restart a");
    expect_findings("passive a { when f  while false }", "");
    expect_findings("fact m means f && !f  resource r { max 1  refill r > 1 }"
                    "modify gravity { when facing > 1  scale 2 }",
                    "impossible means m; impossible refill r; impossible modify gravity");
    expect_findings("tag t, unread  passive a { when f && !t }", "unset t");
}

Test(prover, a_counterexample_has_what_decides_the_winner_and_no_more) {
    expect_findings("passive a { when f }  passive b { when g }  never active(a) && (vy > 2)",
                    "never: +[f] -[g] +[vy > 2]");
    expect_findings("adhoc a { ticks 1 }  never active(a) && h", "never: requested[a] +[h]");
    expect_findings(
        "adhoc a { when !h  phase up { ticks 1 }  phase down { ticks 1  tags t } }  never t && h"
        " && !pressed(jump)",
        "never: running[a, phase up] +[h] -[pressed(jump)] +[t]");
    expect_findings("passive a { when f  ticks 9 }  never f && !active(a)",
                    "never: running[a] finished[a] +[f]");
}

Test(prover, rules_that_arbitration_guarantees_are_proved) {
    expect_findings("adhoc a { ticks 9 }  passive b { when h }  never active(a) && h", "");
    expect_findings("adhoc a { when f  ticks 1 }  never active(a) && !f", "");
    expect_findings("adhoc a { when f  ticks 2 }  never active(a) && !f", "never: running[a] -[f]");
    expect_findings("adhoc jump { when f }  never pressed(jump) && f && !active(jump)", "");
    expect_findings("passive a { when f  tags t }  passive b { layer arms  when !t }"
                    "never active(a) && active(b)",
                    "");
    expect_findings("passive a { when !t }  passive b { layer arms  when f  tags t }"
                    "never active(a) && active(b)",
                    "never: +[f]");
}

Test(prover, sixty_actions_over_sixty_facts_are_decided) {
    uint64_t seed = 60;
    text_builder text = {0};
    append(&text, "moveset m { passive idle {}  passive hidden { when f0 && f1 }");
    for (int i = 0; i < 60; i++) {
        const int drawn = random_below(&seed, 58) + 2;
        const int other = i ? drawn : 0;
        append(&text, "fact f%d  passive a%d { when f%d && (!f%d || f%d) }", i, i, i, other, other);
    }
    append(&text, "never active(a0) && f59 }");
    actl_moveset *moveset = must_parse(text.bytes);
    const proof result = prove_all(moveset);
    cr_expect_str_eq(result.words.bytes, "dead hidden by a1");
    free(result.words.bytes);
    free(text.bytes);
    actl_moveset_destroy(moveset);
}

Test(prover, it_knows_the_values_that_modifiers_give_a_parameter) {
    expect_findings("param p = 1  passive a { when p > 2 }", "dead a condition");
    expect_findings("param p = 1  modify p { when f  set 3 }  passive a { when p > 2 }", "");
    expect_findings("param p = 1  modify p { when f  set 3 }  passive a { when p > 2 && !f }",
                    "dead a condition");
    expect_findings("param p = 1  modify p { when f  scale 2 }  passive a { when p > 2 }",
                    "dead a condition");
    expect_findings(
        "param p = 0  modify p { when g  add 3 }  passive a { when within(f, p) && !f }", "");
}

Test(prover, a_resource_is_at_most_its_maximum) {
    expect_findings("param most = 3  resource r { max most }  never r > 3", "");
    expect_findings("param most = 3  resource r { max most }  adhoc a { cost r 4 }", "dead a cost");
    expect_findings("param most = 3  resource r { max most }  modify most { when f  set 5 }"
                    "never r > 3 && !f  never r > 5  never r > 4",
                    "never: +[r > 4]");
}

Test(prover, a_maximum_of_zero_switches_a_move_off_without_making_it_dead) {
    expect_findings("param most = 0  resource r { max most }  adhoc a { cost r 1 }  never r > 0",
                    "");
}

Test(prover, a_special_move_below_a_general_one_is_masked) {
    static const char *const pairs[][2] = {
        {"fact armed = true  adhoc up { on go  when held(up)  ticks 1 }  adhoc go { when armed  "
         "ticks 1 }",
         "masked up by go [!armed]"},
        {"adhoc up { on go  when held(up)  ticks 1 }  adhoc go { when !cramped && !f  ticks 1 }",
         "masked up by go [cramped] [f]"},
        {"resource r { max 2 }  adhoc up { on go  when held(up)  ticks 1 }  adhoc go { cost r  "
         "ticks 1 }",
         "masked up by go [r runs low]"},
        {"adhoc up { on go  when held(up)  ticks 1 }  adhoc go { cooldown 9  ticks 1 }",
         "masked up by go [go cools down]"},
        {"adhoc up { on go  when held(up)  ticks 1 }  adhoc low { on go  when on_ground && !f  "
         "ticks 1 }"
         "adhoc high { on go  when !on_ground && !f  ticks 1 }",
         "masked up by high low [f]"},
        {"passive sneak { when on_ground && held(down) }  passive walk { when on_ground && !f }",
         "masked sneak by walk [f]"},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        expect_findings(pairs[i][0], pairs[i][1]);
    }
}

Test(prover, a_fallback_is_not_masked) {
    static const char *const sound[] = {
        "fact armed = true  adhoc punch { on go  ticks 1 }  adhoc go { when armed  ticks 1 }",
        "fact armed = true  adhoc kick { on go  when held(up) && !armed  ticks 1 }  adhoc go { "
        "when armed  ticks 1 }",
        "resource r { max 2 }  adhoc click { on go  when on_ground && r < 1  ticks 1 }  adhoc go { "
        "cost r  ticks 1 }",
        "adhoc up { on go  when held(up)  ticks 1 }  adhoc go { when on_ground  ticks 1 }",
        "adhoc up { on other  when held(up)  ticks 1 }  adhoc go { when !f  ticks 1 }",
        "adhoc kick { on go  when toward_wall  ticks 1 }  adhoc go { when !near_wall  ticks 1 }",
    };
    for (size_t i = 0; i < sizeof sound / sizeof sound[0]; i++) {
        expect_findings(sound[i], "");
    }
}

Test(prover, it_looks_only_at_ticks_that_the_assumptions_allow) {
    expect_findings("passive a { when f }  never active(a) && g", "never: +[f] +[g]");
    expect_findings("passive a { when f }  never active(a) && g  assume !(f && g)", "");
    expect_findings("passive a { when f && vy > 9 }  assume vy <= 9", "dead a condition");
    expect_findings("assume f  assume !f  never g", "impossible assume m; never: +[g]");
}

Test(prover, a_block_without_finish_never_finishes) {
    expect_findings("passive a { when f }  passive b { when f  update { vx = 1 } }", "dead a by b");
    expect_findings("passive a { when f }  passive b { when f  update { if g { finish } } }", "");
    expect_findings("passive a { when f }  passive b { when f  phase { enter { finish } } }", "");
}

Test(prover, it_knows_every_cost_and_that_a_release_is_a_request) {
    expect_findings("resource r { max 1 }  resource s { max 1 }  adhoc a { cost r 1  cost s 2 }",
                    "dead a cost");
    expect_findings("adhoc a { on released(shoot) }  never released(shoot) && !active(a)", "");
    expect_findings("adhoc a { on released(shoot)  ticks 1 }  never pressed(shoot) && !active(a)",
                    "never: +[pressed(shoot)]");
}

// What blocks do, and when they run.
#include "counting_allocator.h"
#include "play.h"
#include "random.h"
#include "soak.h"

#include <actionctl/explain.h>
#include <stdlib.h>

/// The names of the events of a type since the last `play`, with a space after each.
static const char *names_of(const character *who, actl_event_type type) {
    static char names[512];
    size_t length = 0;
    names[0] = '\0';
    for (uint32_t i = 0; i < who->events.count; i++) {
        const actl_event *event = &who->items[i];
        if (event->type == type) {
            length += (size_t)snprintf(names + length, sizeof names - length, "%s ",
                                       type == ACTL_EVENT_PHASE ? event->detail : event->name);
        }
    }
    return names;
}

static float value_of(const char *expression) {
    text_builder body = {0};
    append(&body, "number n = -77  number two = 2  param p = 5  passive a { enter { n = %s } }",
           expression);
    character who = make_character("basic", body.bytes);
    who.body.velocity.x = -3;
    play(&who, ACTL_BUTTON_RIGHT, 1);
    const float value = number_of(&who, "n");
    free_character(&who);
    free(body.bytes);
    return value;
}

Test(blocks, arithmetic_has_the_precedence_of_c) {
    static const struct {
        const char *text;
        float value;
    } cases[] = {{"1 + 2 * 3", 7},
                 {"(1 + 2) * 3", 9},
                 {"10 - 3 - 2", 5},
                 {"8 / 4 / two", 1},
                 {"p -1", 4},
                 {"p-1*two", 3},
                 {"p * two -1", 9},
                 {"-p * -two", 10},
                 {"- -p", 5},
                 {"-(p + 1)", -6},
                 {"p - (two - (p - two * speed))", 2},
                 {"speed / (p - speed)", 1.5F},
                 {"min(p, two) + max(p, two)", 7},
                 {"abs(vx) * sign(vx)", -3},
                 {"sign(0)", 0},
                 {"sqrt(p * p)", 5},
                 {"clamp(p * 2, two, p + 1)", 6},
                 {"1 + clamp(-p, -speed, speed)", -2},
                 {"approach(p, 0, two)", 3},
                 {"approach(1, two, p)", 2},
                 {"steer(p + 1)", 6},
                 {"steer(p) * move_x", 5},
                 {"dt * 120", 2},
                 {"min(1 / 0, p)", 5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_float_eq(value_of(cases[i].text), cases[i].value, 1e-6F, "%s", cases[i].text);
    }
}

Test(blocks, a_block_refines_what_the_behaviour_wrote) {
    character who = make_character(
        "basic", "passive a { do run  update { vx *= 2  vy = max(vy, -0.25)\n"
                 "height = 0.5  facing = -facing  width = 2 + facing  invulnerable = vx > 10 } }");
    play(&who, ACTL_BUTTON_RIGHT, 1);
    cr_expect(who.out.velocity.x == 12 && who.out.velocity.y == -0.25F && who.out.invulnerable);
    cr_expect(who.out.size.x == 1 && who.out.size.y == 0.5F && who.out.facing == -1);
    free_character(&who);
}

Test(blocks, an_upper_layer_reads_and_sets_the_whole_velocity) {
    character who =
        make_character("basic", "passive slow { layer arms  update { vx = min(vx, 2) } }");
    play(&who, ACTL_BUTTON_RIGHT, 1);
    cr_expect(who.out.velocity.x == 2 && who.out.velocity.y == -0.5F);
    free_character(&who);
}

Test(blocks, conditions_see_a_change_from_the_next_tick) {
    character who = make_character(
        "basic",
        "number n = 0  fact lit  resource soul { max 9  start 4 }\n"
        "adhoc light { on special  ticks 1  enter { n = 1  lit = n > 0  soul = soul + 100 }\n"
        "              exit { soul -= 100 } }\n"
        "passive glow { layer arms  when lit && n * 2 == 2 }");
    cr_expect_eq(number_of(&who, "soul"), 4);
    play(&who, ACTL_BUTTON_SPECIAL, 1);
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_ENTER), "light ");
    cr_expect_eq(number_of(&who, "soul"), 9);
    play(&who, 0, 1);
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_ENTER), "idle glow ");
    cr_expect_eq(number_of(&who, "soul"), 0);
    actl_stop(who.moveset, who.controller, ACTL_REASON_RESPAWN, NULL, NULL);
    cr_expect_eq(number_of(&who, "soul"), 4);
    free_character(&who);
}

static const char phased[] =
    "adhoc a { on special  priority 45\n"
    "  enter { emit \"A\" }  update { emit \"a\" }  exit { emit \"/A\" }\n"
    "  phase p { ticks 1  enter { emit \"P\" }  update { emit \"p\" }  exit { emit \"/P\" } }\n"
    "  phase q { ticks 1  enter { emit \"Q\" }  update { emit \"q\" }  exit { emit \"/Q\" } } }";

Test(blocks, a_phase_runs_after_its_action_and_is_reported_once_even_in_hit_stop) {
    character who = make_character("basic", phased);
    play(&who, ACTL_BUTTON_SPECIAL, 1);
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_EMIT), "A P a p ");
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_PHASE), "p ");
    actl_freeze(who.moveset, who.controller, 3);
    play(&who, 0, 4);
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_EMIT), "/P Q a q ");
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_PHASE), "q ");
    actl_freeze(who.moveset, who.controller, 3);
    play(&who, 0, 4);
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_EMIT), "/A /Q ");
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_PHASE), "");
    free_character(&who);
}

Test(blocks, a_phase_that_is_interrupted_before_its_first_tick_neither_enters_nor_exits) {
    character who = make_character("basic", phased);
    play(&who, ACTL_BUTTON_SPECIAL, 1);
    play(&who, ACTL_BUTTON_JUMP, 1);
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_EMIT), "/A /P ");
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_PHASE), "");
    free_character(&who);
}

Test(blocks, emit_and_request_carry_their_values) {
    character who = make_character("basic", "adhoc a { on special  ticks 1  enter { emit \"shot\", "
                                            "2, facing * 9, -1  request b, 7 } }\n"
                                            "adhoc b { ticks 3  update { vx = payload + frame } }");
    play(&who, ACTL_BUTTON_SPECIAL, 1);
    const actl_event *shot = &who.items[1];
    cr_expect(shot->value == 2 && shot->vector.x == 9 && shot->vector.y == -1);
    cr_expect_eq(shot->action, (uint32_t)actl_find_action(who.moveset, "a") + 1);
    play(&who, 0, 1);
    cr_expect_eq(who.out.velocity.x, 7);
    play(&who, 0, 2);
    cr_expect_eq(who.out.velocity.x, 2);
    free_character(&who);
}

Test(blocks, a_block_reads_its_actions_own_parameters_with_modifiers) {
    character who = make_character(
        "basic",
        "fact boots  modify jump_speed { when boots  scale 2 }\n"
        "passive a { param jump_speed = 5  param lift = 1  update { vy = jump_speed + lift } }");
    play(&who, 0, 1);
    cr_expect_eq(who.out.velocity.y, 6);
    set_fact(&who, "boots", true);
    play(&who, 0, 1);
    cr_expect_eq(who.out.velocity.y, 11);
    const int32_t id = actl_find_action(who.moveset, "a");
    cr_expect_eq(actl_get_action_param(who.moveset, who.controller, id, "jump_speed", 0), 10);
    cr_expect_eq(actl_get_action_param(who.moveset, who.controller, 0, "jump_speed", 0), 24);
    cr_expect_eq(actl_get_action_param(who.moveset, who.controller, 0, "lift", -1), -1);
    free_character(&who);
}

Test(blocks, a_result_that_is_not_finite_is_skipped_with_one_warning_that_names_its_line) {
    static const char body[] =
        "number n = 3  resource r { max 2 }\r\n"
        "passive a { update { vx = 4 // a comment\r\n"
        "  vx = 1 / 0  n = max(sqrt(-1), 1)\n"
        "  r = 0 / 0\r  facing = 0 / 0  emit \"e\", 1, 1e38 * 10  vy = 2 } }";
    static const float lines[] = {3, 3, 4, 5, 5};
    character who = make_character("basic", body);
    play(&who, 0, 5);
    cr_expect(who.out.velocity.x == 4 && who.out.velocity.y == 2 && who.out.facing == 1);
    cr_expect(number_of(&who, "n") == 3 && number_of(&who, "r") == 2);
    cr_assert_eq(who.events.count, 6);
    for (size_t i = 0; i < 5; i++) {
        cr_expect(who.items[i + 1].type == ACTL_EVENT_WARNING &&
                  who.items[i + 1].value == lines[i]);
    }
    cr_expect_str_eq(who.items[1].detail,
                     "line 3 of the text: the result for 'vx' is not finite, so it was skipped");
    edit_character(&who, "basic", body, true);
    play(&who, 0, 5);
    cr_expect_eq(who.events.count, 0);
    free_character(&who);
}

Test(blocks, locals_go_on_by_name_through_a_save_and_a_reload) {
    for (int by_save = 0; by_save < 2; by_save++) {
        character who = make_character("basic", "passive a { local t  update { t += 1  vx = t } }");
        play(&who, 0, 3);
        edit_character(&who, "basic",
                       "passive a { local new, t  update { t += 10  vx = t + new } }", by_save);
        play(&who, 0, 1);
        cr_expect(who.out.velocity.x == 13 && who.events.count == 0);

        actl_explanation *explanation =
            actl_explain(who.moveset, who.controller, &(actl_input){0}, NULL);
        cr_assert_eq(explanation->number_count, 3);
        cr_expect(explanation->numbers[0].kind == ACTL_AMOUNT_RESOURCE &&
                  explanation->numbers[2].value == 13);
        cr_expect_str_eq(explanation->numbers[2].name, "a.t");
        actl_explanation_destroy(explanation);
        free_character(&who);
    }
}

Test(blocks, a_change_replaces_or_clears_one_block) {
    character who = make_character(
        "basic", "passive a { enter { emit \"in\" }  update { emit \"old\" }  pose sit  hitbox { "
                 "size 1 1 } } }\n"
                 "moveset n extends m { change a { update { emit \"new\" }  clear enter, hitbox }");
    play(&who, 0, 1);
    cr_expect_str_eq(names_of(&who, ACTL_EVENT_EMIT), "new ");
    cr_expect_str_eq(actl_get_active(who.moveset, who.controller, 0).pose, "sit");
    cr_expect_eq(who.out.hitbox_count, 0);
    free_character(&who);
}

Test(blocks, inherited_counts_of_ticks_keep_their_length_in_seconds) {
    character who = make_character(
        "basic", "adhoc a { on released(shoot)  when 30 <= held_ticks(shoot) && x < 30\n"
                 "  update { if frame >= 10 || within(hit, 2) { vx = 10  finish } } } }\n"
                 "moveset n extends m { tick_rate 120");
    const actl_action_desc *action = action_named(who.moveset, "a");
    cr_expect_str_eq(action->when, "60 <= held_ticks(shoot) && x < 30");
    cr_expect_str_eq(action->blocks.update.text,
                     " if frame >= 20 || within(hit, 4) { vx = 10  finish } ");
    free_character(&who);
}

/// Plays two movesets with the same random input, and expects the same outputs and events.
static void expect_same_play(const actl_moveset *one, const actl_moveset *other) {
    const actl_moveset *movesets[] = {one, other};
    actl_controller *controllers[] = {actl_controller_create(one, NULL),
                                      actl_controller_create(other, NULL)};
    actl_body body = {0};
    actl_intent intent = {0};
    uint64_t seed = 3;
    for (long tick = 0; tick < soak_count(20000); tick++) {
        random_input(&seed, &body, &intent);
        const int hit = random_below(&seed, 400);
        actl_output outs[2];
        actl_event items[2][PLAY_EVENTS];
        actl_events events[2];
        for (size_t i = 0; i < 2; i++) {
            events[i] = (actl_events){.items = items[i], .capacity = PLAY_EVENTS};
            if (hit < 4) {
                actl_hit(movesets[i], controllers[i], hit - 1,
                         (actl_vec2){(float)(hit >= 2), (float)(hit == 3)}, 0);
            }
            actl_step(movesets[i], controllers[i], &(actl_input){.intent = &intent, .body = &body},
                      &outs[i], &events[i]);
            outs[i].hitboxes[0].knockback.x += 0; // Mirroring a 0 gives -0.
            memset(outs[i].hitboxes + outs[i].hitbox_count, 0,
                   (size_t)(ACTL_MAX_HITBOXES - outs[i].hitbox_count) * sizeof(actl_hitbox));
        }
        cr_assert(!memcmp((const char *)&outs[0], (const char *)&outs[1], sizeof *outs) &&
                      events[0].count == events[1].count,
                  "tick %ld", tick);
        for (uint32_t i = 0; i < events[0].count; i++) {
            cr_assert(items[0][i].reason == items[1][i].reason &&
                      !strcmp(items[0][i].name, items[1][i].name));
        }
    }
    actl_controller_destroy(one, controllers[0]);
    actl_controller_destroy(other, controllers[1]);
}

Test(blocks, basic_in_blocks_plays_as_the_stock_one_and_allocates_nothing) {
    allocation_count count = {0};
    const actl_moveset_text_desc desc = {.allocator = counting_allocator(&count)};
    actl_moveset *stock = actl_moveset_stock("basic", NULL, NULL);
    actl_moveset *text = actl_moveset_load("examples/language/basic_in_blocks.actl", &desc, NULL);
    cr_assert_not_null(text);
    const long calls = count.calls;
    expect_same_play(stock, text);
    cr_expect_eq(count.calls, calls + 1, "only the controller is allocated");

    actl_moveset *tuned[] = {actl_moveset_tune(stock, &(actl_param){"air_jumps", 2}, 1, NULL),
                             actl_moveset_tune(text, &(actl_param){"air_jumps", 2}, 1, NULL)};
    expect_same_play(tuned[0], tuned[1]);
    actl_moveset_destroy(tuned[0]);
    actl_moveset_destroy(tuned[1]);
    actl_moveset_destroy(text);
    actl_moveset_destroy(stock);
}

Test(blocks, a_printed_moveset_with_every_statement_plays_the_same) {
    actl_error error = {0};
    actl_moveset *moveset =
        actl_moveset_load("tests/fuzz/language/seeds/blocks.actl", NULL, &error);
    cr_assert_not_null(moveset, "%s", error.message);
    char *text = printed(moveset);
    actl_moveset *loaded = must_parse(text);
    char *again = printed(loaded);
    cr_expect_str_eq(text, again);
    cr_expect_not_null(strstr(text, "\n  assume !(armed && in_water)\n"));
    expect_same_play(moveset, loaded);
    free(again);
    free(text);
    actl_moveset_destroy(loaded);
    actl_moveset_destroy(moveset);
}

Test(blocks, a_shot_may_have_its_own_size_without_a_stage) {
    character who = make_character(
        "hero", "adhoc big_shot { layer arms  priority 11  on released(shoot)\n"
                "  when held_ticks(shoot) >= 60  ticks 12  do shoot  param shot_size = 1 }");
    play(&who, ACTL_BUTTON_SHOOT, 60);
    play(&who, 0, 1);
    const actl_event *shot = &who.items[who.events.count - 1];
    cr_assert_str_eq(shot->name, "shot");
    cr_expect_eq(actl_get_action_param(who.moveset, who.controller, (int32_t)shot->action - 1,
                                       "shot_size", 0),
                 1);
    free_character(&who);
}

Test(blocks, the_vy_of_an_enter_block_outlasts_the_behaviour_for_one_tick) {
    static const char *const behaviours[] = {"move", "fast_fall", "wall_slide", "swim", "fly"};
    static const char *const places[] = {"enter { vy = 20 }",
                                         "phase a { ticks 1 } phase b { enter { vy = 20 } }"};
    for (size_t i = 0; i < sizeof behaviours / sizeof *behaviours; i++) {
        for (int place = 0; place < 2; place++) {
            text_builder body = {0};
            append(&body, "adhoc leap { on special  while true  do %s  %s }", behaviours[i],
                   places[place]);
            character who = make_character("hero", body.bytes);
            play(&who, ACTL_BUTTON_SPECIAL, 1 + place);
            cr_expect_eq(who.out.velocity.y, 20, "%s", body.bytes);
            play(&who, ACTL_BUTTON_SPECIAL, 1);
            cr_expect_lt(who.out.velocity.y, 20, "%s", body.bytes);
            free_character(&who);
            free(body.bytes);
        }
    }
}

// Explanations: their words, their near misses, and that they match the step that follows.
#include "counting_allocator.h"
#include "random.h"
#include "support.h"

#include <actionctl/explain.h>

typedef struct player {
    actl_moveset *moveset;
    actl_controller *controller;
    actl_body body;
    actl_intent intent;
    actl_explanation *explanation; ///< Of the last step.
} player;

static player start(const char *text) {
    player p = {.moveset = must_parse(text), .body = {.on_ground = true}};
    p.controller = actl_controller_create(p.moveset, NULL);
    return p;
}

static void finish(player *p) {
    actl_explanation_destroy(p->explanation);
    actl_controller_destroy(p->moveset, p->controller);
    actl_moveset_destroy(p->moveset);
}

/// The buttons are tapped on the first of the ticks.
static void play(player *p, int ticks, actl_button tapped) {
    for (int i = 0; i < ticks; i++) {
        p->intent.pressed = (uint16_t)(i ? 0 : tapped);
        const actl_input input = {.intent = &p->intent, .body = &p->body};
        actl_explanation *previous = p->explanation;
        p->explanation = actl_explain_next(previous, p->moveset, p->controller, &input, NULL);
        actl_explanation_destroy(previous);
        actl_output out;
        actl_step(p->moveset, p->controller, &input, &out, NULL);
    }
}

static const actl_verdict *verdict(const player *p, const char *name) {
    size_t i = 0;
    while (strcmp(p->explanation->verdicts[i].name, name) != 0) {
        cr_assert_lt(++i, p->explanation->count);
    }
    return &p->explanation->verdicts[i];
}

static void expect_verdict(const player *p, const char *name, const char *outcome,
                           const char *why) {
    cr_expect_str_eq(actl_outcome_name(verdict(p, name)->outcome), outcome, "%s", name);
    cr_expect_str_eq(verdict(p, name)->why, why);
}

static const char basic[] = "moveset m extends basic { }";

Test(explain, the_ladder_gives_each_actions_reason) {
    player p = start(basic);
    p.body = (actl_body){.velocity = {0, -2.5F}};
    play(&p, 1, ACTL_BUTTON_JUMP);
    cr_expect_str_eq(p.explanation->verdicts[0].name, "hurt");
    expect_verdict(&p, "hurt", "condition", "'hurt' is false");
    expect_verdict(&p, "attack", "no_request", "no request for attack");
    expect_verdict(&p, "jump", "condition",
                   "requested, but 'within(on_ground, coyote_ticks)' is false "
                   "(on_ground has not held yet)");
    expect_verdict(&p, "fall", "entered", "wins: enters, as '!on_ground && vy <= 0' holds");
    expect_verdict(&p, "rise", "condition", "'vy > 0' is false (vy is -2.5)");
    expect_verdict(&p, "idle", "outranked", "outranked by fall (40)");
    cr_expect_str_eq(verdict(&p, "rise")->detail, "vy > 0");
    cr_expect(verdict(&p, "idle")->holds && !verdict(&p, "rise")->holds);
    p.body.on_ground = true;
    play(&p, 1, 0);
    expect_verdict(&p, "jump", "entered", "wins: enters on a request for jump");
    expect_verdict(&p, "fall", "condition", "exits: '!on_ground' is false");
    play(&p, 1, 0);
    expect_verdict(&p, "jump", "finished", "exits: finished");
    finish(&p);
}

Test(explain, phases_costs_waits_and_named_conditions_are_put_in_words) {
    player p = start("moveset m { resource mana { max 1 }  fact ready means in_water || held(up)\n"
                     "passive idle {}  passive pose { ticks 1 }  passive cast { cost mana 2.5 }\n"
                     "passive swim { when ready }  passive banned { when hit }\n"
                     "adhoc dash { priority 90  while true  phase go { priority 95 } }\n"
                     "adhoc attack { priority 95  while true } }");
    actl_enable(p.moveset, p.controller, actl_find_action(p.moveset, "banned"), false);
    play(&p, 3, 0);
    expect_verdict(&p, "pose", "waiting", "done, and waits until its 'when' has been false");
    expect_verdict(&p, "cast", "cost", "it costs 2.5, and mana is 1");
    expect_verdict(&p, "swim", "condition",
                   "'ready' is false (in_water is false, held(up) is false)");
    expect_verdict(&p, "banned", "disabled", "disabled");
    play(&p, 2, ACTL_BUTTON_DASH);
    play(&p, 1, ACTL_BUTTON_ATTACK);
    expect_verdict(&p, "dash", "running", "wins: runs on, at frame 2 in phase go");
    expect_verdict(&p, "attack", "outranked", "requested, but outranked by dash (95, and running)");
    finish(&p);
}

/// Walks off a ledge, and presses jump on the `late`th tick after the last that would do.
static player jump_late(int late) {
    player p = start(basic);
    play(&p, 1, 0);
    p.body.on_ground = false;
    play(&p, 5 + late, 0);
    play(&p, 1, ACTL_BUTTON_JUMP);
    return p;
}

Test(explain, a_late_jump_is_a_near_miss_for_as_long_as_it_is_buffered) {
    player p = jump_late(0);
    cr_expect(verdict(&p, "jump")->won);
    finish(&p);
    p = jump_late(2);
    for (int i = 0; i <= 6; i++, play(&p, 1, 0)) {
        cr_expect_str_eq(verdict(&p, "jump")->near_miss,
                         "jump was pressed 2 ticks after coyote time ended");
    }
    cr_expect_str_empty(verdict(&p, "jump")->near_miss);
    finish(&p);
    p = jump_late(ACTL_NEAR_MISS_TICKS + 1);
    cr_expect_str_empty(verdict(&p, "jump")->near_miss);
    finish(&p);
}

Test(explain, spent_coyote_time_is_no_near_miss) {
    player p = start(basic);
    play(&p, 1, ACTL_BUTTON_JUMP);
    p.body.on_ground = false;
    play(&p, 7, 0);
    play(&p, 1, ACTL_BUTTON_JUMP);
    cr_expect_not_null(strstr(verdict(&p, "jump")->why, "history spent"));
    cr_expect_str_empty(verdict(&p, "jump")->near_miss);
    finish(&p);
}

Test(explain, a_press_whose_buffer_just_ran_out_is_a_near_miss) {
    player p = start(basic);
    p.body.on_ground = false;
    play(&p, 8, ACTL_BUTTON_JUMP); // Tried on ticks 0 to 6.
    cr_expect_str_empty(verdict(&p, "jump")->near_miss);
    p.body.on_ground = true;
    play(&p, 1, 0);
    cr_expect_str_eq(verdict(&p, "jump")->near_miss,
                     "jump was pressed 2 ticks too early for jump, whose buffer is 6 ticks");
    play(&p, ACTL_NEAR_MISS_TICKS, 0);
    cr_expect_str_empty(verdict(&p, "jump")->near_miss);
    finish(&p);
}

Test(explain, a_press_just_before_a_cooldown_ends_is_a_near_miss) {
    player p = start("moveset m { passive idle {}  adhoc dash { ticks 1  cooldown 5 } }");
    play(&p, 3, ACTL_BUTTON_DASH); // It exits on tick 1, and may enter on tick 6.
    play(&p, 1, ACTL_BUTTON_DASH);
    expect_verdict(&p, "dash", "cooldown", "requested, but its cooldown has 3 ticks left");
    cr_expect_str_eq(verdict(&p, "dash")->near_miss,
                     "dash was pressed 3 ticks before the cooldown of dash ends");
    finish(&p);
}

Test(explain, it_changes_nothing_and_foretells_every_step) {
    const char *const texts[] = {"moveset m extends hero { }", every_feature};
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        player p = start(texts[i]);
        actl_controller *unasked = actl_controller_create(p.moveset, NULL);
        uint64_t seed = 3;
        for (int tick = 0; tick < 3000; tick++) {
            random_input(&seed, &p.body, &p.intent);
            const int32_t freeze = random_chance(&seed, 2) ? 2 : 0;
            actl_freeze(p.moveset, p.controller, freeze);
            actl_freeze(p.moveset, unasked, freeze);
            play(&p, 1, 0);
            actl_output out;
            actl_step(p.moveset, unasked, &(actl_input){.intent = &p.intent, .body = &p.body}, &out,
                      NULL);
            bool agrees = memcmp(unasked, p.controller, actl_controller_size(p.moveset)) == 0 &&
                          p.explanation->frozen == out.frozen;
            for (size_t k = 0; !out.frozen && k < p.explanation->count; k++) {
                const actl_verdict *v = &p.explanation->verdicts[k];
                actl_active found = {.action = -1};
                for (int32_t layer = 0; found.action != v->action && layer < ACTL_MAX_LAYERS;
                     layer++) {
                    found = actl_get_active(p.moveset, unasked, layer);
                }
                agrees &= v->won == (found.action == v->action) && *v->why &&
                          (v->outcome == ACTL_OUTCOME_ENTERED) == (v->won && found.frame == 0);
            }
            if (!agrees) {
                cr_assert_fail("moveset %zu, tick %d", i, tick);
            }
        }
        actl_controller_destroy(p.moveset, unasked);
        finish(&p);
    }
}

Test(explain, bad_arguments_and_failed_allocations_are_errors) {
    allocation_count count = {0};
    const actl_allocator allocator = counting_allocator(&count);
    actl_moveset *moveset = actl_moveset_stock("hero", &allocator, NULL);
    actl_controller *controller = actl_controller_create(moveset, NULL);
    actl_error error;
    cr_expect_null(actl_explain(moveset, controller, NULL, &error));
    cr_expect_eq(error.code, ACTL_ERROR_ARGUMENT);
    actl_explanation *explanation = NULL;
    for (long call = 1; !explanation; call++) {
        count.fail_at = count.calls + call;
        explanation = actl_explain(moveset, controller, &(actl_input){0}, &error);
        cr_assert(explanation ? call > 1 : error.code == ACTL_ERROR_MEMORY);
    }
    actl_explanation_destroy(explanation);
    actl_controller_destroy(moveset, controller);
    actl_moveset_destroy(moveset);
    cr_expect_eq(count.live, 0);
}

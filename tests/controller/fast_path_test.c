// The fast path leaves the same bytes as full arbitration.
#include "random.h"
#include "rig.h"

#include <actionctl/language.h>
#include <stdio.h>
#include <string.h>

typedef struct drift {
    uint64_t seed;
    actl_intent intent;
    actl_body body;
} drift;

static bool now_and_then(drift *world) {
    return random_below(&world->seed, 60) == 0;
}

static int8_t any_side(drift *world) {
    return (int8_t)(random_below(&world->seed, 3) - 1);
}

static void move_on(drift *world) {
    actl_intent *intent = &world->intent;
    actl_body *body = &world->body;
    bool *const flags[] = {&intent->has_target, &body->on_ground, &body->on_ladder, &body->cramped};
    for (size_t i = 0; i < COUNT(flags); i++) {
        *flags[i] ^= now_and_then(world);
    }
    if (random_chance(&world->seed, 8)) {
        intent->held ^= (uint16_t)(1U << random_below(&world->seed, ACTL_BUTTON_COUNT));
    }
    intent->pressed = intent->released = now_and_then(world) ? ACTL_BUTTON_JUMP : 0;
    intent->cancel = now_and_then(world);
    intent->stick.x = now_and_then(world) ? random_between(&world->seed, -1, 1) : 0;
    intent->pace = random_between(&world->seed, -1, 2);
    if (now_and_then(world)) {
        intent->target = (actl_vec2){any_side(world), any_side(world)};
        body->position = (actl_vec2){any_side(world), any_side(world)};
    }
    if (now_and_then(world)) {
        body->on_wall = body->near_wall = any_side(world);
    }
    if (random_chance(&world->seed, 10)) {
        body->velocity = (actl_vec2){(float)any_side(world) * 9, (float)any_side(world) * 9};
        body->water_depth = random_between(&world->seed, 0, 1.2F);
    }
}

static void disturb(const actl_moveset *moveset, actl_controller *controller, int how) {
    if (how == 0) {
        actl_hit(moveset, controller, 1, (actl_vec2){0, 0}, 0);
    } else if (how == 1) {
        actl_launch(moveset, controller, 5);
    } else if (how == 2) {
        actl_face(moveset, controller, -1);
    } else if (how == 3) {
        actl_freeze(moveset, controller, 2);
    } else if (how == 4) {
        actl_strike(moveset, controller);
    } else if (how == 5) {
        actl_set_number(moveset, controller, 0, 1);
    } else if (how == 6) {
        const int32_t fact = actl_find_fact(moveset, "upside_down");
        actl_set_fact(moveset, controller, fact, !actl_get_fact(moveset, controller, fact));
    }
}

Test(fast_path, a_controller_that_is_made_to_arbitrate_on_every_tick_stays_the_same) {
    const char *const names[] = {"basic", "hero", "precision"};
    for (size_t i = 0; i < COUNT(names); i++) {
        actl_moveset *moveset = actl_moveset_stock(names[i], NULL, NULL);
        actl_controller *pair[] = {actl_controller_create(moveset, NULL),
                                   actl_controller_create(moveset, NULL)};
        drift world = {.seed = i};
        for (int tick = 0; tick < 30000; tick++) {
            move_on(&world);
            actl_input input = {.intent = now_and_then(&world) ? NULL : &world.intent};
            input.body = now_and_then(&world) ? NULL : &world.body;
            const int how = random_below(&world.seed, 600);
            // Enabling an action, even one that is enabled, makes the next tick arbitrate.
            actl_enable(moveset, pair[1], 0, true);
            for (size_t side = 0; side < 2; side++) {
                actl_output out;
                disturb(moveset, pair[side], how);
                actl_step(moveset, pair[side], &input, &out, NULL);
            }
            if (memcmp((char *)pair[0], (char *)pair[1], actl_controller_size(moveset)) != 0) {
                cr_assert_fail("%s differs on tick %d", names[i], tick);
            }
        }
        actl_controller_destroy(moveset, pair[0]);
        actl_controller_destroy(moveset, pair[1]);
        actl_moveset_destroy(moveset);
    }
}

Test(fast_path, a_character_at_rest_refills_to_the_maximum_of_a_new_parameter_set) {
    actl_moveset *plain = actl_moveset_stock("basic", NULL, NULL);
    actl_moveset *gifted = actl_moveset_tune(plain, &(actl_param){"air_jumps", 2}, 1, NULL);
    actl_controller *controller = actl_controller_create(plain, NULL);
    const actl_input input = {.intent = &(actl_intent){0}, .body = &(actl_body){.on_ground = true}};
    actl_output out;
    for (int tick = 0; tick < 20; tick++) {
        actl_step(plain, controller, &input, &out, NULL);
    }
    actl_step(gifted, controller, &input, &out, NULL);
    const int32_t resource =
        actl_find_number(plain, actl_moveset_describe(plain)->resources[0].name);
    cr_expect_eq(actl_get_number(gifted, controller, resource), 2);
    actl_controller_destroy(plain, controller);
    actl_moveset_destroy(gifted);
    actl_moveset_destroy(plain);
}

static actl_moveset *parse(const char *text) {
    actl_error error = {0};
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), NULL, &error);
    cr_assert_not_null(moveset, "%s", error.message);
    return moveset;
}

/// Steps a character whose buttons are up, and returns the action that runs then.
static const char *step(const actl_moveset *moveset, actl_controller *controller, actl_body body,
                        int ticks) {
    actl_output out;
    for (int tick = 0; tick < ticks; tick++) {
        const actl_input input = {.intent = &(actl_intent){.held = 0}, .body = &body};
        cr_assert_eq(actl_step(moveset, controller, &input, &out, NULL), ACTL_OK);
    }
    return actl_get_active(moveset, controller, 0).name;
}

Test(fast_path, a_character_at_rest_goes_by_the_limits_and_windows_of_a_new_parameter_set) {
    actl_moveset *plain =
        parse("moveset m { param low = 1  param grace = 3  resource fuel { max 5 }"
              "  passive idle {}  passive tired { when fuel < low }"
              "  passive fresh { when within(on_ground, grace) } }");
    const struct {
        actl_param change;
        const char *winner;
    } cases[] = {{{"low", 6}, "tired"}, {{"grace", 30}, "fresh"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        actl_moveset *tuned = actl_moveset_tune(plain, &cases[i].change, 1, NULL);
        actl_controller *controller = actl_controller_create(plain, NULL);
        step(plain, controller, (actl_body){.on_ground = true}, 5);
        cr_expect_str_eq(step(plain, controller, (actl_body){0}, 10), "idle");
        cr_expect_str_eq(step(tuned, controller, (actl_body){0}, 1), cases[i].winner);
        actl_controller_destroy(plain, controller);
        actl_moveset_destroy(tuned);
    }
    actl_moveset_destroy(plain);
}

Test(fast_path, a_key_let_go_in_hit_stop_counts_after_a_tick_without_an_intent) {
    actl_moveset *moveset = actl_moveset_stock("basic", NULL, NULL);
    actl_controller *controller = actl_controller_create(moveset, NULL);
    const actl_body standing = {.on_ground = true};
    const actl_intent right = {.held = ACTL_BUTTON_RIGHT};
    actl_output out;
    actl_step(moveset, controller, &(actl_input){.intent = &right, .body = &standing}, &out, NULL);
    actl_freeze(moveset, controller, 1);
    step(moveset, controller, standing, 1);
    actl_step(moveset, controller, &(actl_input){.body = &standing}, &out, NULL);
    cr_expect_str_eq(step(moveset, controller, standing, 1), "idle");
    actl_controller_destroy(moveset, controller);
    actl_moveset_destroy(moveset);
}

Test(fast_path, each_window_of_one_history_ends_on_its_own_tick) {
    actl_moveset *moveset = parse("moveset m { passive idle {}"
                                  "  passive long { when within(on_ground, 130) }"
                                  "  passive middle { when within(on_ground, 64) }"
                                  "  passive short { when within(on_ground, 2) } }");
    actl_controller *controller = actl_controller_create(moveset, NULL);
    step(moveset, controller, (actl_body){.on_ground = true}, 5);
    const struct {
        const char *name;
        int ticks;
    } spans[] = {{"short", 2}, {"middle", 62}, {"long", 66}, {"idle", 5}};
    for (size_t i = 0; i < COUNT(spans); i++) {
        cr_expect_str_eq(step(moveset, controller, (actl_body){0}, 1), spans[i].name);
        cr_expect_str_eq(step(moveset, controller, (actl_body){0}, spans[i].ticks - 1),
                         spans[i].name);
    }
    actl_controller_destroy(moveset, controller);
    actl_moveset_destroy(moveset);
}

Test(fast_path, a_number_that_a_block_counts_up_is_tested_on_every_tick) {
    actl_moveset *moveset = parse("moveset m { number count = 0"
                                  "  passive idle { update { count = count + 1 } }"
                                  "  passive done { when count > 9 } }");
    actl_controller *controller = actl_controller_create(moveset, NULL);
    cr_expect_str_eq(step(moveset, controller, (actl_body){0}, 10), "idle");
    cr_expect_str_eq(step(moveset, controller, (actl_body){0}, 1), "done");
    actl_controller_destroy(moveset, controller);
    actl_moveset_destroy(moveset);
}

Test(fast_path, an_action_at_rest_ends_at_the_length_that_a_modifier_gives_it) {
    const actl_action_desc actions[] = {
        {.name = "idle"}, {.name = "wait", .when = "on_ground", .ticks_param = "length"}};
    actl_moveset *moveset = actl_moveset_create(
        &(actl_moveset_desc){
            LIST(actions, action_count, actions), .params = &(actl_param){"length", 20},
            .param_count = 1,
            .modifiers =
                &(actl_modifier_desc){.when = "in_water", .param = "length", .scale = 0.5F},
            .modifier_count = 1},
        NULL);
    actl_controller *controller = actl_controller_create(moveset, NULL);
    const actl_body wading = {.on_ground = true, .in_water = true};
    cr_expect_str_eq(step(moveset, controller, wading, 10), "wait");
    cr_expect_str_eq(step(moveset, controller, wading, 1), "idle");
    actl_controller_destroy(moveset, controller);
    actl_moveset_destroy(moveset);
}

/// Arithmetic is never lowered to a test of a field, so adding 0 gives an answer to check against.
Test(fast_path, a_comparison_with_a_limit_agrees_with_the_same_in_arithmetic) {
    const char *const values[] = {"vx", "speed", "fall_speed", "move_x", "facing"};
    const char *const limits[] = {"-1", "0", "0.5"};
    const float speeds[] = {-2, -1, -0.5F, -0.0F, 0, 0.5F, 1};
    for (size_t i = 0; i < COUNT(values) * COUNT(limits); i++) {
        const char *value = values[i / COUNT(limits)];
        const char *limit = limits[i % COUNT(limits)];
        char text[512];
        snprintf(text, sizeof text,
                 "moveset m { passive idle { update { facing = move_x } }  passive wrong { when"
                 " %s > %s && %s + 0 <= %s || %s <= %s && %s + 0 > %s ||"
                 " %s < %s && %s + 0 >= %s || %s >= %s && %s + 0 < %s } }",
                 value, limit, value, limit, value, limit, value, limit, value, limit, value, limit,
                 value, limit, value, limit);
        actl_moveset *moveset = parse(text);
        actl_controller *controller = actl_controller_create(moveset, NULL);
        for (size_t k = 0; k < COUNT(speeds) * 3; k++) {
            const float speed = speeds[k % COUNT(speeds)];
            const actl_input input = {.intent =
                                          &(actl_intent){.held = (uint16_t)(k / COUNT(speeds))},
                                      .body = &(actl_body){.velocity = {speed, speed}}};
            actl_output out;
            actl_step(moveset, controller, &input, &out, NULL);
            cr_expect_str_eq(actl_get_active(moveset, controller, 0).name, "idle",
                             "%s against %s at %g", value, limit, (double)speed);
        }
        actl_controller_destroy(moveset, controller);
        actl_moveset_destroy(moveset);
    }
}

Test(fast_path, being_settled_shows_in_neither_a_save_nor_a_hash) {
    actl_moveset *moveset = actl_moveset_stock("hero", NULL, NULL);
    actl_controller *unbroken = actl_controller_create(moveset, NULL);
    actl_controller *loaded = actl_controller_create(moveset, NULL);
    const actl_body standing = {.on_ground = true};
    step(moveset, unbroken, standing, 10);
    cr_expect_neq(actl_controller_hash(moveset, loaded), actl_controller_hash(moveset, unbroken));

    char saves[2][2048];
    const size_t size = actl_controller_save(moveset, unbroken, saves[0], sizeof saves[0]);
    cr_assert_eq(actl_controller_load(moveset, loaded, saves[0], size, NULL), ACTL_OK);
    cr_expect_arr_neq(loaded, unbroken, actl_controller_size(moveset), "only one is settled");
    cr_expect_eq(actl_controller_hash(moveset, loaded), actl_controller_hash(moveset, unbroken));
    cr_assert_eq(actl_controller_save(moveset, loaded, saves[1], sizeof saves[1]), size);
    cr_expect_arr_eq(saves[0], saves[1], size);

    step(moveset, unbroken, standing, 1);
    step(moveset, loaded, standing, 1);
    cr_expect_arr_eq(loaded, unbroken, actl_controller_size(moveset));
    actl_controller_destroy(moveset, unbroken);
    actl_controller_destroy(moveset, loaded);
    actl_moveset_destroy(moveset);
}

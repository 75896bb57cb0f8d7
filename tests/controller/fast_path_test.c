// The fast path leaves the same bytes as full arbitration.
#include "random.h"
#include "rig.h"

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

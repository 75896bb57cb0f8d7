// Stepping many controllers in one call.
#include "counting_allocator.h"
#include "rig.h"

#include <math.h>
#include <string.h>

enum { ACTORS = 4, STRIDE = 512, UNTOUCHED = 0xa5 };

typedef struct crowd {
    _Alignas(8) unsigned char memory[ACTORS][STRIDE];
    actl_intent intents[ACTORS];
    actl_body bodies[ACTORS];
    actl_input inputs[ACTORS];
    actl_output outputs[ACTORS];
    actl_event items[4 * ACTORS];
    actl_events events;
} crowd;

/// Four characters on the ground, who hold left, nothing, right and jump.
static void gather(crowd *all, const actl_moveset *moveset) {
    static const uint16_t held[ACTORS] = {ACTL_BUTTON_LEFT, 0, ACTL_BUTTON_RIGHT, ACTL_BUTTON_JUMP};
    memset(all, UNTOUCHED, sizeof *all);
    all->events = (actl_events){.items = all->items, .capacity = COUNT(all->items)};
    for (uint32_t i = 0; i < ACTORS; i++) {
        actl_controller_init(moveset, all->memory[i]);
        all->intents[i] = (actl_intent){.held = held[i]};
        all->bodies[i] = (actl_body){.on_ground = true};
        all->inputs[i] =
            (actl_input){.intent = &all->intents[i], .body = &all->bodies[i], .actor = i + 1};
    }
}

static actl_result step_all(crowd *all, const actl_moveset *moveset, size_t stride) {
    return actl_step_many(moveset, (actl_controller *)all->memory, stride, ACTORS, all->inputs,
                          all->outputs, &all->events);
}

Test(many, each_gets_its_own_output_and_events_in_order_without_allocating) {
    static const char *const entered[ACTORS] = {"run", "idle", "run", "jump"};
    static const actl_vec2 velocities[ACTORS] = {{-6, -0.5F}, {0, -0.5F}, {6, -0.5F}, {0, 12}};
    allocation_count count = {0};
    const actl_allocator allocator = counting_allocator(&count);
    actl_moveset *basic = actl_moveset_stock("basic", &allocator, NULL);
    const long calls = count.calls;
    crowd all;
    gather(&all, basic);
    cr_assert_eq(step_all(&all, basic, STRIDE), ACTL_OK);
    cr_assert_eq(all.events.count, ACTORS);
    for (uint32_t i = 0; i < ACTORS; i++) {
        cr_expect_eq(all.items[i].actor, i + 1);
        cr_expect_str_eq(all.items[i].name, entered[i]);
        cr_expect_float_eq(all.outputs[i].velocity.x, velocities[i].x, 1e-5F);
        cr_expect_float_eq(all.outputs[i].velocity.y, velocities[i].y, 1e-5F);
        cr_expect_eq(all.memory[i][actl_controller_size(basic)], UNTOUCHED);
    }
    cr_expect_eq(count.calls, calls);
    actl_moveset_destroy(basic);
}

Test(many, one_that_is_refused_does_not_stop_the_rest) {
    actl_moveset *basic = actl_moveset_stock("basic", NULL, NULL);
    crowd all;
    gather(&all, basic);
    all.bodies[1].velocity.x = NAN;
    cr_expect_eq(step_all(&all, basic, STRIDE), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(all.events.count, ACTORS - 1);
    cr_expect_null(actl_get_active(basic, (actl_controller *)all.memory[1], 0).name);
    cr_expect_str_eq(actl_get_active(basic, (actl_controller *)all.memory[3], 0).name, "jump");
    actl_moveset_destroy(basic);
}

Test(many, a_stride_that_overlaps_or_misaligns_steps_none) {
    actl_moveset *basic = actl_moveset_stock("basic", NULL, NULL);
    crowd all;
    gather(&all, basic);
    cr_expect_eq(step_all(&all, basic, actl_controller_size(basic) - 8), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(step_all(&all, basic, STRIDE - 4), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(all.events.count, 0);
    actl_moveset_destroy(basic);
}

// Stepping many controllers at once gives what stepping each does, and allocates nothing.
#include "counting_allocator.h"
#include "random.h"
#include "rig.h"

#include <math.h>
#include <string.h>

enum { ACTORS = 300, TICKS = 120, STRIDE = 512, EVENTS = ACTORS * 12 };

typedef struct crowd {
    _Alignas(8) unsigned char memory[ACTORS][STRIDE];
    actl_output outputs[ACTORS];
    actl_event items[EVENTS];
} crowd;

static void stamp(const actl_state *state, actl_output *out, actl_context *context) {
    actl_emit(context, "left", state->body.velocity.y, out->velocity);
    actl_emit(context, "right", (float)context->frame, out->velocity);
}

static void check_many(const char *stock) {
    static crowd alone;
    static crowd together;
    static actl_body bodies[ACTORS];
    static actl_intent intents[ACTORS];
    static actl_input inputs[ACTORS];
    allocation_count count = {0};
    actl_moveset *parent = actl_moveset_stock(stock, NULL, NULL);
    actl_moveset *moveset = actl_moveset_create(
        &(actl_moveset_desc){.extends = parent,
                             .actions = &(actl_action_desc){.name = "run", .update = stamp},
                             .action_count = 1,
                             .allocator = counting_allocator(&count)},
        NULL);
    cr_assert(moveset && actl_controller_size(moveset) <= STRIDE);
    const long calls = count.calls;
    uint64_t seed = 1;
    for (uint32_t i = 0; i < ACTORS; i++) {
        actl_controller_init(moveset, alone.memory[i]);
        actl_controller_init(moveset, together.memory[i]);
        inputs[i] = (actl_input){.intent = &intents[i], .body = &bodies[i], .actor = i + 1};
    }
    for (int tick = 0; tick < TICKS; tick++) {
        actl_events one = {.items = alone.items, .capacity = EVENTS};
        actl_events many = {.items = together.items, .capacity = EVENTS};
        actl_result first_error = ACTL_OK;
        for (size_t i = 0; i < ACTORS; i++) {
            actl_controller *controller = (actl_controller *)alone.memory[i];
            intents[i].held ^= (uint16_t)(1U << random_below(&seed, 16));
            bodies[i].on_ground = random_chance(&seed, 70);
            bodies[i].velocity =
                (actl_vec2){random_below(&seed, 999) ? 0 : NAN, (float)(tick % 5) - 2};
            if (random_chance(&seed, 2)) {
                actl_freeze(moveset, controller, 2);
                actl_freeze(moveset, (actl_controller *)together.memory[i], 2);
            }
            const actl_result result =
                actl_step(moveset, controller, &inputs[i], &alone.outputs[i], &one);
            first_error = first_error ? first_error : result;
        }
        cr_assert_eq(actl_step_many(moveset, (actl_controller *)together.memory, STRIDE, ACTORS,
                                    inputs, together.outputs, &many),
                     first_error);
        cr_assert(one.count == many.count && one.count && !one.dropped);
        cr_assert(!memcmp((const char *)&alone, (const char *)&together, sizeof alone), "tick %d",
                  tick);
    }
    cr_expect_eq(count.calls, calls);
    actl_moveset_destroy(moveset);
    actl_moveset_destroy(parent);
}

Test(many, one_layer_steps_as_each_does_alone) {
    check_many("basic");
}

Test(many, several_layers_step_as_each_does_alone) {
    check_many("hero");
}

// A state machine's states as actions, with the game's own facts, C predicate and callbacks.
#include <actionctl/actionctl.h>
#include <stdio.h>
#include <string.h>

typedef struct knight {
    float mana;
} knight;

static void walk(const actl_state *state, actl_output *out, actl_context *context) {
    out->velocity.x = actl_steer(state, 4, context->dt);
}

static void stand(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state, (void)context;
    out->velocity.x = 0;
}

static void cast(const actl_state *state, actl_output *out, actl_context *context) {
    (void)out;
    actl_emit(context, "fireball", context->payload, state->body.position);
}

static bool has_mana(const actl_state *state, const actl_context *context) {
    (void)state;
    return ((const knight *)context->user)->mana >= 1;
}

static const actl_fact_desc facts[] = {
    {.name = "stunned"},
    {.name = "has_mana", .predicate = has_mana},
};

static const actl_action_desc actions[] = {
    // Later outranks earlier.
    {.name = "idle", .update = stand},
    {.name = "walk", .when = "on_ground && has_target", .update = walk},
    {.name = "fall", .when = "!on_ground", .update = walk},
    {.name = "cast",
     .kind = ACTL_ADHOC,
     .when = "has_mana",
     .ticks = 20,
     .enter = cast,
     .update = stand},
    {.name = "reel", .when = "stunned", .update = stand},
};

int main(void) {
    const actl_moveset_desc desc = {.size = sizeof desc,
                                    .actions = actions,
                                    .action_count = 5,
                                    .facts = facts,
                                    .fact_count = 2};
    actl_error error;
    actl_moveset *moves = actl_moveset_create(&desc, &error);
    if (!moves) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    actl_controller *controller = actl_controller_create(moves, NULL);
    const int32_t cast_signal = actl_find_signal(moves, "cast");
    const int32_t stunned = actl_find_fact(moves, "stunned");

    knight self = {.mana = 1};
    const actl_body body = {.on_ground = true};
    const actl_intent intent = {.has_target = true, .target = {10, 0}};
    bool told_why = false;
    for (int tick = 0; tick < 50; tick++) {
        if (tick == 5 || tick == 40) {
            actl_request(moves, controller, cast_signal, 3);
        }
        actl_set_fact(moves, controller, stunned, tick >= 10 && tick < 30);

        actl_event items[16];
        actl_events events = {.items = items, .capacity = 16};
        const actl_input input = {.intent = &intent, .body = &body, .user = &self};
        actl_output out;
        actl_step(moves, controller, &input, &out, &events);

        for (const actl_event *event = items; event < items + events.count; event++) {
            printf("%2d %s %s", tick, actl_event_type_name(event->type), event->name);
            if (event->type == ACTL_EVENT_EMIT) {
                self.mana -= 1;
            } else if (event->type == ACTL_EVENT_REJECT) {
                printf(": %s %s", actl_reason_name(event->reason), event->detail);
                told_why = !strcmp(event->detail, "has_mana");
            }
            putchar('\n');
        }
    }
    actl_controller_destroy(moves, controller);
    actl_moveset_destroy(moves);
    return told_why ? 0 : 1;
}

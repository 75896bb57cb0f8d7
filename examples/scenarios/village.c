#include "village.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float METRES_A_TICK = 0.1F;
enum { MAX_EVENTS = 64 };

thing *village_thing(village *game, const char *name) {
    for (int i = 0; i < VILLAGE_THINGS; i++) {
        if (game->things[i].name && !strcmp(game->things[i].name, name)) {
            return &game->things[i];
        }
    }
    return NULL;
}

static float *find_property(const actl_call *call, const char *object, const char *property) {
    thing *it = village_thing(call->user, object);
    if (it && !strcmp(property, "x")) {
        return &it->x;
    }
    if (it && !strcmp(property, "y")) {
        return &it->y;
    }
    return it && !strcmp(property, "opacity") ? &it->opacity : NULL;
}

static bool get(const actl_call *call, const char *object, const char *property, float *value) {
    const float *found = find_property(call, object, property);
    *value = found ? *found : 0;
    return found != NULL;
}

static bool set(const actl_call *call, const char *object, const char *property, float value) {
    float *found = find_property(call, object, property);
    if (found) {
        *found = value;
    }
    return found != NULL;
}

/// A game with controllers would set the actor's intent here, and move it only during a skip.
static actl_step_status walk(const actl_call *call, const char *actor, actl_vec2 target,
                             float pace) {
    thing *walker = village_thing(call->user, actor);
    const float stride = METRES_A_TICK * pace;
    if (walker->x == target.x) {
        return ACTL_STEP_DONE;
    }
    walker->x = fminf(fmaxf(target.x, walker->x - stride), walker->x + stride);
    return ACTL_STEP_RUNNING;
}

static void exit_with(const actl_error *error) {
    char message[1024];
    actl_error_format(error, message, sizeof message);
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

void village_open(village *game, const char *text, const actl_step_desc *steps, size_t step_count) {
    actl_error error;
    game->script =
        actl_script_create(&(actl_script_desc){.size = sizeof(actl_script_desc),
                                               .text = text,
                                               .steps = steps,
                                               .step_count = step_count,
                                               .host = {.get = get, .set = set, .walk = walk}},
                           &error);
    game->runner = game->script ? actl_runner_create(game->script, 1, &error) : NULL;
    if (!game->runner) {
        exit_with(&error);
    }
}

uint32_t village_start(village *game, const actl_term *scenario) {
    actl_error error;
    const uint32_t scene = actl_runner_start(game->script, game->runner, scenario, &error);
    if (!scene) {
        exit_with(&error);
    }
    return scene;
}

static void show(village *game, const actl_event *event) {
    game->lines += event->type == ACTL_EVENT_SAY;
    game->warnings += event->type == ACTL_EVENT_WARNING;
    printf("%4u %-12s %s %s\n", event->tick, actl_event_type_name(event->type), event->name,
           event->detail ? event->detail : "");
}

void village_run(village *game, int ticks) {
    for (; ticks > 0; ticks--) {
        actl_event items[MAX_EVENTS];
        actl_events events = {.items = items, .capacity = MAX_EVENTS};
        actl_runner_step(game->script, game->runner, game->tick++, game, &events);
        for (uint32_t i = 0; i < events.count; i++) {
            show(game, &items[i]);
        }
    }
}

void village_input(village *game, const char *name) {
    printf("%4u > %s\n", game->tick, name);
    const actl_event event = {.type = ACTL_EVENT_EMIT, .name = name};
    actl_runner_observe(game->script, game->runner, &event, 1, game);
    village_run(game, 1);
}

int village_close(village *game, bool as_expected) {
    actl_runner_destroy(game->script, game->runner);
    actl_script_destroy(game->script);
    return as_expected && !game->warnings ? EXIT_SUCCESS : EXIT_FAILURE;
}

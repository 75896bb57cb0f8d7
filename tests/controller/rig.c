#include "rig.h"

#include <string.h>

static rig only;

void rig_free(void) {
    actl_controller_destroy(only.moveset, only.controller);
    actl_moveset_destroy(only.moveset);
    only = (rig){0};
}

rig *rig_make(const char *stock, actl_moveset_desc changes) {
    rig_free();
    actl_error error = {0};
    actl_moveset *parent = stock ? actl_moveset_stock(stock, NULL, &error) : NULL;
    changes.extends = parent;
    only.moveset = actl_moveset_create(&changes, &error);
    actl_moveset_destroy(parent);
    cr_assert(only.moveset, "%s", error.message);
    only.controller = actl_controller_create(only.moveset, NULL);
    only.body.on_ground = true;
    only.events = (actl_events){.items = only.items, .capacity = RIG_EVENTS};
    return &only;
}

void rig_step_with(rig *player, const actl_intent *intent) {
    actl_body *body = &player->body;
    const actl_input input = {.intent = intent, .body = body, .user = player->user, .actor = 7};
    cr_assert_eq(
        actl_step(player->moveset, player->controller, &input, &player->out, &player->events),
        ACTL_OK);
    cr_assert_eq(player->events.dropped, 0);
    if (player->out.frozen) {
        return;
    }
    body->velocity = player->out.velocity;
    body->position.x += body->velocity.x / 60;
    body->position.y += body->velocity.y / 60;
    body->on_ground = body->position.y <= player->floor;
    if (body->on_ground) {
        body->position.y = player->floor;
        body->velocity.y = 0;
    }
    player->highest = body->position.y > player->highest ? body->position.y : player->highest;
}

void rig_step(rig *player, int ticks) {
    for (int i = 0; i < ticks; i++) {
        const actl_intent intent = actl_pad_take(&player->pad);
        rig_step_with(player, &intent);
    }
}

void rig_tap(rig *player, actl_button button) {
    actl_pad_button(&player->pad, button, true);
    actl_pad_button(&player->pad, button, false);
}

void rig_request(rig *player, const char *signal) {
    const int32_t id = actl_find_signal(player->moveset, signal);
    cr_assert_eq(actl_request(player->moveset, player->controller, id, 0), ACTL_OK);
}

void rig_set(rig *player, const char *fact, bool value) {
    const int32_t id = actl_find_fact(player->moveset, fact);
    cr_assert_eq(actl_set_fact(player->moveset, player->controller, id, value), ACTL_OK);
}

const char *rig_action(const rig *player) {
    const char *name = actl_get_active(player->moveset, player->controller, 0).name;
    return name ? name : "";
}

int rig_count(const rig *player, actl_event_type type, const char *name) {
    int count = 0;
    for (uint32_t i = 0; i < player->events.count; i++) {
        count += player->items[i].type == type && !strcmp(player->items[i].name, name);
    }
    return count;
}

const actl_event *rig_last(const rig *player, actl_event_type type, const char *name) {
    uint32_t i = player->events.count;
    while (i > 0 &&
           (player->items[i - 1].type != type || strcmp(player->items[i - 1].name, name) != 0)) {
        i--;
    }
    cr_assert(i > 0, "no %s event of %s", actl_event_type_name(type), name);
    return &player->items[i - 1];
}

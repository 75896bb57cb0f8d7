#include "play.h"

#include <stdlib.h>

character make_character(const char *parent, const char *body) {
    text_builder text = {0};
    append(&text, "moveset m extends %s { %s }", parent, body);
    character who = {.moveset = must_parse(text.bytes), .body = {.on_ground = true}};
    who.controller = actl_controller_create(who.moveset, NULL);
    free(text.bytes);
    return who;
}

void free_character(character *who) {
    actl_controller_destroy(who->moveset, who->controller);
    actl_moveset_destroy(who->moveset);
}

void play(character *who, uint16_t held, int ticks) {
    const actl_input input = {.intent = &(actl_intent){.held = held}, .body = &who->body};
    who->events = (actl_events){.items = who->items, .capacity = PLAY_EVENTS};
    for (int i = 0; i < ticks; i++) {
        cr_assert_eq(actl_step(who->moveset, who->controller, &input, &who->out, &who->events),
                     ACTL_OK);
    }
}

void set_fact(character *who, const char *name, bool value) {
    const int32_t id = actl_find_fact(who->moveset, name);
    cr_assert_eq(actl_set_fact(who->moveset, who->controller, id, value), ACTL_OK);
}

actl_result set_number(character *who, const char *name, float value) {
    return actl_set_number(who->moveset, who->controller, actl_find_number(who->moveset, name),
                           value);
}

float number_of(const character *who, const char *name) {
    return actl_get_number(who->moveset, who->controller, actl_find_number(who->moveset, name));
}

float param_of(const character *who, const char *name) {
    return actl_get_param(who->moveset, who->controller, actl_find_param(who->moveset, name), -1);
}

const char *doing(const character *who) {
    return actl_get_active(who->moveset, who->controller, 0).name;
}

void edit_character(character *who, const char *parent, const char *body, bool by_save) {
    const character next = make_character(parent, body);
    if (by_save) {
        static char saved[8192];
        const size_t size =
            actl_controller_save(who->moveset, who->controller, saved, sizeof saved);
        cr_assert_eq(actl_controller_load(next.moveset, next.controller, saved, size, NULL),
                     ACTL_OK);
    } else {
        cr_assert_eq(actl_controller_reload(who->moveset, who->controller, next.moveset,
                                            next.controller, NULL, NULL),
                     ACTL_OK);
    }
    free_character(who);
    who->moveset = next.moveset;
    who->controller = next.controller;
}

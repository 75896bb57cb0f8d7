#include <actionctl/actionctl.h>
#include <stdio.h>

int main(void) {
    actl_moveset *moves = actl_moveset_stock("basic", NULL, NULL);
    actl_controller *player = actl_controller_create(moves, NULL);
    actl_body body = {.on_ground = true};
    for (int tick = 0; tick < 60; tick++) {
        actl_intent keys = {.held = ACTL_BUTTON_RIGHT | (tick >= 5 ? ACTL_BUTTON_JUMP : 0)};
        actl_output out;
        actl_event items[8];
        actl_events events = {.items = items, .capacity = 8};
        actl_step(moves, player, &(actl_input){.intent = &keys, .body = &body}, &out, &events);
        body.velocity = out.velocity; // Your physics, or our mover, goes here.
        body.position.y += out.velocity.y / 60;
        body.on_ground = body.position.y <= 0;
        if (body.on_ground) {
            body.position.y = body.velocity.y = 0;
        }
        for (uint32_t i = 0; i < events.count; i++) {
            if (items[i].type == ACTL_EVENT_ENTER) {
                printf("%d %s\n", tick, items[i].name); // 0 run, 5 jump, 6 rise, 30 fall, 55 run
            }
        }
    }
    actl_controller_destroy(moves, player);
    actl_moveset_destroy(moves);
}

// Adds a glide to the hero, and edits none of its actions: hold jump to fall slowly.
#include <actionctl/actionctl.h>

static void glide(const actl_state *state, actl_output *out, actl_context *context) {
    out->velocity = (actl_vec2){actl_steer(state, 7, context->dt), -2};
    out->facing = (int8_t)(state->move_x != 0 ? state->move_x : state->facing);
}

int main(void) {
    actl_action_desc action = {.name = "glide", .priority = 35, .update = glide};
    action.when = "!on_ground && vy <= 0 && held(jump)";
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    actl_moveset_desc desc = {.extends = hero, .actions = &action, .action_count = 1};
    actl_moveset *glider = actl_moveset_create(&desc, NULL);

    actl_controller *player = actl_controller_create(glider, NULL);
    actl_input input = {.intent = &(actl_intent){.held = ACTL_BUTTON_JUMP},
                        .body = &(actl_body){.velocity = {0, -9}}};
    actl_output out = {0};
    for (int tick = 0; tick < 2; tick++) { // The press itself is a double jump.
        actl_step(glider, player, &input, &out, NULL);
    }
    actl_controller_destroy(glider, player);
    actl_moveset_destroy(glider);
    actl_moveset_destroy(hero);
    return out.velocity.y == -2 ? 0 : 1;
}

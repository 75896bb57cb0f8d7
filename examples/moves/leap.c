// Adds a long, low leap to the hero, built from its own take-off and steering.
#include <actionctl/moves.h>

enum { LEAP_SPEED = ACTL_JUMP_PARAM_COUNT };
static const actl_param params[] = {ACTL_JUMP_PARAMS, {"leap_speed", 14}};

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    actl_face_target(state, out);
    out->velocity.x = (float)out->facing * context->params[LEAP_SPEED];
    actl_hero_take_off(out, context, 0.7F * context->params[ACTL_JUMP_SPEED]);
}

static const actl_behaviour_desc leap = {
    .name = "leap",
    .enter = enter,
    .update = actl_hero_jump_update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = ACTL_TAKE_OFF_FACTS,
};

int main(void) {
    actl_action_desc action = {.name = "leap", .kind = ACTL_ADHOC, .priority = 69};
    action.on = "special";
    action.when = "on_ground";
    action.behaviour = "leap";
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    actl_moveset_desc desc = {.extends = hero,
                              .actions = &action,
                              .action_count = 1,
                              .behaviours = &leap,
                              .behaviour_count = 1};
    actl_moveset *leaper = actl_moveset_create(&desc, NULL);

    actl_controller *player = actl_controller_create(leaper, NULL);
    actl_input input = {.intent = &(actl_intent){.held = ACTL_BUTTON_SPECIAL},
                        .body = &(actl_body){.on_ground = true}};
    actl_output out = {0};
    actl_step(leaper, player, &input, &out, NULL);
    actl_controller_destroy(leaper, player);
    actl_moveset_destroy(leaper);
    actl_moveset_destroy(hero);
    return out.velocity.x == 14 && out.velocity.y > 11 ? 0 : 1;
}

// A behaviour with a parameter and memory of its own, used by a text moveset: a charged leap.
#include <actionctl/actionctl.h>
#include <stdio.h>
#include <string.h>

enum { LEAP_SPEED };
static const actl_param params[] = {{"leap_speed", 20}};

enum { POWER };

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    float *power = &context->locals[POWER].f;
    out->velocity.x = 0;
    if (state->released & ACTL_BUTTON_SPECIAL) {
        out->velocity.y = context->params[LEAP_SPEED] * *power;
        actl_finish(context);
    } else if (!(state->held & ACTL_BUTTON_SPECIAL)) {
        actl_finish(context); // Focus was lost, which is no release.
    } else if (*power < 1) {
        *power += context->dt;
    }
}

static const actl_behaviour_desc charge = {
    .name = "charge", .update = update, .params = params, .param_count = 1, .locals = "power"};

static const char text[] = "moveset frog extends basic {\n"
                           "  param leap_speed = 24\n"
                           "  adhoc leap { priority 55  on special  when on_ground  do charge }\n"
                           "}\n";

int main(void) {
    const actl_moveset_text_desc desc = {
        .size = sizeof desc, .behaviours = &charge, .behaviour_count = 1};
    actl_error error;
    actl_moveset *frog = actl_moveset_parse(text, strlen(text), &desc, &error);
    if (!frog) {
        char message[1024];
        actl_error_format(&error, message, sizeof message);
        fprintf(stderr, "%s\n", message);
        return 1;
    }
    actl_controller *player = actl_controller_create(frog, NULL);
    const actl_body body = {.on_ground = true};
    actl_output out;
    for (int tick = 0; tick <= 30; tick++) {
        const actl_intent keys = {.held = tick < 30 ? ACTL_BUTTON_SPECIAL : 0};
        actl_step(frog, player, &(actl_input){.intent = &keys, .body = &body}, &out, NULL);
    }
    printf("half a second's charge leaps at %.1f m/s\n", (double)out.velocity.y);
    actl_controller_destroy(frog, player);
    actl_moveset_destroy(frog);
    return out.velocity.y > 11.9F && out.velocity.y < 12.1F ? 0 : 1;
}

// A jump out of a dash, which turns the dash into distance. Crouched, it is lower and longer.
#include <actionctl/moves.h>

enum { SPEED = ACTL_JUMP_PARAM_COUNT, LOW_SPEED, LOW_RISE };
static const actl_param params[] = {
    ACTL_JUMP_PARAMS,
    {"dash_jump_speed", 19},   // m/s: The forward speed.
    {"low_jump_speed", 1.25F}, // share: Of `dash_jump_speed`, with down held.
    {"low_jump_rise", 0.65F},  // share: Of `jump_speed`, with down held.
};

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    bool low = (state->held & ACTL_BUTTON_DOWN) != 0;
    actl_face_target(state, out);
    out->velocity.x = (float)out->facing * values[SPEED] * (low ? values[LOW_SPEED] : 1);
    actl_hero_take_off(out, context, values[ACTL_JUMP_SPEED] * (low ? values[LOW_RISE] : 1));
}

const actl_behaviour_desc actli_hero_dash_jump = {
    .name = "dash_jump",
    .enter = enter,
    .update = actl_hero_jump_update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = ACTL_TAKE_OFF_FACTS,
};

// Climbing a ladder. Steering moves it off the side; climbing by the buttons draws it to the
// middle.
#include "../movement.h"

enum { SPEED, SIDE_SPEED };
static const actl_param params[] = {{"ladder_speed", 5}, {"ladder_side_speed", 3}};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    face_target(state, out);
    out->velocity.x = actl_steer(state, values[SIDE_SPEED], context->dt);
    out->velocity.y = climb_velocity(state, values[SPEED], context->dt);
    if (state->body.velocity.y > 0 && !state->body.on_ladder) { // Its last step passed the top.
        out->velocity.y = -values[SPEED];
    }
    out->jumping = false;
    out->drop_through = state->move_y < 0 && state->body.above_ladder;
    if (state->move_x == 0 && held_axis(state, ACTL_BUTTON_DOWN, ACTL_BUTTON_UP) != 0) {
        float offset = state->body.ladder_x - state->body.position.x;
        out->shift.x = approach(0, offset, values[SPEED] * context->dt);
    }
}

const actl_behaviour_desc actli_hero_ladder = {
    .name = "ladder",
    .update = update,
    .params = params,
    .param_count = COUNT(params),
    .endless = true,
};

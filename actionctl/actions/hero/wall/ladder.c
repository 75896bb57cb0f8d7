// Climbing a ladder. Steering moves it off the side; climbing by the buttons draws it into line.
#include <actionctl/moves.h>

enum { SPEED, SIDE_SPEED };
static const actl_param params[] = {
    {"ladder_speed", 5},      // m/s: Up and down.
    {"ladder_side_speed", 3}, // m/s: Sideways.
};

/// Up or down is held, and at most a slight lean of the stick goes sideways.
static bool climbs_straight(const actl_state *state) {
    return actl_held_axis(state, ACTL_BUTTON_DOWN, ACTL_BUTTON_UP) != 0 &&
           actl_held_axis(state, ACTL_BUTTON_LEFT, ACTL_BUTTON_RIGHT) == 0 &&
           (state->move_x == 0 || state->pace < 1);
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    const actl_body *body = &state->body;
    out->velocity = (actl_vec2){0, actl_climb(state, values[SPEED], context->dt)};
    if (body->velocity.y > 0 && !body->on_ladder) { // Physics other than the mover passed the top.
        out->velocity.y = -values[SPEED];
    }
    out->jumping = false;
    out->holds_ladder = true;
    out->drop_through = state->move_y < 0 && body->above_ladder;
    if (!climbs_straight(state)) {
        actl_face_target(state, out);
        out->velocity.x = actl_steer(state, values[SIDE_SPEED], context->dt);
        out->slip_corners = state->move_y == 0;
    } else if (body->on_ladder || body->above_ladder) {
        out->shift.x =
            actl_approach(0, body->ladder_x - body->position.x, values[SPEED] * context->dt);
    }
}

const actl_behaviour_desc actli_hero_ladder = {
    .name = "ladder",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};

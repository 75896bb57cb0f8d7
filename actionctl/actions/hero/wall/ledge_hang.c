// Hanging from a ledge. It keeps no anchor: clinging carries it with a ledge that moves.
#include <actionctl/moves.h>

enum { HAND_HEIGHT, SETTLE_SPEED };
static const actl_param params[] = {
    {"ledge_hand_height", 0.85F}, // share: Of `height`, where the hands hold.
    {"ledge_settle_speed", 6},    // m/s: How fast the hands get there.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const actl_body *body = &state->body;
    out->velocity = (actl_vec2){0, 0};
    if (body->at_ledge == 0) {
        return;
    }
    out->facing = out->cling = body->at_ledge;
    float step = context->params[SETTLE_SPEED] * context->dt;
    float hands = body->position.y + out->size.y * context->params[HAND_HEIGHT];
    out->shift.y = actl_approach(0, body->ledge.y - hands, step);
    out->shift.x = body->on_wall == body->at_ledge ? 0 : (float)body->at_ledge * step;
}

const actl_behaviour_desc actli_hero_ledge_hang = {
    .name = "ledge_hang",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};

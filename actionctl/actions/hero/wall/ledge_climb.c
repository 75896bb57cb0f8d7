// Pulling up on to a ledge: up its face, then over. It counts down distances and keeps no place, so
// the ledge may move meanwhile.
#include <actionctl/moves.h>

enum { SPEED };
static const actl_param params[] = {
    {"ledge_climb_speed", 7}, // m/s: Up and over.
};
enum { RISE_LEFT, STEP_LEFT };
static const float clearance = 0.03F; // Metres above the ledge, so that the feet do not catch.

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    const actl_body *body = &state->body;
    if (body->at_ledge != 0) {
        out->facing = body->at_ledge;
        context->locals[RISE_LEFT].f = body->ledge.y - body->position.y + clearance;
        context->locals[STEP_LEFT].f = fabsf(body->ledge.x - body->position.x) + out->size.x / 4;
    }
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    float *rise = &context->locals[RISE_LEFT].f;
    float *across = &context->locals[STEP_LEFT].f;
    float step = context->params[SPEED] * context->dt;
    if (*rise > 0) {
        out->velocity = (actl_vec2){0, 0};
        out->cling = out->facing;
        // The clearance takes no tick of its own.
        out->shift.y = *rise - step < 2 * clearance ? *rise : step;
        *rise -= out->shift.y;
        return;
    }
    if (!state->body.on_ground) {
        out->cling = out->facing; // The corner carries it until the top does.
    }
    out->velocity.x = 0;
    out->shift.x = (float)out->facing * actl_min(*across, step);
    out->shift.y = -clearance;
    out->slip_corners = true; // A low roof over the ledge may leave no room for the clearance.
    *across -= step;
    if (*across <= 0) {
        actl_finish(context);
    }
}

const actl_behaviour_desc actli_hero_ledge_climb = {
    .name = "ledge_climb",
    .enter = enter,
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .locals = "rise_left step_left",
};

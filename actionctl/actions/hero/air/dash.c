// The eight-way dash. It is aimed after its freeze, which gives the thumb time to get there.
#include <actionctl/moves.h>

enum { SPEED, TICKS, FREEZE_TICKS, END_SPEED, END_RISE, CROUCH_HEIGHT };
static const actl_param params[] = {
    {"dash_speed", 22},       // m/s: The speed throughout.
    {"dash_ticks", 10},       // ticks: How long it moves.
    {"dash_freeze_ticks", 2}, // ticks: The pause before it moves.
    {"dash_end_speed", 10},   // m/s: The speed left afterwards.
    {"dash_end_rise", 0.8F},  // share: Of `dash_end_speed`, going up.
    {"crouch_height", 0.5F},
};
enum { AIM_X, AIM_Y, TICKS_DONE };
static const float diagonal = 0.70710678F;

static void aim(const actl_state *state, actl_output *out, actl_context *context) {
    int8_t y = actl_held_axis(state, ACTL_BUTTON_DOWN, ACTL_BUTTON_UP);
    actl_face_target(state, out);
    bool straight_up_or_down =
        y != 0 && actl_held_axis(state, ACTL_BUTTON_LEFT, ACTL_BUTTON_RIGHT) == 0;
    if (y < 0 && state->body.on_ground) { // There is no going down: it slides along instead.
        y = 0;
        straight_up_or_down = false;
    }
    float x = straight_up_or_down ? 0 : (float)out->facing;
    float length = x != 0 && y != 0 ? diagonal : 1;
    context->locals[AIM_X].f = x * length;
    context->locals[AIM_Y].f = (float)y * length;
    if (y > 0) {
        actl_forget(context, ACTL_ON_GROUND);
    }
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    actl_local *locals = context->locals;
    out->jumping = false;
    if (state->body.on_ground && (state->held & ACTL_BUTTON_DOWN) != 0) {
        out->size.y = actl_min(out->size.y, values[CROUCH_HEIGHT]);
    }
    if (context->frame == 0 && values[FREEZE_TICKS] >= 1) { // This tick is the freeze's first.
        out->velocity = (actl_vec2){0, 0};
        actl_pause(context, (int32_t)actl_min(values[FREEZE_TICKS], ACTL_MAX_TICKS) - 1);
        return;
    }
    if (locals[TICKS_DONE].i == 0) {
        aim(state, out, context);
    }
    out->velocity = (actl_vec2){locals[AIM_X].f * values[SPEED], locals[AIM_Y].f * values[SPEED]};
    out->slip_corners = true;
    if ((float)++locals[TICKS_DONE].i >= values[TICKS]) {
        // What follows falls on from the body's velocity, so the last step leaves only the end
        // speed in that, and makes up the distance with a shift.
        float aim_y = locals[AIM_Y].f;
        float end = aim_y * values[END_SPEED] * (aim_y > 0 ? values[END_RISE] : 1);
        out->shift.y = (out->velocity.y - end) * context->dt;
        out->velocity.y = end;
        actl_finish(context);
    }
}

/// However it ends, what follows steers on from the end speed, unless a wall has taken that. A
/// jump that breaks in has its own height.
static void leave(const actl_state *state, actl_output *out, actl_context *context) {
    float end = fabsf(context->locals[AIM_X].f) * context->params[END_SPEED];
    if (!state->launched) {
        out->velocity.x = actl_max(-end, actl_min(out->velocity.x, end));
        if (context->reason == ACTL_REASON_INTERRUPTED) {
            out->velocity.y = actl_min(out->velocity.y, 0);
        }
    }
}

const actl_behaviour_desc actli_hero_dash = {
    .name = "dash",
    .update = update,
    .exit = leave,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = ACTL_TAKE_OFF_FACTS,
    .locals = "aim_x aim_y ticks_done:int",
};

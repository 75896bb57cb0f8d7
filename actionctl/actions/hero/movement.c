#include "movement.h"

/// Braking is planned with this share of the real thing, so that rounding never carries it past.
static const float braking_margin = 0.9F;

/// The highest speed from which losing `step` on each tick covers just `distance`.
static float stopping_speed(float distance, float step, float dt) {
    float reach = distance / dt;
    if (!(step > 0)) {
        return reach;
    }
    float ticks = floorf((sqrtf(1 + 8 * reach / step) - 1) / 2);
    return lesser(reach / (ticks + 1) + step * ticks / 2, reach);
}

void actli_hero_steer(const actl_state *state, actl_output *out, const actl_context *context,
                      float speed, float grip) {
    const float *params = context->params;
    float air_step = grip * context->dt * params[AIR_CONTROL];
    float step = state->body.on_ground ? grip * context->dt : air_step;
    if (state->move_x == 0) {
        out->velocity.x = approach(out->velocity.x, 0, params[RUN_BRAKE] * step);
        return;
    }
    float side = state->move_x;
    float along = out->velocity.x * side;
    float wanted = speed * state->pace;
    float rate = along < 0 ? params[RUN_BRAKE] : params[RUN_ACCEL];
    along = approach(along, wanted, (along > wanted ? params[OVERSPEED_DRAG] : rate) * step);

    // The last step must be small enough to lose at once, even if the ground has ended by then.
    float braking = braking_margin * params[RUN_BRAKE] * lesser(step, air_step);
    float distance = fabsf(state->target.x - state->body.position.x);
    out->velocity.x = side * lesser(along, stopping_speed(distance, braking, context->dt));
}

void actli_hero_run(const actl_state *state, actl_output *out, const actl_context *context) {
    face_target(state, out);
    actli_hero_steer(state, out, context, context->params[RUN_SPEED], 1);
}

float actli_hero_fall_step(const float *params, float vy, bool hang, float dt) {
    float share = vy > 0 ? 1 : params[FALL_GRAVITY];
    if (hang && fabsf(vy) < params[APEX_SPEED]) {
        share = params[APEX_GRAVITY];
    }
    return approach(vy, -params[MAX_FALL], params[GRAVITY] * share * dt);
}

void actli_hero_fall(const actl_state *state, actl_output *out, const actl_context *context) {
    float vy = state->body.velocity.y;
    bool let_go = (state->let_go & ACTL_BUTTON_JUMP) != 0;
    if (state->jumping && let_go) {
        vy *= context->params[JUMP_CUT];
        out->jumping = false;
    }
    // A jump that was requested with no button hangs as a held one does, on the way up.
    bool hang = (state->held & ACTL_BUTTON_JUMP) != 0 || (state->jumping && !let_go);
    out->velocity.y = actli_hero_fall_step(context->params, vy, hang, context->dt);
}

void actli_hero_take_off(actl_output *out, actl_context *context, float speed) {
    bool launched = !out->jumping && out->velocity.y > speed * context->params[JUMP_CUT];
    out->velocity.y = greater(speed, out->velocity.y);
    out->jumping = !launched;
    actl_forget(context, ON_GROUND);
}

// Gravity acts in steps, on average half a tick before the hold's end. With ticks shorter than the
// usual ones that is later, and the jump would go higher if the difference were not made up.
float actli_hero_end_hold(const float *params, float vy, float dt) {
    return vy - params[GRAVITY] * greater(1.0F / ACTL_DEFAULT_TICK_RATE - dt, 0) / 2;
}

bool actli_hero_hold_jump(const actl_state *state, actl_output *out, const actl_context *context) {
    float ticks = context->params[JUMP_HOLD_TICKS];
    bool more = (float)(context->frame + 1) < ticks;
    if (context->frame > 0) {
        bool let_go = (state->let_go & ACTL_BUTTON_JUMP) != 0;
        if (let_go || !state->jumping || (float)context->frame >= ticks) {
            actli_hero_fall(state, out, context);
            return false;
        }
        float vy = state->body.velocity.y;
        out->velocity.y = more ? vy : actli_hero_end_hold(context->params, vy, context->dt);
    }
    return more;
}

void actli_hero_jump_update(const actl_state *state, actl_output *out, actl_context *context) {
    if (context->frame > 0) {
        actli_hero_run(state, out, context);
    }
    if (!actli_hero_hold_jump(state, out, context)) {
        actl_finish(context);
    }
}

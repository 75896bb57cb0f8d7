// The hero's steering, falling and take-off, which a game's own behaviours share.
#include "stock.h"

/// Braking is planned with this share of the real thing, so that rounding never carries it past.
static const float braking_margin = 0.9F;

/// The first `count` of ACTL_JUMP_PARAMS. A caller that has too few parameters to have begun with
/// these gets the moveset's, in `buffer`.
static const float *hero_params(const actl_context *context, int32_t count, float *buffer) {
    return context->param_count >= count ? context->params
                                         : actli_look_up_hero_params(context, count, buffer);
}

float actl_stopping_speed(float distance, float step, float dt) {
    float reach = distance / dt;
    if (!(step > 0)) {
        return reach;
    }
    float ticks = floorf((sqrtf(1 + 8 * reach / step) - 1) / 2);
    return actl_min(reach / (ticks + 1) + step * ticks / 2, reach);
}

static inline void steer(const actl_state *state, actl_output *out, const float *params, float dt,
                         float speed, float grip) {
    float air_step = grip * dt * params[ACTL_AIR_CONTROL];
    float step = state->body.on_ground ? grip * dt : air_step;
    if (state->move_x == 0) {
        out->velocity.x = actl_approach(out->velocity.x, 0, params[ACTL_RUN_BRAKE] * step);
        return;
    }
    float side = state->move_x;
    float along = out->velocity.x * side;
    float wanted = speed * state->pace;
    float rate = along < 0 ? params[ACTL_RUN_BRAKE] : params[ACTL_RUN_ACCEL];
    along =
        actl_approach(along, wanted, (along > wanted ? params[ACTL_OVERSPEED_DRAG] : rate) * step);

    // The last step must be small enough to lose at once, even if the ground has ended by then.
    float braking = braking_margin * params[ACTL_RUN_BRAKE] * actl_min(step, air_step);
    float distance = fabsf(state->target.x - state->body.position.x);
    // Most targets are more than twice the braking distance away, which is quick to see.
    bool distant = (along + braking) * (along + braking) * dt < braking * distance;
    out->velocity.x =
        side * (distant ? along : actl_min(along, actl_stopping_speed(distance, braking, dt)));
}

void actl_hero_steer(const actl_state *state, actl_output *out, const actl_context *context,
                     float speed, float grip) {
    float buffer[ACTL_RUN_PARAM_COUNT];
    steer(state, out, hero_params(context, ACTL_RUN_PARAM_COUNT, buffer), context->dt, speed, grip);
}

void actl_hero_run(const actl_state *state, actl_output *out, const actl_context *context) {
    float buffer[ACTL_RUN_PARAM_COUNT];
    const float *params = hero_params(context, ACTL_RUN_PARAM_COUNT, buffer);
    actl_face_target(state, out);
    steer(state, out, params, context->dt, params[ACTL_RUN_SPEED], 1);
}

void actl_hero_fall(const actl_state *state, actl_output *out, const actl_context *context) {
    float buffer[ACTL_RUN_PARAM_COUNT];
    const float *params = hero_params(context, ACTL_RUN_PARAM_COUNT, buffer);
    float vy = state->body.velocity.y;
    bool let_go = (state->let_go & ACTL_BUTTON_JUMP) != 0;
    if (state->jumping && let_go) {
        vy *= params[ACTL_JUMP_CUT];
        out->jumping = false;
    }
    // A jump that was requested with no button hangs as a held one does, on the way up.
    bool hang = (state->held & ACTL_BUTTON_JUMP) != 0 || (state->jumping && !let_go);
    out->velocity.y = actli_hero_fall_step(params, vy, hang, context->dt);
}

void actl_hero_take_off(actl_output *out, actl_context *context, float speed) {
    float buffer[ACTL_RUN_PARAM_COUNT];
    const float *params = hero_params(context, ACTL_RUN_PARAM_COUNT, buffer);
    bool launched = !out->jumping && out->velocity.y > speed * params[ACTL_JUMP_CUT];
    out->velocity.y = actl_max(speed, out->velocity.y);
    out->jumping = !launched;
    actl_forget(context, ACTL_ON_GROUND);
}

// Gravity acts in steps, on average half a tick before the hold's end. With ticks shorter than the
// usual ones that is later, and the jump would go higher if the difference were not made up.
float actli_hero_end_hold(const float *params, float vy, float dt) {
    return vy - params[ACTL_GRAVITY] * actl_max(1.0F / ACTL_DEFAULT_TICK_RATE - dt, 0) / 2;
}

bool actl_hero_hold_jump(const actl_state *state, actl_output *out, const actl_context *context) {
    float buffer[ACTL_JUMP_PARAM_COUNT];
    const float *params = hero_params(context, ACTL_JUMP_PARAM_COUNT, buffer);
    float ticks = params[ACTL_JUMP_HOLD_TICKS];
    bool more = (float)(context->frame + 1) < ticks;
    if (context->frame > 0) {
        bool let_go = (state->let_go & ACTL_BUTTON_JUMP) != 0;
        if (let_go || !state->jumping || (float)context->frame >= ticks) {
            actl_hero_fall(state, out, context);
            return false;
        }
        float vy = state->body.velocity.y;
        out->velocity.y = more ? vy : actli_hero_end_hold(params, vy, context->dt);
    }
    return more;
}

void actl_hero_jump_update(const actl_state *state, actl_output *out, actl_context *context) {
    if (context->frame > 0) {
        actl_hero_run(state, out, context);
    }
    if (!actl_hero_hold_jump(state, out, context)) {
        actl_finish(context);
    }
}

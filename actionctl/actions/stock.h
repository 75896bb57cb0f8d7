// The stock behaviours, which any moveset may name, and the stock movesets that use them.
#ifndef ACTLI_STOCK_H
#define ACTLI_STOCK_H

#include <actionctl/moves.h>

extern const actl_behaviour_desc actli_basic_idle, actli_basic_run, actli_basic_rise,
    actli_basic_fall, actli_basic_jump, actli_basic_drop, actli_basic_attack, actli_basic_hurt,
    actli_hero_move, actli_hero_skid, actli_hero_crouch, actli_hero_land, actli_hero_drop,
    actli_hero_jump, actli_hero_fast_fall, actli_hero_dash, actli_hero_dash_jump, actli_hero_swim,
    actli_hero_wall_slide, actli_hero_wall_jump, actli_hero_wall_climb, actli_hero_ledge_hang,
    actli_hero_ledge_climb, actli_hero_ladder, actli_hero_swing, actli_hero_down_attack,
    actli_hero_ground_pound, actli_hero_shoot, actli_hero_hurt, actli_hero_invulnerable,
    actli_hero_dead, actli_hero_double_jump, actli_extra_fly, actli_extra_thrown;

/// The behaviours one by one; NULL past the last.
const actl_behaviour_desc *actli_stock_behaviour(size_t index);

/// The descriptors of the stock movesets. That of `precision` is meant to extend `hero`.
extern const actl_moveset_desc actli_basic_moveset, actli_hero_moveset, actli_precision_moveset,
    actli_prop_moveset;

/// Fills `buffer` with the moveset's values of the first `count` of ACTL_JUMP_PARAMS, and returns
/// it.
const float *actli_look_up_hero_params(const actl_context *context, int32_t count, float *buffer);

// The hero's jump and the search for its speed share these steps.

/// The vertical velocity a tick after `vy`, under gravity. `hang` lightens the apex.
static inline float actli_hero_fall_step(const float *params, float vy, bool hang, float dt) {
    float share = vy > 0 ? 1 : params[ACTL_FALL_GRAVITY];
    if (hang && fabsf(vy) < params[ACTL_APEX_SPEED]) {
        share = params[ACTL_APEX_GRAVITY];
    }
    return actl_approach(vy, -params[ACTL_MAX_FALL], params[ACTL_GRAVITY] * share * dt);
}

/// The vertical velocity on the last tick of a jump's hold, which was `vy` before.
float actli_hero_end_hold(const float *params, float vy, float dt);

#endif

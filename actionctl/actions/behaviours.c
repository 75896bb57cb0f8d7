// The table of stock behaviours.
#include "stock.h"

static const actl_behaviour_desc *const behaviours[] = {
    &actli_basic_idle,        &actli_basic_run,       &actli_basic_rise,
    &actli_basic_fall,        &actli_basic_jump,      &actli_basic_drop,
    &actli_basic_attack,      &actli_basic_hurt,      &actli_hero_move,
    &actli_hero_skid,         &actli_hero_crouch,     &actli_hero_land,
    &actli_hero_drop,         &actli_hero_jump,       &actli_hero_double_jump,
    &actli_hero_fast_fall,    &actli_hero_dash,       &actli_hero_dash_jump,
    &actli_hero_swim,         &actli_hero_wall_slide, &actli_hero_wall_jump,
    &actli_hero_wall_climb,   &actli_hero_ledge_hang, &actli_hero_ledge_climb,
    &actli_hero_ladder,       &actli_hero_swing,      &actli_hero_down_attack,
    &actli_hero_ground_pound, &actli_hero_shoot,      &actli_hero_hurt,
    &actli_hero_invulnerable, &actli_hero_dead,       &actli_extra_fly,
    &actli_extra_thrown,
};

const actl_behaviour_desc *actli_stock_behaviour(size_t index) {
    return index < ACTL_COUNT(behaviours) ? behaviours[index] : NULL;
}

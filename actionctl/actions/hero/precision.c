// The `precision` moveset: the hero's actions, with the figures that the authors of Celeste
// published for its movement. They are in pixels and seconds, and a tile is 8 pixels and a metre.
#include "stock.h"

#define PIXELS(count) ((count) / 8.0F)

static const actl_param params[] = {
    {"width", PIXELS(8)},
    {"height", PIXELS(11)},
    {"crouch_height", PIXELS(6)},
    {"corner_correction", PIXELS(4)},
    {"probe_reach", PIXELS(3)},
    {"max_boost_x", PIXELS(250)},
    {"max_boost_y", PIXELS(130)},

    {"run_speed", PIXELS(90)},
    {"run_accel", PIXELS(1000)},
    {"run_brake", PIXELS(1000)},
    {"overspeed_drag", PIXELS(400)},
    {"air_control", 0.65F},
    {"skid_grip", 1},

    {"gravity", PIXELS(900)},
    {"fall_gravity", 1},
    {"max_fall", PIXELS(160)},
    {"fast_fall_speed", PIXELS(240)},
    {"fast_fall_accel", PIXELS(300)},
    {"hard_landing_speed", PIXELS(240)},
    {"landing_pace", 1}, // A hard landing is there to be seen, and costs no time.

    {"jump_speed", PIXELS(105)},
    {"jump_hold_ticks", 12},
    {"jump_boost", PIXELS(40)},
    {"jump_cut", 1},
    {"apex_speed", PIXELS(40)},
    {"apex_gravity", 0.5F},
    {"coyote_ticks", 6},
    {"wall_coyote_ticks", 0},
    {"air_jumps", 0},

    {"wall_jump_speed", PIXELS(130)},
    {"wall_jump_power", 1},
    {"wall_jump_ticks", 10},
    {"wall_slide_speed", PIXELS(20)},
    {"wall_slide_ticks", 72},
    {"wall_slide_grip", 1},

    {"dash_freeze_ticks", 3},
    {"dash_speed", PIXELS(240)},
    {"dash_ticks", 9},
    {"dash_end_speed", PIXELS(160)},
    {"dash_end_rise", 0.75F},
    {"dash_cooldown_ticks", 12},
    {"dash_jump_speed", PIXELS(260)},
    {"low_jump_speed", 1.25F},
    {"low_jump_rise", 0.5F},

    {"climb_up_speed", PIXELS(45)},
    {"climb_down_speed", PIXELS(80)},
    {"max_stamina", 110},
    {"climb_cost", 45.45F},
    {"hang_cost", 10},

    // Not in the published figures: the hero's, scaled to this body and this gravity.
    {"swim_depth", 0.85F},
    {"float_depth", 1},
    {"leap_depth", 1.4F},
    {"water_drag", 110},
    {"bounce_speed", 24},
    {"stomp_speed", 21},
    {"knockback_speed", 10},
    {"knockback_rise", 12},
};

const actl_moveset_desc actli_precision_moveset = {
    .name = "precision", .params = params, .param_count = ACTL_COUNT(params)};

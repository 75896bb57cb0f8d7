// The `basic` moveset: numbers that can be checked on paper, and no assists but coyote time and a
// jump buffer.
#include "stock.h"

static const actl_action_desc actions[] = {
    {.name = "idle", .priority = 10, .behaviour = "idle"},
    {.name = "run", .priority = 20, .when = "on_ground && has_target", .behaviour = "run"},
    {.name = "rise", .priority = 30, .when = "!on_ground && vy > 0", .behaviour = "rise"},
    {.name = "fall", .priority = 40, .when = "!on_ground && vy <= 0", .behaviour = "fall"},
    {.name = "air_jump",
     .kind = ACTL_ADHOC,
     .priority = 48,
     .on = "jump",
     .when = "!on_ground",
     .ticks = 1,
     .cost = "air_jumps_left",
     .behaviour = "jump"},
    {.name = "jump",
     .kind = ACTL_ADHOC,
     .priority = 50,
     .when = "within(on_ground, coyote_ticks)",
     .ticks = 1,
     .buffer_param = "buffer_ticks",
     .behaviour = "jump"},
    {.name = "drop",
     .kind = ACTL_ADHOC,
     .priority = 52,
     .on = "jump",
     .when = "on_oneway && held(down)",
     .ticks = 1,
     .buffer_param = "buffer_ticks",
     .behaviour = "drop"},
    {.name = "attack", .kind = ACTL_ADHOC, .priority = 60, .ticks = 18, .behaviour = "attack"},
    {.name = "hurt", .priority = 70, .when = "hurt", .restart = "hit", .behaviour = "hurt"},
};

static const actl_param params[] = {{"width", 0.6F},   {"height", 1},       {"run_speed", 6},
                                    {"gravity", 30},   {"jump_speed", 12},  {"max_fall", 30},
                                    {"max_slope", 45}, {"coyote_ticks", 6}, {"buffer_ticks", 6},
                                    {"air_jumps", 0},  {"hurt_ticks", 20}};

static const actl_resource_desc resources[] = {
    {.name = "air_jumps_left", .max_param = "air_jumps", .refill = "on_ground"}};

static const char *const rules[] = {"active(run) && !on_ground", "active(fall) && on_ground"};

const actl_moveset_desc actli_basic_moveset = {.name = "basic",
                                               .actions = actions,
                                               .action_count = ACTL_COUNT(actions),
                                               .params = params,
                                               .param_count = ACTL_COUNT(params),
                                               .resources = resources,
                                               .resource_count = ACTL_COUNT(resources),
                                               .rules = rules,
                                               .rule_count = ACTL_COUNT(rules)};

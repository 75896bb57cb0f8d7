// The `prop` moveset: a thing with no moves of its own, which falls, is carried and is thrown.
#include "stock.h"

static const actl_action_desc actions[] = {
    {.name = "idle", .priority = 10, .behaviour = "idle"},
    {.name = "thrown", .kind = ACTL_ADHOC, .priority = 20, .behaviour = "thrown"},
    {.name = "carried", .priority = 30, .when = "carried", .behaviour = "idle"},
};

static const actl_param params[] = {{"width", 0.6F}, {"height", 0.6F}};

static const actl_fact_desc facts[] = {{.name = "carried", .transient = true}};

const actl_moveset_desc actli_prop_moveset = {
    .name = "prop",
    .actions = actions,
    .action_count = ACTL_COUNT(actions),
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = facts,
    .fact_count = ACTL_COUNT(facts),
};

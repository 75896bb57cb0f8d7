// The rules as a system, and the facts by which they tell a moveset what has happened to its actor.
#include "rules.h"

#include <stdio.h>

static actl_result check_settings(const actl_system_context *context, const actl_stage_desc *desc,
                                  actl_error *error) {
    (void)desc;
    const actl_rules_desc *settings = context->user;
    const char *problem = NULL;
    if (settings->size != 0 && settings->size != sizeof *settings) {
        problem = "`size` must be 0 or the size of actl_rules_desc";
    } else if (!(settings->fall_depth >= 0)) {
        problem = "`fall_depth` must be 0 or more";
    } else if (settings->respawn_ticks < 0 || settings->respawn_ticks > ACTL_MAX_TICKS) {
        problem = "`respawn_ticks` must be from 0 to 65535";
    } else {
        return ACTL_OK;
    }
    (void)snprintf(error->message, sizeof error->message, "%s", problem);
    return ACTL_ERROR_ARGUMENT;
}

static void begin_tick(const actl_system_context *context) {
    actli_rules_respawn_the_dead(context);
    actli_rules_kill_at_zero_health(context); // A hit between ticks may have taken the last of it.
}

static void died(const actl_system_context *context, const char *cause) {
    (void)cause;
    actli_rules_set_fact(context->moveset, context->controller, "dead", true);
}

static void respawned(const actl_system_context *context) {
    actli_rules_set_fact(context->moveset, context->controller, "dead", false);
}

static void moveset_changed(const actl_system_context *context) {
    actli_rules_check_health(context);
    if (context->dead_ticks > 0) {
        died(context, NULL);
    }
}

actl_system_desc actl_stock_rules(const actl_rules_desc *settings) {
    static const actl_rules_desc defaults = {0};
    return (actl_system_desc){
        .name = "rules",
        .user = (void *)(settings != NULL ? settings : &defaults),
        .start = check_settings,
        .begin_tick = begin_tick,
        .end_tick = actli_rules_kill_at_zero_health,
        .moved = actli_rules_moved,
        .predict = actli_rules_predict,
        .spawned = actli_rules_check_health,
        .died = died,
        .respawned = respawned,
        .moveset_changed = moveset_changed,
    };
}

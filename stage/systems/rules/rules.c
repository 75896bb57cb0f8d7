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
        problem = "`respawn_ticks` must be from 0 to 60000";
    } else {
        return ACTL_OK;
    }
    (void)snprintf(error->message, sizeof error->message, "%s", problem);
    return ACTL_ERROR_ARGUMENT;
}

/// Sets a plain fact, if the actor's moveset has it.
static void set_fact(const actl_moveset *moveset, actl_controller *controller, const char *name,
                     bool value) {
    (void)actl_set_fact(moveset, controller, actl_find_fact(moveset, name), value);
}

static void died(const actl_system_context *context, const char *cause) {
    (void)cause;
    set_fact(context->moveset, context->controller, "dead", true);
}

static void respawned(const actl_system_context *context) {
    set_fact(context->moveset, context->controller, "dead", false);
}

static void update_carrying(actl_stage *stage, actl_actor carrier) {
    actl_actor_info info;
    if (actl_stage_actor(stage, carrier, &info) == ACTL_OK) {
        set_fact(info.moveset, info.controller, "carrying",
                 actl_stage_carried(stage, carrier) != 0);
    }
}

static void update_carry_facts(const actl_system_context *context, actl_actor carrier) {
    const bool carried = actl_stage_carrier(context->stage, context->actor) != 0;
    set_fact(context->moveset, context->controller, "carried", carried);
    update_carrying(context->stage, carrier);
}

static void detached(const actl_system_context *context, actl_actor carrier, actl_vec2 velocity) {
    update_carry_facts(context, carrier);
    const int32_t thrown = actl_find_signal(context->moveset, "thrown");
    if (thrown >= 0 && (velocity.x != 0 || velocity.y != 0)) {
        (void)actl_request(context->moveset, context->controller, thrown, 0);
    }
}

/// The new moveset may have facts that the old one lacked.
static void moveset_changed(const actl_system_context *context) {
    actli_rules_check_health(context);
    if (context->dead_ticks > 0) {
        died(context, NULL);
    }
    if (actl_stage_carrier(context->stage, context->actor) != 0) {
        set_fact(context->moveset, context->controller, "carried", true);
    }
    if (actl_stage_carried(context->stage, context->actor) != 0) {
        set_fact(context->moveset, context->controller, "carrying", true);
    }
}

actl_system_desc actl_stock_rules(const actl_rules_desc *settings) {
    static const actl_rules_desc defaults = {0};
    return (actl_system_desc){
        .name = "rules",
        .user = (void *)(settings != NULL ? settings : &defaults),
        .start = check_settings,
        .begin_tick = actli_rules_begin_tick,
        .end_tick = actli_rules_end_tick,
        .moved = actli_rules_moved,
        .predict = actli_rules_predict,
        .spawned = actli_rules_check_health,
        .died = died,
        .respawned = respawned,
        .moveset_changed = moveset_changed,
        .attached = update_carry_facts,
        .detached = detached,
    };
}

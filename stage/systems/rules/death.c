// An actor dies when its health runs out. A while later it respawns, or is removed.
#include <stdio.h>
#include <string.h>

#include "rules.h"

static const char *health_name(const actl_system_context *context) {
    const actl_rules_desc *settings = context->user;
    return settings->health != NULL ? settings->health : "health";
}

/// Such a number would kill the actor as soon as it appeared, over and over, so it does not count.
static bool health_starts_empty(const actl_system_context *context) {
    const actl_moveset_desc *desc = actl_moveset_describe(context->moveset);
    for (size_t i = 0; i < desc->number_count; i++) {
        if (strcmp(desc->numbers[i].name, health_name(context)) == 0) {
            return desc->numbers[i].value <= 0;
        }
    }
    return false;
}

void actli_rules_check_health(const actl_system_context *context) {
    actl_actor_info info;
    if (health_starts_empty(context) &&
        actl_stage_actor(context->stage, context->actor, &info) == ACTL_OK) {
        char message[256];
        (void)snprintf(message, sizeof message,
                       "in the moveset '%s', the number '%s' does not start above 0, so no damage "
                       "can kill",
                       info.moveset_name, health_name(context));
        actl_stage_warn(context->stage, context->actor, message);
    }
}

static void kill_at_zero_health(const actl_system_context *actor) {
    if (!health_starts_empty(actor)) {
        (void)actl_stage_kill(actor->stage, actor->actor, "health");
    }
}

/// The id of `respawn_ticks` in the last moveset that was looked at. The dead mostly share one.
typedef struct wait_lookup {
    const actl_moveset *moveset;
    int32_t param;
} wait_lookup;

static bool has_waited_enough(const actl_system_context *dead, wait_lookup *last) {
    if (dead->moveset != last->moveset) {
        // Read by the rules.
        // ticks: From death to respawn or removal. By default 40.
        *last = (wait_lookup){dead->moveset, actl_find_param(dead->moveset, "respawn_ticks")};
    }
    const actl_rules_desc *settings = dead->user;
    const int32_t usual = settings->respawn_ticks > 0
                              ? settings->respawn_ticks
                              : actl_stage_scale_ticks(dead->stage, ACTL_RESPAWN_TICKS);
    const float wait = actl_get_param(dead->moveset, dead->controller, last->param, (float)usual);
    return (float)dead->dead_ticks >= wait || dead->dead_ticks >= ACTL_MAX_TICKS;
}

static void respawn_or_remove(const actl_system_context *dead) {
    const actl_rules_desc *settings = dead->user;
    if (dead->player || dead->in_crowd || settings->respawn_all) {
        (void)actl_stage_respawn(dead->stage, dead->actor);
    } else {
        (void)actl_stage_remove(dead->stage, dead->actor);
    }
}

void actli_rules_begin_tick(const actl_system_context *context) {
    wait_lookup last = {0};
    actl_system_context each = actl_stage_context(context);
    while (actl_next_depleted_actor(&each, health_name(context))) {
        if (each.dead_ticks == 0) {
            kill_at_zero_health(&each); // A hit between ticks has taken the last of it.
        } else if (has_waited_enough(&each, &last)) {
            respawn_or_remove(&each);
        }
    }
}

void actli_rules_end_tick(const actl_system_context *context) {
    actl_system_context each = actl_stage_context(context);
    while (actl_next_depleted_actor(&each, health_name(context))) {
        if (each.dead_ticks == 0) {
            kill_at_zero_health(&each);
        }
    }
}

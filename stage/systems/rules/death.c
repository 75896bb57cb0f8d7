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

void actli_rules_kill_at_zero_health(const actl_system_context *context) {
    const actl_moveset *moveset = NULL;
    int32_t health = -1;
    for (actl_system_context each = actl_stage_context(context); actl_next_actor(&each);) {
        // Neighbours mostly share a moveset, and so one lookup.
        if (each.moveset != moveset) {
            moveset = each.moveset;
            health = actl_find_number(moveset, health_name(context));
        }
        if (health >= 0 && each.dead_ticks == 0 &&
            actl_get_number(moveset, each.controller, health) <= 0 && !health_starts_empty(&each)) {
            (void)actl_stage_kill(each.stage, each.actor, "health");
        }
    }
}

static bool has_waited_enough(const actl_system_context *dead) {
    const actl_rules_desc *settings = dead->user;
    const int32_t usual = settings->respawn_ticks > 0
                              ? settings->respawn_ticks
                              : actl_stage_scale_ticks(dead->stage, ACTL_RESPAWN_TICKS);
    const float wait =
        actl_get_param(dead->moveset, dead->controller,
                       actl_find_param(dead->moveset, "respawn_ticks"), (float)usual);
    return (float)dead->dead_ticks >= wait || dead->dead_ticks >= ACTL_MAX_TICKS;
}

void actli_rules_respawn_the_dead(const actl_system_context *context) {
    const actl_rules_desc *settings = context->user;
    for (actl_system_context each = actl_stage_context(context); actl_next_actor(&each);) {
        if (each.dead_ticks == 0 || !has_waited_enough(&each)) {
            continue;
        }
        if (each.player || each.in_crowd || settings->respawn_all) {
            (void)actl_stage_respawn(each.stage, each.actor);
        } else {
            (void)actl_stage_remove(each.stage, each.actor);
        }
    }
}

// An actor dies when its health runs out. A while later it respawns, or is removed.
#include <string.h>

#include "rules.h"

/// Such a number would kill the actor as soon as it appeared, over and over, so it does not count.
static bool health_starts_empty(const actl_moveset *moveset) {
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    for (size_t i = 0; i < desc->number_count; i++) {
        if (strcmp(desc->numbers[i].name, "health") == 0) {
            return desc->numbers[i].value <= 0;
        }
    }
    return false;
}

static void check_moveset(actl_stage *stage, const actl_moveset *moveset, const char *name,
                          const char *file) {
    if (health_starts_empty(moveset)) {
        actli_stage_warn(stage, (actli_file_place){.file = file}, 0,
                         "in the moveset '%s', the number 'health' does not start above 0, so no "
                         "damage can kill",
                         name);
    }
}

static void kill_at_zero_health(void *self, actl_stage *stage) {
    (void)self;
    const actli_actor *actors = actli_stage_actors(stage);
    const actl_moveset *moveset = NULL;
    int32_t health = -1;
    for (uint32_t slot = 0; slot < actli_stage_slot_count(stage); slot++) {
        // Neighbours mostly share an archetype, and so one lookup.
        if (slot == 0 || actors[slot].archetype != actors[slot - 1].archetype) {
            moveset = actli_stage_moveset(stage, slot);
            health = actl_find_number(moveset, "health");
        }
        if (health >= 0 && actors[slot].id != 0 &&
            actl_get_number(moveset, actli_stage_controller(stage, slot), health) <= 0 &&
            !health_starts_empty(moveset)) {
            actli_kill(stage, slot, "health", false);
        }
    }
}

static bool respawn_is_due(const actl_stage *stage, uint32_t slot, int32_t dead_ticks) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    const float wait = actl_get_param(moveset, actli_stage_controller(stage, slot),
                                      actl_find_param(moveset, "respawn_ticks"),
                                      (float)actli_stage_ticks(stage, ACTL_RESPAWN_TICKS));
    return (float)dead_ticks >= wait || dead_ticks >= ACTL_MAX_TICKS;
}

static void begin_tick(void *self, actl_stage *stage) {
    for (uint32_t slot = 0; slot < actli_stage_slot_count(stage); slot++) {
        const actli_actor *actor = &actli_stage_actors(stage)[slot];
        if (actor->dead_ticks > 0 && respawn_is_due(stage, slot, actor->dead_ticks) &&
            !actli_respawn_if_dead(stage, slot)) {
            (void)actl_stage_remove(stage, actor->id);
        }
    }
    kill_at_zero_health(self, stage); // A hit between ticks may have taken the last of it.
}

static void set_dead_fact(actl_stage *stage, uint32_t slot, bool dead) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    (void)actl_set_fact(moveset, actli_stage_controller(stage, slot),
                        actl_find_fact(moveset, "dead"), dead);
}

const actli_system actli_rules_system = {
    .name = "rules",
    .check_moveset = check_moveset,
    .set_dead = set_dead_fact,
    .begin = begin_tick,
    .moved = actli_rules_moved,
    .predict = actli_rules_predict,
    .resolve = kill_at_zero_health,
};

// Combat as a part of the stage: how each actor fights, and the calls that read and change that.
#include "combat_part.h"

#include <math.h>
#include <string.h>

static const float default_stomp_speed = 10; // m/s
static const float max_amount = 1e9F;        // Of damage or speed, so that sums stay finite.
enum { DEFAULT_PLAYER_INVULNERABLE_TICKS = 60, DEFAULT_TICK_RATE = 60 };

static actl_result create(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    (void)desc;
    actli_combat *combat = self;
    actli_arena *arena = actli_stage_arena(stage);
    size_t actors = actli_stage_capacity(stage);
    size_t fighters = actors + ACTL_MAX_PROJECTILES;
    combat->fights = actli_stage_column(stage, sizeof *combat->fights);
    combat->guards = actli_stage_column(stage, sizeof *combat->guards);
    combat->projectiles = actli_stage_region(stage, ACTL_MAX_PROJECTILES * sizeof(actl_projectile));
    combat->fighters = actli_arena_allocate(arena, fighters, sizeof *combat->fighters);
    combat->slots = actli_arena_allocate(arena, actors, sizeof *combat->slots);
    combat->touchable = actli_arena_allocate(arena, actors, sizeof *combat->touchable);
    combat->projectile_boxes =
        actli_arena_allocate(arena, ACTL_MAX_PROJECTILES, sizeof *combat->projectile_boxes);
    combat->impacts = actli_arena_allocate(arena, ACTL_MAX_PROJECTILES, sizeof *combat->impacts);
    combat->scratch_size = actl_combat_scratch_size(fighters);
    combat->scratch = actli_arena_allocate(arena, combat->scratch_size, 1);
    if (!combat->fights || !combat->guards || !combat->projectiles || arena->failed) {
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory");
    }
    combat->projectiles->used = 0;
    int32_t rate = actl_moveset_describe(actli_stage_kind_moveset(stage, 0))->tick_rate;
    combat->dt = 1.0F / (float)(rate > 0 ? rate : DEFAULT_TICK_RATE);
    return ACTL_OK;
}

typedef struct sources {
    const actl_level_object *object;
    const actl_moveset *moveset;
} sources;

static float setting(sources from, const char *name, float fallback, float max) {
    double value = actl_moveset_param(from.moveset, name, fallback);
    if (from.object) {
        value = actl_level_number(from.object->properties, name, value);
    }
    return (float)fmin(fmax(value, 0), max);
}

void actli_combat_settings(actli_fight *fight, const actl_stage *stage, uint32_t slot,
                           const actl_level_object *object) {
    const actli_actor *actor = &actli_stage_actors(stage)[slot];
    sources from = {object, actli_stage_moveset(stage, slot)};
    bool friendly = actor->player || actor->in_crowd;
    float shelter = actor->player ? DEFAULT_PLAYER_INVULNERABLE_TICKS : 0;
    fight->team = (uint32_t)setting(from, "team", friendly ? ACTL_TEAM_PLAYERS : ACTL_TEAM_ENEMIES,
                                    max_amount);
    fight->contact_damage = setting(from, "contact_damage", 0, max_amount);
    fight->stomp_damage = setting(from, "stomp_damage", actor->player ? 1 : 0, max_amount);
    fight->stomp_speed = setting(from, "stomp_speed", default_stomp_speed, max_amount);
    fight->stompable = setting(from, "stompable", actor->player ? 0 : 1, 1) > 0;
    fight->hit_stop_ticks = (uint16_t)setting(from, "hit_stop_ticks", 0, ACTL_MAX_TICKS);
    fight->invulnerable_ticks =
        (uint16_t)setting(from, "invulnerable_ticks", shelter, ACTL_MAX_TICKS);
}

static void spawned(void *self, actl_stage *stage, uint32_t slot, const actl_level_object *object) {
    actli_combat_settings(&((actli_combat *)self)->fights[slot], stage, slot, object);
}

static void changed(void *self, actl_stage *stage, uint32_t slot, actli_change change) {
    (void)stage;
    actli_combat *combat = self;
    actli_fight *fight = &combat->fights[slot];
    combat->guards[slot] = (actli_guard){0};
    if (change == ACTLI_RESPAWNED) {
        fight->invulnerable_left = fight->contact_grace = fight->reeling = 0;
        fight->memory = (actl_combat_memory){0};
    }
}

/// A reloaded moveset's parameters count at once. The team stays, as the game may have changed it.
static void moveset_changed(void *self, actl_stage *stage, uint16_t kind) {
    actli_combat *combat = self;
    const actli_actor *actors = actli_stage_actors(stage);
    for (uint32_t slot = 0; slot < actli_stage_slot_count(stage); slot++) {
        if (actors[slot].id != 0 && actors[slot].kind == kind) {
            actli_fight *fight = &combat->fights[slot];
            uint32_t team = fight->team;
            const actl_level_object *object =
                actors[slot].object < 0
                    ? NULL
                    : actl_level_object_at(actl_stage_level(stage), (size_t)actors[slot].object);
            actli_combat_settings(fight, stage, slot, object);
            fight->team = team;
        }
    }
}

/// An input file's hit is there to try a moveset, so only the moveset's own actions ward it off.
static actl_result command(void *self, actl_stage *stage, uint32_t slot, const actl_command *line) {
    const actli_combat *combat = self;
    if (line->type != ACTL_COMMAND_HIT || combat->guards[slot].invulnerable != 0) {
        return ACTL_OK;
    }
    return actl_stage_hit(stage, actli_stage_actors(stage)[slot].id, line->value, 1);
}

const actli_part actli_combat_part = {
    .name = "combat",
    .size = sizeof(actli_combat),
    .create = create,
    .spawned = spawned,
    .changed = changed,
    .command = command,
    .resolve = actli_combat_round,
    .save = actli_combat_save,
    .load = actli_combat_load,
    .moveset_changed = moveset_changed,
};

static actl_result find_slot(const actl_stage *stage, actl_actor actor, bool valid,
                             uint32_t *slot) {
    if (!stage || !valid) {
        return ACTL_ERROR_ARGUMENT;
    }
    int32_t found = actli_stage_slot(stage, actor);
    *slot = (uint32_t)found;
    return found < 0 ? ACTL_ERROR_NOT_FOUND : ACTL_OK;
}

actl_result actl_stage_get_combatant(const actl_stage *stage, actl_actor actor,
                                     actl_combatant *combatant) {
    uint32_t slot = 0;
    actl_result result = find_slot(stage, actor, combatant != NULL, &slot);
    if (result == ACTL_OK) {
        const actli_fight *fight = &actli_combat_of(stage)->fights[slot];
        *combatant = (actl_combatant){
            .team = fight->team,
            .contact_damage = fight->contact_damage,
            .stomp_damage = fight->stomp_damage,
            .stomp_speed = fight->stomp_speed,
            .invulnerable_ticks = fight->invulnerable_ticks,
            .hit_stop_ticks = fight->hit_stop_ticks,
            .stompable = fight->stompable != 0,
        };
    }
    return result;
}

static bool is_amount(float value) {
    return value >= 0 && value <= max_amount;
}

static bool is_duration(int32_t ticks) {
    return ticks >= 0 && ticks <= ACTL_MAX_TICKS;
}

actl_result actl_stage_set_combatant(actl_stage *stage, actl_actor actor,
                                     const actl_combatant *combatant) {
    bool valid = combatant && is_amount(combatant->contact_damage) &&
                 is_amount(combatant->stomp_damage) && is_amount(combatant->stomp_speed) &&
                 is_duration(combatant->invulnerable_ticks) &&
                 is_duration(combatant->hit_stop_ticks);
    uint32_t slot = 0;
    actl_result result = find_slot(stage, actor, valid, &slot);
    if (result == ACTL_OK) {
        actli_fight *fight = &actli_combat_of(stage)->fights[slot];
        fight->team = combatant->team;
        fight->contact_damage = combatant->contact_damage;
        fight->stomp_damage = combatant->stomp_damage;
        fight->stomp_speed = combatant->stomp_speed;
        fight->invulnerable_ticks = (uint16_t)combatant->invulnerable_ticks;
        fight->hit_stop_ticks = (uint16_t)combatant->hit_stop_ticks;
        fight->stompable = combatant->stompable;
    }
    return result;
}

static void read_health(const actl_stage *stage, uint32_t slot, actl_combat_info *info) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    for (size_t i = 0; i < desc->resource_count; i++) {
        const actl_resource_desc *resource = &desc->resources[i];
        if (strcmp(resource->name, "health") == 0) {
            info->health = actl_get_number(moveset, actli_stage_controller(stage, slot),
                                           actl_find_number(moveset, resource->name));
            info->max_health = resource->max_param
                                   ? actl_moveset_param(moveset, resource->max_param, resource->max)
                                   : resource->max;
        }
    }
}

actl_result actl_stage_combat_info(const actl_stage *stage, actl_actor actor,
                                   actl_combat_info *info) {
    uint32_t slot = 0;
    actl_result result = find_slot(stage, actor, info != NULL, &slot);
    if (result == ACTL_OK) {
        const actli_combat *combat = actli_combat_of(stage);
        const actli_guard *guard = &combat->guards[slot];
        *info = (actl_combat_info){
            .invulnerable = guard->invulnerable != 0 || combat->fights[slot].invulnerable_left > 0,
            .hitbox_count = (uint8_t)guard->hitbox_count,
        };
        memcpy(info->hitboxes, guard->hitboxes, sizeof info->hitboxes);
        read_health(stage, slot, info);
    }
    return result;
}

actl_result actl_stage_hit(actl_stage *stage, actl_actor actor, int32_t side, float damage) {
    uint32_t slot = 0;
    actl_result result = find_slot(stage, actor, is_amount(damage), &slot);
    if (result == ACTL_OK && actli_stage_actors(stage)[slot].dead_ticks == 0) {
        actli_combat *combat = actli_combat_of(stage);
        actl_blow blow = {.side = (side > 0) - (side < 0), .damage = damage};
        actli_combat_wound(combat, stage, slot, &blow);
        combat->fights[slot].hit_pending = 1;
        combat->fights[slot].pending_damage += damage;
    }
    return result;
}

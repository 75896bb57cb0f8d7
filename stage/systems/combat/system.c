// Combat as a system of the stage: its hooks, and the calls that read health and deal a hit.
#include "combat_system.h"

#include <string.h>

static actl_result create(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    (void)desc;
    actli_combat *combat = self;
    actli_arena *arena = actli_stage_arena(stage);
    size_t actors = actli_stage_capacity(stage);
    size_t fighters = actors + ACTL_MAX_PROJECTILES;
    combat->states = actli_stage_column(stage, sizeof *combat->states);
    combat->outputs = actli_stage_column(stage, sizeof *combat->outputs);
    combat->projectiles = actli_stage_region(stage, ACTL_MAX_PROJECTILES * sizeof(actl_projectile));
    combat->fighters = actli_arena_allocate(arena, fighters, sizeof *combat->fighters);
    combat->slots = actli_arena_allocate(arena, actors, sizeof *combat->slots);
    combat->touchable = actli_arena_allocate(arena, actors, sizeof *combat->touchable);
    combat->taken = actli_arena_allocate(arena, actors, sizeof *combat->taken);
    combat->shot_queues =
        actli_arena_allocate(arena, actli_stage_job_count(stage), sizeof *combat->shot_queues);
    combat->projectile_boxes =
        actli_arena_allocate(arena, ACTL_MAX_PROJECTILES, sizeof *combat->projectile_boxes);
    combat->impacts = actli_arena_allocate(arena, ACTL_MAX_PROJECTILES, sizeof *combat->impacts);
    combat->scratch_size = actl_combat_scratch_size(fighters);
    combat->scratch = actli_arena_allocate(arena, combat->scratch_size, 1);
    if (!combat->states || !combat->outputs || !combat->projectiles || arena->failed) {
        return actli_fail_memory(error);
    }
    combat->projectiles->used = 0;
    combat->dt = 1.0F / (float)actli_stage_tick_rate(stage);
    return ACTL_OK;
}

static void spawned(void *self, actl_stage *stage, uint32_t slot, const actl_level_object *object) {
    actli_read_combat_settings(&((actli_combat *)self)->states[slot], stage, slot, object);
}

static void changed(void *self, actl_stage *stage, uint32_t slot, actli_change change) {
    actli_combat *combat = self;
    actli_combat_state *state = &combat->states[slot];
    combat->outputs[slot] = (actli_combat_output){0};
    if (change == ACTLI_RESPAWNED) {
        actli_set_invulnerable(combat, stage, slot, actli_respawn_grace(stage, slot));
        state->contact_grace = state->harmless_left = 0;
        state->memory = (actl_combat_memory){0};
    }
}

/// A reloaded moveset's parameters count at once. The team stays, as the game may have changed it.
static void moveset_changed(void *self, actl_stage *stage, uint16_t archetype) {
    actli_combat *combat = self;
    const actli_actor *actors = actli_stage_actors(stage);
    combat->modified_count = 0;
    for (uint32_t slot = 0; slot < actli_stage_slot_count(stage); slot++) {
        if (actors[slot].id != 0 && actors[slot].archetype == archetype) {
            actli_combat_state *state = &combat->states[slot];
            uint32_t team = state->team;
            const actl_level_object *object =
                actors[slot].object < 0
                    ? NULL
                    : actl_level_object_at(actl_stage_level(stage), (size_t)actors[slot].object);
            actli_read_combat_settings(state, stage, slot, object);
            state->team = team;
        }
    }
}

/// An input file's hit is there to try a moveset, so only the moveset's own actions ward it off.
static actl_result command(void *self, actl_stage *stage, uint32_t slot, const actl_command *line) {
    const actli_combat *combat = self;
    if (line->type != ACTL_COMMAND_HIT || combat->outputs[slot].invulnerable != 0) {
        return ACTL_OK;
    }
    return actl_stage_hit(stage, actli_stage_actors(stage)[slot].id, line->value, 1);
}

const actli_system actli_combat_system = {
    .name = "combat",
    .size = sizeof(actli_combat),
    .create = create,
    .spawned = spawned,
    .changed = changed,
    .command = command,
    .heard = actli_queue_shot,
    .resolve = actli_resolve_combat,
    .archive = actli_combat_archive,
    .moveset_changed = moveset_changed,
};

static void read_health(const actl_stage *stage, uint32_t slot, actl_combat_info *info) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    const actl_controller *controller = actli_stage_controller(stage, slot);
    const int32_t health = actl_find_number(moveset, "health");
    info->health = actl_get_number(moveset, controller, health);
    info->max_health = actl_get_max(moveset, controller, health);
}

actl_result actl_stage_combat_info(const actl_stage *stage, actl_actor actor,
                                   actl_combat_info *info) {
    uint32_t slot = 0;
    actl_result result = actli_combat_slot(stage, actor, info != NULL, &slot);
    if (result == ACTL_OK) {
        const actli_combat *combat = actli_combat_of(stage);
        const actli_combat_output *last = &combat->outputs[slot];
        *info = (actl_combat_info){
            .invulnerable = last->invulnerable != 0 || combat->states[slot].invulnerable_left > 0,
            .invulnerable_by_action = last->invulnerable != 0,
            .hitbox_count = (uint8_t)last->hitbox_count,
        };
        memcpy(info->hitboxes, last->hitboxes, sizeof info->hitboxes);
        read_health(stage, slot, info);
    }
    return result;
}

actl_result actl_stage_hit(actl_stage *stage, actl_actor actor, int32_t side, float damage) {
    uint32_t slot = 0;
    actl_result result = actli_combat_slot(stage, actor, actli_is_amount(damage), &slot);
    if (result == ACTL_OK && actli_stage_actors(stage)[slot].dead_ticks == 0) {
        actli_combat *combat = actli_combat_of(stage);
        actl_blow blow = {.side = (side > 0) - (side < 0), .damage = damage};
        actli_apply_hit(combat, stage, slot, &blow);
        combat->states[slot].hit_pending = 1;
        combat->states[slot].pending_damage += damage;
    }
    return result;
}

// Combat as a system of the stage: its hooks, and the call that reads an actor's health.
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
    combat->live_boxes =
        actli_stage_region(stage, actors * (ACTL_MAX_LIVE_HITBOXES + 1) * sizeof(actli_live_box));
    combat->crowded_swings = actli_create_crowded_swings(stage);
    combat->projectiles = actli_stage_region(stage, ACTL_MAX_PROJECTILES * sizeof(actl_projectile));
    combat->fighters = actli_arena_allocate(arena, fighters, sizeof *combat->fighters);
    combat->slots = actli_arena_allocate(arena, actors, sizeof *combat->slots);
    combat->touchable = actli_arena_allocate(arena, actors, sizeof *combat->touchable);
    combat->taken = actli_arena_allocate(arena, actors, sizeof *combat->taken);
    combat->shot_queues =
        actli_arena_allocate(arena, actli_stage_job_count(stage), sizeof *combat->shot_queues);
    combat->shots_asked = actli_arena_allocate(arena, actors, sizeof *combat->shots_asked);
    combat->frames = actli_arena_allocate(arena, actors, sizeof *combat->frames);
    combat->projectile_boxes =
        actli_arena_allocate(arena, ACTL_MAX_PROJECTILES, sizeof *combat->projectile_boxes);
    combat->impacts = actli_arena_allocate(arena, ACTL_MAX_PROJECTILES, sizeof *combat->impacts);
    combat->scratch_size = actl_combat_scratch_size(fighters);
    combat->scratch = actli_arena_allocate(arena, combat->scratch_size, 1);
    for (uint32_t job = 0; !arena->failed && job < actli_stage_job_count(stage); job++) {
        actli_shot_queue *queue = &combat->shot_queues[job];
        queue->capacity =
            (uint32_t)(actors < ACTLI_JOB_SIZE ? actors : ACTLI_JOB_SIZE) * ACTL_MAX_SHOTS;
        queue->shots = actli_arena_allocate(arena, queue->capacity, sizeof *queue->shots);
    }
    if (arena->failed) {
        return actli_fail_memory(error);
    }
    combat->projectiles->used = combat->live_boxes->used = combat->crowded_swings->used = 0;
    combat->dt = 1.0F / (float)actli_stage_tick_rate(stage);
    return ACTL_OK;
}

static void spawned(void *self, actl_stage *stage, uint32_t slot, const actl_level_object *object) {
    actli_read_combat_settings(&((actli_combat *)self)->states[slot], stage, slot, object);
}

static void drop_live_boxes(actli_combat *combat, uint32_t slot) {
    actli_live_box *boxes = combat->live_boxes->data;
    size_t kept = 0;
    for (size_t i = 0; i < combat->live_boxes->used / sizeof *boxes; i++) {
        if (boxes[i].slot != slot) {
            boxes[kept++] = boxes[i];
        }
    }
    combat->live_boxes->used = kept * sizeof *boxes;
}

static void changed(void *self, actl_stage *stage, uint32_t slot, actli_change change) {
    actli_combat *combat = self;
    actli_combat_state *state = &combat->states[slot];
    drop_live_boxes(combat, slot);
    state->invulnerable_by_action = 0;
    if (change == ACTLI_RESPAWNED || change == ACTLI_REMOVED) {
        actli_forget_crowded_target(combat, stage, slot);
    }
    if (change == ACTLI_RESPAWNED) {
        actli_set_invulnerable(combat, stage, slot, actli_respawn_grace(stage, slot));
        state->contact_grace = state->harmless_left = 0;
        state->memory = (actl_combat_memory){0};
    }
}

static void moveset_set(void *self, actl_stage *stage, uint32_t slot) {
    actli_reread_combat_settings(&((actli_combat *)self)->states[slot], stage, slot);
}

/// After a reload, what the files now say counts at once, also over what the game had set.
static void moveset_changed(void *self, actl_stage *stage, uint16_t archetype) {
    const actli_actor *actors = actli_stage_actors(stage);
    actli_combat *combat = self;
    combat->modified_count = 0;
    for (uint32_t slot = 0; slot < actli_stage_slot_count(stage); slot++) {
        if (actors[slot].id != 0 && actors[slot].archetype == archetype) {
            combat->states[slot].chosen = 0;
            moveset_set(self, stage, slot);
        }
    }
}

/// Shots stay behind, and so do the last tick's boxes, which are in the old room's coordinates.
static void entered_room(void *self, actl_stage *stage, const actl_room_entry *entry) {
    (void)stage;
    (void)entry;
    const actli_combat *combat = self;
    combat->projectiles->used = combat->live_boxes->used = combat->crowded_swings->used = 0;
}

const actli_system actli_combat_system = {
    .name = "combat",
    .size = sizeof(actli_combat),
    .create = create,
    .entered_room = entered_room,
    .spawned = spawned,
    .changed = changed,
    .command = actli_take_hit_command,
    .heard = actli_queue_shot,
    .resolve = actli_resolve_combat,
    .archive = actli_combat_archive,
    .moveset_changed = moveset_changed,
    .moveset_set = moveset_set,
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
    const actl_result result = actli_combat_slot(stage, actor, info != NULL, &slot);
    if (result != ACTL_OK) {
        return result;
    }
    const actli_combat *combat = actli_combat_of(stage);
    const actli_combat_state *state = &combat->states[slot];
    const actl_body *body = actli_stage_body(stage, slot);
    *info = (actl_combat_info){
        .invulnerable = state->invulnerable_by_action != 0 || state->invulnerable_left > 0,
        .invulnerable_by_action = state->invulnerable_by_action != 0,
        .hurtbox = actl_hitbox_bounds(&(actl_hitbox){.size = body->size}, actli_middle_of(body)),
    };
    const actli_live_box *boxes = combat->live_boxes->data;
    for (size_t i = 0; i < combat->live_boxes->used / sizeof *boxes; i++) {
        if (boxes[i].slot == slot) {
            *(boxes[i].is_hurtbox ? &info->hurtbox : &info->hitboxes[info->hitbox_count++]) =
                boxes[i].bounds;
        }
    }
    read_health(stage, slot, info);
    return ACTL_OK;
}

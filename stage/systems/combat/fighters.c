// Choosing one tick's fighters. In a large cast most actors are of one team, and far from any
// opponent. So that team's opponents mark where they reach on a coarse grid, and a member that is
// on no marked cell, and has nothing else to do in combat, is left out.
#include "combat_system.h"

#include <math.h>

enum { REACH_COLUMNS = 512, REACH_ROWS = 32 };

/// It covers the gap over which bodies touch, and rounding far from the origin.
static const float reach_margin_metres = 0.25F;

/// Cells of 1 m, which repeat in both directions.
typedef struct reach_grid {
    uint32_t team;
    actl_vec2 size;                  ///< The largest body that the marks allow for.
    uint32_t columns[REACH_COLUMNS]; ///< A bit for each cell where such a body's feet are in reach.
} reach_grid;

/// NaN gives the lowest cell.
static int32_t bounded_cell(float metres) {
    const float most = 2 * ACTL_MAX_COORDINATE;
    const float above_least = metres > -most ? metres : -most;
    return (int32_t)(above_least < most ? above_least : most);
}

static void mark_box(reach_grid *grid, actl_bounds box) {
    const float across = grid->size.x / 2 + reach_margin_metres;
    const int32_t left = bounded_cell(box.min.x - across);
    const int32_t right = bounded_cell(box.max.x + across);
    const int32_t bottom = bounded_cell(box.min.y - grid->size.y - reach_margin_metres);
    const int32_t top = bounded_cell(box.max.y + reach_margin_metres);
    uint32_t rows = 0;
    for (int32_t y = bottom; y <= top && y < bottom + REACH_ROWS; y++) {
        rows |= 1U << (uint32_t)y % REACH_ROWS;
    }
    for (int32_t x = left; x <= right && x < left + REACH_COLUMNS; x++) {
        grid->columns[(uint32_t)x % REACH_COLUMNS] |= rows;
    }
}

static bool is_in_reach(const reach_grid *grid, const actl_body *body) {
    const uint32_t rows = grid->columns[(uint32_t)(int32_t)body->position.x % REACH_COLUMNS];
    return (rows >> (uint32_t)(int32_t)body->position.y % REACH_ROWS & 1U) != 0 ||
           body->size.x > grid->size.x || body->size.y > grid->size.y;
}

/// An opponent marks its own cell too, and so is a fighter.
static void mark_opponent(reach_grid *grid, const actl_stage *stage, uint32_t slot) {
    const actl_body *body = actli_stage_body(stage, slot);
    const actl_output *output = &actli_stage_outputs(stage)[slot];
    mark_box(grid, actl_hitbox_bounds(&(actl_hitbox){.size = body->size}, actli_middle_of(body)));
    if (output->hitbox_count == 0 && !output->has_frame_data) {
        return;
    }
    actl_frame_data frame = {0};
    (void)actl_get_frame_data(actli_stage_moveset(stage, slot), actli_stage_controller(stage, slot),
                              output, &frame);
    const actl_hitbox hurtbox = {.offset = frame.hurtbox_offset, .size = frame.hurtbox_size};
    mark_box(grid, actl_hitbox_bounds(&hurtbox, body->position));
    for (int32_t i = 0; i < frame.hitbox_count; i++) {
        mark_box(grid, actl_hitbox_bounds(&frame.hitboxes[i], body->position));
    }
}

/// Any team would give the same blows. That of the actor in the middle is likely the largest.
static void choose_team(reach_grid *grid, const actli_combat *combat, const actl_stage *stage) {
    const actli_actor *actors = actli_stage_actors(stage);
    for (uint32_t slot = actli_stage_slot_count(stage) / 2; slot < actli_stage_slot_count(stage);
         slot++) {
        if (actors[slot].id != 0) {
            const actl_mover_desc *standing =
                actli_stage_archetype_mover(stage, actors[slot].archetype);
            const actl_vec2 size = actli_stage_body(stage, slot)->size;
            grid->team = combat->states[slot].team;
            grid->size =
                (actl_vec2){fmaxf(size.x, standing->width), fmaxf(size.y, standing->height)};
            return;
        }
    }
}

static void mark_opponents(reach_grid *grid, const actli_combat *combat, const actl_stage *stage) {
    const uint32_t team = grid->team;
    if (team == 0) { // Those without a team oppose each other too.
        memset(grid->columns, UINT8_MAX, sizeof grid->columns);
        return;
    }
    const actli_actor *actors = actli_stage_actors(stage);
    const actli_combat_state *states = combat->states;
    for (size_t slot = 0, count = actli_stage_slot_count(stage); slot < count; slot++) {
        if ((states[slot].team != team ||
             combat->modified[actors[slot].archetype].ids[ACTLI_TEAM] >= 0) &&
            actors[slot].id != 0) {
            mark_opponent(grid, stage, (uint32_t)slot);
        }
    }
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        const actl_projectile *projectile = &actli_projectiles(combat)[i];
        if (projectile->team != team) {
            mark_box(grid, actl_hitbox_bounds(&combat->projectile_boxes[i], projectile->previous));
        }
    }
}

static void count_down(uint16_t *ticks) {
    *ticks = (uint16_t)(*ticks - (*ticks > 0));
}

static void run_timers(actli_combat *combat, const actl_stage *stage, uint32_t slot) {
    actli_combat_state *state = &combat->states[slot];
    count_down(&state->invulnerable_left);
    if (state->invulnerable_left == 1) {
        actli_set_invulnerable(combat, stage, slot, 1);
    }
    count_down(&state->contact_grace);
    count_down(&state->harmless_left);
}

static actl_fighter fighter_of(actli_combat *combat, const actl_stage *stage, uint32_t slot) {
    const actli_actor *actor = &actli_stage_actors(stage)[slot];
    const actl_body *body = actli_stage_body(stage, slot);
    const actl_output *output = &actli_stage_outputs(stage)[slot];
    const actl_combatant settings = actli_modified_combatant(stage, slot);
    actli_combat_state *state = &combat->states[slot];
    return (actl_fighter){
        .id = actor->id,
        .team = settings.team,
        .position = body->position,
        .size = body->size,
        .moved = {body->position.x - actor->previous.x, body->position.y - actor->previous.y},
        .hitboxes = output->hitboxes,
        .hitbox_count = output->hitbox_count,
        .memory = &state->memory,
        .contact_damage = state->harmless_left == 0 ? settings.contact_damage : 0,
        .stomp_damage = settings.stomp_damage,
        .invulnerable = output->invulnerable || state->invulnerable_left > 0,
        .stompable = settings.stompable,
        .upside_down = output->upside_down,
        .solid = actor->solidity != 0,
        .caller_remembers = true,
    };
}

/// Gives a fighter its phase's hurtbox and further hitboxes, and notes where its boxes are.
static void add_boxes(actli_combat *combat, const actl_stage *stage, uint32_t index) {
    const uint32_t slot = combat->slots[index];
    const actl_output *output = &actli_stage_outputs(stage)[slot];
    actl_fighter *fighter = &combat->fighters[index];
    actl_frame_data *frame = &combat->frames[index];
    if (output->has_frame_data) {
        actl_get_frame_data(actli_stage_moveset(stage, slot), actli_stage_controller(stage, slot),
                            output, frame);
        fighter->hitboxes = frame->hitboxes;
        fighter->hitbox_count = (uint8_t)frame->hitbox_count;
    }
    for (size_t i = 0; i < fighter->hitbox_count; i++) {
        actli_add_live_box(
            combat, (actli_live_box){slot, false,
                                     actl_hitbox_bounds(&fighter->hitboxes[i], fighter->position)});
    }
    if (output->has_frame_data && frame->hurtbox_size.x > 0) {
        const actl_hitbox box = {.offset = frame->hurtbox_offset, .size = frame->hurtbox_size};
        fighter->size = box.size;
        fighter->hurtbox_offset = (actl_vec2){box.offset.x, box.offset.y - box.size.y / 2};
        actli_add_live_box(
            combat, (actli_live_box){slot, true, actl_hitbox_bounds(&box, fighter->position)});
    }
}

static void add_fighter(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                        uint32_t index) {
    combat->slots[index] = slot;
    combat->touchable[index] = combat->states[slot].contact_grace == 0;
    combat->fighters[index] = fighter_of(combat, stage, slot);
    add_boxes(combat, stage, index);
}

static uint32_t gather_actors(actli_combat *combat, actl_stage *stage, const reach_grid *grid) {
    const actli_actor *actor = actli_stage_actors(stage);
    const actli_actor_motion *motion = actli_stage_motions(stage);
    const actl_output *output = actli_stage_outputs(stage);
    actli_combat_state *state = combat->states;
    const char *sensed = (const char *)actl_get_state(actli_stage_controller(stage, 0));
    const size_t stride = actli_stage_controller_stride(stage);
    uint32_t count = 0;
    for (uint32_t slot = 0, end = actli_stage_slot_count(stage); slot < end;
         slot++, actor++, motion++, output++, state++, sensed += stride) {
        if (state->pending != 0) {
            actli_announce_pending_blows(stage, slot, state);
        }
        if (actor->id == 0 || actor->dead_ticks != 0 || actor->just_spawned || actor->leaving) {
            continue;
        }
        state->invulnerable_by_action = output->invulnerable;
        // The game may also have hit its controller directly.
        if (((const actl_state *)sensed)->hit && !output->frozen) {
            actli_start_invulnerability(combat, stage, slot);
        }
        if (output->hitbox_count > 0 || output->has_frame_data ||
            (state->bounced_swing | state->memory.attackers[0]) != 0 ||
            is_in_reach(grid, &motion->body)) {
            add_fighter(combat, stage, slot, count++);
        }
        if ((state->invulnerable_left | state->contact_grace | state->harmless_left) != 0 &&
            !output->frozen) {
            run_timers(combat, stage, slot);
        }
    }
    return count;
}

uint32_t actli_gather_fighters(actli_combat *combat, actl_stage *stage) {
    reach_grid grid = {0};
    choose_team(&grid, combat, stage);
    mark_opponents(&grid, combat, stage);
    combat->live_boxes->used = 0;
    const size_t projectile_count = actli_projectile_count(combat);
    const uint32_t count = gather_actors(combat, stage, &grid);
    for (size_t i = 0; i < projectile_count; i++) {
        const actl_projectile *projectile = &actli_projectiles(combat)[i];
        combat->fighters[count + i] = (actl_fighter){.team = projectile->team,
                                                     .position = projectile->previous,
                                                     .hitboxes = &combat->projectile_boxes[i],
                                                     .hitbox_count = 1};
    }
    return count;
}

// Swings, stomps and shots. actl_combat_resolve finds the hits, and this file applies them.
#include "game.h"

enum { TEAM_PLAYER = 1, TEAM_OPPONENTS };
static const float flash_seconds = 0.15F;

static float shot_param(const actor *owner, const actl_event *event, const char *name,
                        float fallback) {
    return actl_get_action_param(owner->moveset, owner->controller, (int32_t)event->action - 1,
                                 name, fallback);
}

void fight_fire(playground *game, const actl_event *event) {
    const actor *owner = &game->actors[PLAYER];
    const float up = actl_mover_upside_down(&owner->mover) ? -1.0F : 1.0F;
    const actl_vec2 middle = {owner->body.position.x,
                              owner->body.position.y + owner->body.size.y / 2};
    // It takes a free place, or else that of the shot that would end first.
    shot *place = game->shots;
    for (shot *each = game->shots; each < game->shots + MAX_SHOTS; each++) {
        place = each->ticks_left < place->ticks_left ? each : place;
    }
    *place = (shot){
        .position = middle,
        .previous = middle,
        .velocity = {event->vector.x, event->vector.y * up},
        .size = actl_max(shot_param(owner, event, "shot_size", 0.3F), 0.01F),
        .gravity = shot_param(owner, event, "shot_gravity", 0) * up,
        .damage = actl_max(event->value, 0),
        .ticks_left = shot_param(owner, event, "shot_life_ticks", (float)game->level.tick_rate),
        .pierces_left = shot_param(owner, event, "shot_pierce", 0),
    };
}

/// Moves a shot, and returns a box round its whole path, so that a fast one passes through nobody.
static actl_hitbox fly(shot *self, const level *where) {
    const float dt = 1 / (float)where->tick_rate;
    self->velocity.y -= self->gravity * dt;
    self->ticks_left--;
    actl_vec2 move = {self->velocity.x * dt, self->velocity.y * dt};
    const actl_vec2 feet = {self->position.x, self->position.y - self->size / 2};
    actl_cast cast;
    if (actl_world_cast(where->world, feet, (actl_vec2){self->size, self->size}, move, false,
                        &cast)) {
        move = (actl_vec2){move.x * cast.fraction, move.y * cast.fraction};
        self->ticks_left = 0;
    }
    self->previous = self->position;
    self->position = (actl_vec2){self->position.x + move.x, self->position.y + move.y};
    return (actl_hitbox){.offset = {move.x / 2, move.y / 2},
                         .size = {self->size + fabsf(move.x), self->size + fabsf(move.y)},
                         .damage = self->damage};
}

static actl_fighter fighter_of(actor *self, uint32_t index) {
    actl_get_frame_data(self->moveset, self->controller, &self->out, &self->boxes);
    const actl_vec2 feet = self->body.position;
    actl_fighter fighter = {
        .id = index + 1,
        .team = index == PLAYER ? TEAM_PLAYER : TEAM_OPPONENTS,
        .position = feet,
        .size = self->body.size,
        .moved = {feet.x - self->previous.x, feet.y - self->previous.y},
        .hitboxes = self->boxes.hitboxes,
        .hitbox_count = (uint8_t)self->boxes.hitbox_count,
        .memory = &self->memory,
        .stomp_damage = index == PLAYER ? actl_max(actor_param(self, "stomp_damage", 1), 0) : 0,
        .invulnerable = self->out.invulnerable || self->dead_seconds > 0,
        .stompable = index != PLAYER && self->dead_seconds == 0,
        .upside_down = self->out.upside_down,
    };
    if (self->boxes.hurtbox_size.x > 0) {
        fighter.size = self->boxes.hurtbox_size;
        fighter.hurtbox_offset = self->boxes.hurtbox_offset;
        fighter.hurtbox_offset.y -= fighter.size.y / 2;
    }
    return fighter;
}

/// A shot hurts each target once, and ends when it can pierce no more.
static bool spend(shot *self, uint32_t target) {
    if (self->has_hit[target] || self->pierces_left < 0) {
        return false;
    }
    self->has_hit[target] = true;
    if (--self->pierces_left < 0) {
        self->ticks_left = 0;
    }
    return true;
}

static void apply(const actl_blow *blow, void *user) {
    playground *game = user;
    actor *target = &game->actors[blow->target];
    const bool by_shot = blow->attacker >= ACTOR_COUNT;
    if (by_shot && !spend(&game->shots[blow->attacker - ACTOR_COUNT], blow->target)) {
        return;
    }
    if (!actl_blocks_hit(target->moveset, target->controller, blow->side)) {
        target->flash_seconds = flash_seconds;
    }
    actl_hit(target->moveset, target->controller, blow->side, blow->knockback, blow->damage);
    actl_freeze(target->moveset, target->controller, blow->stop_ticks);
    if (by_shot) {
        return;
    }
    const actor *attacker = &game->actors[blow->attacker];
    if (blow->kind == ACTL_BLOW_STOMP) {
        actl_launch(attacker->moveset, attacker->controller,
                    actor_param(attacker, "stomp_speed", 10));
    } else {
        actl_strike(attacker->moveset, attacker->controller);
        actl_freeze(attacker->moveset, attacker->controller, blow->stop_ticks);
    }
}

void fight_step(playground *game) {
    actl_fighter fighters[ACTOR_COUNT + MAX_SHOTS] = {{0}};
    actl_hitbox paths[MAX_SHOTS];
    size_t count = ACTOR_COUNT;
    for (uint32_t i = 0; i < ACTOR_COUNT; i++) {
        fighters[i] = fighter_of(&game->actors[i], i);
    }
    for (size_t i = 0; i < MAX_SHOTS; i++) {
        if (game->shots[i].ticks_left > 0) {
            paths[i] = fly(&game->shots[i], &game->level);
            fighters[ACTOR_COUNT + i] = (actl_fighter){.team = TEAM_PLAYER,
                                                       .position = game->shots[i].previous,
                                                       .hitboxes = &paths[i],
                                                       .hitbox_count = 1};
            count = ACTOR_COUNT + i + 1;
        }
    }
    actl_combat_resolve(fighters, count, game->combat_scratch,
                        actl_combat_scratch_size(ACTOR_COUNT + MAX_SHOTS), apply, game);
}

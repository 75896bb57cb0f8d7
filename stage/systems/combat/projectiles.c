// Projectiles: boxes that fly under their own gravity, and end at what they meet.
#include "combat_system.h"

#include <math.h>
#include <string.h>

static const float default_extent = 0.3F; // Metres.
static const float max_extent = 256;      // Metres.
static const float max_speed = 4096;      // m/s, on each axis.

/// These durations are at 60 ticks a second.
enum { DEFAULT_LIFE_TICKS = 300, DEFAULT_SHOT_LIFE_TICKS = 60 };

static bool is_within(actl_vec2 vector, float limit) {
    return fabsf(vector.x) <= limit && fabsf(vector.y) <= limit;
}

static float clamp(float value, float limit) {
    return fminf(fmaxf(value, -limit), limit);
}

bool actli_projectile_is_valid(const actl_projectile *projectile) {
    return memchr(projectile->kind, '\0', sizeof projectile->kind) &&
           is_within(projectile->position, ACTLI_MAX_AMOUNT) &&
           is_within(projectile->previous, ACTLI_MAX_AMOUNT) &&
           is_within(projectile->velocity, max_speed) &&
           is_within(projectile->knockback, max_speed) &&
           is_within(projectile->extent, max_extent) && projectile->extent.x > 0 &&
           projectile->extent.y > 0 && fabsf(projectile->gravity) <= ACTLI_MAX_AMOUNT &&
           actli_is_amount(projectile->damage) && projectile->age >= 0 &&
           projectile->age < projectile->ticks && projectile->ticks <= ACTL_MAX_TICKS;
}

static float or_default(float value, float fallback) {
    return value != 0 ? value : fallback;
}

static int32_t default_life(const actl_stage *stage) {
    const int32_t ticks = actli_stage_ticks(stage, DEFAULT_LIFE_TICKS);
    return ticks < ACTL_MAX_TICKS ? ticks : ACTL_MAX_TICKS;
}

actl_result actl_stage_fire(actl_stage *stage, const actl_projectile_desc *desc) {
    actl_projectile_desc given;
    actl_result result = actli_read_desc(&given, sizeof given, desc, NULL);
    if (!stage || result != ACTL_OK) {
        return stage ? result : ACTL_ERROR_ARGUMENT;
    }
    actli_combat *combat = actli_combat_of(stage);
    int32_t owner = actli_stage_slot(stage, given.owner);
    if (given.owner != 0 && owner < 0) {
        return ACTL_ERROR_NOT_FOUND;
    }
    actl_projectile added = {
        .owner = given.owner,
        .team = owner < 0 ? 0 : actli_modified_combatant(stage, (uint32_t)owner).team,
        .position = given.position,
        .previous = given.position,
        .velocity = given.velocity,
        .extent = {or_default(given.extent.x, default_extent),
                   or_default(given.extent.y, default_extent)},
        .knockback = given.knockback,
        .gravity = given.gravity,
        .damage = or_default(given.damage, 1),
        .ticks = given.ticks != 0 ? given.ticks : default_life(stage),
        .through_walls = given.through_walls,
    };
    if (added.damage < 0) {
        added.damage = 0;
    }
    const char *kind = given.kind ? given.kind : "shot";
    size_t kind_size = strlen(kind) + 1;
    if (kind_size > sizeof added.kind || !actli_projectile_is_valid(&added)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (actli_projectile_count(combat) == ACTL_MAX_PROJECTILES) {
        return ACTL_ERROR_CAPACITY;
    }
    memcpy(added.kind, kind, kind_size);
    actli_projectiles(combat)[actli_projectile_count(combat)] = added;
    combat->projectiles->used += sizeof added;
    return ACTL_OK;
}

actl_vec2 actl_stage_lob(const actl_stage *stage, actl_vec2 from, actl_vec2 to, float gravity,
                         int32_t ticks) {
    if (!stage || ticks <= 0) {
        return (actl_vec2){0, 0};
    }
    // Gravity acts before each move, so the drop is that of half a tick more.
    float dt = actli_combat_of(stage)->dt;
    float seconds = (float)ticks * dt;
    return (actl_vec2){(to.x - from.x) / seconds,
                       (to.y - from.y) / seconds + gravity * (seconds + dt) / 2};
}

void actl_stage_clear_projectiles(actl_stage *stage, actl_actor owner) {
    if (!stage) {
        return;
    }
    actli_combat *combat = actli_combat_of(stage);
    actl_projectile *all = actli_projectiles(combat);
    size_t kept = 0;
    for (size_t i = 0; owner != 0 && i < actli_projectile_count(combat); i++) {
        if (all[i].owner != owner) {
            all[kept++] = all[i];
        }
    }
    combat->projectiles->used = kept * sizeof *all;
}

const actl_projectile *actl_stage_projectile_at(const actl_stage *stage, size_t index) {
    if (!stage || index >= actli_projectile_count(actli_combat_of(stage))) {
        return NULL;
    }
    return &actli_projectiles(actli_combat_of(stage))[index];
}

static const char too_many[] = "too many projectiles are in flight";

static void fire_shot(actl_stage *stage, const actli_shot *shot) {
    const int32_t found = actli_stage_slot(stage, shot->owner);
    if (found < 0) {
        return;
    }
    const uint32_t slot = (uint32_t)found;
    const actl_body *body = actli_stage_body(stage, slot);
    const float size = actli_combat_param(stage, slot, "shot_size", default_extent);
    const float life = actli_combat_param(stage, slot, "shot_life_ticks",
                                          (float)actli_stage_ticks(stage, DEFAULT_SHOT_LIFE_TICKS));
    const actl_projectile_desc desc = {
        .owner = shot->owner,
        .position = {body->position.x, body->position.y + body->size.y / 2},
        .velocity = shot->velocity,
        .extent = {size, size},
        .gravity = actli_combat_param(stage, slot, "shot_gravity", 0),
        .damage = shot->damage > 0 ? shot->damage : -1,
        .ticks = (int32_t)fminf(fmaxf(life, 1), ACTL_MAX_TICKS),
    };
    const actl_result result = actl_stage_fire(stage, &desc);
    if (result != ACTL_OK) {
        actli_stage_warn_of_limit(
            stage, shot->owner, "shot",
            result == ACTL_ERROR_CAPACITY ? too_many : "its speed or size is out of range");
    }
}

void actli_queue_shot(void *self, actl_stage *stage, const actl_event *event, uint32_t job) {
    if (event->type != ACTL_EVENT_EMIT || !event->name || strcmp(event->name, "shot") != 0) {
        return;
    }
    const actli_shot shot = {event->actor, event->value, event->vector};
    if (job == ACTLI_NO_JOB) {
        fire_shot(stage, &shot);
        return;
    }
    actli_shot_queue *queue = &((actli_combat *)self)->shot_queues[job];
    if (queue->count < ACTL_MAX_PROJECTILES) {
        queue->shots[queue->count++] = shot;
    } else {
        queue->refused = shot.owner;
    }
}

void actli_fire_queued_shots(actli_combat *combat, actl_stage *stage) {
    for (uint32_t job = 0; job < actli_stage_job_count(stage); job++) {
        actli_shot_queue *queue = &combat->shot_queues[job];
        for (uint32_t i = 0; i < queue->count; i++) {
            fire_shot(stage, &queue->shots[i]);
        }
        if (queue->refused != 0) {
            actli_stage_warn_of_limit(stage, queue->refused, "shot", too_many);
        }
        queue->count = 0;
        queue->refused = 0;
    }
}

/// Returns whether it met a solid.
static bool advance(actl_projectile *projectile, const actl_world *world, float dt) {
    projectile->age++;
    projectile->previous = projectile->position;
    projectile->velocity.y = clamp(projectile->velocity.y - projectile->gravity * dt, max_speed);
    actl_vec2 move = {projectile->velocity.x * dt, projectile->velocity.y * dt};
    actl_vec2 feet = {projectile->position.x, projectile->position.y - projectile->extent.y / 2};
    actl_cast cast;
    bool blocked = !projectile->through_walls &&
                   actl_world_cast(world, feet, projectile->extent, move, false, &cast);
    float share = blocked ? cast.fraction : 1;
    projectile->position.x = clamp(projectile->position.x + move.x * share, ACTLI_MAX_AMOUNT);
    projectile->position.y = clamp(projectile->position.y + move.y * share, ACTLI_MAX_AMOUNT);
    return blocked;
}

void actli_move_projectiles(actli_combat *combat, actl_stage *stage, actl_fighter *fighters) {
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        actl_projectile *projectile = &actli_projectiles(combat)[i];
        bool blocked = advance(projectile, actli_stage_world(stage), combat->dt);
        combat->impacts[i] = (actli_impact){.solid = blocked, .opponent = INFINITY};
        // A box round this tick's whole path finds every opponent that could be on it.
        actl_vec2 moved = {projectile->position.x - projectile->previous.x,
                           projectile->position.y - projectile->previous.y};
        combat->projectile_boxes[i] = (actl_hitbox){
            .offset = {moved.x / 2, moved.y / 2},
            .size = {projectile->extent.x + fabsf(moved.x), projectile->extent.y + fabsf(moved.y)},
        };
        fighters[i] = (actl_fighter){.team = projectile->team,
                                     .position = projectile->previous,
                                     .hitboxes = &combat->projectile_boxes[i],
                                     .hitbox_count = 1};
    }
}

/// Narrows `span`, a stretch of the way from `from` to `to`, to where that is between two bounds.
static void clip(float span[2], float from, float to, float low, float high) {
    if (from == to) {
        span[1] = low < from && from < high ? span[1] : 0;
        return;
    }
    float at_low = (low - from) / (to - from);
    float at_high = (high - from) / (to - from);
    span[0] = fmaxf(span[0], fminf(at_low, at_high));
    span[1] = fminf(span[1], fmaxf(at_low, at_high));
}

float actli_time_of_impact(const actl_projectile *projectile, const actl_fighter *target) {
    float across = (target->size.x + projectile->extent.x) / 2;
    float below = projectile->extent.y / 2;
    actl_vec2 feet = target->position;
    float span[2] = {0, 1};
    clip(span, projectile->previous.x, projectile->position.x, feet.x - across, feet.x + across);
    clip(span, projectile->previous.y, projectile->position.y, feet.y - below,
         feet.y + target->size.y + below);
    return span[0] < span[1] ? span[0] : INFINITY;
}

void actli_remove_spent_projectiles(actli_combat *combat, actl_stage *stage) {
    actl_projectile *all = actli_projectiles(combat);
    size_t kept = 0;
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        if (combat->impacts[i].solid || isfinite(combat->impacts[i].opponent)) {
            actl_events_push(actli_stage_event_buffer(stage),
                             &(actl_event){.type = ACTL_EVENT_EMIT,
                                           .actor = all[i].owner,
                                           .name = "impact",
                                           .vector = all[i].position});
        } else if (all[i].age < all[i].ticks) {
            all[kept++] = all[i];
        }
    }
    combat->projectiles->used = kept * sizeof *all;
}

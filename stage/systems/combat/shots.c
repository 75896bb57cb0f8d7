// The shots that actions ask for, which become projectiles once their owners have moved.
#include "combat_system.h"

#include <math.h>

enum { DEFAULT_SHOT_LIFE_TICKS = 60 }; ///< At 60 ticks a second.

static const char too_many[] = "too many projectiles are in flight";

/// A parameter as the action that fired the shot has it.
static float shot_param(const actl_stage *stage, uint32_t slot, const actli_shot *shot,
                        const char *name, float fallback) {
    if (shot->action < 0) {
        return actli_combat_param(stage, slot, name, fallback);
    }
    return actl_get_action_param(actli_stage_moveset(stage, slot),
                                 actli_stage_controller(stage, slot), shot->action, name, fallback);
}

static void fire_shot(actl_stage *stage, const actli_shot *shot) {
    const int32_t found = actli_stage_slot(stage, shot->owner);
    if (found < 0) {
        return;
    }
    const uint32_t slot = (uint32_t)found;
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    const float size = shot_param(stage, slot, shot, "shot_size", 0);
    const float gravity = shot_param(stage, slot, shot, "shot_gravity", 0);
    const float life = shot_param(stage, slot, shot, "shot_life_ticks",
                                  (float)actl_stage_scale_ticks(stage, DEFAULT_SHOT_LIFE_TICKS));
    const float pierce = shot_param(stage, slot, shot, "shot_pierce", 0);
    const bool upside_down = actl_get_fact(moveset, actli_stage_controller(stage, slot),
                                           actl_find_fact(moveset, "upside_down"));
    const actl_moveset_desc *described = actl_moveset_describe(moveset);
    const bool is_action = (size_t)shot->action < described->action_count;
    const actl_projectile_desc desc = {
        .owner = shot->owner,
        .action = is_action ? described->actions[shot->action].name : NULL,
        .position = actli_middle_of(actli_stage_body(stage, slot)),
        .velocity = {shot->velocity.x, upside_down ? -shot->velocity.y : shot->velocity.y},
        .extent = {size, size},
        .gravity = upside_down ? -gravity : gravity,
        .ticks = (int32_t)fminf(fmaxf(life, 1), ACTL_MAX_TICKS),
        .pierce = (int32_t)fminf(fmaxf(pierce, 0), ACTL_MAX_ACTORS),
        .damage = shot->damage,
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
    const actli_shot shot = {.owner = event->actor,
                             .action = (int32_t)event->action - 1,
                             .damage = event->value > 0 ? event->value : -1,
                             .velocity = event->vector};
    if (job == ACTLI_NO_JOB) {
        fire_shot(stage, &shot);
        return;
    }
    actli_combat *combat = self;
    actli_shot_queue *queue = &combat->shot_queues[job];
    uint8_t *asked = &combat->shots_asked[actli_stage_slot(stage, shot.owner)];
    if (*asked == ACTL_MAX_SHOTS) {
        queue->refused = shot.owner;
        return;
    }
    ++*asked;
    ACTLI_ASSERT(queue->count < queue->capacity);
    queue->shots[queue->count++] = shot;
}

/// When not all of a tick's shots fit, those of the lowest rank are fired. Players come first, and
/// the rest is a lottery by place and velocity, so that the order of actors plays no part.
static uint32_t rank_of(const actl_stage *stage, uint32_t slot, const actli_shot *shot) {
    const actl_vec2 feet = actli_stage_body(stage, slot)->position;
    const float numbers[] = {feet.x, feet.y, shot->velocity.x, shot->velocity.y};
    uint64_t hash = actli_hash_word(ACTLI_HASH_SEED, actl_stage_tick(stage));
    for (size_t i = 0; i < ACTLI_COUNT(numbers); i++) {
        hash = actli_hash_double(hash, numbers[i]);
    }
    return (uint32_t)!actli_stage_actors(stage)[slot].player << 31U | (uint32_t)(hash >> 33U);
}

static size_t count_below(const actli_combat *combat, const actl_stage *stage, uint64_t limit) {
    size_t count = 0;
    for (uint32_t job = 0; job < actli_stage_job_count(stage); job++) {
        const actli_shot_queue *queue = &combat->shot_queues[job];
        for (uint32_t i = 0; i < queue->count; i++) {
            count += queue->shots[i].rank < limit;
        }
    }
    return count;
}

/// The highest limit such that all the shots of a rank below it fit.
static uint64_t find_rank_limit(const actli_combat *combat, const actl_stage *stage) {
    const size_t room = ACTL_MAX_PROJECTILES - actli_projectile_count(combat);
    const uint64_t all = UINT64_C(1) << 32U;
    if (count_below(combat, stage, all) <= room) {
        return all;
    }
    uint64_t limit = 0;
    for (uint64_t step = all / 2; step > 0; step /= 2) {
        limit += count_below(combat, stage, limit + step) <= room ? step : 0;
    }
    return limit;
}

void actli_fire_queued_shots(actli_combat *combat, actl_stage *stage) {
    const uint32_t jobs = actli_stage_job_count(stage);
    for (uint32_t job = 0; job < jobs; job++) {
        const actli_shot_queue *queue = &combat->shot_queues[job];
        for (actli_shot *shot = queue->shots; shot < queue->shots + queue->count; shot++) {
            const int32_t slot = actli_stage_slot(stage, shot->owner);
            ACTLI_ASSERT(slot >= 0); // A removal waits for the end of the tick.
            shot->rank = rank_of(stage, (uint32_t)slot, shot);
            combat->shots_asked[slot] = 0;
        }
    }
    const uint64_t limit = find_rank_limit(combat, stage);
    for (uint32_t job = 0; job < jobs; job++) {
        actli_shot_queue *queue = &combat->shot_queues[job];
        for (const actli_shot *shot = queue->shots; shot < queue->shots + queue->count; shot++) {
            if (shot->rank < limit) {
                fire_shot(stage, shot);
            } else {
                actli_stage_warn_of_limit(stage, shot->owner, "shot", too_many);
            }
        }
        if (queue->refused != 0) {
            actli_stage_warn_of_limit(stage, queue->refused, "shot",
                                      "an actor fires at most 32 shots on one tick");
        }
        queue->count = 0;
        queue->refused = 0;
    }
}

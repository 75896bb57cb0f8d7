// A crowd, for load tests: characters spread over the ground, which chase random targets.
#include <math.h>

#include "rules.h"

enum {
    PLACING_TRIES = 256,
    TARGET_TICKS = 90, ///< A target lasts this long.
    JUMP_TICKS = 75,   ///< On average, between two presses of jump.
    HOLD_TICKS = 16,   ///< On average, for which jump is held.
};

static const float roaming_metres = 8; ///< From home, either way.
static const float clearance_metres = 0.05F;

static const actl_level_info *level_info(const actl_stage *stage) {
    return actl_level_get_info(actl_stage_level(stage));
}

/// Turns a random number into one from 0 up to 1.
static float unit(uint32_t random) {
    return (float)(random >> 8) / (float)(1 << 24);
}

static float ground_width(const actl_level_shape *shape) {
    const bool ground = shape->role == ACTL_ROLE_SOLID || shape->role == ACTL_ROLE_ONEWAY;
    return ground && shape->travel_ticks == 0 ? shape->max.x - shape->min.x : 0;
}

/// `ends` has the running total of the shapes' widths, so each metre of ground is as likely.
static const actl_level_shape *pick_ground(actl_stage *stage, const double *ends) {
    size_t low = 0;
    size_t high = level_info(stage)->shape_count - 1;
    const double wanted = unit(actli_stage_random(stage)) * ends[high];
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (ends[middle] > wanted) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return actl_level_shape_at(actl_stage_level(stage), low);
}

/// Drops a trial actor on a random piece of ground, and tells whether it is alive and free a tick
/// later.
static bool try_place(actl_stage *stage, const double *ends, actli_trial *trial, actl_vec2 *feet) {
    const actl_level_shape *ground = pick_ground(stage, ends);
    const actl_vec2 size = actli_stage_body(stage, 0)->size;
    const float x = ground->min.x + unit(actli_stage_random(stage)) * ground_width(ground);
    const actl_vec2 above = {x, ground->max.y + clearance_metres};
    const float drop = fminf(above.y - ground->min.y + clearance_metres, ACTL_MAX_MOVE);
    const bool on_the_roof = above.y + size.y > level_info(stage)->size.y + clearance_metres;
    actl_cast cast;
    if (on_the_roof || !actl_world_fits(actl_stage_world(stage), above, size) ||
        !actl_world_cast(actl_stage_world(stage), above, size, (actl_vec2){0, -drop}, true,
                         &cast)) {
        return false;
    }
    *feet = (actl_vec2){x, above.y - drop * cast.fraction};
    return actli_trial_place(stage, actl_stage_world(stage), 0, *feet, 0, trial) &&
           (actli_trial_step(stage, actl_stage_world(stage), trial, NULL) &
            (ACTLI_TRIAL_DIED | ACTLI_TRIAL_STUCK)) == 0;
}

static actl_result spread(actl_stage *stage, uint32_t count, double *ends, actli_trial *trial,
                          actl_error *error) {
    double total = 0;
    for (size_t i = 0; i < level_info(stage)->shape_count; i++) {
        total += ground_width(actl_level_shape_at(actl_stage_level(stage), i));
        ends[i] = total;
    }
    actl_actor_desc desc = {.position = actli_stage_actors(stage)[0].home};
    bool searching = total > 0;
    for (uint32_t i = 0; i < count; i++) {
        // Where no place is to be found, the rest start at the last one.
        actl_vec2 feet = desc.position;
        bool found = false;
        for (int tries = 0; searching && !found && tries < PLACING_TRIES; tries++) {
            found = try_place(stage, ends, trial, &feet);
        }
        desc.position = found ? feet : desc.position;
        searching = found || (searching && i > 0);
        if (actli_spawn(stage, &desc, 0, true, error) == 0) {
            return error->code;
        }
    }
    return ACTL_OK;
}

static actl_result spawn_crowd(void *self, actl_stage *stage, const actl_stage_desc *desc,
                               actl_error *error) {
    (void)self;
    if (desc->crowd == 0) {
        return ACTL_OK;
    }
    const actl_allocator *allocator = &actli_stage_arena(stage)->allocator;
    double *ends = actli_allocate(allocator, level_info(stage)->shape_count, sizeof *ends);
    actli_trial *trial = actli_allocate(allocator, 1, actli_trial_size(stage, 0));
    const actl_result result = ends != NULL && trial != NULL
                                   ? spread(stage, desc->crowd, ends, trial, error)
                                   : actli_fail_memory(error);
    actli_release(allocator, ends);
    actli_release(allocator, trial);
    return result;
}

static void drive_member(actl_stage *stage, uint32_t slot, uint32_t tick, uint32_t seed) {
    // The crowd has its own stream of random numbers, so that it changes nobody else's.
    const uint64_t random =
        actli_random_bits(((uint64_t)tick << 32 | slot) + seed * UINT64_C(0x9e3779b97f4a7c15));
    actl_intent *intent = actli_stage_commanded_intent(stage, slot);
    if (!intent->has_target || (tick + slot) % TARGET_TICKS == 0) {
        const actl_vec2 home = actli_stage_actors(stage)[slot].home;
        const float x = home.x + (unit((uint32_t)(random >> 32)) * 2 - 1) * roaming_metres;
        intent->target = (actl_vec2){
            fminf(fmaxf(x, level_info(stage)->min.x), level_info(stage)->max.x), home.y};
        intent->has_target = true;
    }
    if ((uint32_t)random % (intent->held != 0 ? HOLD_TICKS : JUMP_TICKS) == 0) {
        intent->held ^= ACTL_BUTTON_JUMP;
    }
}

static void drive_crowd(void *self, actl_stage *stage) {
    (void)self;
    const actli_actor *actors = actli_stage_actors(stage);
    for (uint32_t slot = 0; slot < actli_stage_slot_count(stage); slot++) {
        if (actors[slot].in_crowd) {
            drive_member(stage, slot, actl_stage_tick(stage), actli_stage_seed(stage));
        }
    }
}

const actli_system actli_crowd_system = {
    .name = "crowd", .start = spawn_crowd, .begin = drive_crowd};

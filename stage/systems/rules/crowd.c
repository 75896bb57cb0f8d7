// A crowd, for load tests: characters spread over the ground, which chase random targets.
#include <math.h>
#include <stdlib.h>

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
    const double wanted = unit(actl_stage_random(stage)) * ends[high];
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

/// Drops an actor on a random piece of ground, and tells whether it could spawn there.
static bool try_place(actl_stage *stage, const double *ends, actl_vec2 size, actl_vec2 *feet) {
    const actl_world *world = actl_stage_world(stage);
    const actl_level_shape *ground = pick_ground(stage, ends);
    const float x = ground->min.x + unit(actl_stage_random(stage)) * ground_width(ground);
    const actl_vec2 above = {x, ground->max.y + clearance_metres};
    const float drop = fminf(above.y - ground->min.y + clearance_metres, ACTL_MAX_MOVE);
    const bool on_the_roof = above.y + size.y > level_info(stage)->size.y + clearance_metres;
    actl_cast cast;
    if (on_the_roof || !actl_world_fits(world, above, size) ||
        !actl_world_cast(world, above, size, (actl_vec2){0, -drop}, true, &cast)) {
        return false;
    }
    *feet = (actl_vec2){x, above.y - drop * cast.fraction};
    return actl_stage_can_spawn(stage, &(actl_actor_desc){.position = *feet});
}

static actl_result spread(actl_stage *stage, uint32_t count, double *ends, actl_error *error) {
    double total = 0;
    for (size_t i = 0; i < level_info(stage)->shape_count; i++) {
        total += ground_width(actl_level_shape_at(actl_stage_level(stage), i));
        ends[i] = total;
    }
    actl_actor_info player = {0};
    (void)actl_stage_actor(stage, actl_stage_next(stage, 0), &player);
    actl_actor_desc desc = {.position = player.home, .in_crowd = true};
    bool searching = total > 0;
    for (uint32_t i = 0; i < count; i++) {
        // Where no place is to be found, the rest start at the last one.
        actl_vec2 feet = desc.position;
        bool found = false;
        for (int tries = 0; searching && !found && tries < PLACING_TRIES; tries++) {
            found = try_place(stage, ends, player.body.size, &feet);
        }
        desc.position = found ? feet : desc.position;
        searching = found || (searching && i > 0);
        if (actl_stage_spawn(stage, &desc, error) == 0) {
            return error->code;
        }
    }
    return ACTL_OK;
}

static actl_result spawn_crowd(const actl_system_context *context, const actl_stage_desc *desc,
                               actl_error *error) {
    if (desc->crowd == 0) {
        return ACTL_OK;
    }
    const actl_allocator *allocator = &desc->allocator;
    const size_t size = (level_info(context->stage)->shape_count + 1) * sizeof(double);
    double *ends = allocator->allocate ? allocator->allocate(size, allocator->user) : malloc(size);
    if (ends == NULL) {
        return ACTL_ERROR_MEMORY;
    }
    const actl_result result = spread(context->stage, desc->crowd, ends, error);
    if (allocator->allocate == NULL) {
        free(ends);
    } else if (allocator->release != NULL) {
        allocator->release(ends, allocator->user);
    }
    return result;
}

/// What the dice say for one member on one tick.
typedef struct crowd_roll {
    uint64_t noise;
    bool may_press, may_release, retargets;
} crowd_roll;

static void drive_member(const actl_system_context *member, crowd_roll roll) {
    actl_stage *stage = member->stage;
    actl_intent intent;
    actl_actor_info info;
    if (actl_stage_get_intent(stage, member->actor, &intent) != ACTL_OK) {
        return;
    }
    if (roll.retargets && actl_stage_actor(stage, member->actor, &info) == ACTL_OK) {
        const actl_level_info *level = level_info(stage);
        const float x = info.home.x + (unit((uint32_t)(roll.noise >> 32)) * 2 - 1) * roaming_metres;
        intent.target = (actl_vec2){fminf(fmaxf(x, level->min.x), level->max.x), info.home.y};
        intent.has_target = true;
    }
    if (intent.held != 0 ? roll.may_release : roll.may_press) {
        intent.held ^= ACTL_BUTTON_JUMP;
    }
    (void)actl_stage_set_intent(stage, member->actor, &intent);
}

/// It rolls for each index, and looks up only the few actors whose intent may change.
static void drive_crowd(const actl_system_context *context) {
    const actl_stage *stage = context->stage;
    const uint32_t tick = actl_stage_tick(stage);
    actl_system_context member = actl_stage_context(context);
    for (uint32_t index = 0, end = actl_stage_actor_index_limit(stage); index < end; index++) {
        // Noise leaves the stage's random numbers alone, so a crowd changes nobody else's.
        const uint64_t noise = actl_stage_noise(stage, index);
        const crowd_roll roll = {.noise = noise,
                                 .may_press = (uint32_t)noise % JUMP_TICKS == 0,
                                 .may_release = (uint32_t)noise % HOLD_TICKS == 0,
                                 .retargets = tick == 0 || (tick + index) % TARGET_TICKS == 0};
        if ((roll.may_press || roll.may_release || roll.retargets) &&
            actl_select_actor(&member, index) && member.in_crowd) {
            drive_member(&member, roll);
        }
    }
}

const actl_system_desc actli_crowd_system = {
    .name = "crowd", .start = spawn_crowd, .begin_tick = drive_crowd};

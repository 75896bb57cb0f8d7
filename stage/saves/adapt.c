// Fitting a loaded save to a world that has changed since. Whatever the change has left alone goes
// on exactly as it was.
#include "format.h"

enum {
    MAX_NEIGHBOURS = 64,
    TRIAL_SECONDS = 10,
    PLATFORM_TRIES = 32, ///< Half a second apart, as a platform may have to come by.
};

/// Metres of overlap, or of gap below the feet, that a mover mends by itself.
static const float tolerance_metres = 0.05F;

/// An actor that is buried deeper than this goes home, as the nearest free space may be anywhere.
static const float search_metres = 2;

/// Whether an actor that is put there, and does nothing, stays alive and free for long
/// enough to take control: a second on the ground.
static bool survives(const actl_stage *stage, uint32_t slot, actl_vec2 feet, uint32_t tick,
                     actli_trial *trial) {
    if (!actli_trial_place(stage, stage->world, stage->actors[slot].archetype, feet, tick, trial)) {
        return false;
    }
    int32_t standing = 0;
    for (int32_t i = 0; i < TRIAL_SECONDS * stage->tick_rate && standing < stage->tick_rate; i++) {
        if (actli_trial_step(stage, stage->world, trial, NULL) &
            (ACTLI_TRIAL_DIED | ACTLI_TRIAL_STUCK)) {
            return false;
        }
        standing += trial->motion.body.on_ground ? 1 : 0;
    }
    return true;
}

static bool is_safe_home(const actl_stage *stage, uint32_t slot, actl_vec2 home,
                         actli_trial *trial) {
    // A crate or a low ceiling there makes a respawn look for free space, which may be in danger
    // too.
    actli_actor_motion placed = {0};
    if (!actli_find_free_space(stage, slot, home, search_metres, &placed)) {
        return false;
    }
    bool safe = false;
    for (int32_t i = 0; !safe && i < PLATFORM_TRIES; i++) {
        const uint32_t tick = stage->globals->tick + (uint32_t)(i * stage->tick_rate / 2);
        safe = survives(stage, slot, placed.body.position, tick, trial);
    }
    return safe;
}

static bool find_safe_place(const actl_stage *stage, uint32_t slot, actl_vec2 near,
                            actli_trial *trial, actl_vec2 *feet) {
    actli_actor_motion motion = {0};
    return actli_find_free_space(stage, slot, near, search_metres, &motion) &&
           actli_find_safe_ground(stage, slot, motion.body.position, NULL, feet) &&
           survives(stage, slot, *feet, stage->globals->tick, trial);
}

/// A home that has become deadly moves to safe ground nearby, or else to where the actor started.
static void move_unsafe_home(actl_stage *stage, uint32_t slot, actli_trial *trial) {
    actli_actor *actor = &stage->actors[slot];
    if (is_safe_home(stage, slot, actor->home, trial)) {
        return;
    }
    if (!find_safe_place(stage, slot, actor->home, trial, &actor->home)) {
        actor->checkpoint = -1;
        actor->home = actli_start_place(stage, slot);
    }
}

/// The box a little inside a body, and so clear of what it only touches.
static actl_body inner_box(actl_body body) {
    body.position.y += tolerance_metres;
    body.size = (actl_vec2){fmaxf(body.size.x - 2 * tolerance_metres, 0),
                            fmaxf(body.size.y - 2 * tolerance_metres, 0)};
    return body;
}

static bool overlaps_role(const actl_stage *stage, const actl_body *body, actl_role role,
                          bool boxes_only) {
    const actl_vec2 feet = body->position;
    const actl_bounds box = {{feet.x - body->size.x / 2, feet.y},
                             {feet.x + body->size.x / 2, feet.y + body->size.y}};
    actl_shape found[MAX_NEIGHBOURS];
    const size_t count = actl_world_gather(stage->world, box, found, MAX_NEIGHBOURS);
    for (size_t i = 0; i < count && i < MAX_NEIGHBOURS; i++) {
        const actl_level_shape *shape = actl_stage_shape(stage, found[i].tag);
        if (shape != NULL && shape->role == role && (shape->is_box || !boxes_only) &&
            actli_overlaps_bounds(body, found[i].bounds)) {
            return true;
        }
    }
    return false;
}

/// Whether the change has put a hazard on an actor, or a deadly drop under its feet. One that was
/// saved in mid-jump over a pit is in no more danger than it was.
static bool is_endangered(const actl_stage *stage, uint32_t slot, actli_trial *trial) {
    const actl_body *body = &stage->motions[slot].body;
    const actl_vec2 above = {body->position.x, body->position.y + tolerance_metres};
    const actl_vec2 down = {0, -2 * tolerance_metres};
    const actl_vec2 sole = {body->size.x, inner_box(*body).size.y};
    const bool lost_ground =
        body->on_ground && !actl_world_cast(stage->world, above, sole, down, true, NULL);
    return (lost_ground || overlaps_role(stage, body, ACTL_ROLE_HAZARD, false)) &&
           !survives(stage, slot, body->position, stage->globals->tick, trial);
}

static void relocate_actor(actl_stage *stage, uint32_t slot, bool displaced, actli_trial *trial) {
    const actli_actor *actor = &stage->actors[slot];
    const bool home_is_here = actor->home_room == stage->globals->room;
    if (actor->player && home_is_here) {
        move_unsafe_home(stage, slot, trial);
    }
    if (actor->dead_ticks > 0) {
        return;
    }
    const actl_vec2 feet = stage->motions[slot].body.position;
    const actl_body inner = inner_box(stage->motions[slot].body);
    // A level may have set an actor into a wall on purpose.
    const bool buried = !actl_world_fits(stage->world, inner.position, inner.size) &&
                        (actor->player || stage->motions[slot].stuck == 0);
    if (!displaced && !buried && !is_endangered(stage, slot, trial)) {
        return;
    }
    actl_vec2 place;
    if (displaced || !find_safe_place(stage, slot, feet, trial, &place)) {
        place = home_is_here ? actor->home : stage->info->spawn;
    }
    actli_place_actor(stage, slot, place);
    actli_notify_systems(stage, slot, ACTLI_TELEPORTED);
}

/// A crate that a new solid has swallowed goes back to its start.
static void reset_buried_crates(actl_stage *stage) {
    for (size_t i = 0; i < stage->objects.crate_shapes.count; i++) {
        const actl_level_shape *shape =
            actl_level_shape_at(stage->level, stage->objects.crate_shapes.items[i]);
        actli_crate *crate = &stage->objects.crates[i];
        const actl_vec2 middle = {(shape->min.x + shape->max.x) / 2,
                                  (shape->min.y + shape->max.y) / 2};
        const actl_body point = {.position = actli_shifted(middle, crate->pose.offset)};
        if (overlaps_role(stage, &point, ACTL_ROLE_SOLID, true)) {
            *crate = (actli_crate){.pose.rotation = {1, 0}};
        }
    }
    actli_sync_world(stage);
}

void actli_adapt_to_level(const actli_save *save, actli_trial *trial) {
    actl_stage *stage = save->stage;
    reset_buried_crates(stage);
    for (size_t i = 0; i < save->slots.count; i++) {
        const actli_slot_mapping *mapping = &save->slots.items[i];
        if (mapping->slot >= 0) {
            relocate_actor(stage, (uint32_t)mapping->slot, mapping->displaced, trial);
        }
    }
    for (size_t i = 0; i < stage->info->object_count; i++) {
        actl_error warning = {0};
        if (!save->room->known[i] && actli_is_actor_object(stage, i) &&
            actli_spawn_object(stage, i, &warning) != ACTL_OK) {
            warning.warning = true;
            actli_stage_report(&warning, stage);
        }
    }
}

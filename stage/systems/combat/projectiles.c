// Projectiles: boxes that fly under their own gravity, and end at what they meet.
#include "combat_system.h"

#include <math.h>
#include <string.h>

static const float default_extent = 0.3F; // Metres.
static const float max_extent = 256;      // Metres.
static const float max_speed = 4096;      // m/s, on each axis.

enum { DEFAULT_LIFE_TICKS = 300 }; ///< At 60 ticks a second.

static bool is_within(actl_vec2 vector, float limit) {
    return fabsf(vector.x) <= limit && fabsf(vector.y) <= limit;
}

static float clamp(float value, float limit) {
    return fminf(fmaxf(value, -limit), limit);
}

bool actli_projectile_is_valid(const actl_projectile *projectile) {
    return memchr(projectile->kind, '\0', sizeof projectile->kind) &&
           memchr(projectile->action, '\0', sizeof projectile->action) && projectile->pierce >= 0 &&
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
    const int32_t ticks = actl_stage_scale_ticks(stage, DEFAULT_LIFE_TICKS);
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
        .pierce = given.pierce,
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
    if (given.action != NULL) {
        memcpy(added.action, given.action, actli_cut_utf8(given.action, sizeof added.action - 1));
    }
    combat->impacts[actli_projectile_count(combat)] = (actli_impact){.opponent = INFINITY};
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

static void remove_ended(actli_combat *combat) {
    actl_projectile *all = actli_projectiles(combat);
    size_t kept = 0;
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        const actli_impact *impact = &combat->impacts[i];
        if (!impact->solid && !impact->spent && !impact->cleared && all[i].age < all[i].ticks) {
            all[kept++] = all[i];
        }
    }
    memset(combat->impacts, 0, actli_projectile_count(combat) * sizeof *combat->impacts);
    combat->projectiles->used = kept * sizeof *all;
}

void actl_stage_clear_projectiles(actl_stage *stage, actl_actor owner) {
    if (!stage) {
        return;
    }
    actli_combat *combat = actli_combat_of(stage);
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        combat->impacts[i].cleared |= owner == 0 || actli_projectiles(combat)[i].owner == owner;
    }
    if (!combat->resolving) {
        remove_ended(combat);
    }
}

const actl_projectile *actl_stage_projectile_at(const actl_stage *stage, size_t index) {
    if (!stage || index >= actli_projectile_count(actli_combat_of(stage))) {
        return NULL;
    }
    return &actli_projectiles(actli_combat_of(stage))[index];
}

static actli_impact advance(actl_projectile *projectile, const actl_world *world, float dt) {
    projectile->age++;
    projectile->previous = projectile->position;
    projectile->velocity.y = clamp(projectile->velocity.y - projectile->gravity * dt, max_speed);
    actl_vec2 move = {projectile->velocity.x * dt, projectile->velocity.y * dt};
    actl_vec2 feet = {projectile->position.x, projectile->position.y - projectile->extent.y / 2};
    actl_cast cast = {0};
    bool blocked = !projectile->through_walls &&
                   actl_world_cast(world, feet, projectile->extent, move, false, &cast);
    float share = blocked ? cast.fraction : 1;
    projectile->position.x = clamp(projectile->position.x + move.x * share, ACTLI_MAX_AMOUNT);
    projectile->position.y = clamp(projectile->position.y + move.y * share, ACTLI_MAX_AMOUNT);
    return (actli_impact){.solid = blocked, .opponent = INFINITY, .normal = cast.normal};
}

void actli_move_projectiles(actli_combat *combat, actl_stage *stage) {
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        actl_projectile *projectile = &actli_projectiles(combat)[i];

        combat->impacts[i] = advance(projectile, actli_stage_world(stage), combat->dt);

        // A box round this tick's whole path finds every opponent that could be on it.
        actl_vec2 moved = {projectile->position.x - projectile->previous.x,
                           projectile->position.y - projectile->previous.y};
        combat->projectile_boxes[i] = (actl_hitbox){
            .offset = {moved.x / 2, moved.y / 2},
            .size = {projectile->extent.x + fabsf(moved.x), projectile->extent.y + fabsf(moved.y)},
        };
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

/// When a box that moves from `from` to `to` first overlaps a fighter's hurtbox, were that moved
/// back by `back`.
static float sweep(actl_vec2 from, actl_vec2 to, actl_vec2 extent, const actl_fighter *target,
                   actl_vec2 back) {
    const float across = (target->size.x + extent.x) / 2;
    const float below = extent.y / 2;
    const actl_vec2 feet = {target->position.x + target->hurtbox_offset.x - back.x,
                            target->position.y + target->hurtbox_offset.y - back.y};
    float span[2] = {0, 1};
    clip(span, from.x, to.x, feet.x - across, feet.x + across);
    clip(span, from.y, to.y, feet.y - below, feet.y + target->size.y + below);
    return span[0] < span[1] ? span[0] : INFINITY;
}

/// It remembers the last few that it has pierced. If they are more, it takes any that it already
/// overlapped when the last tick ended for one of them.
static bool has_pierced(const actl_projectile *projectile, const actl_fighter *target) {
    const size_t count = ACTLI_COUNT(projectile->pierced);
    for (size_t i = 0; i < count; i++) {
        if (projectile->pierced[i] == target->id) {
            return true;
        }
    }
    return projectile->pierced[count - 1] != 0 &&
           isfinite(sweep(projectile->previous, projectile->previous, projectile->extent, target,
                          target->moved));
}

float actli_time_of_impact(const actl_projectile *projectile, const actl_fighter *target) {
    // Its owner may have no team, or a new one.
    const bool spared = target->invulnerable || target->id == projectile->owner ||
                        (projectile->team != 0 && target->team == projectile->team) ||
                        has_pierced(projectile, target);
    return spared ? INFINITY
                  : sweep(projectile->previous, projectile->position, projectile->extent, target,
                          (actl_vec2){0, 0});
}

/// Breaks what a projectile has flown into.
static void break_ahead(actl_stage *stage, const actl_projectile *projectile, actl_vec2 normal) {
    const float depth = 0.05F; // Metres.
    const actl_hitbox box = {.offset = {-normal.x * depth, -normal.y * depth},
                             .size = projectile->extent};
    actli_break_in_box(stage, projectile->owner, actl_hitbox_bounds(&box, projectile->position));
}

void actli_end_projectiles(actli_combat *combat, actl_stage *stage, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const actl_projectile *projectile = &actli_projectiles(combat)[i];
        const actli_impact *impact = &combat->impacts[i];
        if (impact->cleared || !(impact->solid || impact->spent)) {
            continue;
        }
        actl_events_push(actli_stage_event_buffer(stage),
                         &(actl_event){.type = ACTL_EVENT_EMIT,
                                       .actor = projectile->owner,
                                       .name = "impact",
                                       .vector = projectile->position});
        if (!impact->spent) {
            break_ahead(stage, projectile, impact->normal);
        }
    }
    remove_ended(combat);
}

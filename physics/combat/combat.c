// Finds one tick's stomps, contacts and hitbox hits among fighters.
#include "hurtbox_grid.h"
#include "memory.h"

#include <math.h>

enum { MAX_FIGHTERS = 1 << 24 };

/// Feet that were above this share of a fighter's height, and come down, stomp on it.
static const float stomp_height = 0.6F;

/// Metres between two bodies that are flush, at most.
static const float flush_gap = 0.02F;

/// What the grid's callbacks need while one attacker is tested against its opponents.
typedef struct attack {
    const actl_fighter *fighters;
    actl_blow_fn *on_blow;
    void *user;
    uint32_t attacker;
    const actl_hitbox *hitbox;
    bool stomped;
} attack;

static int32_t sign_of(float value) {
    return (value > 0) - (value < 0);
}

static actl_blow make_blow(const attack *current, actl_blow_kind kind, uint32_t target,
                           actl_bounds overlap, float damage) {
    return (actl_blow){
        .kind = kind,
        .attacker = current->attacker,
        .target = target,
        .side = sign_of(current->fighters[target].position.x -
                        current->fighters[current->attacker].position.x),
        .point = {(overlap.min.x + overlap.max.x) / 2, (overlap.min.y + overlap.max.y) / 2},
        .damage = damage,
    };
}

/// The box in which a fighter may touch others.
static actl_bounds touch_box(const actl_fighter *fighter) {
    const actl_bounds box = actli_hurtbox(fighter);
    return (actl_bounds){{box.min.x - flush_gap, box.min.y - flush_gap},
                         {box.max.x + flush_gap, box.max.y + flush_gap}};
}

/// Whether a target that was found in the attacker's touch_box does touch it. If the two overlap,
/// it narrows `overlap` to what they share.
static bool touches(const actl_fighter *attacker, const actl_fighter *target,
                    actl_bounds *overlap) {
    if (!actli_boxes_overlap(actli_hurtbox(attacker), actli_hurtbox(target))) {
        return attacker->solid || target->solid;
    }
    *overlap = actli_box_intersection(actli_hurtbox(attacker), actli_hurtbox(target));
    return true;
}

/// Whether a stomper's feet have come down on the upper part of the target, in its own sense of up.
static bool comes_down_on(const actl_fighter *stomper, const actl_fighter *target) {
    const actl_bounds own = actli_hurtbox(stomper);
    const actl_bounds other = actli_hurtbox(target);
    const float up = stomper->upside_down ? -1 : 1;
    const float descent = up * (target->moved.y - stomper->moved.y);
    const float above = stomper->upside_down ? other.max.y - own.max.y : own.min.y - other.min.y;
    return descent > 0 && above + descent >= target->size.y * stomp_height;
}

static void try_stomp(uint32_t index, actl_bounds overlap, void *user) {
    attack *current = user;
    const actl_fighter *stomper = &current->fighters[current->attacker];
    const actl_fighter *target = &current->fighters[index];
    if (touches(stomper, target, &overlap) &&
        !actli_hit_memory_find(target, stomper, ACTLI_STOMPED) && target->stompable &&
        comes_down_on(stomper, target)) {
        float damage = target->invulnerable ? 0 : stomper->stomp_damage;
        actl_blow blow = make_blow(current, ACTL_BLOW_STOMP, index, overlap, damage);
        current->on_blow(&blow, current->user);
        current->stomped = true;
    }
}

static void mark_stomped(uint32_t index, actl_bounds overlap, void *user) {
    const attack *current = user;
    const actl_fighter *stomper = &current->fighters[current->attacker];
    if (touches(stomper, &current->fighters[index], &overlap) &&
        !actli_hit_memory_find(&current->fighters[index], stomper, ACTLI_STOMPED)) {
        (void)actli_hit_memory_add(&current->fighters[index], stomper, ACTLI_STOMPED);
    }
}

static void try_contact(uint32_t index, actl_bounds overlap, void *user) {
    const attack *current = user;
    const actl_fighter *attacker = &current->fighters[current->attacker];
    const actl_fighter *target = &current->fighters[index];
    if (touches(attacker, target, &overlap) &&
        !actli_hit_memory_find(attacker, target, ACTLI_STOMPED) && !target->invulnerable) {
        actl_blow blow =
            make_blow(current, ACTL_BLOW_CONTACT, index, overlap, attacker->contact_damage);
        current->on_blow(&blow, current->user);
    }
}

/// Whether an earlier hitbox of the same swing reached the target on this tick.
static bool was_struck_already(const attack *current, const actl_fighter *target) {
    const actl_fighter *attacker = &current->fighters[current->attacker];
    const actl_bounds body = actli_hurtbox(target);
    for (const actl_hitbox *earlier = attacker->hitboxes; earlier != current->hitbox; earlier++) {
        const actl_bounds box = actl_hitbox_bounds(earlier, attacker->position);
        if (earlier->swing == current->hitbox->swing && actli_boxes_overlap(box, body)) {
            return true;
        }
    }
    return false;
}

static void try_hitbox(uint32_t index, actl_bounds overlap, void *user) {
    const attack *current = user;
    const actl_fighter *attacker = &current->fighters[current->attacker];
    const actl_fighter *target = &current->fighters[index];
    const actl_hitbox *hitbox = current->hitbox;
    if (actli_hit_memory_find(attacker, target, hitbox->swing) || target->invulnerable ||
        actli_hit_memory_is_spent(attacker, target, hitbox->swing)) {
        return;
    }
    const bool remembered = actli_hit_memory_add(attacker, target, hitbox->swing);
    if (!remembered && !attacker->caller_remembers &&
        (was_struck_already(current, target) || !actli_hit_memory_spend(attacker, hitbox->swing))) {
        return;
    }
    actl_blow blow = make_blow(current, ACTL_BLOW_HITBOX, index, overlap, hitbox->damage);
    blow.knockback = hitbox->knockback;
    blow.stop_ticks = hitbox->stop_ticks;
    blow.swing = hitbox->swing;
    blow.unremembered = !remembered;
    float push = hitbox->knockback.x != 0 ? hitbox->knockback.x : hitbox->offset.x;
    blow.side = push != 0 ? sign_of(push) : blow.side;
    current->on_blow(&blow, current->user);
}

actl_bounds actl_hitbox_bounds(const actl_hitbox *hitbox, actl_vec2 feet) {
    if (!hitbox) {
        return (actl_bounds){feet, feet};
    }
    actl_vec2 centre = {feet.x + hitbox->offset.x, feet.y + hitbox->offset.y};
    actl_vec2 half = {hitbox->size.x / 2, hitbox->size.y / 2};
    return (actl_bounds){{centre.x - half.x, centre.y - half.y},
                         {centre.x + half.x, centre.y + half.y}};
}

static bool is_finite(actl_vec2 vector) {
    return isfinite(vector.x) && isfinite(vector.y);
}

static bool is_valid(const actl_fighter *fighter) {
    bool valid = is_finite(fighter->position) && is_finite(fighter->size) &&
                 is_finite(fighter->moved) && is_finite(fighter->hurtbox_offset) &&
                 isfinite(fighter->contact_damage) && isfinite(fighter->stomp_damage) &&
                 (fighter->memory || !actli_has_hurtbox(fighter)) &&
                 (fighter->hitboxes || fighter->hitbox_count == 0);
    for (size_t i = 0; valid && i < fighter->hitbox_count; i++) {
        const actl_hitbox *hitbox = &fighter->hitboxes[i];
        valid = is_finite(hitbox->offset) && is_finite(hitbox->size) &&
                is_finite(hitbox->knockback) && isfinite(hitbox->damage);
    }
    return valid;
}

static void resolve_stomps(const actli_hurtbox_grid *grid, attack *current) {
    for (current->attacker = 0; current->attacker < grid->count; current->attacker++) {
        const actl_fighter *fighter = &grid->fighters[current->attacker];
        if (fighter->stomp_damage > 0 && actli_has_hurtbox(fighter)) {
            current->stomped = false;
            actli_hurtbox_grid_query(grid, current->attacker, touch_box(fighter), try_stomp,
                                     current);
            if (current->stomped) {
                actli_hurtbox_grid_query(grid, current->attacker, touch_box(fighter), mark_stomped,
                                         current);
            }
        }
    }
}

static void resolve_hits(const actli_hurtbox_grid *grid, attack *current) {
    for (current->attacker = 0; current->attacker < grid->count; current->attacker++) {
        const actl_fighter *fighter = &grid->fighters[current->attacker];
        if (fighter->contact_damage > 0 && actli_has_hurtbox(fighter)) {
            actli_hurtbox_grid_query(grid, current->attacker, touch_box(fighter), try_contact,
                                     current);
        }
        for (size_t i = 0; i < fighter->hitbox_count; i++) {
            current->hitbox = &fighter->hitboxes[i];
            if (current->hitbox->size.x > 0 && current->hitbox->size.y > 0) {
                actl_bounds box = actl_hitbox_bounds(current->hitbox, fighter->position);
                actli_hurtbox_grid_query(grid, current->attacker, box, try_hitbox, current);
            }
        }
    }
}

size_t actl_combat_scratch_size(size_t count) {
    return count <= MAX_FIGHTERS ? actli_hurtbox_grid_size((uint32_t)count) : 0;
}

actl_result actl_combat_resolve(const actl_fighter *fighters, size_t count, void *scratch,
                                size_t scratch_size, actl_blow_fn *on_blow, void *user) {
    if ((!fighters && count > 0) || !on_blow || !scratch ||
        (uintptr_t)scratch % sizeof(uint32_t) != 0) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (count > MAX_FIGHTERS || scratch_size < actl_combat_scratch_size(count)) {
        return ACTL_ERROR_CAPACITY;
    }
    bool opposed = false;
    for (size_t i = 0; i < count; i++) {
        if (!is_valid(&fighters[i])) {
            return ACTL_ERROR_ARGUMENT;
        }
        opposed = opposed || fighters[i].team == 0 || fighters[i].team != fighters[0].team;
    }
    for (size_t i = 0; i < count; i++) {
        if (fighters[i].memory && fighters[i].memory->attackers[0] != 0) {
            actli_hit_memory_age(fighters[i].memory);
        }
    }
    if (opposed) {
        actli_hurtbox_grid grid = actli_hurtbox_grid_build(fighters, (uint32_t)count, scratch);
        attack current = {.fighters = fighters, .on_blow = on_blow, .user = user};
        resolve_stomps(&grid, &current); // First, since a stomp excuses a contact.
        resolve_hits(&grid, &current);
    }
    return ACTL_OK;
}

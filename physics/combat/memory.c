#include "memory.h"

// A memory lists other fighters, with no gaps, and a mark for each. A mark's low bits hold a
// swing's id or ACTLI_STOMPED, and its high bits the ticks since the two last touched. Saves hold
// marks as they are, so this layout must not change.
enum {
    AGE_STEP = 1 << 17,
    /// Long enough for any pause in a swing, and too short for its id to recur.
    SWING_LIFE_TICKS = 600,
};

/// Set in a mark that the attacker keeps, in which the other fighter is the target. It is also set
/// in each of `spent` that is in use.
static const uint32_t dealt = UINT32_C(1) << 31;

static uint32_t age_of(uint32_t mark) {
    return (mark & ~dealt) / AGE_STEP;
}

static uint32_t without_age(uint32_t mark) {
    return mark & (dealt | (AGE_STEP - 1));
}

static size_t count_of(const actl_combat_memory *memory) {
    size_t count = 0;
    while (count < ACTL_COMBAT_MEMORY && memory->attackers[count] != 0) {
        count++;
    }
    return count;
}

void actli_hit_memory_age(actl_combat_memory *memory) {
    actl_combat_memory kept = {0};
    size_t count = 0;
    for (size_t i = 0; i < count_of(memory); i++) {
        const uint32_t mark = memory->marks[i];
        if (age_of(mark) < ((mark & ACTLI_STOMPED) != 0 ? 1U : SWING_LIFE_TICKS)) {
            kept.attackers[count] = memory->attackers[i];
            kept.marks[count++] = mark + AGE_STEP;
        }
    }
    for (size_t i = 0; count > 0 && i < ACTL_MAX_HITBOXES; i++) {
        if (memory->spent[i] != 0 && age_of(memory->spent[i]) < SWING_LIFE_TICKS) {
            kept.spent[i] = memory->spent[i] + AGE_STEP;
        }
    }
    *memory = kept;
}

static bool recall(actl_combat_memory *memory, uint32_t other, uint32_t mark) {
    for (size_t i = 0; memory && i < ACTL_COMBAT_MEMORY && memory->attackers[i] != 0; i++) {
        if (memory->attackers[i] == other && without_age(memory->marks[i]) == mark) {
            memory->marks[i] = mark;
            return true;
        }
    }
    return false;
}

bool actli_hit_memory_find(const actl_fighter *attacker, const actl_fighter *target,
                           uint32_t what) {
    return recall(target->memory, attacker->id, what) ||
           recall(attacker->memory, target->id, what | dealt);
}

/// An entry that could be overwritten. A higher `score` loses less, and zero means that none can
/// be.
typedef struct free_entry {
    size_t index;
    uint32_t score;
} free_entry;

/// A free place, or else the stalest that is no longer touching.
static free_entry find_free_entry(const actl_combat_memory *memory) {
    const size_t count = count_of(memory);
    if (count < ACTL_COMBAT_MEMORY) {
        return (free_entry){count, SWING_LIFE_TICKS + (uint32_t)(ACTL_COMBAT_MEMORY - count)};
    }
    free_entry best = {0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t age = age_of(memory->marks[i]);
        if (age > 1 && age > best.score) {
            best = (free_entry){i, age};
        }
    }
    return best;
}

bool actli_hit_memory_add(const actl_fighter *attacker, const actl_fighter *target, uint32_t what) {
    if (attacker->id == 0) {
        return true;
    }
    const free_entry theirs = find_free_entry(target->memory);
    const free_entry own =
        attacker->memory && target->id != 0 ? find_free_entry(attacker->memory) : (free_entry){0};
    if (own.score > theirs.score) {
        attacker->memory->attackers[own.index] = target->id;
        attacker->memory->marks[own.index] = what | dealt;
    } else if (theirs.score > 0) {
        target->memory->attackers[theirs.index] = attacker->id;
        target->memory->marks[theirs.index] = what;
    }
    return own.score > 0 || theirs.score > 0;
}

bool actli_hit_memory_spend(const actl_fighter *attacker, uint16_t swing) {
    if (!attacker->memory) {
        return false;
    }
    uint32_t *spent = attacker->memory->spent;
    size_t oldest = 0;
    for (size_t i = 0; i < ACTL_MAX_HITBOXES; i++) {
        if (without_age(spent[i]) == (swing | dealt)) {
            return true;
        }
        if (spent[oldest] != 0 && (spent[i] == 0 || spent[i] > spent[oldest])) {
            oldest = i;
        }
    }
    spent[oldest] = swing | dealt;
    return true;
}

bool actli_hit_memory_is_spent(const actl_fighter *attacker, const actl_fighter *target,
                               uint16_t swing) {
    for (size_t i = 0; attacker->memory && i < ACTL_MAX_HITBOXES; i++) {
        uint32_t *mark = &attacker->memory->spent[i];
        if (without_age(*mark) == (swing | dealt) && age_of(*mark) > 0 &&
            count_of(target->memory) == ACTL_COMBAT_MEMORY) {
            *mark = without_age(*mark) + AGE_STEP; // It is touching, and so does not expire.
            return true;
        }
    }
    return false;
}

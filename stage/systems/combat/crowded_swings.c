// Whom a swing has hit, where a melee is too dense for the fighters' own memories. Such a swing
// gets a row with a bit for every slot, so it still hits each target exactly once.
#include "combat_system.h"

enum {
    WORD_BITS = 64,
    ROW_BYTES_AN_ACTOR = 256, ///< This gives each of 1,000 actors about two rows.
    LIFE_TICKS = 600,         ///< As for a fighter's own memory.
};

typedef struct swing_row {
    actl_actor attacker;
    uint16_t swing;
    uint16_t age;       ///< Ticks since it last touched anybody.
    uint64_t targets[]; ///< A bit for each slot.
} swing_row;

static size_t row_size(const actl_stage *stage) {
    return sizeof(swing_row) +
           (actli_stage_capacity(stage) + WORD_BITS - 1) / WORD_BITS * sizeof(uint64_t);
}

static swing_row *row_at(const actli_combat *combat, size_t offset) {
    return (swing_row *)((char *)combat->crowded_swings->data + offset);
}

static uint64_t bit_of(uint32_t slot) {
    return UINT64_C(1) << slot % WORD_BITS;
}

actli_region *actli_create_crowded_swings(actl_stage *stage) {
    const size_t actors = actli_stage_capacity(stage);
    const size_t affordable = actors * ROW_BYTES_AN_ACTOR / row_size(stage);
    const size_t wanted = actors * ACTL_MAX_LAYERS;
    return actli_stage_region(stage, (wanted < affordable ? wanted : affordable) * row_size(stage));
}

void actli_age_crowded_swings(actli_combat *combat, const actl_stage *stage) {
    const size_t size = row_size(stage);
    size_t kept = 0;
    for (size_t at = 0; at < combat->crowded_swings->used; at += size) {
        if (++row_at(combat, at)->age <= LIFE_TICKS) {
            memmove(row_at(combat, kept), row_at(combat, at), size);
            kept += size;
        }
    }
    combat->crowded_swings->used = kept;
}

void actli_forget_crowded_target(actli_combat *combat, const actl_stage *stage, uint32_t slot) {
    for (size_t at = 0; at < combat->crowded_swings->used; at += row_size(stage)) {
        row_at(combat, at)->targets[slot / WORD_BITS] &= ~bit_of(slot);
    }
}

/// A new row, or else the one that has gone longest without touching; NULL if all are in use.
static swing_row *add_row(actli_combat *combat, size_t size) {
    actli_region *rows = combat->crowded_swings;
    swing_row *row = NULL;
    if (rows->used < rows->capacity) {
        row = row_at(combat, rows->used);
        rows->used += size;
    } else {
        for (size_t at = 0; at < rows->used; at += size) {
            const uint16_t oldest = row != NULL ? row->age : 1;
            row = row_at(combat, at)->age > oldest ? row_at(combat, at) : row;
        }
    }
    return row != NULL ? memset(row, 0, size) : NULL;
}

bool actli_is_first_hit(actli_combat *combat, actl_stage *stage, actl_actor attacker,
                        const actl_blow *blow, uint32_t target_slot) {
    const size_t size = row_size(stage);
    swing_row *row = NULL;
    for (size_t at = 0; row == NULL && at < combat->crowded_swings->used; at += size) {
        swing_row *next = row_at(combat, at);
        row = next->attacker == attacker && next->swing == blow->swing ? next : NULL;
    }
    if (row == NULL && !blow->unremembered) {
        return true;
    }
    row = row != NULL ? row : add_row(combat, size);
    if (row == NULL) {
        actli_stage_warn_of_limit(stage, attacker, "combat",
                                  "too many swings are in dense crowds at once");
        return false;
    }
    uint64_t *word = &row->targets[target_slot / WORD_BITS];
    const bool is_first = (*word & bit_of(target_slot)) == 0;
    *word |= bit_of(target_slot);
    row->attacker = attacker;
    row->swing = blow->swing;
    row->age = 0;
    return is_first;
}

/// A row's targets are listed by their slots in the save.
static void archive_row(actli_archive *archive, swing_row *row) {
    const actli_archive_block block = actli_open_record(archive);
    actli_archive_actor(archive, &row->attacker);
    actli_archive_u16(archive, &row->swing);
    row->age = (uint16_t)actli_archive_uint(archive, row->age, 2, LIFE_TICKS);
    const uint32_t slots = actli_saved_slot_count(archive);
    for (uint32_t saved = 0; !archive->reading && saved < slots; saved++) {
        if ((row->targets[saved / WORD_BITS] & bit_of(saved)) != 0) {
            actli_archive_u32(archive, &saved);
        }
    }
    while (actli_archive_more(archive, false)) {
        const int32_t slot =
            actli_saved_slot(archive, (uint32_t)actli_archive_uint(archive, 0, 4, slots));
        if (slot >= 0) {
            row->targets[slot / WORD_BITS] |= bit_of((uint32_t)slot);
        }
    }
    actli_close_record(archive, block);
}

void actli_archive_crowded_swings(actli_archive *archive, actli_combat *combat,
                                  const actl_stage *stage) {
    actli_region *rows = combat->crowded_swings;
    const size_t size = row_size(stage);
    rows->used = archive->reading ? 0 : rows->used;
    for (size_t at = 0; at < rows->capacity && actli_archive_more(archive, at < rows->used);
         at += size) {
        archive_row(archive, archive->reading ? add_row(combat, size) : row_at(combat, at));
    }
}

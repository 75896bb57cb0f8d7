// Combat's section of a save: a version, each actor's state in the order of the slots, and the
// projectiles. Of an actor's settings, it holds only those that the game has changed.
#include "combat_system.h"

#include <string.h>

enum { FORMAT_VERSION = 2 };

typedef struct settings_archive {
    actli_archive *archive;
    const actl_level_object *object;
} settings_archive;

/// Whether the saved value of a setting counts, and not the one from today's files.
static bool archive_override(settings_archive settings, const char *name, bool changed) {
    if (settings.archive->version >= 2) {
        return actli_archive_flag(settings.archive, changed);
    }
    // Version 1 does not say who chose a value. It gives way only to an edited level's property.
    return settings.object == NULL || !actli_saved_level_changed(settings.archive) ||
           actl_level_property_find(settings.object->properties, name) == NULL;
}

/// The field has the name of its property.
#define ARCHIVE_SETTING(type, field)                                                               \
    do {                                                                                           \
        const bool overridden = archive_override(settings, #field, state->field != today->field);  \
        actli_archive_##type(settings.archive, &state->field);                                     \
        state->field = overridden ? state->field : today->field;                                   \
    } while (false)

static void archive_state(settings_archive settings, actli_combat_state *state,
                          const actli_combat_state *today) {
    actli_archive *archive = settings.archive;
    ARCHIVE_SETTING(u32, team);
    ARCHIVE_SETTING(float, contact_damage);
    ARCHIVE_SETTING(float, stomp_damage);
    ARCHIVE_SETTING(float, stomp_speed);
    ARCHIVE_SETTING(u16, invulnerable_ticks);
    ARCHIVE_SETTING(u16, hit_stop_ticks);
    actli_archive_u16(archive, &state->invulnerable_left);
    actli_archive_u16(archive, &state->contact_grace);
    actli_archive_u16(archive, &state->harmless_left);
    ARCHIVE_SETTING(u8, stompable);
    if (archive->version == 1 && state->stompable == 1 && today->stompable != 0) {
        state->stompable = today->stompable; // Version 1 does not tell a default from a choice.
    }
    state->pending = (uint8_t)actli_archive_uint(archive, state->pending, 1,
                                                 ACTLI_HIT_PENDING | ACTLI_BLOCK_PENDING);
    actli_archive_float(archive, &state->pending_damage);
    for (size_t i = 0; i < ACTL_COMBAT_MEMORY; i++) { // The list has no gaps, so a zero ends it.
        actli_archive_actor(archive, &state->memory.attackers[i]);
        if (state->memory.attackers[i] == 0) {
            break;
        }
        actli_archive_u32(archive, &state->memory.marks[i]);
    }
    for (size_t i = 0; archive->version >= 2 && i < ACTL_MAX_HITBOXES; i++) {
        actli_archive_u32(archive, &state->memory.spent[i]);
    }
}

/// Writes or reads an actor's hitboxes, or its hurtbox if it has one of its own.
static void archive_boxes(actli_archive *archive, actli_combat *combat, int32_t slot,
                          bool hurtbox) {
    const actli_live_box *live = combat->live_boxes->data;
    actl_bounds boxes[ACTL_MAX_LIVE_HITBOXES] = {0};
    size_t count = 0;
    for (size_t i = 0; !archive->reading && i < combat->live_boxes->used / sizeof *live; i++) {
        if (live[i].slot == (uint32_t)slot && live[i].is_hurtbox == hurtbox) {
            boxes[count++] = live[i].bounds;
        }
    }
    count = (size_t)actli_archive_uint(archive, count, 2, hurtbox ? 1 : ACTLI_COUNT(boxes));
    for (size_t i = 0; i < count; i++) {
        actli_archive_place(archive, &boxes[i].min);
        actli_archive_place(archive, &boxes[i].max);
        if (archive->reading && slot >= 0) {
            actli_add_live_box(combat, (actli_live_box){(uint32_t)slot, hurtbox, boxes[i]});
        }
    }
}

/// `slot` is negative for an actor that a patch has removed.
static void archive_combatant(actli_archive *archive, actli_combat *combat, const actl_stage *stage,
                              int32_t slot) {
    settings_archive settings = {.archive = archive};
    actli_combat_state today = {0};
    actli_combat_state state = {0};

    if (slot >= 0) {
        settings.object = actli_actor_object(stage, (uint32_t)slot);
        actli_read_combat_settings(&today, stage, (uint32_t)slot, settings.object);
        state = combat->states[slot];
    }
    const actli_archive_block block = actli_open_record(archive);
    archive_state(settings, &state, &today);
    state.invulnerable_by_action = actli_archive_flag(archive, state.invulnerable_by_action != 0);
    archive_boxes(archive, combat, slot, false);
    if (archive->version >= 2) {
        archive_boxes(archive, combat, slot, true);
        actli_archive_float(archive, &state.pending_blocked);
        actli_archive_u32(archive, &state.bounced_swing);
        actli_archive_u16(archive, &state.chosen);
    }
    actli_close_record(archive, block);
    if (archive->reading && slot >= 0) {
        combat->states[slot] = state;
    }
}

static void archive_text(actli_archive *archive, char text[ACTL_MAX_PROJECTILE_KIND_SIZE]) {
    const void *bytes = actli_archive_bytes(archive, text, ACTL_MAX_PROJECTILE_KIND_SIZE);
    if (archive->reading && bytes != NULL) {
        memcpy(text, bytes, ACTL_MAX_PROJECTILE_KIND_SIZE);
    }
}

static void archive_projectile(actli_archive *archive, actl_projectile *projectile) {
    const actli_archive_block block = actli_open_record(archive);
    archive_text(archive, projectile->kind);
    actli_archive_actor(archive, &projectile->owner);
    actli_archive_u32(archive, &projectile->team);
    actli_archive_place(archive, &projectile->position);
    actli_archive_place(archive, &projectile->previous);
    actli_archive_vec2(archive, &projectile->velocity);
    actli_archive_vec2(archive, &projectile->extent);
    actli_archive_vec2(archive, &projectile->knockback);
    actli_archive_float(archive, &projectile->gravity);
    actli_archive_float(archive, &projectile->damage);
    projectile->age =
        (int32_t)actli_archive_uint(archive, (uint16_t)projectile->age, 2, UINT16_MAX);
    projectile->ticks =
        (int32_t)actli_archive_uint(archive, (uint16_t)projectile->ticks, 2, UINT16_MAX);
    actli_archive_bool(archive, &projectile->through_walls);
    if (archive->version >= 2) {
        archive_text(archive, projectile->action);
        actli_archive_i32(archive, &projectile->pierce);
        for (size_t i = 0; i < ACTLI_COUNT(projectile->pierced); i++) {
            actli_archive_actor(archive, &projectile->pierced[i]);
        }
    }
    actli_archive_check(archive, actli_projectile_is_valid(projectile));
    actli_close_record(archive, block);
}

actl_result actli_combat_archive(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error) {
    (void)error;
    actli_combat *combat = self;
    actli_archive_version(archive, FORMAT_VERSION);
    if (archive->reading) {
        combat->live_boxes->used = 0;
    }
    for (uint32_t saved = 0; saved < actli_saved_slot_count(archive); saved++) {
        if (actli_saved_slot(archive, saved) != ACTLI_SAVED_NONE) {
            archive_combatant(archive, combat, stage, actli_saved_slot(archive, saved));
        }
    }
    const size_t count = (size_t)actli_archive_uint(archive, actli_projectile_count(combat), 4,
                                                    ACTL_MAX_PROJECTILES);
    if (archive->reading) {
        combat->projectiles->used = count * sizeof(actl_projectile);
        memset(actli_projectiles(combat), 0, combat->projectiles->used);
    }
    for (size_t i = 0; i < count; i++) {
        actl_projectile copy = actli_projectiles(combat)[i];
        archive_projectile(archive, archive->reading ? &actli_projectiles(combat)[i] : &copy);
    }
    actli_archive_crowded_swings(archive, combat, stage);
    return ACTL_OK;
}

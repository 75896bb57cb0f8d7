// Combat's section of a save: a version, each actor's fight in the order of the slots, and the
// projectiles. Of a fight's settings, it holds only those that the game has changed.
#include "combat_part.h"
#include "saves/section.h"

#include <string.h>

enum { FORMAT_VERSION = 2 };

typedef struct fight_settings {
    actli_archive *archive;
    const actl_level_object *object;
} fight_settings;

/// Whether the saved value of a setting counts, and not the one from today's files.
static bool archive_override(fight_settings settings, const char *name, bool changed) {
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
        const bool overridden = archive_override(settings, #field, fight->field != today->field);  \
        actli_archive_##type(settings.archive, &fight->field);                                     \
        fight->field = overridden ? fight->field : today->field;                                   \
    } while (false)

static void archive_fight(fight_settings settings, actli_fight *fight, const actli_fight *today) {
    actli_archive *archive = settings.archive;
    ARCHIVE_SETTING(u32, team);
    ARCHIVE_SETTING(float, contact_damage);
    ARCHIVE_SETTING(float, stomp_damage);
    ARCHIVE_SETTING(float, stomp_speed);
    ARCHIVE_SETTING(u16, invulnerable_ticks);
    ARCHIVE_SETTING(u16, hit_stop_ticks);
    actli_archive_u16(archive, &fight->invulnerable_left);
    actli_archive_u16(archive, &fight->contact_grace);
    actli_archive_u16(archive, &fight->reeling);
    ARCHIVE_SETTING(u8, stompable);
    fight->hit_pending = actli_archive_flag(archive, fight->hit_pending != 0);
    actli_archive_float(archive, &fight->pending_damage);
    for (size_t i = 0; i < ACTL_COMBAT_MEMORY; i++) { // The list has no gaps, so a zero ends it.
        actli_archive_actor(archive, &fight->memory.attackers[i]);
        if (fight->memory.attackers[i] == 0) {
            break;
        }
        actli_archive_u32(archive, &fight->memory.marks[i]);
    }
    for (size_t i = 0; archive->version >= 2 && i < ACTL_MAX_HITBOXES; i++) {
        actli_archive_u32(archive, &fight->memory.spent[i]);
    }
}

static void archive_guard(actli_archive *archive, actli_guard *guard) {
    guard->invulnerable = actli_archive_flag(archive, guard->invulnerable != 0);
    guard->hitbox_count =
        (uint16_t)actli_archive_uint(archive, guard->hitbox_count, 2, ACTL_MAX_HITBOXES);
    for (size_t i = 0; i < guard->hitbox_count; i++) {
        actli_archive_place(archive, &guard->hitboxes[i].min);
        actli_archive_place(archive, &guard->hitboxes[i].max);
    }
}

/// `slot` is negative for an actor that a patch has removed.
static void archive_combatant(actli_archive *archive, actli_combat *combat, const actl_stage *stage,
                              int32_t slot) {
    fight_settings settings = {.archive = archive};
    actli_fight today = {0};
    actli_fight fight = {0};
    actli_guard guard = {0};
    if (slot >= 0) {
        settings.object = actli_saved_object(archive, (uint32_t)slot);
        actli_combat_settings(&today, stage, (uint32_t)slot, settings.object);
        fight = combat->fights[slot];
        guard = combat->guards[slot];
    }
    const actli_archive_block block = actli_open_record(archive);
    archive_fight(settings, &fight, &today);
    archive_guard(archive, &guard);
    actli_close_record(archive, block);
    if (archive->reading && slot >= 0) {
        combat->fights[slot] = fight;
        combat->guards[slot] = guard;
    }
}

static void archive_projectile(actli_archive *archive, actl_projectile *projectile) {
    const actli_archive_block block = actli_open_record(archive);
    const void *kind = actli_archive_bytes(archive, projectile->kind, sizeof projectile->kind);
    if (archive->reading && kind != NULL) {
        memcpy(projectile->kind, kind, sizeof projectile->kind);
    }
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
    actli_archive_check(archive, actli_projectile_is_valid(projectile));
    actli_close_record(archive, block);
}

actl_result actli_combat_archive(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error) {
    (void)error;
    actli_combat *combat = self;
    actli_archive_version(archive, FORMAT_VERSION);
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
    return ACTL_OK;
}

// Combat's section of a save: a version, each actor's fight in the order of the slots, and the
// projectiles. One list of fields serves both ways, so the two cannot drift apart.
#include "combat_part.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };

/// Has one of the two.
typedef struct channel {
    actli_writer *writer;
    actli_reader *reader;
} channel;

static uint32_t pass_uint(channel way, uint32_t value, size_t bytes) {
    if (way.reader) {
        return (uint32_t)actli_read_uint(way.reader, bytes);
    }
    actli_write_uint(way.writer, value, bytes);
    return value;
}

static void pass_32(channel way, uint32_t *value) {
    *value = pass_uint(way, *value, sizeof *value);
}

static void pass_16(channel way, uint16_t *value) {
    *value = (uint16_t)pass_uint(way, *value, sizeof *value);
}

static bool pass_flag(channel way, bool value) {
    return pass_uint(way, value, 1) != 0;
}

static void pass_float(channel way, float *value) {
    if (way.reader) {
        *value = actli_read_float(way.reader);
    } else {
        actli_write_float(way.writer, *value);
    }
}

static void pass_vec2(channel way, actl_vec2 *value) {
    pass_float(way, &value->x);
    pass_float(way, &value->y);
}

static void pass_fight(channel way, actli_fight *fight) {
    pass_32(way, &fight->team);
    pass_float(way, &fight->contact_damage);
    pass_float(way, &fight->stomp_damage);
    pass_float(way, &fight->stomp_speed);
    pass_16(way, &fight->invulnerable_ticks);
    pass_16(way, &fight->hit_stop_ticks);
    pass_16(way, &fight->invulnerable_left);
    pass_16(way, &fight->contact_grace);
    pass_16(way, &fight->reeling);
    fight->stompable = pass_flag(way, fight->stompable != 0);
    fight->hit_pending = pass_flag(way, fight->hit_pending != 0);
    pass_float(way, &fight->pending_damage);
    for (size_t i = 0; i < ACTL_COMBAT_MEMORY; i++) { // The list has no gaps, so a zero ends it.
        pass_32(way, &fight->memory.attackers[i]);
        if (fight->memory.attackers[i] == 0) {
            break;
        }
        pass_32(way, &fight->memory.marks[i]);
    }
}

/// False if it has too many hitboxes.
static bool pass_guard(channel way, actli_guard *guard) {
    guard->invulnerable = pass_flag(way, guard->invulnerable != 0);
    pass_16(way, &guard->hitbox_count);
    if (guard->hitbox_count > ACTL_MAX_HITBOXES) {
        return false;
    }
    for (size_t i = 0; i < guard->hitbox_count; i++) {
        pass_vec2(way, &guard->hitboxes[i].min);
        pass_vec2(way, &guard->hitboxes[i].max);
    }
    return true;
}

static void pass_projectile(channel way, actl_projectile *projectile) {
    for (size_t i = 0; i < sizeof projectile->kind; i++) {
        projectile->kind[i] = (char)pass_uint(way, (unsigned char)projectile->kind[i], 1);
    }
    pass_32(way, &projectile->owner);
    pass_32(way, &projectile->team);
    pass_vec2(way, &projectile->position);
    pass_vec2(way, &projectile->previous);
    pass_vec2(way, &projectile->velocity);
    pass_vec2(way, &projectile->extent);
    pass_vec2(way, &projectile->knockback);
    pass_float(way, &projectile->gravity);
    pass_float(way, &projectile->damage);
    projectile->age = (int32_t)pass_uint(way, (uint32_t)projectile->age, sizeof(uint16_t));
    projectile->ticks = (int32_t)pass_uint(way, (uint32_t)projectile->ticks, sizeof(uint16_t));
    projectile->through_walls = pass_flag(way, projectile->through_walls);
}

void actli_combat_save(const void *self, const actl_stage *stage, actli_writer *writer) {
    const actli_combat *combat = self;
    channel way = {.writer = writer};
    pass_uint(way, FORMAT_VERSION, 1);
    for (uint32_t slot = 0; slot < actli_stage_slot_count(stage); slot++) {
        if (actli_stage_actors(stage)[slot].id != 0) {
            actli_fight fight = combat->fights[slot];
            actli_guard guard = combat->guards[slot];
            pass_fight(way, &fight);
            pass_guard(way, &guard);
        }
    }
    pass_uint(way, (uint32_t)actli_projectile_count(combat), sizeof(uint32_t));
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        actl_projectile projectile = actli_projectiles(combat)[i];
        pass_projectile(way, &projectile);
    }
}

actl_result actli_combat_load(void *self, actl_stage *stage, actli_reader *reader,
                              actl_error *error) {
    actli_combat *combat = self;
    channel way = {.reader = reader};
    if (pass_uint(way, 0, 1) > FORMAT_VERSION) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "the save's combat section is from a later version");
    }
    bool valid = true;
    for (uint32_t slot = 0; valid && slot < actli_stage_slot_count(stage); slot++) {
        if (actli_stage_actors(stage)[slot].id != 0) {
            pass_fight(way, &combat->fights[slot]);
            valid = pass_guard(way, &combat->guards[slot]);
        }
    }
    uint32_t count = pass_uint(way, 0, sizeof(uint32_t));
    valid = valid && count <= ACTL_MAX_PROJECTILES;
    for (size_t i = 0; valid && i < count; i++) {
        actl_projectile *projectile = &actli_projectiles(combat)[i];
        memset(projectile, 0, sizeof *projectile);
        pass_projectile(way, projectile);
        valid = actli_projectile_is_valid(projectile);
    }
    if (!valid || reader->failed) {
        return actli_fail(error, ACTL_ERROR_FORMAT, "the save's combat section is damaged");
    }
    combat->projectiles->used = count * sizeof(actl_projectile);
    return ACTL_OK;
}

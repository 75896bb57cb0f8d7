// How each actor fights: its settings from the files, what the game changes, and what modifiers do.
#include "combat_part.h"

#include <math.h>

static const float default_stomp_speed = 10; // m/s

/// At 60 ticks a second.
enum { DEFAULT_INVULNERABLE_TICKS = 60, DEFAULT_RESPAWN_GRACE_TICKS = 60 };

/// A larger one has no exact float, and so came from the game and not from a parameter.
enum { MAX_EXACT_TEAM = 1 << 24 };

static const char *const names[] = {
    "team",      "contact_damage", "stomp_damage",       "stomp_speed",
    "stompable", "hit_stop_ticks", "invulnerable_ticks",
};

static float within(float value, float max) {
    return fminf(fmaxf(value, 0), max);
}

typedef struct sources {
    const actl_stage *stage;
    const actl_level_object *object;
    const actl_moveset *moveset;
    uint32_t slot;
} sources;

/// What the game sets for the player beats a property of the place where that starts.
static bool reads_property(sources from, const char *name) {
    const int32_t object = actli_stage_actors(from.stage)[from.slot].object;
    const bool is_spawn = object == actl_level_get_info(actl_stage_level(from.stage))->spawn_object;
    return from.object != NULL &&
           !(is_spawn && actli_stage_sets_param(from.stage, from.slot, name));
}

static float setting(sources from, const char *name, float fallback, float max) {
    const float value = within(actl_moveset_param(from.moveset, name, fallback), max);
    if (!reads_property(from, name)) {
        return value;
    }
    const float own = (float)actli_stage_number(from.stage, from.object, name, value, 0, max);
    if (own != value && actl_param_varies(from.moveset, actl_find_param(from.moveset, name))) {
        actli_stage_warn(from.stage, actli_stage_source(from.stage, from.object, name), 0,
                         "the property '%s' shuts out the moveset's modifiers on that parameter: "
                         "name it 'set.%s' to keep them",
                         name, name);
    }
    return own;
}

static uint16_t duration(sources from, const char *name, int32_t fallback) {
    const float ticks = (float)actli_stage_ticks(from.stage, fallback);
    return (uint16_t)setting(from, name, ticks, ACTL_MAX_TICKS);
}

void actli_combat_settings(actli_fight *fight, const actl_stage *stage, uint32_t slot,
                           const actl_level_object *object) {
    const actli_actor *actor = &actli_stage_actors(stage)[slot];
    const sources from = {stage, object, actli_stage_moveset(stage, slot), slot};
    const bool friendly = actor->player || actor->in_crowd;
    fight->team = (uint32_t)setting(from, "team", friendly ? ACTL_TEAM_PLAYERS : ACTL_TEAM_ENEMIES,
                                    ACTLI_MAX_AMOUNT);
    fight->contact_damage = setting(from, "contact_damage", 0, ACTLI_MAX_AMOUNT);
    fight->stomp_damage = setting(from, "stomp_damage", actor->player ? 1 : 0, ACTLI_MAX_AMOUNT);
    fight->stomp_speed = setting(from, "stomp_speed", default_stomp_speed, ACTLI_MAX_AMOUNT);
    const bool stompable = actl_moveset_param(from.moveset, "stompable", actor->player ? 0 : 1) > 0;
    fight->stompable = reads_property(from, "stompable")
                           ? actli_stage_truth(stage, object, "stompable", stompable)
                           : stompable;
    fight->hit_stop_ticks = duration(from, "hit_stop_ticks", 0);
    fight->invulnerable_ticks =
        duration(from, "invulnerable_ticks", actor->player ? DEFAULT_INVULNERABLE_TICKS : 0);
}

float actli_combat_param(const actl_stage *stage, uint32_t slot, const char *name, float fallback) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    return actl_get_param(moveset, actli_stage_controller(stage, slot),
                          actl_find_param(moveset, name), fallback);
}

uint16_t actli_respawn_grace(const actl_stage *stage, uint32_t slot) {
    const int32_t fallback = actli_stage_actors(stage)[slot].player
                                 ? actli_stage_ticks(stage, DEFAULT_RESPAWN_GRACE_TICKS)
                                 : 0;
    return (uint16_t)within(actli_combat_param(stage, slot, "respawn_grace_ticks", (float)fallback),
                            ACTL_MAX_TICKS);
}

bool actli_combat_settings_vary(const actl_moveset *moveset) {
    for (size_t i = 0; i < ACTLI_COUNT(names); i++) {
        if (actl_param_varies(moveset, actl_find_param(moveset, names[i]))) {
            return true;
        }
    }
    return false;
}

/// A setting follows the modifiers on its parameter for as long as it has that parameter's value.
static float modified(const actl_stage *stage, uint32_t slot, const char *name, float kept,
                      float max, bool whole) {
    const float base =
        within(actl_moveset_param(actli_stage_moveset(stage, slot), name, kept), max);
    return kept == (whole ? truncf(base) : base)
               ? within(actli_combat_param(stage, slot, name, kept), max)
               : kept;
}

actl_combatant actli_modified_combatant(const actl_stage *stage, uint32_t slot) {
    const actli_combat *combat = actli_combat_of(stage);
    actl_combatant now = actli_plain_combatant(&combat->fights[slot]);
    const uint16_t kind = actli_stage_actors(stage)[slot].kind;
    if (kind < combat->kinds_known && !combat->modified[kind]) {
        return now;
    }
    if (now.team <= MAX_EXACT_TEAM) {
        now.team = (uint32_t)modified(stage, slot, "team", (float)now.team, ACTLI_MAX_AMOUNT, true);
    }
    now.contact_damage =
        modified(stage, slot, "contact_damage", now.contact_damage, ACTLI_MAX_AMOUNT, false);
    now.stomp_damage =
        modified(stage, slot, "stomp_damage", now.stomp_damage, ACTLI_MAX_AMOUNT, false);
    now.stomp_speed =
        modified(stage, slot, "stomp_speed", now.stomp_speed, ACTLI_MAX_AMOUNT, false);
    now.stompable = modified(stage, slot, "stompable", now.stompable ? 1 : 0, 1, false) > 0;
    now.hit_stop_ticks = (int32_t)modified(stage, slot, "hit_stop_ticks", (float)now.hit_stop_ticks,
                                           ACTL_MAX_TICKS, true);
    now.invulnerable_ticks = (int32_t)modified(stage, slot, "invulnerable_ticks",
                                               (float)now.invulnerable_ticks, ACTL_MAX_TICKS, true);
    return now;
}

actl_result actl_stage_get_combatant(const actl_stage *stage, actl_actor actor,
                                     actl_combatant *combatant) {
    uint32_t slot = 0;
    const actl_result result = actli_combat_slot(stage, actor, combatant != NULL, &slot);
    if (result == ACTL_OK) {
        *combatant = actli_modified_combatant(stage, slot);
    }
    return result;
}

static bool is_duration(int32_t ticks) {
    return ticks >= 0 && ticks <= ACTL_MAX_TICKS;
}

actl_result actl_stage_set_combatant(actl_stage *stage, actl_actor actor,
                                     const actl_combatant *combatant) {
    const bool valid =
        combatant && actli_is_amount(combatant->contact_damage) &&
        actli_is_amount(combatant->stomp_damage) && actli_is_amount(combatant->stomp_speed) &&
        is_duration(combatant->invulnerable_ticks) && is_duration(combatant->hit_stop_ticks);
    uint32_t slot = 0;
    const actl_result result = actli_combat_slot(stage, actor, valid, &slot);
    if (result != ACTL_OK) {
        return result;
    }
    // A field that comes back as it was read is left alone, or a modifier's value would stick.
    const actl_combatant now = actli_modified_combatant(stage, slot);
    actli_fight *fight = &actli_combat_of(stage)->fights[slot];
    if (combatant->team != now.team) {
        fight->team = combatant->team;
    }
    if (combatant->contact_damage != now.contact_damage) {
        fight->contact_damage = combatant->contact_damage;
    }
    if (combatant->stomp_damage != now.stomp_damage) {
        fight->stomp_damage = combatant->stomp_damage;
    }
    if (combatant->stomp_speed != now.stomp_speed) {
        fight->stomp_speed = combatant->stomp_speed;
    }
    if (combatant->invulnerable_ticks != now.invulnerable_ticks) {
        fight->invulnerable_ticks = (uint16_t)combatant->invulnerable_ticks;
    }
    if (combatant->hit_stop_ticks != now.hit_stop_ticks) {
        fight->hit_stop_ticks = (uint16_t)combatant->hit_stop_ticks;
    }
    if (combatant->stompable != now.stompable) {
        fight->stompable = combatant->stompable;
    }
    return ACTL_OK;
}

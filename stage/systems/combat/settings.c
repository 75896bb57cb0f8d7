// How each actor fights: its settings from the files, what the game changes, and what modifiers do.
#include "combat_system.h"

#include <actionctl/rooms.h>

#include <math.h>

static const float default_stomp_speed = 10; // m/s

/// These durations are at 60 ticks a second.
enum { DEFAULT_INVULNERABLE_TICKS = 60, DEFAULT_RESPAWN_GRACE_TICKS = 60 };

/// A larger team has no exact float, and so came from the game and not from a parameter.
enum { MAX_EXACT_TEAM = 1 << 24 };

static const char *const names[ACTLI_SETTING_COUNT] = {
    // Read by combat.
    // number: Team-mates do not hurt each other.
    [ACTLI_TEAM] = "team",
    // health: Damage to an opponent that touches it.
    [ACTLI_CONTACT_DAMAGE] = "contact_damage",
    // health: Damage to an opponent that it lands on.
    [ACTLI_STOMP_DAMAGE] = "stomp_damage",
    [ACTLI_STOMP_SPEED] = "stomp_speed",
    // 0 or 1: Whether others can stomp it.
    [ACTLI_STOMPABLE] = "stompable",
    [ACTLI_HIT_STOP_TICKS] = "hit_stop_ticks",
    [ACTLI_INVULNERABLE_TICKS] = "invulnerable_ticks",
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
    const actli_actor *actor = &actli_stage_actors(from.stage)[from.slot];
    const actl_level *room = actl_level_room_at(actl_stage_level(from.stage), actor->object_room);
    const bool is_spawn = actor->object == actl_level_get_info(room)->spawn_object;
    return from.object != NULL &&
           !(is_spawn && actli_stage_sets_param(from.stage, from.slot, name));
}

static float setting(sources from, const char *name, float fallback, float max) {
    const float value = within(actl_moveset_param(from.moveset, name, fallback), max);
    if (!reads_property(from, name)) {
        return value;
    }
    return (float)actli_stage_number(from.stage, from.object, name, value, 0, max);
}

static uint16_t duration(sources from, const char *name, int32_t fallback) {
    const float ticks = (float)actl_stage_scale_ticks(from.stage, fallback);
    return (uint16_t)setting(from, name, ticks, ACTL_MAX_TICKS);
}

static uint8_t read_stompable(sources from, bool player) {
    const char *name = "stompable";
    const bool by_moveset = actl_moveset_param(from.moveset, name, player ? 0 : 1) > 0;
    if (reads_property(from, name) &&
        actl_level_property_find(from.object->properties, name) != NULL) {
        return actli_stage_truth(from.stage, from.object, name, by_moveset);
    }
    return by_moveset && actl_find_param(from.moveset, name) < 0 ? ACTLI_STOMPABLE_UNLESS_SOLID
                                                                 : by_moveset;
}

void actli_read_combat_settings(actli_combat_state *state, const actl_stage *stage, uint32_t slot,
                                const actl_level_object *object) {
    const actli_actor *actor = &actli_stage_actors(stage)[slot];
    const sources from = {stage, object, actli_stage_moveset(stage, slot), slot};
    const bool friendly = actor->player || actor->in_crowd;
    state->team = (uint32_t)setting(from, "team", friendly ? ACTL_TEAM_PLAYERS : ACTL_TEAM_ENEMIES,
                                    ACTLI_MAX_AMOUNT);
    state->contact_damage = setting(from, "contact_damage", 0, ACTLI_MAX_AMOUNT);
    state->stomp_damage = setting(from, "stomp_damage", actor->player ? 1 : 0, ACTLI_MAX_AMOUNT);
    state->stomp_speed = setting(from, "stomp_speed", default_stomp_speed, ACTLI_MAX_AMOUNT);
    state->stompable = read_stompable(from, actor->player);
    state->hit_stop_ticks = duration(from, "hit_stop_ticks", 0);
    state->invulnerable_ticks =
        duration(from, "invulnerable_ticks", actor->player ? DEFAULT_INVULNERABLE_TICKS : 0);
}

/// Calls `apply` with the bit, the type and the name of each setting.
#define EACH_SETTING(apply)                                                                        \
    apply(0, uint32_t, team);                                                                      \
    apply(1, float, contact_damage);                                                               \
    apply(2, float, stomp_damage);                                                                 \
    apply(3, float, stomp_speed);                                                                  \
    apply(4, uint16_t, invulnerable_ticks);                                                        \
    apply(5, uint16_t, hit_stop_ticks);                                                            \
    apply(6, uint8_t, stompable)

void actli_reread_combat_settings(actli_combat_state *state, const actl_stage *stage,
                                  uint32_t slot) {
    const actli_combat_state old = *state;
    actli_read_combat_settings(state, stage, slot, actli_actor_object(stage, slot));
#define KEEP(bit, type, name)                                                                      \
    state->name = (old.chosen & (1U << (bit))) != 0 ? old.name : state->name
    EACH_SETTING(KEEP);
    state->team = old.team;
}

float actli_combat_param(const actl_stage *stage, uint32_t slot, const char *name, float fallback) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    return actl_get_param(moveset, actli_stage_controller(stage, slot),
                          actl_find_param(moveset, name), fallback);
}

uint16_t actli_respawn_grace(const actl_stage *stage, uint32_t slot) {
    const int32_t fallback = actli_stage_actors(stage)[slot].player
                                 ? actl_stage_scale_ticks(stage, DEFAULT_RESPAWN_GRACE_TICKS)
                                 : 0;
    // ticks: Safety after a respawn. A player has 60.
    return (uint16_t)within(actli_combat_param(stage, slot, "respawn_grace_ticks", (float)fallback),
                            ACTL_MAX_TICKS);
}

static actli_modified_params find_modified_params(const actl_moveset *moveset) {
    actli_modified_params params = {0};
    for (size_t i = 0; i < ACTLI_SETTING_COUNT; i++) {
        const int32_t id = actl_find_param(moveset, names[i]);
        params.ids[i] = actl_param_varies(moveset, id) ? id : -1;
        params.any |= params.ids[i] >= 0;
    }
    return params;
}

void actli_find_modified_archetypes(actli_combat *combat, const actl_stage *stage) {
    for (; combat->modified_count < actli_stage_archetype_count(stage); combat->modified_count++) {
        combat->modified[combat->modified_count] =
            find_modified_params(actli_stage_archetype_moveset(stage, combat->modified_count));
    }
}

/// Applies the modifiers on the parameter `id` to the actor's own setting. A setting that is
/// `whole` has lost the parameter's fraction, which modifiers must see as other readers do.
static float modified(const actl_stage *stage, uint32_t slot, int32_t id, float own, float max,
                      bool whole) {
    if (id < 0) {
        return own;
    }
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    const float param = actl_moveset_describe(moveset)->params[id].value;
    const float base = whole && own == truncf(param) ? param : own;
    return within(actl_modify_param(moveset, actli_stage_controller(stage, slot), id, base), max);
}

static void apply_modifiers(actl_combatant *now, const actl_stage *stage, uint32_t slot,
                            const int32_t ids[ACTLI_SETTING_COUNT]) {
    const float most = ACTLI_MAX_AMOUNT;
    if (now->team <= MAX_EXACT_TEAM) {
        now->team = (uint32_t)modified(stage, slot, ids[ACTLI_TEAM], (float)now->team, most, true);
    }
    now->contact_damage =
        modified(stage, slot, ids[ACTLI_CONTACT_DAMAGE], now->contact_damage, most, false);
    now->stomp_damage =
        modified(stage, slot, ids[ACTLI_STOMP_DAMAGE], now->stomp_damage, most, false);
    now->stomp_speed = modified(stage, slot, ids[ACTLI_STOMP_SPEED], now->stomp_speed, most, false);
    now->stompable =
        modified(stage, slot, ids[ACTLI_STOMPABLE], now->stompable ? 1 : 0, 1, false) > 0;
    now->hit_stop_ticks = (int32_t)modified(stage, slot, ids[ACTLI_HIT_STOP_TICKS],
                                            (float)now->hit_stop_ticks, ACTL_MAX_TICKS, true);
    now->invulnerable_ticks =
        (int32_t)modified(stage, slot, ids[ACTLI_INVULNERABLE_TICKS],
                          (float)now->invulnerable_ticks, ACTL_MAX_TICKS, true);
}

actl_combatant actli_modified_combatant(const actl_stage *stage, uint32_t slot) {
    const actli_combat *combat = actli_combat_of(stage);
    const actli_combat_state *state = &combat->states[slot];
    const actli_actor *actor = &actli_stage_actors(stage)[slot];
    actl_combatant now = {.team = state->team,
                          .contact_damage = state->contact_damage,
                          .stomp_damage = state->stomp_damage,
                          .stomp_speed = state->stomp_speed,
                          .invulnerable_ticks = state->invulnerable_ticks,
                          .hit_stop_ticks = state->hit_stop_ticks,
                          .stompable = state->stompable != 0};
    if (state->stompable == ACTLI_STOMPABLE_UNLESS_SOLID) {
        now.stompable = actor->solidity == 0;
    }
    if (actor->archetype >= combat->modified_count) { // No tick has seen it yet.
        const actli_modified_params params = find_modified_params(actli_stage_moveset(stage, slot));
        apply_modifiers(&now, stage, slot, params.ids);
    } else if (combat->modified[actor->archetype].any) {
        apply_modifiers(&now, stage, slot, combat->modified[actor->archetype].ids);
    }
    return now;
}

actl_actor actli_next_harmful_actor(const actl_stage *stage, actl_actor actor) {
    actli_combat *combat = actli_combat_of(stage);
    actli_find_modified_archetypes(combat, stage);
    const actli_actor *actors = actli_stage_actors(stage);
    const uint32_t count = actli_stage_slot_count(stage);
    const int32_t last = actli_stage_slot(stage, actor);
    for (uint32_t slot = (uint32_t)(last + 1); slot < count; slot++) {
        const uint16_t archetype = actors[slot].archetype;
        const bool may_hurt =
            combat->states[slot].contact_damage > 0 || combat->modified[archetype].any;
        if (may_hurt && actors[slot].id != 0 && actors[slot].dead_ticks == 0 &&
            actli_modified_combatant(stage, slot).contact_damage > 0) {
            return actors[slot].id;
        }
    }
    return 0;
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
    actli_combat_state *state = &actli_combat_of(stage)->states[slot];
#define CHOOSE(bit, type, name)                                                                    \
    state->chosen |= (uint16_t)((combatant->name != now.name) << (bit));                           \
    state->name = combatant->name != now.name ? (type)combatant->name : state->name
    EACH_SETTING(CHOOSE);
    return ACTL_OK;
}

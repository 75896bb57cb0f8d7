// The host callbacks. A name is an actor's, or else a level object's.
#include "scripts.h"

#include <actionctl/objects.h>
#include <actionctl/rooms.h>
#include <actionctl/stage_combat.h>
#include <string.h>

static bool is(const char *name, const char *wanted) {
    return !strcmp(name, wanted);
}

int32_t actli_script_slot(const actli_scripting *self, const char *name) {
    const actl_actor actor = actl_stage_find(self->stage, name);
    return actor ? actli_stage_slot(self->stage, actor) : -1;
}

int32_t actli_script_object(const actl_stage *stage, const char *name, int32_t first) {
    const actl_level_object *object;
    for (int32_t i = first; (object = actl_stage_object_at(stage, (size_t)i)); i++) {
        // An actor that is gone is not to be mistaken for the object that it was made from.
        actl_object_state state;
        if (is(object->name, name) && !actl_level_object_is(object, "actor") &&
            !actl_stage_object(stage, (size_t)i, &state) && !state.removed) {
            return i;
        }
    }
    return -1;
}

static uint32_t find(const actl_call *call, const char *actor) {
    return actl_stage_find(actl_call_stage(call), actor);
}

static bool find_info(const actl_call *call, const char *name, actl_actor_info *info) {
    return actl_stage_actor(actl_call_stage(call), find(call, name), info) == ACTL_OK;
}

typedef struct named_value {
    const char *name;
    float value;
} named_value;

static bool pick(const named_value *values, size_t count, const char *name, float *value) {
    for (size_t i = 0; i < count; i++) {
        if (is(values[i].name, name)) {
            *value = values[i].value;
            return true;
        }
    }
    return false;
}

const char *actl_stage_script_property(bool of_actor, size_t index) {
    static const char *const of_actors[] = {
        "x",         "y",        "vx",    "vy",   "facing",
        "on_ground", "in_water", "alive", "team", "contact_damage",
        "stompable"};
    static const char *const of_objects[] = {"x", "y", "enabled"};
    if (of_actor) {
        return index < ACTLI_COUNT(of_actors) ? of_actors[index] : NULL;
    }
    return index < ACTLI_COUNT(of_objects) ? of_objects[index] : NULL;
}

static bool get_of_object(const actl_stage *stage, const char *name, const char *property,
                          float *value) {
    const int32_t index = actli_script_object(stage, name, 0);
    actl_object_state state;
    if (index < 0 || actl_stage_object(stage, (size_t)index, &state)) {
        return false;
    }
    const actl_level_object *object = actl_stage_object_at(stage, (size_t)index);
    const named_value values[] = {{"x", object->position.x + state.offset.x},
                                  {"y", object->position.y + state.offset.y},
                                  {"enabled", state.enabled}};
    if (pick(values, ACTLI_COUNT(values), property, value)) {
        return true;
    }
    const actl_level_property *own = actl_level_property_find(object->properties, property);
    *value = own ? (float)own->number : 0;
    return own && own->is_number;
}

static bool get_of_combatant(const actl_stage *stage, actl_actor actor, const char *property,
                             float *value) {
    actl_combatant fighter;
    if (actl_stage_get_combatant(stage, actor, &fighter)) {
        return false;
    }
    const named_value values[] = {{"team", (float)fighter.team},
                                  {"contact_damage", fighter.contact_damage},
                                  {"stompable", fighter.stompable}};
    return pick(values, ACTLI_COUNT(values), property, value);
}

static bool get(const actl_call *call, const char *object, const char *property, float *value) {
    const actli_scripting *self = actli_scripting_of(call);
    const int32_t slot = actli_script_slot(self, object);
    if (slot < 0) {
        return get_of_object(self->stage, object, property, value);
    }
    const actli_actor *actor = &actli_stage_actors(self->stage)[slot];
    const actl_moveset *moveset = actli_stage_moveset(self->stage, (uint32_t)slot);
    const actl_controller *controller = actli_stage_controller(self->stage, (uint32_t)slot);
    const actl_body *body = actli_stage_body(self->stage, (uint32_t)slot);
    const actli_skipped_walk *skipped = &self->orders[slot].skipped;
    const actl_vec2 feet = skipped->in_use ? skipped->feet : body->position;
    const named_value values[] = {{"x", feet.x},
                                  {"y", feet.y},
                                  {"vx", body->velocity.x},
                                  {"vy", body->velocity.y},
                                  {"on_ground", body->on_ground},
                                  {"in_water", body->in_water},
                                  {"alive", actor->dead_ticks ? 0 : 1.0F}};
    if (pick(values, ACTLI_COUNT(values), property, value)) {
        return true;
    }
    const int32_t number = actl_find_number(moveset, property);
    const int32_t fact = actl_find_fact(moveset, property);
    if (is(property, "facing")) {
        *value = actl_get_active(moveset, controller, 0).facing;
    } else if (number >= 0) {
        *value = actl_get_number(moveset, controller, number);
    } else if (fact >= 0) {
        *value = actl_get_fact(moveset, controller, fact);
    } else {
        return get_of_combatant(self->stage, actor->id, property, value);
    }
    return true;
}

static bool set_of_objects(actl_stage *stage, const char *name, const char *property, float value) {
    bool found = false;
    int32_t index = is(property, "enabled") ? actli_script_object(stage, name, 0) : -1;
    for (; index >= 0; index = actli_script_object(stage, name, index + 1)) {
        found |= actl_stage_enable_object(stage, (size_t)index, value != 0) == ACTL_OK;
    }
    return found;
}

static bool set_of_combatant(actl_stage *stage, actl_actor actor, const char *property,
                             float value) {
    actl_combatant fighter;
    if (actl_stage_get_combatant(stage, actor, &fighter)) {
        return false;
    }
    if (is(property, "team") && value >= 0 && value <= UINT16_MAX) {
        fighter.team = (uint32_t)value;
    } else if (is(property, "contact_damage")) {
        fighter.contact_damage = value;
    } else if (is(property, "stompable")) {
        fighter.stompable = value != 0;
    } else {
        return false;
    }
    return actl_stage_set_combatant(stage, actor, &fighter) == ACTL_OK;
}

/// A tween teleports on its first tick, which ends the move under way, and then only shifts.
static bool place(const actl_call *call, const char *actor, actl_vec2 position) {
    actli_scripting *self = actli_scripting_of(call);
    const int32_t slot = actli_script_slot(self, actor);
    if (slot < 0) {
        return false;
    }
    self->orders[slot].skipped.in_use = false;
    return (call->ticks ? actli_stage_shift(self->stage, (uint32_t)slot, position)
                        : actl_stage_teleport(self->stage, find(call, actor), position)) == ACTL_OK;
}

static bool set(const actl_call *call, const char *object, const char *property, float value) {
    actl_actor_info info;
    if (!find_info(call, object, &info)) {
        return set_of_objects(actl_call_stage(call), object, property, value);
    }
    if (is(property, "x") || is(property, "y")) {
        *(is(property, "x") ? &info.body.position.x : &info.body.position.y) = value;
        return place(call, object, info.body.position);
    }
    if (is(property, "facing")) {
        return actl_face(info.moveset, info.controller, value < 0 ? -1 : 1) == ACTL_OK;
    }
    const int32_t number = actl_find_number(info.moveset, property);
    if (number >= 0) {
        return actl_set_number(info.moveset, info.controller, number, value) == ACTL_OK;
    }
    const int32_t fact = actl_find_fact(info.moveset, property);
    return fact >= 0 ? actl_set_fact(info.moveset, info.controller, fact, value != 0) == ACTL_OK
                     : set_of_combatant(actl_call_stage(call), find(call, object), property, value);
}

static bool request(const actl_call *call, const char *actor, const char *signal, float payload) {
    actl_actor_info info;
    return find_info(call, actor, &info) && !info.dead_ticks &&
           actl_request(info.moveset, info.controller, actl_find_signal(info.moveset, signal),
                        payload) == ACTL_OK;
}

bool actli_script_listens(const actl_action_desc *action, const char *signal) {
    return action->kind == ACTL_ADHOC &&
           is(action->on && *action->on ? action->on : action->name, signal);
}

static void cancel(const actl_call *call, const char *actor, const char *signal) {
    actl_actor_info info;
    if (!find_info(call, actor, &info)) {
        return;
    }
    const actl_moveset_desc *moveset = actl_moveset_describe(info.moveset);
    for (size_t i = 0; i < moveset->action_count; i++) {
        if (actli_script_listens(&moveset->actions[i], signal)) {
            actl_cancel(info.moveset, info.controller, (int32_t)i);
        }
    }
}

static uint64_t hash_name(const char *name) {
    return actli_hash(ACTLI_HASH_SEED, name, strlen(name));
}

static bool was_removed(const actli_scripting *self, const char *name) {
    const uint64_t hash = hash_name(name);
    for (size_t i = 0; i < self->removed_count && i < ACTLI_REMEMBERED_NAMES; i++) {
        if (self->removed[i] == hash) {
            return true;
        }
    }
    return false;
}

void actli_script_remember(actli_scripting *self, uint32_t slot) {
    const char *name = actli_stage_name(self->stage, slot);
    if (self->runner && *name && !was_removed(self, name)) {
        self->removed[self->removed_count++ % ACTLI_REMEMBERED_NAMES] = hash_name(name);
    }
}

static bool some_moveset_has(const actl_stage *stage, const char *name,
                             int32_t (*look_up)(const actl_moveset *, const char *)) {
    for (uint16_t i = 0; i < actli_stage_archetype_count(stage); i++) {
        if (look_up(actli_stage_archetype_moveset(stage, i), name) >= 0) {
            return true;
        }
    }
    return false;
}

static bool room_has(const actl_level *room, actl_name_kind kind, const char *name) {
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(room, i)); i++) {
        if (is(object->name, name) &&
            (kind == ACTL_NAME_OBJECT || actl_level_object_is(object, "actor"))) {
            return true;
        }
    }
    return false;
}

static bool knows(const actl_call *call, actl_name_kind kind, const char *name) {
    const actli_scripting *self = actli_scripting_of(call);
    if (kind == ACTL_NAME_ACTION || kind == ACTL_NAME_SIGNAL) {
        return some_moveset_has(self->stage, name,
                                kind == ACTL_NAME_ACTION ? actl_find_action : actl_find_signal);
    }
    if (find(call, name) || was_removed(self, name)) {
        return true;
    }
    // A scene outlasts its room, and may ask for what is in another.
    const actl_level *level = actl_stage_level(self->stage);
    for (size_t room = 0; room < actl_level_room_count(level); room++) {
        if (room_has(actl_level_room_at(level, room), kind, name)) {
            return true;
        }
    }
    return kind == ACTL_NAME_OBJECT && (actli_script_object(self->stage, name, 0) >= 0 ||
                                        actli_script_adds_object(call->script, name));
}

static void report(const actl_call *call, const actl_error *warning) {
    actli_stage_warn(actl_call_stage(call),
                     (actli_file_place){warning->file, warning->line, warning->column}, 0, "%s",
                     warning->message);
}

const actl_script_host actli_stage_host = {.find = find,
                                           .get = get,
                                           .set = set,
                                           .walk = actli_script_walk,
                                           .is_planning = actli_script_is_planning,
                                           .place = place,
                                           .request = request,
                                           .cancel = cancel,
                                           .duration = actli_script_try_request,
                                           .knows = knows,
                                           .report = report};

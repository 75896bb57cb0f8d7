// Level objects that start a scenario when a player enters them, or presses confirm inside.
#include "scripts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/// Spent triggers are kept as this owner's items, and so go into snapshots and saves.
static const char spent_triggers[] = "spent triggers";

enum { KEY_SIZE = 32 };

static const actl_level_object *object_at(const actli_scripting *self, size_t index) {
    return actl_stage_object_at(self->stage, index);
}

static const char *scenario_of(const actl_level_object *object) {
    return actl_level_text(object->properties, "scenario", "");
}

static bool awaits_confirm(const actli_scripting *self, const actl_level_object *object) {
    return actli_stage_truth(self->stage, object, "confirm", false);
}

static bool fires_once(const actli_scripting *self, const actl_level_object *object) {
    return actli_stage_truth(self->stage, object, "once", !awaits_confirm(self, object));
}

/// What a trigger goes by in saves: its editor's id, or in a map that has none, its name and place.
static const char *key_of(const actli_scripting *self, const actl_level_object *object,
                          char key[KEY_SIZE]) {
    // Each map of a Tiled world numbers its objects from 1.
    const char *room = actl_level_get_info(actl_stage_level(self->stage))->name;
    if (object->id != 0 && *room) {
        (void)snprintf(key, KEY_SIZE, "%" PRIx64 ":%" PRIu32,
                       actli_hash_text(ACTLI_HASH_SEED, room), object->id);
        return key;
    }
    if (*object->editor_id) {
        return object->editor_id;
    }
    uint64_t hash = actli_hash_text(ACTLI_HASH_SEED, object->name);
    hash = actli_hash_text(hash, scenario_of(object));
    hash = actli_hash(hash, &object->position, sizeof object->position);
    (void)snprintf(key, KEY_SIZE, "#%" PRIx64, hash);
    return key;
}

/// False if it would start nothing now.
static bool is_ready(const actli_scripting *self, const actl_level_object *object) {
    char key[KEY_SIZE];
    return *scenario_of(object) && !actl_runner_find(self->runner, scenario_of(object)) &&
           actl_runner_get(self->runner, spent_triggers, key_of(self, object, key)) == 0;
}

static void warn_of_trigger(const actli_scripting *self, const actl_level_object *object,
                            const char *problem) {
    actli_stage_warn(self->stage, actli_stage_source(self->stage, object, "scenario"), 0,
                     "the object '%s' starts the scenario '%s', %s",
                     *object->name ? object->name : object->editor_id, scenario_of(object),
                     problem);
}

/// Reports a trigger whose scenario is missing, and returns false for it.
static bool check_scenario(const actli_scripting *self, const actl_level_object *object) {
    const bool found = actl_script_resolve(self->script, &ACTL_TEXT(scenario_of(object))) != NULL;
    if (!found) {
        warn_of_trigger(self, object,
                        self->script ? "which no script has"
                                     : "but the level has no script; name an .actl file in the "
                                       "map's property 'script'");
    }
    return found;
}

static bool notices_entry(const actl_level_object *object) {
    return object->role == ACTL_ROLE_TRIGGER || object->role == ACTL_ROLE_PICKUP ||
           object->role == ACTL_ROLE_CHECKPOINT || object->role == ACTL_ROLE_GOAL;
}

void actli_script_read_triggers(actli_scripting *self) {
    const actl_level_object *object;
    for (size_t i = 0; (object = object_at(self, i)); i++) {
        if (!*scenario_of(object)) {
            continue;
        }
        check_scenario(self, object);
        // Reading the property reports one that is no truth value.
        fires_once(self, object);
        if (awaits_confirm(self, object)) {
            size_t *entry = ACTLI_PUSH(actli_stage_arena(self->stage), &self->room->prompts);
            if (entry) {
                *entry = i;
            }
        } else if (!notices_entry(object)) {
            warn_of_trigger(self, object,
                            "but only a trigger, pickup, checkpoint or goal notices a player");
        }
    }
}

void actli_script_fire(actli_scripting *self, size_t index, uint32_t slot) {
    const actl_level_object *object = object_at(self, index);
    if (!is_ready(self, object)) {
        return;
    }
    char key[KEY_SIZE];
    actl_error fault;
    const uint32_t scene =
        actl_runner_start(self->script, self->runner, &ACTL_TEXT(scenario_of(object)), &fault);
    actl_runner_set_actor(self->runner, scene, actli_stage_actors(self->stage)[slot].id);
    if (!scene) {
        actl_events_push(actli_stage_event_buffer(self->stage),
                         &(actl_event){.type = ACTL_EVENT_WARNING,
                                       .name = scenario_of(object),
                                       .detail = "a trigger could not start this scenario"});
        if (check_scenario(self, object)) {
            char problem[sizeof fault.message + sizeof "but "];
            (void)snprintf(problem, sizeof problem, "but %s", fault.message);
            warn_of_trigger(self, object, problem);
        }
    } else if (fires_once(self, object) &&
               actl_runner_set(self->runner, spent_triggers, key_of(self, object, key), 1) !=
                   ACTL_OK) {
        warn_of_trigger(self, object, "and may do so again, as the runner's pool is full");
    }
}

void actli_script_rearm_trigger(actl_stage *stage, size_t object) {
    const actli_scripting *self = actli_stage_system(stage, &actli_script_system);
    const actl_level_object *trigger = object_at(self, object);
    char key[KEY_SIZE];
    if (trigger) {
        (void)actl_runner_set(self->runner, spent_triggers, key_of(self, trigger, key), 0);
    }
}

void actli_script_touched(void *part, actl_stage *stage, uint32_t slot, size_t object,
                          bool entered) {
    actli_scripting *self = part;
    if (self->runner && entered && actli_stage_actors(stage)[slot].player &&
        *scenario_of(object_at(self, object)) && !awaits_confirm(self, object_at(self, object))) {
        actli_script_fire(self, object, slot);
    }
}

bool actli_script_migrate_triggers(actli_scripting *self) {
    const actl_level_object *object;
    for (size_t i = 0; (object = object_at(self, i)); i++) {
        char key[KEY_SIZE];
        (void)snprintf(key, sizeof key, "%zu", i);
        if (object->id || !*scenario_of(object) ||
            actl_runner_get(self->runner, spent_triggers, key) == 0) {
            continue;
        }
        if (actl_runner_set(self->runner, spent_triggers, key, 0) != ACTL_OK ||
            actl_runner_set(self->runner, spent_triggers, key_of(self, object, key), 1) !=
                ACTL_OK) {
            return false;
        }
    }
    return true;
}

bool actli_script_overlaps(const actl_stage *stage, uint32_t slot, size_t object) {
    const actl_level_object *area = actl_stage_object_at(stage, object);
    const actl_body *body = actli_stage_body(stage, slot);
    actl_object_state state;
    if (actl_stage_object(stage, object, &state) || !state.enabled) {
        return false;
    }
    const actl_vec2 feet = {body->position.x - state.offset.x, body->position.y - state.offset.y};
    return feet.x + body->size.x / 2 > area->min.x && feet.x - body->size.x / 2 < area->max.x &&
           feet.y + body->size.y > area->min.y && feet.y <= area->max.y;
}

const size_t *actli_script_prompt(const actli_scripting *self, uint32_t slot) {
    for (size_t i = 0; i < self->room->prompts.count; i++) {
        if (!actli_stage_actors(self->stage)[slot].dead_ticks &&
            actli_script_overlaps(self->stage, slot, self->room->prompts.items[i]) &&
            is_ready(self, object_at(self, self->room->prompts.items[i]))) {
            return &self->room->prompts.items[i];
        }
    }
    return NULL;
}

const actl_level_object *actl_stage_prompt(const actl_stage *stage, actl_actor actor) {
    const int32_t slot = actl_stage_runner(stage) ? actli_stage_slot(stage, actor) : -1;
    if (slot < 0 || !actli_stage_actors(stage)[slot].player) {
        return NULL;
    }
    actl_scene_view view;
    actl_runner_view(actl_stage_runner(stage), &view);
    const size_t *object =
        view.input_locked || view.awaits_confirm
            ? NULL
            : actli_script_prompt(actli_stage_system(stage, &actli_script_system), (uint32_t)slot);
    return object ? actl_level_object_at(actl_stage_level(stage), *object) : NULL;
}

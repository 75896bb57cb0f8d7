// The player's side of scenes: triggers, the confirm button and the input lock.
#include "script/script_part.h"

#include "navigation/scenes.h"

#include <stdio.h>

/// Directions say where the player wants to be, and so count again as soon as a lock ends.
enum { DIRECTIONS = ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT | ACTL_BUTTON_UP | ACTL_BUTTON_DOWN };

/// Spent triggers are kept as this owner's items, and so go into snapshots and saves.
static const char spent_triggers[] = "spent triggers";

typedef struct trigger {
    const char *scenario;
    bool once;
    char key[64];
} trigger;

/// False if it would start nothing now.
static bool read_trigger(const actli_scripting *self, size_t index, trigger *found) {
    const actl_level_object *object = actl_level_object_at(actl_stage_level(self->stage), index);
    const bool on_confirm = actl_level_number(object->properties, "confirm", 0) != 0;
    found->scenario = actl_level_text(object->properties, "scenario", "");
    found->once = actl_level_number(object->properties, "once", !on_confirm) != 0;
    if (!*found->scenario) {
        return false;
    }
    snprintf(found->key, sizeof found->key, "%zu", object->id ? object->id : index);
    return !actl_runner_find(self->runner, found->scenario) &&
           actl_runner_get(self->runner, spent_triggers, found->key) == 0;
}

void actli_script_fire(actli_scripting *self, size_t object) {
    trigger found;
    if (!read_trigger(self, object, &found)) {
        return;
    }
    if (!actl_runner_start(self->script, self->runner, &ACTL_TEXT(found.scenario), NULL)) {
        actl_events_push(actli_stage_event_buffer(self->stage),
                         &(actl_event){.type = ACTL_EVENT_WARNING,
                                       .name = found.scenario,
                                       .detail = "a trigger could not start this scenario"});
    } else if (found.once) {
        actl_runner_set(self->runner, spent_triggers, found.key, 1);
    }
}

bool actli_script_overlaps(const actl_stage *stage, uint32_t slot, size_t object) {
    const actl_level_object *area = actl_level_object_at(actl_stage_level(stage), object);
    const actl_body *body = actli_stage_body(stage, slot);
    actl_object_state state;
    if (actl_stage_object(stage, object, &state) || !state.enabled) {
        return false;
    }
    const actl_vec2 feet = {body->position.x - state.offset.x, body->position.y - state.offset.y};
    return feet.x + body->size.x / 2 > area->min.x && feet.x - body->size.x / 2 < area->max.x &&
           feet.y + body->size.y > area->min.y && feet.y <= area->max.y;
}

static const size_t *find_prompt(const actli_scripting *self, uint32_t slot) {
    trigger found;
    for (size_t i = 0; i < self->prompts.count; i++) {
        if (!actli_stage_actors(self->stage)[slot].dead_ticks &&
            actli_script_overlaps(self->stage, slot, self->prompts.items[i]) &&
            read_trigger(self, self->prompts.items[i], &found)) {
            return &self->prompts.items[i];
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
            : find_prompt(actli_stage_part(stage, &actli_script_part), (uint32_t)slot);
    return object ? actl_level_object_at(actl_stage_level(stage), *object) : NULL;
}

static uint16_t presses(const actli_script_actor *actor, const actl_intent *intent) {
    return intent->cancel ? intent->pressed
                          : (uint16_t)(intent->pressed | (intent->held & ~actor->held));
}

void actli_script_confirm(actli_scripting *self, uint32_t slot, bool locked) {
    if (!(presses(&self->actors[slot], &actli_stage_intents(self->stage)[slot]) &
          ACTL_BUTTON_CONFIRM)) {
        return;
    }
    const bool confirmed = actl_runner_confirm(self->runner, 0) == ACTL_OK;
    const size_t *prompt = confirmed || locked ? NULL : find_prompt(self, slot);
    if (prompt) {
        actli_script_fire(self, *prompt);
    }
    self->directions[slot].confirmed = confirmed || prompt;
}

void actli_script_filter(actli_scripting *self, uint32_t slot, bool locked, bool talking) {
    actli_script_actor *actor = &self->actors[slot];
    actl_intent *intent = &actli_stage_intents(self->stage)[slot];
    const uint16_t held = intent->held;
    // Confirm may share its key with another button, which is then pressed on the same tick.
    const uint16_t pressed = presses(actor, intent);
    const bool answers =
        self->directions[slot].confirmed || (talking && (pressed & ACTL_BUTTON_CONFIRM));
    const uint16_t taken = locked || self->directions[slot].walks ? held : answers ? pressed : 0;
    const uint16_t hidden = (uint16_t)(taken & ~DIRECTIONS);
    const uint16_t kept = (uint16_t)(actor->swallowed & ~intent->released);
    intent->released &= (uint16_t) ~(actor->swallowed | hidden);
    intent->pressed &= (uint16_t)~hidden;
    actor->swallowed = (uint16_t)((kept | hidden) & held);
    intent->held &= (uint16_t)~actor->swallowed;
    if (locked) {
        *intent = (actl_intent){.cancel = !actor->locked};
        if (!actor->walk) {
            actli_scene_halt(self->stage, slot);
        }
    }
    actor->held = held;
    actor->locked = locked;
}

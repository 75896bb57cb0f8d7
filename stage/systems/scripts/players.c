// The player's buttons in scenes: the confirm button and the input lock.
#include "scripts.h"

#include <actionctl/navigation.h>

/// Directions say where the player wants to be, and so count again as soon as a lock ends.
enum { DIRECTIONS = ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT | ACTL_BUTTON_UP | ACTL_BUTTON_DOWN };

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
    const size_t *prompt = confirmed || locked ? NULL : actli_script_prompt(self, slot);
    if (prompt) {
        actli_script_fire(self, *prompt, slot);
    }
    self->orders[slot].confirmed = confirmed || prompt;
}

void actli_script_filter(actli_scripting *self, uint32_t slot, bool locked, bool talking) {
    actli_script_actor *actor = &self->actors[slot];
    actl_intent *intent = &actli_stage_intents(self->stage)[slot];
    const uint16_t held = intent->held;
    // Confirm may share its key with another button, which is then pressed on the same tick.
    const uint16_t pressed = presses(actor, intent);
    const bool answers =
        self->orders[slot].confirmed || (talking && (pressed & ACTL_BUTTON_CONFIRM));
    const bool walks = self->orders[slot].walks;
    uint16_t hidden = answers ? pressed : 0;
    if (locked) {
        // A climber who takes hold again during the scene must not fall when it ends.
        hidden |= (uint16_t)(pressed & ~ACTL_BUTTON_GRAB);
    } else if (walks) {
        hidden |= held;
    }
    hidden &= (uint16_t)~DIRECTIONS;
    const uint16_t kept = (uint16_t)(actor->consumed & ~intent->released);
    intent->released &= (uint16_t) ~(actor->consumed | hidden);
    intent->pressed &= (uint16_t)~hidden;
    actor->consumed = (uint16_t)((kept | hidden) & held);
    intent->held &= (uint16_t)~actor->consumed;
    if (locked) {
        *intent = (actl_intent){.cancel = !actor->locked, .locked = true};
        if (!actor->walk) {
            actli_nav_scene_halt(self->stage, actli_stage_actors(self->stage)[slot].id);
        }
    } else if (actor->locked && (intent->held & ~pressed & ~DIRECTIONS)) {
        // Buttons that were held through the lock are down again, and that is no press.
        intent->cancel = true;
        intent->pressed |= (uint16_t)(intent->held & (pressed | DIRECTIONS));
    }
    if ((locked || walks) && !answers) {
        intent->locked_presses |= pressed;
    }
    actor->held = held;
    actor->locked = locked;
}

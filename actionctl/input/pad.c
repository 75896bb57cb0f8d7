// Button names, and the pad that latches a device's events between ticks.
#include "actli_base.h"

#include <actionctl/input.h>
#include <math.h>
#include <string.h>

static const char *const names[ACTL_BUTTON_COUNT] = {
    "left",    "right", "up",      "down",  "jump",   "dash",   "attack", "grab",
    "confirm", "shoot", "special", "extra", "extra2", "extra3", "extra4", "extra5"};

/// ACTL_BUTTON_COUNT unless `button` is one button.
static uint32_t index_of(actl_button button) {
    uint32_t index = 0;
    while (index < ACTL_BUTTON_COUNT && (uint32_t)button != 1U << index) {
        index++;
    }
    return index;
}

const char *actl_button_name(actl_button button) {
    const uint32_t index = index_of(button);
    return index < ACTL_BUTTON_COUNT ? names[index] : NULL;
}

actl_button actl_button_find(const char *name) {
    for (uint32_t i = 0; name && i < ACTL_BUTTON_COUNT; i++) {
        if (!strcmp(name, names[i])) {
            return (actl_button)(1U << i);
        }
    }
    return (actl_button)0;
}

void actl_pad_button(actl_pad *pad, actl_button button, bool down) {
    const uint32_t index = index_of(button);
    if (!pad || index == ACTL_BUTTON_COUNT) {
        return;
    }
    uint8_t *bindings = &pad->bindings[index];
    if (down && *bindings < UINT8_MAX && (*bindings)++ == 0) {
        pad->next.held |= (uint16_t)button;
        pad->next.pressed |= (uint16_t)button;
    } else if (!down && *bindings && --*bindings == 0) {
        pad->next.held &= (uint16_t) ~(uint32_t)button;
        pad->next.released |= (uint16_t)button;
    }
}

void actl_pad_set(actl_pad *pad, uint16_t held) {
    if (!pad) {
        return;
    }
    for (uint32_t i = 0; i < ACTL_BUTTON_COUNT; i++) {
        pad->bindings[i] = (uint32_t)held >> i & 1U;
    }
    // A button that a poll finds down after a cancel was held all along.
    if (!pad->next.cancel) {
        pad->next.pressed |= (uint16_t)(held & ~pad->next.held);
        pad->next.released |= (uint16_t)(pad->next.held & ~held);
    }
    pad->next.held = held;
}

static float clamp_axis(float value) {
    return isnan(value) ? 0 : fminf(fmaxf(value, -1), 1);
}

void actl_pad_stick(actl_pad *pad, float x, float y) {
    if (pad) {
        pad->next.stick = (actl_vec2){clamp_axis(x), clamp_axis(y)};
    }
}

void actl_pad_cancel(actl_pad *pad) {
    if (pad) {
        *pad = (actl_pad){.next.cancel = true};
    }
}

void actl_pad_resume(actl_pad *pad) {
    if (pad) {
        pad->next.pressed = pad->next.released = 0;
        pad->next.cancel = true;
    }
}

actl_intent actl_pad_take(actl_pad *pad) {
    if (!pad) {
        return (actl_intent){0};
    }
    const actl_intent intent = pad->next;
    pad->next.pressed = pad->next.released = 0;
    pad->next.cancel = false;
    return intent;
}

// What an actor is told to want.
#include <math.h>

#include "runtime.h"

enum { ALL_BUTTONS = (1 << ACTL_BUTTON_COUNT) - 1 };

bool actli_point_is_valid(actl_vec2 point) {
    return fabsf(point.x) <= ACTL_MAX_COORDINATE && fabsf(point.y) <= ACTL_MAX_COORDINATE;
}

bool actli_command_is_valid(const actl_command *command) {
    switch (command->type) {
    case ACTL_COMMAND_PRESS:
    case ACTL_COMMAND_RELEASE:
        return actl_button_name((actl_button)command->value) != NULL;
    case ACTL_COMMAND_STICK:
        return fabsf(command->point.x) <= 1 && fabsf(command->point.y) <= 1;
    case ACTL_COMMAND_TARGET:
    case ACTL_COMMAND_GOTO:
        return actli_point_is_valid(command->point);
    case ACTL_COMMAND_HIT:
        return command->value >= -1 && command->value <= 1;
    case ACTL_COMMAND_CANCEL:
    case ACTL_COMMAND_RESUME:
    case ACTL_COMMAND_STOP:
    case ACTL_COMMAND_SKIP:
    case ACTL_COMMAND_CHOOSE:
        return true;
    }
    return false;
}

/// Turns -0 into 0, which would otherwise hash differently from the recording that says "0".
static actl_vec2 without_negative_zero(actl_vec2 vector) {
    return (actl_vec2){vector.x + 0.0F, vector.y + 0.0F};
}

actl_result actl_stage_set_intent(actl_stage *stage, actl_actor actor, const actl_intent *intent) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK) {
        return found;
    }
    if (intent == NULL || !actli_point_is_valid(intent->stick) || !isfinite(intent->pace) ||
        (intent->has_target && !actli_point_is_valid(intent->target))) {
        return ACTL_ERROR_ARGUMENT;
    }
    stage->commanded_intents[slot] = (actl_intent){
        .target = intent->has_target ? without_negative_zero(intent->target) : (actl_vec2){0},
        .stick = without_negative_zero(intent->stick),
        .pace = intent->pace,
        .held = intent->held & ALL_BUTTONS,
        .pressed = intent->pressed & ALL_BUTTONS,
        .released = intent->released & ALL_BUTTONS,
        .has_target = intent->has_target,
        .cancel = intent->cancel,
        .locked_presses = intent->locked_presses & ALL_BUTTONS,
        .locked = intent->locked,
    };
    return ACTL_OK;
}

actl_result actl_stage_get_intent(const actl_stage *stage, actl_actor actor, actl_intent *intent) {
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0 || intent == NULL) {
        return intent == NULL ? ACTL_ERROR_ARGUMENT : ACTL_ERROR_NOT_FOUND;
    }
    *intent = stage->commanded_intents[slot];
    return ACTL_OK;
}

static void apply_to_intent(actl_intent *intent, const actl_command *command) {
    const uint16_t button = (uint16_t)command->value;
    switch (command->type) {
    case ACTL_COMMAND_PRESS:
        intent->pressed |= (uint16_t)(button & ~intent->held);
        intent->held |= button;
        break;
    case ACTL_COMMAND_RELEASE:
        intent->released |= button & intent->held;
        intent->held &= (uint16_t)~button;
        break;
    case ACTL_COMMAND_STICK:
        intent->stick = without_negative_zero(command->point);
        break;
    case ACTL_COMMAND_CANCEL:
        *intent = (actl_intent){
            .target = intent->target, .has_target = intent->has_target, .cancel = true};
        break;
    case ACTL_COMMAND_RESUME:
        intent->pressed = intent->released = 0;
        intent->cancel = true;
        break;
    case ACTL_COMMAND_TARGET:
        intent->target = without_negative_zero(command->point);
        intent->has_target = true;
        break;
    case ACTL_COMMAND_GOTO:
    case ACTL_COMMAND_STOP:
        intent->target = (actl_vec2){0};
        intent->has_target = false;
        break;
    default:
        break;
    }
}

actl_result actl_stage_command(actl_stage *stage, actl_actor actor, const actl_command *command) {
    actl_result result = actli_stage_ready(stage, NULL);
    if (result != ACTL_OK || command == NULL || !actli_command_is_valid(command)) {
        return result != ACTL_OK ? result : ACTL_ERROR_ARGUMENT;
    }
    const int32_t found = actli_stage_slot(stage, actor);
    if (found < 0) {
        return ACTL_ERROR_NOT_FOUND;
    }
    const uint32_t slot = (uint32_t)found;
    actli_stage_hold(stage);
    ACTLI_EACH_SYSTEM(stage, system, command) {
        result =
            result == ACTL_OK ? system->desc->command(system->self, stage, slot, command) : result;
    }
    if (result == ACTL_OK) {
        apply_to_intent(&stage->commanded_intents[slot], command);
    }
    actli_stage_release(stage);
    return result;
}

// The general form of the fast path, and the choice between the two forms.
#include "controller/fast_path.h"

#include "controller/mirror.h"

void actli_choose_fast_path(const actl_moveset *moveset, actl_controller *controller) {
    if (!controller->settled) {
        return;
    }
    bool general = moveset->has_general_facts || controller->hurt_ticks > 0 ||
                   actli_is_upside_down(moveset, actli_facts(moveset, controller));
    for (int32_t layer = 1; layer < moveset->layer_count; layer++) {
        general |= controller->runs[layer].action != ACTLI_NONE;
    }
    for (int32_t i = 0; i < moveset->cooldown_count; i++) {
        general |= actli_cooldowns(moveset, controller)[i] > 0;
    }
    if (general) {
        controller->settled = actli_general_key(moveset);
    }
}

bool actli_take_general_fast_path(const actli_tick *tick) {
    const actl_input *input = tick->input;
    if (!input->intent || !input->body) {
        return false;
    }
    actli_mirrored_input mirrored;
    if (actli_is_upside_down(tick->moveset, actli_facts(tick->moveset, tick->controller))) {
        actli_mirror_settled_input(tick, &mirrored);
        input = &mirrored.input;
    }
    return actli_take_fast_path(tick, actli_running_on(tick, 0), input->intent, input->body, false);
}

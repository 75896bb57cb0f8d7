// What a game may tell a controller between steps, and ask it.
#include "controller/amounts.h"
#include "controller/facts.h"
#include "controller/finite.h"

#include <math.h>

static bool is_index(int32_t index, size_t count) {
    return index >= 0 && (size_t)index < count;
}

actl_result actl_request(const actl_moveset *moveset, actl_controller *controller, int32_t signal,
                         float payload) {
    if (!actli_layout_matches(moveset, controller) || !isfinite(payload)) {
        return ACTL_ERROR_ARGUMENT;
    }
    return is_index(signal, moveset->signals.count)
               ? actli_queue_request(moveset, controller, signal, payload)
               : ACTL_ERROR_NOT_FOUND;
}

actl_result actl_set_fact(const actl_moveset *moveset, actl_controller *controller, int32_t fact,
                          bool value) {
    if (!actli_layout_matches(moveset, controller)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!is_index(fact, moveset->facts.count)) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (moveset->facts.items[fact].kind != ACTLI_FACT_PLAIN) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_put_plain_fact(moveset, controller, fact, value);
    return ACTL_OK;
}

actl_result actl_set_number(const actl_moveset *moveset, actl_controller *controller,
                            int32_t number, float value) {
    if (!actli_layout_matches(moveset, controller) || !isfinite(value)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!is_index(number, moveset->numbers.count)) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (controller->flags & ACTLI_BUSY) {
        return ACTL_ERROR_BUSY;
    }
    // A game may raise the maximum with a fact, and fill the resource before the next step.
    const actli_number *entry = &moveset->numbers.items[number];
    if (entry->max_param != ACTLI_NONE) {
        value = fminf(value, actli_next_tick_param(moveset, controller, entry->max_param));
    }
    actli_numbers(moveset, controller)[number] = actli_within_range(entry, value);
    actli_unsettle(controller);
    return ACTL_OK;
}

actl_result actl_enable(const actl_moveset *moveset, actl_controller *controller, int32_t action,
                        bool enabled) {
    if (!actli_layout_matches(moveset, controller) ||
        (!enabled && action == actli_fallback_action(moveset))) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!is_index(action, moveset->desc.action_count)) {
        return ACTL_ERROR_NOT_FOUND;
    }
    actli_set_action_bit(actli_disabled(moveset, controller), action, !enabled);
    actli_unsettle(controller);
    return ACTL_OK;
}

bool actl_is_enabled(const actl_moveset *moveset, const actl_controller *controller,
                     int32_t action) {
    return actli_layout_matches(moveset, controller) &&
           is_index(action, moveset->desc.action_count) &&
           !actli_action_bit(actli_disabled(moveset, controller), action);
}

actl_result actl_cancel(const actl_moveset *moveset, actl_controller *controller, int32_t action) {
    if (!actli_layout_matches(moveset, controller)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!is_index(action, moveset->desc.action_count)) {
        return ACTL_ERROR_NOT_FOUND;
    }
    const actli_action *cancelled = &moveset->actions[action];
    actli_run_state *run = &controller->runs[cancelled->layer];
    if (run->action == action && !run->ending && !actli_is_used_up(moveset, controller, run, 1)) {
        run->ending = ACTL_REASON_CANCELLED;
        actli_unsettle(controller);
    }
    if (cancelled->signal != ACTLI_NONE) {
        actli_request *request = &actli_requests(moveset, controller)[cancelled->signal];
        *request = (actli_request){.tries = request->tries ? ACTLI_TRIES_CANCELLED : 0,
                                   .cancelled = (uint8_t)(request->cancelled + request->queued)};
        actli_flag(controller, ACTLI_GOT_REQUEST, true);
    }
    return ACTL_OK;
}

/// A total order, so that the strongest of several hits does not depend on which came first.
static bool is_stronger(actl_vec2 a, int32_t a_side, actl_vec2 b, int32_t b_side) {
    const float keys[][2] = {
        {a.x * a.x + a.y * a.y, b.x * b.x + b.y * b.y}, {a.y, b.y}, {a.x, b.x}};
    for (size_t i = 0; i < ACTLI_COUNT(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] > keys[i][1];
        }
    }
    return a_side > b_side;
}

static bool is_valid_hit(actl_vec2 knockback, float damage) {
    return actli_finite_vector(knockback) && damage >= 0 && isfinite(damage);
}

actl_result actl_hit_unguarded(const actl_moveset *moveset, actl_controller *controller,
                               int32_t side, actl_vec2 knockback, float damage) {
    if (!actli_layout_matches(moveset, controller) || !is_valid_hit(knockback, damage)) {
        return ACTL_ERROR_ARGUMENT;
    }
    const int32_t sign = (side > 0) - (side < 0);
    if (!(controller->flags & ACTLI_GOT_HIT) ||
        is_stronger(knockback, sign, controller->knockback, controller->hit_side)) {
        controller->knockback = knockback;
        controller->hit_side = (int8_t)sign;
    }
    actli_take_damage(moveset, controller, damage);
    actli_flag(controller, ACTLI_GOT_HIT, true);
    return ACTL_OK;
}

actl_result actl_block(const actl_moveset *moveset, actl_controller *controller) {
    if (!actli_layout_matches(moveset, controller)) {
        return ACTL_ERROR_ARGUMENT;
    }
    controller->got_block = true;
    actli_unsettle(controller);
    return ACTL_OK;
}

actl_result actl_hit(const actl_moveset *moveset, actl_controller *controller, int32_t side,
                     actl_vec2 knockback, float damage) {
    if (is_valid_hit(knockback, damage) && actl_blocks_hit(moveset, controller, side)) {
        return actl_block(moveset, controller);
    }
    return actl_hit_unguarded(moveset, controller, side, knockback, damage);
}

actl_result actl_strike(const actl_moveset *moveset, actl_controller *controller) {
    if (!actli_layout_matches(moveset, controller)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_flag(controller, ACTLI_GOT_STRIKE, true);
    return ACTL_OK;
}

actl_result actl_impulse(const actl_moveset *moveset, actl_controller *controller,
                         actl_vec2 velocity) {
    if (!actli_layout_matches(moveset, controller)) {
        return ACTL_ERROR_ARGUMENT;
    }
    const actl_vec2 sum = {controller->impulse.x + velocity.x, controller->impulse.y + velocity.y};
    if (!actli_finite_vector(sum)) {
        return ACTL_ERROR_ARGUMENT;
    }
    controller->impulse = sum;
    actli_flag(controller, ACTLI_GOT_IMPULSE, true);
    return ACTL_OK;
}

actl_result actl_launch(const actl_moveset *moveset, actl_controller *controller, float vy) {
    if (!actli_layout_matches(moveset, controller) || !isfinite(vy)) {
        return ACTL_ERROR_ARGUMENT;
    }
    controller->impulse.y = vy;
    actli_flag(controller, ACTLI_GOT_LAUNCH, true);
    return ACTL_OK;
}

actl_result actl_face(const actl_moveset *moveset, actl_controller *controller, int32_t side) {
    if (!actli_layout_matches(moveset, controller) || (side != -1 && side != 1)) {
        return ACTL_ERROR_ARGUMENT;
    }
    controller->turn = (int8_t)side;
    actli_flag(controller, ACTLI_GOT_TURN, true);
    return ACTL_OK;
}

actl_result actl_freeze(const actl_moveset *moveset, actl_controller *controller, int32_t ticks) {
    if (!actli_layout_matches(moveset, controller) || ticks < 0 || ticks > ACTL_MAX_TICKS) {
        return ACTL_ERROR_ARGUMENT;
    }
    controller->freeze = ticks > controller->freeze ? (uint16_t)ticks : controller->freeze;
    if (ticks) {
        actli_unsettle(controller);
    }
    return ACTL_OK;
}

const actl_state *actl_get_state(const actl_controller *controller) {
    return controller ? &controller->state : NULL;
}

bool actl_get_fact(const actl_moveset *moveset, const actl_controller *controller, int32_t fact) {
    if (!actli_layout_matches(moveset, controller) || !is_index(fact, moveset->facts.count)) {
        return false;
    }
    if (moveset->facts.items[fact].kind == ACTLI_FACT_PLAIN && fact != ACTLI_HURT) {
        return actli_bit(actli_plain_facts(moveset, controller), moveset->facts.items[fact].bit);
    }
    return actli_fact_holds(moveset, controller, fact);
}

float actl_get_number(const actl_moveset *moveset, const actl_controller *controller,
                      int32_t number) {
    return actli_layout_matches(moveset, controller) && is_index(number, moveset->numbers.count)
               ? actli_numbers(moveset, controller)[number]
               : 0;
}

float actl_get_max(const actl_moveset *moveset, const actl_controller *controller, int32_t number) {
    if (!actli_layout_matches(moveset, controller) || !is_index(number, moveset->numbers.count)) {
        return 0;
    }
    return actli_maximum(moveset, actli_facts(moveset, controller), number);
}

float actl_get_param(const actl_moveset *moveset, const actl_controller *controller, int32_t param,
                     float fallback) {
    if (!actli_layout_matches(moveset, controller) || !is_index(param, moveset->desc.param_count)) {
        return fallback;
    }
    return actli_param(moveset, actli_facts(moveset, controller), param);
}

float actl_modify_param(const actl_moveset *moveset, const actl_controller *controller,
                        int32_t param, float value) {
    if (!actli_layout_matches(moveset, controller) || !is_index(param, moveset->desc.param_count)) {
        return value;
    }
    actli_param_values own = moveset->params[param];
    if (value != *own.values) {
        own.values = &value;
        own.derived_count = 0;
    }
    float buffer;
    return *actli_values(moveset, actli_facts(moveset, controller), &own, &buffer);
}

float actl_get_action_param(const actl_moveset *moveset, const actl_controller *controller,
                            int32_t action, const char *name, float fallback) {
    if (actli_layout_matches(moveset, controller) && is_index(action, moveset->desc.action_count)) {
        const actl_action_desc *desc = &moveset->desc.actions[action];
        const int32_t own = ACTLI_FIND(desc->params, desc->param_count, name);
        if (own >= 0) {
            return actli_own_param(moveset, actli_facts(moveset, controller),
                                   &moveset->actions[action], own);
        }
    }
    return actl_get_param(moveset, controller, actl_find_param(moveset, name), fallback);
}

actl_active actl_get_active(const actl_moveset *moveset, const actl_controller *controller,
                            int32_t layer) {
    actl_active active = {.action = ACTLI_NONE, .facing = 1};
    if (!actli_layout_matches(moveset, controller)) {
        return active;
    }
    active.facing = (int8_t)(controller->turn ? controller->turn : controller->facing);
    active.frozen = controller->freeze != 0;
    if (is_index(layer, (size_t)moveset->layer_count) && controller->runs[layer].action >= 0) {
        const actli_run_state *run = &controller->runs[layer];
        active.action = run->action;
        active.name = moveset->actions[run->action].name;
        active.phase_name = moveset->actions[run->action].phases[run->phase].name;
        active.pose = moveset->actions[run->action].phases[run->phase].pose;
        active.frame = run->frame;
        active.phase = run->phase;
        active.phase_frame = run->phase_frame;
    }
    return active;
}

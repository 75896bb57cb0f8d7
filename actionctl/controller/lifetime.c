// Making, stopping and destroying a controller.
#include "controller/act.h"
#include "controller/facts.h"

#include <string.h>

size_t actl_controller_size(const actl_moveset *moveset) {
    return moveset ? moveset->layout.size : 0;
}

uint64_t actl_controller_hash(const actl_moveset *moveset, const actl_controller *controller) {
    if (!actli_layout_matches(moveset, controller)) {
        return 0;
    }
    const size_t first = offsetof(actl_controller, state);
    return actli_hash_block(controller->layout, (const char *)controller + first,
                            moveset->layout.size - first);
}

static void forget_overlay(const actl_moveset *moveset, actl_controller *controller) {
    if (moveset->layer_count > 1) {
        *actli_overlay(moveset, controller) = (actli_layer_velocity){0};
    }
}

/// Gives a character that has not stepped yet the size and the resources that its facts call for.
static void apply_first_modifiers(const actl_moveset *moveset, actl_controller *controller) {
    uint64_t *facts = actli_facts(moveset, controller);
    actli_preview_facts(moveset, controller, facts);
    for (int32_t i = 0; i < (int32_t)moveset->desc.resource_count; i++) {
        const actli_number *resource = &moveset->numbers.items[i];
        const float max = actli_maximum(moveset, facts, i);
        actli_numbers(moveset, controller)[i] =
            resource->starts_full || resource->start > max ? max : resource->start;
    }
    float buffer[ACTLI_MOTION_PARAMS];
    const float *motion = actli_values(moveset, facts, &moveset->motion, buffer);
    if (!(motion[ACTLI_WIDTH] > 0 && motion[ACTLI_HEIGHT] > 0)) {
        motion = moveset->motion.values;
    }
    controller->size = (actl_vec2){motion[ACTLI_WIDTH], motion[ACTLI_HEIGHT]};
}

/// Starts all but the game's own facts and numbers anew, or those too.
static void reset(const actl_moveset *moveset, actl_controller *controller, bool everything) {
    for (size_t i = 0; i < moveset->facts.count; i++) {
        const actli_fact *fact = &moveset->facts.items[i];
        if (fact->kind == ACTLI_FACT_PLAIN && (everything || fact->transient)) {
            actli_put_bit(actli_plain_facts(moveset, controller), fact->bit, fact->initial);
        }
    }
    for (size_t i = 0; i < moveset->numbers.count; i++) {
        // A character whose health stayed at 0 would die again as it respawned.
        const bool is_health =
            (int32_t)i == moveset->health && moveset->numbers.items[i].initial > 0;
        if (everything || is_health || moveset->numbers.items[i].resource) {
            actli_numbers(moveset, controller)[i] = moveset->numbers.items[i].start;
        }
    }
    for (size_t i = 0; i < moveset->histories.count; i++) {
        actli_ages(moveset, controller)[i] = ACTLI_AGE_NEVER;
    }
    memset(actli_cooldowns(moveset, controller), 0,
           (size_t)moveset->cooldown_count * sizeof(uint16_t));
    memset(actli_waiting(moveset, controller), 0, (moveset->desc.action_count + 7) / 8);
    forget_overlay(moveset, controller);
    controller->impulse = controller->knockback = (actl_vec2){0, 0};
    controller->flags &= ACTLI_FIXED_TARGET | ACTLI_GOT_TURN | ACTLI_DESTROYING;
    actli_unsettle(controller);
    controller->freeze = controller->hurt_ticks = 0;
    controller->pressed = controller->released = controller->let_go = 0;
    controller->cling = controller->hit_side = 0;
    controller->got_block = controller->blocked = false;
    memset(actli_timers(moveset, controller), 0, moveset->timers.count * sizeof(actli_timer));
    controller->stop_reason = 0;
    apply_first_modifiers(moveset, controller);
}

actl_controller *actl_controller_init(const actl_moveset *moveset, void *memory) {
    if (!moveset || !memory || (uintptr_t)memory % 8) {
        return NULL;
    }
    actl_controller *controller = memset(memory, 0, moveset->layout.size);
    controller->layout = moveset->layout.hash;
    controller->facing = controller->state.facing = 1;
    controller->state.hit_side = -1;
    controller->state.pace = 1;
    for (int32_t i = 0; i < moveset->layer_count; i++) {
        controller->runs[i].action = ACTLI_NONE;
    }
    reset(moveset, controller, true);
    controller->state.body.size = controller->size;
    return controller;
}

actl_controller *actl_controller_create(const actl_moveset *moveset, actl_error *error) {
    if (!moveset) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the moveset is NULL");
        return NULL;
    }
    void *memory = actli_allocate(&moveset->desc.allocator, 1, moveset->layout.size);
    if (!memory) {
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory while making a controller");
    }
    return actl_controller_init(moveset, memory);
}

void actl_controller_destroy(const actl_moveset *moveset, actl_controller *controller) {
    if (!moveset || !controller) {
        return;
    }
    if (controller->flags & ACTLI_BUSY) {
        actli_flag(controller, ACTLI_DESTROYING, true);
    } else {
        actli_release(&moveset->desc.allocator, controller);
    }
}

/// Whether a history is of the character itself, and not of where it was or what it did there.
static bool survives_placing(const actl_moveset *moveset, int32_t history) {
    const int32_t fact = actl_find_fact(moveset, moveset->histories.items[history].name);
    return fact == ACTLI_HIT || (fact >= 0 && moveset->facts.items[fact].kind == ACTLI_FACT_PLAIN);
}

static void forget_place(const actl_moveset *moveset, actl_controller *controller) {
    for (int32_t i = 0; i < (int32_t)moveset->histories.count; i++) {
        if (!survives_placing(moveset, i)) {
            actli_ages(moveset, controller)[i] = ACTLI_AGE_NEVER;
        }
    }
    forget_overlay(moveset, controller);
    controller->impulse = (actl_vec2){0, 0};
    controller->cling = 0;
    controller->hurt_ticks = 0;
    actli_flag(controller,
               ACTLI_GOT_IMPULSE | ACTLI_GOT_LAUNCH | ACTLI_WAS_JUMPING | ACTLI_STOPPING |
                   ACTLI_BUSY,
               false);
    actli_unsettle(controller);
    controller->stop_reason = 0;
}

void actli_force_exit(const actli_tick *tick, int32_t layer, actl_reason reason) {
    actli_run_state *run = &tick->controller->runs[layer];
    if (run->action == ACTLI_NONE) {
        return;
    }
    actli_choice exit = {.winner = ACTLI_NONE, .reason = reason, .before = *run};
    *run = (actli_run_state){.action = ACTLI_NONE, .swing = run->swing};
    actl_output unused;
    actli_start_output(tick, &unused);
    actli_exit_action(tick, &exit, &unused);
    memset(actli_layer_locals(tick->moveset, tick->controller, layer), 0,
           tick->moveset->layers[layer].local_count * sizeof(actl_local));
    actli_publish_tags(tick->moveset, tick->controller);
    actli_unsettle(tick->controller);
}

static void stop(const actli_tick *tick, actl_reason reason) {
    const actl_moveset *moveset = tick->moveset;
    actli_flag(tick->controller, ACTLI_BUSY, true);
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        actli_force_exit(tick, layer, reason);
    }
    for (size_t signal = 0; signal < moveset->signals.count; signal++) {
        actli_reject_pending(tick, (int32_t)signal, reason, true);
    }
    // An exit callback may have asked for a full stop meanwhile.
    const uint8_t asked = tick->controller->stop_reason;
    if (reason == ACTL_REASON_PLACED && (!asked || asked == ACTL_REASON_PLACED)) {
        forget_place(moveset, tick->controller);
    } else {
        reset(moveset, tick->controller, false);
    }
}

static void release_if_destroyed(const actli_tick *tick) {
    if (tick->controller->flags & ACTLI_DESTROYING) {
        actl_controller_destroy(tick->moveset, tick->controller);
    }
}

/// Stops at once or, from one of the controller's own callbacks, when its step ends.
static actl_result stop_or_defer(const actl_moveset *moveset, actl_controller *controller,
                                 actl_reason reason, const actl_input *input, actl_events *events) {
    static const actl_input no_input = {0};
    if (!actli_layout_matches(moveset, controller)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (controller->flags & ACTLI_BUSY) {
        // A full stop does all that placing does, so placing never replaces one.
        if (reason != ACTL_REASON_PLACED || !controller->stop_reason) {
            controller->stop_reason = (uint8_t)reason;
        }
        actli_flag(controller, ACTLI_STOPPING, true);
        return ACTL_OK;
    }
    input = input ? input : &no_input;
    const actli_tick tick = {moveset, controller, input, input->speculative ? NULL : events, NULL};
    stop(&tick, reason);
    release_if_destroyed(&tick);
    return ACTL_OK;
}

actl_result actl_stop(const actl_moveset *moveset, actl_controller *controller, actl_reason reason,
                      const actl_input *input, actl_events *events) {
    if (reason <= ACTL_REASON_NONE || reason > ACTL_REASON_CANCELLED) {
        return ACTL_ERROR_ARGUMENT;
    }
    return stop_or_defer(moveset, controller, reason, input, events);
}

actl_result actl_interrupt(const actl_moveset *moveset, actl_controller *controller,
                           const actl_input *input, actl_events *events) {
    return stop_or_defer(moveset, controller, ACTL_REASON_PLACED, input, events);
}

void actli_apply_deferred(const actli_tick *tick, actl_output *out) {
    out->hitbox_count = out->more_hitboxes = 0;
    if (tick->controller->flags & ACTLI_STOPPING) {
        stop(tick, (actl_reason)tick->controller->stop_reason);
    }
    tick->controller->tick++;
    release_if_destroyed(tick);
}

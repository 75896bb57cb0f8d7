// Hot reload: ends what the new moveset lacks, and carries the rest over as a save would.
#include "controller/save.h"
#include "controller/tick.h"

static void end_what_is_lost(const actli_tick *tick, const actl_moveset *to) {
    const actl_moveset *from = tick->moveset;
    actli_flag(tick->controller, ACTLI_BUSY, true);
    for (int32_t layer = 0; layer < from->layer_count; layer++) {
        actli_run_state run = tick->controller->runs[layer];
        if (!actli_continue_run(to, actli_name_run(from, &run, layer), &run)) {
            actli_force_exit(tick, layer, ACTL_REASON_RELOADED);
        }
    }
    for (size_t i = 0; i < from->signals.count; i++) {
        if (actl_find_signal(to, from->signals.items[i].name) < 0) {
            actli_reject_pending(tick, (int32_t)i, ACTL_REASON_RELOADED, true);
        }
    }
    actli_flag(tick->controller, ACTLI_BUSY | ACTLI_HAS_DEFERRED, false);
}

actl_result actl_controller_transfer(const actl_moveset *from, actl_controller *controller,
                                     const actl_moveset *to, actl_controller *next, void *scratch,
                                     const actl_input *input, actl_events *events) {
    static const actl_input no_input = {0};
    if (!actli_layout_matches(from, controller) || !to || !next || (uintptr_t)next % 8 ||
        !scratch) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (controller->flags & ACTLI_BUSY) {
        return ACTL_ERROR_BUSY;
    }
    input = input ? input : &no_input;
    end_what_is_lost(
        &(actli_tick){from, controller, input, input->speculative ? NULL : events, NULL}, to);
    const size_t capacity = actl_controller_transfer_size(from);
    const size_t size = actl_controller_save(from, controller, scratch, capacity);
    ACTLI_ASSERT(size <= capacity);
    return actli_read_controller(to, next, scratch, size, NULL);
}

actl_result actl_controller_reload(const actl_moveset *from, actl_controller *controller,
                                   const actl_moveset *to, actl_controller *next,
                                   const actl_input *input, actl_events *events) {
    if (!from || !to) {
        return ACTL_ERROR_ARGUMENT;
    }
    void *scratch = actli_allocate(&to->desc.allocator, 1, actl_controller_transfer_size(from));
    if (!scratch) {
        return ACTL_ERROR_MEMORY;
    }
    const actl_result result =
        actl_controller_transfer(from, controller, to, next, scratch, input, events);
    actli_release(&to->desc.allocator, scratch);
    return result;
}

// A controller in a portable form that goes by names, so that it outlives edits to its moveset.
// What is as it started is left out, and so starts as the loading moveset says.
#include "controller/save.h"

#include "actli_archive.h"
#include "controller/amounts.h"
#include "controller/facts.h"
#include "moveset/build.h"

#include <math.h>
#include <string.h>

enum { FORMAT_VERSION = 2 };

typedef struct saved_controller {
    actli_archive *archive;
    const actl_moveset *moveset;
    actl_controller *controller; ///< Not changed while writing.
    bool same_layout;
    float pending_damage; ///< Version 1 took damage off health only on the next step.
} saved_controller;

static void archive_u16_up_to(actli_archive *archive, uint16_t *field, uint32_t max) {
    actli_archive_u16(archive, field);
    // A refused controller is still destroyed, which stray flags would put off for ever.
    if (!actli_archive_check(archive, *field <= max) && archive->reading) {
        *field = 0;
    }
}

static void archive_overlay(const saved_controller *saved) {
    actli_layer_velocity none = {0};
    actli_layer_velocity *overlay =
        saved->moveset->layer_count > 1 ? actli_overlay(saved->moveset, saved->controller) : &none;
    actli_archive_vec2(saved->archive, &overlay->added);
    actli_archive_vec2(saved->archive, &overlay->sent);
}

static void archive_fixed_part(saved_controller *saved) {
    actli_archive *archive = saved->archive;
    actl_controller *own = saved->controller;
    actl_state *state = &own->state;
    actl_vec2 *const vectors[] = {&state->target, &state->knockback, &own->size, &own->impulse,
                                  &own->knockback};
    uint16_t *const buttons[] = {&state->held, &state->pressed, &state->released, &state->let_go,
                                 &own->held,   &own->pressed,   &own->released,   &own->let_go};
    int8_t *const sides[] = {&state->move_x, &state->move_y, &state->facing, &state->hit_side,
                             &own->facing,   &own->cling,    &own->hit_side, &own->turn};
    bool *const flags[] = {&state->jumping, &state->hit, &state->launched, &state->struck};
    actli_archive_body(archive, &state->body);
    for (size_t i = 0; i < ACTLI_COUNT(vectors); i++) {
        actli_archive_vec2(archive, vectors[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(buttons); i++) {
        actli_archive_u16(archive, buttons[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(sides); i++) {
        actli_archive_side(archive, sides[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(flags); i++) {
        actli_archive_bool(archive, flags[i]);
    }
    actli_archive_float(archive, &state->pace);
    if (archive->version == 1) {
        actli_archive_float(archive, &saved->pending_damage);
    }
    actli_archive_u32(archive, &state->tick);
    actli_archive_u32(archive, &own->tick);
    archive_u16_up_to(archive, &own->flags, ACTLI_SAVED_FLAGS);
    archive_u16_up_to(archive, &own->freeze, ACTL_MAX_TICKS);
    archive_u16_up_to(archive, &own->hurt_ticks, ACTL_MAX_TICKS);
    if (archive->version >= 2) {
        actli_archive_bool(archive, &own->locked);
        actli_archive_bool(archive, &own->got_block);
        actli_archive_bool(archive, &own->blocked);
        archive_overlay(saved);
    }
    actli_archive_check(archive,
                        own->facing && state->facing && own->size.x > 0 && own->size.y > 0);
}

/// One of the moveset's arrays, whose items start with their name, and the controller's state for
/// each item.
typedef struct named_list {
    const void *items;
    size_t count, item_size;
    bool (*has_changed)(const saved_controller *saved, int32_t id); ///< NULL writes every item.
    /// `id` is ACTLI_NONE for a name that the loading moveset lacks.
    void (*entry)(const saved_controller *saved, int32_t id);
} named_list;

/// Gives the index of the name that it writes or reads, or ACTLI_NONE.
static int32_t archive_name(actli_archive *archive, const void *items, size_t count,
                            size_t item_size, int32_t id) {
    if (archive->reading) {
        return actli_find_named(items, count, item_size, actli_archive_string(archive, NULL));
    }
    ACTLI_ASSERT(items != NULL);
    const char *name;
    memcpy((void *)&name, (const char *)items + (size_t)id * item_size, sizeof name);
    actli_archive_string(archive, name);
    return id;
}

static bool is_written(const saved_controller *saved, const named_list *list, int32_t id) {
    return !list->has_changed || list->has_changed(saved, id);
}

static void archive_list(const saved_controller *saved, named_list list) {
    actli_archive *archive = saved->archive;
    uint16_t count = 0;
    for (int32_t id = 0; !archive->reading && id < (int32_t)list.count; id++) {
        count = (uint16_t)(count + is_written(saved, &list, id));
    }
    actli_archive_u16(archive, &count);
    for (int32_t id = 0; count > 0 && !archive->failed; id++) {
        if (archive->reading || is_written(saved, &list, id)) {
            list.entry(saved, archive_name(archive, list.items, list.count, list.item_size, id));
            count--;
        }
    }
}

#define ARCHIVE_LIST(saved, items, count, has_changed, entry)                                      \
    archive_list(saved, (named_list){items, count, sizeof *(items), has_changed, entry})

static bool fact_has_changed(const saved_controller *saved, int32_t id) {
    const actli_fact *fact = &saved->moveset->facts.items[id];
    return fact->kind == ACTLI_FACT_PLAIN &&
           actli_bit(actli_plain_facts(saved->moveset, saved->controller), fact->bit) !=
               fact->initial;
}

static void archive_fact(const saved_controller *saved, int32_t id) {
    enum { NOT_PLAIN = 2 };
    const actli_fact *fact = id >= 0 ? &saved->moveset->facts.items[id] : NULL;
    const bool plain = fact != NULL && fact->kind == ACTLI_FACT_PLAIN;
    uint64_t *words = actli_plain_facts(saved->moveset, saved->controller);
    const uint64_t value = actli_archive_uint(
        saved->archive, plain ? actli_bit(words, fact->bit) : NOT_PLAIN, 1, NOT_PLAIN);
    if (saved->archive->reading && plain && value != NOT_PLAIN) {
        actli_put_bit(words, fact->bit, value != 0);
    }
}

static bool number_has_changed(const saved_controller *saved, int32_t id) {
    const float value = actli_numbers(saved->moveset, saved->controller)[id];
    const actli_number *number = &saved->moveset->numbers.items[id];
    // What a resource starts at is not fixed if modifiers change its maximum.
    return number->max_param != ACTLI_NONE || value != number->start ||
           !signbit(value) != !signbit(number->start);
}

static void archive_number(const saved_controller *saved, int32_t id) {
    float dropped = 0;
    float *value = id < 0 ? &dropped : &actli_numbers(saved->moveset, saved->controller)[id];
    actli_archive_float(saved->archive, value);
    if (saved->archive->reading && id >= 0) {
        *value = actli_within_range(&saved->moveset->numbers.items[id], *value);
    }
}

static bool history_has_changed(const saved_controller *saved, int32_t id) {
    return actli_ages(saved->moveset, saved->controller)[id] != ACTLI_AGE_NEVER;
}

static void archive_history(const saved_controller *saved, int32_t id) {
    uint16_t dropped = 0;
    actli_archive_u16(saved->archive,
                      id < 0 ? &dropped : &actli_ages(saved->moveset, saved->controller)[id]);
}

static void archive_timer(const saved_controller *saved, int32_t id) {
    actli_timer dropped = {0};
    actli_timer *timer = id < 0 ? &dropped : &actli_timers(saved->moveset, saved->controller)[id];
    actli_archive_float(saved->archive, &timer->count);
    actli_archive_float(saved->archive, &timer->shown);
}

static bool request_has_changed(const saved_controller *saved, int32_t id) {
    const actli_request *request = &actli_requests(saved->moveset, saved->controller)[id];
    return request->tries || request->queued || request->cancelled;
}

static void archive_request(const saved_controller *saved, int32_t id) {
    actli_archive *archive = saved->archive;
    actli_request dropped = {0};
    actli_request *request =
        id < 0 ? &dropped : &actli_requests(saved->moveset, saved->controller)[id];
    actli_archive_float(archive, &request->queued_payload);
    actli_archive_float(archive, &request->payload);
    actli_archive_u16(archive, &request->tries);
    actli_archive_u8(archive, &request->queued);
    actli_archive_u8(archive, &request->cancelled);
    actli_archive_check(archive, request->queued + request->cancelled <= UINT8_MAX);
}

typedef struct action_state {
    bool disabled, waiting;
    uint16_t cooldown;
} action_state;

static action_state state_of_action(const saved_controller *saved, int32_t id) {
    const actl_moveset *moveset = saved->moveset;
    const int32_t slot = moveset->actions[id].cooldown_slot;
    return (action_state){
        .disabled = actli_action_bit(actli_disabled(moveset, saved->controller), id),
        .waiting = actli_action_bit(actli_waiting(moveset, saved->controller), id),
        .cooldown = slot >= 0 ? actli_cooldowns(moveset, saved->controller)[slot] : 0,
    };
}

static bool action_has_changed(const saved_controller *saved, int32_t id) {
    const action_state state = state_of_action(saved, id);
    return state.disabled || state.waiting || state.cooldown > 0;
}

static void archive_action(const saved_controller *saved, int32_t id) {
    const actl_moveset *moveset = saved->moveset;
    action_state state = id >= 0 ? state_of_action(saved, id) : (action_state){0};
    actli_archive_bool(saved->archive, &state.disabled);
    actli_archive_bool(saved->archive, &state.waiting);
    archive_u16_up_to(saved->archive, &state.cooldown, ACTL_MAX_TICKS);
    if (!saved->archive->reading || id < 0) {
        return;
    }
    // The lowest action must always be able to run, and only a passive one can wait.
    const actli_action *action = &moveset->actions[id];
    if (id != actli_fallback_action(moveset)) {
        actli_set_action_bit(actli_disabled(moveset, saved->controller), id, state.disabled);
        actli_set_action_bit(actli_waiting(moveset, saved->controller), id,
                             state.waiting && action->signal == ACTLI_NONE);
    }
    if (action->cooldown_slot >= 0) {
        actli_cooldowns(moveset, saved->controller)[action->cooldown_slot] = state.cooldown;
    }
}

/// `action` is NULL if the layer is empty, or a read has no use for them.
static void archive_locals(const saved_controller *saved, const actli_action *action) {
    actli_archive *archive = saved->archive;
    const actli_local *names = action ? action->locals : NULL;
    const size_t own = action ? (size_t)action->local_count : 0;
    const int32_t count = (int32_t)actli_archive_uint(archive, own, 1, ACTLI_MAX_ACTION_LOCALS);
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = archive_name(archive, names, own, sizeof *names, i);
        actl_local *local = NULL;
        if (action && slot >= 0) {
            local = &actli_layer_locals(saved->moveset, saved->controller, action->layer)[slot];
        }
        const bool whole = actli_archive_flag(archive, local && names[slot].whole);
        int32_t dropped = 0;
        actli_archive_i32(archive, local && whole == names[slot].whole ? &local->i : &dropped);
    }
}

/// A phase goes by its name, or else by its place.
static uint8_t find_phase(const actli_action *action, const char *name, int32_t index) {
    const int32_t found = ACTLI_FIND(action->phases, (size_t)action->phase_count, name);
    if (found >= 0) {
        return (uint8_t)found;
    }
    return (uint8_t)(index < action->phase_count ? index : action->phase_count - 1);
}

actli_run_names actli_name_run(const actl_moveset *moveset, const actli_run_state *run,
                               int32_t layer) {
    actli_run_names names = {.layer = moveset->layers[layer].name};
    if (run->action != ACTLI_NONE) {
        const actli_phase *phase = &moveset->actions[run->action].phases[run->phase];
        names.action = moveset->actions[run->action].name;
        names.behaviour = phase->behaviour->desc->name;
        names.phase = phase->name;
    }
    return names;
}

bool actli_continue_run(const actl_moveset *moveset, actli_run_names names, actli_run_state *run) {
    run->action = (int16_t)actl_find_action(moveset, names.action);
    if (run->action != ACTLI_NONE) {
        const actli_action *action = &moveset->actions[run->action];
        run->phase = find_phase(action, names.phase, run->phase);
        const char *name = action->phases[run->phase].behaviour->desc->name;
        const char *behaviour = name ? name : "";
        if (!strcmp(moveset->layers[action->layer].name, names.layer) &&
            !strcmp(behaviour, names.behaviour ? names.behaviour : "")) {
            return true;
        }
    }
    *run = (actli_run_state){.action = ACTLI_NONE, .swing = run->swing};
    return false;
}

static void archive_layer(const saved_controller *saved, int32_t layer) {
    actli_archive *archive = saved->archive;
    const actl_moveset *moveset = saved->moveset;
    actli_run_state run = {.action = ACTLI_NONE};
    actli_run_names names = {0};
    if (!archive->reading) {
        run = saved->controller->runs[layer];
        names = actli_name_run(moveset, &run, layer);
    }
    names.action = actli_archive_string(archive, names.action);
    names.behaviour = actli_archive_string(archive, names.behaviour);
    names.phase = actli_archive_string(archive, names.phase);
    actli_archive_i32(archive, &run.frame);
    actli_archive_i32(archive, &run.phase_frame);
    actli_archive_u16(archive, &run.swing);
    actli_archive_u8(archive, &run.phase);
    actli_archive_u8(archive, &run.ending);
    actli_archive_u8(archive, &run.churn);
    actli_archive_check(archive, run.phase_frame >= 0 && run.phase_frame <= run.frame &&
                                     run.frame < INT32_MAX && run.ending <= ACTL_REASON_PLACED);
    if (archive->reading && layer >= 0) {
        names.layer = moveset->layers[layer].name;
        actli_continue_run(moveset, names, &run);
        saved->controller->runs[layer] = run;
    }
    archive_locals(saved, run.action >= 0 ? &moveset->actions[run.action] : NULL);
}

/// The last step's fact bits mean something only in the same layout. In another, they are
/// worked out anew.
static void archive_last_facts(saved_controller *saved) {
    actli_archive *archive = saved->archive;
    const actl_moveset *moveset = saved->moveset;
    uint64_t *facts = actli_facts(moveset, saved->controller);
    const uint64_t hash = actli_archive_uint(archive, moveset->layout.hash, 4, UINT32_MAX);
    const uint64_t words = actli_archive_uint(archive, (uint64_t)moveset->fact_words, 1, UINT8_MAX);
    saved->same_layout = hash == moveset->layout.hash && words == (uint64_t)moveset->fact_words;
    for (uint64_t i = 0; i < words; i++) {
        uint64_t dropped = 0;
        actli_archive_u64(archive, saved->same_layout ? &facts[i] : &dropped);
    }
}

/// In another layout the statements may be others, so they may warn again.
static void archive_warned(const saved_controller *saved) {
    const uint64_t own = ((uint64_t)saved->moveset->statement_count + 7) / 8;
    const uint64_t size = actli_archive_uint(saved->archive, own, 2, UINT16_MAX);
    uint8_t *warned = actli_warned(saved->moveset, saved->controller);
    for (uint64_t i = 0; i < size; i++) {
        uint8_t dropped = 0;
        actli_archive_u8(saved->archive, saved->same_layout && size == own ? &warned[i] : &dropped);
    }
}

static void archive_controller(saved_controller *saved) {
    const actl_moveset *moveset = saved->moveset;
    actli_archive_version(saved->archive, FORMAT_VERSION);
    archive_fixed_part(saved);
    ARCHIVE_LIST(saved, moveset->facts.items, moveset->facts.count, fact_has_changed, archive_fact);
    ARCHIVE_LIST(saved, moveset->numbers.items, moveset->numbers.count, number_has_changed,
                 archive_number);
    ARCHIVE_LIST(saved, moveset->histories.items, moveset->histories.count, history_has_changed,
                 archive_history);
    ARCHIVE_LIST(saved, moveset->signals.items, moveset->signals.count, request_has_changed,
                 archive_request);
    ARCHIVE_LIST(saved, moveset->desc.actions, moveset->desc.action_count, action_has_changed,
                 archive_action);
    ARCHIVE_LIST(saved, moveset->layers, (size_t)moveset->layer_count, NULL, archive_layer);
    archive_last_facts(saved);
    if (saved->archive->version >= 2) {
        ARCHIVE_LIST(saved, moveset->timers.items, moveset->timers.count, NULL, archive_timer);
        archive_warned(saved);
    }
}

size_t actl_controller_save(const actl_moveset *moveset, const actl_controller *controller,
                            void *buffer, size_t capacity) {
    if (!actli_layout_matches(moveset, controller) || (controller->flags & ACTLI_BUSY)) {
        return 0;
    }
    actli_archive archive = actli_archive_writer(buffer, capacity);
    archive_controller(&(saved_controller){
        .archive = &archive, .moveset = moveset, .controller = (actl_controller *)controller});
    return archive.at;
}

/// The most that a list can take: each name with its length and NUL, and the largest entry.
static size_t list_bound(const void *items, size_t count, size_t item_size) {
    enum { ENTRY_BYTES = 32 };
    size_t bound = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name;
        memcpy((void *)&name, (const char *)items + i * item_size, sizeof name);
        bound += ENTRY_BYTES + (name ? strlen(name) : 0);
    }
    return bound;
}

#define LIST_BOUND(items, count) list_bound(items, (size_t)(count), sizeof *(items))

size_t actl_controller_transfer_size(const actl_moveset *from) {
    // The controller's own size covers its facts and warnings, and this the rest without a name.
    enum { FIXED_BYTES = 512 };
    if (!from) {
        return 0;
    }
    size_t longest_run = 0;
    for (size_t i = 0; i < from->desc.action_count; i++) {
        const actli_action *action = &from->actions[i];
        const size_t run = LIST_BOUND(action->phases, action->phase_count) +
                           LIST_BOUND(action->locals, action->local_count);
        longest_run = run > longest_run ? run : longest_run;
    }
    const size_t layer = 2 * (size_t)ACTLI_MAX_MOVESET_NAME + longest_run;
    return FIXED_BYTES + from->layout.size + LIST_BOUND(from->facts.items, from->facts.count) +
           LIST_BOUND(from->numbers.items, from->numbers.count) +
           LIST_BOUND(from->histories.items, from->histories.count) +
           LIST_BOUND(from->signals.items, from->signals.count) +
           LIST_BOUND(from->timers.items, from->timers.count) +
           LIST_BOUND(from->desc.actions, from->desc.action_count) +
           LIST_BOUND(from->layers, from->layer_count) + (size_t)from->layer_count * layer;
}

actl_result actli_read_controller(const actl_moveset *moveset, void *memory, const void *data,
                                  size_t size, actl_error *error) {
    actli_archive archive = actli_archive_reader(data, size);
    actl_controller *controller = actl_controller_init(moveset, memory);
    saved_controller saved = {.archive = &archive, .moveset = moveset, .controller = controller};
    archive_controller(&saved);
    if (!actli_archive_check(&archive, archive.at == size)) {
        return actli_archive_result(&archive, "the saved controller", error);
    }
    actli_publish_tags(moveset, controller);
    actli_take_damage(moveset, controller, saved.pending_damage);
    if (!saved.same_layout) {
        actli_preview_facts(moveset, controller, actli_facts(moveset, controller));
    }
    actli_flag(controller, ACTLI_RETIRED_FLAG, false);
    return ACTL_OK;
}

actl_result actl_controller_load(const actl_moveset *moveset, actl_controller *controller,
                                 const void *data, size_t size, actl_error *error) {
    if (!moveset || !controller || !data || (uintptr_t)controller % 8) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "an argument is NULL, or the controller is not aligned to 8");
    }
    actl_controller *trial = actl_controller_create(moveset, error);
    if (!trial) {
        return ACTL_ERROR_MEMORY;
    }
    const actl_result result = actli_read_controller(moveset, trial, data, size, error);
    if (result == ACTL_OK) {
        memcpy(controller, trial, moveset->layout.size);
    }
    actl_controller_destroy(moveset, trial);
    return result;
}

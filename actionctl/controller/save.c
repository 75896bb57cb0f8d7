// A controller in a portable form that goes by names, so that it outlives edits to its moveset.
// What is as it started is left out, and so starts as the loading moveset says.
#include "controller/save.h"

#include "actli_archive.h"
#include "controller/amounts.h"
#include "controller/facts.h"

#include <math.h>
#include <string.h>

enum { FORMAT_VERSION = 2 };

typedef struct saved_controller {
    actli_archive *archive;
    const actl_moveset *moveset;
    actl_controller *controller; ///< Not changed while writing.
    bool everything;             ///< Also write what is as it started.
    bool same_layout;
    uint64_t fingerprint; ///< Of the controller that was saved. Version 1 has none.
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
        archive_u16_up_to(archive, buttons[i], (1U << ACTL_BUTTON_COUNT) - 1);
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
    return saved->everything || !list->has_changed || list->has_changed(saved, id);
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
           actli_bit(actli_plain(saved->moveset, saved->controller), fact->bit) != fact->initial;
}

static void archive_fact(const saved_controller *saved, int32_t id) {
    enum { NOT_PLAIN = 2 };
    const actli_fact *fact = id >= 0 ? &saved->moveset->facts.items[id] : NULL;
    const bool plain = fact != NULL && fact->kind == ACTLI_FACT_PLAIN;
    uint64_t *words = actli_plain(saved->moveset, saved->controller);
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
    return number->max_param != ACTLI_NONE || value != number->initial ||
           !signbit(value) != !signbit(number->initial);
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
    if (id != actli_lowest(moveset)) {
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
    const int32_t count = (int32_t)actli_archive_uint(archive, own, 1, ACTL_MAX_LOCALS);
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

int32_t actli_find_successor(const actl_moveset *moveset, const char *action, const char *layer,
                             const char *behaviour) {
    const int32_t id = actl_find_action(moveset, action);
    if (id < 0) {
        return ACTLI_NONE;
    }
    const actl_action_desc *desc = &moveset->desc.actions[id];
    const char *own = desc->behaviour ? desc->behaviour : "";
    const bool same = !strcmp(desc->layer, layer) && !strcmp(own, behaviour ? behaviour : "");
    return same ? id : ACTLI_NONE;
}

/// A phase goes by its name, or else by its place.
static uint8_t find_phase(const actli_action *action, const char *name, int32_t index) {
    const int32_t found = ACTLI_FIND(action->phases, (size_t)action->phase_count, name);
    if (found >= 0) {
        return (uint8_t)found;
    }
    return (uint8_t)(index < action->phase_count ? index : action->phase_count - 1);
}

static void archive_layer(const saved_controller *saved, int32_t layer) {
    actli_archive *archive = saved->archive;
    const actl_moveset *moveset = saved->moveset;
    actli_run_state run = {.action = ACTLI_NONE};
    if (!archive->reading) {
        run = saved->controller->runs[layer];
    }
    const actli_action *action = run.action >= 0 ? &moveset->actions[run.action] : NULL;
    const char *name = actli_archive_string(archive, action ? action->name : NULL);
    const char *behaviour =
        actli_archive_string(archive, action ? moveset->desc.actions[run.action].behaviour : NULL);
    const char *phase =
        actli_archive_string(archive, action ? action->phases[run.phase].name : NULL);
    actli_archive_i32(archive, &run.frame);
    actli_archive_i32(archive, &run.phase_frame);
    actli_archive_u16(archive, &run.swing);
    actli_archive_u8(archive, &run.phase);
    actli_archive_u8(archive, &run.ending);
    actli_archive_u8(archive, &run.churn);
    actli_archive_check(archive, run.phase_frame >= 0 && run.phase_frame <= run.frame &&
                                     run.frame < INT32_MAX && run.ending <= ACTL_REASON_PLACED);
    if (archive->reading && layer >= 0) {
        run.action =
            (int16_t)actli_find_successor(moveset, name, moveset->layers[layer].name, behaviour);
        if (run.action >= 0) {
            action = &moveset->actions[run.action];
            run.phase = find_phase(action, phase, run.phase);
        } else {
            run = (actli_run_state){.action = ACTLI_NONE, .swing = run.swing};
        }
        saved->controller->runs[layer] = run;
    }
    archive_locals(saved, action);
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

static uint64_t fingerprint_of(const saved_controller *saved) {
    return actli_hash(ACTLI_HASH_SEED, saved->controller, saved->moveset->layout.size);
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
        saved->fingerprint = saved->archive->reading ? 0 : fingerprint_of(saved);
        actli_archive_u64(saved->archive, &saved->fingerprint);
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

size_t actli_controller_save_bound(const actl_moveset *moveset, const actl_controller *controller) {
    actli_archive archive = actli_archive_writer(NULL, 0);
    archive_controller(&(saved_controller){.archive = &archive,
                                           .moveset = moveset,
                                           .controller = (actl_controller *)controller,
                                           .everything = true});
    return archive.at;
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
    // The last decision stands only if every byte has come back. An edit to the moveset changes
    // some: the layout's hash, or a fact that starts otherwise.
    if (saved.fingerprint != fingerprint_of(&saved)) {
        actli_flag(controller, ACTLI_SETTLED, false);
    }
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

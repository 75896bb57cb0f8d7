// A controller in a portable form that goes by names, so that it outlives edits to its moveset.
// One function for each part both writes and reads it, so the two cannot drift apart.
#include "actli_archive.h"
#include "controller/tick.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };

/// Has a writer or a reader.
typedef struct archive {
    const actl_moveset *moveset;
    actl_controller *controller; ///< Not changed while writing.
    actli_writer *writer;
    actli_reader *reader;
    bool same_layout;
} archive;

/// Writes `value` and returns it, or returns what is read, which must be at most `max`.
static uint64_t pass(archive *io, uint64_t value, size_t bytes, uint64_t max) {
    if (!io->reader) {
        actli_write_uint(io->writer, value, bytes);
        return value;
    }
    value = actli_read_uint(io->reader, bytes);
    io->reader->failed |= value > max;
    return value > max ? 0 : value;
}

static const char *pass_name(archive *io, const char *name) {
    if (io->reader) {
        return actli_read_string(io->reader);
    }
    actli_write_string(io->writer, name);
    return name ? name : "";
}

static void pass_float(archive *io, float *value) {
    if (io->reader) {
        *value = actli_read_float(io->reader);
    } else {
        actli_write_float(io->writer, *value);
    }
}

static void pass_vector(archive *io, actl_vec2 *value) {
    pass_float(io, &value->x);
    pass_float(io, &value->y);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define PASS_FIELD(name, type, bias)                                                               \
    static void name(archive *io, type *field, uint64_t max) {                                     \
        const uint64_t value = pass(io, (uint64_t)((int64_t)*field + (bias)), sizeof *field, max); \
        if (io->reader) {                                                                          \
            *field = (type)((int64_t)value - (bias));                                              \
        }                                                                                          \
    }

PASS_FIELD(pass_byte, uint8_t, 0)
PASS_FIELD(pass_short, uint16_t, 0)
PASS_FIELD(pass_count, int32_t, 0)
PASS_FIELD(pass_long, uint32_t, 0)
PASS_FIELD(pass_signed, int8_t, 1)
// NOLINTEND(bugprone-macro-parentheses)

static void pass_bool(archive *io, bool *field) {
    const bool value = pass(io, *field, 1, 1) != 0;
    if (io->reader) {
        *field = value;
    }
}

/// Any positive number is written as 1, and any negative one as -1.
static void pass_side(archive *io, int8_t *field) {
    int8_t side = (int8_t)((*field > 0) - (*field < 0));
    pass_signed(io, io->reader ? field : &side, 2);
}

static void pass_body(archive *io, actl_body *body) {
    actl_vec2 *const vectors[] = {&body->position,      &body->velocity,         &body->size,
                                  &body->ground_normal, &body->support_velocity, &body->ledge};
    bool *const flags[] = {&body->on_ground, &body->on_oneway, &body->on_ceiling,  &body->cramped,
                           &body->in_water,  &body->on_ladder, &body->above_ladder};
    for (size_t i = 0; i < ACTLI_COUNT(vectors); i++) {
        pass_vector(io, vectors[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(flags); i++) {
        pass_bool(io, flags[i]);
    }
    pass_float(io, &body->ladder_x);
    pass_float(io, &body->water_depth);
    pass_short(io, &body->material, UINT16_MAX);
    pass_side(io, &body->on_wall);
    pass_side(io, &body->near_wall);
    pass_side(io, &body->at_ledge);
}

static void pass_fixed_part(archive *io) {
    actl_controller *own = io->controller;
    actl_state *state = &own->state;
    actl_vec2 *const vectors[] = {&state->target, &state->knockback, &own->size, &own->impulse,
                                  &own->knockback};
    uint16_t *const buttons[] = {&state->held, &state->pressed, &state->released, &state->let_go,
                                 &own->held,   &own->pressed,   &own->released,   &own->let_go};
    int8_t *const sides[] = {&state->move_x, &state->move_y, &state->facing, &state->hit_side,
                             &own->facing,   &own->cling,    &own->hit_side, &own->turn};
    bool *const flags[] = {&state->jumping, &state->hit, &state->launched, &state->struck};
    pass_body(io, &state->body);
    for (size_t i = 0; i < ACTLI_COUNT(vectors); i++) {
        pass_vector(io, vectors[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(buttons); i++) {
        pass_short(io, buttons[i], (1U << ACTL_BUTTON_COUNT) - 1);
    }
    for (size_t i = 0; i < ACTLI_COUNT(sides); i++) {
        pass_side(io, sides[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(flags); i++) {
        pass_bool(io, flags[i]);
    }
    pass_float(io, &state->pace);
    pass_float(io, &own->damage);
    pass_long(io, &state->tick, UINT32_MAX);
    pass_long(io, &own->tick, UINT32_MAX);
    pass_short(io, &own->flags, ACTLI_SAVED_FLAGS);
    pass_short(io, &own->freeze, ACTL_MAX_TICKS);
    pass_short(io, &own->hurt_ticks, ACTL_MAX_TICKS);
    if (io->reader) {
        io->reader->failed |=
            !own->facing || !state->facing || own->size.x <= 0 || own->size.y <= 0;
    }
}

/// Passes how many entries there are, then each by `entry`, which takes the index that it is to
/// write. A reader gives it 0, and it finds its place by the name that it reads.
static void pass_list(archive *io, size_t count, void (*entry)(archive *, size_t)) {
    count = (size_t)pass(io, count, 2, UINT16_MAX);
    for (size_t i = 0; i < count && !(io->reader && io->reader->failed); i++) {
        entry(io, io->writer ? i : 0);
    }
}

/// Passes the name of an entry, and gives its index: ACTLI_NONE if the reader's moveset lacks it.
static int32_t pass_key(archive *io, const void *items, size_t count, size_t size, size_t index) {
    if (io->reader) {
        return actli_find_named(items, count, size, pass_name(io, NULL));
    }
    const char *name;
    memcpy(&name, (const char *)items + index * size, sizeof name);
    pass_name(io, name);
    return (int32_t)index;
}
#define PASS_KEY(io, items, count, index) pass_key(io, items, count, sizeof *(items), index)

static void pass_fact(archive *io, size_t index) {
    const actl_moveset *moveset = io->moveset;
    const int32_t id = PASS_KEY(io, moveset->facts.items, moveset->facts.count, index);
    const bool plain = id >= 0 && moveset->facts.items[id].kind == ACTLI_FACT_PLAIN;
    uint64_t *words = actli_plain(moveset, io->controller);
    enum { NOT_PLAIN = 2 };
    const uint64_t value =
        pass(io, plain ? actli_bit(words, moveset->facts.items[id].bit) : NOT_PLAIN, 1, NOT_PLAIN);
    if (io->reader && plain && value != NOT_PLAIN) {
        actli_put_bit(words, moveset->facts.items[id].bit, value != 0);
    }
}

static void pass_number(archive *io, size_t index) {
    const actl_moveset *moveset = io->moveset;
    const int32_t id = PASS_KEY(io, moveset->numbers.items, moveset->numbers.count, index);
    float lost = 0;
    float *value = id < 0 ? &lost : &actli_numbers(moveset, io->controller)[id];
    pass_float(io, value);
    if (io->reader && id >= 0) {
        *value = actli_within_range(&moveset->numbers.items[id], *value);
    }
}

static void pass_history(archive *io, size_t index) {
    const actl_moveset *moveset = io->moveset;
    const int32_t id = PASS_KEY(io, moveset->histories.items, moveset->histories.count, index);
    uint16_t lost = 0;
    pass_short(io, id < 0 ? &lost : &actli_ages(moveset, io->controller)[id], UINT16_MAX);
}

static void pass_request(archive *io, size_t index) {
    const actl_moveset *moveset = io->moveset;
    const int32_t id = PASS_KEY(io, moveset->signals.items, moveset->signals.count, index);
    actli_request lost = {0};
    actli_request *request = id < 0 ? &lost : &actli_requests(moveset, io->controller)[id];
    pass_float(io, &request->queued_payload);
    pass_float(io, &request->payload);
    pass_short(io, &request->tries, UINT16_MAX);
    pass_byte(io, &request->queued, UINT8_MAX);
    pass_byte(io, &request->cancelled, UINT8_MAX - request->queued);
}

static void pass_action(archive *io, size_t index) {
    const actl_moveset *moveset = io->moveset;
    const int32_t id = PASS_KEY(io, moveset->desc.actions, moveset->desc.action_count, index);
    const int32_t slot = id < 0 ? ACTLI_NONE : moveset->actions[id].cooldown_slot;
    uint8_t *const marks[] = {actli_disabled(moveset, io->controller),
                              actli_waiting(moveset, io->controller)};
    for (size_t i = 0; i < ACTLI_COUNT(marks); i++) {
        const bool marked = pass(io, id >= 0 && actli_marked(marks[i], id), 1, 1) != 0;
        if (io->reader && id >= 0 && id != actli_lowest(moveset) &&
            (i == 0 || moveset->actions[id].signal == ACTLI_NONE)) {
            actli_mark(marks[i], id, marked);
        }
    }
    uint16_t lost = 0;
    pass_short(io, slot < 0 ? &lost : &actli_cooldowns(moveset, io->controller)[slot],
               ACTL_MAX_TICKS);
}

/// `action` is NULL for a reader that has no use for them.
static void pass_locals(archive *io, const actli_action *action) {
    actl_local *locals = action ? actli_locals(io->moveset, io->controller, action->layer) : NULL;
    const size_t own = action ? (size_t)action->local_count : 0;
    const size_t count = (size_t)pass(io, own, 1, ACTL_MAX_LOCALS);
    for (size_t i = 0; i < count; i++) {
        const actli_local *names = action ? action->locals : NULL;
        const int32_t slot = PASS_KEY(io, names, own, i);
        const bool known = action && slot >= 0;
        const bool whole = pass(io, known && names[slot].whole, 1, 1) != 0;
        const uint64_t bits = pass(io, known ? (uint32_t)locals[slot].i : 0, 4, UINT32_MAX);
        if (io->reader && known && whole == names[slot].whole) {
            const uint32_t word = (uint32_t)bits;
            memcpy(&locals[slot], &word, sizeof word);
        }
    }
}

int32_t actli_find_successor(const actl_moveset *moveset, const char *action, const char *layer,
                             const char *behaviour) {
    const int32_t id = actl_find_action(moveset, action);
    if (id < 0) {
        return ACTLI_NONE;
    }
    const actl_action_desc *desc = &moveset->desc.actions[id];
    const bool same = !strcmp(desc->layer, layer) &&
                      !strcmp(desc->behaviour ? desc->behaviour : "", behaviour ? behaviour : "");
    return same ? id : ACTLI_NONE;
}

/// A phase goes by its name, or else by its place.
static uint8_t find_phase(const actli_action *action, const char *name, int32_t index) {
    const int32_t found = ACTLI_FIND(action->phases, (size_t)action->phase_count, name);
    return (uint8_t)(found >= 0                    ? found
                     : index < action->phase_count ? index
                                                   : action->phase_count - 1);
}

static void pass_layer(archive *io, size_t index) {
    const actl_moveset *moveset = io->moveset;
    actli_run_state run = io->controller->runs[index];
    const bool writes_run = !io->reader && run.action >= 0;
    const actli_action *action = writes_run ? &moveset->actions[run.action] : NULL;
    const char *layer_name = pass_name(io, moveset->layers[index].name);
    const char *action_name = pass_name(io, writes_run ? action->name : NULL);
    const char *behaviour =
        pass_name(io, writes_run ? moveset->desc.actions[run.action].behaviour : NULL);
    const char *phase_name = pass_name(io, writes_run ? action->phases[run.phase].name : NULL);
    pass_count(io, &run.frame, INT32_MAX - 1);
    pass_count(io, &run.phase_frame, (uint64_t)run.frame);
    pass_short(io, &run.swing, UINT16_MAX);
    pass_byte(io, &run.phase, UINT8_MAX);
    pass_byte(io, &run.ending, ACTL_REASON_CANCELLED);
    pass_byte(io, &run.churn, UINT8_MAX);
    const int32_t layer = ACTLI_FIND(moveset->layers, (size_t)moveset->layer_count, layer_name);
    if (io->reader && layer >= 0) {
        run.action = (int16_t)actli_find_successor(moveset, action_name, layer_name, behaviour);
        if (run.action >= 0) {
            action = &moveset->actions[run.action];
            run.phase = find_phase(action, phase_name, run.phase);
        } else {
            run = (actli_run_state){.action = ACTLI_NONE, .swing = run.swing};
        }
        io->controller->runs[layer] = run;
    }
    pass_locals(io, action);
}

/// The last step's fact bits mean something only in the same layout. In another, the next step
/// works them out anyway.
static void pass_last_facts(archive *io) {
    const actl_moveset *moveset = io->moveset;
    uint64_t *facts = actli_facts(moveset, io->controller);
    const uint64_t hash = pass(io, moveset->layout.hash, 4, UINT32_MAX);
    const uint64_t words = pass(io, (uint64_t)moveset->fact_words, 1, UINT8_MAX);
    io->same_layout = hash == moveset->layout.hash && words == (uint64_t)moveset->fact_words;
    for (uint64_t i = 0; i < words; i++) {
        const uint64_t word = pass(io, io->writer ? facts[i] : 0, 8, UINT64_MAX);
        if (io->reader && io->same_layout) {
            facts[i] = word;
        }
    }
}

static void pass_controller(archive *io) {
    const actl_moveset *moveset = io->moveset;
    pass_fixed_part(io);
    pass_list(io, moveset->facts.count, pass_fact);
    pass_list(io, moveset->numbers.count, pass_number);
    pass_list(io, moveset->histories.count, pass_history);
    pass_list(io, moveset->signals.count, pass_request);
    pass_list(io, moveset->desc.action_count, pass_action);
    pass_list(io, (size_t)moveset->layer_count, pass_layer);
    pass_last_facts(io);
}

size_t actl_controller_save(const actl_moveset *moveset, const actl_controller *controller,
                            void *buffer, size_t capacity) {
    if (!actli_fits(moveset, controller) || (controller->flags & ACTLI_BUSY)) {
        return 0;
    }
    actli_writer writer = {.data = buffer, .capacity = buffer ? capacity : 0};
    actli_write_uint(&writer, FORMAT_VERSION, 1);
    pass_controller(&(archive){
        .moveset = moveset, .controller = (actl_controller *)controller, .writer = &writer});
    return writer.size;
}

actl_result actli_read_controller(const actl_moveset *moveset, void *memory, const void *data,
                                  size_t size, actl_error *error) {
    actli_reader reader = {.data = data, .size = size};
    const uint64_t version = actli_read_uint(&reader, 1);
    if (version > FORMAT_VERSION) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "the saved controller is of version %d, and this library reads up to %d",
                          (int)version, FORMAT_VERSION);
    }
    actl_controller *controller = actl_controller_init(moveset, memory);
    archive io = {.moveset = moveset, .controller = controller, .reader = &reader};
    pass_controller(&io);
    if (!version || reader.failed || reader.at != size) {
        return actli_fail(error, ACTL_ERROR_FORMAT, "the saved controller is cut short or damaged");
    }
    actli_publish_tags(moveset, controller);
    if (!io.same_layout || controller->runs[0].action == ACTLI_NONE || controller->freeze) {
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

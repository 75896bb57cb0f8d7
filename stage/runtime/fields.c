// The fields of a system's state: checking their description, hashing them, and saving them by
// name.
#include "fields.h"

#include <stdio.h>
#include <string.h>

/// A value of each type is `count` numbers of `size` bytes.
static const struct {
    size_t size, count;
} value_layouts[] = {
    [ACTL_FIELD_BOOL] = {1, 1},   [ACTL_FIELD_UINT8] = {1, 1},  [ACTL_FIELD_INT32] = {4, 1},
    [ACTL_FIELD_UINT32] = {4, 1}, [ACTL_FIELD_UINT64] = {8, 1}, [ACTL_FIELD_FLOAT] = {4, 1},
    [ACTL_FIELD_VEC2] = {4, 2},   [ACTL_FIELD_ACTOR] = {4, 1},  [ACTL_FIELD_TEXT] = {1, 1},
    [ACTL_FIELD_PLACE] = {4, 2},
};

static bool is_type(uint64_t type) {
    return type >= ACTL_FIELD_BOOL && type < ACTLI_COUNT(value_layouts);
}

/// What is wrong with one field, or NULL.
static const char *field_problem(const actl_state_desc *state, size_t index) {
    const actl_field *field = &state->fields[index];
    if (!is_type(field->type)) {
        return "has no valid type";
    }
    if (field->size == 0 ||
        field->size % (value_layouts[field->type].size * value_layouts[field->type].count) != 0) {
        return "does not have the size of its type";
    }
    if (field->offset > state->size || field->size > state->size - field->offset) {
        return "lies outside the struct";
    }
    for (const actl_field *other = state->fields; other < field; other++) {
        if (strcmp(other->name, field->name) == 0) {
            return "is listed twice";
        }
        if (other->offset < field->offset + field->size &&
            field->offset < other->offset + other->size) {
            return "overlaps another";
        }
    }
    return NULL;
}

/// The first field from `offset` on, or NULL.
static const actl_field *field_after(const actl_state_desc *state, size_t offset) {
    const actl_field *next = NULL;
    for (size_t i = 0; i < state->field_count; i++) {
        const actl_field *field = &state->fields[i];
        if (field->offset >= offset && (next == NULL || field->offset < next->offset)) {
            next = field;
        }
    }
    return next;
}

/// Whether more than padding lies between `offset` and the next field, or the end of the struct.
static bool has_gap_at(const actl_state_desc *state, size_t offset) {
    const actl_field *next = field_after(state, offset);
    size_t widest = 1;
    for (size_t i = 0; i < state->field_count; i++) {
        if (value_layouts[state->fields[i].type].size > widest) {
            widest = value_layouts[state->fields[i].type].size;
        }
    }
    return next != NULL ? next->offset - offset >= value_layouts[next->type].size
                        : state->size - offset >= widest;
}

actl_result actli_check_fields(const actl_state_desc *state, const char *which, actl_error *error) {
    if (state->size > ACTL_MAX_STATE_SIZE) {
        return actli_fail(error, ACTL_ERROR_CAPACITY, "`%s` is over %d bytes", which,
                          ACTL_MAX_STATE_SIZE);
    }
    if (state->fields == NULL && (state->field_count > 0 || state->size > 0)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "`%s` has no `fields`", which);
    }
    for (size_t i = 0; i < state->field_count; i++) {
        const char *name = state->fields[i].name;
        if (name == NULL || name[0] == '\0') {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "a field of `%s` has no name", which);
        }
        const char *problem = field_problem(state, i);
        if (problem != NULL) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT, "the field '%s' of `%s` %s", name, which,
                              problem);
        }
    }
    // A member that is left out would be missing from hashes, and lost with a patch.
    for (size_t i = 0; state->size > 0 && i <= state->field_count; i++) {
        const actl_field *last = i > 0 ? &state->fields[i - 1] : NULL;
        if (has_gap_at(state, last != NULL ? last->offset + last->size : 0)) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT,
                              "`%s` has a member after '%s' that is not among its `fields`", which,
                              last != NULL ? last->name : "its start");
        }
    }
    return ACTL_OK;
}

actl_state_desc actli_fields_with_gaps(actli_arena *arena, const actl_state_desc *state) {
    actl_field *fields = actli_arena_allocate(arena, 2 * state->field_count, sizeof *fields);
    size_t count = 0;
    for (size_t i = 0; fields != NULL && i < state->field_count; i++) {
        const actl_field *field = &state->fields[i];
        fields[count++] = *field;
        const size_t end = field->offset + field->size;
        const actl_field *next = field_after(state, end);
        const size_t gap = (next != NULL ? next->offset : state->size) - end;
        const size_t name_size = sizeof "after " + strlen(field->name);
        char *name = gap > 0 ? actli_arena_allocate(arena, name_size, 1) : NULL;
        if (name != NULL) {
            (void)snprintf(name, name_size, "after %s", field->name);
            fields[count++] = (actl_field){name, ACTL_FIELD_UINT8, end, gap};
        }
    }
    return (actl_state_desc){state->size, fields, count};
}

uint64_t actli_hash_fields(uint64_t hash, const actl_state_desc *state, const uint8_t *record) {
    for (size_t i = 0; i < state->field_count; i++) {
        hash = actli_hash(hash, record + state->fields[i].offset, state->fields[i].size);
    }
    return hash;
}

/// A float goes as its bits, so that a game's infinity does not make its save unreadable.
static void archive_number(actli_archive *archive, actl_field_type type, uint8_t *at) {
    if (value_layouts[type].size == sizeof(uint64_t)) {
        uint64_t number;
        memcpy(&number, at, sizeof number);
        actli_archive_u64(archive, &number);
        memcpy(at, &number, sizeof number);
    } else if (value_layouts[type].size == sizeof(uint32_t)) {
        uint32_t number;
        memcpy(&number, at, sizeof number);
        (type == ACTL_FIELD_ACTOR ? actli_archive_actor : actli_archive_u32)(archive, &number);
        memcpy(at, &number, sizeof number);
    } else {
        *at = (uint8_t)actli_archive_uint(archive, *at, 1, type == ACTL_FIELD_BOOL ? 1 : UINT8_MAX);
    }
}

static void move_coordinate(uint8_t *at, float shift) {
    float coordinate;
    memcpy(&coordinate, at, sizeof coordinate);
    coordinate += shift;
    if (shift != 0) { // Adding nothing would still turn a negative zero positive.
        memcpy(at, &coordinate, sizeof coordinate);
    }
}

/// Writes or reads `size` bytes of a field. What today's field or `record` has no room for, the
/// read drops.
static void archive_values(actli_archive *archive, const actl_field *field, size_t size,
                           uint8_t *record) {
    const size_t step = value_layouts[field->type].size;
    for (size_t at = 0; at < size && !archive->failed; at += step) {
        uint8_t value[sizeof(uint64_t)] = {0};
        const bool kept = record != NULL && at < field->size;
        if (kept) {
            memcpy(value, record + field->offset + at, step);
        }
        archive_number(archive, field->type, value);
        if (kept && archive->reading) {
            memcpy(record + field->offset + at, value, step);
        }
        if (kept && archive->reading && field->type == ACTL_FIELD_PLACE) {
            const actl_vec2 shift = actli_saved_shift(archive);
            move_coordinate(record + field->offset + at,
                            at % sizeof shift == 0 ? shift.x : shift.y);
        }
    }
    if (record != NULL && field->type == ACTL_FIELD_TEXT && size > field->size) {
        record[field->offset + field->size - 1] = '\0';
    }
}

static void archive_field(actli_archive *archive, const actli_records *records,
                          const actl_field *field, size_t size) {
    if (!records->by_slot) {
        archive_values(archive, field, size, records->data);
        return;
    }
    for (uint32_t saved = 0; saved < actli_saved_slot_count(archive); saved++) {
        const int32_t slot = actli_saved_slot(archive, saved);
        if (slot != ACTLI_SAVED_NONE) {
            archive_values(archive, field, size,
                           slot >= 0 ? records->data + (size_t)slot * records->state->size : NULL);
        }
    }
}

static const actl_field *find_field(const actl_state_desc *state, const char *name) {
    for (size_t i = 0; i < state->field_count; i++) {
        if (strcmp(state->fields[i].name, name) == 0) {
            return &state->fields[i];
        }
    }
    return NULL;
}

void actli_archive_fields(const actl_stage *stage, actli_archive *archive, const char *system,
                          const actli_records *records) {
    const actl_state_desc *state = records->state;
    const actli_archive_block all = actli_archive_open(archive);
    for (size_t i = 0; actli_archive_more(archive, i < state->field_count); i++) {
        // Each field is a block: its name, type and size, and then its value in each record.
        const actli_archive_block block = actli_archive_open(archive);
        const actl_field written = archive->reading ? (actl_field){0} : state->fields[i];
        const char *name = actli_archive_string(archive, written.name);
        const uint64_t type = actli_archive_uint(archive, written.type, 1, UINT8_MAX);
        const size_t size =
            (size_t)actli_archive_uint(archive, written.size, 4, ACTL_MAX_STATE_SIZE);
        const actl_field *field = archive->failed ? NULL : find_field(state, name);
        if (field != NULL && (uint64_t)field->type == type) {
            archive_field(archive, records, field, size);
        } else if (field != NULL) {
            actli_stage_warn(stage, (actli_file_place){0}, 0,
                             "the field '%s' of the system '%s' was saved with another type, so it "
                             "starts anew",
                             name, system);
        }
        actli_archive_close(archive, block);
    }
    actli_archive_close(archive, all);
}

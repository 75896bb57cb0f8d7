// The named and typed fields of a system's state.
#ifndef ACTLI_FIELDS_H
#define ACTLI_FIELDS_H

#include "runtime/system.h"

/// Structs of one description: the stage's one, or one for each slot.
typedef struct actli_records {
    const actl_state_desc *state;
    uint8_t *data;
    bool by_slot;
} actli_records;

/// Refuses fields that do not fit their struct, or that leave a member out. `which` names the
/// struct.
actl_result actli_check_fields(const actl_state_desc *state, const char *which, actl_error *error);

/// The fields for saves: these, and one for each gap between them. What passes for padding may be a
/// small member that was left out. On a lack of memory the arena has failed.
actl_state_desc actli_fields_with_gaps(actli_arena *arena, const actl_state_desc *state);

/// Adds a struct's fields to a hash. Its padding may hold anything, and is left out.
uint64_t actli_hash_fields(uint64_t hash, const actl_state_desc *state, const uint8_t *record);

/// Writes or reads the records by the names of their fields. A read skips the fields that are gone,
/// and leaves those that are new as they are.
void actli_archive_fields(const actl_stage *stage, actli_archive *archive, const char *system,
                          const actli_records *records);

#endif

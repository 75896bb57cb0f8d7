// The brains' section of a save. An actor has the brain that its level object names today, unless
// the game gave it another or took it away.
#include "brains.h"

#include <string.h>

enum { SECTION_VERSION = 2 };

typedef struct saved_brain {
    const char *file; ///< "" for none.
    const char *state;
    uint32_t ticks;
    bool from_object; ///< Version 1 does not say.
} saved_brain;

static void archive_brain(actli_archive *archive, saved_brain *record) {
    const actli_archive_block block = actli_open_record(archive);
    record->file = actli_archive_string(archive, record->file);
    record->state = actli_archive_string(archive, record->state);
    actli_archive_u32(archive, &record->ticks);
    if (archive->version >= 2) {
        actli_archive_bool(archive, &record->from_object);
    }
    actli_close_record(archive, block);
}

static uint32_t object_brain(const actli_brains *brains, uint32_t slot) {
    const actl_stage *stage = brains->thinker.stage;
    return actli_stage_actors(stage)[slot].id
               ? actli_object_brain(brains, actli_actor_object(stage, slot))
               : 0;
}

static void write_brains(const actli_brains *brains, actli_archive *archive) {
    const uint32_t count = actli_saved_slot_count(archive);
    for (uint32_t slot = 0; slot < count; slot++) {
        const actli_actor_brain *own = &brains->actors[slot];
        const actli_brain_file *file = actli_brain_with_key(brains, own->file);
        saved_brain record = {.ticks = own->agent.ticks,
                              .from_object = own->file == object_brain(brains, slot)};
        if (file) {
            record.file = file->name;
            record.state = actl_agent_state(file->brain, &own->agent);
        }
        if (file || !record.from_object) {
            actli_archive_index(archive, &slot, count);
            archive_brain(archive, &record);
        }
    }
    actli_archive_index(archive, &(uint32_t){count}, count);
}

/// The actor has its object's brain so far, and keeps it if the saved one is not to be had.
static actl_result restore_brain(actli_brains *brains, uint32_t slot, const saved_brain *record,
                                 actl_error *error) {
    actl_stage *stage = brains->thinker.stage;
    const actl_actor actor = actli_stage_actors(stage)[slot].id;
    actli_actor_brain *own = &brains->actors[slot];
    if (!record->from_object) {
        uint32_t key = 0;
        actl_error fault;
        const actl_result result =
            *record->file ? actli_load_brain(brains, record->file, true, &key, &fault) : ACTL_OK;
        if (result == ACTL_ERROR_MEMORY) {
            return actli_fail_memory(error);
        }
        if (result != ACTL_OK) {
            actli_stage_warn(stage, (actli_file_place){fault.file, fault.line, fault.column}, actor,
                             "the brain '%s' is gone, so the actor takes its level object's, "
                             "if that has one: %s",
                             record->file, fault.message);
            return ACTL_OK;
        }
        own->file = key;
    }
    const actli_brain_file *file = actli_brain_with_key(brains, own->file);
    if (file && *record->state &&
        actl_agent_restore(file->brain, &own->agent, record->state, record->ticks) != ACTL_OK &&
        !strcmp(file->name, record->file)) {
        actli_stage_warn(stage, (actli_file_place){.file = file->path}, actor,
                         "the brain '%s' has lost the state '%s', and starts anew", file->name,
                         record->state);
    }
    return actli_prepare_brain(brains, slot, own->file, error);
}

static actl_result read_brains(actli_brains *brains, actli_archive *archive, actl_error *error) {
    // In version 1, an actor with no record may be one whose brain the game took away.
    for (uint32_t slot = 0;
         archive->version >= 2 && slot < actli_stage_slot_count(brains->thinker.stage); slot++) {
        brains->actors[slot].file = object_brain(brains, slot);
    }
    actl_result result = ACTL_OK;
    for (uint32_t saved = 0;
         result == ACTL_OK &&
         actli_archive_index(archive, &saved, actli_saved_slot_count(archive));) {
        saved_brain record = {0};
        archive_brain(archive, &record);
        const int32_t slot = actli_saved_slot(archive, saved);
        if (actli_archive_check(archive, slot != ACTLI_SAVED_NONE) && slot >= 0) {
            brains->actors[slot] =
                (actli_actor_brain){.file = object_brain(brains, (uint32_t)slot)};
            result = restore_brain(brains, (uint32_t)slot, &record, error);
        }
    }
    return result;
}

actl_result actli_archive_brains(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error) {
    (void)stage;
    actli_archive_version(archive, SECTION_VERSION);
    if (archive->reading) {
        return read_brains(self, archive, error);
    }
    write_brains(self, archive);
    return ACTL_OK;
}

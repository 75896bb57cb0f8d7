// The brains' section of a save. An actor has the brain that its level object names today, unless
// the game gave it another or took it away.
#include "saves/section.h"
#include "systems/brains/brains.h"

#include <string.h>

enum { SECTION_VERSION = 2 };

typedef struct saved_mind {
    const char *file; ///< "" for none.
    const char *state;
    uint32_t ticks;
    bool from_object; ///< Version 1 does not say.
} saved_mind;

static void archive_mind(actli_archive *archive, saved_mind *mind) {
    const actli_archive_block record = actli_open_record(archive);
    mind->file = actli_archive_string(archive, mind->file);
    mind->state = actli_archive_string(archive, mind->state);
    actli_archive_u32(archive, &mind->ticks);
    if (archive->version >= 2) {
        actli_archive_bool(archive, &mind->from_object);
    }
    actli_close_record(archive, record);
}

static uint32_t object_brain(const actli_brains *part, uint32_t slot) {
    const actl_stage *stage = part->thinker.stage;
    const actli_actor *actor = &actli_stage_actors(stage)[slot];
    return actor->id && actor->object >= 0
               ? actli_object_brain(
                     part, actl_level_object_at(actl_stage_level(stage), (size_t)actor->object))
               : 0;
}

static void write_minds(const actli_brains *part, actli_archive *archive) {
    const uint32_t count = actli_saved_slot_count(archive);
    for (uint32_t slot = 0; slot < count; slot++) {
        const actli_mind *own = &part->minds[slot];
        const actli_brain_file *file = actli_brain_with_key(part, own->file);
        saved_mind mind = {.ticks = own->agent.ticks,
                           .from_object = own->file == object_brain(part, slot)};
        if (file) {
            mind.file = file->name;
            mind.state = actl_agent_state(file->brain, &own->agent);
        }
        if (file || !mind.from_object) {
            actli_archive_index(archive, &slot, count);
            archive_mind(archive, &mind);
        }
    }
    actli_archive_index(archive, &(uint32_t){count}, count);
}

/// The actor has its object's brain so far, and keeps it if the saved one is not to be had.
static actl_result restore_mind(actli_brains *part, uint32_t slot, const saved_mind *mind,
                                actl_error *error) {
    actl_stage *stage = part->thinker.stage;
    const actl_actor actor = actli_stage_actors(stage)[slot].id;
    actli_mind *own = &part->minds[slot];
    if (!mind->from_object) {
        uint32_t key = 0;
        actl_error fault;
        const actl_result result =
            *mind->file ? actli_load_brain(part, mind->file, true, &key, &fault) : ACTL_OK;
        if (result == ACTL_ERROR_MEMORY) {
            return actli_fail(error, result, "out of memory");
        }
        if (result != ACTL_OK) {
            actli_stage_warn(stage, (actli_source){fault.file, fault.line, fault.column}, actor,
                             "the brain '%s' is gone, so the actor takes its level object's, "
                             "if that has one: %s",
                             mind->file, fault.message);
            return ACTL_OK;
        }
        own->file = key;
    }
    const actli_brain_file *file = actli_brain_with_key(part, own->file);
    if (file && *mind->state &&
        actl_agent_restore(file->brain, &own->agent, mind->state, mind->ticks) != ACTL_OK &&
        !strcmp(file->name, mind->file)) {
        actli_stage_warn(stage, (actli_source){.file = file->path}, actor,
                         "the brain '%s' has lost the state '%s', and starts anew", file->name,
                         mind->state);
    }
    return actli_prepare_brain(part, slot, own->file, error);
}

static actl_result read_minds(actli_brains *part, actli_archive *archive, actl_error *error) {
    // In version 1, an actor with no record may be one whose brain the game took away.
    for (uint32_t slot = 0;
         archive->version >= 2 && slot < actli_stage_slot_count(part->thinker.stage); slot++) {
        part->minds[slot].file = object_brain(part, slot);
    }
    actl_result result = ACTL_OK;
    for (uint32_t saved = 0;
         result == ACTL_OK &&
         actli_archive_index(archive, &saved, actli_saved_slot_count(archive));) {
        saved_mind mind = {0};
        archive_mind(archive, &mind);
        const int32_t slot = actli_saved_slot(archive, saved);
        if (actli_archive_check(archive, slot != ACTLI_SAVED_NONE) && slot >= 0) {
            part->minds[slot] = (actli_mind){.file = object_brain(part, (uint32_t)slot)};
            result = restore_mind(part, (uint32_t)slot, &mind, error);
        }
    }
    return result;
}

actl_result actli_archive_brains(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error) {
    (void)stage;
    actli_archive_version(archive, SECTION_VERSION);
    if (archive->reading) {
        return read_minds(self, archive, error);
    }
    write_minds(self, archive);
    return ACTL_OK;
}

// What a part's section of a save uses to refer to actors, objects and places. A patch may have
// moved or removed any of them. `archive` is the one that the part's hook was given.
#ifndef ACTLI_SECTION_H
#define ACTLI_SECTION_H

#include "runtime/system.h"

enum {
    ACTLI_SAVED_NONE = -1, ///< The save has nothing there.
    ACTLI_SAVED_GONE = -2, ///< A patch has removed it: read what the save has of it, and drop that.
};

/// Whether the level has been edited since the save was written. False while writing.
bool actli_saved_level_changed(const actli_archive *archive);

/// Sections number slots as they were when the save was written. This is how many there were.
uint32_t actli_saved_slot_count(const actli_archive *archive);

/// Today's slot of the actor in such a slot, or ACTLI_SAVED_NONE or ACTLI_SAVED_GONE.
int32_t actli_saved_slot(const actli_archive *archive, uint32_t saved);

/// A handle, in 32 bits. That of an actor whom a patch has removed stays, and is stale.
void actli_archive_actor(actli_archive *archive, actl_actor *actor);

/// A point of the level, as a vec2. It moves with the level's contents when a map is resized.
void actli_archive_place(actli_archive *archive, actl_vec2 *place);

/// The level object of the actor in today's `slot`, or NULL.
const actl_level_object *actli_saved_object(const actli_archive *archive, uint32_t slot);

/// From version 2 on, a record of a list is a block, and so can gain fields at its end.
static inline actli_archive_block actli_open_record(actli_archive *archive) {
    return archive->version >= 2 ? actli_archive_open(archive) : (actli_archive_block){0};
}

static inline void actli_close_record(actli_archive *archive, actli_archive_block block) {
    if (archive->version >= 2) {
        actli_archive_close(archive, block);
    }
}

#endif

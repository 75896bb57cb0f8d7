// The scenarios' section of a save: the runner, and what scenes remember of each actor.
#include "scripts.h"

/// An actor's last byte.
enum { WALK_BITS = 3 | ACTLI_WALK_UNTRIED, LOCKED = 4 };

static void archive_actor(actli_archive *archive, actli_script_actor *actor) {
    actli_archive_vec2(archive, &actor->goal);
    actli_archive_u16(archive, &actor->held);
    actli_archive_u16(archive, &actor->consumed);
    const uint64_t flags = actli_archive_uint(archive, actor->walk | (actor->locked ? LOCKED : 0U),
                                              1, WALK_BITS | LOCKED);
    actor->walk = (uint8_t)(flags & WALK_BITS);
    actli_archive_check(archive, actor->walk <= ACTLI_WALK_UNTRIED);
    actor->locked = flags & LOCKED;
    const actl_vec2 shift = actli_saved_shift(archive);
    if (actor->walk && (shift.x != 0 || shift.y != 0)) {
        actor->goal = (actl_vec2){actor->goal.x + shift.x, actor->goal.y + shift.y};
    }
}

/// Returns the bytes of the runner's own save: none on a stage without scenarios.
static size_t archive_runner(actli_scripting *self, actli_archive *archive, actl_result *result,
                             actl_error *error) {
    const actli_archive_block block = actli_archive_open(archive);
    size_t size = actli_archive_left(archive);
    if (!archive->reading) {
        size = actl_runner_save(self->script, self->runner, actli_archive_target(archive), size);
        actli_archive_skip(archive, size);
    } else if (!size) {
        self->runner = self->runner ? actl_runner_init(self->script, self->runner, 0) : NULL;
    } else if (self->runner) {
        *result = actl_runner_load(self->script, self->runner,
                                   actli_archive_bytes(archive, NULL, size), size, error);
    } else {
        *result = actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                             "the save has scenarios, and this stage has no script");
    }
    actli_archive_close(archive, block);
    return size;
}

actl_result actli_archive_script(void *part, actl_stage *stage, actli_archive *archive,
                                 actl_error *error) {
    (void)stage;
    actli_scripting *self = part;
    actl_result result = ACTL_OK;
    if (!archive_runner(self, archive, &result, error) || result != ACTL_OK) {
        return result;
    }
    for (uint32_t saved = 0; saved < actli_saved_slot_count(archive); saved++) {
        const int32_t slot = actli_saved_slot(archive, saved);
        archive_actor(archive, slot >= 0 ? &self->actors[slot] : &(actli_script_actor){0});
    }
    if (archive->reading) {
        const actl_vec2 shift = actli_saved_shift(archive);
        actl_runner_shift(self->runner, &shift);
    }
    // A patch may give an actor another handle.
    uint32_t scene;
    for (size_t i = 0; archive->version >= 2 && (scene = actl_runner_scene_at(self->runner, i));
         i++) {
        actl_actor actor = actl_runner_actor(self->runner, scene);
        actli_archive_actor(archive, &actor);
        actl_runner_set_actor(self->runner, scene, actor);
    }
    if (archive->reading && archive->version == 1 && !actli_script_migrate_triggers(self)) {
        return actli_fail(error, ACTL_ERROR_CAPACITY,
                          "the runner's pool has no room for the save's spent triggers");
    }
    return ACTL_OK;
}

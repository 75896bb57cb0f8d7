// A save as a whole: its header, its checksum and its file. A load fills the state in
// place, and puts it back from a snapshot if anything fails; the world hears of it only at the end.
#include <actionctl/files.h>
#include <string.h>

#include "format.h"

enum {
    SAVE_VERSION = 2,
    MAX_SAVE_SIZE = 1 << 30,
    MAGIC_SIZE = sizeof ACTL_SAVE_MAGIC - 1,
    HEADER_SIZE = MAGIC_SIZE + 4 + 8, ///< The magic, the version and the size.
    CHECKSUM_SIZE = 8,
};

/// Returns the size that the header gives.
static uint64_t archive_header(actli_archive *archive, uint64_t size) {
    actli_archive_bytes(archive, ACTL_SAVE_MAGIC, MAGIC_SIZE);
    archive->version = (uint32_t)actli_archive_uint(archive, SAVE_VERSION, 4, UINT32_MAX);
    return actli_archive_uint(archive, size, 8, UINT64_MAX);
}

size_t actl_stage_save(const actl_stage *stage, void *buffer, size_t capacity) {
    if (stage == NULL || stage->busy) {
        return 0;
    }
    actli_save save = {.stage = (actl_stage *)stage, .version = SAVE_VERSION};
    actli_archive archive = actli_archive_writer(buffer, capacity);
    archive.context = &save;
    actli_archive header = archive;
    archive_header(&archive, 0);
    actli_save_bind(&save, stage->globals->room);
    actli_write_sections(&archive);
    archive_header(&header, archive.at + CHECKSUM_SIZE);
    actli_archive_checksum(&archive);
    return archive.at;
}

actl_result actl_stage_save_file(const actl_stage *stage, const char *path, actl_error *error) {
    actl_result result = actli_stage_ready(stage, error);
    if (result != ACTL_OK) {
        return result;
    }
    const size_t size = actl_stage_save(stage, NULL, 0);
    void *data = actli_allocate(&stage->arena.allocator, size, 1);
    if (data == NULL) {
        return actli_fail_memory(error);
    }
    (void)actl_stage_save(stage, data, size);
    result = size <= MAX_SAVE_SIZE
                 ? actl_file_replace(path, data, size, error)
                 : actli_fail_at(error, ACTL_ERROR_CAPACITY, path, 0, 0,
                                 "the save would be over 1 GB, and could not be loaded again");
    actli_release(&stage->arena.allocator, data);
    return result;
}

/// Leaves the archive at the first section, and without the checksum.
static actl_result check_header_and_checksum(actli_archive *archive, actl_error *error) {
    const size_t size = archive->end;
    if (size == 0 ||
        memcmp(archive->source, ACTL_SAVE_MAGIC, size < MAGIC_SIZE ? size : MAGIC_SIZE) != 0) {
        return actli_fail(error, ACTL_ERROR_FORMAT, "this is not an actionctl save%s",
                          size == 0 ? ": it is empty" : "");
    }
    const uint64_t whole = archive_header(archive, 0);
    if (archive->version > SAVE_VERSION) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "the save is of version %lu, and this release reads up to version %d",
                          (unsigned long)archive->version, SAVE_VERSION);
    }
    if (size < HEADER_SIZE + CHECKSUM_SIZE || size < whole) {
        return actli_fail(error, ACTL_ERROR_FORMAT, "the save is damaged: it is cut short");
    }
    actli_archive_checksum(archive);
    if (!actli_archive_check(archive, archive->version > 0 && size == whole)) {
        return actli_fail(error, ACTL_ERROR_FORMAT,
                          "the save is damaged: its checksum does not match");
    }
    return ACTL_OK;
}

static bool is_any_room_edited(const actli_save *save) {
    bool edited = false;
    for (uint32_t i = 0; i < save->stage->room_count; i++) {
        edited |= save->rooms[i].edited;
    }
    return edited;
}

static actl_result load_sections(actli_archive file) {
    actli_save *save = file.context;
    actl_stage *stage = save->stage;
    const size_t size = actl_stage_snapshot(stage, NULL, 0);
    void *snapshot = actli_arena_allocate(&save->arena, size, 1);
    actli_trial *trial =
        actli_arena_allocate(&save->arena, 1, sizeof *trial + stage->controllers.size);
    save->rooms = actli_arena_allocate(&save->arena, stage->room_count, sizeof *save->rooms);
    if (save->arena.failed) {
        return actli_fail_memory(save->error);
    }
    actli_save_bind(save, stage->globals->room);
    (void)actl_stage_snapshot(stage, snapshot, size);
    const actl_result result = actli_read_sections(file);
    if (result != ACTL_OK) {
        actli_restore_state(stage, snapshot);
        actli_update_views(stage);
        return result;
    }
    actli_sync_world(stage);
    const bool was_busy = actli_begin_change(stage);
    actli_start_unsaved_systems(file);
    if (save->room->edited || save->room->crates_reset) {
        actli_adapt_to_level(save, trial);
    }
    actli_end_change(stage, was_busy);
    if (is_any_room_edited(save)) {
        actli_warn_of_load(save, "the level has changed since this was saved");
    }
    actli_warn_of_unknown_sections(file);
    actli_clear_events(stage, true);
    return ACTL_OK;
}

static actl_result load_named(actl_stage *stage, const void *data, size_t size, const char *path,
                              actl_error *error) {
    actl_error failure = {0};
    actli_archive file = actli_archive_reader(data, size);
    actl_result result = check_header_and_checksum(&file, &failure);
    if (result == ACTL_OK) {
        actli_save save = {
            .stage = stage,
            .version = file.version,
            .path = path,
            .error = &failure,
            .no_room = {.edited = true},
            .arena = {.allocator = stage->arena.allocator},
        };
        file.context = &save;
        actli_stage_hold(stage);
        result = load_sections(file);
        actli_arena_release(&save.arena);
        actli_stage_release(stage);
    }
    if (result != ACTL_OK && failure.file[0] == '\0') {
        return actli_fail_at(error, result, path, 0, 0, "%s", failure.message);
    }
    if (result != ACTL_OK && error != NULL) {
        *error = failure; // It is about a file that the save names.
    }
    return result;
}

actl_result actl_stage_load(actl_stage *stage, const void *data, size_t size, actl_error *error) {
    const actl_result ready = actli_stage_ready(stage, error);
    return ready != ACTL_OK ? ready : load_named(stage, data, size, NULL, error);
}

actl_result actl_stage_load_file(actl_stage *stage, const char *path, actl_error *error) {
    actl_result result = actli_stage_ready(stage, error);
    if (result != ACTL_OK) {
        return result;
    }
    size_t size = 0;
    actl_error failure = {0};
    const actl_allocator allocator = stage->arena.allocator; // A callback may destroy the stage.
    char *data = actli_read_file(&allocator, path, MAX_SAVE_SIZE, &size, &failure);
    result = data != NULL ? load_named(stage, data, size, path, &failure) : failure.code;
    actli_release(&allocator, data);
    if (result != ACTL_OK && error != NULL) {
        *error = failure;
    }
    return result;
}

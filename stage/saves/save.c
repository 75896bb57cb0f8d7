// A save as a whole: its header, its named sections and its checksum. A load fills the state in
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

/// In the order in which they are read. The systems' sections follow.
static const struct {
    const char *name;
    actl_result (*archive)(actli_archive *archive);
    bool optional; ///< A save without it is read as if it were empty.
} own_sections[] = {
    {"stage", actli_archive_stage, false},
    {"objects", actli_archive_toggles, false},
    {"tile_pickups", actli_archive_tile_pickups, false},
    {"removed_tiles", actli_archive_holes, true},
    {"added_objects", actli_archive_added_objects, true},
    {"moved_objects", actli_archive_motions, true},
    {"crates", actli_archive_crates, false},
    {"cast", actli_archive_cast, false},
    {"actors", actli_archive_actors, false},
};

void actli_warn_of_load(const actli_save *save, const char *format, ...) {
    actl_error warning;
    va_list arguments;
    va_start(arguments, format);
    (void)actli_vfail_at(&warning, ACTL_ERROR_NOT_FOUND, save->path, 0, 0, format, arguments);
    va_end(arguments);
    warning.warning = true;
    actli_stage_report(&warning, save->stage);
}

/// The system that a section past the runtime's own belongs to; NULL past the last. A system with
/// no state has no section.
static const actli_running_system *section_system(const actl_stage *stage, size_t section) {
    size_t next = ACTLI_COUNT(own_sections);
    for (size_t i = 0; i < stage->system_count; i++) {
        if (stage->systems[i].desc->archive != NULL && next++ == section) {
            return &stage->systems[i];
        }
    }
    return NULL;
}

/// The name of one of the stage's sections; NULL past the last.
static const char *section_name(const actl_stage *stage, size_t section) {
    if (section < ACTLI_COUNT(own_sections)) {
        return own_sections[section].name;
    }
    const actli_running_system *system = section_system(stage, section);
    return system != NULL ? system->desc->name : NULL;
}

static actl_result archive_section(actli_archive *archive, size_t section) {
    if (section < ACTLI_COUNT(own_sections)) {
        return own_sections[section].archive(archive);
    }
    const actli_save *save = archive->context;
    const actli_running_system *system = section_system(save->stage, section);
    return system->desc->archive(system->self, save->stage, archive, save->error);
}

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
    for (size_t section = 0; section_name(stage, section) != NULL; section++) {
        actli_archive_string(&archive, section_name(stage, section));
        const actli_archive_block block = actli_archive_open(&archive);
        (void)archive_section(&archive, section);
        actli_archive_close(&archive, block);
    }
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

/// Steps over a section, and gives its name and a reader for it. False at the end.
static bool next_section(actli_archive *file, const char **name, actli_archive *section) {
    if (actli_archive_left(file) == 0) {
        return false;
    }
    *name = actli_archive_string(file, NULL);
    const actli_archive_block block = actli_archive_open(file);
    *section = *file;
    actli_archive_close(file, block);
    return !file->failed;
}

/// Gives a reader for the section of that name. False if the save has none.
static bool find_section(actli_archive file, const char *wanted, actli_archive *section) {
    const char *name = NULL;
    while (next_section(&file, &name, section)) {
        if (strcmp(name, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static actl_result read_section(actli_archive file, size_t section) {
    const actli_save *save = file.context;
    const char *name = section_name(save->stage, section);
    const actli_running_system *system = section_system(save->stage, section);
    actli_archive archive;
    if (find_section(file, name, &archive)) {
        const actl_result result = archive_section(&archive, section);
        if (result != ACTL_OK || save->arena.failed) {
            return result != ACTL_OK ? result : actli_fail_memory(save->error);
        }
        if (!archive.failed || archive.too_new) {
            return actli_archive_result(&archive, "a section of the save", save->error);
        }
    } else if (system != NULL && system->desc->start_unsaved != NULL) {
        return ACTL_OK;
    } else if (system == NULL && own_sections[section].optional) {
        file.at = file.end;
        return archive_section(&file, section);
    }
    return actli_fail(save->error, ACTL_ERROR_FORMAT,
                      "the save is damaged: its section '%s' is missing or makes no sense", name);
}

/// Starts the systems that the game has gained since the save was written.
static void start_unsaved_systems(actli_archive file) {
    actl_stage *stage = ((const actli_save *)file.context)->stage;
    ACTLI_EACH_SYSTEM(stage, system, start_unsaved) {
        actli_archive section;
        if (system->desc->archive != NULL && !find_section(file, system->desc->name, &section)) {
            system->desc->start_unsaved(system->self, stage);
        }
    }
}

static bool is_known_section(const actl_stage *stage, const char *name) {
    for (size_t section = 0; section_name(stage, section) != NULL; section++) {
        if (strcmp(section_name(stage, section), name) == 0) {
            return true;
        }
    }
    return false;
}

static void warn_of_unknown_sections(actli_archive file) {
    const actli_save *save = file.context;
    const char *name = NULL;
    actli_archive unread;
    while (next_section(&file, &name, &unread)) {
        if (!is_known_section(save->stage, name)) {
            actli_warn_of_load(save, "this game has no use for the save's section '%s'", name);
        }
    }
}

static actl_result read_sections(actli_archive file) {
    const actli_save *save = file.context;
    actl_result result = ACTL_OK;
    for (size_t section = 0; result == ACTL_OK && section_name(save->stage, section) != NULL;
         section++) {
        result = read_section(file, section);
        // Version 1 has no landmarks, so the few objects that it names stand in for them.
        if (section + 1 == ACTLI_COUNT(own_sections) && save->version == 1 &&
            save->ids_reused > save->ids_kept) {
            return actli_fail(save->error, ACTL_ERROR_FORMAT,
                              "the save is of another level with the same file name");
        }
    }
    return result;
}

static actl_result load_sections(actli_archive file) {
    actli_save *save = file.context;
    actl_stage *stage = save->stage;
    const size_t size = actl_stage_snapshot(stage, NULL, 0);
    void *snapshot = actli_arena_allocate(&save->arena, size, 1);
    actli_trial *trial =
        actli_arena_allocate(&save->arena, 1, sizeof *trial + stage->controllers.size);
    save->known = actli_arena_allocate(&save->arena, stage->info->object_count + 1, sizeof(bool));
    if (save->arena.failed) {
        return actli_fail_memory(save->error);
    }
    (void)actl_stage_snapshot(stage, snapshot, size);
    const actl_result result = read_sections(file);
    if (result != ACTL_OK) {
        actli_restore_state(stage, snapshot);
        actli_update_views(stage);
        return result;
    }
    actli_sync_world(stage);
    const bool was_busy = actli_begin_change(stage);
    start_unsaved_systems(file);
    if (save->edited || save->crates_reset) {
        actli_adapt_to_level(save, trial);
    }
    actli_end_change(stage, was_busy);
    if (save->edited) {
        actli_warn_of_load(save, "the level has changed since this was saved");
    }
    warn_of_unknown_sections(file);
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

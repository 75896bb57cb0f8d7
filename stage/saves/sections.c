// The named sections of a save. Those of the room that play is in stand among the others, and the
// section `rooms` holds the same ones for each other room that play has changed.
#include <string.h>

#include "format.h"

typedef struct section_type {
    const char *name;
    actl_result (*archive)(actli_archive *archive);
    bool optional; ///< A save without it is read as if it were empty.
} section_type;

static actl_result archive_other_rooms(actli_archive *archive);

/// The section is empty for a room that was only ever changed from within.
static actl_result archive_visit(actli_archive *archive) {
    actli_room_memory *memory = ((const actli_save *)archive->context)->stage->room->memory;
    const bool broken_into = actli_archive_more(archive, memory != NULL && memory->broken_into);
    bool visited = archive->reading || memory == NULL || memory->visited;
    if (broken_into) {
        actli_archive_bool(archive, &visited);
    }
    if (archive->reading && memory != NULL) {
        memory->broken_into = broken_into;
        memory->visited = visited;
    }
    return ACTL_OK;
}

static bool has_changed(const actli_room_memory *memory) {
    return memory != NULL && (memory->visited || memory->broken_into);
}

// The sections are written and read in this order, and the systems' follow.
static const section_type stage_section = {"stage", actli_archive_stage, false};
static const section_type room_sections[] = {
    {"objects", actli_archive_toggles, false},
    {"tile_pickups", actli_archive_tile_pickups, false},
    {"removed_tiles", actli_archive_holes, true},
    {"added_objects", actli_archive_added_objects, true},
    {"moved_objects", actli_archive_motions, true},
    {"crates", actli_archive_crates, false},
    {"visit", archive_visit, true},
    {"cast", actli_archive_cast, false},
};
static const section_type rooms_section = {"rooms", archive_other_rooms, true};
static const section_type actors_section = {"actors", actli_archive_actors, false};

// Writing.

static actli_archive_block begin_section(actli_archive *file, const char *name) {
    actli_archive_string(file, name);
    return actli_archive_open(file);
}

static void write_section(actli_archive *file, const section_type *type) {
    const actli_archive_block block = begin_section(file, type->name);
    (void)type->archive(file);
    actli_archive_close(file, block);
}

static void write_room_sections(actli_archive *file) {
    for (size_t i = 0; i < ACTLI_COUNT(room_sections); i++) {
        write_section(file, &room_sections[i]);
    }
}

static void write_other_rooms(actli_archive *archive) {
    actli_save *save = archive->context;
    const actl_stage *stage = save->stage;
    for (uint32_t i = 0; i < stage->room_count; i++) {
        if (i != stage->globals->room && has_changed(stage->rooms[i].memory)) {
            actli_save_bind(save, i);
            actli_update_views(save->stage); // A restore updates only those of the room in play.
            const actli_archive_block block = actli_archive_open(archive);
            (void)actli_archive_room_identity(archive);
            write_room_sections(archive);
            actli_archive_close(archive, block);
        }
    }
}

void actli_write_sections(actli_archive *file) {
    actl_stage *stage = ((const actli_save *)file->context)->stage;
    write_section(file, &stage_section);
    write_room_sections(file);
    write_section(file, &rooms_section);
    write_section(file, &actors_section);
    ACTLI_EACH_SYSTEM(stage, system, archive) {
        const actli_archive_block block = begin_section(file, system->desc->name);
        (void)system->desc->archive(system->self, stage, file, NULL);
        actli_archive_close(file, block);
    }
}

// Reading.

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

static actl_result refuse_section(const actli_save *save, const char *name) {
    return actli_fail(save->error, ACTL_ERROR_FORMAT,
                      "the save is damaged: its section '%s' is missing or makes no sense", name);
}

/// Judges a section that has been read, and whose function has returned `result`.
static actl_result end_section(const actli_archive *section, const char *name, actl_result result) {
    const actli_save *save = section->context;
    if (result != ACTL_OK || save->arena.failed) {
        return result != ACTL_OK ? result : actli_fail_memory(save->error);
    }
    return section->failed && !section->too_new
               ? refuse_section(save, name)
               : actli_archive_result(section, "a section of the save", save->error);
}

static actli_archive empty_section(actli_archive file) {
    file.at = file.end;
    return file;
}

static actl_result read_section(actli_archive file, const section_type *type) {
    actli_archive section;
    if (!find_section(file, type->name, &section)) {
        if (!type->optional) {
            return refuse_section(file.context, type->name);
        }
        section = empty_section(file);
    }
    return end_section(&section, type->name, type->archive(&section));
}

static actl_result read_room_sections(actli_archive file) {
    actl_result result = ACTL_OK;
    for (size_t i = 0; result == ACTL_OK && i < ACTLI_COUNT(room_sections); i++) {
        result = read_section(file, &room_sections[i]);
    }
    return result;
}

/// Makes each room that the save does not have as it is in a new game.
static void reset_unsaved_rooms(const actli_archive *archive) {
    actli_save *save = archive->context;
    const actl_stage *stage = save->stage;
    for (uint32_t room = 0; room < stage->room_count; room++) {
        actli_room_memory *memory = stage->rooms[room].memory;
        if (save->rooms[room].found || !has_changed(memory)) {
            continue;
        }
        actli_save_bind(save, room);
        for (size_t i = 0; i < ACTLI_COUNT(room_sections); i++) {
            actli_archive empty = empty_section(*archive);
            (void)room_sections[i].archive(&empty);
        }
        memory->visited = false;
    }
}

static actl_result read_other_rooms(actli_archive *archive) {
    const actli_save *save = archive->context;
    actl_result result = ACTL_OK;
    while (result == ACTL_OK && actli_archive_left(archive) > 0) {
        const actli_archive_block block = actli_archive_open(archive);
        result = actli_archive_room_identity(archive);
        if (result == ACTL_ERROR_FORMAT) {
            actli_warn_of_load(save, "%s", save->error->message);
            *save->error = (actl_error){0};
            result = ACTL_OK;
        } else if (result == ACTL_OK && !archive->failed) {
            result = read_room_sections(*archive);
        }
        actli_archive_close(archive, block);
    }
    reset_unsaved_rooms(archive);
    return result;
}

static actl_result archive_other_rooms(actli_archive *archive) {
    actli_save *save = archive->context;
    actl_result result = ACTL_OK;
    if (archive->reading) {
        result = read_other_rooms(archive);
    } else {
        write_other_rooms(archive);
    }
    actli_save_bind(save, save->stage->globals->room);
    return result;
}

static actl_result read_system_section(actli_archive file, const actli_running_system *system) {
    const actli_save *save = file.context;
    const actli_system *desc = system->desc;
    actli_archive section;
    if (!find_section(file, desc->name, &section)) {
        return desc->start_unsaved != NULL ? ACTL_OK : refuse_section(save, desc->name);
    }
    return end_section(&section, desc->name,
                       desc->archive(system->self, save->stage, &section, save->error));
}

actl_result actli_read_sections(actli_archive file) {
    const actli_save *save = file.context;
    if (read_section(file, &stage_section) != ACTL_OK || read_room_sections(file) != ACTL_OK ||
        read_section(file, &rooms_section) != ACTL_OK ||
        read_section(file, &actors_section) != ACTL_OK) {
        return save->error->code;
    }
    // Version 1 has no landmarks, so the few objects that it names stand in for them.
    if (save->version == 1 && save->ids_reused > save->ids_kept) {
        return actli_fail(save->error, ACTL_ERROR_FORMAT,
                          "the save is of another level with the same file name");
    }
    actl_result result = ACTL_OK;
    ACTLI_EACH_SYSTEM(save->stage, system, archive) {
        result = result == ACTL_OK ? read_system_section(file, system) : result;
    }
    return result;
}

void actli_start_unsaved_systems(actli_archive file) {
    actl_stage *stage = ((const actli_save *)file.context)->stage;
    ACTLI_EACH_SYSTEM(stage, system, start_unsaved) {
        actli_archive section;
        if (system->desc->archive != NULL && !find_section(file, system->desc->name, &section)) {
            system->desc->start_unsaved(system->self, stage);
        }
    }
}

static bool is_known_section(const actl_stage *stage, const char *name) {
    bool known = strcmp(name, stage_section.name) == 0 || strcmp(name, rooms_section.name) == 0 ||
                 strcmp(name, actors_section.name) == 0;
    for (size_t i = 0; i < ACTLI_COUNT(room_sections); i++) {
        known |= strcmp(name, room_sections[i].name) == 0;
    }
    ACTLI_EACH_SYSTEM(stage, system, archive) {
        known |= strcmp(name, system->desc->name) == 0;
    }
    return known;
}

void actli_warn_of_unknown_sections(actli_archive file) {
    static const char system_prefix[] = "game.";
    const actli_save *save = file.context;
    const char *name = NULL;
    actli_archive unread;
    while (next_section(&file, &name, &unread)) {
        if (is_known_section(save->stage, name)) {
            continue;
        }
        if (strncmp(name, system_prefix, strlen(system_prefix)) == 0) {
            actli_warn_of_load(save,
                               "the save has state of the system '%s', which this game lacks, so "
                               "its section '%s' is dropped",
                               name + strlen(system_prefix), name);
        } else {
            actli_warn_of_load(save, "this game has no use for the save's section '%s'", name);
        }
    }
}

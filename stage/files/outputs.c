// The check that no output of a run destroys a file.
#include <actionctl/replay.h>
#include <actionctl/save.h>
#include <string.h>

#include "actli_base.h"
#include "replace.h"

enum { HEAD_SIZE = 1024 };

static const char *const kind_names[] = {
    [ACTL_WRITE_SAVE] = "a save",
    [ACTL_WRITE_RECORDING] = "a recording",
    [ACTL_WRITE_INPUT_FILE] = "an input file",
    [ACTL_WRITE_PNG] = "a PNG picture",
    [ACTL_WRITE_SVG] = "an SVG picture",
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/// Whether the text is XML whose first element is `svg`.
static bool is_svg(const char *text) {
    text += starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    text += strspn(text, " \t\r\n");
    while (text != NULL && (starts_with(text, "<?") || starts_with(text, "<!"))) {
        text = strchr(text + 1, '<');
    }
    return text != NULL && starts_with(text, "<svg");
}

static bool is_replay(const char *path, actl_write_kind kind) {
    actl_replay *replay = actl_replay_load(path, NULL, NULL);
    const bool is = actl_replay_get_header(replay).is_recording ||
                    (kind == ACTL_WRITE_INPUT_FILE && actl_replay_length(replay) > 0);
    actl_replay_destroy(replay);
    return is;
}

static bool is_of_kind(const char *path, actl_write_kind kind) {
    char head[HEAD_SIZE] = "";
    FILE *file = actli_open_to_read(path);
    if (file != NULL) {
        head[fread(head, 1, sizeof head - 1, file)] = '\0';
        (void)fclose(file);
    }
    switch (kind) {
    case ACTL_WRITE_SAVE:
        return starts_with(head, ACTL_SAVE_MAGIC);
    case ACTL_WRITE_RECORDING:
    case ACTL_WRITE_INPUT_FILE:
        return is_replay(path, kind);
    case ACTL_WRITE_PNG:
        return starts_with(head, "\x89PNG\r\n\x1A\n");
    case ACTL_WRITE_SVG:
        return is_svg(head);
    default:
        return true;
    }
}

/// An output that is being checked. Its temporary file exists meanwhile.
typedef struct output {
    const actl_run_file *file;
    actli_file_status existing, temporary;
} output;

static bool is_same(actli_file_status a, actli_file_status b) {
    return a.type == ACTL_FILE_REGULAR && b.type == ACTL_FILE_REGULAR && a.device == b.device &&
           a.index == b.index;
}

static bool would_replace(const output *self, const char *path) {
    if (self->existing.type != ACTL_FILE_MISSING) {
        return is_same(self->existing, actli_path_status(path));
    }
    // Two paths lead to one future file if they lead to one temporary file. So the file system
    // decides, with its own rules for links and letter case.
    actli_replacement other;
    return actli_plan_replacement(path, &other) &&
           is_same(self->temporary, actli_path_status(other.temporary));
}

static bool would_replace_source(const output *self, const actl_run_files_desc *run) {
    const actl_level *level = run->stage != NULL ? actl_stage_level(run->stage) : run->level;
    bool found = false;
    for (size_t i = 0; !found && level != NULL && actl_level_source_at(level, i) != NULL; i++) {
        found = would_replace(self, actl_level_source_at(level, i));
    }
    for (size_t i = 0; !found && actl_stage_file_at(run->stage, i) != NULL; i++) {
        found = would_replace(self, actl_stage_file_at(run->stage, i));
    }
    return found;
}

static const char *label_of(const actl_run_file *file) {
    return file->label != NULL ? file->label : "the program";
}

static actl_result refuse(const actl_run_file *file, const char *subject, const char *rest,
                          actl_error *error) {
    return actli_fail_at(error, ACTL_ERROR_FILE, file->path, 0, 0,
                         "%s would replace this file, which %s %s", label_of(file), subject, rest);
}

static actl_result check_losses(const output *self, const actl_run_files_desc *run,
                                actl_error *error) {
    const actl_run_file *file = self->file;
    for (size_t i = 0; i < run->file_count; i++) {
        const actl_run_file *other = &run->files[i];
        if (other != file && other->path != NULL && would_replace(self, other->path)) {
            return refuse(file, label_of(other), "also uses", error);
        }
    }
    if (would_replace_source(self, run)) {
        return refuse(file, "the run", "reads", error);
    }
    if (is_same(self->existing, actli_stream_status(stdout)) ||
        is_same(self->existing, actli_stream_status(stderr))) {
        return refuse(file, "stdout or stderr", "goes to", error);
    }
    if (self->existing.size > 0 && !is_of_kind(file->path, file->output)) {
        return refuse(file, "is not", kind_names[file->output], error);
    }
    return ACTL_OK;
}

static actl_result check_output(const actl_run_file *file, const actl_run_files_desc *run,
                                actl_error *error) {
    if (file->path[0] == '\0') {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "%s needs a file's name", label_of(file));
    }
    output self = {.file = file, .existing = actli_path_status(file->path)};
    if (self.existing.type == ACTL_FILE_SPECIAL) {
        return actli_fail_at(error, ACTL_ERROR_FILE, file->path, 0, 0,
                             "cannot write the file: it is a folder, or no regular file");
    }
    if (self.existing.type != ACTL_FILE_MISSING && !actli_may_write(file->path)) {
        return actli_cannot_write(file->path, error);
    }
    if (self.existing.type == ACTL_FILE_STREAM) {
        return ACTL_OK;
    }
    actli_replacement trial;
    FILE *temporary =
        actli_plan_replacement(file->path, &trial) ? actli_begin_replacement(&trial) : NULL;
    if (temporary == NULL) {
        return actli_cannot_write(file->path, error);
    }
    self.temporary = actli_stream_status(temporary);
    (void)fclose(temporary);
    const actl_result result = check_losses(&self, run, error);
    actli_remove_file(trial.temporary);
    return result;
}

actl_result actl_check_outputs(const actl_run_files_desc *run, actl_error *error) {
    actl_run_files_desc copy;
    actl_result result = actli_read_desc(&copy, sizeof copy, run, error);
    if (result == ACTL_OK && copy.files == NULL && copy.file_count > 0) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "`files` is NULL");
    }
    for (size_t i = 0; result == ACTL_OK && i < copy.file_count; i++) {
        if (copy.files[i].path != NULL && copy.files[i].output != ACTL_WRITE_NONE) {
            result = check_output(&copy.files[i], &copy, error);
        }
    }
    return result;
}

// Finds the files that a map names, reads them, and hands each to the right parser.
#include "document/document.h"

#include <actionctl/files.h>
#include <string.h>

char *actli_read_regular_file(const actl_allocator *allocator, const char *path, size_t limit,
                              size_t *length, actl_error *error) {
    const actl_file_type type = actl_file_type_of(path);
    if (type != ACTL_FILE_MISSING && type != ACTL_FILE_REGULAR) {
        actli_fail_at(error, ACTL_ERROR_FILE, path, 0, 0,
                      "a level may name only regular files, and no folder, pipe or device");
        return NULL;
    }
    return actli_read_file(allocator, path, limit, length, error);
}

static const char *join_path(map_loader *loader, map_place from, const char *name) {
    char path[PATH_SIZE];
    if (!actli_join_path(path, from.file, name, loader->desc.read != NULL)) {
        actli_load_fail(loader, ACTL_ERROR_CAPACITY, from,
                        "the path is longer than the limit of %d bytes", MAX_PATH_BYTES);
        return "";
    }
    const char *copy = actli_arena_text(&loader->scratch, path);
    return copy ? copy : "";
}

const char *actli_reference_path(map_loader *loader, const map_node *reference) {
    return join_path(loader, reference->place, reference->text);
}

/// A fault in JSON may quote the text, which is safe only if the file is surely a map's.
static const map_node *parse_json(map_loader *loader, const char *text, size_t length,
                                  map_place place) {
    const map_node *root = actli_parse_json(loader, text, length, place);
    const bool sure = place.file == loader->base || actli_has_extension(place.file, ".tmj") ||
                      actli_has_extension(place.file, ".tsj") ||
                      actli_has_extension(place.file, ".tj") ||
                      actli_has_extension(place.file, ".ldtkl") ||
                      actli_has_extension(place.file, ".tiled-project");
    actl_error *fault = &loader->error;
    if (fault->code == ACTL_ERROR_FORMAT && !sure) {
        actli_fail_at(fault, fault->code, place.file, fault->line, fault->column, "faulty JSON");
    }
    return root;
}

static const map_node *parse(map_loader *loader, const char *path, const char *text,
                             size_t length) {
    map_place place = {path, 1, 1};
    if (!actli_load_reserve(loader, LIMIT_BYTES, length, place)) {
        return NULL;
    }
    if (actli_starts_with(text, text + length, "\xff\xfe<") ||
        (actli_starts_with(text, text + length, "\xfe\xff") && length > 3 && text[3] == '<')) {
        return actli_parse_xml(loader, text, length, place);
    }
    size_t start = actli_starts_with(text, text + length, "\xef\xbb\xbf") ? 3 : 0;
    for (; start < length && actli_is_blank(text[start]); start++) {
        actli_advance_place(&place, text + start, 1);
    }
    if (start < length && (text[start] == '<' || text[start] == '{')) {
        return (text[start] == '<' ? actli_parse_xml : parse_json)(loader, text + start,
                                                                   length - start, place);
    }
    const char *fault = "this is not a Tiled or LDtk file: it is neither XML nor a JSON object";
    if (start == length) {
        fault = "the file is empty";
    } else if (actli_starts_with(text, text + length, "\xff\xfe") ||
               actli_starts_with(text, text + length, "\xfe\xff")) {
        fault = "the file is UTF-16; save it as UTF-8";
    } else if (actli_starts_with(text, text + length, "version https://git-lfs")) {
        fault = "this is a Git LFS pointer, not the file itself; run 'git lfs pull'";
    }
    actli_load_fail(loader, ACTL_ERROR_FORMAT, place, "%s", fault);
    return NULL;
}

/// A file that cannot be read fills `unread`, and leaves the load as it was.
static const map_node *read_and_parse(map_loader *loader, const char *path, actl_error *unread) {
    // The caller chose the map itself, which may be a pipe.
    const bool is_map = path == loader->base;
    size_t length = 0;
    if (loader->desc.read) {
        const char *text = loader->desc.read(path, &length, loader->desc.user);
        if (!text) {
            actli_fail_at(unread, ACTL_ERROR_FILE, path, 0, 0, "there is no such file");
        }
        return text ? parse(loader, path, text, length) : NULL;
    }
    char *text = (is_map ? actli_read_file : actli_read_regular_file)(
        &loader->desc.allocator, path, (size_t)actli_load_remaining(loader, LIMIT_BYTES), &length,
        unread);
    const map_node *root = text ? parse(loader, path, text, length) : NULL;
    actli_release(&loader->desc.allocator, text);
    return root;
}

const map_node *actli_open_map(map_loader *loader) {
    const actl_level_desc *desc = &loader->desc;
    const map_node *root = desc->data
                               ? parse(loader, loader->start.file, desc->data, desc->data_size)
                               : read_and_parse(loader, loader->start.file, &loader->error);
    if (root) {
        loader->start = root->place;
    }
    return root;
}

static map_file *open_path(map_loader *loader, const char *path, map_place from,
                           actl_error *unread) {
    const uint64_t hash = actli_hash_text(ACTLI_HASH_SEED, path);
    for (size_t i = loader->files.count; i-- > 0;) {
        map_file *file = loader->files.items[i];
        if (file->path_hash == hash && strcmp(file->path, path) == 0) {
            return file;
        }
    }
    path = actli_load_copy_text(loader, path); // Places point to it.
    const map_node *root = actli_load_ok(loader) ? read_and_parse(loader, path, unread) : NULL;
    if (!root || !actli_load_reserve(loader, LIMIT_FILES, 1, from)) {
        return NULL;
    }
    const map_file opened = {.path = path, .path_hash = hash, .root = root};
    map_file *file = actli_arena_copy(&loader->scratch, &opened, 1, sizeof opened);
    return file && ACTLI_APPEND(&loader->scratch, &loader->files, file) ? file : NULL;
}

map_file *actli_open_path(map_loader *loader, const char *path, map_place from, const char *what) {
    actl_error unread = {0};
    map_file *file = open_path(loader, path, from, &unread);
    if (!file) {
        actli_load_fail(loader, unread.code, from, "the %s '%.300s': %s", what, path,
                        unread.message);
    }
    return file;
}

map_file *actli_open_reference(map_loader *loader, const map_node *reference, const char *what) {
    const char *path = actli_reference_path(loader, reference);
    actl_error unread = {0};
    map_file *file = open_path(loader, path, reference->place, &unread);
    if (unread.code == ACTL_ERROR_FILE) {
        // A map often still names the folder that its tileset was in on its author's machine.
        const char *beside = join_path(loader, reference->place, path + actli_folder_length(path));
        actl_error also_unread;
        file = open_path(loader, beside, reference->place, &also_unread);
        if (file) {
            actli_load_warn(loader, reference->place, "the %s '%s' is missing; using '%s'", what,
                            path, beside);
        }
    }
    if (!file) {
        actli_load_fail(loader, unread.code, reference->place, "the %s '%.300s': %s", what, path,
                        unread.message);
    }
    return file;
}

// The classes of a Tiled project. A map saves only the members that differ from their defaults, and
// does not name its project, so that is sought in the map's folder and those above it.
#include "formats/tiled.h"

#include <actionctl/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FOLDERS_UP = 6, NAME_SIZE = 1024 };

typedef struct project_list {
    int count;
    char first[NAME_SIZE]; ///< The name that sorts first.
} project_list;

static void count_project(const char *name, void *user) {
    project_list *found = user;
    if (strlen(name) < NAME_SIZE && actli_has_extension(name, ".tiled-project") &&
        (found->count++ == 0 || strcmp(name, found->first) < 0)) {
        memcpy(found->first, name, strlen(name) + 1);
    }
}

/// Gives the nearest project's path from the map's folder.
static bool find_project(map_loader *loader, char path[PATH_SIZE]) {
    char steps[MAX_FOLDERS_UP * sizeof "../"] = "";
    for (size_t up = 0; up <= MAX_FOLDERS_UP; up++) {
        project_list found = {0};
        if (actli_join_path(path, loader->start.file, steps, false)) {
            (void)actl_file_list(path, count_project, &found, NULL);
        }
        if (found.count > 0) {
            snprintf(path, PATH_SIZE, "%s%s", steps, found.first);
            if (found.count > 1) {
                actli_load_warn(loader, loader->start,
                                "there are several Tiled projects, and classes come from '%.200s'; "
                                "to choose, give the map a file property 'tiled-project'",
                                path);
            }
            return true;
        }
        memcpy(steps + up * strlen("../"), "../", sizeof "../");
    }
    return false;
}

static const map_file *open_project(tiled_reader *reader) {
    map_loader *loader = reader->loader;
    char path[PATH_SIZE];
    const char *name = reader->project_name;
    // A pack has no folders to list.
    if (!name && !loader->desc.read && loader->desc.path && find_project(loader, path)) {
        name = path;
    }
    const map_node reference = {.text = name, .place = loader->start};
    return name && name[0] ? actli_open_reference(loader, &reference, "project") : NULL;
}

static int compare_classes(const void *left, const void *right) {
    return strcmp(((const tiled_class *)left)->name, ((const tiled_class *)right)->name);
}

static void read_classes(tiled_reader *reader) {
    map_loader *loader = reader->loader;
    const map_file *project = open_project(reader);
    for (const map_node *node =
             actli_node_items(loader, project ? project->root : NULL, "propertyTypes", "");
         node && actli_load_reserve(loader, LIMIT_TILESETS, 1, node->place); node = node->next) {
        if (strcmp(actli_node_text(node, "type", ""), "class") == 0) {
            ACTLI_APPEND(&loader->scratch, &reader->classes,
                         (tiled_class){.name = actli_node_text(node, "name", ""), .node = node});
        }
    }
    if (reader->classes.items) {
        qsort(reader->classes.items, reader->classes.count, sizeof(tiled_class), compare_classes);
    }
}

tiled_class *actli_tiled_find_class(tiled_reader *reader, const char *name) {
    if (name[0] && !reader->project_sought) {
        reader->project_sought = true;
        read_classes(reader);
    }
    const tiled_class key = {.name = name};
    return name[0] && reader->classes.items
               ? bsearch(&key, reader->classes.items, reader->classes.count, sizeof key,
                         compare_classes)
               : NULL;
}

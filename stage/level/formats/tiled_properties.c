// Tiled's custom properties: XML elements, a JSON array, or before Tiled 1.2 a JSON object.
#include "formats/tiled.h"

#include <string.h>

static void add_members(tiled_reader *reader, property_list *list, const char *outer,
                        const map_node *container);

/// Whether a property of any type names a file that the stage will look for, in a map that is not
/// in its world's folder. A stock moveset's name has no dot.
static bool names_file_from_subfolder(const map_loader *loader, const char *name,
                                      const char *text) {
    const size_t folder = actli_folder_length(loader->base);
    if (actli_folder_length(loader->start.file) == folder &&
        strncmp(loader->start.file, loader->base, folder) == 0) {
        return false;
    }
    const bool names_data = actli_same_name(name, "moveset") || actli_same_name(name, "brain") ||
                            actli_same_name(name, "script");
    return names_data ? strchr(text, '.') != NULL
                      : actli_same_name(name, "room") && actli_is_map_name(text);
}

/// `type` is the one that the editor declares, or "".
static void add_scalar(map_loader *loader, property_list *list, const char *name, const char *type,
                       const char *text, map_place place) {
    const char *from = loader->base;
    if (strcmp(type, "file") == 0 && text[0]) {
        from = place.file;
    } else if (names_file_from_subfolder(loader, name, text)) {
        from = loader->start.file;
    }
    char path[PATH_SIZE];
    if (from != loader->base && actli_rebase_path(path, loader->base, from, text)) {
        text = path;
    }
    const actl_level_property *property = actli_add_property(loader, list, name, text, place);
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "bool") == 0) {
        actli_warn_unless_number(loader, property);
    }
}

/// Adds the defaults of a property's class, which its saved members then replace.
static void add_defaults(tiled_reader *reader, property_list *list, const char *name,
                         const map_node *node) {
    enum { MAX_CLASS_DEPTH = 16 };
    // Maps and projects spell the key differently.
    const char *type =
        actli_node_text(node, "propertytype", actli_node_text(node, "propertyType", ""));
    const tiled_class *found = actli_tiled_find_class(reader, type);
    const map_node *members = found ? actli_node_child(found->node, "members") : NULL;
    if (members && reader->class_depth == MAX_CLASS_DEPTH) {
        actli_load_fail(reader->loader, ACTL_ERROR_CAPACITY, node->place,
                        "the class '%.100s' is in a reference cycle, or deeper than the limit of "
                        "%d references",
                        type, MAX_CLASS_DEPTH);
    } else if (members) {
        reader->class_depth++;
        add_members(reader, list, name, members);
        reader->class_depth--;
    }
}

/// Adds the value of a property or of a list's item. `node` is either, or a bare JSON value.
static void add_value(tiled_reader *reader, property_list *list, const char *name,
                      const map_node *node, bool bare) {
    map_loader *loader = reader->loader;
    const map_node *value = bare ? node : actli_node_child(node, "value");
    const size_t count_before = list->count;
    if (value && value->kind != NODE_OBJECT && value->kind != NODE_ARRAY) {
        add_scalar(loader, list, name, actli_node_text(node, "type", ""), value->text, node->place);
        return;
    }
    add_defaults(reader, list, name, bare ? NULL : node);
    const map_node *members = value ? value : actli_node_child(node, "properties");
    if (members || actli_node_child(node, "item")) {
        add_members(reader, list, name, members ? members : node);
    }
    // Text of several lines is the element's content. An empty list or class is still there.
    if (list->count == count_before) {
        actli_add_property(loader, list, name, members ? "" : node->text, node->place);
    }
}

static void add_members(tiled_reader *reader, property_list *list, const char *outer,
                        const map_node *container) {
    map_loader *loader = reader->loader;
    const bool bare = container->kind == NODE_OBJECT;
    size_t index = 0;
    for (const map_node *node = container->first; node && actli_load_ok(loader);
         node = node->next) {
        if (container->kind != NODE_ELEMENT || node->kind == NODE_ELEMENT) {
            const char *inner = bare ? node->name : actli_node_text(node, "name", "");
            const size_t first = list->count;
            add_value(reader, list, actli_member_name(loader, outer, inner, index++, node->place),
                      node, bare || node->kind == NODE_VALUE);
            if (!outer[0]) {
                actli_group_properties(list, first, inner);
            }
        }
    }
}

const actl_level_properties *actli_tiled_property_list(tiled_reader *reader, const map_node *list) {
    property_list properties = {0};
    if (list) {
        add_members(reader, &properties, "", list);
    }
    return actli_finish_properties(reader->loader, &properties);
}

const actl_level_properties *actli_tiled_properties(tiled_reader *reader, const map_node *owner) {
    return actli_tiled_property_list(reader, actli_node_child(owner, "properties"));
}

const char *actli_tiled_class(map_loader *loader, const map_node *node) {
    const char *name = actli_node_text(node, "class", "");
    return actli_load_copy_text(loader, name[0] ? name : actli_node_text(node, "type", ""));
}

static bool has_use(map_loader *loader, const tiled_class *found, const char *use) {
    enum { MAX_USES = 16 };
    const map_node *item = actli_node_items(loader, found->node, "useAs", "");
    for (int i = 0; item && i < MAX_USES; item = item->next, i++) {
        if (strcmp(item->text, use) == 0) {
            return true;
        }
    }
    return false;
}

const actl_level_properties *actli_tiled_with_defaults(tiled_reader *reader, const char *class_name,
                                                       const char *use,
                                                       const actl_level_properties *own,
                                                       map_place place) {
    tiled_class *found = actli_tiled_find_class(reader, class_name);
    if (!found || !has_use(reader->loader, found, use)) {
        return own;
    }
    if (!found->defaults) {
        found->defaults =
            actli_tiled_property_list(reader, actli_node_child(found->node, "members"));
    }
    return actli_merge_properties(reader->loader, found->defaults, own, place);
}

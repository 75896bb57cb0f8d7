// Tiled's custom properties: XML elements, a JSON array, or before Tiled 1.2 a JSON object.
#include "level/formats/tiled.h"

#include <string.h>

static void add_members(map_loader *loader, property_list *list, const char *outer,
                        const map_node *container);

/// `type` is the one that the editor declares, or "".
static void add_scalar(map_loader *loader, property_list *list, const char *name, const char *type,
                       const char *text, map_place place) {
    char path[PATH_SIZE];
    if (strcmp(type, "file") == 0 && text[0] && place.file != loader->start.file &&
        actli_rebase_path(path, loader->start.file, place.file, text)) {
        text = path;
    }
    const actl_level_property *property = actli_add_property(loader, list, name, text, place);
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "bool") == 0) {
        actli_warn_unless_number(loader, property);
    }
}

/// Adds the value of a property or of a list's item. `node` is either, or a bare JSON value.
static void add_value(map_loader *loader, property_list *list, const char *name,
                      const map_node *node, bool bare) {
    const map_node *value = bare ? node : actli_node_child(node, "value");
    if (value && value->kind != NODE_OBJECT && value->kind != NODE_ARRAY) {
        add_scalar(loader, list, name, actli_node_text(node, "type", ""), value->text, node->place);
    } else if (value) {
        add_members(loader, list, name, value);
    } else if (actli_node_child(node, "properties")) {
        add_members(loader, list, name, actli_node_child(node, "properties"));
    } else if (actli_node_child(node, "item")) {
        add_members(loader, list, name, node);
    } else {
        // Text of several lines is the element's content.
        actli_add_property(loader, list, name, node->text, node->place);
    }
}

static void add_members(map_loader *loader, property_list *list, const char *outer,
                        const map_node *container) {
    const bool bare = container->kind == NODE_OBJECT;
    size_t index = 0;
    for (const map_node *node = container->first; node && actli_load_ok(loader);
         node = node->next) {
        if (container->kind != NODE_ELEMENT || node->kind == NODE_ELEMENT) {
            const char *inner = bare ? node->name : actli_node_text(node, "name", "");
            add_value(loader, list, actli_member_name(loader, outer, inner, index++, node->place),
                      node, bare || node->kind == NODE_VALUE);
        }
    }
    // A class whose members all have their defaults is saved empty, and is still there.
    if (index == 0 && outer[0]) {
        actli_add_property(loader, list, outer, "", container->place);
    }
}

const actl_level_properties *actli_tiled_property_list(map_loader *loader, const map_node *list) {
    property_list properties = {0};
    if (list) {
        add_members(loader, &properties, "", list);
    }
    return actli_finish_properties(loader, &properties);
}

const actl_level_properties *actli_tiled_properties(map_loader *loader, const map_node *owner) {
    return actli_tiled_property_list(loader, actli_node_child(owner, "properties"));
}

const char *actli_tiled_class(map_loader *loader, const map_node *node) {
    const char *name = actli_node_text(node, "class", "");
    return actli_load_keep(loader, name[0] ? name : actli_node_text(node, "type", ""));
}

#include "document/document.h"

#include <math.h>
#include <string.h>

void actli_advance_place(map_place *place, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n') {
            place->line++;
            place->column = 1;
        } else {
            place->column += !actli_is_continuation(text[i]);
        }
    }
}

const map_node *actli_node_child(const map_node *node, const char *name) {
    for (const map_node *child = node ? node->first : NULL; child; child = child->next) {
        if (child->name[0] == name[0] && strcmp(child->name, name) == 0) {
            return child->kind == NODE_NULL ? NULL : child;
        }
    }
    return NULL;
}

const map_node *actli_node_value(const map_node *node, const char *name) {
    const map_node *child = actli_node_child(node, name);
    return child && child->kind == NODE_VALUE ? child : NULL;
}

const char *actli_node_text(const map_node *node, const char *name, const char *fallback) {
    const map_node *value = actli_node_value(node, name);
    return value ? value->text : fallback;
}

static const map_node *element_from(const map_node *node, const char *name) {
    while (node && (node->kind != NODE_ELEMENT || (name && strcmp(node->name, name) != 0))) {
        node = node->next;
    }
    return node;
}

const map_node *actli_node_items(map_loader *loader, const map_node *node, const char *plural,
                                 const char *singular) {
    if (node && node->kind == NODE_ELEMENT) {
        return element_from(node->first, singular);
    }
    const map_node *list = actli_node_child(node, plural);
    if (list && list->kind == NODE_VALUE) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, list->place, "'%s' must be an array", plural);
    }
    return list ? list->first : NULL;
}

const map_node *actli_node_next(const map_node *item) {
    return item->kind == NODE_ELEMENT ? element_from(item->next, item->name) : item->next;
}

const map_node *actli_node_require(map_loader *loader, const map_node *node, const char *name) {
    const map_node *child = actli_node_child(node, name);
    if (!child) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, node ? node->place : loader->start,
                        "'%s' is missing", name);
    }
    return child;
}

double actli_node_as_number(map_loader *loader, const map_node *value, double fallback) {
    double number = fallback;
    if (value && !actli_text_to_number(value->text, &number)) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, value->place,
                        "'%.60s' must be a finite number, not '%.60s'", value->name, value->text);
        return fallback;
    }
    return number;
}

int64_t actli_node_as_integer(map_loader *loader, const map_node *value, int64_t least,
                              int64_t most, int64_t fallback) {
    double number = 0;
    if (!value) {
        return fallback;
    }
    if (!actli_text_to_number(value->text, &number) || number != floor(number) ||
        number < (double)least || number > (double)most) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, value->place,
                        "'%.60s' must be a whole number from %lld to %lld, not '%.60s'",
                        value->name, (long long)least, (long long)most, value->text);
        return fallback;
    }
    return (int64_t)number;
}

double actli_node_number(map_loader *loader, const map_node *node, const char *name,
                         double fallback) {
    return actli_node_as_number(loader, actli_node_child(node, name), fallback);
}

int32_t actli_node_count(map_loader *loader, const map_node *node, const char *name,
                         int32_t fallback) {
    return (int32_t)actli_node_as_integer(loader, actli_node_child(node, name), 0, INT32_MAX,
                                          fallback);
}

int32_t actli_node_size(map_loader *loader, const map_node *node, const char *name) {
    return (int32_t)actli_node_as_integer(loader, actli_node_require(loader, node, name), 1,
                                          INT32_MAX, 1);
}

bool actli_node_flag(map_loader *loader, const map_node *node, const char *name, bool fallback) {
    const map_node *value = actli_node_child(node, name);
    if (!value) {
        return fallback;
    }
    if (actli_same_name(value->text, "true") || actli_same_name(value->text, "false")) {
        return actli_same_name(value->text, "true");
    }
    return actli_node_as_integer(loader, value, 0, 1, fallback) != 0;
}

uint32_t actli_node_colour(const map_node *node, const char *name, uint32_t fallback) {
    static const char digits[] = "0123456789abcdef";
    const char *text = actli_node_text(node, name, "");
    text += text[0] == '#';
    const size_t length = strlen(text);
    if (length != 6 && length != 8) {
        return fallback;
    }
    uint32_t colour = 0xff;
    for (size_t i = 0; i < length; i++) {
        const char *digit = strchr(digits, actli_to_lower(text[i]));
        if (!digit) {
            return fallback;
        }
        colour = colour << 4 | (uint32_t)(digit - digits);
    }
    return colour;
}

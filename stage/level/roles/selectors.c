// The caller's role overrides: layer:NAME, class:NAME, name:NAME, prop:KEY[=VALUE], gid:A[-B] and
// int:VALUE.
#include "roles/roles.h"

#include <math.h>
#include <string.h>

enum { MAX_SELECTOR_BYTES = 512 };

typedef enum selector_kind {
    BY_LAYER,
    BY_CLASS,
    BY_NAME,
    BY_PROPERTY,
    BY_GID,
    BY_VALUE
} selector_kind;

typedef struct selection {
    selector_kind kind;
    const char *name;
    const char *value; ///< A property's, or NULL.
    double first, last;
    char text[MAX_SELECTOR_BYTES];
} selection;

/// Ends `text` at its first `separator`, and gives what follows; or NULL.
static char *split(char *text, char separator) {
    char *at = strchr(text, separator);
    if (at) {
        *at++ = '\0';
    }
    return at;
}

static bool read_whole(const char *text, double *number) {
    return actli_text_to_number(text, number) && *number >= 0 && *number == floor(*number);
}

/// Returns what is wrong with it, or NULL.
static const char *parse(selection *parsed, const char *text) {
    static const char *const kinds[] = {"layer", "class", "name", "prop", "gid", "int"};
    if (strlen(text) >= sizeof parsed->text) {
        return "is too long";
    }
    memcpy(parsed->text, text, strlen(text) + 1);
    char *rest = split(parsed->text, ':');
    size_t kind = 0;
    while (kind < ACTLI_COUNT(kinds) && !actli_same_name(parsed->text, kinds[kind])) {
        kind++;
    }
    if (!rest || kind == ACTLI_COUNT(kinds) || actli_same_name(rest, "")) {
        return "must be layer:NAME, class:NAME, name:NAME, prop:KEY[=VALUE], gid:A[-B] or "
               "int:VALUE";
    }
    parsed->kind = (selector_kind)kind;
    parsed->name = rest;
    parsed->value = kind == BY_PROPERTY ? split(rest, '=') : NULL;
    if (kind == BY_GID || kind == BY_VALUE) {
        const char *last = split(rest, '-');
        if (!read_whole(rest, &parsed->first) || !read_whole(last ? last : rest, &parsed->last) ||
            parsed->last < parsed->first) {
            return "needs a whole number, or a range such as 3-7";
        }
    }
    return NULL;
}

actl_result actl_level_check_selector(const char *selector, actl_error *error) {
    selection parsed;
    if (!selector) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the selector is NULL");
    }
    const char *fault = parse(&parsed, selector);
    return fault
               ? actli_fail(error, ACTL_ERROR_ARGUMENT, "the selector '%.100s' %s", selector, fault)
               : ACTL_OK;
}

/// Without a value, any but false and 0 will do.
static bool has_property(const selection *wanted, const actl_level_properties *properties) {
    const actl_level_property *property = actl_level_property_find(properties, wanted->name);
    double number;
    if (!property || !wanted->value) {
        return property && !(property->is_number && property->number == 0);
    }
    return actli_same_name(property->text, wanted->value) ||
           (property->is_number && actli_text_to_number(wanted->value, &number) &&
            number == property->number);
}

static bool selects(const selection *wanted, const map_layer *layer, const map_part *part) {
    const double number = part->gid & GID_MASK;
    switch (wanted->kind) {
    case BY_LAYER:
        return actli_same_name(layer->name, wanted->name);
    case BY_CLASS:
        return actli_same_name(part->class_name[0] ? part->class_name : layer->class_name,
                               wanted->name);
    case BY_NAME:
        return actli_same_name(part->name, wanted->name);
    case BY_PROPERTY:
        return has_property(wanted, actl_level_property_find(part->properties, wanted->name)
                                        ? part->properties
                                        : layer->properties);
    default:
        return (wanted->kind == BY_VALUE) == (layer->kind == LAYER_INTGRID) && part->gid &&
               number >= wanted->first && number <= wanted->last;
    }
}

/// Gives the role to the part, or else to those of its tile's shapes, that the override selects.
static bool apply_to_part(const actl_role_override *override, const selection *wanted,
                          const map_layer *layer, map_part *part) {
    const bool selected = selects(wanted, layer, part);
    bool used = selected;
    for (size_t i = 0; !selected && !part->overridden && i < part->shape_count; i++) {
        used |= apply_to_part(override, wanted, layer, &part->shapes[i]);
    }
    if (selected) {
        actli_assign_role(part, override->role, "the override", override->selector);
        part->overridden = true;
    }
    return used;
}

/// Whether an override has matched in any room, and if not, the layer that it may have meant.
typedef struct override_use {
    bool used;
    actli_suggestion suggestion;
} override_use;

static void apply(map_model *map, const actl_role_override *override, override_use *use) {
    selection wanted;
    if (parse(&wanted, override->selector)) {
        return;
    }
    use->suggestion.word = wanted.name;
    use->suggestion.length = strlen(wanted.name);
    for (size_t l = 0; l < map->layers.count; l++) {
        map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; p < layer->parts.count; p++) {
            use->used |= apply_to_part(override, &wanted, layer, &layer->parts.items[p]);
        }
        if (wanted.kind == BY_LAYER && layer->parts.count > 0) {
            actli_suggest(&use->suggestion, layer->name);
        }
    }
    use->suggestion.word = NULL;
}

void actli_apply_overrides(map_model *map) {
    map_loader *loader = map->loader;
    const size_t count = loader->desc.override_count;
    if (!loader->override_uses) {
        loader->override_uses = actli_arena_allocate(&loader->scratch, count, sizeof(override_use));
    }
    for (size_t i = count; loader->override_uses && i-- > 0;) {
        apply(map, &loader->desc.overrides[i], &loader->override_uses[i]);
    }
}

void actli_warn_of_unused_overrides(map_loader *loader) {
    for (size_t i = loader->desc.override_count; i-- > 0;) {
        override_use *use = &loader->override_uses[i];
        if (!use->used) {
            actli_load_warn(
                loader, (map_place){loader->base, 0, 0}, "the selector '%.200s' matches nothing%s",
                loader->desc.overrides[i].selector, actli_suggestion_text(&use->suggestion));
        }
    }
}

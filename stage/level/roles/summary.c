// Says in one line what got a role, and what looks meant for play but got none.
#include "contents.h"
#include "roles/roles.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LISTED = 5, MAX_NAME_BYTES = 60, ITEM_SIZE = 128, LINE_SIZE = 4096 };

/// The first few distinct items.
typedef struct short_list {
    char items[MAX_LISTED][ITEM_SIZE];
    size_t count;
    bool has_more;
} short_list;

/// How surely something with no role was meant to have one.
typedef enum concern { NO_CONCERN, SLIGHT_CONCERN, REAL_CONCERN } concern;

static void add_item(short_list *list, const char *item) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], item) == 0) {
            return;
        }
    }
    if (list->count == MAX_LISTED) {
        list->has_more = true;
    } else {
        snprintf(list->items[list->count++], ITEM_SIZE, "%s", item);
    }
}

static void append(char line[LINE_SIZE], const char *text) {
    const size_t used = strlen(line);
    snprintf(line + used, LINE_SIZE - used, "%s", text);
}

static void append_list(char line[LINE_SIZE], const short_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        append(line, i ? ", " : "");
        append(line, list->items[i]);
    }
    append(line, list->has_more ? " and more" : "");
}

/// Writes `kind` and the start of `name` as a shell takes them, with '?' for what a terminal would
/// not.
static void write_name(char item[ITEM_SIZE], const char *kind, const char *name) {
    char clean[MAX_NAME_BYTES + 8] = "";
    bool plain = true;
    const char *end = name + strlen(name);
    for (size_t used = 0; name < end && used < MAX_NAME_BYTES;) {
        const actli_character character = actli_decode_utf8(name, end);
        const bool shown = actli_is_printable(character.code) && *name != '\'';
        plain &= shown && !strchr(" !\"#$&()*;<>?[\\]^`{|}~", *name);
        const size_t size = shown ? character.size : 1;
        memcpy(clean + used, shown ? name : "?", size);
        used += size;
        name += character.size;
    }
    snprintf(item, ITEM_SIZE, plain && kind[0] ? "%s%s" : "'%s%s'", kind, clean);
}

/// The selector that best picks out a part that has no role.
static void write_selector(char item[ITEM_SIZE], const map_layer *layer, const map_part *part,
                           bool whole_layer) {
    const unsigned long number = part->gid & GID_MASK;
    const bool is_object = actli_holds_objects(layer);
    if (part->class_name[0] && (is_object || !whole_layer || layer->kind == LAYER_INTGRID ||
                                (actli_possible_meanings(part->class_name) & WORDS_ROLES))) {
        write_name(item, "class:", part->class_name);
    } else if (part->name[0]) {
        write_name(item, "name:", part->name);
    } else if (part->property_words & WORDS_ROLES) {
        write_name(item, "prop:", actli_property_with_words(part->properties, WORDS_ROLES));
    } else if (number && (!whole_layer || !layer->name[0])) {
        snprintf(item, ITEM_SIZE, layer->kind == LAYER_INTGRID ? "int:%lu" : "gid:%lu", number);
    } else {
        write_name(item, "layer:", layer->name);
    }
}

/// What its own names might mean, or else its layer's.
static word_set possible_words(const map_layer *layer, const map_part *part) {
    const word_set own = actli_possible_meanings(part->class_name) |
                         actli_possible_meanings(part->name) | part->property_words;
    return own & (WORDS_ROLES | WORD_SCENERY) ? own : layer->possible_words;
}

static actl_role suggest_role(const map_layer *layer, const map_part *part) {
    const word_set words = possible_words(layer, part);
    if (words & WORDS_MARKS) {
        return actli_marked_role(words);
    }
    const bool is_named_object =
        actli_holds_objects(layer) && (part->class_name[0] || part->name[0]);
    return is_named_object && !(words & (WORDS_SOLID | WORD_PLATFORM)) ? ACTL_ROLE_TRIGGER
                                                                       : ACTL_ROLE_SOLID;
}

static bool is_door_to_a_place(const map_part *part) {
    return actli_same_name(part->class_name, "door") &&
           (actl_level_property_find(part->properties, "room") ||
            actl_level_property_find(part->properties, "to"));
}

static concern concern_of(const map_layer *layer, const map_part *part, bool whole_layer) {
    const word_set own = actli_own_words(part);
    const word_set named = own & (actli_has_surface(layer, part) ? WORDS_ROLES : WORDS_MARKS);
    if (actli_is_assigned(part) || part->shape_count > 0 || actli_has_parallax(layer) ||
        (own & (WORD_SCENERY | WORDS_START)) || part->figure.kind == FIGURE_TEXT ||
        actl_level_property_find(part->properties, "brain") || is_door_to_a_place(part)) {
        return NO_CONCERN;
    }
    if (part->figure.kind == FIGURE_POINT && (own & WORDS_SOLID)) {
        return NO_CONCERN; // No flag would give it an area.
    }
    if (actli_is_scenery(layer)) {
        return named & WORDS_MARKS ? SLIGHT_CONCERN : NO_CONCERN;
    }
    if (named || layer->kind == LAYER_INTGRID) {
        return REAL_CONCERN;
    }
    // A point that has only a name is a place, and a tile object that has none is a decoration.
    const bool is_thing = part->class_name[0] ||
                          (actli_has_surface(layer, part) &&
                           (part->name[0] || !part->gid || (layer->possible_words & WORDS_ROLES)));
    if (actli_holds_objects(layer) ? !is_thing : !whole_layer) {
        return NO_CONCERN;
    }
    const word_set possible = possible_words(layer, part);
    if (possible & WORD_SCENERY) {
        return NO_CONCERN;
    }
    return possible & WORDS_ROLES ? REAL_CONCERN : SLIGHT_CONCERN;
}

static void list_left_out(const map_layer *layer, concern wanted, short_list *list) {
    bool whole_layer = true;
    for (size_t p = 0; p < layer->parts.count; p++) {
        whole_layer &= !actli_is_assigned(&layer->parts.items[p]);
    }
    char last[ITEM_SIZE] = "";
    for (size_t p = 0; p < layer->parts.count && !list->has_more; p++) {
        const map_part *part = &layer->parts.items[p];
        char selector[ITEM_SIZE];
        if (concern_of(layer, part, whole_layer) != wanted) {
            continue;
        }
        write_selector(selector, layer, part, whole_layer);
        if (strcmp(selector, last) != 0) {
            char item[ITEM_SIZE];
            snprintf(item, sizeof item, "--%s %.100s", actl_role_name(suggest_role(layer, part)),
                     selector);
            add_item(list, item);
            memcpy(last, selector, sizeof last);
        }
    }
}

/// Sets a bit for each role of the part that collides or was guessed. Returns whether any was
/// guessed.
static bool note_roles(const map_part *part, uint32_t *roles) {
    bool guessed = part->role != ACTL_ROLE_NONE && !part->overridden &&
                   actli_exact_role(part->class_name) != part->role;
    const bool collides = part->role == ACTL_ROLE_SOLID || part->role == ACTL_ROLE_ONEWAY;
    *roles |= (uint32_t)(guessed || collides) << part->role;
    for (size_t i = 0; i < part->shape_count; i++) {
        guessed |= note_roles(&part->shapes[i], roles);
    }
    return guessed;
}

const char *actli_summarize_roles(const map_model *map) {
    short_list layers[ACTL_ROLE_COUNT] = {0};
    short_list left_out = {0};
    bool guessed = false;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        uint32_t roles = 0;
        for (size_t p = 0; p < layer->parts.count; p++) {
            guessed |= note_roles(&layer->parts.items[p], &roles);
        }
        char name[ITEM_SIZE];
        write_name(name, "", layer->name);
        if (!layer->name[0]) {
            snprintf(name, sizeof name, "layer %d", (int)layer->index + 1);
        }
        for (size_t role = ACTL_ROLE_SOLID; role < ACTLI_COUNT(layers); role++) {
            if (roles >> role & 1) {
                add_item(&layers[role], name);
            }
        }
        list_left_out(layer, REAL_CONCERN, &left_out);
    }
    for (size_t l = 0; l < map->layers.count; l++) {
        list_left_out(&map->layers.items[l], SLIGHT_CONCERN, &left_out);
    }
    if (!guessed && left_out.count == 0) {
        return "";
    }
    char line[LINE_SIZE] = "";
    append(line, layers[ACTL_ROLE_SOLID].count ? "" : "nothing is solid");
    for (size_t role = ACTL_ROLE_SOLID; role < ACTLI_COUNT(layers); role++) {
        if (layers[role].count > 0) {
            append(line, line[0] ? "; " : "");
            append(line, actl_role_name((actl_role)role));
            append(line, " in ");
            append_list(line, &layers[role]);
        }
    }
    append(line, left_out.count ? "; left out unless you add " : "");
    append_list(line, &left_out);
    return actli_load_copy_text(map->loader, line);
}

#include "properties.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// A member's name repeats those around it, so it counts as one more property for each so many
/// bytes.
enum { NAME_BYTES_A_PROPERTY = 32 };

const actl_level_properties *actli_no_properties(void) {
    static const actl_level_properties none = {0};
    return &none;
}

static void read_number(actl_level_property *property) {
    const bool yes = actli_same_name(property->text, "true");
    if (yes || actli_same_name(property->text, "false")) {
        property->number = yes;
        property->is_number = true;
    } else {
        double number;
        property->is_number = actli_text_to_number(property->text, &number);
        property->number = property->is_number ? number : 0;
    }
}

/// XML and JSON spell a number differently, so it counts by its value.
static uint64_t hash_property(const actl_level_property *property) {
    const uint64_t hash = actli_hash_text(ACTLI_HASH_SEED, property->name);
    char number[ACTLI_NUMBER_SIZE];
    const bool fits = property->is_number && property->number > -1e30 && property->number < 1e30;
    const char *text = fits ? actli_format_float((float)property->number, number) : property->text;
    return actli_hash(hash, text, strlen(text));
}

void actli_group_properties(property_list *list, size_t first, const char *name) {
    const uint64_t family = actli_hash_text(ACTLI_HASH_SEED, name);
    for (size_t i = first; i < list->count; i++) {
        list->items[i].family = family;
    }
}

const actl_level_property *actli_add_property(map_loader *loader, property_list *list,
                                              const char *name, const char *text, map_place place) {
    map_property *property = actli_load_reserve(loader, LIMIT_PROPERTIES, 1, place)
                                 ? ACTLI_PUSH(&loader->scratch, list)
                                 : NULL;
    if (property) {
        property->public.name = actli_load_copy_text(loader, name);
        property->public.text = actli_load_copy_text(loader, text);
        property->public.file = place.file;
        property->public.line = place.line;
        property->public.column = place.column;
        read_number(&property->public);
        const property_meaning meaning = actli_property_meaning(&property->public);
        property->affirms = meaning.affirms;
        property->denies = meaning.denies;
        property->hints = meaning.hints;
        property->family = actli_hash_text(ACTLI_HASH_SEED, name);
        property->order = (uint32_t)list->count;
        property->hash = hash_property(&property->public);
    }
    return property ? &property->public : NULL;
}

void actli_warn_unless_number(map_loader *loader, const actl_level_property *property) {
    if (property && !property->is_number) {
        actli_load_warn(loader, (map_place){property->file, property->line, property->column},
                        "the property '%.100s' must be a number such as 1.5, or true or false, "
                        "not '%.60s'",
                        property->name, property->text);
    }
}

const char *actli_member_name(map_loader *loader, const char *outer, const char *inner,
                              size_t index, map_place place) {
    if (!outer[0] && inner[0]) {
        return inner;
    }
    const size_t size = strlen(outer) + strlen(inner) + sizeof ".4294967295";
    char *name = actli_load_reserve(loader, LIMIT_PROPERTIES, size / NAME_BYTES_A_PROPERTY, place)
                     ? actli_arena_allocate(&loader->scratch, size, 1)
                     : NULL;
    if (name && inner[0]) {
        snprintf(name, size, "%s.%s", outer, inner);
    } else if (name) {
        snprintf(name, size, "%s.%lu", outer, (unsigned long)index);
    }
    return name ? name : "";
}

static int compare_properties(const void *left, const void *right) {
    const map_property *a = left;
    const map_property *b = right;
    const int by_name = actli_compare_names(a->public.name, b->public.name);
    return by_name ? by_name : (a->order > b->order) - (a->order < b->order);
}

/// Sorts `items`, which are the level's, and drops each that a later one replaces.
static const actl_level_properties *make_set(map_loader *loader, map_property *items,
                                             size_t count) {
    actl_level_properties *set = items ? actli_arena_allocate(&loader->kept, 1, sizeof *set) : NULL;
    if (!set) {
        return actli_no_properties();
    }
    qsort(items, count, sizeof *items, compare_properties);
    set->items = items;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || strcmp(items[i].public.name, items[i + 1].public.name) != 0) {
            set->affirms |= items[i].affirms;
            set->denies |= items[i].denies;
            set->hints |= items[i].hints;
            set->has_members |= strchr(items[i].public.name, '.') != NULL;
            set->hash += items[i].hash;
            items[set->count++] = items[i];
        }
    }
    return set;
}

const actl_level_properties *actli_finish_properties(map_loader *loader, property_list *list) {
    if (list->count == 0) {
        return actli_no_properties();
    }
    return make_set(loader,
                    actli_arena_copy(&loader->kept, list->items, list->count, sizeof *list->items),
                    list->count);
}

static int compare_families(const void *left, const void *right) {
    const uint64_t a = ((const map_property *)left)->family;
    const uint64_t b = ((const map_property *)right)->family;
    return (a > b) - (a < b);
}

const actl_level_properties *actli_merge_properties(map_loader *loader,
                                                    const actl_level_properties *inherited,
                                                    const actl_level_properties *own,
                                                    map_place place) {
    if (inherited->count == 0 || own->count == 0) {
        return own->count ? own : inherited;
    }
    map_property *items =
        actli_load_reserve(loader, LIMIT_PROPERTIES, inherited->count, place)
            ? actli_arena_allocate(&loader->kept, inherited->count + own->count, sizeof *items)
            : NULL;
    if (!items) {
        return actli_no_properties();
    }
    size_t count = 0;
    for (; count < own->count; count++) {
        items[count] = own->items[count];
        items[count].order = (uint32_t)(inherited->count + count);
    }
    const bool has_members = inherited->has_members || own->has_members;
    if (has_members) {
        qsort(items, own->count, sizeof *items, compare_families);
    }
    for (size_t i = 0; i < inherited->count; i++) {
        if (!has_members ||
            !bsearch(&inherited->items[i], items, own->count, sizeof *items, compare_families)) {
            items[count] = inherited->items[i];
            items[count++].order = (uint32_t)i;
        }
    }
    return make_set(loader, items, count);
}

const char *actli_property_with_words(const actl_level_properties *properties, word_set words) {
    enum { MAX_SEARCHED = 256 }; // Many owners can share one huge set.
    for (size_t i = 0; i < properties->count && i < MAX_SEARCHED; i++) {
        const map_property *property = &properties->items[i];
        if ((property->affirms | property->denies | property->hints) & words) {
            return property->public.name;
        }
    }
    return "";
}

size_t actl_level_property_count(const actl_level_properties *properties) {
    return properties ? properties->count : 0;
}

const actl_level_property *actl_level_property_at(const actl_level_properties *properties,
                                                  size_t index) {
    return index < actl_level_property_count(properties) ? &properties->items[index].public : NULL;
}

const actl_level_property *actl_level_property_find(const actl_level_properties *properties,
                                                    const char *name) {
    // Finds the last of the names that differ only in case, which is the owner's own.
    size_t low = 0;
    for (size_t high = name ? actl_level_property_count(properties) : 0; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (actli_compare_names(properties->items[middle].public.name, name) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const actl_level_property *found = low ? &properties->items[low - 1].public : NULL;
    return found && actli_same_name(found->name, name) ? found : NULL;
}

const char *actl_level_text(const actl_level_properties *properties, const char *name,
                            const char *fallback) {
    const actl_level_property *property = actl_level_property_find(properties, name);
    return property ? property->text : fallback;
}

double actl_level_number(const actl_level_properties *properties, const char *name,
                         double fallback) {
    const actl_level_property *property = actl_level_property_find(properties, name);
    return property && property->is_number ? property->number : fallback;
}

// Sets of custom properties. They are immutable and sorted by name, so owners share them.
#ifndef LEVEL_PROPERTIES_H
#define LEVEL_PROPERTIES_H

#include "roles/words.h"

typedef struct map_property {
    actl_level_property public;
    word_set affirms, denies, hints; ///< What it says of its owner's role.
    uint64_t family; ///< The hash of its name, or of the name of the list or class that it is in.
    uint32_t order;  ///< Of two with one name, the later stands.
    uint64_t hash;
} map_property;

struct actl_level_properties {
    const map_property *items;
    size_t count;
    word_set affirms, denies, hints;
    bool has_members; ///< Of lists or classes.
    uint64_t hash;
};

/// A set that is being read. It starts zeroed.
typedef ACTLI_ARRAY(map_property) property_list;

/// The empty set. No function here gives NULL, even on failure.
const actl_level_properties *actli_no_properties(void);

/// Gives the new property, until the next is added; or NULL.
const actl_level_property *actli_add_property(map_loader *loader, property_list *list,
                                              const char *name, const char *text, map_place place);

/// Warns if `property`, which may be NULL, is no number or truth value.
void actli_warn_unless_number(map_loader *loader, const actl_level_property *property);

/// "outer.inner" in scratch memory, or "outer.INDEX" if `inner` is empty.
const char *actli_member_name(map_loader *loader, const char *outer, const char *inner,
                              size_t index, map_place place);

/// Makes the properties from the index `first` on members of the list or class `name`.
void actli_group_properties(property_list *list, size_t first, const char *name);

const actl_level_properties *actli_finish_properties(map_loader *loader, property_list *list);

/// Both sets. Where they have the same name `own` stands, and replaces a list or a class whole.
const actl_level_properties *actli_merge_properties(map_loader *loader,
                                                    const actl_level_properties *inherited,
                                                    const actl_level_properties *own,
                                                    map_place place);

/// The name of the first property that speaks of one of `words`, or "".
const char *actli_property_with_words(const actl_level_properties *properties, word_set words);

#endif

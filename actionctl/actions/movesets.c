// Builds the stock movesets from their descriptors.
#include "stock.h"

#include <stdio.h>
#include <string.h>

static actl_moveset *create(actl_moveset_desc desc, const actl_moveset *parent,
                            const actl_allocator *allocator, actl_error *error) {
    desc.extends = parent;
    desc.allocator = allocator ? *allocator : (actl_allocator){0};
    return actl_moveset_create(&desc, error);
}

actl_moveset *actl_moveset_stock(const char *name, const actl_allocator *allocator,
                                 actl_error *error) {
    name = name ? name : "";
    if (!strcmp(name, "basic")) {
        return create(actli_basic_moveset, NULL, allocator, error);
    }
    if (!strcmp(name, "hero")) {
        return create(actli_hero_moveset, NULL, allocator, error);
    }
    if (!strcmp(name, "prop")) {
        return create(actli_prop_moveset, NULL, allocator, error);
    }
    if (!strcmp(name, "precision")) {
        actl_moveset *hero = create(actli_hero_moveset, NULL, allocator, error);
        actl_moveset *precision =
            hero ? create(actli_precision_moveset, hero, allocator, error) : NULL;
        actl_moveset_destroy(hero);
        return precision;
    }
    if (error) {
        *error = (actl_error){.code = ACTL_ERROR_NOT_FOUND};
        snprintf(error->message, sizeof error->message,
                 "unknown stock moveset '%.200s': there are prop, basic, hero and precision", name);
    }
    return NULL;
}

// Asking a built moveset about its names.
#include "moveset/compiled.h"

#include <actionctl/inspect.h>
#include <string.h>

static const char *name_at(const void *items, size_t size, size_t index) {
    const char *name;
    memcpy(&name, (const char *)items + index * size, sizeof name);
    return name;
}

int32_t actli_find_named(const void *items, size_t count, size_t size, const char *name) {
    for (size_t i = 0; name && items && i < count; i++) {
        const char *other = name_at(items, size, i);
        if (other && !strcmp(other, name)) {
            return (int32_t)i;
        }
    }
    return ACTLI_NONE;
}

actli_suggestion actli_nearest_named(const void *items, size_t count, size_t size,
                                     const char *name) {
    actli_suggestion nearest = {.word = name, .length = strlen(name)};
    actli_suggest_named(&nearest, items, count, size);
    return nearest;
}

void actli_suggest_named(actli_suggestion *nearest, const void *items, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        actli_suggest(nearest, name_at(items, size, i));
    }
}

const actl_moveset_desc *actl_moveset_describe(const actl_moveset *moveset) {
    return moveset ? &moveset->desc : NULL;
}

float actl_moveset_param(const actl_moveset *moveset, const char *name, float fallback) {
    const int32_t found = actl_find_param(moveset, name);
    return found < 0 ? fallback : moveset->desc.params[found].value;
}

int32_t actl_find_action(const actl_moveset *moveset, const char *name) {
    return moveset ? ACTLI_FIND(moveset->desc.actions, moveset->desc.action_count, name)
                   : ACTLI_NONE;
}

int32_t actl_find_signal(const actl_moveset *moveset, const char *name) {
    return moveset ? ACTLI_FIND(moveset->signals.items, moveset->signals.count, name) : ACTLI_NONE;
}

int32_t actl_find_fact(const actl_moveset *moveset, const char *name) {
    return moveset ? ACTLI_FIND(moveset->facts.items, moveset->facts.count, name) : ACTLI_NONE;
}

int32_t actl_find_number(const actl_moveset *moveset, const char *name) {
    return moveset ? ACTLI_FIND(moveset->numbers.items, moveset->numbers.count, name) : ACTLI_NONE;
}

int32_t actl_find_param(const actl_moveset *moveset, const char *name) {
    return moveset ? ACTLI_FIND(moveset->desc.params, moveset->desc.param_count, name) : ACTLI_NONE;
}

bool actl_param_varies(const actl_moveset *moveset, int32_t param) {
    return moveset && param >= 0 && (size_t)param < moveset->desc.param_count &&
           moveset->params[param].varies;
}

uint16_t actl_material(const char *name) {
    // Named ids lie in the upper half, clear of the small plain ids that games use.
    enum { NAMED = 0x8000 };
    if (!name || !*name) {
        return 0;
    }
    uint64_t hash = ACTLI_HASH_SEED;
    for (; *name; name++) {
        const char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        hash = actli_hash(hash, &letter, 1);
    }
    return (uint16_t)((hash ^ hash >> 16U ^ hash >> 32U) | NAMED);
}

bool actl_action_can_finish(const actl_moveset *moveset, int32_t action) {
    return moveset && action >= 0 && (size_t)action < moveset->desc.action_count &&
           moveset->actions[action].can_finish;
}

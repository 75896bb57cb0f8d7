// Reporting what is wrong with a descriptor, at its place in the caller's own strings.
#include "moveset/builder.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ERRORS = 100 };

static const char *original_of(const actli_builder *builder, const char *at) {
    // The newest first: a name cut from a list has the list's copy as its original.
    for (size_t i = builder->origins.count; at && i-- > 0;) {
        const actli_origin *origin = &builder->origins.items[i];
        const uintptr_t offset = (uintptr_t)at - (uintptr_t)origin->copy;
        if (offset <= origin->length) {
            at = origin->original + offset;
        }
    }
    return at;
}

static void quote(actl_error *error, const char *text, const char *at) {
    if (!text || (uintptr_t)at - (uintptr_t)text > strlen(text) || strchr(text, '\n') ||
        strlen(text) >= sizeof error->excerpt) {
        return;
    }
    snprintf(error->excerpt, sizeof error->excerpt, "%s", text);
    error->excerpt_column = actli_count_characters(text, at) + 1;
}

static void deliver(actli_builder *builder, const actl_error *error, const char *at,
                    const char *field) {
    if (!error->warning && builder->error_count++ == 0 && builder->error) {
        *builder->error = *error;
    }
    if (builder->hooks.report) {
        builder->hooks.report(error, original_of(builder, at), field, builder->hooks.user);
    }
}

ACTLI_PRINTF(5, 0)
static void report(actli_builder *builder, actli_place place, const char *at, bool warning,
                   const char *format, va_list arguments) {
    actl_error error;
    actli_vfail_at(&error, ACTL_OK, NULL, 0, 0, format, arguments);
    char name[ACTLI_MAX_MOVESET_NAME + sizeof " ''"] = "";
    if (place.name) {
        snprintf(name, sizeof name, " '%.*s'", ACTLI_MAX_MOVESET_NAME, place.name);
    }
    if (place.field) {
        actli_fail(&error, ACTL_ERROR_ARGUMENT, "%s%s, %s: %s", place.kind, name, place.field,
                   error.message);
    } else {
        actli_fail(&error, ACTL_ERROR_ARGUMENT, "%s%s: %s", place.kind, name, error.message);
    }
    error.warning = warning;
    quote(&error, place.text, at);
    deliver(builder, &error, at ? at : place.name, place.field);
}

void actli_build_error(actli_builder *builder, actli_place place, const char *at,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(builder, place, at, false, format, arguments);
    va_end(arguments);
    if (builder->error_count >= MAX_ERRORS) {
        longjmp(builder->give_up, 1);
    }
}

void actli_build_warning(actli_builder *builder, actli_place place, const char *at,
                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(builder, place, at, true, format, arguments);
    va_end(arguments);
}

void actli_over_limit(actli_builder *builder, const char *what, size_t limit) {
    actl_error error;
    actli_fail(&error, ACTL_ERROR_CAPACITY, "a moveset may have at most %lu %s",
               (unsigned long)limit, what);
    deliver(builder, &error, builder->own->name, NULL);
    longjmp(builder->give_up, 1);
}

void *actli_check_memory(actli_builder *builder, void *block) {
    if (!block) {
        actl_error error;
        actli_fail(&error, ACTL_ERROR_MEMORY, "out of memory while building a moveset");
        deliver(builder, &error, NULL, NULL);
        longjmp(builder->give_up, 1);
    }
    return block;
}

static const char *keep_part(actli_builder *builder, const char *text, size_t length) {
    if (!length) {
        return NULL;
    }
    const char *copy =
        actli_check_memory(builder, actli_arena_string(builder->arena, text, length));
    actli_origin *origin =
        actli_check_memory(builder, ACTLI_PUSH(&builder->scratch, &builder->origins));
    *origin = (actli_origin){copy, text, length};
    return copy;
}

const char *actli_copy_string(actli_builder *builder, const char *text) {
    return keep_part(builder, text, text ? strlen(text) : 0);
}

const char *actli_next_name(actli_builder *builder, const char **list) {
    static const char spaces[] = " \t\r\n";
    if (!*list) {
        return NULL;
    }
    const char *name = *list + strspn(*list, spaces);
    const size_t length = strcspn(name, spaces);
    *list = name + length;
    return keep_part(builder, name, length);
}

bool actli_check_name(actli_builder *builder, actli_place place) {
    const char *name = place.name;
    if (!name || !*name) {
        actli_build_error(builder, place, NULL, "the name is missing");
        return false;
    }
    if (!actli_is_name(name) || strlen(name) > ACTLI_MAX_MOVESET_NAME || !strcmp(name, "true") ||
        !strcmp(name, "false")) {
        actli_build_error(
            builder, place, name,
            "a name is up to %d letters, digits and underscores, does not start with a "
            "digit, and is not true or false",
            ACTLI_MAX_MOVESET_NAME);
        return false;
    }
    return true;
}

bool actli_check_array(actli_builder *builder, actli_place place, const void *items, size_t count) {
    if (count > ACTLI_MAX_ENTRIES) {
        actli_over_limit(builder, place.field, ACTLI_MAX_ENTRIES);
    }
    if (count && !items) {
        actli_build_error(builder, place, NULL, "the array is NULL, but its count is not 0");
    }
    return items != NULL;
}

void actli_check_finite(actli_builder *builder, actli_place place, float value) {
    if (!isfinite(value)) {
        actli_build_error(builder, place, NULL, "the value is not finite");
    }
}

int32_t actli_look_up(actli_builder *builder, actli_place place, const char *what,
                      const void *items, size_t count, size_t size, const char *name,
                      const char *at) {
    const int32_t index = actli_find_named(items, count, size, name);
    if (index == ACTLI_NONE) {
        actli_suggestion nearest = actli_nearest_named(items, count, size, name);
        actli_build_error(builder, place, at, "unknown %s '%s'%s", what, name,
                          actli_suggestion_text(&nearest));
    }
    return index;
}

const actli_expr *actli_name_argument(actli_builder *builder, actli_place place,
                                      const actli_expr *call, const char *what) {
    const actli_expr *name = call->child;
    if (!name || name->next || (name->kind != ACTLI_EXPR_NAME && name->kind != ACTLI_EXPR_STRING)) {
        actli_build_error(builder, place, call->at, "%s() takes the name of %s", call->text, what);
        return NULL;
    }
    return name;
}

int32_t actli_button_argument(actli_builder *builder, actli_place place, const actli_expr *call) {
    const actli_expr *name = actli_name_argument(builder, place, call, "a button");
    if (!name) {
        return ACTLI_NONE;
    }
    actli_suggestion nearest = {.word = name->text, .length = strlen(name->text)};
    char all[ACTL_BUTTON_COUNT * sizeof " and special"] = "";
    for (int32_t i = 0; i < ACTL_BUTTON_COUNT; i++) {
        const char *button = actl_button_name((actl_button)(1U << (uint32_t)i));
        if (!strcmp(button, name->text)) {
            return i;
        }
        actli_suggest(&nearest, button);
        const size_t used = strlen(all);
        const char *joint = i + 1 < ACTL_BUTTON_COUNT ? ", " : " and ";
        snprintf(all + used, sizeof all - used, "%s%s", i ? joint : ": the buttons are ", button);
    }
    actli_build_error(builder, place, name->at, "unknown button '%s'%s", name->text,
                      nearest.best ? actli_suggestion_text(&nearest) : all);
    return ACTLI_NONE;
}

// Telling the game of errors and of mistakes in its data, and reading properties that may hold one.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "runtime.h"

void actli_stage_report(const actl_error *error, void *stage) {
    actl_stage *self = stage;
    self->error_count += error->warning ? 0 : 1;
    if (self->report != NULL) {
        self->report(error, self->report_user);
    }
}

actl_result actli_stage_failed(actl_stage *stage, uint32_t before, const actl_error *failure,
                               actl_error *error) {
    if (stage->error_count == before) {
        actli_stage_report(failure, stage);
    }
    if (error != NULL) {
        *error = *failure;
    }
    return failure->code;
}

/// Remembers a warning. False if it has been reported, or if too many have.
static bool remember_warning(actli_warning_log *warnings, const actl_error *warning) {
    const uint64_t place = (uint64_t)(uint32_t)warning->line << 32 | (uint32_t)warning->column;
    const actli_logged_warning mistake = {
        .file = actli_hash_text(ACTLI_HASH_SEED, warning->file),
        .what = actli_hash_word(actli_hash_text(ACTLI_HASH_SEED, warning->message), place),
    };
    for (size_t i = 0; i < warnings->count; i++) {
        if (warnings->items[i].file == mistake.file && warnings->items[i].what == mistake.what) {
            return false;
        }
    }
    if (warnings->count == ACTLI_MAX_WARNINGS) {
        return false;
    }
    warnings->items[warnings->count++] = mistake;
    return true;
}

void actli_forget_warnings(actl_stage *stage, const char *path) {
    actli_warning_log *warnings = stage->warnings;
    const uint64_t file = actli_hash_text(ACTLI_HASH_SEED, path);
    size_t kept = 0;
    for (size_t i = 0; i < warnings->count; i++) {
        if (warnings->items[i].file != file) {
            warnings->items[kept++] = warnings->items[i];
        }
    }
    warnings->count = kept;
}

static void name_actor(const actl_stage *stage, actl_actor actor, actl_error *warning) {
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0) {
        return;
    }
    const size_t used = strlen(warning->message);
    char *end = warning->message + used;
    const size_t room = sizeof warning->message - used;
    if (stage->names[slot][0] != '\0') {
        (void)snprintf(end, room, " (actor '%s')", stage->names[slot]);
    } else {
        (void)snprintf(end, room, " (an actor with no name, handle %lu)", (unsigned long)actor);
    }
}

void actli_stage_warn(const actl_stage *stage, actli_file_place source, actl_actor actor,
                      const char *format, ...) {
    if (stage->report == NULL) {
        return;
    }
    actl_error warning;
    va_list arguments;
    va_start(arguments, format);
    (void)actli_vfail_at(&warning, ACTL_ERROR_FORMAT, source.file, source.line, source.column,
                         format, arguments);
    va_end(arguments);
    if (!remember_warning(stage->warnings, &warning)) {
        return;
    }
    name_actor(stage, actor, &warning);
    warning.warning = true;
    stage->report(&warning, stage->report_user);
    if (stage->warnings->count == ACTLI_MAX_WARNINGS) {
        (void)actli_fail(&warning, ACTL_ERROR_CAPACITY,
                         "that makes %d mistakes, and further ones are not reported",
                         ACTLI_MAX_WARNINGS);
        warning.warning = true;
        stage->report(&warning, stage->report_user);
    }
}

static const actl_level_property *find_property(const actl_stage *stage,
                                                const actl_level_object *object, const char *name) {
    return actl_level_property_find(object != NULL ? object->properties : stage->info->properties,
                                    name);
}

actli_file_place actli_stage_source(const actl_stage *stage, const actl_level_object *object,
                                    const char *property) {
    const actl_level_property *found = find_property(stage, object, property);
    if (found != NULL) {
        return (actli_file_place){found->file, found->line, found->column};
    }
    if (object != NULL) {
        return (actli_file_place){object->file, object->line, object->column};
    }
    return (actli_file_place){.file = stage->info->path};
}

void actli_stage_warn_of_property(const actl_stage *stage, const actl_level_object *object,
                                  const char *name, const char *expected) {
    const actl_level_property *property = find_property(stage, object, name);
    char owner[96] = "the map";
    if (object != NULL && object->name[0] != '\0') {
        (void)snprintf(owner, sizeof owner, "the object '%.64s'", object->name);
    } else if (object != NULL) {
        (void)snprintf(owner, sizeof owner, "object %.64s", object->editor_id);
    }
    actli_stage_warn(stage, actli_stage_source(stage, object, name), 0,
                     "the property '%s' of %s must be %s, not '%.64s'", name, owner, expected,
                     property->text);
}

/// The property if it holds a number. Other text is reported, but not an empty value, which editors
/// write for a field that was left unset.
static const actl_level_property *find_number(const actl_stage *stage,
                                              const actl_level_object *object, const char *name,
                                              const char *expected) {
    const actl_level_property *property = find_property(stage, object, name);
    if (property != NULL && property->text[0] != '\0' && !property->is_number) {
        actli_stage_warn_of_property(stage, object, name, expected);
    }
    return property != NULL && property->is_number ? property : NULL;
}

double actli_stage_number(const actl_stage *stage, const actl_level_object *object,
                          const char *name, double fallback, double min, double max) {
    const actl_level_property *property =
        find_number(stage, object, name, "a number, such as 2 or 1.5");
    if (property == NULL) {
        return fallback;
    }
    if (property->number < min || property->number > max) {
        char low[ACTLI_NUMBER_SIZE];
        char high[ACTLI_NUMBER_SIZE];
        char range[sizeof low + sizeof high + sizeof "from  to "];
        (void)snprintf(range, sizeof range, "from %s to %s", actli_format_float((float)min, low),
                       actli_format_float((float)max, high));
        actli_stage_warn_of_property(stage, object, name, range);
    }
    return fmin(fmax(property->number, min), max);
}

bool actli_stage_truth(const actl_stage *stage, const actl_level_object *object, const char *name,
                       bool fallback) {
    const actl_level_property *property = find_number(stage, object, name, "true or false");
    return property != NULL ? property->number != 0 : fallback;
}

void actl_stage_warn(const actl_stage *stage, actl_actor actor, const char *message) {
    const int32_t slot = actli_stage_slot(stage, actor);
    const char *file = slot >= 0 ? actli_archetype_at(stage, (uint32_t)slot)->path : NULL;
    if (stage != NULL && message != NULL) {
        actli_stage_warn(stage, (actli_file_place){.file = file}, actor, "%s", message);
    }
}

static bool has_word(const char *words, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = strstr(words, word); at != NULL; at = strstr(at + 1, word)) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static bool is_read_by_behaviour(const actl_moveset_desc *moveset, const char *param) {
    for (size_t i = 0; i < moveset->behaviour_count; i++) {
        const actl_behaviour_desc *behaviour = &moveset->behaviours[i];
        for (size_t j = 0; j < behaviour->param_count; j++) {
            if (strcmp(behaviour->params[j].name, param) == 0) {
                return true;
            }
        }
    }
    return false;
}

void actli_warn_of_misspelt_params(const actl_stage *stage, const char *name,
                                   const actl_moveset *moveset) {
    enum { LONG_NAME = 8 }; // From this length on, two edits are a typo and not another word.
    if (moveset == NULL) {
        return;
    }
    char known[] = ACTL_STAGE_PARAMS;
    for (char *space = strchr(known, ' '); space != NULL; space = strchr(space + 1, ' ')) {
        *space = '\0';
    }
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    for (size_t i = 0; i < desc->param_count; i++) {
        const char *param = desc->params[i].name;
        actli_suggestion nearest = {.word = param, .length = strlen(param)};
        for (const char *word = known; word < known + sizeof known; word += strlen(word) + 1) {
            actli_suggest(&nearest, word);
        }
        if (nearest.best != NULL && nearest.distance <= (nearest.length >= LONG_NAME ? 2U : 1U) &&
            !has_word(stage->language.params, param) && !is_read_by_behaviour(desc, param)) {
            actli_stage_warn(stage, (actli_file_place){0}, 0,
                             "the stage does not read the parameter '%s' of the moveset '%s'%s",
                             param, name, actli_suggestion_text(&nearest));
        }
    }
}

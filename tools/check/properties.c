// Properties that a map's author meant for the stage, but that the stage does not read.
#include "check.h"

static const char *const actor_names[] = {"moveset",        "brain",     "facing",  "travels",
                                          "contact_damage", "stompable", "returns", NULL};
static const char *const other_names[] = {"scenario",  "confirm",  "once",     "enabled",
                                          "breakable", "material", "conveyor", NULL};

static void warn(checker *job, const actl_level_object *object, const actl_level_property *property,
                 const char *advice) {
    actl_error warning;
    (void)actli_fail_at(&warning, ACTL_ERROR_FORMAT, property->file, property->line,
                        property->column, "nothing reads the property '%s' of the object '%s'%s",
                        property->name, *object->name ? object->name : object->editor_id, advice);
    warning.warning = true;
    check_note(&warning, job);
}

static void check_property(checker *job, const actl_level_object *object,
                           const actl_level_property *property) {
    const bool is_actor = actl_level_object_is(object, "actor") || object->role == ACTL_ROLE_SPAWN;
    actli_suggestion nearest = {.word = property->name, .length = strlen(property->name)};
    for (const char *const *name = is_actor ? actor_names : other_names; *name; name++) {
        if (!actl_level_property_find(object->properties, *name)) {
            actli_suggest(&nearest, *name);
        }
    }
    if (actli_is_near_miss(&nearest)) {
        warn(job, object, property, actli_suggestion_text(&nearest));
    } else if (!is_actor && property == actl_level_property_find(object->properties, "brain")) {
        warn(job, object, property, ", as its class is not 'actor'");
    } else if (is_actor && property == actl_level_property_find(object->properties, "health")) {
        warn(job, object, property, "; give its moveset 'resource health { max N }'");
    } else if (object->role == ACTL_ROLE_TRIGGER &&
               property == actl_level_property_find(object->properties, "script") &&
               !actl_level_property_find(object->properties, "scenario")) {
        warn(job, object, property, "; did you mean 'scenario'?");
    }
}

void check_properties(checker *job, const actl_level *room) {
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(room, i)) != NULL; i++) {
        const actl_level_property *property;
        for (size_t k = 0; (property = actl_level_property_at(object->properties, k)); k++) {
            // Editors write an empty value for a field that was left unset.
            if (*property->text) {
                check_property(job, object, property);
            }
        }
    }
}

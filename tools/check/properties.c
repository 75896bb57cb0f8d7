// Properties and doors that a map's author meant for the stage, but that the stage does not read.
#include "check.h"

#include <actionctl/rooms.h>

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

/// Whether some door of the level arrives at an object of a room.
static bool is_arrival(const actl_level *room, const actl_level_object *object) {
    for (size_t i = 0; i < actl_level_room_count(room); i++) {
        const actl_level *from = actl_level_room_at(room, i);
        for (size_t k = 0; from && actl_level_object_at(from, k); k++) {
            const actl_passage door = actl_level_door(from, k);
            if (door.room == room && door.feet.x == object->position.x &&
                door.feet.y == object->position.y) {
                return true;
            }
        }
    }
    return false;
}

static bool has_shape(const actl_level *room, size_t index) {
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(room, i)) != NULL; i++) {
        if (shape->object == (int32_t)index) {
            return true;
        }
    }
    return false;
}

static void check_door(checker *job, const actl_level *room, size_t index) {
    const actl_level_object *object = actl_level_object_at(room, index);
    const actl_passage door = actl_level_door(room, index);
    if (!actl_level_object_is(object, "door") || door.room || door.problem ||
        object->role != ACTL_ROLE_NONE || *actl_level_text(object->properties, "scenario", "") ||
        has_shape(room, index) || is_arrival(room, object)) {
        return;
    }
    actl_error warning;
    (void)actli_fail_at(&warning, ACTL_ERROR_FORMAT, object->file, object->line, object->column,
                        "the door '%s' does nothing; give it 'room' or 'to' to lead somewhere, or "
                        "the class 'solid' to block the way",
                        *object->name ? object->name : object->editor_id);
    warning.warning = true;
    check_note(&warning, job);
}

void check_properties(checker *job, const actl_level *room) {
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(room, i)) != NULL; i++) {
        check_door(job, room, i);
        const actl_level_property *property;
        for (size_t k = 0; (property = actl_level_property_at(object->properties, k)); k++) {
            // Editors write an empty value for a field that was left unset.
            if (*property->text) {
                check_property(job, object, property);
            }
        }
    }
}

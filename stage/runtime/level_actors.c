// The actors that a level places: the player at its spawn, and one for each `actor` object.
#include "loader.h"
#include "runtime.h"

bool actli_is_actor_object(const actl_stage *stage, size_t object) {
    return actl_level_object_is(actl_level_object_at(stage->level, object), "actor") &&
           (int32_t)object != stage->info->spawn_object;
}

const actl_level_object *actli_actor_object(const actl_stage *stage, uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    return actl_level_object_at(stage->rooms[actor->object_room].level, (size_t)actor->object);
}

actl_vec2 actli_start_place(const actl_stage *stage, uint32_t slot) {
    const actl_level_object *object = actli_actor_object(stage, slot);
    const bool is_here = stage->actors[slot].object_room == stage->globals->room;
    return object != NULL && is_here ? object->position : stage->info->spawn;
}

uint32_t actli_count_level_actors(const actl_stage *stage) {
    uint32_t count = 0;
    for (size_t i = 0; i < stage->info->object_count; i++) {
        count += actli_is_actor_object(stage, i) ? 1 : 0;
    }
    return count;
}

int32_t actli_object_facing(const actl_stage *stage, const actl_level_object *object) {
    const actl_level_property *facing = actl_level_property_find(object->properties, "facing");
    if (facing == NULL || facing->text[0] == '\0' || actli_same_name(facing->text, "right")) {
        return 1;
    }
    if (!facing->is_number && !actli_same_name(facing->text, "left")) {
        actli_stage_warn_of_property(stage, object, "facing", "left, right, -1 or 1");
        return 1;
    }
    return facing->is_number && facing->number >= 0 ? 1 : -1;
}

actl_solidity actli_object_solidity(const actl_stage *stage, const actl_level_object *object) {
    const char *body = actl_level_text(object->properties, "body", "");
    if (actli_same_name(body, "solid")) {
        return ACTL_ACTOR_SOLID;
    }
    if (actli_same_name(body, "oneway") || actli_same_name(body, "one-way") ||
        actli_same_name(body, "one_way")) {
        return ACTL_ACTOR_ONEWAY;
    }
    if (body[0] != '\0' && !actli_same_name(body, "none")) {
        actli_stage_warn_of_property(stage, object, "body", "solid, oneway or none");
    }
    return ACTL_ACTOR_PASSABLE;
}

actl_result actli_spawn_object(actl_stage *stage, size_t index, actl_error *error) {
    const actl_level_object *object = actl_level_object_at(stage->level, index);
    const actl_actor_desc actor = {
        .name = object->name,
        .position = object->position,
        .facing = actli_object_facing(stage, object),
        .player = actli_stage_truth(stage, object, "player", false),
        .object = object,
    };
    if (!actli_stage_truth(stage, object, "enabled", true)) {
        actli_stage_warn_of_property(stage, object, "enabled", "true, as an actor has no switch");
    }
    actl_error cause;
    if (actli_spawn(stage, &actor, stage->object_archetypes[index], &cause) != 0) {
        actli_note_spawned(stage->room, index, true);
        return ACTL_OK;
    }
    return actli_fail_at(error, cause.code, object->file, object->line, object->column,
                         "object %s: %s", object->editor_id, cause.message);
}

/// The game chooses the player's moveset and parameters, and the level has no say in them.
static void warn_of_player_properties(const actl_stage *stage, const actl_level_object *spawn) {
    for (size_t i = 0; i < actl_level_property_count(spawn->properties); i++) {
        const actl_level_property *property = actl_level_property_at(spawn->properties, i);
        if (property->text[0] != '\0' &&
            (actli_same_name(property->name, "moveset") || actli_param_set_by(property) != NULL)) {
            actli_stage_warn(stage, actli_stage_source(stage, spawn, property->name), 0,
                             "the property '%.64s' of '%.64s' does nothing on the player's spawn; "
                             "use %s, or the stage's descriptor",
                             property->name, spawn->name[0] != '\0' ? spawn->name : "spawn",
                             actli_param_set_by(property) ? "--set" : "--moveset");
        }
    }
}

actl_result actli_spawn_level_actors(actl_stage *stage, const actl_stage_desc *desc,
                                     actl_error *error) {
    actl_actor_desc actor = {
        .name = "player",
        .position = desc->spawn != NULL ? *desc->spawn : stage->info->spawn,
        .player = true,
    };
    if (stage->info->spawn_object >= 0) {
        actor.object = actl_level_object_at(stage->level, (size_t)stage->info->spawn_object);
        actor.facing = actli_object_facing(stage, actor.object);
        warn_of_player_properties(stage, actor.object);
    }
    stage->globals->player = actli_spawn(stage, &actor, 0, error);
    if (stage->globals->player == 0) {
        return error->code;
    }
    for (size_t i = 0; i < stage->info->object_count; i++) {
        if (actli_is_actor_object(stage, i) && actli_spawn_object(stage, i, error) != ACTL_OK) {
            return error->code;
        }
    }
    return ACTL_OK;
}

// What a room of a stage adds to a story: its actors, their movesets and brains, and its objects.
#include "story.h"

#include <actionctl/rooms.h>
#include <actionctl/stage_brains.h>

/// The stock atoms and methods whose ending is a name.
static const struct {
    const char *bindings;
    name_kind kind;
    bool defines;
} brain_roles[] = {
    {"flag_* clear_flag_*", NAME_FLAG, false},
    {"set_flag_*", NAME_FLAG, true},
    {"running_* run_*", NAME_SCENE, false},
    {"go_to_*", NAME_OBJECT, false},
    {"hold_*", NAME_BUTTON, false},
    {"doing_*", NAME_ACTION, false},
    {"request_*", NAME_SIGNAL, false},
    {"fact_* set_fact_* clear_fact_*", NAME_FACT, false},
};

static void refer_at(story *game, symbol *target, const char *user, const actl_error *place) {
    MUST_PUSH(
        &game->arena, game->references,
        (reference){.target = target,
                    .user = user,
                    .place = must_have(actli_arena_copy(&game->arena, place, 1, sizeof *place))});
}

static void define_moveset(story *game, const void *owner, const actl_moveset *moveset) {
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    for (size_t i = 0; i < desc->action_count; i++) {
        const actl_action_desc *action = &desc->actions[i];
        story_define(game, NAME_ACTION, owner, action->name);
        if (action->kind == ACTL_ADHOC) {
            story_define(game, NAME_SIGNAL, owner, action->on ? action->on : action->name);
        }
    }
    for (size_t i = 0; i < desc->fact_count; i++) {
        story_define(game, NAME_FACT, owner, desc->facts[i].name);
        story_define(game, NAME_PROPERTY, owner, desc->facts[i].name);
    }
    for (size_t i = 0; i < desc->number_count; i++) {
        story_define(game, NAME_PROPERTY, owner, desc->numbers[i].name);
    }
    for (size_t i = 0; i < desc->resource_count; i++) {
        story_define(game, NAME_PROPERTY, owner, desc->resources[i].name);
    }
}

static symbol *define_object(story *game, const char *name, bool is_actor) {
    name = must_format(&game->arena, "%s", name);
    symbol *object = story_define(game, NAME_OBJECT, NULL, name);
    const char *property;
    for (size_t i = 0; (property = actl_stage_script_property(is_actor, i)) != NULL; i++) {
        story_define(game, NAME_PROPERTY, object, property);
    }
    if (is_actor) {
        story_define(game, NAME_ACTOR, NULL, name);
    }
    return object;
}

/// The name of the stock binding that gives a word its meaning, or "" if the game does.
static const char *stock_binding(const actl_brain_word *word) {
    size_t count;
    const actl_brain_binding *stock = actl_stage_brain_bindings(&count);
    const size_t stem = strlen(word->name) - strlen(word->argument);
    for (size_t i = 0; i < count; i++) {
        if (stock[i].atom == word->atom && stock[i].method == word->method &&
            strncmp(stock[i].name, word->name, stem) == 0) {
            return stock[i].name;
        }
    }
    return "";
}

static void note_word(story *game, const actl_brain_word *word, const char *user,
                      const actl_moveset *moveset) {
    const char *binding = stock_binding(word);
    for (size_t i = 0; i < ACTLI_COUNT(brain_roles); i++) {
        if (!actli_is_one_of(binding, brain_roles[i].bindings)) {
            continue;
        }
        const bool owned = brain_roles[i].kind >= NAME_ACTION;
        symbol *target =
            story_symbol(game, brain_roles[i].kind, owned ? moveset : NULL, word->argument);
        target->started |= strcmp(binding, "run_*") == 0;
        if (brain_roles[i].defines) {
            target->defined = target->set_by_brain = true;
        } else {
            refer_at(game, target, owned ? user : NULL, &word->place);
        }
    }
}

static void add_brain(story *game, const actl_brain *brain, const char *user,
                      const actl_moveset *moveset) {
    for (actl_brain_list list = ACTL_BRAIN_ATOMS; list <= ACTL_BRAIN_METHODS; list++) {
        for (size_t i = 0; actl_brain_name(brain, list, i) != NULL; i++) {
            actl_brain_word word;
            if (actl_brain_describe(brain, list, i, &word)) {
                note_word(game, &word, user, moveset);
            }
        }
    }
}

static void add_actor(story *game, const actl_stage *stage, actl_actor actor) {
    actl_actor_info info;
    if (actl_stage_actor(stage, actor, &info) != ACTL_OK || info.in_crowd) {
        return;
    }
    const symbol *name = define_object(game, info.name, true);
    story_define(game, NAME_MOVESET, NULL, info.moveset_name);
    game->any_moveset = info.moveset;
    define_moveset(game, name, info.moveset);
    define_moveset(game, NULL, info.moveset);
    define_moveset(game, info.moveset, info.moveset);
    add_brain(game, actl_stage_brain(stage, actor),
              *name->name ? name->name : actl_moveset_describe(info.moveset)->name, info.moveset);
}

static actl_error place_in_map(const char *file, int32_t line, int32_t column) {
    actl_error place;
    actli_fail_at(&place, ACTL_ERROR_NOT_FOUND, file, line, column, "%s", "");
    return place;
}

/// Notes the scenario that a property starts, which must be in the room's own script.
static void note_start(story *game, const actl_script *script,
                       const actl_level_property *property) {
    if (!property || !*property->text) {
        return;
    }
    const actl_error place = place_in_map(property->file, property->line, property->column);
    story_add_start(game, property->text);
    refer_at(game, story_symbol(game, NAME_SCENE, script, property->text), NULL, &place);
}

static void add_object(story *game, const actl_stage *stage, size_t index) {
    const actl_level_object *object = actl_level_object_at(actl_stage_level(stage), index);
    note_start(game, actl_stage_script(stage),
               actl_level_property_find(object->properties, "scenario"));
    const char *problem = actl_level_door(actl_stage_level(stage), index).problem;
    if (problem) {
        story_report(game, "faulty_room", object->name,
                     place_in_map(object->file, object->line, object->column), false,
                     "this door leads nowhere: %s", problem);
    }
    if (actl_level_object_is(object, "actor")) {
        // A loaded save may have lost the actor, whose moveset is then not known.
        define_object(game, object->name, true)->changes_moveset |=
            !actl_stage_find(stage, object->name);
        return;
    }
    const symbol *name = define_object(game, object->name, false);
    const actl_level_property *property;
    for (size_t i = 0; (property = actl_level_property_at(object->properties, i)) != NULL; i++) {
        if (property->is_number) {
            story_define(game, NAME_PROPERTY, name, property->name);
        }
    }
}

/// Adds the room that the stage is in.
static void add_room(story *game, const actl_stage *stage) {
    for (uint32_t i = 0; i < ACTL_BUTTON_COUNT; i++) {
        story_define(game, NAME_BUTTON, NULL, actl_button_name((actl_button)(1U << i)));
    }
    for (actl_actor actor = 0; (actor = actl_stage_next(stage, actor)) != 0;) {
        add_actor(game, stage, actor);
    }
    const actl_level *level = actl_stage_level(stage);
    for (size_t i = 0; actl_level_object_at(level, i) != NULL; i++) {
        add_object(game, stage, i);
    }
    const actl_level_layer *layer;
    for (size_t i = 0; (layer = actl_level_layer_at(level, i)) != NULL; i++) {
        story_define(game, NAME_LAYER, NULL, layer->name);
    }
    if (actl_level_room_name(level)) {
        story_define(game, NAME_ROOM, NULL, actl_level_room_name(level));
    }
    story_add_start(game, actl_level_text(actl_level_get_info(level)->properties, "start", ""));
    story_add_script(game, actl_stage_script(stage));
}

void story_add_stage(story *game, actl_stage *stage) {
    const actl_level *first = actl_stage_level(stage);
    add_room(game, stage);
    for (size_t i = 0; i < actl_level_room_count(first); i++) {
        const actl_level *room = actl_level_room_at(first, i);
        actl_error fault = place_in_map(actl_level_get_info(first)->path, 0, 0);
        if (!room) {
            story_report(game, "faulty_room", "", fault, false,
                         "one of its rooms cannot be loaded");
        } else if (room != first && actl_stage_enter_room(stage, actl_level_room_name(room), NULL,
                                                          &fault) != ACTL_OK) {
            story_report(game, "faulty_room", actl_level_room_name(room), fault, false,
                         "the room '%s' is left out: %s", actl_level_room_name(room),
                         must_format(&game->arena, "%s", fault.message));
        } else if (room != first) {
            add_room(game, stage);
        }
    }
}

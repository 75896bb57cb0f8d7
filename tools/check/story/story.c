// Expands the scenarios that can start a scene, and notes the names that their steps define and
// use.
#include "story.h"

/// Scripts that expand beyond this are left to the loader's checks.
enum { MAX_NODES = 1024 * 1024 };

enum { NO_OWNER = -1 };

/// Which argument of which steps is a name. `owner` is the argument that names who must have it.
typedef struct name_role {
    const char *steps;
    uint32_t argument;
    name_kind kind;
    int32_t owner;
    bool defines;
} name_role;

/// The first row that fits a step gives its `subject`.
static const name_role roles[] = {
    {"set add", 0, NAME_FLAG, NO_OWNER, true},
    {"flag clear", 0, NAME_FLAG, NO_OWNER, false},
    {"give", 1, NAME_ITEM, NO_OWNER, true},
    {"take has", 1, NAME_ITEM, NO_OWNER, false},
    {"named", 0, NAME_SCENE, NO_OWNER, true},
    {"stop pause resume skip running", 0, NAME_SCENE, NO_OWNER, false},
    {"enqueue preempt", 0, NAME_QUEUE, NO_OWNER, true},
    {"enqueue preempt", 0, NAME_SCENE, NO_OWNER, true}, // A packet may go by its queue's name.
    {"clear_queue pause_queue resume_queue queued", 0, NAME_QUEUE, NO_OWNER, false},
    {"dialogue", 0, NAME_DIALOGUE, NO_OWNER, true},
    {"walk_to face place request hold allow hit kill shoot lob doing inside", 0, NAME_ACTOR,
     NO_OWNER, false},
    {"camera_to x y get put distance give take has", 0, NAME_OBJECT, NO_OWNER, false},
    {"walk_to face place distance inside", 1, NAME_OBJECT, NO_OWNER, false},
    {"set_moveset attach detach carrying", 0, NAME_ACTOR, NO_OWNER, false},
    {"attach carrying", 1, NAME_ACTOR, NO_OWNER, false},
    {"add_object remove_object move_object start_object stop_object", 0, NAME_OBJECT, NO_OWNER,
     false},
    {"add_object move_object", 1, NAME_OBJECT, NO_OWNER, false},
    {"copy_tile", 2, NAME_OBJECT, NO_OWNER, false},
    {"remove_tile restore_tile", 2, NAME_LAYER, NO_OWNER, false},
    {"enter_room", 0, NAME_ROOM, NO_OWNER, false},
    {"enter_room", 1, NAME_OBJECT, NO_OWNER, false},
    {"set_moveset", 1, NAME_MOVESET, NO_OWNER, false},
    {"wait_for", 2, NAME_ACTOR, NO_OWNER, false},
    {"hold", 1, NAME_BUTTON, NO_OWNER, false},
    {"request", 1, NAME_SIGNAL, 0, false},
    {"allow doing", 1, NAME_ACTION, 0, false},
    {"get put tween", 1, NAME_PROPERTY, 0, false},
};

/// What the name in a `wait_for` is, by the types of event.
static const name_role awaited[] = {
    {"enter exit phase", 1, NAME_ACTION, 2, false},
    {"reject", 1, NAME_SIGNAL, 2, false},
    {"pickup goal checkpoint trigger_enter trigger_exit give", 1, NAME_OBJECT, NO_OWNER, false},
    {"room", 1, NAME_ROOM, NO_OWNER, false},
    {"scenario_end", 1, NAME_SCENE, NO_OWNER, false},
};

/// The arguments of a call that is being expanded, which mean what they do in the `caller`.
typedef struct binding {
    const actl_scenario *scenario;
    const actl_term *arguments; ///< NULL if the scenario is a scene's root.
    const struct binding *caller;
} binding;

static void expand(story *game, const actl_script *script, story_node *node, const actl_term *term,
                   const binding *scope);

/// Whether the game has a step of its own under the name of one of the stage's.
static bool is_overridden(const actl_script *script, const char *name) {
    size_t count;
    const actl_step_desc *stock = actl_stage_script_steps(&count);
    for (size_t i = 0; i < count; i++) {
        if (stock[i].overridable && strcmp(stock[i].name, name) == 0) {
            return !actl_script_step(script, name)->overridable;
        }
    }
    return false;
}

static void expand_scenario(story *game, const actl_script *script, story_node *node,
                            const binding *call) {
    node->call = "named";
    node->count = 2;
    node->arguments = must_allocate(&game->arena, node->count, sizeof *node);
    node->arguments[0] = (story_node){.call = "", .text = call->scenario->name};
    expand(game, script, &node->arguments[1], &call->scenario->body, call);
}

static void expand(story *game, const actl_script *script, story_node *node, const actl_term *term,
                   const binding *scope) {
    *node = (story_node){.call = ""};
    if (++game->node_count > MAX_NODES) {
        return;
    }
    for (uint32_t i = 0; term->call && !term->count && i < scope->scenario->parameter_count; i++) {
        if (strcmp(scope->scenario->parameters[i], term->call) == 0) {
            if (scope->arguments) {
                expand(game, script, node, &scope->arguments[i], scope->caller);
            }
            return;
        }
    }
    *node = (story_node){.call = term->call ? term->call : "", .text = term->text, .term = term};
    const actl_scenario *called = term->call ? actl_script_resolve(script, term) : NULL;
    if (called) {
        expand_scenario(game, script, node, &(binding){called, term->arguments, scope});
        return;
    }
    // The loader has not checked the arguments of a step that only the game knows.
    node->count = actl_script_step(script, term->call) ? term->count : 0;
    if (is_overridden(script, node->call)) {
        node->call = "a step of the game's";
    }
    node->arguments = must_allocate(&game->arena, node->count, sizeof *node);
    for (uint32_t i = 0; i < node->count; i++) {
        expand(game, script, &node->arguments[i], &term->arguments[i], scope);
    }
}

static void note_calls(story *game, const actl_script *script, const actl_term *term) {
    if (term->call && actl_script_resolve(script, term)) {
        story_symbol(game, NAME_SCENE, NULL, term->call)->called = true;
    } else if (!term->call || !actl_script_step(script, term->call)) {
        return;
    }
    const bool starts = actli_is_one_of(term->call, "start become enqueue preempt");
    for (uint32_t i = 0; i < term->count; i++) {
        if (starts && term->arguments[i].text) {
            story_add_start(game, term->arguments[i].text);
        }
        note_calls(game, script, &term->arguments[i]);
    }
}

static symbol *refer(story *game, const actl_script *script, const story_node *name, name_kind kind,
                     const symbol *owner) {
    symbol *target = story_symbol(game, kind, owner, name->text);
    MUST_PUSH(&game->arena, game->references,
              (reference){target, owner ? owner->name : NULL, script, name->term, NULL});
    return target;
}

static void note_role(story *game, const actl_script *script, story_node *node, name_role role) {
    const char *name = story_text(node, role.argument);
    if (!name || (!*name && story_is(node, "wait_for"))) {
        return;
    }
    const char *user = role.owner == NO_OWNER ? NULL : story_text(node, (uint32_t)role.owner);
    const symbol *owner = user && *user ? story_symbol(game, NAME_OBJECT, NULL, user) : NULL;
    symbol *subject = role.defines
                          ? story_define(game, role.kind, NULL, name)
                          : refer(game, script, &node->arguments[role.argument], role.kind, owner);
    node->subject = node->subject ? node->subject : subject;
}

static void note_option(story *game, const actl_script *script, story_node *node,
                        const symbol *dialogue) {
    const char *first = story_text(node, 0);
    if (story_is(node, "option hidden_option")) {
        node->subject = first ? story_define(game, NAME_OPTION, dialogue, first) : NULL;
    } else if (first && story_text(node, 1)) {
        dialogue = refer(game, script, &node->arguments[0], NAME_DIALOGUE, NULL);
        node->subject = refer(game, script, &node->arguments[1], NAME_OPTION, dialogue);
    } else if (first && dialogue && node->count == 1) {
        node->subject = refer(game, script, &node->arguments[0], NAME_OPTION, dialogue);
    }
}

/// Notes the object that a step adds, or that it gives an actor another moveset.
static void note_change(story *game, const story_node *node) {
    const uint32_t place = story_is(node, "add_object") ? 1 : 2;
    const char *added = story_text(node, place + (story_text(node, place) ? 1 : 2));
    if (added && story_is(node, "add_object copy_tile")) {
        story_define(game, NAME_OBJECT, NULL, added)->is_copy = true;
    } else if (story_is(node, "set_moveset") && story_text(node, 0)) {
        story_symbol(game, NAME_OBJECT, NULL, story_text(node, 0))->changes_moveset = true;
        game->changes_movesets = true;
    }
}

/// `dialogue` is the one that the node is in, or NULL.
static void note_names(story *game, const actl_script *script, story_node *node,
                       const symbol *dialogue) {
    if (story_is(node, "tween")) {
        // With a property it moves an object, and without one a flag.
        const bool of_flag = !story_text(node, 1);
        note_role(game, script, node,
                  (name_role){"", 0, of_flag ? NAME_FLAG : NAME_OBJECT, NO_OWNER, of_flag});
    } else if (story_is(node, "option hidden_option show_option hide_option")) {
        note_option(game, script, node, dialogue);
    }
    for (size_t i = 0; i < ACTLI_COUNT(roles); i++) {
        if (story_is(node, roles[i].steps)) {
            note_role(game, script, node, roles[i]);
        }
    }
    note_change(game, node);
    const char *event = story_is(node, "wait_for") ? story_text(node, 0) : NULL;
    for (size_t i = 0; event && i < ACTLI_COUNT(awaited); i++) {
        if (actli_is_one_of(event, awaited[i].steps)) {
            note_role(game, script, node, awaited[i]);
        }
    }
    for (uint32_t i = 0; i < node->count; i++) {
        note_names(game, script, &node->arguments[i],
                   story_is(node, "dialogue") ? node->subject : dialogue);
    }
}

/// Calls `visit` for each scenario of each script that is not overridden.
static void for_each_scenario(story *game,
                              void (*visit)(story *, const actl_script *, const actl_scenario *)) {
    for (size_t file = 0; file < game->scripts.count; file++) {
        const actl_script *script = game->scripts.items[file];
        const actl_scenario *scenario;
        for (size_t i = 0; (scenario = actl_script_scenario_at(script, i)) != NULL; i++) {
            if (actl_script_resolve(script, &ACTL_TEXT(scenario->name)) == scenario) {
                visit(game, script, scenario);
            }
        }
    }
}

static void define_scenario(story *game, const actl_script *script, const actl_scenario *scenario) {
    symbol *name = story_symbol(game, NAME_SCENE, NULL, scenario->name);
    game->scenario_count += !name->defined;
    name->defined = true;
    story_define(game, NAME_SCENE, script, scenario->name);
    note_calls(game, script, &scenario->body);
}

/// A scenario that is only called is checked where it is called. Any other may be the game's to
/// start.
static void add_scene(story *game, const actl_script *script, const actl_scenario *scenario) {
    const symbol *name = story_symbol(game, NAME_SCENE, NULL, scenario->name);
    if (name->started || !name->called) {
        story_scene scene = {.script = script, .root.term = &scenario->body};
        expand_scenario(game, script, &scene.root, &(binding){.scenario = scenario});
        if (game->node_count <= MAX_NODES) {
            note_names(game, script, &scene.root, NULL);
        }
        MUST_PUSH(&game->arena, game->scenes, scene);
    }
}

void story_add_script(story *game, const actl_script *script) {
    for (size_t i = 0; i < game->scripts.count; i++) {
        script = game->scripts.items[i] == script ? NULL : script;
    }
    if (script) {
        MUST_PUSH(&game->arena, game->scripts, script);
    }
}

void story_check(story *game) {
    for_each_scenario(game, define_scenario);
    for_each_scenario(game, add_scene);
    if (game->node_count > MAX_NODES) {
        const story_scene *last = &game->scenes.items[game->scenes.count - 1];
        story_report(game, "undecided", "", story_place(last->script, last->root.term), true,
                     "the scenarios expand to over a million steps, so their names and waits are "
                     "not checked");
        return;
    }
    story_resolve(game);
    if (game->scope != STORY_LEVEL) {
        story_check_flow(game, false, false);
    }
    if (game->scope != STORY_GAME) {
        story_check_flow(game, true, game->scope == STORY_SCRIPT);
    }
}

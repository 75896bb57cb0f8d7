// The story of a game, as `actionctl check` sees it: its scenarios with their calls expanded, the
// names that they, its brains and its level define, and the places that refer to those names.
//
// To use one: start it zeroed with a `report`, add the stage's rooms or a lone script, and check
// it.
#ifndef STORY_H
#define STORY_H

#include "actli_names.h"
#include "check/prover/memory.h"

#include <actionctl/stage_script.h>

typedef enum name_kind {
    // Scenarios and brains define these.
    NAME_FLAG,
    NAME_ITEM,
    NAME_QUEUE,
    NAME_SCENE, ///< A scenario has a second symbol, which its script owns.
    NAME_DIALOGUE,
    NAME_OPTION, ///< Its owner is its dialogue's symbol.
    // The level and its movesets define these.
    NAME_ACTOR,
    NAME_OBJECT, ///< An actor is one too.
    NAME_BUTTON,
    NAME_MOVESET,
    NAME_LAYER,
    NAME_ROOM,
    // The owner of these is an actor's or object's symbol, or a moveset, or NULL for anybody's.
    NAME_ACTION,
    NAME_SIGNAL,
    NAME_FACT,
    NAME_PROPERTY,
} name_kind;

/// All that is known of one name.
typedef struct symbol {
    name_kind kind;
    const void *owner;
    const char *name;
    bool defined;
    bool written; ///< Something that can run sets this flag, gives this item or shows this option.
    bool removed; ///< Something that can run stops this scene or hides this option.
    bool set_by_brain;
    bool called;          ///< A scenario that another one calls as a step.
    bool started;         ///< A scenario that something starts by name.
    bool is_copy;         ///< An object that a scenario adds, whose properties are not known.
    bool changes_moveset; ///< An actor that a scenario gives another moveset.
    struct symbol *next_in_bucket;
} symbol;

/// A use of a name, which must be defined somewhere.
typedef struct reference {
    symbol *target;
    const char *user;          ///< The actor or object that must have it, or NULL.
    const actl_script *script; ///< With `term`, its place in a script; or else:
    const actl_term *term;
    const actl_error *place;
} reference;

/// A step, query or literal of a scenario. A call of a scenario is a `named` step.
typedef struct story_node {
    const char *call;      ///< "" for a literal, and for a parameter that nothing gives a value.
    const char *text;      ///< NULL unless it is a text.
    const actl_term *term; ///< Where it is written; NULL for such a parameter.
    struct story_node *arguments;
    uint32_t count;
    symbol *subject; ///< The flag, item, scene or option that it reads or changes.
    // As the last pass of flow.c left them.
    bool reached;
    uint8_t outcomes;
} story_node;

/// A scenario that can start as a scene of its own.
typedef struct story_scene {
    const actl_script *script;
    story_node root;
} story_scene;

/// `kind` is the problem's name in JSON, and `name` is the name at fault.
typedef void problem_fn(const char *kind, const char *name, const actl_error *problem, void *user);

/// How much of the game the check sees, which decides what a missing name means.
typedef enum story_scope {
    STORY_SCRIPT, ///< One script. Brains and the game may set its flags, and names go unchecked.
    STORY_LEVEL,  ///< Everything.
    STORY_GAME,   ///< Everything but what the game's own code does.
} story_scope;

enum { STORY_BUCKETS = 4096 };

typedef struct story {
    story_scope scope;
    problem_fn *report;
    void *user;

    actli_arena arena; ///< Release it afterwards.
    symbol *buckets[STORY_BUCKETS];
    ACTLI_ARRAY(symbol *) symbols;
    ACTLI_ARRAY(reference) references;
    ACTLI_ARRAY(const actl_script *) scripts; ///< They must last until the check is over.
    ACTLI_ARRAY(story_scene) scenes;
    const actl_moveset *any_moveset; ///< For the built-in facts, which every moveset has.
    bool changes_movesets;
    size_t node_count, scenario_count;
} story;

// story.c

/// Adds a script, unless it is NULL or there already.
void story_add_script(story *game, const actl_script *script);

/// Reports every problem of what has been added.
void story_check(story *game);

// room.c

/// Adds the actors, objects, brains and script of every room, by taking the stage to each.
void story_add_stage(story *game, actl_stage *stage);

// symbols.c

/// Finds or makes a name's symbol. `name` is not copied.
symbol *story_symbol(story *game, name_kind kind, const void *owner, const char *name);
symbol *story_define(story *game, name_kind kind, const void *owner, const char *name);

/// Notes that something starts a scenario by name. `name` is not copied.
void story_add_start(story *game, const char *name);

/// Reports each reference to a name that nothing defines.
void story_resolve(story *game);

/// Reports a problem at `place`, whose message and severity it replaces.
ACTLI_PRINTF(6, 7)
void story_report(const story *game, const char *kind, const char *name, actl_error place,
                  bool warning, const char *format, ...);

/// Where a term is written.
actl_error story_place(const actl_script *script, const actl_term *term);

// flow.c

/// Reports the locks and dialogues that never end, and the states and options that never come.
/// With `closed`, a flag or an item that nothing in the story writes stays zero. With `doubtful`,
/// every problem is a warning.
void story_check_flow(story *game, bool closed, bool doubtful);

static inline bool story_is(const story_node *node, const char *steps) {
    return actli_is_one_of(node->call, steps);
}

/// An argument that is a text, or else NULL.
static inline const char *story_text(const story_node *node, uint32_t index) {
    return index < node->count ? node->arguments[index].text : NULL;
}

#endif

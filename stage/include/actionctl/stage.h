// A stage: a game without a window. It runs a level's actors, platforms, sensors, scenarios and
// brains, one tick at a time. docs/stage.md gives the order of a tick and the level properties.
//
// The caller destroys a stage before its level, and before any moveset that it was lent. A stage
// belongs to one thread at a time. A call that would step, restore or reshape it from
// inside one of its own callbacks gives ACTL_ERROR_BUSY.
//
// A callback may spawn, kill, teleport or remove any actor.
#ifndef ACTIONCTL_STAGE_H
#define ACTIONCTL_STAGE_H

#include <actionctl/controller.h>
#include <actionctl/language.h>
#include <actionctl/level.h>
#include <actionctl/mover.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_stage actl_stage;

/// An actor's handle, as in events. Zero is none, and that of a removed actor is refused. A handle
/// stays valid through saves and snapshots. A stale one is told apart unless a multiple of 16,384
/// spawns lies between two actors in one slot.
typedef uint32_t actl_actor;

enum {
    ACTL_MAX_ACTORS = 262143,
    ACTL_MAX_NAME_SIZE = 48,   ///< Of an actor's name, in bytes, with its NUL.
    ACTL_MAX_CARRY_DEPTH = 64, ///< The most carriers under one actor, each carried by the next.
    ACTL_RESPAWN_TICKS = 40,   ///< The default of the parameter `respawn_ticks`, at 60 Hz.
};

/// The parameters that the mover and the stock systems read, for actl_moveset_text_desc.params.
#define ACTL_STAGE_PARAMS                                                                          \
    ACTL_MOVER_PARAMS                                                                              \
    " team contact_damage stomp_damage stomp_speed stompable hit_stop_ticks"                       \
    " invulnerable_ticks shot_size shot_life_ticks shot_gravity shot_pierce respawn_ticks"         \
    " respawn_grace_ticks"

/// One of the jobs that a tick hands to a game's job system.
typedef void actl_job_fn(void *context, uint32_t index);

/// Calls `job(context, i)` once for each i below `count`, on any threads and in any order, and
/// returns when all have finished.
typedef void actl_run_jobs_fn(actl_job_fn *job, void *context, uint32_t count, void *user);

typedef struct actl_stage_desc {
    size_t size;
    const actl_level *level;     ///< It must outlive the stage.
    const actl_moveset *moveset; ///< The player's. It must outlive the stage.
    /// If `moveset` is NULL: a stock moveset or an .actl file. By default "hero". A file counts
    /// from the working directory.
    const char *moveset_name;
    /// If `moveset_name` is NULL too: an .actl file, by its path from the level's folder.
    const char *moveset_beside_map;
    const actl_param *params; ///< Changes to the player's parameters.
    size_t param_count;
    const actl_vec2 *spawn; ///< The player's feet. By default the level's spawn.

    const actl_backend *physics; ///< By default the built-in world.
    /// The player is a rigid body, which needs Box2D. Other actors keep the mover.
    bool dynamic_body;

    const char *script; ///< An .actl file of scenarios, beside the one that the level names.
    const char *start;  ///< A scenario to start before tick 0.
    const struct actl_stage_script_desc *scripting; ///< The game's own steps. May be NULL.
    const struct actl_stage_brain_desc *brains;     ///< Its own atoms and methods. May be NULL.
    /// The game's own behaviours, predicates and bases, for moveset files. It may be NULL, and its
    /// arrays must outlive the stage.
    const actl_moveset_text_desc *language;

    /// The game's own code in the tick: see <actionctl/system.h>. The descriptors are copied.
    const struct actl_system_desc *systems;
    size_t system_count;

    /// Characters to add, which run and jump after random targets. They are for load tests: they
    /// have the player's moveset, start spread over the ground, chase targets within 8 m, and
    /// respawn. They take no pickups, and neither push nor stop crates.
    uint32_t crowd;
    uint32_t spare_actors;  ///< Room for actors beyond those that it starts with. By default 64.
    uint32_t spare_objects; ///< Room for objects that are added in play. By default 64.
    uint32_t spare_tiles;   ///< Room for tiles that are removed in play. By default 256.
    uint32_t seed;          ///< Of every random choice.

    /// Lets ranges of actors decide and move side by side, with the same results. Actions and
    /// predicates then run on its threads, and may touch no other actor and change no stage. They
    /// may write their output, emit events and make requests of their own controller. Spawning,
    /// killing, removing and teleporting give them ACTL_ERROR_BUSY. A job has up to 256 actors, and
    /// an even share of the room for events. Brains, scenarios and combat stay on the thread that
    /// steps the stage.
    actl_run_jobs_fn *run_jobs;

    /// Hears of each error, and once of each mistake in the game's data. A save or a load that
    /// fails gives its error only to its caller.
    actl_report_fn *report;
    void *user;        ///< For `report`, `run_jobs`, actions, steps, atoms and systems.
    void *report_user; ///< If it is not NULL, `report` gets this in place of `user`.
    actl_allocator allocator;
} actl_stage_desc;

/// Makes a stage with the actor "player", and one for each level object of the class `actor`.
ACTL_API actl_stage *actl_stage_create(const actl_stage_desc *desc, actl_error *error);

/// Frees a stage and the definitions that it loaded, and runs no action's callback. From a
/// callback, it takes effect as the call under way returns; a lent moveset must last until then.
/// The callback may destroy the level straight after the stage.
ACTL_API void actl_stage_destroy(actl_stage *stage);

/// Runs one tick. It allocates nothing, unless play enters another room, or an actor needs a route
/// before the memory for its moveset's routes exists: see navigation.h. Each actor's intent starts
/// as the one that it was last given. After 2^32 - 1 ticks, this gives ACTL_ERROR_CAPACITY.
ACTL_API actl_result actl_stage_step(actl_stage *stage);

/// How many ticks have run, which is the number of the next.
ACTL_API uint32_t actl_stage_tick(const actl_stage *stage);

/// Converts a duration from ticks at 60 a second to ticks at the stage's rate. A duration above 0
/// stays above 0.
ACTL_API int32_t actl_stage_scale_ticks(const actl_stage *stage, int32_t ticks);

/// What happened on the last tick, and between it and the one before. Each event carries that
/// tick, so a game that rolls back can drop those that it has already shown. They last until the
/// next step, restore, load or reload. An event about a level object has its index plus 1 in
/// `other`.
ACTL_API const actl_events *actl_stage_events(const actl_stage *stage);

/// The level that the stage was made with, or the room of it that play is now in.
ACTL_API const actl_level *actl_stage_level(const actl_stage *stage);

/// The collision world, for casts and other queries. Each room has its own.
ACTL_API const actl_world *actl_stage_world(const actl_stage *stage);

// Actors.

/// What an actor's body is to other actors.
typedef enum actl_solidity {
    ACTL_ACTOR_PASSABLE = 0,
    ACTL_ACTOR_SOLID = 1,  ///< They are blocked by it, and can ride it.
    ACTL_ACTOR_ONEWAY = 2, ///< They can only ride it.
} actl_solidity;

typedef struct actl_actor_desc {
    size_t size;
    const char *name;    ///< For scenarios and input files. It need not be unique.
    const char *moveset; ///< A name from actl_stage_add_moveset. By default the player's moveset.
    actl_vec2 position;
    int32_t facing; ///< -1 or 1. By default 1.
    /// It takes pickups, reaches checkpoints and goals, starts scenarios, and respawns. Any other
    /// actor is removed after its death.
    bool player;
    bool in_crowd;          ///< It runs and jumps at random, respawns, and pushes no crates.
    actl_solidity solidity; ///< By default as its object's property `body` says.
    const actl_level_object *object; ///< Of the stage's level: gives it a team, a brain and so on.
} actl_actor_desc;

/// Makes a moveset available to actors by `name`. `moveset` must outlive the stage. If it is NULL,
/// `name` is a stock moveset, or an .actl file in the level's folder, and the stage loads it. A
/// save remembers the name, so add movesets and parameter sets before play, and before a load.
ACTL_API actl_result actl_stage_add_moveset(actl_stage *stage, const char *name,
                                            const actl_moveset *moveset, actl_error *error);

/// Makes a parameter set available by `name`: the stage's moveset `base`, with other values. It
/// follows `base` through reloads. The player's first moveset is named "player".
ACTL_API actl_result actl_stage_add_params(actl_stage *stage, const char *name, const char *base,
                                           const actl_param *params, size_t count,
                                           actl_error *error);

/// Gives one actor another of the stage's movesets or parameter sets, without allocating. NULL
/// names the one that its level object gives it, or else "player". Actions, facts and resources go
/// on by name, as through a reload. From a callback, that happens at the end of the tick. A full
/// resource stays full, and what the new moveset lacks is forgotten. Earlier snapshots still
/// restore.
ACTL_API actl_result actl_stage_set_moveset(actl_stage *stage, actl_actor actor, const char *name,
                                            actl_error *error);

/// Adds an actor, without allocating. One that a callback adds first acts on the next tick.
ACTL_API actl_actor actl_stage_spawn(actl_stage *stage, const actl_actor_desc *desc,
                                     actl_error *error);

/// Removes an actor, whose actions exit. From a callback, that happens at the end of the tick.
ACTL_API actl_result actl_stage_remove(actl_stage *stage, actl_actor actor);

/// Kills an actor, unless it is dead. `cause` names the event, and is not copied: give a literal.
/// Its body goes on moving.
ACTL_API actl_result actl_stage_kill(actl_stage *stage, actl_actor actor, const char *cause);

/// Moves an actor's feet there, or to the nearest free space, touching nothing on the way. It stops
/// the actor, whose actions exit with ACTL_REASON_PLACED.
ACTL_API actl_result actl_stage_teleport(actl_stage *stage, actl_actor actor, actl_vec2 position);

/// The first actor of that name, or 0.
ACTL_API actl_actor actl_stage_find(const actl_stage *stage, const char *name);

/// The actor after `actor`, in the order of the tick. Start from 0; it ends with 0.
ACTL_API actl_actor actl_stage_next(const actl_stage *stage, actl_actor actor);

/// An actor after the last tick. The pointers last until the stage next changes.
typedef struct actl_actor_info {
    const char *name;
    const actl_level_object *object; ///< NULL if it has none.
    const actl_moveset *moveset;
    actl_controller *controller; ///< For actl_get_active, actl_request, actl_set_fact and the rest.
    actl_body body;
    actl_vec2 previous; ///< Its feet a tick earlier, to draw between ticks; after a teleport, now.
    actl_vec2 home;     ///< Where it would respawn.
    int32_t checkpoint; ///< The index of the last checkpoint's object if it is in this room, or -1.
    int32_t dead_ticks; ///< Ticks since it died, from 1; 0 while it lives.
    bool player;
    bool in_crowd;
    const char *moveset_name; ///< As actl_stage_set_moveset takes it.
    actl_solidity solidity;
    actl_actor mount;   ///< The actor that it stands on, or 0.
    uint32_t home_room; ///< The index of the room that `home` is in.
    uint32_t reserved[3];
} actl_actor_info;

/// Describes an actor: its name, body and controller.
ACTL_API actl_result actl_stage_actor(const actl_stage *stage, actl_actor actor,
                                      actl_actor_info *info);

/// Where to draw an actor's feet. `fraction`, from 0 to 1, is how far the frame is from the tick
/// before the last to the last, as in actl_clock. An actor that stands on another is drawn on top
/// of it, though its own position follows a tick late.
ACTL_API actl_vec2 actl_stage_draw_position(const actl_stage *stage, actl_actor actor,
                                            float fraction);

/// Sees a controller and its input before the tick's actl_step, as actl_explain needs them.
typedef void actl_inspect_fn(const actl_moveset *moveset, const actl_controller *controller,
                             const actl_input *input, void *user);

/// Calls `inspect` for that actor on every tick from now on, in place of any earlier one. NULL
/// stops it.
ACTL_API void actl_stage_inspect(actl_stage *stage, actl_actor actor, actl_inspect_fn *inspect,
                                 void *user);

// Actors that meet.

/// Sets what an actor's body is to other actors. While it is dead or attached, they pass through
/// it. Actors meet each other where they were when the tick began, and two that overlap are eased
/// apart. Casts do not see an actor's body. Crates bounce off every actor outside a crowd, solid or
/// not.
ACTL_API actl_result actl_stage_set_solidity(actl_stage *stage, actl_actor actor,
                                             actl_solidity solidity);

/// Makes `carrier` carry `actor`. From the next move on, the actor's feet stay at `offset` from the
/// carrier's, mirrored when the carrier faces left. The actor still runs its actions and touches
/// sensors, but nothing blocks it. A cycle of carriers gives ACTL_ERROR_ARGUMENT. The death or
/// removal of either actor ends the attachment. A teleport of the carrier takes its load along, and
/// a teleport of the load detaches it.
ACTL_API actl_result actl_stage_attach(actl_stage *stage, actl_actor actor, actl_actor carrier,
                                       actl_vec2 offset, actl_error *error);

/// Lets an attached actor go, on its carrier's side of any wall. A `velocity` other than zero
/// throws it. ACTL_ERROR_NOT_FOUND if it is not attached.
ACTL_API actl_result actl_stage_detach(actl_stage *stage, actl_actor actor, actl_vec2 velocity);

/// The actor that `actor` is attached to, or 0.
ACTL_API actl_actor actl_stage_carrier(const actl_stage *stage, actl_actor actor);

/// The first actor that is attached to `carrier`, or 0.
ACTL_API actl_actor actl_stage_carried(const actl_stage *stage, actl_actor carrier);

// Driving actors.

/// Replaces an actor's intent. Buttons, stick and target hold until they are next set; presses,
/// releases and `cancel` count for one tick. Brains, routes and scenarios may override it.
ACTL_API actl_result actl_stage_set_intent(actl_stage *stage, actl_actor actor,
                                           const actl_intent *intent);

/// Reads the intent that an actor was last given, with the commands since.
ACTL_API actl_result actl_stage_get_intent(const actl_stage *stage, actl_actor actor,
                                           actl_intent *intent);

/// The lines of an input file.
typedef enum actl_command_type {
    ACTL_COMMAND_PRESS = 1,   ///< `value`: an actl_button.
    ACTL_COMMAND_RELEASE = 2, ///< Likewise.
    ACTL_COMMAND_STICK = 3,   ///< `point`: from -1 to 1.
    ACTL_COMMAND_CANCEL = 4,  ///< Focus was lost: everything lets go, and no action sees a release.
    ACTL_COMMAND_TARGET = 5,  ///< Steer straight at `point`.
    ACTL_COMMAND_GOTO = 6,    ///< Get to `point` by any route.
    ACTL_COMMAND_STOP = 7,    ///< Forget the target and the route.
    ACTL_COMMAND_HIT = 8,     ///< Take a hit that knocks toward the side `value`.
    ACTL_COMMAND_SKIP = 9,    ///< Skip the running scene.
    ACTL_COMMAND_CHOOSE = 10, ///< Pick the dialogue option `value`.
    ACTL_COMMAND_RESUME = 11, ///< A pause ended: what is held stays held, and is no new press.
} actl_command_type;

typedef struct actl_command {
    actl_command_type type;
    int32_t value;
    actl_vec2 point;
    uint32_t reserved[4];
} actl_command;

/// Gives an actor a command for the next tick. ACTL_COMMAND_GOTO may allocate, as actl_stage_goto
/// does.
ACTL_API actl_result actl_stage_command(actl_stage *stage, actl_actor actor,
                                        const actl_command *command);

// The level's objects, as they are now.

/// A point `p` of the object, as the level has it, is now at rotate(p - centre) + centre + offset,
/// where `centre` is the middle of its `min` and `max`.
typedef struct actl_object_state {
    actl_vec2 offset;
    actl_vec2 previous_offset; ///< A tick earlier.
    actl_vec2 rotation;        ///< Its cosine and sine. Only a crate turns.
    bool enabled;              ///< False for a pickup that is taken, or an object switched off.
    bool removed;              ///< It was added in play, and has been removed again.
    uint32_t reserved[5];
} actl_object_state;

/// Tells where a level object is now, and whether it is switched on.
ACTL_API actl_result actl_stage_object(const actl_stage *stage, size_t object,
                                       actl_object_state *state);

/// Switches an object's shapes on or off: a door opens, a trap arms, a pickup comes back.
ACTL_API actl_result actl_stage_enable_object(actl_stage *stage, size_t object, bool enabled);

// Hot reload.

/// The path of each moveset, script and brain file that the stage has loaded; NULL past the end.
ACTL_API const char *actl_stage_file_at(const actl_stage *stage, size_t index);

/// Loads one of the stage's files again, under running actors, matching by name. On an error the
/// old definition keeps running. Earlier snapshots may be refused afterwards; saves still load.
ACTL_API actl_result actl_stage_reload(actl_stage *stage, const char *path, actl_error *error);

/// Puts `moveset` in the place of the one of that name, as a reload does. The player's is named
/// "player".
ACTL_API actl_result actl_stage_swap_moveset(actl_stage *stage, const char *name,
                                             const actl_moveset *moveset, actl_error *error);

#ifdef __cplusplus
}
#endif

#endif

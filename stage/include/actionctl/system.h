// Systems: a game's own code in a stage's tick. A system is a set of hooks, with state that the
// stage snapshots, hashes, saves and rolls back for it. docs/systems.md is the guide.
//
//     typedef struct purse { int32_t coins; } purse;
//     static const actl_field purse_fields[] = {ACTL_FIELD(purse, coins, ACTL_FIELD_INT32)};
//
//     static void take_coin(const actl_system_context *context, const actl_stage_touch *touch) {
//         purse *own = context->actor_state;
//         own->coins += touch->role == ACTL_ROLE_PICKUP;
//     }
//
//     static const actl_system_desc shop = {
//         .name = "shop", .actor_state = {sizeof(purse), purse_fields, 1}, .touched = take_coin};
//
// Hooks run on the thread that has the stage, and may change it as any callback may. Whatever they
// remember must be in the system's state, or a rollback or a load will not bring it back.
#ifndef ACTIONCTL_SYSTEM_H
#define ACTIONCTL_SYSTEM_H

#include <actionctl/objects.h>
#include <actionctl/stage_combat.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ACTL_MAX_SYSTEMS = 64,         ///< Of the game's own, in one stage.
    ACTL_MAX_STATE_SIZE = 1 << 24, ///< Bytes in one struct of state.
};

// State.

typedef enum actl_field_type {
    ACTL_FIELD_BOOL = 1,
    ACTL_FIELD_UINT8 = 2,
    ACTL_FIELD_INT32 = 3, ///< Also for an enum.
    ACTL_FIELD_UINT32 = 4,
    ACTL_FIELD_UINT64 = 5,
    ACTL_FIELD_FLOAT = 6,
    ACTL_FIELD_VEC2 = 7,
    ACTL_FIELD_ACTOR = 8,  ///< An actl_actor, which still names the same actor after a load.
    ACTL_FIELD_TEXT = 9,   ///< An array of char that holds a string.
    ACTL_FIELD_PLACE = 10, ///< An actl_vec2 in the current room, which moves if a patch resizes it.
} actl_field_type;

/// A member of a struct of state: one value of its type, or an array of them.
typedef struct actl_field {
    const char *name; ///< Saves know it by this.
    actl_field_type type;
    size_t offset, size; ///< In bytes.
} actl_field;

/// Describes `member` of the struct `owner`.
#define ACTL_FIELD(owner, member, type)                                                            \
    { #member, type, offsetof(owner, member), sizeof(((owner *)0)->member) }

/// A struct of state. It holds no pointers, and `fields` lists each of its members. A member that
/// is left out is an error. If it is small enough to pass for padding, it is saved but not hashed.
///
/// When a save from before a patch is loaded:
/// - A new field, or the new part of a longer array, starts at its initial value. In the stage's
///   state, it starts as `start` left it.
/// - A removed field, or the end of a shortened array, is dropped.
/// - A field whose type has changed counts as new, with a warning.
/// - A new system starts likewise, and its `spawned` is called for each actor.
/// - A removed system's state is dropped, with a warning.
typedef struct actl_state_desc {
    size_t size; ///< Of the struct. Zero for no state.
    const actl_field *fields;
    size_t field_count;
} actl_state_desc;

/// A system's state for the stage, by the system's name; NULL if it has none. It never moves.
ACTL_API void *actl_stage_state(const actl_stage *stage, const char *system);

/// A system's state for one actor; NULL if it has none, or the actor is gone.
ACTL_API void *actl_stage_actor_state(const actl_stage *stage, const char *system,
                                      actl_actor actor);

// What hooks are told.

/// What a hook is told. It lasts for the call. In a hook for the whole stage, `actor` and the
/// fields after it are zero.
typedef struct actl_system_context {
    actl_stage *stage;
    void *state;                               ///< The system's, for the stage.
    void *user;                                ///< The system's, or else the stage's.
    const struct actli_running_system *system; ///< Private.

    actl_actor actor;
    uint32_t index;    ///< A small number that no other actor has while this one is there.
    void *actor_state; ///< The system's, for this actor.
    const actl_moveset *moveset;
    actl_controller *controller;
    const actl_body *body;
    int32_t dead_ticks; ///< Ticks since it died, from 1; 0 while it lives.
    bool player;
    bool in_crowd;
} actl_system_context;

/// A copy of a hook's context that has no actor. actl_next_actor visits all actors from it.
ACTL_API actl_system_context actl_stage_context(const actl_system_context *context);

/// Moves a context on to the next actor, and returns false after the last one. From any hook:
/// `for (actl_system_context each = actl_stage_context(context); actl_next_actor(&each);)`.
ACTL_API bool actl_next_actor(actl_system_context *context);

/// Moves a context on as actl_next_actor does, but stops only at dead actors, and at those whose
/// number or resource named `number` is 0 or less. That is much faster than testing each actor.
ACTL_API bool actl_next_depleted_actor(actl_system_context *context, const char *number);

/// A limit that every actor's `index` in an actl_system_context is below.
ACTL_API uint32_t actl_stage_actor_index_limit(const actl_stage *stage);

/// Moves a context to the actor with that `index`. It returns false if there is none.
ACTL_API bool actl_select_actor(actl_system_context *context, uint32_t index);

typedef enum actl_touch_phase {
    ACTL_TOUCH_ENTER = 1,
    ACTL_TOUCH_STAY = 2, ///< It was inside before this move, and still is.
    ACTL_TOUCH_EXIT = 3,
} actl_touch_phase;

/// An actor's touch of a sensor.
typedef struct actl_stage_touch {
    actl_touch_phase phase;
    actl_role role;
    const char *name;                ///< Its object's, or "".
    const actl_level_object *object; ///< NULL for a tile.
    const actl_level_shape *shape;   ///< Its `object` is the index of that object, or -1.
    uint64_t tag;                    ///< The sensor's tag in the world.
} actl_stage_touch;

/// What an actor met in one tick's move.
typedef struct actl_stage_move {
    const actl_stage_touch *touches; ///< Entries and exits in the order met, and then stays.
    size_t touch_count;
    bool crushed; ///< Solids have left it no space.
} actl_stage_move;

/// What `predict` returns: zero, or any of these bits.
enum {
    ACTL_PREDICT_DEATH = 1,
    ACTL_PREDICT_GOAL = 2,
    /// Given with ACTL_PREDICT_DEATH: routes avoid the move, but it only does damage.
    ACTL_PREDICT_HURT = 4,
};

/// How the players have come into a room.
typedef struct actl_room_entry {
    const actl_level *from;
    bool over_edge;  ///< Otherwise they came through a door, or to respawn.
    actl_vec2 shift; ///< Over an edge, add this to a point of the old room to get it in the new.
    bool first_visit;
} actl_room_entry;

/// A hook that is told nothing beyond its context.
typedef void actl_hook_fn(const actl_system_context *context);

/// Any hook may be NULL. At each point of a tick, systems run in the order in which they were
/// given: after combat, brains, scenarios and navigation, and before the rules.
typedef struct actl_system_desc {
    size_t size;
    const char *name;      ///< Saves know it by this. One named "rules" replaces the stock rules.
    actl_state_desc state; ///< One for the stage.
    actl_state_desc actor_state; ///< One for each actor, from its spawn to its removal.
    const void *initial_state, *initial_actor_state; ///< What they start as. NULL: all zero.
    void *user;

    // Hooks for the whole stage.

    /// The first actors are there, and tick 0 is next. This is the place to add movesets. To make
    /// actl_stage_create fail, return an error's code, with its message in `error`.
    actl_result (*start)(const actl_system_context *context, const actl_stage_desc *desc,
                         actl_error *error);
    actl_hook_fn *begin_tick; ///< Nothing has happened yet on this tick.
    actl_hook_fn *end_tick;   ///< Actors have moved, hits have landed, and `update` has run.

    /// The players have crossed into another room, and its actors are there.
    void (*entered_room)(const actl_system_context *context, const actl_room_entry *entry);

    // Hooks for one actor, in the order of a tick.

    /// Its controller is about to decide. `intent` is for this tick only, and may be changed.
    void (*think)(const actl_system_context *context, actl_intent *intent);
    /// It has moved, and touches a sensor, is crushed, or has fallen out of the level.
    void (*moved)(const actl_system_context *context, const actl_stage_move *move);
    /// It has taken a pickup, reached a checkpoint or a goal, or entered or left a trigger.
    void (*touched)(const actl_system_context *context, const actl_stage_touch *touch);
    /// A blow is about to land on it. The hook may change the blow, or return false to stop it.
    bool (*filter_hit)(const actl_system_context *context, actl_stage_blow *blow);
    actl_hook_fn *update; ///< It has moved, and hits have landed.

    // Hooks for one actor, as things happen to it.

    actl_hook_fn *spawned;
    void (*died)(const actl_system_context *context, const char *cause);
    actl_hook_fn *respawned;
    actl_hook_fn *removed;         ///< It is still there during the call.
    actl_hook_fn *moveset_changed; ///< By actl_stage_set_moveset, or by a reload.
    void (*attached)(const actl_system_context *context, actl_actor carrier);
    void (*detached)(const actl_system_context *context, actl_actor carrier, actl_vec2 velocity);

    /// Hears each event, also one that the game's buffer drops, before the tick or the call that
    /// gave it ends. The context has the event's actor, if that is still there. The queues for this
    /// hook grow past 4,096 events, so a flood allocates, on one thread at a time. Hooks that
    /// answer events with over 16,384 more, plus 16 for each, are stopped with a warning.
    void (*heard)(const actl_system_context *context, const actl_event *event);

    /// Tells navigation what a move that it only tries out would lead to, as ACTL_PREDICT_ bits. It
    /// is called where `moved` would be for a real move. The context has no actor and no state. The
    /// hook may change the controller, which is a copy, and nothing else.
    uint32_t (*predict)(const actl_system_context *context, const actl_stage_move *move);
} actl_system_desc;

// The stock rules.

/// Settings of the stock rules. Zero or NULL gives a field its default.
typedef struct actl_rules_desc {
    size_t size;
    float fall_depth; ///< A fall kills this many metres below the level. By default 20.
    /// From a death to the respawn, for a moveset with no parameter of that name. By default 2/3 s.
    int32_t respawn_ticks;
    bool respawn_all; ///< Every actor respawns. By default those that are not players are removed.
    /// An actor dies when its number or resource of this name reaches 0. By default "health".
    const char *health;
} actl_rules_desc;

/// Gives the system "rules", which makes sensors act and handles death and respawning. Every stage
/// has it by default. To change it, pass `settings` or replace some of its hooks, and list it in
/// the stage's `systems`. `settings` may be NULL, and must outlive the stage.
ACTL_API actl_system_desc actl_stock_rules(const actl_rules_desc *settings);

// The calls that the stock rules are made of, for a game that writes its own.

/// Emits the event for an actor's touch of a pickup, checkpoint, goal or trigger, and calls each
/// system's `touched`. A trigger may then start a scenario.
ACTL_API actl_result actl_stage_announce_touch(actl_stage *stage, actl_actor actor,
                                               const actl_stage_touch *touch);

/// Sets where an actor respawns: on the safe ground nearest to `place`, or failing that, nearest to
/// the actor. If there is no safe ground, its home stays as it was. `checkpoint` is a level
/// object's index, or -1.
ACTL_API actl_result actl_stage_set_home(actl_stage *stage, actl_actor actor, actl_vec2 place,
                                         int32_t checkpoint);

/// Kills an actor as actl_stage_kill does, but its body stays where it is and does not fall.
ACTL_API actl_result actl_stage_kill_in_place(actl_stage *stage, actl_actor actor,
                                              const char *cause);

/// Puts an actor at its home, alive and with its resources full. On the tick of its death this
/// gives ACTL_ERROR_BUSY.
ACTL_API actl_result actl_stage_respawn(actl_stage *stage, actl_actor actor);

/// Whether an actor that was spawned with `desc` would be alive and not stuck a tick later. It
/// spawns nothing.
ACTL_API bool actl_stage_can_spawn(actl_stage *stage, const actl_actor_desc *desc);

// Events, warnings and random numbers.

/// Adds an event, for the game's sound and picture and for the hooks `heard`. Its type is by
/// default ACTL_EVENT_EMIT. Its strings are not copied: give literals.
ACTL_API actl_result actl_stage_emit(actl_stage *stage, const actl_event *event);

/// Reports a mistake in the game's data to the stage's `report`, once for each `message`. It names
/// `actor` and its moveset's file, unless `actor` is 0.
ACTL_API void actl_stage_warn(const actl_stage *stage, actl_actor actor, const char *message);

/// The next of the stage's seeded random numbers, which roll back with it. Not for a job's thread.
ACTL_API uint32_t actl_stage_random(actl_stage *stage);

/// A random number that depends only on the stage's seed, the tick and `key`. Unlike
/// actl_stage_random, it changes no state.
ACTL_API uint64_t actl_stage_noise(const actl_stage *stage, uint32_t key);

#ifdef __cplusplus
}
#endif

#endif

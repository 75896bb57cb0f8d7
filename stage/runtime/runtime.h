// The stage's own structure. Parts do not include this: they have system.h.
#ifndef ACTLI_RUNTIME_H
#define ACTLI_RUNTIME_H

#include "runtime/system.h"

enum {
    ACTLI_PLACING_REACH = 64, ///< Metres within which an actor that is placed looks for room.
    ACTLI_MAX_SYSTEMS = 4,
    ACTLI_MAX_MISTAKES = 256,
    ACTLI_RANGE_SIZE = 256, ///< The most slots in one job.
    ACTLI_SLOT_BITS = 18,   ///< A handle is a serial number above its slot plus 1.
    ACTLI_SLOT_MASK = (1 << ACTLI_SLOT_BITS) - 1,
};

/// Ends with NULL.
extern const actli_system *const actli_systems[];

/// A moveset that actors can have, with what the tick needs of it.
typedef struct actli_archetype {
    const char *name;
    const char *path; ///< The file that it comes from, or NULL.
    bool confined;    ///< The level names that file.
    int32_t parent;   ///< The archetype whose parameters it changes, or -1.
    const actl_param *params;
    size_t param_count;
    const actl_moveset *moveset;
    actl_moveset *owned; ///< `moveset`, if the stage is to destroy it.
    actl_mover_desc mover;
    size_t controller_size;
    bool mover_varies;     ///< Modifiers change `mover` in play.
    int32_t health, dead;  ///< The number and the fact of those names, or -1.
    int32_t respawn_ticks; ///< The parameter, or -1.
} actli_archetype;

/// What the stage made of one level shape.
typedef struct actli_piece {
    actl_shape_id shape;
    actl_shape_id top; ///< The one-way platform on a ladder, or 0.
    int32_t toggle;    ///< Its bit in `disabled`, or -1.
    int32_t crate;     ///< Its place in `crates`, or -1.
} actli_piece;

typedef struct actli_crate {
    actl_pose pose;
    actl_vec2 previous;
} actli_crate;

/// The level's shapes in the world. Each object has a toggle, and so has each pickup of tiles.
typedef struct actli_objects {
    actli_piece *pieces;
    ACTLI_ARRAY(uint32_t) tile_pickups; ///< The shapes of the toggles that follow the objects'.
    ACTLI_ARRAY(uint32_t) crate_shapes; ///< Empty unless the back end has rigid bodies.
    ACTLI_ARRAY(uint32_t) triggers;     ///< The first shape of each.
    size_t toggle_count, toggle_words;
    uint64_t *disabled;  ///< State.
    uint64_t *applied;   ///< What the world has been told of `disabled`.
    actli_crate *crates; ///< State.
    actl_shape_id *proxies;
    uint32_t proxy_count;    ///< The first slots have one.
    actl_shape_id character; ///< The player's rigid body, or 0.
} actli_objects;

/// The state that is neither an actor's nor a system's.
typedef struct actli_globals {
    uint64_t random;
    uint32_t tick;
    uint32_t slot_count, live_count;
    uint32_t serial; ///< Of the last actor spawned.
    uint32_t seed;
    actl_actor player;
} actli_globals;

typedef struct actli_column {
    uint8_t *data;
    size_t size;
} actli_column;

/// A move whose effects wait until every actor has moved.
typedef struct actli_outcome {
    uint32_t slot;
    actl_move_result result;
} actli_outcome;

/// The slots of one job, and what it found.
typedef struct actli_range {
    actl_stage *stage;
    uint32_t first, end;
    uint32_t outcome_count; ///< They are in the stage's `outcomes`, from `first` on.
    const char *refused;    ///< An archetype whose output the mover has refused, or NULL.
    actl_events events;
} actli_range;

/// A warning that has been reported, as hashes.
typedef struct actli_mistake {
    uint64_t file;
    uint64_t what; ///< Its line, column and message.
} actli_mistake;

typedef struct actli_mistakes {
    actli_mistake items[ACTLI_MAX_MISTAKES];
    size_t count;
} actli_mistakes;

/// One of a stage's systems.
typedef struct actli_running_system {
    const actli_system *desc;
    void *self;
} actli_running_system;

struct actl_stage {
    actli_arena arena;
    const actl_level *level;
    const actl_level_info *info;
    actl_world *world;
    actl_report_fn *report;
    actl_run_jobs_fn *run_jobs;
    void *user;
    actl_moveset_text_desc language;
    int32_t tick_rate;
    uint32_t capacity;
    uint32_t reloads;         ///< Snapshots from before a reload hold indexes that have moved.
    uint32_t error_count;     ///< Of errors passed to `report`.
    uint32_t holds;           ///< Calls under way that it must outlast.
    bool destroyed;           ///< It is freed when the last of those ends.
    bool busy;                ///< A callback may be running.
    bool shared;              ///< It may be on another thread, so nothing may be changed.
    bool unsettled;           ///< Some actor is just_spawned, dying or leaving.
    actli_mistakes *mistakes; ///< Not state: a rollback must not repeat a warning.
    void *parts[ACTLI_MAX_SYSTEMS];
    actli_running_system systems[ACTLI_MAX_SYSTEMS];
    size_t system_count;
    ACTLI_ARRAY(const char *) files;

    union {
        ACTLI_ARRAY(actli_archetype) archetypes, kinds;
    };
    uint16_t *object_archetypes;         ///< By level object.
    ACTLI_ARRAY(actl_moveset *) retired; ///< Replaced, but pending events point into them.
    actli_objects objects;

    // State.
    ACTLI_ARRAY(actli_region *) regions;
    ACTLI_ARRAY(actli_column) columns;
    size_t own_regions; ///< How many are the runtime's; the systems' follow.
    size_t region_ends[ACTLI_MAX_SYSTEMS];
    union {
        actli_globals *globals, *core;
    };
    actli_actor *actors;
    char (*names)[ACTL_MAX_NAME_SIZE];
    actli_actor_motion *motions;
    actl_intent *commanded_intents;
    actli_column controllers; ///< Apart from the rest, as a new moveset can make it wider.

    // Scratch memory for a tick.
    actl_intent *intents;
    actl_output *outputs;
    actli_outcome *outcomes;
    actli_range *ranges;

    actl_events shown;   ///< The last tick's.
    actl_events pending; ///< The next tick's, which follow them in the same array.
    uint32_t event_capacity;

    actl_actor inspected;
    actl_inspect_fn *inspect;
    void *inspect_user;
};

/// Runs the statement that follows for each system that has the hook, with `system` and `self` set.
#define ACTLI_EACH_SYSTEM(stage, hook)                                                             \
    for (size_t index_ = 0; actli_systems[index_] != NULL; index_++)                               \
        for (const actli_system *system = actli_systems[index_]; system && system->hook;           \
             system = NULL)                                                                        \
            for (void *self = (stage)->parts[index_]; self != NULL; self = NULL)

static inline actl_controller *actli_controller_at(const actl_stage *stage, uint32_t slot) {
    return (actl_controller *)(stage->controllers.data + slot * stage->controllers.size);
}

static inline const actli_archetype *actli_archetype_at(const actl_stage *stage, uint32_t slot) {
    return &stage->archetypes.items[stage->actors[slot].archetype];
}

static inline uint32_t actli_range_count(uint32_t slots) {
    return (slots + ACTLI_RANGE_SIZE - 1) / ACTLI_RANGE_SIZE;
}

/// Scatters the bits of a number.
static inline uint64_t actli_mix(uint64_t value) {
    value = (value ^ (value >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    value = (value ^ (value >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    return value ^ (value >> 32);
}

// stage.c

/// Refuses a NULL stage, and a call from a callback.
actl_result actli_stage_ready(const actl_stage *stage, actl_error *error);
actl_result actli_no_memory(actl_error *error);

/// Whether a level object makes an actor at the start, other than the player.
bool actli_is_actor_object(const actl_stage *stage, size_t object);
int32_t actli_object_facing(const actl_stage *stage, const actl_level_object *object);
actl_result actli_spawn_object(actl_stage *stage, size_t index, actl_error *error);

/// Begins a change that may run callbacks, and returns whether one was under way already. The end
/// of the outermost one settles the actors, and frees the stage if a callback has destroyed it.
bool actli_begin_change(actl_stage *stage);
void actli_end_change(actl_stage *stage, bool was_busy);

// events.c

/// The listener of a job's events. `range` is one of the stage's.
void actli_hear_in_job(const actl_event *event, void *range);

/// Shows the tick's events to the game.
void actli_publish_events(actl_stage *stage);

void actli_report_warning_event(const actl_stage *stage, const actl_event *event);

/// Drops the last tick's events, and with `pending_too` the next tick's.
void actli_clear_events(actl_stage *stage, bool pending_too);

// report.c

/// Reports a failure, unless a loader has done so since `error_count` was `before`, and copies it.
actl_result actli_stage_failed(actl_stage *stage, uint32_t before, const actl_error *failure,
                               actl_error *error);

/// Lets the mistakes in a file be reported again, as after an edit.
void actli_forget_mistakes(actl_stage *stage, const char *path);

// ranges.c

void actli_decide(actl_stage *stage);
void actli_step_world(actl_stage *stage);
void actli_move_actors(actl_stage *stage);

// state.c

/// Sets every byte that a slot has to zero.
void actli_clear_slot(actl_stage *stage, uint32_t slot);

/// Takes in a snapshot's bytes, and leaves the world alone.
void actli_restore_state(actl_stage *stage, const void *snapshot);

// archetypes.c

/// Makes the player's archetype, and those of the level's actors.
actl_result actli_create_archetypes(actl_stage *stage, const actl_stage_desc *desc,
                                    actl_error *error);
void actli_destroy_archetypes(actl_stage *stage);

/// The parameter that a `set.` property is for; NULL for any other property.
const char *actli_param_set_by(const actl_level_property *property);
int32_t actli_find_archetype(const actl_stage *stage, const char *name);
actl_moveset *actli_load_moveset(actl_stage *stage, const actli_archetype *archetype,
                                 actl_error *error);

/// Gives an archetype `base` with the archetype's parameters. It takes `owned`, which is `base` or
/// NULL.
actl_result actli_fill_archetype(const actl_stage *stage, actli_archetype *archetype,
                                 const actl_moveset *base, actl_moveset *owned, actl_error *error);

/// How an actor moves, with its modifiers applied.
actl_mover_desc actli_mover_of(const actl_stage *stage, uint32_t slot);
actl_mover_desc actli_archetype_mover(const actli_archetype *archetype,
                                      const actl_controller *controller);

/// Makes the controllers' column at least that wide.
bool actli_widen_controllers(actl_stage *stage, size_t size);

// objects.c

actl_result actli_create_objects(actl_stage *stage, const actl_stage_desc *desc,
                                 uint32_t proxy_count, actl_error *error);
bool actli_toggle_is_on(const actl_stage *stage, size_t toggle);
void actli_set_toggle(actl_stage *stage, size_t toggle, bool on);
bool actli_object_starts_on(const actl_stage *stage, size_t object);

/// Changes the state, and leaves the world for actli_sync_world.
void actli_note_toggle(actl_stage *stage, size_t toggle, bool on);

void actli_read_crates(actl_stage *stage);

/// Brings the world, or an actor's rigid body, in line with the state.
void actli_sync_world(actl_stage *stage);
void actli_sync_body(actl_stage *stage, uint32_t slot);

// actors.c

/// Finds an actor for a call that changes it.
actl_result actli_slot_to_change(const actl_stage *stage, actl_actor actor, uint32_t *slot);

actl_actor actli_spawn(actl_stage *stage, const actl_actor_desc *desc, uint16_t archetype,
                       bool in_crowd, actl_error *error);
void actli_kill(actl_stage *stage, uint32_t slot, const char *cause, bool pinned);
void actli_respawn(actl_stage *stage, uint32_t slot);
void actli_notify_systems(actl_stage *stage, uint32_t slot, actli_change change);

/// Carries out the births, deaths and removals that had to wait for callbacks to end.
void actli_settle_actors(actl_stage *stage);

// placing.c

/// Places `motion`, which is zero or a copy of the actor's, at the nearest place within `reach`
/// metres of `feet` where the actor fits, standing or crouched. If there is none it returns false,
/// with `motion` at `feet`. It leaves the stage alone.
bool actli_find_free_space(const actl_stage *stage, uint32_t slot, actl_vec2 feet, float reach,
                           actli_actor_motion *motion);

/// Finds the nearest ground under or beside `near` that an actor can stay on: still, and with no
/// hazard. `otherwise`, if given, is a second place to look around. On false, `feet` is untouched.
bool actli_find_safe_ground(const actl_stage *stage, uint32_t slot, actl_vec2 near,
                            const actl_vec2 *otherwise, actl_vec2 *feet);

/// An actor's home or, if that has become deadly, safe ground near it.
actl_vec2 actli_respawn_place(const actl_stage *stage, uint32_t slot);

/// Gives an actor a `motion` that has just been placed.
void actli_set_motion(actl_stage *stage, uint32_t slot, const actli_actor_motion *motion);

/// Puts an actor at rest in the nearest room to `feet`, and ends the move under way. Its actions'
/// exit callbacks run, so the stage must be held.
void actli_place_actor(actl_stage *stage, uint32_t slot, actl_vec2 feet);

// senses.c

/// The level shape behind a tag of the world's. NULL for a tag from a save of an edited level.
const actl_level_shape *actli_shape_of_tag(const actl_stage *stage, uint64_t tag);

/// False if actli_react_to_move would do nothing.
bool actli_move_has_effects(const actl_stage *stage, const actli_actor_motion *motion,
                            const actl_move_result *result);

/// Acts on what a real actor's move met.
void actli_react_to_move(actl_stage *stage, uint32_t slot, const actl_move_result *result);

/// Gives the exits of the triggers that a departing actor is inside.
void actli_leave_triggers(actl_stage *stage, uint32_t slot);

// crowd.c

actl_result actli_spawn_crowd(actl_stage *stage, uint32_t count, actl_error *error);
void actli_drive_crowd_member(actl_stage *stage, uint32_t slot);

// command.c

bool actli_command_is_valid(const actl_command *command);

#endif

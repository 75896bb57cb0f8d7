// The stage's own structure, for the runtime, saves and replays. Systems see only runtime/system.h.
#ifndef ACTLI_RUNTIME_H
#define ACTLI_RUNTIME_H

#include <actionctl/rooms.h>
#include <stdatomic.h>

#include "objects.h"

enum {
    ACTLI_PLACING_REACH = 64, ///< Metres within which a placed actor looks for free space.
    ACTLI_MAX_WARNINGS = 256,
    /// A handle has its slot plus 1 in this many low bits, and a serial number above them.
    ACTLI_SLOT_BITS = 18,
    ACTLI_SLOT_MASK = (1 << ACTLI_SLOT_BITS) - 1,
};

/// A moveset with a set of parameter values, which any number of actors can share.
typedef struct actli_archetype {
    const char *name;
    const char *path;    ///< The file that it comes from, or NULL.
    bool named_by_level; ///< The file is then read with the level's restrictions.
    int32_t parent;      ///< The archetype whose parameters it changes, or -1.
    const actl_param *params;
    size_t param_count;
    const actl_moveset *moveset;
    actl_moveset *owned; ///< `moveset`, if the stage is to destroy it.
    actl_mover_desc mover;
    size_t controller_size;
    bool mover_varies; ///< Modifiers change `mover` in play.
} actli_archetype;

/// The shapes that stand for actors among rigid bodies.
typedef struct actli_bodies {
    actl_shape_id *proxies;  ///< By slot. NULL if the world has no crates.
    uint32_t proxy_end;      ///< No slot from this one on has its proxy switched on.
    actl_shape_id character; ///< The player's rigid body, or 0.
} actli_bodies;

/// The box by which a solid actor blocks or carries others. It is derived, and is not state.
typedef struct actli_solid {
    actl_shape_id shape; ///< The place in the world for the actor's box.
    bool filled;         ///< The box is there.
    /// An offset for drawing a rider. The box that it stands on lags one move behind its owner.
    actl_vec2 lead, previous_lead;
} actli_solid;

/// The state that belongs to no actor and no system.
typedef struct actli_globals {
    uint64_t random;
    uint32_t tick;
    uint32_t slot_count, live_count;
    uint32_t serial; ///< For the handle of the next actor.
    uint32_t seed;
    actl_actor player;
    uint32_t room;   ///< The one that play is in.
    uint32_t unused; ///< It fills what would be padding.
} actli_globals;

/// What a room remembers besides its objects. It is state.
typedef struct actli_room_memory {
    bool visited;
    bool broken_into; ///< Something in it was broken from a neighbouring room.
    /// A bit for each object: its actor has been spawned, and is now alive or has died.
    uint8_t spawned[];
} actli_room_memory;

typedef struct actli_room {
    const actl_level *level;     ///< NULL if the map could not be loaded.
    const actl_error *fault;     ///< Why it cannot be entered though it has a level; or NULL.
    ACTLI_ARRAY(uint32_t) doors; ///< Their objects.
    actli_room_memory *memory;   ///< NULL if it is the only room.
    uint64_t last_used;

    // One room at a time is bound: the stage then has the current values of the fields below, in
    // its own fields of the same names. See actli_bind_room.
    uint16_t *object_archetypes;
    actli_objects objects;
    actli_bodies bodies;
    actli_solid *solids;
    uint32_t solid_end;
    actl_world *world; ///< NULL until it is needed.
} actli_room;

typedef enum actli_crossing_kind {
    ACTLI_OVER_EDGE,
    ACTLI_THROUGH_DOOR,
    ACTLI_TO_RESPAWN,
} actli_crossing_kind;

/// A move to a room, which waits for callbacks to end.
typedef struct actli_crossing {
    actl_actor leader; ///< The player that causes it, or 0 if none is waiting.
    actli_crossing_kind kind;
    uint32_t room;
    actl_vec2 feet;  ///< Where the leader arrives.
    actl_vec2 shift; ///< Over an edge, as in actl_passage.
} actli_crossing;

/// An array of state with `size` bytes for each slot.
typedef struct actli_column {
    uint8_t *data;
    size_t size;
    bool has_own_hash; ///< Its system hashes it.
} actli_column;

/// A move whose effects wait until every actor has moved.
typedef struct actli_outcome {
    uint32_t slot;
    actl_move_result result;
} actli_outcome;

/// A range of slots that one thread handles, and what came of it.
typedef struct actli_job {
    actl_stage *stage;
    uint32_t first, end;
    uint32_t outcome_count; ///< They are in the stage's `outcomes`, from `first` on.
    const char *refused;    ///< An archetype whose output the mover has refused, or NULL.
    actl_events events;
} actli_job;

/// A warning that has been reported, as two hashes.
typedef struct actli_logged_warning {
    uint64_t file;
    uint64_t what; ///< Its line, column and message.
} actli_logged_warning;

typedef struct actli_warning_log {
    actli_logged_warning items[ACTLI_MAX_WARNINGS];
    size_t count;
} actli_warning_log;

/// One of a stage's systems.
typedef struct actli_running_system {
    const actli_system *desc;
    void *self;

    // The rest is zero unless an actl_system_desc describes the system.
    actl_system_desc hooks;
    actl_state_desc saved_state, saved_actor_state; ///< From actli_fields_with_gaps.
    void *state;
    uint8_t *actor_states; ///< A column.
} actli_running_system;

struct actl_stage {
    actli_arena arena;
    const actl_level *level;
    const actl_level_info *info;
    actl_world *world;
    actl_report_fn *report;
    actl_run_jobs_fn *run_jobs;
    void *user, *report_user;
    actl_moveset_text_desc language;
    int32_t tick_rate;
    uint32_t capacity;           ///< Of slots.
    uint32_t reloads;            ///< Snapshots from before a reload hold indexes that have moved.
    uint32_t error_count;        ///< Of errors passed to `report`.
    uint32_t holds;              ///< The calls under way, which the stage must outlast.
    uint32_t watched_roles;      ///< From actli_watched_roles, for all of the systems.
    bool destroyed;              ///< It is freed when the last of those calls ends.
    bool started;                ///< It has been made in full.
    bool busy;                   ///< A callback may be running.
    bool in_jobs;                ///< A callback may be on another thread, and must change nothing.
    bool has_deferred_changes;   ///< Some actor is waiting for the end of the tick.
    bool may_carry;              ///< False if no actor is attached.
    atomic_flag growing_queue;   ///< A spin lock, so that jobs allocate one at a time.
    actli_warning_log *warnings; ///< This is not state: a rollback must not repeat a warning.
    actli_running_system *systems;
    size_t system_count;
    ACTLI_ARRAY(const char *) files;

    ACTLI_ARRAY(actli_archetype) archetypes;
    uint16_t *object_archetypes;         ///< By level object.
    ACTLI_ARRAY(actl_moveset *) retired; ///< Replaced movesets, which pending events point into.
    actli_objects objects;
    actli_bodies bodies;
    actli_solid *solids; ///< By slot.
    uint32_t solid_end;  ///< No slot from this one on has ever had its box in the world.
    uint32_t player_end; ///< No slot from this one on has a player.

    actli_room *rooms;
    uint32_t room_count;
    actli_room *room;       ///< The one that is bound.
    actli_room *shown_room; ///< The one that the systems were last told of.
    uint64_t room_changes;
    uint64_t levels_hash; ///< Of the levels of all rooms.
    actli_crossing crossing;
    actli_border_piece *border_pieces; ///< Those of the room in play. They are derived.
    size_t border_piece_count, border_piece_capacity;
    uint8_t *parties; ///< By slot: how each actor takes part in the crossing under way.

    // What each room's collision world is built with.
    const actl_backend *backend;
    bool dynamic_body;

    // The state, which snapshots copy. The pointers below lead into the regions and columns.
    ACTLI_ARRAY(actli_region *) regions;
    ACTLI_ARRAY(actli_column) columns;
    actli_globals *globals;
    actli_actor *actors;
    char (*names)[ACTL_MAX_NAME_SIZE];
    actli_actor_motion *motions;
    actl_intent *commanded_intents;
    actli_column controllers; ///< It is kept apart, as a new moveset can make it wider.

    // Scratch memory for a tick.
    actl_intent *intents;
    actl_output *outputs;
    actli_outcome *outcomes;
    actli_job *jobs;
    actli_trial *trial;                ///< It has room for any archetype's controller.
    actl_controller *spare_controller; ///< Likewise.
    void *transfer_scratch;            ///< For actl_controller_transfer.
    size_t transfer_size;

    actl_events published; ///< The last tick's events, which the game reads.
    actl_events pending;   ///< The next tick's, which follow them in the same array.
    uint32_t event_capacity;
    /// The events that the hooks `heard` have yet to get: a queue for each job, and then one for
    /// the rest. NULL if no system has that hook.
    actl_events *queues;
    actl_listener_fn *observer;
    void *observer_user;

    actl_actor inspected;
    actl_inspect_fn *inspect;
    void *inspect_user;
};

/// Runs the block that follows for each `system` that has this hook of the private actli_system.
#define ACTLI_EACH_SYSTEM(stage, system, hook)                                                     \
    for (const actli_running_system *(system) = (stage)->systems;                                  \
         (system) < (stage)->systems + (stage)->system_count; (system)++)                          \
        if ((system)->desc->hook != NULL)

/// Runs the block that follows for each `system` that has this hook of the public actl_system_desc.
#define ACTLI_EACH_HOOK(stage, system, hook)                                                       \
    for (const actli_running_system *(system) = (stage)->systems;                                  \
         (system) < (stage)->systems + (stage)->system_count; (system)++)                          \
        if ((system)->hooks.hook != NULL)

#define ACTLI_NO_SLOT UINT32_MAX

static inline actl_controller *actli_controller_at(const actl_stage *stage, uint32_t slot) {
    ACTLI_ASSERT(slot < stage->capacity);
    return (actl_controller *)(stage->controllers.data + slot * stage->controllers.size);
}

static inline const actli_archetype *actli_archetype_at(const actl_stage *stage, uint32_t slot) {
    ACTLI_ASSERT(stage->actors[slot].archetype < stage->archetypes.count);
    return &stage->archetypes.items[stage->actors[slot].archetype];
}

/// The level object with that index, or NULL for -1.
static inline const actl_level_object *actli_object_at(const actl_stage *stage, int32_t index) {
    return index >= 0 ? actl_stage_object_at(stage, (size_t)index) : NULL;
}

static inline uint32_t actli_bound_room(const actl_stage *stage) {
    return (uint32_t)(stage->room - stage->rooms);
}

static inline actl_vec2 actli_moved_by(actl_vec2 point, actl_vec2 way) {
    return (actl_vec2){point.x + way.x, point.y + way.y};
}

static inline uint32_t actli_job_count(uint32_t slots) {
    return (slots + ACTLI_JOB_SIZE - 1) / ACTLI_JOB_SIZE;
}

// stage.c

/// Refuses a NULL stage, and a call from a callback.
actl_result actli_stage_ready(const actl_stage *stage, actl_error *error);

/// Begins a change that may run callbacks, and returns whether one was under way already. The end
/// of the outermost one applies deferred changes, and frees the stage if a callback destroyed it.
bool actli_begin_change(actl_stage *stage);
void actli_end_change(actl_stage *stage, bool was_busy);

// rooms.c

/// Lists the rooms of the stage's level, and binds that one.
actl_result actli_list_rooms(actl_stage *stage, uint32_t *most_actors, actl_error *error);

/// Claims each room's state and loads the files that it names. Then it shows the first room.
actl_result actli_load_rooms(actl_stage *stage, const actl_stage_desc *desc, actl_error *error);
void actli_destroy_worlds(actl_stage *stage);

/// Makes the stage's fields those of a room, which may have no world. It changes no state.
void actli_bind_room(actl_stage *stage, uint32_t index);

/// Builds a room's world if it has none, so that it can be shown. It changes no state.
actl_result actli_prepare_room(actl_stage *stage, uint32_t index, actl_error *error);

/// Binds the room that play is in, which has been prepared, and tells the systems if it is a new
/// one.
void actli_show_room(actl_stage *stage);

bool actli_has_spawned(const actli_room *room, size_t object);
void actli_note_spawned(const actli_room *room, size_t object, bool spawned);

// crossing.c

/// Asks for a crossing if a player has come to a door, or has left the room for another.
void actli_find_exits(actl_stage *stage);

/// Carries out the crossing that is waiting, if there is one. The stage must be busy, and between
/// two ticks.
void actli_apply_crossing(actl_stage *stage);

// systems.c

/// Checks the game's systems, and fills the stage's list.
actl_result actli_list_systems(actl_stage *stage, const actl_stage_desc *desc, actl_error *error);

/// The context for a hook, about the actor in `slot` or, with ACTLI_NO_SLOT, the whole stage.
actl_system_context actli_hook_context(actl_stage *stage, const actli_running_system *system,
                                       uint32_t slot);

/// Gives a new actor each system's initial state.
void actli_reset_actor_states(actl_stage *stage, uint32_t slot);

// level_actors.c

/// Whether a level object makes an actor at the start, other than the player.
bool actli_is_actor_object(const actl_stage *stage, size_t object);
uint32_t actli_count_level_actors(const actl_stage *stage);
int32_t actli_object_facing(const actl_stage *stage, const actl_level_object *object);
actl_solidity actli_object_solidity(const actl_stage *stage, const actl_level_object *object);
actl_result actli_spawn_object(actl_stage *stage, size_t index, actl_error *error);

/// Where an actor started if that was in this room, or else the room's spawn.
actl_vec2 actli_start_place(const actl_stage *stage, uint32_t slot);

/// Spawns the player, and then the actor of each object.
actl_result actli_spawn_level_actors(actl_stage *stage, const actl_stage_desc *desc,
                                     actl_error *error);

// events.c

/// The listener of a job's events. `user` is the job.
void actli_hear_in_job(const actl_event *event, void *user);

/// Gives an event that names an actor and its place.
void actli_emit_at_actor(actl_stage *stage, uint32_t slot, actl_event event);

actl_result actli_create_event_queues(actl_stage *stage, actl_error *error);

/// Passes the queued events to the hooks `heard`, until they give no more. The stage must be busy.
void actli_deliver_events(actl_stage *stage);

bool actli_has_queued_events(const actl_stage *stage);

/// Shows the events of the tick that has just ended to the game.
void actli_publish_events(actl_stage *stage);

void actli_report_warning_event(const actl_stage *stage, const actl_event *event);

/// For a moveset that the game built, which may be NULL. Only the stage knows what it will read.
void actli_warn_of_misspelt_params(const actl_stage *stage, const char *name,
                                   const actl_moveset *moveset);

/// Drops the last tick's events, and with `pending_too` the next tick's.
void actli_clear_events(actl_stage *stage, bool pending_too);

// report.c

/// Reports a failure, unless a loader has done so since `error_count` was `before`, and copies it.
actl_result actli_stage_failed(actl_stage *stage, uint32_t before, const actl_error *failure,
                               actl_error *error);

/// Lets the warnings about a file be reported again, as after an edit.
void actli_forget_warnings(actl_stage *stage, const char *path);

// jobs.c

/// Steps every actor's controller, which turns its intent into an output.
void actli_decide(actl_stage *stage);

/// Moves platforms and rigid bodies.
void actli_step_world(actl_stage *stage);

/// Moves every actor by its output, and then applies pushes and touches in the order of the slots.
void actli_move_actors(actl_stage *stage);

// state.c

/// Sets a slot to zero in every column.
void actli_clear_slot(actl_stage *stage, uint32_t slot);

/// Copies a snapshot into the state and shows its room, which has been prepared. It leaves the
/// world alone.
void actli_restore_state(actl_stage *stage, const void *snapshot);

// archetypes.c

actl_result actli_add_player_archetype(actl_stage *stage, const actl_stage_desc *desc,
                                       actl_error *error);

/// Adds the archetypes of the bound room's actors.
actl_result actli_add_object_archetypes(actl_stage *stage, actl_error *error);
void actli_destroy_archetypes(actl_stage *stage);

/// The parameter that a `set.` property is for; NULL for any other property.
const char *actli_param_set_by(const actl_level_property *property);
int32_t actli_find_archetype(const actl_stage *stage, const char *name);
actl_result actli_fail_no_moveset(const actl_stage *stage, const char *name, actl_error *error);
actl_moveset *actli_load_moveset(actl_stage *stage, const actli_archetype *archetype,
                                 actl_error *error);

/// Sets an archetype's moveset to `base`, tuned with the archetype's parameters. It takes ownership
/// of `owned`, which is `base` or NULL.
actl_result actli_fill_archetype(actl_stage *stage, actli_archetype *archetype,
                                 const actl_moveset *base, actl_moveset *owned, actl_error *error);

/// How an actor moves, with its modifiers applied.
actl_mover_desc actli_mover_of(const actl_stage *stage, uint32_t slot);
actl_mover_desc actli_modified_mover(const actli_archetype *archetype,
                                     const actl_controller *controller);

/// Grows the controllers' column, and the scratch memory, to fit a moveset. False means no memory.
bool actli_make_room_for(actl_stage *stage, const actl_moveset *moveset);

// bodies.c

/// Gives a new world a proxy for each slot if it has crates, and the player's rigid
/// body if the game asks for one.
actl_result actli_create_bodies(actl_stage *stage, actl_error *error);

/// Brings an actor's proxy or rigid body in line with the state.
void actli_sync_body(actl_stage *stage, uint32_t slot);

/// Brings the shapes of all actors in line with the state, as after a restore.
void actli_sync_bodies(actl_stage *stage);

// solids.c

/// Reserves a shape in the world for each slot. It runs again for a new world.
actl_result actli_reserve_solids(actl_stage *stage, actl_error *error);

/// Puts an actor's box in the world, ready for the next step, or takes it out.
void actli_sync_solid(actl_stage *stage, uint32_t slot);

/// Calls actli_sync_solid for every actor, and works out where riders are drawn.
void actli_sync_solids(actl_stage *stage);

/// The slot of the actor that an actor stands on, or -1.
int32_t actli_mount_of(const actl_stage *stage, uint32_t slot);

// access.c

/// Finds an actor for a call that changes it.
actl_result actli_slot_to_change(const actl_stage *stage, actl_actor actor, uint32_t *slot);

/// As actli_slot_to_change, but it also writes a message into `error`.
actl_result actli_slot_or_error(const actl_stage *stage, actl_actor actor, uint32_t *slot,
                                actl_error *error);

// actors.c

/// As actl_stage_spawn, with an archetype in place of a moveset's name.
actl_actor actli_spawn(actl_stage *stage, const actl_actor_desc *desc, uint16_t archetype,
                       actl_error *error);

/// The archetype that a descriptor asks for, or -1 if the stage lacks it.
int32_t actli_archetype_for(const actl_stage *stage, const actl_actor_desc *desc);

/// Exits all that an actor's controller runs, and fills its resources.
void actli_stop_actions(actl_stage *stage, uint32_t slot, actl_reason reason);

void actli_notify_systems(actl_stage *stage, uint32_t slot, actli_change change);

/// Completes the spawns, deaths, new movesets and removals that had to wait for callbacks to end.
void actli_apply_deferred_changes(actl_stage *stage);

// carrying.c

/// How many carriers are under an actor. It stops counting just past ACTL_MAX_CARRY_DEPTH.
uint32_t actli_carry_depth(const actl_stage *stage, uint32_t slot);

/// Brings each attached actor to its carrier, and lets it sense there.
void actli_move_carried(actl_stage *stage);

/// Takes along what an actor carries, when that has been placed `shift` away.
void actli_shift_carried(actl_stage *stage, uint32_t slot, actl_vec2 shift);

/// Detaches an actor, if it is attached, and leaves it where it is. The stage must be busy.
void actli_leave_carrier(actl_stage *stage, uint32_t slot);

/// Drops an actor if it is attached, and all that is attached to it. The stage must be busy.
void actli_drop_attachments(actl_stage *stage, uint32_t slot);

// reload.c

/// Gives an actor its `next_archetype`.
void actli_switch_archetype(actl_stage *stage, uint32_t slot);

// placing.c

/// Places `motion`, which is zero or a copy of the actor's, at the nearest place within `reach`
/// metres of `feet` where the actor fits, standing or crouched. If there is none it returns false,
/// with `motion` at `feet`. It leaves the stage alone.
bool actli_find_free_space(const actl_stage *stage, uint32_t slot, actl_vec2 feet, float reach,
                           actli_actor_motion *motion);

/// Gives an actor a `motion` that has just been placed.
void actli_set_motion(actl_stage *stage, uint32_t slot, const actli_actor_motion *motion);

/// Puts an actor at rest in the free space nearest to `feet`, and ends its actions. Their exit
/// callbacks run, so the stage must be held.
void actli_place_actor(actl_stage *stage, uint32_t slot, actl_vec2 feet);

// safe_ground.c

/// Finds the nearest ground under or beside `near` that does not move and has no hazard.
/// `otherwise`, if given, is a second place to look around. On false, `feet` is untouched.
bool actli_find_safe_ground(const actl_stage *stage, uint32_t slot, actl_vec2 near,
                            const actl_vec2 *otherwise, actl_vec2 *feet);

/// An actor's home or, if that has become deadly, safe ground near it.
actl_vec2 actli_respawn_place(const actl_stage *stage, uint32_t slot);

// touches.c

/// Whether a mover is in a sensor whose role is among the stage's `watched_roles`.
bool actli_stays_in_watched_sensor(const actl_stage *stage, const actl_mover *mover);

/// Whether the hooks `moved` and `predict` are to hear of a move.
static inline bool actli_move_concerns_systems(const actl_stage *stage,
                                               const actli_actor_motion *motion,
                                               const actl_move_result *result) {
    return result->touch_count > 0 || result->crushed ||
           motion->body.position.y < stage->info->min.y ||
           (motion->body.position.y > stage->info->max.y &&
            actl_mover_upside_down(&motion->mover)) ||
           (result->sensor_count > 0 && actli_stays_in_watched_sensor(stage, &motion->mover));
}

/// Gives the events of an actor's move, and tells the systems of it.
void actli_react_to_move(actl_stage *stage, uint32_t slot, actl_move_result *result);

/// From an actor's middle to that of the nearest pickup that its move entered; infinity for none.
float actli_distance_to_pickup(const actl_stage *stage, const actli_outcome *outcome);

/// Compares those distances. Names settle a tie, so that the order of the actors does not.
bool actli_is_nearer_to_pickup(const actl_stage *stage, const actli_outcome *first,
                               const actli_outcome *second);

/// Asks the systems what a trial's move would lead to. Returns ACTL_PREDICT_ bits.
uint32_t actli_predict(const actl_stage *stage, actli_trial *trial, const actl_move_result *result);

/// Gives the exits of the triggers that a departing actor is inside.
void actli_leave_triggers(actl_stage *stage, uint32_t slot);

// command.c

bool actli_command_is_valid(const actl_command *command);

#endif

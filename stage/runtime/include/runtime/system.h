// All that the runtime offers to combat, brains, scripts and navigation. They are in one list with
// the game's systems (<actionctl/system.h>), but work on arrays by slot, load files, and write
// their own sections of a save. They may also call the public API from their hooks.
#ifndef ACTLI_SYSTEM_H
#define ACTLI_SYSTEM_H

#include <actionctl/mover.h>
#include <actionctl/objects.h>
#include <actionctl/save.h>
#include <actionctl/system.h>

#include "actli_archive.h"
#include "actli_base.h"

/// An actor stays in one slot for its whole life. Arrays with an entry for each actor go by slot.
typedef struct actli_actor {
    actl_actor id;        ///< Zero while the slot is free.
    int32_t object;       ///< Its level object, or -1.
    int32_t checkpoint;   ///< The last checkpoint's object, or -1.
    uint16_t object_room; ///< The room of `object`, which the actor may have left.
    uint16_t home_room;   ///< That of `checkpoint` and `home`. Only a player's can be another room.
    actl_vec2 previous;   ///< Its feet before this tick's move; after a teleport, the new place.
    actl_vec2 home;
    uint16_t archetype;  ///< Which of the stage's movesets it has.
    uint16_t dead_ticks; ///< Zero while it lives.
    bool player, in_crowd;
    bool leaving;            ///< It is removed at the end of this tick.
    bool just_spawned;       ///< It was added during this tick, and sits the rest of it out.
    bool dying;              ///< It died during this tick, and the systems have yet to hear.
    bool pinned;             ///< It died in a way that leaves its body where it is.
    uint16_t next_archetype; ///< 1 more than the one that it gets at the end of this tick, or 0.
    actl_actor carrier;      ///< The actor that it is attached to, or 0.
    actl_vec2 carry_offset;  ///< From its carrier's feet, when that faces right.
    uint32_t solidity;       ///< An actl_solidity. Zero: others pass through it.
} actli_actor;

/// What has happened to an actor.
typedef enum actli_change {
    ACTLI_TELEPORTED,
    ACTLI_DIED,
    ACTLI_RESPAWNED,
    ACTLI_REMOVED, ///< Its slot is still filled, and its columns are zeroed afterwards.
} actli_change;

enum { ACTLI_JOB_SIZE = 256 }; ///< The most slots in one job.

#define ACTLI_NO_JOB UINT32_MAX

/// Any hook may be NULL. `self` is `size` zeroed bytes for what is not state: definitions, scratch
/// memory, and the pointers to the system's regions and columns.
typedef struct actli_system {
    const char *name; ///< Of its section in saves.
    size_t size;

    /// Claims the system's state. There is no world and no actor yet.
    actl_result (*create)(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error);
    /// Loads the files that a room names. It runs after `create` for each room, which is then the
    /// stage's level. An error leaves the room out, unless play starts there.
    actl_result (*load_room)(void *self, actl_stage *stage, actl_error *error);
    /// The stage's level and world are new: at first, and after a crossing, a restore or a load.
    /// The system switches what it keeps for each room, and changes no state.
    void (*room_changed)(void *self, actl_stage *stage);
    /// A snapshot has been restored. The system refills its caches, and changes no state.
    void (*restored)(void *self, actl_stage *stage);
    /// The players have crossed into a room, and its actors are there.
    void (*entered_room)(void *self, actl_stage *stage, const actl_room_entry *entry);
    /// Runs once the first actors exist, before tick 0.
    actl_result (*start)(void *self, actl_stage *stage, const actl_stage_desc *desc,
                         actl_error *error);
    /// Frees what the system holds. It runs also if `create` failed or was never called.
    void (*destroy)(void *self, actl_stage *stage);

    /// An actor was added, perhaps in a tick, when nothing may be loaded. `object` may be NULL.
    void (*spawned)(void *self, actl_stage *stage, uint32_t slot, const actl_level_object *object);
    void (*changed)(void *self, actl_stage *stage, uint32_t slot, actli_change change);
    /// An actor was given a command between ticks. Keep it in state, and emit events in the tick.
    actl_result (*command)(void *self, actl_stage *stage, uint32_t slot,
                           const actl_command *command);

    /// Controllers are about to decide. The system may override this tick's intents.
    void (*think)(void *self, actl_stage *stage);
    /// An actor entered or left a level object that is a trigger, pickup, checkpoint or goal.
    void (*touched)(void *self, actl_stage *stage, uint32_t slot, size_t object, bool entered);
    /// Every actor has moved.
    void (*resolve)(void *self, actl_stage *stage);
    /// Hears every event as it happens, also between ticks, and also one that the buffer drops.
    /// While controllers decide, `job` is the index of the job that has the event's actor. Jobs may
    /// run on several threads at once, so it may then write only what is that job's own. Jobs take
    /// the slots in order. At any other time `job` is ACTLI_NO_JOB.
    void (*heard)(void *self, actl_stage *stage, const actl_event *event, uint32_t job);

    /// Writes or reads the system's section of a save. Store names where a patch could move an
    /// index. On a read, the actors are loaded, columns are zero, regions are as they were, and
    /// `spawned` is not called. Check all that is read, and fail the archive on damage: the stage
    /// then puts the state back. With unchanged files, a loaded state must hash as it was saved.
    actl_result (*archive)(void *self, actl_stage *stage, actli_archive *archive,
                           actl_error *error);
    /// If it is set, a save may lack the system's section, and this then runs after the load.
    void (*start_unsaved)(void *self, actl_stage *stage);
    /// Folds the system's regions into `hash`, in place of their bytes. It is needed only if equal
    /// states can differ in those.
    uint64_t (*hash)(const void *self, const actl_stage *stage, uint64_t hash);

    /// Loads a file again that the system gave to actli_stage_watch.
    actl_result (*reload)(void *self, actl_stage *stage, const char *path, actl_error *error);
    /// An archetype has a new moveset, and its actors' controllers have moved over to it.
    void (*moveset_changed)(void *self, actl_stage *stage, uint16_t archetype);
    /// One actor has been given another archetype.
    void (*moveset_set)(void *self, actl_stage *stage, uint32_t slot);
} actli_system;

/// The systems that every stage has, up to a NULL. systems/stock.c lists them.
extern const actli_system *const actli_stock_systems[];

enum { ACTLI_DEFAULT_SYSTEMS = 2 };

/// Gives the systems that follow the game's, and that the game may replace.
void actli_default_systems(actl_system_desc systems[ACTLI_DEFAULT_SYSTEMS]);

#define ACTLI_ALL_ROLES UINT32_MAX

/// A bit for each role whose sensors a system must hear of on every tick that an actor stays in
/// one. Entries and exits it hears of in any case.
uint32_t actli_watched_roles(const actl_system_desc *system);

/// A system's `self`.
void *actli_stage_system(const actl_stage *stage, const actli_system *system);

// State. It is plain data with no pointers and no stale padding, zeroed at first, and never moves.
// Claim it in `create`. NULL means no memory.

/// A region is a block of state. Snapshots and hashes cover its first `used` bytes, and `used`
/// starts as `capacity`. Keep it to what is live. Initialise the bytes that it grows over, since a
/// restore leaves those past it as they were.
typedef struct actli_region {
    void *data;
    size_t capacity, used;
    size_t (*measure)(const void *data); ///< If set, it is asked in place of `used`.
    bool has_own_hash;                   ///< Its system has a `hash` hook.
} actli_region;

actli_region *actli_stage_region(actl_stage *stage, size_t capacity);

/// Claims a column: an array with `size` bytes for each slot, which are zero when an actor is
/// spawned.
void *actli_stage_column(actl_stage *stage, size_t size);

/// Memory that is not state, and lasts as long as the stage.
actli_arena *actli_stage_arena(actl_stage *stage);

void *actli_stage_user(const actl_stage *stage);

/// Keeps the stage alive, though a callback destroys it, until the matching release. Put the two
/// around a public call that runs callbacks, and do not touch the stage after the release.
void actli_stage_hold(actl_stage *stage);
void actli_stage_release(actl_stage *stage);

// Files.

/// The path of a file that is named from the level's folder, in the stage's arena. NULL means no
/// memory.
const char *actli_stage_path(actl_stage *stage, const char *name);

/// Reads a moveset, brain or script, at a load or a reload. A file that the level or a save names
/// is confined: give the `extension` that it must have, such as ".brain", and it goes through the
/// level's `read`. For a file that the game names, give NULL. The text has a NUL after its
/// `length`. Free it with actli_release and the allocator of the stage's arena.
char *actli_stage_read(const actl_stage *stage, const char *path, const char *extension,
                       size_t *length, actl_error *error);

/// Lists a file for actl_stage_file_at and `reload`. Call it in `create`. False means no memory.
bool actli_stage_watch(actl_stage *stage, const char *path);

// Mistakes in the game's data.

/// Passes on a loader's warning or error. `stage` is the actl_stage: give it to a loader as `user`.
/// An error that a hook returns need not be reported too.
void actli_stage_report(const actl_error *error, void *stage);

/// A place in a file. What is not known is NULL or 0.
typedef struct actli_file_place {
    const char *file;
    int32_t line, column;
} actli_file_place;

/// Reports a mistake as a warning, at a load or in play, and names `actor` unless it is 0. One
/// message at one place is reported once, whichever actors meet it, until its file is reloaded; so
/// keep what varies from tick to tick out of it. It allocates nothing and changes no state. Do not
/// call it from a job.
ACTLI_PRINTF(4, 5)
void actli_stage_warn(const actl_stage *stage, actli_file_place source, actl_actor actor,
                      const char *format, ...);

/// Gives a warning event for a limit that play has reached, and reports it once. The strings must
/// last as long as an event's do.
void actli_stage_warn_of_limit(actl_stage *stage, actl_actor actor, const char *name,
                               const char *problem);

// In the calls below, a NULL `object` stands for the map itself.

/// Where an object's property is written; or the object, if `property` is NULL or not there.
actli_file_place actli_stage_source(const actl_stage *stage, const actl_level_object *object,
                                    const char *property);

/// A property's number, or `fallback` if it is missing or empty. Other text is reported and gives
/// `fallback`. A number outside `min` to `max` is reported and clamped.
double actli_stage_number(const actl_stage *stage, const actl_level_object *object,
                          const char *name, double fallback, double min, double max);

/// A property's truth value, or `fallback` if it is missing or empty. Text that is not true, false
/// or a number is reported and gives `fallback`.
bool actli_stage_truth(const actl_stage *stage, const actl_level_object *object, const char *name,
                       bool fallback);

/// Reports that a property, which the object has, "must be `expected`".
void actli_stage_warn_of_property(const actl_stage *stage, const actl_level_object *object,
                                  const char *name, const char *expected);

// Actors.

uint32_t actli_stage_capacity(const actl_stage *stage);   ///< Of slots; fixed.
uint32_t actli_stage_slot_count(const actl_stage *stage); ///< Those past it are all free.
uint32_t actli_stage_player_end(const actl_stage *stage); ///< No player is at or past this slot.
uint32_t actli_stage_job_count(const actl_stage *stage);  ///< The most that a tick can have.
int32_t actli_stage_slot(const actl_stage *stage, actl_actor actor); ///< -1 if it is stale.

/// Respawns a dead actor now, if it is one that respawns. Returns whether it did.
bool actli_respawn_if_dead(actl_stage *stage, uint32_t slot);

const actli_actor *actli_stage_actors(const actl_stage *stage); ///< The array, by slot.
/// An actor's level object, which may be in another room; or NULL.
const actl_level_object *actli_actor_object(const actl_stage *stage, uint32_t slot);

const char *actli_stage_name(const actl_stage *stage, uint32_t slot);
const actl_body *actli_stage_body(const actl_stage *stage, uint32_t slot);
const actl_moveset *actli_stage_moveset(const actl_stage *stage, uint32_t slot);
actl_controller *actli_stage_controller(const actl_stage *stage, uint32_t slot);

/// The bytes from one slot's controller to the next, for a loop over many.
size_t actli_stage_controller_stride(const actl_stage *stage);

/// This tick's intents, by slot, for `think` to change. They are not state.
actl_intent *actli_stage_intents(const actl_stage *stage);

/// This tick's outputs, by slot, for `resolve`. They are not state. A dead actor's is empty.
const actl_output *actli_stage_outputs(const actl_stage *stage);

/// An archetype is a moveset with a set of parameter values. The player's is 0.
enum { ACTLI_MAX_ARCHETYPES = 4096 };
uint16_t actli_stage_archetype_count(const actl_stage *stage);
const actl_moveset *actli_stage_archetype_moveset(const actl_stage *stage, uint16_t archetype);

/// Whether the game's `params`, or else a `set.` property, give that parameter of an actor's.
bool actli_stage_sets_param(const actl_stage *stage, uint32_t slot, const char *name);

/// As actl_stage_add_moveset with a NULL moveset, for a name that the level's files give.
actl_result actli_stage_add_level_moveset(actl_stage *stage, const char *name, actl_error *error);

/// Shows a blow on the actor in `slot` to each hook `filter_hit`. False if one of them stops it.
bool actli_stage_filter_hit(actl_stage *stage, uint32_t slot, struct actl_stage_blow *blow);

/// Moves an actor's feet there and stops it. Unlike actl_stage_teleport, it looks for no free space
/// and lets its actions go on: it is for a move that is made of many small steps.
actl_result actli_stage_shift(actl_stage *stage, uint32_t slot, actl_vec2 feet);

// Objects.

bool actli_object_starts_on(const actl_stage *stage, size_t object);

/// False if it is sure that nothing in the world is breakable.
bool actli_stage_has_breakables(const actl_stage *stage);

/// A shape in a neighbouring room.
typedef struct actli_border_origin {
    uint32_t room;
    size_t shape;
} actli_border_origin;

/// Finds what a tag of the world stands for, if that is beyond the edge. A break may change tags.
bool actli_find_border_origin(const actl_stage *stage, uint64_t tag, actli_border_origin *origin);

/// Removes that shape if it is breakable and still there, and returns its object's name or "".
/// Otherwise it returns NULL.
const char *actli_break_beyond_edge(actl_stage *stage, actli_border_origin origin);

/// A hash of how play has changed what blocks, carries or hurts, crates apart. Zero for no change.
uint64_t actli_collision_changes(const actl_stage *stage);

/// Writes up to `capacity` of the places of those changes, and returns how many it wrote. An object
/// that has moved has two: its own place, and where it comes to rest.
size_t actli_list_collision_changes(const actl_stage *stage, actl_bounds *places, size_t capacity);

typedef enum actli_travel_state {
    ACTLI_WAITING,   ///< It is in its own place, and the level has it wait there.
    ACTLI_UNDER_WAY, ///< It goes to and fro on its own path.
    ACTLI_ASTRAY,    ///< The game has stopped it on that path, or moved it off.
} actli_travel_state;

typedef struct actli_travel {
    actli_travel_state state;
    uint32_t start; ///< Under way: it is as if it had set out on this tick, and never stopped.
} actli_travel;

/// What play has made of the travel of one of the level's shapes that has one.
actli_travel actli_travel_of(const actl_stage *stage, const actl_level_shape *shape);

// Time, the world, events and random numbers.

int32_t actli_stage_tick_rate(const actl_stage *stage);

/// The collision world, with every platform where it is on this tick.
actl_world *actli_stage_world(const actl_stage *stage);

/// The buffer that this tick's events go to. The stage fills in their `tick`.
actl_events *actli_stage_event_buffer(actl_stage *stage);

/// Lets `observer` hear every event outside jobs, also a dropped one. NULL stops it.
void actli_stage_observe(actl_stage *stage, actl_listener_fn *observer, void *user);

/// Whether a callback may be running, so that the stage cannot be stepped or restored.
bool actli_stage_is_busy(const actl_stage *stage);

/// Whether a point is finite and within ACTL_MAX_COORDINATE of the origin.
bool actli_point_is_valid(actl_vec2 point);

// Trial simulation. A trial is a copy of an actor that runs alone, by the code that moves real
// ones, and changes nothing in the stage.

/// An actor's place and contacts.
typedef struct actli_actor_motion {
    actl_mover mover;
    actl_body body;
    uint64_t stuck; ///< 1 if its last move said so.
} actli_actor_motion;

const actli_actor_motion *actli_stage_motions(const actl_stage *stage); ///< The array, by slot.

/// Plain data of actli_trial_size bytes, aligned to 8.
typedef struct actli_trial {
    actli_actor_motion motion;
    uint32_t tick; ///< The next to run. Platforms are where they are on the trial's own tick.
    uint32_t archetype;
    actl_shape_id own_shape; ///< The box of the solid actor that it is a copy of, or 0.
    uint64_t controller[];   ///< An actl_controller.
} actli_trial;

enum {
    ACTLI_TRIAL_DIED = ACTL_PREDICT_DEATH, ///< By a hazard, a crush or a fall.
    ACTLI_TRIAL_GOAL = ACTL_PREDICT_GOAL,
    ACTLI_TRIAL_HURT = ACTL_PREDICT_HURT, ///< With DIED: it is only hit, by a hazard with `damage`.
    ACTLI_TRIAL_STUCK = 8,
};

size_t actli_trial_size(const actl_stage *stage, uint16_t archetype);

/// Copies a live actor, between ticks or in `think`.
void actli_trial_copy(const actl_stage *stage, uint32_t slot, actli_trial *trial);

/// Makes a fresh actor. False if `feet` is out of range.
bool actli_trial_place(const actl_stage *stage, const actl_world *world, uint16_t archetype,
                       actl_vec2 feet, uint32_t tick, actli_trial *trial);

/// Runs one tick, and returns ACTLI_TRIAL_ bits. `world` is the stage's, or a trial world.
unsigned actli_trial_step(const actl_stage *stage, const actl_world *world, actli_trial *trial,
                          const actl_intent *intent);

/// A new built-in world of the level as it is before tick 0, for the caller to destroy. Its shapes
/// have the ids of the stage's own. A shape's tag is 1 more than the index of its level shape, or
/// of its object's first with that role. Objects that wait to be started set out on `late_tick`.
actl_world *actli_trial_world(actl_stage *stage, uint32_t late_tick, actl_error *error);

const actl_mover_desc *actli_stage_archetype_mover(const actl_stage *stage, uint16_t archetype);

/// What an actor was last told to want, before any system overrode it.
const actl_intent *actli_stage_commanded_intent(const actl_stage *stage, uint32_t slot);

// Saves. A patch may have moved or removed any actor, object or place, so a system's section refers
// to them through these calls. `archive` is the one that its hook was given. saves/ defines them.

enum {
    ACTLI_SAVED_NONE = -1, ///< The save has nothing there.
    ACTLI_SAVED_GONE = -2, ///< A patch has removed it: read what the save has of it, and drop that.
};

/// Whether the level has been edited since the save was written. False while writing.
bool actli_saved_level_changed(const actli_archive *archive);

/// Sections number slots as they were when the save was written. This is how many there were.
uint32_t actli_saved_slot_count(const actli_archive *archive);

/// Today's slot of the actor in such a slot, or ACTLI_SAVED_NONE or ACTLI_SAVED_GONE.
int32_t actli_saved_slot(const actli_archive *archive, uint32_t saved);

/// A handle, in 32 bits. That of an actor whom a patch has removed stays, and is stale.
void actli_archive_actor(actli_archive *archive, actl_actor *actor);

/// How far a resize has moved the contents of the room in play. Zero while writing.
actl_vec2 actli_saved_shift(const actli_archive *archive);

/// A point of the level, as a vec2. It moves with the level's contents when a map is resized.
void actli_archive_place(actli_archive *archive, actl_vec2 *place);

/// From version 2 on, a record of a list is a block, and so can gain fields at its end.
static inline actli_archive_block actli_open_record(actli_archive *archive) {
    return archive->version >= 2 ? actli_archive_open(archive) : (actli_archive_block){0};
}

static inline void actli_close_record(actli_archive *archive, actli_archive_block block) {
    if (archive->version >= 2) {
        actli_archive_close(archive, block);
    }
}

#endif

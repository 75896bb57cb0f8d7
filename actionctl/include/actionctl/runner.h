// The runner owns every running scenario (a scene), with the dialogues, command queues, flags and
// items. Starting a scene copies its steps and text into the runner's pool.
//
// A runner is plain data without pointers, so a copy of its first actl_runner_used bytes is a
// snapshot. Callbacks run and events appear only inside actl_runner_step: stopping, pausing or
// skipping a scene marks it, and so is as safe from inside a step as from outside. Strings that a
// runner gives out last until it next steps or is loaded. It belongs to one thread at a time.
//
// Locks, lines, menus and the camera are read off the running steps, so none can outlive a load.
// Lines and menus have ids, so an answer that comes late or twice never lands on the next one.
// Flags are 32-bit floats. Flags and scenes are searched linearly, which suits hundreds of them.
//
// Besides the constants below, these limits hold:
// - Scenes, flags and items share the script's `capacity`, which may be up to 64 MiB. Past it, a
//   start is refused, or the step warns and fails.
// - One skip runs about 16 million steps, counting each on each tick, and 1,000 rounds of a
//   `while`. The scene plays on from there.
// - A scenario may be nested 1,000 levels deep as written. With its calls expanded, it may take 4
//   MiB and 1,024 levels. More is an error.
#ifndef ACTIONCTL_RUNNER_H
#define ACTIONCTL_RUNNER_H

#include <actionctl/script.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /// How often a scene may, in one tick, repeat a loop or replace a step without time passing.
    /// The rest waits for the next tick, and the scene warns once.
    ACTL_MAX_INSTANT_REPEATS = 256,
    /// Once the scenes have emitted more events than this in one step, a skip goes on in the next.
    ACTL_MAX_SKIP_EVENTS = 750,
    ACTL_MAX_OPTIONS = 32, ///< In one state of a dialogue.
};

/// The bytes that a runner needs. That is 32 and twice the script's capacity, as a scene that ends
/// keeps its room until the next step.
ACTL_API size_t actl_runner_size(const actl_script *script);

/// Makes a runner in the caller's memory, which is aligned to 8. NULL if it is not. `seed` is for
/// the query `random`.
ACTL_API actl_runner *actl_runner_init(const actl_script *script, void *memory, uint64_t seed);

/// Makes a runner with the script's allocator. Destroy it before the script.
ACTL_API actl_runner *actl_runner_create(const actl_script *script, uint64_t seed,
                                         actl_error *error);

/// Frees a runner that actl_runner_create made. It runs no callback: for clean-ups, stop its scenes
/// and step once more.
ACTL_API void actl_runner_destroy(const actl_script *script, actl_runner *runner);

/// How many bytes at a runner's start hold all its state. It is a multiple of 8, and at least 32.
ACTL_API size_t actl_runner_used(const actl_runner *runner);

/// A hash that is equal for runners that will behave alike, as after a save and its load.
ACTL_API uint64_t actl_runner_hash(const actl_runner *runner);

/// Runs one tick of every scene, oldest first. It allocates nothing. `events` may be NULL.
ACTL_API actl_result actl_runner_step(const actl_script *script, actl_runner *runner, uint32_t tick,
                                      void *user, actl_events *events);

/// Shows the scenes what happened, for the steps `request` and `wait_for`. Call it after the
/// characters have stepped, with the tick's events.
ACTL_API actl_result actl_runner_observe(const actl_script *script, actl_runner *runner,
                                         const actl_event *events, size_t count, void *user);

/// The types of event that some step is waiting for, with the bit `1 << type` for each. Until the
/// next step, actl_runner_observe ignores events of other types, so they need not be passed.
ACTL_API uint64_t actl_runner_awaited(const actl_runner *runner);

// Scenes go by ids, which are never zero. A new one first runs on the next step.

/// Starts a step, or with a text, the scenario of that name. Returns its id, or zero on an error.
ACTL_API uint32_t actl_runner_start(const actl_script *script, actl_runner *runner,
                                    const actl_term *scenario, actl_error *error);

/// Stops a scene, and starts another under its id and in its place in a queue.
ACTL_API actl_result actl_runner_replace(const actl_script *script, actl_runner *runner,
                                         uint32_t scene, const actl_term *scenario,
                                         actl_error *error);

/// Stops a scene. Its lock, line and camera go at once; its clean-ups run before any other step
/// does.
ACTL_API actl_result actl_runner_stop(actl_runner *runner, uint32_t scene);

/// Pauses or resumes a scene. Paused, it lets go of its walkers and its line, and keeps its lock.
ACTL_API actl_result actl_runner_pause(actl_runner *runner, uint32_t scene, bool paused);

/// Skips a scene. The next step runs through the scene to its end, or to a choice, an endless loop
/// or a wait that it cannot meet. Zero skips every scene that is not in a queue, paused, or
/// `background()`.
ACTL_API actl_result actl_runner_skip(actl_runner *runner, uint32_t scene);

/// The id of the first scene of that name that has not ended, or zero.
ACTL_API uint32_t actl_runner_find(const actl_runner *runner, const char *name);

/// The id of one of the scenes that have not ended, oldest first; zero past the last.
ACTL_API uint32_t actl_runner_scene_at(const actl_runner *runner, size_t index);

/// The name of a scene, or NULL once it has ended.
ACTL_API const char *actl_runner_name(const actl_runner *runner, uint32_t scene);

/// The actor that a scene runs for, or zero. Its steps get it as `call->actor`.
ACTL_API uint32_t actl_runner_actor(const actl_runner *runner, uint32_t scene);

/// Sets the actor that a scene runs for.
ACTL_API actl_result actl_runner_set_actor(actl_runner *runner, uint32_t scene, uint32_t actor);

/// Tells the running scenes that the whole world has moved by `shift`, as when an update of the
/// game has resized the map. The coordinates in their steps are moved by as much from then on.
/// Shifts add up, and a NULL `shift` sets them back to zero.
ACTL_API actl_result actl_runner_shift(actl_runner *runner, const actl_vec2 *shift);

// A command queue is a named line of scenes, its packets, of which only the first runs.

/// Adds a packet at the back of a queue, or with `preempt` at the front. It takes a scenario and
/// returns an id as actl_runner_start does.
ACTL_API uint32_t actl_queue_push(const actl_script *script, actl_runner *runner, const char *queue,
                                  const actl_term *packet, bool preempt, actl_error *error);

/// Stops every packet of a queue. Their room is free at once.
ACTL_API actl_result actl_queue_clear(actl_runner *runner, const char *queue);

/// Pauses or resumes a queue, with the packets that are added to it meanwhile.
ACTL_API actl_result actl_queue_pause(actl_runner *runner, const char *queue, bool paused);

/// How many packets a queue has, the running one included.
ACTL_API uint32_t actl_queue_length(const actl_runner *runner, const char *queue);

/// What the game must show and obey.
typedef struct actl_scene_view {
    uint32_t line; ///< The id of the line being said, or zero. Of several, the newest.
    const char *speaker, *text;
    uint32_t line_ticks; ///< For how long it has been shown.
    bool awaits_confirm;

    uint32_t menu; ///< The id of the choice on offer, or zero.
    uint32_t option_count;
    const char *options[ACTL_MAX_OPTIONS];

    bool input_locked;
    bool skippable;      ///< actl_runner_skip with zero would find a scene.
    float camera_weight; ///< From 0, where the game would look, to 1, at `camera`.
    actl_vec2 camera;
    uint32_t locking_scene; ///< The id of a scene that locks input, or zero.
    uint32_t reserved[7];
} actl_scene_view;

/// Fills in the line, options, camera and lock that the scenes ask for now.
ACTL_API void actl_runner_view(const actl_runner *runner, actl_scene_view *view);

/// Ends a line that awaits confirm. Zero means the one in view. A stale id is ACTL_ERROR_NOT_FOUND.
ACTL_API actl_result actl_runner_confirm(actl_runner *runner, uint32_t line);

/// Picks one of the options in view, once. A `menu` of zero means the one in view.
ACTL_API actl_result actl_runner_choose(actl_runner *runner, uint32_t menu, int32_t option);

/// A flag, or with an `owner`, how many of an item that actor has. Zero if it was never set.
ACTL_API float actl_runner_get(const actl_runner *runner, const char *owner, const char *name);

/// Sets a flag, or with an `owner`, how many of an item that actor has.
ACTL_API actl_result actl_runner_set(actl_runner *runner, const char *owner, const char *name,
                                     float value);

/// The name of one of the flags, or of an owner's items, that are not zero; NULL past the last.
ACTL_API const char *actl_runner_list(const actl_runner *runner, const char *owner, size_t index);

/// Writes the runner in a portable form, scenes and all. Returns the size that it needs, and the
/// bytes are good only if that is within `capacity`. Zero for a bad argument, or inside a step.
ACTL_API size_t actl_runner_save(const actl_script *script, const actl_runner *runner, void *buffer,
                                 size_t capacity);

/// Reads a save, with this script or an edited one that still has the game's steps. Like restoring
/// a snapshot, it runs no callback. Steps may have been added or reordered, and a step's new locals
/// are zero. It refuses a save that is cut short, damaged or of a newer version, or that uses a
/// step which is gone or takes other arguments. On an error the runner is untouched.
ACTL_API actl_result actl_runner_load(const actl_script *script, actl_runner *runner,
                                      const void *data, size_t size, actl_error *error);

#ifdef __cplusplus
}
#endif

#endif

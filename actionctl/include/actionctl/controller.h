// A controller: one character's runtime state, and the step that decides what it does.
//
// A controller is actl_controller_size bytes of plain data without pointers, so memcpy saves and
// restores it, and equal histories give equal bytes. Every call takes the moveset that it was made
// for, and refuses one of another layout. Different controllers may step on different threads.
#ifndef ACTIONCTL_CONTROLLER_H
#define ACTIONCTL_CONTROLLER_H

#include <actionctl/moveset.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The bytes of a controller: a multiple of 8.
ACTL_API size_t actl_controller_size(const actl_moveset *moveset);

/// A hash of a controller's state, to compare between peers or runs of one build. It is the same
/// after a save and a load, whereas the controller's bytes, which include a cache, may differ. It
/// is zero for a bad argument.
ACTL_API uint64_t actl_controller_hash(const actl_moveset *moveset,
                                       const actl_controller *controller);

/// Makes a controller in the caller's memory, which is aligned to 8. NULL if it is not.
ACTL_API actl_controller *actl_controller_init(const actl_moveset *moveset, void *memory);

/// Makes a controller with the moveset's allocator. Destroy it before the moveset.
ACTL_API actl_controller *actl_controller_create(const actl_moveset *moveset, actl_error *error);

/// Frees a controller, and runs no callback: call actl_stop first if its actions must exit. From
/// one of its own callbacks, both calls take effect when the step ends.
ACTL_API void actl_controller_destroy(const actl_moveset *moveset, actl_controller *controller);

/// What a step is told. None of it is kept or changed.
typedef struct actl_input {
    const actl_intent *intent; ///< NULL: the same target and held buttons as on the last tick.
    const actl_body *body;     ///< NULL: the same as on the last tick.
    void *user;                ///< For callbacks and predicates.
    uint32_t actor;            ///< Copied into events.
    bool speculative;          ///< A trial, on a copy of the controller: events are dropped.
    void *reserved[1];
} actl_input;

/// Runs one tick: derives the ActionState, arbitrates each layer, and calls exit, enter and update.
/// It allocates nothing. `events` may be NULL. NaN or infinity in the input is refused. If an
/// action writes one, the velocity and shift become zero, and an ACTL_EVENT_WARNING names the
/// action.
ACTL_API actl_result actl_step(const actl_moveset *moveset, actl_controller *controller,
                               const actl_input *input, actl_output *out, actl_events *events);

/// Steps `count` controllers that lie `stride` bytes apart, each with its own input and output.
/// Controllers, outputs and (while they fit) events come out as from actl_step on each in turn, but
/// callbacks may run in another order, so they must not touch another controller of the call. One
/// that is refused does not stop the rest, and the first error is returned.
ACTL_API actl_result actl_step_many(const actl_moveset *moveset, actl_controller *first,
                                    size_t stride, size_t count, const actl_input *inputs,
                                    actl_output *outputs, actl_events *events);

/// Exits every running action and rejects every request, with `reason`, as before a respawn or the
/// character's removal. Histories, cooldowns, resources, health, the freeze and transient facts
/// start anew; other facts, numbers and disabled actions stay.
ACTL_API actl_result actl_stop(const actl_moveset *moveset, actl_controller *controller,
                               actl_reason reason, const actl_input *input, actl_events *events);

/// Exits every running action and rejects every request, with ACTL_REASON_PLACED, as for a
/// teleport. It drops pending impulses, ends `hurt` and forgets the histories of contacts and tags,
/// so there is no coyote time at the new place. Health, resources, cooldowns, facts and a pending
/// hit stay. `input` and `events` may be NULL.
ACTL_API actl_result actl_interrupt(const actl_moveset *moveset, actl_controller *controller,
                                    const actl_input *input, actl_events *events);

// The calls of this group take effect on the next step that is not frozen. Callbacks may make them
// too, on any controller; only actl_set_number refuses one that is in the middle of its step.

/// Asks for an AdhocAction. Each request gets one answer: an ENTER event with the signal as its
/// detail, or a REJECT event. At most 255 may be made for one signal between two steps.
ACTL_API actl_result actl_request(const actl_moveset *moveset, actl_controller *controller,
                                  int32_t signal, float payload);

/// Sets a plain fact.
ACTL_API actl_result actl_set_fact(const actl_moveset *moveset, actl_controller *controller,
                                   int32_t fact, bool value);

/// Sets a number, or what is left of a resource, within 0 and its maximum.
ACTL_API actl_result actl_set_number(const actl_moveset *moveset, actl_controller *controller,
                                     int32_t number, float value);

/// Allows or forbids an action for this character. The base layer's lowest cannot be forbidden.
ACTL_API actl_result actl_enable(const actl_moveset *moveset, actl_controller *controller,
                                 int32_t action, bool enabled);

/// Whether an action is allowed for this character. Every action is, until actl_enable forbids it.
ACTL_API bool actl_is_enabled(const actl_moveset *moveset, const actl_controller *controller,
                              int32_t action);

/// Ends an action if it is running, with the reason ACTL_REASON_CANCELLED, and rejects the pending
/// request for its signal likewise.
ACTL_API actl_result actl_cancel(const actl_moveset *moveset, actl_controller *controller,
                                 int32_t action);

/// Takes a hit: the fact `hit` holds for a tick, and `hurt` for `hurt_ticks`. `side` is the way
/// that it knocks, or 0 for backward. `knockback` is a velocity, or zero to leave that to the
/// moveset. The damage comes off the resource or number `health` at once, also during hit-stop. Of
/// several hits on one tick, the knockback is that of the strongest, whatever their order. A hit
/// that a guard stops only makes the fact `blocked` hold for a tick.
ACTL_API actl_result actl_hit(const actl_moveset *moveset, actl_controller *controller,
                              int32_t side, actl_vec2 knockback, float damage);

/// Takes a hit as actl_hit does, but no guard stops it. With actl_block, it is for a game that
/// decides by itself which hits are blocked.
ACTL_API actl_result actl_hit_unguarded(const actl_moveset *moveset, actl_controller *controller,
                                        int32_t side, actl_vec2 knockback, float damage);

/// Tells a character that its guard has stopped a hit: the fact `blocked` holds for a tick.
ACTL_API actl_result actl_block(const actl_moveset *moveset, actl_controller *controller);

/// Whether the character's guard would stop a hit that knocks it toward `side`, which is -1 or 1. A
/// `side` of 0 stands for a hit from the front.
ACTL_API bool actl_blocks_hit(const actl_moveset *moveset, const actl_controller *controller,
                              int32_t side);

/// Tells a character that one of its hitboxes has connected: the fact `struck` holds for a tick.
ACTL_API actl_result actl_strike(const actl_moveset *moveset, actl_controller *controller);

/// Adds to the velocity: a blast, a gust. Upward, it leaves the ground and spends coyote time.
ACTL_API actl_result actl_impulse(const actl_moveset *moveset, actl_controller *controller,
                                  actl_vec2 velocity);

/// Sets the vertical velocity: a spring, a stomp's bounce. Otherwise as actl_impulse.
ACTL_API actl_result actl_launch(const actl_moveset *moveset, actl_controller *controller,
                                 float vy);

/// Turns a character to -1 or 1.
ACTL_API actl_result actl_face(const actl_moveset *moveset, actl_controller *controller,
                               int32_t side);

/// Hit-stop for at least the next `ticks` steps. Arbitration, updates, histories, cooldowns and
/// buffers stop; presses, releases and hits are kept for the step after.
ACTL_API actl_result actl_freeze(const actl_moveset *moveset, actl_controller *controller,
                                 int32_t ticks);

/// The ActionState of the last step that was not frozen. It points into the controller.
ACTL_API const actl_state *actl_get_state(const actl_controller *controller);

/// Whether a fact of any kind held on the last step. A plain fact reads as it was last set.
ACTL_API bool actl_get_fact(const actl_moveset *moveset, const actl_controller *controller,
                            int32_t fact);

/// A number, or what is left of a resource.
ACTL_API float actl_get_number(const actl_moveset *moveset, const actl_controller *controller,
                               int32_t number);

/// A resource's maximum for this character, with modifiers applied. A number has no maximum, and
/// gives its initial value. An id of -1 gives 0.
ACTL_API float actl_get_max(const actl_moveset *moveset, const actl_controller *controller,
                            int32_t number);

/// A parameter's value for this character, with modifiers applied, as of the last step. `param` is
/// an id from actl_find_param. If it is -1, the result is `fallback`.
ACTL_API float actl_get_param(const actl_moveset *moveset, const actl_controller *controller,
                              int32_t param, float fallback);

/// Applies this character's modifiers of a parameter to `value`, for a game that keeps a value of
/// its own in the parameter's place. If `param` is -1, the result is `value`.
ACTL_API float actl_modify_param(const actl_moveset *moveset, const actl_controller *controller,
                                 int32_t param, float value);

/// A parameter as one action sees it: the action's own value, or else the moveset's, with modifiers
/// applied. If neither has one, the result is `fallback`. The action need not be running.
ACTL_API float actl_get_action_param(const actl_moveset *moveset, const actl_controller *controller,
                                     int32_t action, const char *name, float fallback);

/// A character's hitboxes and hurtbox on one tick. Offsets count from its feet, and are already
/// mirrored if it faces left or is upside down.
typedef struct actl_frame_data {
    actl_hitbox hitboxes[ACTL_MAX_LIVE_HITBOXES];
    int32_t hitbox_count;
    actl_vec2 hurtbox_offset, hurtbox_size; ///< A size of zero stands for the body.
} actl_frame_data;

/// Fills `data` with all of a character's boxes, given `out`, the output of its last step. It is
/// needed only if `out->has_frame_data` is set: otherwise the output holds every hitbox, and the
/// hurtbox is the body.
ACTL_API actl_result actl_get_frame_data(const actl_moveset *moveset,
                                         const actl_controller *controller, const actl_output *out,
                                         actl_frame_data *data);

/// What runs on a layer: with the events, all that animation needs.
typedef struct actl_active {
    const char *name;       ///< NULL if nothing runs.
    const char *phase_name; ///< NULL if it has no phases.
    int32_t action;         ///< -1 if nothing runs.
    int32_t frame, phase, phase_frame;
    int8_t facing; ///< As the last output had it.
    bool frozen;   ///< The next step will be frozen.
    uint32_t reserved[1];
    union {
        const char *pose;      ///< The phase's, or else the action's. NULL if neither has one.
        uint32_t pose_room[2]; ///< Private padding, for platforms with 32-bit pointers.
    };
} actl_active;

/// The action that runs on a layer, with its phase and frame. Layer 0 is the base.
ACTL_API actl_active actl_get_active(const actl_moveset *moveset, const actl_controller *controller,
                                     int32_t layer);

/// Writes the controller in a portable form that goes by names. Returns the size that it needs,
/// and the bytes are good only if that is within `capacity`. Zero for a bad argument.
ACTL_API size_t actl_controller_save(const actl_moveset *moveset, const actl_controller *controller,
                                     void *buffer, size_t capacity);

/// Reads what actl_controller_save wrote into actl_controller_size bytes, for this moveset or an
/// edited one. What is new starts as new, and what is gone is dropped; in place of a running action
/// that is gone, the next step picks another. On an error the memory is untouched.
ACTL_API actl_result actl_controller_load(const actl_moveset *moveset, actl_controller *controller,
                                          const void *data, size_t size, actl_error *error);

/// Hot reload: fills `next`, which has the size for `to`, from a controller of `from`, matching by
/// name. A running action that is gone, or has another behaviour or layer, exits, and a request
/// that nothing hears is rejected, as ACTL_REASON_RELOADED. `controller` is not to be stepped
/// again.
ACTL_API actl_result actl_controller_reload(const actl_moveset *from, actl_controller *controller,
                                            const actl_moveset *to, actl_controller *next,
                                            const actl_input *input, actl_events *events);

/// The bytes of scratch memory that actl_controller_transfer needs for any controller of `from`.
ACTL_API size_t actl_controller_transfer_size(const actl_moveset *from);

/// Does what actl_controller_reload does without allocating, for a character that changes its
/// moveset in play. `scratch` has actl_controller_transfer_size bytes.
ACTL_API actl_result actl_controller_transfer(const actl_moveset *from, actl_controller *controller,
                                              const actl_moveset *to, actl_controller *next,
                                              void *scratch, const actl_input *input,
                                              actl_events *events);

#ifdef __cplusplus
}
#endif

#endif

// An audit plays a level with an actor's real moves, and reports what it could touch, where it was
// trapped, and how it could cheat. See docs/playtesting.md.
//
// Whatever an audit says can be done, it has done on the stage, and it keeps the input that does
// it: a "way". What it could not do may still be possible. The same stage and budget give the same
// audit on every run. A trial tick is a tick that a search simulates.
#ifndef ACTIONCTL_AUDIT_H
#define ACTIONCTL_AUDIT_H

#include <actionctl/playtest.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum actl_finding_kind {
    ACTL_FINDING_OBJECT = 1, ///< A pickup, a checkpoint or a goal, reached or not.
    /// A place from which no way was found to a goal or to a death. In a level without a goal, a
    /// way back to the start will do. A trap with an `object` comes of spending that trigger too
    /// soon, and a death is no way out of it.
    ACTL_FINDING_TRAP = 2,
    ACTL_FINDING_MAP_EDGE = 3,        ///< A way out of the map. Its name is "left" or "right".
    ACTL_FINDING_SKIPPED_TRIGGER = 4, ///< A trigger that a way to a goal does not touch.
} actl_finding_kind;

typedef struct actl_finding {
    actl_finding_kind kind;
    actl_role role;   ///< Of an object or a trigger.
    const char *name; ///< Never NULL.
    const actl_level *room;
    int32_t object;     ///< Its index in that room, or -1.
    actl_bounds bounds; ///< For a trap or an edge, a point where the actor's feet were.
    int32_t way;        ///< For actl_audit_write_way; -1 for an object that was not reached.
    uint32_t ticks;     ///< How far into that way it happens.
} actl_finding;

/// A place where the audit found that the actor can stand or swim.
typedef struct actl_footing {
    const actl_level *room;
    actl_vec2 feet;
    bool doomed; ///< From there, the only ways that were found lead into a trap.
} actl_footing;

typedef struct actl_audit {
    const actl_finding *findings; ///< In the order of their kinds.
    size_t finding_count;
    const actl_footing *footings;
    size_t footing_count;
    size_t way_count;
    /// The search for objects and traps ended before the budget did. If not, an object that was not
    /// reached may not have been tried. A trap is reported only after a full search from it, in
    /// either case.
    bool complete;
    uint64_t trial_ticks; ///< How much of the budget was used.
} actl_audit;

enum { ACTL_DEFAULT_AUDIT_BUDGET = 40000000 }; ///< In trial ticks.

typedef struct actl_audit_desc {
    size_t size;
    actl_actor actor;
    const char *without;        ///< Actions that it must not use, as for actl_stage_forbid.
    uint64_t max_trial_ticks;   ///< The budget. Zero means ACTL_DEFAULT_AUDIT_BUDGET.
    actl_progress_fn *progress; ///< May be NULL.
    void *user;                 ///< For `progress`.
} actl_audit_desc;

/// Audits a stage from where it is, and puts it back as it was. Destroy the audit before the level.
ACTL_API actl_audit *actl_audit_create(actl_stage *stage, const actl_audit_desc *desc,
                                       actl_error *error);

/// Frees an audit, which may be NULL.
ACTL_API void actl_audit_destroy(actl_audit *audit);

/// Adds the commands of one of an audit's ways to a replay, from the tick at which the audit began.
ACTL_API actl_result actl_audit_write_way(const actl_audit *audit, size_t way, actl_replay *replay);

#ifdef __cplusplus
}
#endif

#endif

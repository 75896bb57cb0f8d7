// What the priority ladder knows of one actor: the controller from before its last step, its
// recent actions, and its last rejected request.
#ifndef DEMO_INSPECTOR_H
#define DEMO_INSPECTOR_H

#include <actionctl/explain.h>
#include <actionctl/stage.h>

enum { TIMELINE_TICKS = 300, NOTE_BYTES = 200 };

typedef struct timeline_tick {
    uint32_t tick_after; ///< The stage's tick once it had run; 0 if the slot is unused.
    int32_t action;
    uint16_t held;
    bool rejected;
} timeline_tick;

/// Starts zeroed, and must not move once it follows an actor.
typedef struct inspector {
    actl_actor actor;
    const actl_moveset *moveset;          ///< NULL while there is no copy.
    const actl_moveset *timeline_moveset; ///< Whose actions the timeline holds. Only compared.
    actl_controller *controller;
    size_t capacity;
    actl_input input;
    actl_intent intent;
    actl_body body;
    actl_explanation *last;                 ///< Of the last tick, while the ladder is open.
    timeline_tick timeline[TIMELINE_TICKS]; ///< By tick, modulo its length.
    char rejection[NOTE_BYTES], near_miss[NOTE_BYTES];
} inspector;

/// Starts afresh with an actor, or with the player if that one is gone.
void inspector_follow(inspector *inspector, actl_stage *stage, actl_actor actor);

/// Call it after each tick. Near misses cost an explanation a tick, so are sought only if `open`.
void inspector_tick(inspector *inspector, actl_stage *stage, bool open);

/// Call it after a rewind. Until a tick has run, it explains the one to come.
void inspector_refresh(inspector *inspector, const actl_stage *stage);

/// Call it before a reload, since an explanation must not outlive its moveset.
void inspector_forget(inspector *inspector);

/// The caller destroys it before the stage next changes. May be NULL.
actl_explanation *inspector_explain(const inspector *inspector);

/// What ran `age` ticks before the last one, or NULL if that is not known.
const timeline_tick *inspector_past(const inspector *inspector, const actl_stage *stage,
                                    uint32_t age);

void inspector_release(inspector *inspector);

#endif

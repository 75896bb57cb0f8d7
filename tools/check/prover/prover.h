// Proves things about a moveset. It writes one tick of arbitration as a Boolean formula, and asks
// the SAT solver PicoSAT, which only the tool links. The tick may start with any facts, requests,
// cooldowns, resources and histories, and with any action that can ever win running in any phase
// and frame.
//
// So a rule that passes holds on every tick that is not frozen, and a dead action never wins,
// provided that:
// - Parameters keep the file's values, but for its modifiers. --set and actl_moveset_tune make
//   another moveset. A maximum of 0 only switches a move off, so air_jump is not dead for air_jumps
//   = 0.
// - The body is one that the mover could give.
// - The game does not use actl_enable or actl_cancel on an action.
// - A behaviour that is marked `endless` never calls actl_finish. Any other behaviour, one that the
//   tool does not know, and a block that has a `finish` may finish on any tick.
// - The controller was not just loaded or reloaded from another version of the moveset.
//
// The prover knows:
// - How a number compares with constants and parameters. `vy > 0` excludes `vy <= 0`, and `vy > 5`
//   implies `vy > 1`.
// - Arithmetic on constants and parameters, so `speed > run_speed / 2` implies `speed > 0`. Any
//   other arithmetic is one unknown number, so `vx + vy > 1` excludes `vx + vy < 0`.
// - The sign of the difference of two numbers. `coins > price` excludes `price >= coins`.
// - Derived numbers such as `speed` and `fall_speed`, and ranges. `facing` is never 0, and a
//   resource lies between 0 and its maximum.
// - What up to four modifiers make of a parameter. With `modify p { when f  set 3 }`, `f` implies
//   `p == 3`. With more modifiers, or in a behaviour that has `derive`, it may have any value.
// - Windows. `f` implies `within(f, 2)`, which implies `within(f, 5)`.
// - That a tag holds just while an action or a phase that has it runs.
// - What the mover guarantees. `on_oneway` implies `on_ground`, where `vy` is 0. `on_wall` and
//   `at_ledge` imply `near_wall`. `water_depth` is 0 out of water.
// - The built-in facts. `has_target` and `reversing` follow from `move_x` and `vx`. `jumping`
//   implies `!on_ground && vy > 0`, `hit` implies `hurt`, and `toward_wall` implies `has_target`
//   and a wall. One `material` excludes another, and a press is a request.
//
// It knows nothing more of physics, nor what blocks, callbacks and predicates compute, nor how one
// tick's facts lead to the next's. So a counterexample may be a tick that play never reaches, and a
// dead action may be missed. A live action is never called dead.
//
// A counterexample is a fresh controller's first tick, and an ordinary one, if that will do. On an
// ordinary tick, facts and resources are as they start, no tag holds, and nothing is touched or
// held but the ground and what the action's own `when` mentions. Masking is judged on such ticks
// too.
//
// The solver's work on a moveset is capped by a count and not by a clock, at roughly five seconds
// for one question and ten for all. Shortening a finding has a small budget of its own, past which
// it may name more shadowing actions than it needs to. tests/text/time_check.py times hard
// movesets.
//
// The tests hold the prover to the real controller, by visiting every reachable state of small
// random movesets. Without modifiers, phases, requests or other memory the prover is exact, and
// with them nothing that it rules out ever happens. The tests also play the stock movesets at
// random against hundreds of proved claims.
#ifndef PROVER_H
#define PROVER_H

#include "circuit.h"

#include <actionctl/inspect.h>

typedef enum finding_kind {
    FINDING_DEAD,       ///< An action can never win.
    FINDING_IMPOSSIBLE, ///< A condition other than an action's `when` can never hold.
    FINDING_UNSET_TAG,  ///< A condition reads a tag that no action has.
    FINDING_NEVER,      ///< A rule can be broken.
    FINDING_UNDECIDED,  ///< The solver reached its limit.
    FINDING_MASKED,     ///< An action wins only in unusual cases. It is a warning.
} finding_kind;

typedef enum dead_cause {
    DEAD_BY_CONDITION,
    DEAD_BY_COST,
    DEAD_BY_SHADOW,
} dead_cause;

/// One line of a counterexample.
typedef struct clue {
    label_kind kind;
    const char *label;
    bool value;
    bool decisive; ///< The decisive ones break the rule, whatever the others are.
} clue;

typedef struct finding {
    finding_kind kind;
    actl_declaration declared; ///< What `name` is.
    const char *name;
    const char *field;     ///< Of an impossible condition: "while", "refill" and so on.
    const char *condition; ///< The one at fault, or NULL.
    dead_cause cause;
    /// The actions that shadow a dead or masked one, or those that win in a counterexample.
    ACTLI_ARRAY(const char *) actions;
    ACTLI_ARRAY(clue) clues;
    ACTLI_ARRAY(const char *) cases; ///< Those in which a masked action wins.
} finding;

/// The finding and its strings last for the call.
typedef void finding_fn(const finding *found, void *user);

/// `overrides` are other values that the moveset's parameters may have, as a level sets them.
void prove(const actl_moveset *moveset, const actl_param *overrides, size_t override_count,
           finding_fn *on_finding, void *user);

#endif

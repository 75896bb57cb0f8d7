// Playtesting: the expectations of an input file, the timing window of each of its presses, and
// the size of each move. docs/playtesting.md shows them through the `actionctl` command.
//
// What these functions return is the caller's to destroy. They allocate with the stage's allocator,
// and belong to the stage's thread. A trial tick is a tick that a search simulates.
#ifndef ACTIONCTL_PLAYTEST_H
#define ACTIONCTL_PLAYTEST_H

#include <actionctl/replay.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Hears many times a second how many ticks a search has simulated.
typedef void actl_progress_fn(uint64_t trial_ticks, void *user);

/// Whether an event belongs in the trace of an actor: it is that actor's, or a scenario's, or the
/// stage's. `seen(...)` counts the same events.
ACTL_API bool actl_event_concerns(const actl_event *event, actl_actor actor);

// Expectations.

/// The `expect`, `reachable` and `unreachable` lines of a replay, checked while a stage plays it.
typedef struct actl_test actl_test;

typedef struct actl_test_desc {
    size_t size;
    const actl_replay *replay; ///< It must outlive the test, and keep its expectations.
    actl_stage *stage;         ///< It must outlive the test.
    /// The budget of each search, in trial ticks. Zero means the default.
    uint64_t max_trial_ticks;
    actl_report_fn *report;     ///< Hears of each failure, with its line and the values.
    actl_progress_fn *progress; ///< May be NULL.
    void *user;                 ///< For `report` and `progress`.
} actl_test_desc;

typedef struct actl_test_status {
    size_t expectations; ///< The `expect`, `reachable` and `unreachable` lines.
    size_t hashes;       ///< The hashes of a recording, which actl_replay_step compares.
    size_t failures;     ///< Each failed line counts once, and so does each failed scenario.
    size_t unchecked;    ///< Lines that have not failed, but have a tick that was not checked.
    uint32_t end;        ///< One more than the last tick that an expectation names; or 0.
    uint32_t reserved[5];
} actl_test_status;

/// Reads a replay's expectations. It fails if one is not a condition.
ACTL_API actl_test *actl_test_create(const actl_test_desc *desc, actl_error *error);

/// Frees a test.
ACTL_API void actl_test_destroy(actl_test *test);

/// Checks the `reachable` and `unreachable` lines, from the stage as it is. Call it before the
/// first tick. The stage is put back as it was.
ACTL_API void actl_test_check_level(actl_test *test);

/// Checks the expectations of the tick that has just run, and that no scenario failed on it.
ACTL_API void actl_test_check_tick(actl_test *test);

/// Ends a test. Each line that has a tick which was not checked fails.
ACTL_API void actl_test_finish(actl_test *test);

/// Counts a test's expectations and its failures so far.
ACTL_API actl_test_status actl_test_get_status(const actl_test *test);

// Slack: how much earlier or later each press of a replay could come.

/// The unbroken range of ticks to which one of the player's presses can move, with its release.
typedef struct actl_press_window {
    uint32_t tick, earliest, latest;
    actl_button button;
    int32_t line;  ///< In the input file, or 0.
    bool complete; ///< If not, the budget ran out, and the window may be wider.
} actl_press_window;

typedef struct actl_slack {
    const actl_press_window *presses; ///< In the order of their ticks.
    size_t count;
    uint32_t end; ///< The trials ended before this tick, so no window reaches it.
    uint64_t trial_ticks;
} actl_slack;

/// Finds the window of each press of the descriptor's replay. It moves one press at a time, for as
/// long as the replay's `expect` lines hold. If there are none, the player must reach a goal before
/// the tick `goal_ticks`. Hashes are not compared. It fails if the replay fails with no press
/// moved. The stage is put back as it was.
ACTL_API actl_slack *actl_slack_create(const actl_test_desc *desc, uint32_t goal_ticks,
                                       actl_error *error);

/// Frees what actl_slack_create returned.
ACTL_API void actl_slack_destroy(actl_slack *slack);

// Measurements.

/// An action, from the press that starts it until it has ended and the body has landed. One that
/// starts in the air is measured from the take-off. Lengths are in metres.
typedef struct actl_measurement {
    const char *action;
    const char *input; ///< How it was played, such as "run, jump, jump at the apex".
    float height;      ///< Of its highest point.
    float distance;    ///< To the right, which is the way that it ran or faced.
    uint32_t ticks;
    /// The feet, from 0,0: `ticks` + 1 points, before the first tick and then after each.
    const actl_vec2 *path;
} actl_measurement;

typedef struct actl_measurements {
    const actl_measurement *moves;
    size_t count;
    const char *const *left_out; ///< The AdhocActions that it could not start, or that never ended.
    size_t left_out_count;
} actl_measurements;

/// Makes the level that actl_measurements_create needs: a long, flat floor. Free it with
/// actl_level_destroy. `allocator` may be NULL.
ACTL_API actl_level *actl_measurement_level_create(const actl_allocator *allocator,
                                                   actl_error *error);

/// Tries buttons on a stage's player, and measures each action that they start. The stage's level
/// must come from actl_measurement_level_create. An action that lasts as long as its button is held
/// is left out. The stage is put back as it was.
ACTL_API actl_measurements *actl_measurements_create(actl_stage *stage, actl_error *error);

/// Frees what actl_measurements_create returned.
ACTL_API void actl_measurements_destroy(actl_measurements *measurements);

#ifdef __cplusplus
}
#endif

#endif

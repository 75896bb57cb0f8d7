// What the playtest functions promise a game. tests/tool checks their results.
#include <actionctl/playtest.h>

#include "counting_allocator.h"
#include "scenes.h"

static const char *const input = "0 +right\n2 +jump\n3 -jump\n3 expect within(active(jump), 1)\n";

typedef bool attempt_fn(const play *run, actl_error *error);

static bool find_slack(const play *run, actl_error *error) {
    const actl_test_desc desc = {.replay = run->input, .stage = run->stage};
    actl_slack *slack = actl_slack_create(&desc, 0, error);
    const bool found = slack != NULL && slack->count == 2 && slack->presses[0].latest == 3 &&
                       slack->presses[1].latest == 3 && slack->presses[1].earliest == 2;
    cr_assert(found || slack == NULL);
    actl_slack_destroy(slack);
    return found;
}

static bool measure(const play *run, actl_error *error) {
    actl_measurements *measured = actl_measurements_create(run->stage, error);
    const bool found = measured != NULL && measured->count == 2;
    actl_measurements_destroy(measured);
    return found;
}

/// Fails each allocation in turn, and then none.
static void expect_no_trace_of(attempt_fn *attempt) {
    allocation_count count = {0};
    const actl_stage_desc desc = {.moveset_name = "basic", .allocator = counting_allocator(&count)};
    play run = play_start(actl_measurement_level_create(NULL, NULL), desc, input);
    const uint64_t hash = actl_stage_hash(run.stage);
    const long live = count.live;
    for (long failing = 1; count.calls >= count.fail_at; failing++) {
        count.fail_at = count.calls + failing;
        actl_error error = {0};
        cr_assert(attempt(&run, &error) || error.code == ACTL_ERROR_MEMORY, "%s", error.message);
        cr_assert(count.live == live && actl_stage_hash(run.stage) == hash);
    }
    play_end(&run);
}

Test(playtest, slack_leaves_the_stage_as_it_was_also_without_memory) {
    expect_no_trace_of(find_slack);
}

Test(playtest, measuring_leaves_the_stage_as_it_was_also_without_memory) {
    expect_no_trace_of(measure);
}

Test(playtest, a_missing_replay_or_stage_is_an_error) {
    actl_error error;
    cr_expect(!actl_test_create(&(actl_test_desc){0}, &error) && error.code == ACTL_ERROR_ARGUMENT);
    cr_expect(!actl_slack_create(NULL, 1, NULL) && !actl_measurements_create(NULL, NULL));
}

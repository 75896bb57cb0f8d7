// `actionctl slack`, against brute force. Every tick of a window is played from the start, through
// the library behind `actionctl sim`, and the ticks on both sides of each end through that command.
#include <actionctl/playtest.h>
#include <actionctl/save.h>
#include <actionctl/sim.h>

#include "fixtures.h"
#include "random.h"
#include "soak.h"

TestSuite(slack, .init = scratch_enter, .fini = scratch_leave);

enum { MAX_PRESSES = 4 };

typedef struct press {
    int tick, release; ///< The release is 0 if there is none.
    const char *button;
} press;

typedef struct course {
    press presses[MAX_PRESSES]; ///< In the order of their ticks.
    const char *lines;          ///< Flags and expectations.
    int ticks;
} course;

static void write_input(const course *run, size_t moved, int shift) {
    FILE *file = fopen("input", "w");
    cr_assert_not_null(file);
    for (size_t i = 0; i < MAX_PRESSES && run->presses[i].button != NULL; i++) {
        const press *each = &run->presses[i];
        const int by = i == moved ? shift : 0;
        fprintf(file, "%d +%s\n", each->tick + by, each->button);
        if (each->release > 0) {
            fprintf(file, "%d -%s\n", each->release + by, each->button);
        }
    }
    cr_assert(fputs(run->lines, file) >= 0 && fclose(file) == 0);
}

static outcome run_command(const char *command, const course *run, const char *last_flag) {
    char ticks[16];
    (void)snprintf(ticks, sizeof ticks, "%d", run->ticks);
    return ACTIONCTL(command, gym, "--input", "input", "--ticks", ticks, last_flag);
}

static bool passes_in_sim(const course *run, size_t moved, int shift) {
    write_input(run, moved, shift);
    const outcome played = run_command("sim", run, NULL);
    return played.status == 0 &&
           (strstr(run->lines, "expect") != NULL || strstr(played.out, "\"goal\"") != NULL);
}

/// Plays on a stage at tick 0, and puts it back.
static bool passes_in_library(actl_stage *stage, const course *run, size_t moved, int shift) {
    static char start[1 << 18];
    const size_t size = actl_stage_snapshot(stage, start, sizeof start);
    write_input(run, moved, shift);
    actl_replay *replay = actl_replay_load("input", NULL, NULL);
    actl_test *test = actl_test_create(&(actl_test_desc){.replay = replay, .stage = stage}, NULL);
    cr_assert_not_null(test);
    bool has_won = false;
    for (int tick = 0; tick < run->ticks && actl_replay_step(replay, stage, NULL) == ACTL_OK;
         tick++) {
        actl_test_check_tick(test);
        for (uint32_t i = 0; i < actl_stage_events(stage)->count; i++) {
            has_won |= actl_stage_events(stage)->items[i].type == ACTL_EVENT_GOAL;
        }
    }
    actl_test_finish(test);
    const actl_test_status status = actl_test_get_status(test);
    actl_test_destroy(test);
    actl_replay_destroy(replay);
    cr_assert_eq(actl_stage_restore(stage, start, size), ACTL_OK);
    return status.expectations > 0 ? status.failures == 0 : has_won;
}

/// The last tick to which a press can move in a direction, which is -1 or 1.
static int find_end(actl_stage *stage, const course *run, size_t moved, int direction) {
    const int tick = run->presses[moved].tick;
    const int room = direction < 0 ? tick : run->ticks - 1 - tick;
    int steps = 0;
    while (steps < room && passes_in_library(stage, run, moved, (steps + 1) * direction)) {
        steps++;
    }
    cr_expect(steps == 0 || passes_in_sim(run, moved, steps * direction));
    cr_expect(steps == room || !passes_in_sim(run, moved, (steps + 1) * direction));
    return tick + steps * direction;
}

/// Returns the width of the narrowest window.
static int compare_with_brute_force(const course *run) {
    write_input(run, 0, 0);
    json_t *result = line_of(expect(run_command("slack", run, "--json"), 0, NULL).out, 0);
    const json_t *windows = json_object_get(result, "presses");
    const char *const arguments[] = {gym, "--input", "input", "--quiet"};
    actl_sim *sim =
        actl_sim_create(&(actl_sim_desc){.arguments = arguments, .argument_count = 4}, NULL);
    cr_assert_eq(actl_sim_open(sim, NULL), ACTL_OK);
    int narrowest = run->ticks;
    size_t count = 0;
    for (; count < MAX_PRESSES && run->presses[count].button != NULL; count++) {
        const int tick = run->presses[count].tick;
        const int earliest = find_end(actl_sim_stage(sim), run, count, -1);
        const int latest = find_end(actl_sim_stage(sim), run, count, 1);
        const json_t *window = json_array_get(windows, count);
        cr_expect_str_eq(text_of(window, "button"), run->presses[count].button);
        cr_expect(number_of(window, "tick") == tick && number_of(window, "earliest") == earliest &&
                      number_of(window, "latest") == latest,
                  "the press of tick %d has %g to %g, not %d to %d", tick,
                  number_of(window, "earliest"), number_of(window, "latest"), earliest, latest);
        narrowest = latest - earliest + 1 < narrowest ? latest - earliest + 1 : narrowest;
    }
    cr_expect_eq(json_array_size(windows), count);
    actl_sim_destroy(sim);
    json_decref(result);
    return narrowest;
}

Test(slack, equals_brute_force_when_the_goal_must_be_reached) {
    const course run = {{{4, 0, "right"}, {42, 66, "jump"}}, "flag --spawn 125,1\n", 112};
    const int narrowest = compare_with_brute_force(&run);
    cr_expect(narrowest > 1 && narrowest < 30, "%d", narrowest);
}

Test(slack, equals_brute_force_with_histories_and_a_press_that_passes_another) {
    const course run = {{{6, 9, "jump"}, {12, 30, "jump"}, {20, 21, "shoot"}},
                        "flag --physics builtin\n0..49 expect y < 5\n"
                        "35 expect within(y > 3.5, 8)\n49 expect seen(emit, shot)\n",
                        50};
    compare_with_brute_force(&run);
}

Test(slack, equals_brute_force_for_seeded_presses) {
    static const char *const buttons[] = {"jump", "dash", "right", "attack", "left"};
    for (uint64_t round = 0; round < soak_count(2); round++) {
        uint64_t seed = round;
        course run = {.lines = "", .ticks = 40};
        for (int i = 0; i < 3; i++) {
            const int tick = 8 * i + random_below(&seed, 8);
            run.presses[i] =
                (press){tick, tick + 1 + random_below(&seed, 6), buttons[random_below(&seed, 5)]};
        }
        // The expectation is that it ends near where it does.
        write_input(&run, 0, 0);
        json_t *end = line_of(run_command("sim", &run, "--quiet").out, 0);
        char lines[128];
        (void)snprintf(lines, sizeof lines, "39 expect abs(x - %f) < 0.2 && abs(y - %f) < 0.2\n",
                       number_of(end, "x"), number_of(end, "y"));
        json_decref(end);
        run.lines = lines;
        compare_with_brute_force(&run);
    }
}

Test(slack, a_file_that_fails_as_it_is_has_none) {
    write_text("input", "0 +right\n9 expect vx < 0\n");
    cr_expect_str_empty(expect(ACTIONCTL("slack", gym, "--input", "input"), 1, "input:2:").out);
    write_text("input", "0 +right\n");
    expect(ACTIONCTL("slack", gym, "--input", "input"), 1, "reaches no goal in 600 ticks");
    expect(ACTIONCTL("slack", gym), 2, "--input is needed");
}

Test(slack, ignores_the_hashes_of_a_recording_and_names_the_tightest_press) {
    write_text("input", "10 +jump\n12 +shoot\n10..12 expect within(active(jump), 3)\n");
    expect(ACTIONCTL("sim", gym, "--input", "input", "--ticks", "70", "--record", "rec"), 0, NULL);
    const outcome run = expect(ACTIONCTL("slack", "--input", "rec"), 0, NULL);
    cr_expect_not_null(strstr(run.out, "The tightest is jump on tick 10: 2 ticks, or 33 ms."), "%s",
                       run.out);
}

Test(slack, says_which_windows_its_budget_cut_short_and_repeats_its_answer) {
    write_text("input", "5 +jump\n100 +shoot\n5 expect active(jump)\n300 expect on_ground\n");
    const char *const arguments[] = {TOOL,     "slack",    gym,     "--input", "input",
                                     "--json", "--budget", "0.001", NULL};
    char *first = strdup(expect(run_tool("stdout", arguments), 0, "1 of the windows").out);
    cr_expect(strstr(first, "\"earliest\":5,\"latest\":5}") && strstr(first, "\"incomplete\":true"),
              "%s", first);
    cr_expect_str_eq(run_tool("stdout", arguments).out, first);
    free(first);
    expect(ACTIONCTL("slack", gym, "--input", "input", "--budget", "0"), 2, "millions of ticks");
}

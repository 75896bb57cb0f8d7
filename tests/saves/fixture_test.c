// The files in version1/ were written by the first release, and every later one must open them.
#include <actionctl/navigation.h>
#include <actionctl/sim.h>
#include <actionctl/stage_brains.h>
#include <actionctl/stage_combat.h>

#include "counting_allocator.h"
#include "scenes.h"

#define FOLDER "tests/stage/version1/"

static const actl_stage_desc thief = {.moveset_name = FOLDER "thief.actl"};

static bool is_enabled(const play *run, const char *name) {
    size_t index = 0;
    while (strcmp(actl_level_object_at(run->level, index)->name, name) != 0) {
        index++;
    }
    actl_object_state state;
    return actl_stage_object(run->stage, index, &state) == ACTL_OK && state.enabled;
}

Test(version_1, the_save_opens_on_either_back_end_and_everything_in_it_goes_on) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        actl_stage_desc desc = thief;
        desc.physics = backend_at(backend);
        play run = play_start(load_level(FOLDER "vault.tmx"), desc, "");
        actl_error error;
        cr_assert_eq(actl_stage_load_file(run.stage, FOLDER "vault.save", &error), ACTL_OK, "%s",
                     error.message);
        const actl_actor guard = actl_stage_find(run.stage, "guard");
        const actl_actor cat = actl_stage_find(run.stage, "cat");
        cr_assert_eq(actl_stage_tick(run.stage), 60);
        cr_assert_float_eq(play_body(&run).position.x, 6.5, 0.001);
        cr_assert_float_eq(play_actor(&run, run.player).home.x, 4, 0.001);
        cr_assert_not(is_enabled(&run, "coin"));
        cr_assert_str_eq(actl_stage_projectile_at(run.stage, 0)->kind, "dart");
        cr_assert_eq(actl_stage_route_status(run.stage, cat), ACTL_ROUTE_MOVING);

        play_to(&run, 70);
        cr_assert_str_eq(play_action(&run), "attack");
        cr_assert_str_eq(actl_stage_brain_state(run.stage, guard), "awake");
        play_step(&run);
        cr_assert_str_eq(play_action(&run), "idle");
        cr_assert_gt(play_until(&run, ACTL_EVENT_SCENARIO_END, 120), 85);
        cr_assert_not_null(play_event(&run, ACTL_EVENT_EMIT, "escaped"));
        play_to(&run, 240);
        cr_assert_str_eq(actl_stage_brain_state(run.stage, guard), "bored");
        cr_assert_float_eq(play_actor(&run, cat).body.position.x, 11, 0.2);
        play_end(&run);
    }
}

static actl_sim *create_sim(const char *const *arguments, size_t count, actl_allocator allocator,
                            actl_error *error) {
    const actl_sim_desc desc = {
        .arguments = arguments,
        .argument_count = count,
        .stage = &(actl_stage_desc){.allocator = allocator},
    };
    return actl_sim_create(&desc, error);
}

Test(version_1, the_recording_plays_with_its_settings) {
    const char *arguments[] = {"--input", FOLDER "vault.rec"};
    actl_error error;
    actl_sim *sim = create_sim(arguments, 2, (actl_allocator){0}, &error);
    cr_assert_eq(actl_sim_open(sim, &error), ACTL_OK, "%s", error.message);

    cr_assert_eq(actl_sim_ticks(sim), 141);
    play run = {.stage = actl_sim_stage(sim), .input = actl_sim_replay(sim)};
    run.player = actl_stage_find(run.stage, "player");
    play_to(&run, 96);
    cr_assert_str_eq(play_action(&run), "jump");
    cr_assert_float_eq(play_body(&run).velocity.y, 10, 0.51);
    cr_assert(play_body(&run).position.x > 5.45 && play_body(&run).position.x < 5.95);
    play_to(&run, 145);
    cr_assert_str_eq(play_action(&run), "hurt");
    cr_assert_eq(run.counts[ACTL_EVENT_SCENARIO_END], 1);
    actl_sim_destroy(sim);
}

Test(memory, each_failed_allocation_of_a_run_with_a_recording_and_a_save_is_an_error) {
    const char *arguments[] = {"--input", FOLDER "vault.rec", "--load", FOLDER "vault.save"};
    bool opened = false;
    for (long fail_at = 1; !opened; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        actl_error error = {0};
        actl_sim *sim = create_sim(arguments, 4, counting_allocator(&count), &error);
        opened = sim != NULL && actl_sim_open(sim, &error) == ACTL_OK;
        actl_sim_destroy(sim);
        if (count.live != 0 ||
            (opened ? count.calls >= fail_at : error.code != ACTL_ERROR_MEMORY)) {
            cr_assert_fail("allocation %ld: %ld leaked; %s", fail_at, count.live, error.message);
        }
    }
}

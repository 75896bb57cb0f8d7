#include "counting_allocator.h"
#include "scenes.h"

static const char *const yard = "tests/stage/data/yard.tmx";

Test(snapshots, every_tick_of_random_play_repeats_after_a_rollback) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        const actl_stage_desc desc = {.physics = backend_at(backend), .crowd = 2};
        play run = play_start(load_level(yard), desc, "");
        add_random_input(&run, 1, 700);
        check_sync(&run, 700);
        cr_assert(run.counts[ACTL_EVENT_PICKUP] > 0 && run.counts[ACTL_EVENT_RESPAWN] > 0);
        play_end(&run);
    }
}

Test(snapshots, a_restore_brings_back_pickups_and_actors_and_the_events_repeat) {
    play run = play_basic(0, "P o  \n#####", "<object type='actor' name='cat' x='64' y='16'/>",
                          "0 +right");
    const size_t size = actl_stage_snapshot(run.stage, NULL, 0);
    void *snapshot = malloc(size);
    cr_assert_eq(actl_stage_snapshot(run.stage, snapshot, size), size);
    const actl_actor cat = actl_stage_find(run.stage, "cat");
    const int taken = play_until(&run, ACTL_EVENT_PICKUP, 60);
    cr_assert_gt(taken, 0);
    cr_assert_eq(actl_stage_remove(run.stage, cat), ACTL_OK);

    cr_assert_eq(actl_stage_restore(run.stage, snapshot, size - 1), ACTL_ERROR_FORMAT);
    cr_assert_eq(actl_stage_restore(run.stage, snapshot, size), ACTL_OK);
    cr_assert_eq(actl_stage_find(run.stage, "cat"), cat);
    cr_assert_eq(play_until(&run, ACTL_EVENT_PICKUP, 60), taken);
    cr_assert_eq(play_event(&run, ACTL_EVENT_PICKUP, "o")->tick, (uint32_t)taken);
    free(snapshot);
    play_end(&run);
}

Test(snapshots, fit_a_stage_made_the_same_way_and_no_other) {
    play run = play_basic(0, "P   \n####", "", "0 +right");
    play twin = play_basic(0, "P   \n####", "", "");
    play other = play_basic(0, "P    \n#####", "", "");
    play_to(&run, 9);
    const size_t size = actl_stage_snapshot(run.stage, NULL, 0);
    void *snapshot = malloc(size);
    (void)actl_stage_snapshot(run.stage, snapshot, size);
    cr_assert_eq(actl_stage_restore(twin.stage, snapshot, size), ACTL_OK);
    cr_assert_eq(actl_stage_hash(twin.stage), actl_stage_hash(run.stage));
    cr_assert_eq(actl_stage_restore(other.stage, snapshot, size), ACTL_ERROR_FORMAT);
    free(snapshot);
    play_end(&run);
    play_end(&twin);
    play_end(&other);
}

Test(snapshots, their_size_does_not_grow_with_spare_room) {
    play small = play_start(load_level(yard), (actl_stage_desc){.spare_actors = 1}, "");
    play large = play_start(load_level(yard), (actl_stage_desc){.spare_actors = 5000}, "");
    cr_assert_eq(actl_stage_snapshot(small.stage, NULL, 0),
                 actl_stage_snapshot(large.stage, NULL, 0));
    cr_assert_eq(actl_stage_hash(small.stage), actl_stage_hash(large.stage));
    play_end(&small);
    play_end(&large);
}

Test(snapshots, the_hash_sees_held_buttons_switches_and_other_actors) {
    play run = play_basic(0, "P o  \n#####", "<object type='actor' name='cat' x='64' y='16'/>", "");
    uint64_t hashes[4] = {actl_stage_hash(run.stage)};
    (void)actl_stage_set_intent(run.stage, run.player, &(actl_intent){.held = ACTL_BUTTON_GRAB});
    hashes[1] = actl_stage_hash(run.stage);
    (void)actl_stage_enable_object(run.stage, 1, false);
    hashes[2] = actl_stage_hash(run.stage);
    const actl_actor_info cat = play_actor(&run, actl_stage_find(run.stage, "cat"));
    (void)actl_freeze(cat.moveset, cat.controller, 3);
    hashes[3] = actl_stage_hash(run.stage);
    cr_assert(hashes[0] != hashes[1] && hashes[1] != hashes[2] && hashes[2] != hashes[3]);
    play_end(&run);
}

Test(memory, a_tick_a_snapshot_and_a_restore_allocate_nothing) {
    allocation_count count = {0};
    const actl_stage_desc desc = {.crowd = 20, .allocator = counting_allocator(&count)};
    play run = play_start(load_level(yard), desc, "");
    add_random_input(&run, 2, 600);
    const size_t capacity = actl_stage_snapshot_capacity(run.stage);
    void *snapshot = malloc(capacity);
    const long calls = count.calls;
    for (int tick = 0; tick < 600; tick++) {
        play_step(&run);
        (void)actl_stage_remove(run.stage,
                                actl_stage_spawn(run.stage, &(actl_actor_desc){0}, NULL));
        (void)actl_stage_snapshot(run.stage, snapshot, capacity);
        cr_assert_eq(actl_stage_restore(run.stage, snapshot, capacity), ACTL_OK);
    }
    cr_assert_eq(count.calls, calls);
    free(snapshot);
    play_end(&run);
    cr_assert_eq(count.live, 0);
}

// Objects that are added, removed and moved in play.
#include "yard.h"

#define LIFT(moving)                                                                               \
    OBJECT("solid", "lift", 96, 64,                                                                \
           PROPERTY("dy", "2") PROPERTY("ticks", "40") PROPERTY("moving", moving))

Test(added, a_block_stops_the_player_until_it_is_removed) {
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard(FIELD, "", backend_at(i), "0 +right");
        const size_t block = add(
            &run,
            (actl_object_desc){.role = ACTL_ROLE_SOLID, .position = {5.5F, 1}, .extent = {1, 3}});
        play_to(&run, 60);
        assert_near(play_body(&run).position.x, 5 - play_body(&run).size.x / 2);
        assert_ok(actl_stage_remove_object(run.stage, block));
        cr_assert_eq(actl_stage_remove_object(run.stage, block), ACTL_ERROR_NOT_FOUND);
        play_to(&run, 100);
        cr_assert_gt(play_body(&run).position.x, 7);
        play_end(&run);
    }
}

Test(added, a_dropped_coin_has_the_properties_of_its_original_and_frees_its_place_when_taken) {
    const char *coin =
        OBJECT("pickup", "coin", 0, 0, PROPERTY("enabled", "false") PROPERTY("value", "5"));
    play run =
        play_start(load_text(yard_text(FIELD, coin)), (actl_stage_desc){.spare_objects = 1}, "");
    const actl_object_desc drop = {.like = actl_level_object_find(run.level, "coin"),
                                   .position = {1.5F, 1}};
    for (int taken = 1; taken <= 10; taken++) {
        const size_t object = add(&run, drop);
        actl_error error;
        cr_assert_eq(actl_stage_add_object(run.stage, &drop, NULL, &error), ACTL_ERROR_CAPACITY);
        cr_assert_not_null(strstr(error.message, "spare_objects"));
        play_step(&run);
        const actl_event *event = play_event(&run, ACTL_EVENT_PICKUP, "coin");
        cr_assert(event != NULL && event->other == object + 1, "coin %d", taken);
        cr_assert_eq(
            actl_level_number(actl_stage_object_at(run.stage, object)->properties, "value", 0), 5);
        cr_assert(state_of(&run, object).removed);
    }
    play_end(&run);
}

Test(added, a_trigger_that_is_replaced_gives_its_exit_by_its_own_name) {
    play run = start_yard(FIELD, "", NULL, "");
    actl_object_desc zone = {.name = "first", .role = ACTL_ROLE_TRIGGER, .position = {1.5F, 1}};
    const size_t first = add(&run, zone);
    play_to(&run, 5);
    assert_ok(actl_stage_remove_object(run.stage, first));
    zone.name = "second";
    add(&run, zone);
    play_step(&run);
    cr_assert_not_null(play_event(&run, ACTL_EVENT_TRIGGER_EXIT, "first"));
    cr_assert_not_null(play_event(&run, ACTL_EVENT_TRIGGER_ENTER, "second"));
    play_end(&run);
}

Test(added, a_spring_launches_a_ladder_has_a_top_and_a_checkpoint_is_a_home) {
    play run = start_yard(FIELD, "", NULL, "");
    const size_t spring =
        add(&run, (actl_object_desc){.role = ACTL_ROLE_SPRING, .position = {1.5F, 1}});
    play_to(&run, 3);
    cr_assert_gt(play_body(&run).velocity.y, 15);
    assert_ok(actl_stage_remove_object(run.stage, spring));
    add(&run,
        (actl_object_desc){.role = ACTL_ROLE_LADDER, .position = {1.5F, 1}, .extent = {1, 2}});
    play_to(&run, 120);
    assert_near(play_body(&run).position.y, 3);
    add(&run, (actl_object_desc){.role = ACTL_ROLE_CHECKPOINT, .position = {9.5F, 1}});
    assert_ok(actl_stage_teleport(run.stage, run.player, (actl_vec2){9.5F, 1}));
    play_to(&run, 125);
    assert_near(play_actor(&run, run.player).home.x, 9.5);
    play_end(&run);
}

Test(added, a_faulty_object_is_refused_and_changes_nothing) {
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard(FIELD, "", backend_at(i), "");
        const actl_level_object foreign = {0};
        const actl_object_desc faulty[] = {
            {.role = ACTL_ROLE_CRATE},
            {.role = ACTL_ROLE_SOLID, .position = {NAN, 0}},
            {.role = ACTL_ROLE_SOLID, .extent = {-1, 1}},
            {.role = ACTL_ROLE_SOLID, .position = {ACTL_MAX_COORDINATE, 0}, .extent = {50, 1}},
            {.name = "a name that is a good deal longer than any actor's could be"},
            {.like = &foreign},
            {.like_tile = &(actl_vec2){3, 3}},
        };
        const uint64_t hash = actl_stage_hash(run.stage);
        for (size_t k = 0; k < sizeof faulty / sizeof *faulty; k++) {
            cr_assert_eq(actl_stage_add_object(run.stage, &faulty[k], NULL, NULL),
                         ACTL_ERROR_ARGUMENT, "%zu", k);
        }
        cr_assert_eq(actl_stage_move_object(run.stage, 0, (actl_vec2){NAN, 0}, 1),
                     ACTL_ERROR_ARGUMENT);
        cr_assert_eq(actl_stage_move_object(run.stage, 99, (actl_vec2){0, 0}, 1),
                     ACTL_ERROR_NOT_FOUND);
        cr_assert_eq(actl_stage_start_object(run.stage, 0), ACTL_ERROR_UNSUPPORTED);
        cr_assert_eq(actl_stage_hash(run.stage), hash);
        play_end(&run);
    }
}

Test(moved, a_lift_waits_to_be_started_carries_its_rider_and_resumes_where_it_stopped) {
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard(FIELD, LIFT("false"), backend_at(i), "");
        const size_t lift = object_named(&run, "lift");
        assert_ok(actl_stage_teleport(run.stage, run.player, (actl_vec2){6.5F, 2}));
        play_to(&run, 30);
        assert_near(play_body(&run).position.y, 2);
        assert_ok(actl_stage_start_object(run.stage, lift));
        for (int tick = 1; tick <= 20; tick++) {
            play_step(&run);
            cr_assert(play_body(&run).on_ground);
            assert_near(play_body(&run).position.y, 2 + tick * 0.05);
        }
        assert_ok(actl_stage_stop_object(run.stage, lift));
        play_to(&run, 100);
        assert_near(play_body(&run).position.y, 3);
        assert_near(state_of(&run, lift).offset.y, 1);
        assert_ok(actl_stage_start_object(run.stage, lift));
        play_to(&run, 130);
        assert_near(play_body(&run).position.y, 3.5);
        assert_near(state_of(&run, lift).offset.y, 1.5);
        assert_near(state_of(&run, lift).previous_offset.y, 1.55);
        cr_assert_eq(run.counts[ACTL_EVENT_LAND], 0);
        play_end(&run);
    }
}

Test(moved, an_object_glides_to_a_place_with_its_rider_and_stays) {
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard(FIELD, OBJECT("solid", "raft", 96, 48, ""), backend_at(i), "");
        const size_t raft = object_named(&run, "raft");
        assert_ok(actl_stage_teleport(run.stage, run.player, (actl_vec2){6.5F, 3}));
        play_to(&run, 5);
        assert_ok(actl_stage_move_object(run.stage, raft, (actl_vec2){12.5F, 3}, 60));
        play_to(&run, 200);
        assert_near(play_body(&run).position.x, 12.5);
        assert_near(play_body(&run).position.y, 4);
        cr_assert(!is_solid_at(&run, 6.5F, 2.5F));
        assert_ok(actl_stage_enable_object(run.stage, raft, false));
        cr_assert(!is_solid_at(&run, 12.5F, 3.5F));
        assert_ok(actl_stage_move_object(run.stage, raft, (actl_vec2){3.5F, 2}, 0));
        cr_assert(!is_solid_at(&run, 3.5F, 2.5F));
        assert_ok(actl_stage_enable_object(run.stage, raft, true));
        cr_assert(is_solid_at(&run, 3.5F, 2.5F));
        play_end(&run);
    }
}

Test(moved, a_crate_is_put_elsewhere_on_either_back_end) {
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard("\n P   B\n############", "", backend_at(i), "");
        assert_ok(
            actl_stage_move_object(run.stage, object_named(&run, "B"), (actl_vec2){9.5F, 1}, 0));
        play_to(&run, 30);
        cr_assert(is_solid_at(&run, 9.5F, 1.5F) && !is_solid_at(&run, 5.5F, 1.5F));
        assert_near(state_of(&run, object_named(&run, "B")).offset.x, 4);
        play_end(&run);
    }
}

Test(moved, a_copy_of_a_lift_sets_out_when_it_is_added) {
    play run = start_yard(FIELD, LIFT("true"), NULL, "");
    play_to(&run, 25);
    const size_t copy =
        add(&run, (actl_object_desc){.like = actl_level_object_find(run.level, "lift"),
                                     .position = {12.5F, 1}});
    play_to(&run, 65);
    assert_near(state_of(&run, copy).offset.y, 2);
    cr_assert(is_solid_at(&run, 12.5F, 3.5F) && !is_solid_at(&run, 12.5F, 1.5F));
    play_end(&run);
}

// What a body meets of a neighbouring room, while play is in this one.
#include <actionctl/system.h>

#include "worlds.h"

TestSuite(border, .init = scratch_enter, .fini = scratch_leave);

static bool is_solid_at(const play *run, float x, float y) {
    return !actl_world_fits(actl_stage_world(run->stage), (actl_vec2){x, y},
                            (actl_vec2){0.1F, 0.1F});
}

static size_t object_named(const play *run, const char *name) {
    size_t object = 0;
    cr_assert_eq(actl_stage_find_object(run->stage, name, &object), ACTL_OK);
    return object;
}

Test(border, a_named_wall_stops_the_player_unless_it_is_switched_off) {
    write_two_rooms("", THING(50, "solid", "gate", 0, "")
                            THING(51, "solid", "trap", 32, PROPERTY("enabled", "false")));
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run = play_world((actl_stage_desc){.physics = backend_at(backend)}, "0 +right");
        play_to(&run, 120);
        cr_assert(run.counts[ACTL_EVENT_ROOM] == 0 && play_body(&run).on_wall == 1);
        cr_assert_not(is_solid_at(&run, 12.5F, 1.5F));
        go_to_room(&run, "east", NULL);
        actl_stage_enable_object(run.stage, object_named(&run, "gate"), false);
        actl_stage_enable_object(run.stage, object_named(&run, "trap"), true);
        go_to_room(&run, "west", NULL);
        cr_assert(!is_solid_at(&run, 10.5F, 1.5F) && is_solid_at(&run, 12.5F, 1.5F));
        play_end(&run);
    }
}

Test(border, has_what_was_dug_moved_and_added_there_also_after_a_restore_or_a_load) {
    write_two_rooms("", THING(50, "solid", "block", 96, ""));
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        const actl_stage_desc desc = {.physics = backend_at(backend)};
        play run = play_world(desc, "");
        play other = play_world(desc, "");
        const bytes fresh = snapshot_of(run.stage);
        go_to_room(&run, "east", NULL);
        actl_stage_enable_tile(run.stage, NULL, (actl_vec2){1.5F, 0.5F}, false);
        actl_stage_enable_tile(run.stage, NULL, (actl_vec2){3.5F, 0.5F}, false);
        actl_stage_move_object(run.stage, object_named(&run, "block"), (actl_vec2){0.5F, 3}, 0);
        const actl_object_desc added = {.role = ACTL_ROLE_SOLID, .position = {2.5F, 3}};
        cr_assert_eq(actl_stage_add_object(run.stage, &added, NULL, NULL), ACTL_OK);
        go_to_room(&run, "west", NULL);
        play_step(&run);
        check_saves(&run, &other, 3);
        for (int x = 0; x < 5; x++) {
            cr_assert_eq(is_solid_at(&run, 10.5F + (float)x, 0.5F), x % 2 == 0, "at %d", x);
            cr_assert_eq(is_solid_at(&other, 10.5F + (float)x, 0.5F), x % 2 == 0, "at %d", x);
        }
        cr_assert(is_solid_at(&other, 10.5F, 3.5F) && is_solid_at(&other, 12.5F, 3.5F));
        cr_assert_not(is_solid_at(&other, 16.5F, 1.5F));
        cr_assert_eq(actl_stage_restore(run.stage, fresh.data, fresh.size), ACTL_OK);
        cr_assert(is_solid_at(&run, 11.5F, 0.5F) && is_solid_at(&run, 16.5F, 1.5F));
        cr_assert(!is_solid_at(&run, 10.5F, 3.5F) && !is_solid_at(&run, 12.5F, 3.5F));
        free(fresh.data);
        play_end(&run);
        play_end(&other);
    }
}

Test(border, a_lift_just_beyond_the_edge_carries_a_body_that_is_partly_on_it) {
    write_two_rooms("", THING(50, "solid", "lift", 0, PROPERTY("dy", "2") PROPERTY("ticks", "60")));
    play run = play_world((actl_stage_desc){.spawn = &(actl_vec2){9.9F, 2}}, "");
    play_to(&run, 60);
    cr_assert(is_in(&run, "west") && play_body(&run).on_ground);
    cr_assert_float_eq(play_body(&run).position.y, 4, 0.05);
    play_end(&run);
}

static void note_first_visit(const actl_system_context *context, const actl_room_entry *entry) {
    *(bool *)context->user = entry->first_visit;
}

Test(border, a_wall_breaks_from_this_side_and_stays_broken_in_a_room_that_is_yet_to_be_visited) {
    write_two_rooms("", THING(50, "breakable", "crack", 0, ""));
    bool first_visit = false;
    const actl_system_desc system = {
        .name = "visits", .user = &first_visit, .entered_room = note_first_visit};
    const actl_stage_desc desc = {.systems = &system, .system_count = 1};
    const char *input = "0 +right\n100 -right\n110 +attack\n150 +right";
    play run = play_world(desc, input);
    play other = play_world(desc, input);
    const bytes whole = save_of(run.stage);
    play_to(&run, 105);
    cr_assert(run.counts[ACTL_EVENT_ROOM] == 0 && is_solid_at(&run, 10.5F, 1.5F));
    check_sync(&run, 125);
    check_saves(&run, &other, 128);
    cr_assert(run.counts[ACTL_EVENT_BREAK] == 1 && is_in(&other, "west"));
    play_into(&other, "east");
    cr_assert(first_visit && !is_enabled(&other, "crack"));
    load_into(run.stage, whole);
    cr_assert(is_solid_at(&run, 10.5F, 1.5F));
    free(whole.data);
    play_end(&run);
    play_end(&other);
}

Test(border, its_water_is_never_taken_for_an_object_that_was_added_here) {
    write_two_rooms("", "");
    write_map("east.tmx", "~~\n~~\n~~\n##\n", "");
    play run = play_world((actl_stage_desc){.spawn = &(actl_vec2){9.9F, 1}}, "");
    for (int i = 0; i < 8; i++) {
        const actl_object_desc spikes = {.role = ACTL_ROLE_HAZARD, .position = {3, 3}};
        cr_assert_eq(actl_stage_add_object(run.stage, &spikes, NULL, NULL), ACTL_OK);
    }
    play_to(&run, 5);
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 0);
    play_end(&run);
}

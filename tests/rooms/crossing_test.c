// Going from room to room: over edges, through doors, and to respawn.
#include <actionctl/navigation.h>
#include <actionctl/stage_script.h>
#include <actionctl/system.h>
#include <math.h>

#include "counting_allocator.h"
#include "worlds.h"

TestSuite(crossing, .init = scratch_enter, .fini = scratch_leave);

enum { ROOM_WIDTH = 6, ROOM_HEIGHT = 4, ROOMS_ACROSS = 3, ROOMS_UP = 3 };

static const char *const cave[] = {
    "##################", "#                #", "#                #",  "#    --  H  ###  #",
    "#        H       #", "###      H    ~~~#", "#     #  H  ##~~~#",  "#  --    H    ~~~#",
    "#        H--- ~~~#", "#   ##   H    ~~~#", "#P     /\\H    ~~~#", "##################",
};

/// Writes the cave as whole.tmx, and cut into nine rooms as test.world.
static void write_cave(void) {
    char rows[512] = "";
    for (size_t y = 0, used = 0; y < sizeof cave / sizeof *cave; y++) {
        used += (size_t)snprintf(rows + used, sizeof rows - used, "%s\n", cave[y]);
    }
    write_map("whole.tmx", rows, "");
    for (int i = 0; i < ROOMS_ACROSS * ROOMS_UP; i++) {
        const int column = i % ROOMS_ACROSS;
        const int row = i / ROOMS_ACROSS;
        for (int y = 0, used = 0; y < ROOM_HEIGHT; y++) {
            used += snprintf(rows + used, sizeof rows - (size_t)used, "%.*s\n", ROOM_WIDTH,
                             &cave[row * ROOM_HEIGHT + y][(size_t)column * ROOM_WIDTH]);
        }
        char name[32];
        snprintf(name, sizeof name, "%d_%d.tmx", column, row);
        write_map(name, rows, "");
    }
    write_json("test.world",
               "{`patterns`:[{`regexp`:`(.)_(.)`,`multiplierX`:96,`multiplierY`:64}]}");
}

static actl_vec2 place_in_cave(const play *run) {
    const char *room = actl_level_room_name(actl_stage_level(run->stage));
    const actl_vec2 feet = play_body(run).position;
    return (actl_vec2){feet.x + (float)((room[0] - '0') * ROOM_WIDTH),
                       feet.y + (float)((ROOMS_UP - 1 - (room[2] - '0')) * ROOM_HEIGHT)};
}

Test(crossing, random_play_goes_in_nine_rooms_as_it_does_in_one_map) {
    enum { TICKS = 500 };
    write_cave();
    int crossings = 0;
    for (uint64_t seed = 1; seed <= soak_count(12); seed++) {
        const actl_stage_desc desc = {.physics = backend_at((int)seed % 2)};
        play whole = play_start(load_level("whole.tmx"), desc, "");
        play cut = play_world(desc, "");
        // A diagonal dash meets corners exactly, and rounding then decides which side it takes.
        cr_assert(actl_stage_forbid(whole.stage, whole.player, "dash", NULL) == ACTL_OK &&
                  actl_stage_forbid(cut.stage, cut.player, "dash", NULL) == ACTL_OK);
        add_random_input(&whole, seed, TICKS);
        add_random_input(&cut, seed, TICKS);
        for (int tick = 0; tick < TICKS; tick++) {
            play_step(&whole);
            play_step(&cut);
            const actl_vec2 a = play_body(&whole).position;
            const actl_vec2 b = place_in_cave(&cut);
            if (fabsf(a.x - b.x) + fabsf(a.y - b.y) > 0.001F ||
                strcmp(play_action(&whole), play_action(&cut)) != 0) {
                cr_assert_fail("seed %d, tick %d: %s at %g,%g, but in rooms %s at %g,%g", (int)seed,
                               tick, play_action(&whole), a.x, a.y, play_action(&cut), b.x, b.y);
            }
        }
        crossings += cut.counts[ACTL_EVENT_ROOM];
        play_end(&whole);
        play_end(&cut);
    }
    cr_expect_gt(crossings, 30);
}

Test(crossing, rollback_and_saves_work_on_every_tick_of_random_play) {
    write_cave();
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        for (int dynamic = 0; dynamic <= backend; dynamic++) {
            const actl_stage_desc desc = {.physics = backend_at(backend), .dynamic_body = dynamic};
            play run = play_world(desc, "");
            play other = play_world(desc, "");
            add_random_input(&run, 3, 500);
            check_sync(&run, 250);
            check_saves(&run, &other, 500);
            cr_expect_gt(run.counts[ACTL_EVENT_ROOM], 2);
            play_end(&run);
            play_end(&other);
        }
    }
}

Test(crossing, a_dash_goes_on_and_the_event_says_how_coordinates_changed) {
    write_two_rooms("", "");
    play run =
        play_world((actl_stage_desc){.spawn = &(actl_vec2){8.5F, 1}}, "0 +right\n2 +jump\n6 +dash");
    play_into(&run, "east");
    const actl_event *event = play_event(&run, ACTL_EVENT_ROOM, "east");
    cr_assert_not_null(event);
    cr_expect(strcmp(event->detail, "west") == 0 && event->vector.x == -10 && event->vector.y == 0);
    cr_expect_eq(event->tick, actl_stage_tick(run.stage) - 1);
    const actl_actor_info info = play_actor(&run, run.player);
    cr_expect(info.body.position.x >= 0 && info.previous.x < 0 && info.previous.x > -1);
    play_step(&run);
    cr_expect_str_eq(play_action(&run), "dash");
    cr_expect_eq(play_body(&run).velocity.x, info.body.velocity.x);
    play_end(&run);
}

Test(crossing, a_wall_just_beyond_the_edge_stops_the_player) {
    write_two_rooms("", "");
    write_map("east.tmx", "#         \n#         \n#         \n##########\n", "");
    play run = play_world((actl_stage_desc){0}, "0 +right");
    play_to(&run, 150);
    cr_expect(is_in(&run, "west") && play_body(&run).on_wall == 1);
    play_end(&run);
}

Test(crossing, a_wall_that_was_opened_at_the_edge_is_open_from_the_other_side_too) {
    write_two_rooms("", "");
    write_map("west.tmx", "#        #\n#        #\n#P       #\n##########\n", "");
    play run = play_world((actl_stage_desc){0}, "0 +right\n100 -right\n100 +left");
    actl_stage_enable_tile(run.stage, NULL, (actl_vec2){9.5F, 1.5F}, false);
    actl_stage_enable_tile(run.stage, NULL, (actl_vec2){9.5F, 2.5F}, false);
    play_into(&run, "east");
    play_into(&run, "west");
    play_to(&run, 220);
    cr_expect(play_body(&run).position.x < 5 && play_body(&run).position.y == 1);
    play_end(&run);
}

Test(crossing, what_was_taken_broken_added_or_killed_stays_so_and_the_living_start_again) {
    write_two_rooms(THING(1, "pickup", "coin", 48, "") THING(2, "actor", "boss", 80, "")
                        THING(3, "actor", "bat", 96, "")
                            THING(4, "actor", "slime", 112, PROPERTY("returns", "true")),
                    THING(1, "pickup", "coin", 112, "") THING(2, "actor", "owl", 96, ""));
    play run = play_world((actl_stage_desc){0}, "0 +right");
    actl_stage *stage = run.stage;
    cr_expect_eq(actl_stage_find(stage, "owl"), 0);
    actl_stage_kill(stage, actl_stage_find(stage, "boss"), NULL);
    actl_stage_remove(stage, actl_stage_find(stage, "slime"));
    actl_stage_teleport(stage, actl_stage_find(stage, "bat"), (actl_vec2){2, 1});
    actl_stage_enable_tile(stage, NULL, (actl_vec2){0.5F, 3.5F}, false);
    const actl_object_desc gem = {.name = "gem", .role = ACTL_ROLE_PICKUP, .position = {2, 6}};
    cr_assert_eq(actl_stage_add_object(stage, &gem, NULL, NULL), ACTL_OK);
    play_into(&run, "east");
    cr_expect(is_enabled(&run, "coin") && actl_stage_find(stage, "owl") &&
              !actl_stage_find(stage, "bat"));

    // The same holds in a game that is loaded in the other room.
    play loaded = play_world((actl_stage_desc){0}, "");
    const bytes save = save_of(stage);
    load_into(loaded.stage, save);
    free(save.data);
    play *both[] = {&run, &loaded};
    for (size_t i = 0; i < 2; i++) {
        go_to_room(both[i], "west", NULL);
        stage = both[i]->stage;
        cr_expect(!is_enabled(both[i], "coin") && is_enabled(both[i], "gem"));
        cr_expect(!actl_stage_find(stage, "boss") && !actl_stage_find(stage, "owl") &&
                  actl_stage_find(stage, "slime"));
        cr_expect_eq(play_actor(both[i], actl_stage_find(stage, "bat")).body.position.x, 6.5F);
        cr_expect(actl_world_fits(actl_stage_world(stage), (actl_vec2){0.5F, 3.2F},
                                  (actl_vec2){0.5F, 0.5F}));
    }
    cr_expect_eq(actl_stage_hash(run.stage), actl_stage_hash(loaded.stage));
    cr_expect_str_empty(warnings, "%s", warnings);
    play_end(&run);
    play_end(&loaded);
}

typedef struct purse {
    int32_t coins, rooms;
} purse;

static void take_coin(const actl_system_context *context, const actl_stage_touch *touch) {
    ((purse *)context->actor_state)->coins += touch->role == ACTL_ROLE_PICKUP;
}

static void count_new_rooms(const actl_system_context *context, const actl_room_entry *entry) {
    for (actl_system_context each = *context; actl_next_actor(&each);) {
        ((purse *)each.actor_state)->rooms += entry->first_visit;
    }
}

static const actl_field purse_fields[] = {ACTL_FIELD(purse, coins, ACTL_FIELD_INT32),
                                          ACTL_FIELD(purse, rooms, ACTL_FIELD_INT32)};
static const actl_system_desc shop = {
    .name = "shop",
    .actor_state = {.size = sizeof(purse), .fields = purse_fields, .field_count = 2},
    .touched = take_coin,
    .entered_room = count_new_rooms};

static int count_named(const actl_stage *stage, const char *name) {
    int count = 0;
    actl_actor_info info;
    for (actl_actor actor = 0; (actor = actl_stage_next(stage, actor)) != 0;) {
        count += actl_stage_actor(stage, actor, &info) == ACTL_OK && strcmp(info.name, name) == 0;
    }
    return count;
}

Test(crossing, the_player_keeps_its_state_and_what_it_carries_and_a_pot_is_never_doubled) {
    write_two_rooms(THING(1, "pickup", "coin", 48, "")
                        THING(2, "actor", "pot", 32, PROPERTY("weight", "3"))
                            THING(3, "actor", "dog", 64, PROPERTY("travels", "true")),
                    "");
    const actl_stage_desc desc = {.systems = &shop, .system_count = 1};
    play run = play_world(desc, "0 +right\n90 -right\n90 +left");
    play other = play_world(desc, "");
    const actl_actor pot = actl_stage_find(run.stage, "pot");
    cr_assert_eq(actl_stage_attach(run.stage, pot, run.player, (actl_vec2){0, 2}, NULL), ACTL_OK);
    check_saves(&run, &other, 90);
    cr_assert(is_in(&run, "east"));
    const purse *own = actl_stage_actor_state(run.stage, "shop", run.player);
    cr_expect(own->coins == 1 && own->rooms == 1);
    cr_expect_eq(actl_stage_carrier(run.stage, pot), run.player);
    cr_expect_eq(play_actor(&run, pot).body.position.x, play_body(&run).position.x);
    cr_expect_eq(actl_level_number(play_actor(&other, pot).object->properties, "weight", 0), 3);
    cr_expect_lt(play_actor(&run, actl_stage_find(run.stage, "dog")).body.position.x, 1);

    play_into(&run, "west");
    cr_expect(count_named(run.stage, "pot") == 1 && count_named(run.stage, "dog") == 1 &&
              own->rooms == 1);

    // Left in another room, it goes back to its place. Broken there, it is gone.
    go_to_room(&run, "east", NULL);
    actl_stage_detach(run.stage, pot, (actl_vec2){0});
    go_to_room(&run, "west", NULL);
    const actl_actor again = actl_stage_find(run.stage, "pot");
    cr_expect_eq(play_actor(&run, again).body.position.x, 2.5F);
    actl_stage_attach(run.stage, again, run.player, (actl_vec2){0, 2}, NULL);
    go_to_room(&run, "east", NULL);
    actl_stage_kill(run.stage, again, NULL);
    go_to_room(&run, "west", NULL);
    cr_expect_eq(count_named(run.stage, "pot"), 0);
    play_end(&run);
    play_end(&other);
}

Test(crossing, an_actor_that_went_over_the_edge_first_is_found_there) {
    write_two_rooms(THING(1, "actor", "pot", 32, ""), "");
    play run = play_world((actl_stage_desc){0}, "0 +right");
    const actl_actor pot = actl_stage_find(run.stage, "pot");
    actl_stage_teleport(run.stage, pot, (actl_vec2){14, 1});
    play_into(&run, "east");
    cr_expect_eq(play_actor(&run, pot).body.position.x, 4);
    play_end(&run);
}

Test(crossing, a_mount_carries_its_rider_over_the_edge) {
    write_two_rooms(
        THING(1, "actor", "horse", 112, PROPERTY("body", "solid") PROPERTY("set.run_speed", "3")),
        "");
    play run = play_world((actl_stage_desc){.spawn = &(actl_vec2){7.5F, 3}}, "30 @horse +right");
    play other = play_world((actl_stage_desc){0}, "");
    check_saves(&run, &other, 120);
    cr_assert(is_in(&run, "east"));
    cr_expect_eq(play_actor(&run, run.player).mount, actl_stage_find(run.stage, "horse"));
    cr_expect_gt(play_body(&run).position.x, 1);
    play_end(&run);
    play_end(&other);
}

Test(crossing, a_respawn_goes_to_the_checkpoint_in_another_room) {
    write_two_rooms(THING(1, "checkpoint", "lamp", 64, ""), THING(1, "hazard", "spikes", 64, ""));
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        const actl_stage_desc desc = {.physics = backend_at(backend)};
        play run = play_world(desc, "0 +right");
        play other = play_world(desc, "");
        cr_assert_geq(play_until(&run, ACTL_EVENT_DEATH, 300), 0);
        cr_expect(is_in(&run, "east") && play_actor(&run, run.player).checkpoint == -1);
        const uint32_t death = actl_stage_tick(run.stage);
        check_saves(&run, &other, death + ACTL_RESPAWN_TICKS);
        cr_assert_not_null(play_event(&run, ACTL_EVENT_RESPAWN, NULL));
        cr_expect(is_in(&run, "west") && play_body(&run).position.x == 4.5F);
        cr_expect_eq(play_actor(&run, run.player).checkpoint, 1);
        check_sync(&run, death + 200);
        cr_expect_geq(run.counts[ACTL_EVENT_RESPAWN], 2);
        play_end(&run);
        play_end(&other);
    }
}

Test(crossing, a_second_player_comes_along_and_respawns_beside_the_first) {
    write_two_rooms(THING(1, "actor", "friend", 32, PROPERTY("player", "true")), "");
    play run = play_world((actl_stage_desc){0}, "0 @friend +right\n100 @friend -right");
    play_into(&run, "east");
    cr_expect_lt(fabsf(play_body(&run).position.x), 1);
    play_to(&run, 120);
    actl_stage_kill(run.stage, run.player, NULL);
    cr_assert_geq(play_until(&run, ACTL_EVENT_RESPAWN, 300), 0);
    cr_expect(is_in(&run, "east") && play_body(&run).position.x > 2);
    play_end(&run);
}

Test(crossing, a_door_keeps_the_run_and_does_not_send_the_player_straight_back) {
    write_two_rooms(
        THING(1, "door", "in", 64, PROPERTY("room", "east")),
        THING(1, "door", "out", 64, PROPERTY("room", "west"))
            THING(2, "door", "hatch", 112, PROPERTY("to", "out") PROPERTY("enabled", "false")));
    play run = play_world((actl_stage_desc){0}, "0 +right");
    play_into(&run, "east");
    const actl_actor_info info = play_actor(&run, run.player);
    cr_expect(info.body.position.x == 4.5F && info.previous.x == 4.5F && info.body.velocity.x > 5);
    play_to(&run, 120);
    cr_expect(run.counts[ACTL_EVENT_ROOM] == 1 && play_body(&run).position.x > 8);

    actl_stage_enable_object(run.stage, 1, true);
    actl_stage_teleport(run.stage, run.player, (actl_vec2){6, 1});
    for (int i = 0; i < 30 && play_body(&run).position.x > 5; i++) {
        play_step(&run);
    }
    cr_expect(play_body(&run).position.x == 4.5F && run.counts[ACTL_EVENT_ROOM] == 1);
    play_end(&run);
}

Test(crossing, a_door_that_needs_confirm_opens_once_for_each_press) {
    write_two_rooms(
        THING(1, "door", "in", 16, PROPERTY("room", "east") PROPERTY("confirm", "true")),
        THING(1, "door", "out", 64, PROPERTY("room", "west") PROPERTY("confirm", "true")));
    play run = play_world((actl_stage_desc){0}, "20 +confirm\n50 -confirm\n60 +confirm");
    play_to(&run, 20);
    cr_expect(is_in(&run, "west"));
    play_to(&run, 60);
    cr_expect(is_in(&run, "east"));
    play_to(&run, 90);
    cr_expect(is_in(&run, "west") && run.counts[ACTL_EVENT_ROOM] == 2);
    play_end(&run);
}

Test(crossing, a_missing_room_gives_its_cause_and_leaves_the_game_as_it_was) {
    write_two_rooms(THING(1, "door", "in", 48, PROPERTY("room", "east")),
                    THING(1, "actor", "bat", 64, PROPERTY("moveset", "bat.actl")));
    static const char *const causes[] = {"cannot read the file", "east.tmx"};
    for (size_t i = 0; i < 2; i++) {
        play run = play_world((actl_stage_desc){0}, "0 +right");
        cr_expect(strstr(warnings, "the room 'east' cannot be entered") &&
                      strstr(warnings, causes[i]),
                  "%s", warnings);
        warnings[0] = '\0';
        play_to(&run, 40);
        cr_expect(is_in(&run, "west") && play_body(&run).position.x > 4 &&
                      strstr(warnings, causes[i]),
                  "%s", warnings);
        const uint64_t hash = actl_stage_hash(run.stage);
        actl_error error;
        cr_expect_eq(actl_stage_enter_room(run.stage, "east", NULL, &error), ACTL_ERROR_FILE);
        cr_expect_eq(actl_stage_enter_room(run.stage, "north", NULL, &error), ACTL_ERROR_NOT_FOUND);
        cr_expect_eq(actl_stage_enter_room(run.stage, "west", "attic", &error),
                     ACTL_ERROR_NOT_FOUND);
        cr_expect_eq(actl_stage_hash(run.stage), hash);
        play_end(&run);
        (void)remove("east.tmx");
    }
}

Test(crossing, each_room_has_its_own_scenes_and_triggers_and_flags_last) {
    write_two_rooms("", "");
    write_text("west.actl", "scenario greet = give(\"player\", \"apple\")");
    write_text(
        "east.actl",
        "scenario greet = give(\"player\", \"pear\")\nscenario arrive = give(\"player\", \"map\")");
    write_map_with("west.tmx", "#         \n#         \n#P        \n##########\n",
                   THING(1, "trigger", "a", 64, PROPERTY("scenario", "greet")),
                   PROPERTY("script", "west.actl"));
    write_map_with("east.tmx", "         #\n         #\n         #\n##########\n",
                   THING(1, "trigger", "b", 64, PROPERTY("scenario", "greet")),
                   PROPERTY("script", "east.actl") PROPERTY("start", "arrive"));
    play run =
        play_world((actl_stage_desc){0}, "0 +right\n150 -right\n150 +left\n300 -left\n300 +right");
    play other = play_world((actl_stage_desc){0}, "");
    check_saves(&run, &other, 450);
    cr_expect_eq(run.counts[ACTL_EVENT_ROOM], 3);
    static const char *const items[] = {"apple", "pear", "map"};
    for (size_t i = 0; i < 3; i++) {
        cr_expect_eq(actl_runner_get(actl_stage_runner(run.stage), "player", items[i]), 1, "%s",
                     items[i]);
    }
    cr_expect_str_empty(warnings, "%s", warnings);
    write_text("west.actl", "scenario greet = wait(1)\nscenario added = wait(1)");
    cr_assert_eq(actl_stage_reload(run.stage, "west.actl", NULL), ACTL_OK);
    go_to_room(&run, "west", NULL);
    cr_expect_str_eq(actl_script_scenario(actl_stage_script(run.stage), 1), "added");
    play_end(&run);
    play_end(&other);
}

Test(crossing, a_follower_goes_on_following_in_the_next_room) {
    write_two_rooms(THING(1, "actor", "dog", 32, PROPERTY("travels", "true")), "");
    play run = play_world((actl_stage_desc){0}, "0 +right");
    const actl_actor dog = actl_stage_find(run.stage, "dog");
    cr_assert_eq(actl_stage_follow(run.stage, dog, run.player, 1), ACTL_OK);
    check_sync(&run, 220);
    cr_expect(is_in(&run, "east") && play_actor(&run, dog).body.position.x > 6);
    play_end(&run);
}

Test(crossing, only_the_first_entry_of_a_room_allocates_and_a_failure_then_changes_nothing) {
    write_two_rooms("", THING(1, "actor", "owl", 96, ""));
    allocation_count count = {0};
    play run = play_world((actl_stage_desc){.allocator = counting_allocator(&count)},
                          "0 +right\n100 -right\n100 +left\n200 -left\n200 +right");
    const long made = count.calls;
    play_to(&run, 30);
    cr_expect_eq(count.calls, made);
    const bytes early = snapshot_of(run.stage);
    const uint64_t hash = actl_stage_hash(run.stage);
    for (long fail_at = 1; is_in(&run, "west"); fail_at++) {
        cr_assert_eq(actl_stage_hash(run.stage), hash);
        count.fail_at = count.calls + fail_at;
        const actl_result result = actl_stage_enter_room(run.stage, "east", NULL, NULL);
        cr_assert(result == ACTL_OK || result == ACTL_ERROR_MEMORY);
    }
    count.fail_at = 0;
    const long entered = count.calls;
    cr_assert_eq(actl_stage_restore(run.stage, early.data, early.size), ACTL_OK);
    play_to(&run, 300);
    cr_expect(run.counts[ACTL_EVENT_ROOM] == 3 && count.calls == entered);
    free(early.data);
    play_end(&run);
    cr_expect_eq(count.live, 0);
}

Test(crossing, more_rooms_than_box2d_has_worlds_can_be_visited_and_gone_back_to) {
    enum { ROOMS = 140 };
    char name[32];
    for (int i = 0; i < ROOMS; i++) {
        snprintf(name, sizeof name, "%d_0.tmx", i);
        write_map(name, i == 0 ? "    \n P B\n####\n" : "    \n    \n####\n", "");
    }
    write_json("test.world", "{`patterns`:[{`regexp`:`(\\\\d+)_(.)`,`multiplierX`:64}]}");
    play run = play_world((actl_stage_desc){.physics = box2d_or_skip()}, "0 +right");
    play_to(&run, 10);
    const bytes early = snapshot_of(run.stage);
    play_to(&run, 40);
    const uint64_t hash = actl_stage_hash(run.stage);
    for (int i = 1; i < ROOMS; i++) {
        snprintf(name, sizeof name, "%d_0", i);
        go_to_room(&run, name, NULL);
    }
    cr_assert_eq(actl_stage_restore(run.stage, early.data, early.size), ACTL_OK);
    play_to(&run, 40);
    cr_expect_eq(actl_stage_hash(run.stage), hash);
    free(early.data);
    play_end(&run);
}

#include "courses.h"
#include "pairs.h"

#include <actionctl/actionctl.h>
#include <actionctl/stage_combat.h>

/// There, and back to the spawn.
static void expect_round_trip(actl_level *level, const char *moveset, float x, float y) {
    const actl_vec2 spawn = actl_level_get_info(level)->spawn;
    play run = start_with(level, moveset, "");
    expect_arrival(&run, x, y);
    expect_arrival(&run, spawn.x, spawn.y);
    play_end(&run);
}

Test(go, jumps_gaps_and_spikes_and_through_one_ways) {
    expect_round_trip(ascii_level(mixed_course), "basic", 28.3F, 7);
    expect_round_trip(ascii_level(mixed_course), "hero", 28.3F, 7);
    expect_round_trip(ascii_level(mixed_course), "precision", 28.3F, 7);
}

/// The way there takes that action, and the actor stays out of harm.
static void expect_move(actl_level *level, float x, float y, const char *action) {
    play run = start_with(level, "hero", "");
    actl_stage_goto(run.stage, run.player, (actl_vec2){x, y});
    bool taken = false;
    while (actl_stage_route_status(run.stage, run.player) == ACTL_ROUTE_MOVING &&
           actl_stage_tick(run.stage) < 1500) {
        play_step(&run);
        taken = taken || strcmp(play_action(&run), action) == 0;
    }
    cr_assert(taken, "it got to %g without %s", play_body(&run).position.x, action);
    cr_assert_eq(actl_stage_route_status(run.stage, run.player), ACTL_ROUTE_ARRIVED);
    expect_arrival(&run, x, y);
    cr_assert_eq(run.counts[ACTL_EVENT_HIT], 0);
    play_end(&run);
}

Test(go, uses_the_heros_other_moves_where_they_are_needed) {
    expect_move(ascii_level("  ---\n\n\n\n P\n######\n"), 3, 6, "double_jump");
    expect_move(ascii_level(" P\n###             ###\n"), 17, 1, "dash");
    expect_move(ascii_level(chimney), 8, 13, "wall_jump");
    expect_move(ascii_level("#   #\n# P #\n#---#\n#   #\n#   #\n#####\n"), 2, 1, "drop");
    expect_move(
        ascii_level(
            "###########\n#P   #    #\n##~~~#~~~##\n##~~~#~~~##\n##~~~~~~~##\n###########\n"),
        9.5F, 4, "swim");
    expect_move(
        ascii_level_with("##########\n#        #\n#P       #\n##########\n",
                         "<object id='90' type='solid' x='64' y='16' width='48' height='20'/>"),
        8, 1, "crawl");
}

static actl_level *guarded_level(const char *rows) {
    return ascii_level_with(rows,
                            "<object id='90' type='actor' x='112' y='64'><point/><properties>"
                            "<property name='moveset' value='basic'/>"
                            "<property name='contact_damage' value='1'/></properties></object>");
}

Test(go, gets_over_an_opponent_or_else_pushes_on) {
    play run = start_with(guarded_level("\n\n\n P\n##############################\n"), "basic", "");
    expect_arrival(&run, 29, 1);
    expect_arrival(&run, 1, 1);
    cr_assert_eq(run.counts[ACTL_EVENT_HIT], 0);
    play_end(&run);

    run = start_with(guarded_level("\n\n##############\n#P           #\n##############\n"), "basic",
                     "");
    expect_arrival(&run, 12, 1);
    cr_assert_gt(run.counts[ACTL_EVENT_HIT], 0);
    play_end(&run);
}

Test(go, takes_another_way_past_a_spot_where_it_keeps_being_hit) {
    play run = start_with(ascii_level("\n\n\n P\n##############\n"), "basic", "0 goto 12 1");
    int hits = 0;
    for (int tick = 0, rest = 0; tick < 500; tick++, rest--) {
        play_step(&run);
        if (rest <= 0 && play_body(&run).on_ground &&
            fabsf(play_body(&run).position.x - 6) < 0.2F) {
            actl_stage_hit(run.stage, run.player, -1, 1);
            rest = 10;
            hits++;
        }
    }
    cr_assert_eq(hits, 2, "%d hits", hits);
    cr_assert_eq(actl_stage_route_status(run.stage, run.player), ACTL_ROUTE_ARRIVED);
    play_end(&run);
}

Test(go, sealed_rooms_are_not_searched_for_ways_between_them) {
    play run = start_with(
        ascii_level("#############\n#     #     #\n# P   #     #\n#############\n"), "hero", "");
    actl_route_stats stats;
    cr_assert_eq(actl_stage_prepare_routes(run.stage, run.player, &stats, NULL), ACTL_OK);
    cr_assert_eq(stats.moves, 0);
    actl_stage_goto(run.stage, run.player, (actl_vec2){9, 1});
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_NO_WAY);
    cr_assert_lt(actl_stage_tick(run.stage), 5);
    play_end(&run);
}

Test(go, drops_through_a_floor_that_has_no_edge) {
    expect_round_trip(ascii_level("#     #\n# P   #\n#-----#\n#     #\n#######\n"), "basic", 4, 1);
}

Test(go, waits_for_a_platform_and_rides_it) {
    expect_round_trip(ferry_level(), "basic", 28, 1);
    expect_round_trip(ferry_level(), "hero", 28, 1);
}

/// A floor from 1 to 29 whose top is at y = 1, with a shelf over it.
static actl_level *belt_level(int speed) {
    char belt[256];
    (void)snprintf(belt, sizeof belt,
                   "<object id='90' type='solid' x='16' y='96' width='448' height='16'><properties>"
                   "<property name='conveyor' value='%d'/></properties></object>",
                   speed);
    return ascii_level_with("#                            #\n"
                            "#                            #\n"
                            "#                            #\n"
                            "#                            #\n"
                            "#           ####             #\n"
                            "#    P                       #\n"
                            "#                            #\n",
                            belt);
}

Test(go, walks_with_a_belt_and_against_it_and_leaps_from_it) {
    static const struct {
        const char *moveset;
        int speed;
    } belts[] = {{"hero", -6}, {"hero", 7}, {"hero", -1}, {"basic", -5}, {"basic", 3}};
    static const actl_vec2 goals[] = {{24, 1}, {3, 1}, {14, 3}, {20, 1}, {13, 3}};
    for (size_t i = 0; i < sizeof belts / sizeof *belts; i++) {
        play run = start_with(belt_level(belts[i].speed), belts[i].moveset, "");
        for (size_t j = 0; j < sizeof goals / sizeof *goals; j++) {
            cr_assert_eq(actl_stage_goto(run.stage, run.player, goals[j]), ACTL_OK);
            const actl_route_status status = finish_route(&run);
            const actl_vec2 feet = play_body(&run).position;
            cr_expect(status == ACTL_ROUTE_ARRIVED &&
                          hypotf(feet.x - goals[j].x, feet.y - goals[j].y) < 0.5F,
                      "belt %zu, goal %zu: %s at %g,%g", i, j, actl_route_status_name(status),
                      feet.x, feet.y);
        }
        play_end(&run);
    }
}

/// Visits each place from each other one.
static void expect_every_trip(const char *rows, const char *objects, const actl_vec2 *places,
                              size_t count) {
    play run = start_with(ascii_level_with(rows, objects), "hero", "");
    for (size_t from = 0; from < count; from++) {
        for (size_t to = 0; to < count; to++) {
            cr_assert_eq(actl_stage_teleport(run.stage, run.player, places[from]), ACTL_OK);
            play_step(&run);
            expect_arrival(&run, places[to].x, places[to].y);
        }
    }
    play_end(&run);
}

Test(go, leaves_a_ladder_sideways_into_corridors_of_its_own_height) {
    static const char rows[] = "#############\n"
                               "#     H     #\n"
                               "######H######\n"
                               "######H######\n"
                               "######H######\n"
                               "######H     #\n"
                               "######H######\n"
                               "######H######\n"
                               "#     H######\n"
                               "######H######\n"
                               "######H     #\n"
                               "######H######\n"
                               "######H######\n"
                               "######H######\n"
                               "######H######\n"
                               "# P   H     #\n"
                               "#############\n";
    static const actl_vec2 places[] = {{2, 1}, {10, 6}, {2, 8}, {10, 11}, {10, 15}};
    expect_every_trip(rows, "", places, sizeof places / sizeof *places);
}

Test(go, enters_openings_of_its_own_height_from_a_jump_a_wall_or_water) {
    static const char rows[] = "################\n"
                               "#####      #####\n"
                               "#          #####\n"
                               "#####      #####\n"
                               "#####      #####\n"
                               "#####          #\n"
                               "#####      #####\n"
                               "##### P    #####\n"
                               "########~~~#####\n"
                               "########~~~~~~~#\n"
                               "########~~~#####\n"
                               "################\n";
    static const actl_vec2 places[] = {{6, 4}, {14, 6}, {2, 9}, {14, 2}};
    expect_every_trip(rows, "", places, sizeof places / sizeof *places);
}

Test(go, swims_through_a_flooded_crawlway) {
    static const char rows[] = "##############\n"
                               "#P  ######   #\n"
                               "##~~######~~##\n"
                               "##~~~~~~~~~~##\n"
                               "##############\n";
    static const actl_vec2 places[] = {{1.5F, 3}, {12.5F, 3}};
    expect_every_trip(rows, "<object id='90' type='solid' x='64' y='48' width='96' height='5'/>",
                      places, 2);
}

Test(go, finds_the_same_ways_at_other_tick_rates) {
    static const int32_t rates[] = {30, 120, 240};
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        actl_moveset *moveset =
            actl_moveset_create(&(actl_moveset_desc){.extends = hero, .tick_rate = rates[i]}, NULL);
        play run = play_start(ascii_level(mixed_course), (actl_stage_desc){.moveset = moveset}, "");
        expect_arrival(&run, 28.3F, 7);
        play_end(&run);
        run = play_start(ascii_level(" P\n###             ###\n"),
                         (actl_stage_desc){.moveset = moveset}, "");
        expect_arrival(&run, 17, 1);
        play_end(&run);
        run = play_start(ascii_level(chimney), (actl_stage_desc){.moveset = moveset}, "");
        expect_arrival(&run, 8, 13);
        play_end(&run);
        actl_moveset_destroy(moveset);
    }
    actl_moveset_destroy(hero);
}

Test(go, uses_a_jump_that_a_modifier_has_raised) {
    static const char text[] = "moveset m extends basic { fact boots = false\n"
                               "  modify jump_speed { when boots  scale 1.8 } }";
    actl_error error;
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), NULL, &error);
    cr_assert_not_null(moveset, "%s", error.message);
    play run = play_start(
        ascii_level("      ###\n      ###\n      ###\n      ###\n P    ###\n#########\n"),
        (actl_stage_desc){.moveset = moveset}, "0 goto 8 6");
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_NO_WAY);
    actl_set_fact(moveset, play_actor(&run, run.player).controller,
                  actl_find_fact(moveset, "boots"), true);
    expect_arrival(&run, 8, 6);
    play_end(&run);
    actl_moveset_destroy(moveset);
}

Test(go, takes_a_spring) {
    expect_round_trip(
        ascii_level("#         #\n#         #\n#      ####\n#      ####\n#      ####\n"
                    "#      ####\n# P  S ####\n###########\n"),
        "basic", 9, 6);
}

Test(go, climbs_a_ladder_and_can_stop_on_it) {
    char rows[512] = "          \n---H---   \n";
    for (int row = 0; row < 14; row++) {
        strncat(rows, "   H      \n", sizeof rows - strlen(rows) - 1);
    }
    strncat(rows, " P H      \n##########\n", sizeof rows - strlen(rows) - 1);
    play run = start_with(ascii_level(rows), "hero", "");
    expect_arrival(&run, 6, 17);
    expect_arrival(&run, 3.5F, 8);
    cr_assert(play_body(&run).on_ladder);
    expect_arrival(&run, 9, 1);
    play_end(&run);
}

static actl_route_status cross(int gap, const char *moveset, actl_param change) {
    char rows[128];
    snprintf(rows, sizeof rows, " P\n######%*s####\n", gap, "");
    play run = play_start(
        ascii_level(rows),
        (actl_stage_desc){.moveset_name = moveset, .params = &change, .param_count = 1}, "");
    actl_stage_goto(run.stage, run.player, (actl_vec2){(float)gap + 8, 1});
    const actl_route_status status = finish_route(&run);
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 0);
    cr_assert_eq(play_body(&run).position.x > 7, status == ACTL_ROUTE_ARRIVED);
    cr_assert_eq(run.counts[ACTL_EVENT_WARNING], status != ACTL_ROUTE_ARRIVED);
    play_end(&run);
    return status;
}

Test(go, a_changed_parameter_changes_the_routes) {
    cr_expect_eq(cross(5, "basic", (actl_param){"air_jumps", 0}), ACTL_ROUTE_ARRIVED);
    cr_expect_eq(cross(8, "basic", (actl_param){"air_jumps", 0}), ACTL_ROUTE_NO_WAY);
    cr_expect_eq(cross(8, "basic", (actl_param){"air_jumps", 1}), ACTL_ROUTE_ARRIVED);
    cr_expect_eq(cross(8, "basic", (actl_param){"run_speed", 10}), ACTL_ROUTE_ARRIVED);
    cr_expect_eq(cross(5, "basic", (actl_param){"jump_speed", 6}), ACTL_ROUTE_NO_WAY);
    // Only a jump at the end of coyote time carries this far.
    cr_expect_eq(cross(8, "basic", (actl_param){"coyote_ticks", 30}), ACTL_ROUTE_NO_WAY);
}

static void blast_off(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)context;
    out->velocity.y = 30;
}

Test(go, a_new_action_changes_the_routes) {
    play plain = start_with(ascii_level(chimney), "basic", "0 goto 8 13");
    cr_assert_eq(finish_route(&plain), ACTL_ROUTE_NO_WAY);
    const actl_action_desc rocket = {.name = "rocket",
                                     .kind = ACTL_ADHOC,
                                     .on = "special",
                                     .when = "on_ground",
                                     .ticks = 1,
                                     .update = blast_off};
    actl_moveset *moves = actl_moveset_create(
        &(actl_moveset_desc){.extends = play_actor(&plain, plain.player).moveset,
                             .actions = &rocket,
                             .action_count = 1},
        NULL);
    cr_assert_eq(actl_stage_swap_moveset(plain.stage, "player", moves, NULL), ACTL_OK);
    expect_arrival(&plain, 8, 13);
    play_end(&plain);
    actl_moveset_destroy(moves);
}

Test(go, plans_again_after_a_hit_on_any_tick) {
    static const char terraces[] =
        "#                  #\n#              #####\n#                  #\n"
        "#         ###      #\n#                  #\n#    ###           #\n"
        "# P                #\n####################\n";
    static char start[1 << 16];
    play run = start_with(ascii_level(terraces), "basic", "");
    const size_t size = actl_stage_snapshot(run.stage, start, sizeof start);
    for (uint32_t tick = 5; tick < 200; tick += 3) {
        cr_assert_eq(actl_stage_restore(run.stage, start, size), ACTL_OK);
        actl_stage_goto(run.stage, run.player, (actl_vec2){17, 7});
        play_to(&run, tick);
        actl_stage_hit(run.stage, run.player, tick % 2 ? -1 : 1, 1);
        play_step(&run);
        expect_arrival(&run, 17, 7);
    }
    play_end(&run);
}

Test(go, a_lost_ability_ends_in_failure_and_not_in_a_fall) {
    play run = start_with(ascii_level(" P\n#####    #####\n"), "basic", "0 goto 11 1");
    const actl_actor_info info = play_actor(&run, run.player);
    actl_enable(info.moveset, info.controller, actl_find_action(info.moveset, "jump"), false);
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_STUCK);
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 0);
    play_end(&run);
}

Test(go, gives_up_a_last_leap_that_only_works_in_its_trials) {
    play run =
        start_with(ascii_level("\n\n      ###\n P    ###\n#########\n"), "basic", "0 goto 8 3");
    const actl_actor_info info = play_actor(&run, run.player);
    do {
        play_step(&run);
        // The game pulls it down again, without a hit.
        if (play_body(&run).velocity.y > 0) {
            actl_launch(info.moveset, info.controller, -10);
        }
    } while (actl_stage_route_status(run.stage, run.player) == ACTL_ROUTE_MOVING &&
             actl_stage_tick(run.stage) < 3000);
    cr_assert_eq(actl_stage_route_status(run.stage, run.player), ACTL_ROUTE_STUCK);
    play_end(&run);
}

Test(go, a_point_high_in_the_air_is_approached_but_not_claimed) {
    play run = start_with(ascii_level(" P\n##########\n"), "basic", "0 goto 7 9");
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_NO_WAY);
    cr_assert_float_eq(play_body(&run).position.x, 7, 0.05);
    cr_assert_eq(actl_stage_goto(run.stage, run.player, (actl_vec2){NAN, 0}), ACTL_ERROR_ARGUMENT);
    cr_assert_eq(actl_stage_goto(run.stage, 12345, (actl_vec2){0, 0}), ACTL_ERROR_NOT_FOUND);
    play_end(&run);
}

Test(go, stands_on_a_ledge_that_is_narrower_than_its_grid) {
    play run = start_with(
        ascii_level_with("\n\n\n     -\n P\n#########\n",
                         "<object id='90' type='solid' x='83' y='0' width='13' height='48'/>"),
        "basic", "");
    expect_arrival(&run, 4.8F, 3);
    play_end(&run);
}

Test(go, stop_ends_a_route) {
    play run =
        start_with(ascii_level(" P\n####################\n"), "basic", "0 goto 18 1\n30 stop");
    play_to(&run, 90);
    cr_assert_eq(actl_stage_route_status(run.stage, run.player), ACTL_ROUTE_NONE);
    cr_assert_float_eq(play_body(&run).position.x, 4.5, 0.02);
    play_end(&run);
}

Test(go, lets_a_crusher_pass) {
    for (int ticks = 50; ticks < 130; ticks += 16) {
        char crusher[256];
        snprintf(crusher, sizeof crusher,
                 "<object id='90' type='solid' x='96' y='-96' width='48' height='112'><properties>"
                 "<property name='dy' value='-3'/><property name='ticks' "
                 "value='%d'/></properties></object>",
                 ticks);
        play run = start_with(ascii_level_with("\n\n\n P\n##############\n", crusher), "basic", "");
        expect_arrival(&run, 12, 1);
        play_end(&run);
    }
}

Test(go, follows_a_leader_there_and_back_until_it_is_gone) {
    play run = start_with(ascii_level(mixed_course), "basic", "0 goto 28 7\n700 goto 2 1");
    const actl_actor dog =
        actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {3, 1}}, NULL);
    cr_assert_eq(actl_stage_follow(run.stage, dog, run.player, 1.5F), ACTL_OK);
    for (uint32_t end = 700; end <= 1400; end += 700) {
        play_to(&run, end);
        const actl_vec2 feet = play_actor(&run, dog).body.position;
        const actl_vec2 leader = play_body(&run).position;
        cr_assert_leq(hypotf(feet.x - leader.x, feet.y - leader.y), 2);
        cr_assert_eq(actl_stage_route_status(run.stage, dog), ACTL_ROUTE_ARRIVED);
    }
    actl_stage_remove(run.stage, run.player);
    actl_stage_step(run.stage);
    cr_assert_eq(actl_stage_route_status(run.stage, dog), ACTL_ROUTE_NONE);
    play_end(&run);
}

Test(go, joins_places_that_random_play_has_joined) {
    enum { PAIRS = 40 };
    for (int hero = 0; hero < 2; hero++) {
        play run = start_with(ascii_level(mixed_course), hero ? "hero" : "basic", "");
        place_pair pairs[PAIRS];
        cr_assert_eq(find_pairs(run.stage, 7, pairs, PAIRS), PAIRS);
        for (int i = 0; i < PAIRS; i++) {
            const journey trip = travel(run.stage, pairs[i]);
            cr_expect(trip.arrived, "%g,%g to %g,%g: %s", pairs[i].from.x, pairs[i].from.y,
                      pairs[i].to.x, pairs[i].to.y, actl_route_status_name(trip.status));
        }
        play_end(&run);
    }
}

static void switch_object(play *run, const char *name, bool enabled) {
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(run->level, i)) != NULL; i++) {
        if (strcmp(object->name, name) == 0) {
            cr_assert_eq(actl_stage_enable_object(run->stage, i, enabled), ACTL_OK);
        }
    }
}

Test(go, jumps_a_bridge_that_has_gone_since_the_graph_was_built) {
    play run = start_with(
        ascii_level_with(
            "\n\n\n P               #\n#########   ######\n",
            "<object id='90' name='bridge' type='solid' x='144' y='64' width='48' height='16'/>"),
        "basic", "");
    cr_assert_eq(actl_stage_prepare_routes(run.stage, run.player, NULL, NULL), ACTL_OK);
    switch_object(&run, "bridge", false);
    expect_arrival(&run, 17.5F, 2);
    expect_arrival(&run, 1, 1);
    play_end(&run);
}

Test(go, a_follower_comes_through_a_door_once_it_is_open) {
    play run = start_with(
        ascii_level_with(
            "\n\n\n P\n##################\n",
            "<object id='90' name='door' type='solid' x='128' y='0' width='32' height='64'/>"),
        "basic", "");
    const actl_actor dog =
        actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {16, 1}}, NULL);
    actl_stage_follow(run.stage, dog, run.player, 2);
    while (actl_stage_route_status(run.stage, dog) == ACTL_ROUTE_MOVING) {
        play_step(&run);
        cr_assert_lt(actl_stage_tick(run.stage), 120);
    }
    cr_assert_eq(actl_stage_route_status(run.stage, dog), ACTL_ROUTE_NO_WAY);
    switch_object(&run, "door", false);
    play_to(&run, actl_stage_tick(run.stage) + 150);
    cr_assert_eq(actl_stage_route_status(run.stage, dog), ACTL_ROUTE_ARRIVED);
    cr_assert_float_eq(play_actor(&run, dog).body.position.x, 3.5, 0.2);
    play_end(&run);
}

Test(go, a_swimmer_who_is_sent_to_the_bed_below_does_not_search_there_for_footing) {
    play run = start_with(ascii_level("#                     #\n"
                                      "#                     #\n"
                                      "# P                   #\n"
                                      "####~~~~~~~~~~~~~~~~~~#\n"
                                      "####~~~~~~~~~~~~~~~~~~#\n"
                                      "####~~~~~~~~~~~~~~~~~~#\n"
                                      "####~~~~~~~~~~~~~~~~~~#\n"
                                      "####~~~~~~~~~~~~~~~~~~#\n"
                                      "####~~~~~~~~~~~~~~~~~~#\n"
                                      "#######################\n"),
                          "hero", "");
    cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){14.5F, 6}), ACTL_OK);
    play_to(&run, 120);
    cr_assert_eq(actl_stage_goto(run.stage, run.player, (actl_vec2){14.5F, 1}), ACTL_OK);
    uint32_t planning_ticks = 0;
    while (actl_stage_route_status(run.stage, run.player) == ACTL_ROUTE_MOVING &&
           actl_stage_tick(run.stage) < 3000) {
        play_step(&run);
        planning_ticks += actl_stage_is_planning(run.stage, run.player);
    }
    cr_assert_eq(actl_stage_route_status(run.stage, run.player), ACTL_ROUTE_ARRIVED);
    cr_assert_lt(planning_ticks, 30, "%u ticks", planning_ticks);
    play_end(&run);
}

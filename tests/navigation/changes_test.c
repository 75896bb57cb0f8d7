// Routes in a level that changes in play, and for movesets that do not just run and jump.
#include "counting_allocator.h"
#include "levels.h"

#include <actionctl/language.h>
#include <actionctl/objects.h>

/// The way to the top floor leads through two doors, and far from the goal.
static const char floors[] = "########################################\n"
                             "#                                      #\n"
                             "#                                      #\n"
                             "#                                      #\n"
                             "##################################---###\n"
                             "#                                      #\n"
                             "#                                 ---  #\n"
                             "# P      ##                            #\n"
                             "########################################\n";
#define DOORS OBJECT("a", "solid", 400, 80, 16, 48, "") OBJECT("b", "solid", 160, 16, 16, 48, "")

static void remove_named(const play *run, const char *name) {
    size_t object = 0;
    cr_assert_eq(actl_stage_find_object(run->stage, name, &object), ACTL_OK);
    cr_assert_eq(actl_stage_remove_object(run->stage, object), ACTL_OK);
}

static void add_block(const play *run, float x, float y, float height) {
    const actl_object_desc block = {
        .role = ACTL_ROLE_SOLID, .position = {x, y}, .extent = {1, height}};
    cr_assert_eq(actl_stage_add_object(run->stage, &block, NULL, NULL), ACTL_OK);
}

Test(changes, a_goto_gets_through_doors_that_have_opened_and_no_tick_allocates) {
    allocation_count count = {0};
    play run = play_start(
        ascii_level_with(floors, DOORS),
        (actl_stage_desc){.moveset_name = "basic", .allocator = counting_allocator(&count)}, "");
    cr_assert_eq(actl_stage_goto(run.stage, run.player, (actl_vec2){3, 5}), ACTL_OK);
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_NO_WAY);
    const long calls = count.calls;
    remove_named(&run, "a");
    remove_named(&run, "b");
    expect_arrival(&run, 3, 5);
    cr_assert_eq(count.calls, calls);
    play_end(&run);
}

Test(changes, a_follower_sets_off_when_they_open_and_a_save_holds_its_route) {
    static char buffer[1 << 16];
    play run = start_with(ascii_level_with(floors, DOORS), "basic", "");
    play copy = start_with(ascii_level_with(floors, DOORS), "basic", "");
    const actl_actor leader =
        actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {3, 5}}, NULL);
    actl_stage_follow(run.stage, run.player, leader, 1);
    play_to(&run, 30);
    remove_named(&run, "a");
    remove_named(&run, "b");
    play_to(&run, 150);
    cr_assert_eq(actl_stage_load(copy.stage, buffer,
                                 actl_stage_save(run.stage, buffer, sizeof buffer), NULL),
                 ACTL_OK);
    play_to(&run, 1400);
    play_to(&copy, 1400);
    cr_assert_lt(hypotf(play_body(&run).position.x - 3, play_body(&run).position.y - 5), 1.6F,
                 "at %g,%g", play_body(&run).position.x, play_body(&run).position.y);
    cr_assert_eq(actl_stage_hash(copy.stage), actl_stage_hash(run.stage));
    play_end(&run);
    play_end(&copy);
}

Test(changes, it_climbs_a_block_that_was_placed_as_a_step) {
    play run = start_with(
        ascii_level(
            "#                              #\n#                              #\n#                 "
            "         #####\n#                          #####\n#                          #####\n# "
            "P                        #####\n################################\n"),
        "basic", "");
    add_block(&run, 26.5F, 1, 2);
    expect_arrival(&run, 29, 5);
    play_end(&run);
}

Test(changes, it_takes_another_way_round_a_wall_that_appears) {
    static const char rows[] =
        "##############################\n#                            #\n#                         "
        "   #\n#                            #\n"
        "#---######################---#\n#                            #\n#---                      "
        "---#\n#     P                      #\n##############################\n";
    play run = start_with(ascii_level(rows), "basic", "0 goto 22 1");
    play_to(&run, 10);
    add_block(&run, 15, 1, 3);
    expect_arrival(&run, 22, 1);
    play_end(&run);
}

static play start_as(const char *rows, const char *moveset) {
    actl_error error;
    actl_moveset *moves = actl_moveset_parse(moveset, strlen(moveset), NULL, &error);
    cr_assert_not_null(moves, "%d: %s", error.line, error.message);
    return play_start(ascii_level(rows), (actl_stage_desc){.moveset = moves}, "");
}

static void end_as(play *run) {
    actl_moveset *moves = (actl_moveset *)play_actor(run, run->player).moveset;
    play_end(run);
    actl_moveset_destroy(moves);
}

static const char bat[] = "moveset bat { passive hover { do fly } }";
static const char cave[] =
    "################\n#      #       #\n#  ##  #  #    #\n#   #  ^  #    #\n#   #     # ####\n#   "
    "#     # #  #\n# P #######  ###\n################\n";

Test(flight, it_flies_round_walls_and_hazards_to_a_point_in_the_air) {
    play run = start_as(cave, bat);
    expect_arrival(&run, 12.2F, 4.1F);
    expect_arrival(&run, 2.5F, 1);
    actl_stage_goto(run.stage, run.player, (actl_vec2){14, 2});
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_NO_WAY);
    end_as(&run);
}

Test(flight, it_chases_and_notices_a_new_wall) {
    play run = start_as("##############\n#            #\n#            #\n#            #\n#         "
                        "   #\n#P           #\n##############\n",
                        bat);
    const actl_actor prey =
        actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {12, 2}}, NULL);
    actl_stage_follow(run.stage, run.player, prey, 1);
    play_to(&run, 10);
    add_block(&run, 7, 1, 3);
    play_to(&run, 400);
    cr_assert_eq(actl_stage_route_status(run.stage, run.player), ACTL_ROUTE_ARRIVED);
    cr_assert_lt(hypotf(play_body(&run).position.x - 12, play_body(&run).position.y - 2), 1.5F);
    end_as(&run);
}

Test(text_moves, a_route_uses_a_leap_and_a_slide_that_are_written_in_blocks) {
    play run = start_as("#          #\n#          #\n#          #\n#      #####\n#      #####\n#   "
                        "   #####\n#      #####\n# P    #####\n############\n",
                        "moveset m extends basic { adhoc leap { on extra5 when on_ground ticks 2 "
                        "enter { vy = 22 } } }");
    expect_arrival(&run, 9, 6);
    end_as(&run);
    run = start_as("############\n#    ##    #\n# P        #\n############\n",
                   "moveset m extends basic { param height = 1.6 adhoc slide { on grab when "
                   "on_ground ticks 30 update { vx = 10 * facing height = 0.5 } } }");
    expect_arrival(&run, 10, 1);
    end_as(&run);
}

Test(text_moves, a_route_leads_along_a_ceiling) {
    play run = start_as("########################\n#       #       #      #\n#                     "
                        " #\n#                      #\n#                      #\n# P               "
                        "     #\n########################\n",
                        "moveset m extends basic { }");
    const actl_actor_info info = play_actor(&run, run.player);
    cr_assert_eq(actl_set_fact(info.moveset, info.controller,
                               actl_find_fact(info.moveset, "upside_down"), true),
                 ACTL_OK);
    play_to(&run, 60);
    expect_arrival(&run, 21, 6 - play_body(&run).size.y);
    end_as(&run);
}

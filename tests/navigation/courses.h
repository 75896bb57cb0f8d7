// Levels that more than one of the navigation tests use.
#ifndef TESTS_NAVIGATION_COURSES_H
#define TESTS_NAVIGATION_COURSES_H

#include "ascii_level.h"
#include "play.h"

#include <actionctl/navigation.h>
#include <math.h>

/// Steps, spikes, a pit, one-way platforms and a ceiling: all within `basic`.
static const char mixed_course[] = "#                              #\n"
                                   "#                           G  #\n"
                                   "#          ####           ######\n"
                                   "#                    ---       #\n"
                                   "#       ---                    #\n"
                                   "#                 ---          #\n"
                                   "#    ##                       /#\n"
                                   "# P  ##  ^^                  /##\n"
                                   "#############   ################\n";

static const char chimney[] = "#          #\n"
                              "#       G  #\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "#   ########\n"
                              "# P ########\n"
                              "############\n";

/// The gap is 22 m, and the ferry crosses it in 200 ticks.
static inline actl_level *ferry_level(void) {
    return ascii_level_with("                              \n"
                            "                              \n"
                            " P                          G \n"
                            "####                      ####\n",
                            "<object id='90' type='solid' x='80' y='48' width='48' height='8'>"
                            "<properties><property name='dx' value='17'/>"
                            "<property name='ticks' value='200'/></properties></object>");
}

static inline play start_with(actl_level *level, const char *moveset, const char *input) {
    return play_start(level, (actl_stage_desc){.moveset_name = moveset}, input);
}

/// Plays until the player's route ends, and returns how.
static inline actl_route_status finish_route(play *run) {
    const uint32_t limit = actl_stage_tick(run->stage) + 3000;
    do {
        play_step(run);
    } while (actl_stage_route_status(run->stage, run->player) == ACTL_ROUTE_MOVING &&
             actl_stage_tick(run->stage) < limit);
    return actl_stage_route_status(run->stage, run->player);
}

static inline void expect_arrival(play *run, float x, float y) {
    cr_assert_eq(actl_stage_goto(run->stage, run->player, (actl_vec2){x, y}), ACTL_OK);
    const actl_route_status status = finish_route(run);
    play_to(run, actl_stage_tick(run->stage) + 20);
    const actl_vec2 feet = play_body(run).position;
    cr_assert(status == ACTL_ROUTE_ARRIVED && hypotf(feet.x - x, feet.y - y) < 0.25F,
              "%s at %g,%g on tick %u, for %g,%g", actl_route_status_name(status), feet.x, feet.y,
              actl_stage_tick(run->stage), x, y);
    cr_assert_eq(run->counts[ACTL_EVENT_DEATH], 0);
}

#endif

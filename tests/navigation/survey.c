// Measures navigation in any level: `navigation-survey LEVEL [sim's flags] [--pairs N] [--alone]`.
// It prints the graph's size and build time, each pair that `goto` missed, and the farthest place
// that random play came to, for `actionctl reach --to`. It fails below 98% of arrivals.
//
// It finds 500 seeded pairs of places that random play has joined, and sends the player between
// them. An arrival counts if it is within 0.3 m, without a death. --alone removes the other actors.
// The program is built as build/tests/navigation/navigation-survey.
#include "pairs.h"

#include <actionctl/sim.h>
#if ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_PAIRS = 5000 };

static int ascending(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool survey(actl_stage *stage, size_t wanted) {
    static place_pair pairs[MAX_PAIRS];
    static uint32_t waits[MAX_PAIRS];
    actl_actor_info player = {0};
    actl_stage_actor(stage, actl_stage_find(stage, "player"), &player);
    const actl_vec2 spawn = player.body.position;
    actl_route_stats stats = {0};
    const clock_t start = clock();
    actl_stage_prepare_routes(stage, actl_stage_find(stage, "player"), &stats, NULL);
    printf("graph: %zu places, %zu moves, %llu trial ticks, %.2f s of CPU\n", stats.places,
           stats.moves, (unsigned long long)stats.trial_ticks,
           (double)(clock() - start) / CLOCKS_PER_SEC);

    const size_t count = find_pairs(stage, 1, pairs, wanted);
    size_t arrivals = 0;
    double ticks = 0;
    actl_vec2 far = spawn;
    for (const place_pair *pair = pairs; pair < pairs + count; pair++) {
        const journey trip = travel(stage, *pair);
        arrivals += trip.arrived;
        ticks += trip.ticks;
        waits[pair - pairs] = trip.first_wait;
        if (!trip.arrived) {
            printf("missed: %.3f,%.3f to %.3f,%.3f: %s at %.2f,%.2f after %u ticks and %d deaths\n",
                   pair->from.x, pair->from.y, pair->to.x, pair->to.y,
                   actl_route_status_name(trip.status), trip.end.x, trip.end.y, trip.ticks,
                   trip.deaths);
        }
        if (hypotf(pair->to.x - spawn.x, pair->to.y - spawn.y) >
            hypotf(far.x - spawn.x, far.y - spawn.y)) {
            far = pair->to;
        }
    }
    printf("goto: %zu of %zu arrived, in %.0f ticks on average\nfarthest: %.2f,%.2f\n", arrivals,
           count, count ? ticks / (double)count : 0, far.x, far.y);
    qsort(waits, count, sizeof *waits, ascending);
    printf("first route: %u ticks at the median, %u for nine in ten, %u at most\n",
           waits[count / 2], waits[count * 9 / 10], waits[count ? count - 1 : 0]);
    return count > 0 && arrivals * 100 >= count * 98;
}

int main(int argc, char **argv) {
    const char *pairs = "500";
    bool alone = false;
    const actl_flag flags[] = {{.name = "--pairs", .value = &pairs},
                               {.name = "--alone", .given = &alone}};
    actl_error error;
    actl_sim_desc desc = {.arguments = (const char *const *)argv + 1,
                          .argument_count = (size_t)argc - 1,
                          .flags = flags,
                          .flag_count = 2};
#if ACTL_WITH_BOX2D
    desc.box2d = actl_box2d_backend();
#endif
    actl_sim *sim = actl_sim_create(&desc, &error);
    bool passed = sim && actl_sim_open(sim, &error) == ACTL_OK;
    if (passed) {
        actl_stage *stage = actl_sim_stage(sim);
        const actl_actor player = actl_stage_find(stage, "player");
        while (alone && actl_stage_next(stage, player)) {
            actl_stage_remove(stage, actl_stage_next(stage, player));
        }
        const unsigned long wanted = strtoul(pairs, NULL, 10);
        passed = survey(stage, wanted < MAX_PAIRS ? wanted : MAX_PAIRS);
    } else {
        (void)fprintf(stderr, "%s: %s\n", error.file, error.message);
    }
    actl_sim_destroy(sim);
    return passed ? 0 : 1;
}

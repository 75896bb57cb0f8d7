// Runs the benchmarks: bench [--json] [--rounds N] [NAME]...
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_ROUNDS = 11, MAX_ROUNDS = 1001 };

static struct {
    bool json;
    long rounds;
    char **names;
    int name_count, matched;
} options = {.rounds = DEFAULT_ROUNDS};

void bench_require(bool good, const char *what) {
    if (!good) {
        fprintf(stderr, "bench: failed: %s\n", what);
        exit(1);
    }
}

bool bench_wanted(const char *name) {
    for (int i = 0; i < options.name_count; i++) {
        if (!strcmp(options.names[i], name)) {
            options.matched++;
            return true;
        }
    }
    return !options.name_count;
}

void bench_skip(const char *name, const char *why) {
    if (bench_wanted(name)) {
        fprintf(stderr, "%s: skipped, %s\n", name, why);
    }
}

/// The round that is being timed, in nanoseconds.
static struct {
    clockid_t clock;
    double lap_start, longest_lap;
} timer;

static double now_ns(void) {
    struct timespec now;
    clock_gettime(timer.clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void bench_lap(void) {
    const double now = now_ns();
    timer.longest_lap = fmax(timer.longest_lap, now - timer.lap_start);
    timer.lap_start = now;
}

static double time_round(const bench_side *side, uint64_t *checksum) {
    if (side->reset) {
        side->reset(side->user);
    }
    timer.longest_lap = 0;
    timer.lap_start = now_ns();
    *checksum = side->run(side->user);
    // What follows the last lap, such as working out the checksum, is not counted.
    if (timer.longest_lap == 0) {
        bench_lap();
    }
    return timer.longest_lap / side->units;
}

static int ascending(const void *a, const void *b) {
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

/// The median, and in `spread` the range of the middle half as a share of it.
static double median(double *times, long count, double *spread) {
    qsort(times, (size_t)count, sizeof *times, ascending);
    *spread = (times[count * 3 / 4] - times[count / 4]) / times[count / 2];
    return times[count / 2];
}

/// The median of each round's ratio. A machine that changes speed between rounds sways that less
/// than it does the ratio of two medians.
static double median_ratio(const double *times, const double *baseline, long count) {
    static double ratios[MAX_ROUNDS];
    for (long i = 0; i < count; i++) {
        ratios[i] = times[i] / baseline[i];
    }
    double spread;
    return median(ratios, count, &spread);
}

static void print(const bench_case *comparison, double ratio, const double ns[2],
                  const double spreads[2], const uint64_t checksums[2]) {
    if (options.json) {
        printf(
            "{\"name\":\"%s\",\"ns\":%.2f,\"baseline_ns\":%.2f,\"ratio\":%.3f,\"spread\":%.3f,"
            "\"baseline_spread\":%.3f,\"checksum\":\"%016llx\",\"baseline_checksum\":\"%016llx\"",
            comparison->name, ns[0], ns[1], ratio, spreads[0], spreads[1],
            (unsigned long long)checksums[0], (unsigned long long)checksums[1]);
        if (comparison->bytes) {
            printf(",\"bytes\":%d", comparison->bytes);
        }
        puts("}");
    } else {
        printf("%-14s %9.1f ns (spread %2.0f%%)  baseline %9.1f ns (%2.0f%%)  ratio %5.2f",
               comparison->name, ns[0], spreads[0] * 100, ns[1], spreads[1] * 100, ratio);
        if (comparison->target > 0) {
            printf("  target %.2f %s", comparison->target,
                   ratio <= comparison->target ? "met" : "MISSED");
        }
        if (comparison->bytes) {
            printf("  %d bytes an actor", comparison->bytes);
        }
        puts(comparison->same_work ? "  checksums agree" : "");
    }
    fflush(stdout);
}

void bench_compare(const bench_case *comparison) {
    if (!bench_wanted(comparison->name)) {
        return;
    }
    const bench_side *const sides[] = {&comparison->library, &comparison->baseline};
    static double times[2][MAX_ROUNDS];
    uint64_t checksums[2];
    timer.clock = comparison->wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    // The first round of each side warms the caches, and is not counted.
    time_round(sides[0], &checksums[0]);
    time_round(sides[1], &checksums[1]);
    bench_require(!comparison->same_work || checksums[0] == checksums[1],
                  "the two sides did different work");
    bench_require(!comparison->similar_work || comparison->similar_work(checksums[0], checksums[1]),
                  "the two sides did unlike work");
    for (long turn = 0; turn < options.rounds * 2; turn++) {
        // The sides take turns to go first.
        const long side = (turn + turn / 2) % 2;
        uint64_t checksum;
        times[side][turn / 2] = time_round(sides[side], &checksum);
        bench_require(checksum == checksums[side], "a side did not repeat its work");
    }
    const double ratio = median_ratio(times[0], times[1], options.rounds);
    double spreads[2];
    const double ns[] = {median(times[0], options.rounds, &spreads[0]),
                         median(times[1], options.rounds, &spreads[1])};
    print(comparison, ratio, ns, spreads, checksums);
}

int main(int argc, char **argv) {
    options.names = argv + 1;
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "--json")) {
            options.json = true;
        } else if (!strcmp(argv[i], "--rounds") && i + 1 < argc) {
            options.rounds = strtol(argv[++i], NULL, 10);
        } else if (argv[i][0] == '-') {
            options.rounds = 0;
        } else {
            options.names[options.name_count++] = argv[i];
        }
        if (options.rounds < 1 || options.rounds > MAX_ROUNDS) {
            fputs("usage: bench [--json] [--rounds 1..1001] [NAME]...\n", stderr);
            return 2;
        }
    }
    bench_decide();
    bench_players();
    bench_tick();
    bench_crowd();
    bench_rollback();
    bench_navigation();
    if (options.name_count && !options.matched) {
        fputs("bench: no benchmark has that name\n", stderr);
        return 2;
    }
    return 0;
}

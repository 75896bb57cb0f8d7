// The benchmark harness. A benchmark sets up two sides and hands them to bench_compare.
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include <stdbool.h>
#include <stdint.h>

typedef struct bench_side {
    void (*reset)(void *user);   ///< Before each round, not timed. May be NULL.
    uint64_t (*run)(void *user); ///< One timed round. Returns a checksum of its work.
    void *user;
    double units; ///< What a round's time is divided by: most often actors times ticks.
} bench_side;

typedef struct bench_case {
    const char *name;
    bench_side library, baseline;
    double target;  ///< The ratio to stay within. Zero for a figure that is only reported.
    bool same_work; ///< The two checksums must be equal. Each must repeat in any case.
    int bytes;      ///< An actor's memory, if that is to be reported.
    /// For sides whose checksums cannot be equal: whether these two are near enough. May be NULL.
    bool (*similar_work)(uint64_t library, uint64_t baseline);
    bool wall_clock; ///< For a side that uses threads. Others are timed by the thread's CPU time.
} bench_case;

/// Whether the command line asks for this benchmark. Ask before a costly set-up.
bool bench_wanted(const char *name);

/// Times the sides in interleaved rounds, and prints their medians.
void bench_compare(const bench_case *comparison);

/// Ends a lap, such as a tick, within a side's `run`. The time of a round that has laps is that of
/// its longest lap, divided by `units` as usual.
void bench_lap(void);

/// Says on stderr why a benchmark cannot run in this build.
void bench_skip(const char *name, const char *why);

/// Ends the program with a message unless `good`.
void bench_require(bool good, const char *what);

// The groups of benchmarks, in the order that they run.
void bench_decide(void);
void bench_players(void);
void bench_tick(void);
void bench_crowd(void);
void bench_rollback(void);
void bench_navigation(void);

#endif

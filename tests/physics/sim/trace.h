// Plays a small Tiled map through `actionctl sim`, and reads the trace back. Tests give and read
// metres from the middle of the map, and run plain and mirrored on each back end.
#ifndef TESTS_TRACE_H
#define TESTS_TRACE_H

#include <criterion/criterion.h>
#include <math.h>
#include <stdbool.h>

enum { MAX_TICKS = 600, MAX_OBJECTS = 8 };

typedef struct object {
    const char *type;
    double left, bottom, right, top;
    bool ramp; ///< Only the half under the diagonal that rises to the right.
    double dx, dy;
    int ticks;
} object;

typedef struct setup {
    object objects[MAX_OBJECTS];
    double x, y;
    const char *input; ///< `>` is the way forward and `<` back, as in "0 +>".
    const char *param; ///< NAME=VALUE, or NULL.
    int ticks;
    bool dynamic_too;
    const char *warning; ///< Words that stderr must have, or NULL.
} setup;

/// One line. Its counts of events are totals so far.
typedef struct line {
    double x, y, vx, vy;
    bool on_ground, on_ceiling;
    int on_wall;
    int lands, crushes, deaths, stucks, enters, exits;
} line;

typedef struct trace {
    int runs;
    char name[48];
    bool dynamic;
    line lines[MAX_TICKS];
} trace;

/// Runs the next variant. False after the last.
bool run_next(const setup *scene, trace *t);

#define EACH_RUN(t, scene) for (trace(t) = {0}; run_next(&(scene), &(t));)

/// Checks a condition on `l` for the ticks from `first` up to `end`.
#define DURING(t, first, end, condition)                                                           \
    for (int tick = (first); tick < (end); tick++) {                                               \
        const line l = (t).lines[tick];                                                            \
        if (!(condition)) {                                                                        \
            cr_assert_fail("%s, %s, on tick %d at (%.4f, %.4f)", #condition, (t).name, tick, l.x,  \
                           l.y);                                                                   \
        }                                                                                          \
    }

#define AT(t, index, condition) DURING(t, index, (index) + 1, condition)

static inline bool near(double value, double expected) {
    return fabs(value - expected) <= 0.02;
}

#endif

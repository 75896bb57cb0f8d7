// Easing curves. They are polynomials, which give the same bits on every platform.
#include "scenario/definition.h"

static double linear(double t) {
    return t;
}

static double ease_in(double t) {
    return t * t;
}

static double ease_out(double t) {
    return t * (2 - t);
}

static double ease_in_out(double t) {
    return t * t * (3 - 2 * t);
}

/// Goes about a tenth too far, and comes back.
static double overshoot(double t) {
    const double left = 1 - t;
    return 1 - left * left * (2.7 * left - 1.7);
}

/// Falls to the end in the first half, and bounces twice, each time half as long.
static double bounce(double t) {
    const double gravity = 4;
    if (t < 0.5) {
        return gravity * t * t;
    }
    const double second = 5.0 / 6;
    return t < second ? 1 - gravity * (t - 0.5) * (second - t)
                      : 1 - gravity * (t - second) * (1 - t);
}

static const struct {
    const char *name;
    double (*curve)(double t);
} easings[] = {{"linear", linear},      {"in", ease_in},          {"out", ease_out},
               {"in_out", ease_in_out}, {"overshoot", overshoot}, {"bounce", bounce}};

const char *actli_easing_name(size_t index) {
    return index < ACTLI_COUNT(easings) ? easings[index].name : NULL;
}

double actli_ease(const char *name, double t) {
    size_t index = ACTLI_COUNT(easings) - 1;
    while (index && strcmp(easings[index].name, name) != 0) {
        index--;
    }
    return easings[index].curve(t);
}

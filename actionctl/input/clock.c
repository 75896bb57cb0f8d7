// The fixed-step accumulator.
#include <actionctl/moveset.h>
#include <math.h>

enum { DEFAULT_MAX_TICKS = 8 };

int32_t actl_clock_advance(actl_clock *clock, double seconds) {
    // Sixty frames of 1/60 s must give sixty ticks, however the division was rounded.
    const double slack = 1e-6;
    if (!clock) {
        return 0;
    }
    const int32_t rate = clock->tick_rate > 0 ? clock->tick_rate : ACTL_DEFAULT_TICK_RATE;
    const int32_t most = clock->max_ticks > 0 ? clock->max_ticks : DEFAULT_MAX_TICKS;
    const double due = fmax(clock->fraction, 0) + fmax(seconds * rate, 0);
    if (due + slack >= (double)most + 1) {
        clock->fraction = 0;
        return most;
    }
    const int32_t ticks = (int32_t)(due + slack);
    clock->fraction = due > ticks ? due - ticks : 0;
    return ticks;
}

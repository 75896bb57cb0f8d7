#include "controller/amounts.h"

#include "controller/params.h"

#include <float.h>
#include <math.h>

/// A float tells this many evenly spaced values apart, with a bit to spare.
static const double max_units = 0x1p23;

/// How far from its true value a few float operations can leave a cost, as a share of it.
static const double rounding_error = 2 * (double)FLT_EPSILON;

/// Adds in whole units of 1 / (`divisor` * 10^n), for the largest n that a float can hold. Fails if
/// either term is no whole number of them.
static bool add_in_units(double divisor, float amount, float change, float *sum) {
    const double size = fmax(fabs((double)amount), fabs((double)amount + change));
    if (!(size > 0 && size * divisor <= max_units)) {
        return false;
    }
    while (size * divisor * 10 <= max_units && divisor < max_units) {
        divisor *= 10;
    }
    const double units = round(amount * divisor);
    const double step = round(change * divisor);
    if ((float)(units / divisor) != amount ||
        fabs(step - change * divisor) > fabs(step) * rounding_error) {
        return false;
    }
    // What is left for just one more step must pay for it, however that step was rounded.
    *sum = units + 2 * step == 0 ? -change : (float)((units + step) / divisor);
    return true;
}

float actli_add_amounts(const actl_moveset *moveset, float amount, float change) {
    float sum = amount + change;
    if (amount != 0 && change != 0 &&
        !add_in_units(moveset->desc.tick_rate, amount, change, &sum)) {
        add_in_units(1, amount, change, &sum);
    }
    return sum;
}

void actli_change_number(const actl_moveset *moveset, actl_controller *controller, int32_t number,
                         float change) {
    float *amount = &actli_numbers(moveset, controller)[number];
    *amount = actli_add_amounts(moveset, *amount, change);
    if (moveset->numbers.items[number].resource) {
        const float max = actli_maximum(moveset, actli_facts(moveset, controller), number);
        *amount = *amount > 0 ? fminf(*amount, max) : 0;
    }
}

void actli_take_damage(const actl_moveset *moveset, actl_controller *controller, float damage) {
    if (moveset->health != ACTLI_NONE && damage > 0) {
        float *health = &actli_numbers(moveset, controller)[moveset->health];
        const float left = actli_add_amounts(moveset, *health, -damage);
        *health = left > 0 ? left : 0;
    }
}

// The one angle that physics needs, without libm, whose cosine differs between platforms.
#include "nearby.h"

static const double DEFAULT_SLOPE_DEGREES = 45;
static const double STEEPEST_SLOPE_DEGREES = 89;
static const double RADIANS_PER_DEGREE = 0.017453292519943295;

// The limit is inclusive, and far from the origin floats tilt a short slope by about this much.
static const double TOLERANCE_DEGREES = 0.05;

enum { SERIES_TERMS = 7 };

double actli_ground_normal_y(float max_slope) {
    double degrees =
        max_slope == 0 ? DEFAULT_SLOPE_DEGREES : actli_clamp(max_slope, 0, STEEPEST_SLOPE_DEGREES);
    double radians = (degrees + TOLERANCE_DEGREES) * RADIANS_PER_DEGREE;
    double cosine = 1;
    for (int n = 2 * SERIES_TERMS; n > 0; n -= 2) {
        cosine = 1 - cosine * radians * radians / (n * (n - 1));
    }
    return cosine;
}

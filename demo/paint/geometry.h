// Small vector and colour functions for drawing. Nothing here feeds back into the game.
#ifndef DEMO_GEOMETRY_H
#define DEMO_GEOMETRY_H

#include <actionctl/moveset.h>

#include <math.h>

#define HALF_TURN 3.14159265f
#define TURN (2 * HALF_TURN)
/// Animation advances by this much on each tick.
#define TICK_SECONDS (1.0f / ACTL_DEFAULT_TICK_RATE)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef actl_vec2 vec2;

typedef struct bounds {
    vec2 min, max;
} bounds;

/// It contains no point.
#define NOWHERE ((bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/// 0xRRGGBBAA.
typedef uint32_t colour;

static inline vec2 xy(float x, float y) {
    return (vec2){x, y};
}

static inline vec2 plus(vec2 a, vec2 b) {
    return xy(a.x + b.x, a.y + b.y);
}

static inline vec2 minus(vec2 a, vec2 b) {
    return xy(a.x - b.x, a.y - b.y);
}

static inline vec2 times(vec2 a, float factor) {
    return xy(a.x * factor, a.y * factor);
}

static inline vec2 moved(vec2 a, float x, float y) {
    return xy(a.x + x, a.y + y);
}

static inline float length_of(vec2 a) {
    return sqrtf(a.x * a.x + a.y * a.y);
}

/// Zero stays zero.
static inline vec2 unit(vec2 a) {
    float length = length_of(a);
    return length > 1e-6f ? times(a, 1 / length) : xy(0, 0);
}

static inline vec2 polar(float angle, float radius) {
    return xy(cosf(angle) * radius, sinf(angle) * radius);
}

static inline float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static inline float blend(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline vec2 between(vec2 from, vec2 to, float share) {
    return xy(blend(from.x, to.x, share), blend(from.y, to.y, share));
}

static inline float fraction_of(float value) {
    return value - floorf(value);
}

static inline bounds box_at(float x, float y, float width, float height) {
    return (bounds){{x, y}, {x + width, y + height}};
}

static inline bounds grown(bounds box, float margin) {
    return (bounds){moved(box.min, -margin, -margin), moved(box.max, margin, margin)};
}

static inline vec2 centre_of(bounds box) {
    return between(box.min, box.max, 0.5f);
}

static inline bool overlaps(bounds a, bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool contains(bounds box, vec2 point) {
    return overlaps(box, (bounds){point, point});
}

/// From 0 to 1, and always the same for the same pair: scenery needs no memory.
static inline float noise(int32_t a, int32_t b) {
    uint32_t bits = (uint32_t)a * 0x9e3779b1U + (uint32_t)b * 0x85ebca6bU + 0x27d4eb2fU;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 13)) * 0x297a2d39U;
    return (float)((bits ^ (bits >> 16)) >> 8) / 16777216.0f;
}

static inline colour mixed(colour from, colour to, float share) {
    colour result = 0;
    share = clamp(share, 0, 1);
    for (int shift = 0; shift < 32; shift += 8) {
        float channel = blend((float)((from >> shift) & 255), (float)((to >> shift) & 255), share);
        result |= (colour)lroundf(channel) << shift;
    }
    return result;
}

static inline colour faded(colour paint, float opacity) {
    return (paint & 0xffffff00U) | (colour)((float)(paint & 255) * clamp(opacity, 0, 1));
}

static inline colour from_argb(uint32_t argb) {
    return argb << 8 | argb >> 24;
}

#endif

// Dust, sparks and rings. They come from events and never touch the game.
#ifndef DEMO_PARTICLES_H
#define DEMO_PARTICLES_H

#include "paint/canvas.h"

enum { MAX_PARTICLES = 512 };

typedef enum particle_kind { PARTICLE_DUST, PARTICLE_SPARK, PARTICLE_RING } particle_kind;

typedef struct particle {
    particle_kind kind;
    vec2 position, velocity; ///< In metres, and metres a tick.
    float size;
    float age, lifetime; ///< In ticks.
    colour paint;
} particle;

/// Starts zeroed. When it is full, the oldest makes way.
typedef struct particles {
    particle items[MAX_PARTICLES];
    uint32_t made;
} particles;

typedef struct burst {
    particle_kind kind;
    int count;
    vec2 drift;  ///< Metres a second, for all of them.
    vec2 spread; ///< The most that each differs from that.
    float size;
    colour paint;
} burst;

void particles_emit(particles *all, vec2 at, burst burst);
void particles_tick(particles *all);

/// `fraction` is how far the frame is into the next tick.
void particles_paint(canvas *canvas, const particles *all, float fraction);

#endif

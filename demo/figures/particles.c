#include "figures/particles.h"

void particles_emit(particles *all, vec2 at, burst burst) {
    static const float lifetime_ticks[] = {
        [PARTICLE_DUST] = 26, [PARTICLE_SPARK] = 28, [PARTICLE_RING] = 16};
    for (int i = 0; i < burst.count; i++) {
        int32_t seed = (int32_t)(all->made & 0xffff);
        vec2 way = polar(TURN * noise(seed, 1), 0.4f + 0.6f * noise(seed, 2));
        vec2 velocity = moved(burst.drift, way.x * burst.spread.x, way.y * burst.spread.y);
        float variety = burst.kind == PARTICLE_RING ? 1 : 0.65f + 0.7f * noise(seed, 3);
        all->items[all->made++ % MAX_PARTICLES] = (particle){
            .kind = burst.kind,
            .position = at,
            .velocity = times(velocity, TICK_SECONDS),
            .size = burst.size * variety,
            .lifetime = lifetime_ticks[burst.kind] * variety,
            .paint = burst.paint,
        };
    }
}

void particles_tick(particles *all) {
    for (size_t i = 0; i < MAX_PARTICLES; i++) {
        particle *one = &all->items[i];
        if (one->age < one->lifetime) {
            one->age++;
            one->position = plus(one->position, one->velocity);
            one->velocity = one->kind == PARTICLE_SPARK
                                ? moved(times(one->velocity, 0.95f), 0, -0.003f)
                                : moved(times(one->velocity, 0.9f), 0, 0.0006f);
        }
    }
}

void particles_paint(canvas *canvas, const particles *all, float fraction) {
    for (size_t i = 0; i < MAX_PARTICLES; i++) {
        const particle *one = &all->items[i];
        if (one->age + fraction >= one->lifetime) {
            continue;
        }
        float left = 1 - (one->age + fraction) / one->lifetime;
        vec2 at = plus(one->position, times(one->velocity, fraction));
        switch (one->kind) {
        case PARTICLE_DUST:
            paint_circle(canvas, at, one->size * sqrtf(left),
                         faded(one->paint, 0.25f + 0.55f * left));
            break;
        case PARTICLE_SPARK:
            paint_limb(canvas, minus(at, times(one->velocity, 2)), at, 0.3f * one->size * left,
                       one->size * left, one->paint);
            break;
        case PARTICLE_RING:
            paint_ring(canvas, at, one->size * (1.1f - left * left), 0.12f * left,
                       faded(one->paint, left));
            break;
        }
    }
}

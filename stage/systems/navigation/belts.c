// Steering on a conveyor belt. A moveset slows down as it nears its target, so against a belt it
// would never get there; and on a belt nobody comes to rest.
#include "simulator.h"

static const float sole_metres = 0.05F;
/// Against a belt, it aims as far past its goal as the belt moves in this time.
static const float lead_seconds = 0.25F;

float actli_nav_belt_speed(const actl_world *world, const actl_body *body) {
    if (!body->on_ground || body->support_velocity.x == 0) {
        return 0;
    }
    const actl_vec2 feet = body->position;
    const actl_bounds sole = {{feet.x - body->size.x / 2, feet.y - sole_metres},
                              {feet.x + body->size.x / 2, feet.y}};
    actl_shape shapes[16];
    const size_t count = actl_world_gather(world, sole, shapes, ACTLI_COUNT(shapes));
    // Back ends list shapes in different orders, so of two belts it takes the faster.
    float speed = 0;
    for (size_t i = 0; i < count && i < ACTLI_COUNT(shapes); i++) {
        const actl_bounds box = shapes[i].bounds;
        const float own = shapes[i].surface_speed;
        if (box.min.x <= sole.max.x && box.max.x >= sole.min.x && box.min.y <= sole.max.y &&
            box.max.y >= sole.min.y && own * body->support_velocity.x > 0 &&
            fabsf(own) > fabsf(speed)) {
            speed = own;
        }
    }
    return speed;
}

float actli_nav_belt_aim(const actl_world *world, const actl_body *body, float x) {
    const float speed = actli_nav_belt_speed(world, body);
    return (x - body->position.x) * speed < 0 ? x - speed * lead_seconds : x;
}

bool actli_nav_belt_passes(const actl_world *world, const actl_body *body, float x,
                           int32_t tick_rate) {
    const float speed = actli_nav_belt_speed(world, body);
    const float stride = fmaxf(fabsf(speed + body->velocity.x), fabsf(speed)) / (float)tick_rate;
    return speed != 0 && fabsf(x - body->position.x) <= stride;
}

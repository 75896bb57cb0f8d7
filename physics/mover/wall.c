// Running into a wall or the side of a crate, on the ground or in the air.
#include "move.h"

// A character accelerates a dynamic body with at most its own mass times this.
static const double PUSH_METRES_PER_SECOND_SQUARED = 40;

// A character that accelerates gradually asks for little more speed than the crates ahead already
// have, and would crawl. So below this share of the speed that it asks for, it shoves harder.
static const double HELD_UP_SHARE = 0.7;
static const double SHOVE_METRES_PER_SECOND = 6;

void actli_meet_wall(actli_move *move, const actli_hit *hit) {
    double side = hit->normal.x < 0 ? 1 : -1;
    actli_box box = actli_body_box(move);
    actli_footing *footing = &move->self.footing;
    double carrier = move->carried ? move->carrier_velocity.x : 0;
    double speed = move->velocity.x * side;
    if (speed > 0) {
        double retreat = (actli_velocity_near(hit->shape, &box).x - carrier) * side;
        move->velocity.x = side * actli_clamp(retreat, 0, speed);
        if (hit->kind == ACTL_SHAPE_CRATE) {
            bool held_up = actli_max(retreat, footing->velocity.x * side) < HELD_UP_SHARE * speed;
            double push = held_up ? actli_max(speed, SHOVE_METRES_PER_SECOND) : speed;
            actli_add_push(move, hit->shape, (actli_vector){side, 0}, push + carrier * side,
                           move->desc.mass * PUSH_METRES_PER_SECOND_SQUARED);
        }
    }
    footing->platform_speed = 0;
}

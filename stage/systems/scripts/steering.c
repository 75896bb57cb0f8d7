// Steering straight at a goal, and telling when an actor is there.
#include "scripts.h"

#include <actionctl/navigation.h>
#include <math.h>

static const float HEIGHT_TOLERANCE_METRES = 0.5F;
static const float DROP_METRES = 8; ///< The farthest that ground is looked for.
static const float LOOK_AHEAD_METRES = 0.5F;
enum { MAX_LIFTS = 32 };

bool actli_script_find_ground(const actl_stage *stage, actl_vec2 size, actl_vec2 *feet,
                              float reach) {
    actl_cast cast;
    const bool found =
        actl_world_cast(actli_stage_world(stage), *feet, size, (actl_vec2){0, -reach}, true, &cast);
    feet->y -= found ? cast.fraction * reach : 0;
    return found;
}

actl_vec2 actli_script_standing_place(const actl_stage *stage, actl_vec2 size, actl_vec2 target) {
    for (int lift = 0; lift <= MAX_LIFTS; lift++) {
        actl_vec2 feet = {target.x, target.y + (float)lift * ACTLI_LIFT_METRES};
        if (actl_world_fits(actli_stage_world(stage), feet, size)) {
            actli_script_find_ground(stage, size, &feet, DROP_METRES);
            return fabsf(feet.y - target.y) < 4 * ACTLI_ARRIVAL_METRES ? target : feet;
        }
    }
    return target;
}

bool actli_script_has_arrived(const actl_stage *stage, const actl_body *body, actl_vec2 goal) {
    const actl_vec2 feet = body->position;
    const bool abreast =
        fabsf(feet.x - goal.x) <= ACTLI_ARRIVAL_METRES ||
        actli_nav_belt_passes(actli_stage_world(stage), body, goal.x, actli_stage_tick_rate(stage));
    return abreast && (body->on_ground || body->in_water) &&
           (fabsf(feet.y - goal.y) <= HEIGHT_TOLERANCE_METRES ||
            fabsf(feet.y - actli_script_standing_place(stage, body->size, goal).y) <=
                HEIGHT_TOLERANCE_METRES);
}

actl_intent actli_script_steer(const actl_stage *stage, const actl_body *body, actl_vec2 goal,
                               float pace) {
    const float way = goal.x - body->position.x;
    const float ahead = fminf(fabsf(way), LOOK_AHEAD_METRES);
    actl_vec2 feet = {body->position.x + (way < 0 ? -ahead : ahead),
                      body->position.y + ACTLI_LIFT_METRES};
    const bool safe = !body->on_ground ||
                      !actl_world_fits(actli_stage_world(stage), feet, body->size) ||
                      actli_script_find_ground(stage, body->size, &feet, DROP_METRES);
    return (actl_intent){
        .has_target = safe,
        .target = {actli_nav_belt_aim(actli_stage_world(stage), body, goal.x), goal.y},
        .pace = pace};
}

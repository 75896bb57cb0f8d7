#include "simulator.h"

enum { MAX_TIME_SCALE = 16 };

nav_simulator actli_nav_simulator(const actl_stage *stage, uint16_t archetype) {
    return (nav_simulator){.stage = stage,
                           .world = actl_stage_world(stage),
                           .moveset = actli_stage_archetype_moveset(stage, archetype),
                           .archetype = archetype,
                           .time_scale = (uint32_t)nav_clamp(
                               (float)actl_stage_scale_ticks(stage, 1), 1, MAX_TIME_SCALE),
                           .trial_size = actli_trial_size(stage, archetype)};
}

bool actli_nav_place_trial(const nav_simulator *simulator, actli_trial *trial, actl_vec2 feet,
                           uint32_t tick) {
    const bool placed = actli_trial_place(simulator->stage, simulator->world, simulator->archetype,
                                          feet, tick, trial);
    actl_controller *controller = (actl_controller *)trial->controller;
    for (uint32_t i = 0; i < simulator->fact_count && simulator->flipped_facts >> i; i++) {
        if (simulator->flipped_facts >> i & 1U) {
            const int32_t fact = simulator->facts[i];
            (void)actl_set_fact(simulator->moveset, controller, fact,
                                !actl_get_fact(simulator->moveset, controller, fact));
        }
    }
    return placed;
}

actl_vec2 actli_nav_body_size(const nav_simulator *simulator) {
    const actl_mover_desc *mover =
        actli_stage_archetype_mover(simulator->stage, simulator->archetype);
    return (actl_vec2){mover->width > 0 ? mover->width : 0.6F,
                       mover->height > 0 ? mover->height : 1};
}

const actl_level_shape *actli_nav_level_shape(const actl_stage *stage, const actl_shape *shape) {
    const actl_level *level = actl_stage_level(stage);
    return shape->tag - 1 < actl_level_get_info(level)->shape_count
               ? actl_level_shape_at(level, (size_t)shape->tag - 1)
               : NULL;
}

uint16_t actli_nav_buttons(const nav_step *steps, size_t count, uint32_t elapsed) {
    for (size_t i = 0; i < count; i++) {
        if (elapsed < steps[i].ticks) {
            return steps[i].buttons;
        }
        elapsed -= steps[i].ticks;
    }
    return (uint16_t)(NAV_STEER | (count ? steps[count - 1].buttons & ACTL_BUTTON_JUMP : 0));
}

bool actli_nav_drop_to_ground(const actl_world *world, actl_vec2 *feet, float width, float depth) {
    static const float lift = 0.25F;
    actl_cast cast;
    const bool found =
        actl_world_cast(world, (actl_vec2){feet->x, feet->y + lift}, (actl_vec2){width, 0},
                        (actl_vec2){0, -lift - depth}, true, &cast) &&
        cast.fraction > 0;
    feet->y += found ? lift - (lift + depth) * cast.fraction : 0;
    return found;
}

actl_bounds actli_nav_swept_bounds(const actl_level_shape *shape) {
    return nav_sweep((actl_bounds){shape->min, shape->max}, shape->travel);
}

nav_platforms actli_nav_platforms(const actl_level *level, actli_arena *arena) {
    ACTLI_ARRAY(nav_platform) found = {0};
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(level, i)) != NULL; i++) {
        if (nav_is_moving(shape)) {
            ACTLI_APPEND(arena, &found,
                         (nav_platform){.shape = shape,
                                        .swept = actli_nav_swept_bounds(shape),
                                        .period = 2 * (shape->travel_ticks + shape->pause_ticks)});
        }
    }
    return (nav_platforms){found.items, found.count};
}

const nav_platform *actli_nav_platform_near(nav_platforms platforms, actl_vec2 point,
                                            float margin) {
    const nav_platform *nearest = NULL;
    for (size_t i = 0; i < platforms.count; i++) {
        const nav_platform *platform = &platforms.items[i];
        if (point.x > platform->swept.min.x - margin && point.x < platform->swept.max.x + margin &&
            nav_distance_to_box(platform->swept, point) < margin) {
            margin = nav_distance_to_box(platform->swept, point);
            nearest = platform;
        }
    }
    return nearest;
}

// The shapes that stand for actors in the collision world. On Box2D, a proxy lets crates bounce off
// an actor, and the player may be a rigid body.
#include "runtime.h"

static actl_shape_id add_body(actl_stage *stage, actl_shape_kind kind, actl_error *error) {
    const actl_mover_desc *mover = &stage->archetypes.items[0].mover;
    const float half_width = mover->width > 0 ? mover->width / 2 : 0.3F;
    const float height = mover->height > 0 ? mover->height : 1;
    const actl_vec2 feet = stage->info->spawn;
    const actl_shape_desc desc = {
        .size = sizeof desc,
        .kind = kind,
        .box = {{feet.x - half_width, feet.y}, {feet.x + half_width, feet.y + height}},
    };
    return actl_world_add(stage->world, &desc, error);
}

actl_result actli_create_bodies(actl_stage *stage, actl_error *error) {
    actli_bodies *bodies = &stage->bodies;
    if (stage->dynamic_body) {
        if (actl_world_backend(stage->world) == actl_builtin_backend()) {
            return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                              "a dynamic body needs the Box2D back end, not the built-in world");
        }
        bodies->character = add_body(stage, ACTL_SHAPE_CHARACTER, error);
        if (bodies->character == 0) {
            return error->code;
        }
    }
    const uint32_t count = stage->objects.crate_shapes.count > 0 ? stage->placed_actors : 0;
    if (bodies->proxies == NULL) {
        bodies->proxies = actli_arena_allocate(&stage->arena, count, sizeof *bodies->proxies);
    }
    if (bodies->proxies == NULL) {
        return actli_fail_memory(error);
    }
    for (bodies->proxy_count = 0; bodies->proxy_count < count; bodies->proxy_count++) {
        bodies->proxies[bodies->proxy_count] = add_body(stage, ACTL_SHAPE_PROXY, error);
        if (bodies->proxies[bodies->proxy_count] == 0) {
            return error->code;
        }
    }
    return actli_reserve_solids(stage, error);
}

void actli_sync_body(actl_stage *stage, uint32_t slot) {
    const actli_bodies *bodies = &stage->bodies;
    const actl_actor id = slot < stage->globals->slot_count ? stage->actors[slot].id : 0;
    const bool dynamic = bodies->character != 0 && slot == 0 && id == stage->globals->player;
    if (bodies->character != 0 && slot == 0) {
        (void)actl_world_enable(stage->world, bodies->character, dynamic);
    }
    if (slot < bodies->proxy_count) {
        // A crowd's moves never place a proxy, which would thus hold a place that is not state.
        const bool solid = id != 0 && !dynamic && !stage->actors[slot].in_crowd;
        (void)actl_world_enable(stage->world, bodies->proxies[slot], solid);
        if (solid) {
            (void)actl_world_apply(stage->world, &stage->motions[slot].mover, NULL,
                                   bodies->proxies[slot]);
        }
    }
}

void actli_sync_bodies(actl_stage *stage) {
    for (uint32_t slot = 0; slot == 0 || slot < stage->bodies.proxy_count; slot++) {
        actli_sync_body(stage, slot);
    }
    stage->may_carry = false;
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        stage->may_carry |= stage->actors[slot].carrier != 0;
        actli_sync_solid(stage, slot);
    }
    actli_sync_solids(stage);
}

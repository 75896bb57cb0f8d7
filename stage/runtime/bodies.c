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

/// They are switched off until actors need them.
static actl_result add_proxies(actl_stage *stage, actl_error *error) {
    actli_bodies *bodies = &stage->bodies;
    if (bodies->proxies == NULL) {
        bodies->proxies =
            actli_arena_allocate(&stage->arena, stage->capacity, sizeof *bodies->proxies);
    }
    if (bodies->proxies == NULL) {
        return actli_fail_memory(error);
    }
    bodies->proxy_end = 0;
    for (uint32_t slot = 0; slot < stage->capacity; slot++) {
        bodies->proxies[slot] = add_body(stage, ACTL_SHAPE_PROXY, error);
        if (bodies->proxies[slot] == 0) {
            return error->code;
        }
        (void)actl_world_enable(stage->world, bodies->proxies[slot], false);
    }
    return ACTL_OK;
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
    if (stage->objects.crate_shapes.count > 0 && add_proxies(stage, error) != ACTL_OK) {
        return error->code;
    }
    return actli_reserve_solids(stage, error);
}

void actli_sync_body(actl_stage *stage, uint32_t slot) {
    actli_bodies *bodies = &stage->bodies;
    const actl_actor id = slot < stage->globals->slot_count ? stage->actors[slot].id : 0;
    const bool dynamic = bodies->character != 0 && slot == 0 && id == stage->globals->player;
    if (bodies->character != 0 && slot == 0) {
        (void)actl_world_enable(stage->world, bodies->character, dynamic);
    }
    // A crowd's moves never place a proxy, which would thus hold a place that is not state.
    const bool solid = id != 0 && !dynamic && !stage->actors[slot].in_crowd;
    if (bodies->proxies != NULL && (solid || slot < bodies->proxy_end)) {
        (void)actl_world_enable(stage->world, bodies->proxies[slot], solid);
        if (solid) {
            bodies->proxy_end = slot < bodies->proxy_end ? bodies->proxy_end : slot + 1;
            (void)actl_world_apply(stage->world, &stage->motions[slot].mover, NULL,
                                   bodies->proxies[slot]);
        }
    }
}

void actli_sync_bodies(actl_stage *stage) {
    const uint32_t count = stage->globals->slot_count;
    for (uint32_t slot = 0; slot == 0 || slot < count || slot < stage->bodies.proxy_end; slot++) {
        actli_sync_body(stage, slot);
    }
    stage->may_carry = false;
    stage->player_end = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        stage->may_carry |= stage->actors[slot].carrier != 0;
        stage->player_end = stage->actors[slot].player ? slot + 1 : stage->player_end;
        actli_sync_solid(stage, slot);
    }
    actli_sync_solids(stage);
}

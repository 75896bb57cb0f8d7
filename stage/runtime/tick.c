// One tick. actl_stage_step, at the end, reads in its order.
#include "runtime/runtime.h"

static bool takes_part(const actli_actor *actor) {
    return actor->id != 0 && !actor->unborn;
}

static bool is_dynamic(const actl_stage *stage, uint32_t slot) {
    return stage->scenery.character != 0 && stage->actors[slot].id == stage->core->player;
}

static void age_the_dead(actl_stage *stage, uint32_t slot) {
    actli_actor *actor = &stage->actors[slot];
    if (actor->dead_ticks < ACTL_RESPAWN_TICKS) {
        actor->dead_ticks++;
    } else if (actor->player || actor->in_crowd) {
        actli_respawn(stage, slot);
        // A button that was held through the death is no new press.
        stage->wishes[slot].cancel = true;
    } else {
        actor->leaving = true;
        stage->unsettled = true;
    }
}

static void gather_intents(actl_stage *stage) {
    for (uint32_t slot = 0; slot < stage->core->slot_count; slot++) {
        const actli_actor *actor = &stage->actors[slot];
        if (actor->dead_ticks > 0) {
            age_the_dead(stage, slot);
        }
        if (actor->in_crowd) {
            actli_drive_crowd_member(stage, slot);
        }
        actl_intent *wish = &stage->wishes[slot];
        stage->intents[slot] = *wish;
        wish->pressed = 0;
        wish->released = 0;
        wish->cancel = false;
    }
}

static void prepare_input(actl_stage *stage, uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    if (actor->dead_ticks > 0) {
        stage->intents[slot] = (actl_intent){.cancel = true};
    }
    stage->inputs[slot] = (actl_input){
        .intent = &stage->intents[slot],
        .body = &stage->motions[slot].body,
        .user = stage->user,
        .actor = actor->id,
    };
    if (actor->id == stage->inspected && stage->inspect != NULL) {
        stage->inspect(actli_kind_at(stage, slot)->moveset, actli_controller_at(stage, slot),
                       &stage->inputs[slot], stage->inspect_user);
    }
}

/// Steps each run of neighbours that share a moveset in one call.
static void decide(actl_stage *stage) {
    const actli_actor *actors = stage->actors;
    for (uint32_t first = 0, end = 0; first < stage->core->slot_count; first = end) {
        while (end < stage->core->slot_count && takes_part(&actors[end]) &&
               actors[end].kind == actors[first].kind) {
            prepare_input(stage, end++);
        }
        if (end == first) {
            end++;
            continue;
        }
        (void)actl_step_many(actli_kind_at(stage, first)->moveset,
                             actli_controller_at(stage, first), stage->controllers.size,
                             end - first, &stage->inputs[first], &stage->outputs[first],
                             &stage->pending);
    }
}

static void step_world(actl_stage *stage) {
    if (stage->core->slot_count > 0 && is_dynamic(stage, 0)) {
        const actl_output still = {.facing = 1};
        (void)actl_dynamic_drive(&stage->motions[0].mover, stage->world, stage->scenery.character,
                                 &stage->kinds.items[0].mover,
                                 stage->actors[0].pinned ? &still : &stage->outputs[0]);
    }
    actl_world_step(stage->world);
}

static void move_actor(actl_stage *stage, uint32_t slot) {
    actli_actor *actor = &stage->actors[slot];
    actli_motion *motion = &stage->motions[slot];
    const actl_mover_desc *mover = &actli_kind_at(stage, slot)->mover;
    const bool dynamic = is_dynamic(stage, slot);
    actor->previous = motion->body.position;
    if (actor->pinned) {
        motion->body.velocity = (actl_vec2){0};
        return;
    }
    actl_move_result own;
    actl_move_result *result =
        stage->pushers != NULL ? &stage->pushers[stage->pusher_count].result : &own;
    const actl_result moved =
        dynamic ? actl_dynamic_read(&motion->mover, stage->world, stage->scenery.character, mover,
                                    &motion->body, result)
                : actl_move(&motion->mover, stage->world, mover, &stage->outputs[slot],
                            &motion->body, result);
    if (moved != ACTL_OK) {
        const actl_event event = {
            .type = ACTL_EVENT_WARNING,
            .actor = actor->id,
            .name = "mover",
            .detail = "an action asked for a size or a speed that is out of range",
        };
        actl_events_push(&stage->pending, &event);
        return;
    }
    if (stage->pushers != NULL && !dynamic &&
        (result->push_count > 0 || slot < stage->scenery.proxy_count)) {
        stage->pushers[stage->pusher_count++].slot = slot;
    }
    actli_react_to_move(stage, slot, result);
}

static void move_actors(actl_stage *stage) {
    stage->pusher_count = 0;
    for (uint32_t slot = 0; slot < stage->core->slot_count; slot++) {
        if (takes_part(&stage->actors[slot])) {
            move_actor(stage, slot);
        }
        if (stage->actors[slot].dead_ticks > 0) {
            stage->outputs[slot] = (actl_output){0};
        }
    }
    const actli_scenery *scenery = &stage->scenery;
    for (uint32_t i = 0; i < stage->pusher_count; i++) {
        const uint32_t slot = stage->pushers[i].slot;
        (void)actl_world_apply(stage->world, &stage->motions[slot].mover, &stage->pushers[i].result,
                               slot < scenery->proxy_count ? scenery->proxies[slot] : 0);
    }
    actli_read_crates(stage);
}

static void kill_the_exhausted(actl_stage *stage) {
    for (uint32_t slot = 0; slot < stage->core->slot_count; slot++) {
        const actli_kind *kind = actli_kind_at(stage, slot);
        if (kind->health >= 0 && stage->actors[slot].id != 0 &&
            actl_get_number(kind->moveset, actli_controller_at(stage, slot), kind->health) <= 0) {
            actli_kill(stage, slot, "health", false);
        }
    }
}

static void publish_events(actl_stage *stage) {
    for (uint32_t i = 0; i < stage->pending.count; i++) {
        stage->pending.items[i].tick = stage->core->tick;
    }
    stage->shown = stage->pending;
    stage->pending = (actl_events){
        .items = stage->shown.items + stage->shown.count,
        .capacity = stage->event_capacity - stage->shown.count,
    };
}

actl_result actl_stage_step(actl_stage *stage) {
    const actl_result ready = actli_stage_ready(stage, NULL);
    if (ready != ACTL_OK || stage->core->tick == UINT32_MAX) {
        return ready != ACTL_OK ? ready : ACTL_ERROR_CAPACITY;
    }
    stage->busy = true;
    actli_clear_events(stage, false);

    gather_intents(stage);
    ACTLI_EACH_PART(stage, think) {
        part->think(self, stage);
    }
    decide(stage);
    step_world(stage);
    move_actors(stage);
    ACTLI_EACH_PART(stage, resolve) {
        part->resolve(self, stage);
    }
    kill_the_exhausted(stage);
    actli_settle_actors(stage);
    ACTLI_EACH_PART(stage, finish) {
        part->finish(self, stage);
    }

    publish_events(stage);
    stage->core->tick++;
    stage->busy = false;
    return ACTL_OK;
}

void actl_stage_inspect(actl_stage *stage, actl_actor actor, actl_inspect_fn *inspect, void *user) {
    if (stage != NULL) {
        stage->inspected = actor;
        stage->inspect = inspect;
        stage->inspect_user = user;
    }
}

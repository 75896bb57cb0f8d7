// Deciding and moving. In these two passes an actor writes only to itself, so a game's job system
// can run several jobs, each a range of slots, side by side. What actors do to anything else comes
// afterwards, in the order of the slots, so a tick has the same result with threads and without.
#include <math.h>
#include <string.h>

#include "runtime.h"

enum { MOVE_BATCH = 32 };

static bool is_active(const actli_actor *actor) {
    return actor->id != 0 && !actor->just_spawned;
}

static bool moves_itself(const actli_actor *actor) {
    return is_active(actor) && !actor->pinned && actor->carrier == 0;
}

static bool is_dynamic(const actl_stage *stage, uint32_t slot) {
    return stage->bodies.character != 0 && stage->actors[slot].id == stage->globals->player;
}

/// Divides the slots evenly, and returns how many jobs that makes.
static uint32_t plan_jobs(actl_stage *stage) {
    const uint64_t slots = stage->globals->slot_count;
    const uint32_t count = actli_job_count(stage->globals->slot_count);
    for (uint32_t i = 0; i < count; i++) {
        stage->jobs[i] = (actli_job){
            .stage = stage,
            .first = (uint32_t)(slots * i / count),
            .end = (uint32_t)(slots * (i + 1) / count),
        };
    }
    return count;
}

static void run_jobs(actl_stage *stage, actl_job_fn *run, uint32_t count) {
    stage->in_jobs = stage->run_jobs != NULL;
    if (stage->run_jobs != NULL && count > 1) {
        stage->run_jobs(run, stage, count, stage->user);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            run(stage, i);
        }
    }
    stage->in_jobs = false;
}

static inline actl_input input_of(const actl_stage *stage, uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    if (actor->dead_ticks > 0) {
        stage->intents[slot] = (actl_intent){.cancel = true};
    }
    return (actl_input){
        .intent = &stage->intents[slot],
        .body = &stage->motions[slot].body,
        .user = stage->user,
        .actor = actor->id,
    };
}

/// Steps each run of neighbours that share an archetype in one call.
static void decide_slots(const actl_stage *stage, const actli_job *job, actl_events *events) {
    const actli_actor *actors = stage->actors;
    const uint32_t end = job->end;
    actl_input inputs[ACTLI_JOB_SIZE];
    ACTLI_ASSERT(end - job->first <= ACTLI_JOB_SIZE);
    for (uint32_t first = job->first, slot = first; first < end; first = slot) {
        const uint16_t archetype = actors[first].archetype;
        for (actl_input *input = inputs;
             slot < end && is_active(&actors[slot]) && actors[slot].archetype == archetype;
             slot++) {
            *input++ = input_of(stage, slot);
        }
        if (slot == first) {
            slot++;
            continue;
        }
        (void)actl_step_many(actli_archetype_at(stage, first)->moveset,
                             actli_controller_at(stage, first), stage->controllers.size,
                             slot - first, inputs, &stage->outputs[first], events);
    }
}

static void decide_job(void *context, uint32_t index) {
    const actl_stage *stage = context;
    // It works on a copy, as neighbouring jobs share a cache line.
    actl_events events = stage->jobs[index].events;
    decide_slots(stage, &stage->jobs[index], &events);
    stage->jobs[index].events = events;
}

/// Gives each job a share of the free space for events, and then closes the gaps.
static void decide_in_jobs(actl_stage *stage, uint32_t count) {
    actl_events *all = &stage->pending;
    const uint32_t share = (all->capacity - all->count) / count;
    for (uint32_t i = 0; i < count; i++) {
        stage->jobs[i].events = (actl_events){.items = all->items + all->count + (size_t)i * share,
                                              .capacity = share,
                                              .listener = actli_hear_in_job,
                                              .user = &stage->jobs[i]};
    }
    run_jobs(stage, decide_job, count);
    for (uint32_t i = 0; i < count; i++) {
        const actl_events *own = &stage->jobs[i].events;
        memmove(all->items + all->count, own->items, own->count * sizeof *own->items);
        all->count += own->count;
        all->dropped += own->dropped;
    }
}

/// Callbacks may change the stage here, and so all events go straight to the tick's buffer.
static void decide_on_this_thread(actl_stage *stage, uint32_t count) {
    const actl_events before = stage->pending;
    stage->pending.listener = actli_hear_in_job;
    for (uint32_t i = 0; i < count; i++) {
        stage->pending.user = &stage->jobs[i];
        decide_slots(stage, &stage->jobs[i], &stage->pending);
    }
    stage->pending.listener = before.listener;
    stage->pending.user = before.user;
}

void actli_decide(actl_stage *stage) {
    const int32_t inspected = actli_stage_slot(stage, stage->inspected);
    if (stage->inspect != NULL && inspected >= 0 && is_active(&stage->actors[inspected])) {
        const uint32_t slot = (uint32_t)inspected;
        const actl_input input = input_of(stage, slot);
        stage->inspect(actli_archetype_at(stage, slot)->moveset, actli_controller_at(stage, slot),
                       &input, stage->inspect_user);
    }
    const uint32_t count = plan_jobs(stage);
    const uint32_t first_event = stage->pending.count;
    if (stage->run_jobs != NULL && count > 0) {
        decide_in_jobs(stage, count);
    } else {
        decide_on_this_thread(stage, count);
    }
    for (uint32_t i = first_event; i < stage->pending.count; i++) {
        if (stage->pending.items[i].type == ACTL_EVENT_WARNING) {
            actli_report_warning_event(stage, &stage->pending.items[i]);
        }
    }
}

void actli_step_world(actl_stage *stage) {
    if (stage->globals->slot_count > 0 && is_dynamic(stage, 0)) {
        const actl_output still = {.facing = 1};
        const actl_mover_desc mover = actli_mover_of(stage, 0);
        (void)actl_dynamic_drive(&stage->motions[0].mover, stage->world, stage->bodies.character,
                                 &mover,
                                 moves_itself(&stage->actors[0]) ? &stage->outputs[0] : &still);
    }
    actl_world_step(stage->world);
}

/// A crowd pushes nothing, or it would upset every pile in the level.
static inline bool meets_rigid_bodies(const actl_stage *stage, uint32_t slot,
                                      const actl_move_result *result) {
    return !stage->actors[slot].in_crowd &&
           (result->push_count > 0 || stage->bodies.proxies != NULL) && !is_dynamic(stage, slot);
}

/// Empties the output of a dead actor, so that it hits nobody.
static void disarm_if_dead(const actl_stage *stage, uint32_t slot) {
    if (stage->actors[slot].dead_ticks > 0) {
        stage->outputs[slot] = (actl_output){0};
    }
}

/// Whether an actor's mover has settings that its neighbours do not share.
static bool moves_alone(const actl_stage *stage, uint32_t slot) {
    return stage->actors[slot].solidity != ACTL_ACTOR_PASSABLE || is_dynamic(stage, slot) ||
           actli_archetype_at(stage, slot)->mover_varies;
}

/// Most of a result is room for touches and pushes, which is not copied.
static void keep_outcome(actli_outcome *outcome, uint32_t slot, const actl_move_result *result) {
    outcome->slot = slot;
    memcpy(&outcome->result, result, offsetof(actl_move_result, touches));
    memcpy(outcome->result.touches, result->touches, result->touch_count * sizeof(actl_touch));
    memcpy(outcome->result.pushes, result->pushes, result->push_count * sizeof(actl_push));
}

/// Moves the actor in `first`, and the neighbours after it that move alike, and returns how many
/// those are. It keeps the few results from which something follows.
static uint32_t move_batch(const actl_stage *stage, actli_job *job, uint32_t first) {
    actli_actor *actors = &stage->actors[first];
    actli_actor_motion *motions = &stage->motions[first];
    actl_move_result results[MOVE_BATCH];
    uint32_t most = moves_alone(stage, first) ? 1 : MOVE_BATCH;
    most = most < job->end - first ? most : job->end - first;
    const uint16_t archetype = actors->archetype;
    uint32_t count = 0;
    do {
        actors[count].previous = motions[count].body.position;
        memset(&results[count], 0, offsetof(actl_move_result, reserved)); // For a refused move.
        count++;
    } while (count < most && moves_itself(&actors[count]) && actors[count].archetype == archetype &&
             actors[count].solidity == ACTL_ACTOR_PASSABLE);

    const actl_mover_desc mover = actli_mover_of(stage, first);
    const actl_result moved =
        is_dynamic(stage, first)
            ? actl_dynamic_read(&motions->mover, stage->world, stage->bodies.character, &mover,
                                &motions->body, results)
            : actl_move_many(&motions->mover, stage->world, &mover, &stage->outputs[first],
                             &motions->body, results, sizeof *motions, count);
    if (moved != ACTL_OK) {
        job->refused = actli_archetype_at(stage, first)->name;
    }

    for (uint32_t i = 0; i < count; i++) {
        const actl_move_result *result = &results[i];
        if (result->landed || result->overflowed || result->stuck || motions[i].stuck != 0 ||
            actli_move_concerns_systems(stage, &motions[i], result) ||
            meets_rigid_bodies(stage, first + i, result)) {
            keep_outcome(&stage->outcomes[job->first + job->outcome_count++], first + i, result);
        }
        disarm_if_dead(stage, first + i);
    }
    return count;
}

static void move_job(void *context, uint32_t index) {
    const actl_stage *stage = context;
    actli_job job = stage->jobs[index];
    for (uint32_t slot = job.first; slot < job.end;) {
        if (moves_itself(&stage->actors[slot])) {
            slot += move_batch(stage, &job, slot);
            continue;
        }
        if (stage->actors[slot].pinned) {
            stage->actors[slot].previous = stage->motions[slot].body.position;
            stage->motions[slot].body.velocity = (actl_vec2){0};
        }
        disarm_if_dead(stage, slot++);
    }
    stage->jobs[index] = job;
}

static void apply_outcome(actl_stage *stage, actli_outcome *outcome) {
    const uint32_t slot = outcome->slot;
    if (meets_rigid_bodies(stage, slot, &outcome->result)) {
        const actli_bodies *bodies = &stage->bodies;
        (void)actl_world_apply(stage->world, &stage->motions[slot].mover, &outcome->result,
                               bodies->proxies != NULL ? bodies->proxies[slot] : 0);
    }
    actli_react_to_move(stage, slot, &outcome->result);
    disarm_if_dead(stage, slot);
}

/// Players that enter pickups on the same tick take their turns by distance, and not by slot. This
/// swaps the outcome whose turn it is for that of the nearest such player still to come.
static void let_nearest_go_first(actl_stage *stage, actli_outcome *next, uint32_t job_count) {
    if (!stage->actors[next->slot].player || isinf(actli_distance_to_pickup(stage, next))) {
        return;
    }
    for (const actli_job *job = stage->jobs; job < stage->jobs + job_count; job++) {
        for (uint32_t i = 0; i < job->outcome_count; i++) {
            actli_outcome *rival = &stage->outcomes[job->first + i];
            if (rival > next && stage->actors[rival->slot].player &&
                actli_is_nearer_to_pickup(stage, rival, next)) {
                const actli_outcome farther = *next;
                *next = *rival;
                *rival = farther;
            }
        }
    }
}

void actli_move_actors(actl_stage *stage) {
    const uint32_t count = plan_jobs(stage);
    run_jobs(stage, move_job, count);
    for (uint32_t i = 0; i < count; i++) {
        const actli_job *job = &stage->jobs[i];
        if (job->refused != NULL) {
            actli_stage_warn_of_limit(
                stage, 0, job->refused,
                "an action of this moveset asked for a size or a speed that is out of range");
        }
        for (uint32_t j = 0; j < job->outcome_count; j++) {
            let_nearest_go_first(stage, &stage->outcomes[job->first + j], count);
            apply_outcome(stage, &stage->outcomes[job->first + j]);
        }
    }
    actli_move_carried(stage);
    actli_read_crates(stage);
}

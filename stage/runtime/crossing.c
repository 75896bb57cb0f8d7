// Taking the players from one room to another: over an edge, through a door, or to respawn. Those
// who travel keep their slots and all their state, and only their coordinates change.
#include <math.h>

#include "placing.h"

/// A hook that sends the players on from every room that they enter is stopped after this many.
enum { MAX_CROSSINGS_AT_ONCE = 16 };

/// How an actor takes part in a crossing.
enum { STAYS, WITH_LEADER, FOLLOWS };

// Finding a way out.

static bool overlaps(actl_bounds door, actl_vec2 size, actl_vec2 from, actl_vec2 to) {
    return fmaxf(from.x, to.x) + size.x / 2 > door.min.x &&
           fminf(from.x, to.x) - size.x / 2 < door.max.x &&
           fmaxf(from.y, to.y) + size.y > door.min.y && fminf(from.y, to.y) < door.max.y;
}

/// A door opens as a player walks into it. One that arrives inside a door must leave it first.
static bool opens(const actl_stage *stage, uint32_t slot, uint32_t index, bool needs_confirm) {
    const actl_level_object *door = actl_level_object_at(stage->level, index);
    const actl_body *body = &stage->motions[slot].body;
    actl_object_state state;
    if (actl_stage_object(stage, index, &state) != ACTL_OK || !state.enabled) {
        return false;
    }
    const actl_bounds now = {actli_moved_by(door->min, state.offset),
                             actli_moved_by(door->max, state.offset)};
    if (needs_confirm) {
        const uint16_t pressed = actl_get_state(actli_controller_at(stage, slot))->pressed;
        return (pressed & ACTL_BUTTON_CONFIRM) != 0 &&
               overlaps(now, body->size, body->position, body->position);
    }
    const actl_bounds before = {actli_moved_by(door->min, state.previous_offset),
                                actli_moved_by(door->max, state.previous_offset)};
    const actl_vec2 previous = stage->actors[slot].previous;
    return overlaps(now, body->size, previous, body->position) &&
           !overlaps(before, body->size, previous, previous);
}

static void warn_of_dead_end(actl_stage *stage, actl_actor actor, const char *problem) {
    actli_stage_warn(stage, (actli_file_place){.file = stage->info->path}, actor, "%s", problem);
}

/// Returns whether the player has taken a door or crossed an edge.
static bool find_exit(actl_stage *stage, uint32_t slot) {
    actli_crossing crossing = {.leader = stage->actors[slot].id, .kind = ACTLI_THROUGH_DOOR};
    actl_passage passage = {0};
    for (size_t i = 0; i < stage->room->doors.count && !passage.room && !passage.problem; i++) {
        const uint32_t index = stage->room->doors.items[i];
        const actl_passage door = actl_level_door(stage->level, index);
        passage = opens(stage, slot, index, door.needs_confirm) ? door : passage;
    }
    if (passage.room == NULL && passage.problem == NULL) {
        passage = actl_level_room_beyond(stage->level, stage->motions[slot].body.position);
        crossing.kind = ACTLI_OVER_EDGE;
    }
    if (passage.problem != NULL) {
        warn_of_dead_end(stage, crossing.leader, passage.problem);
    }
    if (passage.room != NULL) {
        crossing.room = (uint32_t)actl_level_room_index(passage.room);
        crossing.feet = passage.feet;
        crossing.shift = passage.shift;
        stage->crossing = crossing;
    }
    return passage.room != NULL;
}

void actli_find_exits(actl_stage *stage) {
    if (stage->crossing.leader != 0 || (stage->room_count == 1 && stage->room->doors.count == 0)) {
        return;
    }
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        const actli_actor *actor = &stage->actors[slot];
        if (actor->player && actor->dead_ticks == 0 && find_exit(stage, slot)) {
            return;
        }
    }
}

// Who travels.

static bool join(uint8_t *parties, uint32_t slot, int32_t other, uint8_t party) {
    const bool joins = other >= 0 && parties[slot] + parties[other] == party &&
                       (parties[slot] == STAYS || parties[other] == STAYS);
    if (joins) {
        parties[slot] = parties[other] = party;
    }
    return joins;
}

/// Adds to a party all who carry its members or are carried by them, and with `riders` all who
/// stand on them or are stood on.
static void gather_party(const actl_stage *stage, uint8_t party, bool riders) {
    for (bool grown = true; grown;) {
        grown = false;
        for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
            const int32_t carrier = actli_stage_slot(stage, stage->actors[slot].carrier);
            grown |= join(stage->parties, slot, carrier, party);
            grown |= riders && join(stage->parties, slot, actli_mount_of(stage, slot), party);
        }
    }
}

static void choose_travellers(const actl_stage *stage, uint32_t leader,
                              const actli_crossing *crossing) {
    const bool over_edge = crossing->kind == ACTLI_OVER_EDGE;
    memset(stage->parties, STAYS, stage->capacity);
    stage->parties[leader] = WITH_LEADER;
    gather_party(stage, WITH_LEADER, over_edge);
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        const actli_actor *actor = &stage->actors[slot];
        const actl_level_object *object = actor->id != 0 ? actli_actor_object(stage, slot) : NULL;
        const bool travels = object != NULL && actor->dead_ticks == 0 &&
                             actli_stage_truth(stage, object, "travels", false);
        // One that is over the edge already, such as a thrown pot, is found where it has landed.
        const actl_vec2 feet = stage->motions[slot].body.position;
        const bool is_ahead =
            over_edge && actor->id != 0 && !actor->in_crowd &&
            actl_level_room_beyond(stage->level, feet).room == stage->rooms[crossing->room].level;
        if (stage->parties[slot] == STAYS && (actor->player || travels || is_ahead)) {
            stage->parties[slot] = FOLLOWS;
        }
    }
    gather_party(stage, FOLLOWS, false);
}

// Leaving and entering.

/// Removes all who stay. One that is alive starts again from its object, when that room is next
/// entered.
static void leave_room(actl_stage *stage) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        actli_actor *actor = &stage->actors[slot];
        if (actor->id != 0 && stage->parties[slot] != STAYS) {
            actli_leave_triggers(stage, slot);
        } else if (actor->id != 0 && actor->object >= 0 && actor->dead_ticks == 0) {
            actli_note_spawned(&stage->rooms[actor->object_room], (size_t)actor->object, false);
        }
    }
    // Hooks may add actors as others go. Those stay too, unless they come without end.
    for (int pass = 0; pass < MAX_CROSSINGS_AT_ONCE; pass++) {
        for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
            actli_actor *actor = &stage->actors[slot];
            actor->leaving |= actor->id != 0 && stage->parties[slot] == STAYS;
            stage->has_deferred_changes |= actor->leaving;
        }
        if (!stage->has_deferred_changes) {
            break;
        }
        actli_apply_deferred_changes(stage);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is an actl_retag_fn.
static bool forget_sensor(uint64_t *tag, void *user) {
    (void)tag;
    (void)user;
    return false;
}

/// `new_room` says that the coordinates themselves have changed, and not just the actor's place.
static void shift_actor(actl_stage *stage, uint32_t slot, actl_vec2 shift, bool new_room) {
    actli_actor *actor = &stage->actors[slot];
    actli_actor_motion *motion = &stage->motions[slot];
    actl_intent *intent = &stage->commanded_intents[slot];
    if (actl_mover_rebase(&motion->mover, shift, new_room ? forget_sensor : NULL, NULL) !=
        ACTL_OK) {
        *motion = (actli_actor_motion){0}; // It was far from the leader, and is placed anew.
        return;
    }
    motion->body.position = actli_moved_by(motion->body.position, shift);
    motion->body.ledge = actli_moved_by(motion->body.ledge, shift);
    motion->body.ladder_x += shift.x;
    actor->previous = actli_moved_by(actor->previous, shift);
    if (new_room && intent->has_target) {
        const actl_vec2 target = actli_moved_by(intent->target, shift);
        intent->target = actli_point_is_valid(target) ? target : motion->body.position;
    }
}

/// Moves one of the leader's party out of any solid that it has arrived in, at the same velocity.
static void free_traveller(actl_stage *stage, uint32_t slot) {
    actli_actor_motion motion = stage->motions[slot];
    const actl_body body = motion.body;
    if (actli_find_free_space(stage, slot, body.position, ACTLI_PLACING_REACH, &motion) &&
        (motion.body.position.x != body.position.x || motion.body.position.y != body.position.y)) {
        motion.body.velocity = body.velocity;
        actli_set_motion(stage, slot, &motion);
    }
}

static void settle_traveller(actl_stage *stage, uint32_t slot, const actli_crossing *crossing) {
    actli_actor *actor = &stage->actors[slot];
    const actl_body *body = &stage->motions[slot].body;
    const bool over_edge = crossing->kind == ACTLI_OVER_EDGE;
    if (!over_edge) {
        actor->previous = body->position;
    }
    // A carried actor goes where its carrier does, and the mover itself mends a slight overlap.
    if (actor->carrier == 0 && stage->parties[slot] == WITH_LEADER && !over_edge) {
        free_traveller(stage, slot);
    } else if (actor->carrier == 0 && stage->parties[slot] != WITH_LEADER &&
               !(over_edge && body->size.y > 0 && actli_is_within_level(stage, body->position))) {
        actli_place_actor(stage, slot, crossing->feet);
        actli_notify_systems(stage, slot, ACTLI_TELEPORTED);
    }
}

static bool is_present(const actl_stage *stage, size_t object) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        const actli_actor *actor = &stage->actors[slot];
        if (actor->id != 0 && actor->object == (int32_t)object &&
            actor->object_room == stage->globals->room) {
            return true;
        }
    }
    return false;
}

static void spawn_room_actors(actl_stage *stage) {
    for (size_t i = 0; i < stage->info->object_count; i++) {
        if (!actli_is_actor_object(stage, i)) {
            continue;
        }
        const bool returns =
            actli_stage_truth(stage, actl_level_object_at(stage->level, i), "returns", false);
        const bool due = !actli_has_spawned(stage->room, i) || (returns && !is_present(stage, i));
        actl_error failure;
        if (due && actli_spawn_object(stage, i, &failure) != ACTL_OK) {
            actli_stage_warn(stage, (actli_file_place){failure.file, failure.line, failure.column},
                             0, "%s", failure.message);
        }
    }
}

static void tell_of_arrival(actl_stage *stage, const actl_room_entry *entry) {
    ACTLI_EACH_SYSTEM(stage, system, entered_room) {
        system->desc->entered_room(system->self, stage, entry);
    }
    ACTLI_EACH_HOOK(stage, system, entered_room) {
        const actl_system_context context = actli_hook_context(stage, system, ACTLI_NO_SLOT);
        system->hooks.entered_room(&context, entry);
    }
}

static void emit_room_events(actl_stage *stage, const actl_room_entry *entry) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        actli_actor *actor = &stage->actors[slot];
        if (actor->id == 0) {
            continue;
        }
        if (!actor->player) {
            actor->home = stage->motions[slot].body.position;
            actor->home_room = (uint16_t)stage->globals->room;
            actor->checkpoint = -1;
        }
        const actl_event event = {.type = ACTL_EVENT_ROOM,
                                  .actor = actor->id,
                                  .name = actl_level_room_name(stage->level),
                                  .detail = actl_level_room_name(entry->from),
                                  .vector = entry->shift};
        actl_events_push(&stage->pending, &event);
    }
}

/// A door to a place in the same room moves the leader's party, and changes nothing else.
static void move_within_room(actl_stage *stage, const actli_crossing *crossing, actl_vec2 shift) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->parties[slot] == WITH_LEADER) {
            shift_actor(stage, slot, shift, false);
        }
    }
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->parties[slot] == WITH_LEADER) {
            settle_traveller(stage, slot, crossing);
            actli_notify_systems(stage, slot, ACTLI_TELEPORTED);
        }
    }
    actli_sync_bodies(stage);
}

static void move_to_room(actl_stage *stage, const actli_crossing *crossing, actl_vec2 shift) {
    const bool over_edge = crossing->kind == ACTLI_OVER_EDGE;
    actli_room_memory *memory = stage->rooms[crossing->room].memory;
    const actl_room_entry entry = {.from = stage->level,
                                   .shift = over_edge ? shift : (actl_vec2){0},
                                   .over_edge = over_edge,
                                   .first_visit = !memory->visited};
    leave_room(stage);
    stage->globals->room = crossing->room;
    memory->visited = true;
    actli_show_room(stage);
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].id != 0) {
            shift_actor(stage, slot, shift, true);
        }
    }
    actli_sync_world(stage);
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].id != 0) {
            settle_traveller(stage, slot, crossing);
        }
    }
    emit_room_events(stage, &entry);
    if (crossing->kind == ACTLI_TO_RESPAWN) {
        (void)actl_stage_respawn(stage, crossing->leader);
    }
    spawn_room_actors(stage);
    tell_of_arrival(stage, &entry);
    actli_apply_deferred_changes(stage);
    // A restore or a load gives the world just this, so what follows is the same after either.
    actli_sync_world(stage);
}

static void cross(actl_stage *stage, const actli_crossing *crossing) {
    const int32_t leader = actli_stage_slot(stage, crossing->leader);
    if (leader < 0) {
        return;
    }
    actl_error failure;
    if (actli_prepare_room(stage, crossing->room, &failure) != ACTL_OK) {
        warn_of_dead_end(stage, crossing->leader, failure.message);
        return;
    }
    const actl_vec2 feet = stage->motions[leader].body.position;
    const actl_vec2 shift = crossing->kind == ACTLI_OVER_EDGE
                                ? crossing->shift
                                : (actl_vec2){crossing->feet.x - feet.x, crossing->feet.y - feet.y};
    choose_travellers(stage, (uint32_t)leader, crossing);
    if (crossing->room == stage->globals->room) {
        move_within_room(stage, crossing, shift);
        actli_apply_deferred_changes(stage);
    } else {
        move_to_room(stage, crossing, shift);
    }
}

void actli_apply_crossing(actl_stage *stage) {
    ACTLI_ASSERT(stage->busy);
    for (int count = 0; stage->crossing.leader != 0; count++) {
        const actli_crossing crossing = stage->crossing;
        stage->crossing.leader = 0;
        if (count < MAX_CROSSINGS_AT_ONCE) {
            cross(stage, &crossing);
        } else {
            warn_of_dead_end(stage, 0, "hooks send the players from room to room without end");
        }
    }
}

static actl_actor first_player(const actl_stage *stage) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].player) {
            return stage->actors[slot].id;
        }
    }
    return 0;
}

actl_result actl_stage_enter_room(actl_stage *stage, const char *room, const char *place,
                                  actl_error *error) {
    if (stage == NULL || stage->in_jobs) {
        return actli_stage_ready(stage, error);
    }
    actl_error unwanted;
    error = error != NULL ? error : &unwanted;
    const actl_level *level = actl_level_room_find(stage->level, room, error);
    if (level == NULL) {
        return error->code;
    }
    const actl_level_object *object = actl_level_object_find(level, place);
    if (place != NULL && object == NULL) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "the room '%s' has no object '%s'", room,
                          place);
    }
    const actli_crossing crossing = {
        .leader = first_player(stage),
        .kind = ACTLI_THROUGH_DOOR,
        .room = (uint32_t)actl_level_room_index(level),
        .feet = object != NULL ? object->position : actl_level_get_info(level)->spawn,
    };
    if (crossing.leader == 0) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "the stage has no player to take there");
    }
    if (actli_prepare_room(stage, crossing.room, error) != ACTL_OK) {
        return error->code;
    }
    const bool was_busy = actli_begin_change(stage);
    stage->crossing = crossing;
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

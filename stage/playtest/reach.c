// Looks for button presses that take an actor to a goal, to an object or to a place.
#include "explorer.h"

#include <actionctl/rooms.h>

enum { MAX_WAY_TICKS = 1 << 20, LEAST_SEARCH_TICKS = 1000000, MOST_SEARCH_TICKS = 50000000 };

// In metres.
static const float ground_depth = 1;    ///< A place this near to the ground is one to stand at.
static const float object_reach = 0.1F; ///< Around an object that is no sensor.

typedef struct request {
    actl_reach_desc desc;
    actl_reach_result result;
} request;

static bool is_destination(const explorer *self, const target *candidate) {
    const actl_reach_desc *desc = &((const request *)self->user)->desc;
    if (desc->has_place) {
        return candidate->kind == TARGET_POINT;
    }
    if (desc->object) {
        const bool touchable = candidate->kind == TARGET_SENSOR || candidate->kind == TARGET_AREA;
        return touchable && strcmp(candidate->name, desc->object) == 0;
    }
    return candidate->role == ACTL_ROLE_GOAL;
}

static const actl_reach_result *update_result(explorer *self) {
    actl_reach_result *result = &((request *)self->user)->result;
    result->nearest = self->nearest;
    result->distance = self->distance;
    result->first_held = self->first_held;
    result->trial_ticks = self->simulator.ticks;
    return result;
}

static bool keep_going(explorer *self) {
    const actl_reach_desc *desc = &((const request *)self->user)->desc;
    return !desc->progress || desc->progress(update_result(self), desc->user);
}

static void add_place(explorer *self, actl_vec2 place) {
    const actl_world *world = actl_stage_world(self->stage);
    target point = {.kind = TARGET_POINT, .room = self->room, .object = -1};
    point.on_ground =
        actli_nav_drop_to_ground(world, &place, explorer_body(self)->size.x, ground_depth) ||
        actli_nav_drop_to_ground(world, &place, 0, ground_depth);
    point.bounds = (actl_bounds){place, place};
    actli_explorer_target(self, point, 0);
}

/// Adds the objects of a name that are no sensors, and offers every name to `suggestion`.
static void add_named_objects(explorer *self, actli_suggestion *suggestion) {
    for (uint32_t room = 0; room < actl_level_room_count(explorer_level(self)); room++) {
        const actl_level *level = actl_level_room_at(explorer_level(self), room);
        const actl_level_object *object;
        for (size_t i = 0; level && (object = actl_level_object_at(level, i)) != NULL; i++) {
            const uint64_t key =
                target_key(room, TARGET_SENSOR, sensor_id((int32_t)i, object->role, 0));
            actli_suggest(suggestion, object->name);
            if (strcmp(object->name, suggestion->word) == 0 &&
                index_map_find(&self->target_indexes, key) < 0) {
                const target area = {
                    .kind = TARGET_AREA,
                    .room = room,
                    .object = (int32_t)i,
                    .name = object->name,
                    .bounds = nav_grow((actl_bounds){object->min, object->max}, object_reach)};
                actli_explorer_target(self, area, i);
            }
        }
    }
}

static actl_result add_destinations(explorer *self, const actl_reach_desc *desc,
                                    actl_error *error) {
    actli_suggestion suggestion = {.word = desc->object};
    actli_explorer_list_sensors(self);
    actli_explorer_scan(self);
    if (desc->has_place) {
        add_place(self, desc->place);
    } else if (desc->object) {
        suggestion.length = strlen(desc->object);
        add_named_objects(self, &suggestion);
    }
    for (size_t i = 0; i < self->targets.count; i++) {
        if (is_destination(self, &self->targets.items[i])) {
            return ACTL_OK;
        }
    }
    if (self->arena.failed) {
        return actli_fail_memory(error);
    }
    return desc->object ? actli_fail(error, ACTL_ERROR_NOT_FOUND, "the level has no object '%s'%s",
                                     desc->object, actli_suggestion_text(&suggestion))
                        : actli_fail(error, ACTL_ERROR_NOT_FOUND, "the level has no goal");
}

/// How many ticks of the way it took to come to the first destination.
static uint32_t ticks_to_arrive(const explorer *self) {
    for (size_t i = 0; i < self->visits.count; i++) {
        const visit_record *record = &self->visits.items[i];
        const target *visited = &self->targets.items[record->target];
        if (!record->failed && is_destination(self, visited)) {
            return record->ticks;
        }
    }
    return (uint32_t)self->way.count;
}

/// Gives the caller the way in each form that it asked for.
static actl_result hand_over(explorer *self, const actl_reach_desc *desc, uint32_t ticks,
                             actl_error *error) {
    actli_bookmark_return(self, &self->start);
    const uint32_t first_tick = actl_stage_tick(self->stage);
    self->listener = desc->listener;
    self->listener_user = desc->user;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        // Going back has only made the way shorter, and has left its inputs in place.
        const way_input input = self->way.items[tick];
        if (desc->held) {
            desc->held[tick] = input.held;
        }
        if (desc->listener) {
            actli_explorer_play(self, input);
        }
    }
    const actl_result result =
        desc->replay
            ? actli_write_way(desc->replay, first_tick, self->first_held, self->way.items, ticks)
            : ACTL_OK;
    return result == ACTL_OK ? result
                             : actli_fail(error, result, "the replay has no room for the way");
}

static actl_result search(explorer *self, request *work, actl_error *error) {
    // One search must leave some of the budget for keys and doors.
    const uint64_t eighth = self->max_trial_ticks / 8;
    const uint64_t share = eighth > LEAST_SEARCH_TICKS ? eighth : LEAST_SEARCH_TICKS;
    const objective aim = {.is_destination = is_destination,
                           .max_resolution = NAV_RESOLUTIONS - 1,
                           .search_ticks = share < MOST_SEARCH_TICKS ? share : MOST_SEARCH_TICKS,
                           .finer_gets_more = true,
                           .reorder_ticks = 2 * eighth};
    const actl_result result = add_destinations(self, &work->desc, error);
    if (result != ACTL_OK) {
        return result;
    }
    work->result.found = actli_explore(self, &aim);
    if (self->arena.failed) {
        return actli_fail_memory(error);
    }
    update_result(self);
    work->result.exhausted = !work->result.found && !self->out_of_budget && !self->cut_short;
    if (!work->result.found) {
        return ACTL_OK;
    }
    work->result.ticks = ticks_to_arrive(self);
    work->result.distance = 0;
    work->result.nearest = explorer_body(self)->position;
    return hand_over(self, &work->desc, work->result.ticks, error);
}

actl_result actl_stage_reach(actl_stage *stage, const actl_reach_desc *desc,
                             actl_reach_result *result, actl_error *error) {
    request work = {0};
    if (!stage || !result) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the stage or the result is NULL");
    }
    actl_result code = actli_read_desc(&work.desc, sizeof work.desc, desc, error);
    if (code != ACTL_OK) {
        return code;
    }
    if (desc->held && (!desc->capacity || desc->capacity > UINT32_MAX)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "'held' must have room for the way");
    }
    if (desc->has_place && !actli_point_is_valid(desc->place)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the place is out of range");
    }
    explorer self = {.stage = stage,
                     .actor = desc->actor,
                     .without = desc->without,
                     .user = &work,
                     .max_trial_ticks =
                         desc->max_trial_ticks ? desc->max_trial_ticks : ACTL_DEFAULT_REACH_BUDGET,
                     .keep_going = keep_going,
                     .max_way_ticks = desc->held ? desc->capacity : MAX_WAY_TICKS,
                     .makes_choices = desc->replay || !desc->held};
    code = actli_explorer_begin(&self, error);
    if (code == ACTL_OK) {
        code = search(&self, &work, error);
    }
    if (code == ACTL_OK) {
        *result = work.result;
    }
    actli_explorer_end(&self);
    return code;
}

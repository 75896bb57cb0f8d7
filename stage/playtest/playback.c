// Plays the stage by the commands that an input file would give, notes what the actor touches, and
// goes back to earlier moments.
#include "explorer.h"
#include "systems/shared.h"

#include <actionctl/rooms.h>
#include <actionctl/stage_script.h>

enum {
    STAGE_TICK_COST = 20,    ///< In trial ticks, against the budget.
    MAX_LOCKED_TICKS = 7200, ///< After this long, a scene counts as never ending.
    MAX_LISTENING_TICKS = 1200,
    CONFIRM_TICKS = 20, ///< Between presses of the confirm button.
};

static void note(explorer *self, size_t index, target_visits visits, bool failed) {
    target *noted = &self->targets.items[index];
    if (ACTLI_APPEND(
            &self->arena, &self->visits,
            (visit_record){(uint32_t)index, (uint32_t)self->way.count, noted->visits, failed})) {
        noted->visits = visits;
    }
}

void actli_explorer_note_failure(explorer *self, size_t index) {
    target_visits visits = self->targets.items[index].visits;
    visits.failures++;
    note(self, index, visits, true);
}

void actli_explorer_visit(explorer *self, size_t index) {
    const target *visited = &self->targets.items[index];
    target_visits visits = visited->visits;
    // A room has many crossings, and entering it by another is nothing new.
    self->progress += visits.count == 0 && visited->kind != TARGET_CROSSING;
    const bool repeats = visits.count > 0 && visits.progress == self->progress;
    visits.repeats = (uint8_t)(repeats ? visits.repeats + (visits.repeats < UINT8_MAX) : 0);
    visits.progress = self->progress;
    visits.count = (uint16_t)(visits.count + (visits.count < UINT16_MAX));
    note(self, index, visits, false);
}

/// The event of a sensor of tiles does not say which it is, so that is taken to be the nearest.
static int32_t find_touched_tiles(const explorer *self, actl_role role, actl_vec2 feet) {
    const actl_vec2 middle = {feet.x, feet.y + explorer_body(self)->size.y / 2};
    int32_t nearest = -1;
    float least = INFINITY;
    for (size_t i = 0; i < self->targets.count; i++) {
        const target *tiles = &self->targets.items[i];
        const bool taken = role == ACTL_ROLE_PICKUP && tiles->visits.count > 0;
        if (tiles->room == self->room && tiles->object < 0 && tiles->role == role && !taken &&
            nav_distance_to_box(tiles->bounds, middle) < least) {
            least = nav_distance_to_box(tiles->bounds, middle);
            nearest = (int32_t)i;
        }
    }
    return nearest;
}

static void hear_touch(explorer *self, const actl_event *event, actl_role role) {
    const int32_t object = (int32_t)event->other - 1;
    const uint64_t key = target_key(self->room, TARGET_SENSOR, sensor_id(object, role, 0));
    const int32_t index = object >= 0 ? index_map_find(&self->target_indexes, key)
                                      : find_touched_tiles(self, role, event->vector);
    if (index >= 0) {
        actli_explorer_visit(self, (size_t)index);
    }
}

static void hear(const actl_event *event, void *user) {
    explorer *self = user;
    if (self->listener) {
        actl_event stamped = *event;
        stamped.tick = actl_stage_tick(self->stage);
        self->listener(&stamped, self->listener_user);
    }
    const bool own = event->actor == self->actor;
    if (event->type == ACTL_EVENT_HIT) {
        self->damage_taken += own ? event->value : 0;
        self->damage_dealt += event->actor == self->opponent ? fmaxf(event->value, 0.1F) : 0;
    } else if (event->type == ACTL_EVENT_BREAK && !self->opponent) {
        self->damage_dealt++;
    } else if (own && event->type == ACTL_EVENT_DEATH) {
        self->deaths++;
    } else if (own && event->type == ACTL_EVENT_PICKUP) {
        hear_touch(self, event, ACTL_ROLE_PICKUP);
    } else if (own && event->type == ACTL_EVENT_CHECKPOINT) {
        hear_touch(self, event, ACTL_ROLE_CHECKPOINT);
    } else if (own && event->type == ACTL_EVENT_GOAL) {
        hear_touch(self, event, ACTL_ROLE_GOAL);
    } else if (own && event->type == ACTL_EVENT_TRIGGER_ENTER) {
        hear_touch(self, event, ACTL_ROLE_TRIGGER);
    }
}

bool actli_explorer_may_go_on(explorer *self) {
    self->out_of_budget = self->out_of_budget || self->simulator.ticks >= self->max_trial_ticks ||
                          !self->keep_going(self);
    return !self->out_of_budget && !self->arena.failed;
}

/// Writes the commands for one tick of a way, and returns how many there are.
static size_t list_commands(uint16_t before, way_input input, actl_command *commands) {
    size_t count = 0;
    for (unsigned button = 1; button < 1U << ACTL_BUTTON_COUNT; button <<= 1U) {
        if ((input.held ^ before) & button) {
            commands[count++] = (actl_command){.type = input.held & button ? ACTL_COMMAND_PRESS
                                                                           : ACTL_COMMAND_RELEASE,
                                               .value = (int32_t)button};
        }
    }
    if (input.choice) {
        commands[count++] = (actl_command){.type = ACTL_COMMAND_CHOOSE, .value = input.choice - 1};
    }
    return count;
}

actl_result actli_write_way(actl_replay *replay, uint32_t first_tick, uint16_t first_held,
                            const way_input *inputs, size_t ticks) {
    actl_result result = ACTL_OK;
    for (size_t tick = 0; tick <= ticks; tick++) {
        actl_command commands[ACTL_BUTTON_COUNT + 1];
        const way_input input = tick < ticks ? inputs[tick] : (way_input){0};
        const size_t count =
            list_commands(tick ? inputs[tick - 1].held : first_held, input, commands);
        for (size_t i = 0; i < count && result == ACTL_OK; i++) {
            result = actl_replay_add(replay, first_tick + (uint32_t)tick, NULL, &commands[i]);
        }
    }
    return result;
}

static bool is_there(const explorer *self) {
    return actli_stage_slot(self->stage, self->actor) >= 0;
}

bool actli_explorer_play(explorer *self, way_input input) {
    const uint16_t before =
        self->way.count ? self->way.items[self->way.count - 1].held : self->first_held;
    if (self->way.count >= self->max_way_ticks || !is_there(self) ||
        !ACTLI_APPEND(&self->arena, &self->way, input)) {
        return false;
    }
    actl_command commands[ACTL_BUTTON_COUNT + 1];
    const size_t count = list_commands(before, input, commands);
    for (size_t i = 0; i < count; i++) {
        actl_stage_command(self->stage, self->actor, &commands[i]);
    }
    const uint32_t deaths = self->deaths;
    actl_stage_step(self->stage);
    self->simulator.ticks += STAGE_TICK_COST;
    self->room = (uint32_t)actl_level_room_index(explorer_level(self));
    if (self->without) {
        // A scenario may have switched them on again.
        actl_stage_forbid(self->stage, self->actor, self->without, NULL);
    }
    return self->deaths == deaths && is_there(self);
}

bool actli_explorer_idle(explorer *self, uint32_t ticks) {
    bool alive = true;
    for (uint32_t tick = 0; tick < ticks && alive; tick++) {
        alive = actli_explorer_play(self, (way_input){0});
    }
    return alive;
}

bool actli_explorer_await_control(explorer *self, bool listens) {
    const uint32_t time_scale = self->simulator.time_scale;
    for (uint32_t waited = 1; waited < MAX_LOCKED_TICKS * time_scale; waited++) {
        actl_scene_view view;
        actl_runner_view(actl_stage_runner(self->stage), &view);
        const bool asks =
            view.awaits_confirm || (view.menu && view.option_count && self->makes_choices);
        const bool talks =
            waited < MAX_LISTENING_TICKS * time_scale && (asks || (listens && view.line));
        if (!is_there(self) || self->way.count >= self->max_way_ticks || self->arena.failed) {
            return false;
        }
        if (!talks && !view.input_locked && !actli_scene_walks_actor(self->stage, self->actor) &&
            !actli_stage_actors(self->stage)[self->slot].dead_ticks) {
            return true;
        }
        way_input input = {0};
        if (waited % CONFIRM_TICKS == 0 && view.menu && view.option_count && self->makes_choices) {
            input.choice = (uint16_t)(1 + (actli_hash_word(ACTLI_HASH_SEED, self->menus++) >> 8U) %
                                              view.option_count);
        } else if (waited % CONFIRM_TICKS == 0 && view.line) {
            input.held = ACTL_BUTTON_CONFIRM;
        }
        actli_explorer_play(self, input);
    }
    if (self->objective && self->objective->locked_out) {
        self->objective->locked_out(self);
    }
    return false;
}

void actli_bookmark_free(explorer *self, bookmark *mark) {
    actli_release(&self->arena.allocator, mark->snapshot);
    *mark = (bookmark){0};
}

void actli_bookmark_set(explorer *self, bookmark *mark) {
    const size_t size = actl_stage_snapshot(self->stage, NULL, 0);
    if (size > mark->capacity) {
        actli_bookmark_free(self, mark);
        mark->snapshot = actli_allocate(&self->arena.allocator, 2, size);
        mark->capacity = mark->snapshot ? 2 * size : 0;
    }
    self->arena.failed |= !mark->snapshot;
    mark->size = actl_stage_snapshot(self->stage, mark->snapshot, mark->capacity);
    mark->ticks = self->way.count;
    mark->visit_count = self->visits.count;
    mark->progress = self->progress;
    mark->deaths = self->deaths;
}

void actli_bookmark_return(explorer *self, const bookmark *mark) {
    if (!mark->snapshot) {
        return;
    }
    actl_stage_restore(self->stage, mark->snapshot, mark->size);
    self->room = (uint32_t)actl_level_room_index(explorer_level(self));
    self->way.count = mark->ticks;
    self->progress = mark->progress;
    self->deaths = mark->deaths;
    while (self->visits.count > mark->visit_count) {
        const visit_record *undone = &self->visits.items[--self->visits.count];
        self->targets.items[undone->target].visits = undone->before;
    }
    if (self->extends_kept_way) {
        self->extends_kept_way =
            self->kept_ways.items[self->kept_ways.count - 1].count <= mark->ticks;
    }
    if (self->without) {
        actl_stage_forbid(self->stage, self->actor, self->without, NULL);
    }
}

int32_t actli_explorer_keep_way(explorer *self) {
    if (!self->extends_kept_way && !ACTLI_APPEND(&self->arena, &self->kept_ways, (way_inputs){0})) {
        return -1;
    }
    self->extends_kept_way = true;
    way_inputs *kept = &self->kept_ways.items[self->kept_ways.count - 1];
    while (kept->count < self->way.count) {
        const way_input input = self->way.items[kept->count];
        if (!ACTLI_APPEND(&self->arena, kept, input)) {
            return -1;
        }
    }
    return (int32_t)self->kept_ways.count - 1;
}

actl_result actli_explorer_begin(explorer *self, actl_error *error) {
    actl_stage *stage = self->stage;
    actli_stage_hold(stage);
    self->arena.allocator = actli_stage_arena(stage)->allocator;
    self->search_arena = self->terrain_arena = self->arena;
    const int32_t slot = actli_stage_slot(stage, self->actor);
    if (slot < 0) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "there is no such actor");
    }
    if (actli_stage_is_busy(stage)) {
        return actli_fail(error, ACTL_ERROR_BUSY, "a search cannot start inside a callback");
    }
    self->slot = (uint32_t)slot;
    self->room = (uint32_t)actl_level_room_index(explorer_level(self));
    self->simulator = actli_nav_simulator(stage, actli_stage_actors(stage)[slot].archetype);
    self->first_held = actli_stage_commanded_intent(stage, self->slot)->held;
    self->nearest = explorer_body(self)->position;
    self->distance = INFINITY;
    self->entered_at = actli_arena_allocate(
        &self->arena, actl_level_room_count(explorer_level(self)), sizeof *self->entered_at);
    actli_bookmark_set(self, &self->start);
    if (self->arena.failed) {
        return actli_fail_memory(error);
    }
    actli_stage_observe(stage, hear, self);
    return self->without ? actl_stage_forbid(stage, self->actor, self->without, error) : ACTL_OK;
}

void actli_explorer_end(explorer *self) {
    if (self->start.snapshot) {
        actli_stage_observe(self->stage, NULL, NULL);
        actl_stage_restore(self->stage, self->start.snapshot, self->start.size);
    }
    actli_bookmark_free(self, &self->start);
    actli_arena_release(&self->search_arena);
    actli_arena_release(&self->terrain_arena);
    actli_arena_release(&self->arena);
    actli_stage_release(self->stage);
}

// Runs a stage's scenes in the tick.
#include "scripts.h"

#include <string.h>

static actli_scripting *scripting_of(const actl_stage *stage) {
    return stage ? actli_stage_system(stage, &actli_script_system) : NULL;
}

/// Puts the stage's steps before the game's, in `arena`.
static bool join_steps(actli_arena *arena, actl_script_desc *desc, const actl_step_desc *steps,
                       size_t count) {
    size_t own_count;
    const actl_step_desc *own = actl_stage_script_steps(&own_count);
    actl_step_desc *all = actli_arena_allocate(arena, own_count + count, sizeof *all);
    if (!all) {
        return false;
    }
    memcpy(all, own, own_count * sizeof *all);
    for (size_t i = 0; i < count; i++) {
        actl_step_desc *step = &all[own_count + i];
        *step = steps[i];
        step->name = actli_arena_text(arena, step->name);
        step->parameters = actli_arena_text(arena, step->parameters);
    }
    desc->steps = all;
    desc->step_count = own_count + count;
    return !arena->failed;
}

static size_t measure(const void *runner) {
    return actl_runner_used(runner);
}

static actl_result claim_state(actli_scripting *self, uint32_t seed, actl_error *error) {
    actl_stage *stage = self->stage;
    self->region = actli_stage_region(stage, actl_runner_size(self->script));
    self->actors = actli_stage_column(stage, sizeof *self->actors);
    self->orders = actli_arena_allocate(actli_stage_arena(stage), actli_stage_capacity(stage),
                                        sizeof *self->orders);
    self->trial = actli_arena_allocate(actli_stage_arena(stage), 1, ACTLI_SCENE_TRIAL_BYTES);
    self->caused = actli_arena_allocate(actli_stage_arena(stage), ACTLI_MAX_CAUSED_EVENTS,
                                        sizeof *self->caused);
    atomic_flag_clear(&self->observing);
    if (!self->region || !self->actors || actli_stage_arena(stage)->failed) {
        return actli_fail_memory(error);
    }
    self->runner = actl_runner_init(self->script, self->region->data, seed);
    self->region->measure = measure;
    return ACTL_OK;
}

static actl_result create(void *part, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    actli_scripting *self = part;
    self->stage = stage;
    actl_stage_script_desc game = {0};
    actl_result result =
        desc->scripting ? actli_read_desc(&game, sizeof game, desc->scripting, error) : ACTL_OK;
    if (result || (game.step_count && !game.steps)) {
        return result ? result : actli_fail(error, ACTL_ERROR_ARGUMENT, "`steps` is NULL");
    }
    self->desc = (actl_script_desc){.host = actli_stage_host,
                                    .capacity = game.capacity,
                                    .report = actli_stage_report,
                                    .report_user = stage,
                                    .allocator = desc->allocator,
                                    .tick_rate = actli_stage_tick_rate(stage)};
    self->desc.host.context = self;
    actli_arena *arena = actli_stage_arena(stage);
    self->game_path = actli_arena_text(arena, desc->script);
    if (!join_steps(arena, &self->desc, game.steps, game.step_count)) {
        return actli_fail_memory(error);
    }
    if (actli_load_scripts(self, desc->script || desc->scripting, error) != ACTL_OK) {
        return error->code;
    }
    actli_use_room_script(self);
    if (self->script) {
        return claim_state(self, desc->seed, error);
    }
    return desc->start ? actli_fail(error, ACTL_ERROR_NOT_FOUND,
                                    "there is no script to find the scenario '%s' in", desc->start)
                       : ACTL_OK;
}

/// The scenario that the room's property `start` names, or "".
static const char *opening_scenario(const actli_scripting *self) {
    const bool has_file = self->room->scripts && self->room->scripts->level_path;
    const actl_level_info *level = actl_level_get_info(actl_stage_level(self->stage));
    return has_file ? actl_level_text(level->properties, "start", "") : "";
}

static actl_result load_room(void *part, actl_stage *stage, actl_error *error) {
    actli_scripting *self = part;
    actli_use_room_script(self);
    if (self->room->scripts && self->room->scripts->fault) {
        *error = *self->room->scripts->fault;
        return error->code;
    }
    const actl_level_property *first =
        actl_level_property_find(actl_level_get_info(actl_stage_level(stage))->properties, "start");
    if (first && *first->text && !first->is_number && !*opening_scenario(self)) {
        actli_stage_warn(stage, actli_stage_source(stage, NULL, "start"), 0,
                         "the map's property 'start' does nothing, as its property 'script' names "
                         "no .actl file");
    }
    actli_script_read_triggers(self);
    return actli_stage_arena(stage)->failed ? actli_fail_memory(error) : ACTL_OK;
}

static void room_changed(void *part, actl_stage *stage) {
    (void)stage;
    actli_use_room_script(part);
}

/// Starts a scenario, unless it has no name or is running. `file` is for the message.
static actl_result start_scenario(const actli_scripting *self, const char *name, const char *file,
                                  actl_error *error) {
    if (!name || !*name || actl_runner_find(self->runner, name) ||
        actl_runner_start(self->script, self->runner, &ACTL_TEXT(name), error)) {
        return ACTL_OK;
    }
    file = !file && self->room->scripts ? self->room->scripts->level_path : file;
    return actli_fail_at(error, error->code, file, 0, 0, "%s", error->message);
}

static actl_result start(void *part, actl_stage *stage, const actl_stage_desc *desc,
                         actl_error *error) {
    (void)stage;
    const actli_scripting *self = part;
    const actl_result result = start_scenario(self, opening_scenario(self), NULL, error);
    return result == ACTL_OK ? start_scenario(self, desc->start, self->game_path, error) : result;
}

static void entered_room(void *part, actl_stage *stage, const actl_room_entry *entry) {
    actl_runner_shift(((actli_scripting *)part)->runner, NULL); // That was the old room's.
    actl_error fault;
    if (entry->first_visit &&
        start_scenario(part, opening_scenario(part), NULL, &fault) != ACTL_OK) {
        actli_stage_warn(stage, actli_stage_source(stage, NULL, "start"), 0, "%s", fault.message);
    }
}

static void destroy(void *part, actl_stage *stage) {
    (void)stage;
    actli_destroy_scripts(part);
}

/// With nothing to skip or choose, as in a recording that has drifted, nothing happens.
static actl_result command(void *part, actl_stage *stage, uint32_t slot,
                           const actl_command *given) {
    (void)stage;
    (void)slot;
    actl_runner *runner = ((actli_scripting *)part)->runner;
    if (given->type == ACTL_COMMAND_SKIP) {
        actl_runner_skip(runner, 0);
    } else if (given->type == ACTL_COMMAND_CHOOSE) {
        actl_runner_choose(runner, 0, given->value);
    }
    return ACTL_OK;
}

static void observe(const actli_scripting *self, const actl_event *events, size_t count) {
    actl_runner_observe(self->script, self->runner, events, count, actli_stage_user(self->stage));
}

/// What a step awaits concerns one actor, or needs only to have happened, so the order in which
/// jobs get the runner has no effect.
static void heard(void *part, actl_stage *stage, const actl_event *event, uint32_t job) {
    (void)stage;
    actli_scripting *self = part;
    if (!self->runner || event->scene) {
        return;
    }
    if (self->stepping) {
        if (self->caused_count < ACTLI_MAX_CAUSED_EVENTS) {
            self->caused[self->caused_count] = *event;
        }
        self->caused_count++;
    } else if (job == ACTLI_NO_JOB) {
        observe(self, event, 1);
    } else if ((unsigned)event->type < 64 && (self->awaited >> event->type & 1U)) {
        while (atomic_flag_test_and_set(&self->observing)) {
        }
        observe(self, event, 1);
        atomic_flag_clear(&self->observing);
    }
}

static void step_scenes(actli_scripting *self) {
    actl_stage *stage = self->stage;
    self->stepping = true;
    self->caused_count = 0;
    actl_runner_step(self->script, self->runner, actl_stage_tick(stage), actli_stage_user(stage),
                     actli_stage_event_buffer(stage));
    self->stepping = false;
    if (self->caused_count > ACTLI_MAX_CAUSED_EVENTS) {
        self->caused_count = ACTLI_MAX_CAUSED_EVENTS;
        actli_stage_warn_of_limit(stage, 0, "scenario",
                                  "steps caused over 1,024 events at once; scenes miss the rest");
    }
    observe(self, self->caused, self->caused_count);
    self->awaited = actl_runner_awaited(self->runner);
}

static bool has_orders(const actli_scene_orders *orders) {
    return orders->walks || orders->held || orders->skipped.in_use || orders->skipped.has_rival;
}

static void think(void *part, actl_stage *stage) {
    actli_scripting *self = part;
    if (!self->runner) {
        return;
    }
    const actli_actor *actors = actli_stage_actors(stage);
    self->tried_ticks = 0;
    // A lock covers the ticks on which it begins and ends, so no press acts on both sides of it.
    actl_scene_view view;
    actl_runner_view(self->runner, &view);
    bool locked = view.input_locked;
    for (uint32_t slot = 0; slot < actli_stage_player_end(stage); slot++) {
        if (actors[slot].id && actors[slot].player) {
            actli_script_confirm(self, slot, locked);
        }
    }
    step_scenes(self);
    actl_runner_view(self->runner, &view);
    locked = locked || view.input_locked;
    const actli_scene_orders *orders = self->orders;
    const actli_script_actor *states = self->actors;
    for (uint32_t slot = 0, count = actli_stage_slot_count(stage); slot < count; slot++) {
        if (!actors[slot].player && !states[slot].walk && !has_orders(&orders[slot])) {
            continue;
        }
        if (actors[slot].id && actors[slot].player) {
            actli_script_filter(self, slot, locked, view.awaits_confirm);
        }
        if (actors[slot].id) {
            actli_script_apply_orders(self, slot);
        }
        self->orders[slot] = (actli_scene_orders){0};
    }
}

static void changed(void *part, actl_stage *stage, uint32_t slot, actli_change change) {
    (void)stage;
    if (change == ACTLI_REMOVED) {
        actli_script_remember(part, slot);
    }
}

static uint64_t hash(const void *part, const actl_stage *stage, uint64_t so_far) {
    (void)stage;
    const actl_runner *runner = ((const actli_scripting *)part)->runner;
    return runner ? actli_hash_word(so_far, actl_runner_hash(runner)) : so_far;
}

/// Running scenes are copies, and so go on as they were. Those that start later are the new text's.
static actl_result reload(void *part, actl_stage *stage, const char *path, actl_error *error) {
    (void)stage;
    return actli_reload_scripts(part, path, error);
}

const actli_system actli_script_system = {.name = "script",
                                          .size = sizeof(actli_scripting),
                                          .create = create,
                                          .load_room = load_room,
                                          .room_changed = room_changed,
                                          .entered_room = entered_room,
                                          .start = start,
                                          .destroy = destroy,
                                          .command = command,
                                          .think = think,
                                          .changed = changed,
                                          .touched = actli_script_touched,
                                          .heard = heard,
                                          .archive = actli_archive_script,
                                          .hash = hash,
                                          .reload = reload};

const actl_script *actl_stage_script(const actl_stage *stage) {
    return stage ? scripting_of(stage)->script : NULL;
}

actl_runner *actl_stage_runner(const actl_stage *stage) {
    return stage ? scripting_of(stage)->runner : NULL;
}

actl_stage *actl_call_stage(const actl_call *call) {
    return call && call->context ? actli_scripting_of(call)->stage : NULL;
}

actl_result actl_stage_check_script(const actl_script_desc *desc, actl_error *error) {
    actl_error unwanted;
    error = error ? error : &unwanted;
    actl_script_desc copy;
    const actl_result result = actli_read_desc(&copy, sizeof copy, desc, error);
    if (result) {
        return result;
    }
    actli_arena arena = {.allocator = copy.allocator};
    copy.check_only = true;
    actl_script *script = NULL;
    if (join_steps(&arena, &copy, copy.steps, copy.steps ? copy.step_count : 0)) {
        script = actl_script_create(&copy, error);
    } else {
        actli_fail_memory(error);
    }
    const actl_result outcome = script ? ACTL_OK : error->code;
    actl_script_destroy(script);
    actli_arena_release(&arena);
    return outcome;
}

// Slack: how far each press of a replay can move before the replay fails.
//
// The replay is first played as it is, and leaves a checkpoint every few ticks. A trial starts from
// the last checkpoint before its change. It ends when it fails, when it passes, or when it comes to
// a state that an earlier run was in with the same commands ahead, since it would end as that did.
#include <actionctl/save.h>
#include <string.h>

#include "expectations.h"
#include "index_map.h"

enum {
    DEFAULT_TRIAL_TICKS = 20000000,
    MIN_CHECKPOINT_SPACING = 8,
    CHECKPOINT_BUDGET_BYTES = 64 << 20,
    CHECKPOINTS_PER_TRIAL_STATE = 8, ///< A trial leaves fewer states to remember than the original.
    MAX_KNOWN_STATES = 1 << 20,
};

typedef struct checkpoint {
    void *snapshot;
    size_t size;
    const uint32_t *history; ///< The test's.
} checkpoint;

/// The commands of a press, by their index in the original replay.
typedef struct press {
    size_t down, up; ///< `up` is SIZE_MAX if the button is never released.
    bool may_be_earlier, may_be_later;
} press;

typedef struct search {
    actl_test_desc desc;
    actli_arena arena;
    const actli_entries *original;
    actl_replay trial; ///< The replay without its hashes, and with commands of its own.
    actl_test *test;   ///< NULL if the player need only reach a goal.
    uint32_t start, end, spacing;
    ACTLI_ARRAY(checkpoint) checkpoints; ///< From `start`, one every `spacing` ticks.
    index_map outcomes;                  ///< By state_key: how a run from there has ended.
    ACTLI_ARRAY(uint64_t) trail;         ///< The keys that the run under way will add to those.
    uint64_t trial_ticks;
} search;

typedef struct owned_slack {
    actl_slack slack;
    actli_arena arena;
} owned_slack;

typedef enum outcome { UNDECIDED, PASSED, FAILED } outcome;

static bool has_reached_goal(const actl_stage *stage) {
    const actl_events *events = actl_stage_events(stage);
    for (uint32_t i = 0; i < events->count; i++) {
        if (events->items[i].type == ACTL_EVENT_GOAL &&
            events->items[i].actor == actl_stage_find(stage, "player")) {
            return true;
        }
    }
    return false;
}

static outcome play_tick(search *s, actl_error *error) {
    s->trial_ticks++;
    if (actl_replay_step(&s->trial, s->desc.stage, error) != ACTL_OK) {
        return FAILED;
    }
    const bool at_end = actl_stage_tick(s->desc.stage) >= s->end;
    if (s->test == NULL) {
        if (has_reached_goal(s->desc.stage)) {
            return PASSED;
        }
        return at_end ? FAILED : UNDECIDED;
    }
    actl_test_check_tick(s->test);
    if (s->test->failures > 0) {
        return FAILED;
    }
    return at_end ? PASSED : UNDECIDED;
}

/// Stands for all that decides how a run ends: the stage, the test's histories, and the commands
/// that are left. Those are the original's, but for a `missing` press that has been played early.
static uint64_t state_key(const search *s, const press *missing) {
    uint64_t key = actl_stage_hash(s->desc.stage);
    if (s->test != NULL) {
        key = actli_hash(key, s->test->history, s->test->history_count * sizeof *s->test->history);
    }
    return actli_hash_word(key, missing != NULL ? missing->down + 1 : 0);
}

static void remember_trail(search *s, outcome result) {
    for (size_t i = 0; i < s->trail.count && s->outcomes.count < MAX_KNOWN_STATES; i++) {
        if (index_map_find(&s->outcomes, s->trail.items[i]) < 0) {
            (void)index_map_add(&s->outcomes, &s->arena, s->trail.items[i], (int32_t)result);
        }
    }
    s->trail.count = 0;
}

static bool add_checkpoint(search *s) {
    checkpoint added = {.size = actl_stage_snapshot(s->desc.stage, NULL, 0)};
    added.snapshot = actli_arena_allocate(&s->arena, added.size, 1);
    if (s->test != NULL) {
        added.history = actli_arena_copy(&s->arena, s->test->history, s->test->history_count,
                                         sizeof *added.history);
    }
    return !s->arena.failed &&
           actl_stage_snapshot(s->desc.stage, added.snapshot, added.size) == added.size &&
           ACTLI_APPEND(&s->arena, &s->checkpoints, added) &&
           ACTLI_APPEND(&s->arena, &s->trail, state_key(s, NULL));
}

static void restore(const search *s, const checkpoint *from) {
    const actl_result result = actl_stage_restore(s->desc.stage, from->snapshot, from->size);
    ACTLI_ASSERT(result == ACTL_OK);
    if (s->test != NULL) {
        actli_test_restart(s->test, from->history);
    }
}

/// How an earlier run has ended from this state, if one has been in it.
static outcome recall(search *s, const press *missing) {
    const uint32_t elapsed = actl_stage_tick(s->desc.stage) - s->start;
    if (elapsed % s->spacing != 0) {
        return UNDECIDED;
    }
    const uint64_t key = state_key(s, missing);
    const int32_t known = index_map_find(&s->outcomes, key);
    if (known < 0 && elapsed / s->spacing % CHECKPOINTS_PER_TRIAL_STATE == 0) {
        (void)ACTLI_APPEND(&s->arena, &s->trail, key);
    }
    return known < 0 ? UNDECIDED : (outcome)known;
}

static actl_result play_original(search *s, actl_error *error) {
    actl_error cause = {0};
    outcome result = s->start < s->end ? UNDECIDED : FAILED;
    while (result == UNDECIDED) {
        if ((actl_stage_tick(s->desc.stage) - s->start) % s->spacing == 0 && !add_checkpoint(s)) {
            return actli_fail_memory(error);
        }
        result = play_tick(s, &cause);
    }
    if (result == PASSED) {
        remember_trail(s, PASSED);
        return ACTL_OK;
    }
    if (cause.code != ACTL_OK) {
        return actli_fail_at(error, cause.code, cause.file, cause.line, 0, "%s", cause.message);
    }
    if (s->test != NULL) {
        return actli_fail_at(error, ACTL_ERROR_FORMAT, s->trial.name, 0, 0,
                             "the file fails as it is, so its presses have no slack");
    }
    return actli_fail_at(error, ACTL_ERROR_NOT_FOUND, s->trial.name, 0, 0,
                         "the file has no 'expect' line, and reaches no goal in %lu ticks",
                         (unsigned long)s->end);
}

/// Gives a command another tick, and moves it to where the file's reader would have sorted it.
static void move_command(actli_entries *commands, size_t index, int64_t shift) {
    actli_entry *items = commands->items;
    actli_entry moved = items[index];
    moved.tick = (uint32_t)(moved.tick + shift);
    for (; index > 0 && actli_compare_entries(&items[index - 1], &moved) > 0; index--) {
        items[index] = items[index - 1];
    }
    for (; index + 1 < commands->count && actli_compare_entries(&items[index + 1], &moved) < 0;
         index++) {
        items[index] = items[index + 1];
    }
    items[index] = moved;
}

/// Moves the leading command first, so that the index of the other stays as it was.
static void shift_press(search *s, const press *moved, int64_t shift) {
    actli_entries *commands = &s->trial.commands;
    memcpy(commands->items, s->original->items, commands->count * sizeof *commands->items);
    if (shift < 0) {
        move_command(commands, moved->down, shift);
    }
    if (moved->up != SIZE_MAX) {
        move_command(commands, moved->up, shift);
    }
    if (shift > 0) {
        move_command(commands, moved->down, shift);
    }
}

static bool passes_at(search *s, const press *moved, uint32_t tick) {
    const uint32_t pressed = s->original->items[moved->down].tick;
    const int64_t shift = (int64_t)tick - pressed;
    shift_press(s, moved, shift);
    const uint32_t first_change = tick < pressed ? tick : pressed;
    const int64_t released = moved->up != SIZE_MAX ? s->original->items[moved->up].tick : pressed;

    const size_t index = (first_change - s->start) / s->spacing;
    if (index >= s->checkpoints.count) {
        return true; // The original has passed by then.
    }
    restore(s, &s->checkpoints.items[index]);
    outcome result = UNDECIDED;
    while (result == UNDECIDED) {
        result = play_tick(s, NULL);
        const uint32_t next = actl_stage_tick(s->desc.stage);
        if (result == UNDECIDED && next > released + shift) {
            result = recall(s, next > released ? NULL : moved);
        }
    }
    remember_trail(s, result);
    if (s->desc.progress != NULL) {
        s->desc.progress(s->trial_ticks, s->desc.user);
    }
    return result == PASSED;
}

/// Tries one more tick on each side of a window that is still open.
static void widen(search *s, press *moved, actl_press_window *window) {
    moved->may_be_earlier = moved->may_be_earlier && window->earliest > s->start &&
                            passes_at(s, moved, window->earliest - 1);
    window->earliest -= moved->may_be_earlier;
    moved->may_be_later = moved->may_be_later && window->latest + 1 < s->end &&
                          passes_at(s, moved, window->latest + 1);
    window->latest += moved->may_be_later;
    window->complete = !moved->may_be_earlier && !moved->may_be_later;
}

static bool is_players(const actli_entry *command, actl_command_type type) {
    return command->type == type &&
           (command->actor == NULL || strcmp(command->actor, "player") == 0);
}

static size_t find_release(const actli_entries *commands, size_t down) {
    for (size_t i = down + 1; i < commands->count; i++) {
        if (is_players(&commands->items[i], ACTL_COMMAND_RELEASE) &&
            commands->items[i].value == commands->items[down].value) {
            return i;
        }
    }
    return SIZE_MAX;
}

static actl_result find_windows(search *s, owned_slack *result, actl_error *error) {
    const actli_entries *commands = s->original;
    press *presses = actli_arena_allocate(&s->arena, commands->count, sizeof *presses);
    actl_press_window *windows =
        actli_arena_allocate(&result->arena, commands->count, sizeof *windows);
    if (presses == NULL || windows == NULL) {
        return actli_fail_memory(error);
    }
    size_t count = 0;
    for (size_t i = 0; i < commands->count; i++) {
        const actli_entry *command = &commands->items[i];
        if (is_players(command, ACTL_COMMAND_PRESS) && command->tick >= s->start) {
            presses[count] = (press){i, find_release(commands, i), true, true};
            windows[count++] = (actl_press_window){.tick = command->tick,
                                                   .earliest = command->tick,
                                                   .latest = command->tick,
                                                   .button = (actl_button)command->value,
                                                   .line = command->line};
        }
    }
    // The windows grow in turn, so that the tightest are exact even if the budget runs out.
    const uint64_t budget =
        s->desc.max_trial_ticks > 0 ? s->desc.max_trial_ticks : DEFAULT_TRIAL_TICKS;
    for (bool open = true; open;) {
        open = false;
        for (size_t i = 0; i < count && s->trial_ticks < budget; i++) {
            widen(s, &presses[i], &windows[i]);
            open = open || !windows[i].complete;
        }
    }
    result->slack = (actl_slack){windows, count, s->end, s->trial_ticks};
    return ACTL_OK;
}

static actl_result prepare(search *s, uint32_t goal_ticks, actl_error *error) {
    s->original = &s->desc.replay->commands;
    s->trial = *s->desc.replay;
    s->trial.hashes.count = 0;
    s->trial.commands.items = actli_arena_copy(&s->arena, s->original->items, s->original->count,
                                               sizeof *s->original->items);
    if (s->trial.commands.items == NULL) {
        return actli_fail_memory(error);
    }
    s->test = actl_test_create(&s->desc, error);
    if (s->test == NULL) {
        return error->code;
    }
    actl_test_check_level(s->test);
    s->start = actl_stage_tick(s->desc.stage);
    s->end = s->test->end > 0 ? s->test->end : goal_ticks;
    if (s->test->end == 0 && s->test->failures == 0) {
        actl_test_destroy(s->test);
        s->test = NULL;
    }
    const uint64_t bytes_of_all_ticks =
        (uint64_t)s->end * actl_stage_snapshot(s->desc.stage, NULL, 0);
    s->spacing = MIN_CHECKPOINT_SPACING + (uint32_t)(bytes_of_all_ticks / CHECKPOINT_BUDGET_BYTES);
    return ACTL_OK;
}

actl_slack *actl_slack_create(const actl_test_desc *desc, uint32_t goal_ticks, actl_error *error) {
    actl_error ignored;
    error = error != NULL ? error : &ignored;
    search s = {0};
    if (actli_read_test_desc(&s.desc, desc, error) != ACTL_OK) {
        return NULL;
    }
    s.arena.allocator = s.desc.stage->arena.allocator;
    actli_arena arena = s.arena;
    owned_slack *result = actli_arena_allocate(&arena, 1, sizeof *result);
    if (result == NULL) {
        (void)actli_fail_memory(error);
        return NULL;
    }
    result->arena = arena;
    bool good = prepare(&s, goal_ticks, error) == ACTL_OK && play_original(&s, error) == ACTL_OK;
    if (good && s.test != NULL) {
        s.test->desc.report = NULL; // From here on, failures are what the search looks for.
    }
    good = good && find_windows(&s, result, error) == ACTL_OK;
    if (s.arena.failed || (s.test != NULL && s.test->out_of_memory)) {
        good = actli_fail_memory(error) == ACTL_OK;
    }
    if (s.checkpoints.count > 0) {
        restore(&s, &s.checkpoints.items[0]);
    }
    actl_test_destroy(s.test);
    actli_arena_release(&s.arena);
    if (!good) {
        actl_slack_destroy(&result->slack);
        return NULL;
    }
    return &result->slack;
}

void actl_slack_destroy(actl_slack *slack) {
    if (slack != NULL) {
        actli_arena_release(&((owned_slack *)slack)->arena);
    }
}

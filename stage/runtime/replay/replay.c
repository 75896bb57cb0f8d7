// Playing and recording.
#include <math.h>
#include <string.h>

#include "runtime/replay/entries.h"

actl_replay *actl_replay_create(const actl_allocator *allocator, actl_error *error) {
    actli_arena arena = {.allocator = allocator != NULL ? *allocator : (actl_allocator){0}};
    actl_replay *replay = actli_arena_allocate(&arena, 1, sizeof *replay);
    if (replay == NULL) {
        (void)actli_no_memory(error);
        return NULL;
    }
    replay->arena = arena;
    return replay;
}

void actl_replay_destroy(actl_replay *replay) {
    if (replay != NULL) {
        actli_release(&replay->arena.allocator, replay->save);
        actli_arena_release(&replay->arena);
    }
}

/// The index of the first entry at or after `tick`.
static size_t seek(const actl_replay *replay, uint32_t tick) {
    size_t low = 0;
    size_t high = replay->entries.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (replay->entries.items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static actl_actor find_actor(const actl_stage *stage, const char *name) {
    return name != NULL ? actl_stage_find(stage, name) : stage->core->player;
}

static actl_result give(const actl_replay *replay, const actli_entry *entry, actl_stage *stage,
                        actl_error *error) {
    const actl_actor actor = find_actor(stage, entry->actor);
    const actl_result result = actl_stage_command(stage, actor, &entry->command);
    if (result == ACTL_OK) {
        return ACTL_OK;
    }
    if (actli_stage_slot(stage, actor) < 0) {
        return actli_fail_at(
            error, result, replay->name, entry->line, 0, "there is no actor named '%s' on tick %lu",
            entry->actor != NULL ? entry->actor : "player", (unsigned long)entry->tick);
    }
    return actli_fail_at(error, result, replay->name, entry->line, 0,
                         "the command of tick %lu failed: %s", (unsigned long)entry->tick,
                         actl_result_name(result));
}

bool actli_replay_is_native(const actl_replay *replay) {
    return replay->release == NULL || strcmp(replay->release, ACTL_VERSION) == 0;
}

static actl_result compare(const actl_replay *replay, size_t index, const actl_stage *stage,
                           actl_error *error) {
    const actli_entry *entry = &replay->entries.items[index];
    if (!actli_replay_is_native(replay) || actl_stage_hash(stage) == entry->hash) {
        return ACTL_OK;
    }
    return actli_fail_at(error, ACTL_ERROR_FORMAT, replay->name, entry->line, 0,
                         "the playback has diverged from the recording, first seen on tick %lu: "
                         "the level, a moveset, a script or a flag is not as it was",
                         (unsigned long)entry->tick);
}

actl_result actl_replay_step(const actl_replay *replay, actl_stage *stage, actl_error *error) {
    actl_result result = actli_stage_ready(stage, error);
    if (result != ACTL_OK || replay == NULL) {
        return result != ACTL_OK ? result
                                 : actli_fail(error, ACTL_ERROR_ARGUMENT, "the replay is NULL");
    }
    const uint32_t tick = stage->core->tick;
    const actli_entry *entries = replay->entries.items;
    const size_t first = seek(replay, tick);
    size_t end = first;
    for (; end < replay->entries.count && entries[end].tick == tick; end++) {
        result =
            entries[end].command.type != 0 ? give(replay, &entries[end], stage, error) : result;
        if (result != ACTL_OK) {
            return result;
        }
    }
    result = actl_stage_step(stage);
    if (result != ACTL_OK) {
        return actli_fail(error, result, "the stage has run its last tick");
    }
    for (size_t i = first; result == ACTL_OK && i < end; i++) {
        result = entries[i].command.type == 0 ? compare(replay, i, stage, error) : result;
    }
    return result;
}

uint32_t actl_replay_length(const actl_replay *replay) {
    const size_t count = replay != NULL ? replay->entries.count : 0;
    return count > 0 ? replay->entries.items[count - 1].tick + 1 : 0;
}

static actl_result insert(actl_replay *replay, const actli_entry *entry) {
    if (entry->tick > ACTLI_MAX_REPLAY_TICK) {
        return ACTL_ERROR_CAPACITY;
    }
    const size_t at = seek(replay, entry->tick + 1);
    if (ACTLI_PUSH(&replay->arena, &replay->entries) == NULL) {
        return ACTL_ERROR_MEMORY;
    }
    actli_entry *entries = replay->entries.items;
    memmove(entries + at + 1, entries + at, (replay->entries.count - 1 - at) * sizeof *entries);
    entries[at] = *entry;
    return ACTL_OK;
}

/// Whether an input file can spell the name.
static bool can_be_written(const char *name) {
    for (const char *at = name; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ' || *at == '"') {
            return false;
        }
    }
    return name[0] != '\0' && strlen(name) < ACTL_MAX_NAME_SIZE;
}

actl_result actl_replay_add(actl_replay *replay, uint32_t tick, const char *actor,
                            const actl_command *command) {
    if (replay == NULL || command == NULL || !actli_command_is_valid(command) ||
        (actor != NULL && !can_be_written(actor))) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_entry entry = {.tick = tick, .command = *command};
    if (actor != NULL) {
        entry.actor = actli_arena_string(&replay->arena, actor, strlen(actor));
        if (entry.actor == NULL) {
            return ACTL_ERROR_MEMORY;
        }
    }
    return insert(replay, &entry);
}

/// Lists the presses and releases that take one button from `down` to what `intent` has.
static size_t list_edges(actl_command *commands, int32_t button, bool down,
                         const actl_intent *intent) {
    const bool wanted = (intent->held & button) != 0;
    const bool tapped = ((intent->pressed | intent->released) & button) != 0;
    const bool both = (intent->pressed & intent->released & button) != 0;
    size_t count = 0;
    for (size_t edges = down != wanted ? (both ? 3 : 1) : (tapped ? 2 : 0); count < edges;
         count++) {
        down = !down;
        commands[count] = (actl_command){
            .type = down ? ACTL_COMMAND_PRESS : ACTL_COMMAND_RELEASE,
            .value = button,
        };
    }
    return count;
}

actl_result actl_replay_add_intent(actl_replay *replay, const actl_stage *stage, const char *actor,
                                   const actl_intent *intent) {
    if (replay == NULL || stage == NULL || intent == NULL || !actli_point_is_valid(intent->stick)) {
        return ACTL_ERROR_ARGUMENT;
    }
    const int32_t slot = actli_stage_slot(stage, find_actor(stage, actor));
    if (slot < 0) {
        return ACTL_ERROR_NOT_FOUND;
    }
    actl_command commands[3 * ACTL_BUTTON_COUNT + 2];
    size_t count = 0;
    actl_intent now = stage->wishes[slot];
    if (intent->cancel) {
        commands[count++] = (actl_command){.type = ACTL_COMMAND_CANCEL};
        now = (actl_intent){0};
    }
    const actl_vec2 stick = {fminf(fmaxf(intent->stick.x, -1), 1),
                             fminf(fmaxf(intent->stick.y, -1), 1)};
    if (stick.x != now.stick.x || stick.y != now.stick.y) {
        commands[count++] = (actl_command){.type = ACTL_COMMAND_STICK, .point = stick};
    }
    for (int32_t button = 1; button < 1 << ACTL_BUTTON_COUNT; button <<= 1) {
        count += list_edges(commands + count, button, (now.held & button) != 0, intent);
    }
    actl_result result = ACTL_OK;
    for (size_t i = 0; result == ACTL_OK && i < count; i++) {
        result = actl_replay_add(replay, stage->core->tick, actor, &commands[i]);
    }
    return result;
}

static void drop_hashes(actl_replay *replay) {
    size_t kept = 0;
    for (size_t i = 0; i < replay->entries.count; i++) {
        if (replay->entries.items[i].command.type != 0) {
            replay->entries.items[kept++] = replay->entries.items[i];
        }
    }
    replay->entries.count = kept;
}

actl_result actl_replay_add_hash(actl_replay *replay, const actl_stage *stage) {
    if (replay == NULL || actl_stage_tick(stage) == 0) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!actli_replay_is_native(replay)) {
        drop_hashes(replay);
    }
    replay->release = ACTL_VERSION;
    const actli_entry entry = {.tick = stage->core->tick - 1, .hash = actl_stage_hash(stage)};
    for (size_t i = seek(replay, entry.tick);
         i < replay->entries.count && replay->entries.items[i].tick == entry.tick; i++) {
        if (replay->entries.items[i].command.type == 0) {
            replay->entries.items[i] = entry;
            return ACTL_OK;
        }
    }
    return insert(replay, &entry);
}

void actl_replay_truncate(actl_replay *replay, uint32_t tick) {
    if (replay != NULL) {
        replay->entries.count = seek(replay, tick);
    }
}

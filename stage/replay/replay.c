// Playing and recording.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "entries.h"

actl_replay *actl_replay_create(const actl_allocator *allocator, actl_error *error) {
    actli_arena arena = {.allocator = allocator != NULL ? *allocator : (actl_allocator){0}};
    actl_replay *replay = actli_arena_allocate(&arena, 1, sizeof *replay);
    if (replay == NULL) {
        (void)actli_fail_memory(error);
        return NULL;
    }
    replay->arena = arena;
    return replay;
}

void actl_replay_destroy(actl_replay *replay) {
    if (replay != NULL) {
        actli_arena_release(&replay->arena);
    }
}

actl_replay_header actl_replay_get_header(const actl_replay *replay) {
    if (replay == NULL) {
        return (actl_replay_header){0};
    }
    return (actl_replay_header){
        .level = replay->level,
        .settings = replay->settings.items,
        .setting_count = replay->settings.count,
        .save = replay->save.items,
        .save_size = replay->save.count,
        .version = replay->version,
        .is_recording = replay->version > 0 || replay->hashes.count > 0,
    };
}

actl_result actl_replay_set_run(actl_replay *replay, const char *level,
                                const actl_setting *settings, size_t count) {
    if (replay == NULL || (settings == NULL && count > 0)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actl_setting *copies = actli_arena_allocate(&replay->arena, count, sizeof *copies);
    for (size_t i = 0; copies != NULL && i < count; i++) {
        const char *name = settings[i].name;
        if (name == NULL || settings[i].value == NULL || name[0] == '\0' ||
            name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")] != '\0') {
            return ACTL_ERROR_ARGUMENT;
        }
        copies[i].name = actli_arena_text(&replay->arena, name);
        copies[i].value = actli_arena_text(&replay->arena, settings[i].value);
    }
    level = actli_arena_text(&replay->arena, level);
    if (replay->arena.failed) {
        return ACTL_ERROR_MEMORY;
    }
    replay->level = level;
    replay->settings.items = copies;
    replay->settings.count = replay->settings.capacity = count;
    return ACTL_OK;
}

actl_result actl_replay_set_start(actl_replay *replay, const actl_stage *stage, actl_error *error) {
    const actl_result ready = actli_stage_ready(stage, error);
    if (ready != ACTL_OK) {
        return ready;
    }
    if (replay == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the replay is NULL");
    }
    const size_t size = actl_stage_save(stage, NULL, 0);
    if (size > replay->save.capacity) {
        // The spare half lets later saves use the same memory, which the arena never frees.
        uint8_t *larger = actli_arena_allocate(&replay->arena, size, 2);
        if (larger == NULL) {
            return actli_fail_memory(error);
        }
        replay->save.items = larger;
        replay->save.capacity = 2 * size;
    }
    replay->save.count = actl_stage_save(stage, replay->save.items, size);
    return ACTL_OK;
}

/// The index of the first entry at or after `tick`.
static size_t seek(const actli_entries *entries, uint32_t tick) {
    size_t low = 0;
    size_t high = entries->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (entries->items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_of_tick(const actli_entries *entries, size_t index, uint32_t tick) {
    return index < entries->count && entries->items[index].tick == tick;
}

static actl_actor find_actor(const actl_stage *stage, const char *name) {
    return name != NULL ? actl_stage_find(stage, name) : stage->globals->player;
}

static actl_result give(const actl_replay *replay, const actli_entry *entry, actl_stage *stage,
                        actl_error *error) {
    const actl_actor actor = find_actor(stage, entry->actor);
    const actl_command command = {
        .type = entry->type, .value = entry->value, .point = entry->point};
    const actl_result result = actl_stage_command(stage, actor, &command);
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

/// Writes the version of the stage's Box2D. False if it runs on the built-in world.
static bool name_box2d(const actl_stage *stage, char text[ACTLI_ENGINE_TEXT_SIZE]) {
    const actl_engine_version version =
        actl_backend_version(actl_world_backend(actl_stage_world(stage)));
    (void)snprintf(text, ACTLI_ENGINE_TEXT_SIZE, "%ld.%ld.%ld", (long)version.major,
                   (long)version.minor, (long)version.patch);
    return version.major > 0;
}

static bool differs(const actl_replay *replay, const char *what, const char *recorded,
                    const char *running, actl_error *why) {
    if (recorded == NULL || strcmp(recorded, running) == 0) {
        return false;
    }
    if (why != NULL) {
        (void)actli_fail_at(why, ACTL_ERROR_UNSUPPORTED, replay->name, 0, 0,
                            "this was recorded with %s %s, not %s, so its hashes are not checked",
                            what, recorded, running);
        why->warning = true;
    }
    return true;
}

/// Whether another release or another version of Box2D made the replay.
static bool is_foreign(const actl_replay *replay, const actl_stage *stage, actl_error *why) {
    char box2d[ACTLI_ENGINE_TEXT_SIZE];
    return differs(replay, "release", replay->release, ACTL_VERSION, why) ||
           (name_box2d(stage, box2d) && differs(replay, "Box2D", replay->box2d, box2d, why));
}

bool actl_replay_skips_hashes(const actl_replay *replay, const actl_stage *stage, actl_error *why) {
    return replay != NULL && stage != NULL && replay->hashes.count > 0 &&
           is_foreign(replay, stage, why);
}

static actl_result compare(const actl_replay *replay, const actli_entry *entry,
                           const actl_stage *stage, actl_error *error) {
    if (is_foreign(replay, stage, NULL) || actl_stage_hash(stage) == entry->hash) {
        return ACTL_OK;
    }
    return actli_fail_at(error, ACTL_ERROR_FORMAT, replay->name, entry->line, 0,
                         "the playback has diverged from the recording, first seen on tick %lu: "
                         "the level, a moveset, a script or a flag is not as it was",
                         (unsigned long)entry->tick);
}

static actl_result play_tick(const actl_replay *replay, actl_stage *stage, actl_error *error) {
    const uint32_t tick = stage->globals->tick;
    const actli_entries *commands = &replay->commands;
    for (size_t i = seek(commands, tick); is_of_tick(commands, i, tick); i++) {
        const actl_result given = give(replay, &commands->items[i], stage, error);
        if (given != ACTL_OK) {
            return given;
        }
    }
    actl_result result = actl_stage_step(stage);
    if (result != ACTL_OK) {
        return actli_fail(error, result, "the stage has run its last tick");
    }
    const actli_entries *hashes = &replay->hashes;
    for (size_t i = seek(hashes, tick); result == ACTL_OK && is_of_tick(hashes, i, tick); i++) {
        result = compare(replay, &hashes->items[i], stage, error);
    }
    return result;
}

actl_result actl_replay_step(const actl_replay *replay, actl_stage *stage, actl_error *error) {
    actl_result result = actli_stage_ready(stage, error);
    if (result != ACTL_OK) {
        return result;
    }
    if (replay == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the replay is NULL");
    }
    actli_stage_hold(stage);
    result = play_tick(replay, stage, error);
    actli_stage_release(stage);
    return result;
}

static uint32_t end_of(const actli_entries *entries) {
    return entries->count > 0 ? entries->items[entries->count - 1].tick + 1 : 0;
}

uint32_t actl_replay_length(const actl_replay *replay) {
    if (replay == NULL) {
        return 0;
    }
    const uint32_t commands = end_of(&replay->commands);
    const uint32_t hashes = end_of(&replay->hashes);
    uint32_t length = commands > hashes ? commands : hashes;
    for (size_t i = 0; i < replay->expectations.count; i++) {
        const actli_expectation *line = &replay->expectations.items[i];
        if (line->kind == ACTLI_EXPECT && line->last >= length) {
            length = line->last + 1;
        }
    }
    return length;
}

actli_entry actli_command_entry(uint32_t tick, const actl_command *command) {
    return (actli_entry){
        .tick = tick, .type = command->type, .value = command->value, .point = command->point};
}

actl_result actli_replay_push(actl_replay *replay, actli_entries *entries,
                              const actli_entry *entry) {
    if (entry->tick > ACTLI_MAX_REPLAY_TICK ||
        replay->commands.count + replay->hashes.count >= ACTLI_MAX_REPLAY_EVENTS) {
        return ACTL_ERROR_CAPACITY;
    }
    return ACTLI_APPEND(&replay->arena, entries, *entry) ? ACTL_OK : ACTL_ERROR_MEMORY;
}

/// Puts an entry after the others of its tick.
static actl_result insert(actl_replay *replay, actli_entries *entries, const actli_entry *entry) {
    const size_t at = seek(entries, entry->tick + 1);
    const actl_result result = actli_replay_push(replay, entries, entry);
    if (result == ACTL_OK) {
        memmove(entries->items + at + 1, entries->items + at,
                (entries->count - 1 - at) * sizeof *entry);
        entries->items[at] = *entry;
    }
    return result;
}

actl_result actl_replay_add(actl_replay *replay, uint32_t tick, const char *actor,
                            const actl_command *command) {
    if (replay == NULL || command == NULL || !actli_command_is_valid(command) ||
        (actor != NULL && (actor[0] == '\0' || strlen(actor) >= ACTL_MAX_NAME_SIZE))) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_entry entry = actli_command_entry(tick, command);
    if (actor != NULL) {
        entry.actor = actli_arena_text(&replay->arena, actor);
        if (entry.actor == NULL) {
            return ACTL_ERROR_MEMORY;
        }
    }
    return insert(replay, &replay->commands, &entry);
}

/// Lists the presses and releases that take one button from `down` to what `intent` has.
static size_t list_edges(actl_command *commands, int32_t button, bool down,
                         const actl_intent *intent) {
    const bool wanted = (intent->held & button) != 0;
    const bool tapped = ((intent->pressed | intent->released) & button) != 0;
    const bool both = (intent->pressed & intent->released & button) != 0;
    // A tap within the tick adds a press and a release to any change.
    const bool changes = down != wanted;
    const bool extra_tap = changes ? both : tapped;
    const size_t count = changes + 2U * extra_tap;
    for (size_t i = 0; i < count; i++) {
        down = !down;
        commands[i] = (actl_command){
            .type = down ? ACTL_COMMAND_PRESS : ACTL_COMMAND_RELEASE,
            .value = button,
        };
    }
    return count;
}

/// Lists the commands that let go of everything but `kept`, which is then held with no press.
static size_t list_cancel(actl_command *commands, uint16_t kept) {
    size_t count = 0;
    commands[count++] = (actl_command){.type = ACTL_COMMAND_CANCEL};
    for (int32_t button = 1; button < 1 << ACTL_BUTTON_COUNT; button <<= 1) {
        if ((kept & button) != 0) {
            commands[count++] = (actl_command){.type = ACTL_COMMAND_PRESS, .value = button};
        }
    }
    if (count > 1) {
        commands[count++] = (actl_command){.type = ACTL_COMMAND_RESUME};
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
    actl_command commands[4 * ACTL_BUTTON_COUNT + 3];
    size_t count = 0;
    actl_intent now = stage->commanded_intents[slot];
    if (intent->cancel) {
        now =
            (actl_intent){.held = (uint16_t)((intent->held | intent->released) & ~intent->pressed)};
        count = list_cancel(commands, now.held);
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
        result = actl_replay_add(replay, stage->globals->tick, actor, &commands[i]);
    }
    return result;
}

/// Notes which release and which Box2D make the hashes, and drops any that others have made.
static actl_result note_versions(actl_replay *replay, const actl_stage *stage) {
    if (is_foreign(replay, stage, NULL)) {
        replay->hashes.count = 0;
    }
    replay->release = ACTL_VERSION;
    char box2d[ACTLI_ENGINE_TEXT_SIZE];
    if (!name_box2d(stage, box2d)) {
        replay->box2d = NULL;
    } else if (replay->box2d == NULL || strcmp(replay->box2d, box2d) != 0) {
        replay->box2d = actli_arena_text(&replay->arena, box2d);
        return replay->box2d != NULL ? ACTL_OK : ACTL_ERROR_MEMORY;
    }
    return ACTL_OK;
}

actl_result actl_replay_add_hash(actl_replay *replay, const actl_stage *stage) {
    if (replay == NULL || actl_stage_tick(stage) == 0) {
        return ACTL_ERROR_ARGUMENT;
    }
    const actl_result result = note_versions(replay, stage);
    if (result != ACTL_OK) {
        return result;
    }
    const actli_entry entry = {.tick = stage->globals->tick - 1, .hash = actl_stage_hash(stage)};
    const size_t at = seek(&replay->hashes, entry.tick);
    if (is_of_tick(&replay->hashes, at, entry.tick)) {
        replay->hashes.items[at] = entry;
        return ACTL_OK;
    }
    return insert(replay, &replay->hashes, &entry);
}

void actl_replay_truncate(actl_replay *replay, uint32_t tick) {
    if (replay == NULL) {
        return;
    }
    replay->commands.count = seek(&replay->commands, tick);
    replay->hashes.count = seek(&replay->hashes, tick);
    actli_expectations *lines = &replay->expectations;
    const size_t count = lines->count;
    lines->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (lines->items[i].last < tick) {
            lines->items[lines->count++] = lines->items[i];
        }
    }
}

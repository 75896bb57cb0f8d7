// Writing a replay as text.
#include <stdio.h>
#include <string.h>

#include "runtime/replay/entries.h"

enum { SAVE_BYTES_A_LINE = 48 };

const actli_verb actli_verbs[] = {
    {"stick", ACTL_COMMAND_STICK, false, true, "stick 0.5 0"},
    {"cancel", ACTL_COMMAND_CANCEL, false, false, "cancel"},
    {"target", ACTL_COMMAND_TARGET, false, true, "target 12.5 0"},
    {"goto", ACTL_COMMAND_GOTO, false, true, "goto 3 8"},
    {"stop", ACTL_COMMAND_STOP, false, false, "stop"},
    {"hit", ACTL_COMMAND_HIT, true, false, "hit -1"},
    {"skip", ACTL_COMMAND_SKIP, false, false, "skip"},
    {"choose", ACTL_COMMAND_CHOOSE, true, false, "choose 0"},
    {NULL, 0, false, false, NULL},
};

static void put(actli_writer *writer, const char *text) {
    for (; *text != '\0'; text++) {
        actli_write_bytes(writer, text, 1);
    }
}

static void put_integer(actli_writer *writer, long value) {
    char text[ACTLI_NUMBER_SIZE];
    (void)snprintf(text, sizeof text, "%ld", value);
    put(writer, text);
}

static void put_hex(actli_writer *writer, uint64_t value, int digits) {
    while (digits-- > 0) {
        actli_write_bytes(writer, &"0123456789abcdef"[value >> 4 * digits & 15], 1);
    }
}

static void put_line(actli_writer *writer, const char *keyword, const char *text) {
    if (text != NULL) {
        put(writer, keyword);
        put(writer, text);
        put(writer, "\n");
    }
}

static void put_header(const actl_replay *replay, actli_writer *writer) {
    if (!replay->versioned && replay->release == NULL && replay->level == NULL &&
        replay->settings.count == 0 && replay->save == NULL) {
        return;
    }
    put(writer, "# An actionctl recording. Play it with: actionctl sim --input FILE\nversion ");
    put_integer(writer, ACTLI_REPLAY_VERSION);
    put(writer, "\n");
    put_line(writer, "release ", replay->release);
    put_line(writer, "level ", replay->level);
    for (size_t i = 0; i < replay->settings.count; i++) {
        put(writer, "flag ");
        put(writer, replay->settings.items[i].name);
        put_line(writer, " ", replay->settings.items[i].value);
    }
    for (size_t i = 0; replay->save != NULL && i < replay->save_size; i++) {
        put(writer, i % SAVE_BYTES_A_LINE == 0 ? "save " : "");
        put_hex(writer, replay->save[i], 2);
        put(writer, (i + 1) % SAVE_BYTES_A_LINE == 0 || i + 1 == replay->save_size ? "\n" : "");
    }
}

static void put_command(const actl_command *command, actli_writer *writer) {
    if (command->type == ACTL_COMMAND_PRESS || command->type == ACTL_COMMAND_RELEASE) {
        put(writer, command->type == ACTL_COMMAND_PRESS ? "+" : "-");
        put(writer, actl_button_name((actl_button)command->value));
        return;
    }
    const actli_verb *verb = actli_verbs;
    while (verb->type != command->type) {
        verb++;
    }
    put(writer, verb->word);
    if (verb->has_value) {
        put(writer, " ");
        put_integer(writer, command->value);
    }
    if (verb->has_point) {
        char number[ACTLI_NUMBER_SIZE];
        put(writer, " ");
        put(writer, actli_format_float(command->point.x, number));
        put(writer, " ");
        put(writer, actli_format_float(command->point.y, number));
    }
}

static void put_entry(const actli_entry *entry, actli_writer *writer) {
    put_integer(writer, (long)entry->tick);
    put(writer, " ");
    if (entry->actor != NULL) {
        // The reader also takes a no-break space for a blank.
        const bool plain =
            strpbrk(entry->actor, " #") == NULL && strstr(entry->actor, "\xC2\xA0") == NULL;
        const char *quote = plain ? "" : "\"";
        put(writer, "@");
        put(writer, quote);
        put(writer, entry->actor);
        put(writer, quote);
        put(writer, " ");
    }
    if (entry->command.type == 0) {
        put(writer, "hash ");
        put_hex(writer, entry->hash, 16);
    } else {
        put_command(&entry->command, writer);
    }
    put(writer, "\n");
}

size_t actl_replay_format(const actl_replay *replay, char *buffer, size_t capacity) {
    const bool room = buffer != NULL && capacity > 0;
    actli_writer writer = {.data = (uint8_t *)buffer, .capacity = room ? capacity - 1 : 0};
    if (replay != NULL) {
        put_header(replay, &writer);
        for (size_t i = 0; i < replay->entries.count; i++) {
            put_entry(&replay->entries.items[i], &writer);
        }
    }
    if (room) {
        buffer[writer.size < capacity ? writer.size : capacity - 1] = '\0';
    }
    return writer.size;
}

actl_result actl_replay_write(const actl_replay *replay, const char *path, actl_error *error) {
    if (replay == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the replay is NULL");
    }
    const size_t length = actl_replay_format(replay, NULL, 0);
    char *text = actli_allocate(&replay->arena.allocator, length + 1, 1);
    if (text == NULL) {
        return actli_no_memory(error);
    }
    (void)actl_replay_format(replay, text, length + 1);
    const actl_result result = actl_file_replace(path, text, length, error);
    actli_release(&replay->arena.allocator, text);
    return result;
}

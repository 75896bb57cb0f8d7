// Writing a replay as text.
#include <actionctl/files.h>
#include <stdio.h>
#include <string.h>

#include "actli_text_buffer.h"
#include "entries.h"

enum {
    SAVE_BYTES_A_LINE = 48,
    NO_BREAK_SPACE = 0xA0,
    LINE_SEPARATOR = 0x2028,
    PARAGRAPH_SEPARATOR = 0x2029
};

const actli_verb actli_verbs[] = {
    {"stick", ACTL_COMMAND_STICK, false, true, "stick 0.5 0"},
    {"cancel", ACTL_COMMAND_CANCEL, false, false, "cancel"},
    {"resume", ACTL_COMMAND_RESUME, false, false, "resume"},
    {"target", ACTL_COMMAND_TARGET, false, true, "target 12.5 0"},
    {"goto", ACTL_COMMAND_GOTO, false, true, "goto 3 8"},
    {"stop", ACTL_COMMAND_STOP, false, false, "stop"},
    {"hit", ACTL_COMMAND_HIT, true, false, "hit -1"},
    {"skip", ACTL_COMMAND_SKIP, false, false, "skip"},
    {"choose", ACTL_COMMAND_CHOOSE, true, false, "choose 0"},
    {NULL, 0, false, false, NULL},
};

static void put_integer(actli_text_buffer *out, long value) {
    char text[ACTLI_NUMBER_SIZE];
    (void)snprintf(text, sizeof text, "%ld", value);
    actli_append_text(out, text);
}

static void put_hex(actli_text_buffer *out, uint64_t value, int digits) {
    while (digits-- > 0) {
        actli_append(out, &"0123456789abcdef"[value >> 4 * digits & 15], 1);
    }
}

/// Whether a character can stand between quotes as it is.
static bool is_literal(int32_t code) {
    return actli_is_printable(code) && code != '"' && code != LINE_SEPARATOR &&
           code != PARAGRAPH_SEPARATOR;
}

static bool is_unbroken(int32_t code) {
    return is_literal(code) && code != NO_BREAK_SPACE;
}

static bool has_only(const char *text, bool (*is_allowed)(int32_t code)) {
    for (const char *end = text + strlen(text); text < end;) {
        const actli_character next = actli_decode_utf8(text, end);
        if (!is_allowed(next.code)) {
            return false;
        }
        text += next.size;
    }
    return true;
}

/// Writes text between quotes. With `escapes`, what is not literal becomes %XX, and so does %.
static void put_quoted(actli_text_buffer *out, const char *text, bool escapes) {
    actli_append_text(out, "\"");
    for (const char *end = text + strlen(text); text < end;) {
        const actli_character next = actli_decode_utf8(text, end);
        if (escapes && (!is_literal(next.code) || next.code == '%')) {
            actli_append_text(out, "%");
            put_hex(out, (unsigned char)*text++, 2);
        } else {
            actli_append(out, text, next.size);
            text += next.size;
        }
    }
    actli_append_text(out, "\"");
}

static void put_line(actli_text_buffer *out, const char *keyword, const char *text) {
    if (text == NULL) {
        return;
    }
    actli_append_text(out, keyword);
    const size_t length = strlen(text);
    if (has_only(text, is_unbroken) && text[0] != '#' && strstr(text, " #") == NULL &&
        (length == 0 || (text[0] != ' ' && text[length - 1] != ' '))) {
        actli_append_text(out, text);
    } else {
        put_quoted(out, text, true);
    }
    actli_append_text(out, "\n");
}

/// A plain input file has no header. Escapes need one, as its version allows them.
static bool needs_header(const actl_replay *replay) {
    bool needed = replay->version > 0 || replay->release != NULL || replay->box2d != NULL ||
                  replay->level != NULL || replay->settings.count > 0 || replay->save.count > 0;
    for (size_t i = 0; !needed && i < replay->commands.count; i++) {
        const char *actor = replay->commands.items[i].actor;
        needed = actor != NULL && !has_only(actor, is_literal);
    }
    return needed;
}

static void put_header(const actl_replay *replay, actli_text_buffer *out) {
    actli_append_text(
        out, "# An actionctl recording. Play it with: actionctl sim --input FILE\nversion ");
    put_integer(out, ACTLI_REPLAY_VERSION);
    actli_append_text(out, "\n");
    put_line(out, "release ", replay->release);
    put_line(out, "box2d ", replay->box2d);
    put_line(out, "level ", replay->level);
    for (size_t i = 0; i < replay->settings.count; i++) {
        actli_append_text(out, "flag ");
        actli_append_text(out, replay->settings.items[i].name);
        put_line(out, " ", replay->settings.items[i].value);
    }
    for (size_t i = 0; i < replay->save.count; i++) {
        actli_append_text(out, i % SAVE_BYTES_A_LINE == 0 ? "save " : "");
        put_hex(out, replay->save.items[i], 2);
        actli_append_text(
            out, (i + 1) % SAVE_BYTES_A_LINE == 0 || i + 1 == replay->save.count ? "\n" : "");
    }
}

static void put_name(actli_text_buffer *out, const char *name, bool escapes) {
    if (has_only(name, is_unbroken) && strpbrk(name, " #") == NULL) {
        actli_append_text(out, name);
    } else {
        put_quoted(out, name, escapes);
    }
}

/// Writes nothing for the player.
static void put_actor(actli_text_buffer *out, const char *name, bool escapes) {
    if (name != NULL) {
        actli_append_text(out, "@");
        put_name(out, name, escapes);
        actli_append_text(out, " ");
    }
}

static void put_command(const actli_entry *command, actli_text_buffer *out) {
    if (command->type == ACTL_COMMAND_PRESS || command->type == ACTL_COMMAND_RELEASE) {
        actli_append_text(out, command->type == ACTL_COMMAND_PRESS ? "+" : "-");
        actli_append_text(out, actl_button_name((actl_button)command->value));
        return;
    }
    const actli_verb *verb = actli_verbs;
    while (verb->type != command->type) {
        verb++;
    }
    actli_append_text(out, verb->word);
    if (verb->has_value) {
        actli_append_text(out, " ");
        put_integer(out, command->value);
    }
    if (verb->has_point) {
        char number[ACTLI_NUMBER_SIZE];
        actli_append_text(out, " ");
        actli_append_text(out, actli_format_float(command->point.x, number));
        actli_append_text(out, " ");
        actli_append_text(out, actli_format_float(command->point.y, number));
    }
}

static void put_entries(const actl_replay *replay, bool escapes, actli_text_buffer *out) {
    const actli_entries *commands = &replay->commands;
    const actli_entries *hashes = &replay->hashes;
    for (size_t command = 0, hash = 0; command < commands->count || hash < hashes->count;) {
        const bool is_hash =
            command == commands->count ||
            (hash < hashes->count && hashes->items[hash].tick < commands->items[command].tick);
        const actli_entry *entry = is_hash ? &hashes->items[hash++] : &commands->items[command++];
        put_integer(out, (long)entry->tick);
        actli_append_text(out, " ");
        if (is_hash) {
            actli_append_text(out, "hash ");
            put_hex(out, entry->hash, 16);
        } else {
            put_actor(out, entry->actor, escapes);
            put_command(entry, out);
        }
        actli_append_text(out, "\n");
    }
}

static void put_expectation(const actli_expectation *line, bool escapes, actli_text_buffer *out) {
    if (line->kind == ACTLI_EXPECT) {
        put_integer(out, (long)line->first);
        if (line->last != line->first) {
            actli_append_text(out, "..");
            put_integer(out, (long)line->last);
        }
        actli_append_text(out, " ");
        put_actor(out, line->actor, escapes);
        actli_append_text(out, "expect ");
        actli_append_text(out, line->text);
    } else {
        actli_append_text(out, line->kind == ACTLI_REACHABLE ? "reachable " : "unreachable ");
        put_name(out, line->text, escapes);
    }
    if (line->without != NULL) {
        actli_append_text(out, " without ");
        actli_append_text(out, line->without);
    }
    actli_append_text(out, "\n");
}

size_t actl_replay_format(const actl_replay *replay, char *buffer, size_t capacity) {
    actli_text_buffer out = {.capacity = capacity};
    out.data = buffer;
    if (replay != NULL) {
        const bool has_header = needs_header(replay);
        if (has_header) {
            put_header(replay, &out);
        }
        put_entries(replay, has_header, &out);
        for (size_t i = 0; i < replay->expectations.count; i++) {
            put_expectation(&replay->expectations.items[i], has_header, &out);
        }
    }
    return actli_end_text(&out);
}

static actl_result write_text(const actl_replay *replay, const char *path, actl_error *error) {
    const size_t length = actl_replay_format(replay, NULL, 0);
    if (length > ACTLI_MAX_REPLAY_SIZE) {
        return actli_fail_at(error, ACTL_ERROR_CAPACITY, path, 0, 0,
                             "the recording is larger than the limit of %d bytes",
                             ACTLI_MAX_REPLAY_SIZE);
    }
    char *text = actli_allocate(&replay->arena.allocator, length + 1, 1);
    if (text == NULL) {
        return actli_fail_memory(error);
    }
    (void)actl_replay_format(replay, text, length + 1);
    const actl_result result = actl_file_replace(path, text, length, error);
    actli_release(&replay->arena.allocator, text);
    return result;
}

actl_result actl_replay_write(const actl_replay *replay, const char *path, actl_error *error) {
    if (replay == NULL || path == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the replay or the path is NULL");
    }
    actl_replay written = *replay;
    written.arena = (actli_arena){.allocator = replay->arena.allocator};
    actl_result result =
        actli_is_test_file(path) ? actli_relate_test_paths(&written, path, error) : ACTL_OK;
    if (result == ACTL_OK) {
        result = write_text(&written, path, error);
    }
    actli_arena_release(&written.arena);
    return result;
}

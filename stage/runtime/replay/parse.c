// Reading an input file.
#include <stdlib.h>
#include <string.h>

#include "runtime/replay/entries.h"

enum { MAX_FILE_SIZE = 64 << 20, MAX_LINES_OF_EVENTS = 1000000, WORD_SIZE = 64, HASH_DIGITS = 16 };

typedef struct parser {
    actl_replay *replay;
    actl_error *error;
    const char *start, *end; ///< Of the line.
    const char *at;
    int32_t line;
    const char *word; ///< The last one read, which is where an error points.
    size_t length;
    char lower[WORD_SIZE]; ///< That word in lower case, cut short if it is longer.
    size_t save_capacity;
} parser;

static bool starts_character(char byte) {
    return ((unsigned char)byte & 0xC0) != 0x80;
}

static int32_t count_characters(const char *from, const char *to) {
    int32_t count = 0;
    for (; from < to; from++) {
        count += starts_character(*from) ? 1 : 0;
    }
    return count;
}

ACTLI_PRINTF(2, 3) static bool fail(const parser *p, const char *format, ...) {
    actl_error *error = p->error;
    const int32_t column = count_characters(p->start, p->word) + 1;
    va_list arguments;
    va_start(arguments, format);
    (void)actli_vfail_at(error, ACTL_ERROR_FORMAT, p->replay->name, p->line, column, format,
                         arguments);
    va_end(arguments);
    const size_t length = (size_t)(p->end - p->start);
    if (length < sizeof error->excerpt) {
        memcpy(error->excerpt, p->start, length);
        error->excerpt[length] = '\0';
        error->excerpt_column = column;
    }
    return false;
}

static bool out_of_memory(const parser *p) {
    (void)actli_no_memory(p->error);
    return false;
}

/// The length of the blank at `at`: a space, a tab, or the no-break space of pasted text.
static size_t blank_at(const parser *p, const char *at) {
    if (at < p->end && (*at == ' ' || *at == '\t')) {
        return 1;
    }
    return p->end - at >= 2 && memcmp(at, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static void skip_blanks(parser *p) {
    while (blank_at(p, p->at) > 0) {
        p->at += blank_at(p, p->at);
    }
    p->word = p->at;
}

/// False at the end of the line, or at a comment.
static bool next_word(parser *p) {
    skip_blanks(p);
    bool quoted = false;
    for (; p->at < p->end && (quoted || (*p->at != '#' && blank_at(p, p->at) == 0)); p->at++) {
        quoted = quoted != (*p->at == '"');
    }
    p->length = (size_t)(p->at - p->word);
    size_t i = 0;
    for (; i < p->length && i < WORD_SIZE - 1; i++) {
        const char c = p->word[i];
        p->lower[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    p->lower[i] = '\0';
    return p->length > 0;
}

static bool word_is(const parser *p, const char *word) {
    return strcmp(p->lower, word) == 0;
}

/// The rest of the line, in which # is no comment, as a path may have one.
static const char *rest_of_line(parser *p) {
    skip_blanks(p);
    const char *end = p->end;
    while (end > p->at && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    p->at = p->end;
    return actli_arena_string(&p->replay->arena, p->word, (size_t)(end - p->word));
}

static bool word_as_integer(const parser *p, int64_t *value) {
    const bool negative = p->lower[0] == '-';
    const char *digit = p->lower + (negative || p->lower[0] == '+' ? 1 : 0);
    bool any = false;
    for (*value = 0; *digit >= '0' && *digit <= '9'; digit++) {
        *value = *value > INT32_MAX ? *value : *value * 10 + (*digit - '0');
        any = true;
    }
    *value = negative ? -*value : *value;
    return any && *digit == '\0' && p->length < WORD_SIZE;
}

static int hex_digit(char c) {
    const char *digits = "0123456789abcdef0123456789ABCDEF";
    const char *found = c != '\0' ? strchr(digits, c) : NULL;
    return found != NULL ? (int)((found - digits) % 16) : -1;
}

static bool read_number(parser *p, const actli_verb *verb, float *value) {
    if (!next_word(p)) {
        return fail(p, "'%s' needs two numbers, as in '%s'", verb->word, verb->example);
    }
    const size_t sign = p->word[0] == '+' && p->length > 1 && p->word[1] != '-' ? 1 : 0;
    if (actli_parse_float(p->word + sign, p->length - sign, value) == p->length - sign) {
        return true;
    }
    if (memchr(p->word, ',', p->length) != NULL) {
        return fail(p,
                    "'%s' has a comma: write a decimal point, and a space between the numbers, "
                    "as in '%s'",
                    p->lower, verb->example);
    }
    return fail(p, "'%s' is not a finite number", p->lower);
}

static bool read_button(parser *p, actl_command *command) {
    command->type = p->lower[0] == '+' ? ACTL_COMMAND_PRESS : ACTL_COMMAND_RELEASE;
    const size_t skip = p->length == 1 && next_word(p) ? 0 : 1;
    const char *name = p->lower + (p->length > 0 ? skip : 0);
    command->value = (int32_t)actl_button_find(name);
    if (command->value != 0) {
        return true;
    }
    actli_suggestion suggestion = {.word = name, .length = strlen(name)};
    for (int i = 0; i < ACTL_BUTTON_COUNT; i++) {
        actli_suggest(&suggestion, actl_button_name((actl_button)(1 << i)));
    }
    return fail(p, "there is no button '%s'%s", name, actli_suggestion_text(&suggestion));
}

static bool read_operands(parser *p, const actli_verb *verb, actl_command *command) {
    command->type = verb->type;
    if (verb->has_value) {
        int64_t value = 0;
        if (!next_word(p) || !word_as_integer(p, &value) || value < -INT32_MAX ||
            value > INT32_MAX) {
            return fail(p, "'%s' needs a whole number, as in '%s'", verb->word, verb->example);
        }
        command->value = (int32_t)value;
    }
    if (verb->has_point &&
        (!read_number(p, verb, &command->point.x) || !read_number(p, verb, &command->point.y))) {
        return false;
    }
    if (actli_command_is_valid(command)) {
        return true;
    }
    if (verb->type == ACTL_COMMAND_STICK) {
        return fail(p, "a stick goes from -1 to 1");
    }
    return verb->has_point ? fail(p, "the point is over %d metres away", ACTL_MAX_COORDINATE)
                           : fail(p, "a hit knocks toward -1 or 1, or backward with 0");
}

static bool read_command(parser *p, actl_command *command) {
    if (p->lower[0] == '+' || p->lower[0] == '-') {
        return read_button(p, command);
    }
    actli_suggestion suggestion = {.word = p->lower, .length = strlen(p->lower)};
    for (const actli_verb *verb = actli_verbs; verb->word != NULL; verb++) {
        if (word_is(p, verb->word)) {
            return read_operands(p, verb, command);
        }
        actli_suggest(&suggestion, verb->word);
    }
    if (actl_button_find(p->lower) != 0) {
        return fail(p, "write '+%s' to press the button, and '-%s' to release it", p->lower,
                    p->lower);
    }
    return fail(p, "there is no event '%s'%s", p->lower, actli_suggestion_text(&suggestion));
}

static bool read_hash(parser *p, uint64_t *hash) {
    bool good = next_word(p) && p->length == HASH_DIGITS;
    for (size_t i = 0; good && i < HASH_DIGITS; i++) {
        good = hex_digit(p->word[i]) >= 0;
        *hash = *hash << 4 | (uint64_t)(hex_digit(p->word[i]) & 15);
    }
    return good || fail(p, "a hash is %d hexadecimal digits", HASH_DIGITS);
}

static bool read_actor(parser *p, const char **actor) {
    const char *name = p->word + 1;
    size_t length = p->length - 1;
    if (length >= 2 && name[0] == '"' && name[length - 1] == '"') {
        name++;
        length -= 2;
    }
    if (length == 0 || length >= ACTL_MAX_NAME_SIZE || memchr(name, '"', length) != NULL ||
        memchr(name, '\t', length) != NULL) {
        return fail(p, "expected an actor's name, as in @guide or @\"old guide\"");
    }
    *actor = actli_arena_string(&p->replay->arena, name, length);
    (void)next_word(p);
    return *actor != NULL || out_of_memory(p);
}

static bool read_event(parser *p) {
    int64_t tick = 0;
    if (!word_as_integer(p, &tick)) {
        return fail(p, "a line starts with a tick, as in '30 +jump', not with '%s'", p->lower);
    }
    if (tick < 0 || tick > ACTLI_MAX_REPLAY_TICK) {
        return fail(p, "a tick is from 0 to %d", ACTLI_MAX_REPLAY_TICK);
    }
    if (p->replay->entries.count == MAX_LINES_OF_EVENTS) {
        return fail(p, "there are more events than the limit of %d", MAX_LINES_OF_EVENTS);
    }
    actli_entry entry = {.tick = (uint32_t)tick, .line = p->line};
    if (next_word(p) && p->word[0] == '@' && !read_actor(p, &entry.actor)) {
        return false;
    }
    if (p->length == 0) {
        return fail(p, "expected an event, such as '+jump'");
    }
    if (!(word_is(p, "hash") ? read_hash(p, &entry.hash) : read_command(p, &entry.command))) {
        return false;
    }
    actli_entry *added = ACTLI_PUSH(&p->replay->arena, &p->replay->entries);
    if (added == NULL) {
        return out_of_memory(p);
    }
    *added = entry;
    return true;
}

static bool read_version(parser *p) {
    int64_t version = 0;
    if (!next_word(p) || !word_as_integer(p, &version) || version < 1) {
        return fail(p, "expected a version, as in 'version 1'");
    }
    if (version > ACTLI_REPLAY_VERSION) {
        (void)fail(p, "the recording is of version %s, and this release reads up to version %d",
                   p->lower, ACTLI_REPLAY_VERSION);
        p->error->code = ACTL_ERROR_UNSUPPORTED;
        return false;
    }
    p->replay->versioned = true;
    return true;
}

static bool read_text(parser *p, const char **text) {
    *text = rest_of_line(p);
    if (*text == NULL) {
        return out_of_memory(p);
    }
    return **text != '\0' || fail(p, "'%s' needs a value", p->lower);
}

static bool read_flag(parser *p) {
    (void)next_word(p);
    const char *flag = p->word;
    const char *name = actli_arena_string(&p->replay->arena, p->word, p->length);
    const char *value = rest_of_line(p);
    actli_setting *setting = ACTLI_PUSH(&p->replay->arena, &p->replay->settings);
    if (name == NULL || value == NULL || setting == NULL) {
        return out_of_memory(p);
    }
    *setting = (actli_setting){name, value};
    actl_error cause;
    p->word = flag;
    return actli_check_recorded_flag(name, value, &cause) == ACTL_OK ||
           fail(p, "%s", cause.message);
}

static bool read_save(parser *p) {
    actl_replay *replay = p->replay;
    if (replay->save == NULL) {
        replay->save = actli_allocate(&replay->arena.allocator, p->save_capacity, 1);
    }
    if (replay->save == NULL) {
        return out_of_memory(p);
    }
    bool good = next_word(p) && p->length % 2 == 0;
    for (size_t i = 0; good && i < p->length; i += 2) {
        const int high = hex_digit(p->word[i]);
        const int low = hex_digit(p->word[i + 1]);
        good = high >= 0 && low >= 0;
        replay->save[replay->save_size++] = (uint8_t)(high * 16 + low);
    }
    return good || fail(p, "'save' needs pairs of hexadecimal digits");
}

static bool read_line(parser *p) {
    for (p->word = p->start; p->word < p->end; p->word++) {
        if ((unsigned char)*p->word < ' ' && *p->word != '\t') {
            return fail(p, "this is not text: it has the control character %d", *p->word);
        }
    }
    if (!next_word(p)) {
        return true;
    }
    bool good = false;
    if (word_is(p, "version")) {
        good = read_version(p);
    } else if (word_is(p, "release")) {
        good = read_text(p, &p->replay->release);
    } else if (word_is(p, "level")) {
        good = read_text(p, &p->replay->level);
    } else if (word_is(p, "flag")) {
        good = read_flag(p);
    } else {
        good = word_is(p, "save") ? read_save(p) : read_event(p);
    }
    return good && (!next_word(p) || fail(p, "unexpected '%s': a line has one event", p->lower));
}

static int compare_entries(const void *first, const void *second) {
    const actli_entry *a = first;
    const actli_entry *b = second;
    return a->tick != b->tick ? (a->tick > b->tick ? 1 : -1) : a->line - b->line;
}

static bool read_lines(parser *p, const char *text, size_t length) {
    if (length >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                        (text[0] == '\0') != (text[1] == '\0'))) {
        (void)actli_fail_at(p->error, ACTL_ERROR_FORMAT, p->replay->name, 1, 1,
                            "the file seems to be UTF-16: save it as UTF-8");
        return false;
    }
    const char *end = text + length;
    text += length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (p->line = 1; text < end; p->line++) {
        p->start = p->at = text;
        while (text < end && *text != '\n' && *text != '\r') {
            text++;
        }
        p->end = text;
        if (!read_line(p)) {
            return false;
        }
        text += end - text >= 2 && memcmp(text, "\r\n", 2) == 0 ? 2 : text < end ? 1 : 0;
    }
    if (p->replay->entries.count > 1) {
        qsort(p->replay->entries.items, p->replay->entries.count, sizeof(actli_entry),
              compare_entries);
    }
    return true;
}

actl_replay *actl_replay_parse(const char *text, size_t length, const char *name,
                               const actl_allocator *allocator, actl_error *error) {
    if ((text == NULL && length > 0) || length > MAX_FILE_SIZE) {
        (void)actli_fail_at(error, text == NULL ? ACTL_ERROR_ARGUMENT : ACTL_ERROR_CAPACITY, name,
                            0, 0, "the text is NULL, or over the limit of %d bytes", MAX_FILE_SIZE);
        return NULL;
    }
    actl_error ignored;
    parser p = {.error = error != NULL ? error : &ignored, .save_capacity = length / 2};
    p.replay = actl_replay_create(allocator, error);
    if (p.replay == NULL) {
        return NULL;
    }
    p.replay->name = name != NULL ? actli_arena_string(&p.replay->arena, name, strlen(name)) : "";
    if (p.replay->name != NULL ? read_lines(&p, length > 0 ? text : "", length)
                               : out_of_memory(&p)) {
        return p.replay;
    }
    actl_replay_destroy(p.replay);
    return NULL;
}

actl_replay *actl_replay_load(const char *path, const actl_allocator *allocator,
                              actl_error *error) {
    size_t length = 0;
    char *text = actli_read_file(allocator, path, MAX_FILE_SIZE, &length, error);
    actl_replay *replay =
        text != NULL ? actl_replay_parse(text, length, path, allocator, error) : NULL;
    actli_release(allocator, text);
    return replay;
}

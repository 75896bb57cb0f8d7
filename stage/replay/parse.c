// Reading a line of an input file.
#include <string.h>

#include "parser.h"

enum { HASH_DIGITS = 16, FIRST_VERSION_WITH_ESCAPES = 2 };

typedef actli_replay_parser parser;

ACTLI_PRINTF(2, 3) static bool fail(const parser *p, const char *format, ...) {
    actl_error *error = p->error;
    const int32_t column = actli_count_characters(p->start, p->word) + 1;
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
    (void)actli_fail_memory(p->error);
    return false;
}

/// The length of the blank at `at`: a space, a tab, or the no-break space of pasted text.
static size_t blank_at(const parser *p, const char *at) {
    if (at < p->end && (*at == ' ' || *at == '\t')) {
        return 1;
    }
    return actli_starts_with(at, p->end, "\xC2\xA0") ? 2 : 0;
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
    for (; i < p->length && i < ACTLI_WORD_SIZE - 1; i++) {
        const char c = p->word[i];
        p->lower[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    p->lower[i] = '\0';
    return p->length > 0;
}

static bool word_is(const parser *p, const char *word) {
    return strcmp(p->lower, word) == 0;
}

static int hex_digit(char c) {
    const char *digits = "0123456789abcdef0123456789ABCDEF";
    const char *found = c != '\0' ? strchr(digits, c) : NULL;
    return found != NULL ? (int)((found - digits) % 16) : -1;
}

/// The byte that two hexadecimal digits spell, or -1.
static int hex_byte(const char *digits) {
    const int high = hex_digit(digits[0]);
    const int low = hex_digit(digits[1]);
    return high >= 0 && low >= 0 ? high * 16 + low : -1;
}

/// Whether quoted text may hold %XX.
static bool has_escapes(const parser *p) {
    return p->replay->version >= FIRST_VERSION_WITH_ESCAPES;
}

static bool is_quoted(const char *text, size_t length) {
    return length >= 2 && text[0] == '"' && text[length - 1] == '"';
}

/// Copies text into the replay. With `escaped`, each %XX becomes the byte that it spells.
static bool keep_text(const parser *p, const char *text, size_t length, bool escaped,
                      const char **kept) {
    char *copy = actli_arena_allocate(&p->replay->arena, length + 1, 1);
    if (copy == NULL) {
        return out_of_memory(p);
    }
    *kept = copy;
    for (size_t i = 0; i < length; i++) {
        if (!escaped || text[i] != '%') {
            *copy++ = text[i];
            continue;
        }
        const int byte = length - i > 2 ? hex_byte(text + i + 1) : -1;
        if (byte <= 0) {
            return fail(p, "between quotes, %% starts a byte from %%01 to %%FF: write %%25 for %%");
        }
        *copy++ = (char)byte;
        i += 2;
    }
    return true;
}

/// Reads words up to a comment or the end of the line, as one word.
static void next_words(parser *p) {
    skip_blanks(p);
    const char *start = p->at;
    const char *end = start;
    while (next_word(p)) {
        end = p->at;
    }
    p->word = start;
    p->length = (size_t)(end - start);
}

/// A path or a flag's value may hold a #, as in "a#b.tmx" or "layer:Tiles #1", so after one a
/// comment starts only with a blank, a # and no digit. Version 1 had no comment there at all.
static const char *find_end_of_value(const parser *p) {
    const char *end = p->at;
    bool quoted = false;
    for (const char *at = p->at; at < p->end;) {
        const size_t blank = p->replay->version == 1 && *at == '\xC2' ? 0 : blank_at(p, at);
        const bool numbers = at + 1 < p->end && at[1] >= '0' && at[1] <= '9';
        if (*at == '#' && at > end && !numbers && !quoted && p->replay->version != 1) {
            break;
        }
        quoted = quoted != (*at == '"');
        at += blank > 0 ? blank : 1;
        end = blank > 0 ? end : at;
    }
    return end;
}

/// Reads the rest of the line as a path or a flag's value.
static bool read_rest(parser *p, const char **text) {
    skip_blanks(p);
    const size_t length = (size_t)(find_end_of_value(p) - p->word);
    p->at = p->end;
    return p->replay->version != 1 && is_quoted(p->word, length)
               ? keep_text(p, p->word + 1, length - 2, has_escapes(p), text)
               : keep_text(p, p->word, length, false, text);
}

/// Reads a whole number, and returns what follows it; or NULL if there is none.
static const char *read_integer(const char *text, int64_t *value) {
    const bool negative = text[0] == '-';
    const char *digits = text + (negative || text[0] == '+' ? 1 : 0);
    const char *at = digits;
    for (*value = 0; *at >= '0' && *at <= '9'; at++) {
        *value = *value > INT32_MAX ? *value : *value * 10 + (*at - '0');
    }
    *value = negative ? -*value : *value;
    return at > digits ? at : NULL;
}

static bool ends_word(const parser *p, const char *rest) {
    return rest != NULL && *rest == '\0' && p->length < ACTLI_WORD_SIZE;
}

static bool word_as_integer(const parser *p, int64_t *value) {
    return ends_word(p, read_integer(p->lower, value));
}

static bool read_number(parser *p, const actli_verb *verb, float *value) {
    if (!next_word(p)) {
        return fail(p, "'%s' needs two numbers, as in '%s'", verb->word, verb->example);
    }
    if (actli_parse_float(p->word, p->length, value) == p->length) {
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
    actli_suggest(&suggestion, "expect");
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
    const bool quoted = is_quoted(name, length);
    if (quoted) {
        name++;
        length -= 2;
    }
    if (!keep_text(p, name, length, quoted && has_escapes(p), actor)) {
        return false;
    }
    if (length == 0 || strlen(*actor) >= ACTL_MAX_NAME_SIZE || memchr(name, '"', length) != NULL ||
        memchr(name, '\t', length) != NULL) {
        return fail(p, "expected an actor's name, as in @guide or @\"old guide\"");
    }
    (void)next_word(p);
    return true;
}

static bool add_expectation(parser *p, actli_expectation *line) {
    actl_replay *replay = p->replay;
    if (replay->expectations.count == ACTLI_MAX_EXPECTATIONS) {
        return fail(p, "there are more expectations than the limit of %d", ACTLI_MAX_EXPECTATIONS);
    }
    line->line = p->line;
    return keep_text(p, p->start, (size_t)(p->end - p->start), false, &line->source) &&
           (ACTLI_APPEND(&replay->arena, &replay->expectations, *line) || out_of_memory(p));
}

static bool read_expect(parser *p, actli_expectation *line) {
    next_words(p);
    if (p->length == 0) {
        return fail(p, "'expect' needs a condition, as in '60 expect on_ground && x > 5'");
    }
    line->column = actli_count_characters(p->start, p->word) + 1;
    return keep_text(p, p->word, p->length, false, &line->text) && add_expectation(p, line);
}

static bool read_without(parser *p, actli_expectation *line) {
    next_words(p);
    return p->length > 0 ? keep_text(p, p->word, p->length, false, &line->without)
                         : fail(p, "'without' needs actions, as in 'without double_jump,dash'");
}

static bool read_reach(parser *p, actli_expectation_kind kind) {
    if (!next_word(p)) {
        return fail(p, "expected an object's name, as in 'reachable exit'");
    }
    actli_expectation line = {.kind = kind,
                              .column = actli_count_characters(p->start, p->word) + 1};
    const bool kept = is_quoted(p->word, p->length)
                          ? keep_text(p, p->word + 1, p->length - 2, has_escapes(p), &line.text)
                          : keep_text(p, p->word, p->length, false, &line.text);
    if (!kept) {
        return false;
    }
    if (next_word(p) && !word_is(p, "without")) {
        return fail(p, "expected 'without', not '%s'; a name with a space needs quotes", p->lower);
    }
    return (p->length == 0 || read_without(p, &line)) && add_expectation(p, &line);
}

static bool fail_at_first_word(const parser *p) {
    static const char *const keywords[] = {"level", "flag", "reachable", "unreachable", "version"};
    actli_suggestion suggestion = {.word = p->lower, .length = strlen(p->lower)};
    for (size_t i = 0; i < ACTLI_COUNT(keywords); i++) {
        actli_suggest(&suggestion, keywords[i]);
    }
    return fail(p, "a line starts with a tick, as in '30 +jump', not with '%s'%s", p->lower,
                actli_suggestion_text(&suggestion));
}

/// Reads a tick, or a range of them such as 0..300.
static bool read_ticks(const parser *p, uint32_t *first, uint32_t *last) {
    int64_t from = 0;
    const char *rest = read_integer(p->lower, &from);
    int64_t to = from;
    if (rest != NULL && strncmp(rest, "..", 2) == 0) {
        if (!ends_word(p, read_integer(rest + 2, &to)) || to < from) {
            return fail(p, "a range is a first and a last tick, as in '0..300', not '%s'",
                        p->lower);
        }
    } else if (!ends_word(p, rest)) {
        return fail_at_first_word(p);
    }
    if (from < 0 || to > ACTLI_MAX_REPLAY_TICK) {
        return fail(p, "a tick is from 0 to %d", ACTLI_MAX_REPLAY_TICK);
    }
    *first = (uint32_t)from;
    *last = (uint32_t)to;
    return true;
}

static bool read_event(parser *p) {
    uint32_t tick = 0;
    uint32_t last = 0;
    const char *actor = NULL;
    if (!read_ticks(p, &tick, &last) ||
        (next_word(p) && p->word[0] == '@' && !read_actor(p, &actor))) {
        return false;
    }
    if (p->length == 0) {
        return fail(p, "expected an event, such as '+jump'");
    }
    if (word_is(p, "expect")) {
        return read_expect(p, &(actli_expectation){.first = tick, .last = last, .actor = actor});
    }
    if (last != tick) {
        return fail(p, "only 'expect' takes a range of ticks");
    }
    const bool is_hash = word_is(p, "hash");
    actl_command command = {0};
    if (!is_hash && !read_command(p, &command)) {
        return false;
    }
    actli_entry entry = actli_command_entry(tick, &command);
    entry.line = p->line;
    entry.actor = actor;
    if (is_hash && !read_hash(p, &entry.hash)) {
        return false;
    }
    actl_replay *replay = p->replay;
    const actl_result result =
        actli_replay_push(replay, is_hash ? &replay->hashes : &replay->commands, &entry);
    if (result == ACTL_ERROR_CAPACITY) {
        return fail(p, "there are more events than the limit of %d", ACTLI_MAX_REPLAY_EVENTS);
    }
    return result == ACTL_OK || out_of_memory(p);
}

static bool read_version(parser *p) {
    int64_t version = 0;
    if (!next_word(p) || !word_as_integer(p, &version) || version < 1) {
        return fail(p, "expected a version, as in 'version 2'");
    }
    if (version > ACTLI_REPLAY_VERSION) {
        (void)fail(p, "the recording is of version %s, and this release reads up to version %d",
                   p->lower, ACTLI_REPLAY_VERSION);
        p->error->code = ACTL_ERROR_UNSUPPORTED;
        return false;
    }
    p->replay->version = (uint32_t)version;
    return true;
}

static bool read_text(parser *p, const char **text) {
    return read_rest(p, text) && (**text != '\0' || fail(p, "'%s' needs a value", p->lower));
}

static bool read_flag(parser *p) {
    actl_setting *setting = ACTLI_PUSH(&p->replay->arena, &p->replay->settings);
    if (setting == NULL) {
        return out_of_memory(p);
    }
    setting->line = p->line;
    if (!next_word(p)) {
        return fail(p, "'flag' needs a flag, as in 'flag --seed 7'");
    }
    return keep_text(p, p->word, p->length, false, &setting->name) && read_rest(p, &setting->value);
}

static bool read_save(parser *p) {
    bool good = next_word(p) && p->length % 2 == 0;
    for (size_t i = 0; good && i < p->length; i += 2) {
        const int byte = hex_byte(p->word + i);
        good = byte >= 0;
        if (!ACTLI_APPEND(&p->replay->arena, &p->replay->save, (uint8_t)byte)) {
            return out_of_memory(p);
        }
    }
    return good || fail(p, "'save' needs pairs of hexadecimal digits");
}

bool actli_parse_replay_line(parser *p, const char *start, const char *end) {
    p->line++;
    p->start = p->at = start;
    p->end = end;
    for (p->word = start; p->word < end; p->word++) {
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
    } else if (word_is(p, "box2d")) {
        good = read_text(p, &p->replay->box2d);
    } else if (word_is(p, "level")) {
        good = read_text(p, &p->replay->level);
    } else if (word_is(p, "flag")) {
        good = read_flag(p);
    } else if (word_is(p, "reachable") || word_is(p, "unreachable")) {
        good = read_reach(p, word_is(p, "reachable") ? ACTLI_REACHABLE : ACTLI_UNREACHABLE);
    } else {
        good = word_is(p, "save") ? read_save(p) : read_event(p);
    }
    return good && (!next_word(p) || fail(p, "unexpected '%s': a line has one event", p->lower));
}

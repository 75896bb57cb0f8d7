// Cutting an input file into lines. A file is read in pieces, so that a long recording needs no
// memory for its text, and a file of another kind is refused at its first line.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os.h"
#include "parser.h"

enum { MAX_LINE_SIZE = 1 << 20 };

/// Where the first line starts, or NULL if the text is UTF-16.
static const char *skip_byte_order_mark(const actli_replay_parser *p, const char *text,
                                        const char *end) {
    if (actli_starts_with(text, end, "\xFF\xFE") || actli_starts_with(text, end, "\xFE\xFF") ||
        (end - text >= 2 && (text[0] == '\0') != (text[1] == '\0'))) {
        (void)actli_fail_at(p->error, ACTL_ERROR_FORMAT, p->replay->name, 1, 1,
                            "the file seems to be UTF-16: save it as UTF-8");
        return NULL;
    }
    return actli_starts_with(text, end, "\xEF\xBB\xBF") ? text + 3 : text;
}

/// Returns the start of a line that may go on in the next piece, or `end`; NULL on a fault.
static const char *read_lines(actli_replay_parser *p, const char *text, const char *end,
                              bool is_last_piece) {
    text = p->line == 0 ? skip_byte_order_mark(p, text, end) : text;
    while (text != NULL && text < end) {
        const char *stop = text;
        while (stop < end && *stop != '\n' && *stop != '\r') {
            stop++;
        }
        // Two bytes must follow, to tell a CR from a CR LF.
        if (!is_last_piece && end - stop < 2) {
            break;
        }
        if (!actli_parse_replay_line(p, text, stop)) {
            return NULL;
        }
        stop += actli_starts_with(stop, end, "\r\n") ? 1 : 0;
        text = stop < end ? stop + 1 : end;
    }
    return text;
}

static bool check_size(const actli_replay_parser *p, uint64_t size) {
    if (size > ACTLI_MAX_REPLAY_SIZE) {
        (void)actli_fail_at(p->error, ACTL_ERROR_CAPACITY, p->replay->name, 0, 0,
                            "the file is larger than the limit of %d bytes", ACTLI_MAX_REPLAY_SIZE);
    }
    return size <= ACTLI_MAX_REPLAY_SIZE;
}

static bool cannot_read(const actli_replay_parser *p) {
    (void)actli_fail_at(p->error, ACTL_ERROR_FILE, p->replay->name, 0, 0,
                        "cannot read the file: %s", strerror(errno));
    return false;
}

static bool read_pieces(actli_replay_parser *p, FILE *file, char buffer[MAX_LINE_SIZE]) {
    uint64_t total = 0;
    for (size_t kept = 0; kept < MAX_LINE_SIZE;) {
        const size_t size = fread(buffer + kept, 1, MAX_LINE_SIZE - kept, file);
        if (ferror(file)) {
            return cannot_read(p);
        }
        total += size;
        const char *end = buffer + kept + size;
        const bool is_last_piece = feof(file) != 0;
        const char *rest = check_size(p, total) ? read_lines(p, buffer, end, is_last_piece) : NULL;
        if (rest == NULL || is_last_piece) {
            return rest != NULL;
        }
        kept = (size_t)(end - rest);
        memmove(buffer, rest, kept);
    }
    (void)actli_fail_at(p->error, ACTL_ERROR_CAPACITY, p->replay->name, p->line + 1, 0,
                        "the line is longer than the limit of %d bytes", MAX_LINE_SIZE);
    return false;
}

static bool read_file(actli_replay_parser *p, const char *path) {
    FILE *file = actli_open_to_read(path);
    if (file == NULL) {
        return cannot_read(p);
    }
    const actl_allocator *allocator = &p->replay->arena.allocator;
    char *buffer = actli_allocate(allocator, MAX_LINE_SIZE, 1);
    if (buffer == NULL) {
        (void)actli_fail_memory(p->error);
    }
    const bool good = buffer != NULL && check_size(p, actli_stream_status(file).size) &&
                      read_pieces(p, file, buffer);
    actli_release(allocator, buffer);
    (void)fclose(file);
    return good;
}

static bool begin(actli_replay_parser *p, const char *name, const actl_allocator *allocator) {
    p->replay = actl_replay_create(allocator, p->error);
    if (p->replay == NULL) {
        return false;
    }
    p->replay->name = actli_arena_text(&p->replay->arena, name);
    return p->replay->name != NULL || actli_fail_memory(p->error) == ACTL_OK;
}

int actli_compare_entries(const void *first, const void *second) {
    const actli_entry *a = first;
    const actli_entry *b = second;
    if (a->tick != b->tick) {
        return a->tick > b->tick ? 1 : -1;
    }
    return a->line - b->line;
}

static void sort_by_tick(actli_entries *entries) {
    if (entries->count > 1) {
        qsort(entries->items, entries->count, sizeof *entries->items, actli_compare_entries);
    }
}

static actl_replay *finish(const actli_replay_parser *p, bool good) {
    if (!good || (actli_is_test_file(p->replay->name) &&
                  actli_resolve_test_paths(p->replay, p->error) != ACTL_OK)) {
        actl_replay_destroy(p->replay);
        return NULL;
    }
    sort_by_tick(&p->replay->commands);
    sort_by_tick(&p->replay->hashes);
    return p->replay;
}

actl_replay *actl_replay_parse(const char *text, size_t length, const char *name,
                               const actl_allocator *allocator, actl_error *error) {
    if (text == NULL && length > 0) {
        (void)actli_fail_at(error, ACTL_ERROR_ARGUMENT, name, 0, 0, "the text is NULL");
        return NULL;
    }
    actl_error ignored;
    actli_replay_parser p = {.error = error != NULL ? error : &ignored};
    const bool good = begin(&p, name != NULL ? name : "", allocator) && check_size(&p, length) &&
                      (length == 0 || read_lines(&p, text, text + length, true) != NULL);
    return finish(&p, good);
}

actl_replay *actl_replay_load(const char *path, const actl_allocator *allocator,
                              actl_error *error) {
    if (path == NULL) {
        (void)actli_fail(error, ACTL_ERROR_ARGUMENT, "the path is NULL");
        return NULL;
    }
    actl_error ignored;
    actli_replay_parser p = {.error = error != NULL ? error : &ignored};
    const bool good = begin(&p, path, allocator) && read_file(&p, path);
    return finish(&p, good);
}

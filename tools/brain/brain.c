// `actionctl brain`: a dry run, in which a file says what holds and the calls are only printed.
#include <actionctl/brain.h>
#include <string.h>

#include "check/prover/memory.h"
#include "tool.h"

enum { MAX_FILE_BYTES = 64 * 1024 * 1024 };

static const char separators[] = " \t,";

typedef struct dry_run {
    const char *line;
    actli_arena arena;
    ACTLI_ARRAY(const char *) calls;
} dry_run;

/// Moves to the next word of a line, and gives its length: 0 at the line's end.
static size_t find_word(const char **at) {
    *at += strspn(*at, separators);
    return strcspn(*at, " \t,\r\n");
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    line += *line == '\r';
    return line + (*line == '\n');
}

static bool is_word(const char *name, const char *word, size_t length) {
    return strncmp(name, word, length) == 0 && name[length] == '\0';
}

static bool listed(const actl_brain_call *call) {
    const char *at = ((const dry_run *)call->user)->line;
    for (size_t length; (length = find_word(&at)) != 0; at += length) {
        if (is_word(call->name, at, length)) {
            return true;
        }
    }
    return false;
}

static void note_call(const actl_brain_call *call) {
    dry_run *run = call->user;
    MUST_PUSH(&run->arena, run->calls, call->name);
}

static char *read_text(const char *path) {
    actl_error error;
    size_t length;
    char *text = actli_read_file(NULL, path, MAX_FILE_BYTES, &length, &error);
    if (!text) {
        tool_report(&error, NULL);
    } else if (memchr(text, 0, length)) {
        (void)tool_fail(path,
                        "cannot read the file: it has NUL bytes, as UTF-16 does; save it as UTF-8");
        actli_release(NULL, text);
        return NULL;
    }
    return text;
}

static bool declares(const actl_brain *brain, const char *word, size_t length) {
    const char *name;
    for (size_t i = 0; (name = actl_brain_name(brain, ACTL_BRAIN_ATOMS, i)) != NULL; i++) {
        if (is_word(name, word, length)) {
            return true;
        }
    }
    return false;
}

static bool check_atoms(const actl_brain *brain, const char *path, const char *text) {
    int32_t number = 1;
    for (const char *line = text; *line; line = next_line(line), number++) {
        const char *at = line;
        for (size_t length; (length = find_word(&at)) != 0; at += length) {
            if (declares(brain, at, length)) {
                continue;
            }
            actl_error error = {.code = ACTL_ERROR_NOT_FOUND, .line = number, .column = 1};
            error.column += actli_count_characters(line, at);
            (void)snprintf(error.file, sizeof error.file, "%s", path);
            (void)snprintf(error.message, sizeof error.message, "the brain declares no atom '%.*s'",
                           (int)length, at);
            tool_report(&error, NULL);
            return false;
        }
    }
    return true;
}

static int play(const actl_brain *brain, const char *text) {
    dry_run run = {0};
    actl_agent agent = {0};
    size_t tick = 0;
    for (run.line = text; *run.line; run.line = next_line(run.line)) {
        run.calls.count = 0;
        actl_agent_step(brain, &agent, &run);
        printf("{\"tick\":%zu,\"state\":", tick++);
        tool_json_string(stdout, actl_agent_state(brain, &agent));
        printf(",\"calls\":[");
        for (size_t i = 0; i < run.calls.count; i++) {
            printf("%s", i ? "," : "");
            tool_json_string(stdout, run.calls.items[i]);
        }
        printf("]}\n");
    }
    actli_arena_release(&run.arena);
    return TOOL_OK;
}

static int run_brain(const tool_command *command, int count, const char *const *arguments) {
    const char *path = NULL;
    const char *atoms = NULL;
    const char *library = NULL; // A dry run calls none of the game's functions.
    const actl_flag flags[] = {{.name = "--atoms", .value = &atoms},
                               {.name = "--game", .value = &library}};
    int status = tool_parse(command, count, arguments, flags, ACTLI_COUNT(flags), &path);
    if (status != TOOL_OK) {
        return status;
    }
    if (!atoms) {
        return tool_usage(command, "--atoms is needed");
    }
    const actl_brain_binding everything = {.name = "*", .atom = listed, .method = note_call};
    actl_brain *brain = actl_brain_create(&(actl_brain_desc){.size = sizeof(actl_brain_desc),
                                                             .path = path,
                                                             .bindings = &everything,
                                                             .binding_count = 1,
                                                             .report = tool_report},
                                          NULL);
    char *contents = brain ? read_text(atoms) : NULL;
    status = TOOL_FAILED;
    if (contents) {
        const char *text = contents + (strncmp(contents, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
        status = check_atoms(brain, atoms, text) ? play(brain, text) : TOOL_FAILED;
    }
    actli_release(NULL, contents);
    actl_brain_destroy(brain);
    return status;
}

const tool_command brain_command = {
    .name = "brain",
    .usage = "FILE --atoms FILE",
    .summary = "Runs a brain without a game, and prints its state and calls on each tick",
    .help = "  --atoms FILE   a line for each tick, with the atoms that hold on it\n"
            "                 (an empty line is a tick on which none does)\n",
    .run = run_brain,
};

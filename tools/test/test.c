// actionctl test: plays input files, and checks their expectations.
#include <actionctl/stage_script.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "batch.h"

typedef ACTLI_ARRAY(const char *) path_list;

typedef struct runner {
    tool_batch batch;
    uint64_t budget;
    path_list folders; ///< The real path of each that has been searched, as links may form a loop.
    unsigned long passed, failed;
} runner;

static int play(actl_sim *sim, actl_test *test, const char *path) {
    const actl_test_status planned = actl_test_get_status(test);
    const actl_stage *stage = actl_sim_stage(sim);
    if (planned.expectations == 0 && planned.hashes == 0 && actl_stage_runner(stage) == NULL) {
        return tool_fail(path, "the test checks nothing; add a line such as '60 expect on_ground'");
    }
    // With no expectation, it is a recording or a scenario that is tested, for as long as in sim.
    uint32_t end = planned.expectations > 0 ? planned.end : actl_sim_ticks(sim);
    if (planned.hashes > 0 || planned.expectations == 0) {
        const uint32_t length = actl_replay_length(actl_sim_replay(sim));
        end = length > end ? length : end;
    }
    actl_test_check_level(test);
    while (actl_stage_tick(stage) < end) {
        if (tool_sim_run(sim, actl_stage_tick(stage) + 1) != TOOL_OK) {
            return TOOL_FAILED;
        }
        actl_test_check_tick(test);
    }
    actl_test_finish(test);
    return actl_test_get_status(test).failures > 0 ? TOOL_FAILED : TOOL_OK;
}

static int run_test(runner *all, const char *path) {
    actl_sim *sim = NULL;
    int status = tool_batch_open(&all->batch, "--input", path, &sim);
    if (status == TOOL_OK) {
        actl_test *test = tool_test_create(sim, all->budget);
        status = test != NULL ? play(sim, test, path) : TOOL_FAILED;
        actl_test_destroy(test);
    }
    actl_sim_destroy(sim);
    return status;
}

static void count_result(runner *all, const char *path, int status) {
    ++*(status == TOOL_OK ? &all->passed : &all->failed);
    (void)fputs(status == TOOL_OK ? "ok    " : "FAIL  ", stdout);
    tool_print_text(stdout, path);
    (void)putchar('\n');
    (void)fflush(stdout);
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static bool is_first_visit(runner *all, const char *folder) {
    char real[ACTLI_PATH_SIZE];
    if (!actl_file_real_path(folder, real, sizeof real)) {
        return true; // It then fails to open, and that is reported.
    }
    for (size_t i = 0; i < all->folders.count; i++) {
        if (strcmp(all->folders.items[i], real) == 0) {
            return false;
        }
    }
    const char *copy = actli_arena_text(&all->batch.arena, real);
    return copy != NULL && ACTLI_APPEND(&all->batch.arena, &all->folders, copy);
}

/// Whether the name ends in ".test", in any letter case.
static bool is_test_name(const char *name) {
    static const char extension[] = ".test";
    const char *dot = strrchr(name, '.');
    size_t same = 0;
    while (dot != NULL && same < sizeof extension &&
           tolower((unsigned char)dot[same]) == extension[same]) {
        same++;
    }
    return same == sizeof extension;
}

typedef struct folder_search {
    runner *all;
    const char *folder;
    path_list *tests;
} folder_search;

static void find_tests(runner *all, const char *folder, path_list *tests);

static void visit_name(const char *name, void *user) {
    const folder_search *search = user;
    actli_arena *arena = &search->all->batch.arena;
    const size_t length = strlen(search->folder);
    const size_t size = length + strlen(name) + sizeof "/";
    char *path = actli_arena_allocate(arena, size, 1);
    if (path == NULL) {
        return;
    }
    (void)snprintf(path, size, "%s%s%s", search->folder,
                   search->folder[length - 1] == '/' ? "" : "/", name);
    if (actl_file_type_of(path) == ACTL_FILE_SPECIAL) {
        find_tests(search->all, path, search->tests);
    } else if (is_test_name(name)) {
        (void)ACTLI_APPEND(arena, search->tests, path);
    }
}

/// Adds the path of each test under a folder. It passes over hidden files and folders.
static void find_tests(runner *all, const char *folder, path_list *tests) {
    folder_search search = {all, folder, tests};
    actl_error error;
    if (is_first_visit(all, folder) &&
        actl_file_list(folder, visit_name, &search, &error) != ACTL_OK) {
        count_result(all, folder, tool_status(error.code, &error));
    }
}

static void run_path(runner *all, const char *path) {
    if (actl_file_type_of(path) != ACTL_FILE_SPECIAL) {
        count_result(all, path, run_test(all, path));
        return;
    }
    path_list tests = {0};
    all->folders.count = 0;
    find_tests(all, path, &tests);
    if (tests.count == 0) {
        count_result(all, path, tool_fail(path, "there is no .test file under this folder"));
        return;
    }
    qsort(tests.items, tests.count, sizeof *tests.items, compare_paths);
    for (size_t i = 0; i < tests.count; i++) {
        count_result(all, tests.items[i], run_test(all, tests.items[i]));
    }
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    static const char *const refused[] = {"--input", "--ticks", "--save", "--load", NULL};
    const char *budget = NULL;
    const actl_flag flags[] = {{.name = "--budget", .value = &budget}};
    const actl_sim_desc desc = {.arguments = arguments,
                                .argument_count = (size_t)count,
                                .flags = flags,
                                .flag_count = ACTLI_COUNT(flags)};
    runner all = {0};
    int status = tool_batch_read(&all.batch, command, desc, refused);
    status = status == TOOL_OK ? tool_parse_budget(command, budget, &all.budget) : status;
    if (status == TOOL_OK) {
        for (const char **path = all.batch.operands; *path != NULL; path++) {
            run_path(&all, *path);
        }
        printf("%lu passed, %lu failed\n", all.passed, all.failed);
        status = all.failed > 0 ? TOOL_FAILED : TOOL_OK;
    }
    if (all.batch.arena.failed) {
        status = tool_fail(NULL, "out of memory");
    }
    actli_arena_release(&all.batch.arena);
    return status;
}

const tool_command test_command = {
    .name = "test",
    .usage = "PATH... [--budget MILLIONS] [sim's flags]",
    .summary = "Plays each file, and each .test file under a folder, and checks its expectations",
    .help = "  level keep.tmx                    in a .test file, paths count from the file\n"
            "  flag --moveset my.actl\n"
            "  0 +right\n"
            "  60 expect on_ground && x > 5      after tick 60; any condition, and active(ACTION)\n"
            "  0..300 expect !hurt               after each of those ticks\n"
            "  300 expect seen(pickup, \"key\")    such an event has come\n"
            "  reachable exit                    reach finds a way to that object\n"
            "  unreachable secret without dash   it finds none with those actions switched off\n\n"
            "  --budget MILLIONS   the most ticks that a search for a way may try\n\n"
            "A flag of sim, such as --set run_speed=7.5 or --physics builtin, applies to every\n"
            "test, and overrides the file's.\n"
            "\n"
            "A test runs through its last expectation, and may have 10,000 of them.\n"
            "state(SYSTEM, FIELD) reads the actor's number or bool, or else the stage's.\n"
            "held_ticks is an error for a button that the moveset does not time.\n"
            "sim checks the same lines in any input file. There, a line fails if --ticks or\n"
            "--load leaves out one of its ticks.\n",
    .run = run,
};

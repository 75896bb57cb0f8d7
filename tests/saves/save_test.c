#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "actli_archive.h"
#include "counting_allocator.h"
#include "scenes.h"
#include "scratch.h"

static const char *const yard = "tests/stage/data/yard.tmx";
static const char *const flat = "P o o               \n####################";

enum { VERSION_AT = 8, SIZE_AT = 12, CHECKSUM_SIZE = 8 };

static void mend_checksum(bytes save) {
    actli_archive archive = actli_archive_writer(save.data, save.size);
    actli_archive_skip(&archive, save.size - CHECKSUM_SIZE);
    actli_archive_checksum(&archive);
}

static void count_shop_warnings(const actl_error *error, void *count) {
    *(int *)count += error->warning && strstr(error->message, "'shop'") != NULL;
}

Test(saves, every_tick_of_random_play_goes_on_the_same_in_another_stage) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        const actl_stage_desc desc = {.physics = backend_at(backend), .crowd = 1};
        play run = play_start(load_level(yard), desc, "");
        play other = play_start(load_level(yard), desc, "");
        add_random_input(&run, 1, 900);
        check_saves(&run, &other, 900);
        cr_assert(run.counts[ACTL_EVENT_PICKUP] > 0 && run.counts[ACTL_EVENT_RESPAWN] > 0);
        play_end(&run);
        play_end(&other);
    }
}

Test(saves, C1_every_truncation_and_every_changed_byte_is_refused_and_changes_nothing) {
    play run = play_basic(0, flat, "", "0 +right\n20 +attack");
    play_to(&run, 25);
    const bytes save = save_of(run.stage);
    play_to(&run, 60);
    const uint64_t hash = actl_stage_hash(run.stage);
    size_t accepted = 0;
    for (size_t i = 0; i < save.size; i++) {
        accepted += actl_stage_load(run.stage, save.data, i, NULL) == ACTL_OK;
        save.data[i] ^= 0x10;
        accepted += actl_stage_load(run.stage, save.data, save.size, NULL) == ACTL_OK;
        save.data[i] ^= 0x10;
    }
    cr_assert_eq(accepted, 0);
    cr_assert_eq(actl_stage_hash(run.stage), hash);
    free(save.data);
    play_end(&run);
}

Test(saves, damage_behind_a_good_checksum_is_refused_whole_or_else_plays) {
    play run = play_start(load_level(yard), (actl_stage_desc){.moveset_name = "basic"}, "0 +right");
    play_to(&run, 45);
    const bytes save = save_of(run.stage);
    size_t refused = 0;
    for (size_t i = 0; i < save.size - CHECKSUM_SIZE; i += 3) {
        const uint64_t hash = actl_stage_hash(run.stage);
        save.data[i] ^= 0xC1;
        mend_checksum(save);
        if (actl_stage_load(run.stage, save.data, save.size, NULL) == ACTL_OK) {
            (void)actl_stage_step(run.stage);
        } else if (refused++, actl_stage_hash(run.stage) != hash) {
            cr_assert_fail("the refusal for byte %zu changed the stage", i);
        }
        save.data[i] ^= 0xC1;
    }
    cr_assert_gt(refused, 100);
    free(save.data);
    play_end(&run);
}

Test(saves, a_foreign_or_newer_file_is_refused_by_name) {
    play run = play_basic(0, flat, "", "");
    play other = play_basic(0, "P \n##", "", "");
    const bytes save = save_of(run.stage);
    actl_error error;
    cr_assert_eq(actl_stage_load(other.stage, save.data, save.size, &error), ACTL_ERROR_FORMAT);
    cr_assert_not_null(strstr(error.message, "another level"));
    cr_assert_eq(actl_stage_load(run.stage, "\x89PNG and so on", 14, &error), ACTL_ERROR_FORMAT);
    cr_assert_not_null(strstr(error.message, "not an actionctl save"));
    save.data[VERSION_AT] = 3;
    cr_assert_eq(actl_stage_load(run.stage, save.data, save.size, &error), ACTL_ERROR_UNSUPPORTED);
    cr_assert_not_null(strstr(error.message, "version 3"));
    free(save.data);
    play_end(&run);
    play_end(&other);
}

Test(saves, a_section_that_this_release_does_not_know_is_skipped_with_a_warning) {
    static const char section[] = "\4\0\0\0shop\0\3\0\0\0abc";
    int warnings = 0;
    const actl_stage_desc desc = {.report = count_shop_warnings, .user = &warnings};
    play run = play_start(ascii_level(flat), desc, "0 +right");
    play_to(&run, 20);
    const uint64_t hash = actl_stage_hash(run.stage);
    const size_t size = actl_stage_save(run.stage, NULL, 0);
    const bytes save = {malloc(size + sizeof section - 1), size + sizeof section - 1};
    cr_assert_eq(actl_stage_save(run.stage, save.data, size), size);
    memcpy(save.data + size - CHECKSUM_SIZE, section, sizeof section - 1);
    actli_archive header = actli_archive_writer(save.data + SIZE_AT, sizeof(uint64_t));
    actli_archive_uint(&header, save.size, sizeof(uint64_t), UINT64_MAX);
    mend_checksum(save);
    play_to(&run, 30);
    load_into(run.stage, save);
    cr_assert_eq(actl_stage_hash(run.stage), hash);
    cr_assert_eq(warnings, 1);
    free(save.data);
    play_end(&run);
}

Test(saves, a_load_that_runs_out_of_memory_changes_nothing) {
    allocation_count count = {0};
    play run = play_start(load_level(yard),
                          (actl_stage_desc){.allocator = counting_allocator(&count)}, "0 +right");
    play_to(&run, 20);
    const bytes save = save_of(run.stage);
    play_to(&run, 40);
    const uint64_t hash = actl_stage_hash(run.stage);
    actl_result result = ACTL_ERROR_MEMORY;
    for (long skip = 1; result == ACTL_ERROR_MEMORY; skip++) {
        cr_assert_eq(actl_stage_hash(run.stage), hash);
        count.fail_at = count.calls + skip;
        result = actl_stage_load(run.stage, save.data, save.size, NULL);
    }
    cr_assert_eq(result, ACTL_OK);
    cr_assert_eq(actl_stage_tick(run.stage), 20);
    free(save.data);
    play_end(&run);
    cr_assert_eq(count.live, 0);
}

TestSuite(save_files, .init = scratch_enter, .fini = scratch_leave);

Test(save_files, a_full_disk_leaves_the_previous_save_whole) {
    play run = play_basic(0, flat, "", "0 +right");
    play_to(&run, 10);
    cr_assert_eq(actl_stage_save_file(run.stage, "slot", NULL), ACTL_OK);
    play_to(&run, 20);

    struct rlimit limit;
    cr_assert(getrlimit(RLIMIT_FSIZE, &limit) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max}), 0);
    actl_error error;
    const actl_result result = actl_stage_save_file(run.stage, "slot", &error);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);

    cr_assert_eq(result, ACTL_ERROR_FILE);
    cr_assert_str_eq(error.file, "slot");
    cr_assert_eq(scratch_files(false), 1);
    cr_assert_eq(actl_stage_load_file(run.stage, "slot", NULL), ACTL_OK);
    cr_assert_eq(actl_stage_tick(run.stage), 10);
    play_end(&run);
}

Test(save_files, a_kill_in_the_middle_of_writing_leaves_the_previous_save_whole) {
    play run = play_basic(0, flat, "", "0 +right");
    play_to(&run, 10);
    cr_assert_eq(actl_stage_save_file(run.stage, "slot", NULL), ACTL_OK);
    play_to(&run, 20);
    const pid_t child = fork();
    if (child == 0) {
        // The system ends it at its hundredth byte.
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
        (void)signal(SIGXFSZ, SIG_DFL);
        _exit((int)actl_stage_save_file(run.stage, "slot", NULL));
    }
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    cr_assert_eq(actl_stage_load_file(run.stage, "slot", NULL), ACTL_OK);
    cr_assert_eq(actl_stage_tick(run.stage), 10);
    cr_assert_eq(actl_stage_save_file(run.stage, "slot", NULL), ACTL_OK);
    play_end(&run);
}

Test(save_files, saving_keeps_a_link_and_the_permissions) {
    play run = play_basic(0, flat, "", "");
    write_text("real", "old");
    cr_assert(chmod("real", 0600) == 0 && symlink("real", "link") == 0);
    cr_assert_eq(actl_stage_save_file(run.stage, "link", NULL), ACTL_OK);
    struct stat status;
    cr_assert(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    cr_assert(stat("real", &status) == 0 && (status.st_mode & 0777) == 0600);
    cr_assert_eq(actl_stage_load_file(run.stage, "real", NULL), ACTL_OK);
    cr_assert_eq(actl_stage_save_file(run.stage, "missing/slot", NULL), ACTL_ERROR_FILE);
    play_end(&run);
}

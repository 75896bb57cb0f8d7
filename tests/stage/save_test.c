#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "../tool/scratch.h"
#include "actli_base.h"
#include "counting_allocator.h"
#include "scenes.h"

static const char *const yard = "tests/stage/data/yard.tmx";
static const char *const flat = "P o o               \n####################";

enum { VERSION_AT = 8, CHECKSUM_SIZE = 8 };

static void mend_checksum(bytes save) {
    const uint64_t sum = actli_hash(ACTLI_HASH_SEED, save.data, save.size - CHECKSUM_SIZE);
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) {
        save.data[save.size - CHECKSUM_SIZE + i] = (uint8_t)(sum >> 8 * i);
    }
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
    save.data[VERSION_AT] = 2;
    cr_assert_eq(actl_stage_load(run.stage, save.data, save.size, &error), ACTL_ERROR_UNSUPPORTED);
    cr_assert_not_null(strstr(error.message, "version 2"));
    free(save.data);
    play_end(&run);
    play_end(&other);
}

Test(saves, an_attack_goes_on_after_a_patch_that_adds_and_retunes_actions) {
    play run = play_basic(0, flat, "", "0 +attack\n0 +right");
    play_to(&run, 10);
    const bytes save = save_of(run.stage);
    const char *text = "moveset patched extends basic { param run_speed = 9  fact shielded\n"
                       "  passive guard { priority 15  when shielded } }";
    actl_moveset *patched = actl_moveset_parse(text, strlen(text), NULL, NULL);
    play other = play_start(ascii_level(flat), (actl_stage_desc){.moveset = patched}, "");
    load_into(other.stage, save);
    play_to(&other, 18);
    cr_assert_str_eq(play_action(&other), "attack");
    play_step(&other);
    cr_assert_str_eq(play_action(&other), "run");
    cr_assert_float_eq(play_body(&other).velocity.x, 9, 0.001);
    free(save.data);
    play_end(&run);
    play_end(&other);
    actl_moveset_destroy(patched);
}

Test(saves, a_moveset_that_is_gone_is_refused_by_name) {
    play run = play_basic(0, flat, "", "");
    play other = play_basic(0, flat, "", "");
    cr_assert_eq(actl_stage_add_moveset(run.stage, "precision", NULL, NULL), ACTL_OK);
    const actl_actor_desc guest = {.name = "guest", .moveset = "precision", .position = {9, 1}};
    cr_assert_neq(actl_stage_spawn(run.stage, &guest, NULL), 0);
    const bytes save = save_of(run.stage);
    actl_error error;
    cr_assert_eq(actl_stage_load(other.stage, save.data, save.size, &error), ACTL_ERROR_NOT_FOUND);
    cr_assert_not_null(strstr(error.message, "precision"));
    cr_assert_eq(actl_stage_add_moveset(other.stage, "precision", NULL, NULL), ACTL_OK);
    load_into(other.stage, save);
    cr_assert_eq(actl_stage_hash(other.stage), actl_stage_hash(run.stage));
    free(save.data);
    play_end(&run);
    play_end(&other);
}

static play play_named(const char *objects, actl_stage_desc desc) {
    char *text = ascii_level_text("P         #\n###########", objects, "");
    const actl_level_desc level = {.path = "one.tmx", .data = text, .data_size = strlen(text)};
    const play run = play_start(actl_level_load(&level, NULL), desc, "0 +right");
    free(text);
    return run;
}

static void count_warning(const actl_error *error, void *user) {
    *(int *)user += error->warning;
}

Test(saves, an_edited_level_loads_with_a_warning_and_its_objects_are_found_by_id) {
    play run = play_named("<object id='5' type='pickup' x='32' y='0' width='8' height='8'/>",
                          (actl_stage_desc){0});
    cr_assert_gt(play_until(&run, ACTL_EVENT_PICKUP, 60), 0);
    const bytes save = save_of(run.stage);
    int warnings = 0;
    play other = play_named("<object id='6' type='pickup' name='new' x='96' y='0' width='8' height='8'/>"
                            "<object id='5' type='pickup' x='64' y='0' width='8' height='8'/>",
                            (actl_stage_desc){.report = count_warning, .user = &warnings});
    load_into(other.stage, save);
    cr_assert_eq(warnings, 1);
    cr_assert_gt(play_until(&other, ACTL_EVENT_PICKUP, 200), 0);
    cr_assert_not_null(play_event(&other, ACTL_EVENT_PICKUP, "new"));
    free(save.data);
    play_end(&run);
    play_end(&other);
}

Test(saves, a_load_that_runs_out_of_memory_changes_nothing) {
    allocation_count count = {0};
    play run = play_start(load_level(yard), (actl_stage_desc){.allocator = counting_allocator(&count)},
                          "0 +right");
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

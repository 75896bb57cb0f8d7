#include "mock_game.h"

#include <stdio.h>
#include <stdlib.h>

#include "counting_allocator.h"

static const char scene[] =
    "sequence(lock_input(), give(\"ann\", \"map\"), enqueue(\"q\", wait(40)),"
    " parallel(say(\"ann\", \"Дай взгляну.\", 20), morph(0, 3, 1)), emit(\"old\"))";

static void load(mock_game *play, const uint8_t *save, size_t size) {
    actl_error error;
    cr_assert_eq(actl_runner_load(play->script, play->runner, save, size, &error), ACTL_OK, "%s",
                 error.message);
}

static uint8_t *save_mid_line(size_t *size) {
    mock_game *play = mock_play(scene);
    mock_run_to(play, 5);
    uint8_t *save = mock_save(play, size);
    mock_close(play);
    return save;
}

Test(save, a_scene_goes_on_as_it_was_saved_after_its_script_is_edited) {
    size_t size;
    uint8_t *save = save_mid_line(&size);
    static const char *const edits[] = {"scenario main = sequence(wait(1), emit(\"new\"))", ""};
    for (size_t i = 0; i < 2; i++) {
        mock_game *play = mock_open(edits[i], 0);
        play->world.tick = 5;
        load(play, save, size);
        cr_expect_str_eq(mock_view(play).text, "Дай взгляну.");
        cr_expect(mock_view(play).input_locked && actl_runner_get(play->runner, "ann", "map") == 1);
        mock_run_to(play, 60);
        EXPECT_LOG(play, "9:morphed 20:old 20:main=finished 41:q=finished");
        mock_close(play);
    }
    free(save);
}

Test(save, it_survives_the_games_steps_being_reordered_and_is_refused_without_one) {
    size_t size;
    uint8_t *save = save_mid_line(&size);
    actl_script_desc desc = mock_desc("");
    actl_step_desc steps[] = {{.name = "newcomer"}, desc.steps[2], desc.steps[1]};
    steps[1].local_count++;
    desc.steps = steps;
    for (desc.step_count = 1; desc.step_count <= 3; desc.step_count += 2) {
        actl_script *script = actl_script_create(&desc, NULL);
        actl_runner *runner = actl_runner_create(script, 0, NULL);
        actl_error error = {0};
        const actl_result result = actl_runner_load(script, runner, save, size, &error);
        cr_expect_eq(result, desc.step_count == 1 ? ACTL_ERROR_NOT_FOUND : ACTL_OK);
        cr_expect(!result || strstr(error.message, "'morph'"), "%s", error.message);
        actl_runner_destroy(script, runner);
        actl_script_destroy(script);
    }
    free(save);
}

Test(save, every_truncation_and_every_changed_byte_is_refused_and_changes_nothing) {
    size_t size;
    uint8_t *save = save_mid_line(&size);
    mock_game *play = mock_play("say(\"bob\", \"Still here.\")");
    mock_step(play);
    const uint64_t hash = actl_runner_hash(play->runner);
    size_t refused = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t *cut = memcpy(malloc(i + 1), save, i);
        refused += actl_runner_load(play->script, play->runner, cut, i, NULL) != ACTL_OK;
        free(cut);
        save[i] ^= 4U;
        refused += actl_runner_load(play->script, play->runner, save, size, NULL) != ACTL_OK;
        save[i] ^= 4U;
    }
    cr_expect_eq(refused, 2 * size);
    cr_expect_eq(actl_runner_hash(play->runner), hash);
    free(save);
    mock_close(play);
}

Test(save, an_idle_save_closes_a_dialogue_and_releases_control) {
    mock_game *play = mock_open(
        "scenario talk = dialogue(\"d\", state(\"s\", option(\"a\", \"A\", emit(\"a\"))))", 0);
    size_t size;
    uint8_t *save = mock_save(play, &size);
    mock_start(play, "talk");
    mock_step(play);
    cr_expect(mock_view(play).input_locked && mock_view(play).menu);
    load(play, save, size);
    cr_expect(!mock_view(play).input_locked && !mock_view(play).menu);
    cr_expect_eq(actl_runner_choose(play->runner, 0, 0), ACTL_ERROR_NOT_FOUND);
    free(save);
    mock_close(play);
}

Test(save, a_buffer_that_is_too_small_is_not_overrun) {
    mock_game *play = mock_play(scene);
    const size_t size = actl_runner_save(play->script, play->runner, NULL, 0);
    uint8_t *buffer = malloc(size - 1);
    cr_expect_eq(actl_runner_save(play->script, play->runner, buffer, size - 1), size);
    free(buffer);
    mock_close(play);
}

Test(save, each_allocation_may_fail_in_making_a_script_and_a_runner_and_in_loading) {
    size_t size;
    uint8_t *save = save_mid_line(&size);
    actl_result result = ACTL_ERROR_MEMORY;
    long failures = 0;
    for (; result == ACTL_ERROR_MEMORY; failures++) {
        allocation_count count = {.fail_at = failures + 1};
        actl_script_desc desc = mock_desc(NULL);
        desc.path = "tests/fuzz/script/seeds/features.actl";
        desc.allocator = counting_allocator(&count);
        actl_error error = {0};
        actl_script *script = actl_script_create(&desc, &error);
        actl_runner *runner = script ? actl_runner_create(script, 0, &error) : NULL;
        result = runner ? actl_runner_load(script, runner, save, size, &error) : error.code;
        cr_expect_eq(result == ACTL_OK, count.calls <= failures, "%s", error.message);
        cr_expect(!runner || !result || actl_runner_used(runner) == 32);
        actl_runner_destroy(script, runner);
        actl_script_destroy(script);
        cr_expect_eq(count.live, 0);
    }
    cr_expect(result == ACTL_OK && failures > 4);
    free(save);
}

Test(save, one_from_version_1_loads) {
    FILE *file = fopen("tests/fuzz/script/seeds/dialogue.save", "rb");
    uint8_t save[2048];
    cr_assert_not_null(file);
    const size_t size = fread(save, 1, sizeof save, file);
    cr_assert_eq(fclose(file), 0);
    mock_game *play = mock_open("", 0);
    load(play, save, size);
    mock_step(play);
    cr_expect(actl_runner_find(play->runner, "talk") && mock_view(play).input_locked);
    cr_expect_eq(actl_runner_get(play->runner, "ann", "key"), 2);
    mock_close(play);
}

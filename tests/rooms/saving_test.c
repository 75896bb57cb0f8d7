// One save for all rooms, before and after a patch.
#include <actionctl/system.h>

#include "actli_base.h"
#include "worlds.h"

TestSuite(saving, .init = scratch_enter, .fini = scratch_leave);

#define COIN THING(1, "pickup", "coin", 48, "")
#define LAMP(x) THING(2, "checkpoint", "lamp", x, "")
#define BOSS THING(3, "actor", "boss", 112, "")

/// A save in the east, after the west's coin was taken, its lamp reached and its boss killed.
static bytes save_in_the_east(void) {
    write_two_rooms(COIN LAMP(64) BOSS, "");
    play run = play_world((actl_stage_desc){0}, "0 +right");
    actl_stage_kill(run.stage, actl_stage_find(run.stage, "boss"), NULL);
    play_into(&run, "east");
    play_to(&run, actl_stage_tick(run.stage) + 20);
    const bytes save = save_of(run.stage);
    play_end(&run);
    return save;
}

static play load_world(bytes save) {
    play run = play_world((actl_stage_desc){0}, "");
    load_into(run.stage, save);
    free(save.data);
    return run;
}

static void die_and_respawn(play *run) {
    actl_stage_kill(run->stage, run->player, NULL);
    cr_assert_geq(play_until(run, ACTL_EVENT_RESPAWN, 1000), 0);
}

Test(saving, a_patch_to_a_room_that_was_left_takes_effect_and_keeps_what_play_did) {
    const bytes save = save_in_the_east();
    write_two_rooms(THING(7, "actor", "newcomer", 128, "") BOSS LAMP(96) COIN, "");
    write_map("north.tmx", "  \n##\n", "");
    WRITE_WORLD(AT("north.tmx", 0, -320) "," AT("east.tmx", 160, 0) "," AT("west.tmx", 0, 0));
    play run = load_world(save);
    cr_expect(is_in(&run, "east") && strstr(warnings, "has changed"), "%s", warnings);
    die_and_respawn(&run);
    cr_expect(is_in(&run, "west") && play_body(&run).position.x == 6.5F &&
              !is_enabled(&run, "coin"));
    cr_expect(actl_stage_find(run.stage, "newcomer") && !actl_stage_find(run.stage, "boss"));
    play_end(&run);
}

Test(saving, a_renamed_room_keeps_its_state) {
    const bytes save = save_in_the_east();
    cr_assert_eq(rename("west.tmx", "village.tmx"), 0);
    WRITE_WORLD(AT("village.tmx", 0, 0) "," AT("east.tmx", 160, 0));
    play run = load_world(save);
    go_to_room(&run, "village", NULL);
    cr_expect(!is_enabled(&run, "coin") && warnings[0] == '\0', "%s", warnings);
    play_end(&run);
}

Test(saving, a_removed_room_is_forgotten_with_a_warning_and_the_player_gets_a_new_home) {
    const bytes save = save_in_the_east();
    write_map("north.tmx", " P\n##\n", "");
    WRITE_WORLD(AT("north.tmx", 0, -320) "," AT("east.tmx", 160, 0));
    play run = load_world(save);
    cr_expect_not_null(strstr(warnings, "a room that is gone or redrawn, 'west"), "%s", warnings);
    die_and_respawn(&run);
    cr_expect(is_in(&run, "east"));
    play_end(&run);
}

Test(saving, a_save_in_a_missing_room_is_refused_and_the_game_goes_on) {
    const bytes save = save_in_the_east();
    cr_assert_eq(remove("east.tmx"), 0);
    play run = play_world((actl_stage_desc){0}, "");
    const uint64_t hash = actl_stage_hash(run.stage);
    actl_error error;
    cr_expect_eq(actl_stage_load(run.stage, save.data, save.size, &error), ACTL_ERROR_FILE);
    cr_expect_not_null(strstr(error.message, "the room 'east' cannot be entered"), "%s",
                       error.message);
    cr_expect(is_in(&run, "west") && actl_stage_hash(run.stage) == hash);
    free(save.data);
    play_end(&run);
}

Test(saving, a_load_forgets_the_rooms_that_were_visited_after_the_save) {
    write_two_rooms("", COIN BOSS);
    play run = play_world((actl_stage_desc){0}, "0 +right");
    const bytes save = save_of(run.stage);
    const uint64_t hash = actl_stage_hash(run.stage);
    play_to(&run, 150);
    actl_stage_enable_tile(run.stage, NULL, (actl_vec2){1.5F, 0.5F}, false);
    cr_assert(!is_enabled(&run, "coin"));
    load_into(run.stage, save);
    cr_expect(is_in(&run, "west") && actl_stage_hash(run.stage) == hash);
    free(save.data);
    play_end(&run);
}

Test(saving, a_save_of_one_map_loads_when_that_has_become_a_room_of_a_world) {
    write_two_rooms(COIN, "");
    play lone = play_start(load_level("west.tmx"), (actl_stage_desc){0}, "0 +right");
    play_to(&lone, 40);
    play run = load_world(save_of(lone.stage));
    cr_expect(!is_enabled(&run, "coin") &&
              play_body(&run).position.x == play_body(&lone).position.x);
    play_end(&lone);
    play_end(&run);
}

/// Repairs the checksum, as a player who edits a save would.
static void seal(bytes save) {
    uint64_t sum = actli_hash(ACTLI_HASH_SEED, save.data, save.size - sizeof sum);
    for (size_t i = save.size - sizeof sum; i < save.size; i++, sum >>= 8U) {
        save.data[i] = (uint8_t)sum;
    }
}

Test(saving, a_save_with_any_byte_changed_plays_or_is_refused_with_the_game_untouched) {
    const bytes save = save_in_the_east();
    play run = play_start(load_level("test.world"), (actl_stage_desc){0}, "");
    const bytes fresh = snapshot_of(run.stage);
    const uint64_t hash = actl_stage_hash(run.stage);
    for (size_t i = 0; i < save.size - 8; i++) {
        save.data[i] ^= 1U;
        seal(save);
        if (actl_stage_load(run.stage, save.data, save.size, NULL) == ACTL_OK) {
            actl_stage_respawn(run.stage, run.player);
            actl_stage_step(run.stage);
            actl_stage_restore(run.stage, fresh.data, fresh.size);
        } else if (actl_stage_hash(run.stage) != hash || !is_in(&run, "west")) {
            cr_assert_fail("a refused save changed the game, with byte %zu", i);
        }
        save.data[i] ^= 1U;
    }
    free(fresh.data);
    free(save.data);
    play_end(&run);
}

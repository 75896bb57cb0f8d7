// --game: the tool runs a game's own code from a shared library.
#include <sys/stat.h>

#include "ascii_level.h"
#include "command.h"

static void enter(void) {
    scratch_enter();
    char *map = ascii_level_text(
        "      \n P    \n######\n",
        "<object type='actor' name='pet' x='64' y='32'><properties>"
        "<property name='brain' value='pet.brain'/></properties></object>",
        "<property name='script' value='story.actl'/><property name='start' value='intro'/>");
    write_text("map.tmx", map);
    free(map);
    write_text("story.actl", "scenario intro = sequence(ring(), wait(1))");
    write_text("pet.brain",
               "states: {sit, stand}\natoms: {game_says_so}\nmethods: {}\nprogram_body:\n"
               "state: sit\n transitions:\n state: stand condition: game_says_so\nstate: stand\n");
    write_text("flier.actl",
               "moveset flier extends basic { passive up { priority 99 when true do rocket } }");
}

TestSuite(game, .init = enter, .fini = scratch_leave);

#define PLAY "sim", "map.tmx", "--moveset", "flier.actl", "--physics", "builtin"

Test(game, its_behaviours_steps_atoms_and_systems_run_with_its_own_user) {
    expect(ACTIONCTL(PLAY, "--ticks", "6"), 1, "rocket");
    const outcome run = expect(ACTIONCTL(PLAY, "--ticks", "6", "--game", GAME), 0, NULL);
    cr_expect(strstr(from_line(run.out, 4), "alarm") && strstr(from_line(run.out, 5), "\"vy\":3,"),
              "%s", run.out);
    expect(ACTIONCTL("explain", "map.tmx", "--at", "2", "--game", GAME), 0, NULL);
    expect(ACTIONCTL("level", "map.tmx", "--game", GAME), 0, NULL);
    expect(ACTIONCTL("check", "map.tmx", "--game", GAME), 0, NULL);
}

Test(game, its_moveset_is_found_beside_the_map_unless_a_flag_names_another) {
    cr_assert(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0);
    const outcome own =
        expect(ACTIONCTL("sim", "../map.tmx", "--ticks", "1", "--game", GAME), 0, NULL);
    cr_expect_not_null(strstr(own.out, "\"up\""), "%s", own.out);
    const outcome basic =
        expect(ACTIONCTL("sim", "../map.tmx", "--ticks", "1", "--game", GAME, "--moveset", "basic"),
               0, NULL);
    cr_expect_null(strstr(basic.out, "\"up\""), "%s", basic.out);
    cr_assert_eq(chdir(".."), 0);
}

Test(game, its_state_is_in_a_save_and_a_recording_never_names_it) {
    expect(ACTIONCTL(PLAY, "--ticks", "6", "--game", GAME, "--save", "slot", "--save-at", "2",
                     "--record", "run.rec"),
           0, NULL);
    const outcome loaded =
        expect(ACTIONCTL(PLAY, "--ticks", "5", "--game", GAME, "--load", "slot"), 0, NULL);
    cr_expect_not_null(strstr(from_line(loaded.out, 1), "alarm"), "%s", loaded.out);

    char *recording = read_file("run.rec", NULL);
    cr_expect_null(strstr(recording, "--game"));
    free(recording);
    expect(ACTIONCTL("sim", "--input", "run.rec", "--game", GAME), 0, NULL);
    write_text("run.rec", "level map.tmx\nflag --game " GAME "\n");
    expect(ACTIONCTL("sim", "--input", "run.rec"), 1,
           "run.rec:2: error: a recording cannot set '--game'");
}

Test(game, a_bare_name_is_a_file_in_the_working_folder_and_no_output_replaces_it) {
    cr_assert_eq(symlink(GAME, "game.so"), 0);
    expect(ACTIONCTL(PLAY, "--ticks", "1", "--game", "game.so"), 0, NULL);
    expect(ACTIONCTL(PLAY, "--game", "game.so", "--record", "game.so"), 1,
           "which --game also uses");
    expect(ACTIONCTL(PLAY, "--game", "libm.so.6"), 1, "there is no such file");
}

Test(game, a_file_that_is_no_game_of_this_release_is_refused_with_the_cause) {
    expect(ACTIONCTL(PLAY, "--game", "map.tmx"), 1, "map.tmx: error: cannot load the game");
    expect(ACTIONCTL(PLAY, "--game", OTHER), 1, "add ACTL_GAME");
    expect(ACTIONCTL(PLAY, "--game", STALE), 1, "actionctl 0.9.0");
}

Test(game, check_and_print_know_its_words_in_a_lone_file) {
    static const char *const files[] = {"flier.actl", "story.actl", "pet.brain"};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        cr_expect_not_null(strstr(ACTIONCTL("check", files[i]).err, "warning"), "%s", files[i]);
        cr_expect_str_empty(ACTIONCTL("check", files[i], "--game", GAME).err, "%s", files[i]);
    }
    expect(ACTIONCTL("print", "flier.actl", "--game", GAME), 0, NULL);
    write_text("story.actl", "scenario intro = rring()");
    expect(ACTIONCTL("check", "story.actl", "--game", GAME), 1, "did you mean 'ring'?");
}

Test(game, check_allows_for_the_flags_and_actors_that_its_code_may_make) {
    write_text(
        "story.actl",
        "scenario intro = sequence(lock_input(), wait_until(flag(\"paid\")), kill(\"bat\"))");
    expect(ACTIONCTL("check", "map.tmx", "--game", GAME), 0, NULL);
    write_text("story.actl", "scenario intro = kill(\"palyer\")");
    expect(ACTIONCTL("check", "map.tmx", "--game", GAME), 0, "did you mean 'player'?");
}

// No output of the tool replaces a file that matters.
#include <sys/stat.h>

#include "command.h"

static void write_game(void) {
    scratch_enter();
    write_text("map.tmx",
               "<map orientation='orthogonal' width='9' height='5' tilewidth='1' tileheight='1'>"
               "<tileset firstgid='1' source='tiles.tsx'/><objectgroup>"
               "<object id='1' type='solid' x='0' y='4' width='9' height='1'/>"
               "<object id='2' type='spawn' x='2' y='4'><point/></object>"
               "<object id='3' type='goal' x='4' y='3' width='1' height='1'/>"
               "<object id='4' gid='1' x='8' y='1' width='1' height='1'/>"
               "<object id='5' type='actor' x='8' y='4'><properties>"
               "<property name='brain' value='idle.brain'/></properties><point/></object>"
               "</objectgroup></map>");
    write_text("tiles.tsx", "<tileset name='t' tilewidth='1' tileheight='1' tilecount='1' "
                            "columns='1'><image source='art.svg' width='1' height='1'/></tileset>");
    write_text("art.svg", "<svg/>");
    write_text("idle.brain", "states:{idle}\nstate:idle\ntransitions:{}\n");
    write_text("moves.actl", "moveset mine extends basic { param run_speed = 3 }");
    write_text("scenes.actl", "scenario nothing = wait(1)");
    write_text("input", "# My notes.\n0 +right\n2 +jump\n");
}

TestSuite(outputs, .init = write_game, .fini = scratch_leave);

#define GAME "map.tmx", "--moveset", "moves.actl", "--script", "scenes.actl", "--input", "input"

/// Gives `path` to every output flag, and expects each run to be refused before its first tick.
static void expect_all_refused(const char *path, const char *words) {
    cr_assert_str_empty(expect(ACTIONCTL("sim", GAME, "--record", path), 1, words).out);
    cr_assert_str_empty(
        expect(ACTIONCTL("sim", GAME, "--save", path, "--save-at", "1"), 1, words).out);
    cr_assert_str_empty(expect(ACTIONCTL("reach", GAME, "--out", path), 1, words).out);
}

static void expect_kept(const char *path, const char *words) {
    char *before = read_file(path, NULL);
    const int files = scratch_files(false);
    expect_all_refused(path, words);
    char *after = read_file(path, NULL);
    cr_assert_str_eq(after, before);
    cr_assert_leq(scratch_files(false), files + 2, "only stdout and stderr may be new");
    free(before);
    free(after);
}

Test(outputs, never_replace_a_file_that_the_run_reads) {
    const char *sources[] = {"map.tmx",    "tiles.tsx",  "art.svg",
                             "idle.brain", "moves.actl", "scenes.actl"};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        expect_kept(sources[i], "which the run reads");
    }
    expect_kept("input", "which --input also uses");
}

Test(outputs, are_compared_as_files_and_not_as_paths) {
    cr_assert(symlink("input", "soft") == 0 && link("input", "hard") == 0 &&
              symlink(".", "here") == 0);
    const char *spellings[] = {"./input", "soft", "hard", "here/here/soft"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        expect_kept(spellings[i], "which --input also uses");
    }
}

Test(outputs, never_replace_each_other) {
    cr_assert(symlink("new", "dangling") == 0 && symlink(".", "here") == 0);
    const char *spellings[] = {"new", "./new", "here/new", "dangling"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        expect(ACTIONCTL("sim", GAME, "--save", "new", "--save-at", "3", "--record", spellings[i]),
               1, "which --save also uses");
        cr_assert_neq(access("new", F_OK), 0);
    }
    expect_all_refused("stdout", "stdout or stderr");
}

Test(outputs, never_replace_a_file_of_another_kind) {
    write_text("other.tmx", "<map/>");
    expect_kept("other.tmx", "which is not");
    write_text("notes.md", "# Only a heading\n");
    expect_kept("notes.md", "which is not");

    write_text("by-hand", "0 +left\n");
    expect(ACTIONCTL("sim", GAME, "--save", "slot", "--save-at", "3", "--record", "rec"), 0, NULL);
    expect(ACTIONCTL("sim", GAME, "--record", "by-hand"), 1, "is not a recording");
    expect(ACTIONCTL("sim", GAME, "--record", "slot"), 1, "is not a recording");
    expect(ACTIONCTL("sim", GAME, "--save", "rec", "--save-at", "3"), 1, "is not a save");
}

Test(outputs, replace_an_empty_file_and_then_their_own_kind) {
    write_text("slot", "");
    write_text("rec", "");
    cr_assert(chmod("rec", 0640) == 0 && symlink("rec", "link") == 0);
    const char *ticks[] = {"9", "5"};
    for (size_t i = 0; i < 2; i++) {
        expect(ACTIONCTL("sim", GAME, "--ticks", ticks[i], "--save", "slot", "--save-at", "3",
                         "--record", "link"),
               0, NULL);
        cr_assert_eq(ACTIONCTL("reach", "map.tmx", "--seconds", "300", "--out", "way").status, 0);
    }
    const outcome run = expect(ACTIONCTL("sim", "--input", "rec", "--quiet"), 0, NULL);
    cr_assert_not_null(strstr(run.out, "\"tick\":4,"));
    struct stat status;
    cr_assert(stat("rec", &status) == 0 && (status.st_mode & 0777) == 0640);
}

Test(outputs, a_save_never_replaces_the_one_that_was_loaded) {
    expect(ACTIONCTL("sim", GAME, "--save", "slot", "--save-at", "3"), 0, NULL);
    expect(ACTIONCTL("sim", GAME, "--load", "slot", "--save", "slot", "--save-at", "9"), 1,
           "which --load also uses");
}

Test(outputs, that_cannot_be_written_are_refused_at_the_start) {
    cr_assert_eq(symlink("loop", "loop"), 0);
    const char *paths[] = {"absent/file", ".", "map.tmx/file", "loop"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        expect_all_refused(paths[i], "cannot write the file");
    }
    expect(ACTIONCTL("sim", GAME, "--record", ""), 1, "needs a file's name");
}

Test(outputs, may_go_to_a_pipe) {
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    expect(ACTIONCTL("sim", GAME, "--ticks", "5", "--record", "pipe"), 0, NULL);
    char text[1024] = "";
    cr_assert(read(reader, text, sizeof text - 1) > 0 && close(reader) == 0);
    cr_assert_not_null(strstr(text, "\n2 +jump\n"));
}

// Listing a folder, which worlds, projects and `actionctl test` rely on.
#include <actionctl/files.h>

#include "scratch.h"

TestSuite(folders, .init = scratch_enter, .fini = scratch_leave);

static void count_name(const char *name, void *user) {
    cr_expect(strcmp(name, "a.tmx") == 0 || strcmp(name, "лес.tmx") == 0, "%s", name);
    ++*(int *)user;
}

Test(folders, a_listing_has_each_name_that_is_not_hidden) {
    write_text("a.tmx", "");
    write_text("лес.tmx", "");
    write_text(".hidden", "");
    int count = 0;
    cr_expect_eq(actl_file_list("", count_name, &count, NULL), ACTL_OK);
    cr_expect_eq(actl_file_list(scratch_folder, count_name, &count, NULL), ACTL_OK);
    cr_expect_eq(count, 4);
    cr_expect_eq(remove(".hidden"), 0);
}

Test(folders, what_is_no_folder_is_refused_with_its_path) {
    write_text("a.tmx", "");
    int count = 0;
    actl_error error;
    cr_expect_eq(actl_file_list("a.tmx", count_name, &count, &error), ACTL_ERROR_FILE);
    cr_expect_str_eq(error.file, "a.tmx");
    cr_expect_eq(actl_file_list("missing", count_name, &count, NULL), ACTL_ERROR_FILE);
    cr_expect_eq(actl_file_list(NULL, count_name, &count, NULL), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(count, 0);
}

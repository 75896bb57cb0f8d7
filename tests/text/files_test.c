// Files as people save them, limits, and failing allocations.
#include "counting_allocator.h"
#include "support.h"

#include <actionctl/inspect.h>

static void expect_same_moveset(const char *before, const char *line_end, const char *space) {
    text_builder text = {0};
    append(&text, "%s", before);
    for (const char *at = every_feature; at[1]; at++) {
        const char *plain = *at == ' ' ? space : (char[]){*at, 0};
        append(&text, "%s", *at == '\n' ? line_end : plain);
    }
    actl_moveset *movesets[] = {must_parse(every_feature), must_parse(text.bytes)};
    char *texts[] = {printed(movesets[0]), printed(movesets[1])};
    cr_expect_str_eq(texts[0], texts[1]);
    for (size_t i = 0; i < 2; i++) {
        free(texts[i]);
        actl_moveset_destroy(movesets[i]);
    }
    free(text.bytes);
}

Test(files, marks_line_ends_and_spaces_change_nothing) {
    expect_same_moveset("\xef\xbb\xbf", "\n", " ");
    expect_same_moveset("", "\r\n", "\t");
    expect_same_moveset("// caf\xe9 \u201cquoted\u201d\r", "\r", "\u00a0");
    expect_same_moveset("\n\n", "  \n\n", "   ");
}

Test(files, a_line_is_counted_once_whatever_ends_it) {
    const char *text = "moveset m extends basic {\r\n\r\n\r\rnever hrut\n}";
    cr_expect_eq(must_refuse(text, strlen(text)).items[0].line, 5);
}

Test(files, wide_encodings_are_named) {
    static const struct {
        const char *bytes, *name;
    } cases[] = {{"\xff\xfem\0o\0v\0", "UTF-16"},   {"\xfe\xff\0m\0o\0v", "UTF-16"},
                 {"m\0o\0v\0e\0", "UTF-16"},        {"\0m\0o\0v\0e", "UTF-16"},
                 {"\xff\xfe\0\0m\0\0\0", "UTF-32"}, {"moves\0et", "NUL"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const diagnostics kept = must_refuse(cases[i].bytes, 8);
        cr_expect(kept.count == 1 && strstr(kept.last.message, cases[i].name), "%zu", i);
    }
}

Test(files, a_moveset_loads_from_a_file_and_a_missing_one_is_named) {
    actl_moveset *moveset = actl_moveset_load("tests/fuzz/language/seeds/knight.actl", NULL, NULL);
    cr_expect_geq(actl_find_action(moveset, "guard"), 0);
    actl_moveset_destroy(moveset);
    actl_error error;
    cr_expect_null(actl_moveset_load("tests/no-such.actl", NULL, &error));
    cr_expect_eq(error.code, ACTL_ERROR_FILE);
    cr_expect_str_eq(error.file, "tests/no-such.actl");
}

Test(files, every_truncation_is_refused_or_ends_between_items) {
    const size_t last_item = (size_t)(strstr(every_feature, "moveset knight") - every_feature);
    for (size_t length = last_item + strlen("moveset k"); length < strlen(every_feature) - 1;
         length++) {
        char *cut = malloc(length); // Of the exact size, so that reading past it is caught.
        // NOLINTNEXTLINE(bugprone-not-null-terminated-result): the loader must not need a NUL.
        memcpy(cut, every_feature, length);
        cr_expect_null(actl_moveset_parse(cut, length, NULL, NULL), "%zu", length);
        free(cut);
    }
}

static text_builder nested(const char *open, const char *close, int depth) {
    text_builder text = {0};
    append(&text, "moveset m extends basic { passive a { when ");
    for (int i = 0; i < depth; i++) {
        append(&text, "%s", open);
    }
    append(&text, "hit");
    for (int i = 0; i < depth; i++) {
        append(&text, "%s", close);
    }
    append(&text, " } }");
    return text;
}

Test(files, nesting_is_read_to_a_thousand_levels_and_refused_beyond) {
    static const char *const shapes[][2] = {{"(", ")"}, {"!", ""}, {"(hurt || hit && ", ")"}};
    for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++) {
        text_builder text = nested(shapes[i][0], shapes[i][1], 1000);
        actl_moveset_destroy(must_parse(text.bytes));
        free(text.bytes);
        text = nested(shapes[i][0], shapes[i][1], 1001);
        const diagnostics kept = must_refuse(text.bytes, text.length);
        cr_expect(kept.count == 1 && kept.last.code == ACTL_ERROR_CAPACITY);
        cr_expect_not_null(strstr(kept.last.message, "1000 levels"));
        free(text.bytes);
    }
}

Test(files, nesting_in_a_scenario_that_is_passed_over_is_limited_too) {
    text_builder text = {0};
    append(&text, "moveset m extends basic { }\nscenario s = ");
    for (int i = 0; i < 2000; i++) {
        append(&text, "sequence(");
    }
    cr_expect_eq(must_refuse(text.bytes, text.length).last.code, ACTL_ERROR_CAPACITY);
    free(text.bytes);
}

static actl_error last_fault_of(const char *before, const char *line, int count) {
    text_builder text = {0};
    append(&text, "%s", before);
    for (int i = 0; i < count; i++) {
        append(&text, "%s%d {}\n", line, i);
    }
    const diagnostics kept = must_refuse(text.bytes, text.length);
    cr_expect_leq(kept.count, 51);
    free(text.bytes);
    return kept.last;
}

Test(files, counts_past_their_limits_are_refused_by_name) {
    cr_expect_not_null(strstr(last_fault_of("", "moveset m", 65).message, "64 movesets"));
    cr_expect_not_null(strstr(last_fault_of("moveset m {", "adhoc a", 257).message, "256 actions"));
    cr_expect_not_null(strstr(last_fault_of("moveset m {", "fact ", 999).message, "50 errors"));

    char *large = malloc(ACTL_MAX_TEXT_BYTES + 1);
    memset(large, ' ', ACTL_MAX_TEXT_BYTES + 1);
    cr_expect_eq(must_refuse(large, ACTL_MAX_TEXT_BYTES + 1).last.code, ACTL_ERROR_CAPACITY);
    free(large);
}

Test(files, null_arguments_are_errors) {
    actl_error error;
    cr_expect_null(actl_moveset_parse(NULL, 0, NULL, &error));
    cr_expect_eq(error.code, ACTL_ERROR_ARGUMENT);
    cr_expect_null(actl_moveset_parse("", 0, &(actl_moveset_text_desc){.base_count = 1}, &error));
    cr_expect_eq(error.code, ACTL_ERROR_ARGUMENT);
    cr_expect_null(actl_moveset_load(NULL, NULL, NULL));
    cr_expect_null(actl_condition_parse(NULL, NULL, NULL));
    cr_expect_eq(actl_moveset_print(NULL, NULL, 0), 0);
}

Test(files, each_failed_allocation_is_an_error_and_leaks_nothing) {
    text_builder text = {0};
    append(&text, "%s moveset big extends knight {", every_feature);
    for (int i = 0; i < 100; i++) { // Enough to need several blocks of each arena.
        append(&text, "fact f%d  passive a%d { when f%d  &&  vy > %d  tags t%d }", i, i, i, i, i);
    }
    append(&text, "}");
    for (long call = 1;; call++) {
        allocation_count count = {.fail_at = call};
        const actl_moveset_text_desc desc = {.allocator = counting_allocator(&count)};
        actl_error error;
        actl_moveset *moveset = actl_moveset_parse(text.bytes, text.length, &desc, &error);
        const bool failed = count.calls >= call;
        cr_assert_eq(moveset == NULL, failed, "call %ld", call);
        cr_assert(!failed || error.code == ACTL_ERROR_MEMORY, "call %ld: %s", call, error.message);
        actl_moveset_destroy(moveset);
        cr_assert_eq(count.live, 0);
        if (!failed) {
            break;
        }
    }
    free(text.bytes);
}

Test(files, a_condition_survives_each_failed_allocation_too) {
    text_builder text = {0};
    for (int i = 0; i < 1000; i++) {
        append(&text, "within(f%d, 2) || ", i);
    }
    append(&text, "hit");
    actl_condition *tree = NULL;
    for (long call = 1; !tree; call++) {
        allocation_count count = {.fail_at = call};
        const actl_allocator allocator = counting_allocator(&count);
        actl_error error;
        tree = actl_condition_parse(text.bytes, &allocator, &error);
        cr_assert(tree ? call > 2 && count.calls < call : error.code == ACTL_ERROR_MEMORY);
        actl_condition_destroy(tree);
        cr_assert_eq(count.live, 0);
    }
    free(text.bytes);
}

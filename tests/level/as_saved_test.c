// Files as people and other systems really save them give the same level.
#include "maps.h"

#include <locale.h>

static const char *const samples[] = {"encodings", "tiled-xml", "tiled-json", "ldtk"};

static uint64_t hash_of(actl_level *level) {
    const uint64_t hash = actl_level_get_info(level)->hash;
    actl_level_destroy(level);
    return hash;
}

/// Replaces each `old` in the map itself, and puts `prefix` before it.
static void expect_same(const char *sample, const char *prefix, const char *old, const char *new) {
    char *text = read_sample(sample);
    char changed[8192];
    const pack files = pack_of(text);
    const char *end = text + pack_next(&files, 0);
    const char *at = text;
    int used = sprintf(changed, "%s", prefix);
    for (const char *next; (next = strstr(at, old)) && next < end; at = next + strlen(old)) {
        used += sprintf(changed + used, "%.*s%s", (int)(next - at), at, new);
    }
    cr_assert_neq(at, text, "%s has no '%s'", sample, old);
    sprintf(changed + used, "%s", at);
    cr_expect_eq(hash_of(load_text(changed)), hash_of(load_text(text)), "%s: '%s'", sample, new);
    actli_release(NULL, text);
}

Test(ordinary, a_byte_order_mark_crlf_and_blank_lines_change_nothing) {
    for (size_t i = 0; i < ACTLI_COUNT(samples); i++) {
        expect_same(samples[i], "\xef\xbb\xbf", "\n", "\r\n");
        expect_same(samples[i], "\n \n", "\n ", "\n\n\t ");
    }
}

Test(ordinary, letter_case_stray_spaces_and_backslashes_change_nothing) {
    expect_same("tiled-xml", "", "\"hazard\"", "\" HAZARD \"");
    expect_same("tiled-xml", "", "Terrain", "tERRAIN ");
    expect_same("tiled-xml", "", "\"16\"", "\" 16.0 \"");
    expect_same("tiled-xml", "", "0,0", "0 , 0");
    expect_same("tiled-xml", "", "\"hazard\"", "\"hazard\xc2\xa0\"");
    expect_map(MAP(LAYER("ground", "0.0,0,0,0, 0,0,0,0, 1.00,1,0,1.0")), "....|....|##.#");
    expect_same("tiled-xml", "", "../sets/", " ..\\sets\\.\\");
    expect_same("tiled-json", "", "../templates/", "..\\\\templates\\\\");
    expect_same("ldtk", "", "map/Cave", "map\\\\Cave");
}

Test(ordinary, utf_16_and_latin_1_xml_are_read) {
    const char *map = MAP(LAYER("ground", BOTTOM));
    char wide[512] = "\xff\xfe";
    for (size_t i = 0; map[i]; i++) {
        wide[2 + 2 * i] = map[i];
    }
    pack files = {.text = wide, .length = 2 + 2 * strlen(map)};
    cr_expect_eq(hash_of(load_pack(&files, (actl_level_desc){0})), hash_of(load_text(map)));

    actl_level *level =
        load_text("<?xml version='1.0' encoding='ISO-8859-1'?>" MAP(LAYER("for\xeat", BOTTOM)));
    cr_expect_str_eq(actl_level_layer_at(level, 0)->name, "for\xc3\xaat");
    actl_level_destroy(level);
}

/// The Afghan locale's decimal point is two bytes long.
Test(ordinary, the_locale_changes_nothing) {
    static const char *const locales[] = {"de_DE.UTF-8", "ps_AF.UTF-8"};
    int tried = 0;
#ifdef LOCALE_FOLDER
    cr_assert_eq(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
#endif
    for (size_t l = 0; l < ACTLI_COUNT(locales); l++) {
        for (size_t i = 0; i < ACTLI_COUNT(samples); i++) {
            (void)setlocale(LC_ALL, "C");
            const uint64_t plain = hash_of(load_sample(samples[i], NULL));
            if (setlocale(LC_ALL, locales[l])) {
                cr_expect_eq(hash_of(load_sample(samples[i], NULL)), plain, "%s", locales[l]);
                tried++;
            }
        }
    }
    if (tried == 0) {
        cr_skip_test("needs the locale de_DE.UTF-8, or the sources to make it");
    }
}

Test(ordinary, files_are_found_from_the_maps_folder_whatever_their_names) {
    actl_error error = {0};
    actl_level *level =
        actl_level_load(&(actl_level_desc){.path = "tests/level/for\xc3\xaat/Map.TMX"}, &error);
    cr_assert_not_null(level, "%s", error.message);
    cr_expect_str_eq(actl_level_get_info(level)->folder, "tests/level/for\xc3\xaat/");
    expect_picture(level, "H.|##");
    actl_level_destroy(level);
}

// Broken maps, the limits, and running out of memory.
#include "counting_allocator.h"
#include "maps.h"

#define JSON_MAP(layers)                                                                           \
    "{\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[\n" layers "]}"
#define PACKED(compression, text)                                                                  \
    MAP("\n<layer><data encoding='base64' compression='" compression "'>" text "</data></layer>")
#define SIZED(width, height, content)                                                              \
    "<map width='" width "' height='" height "' tilewidth='8' tileheight='8'>" content "</map>"

static actl_error expect_fault(const char *text, actl_result code, int line, const char *words) {
    pack files = pack_of(text);
    actl_error error = {0};
    actl_level *level = pack_load(&files, (actl_level_desc){0}, &error);
    cr_expect(!level && error.code == code && error.line == line && strstr(error.message, words),
              "wanted '%s' on line %d; got code %d, line %d: %s", words, line, error.code,
              error.line, error.message);
    actl_level_destroy(level);
    return error;
}

Test(faults, a_broken_map_names_its_line_and_the_cause) {
    static const struct {
        const char *text;
        int line;
        const char *words;
    } maps[] = {
        {"", 1, "empty"},
        {"\n\nhello", 3, "neither XML nor"},
        {"version https://git-lfs", 1, "git lfs pull"},
        {"\xff\xfe{", 1, "UTF-16"},
        {"\n<map>\n<layer></map>", 3, "mismatched tag"},
        {"<html/>", 1, "not a Tiled map"},
        {"<tileset/>", 1, "tileset, not a map"},
        {"{\"layerInstances\":[]}", 1, "open the .ldtk file"},
        {"<map width='4' height='3'/>", 1, "'tilewidth' is missing"},
        {SIZED("-4", "3", ""), 1, "'width' must be a whole number"},
        {MAP("\n" LAYER("a", "1,2")), 2, "has 2 cells, but its size needs 12"},
        {MAP("\n" LAYER("a", BOTTOM ",1")), 2, "larger than the 12 cells"},
        {MAP(LAYER("a", "1,\n2,\nx")), 3, "not 'x'"},
        {MAP(LAYER("a", "1.05")), 1, "not '1.05'"},
        {MAP(LAYER("a", "4294967296")), 1, "not '4294967296'"},
        {MAP(OBJECTS("a", "\n<object x='1,5'/>")), 2, "'x' must be a finite number, not '1,5'"},
        {MAP(OBJECTS("a", "\n<object y='nan'/>")), 2, "'y' must be a finite number"},
        {MAP(OBJECTS("a", "<object>\n<polygon points='0,0 1'/></object>")), 2, "pairs"},
        {MAP(OBJECTS("a",
                     "\n<object type='spring'>" PROPERTIES(PROPERTY("speed", "fast")) "</object>")),
         2, "'speed' must be a number"},
        {PACKED("", "AA*A"), 2, "base64"},
        {PACKED("zlib", "eJxjYA=="), 2, "ends too soon"},
        {PACKED("zstd", "AAAAAAAAAAAA"), 2, "zstd data is faulty"},
        {PACKED("zlib", "eJxjYBgFo2AUDHcAAAPoAAE="), 2, "larger than the 48 unpacked bytes"},
        {JSON_MAP("{,}"), 2, "faulty JSON"},
        {JSON_MAP("{\"name\":\"a,\n\"x\":1}"), 2, "inside string, at '\"a,'"},
        {JSON_MAP("{\"name\":\"a name that is long \\q\"}"), 2, "'\\' occurs before"},
        {JSON_MAP("{\"name\":\"a name that is long \\ud83d\"}"), 2, "invalid Unicode"},
        {JSON_MAP("{\"name\":\"a name that is long \xff\"}"), 2, "invalid bytes"},
        {JSON_MAP("{\"a key that is long\":1,\n\"a key that is long\":2}"), 3, "duplicate"},
        {JSON_MAP("{\"name\":averylongbareword}"), 2, "at 'averylongbareword"},
        {JSON_MAP("{\"type\":\"group\",\"opacity\":1e999}"), 2, "a finite number, not '1e999'"},
        {JSON_MAP("{\"name\":\"\\udc00 is a second half\"}"), 2, "invalid Unicode"},
        {JSON_MAP("{\"name\":\"a\\u0000b\"}"), 2, "invalid Unicode"},
        {"{\"width\":1,\n\"layers\":[1,2", 2, "ends too early"},
        {JSON_MAP("{\"type\":\"tilelayer\",\"data\":[1,\n-1]}"), 3, "not '-1'"},
        {JSON_MAP("{\"type\":\"tilelayer\",\"data\":[1,\n1],\n\"opacity\":\"x\"}"), 4, "'opacity'"},
        {JSON_MAP("{\"type\":\"tilelayer\",\"data\":[\"1\",1]}"), 2, "only whole numbers"},
        {JSON_MAP("{\"type\":\"tiles\"}"), 2, "not 'tiles'"},
    };
    for (size_t i = 0; i < ACTLI_COUNT(maps); i++) {
        const actl_error error =
            expect_fault(maps[i].text, ACTL_ERROR_FORMAT, maps[i].line, maps[i].words);
        cr_expect_str_eq(error.file, "maps/map");
    }
}

Test(faults, a_column_counts_characters) {
    cr_expect_eq(expect_fault("{\"\xc3\xa9\":1.5, ?}", ACTL_ERROR_FORMAT, 1, "JSON").column, 11);
}

Test(faults, other_orientations_are_refused_by_name) {
    expect_fault("<map orientation='isometric'/>", ACTL_ERROR_UNSUPPORTED, 1, "isometric");
    expect_fault("{\"type\":\"map\",\n\"orientation\":\"hexagonal\"}", ACTL_ERROR_UNSUPPORTED, 2,
                 "hexagonal");
}

Test(faults, a_fault_in_another_file_names_that_file) {
#define USES_TILESET MAP("\n<tileset firstgid='1' source='a.tsx'/>")
    expect_fault(USES_TILESET, ACTL_ERROR_FILE, 2, "'maps/a.tsx'");
    const actl_error error =
        expect_fault(USES_TILESET "\n==> maps/a.tsx\n<tileset>\n\n<tile/></tileset>",
                     ACTL_ERROR_FORMAT, 3, "'id' is missing");
    cr_expect_str_eq(error.file, "maps/a.tsx");
}

Test(faults, a_missing_map_and_faulty_arguments_are_errors) {
    actl_error error;
    cr_expect_null(actl_level_load(&(actl_level_desc){.path = "no/such.tmx"}, &error));
    cr_expect(error.code == ACTL_ERROR_FILE && strcmp(error.file, "no/such.tmx") == 0);
    cr_expect_null(actl_level_load(&(actl_level_desc){0}, &error));
    cr_expect_eq(error.code, ACTL_ERROR_ARGUMENT);
    cr_expect_null(actl_level_load(NULL, NULL));
    cr_expect_null(actl_level_shape_at(NULL, 0));
}

Test(limits, sizes_are_refused_before_their_memory_is_taken) {
    expect_fault(SIZED("100000", "100000", LAYER("a", "1")), ACTL_ERROR_CAPACITY, 1, "cells");
    // The second layer is what is too much, although the first is not even whole.
    expect_fault(SIZED("6000", "6000", LAYER("a", "1") "\n" LAYER("b", "1")), ACTL_ERROR_CAPACITY,
                 2, "50000000 cells");
    expect_fault(SIZED("2000000", "1", ""), ACTL_ERROR_CAPACITY, 1, "tiles a side");
    expect_fault(MAP(OBJECTS("a", "<object x='1e30'/>")), ACTL_ERROR_CAPACITY, 1,
                 "from the origin");
}

Test(limits, entities_and_reference_cycles_are_refused) {
    expect_fault("<!DOCTYPE map [<!ENTITY a 'b'>]>" MAP("&a;"), ACTL_ERROR_UNSUPPORTED, 1,
                 "entity");
    expect_fault(
        MAP(OBJECTS(
            "a", "<object template='a'/>")) "\n==> maps/a\n"
                                            "<template><object template='../maps/a'/></template>",
        ACTL_ERROR_CAPACITY, 1, "cycle");
    expect_fault(MAP("<tileset firstgid='1' source='a'/>") "\n==> maps/a\n<tileset source='a'/>",
                 ACTL_ERROR_CAPACITY, 1, "cycle");
}

static char *nest(const char *head, const char *open, const char *close, const char *tail,
                  int depth) {
    char *text = malloc(256 + (size_t)depth * (strlen(open) + strlen(close)));
    cr_assert_not_null(text);
    int used = sprintf(text, "%s", head);
    for (int i = 0; i < 2 * depth; i++) {
        used += sprintf(text + used, "%s", i < depth ? open : close);
    }
    sprintf(text + used, "%s", tail);
    return text;
}

Test(limits, a_long_json_list_is_refused_before_the_file_is_parsed) {
    // The text is cut short, which parsing would have reported.
    char *text = nest("{\"layers\":[", "{},", "", "", 10001);
    expect_fault(text, ACTL_ERROR_CAPACITY, 1, "10000 layers");
    free(text);
}

Test(limits, nesting_may_be_a_thousand_deep_and_no_more) {
    for (int depth = 1000; depth <= 1001; depth++) {
        char *texts[] = {
            nest("<map width='1' height='1' tilewidth='8' tileheight='8'>", "<group>", "</group>",
                 "</map>", depth - 1),
            nest("{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[],\"x\":",
                 "[", "]", "}", depth - 1)};
        for (size_t i = 0; i < ACTLI_COUNT(texts); i++) {
            if (depth == 1000) {
                actl_level_destroy(load_text(texts[i]));
            } else {
                expect_fault(texts[i], ACTL_ERROR_CAPACITY, 1, "1000 levels");
            }
            free(texts[i]);
        }
    }
}

Test(memory, each_failed_allocation_is_an_error_and_leaks_nothing) {
    static const char *const samples[] = {"encodings", "tiled-xml", "tiled-json", "ldtk",
                                          "unnamed"};
    for (size_t i = 0; i < ACTLI_COUNT(samples); i++) {
        char *text = read_sample(samples[i]);
        actl_level *level = NULL;
        for (long fail_at = 1; !level; fail_at++) {
            allocation_count count = {.fail_at = fail_at};
            pack files = pack_of(text);
            actl_error error = {0};
            level = pack_load(&files, (actl_level_desc){.allocator = counting_allocator(&count)},
                              &error);
            cr_assert(level ? count.calls < fail_at : error.code == ACTL_ERROR_MEMORY,
                      "%s, allocation %ld: %s", samples[i], fail_at, error.message);
            actl_level_destroy(level);
            cr_assert_eq(count.live, 0);
        }
        actli_release(NULL, text);
    }
}

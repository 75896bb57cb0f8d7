// The files that a level comes from and leads to, and the ids and places of its objects.
#define _XOPEN_SOURCE 700 // NOLINT: for mkfifo and mkdtemp.
#include "../../stage/level/named_files.h"
#include "maps.h"

#include <sys/stat.h>
#include <unistd.h>

#define ACTOR(brain) "<object type='actor'>" PROPERTIES(PROPERTY("brain", brain)) "</object>"

static char *read_brain(const actl_level *level, const char *name, actl_error *error) {
    size_t length = 0;
    char *text = actli_read_named_file(NULL, level, name, ".brain", &length, error);
    cr_expect(text == NULL || strlen(text) == length);
    return text;
}

Test(files, an_object_and_its_properties_know_their_places) {
    actl_level *level = load_text(MAP(
        OBJECTS("a", "\n<object id='41' template='t/a.tx'/><object/>")) "\n==> "
                                                                        "maps/t/"
                                                                        "a.tx\n<template><"
                                                                        "object "
                                                                        "id='7'>"
                                                                        "\n\n" PROPERTIES(PROPERTY(
                                                                            "gold", "3")) "</"
                                                                                          "object><"
                                                                                          "/templat"
                                                                                          "e>");
    const actl_level_object *object = actl_level_object_at(level, 0);
    const actl_level_property *gold = actl_level_property_find(object->properties, "gold");
    cr_expect_str_eq(object->editor_id, "41");
    cr_expect_str_eq(actl_level_object_at(level, 1)->editor_id, "");
    cr_expect(strcmp(object->file, "maps/map") == 0 && object->line == 2);
    cr_expect(strcmp(gold->file, "maps/t/a.tx") == 0 && gold->line == 3);
    actl_level_destroy(level);
}

Test(files, ldtk_gives_the_iids_of_project_level_and_entity) {
    actl_level *level = load_text(
        "{\"iid\":\"p\",\"levels\":[{\"iid\":\"l\",\"pxWid\":8,\"pxHei\":8,\"layerInstances\":[{"
        "\"__type\":\"Entities\",\"__gridSize\":8,\"entityInstances\":[{\"iid\":\"e\",\"px\":[0,0]}"
        "]}]}]}");
    cr_expect_str_eq(actl_level_get_info(level)->project_id, "p");
    cr_expect_str_eq(actl_level_get_info(level)->editor_id, "l");
    cr_expect_str_eq(actl_level_object_at(level, 0)->editor_id, "e");
    actl_level_destroy(level);
}

Test(files, the_sources_are_the_map_what_it_names_and_its_images) {
    actl_level *level = load_text(
        MAP("<tileset firstgid='1' source='../a.tsx'/>") "\n==> a.tsx\n<tileset><image "
                                                         "source='art/a.png'/></tileset>");
    cr_expect_str_eq(actl_level_source_at(level, 0), "maps/map");
    cr_expect_str_eq(actl_level_source_at(level, 1), "a.tsx");
    cr_expect_str_eq(actl_level_source_at(level, 2), "art/a.png");
    cr_expect_null(actl_level_source_at(level, 3));
    actl_level_destroy(level);
}

Test(files, a_path_on_a_windows_network_keeps_both_of_its_slashes) {
    actl_level *level = load_text(MAP(
        "<tileset firstgid='1' source='//server//art/a.tsx'/>") "\n==> "
                                                                "//server/art/a.tsx\n<tileset/>");
    cr_expect_str_eq(actl_level_source_at(level, 1), "//server/art/a.tsx");
    actl_level_destroy(level);
}

Test(files, a_file_property_counts_from_the_file_that_holds_it) {
    actl_level *level = load_text(MAP(OBJECTS(
        "a",
        "<object template='../kit/foes/a.tx'/>")) "\n==> "
                                                  "kit/foes/a.tx\n<template><object><properties>"
                                                  "<property name='brain' type='file' "
                                                  "value='../a.brain'/>"
                                                  "<property name='near' type='file' "
                                                  "value='../../maps/b'/>"
                                                  "<property name='text' "
                                                  "value='../a.brain'/></properties></object></"
                                                  "template>"
                                                  "\n==> kit/a.brain\nstates: {}");
    const actl_level_properties *properties = actl_level_object_at(level, 0)->properties;
    cr_expect_str_eq(actl_level_text(properties, "brain", ""), "../kit/a.brain");
    cr_expect_str_eq(actl_level_text(properties, "near", ""), "b");
    cr_expect_str_eq(actl_level_text(properties, "text", ""), "../a.brain");
    char *file = read_brain(level, "../kit/a.brain", NULL);
    cr_assert_not_null(file);
    cr_expect_str_eq(file, "states: {}");
    actli_release(NULL, file);
    actl_level_destroy(level);
}

Test(files, a_named_file_comes_only_through_read_and_must_be_of_its_kind) {
    static const struct {
        const char *name;
        actl_result result;
    } names[] = {{"a.BRAIN", ACTL_OK},
                 {"b.txt", ACTL_OK},
                 {"c.cfg", ACTL_ERROR_FORMAT},
                 {"../meson.build", ACTL_ERROR_FILE}};
    actl_level *level = load_text(MAP(
        OBJECTS("a", ACTOR("a.BRAIN") ACTOR("b.txt") ACTOR("c.cfg")
                         ACTOR("../meson.build"))) "\n==> maps/a.BRAIN\nstaets\n==> maps/b.txt\n// "
                                                   "A guard.\nstates: {}\n==> maps/c.cfg\nsecret");
    for (size_t i = 0; i < ACTLI_COUNT(names); i++) {
        actl_error error = {0};
        char *file = read_brain(level, names[i].name, &error);
        cr_expect(error.code == names[i].result && !file == (error.code != ACTL_OK), "%s",
                  names[i].name);
        actli_release(NULL, file);
    }
    actl_level_destroy(level);
}

Test(files, an_error_never_quotes_a_foreign_file) {
#define NAMES_FOREIGN(text)                                                                        \
    MAP("<tileset firstgid='1' source='a.json'/>") "\n==> maps/a.json\n" text
    static const char *const maps[] = {NAMES_FOREIGN("secret"), NAMES_FOREIGN("{secret}"),
                                       NAMES_FOREIGN("{\"type\":\"secret\"}"),
                                       NAMES_FOREIGN("<secret/>")};
    for (size_t i = 0; i < ACTLI_COUNT(maps); i++) {
        pack files = pack_of(maps[i]);
        actl_error error;
        cr_expect_null(pack_load(&files, (actl_level_desc){0}, &error));
        cr_expect(!strstr(error.message, "secret") && !strstr(error.excerpt, "secret"), "%s",
                  error.message);
    }
}

Test(files, a_pipe_is_refused_and_not_waited_for, .timeout = 60) {
    char folder[] = "/tmp/actl-level-XXXXXX";
    char path[64];
    cr_assert_not_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/pipe.brain", folder);
    cr_assert_eq(mkfifo(path, 0600), 0);
    const char *text = MAP("<tileset firstgid='1' source='pipe.brain'/>");
    actl_error error;
    cr_expect_null(actl_level_load(
        &(actl_level_desc){.path = path, .data = text, .data_size = strlen(text)}, &error));
    cr_expect_not_null(strstr(error.message, "only regular files"));
    text = MAP("");
    actl_level *level = actl_level_load(
        &(actl_level_desc){.path = path, .data = text, .data_size = strlen(text)}, NULL);
    cr_expect_null(read_brain(level, "pipe.brain", &error));
    cr_expect_not_null(strstr(error.message, "only regular files"));
    actl_level_destroy(level);
    unlink(path);
    rmdir(folder);
}

Test(files, a_property_that_is_declared_a_number_and_is_none_is_warned_of) {
    pack files = pack_of(MAP("<properties><property name='a' type='float' value='1,5'/>" PROPERTY(
        "b", "2,5") PROPERTY("c", "true") "</properties>"));
    actl_level *level = load_pack(&files, (actl_level_desc){0});
    cr_expect(strstr(files.warnings, "'1,5'") && !strstr(files.warnings, "'2,5'") &&
              !strstr(files.warnings, "'c'"));
    actl_level_destroy(level);
}

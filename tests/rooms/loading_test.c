// Reading the rooms of a Tiled world, of an LDtk project, and behind doors.
#include <sys/stat.h>

#include "counting_allocator.h"
#include "worlds.h"

TestSuite(loading, .init = scratch_enter, .fini = scratch_leave);

static const char start_rows[] = "    \n P  \n####\n";
static const char plain_rows[] = "    \n    \n####\n";

static void expect_passage(actl_passage passage, const char *room, float x, float y) {
    cr_assert_not_null(passage.room, "%s", passage.problem ? passage.problem : "no room");
    cr_expect_str_eq(actl_level_room_name(passage.room), room);
    cr_expect(passage.feet.x == x && passage.feet.y == y, "%g,%g", passage.feet.x, passage.feet.y);
}

static void expect_refusal(const char *path, const char *words) {
    actl_error error;
    cr_assert_null(actl_level_load(&(actl_level_desc){.path = path}, &error));
    cr_expect_not_null(strstr(error.message, words), "%s", error.message);
}

Test(loading, a_world_starts_where_its_spawn_is_and_knows_what_lies_beyond_each_edge) {
    write_map("west.tmx", plain_rows, "");
    write_map("hall.tmx", start_rows, "");
    write_map("attic.tmx", "  \n  \n", "");
    WRITE_WORLD(AT("west.tmx", -64, 16) "," AT("hall.tmx", 0, 0) "," AT("./attic.tmx", 16, -32));
    actl_level *level = load_rooms("test.world", NULL);
    cr_expect_str_empty(warnings, "%s", warnings);
    cr_assert_eq(actl_level_room_count(level), 3);
    cr_expect_eq(actl_level_room_index(level), 1);
    expect_passage(actl_level_room_beyond(level, (actl_vec2){-0.5F, 1}), "west", 3.5F, 2);
    expect_passage(actl_level_room_beyond(level, (actl_vec2){2, 3}), "attic", 1, 0);
    cr_expect_null(actl_level_room_beyond(level, (actl_vec2){0, 1}).room);
    cr_expect_null(actl_level_room_beyond(level, (actl_vec2){5, 1}).room);
    actl_level_destroy(level);

    level = load_rooms("test.world", "West.tmx");
    cr_expect_str_eq(actl_level_room_name(level), "west");
    actl_level_destroy(level);
}

static actl_level *load_pattern(const char *pattern, actl_error *error) {
    char text[512];
    snprintf(text, sizeof text,
             "{`patterns`:[{`regexp`:`%s`,`multiplierX`:64,`multiplierY`:48,`offsetX`:-64}]}",
             pattern);
    write_json("test.world", text);
    return actl_level_load(&(actl_level_desc){.path = "test.world"}, error);
}

Test(loading, patterns_place_the_maps_of_the_folder_by_their_names) {
    write_map("ow_00_0.tmx", start_rows, "");
    write_map("ow_01_0.tmx", plain_rows, "");
    write_map("ow_00_-1.tmx", plain_rows, "");
    write_text("ow_02_0.tmx.bak", "not a map");
    write_text("other.tmx", "not a map");
    static const char *const patterns[] = {"ow_0*(\\\\d+)_(-?\\\\d+)\\\\.tmx",
                                           "^ow_([0-9]{2})_([-0-9]{1,})\\\\.(?:tmj|tmx)$",
                                           "_(.*?)_([^.]+)"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        actl_error error;
        actl_level *level = load_pattern(patterns[i], &error);
        cr_assert_not_null(level, "%s: %s", patterns[i], error.message);
        cr_expect_eq(actl_level_room_count(level), 3, "%s", patterns[i]);
        expect_passage(actl_level_room_beyond(level, (actl_vec2){5, 1}), "ow_01_0", 1, 1);
        expect_passage(actl_level_room_beyond(level, (actl_vec2){1, 4}), "ow_00_-1", 1, 1);
        actl_level_destroy(level);
    }
}

Test(loading, a_faulty_or_endless_pattern_is_refused) {
    write_map("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.tmx", start_rows, "");
    static const char *const faults[][2] = {
        {"(a)", "two groups"},        {"(a)(a", "unmatched"},        {"(a)(a))", "unmatched"},
        {"(a)([a)", "unmatched"},     {"(a)(a){2", "unmatched"},     {"(?<x>a)(a)", "uses more"},
        {"(a)(a)\\\\1", "uses more"}, {"*(a)(a)", "uses more"},      {"(b)(c)", "no pattern"},
        {"(a*)*(b)", "may be empty"}, {"(a+)+(b)", "steps to find"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        actl_error error;
        cr_assert_null(load_pattern(faults[i][0], &error));
        cr_expect(strstr(error.message, faults[i][1]) && error.line == 1, "%s: %s", faults[i][0],
                  error.message);
    }
}

Test(loading, a_missing_room_is_a_warning_unless_play_would_start_there) {
    write_map("hall.tmx", start_rows, "");
    WRITE_WORLD(AT("hall.tmx", 0, 0) ",{`fileName`:`gone.tmx`,`x`:64,`width`:64,`height`:48}");
    actl_level *level = load_rooms("test.world", NULL);
    cr_expect_not_null(strstr(warnings, "the room 'gone' cannot be entered"), "%s", warnings);
    cr_expect_null(actl_level_room_at(level, 1));
    cr_expect_not_null(
        strstr(actl_level_room_beyond(level, (actl_vec2){5, 1}).problem, "gone.tmx"));
    actl_error error;
    cr_expect_null(actl_level_room_find(level, "gone", &error));
    cr_expect_eq(error.code, ACTL_ERROR_FILE);
    actl_level_destroy(level);

    write_map("hall.tmx", plain_rows, "");
    expect_refusal("test.world", "gone.tmx");
}

Test(loading, a_room_must_be_a_regular_file_and_no_message_quotes_a_foreign_one) {
    write_map("hall.tmx", start_rows, "");
    write_text("notes.json", "{\"secret\": hunter2}");
    cr_assert_eq(mkfifo("pipe.tmx", 0600), 0);
    WRITE_WORLD(AT("hall.tmx", 0, 0) "," AT("notes.json", 64, 0) "," AT("pipe.tmx", 128, 0) "," AT(
        "test.world", 0, 64));
    actl_level *level = load_rooms("test.world", NULL);
    cr_expect(strstr(warnings, "only regular files") && strstr(warnings, "not a map") &&
                  strstr(warnings, "faulty JSON") && !strstr(warnings, "hunter2"),
              "%s", warnings);
    actl_level_destroy(level);
}

Test(loading, files_that_a_map_in_a_subfolder_names_count_from_that_folder) {
    cr_assert_eq(mkdir("caves", 0700), 0);
    write_map("hall.tmx", start_rows, "");
    write_map("caves/one.tmx", plain_rows,
              OBJECT("type='actor' name='bat'",
                     PROPERTY("moveset", "bat.actl") PROPERTY("brain", "../bat.brain")));
    WRITE_WORLD(AT("hall.tmx", 0, 0) "," AT("caves/one.tmx", 64, 0));
    actl_level *level = load_rooms("test.world", NULL);
    const actl_level *cave = actl_level_room_find(level, "caves/one", NULL);
    const actl_level_properties *bat = actl_level_object_find(cave, "bat")->properties;
    cr_expect_str_eq(actl_level_text(bat, "moveset", ""), "caves/bat.actl");
    cr_expect_str_eq(actl_level_text(bat, "brain", ""), "bat.brain");
    cr_expect_str_eq(actl_level_source_at(level, 2), "caves/one.tmx");
    actl_level_destroy(level);
    cr_assert(remove("caves/one.tmx") == 0 && rmdir("caves") == 0);
}

#define DOOR(name, x, properties)                                                                  \
    OBJECT("type='Door' name='" name "' x='" #x "' y='16' width='16' height='16'", properties)

Test(loading, doors_lead_to_other_maps_without_a_world) {
    write_map("hall.tmx", start_rows,
              DOOR("a", 0, PROPERTY("room", "./shop.tmx"))
                  DOOR("b", 16,
                       PROPERTY("room", "shop") PROPERTY("to", "till") PROPERTY("confirm", "true"))
                      DOOR("c", 32, PROPERTY("to", "a"))
                          DOOR("d", 48, PROPERTY("room", "shop") PROPERTY("to", "nothing"))
                              DOOR("e", 48, PROPERTY("room", "shoop")) DOOR("f", 48, ""));
    write_map("shop.tmx", plain_rows,
              DOOR("out", 32, PROPERTY("room", "hall.tmx")) "<object name='till' x='8' y='32'/>");
    actl_level *level = load_rooms("hall.tmx", NULL);
    cr_assert_eq(actl_level_room_count(level), 2);
    expect_passage(actl_level_door(level, 1), "shop", 2.5F, 1);
    expect_passage(actl_level_door(level, 2), "shop", 0.5F, 1);
    cr_expect(actl_level_door(level, 2).needs_confirm && !actl_level_door(level, 1).needs_confirm);
    expect_passage(actl_level_door(level, 3), "hall", 0.5F, 1);
    cr_expect_not_null(strstr(actl_level_door(level, 4).problem, "has no object 'nothing'"));
    cr_expect_not_null(strstr(actl_level_door(level, 5).problem, "did you mean 'shop'"));
    cr_expect(!actl_level_door(level, 6).room && !actl_level_door(level, 6).problem);
    cr_expect_not_null(strstr(warnings, "the door 'd' leads nowhere"));
    cr_expect_null(actl_level_room_beyond(level, (actl_vec2){5, 1}).room);
    actl_level_destroy(level);
}

#define LDTK_LEVEL(name, members, entities)                                                        \
    "{`identifier`:`" name "`,`iid`:`id-" name "`,`pxWid`:32,`pxHei`:32," members                  \
    ",`layerInstances`:[{`__type`:`Entities`,`__gridSize`:16,`entityInstances`:[" entities "]},"   \
    "{`__type`:`IntGrid`,`__identifier`:`Ground`,`__cWid`:2,`__cHei`:2,`__gridSize`:16,"           \
    "`intGridCsv`:[0,0,1,1]}]}"
#define ENTITY(name, fields)                                                                       \
    "{`__identifier`:`" name "`,`iid`:`id-" name "`,`px`:[0,0],`fieldInstances`:[" fields "]}"

Test(loading, ldtk_levels_touch_at_one_depth_and_a_door_follows_an_entity_reference) {
    write_json(
        "test.ldtk",
        "{`worldLayout`:`Free`,`levels`:[" LDTK_LEVEL(
            "Deep", "`worldX`:32,`worldY`:0,`worldDepth`:1",
            ENTITY("Well",
                   "")) "," LDTK_LEVEL("Home", "`worldX`:0,`worldY`:0",
                                       ENTITY("Player", "") "," ENTITY(
                                           "Door",
                                           "{`__identifier`:`to`,`__value`:{`entityIid`:`id-Well`,`"
                                           "levelIid`:`id-Deep`}}")) "," LDTK_LEVEL("East",
                                                                                    "`worldX`:32,`"
                                                                                    "worldY`:-16",
                                                                                    "") "]}");
    actl_level *level = load_rooms("test.ldtk", NULL);
    cr_expect_str_empty(warnings, "%s", warnings);
    expect_passage(actl_level_room_beyond(level, (actl_vec2){2.5F, 1.5F}), "East", 0.5F, 0.5F);
    cr_expect_null(actl_level_room_beyond(level, (actl_vec2){2.5F, 0.5F}).room);
    expect_passage(actl_level_door(level, 1), "Deep", 0.5F, 1);
    actl_level_destroy(level);

    level = actl_level_load(&(actl_level_desc){.path = "test.ldtk", .single_room = true}, NULL);
    cr_expect(actl_level_room_count(level) == 1 && actl_level_room_at(level, 0) == level);
    cr_expect(!actl_level_room_name(level) && !actl_level_door(level, 1).room);
    actl_level_destroy(level);
}

#define LINEAR(neighbours)                                                                         \
    "{`worldLayout`:`LinearHorizontal`,`levels`:[" LDTK_LEVEL(                                     \
        "A", "`worldX`:-1,`worldY`:-1,`__neighbours`:[" neighbours "]",                            \
        ENTITY("Player",                                                                           \
               "")) "," LDTK_LEVEL("B", "`worldX`:-1,`worldY`:-1,`__neighbours`:[" neighbours "]", \
                                   "") "]}"

Test(loading, a_linear_layout_joins_levels_only_if_it_lists_neighbours) {
    for (int listed = 0; listed < 2; listed++) {
        write_json("test.ldtk", listed ? LINEAR("{`dir`:`e`}") : LINEAR(""));
        actl_level *level = load_rooms("test.ldtk", NULL);
        cr_expect_eq(actl_level_room_beyond(level, (actl_vec2){2.5F, 1}).room != NULL, listed);
        actl_level_destroy(level);
    }
}

Test(loading, each_failed_allocation_fails_the_load_and_leaks_nothing) {
    write_map("hall.tmx", start_rows, DOOR("a", 0, PROPERTY("room", "shop.tmx")));
    write_map("shop.tmx", plain_rows, "");
    write_map("m_1_0.tmx", plain_rows, "");
    write_json("test.world",
               "{`maps`:[" AT("hall.tmx", 0, 0) "," AT(
                   "gone.tmx", 0, 64) "],"
                                      "`patterns`:[{`regexp`:`m_(.)_(.)`,`multiplierX`:64}]}");
    actl_level *level = NULL;
    for (long fail_at = 1; level == NULL; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        const actl_level_desc desc = {.path = "test.world",
                                      .allocator = counting_allocator(&count)};
        actl_error error;
        level = actl_level_load(&desc, &error);
        cr_assert(level ? count.calls < fail_at : error.code == ACTL_ERROR_MEMORY, "%s",
                  error.message);
        actl_level_destroy(level);
        cr_assert_eq(count.live, 0);
    }
}

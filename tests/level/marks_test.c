// Every role's words in every place where a name can stand, slopes, and the summary.
#include "maps.h"

#define ONE_CELL "0,0,0,0, 0,1,0,0, 0,0,0,0"
#define FLOOR LAYER("Ground", "0,0,0,0, 0,0,0,0, 9,9,9,9")
#define OVER_CELL "x='16' y='16' width='16' height='16'"
#define ONE_TILE(content) MAP(TILESET(content) LAYER("a", ONE_CELL) FLOOR)
#define ONE_OBJECT(content) MAP(OBJECTS("a", content) FLOOR)
#define SHAPE(attributes, y) "<object " attributes " y='" y "' width='16' height='8'/>"
#define SHAPED(content) "<tile id='0'><objectgroup>" content "</objectgroup></tile>"
#define CELL_TILE(x, y, id) "{`px`:[" #x "," #y "],`t`:" #id "}"

static const struct {
    const char *word;
    actl_role role;
} words[] = {{"Solids", ACTL_ROLE_SOLID},         {"JumpThrough", ACTL_ROLE_ONEWAY},
             {"ladders", ACTL_ROLE_LADDER},       {"Saw", ACTL_ROLE_HAZARD},
             {"Agua", ACTL_ROLE_WATER},           {"Trampoline", ACTL_ROLE_SPRING},
             {"Coins", ACTL_ROLE_PICKUP},         {"Triggers", ACTL_ROLE_TRIGGER},
             {"savepoint", ACTL_ROLE_CHECKPOINT}, {"Finish", ACTL_ROLE_GOAL},
             {"Crates", ACTL_ROLE_CRATE},         {"PlayerStart", ACTL_ROLE_SPAWN}};

static void expect_role(actl_level *level, size_t word, const char *place) {
    const actl_vec2 spawn = actl_level_get_info(level)->spawn;
    const actl_level_guess *guess = actl_level_guess_at(level, 0);
    const actl_role role = words[word].role;
    cr_expect(role == ACTL_ROLE_SPAWN ? guess->role == role && spawn.x == 1.5F && spawn.y == 1
                                      : role_at(level, 1.5F, 1.5F) == role,
              "%s in %s", words[word].word, place);
    actl_level_destroy(level);
}

#define EXPECT_ROLE(map) expect_role(load_format(map, words[i].word), i, map)

Test(marks, every_role_is_read_from_every_place) {
    for (size_t i = 0; i < ACTLI_COUNT(words); i++) {
        EXPECT_ROLE(MAP(LAYER("%s", ONE_CELL) FLOOR));
        EXPECT_ROLE(MAP(OBJECTS("%s", "<object " OVER_CELL "/>") FLOOR));
        EXPECT_ROLE(ONE_OBJECT("<object type='%s' " OVER_CELL "/>"));
        EXPECT_ROLE(ONE_OBJECT("<object name='%s' " OVER_CELL "/>"));
        EXPECT_ROLE(
            ONE_OBJECT("<object " OVER_CELL ">" PROPERTIES(PROPERTY("loader", "%s")) "</object>"));
        EXPECT_ROLE(ONE_TILE("<tile id='0' type='%s'/>"));
        EXPECT_ROLE(ONE_TILE(MARKED("0", "%s", "true")));
        EXPECT_ROLE(ONE_TILE(MARKED("0", "class", "%s")));
        EXPECT_ROLE(ONE_TILE(SHAPED("<object type='%s' width='16' height='16'/>")));
        char values[128];
        snprintf(values, sizeof values, "`intGridValues`:[{`identifier`:`%s`},{}]", words[i].word);
        const ldtk_parts grid = {.layer_definition = values,
                                 .layer =
                                     "`__type`:`IntGrid`,`intGridCsv`:[0,0,0,0,0,1,0,0,2,2,2,2]"};
        expect_role(load_ldtk(grid), i, "an IntGrid");
    }
}

Test(marks, a_role_beats_a_solid_property_and_a_point_stands_for_its_tile) {
    expect_map(ONE_TILE("<tile id='0'>" PROPERTIES(PROPERTY("class", "goal")
                                                       PROPERTY("collidable", "true")) "</tile>"),
               "....|.G..|####");
    expect_map(ONE_OBJECT("<object name='spikes' x='24' y='32'/>"), "....|.^..|####");
}

Test(marks, some_words_count_only_alone_and_two_may_be_joined) {
    expect_map(MAP(OBJECTS("a", BOX("type='Exit'", "0") BOX("type='ExitSign'", "16")
                                    BOX("type='DeadTree'", "32") BOX("type='killbox'", "48"))
                       LAYER("Ground", TOP)),
               "####|....|G..^");
}

Test(marks, a_value_that_is_about_something_else_gives_no_role) {
    expect_map(MAP(TILESET(MARKED("0", "contains", "coin") MARKED("1", "footstep", "water")
                               MARKED("2", "label", "mind the spikes")
                                   MARKED("3", "effect", "lava")) LAYER("Ground", FOUR_KINDS)),
               "....|....|###^");
    expect_map(ONE_OBJECT("<object type='Shop' " OVER_CELL
                          ">" PROPERTIES(PROPERTY("sells", "coin")) "</object>"),
               "....|....|####");
}

Test(marks, a_tile_with_no_names_goes_by_its_own_image) {
    expect_map(ONE_TILE("<tile id='0'><image source='art/coinGold.png'/></tile>"),
               "....|.o..|####");
    actl_level *level = load_text(ONE_TILE("<tile id='0'><image source='start.png'/></tile>"));
    expect_point(actl_level_get_info(level)->spawn, 1.5, 1);
    cr_expect_str_eq(actl_level_guess_at(level, 0)->reason, "the image 'start.png'");
    actl_level_destroy(level);
    expect_map(ONE_TILE("<tile id='0'><image source='lava/rock.png'/></tile>"), "....|....|####");
}

Test(marks, each_shape_of_a_tile_has_its_own_role) {
    static const char *const shapes[] = {SHAPE("type='solid'", "8") SHAPE("type='hazard'", "0"),
                                         SHAPE("type='hazard'", "0") SHAPE("", "8"),
                                         SHAPE("name='body'", "8") SHAPE("name='Spikes'", "0")};
    for (size_t i = 0; i < ACTLI_COUNT(shapes); i++) {
        actl_level *level = load_format(MAP(TILESET(SHAPED("%s")) LAYER("Ground", BOTTOM)
                                                OBJECTS("Walls", "<object gid='1' y='16'/>")),
                                        shapes[i]);
        for (int y = 0; y <= 2; y += 2) {
            cr_expect_eq(role_at(level, 0.5F, (float)y + 0.25F), ACTL_ROLE_SOLID, "%s", shapes[i]);
            cr_expect_eq(role_at(level, 0.5F, (float)y + 0.75F), ACTL_ROLE_HAZARD, "%s", shapes[i]);
        }
        actl_level_destroy(level);
    }
}

Test(marks, an_override_can_select_one_shape_of_a_tile) {
    pack files = pack_of(
        MAP(TILESET(SHAPED(SHAPE("type='goo'", "0") SHAPE("", "8"))) LAYER("Ground", BOTTOM)));
    const actl_role_override goo = {ACTL_ROLE_WATER, "class:goo"};
    actl_level *level =
        load_pack(&files, (actl_level_desc){.overrides = &goo, .override_count = 1});
    cr_expect_eq(role_at(level, 0.5F, 0.25F), ACTL_ROLE_SOLID);
    cr_expect_eq(role_at(level, 0.5F, 0.75F), ACTL_ROLE_WATER);
    actl_level_destroy(level);
}

Test(marks, each_tile_of_an_ldtk_stack_counts_and_a_floor_still_merges) {
    actl_level *level = load_ldtk((ldtk_parts){
        .tileset = "`enumTags`:[{`enumValueId`:`Solid`,`tileIds`:[0,2]}]",
        .layer = "`__type`:`Tiles`,`gridTiles`:[" CELL_TILE(0, 32, 0) "," CELL_TILE(
            0, 32, 1) "," CELL_TILE(16, 32, 1) "," CELL_TILE(16, 32, 0) "," CELL_TILE(16, 32,
                                                                                      2) "]"});
    expect_picture(level, "....|....|##..");
    cr_expect_eq(actl_level_get_info(level)->shape_count, 1);
    cr_expect_eq(actl_level_layer_at(level, 0)->count, 2);
    actl_level_destroy(level);
}

Test(marks, beside_a_collider_an_intgrid_value_needs_a_name_for_ground) {
    actl_level *level = load_ldtk(
        (ldtk_parts){.layer_definition = "`intGridValues`:[{`identifier`:`Collider`},{`identifier`:"
                                         "`Extra`},{`identifier`:`Ice`}]",
                     .layer = "`__type`:`IntGrid`,`intGridCsv`:[0,0,0,0,2,2,2,2,1,1,3,3]"});
    expect_picture(level, "....|....|####");
    cr_expect_not_null(strstr(actl_level_get_info(level)->summary, "--solid class:Extra"));
    actl_level_destroy(level);
}

Test(marks, an_unknown_class_among_plain_outlines_is_ground_too) {
    expect_map(MAP(OBJECTS("a", BOX("", "0") BOX("", "16") BOX("type='barier'", "32"))),
               "....|....|###.");
}

Test(marks, a_property_can_name_a_coin_block_too) {
    expect_map(ONE_TILE(MARKED("0", "coinblock", "true")), "....|.#..|####");
}

Test(marks, outlines_named_for_a_material_are_ground_and_those_among_paths_are_nothing) {
    expect_map(MAP(LAYER("Ground", TOP) LAYER("Stones", MIDDLE) OBJECTS("Stones", BOX("", "0"))
                       OBJECTS("Paths", BOX("name='saw'", "16"))),
               "####|....|#...");
}

Test(marks, an_intgrid_of_thin_platforms_is_one_way_beside_walls) {
    actl_level *level = load_ldtk((ldtk_parts){
        .layer =
            "`__identifier`:`Platforms`,`__type`:`IntGrid`,`intGridCsv`:[1,1,0,0,0,0,0,0,0,0,0,0]},"
            "{`__cWid`:4,`__cHei`:3,`__gridSize`:16,`__identifier`:`Walls`,`__type`:`IntGrid`,"
            "`intGridCsv`:[0,0,0,0,0,0,0,0,1,1,1,1]"});
    expect_picture(level, "--..|....|####");
    actl_level_destroy(level);
}

Test(marks, a_found_spawn_is_never_under_a_crate) {
    actl_level *level =
        load_text(MAP(FLOOR OBJECTS("Crates", "<object y='-16' width='16' height='16'/>")));
    cr_expect_gt(actl_level_get_info(level)->spawn.x, 2);
    actl_level_destroy(level);
}

/// Draws a level at twice its size each way, by the role near each corner of each cell.
static void expect_corners(const char *map, const char *expected) {
    static const float near[] = {0.2F, 0.9F};
    actl_level *level = load_text(map);
    char picture[32] = "";
    size_t used = 0;
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 8; column++) {
            const int cell = column / 2;
            const float y = row ? 1.3F : 1.7F;
            picture[used++] = role_at(level, (float)cell + near[column % 2], y) ? '#' : '.';
        }
        picture[used++] = row ? '\0' : '|';
    }
    cr_expect_str_eq(picture, expected);
    actl_level_destroy(level);
}

Test(marks, a_slope_leans_on_the_ground_around_it_whatever_it_is_called) {
#define SLOPES(cells)                                                                              \
    MAP(TILESET(MARKED("1", "slope", "left") "<tile id='2' type='Ramp'/>") LAYER("Ground", cells))
    expect_corners(SLOPES("0,0,0,0, 2,1,3,0, 1,1,1,1"), ".####...|.####...");
    expect_corners(SLOPES("0,0,0,0, 0,2,3,1, 1,1,1,1"), ".....###|...#####");
    expect_corners(SLOPES("0,0,0,0, 0,2,3,0, 1,1,1,1"), "...##...|...##...");
    expect_corners(SLOPES("0,0,0,0, 0,2,0,0, 1,1,1,1"), "..#.....|..#.....");
    expect_corners(SLOPES("1,1,1,1, 1,2,3,0, 0,0,0,0"), "#####...|###.....");
    expect_corners(MAP(LAYER("Slopes", ONE_CELL) LAYER("a", "0,0,0,0, 2,0,0,0, 2,2,2,2")),
                   "###.....|###.....");
}

static void expect_summary(const char *map, const char *summary) {
    actl_level *level = load_text(map);
    cr_expect_str_eq(actl_level_get_info(level)->summary, summary);
    actl_level_destroy(level);
}

Test(summary, it_names_what_collides_and_a_flag_for_what_was_left_out) {
    expect_summary(MAP(LAYER("Sky", TOP) LAYER("Long vines", MIDDLE)
                           FLOOR OBJECTS("a", BOX("type='Enemy'", "0") BOX("type='actor'", "0")
                                                  BOX("name='bell'", "0"))),
                   "solid in 'Ground'; left out unless you add --ladder 'layer:Long vines', "
                   "--hazard class:Enemy, --trigger name:bell");
}

Test(summary, it_is_empty_where_nothing_was_guessed) {
    expect_summary(
        MAP(OBJECTS("a", BOX("type='solid'", "0") "<object type='spawn'/><object name='mark'/>")),
        "");
}

Test(summary, it_stays_one_line) {
    expect_summary(MAP(LAYER("Ground&#10;&apos;&#155;", BOTTOM)), "solid in 'Ground\?\?\?'");
}

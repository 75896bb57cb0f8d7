// What each part of a map is taken for, by guess and by override.
#include "ascii_level.h"
#include "maps.h"

Test(roles, every_class_of_our_own_gives_its_role) {
    actl_level *level = ascii_level("#-H^~SoTCGBP\n");
    expect_picture(level, "#-H^~SoTCGB.");
    expect_point(actl_level_get_info(level)->spawn, 11.5, 0);
    cr_expect_eq(shape_over(level, 5.5F, 0.5F)->speed, 18);
    actl_level_destroy(level);
}

Test(roles, layer_names_match_as_whole_words_in_any_case) {
    static const char *const names[][2] = {
        {"GROUND", "#"},           {" walls ", "#"},      {"mainTerrain2", "#"},
        {"level_collisions", "#"}, {"One Way", "-"},      {"oneWayPlatforms", "-"},
        {"LADDERS", "H"},          {"water/spikes", "^"}, {"Water", "~"},
        {"Background", "."},       {"BackGround", "."},   {"Ground Decoration", "."},
        {"wallpaper", "."},        {"groundlayer", "#"},  {"walltiles", "#"},
        {"Plateformes", "#"},      {"fake walls", "."},   {"skills", "."},
        {"no collision", "."},     {"spikes_bg", "."}};
    for (size_t i = 0; i < ACTLI_COUNT(names); i++) {
        char map[512];
        char picture[16];
        const char role = names[i][1][0];
        snprintf(map, sizeof map, MAP(LAYER("%s", TOP) LAYER("solid", BOTTOM)), names[i][0]);
        snprintf(picture, sizeof picture, "%c%c%c%c|....|####", role, role, role, role);
        expect_map(map, picture);
    }
}

Test(roles, a_collision_layer_makes_other_ground_a_picture_even_when_hidden) {
    expect_map(MAP(TILESET("<tile id='0' type='ground'/>") LAYER("Ground", TOP) LAYER(
                   "Platforms", MIDDLE) "<layer name='Collision' visible='0'><data>" BOTTOM
                                        "</data></layer>"),
               "....|----|####");
}

Test(roles, groups_and_parallax_layers_are_not_ground) {
    expect_map(
        MAP("<group name='Ground'>" LAYER("Plants", TOP) "</group><group parallaxx='0.5'>" LAYER(
            "Walls", MIDDLE) "</group>" LAYER("Terrain", BOTTOM)),
        "....|....|####");
}

Test(roles, where_tiles_carry_a_solid_property_only_those_are_solid) {
    expect_map(MAP(TILESET(MARKED("0", "collides", "true") MARKED("1", "collides", "false")
                               MARKED("3", "isSpike", "true")) LAYER("Ground", FOUR_KINDS)),
               "....|....|#..^");
}

Test(roles, a_false_property_and_a_sensor_exclude_but_a_property_about_something_else_does_not) {
    expect_map(MAP(TILESET(MARKED("0", "solid", "false") MARKED("1", "sensor", "true")
                               MARKED("2", "deathSound", "1") MARKED("3", "wallJump", "false"))
                       LAYER("Ground", FOUR_KINDS)),
               "....|....|..##");
}

Test(roles, a_platform_is_one_way_only_beside_other_solids) {
    expect_map(MAP(OBJECTS("Collision", BOX("type='platform'", "0") BOX("", "16"))),
               "....|....|-#..");
    expect_map(MAP(OBJECTS("Things", BOX("type='platform'", "0"))), "....|....|#...");
}

Test(roles, enemies_and_actors_are_never_ground_or_hazards) {
    expect_map(
        MAP(OBJECTS("Ground", BOX("type='SpikeEnemy'", "0") BOX("type='actor' name='wall'", "16")
                                  BOX("type='One-Way'", "32") BOX("", "48"))),
        "....|....|..-#");
}

Test(roles, with_no_names_the_likeliest_thing_is_ground) {
    expect_map(MAP(LAYER("Tile Layer 1", BOTTOM) LAYER("Sky", TOP)), "....|....|####");
    expect_map(MAP(LAYER("a", "1,1,1,1,1,1,1,1,1,1,1,1") LAYER("b", BOTTOM)), "....|....|####");
    expect_map(MAP(LAYER("Background", BOTTOM)), "....|....|####");
    expect_map(MAP(LAYER("Art", TOP) OBJECTS("a", BOX("", "0") BOX("", "16"))), "....|....|##..");
    expect_map(MAP(LAYER("Art", TOP) OBJECTS("a", BOX("type='solid'", "0") BOX("", "16"))),
               "....|....|#...");
}

Test(roles, a_lift_does_not_keep_the_only_tile_layer_from_being_ground) {
    expect_map(MAP(LAYER("Tiles", TOP) OBJECTS(
                   "a", "<object type='solid' y='32' width='64' height='16'>" PROPERTIES(
                            PROPERTY("dy", "1") PROPERTY("ticks", "9")) "</object>")),
               "####|....|####");
}

Test(roles, the_spawn_is_the_surest_name_and_never_a_respawn) {
    static const char *const rivals[][2] = {{"name='Spawn'", "name='Player'"},
                                            {"type='Respawn'", "name='start'"},
                                            {"name='enemy_spawn'", "name='hero'"},
                                            {"name='Player'", "type='SPAWN'"},
                                            {"name='PlayerStatue'", "name='spawn'"},
                                            {"type='spawn' name='guard'", "type='spawn'"},
                                            {"type='door' name='player'", "name='mainPlayer'"},
                                            {"name='hero'", "name='playerstart'"}};
    for (size_t i = 0; i < ACTLI_COUNT(rivals); i++) {
        char map[512];
        snprintf(map, sizeof map, MAP(OBJECTS("Player", "<object %s/><object %s/>")), rivals[i][0],
                 rivals[i][1]);
        actl_level *level = load_text(map);
        cr_expect_eq(actl_level_get_info(level)->spawn_object, 1, "%s", rivals[i][1]);
        actl_level_destroy(level);
    }
}

Test(roles, a_players_own_properties_and_layer_do_not_disown_it_and_a_lifts_start_is_its_own) {
    static const struct {
        const char *map;
        int spawn;
    } maps[] = {
        {MAP(OBJECTS("a",
                     "<object type='Player'>" PROPERTIES(PROPERTY("hasKey", "true")) "</object>")),
         0},
        {MAP(OBJECTS("Camera", "<object name='player-start'/>")), 0},
        {MAP(OBJECTS("a", "<object>" PROPERTIES(PROPERTY("type", "playerStart")) "</object>")), 0},
        {MAP(OBJECTS("a", "<object type='lift'>" PROPERTIES(PROPERTY("start", "1")) "</object>")),
         -1}};
    for (size_t i = 0; i < ACTLI_COUNT(maps); i++) {
        actl_level *level = load_text(maps[i].map);
        cr_expect_eq(actl_level_get_info(level)->spawn_object, maps[i].spawn, "%s", maps[i].map);
        actl_level_destroy(level);
    }
}

Test(roles, a_coin_block_is_a_block) {
    expect_map(MAP(OBJECTS("coinBricks", BOX("", "0"))
                       OBJECTS("a", BOX("type='CoinBlock'", "16") BOX("type='Coin'", "32"))),
               "....|....|##o.");
}

Test(roles, a_path_and_a_ledge_in_the_background_hold_nothing_up) {
    actl_level *level = load_text(
        MAP(TILESET(MARKED("0", "oneway", "true")) LAYER("Background", TOP)
                LAYER("Ground", "0,0,0,0, 0,0,0,0, 2,2,2,2") OBJECTS(
                    "Paths", "<object name='platform_1'><polyline points='0,8 64,8'/></object>")));
    cr_expect_eq(actl_level_get_info(level)->shape_count, 1);
    actl_level_destroy(level);
}

Test(roles, a_few_named_platforms_do_not_hide_the_ground_under_them) {
    const char *lone = "0,1,0,0, 0,0,0,0, 0,0,0,0";
    char map[512];
    snprintf(map, sizeof map, MAP(LAYER("Platforms", "%s") LAYER("Foreground", BOTTOM)), lone);
    expect_map(map, ".#..|....|####");
    expect_map(MAP(LAYER("Platforms", BOTTOM) LAYER("Foreground", TOP)), "....|....|####");
    expect_map(
        MAP(LAYER("Tiles", BOTTOM) OBJECTS("Moving Platforms", "<object width='12' height='16'/>")),
        "#...|....|####");
    expect_map(MAP(LAYER("Tiles", TOP) OBJECTS("Platforms", BOX("", "0") BOX("", "16"))),
               "....|....|##..");
}

Test(roles, a_layer_with_no_gaps_has_its_sky_opened) {
    expect_map(MAP(LAYER("World", "1,1,1,1, 1,3,1,1, 2,2,1,2")), "....|.#..|##.#");
    expect_map(MAP(LAYER("Background", "1,1,1,1, 1,1,1,1, 2,2,2,2")), "....|....|####");
    expect_map(MAP(LAYER("Ground", "1,1,1,1, 1,1,1,1, 1,1,1,1")), "####|####|####");
    expect_map(
        MAP(TILESET("<tile id='0' type='solid'/>") LAYER("Ground", "1,1,1,1, 1,1,1,1, 2,2,2,2")),
        "####|####|####");
}

Test(roles, each_guess_says_why_and_a_bare_map_is_warned_of) {
    pack files = pack_of(MAP(LAYER("Ladders", TOP)));
    actl_level *level = load_pack(&files, (actl_level_desc){0});
    const actl_level_guess *guess = actl_level_guess_at(level, 0);
    cr_expect(guess->role == ACTL_ROLE_LADDER && guess->layer == 0 && guess->count == 4);
    cr_expect_str_eq(guess->reason, "the layer's name 'Ladders'");
    cr_expect_not_null(strstr(files.warnings, "no solids"));
    cr_expect_not_null(strstr(files.warnings, "no spawn"));
    actl_level_destroy(level);
}

static void expect_overridden(const char *map, actl_role_override first, actl_role_override second,
                              const char *picture) {
    const actl_role_override overrides[] = {first, second};
    pack files = pack_of(map);
    actl_level *level =
        load_pack(&files, (actl_level_desc){.overrides = overrides,
                                            .override_count = second.selector ? 2 : 1});
    expect_picture(level, picture);
    actl_level_destroy(level);
}

Test(overrides, each_selector_beats_the_guess_and_the_later_wins) {
    const char *map = MAP(TILESET("<tile id='0' type='vine'/>" MARKED("1", "heat", "2.0") MARKED(
        "2", "heat", "0")) LAYER("Ground", "0,0,0,0, 0,0,0,0, 1,2,3,2147483652"));
    const actl_role_override none = {0};
    const actl_role_override ignore = {ACTL_ROLE_NONE, "layer: ground"};
    const actl_role_override vine = {ACTL_ROLE_LADDER, "class:Vine"};
    expect_overridden(map, ignore, vine, "....|....|H...");
    expect_overridden(map, vine, ignore, "....|....|....");
    expect_overridden(map, (actl_role_override){ACTL_ROLE_HAZARD, "prop:heat"}, none,
                      "....|....|#^##");
    expect_overridden(map, (actl_role_override){ACTL_ROLE_HAZARD, "prop:heat=2"},
                      (actl_role_override){ACTL_ROLE_ONEWAY, "gid:3-4"}, "....|....|#^--");
    char *ldtk = read_sample("ldtk");
    expect_overridden(ldtk, (actl_role_override){ACTL_ROLE_WATER, "int:3"}, none, "...H|^..H|##~~");
    actli_release(NULL, ldtk);
}

Test(overrides, choosing_the_solids_ends_the_search_for_them) {
    expect_overridden(MAP(LAYER("a", BOTTOM) LAYER("b", TOP)),
                      (actl_role_override){ACTL_ROLE_SOLID, "layer:b"}, (actl_role_override){0},
                      "####|....|....");
}

Test(overrides, a_faulty_selector_is_refused_and_an_idle_one_is_warned_of) {
    static const char *const faulty[] = {"ground", "layer:", "tile:3", "gid:7-2", "int:1.5", NULL};
    for (size_t i = 0; i < ACTLI_COUNT(faulty); i++) {
        cr_expect_eq(actl_level_check_selector(faulty[i], NULL), ACTL_ERROR_ARGUMENT);
    }
    pack files = pack_of(MAP(LAYER("Ground", BOTTOM)));
    const actl_role_override misspelt = {ACTL_ROLE_SOLID, "layer:Grund"};
    actl_level_destroy(
        load_pack(&files, (actl_level_desc){.overrides = &misspelt, .override_count = 1}));
    cr_expect_not_null(strstr(files.warnings, "matches nothing; did you mean 'Ground'"));
}

// Each way that Tiled and LDtk save a thing gives the same level.
#include "maps.h"

Test(formats, every_encoding_gives_the_same_cells) {
    actl_level *level = load_sample("encodings", NULL);
    cr_assert_eq(actl_level_get_info(level)->layer_count, 6);
    cr_assert_eq(actl_level_get_info(level)->shape_count, 6 * 3);
    for (size_t i = 0; i < 6 * 3; i++) {
        const actl_level_shape *shape = actl_level_shape_at(level, i);
        const actl_level_shape *first = actl_level_shape_at(level, i % 3);
        cr_expect_eq(actl_level_layer_at(level, i / 3)->count, 7);
        cr_expect_eq(shape->role, first->role);
        cr_expect_arr_eq(shape->points, first->points,
                         (size_t)first->point_count * sizeof *first->points);
    }
    expect_picture(level, "...H|.#.H|####");
    actl_level_destroy(level);
}

Test(formats, xml_and_json_give_the_same_level) {
    actl_level *xml = load_sample("tiled-xml", NULL);
    actl_level *json = load_sample("tiled-json", NULL);
    actl_level *other = load_sample("unnamed", NULL);
    cr_expect_eq(actl_level_get_info(xml)->hash, actl_level_get_info(json)->hash);
    cr_expect_neq(actl_level_get_info(xml)->hash, actl_level_get_info(other)->hash);
    actl_level_destroy(xml);
    actl_level_destroy(json);
    actl_level_destroy(other);
}

Test(formats, chunks_may_be_negative_and_merge_across_their_borders) {
    actl_level *level = load_sample("tiled-xml", NULL);
    const actl_level_shape *floor = shape_over(level, 0, 0.5F);
    const actl_level_layer *layer = actl_level_layer_at(level, 0);
    expect_point(floor->min, -2, 0);
    expect_point(floor->max, 2, 1);
    expect_point(actl_level_get_info(level)->size, 8, 4);
    cr_expect_eq(actl_level_get_info(level)->min.x, -2);
    cr_expect_eq(actl_level_get_info(level)->layer_count, 2, "image layers are left out");
    cr_expect_str_eq(layer->group, "World");
    cr_expect_eq(layer->count, 5);
    actl_level_destroy(level);
}

Test(formats, chunks_far_apart_cost_only_their_own_cells) {
    actl_level *level =
        load_text(MAP("<layer name='ground'><data encoding='csv'>"
                      "<chunk x='0' y='2' width='1' height='1'>1</chunk>"
                      "<chunk x='90000' y='90000' width='1' height='1'>1</chunk></data></layer>"));
    cr_expect_eq(role_at(level, 0.5F, 0.5F), ACTL_ROLE_SOLID);
    cr_expect_eq(role_at(level, 90000.5F, -89997.5F), ACTL_ROLE_SOLID);
    actl_level_destroy(level);
}

Test(formats, an_object_inherits_from_its_template_and_its_tile) {
    actl_level *level = load_sample("tiled-json", NULL);
    const actl_level_object *coin = actl_level_object_find(level, "first");
    cr_assert_not_null(coin);
    cr_expect(actl_level_object_is(coin, "COIN"));
    cr_expect_eq(coin->id, 6);
    cr_expect_eq(coin->role, ACTL_ROLE_PICKUP);
    expect_point(coin->position, 3.5, 3);
    cr_expect_eq(actl_level_number(coin->properties, "worth", 0), 5);
    cr_expect_eq(actl_level_number(coin->properties, "Shiny", 0), 1);
    cr_expect_eq(actl_level_number(coin->properties, "loot.gold", 0), 3);
    cr_expect_eq(actl_level_number(coin->properties, "route.1", 0), 7);
    cr_expect_eq(actl_level_number(coin->properties, "note", -1), -1);
    cr_expect_str_eq(actl_level_text(coin->properties, "note", ""), "two\nlines");
    cr_expect_eq(actl_level_property_count(coin->properties), 6);
    cr_expect_str_eq(actl_level_text(actl_level_get_info(level)->properties, "script", ""),
                     "intro.actl");
    actl_level_destroy(level);
}

Test(formats, a_solid_carries_its_material_and_its_travel) {
    actl_level *level = load_sample("tiled-xml", NULL);
    const actl_level_shape *lift = shape_over(level, 5, 1.75F);
    cr_expect_str_eq(actl_level_material_name(level, lift->material), "ice");
    expect_point(lift->travel, 2.5, 0);
    cr_expect_eq(lift->travel_ticks, 60);
    cr_expect_eq(actl_level_get_info(level)->max.x, 8.5F);
    actl_level_destroy(level);
}

Test(formats, a_tileset_that_is_not_where_it_is_named_is_sought_beside_the_map) {
    pack files = pack_of(MAP("<tileset firstgid='1' source='C:\\art\\set.tsx'/>" LAYER(
        "ground", BOTTOM)) "\n==> maps/set.tsx\n<tileset><tile id='0' type='ladder'/></tileset>");
    actl_level *level = load_pack(&files, (actl_level_desc){0});
    expect_picture(level, "....|....|HHHH");
    cr_expect_not_null(strstr(files.warnings, "using 'maps/set.tsx'"));
    actl_level_destroy(level);
}

Test(ldtk, the_default_level_is_the_first_with_a_spawn) {
    actl_level *level = load_sample("ldtk", NULL);
    const actl_level_info *info = actl_level_get_info(level);
    expect_picture(level, "...H|^..H|####");
    expect_point(info->spawn, 1.5, 1);
    expect_point(info->tile_pixels, 8, 8);
    cr_expect_eq(info->background, 0xff203040);
    cr_expect_str_eq(actl_level_text(info->properties, "music", ""), "drip");
    cr_expect_null(actl_level_property_find(info->properties, "unset"));
    cr_expect_str_eq(actl_level_material_name(level, shape_over(level, 3, 0.5F)->material), "ice");
    cr_expect_str_eq(actl_level_layer_at(level, 1)->kind, "tile");
    cr_expect_eq(actl_level_layer_at(level, 1)->count, 1, "stacked tiles are one cell");
    actl_level_destroy(level);
}

Test(ldtk, an_entity_has_its_pivot_its_offset_and_its_fields) {
    actl_level *level = load_sample("ldtk", "under/cave");
    const actl_level_object *bat = actl_level_object_find(level, "Bat");
    cr_assert_not_null(bat);
    expect_point(bat->min, 2.5, 1);
    cr_expect_eq(actl_level_number(bat->properties, "patrol.0.x", 0), 2);
    cr_expect_eq(actl_level_number(bat->properties, "patrol.0.y", 0), 2);
    actl_level_destroy(level);
}

Test(ldtk, a_level_is_chosen_by_name_among_several_worlds) {
    actl_level *level = load_sample("ldtk", "Cave");
    expect_picture(level, ".#");
    cr_expect_str_eq(actl_level_name_at(level, 1), "Under/Cave");
    cr_expect_null(actl_level_name_at(level, 2));
    actl_level_destroy(level);

    char *text = read_sample("ldtk");
    pack files = pack_of(text);
    actl_error error;
    cr_expect_null(pack_load(&files, (actl_level_desc){.level_name = "Cove"}, &error));
    cr_expect_eq(error.code, ACTL_ERROR_NOT_FOUND);
    cr_expect_not_null(strstr(error.message, "did you mean 'Cave'"), "%s", error.message);
    actli_release(NULL, text);
}

Test(ldtk, an_old_entity_has_its_definitions_pivot_and_size_and_tags_are_properties) {
    actl_level *level = load_text(
        "{\"defs\":{\"entities\":[{\"uid\":7,\"pivotX\":0.5,\"pivotY\":1,\"width\":16,\"height\":"
        "24}]},"
        "\"levels\":[{\"pxWid\":32,\"pxHei\":32,\"layerInstances\":[{\"__type\":\"Entities\","
        "\"__gridSize\":8,\"entityInstances\":[{\"__identifier\":\"Apple\",\"defUid\":7,"
        "\"px\":[16,32],\"__tags\":[\"collectible\"]}]}]}]}");
    const actl_level_object *apple = actl_level_object_at(level, 0);
    expect_point(apple->min, 1, 0);
    expect_point(apple->max, 3, 3);
    cr_expect_eq(actl_level_number(apple->properties, "collectible", 0), 1);
    cr_expect_eq(apple->role, ACTL_ROLE_PICKUP);
    actl_level_destroy(level);
}

Test(formats, json_strings_of_any_length_are_decoded) {
    actl_level *level = load_text(
        "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[],\"properties\":{"
        "\"\\u00e9\":\"\\t\", \"a long key, caf\\u00E9\":\"a\\/b \\\"\\\\\\\" \\uD83D\\ude00 "
        "\xe2\x82\xac\\\\\"}}");
    const actl_level_properties *properties = actl_level_get_info(level)->properties;
    cr_expect_str_eq(actl_level_text(properties, "\xc3\xa9", ""), "\t");
    cr_expect_str_eq(actl_level_text(properties, "a long key, caf\xc3\xa9", ""),
                     "a/b \"\\\" \xf0\x9f\x98\x80 \xe2\x82\xac\\");
    actl_level_destroy(level);
}

Test(formats, a_large_json_file_that_is_counted_first_is_then_read_whole) {
    enum { OBJECT_COUNT = 15000, OBJECT_BYTES = 300 };
    char *text = calloc(OBJECT_COUNT + 1, OBJECT_BYTES);
    int used = sprintf(text, "{\"width\":1,\"height\":1,\"tilewidth\":1,\"tileheight\":1,"
                             "\"layers\":[{\"type\":\"objectgroup\",\"objects\":[");
    for (int i = 1; i <= OBJECT_COUNT; i++) {
        used += sprintf(text + used, "%280s{\"id\":%d}%s", "", i, i < OBJECT_COUNT ? "," : "]}]}");
    }
    actl_level *level = load_text(text);
    cr_assert_eq(actl_level_get_info(level)->object_count, OBJECT_COUNT);
    cr_expect_eq(actl_level_object_at(level, OBJECT_COUNT - 1)->id, OBJECT_COUNT);
    actl_level_destroy(level);
    free(text);
}

// The tiles that a game is given to draw.
#include "maps.h"

typedef struct seen_tiles {
    size_t count;
    actl_level_tile tiles[32];
} seen_tiles;

static void collect(const actl_level_tile *tile, void *user) {
    seen_tiles *seen = user;
    cr_assert_lt(seen->count, ACTLI_COUNT(seen->tiles));
    seen->tiles[seen->count++] = *tile;
}

static seen_tiles look(const actl_level *level, float left, float bottom, float right, float top) {
    seen_tiles seen = {0};
    actl_level_visit_tiles(level, (actl_vec2){left, bottom}, (actl_vec2){right, top}, collect,
                           &seen);
    return seen;
}

Test(drawing, only_tiles_in_view_come_and_from_back_to_front) {
    static const char *const samples[] = {"tiled-xml", "tiled-json"};
    for (size_t i = 0; i < ACTLI_COUNT(samples); i++) {
        actl_level *level = load_sample(samples[i], NULL);
        const seen_tiles seen = look(level, 1.25F, 1.25F, 3.5F, 3.5F);
        cr_assert_eq(seen.count, 3);
        const actl_level_tile *slope = &seen.tiles[1];
        const actl_level_image *image = actl_level_image_at(level, (size_t)slope->image);
        cr_expect_eq(seen.tiles[0].layer, -1);
        cr_expect_str_eq(image->path, "sets/ground.png");
        cr_expect_eq(image->transparent, 0xffff00ff);
        cr_expect(slope->x == 19 && slope->y == 1 && slope->width == 16 && slope->height == 16);
        cr_expect_eq(slope->tint, 0x80ffffff);
        expect_point(slope->corners[0], 1, 2);
        expect_point(slope->corners[2], 2, 1);
        cr_expect(seen.tiles[2].object == 5 && seen.tiles[2].y == 19);
        actl_level_destroy(level);
    }
}

Test(drawing, a_parallax_image_lags_and_repeats) {
    actl_level *level = load_sample("tiled-xml", NULL);
    const seen_tiles seen = look(level, 100, 0, 106, 4);
    cr_assert_eq(seen.count, 2);
    expect_point(seen.tiles[0].corners[0], 99.5, 4);
    expect_point(seen.tiles[1].corners[0], 103.5, 4);
    actl_level_destroy(level);
}

Test(drawing, a_tall_tile_shows_where_only_its_top_is_in_view_and_a_hidden_layer_never) {
    actl_level *level = load_text(
        MAP("<tileset firstgid='1'><tile id='0'><image source='tree.png' width='16' height='48'/>"
            "</tile></tileset>" LAYER(
                "a", "0,0,0,0,0,0,0,0,2147483649,0,0,0") "<layer visible='0'><data>" TOP
                                                         "</data></layer>"));
    const seen_tiles seen = look(level, 0, 2.5F, 4, 3);
    cr_assert_eq(seen.count, 1);
    expect_point(seen.tiles[0].corners[0], 1, 3);
    actl_level_destroy(level);
}

Test(drawing, ldtk_draws_its_background_and_then_its_layers_from_the_last) {
    actl_level *level = load_sample("ldtk", NULL);
    const seen_tiles seen = look(level, 0, 0, 4, 3);
    cr_assert_eq(seen.count, 4);
    cr_expect_str_eq(actl_level_image_at(level, (size_t)seen.tiles[0].image)->path,
                     "maps/back.png");
    expect_point(seen.tiles[0].corners[2], 4, 0);
    expect_point(seen.tiles[2].corners[0], 1, 2);
    cr_expect_eq(seen.tiles[3].object, 1);
    actl_level_destroy(level);
}

Test(drawing, an_objects_opacity_multiplies_its_layers) {
    actl_level *level = load_text(
        MAP("<tileset firstgid='1'><image source='a.png' width='16' height='16'/></tileset>"
            "<objectgroup opacity='0.5'><object gid='1' y='16' opacity='0.5'/></objectgroup>"));
    const seen_tiles seen = look(level, 0, 0, 4, 3);
    cr_assert_eq(seen.count, 1);
    cr_expect_eq(seen.tiles[0].tint, 0x40ffffff);
    actl_level_destroy(level);
}

/// Expects a tile to cut `source` from its image and to cover `place`, both as x, y, width and
/// height in pixels.
static void expect_tile(const actl_level_tile *tile, const char *source, const char *place) {
    char found[64];
    snprintf(found, sizeof found, "%d,%d,%d,%d", tile->x, tile->y, tile->width, tile->height);
    cr_expect_str_eq(found, source);
    const actl_vec2 *corners = tile->corners;
    snprintf(found, sizeof found, "%g,%g,%g,%g", 16 * corners[0].x, 48 - 16 * corners[0].y,
             16 * (corners[2].x - corners[0].x), 16 * (corners[0].y - corners[2].y));
    cr_expect_str_eq(found, place);
}

/// Expects so many tiles in a view of the whole level and around it, checks the last, and frees it.
static void expect_tiles(actl_level *level, size_t count, const char *source, const char *place) {
    const seen_tiles seen = look(level, -4, -4, 8, 7);
    cr_assert_eq(seen.count, count, "%zu tiles for %s", seen.count, place);
    expect_tile(&seen.tiles[count - 1], source, place);
    actl_level_destroy(level);
}

#define SHEET(attributes)                                                                          \
    "<tileset firstgid='1' " attributes "><image source='a.png' width='64' "                       \
    "height='16'/></tileset>"

Test(drawing, the_render_order_says_which_cell_is_in_front) {
    static const char *const orders[][3] = {{"right-down", "48,0,16,16", "16,16,16,16"},
                                            {"right-up", "16,0,16,16", "16,0,16,16"},
                                            {"left-down", "32,0,16,16", "0,16,16,16"},
                                            {"left-up", "0,0,16,16", "0,0,16,16"}};
    for (size_t i = 0; i < ACTLI_COUNT(orders); i++) {
        expect_tiles(load_format("<map renderorder='%s' width='4' height='3' tilewidth='16' "
                                 "tileheight='16'>%s</map>",
                                 orders[i][0], SHEET("") LAYER("a", "1,2,0,0, 3,4,0,0, 0,0,0,0")),
                     4, orders[i][1], orders[i][2]);
    }
}

Test(drawing, a_tileset_may_keep_its_tiles_aspect) {
    expect_tiles(load_text(MAP(SHEET("fillmode='preserve-aspect-fit'") OBJECTS(
                     "a", "<object gid='1' y='16' width='64' height='16'/>"))),
                 1, "0,0,16,16", "24,0,16,16");
    expect_tiles(
        load_text(MAP(SHEET("fillmode='preserve-aspect-fit' tilerendersize='grid' tilewidth='32'")
                          LAYER("a", TOP))),
        4, "0,0,32,16", "48,4,16,8");
}

Test(drawing, objects_are_sorted_by_their_anchors) {
    expect_tiles(load_text(MAP(SHEET("objectalignment='topleft'") OBJECTS(
                     "a", "<object gid='2' y='8'/><object gid='1' width='16' height='48'/>"))),
                 2, "16,0,16,16", "0,8,16,16");
}

Test(drawing, an_entitys_tile_fills_it_as_its_mode_says) {
    static const struct {
        const char *mode;
        size_t count;
        const char *source, *place;
    } modes[] = {{"Stretch", 1, "0,0,16,16", "0,0,8,40"},
                 {"FitInside", 1, "0,0,16,16", "0,32,8,8"},
                 {"Repeat", 3, "0,0,8,8", "0,32,8,8"},
                 {"Cover", 1, "6,0,3,16", "0,0,8,40"},
                 {"FullSizeCropped", 1, "4,0,8,16", "0,24,8,16"},
                 {"FullSizeUncropped", 1, "0,0,16,16", "-4,24,16,16"},
                 {"NineSlice", 15, "14,13,2,3", "6,37,2,3"}};
    for (size_t i = 0; i < ACTLI_COUNT(modes); i++) {
        char definition[128];
        snprintf(definition, sizeof definition,
                 "`tileRenderMode`:`%s`,`nineSliceBorders`:[1,2,3,4]", modes[i].mode);
        const ldtk_parts parts = {
            .entity_definition = definition,
            .layer = "`__type`:`Entities`,`entityInstances`:[{`defUid`:1,`px`:[4,40],`__pivot`:[0."
                     "5,1],`width`:8,`height`:40,`__tile`:{`tilesetUid`:1,`w`:16,`h`:16}}]"};
        expect_tiles(load_ldtk(parts), modes[i].count, modes[i].source, modes[i].place);
    }
}

Test(drawing, an_ldtk_layer_places_tiles_by_its_pivot_and_scales_with_its_parallax) {
    static const char *const layers[][2] = {
        {"`tilePivotX`:1,`tilePivotY`:1", "0,0,32,32"},
        {"`parallaxFactorX`:0.5,`parallaxFactorY`:0.5", "24,20,16,16"},
        {"`parallaxFactorX`:0.5,`parallaxScaling`:false", "16,16,32,32"}};
    for (size_t i = 0; i < ACTLI_COUNT(layers); i++) {
        const ldtk_parts parts = {.tileset = "`tileGridSize`:32",
                                  .layer_definition = layers[i][0],
                                  .layer = "`__type`:`Tiles`,`gridTiles`:[{`px`:[16,16]}]"};
        expect_tiles(load_ldtk(parts), 1, "0,0,32,32", layers[i][1]);
    }
}

Test(drawing, a_repeated_ldtk_background_starts_at_its_pivot_and_ends_with_the_level) {
    const ldtk_parts parts = {.level = "`bgRelPath`:`b.png`,`bgPos`:`Repeat`,`bgPivotX`:0.5,`"
                                       "bgPivotY`:0,`__bgPos`:{`cropRect`:[0,0,32,32]}",
                              .layer = "`__type`:`Entities`"};
    expect_tiles(load_ldtk(parts), 6, "0,0,16,16", "48,32,16,16");
}

/// Expects the frames at 0, 0.1, 0.2 ... seconds to be those tiles of the sheet, and frees it.
static void expect_frames(actl_level *level, const char *wanted) {
    const seen_tiles seen = look(level, 0, 0, 4, 3);
    cr_assert_gt(seen.count, 0);
    char found[16] = "";
    for (size_t i = 0; wanted[i]; i++) {
        actl_level_tile tile = seen.tiles[0];
        actl_level_animate_tile(&tile, 0.1 * (double)i + 0.01);
        found[i] = (char)('0' + tile.x / 16);
    }
    cr_expect_str_eq(found, wanted);
    actl_level_destroy(level);
}

#define ANIMATED(frames)                                                                           \
    "<tileset firstgid='1'><image source='a.png' width='64' height='16'/>"                         \
    "<tile id='0'><animation>" frames "</animation></tile></tileset>"
#define TWO_FRAMES "<frame tileid='3' duration='100'/><frame tileid='1' duration='200'/>"

Test(drawing, cells_and_objects_show_their_frames_in_turn) {
    expect_frames(load_text(MAP(ANIMATED(TWO_FRAMES) LAYER("a", TOP))), "3113113");
    expect_frames(load_text(MAP(ANIMATED(TWO_FRAMES) OBJECTS("a", "<object gid='1' y='16'/>"))),
                  "3113113");
    expect_frames(load_text("{\"width\":1,\"height\":1,\"tilewidth\":16,\"tileheight\":16,"
                            "\"tilesets\":[{\"firstgid\":1,\"image\":\"a.png\",\"columns\":4,"
                            "\"tiles\":[{\"id\":0,\"animation\":[{\"tileid\":2,\"duration\":200},"
                            "{\"tileid\":0,\"duration\":100}]}]}],"
                            "\"layers\":[{\"type\":\"tilelayer\",\"data\":[1]}]}"),
                  "220220");
}

Test(drawing, an_animation_stops_on_a_frame_of_no_duration_and_leaves_out_a_faulty_one) {
    expect_frames(
        load_text(MAP(ANIMATED(TWO_FRAMES "<frame tileid='2' duration='0'/>") LAYER("a", TOP))),
        "3112222");
    expect_frames(load_text(MAP(ANIMATED("<frame tileid='x' duration='100'/>") LAYER("a", TOP))),
                  "000");
}

Test(drawing, a_layer_is_in_front_by_its_name_its_parallax_or_its_property) {
#define CELL "<data encoding='csv'>1,0,0,0,0,0,0,0,0,0,0,0</data></layer>"
#define MARK(value) "<properties><property name='foreground' value='" value "'/></properties>"
    static const struct {
        const char *layers;
        bool foreground;
    } cases[] = {
        {"<layer name='Foreground'>" CELL, true},
        {"<layer name='frontLayer2'>" CELL, true},
        {"<group name='FG'><layer name='leaves'>" CELL "</group>", true},
        {"<layer name='leaves' parallaxx='1.1'>" CELL, true},
        {"<layer name='leaves'>" MARK("true") CELL, true},
        {"<layer name='above'>" CELL "<layer name='leaves'>" CELL, true},
        {"<layer name='leaves'>" CELL, false},
        {"<layer name='frontier'>" CELL, false},
        {"<layer name='front ladders'>" CELL, false},
        {"<layer name='Foreground'>" MARK("false") CELL, false},
    };
    for (size_t i = 0; i < ACTLI_COUNT(cases); i++) {
        actl_level *level =
            load_format(MAP("%s%s"), SHEET("") "<layer name='ground'>" CELL, cases[i].layers);
        const seen_tiles seen = look(level, 0, 0, 4, 3);
        cr_expect_not(seen.tiles[0].foreground);
        cr_expect_eq(seen.tiles[seen.count - 1].foreground, cases[i].foreground, "%s",
                     cases[i].layers);
        actl_level_destroy(level);
    }
}

enum { IMAGE_BYTES = 40 };

static const void *read_image(const char *path, size_t *length, void *bytes) {
    *length = IMAGE_BYTES;
    return strcmp(path, "sky") == 0 ? bytes : NULL;
}

Test(drawing, an_image_layer_with_no_size_takes_that_of_its_file) {
    static char headers[][IMAGE_BYTES] = {
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\x20\0\0\0\x10",
        "GIF89a\x20\1\x10\0",
        "BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0\x20\1\0\0\xf0\xff\xff\xff",
        "\xff\xd8\xff\xc4\0\4..\xff\xff\xc2\0\x0b\x08\0\x10\1\x20",
    };
    static const char map[] = MAP("<imagelayer><image source='sky'/></imagelayer>");
    for (size_t i = 0; i < ACTLI_COUNT(headers); i++) {
        const actl_level_desc desc = {
            .data = map, .data_size = sizeof map - 1, .read = read_image, .user = headers[i]};
        expect_tiles(actl_level_load(&desc, NULL), 1, "0,0,288,16", "0,0,288,16");
    }
}

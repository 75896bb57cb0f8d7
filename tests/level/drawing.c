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

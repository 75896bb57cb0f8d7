// Where shapes end up, and that together they cover exactly what was drawn.
#include "ascii_level.h"
#include "maps.h"
#include "random.h"

#define SOLID(attributes, content)                                                                 \
    MAP(OBJECTS("things", "<object type='solid' " attributes ">" content "</object>"))

static void expect_bounds(const char *map, double left, double bottom, double right, double top) {
    actl_level *level = load_text(map);
    expect_point(actl_level_object_at(level, 0)->min, left, bottom);
    expect_point(actl_level_object_at(level, 0)->max, right, top);
    actl_level_destroy(level);
}

static double area_of(const actl_vec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += cross(points[0], points[i - 1], points[i]) / 2;
    }
    return area;
}

/// Also checks that each shape is strictly convex and counter-clockwise.
static double total_area(const actl_level *level) {
    double area = 0;
    bool convex = true;
    for (size_t i = 0; i < actl_level_get_info(level)->shape_count; i++) {
        const actl_level_shape *shape = actl_level_shape_at(level, i);
        const int32_t count = shape->point_count;
        for (int32_t p = 0; p < count; p++) {
            convex &= cross(shape->points[p], shape->points[(p + 1) % count],
                            shape->points[(p + 2) % count]) > 0;
        }
        area += area_of(shape->points, (size_t)count);
    }
    cr_assert(convex);
    return area;
}

Test(geometry, rotation_is_clockwise_about_the_objects_own_corner) {
    expect_bounds(SOLID("x='16' y='0' width='32' height='16' rotation='90'", ""), 0, 1, 1, 3);
    expect_bounds(SOLID("x='16' y='32' width='32' height='16' rotation='-90'", ""), 1, 1, 2, 3);
    expect_bounds(SOLID("x='0' y='0' width='16' height='0' rotation='390'", ""), 0, 2.5,
                  sqrt(3) / 2, 3);
}

Test(geometry, a_tile_object_hangs_from_its_bottom_left_unless_its_tileset_says_otherwise) {
    expect_bounds(MAP(TILESET("") OBJECTS("a", "<object gid='1' x='16' y='32'/>")), 1, 1, 2, 2);
    expect_bounds(MAP("<tileset firstgid='1' objectalignment='top'/>" OBJECTS(
                      "a", "<object gid='1' x='16' y='16' width='32' height='16'/>")),
                  0, 1, 2, 2);
}

Test(geometry, a_tile_is_a_metre_each_way_even_if_it_is_not_square) {
    expect_bounds("<map width='4' height='3' tilewidth='32' tileheight='8'>" OBJECTS(
                      "a", "<object x='32' y='8' width='64' height='8'/>") "</map>",
                  1, 1, 3, 2);
}

Test(geometry, a_tiles_shape_flips_diagonally_first) {
    // The shape is a small box near the top, and nearer still to the left.
    static const actl_vec2 middles[8] = {{1, 13},  {3, 15},  {1, 3},  {3, 1},
                                         {15, 13}, {13, 15}, {15, 3}, {13, 1}};
    for (unsigned flips = 0; flips < 8; flips++) {
        char map[512];
        snprintf(map, sizeof map,
                 MAP(TILESET("<tile id='0'><objectgroup><object x='0' y='2' width='2' height='2'/>"
                             "</objectgroup></tile>") LAYER("ground", "0,0,0,0,0,0,0,0,%u,0,0,0")),
                 flips << 29 | 1);
        actl_level *level = load_text(map);
        expect_point(actl_level_shape_at(level, 0)->min, (middles[flips].x - 1) / 16,
                     (middles[flips].y - 1) / 16);
        actl_level_destroy(level);
    }
}

Test(geometry, half_tiles_drawn_by_hand_merge_into_one_floor) {
    actl_level *level = load_text(
        MAP(TILESET("<tile id='0'><objectgroup><object x='0.2' y='8' width='15.6' height='8.1'/>"
                    "</objectgroup></tile>") LAYER("ground", BOTTOM)));
    cr_assert_eq(actl_level_get_info(level)->shape_count, 1);
    expect_point(actl_level_shape_at(level, 0)->min, 0, 0);
    expect_point(actl_level_shape_at(level, 0)->max, 4, 0.5);
    actl_level_destroy(level);
}

Test(geometry, a_slope_may_be_given_by_its_two_heights) {
    actl_level *level = load_sample("tiled-xml", NULL);
    cr_expect_eq(role_at(level, 1.5F, 1.2F), ACTL_ROLE_SOLID);
    cr_expect_eq(role_at(level, 1.5F, 1.3F), ACTL_ROLE_NONE);
    actl_level_destroy(level);
}

Test(geometry, blocks_merge_but_each_one_way_row_keeps_its_top) {
    actl_level *level = ascii_level("##--H~ \n"
                                    "##--H~~\n");
    cr_expect_eq(actl_level_get_info(level)->shape_count, 6);
    expect_point(shape_over(level, 0.5F, 0.5F)->max, 2, 2);
    expect_point(shape_over(level, 2.5F, 0.5F)->max, 4, 1);
    expect_point(shape_over(level, 4.5F, 0.5F)->max, 5, 2);
    expect_point(shape_over(level, 5.5F, 0.5F)->max, 6, 2);
    actl_level_destroy(level);
}

Test(geometry, merged_tiles_cover_each_cell_once) {
    enum { WIDTH = 9, HEIGHT = 7 };
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        char rows[(WIDTH + 1) * HEIGHT + 1] = "";
        char picture[sizeof rows] = "";
        const int kinds = 2 + random_below(&seed, 7);
        int occupied = 0;
        for (size_t i = 0; i + 1 < sizeof rows; i++) {
            const bool ends = i % (WIDTH + 1) == WIDTH;
            rows[i] = (char)(ends ? '\n' : "#.#~~H-^"[random_below(&seed, kinds)]);
            picture[i] = (char)(ends ? '|' : rows[i]);
            occupied += !ends && rows[i] != '.';
        }
        picture[sizeof picture - 2] = '\0';
        actl_level *level = ascii_level(rows);
        expect_picture(level, picture);
        cr_assert_eq(total_area(level), occupied, "seed %d", (int)round);
        actl_level_destroy(level);
    }
}

static bool outline_contains(const actl_level_object *object, actl_vec2 point) {
    bool inside = false;
    for (size_t i = 0; i < object->point_count; i++) {
        const actl_vec2 a = object->points[i];
        const actl_vec2 b = object->points[(i + 1) % object->point_count];
        inside ^= (a.y > point.y) != (b.y > point.y) && (cross(a, b, point) > 0) == (b.y > a.y);
    }
    return inside;
}

/// A band whose top and bottom wander on a coarse grid, so it has many points in line.
static actl_level *random_band(uint64_t *seed) {
    char object[2048];
    const int columns = 2 + random_below(seed, 20);
    const int way = random_chance(seed, 50) ? 1 : -1;
    int used = sprintf(object, "<object type='solid' rotation='%d'><polygon points='",
                       random_chance(seed, 50) ? 0 : random_below(seed, 360));
    for (int i = 0; i < 2 * columns; i++) {
        const int x = 16 * way * (i < columns ? i : 2 * columns - 1 - i);
        const int side = i < columns ? 16 : -16;
        for (int steps = 1 + random_below(seed, 2), y = 0, s = 0; s < steps; s++) {
            y = s ? y + side : side * (1 + random_below(seed, 3));
            used += sprintf(object + used, "%d,%d ", x, y);
        }
    }
    sprintf(object + used, "'/></object>");
    return ascii_level_with(" \n", object);
}

Test(geometry, convex_pieces_fill_a_concave_polygon_exactly) {
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        actl_level *level = random_band(&seed);
        const actl_level_object *band = actl_level_object_at(level, 0);
        cr_assert_float_eq(total_area(level), fabs(area_of(band->points, band->point_count)), 1e-3,
                           "seed %d", (int)round);
        bool agrees = true;
        for (int probe = 0; probe < 50; probe++) {
            const actl_vec2 point = {random_between(&seed, band->min.x, band->max.x),
                                     random_between(&seed, band->min.y, band->max.y)};
            agrees &=
                outline_contains(band, point) == (shape_over(level, point.x, point.y) != NULL);
        }
        cr_assert(agrees, "seed %d", (int)round);
        actl_level_destroy(level);
    }
}

Test(geometry, round_shapes_are_nearly_their_true_area) {
    actl_level *ellipse = load_text(SOLID("width='64' height='32'", "<ellipse/>"));
    actl_level *capsule = load_text(SOLID("width='64' height='32'", "<capsule/>"));
    cr_expect_float_eq(total_area(ellipse), 6.283, 0.17);
    cr_expect_float_eq(total_area(capsule), 7.142, 0.09);
    actl_level_destroy(ellipse);
    actl_level_destroy(capsule);
}

Test(geometry, a_polyline_is_thin_and_never_above_its_line) {
    actl_level *level = load_text(SOLID("y='32'", "<polyline points='64,0 32,-16 16,-16 16,0'/>"));
    cr_expect_eq(actl_level_get_info(level)->shape_count, 3);
    cr_expect_eq(role_at(level, 1.5F, 1.99F), ACTL_ROLE_SOLID);
    cr_expect_eq(role_at(level, 3, 1.49F), ACTL_ROLE_SOLID);
    cr_expect_eq(role_at(level, 1, 1.5F), ACTL_ROLE_SOLID);
    cr_expect_eq(role_at(level, 3, 1.501F), ACTL_ROLE_NONE);
    cr_expect_lt(total_area(level), 0.15);
    actl_level_destroy(level);
}

Test(geometry, a_polygon_that_crosses_itself_keeps_its_outline_and_says_so) {
    pack files = pack_of(SOLID("", "<polygon points='0,0 32,32 32,0 0,32'/>"));
    actl_level *level = load_pack(&files, (actl_level_desc){0});
    cr_expect_eq(actl_level_get_info(level)->shape_count, 4);
    cr_expect_not_null(strstr(files.warnings, "crosses itself"));
    actl_level_destroy(level);
}

static void expect_found_spawn(const char *rows, double x, double y) {
    actl_level *level = ascii_level(rows);
    cr_expect_eq(actl_level_get_info(level)->spawn_object, -1);
    expect_point(actl_level_get_info(level)->spawn, x, y);
    actl_level_destroy(level);
}

Test(spawn, without_one_the_player_gets_room_to_move_away_from_hazards_and_water) {
    expect_found_spawn("##########\n"
                       "#        #\n"
                       "#^~      #\n"
                       "##########\n",
                       4.5, 1);
}

Test(spawn, a_cramped_cave_is_better_than_its_roof) {
    expect_found_spawn("#####\n"
                       "## ##\n"
                       "#####\n",
                       2.5, 1);
}

Test(spawn, a_sprite_is_lifted_out_of_its_floor_but_a_spawn_point_is_not) {
    actl_level *sprite =
        ascii_level_with(" \n \n#\n", "<object name='hero' y='4' width='16' height='32'/>");
    actl_level *point = ascii_level_with(" \n \n#\n", "<object type='spawn' x='8' y='36'/>");
    expect_point(actl_level_get_info(sprite)->spawn, 0.5, 1);
    expect_point(actl_level_get_info(point)->spawn, 0.5, 0.75);
    actl_level_destroy(sprite);
    actl_level_destroy(point);
}

static void expect_moved_spawn(const char *object, double x, double y, const char *warning) {
    char map[512];
    snprintf(map, sizeof map,
             MAP(TILESET("") LAYER("ground", "0,0,0,0, 1,0,0,0, 1,1,0,0") OBJECTS("a", "%s")),
             object);
    pack files = pack_of(map);
    actl_level *level = load_pack(&files, (actl_level_desc){0});
    expect_point(actl_level_get_info(level)->spawn, x, y);
    cr_expect(warning ? strstr(files.warnings, warning) != NULL : files.warning_count == 0, "%s",
              files.warnings);
    actl_level_destroy(level);
}

Test(spawn, a_guessed_one_that_cannot_be_played_moves_to_the_nearest_floor) {
    expect_moved_spawn("<object name='hero' x='8' y='48'/>", 1.5, 1, "inside a solid");
    expect_moved_spawn("<object name='hero' x='56' y='16'/>", 1.5, 1, "nothing below it");
    expect_moved_spawn("<object name='hero' x='24' y='8'/>", 1.5, 2.5, NULL);
    expect_moved_spawn("<object type='spawn' x='56' y='16'/>", 3.5, 2, NULL);
    expect_moved_spawn("<object type='spawn' x='48' width='16' height='16'/>", 1.5, 1, "nothing");
}

Test(geometry, an_old_tile_layer_may_be_moved_by_whole_tiles) {
    expect_map(
        MAP("<layer name='ground' x='1' y='2' width='2' height='1'><data>1,1</data></layer>"),
        "....|....|.##.");
}

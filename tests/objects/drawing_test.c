// What a renderer is told of a level that has changed.
#include "yard.h"

enum { WIDTH = 8, HEIGHT = 3 };

typedef struct picture {
    char rows[HEIGHT * (WIDTH + 1) + 1];
} picture;

/// Draws a tile as its number in the tileset.
static void paint(const actl_level_tile *tile, void *user) {
    const int column = (int)roundf(tile->corners[0].x);
    const int row = HEIGHT - (int)roundf(tile->corners[0].y);
    cr_assert(column >= 0 && column < WIDTH && row >= 0 && row < HEIGHT);
    ((picture *)user)->rows[row * (WIDTH + 1) + column] = (char)('0' + tile->x / 16);
}

static void assert_drawn(const play *run, float fraction, const char *expected) {
    picture drawn = {"        |        |        |"};
    actl_stage_visit_tiles(run->stage, (actl_vec2){0, 0}, (actl_vec2){WIDTH, HEIGHT}, fraction,
                           paint, &drawn);
    cr_assert_str_eq(drawn.rows, expected);
}

Test(drawing, removed_tiles_go_copies_come_and_objects_are_where_they_are_now) {
    play run = start_yard("\nP  ~~\n####",
                          "<object gid='8' type='solid' name='far' x='1600' y='16'/>", NULL, "");
    assert_drawn(&run, 1, "        |   66   |0000    |");
    assert_ok(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){3.5F, 1.5F}, false));
    assert_ok(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){2.5F, 0.5F}, false));
    add(&run, (actl_object_desc){.like_tile = &(actl_vec2){3.5F, 1.5F}, .position = {7.5F, 0}});
    add(&run, (actl_object_desc){.like = actl_level_object_find(run.level, "far"),
                                 .position = {7.5F, 2}});
    const size_t far = object_named(&run, "far");
    assert_ok(actl_stage_move_object(run.stage, far, (actl_vec2){1.5F, 2}, 0));
    assert_ok(actl_stage_move_object(run.stage, far, (actl_vec2){5.5F, 2}, 1));
    play_step(&run);
    assert_drawn(&run, 0.5F, "   7   7|    6   |00 0   6|");
    assert_ok(actl_stage_remove_object(run.stage, far));
    assert_drawn(&run, 1, "       7|    6   |00 0   6|");
    play_end(&run);
}

Test(drawing, a_hidden_collision_layer_takes_the_art_with_it_and_leaves_the_background) {
    char *text =
        replaced(yard_text("\nP\n###", ""), "<layer name='ground'>",
                 "<layer name='background'><data encoding='csv'>0,0,0,0,0,0,0,9,0</data></layer>"
                 "<layer name='art'><data encoding='csv'>0,0,0,0,0,0,8,8,8</data></layer>"
                 "<layer name='collision' visible='0'>");
    play run = play_start(load_text(text), (actl_stage_desc){0}, "");
    assert_ok(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){1.5F, 0.5F}, false));
    assert_drawn(&run, 1, "        |        |787     |");
    play_end(&run);
}

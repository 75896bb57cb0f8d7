#include "harness.h"
#include "scenery/doors.h"

#include <SDL_image.h>
#include <actionctl/objects.h>
#include <criterion/criterion.h>
#include <stdio.h>

TestSuite(view, .init = harness_begin, .fini = harness_end);

static const char *const PICTURED_BLOCK =
    "<object id='3' type='solid' gid='1' x='160' y='144' width='48' height='48'/>";

static colour colour_at(app *app, vec2 metres) {
    app_paint(app);
    SDL_RenderFlush(app->display.renderer);
    const SDL_Surface *picture = app->display.surface;
    const vec2 share = view_from_level(&app->view, metres);
    cr_assert(contains(box_at(0, 0, 0.99f, 0.99f), share));
    const Uint32 *row = (const Uint32 *)picture->pixels + (size_t)(share.y * (float)picture->h) *
                                                              (size_t)picture->pitch / sizeof *row;
    return row[(size_t)(share.x * (float)picture->w)] << 8 | 255;
}

/// A green tile, whose top left quarter is red.
static void write_art(void) {
    SDL_Surface *art = SDL_CreateRGBSurfaceWithFormat(0, 16, 16, 32, SDL_PIXELFORMAT_RGB888);
    SDL_FillRect(art, NULL, 0x00ff00);
    SDL_FillRect(art, &(SDL_Rect){0, 0, 8, 8}, 0xff0000);
    cr_assert_eq(IMG_SavePNG(art, scratch("art.png")), 0);
    SDL_FreeSurface(art);
}

Test(view, a_map_is_drawn_with_its_own_image) {
    write_art();
    app *app = START(flat_map(PICTURED_BLOCK));
    cr_assert_eq(colour_at(app, xy(10.5f, 3.5f)), 0xff0000FF);
    cr_assert_eq(colour_at(app, xy(12.5f, 1.5f)), 0x00ff00FF);
}

/// The block, as a picture or as a shape, moves up by 3 m, gets a copy, and is then removed.
static void expect_changes_to_show(colour block) {
    app *app = START(flat_map(PICTURED_BLOCK));
    actl_stage *stage = app->session->stage;
    const size_t index = 2;
    const actl_object_desc copy = {.like = actl_stage_object_at(stage, index),
                                   .position = {16.5f, 1}};
    cr_assert(actl_stage_move_object(stage, index, xy(11.5f, 4), 0) == ACTL_OK &&
              actl_stage_add_object(stage, &copy, NULL, NULL) == ACTL_OK);
    run(app, 2);
    cr_expect_neq(colour_at(app, xy(11.9f, 1.95f)), block);
    cr_expect_eq(colour_at(app, xy(11.9f, 4.95f)), block);
    cr_expect_eq(colour_at(app, xy(16.9f, 1.95f)), block);
    cr_assert_eq(actl_stage_remove_object(stage, index), ACTL_OK);
    cr_expect_neq(colour_at(app, xy(11.9f, 4.95f)), block);
}

Test(view, moved_added_and_removed_objects_are_drawn_as_they_are_now) {
    expect_changes_to_show(EARTH);
    write_art();
    expect_changes_to_show(0x00ff00FF);
}

Test(view, a_tile_that_is_dug_out_of_a_wall_leaves_a_hole) {
    app *app = START(scratch_write(
        "map.tmx",
        "<map orientation='orthogonal' width='5' height='5' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' tilewidth='8' tileheight='8'/><layer name='ground'>"
        "<data encoding='csv'>0,0,0,0,0, 0,0,1,1,1, 0,0,1,1,1, 0,0,1,1,1, 1,1,1,1,1"
        "</data></layer><objectgroup><object type='spawn' x='4' y='32'/></objectgroup>"
        "</map>"));
    const vec2 middle = {3.5f, 2.85f};
    cr_assert_eq(colour_at(app, middle), EARTH);
    cr_assert_eq(actl_stage_enable_tile(app->session->stage, NULL, middle, false), ACTL_OK);
    cr_expect_neq(colour_at(app, middle), EARTH);
    cr_expect_eq(colour_at(app, moved(middle, 0.9f, 0)), EARTH);
}

Test(view, the_picture_follows_the_player_into_the_next_room_and_back_in_a_rewind) {
    char text[512];
    for (int i = 0; i < 2; i++) {
        snprintf(
            text, sizeof text,
            "<map orientation='orthogonal' width='40' height='10' tilewidth='1' tileheight='1'>"
            "<objectgroup><object type='solid' x='0' y='9' width='40' height='1'/>%s"
            "</objectgroup></map>",
            i == 0 ? "<object type='spawn' x='38' y='9'/>"
                   : "<object type='solid' x='6' y='6' width='3' height='3'/>");
        scratch_write(i == 0 ? "a.tmx" : "b.tmx", text);
    }
    app *app = START(scratch_write("w.world", "{\"maps\":[{\"fileName\":\"a.tmx\",\"x\":0,\"y\":0},"
                                              "{\"fileName\":\"b.tmx\",\"x\":40,\"y\":0}]}"));
    const actl_level *first = app->view.room;
    app_paint(app);
    cr_expect_geq(app->view.shapes.count, 2, "its floor, and the start of the next room's");
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 30);
    cr_assert(app->view.room != first && player_feet(app).x < 3);
    cr_expect_eq(colour_at(app, xy(7.9f, 1.95f)), EARTH);
    key(app, SDL_SCANCODE_R, true);
    run(app, 25);
    app_paint(app);
    cr_expect(app->view.room == first && contains(app->view.shown, player_feet(app)));
}

static const puppet *players_figure(app *app) {
    return characters_find(&app->view.characters, actl_stage_find(app->session->stage, "player"));
}

Test(view, an_action_is_drawn_in_the_pose_that_it_names) {
    const char *text = "moveset m extends basic {\n"
                       "  adhoc scoot { priority 61  on grab  ticks 30  pose slide }\n"
                       "  adhoc lift { layer arms  on shoot  ticks 30  pose carry }\n"
                       "}\n";
    app *app = START(flat_map(""), "--moveset", scratch_write("m.actl", text));
    tap(app, SDL_SCANCODE_F);
    run(app, 10);
    cr_expect(players_figure(app)->pose.hands[0].y > 0.3f && players_figure(app)->pose.lean > 0);
    tap(app, SDL_SCANCODE_V);
    run(app, 10);
    cr_expect_lt(players_figure(app)->pose.lean, -0.9f);
}

static app *start_with_colour_key(const char *key) {
    char map[1024];
    snprintf(map, sizeof map,
             "<map orientation='orthogonal' width='40' height='10' tilewidth='16' tileheight='16'>"
             "<tileset firstgid='1' name='art' tilewidth='16' tileheight='16' tilecount='1' "
             "columns='1'><image source='art.bmp' trans='%s' width='16' height='16'/></tileset>"
             "<objectgroup><object id='2' type='spawn' x='80' y='144'><point/></object>%s"
             "</objectgroup></map>",
             key, PICTURED_BLOCK);
    return START(scratch_write("map.tmx", map));
}

Test(view, a_colour_key_leaves_out_exactly_its_colour_from_an_indexed_image) {
    SDL_Surface *art = SDL_CreateRGBSurfaceWithFormat(0, 16, 16, 8, SDL_PIXELFORMAT_INDEX8);
    SDL_SetPaletteColors(art->format->palette, &(SDL_Color){255, 0, 0, 255}, 0, 1);
    cr_assert_eq(SDL_SaveBMP(art, scratch("art.bmp")), 0);
    SDL_FreeSurface(art);
    cr_assert_eq(colour_at(start_with_colour_key("fe0000"), xy(11.5f, 2.5f)), 0xff0000FF);
    cr_assert_neq(colour_at(start_with_colour_key("ff0000"), xy(11.5f, 2.5f)), 0xff0000FF);
}

Test(view, a_map_whose_image_is_missing_is_drawn_as_shapes) {
    app *app = START(flat_map(PICTURED_BLOCK));
    cr_assert_eq(app->view.tiles.missing, 1);
    cr_assert_eq(colour_at(app, xy(11.5f, 1.95f)), EARTH);
}

Test(view, a_crowd_of_thousands_is_drawn_in_a_few_batches) {
    app *app = START(flat_map(""), "--moveset", "basic", "--crowd", "3000");
    run(app, 2);
    app_paint(app);
    cr_assert_eq(app->view.characters.actor_count, 3001);
    cr_assert_leq(app->view.batches, 8);
    cr_assert_gt(app->session->step_seconds, 0);
}

Test(view, the_camera_keeps_to_a_view_and_clear_of_the_ladder) {
    app *app =
        START(flat_map("<object id='3' type='view' x='160' y='0' width='320' height='160'/>"),
              "--spawn", "12,1");
    run(app, 90);
    app_paint(app);
    cr_assert_float_eq(view_from_level(&app->view, xy(20, 1)).x, 0.5, 0.01);
    tap(app, SDL_SCANCODE_TAB);
    app_paint(app);
    const float free_share = 1 - LADDER_WIDTH / app->hud.size.x;
    cr_assert_float_eq(view_from_level(&app->view, xy(20, 1)).x, free_share / 2, 0.01);
}

Test(view, an_actor_is_drawn_between_its_last_two_places) {
    app *app = START(flat_map(""), "--moveset", "basic");
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 10);
    const actl_stage *stage = app->session->stage;
    cr_assert_float_eq(actl_stage_draw_position(stage, actl_stage_find(stage, "player"), 0.25f).x,
                       5.925, 1e-3);
}

Test(view, text_wraps_within_its_width_in_any_script) {
    app *app = START(flat_map(""));
    if (!app->display.fonts) {
        cr_skip_test("there is no system font");
    }
    canvas_begin(&app->display.canvas, app->display.renderer);
    const pen pen = {&app->display.canvas, app->display.fonts};
    const text_style style = {.size = 10, .paint = WHITE, .max_width = 80};
    const float line = text_wrap(pen, xy(0, 0), style, "one", 0).y;
    const char *texts[] = {"several short words that need more than one line",
                           "ОченьДлинноеСловоБезЕдиногоПробела", "one\n\nthree"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const vec2 size = text_wrap(pen, xy(0, 0), style, texts[i], 7);
        cr_assert_leq(size.x, style.max_width + 1, "%s", texts[i]);
        cr_assert_gt(size.y, 2.5f * line, "%s", texts[i]);
    }
}

Test(view, a_foreground_tile_hides_the_player_and_plays_its_frames) {
    write_art();
    const char *format =
        "<map orientation='orthogonal' width='40' height='10' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='8' tileheight='8'>"
        "<image source='art.png' width='16' height='16'/><tile id='0'><animation>"
        "<frame tileid='0' duration='200'/><frame tileid='1' duration='200'/></animation></tile>"
        "</tileset><objectgroup><object type='solid' y='144' width='640' height='16'/>"
        "<object type='spawn' x='80' y='144'/></objectgroup><objectgroup name='%s'>"
        "<object gid='1' x='64' y='144' width='32' height='32'/></objectgroup></map>";
    char text[1024];
    const vec2 chest = {5, 1.45f};
    snprintf(text, sizeof text, format, "leaves");
    cr_expect_neq(colour_at(START(scratch_write("map.tmx", text)), chest), 0xff0000FF);
    snprintf(text, sizeof text, format, "foreground");
    app *app = START(scratch_write("map.tmx", text));
    cr_expect_eq(colour_at(app, chest), 0xff0000FF);
    run(app, 15);
    cr_expect_eq(colour_at(app, chest), 0x00ff00FF);
}

Test(view, doors_and_keys_are_known_by_whole_words) {
    app *app = START(flat_map("<object id='3' name='RedDoor2'/><object id='4' type='boss gate'/>"
                              "<object id='5' name='outdoors'/><object id='6' name='gold_key'/>"
                              "<object id='7' name='monkey'/>"));
    const actl_level *level = app->view.room;
    for (size_t i = 2; i < 7; i++) {
        cr_expect_eq(is_door(actl_level_object_at(level, i), NULL), i < 4, "object %zu", i);
        cr_expect_eq(is_key(actl_level_object_at(level, i), NULL), i == 5, "object %zu", i);
    }
}

Test(view, tiles_on_a_layer_named_for_doors_are_drawn_as_a_door) {
    static const char *const names[] = {"Walls", "Walls and doors", "Doors"};
    colour seen[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char map[512];
        snprintf(map, sizeof map,
                 "<map width='3' height='2' tilewidth='16' tileheight='16'><tileset firstgid='1'/>"
                 "<layer name='Ground'><data encoding='csv'>0,0,0,1,1,1</data></layer>"
                 "<layer name='%s'><data encoding='csv'>0,0,1,0,0,0</data></layer></map>",
                 names[i]);
        app *app = START(scratch_write("doors.tmx", map), "--solid", "gid:1-1", "--spawn", "0.5,1");
        seen[i] = colour_at(app, xy(2.5f, 1.4f));
    }
    cr_expect_eq(seen[1], seen[0]);
    cr_expect_neq(seen[2], seen[0]);
}

// Single tiles that are removed, brought back and copied.
#include "random.h"
#include "yard.h"

#define ROCK "P\n########\n########\n########\n########\n########"

Test(tiles, any_set_of_tiles_can_be_missing_from_a_block) {
    enum { WIDTH = 8, HEIGHT = 5 };
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard(ROCK, "", backend_at(i), "");
        bool missing[WIDTH * HEIGHT] = {0};
        uint64_t seed = i;
        for (int change = 0; change < 200; change++) {
            const int cell = random_below(&seed, WIDTH * HEIGHT);
            const div_t at = div(cell, WIDTH);
            missing[cell] = random_chance(&seed, 60);
            assert_ok(actl_stage_enable_tile(
                run.stage, NULL, (actl_vec2){(float)at.rem + 0.3F, (float)at.quot + 0.9F},
                !missing[cell]));
            for (int other = 0; other < WIDTH * HEIGHT; other++) {
                const div_t place = div(other, WIDTH);
                if (is_solid_at(&run, (float)place.rem + 0.5F, (float)place.quot + 0.5F) ==
                    missing[other]) {
                    cr_assert_fail("change %d, cell %d", change, other);
                }
            }
        }
        play_end(&run);
    }
}

Test(tiles, the_player_falls_through_a_tile_that_is_removed) {
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard(ROCK, "", backend_at(i), "");
        play_to(&run, 5);
        assert_ok(actl_stage_enable_tile(run.stage, "Ground", (actl_vec2){0.5F, 4.5F}, false));
        play_to(&run, 60);
        assert_near(play_body(&run).position.y, 4);
        play_end(&run);
    }
}

Test(tiles, a_ladder_that_loses_a_tile_has_a_top_on_each_piece) {
    play run = start_yard("H\nH\nH\nH\nH P\n###", "", NULL, "");
    assert_ok(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){0.5F, 3.5F}, false));
    assert_ok(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){0.5F, 4.5F}, false));
    const float tops[] = {6, 3};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(actl_stage_teleport(run.stage, run.player, (actl_vec2){0.5F, tops[i] + 0.8F}));
        play_to(&run, actl_stage_tick(run.stage) + 40);
        assert_near(play_body(&run).position.y, tops[i]);
    }
    play_end(&run);
}

Test(tiles, a_slope_is_copied_with_its_outline_and_a_floor_as_one_tile) {
    play run = start_yard("\n\nP /\n##########", "", NULL, "");
    add(&run, (actl_object_desc){.like_tile = &(actl_vec2){2.5F, 1.5F}, .position = {5.5F, 1}});
    add(&run, (actl_object_desc){.like_tile = &(actl_vec2){2.5F, 0.5F}, .position = {8.5F, 2}});
    cr_assert(is_solid_at(&run, 5.8F, 1.2F) && !is_solid_at(&run, 5.2F, 1.8F));
    cr_assert(is_solid_at(&run, 8.5F, 2.5F) && !is_solid_at(&run, 7.5F, 2.5F));
    play_end(&run);
}

Test(tiles, a_full_pool_or_a_missing_tile_changes_nothing_and_bricks_need_no_room) {
    play run = play_start(load_text(yard_text("P ~~~\n#####", "")),
                          (actl_stage_desc){.spare_tiles = 1}, "");
    assert_ok(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){3.5F, 0.5F}, false));
    assert_ok(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){3.5F, 0.5F}, false));
    const uint64_t hash = actl_stage_hash(run.stage);
    cr_assert_eq(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){1.5F, 0.5F}, false),
                 ACTL_ERROR_CAPACITY);
    cr_assert_eq(actl_stage_enable_tile(run.stage, NULL, (actl_vec2){1.5F, 1.5F}, false),
                 ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(actl_stage_enable_tile(run.stage, "sky", (actl_vec2){1.5F, 0.5F}, false),
                 ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(actl_stage_hash(run.stage), hash);
    for (int x = 2; x < 5; x++) {
        assert_ok(
            actl_stage_enable_tile(run.stage, NULL, (actl_vec2){(float)x + 0.5F, 1.5F}, false));
    }
    play_end(&run);
}

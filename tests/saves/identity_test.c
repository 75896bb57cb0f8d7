// A save loads in its own level, wherever that is and however it was patched, and in no other.
#include "draft.h"

static bool loads(actl_level *saved_in, actl_level *loaded_in) {
    const actl_stage_desc desc = {.moveset_name = "basic"};
    play run = play_start(saved_in, desc, "0 +right");
    play other = play_start(loaded_in, desc, "");
    play_to(&run, 5);
    const bytes save = save_of(run.stage);
    const uint64_t hash = actl_stage_hash(other.stage);
    actl_error error;
    const bool loaded = actl_stage_load(other.stage, save.data, save.size, &error) == ACTL_OK;
    if (!loaded) {
        cr_assert_not_null(strstr(error.message, "another level"), "%s", error.message);
        cr_assert_eq(actl_stage_hash(other.stage), hash);
    }
    free(save.data);
    play_end(&run);
    play_end(&other);
    return loaded;
}

static bool draft_loads(const draft *saved_in, const draft *loaded_in) {
    return loads(draft_level(saved_in), draft_level(loaded_in));
}

static draft furnished(void) {
    draft map = draft_start();
    draft_add(&map, "pickup", 8, 2, 1, 1);
    draft_add(&map, "checkpoint", 20, 2, 1, 2);
    return map;
}

Test(identity, a_game_that_has_moved_loads_its_own_save_patched_or_not) {
    const draft map = furnished();
    draft moved = map;
    moved.path = "/opt/game-1.1/one.tmx";
    cr_assert(draft_loads(&map, &moved));
    moved.things[moved.count - 1].x += 5;
    moved.below = 3;
    draft_add(&moved, "hazard", 30, 2, 1, 1);
    cr_assert(draft_loads(&map, &moved));
}

Test(identity, a_level_from_the_same_template_in_another_folder_is_refused) {
    const draft map = furnished();
    draft other = draft_start();
    other.path = "world2/one.tmx";
    draft_add(&other, "hazard", 14, 2, 3, 1);
    draft_add(&other, "pickup", 33, 4, 1, 1);
    cr_assert_not(draft_loads(&map, &other));
}

Test(identity, another_level_at_the_same_path_is_refused) {
    const draft map = furnished();
    draft other = {.path = map.path};
    draft_add(&other, "spawn", 9, 9, 0, 0);
    draft_add(&other, "solid", 0, 0, 20, 9);
    cr_assert_not(draft_loads(&map, &other));
    cr_assert_not(draft_loads(&other, &map));
}

Test(identity, a_level_that_stays_where_it_was_may_have_everything_moved) {
    const draft map = furnished();
    draft patched = map;
    for (int i = 0; i < patched.count; i++) {
        patched.things[i].y += 1;
    }
    cr_assert(draft_loads(&map, &patched));
}

Test(identity, a_save_id_overrules_names_and_contents) {
    draft map = furnished();
    map.save_id = "forest";
    draft other = {.path = "woods.tmx", .save_id = "forest"};
    draft_add(&other, "solid", 0, 0, 20, 1);
    cr_assert(draft_loads(&map, &other));
    other = map;
    other.save_id = "swamp";
    cr_assert_not(draft_loads(&map, &other));
}

static actl_level *level_of(const char *path, const char *text) {
    const actl_level_desc desc = {.path = path, .data = text, .data_size = strlen(text)};
    return actl_level_load(&desc, NULL);
}

static actl_level *tile_level(const char *path, const char *rows) {
    char *text = ascii_level_text(rows, "", "");
    actl_level *level = level_of(path, text);
    free(text);
    return level;
}

Test(identity, levels_of_tiles_are_told_apart_by_their_ground) {
    const char *first = "    --   --     \nP      #    ^   \n#####  ####### #";
    const char *patch = "    --   --   - \nP      #        \n#####  ####### #";
    const char *other = "  -    ---      \nP   ^      ##   \n### ##### ######";
    cr_assert(loads(tile_level("a/one.tmx", first), tile_level("b/one.tmx", patch)));
    cr_assert_not(loads(tile_level("a/one.tmx", first), tile_level("b/one.tmx", other)));
}

static actl_level *ldtk_level(const char *path, const char *name, const char *iid, int coin_x) {
    char text[1024];
    (void)snprintf(
        text, sizeof text,
        "{\"jsonVersion\":\"1.5.3\",\"defs\":{},\"levels\":[{\"identifier\":\"%s\",\"iid\":\"%s\","
        "\"pxWid\":160,\"pxHei\":32,\"layerInstances\":[{\"__identifier\":\"Entities\","
        "\"__type\":\"Entities\",\"__gridSize\":16,\"entityInstances\":["
        "{\"__identifier\":\"Solid\",\"iid\":\"a\",\"px\":[0,16],\"width\":160,\"height\":16},"
        "{\"__identifier\":\"Pickup\",\"iid\":\"b\",\"px\":[%d,0],\"width\":16,\"height\":16}]}]}]"
        "}",
        name, iid, coin_x);
    return level_of(path, text);
}

Test(identity, an_ldtk_level_goes_by_its_iid) {
    cr_assert(loads(ldtk_level("a.ldtk", "One", "x", 96), ldtk_level("b.ldtk", "Uno", "x", 112)));
    cr_assert_not(
        loads(ldtk_level("a.ldtk", "One", "x", 96), ldtk_level("a.ldtk", "One", "y", 96)));
}

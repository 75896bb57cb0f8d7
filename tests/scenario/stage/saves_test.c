// Scenes on a stage through saves, rollback, reloads and failing allocations.
#include "on_stage.h"

#include "counting_allocator.h"

#include <actionctl/stage_brains.h>

TestSuite(saves, .init = scratch_enter, .fini = scratch_leave);

static const stage_setup busy = {
    .script = "scenario main = sequence(lock_input(), say(\"player\", \"Well?\"),"
              " enqueue(\"q\", loop(2, request(\"guard\", \"jump\"), wait(20))),"
              " parallel(walk_to(\"player\", 7, 1), camera_to(\"guard\", 20)),"
              " dialogue(\"d\", state(\"s\", option(\"a\", \"A\", sequence(request(\"player\", "
              "\"attack\"),"
              "  give(\"player\", \"key\"), end_dialogue())))), walk_to(\"player\", 9, 1))",
    .rows = "  P #           \n################",
    .objects = "<object type='actor' name='guard' x='200' y='16'><point/></object>",
    .input = "3 +confirm\n3 +jump\n100 choose 0\n125 skip\n130 +right"};

Test(saves, a_save_on_any_tick_goes_on_exactly) {
    play run = play_script(busy);
    play other = play_script(busy);
    check_saves(&run, &other, 140);
    cr_expect(play_flag(&other, "player", "key") == 1 && play_body(&other).position.x > 9);
    play_end(&run);
    play_end(&other);
}

Test(saves, a_rollback_on_any_tick_goes_on_exactly) {
    play run = play_script(busy);
    check_sync(&run, 140);
    cr_expect_eq(play_flag(&run, "player", "key"), 1);
    play_end(&run);
}

Test(saves, a_scene_outlasts_an_edit_of_its_script_and_later_ones_are_new) {
    play run = play_script((stage_setup){
        .script = "scenario main = sequence(walk_to(\"player\", 5, 1), add(\"old\"))"});
    play_to(&run, 10);
    const bytes save = save_of(run.stage);
    write_text("scenes.actl", "scenario main = wait(");
    cr_expect_eq(actl_stage_reload(run.stage, "scenes.actl", NULL), ACTL_ERROR_FORMAT);
    write_text("scenes.actl", "scenario main = sequence(wait(1), wait(1), wait(1), add(\"new\"))");
    const size_t capacity = actl_script_capacity(actl_stage_script(run.stage));
    cr_assert_eq(actl_stage_reload(run.stage, "scenes.actl", NULL), ACTL_OK);
    cr_expect_eq(actl_script_capacity(actl_stage_script(run.stage)), capacity);
    play_scene(&run, "main");
    play_to(&run, 50);
    cr_expect(play_flag(&run, NULL, "old") == 1 && play_flag(&run, NULL, "new") == 1);

    load_into(run.stage, save);
    play_to(&run, 50);
    cr_expect(play_flag(&run, NULL, "old") == 1 && play_flag(&run, NULL, "new") == 0);
    free(save.data);
    play_end(&run);
}

static void bless(const actl_call *call) {
    actl_stage *stage = actl_call_stage(call);
    actl_stage_teleport(stage, actl_stage_find(stage, "player"), *(actl_vec2 *)call->user);
}

Test(saves, each_allocation_may_fail_in_making_a_stage_with_a_step_of_the_games) {
    write_text("scenes.actl", "scenario main = bless()");
    actl_level *level = ascii_level(FLOOR);
    const actl_stage_script_desc scripting = {
        .steps = &(actl_step_desc){.name = "bless", .start = bless}, .step_count = 1};
    actl_vec2 shrine = {9, 1};
    bool made = false;
    for (long fail_at = 1; !made; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        actl_error error;
        actl_stage *stage =
            actl_stage_create(&(actl_stage_desc){.level = level,
                                                 .moveset_name = "basic",
                                                 .script = "scenes.actl",
                                                 .start = "main",
                                                 .scripting = &scripting,
                                                 .user = &shrine,
                                                 .allocator = counting_allocator(&count)},
                              &error);
        made = stage != NULL;
        cr_assert(!made || count.calls < fail_at, "a failure was missed");
        cr_assert(made || error.code == ACTL_ERROR_MEMORY, "%s", error.message);
        if (made) {
            actl_actor_info player;
            actl_stage_step(stage);
            actl_stage_actor(stage, actl_stage_find(stage, "player"), &player);
            cr_expect_eq(player.body.position.x, 9);
        }
        actl_stage_destroy(stage);
        cr_assert_eq(count.live, 0);
    }
    actl_level_destroy(level);
}

/// An LDtk level with a trigger at x = 5 and one at x = 10, after whatever `first` holds.
static play play_ldtk(const char *first, const char *input) {
    static const char trigger[] =
        "{\"__identifier\":\"Trigger\",\"iid\":\"%s\",\"__pivot\":[0,1],\"width\":16,"
        "\"height\":16,\"px\":[%d,16],\"fieldInstances\":[{\"__identifier\":\"scenario\","
        "\"__value\":\"%s\"}]}";
    char triggers[2][256];
    (void)snprintf(triggers[0], sizeof triggers[0], trigger, "t1", 80, "gold");
    (void)snprintf(triggers[1], sizeof triggers[1], trigger, "t2", 160, "key");
    char text[2048];
    (void)snprintf(
        text, sizeof text,
        "{\"jsonVersion\":\"1.5.3\",\"defs\":{\"layers\":[],\"entities\":[],\"tilesets\":[]},"
        "\"levels\":[{\"identifier\":\"L\",\"iid\":\"l\",\"pxWid\":256,\"pxHei\":32,"
        "\"layerInstances\":[{\"__identifier\":\"E\",\"__type\":\"Entities\",\"__cWid\":16,"
        "\"__cHei\":2,\"__gridSize\":16,\"entityInstances\":[%s%s,%s,"
        "{\"__identifier\":\"Spawn\",\"iid\":\"s\",\"__pivot\":[0.5,1],\"width\":16,"
        "\"height\":16,\"px\":[32,16]},"
        "{\"__identifier\":\"Solid\",\"iid\":\"f\",\"__pivot\":[0,0],\"width\":256,"
        "\"height\":16,\"px\":[0,16]}]}]}]}",
        first, triggers[0], triggers[1]);
    write_text("level.ldtk", text);
    write_text("scenes.actl", "scenario gold = add(\"gold\")\nscenario key = add(\"key\")");
    return play_start(load_level("level.ldtk"),
                      (actl_stage_desc){.moveset_name = "basic", .script = "scenes.actl"}, input);
}

Test(saves, a_spent_trigger_stays_spent_and_no_other_when_a_patch_renumbers_them) {
    static const char input[] = "0 +right\n95 -right\n95 +left";
    play run = play_ldtk("{\"__identifier\":\"Bush\",\"iid\":\"b\",\"__pivot\":[0,1],"
                         "\"width\":16,\"height\":16,\"px\":[0,16]},",
                         input);
    play_to(&run, 50);
    const bytes save = save_of(run.stage);
    play patched = play_ldtk("", input);
    load_into(patched.stage, save);
    play_to(&patched, 180);
    cr_expect_lt(play_body(&patched).position.x, 4.5F);
    cr_expect(play_flag(&patched, NULL, "gold") == 1 && play_flag(&patched, NULL, "key") == 1);
    free(save.data);
    play_end(&run);
    play_end(&patched);
}

/// The guard's level object names `brain`, and the imp's names none.
static play play_guarded(const char *brain) {
    char objects[384];
    (void)snprintf(objects, sizeof objects,
                   "<object id='8' type='actor' name='guard' x='200' y='16'><point/><properties>"
                   "<property name='brain' value='%s'/></properties></object>"
                   "<object id='9' type='actor' name='imp' x='100' y='16'><point/></object>",
                   brain);
    char *map = ascii_level_text(FLOOR, objects, "");
    write_text("level.tmx", map);
    free(map);
    write_text("a.brain", "states:{a} state:a");
    write_text("b.brain", "states:{b} state:b");
    write_text("c.brain", "states:{c} state:c");
    return play_start(load_level("level.tmx"), (actl_stage_desc){.moveset_name = "basic"}, "");
}

static void give_brain(const play *run, const char *actor, const char *file) {
    cr_assert_eq(actl_stage_set_brain(run->stage, actl_stage_find(run->stage, actor), file, NULL),
                 ACTL_OK);
}

static const char *state_of(const play *run, const char *actor) {
    const char *state = actl_stage_brain_state(run->stage, actl_stage_find(run->stage, actor));
    return state ? state : "none";
}

Test(saves, a_brain_that_the_game_gave_or_took_away_is_so_in_a_new_stage) {
    play run = play_guarded("a.brain");
    play other = play_guarded("a.brain");
    give_brain(&run, "imp", "b.brain");
    give_brain(&run, "imp", "c.brain");
    give_brain(&run, "guard", NULL);
    check_saves(&run, &other, 3);
    cr_expect_str_eq(state_of(&other, "imp"), "c");
    cr_expect_str_eq(state_of(&other, "guard"), "none");
    play_end(&run);
    play_end(&other);
}

Test(saves, a_brain_that_play_left_alone_follows_a_patch) {
    static const char *const patches[][3] = {
        {"a.brain", "b.brain", "b"}, {"", "b.brain", "b"}, {"a.brain", "", "none"}};
    for (size_t i = 0; i < sizeof patches / sizeof *patches; i++) {
        play run = play_guarded(patches[i][0]);
        play_to(&run, 3);
        const bytes save = save_of(run.stage);
        play patched = play_guarded(patches[i][1]);
        load_into(patched.stage, save);
        play_step(&patched);
        cr_expect_str_eq(state_of(&patched, "guard"), patches[i][2]);
        free(save.data);
        play_end(&run);
        play_end(&patched);
    }
}

Test(saves, an_actor_whose_given_brain_is_deleted_takes_its_objects) {
    play run = play_guarded("a.brain");
    play other = play_guarded("a.brain");
    give_brain(&run, "guard", "b.brain");
    const bytes save = save_of(run.stage);
    cr_assert_eq(remove("b.brain"), 0);
    load_into(other.stage, save);
    play_step(&other);
    cr_expect_str_eq(state_of(&other, "guard"), "a");
    free(save.data);
    play_end(&run);
    play_end(&other);
}

// The files in version1/ were written by the first release, and every later one must open them.
#include <actionctl/mover.h>
#include <actionctl/navigation.h>
#include <actionctl/rooms.h>
#include <actionctl/sim.h>
#include <actionctl/stage_brains.h>
#include <actionctl/stage_combat.h>

#include "counting_allocator.h"
#include "describe.h"
#include "scenes.h"
#include "scratch.h"

#define FOLDER "tests/stage/version1/"

static const actl_stage_desc thief = {.moveset_name = FOLDER "thief.actl"};

static bool is_enabled(const play *run, const char *name) {
    size_t index = 0;
    while (strcmp(actl_level_object_at(run->level, index)->name, name) != 0) {
        index++;
    }
    actl_object_state state;
    return actl_stage_object(run->stage, index, &state) == ACTL_OK && state.enabled;
}

Test(version_1, the_save_opens_on_either_back_end_and_everything_in_it_goes_on) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        actl_stage_desc desc = thief;
        desc.physics = backend_at(backend);
        play run = play_start(load_level(FOLDER "vault.tmx"), desc, "");
        actl_error error;
        cr_assert_eq(actl_stage_load_file(run.stage, FOLDER "vault.save", &error), ACTL_OK, "%s",
                     error.message);
        const actl_actor guard = actl_stage_find(run.stage, "guard");
        const actl_actor cat = actl_stage_find(run.stage, "cat");
        cr_assert_eq(actl_stage_tick(run.stage), 60);
        cr_assert_float_eq(play_body(&run).position.x, 6.5, 0.001);
        cr_assert_float_eq(play_actor(&run, run.player).home.x, 4, 0.001);
        cr_assert_not(is_enabled(&run, "coin"));
        cr_assert_str_eq(actl_stage_projectile_at(run.stage, 0)->kind, "dart");
        cr_assert_eq(actl_stage_route_status(run.stage, cat), ACTL_ROUTE_MOVING);

        play_to(&run, 70);
        cr_assert_str_eq(play_action(&run), "attack");
        cr_assert_str_eq(actl_stage_brain_state(run.stage, guard), "awake");
        play_step(&run);
        cr_assert_str_eq(play_action(&run), "idle");
        cr_assert_gt(play_until(&run, ACTL_EVENT_SCENARIO_END, 120), 85);
        cr_assert_not_null(play_event(&run, ACTL_EVENT_EMIT, "escaped"));
        play_to(&run, 240);
        cr_assert_str_eq(actl_stage_brain_state(run.stage, guard), "bored");
        cr_assert_float_eq(play_actor(&run, cat).body.position.x, 11, 0.2);
        play_end(&run);
    }
}

static play open_save(actl_level *level, const actl_backend *physics, const char *path,
                      const char *input) {
    const play run = play_start(level, (actl_stage_desc){.physics = physics}, input);
    actl_error error;
    cr_assert_eq(actl_stage_load_file(run.stage, path, &error), ACTL_OK, "%s", error.message);
    return run;
}

static void check_state(const play *run, const char *path) {
    char *expected = read_file(path, NULL);
    char *found = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&found, &size);
    describe_stage(out, run->stage);
    cr_assert_eq(fclose(out), 0);
    cr_assert_str_eq(found, expected, "%s differs from:\n%s", path, found);
    free(found);
    free(expected);
}

Test(version_1, the_demos_saves_hold_all_that_they_held_and_go_on_as_version_2) {
    static const char *const files[][2] = {
        {FOLDER "demo/intro.save", FOLDER "demo/intro.txt"},
        {FOLDER "demo/dialogue.save", FOLDER "demo/dialogue.txt"},
        {FOLDER "demo/swim.save", FOLDER "demo/swim.txt"},
        {FOLDER "demo/boss.save", FOLDER "demo/boss.txt"},
    };
    const actl_stage_desc desc = {.physics = backend_at(0)};
    play run = play_start(load_level(FOLDER "demo/levels/demo.tmx"), desc, "");
    play other = play_start(load_level(FOLDER "demo/levels/demo.tmx"), desc, "");
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        cr_assert_eq(actl_stage_load_file(run.stage, files[i][0], NULL), ACTL_OK);
        check_state(&run, files[i][1]);
        check_saves(&run, &other, actl_stage_tick(run.stage) + 10);
    }
    play_end(&run);
    play_end(&other);
}

Test(version_1, crates_a_route_and_the_games_own_setting_come_back_in_an_ldtk_level) {
    play run =
        open_save(load_level(FOLDER "cellar.ldtk"), box2d_or_skip(), FOLDER "cellar.save", "");
    check_state(&run, FOLDER "cellar.txt");
    play_end(&run);
}

/// A level, with one piece of its text replaced by another of the same length.
static actl_level *edited_level(const char *path, const char *before, const char *after) {
    size_t size = 0;
    char *text = read_file(path, &size);
    char *place = strstr(text, before);
    cr_assert(place != NULL && strlen(before) == strlen(after));
    memcpy(place, after, strlen(before));
    actl_level *level =
        actl_level_load(&(actl_level_desc){.path = path, .data = text, .data_size = size}, NULL);
    free(text);
    return level;
}

Test(version_1, an_ldtk_save_keeps_its_coin_taken_and_its_trigger_spent_through_a_patch) {
    play run = open_save(edited_level(FOLDER "cellar.ldtk", "[56,80]", "[40,80]"), backend_at(0),
                         FOLDER "cellar.save", "90 -right\n90 +left\n100 +jump");
    const actl_actor cat = actl_stage_find(run.stage, "cat");
    actl_combatant fighter;
    cr_assert_eq(actl_stage_get_combatant(run.stage, cat, &fighter), ACTL_OK);
    cr_assert_float_eq(fighter.contact_damage, 2, 0);
    cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){7, 1}), ACTL_OK);
    play_to(&run, 300);
    cr_assert_lt(play_body(&run).position.x, 2);
    cr_assert(run.counts[ACTL_EVENT_TRIGGER_ENTER] == 1 && run.counts[ACTL_EVENT_PICKUP] == 0);
    cr_assert_not(is_enabled(&run, "coin"));
    cr_assert_float_eq(actl_runner_get(actl_stage_runner(run.stage), "player", "gold"), 1, 0);
    cr_assert_eq(actl_stage_route_status(run.stage, cat), ACTL_ROUTE_ARRIVED);
    play_end(&run);
}

Test(version_1, a_tiled_save_follows_its_checkpoint_by_id) {
    actl_level *level = edited_level(FOLDER "vault.tmx", "\"flag\" x=\"56", "\"flag\" x=\"72");
    play run = play_start(level, thief, "");
    cr_assert_eq(actl_stage_load_file(run.stage, FOLDER "vault.save", NULL), ACTL_OK);
    cr_assert_float_eq(play_actor(&run, run.player).home.x, 5, 0.001);
    cr_assert_float_eq(play_body(&run).position.x, 6.5, 0.001);
    cr_assert_str_eq(play_action(&run), "attack");
    cr_assert_not(is_enabled(&run, "coin"));
    play_end(&run);
}

Test(version_1, a_level_that_gives_the_saves_ids_to_other_things_is_refused) {
    const char *text = "<map orientation='orthogonal' width='9' height='9' tilewidth='16' "
                       "tileheight='16'><objectgroup><object id='1' type='spawn' x='8' y='8'/>"
                       "<object id='5' type='pickup' name='key' x='9' y='9' width='8' height='8'/>"
                       "</objectgroup></map>";
    const actl_level_desc level = {.path = "vault.tmx", .data = text, .data_size = strlen(text)};
    play run = play_start(actl_level_load(&level, NULL), thief, "");
    actl_error error;
    cr_assert_eq(actl_stage_load_file(run.stage, FOLDER "vault.save", &error), ACTL_ERROR_FORMAT);
    cr_assert_not_null(strstr(error.message, "another level"), "%s", error.message);
    play_end(&run);
}

static bytes read_save(const char *path) {
    bytes save;
    save.data = (uint8_t *)read_file(path, &save.size);
    return save;
}

Test(version_1, a_controller_and_a_mover_go_on_with_their_jump) {
    const bytes saved_controller = read_save(FOLDER "parts/controller.save");
    const bytes saved_mover = read_save(FOLDER "parts/mover.save");
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    actl_controller *controller = actl_controller_create(hero, NULL);
    actl_mover mover;
    cr_assert_eq(
        actl_controller_load(hero, controller, saved_controller.data, saved_controller.size, NULL),
        ACTL_OK);
    cr_assert_eq(actl_mover_load(&mover, saved_mover.data, saved_mover.size, NULL), ACTL_OK);
    cr_assert_str_eq(actl_get_active(hero, controller, 0).name, "rise");
    cr_assert_eq(actl_get_active(hero, controller, 0).frame, 3);
    cr_assert_float_eq(actl_get_state(controller)->body.velocity.y, 14.4, 0.001);
    cr_assert_float_eq(actl_get_number(hero, controller, actl_find_number(hero, "health")), 2, 0);
    cr_assert(actl_mover_inside(&mover, 7));

    actl_world *world = actl_world_create(NULL, NULL);
    actl_body body;
    cr_assert_eq(actl_move(&mover, world, NULL, &(actl_output){.velocity = {6, 0}}, &body, NULL),
                 ACTL_OK);
    cr_assert_float_eq(body.position.x, 3.76667, 0.001);
    cr_assert_float_eq(body.position.y, 1.26111, 0.001);
    const actl_intent dash = {.held = ACTL_BUTTON_DASH};
    actl_output output;
    cr_assert_eq(
        actl_step(hero, controller, &(actl_input){.intent = &dash, .body = &body}, &output, NULL),
        ACTL_OK);
    cr_assert_str_neq(actl_get_active(hero, controller, 0).name, "dash"); // It was switched off.
    actl_world_destroy(world);
    actl_controller_destroy(hero, controller);
    actl_moveset_destroy(hero);
    free(saved_controller.data);
    free(saved_mover.data);
}

Test(version_1, a_runner_finishes_its_scene) {
    const bytes save = read_save(FOLDER "parts/runner.save");
    actl_script *script = actl_script_create(&(actl_script_desc){0}, NULL);
    actl_runner *runner = actl_runner_create(script, 0, NULL);
    cr_assert_eq(actl_runner_load(script, runner, save.data, save.size, NULL), ACTL_OK);
    actl_scene_view view;
    actl_runner_view(runner, &view);
    cr_assert_str_eq(view.text, "Halt!");
    for (uint32_t tick = 10; tick <= 30; tick++) {
        cr_assert_float_eq(actl_runner_get(runner, NULL, "keys"), 2, 0);
        cr_assert_eq(actl_runner_step(script, runner, tick, NULL, NULL), ACTL_OK);
    }
    cr_assert_float_eq(actl_runner_get(runner, NULL, "keys"), 5, 0);
    actl_runner_destroy(script, runner);
    actl_script_destroy(script);
    free(save.data);
}

static actl_sim *create_sim(const char *const *arguments, size_t count, actl_allocator allocator,
                            actl_error *error) {
    const actl_sim_desc desc = {
        .arguments = arguments,
        .argument_count = count,
        .stage = &(actl_stage_desc){.allocator = allocator},
    };
    return actl_sim_create(&desc, error);
}

Test(version_1, the_recording_plays_with_its_settings) {
    const char *arguments[] = {"--input", FOLDER "vault.rec"};
    actl_error error;
    actl_sim *sim = create_sim(arguments, 2, (actl_allocator){0}, &error);
    cr_assert_eq(actl_sim_open(sim, &error), ACTL_OK, "%s", error.message);

    cr_assert_eq(actl_sim_ticks(sim), 141);
    play run = {.stage = actl_sim_stage(sim), .input = actl_sim_replay(sim)};
    run.player = actl_stage_find(run.stage, "player");
    play_to(&run, 96);
    cr_assert_str_eq(play_action(&run), "jump");
    cr_assert_float_eq(play_body(&run).velocity.y, 10, 0.51);
    cr_assert(play_body(&run).position.x > 5.45 && play_body(&run).position.x < 5.95);
    play_to(&run, 145);
    cr_assert_str_eq(play_action(&run), "hurt");
    cr_assert_eq(run.counts[ACTL_EVENT_SCENARIO_END], 1);
    actl_sim_destroy(sim);
}

Test(version_1, a_recording_in_a_project_of_two_levels_plays_in_one_as_it_did) {
    const char *arguments[] = {"--input", FOLDER "house.rec"};
    actl_sim *sim = create_sim(arguments, 2, (actl_allocator){0}, NULL);
    cr_assert_eq(actl_sim_open(sim, NULL), ACTL_OK);
    play run = {.stage = actl_sim_stage(sim), .input = actl_sim_replay(sim)};
    run.player = actl_stage_find(run.stage, "player");
    play_to(&run, 90);
    cr_expect_float_eq(play_body(&run).position.x, 12.1667, 0.001);
    cr_expect_float_eq(play_body(&run).position.y, -11.88, 0.001);
    actl_sim_destroy(sim);
}

Test(version_1, a_save_in_the_second_level_of_a_project_opens_there) {
    play run =
        play_start(load_level(FOLDER "house.ldtk"), (actl_stage_desc){0}, "30 -right\n30 +left");
    cr_assert_eq(actl_stage_load_file(run.stage, FOLDER "house.save", NULL), ACTL_OK);
    actl_object_state pickup;
    cr_expect_str_eq(actl_level_room_name(actl_stage_level(run.stage)), "Yard");
    cr_expect(actl_stage_object(run.stage, 1, &pickup) == ACTL_OK && !pickup.enabled);
    cr_expect_float_eq(play_body(&run).position.x, 4.1667, 0.001);
    cr_assert_geq(play_until(&run, ACTL_EVENT_ROOM, 100), 0);
    cr_expect_str_eq(actl_level_room_name(actl_stage_level(run.stage)), "Hall");
    play_end(&run);
}

Test(memory, each_failed_allocation_of_a_run_with_a_recording_and_a_save_is_an_error) {
    const char *arguments[] = {"--input", FOLDER "vault.rec", "--load", FOLDER "vault.save"};
    bool opened = false;
    for (long fail_at = 1; !opened; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        actl_error error = {0};
        actl_sim *sim = create_sim(arguments, 4, counting_allocator(&count), &error);
        opened = sim != NULL && actl_sim_open(sim, &error) == ACTL_OK;
        actl_sim_destroy(sim);
        if (count.live != 0 ||
            (opened ? count.calls >= fail_at : error.code != ACTL_ERROR_MEMORY)) {
            cr_assert_fail("allocation %ld: %ld leaked; %s", fail_at, count.live, error.message);
        }
    }
}

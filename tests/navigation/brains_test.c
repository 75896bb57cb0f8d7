// Brains on a stage: the stock words, the demo's files, saves and hot reload.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): it is for mkstemp.
#include "courses.h"

#include <actionctl/stage_brains.h>
#include <unistd.h>

#define DEMO_BRAIN(name) "demo/data/brains/" name ".brain"

static actl_actor add_thinker(play *run, actl_vec2 feet, const char *file) {
    const actl_actor actor =
        actl_stage_spawn(run->stage, &(actl_actor_desc){.position = feet}, NULL);
    actl_error error;
    cr_assert_eq(actl_stage_set_brain(run->stage, actor, file, &error), ACTL_OK, "%s",
                 error.message);
    return actor;
}

static float x_of(const play *run, actl_actor actor) {
    return play_actor(run, actor).body.position.x;
}

static void expect_patrol(const char *rows, float left, float right) {
    play run = start_with(
        ascii_level_with(rows, "<object id='90' name='beetle' type='actor' x='112' y='32'><point/>"
                               "<properties><property name='moveset' value='hero'/>"
                               "<property name='brain' value='" DEMO_BRAIN(
                                   "patroller") "'/>"
                                                "</properties></object>"),
        "basic", "");
    const actl_actor beetle = actl_stage_find(run.stage, "beetle");
    float least = 7;
    float most = 7;
    for (int tick = 0; tick < 500; tick++) {
        play_step(&run);
        least = fminf(least, x_of(&run, beetle));
        most = fmaxf(most, x_of(&run, beetle));
    }
    cr_expect(least > left && least < left + 1.5F, "%g", least);
    cr_expect(most < right && most > right - 1.5F, "%g", most);
    play_end(&run);
}

Test(stage_brains, the_patroller_turns_at_walls_ledges_and_hazards_but_not_slopes) {
    expect_patrol("   #\nP  #\n##############\n", 4, 14);
    expect_patrol("            /\\\nP  ^       /##\\   #\n###################\n", 4, 18);
}

Test(stage_brains, the_chaser_waits_until_it_sees_and_then_finds_a_way) {
    play run = start_with(ascii_level("      #\n      #\n      #\n P    #\n##########  ######\n"),
                          "basic", "");
    const actl_actor imp = add_thinker(&run, (actl_vec2){9, 1}, DEMO_BRAIN("chaser"));
    play_to(&run, 60);
    cr_assert_str_eq(actl_stage_brain_state(run.stage, imp), "lurk");
    actl_stage_teleport(run.stage, run.player, (actl_vec2){16, 1});
    play_to(&run, 260);
    cr_assert_str_eq(actl_stage_brain_state(run.stage, imp), "hunt");
    cr_assert_float_eq(x_of(&run, imp), 16, 0.6);
    actl_stage_teleport(run.stage, run.player, (actl_vec2){1, 1});
    play_to(&run, 500);
    cr_assert_str_eq(actl_stage_brain_state(run.stage, imp), "lurk");
    cr_assert_float_eq(x_of(&run, imp), 9, 0.1);
    play_end(&run);
}

Test(stage_brains, the_ranged_enemy_turns_and_hits_the_player) {
    play run = start_with(ascii_level("\n P\n############\n"), "hero", "");
    add_thinker(&run, (actl_vec2){8, 1}, DEMO_BRAIN("ranged"));
    play_to(&run, 100);
    cr_assert_eq(run.counts[ACTL_EVENT_HIT], 1);
    play_end(&run);
}

Test(stage_brains, the_companion_follows_but_goes_where_it_is_sent) {
    play run = start_with(ascii_level("\n P\n####################\n"), "basic", "0 target 15 1");
    const actl_actor friend = add_thinker(&run, (actl_vec2){1, 1}, DEMO_BRAIN("companion"));
    play_to(&run, 200);
    cr_assert_float_eq(x_of(&run, friend), 13, 0.6);
    actl_stage_goto(run.stage, friend, (actl_vec2){6, 1});
    play_to(&run, 600);
    cr_assert_float_eq(x_of(&run, friend), 6, 0.05);
    play_end(&run);
}

static char scratch[] = "/tmp/actionctl-brain-XXXXXX";

static void make_scratch(void) {
    cr_assert_eq(close(mkstemp(scratch)), 0);
}

static void remove_scratch(void) {
    cr_assert_eq(remove(scratch), 0);
}

static void write_brain(const char *text) {
    FILE *file = fopen(scratch, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TestSuite(brain_files, .init = make_scratch, .fini = remove_scratch);

Test(brain_files, a_reload_keeps_the_state_and_a_broken_one_keeps_the_brain) {
    play run = start_with(ascii_level("P\n##########\n"), "basic", "");
    write_brain("states:{a b} state:a transitions: state:b condition:true state:b");
    const actl_actor actor = add_thinker(&run, (actl_vec2){3, 1}, scratch);
    play_to(&run, 5);
    cr_assert_str_eq(actl_stage_file_at(run.stage, 0), scratch);

    write_brain("states:{b} methods:{wakl} state:b methods_in_process:{wakl}");
    actl_error error;
    cr_assert_eq(actl_stage_reload(run.stage, scratch, &error), ACTL_ERROR_FORMAT);
    cr_assert_str_eq(error.message, "the game binds no method 'wakl'; did you mean 'walk'?");
    play_to(&run, 10);

    write_brain("states:{c b} methods:{walk} state:c state:b methods_in_process:{walk}");
    cr_assert_eq(actl_stage_reload(run.stage, scratch, &error), ACTL_OK);
    play_to(&run, 20);
    cr_assert_str_eq(actl_stage_brain_state(run.stage, actor), "b");
    cr_assert_float_eq(x_of(&run, actor), 4, 0.02);
    play_end(&run);
}

Test(brain_files, a_save_goes_by_the_name_of_the_state) {
    static char save[1 << 16];
    play runs[2];
    actl_actor actor = 0;
    for (int i = 0; i < 2; i++) {
        write_brain(i ? "states:{new a b} atoms:{after_30} state:new state:b "
                        "state:a transitions: state:b condition:after_30"
                      : "states:{a} state:a");
        runs[i] = start_with(ascii_level("P\n#####\n"), "basic", "");
        actor = add_thinker(&runs[i], (actl_vec2){3, 1}, scratch);
    }
    play_to(&runs[0], 20);
    cr_assert_eq(actl_stage_load(runs[1].stage, save,
                                 actl_stage_save(runs[0].stage, save, sizeof save), NULL),
                 ACTL_OK);
    play_to(&runs[1], 30);
    cr_assert_str_eq(actl_stage_brain_state(runs[1].stage, actor), "a");
    play_step(&runs[1]);
    cr_assert_str_eq(actl_stage_brain_state(runs[1].stage, actor), "b");
    play_end(&runs[0]);
    play_end(&runs[1]);
}

typedef struct game {
    actl_stage *stage;
    int farewells;
} game;

static void perish(const actl_brain_call *call) {
    game *own = call->user;
    actl_stage_remove(own->stage, actl_stage_thinker(own->stage));
}

static void farewell(const actl_brain_call *call) {
    ((game *)call->user)->farewells++;
}

Test(brain_files, a_method_of_the_game_may_remove_its_own_actor) {
    const actl_brain_binding words[] = {{"perish", .method = perish},
                                        {"farewell", .method = farewell}};
    game own = {0};
    play run = play_start(ascii_level("P\n#####\n"),
                          (actl_stage_desc){.moveset_name = "basic",
                                            .user = &own,
                                            .brains = &(actl_stage_brain_desc){.bindings = words,
                                                                               .binding_count = 2}},
                          "");
    own.stage = run.stage;
    write_brain("states:{a} methods:{perish farewell} state:a methods_in_process:{perish} "
                "methods_after:{farewell}");
    const actl_actor actor = add_thinker(&run, (actl_vec2){3, 1}, scratch);
    play_to(&run, 3);
    cr_assert_eq(own.farewells, 1);
    cr_assert_null(actl_stage_brain_state(run.stage, actor));
    play_end(&run);
}

Test(brain_files, stock_methods_request_actions_run_scenarios_and_warn_of_unknown_names) {
    write_brain("scenario greet = sequence(wait(2), set(\"met\"), wait(100))");
    play run = play_start(ascii_level("P\n#####\n"),
                          (actl_stage_desc){.moveset_name = "basic", .script = scratch}, "");
    write_brain(
        "states:{a b c} atoms:{flag_met running_greet doing_rise}\n"
        "methods:{run_greet request_jump request_fly emit_up}\n"
        "state:a methods_before:{run_greet request_fly} transitions:\n"
        "  state:b condition:flag_met && running_greet methods:{request_jump}\n"
        "state:b transitions: state:c condition:doing_rise state:c methods_before:{emit_up}");
    const actl_actor actor = add_thinker(&run, (actl_vec2){3, 1}, scratch);
    play_step(&run);
    cr_assert_not_null(play_event(&run, ACTL_EVENT_WARNING, "request_fly"));
    while (!play_event(&run, ACTL_EVENT_EMIT, "up") && actl_stage_tick(run.stage) < 20) {
        play_step(&run);
    }
    cr_assert_str_eq(actl_stage_brain_state(run.stage, actor), "c");
    cr_assert_gt(play_actor(&run, actor).body.position.y, 1.1F);
    play_end(&run);
}

Test(brain_files, a_scene_puts_off_the_games_goal_and_a_save_keeps_both) {
    static char save[1 << 16];
    write_brain("scenario scene = sequence(wait(10), lock_input(), wait(20), walk_to(\"player\", "
                "1, 1), wait(20))");
    const actl_stage_desc desc = {.moveset_name = "basic", .script = scratch, .start = "scene"};
    static const char rows[] = "\n\n\n   P  #\n############\n";
    play run = play_start(ascii_level(rows), desc, "0 goto 10 1");
    play copy = play_start(ascii_level(rows), desc, "0 goto 10 1");
    float least = 4;
    do {
        cr_assert_eq(
            actl_stage_load(copy.stage, save, actl_stage_save(run.stage, save, sizeof save), NULL),
            ACTL_OK);
        play_to(&run, actl_stage_tick(run.stage) + 7);
        play_to(&copy, actl_stage_tick(run.stage));
        cr_assert_eq(actl_stage_hash(copy.stage), actl_stage_hash(run.stage));
        least = fminf(least, x_of(&run, run.player));
    } while (actl_stage_route_status(run.stage, run.player) == ACTL_ROUTE_MOVING &&
             actl_stage_tick(run.stage) < 600);
    cr_assert_float_eq(least, 1, 0.02);
    cr_assert_float_eq(x_of(&run, run.player), 10, 0.02);
    play_end(&run);
    play_end(&copy);
}

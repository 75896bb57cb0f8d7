// Scenes that drive real characters.
#include "on_stage.h"

#include <actionctl/stage_combat.h>
#include <math.h>

TestSuite(actors, .init = scratch_enter, .fini = scratch_leave);

static const char guard[] = "<object type='actor' name='guard' x='200' y='16'><point/></object>";

Test(actors, a_walk_arrives_without_overshoot_however_short) {
    static const char *const movesets[] = {"basic", "hero", "precision"};
    static const float targets[] = {2.75F, 2.25F, 2.51F, 9};
    for (int backend = 0; backend_at(backend); backend++) {
        for (size_t i = 0; i < 12; i++) {
            const float target = targets[i % 4];
            char script[100];
            (void)snprintf(script, sizeof script, "scenario main = walk_to(\"player\", %g, 1)",
                           (double)target);
            play run = play_script(
                (stage_setup){.script = script, .moveset = movesets[i / 4], .backend = backend});
            float left = fabsf(target - 2.5F);
            bool closes_in = true;
            for (int tick = 0; tick < 100; tick++) {
                play_step(&run);
                const float now = fabsf(target - play_body(&run).position.x);
                closes_in = closes_in && now <= left;
                left = now;
            }
            cr_expect(closes_in && left < 0.01F && run.counts[ACTL_EVENT_SCENARIO_END] == 1,
                      "%s with %s ends %g away", script, movesets[i / 4], (double)left);
            play_end(&run);
        }
    }
}

Test(actors, a_walk_takes_a_route_over_what_is_in_its_way) {
    play run = play_script((stage_setup){.script = "scenario main = walk_to(\"player\", \"G\")",
                                         .rows = "  P #    G\n######  ###"});
    cr_expect_eq(play_to_the_end(&run, 400), ACTL_REASON_FINISHED);
    cr_expect_float_eq(play_body(&run).position.x, 9.5, 0.1);
    cr_expect_eq(run.counts[ACTL_EVENT_DEATH], 0);
    play_end(&run);
}

Test(actors, a_walk_that_cannot_arrive_fails_and_releases_control) {
    static const char *const levels[] = {"     #\n     #\n     #\n  P  #     \n###########",
                                         "  P                  \n####             ####"};
    for (size_t i = 0; i < 2; i++) {
        play run = play_script((stage_setup){
            .script =
                "scenario main = sequence(lock_input(), walk_to(\"player\", 18, 1), set(\"no\"))",
            .rows = levels[i]});
        cr_expect_eq(play_to_the_end(&run, 400), ACTL_REASON_FAILED);
        cr_expect(!play_view(&run).input_locked && play_flag(&run, NULL, "no") == 0);
        cr_expect_eq(run.counts[ACTL_EVENT_DEATH], 0);
        play_end(&run);
    }
}

Test(actors, a_walk_fails_when_its_walker_is_destroyed) {
    play run = play_script(
        (stage_setup){.script = "scenario main = sequence(lock_input(), walk_to(\"guard\", 5, 1))",
                      .objects = guard});
    play_to(&run, 10);
    cr_assert_eq(actl_stage_remove(run.stage, actl_stage_find(run.stage, "guard")), ACTL_OK);
    cr_expect_eq(play_to_the_end(&run, 400), ACTL_REASON_FAILED);
    cr_expect_not(play_view(&run).input_locked);
    play_end(&run);
}

Test(actors, an_idle_branch_stops_its_walker) {
    play run = play_script((stage_setup){
        .script =
            "scenario main = dynamic_if(!flag(\"halt\"), walk_to(\"player\", 9, 1), wait(99))"});
    play_to(&run, 10);
    actl_runner_set(actl_stage_runner(run.stage), NULL, "halt", 1);
    play_to(&run, 40);
    cr_expect_float_eq(play_body(&run).position.x, 3.5, 0.001);
    actl_runner_set(actl_stage_runner(run.stage), NULL, "halt", 0);
    cr_expect_eq(play_until(&run, ACTL_EVENT_SCENARIO_END, 200), 95);
    play_end(&run);
}

Test(actors, a_request_works_under_a_lock_and_lasts_as_its_action_does) {
    play run = play_script((stage_setup){
        .script = "scenario main = sequence(lock_input(), request(\"player\", \"attack\"))"});
    play_step(&run);
    cr_expect_str_eq(play_action(&run), "attack");
    cr_expect_eq(play_to_the_end(&run, 20), ACTL_REASON_FINISHED);
    cr_expect_eq(actl_stage_tick(run.stage), 20);
    play_end(&run);
}

Test(actors, a_request_fails_when_a_hit_cuts_its_action_short) {
    play run = play_script((stage_setup){
        .script = "scenario main = request(\"player\", \"attack\")", .input = "5 hit -1"});
    cr_expect_eq(play_to_the_end(&run, 10), ACTL_REASON_FAILED);
    play_end(&run);
}

Test(actors, a_failing_sibling_ends_an_attack_once_and_its_hitbox_with_it) {
    play run = play_script((stage_setup){
        .script =
            "scenario main = parallel(request(\"player\", \"attack\"), sequence(wait(5), fail()))",
        .moveset = "hero"});
    actl_combat_info fight;
    play_to(&run, 5);
    cr_expect(!actl_stage_combat_info(run.stage, run.player, &fight) && fight.hitbox_count == 1);
    play_step(&run);
    const actl_event *exit = play_event(&run, ACTL_EVENT_EXIT, "attack");
    cr_assert(exit && exit->reason == ACTL_REASON_CANCELLED);
    cr_expect(exit < play_event(&run, ACTL_EVENT_ENTER, "idle"));
    cr_expect(!actl_stage_combat_info(run.stage, run.player, &fight) && fight.hitbox_count == 0);
    play_to(&run, 60);
    cr_expect_eq(run.counts[ACTL_EVENT_EXIT], 1);
    play_end(&run);
}

Test(actors, an_instant_cycle_lets_the_actors_go_on) {
    play run = play_script(
        (stage_setup){.script = "scenario main = loop(sequence())", .input = "0 +right"});
    play_to(&run, 10);
    cr_expect_float_eq(play_body(&run).position.x, 3.5, 0.001);
    cr_expect_eq(run.counts[ACTL_EVENT_WARNING], 1);
    play_end(&run);
}

Test(actors, the_stages_own_steps_reach_actors_and_objects) {
    play run = play_script((stage_setup){
        .script = "scenario main = sequence("
                  " put(\"door\", \"enabled\", false), walk_to(\"player\", \"T\"),"
                  " set(\"inside\", inside(\"player\", \"T\")),"
                  " hold(\"player\", \"jump\", 3), set(\"rising\", doing(\"player\", \"rise\")),"
                  " wait_for(\"land\", \"\", \"player\"),"
                  " allow(\"player\", \"jump\", false), try(request(\"player\", \"jump\"), "
                  "set(\"refused\")),"
                  " shoot(\"player\", \"dart\", x(\"player\"), 1.5, 9, 0), wait_for(\"hit\", \"\", "
                  "\"guard\"),"
                  " lob(\"guard\", \"stone\", x(\"guard\"), 2, x(\"player\"), 1.5, 30),"
                  " wait_for(\"hit\", \"\", \"player\"), kill(\"guard\"), "
                  "wait_until(!get(\"guard\", \"alive\")))",
        .rows = "  P    T        \n################",
        .objects = "<object type='solid' name='door' x='64' y='-64' width='16' height='80'/>"
                   "<object type='actor' name='guard' x='200' y='16'><point/></object>"});
    cr_expect_eq(play_to_the_end(&run, 400), ACTL_REASON_FINISHED);
    cr_expect(play_flag(&run, NULL, "inside") == 1 && play_flag(&run, NULL, "rising") == 1 &&
              play_flag(&run, NULL, "refused") == 1);
    play_end(&run);
}

/// The names of a scene's emits, run together, when it is skipped on that tick.
static void expect_outcome(stage_setup setup, uint32_t skip_at, const char *emits, float x) {
    play run = play_script(setup);
    char heard[32] = "";
    while (!run.counts[ACTL_EVENT_SCENARIO_END] && actl_stage_tick(run.stage) < 400) {
        if (actl_stage_tick(run.stage) == skip_at) {
            actl_stage_command(run.stage, run.player, &(actl_command){.type = ACTL_COMMAND_SKIP});
        }
        play_step(&run);
        const actl_events *events = actl_stage_events(run.stage);
        for (uint32_t i = 0; i < events->count; i++) {
            if (events->items[i].type == ACTL_EVENT_EMIT && events->items[i].scene) {
                heard[strlen(heard)] = events->items[i].name[0];
            }
        }
    }
    const bool on_time = actl_stage_tick(run.stage) <= skip_at + 1;
    play_to(&run, actl_stage_tick(run.stage) + 5);
    cr_expect(on_time && !strcmp(heard, emits) && fabsf(play_body(&run).position.x - x) < 0.01F,
              "skipped on tick %u: %s, at x = %g", skip_at, heard,
              (double)play_body(&run).position.x);
    play_end(&run);
}

Test(actors, a_skip_on_any_tick_keeps_the_order_of_walks_actions_and_waits) {
    const stage_setup setup = {
        .script = "scenario main = sequence(lock_input(), parallel("
                  " sequence(walk_to(\"player\", 5.5, 1), emit(\"b\"),"
                  "  request(\"player\", \"attack\"), emit(\"e\")),"
                  " sequence(wait(29), emit(\"a\"), wait(1), emit(\"c\"), wait(18), emit(\"d\"),"
                  "  wait(1), emit(\"f\"))))"};
    for (uint32_t tick = 0; tick <= 50; tick++) {
        expect_outcome(setup, tick, "abcdef", 5.5F);
    }
}

Test(actors, a_skip_knows_how_long_a_walker_takes_to_gather_speed) {
    stage_setup setup = {.script = "scenario main = walk_to(\"player\", 7, 1)", .moveset = "hero"};
    play run = play_script(setup);
    const int ticks = play_until(&run, ACTL_EVENT_SCENARIO_END, 200);
    play_end(&run);
    char script[200];
    (void)snprintf(script, sizeof script,
                   "scenario main = parallel(sequence(walk_to(\"player\", 7, 1), emit(\"b\")),"
                   " sequence(wait(%d), emit(\"a\"), wait(1), emit(\"c\")))",
                   ticks - 1);
    setup.script = script;
    for (uint32_t tick = 0; tick < (uint32_t)ticks; tick += 7) {
        expect_outcome(setup, tick, "abc", 7);
    }
}

Test(actors, of_two_walks_of_one_actor_the_later_goes_first) {
    const stage_setup setup = {
        .script = "scenario main = parallel(sequence(walk_to(\"player\", 1, 1), emit(\"b\")),"
                  " sequence(walk_to(\"player\", 4, 1), emit(\"a\")))"};
    static const uint32_t ticks[] = {0, 5, 30, 399};
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        expect_outcome(setup, ticks[i], "ab", 1);
    }
}

Test(actors, a_walk_that_a_skip_cuts_short_gets_as_far_as_it_would_have) {
    const stage_setup setup = {.script =
                                   "scenario main = race(wait(20), walk_to(\"player\", 9, 1))"};
    expect_outcome(setup, 399, "", 4.5F);
    expect_outcome(setup, 3, "", 4.5F);
}

Test(actors, a_dash_under_way_does_not_carry_a_skipped_walker_off_its_target) {
    stage_setup setup = {.script = "scenario main = sequence(wait(2), lock_input(), wait(20),"
                                   " walk_to(\"player\", 5, 1), emit(\"a\"))",
                         .input = "0 +dash"};
    for (setup.backend = 0; backend_at(setup.backend); setup.backend++) {
        for (uint32_t i = 0; i < 32; i++) {
            setup.moveset = i % 2 ? "hero" : "precision";
            expect_outcome(setup, 1 + i / 2, "a", 5);
        }
    }
}

Test(actors, knockback_does_not_carry_a_skipped_walker_off_its_target) {
    const stage_setup setup = {.script = "scenario main = sequence(wait(60),"
                                         " walk_to(\"player\", 5, 1), emit(\"a\"))",
                               .input = "10 hit -1",
                               .moveset = "basic"};
    for (uint32_t tick = 11; tick < 32; tick++) {
        expect_outcome(setup, tick, "a", 5);
    }
}

Test(actors, a_wall_or_ledge_climb_does_not_carry_a_skipped_walker_off_its_target) {
    stage_setup setup = {.script = "scenario main = sequence(wait(200),"
                                   " walk_to(\"player\", 9, 1), emit(\"a\"))",
                         .rows = "   #        \n   #        \n   #        \n  P#        \n"
                                 "############",
                         .input = "0 +right\n0 +jump\n0 +grab\n1 +up\n20 -right",
                         .moveset = "precision"};
    for (uint32_t tick = 21; tick < 50; tick++) {
        expect_outcome(setup, tick, "a", 9);
    }
    setup.moveset = "hero";
    setup.input = "0 +right\n0 +jump\n1 +up\n30 -right";
    for (uint32_t tick = 31; tick < 50; tick++) {
        expect_outcome(setup, tick, "a", 9);
    }
}

Test(actors, a_walker_that_is_dead_at_a_skip_ends_at_its_target_and_not_at_home) {
    play run = play_script(
        (stage_setup){.script = "scenario main = sequence(wait(60), walk_to(\"player\", 9, 1))",
                      .input = "10 skip"});
    actl_stage_kill(run.stage, run.player, NULL);
    cr_expect_eq(play_to_the_end(&run, 20), ACTL_REASON_SKIPPED);
    play_to(&run, 2 * ACTL_RESPAWN_TICKS);
    cr_expect_eq(run.counts[ACTL_EVENT_RESPAWN], 1);
    cr_expect_float_eq(play_body(&run).position.x, 9, 0.01);
    play_end(&run);
}

Test(actors, a_place_in_the_air_or_the_ground_means_the_ground_there_watched_or_skipped) {
    static const char *const scripts[] = {
        "scenario main = sequence(walk_to(\"player\", 5, 6), emit(\"a\"))",
        "scenario main = sequence(walk_to(\"player\", 5, 0), emit(\"a\"))"};
    for (size_t i = 0; i < 4; i++) {
        expect_outcome((stage_setup){.script = scripts[i / 2]}, i % 2 ? 3 : 399, "a", 5);
    }
}

Test(actors, a_skip_with_more_events_than_a_tick_holds_loses_none) {
    play run = play_script(
        (stage_setup){.script = "scenario main = loop(4000, give(\"player\", \"coin\"), wait(1))",
                      .input = "0 skip"});
    cr_expect_eq(play_to_the_end(&run, 10), ACTL_REASON_SKIPPED);
    cr_expect_eq(run.counts[ACTL_EVENT_GIVE], 4000);
    play_end(&run);
}

Test(actors, a_warning_names_the_word_that_is_unknown) {
    static const char *const cases[][2] = {
        {"request(\"player\", \"jmp\")", "jmp"},
        {"request(\"playr\", \"jump\")", "playr"},
        {"hold(\"player\", \"jmp\", 3)", "jmp"},
        {"hold(\"playr\", \"jump\", 3)", "playr"},
        {"allow(\"player\", \"jmp\")", "jmp"},
        {"allow(\"playr\", \"jump\")", "playr"},
        {"put(\"player\", \"helth\", 3)", "helth"},
        {"put(\"playr\", \"health\", 3)", "playr"},
        {"put(\"player\", \"vx\", 3)", "vx"},
        {"tween(\"player\", \"helth\", 3, 5)", "helth"},
        {"set(\"v\", get(\"player\", \"helth\"))", "helth"},
        {"set(\"v\", doing(\"player\", \"jmp\"))", "jmp"},
        {"set(\"v\", inside(\"player\", \"nowhere\"))", "nowhere"},
        {"loop(9, set(\"v\", get(\"player\", \"helth\")))", "helth"},
        {"loop(9, set(\"v\", doing(\"player\", \"jmp\")))", "jmp"},
        {"set(\"v\", get(\"player\", \"health\"))", NULL},
        {"set(\"v\", get(\"gone\", \"alive\") || doing(\"gone\", \"run\"))", NULL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char script[128];
        (void)snprintf(script, sizeof script, "scenario main = %s", cases[i][0]);
        play run = play_script((stage_setup){.script = script, .moveset = "hero"});
        play_step(&run);
        cr_expect_eq(run.counts[ACTL_EVENT_WARNING], cases[i][1] ? 1 : 0, "%s", script);
        cr_expect(!cases[i][1] || play_event(&run, ACTL_EVENT_WARNING, cases[i][1]), "%s", script);
        play_end(&run);
    }
}

Test(actors, requests_and_waits_end_on_the_same_tick_when_the_event_buffer_is_full) {
    uint32_t ends[2];
    for (size_t i = 0; i < 2; i++) {
        play run = play_script((stage_setup){
            .script =
                "scenario four = sequence(emit(\"a\"), emit(\"a\"), emit(\"a\"), emit(\"a\"))\n"
                "scenario flood = loop(loop(200, four, four, four, four), wait(1))\n"
                "scenario fight = sequence(parallel(request(\"player\", \"attack\"),"
                " wait_for(\"exit\", \"attack\")), hit(\"player\"), wait_for(\"hit\"),"
                " set(\"done\"))"});
        cr_assert(i == 0 || play_scene(&run, "flood"));
        play_scene(&run, "fight");
        while (play_flag(&run, NULL, "done") == 0 && actl_stage_tick(run.stage) < 100) {
            play_step(&run);
        }
        cr_expect_eq(actl_stage_events(run.stage)->dropped > 0, i == 1);
        ends[i] = actl_stage_tick(run.stage);
        play_end(&run);
    }
    cr_expect(ends[0] < 100 && ends[0] == ends[1], "%u and %u", ends[0], ends[1]);
}

Test(actors, a_walk_arrives_with_a_belt_and_against_it) {
    play run = play_script((stage_setup){
        .script =
            "scenario main = sequence(walk_to(\"player\", 12, 1), set(\"far\", x(\"player\")),"
            " walk_to(\"player\", 6, 1), set(\"near\", x(\"player\")))",
        .rows = "     P          \n#",
        .objects = "<object type='solid' x='16' y='16' width='240' height='16'><properties>"
                   "<property name='conveyor' value='-6'/></properties></object>",
        .moveset = "hero"});
    cr_expect_eq(play_to_the_end(&run, 600), ACTL_REASON_FINISHED);
    cr_expect_float_eq(play_flag(&run, NULL, "far"), 12, 0.25);
    cr_expect_float_eq(play_flag(&run, NULL, "near"), 6, 0.25);
    play_end(&run);
}

Test(actors, placing_ends_the_move_under_way) {
    static const char *const scripts[] = {
        "scenario main = sequence(wait(5), place(\"player\", 10, 1))",
        "scenario main = sequence(wait(5), put(\"player\", \"x\", 10))",
        "scenario main = sequence(wait(5), tween(\"player\", \"x\", 10, 2))"};
    for (size_t i = 0; i < 3; i++) {
        play run =
            play_script((stage_setup){.script = scripts[i], .moveset = "hero", .input = "2 +dash"});
        play_to(&run, 5);
        cr_assert_str_eq(play_action(&run), "dash");
        play_to(&run, 40);
        cr_expect_float_eq(play_body(&run).position.x, 10, 0.01, "script %zu", i);
        play_end(&run);
    }
}

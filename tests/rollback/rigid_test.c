// Crates and the dynamic body, and their exact return from snapshots and saves.
#include <math.h>

#include "scenes.h"

static const char *const one_crate =
    "#                  #\n#P  B              #\n####################";

static actl_vec2 offset_of(const play *run, size_t object) {
    actl_object_state state = {0};
    (void)actl_stage_object(run->stage, object, &state);
    return state.offset;
}

Test(rigid, a_crate_is_a_wall_on_the_built_in_world) {
    play run = play_basic(0, one_crate, "", "0 +right");
    play_to(&run, 120);
    cr_assert_float_eq(play_body(&run).position.x, 3.7, 0.02);
    cr_assert_eq(offset_of(&run, 1).x, 0);
    actl_error error;
    cr_assert_null(
        actl_stage_create(&(actl_stage_desc){.level = run.level, .dynamic_body = true}, &error));
    cr_assert_eq(error.code, ACTL_ERROR_UNSUPPORTED);
    play_end(&run);
}

Test(rigid, a_runner_pushes_a_crate_on_box2d_with_either_body) {
    for (int dynamic = 0; dynamic < 2; dynamic++) {
        const actl_stage_desc desc = {
            .moveset_name = "basic",
            .physics = box2d_or_skip(),
            .dynamic_body = dynamic,
        };
        play run = play_start(ascii_level(one_crate), desc, "0 +right");
        play_to(&run, 120);
        cr_assert_gt(offset_of(&run, 1).x, 2);
        cr_assert_float_eq(play_body(&run).position.x, 3.7 + offset_of(&run, 1).x, 0.15);
        play_end(&run);
    }
}

Test(rigid, a_dynamic_body_jumps_collects_dies_and_respawns) {
    const actl_stage_desc desc = {
        .moveset_name = "basic",
        .physics = box2d_or_skip(),
        .dynamic_body = true,
    };
    play run =
        play_start(ascii_level("P o C   ^\n#########"), desc, "5 +jump\n70 +right\n160 -right");
    cr_assert_gt(play_until(&run, ACTL_EVENT_LAND, 70), 45);
    cr_assert_gt(play_until(&run, ACTL_EVENT_RESPAWN, 300), 0);
    play_to(&run, 300);
    cr_assert_eq(run.counts[ACTL_EVENT_PICKUP], 1);
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 1);
    cr_assert_float_eq(play_body(&run).position.x, 4.5, 0.02);
    cr_assert(play_body(&run).on_ground);
    play_end(&run);
}

Test(rigid, a_crate_lands_on_an_actor_that_was_spawned_in_play_and_falls_when_that_goes) {
    const char *rows = "    B \n\n\nP\n######";
    play run = play_start(ascii_level(rows), (actl_stage_desc){.physics = box2d_or_skip()}, "");
    const bytes alone = snapshot_of(run.stage);
    const actl_actor post =
        actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {4.5F, 1}}, NULL);
    check_sync(&run, 60);
    cr_assert_float_eq(offset_of(&run, 0).y, -3 + play_actor(&run, post).body.size.y, 0.1);
    cr_assert_eq(actl_stage_restore(run.stage, alone.data, alone.size), ACTL_OK);
    play_to(&run, 60);
    cr_assert_float_eq(offset_of(&run, 0).y, -3, 0.1);
    free(alone.data);
    play_end(&run);
}

/// A pile to push over, crates that fall on it, a platform that runs into it, and an actor.
static play start_yard(bool dynamic_body, const char *input) {
    static const char *const rows = "#    B   B         #\n"
                                    "#       B B        #\n"
                                    "#      B           #\n"
                                    "#      BB          #\n"
                                    "#P  B  BB   ==     #\n"
                                    "####################";
    static const char *const objects =
        "<object type='crate' x='104' y='4' width='40' height='6'/>"
        "<object type='crate' x='150' y='0'><polygon points='0,0 14,10 -4,10'/></object>"
        "<object type='actor' name='cat' x='160' y='80'/>"
        "<object type='solid' x='240' y='60' width='24' height='8'><properties>"
        "<property name='dx' value='-6'/><property name='ticks' value='70'/>"
        "</properties></object>";
    const actl_stage_desc desc = {.physics = box2d_or_skip(), .dynamic_body = dynamic_body};
    return play_start(ascii_level_with(rows, objects), desc, input);
}

static int count_tumbled(const play *run) {
    int count = 0;
    actl_object_state state;
    for (size_t i = 0; actl_stage_object(run->stage, i, &state) == ACTL_OK; i++) {
        count += fabsf(state.rotation.y) > 0.1F || state.rotation.x < 0;
    }
    return count;
}

static void check_rollbacks(bool dynamic_body) {
    enum { TICKS = 240 };
    for (uint32_t seed = 0; seed < soak_count(2); seed++) {
        play run = start_yard(dynamic_body, "0 +right");
        add_random_input(&run, seed, TICKS);
        check_sync(&run, TICKS);
        cr_assert_gt(count_tumbled(&run), 0);
        play_end(&run);
    }
}

Test(exact, rollbacks_among_tumbling_crates) {
    check_rollbacks(false);
}

Test(exact, rollbacks_of_a_dynamic_body_among_tumbling_crates) {
    check_rollbacks(true);
}

/// Loads a save of random play into a stage with another past, which must then keep in step.
static void check_loads(bool dynamic_body) {
    enum { TICKS_AFTER = 120 };
    play other = start_yard(dynamic_body, "");
    for (uint32_t seed = 0; seed < soak_count(10); seed++) {
        const uint32_t tick = 5 + seed * 47 % 400;
        play run = start_yard(dynamic_body, "0 +right");
        add_random_input(&run, seed, tick + TICKS_AFTER);
        play_to(&run, tick);
        const bytes save = save_of(run.stage);
        load_into(other.stage, save);
        for (int after = 0; after < TICKS_AFTER; after++) {
            play_step(&run);
            (void)actl_replay_step(run.input, other.stage, NULL);
            if (actl_stage_hash(run.stage) != actl_stage_hash(other.stage)) {
                cr_assert_fail("seed %u differs %d ticks after its load", seed, after + 1);
            }
        }
        free(save.data);
        play_end(&run);
    }
    cr_assert_gt(count_tumbled(&other), 0);
    play_end(&other);
}

Test(exact, saves_among_tumbling_crates) {
    check_loads(false);
}

Test(exact, saves_of_a_dynamic_body_among_tumbling_crates) {
    check_loads(true);
}

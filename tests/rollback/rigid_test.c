// Crates and the dynamic body, and how exactly they come back from a save.
#include <math.h>

#include "scenes.h"

static const char *const one_crate =
    "#                  #\n#P  B              #\n####################";
static const char *const pile = "#                  #\n#      B           #\n#      BB          #\n"
                                "#P  B  BB          #\n####################";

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

enum { ROLLBACK_TICKS = 8, LONG_TICKS = 120 };

/// In metres, the worst of any crate or the player.
typedef struct drift {
    float soon, late; ///< After ROLLBACK_TICKS and LONG_TICKS.
} drift;

static float distance_between(const play *run, const play *other) {
    float worst = 0;
    for (size_t i = 0; i <= actl_level_get_info(run->level)->object_count; i++) {
        const actl_vec2 a = i > 0 ? offset_of(run, i - 1) : play_body(run).position;
        const actl_vec2 b = i > 0 ? offset_of(other, i - 1) : play_body(other).position;
        worst = fmaxf(worst, hypotf(a.x - b.x, a.y - b.y));
    }
    return worst;
}

/// Loads saves of random play in fresh stages, and compares how the two go on.
static drift measure_drift(const char *rows, bool dynamic_body) {
    const actl_stage_desc desc = {
        .moveset_name = "basic",
        .physics = box2d_or_skip(),
        .dynamic_body = dynamic_body,
    };
    const uint32_t loads = soak_count(10);
    uint32_t exact = 0;
    drift found = {0};
    for (uint32_t load = 0; load < loads; load++) {
        const uint32_t tick = 5 + load * 23 % 220;
        play run = play_start(ascii_level(rows), desc, "0 +right");
        play other = play_start(ascii_level(rows), desc, "");
        add_random_input(&run, load, tick + LONG_TICKS);
        play_to(&run, tick);
        const bytes save = save_of(run.stage);
        load_into(other.stage, save);
        cr_assert_eq(actl_stage_hash(run.stage), actl_stage_hash(other.stage));
        for (int after = 1; after <= LONG_TICKS; after++) {
            play_step(&run);
            (void)actl_replay_step(run.input, other.stage, NULL);
            if (after == ROLLBACK_TICKS) {
                found.soon = fmaxf(found.soon, distance_between(&run, &other));
            }
        }
        found.late = fmaxf(found.late, distance_between(&run, &other));
        exact += actl_stage_hash(run.stage) == actl_stage_hash(other.stage);
        free(save.data);
        play_end(&run);
        play_end(&other);
    }
    cr_log_info(
        "%u of %u loads stayed exact; the worst drift was %.4f m after %d ticks, and %.4f m "
        "after %d",
        exact, loads, (double)found.soon, ROLLBACK_TICKS, (double)found.late, LONG_TICKS);
    return found;
}

Test(drift, of_one_pushed_crate) {
    cr_assert_lt(measure_drift(one_crate, false).late, 0.05);
}

Test(drift, of_a_dynamic_body_that_pushes_a_crate) {
    cr_assert_lt(measure_drift(one_crate, true).late, 0.05);
}

// A pile that topples is chaotic, so only the span of a rollback has a bound.
Test(drift, of_a_pile_that_is_pushed_over) {
    cr_assert_lt(measure_drift(pile, false).soon, 0.25);
}

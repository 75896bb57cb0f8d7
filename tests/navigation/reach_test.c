#include "counting_allocator.h"
#include "courses.h"

enum { MAX_TICKS = 6000 };

static uint16_t held[MAX_TICKS];

static actl_reach_result search(play *run, actl_reach_desc desc) {
    const uint64_t hash = actl_stage_hash(run->stage);
    actl_reach_result result;
    actl_error error;
    desc.actor = run->player;
    desc.held = held;
    desc.capacity = MAX_TICKS;
    cr_assert_eq(actl_stage_reach(run->stage, &desc, &result, &error), ACTL_OK, "%s",
                 error.message);
    cr_assert_eq(actl_stage_hash(run->stage), hash);
    return result;
}

static void replay(play *run, actl_reach_result way) {
    cr_assert(way.found, "it came within %g m", way.distance);
    for (uint32_t tick = 0; tick < way.ticks; tick++) {
        actl_stage_set_intent(run->stage, run->player, &(actl_intent){.held = held[tick]});
        play_step(run);
    }
    cr_assert_eq(run->counts[ACTL_EVENT_DEATH], 0);
}

static void expect_proof(actl_level *level, const char *moveset) {
    play run = start_with(level, moveset, "");
    replay(&run, search(&run, (actl_reach_desc){0}));
    cr_assert_not_null(play_event(&run, ACTL_EVENT_GOAL, NULL));
    play_end(&run);
}

Test(reach, its_buttons_replay_to_the_goal) {
    expect_proof(ascii_level(mixed_course), "basic");
    expect_proof(ascii_level(mixed_course), "hero");
    expect_proof(ascii_level(chimney), "hero");
    expect_proof(ferry_level(), "basic");
}

Test(reach, gets_past_an_enemy_that_its_plan_knew_nothing_of) {
    expect_proof(
        ascii_level_with("\n\n\n P              G\n##################\n",
                         "<object id='90' type='actor' x='144' y='64'><point/><properties>"
                         "<property name='moveset' value='basic'/>"
                         "<property name='contact_damage' value='1'/></properties></object>"),
        "hero");
}

Test(reach, comes_to_rest_at_a_named_place) {
    play run = start_with(ascii_level(mixed_course), "hero", "");
    replay(&run, search(&run, (actl_reach_desc){.has_place = true, .place = {12, 7}}));
    actl_stage_set_intent(run.stage, run.player, &(actl_intent){0});
    play_to(&run, actl_stage_tick(run.stage) + 30);
    cr_assert_leq(hypotf(play_body(&run).position.x - 12, play_body(&run).position.y - 7), 0.26F);
    play_end(&run);
}

Test(reach, takes_the_very_brink_for_a_place_to_stand) {
    play run = start_with(ascii_level(" P\n######\n"), "hero", "");
    replay(&run, search(&run, (actl_reach_desc){.has_place = true, .place = {6.28F, 1}}));
    actl_stage_set_intent(run.stage, run.player, &(actl_intent){0});
    play_to(&run, actl_stage_tick(run.stage) + 30);
    cr_assert(play_body(&run).on_ground && play_body(&run).position.x > 6);
    play_end(&run);
}

static bool give_up_at_third_call(const actl_reach_result *so_far, void *calls) {
    return ++*(int *)calls < 3 && !so_far->found;
}

Test(reach, says_how_near_it_came_and_why_it_stopped) {
    play run = start_with(ascii_level("#####\n#P#G#\n#####\n"), "basic", "");
    actl_reach_result result = search(&run, (actl_reach_desc){0});
    cr_assert(!result.found && result.exhausted);
    cr_assert_float_eq(result.nearest.x, 1.7, 0.02);
    cr_assert_float_eq(result.distance, 1, 0.02);

    int calls = 0;
    result = search(&run, (actl_reach_desc){.progress = give_up_at_third_call, .user = &calls});
    cr_assert(!result.found && !result.exhausted);
    cr_assert_eq(calls, 3);
    play_end(&run);
}

Test(reach, refuses_a_level_without_a_goal) {
    play run = start_with(ascii_level("P\n#\n"), "basic", "");
    actl_reach_result result;
    const actl_reach_desc desc = {.actor = run.player, .held = held, .capacity = MAX_TICKS};
    cr_assert_eq(actl_stage_reach(run.stage, &desc, &result, NULL), ACTL_ERROR_NOT_FOUND);
    play_end(&run);
}

Test(reach, follows_a_winding_level_away_from_its_goal) {
    char rows[1024] = "";
    static const char *const parts[] = {"##", "G ", "##", "  ", "  ", "  ", "P ", "##"};
    for (size_t row = 0; row < 8; row++) {
        char *line = rows + strlen(rows);
        memset(line, parts[row][1], 100);
        memset(line + 95, row % 7 ? (row % 2 ? ' ' : '-') : '#', 4);
        line[0] = line[99] = '#';
        line[1] = parts[row][0];
        line[100] = '\n';
    }
    play run = start_with(ascii_level(rows), "hero", "");
    replay(&run, search(&run, (actl_reach_desc){.max_trial_ticks = 60000}));
    play_end(&run);
}

Test(reach, each_failed_allocation_is_an_error_and_leaks_nothing) {
    allocation_count count = {0};
    play run = play_start(
        ascii_level("P G\n###\n"),
        (actl_stage_desc){.moveset_name = "basic", .allocator = counting_allocator(&count)}, "");
    const actl_reach_desc desc = {
        .actor = run.player, .held = held, .capacity = MAX_TICKS, .max_trial_ticks = 10000};
    const long live = count.live;
    const uint64_t hash = actl_stage_hash(run.stage);
    actl_reach_result result = {0};
    long failures = 0;
    for (actl_result code = ACTL_ERROR_MEMORY; code != ACTL_OK; failures++) {
        cr_assert_eq(code, ACTL_ERROR_MEMORY);
        count.fail_at = count.calls + failures + 1;
        code = actl_stage_reach(run.stage, &desc, &result, NULL);
        cr_assert(count.live == live && actl_stage_hash(run.stage) == hash);
    }
    cr_assert(result.found && failures > 5);
    play_end(&run);
}

// The example game: its walkthrough wins, and rolls back and saves on every tick.
#include <actionctl/rooms.h>
#include <actionctl/stage_combat.h>
#include <actionctl/system.h>

#include "potter.h"
#include "scenes.h"

enum { ON_THE_LIFT = 990 }; // A tick of the walkthrough.

static void fail_on_report(const actl_error *error, void *user) {
    (void)user;
    cr_assert_fail("%s:%d: %s", error->file, error->line, error->message);
}

static play start(const actl_backend *physics, const char *input) {
    actl_stage_desc desc = {.physics = physics, .report = fail_on_report};
    potter_describe(&desc);
    return play_start(load_level(POTTER_DATA "potter.world"), desc, input);
}

static play start_walkthrough(const actl_backend *physics) {
    play run = start(physics, "");
    actl_error error;
    actl_replay_destroy(run.input);
    run.input = actl_replay_load(POTTER_DATA "../walkthrough.test", NULL, &error);
    cr_assert_not_null(run.input, "%s:%d: %s", error.file, error.line, error.message);
    return run;
}

static const potter_world *world_of(const play *run) {
    return actl_stage_state(run->stage, POTTER_SYSTEM);
}

static int32_t coins_of(const play *run) {
    const potter_shopper *shopper = actl_stage_actor_state(run->stage, POTTER_SYSTEM, run->player);
    return shopper->coins;
}

static float hearts_of(const play *run) {
    actl_combat_info combat = {0};
    actl_stage_combat_info(run->stage, run->player, &combat);
    return combat.health;
}

static float lift_height(const play *run) {
    size_t lift = 0;
    actl_object_state state;
    cr_assert_eq(actl_stage_find_object(run->stage, "lift", &lift), ACTL_OK);
    cr_assert_eq(actl_stage_object(run->stage, lift, &state), ACTL_OK);
    return state.offset.y;
}

// Only bricks give three of the five coins, and only the lift reaches the flag.
static void expect_won(const play *run) {
    cr_expect(world_of(run)->won);
    cr_expect_eq(run->counts[ACTL_EVENT_PICKUP], 5);
    cr_expect_eq(coins_of(run), 0);
    cr_expect_eq(hearts_of(run), 4);
    cr_expect_gt(run->counts[ACTL_EVENT_BLOCK], 0);
    cr_expect_eq(run->counts[ACTL_EVENT_ROOM], 2);
}

static void win_with_rollbacks(const actl_backend *physics) {
    play run = start_walkthrough(physics);
    check_sync(&run, actl_replay_length(run.input));
    expect_won(&run);
    play_end(&run);
}

static void win_with_saves(const actl_backend *physics) {
    play run = start_walkthrough(physics);
    play other = start(physics, "");
    check_saves(&run, &other, actl_replay_length(run.input));
    expect_won(&run);
    play_end(&run);
    play_end(&other);
}

Test(potter, the_walkthrough_wins_with_a_rollback_on_every_tick) {
    win_with_rollbacks(backend_at(0));
}

Test(potter, the_walkthrough_wins_with_a_rollback_on_every_tick_on_box2d) {
    win_with_rollbacks(box2d_or_skip());
}

Test(potter, the_walkthrough_wins_with_a_save_on_every_tick) {
    win_with_saves(backend_at(0));
}

Test(potter, the_walkthrough_wins_with_a_save_on_every_tick_on_box2d) {
    win_with_saves(box2d_or_skip());
}

Test(potter, random_play_from_each_room_rolls_back_and_saves) {
    static const uint32_t starts[] = {100, 385, 600};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        play run = start_walkthrough(backend_at(0));
        play other = start(backend_at(0), "");
        play_to(&run, starts[i]);
        actl_replay_truncate(run.input, starts[i]);
        add_random_input(&run, i + 1, starts[i] + 600);
        check_sync(&run, starts[i] + 300);
        check_saves(&run, &other, starts[i] + 600);
        play_end(&run);
        play_end(&other);
    }
}

Test(potter, the_shop_gives_no_credit) {
    play run = start(NULL, "30 +up");
    play_to(&run, 1);
    cr_assert_eq(actl_stage_enter_room(run.stage, "shop", "heart", NULL), ACTL_OK);
    play_to(&run, 31);
    cr_assert_not_null(play_event(&run, ACTL_EVENT_EMIT, "buy"));
    play_to(&run, 40);
    const potter_shopper *shopper = actl_stage_actor_state(run.stage, POTTER_SYSTEM, run.player);
    cr_expect_str_eq(shopper->ware, "heart");
    cr_expect_eq(coins_of(&run), 0);
    cr_expect_eq(hearts_of(&run), 3);
    play_end(&run);
}

Test(potter, a_death_keeps_the_heart_and_frees_the_plate_of_the_pot_that_is_left) {
    play run = start_walkthrough(NULL);
    play_to(&run, ON_THE_LIFT);
    actl_replay_truncate(run.input, ON_THE_LIFT);
    cr_assert_eq(world_of(&run)->on_plate, 1);
    actl_stage_kill(run.stage, run.player, "test");
    play_to(&run, ON_THE_LIFT + 60);
    cr_assert_str_eq(actl_level_room_name(actl_stage_level(run.stage)), "shop");
    cr_expect_eq(hearts_of(&run), 4);
    cr_expect_eq(world_of(&run)->on_plate, 0);

    cr_assert_eq(actl_stage_enter_room(run.stage, "kiln", "flag", NULL), ACTL_OK);
    play_to(&run, ON_THE_LIFT + 65);
    const float height = lift_height(&run);
    play_to(&run, ON_THE_LIFT + 165);
    cr_expect_eq(lift_height(&run), height);

    cr_assert_eq(actl_stage_enter_room(run.stage, "yard", NULL, NULL), ACTL_OK);
    play_step(&run);
    cr_expect_neq(actl_stage_find(run.stage, "pot"), 0);
    play_end(&run);
}

// Rollback and saves in the demo's game, with its scripts, brains and routes. Places go by the
// names of the level's objects, so that the level can be edited.
#include <actionctl/stage_combat.h>

#include "counting_allocator.h"
#include "scenes.h"

static play start_game(actl_stage_desc desc) {
    return play_start(load_level("demo/data/levels/demo.tmx"), desc, "");
}

static void teleport_to(const play *run, const char *name) {
    const actl_level_object *object = NULL;
    for (size_t i = 0; (object = actl_level_object_at(run->level, i)) != NULL; i++) {
        if (strcmp(object->name, name) == 0) {
            cr_assert_eq(actl_stage_teleport(run->stage, run->player, object->position), ACTL_OK);
            return;
        }
    }
    cr_assert_fail("the demo's level has no object named '%s'", name);
}

static bool has_item(const play *run, const char *item) {
    const actl_event *event = play_event(run, ACTL_EVENT_GIVE, "player");
    return event != NULL && strcmp(event->detail, item) == 0;
}

/// Plays at random from the start, and then from places all over the level.
static void check_game_sync(const actl_backend *physics) {
    enum { LEG_TICKS = 300 };
    const char *places[] = {"teach_attack", "talk_keeper", "teach_swim",
                            "checkpoint_4", "teach_shoot", "boss_fight"};
    const uint32_t count = sizeof places / sizeof *places;
    const uint32_t legs = (count + 1) * soak();
    allocation_count memory = {0};
    play run =
        start_game((actl_stage_desc){.physics = physics, .allocator = counting_allocator(&memory)});
    add_random_input(&run, 7, legs * LEG_TICKS);
    const actl_command skip = {.type = ACTL_COMMAND_SKIP};
    cr_assert_eq(actl_replay_add(run.input, LEG_TICKS / 2, NULL, &skip), ACTL_OK);
    const long calls = memory.calls;
    for (uint32_t leg = 0; leg < legs; leg++) {
        check_sync(&run, (leg + 1) * LEG_TICKS);
        teleport_to(&run, places[leg % count]);
    }
    cr_assert_eq(memory.calls, calls, "a tick, a snapshot or a restore allocated");
    cr_assert(run.counts[ACTL_EVENT_SAY] > 0 && run.counts[ACTL_EVENT_TRIGGER_ENTER] > 5);
    play_end(&run);
    cr_assert_eq(memory.live, 0);
}

Test(game, every_tick_of_a_long_random_run_repeats_after_a_rollback_and_allocates_nothing) {
    check_game_sync(NULL);
}

Test(game, and_so_it_does_on_box2d) {
    check_game_sync(box2d_or_skip());
}

/// Checks a save on every tick, until the player is given `item`.
static void check_saves_until(play *run, play *other, const char *item, uint32_t hit_ticks) {
    enum { LIMIT = 4000 };
    const actl_actor boss = actl_stage_find(run->stage, "boss");
    const uint32_t first = actl_stage_tick(run->stage);
    const bytes fresh = snapshot_of(other->stage);
    add_random_input(run, 3, first + LIMIT);
    for (uint32_t tick = 1; !has_item(run, item); tick++) {
        if (tick == LIMIT) {
            cr_assert_fail("the player never got the %s", item);
        }
        if (hit_ticks > 0 && tick % hit_ticks == 0) {
            (void)actl_stage_hit(run->stage, boss, 1, 2);
            teleport_to(run, "floor_0_left");
        }
        check_save(run, other, fresh);
    }
    free(fresh.data);
}

Test(game, a_save_on_each_tick_of_the_intro_and_the_boss_fight_goes_on_the_same) {
    const actl_stage_desc desc = {.physics = backend_at(1)};
    play run = start_game(desc);
    play other = start_game(desc);
    check_saves_until(&run, &other, "lantern", 0);
    cr_assert_gt(actl_stage_tick(run.stage), 100);
    teleport_to(&run, "boss_fight");
    check_saves_until(&run, &other, "flame", 220 * soak());
    cr_assert_gt(actl_stage_tick(run.stage), 1000);
    play_end(&run);
    play_end(&other);
}

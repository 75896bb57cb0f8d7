// Rollback and saves in the demo's game, with its scripts, brains and routes. Places go by the
// names of the level's objects, so that the level can be edited.
#include <actionctl/stage_brains.h>
#include <actionctl/stage_combat.h>

#include "counting_allocator.h"
#include "scenes.h"

static play start_game(actl_stage_desc desc) {
    return play_start(load_level("demo/data/levels/demo.tmx"), desc, "");
}

/// It also plays a tick, which delivers the events of the teleport. No save holds those.
static void teleport_to(play *run, const char *name) {
    const actl_level_object *object = NULL;
    for (size_t i = 0; (object = actl_level_object_at(run->level, i)) != NULL; i++) {
        if (strcmp(object->name, name) == 0) {
            cr_assert_eq(actl_stage_teleport(run->stage, run->player, object->position), ACTL_OK);
            play_step(run);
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
static void check_game_sync(play *run) {
    enum { LEG_TICKS = 150 };
    const char *places[] = {"teach_attack", "talk_keeper", "teach_swim",
                            "checkpoint_4", "teach_shoot", "boss_fight"};
    const uint32_t count = sizeof places / sizeof *places;
    const uint32_t legs = soak_count(count + 1);
    add_random_input(run, 7, legs * LEG_TICKS);
    const actl_command skip = {.type = ACTL_COMMAND_SKIP};
    cr_assert_eq(actl_replay_add(run->input, LEG_TICKS / 2, NULL, &skip), ACTL_OK);
    for (uint32_t leg = 0; leg < legs; leg++) {
        check_sync(run, (leg + 1) * LEG_TICKS);
        teleport_to(run, places[leg % count]);
    }
    cr_assert(run->counts[ACTL_EVENT_SAY] > 0 && run->counts[ACTL_EVENT_TRIGGER_ENTER] > 5);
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
            teleport_to(run, "floor_0_left");
            (void)actl_stage_hit(run->stage, boss, 1, 2);
        }
        check_save(run, other, fresh);
    }
    free(fresh.data);
}

static void check_game_saves(play *run, play *other) {
    check_saves_until(run, other, "lantern", 0);
    cr_assert_gt(actl_stage_tick(run->stage), 100);
    teleport_to(run, "boss_fight");
    check_saves_until(run, other, "flame", 120);
    cr_assert_gt(actl_stage_tick(run->stage), 1000);
}

/// The two checks share their stages, whose route graphs take long to build under sanitizers.
static void check_game(const actl_backend *physics) {
    allocation_count memory = {0};
    play run =
        start_game((actl_stage_desc){.physics = physics, .allocator = counting_allocator(&memory)});
    const actl_stage_brain_desc lazy = {.lazy_routes = true};
    play other = start_game((actl_stage_desc){.physics = physics, .brains = &lazy});
    const bytes start = snapshot_of(run.stage);
    check_game_saves(&run, &other);
    play_end(&other);

    cr_assert_eq(actl_stage_restore(run.stage, start.data, start.size), ACTL_OK);
    actl_replay_truncate(run.input, 0);
    memset(run.counts, 0, sizeof run.counts);
    const long calls = memory.calls;
    check_game_sync(&run);
    cr_assert_eq(memory.calls, calls, "a tick, a snapshot or a restore allocated");
    free(start.data);
    play_end(&run);
    cr_assert_eq(memory.live, 0);
}

Test(game, saves_on_each_tick_of_the_intro_and_the_boss_fight_and_rolls_back_without_allocating) {
    check_game(NULL);
}

Test(game, does_so_on_box2d) {
    check_game(box2d_or_skip());
}

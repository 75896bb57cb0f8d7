#include "counting_allocator.h"
#include "scenes.h"

static const char *const flat = "P                   \n####################";

static actl_actor spawn_at(play *run, const char *name, float x) {
    return actl_stage_spawn(run->stage, &(actl_actor_desc){.name = name, .position = {x, 1}}, NULL);
}

Test(actors, level_objects_become_actors_with_their_own_parameters) {
    play run = play_basic(0, flat,
                          "<object type='actor' name='slow' x='32' y='16'><properties>"
                          "<property name='set.run_speed' value='3'/></properties></object>"
                          "<object type='actor' name='old hero' x='64' y='16'><properties>"
                          "<property name='moveset' value='hero'/>"
                          "<property name='facing' value='left'/></properties></object>",
                          "0 +right\n0 @slow +right\n30 @\"old hero\" +jump");
    play_to(&run, 32);
    cr_assert_float_eq(play_body(&run).velocity.x, 6, 0.001);
    const actl_actor_info slow = play_actor(&run, actl_stage_find(run.stage, "slow"));
    cr_assert_float_eq(slow.body.velocity.x, 3, 0.001);
    const actl_actor_info hero = play_actor(&run, actl_stage_find(run.stage, "old hero"));
    cr_assert_geq(actl_find_action(hero.moveset, "dash"), 0);
    cr_assert_eq(actl_get_state(hero.controller)->facing, -1);
    cr_assert_gt(hero.body.velocity.y, 0);
    play_end(&run);
}

Test(actors, a_faulty_actor_object_is_named_in_the_error) {
    const char *faults[][2] = {
        {"name='moveset' value='heroe'", "heroe"},
        {"name='set.run_sped' value='3'", "run_sped"},
        {"name='set.run_speed' value='fast'", "must be a number"},
    };
    for (size_t i = 0; i < 3; i++) {
        char object[256];
        (void)snprintf(object, sizeof object,
                       "<object id='7' type='actor' name='bat'><properties><property %s/>"
                       "</properties></object>",
                       faults[i][0]);
        actl_level *level = ascii_level_with(flat, object);
        actl_error error;
        cr_assert_null(actl_stage_create(&(actl_stage_desc){.level = level}, &error));
        cr_assert_not_null(strstr(error.message, "object 7 ('bat')"), "%s", error.message);
        cr_assert_not_null(strstr(error.message, faults[i][1]), "%s", error.message);
        actl_level_destroy(level);
    }
}

Test(actors, a_stale_handle_is_refused_even_when_its_slot_is_used_again) {
    play run = play_basic(0, flat, "", "");
    const actl_actor first = spawn_at(&run, "first", 3);
    cr_assert_eq(actl_stage_remove(run.stage, first), ACTL_OK);
    const actl_actor second = spawn_at(&run, "second", 3);
    actl_actor_info info;
    cr_assert_eq(actl_stage_actor(run.stage, first, &info), ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(actl_stage_actor(run.stage, 0, &info), ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(actl_stage_kill(run.stage, first, NULL), ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(actl_stage_next(run.stage, run.player), second);
    cr_assert_eq(actl_stage_next(run.stage, second), 0);
    play_end(&run);
}

Test(actors, a_full_stage_and_bad_values_are_refused) {
    play run = play_start(ascii_level(flat), (actl_stage_desc){.spare_actors = 1}, "");
    const uint64_t hash = actl_stage_hash(run.stage);
    const float nan = strtof("nan", NULL);
    cr_assert_eq(spawn_at(&run, "lost", nan), 0);
    cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){nan, 0}),
                 ACTL_ERROR_ARGUMENT);
    cr_assert_eq(actl_stage_set_intent(run.stage, run.player, &(actl_intent){.stick = {nan, 0}}),
                 ACTL_ERROR_ARGUMENT);
    cr_assert_eq(actl_stage_command(run.stage, run.player,
                                    &(actl_command){.type = ACTL_COMMAND_PRESS, .value = 3}),
                 ACTL_ERROR_ARGUMENT);
    cr_assert_eq(actl_stage_hash(run.stage), hash);
    cr_assert_neq(spawn_at(&run, "last", 3), 0);
    actl_error error;
    cr_assert_eq(actl_stage_spawn(run.stage, &(actl_actor_desc){0}, &error), 0);
    cr_assert_eq(error.code, ACTL_ERROR_CAPACITY);
    play_end(&run);
}

Test(actors, one_that_is_no_player_takes_nothing_and_is_removed_after_its_death) {
    play run = play_basic(0, "P   o ^\n#######", "", "0 @walker +right");
    const actl_actor walker = spawn_at(&run, "walker", 2);
    play_to(&run, 60);
    cr_assert_gt(play_actor(&run, walker).dead_ticks, 0);
    play_to(&run, 120);
    cr_assert_eq(actl_stage_find(run.stage, "walker"), 0);
    actl_object_state pickup;
    cr_assert_eq(actl_stage_object(run.stage, 1, &pickup), ACTL_OK);
    cr_assert(pickup.enabled);
    play_end(&run);
}

Test(actors, running_out_of_health_kills_and_a_respawn_heals) {
    play run = play_start(ascii_level(flat), (actl_stage_desc){0}, "");
    actl_actor_info hero = play_actor(&run, run.player);
    const int32_t health = actl_find_number(hero.moveset, "health");
    const float full = actl_get_number(hero.moveset, hero.controller, health);
    cr_assert_eq(actl_hit(hero.moveset, hero.controller, 1, (actl_vec2){0}, full), ACTL_OK);
    cr_assert_eq(play_until(&run, ACTL_EVENT_DEATH, 5), 0);
    cr_assert_geq(play_until(&run, ACTL_EVENT_RESPAWN, 60), 0);
    play_to(&run, 120);
    hero = play_actor(&run, run.player);
    cr_assert_eq(actl_get_number(hero.moveset, hero.controller, health), full);
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 1);
    cr_assert_str_eq(play_action(&run), "idle");
    play_end(&run);
}

typedef struct meddler {
    actl_stage *stage;
    actl_actor victim, child;
    actl_result step, restore;
    int exits;
} meddler;

static void meddle(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)out;
    meddler *self = context->user;
    self->step = actl_stage_step(self->stage);
    self->restore = actl_stage_restore(self->stage, self, sizeof *self);
    (void)actl_stage_remove(self->stage, self->victim);
    self->child = actl_stage_spawn(self->stage, &(actl_actor_desc){.position = {5, 9}}, NULL);
}

static void count_exit(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)out;
    ((meddler *)context->user)->exits += context->reason == ACTL_REASON_DESTROYED;
}

Test(actors, A1_a_callback_may_remove_its_own_actor_and_spawn_another) {
    const actl_action_desc actions[] = {
        {.name = "idle"},
        {.name = "attack", .kind = ACTL_ADHOC, .ticks = 20, .enter = meddle, .exit = count_exit},
    };
    actl_moveset *moveset =
        actl_moveset_create(&(actl_moveset_desc){.actions = actions, .action_count = 2}, NULL);
    meddler self = {0};
    play run = play_start(ascii_level(flat), (actl_stage_desc){.moveset = moveset, .user = &self},
                          "3 +attack");
    self = (meddler){.stage = run.stage, .victim = run.player};
    play_to(&run, 4);
    cr_assert_eq(self.step, ACTL_ERROR_BUSY);
    cr_assert_eq(self.restore, ACTL_ERROR_BUSY);
    cr_assert_eq(self.exits, 1);
    cr_assert_eq(actl_stage_next(run.stage, 0), self.child);
    cr_assert_eq(play_actor(&run, self.child).body.position.y, 9);
    play_step(&run);
    cr_assert_lt(play_actor(&run, self.child).body.position.y, 9);
    play_end(&run);
    actl_moveset_destroy(moveset);
}

static void run_in_turn(actl_job_fn *job, void *context, uint32_t count, void *user) {
    (void)user;
    while (count-- > 0) {
        job(context, count);
    }
}

Test(actors, with_a_job_system_an_action_cannot_change_the_stage) {
    const actl_action_desc actions[] = {{.name = "idle", .enter = meddle}};
    actl_moveset *moveset =
        actl_moveset_create(&(actl_moveset_desc){.actions = actions, .action_count = 1}, NULL);
    meddler self = {0};
    const actl_stage_desc desc = {.moveset = moveset, .run_jobs = run_in_turn, .user = &self};
    play run = play_start(ascii_level(flat), desc, "");
    self = (meddler){.stage = run.stage, .victim = run.player};
    play_step(&run);
    cr_assert_eq(self.step, ACTL_ERROR_BUSY);
    cr_assert(self.child == 0 && actl_stage_next(run.stage, 0) == run.player);
    play_end(&run);
    actl_moveset_destroy(moveset);
}

static void swell(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)context;
    out->size.x = 1e6F;
}

Test(actors, an_output_that_the_mover_refuses_is_a_warning) {
    const actl_action_desc actions[] = {{.name = "idle", .update = swell}};
    actl_moveset *moveset =
        actl_moveset_create(&(actl_moveset_desc){.actions = actions, .action_count = 1}, NULL);
    play run = play_start(ascii_level(flat), (actl_stage_desc){.moveset = moveset}, "");
    play_step(&run);
    cr_assert_not_null(play_event(&run, ACTL_EVENT_WARNING, "player"));
    cr_assert_float_eq(play_body(&run).size.x, 0.6, 0.001);
    play_end(&run);
    actl_moveset_destroy(moveset);
}

Test(actors, events_between_ticks_come_with_the_next_and_leave_the_last_ones_alone) {
    play run = play_basic(0, flat, "", "");
    play_step(&run);
    const actl_events *events = actl_stage_events(run.stage);
    cr_assert_eq(actl_stage_kill(run.stage, run.player, "test"), ACTL_OK);
    cr_assert_eq(events->count, 1);
    cr_assert_eq(events->items[0].type, ACTL_EVENT_ENTER);
    play_step(&run);
    cr_assert_eq(events->items[0].type, ACTL_EVENT_DEATH);
    cr_assert_eq(events->items[0].tick, 1);
    play_end(&run);
}

Test(crowd, spreads_over_the_ground_runs_and_jumps_and_leaves_the_player_alone) {
    const char *rows = "#                    #\n#      ----          #\n#                    #\n"
                       "#P      o  ^^^       #\n######################";
    const char *input = "0 +right\n20 +jump\n50 -right";
    play alone = play_start(ascii_level(rows), (actl_stage_desc){0}, input);
    play run = play_start(ascii_level(rows), (actl_stage_desc){.crowd = 60}, input);
    int left = 0;
    int raised = 0;
    for (actl_actor actor = run.player; (actor = actl_stage_next(run.stage, actor)) != 0;) {
        const actl_actor_info info = play_actor(&run, actor);
        cr_assert(info.in_crowd && info.body.on_ground);
        cr_assert_lt(info.body.position.y, 4.5);
        left += info.body.position.x < 11;
        raised += info.body.position.y > 2;
    }
    cr_assert(left > 15 && left < 45 && raised > 2, "%d on the left, %d raised", left, raised);
    int jumps = 0;
    for (int tick = 0; tick < 120; tick++) {
        play_step(&alone);
        play_step(&run);
        jumps += play_event(&run, ACTL_EVENT_ENTER, "jump") != NULL;
        cr_assert_eq(play_body(&run).position.x, play_body(&alone).position.x);
        cr_assert_eq(play_body(&run).position.y, play_body(&alone).position.y);
    }
    cr_assert_gt(jumps, 20);
    play_end(&alone);
    play_end(&run);
}

Test(memory, each_failed_allocation_of_a_stage_is_an_error_and_leaks_nothing) {
    actl_level *level = load_level("tests/stage/data/yard.tmx");
    for (long fail_at = 1;; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        const actl_stage_desc desc = {
            .level = level,
            .moveset_name = "basic",
            .crowd = 2,
            .allocator = counting_allocator(&count),
        };
        actl_error error = {0};
        actl_stage *stage = actl_stage_create(&desc, &error);
        actl_stage_destroy(stage);
        cr_assert_eq(count.live, 0, "allocation %ld", fail_at);
        if (count.calls < fail_at) {
            cr_assert_not_null(stage, "%s", error.message);
            break;
        }
        cr_assert(stage == NULL && error.code == ACTL_ERROR_MEMORY, "allocation %ld: %s", fail_at,
                  error.message);
    }
    actl_level_destroy(level);
}

// What an action's callback may do to its stage: destroy it, or flood its events.
#include <actionctl/stage_combat.h>

#include "counting_allocator.h"
#include "scenes.h"

static actl_moveset *hero_with(actl_action_desc action) {
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    actl_error error;
    actl_moveset *moveset = actl_moveset_create(
        &(actl_moveset_desc){.extends = hero, .actions = &action, .action_count = 1}, &error);
    cr_assert_not_null(moveset, "%s", error.message);
    actl_moveset_destroy(hero);
    return moveset;
}

typedef struct game {
    actl_stage *stage;
    actl_level *level;
    allocation_count memory;
    bool leaving;
} game;

static void leave_level(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)out;
    game *self = context->user;
    if (self->leaving) {
        self->leaving = false;
        actl_stage_destroy(self->stage);
        actl_level_destroy(self->level);
        cr_assert_gt(self->memory.live, 0, "it must last until the call returns");
    }
}

Test(callbacks, one_may_destroy_its_stage_and_level_during_any_call) {
    enum { STEP, TELEPORT, REMOVE, SWAP, REPLAY, CALL_COUNT };
    actl_moveset *moveset = hero_with((actl_action_desc){
        .name = "door", .layer = "extra", .update = leave_level, .exit = leave_level});
    actl_moveset *other = actl_moveset_stock("basic", NULL, NULL);
    actl_replay *input = actl_replay_parse("", 0, "input", NULL, NULL);
    for (int call = 0; call < CALL_COUNT; call++) {
        game self = {.level = ascii_level("P o\n###")};
        const actl_stage_desc desc = {.level = self.level,
                                      .moveset = moveset,
                                      .user = &self,
                                      .allocator = counting_allocator(&self.memory)};
        self.stage = actl_stage_create(&desc, NULL);
        const actl_actor player = actl_stage_find(self.stage, "player");
        cr_assert_eq(actl_stage_step(self.stage), ACTL_OK);
        self.leaving = true;
        actl_result result = ACTL_OK;
        switch (call) {
        case STEP:
            result = actl_stage_step(self.stage);
            break;
        case TELEPORT:
            result = actl_stage_teleport(self.stage, player, (actl_vec2){2, 1});
            break;
        case REMOVE:
            result = actl_stage_remove(self.stage, player);
            break;
        case SWAP:
            result = actl_stage_swap_moveset(self.stage, "player", other, NULL);
            break;
        default:
            result = actl_replay_step(input, self.stage, NULL);
        }
        cr_assert_eq(result, ACTL_OK);
        cr_assert_not(self.leaving);
        cr_assert_eq(self.memory.live, 0, "call %d", call);
    }
    actl_replay_destroy(input);
    actl_moveset_destroy(other);
    actl_moveset_destroy(moveset);
}

enum { SPREAD = 20 };

static void sparks_and_shots(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)out;
    for (int i = 0; i < *(const int *)context->user; i++) {
        actl_emit(context, "spark", 0, (actl_vec2){0, 0});
    }
    for (int i = 0; i < SPREAD; i++) {
        actl_emit(context, "shot", 1, (actl_vec2){(float)i, 5});
    }
}

static void run_backward(actl_job_fn *job, void *context, uint32_t count, void *user) {
    (void)user;
    while (count > 0) {
        job(context, --count);
    }
}

Test(callbacks, shots_depend_neither_on_room_for_events_nor_on_jobs) {
    actl_moveset *moveset = hero_with((actl_action_desc){.name = "burst",
                                                         .kind = ACTL_ADHOC,
                                                         .layer = "extra",
                                                         .ticks = 1,
                                                         .enter = sparks_and_shots});
    uint64_t first_hash = 0;
    for (int way = 0; way < 4; way++) {
        int sparks = way % 2 * 5000;
        const actl_stage_desc desc = {.moveset = moveset,
                                      .crowd = 300,
                                      .run_jobs = way >= 2 ? run_backward : NULL,
                                      .user = &sparks};
        play run = play_start(ascii_level("\n\nP         \n##########"), desc, "");
        int index = 0;
        for (actl_actor actor = run.player; actor != 0; actor = actl_stage_next(run.stage, actor)) {
            if (index++ % 100 == 0) {
                (void)actl_request(moveset, play_actor(&run, actor).controller,
                                   actl_find_signal(moveset, "burst"), 0);
            }
        }
        play_step(&run);
        cr_assert_eq(actl_stage_events(run.stage)->dropped > 0, sparks > 0);
        cr_assert_not_null(actl_stage_projectile_at(run.stage, 4 * SPREAD - 1));
        cr_assert_null(actl_stage_projectile_at(run.stage, (size_t)4 * SPREAD));
        first_hash = way == 0 ? actl_stage_hash(run.stage) : first_hash;
        cr_assert_eq(actl_stage_hash(run.stage), first_hash);
        play_end(&run);
    }
    actl_moveset_destroy(moveset);
}

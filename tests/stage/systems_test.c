// A game's own systems: their hooks, and their state in snapshots, hashes and saves.
#include <actionctl/system.h>
#include <math.h>

#include "actli_base.h"
#include "counting_allocator.h"
#include "scenes.h"

static const char coins_level[] = "P o o T o  ^ \n#############";

typedef struct purse {
    bool rich;
    int32_t coins;
    actl_actor friend;
    float timers[2];
    char last[8];
} purse;

typedef struct till {
    uint64_t ticks;
    actl_vec2 last_coin;
} till;

static const actl_field purse_fields[] = {
    ACTL_FIELD(purse, rich, ACTL_FIELD_BOOL),    ACTL_FIELD(purse, coins, ACTL_FIELD_INT32),
    ACTL_FIELD(purse, friend, ACTL_FIELD_ACTOR), ACTL_FIELD(purse, timers, ACTL_FIELD_FLOAT),
    ACTL_FIELD(purse, last, ACTL_FIELD_TEXT),
};

static const actl_field till_fields[] = {ACTL_FIELD(till, ticks, ACTL_FIELD_UINT64),
                                         ACTL_FIELD(till, last_coin, ACTL_FIELD_VEC2)};

static void take_coin(const actl_system_context *context, const actl_stage_touch *touch) {
    purse *own = context->actor_state;
    if (touch->role == ACTL_ROLE_PICKUP) {
        own->rich = ++own->coins > 1;
        own->friend = context->actor;
        own->timers[1] = INFINITY;
        (void)snprintf(own->last, sizeof own->last, "%s-coin", touch->name);
        ((till *)context->state)->last_coin = touch->object->position;
    }
}

static void count_tick(const actl_system_context *context) {
    ((till *)context->state)->ticks++;
}

static const actl_system_desc shop = {
    .name = "shop",
    .state = {sizeof(till), till_fields, 2},
    .actor_state = {sizeof(purse), purse_fields, 5},
    .touched = take_coin,
    .end_tick = count_tick,
};

typedef struct reports {
    int count;
    actl_error last;
} reports;

static void note_report(const actl_error *error, void *user) {
    reports *seen = user;
    seen->count++;
    seen->last = *error;
}

static play play_with(const actl_system_desc *system, reports *seen) {
    const actl_stage_desc desc = {.moveset_name = "basic",
                                  .systems = system,
                                  .system_count = system != NULL ? 1 : 0,
                                  .report = seen != NULL ? note_report : NULL,
                                  .report_user = seen};
    return play_start(ascii_level(coins_level), desc, "0 +right");
}

static purse *purse_of(const play *run) {
    return actl_stage_actor_state(run->stage, "shop", run->player);
}

Test(systems, each_actor_has_its_own_state_which_outlives_a_death_but_not_a_removal) {
    play run = play_with(&shop, NULL);
    const actl_actor_desc second = {.position = {8.5F, 1}, .player = true};
    const actl_actor other = actl_stage_spawn(run.stage, &second, NULL);
    cr_assert_geq(play_until(&run, ACTL_EVENT_RESPAWN, 400), 0);
    cr_assert_eq(purse_of(&run)->coins, 2);
    cr_assert_eq(((purse *)actl_stage_actor_state(run.stage, "shop", other))->coins, 1);
    cr_assert_eq(((till *)actl_stage_state(run.stage, "shop"))->ticks, actl_stage_tick(run.stage));

    cr_assert_eq(actl_stage_remove(run.stage, other), ACTL_OK);
    cr_assert_null(actl_stage_actor_state(run.stage, "shop", other));
    const actl_actor next = actl_stage_spawn(run.stage, &second, NULL);
    cr_assert_eq(((purse *)actl_stage_actor_state(run.stage, "shop", next))->coins, 0);
    cr_assert_null(actl_stage_state(run.stage, "bank"));
    play_end(&run);
}

Test(systems, state_rolls_back_and_is_saved_on_every_tick) {
    play run = play_with(&shop, NULL);
    play other = play_with(&shop, NULL);
    check_sync(&run, 30);
    check_saves(&run, &other, 150);
    cr_assert_eq(purse_of(&other)->coins, 3);
    cr_assert(isinf(purse_of(&other)->timers[1]));
    cr_assert_str_eq(purse_of(&other)->last, "o-coin");
    play_end(&run);
    play_end(&other);
}

Test(systems, the_hash_sees_fields_and_not_padding) {
    play run = play_with(&shop, NULL);
    const uint64_t first = actl_stage_hash(run.stage);
    ((uint8_t *)purse_of(&run))[sizeof(bool)] = 1;
    cr_assert_eq(actl_stage_hash(run.stage), first);
    purse_of(&run)->timers[1] = 1;
    const uint64_t second = actl_stage_hash(run.stage);
    cr_assert_neq(second, first);
    ((till *)actl_stage_state(run.stage, "shop"))->last_coin.y = 1;
    cr_assert_neq(actl_stage_hash(run.stage), second);
    play_end(&run);
}

static bytes save_with_coins(const actl_system_desc *system) {
    play run = play_with(system, NULL);
    cr_assert_geq(play_until(&run, ACTL_EVENT_TRIGGER_ENTER, 200), 0);
    const bytes save = save_of(run.stage);
    play_end(&run);
    return save;
}

Test(systems, a_save_survives_a_patch_that_adds_removes_resizes_and_retypes_fields) {
    typedef struct patched {
        float timers[3];
        int32_t keys;
        uint32_t rich;
        int32_t coins;
        char last[4];
    } patched;
    const actl_field fields[] = {
        ACTL_FIELD(patched, timers, ACTL_FIELD_FLOAT), ACTL_FIELD(patched, keys, ACTL_FIELD_INT32),
        ACTL_FIELD(patched, rich, ACTL_FIELD_UINT32),  ACTL_FIELD(patched, coins, ACTL_FIELD_INT32),
        ACTL_FIELD(patched, last, ACTL_FIELD_TEXT),
    };
    const patched initial = {.timers = {7, 7, 7}, .keys = 3, .rich = 9};
    const actl_system_desc system = {.name = "shop",
                                     .actor_state = {sizeof(patched), fields, 5},
                                     .initial_actor_state = &initial};
    const bytes save = save_with_coins(&shop);
    reports seen = {0};
    play run = play_with(&system, &seen);
    patched *own = actl_stage_actor_state(run.stage, "shop", run.player);
    own->keys = 100;
    load_into(run.stage, save);
    cr_assert(own->coins == 2 && own->keys == 3 && own->rich == 9);
    cr_assert(own->timers[0] == 0 && isinf(own->timers[1]) && own->timers[2] == 7);
    cr_assert_str_eq(own->last, "o-c");
    cr_assert_eq(seen.count, 1);
    cr_assert_not_null(strstr(seen.last.message, "'rich' of the system 'shop'"));
    free(save.data);
    play_end(&run);
}

Test(systems, a_damaged_section_is_refused_and_changes_nothing_or_else_plays_on) {
    enum { SECTION_BYTES = 260, CHECKSUM_BYTES = 8 };
    const bytes save = save_with_coins(&shop);
    const size_t end = save.size - CHECKSUM_BYTES;
    play run = play_with(&shop, NULL);
    int refused = 0;
    for (size_t at = end - SECTION_BYTES; at < end; at++) {
        save.data[at] ^= 0x82;
        const uint64_t checksum = actli_hash(ACTLI_HASH_SEED, save.data, end);
        for (size_t i = 0; i < CHECKSUM_BYTES; i++) {
            save.data[end + i] = (uint8_t)(checksum >> 8 * i);
        }
        const uint64_t hash = actl_stage_hash(run.stage);
        if (actl_stage_load(run.stage, save.data, save.size, NULL) != ACTL_OK) {
            cr_assert_eq(actl_stage_hash(run.stage), hash);
            refused++;
        }
        cr_assert_eq(actl_stage_step(run.stage), ACTL_OK);
        save.data[at] ^= 0x82;
    }
    cr_assert(refused > 0 && refused < SECTION_BYTES, "%d", refused);
    free(save.data);
    play_end(&run);
}

static void give_allowance(const actl_system_context *context) {
    ((purse *)context->actor_state)->coins += 10;
}

static actl_result open_till(const actl_system_context *context, const actl_stage_desc *desc,
                             actl_error *error) {
    (void)desc;
    (void)error;
    ((till *)context->state)->ticks = 1000;
    return ACTL_OK;
}

Test(systems, one_that_is_newer_than_the_save_starts_as_in_a_new_game) {
    actl_system_desc system = shop;
    system.spawned = give_allowance;
    system.start = open_till;
    const bytes save = save_with_coins(NULL);
    play run = play_with(&system, NULL);
    play_to(&run, 60);
    load_into(run.stage, save);
    cr_assert_eq(purse_of(&run)->coins, 10);
    cr_assert_eq(((till *)actl_stage_state(run.stage, "shop"))->ticks, 1000);
    free(save.data);
    play_end(&run);
}

Test(systems, a_save_with_one_that_is_gone_loads_with_a_warning) {
    const bytes save = save_with_coins(&shop);
    reports seen = {0};
    play run = play_with(NULL, &seen);
    load_into(run.stage, save);
    cr_assert(seen.count == 1 && seen.last.warning && strstr(seen.last.message, "shop"));
    cr_assert_gt(play_body(&run).position.x, 5);
    free(save.data);
    play_end(&run);
}

static void check_refused(const actl_system_desc *systems, size_t count, const char *message) {
    actl_level *level = ascii_level(coins_level);
    actl_error error;
    const actl_stage_desc desc = {.level = level, .systems = systems, .system_count = count};
    cr_assert_null(actl_stage_create(&desc, &error), "%s", message);
    cr_assert_not_null(strstr(error.message, message), "%s", error.message);
    actl_level_destroy(level);
}

static actl_result refuse_to_start(const actl_system_context *context, const actl_stage_desc *desc,
                                   actl_error *error) {
    (void)desc;
    cr_assert_eq(actl_stage_step(context->stage), ACTL_ERROR_BUSY);
    return actl_stage_add_params(context->stage, "big", "plaier", NULL, 0, error);
}

Test(systems, a_faulty_descriptor_is_refused_with_the_cause) {
    check_refused(&(actl_system_desc){0}, 1, "`systems[0]` has no name");
    check_refused((actl_system_desc[]){shop, shop}, 2, "two systems are named 'shop'");
    check_refused(&(actl_system_desc){.name = "a", .state = {.size = 4}}, 1,
                  "`state` has no `fields`");
    check_refused(&(actl_system_desc){.name = "a", .state = {sizeof(purse), purse_fields, 4}}, 1,
                  "a member after 'timers'");
    check_refused(&(actl_system_desc){.name = "a", .state = {sizeof(purse), purse_fields + 1, 4}},
                  1, "a member after 'its start'");
    check_refused(&(actl_system_desc){.name = "a", .actor_state = {8, till_fields, 2}}, 1,
                  "'last_coin' of `actor_state` lies outside");
    const actl_field wrong = ACTL_FIELD(purse, rich, ACTL_FIELD_INT32);
    check_refused(&(actl_system_desc){.name = "a", .state = {1, &wrong, 1}}, 1,
                  "does not have the size of its type");
    check_refused(
        &(actl_system_desc){.name = "a", .start = refuse_to_start}, 1,
        "the system 'a': the stage has no moveset named 'plaier'; did you mean 'player'?");
}

Test(systems, a_list_whose_count_was_forgotten_gives_a_warning) {
    const actl_behaviour_desc roll = {.name = "roll"};
    const actl_moveset_text_desc language = {.behaviours = &roll};
    const struct {
        actl_stage_desc desc;
        const char *message;
    } cases[] = {
        {{.systems = &shop}, "`systems` is ignored, because `system_count` is 0"},
        {{.language = &language}, "`behaviours` is ignored, because `behaviour_count` is 0"},
    };
    for (size_t i = 0; i < ACTLI_COUNT(cases); i++) {
        reports seen = {0};
        actl_stage_desc desc = cases[i].desc;
        desc.report = note_report;
        desc.report_user = &seen;
        play run = play_start(ascii_level(coins_level), desc, "0 +right");
        cr_assert_eq(seen.count, 1);
        cr_assert_not_null(strstr(seen.last.message, cases[i].message), "%s", seen.last.message);
        play_end(&run);
    }
}

/// Each hook adds a letter to the text that `user` points to.
static void note(const actl_system_context *context, char letter) {
    char *text = context->user;
    text[strlen(text)] = letter;
}

static void note_stage(const actl_system_context *context) {
    cr_assert_eq(context->actor, 0);
    note(context, '|');
}

static void note_think(const actl_system_context *context, actl_intent *intent) {
    intent->held = ACTL_BUTTON_LEFT;
    note(context, 't');
}

static void note_update(const actl_system_context *context) {
    cr_assert_eq(context->actor, actl_stage_find(context->stage, "player"));
    note(context, 'u');
}

static void note_spawned(const actl_system_context *context) {
    note(context, 's');
}

static void note_died(const actl_system_context *context, const char *cause) {
    note(context, cause[0]);
}

static void note_respawned(const actl_system_context *context) {
    note(context, 'r');
}

static void note_removed(const actl_system_context *context) {
    note(context, 'x');
}

Test(systems, hooks_run_in_the_order_of_the_tick_and_think_overrides_input) {
    char text[64] = "";
    const actl_system_desc system = {
        .name = "log",
        .user = text,
        .begin_tick = note_stage,
        .end_tick = note_stage,
        .think = note_think,
        .update = note_update,
        .spawned = note_spawned,
        .died = note_died,
        .respawned = note_respawned,
        .removed = note_removed,
    };
    play run = play_with(&system, NULL);
    play_to(&run, 2);
    cr_assert_lt(play_body(&run).velocity.x, 0);
    cr_assert_eq(actl_stage_kill(run.stage, run.player, "poison"), ACTL_OK);
    cr_assert_eq(actl_stage_respawn(run.stage, run.player), ACTL_OK);
    cr_assert_eq(actl_stage_remove(run.stage, run.player), ACTL_OK);
    cr_assert_str_eq(text, "s|tu||tu|prx");
    play_end(&run);
}

enum { FLOOD = 3000 };

static void flood(const actl_system_context *context) {
    for (int i = 0; i < FLOOD; i++) {
        (void)actl_stage_emit(context->stage,
                              &(actl_event){.name = "coin", .actor = context->actor});
    }
}

static void count_heard(const actl_system_context *context, const actl_event *event) {
    if (event->type == ACTL_EVENT_EMIT) {
        ((purse *)context->actor_state)->coins++;
    } else if (event->type == ACTL_EVENT_DEATH) {
        ((purse *)context->actor_state)->rich = true;
    }
}

Test(systems, hear_events_that_the_buffer_drops_and_those_between_ticks_without_allocating) {
    const actl_system_desc system = {
        .name = "shop", .actor_state = shop.actor_state, .update = flood, .heard = count_heard};
    allocation_count memory = {0};
    const actl_stage_desc desc = {
        .systems = &system, .system_count = 1, .allocator = counting_allocator(&memory)};
    play run = play_start(ascii_level(coins_level), desc, "");
    const long calls = memory.calls;
    play_step(&run);
    cr_assert_gt(actl_stage_events(run.stage)->dropped, 0);
    cr_assert_eq(purse_of(&run)->coins, FLOOD);
    cr_assert_eq(actl_stage_kill(run.stage, run.player, NULL), ACTL_OK);
    cr_assert(purse_of(&run)->rich);
    cr_assert_eq(memory.calls, calls);
    play_end(&run);
}

static void echo(const actl_system_context *context, const actl_event *event) {
    (void)actl_stage_emit(context->stage, event);
}

Test(systems, an_endless_chain_of_events_ends_with_a_warning) {
    reports seen = {0};
    play run = play_with(&(actl_system_desc){.name = "echo", .heard = echo}, &seen);
    cr_assert_eq(actl_stage_step(run.stage), ACTL_OK);
    cr_assert(seen.count == 1 && strstr(seen.last.message, "without end"));
    play_end(&run);
}

static int tick_of(const actl_system_desc *rules, const char *rows, actl_event_type type) {
    const actl_stage_desc desc = {.moveset_name = "basic", .systems = rules, .system_count = 1};
    play run = play_start(ascii_level(rows), desc, "0 +right");
    const int tick = play_until(&run, type, 400);
    play_end(&run);
    return tick;
}

Test(rules, take_their_constants_from_settings) {
    const actl_system_desc usual = actl_stock_rules(NULL);
    const actl_rules_desc settings = {.fall_depth = 1, .respawn_ticks = 5};
    const actl_system_desc quick = actl_stock_rules(&settings);
    const int death = tick_of(&quick, "P \n# ", ACTL_EVENT_DEATH);
    cr_assert(death > 0 && death + 30 < tick_of(&usual, "P \n# ", ACTL_EVENT_DEATH));
    cr_assert_eq(tick_of(&quick, "P \n# ", ACTL_EVENT_RESPAWN), death + 5);

    const actl_system_desc faulty = actl_stock_rules(&(actl_rules_desc){.fall_depth = -1});
    check_refused(&faulty, 1, "the system 'rules': `fall_depth` must be");
}

Test(rules, can_respawn_every_actor) {
    const actl_system_desc rules = actl_stock_rules(&(actl_rules_desc){.respawn_all = true});
    play run = play_with(&rules, NULL);
    const actl_actor foe =
        actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {9, 1}}, NULL);
    cr_assert_eq(actl_stage_kill(run.stage, foe, NULL), ACTL_OK);
    play_to(&run, ACTL_RESPAWN_TICKS + 1);
    cr_assert_eq(play_actor(&run, foe).dead_ticks, 0);
    play_end(&run);
}

static void finish_in_hazards(const actl_system_context *context, const actl_stage_move *move) {
    for (size_t i = 0; i < move->touch_count; i++) {
        if (move->touches[i].role == ACTL_ROLE_HAZARD &&
            move->touches[i].phase == ACTL_TOUCH_STAY) {
            const actl_event goal = {.type = ACTL_EVENT_GOAL, .actor = context->actor};
            (void)actl_stage_emit(context->stage, &goal);
        }
    }
}

Test(rules, a_system_of_that_name_replaces_them) {
    const actl_system_desc own = {.name = "rules", .moved = finish_in_hazards};
    cr_assert_eq(tick_of(&own, coins_level, ACTL_EVENT_DEATH), -1);
    cr_assert_eq(tick_of(&own, coins_level, ACTL_EVENT_PICKUP), -1);
    cr_assert_gt(tick_of(&own, coins_level, ACTL_EVENT_GOAL), 0);
}

static void chatter(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)out;
    for (int i = 0; i < 40; i++) {
        actl_emit(context, "coin", 0, (actl_vec2){0});
    }
}

static void run_backward(actl_job_fn *job, void *context, uint32_t count, void *user) {
    (void)user;
    while (count-- > 0) {
        job(context, count);
    }
}

Test(systems, hear_every_event_of_a_crowd_with_jobs_and_without) {
    enum { CROWD = 300 };
    const actl_behaviour_desc behaviour = {.name = "chatter", .update = chatter};
    const actl_moveset_text_desc language = {.behaviours = &behaviour, .behaviour_count = 1};
    const char text[] = "moveset noisy { passive talk { do chatter } }";
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), &language, NULL);
    cr_assert_not_null(moveset);
    const actl_system_desc system = {
        .name = "shop", .actor_state = shop.actor_state, .heard = count_heard};
    for (int jobs = 0; jobs < 2; jobs++) {
        const actl_stage_desc desc = {.moveset = moveset,
                                      .systems = &system,
                                      .system_count = 1,
                                      .crowd = CROWD,
                                      .run_jobs = jobs ? run_backward : NULL};
        play run = play_start(ascii_level("\n\nP    \n#####"), desc, "");
        play_to(&run, 2);
        int coins = 0;
        for (actl_actor actor = 0; (actor = actl_stage_next(run.stage, actor)) != 0;) {
            coins += ((purse *)actl_stage_actor_state(run.stage, "shop", actor))->coins;
        }
        cr_assert_eq(coins, 2 * 40 * (CROWD + 1));
        play_end(&run);
    }
    actl_moveset_destroy(moveset);
}

Test(systems, a_small_member_that_is_left_out_of_the_fields_is_saved_all_the_same) {
    typedef struct lock {
        bool open, picked;
        int32_t tries;
        uint8_t rust, dents[3];
    } lock;
    const actl_field fields[] = {ACTL_FIELD(lock, open, ACTL_FIELD_BOOL),
                                 ACTL_FIELD(lock, tries, ACTL_FIELD_INT32),
                                 ACTL_FIELD(lock, rust, ACTL_FIELD_UINT8)};
    const actl_state_desc state = {sizeof(lock), fields, 3};
    const actl_system_desc system = {.name = "lock", .state = state, .actor_state = state};
    play run = play_with(&system, NULL);
    play other = play_with(&system, NULL);
    ((lock *)actl_stage_state(run.stage, "lock"))->picked = true;
    ((lock *)actl_stage_actor_state(run.stage, "lock", run.player))->dents[2] = 7;
    const bytes save = save_of(run.stage);
    load_into(other.stage, save);
    cr_assert(((lock *)actl_stage_state(other.stage, "lock"))->picked);
    cr_assert_eq(((lock *)actl_stage_actor_state(other.stage, "lock", other.player))->dents[2], 7);
    free(save.data);
    play_end(&run);
    play_end(&other);
}

static void count_stays(const actl_system_context *context, const actl_stage_move *move) {
    *(int *)context->user += move->touch_count == 1 && move->touches[0].phase == ACTL_TOUCH_STAY;
}

Test(systems, hear_of_each_tick_in_a_sensor_also_in_place_of_the_stock_hook) {
    int stays = 0;
    actl_system_desc rules = actl_stock_rules(NULL);
    rules = (actl_system_desc){
        .name = rules.name, .predict = rules.predict, .moved = count_stays, .user = &stays};
    const actl_stage_desc desc = {
        .systems = &rules, .system_count = 1, .spawn = &(actl_vec2){2.5F, 1}};
    play run = play_start(ascii_level("P T \n####"), desc, "");
    play_to(&run, 10);
    cr_assert_eq(stays, 9);
    play_end(&run);
}

// Plays the demo's game from start to end with buttons alone, and writes the recording that the
// tests play back. It tries plans on snapshots of the stage and keeps the best, so it goes on
// working when moves are retuned. It keeps clear of the crates, which only Box2D moves, and writes
// no hashes, so the one recording serves both back ends.
// Usage: demo-bot LEVEL OUT
//
// The recording, playthrough.replay, holds buttons, choices and `expect seen(goal)`, so it outlives
// a change to the layout of the state. A change to the game, or to how anything moves, usually
// makes it fail. Then play again, which takes about half a minute in an optimised build:
//
//   ./dev build && meson compile -C build demo-replay
//
// The bot follows a list of places, which must follow any change to the level's shape. If it gets
// stuck it says where, and still writes the recording, so that you can watch it.
// docs/images/remake.sh remakes the manual's pictures from the recording.
#include "random.h"

#include <actionctl/save.h>
#include <actionctl/sim.h>
#include <actionctl/stage_combat.h>
#include <actionctl/stage_script.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLAN_TICKS = 72,
    COMMITTED_TICKS = 12,
    TRIALS = 60,
    READING_TICKS = 100,
    GIVE_UP_TICKS = 60 * 150, ///< On one stop.
};

typedef enum errand { PASS, FIGHT, TALK, BOSS, FINISH } errand;

typedef struct stop {
    actl_vec2 place;
    errand errand;
    const char *foe;
} stop;

// clang-format off
static const stop ROUTE[] = {
    // The meadow, and the cliff up to Orla.
    {.place = {10, 6}}, {.place = {14.5f, 7.6f}}, {.place = {19, 8}}, {.place = {26, 6}},
    {.place = {29.4f, 10.4f}}, {.place = {33, 10}}, {.errand = FIGHT, .foe = "patroller_1"},
    {.place = {42, 11}}, {.place = {47, 10}}, {.place = {49.5f, 10}}, {.place = {54, 10}},
    {.place = {59.5f, 11.8f}}, {.place = {64, 10}}, {.place = {68.5f, 11}}, {.place = {68.5f, 15}},
    {.place = {69, 18}}, {.place = {72, 18}}, {.place = {78.5f, 18}, .errand = TALK},
    // The pond, and the planks over the yard.
    {.place = {89.5f, 17.2f}}, {.place = {96.5f, 13}}, {.place = {98, 8}}, {.place = {101.8f, 6}},
    {.place = {103, 4}}, {.place = {107.5f, 4}}, {.place = {108.2f, 7}}, {.place = {111.5f, 8}},
    {.place = {113.5f, 10.6f}}, {.place = {118.5f, 13.1f}}, {.place = {126.5f, 13.1f}},
    {.place = {134.5f, 13.1f}}, {.place = {140.5f, 11.6f}},
    // The mine.
    {.place = {146.5f, 8}}, {.place = {153.5f, 8}}, {.place = {157.5f, 10.5f}},
    {.place = {161.5f, 8}}, {.errand = FIGHT, .foe = "ranged_2"}, {.place = {173.5f, 5}},
    {.errand = FIGHT, .foe = "patroller_3"}, {.place = {182, 7.5f}},
    {.errand = FIGHT, .foe = "patroller_4"}, {.place = {190, 5}}, {.place = {195.5f, 8.5f}},
    {.place = {195.5f, 14}}, {.place = {198, 16}}, {.place = {204, 16}}, {.place = {209, 12.3f}},
    // The ferry, the lift and the tower.
    {.errand = FIGHT, .foe = "patroller_2"}, {.place = {222, 9}}, {.place = {228, 9.4f}},
    {.place = {234.5f, 9}}, {.place = {239, 12}}, {.place = {243.5f, 14}}, {.place = {246, 17.5f}},
    {.place = {249, 20}}, {.errand = FIGHT, .foe = "ranged_1"}, {.place = {262, 14}},
    {.place = {268, 14}}, {.place = {274, 14}, .errand = BOSS, .foe = "boss"}, {.place = {290.5f, 15.3f}},
    {.place = {294, 16}, .errand = FINISH},
};
// clang-format on

typedef struct plan {
    uint16_t held[PLAN_TICKS];
} plan;

typedef struct bot {
    actl_stage *stage;
    actl_replay *replay;
    actl_actor player;
    actl_bounds yard;
    size_t stop;
    uint16_t held;
    uint32_t choices;
    bool talked;
    plan plan;
    uint64_t random;
    void *snapshot;
    size_t snapshot_capacity;
} bot;

static bool flag(const bot *bot, const char *name) {
    return actl_runner_get(actl_stage_runner(bot->stage), NULL, name) != 0;
}

static float health_of(const bot *bot, actl_actor actor) {
    actl_combat_info fight;
    return actl_stage_combat_info(bot->stage, actor, &fight) == ACTL_OK ? fight.health : 0;
}

static float distance_to(const bot *bot, const stop *stop) {
    actl_actor_info player;
    actl_actor_info foe = {.body.position = stop->place};
    actl_stage_actor(bot->stage, bot->player, &player);
    if (stop->foe) {
        actl_stage_actor(bot->stage, actl_stage_find(bot->stage, stop->foe), &foe);
    }
    const float x = foe.body.position.x - player.body.position.x;
    const float y = foe.body.position.y - player.body.position.y;
    return sqrtf(x * x + y * y);
}

static bool is_done(const bot *bot, const stop *stop) {
    switch (stop->errand) {
    case PASS:
        return distance_to(bot, stop) < 0.7f;
    case FIGHT:
        return health_of(bot, actl_stage_find(bot->stage, stop->foe)) <= 0;
    case TALK:
        return bot->talked;
    case BOSS:
        return flag(bot, "boss_defeated");
    case FINISH:
        break;
    }
    return false;
}

static bool is_among_crates(const bot *bot, actl_vec2 feet) {
    const float margin = 0.8f;
    const actl_bounds *yard = &bot->yard;
    return feet.x > yard->min.x - margin && feet.x < yard->max.x + margin &&
           feet.y < yard->max.y + 0.2f;
}

static actl_bounds bounds_of_crates(const actl_level *level) {
    actl_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; actl_level_object_at(level, i); i++) {
        const actl_level_object *object = actl_level_object_at(level, i);
        if (object->role == ACTL_ROLE_CRATE) {
            all.min.x = fminf(all.min.x, object->min.x);
            all.max = (actl_vec2){fmaxf(all.max.x, object->max.x), fmaxf(all.max.y, object->max.y)};
        }
    }
    return all;
}

// How bad it is to be as the stage is now, for one tick, in metres.
static float tick_cost(const bot *bot, size_t index) {
    const float stop_worth = 120;
    const float own_health_worth = 25;
    const float foe_health_worth = 6;
    const stop *stop = &ROUTE[index];
    actl_actor_info player;
    actl_stage_actor(bot->stage, bot->player, &player);
    float cost = -stop_worth * (float)index - own_health_worth * health_of(bot, bot->player);
    cost +=
        player.dead_ticks > 0 || is_among_crates(bot, player.body.position) ? 10 * stop_worth : 0;
    actl_combat_info foe = {0};
    if (stop->foe) {
        actl_stage_combat_info(bot->stage, actl_stage_find(bot->stage, stop->foe), &foe);
    }
    float distance = distance_to(bot, stop);
    if (stop->errand == BOSS) {
        // Keep off while he guards, but in his arena: he only waits for one who has left it.
        distance = foe.invulnerable ? fmaxf(fabsf(distance - 4) - 1.5f, 0) : distance;
        cost += 10 * fmaxf(fabsf(player.body.position.x - stop->place.x) - 9.5f, 0);
    }
    return cost + distance + foe_health_worth * foe.health;
}

// Without a price on presses, the best plan would be a blur of dashes.
static float press_cost(uint16_t before, uint16_t held) {
    const unsigned pressed = held & ~(unsigned)before;
    const unsigned jumps_or_strikes = ACTL_BUTTON_JUMP | ACTL_BUTTON_ATTACK;
    float cost = pressed & ACTL_BUTTON_DASH ? 1100.0f : 0;
    cost += pressed & ACTL_BUTTON_SHOOT ? 700.0f : 0;
    cost += pressed & jumps_or_strikes ? 20.0f : 0;
    cost += held != before ? 2.0f : 0;
    cost += held & (ACTL_BUTTON_UP | ACTL_BUTTON_DOWN) ? 0.2f : 0;
    return cost;
}

static float try_plan(bot *bot, const plan *plan, size_t snapshot_size) {
    size_t index = bot->stop;
    float cost = 0;
    for (size_t i = 0; i < PLAN_TICKS; i++) {
        actl_stage_set_intent(bot->stage, bot->player, &(actl_intent){.held = plan->held[i]});
        actl_stage_step(bot->stage);
        index += is_done(bot, &ROUTE[index]);
        cost +=
            tick_cost(bot, index) + press_cost(i ? plan->held[i - 1] : bot->held, plan->held[i]);
    }
    actl_stage_restore(bot->stage, bot->snapshot, snapshot_size);
    return cost;
}

static void mutate(bot *bot, plan *plan) {
    enum {
        SIDES = ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT,
        HEIGHTS = ACTL_BUTTON_UP | ACTL_BUTTON_DOWN
    };
    static const struct {
        uint16_t cleared, set;
        int longest;
    } edits[] = {
        {SIDES, ACTL_BUTTON_RIGHT, 2 * PLAN_TICKS},
        {SIDES, ACTL_BUTTON_RIGHT, 30},
        {SIDES, ACTL_BUTTON_LEFT, PLAN_TICKS},
        {SIDES, 0, PLAN_TICKS},
        {HEIGHTS, ACTL_BUTTON_UP, 40},
        {HEIGHTS, ACTL_BUTTON_DOWN, 2 * PLAN_TICKS},
        {(uint16_t)~SIDES, 0, PLAN_TICKS},
        {0, ACTL_BUTTON_JUMP, 30},
        {0, ACTL_BUTTON_JUMP, 30},
        {ACTL_BUTTON_JUMP, 0, 8},
        {0, ACTL_BUTTON_DASH, 2},
        {0, ACTL_BUTTON_ATTACK, 2},
        {0, ACTL_BUTTON_SHOOT, 2},
    };
    const int edit = random_below(&bot->random, (int)(sizeof edits / sizeof edits[0]));
    const int from = random_below(&bot->random, 1 + random_below(&bot->random, PLAN_TICKS));
    const int to = from + 3 + random_below(&bot->random, edits[edit].longest);
    for (int i = from; i < to && i < PLAN_TICKS; i++) {
        plan->held[i] = (uint16_t)((plan->held[i] & ~edits[edit].cleared) | edits[edit].set);
    }
}

static void keep_if_better(bot *bot, const plan *plan, size_t snapshot_size, float *best) {
    const float cost = try_plan(bot, plan, snapshot_size);
    if (cost < *best) {
        *best = cost;
        bot->plan = *plan;
    }
}

static void improve_plan(bot *bot) {
    const size_t size = actl_stage_snapshot(bot->stage, bot->snapshot, bot->snapshot_capacity);
    float best = try_plan(bot, &bot->plan, size);
    for (int trial = 0; trial < TRIALS; trial++) {
        plan other = bot->plan;
        for (int edits = 1 + random_below(&bot->random, 3); edits > 0; edits--) {
            mutate(bot, &other);
        }
        keep_if_better(bot, &other, size, &best);
    }
    // What is about to be played loses each press that does nothing.
    for (unsigned button = ACTL_BUTTON_UP; button <= ACTL_BUTTON_SHOOT; button <<= 1) {
        plan other = bot->plan;
        for (size_t i = 0; i < COMMITTED_TICKS || (i < PLAN_TICKS && other.held[i] & button); i++) {
            other.held[i] &= (uint16_t)~button;
        }
        if (memcmp(&other, &bot->plan, sizeof other) != 0) {
            keep_if_better(bot, &other, size, &best);
        }
    }
}

static void play_tick(bot *bot, uint16_t held) {
    bot->held = held;
    actl_replay_add_intent(bot->replay, bot->stage, NULL, &(actl_intent){.held = held});
    actl_replay_step(bot->replay, bot->stage, NULL);
    bot->stop += is_done(bot, &ROUTE[bot->stop]);
}

static void stand(bot *bot, int ticks) {
    bot->plan = (plan){0};
    for (int i = 0; i < ticks; i++) {
        play_tick(bot, 0);
    }
}

// It hears two answers out, and then takes the last option, which is the way out.
static void answer(bot *bot, const actl_scene_view *scene) {
    stand(bot, READING_TICKS);
    if (scene->menu) {
        const uint32_t option = bot->choices++ < 2 ? 0 : scene->option_count - 1;
        actl_replay_add(bot->replay, actl_stage_tick(bot->stage), NULL,
                        &(actl_command){.type = ACTL_COMMAND_CHOOSE, .value = (int32_t)option});
    }
    play_tick(bot, scene->menu ? 0 : ACTL_BUTTON_CONFIRM);
}

static void take_turn(bot *bot) {
    actl_scene_view scene;
    actl_runner_view(actl_stage_runner(bot->stage), &scene);
    const stop *stop = &ROUTE[bot->stop];
    if (scene.menu || (scene.line && scene.awaits_confirm)) {
        answer(bot, &scene);
    } else if (scene.input_locked) {
        stand(bot, 1);
    } else if (stop->errand == TALK && distance_to(bot, stop) < 0.5f) {
        stand(bot, 30);
        bot->talked = actl_stage_prompt(bot->stage, bot->player) != NULL;
        play_tick(bot, ACTL_BUTTON_CONFIRM);
        stand(bot, 2);
    } else {
        improve_plan(bot);
        uint16_t *held = bot->plan.held;
        for (size_t i = 0; i < COMMITTED_TICKS; i++) {
            play_tick(bot, held[i]);
        }
        // The plan's last stretch stays where it is, and so repeats.
        memmove(held, held + COMMITTED_TICKS, (PLAN_TICKS - COMMITTED_TICKS) * sizeof *held);
    }
}

static bool play_game(bot *bot) {
    uint32_t arrival = 0;
    stand(bot, 2);
    while (!flag(bot, "the_end")) {
        const size_t stop = bot->stop;
        take_turn(bot);
        const uint32_t tick = actl_stage_tick(bot->stage);
        arrival = bot->stop == stop ? arrival : tick;
        if (tick - arrival > GIVE_UP_TICKS) {
            fprintf(stderr, "Stuck on stop %zu of the route since tick %u.\n", stop, arrival);
            return false;
        }
    }
    stand(bot, READING_TICKS);
    printf("Finished the game in %u ticks.\n", actl_stage_tick(bot->stage));
    return true;
}

/// The last line makes the recording fail if it no longer wins, and gives it its length.
static bool add_expectation(const char *path, uint32_t tick) {
    FILE *file = fopen(path, "a");
    if (!file || fprintf(file, "%u expect seen(goal)\n", tick) < 0 || fclose(file) != 0) {
        perror(path);
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: demo-bot LEVEL OUT\n", stderr);
        return 2;
    }
    // Given no Box2D, it plays on the built-in world, whose snapshots are exact.
    const char *arguments[] = {argv[1]};
    actl_error error = {.message = "out of memory"};
    actl_sim *sim = actl_sim_create(&(actl_sim_desc){.size = sizeof(actl_sim_desc),
                                                     .arguments = arguments,
                                                     .argument_count = 1},
                                    &error);
    bot bot = {.random = 1};
    if (sim && actl_sim_open(sim, &error) == ACTL_OK) {
        bot.stage = actl_sim_stage(sim);
        bot.replay = actl_sim_replay(sim);
        bot.player = actl_stage_find(bot.stage, "player");
        bot.yard = bounds_of_crates(actl_stage_level(bot.stage));
        bot.snapshot_capacity = actl_stage_snapshot_capacity(bot.stage);
        bot.snapshot = malloc(bot.snapshot_capacity);
    }
    const bool finished = bot.snapshot && play_game(&bot);
    // A game that was not finished is written too, to be watched for where it went wrong.
    const bool written = bot.snapshot && actl_replay_write(bot.replay, argv[2], &error) == ACTL_OK;
    if (!written) {
        fprintf(stderr, "%s: error: %s\n", error.file, error.message);
    }
    const bool complete = written && add_expectation(argv[2], actl_stage_tick(bot.stage));
    free(bot.snapshot);
    actl_sim_destroy(sim);
    return finished && complete ? EXIT_SUCCESS : EXIT_FAILURE;
}

// The decisions workload through the public API.
#include "random.h"
#include "workload.h"

#include <actionctl/actionctl.h>
#include <stdlib.h>
#include <string.h>

enum { BODY_FACTS = IS_GROUNDED | IS_RISING | IS_AT_WALL, TRACE_VALUES = 512 };

typedef struct crowd {
    workload *load;
    actl_moveset *moveset;
    int32_t hurt;
    size_t stride;
    char *controllers;
    // A game has its bodies and intents ready, as the baseline has its facts. So these are made
    // before timing, one for each value that a tick of a trace can have.
    actl_body bodies[BODY_FACTS + 1];
    actl_intent intents[TRACE_VALUES];
} crowd;

#define CALLBACK(name, action, callback)                                                           \
    static void name(const actl_state *state, actl_output *out, actl_context *context) {           \
        (void)state;                                                                               \
        (void)out;                                                                                 \
        fold(context->user, action, callback);                                                     \
    }
#define CALLBACKS(action)                                                                          \
    CALLBACK(enter_##action, action, ENTER)                                                        \
    CALLBACK(update_##action, action, UPDATE)                                                      \
    CALLBACK(exit_##action, action, EXIT)
#define CALLS(action) .enter = enter_##action, .update = update_##action, .exit = exit_##action

CALLBACKS(IDLE)
CALLBACKS(RUN)
CALLBACKS(CROUCH)
CALLBACKS(FALL)
CALLBACKS(RISE)
CALLBACKS(WALL_SLIDE)
CALLBACKS(JUMP)
CALLBACKS(ATTACK)
CALLBACKS(DASH)
CALLBACKS(HURT)

static const actl_action_desc actions[] = {
    {.name = "idle", CALLS(IDLE)},
    {.name = "run", .when = "on_ground && has_target", CALLS(RUN)},
    {.name = "crouch", .when = "on_ground && held(down)", CALLS(CROUCH)},
    {.name = "fall", .when = "!on_ground && vy <= 0", CALLS(FALL)},
    {.name = "rise", .when = "!on_ground && vy > 0", CALLS(RISE)},
    {.name = "wall_slide", .when = "!on_ground && on_wall && vy <= 0", CALLS(WALL_SLIDE)},
    {.name = "jump", .kind = ACTL_ADHOC, .ticks = JUMP_TICKS, .when = "on_ground", CALLS(JUMP)},
    {.name = "attack",
     .kind = ACTL_ADHOC,
     .ticks = ATTACK_TICKS,
     .when = "!on_wall",
     CALLS(ATTACK)},
    {.name = "dash", .kind = ACTL_ADHOC, .ticks = DASH_TICKS, .when = "!held(down)", CALLS(DASH)},
    {.name = "hurt", .when = "hurt", CALLS(HURT)},
};

static uint32_t with_chance(uint64_t *seed, int per_mille, uint32_t bit) {
    return random_below(seed, 1000) < per_mille ? bit : 0;
}

static void make_traces(workload *load) {
    for (int i = 0; i < ACTORS; i++) {
        uint64_t seed = (uint64_t)i * 7919U;
        uint32_t facts = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            if (!tick || random_chance(&seed, 10)) {
                facts = with_chance(&seed, 600, IS_GROUNDED);
                facts |= with_chance(&seed, facts ? 0 : 450, IS_RISING);
                facts |= with_chance(&seed, 550, IS_MOVING);
                facts |= with_chance(&seed, 150, IS_DOWN);
                facts |= with_chance(&seed, 200, IS_AT_WALL);
                facts |= with_chance(&seed, 40, IS_HURT);
            }
            uint32_t wants = with_chance(&seed, 15, WANTS_JUMP);
            wants |= with_chance(&seed, 10, WANTS_ATTACK);
            wants |= with_chance(&seed, 5, WANTS_DASH);
            load->trace[tick][i] = (uint16_t)(facts | wants);
        }
    }
}

static uint16_t button_if(bool condition, uint16_t button) {
    return condition ? button : 0;
}

static void make_inputs(crowd *all) {
    for (uint32_t facts = 0; facts < TRACE_VALUES; facts++) {
        all->bodies[facts & BODY_FACTS] =
            (actl_body){.velocity.y = facts & IS_RISING ? 5 : 0,
                        .size = {0.6F, 1},
                        .on_ground = facts & IS_GROUNDED,
                        .on_wall = (int8_t)((facts & IS_AT_WALL) != 0)};
        all->intents[facts] =
            (actl_intent){.held = button_if(facts & IS_MOVING, ACTL_BUTTON_RIGHT) |
                                  button_if(facts & IS_DOWN, ACTL_BUTTON_DOWN),
                          .pressed = button_if(facts & WANTS_JUMP, ACTL_BUTTON_JUMP) |
                                     button_if(facts & WANTS_ATTACK, ACTL_BUTTON_ATTACK) |
                                     button_if(facts & WANTS_DASH, ACTL_BUTTON_DASH)};
    }
}

static actl_controller *controller_at(const crowd *all, int index) {
    return (void *)(all->controllers + (size_t)index * all->stride);
}

static void reset(void *user) {
    crowd *all = user;
    memset(all->load->checksums, 0, sizeof all->load->checksums);
    for (int i = 0; i < ACTORS; i++) {
        actl_controller_init(all->moveset, controller_at(all, i));
    }
}

static inline actl_input input_for(const crowd *all, int tick, int index) {
    const uint32_t facts = all->load->trace[tick][index];
    const uint32_t before = tick ? all->load->trace[tick - 1][index] : 0;
    if ((facts ^ before) & IS_HURT) {
        actl_set_fact(all->moveset, controller_at(all, index), all->hurt, facts & IS_HURT);
    }
    return (actl_input){.intent = &all->intents[facts & ~(uint32_t)(BODY_FACTS | IS_HURT)],
                        .body = &all->bodies[facts & BODY_FACTS],
                        .user = &all->load->checksums[index]};
}

static uint64_t run(void *user) {
    crowd *all = user;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < ACTORS; i++) {
            const actl_input input = input_for(all, tick, i);
            actl_output out;
            actl_step(all->moveset, controller_at(all, i), &input, &out, NULL);
        }
    }
    return total_checksum(all->load);
}

void bench_decide(void) {
    static workload load;
    static crowd all = {.load = &load};
    if (!bench_wanted("decide")) {
        return;
    }
    make_traces(&load);
    make_inputs(&all);
    const actl_moveset_desc desc = {.actions = actions, .action_count = ACTION_COUNT};
    all.moveset = actl_moveset_create(&desc, NULL);
    bench_require(all.moveset != NULL, "building a moveset");
    all.hurt = actl_find_fact(all.moveset, "hurt");
    all.stride = actl_controller_size(all.moveset);
    all.controllers = calloc(ACTORS, all.stride);
    bench_require(all.controllers != NULL, "allocating controllers");
    bench_compare(&(bench_case){.name = "decide",
                                .library = {reset, run, &all, (double)ACTORS * TICKS},
                                .baseline = hand_written_side(&load),
                                .target = 3,
                                .same_work = true,
                                .bytes = (int)all.stride});
    free(all.controllers);
    actl_moveset_destroy(all.moveset);
}

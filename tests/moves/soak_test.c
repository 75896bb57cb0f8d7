// Random input in the demo's level.
#include "film.h"
#include "random.h"
#include "soak.h"

#include <stdlib.h>

enum {
    SHORT_TICKS = 12000,
    SOAK_TICKS = 170000,  ///< For each unit of ACTL_SOAK, if that is above 1.
    FULL_TICKS = 1000000, ///< Enough for every move to come up.
};

enum {
    SPELL_TICKS = 500,   ///< Of random input, from a random place.
    CHOICE_TICKS = 20,   ///< Between answers to a dialogue.
    RELEASE_TICKS = 240, ///< With nothing held, by when it must have come to rest in an action.
};

static bool is_one_of(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static const char *const attacks[] = {"attack",      "attack_2",     "attack_3",     "air_attack",
                                      "down_attack", "ground_pound", "pound_landing"};

/// What it may do for as long as nothing is pressed, besides bouncing on a spring.
static const char *const rests[] = {"idle", "crouch", "swim", "ladder", "ledge_hang"};

typedef struct soak {
    play run;
    uint64_t seed;
    long ticks;
    bool seen[ACTL_MAX_ACTIONS];
} soak;

/// Steps and checks. Returns whether it is in an action that needs no input.
static bool step(soak *test) {
    play *run = &test->run;
    play_step(run);
    test->ticks++;
    actl_actor_info player = play_actor(run, run->player);
    actl_active active = actl_get_active(player.moveset, player.controller, 0);
    actl_combat_info combat;
    actl_stage_combat_info(run->stage, run->player, &combat);
    const char *name = active.name ? active.name : "";
    const actl_body *body = &player.body;
    const float slack = 0.01F;
    const char *fault = NULL;
    if (combat.hitbox_count > 0 && !is_one_of(name, attacks, COUNT(attacks))) {
        fault = "a hitbox with no attack";
    } else if (player.dead_ticks == 0 &&
               !actl_world_fits(actl_stage_world(run->stage),
                                (actl_vec2){body->position.x, body->position.y + slack},
                                (actl_vec2){body->size.x - 2 * slack, body->size.y - 2 * slack})) {
        fault = "inside a wall";
    } else if (run->counts[ACTL_EVENT_STUCK] + run->counts[ACTL_EVENT_WARNING] > 0) {
        fault = "stuck, or warned";
    }
    if (fault) {
        cr_assert_fail("tick %ld, %s at (%g, %g): %s", test->ticks, name, body->position.x,
                       body->position.y, fault);
    }
    if (active.action >= 0) {
        test->seen[active.action] = true;
    }
    return is_one_of(name, rests, COUNT(rests)) || actl_get_state(player.controller)->launched;
}

static void drop_somewhere(soak *test) {
    const actl_level_info *level = actl_level_get_info(test->run.level);
    actl_vec2 feet;
    do {
        feet.x = random_between(&test->seed, 0, level->size.x);
        feet.y = random_between(&test->seed, 0, level->size.y);
    } while (!actl_world_fits(actl_stage_world(test->run.stage), feet, (actl_vec2){1, 1.4F}));
    actl_stage_teleport(test->run.stage, test->run.player, feet);
}

static void play_spell(soak *test) {
    static const struct {
        actl_button button;
        int press, release; ///< Chances a tick, in percent.
    } habits[] = {
        {ACTL_BUTTON_LEFT, 2, 4},      {ACTL_BUTTON_RIGHT, 2, 4}, {ACTL_BUTTON_UP, 2, 5},
        {ACTL_BUTTON_DOWN, 1, 6},      {ACTL_BUTTON_JUMP, 4, 10}, {ACTL_BUTTON_DASH, 1, 30},
        {ACTL_BUTTON_ATTACK, 3, 50},   {ACTL_BUTTON_GRAB, 2, 3},  {ACTL_BUTTON_SHOOT, 1, 30},
        {ACTL_BUTTON_CONFIRM, 10, 50},
    };
    actl_stage *stage = test->run.stage;
    actl_intent intent = {0};
    drop_somewhere(test);
    for (int tick = 0; tick < SPELL_TICKS; tick++) {
        for (size_t i = 0; i < COUNT(habits); i++) {
            bool held = (intent.held & habits[i].button) != 0;
            if (random_chance(&test->seed, held ? habits[i].release : habits[i].press)) {
                intent.held ^= (uint16_t)habits[i].button;
            }
        }
        actl_stage_set_intent(stage, test->run.player, &intent);
        if (random_below(&test->seed, 400) == 0) {
            actl_stage_hit(stage, test->run.player, random_below(&test->seed, 3) - 1, 1);
        }
        if (tick % CHOICE_TICKS == 0) { // An unanswered dialogue would lock the input for good.
            const actl_command choice = {.type = ACTL_COMMAND_CHOOSE,
                                         .value = random_below(&test->seed, 4)};
            actl_stage_command(stage, test->run.player, &choice);
        }
        step(test);
    }
    actl_stage_set_intent(stage, test->run.player, &(actl_intent){0});
    actl_stage_command(stage, test->run.player, &(actl_command){.type = ACTL_COMMAND_SKIP});
    for (int tick = 0; !step(test); tick++) {
        if (tick == RELEASE_TICKS) {
            cr_assert_fail("tick %ld: stuck in %s", test->ticks, play_action(&test->run));
        }
    }
}

static void play_for(soak *test, long ticks) {
    for (long end = test->ticks + ticks; test->ticks < end;) {
        play_spell(test);
    }
}

static void expect_every_move_was_played(const soak *test) {
    const actl_moveset_desc *desc =
        actl_moveset_describe(play_actor(&test->run, test->run.player).moveset);
    for (size_t i = 0; i < desc->action_count; i++) {
        const actl_action_desc *action = &desc->actions[i];
        bool on_base = !action->layer || strcmp(action->layer, "base") == 0;
        cr_expect(test->seen[i] || !on_base, "%s was never played", action->name);
    }
}

/// Plays the hero, and then for a quarter as long the precision moveset.
static void run_soak(const actl_backend *physics, long ticks, uint64_t seed) {
    actl_error error;
    // Otherwise a random confirm leads into the small workshop, where the rest would be played.
    const actl_level_desc desc = {.path = "demo/data/levels/demo.tmx", .single_room = true};
    actl_level *level = actl_level_load(&desc, &error);
    cr_assert_not_null(level, "%s", error.message);
    soak test = {.run = play_start(level, (actl_stage_desc){.physics = physics}, ""), .seed = seed};
    play_for(&test, ticks);
    if (ticks >= FULL_TICKS) {
        expect_every_move_was_played(&test);
    }
    actl_moveset *precision = actl_moveset_stock("precision", NULL, NULL);
    cr_assert_eq(actl_stage_swap_moveset(test.run.stage, "player", precision, &error), ACTL_OK,
                 "%s", error.message);
    play_for(&test, ticks / 4);
    play_end(&test.run);
    actl_moveset_destroy(precision);
}

Test(soak, random_input_never_leaves_the_hero_stuck_in_a_wall_or_with_a_stray_hitbox) {
    const long ticks = soak_count(1) == 1 ? SHORT_TICKS : soak_count(SOAK_TICKS);
    run_soak(backend_at(1) ? backend_at(1) : backend_at(0), ticks, 1);
    if (backend_at(1) && ticks >= FULL_TICKS) { // A short run would be mostly the level's routes.
        run_soak(backend_at(0), ticks / 4, 2);
    }
}

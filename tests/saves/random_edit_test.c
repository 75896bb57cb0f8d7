// Random play, then random edits to the level, then a load, which must keep every rule for saves.
#include <actionctl/stage_brains.h>
#include <actionctl/stage_combat.h>
#include <math.h>

#include "draft.h"
#include "scratch.h"

TestSuite(random_edits, .init = scratch_enter, .fini = scratch_leave);

enum { FIRST_THING = DRAFT_SLABS + 1, MAX_EDITS = 5 };

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            cr_assert_fail("round %u: %s", game->round, #condition);                               \
        }                                                                                          \
    } while (false)

typedef struct tuning {
    int damage, speed;
    bool brain;
} tuning;

typedef struct trial {
    uint32_t round;
    uint64_t seed;
    draft before, after;
    tuning tunings[DRAFT_CAPACITY]; ///< Of the actors in `after`.
    play old, patched;
} trial;

static bool is(const thing *object, const char *class_name) {
    return object->class_name != NULL && strcmp(object->class_name, class_name) == 0;
}

static void retune(trial *game, int index) {
    static const char *const digits[] = {"0", "1", "2", "3", "4", "5"};
    thing *actor = &game->after.things[index];
    const tuning chosen = {random_below(&game->seed, 4), 2 + random_below(&game->seed, 4),
                           random_chance(&game->seed, 50)};
    game->tunings[index] = chosen;
    actor->properties[0] = '\0';
    draft_set(actor, "team", "1"); // Only the level may kill the player.
    draft_set(actor, "contact_damage", digits[chosen.damage]);
    draft_set(actor, "set.run_speed", digits[chosen.speed]);
    if (chosen.brain) {
        draft_set(actor, "brain", "idle.brain");
    }
}

/// The ground around the spawn stays free, so that a new game can be played.
static float random_x(trial *game) {
    return (float)(5 + random_below(&game->seed, 30));
}

static void add_thing(trial *game) {
    static const char *const classes[] = {"pickup", "pickup", "checkpoint", "checkpoint", "actor",
                                          "actor",  "hazard", "solid",      "trigger",    "crate"};
    const char *class_name = classes[random_below(&game->seed, 10)];
    thing *added = draft_add(&game->after, class_name, random_x(game), 2, 1, 1);
    if (is(added, "actor")) {
        added->width = added->height = 0;
        retune(game, game->after.count - 1);
    } else if (is(added, "solid") || is(added, "hazard")) {
        added->width = (float)(1 + random_below(&game->seed, 6));
        added->height = (float)(1 + random_below(&game->seed, is(added, "solid") ? 5 : 1));
    } else if (!is(added, "crate")) {
        added->height = 4;
    }
}

static void edit(trial *game) {
    draft *map = &game->after;
    const int index = FIRST_THING + random_below(&game->seed, map->count - FIRST_THING);
    switch (random_below(&game->seed, 8)) {
    case 0:
    case 1:
        map->things[index].x = random_x(game);
        break;
    case 2:
        map->things[index].class_name = NULL;
        break;
    case 3:
        map->things[1 + random_below(&game->seed, 3)].class_name = NULL;
        break;
    case 4:
        map->left = random_below(&game->seed, 9);
        map->below = random_below(&game->seed, 9);
        map->reversed = !map->reversed;
        break;
    case 5:
        for (int i = FIRST_THING; i < map->count; i++) {
            if (is(&map->things[i], "actor")) {
                retune(game, i);
            }
        }
        break;
    default:
        add_thing(game);
    }
}

static bool is_near(const thing *object, float x) {
    return object->class_name != NULL && x > object->x - 1 && x < object->x + object->width + 1;
}

/// Whether an edit has changed what blocks, holds up or kills at that place.
static bool is_disturbed(const trial *game, float x) {
    bool disturbed = false;
    for (int i = 0; i < game->after.count; i++) {
        const thing *was = &game->before.things[i];
        const thing *now = &game->after.things[i];
        const thing *either = now->class_name != NULL ? now : was;
        const bool edited = was->class_name != now->class_name || was->x != now->x;
        const bool near = is_near(was, x) || is_near(now, x);
        disturbed |= edited && near && (is(either, "solid") || is(either, "hazard"));
        // A crate may have been pushed under the player, or be sent back to its start.
        disturbed |= is(either, "crate") && (edited || near);
    }
    return disturbed;
}

static void check_things(const trial *game) {
    for (int i = FIRST_THING; i < game->after.count; i++) {
        const thing *now = &game->after.things[i];
        const bool added = i >= game->before.count;
        if (is(now, "pickup")) {
            CHECK(draft_state(&game->patched, now).enabled ==
                  (added || draft_state(&game->old, now).enabled));
        }
        const actl_actor actor = actl_stage_find(game->patched.stage, now->name);
        const bool lived = added || actl_stage_find(game->old.stage, now->name) != 0;
        CHECK((actor != 0) == (is(now, "actor") && lived));
        actl_combatant fighter;
        if (actl_stage_get_combatant(game->patched.stage, actor, &fighter) == ACTL_OK) {
            const actl_moveset *moveset = play_actor(&game->patched, actor).moveset;
            CHECK(fighter.contact_damage == (float)game->tunings[i].damage);
            CHECK(actl_moveset_param(moveset, "run_speed", 0) == (float)game->tunings[i].speed);
        }
    }
}

static void check_brains(const trial *game) {
    for (int i = FIRST_THING; i < game->after.count; i++) {
        const actl_actor actor = actl_stage_find(game->patched.stage, game->after.things[i].name);
        if (actor != 0 && play_actor(&game->patched, actor).dead_ticks == 0) {
            CHECK((actl_stage_brain_state(game->patched.stage, actor) != NULL) ==
                  game->tunings[i].brain);
        }
    }
}

static bool is_clear_ground(const draft *map, float x) {
    bool clear = map->things[(int)x / DRAFT_SLAB_WIDTH].class_name != NULL;
    for (int i = FIRST_THING; i < map->count; i++) {
        const thing *object = &map->things[i];
        clear &= !is(object, "crate") &&
                 !(is_near(object, x) && (is(object, "solid") || is(object, "hazard")));
    }
    return clear;
}

static void check_player(const trial *game) {
    const actl_actor_info was = play_actor(&game->old, game->old.player);
    const actl_actor_info now = play_actor(&game->patched, game->patched.player);
    const actl_vec2 shift = {(float)game->after.left, (float)game->after.below};
    const actl_vec2 middle = {now.body.position.x, now.body.position.y + 0.1F};
    CHECK(now.dead_ticks > 0 || actl_world_fits(actl_stage_world(game->patched.stage), middle,
                                                (actl_vec2){0.4F, now.body.size.y - 0.2F}));
    if (!is_disturbed(game, was.body.position.x)) {
        CHECK(fabsf(now.body.position.x - shift.x - was.body.position.x) < 0.001F);
        CHECK(fabsf(now.body.position.y - shift.y - was.body.position.y) < 0.001F);
        CHECK(now.body.velocity.x == was.body.velocity.x);
        CHECK(strcmp(play_action(&game->old), play_action(&game->patched)) == 0);
    }
    float home = was.home.x;
    if (was.checkpoint >= 0) {
        const uint32_t id = actl_level_object_at(game->old.level, (size_t)was.checkpoint)->id;
        const thing *flag = &game->after.things[id - 1];
        if (flag->class_name != NULL && flag->x != game->before.things[id - 1].x) {
            home = flag->x + flag->width / 2;
        }
    }
    CHECK(!is_clear_ground(&game->after, home) || fabsf(now.home.x - shift.x - home) < 0.001F);
}

/// Kills the player, to try its home.
static void check_life(trial *game) {
    play *run = &game->patched;
    CHECK(actl_stage_set_intent(run->stage, run->player, &(actl_intent){0}) == ACTL_OK);
    play_step(run);
    check_brains(game);
    CHECK(actl_stage_kill(run->stage, run->player, NULL) == ACTL_OK);
    CHECK(play_until(run, ACTL_EVENT_RESPAWN, actl_stage_tick(run->stage) + 60) >= 0);
    CHECK(play_until(run, ACTL_EVENT_DEATH, actl_stage_tick(run->stage) + 120) < 0);
    CHECK(run->counts[ACTL_EVENT_STUCK] == 0);
}

static void play_round(trial *game, const actl_backend *physics) {
    game->after = draft_start();
    game->after.path = "one.tmx";
    for (int i = 0; i < 8; i++) {
        add_thing(game);
    }
    game->before = game->after;
    const uint32_t ticks = 30 + (uint32_t)random_below(&game->seed, 300);
    game->old = draft_play(&game->before, physics, "");
    add_random_input(&game->old, game->seed, ticks);
    const char *victim = game->before.things[FIRST_THING].name;
    (void)actl_stage_kill(game->old.stage, actl_stage_find(game->old.stage, victim), NULL);
    play_to(&game->old, ticks);
    for (int edits = random_below(&game->seed, MAX_EDITS); edits >= 0; edits--) {
        edit(game);
    }
    game->after.path = random_chance(&game->seed, 30) ? "here/one.tmx" : "one.tmx";
    game->patched = draft_play(&game->after, physics, "");
    const bytes save = save_of(game->old.stage);
    CHECK(actl_stage_load(game->patched.stage, save.data, save.size, NULL) == ACTL_OK);
    free(save.data);
    check_things(game);
    check_player(game);

    const uint64_t hash = actl_stage_hash(game->patched.stage);
    game->patched = draft_patch(&game->patched, &game->after, physics, "");
    CHECK(actl_stage_hash(game->patched.stage) == hash);
    check_life(game);
    play_end(&game->old);
    play_end(&game->patched);
}

Test(random_edits, a_save_keeps_what_play_changed_and_takes_the_rest_from_the_patch) {
    write_text("idle.brain", "states: {idle} atoms: {} methods: {} program_body:\nstate: idle\n");
    cr_assert_eq(symlink(".", "here"), 0); // It stands for a folder that the game has moved to.
    static trial game;
    for (uint32_t round = 0; round < soak_count(60); round++) {
        game = (trial){.round = round, .seed = round};
        play_round(&game, backend_at(round % 3 == 0 && backend_at(1) != NULL ? 1 : 0));
    }
}

// Random play on two stages. One is left alone, and the other is rolled back, replaced by fresh
// stages and asked for routes to draw. Their caches differ, and their states must not.
#include "levels.h"
#include "random.h"
#include "soak.h"

#include <actionctl/language.h>
#include <actionctl/objects.h>
#include <actionctl/rooms.h>
#include <actionctl/runner.h>
#include <actionctl/stage_combat.h>
#include <actionctl/stage_script.h>

enum { ACTORS = 4, TICKS = 200, BUFFER_SIZE = 1 << 19, MOVESETS = 3 };

static const char west[] = "#       ####\n"
                           "#  H        \n"
                           "#  H        \n"
                           "#  H---     \n"
                           "#  H        \n"
                           "#  H    ##  \n"
                           "#P H  ^ ##  \n"
                           "############\n";
static const char east[] = "     ###           #\n"
                           "                   #\n"
                           "                   #\n"
                           "            ###    #\n"
                           "                   #\n"
                           "      --           #\n"
                           " P  B     /#       #\n"
                           "#############  #####\n";
static const char script[] = "scenario walk = walk_to(\"player\", 9, 3)\n";
static const char *const texts[MOVESETS] = {
    "moveset m extends basic { fact boots = false  modify jump_speed { when boots  scale 1.5 } }",
    "moveset m extends hero { }", "moveset m { passive hover { do fly } }"};

typedef struct game {
    actl_level *level;
    actl_moveset *movesets[MOVESETS];
    uint64_t seed;
} game;

static actl_stage *make_stage(const game *self, int moveset) {
    actl_error error;
    actl_stage *stage = actl_stage_create(
        &(actl_stage_desc){.level = self->level, .moveset = self->movesets[moveset]}, &error);
    cr_assert_not_null(stage, "%s", error.message);
    for (int i = 1; i < ACTORS; i++) {
        actl_stage_spawn(stage, &(actl_actor_desc){.position = {2, 1}, .player = i == 1}, NULL);
    }
    return stage;
}

static actl_actor pick_actor(const actl_stage *stage, uint64_t *seed) {
    actl_actor actor = actl_stage_next(stage, 0);
    for (int i = random_below(seed, ACTORS); i > 0 && actl_stage_next(stage, actor); i--) {
        actor = actl_stage_next(stage, actor);
    }
    return actor;
}

static void flip_boots(actl_stage *stage, actl_actor actor) {
    actl_actor_info info = {0};
    actl_stage_actor(stage, actor, &info);
    const int32_t boots = actl_find_fact(info.moveset, "boots");
    actl_set_fact(info.moveset, info.controller, boots,
                  !actl_get_fact(info.moveset, info.controller, boots));
}

/// Plays one tick, after something that depends only on the game's seed and the tick.
static void step(const game *self, actl_stage *stage) {
    uint64_t seed = self->seed * 100003 + actl_stage_tick(stage);
    const actl_actor actor = pick_actor(stage, &seed);
    const float x = random_between(&seed, 1, 19);
    const actl_vec2 point = {x, (float)(1 + random_below(&seed, 8))};
    const actl_term walk = ACTL_CALL("walk");
    const int choice = random_below(&seed, actl_stage_tick(stage) < ACTORS ? 8 : 200);
    if (choice < 8) {
        actl_stage_goto(stage, actor, point);
    } else if (choice < 10) {
        actl_stage_follow(stage, actor, pick_actor(stage, &seed), 1);
    } else if (choice < 12) {
        flip_boots(stage, actor);
    } else if (choice == 12) {
        actl_stage_kill(stage, actor, "test");
    } else if (choice == 13) {
        actl_stage_hit(stage, actor, 1, 0);
    } else if (choice == 14) {
        actl_stage_add_object(
            stage,
            &(actl_object_desc){.role = ACTL_ROLE_SOLID, .position = point, .extent = {1, 1}}, NULL,
            NULL);
    } else if (choice == 15) {
        actl_stage_enable_tile(stage, NULL, (actl_vec2){x, 0.5F}, false);
    } else if (choice == 16) {
        cr_assert_eq(actl_stage_enter_room(stage, x < 10 ? "west" : "east", NULL, NULL), ACTL_OK);
    } else if (choice == 17) {
        cr_assert(
            actl_runner_start(actl_stage_script(stage), actl_stage_runner(stage), &walk, NULL));
    } else if (choice == 18) {
        actl_runner_skip(actl_stage_runner(stage), 0);
    }
    actl_stage_step(stage);
}

static actl_stage *move_to_fresh_stage(const game *self, actl_stage *old, int moveset,
                                       bool by_save) {
    static char buffer[BUFFER_SIZE];
    actl_stage *fresh = make_stage(self, moveset);
    const actl_result result =
        by_save
            ? actl_stage_load(fresh, buffer, actl_stage_save(old, buffer, sizeof buffer), NULL)
            : actl_stage_restore(fresh, buffer, actl_stage_snapshot(old, buffer, sizeof buffer));
    cr_assert_eq(result, ACTL_OK);
    actl_stage_destroy(old);
    return fresh;
}

/// Plays a few ticks of another game, and takes them back.
static void mispredict(game other, actl_stage *stage, uint64_t *seed) {
    static char buffer[BUFFER_SIZE];
    const size_t size = actl_stage_snapshot(stage, buffer, sizeof buffer);
    other.seed += (uint64_t)random_below(seed, 2) * random_next(seed);
    for (int ticks = 1 + random_below(seed, 8); ticks > 0; ticks--) {
        step(&other, stage);
    }
    cr_assert_eq(actl_stage_restore(stage, buffer, size), ACTL_OK);
}

static void play_twice(const game *self) {
    uint64_t seed = self->seed;
    int moveset = (int)(self->seed % MOVESETS);
    actl_stage *plain = make_stage(self, moveset);
    actl_stage *shaken = make_stage(self, moveset);
    bool swapped = false; // A fresh stage then refuses snapshots.
    for (int tick = 0; tick < TICKS; tick++) {
        const int choice = random_below(&seed, 200);
        actl_vec2 points[64];
        if (choice < 6) {
            shaken = move_to_fresh_stage(self, shaken, moveset, swapped || choice < 3);
        } else if (choice < 16) {
            mispredict(*self, shaken, &seed);
        } else if (choice < 36) {
            actl_stage_route(shaken, pick_actor(shaken, &seed), points, 64);
        } else if (choice == 36) {
            moveset = random_below(&seed, MOVESETS);
            swapped = true;
            cr_assert_eq(actl_stage_swap_moveset(plain, "player", self->movesets[moveset], NULL),
                         ACTL_OK);
            cr_assert_eq(actl_stage_swap_moveset(shaken, "player", self->movesets[moveset], NULL),
                         ACTL_OK);
        }
        step(self, plain);
        step(self, shaken);
        if (actl_stage_hash(plain) != actl_stage_hash(shaken)) {
            cr_assert_fail("seed %d, tick %d, after choice %d", (int)self->seed, tick, choice);
        }
    }
    actl_stage_destroy(plain);
    actl_stage_destroy(shaken);
}

Test(cache, nothing_in_random_play_depends_on_it) {
    game self = {.level = two_rooms(west, "", east,
                                    OBJECT("lift", "solid", 256, 96, 32, 8,
                                           PROPERTY("dy", "4") PROPERTY("ticks", "90")),
                                    script)};
    for (int i = 0; i < MOVESETS; i++) {
        self.movesets[i] = actl_moveset_parse(texts[i], strlen(texts[i]), NULL, NULL);
        cr_assert_not_null(self.movesets[i]);
    }
    for (self.seed = 0; self.seed < soak_count(1); self.seed++) {
        play_twice(&self);
    }
    for (int i = 0; i < MOVESETS; i++) {
        actl_moveset_destroy(self.movesets[i]);
    }
    actl_level_destroy(self.level);
}

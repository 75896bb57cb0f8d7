// Every pair of features, side by side in a seeded level, played beside its mirror image. A failure
// prints its round, and ACTL_SEED=ROUND plays that one alone and prints every tick.
#include "film.h"
#include "pair_level.h"
#include "random.h"
#include "soak.h"

enum {
    LEFT = ACTL_BUTTON_LEFT,
    RIGHT = ACTL_BUTTON_RIGHT,
    UP = ACTL_BUTTON_UP,
    DOWN = ACTL_BUTTON_DOWN,
    JUMP = ACTL_BUTTON_JUMP,
    DASH = ACTL_BUTTON_DASH,
    GRAB = ACTL_BUTTON_GRAB,
};

enum {
    SPELLS = 14, ///< In each level: a place, random presses, a held input, and a rest.
    RANDOM_TICKS = 60,
    HELD_TICKS = 200,
    SETTLE_TICKS = 420,  ///< By when it must be at rest.
    STILL_TICKS = 8,     ///< For how long.
    SHEDDING_TICKS = 24, ///< For what it did before to wear off.
    ESCAPE_TICKS = 400,
    MOST_REPEATS = 2, ///< Of one action at one place, under one held input.
};

static const float SAME_PLACE_METRES = 0.05F;
static const float TICK_SECONDS = 1.0F / 60;

typedef struct trial {
    uint32_t round;
    uint64_t seed;
    pair_level level;
    play runs[2]; ///< As drawn, and mirrored.
    frame now, before;
    uint16_t held;
    bool launched, verbose, failed;
} trial;

/// Only a round's first failure is told, as the others follow from it.
static void fail(trial *test, const char *fault) {
    if (!test->failed) {
        cr_expect_fail("round %u, tick %u: %s, in %s at (%g, %g), holding %u, flooded to %g\n%s",
                       test->round, actl_stage_tick(test->runs[0].stage), fault, test->now.action,
                       test->now.x, test->now.y, test->held, test->level.flood,
                       (const char *)&test->level);
    }
    test->failed = true;
}

static bool fits(const play *run, actl_vec2 feet, actl_vec2 size) {
    return actl_world_fits(actl_stage_world(run->stage), feet, size);
}

static frame step_one(play *run, uint16_t held) {
    actl_stage_set_intent(run->stage, run->player, &(actl_intent){.held = held});
    actl_stage_step(run->stage);
    return frame_of(run, run->player);
}

static bool is_dead(const play *run) {
    return play_actor(run, run->player).dead_ticks > 0;
}

static void step(trial *test, uint16_t held) {
    const uint16_t sides = held & (LEFT | RIGHT);
    play *run = &test->runs[0];
    test->held = held;
    test->before = test->now;
    test->now = step_one(run, held);
    test->launched = actl_get_state(play_actor(run, run->player).controller)->launched;
    const frame image =
        step_one(&test->runs[1], sides == LEFT || sides == RIGHT ? held ^ (LEFT | RIGHT) : held);
    const frame *now = &test->now;
    if (test->verbose && !test->failed) {
        printf("%u held %u: %s (%.4f, %.4f) going (%.2f, %.2f); mirrored, %s (%.4f, %.4f)\n",
               actl_stage_tick(run->stage), held, now->action, now->x, now->y, now->vx, now->vy,
               image.action, image.x, image.y);
    }
    if (strcmp(now->action, image.action) != 0 ||
        fabsf(now->x + image.x) + fabsf(now->y - image.y) > 1e-3F) {
        fail(test, "the mirrored run is no mirror image");
    }
    if (is_dead(run) ? !test->level.has_platform : !fits(run, now->body.position, now->body.size)) {
        fail(test, "it is dead or inside a solid");
    }
}

static void place_somewhere(trial *test) {
    actl_vec2 feet;
    do {
        feet.x = random_between(&test->seed, -4, 4);
        feet.y = random_between(&test->seed, 1, PAIR_ROWS - 3);
        if (random_chance(&test->seed, 50)) { // Flush with a side of its cell, where walls are.
            const float half = test->now.body.size.x / 2;
            feet.x = roundf(feet.x) + (random_chance(&test->seed, 50) ? half : -half);
        }
    } while (!fits(&test->runs[0], feet, (actl_vec2){test->now.body.size.x, 0.75F}));
    actl_stage_teleport(test->runs[0].stage, test->runs[0].player, feet);
    feet.x = -feet.x;
    actl_stage_teleport(test->runs[1].stage, test->runs[1].player, feet);
}

static uint16_t random_direction(trial *test) {
    static const uint16_t across[] = {0, LEFT, RIGHT, LEFT, RIGHT};
    static const uint16_t upward[] = {0, 0, UP, UP, DOWN};
    const uint16_t side = across[random_below(&test->seed, COUNT(across))];
    return side | upward[random_below(&test->seed, COUNT(upward))];
}

static void press_at_random(trial *test) {
    uint16_t direction = 0;
    uint16_t buttons = 0;
    for (int tick = 1 + random_below(&test->seed, RANDOM_TICKS); tick > 0; tick--) {
        direction = random_chance(&test->seed, 8) ? random_direction(test) : direction;
        buttons ^= random_chance(&test->seed, 8) ? JUMP : 0;
        buttons ^= random_chance(&test->seed, 2) ? GRAB : 0;
        if (random_below(&test->seed, 200) == 0) {
            actl_stage_hit(test->runs[0].stage, test->runs[0].player, 0, 0);
            actl_stage_hit(test->runs[1].stage, test->runs[1].player, 0, 0);
        }
        step(test, direction | buttons | (random_chance(&test->seed, 1) ? DASH : 0));
    }
}

static bool is_same_place(const frame *a, const frame *b) {
    return fabsf(a->x - b->x) + fabsf(a->y - b->y) < SAME_PLACE_METRES;
}

/// It moves no more than what carries it.
static bool is_still(const trial *test) {
    const actl_vec2 support = test->now.body.support_velocity;
    const float slack = 1e-3F;
    return fabsf(test->now.x - test->before.x) <= fabsf(support.x) * TICK_SECONDS + slack &&
           fabsf(test->now.y - test->before.y) <= fabsf(support.y) * TICK_SECONDS + slack &&
           strcmp(test->now.action, test->before.action) == 0 && !is_dead(&test->runs[0]);
}

static bool fits_beside(const trial *test, int side, float y, float height) {
    const actl_vec2 feet = {test->now.x + 0.05F * (float)side, y};
    return fits(&test->runs[0], feet, (actl_vec2){test->now.body.size.x, height});
}

/// Pushing against a wall, it has gone past an opening, or lies before a crawlway.
static bool is_kept_out(const trial *test) {
    const frame *now = &test->now;
    const frame *before = &test->before;
    const int side = ((test->held & RIGHT) != 0) - ((test->held & LEFT) != 0);
    if (side == 0 || now->body.on_wall != side || before->body.on_wall != side ||
        strcmp(now->action, before->action) != 0 || strcmp(now->action, "hurt") == 0 ||
        strstr(now->action, "landing") || strncmp(now->action, "ledge", strlen("ledge")) == 0 ||
        test->level.has_platform ||
        (strcmp(now->action, "wall_climb") == 0 && now->y >= before->y)) {
        return false;
    }
    if (now->body.on_ground && before->body.on_ground && (test->held & DOWN)) {
        const float crouched = now->body.size.x < 1 ? 0.5F : 0.75F;
        return fits_beside(test, side, now->y, crouched);
    }
    const float sill = floorf(fmaxf(now->y, before->y));
    return sill > fminf(now->y, before->y) && fits_beside(test, side, sill, now->body.size.y);
}

/// A spring or a travelling platform may bring it back, and is no fault of the hero's.
static void expect_progress(trial *test) {
    uint16_t held = random_direction(test);
    held |= random_chance(&test->seed, 25) ? GRAB : 0;
    held |= random_chance(&test->seed, 25) ? JUMP : 0;
    frame entries[HELD_TICKS];
    int count = 0;
    int still = 0;
    for (int tick = 0; tick < HELD_TICKS && still < STILL_TICKS; tick++) {
        step(test, held);
        still = is_still(test) ? still + 1 : 0;
        if (tick > 2 && is_kept_out(test)) {
            fail(test, "it is kept out of an opening");
        }
        count = test->launched ? 0 : count;
        if (strcmp(test->now.action, test->before.action) == 0) {
            continue;
        }
        int repeats = 0;
        entries[count++] = test->now;
        for (int i = 0; i < count; i++) {
            repeats += strcmp(entries[i].action, test->now.action) == 0 &&
                       is_same_place(&entries[i], &test->now);
        }
        if (repeats > MOST_REPEATS) {
            fail(test, "a held input repeats an action without progress");
        }
    }
}

static void expect_rest(trial *test) {
    int still = 0;
    int bounces = 0;
    int afloat = 0;
    int drifting = 0;
    for (int tick = 0; tick < SETTLE_TICKS && still < STILL_TICKS && bounces < 2; tick++) {
        step(test, 0);
        still = is_still(test) ? still + 1 : 0;
        bounces += test->launched;
        // A wall would end a drift in time, so one is looked for before it can. Slipping round a
        // corner takes one tick.
        const bool holds =
            strcmp(test->now.action, "swim") == 0 || strcmp(test->now.action, "ladder") == 0;
        afloat = holds && !test->now.body.on_ground ? afloat + 1 : 0;
        drifting = afloat > SHEDDING_TICKS && test->now.x != test->before.x ? drifting + 1 : 0;
        if (drifting > 1 && !test->level.has_platform) {
            fail(test, "it drifts in water or on a ladder");
        }
    }
    if (still < STILL_TICKS && bounces < 2) {
        fail(test, "with no input it does not come to rest");
    }
}

/// It has no room to jump, or none to run.
static bool is_in_gap(const play *run, const actl_body *body) {
    const actl_vec2 at = body->position;
    const actl_vec2 size = body->size;
    return body->cramped || !fits(run, at, (actl_vec2){size.x, size.y + 0.1F}) ||
           (!fits(run, (actl_vec2){at.x - 0.5F, at.y}, size) &&
            !fits(run, (actl_vec2){at.x + 0.5F, at.y}, size));
}

static bool escapes_by(play *run, uint16_t held) {
    for (int tick = 0; tick < ESCAPE_TICKS; tick++) {
        const bool lets_go = tick % 20 == 19;
        const frame now = step_one(run, lets_go ? held & (uint16_t)~JUMP : held);
        if (!is_in_gap(run, &now.body)) {
            return true;
        }
    }
    return false;
}

static void expect_a_way_out(trial *test) {
    static const uint16_t plans[] = {LEFT, RIGHT, UP | JUMP, LEFT | DOWN, RIGHT | DOWN, DOWN};
    play *run = &test->runs[0];
    if (!is_in_gap(run, &test->now.body)) {
        return;
    }
    const size_t capacity = actl_stage_snapshot_capacity(run->stage);
    void *snapshot = malloc(capacity);
    const size_t size = actl_stage_snapshot(run->stage, snapshot, capacity);
    bool escaped = false;
    for (size_t i = 0; i < COUNT(plans) && !escaped; i++) {
        escaped = escapes_by(run, plans[i]);
        actl_stage_restore(run->stage, snapshot, size);
    }
    free(snapshot);
    if (!escaped) {
        fail(test, "it cannot leave a gap");
    }
}

static void play_round(uint32_t round, bool verbose) {
    trial test = {.round = round, .seed = round, .verbose = verbose};
    test.level = pair_level_make((int)(round % PAIR_FEATURES),
                                 (int)(round / PAIR_FEATURES % PAIR_FEATURES), &test.seed);
    const actl_backend *physics = backend_at(round % 2) ? backend_at(round % 2) : backend_at(0);
    const char *moveset = random_chance(&test.seed, 25) ? "precision" : "hero";
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        test.runs[mirrored] =
            play_start(pair_level_load(&test.level, mirrored),
                       (actl_stage_desc){.physics = physics, .moveset_name = moveset}, "");
    }
    step(&test, RIGHT); // Both start facing right, so one has to turn.
    for (int spell = 0; spell < SPELLS && !test.failed; spell++) {
        place_somewhere(&test);
        step(&test, 0);
        if (random_chance(&test.seed, 50)) {
            press_at_random(&test);
        }
        if (random_chance(&test.seed, 70)) {
            expect_progress(&test);
            expect_a_way_out(&test);
        }
        expect_rest(&test);
        expect_a_way_out(&test);
    }
    play_end(&test.runs[0]);
    play_end(&test.runs[1]);
}

Test(pairs, the_hero_rests_makes_progress_leaves_gaps_and_mirrors_between_any_two_features) {
    const char *only = getenv("ACTL_SEED");
    if (only) {
        play_round((uint32_t)strtoul(only, NULL, 10), true);
        return;
    }
    for (uint32_t round = 0; round < soak_count(PAIR_FEATURES * PAIR_FEATURES); round++) {
        play_round(round, false);
    }
}

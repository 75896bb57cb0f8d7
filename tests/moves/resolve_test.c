// actl_combat_resolve alone, with no stage.
#include <actionctl/combat.h>
#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "random.h"

enum { MAX_FIGHTERS = 48 };

typedef struct ring {
    actl_fighter fighters[MAX_FIGHTERS];
    actl_hitbox hitboxes[MAX_FIGHTERS];
    actl_combat_memory memories[MAX_FIGHTERS];
    uint32_t count;
    uint8_t blows[MAX_FIGHTERS][MAX_FIGHTERS][4]; ///< By attacker's id - 1, target's, and kind.
    int total;
} ring;

static void note(const actl_blow *blow, void *user) {
    ring *fight = user;
    fight->blows[fight->fighters[blow->attacker].id - 1][fight->fighters[blow->target].id - 1]
                [blow->kind]++;
    fight->total++;
}

static actl_result try_resolve(ring *fight) {
    static uint32_t scratch[1024];
    memset(fight->blows, 0, sizeof fight->blows);
    fight->total = 0;
    return actl_combat_resolve(fight->fighters, fight->count, scratch, sizeof scratch, note, fight);
}

static int resolve(ring *fight) {
    if (try_resolve(fight) != ACTL_OK) {
        cr_assert_fail("it was refused");
    }
    return fight->total;
}

static actl_fighter *add(ring *fight, uint32_t team, float x, float y) {
    uint32_t i = fight->count++;
    fight->fighters[i] = (actl_fighter){.id = i + 1,
                                        .team = team,
                                        .position = {x, y},
                                        .size = {0.5F, 1},
                                        .hitboxes = &fight->hitboxes[i],
                                        .memory = &fight->memories[i]};
    fight->hitboxes[i] =
        (actl_hitbox){.offset = {0, 0.5F}, .size = {4, 1}, .damage = 1, .swing = 1};
    return &fight->fighters[i];
}

Test(resolve, a_swing_hits_any_number_of_targets_once_each_and_the_next_swing_hits_again) {
    ring fight = {0};
    actl_fighter *swinger = add(&fight, 1, 0, 0);
    swinger->hitbox_count = 1;
    for (int i = 0; i < 40; i++) {
        add(&fight, 2, (float)i / 40, 0);
    }
    cr_assert_eq(resolve(&fight), 40);
    cr_assert_eq(resolve(&fight), 0);
    swinger->hitbox_count = 0; // A pause within the swing.
    for (int tick = 0; tick < 30; tick++) {
        resolve(&fight);
    }
    swinger->hitbox_count = 1;
    cr_assert_eq(resolve(&fight), 0);
    fight.hitboxes[0].swing++;
    cr_assert_eq(resolve(&fight), 40);
}

Test(resolve, any_number_of_swings_hit_any_number_of_targets_once_each) {
    const int sides[][2] = {{12, 1}, {47, 1}, {9, 9}, {24, 24}, {8, 40}};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        ring fight = {0};
        for (int swinger = 0; swinger < sides[i][0]; swinger++) {
            add(&fight, 1, 1, 0)->hitbox_count = 1;
        }
        for (int target = 0; target < sides[i][1]; target++) {
            add(&fight, 2, 0, 0);
        }
        cr_assert_eq(resolve(&fight), sides[i][0] * sides[i][1]);
        for (int tick = 0; tick < 700; tick++) {
            if (resolve(&fight) != 0) {
                cr_assert_fail("%d on %d: a second hit on tick %d", sides[i][0], sides[i][1], tick);
            }
        }
        for (int swinger = 0; swinger < sides[i][0]; swinger++) {
            fight.hitboxes[swinger].swing++;
        }
        cr_assert_eq(resolve(&fight), sides[i][0] * sides[i][1]);
        cr_assert_eq(resolve(&fight), 0);
    }
}

Test(resolve, a_stomp_excuses_the_touch_of_any_number_of_opponents) {
    ring fight = {0};
    actl_fighter *stomper = add(&fight, 1, 0, 0.9F);
    stomper->stomp_damage = 1;
    stomper->moved.y = -0.2F;
    for (int i = 0; i < 20; i++) {
        actl_fighter *opponent = add(&fight, 2, 0, 0);
        opponent->contact_damage = 1;
        opponent->stompable = true;
    }
    cr_assert_eq(resolve(&fight), 20);
    cr_assert_eq(fight.blows[0][20][ACTL_BLOW_STOMP], 1);
    cr_assert_eq(resolve(&fight), 0);
}

Test(resolve, boxes_that_only_touch_do_not_hit) {
    ring fight = {0};
    add(&fight, 1, 0, 0)->hitbox_count = 1;
    add(&fight, 2, 2.25F, 0);
    add(&fight, 2, 0, 1);
    cr_assert_eq(resolve(&fight), 0);
}

Test(resolve, faulty_input_is_refused_before_anything_changes) {
    ring fight = {0};
    add(&fight, 1, 0, 0)->hitbox_count = 1;
    actl_fighter *target = add(&fight, 2, 1, 0);
    target->moved.x = NAN;
    cr_assert_eq(try_resolve(&fight), ACTL_ERROR_ARGUMENT);
    target->moved.x = 0;
    target->memory = NULL;
    cr_assert_eq(try_resolve(&fight), ACTL_ERROR_ARGUMENT);
    target->memory = &fight.memories[1];
    uint32_t small[2];
    cr_assert_eq(actl_combat_resolve(fight.fighters, 2, small, sizeof small, note, &fight),
                 ACTL_ERROR_CAPACITY);
    cr_assert_eq(resolve(&fight), 1);
}

static void fill_at_random(ring *fight, uint64_t *seed) {
    float spread = random_chance(seed, 50) ? 4 : 30;
    float origin = random_chance(seed, 20) ? 100000 : 0;
    for (int i = 0; i < MAX_FIGHTERS; i++) {
        actl_fighter *fighter = add(fight, (uint32_t)random_below(seed, 4),
                                    origin + random_between(seed, -spread, spread),
                                    random_between(seed, -spread, spread));
        float largest = random_chance(seed, 10) ? 40 : 2;
        fighter->size =
            (actl_vec2){random_between(seed, 0.1F, largest), random_between(seed, 0.1F, largest)};
        fighter->invulnerable = random_chance(seed, 10);
        fighter->hitbox_count = 1;
        fight->hitboxes[i].offset.x = random_between(seed, -3, 3);
        fight->hitboxes[i].size.x = random_between(seed, 0.1F, random_chance(seed, 10) ? 500 : 5);
    }
}

Test(resolve, it_finds_what_trying_every_pair_finds) {
    int found = 0;
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        ring fight = {0};
        fill_at_random(&fight, &seed);
        found += resolve(&fight);
        for (uint32_t pair = 0; pair < MAX_FIGHTERS * MAX_FIGHTERS; pair++) {
            const actl_fighter *a = &fight.fighters[pair / MAX_FIGHTERS];
            const actl_fighter *b = &fight.fighters[pair % MAX_FIGHTERS];
            actl_bounds box = actl_hitbox_bounds(a->hitboxes, a->position);
            bool hit = a != b && a->hitbox_count > 0 && (a->team == 0 || a->team != b->team) &&
                       !b->invulnerable && box.min.x < b->position.x + b->size.x / 2 &&
                       box.max.x > b->position.x - b->size.x / 2 &&
                       box.min.y < b->position.y + b->size.y && box.max.y > b->position.y;
            if (fight.blows[a->id - 1][b->id - 1][ACTL_BLOW_HITBOX] != hit) {
                cr_assert_fail("seed %d: %u on %u", (int)round, a->id, b->id);
            }
        }
    }
    cr_assert_gt(found, 3000);
}

Test(resolve, the_order_of_the_fighters_changes_nothing) {
    int stomps = 0;
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        ring first = {0};
        fill_at_random(&first, &seed);
        first.count = ACTL_COMBAT_MEMORY / 2 + 1; // Few enough that nothing is forgotten.
        ring second = {.count = first.count};
        for (int tick = 0; tick < 20; tick++) {
            for (uint32_t i = 0; i < first.count; i++) {
                actl_fighter *fighter = &first.fighters[i];
                actl_vec2 to = {random_between(&seed, -1, 1), random_between(&seed, -1, 1)};
                fighter->moved =
                    (actl_vec2){to.x - fighter->position.x, to.y - fighter->position.y};
                fighter->position = to;
                fighter->contact_damage = (float)random_below(&seed, 2);
                fighter->stomp_damage = (float)random_below(&seed, 2);
                fighter->stompable = true;
                second.fighters[first.count - 1 - i] = *fighter;
                second.fighters[first.count - 1 - i].memory = &second.memories[i];
            }
            resolve(&first);
            resolve(&second);
            if (memcmp(first.blows, second.blows, sizeof first.blows) != 0) {
                cr_assert_fail("seed %d, tick %d", (int)round, tick);
            }
            stomps += first.blows[0][1][ACTL_BLOW_STOMP];
        }
    }
    cr_assert_gt(stomps, 10);
}

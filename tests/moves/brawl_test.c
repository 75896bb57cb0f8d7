// Fighters with random buttons, on stages that differ only in the order of their actors.
#include "fight.h"
#include "random.h"

enum { BRAWLERS = 6, BRAWL_TICKS = 500 };

/// A closed room, so that they keep meeting.
#define ROOM                                                                                       \
    "#######  \n"                                                                                  \
    "#     #  \n"                                                                                  \
    "#     #  \n"                                                                                  \
    "#     #  \n"                                                                                  \
    "#     # P\n"                                                                                  \
    "#########"

#define BRAWLER                                                                                    \
    "moveset brawler extends hero { remove wall_jump, wall_climb, double_jump"                     \
    "  param max_health = 500  param invulnerable_ticks = 4  param jump_height = 2 }"

typedef struct brawl {
    fight bout;
    actl_actor actors[BRAWLERS];
} brawl;

/// Brawler `i` is the same in every brawl. They are added `stride` apart.
static brawl start_brawl(size_t stride, const actl_backend *physics) {
    brawl made = {.bout = start_fight((take){.level = ROOM, .physics = physics}, BRAWLER)};
    for (size_t added = 0; added < BRAWLERS; added++) {
        size_t i = (added * stride + stride / 2) % BRAWLERS;
        made.actors[i] = add_opponent(&made.bout, 1.5F + 0.75F * (float)i, 0);
        actl_combatant combatant = {.team = (uint32_t)i % 3,
                                    .contact_damage = i % 2 == 0 ? 0 : 1,
                                    .stomp_damage = 1,
                                    .stomp_speed = 8 + (float)i,
                                    .stompable = true};
        actl_stage_set_combatant(made.bout.run.stage, made.actors[i], &combatant);
    }
    return made;
}

static void assert_alike(const brawl *first, const brawl *second, int tick) {
    for (size_t i = 0; i < BRAWLERS; i++) {
        frame a = frame_of(&first->bout.run, first->actors[i]);
        frame b = frame_of(&second->bout.run, second->actors[i]);
        if (a.x != b.x || a.y != b.y || a.vx != b.vx || a.vy != b.vy ||
            a.combat.health != b.combat.health || strcmp(a.action, b.action) != 0) {
            cr_assert_fail("tick %d, brawler %zu: %s at %g with %g, or %s at %g with %g", tick, i,
                           a.action, a.x, a.combat.health, b.action, b.x, b.combat.health);
        }
    }
}

Test(brawl, the_order_of_the_actors_changes_nothing) {
    static const actl_button buttons[] = {ACTL_BUTTON_LEFT, ACTL_BUTTON_RIGHT, ACTL_BUTTON_DOWN,
                                          ACTL_BUTTON_JUMP, ACTL_BUTTON_GRAB,  ACTL_BUTTON_ATTACK,
                                          ACTL_BUTTON_SHOOT};
    int stomps = 0;
    int impacts = 0;
    for (uint64_t round = 0; round < 4; round++) {
        const actl_backend *physics = backend_at(round == 0 ? 1 : 0);
        brawl brawls[] = {start_brawl(1, physics), start_brawl(BRAWLERS - 1, physics)};
        actl_intent intents[BRAWLERS] = {0};
        uint64_t seed = round;
        for (int tick = 0; tick < BRAWL_TICKS; tick++) {
            for (size_t i = 0; i < BRAWLERS; i++) {
                if (random_chance(&seed, 60)) {
                    intents[i].held ^= (uint16_t)buttons[random_below(&seed, COUNT(buttons))];
                }
                actl_stage_set_intent(brawls[0].bout.run.stage, brawls[0].actors[i], &intents[i]);
                actl_stage_set_intent(brawls[1].bout.run.stage, brawls[1].actors[i], &intents[i]);
            }
            play_step(&brawls[0].bout.run);
            play_step(&brawls[1].bout.run);
            assert_alike(&brawls[0], &brawls[1], tick);
            stomps += play_event(&brawls[0].bout.run, ACTL_EVENT_STOMP, NULL) != NULL;
            impacts += play_event(&brawls[0].bout.run, ACTL_EVENT_EMIT, "impact") != NULL;
        }
        cr_assert_lt(health_of(&brawls[0].bout, brawls[0].actors[2]), 495);
        end_fight(&brawls[0].bout);
        end_fight(&brawls[1].bout);
    }
    cr_assert(stomps > 10 && impacts > 10, "%d stomps, %d impacts", stomps, impacts);
}

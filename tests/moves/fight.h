// A player and its opponents on the flat level.
#ifndef TESTS_FIGHT_H
#define TESTS_FIGHT_H

#include "film.h"

/// Stands where it is put, has 10 health, and is never knocked about.
#define DUMMY                                                                                      \
    "moveset dummy { param width = 0.6  param height = 1  resource health { max 10 } passive "     \
    "idle {} }"

typedef struct fight {
    play run;
    actl_moveset *moveset; ///< The opponents'.
} fight;

static inline fight start_fight(take scene, const char *opponents) {
    fight bout = {start_take(scene), parse_moveset(opponents)};
    cr_assert_eq(actl_stage_add_moveset(bout.run.stage, "opponent", bout.moveset, NULL), ACTL_OK);
    return bout;
}

static inline actl_actor add_opponent(fight *bout, float x, float contact_damage) {
    actl_actor_desc desc = {.moveset = "opponent", .position = {x, 1}, .facing = -1};
    actl_actor actor = actl_stage_spawn(bout->run.stage, &desc, NULL);
    actl_combatant combatant;
    cr_assert_eq(actl_stage_get_combatant(bout->run.stage, actor, &combatant), ACTL_OK);
    combatant.contact_damage = contact_damage;
    cr_assert_eq(actl_stage_set_combatant(bout->run.stage, actor, &combatant), ACTL_OK);
    return actor;
}

static inline float health_of(const fight *bout, actl_actor actor) {
    return frame_of(&bout->run, actor).combat.health;
}

/// Steps until a tick with that event, and returns the tick.
static inline uint32_t play_until(play *run, actl_event_type type, const char *name) {
    for (int tick = 0; tick < 600; tick++) {
        play_step(run);
        if (play_event(run, type, name)) {
            return actl_stage_tick(run->stage) - 1;
        }
    }
    cr_assert_fail("no %s event came", actl_event_type_name(type));
    return 0;
}

static inline void end_fight(fight *bout) {
    play_end(&bout->run);
    actl_moveset_destroy(bout->moveset);
}

#endif

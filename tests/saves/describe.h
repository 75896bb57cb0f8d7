// A stage's state as text, through calls that the first release has too. That release wrote the
// .txt files beside its saves with this code, so what is printed here must not change.
#ifndef TESTS_SAVES_DESCRIBE_H
#define TESTS_SAVES_DESCRIBE_H

#include <actionctl/navigation.h>
#include <actionctl/stage_brains.h>
#include <actionctl/stage_combat.h>
#include <actionctl/stage_script.h>
#include <stdio.h>

static inline const char *or_dash(const char *text) {
    return text != NULL && text[0] != '\0' ? text : "-";
}

static inline void describe_body(FILE *out, const actl_body *body) {
    (void)fprintf(out, "  at %g %g, speed %g %g, size %g %g, normal %g %g, depth %g\n",
                  body->position.x, body->position.y, body->velocity.x, body->velocity.y,
                  body->size.x, body->size.y, body->ground_normal.x, body->ground_normal.y,
                  body->water_depth);
    (void)fprintf(out, "  sides %d %d %d, flags %d%d%d%d%d%d%d\n", body->on_wall, body->near_wall,
                  body->at_ledge, body->on_ground, body->on_oneway, body->on_ceiling, body->cramped,
                  body->in_water, body->on_ladder, body->above_ladder);
}

static inline void describe_actor(FILE *out, const actl_stage *stage, actl_actor actor) {
    actl_actor_info info = {0};
    actl_combat_info combat = {0};
    actl_combatant fighter = {0};
    (void)actl_stage_actor(stage, actor, &info);
    (void)actl_stage_combat_info(stage, actor, &combat);
    (void)actl_stage_get_combatant(stage, actor, &fighter);
    const actl_active active = actl_get_active(info.moveset, info.controller, 0);
    (void)fprintf(out, "actor %u %s: %s frame %d, facing %d, brain %s, route %d after %u\n", actor,
                  or_dash(info.name), or_dash(active.name), active.frame, active.facing,
                  or_dash(actl_stage_brain_state(stage, actor)),
                  (int)actl_stage_route_status(stage, actor), actl_stage_leader(stage, actor));
    describe_body(out, &info.body);
    (void)fprintf(out, "  home %g %g, checkpoint %d, dead %d, health %g, team %u, touch %g\n",
                  info.home.x, info.home.y, info.checkpoint, (int)info.dead_ticks, combat.health,
                  fighter.team, fighter.contact_damage);
}

static inline void describe_scenes(FILE *out, const actl_runner *runner) {
    for (size_t i = 0; actl_runner_scene_at(runner, i) != 0; i++) {
        (void)fprintf(out, "scene %s\n",
                      or_dash(actl_runner_name(runner, actl_runner_scene_at(runner, i))));
    }
    actl_scene_view view = {0};
    actl_runner_view(runner, &view);
    (void)fprintf(out, "line %s, for %u ticks, options %u, locked %d\n", or_dash(view.text),
                  view.line_ticks, view.option_count, view.input_locked);
    const char *const owners[] = {NULL, "player"};
    for (size_t owner = 0; owner < 2; owner++) {
        const char *name;
        for (size_t i = 0; (name = actl_runner_list(runner, owners[owner], i)) != NULL; i++) {
            (void)fprintf(out, "%s has %s %g\n", or_dash(owners[owner]), name,
                          actl_runner_get(runner, owners[owner], name));
        }
    }
}

static inline void describe_stage(FILE *out, const actl_stage *stage) {
    (void)fprintf(out, "tick %u\n", actl_stage_tick(stage));
    for (actl_actor actor = 0; (actor = actl_stage_next(stage, actor)) != 0;) {
        describe_actor(out, stage, actor);
    }
    actl_object_state state;
    for (size_t i = 0; actl_stage_object(stage, i, &state) == ACTL_OK; i++) {
        const bool crate =
            actl_level_object_at(actl_stage_level(stage), i)->role == ACTL_ROLE_CRATE;
        if (!state.enabled || crate) {
            (void)fprintf(out, "object %zu: on %d, offset %g %g, sine %g\n", i, state.enabled,
                          state.offset.x, state.offset.y, state.rotation.y);
        }
    }
    const actl_projectile *shot;
    for (size_t i = 0; (shot = actl_stage_projectile_at(stage, i)) != NULL; i++) {
        (void)fprintf(out, "%s of %u at %g %g, speed %g %g, age %d\n", shot->kind, shot->owner,
                      shot->position.x, shot->position.y, shot->velocity.x, shot->velocity.y,
                      shot->age);
    }
    describe_scenes(out, actl_stage_runner(stage));
}

#endif

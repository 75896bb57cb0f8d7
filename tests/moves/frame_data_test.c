// What a phase's frame data does on a stage: hitboxes, hurtboxes, guards, bounces and shots.
#include "fight.h"

/// A fight in which the player's moveset is the hero with `moves` added.
typedef struct duel {
    fight bout;
    actl_moveset *own;
} duel;

static duel start_duel(const char *moves, take scene) {
    char text[1024];
    snprintf(text, sizeof text, "moveset own extends hero { %s }", moves);
    duel made = {.own = parse_moveset(text)};
    scene.custom = made.own;
    made.bout = start_fight(scene, DUMMY);
    return made;
}

static void end_duel(duel *made) {
    end_fight(&made->bout);
    actl_moveset_destroy(made->own);
}

/// Fires at the player, who is at x = 20.5, from 3 m to one side and at a height above the floor.
static void shoot_at_player(const play *run, float side, float height) {
    const actl_projectile_desc shot = {.position = {20.5F + 3 * side, 1 + height},
                                       .velocity = {-30 * side, 0},
                                       .extent = {0.1F, 0.1F},
                                       .ticks = 20};
    cr_assert_eq(actl_stage_fire(run->stage, &shot), ACTL_OK);
}

#define SPECIAL "adhoc own { priority 73  on special "

Test(frame_data, each_of_several_hitboxes_hits_and_a_swing_hits_once) {
    duel made =
        start_duel(SPECIAL "phase spin { ticks 9 hitbox { offset 1 0.5 size 1 1 damage 1 } hitbox "
                           "{ offset 1.2 0.5 size 1 1 damage 1 } hitbox { offset -2 0.5 size 1 1 "
                           "damage 1 } hitbox { offset 4 0.5 size 1 1 damage 1 } } }",
                   (take){.input = "2 +special"});
    const actl_actor targets[] = {add_opponent(&made.bout, 21.5F, 0),
                                  add_opponent(&made.bout, 18.5F, 0),
                                  add_opponent(&made.bout, 24.5F, 0)};
    play_until(&made.bout.run, ACTL_EVENT_HIT, NULL);
    cr_assert_eq(frame_of(&made.bout.run, made.bout.run.player).combat.hitbox_count, 4);
    play_to(&made.bout.run, 60);
    for (size_t i = 0; i < COUNT(targets); i++) {
        cr_assert_eq(health_of(&made.bout, targets[i]), 9);
    }
    end_duel(&made);
}

#define BITE "ticks 3 new_swing hitbox { offset 1 0.5 size 1 1 damage 1 stop_ticks 2 } }"

Test(frame_data, a_drill_hits_once_for_each_fresh_swing) {
    duel made = start_duel(SPECIAL "phase a { " BITE " phase b { " BITE " phase c { " BITE " }",
                           (take){.input = "2 +special"});
    const actl_actor target = add_opponent(&made.bout, 21.5F, 0);
    play_to(&made.bout.run, 60);
    cr_assert_eq(health_of(&made.bout, target), 7);
    end_duel(&made);
}

Test(frame_data, a_phase_is_hit_by_its_own_hurtbox) {
    const struct {
        const char *moves;
        float height;
        int hits;
    } cases[] = {
        {SPECIAL "phase low { ticks 50 hurtbox { offset 0 0.15 size 0.6 0.3 } } }", 0.7F, 0},
        {SPECIAL "phase low { ticks 50 hurtbox { offset 0 0.15 size 0.6 0.3 } } }", 0.2F, 1},
        {SPECIAL "phase tall { ticks 50 hurtbox { offset 0 5 size 0.6 1 } } }", 5, 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        duel made = start_duel(cases[i].moves, (take){.input = "0 +special"});
        shoot_at_player(&made.bout.run, 1, cases[i].height);
        play_to(&made.bout.run, 30);
        cr_assert_eq(made.bout.run.counts[ACTL_EVENT_HIT], cases[i].hits, "case %zu", i);
        end_duel(&made);
    }
}

#define RIPOSTE " passive riposte { priority 75  when blocked  while true  ticks 10 }"

Test(guard, it_blocks_shots_touches_and_commands_from_its_side_and_allows_a_riposte) {
    const char *guards[] = {SPECIAL "ticks 60 guard front }" RIPOSTE,
                            SPECIAL "ticks 60 guard all }" RIPOSTE};
    for (int test = 0; test < 12; test++) {
        const int all = test % 2;
        const int side = test / 2 % 2 == 0 ? 1 : -1;
        duel made = start_duel(guards[all], (take){.input = "0 +special"});
        play *run = &made.bout.run;
        play_to(run, 3);
        const float full = health_of(&made.bout, run->player);
        if (test < 4) {
            shoot_at_player(run, (float)side, 0.5F);
        } else if (test < 8) {
            add_opponent(&made.bout, 20.5F + 0.4F * (float)side, 1);
        } else {
            actl_stage_command(run->stage, run->player,
                               &(actl_command){.type = ACTL_COMMAND_HIT, .value = -side});
        }
        while (actl_stage_tick(run->stage) < 20 && strcmp(play_action(run), "own") == 0) {
            play_step(run);
        }
        const bool blocks = all || side == 1;
        cr_assert(run->counts[ACTL_EVENT_BLOCK] == blocks && run->counts[ACTL_EVENT_HIT] == !blocks,
                  "test %d", test);
        cr_assert_eq(health_of(&made.bout, run->player), full - !blocks);
        cr_assert_str_eq(play_action(run), blocks ? "riposte" : "hurt");
        cr_assert(!blocks || play_body(run).position.x == 20.5F);
        end_duel(&made);
    }
}

Test(guard, a_hook_that_pulls_is_blocked_by_where_its_attacker_stands) {
    actl_moveset *own =
        parse_moveset("moveset own extends hero { " SPECIAL "ticks 60 guard front } }");
    fight bout = start_fight(
        (take){.custom = own, .input = "0 +special"},
        "moveset hook { passive idle { priority 0 } passive pull { priority 1  when true  phase "
        "out { ticks 99 hitbox { offset 2 0.5 size 1 1 damage 1 knockback -5 0 } } } }");
    add_opponent(&bout, 22.5F, 0);
    play_to(&bout.run, 30);
    cr_assert(bout.run.counts[ACTL_EVENT_BLOCK] == 1 && bout.run.counts[ACTL_EVENT_HIT] == 0);
    cr_assert_eq(actl_stage_hit(bout.run.stage, bout.run.player, -1, 1), ACTL_OK);
    play_step(&bout.run);
    cr_assert_eq(bout.run.counts[ACTL_EVENT_HIT], 1);
    end_fight(&bout);
    actl_moveset_destroy(own);
}

#define POGO(flag)                                                                                 \
    SPECIAL "when !on_ground  phase down { ticks 40 hitbox { offset 0 -0.5 size 0.6 1 " flag       \
            " } } update { if struck { vy = 12  finish } } }"

Test(frame_data, only_a_hitbox_that_bounces_connects_with_spikes) {
    const char *moves[] = {POGO(""), POGO("bounces")};
    for (int bounces = 0; bounces < 2; bounces++) {
        duel made = start_duel(moves[bounces],
                               (take){.level = " P\n\n\n\n^^^\n###", .input = "2 +special"});
        play_to(&made.bout.run, 45);
        cr_assert_eq(made.bout.run.counts[ACTL_EVENT_DEATH], !bounces);
        end_duel(&made);
    }
}

#define BIG_SHOT                                                                                   \
    "adhoc big { layer arms  priority 20  on special  ticks 2  do shoot  param shot_size = 1  "    \
    "param shot_life_ticks = 25  param shot_pierce = 2  param shot_gravity = 0.5 }"

Test(shot, its_size_gravity_life_and_piercing_belong_to_its_action) {
    duel made =
        start_duel(BIG_SHOT " param height = 1.6", (take){.input = "1 +special\n60 +shoot"});
    play *run = &made.bout.run;
    actl_actor targets[4];
    for (size_t i = 0; i < COUNT(targets); i++) {
        targets[i] = add_opponent(&made.bout, 23 + 0.2F * (float)i, 0);
    }
    play_to(run, 2);
    const actl_projectile *shot = actl_stage_projectile_at(run->stage, 0);
    cr_assert(shot && shot->extent.x == 1 && shot->gravity == 0.5F && shot->ticks == 25);
    cr_assert_str_eq(shot->action, "big");
    play_to(run, 61);
    for (size_t i = 0; i < COUNT(targets); i++) {
        cr_assert_eq(health_of(&made.bout, targets[i]), i < 3 ? 9 : 10, "target %zu", i);
    }
    shot = actl_stage_projectile_at(run->stage, 0);
    cr_assert(shot && shot->extent.x == 0.3F && shot->gravity == 0 && shot->pierce == 0);
    end_duel(&made);
}

Test(shot, a_slow_piercing_one_hits_each_of_a_dense_row_once) {
    fight bout = start_fight((take){0}, DUMMY);
    actl_actor targets[12];
    for (size_t i = 0; i < COUNT(targets); i++) {
        targets[i] = add_opponent(&bout, 24 + 0.05F * (float)i, 0);
    }
    actl_stage_fire(bout.run.stage, &(actl_projectile_desc){.owner = bout.run.player,
                                                            .position = {23, 1.5F},
                                                            .velocity = {2, 0},
                                                            .pierce = 99});
    play_to(&bout.run, 100);
    for (size_t i = 0; i < COUNT(targets); i++) {
        cr_assert_eq(health_of(&bout, targets[i]), 9, "target %zu", i);
    }
    end_fight(&bout);
}

#define FLIP " adhoc flip { priority 89  on extra  ticks 1  enter { upside_down = true } }"
#define HALL "##########\n\n\n\n\n P\n##########"

Test(upside_down, hitboxes_and_the_fall_of_a_shot_are_mirrored) {
    duel made = start_duel(
        SPECIAL "phase up { ticks 9 hitbox { offset 0 2 size 1 1 damage 1 } } } " BIG_SHOT FLIP,
        (take){.level = HALL, .input = "0 +extra\n80 +special"});
    play *run = &made.bout.run;
    play_to(run, 81);
    const frame now = frame_of(run, run->player);
    assert_near(now.y + now.body.size.y, 6, 0.02);
    assert_near(now.combat.hitboxes[0].min.y, 3.5, 0.02);
    end_duel(&made);

    made = start_duel(BIG_SHOT " param height = 1.6" FLIP,
                      (take){.level = HALL, .input = "0 +extra\n80 +special"});
    play_to(run, 81);
    cr_assert_eq(actl_stage_projectile_at(run->stage, 0)->gravity, -0.5F);
    end_duel(&made);
}

Test(upside_down, a_stomp_goes_upward) {
    actl_moveset *own = parse_moveset("moveset own extends hero {" FLIP " }");
    fight bout = start_fight(
        (take){.custom = own, .level = HALL, .input = "0 +extra"},
        "moveset bat { resource health { max 10 } passive hang { update { vy = 0 } } }");
    const actl_actor bat = actl_stage_spawn(
        bout.run.stage, &(actl_actor_desc){.moveset = "opponent", .position = {1.5F, 4.5F}}, NULL);
    play_until(&bout.run, ACTL_EVENT_STOMP, NULL);
    play_to(&bout.run, actl_stage_tick(bout.run.stage) + 5);
    cr_assert(health_of(&bout, bat) == 9 && play_body(&bout.run).velocity.y < 0);
    end_fight(&bout);
    actl_moveset_destroy(own);
}

// The stage and its combat follow modifiers and tick rates, and have one health and one timer.
#include <actionctl/stage_combat.h>

#include "scenes.h"

static const char *const flat = "\n\n\nP                   \n####################";

typedef struct tuned {
    play run;
    actl_moveset *moveset;
} tuned;

static tuned start(const char *text, const char *objects, const char *input) {
    actl_error error;
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), NULL, &error);
    cr_assert_not_null(moveset, "%s", error.message);
    const actl_stage_desc desc = {.moveset = moveset};
    return (tuned){play_start(ascii_level_with(flat, objects), desc, input), moveset};
}

static void end(tuned *game) {
    play_end(&game->run);
    actl_moveset_destroy(game->moveset);
}

static actl_combat_info combat_of(const play *run) {
    actl_combat_info info = {0};
    (void)actl_stage_combat_info(run->stage, run->player, &info);
    return info;
}

static actl_combatant combatant_of(const play *run) {
    actl_combatant combatant = {0};
    (void)actl_stage_get_combatant(run->stage, run->player, &combatant);
    return combatant;
}

static void set_boots(const tuned *game, bool on) {
    cr_assert_eq(actl_set_fact(game->moveset, play_actor(&game->run, game->run.player).controller,
                               actl_find_fact(game->moveset, "boots"), on),
                 ACTL_OK);
}

/// Hits the player, and returns how many ticks pass before it can be hit again.
static int ticks_invulnerable(play *run) {
    cr_assert_eq(actl_stage_hit(run->stage, run->player, 1, 0), ACTL_OK);
    int ticks = 0;
    int last = 0;
    while (ticks++ < 200) {
        last = combat_of(run).invulnerable ? ticks : last;
        play_step(run);
    }
    return last;
}

#define BASIC_AT(x, properties)                                                                    \
    "<object type='actor' name='imp' x='" #x "' y='64'><properties>"                               \
    "<property name='moveset' value='basic'/>" properties "</properties></object>"

Test(settings, health_changes_on_the_tick_of_the_hit) {
    tuned game = start("moveset p extends hero { }", "", "");
    const actl_projectile_desc shot = {.position = {3, 1.5F}, .velocity = {-20, 0}, .damage = 2};
    cr_assert_eq(actl_stage_fire(game.run.stage, &shot), ACTL_OK);
    cr_assert_geq(play_until(&game.run, ACTL_EVENT_HIT, 30), 0);
    cr_assert_eq(combat_of(&game.run).health, 3);
    play_to(&game.run, 60);
    cr_assert_eq(combat_of(&game.run).health, 3);
    end(&game);
}

Test(settings, a_plain_number_named_health_kills_and_comes_back) {
    tuned game = start("moveset p extends basic { number health = 2 }", "", "3 hit 1\n6 hit 1");
    cr_assert_eq(play_until(&game.run, ACTL_EVENT_DEATH, 30), 6);
    play_to(&game.run, 200);
    cr_assert_eq(game.run.counts[ACTL_EVENT_DEATH], 1);
    cr_assert_eq(game.run.counts[ACTL_EVENT_RESPAWN], 1);
    cr_assert_eq(combat_of(&game.run).health, 2);
    end(&game);
}

Test(settings, the_hero_is_invulnerable_for_as_long_as_any_other_moveset) {
    const int32_t lengths[] = {0, 10, 60, 90};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        for (int hero = 0; hero < 2; hero++) {
            tuned game =
                start(hero ? "moveset p extends hero { }" : "moveset p extends basic { }", "", "");
            actl_combatant combatant = combatant_of(&game.run);
            combatant.invulnerable_ticks = lengths[i];
            cr_assert_eq(actl_stage_set_combatant(game.run.stage, game.run.player, &combatant),
                         ACTL_OK);
            const int ticks = ticks_invulnerable(&game.run);
            cr_assert_eq(ticks, lengths[i], "hero %d: %d for %d", hero, ticks, lengths[i]);
            end(&game);
        }
    }
}

Test(settings, a_hit_on_the_controller_starts_the_same_timer) {
    tuned game = start("moveset p extends hero { }", "", "0 hit 1");
    play_to(&game.run, 100);
    cr_assert_eq(actl_hit(game.moveset, play_actor(&game.run, game.run.player).controller, 1,
                          (actl_vec2){0, 0}, 1),
                 ACTL_OK);
    play_to(&game.run, 159);
    cr_assert(combat_of(&game.run).invulnerable);
    play_step(&game.run);
    cr_assert_not(combat_of(&game.run).invulnerable);
    end(&game);
}

Test(settings, combat_follows_modifiers_and_a_round_trip_does_not_fix_them) {
    tuned game = start(
        "moveset p extends hero { fact boots  param team = 1  param contact_damage = 0\n"
        "  param stomp_damage = 1  param stompable = 0\n"
        "  modify team { when boots set 7 }  modify contact_damage { when boots add 2 }\n"
        "  modify stomp_damage { when boots add 2 }  modify stompable { when boots set 1 }\n"
        "  modify stomp_speed { when boots set 30 }  modify hit_stop_ticks { when boots set 9 }\n"
        "  modify invulnerable_ticks { when boots set 4 }  modify max_health { when boots add 3 } "
        "}",
        "", "");
    set_boots(&game, true);
    play_step(&game.run);
    actl_combatant now = combatant_of(&game.run);
    cr_assert(now.team == 7 && now.contact_damage == 2 && now.stomp_damage == 3 && now.stompable);
    cr_assert(now.stomp_speed == 30 && now.hit_stop_ticks == 9 && now.invulnerable_ticks == 4);
    cr_assert_eq(combat_of(&game.run).max_health, 8);
    cr_assert_eq(ticks_invulnerable(&game.run), 4);
    cr_assert_eq(actl_stage_set_combatant(game.run.stage, game.run.player, &now), ACTL_OK);
    set_boots(&game, false);
    play_step(&game.run);
    now = combatant_of(&game.run);
    cr_assert(now.team == 1 && now.stomp_speed == 13 && now.invulnerable_ticks == 60);
    end(&game);
}

Test(settings, a_stomp_and_a_shot_follow_modifiers) {
    tuned game = start("moveset p extends hero { param shot_size = 0.3\n"
                       "  modify stomp_speed { when held(up) set 25 }\n"
                       "  modify shot_size { when held(up) set 0.5 } }",
                       BASIC_AT(80, ""), "0 +up\n0 +shoot");
    play_step(&game.run);
    cr_assert_eq(actl_stage_projectile_at(game.run.stage, 0)->extent.x, 0.5F);
    cr_assert_eq(actl_stage_teleport(game.run.stage, game.run.player, (actl_vec2){5, 3}), ACTL_OK);
    const int stomp = play_until(&game.run, ACTL_EVENT_STOMP, 100);
    play_to(&game.run, (uint32_t)stomp + 4);
    cr_assert_float_eq(play_body(&game.run).velocity.y, 25, 1.5);
    end(&game);
}

Test(settings, the_mover_follows_each_actors_own_modifiers) {
    tuned game = start("moveset p extends hero { fact boots\n"
                       "  modify step_height { when boots set 0.8 } }",
                       "<object type='solid' x='64' y='54' width='256' height='10'/>"
                       "<object type='actor' name='twin' x='8' y='64'/>",
                       "0 +right\n0 @twin +right");
    set_boots(&game, true);
    play_to(&game.run, 60);
    cr_assert_gt(play_body(&game.run).position.x, 5);
    cr_assert_lt(play_actor(&game.run, actl_stage_find(game.run.stage, "twin")).body.position.x, 4);
    end(&game);
}

Test(settings, a_stock_moveset_and_the_stages_own_timers_keep_their_seconds_at_any_rate) {
    const int rates[] = {30, 60, 120};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "moveset p extends basic { tick_rate %d }", rates[i]);
        tuned game = start(text, BASIC_AT(80, ""), "0 @imp +right");
        cr_assert_eq(actl_stage_add_moveset(game.run.stage, "precision", NULL, NULL), ACTL_OK);
        play_to(&game.run, (uint32_t)rates[i]);
        const actl_actor_info imp = play_actor(&game.run, actl_stage_find(game.run.stage, "imp"));
        const float speed = actl_moveset_param(imp.moveset, "run_speed", 0);
        cr_assert_float_eq(imp.body.position.x, 5 + speed, 0.12 * speed);
        cr_assert_eq(ticks_invulnerable(&game.run), rates[i]);
        const int death = (int)actl_stage_tick(game.run.stage);
        cr_assert_eq(actl_stage_kill(game.run.stage, game.run.player, "test"), ACTL_OK);
        cr_assert_eq(play_until(&game.run, ACTL_EVENT_RESPAWN, 600), death + rates[i] * 2 / 3 - 1);
        end(&game);
    }
}

Test(settings, damage_adds_up_the_same_in_any_order) {
    const float damages[] = {0.1F, 0.7F, 1e-3F, 2.3F, 0.3F};
    enum { COUNT = sizeof damages / sizeof *damages };
    float first = 0;
    for (int turn = 0; turn < COUNT; turn++) {
        tuned game = start("moveset p extends hero { }", "", "");
        for (int i = 0; i < COUNT; i++) {
            const actl_projectile_desc shot = {.position = {0.5F, 1.5F},
                                               .damage = damages[(i + turn) % COUNT]};
            cr_assert_eq(actl_stage_fire(game.run.stage, &shot), ACTL_OK);
        }
        play_to(&game.run, 10);
        first = turn == 0 ? combat_of(&game.run).health : first;
        cr_assert_eq(combat_of(&game.run).health, first);
        cr_assert_float_eq(first, 1.599, 1e-5);
        end(&game);
    }
}

Test(settings, modifiers_apply_to_an_actors_property_and_to_what_the_game_sets) {
    tuned game = start("moveset p extends basic { fact boots = true  param contact_damage = 1\n"
                       "  modify contact_damage { when boots scale 2 } }",
                       "<object type='actor' name='twin' x='80' y='64'><properties>"
                       "<property name='contact_damage' value='3'/></properties></object>",
                       "");
    play_step(&game.run);
    actl_combatant twin;
    cr_assert_eq(
        actl_stage_get_combatant(game.run.stage, actl_stage_find(game.run.stage, "twin"), &twin),
        ACTL_OK);
    cr_assert_eq(twin.contact_damage, 6);
    actl_combatant player = combatant_of(&game.run);
    cr_assert_eq(player.contact_damage, 2);
    player.contact_damage = 5;
    cr_assert_eq(actl_stage_set_combatant(game.run.stage, game.run.player, &player), ACTL_OK);
    cr_assert_eq(combatant_of(&game.run).contact_damage, 10);
    set_boots(&game, false);
    play_step(&game.run);
    cr_assert_eq(combatant_of(&game.run).contact_damage, 5);
    end(&game);
}

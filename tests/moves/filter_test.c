// Systems that see a blow before it lands, and fights that are too large for any buffer.
#include <actionctl/system.h>

#include "fight.h"

typedef bool filter_fn(const actl_system_context *context, actl_stage_blow *blow);

#define SWINGER                                                                                    \
    "moveset swinger { resource health { max 1000 } passive idle { priority 0 } adhoc slash { "    \
    "priority 9  on attack  phase out { ticks 30 hitbox { offset 0 0.5 size 4 1 damage 1 } } } }"

static fight start_filtered(filter_fn *filter, const char *level, const char *objects,
                            const char *input) {
    const actl_system_desc system = {.name = "filter", .filter_hit = filter};
    const actl_stage_desc desc = {.systems = &system, .system_count = 1, .spare_actors = 100};
    fight bout = {play_start(ascii_level_with(level, objects), desc, input),
                  parse_moveset(SWINGER)};
    cr_assert_eq(actl_stage_add_moveset(bout.run.stage, "opponent", bout.moveset, NULL), ACTL_OK);
    return bout;
}

static void attack_with(const fight *bout, actl_actor actor) {
    actl_stage_command(bout->run.stage, actor,
                       &(actl_command){.type = ACTL_COMMAND_PRESS, .value = ACTL_BUTTON_ATTACK});
}

static void fire_at_player(const fight *bout, actl_actor owner) {
    const actl_projectile_desc shot = {
        .owner = owner, .kind = "fire", .position = {23, 1.5F}, .velocity = {-30, 0}};
    cr_assert_eq(actl_stage_fire(bout->run.stage, &shot), ACTL_OK);
}

/// Each kind of blow does a tenth of its number, and only if the blow says where it comes from.
static bool armour(const actl_system_context *context, actl_stage_blow *blow) {
    const bool described[] = {
        [ACTL_BLOW_HITBOX] = blow->action && strcmp(blow->action, "slash") == 0,
        [ACTL_BLOW_CONTACT] = blow->attacker != 0,
        [ACTL_BLOW_PROJECTILE] = blow->projectile && strcmp(blow->projectile->kind, "fire") == 0,
        [ACTL_BLOW_HAZARD] = blow->hazard && blow->lethal,
        [ACTL_BLOW_COMMAND] = true,
    };
    blow->damage =
        described[blow->kind] && blow->target == context->actor ? (float)blow->kind / 10 : 0;
    blow->lethal = false;
    return true;
}

static bool stop_all(const actl_system_context *context, actl_stage_blow *blow) {
    (void)context;
    (void)blow;
    return false;
}

Test(filter, a_system_changes_or_stops_every_kind_of_blow) {
    const char *lava = "<object type='hazard' x='320' y='0' width='16' height='16'/>";
    const actl_blow_kind kinds[] = {ACTL_BLOW_HITBOX, ACTL_BLOW_CONTACT, ACTL_BLOW_PROJECTILE,
                                    ACTL_BLOW_HAZARD, ACTL_BLOW_COMMAND};
    for (size_t test = 0; test < 2 * COUNT(kinds); test++) {
        const actl_blow_kind kind = kinds[test / 2];
        const bool stops = test % 2 == 1;
        const char *input = kind == ACTL_BLOW_COMMAND ? "3 hit 1" : "";
        const char *objects = kind == ACTL_BLOW_HAZARD ? lava : "";
        fight bout = start_filtered(stops ? stop_all : armour, FLAT, objects, input);
        const float full = health_of(&bout, bout.run.player);
        if (kind == ACTL_BLOW_HITBOX) {
            attack_with(&bout, add_opponent(&bout, 22, 0));
        } else if (kind == ACTL_BLOW_CONTACT) {
            add_opponent(&bout, 20.8F, 1);
        } else if (kind == ACTL_BLOW_PROJECTILE) {
            fire_at_player(&bout, 0);
        }
        play_to(&bout.run, 25);
        assert_near(full - health_of(&bout, bout.run.player), stops ? 0 : (double)kind / 10, 1e-5);
        cr_assert_eq(bout.run.counts[ACTL_EVENT_HIT], !stops, "test %zu", test);
        cr_assert(bout.run.counts[ACTL_EVENT_DEATH] == 0 &&
                  !actl_stage_projectile_at(bout.run.stage, 0));
        end_fight(&bout);
    }
}

static bool fire_boots(const actl_system_context *context, actl_stage_blow *blow) {
    (void)blow;
    return actl_stage_tick(context->stage) >= 20;
}

Test(filter, a_hazard_kills_as_soon_as_it_is_no_longer_stopped) {
    fight bout = start_filtered(fire_boots, FLAT,
                                "<object type='hazard' x='320' y='0' width='16' height='16'/>", "");
    cr_assert_eq(play_until(&bout.run, ACTL_EVENT_DEATH, "hazard"), 20);
    end_fight(&bout);
}

static bool mirror(const actl_system_context *context, actl_stage_blow *blow) {
    blow->reflected = context->player && blow->projectile != NULL;
    return true;
}

Test(filter, a_reflected_shot_hits_whoever_fired_it) {
    fight bout = start_filtered(mirror, FLAT, "", "");
    const actl_actor archer = add_opponent(&bout, 24, 0);
    fire_at_player(&bout, archer);
    play_until(&bout.run, ACTL_EVENT_HIT, NULL);
    const actl_event *hit = play_event(&bout.run, ACTL_EVENT_HIT, NULL);
    cr_assert(hit->actor == archer && hit->other == bout.run.player);
    end_fight(&bout);
}

static bool meddle(const actl_system_context *context, actl_stage_blow *blow) {
    actl_stage_clear_projectiles(context->stage, 0);
    actl_stage_fire(context->stage, &(actl_projectile_desc){.kind = "spark", .position = {5, 9}});
    blow->damage = NAN;
    blow->knockback.x = INFINITY;
    blow->stop_ticks = -7;
    return true;
}

Test(filter, a_system_may_fire_and_clear_shots_and_its_bad_numbers_never_reach_the_state) {
    fight bout = start_filtered(meddle, FLAT, "", "");
    const float full = health_of(&bout, bout.run.player);
    fire_at_player(&bout, 0);
    fire_at_player(&bout, 0);
    play_to(&bout.run, 20);
    cr_assert(bout.run.counts[ACTL_EVENT_HIT] == 1 && health_of(&bout, bout.run.player) == full);
    cr_assert_str_eq(actl_stage_projectile_at(bout.run.stage, 0)->kind, "spark");
    cr_assert_null(actl_stage_projectile_at(bout.run.stage, 1));
    end_fight(&bout);
}

Test(melee, in_any_crowd_each_swing_hits_each_target_once_also_across_a_save) {
    enum { CROWD = 40, SIZE = 1 << 20 };
    fight bout = start_filtered(NULL, FLAT, "", "");
    actl_actor all[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        all[i] = add_opponent(&bout, 40, 0);
        actl_stage_set_combatant(bout.run.stage, all[i], &(actl_combatant){0});
        attack_with(&bout, all[i]);
    }
    play_to(&bout.run, 5);
    void *bytes = malloc(SIZE);
    const uint64_t hash = actl_stage_hash(bout.run.stage);
    const size_t size = actl_stage_save(bout.run.stage, bytes, SIZE);
    play_to(&bout.run, 40);
    cr_assert_eq(actl_stage_load(bout.run.stage, bytes, size, NULL), ACTL_OK);
    cr_assert_eq(actl_stage_hash(bout.run.stage), hash);
    // A newcomer joins the crowd, whose swings are under way and whose memories are full.
    const actl_actor newcomer = add_opponent(&bout, 40, 0);

    actl_stage_set_combatant(bout.run.stage, newcomer, &(actl_combatant){0});
    play_to(&bout.run, 40);
    cr_assert_eq(health_of(&bout, newcomer), 1000 - CROWD);

    cr_assert_eq(health_of(&bout, all[0]), 1000 - (CROWD - 1));
    free(bytes);
    end_fight(&bout);
}

#define GUNNER                                                                                     \
    "moveset gunner { passive idle { priority 0 } adhoc fire { priority 9  on attack  ticks 2  "   \
    "do shoot } }"

Test(melee, which_shots_fit_under_the_limit_does_not_depend_on_the_order_of_actors) {
    enum { GUNNERS = 12, ROOM = 5 };
    float sums[2] = {0, 0};
    for (int reversed = 0; reversed < 2; reversed++) {
        fight bout = start_fight((take){.input = "0 +shoot"}, GUNNER);
        for (int i = 0; i < GUNNERS; i++) {
            const int place = reversed ? GUNNERS - 1 - i : i;
            attack_with(&bout, add_opponent(&bout, 30 + 2 * (float)place, 0));
        }
        for (int i = 0; i < ACTL_MAX_PROJECTILES - ROOM; i++) {
            actl_stage_fire(bout.run.stage, &(actl_projectile_desc){.position = {3, 9}});
        }
        play_step(&bout.run);
        bool player_fired = false;
        for (size_t i = ACTL_MAX_PROJECTILES - ROOM; i < ACTL_MAX_PROJECTILES; i++) {
            const actl_projectile *shot = actl_stage_projectile_at(bout.run.stage, i);
            sums[reversed] += shot->previous.x * shot->previous.x;
            player_fired |= shot->owner == bout.run.player;
        }
        cr_assert(player_fired);
        end_fight(&bout);
    }
    cr_assert_eq(sums[0], sums[1]);
}

Test(meeting, a_solid_actor_is_stood_on_and_not_stomped_and_its_touch_hurts_when_flush) {
    for (int spiky = 0; spiky < 2; spiky++) {
        fight bout = start_fight((take){.spawn = {23, 4}}, DUMMY);
        const actl_actor block = add_opponent(&bout, 23, (float)spiky);
        cr_assert_eq(actl_stage_set_solidity(bout.run.stage, block, ACTL_ACTOR_SOLID), ACTL_OK);
        play_to(&bout.run, 40);
        cr_assert(bout.run.counts[ACTL_EVENT_STOMP] == 0 && health_of(&bout, block) == 10);
        cr_assert_eq(bout.run.counts[ACTL_EVENT_HIT], spiky);
        end_fight(&bout);
    }
}

Test(meeting, a_carrier_and_its_load_never_hurt_each_other) {
    fight bout = start_fight((take){.input = "2 +up\n3 +shoot\n30 +attack"}, DUMMY);
    const actl_actor load = add_opponent(&bout, 25, 1);
    cr_assert_eq(
        actl_stage_attach(bout.run.stage, load, bout.run.player, (actl_vec2){0, 0.6F}, NULL),
        ACTL_OK);
    play_until(&bout.run, ACTL_EVENT_EMIT, "shot");
    play_to(&bout.run, 60);
    cr_assert(bout.run.counts[ACTL_EVENT_HIT] == 0 && health_of(&bout, load) == 10);
    end_fight(&bout);
}

Test(meeting, another_moveset_brings_its_settings_and_keeps_those_that_the_game_chose) {
    fight bout = start_fight(
        (take){0},
        "moveset heavy extends hero { param stomp_damage = 4  param contact_damage = 2 }");
    actl_combatant combatant;
    actl_stage_get_combatant(bout.run.stage, bout.run.player, &combatant);
    combatant.contact_damage = 7;
    cr_assert_eq(actl_stage_set_combatant(bout.run.stage, bout.run.player, &combatant), ACTL_OK);
    cr_assert_eq(actl_stage_set_moveset(bout.run.stage, bout.run.player, "opponent", NULL),
                 ACTL_OK);
    actl_stage_get_combatant(bout.run.stage, bout.run.player, &combatant);
    cr_assert(combatant.stomp_damage == 4 && combatant.contact_damage == 7);
    end_fight(&bout);
}

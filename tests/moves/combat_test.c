#include "fight.h"
#include "random.h"
#include "soak.h"

#define TAP(tick, button) #tick " +" button "\n" #tick " -" button "\n"

Test(attack, the_hitbox_lives_in_the_strike_phase_only_and_on_the_side_that_it_faces) {
    for (int side = -1; side <= 1; side += 2) {
        const film *movie =
            record((take){.input = side > 0 ? "2 +attack" : "0 +left\n1 -left\n2 +attack"});
        cr_assert_eq(ticks_of(movie, "attack"), 18);
        for (int tick = 0; tick < 30; tick++) {
            const frame *now = &movie->at[tick];
            cr_assert_eq(now->combat.hitbox_count, tick >= 5 && tick < 9);
            cr_assert_eq(now->combat.hitbox_count, strcmp(now->phase, "strike") == 0);
        }
        const actl_bounds *box = &movie->at[5].combat.hitboxes[0];
        assert_near((box->min.x + box->max.x) / 2, movie->at[5].x + side * 0.75, 1e-4);
    }
}

Test(attack, three_presses_make_a_combo_that_hits_once_a_swing) {
    fight bout =
        start_fight((take){.input = TAP(0, "attack") TAP(4, "attack") TAP(16, "attack")}, DUMMY);
    actl_actor near = add_opponent(&bout, 21.3F, 0);
    actl_actor far = add_opponent(&bout, 21.6F, 0);
    actl_actor behind = add_opponent(&bout, 19.5F, 0);
    play_until(&bout.run, ACTL_EVENT_ENTER, "attack_2");
    play_until(&bout.run, ACTL_EVENT_ENTER, "attack_3");
    play_to(&bout.run, 90);
    cr_assert_eq(health_of(&bout, near), 6);
    cr_assert_eq(health_of(&bout, far), 6);
    cr_assert_eq(health_of(&bout, behind), 10);
    end_fight(&bout);
}

Test(attack, a_late_press_starts_the_combo_over) {
    const film *movie = record((take){.input = TAP(0, "attack") TAP(25, "attack")});
    cr_assert_eq(runs_of(movie, "attack"), 2);
    cr_assert_eq(ticks_of(movie, "attack_2"), 0);
}

Test(attack, a_jump_waits_for_the_recovery_and_running_cancels_nothing) {
    const film *jumping = record((take){.input = "0 +attack\n3 +jump"});
    cr_assert_eq(first_tick(jumping, "jump", 0), 7);
    cr_assert_eq(ticks_of(record((take){.input = "0 +attack\n1 +right"}), "attack"), 18);
}

Test(attack, jump_and_attack_on_one_tick_are_both_honoured) {
    const film *movie = record((take){.input = "0 +attack\n0 +jump"});
    assert_action(movie, 0, "jump");
    assert_action(movie, 1, "air_attack");
    cr_assert_eq(movie->at[4].combat.hitbox_count, 1);
    assert_near(rise_of(movie), rise_of(record((take){.input = "0 +jump"})), 1e-3);
}

Test(attack, a1_the_hitbox_goes_with_any_exit) {
    enum { HURT, DASH, DISABLE, CANCEL, KILL, REMOVE, WAYS };
    for (int way = 0; way < WAYS; way++) {
        fight bout = start_fight((take){.input = "0 +attack"}, DUMMY);
        play *run = &bout.run;
        play_to(run, 4);
        cr_assert_eq(frame_of(run, run->player).combat.hitbox_count, 1);
        actl_actor_info player = play_actor(run, run->player);
        int32_t attack = actl_find_action(player.moveset, "attack");
        if (way == HURT) {
            actl_stage_hit(run->stage, run->player, -1, 1);
        } else if (way == DASH) {
            actl_stage_set_intent(run->stage, run->player,
                                  &(actl_intent){.held = ACTL_BUTTON_DASH});
        } else if (way == DISABLE) {
            actl_enable(player.moveset, player.controller, attack, false);
        } else if (way == CANCEL) {
            actl_cancel(player.moveset, player.controller, attack);
        } else if (way == KILL) {
            actl_stage_kill(run->stage, run->player, "test");
        } else {
            actl_stage_remove(run->stage, run->player);
        }
        actl_actor target = add_opponent(&bout, 21.3F, 0);
        int exits = 0;
        for (int tick = 0; tick < 30; tick++) {
            actl_stage_step(run->stage);
            exits += play_event(run, ACTL_EVENT_EXIT, "attack") != NULL;
        }
        cr_assert_eq(exits, 1, "way %d", way);
        cr_assert_eq(health_of(&bout, target), 10, "way %d", way);
        end_fight(&bout);
    }
}

Test(attack, hit_stop_holds_both_sides_and_loses_no_press) {
    fight bout = start_fight((take){.input = "0 +right\n10 +attack\n15 +jump\n15 -jump"}, DUMMY);
    add_opponent(&bout, 23, 0);
    cr_assert_eq(play_until(&bout.run, ACTL_EVENT_HIT, NULL), 13);
    float x = play_body(&bout.run).position.x;
    play_to(&bout.run, 17);
    cr_assert_eq(play_body(&bout.run).position.x, x);
    cr_assert_eq(play_until(&bout.run, ACTL_EVENT_ENTER, "jump"), 7 + 10 + 3);
    end_fight(&bout);
}

Test(attack, team_mates_are_spared) {
    fight bout = start_fight((take){.input = "0 +attack"}, DUMMY);
    actl_actor friend = add_opponent(&bout, 21, 0);
    actl_combatant ally = {.team = ACTL_TEAM_PLAYERS, .contact_damage = 1};
    actl_stage_set_combatant(bout.run.stage, friend, &ally);
    play_to(&bout.run, 30);
    cr_assert_eq(health_of(&bout, friend), 10);
    cr_assert_eq(health_of(&bout, bout.run.player), 5);
    end_fight(&bout);
}

Test(attack, two_that_swing_together_hit_each_other) {
    fight bout = start_fight((take){.input = "0 +attack"}, "moveset twin extends hero {}");
    actl_actor twin = add_opponent(&bout, 21.6F, 0);
    actl_stage_set_intent(bout.run.stage, twin, &(actl_intent){.held = ACTL_BUTTON_ATTACK});
    play_to(&bout.run, 40);
    cr_assert_eq(health_of(&bout, twin), 4);
    cr_assert_eq(health_of(&bout, bout.run.player), 4);
    assert_near(20.5F - play_body(&bout.run).position.x, frame_of(&bout.run, twin).x - 21.6F, 1e-3);
    end_fight(&bout);
}

Test(attack, a_downward_attack_bounces_and_gives_the_dash_back) {
    const char *input = "0 +down\n0 +dash\n1 -dash\n13 +attack\n14 -down\n40 +dash";
    fight bout = start_fight((take){.spawn = {20.5F, 8}, .input = input}, DUMMY);
    actl_actor below = add_opponent(&bout, 20.5F, 1);
    play_until(&bout.run, ACTL_EVENT_EMIT, "bounce");
    assert_near(play_body(&bout.run).velocity.y, 15, 1e-3);
    cr_assert_eq(play_until(&bout.run, ACTL_EVENT_ENTER, "dash"), 40);
    cr_assert_eq(health_of(&bout, below), 9);
    cr_assert_eq(health_of(&bout, bout.run.player), 5);
    end_fight(&bout);
}

Test(attack, a_ground_pound_hits_on_both_sides) {
    fight bout = start_fight((take){.spawn = {20.5F, 4}, .input = "0 +down\n0 +grab"}, DUMMY);
    actl_actor left = add_opponent(&bout, 19.2F, 0);
    actl_actor right = add_opponent(&bout, 21.8F, 0);
    play_to(&bout.run, 40);
    cr_assert_eq(health_of(&bout, left), 9);
    cr_assert_eq(health_of(&bout, right), 9);
    end_fight(&bout);
}

Test(hurt, steering_and_buttons_cannot_cancel_the_knockback) {
    const film *limp = record((take){.input = "5 hit -1"});
    const film *fighting =
        record((take){.input = "5 hit -1\n6 +right\n7 +jump\n8 +dash\n9 +attack"});
    cr_assert_eq(ticks_of(fighting, "hurt"), 18);
    cr_assert_eq(fighting->at[22].x, limp->at[22].x);
    cr_assert_eq(fighting->at[22].y, limp->at[22].y);
    cr_assert_lt(limp->at[22].x, 19.5F);
    cr_assert_eq(limp->at[10].facing, 1);
    cr_assert_eq(limp->end.combat.health, 4);
    cr_assert(limp->at[60].combat.invulnerable);
    cr_assert_not(limp->at[70].combat.invulnerable);
}

Test(hurt, an_input_files_hit_is_warded_off_by_the_heros_invulnerability_and_basic_has_none) {
    const char *input = "0 hit 1\n30 hit 1\n70 hit 1";
    const film *hero = record((take){.input = input});
    cr_assert_eq(first_tick(hero, "hurt", 18), 70);
    cr_assert_eq(hero->end.combat.health, 3);
    cr_assert_eq(runs_of(record((take){.moveset = "basic", .input = input}), "hurt"), 3);
}

Test(hurt, a_second_hit_starts_the_knockback_again) {
    const film *movie =
        record((take){.params = {{"invulnerable_ticks", 0}}, .input = "0 hit 1\n10 hit -1"});
    assert_near(movie->at[10].vx, -7, 1e-4);
    cr_assert_eq(ticks_of(movie, "hurt"), 28);
}

Test(hurt, the_last_hit_kills_and_it_comes_back_whole) {
    const film *movie =
        record((take){.params = {{"max_health", 2}, {"invulnerable_ticks", 10}},
                      .input = "0 hit 1\n30 hit 1\n31 +jump\n31 +right\n50 -right"});
    assert_action(movie, 30, "dead");
    assert_action(movie, 60, "dead");
    assert_action(movie, 119, "idle");
    cr_assert_eq(movie->end.x, movie->start.x);
    cr_assert_eq(movie->end.combat.health, 2);
    cr_assert_eq(movie->end.combat.max_health, 2);
}

Test(hurt, a_hazard_is_the_dead_action_too) {
    const film *movie = record((take){.level = "P ^\n###", .input = "0 +right", .ticks = 30});
    assert_action(movie, 29, "dead");
}

Test(hurt, an_opponent_without_health_left_dies_and_is_removed) {
    fight bout = start_fight((take){0}, DUMMY);
    actl_actor opponent = add_opponent(&bout, 25, 0);
    cr_assert_eq(actl_stage_hit(bout.run.stage, opponent, 1, NAN), ACTL_ERROR_ARGUMENT);
    cr_assert_eq(actl_stage_hit(bout.run.stage, opponent, 1, 150), ACTL_OK);
    play_until(&bout.run, ACTL_EVENT_DEATH, NULL);
    play_to(&bout.run, 60);
    cr_assert_eq(actl_stage_hit(bout.run.stage, opponent, 1, 1), ACTL_ERROR_NOT_FOUND);
    end_fight(&bout);
}

Test(stomp, t3_landing_on_two_is_one_bounce_and_no_damage_in_either_order) {
    for (int round = 0; round < 8 && backend_at((size_t)round / 4); round++) {
        take scene = {.moveset = round % 2 == 0 ? "basic" : "hero",
                      .spawn = {20.5F, 4},
                      .physics = backend_at((size_t)round / 4)};
        fight bout = start_fight(scene, DUMMY);
        float first = round / 2 % 2 == 0 ? 0.25F : -0.25F;
        actl_actor a = add_opponent(&bout, 20.5F + first, 1);
        actl_actor b = add_opponent(&bout, 20.5F - first, 1);
        uint32_t tick = play_until(&bout.run, ACTL_EVENT_STOMP, NULL);
        play_to(&bout.run, tick + 4);
        assert_near(play_body(&bout.run).velocity.y, round % 2 == 0 ? 10 : 13, 0.8);
        play_to(&bout.run, tick + 25);
        cr_assert_eq(bout.run.counts[ACTL_EVENT_HIT], 0);
        cr_assert_eq(health_of(&bout, a), 9);
        cr_assert_eq(health_of(&bout, b), 9);
        end_fight(&bout);
    }
}

Test(stomp, t3_a_lasting_overlap_hurts_again_when_invulnerability_ends) {
    actl_moveset *rooted = parse_moveset("moveset rooted { passive idle {} }");
    fight bout = start_fight((take){.custom = rooted}, DUMMY);
    add_opponent(&bout, 20.7F, 1);
    uint32_t first = play_until(&bout.run, ACTL_EVENT_HIT, NULL);
    cr_assert_eq(play_until(&bout.run, ACTL_EVENT_HIT, NULL), first + 61);
    end_fight(&bout);
    actl_moveset_destroy(rooted);
}

Test(stomp, walking_into_an_opponent_or_landing_on_a_spiky_one_hurts) {
    for (int spiky = 0; spiky < 2; spiky++) {
        take scene = spiky ? (take){.spawn = {23, 4}, .input = ""}
                           : (take){.spawn = {20, 1}, .input = "0 +right"};
        fight bout = start_fight(scene, DUMMY);
        actl_actor opponent = add_opponent(&bout, 23.1F, 0);
        actl_combatant combatant = {.team = 2, .contact_damage = 2, .stompable = !spiky};
        actl_stage_set_combatant(bout.run.stage, opponent, &combatant);
        play_until(&bout.run, ACTL_EVENT_ENTER, "hurt");
        cr_assert_lt(play_body(&bout.run).velocity.x, 0);
        cr_assert_eq(health_of(&bout, bout.run.player), 3);
        cr_assert_eq(health_of(&bout, opponent), 10);
        end_fight(&bout);
    }
}

Test(combatant, a_property_outranks_a_parameter_which_outranks_the_default) {
    const char *actor = "<object type='actor' name='imp' x='400' y='16'><properties>"
                        "<property name='moveset' value='hero'/><property name='team' value='7'/>"
                        "<property name='hit_stop_ticks' value='9'/></properties><point/></object>";
    play run = start_take((take){.objects = actor});
    actl_combatant imp;
    cr_assert_eq(actl_stage_get_combatant(run.stage, actl_stage_find(run.stage, "imp"), &imp),
                 ACTL_OK);
    cr_assert(imp.team == 7 && imp.hit_stop_ticks == 9 && imp.stomp_speed == 13 && imp.stompable);
    imp.invulnerable_ticks = -1;
    cr_assert_eq(actl_stage_set_combatant(run.stage, run.player, &imp), ACTL_ERROR_ARGUMENT);
    play_end(&run);
}

/// A line of opponents, a few of them giants, through which the player fights. Combat leaves out
/// the far members of the middle actor's team, and so nobody if that actor has no team.
static uint64_t fight_through_a_line(uint64_t seed, uint32_t middle_team) {
    enum { OPPONENTS = 24, TICKS = 240 };
    fight bout = start_fight((take){.input = "0 +right", .params = {{"max_health", 99}}}, DUMMY);
    actl_stage *stage = bout.run.stage;
    const actl_param giant[] = {{"width", 5}, {"height", 3}};
    cr_assert_eq(actl_stage_add_params(stage, "giant", "opponent", giant, 2, NULL), ACTL_OK);
    for (int i = 1; i <= OPPONENTS; i++) {
        const float x = random_between(&seed, 22, 50);
        const actl_actor actor =
            add_opponent(&bout, i == OPPONENTS / 2 ? 1 : x, i % 5 == 0 ? 1.0F : 0);
        actl_combatant combatant;
        (void)actl_stage_get_combatant(stage, actor, &combatant);
        combatant.team = i == OPPONENTS / 2 ? middle_team : combatant.team;
        (void)actl_stage_set_combatant(stage, actor, &combatant);
        (void)actl_stage_set_moveset(stage, actor, i % 7 == 0 ? "giant" : "opponent", NULL);
    }
    uint64_t blows = 0;
    for (uint64_t tick = 0; tick < TICKS; tick++) {
        const uint16_t buttons = ACTL_BUTTON_ATTACK | ACTL_BUTTON_SHOOT | ACTL_BUTTON_JUMP;
        const actl_intent intent = {
            .held = (uint16_t)(ACTL_BUTTON_RIGHT | (random_below(&seed, 1 << 16) & buttons))};
        (void)actl_stage_set_intent(stage, bout.run.player, &intent);
        (void)actl_stage_step(stage);
        const actl_events *events = actl_stage_events(stage);
        for (const actl_event *it = events->items; it < events->items + events->count; it++) {
            blows += it->type == ACTL_EVENT_HIT ? (tick + 1) * it->actor + it->other : 0;
        }
    }
    end_fight(&bout);
    return blows;
}

Test(attack, leaving_out_those_who_are_far_from_opponents_loses_no_blow) {
    for (uint64_t seed = 1; seed <= soak_count(3); seed++) {
        const uint64_t blows = fight_through_a_line(seed, 0);
        cr_assert_gt(blows, 0);
        cr_assert_eq(fight_through_a_line(seed, ACTL_TEAM_ENEMIES), blows, "seed %d", (int)seed);
    }
}

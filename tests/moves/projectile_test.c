#include "fight.h"

#include <stdlib.h>

Test(shoot, it_shoots_while_it_runs_and_runs_no_slower) {
    fight bout = start_fight((take){.input = "0 +right\n10 +shoot"}, DUMMY);
    actl_actor first = add_opponent(&bout, 30, 0);
    actl_actor second = add_opponent(&bout, 32, 0);
    play_to(&bout.run, 15);
    actl_actor_info player = play_actor(&bout.run, bout.run.player);
    cr_assert_str_eq(play_action(&bout.run), "run");
    cr_assert_str_eq(actl_get_active(player.moveset, player.controller, 1).name, "shoot");
    assert_near(player.body.velocity.x, 8, 1e-4);
    cr_assert_str_eq(actl_stage_projectile_at(bout.run.stage, 0)->kind, "shot");
    play_until(&bout.run, ACTL_EVENT_EMIT, "impact");
    play_to(&bout.run, 50);
    cr_assert_null(actl_stage_projectile_at(bout.run.stage, 0));
    cr_assert_eq(health_of(&bout, first), 9);
    cr_assert_eq(health_of(&bout, second), 10);
    end_fight(&bout);
}

Test(shoot, it_aims_up_and_never_shoots_while_hurt) {
    play run = start_take((take){.input = "0 +up\n0 +shoot\n1 -shoot\n20 hit 1\n21 +shoot"});
    play_to(&run, 45);
    cr_assert_eq(actl_stage_projectile_at(run.stage, 0)->velocity.y, 20);
    cr_assert_null(actl_stage_projectile_at(run.stage, 1));
    play_end(&run);
}

Test(projectile, no_speed_skips_a_target_or_passes_a_wall) {
    const char *wall = "<object type='solid' x='480' y='-32' width='1' height='48'/>";
    fight bout = start_fight((take){.objects = wall}, DUMMY);
    actl_actor before = add_opponent(&bout, 25, 0);
    actl_actor behind = add_opponent(&bout, 31, 0);
    actl_projectile_desc bolt = {
        .owner = bout.run.player, .position = {20.5F, 1.5F}, .velocity = {1200, 0}, .damage = 3};
    cr_assert_eq(actl_stage_fire(bout.run.stage, &bolt), ACTL_OK);
    play_to(&bout.run, 5);
    cr_assert_eq(health_of(&bout, before), 7);
    cr_assert_eq(health_of(&bout, behind), 10);
    bolt.position.x = 27;
    bolt.through_walls = true;
    cr_assert_eq(actl_stage_fire(bout.run.stage, &bolt), ACTL_OK);
    play_to(&bout.run, 10);
    cr_assert_eq(health_of(&bout, behind), 7);
    end_fight(&bout);
}

Test(projectile, it_stops_at_the_nearest_opponent_in_either_order_and_hits_all_that_are_as_near) {
    const float places[][2] = {{25, 28}, {28, 25}, {25, 25}};
    for (size_t i = 0; i < COUNT(places); i++) {
        fight bout = start_fight((take){0}, DUMMY);
        actl_actor first = add_opponent(&bout, places[i][0], 0);
        actl_actor second = add_opponent(&bout, places[i][1], 0);
        actl_projectile_desc bolt = {
            .owner = bout.run.player, .position = {20.5F, 1.5F}, .velocity = {1200, 0}};
        cr_assert_eq(actl_stage_fire(bout.run.stage, &bolt), ACTL_OK);
        play_until(&bout.run, ACTL_EVENT_EMIT, "impact");
        assert_near(play_event(&bout.run, ACTL_EVENT_EMIT, "impact")->vector.x, 24.55, 1e-3);
        play_to(&bout.run, 10);
        cr_assert_eq(health_of(&bout, first), places[i][0] == 25 ? 9 : 10);
        cr_assert_eq(health_of(&bout, second), places[i][1] == 25 ? 9 : 10);
        end_fight(&bout);
    }
}

Test(projectile, a_fast_slanting_one_misses_what_is_beside_its_path) {
    fight bout = start_fight((take){0}, DUMMY);
    actl_actor beside = add_opponent(&bout, 30, 0);
    actl_projectile_desc bolt = {.position = {22, 1.5F}, .velocity = {600, 600}};
    cr_assert_eq(actl_stage_fire(bout.run.stage, &bolt), ACTL_OK);
    play_to(&bout.run, 5);
    cr_assert_eq(health_of(&bout, beside), 10);
    cr_assert_not_null(actl_stage_projectile_at(bout.run.stage, 0));
    end_fight(&bout);
}

Test(projectile, a_lob_arrives_on_time_and_expires_silently) {
    play run = start_take((take){0});
    actl_vec2 from = {5, 3};
    actl_vec2 to = {12, 6};
    actl_projectile_desc box = {.kind = "box", .position = from, .gravity = 25, .ticks = 41};
    box.velocity = actl_stage_lob(run.stage, from, to, box.gravity, 40);
    cr_assert_eq(actl_stage_fire(run.stage, &box), ACTL_OK);
    play_to(&run, 40);
    assert_near(actl_stage_projectile_at(run.stage, 0)->position.x, to.x, 1e-3);
    assert_near(actl_stage_projectile_at(run.stage, 0)->position.y, to.y, 1e-3);
    play_step(&run);
    cr_assert_null(actl_stage_projectile_at(run.stage, 0));
    cr_assert_null(play_event(&run, ACTL_EVENT_EMIT, "impact"));
    play_end(&run);
}

Test(projectile, an_owner_without_a_team_is_not_hit_by_its_own) {
    play run = start_take((take){.input = "0 +shoot"});
    actl_stage_set_combatant(run.stage, run.player, &(actl_combatant){0});
    play_to(&run, 10);
    cr_assert_eq(run.counts[ACTL_EVENT_HIT], 0);
    cr_assert_not_null(actl_stage_projectile_at(run.stage, 0));
    play_end(&run);
}

Test(projectile, faults_and_a_full_pool_are_refused) {
    play run = start_take((take){.input = "0 +shoot"});
    const actl_projectile_desc faulty[] = {
        {.velocity = {NAN, 0}}, {.extent = {-1, 1}}, {.gravity = INFINITY},
        {.damage = NAN},        {.ticks = -1},       {.kind = "a kind whose name is far too long"},
    };
    for (size_t i = 0; i < COUNT(faulty); i++) {
        cr_assert_eq(actl_stage_fire(run.stage, &faulty[i]), ACTL_ERROR_ARGUMENT, "case %zu", i);
    }
    cr_assert_eq(actl_stage_fire(run.stage, &(actl_projectile_desc){.owner = 12345}),
                 ACTL_ERROR_NOT_FOUND);
    actl_projectile_desc mote = {.position = {3, 9}};
    int fired = 0;
    while (fired < 5000 && actl_stage_fire(run.stage, &mote) == ACTL_OK) {
        fired++;
    }
    cr_assert_eq(fired, ACTL_MAX_PROJECTILES);
    play_step(&run);
    cr_assert_not_null(play_event(&run, ACTL_EVENT_WARNING, "shot"));
    actl_stage_clear_projectiles(run.stage, run.player);
    cr_assert_not_null(actl_stage_projectile_at(run.stage, 0));
    actl_stage_clear_projectiles(run.stage, 0);
    cr_assert_null(actl_stage_projectile_at(run.stage, 0));
    play_end(&run);
}

Test(combat_state, a_fight_goes_on_alike_from_a_save_or_a_snapshot_on_any_tick) {
    enum { TICKS = 90, CAPACITY = 1 << 18 };
    const char *input = "0 +shoot\n0 +right\n14 +attack\n15 -attack\n22 +attack\n50 hit -1";
    fight unbroken = start_fight((take){.input = input}, DUMMY);
    fight copy = start_fight((take){.input = input}, DUMMY);
    add_opponent(&unbroken, 23.5F, 1);
    add_opponent(&unbroken, 24, 1);
    void *bytes = malloc(CAPACITY);
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 2 == 0) {
            size_t size = actl_stage_save(unbroken.run.stage, bytes, CAPACITY);
            cr_assert_eq(actl_stage_load(copy.run.stage, bytes, size, NULL), ACTL_OK);
        } else {
            size_t size = actl_stage_snapshot(unbroken.run.stage, bytes, CAPACITY);
            cr_assert_eq(actl_stage_restore(copy.run.stage, bytes, size), ACTL_OK);
        }
        cr_assert_eq(actl_stage_hash(copy.run.stage), actl_stage_hash(unbroken.run.stage));
        play_step(&unbroken.run);
        play_step(&copy.run);
        cr_assert_eq(actl_stage_hash(copy.run.stage), actl_stage_hash(unbroken.run.stage));
    }
    cr_assert_gt(unbroken.run.counts[ACTL_EVENT_HIT], 0);
    free(bytes);
    end_fight(&unbroken);
    end_fight(&copy);
}

#include "scenes.h"

Test(sensors, a_hazard_kills_and_the_player_respawns_where_it_started) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run = play_basic(backend, "P  ^  \n######", "", "0 +right\n30 -right");
        const int death = play_until(&run, ACTL_EVENT_DEATH, 100);
        cr_assert_geq(death, 0);
        cr_assert_not_null(play_event(&run, ACTL_EVENT_DEATH, "hazard"));
        cr_assert_eq(play_until(&run, ACTL_EVENT_RESPAWN, 200), death + ACTL_RESPAWN_TICKS);
        cr_assert_float_eq(play_body(&run).position.x, 0.5, 0.001);
        cr_assert_str_eq(play_action(&run), "idle");
        play_to(&run, 200);
        cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 1);
        play_end(&run);
    }
}

Test(sensors, each_shape_of_a_tile_object_acts_by_its_own_role) {
    const char map[] =
        "<map orientation='orthogonal' width='20' height='4' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'><objectgroup>"
        "<object type='solid' x='8' y='0' width='8' height='16'/>"
        "<object type='hazard' x='0' y='0' width='8' height='16'/></objectgroup></tile></tileset>"
        "<objectgroup><object type='solid' x='0' y='48' width='320' height='16'/>"
        "<object type='spawn' x='8' y='48'/><object gid='1' x='64' y='48' width='16' height='16'/>"
        "</objectgroup></map>";
    const actl_level_desc desc = {.data = map, .data_size = strlen(map)};
    play run = play_start(actl_level_load(&desc, NULL), (actl_stage_desc){0}, "0 +right");
    cr_assert_geq(play_until(&run, ACTL_EVENT_DEATH, 60), 0);
    cr_assert_not_null(play_event(&run, ACTL_EVENT_DEATH, "hazard"));
    play_end(&run);
}

Test(sensors, a_fall_kills_and_the_player_respawns_at_the_last_checkpoint) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run = play_basic(backend, "P C C \n######", "", "0 +right\n90 -right");
        cr_assert_geq(play_until(&run, ACTL_EVENT_DEATH, 300), 0);
        cr_assert_not_null(play_event(&run, ACTL_EVENT_DEATH, "fall"));
        cr_assert_geq(play_until(&run, ACTL_EVENT_RESPAWN, 300), 0);
        cr_assert_float_eq(play_body(&run).position.x, 4.5, 0.001);
        play_to(&run, 300);
        cr_assert_eq(run.counts[ACTL_EVENT_CHECKPOINT], 2);
        play_end(&run);
    }
}

Test(sensors, a_checkpoint_drawn_into_the_ground_does_not_bury_the_player) {
    play run = play_basic(0, "P     ^\n#######\n#######\n#######",
                          "<object type='checkpoint' x='48' y='0' width='16' height='48'/>",
                          "0 +right\n70 -right");
    cr_assert_geq(play_until(&run, ACTL_EVENT_RESPAWN, 300), 0);
    cr_assert_float_eq(play_body(&run).position.y, 3, 0.02);
    cr_assert_float_eq(play_body(&run).position.x, 3, 0.5);
    play_end(&run);
}

Test(sensors, a_hazard_one_step_from_the_respawn_kills_every_time_and_triggers_stay_paired) {
    play run = play_basic(0, "P     \n######",
                          "<object type='hazard' x='13.5' y='0' width='64' height='16'/>"
                          "<object type='trigger' x='0' y='0' width='64' height='16'/>",
                          "0 +right");
    play_to(&run, 100);
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 3);
    cr_assert_eq(run.counts[ACTL_EVENT_TRIGGER_ENTER], run.counts[ACTL_EVENT_TRIGGER_EXIT] + 1);
    play_end(&run);
}

Test(sensors, a_crush_kills_once) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run = play_basic(backend, "   \n   \n P \n###",
                              "<object type='solid' x='0' y='0' width='48' height='16'><properties>"
                              "<property name='dy' value='-2'/><property name='ticks' value='30'/>"
                              "</properties></object>",
                              "");
        cr_assert_geq(play_until(&run, ACTL_EVENT_CRUSH, 60), 14);
        cr_assert_not_null(play_event(&run, ACTL_EVENT_DEATH, "crush"));
        cr_assert_geq(play_until(&run, ACTL_EVENT_RESPAWN, 100), 0);
        cr_assert_eq(run.counts[ACTL_EVENT_CRUSH], 1);
        play_end(&run);
    }
}

Test(sensors, a_jump_held_through_a_death_is_no_new_press) {
    play run = play_basic(0, "P   \n####", "", "10 +jump");
    play_to(&run, 5);
    cr_assert_eq(actl_stage_kill(run.stage, run.player, "test"), ACTL_OK);
    while (actl_stage_tick(run.stage) < 100) {
        play_step(&run);
        cr_assert_null(play_event(&run, ACTL_EVENT_ENTER, "jump"));
    }
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 1);
    cr_assert_eq(run.counts[ACTL_EVENT_RESPAWN], 1);
    play_end(&run);
}

Test(sensors, a_spring_sets_the_vertical_speed_on_every_touch) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run =
            play_basic(backend, "P   \n####",
                       "<object type='spring' x='0' y='12' width='16' height='4'>"
                       "<properties><property name='speed' value='15'/></properties></object>",
                       "");
        int launches = 0;
        for (float last = 0; actl_stage_tick(run.stage) < 150; last = play_body(&run).velocity.y) {
            play_step(&run);
            launches += last <= 0 && play_body(&run).velocity.y >= 14.4F;
        }
        cr_assert_eq(launches, 3);
        play_end(&run);
    }
}

Test(sensors, a_weak_spring_throws_again_whoever_lands_without_leaving_it) {
    play run = play_basic(0, "P   \n####",
                          "<object type='spring' x='0' y='0' width='16' height='16'>"
                          "<properties><property name='speed' value='4'/></properties></object>",
                          "");
    play_to(&run, 100);
    cr_assert_geq(run.counts[ACTL_EVENT_LAND], 4);
    play_end(&run);
}

Test(sensors, a_pickup_is_taken_once_and_stays_gone_after_a_death) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run = play_basic(backend, "P o G ^\n#######", "", "0 +right");
        play_to(&run, 200);
        cr_assert_eq(run.counts[ACTL_EVENT_PICKUP], 1);
        cr_assert_eq(run.counts[ACTL_EVENT_GOAL], 2);
        actl_object_state state;
        cr_assert_eq(actl_stage_object(run.stage, 1, &state), ACTL_OK);
        cr_assert_not(state.enabled);
        play_end(&run);
    }
}

Test(sensors, T2_a_thin_trigger_gives_one_enter_and_one_exit_at_any_speed) {
    const float speeds[] = {6, 60, 200};
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        for (size_t i = 0; i < 3; i++) {
            const actl_stage_desc desc = {
                .moveset_name = "basic",
                .physics = backend_at(backend),
                .params = &(actl_param){"run_speed", speeds[i]},
                .param_count = 1,
            };
            const char *trigger = "<object type='trigger' x='48' y='0' width='1.6' height='16'/>";
            play run =
                play_start(ascii_level_with("P      #\n########", trigger), desc, "0 +right");
            play_to(&run, 90);
            cr_assert_eq(run.counts[ACTL_EVENT_TRIGGER_ENTER], 1);
            cr_assert_eq(run.counts[ACTL_EVENT_TRIGGER_EXIT], 1);
            play_end(&run);
        }
    }
}

Test(sensors, what_lies_behind_a_hazard_is_not_reached_in_the_same_move) {
    const actl_stage_desc desc = {
        .moveset_name = "basic",
        .params = &(actl_param){"run_speed", 400},
        .param_count = 1,
    };
    play run = play_start(ascii_level("P o ^ G   \n##########"), desc, "0 +right");
    cr_assert_eq(play_until(&run, ACTL_EVENT_DEATH, 10), 0);
    cr_assert_eq(run.counts[ACTL_EVENT_PICKUP], 1);
    cr_assert_eq(run.counts[ACTL_EVENT_GOAL], 0);
    play_end(&run);
}

Test(sensors, T1_a_trigger_is_left_by_a_teleport_a_switch_or_a_removal) {
    for (int way = 0; way < 3; way++) {
        play run = play_basic(0, "P T T    \n#########", "", "0 target 2.5 1\n30 stop");
        play_to(&run, 31);
        cr_assert_eq(run.counts[ACTL_EVENT_TRIGGER_ENTER], 1);
        const actl_result result =
            way == 0   ? actl_stage_teleport(run.stage, run.player, (actl_vec2){8, 1})
            : way == 1 ? actl_stage_enable_object(run.stage, 1, false)
                       : actl_stage_remove(run.stage, run.player);
        cr_assert_eq(result, ACTL_OK);
        play_to(&run, 40);
        cr_assert_eq(run.counts[ACTL_EVENT_TRIGGER_ENTER], 1);
        cr_assert_eq(run.counts[ACTL_EVENT_TRIGGER_EXIT], 1);
        play_end(&run);
    }
}

Test(sensors, the_top_of_a_ladder_is_a_floor) {
    play run = play_basic(0, "P\nH\nH\n#", "", "");
    play_to(&run, 30);
    cr_assert(play_body(&run).on_ground && play_body(&run).above_ladder);
    cr_assert_float_eq(play_body(&run).position.y, 3, 0.02);
    play_end(&run);
}

Test(sensors, a_door_blocks_only_while_it_is_enabled) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run =
            play_basic(backend, "P        #\n##########",
                       "<object type='solid' x='32' y='0' width='16' height='16'><properties>"
                       "<property name='enabled' type='bool' value='false'/></properties>"
                       "</object><object type='solid' x='80' y='0' width='16' height='16'/>",
                       "0 +right");
        play_to(&run, 60);
        cr_assert_float_eq(play_body(&run).position.x, 4.7, 0.02);
        cr_assert_eq(actl_stage_enable_object(run.stage, 2, false), ACTL_OK);
        play_to(&run, 120);
        cr_assert_float_eq(play_body(&run).position.x, 8.7, 0.02);
        play_end(&run);
    }
}

Test(sensors, a_platform_tells_where_it_is_and_where_it_was) {
    play run = play_basic(0, " P \n   ",
                          "<object type='solid' x='0' y='16' width='48' height='16'><properties>"
                          "<property name='dx' value='3'/><property name='ticks' value='30'/>"
                          "</properties></object>",
                          "");
    play_to(&run, 40);
    actl_object_state state;
    cr_assert_eq(actl_stage_object(run.stage, 1, &state), ACTL_OK);
    cr_assert_float_eq(state.offset.x, 2, 0.001);
    cr_assert_float_eq(state.previous_offset.x, 2.1, 0.001);
    cr_assert_float_eq(play_body(&run).position.x, 3.5, 0.02);
    play_end(&run);
}

/// Two players land on a pickup at x = 5.5 on the same tick. Returns the name of who takes it.
static char taker_of_pickup(const char names[2], const float x[2]) {
    play run = play_basic(0, "\n\n\nP         \n##########",
                          "<object type='pickup' x='80' y='48' width='16' height='16'/>", "");
    actl_actor players[2];
    for (int i = 0; i < 2; i++) {
        const actl_actor_desc desc = {
            .name = (char[]){names[i], '\0'}, .position = {x[i], 3}, .player = true};
        players[i] = actl_stage_spawn(run.stage, &desc, NULL);
    }
    char taker = 0;
    for (int tick = 0; tick < 60; tick++) {
        play_step(&run);
        const actl_events *events = actl_stage_events(run.stage);
        for (uint32_t i = 0; i < events->count; i++) {
            if (events->items[i].type == ACTL_EVENT_PICKUP) {
                cr_assert_eq(taker, 0, "it was taken twice");
                taker = names[events->items[i].actor == players[1]];
            }
        }
    }
    play_end(&run);
    return taker;
}

Test(sensors, the_nearer_player_gets_a_pickup_whatever_the_order_of_the_actors) {
    cr_assert_eq(taker_of_pickup("ab", (float[]){5, 5.6F}), 'b');
    cr_assert_eq(taker_of_pickup("ba", (float[]){5.6F, 5}), 'b');
    cr_assert_eq(taker_of_pickup("ab", (float[]){5.25F, 5.75F}), 'a');
    cr_assert_eq(taker_of_pickup("ba", (float[]){5.75F, 5.25F}), 'a');
}

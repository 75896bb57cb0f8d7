// Actors that block, ride, carry and throw each other.
#include <actionctl/system.h>
#include <math.h>

#include "counting_allocator.h"
#include "scenes.h"

static const char hall[] = "                              \n"
                           "                              \n"
                           "                              \n"
                           "  P                           \n"
                           "##############################";

#define OX(body)                                                                                   \
    "<object type='actor' name='ox' x='96' y='64'><properties>"                                    \
    "<property name='body' value='" body "'/></properties></object>"

static actl_actor spawn_at(const play *run, const char *name, float x, float y) {
    const actl_actor_desc desc = {.name = name, .position = {x, y}, .player = true};
    return actl_stage_spawn(run->stage, &desc, NULL);
}

static actl_vec2 feet_of(const play *run, actl_actor actor) {
    return play_actor(run, actor).body.position;
}

static void attach(const play *run, actl_actor actor, actl_actor carrier, float x, float y) {
    actl_error error;
    cr_assert_eq(actl_stage_attach(run->stage, actor, carrier, (actl_vec2){x, y}, &error), ACTL_OK,
                 "%s", error.message);
}

Test(meeting, a_solid_actor_blocks_and_a_one_way_or_dead_one_does_not) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run = play_basic(backend, hall, OX("Solid"), "0 +right");
        play_to(&run, 60);
        cr_assert_float_eq(play_body(&run).position.x, 6 - play_body(&run).size.x, 0.01);
        cr_assert_eq(actl_stage_kill(run.stage, actl_stage_find(run.stage, "ox"), NULL), ACTL_OK);
        play_to(&run, 90);
        cr_assert_gt(play_body(&run).position.x, 7);
        play_end(&run);

        run = play_basic(backend, hall, OX("oneway"), "0 +right");
        play_to(&run, 60);
        cr_assert_gt(play_body(&run).position.x, 7);
        play_end(&run);
    }
}

static play play_riding(int backend, const char *ox) {
    play run =
        play_basic(backend, hall, ox, "30 @ox +right\n60 @ox +jump\n70 @ox -jump\n120 @ox -right");
    cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){6, 3}), ACTL_OK);
    return run;
}

Test(meeting, a_rider_stays_on_its_mount_and_is_drawn_there_between_ticks) {
    for (int i = 0; backend_at(i / 2) != NULL; i++) {
        play run = play_riding(i / 2, i % 2 == 0 ? OX("solid") : OX("oneway"));
        const actl_actor ox = actl_stage_find(run.stage, "ox");
        for (play_to(&run, 30); actl_stage_tick(run.stage) < 150; play_step(&run)) {
            const actl_vec2 rider = actl_stage_draw_position(run.stage, run.player, 0.3F);
            const actl_vec2 mount = actl_stage_draw_position(run.stage, ox, 0.3F);
            cr_assert(fabsf(rider.x - mount.x) < 0.01F && fabsf(rider.y - mount.y - 1) < 0.01F &&
                          play_actor(&run, run.player).mount == ox,
                      "tick %u: %g, %g on %g, %g", actl_stage_tick(run.stage), rider.x, rider.y,
                      mount.x, mount.y);
        }
        cr_assert_gt(play_body(&run).position.x, 12);
        cr_assert_eq(actl_stage_remove(run.stage, ox), ACTL_OK);
        play_to(&run, 200);
        cr_assert_float_eq(play_body(&run).position.y, 1, 0.01);
        play_end(&run);
    }
}

Test(meeting, a_mount_that_the_game_made_solid_is_not_stomped_when_it_jumps) {
    play run = play_riding(0, OX(""));
    const actl_actor ox = actl_stage_find(run.stage, "ox");
    cr_assert_eq(actl_stage_set_solidity(run.stage, ox, ACTL_ACTOR_SOLID), ACTL_OK);
    play_to(&run, 150);
    cr_assert_eq(run.counts[ACTL_EVENT_STOMP], 0);
    cr_assert_eq(play_actor(&run, run.player).mount, ox);
    play_end(&run);
}

Test(meeting, a_carried_actor_keeps_its_place_turns_with_its_carrier_and_senses) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run = play_basic(backend, "     o  ####   \n  P            \n###############", "",
                              "0 +right\n70 -right\n70 +left");
        const actl_actor hat = spawn_at(&run, "hat", 1, 1);
        const actl_actor pot = spawn_at(&run, "pot", 1, 1);
        attach(&run, hat, pot, 0, 1);
        attach(&run, pot, run.player, 0.25F, 1);
        int pickups = 0;
        for (play_step(&run); actl_stage_tick(run.stage) < 100; play_step(&run)) {
            const float side = actl_stage_tick(run.stage) <= 70 ? 0.25F : -0.25F;
            const actl_vec2 feet = play_body(&run).position;
            cr_assert_float_eq(feet_of(&run, pot).x, feet.x + side, 1e-4);
            cr_assert_float_eq(feet_of(&run, hat).y, feet.y + 2, 1e-4);
            cr_assert(!play_event(&run, ACTL_EVENT_STUCK, NULL) &&
                      !play_event(&run, ACTL_EVENT_DEATH, NULL));
            pickups += play_event(&run, ACTL_EVENT_PICKUP, "o") != NULL;
        }
        cr_assert_eq(pickups, 1);
        cr_assert_float_eq(actl_stage_draw_position(run.stage, pot, 0.5F).x,
                           actl_stage_draw_position(run.stage, run.player, 0.5F).x - 0.25F, 1e-4);
        play_end(&run);
    }
}

static bool fact_of(const play *run, actl_actor actor, const char *name) {
    const actl_actor_info info = play_actor(run, actor);
    return actl_get_fact(info.moveset, info.controller, actl_find_fact(info.moveset, name));
}

Test(meeting, facts_tell_of_a_load_and_a_thrown_prop_flies_and_comes_to_rest) {
    static const char text[] = "moveset porter extends basic { fact carrying }";
    actl_moveset *porter = actl_moveset_parse(text, sizeof text - 1, NULL, NULL);
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        const actl_stage_desc desc = {.moveset = porter, .physics = backend_at(backend)};
        play run = play_start(ascii_level(hall), desc, "");
        cr_assert_eq(actl_stage_add_moveset(run.stage, "prop", NULL, NULL), ACTL_OK);
        const actl_actor_desc prop = {
            .moveset = "prop", .position = {4, 1}, .solidity = ACTL_ACTOR_SOLID};
        const actl_actor pot = actl_stage_spawn(run.stage, &prop, NULL);
        attach(&run, pot, run.player, 0, 1);
        play_to(&run, 5);
        cr_assert(fact_of(&run, pot, "carried") && fact_of(&run, run.player, "carrying"));
        cr_assert_eq(actl_stage_detach(run.stage, pot, (actl_vec2){10, 6}), ACTL_OK);
        play_step(&run);
        cr_assert_not_null(play_event(&run, ACTL_EVENT_ENTER, "thrown"));
        cr_assert_eq(play_actor(&run, pot).body.velocity.x, 10);
        cr_assert(!fact_of(&run, pot, "carried") && !fact_of(&run, run.player, "carrying"));
        play_to(&run, 300);
        const actl_body body = play_actor(&run, pot).body;
        cr_assert(body.on_ground && body.velocity.x == 0 && body.position.x > 7);
        play_end(&run);
    }
    actl_moveset_destroy(porter);
}

Test(meeting, an_upside_down_carrier_holds_its_load_below_it) {
    play run = play_basic(0, "#####\n     \n     \n     \n  P  \n#####", "", "");
    const actl_actor pot = spawn_at(&run, "pot", 1, 1);
    const actl_actor_info info = play_actor(&run, run.player);
    const int32_t fact = actl_find_fact(info.moveset, "upside_down");
    cr_assert_eq(actl_set_fact(info.moveset, info.controller, fact, true), ACTL_OK);
    attach(&run, pot, run.player, 0, 1.25F);
    play_to(&run, 60);
    cr_assert_float_eq(play_body(&run).position.y, 4, 0.01);
    cr_assert_float_eq(feet_of(&run, pot).y, 2.75, 0.01);
    play_end(&run);
}

Test(meeting, what_is_let_go_stays_on_its_carriers_side_of_a_wall) {
    play run = play_basic(0, "   #   \n  P#   \n#######", "", "");
    const actl_actor pot = spawn_at(&run, "pot", 1, 1);
    attach(&run, pot, run.player, 1.6F, 0.5F);
    play_to(&run, 5);
    cr_assert_gt(feet_of(&run, pot).x, 4);
    cr_assert_eq(actl_stage_detach(run.stage, pot, (actl_vec2){10, 0}), ACTL_OK);
    play_to(&run, 40);
    cr_assert_lt(feet_of(&run, pot).x, 3);
    cr_assert_eq(actl_stage_detach(run.stage, pot, (actl_vec2){0}), ACTL_ERROR_NOT_FOUND);
    play_end(&run);
}

Test(meeting, a_teleport_takes_a_load_along_and_a_death_or_a_removal_drops_it) {
    play run = play_basic(0, hall, "", "");
    const actl_actor pot = spawn_at(&run, "pot", 1, 1);
    attach(&run, pot, run.player, 0, 1);
    play_step(&run);
    cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){20, 1}), ACTL_OK);
    cr_assert(feet_of(&run, pot).x == 20 && play_actor(&run, pot).previous.x == 20);
    cr_assert_eq(actl_stage_carried(run.stage, run.player), pot);

    cr_assert_eq(actl_stage_teleport(run.stage, pot, (actl_vec2){9, 1}), ACTL_OK);
    cr_assert_eq(actl_stage_carrier(run.stage, pot), 0);
    attach(&run, pot, run.player, 0, 1);
    cr_assert_eq(actl_stage_kill(run.stage, run.player, NULL), ACTL_OK);
    cr_assert_eq(actl_stage_carrier(run.stage, pot), 0);
    attach(&run, pot, run.player, 0, 1);
    play_step(&run);
    cr_assert_eq(actl_stage_remove(run.stage, run.player), ACTL_OK);
    for (int i = 0; i < 40; i++) {
        cr_assert_eq(actl_stage_step(run.stage), ACTL_OK);
    }
    cr_assert(play_actor(&run, pot).body.on_ground && feet_of(&run, pot).x == 20);
    play_end(&run);
}

Test(meeting, a_cycle_or_too_tall_a_stack_is_an_error_that_changes_nothing) {
    play run = play_start(ascii_level(hall), (actl_stage_desc){.spare_actors = 80}, "");
    actl_actor top = run.player;
    for (int i = 0; i < ACTL_MAX_CARRY_DEPTH; i++) {
        const actl_actor pot = spawn_at(&run, "pot", 1, 1);
        attach(&run, pot, top, 0, 1);
        top = pot;
    }
    const actl_actor ox = spawn_at(&run, "ox", 1, 1);
    const uint64_t hash = actl_stage_hash(run.stage);
    const actl_vec2 up = {0, 1};
    actl_error error;
    cr_assert_eq(actl_stage_attach(run.stage, run.player, top, up, &error), ACTL_ERROR_ARGUMENT);
    cr_assert_not_null(
        strstr(error.message, "'player' cannot be attached to 'pot': that would make a cycle"));
    cr_assert_eq(actl_stage_attach(run.stage, ox, ox, up, NULL), ACTL_ERROR_ARGUMENT);
    cr_assert_eq(actl_stage_attach(run.stage, ox, top, up, NULL), ACTL_ERROR_CAPACITY);
    cr_assert_eq(actl_stage_attach(run.stage, run.player, ox, up, NULL), ACTL_ERROR_CAPACITY);
    cr_assert_eq(actl_stage_attach(run.stage, ox, run.player, (actl_vec2){NAN, 0}, NULL),
                 ACTL_ERROR_ARGUMENT);
    cr_assert_eq(actl_stage_attach(run.stage, ox, 0, up, NULL), ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(actl_stage_hash(run.stage), hash);
    play_end(&run);
}

/// Each actor now and then picks another up, throws it, changes its own body, dies or teleports.
static void scuffle(const actl_system_context *context) {
    actl_stage *stage = context->stage;
    const uint32_t roll = actl_stage_random(stage) % 400;
    const actl_actor next = actl_stage_next(stage, context->actor);
    const actl_actor other = next != 0 ? next : actl_stage_next(stage, 0);
    if (roll < 4) {
        (void)actl_stage_attach(stage, other, context->actor, (actl_vec2){0.3F, 1}, NULL);
    } else if (roll < 24) {
        (void)actl_stage_detach(stage, context->actor, (actl_vec2){(float)roll - 14, 8});
    } else if (roll < 36) {
        (void)actl_stage_set_solidity(stage, context->actor, (actl_solidity)(roll % 3));
    } else if (roll == 36) {
        (void)actl_stage_kill(stage, context->actor, NULL);
    } else if (roll < 40) {
        (void)actl_stage_teleport(stage, context->actor, (actl_vec2){4, 3});
    }
}

static play play_scuffle(actl_stage_desc desc) {
    static const actl_system_desc system = {.name = "scuffle", .update = scuffle};
    desc.systems = &system;
    desc.system_count = 1;
    desc.crowd = 6;
    const char *rows = "#       #\n#       #\n# --  # #\n#P  S  /#\n#########";
    return play_start(ascii_level(rows), desc, "0 +right\n50 +jump\n90 -right\n90 +left");
}

Test(meeting, a_scuffle_rolls_back_and_is_saved_on_every_tick_and_never_allocates) {
    for (uint32_t i = 0; i < 3; i++) {
        if (backend_at(i > 0) == NULL) {
            break;
        }
        allocation_count memory = {0};
        actl_stage_desc desc = {.physics = backend_at(i > 0), .dynamic_body = i == 2, .seed = i};
        play saved = play_scuffle(desc);
        play loaded = play_scuffle(desc);
        check_saves(&saved, &loaded, (uint32_t)soak_count(200));
        desc.allocator = counting_allocator(&memory);
        play run = play_scuffle(desc);
        const long calls = memory.calls;
        check_sync(&run, (uint32_t)soak_count(200));
        cr_assert_eq(memory.calls, calls);
        cr_assert_eq(actl_stage_hash(run.stage), actl_stage_hash(saved.stage));
        play_end(&run);
        play_end(&saved);
        play_end(&loaded);
    }
}

/// A level needs a name for a save to know it after a patch.
static play play_hall(const char *objects) {
    char *text = ascii_level_text(hall, objects, "");
    const actl_level_desc desc = {.path = "hall.tmx", .data = text, .data_size = strlen(text)};
    actl_level *level = actl_level_load(&desc, NULL);
    free(text);
    return play_start(level, (actl_stage_desc){.moveset_name = "basic"}, "");
}

Test(meeting, a_patch_changes_a_body_and_drops_what_a_removed_carrier_held) {
    play run = play_hall(OX("oneway"));
    const bytes apart = save_of(run.stage);
    attach(&run, run.player, actl_stage_find(run.stage, "ox"), 0, 1.5F);
    play_step(&run);
    const bytes carried = save_of(run.stage);
    play_end(&run);

    run = play_hall(OX("solid"));
    load_into(run.stage, apart);
    cr_assert_eq(play_actor(&run, actl_stage_find(run.stage, "ox")).solidity, ACTL_ACTOR_SOLID);
    play_end(&run);

    run = play_hall("");
    load_into(run.stage, carried);
    play_to(&run, 40);
    cr_assert(play_body(&run).on_ground && actl_stage_carrier(run.stage, run.player) == 0);
    play_end(&run);
    free(apart.data);
    free(carried.data);
}

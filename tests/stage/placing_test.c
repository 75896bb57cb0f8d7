// Teleports, respawns and checkpoints, and solids that appear on an actor.
#include <actionctl/stage_combat.h>
#include <math.h>

#include "scenes.h"

static play play_hero(int backend, const char *rows, const char *objects, const char *input) {
    const actl_stage_desc desc = {.physics = backend_at(backend)};
    return play_start(ascii_level_with(rows, objects), desc, input);
}

static bool is_free(const play *run) {
    const actl_body body = play_body(run);
    return actl_world_fits(actl_stage_world(run->stage), body.position, body.size);
}

static void switch_object(const play *run, const char *name, bool on) {
    size_t index = 0;
    while (strcmp(actl_level_object_at(run->level, index)->name, name) != 0) {
        index++;
    }
    cr_assert_eq(actl_stage_enable_object(run->stage, index, on), ACTL_OK);
}

/// Kills the player, and checks that it then stands still and alive for three seconds.
static actl_vec2 respawn_and_rest(play *run) {
    const actl_command let_go = {.type = ACTL_COMMAND_CANCEL};
    cr_assert_eq(actl_stage_command(run->stage, run->player, &let_go), ACTL_OK);
    cr_assert_eq(actl_stage_kill(run->stage, run->player, "test"), ACTL_OK);
    cr_assert_geq(play_until(run, ACTL_EVENT_RESPAWN, actl_stage_tick(run->stage) + 60), 0);
    const int deaths = run->counts[ACTL_EVENT_DEATH];
    const actl_vec2 feet = play_body(run).position;
    play_to(run, actl_stage_tick(run->stage) + 180);
    cr_assert_eq(run->counts[ACTL_EVENT_DEATH], deaths);
    cr_assert(play_body(run).on_ground && is_free(run));
    cr_assert_float_eq(play_body(run).position.x, feet.x, 0.001);
    return play_body(run).position;
}

#define OFF "<properties><property name='enabled' value='false'/></properties></object>"

Test(placing, a_teleport_ends_the_move_under_way) {
    const char *const moves[][2] = {
        {"dash", "0 +dash"}, {"attack", "0 +attack"}, {"jump", "0 +jump"}};
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
            play run =
                play_hero(backend, "P                   \n####################", "", moves[i][1]);
            play_to(&run, 1);
            cr_assert_str_eq(play_action(&run), moves[i][0]);
            cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){10, 1}), ACTL_OK);
            play_step(&run);
            cr_assert_eq(play_event(&run, ACTL_EVENT_EXIT, moves[i][0])->reason,
                         ACTL_REASON_PLACED);
            play_to(&run, 8);
            cr_assert_str_eq(play_action(&run), "idle");
            play_to(&run, 40);
            cr_assert_float_eq(play_body(&run).position.x, 10, 0.001);
            play_end(&run);
        }
    }
}

Test(placing, a_spring_does_not_launch_one_that_was_teleported_off_it) {
    play run = play_hero(0, "P S       \n##########", "", "0 +right");
    while (play_body(&run).velocity.y <= 0) {
        play_step(&run);
    }
    cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){6, 1}), ACTL_OK);
    play_to(&run, actl_stage_tick(run.stage) + 5);
    cr_assert(play_body(&run).on_ground);
    play_end(&run);
}

Test(placing, one_that_is_put_into_a_solid_comes_out_inside_the_level) {
    const char *rows = "#######\n#P    #\n#   ###\n#######\n#######\n#######\n#######";
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        const actl_stage_desc desc = {.physics = backend_at(backend),
                                      .spawn = &(actl_vec2){2, 0.2F}};
        play run = play_start(ascii_level(rows), desc, "");
        cr_assert_float_eq(play_body(&run).position.y, 4, 0.01);
        for (int cell = 0; cell < 7 * 7; cell++) {
            const int row = cell / 7;
            const actl_vec2 feet = {(float)(cell % 7) + 0.5F, (float)row};
            cr_assert_eq(actl_stage_teleport(run.stage, run.player, feet), ACTL_OK);
            play_step(&run);
            const actl_vec2 at = play_body(&run).position;
            cr_assert(is_free(&run) && at.x > 1 && at.x < 6 && at.y > 3.9F && at.y < 6,
                      "from %g, %g it went to %g, %g", feet.x, feet.y, at.x, at.y);
        }
        cr_assert_eq(run.counts[ACTL_EVENT_STUCK] + run.counts[ACTL_EVENT_DEATH], 0);
        play_end(&run);
    }
}

Test(placing, a_respawn_in_a_crawlway_is_crouched) {
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        play run = play_hero(backend, "            \nP           \n############",
                             "<object type='solid' x='32' y='0' width='144' height='21'/>"
                             "<object type='checkpoint' x='80' y='21' width='16' height='11'/>",
                             "0 +down\n0 +right");
        cr_assert_geq(play_until(&run, ACTL_EVENT_CHECKPOINT, 300), 0);
        cr_assert_float_eq(respawn_and_rest(&run).x, 5.5, 0.001);
        cr_assert_str_eq(play_action(&run), "crouch");
        cr_assert_eq(run.counts[ACTL_EVENT_STUCK], 0);
        play_end(&run);
    }
}

Test(placing, a_checkpoint_respawns_on_safe_ground_wherever_it_is_drawn) {
    const char *tall = "<object type='checkpoint' x='64' y='0' width='48' height='32'/>";
    const struct {
        const char *rows, *objects, *more;
    } levels[] = {
        {"\nP         \n----------", "<object type='checkpoint' x='88' y='33'/>", ""},
        {"\nP         \n----------\n\n",
         "<object type='checkpoint' x='64' y='0' width='48' height='64'/>", ""},
        {"\nP    ^    \n##########", tall, ""},
        {"\nP         \n#####  ###", tall, ""},
        {"\nP         \n#####  ###\n#####^^###", tall, ""},
        {"     ^    \n\nP    S    \n##########",
         "<object type='checkpoint' x='64' y='0' width='48' height='48'/>", ""},
        {"\nP        ^\n#####    #", tall,
         "<object type='solid' x='80' y='32' width='64' height='16'>"
         "<properties><property name='conveyor' value='3'/></properties></object>"},
        {"\nP         \n#####     ", tall,
         "<object type='solid' x='80' y='32' width='32' height='8'><properties>"
         "<property name='dx' value='3'/><property name='ticks' "
         "value='900'/></properties></object>"},
    };
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
            char objects[512];
            (void)snprintf(objects, sizeof objects, "%s%s", levels[i].objects, levels[i].more);
            play run = play_hero(backend, levels[i].rows, objects, "0 +right");
            cr_assert_geq(play_until(&run, ACTL_EVENT_CHECKPOINT, 100), 0, "level %zu", i);
            cr_assert_float_eq(respawn_and_rest(&run).x, 5.5, 1.6, "level %zu", i);
            play_end(&run);
        }
    }
}

Test(placing, a_home_that_has_become_deadly_or_solid_is_not_used_as_it_is) {
    const char *const objects[] = {
        "<object type='hazard' name='trap' x='64' y='16' width='16' height='16'>" OFF,
        "<object type='solid' name='trap' x='32' y='0' width='80' height='32'>" OFF,
    };
    for (size_t i = 0; i < sizeof objects / sizeof *objects; i++) {
        play run = play_hero(0, "\n    P     \n##########", objects[i], "");
        cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){9, 1}), ACTL_OK);
        switch_object(&run, "trap", true);
        cr_assert_gt(fabsf(respawn_and_rest(&run).x - 4.5F), 0.79F);
        play_end(&run);
    }
}

Test(placing, a_checkpoint_that_is_covered_or_lost_gives_no_death_loop) {
    const struct {
        const char *trap;
        float x;
    } traps[] = {
        {"<object type='solid' name='trap' x='63' y='32' width='16' height='16'>" OFF, 4.5F},
        {"<object type='hazard' name='trap' x='32' y='0' width='80' height='48'>" OFF, 0.5F},
    };
    for (size_t i = 0; i < sizeof traps / sizeof *traps; i++) {
        play run = play_hero(0, "  #     \n  #     \nP # C^^^\n######  ", traps[i].trap, "");
        cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){4.5F, 1}), ACTL_OK);
        cr_assert_geq(play_until(&run, ACTL_EVENT_CHECKPOINT, 5), 0);
        switch_object(&run, "trap", true);
        cr_assert_float_eq(respawn_and_rest(&run).x, traps[i].x, 1);
        play_end(&run);
    }
}

Test(placing, a_solid_that_appears_pushes_out_or_crushes) {
    const char *const doors[] = {
        "<object type='solid' name='door' x='128' y='0' width='16' height='96'>" OFF,
        "<object type='solid' name='door' x='48' y='0' width='176' height='96'>" OFF,
    };
    for (int backend = 0; backend_at(backend) != NULL; backend++) {
        for (int wide = 0; wide < 2; wide++) {
            play run =
                play_hero(backend, "\n\n\n\n\nP               \n################", doors[wide], "");
            cr_assert_eq(actl_stage_teleport(run.stage, run.player, (actl_vec2){8.5F, 1}), ACTL_OK);
            play_to(&run, 5);
            switch_object(&run, "door", true);
            play_to(&run, 100);
            cr_assert_eq(run.counts[ACTL_EVENT_CRUSH], wide);
            cr_assert_eq(run.counts[ACTL_EVENT_RESPAWN], wide);
            cr_assert(is_free(&run) && play_body(&run).on_ground);
            cr_assert_float_eq(play_body(&run).position.x, wide ? 0.5 : 8.5, 0.81);
            play_end(&run);
        }
    }
}

Test(placing, a_respawn_has_a_second_of_invulnerability) {
    const char *enemy = "<object type='actor' x='10' y='16'><properties>"
                        "<property name='contact_damage' value='9'/></properties></object>";
    play run = play_hero(0, "P  \n###", enemy, "");
    const int respawn = play_until(&run, ACTL_EVENT_RESPAWN, 100);
    cr_assert_geq(respawn, 0);
    cr_assert_eq(play_until(&run, ACTL_EVENT_HIT, 300), respawn + 60);
    play_end(&run);
}

Test(placing, a_moveset_sets_the_wait_and_the_grace_of_a_respawn) {
    const char text[] = "moveset slow extends hero { param respawn_ticks = 120 "
                        "param respawn_grace_ticks = 0 }";
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), NULL, NULL);
    play run = play_start(ascii_level("P\n#"), (actl_stage_desc){.moveset = moveset}, "");
    cr_assert_eq(actl_stage_kill(run.stage, run.player, "test"), ACTL_OK);
    cr_assert_eq(play_until(&run, ACTL_EVENT_RESPAWN, 200), 119);
    actl_combat_info info;
    cr_assert_eq(actl_stage_combat_info(run.stage, run.player, &info), ACTL_OK);
    cr_assert_not(info.invulnerable);
    play_end(&run);
    actl_moveset_destroy(moveset);
}

Test(placing, no_checkpoint_in_a_random_level_leads_to_a_death_loop) {
    enum { WIDTH = 14, HEIGHT = 7, LINE = WIDTH + 1 };
    static const char tiles[] = "              ###--^^/\\~HS";
    int moved = 0;
    for (uint32_t round = 0; round < soak_count(100); round++) {
        uint64_t seed = round;
        char rows[HEIGHT * LINE];
        for (size_t i = 0; i < sizeof rows; i++) {
            rows[i] = tiles[random_below(&seed, (int)sizeof tiles - 1)];
        }
        for (size_t row = 0; row < HEIGHT; row++) {
            memset(&rows[row * LINE], '#', 3);
            rows[row * LINE + WIDTH] = row + 1 < HEIGHT ? '\n' : '\0';
        }
        rows[0] = 'P';
        rows[1] = ' ';
        const int column = 3 + random_below(&seed, WIDTH - 3);
        const int row = random_below(&seed, HEIGHT);
        rows[row * LINE + column] = 'C';
        play run = play_hero(0, rows, "", "");
        const actl_vec2 cell = {(float)column + 0.5F, (float)(HEIGHT - 1 - row)};
        cr_assert_eq(actl_stage_teleport(run.stage, run.player, cell), ACTL_OK);
        play_step(&run);
        moved += play_actor(&run, run.player).home.x > 2;
        cr_assert_eq(actl_stage_kill(run.stage, run.player, "test"), ACTL_OK);
        play_to(&run, 240);
        const actl_vec2 home = play_actor(&run, run.player).home;
        cr_assert(run.counts[ACTL_EVENT_DEATH] == 1 && is_free(&run), "seed %u, home %g, %g:\n%s",
                  round, home.x, home.y, rows);
        play_end(&run);
    }
    cr_assert_gt(moved, 50);
}

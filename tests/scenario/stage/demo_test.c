// The demo's script, in the demo's level. That buttons alone can win is the demo's own test.
#include "on_stage.h"

#include <actionctl/stage_brains.h>
#include <actionctl/stage_combat.h>
#include <math.h>

static actl_vec2 place_of(const actl_level *level, const char *name) {
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(level, i)); i++) {
        if (!strcmp(object->name, name)) {
            return object->position;
        }
    }
    cr_assert_fail("the level has no '%s'", name);
    return (actl_vec2){0};
}

/// Starts at a place, or with NULL at the beginning. Actors with brains, and so routes, are gone.
static play play_demo(const char *place, const char *input) {
    actl_level *level = load_level("demo/data/levels/demo.tmx");
    const actl_vec2 spawn = place ? place_of(level, place) : (actl_vec2){0};
    const actl_stage_desc desc = {.spawn = place ? &spawn : NULL,
                                  .brains = &(actl_stage_brain_desc){.lazy_routes = true}};
    play run = play_start(level, desc, input);
    for (actl_actor next, actor = actl_stage_next(run.stage, 0); actor; actor = next) {
        next = actl_stage_next(run.stage, actor);
        const actl_level_object *object = play_actor(&run, actor).object;
        if (object && actl_level_text(object->properties, "brain", NULL)) {
            actl_stage_remove(run.stage, actor);
        }
    }
    return run;
}

static bool is_saying(const play *run, const char *words) {
    return play_view(run).text && strstr(play_view(run).text, words);
}

Test(demo, the_intro_leads_to_the_first_lesson_whether_watched_or_skipped) {
    static const char *const inputs[] = {"", "1 skip", "150 skip", "290 skip", "390 skip"};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        play run = play_demo(NULL, inputs[i]);
        play_to(&run, 410);
        cr_expect_eq(play_flag(&run, "player", "lantern"), 1, "%s", inputs[i]);
        cr_expect_float_eq(play_body(&run).position.x, 6, 0.01);
        cr_expect(is_saying(&run, "to run") && !play_view(&run).input_locked, "%s", inputs[i]);
        cr_expect_eq(run.counts[ACTL_EVENT_WARNING], 0);
        play_end(&run);
    }
}

Test(demo, a_lesson_ends_when_its_move_is_made) {
    play run = play_demo("keeper", "100 +jump");
    play_scene(&run, "teach_jump");
    play_to(&run, 100);
    cr_expect(is_saying(&run, "to jump") && !play_view(&run).skippable);
    play_to(&run, 150);
    cr_expect_not(play_view(&run).line);
    play_end(&run);
}

/// Hears the lines out, and picks the option that has those words.
static void answer(play *run, const char *words) {
    for (int tick = 0; tick < 20 && !play_view(run).menu; tick++) {
        actl_runner_confirm(actl_stage_runner(run->stage), 0);
        play_step(run);
    }
    const actl_scene_view view = play_view(run);
    uint32_t option = 0;
    while (option < view.option_count && !strstr(view.options[option], words)) {
        option++;
    }
    cr_assert_eq(actl_runner_choose(actl_stage_runner(run->stage), view.menu, (int32_t)option),
                 ACTL_OK, "'%s' is not on offer", words);
}

Test(demo, the_conversation_branches_and_its_gift_works) {
    play run = play_demo("keeper", "2 +confirm");
    static const char *const answers[] = {"Why", "How do", "spare", "A fish", "A fire", "going"};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        answer(&run, answers[i]);
    }
    cr_expect(play_flag(&run, NULL, "knows_fear") == 1 &&
              play_flag(&run, "player", "feather") == 1);
    actl_combat_info before;
    actl_combat_info after;
    actl_stage_combat_info(run.stage, run.player, &before);
    actl_stage_hit(run.stage, run.player, 1, before.health - 1);
    play_to(&run, actl_stage_tick(run.stage) + 30);
    actl_stage_combat_info(run.stage, run.player, &after);
    cr_expect(after.health == before.health && play_flag(&run, "player", "feather") == 0);
    play_end(&run);
}

typedef struct fight {
    play run;
    actl_actor boss;
    actl_vec2 post;
    char phases[8];
    int attack_exits;
    bool threw_box, banana_from_pipe, box_from_above, jumped, climbed, walked;
} fight;

static fight begin_fight(void) {
    fight bout = {.run = play_demo("floor_0_left", "")};
    bout.boss = actl_stage_find(bout.run.stage, "boss");
    bout.post = play_body(&bout.run).position;
    play_scene(&bout.run, "boss_fight");
    return bout;
}

static void watch_projectiles(fight *bout) {
    const actl_projectile *shot;
    for (size_t i = 0; (shot = actl_stage_projectile_at(bout->run.stage, i)); i++) {
        const bool box = !strcmp(shot->kind, "box");
        bout->threw_box |= box && shot->velocity.x != 0;
        bout->box_from_above |= box && shot->velocity.x == 0;
        bout->banana_from_pipe |= !strcmp(shot->kind, "banana") && shot->gravity == 0;
    }
}

/// The player stands still, and is healed and kept in the arena so as to see it all.
static void fight_on(fight *bout) {
    const actl_actor_info player = play_actor(&bout->run, bout->run.player);
    actl_set_number(player.moveset, player.controller, actl_find_number(player.moveset, "health"),
                    3);
    const actl_vec2 post = bout->post;
    if (player.body.position.x < post.x - 2) {
        actl_stage_teleport(bout->run.stage, bout->run.player, post);
    }
    play_step(&bout->run);
    watch_projectiles(bout);
    const actl_events *events = actl_stage_events(bout->run.stage);
    for (const actl_event *event = events->items; event < events->items + events->count; event++) {
        if (event->type == ACTL_EVENT_EMIT && !strcmp(event->name, "boss_phase")) {
            bout->phases[strlen(bout->phases)] = (char)('0' + (int)event->value);
        } else if (event->type == ACTL_EVENT_ENTER && event->actor == bout->boss) {
            bout->jumped |= !strcmp(event->name, "jump");
            bout->climbed |= !strcmp(event->name, "ladder");
            bout->walked |= !strcmp(event->name, "run");
        } else if (event->type == ACTL_EVENT_EXIT && event->actor == bout->boss) {
            bout->attack_exits += !strcmp(event->name, "throw");
        } else if (event->type == ACTL_EVENT_WARNING) {
            cr_expect_fail("tick %u: %s: %s", event->tick, event->name, event->detail);
        }
    }
}

Test(demo, the_boss_uses_all_six_commands_and_falls_to_blows_while_he_rests) {
    fight bout = begin_fight();
    play *run = &bout.run;
    while (play_flag(run, "player", "flame") == 0 && actl_stage_tick(run->stage) < 9000) {
        fight_on(&bout);
        actl_combat_info boss;
        if (is_saying(run, "Huff") && !actl_stage_combat_info(run->stage, bout.boss, &boss) &&
            !boss.invulnerable && actl_stage_tick(run->stage) % 10 == 0) {
            actl_stage_hit(run->stage, bout.boss, 0, 1);
        }
    }
    cr_expect_str_eq(bout.phases, "23");
    cr_expect(bout.walked && bout.threw_box && bout.banana_from_pipe);
    cr_expect(bout.jumped && bout.box_from_above && bout.climbed);
    cr_assert_eq(play_flag(run, "player", "flame"), 1);
    cr_expect_eq(actl_queue_length(actl_stage_runner(run->stage), "boss"), 0);

    play_to(run, actl_stage_tick(run->stage) + 100);
    const actl_vec2 beacon = place_of(run->level, "beacon");
    actl_stage_teleport(run->stage, run->player, (actl_vec2){beacon.x - 1, beacon.y});
    play_to(run, actl_stage_tick(run->stage) + 450);
    cr_expect(play_flag(run, NULL, "the_end") == 1 && play_flag(run, "player", "flame") == 0);
    play_end(run);
}

Test(demo, a_burst_in_mid_throw_passes_through_both_phases_or_kills_outright) {
    for (int kills = 0; kills < 2; kills++) {
        fight bout = begin_fight();
        play *run = &bout.run;
        while (!play_event(run, ACTL_EVENT_ENTER, "throw") && actl_stage_tick(run->stage) < 900) {
            fight_on(&bout);
        }
        actl_stage_hit(run->stage, bout.boss, 0, kills ? 18 : 10);
        for (int tick = 0; tick < 60; tick++) {
            fight_on(&bout);
        }
        cr_expect_eq(bout.attack_exits, 1);
        cr_expect_str_eq(bout.phases, kills ? "" : "23");
        cr_expect_eq(play_flag(run, NULL, "boss_defeated"), (float)kills);
        cr_expect(!bout.threw_box && is_saying(run, kills ? "Take it" : "roof"));
        cr_expect_eq(actl_queue_length(actl_stage_runner(run->stage), "boss"), kills ? 0 : 1);
        play_end(run);
    }
}

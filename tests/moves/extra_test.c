// Flying, being thrown, and the tags by which a game's own actions join in with the hero's.
#include "film.h"

#include <actionctl/moves.h>

static const char BAT[] = "moveset bat extends basic { keep idle, hurt  change idle { do fly } }";

static frame fly_to(play *run, actl_vec2 target) {
    actl_intent intent = {.target = target, .has_target = true};
    actl_stage_set_intent(run->stage, run->player, &intent);
    actl_stage_step(run->stage);
    return frame_of(run, run->player);
}

Test(fly, it_goes_straight_to_its_target_at_its_speed_and_stops_there) {
    actl_moveset *bat = parse_moveset(BAT);
    play run = start_take((take){.custom = bat, .spawn = {20, 5}});
    frame now = {0};
    float fastest = 0;
    for (int tick = 0; tick < 80; tick++) {
        now = fly_to(&run, (actl_vec2){16, 8});
        fastest = fmaxf(fastest, hypotf(now.vx, now.vy));
        cr_assert(now.x > 15.997F && fabsf((20 - now.x) * 0.75F - (now.y - 5)) < 0.005F);
    }
    assert_near(fastest, 5, 1e-3);
    assert_near(now.x, 16, 0.003);
    cr_assert(now.vx == 0 && now.vy == 0 && now.facing == -1);
    play_end(&run);
    actl_moveset_destroy(bat);
}

Test(fly, buttons_steer_it_through_a_one_way_platform_and_left_alone_it_hovers) {
    actl_moveset *bat = parse_moveset(BAT);
    const film *movie =
        record((take){.level = " P \n---\n\n\n\n###", .custom = bat, .input = "0 +down\n30 -down"});
    cr_assert(movie->end.y > 2 && movie->end.y < 3);
    cr_assert_eq(movie->end.y, movie->at[45].y);
    actl_moveset_destroy(bat);
}

typedef struct flight {
    frame end;
    int impacts, ticks;
    float farthest;
} flight;

static flight throw_prop(const char *level, actl_vec2 velocity) {
    play run = start_take((take){.level = level, .moveset = "prop", .input = "0 +left"});
    actl_actor_info prop = play_actor(&run, run.player);
    actl_impulse(prop.moveset, prop.controller, velocity);
    actl_request(prop.moveset, prop.controller, actl_find_signal(prop.moveset, "thrown"), 0);
    flight seen = {0};
    for (int tick = 0; tick < 200; tick++) {
        play_step(&run);
        seen.end = frame_of(&run, run.player);
        seen.impacts += play_event(&run, ACTL_EVENT_EMIT, "impact") != NULL;
        seen.ticks += !strcmp(seen.end.action, "thrown");
        seen.farthest = fmaxf(seen.farthest, seen.end.x);
    }
    play_end(&run);
    return seen;
}

Test(thrown, it_flies_bounces_once_and_slides_to_rest) {
    flight seen = throw_prop(NULL, (actl_vec2){10, 9});
    // 0.6 s in the air, a bounce of 0.18 s, and a slide of 1.7 m.
    assert_near(seen.end.x - 20.5F, 6 + 1.8 + 1.7, 0.5);
    cr_assert(seen.impacts == 2 && seen.ticks < 75 && seen.end.vx == 0);
    cr_assert_str_eq(seen.end.action, "idle");
}

Test(thrown, it_rebounds_from_a_wall) {
    flight seen = throw_prop("       #\n       #\n    P  #\n########", (actl_vec2){12, 5});
    assert_near(seen.farthest, 6.7, 0.005);
    cr_assert(seen.end.x < 6.3F && seen.impacts == 2);
}

// A rope that holds it still in the air, and that it can take again once it has jumped off.
static const film *record_on_rope(const char *tags, const char *input) {
    char text[256];
    (void)snprintf(text, sizeof text,
                   "moveset roper extends hero { passive rope { priority 45  tags %s\n"
                   "when held(special) && vy <= 0  do fly } }",
                   tags);
    actl_moveset *moveset = parse_moveset(text);
    const film *movie = record((take){.custom = moveset, .input = input, .spawn = {20, 30}});
    actl_moveset_destroy(moveset);
    return movie;
}

Test(offers, a_foothold_gives_a_jump_and_so_does_the_tag_of_a_ladder) {
    const char *input = "0 +special\n20 +jump";
    assert_action(record_on_rope("foothold", input), 20, "jump");
    assert_action(record_on_rope("climbing", input), 20, "jump");
    assert_action(record_on_rope("resting", input), 20, "double_jump");
    assert_action(record_on_rope("hands_full", input), 20, "rope");
    assert_action(record_on_rope("foothold", "0 +special\n20 +down\n20 +jump"), 20, "drop");
}

Test(offers, a_rest_gives_back_the_dash) {
    const char *input = "0 +dash\n1 -dash\n20 +special\n40 +dash";
    cr_assert_eq(runs_of(record_on_rope("resting", input), "dash"), 2);
    cr_assert_eq(runs_of(record_on_rope("hanging", input), "dash"), 2);
    cr_assert_eq(runs_of(record_on_rope("foothold", input), "dash"), 1);
}

Test(ground_pound, it_goes_straight_down_after_a_jump_from_a_belt) {
    const char *belt = "<object type='solid' x='0' y='0' width='960' height='16'><properties>"
                       "<property name='conveyor' value='5'/></properties></object>";
    const film *movie =
        record((take){.objects = belt, .spawn = {20, 2}, .input = "5 +jump\n25 +down\n25 +grab"});
    int last = 25 + ticks_of(movie, "ground_pound") - 1;
    cr_assert(movie->at[24].x > 21.5F && last > 33);
    cr_assert_eq(movie->at[last].x, movie->at[24].x);
}

static void move_like_the_hero(const actl_state *state, actl_output *out, actl_context *context) {
    actl_hero_run(state, out, context);
    actl_hero_fall(state, out, context);
}

Test(building_blocks, a_callback_with_no_parameters_moves_as_the_hero_does) {
    const actl_action_desc own = {.name = "own", .priority = 33, .update = move_like_the_hero};
    const actl_param faster = {"run_speed", 11};
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    actl_moveset *moveset = actl_moveset_create(
        &(actl_moveset_desc){.extends = hero, .actions = &own, .action_count = 1}, NULL);
    take scene = {.input = "0 +right\n10 +jump\n18 -jump\n70 -right", .params = {faster}};
    const film *stock = record(scene);
    scene.custom = moveset;
    const film *movie = record(scene);
    cr_assert_gt(ticks_of(movie, "own"), 110);
    for (int tick = 0; tick < movie->count; tick++) {
        cr_assert(movie->at[tick].x == stock->at[tick].x && movie->at[tick].y == stock->at[tick].y);
    }
    actl_moveset_destroy(moveset);
    actl_moveset_destroy(hero);
}

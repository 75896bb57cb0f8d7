// Upside down, a character plays as an upright one does in the mirror image of its world.
#include "film.h"
#include "pair_level.h"
#include "random.h"
#include "soak.h"

#include <actionctl/mover.h>

enum { UP = ACTL_BUTTON_UP, DOWN = ACTL_BUTTON_DOWN, JUMP = ACTL_BUTTON_JUMP };

static const char ACROBAT[] =
    "moveset acrobat extends hero {\n"
    "  adhoc backflip { priority 69  on special  when on_ground  while !on_ground\n"
    "    enter { vx = -4 * facing  vy = 14 } }\n"
    "  passive glide { priority 35  when !on_ground && vy <= 0 && held(extra)\n"
    "    do move  update { vy = max(vy, -2) } }\n"
    "  adhoc flip { layer gravity  on confirm  ticks 1  enter { upside_down = !upside_down } }\n"
    "}\n";

typedef struct character {
    const actl_moveset *moveset;
    actl_controller *controller;
    actl_world *world;
    actl_shape_id dynamic; ///< Its rigid body, if the solver moves it.
    actl_mover_desc desc;
    actl_mover mover;
    actl_body body;
    actl_output output;
    float up;
} character;

static character create(const actl_moveset *moveset, const actl_backend *backend, float up) {
    character c = {.moveset = moveset, .up = up};
    c.controller = actl_controller_create(moveset, NULL);
    c.world = actl_world_create(&(actl_world_desc){.backend = backend}, NULL);
    actl_mover_desc_from(moveset, &c.desc);
    int32_t fact = actl_find_fact(moveset, "upside_down");
    cr_assert_eq(actl_set_fact(moveset, c.controller, fact, up < 0), ACTL_OK);
    return c;
}

static void destroy(const character *c) {
    actl_controller_destroy(c->moveset, c->controller);
    actl_world_destroy(c->world);
}

static actl_bounds box_for(const character *c, actl_vec2 min, actl_vec2 max) {
    return c->up > 0 ? (actl_bounds){min, max} : (actl_bounds){{min.x, -max.y}, {max.x, -min.y}};
}

static void add_shape(const character *c, const actl_level_shape *shape) {
    static const actl_shape_kind KINDS[] = {[ACTL_ROLE_ONEWAY] = ACTL_SHAPE_ONEWAY,
                                            [ACTL_ROLE_LADDER] = ACTL_SHAPE_LADDER,
                                            [ACTL_ROLE_WATER] = ACTL_SHAPE_WATER,
                                            [ACTL_ROLE_SPRING] = ACTL_SHAPE_SENSOR};
    actl_vec2 points[ACTL_MAX_VERTICES];
    for (int i = 0; i < shape->point_count; i++) {
        points[i] = (actl_vec2){shape->points[i].x, shape->points[i].y * c->up};
    }
    actl_shape_desc desc = {.kind = KINDS[shape->role],
                            .vertices = points,
                            .vertex_count = (size_t)shape->point_count,
                            .surface_speed = shape->conveyor,
                            .travel = {shape->travel.x, shape->travel.y * c->up},
                            .travel_ticks = (int32_t)shape->travel_ticks};
    cr_assert(actl_world_add(c->world, &desc, NULL));
    if (shape->role == ACTL_ROLE_LADDER) {
        // In either world, the top is put on the ladder's upper end.
        actl_shape_desc top = {.kind = ACTL_SHAPE_ONEWAY,
                               .box = box_for(c, shape->min, shape->max),
                               .ladder_length = shape->max.y - shape->min.y};
        top.box.min.y = top.box.max.y;
        cr_assert(actl_world_add(c->world, &top, NULL));
    }
}

static void step(character *c, actl_intent intent) {
    const uint16_t vertical = intent.held & (UP | DOWN);
    if (c->up < 0 && (vertical == UP || vertical == DOWN)) {
        intent.held ^= UP | DOWN;
    }
    intent.target.y = c->up > 0 ? intent.target.y : -intent.target.y - c->body.size.y;
    actl_input input = {.intent = &intent, .body = &c->body};
    actl_result code = actl_step(c->moveset, c->controller, &input, &c->output, NULL);
    if (c->dynamic) {
        code |= actl_dynamic_drive(&c->mover, c->world, c->dynamic, &c->desc, &c->output);
    }
    actl_world_step(c->world);
    code |= c->dynamic
                ? actl_dynamic_read(&c->mover, c->world, c->dynamic, &c->desc, &c->body, NULL)
                : actl_move(&c->mover, c->world, &c->desc, &c->output, &c->body, NULL);
    if (code != ACTL_OK) {
        cr_assert_fail("a step failed");
    }
}

static void hold(character *c, int buttons, int ticks) {
    for (; ticks > 0; ticks--) {
        step(c, (actl_intent){.held = (uint16_t)buttons});
    }
}

static void place(character *c, actl_vec2 feet) {
    feet.y = c->up > 0 ? feet.y : -feet.y - c->desc.height;
    actl_interrupt(c->moveset, c->controller, NULL, NULL);
    cr_assert_eq(actl_mover_place(&c->mover, c->world, &c->desc, feet, &c->body), ACTL_OK);
}

static const char *action_of(const character *c) {
    const char *name = actl_get_active(c->moveset, c->controller, 0).name;
    return name ? name : "";
}

static bool are_mirror_images(const character *a, const character *b) {
    const actl_hitbox *box = a->output.hitboxes;
    const actl_hitbox *image = b->output.hitboxes;
    float apart = fabsf(a->body.position.x - b->body.position.x) +
                  fabsf(a->body.position.y + b->body.position.y + b->body.size.y) +
                  fabsf(a->body.velocity.y + b->body.velocity.y);
    if (a->output.hitbox_count) {
        apart += fabsf(box->offset.y + image->offset.y - b->body.size.y) +
                 fabsf(box->knockback.y + image->knockback.y);
    }
    return apart < 1e-3F && !strcmp(action_of(a), action_of(b));
}

static void disturb(const character *c, int how) {
    if (how == 0) {
        actl_hit(c->moveset, c->controller, 1, (actl_vec2){3, 5 * c->up}, 0);
    } else if (how == 1) {
        actl_impulse(c->moveset, c->controller, (actl_vec2){-2, 9 * c->up});
    } else if (how == 2) {
        actl_launch(c->moveset, c->controller, 15);
    } else if (how == 3) {
        actl_freeze(c->moveset, c->controller, 3);
    }
}

static uint16_t change_buttons(uint16_t held, uint64_t *seed) {
    static const int PERCENT[] = {4, 4, 4, 3, 8, 1, 2, 2, 0, 0, 1, 1}; // For each button, a tick.
    for (size_t i = 0; i < COUNT(PERCENT); i++) {
        held ^= (uint16_t)(random_chance(seed, PERCENT[i]) << i);
    }
    return held;
}

// Plays both alike from a place, and counts the ticks of each action.
static void play_both(character *pair, uint64_t *seed, uint32_t round, int *ticks) {
    actl_vec2 feet = {random_between(seed, -4, 4), random_between(seed, 3, 9)};
    place(&pair[0], feet);
    place(&pair[1], feet);
    actl_intent intent = {.target = {-feet.x, 6}, .has_target = random_chance(seed, 15)};
    for (int tick = 0; tick < 150; tick++) {
        intent.held = change_buttons(intent.held, seed);
        int how = random_below(seed, 600);
        for (int i = 0; i < 2; i++) {
            disturb(&pair[i], how);
            step(&pair[i], intent);
        }
        int32_t action = actl_get_active(pair->moveset, pair->controller, 0).action;
        ticks[action < 0 ? 0 : action]++;
        if (!are_mirror_images(&pair[0], &pair[1])) {
            cr_assert_fail("round %u, tick %d: %s at (%g, %g), but upside down %s at (%g, %g)",
                           round, tick, action_of(&pair[0]), pair[0].body.position.x,
                           pair[0].body.position.y, action_of(&pair[1]), pair[1].body.position.x,
                           pair[1].body.position.y);
        }
    }
}

Test(upside_down, every_move_is_the_mirror_image_of_the_upright_one) {
    actl_moveset *moveset = parse_moveset(ACROBAT);
    int ticks[ACTL_MAX_ACTIONS] = {0};
    for (uint32_t round = 0; round < soak_count(90); round++) {
        uint64_t seed = round;
        pair_level cells = pair_level_make((int)(round % PAIR_FEATURES),
                                           random_below(&seed, PAIR_FEATURES), &seed);
        actl_level *level = pair_level_load(&cells, false);
        const actl_backend *backend = backend_at(round % 2);
        character pair[] = {create(moveset, backend, 1), create(moveset, backend, -1)};
        pair[0].desc.speed_along_slope = pair[1].desc.speed_along_slope = round % 7 == 0;
        for (size_t i = 0; i < 2 * actl_level_get_info(level)->shape_count; i++) {
            add_shape(&pair[i % 2], actl_level_shape_at(level, i / 2));
        }
        hold(&pair[0], 0, 1);
        hold(&pair[1], 0, 1); // This turns it over.
        for (int spell = 0; spell < 4; spell++) {
            play_both(pair, &seed, round, ticks);
        }
        destroy(&pair[0]);
        destroy(&pair[1]);
        actl_level_destroy(level);
    }
    const char *const seen[] = {"crawl", "wall_slide", "wall_jump", "swim",         "ladder",
                                "drop",  "ledge_hang", "dash",      "ledge_climb",  "attack",
                                "hurt",  "backflip",   "glide",     "ground_pound", "wall_climb"};
    for (size_t i = 0; i < COUNT(seen); i++) {
        cr_expect_gt(ticks[actl_find_action(moveset, seen[i])], 0, "%s never ran", seen[i]);
    }
    actl_moveset_destroy(moveset);
}

// Between a floor at 0 and a ceiling at 8, with a one-way platform at 5 on the right.
static void flip_there_and_back(character *c) {
    const actl_shape_desc shapes[] = {{.box = {{-30, -1}, {30, 0}}},
                                      {.box = {{-30, 8}, {30, 9}}},
                                      {.kind = ACTL_SHAPE_ONEWAY, .box = {{0.4F, 5}, {30, 5}}}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        actl_world_add(c->world, &shapes[i], NULL);
    }
    place(c, (actl_vec2){0, 0});
    hold(c, ACTL_BUTTON_CONFIRM, 1);
    hold(c, JUMP, 1);
    cr_assert_str_eq(action_of(c), "double_jump", "the floor gave coyote time");
    hold(c, 0, 90);
    cr_assert(c->body.on_ground && c->body.ground_normal.y < -0.99F);
    assert_near(c->body.position.y, 7, 0.02);
    hold(c, UP, 5);
    cr_assert_str_eq(action_of(c), "crouch");
    assert_near(c->body.position.y, 7.5, 0.02);
    hold(c, 0, 2);
    hold(c, JUMP, 22);
    assert_near(c->body.position.y, 7 - 3.3, 0.1);
    hold(c, ACTL_BUTTON_RIGHT, 70);
    cr_assert(c->body.on_oneway);
    assert_near(c->body.position.y, 4, 0.02);
    hold(c, ACTL_BUTTON_CONFIRM, 60);
    cr_assert(c->body.on_ground && c->body.ground_normal.y > 0.99F);
    assert_near(c->body.position.y, 0, 0.02);
}

Test(upside_down, a_flip_falls_to_the_ceiling_and_back_as_a_mover_and_as_a_dynamic_body) {
    actl_moveset *moveset = parse_moveset(ACROBAT);
    for (size_t variant = 0; variant < (backend_at(1) ? 3U : 1U); variant++) {
        character c = create(moveset, backend_at(variant > 0), 1);
        actl_shape_desc body = {.kind = ACTL_SHAPE_CHARACTER, .box = {{-0.3F, 0}, {0.3F, 1}}};
        c.dynamic = variant == 2 ? actl_world_add(c.world, &body, NULL) : 0;
        flip_there_and_back(&c);
        destroy(&c);
    }
    actl_moveset_destroy(moveset);
}

Test(upside_down, a_stage_goes_on_alike_from_a_save_on_any_tick) {
    const char *room = "##########\n\n\n\n\n  P       \n##########";
    const char *input = "0 +right\n5 +confirm\n6 -confirm\n12 -right\n50 +jump\n52 +shoot\n"
                        "52 +down\n60 hit -1\n63 +confirm";
    actl_moveset *moveset = parse_moveset(ACROBAT);
    play unbroken = start_take((take){.level = room, .custom = moveset, .input = input});
    play copy = start_take((take){.level = room, .custom = moveset, .input = input});
    static char bytes[1 << 16];
    for (int tick = 0; tick < 130; tick++) {
        size_t size = actl_stage_save(unbroken.stage, bytes, sizeof bytes);
        cr_assert_eq(actl_stage_load(copy.stage, bytes, size, NULL), ACTL_OK);
        play_step(&unbroken);
        play_step(&copy);
        cr_assert_eq(actl_stage_hash(copy.stage), actl_stage_hash(unbroken.stage), "%d", tick);
        cr_assert(tick != 49 || play_body(&copy).position.y == 5);
        cr_assert(tick != 52 || actl_stage_projectile_at(copy.stage, 0)->velocity.y < 0);
    }
    cr_assert_eq(play_body(&copy).position.y, 1);
    play_end(&unbroken);
    play_end(&copy);
    actl_moveset_destroy(moveset);
}

Test(upside_down, it_stands_on_the_lower_end_of_a_ladder_and_climbs_it_both_ways) {
    actl_moveset *moveset = parse_moveset(ACROBAT);
    const film *movie = record((take){.level = "###\n H\n H\n H\n\n\n P\n###",
                                      .custom = moveset,
                                      .input = "0 +confirm\n30 +up\n80 -up\n90 +down\n140 -down",
                                      .ticks = 150});
    cr_assert(movie->at[29].y == 3 && first_tick(movie, "ladder", 0) == 30 && movie->at[85].y == 6);
    cr_assert(movie->end.body.on_oneway && movie->end.y == 3);
    actl_moveset_destroy(moveset);
}

Test(upside_down, a_fall_into_the_sky_kills_and_it_comes_back_upright) {
    actl_moveset *moveset = parse_moveset(ACROBAT);
    play run = start_take((take){.custom = moveset, .input = "0 +confirm"});
    play_to(&run, 200);
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 1);
    cr_assert(play_body(&run).on_ground && play_body(&run).position.y == 1);
    play_end(&run);
    actl_moveset_destroy(moveset);
}

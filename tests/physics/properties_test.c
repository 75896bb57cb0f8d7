// Random inputs in random worlds. A failure names its seed.
#include "random.h"
#include "scene.h"

#include <stdio.h>

enum { WORLDS = 40, TICKS = 300, ROOM = 8 };

static void name_seed(scene *s, uint64_t seed) {
    size_t length = strlen(s->name);
    (void)snprintf(s->name + length, sizeof s->name - length, ", seed %u", (unsigned)seed);
}

// On a grid of sixteenths or of halves, which makes for many exact fits and shared corners.
static float random_length(uint64_t *seed, float low, float high) {
    float steps = random_chance(seed, 50) ? 2 : 16;
    return ceilf(random_between(seed, low, high) * steps) / steps;
}

static void add_random_shape(scene *s, uint64_t *seed, bool moving) {
    float x = random_length(seed, -ROOM, ROOM - 1);
    float y = random_length(seed, -1, ROOM - 1);
    float right = x + random_length(seed, 0.05F, 3);
    float top = y + random_length(seed, 0.05F, 2.5F);
    actl_vec2 corners[] = {{x, y}, {right, y}, {right, top}, {x, top}, {x, y}, {right, y}};
    actl_shape_desc desc = {.vertices = corners, .vertex_count = 4};
    if (random_chance(seed, 60)) {
        desc.vertices = corners + random_below(seed, 4);
        desc.vertex_count = 3;
    }
    if (random_chance(seed, 30)) {
        // Any triangle at all, off the grid.
        corners[1].y = random_between(seed, y, top);
        corners[2].x = random_between(seed, x - 1, x);
        desc = (actl_shape_desc){.vertices = corners, .vertex_count = 3};
    }
    int kind = random_below(seed, 10);
    if (kind >= 7) {
        desc.kind = kind < 9 ? ACTL_SHAPE_ONEWAY : ACTL_SHAPE_SENSOR;
    }
    if (moving && random_chance(seed, 25)) {
        desc.travel.x = random_chance(seed, 70) ? random_length(seed, -3, 3) : 0;
        desc.travel.y = random_length(seed, -3, 3);
        desc.travel_ticks = 20 + random_below(seed, 60);
    }
    desc.material = (uint16_t)random_below(seed, 3);
    add_shape(s, desc);
}

// The room's walls are thin, so being outside them means having gone through.
static void build_room(scene *s, uint64_t *seed, bool moving) {
    name_seed(s, *seed);
    s->offset = random_chance(seed, 25) ? 2048 : 0;
    add_solid(s, -ROOM - 1, -0.05F, ROOM + 1, 0);
    add_solid(s, -ROOM - 1, ROOM + 4, ROOM + 1, ROOM + 4.05F);
    add_solid(s, -ROOM - 0.05F, 0, -ROOM, ROOM + 4);
    add_solid(s, ROOM, 0, ROOM + 0.05F, ROOM + 4);
    for (int i = 0; i < 24; i++) {
        add_random_shape(s, seed, moving);
    }
    if (random_chance(seed, 50)) {
        s->desc = (actl_mover_desc){.step_height = 0.3F,
                                    .corner_correction = 0.25F,
                                    .probe_reach = 0.1F,
                                    .max_slope = random_between(seed, 20, 70)};
    }
}

static void spawn_clear(scene *s, uint64_t *seed) {
    do {
        spawn(s, random_length(seed, 1 - ROOM, ROOM - 1), random_length(seed, 1, ROOM + 2));
    } while (overlap(s) > 0.001);
}

static actl_output random_output(const scene *s, uint64_t *seed, actl_output last) {
    actl_output output = {.velocity = {last.velocity.x, fmaxf(s->body.velocity.y - 0.5F, -30)},
                          .size = last.size,
                          .slip_corners = random_chance(seed, 10),
                          .drop_through = random_chance(seed, 2)};
    if (random_chance(seed, 8)) {
        static const float SPEEDS[] = {0, 0.05F, 6, 6, 6, 20};
        output.velocity.x =
            SPEEDS[random_below(seed, 6)] * (random_chance(seed, 50) ? 1.0F : -1.0F);
    }
    if (random_chance(seed, s->body.on_ground ? 6 : 1)) {
        output.velocity.y = 12;
    }
    if (random_chance(seed, 1)) {
        output.shift = (actl_vec2){random_between(seed, -4, 4), random_between(seed, -4, 4)};
    }
    if (random_chance(seed, 2)) {
        output.size.y = output.size.y == 0 ? 0.5F : 0;
    }
    return output;
}

// Whether there is room for it so near that any squeeze would be a false one.
static bool has_room(scene *s) {
    const actl_vec2 feet = s->real_body.position;
    bool room = false;
    for (int i = 0; i < 15; i++) {
        int row = i / 5;
        s->real_body.position =
            (actl_vec2){feet.x + 0.005F * (float)(i % 5 - 2), feet.y + 0.005F * (float)row};
        room |= overlap(s) == 0;
    }
    s->real_body.position = feet;
    return room;
}

static void enter_random_room(scene *s, uint64_t *seed, bool moving) {
    build_room(s, seed, moving);
    spawn_clear(s, seed);
    s->may_overlap = true;
}

static void run_world(scene *s, uint64_t seed, bool moving, actl_body path[TICKS]) {
    enter_random_room(s, &seed, moving);
    actl_output output = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        output = random_output(s, &seed, output);
        move_with(s, output);
        path[tick] = s->real_body;
        CHECK(s, !s->result.stuck && !s->result.overflowed && (moving || !s->crushes));
        CHECK(s, s->result.crushed ? !has_room(s) : overlap(s) <= 0.003);
        CHECK(s, fabsf(s->x) < ROOM && s->y > -0.01F && s->y < ROOM + 4);
        int inside = 0;
        for (int i = 0; i < s->shape_count; i++) {
            inside += actl_mover_inside(&s->mover, s->shapes[i].desc.tag);
        }
        CHECK(s, s->enters - s->exits == inside);
        if (s->result.crushed) {
            spawn_clear(s, &seed);
        }
    }
}

static void compare_back_ends(bool moving) {
    for (uint64_t seed = 1; seed <= soak_count(WORLDS); seed++) {
        actl_body first[TICKS];
        for (int variant = (int)(seed % 2); variant < MOVER_VARIANTS; variant += 2) {
            actl_body path[TICKS];
            scene *s = scene_open(variant);
            run_world(s, seed, moving, s->physics == BUILTIN ? first : path);
            // A game's own moving bodies are where Box2D's rounding puts them, and one grazing
            // contact then parts two paths for good. They are only held to the rules above.
            bool comparable = s->physics == BOX2D || (s->physics == GAME_BOX2D && !moving);
            for (int tick = 0; comparable && tick < TICKS; tick++) {
                CHECK(s, within(path[tick].position.x, first[tick].position.x, 1e-3) &&
                             within(path[tick].position.y, first[tick].position.y, 1e-3) &&
                             path[tick].on_ground == first[tick].on_ground &&
                             path[tick].on_wall == first[tick].on_wall);
            }
            scene_next(s, 0);
        }
    }
}

Test(properties, never_inside_or_through_a_solid_and_alike_on_each_back_end) {
    compare_back_ends(false);
}

Test(properties, the_same_holds_among_moving_platforms) {
    compare_back_ends(true);
}

Test(properties, whatever_comes_to_rest_is_grounded_and_stays_put) {
    for (uint64_t first = 1; first <= 2 * soak_count(WORLDS); first++) {
        uint64_t seed = first;
        scene *s = scene_open(first % 4 ? 0 : ALL_VARIANTS - 1);
        bool dynamic = s->physics == READER;
        s->may_overlap = dynamic;
        build_room(s, &seed, false);
        for (int drop = 0; drop < 4; drop++) {
            spawn_clear(s, &seed);
            int buttons = (int[]){0, LEFT, RIGHT}[random_below(&seed, 3)];
            for (int tick = 0, still = 0; tick < 120; tick++) {
                actl_body before = s->body;
                play(s, buttons, 1);
                bool rests = within(s->body.position.x, before.position.x, 1e-4) &&
                             within(s->body.position.y, before.position.y, 1e-4);
                still = rests ? still + 1 : 0;
                CHECK(s, still < (dynamic ? 4 : 2) || s->body.on_ground);
                CHECK(s, dynamic || buttons || !before.on_ground ||
                             (s->body.on_ground && s->body.position.x == before.position.x));
            }
        }
        scene_next(s, 0);
    }
}

Test(properties, a_saved_mover_goes_on_identically) {
    for (uint64_t first = 1; first <= 5; first++) {
        uint64_t seed = first;
        scene *s = scene_open(0);
        enter_random_room(s, &seed, true);
        actl_output output = {0};
        for (int tick = 0; tick < TICKS; tick++) {
            output = random_output(s, &seed, output);
            move_with(s, output);
            uint8_t bytes[256];
            actl_mover loaded;
            size_t size = actl_mover_save(&s->mover, bytes, sizeof bytes);
            CHECK(s, size <= sizeof bytes && !actl_mover_load(&loaded, bytes, size, NULL));
            CHECK(s, same_bytes(&loaded, &s->mover, sizeof loaded));
        }
        scene_next(s, 0);
    }
}

// Hills of pieces that are solid or one-way, and may all travel together.
static void build_hills(scene *s, uint64_t *seed) {
    name_seed(s, *seed);
    s->offset = random_chance(seed, 25) ? 512 : 0;
    actl_shape_desc desc = {.kind = random_chance(seed, 40) ? ACTL_SHAPE_ONEWAY : ACTL_SHAPE_SOLID};
    if (s->physics != READER && random_chance(seed, 50)) {
        desc.travel = (actl_vec2){random_length(seed, -3, 3), random_length(seed, -4, 4)};
        desc.travel_ticks = 20 + random_below(seed, 40);
    }
    float depth = desc.kind == ACTL_SHAPE_ONEWAY ? 0.25F * (float)random_below(seed, 2) : 20;
    actl_vec2 from = {-40, 0};
    actl_vec2 to = {1, 0};
    while (from.x < 45) {
        actl_vec2 corners[] = {from, to, {to.x, to.y - depth}, {from.x, from.y - depth}};
        desc.vertices = corners;
        desc.vertex_count = 4;
        add_shape(s, desc);
        from = to;
        float run = random_length(seed, 0.05F, 2);
        to = (actl_vec2){to.x + run, to.y + run * (float)(random_below(seed, 9) - 4) / 4};
    }
}

Test(properties, any_walkable_hills_are_crossed_at_full_speed_and_on_the_ground) {
    for (uint64_t first = 1; first <= soak_count(WORLDS); first++) {
        uint64_t seed = first;
        scene *s = scene_open((int)(first % ALL_VARIANTS));
        build_hills(s, &seed);
        spawn(s, 0, 0);
        int ticks = (s->physics == READER ? 120 : 30) + random_below(&seed, 150);
        float speed = 30.0F * 60 / (float)ticks;
        for (int tick = 0; tick < 2 * ticks; tick++) {
            move_with(s, (actl_output){.velocity = {tick < ticks ? speed : -speed, -0.5F}});
            CHECK(s, s->body.on_ground && !s->body.on_wall && !s->landings && !s->crushes);
        }
        CHECK(s, s->physics == READER
                     ? within(s->x, 0, 2)
                     : near(s->x, s->shapes[0].x * s->mirror) && near(s->y, s->shapes[0].y));
        scene_next(s, 0);
    }
}

Test(properties, no_hop_or_turn_falls_through_hills) {
    for (uint64_t first = 1; first <= soak_count(WORLDS); first++) {
        uint64_t seed = first;
        scene *s = scene_open((int)(first % ALL_VARIANTS));
        build_hills(s, &seed);
        set_param(s, "run_speed", random_between(&seed, 2, 15));
        spawn(s, 0, 0);
        int buttons = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            double x = s->x - s->shapes[0].x * s->mirror;
            buttons = tick % 5 ? buttons : (int[]){0, LEFT, RIGHT, RIGHT}[random_below(&seed, 4)];
            if (x < 1 || x > 28) {
                buttons = x < 1 ? RIGHT : LEFT;
            }
            play(s, buttons | (random_chance(&seed, 4) ? JUMP : 0), 1);
        }
        play(s, 0, 90);
        CHECK(s, s->body.on_ground && !s->crushes);
        scene_next(s, 0);
    }
}

// Characters that own a shape, and so block and carry each other.
#include "random.h"
#include "scene.h"

enum { MOST = 5, NO_SHAPE = -1 };

typedef struct member {
    int kind; ///< Of its own shape.
    actl_mover_desc desc;
    actl_mover mover;
    actl_body body;
    actl_vec2 from;
    float run, jump, height; ///< What it asks for. A jump is made once.
} member;

typedef struct group {
    scene *scene;
    member members[MOST];
    int count;
} group;

static member *join(group *g, int kind, float x, float y) {
    member *m = &g->members[g->count++];
    *m = (member){.kind = kind, .from = {x, y}};
    m->desc.own_shape = kind == NO_SHAPE ? 0 : actl_world_reserve(g->scene->world, NULL);
    cr_assert(!actl_mover_place(&m->mover, g->scene->world, &m->desc, m->from, &m->body));
    return m;
}

static void run(group *g, int ticks) {
    scene *s = g->scene;
    for (; ticks > 0; ticks--, s->tick++) {
        for (member *m = g->members; m < g->members + g->count; m++) {
            CHECK(s, m->kind == NO_SHAPE ||
                         !actl_world_follow(s->world, m->desc.own_shape, (actl_shape_kind)m->kind,
                                            m->from, &m->body));
        }
        actl_world_step(s->world);
        for (member *m = g->members; m < g->members + g->count; m++) {
            float vy = m->jump > 0 ? m->jump : m->body.velocity.y - 0.5F;
            actl_output output = {.velocity = {m->run, vy}, .size = {0, m->height}};
            actl_move_result result;
            m->from = m->body.position;
            m->jump = 0;
            CHECK(s, !actl_move(&m->mover, s->world, &m->desc, &output, &m->body, &result));
            CHECK(s, !result.crushed && !result.stuck);
            CHECK(s, actl_world_fits(s->world, m->body.position, m->body.size));
        }
    }
}

Test(characters, a_rider_stays_on_a_mount_that_runs_and_jumps_as_high_as_ever) {
    EACH_SCENE(s) {
        add_floor(s);
        for (int kind = ACTL_SHAPE_SOLID; kind <= ACTL_SHAPE_ONEWAY; kind++) {
            group g = {.scene = s};
            float x = 20.0F * (float)kind;
            member *mount = join(&g, kind, x, 0);
            member *rider = join(&g, ACTL_SHAPE_SOLID, x + 0.1F, 2);
            member *top = join(&g, NO_SHAPE, x, 4);
            member *alone = join(&g, NO_SHAPE, x + 5, 0);
            run(&g, 40);
            mount->run = alone->run = 6 * s->mirror;
            for (int tick = 0; tick < 90; tick++) {
                mount->jump = alone->jump = tick == 10 ? 16 : 0;
                run(&g, 1);
                CHECK(s, near(mount->body.position.y, alone->body.position.y));
                CHECK(s, rider->body.on_ground && top->body.on_ground);
                CHECK(s, actl_mover_mount(&rider->mover) == mount->desc.own_shape &&
                             !actl_mover_mount(&mount->mover));
                CHECK(s, near(rider->body.position.x, mount->from.x + 0.1));
                CHECK(s, near(rider->body.position.y, mount->from.y + 1));
            }
            char bytes[256];
            actl_mover loaded;
            size_t size = actl_mover_save(&rider->mover, bytes, sizeof bytes);
            CHECK(s, !actl_mover_load(&loaded, bytes, size, NULL));
            CHECK(s, same_bytes(&loaded, &rider->mover, sizeof loaded));
            actl_world_remove(s->world, mount->desc.own_shape);
            actl_world_remove(s->world, rider->desc.own_shape);
        }
    }
}

Test(characters, two_solid_ones_that_meet_head_on_come_to_rest_side_by_side) {
    EACH_SCENE(s) {
        add_floor(s);
        group g = {.scene = s};
        member *left = join(&g, ACTL_SHAPE_SOLID, -2.05F, 0);
        member *right = join(&g, ACTL_SHAPE_SOLID, 2, 0);
        left->run = s->mirror > 0 ? 8 : 22;
        right->run = -left->run;
        run(&g, 30);
        float x = left->body.position.x;
        for (int tick = 0; tick < 30; tick++) {
            run(&g, 1);
            CHECK(s, left->body.position.x == x && near(right->body.position.x - x, 0.6));
            CHECK(s, left->body.on_wall == 1 && right->body.on_wall == -1);
        }
    }
}

Test(characters, a_solid_one_pushes_one_with_no_shape_but_never_crushes_it) {
    EACH_SCENE(s) {
        add_floor(s);
        add_solid(s, 3, 0, 4, 9);
        add_solid(s, -4, 0, -3, 9);
        group g = {.scene = s};
        member *pusher = join(&g, ACTL_SHAPE_SOLID, 0, 0);
        member *pushed = join(&g, NO_SHAPE, s->mirror, 0);
        pusher->run = 3 * s->mirror;
        run(&g, 30);
        CHECK(s, near((pushed->body.position.x - pusher->from.x) * s->mirror, 0.6));
        run(&g, 60);
        CHECK(s, near(pusher->body.position.x * s->mirror, 2.7));
    }
}

Test(characters, a_one_way_one_and_an_ignored_one_block_nobody_and_no_query_meets_any) {
    EACH_SCENE(s) {
        add_floor(s);
        group g = {.scene = s};
        member *walker = join(&g, ACTL_SHAPE_SOLID, 0, 0);
        join(&g, ACTL_SHAPE_ONEWAY, 2, 0)->desc.ignored_shape = walker->desc.own_shape;
        member *carried = join(&g, ACTL_SHAPE_SOLID, 4, 0);
        carried->desc.ignored_shape = walker->desc.own_shape;
        walker->desc.ignored_shape = carried->desc.own_shape;
        walker->run = 6;
        run(&g, 60);
        CHECK(s, near(walker->body.position.x, 6) && carried->body.position.x == 4);
        actl_vec2 eye = {0, 0.5F};
        CHECK(s, !actl_world_cast(s->world, eye, (actl_vec2){0}, (actl_vec2){9, 0}, true, NULL));
    }
}

Test(characters, two_that_start_in_one_place_part) {
    EACH_SCENE(s) {
        add_floor(s);
        group g = {.scene = s};
        member *a = join(&g, ACTL_SHAPE_SOLID, 0, 0);
        member *b = join(&g, ACTL_SHAPE_SOLID, 0, 0);
        run(&g, 30);
        CHECK(s, within(fabsf(a->body.position.x - b->body.position.x), 0.6, 0.15));
        CHECK(s, a->body.position.y == 0 && b->body.position.y == 0);
    }
}

Test(characters, a_mount_that_stands_up_lifts_its_rider) {
    EACH_SCENE(s) {
        add_floor(s);
        group g = {.scene = s};
        member *mount = join(&g, s->mirror > 0 ? ACTL_SHAPE_SOLID : ACTL_SHAPE_ONEWAY, 0, 0);
        member *rider = join(&g, ACTL_SHAPE_SOLID, 0, 2);
        mount->height = 0.5F;
        run(&g, 40);
        CHECK(s, near(rider->body.position.y, 0.5));
        mount->height = 0;
        run(&g, 30);
        CHECK(s, mount->body.size.y == 1 && mount->body.position.x == 0);
        CHECK(s, near(rider->body.position.y, 1) && rider->body.position.x == 0);
    }
}

Test(characters, a_crowd_in_a_low_room_is_never_trapped_and_comes_to_rest) {
    EACH_SCENE(s) {
        add_floor(s);
        add_solid(s, 2, 0, 3, 9);
        add_solid(s, -3, 0, -2, 9);
        add_solid(s, -3, 2.5F, 3, 3);
        uint64_t seed = s->mirror > 0;
        group g = {.scene = s};
        for (int i = 0; i < MOST; i++) {
            join(&g, i == 0 ? NO_SHAPE : i / 4, random_between(&seed, -1, 1), 0);
        }
        for (uint32_t round = 0; round < soak_count(10); round++) {
            for (int tick = 0; tick < 120; tick++) {
                member *m = &g.members[random_below(&seed, MOST)];
                m->run = 8 * (float)(random_below(&seed, 3) - 1);
                m->jump = m->body.on_ground && random_chance(&seed, 30) ? 12 : 0;
                run(&g, 1);
            }
            for (int i = 0; i < MOST; i++) {
                g.members[i].run = 0;
            }
            run(&g, 150);
            for (const member *m = g.members; m < g.members + MOST; m++) {
                CHECK(s, m->body.on_ground && near(m->body.position.x, m->from.x) &&
                             near(m->body.position.y, m->from.y));
            }
        }
    }
}

// Plays the scene's own character, which has a solid shape, beside one that moves at `speed`.
static void play_beside(scene *s, actl_shape_id slot, actl_body *other, float speed, int buttons,
                        int ticks) {
    actl_vec2 own_from = s->real_body.position;
    for (; ticks > 0; ticks--) {
        actl_vec2 from = other->position;
        other->position.x += speed * s->mirror / 60;
        actl_world_follow(s->world, slot, ACTL_SHAPE_SOLID, from, other);
        actl_world_follow(s->world, s->desc.own_shape, ACTL_SHAPE_SOLID, own_from, &s->real_body);
        own_from = s->real_body.position;
        play(s, buttons, 1);
    }
}

Test(characters, a_dynamic_body_too_is_blocked_by_one_rides_it_and_passes_its_own_shape) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        actl_shape_id slot = actl_world_reserve(s->world, NULL);
        actl_body other = {.position = {3 * s->mirror, 0}, .size = {2, 1}};
        s->desc.own_shape = actl_world_reserve(s->world, NULL);
        spawn(s, 0, 0);
        play_beside(s, slot, &other, 0, RIGHT, 40);
        CHECK(s, within(s->x, 1.7, 0.02));
        actl_world_remove(s->world, s->desc.own_shape); // With no shape of its own, it is pushed.
        play_beside(s, slot, &other, -6, RIGHT, 30);
        CHECK(s, within(s->x, -1.3, 0.02));
        other.position.x = 3 * s->mirror;
        spawn(s, 3, 2);
        play_beside(s, slot, &other, 0, 0, 30);
        play_beside(s, slot, &other, 3, 0, 60);
        CHECK(s, s->body.on_ground && within(s->y, 1, 0.02) && within(s->x, 6, 0.11));
    }
}

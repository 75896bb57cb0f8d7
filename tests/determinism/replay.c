// Plays one seeded stream of input through the core and the mover, and prints a hash after each
// tick. Every build must print the same lines.
#include "random.h"

#include <actionctl/actionctl.h>
#include <actionctl/combat.h>
#include <actionctl/mover.h>
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 10000, ACTORS = 6, SAVE_BYTES = 8192 };

typedef struct actor {
    actl_moveset *moveset;
    actl_controller *controller;
    actl_mover mover;
    actl_body body;
    actl_intent intent;
    actl_output out;
    actl_combat_memory memory;
} actor;

static const actl_mover_desc assists = {
    .step_height = 0.25F, .corner_correction = 0.2F, .probe_reach = 0.15F};

static void require(bool good, const char *what) {
    if (!good) {
        fprintf(stderr, "replay: failed: %s\n", what);
        exit(1);
    }
}

static actl_world *make_world(void) {
    static const actl_vec2 ramp[] = {{-9, 0}, {-4.3F, 0}, {-4.3F, 2.7F}};
    static const actl_vec2 crag[] = {{6, 0}, {9.1F, 0}, {7.3F, 3.1F}};
    static const actl_shape_desc shapes[] = {
        {.box = {{-13, -1}, {13, 0}}},
        {.box = {{-13, 0}, {-12, 12}}},
        {.box = {{12, 0}, {13, 12}}},
        {.box = {{-13, 12}, {13, 13}}},
        {.vertices = ramp, .vertex_count = 3},
        {.vertices = crag, .vertex_count = 3},
        {.box = {{-4.3F, 0}, {-2, 0.2F}}, .surface_speed = 1.7F},
        {.box = {{-1, 1.4F}, {1.5F, 1.8F}}, .travel = {3.3F, 2.1F}, .travel_ticks = 97},
        {.kind = ACTL_SHAPE_ONEWAY,
         .box = {{-8, 4}, {-5, 4}},
         .travel = {1, 3},
         .travel_ticks = 71},
        {.kind = ACTL_SHAPE_LADDER, .box = {{4, 0}, {5, 6}}},
        {.kind = ACTL_SHAPE_WATER, .box = {{9.5F, 0}, {12, 2.5F}}},
    };
    actl_world *world = actl_world_create(NULL, NULL);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        require(actl_world_add(world, &shapes[i], NULL) != 0, "adding a shape");
    }
    const actl_shape_desc blade = {.box = {{-3.5F, 4.8F}, {0.5F, 5.1F}}, .movable = true};
    const actl_pose turning = {.angular_velocity = 0.4F};
    require(actl_world_set_pose(world, actl_world_add(world, &blade, NULL), &turning) == ACTL_OK,
            "turning a shape");
    return world;
}

static void play(actl_intent *intent, uint64_t *seed) {
    if (random_chance(seed, 15)) {
        intent->held ^= (uint16_t)(1U << (unsigned)random_below(seed, 8));
    }
    if (random_chance(seed, 2)) {
        intent->stick.x = random_between(seed, -1, 1);
    }
    if (random_chance(seed, 1)) {
        intent->has_target = random_chance(seed, 30);
        intent->target.x = random_between(seed, -12, 12);
    }
}

static void strike(const actl_blow *blow, void *user) {
    const actor *target = (actor *)user + blow->target;
    const actor *attacker = (actor *)user + blow->attacker;
    actl_hit(target->moveset, target->controller, blow->side, blow->knockback, 0);
    actl_strike(attacker->moveset, attacker->controller);
    actl_freeze(attacker->moveset, attacker->controller, blow->stop_ticks);
}

static void fight(actor *actors) {
    static uint32_t scratch[4096];
    actl_fighter fighters[ACTORS];
    for (uint32_t i = 0; i < ACTORS; i++) {
        fighters[i] = (actl_fighter){.id = i + 1,
                                     .position = actors[i].body.position,
                                     .size = actors[i].body.size,
                                     .hitboxes = actors[i].out.hitboxes,
                                     .hitbox_count = actors[i].out.hitbox_count,
                                     .invulnerable = actors[i].out.invulnerable,
                                     .memory = &actors[i].memory};
    }
    require(actl_combat_resolve(fighters, ACTORS, scratch, sizeof scratch, strike, actors) ==
                ACTL_OK,
            "resolving hits");
}

/// FNV-1a, over the portable forms.
static uint64_t add_to_hash(uint64_t hash, const actor *self) {
    static uint8_t bytes[2 * SAVE_BYTES];
    size_t size = actl_controller_save(self->moveset, self->controller, bytes, SAVE_BYTES);
    require(size > 0 && size <= SAVE_BYTES, "saving a controller");
    size += actl_mover_save(&self->mover, bytes + size, SAVE_BYTES);
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

int main(void) {
    static const char *const names[] = {"hero", "precision", "basic"};
    static actor actors[ACTORS];
    volatile float tiny = FLT_MIN;
    require(tiny / 2 > 0, "keeping tiny numbers, which a link with fast math rounds to zero");
    actl_world *world = make_world();
    for (int i = 0; i < ACTORS; i++) {
        actors[i].moveset = actl_moveset_stock(names[i % 3], NULL, NULL);
        actors[i].controller = actl_controller_create(actors[i].moveset, NULL);
        require(actl_mover_place(&actors[i].mover, world, &assists,
                                 (actl_vec2){(float)i * 2 - 6, 9}, &actors[i].body) == ACTL_OK,
                "placing an actor");
    }
    uint64_t seed = 1;
    for (int tick = 0; tick < TICKS; tick++) {
        actl_world_step(world);
        uint64_t hash = UINT64_C(0xcbf29ce484222325);
        for (actor *self = actors; self < actors + ACTORS; self++) {
            play(&self->intent, &seed);
            const actl_input input = {.intent = &self->intent, .body = &self->body};
            require(actl_step(self->moveset, self->controller, &input, &self->out, NULL) ==
                            ACTL_OK &&
                        actl_move(&self->mover, world, &assists, &self->out, &self->body, NULL) ==
                            ACTL_OK,
                    "a tick");
            hash = add_to_hash(hash, self);
        }
        fight(actors);
        printf("%d %016" PRIx64 "\n", tick, hash);
    }
    for (int i = 0; i < ACTORS; i++) {
        actl_controller_destroy(actors[i].moveset, actors[i].controller);
        actl_moveset_destroy(actors[i].moveset);
    }
    actl_world_destroy(world);
    return 0;
}

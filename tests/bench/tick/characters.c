// The library's side: for each character its intent, its controller's step, its move and contacts.
#include "workload.h"

#include <actionctl/actionctl.h>
#include <actionctl/combat.h>
#include <actionctl/mover.h>
#include <stdlib.h>

enum { ATTACK_PERIOD = 120, SENSOR_SPACING = 16 };

typedef struct character {
    actl_mover mover;
    actl_body body;
    int32_t heading;
} character;

typedef struct fighter {
    actl_combat_memory memory;
    actl_hitbox hitbox;
} fighter;

typedef struct game {
    characters_desc desc;
    actl_moveset *moveset;
    actl_mover_desc mover_desc;
    int32_t jump, attack;
    size_t stride;
    char *controllers;
    character *characters;
    uint32_t jumps, turns, touches, blows;

    fighter *fighters;
    actl_fighter *round;
    void *scratch;
} game;

static void *allocate(int count, size_t size) {
    void *block = calloc((size_t)count, size);
    if (!block) {
        abort();
    }
    return block;
}

static actl_controller *controller_at(const game *g, int index) {
    return (actl_controller *)(g->controllers + (size_t)index * g->stride);
}

static actl_intent steer(game *g, int tick, int index) {
    character *c = &g->characters[index];
    if (c->body.on_wall == c->heading) {
        c->heading = -c->heading;
        g->turns++;
    }
    if (is_due_to_jump(tick, index) && c->body.on_ground) {
        actl_request(g->moveset, controller_at(g, index), g->jump, 0);
        g->jumps++;
    }
    if (g->desc.fighting && (tick + 11 * index) % ATTACK_PERIOD == 0) {
        actl_request(g->moveset, controller_at(g, index), g->attack, 0);
    }
    return (actl_intent){.held = c->heading > 0 ? ACTL_BUTTON_RIGHT : ACTL_BUTTON_LEFT};
}

static void enter_fight(game *g, int index, const actl_output *output) {
    const actl_body *body = &g->characters[index].body;
    fighter *own = &g->fighters[index];
    own->hitbox = output->hitboxes[0];
    g->round[index] = (actl_fighter){.id = (uint32_t)index + 1,
                                     .team = 1 + (uint32_t)index % 2,
                                     .position = body->position,
                                     .size = body->size,
                                     .hitboxes = &own->hitbox,
                                     .hitbox_count = output->hitbox_count > 0,
                                     .memory = &own->memory};
}

static void take_blow(const actl_blow *blow, void *user) {
    game *g = user;
    actl_hit(g->moveset, controller_at(g, (int)blow->target), blow->side, blow->knockback,
             blow->damage);
    g->blows++;
}

static bool step_group(game *g, int tick, int first, int count) {
    actl_intent intents[GROUP];
    actl_input inputs[GROUP];
    actl_output outputs[GROUP];
    for (int i = 0; i < count; i++) {
        intents[i] = steer(g, tick, first + i);
        inputs[i] = (actl_input){.intent = &intents[i], .body = &g->characters[first + i].body};
    }
    bool good = actl_step_many(g->moveset, controller_at(g, first), g->stride, (size_t)count,
                               inputs, outputs, NULL) == ACTL_OK;
    actl_move_result results[GROUP];
    character *group = &g->characters[first];
    good &= actl_move_many(&group->mover, g->desc.world, &g->mover_desc, outputs, &group->body,
                           results, sizeof *group, (size_t)count) == ACTL_OK;
    for (int i = 0; g->desc.fighting && i < count; i++) {
        g->touches += results[i].touch_count;
        enter_fight(g, first + i, &outputs[i]);
    }
    return good;
}

static uint64_t run(void *user) {
    game *g = user;
    const int count = g->desc.count;
    bool good = true;
    for (int tick = 0; tick < g->desc.ticks; tick++) {
        actl_world_step(g->desc.world);
        for (int first = 0; first < count; first += GROUP) {
            good &= step_group(g, tick, first, count - first < GROUP ? count - first : GROUP);
        }
        if (g->desc.fighting) {
            good &= actl_combat_resolve(g->round, (size_t)count, g->scratch,
                                        actl_combat_scratch_size((size_t)count), take_blow,
                                        g) == ACTL_OK;
        }
    }
    bench_require(good, "a character's tick");
    bench_require(!g->desc.fighting || (g->touches && g->blows), "sensors and hits in the fight");
    return tally(g->jumps + g->blows, g->turns + g->touches);
}

static void reset(void *user) {
    game *g = user;
    g->jumps = g->turns = g->touches = g->blows = 0;
    for (int i = 0; i < g->desc.count; i++) {
        character *c = &g->characters[i];
        *c = (character){.heading = first_heading(i)};
        g->fighters[i] = (fighter){0};
        actl_controller_init(g->moveset, controller_at(g, i));
        actl_mover_place(&c->mover, g->desc.world, &g->mover_desc,
                         start_of(i, g->desc.count, g->desc.corridors), &c->body);
    }
}

static void add_sensors(const characters_desc *desc) {
    for (int corridor = 0; corridor < desc->corridors; corridor++) {
        for (int i = 0; i < COLUMNS / SENSOR_SPACING; i++) {
            const float x = (float)(i * SENSOR_SPACING + 10);
            const float y = (float)(corridor * CORRIDOR_ROWS + 1);
            const actl_shape_desc sensor = {.kind = (actl_shape_kind)(ACTL_SHAPE_SENSOR + i % 3),
                                            .box = {{x, y}, {x + 1, y + 2}}};
            bench_require(actl_world_add(desc->world, &sensor, NULL), "a sensor");
        }
    }
}

bench_side characters_create(const characters_desc *desc) {
    game *g = allocate(1, sizeof *g);
    g->desc = *desc;
    g->moveset = actl_moveset_stock(desc->moveset, NULL, NULL);
    bench_require(g->moveset && desc->world, "a moveset and a world");
    actl_mover_desc_from(g->moveset, &g->mover_desc);
    g->jump = actl_find_signal(g->moveset, "jump");
    g->attack = actl_find_signal(g->moveset, "attack");
    g->stride = actl_controller_size(g->moveset);
    g->controllers = allocate(desc->count, g->stride);
    g->characters = allocate(desc->count, sizeof *g->characters);
    g->fighters = allocate(desc->count, sizeof *g->fighters);
    g->round = allocate(desc->count, sizeof *g->round);
    g->scratch = allocate(1, actl_combat_scratch_size((size_t)desc->count));
    if (desc->fighting) {
        add_sensors(desc);
    }
    return (bench_side){reset, run, g, (double)desc->count * desc->ticks};
}

void characters_destroy(bench_side side) {
    game *g = side.user;
    actl_world_destroy(g->desc.world);
    actl_moveset_destroy(g->moveset);
    free(g->controllers);
    free(g->characters);
    free(g->fighters);
    free(g->round);
    free(g->scratch);
    free(g);
}

int characters_bytes(bench_side side) {
    const game *g = side.user;
    return (int)(g->stride + sizeof *g->characters);
}

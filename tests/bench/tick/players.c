// One character written three ways: the stock `basic`, the same in text blocks, and by hand.
// Players press seeded random buttons and take hits, in the corridors with one-way ledges added.
// All three use the library's mover, and must move alike to the bit.
#include "by_hand.h"
#include "random.h"
#include "workload.h"

#include <actionctl/actionctl.h>
#include <actionctl/language.h>
#include <actionctl/mover.h>
#include <stdlib.h>
#include <string.h>

enum { LEDGE_SPACING = 32 };

/// What happens to one player on one tick.
typedef struct cue {
    uint16_t held;
    int8_t hit_side;
} cue;

typedef struct player {
    actl_mover mover;
    actl_body body;
} player;

typedef struct game {
    actl_world *world;
    actl_mover_desc mover_desc;
    cue cues[TICKS][CHARACTERS];
    player players[CHARACTERS];
    by_hand hand_written[CHARACTERS];
} game;

typedef struct side {
    game *game;
    actl_moveset *moveset; ///< NULL for the character by hand.
    size_t stride;
    char *controllers;
} side;

/// Presses or releases a button, with a chance in a thousand for each.
static void toggle(uint64_t *seed, uint16_t *held, uint16_t button, int press, int release) {
    if (random_below(seed, 1000) < (*held & button ? release : press)) {
        *held ^= button;
    }
}

static void make_cues(game *g) {
    static const uint16_t ways[] = {0, ACTL_BUTTON_LEFT, ACTL_BUTTON_LEFT, ACTL_BUTTON_RIGHT,
                                    ACTL_BUTTON_RIGHT};
    for (int i = 0; i < CHARACTERS; i++) {
        uint64_t seed = (uint64_t)i * 7919U;
        uint16_t way = 0;
        uint16_t held = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            if (!tick || random_chance(&seed, 2)) {
                way = ways[random_below(&seed, sizeof ways / sizeof *ways)];
            }
            toggle(&seed, &held, ACTL_BUTTON_JUMP, 20, 60);
            toggle(&seed, &held, ACTL_BUTTON_DOWN, 5, 20);
            toggle(&seed, &held, ACTL_BUTTON_ATTACK, 4, 200);
            const int roll = random_below(&seed, 1000);
            g->cues[tick][i] = (cue){way | held, (int8_t)((roll == 0) - (roll == 1))};
        }
    }
}

static void add_ledges(actl_world *world) {
    for (int corridor = 0; corridor < CORRIDORS; corridor++) {
        for (int column = 9; column < COLUMNS; column += LEDGE_SPACING) {
            const float x = (float)column;
            const float y = (float)(corridor * CORRIDOR_ROWS + 2);
            const actl_shape_desc ledge = {.kind = ACTL_SHAPE_ONEWAY,
                                           .box = {{x, y}, {x + 4, y + 0.5F}}};
            bench_require(actl_world_add(world, &ledge, NULL), "a ledge");
        }
    }
}

static actl_controller *controller_at(const side *self, int index) {
    return (actl_controller *)(self->controllers + (size_t)index * self->stride);
}

static void reset(void *user) {
    const side *self = user;
    game *g = self->game;
    memset(g->players, 0, sizeof g->players);
    for (int i = 0; i < CHARACTERS; i++) {
        g->hand_written[i] = (by_hand){.facing = 1};
        if (self->moveset) {
            actl_controller_init(self->moveset, controller_at(self, i));
        }
        actl_mover_place(&g->players[i].mover, g->world, &g->mover_desc,
                         start_of(i, CHARACTERS, CORRIDORS), &g->players[i].body);
    }
}

static void decide(const side *self, int index, cue now, actl_output *out) {
    const actl_intent intent = {.held = now.held};
    const actl_body *body = &self->game->players[index].body;
    if (!self->moveset) {
        self->game->hand_written[index].hit_side = now.hit_side;
        by_hand_step(&self->game->hand_written[index], &intent, body, out);
        return;
    }
    actl_controller *controller = controller_at(self, index);
    if (now.hit_side) {
        actl_hit(self->moveset, controller, now.hit_side, (actl_vec2){0, 0}, 0);
    }
    actl_step(self->moveset, controller, &(actl_input){.intent = &intent, .body = body}, out, NULL);
}

static uint64_t mix(uint64_t checksum, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return checksum * 1000003U + bits;
}

static uint64_t mix_action(uint64_t checksum, const side *self, int index) {
    const char *name = self->moveset
                           ? actl_get_active(self->moveset, controller_at(self, index), 0).name
                           : by_hand_action_name(&self->game->hand_written[index]);
    for (; *name; name++) {
        checksum = mix(checksum, *name);
    }
    return checksum;
}

/// The checksum takes in what does not show in a position on each tick, and positions and actions
/// at the end.
static uint64_t run(void *user) {
    const side *self = user;
    game *g = self->game;
    actl_output outputs[GROUP] = {0};
    uint64_t checksum = 0;
    bool good = true;
    for (int tick = 0; tick < TICKS; tick++) {
        actl_world_step(g->world);
        for (int first = 0; first < CHARACTERS; first += GROUP) {
            const int count = CHARACTERS - first < GROUP ? CHARACTERS - first : GROUP;
            for (int i = 0; i < count; i++) {
                decide(self, first + i, g->cues[tick][first + i], &outputs[i]);
                checksum =
                    checksum * 31 + (uint8_t)(outputs[i].facing + 4 * outputs[i].hitbox_count);
            }
            player *group = &g->players[first];
            good &= actl_move_many(&group->mover, g->world, &g->mover_desc, outputs, &group->body,
                                   NULL, sizeof *group, (size_t)count) == ACTL_OK;
        }
    }
    bench_require(good, "a player's move");
    for (int i = 0; i < CHARACTERS; i++) {
        const actl_vec2 feet = g->players[i].body.position;
        checksum = mix_action(mix(mix(checksum, feet.x), feet.y), self, i);
    }
    return checksum;
}

static side create_side(game *g, actl_moveset *moveset) {
    bench_require(moveset != NULL, "a moveset");
    const size_t stride = actl_controller_size(moveset);
    const side self = {g, moveset, stride, calloc(CHARACTERS, stride)};
    bench_require(self.controllers != NULL, "memory for controllers");
    return self;
}

static void compare(const char *name, side *library, side *baseline) {
    bench_compare(&(bench_case){.name = name,
                                .library = {reset, run, library, (double)CHARACTERS * TICKS},
                                .baseline = {reset, run, baseline, (double)CHARACTERS * TICKS},
                                .target = 1.25,
                                .same_work = true});
}

void bench_players(void) {
    static game g;
    if (!bench_wanted("basic_by_hand") && !bench_wanted("text_moves")) {
        return;
    }
    g.world = create_corridor_world(NULL, CORRIDORS);
    add_ledges(g.world);
    make_cues(&g);
    side stock = create_side(&g, actl_moveset_stock("basic", NULL, NULL));
    side text = create_side(
        &g, actl_moveset_load(SOURCE_ROOT "/examples/language/basic_in_blocks.actl", NULL, NULL));
    actl_mover_desc_from(stock.moveset, &g.mover_desc);

    compare("basic_by_hand", &stock, &(side){.game = &g});
    compare("text_moves", &text, &stock);

    free(stock.controllers);
    free(text.controllers);
    actl_moveset_destroy(stock.moveset);
    actl_moveset_destroy(text.moveset);
    actl_world_destroy(g.world);
}

// The rules that are no unit's choice: the field, coins, the waves and the clock.
#include "fort.h"

#include <math.h>

// clang-format off
const kind_info kinds[KINDS] = {
    //             name         brain       coins life speed  range damage splash hits  reload worth hostile
    [RIFLE]     = {"rifle",     "gun_tower", 30,  100, 0,      9.5F, 12,    0,     0.85F, 30,   2,    false},
    [MORTAR]    = {"mortar",    "gun_tower", 60,  120, 0,      11,   36,    2.5F,  1,     90,   3,    false},
    [WORKSHOP]  = {"workshop",  "workshop",  50,  120, 0,      0,    0,     0,     0,     0,    2,    false},
    [REPAIRER]  = {"repairer",  "repairer",  20,  50,  0.04F,  1,    0.12F, 0,     0,     0,    1,    false},
    [KEEP]      = {"keep",      "workshop",  0,   500, 0,      0,    0,     0,     0,     0,    4,    false},
    [GUNNER]    = {"gunner",    "attacker",  8,   60,  0.04F,  7,    7,     0,     0.75F, 40,   1,    true},
    [GRENADIER] = {"grenadier", "attacker",  14,  120, 0.03F,  7,    22,    1.8F,  1,     100,  3,    true},
};
// clang-format on

enum { FIRST_COINS = 120, WAVE_TICKS = 6 * TICKS_PER_SECOND };

float distance(actl_vec2 a, actl_vec2 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// A rectangle of 10 by 8 cells, without its corners.
bool in_fort(actl_vec2 point) {
    const float across = fabsf(floorf(point.x) + 0.5F - FIELD_WIDTH / 2.0F);
    const float up = fabsf(floorf(point.y) + 0.5F - FIELD_HEIGHT / 2.0F);
    return across < 5 && up < 4 && across + up < 7;
}

float fort_random(fort *game) {
    game->seed = game->seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(game->seed >> 40U) / 16777216.0F;
}

bool fort_add(fort *game, unit_kind kind, actl_vec2 position) {
    for (unit *slot = game->units; slot < game->units + MAX_UNITS; slot++) {
        if (!slot->id) {
            *slot = (unit){.id = ++game->last_id,
                           .kind = kind,
                           .position = position,
                           .life = kinds[kind].life,
                           .flash_tick = -SIEGE_TICKS};
            return true;
        }
    }
    return false;
}

int fort_find(const fort *game, uint32_t id) {
    for (int i = 0; id && i < MAX_UNITS; i++) {
        if (game->units[i].id == id && game->units[i].life > 0) {
            return i;
        }
    }
    return -1;
}

static actl_vec2 middle_of(int x, int y) {
    return (actl_vec2){(float)x + 0.5F, (float)y + 0.5F};
}

static bool is_free(const fort *game, int x, int y) {
    for (const unit *other = game->units; other < game->units + MAX_UNITS; other++) {
        if (other->id && kinds[other->kind].speed == 0 &&
            distance(other->position, middle_of(x, y)) < 1) {
            return false;
        }
    }
    return in_fort(middle_of(x, y));
}

bool fort_can_build(const fort *game, unit_kind kind, int x, int y) {
    return game->outcome == UNDECIDED && kind < KEEP && game->coins >= kinds[kind].coins &&
           is_free(game, x, y);
}

bool fort_build(fort *game, unit_kind kind, int x, int y) {
    if (!fort_can_build(game, kind, x, y) || !fort_add(game, kind, middle_of(x, y))) {
        return false;
    }
    game->coins -= kinds[kind].coins;
    return true;
}

void fort_start(fort *game, actl_brain *const brains[KINDS], uint64_t seed) {
    *game = (fort){.brains = brains, .seed = seed, .coins = FIRST_COINS};
    fort_add(game, KEEP, (actl_vec2){FIELD_WIDTH / 2.0F, FIELD_HEIGHT / 2.0F});
    game->keep = game->last_id;
}

/// Each wave is larger than the last, and comes from beyond one edge of the field.
static void send_wave(fort *game, int wave) {
    const int edge = (int)(fort_random(game) * 4);
    for (int i = 0; i < 3 + wave; i++) {
        const float along = 0.15F + 0.7F * fort_random(game);
        const float beyond = 1 + 2 * fort_random(game);
        const actl_vec2 places[] = {{-beyond, along * FIELD_HEIGHT},
                                    {FIELD_WIDTH + beyond, along * FIELD_HEIGHT},
                                    {along * FIELD_WIDTH, -beyond},
                                    {along * FIELD_WIDTH, FIELD_HEIGHT + beyond}};
        fort_add(game, i % 4 == 3 ? GRENADIER : GUNNER, places[edge]);
    }
}

void fort_step(fort *game) {
    if (game->outcome != UNDECIDED) {
        return;
    }
    if (game->tick % WAVE_TICKS == 0) {
        send_wave(game, game->tick / WAVE_TICKS);
    }
    for (unit *self = game->units; self < game->units + MAX_UNITS; self++) {
        if (self->id) {
            actl_agent_step(game->brains[self->kind], &self->agent, &(turn){game, self});
        }
    }
    game->tick++;
    if (fort_find(game, game->keep) < 0) {
        game->outcome = LOST;
    } else if (game->tick == SIEGE_TICKS) {
        game->outcome = WON;
    }
}

void build_well(fort *game) {
    static const struct {
        unit_kind kind;
        int x, y;
    } plan[] = {{RIFLE, 14, 10},  {RIFLE, 17, 11}, {RIFLE, 15, 12},   {RIFLE, 16, 9},
                {MORTAR, 13, 12}, {MORTAR, 18, 9}, {WORKSHOP, 14, 8}, {MORTAR, 18, 13},
                {RIFLE, 12, 10},  {RIFLE, 19, 11}, {MORTAR, 16, 14},  {MORTAR, 16, 7},
                {RIFLE, 14, 14},  {RIFLE, 12, 8},  {RIFLE, 20, 12},   {RIFLE, 11, 12},
                {RIFLE, 20, 9},   {MORTAR, 17, 8}, {MORTAR, 13, 9},   {MORTAR, 16, 12}};
    for (size_t i = 0; i < sizeof plan / sizeof plan[0]; i++) {
        if (is_free(game, plan[i].x, plan[i].y)) {
            fort_build(game, plan[i].kind, plan[i].x, plan[i].y);
            return;
        }
    }
}

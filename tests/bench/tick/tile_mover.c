// What a programmer writes for a game of whole tiles: a switch for the controller, and a box that
// moves along x, then along y, looking only at the tiles that its leading edge enters. It has no
// slopes, platforms or sensors, and is right only below a tile a tick.
#include "workload.h"

enum { ROWS = CORRIDORS * CORRIDOR_ROWS + 1, COYOTE_TICKS = 6, BUFFER_TICKS = 6 };

static const float SECONDS = 1.0F / 60;
static const float HALF_WIDTH = 0.3F, HEIGHT = 1, SKIN = 0.002F;
static const float RUN_SPEED = 6, GRAVITY = 30, JUMP_SPEED = 12, MAX_FALL = 30;

typedef enum action { IDLE, RUN, RISE, FALL, JUMP } action;

typedef struct character {
    float x, y, vx, vy;
    int8_t heading, on_wall;
    bool on_ground;
    uint8_t action, coyote, buffer;
} character;

typedef struct game {
    bool tiles[ROWS][COLUMNS];
    character characters[CHARACTERS];
} game;

static void decide(character *c, bool jump) {
    c->coyote = c->on_ground ? COYOTE_TICKS + 1 : (uint8_t)(c->coyote - (c->coyote > 0));
    c->buffer = jump ? BUFFER_TICKS + 1 : (uint8_t)(c->buffer - (c->buffer > 0));
    if (c->buffer && c->coyote) {
        c->action = JUMP;
    } else if (c->on_ground) {
        c->action = c->heading ? RUN : IDLE;
    } else {
        c->action = c->vy > 0 ? RISE : FALL;
    }
    const float vy = c->vy - GRAVITY * SECONDS;
    c->vy = vy > -MAX_FALL ? vy : -MAX_FALL;
    c->vx = RUN_SPEED * (float)c->heading;
    if (c->action == JUMP) {
        c->vy = JUMP_SPEED;
        c->coyote = c->buffer = 0;
    }
}

// The body is at most a tile in size, so an edge spans at most two.
static void move(const game *g, character *c) {
    const bool right = c->vx > 0;
    c->x += c->vx * SECONDS;
    const int column = (int)(c->x + (right ? HALF_WIDTH : -HALF_WIDTH));
    c->on_wall = 0;
    if (g->tiles[(int)(c->y + SKIN)][column] || g->tiles[(int)(c->y + HEIGHT - SKIN)][column]) {
        c->x = right ? (float)column - HALF_WIDTH : (float)(column + 1) + HALF_WIDTH;
        c->on_wall = right ? 1 : -1;
        c->vx = 0;
    }
    const bool up = c->vy > 0;
    c->y += c->vy * SECONDS;
    const int row = (int)(c->y + (up ? HEIGHT : 0));
    c->on_ground = false;
    if (g->tiles[row][(int)(c->x - HALF_WIDTH + SKIN)] ||
        g->tiles[row][(int)(c->x + HALF_WIDTH - SKIN)]) {
        c->y = up ? (float)row - HEIGHT : (float)(row + 1);
        c->on_ground = !up;
        c->vy = 0;
    }
}

static void reset(void *user) {
    game *g = user;
    for (int i = 0; i < CHARACTERS; i++) {
        const actl_vec2 feet = start_of(i, CHARACTERS, CORRIDORS);
        g->characters[i] = (character){
            .x = feet.x, .y = feet.y, .heading = (int8_t)first_heading(i), .on_ground = true};
    }
}

static uint64_t run(void *user) {
    game *g = user;
    uint32_t jumps = 0;
    uint32_t turns = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < CHARACTERS; i++) {
            character *c = &g->characters[i];
            if (c->on_wall == c->heading) {
                c->heading = (int8_t)-c->heading;
                turns++;
            }
            const bool jump = is_due_to_jump(tick, i) && c->on_ground;
            jumps += jump;
            decide(c, jump);
            move(g, c);
        }
    }
    return tally(jumps, turns);
}

bench_side tile_movers(void) {
    static game g;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            g.tiles[row][column] = is_solid_tile(column, row);
        }
    }
    return (bench_side){reset, run, &g, (double)CHARACTERS * TICKS};
}

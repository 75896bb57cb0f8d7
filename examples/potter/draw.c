#include "draw.h"
#include "potter.h"

#include <actionctl/moves.h>
#include <actionctl/stage_combat.h>
#include <actionctl/system.h>
#include <string.h>

// Cells of sprites.png, counted along its rows.
enum { SHEET_COLUMNS = 8, COIN = 2, HEART = 8, EMPTY_HEART = 9, EMBER = 10, TICKS_PER_CELL = 8 };

// The first row that fits an actor gives its run of cells. NULL fits anything.
static const struct animation {
    const char *actor, *action, *phase, *fact;
    int first, count;
} animations[] = {
    {"pot", "thrown", NULL, NULL, 11, 2},    {"pot", NULL, NULL, NULL, 11, 1},
    {"kiln", "burn", "glow", NULL, 14, 1},   {"kiln", "burn", "spit", NULL, 15, 1},
    {"kiln", NULL, NULL, NULL, 13, 1},       {NULL, "lift", "stoop", NULL, 23, 1},
    {NULL, "throw", "release", NULL, 24, 1}, {NULL, "put_down", NULL, NULL, 23, 1},
    {NULL, "hurt", NULL, NULL, 22, 1},       {NULL, "dead", NULL, NULL, 22, 1},
    {NULL, "run", NULL, "carrying", 26, 2},  {NULL, NULL, NULL, "carrying", 25, 1},
    {NULL, "shield", NULL, NULL, 28, 2},     {NULL, "run", NULL, NULL, 18, 2},
    {NULL, "rise", NULL, NULL, 20, 1},       {NULL, "fall", NULL, NULL, 21, 1},
    {NULL, NULL, NULL, NULL, 16, 1},
};

static bool fits(const char *wanted, const char *name) {
    return wanted == NULL || (name != NULL && strcmp(wanted, name) == 0);
}

static int cell_of(const actl_actor_info *actor, const actl_active *now) {
    for (const struct animation *row = animations;; row++) {
        if (fits(row->actor, actor->name) && fits(row->action, now->name) &&
            fits(row->phase, now->phase_name) &&
            (row->fact == NULL || actl_get_fact(actor->moveset, actor->controller,
                                                actl_find_fact(actor->moveset, row->fact)))) {
            return row->first + now->frame / TICKS_PER_CELL % row->count;
        }
    }
}

// Metres have y up, and pixels have y down.
static SDL_FRect on_screen(actl_vec2 top_left, actl_vec2 bottom_right) {
    return (SDL_FRect){top_left.x * TILE_PIXELS, (ROOM_HEIGHT - top_left.y) * TILE_PIXELS,
                       (bottom_right.x - top_left.x) * TILE_PIXELS,
                       (top_left.y - bottom_right.y) * TILE_PIXELS};
}

static void draw_tile(const actl_level_tile *tile, void *user) {
    const canvas *to = user;
    const SDL_Rect from = {tile->x, tile->y, tile->width, tile->height};
    const SDL_FRect place = on_screen(tile->corners[0], tile->corners[2]);
    SDL_RenderCopyF(to->renderer, to->sheet, &from, &place);
}

// Draws a cell with the middle of its bottom at x, y.
static void draw_cell(const canvas *to, int cell, float x, float y, int facing) {
    const SDL_Rect from = {cell % SHEET_COLUMNS * TILE_PIXELS, cell / SHEET_COLUMNS * TILE_PIXELS,
                           TILE_PIXELS, TILE_PIXELS};
    const SDL_FRect place = on_screen((actl_vec2){x - 0.5F, y + 1}, (actl_vec2){x + 0.5F, y});
    SDL_RenderCopyExF(to->renderer, to->sheet, &from, &place, 0, NULL,
                      facing < 0 ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

// Hearts and coins along the top, and each ware's price as a stack of coins above it.
static void draw_counts(const canvas *to, const actl_stage *stage) {
    const actl_actor player = actl_stage_find(stage, "player");
    const potter_shopper *shopper = actl_stage_actor_state(stage, POTTER_SYSTEM, player);
    actl_combat_info combat = {0};
    actl_stage_combat_info(stage, player, &combat);
    for (int i = 0; i < (int)combat.max_health; i++) {
        draw_cell(to, i < (int)combat.health ? HEART : EMPTY_HEART, 1 + (float)i, 11, 1);
    }
    for (int i = 0; i < shopper->coins; i++) {
        draw_cell(to, COIN, ROOM_WIDTH - 1 - (float)i, 11, 1);
    }
    actl_object_state state;
    for (size_t index = 0; actl_stage_object(stage, index, &state) == ACTL_OK; index++) {
        const actl_level_object *ware = actl_stage_object_at(stage, index);
        for (int i = 0; state.enabled && i < actl_level_number(ware->properties, "price", 0); i++) {
            draw_cell(to, COIN, ware->position.x, ware->max.y + 0.7F * (float)i, 1);
        }
    }
}

void potter_draw(canvas *to, const actl_stage *stage, float fraction) {
    const uint32_t sky = actl_level_get_info(actl_stage_level(stage))->background;
    SDL_SetRenderDrawColor(to->renderer, (Uint8)(sky >> 16), (Uint8)(sky >> 8), (Uint8)sky, 255);
    SDL_RenderClear(to->renderer);
    actl_stage_visit_tiles(stage, (actl_vec2){0, 0}, (actl_vec2){ROOM_WIDTH, ROOM_HEIGHT}, fraction,
                           draw_tile, to);
    for (actl_actor id = actl_stage_next(stage, 0); id != 0; id = actl_stage_next(stage, id)) {
        actl_actor_info actor;
        actl_stage_actor(stage, id, &actor);
        const actl_active now = actl_get_active(actor.moveset, actor.controller, 0);
        const actl_vec2 feet = actl_stage_draw_position(stage, id, fraction);
        draw_cell(to, cell_of(&actor, &now), feet.x, feet.y, now.facing);
    }
    for (size_t i = 0; actl_stage_projectile_at(stage, i) != NULL; i++) {
        const actl_vec2 middle = actl_stage_projectile_at(stage, i)->position;
        draw_cell(to, EMBER, middle.x, middle.y - 0.5F, 1);
    }
    draw_counts(to, stage);
}

// The game's picture. Drawing only reads the stage.
#ifndef POTTER_DRAW_H
#define POTTER_DRAW_H

#include <SDL.h>
#include <actionctl/stage.h>

enum { TILE_PIXELS = 16, ROOM_WIDTH = 20, ROOM_HEIGHT = 12 };

typedef struct canvas {
    SDL_Renderer *renderer;
    SDL_Texture *sheet;
} canvas;

/// Draws the room that play is in, `fraction` of the way from the last tick but one to the last.
void potter_draw(canvas *to, const actl_stage *stage, float fraction);

#endif

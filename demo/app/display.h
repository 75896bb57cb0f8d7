// Where the picture goes: a window, or for a screenshot, memory.
#ifndef DEMO_DISPLAY_H
#define DEMO_DISPLAY_H

#include "app/options.h"
#include "paint/text.h"

typedef struct display {
    SDL_Window *window;   ///< NULL for a screenshot.
    SDL_Surface *surface; ///< NULL for a window.
    SDL_Renderer *renderer;
    fonts *fonts;
    canvas canvas;
} display;

/// Says why on stderr if it fails. Close it either way.
bool display_open(display *display, const options *options);
void display_close(display *display);

/// Writes what has been drawn as a PNG file.
bool display_write(display *display, const char *path);

void display_toggle_fullscreen(display *display);

#endif

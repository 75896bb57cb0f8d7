#include "app/display.h"

#include <SDL_image.h>
#include <stdio.h>
#include <string.h>

// The software renderer has no smooth edges, so a screenshot is drawn larger and then averaged.
enum { OVERSAMPLING = 2 };

static bool has_display(void) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    // SDL falls back on drivers that show nothing. They count only if the user asked for them.
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *wanted = SDL_getenv("SDL_VIDEODRIVER");
    return (wanted && *wanted) ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

static void open_window(display *display, const options *options) {
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        fprintf(stderr, "actionctl-demo: warning: gamepads are off: %s\n", SDL_GetError());
    }
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "0");
    display->window = SDL_CreateWindow("actionctl demo", SDL_WINDOWPOS_CENTERED,
                                       SDL_WINDOWPOS_CENTERED, options->width, options->height,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (display->window) {
        SDL_SetWindowMinimumSize(display->window, 160, 160);
        SDL_StopTextInput();
        display->renderer = SDL_CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
    }
}

static void open_memory(display *display, const options *options) {
    display->surface =
        SDL_CreateRGBSurfaceWithFormat(0, options->width * OVERSAMPLING,
                                       options->height * OVERSAMPLING, 32, SDL_PIXELFORMAT_RGB888);
    display->renderer = display->surface ? SDL_CreateSoftwareRenderer(display->surface) : NULL;
}

bool display_open(display *display, const options *options) {
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (options->screenshot) {
        open_memory(display, options);
    } else if (has_display()) {
        open_window(display, options);
    } else {
        fputs(
            "actionctl-demo: error: there is no display to open a window on.\n"
            "'actionctl sim LEVEL' plays without one, and --screenshot FILE.png draws a picture.\n",
            stderr);
        return false;
    }
    if (!display->renderer) {
        fprintf(stderr, "actionctl-demo: error: cannot draw: %s\n", SDL_GetError());
        return false;
    }
    display->fonts = fonts_open(options->font);
    if (!display->fonts && options->font) {
        fprintf(stderr, "%s: error: %s\n", options->font, SDL_GetError());
        return false;
    }
    if (!display->fonts) {
        fprintf(stderr,
                "actionctl-demo: warning: there will be no text, as %s. Install DejaVu (Debian: "
                "fonts-dejavu-core), or give --font FILE.\n",
                SDL_GetError());
    }
    return true;
}

void display_close(display *display) {
    fonts_close(display->fonts);
    if (display->renderer) {
        SDL_DestroyRenderer(display->renderer);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
    SDL_FreeSurface(display->surface);
    IMG_Quit();
    SDL_Quit();
}

static bool write_png(SDL_Surface *picture, const char *path) {
    // No PNG is larger than its pixels with a quarter on top.
    const size_t capacity = (size_t)picture->w * (size_t)picture->h * 5;
    void *bytes = SDL_malloc(capacity);
    SDL_RWops *png = bytes ? SDL_RWFromMem(bytes, (int)capacity) : NULL;
    bool written = png && IMG_SavePNG_RW(picture, png, 0) == 0;
    actl_error error;
    if (written && actl_file_replace(path, bytes, (size_t)SDL_RWtell(png), &error) != ACTL_OK) {
        SDL_SetError("%s", error.message);
        written = false;
    }
    if (png) {
        SDL_RWclose(png);
    }
    SDL_free(bytes);
    return written;
}

bool display_write(display *display, const char *path) {
    SDL_RenderFlush(display->renderer);
    SDL_Surface *large = display->surface;
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(
        0, large->w / OVERSAMPLING, large->h / OVERSAMPLING, 32, large->format->format);
    const bool written = picture && SDL_SoftStretchLinear(large, NULL, picture, NULL) == 0 &&
                         write_png(picture, path);
    if (!written) {
        fprintf(stderr, "%s: error: %s\n", path, SDL_GetError());
    }
    SDL_FreeSurface(picture);
    return written;
}

void display_toggle_fullscreen(display *display) {
    if (display->window) {
        const bool full = SDL_GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN;
        SDL_SetWindowFullscreen(display->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
}

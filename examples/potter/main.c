// The window and the keys. actl_sim reads the command line, so `--input FILE` plays a file.
#include "draw.h"
#include "potter.h"

#include <SDL_image.h>
#include <actionctl/sim.h>
#include <actionctl/system.h>
#include <stdio.h>
#include <stdlib.h>

static const char title[] = "Potter: arrows walk, Z jumps, X lifts and throws, down and X put "
                            "down, C shields, up buys";

static const actl_button buttons[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_LEFT] = ACTL_BUTTON_LEFT, [SDL_SCANCODE_RIGHT] = ACTL_BUTTON_RIGHT,
    [SDL_SCANCODE_UP] = ACTL_BUTTON_UP,     [SDL_SCANCODE_DOWN] = ACTL_BUTTON_DOWN,
    [SDL_SCANCODE_Z] = ACTL_BUTTON_JUMP,    [SDL_SCANCODE_X] = ACTL_BUTTON_GRAB,
    [SDL_SCANCODE_C] = ACTL_BUTTON_SPECIAL,
};

static void report(const actl_error *error, void *user) {
    (void)user;
    char text[2048];
    actl_error_format(error, text, sizeof text);
    fprintf(stderr, "%s\n", text);
}

// Returns false when the window is closed. The pad keeps a tap that falls between two ticks.
static bool read_keys(actl_pad *pad) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && !event.key.repeat) {
            actl_pad_button(pad, buttons[event.key.keysym.scancode], event.type == SDL_KEYDOWN);
        }
    }
    return true;
}

static bool play(actl_sim *sim, SDL_Window *window, canvas *to) {
    actl_stage *stage = actl_sim_stage(sim);
    const potter_world *world = actl_stage_state(stage, POTTER_SYSTEM);
    actl_pad pad = {0};
    actl_clock clock = {0};
    for (Uint64 before = SDL_GetTicks64(); read_keys(&pad); SDL_Delay(1)) {
        const Uint64 now = SDL_GetTicks64();
        for (int32_t n = actl_clock_advance(&clock, (double)(now - before) / 1000); n > 0; n--) {
            const actl_intent intent = actl_pad_take(&pad);
            if (actl_sim_flag(sim, "--input") == NULL) {
                actl_stage_set_intent(stage, actl_stage_find(stage, "player"), &intent);
            }
            actl_error error;
            if (actl_sim_step(sim, &error) != ACTL_OK) {
                report(&error, NULL);
                return false;
            }
        }
        before = now;
        SDL_SetWindowTitle(window, world->won ? "Potter: you have won!" : title);
        potter_draw(to, stage, (float)clock.fraction);
        SDL_RenderPresent(to->renderer);
    }
    return true;
}

static bool play_in_window(actl_sim *sim) {
    const int width = ROOM_WIDTH * TILE_PIXELS;
    const int height = ROOM_HEIGHT * TILE_PIXELS;
    SDL_Window *window = NULL;
    canvas to = {0};
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(3 * width, 3 * height, 0, &window, &to.renderer) == 0) {
        SDL_RenderSetLogicalSize(to.renderer, width, height);
        to.sheet = IMG_LoadTexture(to.renderer, POTTER_DATA "sprites.png");
    }
    if (to.sheet == NULL) {
        fprintf(stderr, "potter: %s\n", SDL_GetError());
    }
    const bool good = to.sheet != NULL && play(sim, window, &to);
    SDL_Quit();
    return good;
}

int main(int argc, char **argv) {
    actl_stage_desc game = {.report = report};
    potter_describe(&game);
    const actl_sim_desc desc = {.arguments = (const char *const *)argv + 1,
                                .argument_count = (size_t)argc - 1,
                                .default_level = POTTER_DATA "potter.world",
                                .stage = &game};
    actl_error error;
    actl_sim *sim = actl_sim_create(&desc, &error);
    if (sim == NULL) {
        report(&error, NULL);
    }
    const bool good = sim != NULL && actl_sim_open(sim, NULL) == ACTL_OK && play_in_window(sim);
    actl_sim_destroy(sim);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

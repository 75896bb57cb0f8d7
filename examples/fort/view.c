// The fort in a window. Keys 1 to 4 or the bar choose what to build, a click builds it, A lets the
// computer play, and R starts again.
#include "fort.h"

#include <SDL.h>
#include <actionctl/input.h>

enum { CELL_PIXELS = 30, BAR_CELLS = 2, FLASH_TICKS = 8, BUTTON_CELLS = 2, CHOICES = KEEP };

static const uint32_t colours[KINDS] = {0x5fb3f9, 0xa48cf2, 0xf2c14e, 0x7ee2a8,
                                        0xf4f1e8, 0xef6f5e, 0xf29544};

typedef struct view {
    SDL_Window *window;
    SDL_Renderer *renderer;
    unit_kind choice;
    int x, y; ///< The cell under the pointer.
    bool automatic;
} view;

static void set_colour(const view *screen, uint32_t rgb, uint8_t alpha) {
    SDL_SetRenderDrawColor(screen->renderer, (uint8_t)(rgb >> 16U), (uint8_t)(rgb >> 8U),
                           (uint8_t)rgb, alpha);
}

static void fill(const view *screen, float x, float y, float width, float height) {
    SDL_RenderFillRectF(screen->renderer, &(SDL_FRect){x * CELL_PIXELS, y * CELL_PIXELS,
                                                       width * CELL_PIXELS, height * CELL_PIXELS});
}

static void draw_line(const view *screen, actl_vec2 from, actl_vec2 to) {
    SDL_RenderDrawLineF(screen->renderer, from.x * CELL_PIXELS, from.y * CELL_PIXELS,
                        to.x * CELL_PIXELS, to.y * CELL_PIXELS);
}

static void draw_disc(const view *screen, actl_vec2 middle, float radius) {
    const int rows = (int)(radius * CELL_PIXELS);
    const float top = SDL_floorf(middle.y * CELL_PIXELS);
    for (int row = -rows; row <= rows; row++) {
        const float half = SDL_sqrtf((float)(rows * rows - row * row));
        SDL_RenderFillRectF(screen->renderer, &(SDL_FRect){middle.x * CELL_PIXELS - half,
                                                           top + (float)row, 2 * half, 1});
    }
}

static float half_size(unit_kind kind) {
    return kind == KEEP ? 0.8F : 0.4F;
}

/// Towers are squares, and robots are discs.
static void draw_shape(const view *screen, unit_kind kind, actl_vec2 at, uint8_t alpha) {
    const float half = half_size(kind);
    set_colour(screen, colours[kind], alpha);
    if (kinds[kind].speed > 0) {
        draw_disc(screen, at, kind == GRENADIER ? 0.42F : 0.3F);
    } else {
        fill(screen, at.x - half, at.y - half, 2 * half, 2 * half);
    }
}

static void draw_unit(const view *screen, const fort *game, const unit *one) {
    const kind_info *kind = &kinds[one->kind];
    draw_shape(screen, one->kind, one->position, one->life > 0 ? 255 : 60);
    if (one->life > 0 && one->life < kind->life) {
        const float half = half_size(one->kind);
        set_colour(screen, 0x7ee2a8, 255);
        fill(screen, one->position.x - half, one->position.y - half - 0.2F,
             2 * half * one->life / kind->life, 0.1F);
    }
    const int target = fort_find(game, one->target);
    if (one->mending && target >= 0) {
        set_colour(screen, colours[one->kind], 255);
        draw_line(screen, one->position, game->units[target].position);
    }
    if (game->tick - one->flash_tick < FLASH_TICKS) {
        set_colour(screen, colours[one->kind], 200);
        draw_line(screen, one->position, one->flash_at);
        set_colour(screen, colours[one->kind], 70);
        draw_disc(screen, one->flash_at, one->life > 0 ? kind->splash : 0.8F);
    }
}

static void draw_bar(const view *screen, const fort *game) {
    static const struct {
        uint32_t colour;
        const char *hint;
    } outcomes[] = {
        [UNDECIDED] = {0x14171f, "click to build, 1-4 to choose"},
        [WON] = {0x1f6b45, "you held! R plays again"},
        [LOST] = {0x7a2a24, "the keep fell. R plays again"},
    };
    set_colour(screen, outcomes[game->outcome].colour, 255);
    fill(screen, 0, FIELD_HEIGHT, FIELD_WIDTH, BAR_CELLS);
    set_colour(screen, 0xffffff, 50);
    fill(screen, (float)(screen->choice * BUTTON_CELLS), FIELD_HEIGHT, BUTTON_CELLS, BAR_CELLS);
    for (unit_kind kind = 0; kind < (unit_kind)CHOICES; kind++) {
        const actl_vec2 at = {((float)kind + 0.5F) * BUTTON_CELLS, FIELD_HEIGHT + 1};
        draw_shape(screen, kind, at, game->coins >= kinds[kind].coins ? 255 : 70);
    }
    const float left = CHOICES * BUTTON_CELLS + 1;
    const float width = FIELD_WIDTH - left - 1;
    set_colour(screen, 0xf2c14e, 255);
    for (int coin = 0; coin < game->coins / 10 && (float)coin < 2 * width; coin++) {
        draw_disc(screen, (actl_vec2){left + 0.2F + 0.5F * (float)coin, FIELD_HEIGHT + 0.6F}, 0.2F);
    }
    set_colour(screen, 0xf4f1e8, 255);
    fill(screen, left, FIELD_HEIGHT + 1.2F, width * (1 - (float)game->tick / SIEGE_TICKS), 0.3F);

    char title[200];
    (void)SDL_snprintf(title, sizeof title, "Fort: %s | %d coins | %d s left | %s costs %d",
                       outcomes[game->outcome].hint, game->coins,
                       (SIEGE_TICKS - game->tick) / TICKS_PER_SECOND, kinds[screen->choice].name,
                       kinds[screen->choice].coins);
    if (SDL_strcmp(title, SDL_GetWindowTitle(screen->window)) != 0) {
        SDL_SetWindowTitle(screen->window, title);
    }
}

static void draw(const view *screen, const fort *game) {
    set_colour(screen, 0x222b27, 255);
    SDL_RenderClear(screen->renderer);
    set_colour(screen, 0x454d5c, 255);
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            if (in_fort((actl_vec2){(float)x, (float)y})) {
                fill(screen, (float)x + 0.03F, (float)y + 0.03F, 0.94F, 0.94F);
            }
        }
    }
    if (fort_can_build(game, screen->choice, screen->x, screen->y)) {
        const actl_vec2 at = {(float)screen->x + 0.5F, (float)screen->y + 0.5F};
        draw_shape(screen, screen->choice, at, 110);
        set_colour(screen, colours[screen->choice], 18);
        draw_disc(screen, at, kinds[screen->choice].range);
    }
    for (const unit *one = game->units; one < game->units + MAX_UNITS; one++) {
        if (one->id) {
            draw_unit(screen, game, one);
        }
    }
    draw_bar(screen, game);
    SDL_RenderPresent(screen->renderer);
}

static void handle(view *screen, fort *game, const SDL_Event *event) {
    const SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (event->type == SDL_MOUSEMOTION) {
        screen->x = event->motion.x / CELL_PIXELS;
        screen->y = event->motion.y / CELL_PIXELS;
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        const int x = event->button.x / CELL_PIXELS;
        const int y = event->button.y / CELL_PIXELS;
        if (y >= FIELD_HEIGHT && x >= 0 && x < CHOICES * BUTTON_CELLS) {
            screen->choice = (unit_kind)(x / BUTTON_CELLS);
        }
        fort_build(game, screen->choice, x, y);
    } else if (key >= SDLK_1 && key < SDLK_1 + CHOICES) {
        screen->choice = (unit_kind)(key - SDLK_1);
    } else if (key == SDLK_a) {
        screen->automatic = !screen->automatic;
    } else if (key == SDLK_r) {
        fort_start(game, game->brains, game->seed);
    }
}

static void run(view *screen, actl_brain *const brains[KINDS]) {
    static fort game;
    fort_start(&game, brains, SDL_GetPerformanceCounter());
    actl_clock clock = {.tick_rate = TICKS_PER_SECOND};
    for (uint32_t last = SDL_GetTicks();;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
                return;
            }
            handle(screen, &game, &event);
        }
        const uint32_t now = SDL_GetTicks();
        for (int32_t due = actl_clock_advance(&clock, (now - last) / 1000.0); due > 0; due--) {
            if (screen->automatic) {
                build_well(&game);
            }
            fort_step(&game);
        }
        last = now;
        draw(screen, &game);
        SDL_Delay(4);
    }
}

int main(int argc, char **argv) {
    actl_brain *brains[KINDS];
    view screen = {0};
    const int width = FIELD_WIDTH * CELL_PIXELS;
    const int height = (FIELD_HEIGHT + BAR_CELLS) * CELL_PIXELS;
    bool ready = load_brains(argc > 1 ? argv[1] : FORT_BRAINS, brains);
    if (ready && (SDL_Init(SDL_INIT_VIDEO) != 0 ||
                  SDL_CreateWindowAndRenderer(width, height, SDL_WINDOW_RESIZABLE, &screen.window,
                                              &screen.renderer) != 0)) {
        SDL_Log("cannot open a window: %s", SDL_GetError());
        ready = false;
    }
    if (ready) {
        SDL_RenderSetLogicalSize(screen.renderer, width, height);
        SDL_SetRenderDrawBlendMode(screen.renderer, SDL_BLENDMODE_BLEND);
        run(&screen, brains);
        SDL_DestroyRenderer(screen.renderer);
        SDL_DestroyWindow(screen.window);
    }
    SDL_Quit();
    destroy_brains(brains);
    return ready ? 0 : 1;
}

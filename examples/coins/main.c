// The window. The arrows run, Space jumps, G leaps, F5 saves and F9 loads.
#include "rules.h"

#include <SDL.h>
#include <actionctl/save.h>

static void report(const actl_error *error, void *user) {
    (void)user;
    char text[2048];
    actl_error_format(error, text, sizeof text);
    SDL_Log("%s", text);
}

static void save_or_load(actl_stage *stage, SDL_Scancode key) {
    actl_error error;
    if (key == SDL_SCANCODE_F5 && actl_stage_save_file(stage, "coins.save", &error) != ACTL_OK) {
        report(&error, NULL);
    }
    if (key == SDL_SCANCODE_F9 && actl_stage_load_file(stage, "coins.save", &error) != ACTL_OK) {
        report(&error, NULL);
    }
}

static bool read_keys(actl_stage *stage, actl_pad *pad) {
    static const actl_button buttons[SDL_NUM_SCANCODES] = {[SDL_SCANCODE_LEFT] = ACTL_BUTTON_LEFT,
                                                           [SDL_SCANCODE_RIGHT] = ACTL_BUTTON_RIGHT,
                                                           [SDL_SCANCODE_SPACE] = ACTL_BUTTON_JUMP,
                                                           [SDL_SCANCODE_G] = ACTL_BUTTON_SPECIAL};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const bool down = event.type == SDL_KEYDOWN;
        if (event.type == SDL_QUIT) {
            return false;
        }
        if ((down || event.type == SDL_KEYUP) && !event.key.repeat) {
            actl_pad_button(pad, buttons[event.key.keysym.scancode], down);
            if (down) {
                save_or_load(stage, event.key.keysym.scancode);
            }
        }
    }
    return true;
}

static void draw_box(SDL_Renderer *renderer, actl_vec2 feet, actl_vec2 size) {
    const actl_vec2 at = actl_to_pixels((actl_vec2){feet.x - size.x / 2, feet.y + size.y}, 40, 12);
    SDL_RenderDrawRectF(renderer, &(SDL_FRect){at.x, at.y, size.x * 40, size.y * 40});
}

static void draw(SDL_Renderer *renderer, const actl_stage *stage, float fraction) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
    actl_object_state state;
    for (size_t i = 0; actl_stage_object(stage, i, &state) == ACTL_OK; i++) {
        const actl_level_object *object = actl_stage_object_at(stage, i);
        const actl_vec2 size = {object->max.x - object->min.x, object->max.y - object->min.y};
        if (state.enabled) {
            draw_box(renderer, object->position, size);
        }
    }
    for (actl_actor id = actl_stage_next(stage, 0); id != 0; id = actl_stage_next(stage, id)) {
        actl_actor_info actor;
        actl_stage_actor(stage, id, &actor);
        draw_box(renderer, actl_stage_draw_position(stage, id, fraction), actor.body.size);
    }
    SDL_RenderPresent(renderer);
}

static bool play(actl_stage *stage) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_CreateWindowAndRenderer(800, 480, 0, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return false;
    }
    actl_pad pad = {0};
    actl_clock clock = {0};
    for (Uint32 last = SDL_GetTicks(); read_keys(stage, &pad); SDL_Delay(4)) {
        const Uint32 now = SDL_GetTicks();
        for (int ticks = actl_clock_advance(&clock, (now - last) / 1000.0); ticks > 0; ticks--) {
            const actl_intent intent = actl_pad_take(&pad);
            actl_stage_set_intent(stage, actl_stage_find(stage, "player"), &intent);
            actl_stage_step(stage);
        }
        last = now;
        draw(renderer, stage, (float)clock.fraction);

        const purse *own = actl_stage_state(stage, "purse");
        char title[32];
        SDL_snprintf(title, sizeof title, "Coins: %d", (int)own->coins);
        SDL_SetWindowTitle(window, title);
    }
    return true;
}

int main(int argc, char **argv) {
    const char *map = argc > 1 ? argv[1] : "yard.tmx";
    actl_level *level = actl_level_load(&(actl_level_desc){.path = map, .report = report}, NULL);
    actl_stage_desc desc = {.level = level, .report = report};
    describe_game(&desc);
    actl_stage *stage = level != NULL ? actl_stage_create(&desc, NULL) : NULL;
    const bool played = stage != NULL && play(stage);
    actl_stage_destroy(stage);
    actl_level_destroy(level);
    SDL_Quit();
    return played ? 0 : 1;
}

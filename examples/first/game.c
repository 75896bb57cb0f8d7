// A running, jumping, attacking character with an action of our own, in SDL2 and Box2D.
// Arrows run, Space jumps, X attacks, and holding Z in the air hovers.
#include <SDL.h>
#include <actionctl/actionctl.h>
#include <actionctl/box2d.h>

static void hover(const actl_state *state, actl_output *out, actl_context *context) {
    out->velocity = (actl_vec2){actl_steer(state, 3, context->dt), 0};
    out->facing = (int8_t)(state->move_x ? state->move_x : state->facing);
}

static void add_box(b2WorldId world, b2Vec2 centre, float width, float height) {
    b2BodyDef body = b2DefaultBodyDef();
    body.position = centre;
    const b2ShapeDef shape = b2DefaultShapeDef();
    const b2Polygon box = b2MakeBox(width / 2, height / 2);
    b2CreatePolygonShape(b2CreateBody(world, &body), &shape, &box);
}

static void draw(SDL_Renderer *renderer, actl_vec2 centre, actl_vec2 size, Uint8 red, Uint8 blue) {
    const actl_vec2 corner = {centre.x - size.x / 2, centre.y + size.y / 2};
    const actl_vec2 at = actl_to_pixels(corner, 40, 12);
    SDL_SetRenderDrawColor(renderer, red, 110, blue, 255);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){at.x, at.y, size.x * 40, size.y * 40});
}

int main(void) {
    const b2WorldDef box2d_def = b2DefaultWorldDef();
    const b2WorldId box2d = b2CreateWorld(&box2d_def);
    add_box(box2d, (b2Vec2){10, 0.5F}, 200, 1);
    add_box(box2d, (b2Vec2){15, 2}, 4, 2);
    actl_world *world = actl_box2d_attach(&(actl_box2d_desc){.world = box2d}, NULL);

    const actl_action_desc action = {
        .name = "hover", .priority = 45, .when = "!on_ground && held(special)", .update = hover};
    actl_moveset *basic = actl_moveset_stock("basic", NULL, NULL);
    actl_error error;
    actl_moveset *moves = actl_moveset_create(
        &(actl_moveset_desc){.extends = basic, .actions = &action, .action_count = 1}, &error);
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (!moves || SDL_CreateWindowAndRenderer(800, 480, 0, &window, &renderer) != 0) {
        SDL_Log("%s", moves ? SDL_GetError() : error.message);
        return 1;
    }
    actl_controller *player = actl_controller_create(moves, NULL);
    actl_mover_desc box;
    actl_mover_desc_from(moves, &box);
    actl_mover mover = {0};
    actl_body body;
    actl_mover_place(&mover, world, &box, (actl_vec2){3, 1}, &body);

    const SDL_Keycode keys[] = {SDLK_LEFT, SDLK_RIGHT, SDLK_SPACE, SDLK_x, SDLK_z};
    const actl_button buttons[] = {ACTL_BUTTON_LEFT, ACTL_BUTTON_RIGHT, ACTL_BUTTON_JUMP,
                                   ACTL_BUTTON_ATTACK, ACTL_BUTTON_SPECIAL};
    actl_pad pad = {0};
    actl_clock clock = {0};
    actl_output out = {0};
    SDL_Event event = {0};
    for (Uint32 last = SDL_GetTicks(); event.type != SDL_QUIT; SDL_Delay(4)) {
        while (SDL_PollEvent(&event) && event.type != SDL_QUIT) {
            for (int i = 0; i < 5 && (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP); i++) {
                if (event.key.keysym.sym == keys[i] && !event.key.repeat) {
                    actl_pad_button(&pad, buttons[i], event.type == SDL_KEYDOWN);
                }
            }
        }
        const Uint32 now = SDL_GetTicks();
        for (int ticks = actl_clock_advance(&clock, (now - last) / 1000.0); ticks > 0; ticks--) {
            const actl_intent intent = actl_pad_take(&pad);
            actl_step(moves, player, &(actl_input){.intent = &intent, .body = &body}, &out, NULL);
            actl_world_step(world);
            b2World_Step(box2d, 1.0F / 60, 4);
            actl_move(&mover, world, &box, &out, &body, NULL);
        }
        last = now;

        const actl_vec2 feet = body.position;
        SDL_SetWindowTitle(window, actl_get_active(moves, player, 0).name);
        draw(renderer, (actl_vec2){10, 6}, (actl_vec2){20, 12}, 60, 160);
        draw(renderer, (actl_vec2){10, 0.5F}, (actl_vec2){20, 1}, 40, 40);
        draw(renderer, (actl_vec2){15, 2}, (actl_vec2){4, 2}, 40, 40);
        draw(renderer, (actl_vec2){feet.x, feet.y + body.size.y / 2}, body.size, 255, 40);
        for (const actl_hitbox *hit = out.hitboxes; hit < out.hitboxes + out.hitbox_count; hit++) {
            const actl_vec2 centre = {feet.x + hit->offset.x, feet.y + hit->offset.y};
            draw(renderer, centre, hit->size, 255, 255);
        }
        SDL_RenderPresent(renderer);
    }
    actl_controller_destroy(moves, player);
    actl_moveset_destroy(moves);
    actl_moveset_destroy(basic);
    actl_world_destroy(world);
    b2DestroyWorld(box2d);
    SDL_Quit();
}

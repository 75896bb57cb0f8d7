// The controller alone, in a game that keeps its own physics: pixels, y down, and a tile map.
// The character runs right, and jumps over whatever stops it.
#include <actionctl/actionctl.h>
#include <stdio.h>

enum { TILE = 16, ROWS = 5, HALF_WIDTH = 5, HEIGHT = 16 };

static const char *const map[ROWS] = {
    "#          #", //
    "#          #", //
    "#       ####", //
    "#   ##  ####", //
    "############",
};

static bool is_blocked(float x, float y) {
    for (int corner = 0; corner < 4; corner++) {
        int column = (int)(x + (float)(corner % 2 ? HALF_WIDTH : -HALF_WIDTH)) / TILE;
        int row = (int)(y - (float)(corner / 2 ? HEIGHT : 0)) / TILE;
        if (row >= 0 && map[row][column] == '#') {
            return true;
        }
    }
    return false;
}

// The game's own mover: one axis at a time, in small steps. Returns whether it was stopped.
static bool slide(actl_vec2 *feet, float dx, float dy) {
    for (int step = 0; step < 16; step++) {
        if (is_blocked(feet->x + dx / 16, feet->y + dy / 16)) {
            return true;
        }
        *feet = (actl_vec2){feet->x + dx / 16, feet->y + dy / 16};
    }
    return false;
}

int main(void) {
    actl_moveset *moves = actl_moveset_stock("basic", NULL, NULL);
    actl_controller *player = actl_controller_create(moves, NULL);
    actl_vec2 feet = {2 * TILE, 4 * TILE - 1};
    actl_body body = {0};
    for (int tick = 0; tick < 240; tick++) {
        if (body.on_wall && body.on_ground && body.position.x < 10) {
            actl_request(moves, player, actl_find_signal(moves, "jump"), 0);
        }
        actl_intent keys = {.held = ACTL_BUTTON_RIGHT};
        actl_output out;
        actl_step(moves, player, &(actl_input){.intent = &keys, .body = &body}, &out, NULL);

        actl_vec2 velocity = actl_to_pixels(out.velocity, TILE, 0);
        bool stopped_x = slide(&feet, velocity.x / 60, 0);
        bool stopped_y = slide(&feet, 0, velocity.y / 60);
        body = (actl_body){
            .position = actl_from_pixels(feet, TILE, ROWS),
            .velocity = {stopped_x ? 0 : out.velocity.x, stopped_y ? 0 : out.velocity.y},
            .on_ground = stopped_y && velocity.y > 0,
            .on_wall = (int8_t)(stopped_x ? out.facing : 0),
        };
    }
    printf("%s at (%.0f, %.0f) px\n", actl_get_active(moves, player, 0).name, feet.x, feet.y);
    actl_controller_destroy(moves, player);
    actl_moveset_destroy(moves);
    return body.on_ground && feet.x > 10 * TILE && feet.y < 2 * TILE ? 0 : 1;
}

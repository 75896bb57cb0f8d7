#include "scenery/indoors.h"

static const float BAY_METRES = 5.5f;

// Boards that lie across the part of a box that is in view, with staggered joints.
static void paint_boards(const scene *scene, bounds box, colour dark, colour light) {
    const vec2 board = {3, 0.5f};
    const bounds near = {
        {fmaxf(box.min.x, scene->view.min.x), fmaxf(box.min.y, scene->view.min.y)},
        {fminf(box.max.x, scene->view.max.x), fminf(box.max.y, scene->view.max.y)}};
    for (int32_t row = (int32_t)floorf(near.min.y / board.y); (float)row * board.y < near.max.y;
         row++) {
        const float shift = board.x * noise(row, 9);
        for (int32_t column = (int32_t)floorf((near.min.x - shift) / board.x);
             (float)column * board.x + shift < near.max.x; column++) {
            const vec2 corner = {(float)column * board.x + shift, (float)row * board.y};
            const bounds face = {
                {fmaxf(corner.x, box.min.x), fmaxf(corner.y, box.min.y)},
                {fminf(corner.x + board.x, box.max.x), fminf(corner.y + board.y, box.max.y)}};
            const colour shade = mixed(dark, light, noise(column, row));
            paint_gradient(scene->canvas, face, mixed(shade, INK, 0.12f), shade);
        }
    }
}

static void paint_window(canvas *canvas, vec2 centre) {
    const bounds pane = box_at(centre.x - 0.7f, centre.y - 0.8f, 1.4f, 1.6f);
    paint_glow(canvas, centre, 3, faded(0xe8708cFF, 0.25f));
    paint_gradient(canvas, pane, 0xe8808cFF, 0x5a3c8cFF);
    paint_line(canvas, moved(centre, 0, -0.8f), moved(centre, 0, 0.8f), 0.07f, WOOD_DARK);
    paint_line(canvas, moved(centre, -0.7f, 0), moved(centre, 0.7f, 0), 0.07f, WOOD_DARK);
    paint_frame(canvas, pane, 0.14f, WOOD_DARK);
}

static void paint_lamp(const scene *scene, vec2 hook) {
    const vec2 bulb = moved(hook, 0.08f * sinf(scene->seconds * 1.4f + hook.x), -1.6f);
    paint_glow(scene->canvas, bulb, 5, faded(0xffb060FF, 0.35f));
    paint_line(scene->canvas, hook, bulb, 0.03f, INK);
    paint_circle(scene->canvas, bulb, 0.16f, 0xffe9a0FF);
    paint_triangle(scene->canvas, moved(bulb, -0.42f, 0.02f), moved(bulb, 0.42f, 0.02f),
                   moved(bulb, 0, 0.34f), 0x2f6a78FF);
}

void indoors_paint_wall(const scene *scene, bounds box) {
    paint_boards(scene, box, 0x3c2a50FF, 0x463056FF);
    const float right = fminf(box.max.x - BAY_METRES, scene->view.max.x + BAY_METRES);
    const int32_t first = (int32_t)fmaxf((scene->view.min.x - box.min.x) / BAY_METRES - 2, 0);
    for (int32_t bay = first; box.min.x + BAY_METRES * (float)bay <= right; bay++) {
        const float left = box.min.x + BAY_METRES * (float)bay;
        const float middle = left + BAY_METRES / 2;
        paint_line(scene->canvas, xy(left, box.min.y), xy(left, box.max.y), 0.3f, 0x31224aFF);
        if (bay % 2 == 0) {
            paint_window(scene->canvas, xy(middle, blend(box.min.y, box.max.y, 0.6f)));
        } else {
            paint_lamp(scene, xy(middle, box.max.y));
        }
    }
}

void indoors_paint_timber(const scene *scene, bounds box) {
    paint_boards(scene, box, 0x241a38FF, 0x2e2040FF);
    paint_frame(scene->canvas, grown(box, -0.09f), 0.18f, WOOD_DARK);
    paint_box(scene->canvas, (bounds){{box.min.x, box.max.y - 0.12f}, box.max}, WOOD);
}

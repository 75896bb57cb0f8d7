#include "scenery/props.h"

#include <actionctl/level.h>

#include <string.h>

// The part of a long box that is near the view, cut at whole metres from its corner so that a
// pattern along it stands still.
static bounds visible_part(const scene *scene, bounds box) {
    const bounds near = grown(scene->view, 2);
    box.min.x += floorf(fmaxf(near.min.x - box.min.x, 0));
    box.min.y += floorf(fmaxf(near.min.y - box.min.y, 0));
    box.max.x -= floorf(fmaxf(box.max.x - near.max.x, 0));
    box.max.y -= floorf(fmaxf(box.max.y - near.max.y, 0));
    return box;
}

static int whole_count(float length, float each) {
    return (int)fmaxf(roundf(length / each), 1);
}

static void prop_flame(const scene *scene, vec2 root, float height) {
    static const colour layers[] = {FLAME, EMBER, CREAM};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        float size = height * (1 - 0.3f * (float)i);
        float time = scene->seconds * 9 + root.x * 3 + (float)i;
        vec2 tip = moved(root, 0.1f * size * sinf(time), size * (1 + 0.1f * sinf(time * 1.7f)));
        paint_limb(scene->canvas, moved(root, 0, 0.3f * size), tip, 0.3f * size, 0.02f * size,
                   layers[i]);
    }
}

void prop_plank(const scene *scene, bounds box, bool moving) {
    canvas *canvas = scene->canvas;
    box = visible_part(scene, box);
    box.min.y = fmaxf(box.min.y, box.max.y - 0.34f);
    int boards = whole_count(box.max.x - box.min.x, 1);
    float width = (box.max.x - box.min.x) / (float)boards;
    for (int i = 0; i < boards; i++) {
        float left = box.min.x + width * (float)i;
        if (moving) {
            vec2 jet = {left + width / 2, box.min.y};
            float pulse = 0.04f * sinf(scene->seconds * 7 + (float)i);
            paint_glow(canvas, jet, 0.8f, faded(AZURE, 0.5f));
            paint_triangle(canvas, moved(jet, -0.14f, 0.02f), moved(jet, 0.14f, 0.02f),
                           moved(jet, 0, pulse - 0.3f), AZURE);
        }
        bounds board = {{left, box.min.y}, {left + width, box.max.y}};
        paint_round_box(canvas, board, 0.07f, moving ? STONE : WOOD_DARK);
        board.min = moved(board.min, 0.02f, 0.09f);
        board.max.x -= 0.02f;
        paint_round_box(canvas, board, 0.06f, moving ? 0x8677bcFF : WOOD);
        board.min.y = box.max.y - 0.07f;
        paint_round_box(canvas, board, 0.04f, moving ? 0xd5ccf5FF : WOOD_LIGHT);
    }
}

void prop_log(const scene *scene, bounds box) {
    canvas *canvas = scene->canvas;
    vec2 size = minus(box.max, box.min);
    for (int end = 0; end < 2; end++) {
        const vec2 rest = {blend(box.min.x, box.max.x, end ? 0.8f : 0.2f), box.min.y + 0.2f};
        paint_limb(canvas, rest, moved(rest, 0, -1.05f), 0.2f, 0.27f, 0x33264fFF);
    }
    paint_round_box(canvas, box, 0.2f, WOOD_DARK);
    for (int32_t i = 0; i < 9; i++) {
        vec2 at =
            moved(box.min, size.x * (0.05f + 0.6f * noise(i, 1)), size.y * (float)(i + 1) / 11);
        paint_limb(canvas, at, moved(at, size.x * 0.25f, 0), 0.03f, 0.02f, 0x80504cFF);
    }
    vec2 end = {box.max.x - 0.22f, centre_of(box).y};
    paint_ellipse(canvas, end, xy(0.22f, size.y * 0.47f), WOOD_LIGHT);
    paint_ellipse(canvas, end, xy(0.13f, size.y * 0.3f), WOOD);
    paint_ellipse(canvas, end, xy(0.06f, size.y * 0.14f), WOOD_LIGHT);
    paint_limb(canvas, xy(box.min.x + 0.15f, box.max.y - 0.06f), moved(box.max, -0.5f, -0.06f),
               0.09f, 0.08f, GRASS);
}

void prop_bricks(const scene *scene, bounds box) {
    const vec2 brick = {0.5f, 1.0f / 3};
    box = visible_part(scene, box);
    paint_box(scene->canvas, box, WOOD_DARK);
    for (int32_t row = 0; box.min.y + brick.y * (float)row < box.max.y - 0.05f; row++) {
        const float bottom = box.min.y + brick.y * (float)row;
        const float first = box.min.x - (float)(row % 2) * brick.x / 2;
        for (int32_t i = 0; first + brick.x * (float)i < box.max.x - 0.05f; i++) {
            const float left = first + brick.x * (float)i;
            const bounds face = {
                {fmaxf(left, box.min.x), bottom},
                {fminf(left + brick.x, box.max.x), fminf(bottom + brick.y, box.max.y)}};
            const float shade = noise((int32_t)floorf(left * 4), (int32_t)floorf(bottom * 6));
            paint_box(scene->canvas, grown(face, -0.025f), mixed(WOOD, WOOD_LIGHT, shade));
        }
    }
}

void prop_ladder(const scene *scene, bounds box) {
    box = visible_part(scene, box);
    int ladders = whole_count(box.max.x - box.min.x, 1);
    int rungs = whole_count(box.max.y - box.min.y, 1.0f / 3);
    for (int i = 0; i < ladders; i++) {
        float x = blend(box.min.x, box.max.x, ((float)i + 0.5f) / (float)ladders);
        for (int rung = 0; rung < rungs; rung++) {
            float y = blend(box.min.y, box.max.y, ((float)rung + 0.5f) / (float)rungs);
            paint_line(scene->canvas, xy(x - 0.3f, y), xy(x + 0.3f, y), 0.07f, WOOD_LIGHT);
        }
        paint_line(scene->canvas, xy(x - 0.3f, box.min.y), xy(x - 0.3f, box.max.y), 0.09f, WOOD);
        paint_line(scene->canvas, xy(x + 0.3f, box.min.y), xy(x + 0.3f, box.max.y), 0.09f, WOOD);
    }
}

// On a wall they point both ways, and the wall hides one of them.
static void paint_wall_thorns(canvas *canvas, bounds box) {
    const int count = whole_count(box.max.y - box.min.y, 1.0f / 3);
    const float half = (box.max.y - box.min.y) / (float)count / 2;
    const float reach = (box.max.x - box.min.x) / 2 + 0.12f;
    for (int i = 0; i < count; i++) {
        const vec2 middle = {centre_of(box).x, box.min.y + half * (float)(2 * i + 1)};
        const vec2 left = moved(middle, -reach, 0);
        const vec2 right = moved(middle, reach, 0);
        paint_triangle(canvas, left, right, moved(middle, 0, -half), 0xb02f66FF);
        paint_triangle(canvas, left, right, moved(middle, 0, half), 0xff7d96FF);
    }
}

void prop_thorns(const scene *scene, bounds box) {
    const vec2 size = minus(box.max, box.min);
    box = visible_part(scene, box);
    if (size.x < 0.6f && size.y > size.x) {
        paint_wall_thorns(scene->canvas, box);
        return;
    }
    float root = fmaxf(box.min.y, box.max.y - 1);
    paint_box(scene->canvas, (bounds){box.min, {box.max.x, root}}, 0xb02f66FF);
    paint_gradient(scene->canvas, (bounds){{box.min.x, root}, moved(box.max, 0, 0.9f)},
                   faded(ROSE, 0.4f), faded(ROSE, 0));
    int count = whole_count(box.max.x - box.min.x, 1.0f / 3);
    float half = (box.max.x - box.min.x) / (float)count / 2;
    for (int i = 0; i < count; i++) {
        vec2 foot = {box.min.x + half * (float)(2 * i + 1), root};
        vec2 tip = {foot.x, box.max.y + 0.25f * noise((int32_t)floorf(foot.x * 3), 0)};
        paint_triangle(scene->canvas, moved(foot, -half, 0), moved(foot, half, 0), tip, 0xb02f66FF);
        paint_triangle(scene->canvas, foot, moved(foot, half, 0), tip, 0xff7d96FF);
    }
}

void prop_water(const scene *scene, bounds box, bool has_surface) {
    const colour shallow = 0x58c8f078;
    const colour deep = 0x2a58b8a0;
    box = visible_part(scene, box);
    if (!has_surface) {
        paint_box(scene->canvas, box, deep);
        return;
    }
    int count = whole_count(box.max.x - box.min.x, 0.25f);
    vec2 left = {0, 0};
    for (int i = 0; i <= count; i++) {
        float x = blend(box.min.x, box.max.x, (float)i / (float)count);
        vec2 right = {x, box.max.y + 0.05f * sinf(x * 2.2f + scene->seconds * 2) +
                             0.025f * sinf(x * 5 - scene->seconds * 3)};
        if (i > 0) {
            paint_quad(scene->canvas, (vec2[]){left, right, {x, box.min.y}, {left.x, box.min.y}},
                       (colour[]){shallow, shallow, deep, deep});
            paint_line(scene->canvas, left, right, 0.06f, 0xd0f4ffE0);
        }
        if (i % 5 == 2) {
            float rise = fraction_of(scene->seconds * 0.12f + noise((int32_t)floorf(x * 4), 3));
            paint_circle(scene->canvas,
                         xy(x + 0.1f * sinf(rise * 20), blend(box.min.y, right.y, rise)), 0.045f,
                         0xd0f4ff60);
        }
        left = right;
    }
}

void prop_spring(const scene *scene, bounds box) {
    vec2 foot = {centre_of(box).x, box.min.y};
    float half = (box.max.x - box.min.x) / 2;
    float top = box.max.y - box.min.y + 0.03f * sinf(scene->seconds * 5);
    for (int i = 0; i < 3; i++) {
        float side = half * (i % 2 ? -0.5f : 0.5f);
        paint_limb(scene->canvas, moved(foot, side, top * (float)i / 3),
                   moved(foot, -side, top * (float)(i + 1) / 3), 0.04f, 0.04f, MIST);
    }
    paint_limb(scene->canvas, moved(foot, 0.1f - half, top), moved(foot, half - 0.1f, top), 0.1f,
               0.1f, EMBER);
}

void prop_ember(const scene *scene, vec2 centre) {
    float time = scene->seconds * 2.5f + centre.x;
    centre.y += 0.06f * sinf(time);
    float half = 0.05f + 0.11f * fabsf(cosf(time * 0.8f));
    vec2 top = moved(centre, 0, 0.23f);
    vec2 bottom = moved(centre, 0, -0.23f);
    paint_glow(scene->canvas, centre, 0.75f, faded(EMBER, 0.5f));
    paint_polygon(scene->canvas,
                  (vec2[]){top, moved(centre, -half, 0), bottom, moved(centre, half, 0)}, 4,
                  0xffa53dFF);
    paint_triangle(scene->canvas, top, moved(centre, -half, 0), bottom, 0xffe9a0FF);
}

void prop_checkpoint(const scene *scene, bounds box, bool lit) {
    canvas *canvas = scene->canvas;
    vec2 foot = {centre_of(box).x, box.min.y};
    if (lit) {
        paint_glow(canvas, moved(foot, 0, 1.2f), 2.6f, faded(EMBER, 0.5f));
        prop_flame(scene, moved(foot, 0, 0.95f), 0.65f);
    }
    paint_polygon(canvas,
                  (vec2[]){moved(foot, -0.2f, 0), moved(foot, 0.2f, 0), moved(foot, 0.09f, 0.8f),
                           moved(foot, -0.09f, 0.8f)},
                  4, 0x7a6aaaFF);
    paint_polygon(canvas,
                  (vec2[]){moved(foot, -0.18f, 0.76f), moved(foot, 0.18f, 0.76f),
                           moved(foot, 0.36f, 1.02f), moved(foot, -0.36f, 1.02f)},
                  4, lit ? WOOD_LIGHT : MIST);
    paint_round_box(canvas, box_at(foot.x - 0.32f, foot.y, 0.64f, 0.14f), 0.05f, STONE);
}

void prop_beacon(const scene *scene, bounds box, bool lit) {
    canvas *canvas = scene->canvas;
    float size = clamp((box.max.y - box.min.y) / 3, 0.3f, 1);
    transform outer = canvas_enter(canvas, xy(centre_of(box).x, box.min.y), 0, xy(size, size));
    const vec2 lamp = {0, 5.05f};
    for (int side = -1; lit && side <= 1; side += 2) {
        float reach = (float)side * (13 + 4 * sinf(scene->seconds * 0.8f));
        colour beam = faded(CREAM, 0.55f);
        paint_quad(canvas,
                   (vec2[]){moved(lamp, 0, 0.2f), moved(lamp, 0, -0.2f), moved(lamp, reach, -1.3f),
                            moved(lamp, reach, 2.1f)},
                   (colour[]){beam, beam, faded(beam, 0), faded(beam, 0)});
    }
    for (int band = 0; band < 5; band++) {
        float y = 0.86f * (float)band;
        float half = 1.15f - 0.09f * (float)band;
        vec2 wall[] = {{-half, y}, {half, y}, {half - 0.09f, y + 0.88f}, {0.09f - half, y + 0.88f}};
        paint_polygon(canvas, wall, 4, band % 2 ? 0xc9506eFF : 0xe6d5dcFF);
        wall[1].x *= -0.45f;
        wall[2].x *= -0.45f;
        paint_flat(canvas, wall, 4, faded(INK, 0.22f));
    }
    paint_round_box(canvas, box_at(-0.35f, -0.02f, 0.7f, 1.25f), 0.3f, WOOD_DARK);
    paint_circle(canvas, xy(0, 3), 0.17f, lit ? EMBER : INK);
    paint_box(canvas, box_at(-0.6f, 4.4f, 1.2f, 1.2f), lit ? 0xffe9a0C0 : 0x2a2450C0);
    if (lit) {
        paint_glow(canvas, lamp, 6, faded(EMBER, 0.75f));
        prop_flame(scene, xy(0, 4.5f), 1);
    }
    paint_frame(canvas, box_at(-0.6f, 4.4f, 1.2f, 1.2f), 0.09f, INK);
    paint_round_box(canvas, box_at(-1, 4.25f, 2, 0.22f), 0.08f, SOIL);
    paint_triangle(canvas, xy(-0.95f, 5.58f), xy(0.95f, 5.58f), xy(0, 6.5f), 0xc9506eFF);
    canvas->transform = outer;
}

static void paint_board(canvas *canvas, vec2 centre, vec2 size, float angle) {
    const transform outer = canvas_enter(canvas, centre, angle, xy(1, 1));
    const bounds box = {times(size, -0.5f), times(size, 0.5f)};
    const vec2 nail = size.x > size.y ? xy(box.max.x - 0.16f, 0) : xy(0, box.max.y - 0.16f);
    paint_round_box(canvas, box, 0.05f, WOOD_DARK);
    paint_round_box(canvas, grown(box, -0.03f), 0.04f, WOOD_LIGHT);
    paint_line(canvas, times(nail, -0.8f), times(nail, 0.8f), 0.04f, WOOD);
    paint_circle(canvas, nail, 0.04f, WOOD_DARK);
    paint_circle(canvas, times(nail, -1), 0.04f, WOOD_DARK);
    canvas->transform = outer;
}

void prop_barrel(const scene *scene, const vec2 *points, int count) {
    vec2 centre = {0, 0};
    vec2 lid[ACTL_LEVEL_MAX_POINTS] = {{0, 0}};
    for (int i = 0; i < count; i++) {
        centre = plus(centre, times(points[i], 1 / (float)count));
    }
    for (int i = 0; i < count; i++) {
        lid[i] = between(centre, points[i], 0.78f);
    }
    paint_polygon(scene->canvas, points, count, WOOD_LIGHT);
    paint_polygon(scene->canvas, lid, count, WOOD);
    paint_outline(scene->canvas, points, count, 0.04f, WOOD_DARK);
    paint_line(scene->canvas, lid[0], lid[count / 2], 0.04f, WOOD_DARK);
    paint_circle(scene->canvas, between(centre, lid[count / 4], 0.55f), 0.07f, WOOD_DARK);
}

void prop_crate(const scene *scene, vec2 centre, vec2 size, float angle) {
    canvas *canvas = scene->canvas;
    if (fmaxf(size.x, size.y) > 2 * fminf(size.x, size.y)) {
        paint_board(canvas, centre, size, angle);
        return;
    }
    transform outer = canvas_enter(canvas, centre, angle, size);
    paint_round_box(canvas, box_at(-0.5f, -0.5f, 1, 1), 0.06f, WOOD_DARK);
    paint_round_box(canvas, box_at(-0.47f, -0.47f, 0.94f, 0.94f), 0.04f, WOOD_LIGHT);
    paint_round_box(canvas, box_at(-0.35f, -0.35f, 0.7f, 0.7f), 0.02f, WOOD);
    paint_line(canvas, xy(-0.12f, -0.35f), xy(-0.12f, 0.35f), 0.03f, 0x80504cFF);
    paint_line(canvas, xy(0.12f, -0.35f), xy(0.12f, 0.35f), 0.03f, 0x80504cFF);
    paint_line(canvas, xy(-0.37f, -0.37f), xy(0.37f, 0.37f), 0.13f, WOOD_LIGHT);
    canvas->transform = outer;
}

void prop_projectile(const scene *scene, const char *name, vec2 centre, vec2 size, vec2 velocity) {
    canvas *canvas = scene->canvas;
    float spin = scene->seconds * (velocity.x > 0 ? -1.0f : 1.0f);
    if (strcmp(name, "box") == 0) {
        prop_crate(scene, centre, size, spin * 5);
    } else if (strcmp(name, "banana") == 0) {
        transform outer = canvas_enter(canvas, centre, spin * 11, xy(1, 1));
        paint_glow(canvas, xy(0, 0), 0.7f, faded(EMBER, 0.3f));
        paint_limb(canvas, xy(-0.3f, 0.12f), xy(-0.1f, -0.05f), 0.035f, 0.09f, 0xffe14dFF);
        paint_limb(canvas, xy(-0.1f, -0.05f), xy(0.1f, -0.05f), 0.09f, 0.09f, 0xffe14dFF);
        paint_limb(canvas, xy(0.1f, -0.05f), xy(0.3f, 0.12f), 0.09f, 0.035f, 0xffe14dFF);
        paint_circle(canvas, xy(0.31f, 0.13f), 0.04f, WOOD_DARK);
        canvas->transform = outer;
    } else {
        float radius = clamp(size.y / 2, 0.08f, 0.5f);
        vec2 tail = minus(centre, times(unit(velocity), 0.7f));
        paint_glow(canvas, centre, 0.8f, faded(FLAME, 0.6f));
        paint_limb(canvas, tail, centre, 0.01f, radius, faded(FLAME, 0.85f));
        paint_circle(canvas, centre, radius * 0.7f, CREAM);
    }
}

#include "scenery/backdrop.h"

// The backdrop has units of its own: the picture is 1 high, with the origin at its bottom left.
typedef struct sky {
    canvas *canvas;
    float width, scroll, altitude, seconds, daylight;
} sky;

typedef struct ridge {
    float depth; ///< The share of the camera's movement that it follows.
    float base, height, wavelength;
    float tree_height;
    colour dusk, dawn;
} ridge;

static colour haze(const sky *sky) {
    return mixed(0xd9748aFF, 0xffd9a8FF, sky->daylight);
}

static void paint_air(const sky *sky) {
    static const struct {
        float height;
        colour dusk, dawn;
    } bands[] = {{0, 0xffc08aFF, 0xfff0c0FF},
                 {0.36f, 0xffb185FF, 0xffe6b0FF},
                 {0.52f, 0xcf6a8cFF, 0xffc0a0FF},
                 {0.72f, 0x64408fFF, 0xa9a6dcFF},
                 {1, 0x221a55FF, 0x5a86d0FF}};
    for (size_t i = 1; i < COUNT_OF(bands); i++) {
        paint_gradient(sky->canvas,
                       (bounds){{0, bands[i - 1].height}, {sky->width, bands[i].height}},
                       mixed(bands[i - 1].dusk, bands[i - 1].dawn, sky->daylight),
                       mixed(bands[i].dusk, bands[i].dawn, sky->daylight));
    }
}

static void paint_heavens(const sky *sky) {
    for (int32_t i = 0; i < 90; i++) {
        vec2 at = {fraction_of(noise(i, 1) - sky->scroll * 0.004f) * sky->width,
                   0.58f + 0.42f * noise(i, 2)};
        float twinkle = 0.7f + 0.3f * sinf(sky->seconds * (1 + 2 * noise(i, 3)) + (float)i);
        paint_circle(sky->canvas, at, 0.0009f + 0.0014f * noise(i, 4) * noise(i, 5),
                     faded(CREAM, twinkle * (at.y - 0.56f) * 2.6f * (1 - sky->daylight)));
    }
    vec2 moon = {sky->width * 0.87f, 0.78f - 0.03f * sky->altitude};
    paint_glow(sky->canvas, moon, 0.34f, 0xffd9c070);
    paint_circle(sky->canvas, moon, 0.07f, 0xfff0dcFF);
    colour crater = faded(0xe8c4c070, 1 - sky->daylight);
    paint_circle(sky->canvas, moved(moon, -0.022f, 0.02f), 0.015f, crater);
    paint_circle(sky->canvas, moved(moon, 0.026f, -0.012f), 0.011f, crater);
    paint_circle(sky->canvas, moved(moon, -0.006f, -0.036f), 0.008f, crater);
}

static void paint_clouds(const sky *sky) {
    const float spacing = 0.55f;
    float drift = sky->scroll * 0.03f + sky->seconds * 0.004f;
    int32_t last = (int32_t)((drift + sky->width) / spacing) + 1;
    for (int32_t i = (int32_t)floorf(drift / spacing) - 1; i <= last; i++) {
        vec2 at = {((float)i + 0.6f * noise(i, 6)) * spacing - drift, 0.6f + 0.24f * noise(i, 7)};
        float reach = 0.08f + 0.1f * noise(i, 8);
        colour paint = faded(mixed(0xffb4b0FF, WHITE, sky->daylight), 0.16f + 0.2f * sky->daylight);
        paint_limb(sky->canvas, moved(at, -reach, 0), moved(at, reach, 0), 0.011f, 0.011f, paint);
        paint_limb(sky->canvas, moved(at, -reach * 0.3f, 0.02f), moved(at, reach * 0.6f, 0.02f),
                   0.009f, 0.009f, paint);
        paint_limb(sky->canvas, moved(at, reach * 0.4f, -0.018f), moved(at, reach * 1.5f, -0.018f),
                   0.007f, 0.007f, paint);
    }
}

// Value noise: straight between its knots for mountains, and eased for wooded hills.
static float profile(const ridge *ridge, float x, int32_t seed) {
    float place = x / ridge->wavelength;
    int32_t knot = (int32_t)floorf(place);
    float share = fraction_of(place);
    if (ridge->tree_height > 0) {
        share = share * share * (3 - 2 * share);
    }
    float peak = (knot & 1) ? 0.45f : 0;
    return blend(peak + 0.55f * noise(knot, seed), 0.45f - peak + 0.55f * noise(knot + 1, seed),
                 share);
}

static void paint_pine(canvas *canvas, vec2 root, float height, colour paint) {
    for (int tier = 0; tier < 3; tier++) {
        float bottom = height * (0.26f * (float)tier - 0.08f);
        float half = height * (0.24f - 0.055f * (float)tier);
        paint_triangle(canvas, moved(root, -half, bottom), moved(root, half, bottom),
                       moved(root, 0, bottom + height * 0.55f), paint);
    }
}

static void paint_ridge(const sky *sky, const ridge *ridge, int32_t seed) {
    const float step = ridge->wavelength / (ridge->tree_height > 0 ? 12.0f : 4.0f);
    const float shift = sky->scroll * ridge->depth + 3.0f;
    const float base = ridge->base - sky->altitude * ridge->depth * 0.5f;
    const float foot = base - 0.1f;
    colour crest = mixed(ridge->dusk, ridge->dawn, sky->daylight);
    colour valley = mixed(crest, haze(sky), 0.34f);
    paint_box(sky->canvas, (bounds){{0, fmaxf(fminf(foot, 0), -1)}, {sky->width, foot}}, valley);

    vec2 left = {0, 0};
    colour left_paint = crest;
    int32_t first = (int32_t)floorf(shift / step) - 2;
    int32_t last = (int32_t)((shift + sky->width) / step) + 3;
    for (int32_t i = first; i <= last; i++) {
        float x = (float)i * step;
        float rise = profile(ridge, x, seed);
        if (ridge->tree_height == 0) {
            rise += 0.12f * noise(i, seed + 1);
        }
        vec2 right = {x - shift, base + ridge->height * rise};
        colour paint = mixed(valley, crest, (right.y - foot) / (0.1f + ridge->height));
        if (i > first) {
            paint_quad(sky->canvas, (vec2[]){left, right, {right.x, foot}, {left.x, foot}},
                       (colour[]){left_paint, paint, valley, valley});
            paint_line(sky->canvas, left, right, 0.002f, mixed(left_paint, paint, 0.5f));
            if (ridge->tree_height > 0 && noise(i, seed + 2) < 0.62f) {
                paint_pine(sky->canvas, left, ridge->tree_height * (0.5f + noise(i, seed + 3)),
                           left_paint);
            }
        }
        left = right;
        left_paint = paint;
    }
}

void backdrop_paint(const scene *scene, float altitude) {
    static const ridge ridges[] = {
        {0.05f, 0.38f, 0.24f, 0.3f, 0, 0x9a5c98FF, 0xb9a2ccFF},
        {0.11f, 0.32f, 0.2f, 0.24f, 0, 0x6c4688FF, 0x8c8cc0FF},
        {0.22f, 0.3f, 0.11f, 0.33f, 0.05f, 0x4a3878FF, 0x5c7ca8FF},
        {0.4f, 0.2f, 0.12f, 0.55f, 0.1f, 0x2f2a60FF, 0x3c608cFF},
    };
    canvas *canvas = scene->canvas;
    const transform world = canvas->transform;
    const float height = canvas->pixels.y;
    canvas->transform = (transform){{height, 0}, {0, -height}, {0, height}};
    const sky sky = {.canvas = canvas,
                     .width = canvas->pixels.x / height,
                     .scroll = centre_of(scene->view).x / (scene->view.max.y - scene->view.min.y),
                     .altitude = altitude,
                     .seconds = scene->seconds,
                     .daylight = scene->daylight};
    paint_air(&sky);
    paint_heavens(&sky);
    paint_clouds(&sky);
    for (size_t i = 0; i < COUNT_OF(ridges); i++) {
        paint_ridge(&sky, &ridges[i], 10 * (int32_t)(i + 1));
    }
    canvas->transform = world;
}

void fireflies_paint(const scene *scene) {
    const float cell = 5;
    const bounds view = grown(scene->view, 2);
    for (int32_t x = (int32_t)floorf(view.min.x / cell); (float)x * cell < view.max.x; x++) {
        for (int32_t y = (int32_t)floorf(view.min.y / cell); (float)y * cell < view.max.y; y++) {
            float time = scene->seconds * 0.5f + TURN * noise(x, y);
            vec2 at = {((float)x + noise(x, y + 99)) * cell + sinf(time),
                       ((float)y + noise(x + 99, y)) * cell + 0.6f * sinf(time * 1.7f)};
            float light = fmaxf(sinf(time * 1.3f + (float)y), 0);
            paint_glow(scene->canvas, at, 0.3f, faded(EMBER, 0.45f * light));
            paint_circle(scene->canvas, at, 0.028f, faded(CREAM, 0.9f * light));
        }
    }
}

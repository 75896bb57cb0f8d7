#include "figures/looks.h"

#include "paint/palette.h"

#include <string.h>

#define FOX 0xff9147FFU
#define FOX_DARK 0xd4602fFFU
#define BRASS 0xb8c4e6FFU
#define FEATHER 0xa08cc0FFU
#define SHELL 0xd14a8cFFU
#define IMP 0x9a5cf0FFU
#define MONKEY 0x9c5a3cFFU
#define STRAW 0xe8c878FFU
#define STEEL 0xcfd6ecFFU
#define SKIN 0xf5c99aFFU

static void paint_eye(canvas *canvas, vec2 at, float size, float squint, colour paint) {
    paint_ellipse(canvas, at, xy(size * (0.7f + 0.3f * squint), size * (1 - 0.75f * squint)),
                  paint);
    if (squint < 0.5f) {
        paint_circle(canvas, moved(at, size * 0.2f, size * 0.35f), size * 0.28f, WHITE);
    }
}

static void paint_glare(canvas *canvas, vec2 at, float size, float squint) {
    float height = size * (1 - 0.7f * squint);
    paint_triangle(canvas, moved(at, -size, height), moved(at, -size * 0.6f, -height * 0.7f),
                   moved(at, size, -height * 0.4f), 0xfff27aFF);
}

static void paint_fox_head(canvas *canvas, float squint, float seconds) {
    float twitch = 0.012f * sinf(seconds * 5);
    paint_triangle(canvas, xy(0, 0.14f), xy(0.17f, 0.09f), xy(0.12f + twitch, 0.38f), FOX_DARK);
    paint_triangle(canvas, xy(-0.2f, 0.04f), xy(0.01f, 0.15f), xy(-0.17f - twitch, 0.4f), FOX);
    paint_triangle(canvas, xy(-0.15f, 0.12f), xy(-0.06f, 0.16f), xy(-0.15f - twitch, 0.3f),
                   WOOD_DARK);
    paint_triangle(canvas, xy(-0.14f, 0.05f), xy(-0.3f, -0.1f), xy(-0.05f, -0.16f), FOX);
    paint_ellipse(canvas, xy(0, 0), xy(0.215f, 0.185f), FOX);
    paint_limb(canvas, xy(0.02f, -0.085f), xy(0.25f, -0.055f), 0.1f, 0.042f, CREAM);
    paint_limb(canvas, xy(0.05f, 0.025f), xy(0.25f, -0.025f), 0.06f, 0.022f, FOX);
    paint_circle(canvas, xy(0.28f, -0.035f), 0.032f, INK);
    paint_eye(canvas, xy(0.08f, 0.035f), 0.052f, squint, INK);
}

static void paint_fox_tail(canvas *canvas, float swing) {
    vec2 middle = polar(HALF_TURN - 0.2f - swing * 0.6f, 0.27f);
    vec2 tip = plus(middle, polar(HALF_TURN - 0.7f - swing, 0.24f));
    paint_limb(canvas, xy(0, 0), middle, 0.04f, 0.115f, FOX);
    paint_limb(canvas, between(middle, tip, 0.3f), tip, 0.1f, 0.012f, CREAM);
    paint_circle(canvas, middle, 0.115f, FOX);
}

static void paint_robot_head(canvas *canvas, float squint, float seconds) {
    paint_glow(canvas, xy(0, 0), 1.3f + 0.05f * sinf(seconds * 7), faded(AZURE, 0.4f));
    paint_ring(canvas, xy(0, 0.27f), 0.075f, 0.035f, BRASS);
    paint_round_box(canvas, box_at(-0.23f, -0.2f, 0.46f, 0.4f), 0.1f, 0x5f6ca0FF);
    paint_round_box(canvas, box_at(-0.18f, -0.15f, 0.38f, 0.3f), 0.08f, 0xc4f4ffFF);
    paint_round_box(canvas, box_at(-0.26f, 0.15f, 0.52f, 0.08f), 0.04f, BRASS);
    paint_eye(canvas, xy(-0.01f, 0), 0.055f, squint, 0x24488cFF);
    paint_eye(canvas, xy(0.125f, 0), 0.055f, squint, 0x24488cFF);
}

static void paint_owl_head(canvas *canvas, float squint, float seconds) {
    (void)seconds;
    paint_triangle(canvas, xy(-0.24f, 0.05f), xy(-0.04f, 0.17f), xy(-0.27f, 0.31f), FEATHER);
    paint_triangle(canvas, xy(0.24f, 0.05f), xy(0.04f, 0.17f), xy(0.27f, 0.31f), FEATHER);
    paint_ellipse(canvas, xy(0, 0), xy(0.27f, 0.21f), FEATHER);
    for (int side = 0; side < 2; side++) {
        vec2 eye = {0.22f * (float)side - 0.075f, 0.01f};
        paint_circle(canvas, eye, 0.115f, CREAM);
        paint_ring(canvas, eye, 0.1f, 0.022f, 0xd9a040FF);
        paint_eye(canvas, moved(eye, 0.012f, 0), 0.055f, squint, INK);
    }
    paint_triangle(canvas, xy(-0.01f, -0.04f), xy(0.08f, -0.04f), xy(0.04f, -0.17f), FLAME);
}

static void paint_beetle_head(canvas *canvas, float squint, float seconds) {
    float wave = 0.03f * sinf(seconds * 6);
    paint_limb(canvas, xy(0.16f, 0), xy(0.36f + wave, 0.26f), 0.06f, 0.012f, CREAM);
    paint_ellipse(canvas, xy(-0.12f, -0.16f), xy(0.38f, 0.37f), 0x8f2f6cFF);
    paint_ellipse(canvas, xy(-0.1f, -0.11f), xy(0.34f, 0.32f), SHELL);
    paint_circle(canvas, xy(-0.27f, -0.12f), 0.06f, 0x8f2f6cFF);
    paint_circle(canvas, xy(-0.1f, -0.28f), 0.05f, 0x8f2f6cFF);
    paint_limb(canvas, xy(-0.2f, 0.09f), xy(-0.04f, 0.14f), 0.025f, 0.03f, 0xffa8d0FF);
    paint_ellipse(canvas, xy(0.17f, -0.13f), xy(0.2f, 0.18f), 0x3d2258FF);
    paint_glare(canvas, xy(0.23f, -0.11f), 0.075f, squint);
}

static void paint_imp_head(canvas *canvas, float squint, float seconds) {
    (void)seconds;
    paint_limb(canvas, xy(0.1f, 0.12f), xy(0.2f, 0.34f), 0.055f, 0.01f, CREAM);
    paint_limb(canvas, xy(-0.1f, 0.12f), xy(-0.17f, 0.36f), 0.06f, 0.01f, CREAM);
    paint_triangle(canvas, xy(-0.15f, 0.08f), xy(-0.4f, 0.1f), xy(-0.15f, -0.1f), IMP);
    paint_ellipse(canvas, xy(0, 0), xy(0.235f, 0.2f), IMP);
    paint_glare(canvas, xy(0.1f, 0.02f), 0.075f, squint);
    paint_limb(canvas, xy(0.04f, -0.09f), xy(0.19f, -0.08f), 0.014f, 0.022f, INK);
    paint_triangle(canvas, xy(0.1f, -0.08f), xy(0.16f, -0.08f), xy(0.13f, -0.15f), WHITE);
}

static void paint_imp_tail(canvas *canvas, float swing) {
    vec2 tip = polar(HALF_TURN - 0.5f - swing, 0.38f);
    paint_limb(canvas, xy(0, 0), tip, 0.03f, 0.018f, IMP);
    paint_triangle(canvas, moved(tip, 0.06f, 0.04f), moved(tip, -0.02f, -0.07f),
                   moved(tip, -0.1f, 0.09f), ROSE);
}

static void paint_toadstool_head(canvas *canvas, float squint, float seconds) {
    (void)seconds;
    paint_ellipse(canvas, xy(0, -0.06f), xy(0.2f, 0.2f), 0xead9d0FF);
    paint_eye(canvas, xy(0.03f, -0.06f), 0.042f, fmaxf(squint, 0.3f), INK);
    paint_eye(canvas, xy(0.14f, -0.06f), 0.042f, fmaxf(squint, 0.3f), INK);
    vec2 cap[12];
    for (size_t i = 0; i < COUNT_OF(cap); i++) {
        vec2 way = polar(HALF_TURN * (float)i / 11, 1);
        cap[i] = xy(way.x * 0.42f, 0.02f + way.y * 0.32f);
    }
    paint_polygon(canvas, cap, (int)COUNT_OF(cap), 0xe8486aFF);
    paint_circle(canvas, xy(-0.2f, 0.13f), 0.06f, CREAM);
    paint_circle(canvas, xy(0.02f, 0.23f), 0.05f, CREAM);
    paint_circle(canvas, xy(0.22f, 0.11f), 0.05f, CREAM);
}

static void paint_monkey_head(canvas *canvas, float squint, float seconds) {
    (void)seconds;
    paint_triangle(canvas, xy(-0.08f, 0.15f), xy(0.08f, 0.15f), xy(-0.07f, 0.3f), MONKEY);
    paint_ellipse(canvas, xy(0.02f, 0), xy(0.21f, 0.2f), MONKEY);
    paint_circle(canvas, xy(-0.18f, 0), 0.078f, MONKEY);
    paint_circle(canvas, xy(-0.18f, 0), 0.045f, SKIN);
    paint_circle(canvas, xy(0.03f, 0.035f), 0.085f, SKIN);
    paint_circle(canvas, xy(0.14f, 0.035f), 0.078f, SKIN);
    paint_ellipse(canvas, xy(0.1f, -0.085f), xy(0.15f, 0.095f), SKIN);
    paint_eye(canvas, xy(0.045f, 0.03f), 0.034f, squint, INK);
    paint_eye(canvas, xy(0.15f, 0.03f), 0.034f, squint, INK);
    paint_limb(canvas, xy(-0.02f, 0.1f), xy(0.09f, 0.065f), 0.016f, 0.014f, WOOD_DARK);
    paint_limb(canvas, xy(0.2f, 0.1f), xy(0.11f, 0.065f), 0.016f, 0.014f, WOOD_DARK);
    paint_ellipse(canvas, xy(0.11f, -0.105f), xy(0.085f, 0.016f + 0.04f * squint), WOOD_DARK);
}

static void paint_monkey_tail(canvas *canvas, float swing) {
    vec2 at = {0, 0};
    for (int i = 0; i < 8; i++) {
        float angle = HALF_TURN + 0.2f - swing - 0.07f * (float)(i * i);
        vec2 next = plus(at, polar(angle, 0.13f - 0.009f * (float)i));
        paint_limb(canvas, at, next, 0.032f, 0.032f, MONKEY);
        at = next;
    }
}

static void paint_scarecrow_head(canvas *canvas, float squint, float seconds) {
    (void)seconds;
    for (int i = 0; i < 3; i++) {
        paint_limb(canvas, xy(-0.1f, 0.08f), xy(-0.3f, 0.04f - 0.09f * (float)i), 0.03f, 0.008f,
                   STRAW);
    }
    paint_ellipse(canvas, xy(0, 0), xy(0.21f, 0.2f), 0xd9b48cFF);
    paint_eye(canvas, xy(0.03f, 0.02f), 0.04f, squint, INK);
    paint_eye(canvas, xy(0.14f, 0.02f), 0.04f, squint, INK);
    paint_line(canvas, xy(0, -0.09f), xy(0.17f, -0.08f), 0.02f, WOOD_DARK);
    paint_triangle(canvas, xy(-0.18f, 0.13f), xy(0.18f, 0.13f), xy(-0.05f, 0.44f), WOOD);
    paint_limb(canvas, xy(-0.32f, 0.11f), xy(0.32f, 0.15f), 0.03f, 0.03f, WOOD_LIGHT);
}

static void paint_pot(canvas *canvas, float squint, float seconds) {
    (void)squint, (void)seconds;
    paint_ring(canvas, xy(-0.5f, 0.12f), 0.13f, 0.06f, BRASS);
    paint_ring(canvas, xy(0.5f, 0.12f), 0.13f, 0.06f, BRASS);
    paint_ellipse(canvas, xy(0, -0.04f), xy(0.54f, 0.43f), 0x4f7c9cFF);
    paint_ellipse(canvas, xy(-0.05f, 0), xy(0.44f, 0.35f), 0x68a0bcFF);
    paint_limb(canvas, xy(-0.3f, 0.1f), xy(-0.33f, -0.08f), 0.04f, 0.025f, faded(WHITE, 0.7f));
    paint_round_box(canvas, box_at(-0.42f, 0.3f, 0.84f, 0.16f), 0.07f, BRASS);
}

static void paint_cap(canvas *canvas) {
    const colour cloth = 0x3fb878FF;
    paint_ellipse(canvas, xy(-0.01f, 0.15f), xy(0.22f, 0.11f), cloth);
    paint_limb(canvas, xy(0, 0.1f), xy(0.31f, 0.11f), 0.03f, 0.022f, mixed(cloth, INK, 0.3f));
    paint_circle(canvas, xy(0.09f, 0.18f), 0.04f, CREAM);
}

static void paint_visor(canvas *canvas) {
    paint_line(canvas, xy(-0.04f, 0.18f), xy(-0.04f, 0.42f), 0.025f, STEEL);
    paint_circle(canvas, xy(-0.04f, 0.43f), 0.045f, ROSE);
    paint_round_box(canvas, box_at(-0.24f, -0.02f, 0.46f, 0.25f), 0.09f, 0x48a8c8FF);
    paint_round_box(canvas, box_at(-0.02f, 0, 0.26f, 0.1f), 0.04f, 0xc4f4ffFF);
    paint_circle(canvas, xy(-0.14f, 0.02f), 0.08f, STEEL);
}

static void paint_helmet(canvas *canvas) {
    paint_limb(canvas, xy(0, 0.27f), xy(-0.26f, 0.3f), 0.07f, 0.025f, ROSE);
    paint_round_box(canvas, box_at(-0.24f, -0.16f, 0.22f, 0.3f), 0.07f, 0x8f98c0FF);
    paint_ellipse(canvas, xy(-0.01f, 0.15f), xy(0.23f, 0.11f), STEEL);
    paint_limb(canvas, xy(-0.2f, 0.09f), xy(0.22f, 0.1f), 0.025f, 0.025f, EMBER);
}

const look *look_of_costume(const char *name) {
    static const look costumes[] = {
        {"plumber", 0x3fb878FF, FOX_DARK, EMBER, FOX, 0.18f, 0.048f, 1, false, false,
         paint_fox_head, paint_fox_tail, paint_cap},
        {"robot", 0x48a8c8FF, STEEL, 0xc4f4ffFF, FOX, 0.16f, 0.055f, 1, false, false,
         paint_fox_head, paint_fox_tail, paint_visor},
        {"knight", STEEL, 0x8f98c0FF, ROSE, FOX, 0.17f, 0.052f, 1, true, false, paint_fox_head,
         paint_fox_tail, paint_helmet},
    };
    for (size_t i = 0; i < COUNT_OF(costumes); i++) {
        if (strcmp(costumes[i].name, name) == 0) {
            return &costumes[i];
        }
    }
    return NULL;
}

const look *look_find(const char *name) {
    static const look looks[] = {
        {"fox", 0x4f7be8FF, FOX_DARK, 0x86abffFF, FOX, 0.15f, 0.048f, 1, true, false,
         paint_fox_head, paint_fox_tail, NULL},
        {"robot", BRASS, 0x7c88baFF, AZURE, AZURE, 0.14f, 0.04f, 1, false, false, paint_robot_head,
         NULL, NULL},
        {"owl", FEATHER, 0x77659cFF, 0xe6d8e6FF, 0xd0b8f5FF, 0.27f, 0.065f, 1, false, false,
         paint_owl_head, NULL, NULL},
        {"beetle", 0x3d2258FF, 0x8f5ca8FF, 0x5a3478FF, SHELL, 0.16f, 0.045f, 1, false, false,
         paint_beetle_head, NULL, NULL},
        {"imp", 0x7440c8FF, IMP, 0xc6a0ffFF, IMP, 0.15f, 0.045f, 1.1f, false, false, paint_imp_head,
         paint_imp_tail, NULL},
        {"toadstool", 0xead9d0FF, 0xc0a8b0FF, CREAM, ROSE, 0.19f, 0.045f, 0.9f, false, false,
         paint_toadstool_head, NULL, NULL},
        {"monkey", MONKEY, 0x7a4232FF, SKIN, EMBER, 0.24f, 0.072f, 1.55f, false, false,
         paint_monkey_head, paint_monkey_tail, NULL},
        {"scarecrow", 0x6a8a5cFF, STRAW, 0xa8694eFF, STRAW, 0.16f, 0.04f, 1.3f, false, false,
         paint_scarecrow_head, NULL, NULL},
        {.name = "pot", .accent = BRASS, .paint_head = paint_pot, .is_thing = true},
    };
    for (size_t i = 1; i < COUNT_OF(looks); i++) {
        if (strcmp(looks[i].name, name) == 0) {
            return &looks[i];
        }
    }
    return &looks[0];
}

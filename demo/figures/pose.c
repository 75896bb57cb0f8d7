#include "figures/pose.h"

#include <string.h>

// The motion that is laid over a held pose.
typedef enum gait { STILL, BREATHE, HEAVE, RUN, CRAWL, CLIMB, PADDLE, FLIP, FLUTTER } gait;

typedef struct key_pose {
    const char *actions; ///< Separated by spaces.
    const char *phase;   ///< NULL for any.
    gait gait;
    pose pose;
} key_pose;

// The first row that matches is taken.
// clang-format off
static const key_pose KEY_POSES[] = {
    //                                 hip    lean    feet                              hands                                 blade, angle, squint, spin
    {"idle",          NULL, BREATHE, {.30f,  .03f, {{-.08f, 0}, {.09f, 0}},          {{-.05f, -.20f}, {.11f, -.18f}},  0, 0, 0, 0}},
    {"run",           NULL, RUN,     {.29f,  .30f, {{0, 0}, {0, 0}},                 {{.02f, -.13f}, {.02f, -.13f}},   0, 0, 0, 0}},
    {"skid",          NULL, STILL,   {.22f,  .55f, {{-.32f, 0}, {.02f, 0}},          {{-.22f, .02f}, {.20f, .06f}},    0, 0, .5f, 0}},
    {"crouch",        NULL, BREATHE, {.12f, 1.05f, {{-.13f, 0}, {.08f, 0}},          {{.02f, -.18f}, {.12f, -.18f}},   0, 0, .2f, 0}},
    {"crawl",         NULL, CRAWL,   {.14f, 1.35f, {{-.20f, 0}, {-.20f, 0}},         {{.10f, -.15f}, {.10f, -.15f}},   0, 0, .2f, 0}},
    {"hard_landing pound_landing",
                      NULL, STILL,   {.12f,  .70f, {{-.24f, 0}, {.20f, 0}},          {{.08f, -.26f}, {-.24f, .10f}},   0, 0, 1, 0}},
    {"double_jump air_jump flip",
                      NULL, FLIP,    {.30f,  .30f, {{.10f, .20f}, {.16f, .24f}},     {{.12f, -.12f}, {.16f, -.08f}},   0, 0, 0, 0}},
    {"wall_jump dash_jump",
                      NULL, STILL,   {.32f,  .45f, {{-.28f, .08f}, {-.16f, .02f}},   {{.22f, .10f}, {-.20f, -.10f}},   0, 0, 0, 0}},
    {"rise jump climb_jump",
                      NULL, STILL,   {.32f,  .05f, {{-.10f, .01f}, {.15f, .18f}},    {{-.16f, -.14f}, {.20f, .14f}},   0, 0, 0, 0}},
    {"fall drop",     NULL, FLUTTER, {.32f, -.05f, {{-.13f, .09f}, {.12f, .02f}},    {{-.22f, .08f}, {.24f, .08f}},    0, 0, 0, 0}},
    {"fast_fall",     NULL, STILL,   {.34f,  0,    {{-.03f, -.02f}, {.04f, -.02f}},  {{-.14f, .22f}, {.20f, .22f}},    0, 0, .6f, 0}},
    {"wall_slide",    NULL, STILL,   {.30f, -.22f, {{.24f, .06f}, {.25f, .22f}},     {{-.18f, -.10f}, {.32f, .16f}},   0, 0, .4f, 0}},
    {"wall_climb",    NULL, CLIMB,   {.30f,  0,    {{.22f, .10f}, {.22f, .10f}},     {{.26f, .10f}, {.26f, .10f}},     0, 0, .3f, 0}},
    {"ladder",        NULL, CLIMB,   {.30f,  0,    {{-.09f, .08f}, {.09f, .08f}},    {{-.22f, .14f}, {.22f, .14f}},    0, 0, 0, 0}},
    {"ledge_hang",    NULL, BREATHE, {.28f,  .05f, {{.02f, -.02f}, {.20f, .10f}},    {{.24f, .30f}, {.29f, .31f}},     0, 0, .2f, 0}},
    {"ledge_climb",   NULL, STILL,   {.30f,  .75f, {{-.05f, .02f}, {.24f, .24f}},    {{.14f, -.18f}, {.20f, -.14f}},   0, 0, .6f, 0}},
    {"swim",          NULL, PADDLE,  {.38f,  .75f, {{-.22f, .16f}, {-.22f, .16f}},   {{.14f, -.04f}, {.14f, -.04f}},   0, 0, .2f, 0}},
    {"dash",          NULL, STILL,   {.36f, 1.00f, {{-.34f, .24f}, {-.26f, .14f}},   {{-.24f, 0}, {-.20f, .06f}},      0, 0, .6f, 0}},
    {"ground_pound",  "windup", FLIP, {.30f, .30f, {{.10f, .20f}, {.16f, .24f}},     {{.12f, -.12f}, {.16f, -.08f}},   0, 0, 1, 0}},
    {"ground_pound",  NULL, STILL,   {.12f, -.10f, {{.26f, .20f}, {.30f, .14f}},     {{-.20f, .16f}, {.22f, .18f}},    0, 0, 1, 0}},
    {"attack air_attack attack_3",
                  "windup", STILL,   {.27f, -.25f, {{-.16f, 0}, {.14f, 0}},          {{-.14f, .18f}, {.16f, -.06f}},   1, 2.3f, .4f, 0}},
    {"attack_2",  "windup", STILL,   {.24f,  .30f, {{-.16f, 0}, {.14f, 0}},          {{-.06f, -.18f}, {.10f, -.14f}},  1, -2.0f, .4f, 0}},
    {"attack_2",      NULL, STILL,   {.29f,  .05f, {{.20f, 0}, {-.18f, 0}},          {{.26f, .10f}, {-.20f, -.12f}},   1, .7f, .4f, 0}},
    {"attack_3",      NULL, STILL,   {.18f,  .75f, {{-.34f, 0}, {.28f, 0}},          {{.26f, -.08f}, {.20f, -.12f}},   1, -.2f, .7f, 0}},
    {"air_attack",    NULL, STILL,   {.32f,  .40f, {{-.18f, .12f}, {.10f, .16f}},    {{.26f, -.08f}, {-.22f, .06f}},   1, -.6f, .4f, 0}},
    {"attack",        NULL, STILL,   {.24f,  .45f, {{-.24f, 0}, {.22f, 0}},          {{.27f, -.05f}, {-.22f, -.02f}},  1, -.3f, .4f, 0}},
    {"down_attack",   NULL, STILL,   {.40f,  .50f, {{-.22f, .32f}, {-.12f, .26f}},   {{0, -.28f}, {.03f, -.26f}},      1, -1.6f, .4f, 0}},
    {"throw",     "windup", STILL,   {.26f, -.35f, {{-.20f, 0}, {.18f, 0}},          {{-.20f, .28f}, {.06f, .34f}},    0, 0, .4f, 0}},
    {"throw",         NULL, STILL,   {.25f,  .55f, {{-.24f, 0}, {.20f, 0}},          {{.32f, .04f}, {.30f, -.06f}},    0, 0, .4f, 0}},
    {"roar",          NULL, FLUTTER, {.26f, -.25f, {{-.20f, 0}, {.20f, 0}},          {{-.30f, .20f}, {.34f, .22f}},    0, 0, 1, 0}},
    {"shoot",         NULL, STILL,   {.28f,  .10f, {{-.16f, 0}, {.14f, 0}},          {{.30f, 0}, {-.14f, -.14f}},      0, 0, .4f, 0}},
    {"carry",         NULL, BREATHE, {.28f, -.05f, {{-.12f, 0}, {.12f, 0}},          {{-.20f, .36f}, {.22f, .36f}},    0, 0, .3f, 0}},
    {"slide",         NULL, STILL,   {.10f, -1.0f, {{.40f, 0}, {.26f, .08f}},        {{-.14f, -.16f}, {.22f, .06f}},   0, 0, .5f, 0}},
    {"glide fly",     NULL, FLUTTER, {.36f,  .55f, {{-.22f, .12f}, {-.14f, .06f}},   {{-.30f, .12f}, {.30f, .14f}},    0, 0, .2f, 0}},
    {"guard parry",   NULL, STILL,   {.22f, -.10f, {{-.22f, 0}, {.18f, 0}},          {{.26f, -.10f}, {.18f, -.04f}},   1, 1.5f, .5f, 0}},
    {"kneel",         NULL, BREATHE, {.16f,  .30f, {{-.20f, 0}, {.16f, 0}},          {{.16f, -.04f}, {.18f, -.02f}},   0, 0, 1, 0}},
    {"hurt thrown",   NULL, STILL,   {.30f, -.55f, {{.16f, .12f}, {.26f, .20f}},     {{.20f, .10f}, {.14f, .20f}},     0, 0, 1, .2f}},
    {"pant",          NULL, HEAVE,   {.25f,  .70f, {{-.14f, 0}, {.14f, 0}},          {{-.02f, -.24f}, {.04f, -.24f}},  0, 0, .9f, 0}},
    {"sit",           NULL, BREATHE, {.13f,  .22f, {{.26f, 0}, {.32f, 0}},           {{.10f, -.17f}, {.16f, -.15f}},   0, 0, .7f, 0}},
    {"dead",          NULL, STILL,   {.10f, -1.4f, {{.28f, .02f}, {.24f, .12f}},     {{.06f, -.10f}, {.04f, .18f}},    0, 0, 1, 0}},
};
// clang-format on

static bool lists(const char *words, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t span = strcspn(at, " ");
        if (span == length && memcmp(at, word, length) == 0) {
            return true;
        }
        at += span;
    }
    return false;
}

static const key_pose *find_key(const char *action, const char *phase) {
    for (size_t i = 0; action && i < COUNT_OF(KEY_POSES); i++) {
        const key_pose *key = &KEY_POSES[i];
        if (lists(key->actions, action) &&
            (!key->phase || (phase && strcmp(key->phase, phase) == 0))) {
            return key;
        }
    }
    return NULL;
}

static const char *fallback_action(const actl_body *body) {
    if (body->on_ground) {
        return fabsf(body->velocity.x) > 0.2f ? "run" : "idle";
    }
    return body->velocity.y > 0 ? "rise" : "fall";
}

static void swing_limbs(pose *pose, float angle, vec2 foot_reach, vec2 hand_reach) {
    for (int side = 0; side < 2; side++) {
        vec2 way = polar(-angle + HALF_TURN * (float)side, 1);
        pose->feet[side] = moved(pose->feet[side], way.x * foot_reach.x, way.y * foot_reach.y);
        pose->feet[side].y = fmaxf(pose->feet[side].y, 0);
        pose->hands[side] = moved(pose->hands[side], -way.x * hand_reach.x, -way.y * hand_reach.y);
    }
}

pose pose_of(const actl_active *active, const actl_body *body, float stride, float seconds) {
    const float flip_ticks = 16;
    const key_pose *key = find_key(active->pose, active->phase_name);
    key = key ? key : find_key(active->name, active->phase_name);
    key = key ? key : find_key(fallback_action(body), NULL);
    pose pose = key->pose;
    const float effort = clamp(fabsf(body->velocity.x) / 6, 0.45f, 1);
    switch (key->gait) {
    case BREATHE:
        pose.hip += 0.012f * sinf(seconds * 3);
        break;
    case HEAVE:
        pose.lean += 0.12f * sinf(seconds * 11);
        break;
    case RUN:
        pose.lean *= effort;
        pose.hip += 0.03f * sinf(stride * 6);
        swing_limbs(&pose, stride * 3, times(xy(0.33f, 0.24f), effort),
                    times(xy(0.24f, 0.03f), effort));
        break;
    case CRAWL:
        swing_limbs(&pose, stride * 7, xy(0.1f, 0.04f), xy(0.1f, 0.03f));
        break;
    case CLIMB:
        swing_limbs(&pose, stride * 5, xy(0, 0.1f), xy(0, 0.13f));
        break;
    case PADDLE:
        swing_limbs(&pose, seconds * 6 + stride, xy(0.06f, 0.12f), xy(0.14f, 0.1f));
        break;
    case FLIP:
        pose.spin = -TURN * fminf((float)active->frame / flip_ticks, 1);
        break;
    case FLUTTER:
        swing_limbs(&pose, seconds * 22, xy(0.02f, 0), xy(0.02f, 0.06f));
        break;
    case STILL:
        break;
    }
    const bool blinking = fraction_of(seconds / 3.7f) < 0.035f;
    pose.squint = blinking ? 1 : pose.squint;
    return pose;
}

void pose_take_arms(pose *pose, const char *name, const char *phase) {
    const key_pose *key = find_key(name, phase);
    if (key) {
        memcpy(pose->hands, key->pose.hands, sizeof pose->hands);
        pose->blade = key->pose.blade;
        pose->blade_angle = key->pose.blade_angle;
        pose->squint = fmaxf(pose->squint, key->pose.squint);
    }
}

void pose_approach(pose *now, const pose *wanted, float share) {
    now->hip = blend(now->hip, wanted->hip, share);
    now->lean = blend(now->lean, wanted->lean, share);
    for (int side = 0; side < 2; side++) {
        now->feet[side] = between(now->feet[side], wanted->feet[side], share);
        now->hands[side] = between(now->hands[side], wanted->hands[side], share);
    }
    now->blade = blend(now->blade, wanted->blade, share);
    now->blade_angle = blend(now->blade_angle, wanted->blade_angle, share);
    now->squint = blend(now->squint, wanted->squint, share);
    now->spin = wanted->spin;
}

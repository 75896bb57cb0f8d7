#include "systems/navigation/lab.h"

enum { MAX_JUMPS = 4, MAX_RISE_TICKS = 90, PRESS_TICKS = 12, PACE_TICKS = 60, MAX_SCALE = 16 };

/// What a leap must add to those before it, in metres, to be worth trying.
static const float worthwhile_gain = 0.4F;

nav_lab actli_nav_lab(const actl_stage *stage, const actl_world *world, uint16_t kind) {
    return (nav_lab){.stage = stage,
                     .world = world,
                     .moveset = actli_stage_archetype_moveset(stage, kind),
                     .kind = kind,
                     .scale = (uint32_t)nav_clamp((float)actli_stage_ticks(stage, 1), 1, MAX_SCALE),
                     .trial_size = actli_trial_size(stage, kind)};
}

uint16_t actli_nav_buttons(const nav_step *steps, size_t count, uint32_t elapsed) {
    for (size_t i = 0; i < count; i++) {
        if (elapsed < steps[i].ticks) {
            return steps[i].buttons;
        }
        elapsed -= steps[i].ticks;
    }
    return (uint16_t)(NAV_STEER | (count ? steps[count - 1].buttons & ACTL_BUTTON_JUMP : 0));
}

bool actli_nav_drop(const actl_world *world, actl_vec2 *feet, float width, float depth) {
    static const float lift = 0.25F;
    actl_cast cast;
    const bool found =
        actl_world_cast(world, (actl_vec2){feet->x, feet->y + lift}, (actl_vec2){width, 0},
                        (actl_vec2){0, -lift - depth}, true, &cast) &&
        cast.fraction > 0;
    feet->y += found ? lift - (lift + depth) * cast.fraction : 0;
    return found;
}

nav_platforms actli_nav_platforms(const actl_level *level, actli_arena *arena) {
    ACTLI_ARRAY(nav_platform) found = {0};
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(level, i)) != NULL; i++) {
        const actl_vec2 travel = shape->travel;
        nav_platform *platform = nav_moves(shape) ? ACTLI_PUSH(arena, &found) : NULL;
        if (platform) {
            *platform = (nav_platform){
                .shape = shape,
                .swept = {{shape->min.x + fminf(travel.x, 0), shape->min.y + fminf(travel.y, 0)},
                          {shape->max.x + fmaxf(travel.x, 0), shape->max.y + fmaxf(travel.y, 0)}},
                .period = 2 * shape->travel_ticks};
        }
    }
    return (nav_platforms){found.items, found.count};
}

actl_vec2 actli_nav_platform_offset(const nav_platform *platform, uint32_t tick) {
    const uint32_t phase = tick % platform->period;
    const uint32_t leg = platform->shape->travel_ticks;
    const float share = (float)(phase <= leg ? phase : platform->period - phase) / (float)leg;
    return (actl_vec2){platform->shape->travel.x * share, platform->shape->travel.y * share};
}

const nav_platform *actli_nav_platform_near(nav_platforms platforms, actl_vec2 point,
                                            float margin) {
    const nav_platform *nearest = NULL;
    for (size_t i = 0; i < platforms.count; i++) {
        const nav_platform *platform = &platforms.items[i];
        if (point.x > platform->swept.min.x - margin && point.x < platform->swept.max.x + margin &&
            nav_gap(platform->swept, point) < margin) {
            margin = nav_gap(platform->swept, point);
            nearest = platform;
        }
    }
    return nearest;
}

/// A world with one floor, which ends at x = 0.
typedef struct range {
    nav_lab lab;
    actli_trial *trial;
    float floor;
    nav_skills *skills;
} range;

static const float far_away = 10000;

static void stand(range *test, float x) {
    actli_trial_place(test->lab.stage, test->lab.world, test->lab.kind, (actl_vec2){x, test->floor},
                      0, test->trial);
    nav_try(&test->lab, test->trial, 0, 0);
}

/// Fills in the arc, and returns the tick of its top.
static uint32_t fly(range *test, nav_leap *leap) {
    uint32_t top = 0;
    leap->height = 0;
    leap->length = 0;
    stand(test, 0);
    for (uint32_t tick = 0; tick < NAV_ARC_TICKS * test->lab.scale; tick++) {
        const uint16_t buttons = actli_nav_buttons(leap->steps, leap->step_count, tick);
        nav_try(&test->lab, test->trial, buttons, far_away);
        const actl_vec2 at = test->trial->motion.body.position;
        const actl_vec2 point = {at.x, at.y - test->floor};
        leap->arc[tick / test->lab.scale] = point;
        if (point.y > leap->height) {
            leap->height = point.y;
            top = tick + 1;
        }
        leap->length = point.y >= 0 ? at.x : leap->length;
    }
    return top;
}

/// Follows `base` with a press of `button`, held for as long as that makes it rise. Keeps the leap
/// and returns it if it does better than `base`.
static const nav_leap *extend(range *test, const nav_leap *base, uint16_t button) {
    nav_skills *skills = test->skills;
    if (skills->leap_count == NAV_MAX_LEAPS || base->step_count + 2 > NAV_LEAP_STEPS) {
        return NULL;
    }
    nav_leap *leap = &skills->leaps[skills->leap_count];
    *leap = *base;
    if (base->step_count && button == ACTL_BUTTON_JUMP) {
        leap->steps[leap->step_count++] = (nav_step){NAV_STEER, 1};
    }
    uint32_t start = 0;
    for (uint32_t i = 0; i < leap->step_count; i++) {
        start += leap->steps[i].ticks;
    }
    nav_step *press = &leap->steps[leap->step_count++];
    const uint16_t longest = (uint16_t)(MAX_RISE_TICKS * test->lab.scale);
    *press = (nav_step){NAV_STEER | button, longest};
    const uint32_t top = fly(test, leap);
    if (leap->height < base->height + worthwhile_gain / 2 &&
        leap->length < base->length + worthwhile_gain) {
        return NULL;
    }
    if (top > start || button != ACTL_BUTTON_JUMP) {
        press->ticks = (uint16_t)(top > start + 1 ? top - start : PRESS_TICKS * test->lab.scale);
        const float length = leap->length;
        fly(test, leap);
        if (leap->length < length - worthwhile_gain) {
            press->ticks = longest;
            fly(test, leap);
        }
    }
    skills->leap_count++;
    skills->buttons |= button & (uint16_t)~ACTL_BUTTON_JUMP;
    skills->height = fmaxf(skills->height, leap->height);
    return leap;
}

static void find_leaps(range *test) {
    static const uint16_t others[] = {ACTL_BUTTON_DASH,   ACTL_BUTTON_SPECIAL, ACTL_BUTTON_EXTRA,
                                      ACTL_BUTTON_ATTACK, ACTL_BUTTON_GRAB,    ACTL_BUTTON_SHOOT,
                                      ACTL_BUTTON_CONFIRM};
    nav_skills *skills = test->skills;
    const nav_leap *walk = &skills->leaps[skills->leap_count++];
    fly(test, &skills->leaps[0]);
    const nav_leap *highest = walk;
    for (int jumps = 0; jumps < MAX_JUMPS; jumps++) {
        const nav_leap *next = extend(test, highest, ACTL_BUTTON_JUMP);
        if (!next) {
            break;
        }
        highest = next;
    }
    for (size_t i = 0; i < ACTLI_COUNT(others); i++) {
        if (highest == walk || !extend(test, highest, others[i])) {
            extend(test, walk, others[i]);
        }
    }
}

bool actli_nav_measure(nav_lab *lab, actli_arena *arena, nav_skills *skills) {
    const float floor = fmaxf(actl_level_get_info(actl_stage_level(lab->stage))->min.y, 0) + 128;
    actl_world *world = actl_world_create(
        &(actl_world_desc){.allocator = arena->allocator,
                           .tick_rate = actl_moveset_describe(lab->moveset)->tick_rate},
        NULL);
    range test = {*lab, actli_arena_allocate(arena, 1, lab->trial_size), floor, skills};
    test.lab.world = world;
    const actl_shape_desc ground = {.box = {{-256, floor - 1}, {0, floor}}};
    const bool ready = world && test.trial && actl_world_add(world, &ground, NULL);
    if (ready) {
        find_leaps(&test);
        stand(&test, -255);
        const uint32_t ticks = PACE_TICKS * lab->scale;
        for (uint32_t tick = 0; tick < ticks; tick++) {
            nav_try(&test.lab, test.trial, NAV_STEER, far_away);
        }
        skills->pace = fmaxf((test.trial->motion.body.position.x + 255) / (float)ticks, 0.002F);
        lab->ticks = test.lab.ticks;
    }
    actl_world_destroy(world);
    return ready;
}

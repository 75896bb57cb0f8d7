// Measures what a moveset can do, by trying its buttons at the edge of a floor in an empty world.
#include "simulator.h"

enum { MAX_CHAINED_JUMPS = 4, MAX_RISE_TICKS = 90, PRESS_TICKS = 12, RUN_TICKS = 60 };

/// What a jump must add to those before it, in metres, to be worth trying.
static const float worthwhile_gain = 0.4F;

/// A world with one floor, which ends at x = 0.
typedef struct test_world {
    nav_simulator simulator;
    actli_trial *trial;
    float floor;
    nav_abilities *abilities;
} test_world;

static const float far_away = 10000;

static void stand(test_world *test, float x) {
    actli_trial_place(test->simulator.stage, test->simulator.world, test->simulator.archetype,
                      (actl_vec2){x, test->floor}, 0, test->trial);
    nav_simulate(&test->simulator, test->trial, 0, 0);
}

/// Fills in the arc, and returns the tick of its top.
static uint32_t trace_arc(test_world *test, nav_jump *jump) {
    uint32_t top = 0;
    jump->height = 0;
    jump->length = 0;
    stand(test, 0);
    for (uint32_t tick = 0; tick < NAV_ARC_TICKS * test->simulator.time_scale; tick++) {
        const uint16_t buttons = actli_nav_buttons(jump->steps, jump->step_count, tick);
        nav_simulate(&test->simulator, test->trial, buttons, far_away);
        const actl_vec2 at = test->trial->motion.body.position;
        const actl_vec2 point = {at.x, at.y - test->floor};
        jump->arc[tick / test->simulator.time_scale] = point;
        if (point.y > jump->height) {
            jump->height = point.y;
            top = tick + 1;
        }
        jump->length = point.y >= 0 ? at.x : jump->length;
    }
    return top;
}

/// Follows `base` with a press of `button`, held for as long as that makes it rise. Keeps the jump
/// and returns it if it does better than `base`.
static const nav_jump *try_extension(test_world *test, const nav_jump *base, uint16_t button) {
    nav_abilities *abilities = test->abilities;
    if (abilities->jump_count == NAV_MAX_JUMPS || base->step_count + 2 > NAV_JUMP_STEPS) {
        return NULL;
    }
    nav_jump *jump = &abilities->jumps[abilities->jump_count];
    *jump = *base;
    if (base->step_count && button == ACTL_BUTTON_JUMP) {
        jump->steps[jump->step_count++] = (nav_step){NAV_STEER, 1};
    }
    uint32_t start = 0;
    for (uint32_t i = 0; i < jump->step_count; i++) {
        start += jump->steps[i].ticks;
    }
    nav_step *press = &jump->steps[jump->step_count++];
    const uint16_t longest = (uint16_t)(MAX_RISE_TICKS * test->simulator.time_scale);
    *press = (nav_step){NAV_STEER | button, longest};
    const uint32_t top = trace_arc(test, jump);
    if (jump->height < base->height + worthwhile_gain / 2 &&
        jump->length < base->length + worthwhile_gain) {
        return NULL;
    }
    if (top > start || button != ACTL_BUTTON_JUMP) {
        press->ticks =
            (uint16_t)(top > start + 1 ? top - start : PRESS_TICKS * test->simulator.time_scale);
        const float length = jump->length;
        trace_arc(test, jump);
        if (jump->length < length - worthwhile_gain) {
            press->ticks = longest;
            trace_arc(test, jump);
        }
    }
    abilities->jump_count++;
    abilities->buttons |= button & (uint16_t)~ACTL_BUTTON_JUMP;
    abilities->height = fmaxf(abilities->height, jump->height);
    return jump;
}

static void find_jumps(test_world *test) {
    static const uint16_t others[] = {ACTL_BUTTON_DASH,   ACTL_BUTTON_SPECIAL, ACTL_BUTTON_EXTRA,
                                      ACTL_BUTTON_ATTACK, ACTL_BUTTON_GRAB,    ACTL_BUTTON_SHOOT,
                                      ACTL_BUTTON_CONFIRM};
    nav_abilities *abilities = test->abilities;
    const nav_jump *walk = &abilities->jumps[abilities->jump_count++];
    trace_arc(test, &abilities->jumps[0]);
    const nav_jump *highest = walk;
    for (int jumps = 0; jumps < MAX_CHAINED_JUMPS; jumps++) {
        const nav_jump *next = try_extension(test, highest, ACTL_BUTTON_JUMP);
        if (!next) {
            break;
        }
        highest = next;
    }
    for (size_t i = 0; i < ACTLI_COUNT(others); i++) {
        if (highest == walk || !try_extension(test, highest, others[i])) {
            try_extension(test, walk, others[i]);
        }
    }
}

bool actli_nav_measure_abilities(nav_simulator *simulator, actli_arena *arena,
                                 nav_abilities *abilities) {
    const float floor =
        fmaxf(actl_level_get_info(actl_stage_level(simulator->stage))->min.y, 0) + 128;
    actl_world *world = actl_world_create(
        &(actl_world_desc){.allocator = arena->allocator,
                           .tick_rate = actl_moveset_describe(simulator->moveset)->tick_rate},
        NULL);
    test_world test = {*simulator, actli_arena_allocate(arena, 1, simulator->trial_size), floor,
                       abilities};
    test.simulator.world = world;
    const actl_shape_desc ground = {.box = {{-256, floor - 1}, {0, floor}}};
    const bool ready = world && test.trial && actl_world_add(world, &ground, NULL);
    if (ready) {
        find_jumps(&test);
        stand(&test, -255);
        const uint32_t ticks = RUN_TICKS * simulator->time_scale;
        for (uint32_t tick = 0; tick < ticks; tick++) {
            nav_simulate(&test.simulator, test.trial, NAV_STEER, far_away);
        }
        abilities->speed = fmaxf((test.trial->motion.body.position.x + 255) / (float)ticks, 0.002F);
        simulator->ticks = test.simulator.ticks;
    }
    actl_world_destroy(world);
    return ready;
}

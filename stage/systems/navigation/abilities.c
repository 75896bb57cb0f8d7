// Measures what a moveset can do, by trying its buttons at the edge of a floor in an empty world.
#include "simulator.h"

enum {
    MAX_CHAINED_JUMPS = 4,
    MAX_RISE_TICKS = 90,
    PRESS_TICKS = 12,
    RUN_TICKS = 60,
    FLIGHT_TICKS = 240
};

/// All but the directions and jump, the likeliest first.
static const actl_button other_buttons[] = {
    ACTL_BUTTON_DASH,   ACTL_BUTTON_SPECIAL, ACTL_BUTTON_EXTRA,   ACTL_BUTTON_ATTACK,
    ACTL_BUTTON_GRAB,   ACTL_BUTTON_SHOOT,   ACTL_BUTTON_CONFIRM, ACTL_BUTTON_EXTRA2,
    ACTL_BUTTON_EXTRA3, ACTL_BUTTON_EXTRA4,  ACTL_BUTTON_EXTRA5};

/// What a jump must add to those before it, in metres, to be worth trying.
static const float worthwhile_gain = 0.4F;
/// How many times as fast a button must make it run.
static const float worthwhile_speed = 1.1F;

/// A world with one floor, which ends at x = 0.
typedef struct test_world {
    nav_simulator simulator;
    actli_trial *trial;
    nav_abilities *abilities;
} test_world;

static const float floor_height = 128;
static const float far_away = 10000;

static void stand(test_world *test, float x) {
    actli_nav_place_trial(&test->simulator, test->trial, (actl_vec2){x, floor_height}, 0);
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
        const actl_vec2 point = {at.x, at.y - floor_height};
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
            abilities->held_buttons |= button & (uint16_t)~ACTL_BUTTON_JUMP;
            trace_arc(test, jump);
        }
    }
    abilities->jump_count++;
    abilities->buttons |= button & (uint16_t)~ACTL_BUTTON_JUMP;
    abilities->height = fmaxf(abilities->height, jump->height);
    return jump;
}

/// Whether an action that a signal starts is written in text, and so may do anything.
static bool starts_text_move(const actl_moveset *moveset, const char *signal) {
    const actl_moveset_desc *moves = actl_moveset_describe(moveset);
    for (size_t i = 0; i < moves->action_count; i++) {
        const actl_action_desc *action = &moves->actions[i];
        bool has_blocks = action->blocks.enter.text || action->blocks.update.text;
        for (size_t j = 0; j < action->phase_count; j++) {
            has_blocks |=
                action->phases[j].blocks.enter.text || action->phases[j].blocks.update.text;
        }
        if (has_blocks && strcmp(action->on ? action->on : action->name, signal) == 0) {
            return true;
        }
    }
    return false;
}

/// Metres a tick over its second second of running, with some buttons held.
static float run_with(test_world *test, uint16_t buttons, float *first_speed) {
    const uint32_t ticks = RUN_TICKS * test->simulator.time_scale;
    const actl_vec2 *feet = &test->trial->motion.body.position;
    stand(test, -255);
    float speed = 0;
    for (int lap = 0; lap < 2; lap++) {
        *first_speed = speed;
        const float start = feet->x;
        for (uint32_t tick = 0; tick < ticks; tick++) {
            nav_simulate(&test->simulator, test->trial, NAV_STEER | buttons, far_away);
        }
        speed = (feet->x - start) / (float)ticks;
    }
    return speed;
}

static void run_with_button(test_world *test, actl_button button) {
    nav_abilities *abilities = test->abilities;
    const char *name = actl_button_name(button);
    const uint16_t bit = (uint16_t)button;
    abilities->heard_buttons |= actl_find_signal(test->simulator.moveset, name) >= 0 ? bit : 0;
    abilities->buttons |= starts_text_move(test->simulator.moveset, name) ? bit : 0;
    float first_speed;
    const float speed = run_with(test, bit, &first_speed);
    if (speed > abilities->fastest) {
        abilities->fastest = speed;
        abilities->run_button = bit;
    }
}

/// Whether it rises to a target above it, and stays there.
static bool flies(test_world *test) {
    const actl_intent intent = {.has_target = true, .target = {-4, floor_height + 3}};
    const uint32_t ticks = FLIGHT_TICKS * test->simulator.time_scale;
    uint32_t near_ticks = 0;
    stand(test, -4);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        nav_simulate_intent(&test->simulator, test->trial, intent);
        near_ticks =
            nav_distance(test->trial->motion.body.position, intent.target) < 1 ? near_ticks + 1 : 0;
    }
    return near_ticks >= ticks / 4;
}

static void make_test(test_world *test, uint32_t index) {
    enum {
        FIRST_LEAP = 1 + MAX_CHAINED_JUMPS,
        FIRST_RUN = FIRST_LEAP + ACTLI_COUNT(other_buttons),
        FLIGHT = FIRST_RUN + ACTLI_COUNT(other_buttons),
    };
    nav_abilities *abilities = test->abilities;
    const nav_jump *walk = &abilities->jumps[0];
    const nav_jump *highest = &abilities->jumps[abilities->highest_jump];
    if (index == 0) {
        trace_arc(test, &abilities->jumps[abilities->jump_count++]);
        abilities->fastest = worthwhile_speed * run_with(test, 0, &abilities->speed);
        abilities->speed = fmaxf(abilities->speed, 0.002F);
    } else if (index < FIRST_LEAP) {
        // Jumps are chained for as long as each one more gains something.
        if (abilities->highest_jump == index - 1 &&
            try_extension(test, highest, ACTL_BUTTON_JUMP)) {
            abilities->highest_jump = index;
        }
    } else if (index < FIRST_RUN) {
        const uint16_t button = (uint16_t)other_buttons[index - FIRST_LEAP];
        if (highest == walk || !try_extension(test, highest, button)) {
            try_extension(test, walk, button);
        }
    } else if (index < FLIGHT) {
        run_with_button(test, other_buttons[index - FIRST_RUN]);
    } else {
        abilities->flies = flies(test);
        abilities->complete = true;
    }
}

void actli_nav_measure_more(nav_simulator *simulator, actli_trial *trial,
                            nav_abilities *abilities) {
    test_world test = {*simulator, trial, abilities};
    make_test(&test, abilities->tests++);
    simulator->ticks = test.simulator.ticks;
}

actl_world *actli_nav_test_world(const actl_stage *stage, actl_allocator allocator) {
    actl_world *world = actl_world_create(
        &(actl_world_desc){.allocator = allocator, .tick_rate = actli_stage_tick_rate(stage)},
        NULL);
    const actl_shape_desc ground = {.box = {{-256, floor_height - 1}, {0, floor_height}}};
    if (world && !actl_world_add(world, &ground, NULL)) {
        actl_world_destroy(world);
        return NULL;
    }
    return world;
}

bool actli_nav_measure_abilities(nav_simulator *simulator, actli_arena *arena,
                                 nav_abilities *abilities) {
    actl_world *world = actli_nav_test_world(simulator->stage, arena->allocator);
    actli_trial *trial = actli_arena_allocate(arena, 1, simulator->trial_size);
    nav_simulator tester = *simulator;
    tester.world = world;
    while (world && trial && !abilities->complete) {
        actli_nav_measure_more(&tester, trial, abilities);
    }
    simulator->ticks = tester.ticks;
    actl_world_destroy(world);
    return abilities->complete;
}

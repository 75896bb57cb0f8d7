// Makes random models, and simpler ones from a model that fails.
#include "model.h"
#include "random.h"

#include <string.h>

static const tick_model quiet_tick = {.toggle = -1, .cancel = -1};
static const action_model bare_action = {.present = true,
                                         .signal = -1,
                                         .tag = -1,
                                         .finish_at = -1,
                                         .enter_request = -1,
                                         .exit_request = -1,
                                         .block_request = -1};

/// With the chance, a number from 0 to `count` - 1; otherwise -1.
static int maybe(uint64_t *seed, int percent, int count) {
    return random_chance(seed, percent) ? random_below(seed, count) : -1;
}

static formula random_formula(uint64_t *seed, int percent) {
    formula made = {.count = 1 + maybe(seed, percent, 3)};
    made.any = random_chance(seed, 40);
    for (int i = 0; i < made.count; i++) {
        made.terms[i].subject = random_below(seed, SUBJECTS);
        made.terms[i].within = maybe(seed, 25, 5);
        made.terms[i].by_span = random_chance(seed, 30);
        made.terms[i].negated = random_chance(seed, 40);
    }
    return made;
}

/// `rich` is the chance of each optional concept. At 0 the controller takes its short cuts.
static action_model random_action(uint64_t *seed, int rich, int layers) {
    action_model made = bare_action;
    made.layer = random_chance(seed, 60) ? 0 : random_below(seed, layers);
    made.signal = maybe(seed, 50, SIGNALS);
    made.when = random_formula(seed, made.signal < 0 ? 95 : 60);
    made.keep_while = random_formula(seed, rich);
    made.restart = random_formula(seed, rich / 2);
    made.ticks = 1 + maybe(seed, made.signal < 0 ? 25 : 85, 6);
    made.buffer = made.signal < 0 ? 0 : 1 + maybe(seed, 50, 4);
    made.cooldown = 1 + maybe(seed, rich, 5);
    made.entry_cost = 1 + maybe(seed, rich, 3);
    made.tick_cost = 1 + maybe(seed, rich / 2, 2);
    made.ticks_by_span = random_chance(seed, 30);
    made.buffer_by_span = random_chance(seed, 30);
    made.cooldown_by_span = random_chance(seed, 30);
    made.tag = maybe(seed, rich, TAGS);
    made.phase_count = 1 + maybe(seed, rich, MAX_PHASES);
    for (int i = 0; i < made.phase_count; i++) {
        const bool endless = i == made.phase_count - 1 && random_chance(seed, 30);
        made.phases[i].ticks = endless ? 0 : 1 + random_below(seed, 3);
        made.phases[i].by_span = random_chance(seed, 30);
        made.phases[i].priority = 1 + maybe(seed, 50, MAX_ACTIONS + 1);
        made.phases[i].tag = maybe(seed, 50, TAGS);
        made.phases[i].has_blocks = random_chance(seed, 50);
    }
    made.finish_at = maybe(seed, 15, 4);
    made.enter_request = maybe(seed, 10, SIGNALS);
    made.exit_request = maybe(seed, 10, SIGNALS);
    made.forgets_ground = random_chance(seed, 20);
    made.mana_cost = 1 + maybe(seed, rich, 2);
    made.has_blocks = random_chance(seed, 40);
    made.energy_gain = random_below(seed, 7) - 3;
    made.finish_if = random_formula(seed, 40);
    for (int i = 0; i < made.finish_if.count; i++) {
        made.finish_if.terms[i].subject %= RISING;
    }
    made.block_request = maybe(seed, 20, SIGNALS);
    return made;
}

static tick_model random_tick(uint64_t *seed, const tick_model *last, int lively) {
    tick_model made = quiet_tick;
    for (int i = 0; i < FIRST_TAG; i++) {
        made.facts[i] = last->facts[i] != random_chance(seed, lively);
    }
    made.rising = last->rising != random_chance(seed, lively);
    for (int i = 0; i < SIGNALS; i++) {
        made.requests[i] = random_chance(seed, lively) ? 1 + random_chance(seed, 10) : 0;
    }
    made.freeze = 1 + maybe(seed, 3, 3);
    made.toggle = maybe(seed, 3, MAX_ACTIONS);
    made.cancel = maybe(seed, 8, MAX_ACTIONS);
    made.stop = random_chance(seed, 1);
    return made;
}

void model_generate(model *made, uint64_t seed) {
    memset(made, 0, sizeof *made);
    const int rich = (int[]){0, 8, 30, 50}[random_below(&seed, 4)];
    const int layers = rich < 10 ? 1 : 1 + random_below(&seed, LAYERS);
    made->actions[0] = bare_action;
    made->actions[0].finish_at = maybe(&seed, 5, 4);
    for (int i = 1; i < MAX_ACTIONS; i++) {
        made->actions[i] = random_action(&seed, rich, layers);
        const int other = 1 + random_below(&seed, i);
        made->actions[i].priority = made->actions[other].priority;
        made->actions[other].priority = i + 1;
    }
    made->actions[0].priority = 1;
    made->refill = random_formula(&seed, 100);
    made->refill_rate = random_below(&seed, 3);
    made->doubles_power = random_formula(&seed, 100);
    made->boost = random_formula(&seed, 100);
    for (int i = 0; i < made->boost.count; i++) {
        made->boost.terms[i].by_span = false;
    }
    made->span = 1 + random_below(&seed, 4);
    made->boosted_span = random_below(&seed, 6);
    made->padding = random_chance(&seed, 15) ? 20 + random_below(&seed, 280) : 0;
    made->asks_c = random_chance(&seed, 30);
    made->tick_count = MAX_TICKS;
    const int lively = 1 + random_below(&seed, random_chance(&seed, 50) ? 5 : 25);
    for (int i = 0; i < MAX_TICKS; i++) {
        made->ticks[i] = random_tick(&seed, i ? &made->ticks[i - 1] : &quiet_tick, lively);
    }
}

enum { ACTION_STEPS = 12, TICK_STEPS = 3 };

static void simplify_action(action_model *action, int step) {
    int *const to_zero[ACTION_STEPS] = {
        NULL,           &action->when.count, &action->keep_while.count, &action->restart.count,
        &action->ticks, &action->buffer,     &action->cooldown,         &action->entry_cost,
        &action->layer, &action->tick_cost,  &action->phase_count,      NULL};
    if (to_zero[step]) {
        *to_zero[step] = 0;
    } else if (step == 0) {
        action->present = false;
    } else {
        action->tag = action->finish_at = action->enter_request = action->exit_request = -1;
        action->forgets_ground = action->has_blocks = false;
        action->mana_cost = 0;
    }
}

static void simplify_tick(model *smaller, int index, int step) {
    tick_model *tick = &smaller->ticks[index];
    if (step == 0) {
        memmove(tick, tick + 1, (size_t)(--smaller->tick_count - index) * sizeof *tick);
    } else if (step == 1) {
        memset(tick->requests, 0, sizeof tick->requests);
    } else {
        tick->freeze = tick->stop = 0;
        tick->toggle = tick->cancel = -1;
    }
}

bool model_shrink(const model *big, int step, model *smaller) {
    memcpy(smaller, big, sizeof *smaller);
    const int action_steps = (MAX_ACTIONS - 1) * ACTION_STEPS;
    if (step < action_steps) {
        simplify_action(&smaller->actions[1 + step / ACTION_STEPS], step % ACTION_STEPS);
    } else if (step == action_steps) {
        smaller->padding = 0;
    } else if ((step - action_steps - 1) / TICK_STEPS < big->tick_count) {
        step -= action_steps + 1;
        simplify_tick(smaller, big->tick_count - 1 - step / TICK_STEPS, step % TICK_STEPS);
    } else {
        return false;
    }
    return true;
}

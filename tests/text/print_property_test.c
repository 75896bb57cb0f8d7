// Whatever actl_moveset_create accepts, actl_moveset_print writes as text that loads back.
#include "random.h"
#include "soak.h"
#include "support.h"

#include <float.h>
#include <stdlib.h>

#define PICK(seed, list) (list)[random_below(seed, (int)(sizeof(list) / sizeof *(list)))]

/// Mostly names that are allowed, the language's own words among them.
static const char *random_name(uint64_t *seed) {
    static const char *const words[] = {
        "a",     "b",     "c",     "a_holds", "b_holds",  "прыжок", "when",      "while",  "phase",
        "ticks", "do",    "param", "fact",    "per_tick", "means",  "transient", "max",    "rate",
        "base",  "layer", "idle",  "x",       "within",   "e1",     "scenario",  "moveset"};
    static const char *const odd[] = {"jump×2", "a b", "2x", "a-b",    "a\xff", "a\xc2\xa0z",
                                      "true",   "a\n", "{",  "a // b", "\"a\"", " "};
    static char longest[129];
    memset(longest, 'n', sizeof longest - 1);
    if (random_chance(seed, 3)) {
        return random_chance(seed, 30) ? longest : PICK(seed, odd);
    }
    return PICK(seed, words);
}

static const char *maybe_name(uint64_t *seed, int percent) {
    return random_chance(seed, percent) ? random_name(seed) : NULL;
}

static float random_number(uint64_t *seed) {
    static const float usual[] = {0, 0, 1, 2, 0.1F, 7};
    static const float odd[] = {-1, -0.0F, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 16777217.0F};
    return random_chance(seed, 8) ? PICK(seed, odd) : PICK(seed, usual);
}

static int32_t random_whole(uint64_t *seed) {
    static const int32_t odd[] = {ACTL_ZERO, -3, ACTL_MAX_TICKS, ACTL_MAX_TICKS + 1, INT32_MAX};
    return random_chance(seed, 5) ? PICK(seed, odd) : random_below(seed, 4);
}

static const char *random_condition(uint64_t *seed) {
    static const char *const conditions[] = {
        NULL, NULL, "on_ground", "vx>-1", "(hit)||!hurt // c", "material(\"a\\\"b\")", "", "true"};
    return random_chance(seed, 2) ? " /* */ " : PICK(seed, conditions);
}

static bool always(const actl_state *state, const actl_context *context) {
    return state && context;
}

typedef struct random_moveset {
    actl_moveset_desc desc;
    actl_action_desc actions[3];
    actl_phase_desc phases[3];
    actl_param param, number;
    actl_fact_desc fact;
    actl_resource_desc resource;
    actl_modifier_desc modifier;
    const char *rule;
} random_moveset;

static void grow_action(random_moveset *made, size_t index, uint64_t *seed) {
    actl_phase_desc *phase = &made->phases[index];
    actl_action_desc *action = &made->actions[index];
    *phase = (actl_phase_desc){.name = maybe_name(seed, 70)};
    phase->ticks = random_whole(seed);
    phase->priority = random_whole(seed);
    phase->tags = maybe_name(seed, 20);
    phase->hitbox.size = (actl_vec2){1, 0};
    phase->hitbox.size.y = random_number(seed);
    phase->hitbox.damage = random_number(seed);
    phase->hitbox.stop_ticks = (uint16_t)random_whole(seed);
    *action = (actl_action_desc){.name = random_name(seed), .phases = phase};
    action->phase_count = random_chance(seed, 50);
    action->priority = random_chance(seed, 70) ? 0 : random_whole(seed);
    action->layer = maybe_name(seed, 30);
    action->when = random_condition(seed);
    action->keep_while = random_condition(seed);
    action->predicate = random_chance(seed, 20) ? always : NULL;
    action->ticks = random_chance(seed, 70) ? 0 : random_whole(seed);
    action->cooldown = random_whole(seed);
    action->tags = maybe_name(seed, 20);
    if (random_chance(seed, 50)) {
        action->kind = ACTL_ADHOC;
        action->on = maybe_name(seed, 50);
        action->buffer = random_whole(seed);
    }
    if (random_chance(seed, 30)) {
        action->cost = made->resource.name;
        action->entry_cost = random_number(seed);
        action->tick_cost = random_number(seed);
    }
}

static void grow(random_moveset *made, uint64_t seed) {
    *made = (random_moveset){.actions = {{.name = "rest"}}};
    made->param.name = random_name(&seed);
    made->param.value = random_number(&seed);
    made->number.name = random_name(&seed);
    made->number.value = random_number(&seed);
    made->fact.name = random_name(&seed);
    made->fact.means = random_chance(&seed, 30) ? random_condition(&seed) : NULL;
    made->resource.name = random_name(&seed);
    made->resource.max = random_number(&seed);
    made->resource.rate = random_number(&seed);
    made->resource.refill = random_condition(&seed);
    made->modifier.param = made->param.name;
    made->modifier.when = random_condition(&seed);
    made->modifier.scale = random_number(&seed);
    made->modifier.add = random_number(&seed);
    made->modifier.replace = random_chance(&seed, 30);
    made->rule = random_condition(&seed);
    grow_action(made, 1, &seed);
    grow_action(made, 2, &seed);
    made->desc = (actl_moveset_desc){
        .actions = made->actions,
        .action_count = 3,
        .params = &made->param,
        .param_count = 1,
        .numbers = &made->number,
        .number_count = 1,
        .facts = &made->fact,
        .fact_count = 1,
        .resources = &made->resource,
        .resource_count = 1,
        .modifiers = &made->modifier,
        .modifier_count = 1,
        .rules = &made->rule,
    };
    made->desc.name = maybe_name(&seed, 50);
    made->desc.rule_count = random_chance(&seed, 30);
}

Test(print, whatever_a_descriptor_may_say_loads_back_from_text) {
    const uint32_t tries = soak_count(4000);
    uint32_t accepted = 0;
    for (uint32_t seed = 1; seed <= tries; seed++) {
        random_moveset made;
        grow(&made, seed);
        actl_moveset *original = actl_moveset_create(&made.desc, NULL);
        if (!original) {
            continue;
        }
        accepted++;
        char *text = printed(original);
        actl_error error;
        actl_moveset *loaded = actl_moveset_parse(
            text, strlen(text), &(actl_moveset_text_desc){.allow_unbound = true}, &error);
        if (!loaded) {
            cr_assert_fail("seed %u, line %d: %s\n%s", seed, error.line, error.message, text);
        }
        const actl_moveset_desc *before = actl_moveset_describe(original);
        const actl_moveset_desc *after = actl_moveset_describe(loaded);
        char *again = printed(loaded);
        // An action's own predicate comes back as a named one, which is printed in another place.
        const bool renamed = made.actions[1].predicate || made.actions[2].predicate;
        if (before->action_count != after->action_count || (!renamed && strcmp(text, again) != 0)) {
            cr_assert_fail("seed %u:\n%s\ncame back as\n%s", seed, text, again);
        }
        free(text);
        free(again);
        actl_moveset_destroy(loaded);
        actl_moveset_destroy(original);
    }
    cr_expect_gt(accepted, tries / 10);
}

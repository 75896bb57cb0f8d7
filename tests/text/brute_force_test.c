// The prover against the real controller, which is driven into every state that it can reach.
#include "controller/memory.h"
#include "proofs.h"
#include "random.h"
#include "soak.h"

#include <stdlib.h>

enum {
    FACTS = 3,
    SPEEDS = 3, ///< vy is -1, 0 or 1, and is compared with 0.
    SIGNALS = 2,
    RULES = 6,
    MAX_STATES = 2048,
};

typedef struct sample {
    uint64_t seed;
    bool has_memory;    ///< It may use all that outlasts a tick, and has one fact fewer.
    bool has_modifiers; ///< With memory: the parameters `limit` and `length` vary, and are read.
    /// With memory: blocks set `n`, `f2` and the resources, conditions have arithmetic, actions may
    /// have a second cost, and the game promises that f0 and f1 never hold together.
    bool has_blocks;
    /// With memory: actions may guard, and hear the release of `shoot`. That button and hits
    /// replace the speeds as inputs.
    bool has_buttons;
    text_builder text;
    int actions;
    struct {
        int action;
        bool active;
    } rules[RULES];
} sample;

static void add_condition(sample *s, int depth) {
    static const char *const leaves[] = {
        "f0", "f1", "vy > 0", "vy >= 0",       "vy == 0", "f2",
        "t0", "t1", "t0",     "within(f0, 1)", "r > 0",   "within(t1, 2)"};
    enum { WITHOUT_MEMORY = 6, ALL = sizeof leaves / sizeof leaves[0] };
    if (depth && random_chance(&s->seed, 60)) {
        append(&s->text, "(");
        add_condition(s, depth - 1);
        append(&s->text, random_chance(&s->seed, 60) ? " && " : " || ");
        add_condition(s, depth - 1);
        append(&s->text, ")");
        return;
    }
    static const char *const modified[] = {"vy > limit", "limit >= 0", "within(f0, length)",
                                           "r >= length * 2 - 1"};
    if (s->has_modifiers && random_chance(&s->seed, 25)) {
        append(&s->text, random_chance(&s->seed, 40) ? "!(%s)" : "(%s)",
               modified[random_below(&s->seed, 4)]);
        return;
    }
    static const char *const computed[] = {"n + r > 2",  "n * 2 >= 1 + 2",   "abs(vy) > 0", "f2",
                                           "q >= r - n", "sqrt(n - 1) <= 0", "r / n > 1"};
    static const char *const sensed[] = {
        "held(shoot)",           "released(shoot)", "held_ticks(shoot) >= 2",
        "held_ticks(shoot) > 0", "blocked",         "hit"};
    if ((s->has_blocks || s->has_buttons) && random_chance(&s->seed, 40)) {
        const char *term =
            s->has_blocks ? computed[random_below(&s->seed, 7)] : sensed[random_below(&s->seed, 6)];
        append(&s->text, random_chance(&s->seed, 40) ? "!(%s)" : "(%s)", term);
        return;
    }
    const char *leaf = leaves[random_below(&s->seed, s->has_memory ? ALL : WITHOUT_MEMORY)];
    leaf = s->has_memory && strcmp(leaf, "f2") == 0 ? "f1" : leaf;
    append(&s->text, random_chance(&s->seed, 40) ? "!(%s)" : "(%s)", leaf);
}

static void maybe(sample *s, int percent, const char *field, int least, int count) {
    if (random_chance(&s->seed, percent)) {
        append(&s->text, "%s%d", field, least + random_below(&s->seed, count));
    }
}

static void maybe_ticks(sample *s, int percent, const char *field, int count) {
    if (s->has_modifiers && random_chance(&s->seed, percent / 2)) {
        append(&s->text, "%slength", field);
    } else {
        maybe(s, percent, field, 1, count);
    }
}

static void maybe_condition(sample *s, int percent, const char *field) {
    if (random_chance(&s->seed, percent)) {
        append(&s->text, "%s", field);
        add_condition(s, 2);
    }
}

static void maybe_blocks(sample *s) {
    static const char *const hooks[] = {"enter", "update", "exit"};
    static const char *const statements[] = {"n = min(n + 1, 2)",
                                             "n = 0",
                                             "r = r - 1",
                                             "q = q + 1",
                                             "f2 = !f2",
                                             "r = 9",
                                             "if vy > 0 { finish }",
                                             "if f0 { n = 1 } else { finish }"};
    for (int hook = 0; s->has_blocks && hook < 3; hook++) {
        if (random_chance(&s->seed, 25)) {
            append(&s->text, " %s { %s }", hooks[hook],
                   statements[random_below(&s->seed, hook < 2 ? 8 : 6)]);
        }
    }
}

static void add_memory(sample *s, bool adhoc) {
    if (adhoc && s->has_buttons) {
        append(&s->text, " on %s", random_chance(&s->seed, 50) ? "shoot" : "released(shoot)");
    } else if (adhoc) {
        maybe(s, 100, " on s", 0, SIGNALS);
    }
    if (adhoc) {
        maybe_ticks(s, 30, " buffer ", 2);
    }
    maybe(s, 25, " layer upper", 0, 2);
    maybe_condition(s, 20, " while ");
    maybe_condition(s, 15, " restart ");
    maybe_ticks(s, adhoc ? 60 : 20, " ticks ", 3);
    maybe_ticks(s, 15, " cooldown ", 2);
    maybe(s, 20, random_chance(&s->seed, 50) ? " cost r " : " cost r per_tick ", 1, 2);
    maybe(s, 30, " tags t", 0, 2);
    maybe_blocks(s);
    if (s->has_blocks) {
        maybe(s, 30, " cost q ", 1, 3);
    }
    if (s->has_buttons && random_chance(&s->seed, 40)) {
        append(&s->text, " guard all");
    }
    append(&s->text, "%s", random_chance(&s->seed, 15) ? " do quit" : "");
    for (int phases = random_chance(&s->seed, 30) ? 2 : 0; phases > 0; phases--) {
        append(&s->text, " phase {");
        maybe_ticks(s, phases > 1 ? 100 : 60, " ticks ", 2);
        maybe(s, 50, " priority ", 0, 7);
        maybe(s, 50, " tags t", 0, 2);
        maybe_blocks(s);
        append(&s->text, " }");
    }
}

/// `length` stays from 0 to 2, and `limit` from -1 to 1.
static void add_modifiers(sample *s) {
    append(&s->text, "param limit = 0  param length = 1\n");
    for (int i = 0; i < 3; i++) {
        const bool limit = random_chance(&s->seed, 40);
        append(&s->text, "modify %s { set %d when ", limit ? "limit" : "length",
               random_below(&s->seed, 3) - limit);
        add_condition(s, 1);
        append(&s->text, " }\n");
    }
}

static void write_sample(sample *s) {
    const char *max = s->has_modifiers ? "length" : "2";
    append(&s->text,
           "moveset m { fact f0, f1, f2  tag t0, t1  resource r { max %s  refill f1 }\n"
           "passive a0 { priority 1 %s }\n",
           max, s->has_memory && random_chance(&s->seed, 20) ? "do quit" : "");
    if (s->has_modifiers) {
        add_modifiers(s);
    }
    if (s->has_blocks) {
        append(&s->text, "number n = 0  resource q { max 2  start 1 }  assume !(f0 && f1)\n");
    }
    if (s->has_buttons) {
        append(&s->text, "param hurt_ticks = 1\n");
    }
    s->actions = 3 + random_below(&s->seed, 3);
    for (int i = 1; i < s->actions; i++) {
        const bool adhoc = s->has_memory && random_chance(&s->seed, 40);
        append(&s->text, "%s a%d { priority %d", adhoc ? "adhoc" : "passive", i, i + 1);
        maybe_condition(s, 90, " when ");
        if (s->has_memory) {
            add_memory(s, adhoc);
        }
        append(&s->text, " }\n");
    }
    for (int i = 0; i < RULES; i++) {
        s->rules[i].action = random_below(&s->seed, s->actions);
        s->rules[i].active = random_chance(&s->seed, 60);
        append(&s->text, "fact rule%d means ", i);
        add_condition(s, 2);
        append(&s->text, "  never %sactive(a%d) && rule%d\n", s->rules[i].active ? "" : "!",
               s->rules[i].action, i);
    }
    append(&s->text, "}");
}

static void quit(const actl_state *state, actl_output *out, actl_context *context) {
    (void)out;
    if (state->body.velocity.y > 0) {
        actl_finish(context);
    }
}

static actl_moveset *build(const sample *s) {
    const actl_moveset_text_desc desc = {
        .behaviours = &(actl_behaviour_desc){.name = "quit", .update = quit}, .behaviour_count = 1};
    actl_error error;
    actl_moveset *moveset = actl_moveset_parse(s->text.bytes, s->text.length, &desc, &error);
    cr_assert_not_null(moveset, "%s in\n%s", error.message, s->text.bytes);
    return moveset;
}

typedef struct witness {
    bool wins[ACTL_MAX_ACTIONS];
    bool breaks[RULES];
} witness;

/// `input` counts through the facts, then the speeds, then the requests.
static void step(const sample *s, const actl_moveset *moveset, actl_controller *controller,
                 unsigned input, witness *seen) {
    const int32_t first_fact = actl_find_fact(moveset, "f0");
    const int32_t first_rule = actl_find_fact(moveset, "rule0");
    if (s->has_blocks && input % 4 == 3) {
        return;
    }
    for (int32_t i = 0; i < FACTS - s->has_memory; i++, input /= 2) {
        actl_set_fact(moveset, controller, first_fact + i, input % 2);
    }
    actl_body body = {0};
    actl_intent intent = {0};
    if (s->has_buttons) {
        intent.held = input % 2 ? ACTL_BUTTON_SHOOT : 0;
        if (input / 2) {
            actl_hit(moveset, controller, 1, (actl_vec2){0}, 0);
        }
    } else {
        body.velocity.y = (float)(input % SPEEDS) - 1;
    }
    input = s->has_buttons ? 0 : input / SPEEDS;
    for (int32_t signal = 0; input; signal++, input /= 2) {
        if (input % 2) {
            actl_request(moveset, controller, signal, 0);
        }
    }
    actl_output out;
    actl_step(moveset, controller, &(actl_input){.body = &body, .intent = &intent}, &out, NULL);
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        if (controller->runs[layer].action >= 0) {
            seen->wins[controller->runs[layer].action] = true;
        }
    }
    for (int32_t i = 0; i < RULES; i++) {
        const int id = s->rules[i].action;
        const bool active = controller->runs[moveset->actions[id].layer].action == id;
        seen->breaks[i] |=
            active == s->rules[i].active && actl_get_fact(moveset, controller, first_rule + i);
    }
}

/// Wipes what only counts up or is set anew on each tick, so that there are finitely many states.
static void normalise(const actl_moveset *moveset, actl_controller *controller) {
    memset(&controller->state, 0, sizeof controller->state);
    controller->tick = 0;
    actli_unsettle(controller);
    for (int32_t i = 0; i < moveset->fact_words; i++) {
        actli_facts(moveset, controller)[i] &= moveset->tag_bits[i];
    }
    actl_set_fact(moveset, controller, actl_find_fact(moveset, "f0"), false);
    actl_set_fact(moveset, controller, actl_find_fact(moveset, "f1"), false);
    for (size_t i = 0; i < moveset->timers.count; i++) {
        actli_timer *timer = &actli_timers(moveset, controller)[i];
        *timer = (actli_timer){.count = timer->count < 2 ? timer->count : 2};
    }
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        actli_run_state *run = &controller->runs[layer];
        const actli_action *action = run->action < 0 ? NULL : &moveset->actions[run->action];
        run->swing = run->churn = 0;
        if (!action || action->ticks.fixed == INT32_MAX) {
            run->frame = 0;
        }
        if (!action || action->phases[run->phase].ticks.fixed == INT32_MAX) {
            run->phase_frame = 0;
        }
    }
    for (size_t i = 0; i < moveset->histories.count; i++) {
        uint16_t *age = &actli_ages(moveset, controller)[i];
        *age = *age >= 2 ? ACTLI_AGE_NEVER : *age;
    }
}

static witness explore(const sample *s, const actl_moveset *moveset) {
    const size_t size = actl_controller_size(moveset);
    const unsigned others = s->has_buttons ? 4 : (unsigned)SPEEDS << moveset->signals.count;
    const unsigned inputs = others << (unsigned)(FACTS - s->has_memory);
    char *states = malloc(size * (MAX_STATES + 1));
    actl_controller_init(moveset, states);
    witness seen = {0};
    size_t count = 1;
    for (size_t i = 0; i < count; i++) {
        for (unsigned input = 0; input < inputs; input++) {
            char *next = memcpy(states + count * size, states + i * size, size);
            step(s, moveset, (actl_controller *)next, input, &seen);
            normalise(moveset, (actl_controller *)next);
            size_t same = 0;
            while (memcmp(states + same * size, next, size) != 0) {
                same++;
            }
            count += same == count && count < MAX_STATES;
        }
    }
    // Blocks multiply the states. Those that were visited are enough to refute a claim.
    cr_assert(s->has_blocks || count < MAX_STATES, "%s", s->text.bytes);
    free(states);
    return seen;
}

/// Whether the words of a counterexample allow that input.
static bool fits(const char *clues, unsigned input) {
    const int vy = (int)(input >> (unsigned)FACTS) - 1;
    const struct {
        const char *label;
        bool value;
    } facts[] = {{"[f0]", input & 1U}, {"[f1]", input & 2U},   {"[f2]", input & 4U},
                 {"[vy > 0]", vy > 0}, {"[vy >= 0]", vy >= 0}, {"[vy == 0]", vy == 0}};
    for (size_t i = 0; i < sizeof facts / sizeof facts[0]; i++) {
        const char *at = strstr(clues, facts[i].label);
        if (at && at < clues + strcspn(clues, ";") && (at[-1] == '+') != facts[i].value) {
            return false;
        }
    }
    return true;
}

/// Whatever the facts that it leaves out, a counterexample breaks its rule on a first tick.
static void check_counterexample(const sample *s, const actl_moveset *moveset, int rule,
                                 const char *clues) {
    int completions = 0;
    for (unsigned input = 0; input < (unsigned)SPEEDS << (unsigned)FACTS; input++) {
        if (fits(clues, input)) {
            actl_controller *controller = actl_controller_create(moveset, NULL);
            witness seen = {0};
            step(s, moveset, controller, input, &seen);
            actl_controller_destroy(moveset, controller);
            completions += seen.breaks[rule] ? 1 : -1000;
        }
    }
    cr_assert_gt(completions, 0, "rule %d, %s in\n%s", rule, clues, s->text.bytes);
}

typedef struct tally {
    int impossible; ///< Actions that never won, and rules that were never broken.
    int proved;     ///< Those of them that the prover knew of.
} tally;

static void compare(sample s, tally *total) {
    const uint64_t seed = s.seed;
    write_sample(&s);
    actl_moveset *moveset = build(&s);
    const witness seen = explore(&s, moveset);
    const proof result = prove_all(moveset);
    const char *clues = result.words.bytes;
    for (int i = 0; i < s.actions + RULES; i++) {
        const int rule = i - s.actions;
        const bool happens = rule < 0 ? seen.wins[i] : seen.breaks[rule];
        const bool proved = rule < 0 ? result.dead[i] : !result.broken[rule];
        if (happens && proved) {
            cr_assert_fail("seed %lu, claim %d: %s in\n%s", (unsigned long)seed, i,
                           result.words.bytes, s.text.bytes);
        }
        total->impossible += !happens;
        total->proved += proved;
        if (!s.has_memory && rule >= 0 && !proved) {
            clues = strstr(clues, "never:") + 1;
            check_counterexample(&s, moveset, rule, clues);
        }
    }
    free(result.words.bytes);
    free(s.text.bytes);
    actl_moveset_destroy(moveset);
}

Test(brute_force, without_memory_the_prover_is_exact_and_its_counterexamples_are_whole) {
    tally total = {0};
    for (uint64_t seed = 1; seed <= 200; seed++) {
        compare((sample){.seed = seed}, &total);
        cr_assert_eq(total.proved, total.impossible, "seed %lu", (unsigned long)seed);
    }
    cr_expect_gt(total.proved, 200);
}

Test(brute_force, with_memory_nothing_that_is_proved_can_happen_and_most_is_found) {
    tally total = {0};
    for (uint64_t seed = 1; seed <= 400; seed++) {
        compare((sample){.seed = seed, .has_memory = true}, &total);
    }
    // The rest take more than one tick to see, or need the game to leave `r` alone.
    cr_expect_gt(total.proved, 400);
    cr_expect_gt(total.proved, total.impossible * 2 / 3, "%d of %d", total.proved,
                 total.impossible);
}

Test(brute_force, with_modifiers_nothing_that_is_proved_can_happen) {
    tally total = {0};
    for (long seed = 1; seed <= soak_count(400); seed++) {
        compare((sample){.seed = (uint64_t)seed, .has_memory = true, .has_modifiers = true},
                &total);
    }
    cr_expect_gt(total.proved, total.impossible / 2, "%d of %d", total.proved, total.impossible);
}

Test(brute_force, with_blocks_arithmetic_and_assumptions_nothing_that_is_proved_can_happen) {
    tally total = {0};
    for (long seed = 1; seed <= soak_count(200); seed++) {
        compare((sample){.seed = (uint64_t)seed,
                         .has_memory = true,
                         .has_blocks = true,
                         .has_modifiers = seed % 2},
                &total);
    }
    cr_expect_gt(total.proved, total.impossible / 3, "%d of %d", total.proved, total.impossible);
}

Test(brute_force, with_held_buttons_releases_and_guards_nothing_that_is_proved_can_happen) {
    tally total = {0};
    for (long seed = 1; seed <= soak_count(200); seed++) {
        compare((sample){.seed = (uint64_t)seed, .has_memory = true, .has_buttons = true}, &total);
    }
    cr_expect_gt(total.proved, total.impossible / 4, "%d of %d", total.proved, total.impossible);
}

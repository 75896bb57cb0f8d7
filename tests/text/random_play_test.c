// The prover's claims about the stock movesets and the built-in facts, against random play.
#include "proofs.h"
#include "random.h"

#include <stdlib.h>

enum { TICKS = 20000 };

static const char *const tests[] = {"on_ground",       "on_wall",
                                    "near_wall",       "at_ledge",
                                    "in_water",        "on_ladder",
                                    "has_target",      "hurt",
                                    "jumping",         "hit",
                                    "launched",        "toward_wall",
                                    "facing_wall",     "toward_ledge",
                                    "facing_ledge",    "reversing",
                                    "vy > 0",          "speed > 3",
                                    "fall_speed >= 2", "move_x == 1",
                                    "pressed(jump)",   "within(on_ground, 6)"};
enum { TESTS = sizeof tests / sizeof tests[0] };

/// That two things never hold together. From 0 up they are tests, then actions; `negated` is for
/// the second.
typedef struct claim {
    int first, second;
    bool negated;
} claim;

static void append_term(text_builder *text, const actl_moveset_desc *desc, int term) {
    if (term < TESTS) {
        append(text, "test%d", term);
    } else {
        append(text, "active(%s)", desc->actions[term - TESTS].name);
    }
}

static actl_moveset *with_claims(const char *name, claim *claims, size_t count, uint64_t *seed) {
    actl_moveset *stock = actl_moveset_stock(name, NULL, NULL);
    const actl_moveset_desc *desc = actl_moveset_describe(stock);
    text_builder text = {0};
    append(&text, "moveset m extends %s {\n", name);
    for (int i = 0; i < TESTS; i++) {
        append(&text, "fact test%d means %s\n", i, tests[i]);
    }
    for (size_t i = 0; i < count; i++) {
        claims[i] = (claim){.first = random_below(seed, TESTS + (int)desc->action_count)};
        claims[i].second = random_below(seed, TESTS);
        claims[i].negated = random_chance(seed, 50);
        append(&text, "never ");
        append_term(&text, desc, claims[i].first);
        append(&text, " && %stest%d\n", claims[i].negated ? "!" : "", claims[i].second);
    }
    append(&text, "}");
    actl_moveset *moveset = must_parse(text.bytes);
    free(text.bytes);
    actl_moveset_destroy(stock);
    return moveset;
}

/// The prover assumes a body that the mover could have given.
static void make_possible(actl_body *body) {
    body->on_oneway = body->on_oneway && body->on_ground;
    body->velocity.y = body->on_ground ? 0 : body->velocity.y;
    body->near_wall = (int8_t)(body->at_ledge ? body->at_ledge : body->near_wall);
    body->near_wall = (int8_t)(body->on_wall ? body->on_wall : body->near_wall);
}

static void meddle(const actl_moveset *moveset, actl_controller *controller, uint64_t *seed) {
    const int roll = random_below(seed, 300);
    if (roll < 2) {
        actl_hit(moveset, controller, 1, (actl_vec2){0}, 0);
    } else if (roll < 5) {
        actl_launch(moveset, controller, 5);
    } else if (roll < 8) {
        actl_freeze(moveset, controller, 3);
    } else if (roll < 9) {
        actl_stop(moveset, controller, ACTL_REASON_RESPAWN, &(actl_input){0}, NULL);
    }
}

static bool holds(const actl_moveset *moveset, const actl_controller *controller,
                  int32_t first_test, int term) {
    bool active = false;
    for (int32_t layer = 0; term >= TESTS && layer < ACTL_MAX_LAYERS; layer++) {
        active |= actl_get_active(moveset, controller, layer).action == term - TESTS;
    }
    return term < TESTS ? actl_get_fact(moveset, controller, first_test + term) : active;
}

static void play_against_claims(const char *name) {
    enum { CLAIMS = 600 };
    claim claims[CLAIMS];
    uint64_t seed = 5;
    actl_moveset *moveset = with_claims(name, claims, CLAIMS, &seed);
    const proof result = prove_all(moveset);
    const bool *broken = result.broken + actl_moveset_describe(moveset)->rule_count - CLAIMS;
    size_t proved = 0;
    for (size_t i = 0; i < CLAIMS; i++) {
        claims[proved] = claims[i];
        proved += !broken[i];
    }
    cr_expect_gt(proved, 20);
    const int32_t first_test = actl_find_fact(moveset, "test0");
    actl_controller *controller = actl_controller_create(moveset, NULL);
    actl_body body = {0};
    actl_intent intent = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        random_input(&seed, &body, &intent);
        make_possible(&body);
        meddle(moveset, controller, &seed);
        actl_output out;
        actl_step(moveset, controller, &(actl_input){.intent = &intent, .body = &body}, &out, NULL);
        for (size_t i = 0; !out.frozen && i < proved; i++) {
            const claim c = claims[i];
            if (holds(moveset, controller, first_test, c.first) &&
                holds(moveset, controller, first_test, c.second) != c.negated) {
                cr_assert_fail("tick %d: term %d with %s%s", tick, c.first, c.negated ? "no " : "",
                               tests[c.second]);
            }
        }
    }
    free(result.words.bytes);
    actl_controller_destroy(moveset, controller);
    actl_moveset_destroy(moveset);
}

Test(random_play, nothing_proved_of_basic_happens) {
    play_against_claims("basic");
}

Test(random_play, nothing_proved_of_precision_happens) {
    play_against_claims("precision");
}

Test(random_play, nothing_proved_of_hero_happens) {
    play_against_claims("hero");
}

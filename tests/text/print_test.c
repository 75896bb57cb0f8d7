// Printed movesets load back, and play as their originals do.
#include "random.h"
#include "support.h"

#include <stdlib.h>

enum { TICKS = 4000 };

static void expect_same_play(const actl_moveset *first, const actl_moveset *second) {
    const actl_moveset *movesets[] = {first, second};
    actl_controller *controllers[] = {actl_controller_create(first, NULL),
                                      actl_controller_create(second, NULL)};
    cr_assert_eq(actl_controller_size(first), actl_controller_size(second));
    uint64_t seed = 7;
    actl_body body = {0};
    actl_intent intent = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        random_input(&seed, &body, &intent);
        const bool hit = random_chance(&seed, 1);
        actl_output outputs[2];
        for (size_t i = 0; i < 2; i++) {
            if (hit) {
                actl_hit(movesets[i], controllers[i], 1, (actl_vec2){0}, 0);
            }
            actl_step(movesets[i], controllers[i], &(actl_input){.intent = &intent, .body = &body},
                      &outputs[i], NULL);
        }
        const bool same =
            memcmp((const void *)&outputs[0], (const void *)&outputs[1], sizeof outputs[0]) == 0 &&
            memcmp(controllers[0], controllers[1], actl_controller_size(first)) == 0;
        if (!same) {
            cr_assert_fail("they differ on tick %d", tick);
        }
    }
    actl_controller_destroy(first, controllers[0]);
    actl_controller_destroy(second, controllers[1]);
}

static void expect_round_trip(actl_moveset *original) {
    cr_assert_not_null(original);
    char *text = printed(original);
    actl_moveset *loaded = must_parse(text);
    char *again = printed(loaded);
    cr_expect_str_eq(text, again);
    expect_same_play(original, loaded);
    free(text);
    free(again);
    actl_moveset_destroy(loaded);
    actl_moveset_destroy(original);
}

Test(print, basic_loads_back_and_plays_identically) {
    expect_round_trip(actl_moveset_stock("basic", NULL, NULL));
}

Test(print, hero_loads_back_and_plays_identically) {
    expect_round_trip(actl_moveset_stock("hero", NULL, NULL));
}

Test(print, precision_loads_back_and_plays_identically) {
    expect_round_trip(actl_moveset_stock("precision", NULL, NULL));
}

Test(print, every_feature_loads_back_and_plays_identically) {
    expect_round_trip(must_parse(every_feature));
}

Test(print, a_moveset_with_actions_left_out_loads_back_without_warnings) {
    expect_round_trip(must_parse("moveset m extends hero { keep idle, run, fall }"));
}

static void hop(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)context;
    out->velocity.y = 3;
}

static bool is_fast(const actl_state *state, const actl_context *context) {
    (void)context;
    return state->body.velocity.x > 3;
}

Test(print, callbacks_and_predicates_of_an_action_go_by_its_name) {
    const actl_action_desc actions[] = {{.name = "idle"},
                                        {.name = "skip",
                                         .when = "on_ground // or\n|| in_water",
                                         .predicate = is_fast,
                                         .update = hop}};
    actl_moveset *original = actl_moveset_create(
        &(actl_moveset_desc){.name = "two words", .actions = actions, .action_count = 2}, NULL);
    char *text = printed(original);
    cr_expect_not_null(strstr(text, "when skip_holds && (on_ground || in_water)\n"), "%s", text);
    const actl_moveset_text_desc desc = {
        .behaviours = &(actl_behaviour_desc){.name = "skip", .update = hop},
        .behaviour_count = 1,
        .predicates = &(actl_fact_desc){.name = "skip_holds", .predicate = is_fast},
        .predicate_count = 1};
    actl_moveset *loaded = actl_moveset_parse(text, strlen(text), &desc, NULL);
    cr_assert_not_null(loaded);
    cr_expect_str_eq(action_named(loaded, "skip")->behaviour, "skip");
    free(text);
    actl_moveset_destroy(loaded);
    actl_moveset_destroy(original);
}

Test(print, a_small_buffer_gets_the_start_of_the_text) {
    actl_moveset *moveset = actl_moveset_stock("basic", NULL, NULL);
    char small[12];
    cr_expect_eq(actl_moveset_print(moveset, small, sizeof small),
                 actl_moveset_print(moveset, NULL, 0));
    cr_expect_str_eq(small, "moveset bas");
    actl_moveset_destroy(moveset);
}

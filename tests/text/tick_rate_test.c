// Inherited durations keep their length in seconds.
#include "support.h"

#include <stdlib.h>

static const char slow_and_fast[] =
    "moveset slow extends basic {\n"
    "  param window = 5  param glow_ticks = 7  param reach = 5\n"
    "  resource fuel { max 9  rate 0.5  refill within(on_ground, 4) }\n"
    "  fact late means within(within(hit, 2) && on_ground, window)\n"
    "  modify coyote_ticks { when within(hurt, 1)  add 3 }\n"
    "  adhoc thrust {\n"
    "    priority 65  on dash  buffer 3  cooldown 20  cost fuel 2 per_tick 0.25\n"
    "    when late && x < reach && y < glow_ticks\n"
    "    phase a { ticks 3 }  phase b { ticks 3  hitbox { size 1 1  stop_ticks 4 } }\n"
    "    phase c { ticks 6 }\n"
    "  }\n"
    "  never active(thrust) && within(hit, 0)\n"
    "}\n"
    "moveset fast extends slow { tick_rate %d  param buffer_ticks = 9 }";

static actl_moveset *at_rate(int rate) {
    text_builder text = {0};
    append(&text, slow_and_fast, rate);
    actl_moveset *moveset = must_parse(text.bytes);
    free(text.bytes);
    return moveset;
}

Test(tick_rate, every_kind_of_inherited_duration_doubles_at_twice_the_rate) {
    actl_moveset *fast = at_rate(120);
    char *text = printed(fast);
    static const char *const expected[] = {
        "param window = 10\n",
        "param glow_ticks = 14\n",
        "param reach = 5\n",
        "param coyote_ticks = 12\n",
        "param hurt_ticks = 40\n",
        "param buffer_ticks = 9\n",
        "rate 0.25  refill within(on_ground, 8)",
        "within(within(hit, 4) && on_ground, window)",
        "when within(hurt, 2)  add 6",
        "buffer 6\n    cooldown 40\n    cost fuel 2 per_tick 0.125\n",
        "phase a { ticks 6 }",
        "stop_ticks 8",
        "within(hit, 0)",
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        cr_expect_not_null(strstr(text, expected[i]), "no '%s' in %s", expected[i], text);
    }
    free(text);
    actl_moveset_destroy(fast);
}

Test(tick_rate, phases_round_without_changing_the_whole_and_none_vanishes) {
    actl_moveset *half = at_rate(30);
    const actl_phase_desc *phases = action_named(half, "thrust")->phases;
    cr_expect_eq(phases[0].ticks + phases[1].ticks + phases[2].ticks, 6);
    actl_moveset_destroy(half);
    actl_moveset *crawl = at_rate(2);
    phases = action_named(crawl, "thrust")->phases;
    cr_expect(phases[0].ticks == 1 && phases[1].ticks == 1 && phases[2].ticks == 1);
    actl_moveset_destroy(crawl);
}

Test(tick_rate, stock_defaults_follow_the_rate_of_a_moveset_that_extends_nothing) {
    actl_moveset *moveset = must_parse(
        "moveset m { tick_rate 120  passive idle {}  adhoc dash { ticks 30  do dash } }");
    cr_expect_eq(actl_moveset_param(moveset, "dash_ticks", 0), 20);
    cr_expect_eq(actl_moveset_param(moveset, "hurt_ticks", 0), 40);
    cr_expect_eq(action_named(moveset, "dash")->ticks, 30);
    actl_moveset_destroy(moveset);
}

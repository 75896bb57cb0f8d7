// `actionctl measure`.
#include <math.h>

#include "fixtures.h"

static json_t *result;

static void leave(void) {
    json_decref(result);
    scratch_leave();
}

TestSuite(measure, .init = scratch_enter, .fini = leave);

#define MEASURE(...) keep(expect(ACTIONCTL("measure", __VA_ARGS__, "--json"), 0, NULL))

static void keep(outcome run) {
    json_decref(result);
    result = line_of(run.out, 0);
}

static const json_t *find(const char *list, const char *action) {
    const json_t *moves = json_object_get(result, list);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        if (strcmp(text_of(json_array_get(moves, i), "action"), action) == 0) {
            return json_array_get(moves, i);
        }
    }
    return NULL;
}

static void expect_move(const char *action, double height, double distance, int ticks) {
    const json_t *move = find("moves", action);
    cr_assert_not_null(move, "no %s", action);
    cr_expect_float_eq(number_of(move, "height"), height, 0.002, "%s is %g high, not %g", action,
                       number_of(move, "height"), height);
    cr_expect_float_eq(number_of(move, "distance"), distance, 0.002, "%s is %g far, not %g", action,
                       number_of(move, "distance"), distance);
    cr_expect_eq(number_of(move, "ticks"), ticks, "%s: %g", action, number_of(move, "ticks"));
}

Test(measure, a_jump_is_what_sim_shows_from_its_press_to_its_landing) {
    const char *movesets[] = {"hero", "basic", "precision"};
    for (size_t i = 0; i < sizeof movesets / sizeof *movesets; i++) {
        write_text("input", "0 +right\n30 +jump\n");
        const outcome run =
            ACTIONCTL("sim", gym, "--moveset", movesets[i], "--input", "input", "--ticks", "100");
        double start = 0;
        double x = 0;
        double top = 0;
        int tick = 29;
        for (bool landed = false; !landed; tick++) {
            json_t *line = line_of(run.out, tick);
            x = number_of(line, "x");
            start = tick == 29 ? x : start;
            top = fmax(top, number_of(line, "y") - 1);
            landed = tick > 29 && json_is_true(json_object_get(line, "on_ground"));
            json_decref(line);
        }
        MEASURE(movesets[i]);
        expect_move("jump", top, x - start, tick - 30);
    }
}

Test(measure, finds_moves_that_follow_others_and_leaves_out_what_needs_no_press) {
    MEASURE("hero");
    const char *found[] = {"dash",  "dash_jump",   "attack",       "attack_2", "attack_3",
                           "shoot", "double_jump", "ground_pound", "skid",     "air_attack"};
    for (size_t i = 0; i < sizeof found / sizeof *found; i++) {
        cr_assert_not_null(find("moves", found[i]), "no %s", found[i]);
    }
    const char *absent[] = {"idle", "run", "rise", "fall", "crawl", "hurt", "wall_jump"};
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++) {
        cr_expect_null(find("moves", absent[i]), "%s", absent[i]);
    }
    cr_expect_gt(number_of(find("moves", "double_jump"), "height"), 5.3);
    cr_expect_str_eq(text_of(find("moves", "double_jump"), "input"), "run, jump, jump at the apex");
    cr_expect_eq(number_of(find("moves", "attack"), "ticks"), 18);
}

Test(measure, measures_moves_that_are_only_text) {
    write_text("m.actl",
               "moveset m extends basic {\n"
               "  adhoc slide { priority 61  on grab  ticks 20  update { vx = 12 } }\n"
               "  adhoc back { priority 62  on dash  when speed == 0 && held(down)  ticks 6\n"
               "    update { vx = -10 } }\n"
               "  adhoc blast { priority 63  on released(shoot)  when held_ticks(shoot) >= 60\n"
               "    ticks 5  update { vx = 0 } }\n"
               "}\n");
    MEASURE("m.actl");
    expect_move("slide", 0, 4, 20);
    expect_move("back", 0, -1, 6);
    expect_move("blast", 0, 0, 5);
}

Test(measure, runs_with_the_run_button_held) {
    const char *plumber = SOURCE "examples/characters/plumber.actl";
    MEASURE(plumber);
    const json_t *jump = find("moves", "jump");
    cr_expect_str_eq(text_of(jump, "input"), "run with dash held, jump");
    cr_expect_float_eq(number_of(jump, "distance"), 5.5 * 1.8 * number_of(jump, "ticks") / 60,
                       0.01);
    cr_expect(find("moves", "long_jump") && find("moves", "third_jump") &&
              find("moves", "backflip"));
}

Test(measure, pays_for_moves_and_names_those_that_it_leaves_out) {
    write_text("m.actl", "moveset m extends basic {\n"
                         "  resource soul { max 9  start 0 }\n"
                         "  adhoc rush { priority 61  on dash  when soul == 9  ticks 5\n"
                         "    update { vx = 12 } }\n"
                         "  adhoc mend { priority 62  on grab  when soul > 0 && soul < 9  ticks 7\n"
                         "    update { vx = 0 } }\n"
                         "  adhoc dive { priority 63  on shoot  when in_water  ticks 5 }\n"
                         "}\n");
    MEASURE("m.actl");
    expect_move("rush", 0, 1, 5);
    expect_move("mend", 0, 0, 7);
    const json_t *left_out = json_object_get(result, "left_out");
    cr_expect_str_eq(json_string_value(json_array_get(left_out, json_array_size(left_out) - 1)),
                     "dive");
}

Test(measure, against_shows_what_changed_and_set_changes_only_the_first) {
    write_text("m.actl", "moveset m extends basic { remove attack }");
    MEASURE("m.actl", "--against", "basic", "--set", "run_speed=3");
    const json_t *jump = find("moves", "jump");
    const json_t *old = json_object_get(jump, "against");
    cr_expect_float_eq(2 * number_of(jump, "distance"), number_of(old, "distance"), 0.01);
    cr_expect_eq(number_of(jump, "height"), number_of(old, "height"));
    cr_expect(find("moves", "attack") == NULL && find("removed", "attack") != NULL);

    const outcome run = ACTIONCTL("measure", "m.actl", "--against", "basic", "--set=run_speed=3");
    cr_expect(strstr(run.out, " -2.") && strstr(run.out, "attack  is gone"), "%s", run.out);
}

Test(measure, draws_both_arcs_and_never_over_a_moveset) {
    write_text("<m>.actl", "moveset m extends basic { param jump_speed = 14 }");
    expect(ACTIONCTL("measure", "<m>.actl", "--against", "basic", "--svg", "arcs.svg"), 0, NULL);
    char *svg = read_file("arcs.svg", NULL);
    cr_expect(strstr(svg, "class=\"move\"") && strstr(svg, "class=\"against\"") &&
              strstr(svg, "class=\"grid\"") && strstr(svg, "&#60;m&#62;.actl"));
    free(svg);
    expect(ACTIONCTL("measure", "basic", "--against", "<m>.actl", "--svg", "<m>.actl"), 1, "--svg");
    expect(ACTIONCTL("measure", "<m>.actl"), 0, NULL);
    expect(ACTIONCTL("measure", "heroe"), 1, "hero");
    expect(ACTIONCTL("measure", "hero", "basic"), 2, "--against");
}

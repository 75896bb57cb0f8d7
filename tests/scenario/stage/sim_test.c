// Scenarios through `actionctl sim`.
#include "command.h"

static void set_up(void) {
    scratch_enter();
    write_text("flat.tmx", "<map orientation='orthogonal' width='20' height='5' tilewidth='16'"
                           " tileheight='16'><objectgroup><object type='spawn' x='0' y='80'/>"
                           "<object type='solid' x='-80' y='80' width='400' height='16'/>"
                           "</objectgroup></map>");
    write_text(
        "intro.actl",
        "scenario intro = sequence(\n"
        "  lock_input(),\n"
        "  say(\"player\", \"Let me \\\"see\\\". Ё\", 40),\n"
        "  parallel(\n"
        "    sequence(walk_to(\"player\", 5, 0), set(\"arrived\")),\n"
        "    sequence(wait_until(flag(\"arrived\")), give(\"player\", \"key\"), wait(30))),\n"
        "  if(flag(\"arrived\"), emit(\"open_door\"), emit(\"give_up\")))\n");
    write_text("input", "0 +right\n");
}

TestSuite(sim, .init = set_up, .fini = scratch_leave);

#define SIM(...)                                                                                   \
    ACTIONCTL("sim", "flat.tmx", "--moveset", "basic", "--script", "intro.actl", "--input",        \
              "input", "--ticks", "125", __VA_ARGS__)

static void expect_on_tick(const char *trace, int tick, const char *words) {
    const char *line = from_line(trace, tick);
    const char *found = strstr(line, words);
    cr_expect(found && found < from_line(line, 1), "no %s in %.300s", words, line);
}

Test(sim, a_watched_scene_is_in_the_trace) {
    const char *trace = expect(SIM("--start", "intro"), 0, NULL).out;
    expect_on_tick(trace, 0,
                   "{\"type\":\"say\",\"actor\":\"player\",\"text\":\"Let me \\\"see\\\". Ё\"}");
    expect_on_tick(trace, 39, "\"x\":0,");
    expect_on_tick(trace, 90, "{\"type\":\"give\",\"actor\":\"player\",\"item\":\"key\"}");
    expect_on_tick(trace, 120,
                   "{\"type\":\"emit\",\"name\":\"open_door\"},"
                   "{\"type\":\"scenario_end\",\"name\":\"intro\",\"reason\":\"finished\"}");
    expect_on_tick(trace, 120, "\"vx\":0,");
    expect_on_tick(trace, 121, "\"vx\":6,");
}

Test(sim, explain_names_the_scene_that_locks_input_through_its_last_tick) {
    static const char *const ticks[] = {"0", "120", "121"};
    for (size_t i = 0; i < 3; i++) {
        const char *text = expect(ACTIONCTL("explain", "flat.tmx", "--moveset", "basic", "--script",
                                            "intro.actl", "--start", "intro", "--at", ticks[i]),
                                  0, NULL)
                               .out;
        cr_expect_eq(strstr(text, "locked by the scene 'intro'") != NULL, i < 2, "%s", text);
    }
}

Test(sim, skip_ends_the_scene_on_its_tick) {
    write_text("input", "50 skip\n");
    const char *trace = expect(SIM("--start", "intro"), 0, NULL).out;
    expect_on_tick(trace, 50, "\"x\":5,\"y\":0,\"vx\":0,");
    expect_on_tick(trace, 50,
                   "\"item\":\"key\"},{\"type\":\"emit\",\"name\":\"open_door\"},"
                   "{\"type\":\"scenario_end\",\"name\":\"intro\",\"reason\":\"skipped\"}");
    cr_expect_null(strstr(from_line(trace, 51), "\"type\""));
}

Test(sim, a_load_mid_line_or_mid_walk_prints_the_same_even_after_an_edit) {
    char *whole = strdup(expect(SIM("--start", "intro"), 0, NULL).out);
    expect(SIM("--start", "intro", "--save", "line", "--save-at", "20"), 0, NULL);
    expect(SIM("--start", "intro", "--save", "walk", "--save-at", "60"), 0, NULL);
    cr_expect_str_eq(expect(SIM("--start", "intro", "--load", "line"), 0, NULL).out,
                     from_line(whole, 21));
    write_text("intro.actl", "scenario intro = emit(\"new\")");
    cr_expect_str_eq(expect(SIM("--start", "intro", "--load", "walk"), 0, NULL).out,
                     from_line(whole, 61));
    free(whole);
}

Test(sim, a_faulty_script_or_start_is_named) {
    expect(SIM("--start", "itnro"), 1, "unknown scenario 'itnro'; did you mean 'intro'?");
    write_text("intro.actl", "scenario intro =\n  wakl_to(\"player\", 5, 0)");
    expect(SIM("--start", "intro"), 1, "intro.actl:2:3: error: unknown step");
}

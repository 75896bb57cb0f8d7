// Each fault gets one message, at its place, that names its cause.
#include "support.h"

#include <stdlib.h>

/// `marked` has a '@' just before the place of its one fault, and is a single line.
static void expect_fault(const char *before, const char *marked, const char *after,
                         const char *words) {
    const char *mark = strchr(marked, '@');
    text_builder text = {0};
    append(&text, "%s\n%.*s%s\n%s", before, (int)(mark - marked), marked, mark + 1, after);
    int column = 1;
    for (const char *at = marked; at < mark; at++) {
        column += ((unsigned char)*at & 0xc0U) != 0x80;
    }
    const diagnostics kept = must_refuse(text.bytes, text.length);
    const actl_error *error = &kept.items[0];
    cr_expect(kept.count == 1, "%s: also %s", marked, kept.last.message);
    cr_expect(error->line == 2 && error->column == column && strstr(error->message, words),
              "%s: %d:%d: %s", marked, error->line, error->column, error->message);
    free(text.bytes);
}

Test(diagnostics, a_faulty_declaration_is_named_at_its_place) {
    static const char *const cases[][2] = {
        {"@pasive a { when hit }", "did you mean 'passive'?"},
        {"passive a { @prioirty 5 }", "did you mean 'priority'?"},
        {"passive a { when hit &&   /* x */ @on_gruond }", "did you mean 'on_ground'?"},
        {"passive a { do @atack }", "did you mean 'attack'?"},
        {"passive a { ticks @coyote_tics }", "did you mean 'coyote_ticks'?"},
        {"passive a { cost @mana }", "unknown resource 'mana'"},
        {"passive a { when hit  @priority 20 }", "'run' has priority 20 too"},
        {"passive a { when hit  @buffer 2 }", "only an adhoc action"},
        {"passive a { ticks 3  @ticks 4 }", "'ticks' is given twice"},
        {"passive a { ticks @1.5 }", "whole number"},
        {"passive a { ticks @-1 }", "from 0 to 60000"},
        {"passive a { priority @3000000000 }", "whole number"},
        {"passive a { when @active(run) }", "never rules only"},
        {"passive a { when hit @and hurt }", "write '&&' instead of 'and'"},
        {"passive a { when @not hurt }", "write '!' instead of 'not'"},
        {"passive a { when hit @| hurt }", "write '||' instead of '|'"},
        {"passive a { when vy @= 0 }", "write '==' instead of '='"},
        {"passive a { when 0 < vy @< 1 }", "do not chain"},
        {"allow @active(run) && hurt", "no inherited rule"},
        {"passive a { when (hit || hurt @do idle }", "expected ')'"},
        {"passive a { when hit@) do idle }", "found ')'"},
        {"passive a { when vy > 0@,5 }", "decimal comma"},
        {"passive a { when material(@\u201cice\u201d) }", "smart quote"},
        {"passive a { when material(\"ice@\u201d) }", "smart quote"},
        {"passive a { when material(@'ice') }", "single quote"},
        {"passive a { phase { hitbox @{ damage 1 } } }", "needs a width and a height"},
        {"passive a { when hit  @adhoc b { }", "expected '}'"},
        {"passive a { } passive @a { }", "declared twice"},
        {"change @rnu { priority 21 }", "did you mean 'run'?"},
        {"change run { clear @priority }", "can be cleared"},
        {"change run { when hit  clear @when }", "both given and cleared"},
        {"change attack { cost air_jumps_left @0 }", "cannot be 0"},
        {"remove run,   @fal", "did you mean 'fall'?"},
        {"param run_speed = 7@,5", "decimal comma"},
        {"param run_speed = @7f", "not a number"},
        {"param run_speed = @1e99", "too large"},
        {"param run_speed = @\u22127", "dash"},
        {"param run_speed @7", "expected '='"},
        {"fact щит fact f = @щит", "write 'means'"},
        {"fact caf@\xe9", "Latin-1"},
        {"resource @mana { rate 1 }", "needs a 'max'"},
        {"modify @gravity { when hit  set 1  add 2 }", "cannot also have"},
        {"never active(@jmup)", "did you mean 'jump'?"},
        {"passive a { priority@: 69; }", "drop the punctuation"},
        {"passive a { priority @= 69 }", "drop the punctuation"},
        {"passive a { priority 69@; when hit }", "drop the punctuation"},
        {"passive a { when hit@, ticks 2 }", "drop the punctuation"},
        {"passive a { when@: hit; }", "drop the punctuation"},
        {"passive a { phase { hitbox { size 1@, 2 } } }", "drop the punctuation"},
        {"passive a@: { when hit }", "drop the punctuation"},
        {"resource mana { max@: 3 }", "drop the punctuation"},
        {"param run_speed = 7@;", "drop the punctuation"},
        {"param @= 7", "expected a name"},
        {"passive a { when held(@g) }", "the buttons are left, right, up, down, jump, dash, "
                                        "attack, grab, confirm, shoot, special, extra, extra2"},
        {"passive a { when pressed(@jmp) }", "did you mean 'jump'?"},
        {"@# a comment", "starts with '//'"},
        {"@/* open", "no closing '*/'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        expect_fault("moveset m extends basic {", cases[i][0], "}", cases[i][1]);
    }
}

Test(diagnostics, a_faulty_item_is_named_at_its_place) {
    static const char *const cases[][2] = {
        {"@movset m { }", "did you mean 'moveset'?"},
        {"moveset m @extend basic { }", "did you mean 'extends'?"},
        {"moveset m extends @basci { }", "did you mean 'basic'?"},
        {"moveset m extends @m { }", "unknown moveset 'm'"},
        {"moveset @m { }", "needs an action"},
        {"moveset m extends basic { passive a { when hit }@", "expected '}', but the text ends"},
        {"moveset m extends basic { passive a { when hit@", "expected '}', but the text ends"},
        {"moveset m extends basic { }@;", "drop the punctuation"},
        {"moveset m extends basic { } @}", "found '}'"},
        {"moveset m extends basic { } moveset @m extends basic { }", "defined twice"},
        {"scenario s = wait(1) @movset m { }", "did you mean 'moveset'?"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        expect_fault("// A title", cases[i][0], "", cases[i][1]);
    }
}

Test(diagnostics, errors_of_every_kind_come_in_one_run_in_line_order) {
    const char *text = "moveset m extends basic {\n"
                       "  never hrut\n"
                       "  passive a { when hit && }\n"
                       "  passive b { when on_gound  do nothing_known }\n"
                       "  param x2 = 1,5\n"
                       "}\n";
    const diagnostics kept = must_refuse(text, strlen(text));
    const int lines[] = {2, 3, 4, 4, 5};
    cr_assert_eq(kept.count, 5);
    for (size_t i = 0; i < kept.count; i++) {
        cr_expect_eq(kept.items[i].line, lines[i], "%s", kept.items[i].message);
    }
    actl_error first;
    cr_expect_null(actl_moveset_parse(text, strlen(text), NULL, &first));
    cr_expect(first.line == 2 && first.code == ACTL_ERROR_FORMAT);
}

Test(diagnostics, the_caret_is_under_the_fault_after_tabs_and_wide_characters) {
    const char *text = "\xef\xbb\xbfmoveset m extends basic {\r\n\tfact щит\tnever шит\r\n}";
    const diagnostics kept = must_refuse(text, strlen(text));
    char shown[512];
    actl_error_format(&kept.items[0], shown, sizeof shown);
    cr_expect_str_eq(shown, "test.actl:2:17: error: never rule: unknown fact 'шит'; did you mean "
                            "'щит'?\n"
                            "     fact щит never шит\n"
                            "                    ^");
}

Test(diagnostics, a_long_line_is_shown_around_its_fault) {
    text_builder text = {0};
    append(&text, "moveset m extends basic { %2000s never hrut %2000s }", "", "");
    const diagnostics kept = must_refuse(text.bytes, text.length);
    const actl_error *error = &kept.items[0];
    cr_expect_eq(error->column, 2034);
    cr_expect_eq(strncmp(error->excerpt + error->excerpt_column - 1, "hrut", 4), 0);
    free(text.bytes);
}

Test(diagnostics, a_slip_in_a_parameter_is_a_warning) {
    const char *text = "moveset m extends basic {\n"
                       "  param run_sped = 7\n"
                       "  param gravity = 20  param gravity = 25\n"
                       "  param jump_speed2 = 1  passive a { when vy > jump_speed2 }\n"
                       "  param for_the_game = 1\n"
                       "  param jump_height = 3\n"
                       "  param swiftness = 2  param step_height = 0.2\n"
                       "}";
    diagnostics kept = {0};
    const actl_moveset_text_desc desc = {.params = "score for_the_game step_height",
                                         .report = keep_diagnostic,
                                         .report_user = &kept};
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), &desc, NULL);
    cr_expect_eq(actl_moveset_param(moveset, "gravity", 0), 25);
    cr_assert_eq(kept.count, 4);
    cr_expect_not_null(strstr(kept.items[2].message, "'jump_height': it is for the behaviour"));
    cr_expect_str_eq(kept.items[3].message, "nothing here reads parameter 'swiftness'");
    cr_expect_str_eq(kept.items[0].message,
                     "nothing here reads parameter 'run_sped'; did you mean 'run_speed'?");
    cr_expect(kept.items[1].warning && kept.items[1].line == 3 && kept.items[1].column == 29);
    actl_moveset_destroy(moveset);
}

/// Loads declarations on top of hero, and expects one warning with these words, or none for NULL.
static void expect_doubt(const char *declarations, const char *words) {
    text_builder text = {0};
    append(&text, "moveset m extends hero {\n%s }", declarations);
    diagnostics kept = {0};
    const actl_moveset_text_desc desc = {.report = keep_diagnostic, .report_user = &kept};
    actl_moveset *moveset = actl_moveset_parse(text.bytes, text.length, &desc, NULL);
    cr_expect(moveset && kept.count == (words ? 1 : 0), "%s: %s", declarations, kept.last.message);
    cr_expect(!words || (kept.last.line == 2 && strstr(kept.last.message, words)), "%s: %s",
              declarations, kept.last.message);
    actl_moveset_destroy(moveset);
    free(text.bytes);
}

Test(diagnostics, an_adhoc_action_that_nothing_ends_is_a_warning) {
    static const char *const cases[][2] = {
        {"adhoc s { priority 69 on special when on_ground do swing }", "'swing' does not finish"},
        {"adhoc s { }", "action 's' never ends"},
        {"adhoc s { phase { ticks 2 } phase { tags t } }", "action 's' never ends"},
        {"change dash { clear ticks, phase, while  do swing }", "action 'dash' never ends"},
        {"adhoc s { ticks 3  do swing }", NULL},
        {"adhoc s { ticks coyote_ticks }", NULL},
        {"adhoc s { phase { ticks 2 } phase { ticks coyote_ticks } }", NULL},
        {"adhoc s { while true }", NULL},
        {"adhoc s { do hero_jump }", NULL},
        {"resource fuel { max 9 }  adhoc s { cost fuel per_tick 1 }", NULL},
        {"passive s { when hit }", NULL},
        {"change attack { cooldown 3 }", NULL},
        {"adhoc s { } } moveset n extends m { change s { cooldown 3 }", "action 's' never ends"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        expect_doubt(cases[i][0], cases[i][1]);
    }
}

Test(diagnostics, a_signal_that_is_nearly_a_button_is_a_warning) {
    static const char *const cases[][2] = {
        {"specail", "'special'?"}, {"Special", "'special'?"},
        {"pecial", "'special'?"},  {"jmp", "'jump'?"},
        {"jumpp", "'jump'?"},      {"ujmp", "'jump'?"},
        {"atack", "'attack'?"},    {"dasj", "'dash'?"},
        {"UP", "'up'?"},           {"special", NULL},
        {"taunt", NULL},           {"bash", NULL},
        {"slash", NULL},           {"fight", NULL},
        {"shout", NULL},           {"lift", NULL},
        {"attack2", NULL},         {"jumps", NULL},
        {"air_dash", NULL},        {"u", NULL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "adhoc s { on %s  ticks 1 }", cases[i][0]);
        expect_doubt(text, cases[i][1]);
    }
    expect_doubt("adhoc specail { ticks 1 }", "signal 'specail'; did you mean 'special'?");
    expect_doubt("adhoc specail { on special  ticks 1 }", NULL);
    expect_doubt("change dash { on dahs }", "did you mean 'dash'?");
}

Test(diagnostics, a_parameter_is_known_only_if_its_reader_declares_it) {
    const char *text =
        "moveset m extends basic { param lantern_range = 2  param lantern_rnage = 3 }";
    diagnostics kept = {0};
    actl_moveset_text_desc desc = {.report = keep_diagnostic, .report_user = &kept};
    actl_moveset_destroy(actl_moveset_parse(text, strlen(text), &desc, NULL));
    cr_expect_eq(kept.count, 0);

    kept = (diagnostics){0};
    desc.params = " mass  lantern_range ";
    actl_moveset_destroy(actl_moveset_parse(text, strlen(text), &desc, NULL));
    cr_assert_eq(kept.count, 1);
    cr_expect_not_null(strstr(kept.last.message, "did you mean 'lantern_range'?"));
}

Test(diagnostics, a_faulty_block_is_named_at_its_place) {
    static const char *const cases[][2] = {
        {"enter { @vz = 1 }", "unknown name 'vz'; did you mean"},
        {"local charge  update { vx = @chrage }", "did you mean 'charge'?"},
        {"enter { @wibble = 1 }", "declare it as a 'local'"},
        {"enter { @speed = 1 }", "it can only be read"},
        {"enter { @dt = 1 }", "it can only be read"},
        {"enter { @gravity = 1 }", "it is a parameter"},
        {"enter { @on_ground = true }", "not a plain fact"},
        {"enter { vx = @on_ground }", "is a fact, not a number"},
        {"enter { vx = @(1 > 2) }", "a number, or the name of one"},
        {"enter { vx = @clmap(1, 2, 3) }", "did you mean 'clamp'?"},
        {"enter { vx = @min(1) }", "write min(a, b)"},
        {"enter { vx = @abs(1,5) }", "decimal comma"},
        {"enter { if @frame { finish } }", "'frame' is a number: compare it"},
        {"enter { if @vx + 1 { finish } }", "as in vx + 1 > 0"},
        {"enter { if vx @= 1 { finish } }", "write '==' instead of '='"},
        {"enter { if hit { @finnish } vx = 1 }  ticks 1", "did you mean 'finish'?"},
        {"enter { vx = 1@; vy = (2 }  ticks 1", "drop the punctuation"},
        {"enter { emit @flip }", "in quotes"},
        {"enter { emit \"e\", 1, 2, 3, @4 }", "too many values"},
        {"enter { request @jmup }", "did you mean 'jump'?"},
        {"enter { forget @on_gruond }", "did you mean 'on_ground'?"},
        {"phase { update { vx = held_ticks(@shot) } }", "did you mean 'shoot'?"},
        {"phase { do @mvoe }", "did you mean 'move'?"},
        {"when @frame > 1", "known only in a block"},
        {"local @speed", "already called 'speed'"},
        {"local t, @t", "declared twice"},
        {"local t @= 1", "a local starts at 0"},
        {"param @lfit = 1  enter { vy = 2 }", "reads the parameter 'lfit'"},
        {"on @pressed(jump)", "'released(jump)'"},
        {"on released(@jmp)", "did you mean 'jump'?"},
        {"guard @frnot", "did you mean 'front'?"},
        {"hurtbox @{ size 1 0 }", "a hurtbox needs a width"},
        {"cost air_jumps_left  cost @air_jumps_left 2", "given twice"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_fault("moveset m extends basic { adhoc a { while true", cases[i][0], "} }",
                     cases[i][1]);
    }
    expect_fault("moveset m extends basic {", "resource r { max 2  @start 3 }", "}", "from 0 to");
    expect_fault("moveset m extends basic {", "assume @on_gruond", "}", "did you mean");
}

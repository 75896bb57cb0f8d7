// A value that can have no effect is reported.
#include "support.h"

static void expect_tuning_refused(const char *text, actl_param param, const char *why) {
    actl_moveset *parent = must_parse(text);
    actl_error error = {0};
    cr_expect_null(actl_moveset_tune(parent, &param, 1, &error), "%s", param.name);
    cr_expect(strstr(error.message, why), "%s", error.message);
    actl_moveset_destroy(parent);
}

static void expect_warning(const char *text, const char *why) {
    diagnostics kept = {0};
    const actl_moveset_text_desc desc = {.report = keep_diagnostic, .report_user = &kept};
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), &desc, NULL);
    cr_expect(moveset && kept.count == 1 && kept.last.line == 2, "%s", text);
    cr_expect(strstr(kept.last.message, why), "%s", kept.last.message);
    actl_moveset_destroy(moveset);
}

Test(ineffective, a_tuned_value_is_never_overridden_in_silence) {
    expect_tuning_refused("moveset m extends hero { param jump_height = 3 }",
                          (actl_param){"jump_speed", 20}, "works it out from jump_height");
    expect_tuning_refused("moveset m extends hero { param jump_height = 3  param jump_time = 0.4 }",
                          (actl_param){"gravity", 20}, "works it out from jump_");
    expect_tuning_refused("moveset m extends hero { modify dashes { when true  set 2 } }",
                          (actl_param){"dashes", 3}, "modifier always sets it");
    expect_tuning_refused("moveset m extends hero { change shoot { param shot_speed = 30 } }",
                          (actl_param){"shot_speed", 5}, "has its own, as 'shoot' does");
}

Test(ineffective, text_loads_with_a_warning_at_the_line) {
    expect_warning("moveset m extends hero { param jump_height = 3\nparam jump_speed = 20 }",
                   "works it out from jump_height");
    expect_warning("moveset m extends hero {\nmodify jump_height { when held(up)  scale 2 } }",
                   "the parameter is 0");
    expect_warning("moveset m extends hero {\nparam run_sped = 1\nmodify run_sped { add 2 } }",
                   "did you mean 'run_speed'");
}

Test(ineffective, a_descriptor_may_have_new_parameters_but_no_misspelt_ones) {
    static const struct {
        const char *name;
        bool misspelt;
    } cases[] = {{"run_sped", true},    {"gravty", true},       {"jump_hieght", true},
                 {"RunSpeed", true},    {"shot_sped", true},    {"shot_size", false},
                 {"mana", false},       {"run_speed_2", false}, {"min_slope", false},
                 {"loot_radius", false}};
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        actl_error error = {0};
        actl_moveset_desc desc = {
            .extends = hero, .params = &(actl_param){cases[i].name, 3}, .param_count = 1};
        actl_moveset *moveset = actl_moveset_create(&desc, &error);
        cr_expect_eq(!moveset, cases[i].misspelt, "%s", cases[i].name);
        cr_expect(moveset || strstr(error.message, "did you mean"), "%s", error.message);
        actl_moveset_destroy(moveset);

        // A behaviour that lists the name vouches for it.
        const actl_behaviour_desc game = {.name = "game", .params = desc.params, .param_count = 1};
        desc.behaviours = &game;
        desc.behaviour_count = 1;
        moveset = actl_moveset_create(&desc, &error);
        cr_expect_not_null(moveset, "%s", error.message);
        actl_moveset_destroy(moveset);
    }
    actl_moveset_destroy(hero);
}

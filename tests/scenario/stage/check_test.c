// `actionctl check` on levels and scripts, run as a user runs it.
#include "ascii_level.h"
#include "command.h"
#include "random.h"

TestSuite(check, .init = scratch_enter, .fini = scratch_leave);

static const char level[] =
    "<map orientation='orthogonal' width='20' height='20' tilewidth='1' tileheight='1'>\n"
    "<properties><property name='script' value='keep.actl'/></properties><objectgroup>\n"
    "<object type='spawn' x='2' y='10'><point/></object>\n"
    "<object type='solid' x='0' y='10' width='20' height='1'/>\n"
    "<object name='door' type='solid' x='9' y='7' width='1' height='3'><properties>"
    "<property name='price' value='3'/></properties></object>\n"
    "<object name='key' type='pickup' x='5' y='9' width='1' height='1'/>\n"
    "<object name='arena' type='trigger' x='12' y='7' width='1' height='3'><properties>\n"
    "<property name='scenario' value='fight'/></properties></object>\n"
    "<object name='boss' type='actor' x='15' y='10'><point/><properties>"
    "<property name='moveset' value='boss.actl'/><property name='brain' value='boss.brain'/>"
    "</properties></object></objectgroup></map>";

static const char boss[] = "moveset boss extends basic { fact angry  number rage = 0 }";

static void write_brain(const char *atom, const char *method) {
    char text[256];
    snprintf(text, sizeof text,
             "states: {a} atoms: {%s} methods: {%s}\nstate: a transitions:\n"
             "state: a condition: %s methods: {%s}",
             atom, method, atom, method);
    write_text("boss.brain", text);
}

/// Checks the level with `scenario main = STEP` on the script's second line.
static outcome check_with_brain(const char *step, const char *atom, const char *method) {
    char text[1024];
    snprintf(text, sizeof text,
             "scenario fight = sequence(set(\"started\"), give(\"player\", \"key\"))\nscenario "
             "main = %s",
             step);
    write_text("keep.tmx", level);
    write_text("keep.actl", text);
    write_text("boss.actl", boss);
    write_brain(atom, method);
    return ACTIONCTL("check", "keep.tmx");
}

static outcome check(const char *step) {
    return check_with_brain(step, "at_wall", "set_flag_seen");
}

static void expect_finding(outcome run, const char *words) {
    cr_expect(run.status == 1 && strstr(run.out, words) && strstr(run.out, ": 1 finding"),
              "wanted %s, got %s%s", words, run.out, run.err);
}

static void expect_clean(outcome run, const char *what) {
    cr_expect(run.status == 0 && !*run.err, "%s gave %s%s", what, run.out, run.err);
}

Test(check, the_demo_is_clean) {
    expect_clean(ACTIONCTL("check", DEMO "levels/demo.tmx"), "the level");
    expect_clean(ACTIONCTL("check", DEMO "scripts/demo.actl"), "the script");
}

Test(check, an_action_that_the_level_or_a_flag_switches_on_is_not_dead) {
    static const char format[] =
        "<map orientation='orthogonal' width='8' height='8' tilewidth='16' tileheight='16'>"
        "<objectgroup><object id='1' class='solid' x='0' y='112' width='128' height='16'/>"
        "<object id='2' class='spawn' x='16' y='112'><point/></object>"
        "<object id='3' class='actor' x='64' y='112'><point/><properties>"
        "<property name='moveset' value='guard.actl'/><property name='set.alert' value='%d'/>"
        "</properties></object></objectgroup></map>";
    char text[sizeof format];
    write_text("guard.actl",
               "moveset guard extends basic {\n"
               "  param alert = 0\n"
               "  passive watch { priority 45  when on_ground && alert > 0  do idle }\n"
               "}");
    snprintf(text, sizeof text, format, 0);
    write_text("post.tmx", text);
    expect_finding(ACTIONCTL("check", "post.tmx"), "can never win");
    expect_clean(ACTIONCTL("check", "post.tmx", "--moveset", "guard.actl", "--set", "alert=1"),
                 "--set");
    snprintf(text, sizeof text, format, 1);
    write_text("post.tmx", text);
    expect_clean(ACTIONCTL("check", "post.tmx"), "the property");
}

Test(check, every_kind_of_name_in_a_script_is_resolved_with_a_place_and_a_suggestion) {
    static const char *const cases[][2] = {
        {"camera_to(\"dor\", 30)",
         "keep.actl:2:27: error: there is no actor or object 'dor'; did you mean 'door'?"},
        {"kill(\"bos\")", "there is no actor 'bos'; did you mean 'boss'?"},
        {"kill(\"door\")", "there is no actor 'door'"},
        {"if(has(\"player\", \"kee\"), wait(1))",
         "nothing gives the item 'kee'; did you mean 'key'?"},
        {"if(flag(\"strated\"), wait(1))",
         "nothing sets the flag 'strated'; did you mean 'started'?"},
        {"request(\"boss\", \"atack\")",
         "'boss' has no action that hears 'atack'; did you mean 'attack'?"},
        {"request(\"boss\", \"dash\")", "'boss' has no action that hears 'dash'"},
        {"allow(\"player\", \"dsah\")", "'player' has no action 'dsah'; did you mean 'dash'?"},
        {"put(\"boss\", \"raeg\", 1)", "'boss' has no property 'raeg'; did you mean 'rage'?"},
        {"tween(\"door\", \"enabld\", 0, 1)",
         "'door' has no property 'enabld'; did you mean 'enabled'?"},
        {"put(\"bos\", \"rage\", 1)", "there is no actor or object 'bos'"},
        {"hold(\"boss\", \"jupm\")", "there is no button 'jupm'; did you mean 'jump'?"},
        {"wait_for(\"pickup\", \"kye\")", "there is no actor or object 'kye'; did you mean 'key'?"},
        {"wait_for(\"enter\", \"dash\", \"boss\")", "'boss' has no action 'dash'"},
        {"stop(\"figth\")", "there is no scenario 'figth'; did you mean 'fight'?"},
        {"start_object(\"dor\")", "there is no actor or object 'dor'"},
        {"attach(\"boss\", \"palyer\")", "there is no actor 'palyer'"},
        {"set_moveset(\"boss\", \"heor\")", "there is no moveset 'heor'"},
        {"remove_tile(1, 1, \"walls\")", "there is no layer 'walls'"},
        {"clear_queue(\"moves\")", "nothing fills the queue 'moves'"},
        {"sequence(look(\"door\"),\nlook(\"dor\"), look(\"key\")) scenario look(at) = "
         "camera_to(at, 1)",
         "keep.actl:3:6: error"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const outcome run = check(cases[i][0]);
        expect_finding(run, cases[i][1]);
        cr_expect_str_empty(run.err, "%s", run.err);
    }
}

Test(check, names_that_exist_pass) {
    static const char *const steps[] = {
        "wait_until(flag(\"seen\") && has(\"player\", \"key\") && get(\"door\", \"price\"))",
        "wait_until(get(\"boss\", \"on_wall\") || get(\"boss\", \"angry\") || get(\"boss\", "
        "\"team\"))",
        "sequence(tween(\"fade\", 1, 9), wait_until(flag(\"fade\") == 1), say(\"narrator\", "
        "\"Hm.\"))",
        "sequence(wait_for(\"enter\", \"dash\"), wait_for(\"hit\", \"\", \"boss\"), "
        "wait_for(\"emit\", \"any\"))",
        "sequence(add_object(\"key\", \"boss\", \"spare\"), remove_object(\"spare\"), "
        "put(\"spare\", \"enabled\", 0))",
        "sequence(set_moveset(\"boss\", \"hero\"), request(\"boss\", \"dash\"))",
        "sequence(enqueue(\"moves\", wait(1)), stop(\"moves\"), clear_queue(\"moves\"))",
    };
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
        expect_clean(check(steps[i]), steps[i]);
    }
}

Test(check, every_kind_of_name_in_a_brain_is_resolved) {
    static const char *const cases[][3] = {
        {"flag_strated", "walk",
         "boss.brain:3:21: error: nothing sets the flag 'strated'; did you mean 'started'?"},
        {"fact_angy", "walk", "'boss' has no fact 'angy'; did you mean 'angry'?"},
        {"doing_dash", "walk", "'boss' has no action 'dash'"},
        {"running_figth", "walk", "there is no scenario 'figth'"},
        {"fact_on_wall", "request_atack", "that hears 'atack'; did you mean 'attack'?"},
        {"flag_started", "go_to_dor", "there is no actor or object 'dor'"},
        {"doing_attack", "hold_jupm", "there is no button 'jupm'"},
        {"running_fight", "set_fact_can_dash", "'boss' has no fact 'can_dash'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        expect_finding(check_with_brain("wait(1)", cases[i][0], cases[i][1]), cases[i][2]);
    }
}

Test(check, a_trigger_must_name_a_scenario_and_the_movesets_are_proved) {
    check("wait(1)");
    write_text("keep.actl", "scenario fihgt = wait(1)");
    const outcome run = ACTIONCTL("check", "keep.tmx");
    expect_finding(run, "keep.tmx:8:1: error: there is no scenario 'fight'; did you mean 'fihgt'?");
    cr_expect_str_empty(run.err, "%s", run.err);
    check("wait(1)");
    write_text("boss.actl", "moveset boss extends basic { passive nap { priority 5  when hurt } }");
    cr_expect_eq(ACTIONCTL("check", "keep.tmx").status, 1);
    write_text("boss.actl",
               "moveset boss extends basic { passive nap { priority 11  when hurt } }");
    expect_finding(ACTIONCTL("check", "keep.tmx"),
                   "boss.actl:1:38: error: boss: action 'nap' can never win");
}

Test(check, a_brains_remarks_are_for_check_and_not_for_play) {
    check("wait(1)");
    write_text("boss.brain", "states: {a, b} atoms: {at_wall} methods: {} state: a state: b");
    expect(ACTIONCTL("sim", "keep.tmx", "--ticks", "1", "--quiet"), 0, NULL);
    const outcome run = ACTIONCTL("check", "keep.tmx");
    expect(run, 0, "the atom 'at_wall' is declared but unused");
    expect(run, 0, "the state 'b' is unreachable");
}

#define NEVER "wait_until(flag(\"late\")), set(\"late\")"

Test(check, a_lock_that_waits_for_ever_is_found) {
    static const char *const steps[] = {
        "sequence(lock_input(), " NEVER ")",
        "sequence(lock_input(), walk_to(\"player\", \"key\"), parallel(wait(9), sequence(" NEVER
        ")))",
        "sequence(lock_input(), helper()) scenario helper = sequence(unlock_input(), " NEVER ")",
        "start(sequence(lock_input(), " NEVER "))",
        "sequence(lock_input(), while(!flag(\"late\"), wait(1)), set(\"late\"))",
        "sequence(lock_input(), wait_until(flag(\"late\") > 2 && flag(\"seen\")), set(\"late\"))",
        "dialogue(\"d\", state(\"a\", sequence(" NEVER "), option(\"o\", \"\", end_dialogue())))",
    };
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
        expect_finding(
            check(steps[i]),
            "locks input and then waits for ever: nothing that can run sets the flag 'late'");
    }
    expect(check("sequence(lock_input(), loop(wait(1)))"), 0,
           "'main' locks input and then loops for ever");
}

Test(check, a_lock_with_a_way_out_passes) {
    static const char *const steps[] = {
        "sequence(" NEVER ")",
        "sequence(lock_input(), wait_until(flag(\"seen\") && flag(\"started\")))",
        "sequence(lock_input(), unlock_input(), " NEVER ")",
        "sequence(helper(), " NEVER ") scenario helper = lock_input()",
        "sequence(lock_input(), race(wait(9), sequence(" NEVER ")))",
        "sequence(lock_input(), timeout(9, sequence(" NEVER ")))",
        "sequence(lock_input(), parallel(sequence(" NEVER "), unlock_input()))",
        "sequence(lock_input(), parallel(wait_until(flag(\"late\")), set(\"late\")))",
        "sequence(lock_input(), " NEVER ") scenario rescue = stop(\"main\")",
        "race(wait(60), show()) scenario show = sequence(lock_input(), loop(wait(1)))",
        "sequence(lock_input(), loop(3, wait(1)), loop(random(1, 2), wait(1)))",
        "sequence(lock_input(), loop(wait(1), if(flag(\"seen\"), terminate())))",
    };
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
        expect_clean(check(steps[i]), steps[i]);
    }
}

Test(check, a_dialogue_needs_a_way_out_of_every_state) {
    expect_finding(check("dialogue(\"d\", state(\"a\", option(\"o\", \"\", wait(1))))"),
                   "the dialogue 'd' has no way out of the state 'a'");
    expect_finding(
        check("dialogue(\"d\", state(\"a\", option(\"bye\", \"\", end_dialogue()), option(\"on\", "
              "\"\", to_state(\"b\"))),"
              "state(\"b\", option(\"c\", \"\", to_state(\"c\"))), state(\"c\", to_state(\"b\")))"),
        "no way out of the state 'b'");
    static const char *const sound[] = {
        "dialogue(\"d\", state(\"a\", say(\"x\", \"Bye.\")))",
        "dialogue(\"d\", state(\"a\", option(\"o\", \"\", hide_option(\"o\"))))",
        "dialogue(\"d\", state(\"a\", option(\"o\", \"\", set(\"seen\"), !flag(\"seen\"))))",
        ("dialogue(\"d\", state(\"a\", option(\"o\", \"\", show_option(\"h\")), "
         "hidden_option(\"h\", \"\", to_state(\"c\"))),"
         "state(\"b\", leave()), state(\"c\", to_state(\"b\"))) scenario leave = end_dialogue()"),
        "timeout(60, dialogue(\"d\", state(\"a\", option(\"o\", \"\", wait(1)))))",
    };
    for (size_t i = 0; i < sizeof sound / sizeof sound[0]; i++) {
        expect_clean(check(sound[i]), sound[i]);
    }
}

Test(check, states_and_options_that_never_come_are_warnings) {
    const outcome run =
        check("dialogue(\"d\", state(\"a\", option(\"bye\", \"\", end_dialogue()),"
              "hidden_option(\"h\", \"\", to_state(\"b\")), option(\"n\", \"\", wait(1), false)),"
              "state(\"b\", show_option(\"h\")))");
    expect(run, 0, "the option 'h' is never offered: nothing shows it");
    expect(run, 0, "the option 'n' is never offered: its condition can never hold");
    expect(run, 0, "the state 'b' is unreachable");
}

Test(check, of_a_lone_script_only_what_no_game_could_mend_is_a_finding) {
    write_text(
        "lone.actl",
        "scenario a = sequence(lock_input(), kill(\"anyone\"), wait_until(flag(\"never_set\")))");
    const outcome run = ACTIONCTL("check", "lone.actl");
    expect(run, 0, "warning: nothing sets the flag 'never_set'");
    expect(run, 0, "warning: 'a' locks input and then waits for ever");
    write_text("lone.actl",
               "scenario a = sequence(lock_input(), games_own(if(), a()), wait_until(false))");
    cr_expect_not_null(
        strstr(expect(ACTIONCTL("check", "lone.actl", "--json"), 1, "games_own").out,
               "{\"findings\":[{\"kind\":\"endless_lock\",\"name\":\"a\",\"file\":\"lone.actl\""));
}

Test(check, it_takes_sims_flags_and_reports_a_level_that_does_not_load) {
    check("wait(1)");
    write_text("more.actl", "scenario more = request(\"player\", \"dash\")");
    expect_clean(ACTIONCTL("check", "keep.tmx", "--script", "more.actl"), "hero");
    expect_finding(ACTIONCTL("check", "keep.tmx", "--script", "more.actl", "--moveset", "basic"),
                   "more.actl:1:35: error");
    write_text("keep.actl", "scenario fight = wiat(1)");
    cr_expect_str_eq(
        expect(ACTIONCTL("check", "keep.tmx", "--json"), 1, "did you mean 'wait'?").out,
        "{\"findings\":[],\"errors\":1}\n");
    expect(ACTIONCTL("check", "missing.tmx"), 1, "missing.tmx");
    expect(ACTIONCTL("check", "keep.tmx", "--bogus"), 2, "--bogus");
}

/// Plays a moveset that passes `check` only by the mover's truths, and raises an alarm if one
/// fails.
static void expect_truths_in_play(const char *more) {
    char text[1024];
    snprintf(
        text, sizeof text,
        "moveset watched extends hero { %s\n"
        "fact wrong means on_oneway && !on_ground || on_ground && vy != 0 && !(launched && vy < 0)"
        " || (on_wall || at_ledge) && !near_wall || water_depth != 0 && !in_water || water_depth < "
        "0"
        " || stamina > max_stamina\n"
        "passive watch { layer watch  update { if wrong { emit \"alarm\" } } } }",
        more);
    write_text("watched.actl", text);
    cr_expect_not_null(
        strstr(ACTIONCTL("check", "watched.actl").out, "the 'means' of 'wrong' can never hold"));
    static const char demo[] = DEMO "levels/demo.tmx";
    const outcome run = ACTIONCTL("sim", demo, "--moveset", "watched.actl", "--input", "play.txt",
                                  "--ticks", "1500", "--physics", "builtin");
    const char *alarm = strstr(run.out, "\"alarm\"");
    cr_expect(run.status == 0 && !alarm, "%s: %.300s%s", more, alarm ? alarm : "", run.err);
}

Test(check, what_the_prover_takes_from_the_mover_holds_in_play) {
    static const char *const buttons[] = {"jump", "dash",   "down",    "up",
                                          "grab", "attack", "special", "left"};
    char input[16384] = "0 skip\n1 +right\n";
    uint64_t seed = 21;
    for (int tick = 2; tick < 1500; tick += 3) {
        const size_t used = strlen(input);
        const char sign = random_chance(&seed, 35) ? '+' : '-';
        snprintf(input + used, sizeof input - used, "%d %c%s\n", tick, sign,
                 buttons[random_below(&seed, 8)]);
    }
    write_text("play.txt", input);
    expect_truths_in_play("");
    expect_truths_in_play("param speed_along_slope = 1  adhoc flip { priority 73  on special  "
                          "ticks 1  enter { upside_down = !upside_down } }");
}

static void write_room(const char *file, const char *script, const char *objects) {
    char properties[128];
    snprintf(properties, sizeof properties, "<property name='script' value='%s'/>", script);
    char *map = ascii_level_text("    \n P  \n####", objects, properties);
    write_text(file, map);
    free(map);
}

/// A hall whose scene goes on in a cave, which has a script, a bat and a chest of its own.
static void write_world(const char *cave_script, const char *cave_objects) {
    char objects[1024];
    snprintf(objects, sizeof objects,
             "<object name='bat' type='actor' x='48' y='32'><point/><properties><property "
             "name='brain' value='boss.brain'/></properties></object>"
             "<object name='chest' x='32' y='16' width='16' height='16'/>%s",
             cave_objects);
    write_room("hall.tmx", "hall.actl", "");
    write_room("cave.tmx", "cave.actl", objects);
    write_text("all.world", "{\"type\":\"world\",\"maps\":[{\"fileName\":\"hall.tmx\",\"x\":0,"
                            "\"y\":0},{\"fileName\":\"cave.tmx\",\"x\":640,\"y\":0}]}");
    write_text(
        "hall.actl",
        "scenario go = sequence(set(\"sent\"), give(\"player\", \"key\"), enter_room(\"cave\"),"
        "if(flag(\"sent\") + has(\"player\", \"key\") + x(\"chest\") == 4.5, emit(\"arrived\")), "
        "face(\"bat\", -1))");
    write_text("cave.actl", cave_script);
    write_brain("flag_sent", "walk");
}

Test(check, a_scene_keeps_its_flags_and_items_in_the_room_that_it_enters) {
    write_world("scenario open = take(\"player\", \"key\")", "");
    expect_clean(ACTIONCTL("check", "all.world"), "the world");
    cr_expect_not_null(strstr(ACTIONCTL("check", "all.world").out, "all.world: ok"));
    const outcome run =
        expect(ACTIONCTL("sim", "all.world", "--start", "go", "--ticks", "2"), 0, NULL);
    const char *second = from_line(run.out, 1);
    cr_expect(strstr(second, "\"level\":\"cave\"") && strstr(second, "\"arrived\"") &&
                  strstr(second, "finished"),
              "%s", second);
}

Test(check, a_property_that_nothing_reads_is_a_warning_in_any_room) {
    static const char *const cases[][3] = {
        {"trigger", "senario", "'senario' of the object 'it'; did you mean 'scenario'?"},
        {"trigger", "script", "did you mean 'scenario'?"},
        {"actor", "brian", "did you mean 'brain'?"},
        {"actor", "health", "resource health"},
        {"enemy", "brain", "its class is not 'actor'"},
        {"actor", "Brain", NULL},
        {"solid", "grain", NULL},
        {"solid", "health", NULL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char object[256];
        snprintf(object, sizeof object,
                 "<object name='it' type='%s' width='9' height='9'><properties>"
                 "<property name='%s' value='boss.brain'/></properties></object>",
                 cases[i][0], cases[i][1]);
        write_world("scenario open = wait(1)", object);
        const outcome run = ACTIONCTL("check", "all.world");
        if (cases[i][2]) {
            cr_expect(strstr(run.err, cases[i][2]) && strstr(run.out, "ok, 1 warning"),
                      "wanted %s, got %s%s", cases[i][2], run.out, run.err);
        } else {
            expect_clean(run, cases[i][1]);
        }
    }
}

Test(check, a_door_that_does_nothing_is_a_warning) {
    write_world("scenario open = wait(1)", "<object name='it' type='door' width='9' height='9'/>");
    const outcome run = ACTIONCTL("check", "all.world");
    cr_expect(strstr(run.err, "the door 'it' does nothing") && strstr(run.out, "ok, 1 warning"),
              "%s%s", run.out, run.err);
    write_world("scenario open = wait(1)",
                "<object name='it' type='door' width='9' height='9'/>"
                "<object type='door' x='20' width='9' height='9'><properties>"
                "<property name='to' value='it'/></properties></object>");
    expect_clean(ACTIONCTL("check", "all.world"), "a door that another arrives at");
}

Test(check, a_moveset_on_the_spawn_is_a_warning_that_names_the_flag) {
    write_text("keep.tmx",
               "<map orientation='orthogonal' width='8' height='8' tilewidth='1' tileheight='1'>"
               "<objectgroup><object type='solid' y='7' width='8' height='1'/>"
               "<object type='spawn' x='2' y='7'><point/><properties><property name='moveset' "
               "value='basic'/></properties></object></objectgroup></map>");
    const outcome run = ACTIONCTL("check", "keep.tmx");
    cr_expect(strstr(run.err, "does nothing on the player's spawn; use --moveset"), "%s", run.err);
}

Test(check, it_checks_every_room) {
    write_world("scenario open = take(\"player\", \"kye\")", "");
    expect_finding(ACTIONCTL("check", "all.world"),
                   "cave.actl:1:32: error: nothing gives the item 'kye'");
    write_world("scenario open = wait(1)",
                "<object type='trigger' width='9' height='9'><properties><property name='scenario' "
                "value='go'/></properties></object>");
    expect_finding(ACTIONCTL("check", "all.world"), "there is no scenario 'go'");
    write_world("scenario open = wait(1)",
                "<object type='door' width='9' height='9'><properties><property name='room' "
                "value='attic'/></properties></object>");
    expect_finding(ACTIONCTL("check", "all.world"), "this door leads nowhere");
    write_world("scenario open = wait(1)", "");
    write_brain("doing_dsah", "walk");
    expect_finding(ACTIONCTL("check", "all.world"), "'bat' has no action 'dsah'");
    write_text("cave.actl", "scenario open = wiat(1)");
    const outcome run = ACTIONCTL("check", "all.world");
    cr_expect(run.status == 1 && strstr(run.out, "the room 'cave' is left out"), "%s", run.out);
}

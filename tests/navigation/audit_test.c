#include "counting_allocator.h"
#include "levels.h"

#include <actionctl/audit.h>
#include <actionctl/rooms.h>

static actl_audit *audit_of(const play *run, actl_audit_desc desc) {
    const uint64_t hash = actl_stage_hash(run->stage);
    actl_error error;
    desc.actor = run->player;
    actl_audit *audit = actl_audit_create(run->stage, &desc, &error);
    cr_assert_not_null(audit, "%s", error.message);
    cr_assert_eq(actl_stage_hash(run->stage), hash);
    return audit;
}

/// Plays a finding's way, and checks that it ends in what the finding says.
static void check_way(play *run, const actl_audit *audit, const actl_finding *finding) {
    static char start[1 << 18];
    const size_t size = actl_stage_snapshot(run->stage, start, sizeof start);
    actl_replay *replay = actl_replay_create(NULL, NULL);
    cr_assert_eq(actl_audit_write_way(audit, (size_t)finding->way, replay), ACTL_OK);
    memset(run->counts, 0, sizeof run->counts);
    play_replay(run, replay, finding->ticks);
    const actl_vec2 feet = play_body(run).position;
    if (finding->kind == ACTL_FINDING_OBJECT) {
        const actl_events *events = actl_stage_events(run->stage);
        bool touched = false;
        for (uint32_t i = 0; i < events->count; i++) {
            touched |= events->items[i].other == (uint32_t)(finding->object + 1) &&
                       strcmp(actl_event_type_name(events->items[i].type),
                              actl_role_name(finding->role)) == 0;
        }
        cr_assert(touched, "%s", finding->name);
    } else if (finding->kind == ACTL_FINDING_SKIPPED_TRIGGER) {
        cr_assert_gt(run->counts[ACTL_EVENT_GOAL], 0);
    } else {
        cr_assert_lt(fabsf(feet.x - finding->bounds.min.x), 0.5F);
        // The way to a spent lock enters it, and leaves the key behind.
        cr_assert(finding->object < 0 ||
                  (run->counts[ACTL_EVENT_TRIGGER_ENTER] && !run->counts[ACTL_EVENT_PICKUP]));
    }
    actl_replay_destroy(replay);
    cr_assert_eq(actl_stage_restore(run->stage, start, size), ACTL_OK);
}

/// Audits a level, replays every way, and compares the findings with a line such as "+G -o trap@5".
static void expect_findings(actl_level *level, const char *moveset, const char *expected) {
    play run = start_with(level, moveset, "");
    actl_audit *audit = audit_of(&run, (actl_audit_desc){0});
    char text[512] = "";
    for (size_t i = 0; i < audit->finding_count; i++) {
        const actl_finding *finding = &audit->findings[i];
        const char *const marks[] = {"", finding->way < 0 ? "-" : "+", "trap@",
                                     "leaves:", "skips:"};
        char *end = text + strlen(text);
        end += sprintf(end, "%s%s", i ? " " : "", marks[finding->kind]);
        if (finding->kind == ACTL_FINDING_TRAP) {
            end += sprintf(end, "%d%s", (int)lroundf(finding->bounds.min.y),
                           *finding->name ? ":" : "");
        }
        sprintf(end, "%s", finding->name);
        if (finding->way >= 0) {
            check_way(&run, audit, finding);
        }
    }
    cr_assert_str_eq(text, expected);
    cr_assert(audit->complete);
    actl_audit_destroy(audit);
    play_end(&run);
}

#define PIT(bottom)                                                                                \
    "##############\n#            #\n#            #\n#            #\n#P  C      G #\n######  "     \
    "######\n"                                                                                     \
    "######  ######\n######  ######\n######  ######\n######  ######\n######" bottom                \
    "######\n##############\n"

Test(audit, a_pit_is_a_trap_unless_it_kills_or_can_be_climbed) {
    expect_findings(ascii_level(PIT("  ")), "basic", "+C +G trap@1");
    expect_findings(ascii_level(PIT(" ^")), "basic", "+C +G");
}

Test(audit, it_reaches_a_pickup_in_a_trap_and_the_goal_too) {
    expect_findings(ascii_level(PIT("o ")), "basic", "+C +G +o trap@1");
}

Test(audit, a_pit_with_a_switch_or_a_deadly_enemy_is_no_trap) {
    expect_findings(
        scripted_level(PIT("  "),
                       OBJECT("step", "spring", 96, 172, 16, 4,
                              PROPERTY("speed", "30") PROPERTY("enabled", "false"))
                           OBJECT("lever", "trigger", 112, 160, 16, 16,
                                  PROPERTY("scenario", "pull") PROPERTY("confirm", "true")),
                       "scenario pull = put(\"step\", \"enabled\", true)"),
        "basic", "+C +G");
    play run = start_with(ascii_level_with(PIT("  "), OBJECT("spider", "actor", 120, 176, 0, 0,
                                                             PROPERTY("moveset", "basic")
                                                                 PROPERTY("contact_damage", "1"))),
                          "hero", "");
    actl_audit *audit = audit_of(
        &run, (actl_audit_desc){.without =
                                    "wall_jump wall_climb climb_jump ledge_hang dash double_jump"});
    cr_assert_eq(audit->finding_count, 2);
    actl_audit_destroy(audit);
    play_end(&run);
}

Test(audit, a_drop_past_the_key_is_a_trap) {
    static const char rows[] =
        "################\n#              #\n#o   P         #\n##########  ####\n"
        "#              #\n#              #\n#              #\n#              #\n#              "
        "#\n#G             #\n################\n";
    expect_findings(scripted_level(rows,
                                   OBJECT("door", "solid", 48, 64, 16, 96, "")
                                       OBJECT("start", "trigger", 80, 16, 16, 32,
                                              PROPERTY("scenario", "unlock")),
                                   "scenario unlock = sequence(background(), wait_for(\"pickup\", "
                                   "\"o\", \"player\"), put(\"door\", \"enabled\", false))"),
                    "basic", "+o +G trap@1");
}

static const char two_locks[] = "################\n#              #\n#              #\n"
                                "#G      P      #\n################\n";

#define LOCK(name, x)                                                                              \
    OBJECT(name, "trigger", x, 48, 8, 16, PROPERTY("scenario", name) PROPERTY("once", "false"))

/// One key, the gate to the goal, and a chest. Which of them is nearer decides the first order.
static actl_level *gate_and_chest(const char *chest, const char *at_chest) {
    char objects[1024];
    char script[512];
    (void)snprintf(objects, sizeof objects, "%s%s",
                   OBJECT("door", "solid", 32, 16, 8, 48, "") LOCK("gate", 40)
                       OBJECT("key", "pickup", 144, 48, 16, 16, PROPERTY("scenario", "key")),
                   chest);
    (void)snprintf(
        script, sizeof script,
        "scenario key = give(\"player\", \"key\")\n"
        "scenario gate = if(has(\"player\", \"key\"), sequence(take(\"player\", \"key\"),"
        " put(\"door\", \"enabled\", false)))\n"
        "scenario chest = if(has(\"player\", \"key\"), %s)",
        at_chest);
    return scripted_level(two_locks, objects, script);
}

Test(audit, a_key_that_can_be_spent_on_the_wrong_lock_is_a_trap_in_either_order) {
    static const char spends[] = "take(\"player\", \"key\")";
    expect_findings(gate_and_chest(LOCK("chest", 96), spends), "basic",
                    "+G +key trap@1 skips:chest");
    expect_findings(gate_and_chest(LOCK("chest", 232), spends), "basic",
                    "+G +key trap@1 skips:chest");
    expect_findings(gate_and_chest(LOCK("chest", 232), "set(\"looted\")"), "basic",
                    "+G +key skips:chest");
}

/// A gate before the goal, and a key that is `key_x` pixels along. The spikes allow a death.
static actl_level *gate_and_key(const char *lock_properties, int key_x, const char *unlock) {
    char objects[1024];
    char script[512];
    (void)snprintf(
        objects, sizeof objects,
        OBJECT("door", "solid", 32, 16, 8, 48, "") OBJECT(
            "lock", "trigger", 40, 48, 16, 16,
            PROPERTY("scenario", "lock") "%s") "<object name='key' type='pickup' x='%d' y='48' "
                                               "width='8' height='16'>"
                                               "<properties>" PROPERTY(
                                                   "scenario", "key") "</properties></object>",
        lock_properties, key_x);
    (void)snprintf(script, sizeof script,
                   "scenario key = give(\"player\", \"key\")\n"
                   "scenario open = put(\"door\", \"enabled\", false)\n"
                   "scenario try_key = if(has(\"player\", \"key\"), open)\n"
                   "scenario lock = %s",
                   unlock);
    return scripted_level("################\n#              #\n#              #\n"
                          "#G     P      ^#\n################\n",
                          objects, script);
}

Test(audit, a_lock_that_is_spent_before_its_key_is_a_trap_even_where_one_can_die) {
    static const char prompt[] = PROPERTY("confirm", "true") PROPERTY("once", "true");
    // The key is nearer than the lock at 136, and further at 200.
    expect_findings(gate_and_key("", 136, "try_key"), "basic", "+G +key trap@1:lock");
    expect_findings(gate_and_key("", 200, "try_key"), "basic", "+G +key trap@1:lock");
    expect_findings(gate_and_key(prompt, 136, "try_key"), "basic", "+G +key trap@1:lock");
}

Test(audit, a_lock_that_fires_again_or_waits_for_its_key_is_no_trap) {
    static const char waits[] = "sequence(wait_until(has(\"player\", \"key\")), open)";
    expect_findings(gate_and_key(PROPERTY("once", "false"), 136, "try_key"), "basic", "+G +key");
    expect_findings(gate_and_key(PROPERTY("once", "false"), 200, "try_key"), "basic", "+G +key");
    expect_findings(gate_and_key("", 200, waits), "basic", "+G +key");
}

Test(audit, a_room_that_needs_a_key_to_leave_is_a_trap_if_it_opens_without) {
    // The nearer key always comes first, unless it is left for last.
    static const char rows[] = "################\n#              #\n#              #\n"
                               "#G   P         #\n###########  ###\n###########  ###\n"
                               "###########  ###\n###########  ###\n###########  ###\n"
                               "################\n";
    expect_findings(
        scripted_level(
            rows,
            OBJECT("lid", "solid", 176, 64, 32, 8, "")
                OBJECT("key", "pickup", 48, 48, 16, 16, PROPERTY("scenario", "key"))
                    OBJECT("lever", "trigger", 224, 48, 16, 16, PROPERTY("scenario", "lever"))
                        OBJECT("lift", "trigger", 176, 128, 32, 16,
                               PROPERTY("scenario", "lift") PROPERTY("once", "false"))
                            OBJECT("top", "place", 112, 64, 0, 0, ""),
            "scenario key = give(\"player\", \"key\")\n"
            "scenario lever = put(\"lid\", \"enabled\", false)\n"
            "scenario lift = if(has(\"player\", \"key\"), place(\"player\", \"top\"))"),
        "basic", "+G +key trap@1 skips:lever skips:lift");
}

Test(audit, it_makes_no_search_twice_for_what_is_out_of_reach) {
    play run = start_with(ascii_level("####\n#o #\n#  #\n#  #\n#  #\n#  #\n#  #\n#PG#\n####\n"),
                          "basic", "");
    actl_audit *audit = audit_of(&run, (actl_audit_desc){0});
    cr_assert(audit->complete && audit->finding_count == 2 && audit->findings[0].way < 0);
    cr_assert_lt(audit->trial_ticks, 300000);
    actl_audit_destroy(audit);
    play_end(&run);
}

Test(audit, a_budget_that_runs_out_makes_no_trap_of_a_pit_that_can_be_climbed) {
    play run = start_with(ascii_level(PIT("  ")), "hero", "");
    bool complete = false;
    for (uint64_t budget = 8000; !complete; budget *= 4) {
        actl_audit *audit = audit_of(&run, (actl_audit_desc){.max_trial_ticks = budget});
        complete = audit->complete;
        cr_assert_eq(audit->finding_count, 2);
        cr_assert(!complete || (audit->findings[0].way >= 0 && audit->findings[1].way >= 0));
        actl_audit_destroy(audit);
    }
    play_end(&run);
}

static const char corridor[] =
    "############\n#          #\n#          #\n#          #\n#    P    G#\n############\n";

Test(audit, a_door_that_shuts_for_good_and_a_scene_that_never_ends_are_traps) {
    expect_findings(
        scripted_level(corridor,
                       OBJECT("door", "solid", 56, 16, 8, 64, PROPERTY("enabled", "false"))
                           OBJECT("plate", "trigger", 16, 64, 16, 16, PROPERTY("scenario", "shut")),
                       "scenario shut = put(\"door\", \"enabled\", true)"),
        "basic", "+G trap@1 skips:plate");
    expect_findings(
        scripted_level(corridor,
                       OBJECT("plate", "trigger", 16, 64, 16, 16, PROPERTY("scenario", "hang")),
                       "scenario hang = sequence(lock_input(), wait_until(flag(\"never\")))"),
        "basic", "+G trap@1 skips:plate");
}

Test(audit, an_ending_that_keeps_the_controls_is_no_trap) {
    expect_findings(
        scripted_level(corridor,
                       OBJECT("end", "goal", 16, 64, 16, 16, PROPERTY("scenario", "hang")),
                       "scenario hang = sequence(lock_input(), wait_until(flag(\"never\")))"),
        "basic", "+G +end");
}

Test(audit, it_finds_a_way_round_a_trigger_only_if_there_is_one) {
    expect_findings(ascii_level_with(corridor, OBJECT("tall", "trigger", 112, 16, 8, 64, "")
                                                   OBJECT("low", "trigger", 128, 64, 8, 16, "")),
                    "basic", "+G skips:low");
}

Test(audit, it_finds_a_way_out_of_the_map) {
    expect_findings(ascii_level("       #\n       #\n       #\n       #\n   P G #\n########\n"),
                    "basic", "+G leaves:left");
}

Test(audit, without_a_goal_the_start_is_the_place_to_get_back_to) {
    expect_findings(ascii_level("######\n#P o #\n######\n"), "basic", "+o");
    expect_findings(ascii_level("######\n#P   #\n### ##\n### ##\n### ##\n### ##\n### ##\n######\n"),
                    "basic", "trap@1");
}

Test(audit, it_stops_at_its_budget_and_is_the_same_on_every_run) {
    play run = start_with(ascii_level(mixed_course), "hero", "");
    actl_audit *first = audit_of(&run, (actl_audit_desc){.max_trial_ticks = 40000});
    actl_audit *second = audit_of(&run, (actl_audit_desc){.max_trial_ticks = 40000});
    cr_assert(!first->complete && first->trial_ticks < 60000);
    cr_assert(first->trial_ticks == second->trial_ticks &&
              first->footing_count == second->footing_count);
    actl_audit_destroy(first);
    actl_audit_destroy(second);
    play_end(&run);
}

Test(audit, each_failed_allocation_is_an_error_and_leaks_nothing) {
    allocation_count count = {0};
    play run = play_start(
        ascii_level("#####\n#PoG#\n#####\n"),
        (actl_stage_desc){.moveset_name = "basic", .allocator = counting_allocator(&count)}, "");
    const long live = count.live;
    const uint64_t hash = actl_stage_hash(run.stage);
    actl_audit *audit = NULL;
    long failures = 0;
    while (!audit) {
        actl_error error;
        count.fail_at = count.calls + ++failures;
        audit = actl_audit_create(
            run.stage, &(actl_audit_desc){.actor = run.player, .max_trial_ticks = 30000}, &error);
        cr_assert(audit || (error.code == ACTL_ERROR_MEMORY && count.live == live));
        cr_assert_eq(actl_stage_hash(run.stage), hash);
    }
    cr_assert(failures > 5 && audit->finding_count == 2 && audit->findings[1].way >= 0);
    actl_audit_destroy(audit);
    cr_assert_eq(count.live, live);
    play_end(&run);
}

Test(audit, it_covers_every_room) {
    static const char west[] =
        "############\n#           \n#           \n#G      P   "
        "\n############\n############\n############\n############\n############\n############\n";
    static const char east[] =
        "############\n         #o#\n         ###\n   C     ###\n######  ####\n######  "
        "####\n######  ####\n######  ####\n######  ####\n############\n";
    expect_findings(two_rooms(west, "", east, "", "scenario none = wait(1)"), "basic",
                    "+G -o +C trap@1");
}

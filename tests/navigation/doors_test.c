// Ways that need more than moving: keys, switches, dialogues, fights and other rooms.
#include "levels.h"

#define DOOR OBJECT("door", "solid", 224, 0, 16, 80, "")
#define OPEN "put(\"door\", \"enabled\", false)"
#define KEY_SCRIPT                                                                                 \
    "scenario take = give(\"player\", \"key\")\n"                                                  \
    "scenario unlock = if(has(\"player\", \"key\"), " OPEN ")\n"
#define LOCK                                                                                       \
    OBJECT("lock", "trigger", 208, 48, 16, 32,                                                     \
           PROPERTY("scenario", "unlock") PROPERTY("once", "false"))

static const char hall[] = "####################\n"
                           "#                  #\n"
                           "#                  #\n"
                           "#                  #\n"
                           "#       P        G #\n"
                           "####################\n";

typedef struct touches {
    char text[1024];
} touches;

static void list_touch(const actl_event *event, void *user) {
    touches *list = user;
    if (event->type == ACTL_EVENT_PICKUP || event->type == ACTL_EVENT_GOAL) {
        const size_t length = strlen(list->text);
        (void)snprintf(list->text + length, sizeof list->text - length, "%s ", event->name);
    }
}

/// Searches, and plays what was found. It returns the pickups and goals that reach listed.
static touches reach_and_replay(play *run, actl_reach_desc desc) {
    const uint64_t hash = actl_stage_hash(run->stage);
    touches list = {""};
    actl_reach_result result;
    actl_error error;
    desc.actor = run->player;
    desc.replay = actl_replay_create(NULL, NULL);
    desc.listener = list_touch;
    desc.user = &list;
    cr_assert_eq(actl_stage_reach(run->stage, &desc, &result, &error), ACTL_OK, "%s",
                 error.message);
    cr_assert_eq(actl_stage_hash(run->stage), hash);
    cr_assert(result.found, "it came within %g m", result.distance);
    play_replay(run, desc.replay, result.ticks);
    actl_replay_destroy(desc.replay);
    return list;
}

static touches expect_goal(actl_level *level, const char *moveset) {
    play run = start_with(level, moveset, "");
    const touches list = reach_and_replay(&run, (actl_reach_desc){0});
    cr_assert_not_null(play_event(&run, ACTL_EVENT_GOAL, NULL));
    play_end(&run);
    return list;
}

Test(doors, it_fetches_a_key_and_comes_back_to_the_lock) {
    const touches list = expect_goal(
        scripted_level(
            hall, DOOR LOCK OBJECT("key", "pickup", 16, 64, 16, 16, PROPERTY("scenario", "take")),
            KEY_SCRIPT),
        "basic");
    cr_assert_str_eq(list.text, "key G ");
}

Test(doors, it_presses_confirm_at_a_switch_and_waits_for_a_slow_door) {
    expect_goal(
        scripted_level(hall,
                       DOOR OBJECT("lever", "trigger", 16, 64, 16, 16,
                                   PROPERTY("scenario", "pull") PROPERTY("confirm", "true")),
                       "scenario pull = sequence(background(), wait(200), " OPEN ")"),
        "basic");
}

Test(doors, it_runs_for_a_door_that_shuts_again) {
    expect_goal(scripted_level(
                    hall,
                    DOOR OBJECT("plate", "trigger", 16, 64, 16, 16, PROPERTY("scenario", "press")),
                    "scenario press = sequence(background(), " OPEN
                    ", wait(190), put(\"door\", \"enabled\", true))"),
                "basic");
}

Test(doors, it_tries_the_options_of_a_dialogue) {
    expect_goal(
        scripted_level(hall,
                       DOOR OBJECT("guard", "trigger", 176, 64, 16, 16,
                                   PROPERTY("scenario", "talk") PROPERTY("confirm", "true")),
                       "scenario talk = dialogue(\"d\", state(\"s\", say(\"player\", \"Well?\"),"
                       "option(\"a\", \"Bye\", end_dialogue()), option(\"b\", \"Hm\", "
                       "say(\"player\", \"Hm.\")),"
                       "option(\"c\", \"Open\", sequence(" OPEN ", end_dialogue()))))"),
        "basic");
}

Test(doors, it_beats_the_enemy_whose_death_opens_one) {
    expect_goal(
        scripted_level(
            hall,
            DOOR OBJECT("brute", "actor", 48, 80, 0, 0,
                        PROPERTY("moveset", "hero") PROPERTY("contact_damage", "1"))
                OBJECT("arena", "trigger", 112, 16, 48, 64, PROPERTY("scenario", "fight")),
            "scenario fight = sequence(background(), wait_for(\"death\", \"\", \"brute\"), " OPEN
            ")"),
        "hero");
}

Test(doors, it_breaks_a_wall) {
    expect_goal(ascii_level_with(hall, OBJECT("wall", "breakable", 224, 16, 16, 64, "")), "hero");
}

Test(doors, it_keeps_its_only_key_from_a_nearer_lock) {
    expect_goal(scripted_level(
                    hall,
                    DOOR LOCK OBJECT("key", "pickup", 16, 64, 16, 16, PROPERTY("scenario", "take"))
                        OBJECT("chest", "trigger", 64, 64, 16, 16,
                               PROPERTY("scenario", "loot") PROPERTY("once", "false")),
                    KEY_SCRIPT "scenario loot = try(take(\"player\", \"key\"))"),
                "basic");
}

Test(doors, it_takes_both_keys_before_a_drop_that_is_nearer) {
    static const char rows[] = "######################\n"
                               "#                    #\n"
                               "#o        P         o#\n"
                               "###########  #########\n"
                               "#                    #\n"
                               "#                    #\n"
                               "#                    #\n"
                               "#                    #\n"
                               "#                    #\n"
                               "#                  G #\n"
                               "######################\n";
    expect_goal(scripted_level(rows,
                               OBJECT("door", "solid", 256, 64, 16, 96, "")
                                   OBJECT("bait", "pickup", 176, 144, 32, 16, "")
                                       OBJECT("start", "trigger", 160, 32, 16, 16,
                                              PROPERTY("scenario", "count")),
                               "scenario count = sequence(background(), loop(2, "
                               "wait_for(\"pickup\", \"o\", \"player\")), " OPEN ")"),
                "basic");
}

Test(doors, it_jumps_over_a_plate_that_shuts_one) {
    expect_goal(
        scripted_level(hall,
                       OBJECT("door", "solid", 224, 0, 16, 80, PROPERTY("enabled", "false"))
                           OBJECT("plate", "trigger", 176, 76, 12, 4, PROPERTY("scenario", "shut")),
                       "scenario shut = put(\"door\", \"enabled\", true)"),
        "basic");
}

Test(doors, it_uses_a_move_that_a_pickup_unlocks) {
    static const char rows[] = "##########\n"
                               "#        #\n"
                               "#       G#\n"
                               "#      ###\n"
                               "#      ###\n"
                               "#      ###\n"
                               "#o  P  ###\n"
                               "##########\n";
    play run = start_with(
        scripted_level(
            rows, OBJECT("start", "trigger", 64, 96, 16, 16, PROPERTY("scenario", "boots")),
            "scenario boots = sequence(background(), allow(\"player\", \"double_jump\", false),"
            "wait_for(\"pickup\", \"o\", \"player\"), allow(\"player\", \"double_jump\", true))"),
        "hero", "");
    play_to(&run, 3);
    const char *const others = "wall_jump wall_climb climb_jump ledge_hang dash";
    actl_reach_result result;
    touches list = {""};
    cr_assert_eq(actl_stage_reach(run.stage,
                                  &(actl_reach_desc){.actor = run.player,
                                                     .without = others,
                                                     .max_trial_ticks = 1000000,
                                                     .listener = list_touch,
                                                     .user = &list},
                                  &result, NULL),
                 ACTL_OK);
    cr_assert_str_eq(list.text, "o G ");

    // The scenario cannot give back what `without` has taken.
    const actl_reach_desc desc = {.actor = run.player,
                                  .without =
                                      "wall_jump,wall_climb,climb_jump,ledge_hang,dash,double_jump",
                                  .max_trial_ticks = 100000};
    cr_assert_eq(actl_stage_reach(run.stage, &desc, &result, NULL), ACTL_OK);
    cr_assert(!result.found);
    play_end(&run);
}

Test(doors, it_goes_to_an_object_by_name) {
    const char *const objects =
        OBJECT("gem", "pickup", 16, 48, 16, 16, "") OBJECT("sign", "place", 192, 80, 0, 0, "");
    play run = start_with(ascii_level_with(hall, objects), "basic", "");
    cr_assert_str_eq(reach_and_replay(&run, (actl_reach_desc){.object = "gem"}).text, "gem ");
    play_end(&run);
    run = start_with(ascii_level_with(hall, objects), "basic", "");
    reach_and_replay(&run, (actl_reach_desc){.object = "sign"});
    cr_assert_float_eq(play_body(&run).position.x, 12, 0.5);

    actl_reach_result result;
    actl_error error;
    cr_assert_eq(actl_stage_reach(run.stage,
                                  &(actl_reach_desc){.actor = run.player, .object = "gen"}, &result,
                                  &error),
                 ACTL_ERROR_NOT_FOUND);
    cr_assert_str_eq(error.message, "the level has no object 'gen'; did you mean 'gem'?");
    cr_assert_eq(actl_stage_reach(run.stage,
                                  &(actl_reach_desc){.actor = run.player, .without = "jumps"},
                                  &result, &error),
                 ACTL_ERROR_NOT_FOUND);
    cr_assert_not_null(strstr(error.message, "no action 'jumps'; did you mean 'jump'?"));
    cr_assert_eq(actl_stage_forbid(run.stage, run.player, "jump, idle", &error),
                 ACTL_ERROR_ARGUMENT);
    play_end(&run);
}

Test(doors, it_fetches_a_key_from_the_next_room) {
    static const char west[] =
        "############\n#           \n#           \n#G      P   \n############\n";
    static const char east[] =
        "############\n           #\n           #\n           #\n############\n";
    const touches list = expect_goal(
        two_rooms(west,
                  OBJECT("door", "solid", 48, 16, 16, 48, "")
                      OBJECT("lock", "trigger", 64, 32, 16, 32,
                             PROPERTY("scenario", "unlock") PROPERTY("once", "false")),
                  east, OBJECT("key", "pickup", 144, 48, 16, 16, PROPERTY("scenario", "take")),
                  KEY_SCRIPT),
        "basic");
    cr_assert_str_eq(list.text, "key G ");
}

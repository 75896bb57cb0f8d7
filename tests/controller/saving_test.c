// Saving a controller, and carrying it over to an edited moveset.
#include "rig.h"

#include <string.h>

TestSuite(saving, .fini = rig_free);

static unsigned char saved[4096];

static size_t save_mid_attack(void) {
    const actl_fact_desc key = {.name = "key"};
    rig *player = rig_make("basic", (actl_moveset_desc){.facts = &key, .fact_count = 1});
    rig_set(player, "key", true);
    rig_request(player, "attack");
    rig_step(player, 16);
    rig_request(player, "jump");
    rig_step(player, 1);
    return actl_controller_save(player->moveset, player->controller, saved, sizeof saved);
}

Test(saving, a_save_goes_on_in_a_patched_moveset) {
    const size_t size = save_mid_attack();
    const actl_fact_desc facts[] = {{.name = "new", .initial = true}, {.name = "key"}};
    const actl_action_desc roll = {.name = "roll", .kind = ACTL_ADHOC, .cooldown = 3};
    rig *player = rig_make("basic", (actl_moveset_desc){.remove = "air_jump run",
                                                        .actions = &roll,
                                                        .action_count = 1,
                                                        LIST(facts, fact_count, facts)});
    cr_assert_eq(actl_controller_load(player->moveset, player->controller, saved, size, NULL),
                 ACTL_OK);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "attack");
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "jump");
    for (size_t i = 0; i < COUNT(facts); i++) {
        cr_expect(actl_get_fact(player->moveset, player->controller,
                                actl_find_fact(player->moveset, facts[i].name)));
    }
}

Test(saving, a_running_action_that_is_gone_gives_way) {
    const size_t size = save_mid_attack();
    rig *player = rig_make("basic", (actl_moveset_desc){.keep = "idle"});
    cr_assert_eq(actl_controller_load(player->moveset, player->controller, saved, size, NULL),
                 ACTL_OK);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "idle");
}

Test(saving, damaged_data_is_refused_untouched_or_loads_into_something_that_steps) {
    const size_t size = save_mid_attack();
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    const size_t bytes = actl_controller_size(player->moveset);
    unsigned char before[256];
    memcpy(before, player->controller, bytes);
    for (size_t cut = 0; cut < size; cut++) {
        cr_assert_neq(actl_controller_load(player->moveset, player->controller, saved, cut, NULL),
                      ACTL_OK);
        cr_assert_arr_eq(before, player->controller, bytes);
    }
    for (size_t bit = 0; bit < size * 8; bit++) {
        saved[bit / 8] ^= (unsigned char)(1U << bit % 8);
        if (!actl_controller_load(player->moveset, player->controller, saved, size, NULL)) {
            player->events.count = 0;
            rig_step(player, 3);
        }
        saved[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    saved[0]++;
    cr_expect_eq(actl_controller_load(player->moveset, player->controller, saved, size, NULL),
                 ACTL_ERROR_UNSUPPORTED);
}

Test(saving, a_reload_keeps_what_stays_and_ends_what_goes) {
    const char *const removals[] = {"run", "attack jump air_jump drop"};
    for (size_t gone = 0; gone < COUNT(removals); gone++) {
        rig *player = rig_make("basic", (actl_moveset_desc){0});
        rig_request(player, "attack");
        rig_request(player, "jump");
        rig_step(player, 2);
        actl_moveset *edited = actl_moveset_create(
            &(actl_moveset_desc){.extends = player->moveset, .remove = removals[gone]}, NULL);
        actl_controller *next = actl_controller_create(edited, NULL);
        cr_assert_eq(actl_controller_reload(player->moveset, player->controller, edited, next, NULL,
                                            &player->events),
                     ACTL_OK);
        if (gone) {
            cr_expect_eq(rig_last(player, ACTL_EVENT_EXIT, "attack")->reason, ACTL_REASON_RELOADED);
            cr_expect_eq(rig_last(player, ACTL_EVENT_REJECT, "jump")->reason, ACTL_REASON_RELOADED);
        }
        actl_controller_destroy(player->moveset, player->controller);
        actl_moveset_destroy(player->moveset);
        player->moveset = edited;
        player->controller = next;
        rig_step(player, 1);
        cr_expect_str_eq(rig_action(player), gone ? "idle" : "attack");
        cr_expect_eq(actl_get_active(edited, next, 0).frame, gone ? 0 : 2);
    }
}

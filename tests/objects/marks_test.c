// What a map can mark: travel on any class, and pauses.
#include "yard.h"

#define TRAVEL(dx, ticks) PROPERTY("dx", #dx) PROPERTY("ticks", #ticks)

Test(travel, every_sensor_comes_to_a_player_who_stands_still) {
    const struct {
        const char *object;
        actl_event_type event;
    } cases[] = {
        {OBJECT("hazard", "it", 112, 64, TRAVEL(-6, 60)), ACTL_EVENT_DEATH},
        {OBJECT("pickup", "it", 112, 64, TRAVEL(-6, 60)), ACTL_EVENT_PICKUP},
        {OBJECT("trigger", "it", 112, 64, TRAVEL(-6, 60)), ACTL_EVENT_TRIGGER_ENTER},
        {OBJECT("goal", "it", 112, 64, TRAVEL(-6, 60)), ACTL_EVENT_GOAL},
        {OBJECT("checkpoint", "it", 112, 64, TRAVEL(-6, 60)), ACTL_EVENT_CHECKPOINT},
    };
    for (size_t i = 0; backend_at(i); i++) {
        for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
            play run = start_yard(FIELD, cases[k].object, backend_at(i), "");
            play_to(&run, 45);
            cr_assert_eq(run.counts[cases[k].event], 0, "case %zu", k);
            play_to(&run, 60);
            cr_assert_eq(run.counts[cases[k].event], 1, "case %zu", k);
            cr_assert_lt(play_actor(&run, run.player).home.x, 3);
            play_end(&run);
        }
    }
}

Test(travel, a_pause_is_a_wait_at_each_end_and_a_ladder_takes_its_top_along) {
    play run = start_yard(
        FIELD, OBJECT("ladder", "it", 96, 64, TRAVEL(4, 40) PROPERTY("pause", "30")), NULL, "");
    assert_ok(actl_stage_teleport(run.stage, run.player, (actl_vec2){6.5F, 2}));
    const float offsets[][2] = {{20, 2}, {40, 4}, {70, 4}, {90, 2}, {110, 0}, {140, 0}, {150, 1}};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        play_to(&run, (uint32_t)offsets[i][0]);
        assert_near(state_of(&run, object_named(&run, "it")).offset.x, offsets[i][1]);
        assert_near(play_body(&run).position.x, 6.5F + offsets[i][1]);
    }
    play_end(&run);
}

Test(own_loop, one_call_gives_a_world_the_shapes_materials_and_ladder_tops) {
    actl_level *level = load_text(
        yard_text("H\nH P\n#####", OBJECT("solid", "", 64, 16, PROPERTY("material", "Ice"))
                                       OBJECT("solid", "", 48, 16, PROPERTY("enabled", "false"))));
    for (size_t i = 0; backend_at(i); i++) {
        actl_world *world = actl_world_create(&(actl_world_desc){.backend = backend_at(i)}, NULL);
        assert_ok(actl_level_add_to_world(level, world, NULL, NULL));
        const float floors[][2] = {{0.5F, 3}, {3.5F, 1}, {4.5F, 2}};
        actl_cast cast;
        for (size_t k = 0; k < 3; k++) {
            cr_assert(actl_world_cast(world, (actl_vec2){floors[k][0], 5}, (actl_vec2){0.2F, 0.2F},
                                      (actl_vec2){0, -5}, true, &cast));
            assert_near(5 - 5 * cast.fraction, floors[k][1]);
        }
        cr_assert_eq(cast.material, actl_material("ice"));
        actl_world_destroy(world);
    }
    actl_level_destroy(level);
}

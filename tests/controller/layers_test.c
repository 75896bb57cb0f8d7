// What an upper layer writes reaches the output, and does not pile up.
#include "rig.h"

static void pose(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)context;
    out->facing = -1;
    out->size.y = 2;
    out->cling = 1;
    out->drop_through = out->slip_corners = out->jumping = true;
}

/// Adds the velocity that the test gives as its user pointer.
static void blow(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    out->velocity = *(const actl_vec2 *)context->user;
}

/// The base layer keeps its velocity, and there is no gravity.
static rig *with_upper(actl_action_desc upper, actl_vec2 *velocity) {
    upper.name = "upper";
    upper.layer = "status";
    upper.when = "!off";
    const actl_action_desc actions[] = {{.name = "coast"}, upper};
    rig *player = rig_make(
        NULL, (actl_moveset_desc){LIST(actions, action_count, actions),
                                  .facts = &(actl_fact_desc){.name = "off"}, .fact_count = 1,
                                  .params = &(actl_param){"gravity", 0}, .param_count = 1});
    player->user = velocity;
    player->floor = -100;
    player->body.on_ground = false;
    return player;
}

Test(layers, an_upper_layer_sets_facing_size_and_flags) {
    rig *player = with_upper((actl_action_desc){.update = pose}, NULL);
    rig_step(player, 1);
    const actl_output *out = &player->out;
    cr_expect(out->facing == -1 && out->size.y == 2 && out->cling == 1);
    cr_expect(out->drop_through && out->slip_corners && out->jumping);
}

Test(layers, the_velocity_of_an_update_lasts_for_its_tick) {
    actl_vec2 wind = {2, 2};
    rig *player = with_upper((actl_action_desc){.update = blow}, &wind);
    rig_step(player, 30);
    actl_freeze(player->moveset, player->controller, 3);
    rig_step(player, 33);
    cr_expect(player->out.velocity.x == 2 && player->out.velocity.y == 2);
    cr_expect_float_eq(player->body.position.x, 2, 1e-4);
    rig_set(player, "off", true);
    rig_step(player, 1);
    cr_expect(player->out.velocity.x == 0 && player->out.velocity.y == 0);
}

Test(layers, a_wall_that_stops_the_added_velocity_does_not_throw_the_body_back) {
    actl_vec2 wind = {2, 0};
    rig *player = with_upper((actl_action_desc){.update = blow}, &wind);
    rig_step(player, 5);
    player->body.velocity.x = 0;
    rig_set(player, "off", true);
    rig_step(player, 1);
    cr_expect_eq(player->out.velocity.x, 0);
}

Test(layers, the_velocity_of_an_enter_is_kept_as_a_recoil) {
    actl_vec2 recoil = {-5, 0};
    rig *player = with_upper((actl_action_desc){.enter = blow}, &recoil);
    rig_step(player, 10);
    cr_expect_eq(player->out.velocity.x, -5);
}

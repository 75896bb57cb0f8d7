// Shooting: ahead, away from a wall that it slides down, or upward while up is held. It only says
// so, in an event with the shot's damage and velocity. The stage makes a projectile of that, and a
// game with its own loop does likewise.
#include <actionctl/moves.h>

enum { SPEED, DAMAGE }; // The other parameters are for whoever makes the projectile.
static const actl_param params[] = {
    {"shot_speed", 20},      // m/s: The projectile's speed.
    {"shot_damage", 1},      // health: Its damage.
    {"shot_size", 0.3F},     // m: Its width and height.
    {"shot_gravity", 0},     // m/s^2: Its pull toward the shooter's feet.
    {"shot_life_ticks", 60}, // ticks: How long it flies.
    {"shot_pierce", 0},      // count: Opponents that it hits and flies through.
};

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    float speed = context->params[SPEED];
    bool sliding = state->body.velocity.y < 0 && state->body.on_wall == out->facing;
    actl_vec2 velocity = {(float)out->facing * (sliding ? -speed : speed), 0};
    if ((state->held & ACTL_BUTTON_UP) != 0) {
        velocity = (actl_vec2){0, speed};
    }
    actl_emit(context, "shot", context->params[DAMAGE], velocity);
}

const actl_behaviour_desc actli_hero_shoot = {
    .name = "shoot",
    .enter = enter,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};

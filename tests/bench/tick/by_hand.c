// It does all that `basic` does for buttons and hits. It has no stick, target, impulse, hit-stop,
// event or check of its input, and its numbers are constants.
#include "by_hand.h"

enum { COYOTE_TICKS = 6, BUFFER_TICKS = 6, ATTACK_TICKS = 18, HURT_TICKS = 20 };

static const float SECONDS = 1.0F / 60;
static const float WIDTH = 0.6F, HEIGHT = 1, REACH = 0.9F;
static const float RUN_SPEED = 6, GRAVITY = 30, JUMP_SPEED = 12, MAX_FALL = 30, PUSH_SPEED = 3;

static void sense(by_hand *self, const actl_intent *intent, const actl_body *body) {
    const uint32_t held = intent->held;
    const uint32_t pressed = (held & ~(uint32_t)self->held) | intent->pressed;
    const uint32_t released = (self->held | intent->released) & ~held;
    if (pressed & ACTL_BUTTON_JUMP) {
        self->buffer_left = BUFFER_TICKS + 1;
        self->let_go = false;
    }
    if (released & ACTL_BUTTON_JUMP) {
        self->let_go = true;
    }
    if (body->on_ground) {
        self->coyote_left = COYOTE_TICKS + 1;
    }
    if (body->on_ground || body->velocity.y <= 0) {
        self->jumping = false;
    }
    if (self->hit_side) {
        self->hurt_left = HURT_TICKS;
        self->push_side = self->hit_side;
        self->hit_side = 0;
        self->attack_left = 0;
        self->jumping = false;
    }
    if (pressed & ACTL_BUTTON_ATTACK && !self->attack_left && !self->hurt_left) {
        self->attack_left = ATTACK_TICKS;
    }
    self->held = intent->held;
}

static void cut_jump(by_hand *self, actl_output *out) {
    if (self->jumping && self->let_go) {
        out->velocity.y *= out->velocity.y > 0 ? 0.5F : 1;
        self->jumping = false;
    }
}

static void attack(by_hand *self, const actl_body *body, actl_output *out) {
    self->attack_left--;
    if (body->on_ground) {
        out->velocity.x = 0;
    }
    cut_jump(self, out);
    out->hitboxes[0] =
        (actl_hitbox){.offset = {(float)self->facing * (WIDTH + REACH) / 2, HEIGHT / 2},
                      .size = {REACH, HEIGHT},
                      .damage = 1};
    out->hitbox_count = 1;
}

static by_hand_action choose(const by_hand *self, const actl_body *body, int side) {
    if (self->hurt_left) {
        return BY_HAND_HURT;
    }
    if (self->attack_left) {
        return BY_HAND_ATTACK;
    }
    if (self->buffer_left && body->on_oneway && self->held & ACTL_BUTTON_DOWN) {
        return BY_HAND_DROP;
    }
    if (self->buffer_left && self->coyote_left) {
        return BY_HAND_JUMP;
    }
    if (body->on_ground) {
        return side ? BY_HAND_RUN : BY_HAND_IDLE;
    }
    return body->velocity.y > 0 ? BY_HAND_RISE : BY_HAND_FALL;
}

static void move_about(by_hand *self, by_hand_action action, actl_output *out) {
    if (action == BY_HAND_DROP) {
        out->drop_through = true;
        self->buffer_left = self->coyote_left = 0;
    } else if (action == BY_HAND_JUMP) {
        out->velocity.y = JUMP_SPEED;
        self->jumping = true;
        self->buffer_left = self->coyote_left = 0;
    } else if (action == BY_HAND_RISE) {
        cut_jump(self, out);
    }
}

void by_hand_step(by_hand *self, const actl_intent *intent, const actl_body *body,
                  actl_output *out) {
    sense(self, intent, body);
    const int side =
        ((self->held & ACTL_BUTTON_RIGHT) != 0) - ((self->held & ACTL_BUTTON_LEFT) != 0);
    const float fallen = body->velocity.y - GRAVITY * SECONDS;
    out->velocity = (actl_vec2){(float)side * RUN_SPEED, fallen > -MAX_FALL ? fallen : -MAX_FALL};
    out->size = (actl_vec2){WIDTH, HEIGHT};
    out->drop_through = false;
    out->hitbox_count = 0;
    const by_hand_action action = choose(self, body, side);
    self->action = (uint8_t)action;
    if (action == BY_HAND_HURT) {
        self->hurt_left--;
        out->velocity.x = (float)self->push_side * PUSH_SPEED;
    } else if (action == BY_HAND_ATTACK) {
        attack(self, body, out);
    } else {
        move_about(self, action, out);
        self->facing = (int8_t)(side ? side : self->facing);
    }
    self->buffer_left = (uint8_t)(self->buffer_left - (self->buffer_left > 0));
    self->coyote_left = (uint8_t)(self->coyote_left - (self->coyote_left > 0));
    out->facing = self->facing;
    out->jumping = self->jumping;
}

const char *by_hand_action_name(const by_hand *self) {
    static const char *const names[] = {"idle", "run",  "rise",   "fall",
                                        "jump", "drop", "attack", "hurt"};
    return names[self->action];
}

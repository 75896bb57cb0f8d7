// The rules, as one system. All that they remember is in the system's state, so snapshots, saves
// and rollback need no code here.
#include "potter.h"

#include <actionctl/game.h>
#include <actionctl/moves.h>
#include <actionctl/system.h>
#include <stdio.h>
#include <string.h>

static const float reach = 1.2F;          // How near a pot must be to be lifted, in metres.
static const actl_vec2 overhead = {0, 1}; // Where it is carried, from the feet.

static bool is(const char *name, const char *other) {
    return strcmp(name, other) == 0;
}

// A heart container is the player's moveset with another parameter. It is added before play, so
// that a save can name it.
static actl_result start(const actl_system_context *context, const actl_stage_desc *desc,
                         actl_error *error) {
    (void)desc;
    const actl_param hearts = {"max_health", 4};
    return actl_stage_add_params(context->stage, "four_hearts", "player", &hearts, 1, error);
}

static void lift_pot(const actl_system_context *context) {
    const actl_vec2 feet = context->body->position;
    const actl_actor pot = actl_stage_find(context->stage, "pot");
    actl_actor_info info;
    if (actl_stage_actor(context->stage, pot, &info) == ACTL_OK &&
        fabsf(info.body.position.x - feet.x) < reach &&
        fabsf(info.body.position.y - feet.y) < reach) {
        actl_stage_attach(context->stage, pot, context->actor, overhead, NULL);
    }
}

// Broken bricks leave a copy of the room's first coin, which the map has switched off.
static void drop_coin(actl_stage *stage, actl_vec2 middle) {
    const actl_object_desc coin = {.like = actl_level_object_find(actl_stage_level(stage), "coin"),
                                   .position = {middle.x, middle.y - 0.5F}};
    actl_stage_add_object(stage, &coin, NULL, NULL);
}

// A ware is a trigger with a `price`. Switching it off takes it from the shelf for good.
static void buy(const actl_system_context *context) {
    potter_shopper *shopper = context->actor_state;
    size_t index = 0;
    if (is(shopper->ware, "") ||
        actl_stage_find_object(context->stage, shopper->ware, &index) != ACTL_OK) {
        return;
    }
    const actl_level_object *ware = actl_stage_object_at(context->stage, index);
    const int32_t price = (int32_t)actl_level_number(ware->properties, "price", 0);
    if (shopper->coins < price) {
        return;
    }
    shopper->coins -= price;
    actl_stage_enable_object(context->stage, index, false);
    if (is(ware->name, "heart")) {
        actl_stage_set_moveset(context->stage, context->actor, "four_hearts", NULL);
    } else if (is(ware->name, "shield")) {
        const int32_t has_shield = actl_find_fact(context->moveset, "has_shield");
        actl_set_fact(context->moveset, context->controller, has_shield, true);
    }
    actl_stage_emit(context->stage, &(actl_event){.actor = context->actor, .name = "sold"});
}

static void heard(const actl_system_context *context, const actl_event *event) {
    actl_stage *stage = context->stage;
    const bool emitted = event->type == ACTL_EVENT_EMIT;
    if (event->type == ACTL_EVENT_BREAK) {
        drop_coin(stage, event->vector);
    } else if (emitted && is(event->name, "lift")) {
        lift_pot(context);
    } else if (emitted && is(event->name, "throw")) {
        actl_stage_detach(stage, actl_stage_carried(stage, context->actor), event->vector);
    } else if (emitted && is(event->name, "buy")) {
        buy(context);
    }
}

// The lift runs while anything is on the plate. Every entry gets one exit, so a count is enough.
static void weigh_plate(const actl_system_context *context, bool entered) {
    potter_world *world = context->state;
    world->on_plate += entered ? 1 : -1;
    size_t lift = 0;
    if (actl_stage_find_object(context->stage, "lift", &lift) != ACTL_OK) {
        actl_stage_warn(context->stage, 0, "a room with a plate needs an object named 'lift'");
    } else if (world->on_plate > 0) {
        actl_stage_start_object(context->stage, lift);
    } else {
        actl_stage_stop_object(context->stage, lift);
    }
}

static void touched(const actl_system_context *context, const actl_stage_touch *touch) {
    potter_world *world = context->state;
    potter_shopper *shopper = context->actor_state;
    const bool entered = touch->phase == ACTL_TOUCH_ENTER;
    if (touch->role == ACTL_ROLE_PICKUP) {
        shopper->coins++;
    } else if (touch->role == ACTL_ROLE_GOAL) {
        world->won = true;
    } else if (is(touch->name, "plate")) {
        weigh_plate(context, entered);
    } else if (touch->role == ACTL_ROLE_TRIGGER) {
        snprintf(shopper->ware, sizeof shopper->ware, "%s", entered ? touch->name : "");
    }
}

static const actl_field world_fields[] = {ACTL_FIELD(potter_world, on_plate, ACTL_FIELD_INT32),
                                          ACTL_FIELD(potter_world, won, ACTL_FIELD_BOOL)};
static const actl_field shopper_fields[] = {ACTL_FIELD(potter_shopper, coins, ACTL_FIELD_INT32),
                                            ACTL_FIELD(potter_shopper, ware, ACTL_FIELD_TEXT)};

static const actl_system_desc rules = {
    .name = POTTER_SYSTEM,
    .state = {sizeof(potter_world), world_fields, ACTL_COUNT(world_fields)},
    .actor_state = {sizeof(potter_shopper), shopper_fields, ACTL_COUNT(shopper_fields)},
    .start = start,
    .touched = touched,
    .heard = heard,
};

void potter_describe(actl_stage_desc *desc) {
    desc->moveset_beside_map = "potter.actl";
    desc->systems = &rules;
    desc->system_count = 1;
}

ACTL_GAME(potter_describe);

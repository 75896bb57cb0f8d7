// A game's own system: coins in a purse, a heart container, and a pot to carry and throw. It plays
// a few seconds, saves, and loads the save into a second stage. Run it from its own folder.
#include <actionctl/replay.h>
#include <actionctl/save.h>
#include <actionctl/stage_combat.h>
#include <actionctl/system.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct purse {
    int32_t coins;
} purse;

static const actl_field purse_fields[] = {ACTL_FIELD(purse, coins, ACTL_FIELD_INT32)};

static actl_result add_heart(const actl_system_context *context, const actl_stage_desc *desc,
                             actl_error *error) {
    (void)desc;
    const actl_param more = {"max_health", 8};
    return actl_stage_add_params(context->stage, "big_heart", "player", &more, 1, error);
}

static void take(const actl_system_context *context, const actl_stage_touch *touch) {
    purse *own = context->actor_state;
    if (strcmp(touch->name, "coin") == 0) {
        own->coins++;
    } else if (strcmp(touch->name, "heart") == 0) {
        actl_stage_set_moveset(context->stage, context->actor, "big_heart", NULL);
    }
}

// The moveset decides when the hands are free, and says so with `emit "use"`.
static void lift_or_throw(const actl_system_context *context, const actl_event *event) {
    if (event->type != ACTL_EVENT_EMIT || strcmp(event->name, "use") != 0) {
        return;
    }
    const actl_actor held = actl_stage_carried(context->stage, context->actor);
    if (held != 0) {
        const float facing = actl_get_active(context->moveset, context->controller, 0).facing;
        actl_stage_detach(context->stage, held, (actl_vec2){10 * facing, 6});
        return;
    }
    const actl_vec2 feet = context->body->position;
    for (actl_system_context other = actl_stage_context(context); actl_next_actor(&other);) {
        const actl_vec2 at = other.body->position;
        if (!other.player && hypotf(at.x - feet.x, at.y - feet.y) < 1) {
            actl_stage_attach(context->stage, other.actor, context->actor, (actl_vec2){0, 1}, NULL);
            return;
        }
    }
}

static const actl_system_desc items = {
    .name = "items",
    .actor_state = {.size = sizeof(purse), .fields = purse_fields, .field_count = 1},
    .start = add_heart,
    .touched = take,
    .heard = lift_or_throw,
};

static actl_stage *make_stage(const actl_level *level, actl_error *error) {
    const actl_stage_desc desc = {
        .level = level, .moveset_name = "porter.actl", .systems = &items, .system_count = 1};
    return actl_stage_create(&desc, error);
}

static bool play_and_copy(actl_stage *from, actl_stage *to, actl_error *error) {
    static const char input[] = "5 +special\n6 -special\n10 +right\n70 -right\n90 +special";
    static char save[16384];
    actl_replay *replay = actl_replay_parse(input, sizeof input - 1, "input", NULL, error);
    bool good = replay != NULL;
    while (good && actl_stage_tick(from) < 200) {
        good = actl_replay_step(replay, from, error) == ACTL_OK;
    }
    actl_replay_destroy(replay);
    const size_t size = actl_stage_save(from, save, sizeof save);
    return good && size <= sizeof save && actl_stage_load(to, save, size, error) == ACTL_OK;
}

static bool show(const actl_stage *stage) {
    const actl_actor player = actl_stage_find(stage, "player");
    const purse *own = actl_stage_actor_state(stage, "items", player);
    actl_combat_info combat = {0};
    actl_stage_combat_info(stage, player, &combat);
    const float thrown = actl_stage_draw_position(stage, actl_stage_find(stage, "pot"), 1).x -
                         actl_stage_draw_position(stage, player, 1).x;
    printf("%d coin, %g hearts, and the pot lies %.1f m ahead\n", (int)own->coins,
           (double)combat.max_health, (double)thrown);
    return own->coins == 1 && combat.max_health == 8 && thrown > 3;
}

int main(void) {
    actl_error error = {0};
    actl_level *level = actl_level_load(&(actl_level_desc){.path = "yard.tmx"}, &error);
    actl_stage *first = level != NULL ? make_stage(level, &error) : NULL;
    actl_stage *second = first != NULL ? make_stage(level, &error) : NULL;
    const bool good = second != NULL && play_and_copy(first, second, &error) && show(second);
    if (error.code != ACTL_OK) {
        fprintf(stderr, "%s: %s\n", error.file, error.message);
    }
    actl_stage_destroy(second);
    actl_stage_destroy(first);
    actl_level_destroy(level);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

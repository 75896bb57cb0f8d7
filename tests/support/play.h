// Plays an input script in a level, for any suite that links stage_dep:
//
//     play run = play_start(ascii_level("P  \n###"), (actl_stage_desc){0}, "0 +right\n30 +jump");
//     play_to(&run, 31);
//     cr_assert_str_eq(play_action(&run), "jump");
//     play_end(&run);
#ifndef TESTS_PLAY_H
#define TESTS_PLAY_H

#include <actionctl/replay.h>
#include <actionctl/save.h>
#include <criterion/criterion.h>
#include <string.h>

enum { PLAY_EVENT_TYPES = 32 };

typedef struct play {
    actl_level *level;
    actl_stage *stage;
    actl_replay *input;
    actl_actor player;
    int counts[PLAY_EVENT_TYPES]; ///< Of the player's and the scripts' events so far, by type.
} play;

/// Takes over `level`. The rest of `desc` is as for actl_stage_create.
static inline play play_start(actl_level *level, actl_stage_desc desc, const char *input) {
    actl_error error;
    play run = {.level = level};
    desc.level = level;
    run.stage = actl_stage_create(&desc, &error);
    cr_assert_not_null(run.stage, "%s:%d: %s", error.file, error.line, error.message);
    run.input = actl_replay_parse(input, strlen(input), "input", NULL, &error);
    cr_assert_not_null(run.input, "input:%d: %s", error.line, error.message);
    run.player = actl_stage_find(run.stage, "player");
    return run;
}

static inline void play_step(play *run) {
    actl_error error;
    // A passing cr_assert is slow enough to matter once a tick.
    if (actl_replay_step(run->input, run->stage, &error) != ACTL_OK) {
        cr_assert_fail("%s", error.message);
    }
    const actl_events *events = actl_stage_events(run->stage);
    for (uint32_t i = 0; i < events->count; i++) {
        const actl_event *event = &events->items[i];
        run->counts[event->type] += event->actor == run->player || event->actor == 0;
    }
}

/// Steps until `tick` is the next to run.
static inline void play_to(play *run, uint32_t tick) {
    while (actl_stage_tick(run->stage) < tick) {
        play_step(run);
    }
}

static inline actl_actor_info play_actor(const play *run, actl_actor actor) {
    actl_actor_info info = {0};
    if (actl_stage_actor(run->stage, actor, &info) != ACTL_OK) {
        cr_assert_fail("the actor is gone");
    }
    return info;
}

static inline actl_body play_body(const play *run) {
    return play_actor(run, run->player).body;
}

/// The player's action on the base layer.
static inline const char *play_action(const play *run) {
    const actl_actor_info info = play_actor(run, run->player);
    const char *name = actl_get_active(info.moveset, info.controller, 0).name;
    return name != NULL ? name : "";
}

/// The last tick's first event of that type, of any actor, or NULL. A NULL `name` matches any.
static inline const actl_event *play_event(const play *run, actl_event_type type,
                                           const char *name) {
    const actl_events *events = actl_stage_events(run->stage);
    for (uint32_t i = 0; i < events->count; i++) {
        const actl_event *event = &events->items[i];
        if (event->type == type &&
            (name == NULL || (event->name != NULL && strcmp(event->name, name) == 0))) {
            return event;
        }
    }
    return NULL;
}

static inline void play_end(play *run) {
    actl_replay_destroy(run->input);
    actl_stage_destroy(run->stage);
    actl_level_destroy(run->level);
}

#endif

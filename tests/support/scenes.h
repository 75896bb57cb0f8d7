// Set-ups that the stage's tests share.
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include <stdio.h>

#include "ascii_level.h"
#include "play.h"
#include "random.h"
#include "soak.h"

#if ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif

/// The built-in back end is 0, and Box2D is 1. NULL past those that this build has.
static inline const actl_backend *backend_at(int index) {
#if ACTL_WITH_BOX2D
    if (index == 1) {
        return actl_box2d_backend();
    }
#endif
    return index == 0 ? actl_builtin_backend() : NULL;
}

static inline const actl_backend *box2d_or_skip(void) {
    if (backend_at(1) == NULL) {
        cr_skip_test("needs Box2D");
    }
    return backend_at(1);
}

static inline play play_basic(int backend, const char *rows, const char *objects,
                              const char *input) {
    const actl_stage_desc desc = {.moveset_name = "basic", .physics = backend_at(backend)};
    return play_start(ascii_level_with(rows, objects), desc, input);
}

/// Steps until the player has such an event, and returns its tick; -1 if `limit` comes first.
static inline int play_until(play *run, actl_event_type type, uint32_t limit) {
    const int before = run->counts[type];
    while (run->counts[type] == before && actl_stage_tick(run->stage) < limit) {
        play_step(run);
    }
    return run->counts[type] > before ? (int)actl_stage_tick(run->stage) - 1 : -1;
}

static inline actl_level *load_level(const char *path) {
    actl_error error;
    actl_level *level = actl_level_load(&(actl_level_desc){.path = path}, &error);
    cr_assert_not_null(level, "%s:%d: %s", error.file, error.line, error.message);
    return level;
}

/// Fills the run's input with random presses, sticks and hits, mostly heading right.
static inline void add_random_input(play *run, uint64_t seed, uint32_t ticks) {
    for (uint32_t tick = actl_stage_tick(run->stage); tick < ticks; tick++) {
        const int32_t button = 1 << random_below(&seed, ACTL_BUTTON_COUNT);
        int press_percent = 15;
        if (button == ACTL_BUTTON_RIGHT) {
            press_percent = 85;
        } else if (button == ACTL_BUTTON_JUMP) {
            press_percent = 50;
        }
        actl_command command = {
            .type = random_chance(&seed, press_percent) ? ACTL_COMMAND_PRESS : ACTL_COMMAND_RELEASE,
            .value = button,
        };
        if (random_chance(&seed, 2)) {
            command.type = ACTL_COMMAND_STICK;
            command.point = (actl_vec2){random_between(&seed, -1, 1), random_between(&seed, -1, 1)};
        } else if (random_below(&seed, 400) == 0) {
            command = (actl_command){.type = ACTL_COMMAND_HIT, .value = 1};
        }
        if (actl_replay_add(run->input, tick, NULL, &command) != ACTL_OK) {
            cr_assert_fail("cannot add a command");
        }
    }
}

typedef struct bytes {
    uint8_t *data;
    size_t size;
} bytes;

static inline bytes save_of(const actl_stage *stage) {
    const size_t size = actl_stage_save(stage, NULL, 0);
    const bytes save = {malloc(size), size};
    if (actl_stage_save(stage, save.data, size) != size) {
        cr_assert_fail("a save changed its size");
    }
    return save;
}

static inline void load_into(actl_stage *stage, bytes save) {
    actl_error error;
    if (actl_stage_load(stage, save.data, save.size, &error) != ACTL_OK) {
        cr_assert_fail("%s", error.message);
    }
}

/// Loads a save of `run` into `next`, ends `run`, and returns `next`.
static inline play continue_in(play *run, play next) {
    const bytes save = save_of(run->stage);
    play_end(run);
    load_into(next.stage, save);
    free(save.data);
    return next;
}

enum { SYNC_DEPTH = 8 };

/// On every tick, goes back SYNC_DEPTH ticks and plays them again, which must give the same hashes.
static inline void check_sync(play *run, uint32_t end) {
    const size_t capacity = actl_stage_snapshot_capacity(run->stage);
    uint8_t *ring = malloc(SYNC_DEPTH * capacity);
    uint64_t hashes[SYNC_DEPTH] = {0};
    const uint32_t start = actl_stage_tick(run->stage);
    for (uint32_t tick = start; tick < end; tick++) {
        (void)actl_stage_snapshot(run->stage, ring + tick % SYNC_DEPTH * capacity, capacity);
        play_step(run);
        hashes[tick % SYNC_DEPTH] = actl_stage_hash(run->stage);
        if (tick + 1 < start + SYNC_DEPTH) {
            continue;
        }
        bool same = actl_stage_restore(run->stage, ring + (tick + 1) % SYNC_DEPTH * capacity,
                                       capacity) == ACTL_OK;
        for (uint32_t again = tick + 1 - SYNC_DEPTH; same && again <= tick; again++) {
            same = actl_replay_step(run->input, run->stage, NULL) == ACTL_OK &&
                   actl_stage_hash(run->stage) == hashes[again % SYNC_DEPTH];
        }
        if (!same) {
            cr_assert_fail("tick %u came out differently after a rollback from tick %u",
                           actl_stage_tick(run->stage) - 1, tick);
        }
    }
    free(ring);
}

static inline bytes snapshot_of(const actl_stage *stage) {
    const size_t size = actl_stage_snapshot(stage, NULL, 0);
    const bytes snapshot = {malloc(size), size};
    (void)actl_stage_snapshot(stage, snapshot.data, size);
    return snapshot;
}

/// Saves `run` and loads that into `other`, which must then run the next tick as `run` does. First
/// `other` goes back to the snapshot `fresh`, so that it has nothing but the save to go by.
static inline void check_save(play *run, play *other, bytes fresh) {
    const bytes save = save_of(run->stage);
    bool same = actl_stage_restore(other->stage, fresh.data, fresh.size) == ACTL_OK;
    load_into(other->stage, save);
    free(save.data);
    same = same && actl_stage_hash(other->stage) == actl_stage_hash(run->stage);
    play_step(run);
    if (!same || actl_replay_step(run->input, other->stage, NULL) != ACTL_OK ||
        actl_stage_hash(other->stage) != actl_stage_hash(run->stage) ||
        actl_stage_events(other->stage)->count != actl_stage_events(run->stage)->count) {
        cr_assert_fail("a save before tick %u %s", actl_stage_tick(run->stage) - 1,
                       same ? "went on differently" : "loaded as another state");
    }
}

static inline void check_saves(play *run, play *other, uint32_t end) {
    const bytes fresh = snapshot_of(other->stage);
    while (actl_stage_tick(run->stage) < end) {
        check_save(run, other, fresh);
    }
    free(fresh.data);
}

#endif

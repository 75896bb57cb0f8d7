// Rollback among moving crates: a restore and 8 ticks with a snapshot each, against 8 plain ticks.
#include <actionctl/objects.h>
#include <actionctl/save.h>
#include <stdlib.h>

#include "ascii_level.h"
#include "bench.h"

#if ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif

enum { DEPTH = 8, ROLLBACKS = 40, TURN_TICKS = 100 };

/// Two piles of loose crates, which tumble on Box2D and stand still on the built-in world.
static const char yard[] = "#                              #\n"
                           "#           B                  #\n"
                           "#          B  B        B       #\n"
                           "#   ---    BB        B B       #\n"
                           "#P         BB  o     BB     C  #\n"
                           "################################";

#define RAM(x, dx)                                                                                 \
    "<object type='crate' x='" #x "' y='64' width='16' height='16'><properties>"                   \
    "<property name='dx' value='" #dx "'/><property name='ticks' value='150'/>"                    \
    "</properties></object>"
#define FIGHTER(x) "<object type='actor' x='" #x "' y='16'/>"

/// Crates on tracks, which move on both back ends and ram the piles; and seven more characters.
static const char cast[] = RAM(144, 6) RAM(400, -7) FIGHTER(48) FIGHTER(96) FIGHTER(128)
    FIGHTER(272) FIGHTER(304) FIGHTER(432) FIGHTER(464);

typedef struct session {
    actl_stage *stage;
    size_t capacity;
    char *start; ///< Where each round begins.
    char *ring;  ///< DEPTH snapshots.
} session;

/// Every character runs to and fro, jumps and attacks, each in its own time.
static void step(const session *self) {
    uint32_t time = actl_stage_tick(self->stage);
    for (actl_actor actor = actl_stage_next(self->stage, 0); actor != 0;
         actor = actl_stage_next(self->stage, actor), time += 37) {
        const uint16_t way = time / TURN_TICKS % 2 == 0 ? ACTL_BUTTON_RIGHT : ACTL_BUTTON_LEFT;
        const uint16_t jump = time % 45 < 20 ? ACTL_BUTTON_JUMP : 0;
        const uint16_t attack = time % 70 < 2 ? ACTL_BUTTON_ATTACK : 0;
        const actl_intent intent = {.held = (uint16_t)(way | jump | attack)};
        (void)actl_stage_set_intent(self->stage, actor, &intent);
    }
    (void)actl_stage_step(self->stage);
}

static void reset(void *user) {
    const session *self = user;
    bench_require(actl_stage_restore(self->stage, self->start, self->capacity) == ACTL_OK,
                  "restoring the start");
    (void)actl_stage_snapshot(self->stage, self->ring + (DEPTH - 1) * self->capacity,
                              self->capacity);
}

static uint64_t run_plain(void *user) {
    const session *self = user;
    for (int tick = 0; tick < ROLLBACKS * DEPTH; tick++) {
        step(self);
    }
    return actl_stage_hash(self->stage);
}

/// Each restore is of the last snapshot, so that both sides run the very same ticks.
static uint64_t run_rollbacks(void *user) {
    const session *self = user;
    for (int rollback = 0; rollback < ROLLBACKS; rollback++) {
        (void)actl_stage_restore(self->stage, self->ring + (DEPTH - 1) * self->capacity,
                                 self->capacity);
        for (size_t tick = 0; tick < DEPTH; tick++) {
            step(self);
            (void)actl_stage_snapshot(self->stage, self->ring + tick * self->capacity,
                                      self->capacity);
        }
    }
    return actl_stage_hash(self->stage);
}

/// Whether a crate has moved on the last tick: a loose one, or else one on a track.
static bool has_crate_moved(const actl_stage *stage, bool loose) {
    actl_object_state state;
    for (size_t i = 0; actl_stage_object(stage, i, &state) == ACTL_OK; i++) {
        const actl_level_object *object = actl_stage_object_at(stage, i);
        if (object->role == ACTL_ROLE_CRATE &&
            (actl_level_property_find(object->properties, "dx") == NULL) == loose &&
            (state.offset.x != state.previous_offset.x ||
             state.offset.y != state.previous_offset.y)) {
            return true;
        }
    }
    return false;
}

static void require_moving_crates(session *self, bool loose) {
    int ticks_in_motion = 0;
    reset(self);
    for (int tick = 0; tick < ROLLBACKS * DEPTH; tick++) {
        step(self);
        ticks_in_motion += has_crate_moved(self->stage, loose);
    }
    bench_require(ticks_in_motion >= ROLLBACKS * DEPTH * 3 / 4, "crates move on most timed ticks");
}

static void compare(const char *name, const actl_backend *physics) {
    if (!bench_wanted(name)) {
        return;
    }
    actl_error error = {0};
    actl_level *level = ascii_level_with(yard, cast);
    session self = {
        .stage = actl_stage_create(&(actl_stage_desc){.level = level, .physics = physics}, &error),
    };
    bench_require(self.stage != NULL, error.message);
    self.capacity = actl_stage_snapshot_capacity(self.stage);
    self.start = malloc(self.capacity);
    self.ring = calloc(DEPTH, self.capacity);
    bench_require(self.start != NULL && self.ring != NULL, "memory for snapshots");
    (void)actl_stage_snapshot(self.stage, self.start, self.capacity);
    require_moving_crates(&self, physics != NULL);
    bench_compare(&(bench_case){
        .name = name,
        .library = {reset, run_rollbacks, &self, ROLLBACKS},
        .baseline = {reset, run_plain, &self, ROLLBACKS},
        .target = 1.2,
        .same_work = true,
    });
    free(self.start);
    free(self.ring);
    actl_stage_destroy(self.stage);
    actl_level_destroy(level);
}

void bench_rollback(void) {
    // The built-in world has the cheaper tick, and so the harder ratio.
    compare("rollback", NULL);
#if ACTL_WITH_BOX2D
    compare("rollback_box2d", actl_box2d_backend());
#else
    bench_skip("rollback_box2d", "this build has no Box2D");
#endif
}

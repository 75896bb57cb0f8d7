#include "pairs.h"

#include "random.h"

#include <actionctl/save.h>
#include <math.h>
#include <stdlib.h>

enum { ROUND_TICKS = 1200, STEADY_TICKS = 3, JOURNEY_TICKS = 7200, ROUNDS_PER_PAIR = 20 };

typedef struct bookmark {
    void *bytes;
    size_t size;
} bookmark;

static bookmark take_bookmark(const actl_stage *stage) {
    const size_t size = actl_stage_snapshot(stage, NULL, 0);
    const bookmark mark = {malloc(size), size};
    if (!mark.bytes) {
        abort();
    }
    actl_stage_snapshot(stage, mark.bytes, size);
    return mark;
}

static uint16_t random_buttons(uint64_t *seed, uint16_t way) {
    static const struct {
        uint16_t button;
        int percent;
    } odds[] = {{ACTL_BUTTON_JUMP, 55},
                {ACTL_BUTTON_DASH, 12},
                {ACTL_BUTTON_UP, 25},
                {ACTL_BUTTON_DOWN, 12},
                {ACTL_BUTTON_GRAB, 12}};
    const uint16_t back = way ^ (ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT);
    uint16_t held = random_chance(seed, 65) ? way : random_chance(seed, 50) ? back : 0;
    for (size_t i = 0; i < sizeof odds / sizeof odds[0]; i++) {
        held |= random_chance(seed, odds[i].percent) ? odds[i].button : 0;
    }
    return held;
}

/// A place on a crate that it has pushed, or where that crate was, is no place on the next round.
static bool crates_are_in_place(const actl_stage *stage) {
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(actl_stage_level(stage), i)) != NULL; i++) {
        actl_object_state state;
        if (object->role == ACTL_ROLE_CRATE && actl_stage_object(stage, i, &state) == ACTL_OK &&
            fabsf(state.offset.x) > 0.05F) {
            return false;
        }
    }
    return true;
}

static actl_vec2 play_round(actl_stage *stage, uint64_t *seed, actl_vec2 from) {
    const actl_actor player = actl_stage_find(stage, "player");
    const uint16_t way = random_chance(seed, 50) ? ACTL_BUTTON_LEFT : ACTL_BUTTON_RIGHT;
    actl_vec2 to = from;
    actl_actor_info info = {0};
    actl_stage_teleport(stage, player, from);
    int steady = 0;
    for (int left = 60 + random_below(seed, ROUND_TICKS - 60);
         left > 0 && !info.dead_ticks && crates_are_in_place(stage); left--) {
        if (random_chance(seed, 9)) {
            actl_stage_set_intent(stage, player, &(actl_intent){.held = random_buttons(seed, way)});
        }
        actl_stage_step(stage);
        actl_stage_actor(stage, player, &info);
        const actl_body body = info.body;
        const bool firm = body.on_ground && !body.cramped && !info.dead_ticks &&
                          body.support_velocity.x == 0 && body.support_velocity.y == 0;
        steady = firm ? steady + 1 : 0;
        // The last place may be inside a spring, which has yet to launch it.
        to = steady >= STEADY_TICKS ? info.previous : to;
    }
    return to;
}

/// The known place that is nearest to a random x, so that the edges of what is known get their
/// turn.
static actl_vec2 choose_start(const actl_level_info *level, uint64_t *seed, actl_vec2 spawn,
                              const place_pair *pairs, size_t count) {
    const actl_vec2 wanted = {random_between(seed, level->min.x, level->max.x),
                              random_between(seed, level->min.y, level->max.y)};
    actl_vec2 best = spawn;
    for (size_t i = 0; i < count; i++) {
        const actl_vec2 at = pairs[i].to;
        if (hypotf(at.x - wanted.x, at.y - wanted.y) <
            hypotf(best.x - wanted.x, best.y - wanted.y)) {
            best = at;
        }
    }
    return best;
}

size_t find_pairs(actl_stage *stage, uint64_t seed, place_pair *pairs, size_t count) {
    const actl_level_info *level = actl_level_get_info(actl_stage_level(stage));
    actl_actor_info player;
    actl_stage_actor(stage, actl_stage_find(stage, "player"), &player);
    const bookmark start = take_bookmark(stage);
    size_t found = 0;
    for (size_t round = 0; found < count && round < count * ROUNDS_PER_PAIR; round++) {
        const actl_vec2 from = choose_start(level, &seed, player.body.position, pairs, found);
        const actl_vec2 to = play_round(stage, &seed, from);
        if (hypotf(to.x - from.x, to.y - from.y) > 2) {
            pairs[found++] = (place_pair){from, to};
        }
        actl_stage_restore(stage, start.bytes, start.size);
    }
    free(start.bytes);
    return found;
}

journey travel(actl_stage *stage, place_pair pair) {
    const actl_actor player = actl_stage_find(stage, "player");
    const bookmark start = take_bookmark(stage);
    journey trip = {.status = ACTL_ROUTE_MOVING};
    actl_stage_teleport(stage, player, pair.from);
    actl_stage_goto(stage, player, pair.to);
    for (; trip.status == ACTL_ROUTE_MOVING && trip.ticks < JOURNEY_TICKS; trip.ticks++) {
        actl_actor_info info;
        actl_stage_step(stage);
        actl_stage_actor(stage, player, &info);
        trip.first_wait += trip.first_wait == trip.ticks && actl_stage_is_planning(stage, player);
        trip.deaths += info.dead_ticks == 1;
        trip.end = info.body.position;
        trip.status = actl_stage_route_status(stage, player);
    }
    trip.arrived = trip.status == ACTL_ROUTE_ARRIVED && !trip.deaths &&
                   hypotf(trip.end.x - pair.to.x, trip.end.y - pair.to.y) <= 0.3F;
    actl_stage_restore(stage, start.bytes, start.size);
    free(start.bytes);
    return trip;
}

// What the playground's own files share.
#ifndef PLAYGROUND_GAME_H
#define PLAYGROUND_GAME_H

#include "playground.h"

#include <actionctl/actionctl.h>
#include <actionctl/combat.h>
#include <actionctl/mover.h>
#include <actionctl/moves.h>

enum { PLAYER, DUMMY, SPARRER, ACTOR_COUNT };
enum { MAX_SHOTS = 32, MAX_DIAGNOSTICS = 50, HISTORY_LENGTH = 6, PLATFORM_COUNT = 2 };
enum { NAME_BYTES = 129, NOTE_BYTES = 1024 };

/// The level's shapes in a world, which is made for one tick rate.
typedef struct level {
    actl_world *world;
    actl_shape_id platforms[PLATFORM_COUNT];
    int32_t tick_rate;
} level;

typedef struct actor {
    actl_moveset *moveset;
    actl_controller *controller;
    actl_mover mover;
    actl_body body;
    actl_vec2 previous; ///< Its position before the last tick.
    actl_output out;
    actl_frame_data boxes;
    actl_combat_memory memory;
    float dead_seconds;
    float flash_seconds; ///< How much longer it is drawn as just hit.
} actor;

/// A projectile of the player's. It is in flight while it has ticks left.
typedef struct shot {
    actl_vec2 position, previous, velocity;
    float size, gravity, damage, ticks_left, pierces_left;
    bool has_hit[ACTOR_COUNT];
} shot;

/// A string that grows.
typedef struct text_buffer {
    char *bytes;
    size_t length, capacity;
    bool failed;
} text_buffer;

struct playground {
    level level;
    actor actors[ACTOR_COUNT];
    actl_moveset *opponents[ACTOR_COUNT]; ///< As they were loaded, at their own tick rate.
    shot shots[MAX_SHOTS];
    void *combat_scratch;
    actl_pad pad;
    actl_clock clock;
    double seconds; ///< Of play so far.

    actl_explanation *ladder;                 ///< Of the player's last tick.
    bool ran[ACTL_MAX_ACTIONS];               ///< On any tick of the last frame that had one.
    char history[HISTORY_LENGTH][NAME_BYTES]; ///< The last actions that entered, oldest first.
    char note[NOTE_BYTES];                    ///< The last rejection or warning, in words.
    actl_error diagnostics[MAX_DIAGNOSTICS];
    size_t diagnostic_count;
    text_buffer reply;
};

// level.c

/// What a shape is drawn as, which is also its tag.
typedef enum look { LOOK_ROCK = 1, LOOK_ICE, LOOK_PLANK, LOOK_LIFT, LOOK_LADDER, LOOK_WATER } look;

extern const actl_vec2 level_spawns[ACTOR_COUNT];

/// Builds the level as it is after `seconds` of play. On an error, its world is NULL.
level level_create(int32_t tick_rate, double seconds, actl_error *error);

/// Runs the tick that ends after `seconds` of play.
void level_step(const level *self, double seconds);

/// Whether a place is in the room. An edit can force a character out, as by making it too big.
bool level_contains(actl_vec2 feet);

// fight.c

/// Makes a projectile of the player's event `shot`.
void fight_fire(playground *game, const actl_event *event);

/// Moves the shots, and applies this tick's hits. Call it after everyone has moved.
void fight_step(playground *game);

static inline float actor_param(const actor *self, const char *name, float fallback) {
    return actl_get_param(self->moveset, self->controller, actl_find_param(self->moveset, name),
                          fallback);
}

#endif

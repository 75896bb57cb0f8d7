// The playground's life: loading movesets while it runs, and the tick.
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The parameters that this game reads. A new one that nothing reads gets a warning.
#define GAME_PARAMS                                                                                \
    ACTL_MOVER_PARAMS " stomp_damage stomp_speed shot_size shot_gravity shot_life_ticks"           \
                      " shot_pierce"

static const float respawn_seconds = 1.5F;

static void report(const actl_error *error, void *user) {
    playground *game = user;
    if (game->diagnostic_count < MAX_DIAGNOSTICS) {
        game->diagnostics[game->diagnostic_count++] = *error;
    } else if (!error->warning && game->diagnostics[MAX_DIAGNOSTICS - 1].warning) {
        game->diagnostics[MAX_DIAGNOSTICS - 1] = *error; // Warnings must not hide every error.
    }
}

static void explain(playground *game, const actl_input *input) {
    const actor *player = &game->actors[PLAYER];
    actl_explanation_destroy(game->ladder);
    game->ladder = actl_explain(player->moveset, player->controller, input, NULL);
}

/// Brings the ladder up to date after a change that came between two ticks.
static void explain_anew(playground *game) {
    memset(game->ran, 0, sizeof game->ran);
    game->note[0] = '\0';
    explain(game, &(actl_input){.body = &game->actors[PLAYER].body});
}

static void free_moves(const actor *self) {
    actl_controller_destroy(self->moveset, self->controller);
    actl_moveset_destroy(self->moveset);
}

/// Gives the player `moveset`, which it takes over. That sets the tick rate, so the level and the
/// opponents are made again too. Nothing changes unless all of it succeeds.
static bool rebuild(playground *game, actl_moveset *moveset, bool new_character,
                    actl_error *error) {
    const int32_t tick_rate = actl_moveset_describe(moveset)->tick_rate;
    actor next[ACTOR_COUNT] = {[PLAYER] = {.moveset = moveset}};
    const level built = level_create(tick_rate, game->seconds, error);
    bool good = built.world != NULL && actl_mover_check(moveset, error) == ACTL_OK;
    for (size_t i = 0; good && i < ACTOR_COUNT; i++) {
        if (i != PLAYER) {
            const actl_moveset_desc retimed = {.extends = game->opponents[i],
                                               .tick_rate = tick_rate};
            next[i].moveset = actl_moveset_create(&retimed, error);
        }
        next[i].controller =
            next[i].moveset ? actl_controller_create(next[i].moveset, error) : NULL;
        good = next[i].controller != NULL;
    }
    if (!good) {
        for (size_t i = 0; i < ACTOR_COUNT; i++) {
            free_moves(&next[i]);
        }
        actl_world_destroy(built.world);
        return false;
    }

    actl_explanation_destroy(game->ladder);
    game->ladder = NULL;
    for (size_t i = 0; i < ACTOR_COUNT; i++) {
        actor *self = &game->actors[i];
        if (self->controller && (i != PLAYER || !new_character)) {
            // If memory runs out here, the new controller stays as new.
            actl_controller_reload(self->moveset, self->controller, next[i].moveset,
                                   next[i].controller, NULL, NULL);
        }
        free_moves(self);
        self->moveset = next[i].moveset;
        self->controller = next[i].controller;
    }
    actl_world_destroy(game->level.world);
    game->level = built;
    // A frame of up to a second is played in full.
    game->clock.tick_rate = game->clock.max_ticks = tick_rate;
    return true;
}

static void respawn(playground *game, size_t index) {
    actor *self = &game->actors[index];
    *self = (actor){.moveset = self->moveset,
                    .controller = actl_controller_init(self->moveset, self->controller),
                    .previous = level_spawns[index]};
    actl_mover_desc desc;
    actl_mover_desc_from(self->moveset, &desc);
    actl_mover_place(&self->mover, game->level.world, &desc, level_spawns[index], &self->body);
}

playground *playground_create(const char *dummy, const char *sparrer) {
    playground *game = calloc(1, sizeof *game);
    if (!game) {
        return NULL;
    }
    game->combat_scratch = malloc(actl_combat_scratch_size(ACTOR_COUNT + MAX_SHOTS));
    game->opponents[DUMMY] = actl_moveset_parse(dummy, strlen(dummy), NULL, NULL);
    game->opponents[SPARRER] = actl_moveset_parse(sparrer, strlen(sparrer), NULL, NULL);
    const bool ready = game->combat_scratch && game->opponents[DUMMY] && game->opponents[SPARRER];
    actl_moveset *hero = ready ? actl_moveset_stock("hero", NULL, NULL) : NULL;
    if (!hero || !rebuild(game, hero, true, NULL)) {
        playground_destroy(game);
        return NULL;
    }
    playground_restart(game);
    return game;
}

void playground_destroy(playground *game) {
    if (!game) {
        return;
    }
    actl_explanation_destroy(game->ladder);
    for (size_t i = 0; i < ACTOR_COUNT; i++) {
        free_moves(&game->actors[i]);
        actl_moveset_destroy(game->opponents[i]);
    }
    actl_world_destroy(game->level.world);
    free(game->combat_scratch);
    free(game->reply.bytes);
    free(game);
}

bool playground_load(playground *game, const char *path, const char *text, size_t length,
                     bool new_character) {
    const actl_moveset_text_desc desc = {
        .path = path, .params = GAME_PARAMS, .report = report, .report_user = game};
    game->diagnostic_count = 0;
    actl_moveset *moveset = actl_moveset_parse(text, length, &desc, NULL);
    if (!moveset) {
        return false;
    }
    actl_error error = {0};
    if (!rebuild(game, moveset, new_character, &error)) {
        (void)snprintf(error.file, sizeof error.file, "%s", path);
        report(&error, game);
        return false;
    }
    explain_anew(game);
    return true;
}

void playground_button(playground *game, const char *name, bool down) {
    actl_pad_button(&game->pad, actl_button_find(name), down);
}

void playground_let_go(playground *game) {
    actl_pad_cancel(&game->pad);
}

void playground_resume(playground *game) {
    actl_pad_resume(&game->pad);
}

void playground_restart(playground *game) {
    for (size_t i = 0; i < ACTOR_COUNT; i++) {
        respawn(game, i);
    }
    memset(game->shots, 0, sizeof game->shots);
    memset(game->history, 0, sizeof game->history);
    explain_anew(game);
}

/// Hears the player's events as they happen.
static void hear(const actl_event *event, void *user) {
    playground *game = user;
    const char *detail = event->detail ? event->detail : "";
    if (event->type == ACTL_EVENT_ENTER) {
        game->ran[actl_find_action(game->actors[PLAYER].moveset, event->name)] = true;
        memmove(game->history, game->history + 1, sizeof game->history - NAME_BYTES);
        (void)snprintf(game->history[HISTORY_LENGTH - 1], NAME_BYTES, "%s", event->name);
    } else if (event->type == ACTL_EVENT_REJECT) {
        (void)snprintf(game->note, NOTE_BYTES, "Last rejected: %s (%s%s%s)", event->name,
                       actl_reason_name(event->reason), *detail ? ": " : "", detail);
    } else if (event->type == ACTL_EVENT_WARNING) {
        (void)snprintf(game->note, NOTE_BYTES, "Warning: %s: %s", event->name, detail);
    } else if (event->type == ACTL_EVENT_EMIT && strcmp(event->name, "shot") == 0) {
        fight_fire(game, event);
    }
}

/// An opponent has no driver. It only turns to the player between its swings.
static void face_player(const playground *game, const actor *self) {
    if (actl_get_active(self->moveset, self->controller, 0).phase_name == NULL) {
        const bool left = game->actors[PLAYER].body.position.x < self->body.position.x;
        actl_face(self->moveset, self->controller, left ? -1 : 1);
    }
}

static void step_actor(playground *game, actor *self, const actl_intent *intent,
                       actl_events *events) {
    const actl_input input = {.intent = intent, .body = &self->body};
    actl_mover_desc desc;
    self->previous = self->body.position;
    actl_result result = actl_step(self->moveset, self->controller, &input, &self->out, events);
    if (result == ACTL_OK) {
        actl_mover_desc_for(self->moveset, self->controller, &desc);
        result = actl_move(&self->mover, game->level.world, &desc, &self->out, &self->body, NULL);
    }
    if (result != ACTL_OK) {
        (void)snprintf(game->note, NOTE_BYTES, "A tick failed: %s", actl_result_name(result));
    }
}

static void run_timers(playground *game, size_t index) {
    actor *self = &game->actors[index];
    const float dt = 1 / (float)game->level.tick_rate;
    const int32_t health = actl_find_number(self->moveset, "health");
    const bool dead = health >= 0 && actl_get_number(self->moveset, self->controller, health) <= 0;
    self->flash_seconds = actl_max(self->flash_seconds - dt, 0);
    self->dead_seconds = dead ? self->dead_seconds + dt : 0;
    if (self->dead_seconds >= respawn_seconds || !level_contains(self->body.position)) {
        respawn(game, index);
    }
}

static void tick(playground *game, bool explained) {
    game->seconds += 1.0 / game->level.tick_rate;
    level_step(&game->level, game->seconds);

    actor *player = &game->actors[PLAYER];
    const actl_intent intent = actl_pad_take(&game->pad);
    if (explained) {
        explain(game, &(actl_input){.intent = &intent, .body = &player->body});
    }
    step_actor(game, player, &intent, &(actl_events){.listener = hear, .user = game});
    for (actor *self = player + 1; self < game->actors + ACTOR_COUNT; self++) {
        face_player(game, self);
        step_actor(game, self, &(actl_intent){0}, NULL);
    }

    fight_step(game);
    for (size_t i = 0; i < ACTOR_COUNT; i++) {
        run_timers(game, i);
    }
}

void playground_advance(playground *game, double seconds) {
    const int32_t ticks = actl_clock_advance(&game->clock, seconds);
    if (ticks > 0) {
        memset(game->ran, 0, sizeof game->ran);
    }
    // An explanation costs far more than a tick, and only the frame's last one would be seen.
    for (int32_t left = ticks; left > 0; left--) {
        tick(game, left == 1);
    }
}

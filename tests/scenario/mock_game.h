// A game of the simplest kind, to play scenarios in: walkers on a line, and a log of what happened.
//
// A log entry is a tick, a colon and: an emit's name; `+item`; `'line'`; `!` and a warning's name;
// or `name=reason` for a scene's end. The step probe(name, ticks) also logs `name(` at its start,
// `name~` when it is suspended, and `name)reason` at its clean-up.
#ifndef TESTS_MOCK_GAME_H
#define TESTS_MOCK_GAME_H

#include <actionctl/runner.h>
#include <criterion/criterion.h>
#include <string.h>

enum { MOCK_WALKERS = 2, MOCK_PROBES = 512, MOCK_LOG_SIZE = 1 << 16 };

/// "ann" and "bob". Each starts at 0, and walks a quarter of a metre a tick, up to its wall.
typedef struct walker {
    float x, facing, glow;
    float wall;
    bool gone;
} walker;

/// All that a game would have to save beside the runner.
typedef struct mock_world {
    uint32_t tick;
    walker walkers[MOCK_WALKERS];
    int running[MOCK_PROBES]; ///< Starts less clean-ups of count(index, ticks, status).
    int starts, faults;
} mock_world;

typedef struct mock_game {
    actl_script *script;
    actl_runner *runner;
    mock_world world;
    uint32_t main;         ///< The scene that mock_play started.
    bool without_ticks;    ///< Leave the ticks out of the log.
    const char *encore;    ///< A scenario for the host's `ended` to start, once.
    int requests, cancels; ///< Of the host.
    const char *last_warning;
    void (*hook)(const actl_call *call); ///< What the step hook() does.
    size_t logged;
    char log[MOCK_LOG_SIZE];
} mock_game;

/// The mock game's steps and host, for a script with that text.
actl_script_desc mock_desc(const char *text);

/// With no scene running. A `capacity` of zero is the default.
mock_game *mock_open(const char *text, size_t capacity);

/// Starts `scenario main = STEP`. More scenarios may follow the step.
mock_game *mock_play(const char *step);

uint32_t mock_start(mock_game *play, const char *scenario);
void mock_step(mock_game *play);

/// Steps until `tick` is the next to run.
void mock_run_to(mock_game *play, uint32_t tick);
void mock_close(mock_game *play);

actl_scene_view mock_view(const mock_game *play);

/// A save of the runner, to be freed.
uint8_t *mock_save(const mock_game *play, size_t *size);

/// Checks the log so far, and empties it.
#define EXPECT_LOG(play, expected)                                                                 \
    do {                                                                                           \
        cr_expect(!strcmp((play)->log, expected), "logged \"%s\", not \"%s\"", (play)->log,        \
                  expected);                                                                       \
        (play)->log[(play)->logged = 0] = '\0';                                                    \
    } while (0)

/// Plays a step for 300 ticks, skipping it on the tick `skip_at` unless that is negative.
void expect_played(const char *step, int skip_at, const char *expected);

static inline void expect_watched(const char *step, const char *expected) {
    expect_played(step, -1, expected);
}

#endif

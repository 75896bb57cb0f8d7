// Plays a script on a stage, from a file in the test's scratch folder.
#ifndef TESTS_ON_STAGE_H
#define TESTS_ON_STAGE_H

#include <actionctl/stage_script.h>

#include "scenes.h"
#include "scratch.h"

/// A floor from 0 to 16 whose top is at y = 1, with the player at x = 2.5.
static const char FLOOR[] = "  P             \n################";

typedef struct stage_setup {
    const char *script; ///< Its `main`, if it begins with that, is started.
    const char *input, *rows, *objects, *moveset;
    int backend;
} stage_setup;

static inline play play_script(stage_setup setup) {
    write_text("scenes.actl", setup.script);
    const char *start = strncmp(setup.script, "scenario main", 13) ? NULL : "main";
    const char *rows = setup.rows ? setup.rows : FLOOR;
    const char *input = setup.input ? setup.input : "";
    const actl_stage_desc desc = {.moveset_name = setup.moveset ? setup.moveset : "basic",
                                  .physics = backend_at(setup.backend),
                                  .script = "scenes.actl",
                                  .start = start};
    return play_start(ascii_level_with(rows, setup.objects ? setup.objects : ""), desc, input);
}

static inline actl_scene_view play_view(const play *run) {
    actl_scene_view view;
    actl_runner_view(actl_stage_runner(run->stage), &view);
    return view;
}

static inline float play_flag(const play *run, const char *owner, const char *name) {
    return actl_runner_get(actl_stage_runner(run->stage), owner, name);
}

static inline uint32_t play_scene(const play *run, const char *name) {
    return actl_runner_start(actl_stage_script(run->stage), actl_stage_runner(run->stage),
                             &ACTL_TEXT(name), NULL);
}

/// Plays until a scene ends, and returns why it did.
static inline actl_reason play_to_the_end(play *run, uint32_t limit) {
    return play_until(run, ACTL_EVENT_SCENARIO_END, limit) < 0
               ? ACTL_REASON_NONE
               : play_event(run, ACTL_EVENT_SCENARIO_END, NULL)->reason;
}

#endif

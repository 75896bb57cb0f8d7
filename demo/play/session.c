#include "play/session.h"

#include <actionctl/save.h>

#include <SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS_BETWEEN_HASHES = 60 };

session *session_open(actl_sim *sim, actl_error *error) {
    session *opened = calloc(1, sizeof *opened);
    if (!opened) {
        *error = (actl_error){.code = ACTL_ERROR_MEMORY, .message = "out of memory"};
    }
    if (!opened || actl_sim_open(sim, error) != ACTL_OK) {
        actl_sim_destroy(sim);
        free(opened);
        return NULL;
    }
    opened->sim = sim;
    opened->stage = actl_sim_stage(sim);
    opened->playing_back = actl_sim_flag(sim, "--input") != NULL;
    probe_follow(&opened->probe, opened->stage, 0);
    watch_next_change(&opened->watch, opened->stage);
    return opened;
}

void session_close(session *session) {
    if (session) {
        probe_release(&session->probe);
        history_clear(&session->history);
        actl_sim_destroy(session->sim);
        free(session);
    }
}

static void drop_future(session *session) {
    actl_replay_truncate(actl_sim_replay(session->sim), actl_stage_tick(session->stage));
}

void session_take_over(session *session) {
    if (session->playing_back) {
        session->playing_back = false;
        drop_future(session);
    }
}

void session_command(session *session, const char *actor, actl_command command) {
    session_take_over(session);
    actl_replay_add(actl_sim_replay(session->sim), actl_stage_tick(session->stage), actor,
                    &command);
}

actl_result session_step(session *session, actl_error *error) {
    actl_replay *replay = actl_sim_replay(session->sim);
    const actl_intent intent = actl_pad_take(&session->pad);
    if (!session->playing_back) {
        actl_replay_add_intent(replay, session->stage, NULL, &intent);
    }
    history_keep(&session->history, session->stage);

    const Uint64 start = SDL_GetPerformanceCounter();
    const actl_result result = actl_sim_step(session->sim, error);
    const double seconds =
        (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
    session->step_seconds += (seconds - session->step_seconds) * fmax(1 / ++session->steps, 0.05);

    probe_tick(&session->probe, session->stage, session->explaining);
    if (result != ACTL_OK) {
        session_take_over(session);
    } else if (!session->playing_back &&
               actl_stage_tick(session->stage) % TICKS_BETWEEN_HASHES == 0) {
        actl_replay_add_hash(replay, session->stage);
    }
    return result;
}

static bool flag_is(const session *session, const char *name, const char *value) {
    const char *given = actl_sim_flag(session->sim, name);
    return given && strcmp(given, value) == 0;
}

static bool is_on_box2d(const session *session) {
#if ACTL_WITH_BOX2D
    return !flag_is(session, "--physics", "builtin");
#else
    return flag_is(session, "--physics", "box2d");
#endif
}

static bool has_rigid_bodies(const session *session) {
    const actl_level *level = actl_stage_level(session->stage);
    bool found = flag_is(session, "--body", "dynamic");
    for (size_t i = 0; !found && actl_level_shape_at(level, i); i++) {
        found = actl_level_shape_at(level, i)->role == ACTL_ROLE_CRATE;
    }
    return found && is_on_box2d(session);
}

bool session_rewind(session *session) {
    if (!history_rewind(&session->history, session->stage)) {
        return false;
    }
    if (!session->playing_back) {
        drop_future(session);
    }
    probe_refresh(&session->probe, session->stage);
    session->drifting = has_rigid_bodies(session);
    return true;
}

// The stage has changed in a way that no command describes.
static actl_result start_anew(session *session, actl_error *error) {
    history_clear(&session->history);
    probe_follow(&session->probe, session->stage, session->probe.actor);
    session->playing_back = false;
    session->drifting = has_rigid_bodies(session);
    return actl_sim_restart_replay(session->sim, error);
}

actl_result session_load(session *session, const char *path, actl_error *error) {
    const actl_result result = actl_stage_load_file(session->stage, path, error);
    return result == ACTL_OK ? start_anew(session, error) : result;
}

const char *session_reload(session *session) {
    const char *path = NULL;
    for (watched_file *file; (file = watch_next_change(&session->watch, session->stage));) {
        probe_forget(&session->probe);
        file->broken = actl_stage_reload(session->stage, file->path, &file->error) != ACTL_OK;
        path = file->broken ? path : file->path;
    }
    if (path) {
        start_anew(session, NULL);
    }
    return path;
}

actl_result session_write(session *session, const char *path, actl_error *error) {
    actl_replay *replay = actl_sim_replay(session->sim);
    if (actl_stage_tick(session->stage) > actl_replay_length(replay) ||
        (!session->playing_back && actl_stage_tick(session->stage) % TICKS_BETWEEN_HASHES != 0)) {
        actl_replay_add_hash(replay, session->stage);
    }
    return actl_replay_write(replay, path, error);
}

actl_result session_catch_up(session *session, const struct session *old, actl_error *error) {
    actl_result result = ACTL_OK;
    while (result == ACTL_OK && actl_stage_tick(session->stage) < actl_stage_tick(old->stage)) {
        result = session_step(session, error);
    }
    if (!old->playing_back) {
        session_take_over(session);
    }
    session->pad = old->pad;
    if (old->probe.actor != session->probe.actor) {
        probe_follow(&session->probe, session->stage, old->probe.actor);
    }
    return result;
}

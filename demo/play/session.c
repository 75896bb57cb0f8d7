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

void session_seal(session *session) {
    actl_replay *replay = actl_sim_replay(session->sim);
    if (!session->playing_back || actl_stage_tick(session->stage) > actl_replay_length(replay)) {
        actl_replay_add_hash(replay, session->stage);
    }
}

static void drop_future(session *session) {
    actl_replay *replay = actl_sim_replay(session->sim);
    if (actl_replay_length(replay) > actl_stage_tick(session->stage)) {
        session->before_drop(session->user);
        actl_replay_truncate(replay, actl_stage_tick(session->stage));
    }
}

// The recording starts again from the stage as it is. Seal it before the stage is changed.
static actl_result start_anew(session *session, actl_error *error) {
    session->before_drop(session->user);
    history_clear(&session->history);
    probe_follow(&session->probe, session->stage, session->probe.actor);
    session->playing_back = false;
    return actl_sim_restart_replay(session->sim, error);
}

void session_take_over(session *session) {
    if (session->playing_back) {
        session->playing_back = false;
        drop_future(session);
    }
}

// If the recording was too full for a command, it starts again, and the command can be added.
static bool has_made_room(session *session, actl_result added) {
    return (added == ACTL_ERROR_CAPACITY || added == ACTL_ERROR_MEMORY) &&
           start_anew(session, NULL) == ACTL_OK;
}

void session_command(session *session, const char *actor, actl_command command) {
    session_take_over(session);
    actl_replay *replay = actl_sim_replay(session->sim);
    const uint32_t tick = actl_stage_tick(session->stage);
    if (has_made_room(session, actl_replay_add(replay, tick, actor, &command))) {
        actl_replay_add(replay, tick, actor, &command);
    }
}

actl_result session_step(session *session, actl_error *error) {
    actl_replay *replay = actl_sim_replay(session->sim);
    const actl_intent intent = actl_pad_take(&session->pad);
    if (!session->playing_back &&
        has_made_room(session, actl_replay_add_intent(replay, session->stage, NULL, &intent))) {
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

bool session_rewind(session *session) {
    session_seal(session);
    if (!history_rewind(&session->history, session->stage)) {
        return false;
    }
    if (!session->playing_back) {
        drop_future(session);
    }
    probe_refresh(&session->probe, session->stage);
    return true;
}

actl_result session_load(session *session, const char *path, actl_error *error) {
    session_seal(session);
    const actl_result result = actl_stage_load_file(session->stage, path, error);
    return result == ACTL_OK ? start_anew(session, error) : result;
}

const char *session_reload(session *session) {
    const char *path = NULL;
    for (watched_file *file; (file = watch_next_change(&session->watch, session->stage));) {
        if (!path) {
            session_seal(session);
        }
        probe_forget(&session->probe);
        file->broken = actl_stage_reload(session->stage, file->path, &file->error) != ACTL_OK;
        path = file->broken ? path : file->path;
    }
    if (path) {
        start_anew(session, NULL);
    }
    return path;
}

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
    inspector_follow(&opened->inspector, opened->stage, 0);
    file_watcher_next_change(&opened->file_watcher, opened->stage);
    return opened;
}

void session_close(session *session) {
    if (session) {
        inspector_release(&session->inspector);
        file_watcher_release(&session->file_watcher);
        history_clear(&session->history);
        clip_clear(&session->clip);
        actl_sim_destroy(session->sim);
        free(session);
    }
}

void session_add_hash(session *session) {
    actl_replay *replay = actl_sim_replay(session->sim);
    if (!session->playing_back || actl_stage_tick(session->stage) > actl_replay_length(replay)) {
        actl_replay_add_hash(replay, session->stage);
    }
}

static void truncate_recording(session *session) {
    actl_replay *replay = actl_sim_replay(session->sim);
    if (actl_replay_length(replay) > actl_stage_tick(session->stage)) {
        session->before_drop(session->user);
        actl_replay_truncate(replay, actl_stage_tick(session->stage));
    }
}

// The recording starts again from the stage as it is. Add its last hash first.
static actl_result restart_recording(session *session, actl_error *error) {
    session->before_drop(session->user);
    history_clear(&session->history);
    inspector_follow(&session->inspector, session->stage, session->inspector.actor);
    session->playing_back = false;
    return actl_sim_restart_replay(session->sim, error);
}

void session_take_over(session *session) {
    if (session->playing_back) {
        session->playing_back = false;
        truncate_recording(session);
    }
}

// If the recording was too full for a command, it starts again, and the command can be added.
static bool restarted_when_full(session *session, actl_result added) {
    if (added != ACTL_ERROR_CAPACITY && added != ACTL_ERROR_MEMORY) {
        return false;
    }
    clip_clear(&session->clip);
    return restart_recording(session, NULL) == ACTL_OK;
}

void session_command(session *session, const char *actor, actl_command command) {
    session_take_over(session);
    actl_replay *replay = actl_sim_replay(session->sim);
    const uint32_t tick = actl_stage_tick(session->stage);
    if (restarted_when_full(session, actl_replay_add(replay, tick, actor, &command))) {
        actl_replay_add(replay, tick, actor, &command);
    }
}

actl_result session_step(session *session, actl_error *error) {
    actl_replay *replay = actl_sim_replay(session->sim);
    const actl_intent intent = actl_pad_take(&session->pad);
    if (!session->playing_back &&
        restarted_when_full(session,
                            actl_replay_add_intent(replay, session->stage, NULL, &intent))) {
        actl_replay_add_intent(replay, session->stage, NULL, &intent);
    }
    history_keep(&session->history, session->stage);
    clip_begin_tick(&session->clip, session->stage);

    const Uint64 start = SDL_GetPerformanceCounter();
    const actl_result result = actl_sim_step(session->sim, error);
    const double seconds =
        (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
    session->step_seconds += (seconds - session->step_seconds) * fmax(1 / ++session->steps, 0.05);

    clip_end_tick(&session->clip, session->stage);
    inspector_tick(&session->inspector, session->stage, session->explaining);
    if (result != ACTL_OK) {
        session_take_over(session);
    } else if (!session->playing_back &&
               actl_stage_tick(session->stage) % TICKS_BETWEEN_HASHES == 0) {
        actl_replay_add_hash(replay, session->stage);
    }
    return result;
}

bool session_rewind(session *session) {
    session_add_hash(session);
    if (!history_rewind(&session->history, session->stage)) {
        return false;
    }
    if (!session->playing_back) {
        truncate_recording(session);
    }
    clip_clear(&session->clip);
    inspector_refresh(&session->inspector, session->stage);
    return true;
}

actl_result session_load(session *session, const char *path, actl_error *error) {
    session_add_hash(session);
    const actl_result result = actl_stage_load_file(session->stage, path, error);
    if (result != ACTL_OK) {
        return result;
    }
    clip_clear(&session->clip);
    return restart_recording(session, error);
}

const char *session_reload(session *session, warning_log *log) {
    const char *path = NULL;
    for (watched_file *file;
         (file = file_watcher_next_change(&session->file_watcher, session->stage));) {
        if (!path) {
            session_add_hash(session);
        }
        inspector_forget(&session->inspector);
        file->errors.count = 0;
        log->errors = &file->errors;
        path = actl_stage_reload(session->stage, file->path, NULL) == ACTL_OK ? file->path : path;
        log->errors = NULL;
    }
    if (path) {
        clip_close(&session->clip, actl_sim_replay(session->sim));
        restart_recording(session, NULL);
    }
    return path;
}

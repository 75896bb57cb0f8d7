#include "ways.h"

#include <actionctl/rooms.h>

int way_open_sim(actl_sim *sim, const actl_run_file *outputs, size_t count) {
    const int status = tool_sim_open_with_outputs(sim, outputs, count);
    return status == TOOL_OK && actl_sim_flag(sim, "--input")
               ? tool_sim_run(sim, actl_replay_length(actl_sim_replay(sim)))
               : status;
}

actl_replay *way_begin_replay(const actl_sim *sim) {
    return actl_sim_flag(sim, "--input") ? actl_sim_replay(sim) : actl_replay_create(NULL, NULL);
}

int way_end_replay(const actl_sim *sim, actl_replay *replay, const char *path) {
    actl_error error;
    const int status =
        path ? tool_status(actl_replay_write(replay, path, &error), &error) : TOOL_OK;
    if (replay == actl_sim_replay(sim)) {
        actl_replay_truncate(replay, actl_stage_tick(actl_sim_stage(sim)));
    } else {
        actl_replay_destroy(replay);
    }
    return status;
}

void way_print_room(const actl_level *room) {
    if (actl_level_room_name(room)) {
        printf(" in the room '");
        tool_print_text(stdout, actl_level_room_name(room));
        putchar('\'');
    }
}

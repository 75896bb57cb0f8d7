// The trace: a line of JSON about one actor after each tick.
//
// Its numbers read back as the same 32-bit floats.
#ifndef TOOL_TRACE_H
#define TOOL_TRACE_H

#include <actionctl/inspect.h>

#include "tool.h"

enum { MAX_WATCHED = 64 };

/// Starts zeroed.
typedef struct trace {
    const char *actor_name;
    actl_actor actor; ///< The last one of that name, or 0 while there has been none.
    actl_condition *watched[MAX_WATCHED];
    size_t watched_count;
} trace;

/// Reads the values of --actor and --watch, either of which may be NULL. Close it in any case.
int trace_open(trace *out, const actl_stage *stage, const char *actor, const char *watch);
void trace_close(trace *out);

/// Call it after each tick. It finds an actor that has only now come onto the stage.
int trace_follow(trace *out, const actl_stage *stage);

/// Fails if the actor has not been on the stage at any time.
int trace_check_actor(const trace *out, const actl_stage *stage);

/// Prints the line of the stage's last tick. While the actor is not there, it lacks its fields.
void trace_print(FILE *file, const trace *out, const actl_stage *stage);

#endif

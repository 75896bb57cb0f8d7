// The trace: a line of JSON about the player after each tick.
#ifndef TOOL_TRACE_H
#define TOOL_TRACE_H

#include "tool.h"

/// Prints the line of the stage's last tick. Once `player` is removed, it lacks its fields.
void trace_print(FILE *file, const actl_stage *stage, actl_actor player);

#endif

// The three ways in which `actionctl level` shows a level.
#ifndef TOOL_LEVEL_DESCRIBE_H
#define TOOL_LEVEL_DESCRIBE_H

#include <actionctl/level.h>
#include <stdio.h>

void level_write_text(FILE *file, const actl_level *level);
void level_write_json(FILE *file, const actl_level *level);
void level_write_svg(FILE *file, const actl_level *level);

#endif

// The three ways in which `actionctl level` shows a level.
#ifndef TOOL_LEVEL_DESCRIBE_H
#define TOOL_LEVEL_DESCRIBE_H

#include <actionctl/level.h>
#include <actionctl/world.h>
#include <stdio.h>

void level_write_text(FILE *file, const actl_level *level);
void level_write_json(FILE *file, const actl_level *level);

/// Draws a level. Until level_end_svg, more can be drawn over it, in metres with y up.
void level_begin_svg(FILE *file, const actl_level *level);
void level_end_svg(FILE *file);

// The parts of level_begin_svg, for a picture of more than one level.
actl_bounds level_svg_bounds(const actl_level *level);
void level_begin_svg_view(FILE *file, actl_bounds view);
void level_draw_svg(FILE *file, const actl_level *level);

#endif

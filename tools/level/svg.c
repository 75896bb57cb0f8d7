// A level's collision geometry as a picture. Its units are metres, and a shape's class is its role.
#include "describe.h"
#include "tool.h"

#include <math.h>

static const float margin_metres = 1;
static const float max_pixels_per_metre = 24;
static const float max_pixels_per_side = 4096;

static const char breakable_colour[] = "#b5654a";
static const char *const colours[] = {
    [ACTL_ROLE_SOLID] = "#55607a",      [ACTL_ROLE_ONEWAY] = "#d9a441",
    [ACTL_ROLE_LADDER] = "#a5713f",     [ACTL_ROLE_HAZARD] = "#dc3b3b",
    [ACTL_ROLE_WATER] = "#4aa3df",      [ACTL_ROLE_SPRING] = "#d860c4",
    [ACTL_ROLE_PICKUP] = "#e8c400",     [ACTL_ROLE_TRIGGER] = "#9b7fe0",
    [ACTL_ROLE_CHECKPOINT] = "#35b8a8", [ACTL_ROLE_GOAL] = "#7cc242",
    [ACTL_ROLE_CRATE] = "#c2885a",      [ACTL_ROLE_SPAWN] = "#12a150",
};

static void write_shape(FILE *file, const actl_level *level, const actl_level_shape *shape) {
    const actl_level_object *object =
        shape->object >= 0 ? actl_level_object_at(level, (size_t)shape->object) : NULL;
    const char *colour = shape->breakable ? breakable_colour : colours[shape->role];
    // A trigger may cover a whole room, which must still show through it.
    fprintf(file, "<polygon class=\"%s\" fill=\"%s\" stroke=\"%s\"%s points=\"",
            actl_role_name(shape->role), colour, colour,
            shape->role == ACTL_ROLE_TRIGGER ? " fill-opacity=\"0.12\"" : "");
    for (int32_t i = 0; i < shape->point_count; i++) {
        tool_svg_point(file, i ? " " : "", shape->points[i]);
    }
    fprintf(file, "\"><title>%s: ", actl_role_name(shape->role));
    tool_svg_text(file, object && object->name[0]
                            ? object->name
                            : actl_level_layer_at(level, (size_t)shape->layer)->name);
    fputs("</title></polygon>\n", file);
    if (shape->travel_ticks > 0) {
        tool_svg_point(file,
                       "<path class=\"travel\" stroke=\"#222\" stroke-dasharray=\"0.2\" d=\"M",
                       (actl_vec2){(shape->min.x + shape->max.x) / 2, shape->max.y});
        tool_svg_point(file, " l", shape->travel);
        fputs("\"/>\n", file);
    }
}

actl_bounds level_svg_bounds(const actl_level *level) {
    const actl_level_info *info = actl_level_get_info(level);
    return (actl_bounds){{fminf(info->min.x, info->spawn.x) - margin_metres,
                          fminf(info->min.y, info->spawn.y) - margin_metres},
                         {fmaxf(info->max.x, info->spawn.x) + margin_metres,
                          fmaxf(info->max.y, info->spawn.y + 1) + margin_metres}};
}

void level_begin_svg_view(FILE *file, actl_bounds view) {
    const float width = view.max.x - view.min.x;
    const float height = view.max.y - view.min.y;
    const float scale = fminf(max_pixels_per_metre, max_pixels_per_side / fmaxf(width, height));
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"%.3f %.3f %.3f %.3f\">\n"
            "<g transform=\"scale(1,-1)\" fill-opacity=\"0.7\" stroke-width=\"0.06\" "
            "stroke-linejoin=\"round\">\n",
            ceilf(width * scale), ceilf(height * scale), view.min.x, -view.max.y, width, height);
}

void level_draw_svg(FILE *file, const actl_level *level) {
    const actl_level_info *info = actl_level_get_info(level);
    fprintf(file,
            "<rect width=\"%.3f\" height=\"%.3f\" fill=\"#f4f5f8\" fill-opacity=\"1\" "
            "stroke=\"#c4c8d4\"/>\n",
            info->size.x, info->size.y);
    for (size_t i = 0; i < info->shape_count; i++) {
        write_shape(file, level, actl_level_shape_at(level, i));
    }
    fprintf(file, "<path class=\"spawn\" fill=\"%s\" fill-opacity=\"1\" d=\"",
            colours[ACTL_ROLE_SPAWN]);
    tool_svg_point(file, "M", info->spawn);
    fputs(" l0.4,1 h-0.8 z\"><title>spawn</title></path>\n", file);
}

void level_begin_svg(FILE *file, const actl_level *level) {
    level_begin_svg_view(file, level_svg_bounds(level));
    level_draw_svg(file, level);
}

void level_end_svg(FILE *file) {
    fputs("</g>\n</svg>\n", file);
}

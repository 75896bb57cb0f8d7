// `actionctl level`: what the loader makes of a map.
#include "describe.h"
#include "tool.h"

static void print_svg(FILE *file, const void *level) {
    level_begin_svg(file, level);
    level_end_svg(file);
}

static int save_svg(const char *path, const actl_level *level) {
    const actl_run_file output = {"--svg", path, ACTL_WRITE_SVG};
    const actl_run_files_desc run = {.files = &output, .file_count = 1, .level = level};
    actl_error error;
    const int status = tool_status(actl_check_outputs(&run, &error), &error);
    return status == TOOL_OK ? tool_write_file(path, print_svg, level) : status;
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    const char *svg = NULL;
    bool json = false;
    const actl_flag flags[] = {{.name = "--svg", .value = &svg},
                               {.name = "--json", .given = &json}};
    const actl_sim_desc desc = {.arguments = arguments,
                                .argument_count = (size_t)count,
                                .flags = flags,
                                .flag_count = ACTLI_COUNT(flags),
                                .level_only = true};
    actl_sim *sim = NULL;
    int status = tool_sim_create_from(command, desc, &sim);
    if (status == TOOL_OK && actl_sim_open(sim, NULL) != ACTL_OK) {
        status = TOOL_FAILED;
    }
    if (status == TOOL_OK && svg) {
        status = save_svg(svg, actl_sim_level(sim));
    }
    if (status == TOOL_OK) {
        (json ? level_write_json : level_write_text)(stdout, actl_sim_level(sim));
    }
    actl_sim_destroy(sim);
    return status;
}

const tool_command level_command = {
    .name = "level",
    .usage = "LEVEL [--level NAME] [--json] [--svg FILE] [--solid SELECTOR]...",
    .summary = "Says what each part of a Tiled or LDtk map is taken for, and why",
    .help = "  --level NAME       which level of an LDtk project\n"
            "  --json             print JSON, with every object and its properties\n"
            "  --svg FILE         draw the collision geometry\n"
            "  --solid SELECTOR   override a guess; so do --oneway, --ladder, --hazard, --water,\n"
            "                     --spring, --pickup, --trigger, --checkpoint, --goal, --crate,\n"
            "                     --spawn and --ignore. They repeat, and the last match wins.\n"
            "\n"
            "A selector is layer:NAME, class:NAME, name:NAME, prop:KEY[=VALUE], gid:A[-B] or\n"
            "int:VALUE.\n"
            "\n"
            "The content tells a map's format, whatever its extension. A byte-order mark, CRLF,\n"
            "blank lines, backslashes in paths and the locale change nothing. These are read:\n"
            "  Tiled maps     XML and JSON; CSV, base64, zlib, gzip, zstd and bare <tile> data;\n"
            "                 infinite maps, groups, offsets, parallax, render order, flipped\n"
            "                 tiles and worlds\n"
            "  Tilesets       embedded and external; sheets and image collections; collision\n"
            "                 shapes, fill mode and animations. A missing tileset is also\n"
            "                 sought beside the map.\n"
            "  Objects        rectangles, concave polygons, polylines, ellipses, capsules,\n"
            "                 points and tile objects; rotation and templates\n"
            "  Image layers   offset, parallax and repetition. A size that the map does not\n"
            "                 give is read from the PNG, JPEG, GIF or BMP file.\n"
            "  LDtk           IntGrid, entity, tile and auto layers; fields, tags and tile\n"
            "                 data; stacked tiles, pivots, entity tile modes, parallax and\n"
            "                 backgrounds; several worlds, external levels and neighbours\n",
    .run = run,
};

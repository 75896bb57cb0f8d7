// Each move's arc on a grid of tiles, in a panel of its own. All panels have one scale.
#include <inttypes.h>
#include <math.h>

#include "measure.h"

// In pixels.
static const float page_width = 1000;
static const float margin = 20;
static const float heading_height = 56;
static const float caption_height = 50;
static const float min_panel_width = 300;
static const float max_tile_size = 28;
static const float max_grid_height = 600;
static const float min_gridded_tile_size = 3;

static const char move_colour[] = "#1f6fd6";
static const char against_colour[] = "#e07b28";

/// The tiles that a panel shows. The floor is at y = 0.
typedef struct grid {
    float left, right, top;
} grid;

/// Places panels in rows.
typedef struct layout {
    float tile_size;
    actl_vec2 corner; ///< The top left of the last panel placed.
    float next_x, row_height;
} layout;

static void grow_grid(grid *tiles, const actl_measurement *move) {
    for (uint32_t i = 0; move != NULL && i <= move->ticks; i++) {
        tiles->left = fminf(tiles->left, floorf(move->path[i].x) - 1);
        tiles->right = fmaxf(tiles->right, ceilf(move->path[i].x) + 1);
        tiles->top = fmaxf(tiles->top, floorf(move->path[i].y) + 1);
    }
}

static grid grid_of(const move_pair *row) {
    grid tiles = {-1, 1, 1};
    grow_grid(&tiles, row->move);
    grow_grid(&tiles, row->against);
    return tiles;
}

static layout begin_layout(const move_table *table) {
    layout page = {max_tile_size, {margin, heading_height}, margin, 0};
    for (size_t i = 0; i < table->count; i++) {
        const grid tiles = grid_of(&table->rows[i]);
        page.tile_size = fminf(page.tile_size, max_grid_height / tiles.top);
        page.tile_size =
            fminf(page.tile_size, (page_width - 2 * margin) / (tiles.right - tiles.left));
    }
    return page;
}

static void place_panel(layout *page, grid tiles) {
    const float width = fmaxf((tiles.right - tiles.left) * page->tile_size, min_panel_width);
    if (page->next_x + width > page_width - margin && page->row_height > 0) {
        page->corner.y += page->row_height;
        page->next_x = margin;
        page->row_height = 0;
    }
    page->corner.x = page->next_x;
    page->next_x += width + margin;
    page->row_height =
        fmaxf(page->row_height, caption_height + (tiles.top + 0.5F) * page->tile_size + margin);
}

static void write_grid(FILE *file, grid tiles, float tile_size) {
    const double width = tiles.right - tiles.left;
    fprintf(file,
            "<rect x=\"%g\" width=\"%g\" height=\"%g\" fill=\"#f4f5f8\"/>\n"
            "<rect x=\"%g\" y=\"-0.5\" width=\"%g\" height=\"0.5\" fill=\"#55607a\"/>\n",
            tiles.left, width, tiles.top, tiles.left, width);
    if (tile_size < min_gridded_tile_size) {
        return;
    }
    fprintf(file, "<path class=\"grid\" stroke=\"#c4c8d4\" stroke-width=\"%g\" d=\"",
            1 / tile_size);
    for (int x = (int)tiles.left; x <= (int)tiles.right; x++) {
        fprintf(file, "M%d,0V%g", x, tiles.top);
    }
    for (int y = 1; y <= (int)tiles.top; y++) {
        fprintf(file, "M%g,%dH%g", tiles.left, y, tiles.right);
    }
    fputs("\"/>\n", file);
}

static void write_arc(FILE *file, const actl_measurement *move, bool against, float tile_size) {
    if (move == NULL) {
        return;
    }
    const char *colour = against ? against_colour : move_colour;
    fprintf(file, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" ", colour,
            2.5F / tile_size);
    if (against) {
        fprintf(file, "stroke-dasharray=\"%g\" ", 5 / tile_size);
    }
    fprintf(file, "class=\"%s\" points=\"", against ? "against" : "move");
    for (uint32_t i = 0; i <= move->ticks; i++) {
        fprintf(file, "%.3f,%.3f ", move->path[i].x, move->path[i].y);
    }
    fprintf(file, "\"/>\n<circle cx=\"%.3f\" r=\"%g\" fill=\"%s\"/>\n", move->distance,
            4 / tile_size, colour);
}

static void write_figures(FILE *file, const actl_measurement *move, const char *colour, int y) {
    if (move != NULL) {
        fprintf(file,
                "<text y=\"%d\" fill=\"%s\">%.2f m high, %.2f m far, %" PRIu32 " ticks</text>\n", y,
                colour, move->height, move->distance, move->ticks);
    }
}

static void write_panel(FILE *file, const move_pair *row, const layout *page) {
    const grid tiles = grid_of(row);
    const float size = page->tile_size;
    fprintf(file, "<g transform=\"translate(%g,%g)\"><title>", page->corner.x, page->corner.y);
    tool_svg_text(file, (row->move != NULL ? row->move : row->against)->input);
    fputs("</title>\n<text y=\"12\" font-weight=\"bold\" font-size=\"14\">", file);
    tool_svg_text(file, row->action);
    fputs("</text>\n", file);
    write_figures(file, row->move, move_colour, 28);
    write_figures(file, row->against, against_colour, 43);
    fprintf(file, "<g transform=\"translate(%g,%g) scale(%g,%g)\" stroke-linejoin=\"round\">\n",
            -tiles.left * size, caption_height + tiles.top * size, size, -size);
    write_grid(file, tiles, size);
    write_arc(file, row->against, true, size);
    write_arc(file, row->move, false, size);
    fputs("</g></g>\n", file);
}

static void write_heading(FILE *file, const move_table *table) {
    fprintf(file, "<text x=\"%g\" y=\"24\" font-size=\"16\" fill=\"%s\">", margin, move_colour);
    tool_svg_text(file, table->name);
    if (table->against_name != NULL) {
        fprintf(file, "<tspan fill=\"%s\">, against ", against_colour);
        tool_svg_text(file, table->against_name);
        fputs(" (dashed)</tspan>", file);
    }
    fprintf(file,
            "</text>\n<text x=\"%g\" y=\"42\">Each line is the path of the feet. A square is a "
            "tile.</text>\n",
            margin);
}

void measure_write_svg(FILE *file, const void *table) {
    const move_table *moves = table;
    // The page's height comes first in the file, so the panels are placed twice.
    layout page = begin_layout(moves);
    for (size_t i = 0; i < moves->count; i++) {
        place_panel(&page, grid_of(&moves->rows[i]));
    }
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%.0f\" "
            "font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            page_width, page.corner.y + page.row_height);
    write_heading(file, moves);
    page = begin_layout(moves);
    for (size_t i = 0; i < moves->count; i++) {
        place_panel(&page, grid_of(&moves->rows[i]));
        write_panel(file, &moves->rows[i], &page);
    }
    fputs("</svg>\n", file);
}

// Makes a level from a few lines of text, by writing a Tiled map and loading it as a game would.
//
//   #  solid     -  one-way   / \  slopes   H  ladder       ^  hazard   ~  water
//   P  spawn     G  goal      C    checkpoint  o  pickup    S  spring   B  crate    T  trigger
//
// Rows end in '\n', a character is one metre, and the last row's bottom left is the origin. Any
// other character is empty. A letter's object is named by it and fills its cell; the spawn is at
// the middle of its cell's bottom.
#ifndef TESTS_ASCII_LEVEL_H
#define TESTS_ASCII_LEVEL_H

#include <actionctl/level.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ASCII_TILE_PIXELS = 16 };

/// The character at a column of a row, or a space past its end.
static inline char ascii_cell(const char *row, size_t column) {
    return (char)(column < strcspn(row, "\n") ? row[column] : ' ');
}

static inline const char *ascii_next_row(const char *row) {
    row += strcspn(row, "\n");
    return row + (*row == '\n');
}

static inline char *ascii_write_cells(char *out, const char *rows, size_t width) {
    static const char tiles[] = "#-/\\H^~";
    for (const char *row = rows; *row; row = ascii_next_row(row)) {
        for (size_t column = 0; column < width; column++) {
            const char *tile = strchr(tiles, ascii_cell(row, column));
            out += sprintf(out, "%d,", tile ? (int)(tile - tiles) + 1 : 0);
        }
    }
    out[-1] = '\n';
    return out;
}

static inline char *ascii_write_objects(char *out, const char *rows, size_t width) {
    static const char letters[] = "PGCoSBT";
    static const char *const classes[] = {"spawn",  "goal",  "checkpoint", "pickup",
                                          "spring", "crate", "trigger"};
    int y = 0;
    for (const char *row = rows; *row; row = ascii_next_row(row), y += ASCII_TILE_PIXELS) {
        for (size_t column = 0; column < width; column++) {
            const char *letter = strchr(letters, ascii_cell(row, column));
            const int x = (int)column * ASCII_TILE_PIXELS;
            if (letter == letters) {
                out +=
                    sprintf(out, "<object type='spawn' name='P' x='%d' y='%d'/>\n", x + 8, y + 16);
            } else if (letter) {
                out += sprintf(
                    out, "<object type='%s' name='%c' x='%d' y='%d' width='16' height='16'/>\n",
                    classes[letter - letters], *letter, x, y);
            }
        }
    }
    return out;
}

/// The map's TMX text, to be freed. `objects` is more <object> elements, at 16 pixels a metre with
/// y down from the top row, and `properties` is <property> elements for the map.
static inline char *ascii_level_text(const char *rows, const char *objects,
                                     const char *properties) {
    size_t width = 1;
    size_t height = 0;
    for (const char *row = rows; *row; row = ascii_next_row(row), height++) {
        width = strcspn(row, "\n") > width ? strcspn(row, "\n") : width;
    }
    char *text = malloc(2048 + 2 * width * height + 100 * strlen(rows) + strlen(objects) +
                        strlen(properties));
    if (!text) {
        abort();
    }
    char *out = text;
    out += sprintf(
        out,
        "<map orientation='orthogonal' width='%zu' height='%zu' tilewidth='16' tileheight='16'>\n"
        "<properties>%s</properties>\n"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'>\n"
        "<tile id='1' type='oneway'/>\n"
        "<tile id='2'><objectgroup><object><polygon points='0,16 16,0 16,16'/></object>"
        "</objectgroup></tile>\n"
        "<tile id='3'><objectgroup><object><polygon points='0,0 16,16 0,16'/></object>"
        "</objectgroup></tile>\n"
        "<tile id='4' type='ladder'/><tile id='5' type='hazard'/><tile id='6' type='water'/>\n"
        "</tileset>\n<layer name='ground'><data encoding='csv'>\n",
        width, height, properties);
    out = ascii_write_cells(out, rows, width);
    out += sprintf(out, "</data></layer>\n<objectgroup name='objects'>\n");
    out = ascii_write_objects(out, rows, width);
    sprintf(out, "%s\n</objectgroup>\n</map>\n", objects);
    return text;
}

/// Aborts with the loader's message if the map is faulty.
static inline actl_level *ascii_level_with(const char *rows, const char *objects) {
    char *text = ascii_level_text(rows, objects, "");
    actl_error error;
    actl_level *level =
        actl_level_load(&(actl_level_desc){.data = text, .data_size = strlen(text)}, &error);
    free(text);
    if (!level) {
        fprintf(stderr, "ascii_level:%d: %s\n", (int)error.line, error.message);
        abort();
    }
    return level;
}

static inline actl_level *ascii_level(const char *rows) {
    return ascii_level_with(rows, "");
}

#endif

#include "pair_level.h"

#include "film.h"
#include "random.h"

enum { STAMP_COLUMNS = 3, STAMP_ROWS = 8, GROUND_ROWS = 3, FIRST_COLUMN = 4 };

// Besides ascii_level's tiles:
//   c  a roof 0.7 m above the cell's floor    w  water 0.65 m deep    s  a spring    i  ice
//   < >  belts       x  a solid that travels sideways    y  a one-way platform that travels up
// The last two rows of each are below the ground's surface.
// clang-format off
static const char STAMPS[PAIR_FEATURES][STAMP_ROWS * STAMP_COLUMNS + 1] = {
    "   " "   " "   " "   " "  /" " /#" "###" "###",  // A slope.
    "   " "   " "---" "   " "-- " "   " "###" "###",  // One-way platforms.
    "###" "###" "   " "###" "###" "   " "###" "###",  // Corridors one tile high.
    "   " "   " "   " "   " "   " "   " "# #" "# #",  // A hole one tile wide.
    "   " "   " "###" "###" "###" "ccc" "###" "###",  // A crawlway.
    "   " "H  " "H  " "H  " "H  " "H  " "###" "###",  // A ladder.
    "   " "   " "#H#" " H " " H " " H " "#H#" "#H#",  // A ladder through hatches.
    "   " "   " "HHH" "HHH" "HHH" "   " "###" "###",  // A net.
    "   " "   " "   " "   " "   " "www" "###" "###",  // Shallow water.
    "   " "   " "   " "   " "   " "   " "~~~" "~~~",  // Deep water.
    "   " "   " "   " "   " "   " "s  " "###" "###",  // A spring.
    "   " "   " "   " ">>>" "   " "   " ">>>" "###",  // Belts.
    "   " "   " "   " "  i" "  i" "  i" "iii" "###",  // Ice.
    "   " "   " "   " "x  " "   " "   " "###" "###",  // A ferry.
    "   " "   " "   " "   " "   " "y  " "###" "###",  // A lift.
};
// clang-format on

static char flipped(char cell) {
    static const char pairs[] = "/\\<>";
    const char *found = strchr(pairs, cell);
    return (char)(found ? pairs[(size_t)(found - pairs) ^ 1U] : cell);
}

static void stamp(pair_level *level, int feature, int column, uint64_t *seed) {
    const bool flip = random_chance(seed, 50);
    const int top = PAIR_ROWS - 1 - STAMP_ROWS - random_chance(seed, 30);
    for (int row = 0; row < STAMP_ROWS; row++) {
        for (int i = 0; i < STAMP_COLUMNS; i++) {
            const char cell =
                STAMPS[feature][row * STAMP_COLUMNS + (flip ? STAMP_COLUMNS - 1 - i : i)];
            level->cells[top + row][column + i] = (char)(flip ? flipped(cell) : cell);
            level->has_platform |= cell == 'x' || cell == 'y';
        }
    }
}

pair_level pair_level_make(int first, int second, uint64_t *seed) {
    pair_level level = {0};
    for (int row = 0; row < PAIR_ROWS; row++) {
        const bool solid = row == 0 || row >= PAIR_ROWS - GROUND_ROWS;
        memset(level.cells[row], solid ? '#' : ' ', PAIR_COLUMNS);
        level.cells[row][0] = level.cells[row][PAIR_COLUMNS - 1] = '#';
        level.cells[row][PAIR_COLUMNS] = '\n';
    }
    stamp(&level, first, FIRST_COLUMN, seed);
    stamp(&level, second, FIRST_COLUMN + STAMP_COLUMNS, seed);
    if (random_chance(seed, 20)) {
        level.flood = GROUND_ROWS + 0.25F * (float)(1 + random_below(seed, 16));
    }
    level.belt_speed = (float)(1 + random_below(seed, 6));
    level.spring_speed = (float)(12 + random_below(seed, 16));
    level.travel_ticks = 40 + random_below(seed, 60);
    return level;
}

typedef struct piece {
    const char *type;  ///< NULL for a cell that is a tile.
    float top, height; ///< As shares of the cell, from its top.
    const char *property;
    float value;
} piece;

static piece piece_of(const pair_level *level, char cell, float side) {
    switch (cell) {
    case 'c':
        return (piece){"solid", 0, 0.3F, NULL, 0};
    case 'w':
        return (piece){"water", 0.35F, 0.65F, NULL, 0};
    case 's':
        return (piece){"spring", 0.5F, 0.5F, "speed", level->spring_speed};
    case 'i':
        return (piece){"solid", 0, 1, NULL, 0};
    case '<':
        return (piece){"solid", 0, 1, "conveyor", -level->belt_speed};
    case '>':
        return (piece){"solid", 0, 1, "conveyor", level->belt_speed};
    case 'x':
        return (piece){"solid", 0, 1, "dx", 2 * side};
    case 'y':
        return (piece){"oneway", 0.5F, 0.25F, "dy", 4};
    default:
        return (piece){0};
    }
}

static char *write_object(char *out, const pair_level *level, char cell, int column, int row,
                          float side) {
    const piece part = piece_of(level, cell, side);
    if (!part.type) {
        return out;
    }
    out += sprintf(out, "<object type='%s' x='%d' y='%g' width='16' height='%g'><properties>",
                   part.type, 16 * (column - PAIR_COLUMNS / 2), 16 * ((float)row + part.top),
                   16 * part.height);
    if (part.value != 0) {
        out += sprintf(out, "<property name='%s' value='%g'/>", part.property, part.value);
    }
    if (cell == 'x' || cell == 'y') {
        out += sprintf(out, "<property name='ticks' value='%d'/>", level->travel_ticks);
    }
    if (cell == 'i') {
        out += sprintf(out, "<property name='material' value='ice'/>");
    }
    return out + sprintf(out, "</properties></object>");
}

actl_level *pair_level_load(const pair_level *level, bool mirrored) {
    const float side = mirrored ? -1 : 1;
    char rows[sizeof level->cells + 1] = {0};
    char objects[8192];
    char *out = objects;
    out += sprintf(out, "<object type='spawn' x='%g' y='%d'/>", -80 * side,
                   16 * (PAIR_ROWS - GROUND_ROWS));
    if (level->flood > 0) {
        out += sprintf(out, "<object type='water' x='%d' y='%g' width='%d' height='%g'/>",
                       -8 * PAIR_COLUMNS, 16 * (PAIR_ROWS - level->flood), 16 * PAIR_COLUMNS,
                       16 * level->flood);
    }
    memcpy(rows, level->cells, sizeof level->cells);
    for (int row = 0; row < PAIR_ROWS; row++) {
        for (int i = 0; i < PAIR_COLUMNS; i++) {
            const int column = mirrored ? PAIR_COLUMNS - 1 - i : i;
            const char cell =
                (char)(mirrored ? flipped(level->cells[row][i]) : level->cells[row][i]);
            rows[row * (PAIR_COLUMNS + 1) + column] = cell;
            out = write_object(out, level, cell, column, row, side);
        }
    }

    // The tiles are shifted to lie about x = 0, so that both sides round alike.
    char *text = ascii_level_text(rows, objects, "");
    const char *layer = strstr(text, "<layer ") + strlen("<layer ");
    char map[sizeof objects + 2048];
    const int size = snprintf(map, sizeof map, "%.*soffsetx='%d' %s", (int)(layer - text), text,
                              -8 * PAIR_COLUMNS, layer);
    free(text);
    actl_error error;
    actl_level *loaded =
        actl_level_load(&(actl_level_desc){.data = map, .data_size = (size_t)size}, &error);
    cr_assert_not_null(loaded, "%s", error.message);
    return loaded;
}

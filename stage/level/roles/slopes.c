// Shapes the tiles that are only said to be slopes. Games disagree on what "left" or "up" means in
// a slope's name, so the ground around its cells decides, and its name only where it stands alone.
#include "roles/roles.h"

#include <math.h>

enum {
    MAX_SLOPE_CELLS = 8,  ///< In one row: up a hill and down again.
    MAX_SAMPLES = 32,     ///< Of each tile's cells.
    MAX_STEPS = 20000000, ///< Grids that are looked into, over the whole map.
};

typedef struct slope_survey {
    const map_model *map;
    int64_t steps_left;
} slope_survey;

typedef struct slope_vote {
    map_slope slope;
    int lead, samples;
} slope_vote;

typedef struct ground_cell {
    bool filled, sloped;
} ground_cell;

static bool is_ground(const map_part *part) {
    return part->role == ACTL_ROLE_SOLID || part->role == ACTL_ROLE_ONEWAY;
}

static bool is_slope(const map_layer *layer, const map_part *part) {
    // A layer such as "Ground and slopes" does not say which of its tiles they are.
    const word_set by_layer = layer->words & (WORD_GROUND | WORD_UNKNOWN) ? 0 : layer->words;
    return is_ground(part) &&
           ((actli_own_words(part) | part->properties->hints | by_layer) & WORD_SLOPE);
}

/// What all the layers have at a point, in pixels.
static ground_cell look_at(slope_survey *survey, map_point point) {
    ground_cell found = {0};
    for (size_t l = 0; l < survey->map->layers.count; l++) {
        const map_layer *layer = &survey->map->layers.items[l];
        survey->steps_left -= (int64_t)layer->grids.count + 1;
        for (size_t g = 0; g < layer->grids.count; g++) {
            const map_grid *grid = &layer->grids.items[g];
            const double column = floor((point.x - layer->offset.x) / layer->cell_size.x) - grid->x;
            const double row = floor((point.y - layer->offset.y) / layer->cell_size.y) - grid->y;
            const bool inside =
                column >= 0 && column < grid->width && row >= 0 && row < grid->height;
            const uint32_t value =
                inside ? grid->cells[(size_t)row * (size_t)grid->width + (size_t)column] : 0;
            if (value && is_ground(&layer->parts.items[value - 1])) {
                found.filled = true;
                found.sloped |= is_slope(layer, &layer->parts.items[value - 1]);
            }
        }
    }
    return found;
}

static bool is_named_left(const map_part *part) {
    const char *key = actli_property_with_words(part->properties, WORD_SLOPE);
    const word_set words =
        part->class_words | actli_word_meanings(actl_level_text(part->properties, key, ""));
    return ((words & WORD_LEFT) != 0) != ((part->gid & GID_FLIP_X) != 0);
}

/// The slope of the cell whose middle is `middle`; none if it is buried.
static map_slope infer_slope(slope_survey *survey, const map_layer *layer, const map_part *part,
                             map_point middle) {
    const map_point cell = layer->cell_size;
    const bool hangs = look_at(survey, (map_point){middle.x, middle.y - cell.y}).filled;
    const double open_y = middle.y + (hangs ? cell.y : -cell.y);
    if (look_at(survey, (map_point){middle.x, open_y}).filled) {
        return (map_slope){0};
    }
    // Follows the row of open slopes to its left end and to its right end.
    int reach[2] = {0, 0};
    bool high[2] = {false, false};
    for (int side = 0; side < 2; side++) {
        for (; reach[side] < MAX_SLOPE_CELLS; reach[side]++) {
            const double x = middle.x + (side ? 1 : -1) * (reach[side] + 1) * cell.x;
            const ground_cell next = look_at(survey, (map_point){x, middle.y});
            high[side] = next.filled;
            if (!next.sloped || look_at(survey, (map_point){x, open_y}).filled) {
                break;
            }
        }
    }
    int length = reach[0] + 1 + reach[1];
    int index = reach[0];
    bool rises = high[1];
    if (length > MAX_SLOPE_CELLS) {
        return (map_slope){0};
    }
    if (high[0] == high[1] && length == 1) {
        rises = !is_named_left(part);
    } else if (high[0] == high[1]) {
        // A hill or a dip is two slopes.
        const int half = length / 2;
        const bool second = index >= half;
        rises = second == high[1];
        length = second ? length - half : half;
        index -= second ? half : 0;
    }
    const float left = (float)index / (float)length;
    const float right = (float)(index + 1) / (float)length;
    return rises ? (map_slope){left, right, hangs} : (map_slope){1 - left, 1 - right, hangs};
}

/// Keeps the slope that most of a tile's cells have.
static void add_vote(slope_vote *vote, map_slope slope) {
    vote->slope = vote->lead == 0 ? slope : vote->slope;
    const bool agrees = slope.left == vote->slope.left && slope.right == vote->slope.right &&
                        slope.hangs == vote->slope.hangs;
    vote->lead += agrees ? 1 : -1;
}

static void shape_layer(slope_survey *survey, const map_layer *layer) {
    slope_vote *votes =
        actli_arena_allocate(&survey->map->loader->scratch, layer->parts.count, sizeof *votes);
    for (size_t g = 0; votes && g < layer->grids.count; g++) {
        const map_grid *grid = &layer->grids.items[g];
        const size_t width = (size_t)grid->width;
        for (size_t i = 0; i < width * (size_t)grid->height && survey->steps_left > 0; i++) {
            const uint32_t value = grid->cells[i];
            map_part *part = value ? &layer->parts.items[value - 1] : NULL;
            if (!part || votes[value - 1].samples == MAX_SAMPLES || !is_slope(layer, part)) {
                continue;
            }
            const size_t row = i / width;
            const map_point middle = {
                layer->offset.x + (grid->x + (double)(i % width) + 0.5) * layer->cell_size.x,
                layer->offset.y + (grid->y + (double)row + 0.5) * layer->cell_size.y};
            slope_vote *vote = &votes[value - 1];
            vote->samples++;
            add_vote(vote, infer_slope(survey, layer, part, middle));
            part->slope = vote->slope;
        }
    }
}

void actli_shape_slopes(map_model *map) {
    slope_survey survey = {map, MAX_STEPS};
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        bool has_slopes = false;
        for (size_t p = 0; !actli_holds_objects(layer) && p < layer->parts.count; p++) {
            has_slopes |= is_slope(layer, &layer->parts.items[p]);
        }
        if (has_slopes) {
            shape_layer(&survey, layer);
        }
    }
}

// Finds the ground of a map in which no layer is named for it. Each rule is weaker than the one
// before, and the first that finds anything is the last.
#include "roles/roles.h"

#include <math.h>

/// Solid objects are the ground, and not just doors and lifts, if they span this much of the map.
static const double ground_span = 0.25;

/// A main layer is the ground if it has this many times the cells of the platforms.
enum { GROUND_TO_PLATFORMS = 3 };

typedef bool part_test(const map_layer *layer, const map_part *part);

/// Makes solid each part that could be ground and passes `test`, which may be NULL.
static bool assign_layer(const map_layer *layer, part_test *test, const char *phrase) {
    bool found = false;
    for (size_t p = 0; p < layer->parts.count; p++) {
        map_part *part = &layer->parts.items[p];
        if (actli_could_be_ground(layer, part) && (!test || test(layer, part))) {
            actli_assign_role(part, ACTL_ROLE_SOLID, phrase, NULL);
            found = true;
        }
    }
    return found;
}

static bool assign_map(map_model *map, part_test *test, const char *phrase) {
    bool found = false;
    for (size_t l = 0; l < map->layers.count; l++) {
        found |= assign_layer(&map->layers.items[l], test, phrase);
    }
    return found;
}

static bool is_intgrid_value(const map_layer *layer, const map_part *part) {
    (void)part;
    return layer->kind == LAYER_INTGRID && !actli_is_scenery(layer);
}

static bool is_marked_solid(const map_layer *layer, const map_part *part) {
    (void)layer;
    return (part->properties->affirms | part->class_words) & (WORD_COLLISION | WORD_SOLID);
}

static bool has_collision_shapes(const map_layer *layer, const map_part *part) {
    return part->tile && part->tile->shapes.count > 0 && !actli_is_scenery(layer) &&
           !(layer->words & (WORD_THING | WORD_PICKUP));
}

static bool is_bare_outline(const map_layer *layer, const map_part *part) {
    return layer->kind == LAYER_OBJECT && !part->gid && !part->class_name[0] && !part->name[0] &&
           !actli_is_scenery(layer) && !(layer->words & (WORD_THING | WORD_PLAYER | WORD_SPAWN));
}

static double width_of(const map_figure *figure) {
    double least = 0;
    double most = figure->size.x;
    for (size_t i = 0; i < figure->point_count; i++) {
        least = fmin(least, figure->points[i].x);
        most = fmax(most, figure->points[i].x);
    }
    return most - least;
}

typedef struct object_survey {
    double solid_width;   ///< Of the solids that stand still, in pixels.
    double bare_width;    ///< Of the outlines that have no name and no class.
    bool has_own_classes; ///< Some object has the class `solid`, so the map follows our rules.
} object_survey;

static object_survey survey_objects(const map_model *map) {
    object_survey survey = {0};
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; actli_holds_objects(layer) && p < layer->parts.count; p++) {
            const map_part *part = &layer->parts.items[p];
            if ((part->role == ACTL_ROLE_SOLID || part->role == ACTL_ROLE_ONEWAY) &&
                !actl_level_property_find(part->properties, "ticks")) {
                survey.solid_width += width_of(&part->figure);
                survey.has_own_classes |= actli_exact_role(part->class_name) == ACTL_ROLE_SOLID ||
                                          (part->properties->affirms & WORDS_SOLID);
            } else if (actli_could_be_ground(layer, part) && is_bare_outline(layer, part)) {
                survey.bare_width += width_of(&part->figure);
            }
        }
    }
    return survey;
}

/// How many cells that could be ground have an empty cell above them.
static double count_floors(const map_layer *layer) {
    size_t floors = 0;
    for (size_t g = 0; g < actli_distinct_grids(layer); g++) {
        const map_grid *grid = &layer->grids.items[g];
        const size_t width = (size_t)grid->width;
        for (size_t i = width; i < width * (size_t)grid->height; i++) {
            floors += grid->cells[i] && !grid->cells[i - width];
        }
    }
    return (double)floors;
}

static double ground_score(const map_model *map, const map_layer *layer) {
    size_t cells = 0;
    for (size_t p = 0; !actli_holds_objects(layer) && p < layer->parts.count; p++) {
        const map_part *part = &layer->parts.items[p];
        cells += actli_could_be_ground(layer, part) ? part->count : 0;
    }
    if (cells == 0 || (layer->words & WORD_PASSABLE)) {
        return 0;
    }
    cells = cells < layer->count ? cells : layer->count; // Stacked tiles count once.
    const bool backdrop = actli_fills_map(map, layer, cells);
    if (backdrop && actli_is_scenery(layer) && !actli_painted_sky(layer)) {
        return 0;
    }
    const bool unlikely =
        actli_is_scenery(layer) || (layer->words & (WORD_THING | WORD_PICKUP | WORDS_START));
    // Ground is both wide and thick, where scattered plants are only wide.
    double score = backdrop ? 1 : sqrt((count_floors(layer) + 1) * (double)cells);
    score *= unlikely ? 1e-6 : 1;
    return layer->words & WORD_MAIN ? 4 * score : score;
}

static bool assign_likeliest_layer(map_model *map, bool even_scenery) {
    const map_layer *best = NULL;
    double best_score = 0;
    size_t rivals = 0;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        const double score = ground_score(map, layer);
        rivals += score > 0;
        if (score > best_score) {
            best = layer;
            best_score = score;
        }
    }
    if (!best || (actli_is_scenery(best) && !even_scenery)) {
        return false;
    }
    if (rivals > 1 || actli_is_scenery(best)) {
        actli_load_warn(
            map->loader, best->place,
            "the map marks no solids, so the layer '%.200s' is taken for them; to choose, "
            "use --solid layer:NAME",
            best->name);
    }
    return assign_layer(best, NULL,
                        rivals > 1 ? "it is the tile layer that looks most like ground"
                                   : "it is the only tile layer that could be ground");
}

/// A tileset may give shapes only to its slopes, and then the plain tiles among them are solid too.
static bool assign_shaped_tiles(map_model *map) {
    size_t shaped = 0;
    size_t plain = 0;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        size_t counts[2] = {0, 0};
        for (size_t p = 0; p < layer->parts.count; p++) {
            const map_part *part = &layer->parts.items[p];
            counts[has_collision_shapes(layer, part)] += actli_is_assigned(part) ? 0 : part->count;
        }
        shaped += counts[1];
        plain += counts[1] ? counts[0] : 0;
    }
    return assign_map(map, has_collision_shapes, "it has collision shapes of its own") &&
           shaped > plain;
}

static bool is_outline(const map_layer *layer, const map_part *part) {
    (void)layer;
    return !part->gid;
}

/// Where most of a layer is plain outlines, those among them with unknown names are ground too.
static bool assign_outlines(map_model *map) {
    bool found = false;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        size_t bare = 0;
        for (size_t p = 0; p < layer->parts.count; p++) {
            bare += actli_could_be_ground(layer, &layer->parts.items[p]) &&
                    is_bare_outline(layer, &layer->parts.items[p]);
        }
        found |= assign_layer(layer, is_bare_outline,
                              "it is a plain outline, and nothing is named for ground");
        if (2 * bare > layer->parts.count) {
            assign_layer(layer, is_outline, "it is among plain outlines that are ground");
        }
    }
    return found;
}

void actli_guess_unnamed_ground(map_model *map) {
    const object_survey objects = survey_objects(map);
    const double enough = ground_span * map->size.x;
    if (assign_map(map, is_intgrid_value, "it is an IntGrid value with no other role") ||
        (objects.has_own_classes && objects.solid_width >= enough)) {
        return;
    }
    if (objects.solid_width + objects.bare_width >= 2 * enough ||
        (objects.solid_width > 0 && objects.solid_width + objects.bare_width >= enough)) {
        assign_outlines(map);
        return;
    }
    if (assign_map(map, is_marked_solid, "it is marked solid, and nothing else is ground") ||
        assign_shaped_tiles(map) || assign_likeliest_layer(map, false) || objects.has_own_classes) {
        return;
    }
    if (!assign_outlines(map) && objects.solid_width == 0) {
        assign_likeliest_layer(map, true);
    }
}

void actli_guess_ground_beside_platforms(map_model *map) {
    size_t platform_cells = 0;
    const map_layer *main_layer = NULL;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        if (actli_holds_objects(layer) || actli_is_scenery(layer)) {
            continue;
        }
        if (layer->words & WORD_PLATFORM) {
            platform_cells += layer->count;
        } else if (layer->words == WORD_MAIN && !actli_fills_map(map, layer, layer->count) &&
                   (!main_layer || layer->count > main_layer->count)) {
            main_layer = layer;
        }
    }
    if (platform_cells == 0) {
        if (survey_objects(map).solid_width < ground_span * map->size.x) {
            actli_guess_unnamed_ground(map);
        }
    } else if (main_layer && main_layer->count > GROUND_TO_PLATFORMS * platform_cells) {
        assign_layer(main_layer, NULL, "it is the main layer, and far larger than the platforms");
    }
}

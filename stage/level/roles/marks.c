// Reads the names of layers and parts, and gives the roles that a name alone can decide.
#include "roles/roles.h"

#include <stdio.h>
#include <string.h>

/// Of two roles that one name has, the earlier wins, and all beat solid.
static const struct {
    word_set word;
    actl_role role;
    word_set vetoes; ///< A "coin block" is a block.
} marks[] = {
    {WORD_LADDER, ACTL_ROLE_LADDER, 0},
    {WORD_HAZARD, ACTL_ROLE_HAZARD, 0},
    {WORD_ONEWAY, ACTL_ROLE_ONEWAY, 0},
    {WORD_WATER, ACTL_ROLE_WATER, 0},
    {WORD_SPRING, ACTL_ROLE_SPRING, 0},
    {WORD_GOAL, ACTL_ROLE_GOAL, WORD_GROUND | WORD_PLATFORM},
    {WORD_CHECKPOINT, ACTL_ROLE_CHECKPOINT, 0},
    {WORD_PICKUP, ACTL_ROLE_PICKUP, WORD_GROUND | WORD_PLATFORM | WORD_MATERIAL | WORD_CRATE},
    {WORD_CRATE, ACTL_ROLE_CRATE, WORDS_SOLID},
    {WORD_TRIGGER, ACTL_ROLE_TRIGGER, 0},
};

actl_role actli_marked_role(word_set words) {
    for (size_t i = 0; i < ACTLI_COUNT(marks); i++) {
        if (words & marks[i].word) {
            return marks[i].role;
        }
    }
    return ACTL_ROLE_NONE;
}

static word_set property_words(const actl_level_properties *properties, word_set class_words) {
    return properties->affirms | (class_words || properties->affirms ? 0 : properties->hints);
}

static void read_part_words(map_part *part) {
    part->class_words = actli_word_meanings(part->class_name);
    part->name_words = actli_word_meanings(part->name);
    part->property_words = property_words(part->properties, part->class_words);
    for (size_t i = 0; i < part->shape_count; i++) {
        part->shapes[i].count = part->count;
        read_part_words(&part->shapes[i]);
    }
}

static void read_picture_words(const map_model *map, const map_layer *layer, map_part *part) {
    if (!part->tile || part->tile->picture.width == 0 || part->picture.image < 0 ||
        actli_own_words(part) || actli_is_scenery(layer) || (layer->words & WORD_THING)) {
        return;
    }
    const char *path = map->images.items[part->picture.image].path;
    part->picture_name = path + actli_folder_length(path);
    char stem[64];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(part->picture_name, "."), part->picture_name);
    part->picture_words = actli_word_meanings(stem);
}

void actli_read_words(map_model *map) {
    for (size_t l = 0; l < map->layers.count; l++) {
        map_layer *layer = &map->layers.items[l];
        const word_set class_words = actli_word_meanings(layer->class_name);
        layer->words = actli_word_meanings(layer->name) | class_words |
                       property_words(layer->properties, class_words);
        layer->possible_words = actli_possible_meanings(layer->name);
        layer->words &= ~layer->properties->denies;
        layer->words |= layer->properties->denies & WORDS_BLOCKING ? WORD_PASSABLE : 0;
        for (size_t p = 0; p < layer->parts.count; p++) {
            map_part *part = &layer->parts.items[p];
            read_part_words(part);
            read_picture_words(map, layer, part);
        }
    }
}

bool actli_is_scenery(const map_layer *layer) {
    return actli_has_parallax(layer) || (layer->words & WORD_PASSABLE) ||
           ((layer->words & WORD_SCENERY) && !(layer->words & WORDS_BLOCKING));
}

bool actli_has_surface(const map_layer *layer, const map_part *part) {
    const figure_kind kind = part->figure.kind;
    // A path may also be drawn as the rectangle that something sweeps.
    const bool among_paths = layer->words == WORD_PATH && layer->kind == LAYER_OBJECT && !part->gid;
    const bool is_named_path = kind == FIGURE_POLYLINE && !(layer->words & WORDS_SOLID) &&
                               ((layer->words | part->class_words | part->name_words) & WORD_PATH);
    const bool is_path = (among_paths || is_named_path) && !actli_exact_role(part->class_name);
    return kind != FIGURE_POINT && kind != FIGURE_TEXT && !is_path;
}

bool actli_could_be_ground(const map_layer *layer, const map_part *part) {
    const word_set words = actli_own_words(part);
    word_set vetoes = WORDS_NOT_GROUND;
    if (words & (WORD_GROUND | WORD_PLATFORM | WORD_MATERIAL)) { // A "coin block" is a block.
        vetoes &= ~(word_set)(WORD_PICKUP | WORD_GOAL);
    }
    return !actli_is_assigned(part) && actli_has_surface(layer, part) &&
           !actli_has_parallax(layer) && !(words & vetoes);
}

bool actli_assign_by_mark(const map_layer *layer, map_part *part, word_set words, actl_role role) {
    if (part->class_words & words & ~part->properties->denies) {
        actli_assign_role(part, role, actli_class_phrase(layer), part->class_name);
    } else if ((part->property_words & words) && layer->kind == LAYER_INTGRID) {
        actli_assign_role(part, role, "the value's group",
                          actl_level_text(part->properties, "kind", ""));
    } else if (part->property_words & words) {
        actli_assign_role(part, role, "the property",
                          actli_property_with_words(part->properties, words));
    } else if (part->name_words & words & ~part->properties->denies) {
        actli_assign_role(part, role, "the name", part->name);
    }
    return actli_is_assigned(part);
}

void actli_assign_by_layer(const map_layer *layer, map_part *part, word_set words, actl_role role) {
    if ((layer->properties->affirms | layer->properties->hints) & words) {
        actli_assign_role(part, role, "the layer's property",
                          actli_property_with_words(layer->properties, words));
    } else if (actli_word_meanings(layer->class_name) & words) {
        actli_assign_role(part, role, "the layer's class", layer->class_name);
    } else {
        actli_assign_role(part, role, "the layer's name", layer->name);
    }
}

/// The first mark among `words` that can give `part` its role, or 0. `context` has all the
/// words of the same names, which may veto a mark.
static word_set choose_mark(const map_layer *layer, const map_part *part, word_set words,
                            word_set context) {
    words &= ~part->properties->denies;
    for (size_t i = 0; i < ACTLI_COUNT(marks) && (words & WORDS_MARKS); i++) {
        const bool fits = part->figure.kind == FIGURE_POINT ? actli_point_has_area(marks[i].role)
                                                            : actli_has_surface(layer, part);
        if ((words & marks[i].word) && !(context & marks[i].vetoes) && fits) {
            return marks[i].word;
        }
    }
    return 0;
}

void actli_assign_by_own_marks(const map_layer *layer, map_part *part) {
    const bool is_object = actli_holds_objects(layer);
    const actl_role exact = actli_exact_role(part->class_name);
    if (actli_has_parallax(layer) && !(is_object && exact)) {
        return;
    }
    // An actor is the stage's to make, whatever it is called.
    if (is_object && actli_same_name(part->class_name, "actor")) {
        actli_assign_role(part, ACTL_ROLE_NONE, "the class", "actor");
    } else if (exact > ACTL_ROLE_SOLID) {
        actli_assign_role(part, exact, actli_class_phrase(layer), part->class_name);
    } else if (exact == ACTL_ROLE_SOLID) {
        part->name_words = 0;
    }
    const word_set named = part->class_words | part->name_words;
    // A ledge or a crate that is drawn in the background is no more there than a wall is.
    const word_set absent = actli_is_scenery(layer) ? WORD_ONEWAY | WORD_CRATE : 0;
    const word_set mark = choose_mark(layer, part, actli_own_words(part) & ~absent,
                                      named | (part->property_words & ~(word_set)WORDS_BLOCKING));
    if (mark && !(named & (WORD_THING | WORD_SCENERY))) {
        actli_assign_by_mark(layer, part, mark, actli_marked_role(mark));
    }
}

void actli_assign_by_layer_marks(const map_layer *layer, map_part *part) {
    const bool is_something_else = part->class_words & (WORDS_SOLID | WORDS_START | WORD_THING);
    // A layer such as "Walls and ladders" holds both, and only its parts can say which is which.
    const bool mixed = (layer->words & WORD_GROUND) && layer->kind == LAYER_INTGRID;
    if (actli_is_scenery(layer) || mixed || (is_something_else && !(layer->words & WORD_ONEWAY))) {
        return;
    }
    const word_set mark = choose_mark(layer, part, layer->words, layer->words);
    if (mark) {
        actli_assign_by_layer(layer, part, mark, actli_marked_role(mark));
    }
}

void actli_assign_by_picture(const map_layer *layer, map_part *part) {
    const word_set words = part->picture_words;
    // Crates are as often pictures of walls.
    const word_set vetoes =
        WORDS_SOLID | WORD_PLATFORM | WORD_MATERIAL | WORD_CRATE | WORD_THING | WORD_SCENERY;
    const word_set mark = words & vetoes ? 0 : choose_mark(layer, part, words, words);
    if (mark) {
        actli_assign_role(part, actli_marked_role(mark), "the image", part->picture_name);
    }
}

// Guesses roles from the names that a map's author chose.
#include "level/roles/roles.h"

/// In order: ladder, hazard and one-way beat each other so, and all beat solid.
static const struct {
    word_set word;
    actl_role role;
    bool objects_only;
} marks[] = {
    {WORD_LADDER, ACTL_ROLE_LADDER, false},        {WORD_HAZARD, ACTL_ROLE_HAZARD, false},
    {WORD_ONEWAY, ACTL_ROLE_ONEWAY, false},        {WORD_WATER, ACTL_ROLE_WATER, false},
    {WORD_SPRING, ACTL_ROLE_SPRING, true},         {WORD_GOAL, ACTL_ROLE_GOAL, true},
    {WORD_CHECKPOINT, ACTL_ROLE_CHECKPOINT, true}, {WORD_PICKUP, ACTL_ROLE_PICKUP, true},
};

enum {
    WORDS_NOT_GROUND = WORD_PLAYER | WORD_SPAWN | WORD_THING | WORD_SCENERY | WORD_PASSABLE |
                       WORD_PICKUP | WORD_GOAL | WORD_CHECKPOINT,
    WORDS_BLOCKING = WORD_COLLISION | WORD_SOLID,
    EXACT_SPAWN_RANK = 10,
};

typedef void part_rule(const map_layer *layer, map_part *part);

static void apply_rule(map_model *map, part_rule *rule) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; p < layer->parts.count; p++) {
            if (!actli_is_settled(&layer->parts.items[p])) {
                rule(layer, &layer->parts.items[p]);
            }
        }
    }
}

bool actli_is_scenery(const map_layer *layer) {
    return actli_has_parallax(layer) || (layer->words & WORD_PASSABLE) ||
           ((layer->words & WORD_SCENERY) && !(layer->words & WORDS_BLOCKING));
}

static bool has_surface(const map_layer *layer, const map_part *part) {
    const figure_kind kind = part->figure.kind;
    const bool is_path = kind == FIGURE_POLYLINE && !actli_exact_role(part->class_name) &&
                         ((layer->words | part->class_words | part->name_words) & WORD_PATH) &&
                         !(layer->words & WORDS_SOLID);
    return kind != FIGURE_POINT && kind != FIGURE_TEXT && !is_path;
}

static bool is_said_passable(const map_part *part) {
    const actl_level_properties *properties = part->properties;
    return (properties->affirms & WORD_PASSABLE) ||
           ((properties->denies & WORDS_BLOCKING) && !(properties->affirms & WORDS_BLOCKING));
}

bool actli_could_be_ground(const map_layer *layer, const map_part *part) {
    const word_set words = part->class_words | part->name_words | part->properties->affirms;
    const word_set vetoes = WORDS_NOT_GROUND & ~(word_set)(words & WORD_GROUND ? WORD_PICKUP : 0);
    return !actli_is_settled(part) && has_surface(layer, part) && !actli_has_parallax(layer) &&
           !(words & vetoes);
}

static const char *class_phrase(const map_layer *layer) {
    return layer->kind == LAYER_INTGRID ? "the value's name" : "the class";
}

/// Settles `part` if its properties, its class or its name has one of `words`.
static bool settle_by_mark(const map_layer *layer, map_part *part, word_set words, actl_role role) {
    if (part->class_words & words & ~part->properties->denies) {
        actli_settle(part, role, class_phrase(layer), part->class_name);
    } else if ((part->properties->affirms & words) && layer->kind == LAYER_INTGRID) {
        actli_settle(part, role, "the value's group",
                     actl_level_text(part->properties, "kind", ""));
    } else if (part->properties->affirms & words) {
        actli_settle(part, role, "the property", actli_property_saying(part->properties, words));
    } else if (part->name_words & words & ~part->properties->denies) {
        actli_settle(part, role, "the name", part->name);
    }
    return actli_is_settled(part);
}

static void settle_by_layer(const map_layer *layer, map_part *part, word_set words,
                            actl_role role) {
    if (layer->properties->affirms & words) {
        actli_settle(part, role, "the layer's property",
                     actli_property_saying(layer->properties, words));
    } else if (actli_word_meanings(layer->class_name) & words) {
        actli_settle(part, role, "the layer's class", layer->class_name);
    } else {
        actli_settle(part, role, "the layer's name", layer->name);
    }
}

static void read_words(const map_layer *layer, map_part *part) {
    (void)layer;
    part->class_words = actli_word_meanings(part->class_name);
    part->name_words = actli_word_meanings(part->name);
}

static int spawn_rank(const map_layer *layer, const map_part *part) {
    if (actli_is_settled(part)) {
        return part->role == ACTL_ROLE_SPAWN ? 2 * EXACT_SPAWN_RANK : 0;
    }
    const int by_name = actli_spawn_rank(part->name_words);
    // A player's property "hasKey" does not make it a key.
    const word_set named = part->class_words | part->name_words;
    const word_set words = named & WORD_PLAYER ? named : named | part->properties->affirms;
    const actl_role exact = actli_exact_role(part->class_name);
    if (exact == ACTL_ROLE_SPAWN) {
        return words & WORD_THING ? 1 : EXACT_SPAWN_RANK + 2 * by_name + !part->name[0];
    }
    const word_set vetoes = WORD_THING | WORD_CHECKPOINT | WORD_HAZARD;
    if (exact != ACTL_ROLE_NONE || (words & vetoes) ||
        ((layer->words & ~(word_set)WORD_UNKNOWN) == WORD_THING && !(words & WORD_PLAYER))) {
        return 0;
    }
    const int by_class = actli_spawn_rank(part->class_words);
    // A lift's property "start" is about the lift.
    const int by_property =
        part->class_words && !by_class && !(part->properties->affirms & WORD_PLAYER)
            ? 0
            : actli_spawn_rank(part->properties->affirms);
    const int by_mark = by_class > by_property ? by_class : by_property;
    if (!(words & ~(word_set)WORD_UNKNOWN) && layer->parts.count == 1) {
        return !(layer->words & WORD_UNKNOWN) && actli_spawn_rank(layer->words) > 0;
    }
    return by_name > by_mark ? by_name : by_mark;
}

static const map_part *choose_spawn(map_model *map) {
    const map_layer *best_layer = NULL;
    map_part *best = NULL;
    int best_rank = 0;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; actli_holds_objects(layer) && p < layer->parts.count; p++) {
            const int rank = spawn_rank(layer, &layer->parts.items[p]);
            if (rank > best_rank) {
                best_layer = layer;
                best = &layer->parts.items[p];
                best_rank = rank;
            }
        }
    }
    if (best && !settle_by_mark(best_layer, best, WORD_PLAYER | WORD_SPAWN, ACTL_ROLE_SPAWN)) {
        actli_settle(best, ACTL_ROLE_SPAWN, "it is the only object in", best_layer->name);
    }
    return best;
}

/// Whether the mark at `index` can give `part` its role, where `words` are all that go with the
/// mark.
static bool mark_applies(size_t index, const map_layer *layer, const map_part *part,
                         word_set words) {
    if (marks[index].role == ACTL_ROLE_PICKUP && (words & WORD_GROUND)) {
        return false; // A "coin block" is a block.
    }
    return marks[index].objects_only ? actli_holds_objects(layer) : has_surface(layer, part);
}

static void by_own_marks(const map_layer *layer, map_part *part) {
    const bool is_object = actli_holds_objects(layer);
    const actl_role exact = actli_exact_role(part->class_name);
    if (actli_has_parallax(layer) && !(is_object && exact)) {
        return;
    }
    // An actor is the stage's to make, whatever it is called.
    if (is_object && actli_same_name(part->class_name, "actor")) {
        actli_settle(part, ACTL_ROLE_NONE, "the class", part->class_name);
    } else if (exact > ACTL_ROLE_SOLID && (is_object || exact != ACTL_ROLE_SPAWN)) {
        actli_settle(part, exact, class_phrase(layer), part->class_name);
    } else if (exact == ACTL_ROLE_SOLID) {
        part->name_words = 0;
    }
    const word_set words = part->class_words | part->name_words;
    for (size_t i = 0; i < ACTLI_COUNT(marks) && !(words & (WORD_THING | WORD_SCENERY)); i++) {
        // A ledge drawn in the background is no more there than a wall is.
        if (mark_applies(i, layer, part, words) &&
            !(marks[i].role == ACTL_ROLE_ONEWAY && actli_is_scenery(layer))) {
            settle_by_mark(layer, part, marks[i].word, marks[i].role);
        }
    }
}

static void by_layer_marks(const map_layer *layer, map_part *part) {
    if (actli_is_scenery(layer) || part->figure.kind == FIGURE_TEXT ||
        (part->class_words & (WORDS_SOLID | WORD_PLAYER | WORD_SPAWN | WORD_THING) &&
         !(layer->words & WORD_ONEWAY))) {
        return;
    }
    // A layer such as "Walls and ladders" holds both, and only its parts can say which is which.
    const bool mixed = (layer->words & WORD_GROUND) && layer->kind == LAYER_INTGRID;
    for (size_t i = 0; i < ACTLI_COUNT(marks) && !mixed; i++) {
        if ((layer->words & marks[i].word & ~part->properties->denies) &&
            mark_applies(i, layer, part, layer->words)) {
            settle_by_layer(layer, part, marks[i].word, marks[i].role);
        }
    }
}

static void by_exclusion(const map_layer *layer, map_part *part) {
    (void)layer;
    if (is_said_passable(part)) {
        actli_settle(part, ACTL_ROLE_NONE, "the property",
                     actli_property_saying(part->properties, WORD_PASSABLE | WORDS_BLOCKING));
    }
}

static bool is_platform(const map_part *part) {
    return ((part->class_words | part->properties->affirms) & WORD_PLATFORM) &&
           !(part->class_words & WORD_SOLID);
}

static void by_solid_marks(const map_layer *layer, map_part *part) {
    const bool is_object = actli_holds_objects(layer);
    const bool exact = actli_exact_role(part->class_name) == ACTL_ROLE_SOLID;
    if (!has_surface(layer, part) || (actli_is_scenery(layer) && !(is_object && exact))) {
        return;
    }
    if (exact) {
        actli_settle(part, ACTL_ROLE_SOLID, class_phrase(layer), part->class_name);
    } else if (is_platform(part) && actli_could_be_ground(layer, part)) {
        part->oneway_by_contrast = settle_by_mark(layer, part, WORD_PLATFORM, ACTL_ROLE_ONEWAY);
    } else if (actli_could_be_ground(layer, part) ||
               ((part->properties->affirms & WORDS_BLOCKING) &&
                !((part->class_words | part->name_words) & (WORD_PLAYER | WORD_THING)))) {
        settle_by_mark(layer, part, WORDS_SOLID | WORD_PLATFORM, ACTL_ROLE_SOLID);
    }
}

/// Whether a layer is there for collision, so that other tiles are only its picture.
static bool has_collision_layer(const map_model *map, bool of_cells) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; (layer->words & WORD_COLLISION) && p < layer->parts.count; p++) {
            if (!(of_cells && actli_holds_objects(layer)) && !actli_is_scenery(layer) &&
                !(layer->words & WORD_THING) &&
                actli_could_be_ground(layer, &layer->parts.items[p])) {
                return true;
            }
        }
    }
    return false;
}

static bool could_be_picture(const map_layer *layer) {
    return (layer->kind == LAYER_TILE || layer->kind == LAYER_AUTO) &&
           !(layer->words & WORDS_BLOCKING);
}

/// In a picture, a class such as "ground" only says what the tile shows.
static void forget_pictured_classes(const map_layer *layer, map_part *part) {
    if (could_be_picture(layer)) {
        part->class_words &= ~(word_set)(WORD_GROUND | WORD_PLATFORM);
    }
}

/// What the collision tiles leave out and call platforms is there to be jumped through.
static void by_platform_layer(const map_layer *layer, map_part *part) {
    if (could_be_picture(layer) && layer->words == WORD_PLATFORM &&
        actli_could_be_ground(layer, part)) {
        settle_by_layer(layer, part, WORD_PLATFORM, ACTL_ROLE_ONEWAY);
    }
}

static bool any_part_affirms(const map_layer *layer, word_set words) {
    for (size_t p = 0; p < layer->parts.count; p++) {
        if (layer->parts.items[p].properties->affirms & words) {
            return true;
        }
    }
    return false;
}

/// Makes the layers that have one of `words` solid. Returns whether any holds ground.
static bool by_layer_name(map_model *map, word_set words, bool skip_pictures) {
    bool found = false;
    for (size_t l = 0; l < map->layers.count; l++) {
        map_layer *layer = &map->layers.items[l];
        if (!(layer->words & words) || actli_is_scenery(layer) || (layer->words & WORD_THING) ||
            (skip_pictures && could_be_picture(layer))) {
            continue;
        }
        // Where some parts carry a solid property, the rest are meant not to be solid.
        const bool marked = any_part_affirms(layer, WORDS_BLOCKING);
        for (size_t p = 0; p < layer->parts.count; p++) {
            map_part *part = &layer->parts.items[p];
            if (!marked && actli_could_be_ground(layer, part)) {
                settle_by_layer(layer, part, words, ACTL_ROLE_SOLID);
            }
            found |= part->role == ACTL_ROLE_SOLID;
        }
    }
    return found;
}

/// Beside a value named "wall", those named "dirt" and "grass" are ground too.
static bool by_intgrid_company(map_model *map) {
    bool found = false;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        bool named = false;
        for (size_t p = 0; layer->kind == LAYER_INTGRID && p < layer->parts.count; p++) {
            const map_part *part = &layer->parts.items[p];
            named |= part->role == ACTL_ROLE_SOLID && (part->class_words & WORDS_SOLID);
        }
        for (size_t p = 0; named && p < layer->parts.count; p++) {
            if (actli_could_be_ground(layer, &layer->parts.items[p])) {
                actli_settle(&layer->parts.items[p], ACTL_ROLE_SOLID,
                             "it is another value of an IntGrid that has solids", NULL);
            }
        }
        found |= named;
    }
    return found;
}

/// Whether some tile's own property makes it solid. A class such as "slope" only adds to a layer.
static bool has_marked_tiles(const map_model *map) {
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; !actli_holds_objects(layer) && p < layer->parts.count; p++) {
            const map_part *part = &layer->parts.items[p];
            if (part->role == ACTL_ROLE_SOLID && ((part->properties->affirms & WORDS_SOLID) ||
                                                  (part->class_words & WORDS_BLOCKING))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_solid_override(const actl_level_desc *desc) {
    for (size_t i = 0; i < desc->override_count; i++) {
        if (desc->overrides[i].role == ACTL_ROLE_SOLID) {
            return true;
        }
    }
    return false;
}

/// A `platform` is one-way only where there is other ground to tell it from.
static void harden_lone_platforms(map_model *map) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t l = 0; l < map->layers.count; l++) {
            const map_layer *layer = &map->layers.items[l];
            for (size_t p = 0; p < layer->parts.count; p++) {
                map_part *part = &layer->parts.items[p];
                if (pass == 0 && part->role == ACTL_ROLE_SOLID) {
                    return;
                }
                if (pass == 1 && part->oneway_by_contrast) {
                    part->role = ACTL_ROLE_SOLID;
                }
            }
        }
    }
}

const map_part *actli_guess_roles(map_model *map) {
    for (size_t l = 0; l < map->layers.count; l++) {
        map_layer *layer = &map->layers.items[l];
        layer->words = actli_word_meanings(layer->name) | actli_word_meanings(layer->class_name) |
                       layer->properties->affirms;
        layer->words &= ~layer->properties->denies;
        layer->words |= layer->properties->denies & WORDS_BLOCKING ? WORD_PASSABLE : 0;
    }
    apply_rule(map, read_words);
    const map_part *spawn = choose_spawn(map);
    apply_rule(map, by_own_marks);
    apply_rule(map, by_layer_marks);
    apply_rule(map, by_exclusion);
    if (has_collision_layer(map, false)) {
        apply_rule(map, forget_pictured_classes);
    }
    if (has_collision_layer(map, true)) {
        apply_rule(map, by_platform_layer);
    }
    apply_rule(map, by_solid_marks);
    bool has_collision = by_layer_name(map, WORD_COLLISION, false);
    has_collision |= by_intgrid_company(map);
    const bool has_ground = by_layer_name(map, WORD_SOLID | WORD_GROUND, has_collision);
    const bool has_platforms = by_layer_name(map, WORD_PLATFORM, has_collision);
    if (!has_collision && !has_ground && !has_marked_tiles(map) &&
        !has_solid_override(&map->loader->desc)) {
        (has_platforms ? actli_guess_ground_beside_platforms : actli_guess_unnamed_ground)(map);
    }
    actli_clear_painted_sky(map);
    harden_lone_platforms(map);
    return spawn;
}

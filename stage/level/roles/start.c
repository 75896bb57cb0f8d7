// Chooses what marks the player's start, among all the objects and tiles that could.
#include "roles/roles.h"

enum {
    EXACT_RANK = 10,
    OVERRIDE_RANK = 30,
    /// With more than this, a layer named "Spawns" is the enemies'.
    MAX_START_MARKS = 4,
};

static int rank_by_layer(const map_layer *layer) {
    const bool is_players = (layer->words & WORD_PLAYER) && actli_holds_objects(layer);
    return !(layer->words & WORD_UNKNOWN) && actli_spawn_rank(layer->words) > 0 &&
           (is_players || layer->count <= MAX_START_MARKS);
}

static int rank_of(const map_layer *layer, const map_part *part) {
    if (actli_is_assigned(part)) {
        return part->role == ACTL_ROLE_SPAWN ? OVERRIDE_RANK : 0;
    }
    const int by_name = actli_spawn_rank(part->name_words);
    // A player's property "hasKey" does not make it a key.
    const word_set named = part->class_words | part->name_words;
    const word_set words = named & WORD_PLAYER ? named : named | part->properties->affirms;
    const actl_role exact = actli_exact_role(part->class_name);
    if (exact == ACTL_ROLE_SPAWN) {
        const bool is_another = words & (WORD_THING | WORD_PICKUP | WORD_GOAL);
        return is_another ? 1 : EXACT_RANK + 2 * by_name + !part->name[0];
    }
    const word_set vetoes = WORD_THING | WORD_CHECKPOINT | WORD_HAZARD | WORD_TRIGGER;
    const bool among_things = (layer->words & ~(word_set)WORDS_VAGUE) == WORD_THING;
    if (exact != ACTL_ROLE_NONE || (words & vetoes) || (among_things && !(words & WORD_PLAYER))) {
        return 0;
    }
    if (actli_spawn_rank(part->picture_words) > 0 && part->count <= MAX_START_MARKS) {
        return 2;
    }
    if (!(actli_own_words(part) & ~(word_set)WORDS_VAGUE)) {
        return !named || layer->count == 1 ? rank_by_layer(layer) : 0;
    }
    const int by_class = actli_spawn_rank(part->class_words);
    // A lift's property "start" is about the lift.
    const bool about_itself =
        part->class_words && !by_class && !(part->property_words & WORD_PLAYER);
    const int by_property = about_itself ? 0 : actli_spawn_rank(part->property_words);
    const int by_mark = by_class > by_property ? by_class : by_property;
    return by_name > by_mark ? by_name : by_mark;
}

void actli_choose_spawn(map_model *map) {
    const map_layer *best_layer = NULL;
    map_part *best = NULL;
    int best_rank = 0;
    for (size_t l = 0; l < map->layers.count; l++) {
        const map_layer *layer = &map->layers.items[l];
        for (size_t p = 0; p < layer->parts.count; p++) {
            // Of two that are as sure, an object beats a tile.
            const int confidence = rank_of(layer, &layer->parts.items[p]);
            const int rank = confidence ? 2 * confidence + actli_holds_objects(layer) : 0;
            if (rank > best_rank) {
                best_layer = layer;
                best = &layer->parts.items[p];
                best_rank = rank;
            }
        }
    }
    map->spawn_layer = best_layer;
    map->spawn = best;
    if (!best || actli_assign_by_mark(best_layer, best, WORDS_START, ACTL_ROLE_SPAWN)) {
        return;
    }
    if (best->picture_words & WORDS_START) {
        actli_assign_role(best, ACTL_ROLE_SPAWN, "the image", best->picture_name);
        return;
    }
    actli_assign_by_layer(best_layer, best, WORDS_START, ACTL_ROLE_SPAWN);
    // The picture of a player may take several tiles.
    for (size_t p = 0; !actli_holds_objects(best_layer) && p < best_layer->parts.count; p++) {
        const map_part *other = &best_layer->parts.items[p];
        if (!actli_own_words(other) && !(other->picture_words & WORDS_MARKS)) {
            actli_assign_by_layer(best_layer, &best_layer->parts.items[p], WORDS_START,
                                  ACTL_ROLE_SPAWN);
        }
    }
}

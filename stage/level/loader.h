// The state of one load: its memory, its limits and its first error.
//
// Failure is sticky. After it, every helper does nothing and gives a harmless value, so a reader
// asks actli_load_ok only where it would loop or follow a pointer.
#ifndef LEVEL_LOADER_H
#define LEVEL_LOADER_H

#include "actli_base.h"

#include <actionctl/level.h>

/// What a load may use only so much of. loader.c has the amounts.
typedef enum map_limit {
    LIMIT_FILES,
    LIMIT_BYTES,
    LIMIT_XML_NODES,
    LIMIT_JSON_VALUES,
    LIMIT_LAYERS,
    LIMIT_CELLS,
    LIMIT_TILESETS,
    LIMIT_TILE_KINDS,
    LIMIT_OBJECTS,
    LIMIT_PROPERTIES,
    LIMIT_POINTS,
    LIMIT_PIECES,
    LIMIT_CUTTING,
    LIMIT_SHAPES,
    LIMIT_MATERIALS,
    LIMIT_COPIES,
    LIMIT_ROOMS,
    LIMIT_ROOM_STEPS,
    LIMIT_COUNT
} map_limit;

typedef struct map_place {
    const char *file; ///< In the level's memory.
    int32_t line, column;
} map_place;

typedef struct map_loader {
    actl_level_desc desc;
    actli_arena kept;    ///< Becomes the level's.
    actli_arena scratch; ///< Freed when the load ends.
    actl_error error;
    const char *base;   ///< The file that the caller named. Properties name files from its folder.
    map_place start;    ///< Of the root of the map being read, for faults of the map as a whole.
    bool in_first_room; ///< Play starts in that map, so it needs a spawn and ground.
    struct override_use *override_uses; ///< By override, over all rooms.
    uint64_t spent[LIMIT_COUNT];
    int warning_count;
    ACTLI_ARRAY(struct map_file *) files;
} map_loader;

bool actli_load_ok(const map_loader *loader);

/// Starts the count of what is limited for each room. All other limits are for the whole load.
void actli_load_begin_room(map_loader *loader, bool is_first);

/// Records the load's first error. Always false.
ACTLI_PRINTF(4, 5)
bool actli_load_fail(map_loader *loader, actl_result code, map_place place, const char *format,
                     ...);
ACTLI_PRINTF(3, 4)
void actli_load_warn(map_loader *loader, map_place place, const char *format, ...);

/// Counts `amount` against a limit, before the work is done. False if the load has failed.
bool actli_load_reserve(map_loader *loader, map_limit limit, uint64_t amount, map_place place);
uint64_t actli_load_remaining(const map_loader *loader, map_limit limit);

/// A copy that lasts as long as the level; "" on failure.
const char *actli_load_copy_text(map_loader *loader, const char *text);

/// Orders names as if they were in lower case and had no spaces around them.
int actli_compare_names(const char *left, const char *right);

static inline bool actli_same_name(const char *left, const char *right) {
    return actli_compare_names(left, right) == 0;
}

static inline bool actli_is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static inline bool actli_is_ascii_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline char actli_to_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/// Whether `text` is one finite number, with nothing around it but spaces.
bool actli_text_to_number(const char *text, double *number);

#endif

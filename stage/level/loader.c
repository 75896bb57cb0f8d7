#include "loader.h"

#include <actionctl/rooms.h>
#include <string.h>

enum { MAX_WARNINGS = 100 };

static const struct {
    uint32_t most;
    const char *what;
} limits[LIMIT_COUNT] = {
    [LIMIT_FILES] = {4096, "files"},
    [LIMIT_BYTES] = {110000000, "bytes in its files"},
    [LIMIT_XML_NODES] = {2000000, "XML elements and attributes"},
    [LIMIT_JSON_VALUES] = {16000000, "JSON values"},
    [LIMIT_LAYERS] = {10000, "layers"},
    [LIMIT_CELLS] = {50000000, "cells"},
    [LIMIT_TILESETS] = {4096, "tilesets, entity definitions and classes"},
    [LIMIT_TILE_KINDS] = {250000, "kinds of tile"},
    [LIMIT_OBJECTS] = {250000, "objects"},
    [LIMIT_PROPERTIES] = {1000000, "properties"},
    [LIMIT_POINTS] = {2000000, "points in outlines"},
    [LIMIT_PIECES] = {500000, "convex pieces of outlines"},
    [LIMIT_CUTTING] = {100000000, "steps to cut its concave polygons"},
    [LIMIT_SHAPES] = {12000000, "collision shapes"},
    [LIMIT_MATERIALS] = {255, "materials"},
    [LIMIT_COPIES] = {250000, "copies of repeated pictures"},
    [LIMIT_ROOMS] = {ACTL_MAX_ROOMS, "rooms"},
    [LIMIT_ROOM_STEPS] = {100000000, "steps to find and join its rooms"},
};

bool actli_load_ok(const map_loader *loader) {
    return loader->error.code == ACTL_OK && !loader->kept.failed && !loader->scratch.failed;
}

void actli_load_begin_room(map_loader *loader, bool is_first) {
    loader->in_first_room = is_first;
    loader->spent[LIMIT_LAYERS] = loader->spent[LIMIT_TILESETS] = 0;
    loader->spent[LIMIT_MATERIALS] = 0;
}

bool actli_load_fail(map_loader *loader, actl_result code, map_place place, const char *format,
                     ...) {
    if (actli_load_ok(loader)) {
        va_list arguments;
        va_start(arguments, format);
        actli_vfail_at(&loader->error, code, place.file, place.line, place.column, format,
                       arguments);
        va_end(arguments);
    }
    return false;
}

void actli_load_warn(map_loader *loader, map_place place, const char *format, ...) {
    if (!loader->desc.report || !actli_load_ok(loader) || loader->warning_count > MAX_WARNINGS) {
        return;
    }
    actl_error warning;
    va_list arguments;
    va_start(arguments, format);
    actli_vfail_at(&warning, ACTL_OK, place.file, place.line, place.column,
                   loader->warning_count++ < MAX_WARNINGS ? format : "more warnings are left out",
                   arguments);
    va_end(arguments);
    warning.warning = true;
    loader->desc.report(&warning, loader->desc.user);
}

uint64_t actli_load_remaining(const map_loader *loader, map_limit limit) {
    ACTLI_ASSERT(loader->spent[limit] <= limits[limit].most);
    return limits[limit].most - loader->spent[limit];
}

bool actli_load_reserve(map_loader *loader, map_limit limit, uint64_t amount, map_place place) {
    if (amount > actli_load_remaining(loader, limit)) {
        return actli_load_fail(loader, ACTL_ERROR_CAPACITY, place,
                               "the map is too large: the limit is %lu %s",
                               (unsigned long)limits[limit].most, limits[limit].what);
    }
    loader->spent[limit] += amount;
    return actli_load_ok(loader);
}

const char *actli_load_copy_text(map_loader *loader, const char *text) {
    const char *copy = text[0] ? actli_arena_text(&loader->kept, text) : NULL;
    return copy ? copy : "";
}

static const char *skip_blanks(const char *text) {
    while (actli_is_blank(*text)) {
        text++;
    }
    return text;
}

int actli_compare_names(const char *left, const char *right) {
    left = skip_blanks(left);
    right = skip_blanks(right);
    while (*left && actli_to_lower(*left) == actli_to_lower(*right)) {
        left++;
        right++;
    }
    const unsigned char left_byte = *skip_blanks(left) ? (unsigned char)actli_to_lower(*left) : 0;
    const unsigned char right_byte =
        *skip_blanks(right) ? (unsigned char)actli_to_lower(*right) : 0;
    return left_byte - right_byte;
}

bool actli_text_to_number(const char *text, double *number) {
    text = skip_blanks(text);
    const size_t taken = actli_parse_double(text, strlen(text), number);
    return taken > 0 && *skip_blanks(text + taken) == '\0';
}

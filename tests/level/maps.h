// Writes, loads and probes small maps.
#ifndef TESTS_LEVEL_MAPS_H
#define TESTS_LEVEL_MAPS_H

#include "actli_base.h"
#include "pack.h"

#include <criterion/criterion.h>
#include <math.h>

/// A map of 4 by 3 tiles, each 16 pixels.
#define MAP(content) "<map width='4' height='3' tilewidth='16' tileheight='16'>" content "</map>"
#define TILESET(content)                                                                           \
    "<tileset firstgid='1' tilewidth='16' tileheight='16'>" content "</tileset>"
#define LAYER(name, cells) "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"
#define OBJECTS(name, content) "<objectgroup name='" name "'>" content "</objectgroup>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(content) "<properties>" content "</properties>"
#define MARKED(id, name, value) "<tile id='" id "'>" PROPERTIES(PROPERTY(name, value)) "</tile>"
#define BOX(attributes, x) "<object " attributes " x='" x "' y='32' width='16' height='16'/>"
#define FOUR_KINDS "0,0,0,0, 0,0,0,0, 1,2,3,4"
#define TOP "1,1,1,1, 0,0,0,0, 0,0,0,0"
#define MIDDLE "0,0,0,0, 1,1,1,1, 0,0,0,0"
#define BOTTOM "0,0,0,0, 0,0,0,0, 1,1,1,1"

static inline pack pack_of(const char *text) {
    return (pack){.text = text, .length = strlen(text)};
}

static inline actl_level *load_pack(pack *files, actl_level_desc desc) {
    actl_error error = {0};
    actl_level *level = pack_load(files, desc, &error);
    cr_assert_not_null(level, "%s:%d: %s", error.file, error.line, error.message);
    return level;
}

static inline actl_level *load_text(const char *text) {
    pack files = pack_of(text);
    return load_pack(&files, (actl_level_desc){0});
}

/// Formats a map, in which ` stands for a double quote.
ACTLI_PRINTF(1, 2) static inline actl_level *load_format(const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cr_assert_lt(length, (int)sizeof text);
    for (char *quote = strchr(text, '`'); quote; quote = strchr(quote, '`')) {
        *quote = '"';
    }
    return load_text(text);
}

/// An LDtk level of 4 by 3 cells, each 16 pixels, with one layer. Each argument is more members of
/// that thing's JSON object. Definitions have the uid 1.
typedef struct ldtk_parts {
    const char *tileset, *layer_definition, *entity_definition, *level, *layer;
} ldtk_parts;

static inline const char *or_nothing(const char *members) {
    return members ? members : "`unused`:0";
}

static inline actl_level *load_ldtk(ldtk_parts parts) {
    return load_format(
        "{`defs`:{`tilesets`:[{`uid`:1,`relPath`:`a.png`,%s}],`layers`:[{`uid`:1,%s}],"
        "`entities`:[{`uid`:1,%s}]},`levels`:[{`pxWid`:64,`pxHei`:48,%s,`layerInstances`:[{"
        "`__cWid`:4,`__cHei`:3,`__gridSize`:16,`__tilesetDefUid`:1,`layerDefUid`:1,%s}]}]}",
        or_nothing(parts.tileset), or_nothing(parts.layer_definition),
        or_nothing(parts.entity_definition), or_nothing(parts.level), parts.layer);
}

/// The fuzzer's seeds are the larger samples. Free the text with actli_release.
static inline char *read_sample(const char *name) {
    char path[128];
    size_t length;
    snprintf(path, sizeof path, "tests/fuzz/map/seeds/%s", name);
    char *text = actli_read_file(NULL, path, 1 << 20, &length, NULL);
    cr_assert_not_null(text, "cannot read %s", path);
    return text;
}

static inline actl_level *load_sample(const char *name, const char *level_name) {
    char *text = read_sample(name);
    pack files = pack_of(text);
    actl_level *level = load_pack(&files, (actl_level_desc){.level_name = level_name});
    actli_release(NULL, text);
    return level;
}

static inline double cross(actl_vec2 a, actl_vec2 b, actl_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static inline bool contains(const actl_level_shape *shape, float x, float y) {
    bool inside = true;
    for (int32_t i = 0; inside && i < shape->point_count; i++) {
        inside = cross(shape->points[i], shape->points[(i + 1) % shape->point_count],
                       (actl_vec2){x, y}) >= 0;
    }
    return inside;
}

static inline const actl_level_shape *shape_over(const actl_level *level, float x, float y) {
    const actl_level_shape *shape = actl_level_shape_at(level, 0);
    for (size_t i = 1; shape && !contains(shape, x, y); i++) {
        shape = actl_level_shape_at(level, i);
    }
    return shape;
}

static inline actl_role role_at(const actl_level *level, float x, float y) {
    const actl_level_shape *shape = shape_over(level, x, y);
    return shape ? shape->role : ACTL_ROLE_NONE;
}

/// The role at each cell's middle, in ascii_level's letters, with '.' for none and '|' between
/// rows.
static inline void expect_picture(const actl_level *level, const char *expected) {
    const actl_vec2 size = actl_level_get_info(level)->size;
    char picture[256];
    size_t used = 0;
    for (int row = (int)size.y - 1; row >= 0; row--) {
        for (int column = 0; column < (int)size.x; column++) {
            picture[used++] =
                ".#-H^~SoTCGB"[role_at(level, (float)column + 0.5F, (float)row + 0.5F)];
        }
        picture[used++] = row ? '|' : '\0';
    }
    cr_expect_str_eq(picture, expected, "the level is %s, not %s", picture, expected);
}

static inline void expect_map(const char *text, const char *picture) {
    actl_level *level = load_text(text);
    expect_picture(level, picture);
    actl_level_destroy(level);
}

static inline void expect_point(actl_vec2 point, double x, double y) {
    cr_expect(fabs(point.x - x) < 1e-4 && fabs(point.y - y) < 1e-4, "%g,%g is not %g,%g", point.x,
              point.y, x, y);
}

#endif

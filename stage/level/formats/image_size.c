// The size of an image, from its file's header. Tiled's JSON did not save that of an image layer
// before version 1.11.1.
#include "formats/formats.h"

#include <string.h>

/// The least that holds the size in each format.
enum { HEADER_BYTES = 26 };

static uint32_t big_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    while (count-- > 0) {
        value = value << 8 | bytes[count];
    }
    return value;
}

/// Steps from segment to segment, until the one that starts a frame.
static map_point jpeg_size(const uint8_t *bytes, size_t length) {
    for (size_t at = 2; at + 9 <= length && bytes[at] == 0xff;) {
        const uint8_t marker = bytes[at + 1];
        const bool is_table = marker == 0xc4 || marker == 0xc8 || marker == 0xcc;
        if ((marker & 0xf0) == 0xc0 && !is_table) {
            return (map_point){big_endian(bytes + at + 7, 2), big_endian(bytes + at + 5, 2)};
        }
        const bool is_padding = marker == 0xff;
        at += is_padding ? 1 : 2 + big_endian(bytes + at + 2, 2);
    }
    return (map_point){0, 0};
}

/// Zero for a file of any other format.
static map_point size_of(const uint8_t *bytes, size_t length) {
    if (length < HEADER_BYTES) {
        return (map_point){0, 0};
    }
    if (memcmp(bytes, "\x89PNG", 4) == 0) {
        return (map_point){big_endian(bytes + 16, 4), big_endian(bytes + 20, 4)};
    }
    if (memcmp(bytes, "GIF8", 4) == 0) {
        return (map_point){little_endian(bytes + 6, 2), little_endian(bytes + 8, 2)};
    }
    if (memcmp(bytes, "BM", 2) == 0) {
        // Its height is negative if its rows run from the top.
        const uint32_t height = little_endian(bytes + 22, 4);
        return (map_point){little_endian(bytes + 18, 4), height > INT32_MAX ? 0 - height : height};
    }
    return memcmp(bytes, "\xff\xd8", 2) == 0 ? jpeg_size(bytes, length) : (map_point){0, 0};
}

void actli_measure_picture(map_model *map, map_picture *picture, map_place place) {
    map_loader *loader = map->loader;
    const actl_level_desc *desc = &loader->desc;
    const char *path = map->images.items[picture->image].path;
    const size_t most = (size_t)actli_load_remaining(loader, LIMIT_BYTES);
    size_t length = 0;
    actl_error unread = {0};
    char *owned =
        desc->read ? NULL : actli_read_regular_file(&desc->allocator, path, most, &length, &unread);
    const void *bytes = desc->read ? desc->read(path, &length, desc->user) : owned;
    if (unread.code == ACTL_ERROR_MEMORY) {
        actli_load_fail(loader, unread.code, place, "out of memory");
    }
    if (bytes && actli_load_reserve(loader, LIMIT_BYTES, length, place)) {
        const map_point size = size_of(bytes, length);
        if (size.x > 0 && size.x <= INT32_MAX && size.y > 0 && size.y <= INT32_MAX) {
            picture->width = (int32_t)size.x;
            picture->height = (int32_t)size.y;
        } else {
            actli_load_warn(loader, place,
                            "the image layer is not drawn: the map does not give the size of "
                            "'%.300s', and it is no PNG, JPEG, GIF or BMP file",
                            path);
        }
    }
    actli_release(&desc->allocator, owned);
}

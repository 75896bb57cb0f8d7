// Decodes a layer's cells: CSV, or base64 that may be packed with zlib, gzip or zstd.
#include "formats/formats.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { CELL_BYTES = 4, ZLIB_OR_GZIP_WINDOW = MAX_WBITS + 32 };

static void fail_in_text(map_loader *loader, const map_node *data, const char *at,
                         const char *fault) {
    map_place place = data->place;
    actli_advance_place(&place, data->text, (size_t)(at - data->text));
    // An element's place is that of its tag, and its text starts somewhere after it.
    place.column = data->kind == NODE_ELEMENT && place.line == data->place.line ? 0 : place.column;
    enum { MAX_QUOTED_BYTES = 20 };
    const size_t length = *at == ',' ? 1 : strcspn(at, ", \t\r\n");
    actli_load_fail(loader, ACTL_ERROR_FORMAT, place, "%s, not '%.*s'", fault,
                    length < MAX_QUOTED_BYTES ? (int)length : MAX_QUOTED_BYTES, at);
}

static void check_count(map_loader *loader, const map_node *data, size_t found, size_t wanted,
                        const char *unit) {
    if (found > wanted) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, data->place,
                        "the layer's data is larger than the %lu %s that its size allows",
                        (unsigned long)wanted, unit);
    } else if (found < wanted) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, data->place,
                        "the layer's data has %lu %s, but its size needs %lu", (unsigned long)found,
                        unit, (unsigned long)wanted);
    }
}

static void decode_csv(map_loader *loader, const map_node *data, uint32_t *cells, size_t count) {
    size_t found = 0;
    for (const char *at = data->text; found <= count; found++) {
        while (actli_is_blank(*at)) {
            at++;
        }
        if (!*at) {
            break;
        }
        const char *start = at;
        uint64_t value = 0;
        for (; actli_is_ascii_digit(*at) && value <= UINT32_MAX; at++) {
            value = value * 10 + (uint64_t)(*at - '0');
        }
        const bool is_number = at > start && value <= UINT32_MAX;
        if (*at == '.') {
            // A script may have written the number as "5.0".
            at += 1 + strspn(at + 1, "0");
        }
        bool separated = false;
        for (; actli_is_blank(*at); at++) {
            separated |= *at == '\n';
        }
        if (!is_number || (*at && *at != ',' && !separated)) {
            fail_in_text(loader, data, start,
                         "a cell must be a whole number from 0 to 4294967295, and then a comma");
            return;
        }
        at += *at == ',';
        if (found < count) {
            cells[found] = (uint32_t)value;
        }
    }
    check_count(loader, data, found, count, "cells");
}

static int base64_digit(char byte) {
    if (byte >= 'A' && byte <= 'Z') {
        return byte - 'A';
    }
    if (byte >= 'a' && byte <= 'z') {
        return byte - 'a' + 26;
    }
    if (actli_is_ascii_digit(byte)) {
        return byte - '0' + 52;
    }
    if (byte == '+') {
        return 62;
    }
    return byte == '/' ? 63 : -1;
}

/// Returns how many bytes there are, or `capacity` + 1 if they do not fit.
static size_t decode_base64(map_loader *loader, const map_node *data, uint8_t *bytes,
                            size_t capacity) {
    size_t used = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    for (const char *at = data->text; *at; at++) {
        const int digit = base64_digit(*at);
        if (digit < 0 || padded) {
            padded |= *at == '=';
            if (*at != '=' && !actli_is_blank(*at)) {
                fail_in_text(loader, data, at, "the layer's data must be base64");
                break;
            }
            continue;
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            if (used == capacity) {
                return capacity + 1;
            }
            bit_count -= 8;
            bytes[used++] = (uint8_t)(bits >> bit_count);
        }
    }
    return used;
}

static voidpf zlib_allocate(voidpf allocator, uInt count, uInt size) {
    return actli_allocate(allocator, count, size);
}

static void zlib_release(voidpf allocator, voidpf block) {
    actli_release(allocator, block);
}

/// These two unpack into the layer's own cells and no further, and return as decode_base64 does.
static size_t unpack_zlib(map_loader *loader, map_place place, const uint8_t *packed, size_t length,
                          void *bytes, size_t capacity) {
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)length,
                       .next_out = bytes,
                       .avail_out = (uInt)capacity,
                       .zalloc = zlib_allocate,
                       .zfree = zlib_release,
                       .opaque = &loader->desc.allocator};
    int result = inflateInit2(&stream, ZLIB_OR_GZIP_WINDOW);
    if (result == Z_OK) {
        result = inflate(&stream, Z_FINISH);
    }
    const bool overflows = result == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
    if (result == Z_MEM_ERROR) {
        actli_load_fail(loader, ACTL_ERROR_MEMORY, place, "out of memory");
    } else if (result != Z_STREAM_END && !overflows) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, place,
                        "the layer's zlib or gzip data is faulty: %s",
                        stream.msg ? stream.msg : "it ends too soon");
    }
    const size_t unpacked = stream.total_out + overflows;
    inflateEnd(&stream);
    return unpacked;
}

static size_t unpack_zstd(map_loader *loader, map_place place, const uint8_t *packed, size_t length,
                          void *bytes, size_t capacity) {
    const size_t result = ZSTD_decompress(bytes, capacity, packed, length);
    const ZSTD_ErrorCode code = ZSTD_getErrorCode(result);
    if (code != ZSTD_error_no_error && code != ZSTD_error_dstSize_tooSmall) {
        actli_load_fail(
            loader, code == ZSTD_error_memory_allocation ? ACTL_ERROR_MEMORY : ACTL_ERROR_FORMAT,
            place, "the layer's zstd data is faulty: %s", ZSTD_getErrorName(result));
    }
    return code == ZSTD_error_no_error ? result : capacity + 1;
}

static size_t unpack(map_loader *loader, const map_node *data, const char *compression, void *bytes,
                     size_t capacity) {
    const bool zstd = actli_same_name(compression, "zstd");
    if (!zstd && !actli_same_name(compression, "zlib") && !actli_same_name(compression, "gzip")) {
        actli_load_fail(loader, ACTL_ERROR_UNSUPPORTED, data->place,
                        "the compression '%.60s' is not zlib, gzip or zstd", compression);
        return 0;
    }
    const size_t room = strlen(data->text) / 4 * 3 + 3;
    uint8_t *packed = actli_allocate(&loader->desc.allocator, room, 1);
    if (!packed) {
        actli_load_fail(loader, ACTL_ERROR_MEMORY, data->place, "out of memory");
        return 0;
    }
    const size_t length = decode_base64(loader, data, packed, room);
    const size_t unpacked =
        (zstd ? unpack_zstd : unpack_zlib)(loader, data->place, packed, length, bytes, capacity);
    actli_release(&loader->desc.allocator, packed);
    return unpacked;
}

void actli_decode_cells(map_loader *loader, const map_node *data, const char *encoding,
                        const char *compression, uint32_t *cells, size_t count) {
    if (data->kind != NODE_VALUE && data->kind != NODE_ELEMENT) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, data->place, "'%s' must hold only whole numbers",
                        data->name);
    } else if (!encoding[0] || actli_same_name(encoding, "csv")) {
        decode_csv(loader, data, cells, count);
    } else if (actli_same_name(encoding, "base64")) {
        uint8_t *bytes = (uint8_t *)cells;
        const size_t size = count * CELL_BYTES;
        check_count(loader, data,
                    compression[0] ? unpack(loader, data, compression, bytes, size)
                                   : decode_base64(loader, data, bytes, size),
                    size, "unpacked bytes");
        for (size_t i = 0; i < count && loader->error.code == ACTL_OK; i++, bytes += CELL_BYTES) {
            cells[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                       (uint32_t)bytes[3] << 24;
        }
    } else {
        actli_load_fail(loader, ACTL_ERROR_UNSUPPORTED, data->place,
                        "the encoding '%.60s' is not csv or base64", encoding);
    }
}

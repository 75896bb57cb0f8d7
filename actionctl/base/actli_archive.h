// The portable encoding of saved state: little-endian integers, floats as their IEEE bits, and
// strings as a 32-bit length, the bytes and a NUL. Failure is sticky, so check once at the end.
#ifndef ACTLI_ARCHIVE_H
#define ACTLI_ARCHIVE_H

#include <actionctl/base.h>

/// `size` goes on counting past `capacity`, so a writer without a buffer measures.
typedef struct actli_writer {
    uint8_t *data;
    size_t capacity, size;
} actli_writer;

void actli_write_bytes(actli_writer *writer, const void *bytes, size_t size);
void actli_write_uint(actli_writer *writer, uint64_t value, size_t bytes);
void actli_write_float(actli_writer *writer, float value);
void actli_write_double(actli_writer *writer, double value);
void actli_write_vec2(actli_writer *writer, actl_vec2 value);
void actli_write_string(actli_writer *writer, const char *text); ///< NULL is written as "".

/// Past the end, or on a value that is not finite, reads give zero and set `failed`.
typedef struct actli_reader {
    const uint8_t *data;
    size_t size, at;
    bool failed;
} actli_reader;

const void *actli_read_bytes(actli_reader *reader, size_t size); ///< NULL past the end.
uint64_t actli_read_uint(actli_reader *reader, size_t bytes);
float actli_read_float(actli_reader *reader);
double actli_read_double(actli_reader *reader);
actl_vec2 actli_read_vec2(actli_reader *reader);
const char *actli_read_string(actli_reader *reader); ///< Points into the data; "" on failure.

#endif

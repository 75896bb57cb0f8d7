#include "actli_archive.h"

#include <math.h>
#include <string.h>

void actli_write_bytes(actli_writer *writer, const void *bytes, size_t size) {
    if (writer->data && size && writer->size <= writer->capacity &&
        size <= writer->capacity - writer->size) {
        memcpy(writer->data + writer->size, bytes, size);
    }
    writer->size += size;
}

void actli_write_uint(actli_writer *writer, uint64_t value, size_t bytes) {
    uint8_t encoded[8];
    for (size_t i = 0; i < sizeof encoded; i++) {
        encoded[i] = (uint8_t)(value >> (8 * i));
    }
    actli_write_bytes(writer, encoded, bytes);
}

void actli_write_float(actli_writer *writer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    actli_write_uint(writer, bits, sizeof bits);
}

void actli_write_double(actli_writer *writer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    actli_write_uint(writer, bits, sizeof bits);
}

void actli_write_vec2(actli_writer *writer, actl_vec2 value) {
    actli_write_float(writer, value.x);
    actli_write_float(writer, value.y);
}

void actli_write_string(actli_writer *writer, const char *text) {
    const size_t length = text ? strlen(text) : 0;
    actli_write_uint(writer, length, 4);
    actli_write_bytes(writer, text ? text : "", length + 1);
}

const void *actli_read_bytes(actli_reader *reader, size_t size) {
    if (reader->failed || !reader->data || size > reader->size - reader->at) {
        reader->failed = true;
        return NULL;
    }
    reader->at += size;
    return reader->data + reader->at - size;
}

uint64_t actli_read_uint(actli_reader *reader, size_t bytes) {
    const uint8_t *encoded = actli_read_bytes(reader, bytes);
    uint64_t value = 0;
    for (size_t i = 0; encoded && i < bytes; i++) {
        value |= (uint64_t)encoded[i] << (8 * i);
    }
    return value;
}

float actli_read_float(actli_reader *reader) {
    const uint32_t bits = (uint32_t)actli_read_uint(reader, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    reader->failed |= !isfinite(value);
    return reader->failed ? 0 : value;
}

double actli_read_double(actli_reader *reader) {
    const uint64_t bits = actli_read_uint(reader, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    reader->failed |= !isfinite(value);
    return reader->failed ? 0 : value;
}

actl_vec2 actli_read_vec2(actli_reader *reader) {
    const float x = actli_read_float(reader);
    return (actl_vec2){x, actli_read_float(reader)};
}

const char *actli_read_string(actli_reader *reader) {
    const size_t length = (size_t)actli_read_uint(reader, 4);
    const char *text = actli_read_bytes(reader, length);
    if (actli_read_uint(reader, 1) != 0 || reader->failed || memchr(text, 0, length)) {
        reader->failed = true;
        return "";
    }
    return text;
}

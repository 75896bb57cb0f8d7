// Text that is built piece by piece in a caller's buffer, with the contract of snprintf.
#ifndef ACTLI_TEXT_BUFFER_H
#define ACTLI_TEXT_BUFFER_H

#include <stddef.h>
#include <string.h>

/// `size` goes on counting past `capacity`, so a buffer without `data` measures.
typedef struct actli_text_buffer {
    char *data;
    size_t capacity, size;
} actli_text_buffer;

/// Appends as much of the text as fits.
static inline void actli_append(actli_text_buffer *buffer, const char *text, size_t length) {
    if (buffer->data != NULL && buffer->size < buffer->capacity) {
        const size_t room = buffer->capacity - buffer->size;
        memcpy(buffer->data + buffer->size, text, length < room ? length : room);
    }
    buffer->size += length;
}

static inline void actli_append_text(actli_text_buffer *buffer, const char *text) {
    actli_append(buffer, text, strlen(text));
}

/// Ends the text with a NUL, and returns the length that all of it needs.
static inline size_t actli_end_text(const actli_text_buffer *buffer) {
    if (buffer->data != NULL && buffer->capacity > 0) {
        buffer->data[buffer->size < buffer->capacity ? buffer->size : buffer->capacity - 1] = '\0';
    }
    return buffer->size;
}

#endif

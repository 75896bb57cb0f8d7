// The portable encoding of saved state. One function lists each field once, and both writes and
// reads it:
//
//     actli_archive_u16(archive, &door->ticks);
//     actli_archive_check(archive, door->ticks <= DOOR_TICKS);
//     if (archive->version >= 2) {
//         actli_archive_bool(archive, &door->locked);
//     }
//
// Integers are little-endian, floats are their IEEE bits, and a string is a 32-bit length, the
// bytes and a NUL. Writing never changes a field. Failure is sticky, and reads then give zero, so
// check once at the end and before using a value as an index.
#ifndef ACTLI_ARCHIVE_H
#define ACTLI_ARCHIVE_H

#include <actionctl/motion.h>

typedef struct actli_archive {
    const uint8_t *source; ///< While reading.
    uint8_t *target;       ///< While writing. With NULL, the archive only measures.
    size_t at;             ///< Writing goes on counting past `end`, so this is the size needed.
    size_t end;            ///< Of the target, or of the innermost block that is being read.
    uint32_t version;      ///< Of what is being read or written.
    void *context;         ///< For the functions that list the fields.
    bool reading;
    bool failed;
    bool too_new; ///< It failed on a version that a later release wrote.
} actli_archive;

actli_archive actli_archive_writer(void *buffer, size_t capacity);
actli_archive actli_archive_reader(const void *data, size_t size);

/// Fails a read unless `valid`. Returns whether the archive is still good.
bool actli_archive_check(actli_archive *archive, bool valid);

/// ACTL_OK, or else an error that says what is wrong with `what`, such as "the saved mover".
actl_result actli_archive_result(const actli_archive *archive, const char *what, actl_error *error);

/// One byte, from 1 to `latest`, which sets `version` until the end of the block.
void actli_archive_version(actli_archive *archive, uint8_t latest);

// Fields. A read refuses a float that is not finite, and a bool that is neither 0 nor 1.

void actli_archive_bool(actli_archive *archive, bool *field);
void actli_archive_u8(actli_archive *archive, uint8_t *field);
void actli_archive_u16(actli_archive *archive, uint16_t *field);
void actli_archive_u32(actli_archive *archive, uint32_t *field);
void actli_archive_u64(actli_archive *archive, uint64_t *field);
void actli_archive_i32(actli_archive *archive, int32_t *field);
void actli_archive_float(actli_archive *archive, float *field);
void actli_archive_double(actli_archive *archive, double *field);
void actli_archive_vec2(actli_archive *archive, actl_vec2 *field);
void actli_archive_side(actli_archive *archive, int8_t *field); ///< Its sign: -1, 0 or 1.
void actli_archive_body(actli_archive *archive, actl_body *body);

/// Up to 32 bools as the bits of one integer of `bytes` bytes, lowest first.
void actli_archive_flags(actli_archive *archive, bool *const flags[], size_t count, size_t bytes);

// Values. Each returns the value that it was given to write, or else the one that it read.

/// A read refuses more than `max`.
uint64_t actli_archive_uint(actli_archive *archive, uint64_t value, size_t bytes, uint64_t max);
bool actli_archive_flag(actli_archive *archive, bool value);

/// NULL is written as "". What is read points into the source, and is "" after a failure.
const char *actli_archive_string(actli_archive *archive, const char *text);

/// What is read points into the source, and is NULL after a failure.
const void *actli_archive_bytes(actli_archive *archive, const void *bytes, size_t size);

// Lists and blocks.

/// An index below `count` in 32 bits, or else the end of a list, for which it returns false.
bool actli_archive_index(actli_archive *archive, uint32_t *index, size_t count);

/// Whether the block has more to read, or while writing, `more`. It writes nothing. It ends a list
/// that fills a block, and tells whether a record has a field that was added to its end later.
bool actli_archive_more(const actli_archive *archive, bool more);

/// A block is a 32-bit length and that many bytes. A read cannot pass its end, and closing it skips
/// what was not read, so a record in a block can gain fields without a new version.
typedef struct actli_archive_block {
    size_t start, outer_end;
    uint32_t outer_version;
} actli_archive_block;

actli_archive_block actli_archive_open(actli_archive *archive);
void actli_archive_close(actli_archive *archive, actli_archive_block block);

/// The bytes that are left to read in the block, or the room that is left to write in. With
/// actli_archive_skip, it lets a public save or load function fill or take a block.
size_t actli_archive_left(const actli_archive *archive);
void *actli_archive_target(const actli_archive *archive); ///< NULL if there is no room.
void actli_archive_skip(actli_archive *archive, size_t size);

/// Ends the data with the FNV-1a of all that is before it. For a read, call it once the header has
/// been checked and before the rest is trusted: it takes the last 8 bytes off the end.
void actli_archive_checksum(actli_archive *archive);

#endif

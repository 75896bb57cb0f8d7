#include "actli_base.h"

// Words go into four lanes that do not wait for each other, because a trace hashes every actor on
// every tick.
uint64_t actli_hash_block(uint64_t hash, const void *data, size_t size) {
    enum { LANES = 4 };
    const uint8_t *bytes = data;
    uint64_t lanes[LANES] = {hash, 1, 2, 3};
    for (uint64_t words[LANES]; size >= sizeof words; size -= sizeof words, bytes += sizeof words) {
        memcpy(words, bytes, sizeof words);
        for (size_t i = 0; i < LANES; i++) {
            lanes[i] = actli_hash_word(lanes[i], words[i]);
        }
    }
    hash = ACTLI_HASH_SEED;
    for (size_t i = 0; i < LANES; i++) {
        hash = actli_hash_word(hash, lanes[i]);
    }
    for (uint64_t word; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = actli_hash_word(hash, word);
    }
    return actli_hash(hash, bytes, size);
}

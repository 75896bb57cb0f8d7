// A save is refused and changes nothing, or else loads as a stage that plays and saves again. Its
// size and checksum are mended first, or nothing would get past them. Run it from the project's
// root.
#include <actionctl/save.h>
#include <stdlib.h>
#include <string.h>

#include "actli_archive.h"
#include "fuzz.h"

enum { SIZE_AT = 12, HEADER_SIZE = 20, CHECKSUM_SIZE = 8, TICKS = 6 };

static void require(bool good) {
    if (!good) {
        abort();
    }
}

static actl_stage *fresh_stage(void) {
    static actl_stage *stage;
    static void *start;
    static size_t size;
    if (stage == NULL) {
        const actl_stage_desc desc = {
            .level =
                actl_level_load(&(actl_level_desc){.path = "tests/stage/version1/vault.tmx"}, NULL),
            .moveset_name = "tests/stage/version1/thief.actl",
            .spare_actors = 4,
        };
        stage = actl_stage_create(&desc, NULL);
        require(stage != NULL);
        size = actl_stage_snapshot(stage, NULL, 0);
        start = malloc(size);
        (void)actl_stage_snapshot(stage, start, size);
    }
    require(actl_stage_restore(stage, start, size) == ACTL_OK);
    return stage;
}

static void play_on(actl_stage *stage) {
    for (int tick = 0; tick < TICKS; tick++) {
        (void)actl_stage_step(stage);
    }
    (void)actl_stage_command(stage, actl_stage_next(stage, 0),
                             &(actl_command){.type = ACTL_COMMAND_SKIP});
    (void)actl_stage_step(stage);
    const size_t size = actl_stage_save(stage, NULL, 0);
    void *save = malloc(size);
    require(actl_stage_save(stage, save, size) == size);
    free(save);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *save = malloc(size + 1);
    if (save == NULL) {
        return 0;
    }
    memcpy(save, data, size);
    if (size >= HEADER_SIZE + CHECKSUM_SIZE) {
        actli_archive mender = actli_archive_writer(save, size);
        actli_archive_skip(&mender, SIZE_AT);
        actli_archive_uint(&mender, size, HEADER_SIZE - SIZE_AT, UINT64_MAX);
        actli_archive_skip(&mender, size - HEADER_SIZE - CHECKSUM_SIZE);
        actli_archive_checksum(&mender);
    }
    actl_stage *stage = fresh_stage();
    const uint64_t hash = actl_stage_hash(stage);
    if (actl_stage_load(stage, save, size, NULL) == ACTL_OK) {
        play_on(stage);
    } else {
        require(actl_stage_hash(stage) == hash);
    }
    free(save);
    return 0;
}

#include "play/history.h"

#include <actionctl/save.h>

#include <stdlib.h>
#include <string.h>

static const size_t BUDGET_BYTES = (size_t)128 << 20;

void history_keep(history *history, const actl_stage *stage) {
    if (history->length == 0) {
        size_t spacing = 1 + actl_stage_snapshot(stage, NULL, 0) / (BUDGET_BYTES / HISTORY_TICKS);
        history->spacing = (uint32_t)spacing;
        history->length = (HISTORY_TICKS + spacing - 1) / spacing;
    }
    history->waited = 0;
    const uint32_t tick = actl_stage_tick(stage);
    if (tick % history->spacing != 0) {
        return;
    }
    snapshot *slot = &history->snapshots[history->next];
    size_t size = actl_stage_snapshot(stage, slot->bytes, slot->capacity);
    if (size > slot->capacity) {
        void *bytes = realloc(slot->bytes, size);
        if (!bytes) {
            history_clear(history);
            return;
        }
        slot->bytes = bytes;
        slot->capacity = size;
        actl_stage_snapshot(stage, bytes, size);
    }
    slot->size = size;
    slot->tick = tick;
    history->next = (history->next + 1) % history->length;
    history->count += history->count < history->length;
}

bool history_rewind(history *history, actl_stage *stage) {
    if (history->count == 0) {
        return false;
    }
    const size_t last = (history->next + history->length - 1) % history->length;
    const snapshot *slot = &history->snapshots[last];
    if (slot->tick + ++history->waited < actl_stage_tick(stage)) {
        return true;
    }
    history->waited = 0;
    history->next = last;
    history->count--;
    return actl_stage_restore(stage, slot->bytes, slot->size) == ACTL_OK;
}

void history_clear(history *history) {
    for (size_t i = 0; i < HISTORY_TICKS; i++) {
        free(history->snapshots[i].bytes);
    }
    memset(history, 0, sizeof *history);
}

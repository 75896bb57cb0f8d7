#include "play/clip.h"

#include <actionctl/save.h>

#include <stdlib.h>
#include <string.h>

/// With more state than this, as in a crowd, a save each second would make the game stutter.
static const size_t MAX_STATE_BYTES = (size_t)1 << 20;

static void drop_oldest(clip *clip) {
    free(clip->segments[0].save);
    memmove(clip->segments, clip->segments + 1, --clip->count * sizeof *clip->segments);
}

static void drop_all(clip *clip) {
    while (clip->count > 0) {
        drop_oldest(clip);
    }
    actl_replay_destroy(clip->input);
    clip->input = NULL;
}

static void end_segment(clip *clip) {
    if (clip->open.save && clip->open.has_motion) {
        if (clip->closed) {
            drop_all(clip);
        } else if (clip->count == CLIP_SEGMENTS) {
            drop_oldest(clip);
        }
        clip->segments[clip->count++] = clip->open;
        clip->closed = false;
    } else {
        free(clip->open.save);
        clip->closed = true;
    }
    clip->open = (clip_segment){0};
}

void clip_begin_tick(clip *clip, const actl_stage *stage) {
    clip_segment *open = &clip->open;
    if (open->length > 0 || open->save || !actl_stage_file_at(stage, 0) ||
        actl_stage_snapshot(stage, NULL, 0) > MAX_STATE_BYTES) {
        return;
    }
    open->save_size = actl_stage_save(stage, NULL, 0);
    open->save = malloc(open->save_size);
    if (open->save) {
        actl_stage_save(stage, open->save, open->save_size);
    }
}

void clip_end_tick(clip *clip, const actl_stage *stage) {
    clip_segment *open = &clip->open;
    actl_actor_info player = {0};
    actl_stage_actor(stage, actl_stage_find(stage, "player"), &player);
    open->trail[open->length++] =
        (trail_point){player.previous, player.body.position, actl_stage_level(stage)};
    open->has_motion |= player.body.velocity.x != 0 || player.body.velocity.y != 0;
    if (open->length == SEGMENT_TICKS) {
        end_segment(clip);
    }
}

void clip_close(clip *clip, const actl_replay *recording) {
    end_segment(clip);
    clip->closed = true;
    if (clip->count == 0 || clip->input) {
        return;
    }
    const size_t length = actl_replay_format(recording, NULL, 0);
    char *text = malloc(length + 1);
    if (text) {
        actl_replay_format(recording, text, length + 1);
        clip->input = actl_replay_parse(text, length, NULL, NULL, NULL);
    }
    free(text);
}

static bool is_in_the_air(const actl_stage *stage) {
    actl_actor_info player;
    return actl_stage_actor(stage, actl_stage_find(stage, "player"), &player) == ACTL_OK &&
           !player.body.on_ground;
}

void clip_replay(const clip *clip, actl_stage *stage, clip_tick_fn *visit, void *user) {
    const size_t size = actl_stage_snapshot(stage, NULL, 0);
    void *present = clip->input ? malloc(size) : NULL;
    if (!present) {
        return;
    }
    actl_stage_snapshot(stage, present, size);
    const clip_segment *first = &clip->segments[0];
    const size_t length =
        (clip->count - 1) * SEGMENT_TICKS + clip->segments[clip->count - 1].length;
    if (actl_stage_load(stage, first->save, first->save_size, NULL) == ACTL_OK) {
        for (size_t i = 0; i < length || (i < length + SEGMENT_TICKS && is_in_the_air(stage));
             i++) {
            // The recording's hashes no longer match, but the tick runs all the same.
            actl_replay_step(clip->input, stage, NULL);
            visit(stage, user);
        }
        actl_stage_restore(stage, present, size);
    }
    free(present);
}

void clip_clear(clip *clip) {
    drop_all(clip);
    free(clip->open.save);
    memset(clip, 0, sizeof *clip);
}

// The last few seconds in which the player moved, kept so that they can be played again after a
// reload. It holds saves, since a snapshot does not outlive a reload. Standing still adds nothing,
// so the clip is still there when the user comes back from the editor.
#ifndef DEMO_CLIP_H
#define DEMO_CLIP_H

#include <actionctl/replay.h>

enum {
    CLIP_SEGMENTS = 4,
    SEGMENT_TICKS = 60,
    MAX_CLIP_TICKS = (CLIP_SEGMENTS + 1) * SEGMENT_TICKS, ///< With time to land at the end.
};

/// Where the player was after a tick.
typedef struct trail_point {
    actl_vec2 from, to; ///< Its feet before and after the tick's move.
    const actl_level *room;
} trail_point;

typedef struct clip_segment {
    void *save; ///< The stage before its first tick.
    size_t save_size;
    trail_point trail[SEGMENT_TICKS];
    uint32_t length;
    bool has_motion;
} clip_segment;

/// Starts zeroed.
typedef struct clip {
    clip_segment segments[CLIP_SEGMENTS]; ///< They follow one another, from the oldest.
    size_t count;
    clip_segment open;  ///< The one that is being recorded.
    bool closed;        ///< The next motion starts a new clip.
    actl_replay *input; ///< The recording that it was played from; NULL until a reload.
} clip;

/// Call one before each tick, and the other after it.
void clip_begin_tick(clip *clip, const actl_stage *stage);
void clip_end_tick(clip *clip, const actl_stage *stage);

/// Ends the clip, and copies its input. Call it before a reload restarts the recording.
void clip_close(clip *clip, const actl_replay *recording);

/// Sees the stage after a tick of clip_replay.
typedef void clip_tick_fn(const actl_stage *stage, void *user);

/// Plays a closed clip with the stage's present files, and then puts the stage back as it was.
void clip_replay(const clip *clip, actl_stage *stage, clip_tick_fn *visit, void *user);

/// Forgets everything and frees the memory.
void clip_clear(clip *clip);

#endif

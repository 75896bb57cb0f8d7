#include "view/ghost.h"

#include <string.h>

static const float SHOWN_SECONDS = 12;
static const float FADE_SECONDS = 1;
enum { REST_TICKS = 20 }; ///< At the end of each loop.

static void add_frame(const actl_stage *stage, void *user) {
    ghost *ghost = user;
    const actl_actor player = actl_stage_find(stage, "player");
    actl_actor_info info;
    if (ghost->new_length == MAX_CLIP_TICKS || actl_stage_actor(stage, player, &info) != ACTL_OK) {
        return;
    }
    const size_t frame = ghost->new_length++;
    ghost->new_trail[frame] =
        (trail_point){info.previous, info.body.position, actl_stage_level(stage)};
    ghost->figures[frame] = frame > 0 ? ghost->figures[frame - 1] : puppet_make(player, &info);
    puppet_tick(&ghost->figures[frame], &info, (float)frame * TICK_SECONDS);
}

void ghost_start(ghost *ghost, const clip *clip, actl_stage *stage) {
    ghost->old_length = ghost->new_length = 0;
    ghost->seconds = 0;
    for (size_t i = 0; i < clip->count; i++) {
        const clip_segment *segment = &clip->segments[i];
        memcpy(ghost->old_trail + ghost->old_length, segment->trail,
               segment->length * sizeof *segment->trail);
        ghost->old_length += segment->length;
    }
    clip_replay(clip, stage, add_frame, ghost);
}

bool ghost_is_shown(const ghost *ghost) {
    return ghost->new_length > 0 && ghost->seconds < SHOWN_SECONDS;
}

static void paint_trail(canvas *canvas, const trail_point *trail, size_t length,
                        const actl_level *room, float width, colour paint) {
    const float lift_metres = 0.12f; // So that the ground does not hide it.
    for (size_t i = 0; i < length; i++) {
        if (trail[i].room == room) {
            paint_line(canvas, moved(trail[i].from, 0, lift_metres),
                       moved(trail[i].to, 0, lift_metres), width, paint);
        }
    }
}

void ghost_paint(const ghost *ghost, const scene *scene, const actl_level *room) {
    if (!ghost_is_shown(ghost)) {
        return;
    }
    canvas *canvas = scene->canvas;
    canvas->opacity = clamp((SHOWN_SECONDS - ghost->seconds) / FADE_SECONDS, 0, 1);
    paint_trail(canvas, ghost->old_trail, ghost->old_length, room, 0.11f, FLAME);
    paint_trail(canvas, ghost->new_trail, ghost->new_length, room, 0.06f, AZURE);

    const size_t tick = (size_t)(ghost->seconds / TICK_SECONDS) % (ghost->new_length + REST_TICKS);
    const trail_point *old = &ghost->old_trail[SDL_min(tick, ghost->old_length - 1)];
    if (old->room == room) {
        paint_circle(canvas, moved(old->to, 0, 0.12f), 0.17f, FLAME);
    }
    const size_t frame = SDL_min(tick, ghost->new_length - 1);
    if (ghost->new_trail[frame].room == room) {
        puppet figure = ghost->figures[frame];
        figure.tint = faded(AZURE, 0.7f);
        canvas->opacity *= 0.7f;
        puppet_paint(canvas, &figure, ghost->new_trail[frame].to, ghost->seconds);
    }
    canvas->opacity = 1;
}

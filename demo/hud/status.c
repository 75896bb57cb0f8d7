// Health, embers, the boss's bar, the title and the ending, and the state of the debug controls.
#include "hud/hud.h"
#include "scenery/doors.h"

#include <actionctl/rooms.h>
#include <actionctl/stage_combat.h>
#include <actionctl/stage_script.h>

#include <stdio.h>

typedef struct pickup_count {
    unsigned taken, all;
} pickup_count;

static pickup_count count_embers(const actl_stage *stage) {
    const actl_level *level = actl_stage_level(stage);
    pickup_count embers = {0, 0};
    actl_object_state state;
    for (size_t i = 0; actl_level_object_at(level, i); i++) {
        if (actl_level_object_at(level, i)->role == ACTL_ROLE_PICKUP &&
            !is_key(actl_level_object_at(level, i), NULL) &&
            actl_stage_object(stage, i, &state) == ACTL_OK) {
            embers.all++;
            embers.taken += !state.enabled;
        }
    }
    return embers;
}

static void paint_heart(canvas *canvas, vec2 at, colour paint) {
    paint_limb(canvas, moved(at, -4.6f, -3), moved(at, 0, 7.5f), 6, 1.2f, paint);
    paint_limb(canvas, moved(at, 4.6f, -3), moved(at, 0, 7.5f), 6, 1.2f, paint);
}

// Returns the place below its last item.
static vec2 paint_inventory(const hud_frame *frame) {
    const int most_hearts = 12;
    const actl_stage *stage = frame->session->stage;
    canvas *canvas = frame->pen.canvas;
    const text_style style = {FACE_BOLD, 16, CREAM, 0, 0};
    actl_combat_info fight = {0};
    actl_stage_combat_info(stage, actl_stage_find(stage, "player"), &fight);
    const int hearts = (int)clamp(ceilf(fight.max_health), 0, (float)most_hearts);
    const pickup_count embers = count_embers(stage);
    char count[32];
    snprintf(count, sizeof count, "%u / %u", embers.taken, embers.all);
    const float embers_width = embers.all ? 38 + text_width(frame->pen, style, count) : 0;
    const float width = 27 * (float)hearts + embers_width;
    if (width > 0) {
        paint_round_box(canvas, box_at(16, 16, width + 22, 38), 19, faded(PANEL, 0.75f));
    }
    for (int i = 0; i < hearts; i++) {
        paint_heart(canvas, xy(40 + 27 * (float)i, 35), (float)i < fight.health ? ROSE : STONE);
    }
    if (embers.all) {
        const vec2 at = {43 + 27 * (float)hearts, 35};
        paint_polygon(
            canvas,
            (vec2[]){moved(at, 0, -11), moved(at, 7, 0), moved(at, 0, 11), moved(at, -7, 0)}, 4,
            EMBER);
        text_write(frame->pen, moved(at, 15, -10), style, count);
    }
    const actl_runner *runner = actl_stage_runner(stage);
    vec2 next = {28, 68};
    for (size_t i = 0; actl_runner_list(runner, "player", i); i++) {
        hud_pill(frame, next, (text_style){FACE_BOLD, 13, EMBER, 0, 0},
                 actl_runner_list(runner, "player", i));
        next.y += 30;
    }
    return next;
}

static void paint_boss_bar(const hud_frame *frame) {
    const actl_stage *stage = frame->session->stage;
    actl_combat_info fight;
    if (stage_flag(stage, "boss_start") == 0 || stage_flag(stage, "boss_defeated") != 0 ||
        actl_stage_combat_info(stage, actl_stage_find(stage, "boss"), &fight) != ACTL_OK ||
        fight.max_health <= 0) {
        return;
    }
    const float width = frame->free_width * 0.26f;
    const float left = frame->free_width * 0.56f - width / 2;
    canvas *canvas = frame->pen.canvas;
    paint_round_box(canvas, box_at(left - 96, 16, width + 114, 38), 19, faded(PANEL, 0.75f));
    text_write(frame->pen, xy(left - 14, 25), (text_style){FACE_BOLD, 16, EMBER, 1, 76},
               hud_label(stage, "boss"));
    paint_round_box(canvas, box_at(left, 29, width, 12), 6, SOIL);
    if (fight.health > 0) {
        paint_round_box(canvas, box_at(left, 29, width * fight.health / fight.max_health, 12), 6,
                        FLAME);
    }
}

static void paint_heading(const hud_frame *frame, float y, const char *heading, const char *line) {
    const vec2 at = {frame->free_width / 2, y};
    text_style style = {FACE_BOLD, 60, faded(INK, 0.55f), 0.5f, frame->free_width - 40};
    text_write(frame->pen, moved(at, 0, 4), style, heading);
    style.paint = CREAM;
    text_write(frame->pen, at, style, heading);
    hud_pill(frame, moved(at, 0, 88), (text_style){FACE_PLAIN, 16, EMBER, 0.5f, 0}, line);
}

static void paint_cards(hud_frame *frame) {
    const float title_ticks = 200;
    const float fade_ticks = 40;
    const actl_stage *stage = frame->session->stage;
    const actl_level_info *level = actl_level_get_info(actl_sim_level(frame->session->sim));
    const char *title = actl_level_text(level->properties, "title", "");
    const uint32_t tick = actl_stage_tick(stage);
    const uint32_t end = frame->hud->end_tick;
    canvas *canvas = frame->pen.canvas;
    if (*title && (float)tick < title_ticks && !actl_sim_flag(frame->session->sim, "--crowd")) {
        canvas->opacity = clamp((title_ticks - (float)tick) / fade_ticks, 0, 1);
        paint_heading(frame, 56, title, "A small game made with actionctl");
        frame->free_top = 184;
    } else if (end > 0 && tick >= end) {
        const pickup_count embers = count_embers(stage);
        const uint32_t seconds = end / ACTL_DEFAULT_TICK_RATE;
        char line[128];
        snprintf(line, sizeof line, "%u of %u embers in %u:%02u.   {restart} plays again.",
                 embers.taken, embers.all, seconds / 60, seconds % 60);
        canvas->opacity = clamp((float)(tick - end + 1) / fade_ticks, 0, 1);
        paint_heading(frame, frame->hud->size.y - 200, "The End", line);
    }
    canvas->opacity = 1;
}

static void paint_debug_status(const hud_frame *frame) {
    const session *session = frame->session;
    const float right = frame->free_width - 28;
    const bool crowded = actl_sim_flag(session->sim, "--crowd") != NULL;
    char text[128];
    if (frame->scene.input_locked && frame->scene.skippable && !frame->scene.menu) {
        snprintf(text, sizeof text, "{skip} Skip");
    } else {
        snprintf(text, sizeof text,
                 frame->hud->ladder_open ? "{help} Help" : "{help} Help   {ladder} Ladder");
    }
    hud_pill(frame, xy(right, 16), (text_style){FACE_PLAIN, 13, MIST, 1, 0}, text);
    if (frame->mode) {
        snprintf(text, sizeof text, "%s · tick %u", frame->mode, actl_stage_tick(session->stage));
        hud_pill(frame, xy(right, 50), (text_style){FACE_BOLD, 13, AZURE, 1, 0}, text);
    }
    if (crowded) {
        snprintf(text, sizeof text, "%zu actors · %.2f ms a tick · %d batches",
                 frame->view->characters.actor_count, session->step_seconds * 1000,
                 frame->view->batches);
        hud_pill(frame, xy(right, 84), (text_style){FACE_MONO, 16, MINT, 1, 0}, text);
    }
}

static void paint_ghost_legend(const hud_frame *frame) {
    if (ghost_is_shown(&frame->view->ghost)) {
        const vec2 corner = {frame->free_width - 28, 118};
        hud_pill(frame, corner, (text_style){FACE_BOLD, 13, FLAME, 1, 0}, "As you played it");
        hud_pill(frame, moved(corner, 0, 30), (text_style){FACE_BOLD, 13, AZURE, 1, 0},
                 "The same buttons, with the new values");
    }
}

static void paint_room_name(const hud_frame *frame) {
    const actl_level *room = actl_stage_level(frame->session->stage);
    const char *name = actl_level_room_name(room);
    if (name && !frame->scene.line) {
        hud_pill(frame, xy(frame->free_width - 28, frame->hud->size.y - 46),
                 (text_style){FACE_BOLD, 13, MIST, 1, 0},
                 actl_level_text(actl_level_get_info(room)->properties, "title", name));
    }
}

void status_paint(hud_frame *frame) {
    frame->pen.canvas->opacity = clamp(1 - 1.1f * frame->hud->bars, 0, 1);
    const vec2 below_inventory = paint_inventory(frame);
    paint_boss_bar(frame);
    paint_room_name(frame);
    frame->pen.canvas->opacity = 1;
    prompt_paint(frame, moved(below_inventory, 2, 2));
    paint_cards(frame);
    paint_ghost_legend(frame);
    paint_debug_status(frame);
}

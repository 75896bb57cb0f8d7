// What the confirm button would do where the player stands: start a scene, or open a door.
#include "hud/hud.h"

#include <actionctl/rooms.h>
#include <actionctl/stage_script.h>

#include <stdio.h>

void prompt_paint(const hud_frame *frame, vec2 corner) {
    const float height_metres = 2.4f;
    const actl_stage *stage = frame->session->stage;
    const actl_level *level = actl_stage_level(stage);
    const actl_actor player = actl_stage_find(stage, "player");
    const actl_level_object *trigger = actl_stage_prompt(stage, player);
    actl_actor_info info;
    if (frame->scene.input_locked || actl_stage_actor(stage, player, &info) != ACTL_OK) {
        return;
    }
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(level, i)); i++) {
        const bool is_door = actl_level_door(level, i).needs_confirm;
        actl_object_state state;
        if ((object != trigger && !is_door) || actl_stage_object(stage, i, &state) != ACTL_OK) {
            continue;
        }
        const bounds box = {plus(object->min, state.offset), plus(object->max, state.offset)};
        if (is_door && !(state.enabled && overlaps(box, actor_box(&info)))) {
            continue;
        }
        char text[96];
        snprintf(text, sizeof text, "{confirm} %s",
                 actl_level_text(object->properties, "prompt", is_door ? "Enter" : ""));
        const bounds shown = frame->view->shown;
        if (box.max.x - box.min.x > shown.max.x - shown.min.x) {
            hud_pill(frame, corner, (text_style){FACE_BOLD, 16, EMBER, 0, 0}, text);
        } else {
            hud_pill(frame, hud_from_level(frame, xy(centre_of(box).x, box.min.y + height_metres)),
                     (text_style){FACE_BOLD, 16, EMBER, 0.5f, 0}, text);
        }
    }
}

// The hitboxes, the hurtbox and the guard that the running phases give a character.
#include "controller/act.h"

#include <string.h>

/// The running phase of a layer, or NULL.
static const actli_phase *phase_on(const actl_moveset *moveset, const actl_controller *controller,
                                   int32_t layer) {
    const actli_run_state *run = &controller->runs[layer];
    return run->action < 0 ? NULL : &moveset->actions[run->action].phases[run->phase];
}

/// Writes the phases' hitboxes, layer by layer, while they fit. Returns how many there are.
static int32_t list_hitboxes(const actl_moveset *moveset, const actl_controller *controller,
                             int8_t facing, actl_hitbox boxes[ACTL_MAX_LIVE_HITBOXES]) {
    int32_t count = 0;
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        const actli_phase *phase = phase_on(moveset, controller, layer);
        for (int32_t i = 0; phase && i < phase->hitbox_count; i++, count++) {
            if (count < ACTL_MAX_LIVE_HITBOXES) {
                boxes[count] = phase->hitboxes[i];
                boxes[count].offset.x *= (float)facing;
                boxes[count].knockback.x *= (float)facing;
                boxes[count].swing = actli_swing(controller, layer);
            }
        }
    }
    return count;
}

/// The hurtbox of the highest layer that has one, or NULL.
static const actl_hurtbox *find_hurtbox(const actl_moveset *moveset,
                                        const actl_controller *controller) {
    for (int32_t layer = moveset->layer_count - 1; layer >= 0; layer--) {
        const actli_phase *phase = phase_on(moveset, controller, layer);
        if (phase && phase->hurtbox) {
            return phase->hurtbox;
        }
    }
    return NULL;
}

void actli_add_frame_data(const actli_tick *tick, actl_output *out) {
    out->has_frame_data = find_hurtbox(tick->moveset, tick->controller) != NULL;
    if (out->frozen) {
        return;
    }
    actl_hitbox boxes[ACTL_MAX_LIVE_HITBOXES];
    int32_t count = list_hitboxes(tick->moveset, tick->controller, out->facing, boxes);
    if (count + out->hitbox_count > ACTL_MAX_LIVE_HITBOXES) {
        count = ACTL_MAX_LIVE_HITBOXES - out->hitbox_count;
        actli_warn(tick, 0, "a hitbox did not fit: a character has at most 8");
    }
    for (int32_t i = 0; i < count; i++) {
        if (out->hitbox_count < ACTL_MAX_HITBOXES) {
            out->hitboxes[out->hitbox_count++] = boxes[i];
        } else {
            out->has_frame_data = true;
            out->more_hitboxes = (uint8_t)(out->more_hitboxes | 1U << (uint32_t)i);
        }
    }
}

/// From a character's own view, in which it faces right and stands upright, to the world's.
static float world_height(const actl_output *out, float height) {
    return out->upside_down ? out->size.y - height : height;
}

actl_result actl_get_frame_data(const actl_moveset *moveset, const actl_controller *controller,
                                const actl_output *out, actl_frame_data *data) {
    if (!actli_layout_matches(moveset, controller) || !out || !data ||
        out->hitbox_count > ACTL_MAX_HITBOXES) {
        return ACTL_ERROR_ARGUMENT;
    }
    *data = (actl_frame_data){.hitbox_count = out->hitbox_count};
    memcpy(data->hitboxes, out->hitboxes, out->hitbox_count * sizeof *out->hitboxes);

    actl_hitbox boxes[ACTL_MAX_LIVE_HITBOXES];
    const int32_t count = list_hitboxes(moveset, controller, out->facing, boxes);
    for (int32_t i = 0; i < count && data->hitbox_count < ACTL_MAX_LIVE_HITBOXES; i++) {
        if (i < ACTL_MAX_LIVE_HITBOXES && out->more_hitboxes >> (uint32_t)i & 1U) {
            actl_hitbox *box = &data->hitboxes[data->hitbox_count++];
            *box = boxes[i];
            box->offset.y = world_height(out, box->offset.y);
            box->knockback.y *= out->upside_down ? -1.0F : 1.0F;
        }
    }

    const actl_hurtbox *hurtbox = find_hurtbox(moveset, controller);
    if (hurtbox) {
        data->hurtbox_size = hurtbox->size;
        data->hurtbox_offset = (actl_vec2){hurtbox->offset.x * (float)out->facing,
                                           world_height(out, hurtbox->offset.y)};
    }
    return ACTL_OK;
}

bool actl_blocks_hit(const actl_moveset *moveset, const actl_controller *controller, int32_t side) {
    if (!actli_layout_matches(moveset, controller)) {
        return false;
    }
    // A hit from behind knocks a character the way that it faces.
    const int32_t facing = controller->turn ? controller->turn : controller->facing;
    const bool from_behind = (side > 0) - (side < 0) == facing;
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        const actli_phase *phase = phase_on(moveset, controller, layer);
        if (phase && (phase->guard == ACTL_GUARD_ALL ||
                      (phase->guard == ACTL_GUARD_FRONT && !from_behind))) {
            return true;
        }
    }
    return false;
}

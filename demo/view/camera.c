#include "view/camera.h"

#include <actionctl/stage_script.h>

static const float DEFAULT_HEIGHT_METRES = 14;
static const float EYE_LEVEL_METRES = 2.3f;
static const float NARROWEST_ASPECT = 1.5f;

// Keeps a span of twice `half` within `low` to `high`, or centres it on them if it is longer.
static float clamp_span(float centre, float half, float low, float high) {
    return 2 * half > high - low ? (low + high) / 2 : clamp(centre, low + half, high - half);
}

// Inside an object of the class `view`, such as an arena, the camera keeps to that object.
static vec2 clamp_to_view_zone(const camera *camera, const actl_level *level, vec2 feet,
                               vec2 wanted) {
    const vec2 half = {camera->height * NARROWEST_ASPECT / 2, camera->height / 2};
    for (size_t i = 0; actl_level_object_at(level, i); i++) {
        const actl_level_object *zone = actl_level_object_at(level, i);
        if (contains((bounds){zone->min, zone->max}, moved(feet, 0, 0.5f)) &&
            actl_level_object_is(zone, "view")) {
            return xy(clamp_span(wanted.x, half.x, zone->min.x, zone->max.x),
                      clamp_span(wanted.y, half.y, zone->min.y, zone->max.y));
        }
    }
    return wanted;
}

static void aim(camera *camera, const actl_stage *stage) {
    actl_scene_view scene;
    actl_runner_view(actl_stage_runner(stage), &scene);
    camera->previous = camera->centre;
    camera->centre =
        between(camera->focus, moved(scene.camera, 0, EYE_LEVEL_METRES), scene.camera_weight);
}

void camera_snap(camera *camera, const actl_stage *stage) {
    actl_actor_info player;
    *camera =
        (struct camera){.height = camera->height > 0 ? camera->height : DEFAULT_HEIGHT_METRES};
    if (actl_stage_actor(stage, actl_stage_find(stage, "player"), &player) == ACTL_OK) {
        camera->floor = player.body.position.y;
        camera->focus = moved(player.body.position, 0, EYE_LEVEL_METRES);
    }
    aim(camera, stage);
    camera->previous = camera->centre;
}

void camera_shift(camera *camera, vec2 shift) {
    camera->focus = plus(camera->focus, shift);
    camera->centre = plus(camera->centre, shift);
    camera->floor += shift.y;
}

void camera_tick(camera *camera, const actl_stage *stage) {
    actl_actor_info player;
    if (actl_stage_actor(stage, actl_stage_find(stage, "player"), &player) == ACTL_OK) {
        const actl_body *body = &player.body;
        const float slack = camera->height * 0.2f;
        camera->floor = body->on_ground || body->on_ladder || body->in_water
                            ? body->position.y
                            : clamp(camera->floor, body->position.y - slack, body->position.y);
        camera->lead = blend(camera->lead, clamp(body->velocity.x * 0.42f, -3.5f, 3.5f), 0.035f);
        const vec2 ahead = {body->position.x + camera->lead, camera->floor + EYE_LEVEL_METRES};
        const vec2 wanted =
            clamp_to_view_zone(camera, actl_stage_level(stage), body->position, ahead);
        const float catch_up = clamp(fabsf(wanted.y - camera->focus.y) / camera->height, 0.2f, 1);
        camera->focus.x = blend(camera->focus.x, wanted.x, 0.11f);
        camera->focus.y = blend(camera->focus.y, wanted.y, 0.3f * catch_up);
    }
    camera->shake *= 0.86f;
    aim(camera, stage);
}

void camera_zoom(camera *camera, float factor) {
    camera->height = clamp(camera->height * factor, 6, 60);
}

bounds camera_view(const camera *camera, const actl_stage *stage, vec2 pixels, float fraction) {
    const actl_level_info *level = actl_level_get_info(actl_stage_level(stage));
    const float aspect = pixels.x / pixels.y;
    const float height = camera->height * fmaxf(1, NARROWEST_ASPECT / aspect);
    const vec2 half = {height * aspect / 2, height / 2};
    vec2 centre = between(camera->previous, camera->centre, fraction);
    // The sky is open, and so is any side that the player has left the level by.
    const float margin = 4;
    const float hidden = half.x * camera->covered;
    centre.x =
        hidden + clamp_span(centre.x, half.x - hidden, fminf(level->min.x, centre.x + margin),
                            fmaxf(level->max.x, centre.x - margin));
    centre.y = fmaxf(fminf(centre.y, fmaxf(level->max.y - half.y, centre.y - half.y / 2)),
                     level->min.y + half.y);
    const float time = (float)(actl_stage_tick(stage) % 3600) + fraction;
    centre = moved(centre, camera->shake * sinf(time * 2.1f), camera->shake * sinf(time * 2.9f));
    return (bounds){minus(centre, half), plus(centre, half)};
}

transform camera_transform(bounds view, vec2 pixels) {
    const float scale = pixels.y / (view.max.y - view.min.y);
    return (transform){{scale, 0}, {0, -scale}, {-view.min.x * scale, view.max.y * scale}};
}

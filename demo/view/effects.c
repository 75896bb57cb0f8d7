#include "view/effects.h"

#include <actionctl/objects.h>

#include <string.h>

#define DUST 0xe6dcf5FFU

typedef struct effect_context {
    particles *particles;
    camera *camera;
    puppet *figure;
    const actl_actor_info *info;
} effect_context;

static bool is(const char *name, const char *wanted) {
    return name && strcmp(name, wanted) == 0;
}

static void shake(camera *camera, vec2 source, float metres) {
    if (length_of(minus(source, camera->centre)) < camera->height) {
        camera->shake = fmaxf(camera->shake, metres);
    }
}

static void ring(particles *all, vec2 at, float size, colour paint) {
    particles_emit(all, at,
                   (burst){.kind = PARTICLE_RING, .count = 1, .size = size, .paint = paint});
}

static void sparks(particles *all, vec2 at, int count, float speed, colour paint) {
    particles_emit(all, at,
                   (burst){PARTICLE_SPARK, count, {0, 1.5f}, {speed, speed}, 0.07f, paint});
}

static void dust(particles *all, vec2 at, int count, vec2 drift, float spread) {
    particles_emit(all, moved(at, 0, 0.08f),
                   (burst){PARTICLE_DUST, count, drift, {spread, 0.7f}, 0.14f, DUST});
}

static void show_entry(const effect_context *now, const actl_event *event) {
    const vec2 feet = now->info->body.position;
    if (is(event->detail, "jump") && !is(event->name, "drop")) {
        now->figure->stretch = 0.3f;
        dust(now->particles, feet, 6, xy(0, 0.6f), 3);
        if (is(event->name, "double_jump") || is(event->name, "air_jump")) {
            ring(now->particles, feet, 0.7f, CREAM);
        }
    } else if (is(event->name, "dash")) {
        now->figure->stretch = -0.25f;
        ring(now->particles, moved(feet, 0, 0.5f), 0.9f, AZURE);
        shake(now->camera, feet, 0.05f);
    } else if (is(event->name, "pound_landing")) {
        dust(now->particles, feet, 22, xy(0, 1), 14);
        shake(now->camera, feet, 0.28f);
    } else if (is(event->name, "swim")) {
        sparks(now->particles, moved(feet, 0, 0.6f), 14, 4, 0xd0f4ffFF);
    }
}

static void show_actor_event(const effect_context *now, const actl_event *event) {
    const vec2 feet = now->info->body.position;
    const vec2 middle = moved(feet, 0, now->figure->height / 2);
    const float force = clamp(event->value / 26, 0, 1);
    switch (event->type) {
    case ACTL_EVENT_ENTER:
        show_entry(now, event);
        break;
    case ACTL_EVENT_LAND:
        now->figure->stretch = -0.1f - 0.32f * force;
        dust(now->particles, feet, (int)(12 * force * now->figure->height), xy(0, 0.5f),
             2 + 5 * force);
        break;
    case ACTL_EVENT_HIT:
        now->figure->flash = 1;
        now->figure->stretch = -0.25f;
        sparks(now->particles, middle, 12, 9, now->info->player ? ROSE : EMBER);
        ring(now->particles, middle, 0.9f, WHITE);
        shake(now->camera, feet, now->info->player ? 0.22f : 0.1f);
        break;
    case ACTL_EVENT_BLOCK:
        sparks(now->particles, middle, 8, 7, AZURE);
        ring(now->particles, middle, 1, AZURE);
        break;
    case ACTL_EVENT_DEATH:
        sparks(now->particles, middle, 26, 10, now->figure->look->accent);
        ring(now->particles, middle, 1.7f, now->figure->look->accent);
        shake(now->camera, feet, 0.2f);
        break;
    case ACTL_EVENT_RESPAWN:
        now->figure->stretch = 0.45f;
        now->figure->flash = 1;
        ring(now->particles, middle, 1.4f, EMBER);
        break;
    default:
        break;
    }
}

static void show_world_event(characters *characters, camera *camera, const actl_stage *stage,
                             const actl_event *event) {
    if (event->type == ACTL_EVENT_EMIT && is(event->name, "shake")) {
        shake(camera, camera->centre, 0.35f);
    } else if (event->type == ACTL_EVENT_EMIT && is(event->name, "impact")) {
        sparks(&characters->particles, event->vector, 8, 6, WOOD_LIGHT);
    } else if (event->type == ACTL_EVENT_EMIT && is(event->name, "costume")) {
        const vec2 feet = actl_stage_draw_position(stage, actl_stage_find(stage, "player"), 1);
        dust(&characters->particles, moved(feet, 0, 0.4f), 16, xy(0, 1.5f), 3);
    } else if (event->type == ACTL_EVENT_BREAK) {
        sparks(&characters->particles, event->vector, 14, 6, WOOD_LIGHT);
        dust(&characters->particles, event->vector, 8, xy(0, 0.5f), 3);
    } else if (event->type == ACTL_EVENT_PICKUP || event->type == ACTL_EVENT_CHECKPOINT) {
        const actl_level_object *object = actl_stage_object_at(stage, (size_t)event->other - 1);
        actl_object_state state;
        if (object && actl_stage_object(stage, (size_t)event->other - 1, &state) == ACTL_OK) {
            const vec2 middle = plus(between(object->min, object->max, 0.45f), state.offset);
            sparks(&characters->particles, middle, 10, 5, EMBER);
            ring(&characters->particles, middle, event->type == ACTL_EVENT_PICKUP ? 0.6f : 1.6f,
                 CREAM);
        }
    }
}

// What an action leaves behind for as long as it runs.
static void show_trail(const effect_context *now, uint32_t tick) {
    const actl_body *body = &now->info->body;
    const actl_active active = actl_get_active(now->info->moveset, now->info->controller, 0);
    if (is(active.name, "dash") || is(active.name, "ground_pound")) {
        particles_emit(now->particles, moved(body->position, 0, 0.5f),
                       (burst){PARTICLE_DUST, 2, {0, 0}, {1.5f, 2.5f}, 0.2f, AZURE});
    } else if (is(active.name, "skid") && tick % 2 == 0) {
        dust(now->particles, body->position, 1, xy(body->velocity.x * 0.6f, 1.2f), 1);
    } else if (is(active.name, "wall_slide") && tick % 4 == 0) {
        dust(now->particles, moved(body->position, 0.3f * (float)body->on_wall, 0.6f), 1, xy(0, 1),
             0.3f);
    } else if (body->on_ground && fabsf(body->velocity.x) > 5 && tick % 8 == 0) {
        dust(now->particles, body->position, 1, xy(-body->velocity.x * 0.1f, 0.8f), 0.5f);
    }
}

void effects_tick(characters *characters, camera *camera, const actl_stage *stage) {
    actl_actor_info info;
    effect_context now = {.particles = &characters->particles, .camera = camera, .info = &info};
    particles_tick(&characters->particles);
    const actl_events *events = actl_stage_events(stage);
    for (uint32_t i = 0; i < events->count; i++) {
        const actl_event *event = &events->items[i];
        show_world_event(characters, camera, stage, event);
        now.figure = characters_find(characters, event->actor);
        if (now.figure && actl_stage_actor(stage, event->actor, &info) == ACTL_OK) {
            show_actor_event(&now, event);
        }
    }
    for (size_t i = 0; i < characters->puppet_count; i++) {
        if (actl_stage_actor(stage, characters->puppets[i].actor, &info) == ACTL_OK) {
            show_trail(&now, actl_stage_tick(stage));
        }
    }
}

#include "view/characters.h"

#include "scenery/props.h"

#include <actionctl/stage_combat.h>

bounds actor_box(const actl_actor_info *info) {
    const actl_body *body = &info->body;
    return box_at(body->position.x - body->size.x / 2, body->position.y, body->size.x,
                  body->size.y);
}

puppet *characters_find(characters *characters, actl_actor actor) {
    for (size_t i = 0; i < characters->puppet_count; i++) {
        if (characters->puppets[i].actor == actor) {
            return &characters->puppets[i];
        }
    }
    return NULL;
}

void characters_tick(characters *characters, const actl_stage *stage, float seconds) {
    actl_actor_info info;
    for (size_t i = characters->puppet_count; i-- > 0;) {
        puppet *figure = &characters->puppets[i];
        const bool gone = actl_stage_actor(stage, figure->actor, &info) != ACTL_OK;
        if (gone && figure->stays) {
            puppet_rest(figure, seconds);
        } else if (gone) {
            *figure = characters->puppets[--characters->puppet_count];
        }
    }
    characters->actor_count = 0;
    for (actl_actor actor = actl_stage_next(stage, 0); actor;
         actor = actl_stage_next(stage, actor)) {
        characters->actor_count++;
        if (actl_stage_actor(stage, actor, &info) != ACTL_OK || info.in_crowd) {
            continue;
        }
        puppet *figure = characters_find(characters, actor);
        if (!figure && characters->puppet_count < MAX_PUPPETS) {
            figure = &characters->puppets[characters->puppet_count++];
            *figure = puppet_make(actor, &info);
        }
        if (figure) {
            figure->carrying = actl_stage_carried(stage, actor) != 0;
            puppet_tick(figure, &info, seconds);
        }
    }
}

void characters_leave_room(characters *characters, const actl_stage *stage) {
    actl_actor_info info;
    characters->particles = (particles){0};
    for (size_t i = characters->puppet_count; i-- > 0;) {
        if (actl_stage_actor(stage, characters->puppets[i].actor, &info) != ACTL_OK ||
            !info.player) {
            characters->puppets[i] = characters->puppets[--characters->puppet_count];
        }
    }
}

// Nineteen vertices, so that thousands fit in a batch.
static void paint_crowd_member(canvas *canvas, actl_actor actor, const actl_actor_info *info,
                               vec2 feet) {
    static const colour coats[] = {0xf0a070FF, 0xe07890FF, 0xb090e8FF, 0x78b8e8FF, 0x78d0b0FF};
    const colour coat = mixed(coats[(size_t)(noise((int32_t)actor, 1) * 1000) % COUNT_OF(coats)],
                              INK, 0.45f * noise((int32_t)actor, 0));
    const vec2 velocity = info->body.velocity;
    const float tall = 1 + clamp(fabsf(velocity.y) / 70, 0, 0.25f);
    const float side = actl_get_state(info->controller)->facing < 0 ? -1 : 1;
    const float hop = info->body.on_ground && velocity.x != 0 ? 0.08f * fabsf(sinf(feet.x * 3)) : 0;
    const transform outer = canvas->transform;
    const vec2 size = times(info->body.size, transform_scale(&outer));
    canvas->transform = (transform){{side * size.x / tall, 0},
                                    {velocity.x * size.y / 60, -size.y * tall},
                                    transform_point(&outer, moved(feet, 0, hop))};
    static const vec2 body[] = {{0, 0.4f},     {-0.35f, 0},    {0.35f, 0},      {0.5f, 0.3f},
                                {0.4f, 0.9f},  {0.12f, 0.66f}, {-0.12f, 0.66f}, {-0.4f, 0.9f},
                                {-0.5f, 0.3f}, {-0.35f, 0}};
    paint_flat(canvas, body, (int)COUNT_OF(body), coat);
    paint_box(canvas, box_at(-0.06f, 0.38f, 0.1f, 0.12f), INK);
    paint_box(canvas, box_at(0.22f, 0.38f, 0.1f, 0.12f), INK);
    canvas->transform = outer;
}

// A crescent that fills the hitbox, so what is seen is what hits.
static void paint_slash(canvas *canvas, bounds box, vec2 body) {
    enum { STEPS = 12 };
    const vec2 away = minus(centre_of(box), body);
    const vec2 half = times(minus(box.max, box.min), 0.5f);
    const bool sideways = fabsf(away.x) > fabsf(away.y);
    const float horizontal_angle = away.x < 0 ? HALF_TURN : 0;
    const transform outer = canvas_enter(canvas, centre_of(box), 0, half);
    canvas_enter(canvas, xy(0, 0), sideways ? horizontal_angle : copysignf(TURN / 4, away.y),
                 xy(1, 1));
    vec2 last_rim = {0, 0};
    vec2 last_inner = {0, 0};
    for (int i = 0; i <= STEPS; i++) {
        const vec2 way = polar(HALF_TURN * ((float)i / STEPS - 0.5f), 1);
        const vec2 rim = {1.6f * way.x - 0.6f, way.y};
        const vec2 inner = {0.6f * way.x - 0.6f, way.y * 0.9f};
        if (i > 0) {
            paint_quad(canvas, (vec2[]){last_rim, rim, inner, last_inner},
                       (colour[]){CREAM, CREAM, faded(EMBER, 0), faded(EMBER, 0)});
            paint_line(canvas, last_rim, rim, 0.07f, WHITE);
        }
        last_rim = rim;
        last_inner = inner;
    }
    canvas->transform = outer;
}

// The companion fades where it overlaps the player, so that the two do not read as one figure.
static float opacity_beside_player(const actl_stage *stage, actl_actor actor,
                                   const actl_actor_info *info) {
    actl_actor_info player;
    if (actor != actl_stage_find(stage, "companion") ||
        actl_stage_actor(stage, actl_stage_find(stage, "player"), &player) != ACTL_OK) {
        return 1;
    }
    return clamp(length_of(minus(info->body.position, player.body.position)) / 0.8f, 0.25f, 1);
}

static void paint_character(const scene *scene, const actl_stage *stage, const puppet *figure,
                            const actl_actor_info *info, float fraction) {
    canvas *canvas = scene->canvas;
    const vec2 feet = actl_stage_draw_position(stage, figure->actor, fraction);
    if (info->body.on_ground && !figure->upside_down) {
        paint_ellipse(canvas, feet, xy(0.38f * figure->height, 0.08f), faded(INK, 0.3f));
    }
    const float respawn_ticks =
        actl_moveset_param(info->moveset, "respawn_ticks", ACTL_RESPAWN_TICKS);
    const float dead_share = (float)info->dead_ticks / fmaxf(respawn_ticks, 1);
    canvas->opacity = figure->stays ? 1 : clamp(2 - 2.2f * dead_share, 0, 1);
    canvas->opacity *= opacity_beside_player(stage, figure->actor, info);
    puppet_paint(canvas, figure, feet, scene->seconds);
    canvas->opacity = 1;
    actl_combat_info fight;
    if (figure->look->is_thing || actl_stage_combat_info(stage, figure->actor, &fight) != ACTL_OK) {
        return;
    }
    const vec2 lag = minus(feet, info->body.position);
    for (size_t i = 0; i < fight.hitbox_count; i++) {
        const bounds box = {plus(fight.hitboxes[i].min, lag), plus(fight.hitboxes[i].max, lag)};
        paint_slash(canvas, box, moved(feet, 0, figure->height / 2));
    }
}

void characters_paint(characters *characters, const scene *scene, const actl_stage *stage,
                      float fraction) {
    const bounds near = grown(scene->view, 3);
    actl_actor_info info;
    for (actl_actor actor = actl_stage_next(stage, 0); actor;
         actor = actl_stage_next(stage, actor)) {
        if (actl_stage_actor(stage, actor, &info) == ACTL_OK &&
            contains(near, info.body.position) &&
            (info.in_crowd || !characters_find(characters, actor))) {
            paint_crowd_member(scene->canvas, actor, &info,
                               actl_stage_draw_position(stage, actor, fraction));
        }
    }
    for (int players = 0; players < 2; players++) {
        for (size_t i = 0; i < characters->puppet_count; i++) {
            const puppet *figure = &characters->puppets[i];
            if (actl_stage_actor(stage, figure->actor, &info) != ACTL_OK) {
                if (players == 0) {
                    puppet_paint(scene->canvas, figure, figure->feet, scene->seconds);
                }
            } else if (info.player == (players == 1) && contains(near, info.body.position)) {
                paint_character(scene, stage, figure, &info, fraction);
            }
        }
    }
    for (size_t i = 0; actl_stage_projectile_at(stage, i); i++) {
        const actl_projectile *shot = actl_stage_projectile_at(stage, i);
        prop_projectile(scene, shot->kind, between(shot->previous, shot->position, fraction),
                        shot->extent, shot->velocity);
    }
}

void characters_paint_outlines(const scene *scene, const actl_stage *stage) {
    actl_actor_info info;
    actl_combat_info fight;
    for (actl_actor actor = actl_stage_next(stage, 0); actor;
         actor = actl_stage_next(stage, actor)) {
        if (actl_stage_actor(stage, actor, &info) != ACTL_OK ||
            !overlaps(scene->view, actor_box(&info)) ||
            actl_stage_combat_info(stage, actor, &fight) != ACTL_OK) {
            continue;
        }
        paint_frame(scene->canvas, actor_box(&info), 0.02f, WHITE);
        paint_frame(scene->canvas, (bounds){fight.hurtbox.min, fight.hurtbox.max}, 0.04f,
                    fight.invulnerable ? AZURE : MINT);
        for (size_t i = 0; i < fight.hitbox_count; i++) {
            paint_frame(scene->canvas, (bounds){fight.hitboxes[i].min, fight.hitboxes[i].max},
                        0.06f, ROSE);
        }
    }
}

#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#define IN_GAME(s, call)                                                                           \
    if ((s)->physics == GAME_BOX2D) {                                                              \
        (call);                                                                                    \
    }
#else
#define IN_GAME(s, call)
#endif

static const double MOVER_TOLERANCE_METRES = 0.003;
static const double READER_TOLERANCE_METRES = 0.02;

scene *scene_open(int variant) {
    static const char *const NAMES[] = {"built-in", "Box2D", "a game's Box2D", "contact reader"};
    scene *s = calloc(1, sizeof *s);
    cr_assert(s);
    s->physics = (scene_physics)(variant / 2);
    s->mirror = variant % 2 ? -1 : 1;
    (void)snprintf(s->name, sizeof s->name, "%s%s", NAMES[s->physics],
                   variant % 2 ? ", mirrored" : "");
    actl_world_desc desc = {0};
#ifdef ACTL_WITH_BOX2D
    desc.backend = s->physics == BUILTIN ? NULL : actl_box2d_backend();
#endif
    IN_GAME(s, game_open(s))
    s->world = s->world ? s->world : actl_world_create(&desc, NULL);
    s->moveset = actl_moveset_stock("basic", NULL, NULL);
    s->controller = actl_controller_create(s->moveset, NULL);
    cr_assert(s->world && s->controller);
    if (s->physics == READER) {
        actl_shape_desc body = {.kind = ACTL_SHAPE_CHARACTER, .box = box(-0.3F, 0, 0.3F, 1)};
        s->character = actl_world_add(s->world, &body, NULL);
    }
    return s;
}

scene *scene_next(scene *s, int variants) {
    int next = 2 * (int)s->physics + (s->mirror < 0) + 1;
    actl_world_destroy(s->world);
    IN_GAME(s, game_close(s))
    actl_controller_destroy(s->moveset, s->controller);
    actl_moveset_destroy(s->moveset);
    free(s);
    return next < variants ? scene_open(next) : NULL;
}

static actl_vec2 flipped(const scene *s, actl_vec2 vector) {
    return (actl_vec2){vector.x * s->mirror, vector.y};
}

static actl_vec2 placed(const scene *s, actl_vec2 point) {
    return (actl_vec2){(point.x + s->offset) * s->mirror, point.y + s->offset};
}

int add_shape(scene *s, actl_shape_desc desc) {
    cr_assert(s->shape_count < SCENE_SHAPES);
    scene_shape *shape = &s->shapes[s->shape_count];
    actl_vec2 corners[] = {desc.box.min,
                           {desc.box.max.x, desc.box.min.y},
                           desc.box.max,
                           {desc.box.min.x, desc.box.max.y}};
    const actl_vec2 *vertices = desc.vertices ? desc.vertices : corners;
    desc.vertex_count = desc.vertices ? desc.vertex_count : 4;
    for (size_t i = 0; i < desc.vertex_count; i++) {
        shape->vertices[i] = placed(s, vertices[i]);
    }
    desc.vertices = shape->vertices;
    desc.travel = flipped(s, desc.travel);
    desc.surface_speed *= s->mirror;
    desc.tag = desc.tag ? desc.tag : 1000U + (uint64_t)s->shape_count;
    shape->desc = desc;
    shape->present = true;
    IN_GAME(s, game_add(s, shape))
    if (s->physics != GAME_BOX2D) {
        actl_error error = {0};
        shape->id = actl_world_add(s->world, &desc, &error);
        cr_assert(shape->id, "%s", error.message);
    }
    return s->shape_count++;
}

int add_solid(scene *s, float left, float bottom, float right, float top) {
    return add_shape(s, (actl_shape_desc){.box = box(left, bottom, right, top)});
}

int add_oneway(scene *s, float left, float right, float y) {
    return add_shape(s,
                     (actl_shape_desc){.kind = ACTL_SHAPE_ONEWAY, .box = box(left, y, right, y)});
}

int add_floor(scene *s) {
    return add_solid(s, -100, -1, 100, 0);
}

int add_ramp(scene *s, float x0, float y0, float x1, float y1) {
    actl_vec2 corners[] = {{x0, y0}, {x1, y1}, {y0 < y1 ? x1 : x0, fminf(y0, y1)}};
    return add_shape(s, (actl_shape_desc){.vertices = corners, .vertex_count = 3});
}

void remove_shape(scene *s, int shape) {
    s->shapes[shape].present = false;
    IN_GAME(s, game_remove(&s->shapes[shape], false))
    actl_world_remove(s->world, s->shapes[shape].id);
}

void disable_shape(scene *s, int shape) {
    s->shapes[shape].present = false;
    IN_GAME(s, game_remove(&s->shapes[shape], true))
    actl_world_enable(s->world, s->shapes[shape].id, false);
}

void set_motion(scene *s, int shape, actl_vec2 offset, actl_vec2 velocity) {
    scene_shape *moved = &s->shapes[shape];
    actl_pose pose = {.offset = flipped(s, offset), .velocity = flipped(s, velocity)};
    moved->x = pose.offset.x;
    moved->y = pose.offset.y;
    moved->velocity = pose.velocity;
    actl_world_set_pose(s->world, moved->id, &pose);
    IN_GAME(s, game_place(moved, pose.velocity))
}

void set_param(scene *s, const char *name, float value) {
    actl_moveset *tuned = actl_moveset_tune(s->moveset, &(actl_param){name, value}, 1, NULL);
    cr_assert(tuned);
    actl_moveset_destroy(s->moveset);
    s->moveset = tuned;
}

static double gap_along(const scene *s, const scene_shape *shape, double nx, double ny) {
    double length = hypot(nx, ny);
    if (length == 0) {
        return -INFINITY;
    }
    const actl_body *body = &s->real_body;
    double middle = nx * body->position.x + ny * (body->position.y + body->size.y / 2.0);
    double radius = fabs(nx) * body->size.x / 2 + fabs(ny) * body->size.y / 2;
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < shape->desc.vertex_count; i++) {
        double at = nx * (shape->vertices[i].x + shape->x) + ny * (shape->vertices[i].y + shape->y);
        low = at < low ? at : low;
        high = at > high ? at : high;
    }
    return fmax(middle - radius - high, low - middle - radius) / length;
}

double overlap(const scene *s) {
    double deepest = 0;
    for (const scene_shape *shape = s->shapes; shape < s->shapes + s->shape_count; shape++) {
        bool solid = shape->present && shape->desc.kind == ACTL_SHAPE_SOLID;
        double gap = solid ? gap_along(s, shape, 1, 0) : 0;
        gap = gap < 0 ? fmax(gap, gap_along(s, shape, 0, 1)) : gap;
        for (size_t i = 0; gap < 0 && i < shape->desc.vertex_count; i++) {
            actl_vec2 a = shape->vertices[i];
            actl_vec2 b = shape->vertices[(i + 1) % shape->desc.vertex_count];
            gap = fmax(gap, gap_along(s, shape, (double)b.y - a.y, (double)a.x - b.x));
        }
        deepest = fmax(deepest, -gap);
    }
    return deepest;
}

static void publish(scene *s) {
    actl_body *body = &s->body;
    *body = s->real_body;
    s->x = body->position.x * s->mirror - s->offset;
    s->y = body->position.y - s->offset;
    body->velocity = flipped(s, body->velocity);
    body->ground_normal = flipped(s, body->ground_normal);
    body->support_velocity = flipped(s, body->support_velocity);
    body->ledge = flipped(s, body->ledge);
    body->ladder_x *= s->mirror;
    body->on_wall = (int8_t)(body->on_wall * (int)s->mirror);
    body->near_wall = (int8_t)(body->near_wall * (int)s->mirror);
    body->at_ledge = (int8_t)(body->at_ledge * (int)s->mirror);
}

void spawn(scene *s, float x, float y) {
    actl_vec2 feet = placed(s, (actl_vec2){x, y});
    CHECK(s, actl_mover_place(&s->mover, s->world, &s->desc, feet, &s->real_body) == ACTL_OK);
    actl_controller_init(s->moveset, s->controller);
    s->landings = 0;
    publish(s);
}

static void step_shapes(scene *s) {
    for (scene_shape *shape = s->shapes; shape < s->shapes + s->shape_count; shape++) {
        int leg = shape->desc.travel_ticks;
        if (leg) {
            float rate = (s->tick / leg % 2 ? -60.0F : 60.0F) / (float)leg;
            shape->velocity = (actl_vec2){shape->desc.travel.x * rate, shape->desc.travel.y * rate};
        }
        if (shape->present && (leg || shape->desc.movable)) {
            IN_GAME(s, game_place(shape, shape->velocity))
            shape->x += shape->velocity.x / 60.0;
            shape->y += shape->velocity.y / 60.0;
        }
    }
    actl_world_step(s->world);
    IN_GAME(s, game_step(s))
}

static void move_really(scene *s, const actl_output *output) {
    actl_mover *mover = &s->mover;
    if (s->physics == READER) {
        CHECK(s, !actl_dynamic_drive(mover, s->world, s->character, &s->desc, output));
        step_shapes(s);
        CHECK(s, !actl_dynamic_read(mover, s->world, s->character, &s->desc, &s->real_body,
                                    &s->result));
    } else {
        step_shapes(s);
        CHECK(s, !actl_move(mover, s->world, &s->desc, output, &s->real_body, &s->result));
        CHECK(s, !actl_world_apply(s->world, mover, &s->result, 0));
    }
    publish(s);
    s->tick++;
    s->landings += s->result.landed;
    s->crushes += s->result.crushed;
    for (int i = 0; i < s->result.touch_count; i++) {
        ++*(s->result.touches[i].entered ? &s->enters : &s->exits);
    }
    const actl_body *body = &s->body;
    CHECK(s, isfinite(s->x + s->y + body->velocity.x + body->velocity.y));
    CHECK(s, !body->on_ground || near(hypotf(body->ground_normal.x, body->ground_normal.y), 1));
    CHECK(s, !body->on_ground || body->velocity.y == 0);
    double tolerance = s->physics == READER ? READER_TOLERANCE_METRES : MOVER_TOLERANCE_METRES;
    CHECK(s, s->may_overlap || overlap(s) <= tolerance);
}

void move_with(scene *s, actl_output output) {
    output.velocity = flipped(s, output.velocity);
    output.shift = flipped(s, output.shift);
    output.cling = (int8_t)(output.cling * (int)s->mirror);
    output.facing = (int8_t)s->mirror;
    move_really(s, &output);
}

void play(scene *s, int buttons, int ticks) {
    int sides = buttons & (LEFT | RIGHT);
    bool swap = s->mirror < 0 && (sides == LEFT || sides == RIGHT);
    actl_intent intent = {.held = (uint16_t)(swap ? buttons ^ (LEFT | RIGHT) : buttons)};
    for (int i = 0; i < ticks; i++) {
        actl_input input = {.intent = &intent, .body = &s->real_body};
        actl_output output;
        CHECK(s, actl_step(s->moveset, s->controller, &input, &output, NULL) == ACTL_OK);
        move_really(s, &output);
    }
}

const char *action(const scene *s) {
    return actl_get_active(s->moveset, s->controller, 0).name;
}

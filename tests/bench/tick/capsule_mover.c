// Box2D's own character mover: collide, solve the planes and cast, until it stops moving. Ground
// and walls are read from the planes, which spares it the further cast that Box2D's sample makes.
#include "workload.h"

#include <float.h>

#if BOX2D_IS_3_2
#define FROM_ORIGIN(world)                                                                         \
    world, (b2Pos) {                                                                               \
        0, 0                                                                                       \
    }
#define SOLVED(result) (result).delta
#else
#define FROM_ORIGIN(world) world
#define SOLVED(result) (result).translation
#endif

enum { MAX_PLANES = 8, MAX_ITERATIONS = 5 };

static const float SECONDS = 1.0F / 60;
static const float RADIUS = 0.3F, HEIGHT = 1, TOLERANCE = 0.01F, UPRIGHT = 0.7F;
static const float RUN_SPEED = 6, GRAVITY = 30, JUMP_SPEED = 12;

typedef struct character {
    b2Vec2 feet, velocity;
    int heading, on_wall;
    bool on_ground;
} character;

typedef struct game {
    b2WorldId world;
    character characters[CHARACTERS];
} game;

typedef struct plane_list {
    b2CollisionPlane items[MAX_PLANES];
    int count;
} plane_list;

b2WorldId create_box2d_corridors(const actl_level *level) {
    const b2WorldDef world_def = b2DefaultWorldDef();
    const b2BodyDef body_def = b2DefaultBodyDef();
    b2ShapeDef shape_def = b2DefaultShapeDef();
    shape_def.updateBodyMass = false;
    const b2WorldId world = b2CreateWorld(&world_def);
    const b2BodyId ground = b2CreateBody(world, &body_def);
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(level, i)) != NULL; i++) {
        const b2Vec2 half = {(shape->max.x - shape->min.x) / 2, (shape->max.y - shape->min.y) / 2};
        const b2Vec2 middle = {shape->min.x + half.x, shape->min.y + half.y};
        const b2Polygon box = b2MakeOffsetBox(half.x, half.y, middle, b2Rot_identity);
        b2CreatePolygonShape(ground, &shape_def, &box);
    }
    b2World_RebuildStaticTree(world);
    return world;
}

static bool add_plane(b2ShapeId shape, const b2PlaneResult *result, void *context) {
    (void)shape;
    plane_list *planes = context;
    planes->items[planes->count++] =
        (b2CollisionPlane){.plane = result->plane, .pushLimit = FLT_MAX, .clipVelocity = true};
    return planes->count < MAX_PLANES;
}

static void move(b2WorldId world, character *c) {
    const b2QueryFilter filter = b2DefaultQueryFilter();
    const b2Vec2 target = b2MulAdd(c->feet, SECONDS, c->velocity);
    plane_list planes;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        const b2Capsule capsule = {
            {c->feet.x, c->feet.y + RADIUS}, {c->feet.x, c->feet.y + HEIGHT - RADIUS}, RADIUS};
        planes.count = 0;
        b2World_CollideMover(FROM_ORIGIN(world), &capsule, filter, add_plane, &planes);
        const b2Vec2 way =
            SOLVED(b2SolvePlanes(b2Sub(target, c->feet), planes.items, planes.count));
        const b2Vec2 step =
            b2MulSV(b2World_CastMover(FROM_ORIGIN(world), &capsule, way, filter), way);
        c->feet = b2Add(c->feet, step);
        if (b2LengthSquared(step) < TOLERANCE * TOLERANCE) {
            break;
        }
    }
    c->velocity = b2ClipVector(c->velocity, planes.items, planes.count);
    c->on_ground = false;
    c->on_wall = 0;
    for (int i = 0; i < planes.count; i++) {
        const b2Vec2 normal = planes.items[i].plane.normal;
        c->on_ground |= normal.y > UPRIGHT;
        if (normal.x > UPRIGHT) {
            c->on_wall = -1;
        } else if (normal.x < -UPRIGHT) {
            c->on_wall = 1;
        }
    }
}

static void reset(void *user) {
    game *g = user;
    for (int i = 0; i < CHARACTERS; i++) {
        const actl_vec2 feet = start_of(i, CHARACTERS, CORRIDORS);
        g->characters[i] =
            (character){.feet = {feet.x, feet.y}, .heading = first_heading(i), .on_ground = true};
    }
}

static uint64_t run(void *user) {
    game *g = user;
    uint32_t jumps = 0;
    uint32_t turns = 0;
    for (int tick = 0; tick < FEW_TICKS; tick++) {
        for (int i = 0; i < CHARACTERS; i++) {
            character *c = &g->characters[i];
            if (c->on_wall == c->heading) {
                c->heading = -c->heading;
                turns++;
            }
            const bool jump = is_due_to_jump(tick, i) && c->on_ground;
            jumps += jump;
            c->velocity = (b2Vec2){RUN_SPEED * (float)c->heading,
                                   jump ? JUMP_SPEED : c->velocity.y - GRAVITY * SECONDS};
            move(g->world, c);
        }
    }
    return tally(jumps, turns);
}

bench_side capsule_movers(b2WorldId world) {
    static game g;
    g.world = world;
    return (bench_side){reset, run, &g, (double)CHARACTERS * FEW_TICKS};
}

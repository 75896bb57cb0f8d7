// The contact reader: a character that is a dynamic body.
//
// Box2D's contacts are from the start of the step, reach only 2 cm, and let a slow body sink into
// what it meets. So their gaps are brought up to date here, and a cast looks ahead of the body and
// under it: it then arrives flush, keeps to the ground over a crest, and stops on one-way
// platforms.
#include "../collision/nearby.h"
#include "binding.h"

#include <string.h>

enum { MAX_CONTACTS = 32, MAX_SHAPES = 8, MAX_SLIDES = 3 };

static const float TOUCH_METRES = 0.012F;
static const float CORNER_METRES = 0.03F; // A shape that is rounder than this is not a box.
static const float HOVER_GRADE = 2;       // From 45 degrees up to 45 degrees down.
static const float LEAST_HOVER_METRES = 0.001F;
static const float SEAM_METRES = 0.04F; // A contact this low on the body is no wall.

// A character's body, in metres.
typedef struct figure {
    const actl_world *world;
    const actl_mover_desc *desc;
    b2BodyId body;
    actl_vec2 feet, size, velocity;
    bool round;
    float ground_normal_y;
    float seconds;
} figure;

static b2AABB bounds_of(b2ShapeId shape, bool *round) {
    b2Transform transform = b2Body_GetTransform(b2Shape_GetBody(shape));
    if (b2Shape_GetType(shape) == b2_polygonShape) {
        b2Polygon polygon = b2Shape_GetPolygon(shape);
        b2AABB box = b2ComputePolygonAABB(&polygon, transform);
        float width = box.upperBound.x - box.lowerBound.x;
        *round |= polygon.count != 4 || polygon.radius > 2 * CORNER_METRES * width;
        return box;
    }
    *round = true;
    if (b2Shape_GetType(shape) == b2_capsuleShape) {
        b2Capsule capsule = b2Shape_GetCapsule(shape);
        return b2ComputeCapsuleAABB(&capsule, transform);
    }
    if (b2Shape_GetType(shape) == b2_circleShape) {
        b2Circle circle = b2Shape_GetCircle(shape);
        return b2ComputeCircleAABB(&circle, transform);
    }
    return b2Shape_GetAABB(shape);
}

static bool measure(const actl_world *world, b2BodyId body, const actl_mover_desc *desc,
                    figure *self) {
    if (!world || world->backend != actl_box2d_backend() || !b2Body_IsValid(body)) {
        return false;
    }
    const actli_binding *binding = world->context;
    static const actl_mover_desc DEFAULTS = {0};
    desc = desc ? desc : &DEFAULTS;
    float max_slope = desc->max_slope;
    *self = (figure){.world = world,
                     .desc = desc,
                     .body = body,
                     .velocity = actli_from_box2d(binding, b2Body_GetLinearVelocity(body)),
                     .ground_normal_y = (float)actli_ground_normal_y(max_slope),
                     .seconds = (float)world->tick_seconds};
    b2ShapeId shapes[MAX_SHAPES];
    int count = b2Body_GetShapes(body, shapes, MAX_SHAPES);
    b2AABB box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        if (!b2Shape_IsSensor(shapes[i])) {
            box = b2AABB_Union(box, bounds_of(shapes[i], &self->round));
        }
    }
    actl_vec2 a = actli_from_box2d(binding, box.lowerBound);
    actl_vec2 b = actli_from_box2d(binding, box.upperBound);
    self->feet = (actl_vec2){0.5F * (a.x + b.x), b2MinFloat(a.y, b.y)};
    self->size = (actl_vec2){b.x - a.x, fabsf(b.y - a.y)};
    return actli_in_range(self->feet) && isfinite(max_slope);
}

static bool is_ground(const figure *self, actl_vec2 normal) {
    return normal.y >= self->ground_normal_y;
}

// Looks for ground under the feet once they have moved by `offset`, from `lift` above them to
// `reach` below. A round body is felt at its middle, which hangs clear of a slope.
static bool find_ground(const figure *self, actl_vec2 offset, float lift, float reach, bool oneways,
                        actl_cast *cast, float *drop) {
    actl_vec2 from = {self->feet.x + offset.x, self->feet.y + offset.y + lift};
    actl_vec2 size = {self->round ? 0 : self->size.x, b2MaxFloat(self->size.y / 2 - lift, 0)};
    float length = lift + reach + (self->round ? self->size.x / 2 : 0);
    if (!actl_world_cast(self->world, from, size, (actl_vec2){0, -length}, oneways, cast) ||
        !is_ground(self, cast->normal)) {
        return false;
    }
    float clearance = self->round ? self->size.x / 2 * (1 / cast->normal.y - 1) : 0;
    *drop = length * cast->fraction - lift - clearance;
    return *drop <= reach;
}

// Shortens the way so that it ends flush with what it meets. Of a round body only the straight
// middle is cast. Dynamic bodies are left to the solver, so that they are pushed.
static actl_vec2 look_ahead(const figure *self, actli_footing *footing, actl_vec2 way,
                            bool walking) {
    float cap = self->round ? b2MinFloat(self->size.x, self->size.y) / 2 : 0;
    actl_vec2 size = {self->size.x, self->size.y - 2 * cap};
    actl_vec2 done = {0, 0};
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        actl_cast cast;
        actl_vec2 from = {self->feet.x + done.x, self->feet.y + cap + done.y};
        if (!actl_world_cast(self->world, from, size, way, false, &cast) ||
            cast.kind == ACTL_SHAPE_CRATE || cast.velocity.x * cast.normal.x != 0 ||
            cast.velocity.y != 0 || way.x * cast.normal.x + way.y * cast.normal.y > 0) {
            return (actl_vec2){done.x + way.x, done.y + way.y};
        }
        done = (actl_vec2){done.x + way.x * cast.fraction, done.y + way.y * cast.fraction};
        way = (actl_vec2){way.x * (1 - cast.fraction), way.y * (1 - cast.fraction)};
        actl_vec2 normal = cast.normal;
        if (is_ground(self, normal)) {
            way.y = -normal.x * way.x / normal.y;
            walking = true;
        } else if (walking) {
            break;
        } else if (normal.y < ACTLI_CEILING_NORMAL_Y) {
            way.y = -normal.x * way.x / normal.y;
            footing->velocity.y = b2MinFloat(footing->velocity.y, 0);
        } else {
            way.x = -normal.y * way.y / normal.x;
            footing->velocity.x = footing->drift = 0;
        }
    }
    footing->velocity.x = 0;
    return done;
}

// The solver holds a body to the faces that it touched when the step began. So for one step past a
// crest or a kink, a walker may be this far above the ground.
static float hover_of(const figure *self, const actli_footing *footing) {
    float hover = HOVER_GRADE * fabsf(footing->velocity.x) * self->seconds;
    return hover > LEAST_HOVER_METRES ? hover : 0;
}

static actl_vec2 boost_of(const figure *self, const actli_footing *footing, bool rising) {
    actli_vector support = {footing->support_velocity.x, footing->support_velocity.y};
    return actli_narrow(actli_boost(self->desc, support, rising));
}

static void drive(const figure *self, actli_footing *footing, const actl_output *output) {
    actl_vec2 support = footing->support_velocity;
    actl_vec2 own = output->frozen ? (actl_vec2){0, 0} : output->velocity;
    actl_vec2 shift = output->frozen ? (actl_vec2){0, 0} : output->shift;
    bool leaves = own.y > 0 || shift.y > 0 || (output->drop_through && footing->on_oneway);
    bool walking = footing->on_ground && !leaves;
    float hover = hover_of(self, footing);
    footing->velocity = output->velocity;
    footing->facing = output->facing;
    footing->dropping = output->drop_through;
    if (footing->on_ground && leaves) {
        actl_vec2 boost = boost_of(self, footing, own.y > 0);
        footing->drift = boost.x;
        footing->velocity.y += boost.y;
        own.y += boost.y;
        shift.y -= own.y > 0 || shift.y > 0 ? 0 : 2 * TOUCH_METRES;
        footing->on_ground = false;
    }
    actl_vec2 way = {(own.x + footing->drift) * self->seconds + shift.x,
                     own.y * self->seconds + shift.y};
    if (walking) {
        way.y = -footing->ground_normal.x / footing->ground_normal.y * way.x;
        way = (actl_vec2){way.x + support.x * self->seconds, way.y + support.y * self->seconds};
    }
    way = look_ahead(self, footing, way, walking);

    // The ground has yet to make its own move, so it is looked for in its frame.
    actl_cast ground;
    float drop;
    float sideways = way.x - (walking ? support.x * self->seconds : 0);
    float slack = fabsf(sideways) + TOUCH_METRES + 2 * fabsf(support.y) * self->seconds;
    float reach = walking ? slack + hover : b2MaxFloat(-way.y, 0) + self->size.y / 4;
    if ((walking || way.y < 0) &&
        find_ground(self, (actl_vec2){sideways, 0}, walking ? slack : 0, reach,
                    !output->drop_through, &ground, &drop) &&
        (drop > -TOUCH_METRES || ground.kind == ACTL_SHAPE_ONEWAY || self->round)) {
        // At rest in a hollow, a round body touches the far side. Pressed down, it would slide.
        bool rests = self->round && walking && own.x == 0 && hover == 0 && support.y == 0;
        drop = rests ? b2MinFloat(drop, 0) : drop;
        float flush = ground.velocity.y * self->seconds - drop;
        way.y = walking ? flush : b2MaxFloat(way.y, flush);
    }
    footing->commanded = (actl_vec2){way.x / self->seconds, way.y / self->seconds};
    b2Body_SetLinearVelocity(self->body, actli_to_box2d(self->world->context, footing->commanded));
}

typedef struct touch {
    actl_vec2 normal; ///< Toward the character.
    actl_vec2 velocity;
    float height; ///< Of its highest point, above the feet.
    actl_box2d_surface surface;
} touch;

static bool read_contact(const figure *self, const b2ContactData *contact, touch *found) {
    const actli_binding *binding = self->world->context;
    if (!b2Shape_IsValid(contact->shapeIdA) || !b2Shape_IsValid(contact->shapeIdB)) {
        return false;
    }
    bool is_a = B2_ID_EQUALS(b2Shape_GetBody(contact->shapeIdA), self->body);
    b2ShapeId other = is_a ? contact->shapeIdB : contact->shapeIdA;
    const b2Manifold *manifold = &contact->manifold;
    float sign = is_a ? -1.0F : 1.0F;
    *found = (touch){.normal = {sign * manifold->normal.x,
                                sign * manifold->normal.y * actli_handedness(binding)},
                     .height = -INFINITY,
                     .surface = actli_box2d_surface(self->world, other)};
    float gap = INFINITY;
    b2Vec2 point = {0, 0};
    for (int i = 0; i < manifold->pointCount; i++) {
        const b2ManifoldPoint *at = &manifold->points[i];
        point = b2Add(actli_centre_of_mass(self->body), is_a ? at->anchorA : at->anchorB);
        found->height = b2MaxFloat(found->height, point.y * binding->metres.y - self->feet.y);
        gap = b2MinFloat(gap, at->separation * binding->metres.x);
    }
    actl_vec2 velocity =
        actli_from_box2d(binding, b2Body_GetWorldPointVelocity(b2Shape_GetBody(other), point));
    gap += ((self->velocity.x - velocity.x) * found->normal.x +
            (self->velocity.y - velocity.y) * found->normal.y) *
           self->seconds;
    float belt = actli_box2d_surface_speed(binding, other);
    found->velocity =
        (actl_vec2){velocity.x + belt * found->normal.y, velocity.y - belt * found->normal.x};
    return gap <= TOUCH_METRES && !found->surface.ignored;
}

// Fills the walls and ceiling, and returns whether some contact holds it up.
static bool read_contacts(const figure *self, const actli_footing *footing, actl_body *body,
                          touch *ground) {
    b2ContactData contacts[MAX_CONTACTS];
    int count = b2Body_GetContactData(self->body, contacts, MAX_CONTACTS);
    bool held = false;
    bool walls[2] = {false, false};
    bool steep = false;
    for (int i = 0; i < count; i++) {
        touch found;
        if (!read_contact(self, &contacts[i], &found)) {
            continue;
        }
        if (is_ground(self, found.normal)) {
            *ground = !held || found.normal.y > ground->normal.y ? found : *ground;
            held = true;
        } else if (found.normal.y < ACTLI_CEILING_NORMAL_Y) {
            body->on_ceiling = true;
        } else if (found.normal.y > CORNER_METRES || found.height > SEAM_METRES) {
            walls[found.normal.x < 0] = true;
            steep |= found.normal.y > CORNER_METRES;
            body->material = found.surface.material;
        }
    }
    bool right = walls[1] && (!walls[0] || footing->facing >= 0);
    body->on_wall = body->near_wall = (int8_t)(right ? 1 : walls[0] ? -1 : 0);
    if (!held && steep && walls[0] && walls[1]) {
        *ground = (touch){.normal = {0, 1}, .surface = {.material = body->material}};
        held = true;
    }
    return held;
}

static void feel(const figure *self, actli_footing *footing, actl_body *body) {
    *body = (actl_body){.position = self->feet};
    touch ground = {0};
    bool held = read_contacts(self, footing, body, &ground);
    actl_cast cast;
    float drop;
    float slack = footing->on_ground ? 2 * fabsf(footing->support_velocity.y) * self->seconds : 0;
    float hover = footing->on_ground ? hover_of(self, footing) : 0;
    if (find_ground(self, (actl_vec2){0, 0}, TOUCH_METRES + slack, TOUCH_METRES + slack + hover,
                    !footing->dropping, &cast, &drop) &&
        !(held && self->round)) {
        ground =
            (touch){.normal = cast.normal,
                    .velocity = cast.velocity,
                    .surface = {.kind = (actl_shape_kind)cast.kind, .material = cast.material}};
        held = true;
    }

    // What it asked for, plus what the solver did to that.
    actl_vec2 velocity = {footing->velocity.x + self->velocity.x - footing->commanded.x,
                          footing->velocity.y + self->velocity.y - footing->commanded.y};
    float parting = (self->velocity.x - ground.velocity.x) * ground.normal.x +
                    (self->velocity.y - ground.velocity.y) * ground.normal.y;
    bool rising = !footing->on_ground && velocity.y > ground.velocity.y && parting > 0;
    bool on_ground = held && !rising;
    if (on_ground) {
        footing->drift = velocity.y = 0;
        body->ground_normal = ground.normal;
        body->support_velocity = ground.velocity;
        body->material = ground.surface.material;
    } else if (footing->on_ground) {
        actl_vec2 boost = boost_of(self, footing, false);
        footing->drift = boost.x;
        velocity.y = boost.y;
    }
    body->on_ground = footing->on_ground = on_ground;
    body->on_oneway = footing->on_oneway = on_ground && ground.surface.kind == ACTL_SHAPE_ONEWAY;
    body->velocity = footing->velocity = footing->commanded = velocity;
    footing->ground_normal = body->ground_normal;
    footing->support_velocity = body->support_velocity;
}

void actli_box2d_drive(const actl_world *world, const actli_record *record, actli_footing *footing,
                       const actl_mover_desc *desc, const actl_output *output) {
    figure self;
    b2ShapeId shape = actli_shape_of(record);
    if (b2Shape_IsValid(shape) && measure(world, b2Shape_GetBody(shape), desc, &self)) {
        drive(&self, footing, output);
    }
}

void actli_box2d_read(const actl_world *world, const actli_record *record, actli_footing *footing,
                      const actl_mover_desc *desc, actl_body *body) {
    figure self;
    b2ShapeId shape = actli_shape_of(record);
    *body = (actl_body){0};
    if (b2Shape_IsValid(shape) && measure(world, b2Shape_GetBody(shape), desc, &self)) {
        feel(&self, footing, body);
    }
}

_Static_assert(sizeof(actli_footing) <= sizeof(actl_box2d_reader), "a reader holds a footing");

actl_result actl_box2d_drive(actl_box2d_reader *reader, const actl_world *world, b2BodyId character,
                             const actl_mover_desc *desc, const actl_output *output) {
    figure self;
    if (!reader || !output || !actli_in_range(output->velocity) || !actli_in_range(output->shift) ||
        !measure(world, character, desc, &self)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_footing footing;
    memcpy(&footing, reader, sizeof footing);
    drive(&self, &footing, output);
    memcpy(reader, &footing, sizeof footing);
    return ACTL_OK;
}

actl_result actl_box2d_read(actl_box2d_reader *reader, const actl_world *world, b2BodyId character,
                            const actl_mover_desc *desc, actl_body *body) {
    figure self;
    if (!reader || !body || !measure(world, character, desc, &self)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_footing footing;
    memcpy(&footing, reader, sizeof footing);
    feel(&self, &footing, body);
    memcpy(reader, &footing, sizeof footing);
    return ACTL_OK;
}

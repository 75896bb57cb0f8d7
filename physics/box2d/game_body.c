// The contact reader on a body of the game's: its shapes, and what its filters let it through.
#include "character.h"
#include "mover/move.h"

#include <string.h>

enum { FEW_SHAPES = 32, FEW_JOINTS = 32 };

// One-way platforms this near to a body's next step are joined to it.
static const float ONEWAY_MARGIN_METRES = 0.5F;

/// A character with its own copy of the world, in which casts meet only what its body would.
typedef struct body_view {
    actli_character_body character;
    actl_world world;
    actli_box2d_context box2d;
    b2ShapeId few_shapes[FEW_SHAPES];
    b2JointId few_joints[FEW_JOINTS];
} body_view;

static bool masks_match(b2Filter a, b2Filter b) {
    return (a.maskBits & b.categoryBits) && (a.categoryBits & b.maskBits);
}

static bool collides_with(const actli_character_body *self, b2Filter other) {
    for (int i = 0; i < self->shape_count; i++) {
        b2Filter own = b2Shape_GetFilter(self->shapes[i]);
        bool grouped = own.groupIndex != 0 && own.groupIndex == other.groupIndex;
        if (grouped ? own.groupIndex > 0 : masks_match(own, other)) {
            return true;
        }
    }
    return false;
}

// Whether a joint lets the character pass through that body.
static bool is_joined(const actli_character_body *self, b2BodyId other) {
    for (int i = 0; i < self->joint_count; i++) {
        b2JointId joint = self->joints[i];
        b2BodyId a = b2Joint_GetBodyA(joint);
        b2BodyId b = b2Joint_GetBodyB(joint);
        if ((B2_ID_EQUALS(a, other) || B2_ID_EQUALS(b, other)) &&
            !b2Joint_GetCollideConnected(joint)) {
            return true;
        }
    }
    return false;
}

bool actli_character_meets(const actli_character_body *self, b2ShapeId shape, uint32_t kind) {
    b2BodyId body = b2Shape_GetBody(shape);
    b2Filter filter = b2Shape_GetFilter(shape);
    if (B2_ID_EQUALS(body, self->body)) {
        return false;
    }
    if (kind == ACTL_SHAPE_ONEWAY) {
        // Box2D has to let the body through these, so only the world's filter can hide one.
        const actli_box2d_context *box2d = self->world->context;
        return masks_match((b2Filter){box2d->filter.categoryBits, box2d->filter.maskBits, 0},
                           filter);
    }
    return collides_with(self, filter) && !is_joined(self, body);
}

static b2AABB bounds_of(b2ShapeId shape, b2Transform transform, bool *round) {
    if (b2Shape_GetType(shape) == b2_polygonShape) {
        b2Polygon polygon = b2Shape_GetPolygon(shape);
        *round |= actli_is_round(&polygon);
        return b2ComputePolygonAABB(&polygon, transform);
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

static bool can_collide(b2ShapeId shape) {
    b2Filter filter = b2Shape_GetFilter(shape);
    return !b2Shape_IsSensor(shape) &&
           (filter.groupIndex > 0 || (filter.categoryBits && filter.maskBits));
}

// Keeps the shapes that can collide. A ghost has none, and keeps all but its sensors.
static void keep_solid_shapes(actli_character_body *self) {
    bool ghost = true;
    for (int i = 0; i < self->shape_count; i++) {
        ghost &= !can_collide(self->shapes[i]);
    }
    int kept = 0;
    for (int i = 0; i < self->shape_count; i++) {
        if (ghost ? !b2Shape_IsSensor(self->shapes[i]) : can_collide(self->shapes[i])) {
            self->shapes[kept++] = self->shapes[i];
        }
    }
    self->shape_count = kept;
}

static void measure(actli_character_body *self) {
    const actli_box2d_context *box2d = self->world->context;
    b2Transform transform = b2Body_GetTransform(self->body);
    b2AABB box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < self->shape_count; i++) {
        box = b2AABB_Union(box, bounds_of(self->shapes[i], transform, &self->round));
    }
    actl_vec2 a = actli_from_box2d(box2d, box.lowerBound);
    actl_vec2 b = actli_from_box2d(box2d, box.upperBound);
    actli_measure_character(self, (actl_vec2){0.5F * (a.x + b.x), b2MinFloat(a.y, b.y)},
                            (actl_vec2){b.x - a.x, fabsf(b.y - a.y)},
                            actli_from_box2d(box2d, b2Body_GetLinearVelocity(self->body)));
    self->mass = b2Body_GetMass(self->body);
}

static void close_view(body_view *view) {
    actli_scratch_release(&view->world, view->character.shapes, view->few_shapes);
    actli_scratch_release(&view->world, view->character.joints, view->few_joints);
}

// The view needs closing only if this succeeds.
static actl_result open_view(body_view *view, const actl_world *world, b2BodyId body,
                             const actli_footing *footing, const actl_mover_desc *desc) {
    if (!actli_is_attached(world) || (desc && !isfinite(desc->max_slope))) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_character_body *self = &view->character;
    view->world = *world;
    view->box2d = *(const actli_box2d_context *)world->context;
    view->world.context = &view->box2d;
    view->box2d.viewer = self;
    if (!b2World_IsValid(view->box2d.world) || body.world0 + 1 != view->box2d.world.index1 ||
        !b2Body_IsValid(body)) {
        return ACTL_ERROR_ARGUMENT;
    }
    *self = actli_start_character(&view->world, body, footing, desc);
    int shapes = b2Body_GetShapeCount(body);
    int joints = b2Body_GetJointCount(body);
    self->shapes =
        actli_scratch_allocate(world, view->few_shapes, FEW_SHAPES, shapes, sizeof(b2ShapeId));
    self->joints =
        actli_scratch_allocate(world, view->few_joints, FEW_JOINTS, joints, sizeof(b2JointId));
    if (!self->shapes || !self->joints) {
        close_view(view);
        return ACTL_ERROR_MEMORY;
    }
    self->shape_count = b2Body_GetShapes(body, self->shapes, shapes);
    self->joint_count = b2Body_GetJoints(body, self->joints, joints);
    keep_solid_shapes(self);
    measure(self);
    if (!actli_in_range(self->feet)) {
        close_view(view);
        return ACTL_ERROR_ARGUMENT;
    }
    const actli_record solid = {.kind = ACTL_SHAPE_SOLID, .enabled = true};
    view->world.hides_moving_solids = !collides_with(self, actli_filter_of(&view->box2d, &solid));
    return ACTL_OK;
}

typedef struct oneway_search {
    const actli_character_body *character;
    bool joined_fixed;
} oneway_search;

// Box2D knows nothing of one-way platforms, and the game owns its pre-solve callback and its
// filters. So a filter joint lets the body through ours, and the reader's casts land it on them.
static bool join_oneway(b2ShapeId shape, void *context) {
    oneway_search *search = context;
    const actli_character_body *self = search->character;
    const actli_record *record = actli_record_of(self->world, shape);
    if (!record || record->kind != ACTL_SHAPE_ONEWAY) {
        return true;
    }
    // The character's list lacks the joints of this search, and fixed platforms share their body.
    bool fixed = record->motion == ACTLI_FIXED;
    b2BodyId body = b2Shape_GetBody(shape);
    if (!(fixed && search->joined_fixed) && collides_with(self, b2Shape_GetFilter(shape)) &&
        !is_joined(self, body)) {
        actli_create_filter_joint(b2Body_GetWorld(body), self->body, body);
        search->joined_fixed |= fixed;
    }
    return true;
}

static void pass_oneways(const actli_character_body *self, b2Vec2 velocity) {
    const actli_box2d_context *box2d = self->world->context;
    float reach = b2Length(velocity) * self->seconds + ONEWAY_MARGIN_METRES * box2d->units.x;
    b2AABB box = b2Body_ComputeAABB(self->body);
    box = (b2AABB){b2Sub(box.lowerBound, (b2Vec2){reach, reach}),
                   b2Add(box.upperBound, (b2Vec2){reach, reach})};
    actli_overlap_box(box2d->world, box, ACTLI_EVERY_SHAPE, join_oneway,
                      &(oneway_search){.character = self});
}

actl_result actli_drive_body(const actl_world *world, b2BodyId body, actli_footing *footing,
                             const actl_mover_desc *desc, const actl_output *output) {
    body_view view;
    actl_result result = open_view(&view, world, body, footing, desc);
    if (result != ACTL_OK) {
        return result;
    }
    actli_drive(&view.character, footing, output);
    b2Vec2 velocity =
        actli_to_box2d(&view.box2d, actli_character_frame(&view.character, footing->commanded));
    b2Body_SetLinearVelocity(body, velocity);
    pass_oneways(&view.character, velocity);
    close_view(&view);
    bool too_fast = b2Length(velocity) > b2World_GetMaximumLinearSpeed(view.box2d.world);
    return too_fast ? ACTL_ERROR_UNSUPPORTED : ACTL_OK;
}

actl_result actli_read_body(const actl_world *world, b2BodyId body, actli_footing *footing,
                            const actl_mover_desc *desc, actl_body *felt) {
    body_view view;
    actl_result result = open_view(&view, world, body, footing, desc);
    if (result == ACTL_OK) {
        actli_read_contacts(&view.character, footing, felt);
        close_view(&view);
    }
    return result;
}

actl_result actl_box2d_drive(actl_box2d_reader *reader, const actl_world *world, b2BodyId character,
                             const actl_mover_desc *desc, const actl_output *output) {
    if (!reader || !world || !output || !actli_in_range(output->velocity) ||
        !actli_in_range(output->shift)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!actli_tick_rates_match(world, output)) {
        return ACTL_ERROR_TICK_RATE;
    }
    actli_footing footing;
    memcpy(&footing, reader, sizeof footing);
    if (output->upside_down != footing.upside_down) {
        actli_turn_footing_over(&footing);
    }
    actl_output copy;
    actl_result result =
        actli_drive_body(world, character, &footing, desc, actli_upright_output(output, &copy));
    memcpy(reader, &footing, sizeof footing);
    return result;
}

actl_result actl_box2d_read(actl_box2d_reader *reader, const actl_world *world, b2BodyId character,
                            const actl_mover_desc *desc, actl_body *body) {
    if (!reader || !body) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_footing footing;
    memcpy(&footing, reader, sizeof footing);
    actl_result result = actli_read_body(world, character, &footing, desc, body);
    memcpy(reader, &footing, sizeof footing);
    return result;
}

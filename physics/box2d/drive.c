// Before the step: the velocity that takes a dynamic body where its controller wants it.
#include "character.h"

enum { MAX_SLIDES = 3 };

// Of a round body, the straight middle is cast against solids, and the lowest point against one-way
// platforms.
static bool cast_ahead(const actli_character_body *self, actl_vec2 feet, actl_vec2 way,
                       bool oneways, actl_cast *cast) {
    float cap = self->round ? b2MinFloat(self->size.x, self->size.y) / 2 : 0;
    bool hit = actl_world_cast(self->world, (actl_vec2){feet.x, feet.y + cap},
                               (actl_vec2){self->size.x, self->size.y - 2 * cap}, way, false, cast);
    actl_cast sole;
    if (oneways &&
        actl_world_cast(self->world, feet, self->round ? (actl_vec2){0, 0} : self->size, way, true,
                        &sole) &&
        sole.kind == ACTL_SHAPE_ONEWAY && actli_character_stands(self, sole.normal) &&
        sole.fraction < cast->fraction) {
        *cast = sole;
        return true;
    }
    return hit;
}

// Dynamic bodies are left to the solver, so that they are pushed, and so is what moves. The solver
// knows nothing of another character's sides.
static bool is_left_to_solver(const actl_cast *cast) {
    if (actli_is_character_id(cast->shape) && cast->normal.y == 0) {
        return false;
    }
    return cast->kind == ACTL_SHAPE_CRATE || cast->velocity.x * cast->normal.x != 0 ||
           cast->velocity.y != 0;
}

// Shortens the way so that it ends flush with what it meets.
static actl_vec2 look_ahead(const actli_character_body *self, actli_footing *footing, actl_vec2 way,
                            bool walking) {
    actl_vec2 done = {0, 0};
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        actl_cast cast;
        actl_vec2 from = {self->feet.x + done.x, self->feet.y + done.y};
        if (!cast_ahead(self, from, way, !footing->dropping, &cast) || is_left_to_solver(&cast) ||
            way.x * cast.normal.x + way.y * cast.normal.y > 0) {
            return (actl_vec2){done.x + way.x, done.y + way.y};
        }
        done = (actl_vec2){done.x + way.x * cast.fraction, done.y + way.y * cast.fraction};
        way = (actl_vec2){way.x * (1 - cast.fraction), way.y * (1 - cast.fraction)};
        actl_vec2 normal = cast.normal;
        if (actli_character_stands(self, normal)) {
            way.y = -normal.x * way.x / normal.y;
            walking = true;
        } else if (walking) {
            break;
        } else if (normal.y < ACTLI_CEILING_NORMAL_Y) {
            way.y = -normal.x * way.x / normal.y;
            footing->velocity.y = b2MinFloat(footing->velocity.y, 0);
        } else {
            way.x = -normal.y * way.y / normal.x;
            footing->velocity.x = footing->platform_speed = 0;
        }
    }
    footing->velocity.x = 0;
    return done;
}

// The nearest point of a dynamic support, since the character's middle may hang over its edge.
static float nearest_x(const actli_character_body *self, actl_shape_id support) {
    const actli_box2d_context *box2d = self->world->context;
    const actli_record *record = actli_find_record(self->world, support);
    if (record) {
        actl_pose pose = self->world->backend->get_pose(self->world, record);
        actl_bounds box = actli_posed_bounds(record->bounds, &pose);
        return b2ClampFloat(self->feet.x, box.min.x, box.max.x);
    }
    b2ShapeId shape = actl_box2d_shape(self->world, support);
    if (B2_IS_NULL(shape)) {
        return self->feet.x;
    }
    b2AABB box = b2Shape_GetAABB(shape);
    return b2ClampFloat(self->feet.x, box.lowerBound.x * box2d->metres.x,
                        box.upperBound.x * box2d->metres.x);
}

// The body has no gravity of its own, and follows the ground without pressing on it.
static void weigh_on(const actli_character_body *self, const actl_cast *ground) {
    float sinking = b2MaxFloat(-ground->velocity.y, 0);
    actl_push push = {.shape = ground->shape,
                      .point = {nearest_x(self, ground->shape), self->feet.y * self->up},
                      .direction = {0, -self->up},
                      .speed = sinking + ACTLI_WEIGHT_METRES_PER_SECOND,
                      .impulse = self->mass * self->world->gravity * self->seconds};
    self->world->backend->push(self->world, &push);
}

// The vertical part of `way` that keeps a walker on the ground, and lands a faller flush on it.
// The ground has yet to make its own move, so it is looked for in its frame.
static float snap_to_ground(const actli_character_body *self, const actli_footing *footing,
                            actl_vec2 way, float hover, bool standing_still) {
    actl_vec2 support = footing->support_velocity;
    bool walking = footing->on_ground;
    float sideways = way.x - (walking ? support.x * self->seconds : 0);
    float slack = fabsf(sideways) + ACTLI_TOUCH_METRES + 2 * fabsf(support.y) * self->seconds;
    float reach =
        walking ? slack + hover + ACTLI_LOOSE_METRES : b2MaxFloat(-way.y, 0) + self->size.y / 4;
    actl_cast ground;
    float drop;
    if (!(walking || way.y < 0) ||
        !actli_find_ground(self, (actl_vec2){sideways, 0}, walking ? slack : 0, reach,
                           !footing->dropping, &ground, &drop) ||
        !(drop > -ACTLI_TOUCH_METRES || ground.kind == ACTL_SHAPE_ONEWAY || self->round)) {
        return way.y;
    }
    // At rest in a hollow, a round body touches the far side. Pressed down, it would slide.
    bool rests = self->round && walking && standing_still && hover == 0 && support.y == 0;
    float flush = ground.velocity.y * self->seconds - (rests ? b2MinFloat(drop, 0) : drop);
    if (walking && ground.kind == ACTL_SHAPE_CRATE) {
        weigh_on(self, &ground);
    }
    return walking ? flush : b2MaxFloat(way.y, flush);
}

void actli_drive(const actli_character_body *self, actli_footing *footing,
                 const actl_output *output) {
    actl_vec2 support = footing->support_velocity;
    actl_vec2 own = output->frozen ? (actl_vec2){0, 0} : output->velocity;
    actl_vec2 shift = output->frozen ? (actl_vec2){0, 0} : output->shift;
    float hover = actli_hover(self, footing);
    footing->velocity = output->velocity;
    footing->facing = output->facing;
    footing->dropping = output->drop_through;

    // Take off with the boost of the support, or drop clear of a one-way platform.
    if (footing->on_ground &&
        (own.y > 0 || shift.y > 0 || (footing->dropping && footing->on_oneway))) {
        actl_vec2 boost = actli_character_boost(self, footing, own.y > 0);
        footing->platform_speed = boost.x;
        footing->velocity.y += boost.y;
        footing->on_ground = false;
        own.y += boost.y;
        shift.y -= own.y > 0 || shift.y > 0 ? 0 : 2 * ACTLI_TOUCH_METRES;
    }

    if (output->sheds_platform_speed) {
        footing->platform_speed = 0;
    }

    // Plan the way. On the ground it follows the slope, and goes along with the support.
    actl_vec2 way = {(own.x + footing->platform_speed) * self->seconds + shift.x,
                     own.y * self->seconds + shift.y};
    if (footing->on_ground) {
        way.y = -footing->ground_normal.x / footing->ground_normal.y * way.x;
        way = (actl_vec2){way.x + support.x * self->seconds, way.y + support.y * self->seconds};
    }

    // End it flush with what it meets, and ask the solver for the velocity that gets there.
    way = look_ahead(self, footing, way, footing->on_ground);
    way.y = snap_to_ground(self, footing, way, hover, own.x == 0);
    footing->commanded = (actl_vec2){way.x / self->seconds, way.y / self->seconds};
}

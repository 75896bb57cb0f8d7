// After the step: what a dynamic body's contacts tell of ground, walls and ceiling.
#include "character.h"

enum { FEW_CONTACTS = 32 };

static const float SEAM_METRES = 0.04F; // A contact this low on the body may be a seam.
static const float LEAST_LEAN = 0.03F;  // Of a wall's normal, upward, for it to bear any weight.

typedef struct touch {
    actl_vec2 normal; ///< Toward the character.
    actl_vec2 velocity;
    float height; ///< Of its highest point, above the feet.
    actl_box2d_surface surface;
} touch;

static bool read_contact(const actli_character_body *self, const b2ContactData *contact,
                         touch *found) {
    const actli_box2d_context *box2d = self->world->context;
    if (!b2Shape_IsValid(contact->shapeIdA) || !b2Shape_IsValid(contact->shapeIdB)) {
        return false;
    }
    bool is_a = B2_ID_EQUALS(b2Shape_GetBody(contact->shapeIdA), self->body);
    b2ShapeId other = is_a ? contact->shapeIdB : contact->shapeIdA;
    const b2Manifold *manifold = &contact->manifold;
    float sign = is_a ? -1.0F : 1.0F;
    *found = (touch){.normal = {sign * manifold->normal.x,
                                sign * manifold->normal.y * actli_handedness(box2d) * self->up},
                     .height = -INFINITY,
                     .surface = actli_box2d_surface(self->world, other)};
    float gap = INFINITY;
    b2Vec2 point = {0, 0};
    for (int i = 0; i < manifold->pointCount; i++) {
        const b2ManifoldPoint *at = &manifold->points[i];
        point = b2Add(actli_centre_of_mass(self->body), is_a ? at->anchorA : at->anchorB);
        found->height =
            b2MaxFloat(found->height, point.y * box2d->metres.y * self->up - self->feet.y);
        gap = b2MinFloat(gap, at->separation * box2d->metres.x);
    }
    actl_vec2 velocity =
        actli_from_box2d(box2d, b2Body_GetWorldPointVelocity(b2Shape_GetBody(other), point));
    velocity = actli_character_frame(self, velocity);
    gap += ((self->velocity.x - velocity.x) * found->normal.x +
            (self->velocity.y - velocity.y) * found->normal.y) *
           self->seconds;
    float belt = actli_box2d_surface_speed(box2d, other);
    found->velocity =
        (actl_vec2){velocity.x + belt * found->normal.y, velocity.y - belt * found->normal.x};
    return gap <= ACTLI_TOUCH_METRES && !found->surface.ignored;
}

// Box2D takes the corner of the next piece of ground for a wall. A low contact is one only if a
// cast meets a wall there too.
static bool is_wall(const actli_character_body *self, const touch *found) {
    if (found->height > SEAM_METRES) {
        return true;
    }
    actl_cast cast;
    actl_vec2 from = {self->feet.x, self->feet.y + ACTLI_TOUCH_METRES};
    actl_vec2 toward = {copysignf(SEAM_METRES, -found->normal.x), 0};
    return actl_world_cast(self->world, from, self->size, toward, false, &cast) &&
           !actli_character_stands(self, cast.normal);
}

// Fills the walls and ceiling, and returns whether some contact holds it up. `tripped` is set if
// the ground itself may have slowed it.
static bool read_contacts(const actli_character_body *self, const actli_footing *footing,
                          actl_body *body, touch *ground, bool *tripped) {
    if (B2_IS_NULL(self->body)) {
        return false;
    }
    b2ContactData few[FEW_CONTACTS];
    int most = b2Body_GetContactCapacity(self->body);
    int count = b2Body_GetContactData(self->body, few, FEW_CONTACTS);
    b2ContactData *contacts = few;
    if (count == FEW_CONTACTS) {
        b2ContactData *all =
            actli_scratch_allocate(self->world, few, FEW_CONTACTS, most, sizeof *few);
        if (all) {
            contacts = all;
            count = b2Body_GetContactData(self->body, all, most);
        }
    }
    bool held = false;
    bool walls[2] = {false, false};
    bool steep = false;
    for (int i = 0; i < count; i++) {
        touch found;
        if (!read_contact(self, &contacts[i], &found)) {
            continue;
        }
        *tripped |= found.height <= SEAM_METRES && found.normal.x * footing->velocity.x < 0;
        if (actli_character_stands(self, found.normal)) {
            *ground = !held || found.normal.y > ground->normal.y ? found : *ground;
            held = true;
        } else if (found.normal.y < ACTLI_CEILING_NORMAL_Y) {
            body->on_ceiling = true;
        } else if (is_wall(self, &found)) {
            walls[found.normal.x < 0] = true;
            steep |= found.normal.y > LEAST_LEAN;
            body->material = found.surface.material;
        }
    }
    actli_scratch_release(self->world, contacts, few);
    bool right = walls[1] && (!walls[0] || footing->facing >= 0);
    body->on_wall = body->near_wall = (int8_t)(right ? 1 : -walls[0]);
    if (!held && steep && walls[0] && walls[1]) {
        *ground = (touch){.normal = {0, 1}, .surface = {.material = body->material}};
        held = true;
    }
    return held;
}

void actli_read_contacts(const actli_character_body *self, actli_footing *footing,
                         actl_body *body) {
    *body = (actl_body){.position = self->feet};

    // Find the ground among the contacts, or more exactly by a cast.
    touch ground = {0};
    bool tripped = false;
    bool held = read_contacts(self, footing, body, &ground, &tripped);
    actl_cast cast;
    float drop;
    float slack = footing->on_ground ? 2 * fabsf(footing->support_velocity.y) * self->seconds : 0;
    float hover = footing->on_ground ? actli_hover(self, footing) : 0;
    float reach = ACTLI_TOUCH_METRES + slack + hover;
    if (actli_find_ground(self, (actl_vec2){0, 0}, ACTLI_TOUCH_METRES + slack,
                          reach + (footing->on_ground ? ACTLI_LOOSE_METRES : 0), !footing->dropping,
                          &cast, &drop) &&
        !(held && self->round)) {
        ground =
            (touch){.normal = cast.normal,
                    .velocity = cast.velocity,
                    .surface = {.kind = (actl_shape_kind)cast.kind, .material = cast.material}};
        held = true;
    }

    // Its velocity is what it asked for, plus what the solver did to that.
    actl_vec2 velocity = {footing->velocity.x + self->velocity.x - footing->commanded.x,
                          footing->velocity.y + self->velocity.y - footing->commanded.y};
    float parting = (self->velocity.x - ground.velocity.x) * ground.normal.x +
                    (self->velocity.y - ground.velocity.y) * ground.normal.y;
    bool rising = !footing->on_ground && velocity.y > ground.velocity.y && parting > 0;
    bool on_ground = held && !rising;

    // Land on that ground, or leave the last one with its speed.
    if (on_ground) {
        velocity.x = tripped && !body->on_wall ? footing->velocity.x : velocity.x;
        footing->platform_speed = velocity.y = 0;
        body->ground_normal = ground.normal;
        body->support_velocity = ground.velocity;
        body->material = ground.surface.material;
    } else if (footing->on_ground) {
        actl_vec2 boost = actli_character_boost(self, footing, false);
        footing->platform_speed = boost.x;
        velocity.y = boost.y;
    }
    body->on_ground = footing->on_ground = on_ground;
    body->on_oneway = footing->on_oneway = on_ground && ground.surface.kind == ACTL_SHAPE_ONEWAY;
    body->velocity = footing->velocity = footing->commanded = velocity;
    footing->ground_normal = body->ground_normal;
    footing->support_velocity = body->support_velocity;
    if (footing->upside_down) {
        actli_mirror_body(body, self->size.y);
    }
}

#include "character.h"

static const float ROUND_SHARE = 0.06F; // Of its width: with rounder corners it is not a box.
static const float HOVER_GRADE = 2;     // From 45 degrees up to 45 degrees down.
static const float LEAST_HOVER_METRES = 0.02F; // Less is within the reach of a contact.

actli_character_body actli_start_character(actl_world *view, b2BodyId body,
                                           const actli_footing *footing,
                                           const actl_mover_desc *desc) {
    static const actl_mover_desc DEFAULTS = {0};
    desc = desc ? desc : &DEFAULTS;
    view->viewer = actli_viewer_for(desc, footing->upside_down);
    return (actli_character_body){.world = view,
                                  .up = footing->upside_down ? -1 : 1,
                                  .desc = desc,
                                  .body = body,
                                  .ground_normal_y = (float)actli_ground_normal_y(desc->max_slope),
                                  .seconds = (float)view->tick_seconds};
}

void actli_measure_character(actli_character_body *self, actl_vec2 position, actl_vec2 size,
                             actl_vec2 velocity) {
    self->feet = (actl_vec2){position.x, self->up < 0 ? -(position.y + size.y) : position.y};
    self->size = size;
    self->velocity = actli_character_frame(self, velocity);
}

bool actli_is_round(const b2Polygon *polygon) {
    b2AABB box = b2ComputePolygonAABB(polygon, b2Transform_identity);
    float width = box.upperBound.x - box.lowerBound.x;
    return polygon->count != 4 || polygon->radius > ROUND_SHARE * width;
}

void *actli_scratch_allocate(const actl_world *world, void *few, int few_count, int count,
                             size_t size) {
    return count <= few_count ? few : actli_allocate(&world->arena.allocator, (size_t)count, size);
}

void actli_scratch_release(const actl_world *world, void *items, const void *few) {
    if (items != few) {
        actli_release(&world->arena.allocator, items);
    }
}

bool actli_find_ground(const actli_character_body *self, actl_vec2 offset, float lift, float reach,
                       bool oneways, actl_cast *cast, float *drop) {
    actl_vec2 from = {self->feet.x + offset.x, self->feet.y + offset.y + lift};
    actl_vec2 size = {self->round ? 0 : self->size.x, b2MaxFloat(self->size.y / 2 - lift, 0)};
    float length = lift + reach + (self->round ? self->size.x / 2 : 0);
    if (!actl_world_cast(self->world, from, size, (actl_vec2){0, -length}, oneways, cast) ||
        !actli_character_stands(self, cast->normal)) {
        return false;
    }
    float clearance = self->round ? self->size.x / 2 * (1 / cast->normal.y - 1) : 0;
    *drop = length * cast->fraction - lift - clearance;
    return *drop <= reach;
}

float actli_hover(const actli_character_body *self, const actli_footing *footing) {
    float hover = HOVER_GRADE * fabsf(footing->velocity.x) * self->seconds;
    return hover > LEAST_HOVER_METRES ? hover : 0;
}

actl_vec2 actli_character_boost(const actli_character_body *self, const actli_footing *footing,
                                bool rising) {
    return actli_to_vec2(
        actli_inherited_velocity(self->desc, actli_to_vector(footing->support_velocity), rising));
}

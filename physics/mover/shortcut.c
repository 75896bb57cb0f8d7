// Most moves are through open air or along a level floor. This makes those, to the bit as
// the full move would, and leaves every other alone.
#include "move.h"

#include <string.h>

enum { MAX_SHAPES = 8 };

static const double LONGEST_METRES = 2;

// A floor that reaches this far under the body surely bears it.
static const double FOOTHOLD_METRES = 2 * ACTLI_CONTACT_METRES;

// What is around the move.
typedef struct survey {
    double feet_y, left, right; ///< Where the feet start, and the span that a floor must reach.
    uint32_t surface;           ///< The kind and material that all the floors share, plus one.
    bool bears;
} survey;

// False unless it is one more piece of a still floor, flush with the feet.
static inline bool add_floor(survey *around, const actl_bounds *bounds, uint8_t kind,
                             uint16_t material) {
    uint32_t surface = ((uint32_t)material << 8U | kind) + 1;
    if (bounds->max.y != around->feet_y || kind > ACTL_SHAPE_ONEWAY ||
        (around->surface && around->surface != surface)) {
        return false;
    }
    around->surface = surface;
    around->bears |= (bounds->min.x < around->right) & (bounds->max.x > around->left);
    return true;
}

// A game's box comes as a polygon.
static bool is_upright_box(const actl_shape *shape) {
    const actl_vec2 *v = shape->vertices;
    return shape->vertex_count == 0 ||
           (shape->vertex_count == 4 && shape->radius == 0 && shape->angular_velocity == 0 &&
            ((v[0].x == v[1].x && v[1].y == v[2].y && v[2].x == v[3].x && v[3].y == v[0].y) ||
             (v[0].y == v[1].y && v[1].x == v[2].x && v[2].y == v[3].y && v[3].x == v[0].x)));
}

static bool survey_shapes(const actl_world *world, int64_t tick, const actl_bounds *region,
                          survey *around) {
    actl_shape shapes[MAX_SHAPES];
    size_t count = actli_gather(world, tick, region, shapes, MAX_SHAPES);
    for (size_t i = 0; count <= MAX_SHAPES && i < count; i++) {
        const actl_shape *shape = &shapes[i];
        if (shape->velocity.x != 0 || shape->velocity.y != 0 || shape->surface_speed != 0 ||
            !is_upright_box(shape) ||
            !add_floor(around, &shape->bounds, shape->kind, shape->material)) {
            return false;
        }
    }
    return count <= MAX_SHAPES;
}

// The same where every shape is in the finest level of the grid, straight from its cell.
static inline bool survey_grid(const actl_world *world, actl_bounds region, survey *around) {
    const actli_grid_cell *cell = actli_grid_cell_at(&world->grid, 0, region.min.x, region.min.y);
    const actli_grid_entry *entry = &world->grid.entries[cell->first];
    for (const actli_grid_entry *end = entry + cell->count; entry < end; entry++) {
        if (actli_bounds_touch(entry->bounds, region)) {
            const actli_record *record = &world->records.items[entry->item];
            if (record->enabled &&
                (record->motion != ACTLI_FIXED || record->vertex_count ||
                 record->surface_speed != 0 ||
                 !add_floor(around, &entry->bounds, record->kind, record->material))) {
                return false;
            }
        }
    }
    return true;
}

static inline bool survey_region(const actl_world *world, int64_t tick, actl_bounds region,
                                 survey *around) {
    if (world->grid.levels == 1 && !world->movable.count && !world->backend->gather &&
        !world->gather && region.max.x - region.min.x < ACTLI_GRID_SMALL_METRES &&
        region.max.y - region.min.y < ACTLI_GRID_SMALL_METRES) {
        return survey_grid(world, region, around);
    }
    survey copy = *around; // Keeps the caller's in registers.
    bool plain = survey_shapes(world, tick, &region, &copy);
    *around = copy;
    return plain;
}

static inline uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline bool is_zero(const actl_vec2 *vector) {
    uint64_t bits;
    memcpy(&bits, vector, sizeof bits);
    return bits == 0;
}

// From 0 to `most`. The bits of anything negative or NaN are greater than those of any such number.
static inline bool is_up_to(float value, float most) {
    return bits_of(value) <= bits_of(most);
}

// The full move tells what is wrong with any other.
static inline bool is_usual_desc(const actl_mover_desc *desc) {
    return (desc->size == 0 || desc->size == sizeof *desc) &&
           is_up_to(desc->width, ACTL_MAX_MOVE) && is_up_to(desc->height, ACTL_MAX_MOVE) &&
           is_up_to(desc->max_slope, ACTL_MAX_MOVE) && is_up_to(desc->step_height, ACTL_MAX_MOVE) &&
           is_up_to(desc->corner_correction, ACTL_MAX_MOVE) &&
           is_up_to(desc->probe_reach, ACTL_MAX_MOVE) &&
           is_up_to(desc->mass, ACTL_MAX_COORDINATE) &&
           is_up_to(desc->max_boost.x, ACTL_MAX_COORDINATE) &&
           is_up_to(desc->max_boost.y, ACTL_MAX_COORDINATE);
}

static inline float first_of(float value, float fallback) {
    return bits_of(value) ? value : fallback;
}

// It stands at its full size, and nothing carries, holds or surrounds it.
static inline bool is_at_ease(const actli_mover *self, const actl_mover_desc *desc,
                              const actl_output *output) {
    float height = first_of(desc->height, ACTLI_DEFAULT_HEIGHT);
    float width = first_of(output->size.x, first_of(desc->width, ACTLI_DEFAULT_WIDTH));
    return !(self->squeezed | self->stuck | self->on_crate | self->sensor_count | output->frozen |
             output->drop_through | output->cling) &&
           is_zero(&output->shift) && is_zero(&self->footing.support_velocity) &&
           !bits_of(self->footing.ground_normal.x) && bits_of(self->size.x) == bits_of(width) &&
           is_up_to(width, ACTL_MAX_MOVE) && bits_of(self->size.y) == bits_of(height) &&
           bits_of(first_of(output->size.y, height)) == bits_of(height);
}

#define STORE(mover, field, value)                                                                 \
    memcpy((char *)(mover) + offsetof(actli_mover, field), &(value), sizeof(value))

bool actli_take_shortcut(actl_mover *mover, const actl_world *world, int64_t tick,
                         const actl_mover_desc *desc, const actl_output *output, actl_body *body) {
    actli_mover self;
    memcpy(&self, mover, sizeof self);
    if (!is_usual_desc(desc) || !is_at_ease(&self, desc, output)) {
        return false;
    }
    actl_vec2 velocity = {output->velocity.x + 0.0F, output->velocity.y + 0.0F};
    actli_vector from = self.feet;
    actli_vector by = {((double)velocity.x + self.footing.drift) * world->tick_seconds,
                       velocity.y * world->tick_seconds};
    if (!(fabs(by.x) + fabs(by.y) < LONGEST_METRES) ||
        !(fabs(from.x) + fabs(from.y) < ACTL_MAX_COORDINATE - LONGEST_METRES)) {
        return false;
    }
    bool walking = self.footing.on_ground && velocity.y <= 0;
    actli_vector to = {from.x + by.x, walking ? from.y : from.y + by.y};

    double west = actli_min(from.x, to.x);
    double east = actli_max(from.x, to.x);
    double half = 0.5 * self.size.x;
    double reach = half + desc->probe_reach + ACTLI_PROBE_MARGIN_METRES;
    actl_bounds region = {
        {(float)(west - reach), (float)(actli_min(from.y, to.y) - ACTLI_PROBE_MARGIN_METRES)},
        {(float)(east + reach),
         (float)(actli_max(from.y, to.y) + self.size.y + ACTLI_PROBE_MARGIN_METRES)}};
    survey around = {.feet_y = from.y,
                     .left = east - half + FOOTHOLD_METRES,
                     .right = west + half - FOOTHOLD_METRES};
    if (!survey_region(world, tick, region, &around) ||
        (walking ? !around.bears : around.surface && by.y <= FOOTHOLD_METRES)) {
        return false;
    }

    uint32_t floor = walking ? around.surface - 1 : 0;
    bool oneway = (uint8_t)floor == ACTL_SHAPE_ONEWAY;
    actl_vec2 normal = {0, walking ? 1 : 0};
    velocity.y = walking ? 0 : velocity.y;
    STORE(mover, feet, to);
    STORE(mover, footing.velocity, velocity);
    STORE(mover, footing.ground_normal, normal);
    STORE(mover, footing.on_ground, walking);
    STORE(mover, footing.on_oneway, oneway);
    *body = (actl_body){.position = actli_narrow(to),
                        .velocity = velocity,
                        .size = self.size,
                        .ground_normal = normal,
                        .material = (uint16_t)(floor >> 8U),
                        .on_ground = walking,
                        .on_oneway = oneway};
    return true;
}

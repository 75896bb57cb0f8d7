// The way into a move. Most moves are through open air or along a level floor: a shortcut makes
// those, to the bit as the full move would, and hands every other on.
#include "move.h"

#include <string.h>

#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define INLINE static inline
#define PREFETCH(address) ((void)(address))
#endif

// Copying a whole mover in and out would take as long as the shortcut itself.
#define FIELD(mover, field) ((char *)(mover) + offsetof(actli_mover, field))
#define LOAD(mover, field, value) memcpy(&(value), FIELD(mover, field), sizeof(value))
#define STORE(mover, field, value) memcpy(FIELD(mover, field), &(value), sizeof(value))

enum { MAX_SHAPES = 8, BATCH = 32 };

static const double LONGEST_METRES = 2;

// A floor that reaches this far under the body surely bears it.
static const double FOOTHOLD_METRES = 2 * ACTLI_CONTACT_METRES;

_Static_assert(offsetof(actli_mover, spare) + 3 ==
                   offsetof(actli_mover, squeezed) + sizeof(uint64_t),
               "one word holds a mover's troubles");

// What the movers of one call share.
typedef struct shortcut {
    const actl_world *world;
    int64_t tick;
    const actl_mover_desc *desc;
    bool open;    ///< The descriptor is a usual one.
    bool in_grid; ///< Every shape is in the finest level of the grid.
    float width, height;
    double reach;
} shortcut;

// A move as it is if nothing is in its way.
typedef struct plan {
    actli_vector to;
    actl_bounds region; ///< All that the full move would look at.
    double floor;       ///< The height of a floor that may be in the region, or NaN for none.
    double left, right; ///< A walker's floor must reach into this span.
    uint64_t key;       ///< Of a cell that lists all that can be in the region. Zero if none does.
    const actli_grid_cell *cell;
    bool walking, sound;
} plan;

// The floors that a plan has met.
typedef struct survey {
    uint32_t surface; ///< The kind and material that they all share, plus one.
    bool bears;
} survey;

INLINE uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// From 0 to `most`. The bits of anything negative or NaN are greater than those of any such number.
INLINE bool is_up_to(float value, float most) {
    return bits_of(value) <= bits_of(most);
}

INLINE float first_of(float value, float fallback) {
    return bits_of(value) ? value : fallback;
}

// The full move tells what is wrong with any other.
INLINE bool is_usual_desc(const actl_mover_desc *desc) {
    return (desc->size == 0 || desc->size == sizeof *desc) &&
           is_up_to(desc->width, ACTL_MAX_MOVE) && is_up_to(desc->height, ACTL_MAX_MOVE) &&
           is_up_to(desc->max_slope, ACTL_MAX_MOVE) && is_up_to(desc->step_height, ACTL_MAX_MOVE) &&
           is_up_to(desc->corner_correction, ACTL_MAX_MOVE) &&
           is_up_to(desc->probe_reach, ACTL_MAX_MOVE) &&
           is_up_to(desc->mass, ACTL_MAX_COORDINATE) &&
           is_up_to(desc->max_boost.x, ACTL_MAX_COORDINATE) &&
           is_up_to(desc->max_boost.y, ACTL_MAX_COORDINATE);
}

INLINE shortcut open_shortcut(const actl_world *world, int64_t tick, const actl_mover_desc *desc) {
    static const actl_mover_desc DEFAULTS = {0};
    desc = desc ? desc : &DEFAULTS;
    shortcut way = {.world = world, .tick = tick, .desc = desc};
    if (is_usual_desc(desc)) {
        way.open = true;
        way.in_grid = world->grid.levels == 1 && !world->movable.count && !world->backend->gather &&
                      !world->gather;
        way.width = first_of(desc->width, ACTLI_DEFAULT_WIDTH);
        way.height = first_of(desc->height, ACTLI_DEFAULT_HEIGHT);
        way.reach = 0.5 * way.width + desc->probe_reach + ACTLI_PROBE_MARGIN_METRES;
    }
    return way;
}

// It has its standing size and keeps it, and nothing carries, holds or surrounds it.
INLINE bool is_at_ease(const shortcut *way, const actl_mover *mover, const actl_output *output) {
    uint64_t troubles; // From `squeezed` to the spare bytes, which are zero.
    uint64_t support;
    uint64_t shift;
    uint32_t tilt;
    uint32_t size[2];
    LOAD(mover, squeezed, troubles);
    LOAD(mover, footing.support_velocity, support);
    LOAD(mover, footing.ground_normal.x, tilt);
    LOAD(mover, size, size);
    memcpy(&shift, &output->shift, sizeof shift);
    uint32_t width = bits_of(way->width);
    uint32_t height = bits_of(way->height);
    return !(troubles | support | shift | tilt | (size[0] ^ width) | (size[1] ^ height)) &&
           !output->frozen && !output->drop_through && !output->cling &&
           (bits_of(output->size.x) == width || !bits_of(output->size.x)) &&
           (bits_of(output->size.y) == height || !bits_of(output->size.y));
}

INLINE void make_plan(const shortcut *way, const actl_mover *mover, const actl_output *output,
                      plan *p) {
    actli_vector from;
    float drift;
    bool on_ground;
    LOAD(mover, feet, from);
    LOAD(mover, footing.drift, drift);
    LOAD(mover, footing.on_ground, on_ground);
    actli_vector by = {((double)output->velocity.x + drift) * way->world->tick_seconds,
                       output->velocity.y * way->world->tick_seconds};
    p->key = 0;
    p->sound = way->open && is_at_ease(way, mover, output) &&
               fabs(by.x) + fabs(by.y) < LONGEST_METRES &&
               fabs(from.x) + fabs(from.y) < ACTL_MAX_COORDINATE - LONGEST_METRES;
    if (!p->sound) {
        return;
    }
    p->walking = on_ground && by.y <= 0;
    p->to = (actli_vector){from.x + by.x, p->walking ? from.y : from.y + by.y};
    p->floor = p->walking || by.y > FOOTHOLD_METRES ? from.y : NAN;
    double west = actli_min(from.x, p->to.x);
    double east = actli_max(from.x, p->to.x);
    double bottom = actli_min(from.y, p->to.y) - ACTLI_PROBE_MARGIN_METRES;
    double top = actli_max(from.y, p->to.y) + (way->height + ACTLI_PROBE_MARGIN_METRES);
    p->left = east - (0.5 * way->width - FOOTHOLD_METRES);
    p->right = west + (0.5 * way->width - FOOTHOLD_METRES);
    actl_bounds region = {{(float)(west - way->reach), (float)bottom},
                          {(float)(east + way->reach), (float)top}};
    p->region = region;
    if (way->in_grid && region.max.x - region.min.x < ACTLI_GRID_SMALL_METRES &&
        region.max.y - region.min.y < ACTLI_GRID_SMALL_METRES) {
        p->key =
            actli_grid_key(0, actli_grid_line(region.min.x, 0), actli_grid_line(region.min.y, 0));
    }
}

// False unless it is one more piece of a still floor, flush with the feet.
INLINE bool add_floor(const plan *p, survey *floors, const actl_bounds *bounds, uint8_t kind,
                      uint16_t material) {
    uint32_t surface = ((uint32_t)material << 8U | kind) + 1;
    if (bounds->max.y != p->floor || kind > ACTL_SHAPE_ONEWAY ||
        (floors->surface && floors->surface != surface)) {
        return false;
    }
    floors->surface = surface;
    floors->bears |= (bounds->min.x < p->right) & (bounds->max.x > p->left);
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

static bool survey_shapes(const actl_world *world, int64_t tick, const plan *p, survey *floors) {
    actl_shape shapes[MAX_SHAPES];
    size_t count = actli_gather(world, tick, &p->region, shapes, MAX_SHAPES);
    for (size_t i = 0; count <= MAX_SHAPES && i < count; i++) {
        const actl_shape *shape = &shapes[i];
        if (shape->velocity.x != 0 || shape->velocity.y != 0 || shape->surface_speed != 0 ||
            !is_upright_box(shape) ||
            !add_floor(p, floors, &shape->bounds, shape->kind, shape->material)) {
            return false;
        }
    }
    return count <= MAX_SHAPES;
}

INLINE bool survey_cell(const actl_world *world, const plan *p, survey *floors) {
    const actli_grid_entry *entry = &world->grid.entries[p->cell->first];
    for (const actli_grid_entry *end = entry + p->cell->count; entry < end; entry++) {
        if (actli_bounds_touch(entry->bounds, p->region)) {
            const actli_record *record = &world->records.items[entry->item];
            if (record->enabled &&
                (record->motion != ACTLI_FIXED || record->vertex_count ||
                 record->surface_speed != 0 ||
                 !add_floor(p, floors, &entry->bounds, record->kind, record->material))) {
                return false;
            }
        }
    }
    return true;
}

INLINE void find_cell(const shortcut *way, plan *p) {
    p->cell = p->key ? actli_grid_slot(&way->world->grid, p->key) : NULL;
}

INLINE actl_result follow_plan(const shortcut *way, const plan *p, actl_mover *mover,
                               const actl_output *output, actl_body *body, actl_move_result *result,
                               bool speculative) {
    survey floors = {0};
    bool plain = p->cell ? survey_cell(way->world, p, &floors)
                         : p->sound && survey_shapes(way->world, way->tick, p, &floors);
    if (!plain || (p->walking && !floors.bears)) {
        return actli_move_in_full(mover, way->world, speculative ? &way->tick : NULL, way->desc,
                                  output, body, result);
    }
    uint32_t surface = p->walking ? floors.surface - 1 : 0;
    bool oneway = (uint8_t)surface == ACTL_SHAPE_ONEWAY;
    actl_vec2 normal = {0, p->walking ? 1 : 0};
    actl_vec2 velocity = {output->velocity.x + 0.0F, p->walking ? 0 : output->velocity.y + 0.0F};
    STORE(mover, feet, p->to);
    STORE(mover, footing.velocity, velocity);
    STORE(mover, footing.ground_normal, normal);
    STORE(mover, footing.on_ground, p->walking);
    STORE(mover, footing.on_oneway, oneway);
    *body = (actl_body){.position = actli_narrow(p->to),
                        .velocity = velocity,
                        .size = {way->width, way->height},
                        .ground_normal = normal,
                        .material = (uint16_t)(surface >> 8U),
                        .on_ground = p->walking,
                        .on_oneway = oneway};
    if (result) {
        memset(result, 0, offsetof(actl_move_result, touches));
    }
    return ACTL_OK;
}

static actl_result move_one(actl_mover *mover, const actl_world *world, const int64_t *tick,
                            const actl_mover_desc *desc, const actl_output *output, actl_body *body,
                            actl_move_result *result) {
    if (!mover || !world || !output || !body || (tick && *tick < 0)) {
        return ACTL_ERROR_ARGUMENT;
    }
    shortcut way = open_shortcut(world, tick ? *tick : world->tick, desc);
    plan p;
    make_plan(&way, mover, output, &p);
    find_cell(&way, &p);
    return follow_plan(&way, &p, mover, output, body, result, tick != NULL);
}

actl_result actl_move(actl_mover *mover, const actl_world *world, const actl_mover_desc *desc,
                      const actl_output *output, actl_body *body, actl_move_result *result) {
    return move_one(mover, world, NULL, desc, output, body, result);
}

actl_result actl_move_at(actl_mover *mover, const actl_world *world, int64_t tick,
                         const actl_mover_desc *desc, const actl_output *output, actl_body *body,
                         actl_move_result *result) {
    return move_one(mover, world, &tick, desc, output, body, result);
}

// A look-up in the grid is two cache misses, one after the other. In three passes over a batch, all
// its movers wait for them together.
actl_result actl_move_many(actl_mover *movers, const actl_world *world, const actl_mover_desc *desc,
                           const actl_output *outputs, actl_body *bodies, actl_move_result *results,
                           size_t stride, size_t count) {
    if (!world || (count && (!movers || !outputs || !bodies)) ||
        (count > 1 && (stride < sizeof *movers || stride % sizeof(uint64_t)))) {
        return ACTL_ERROR_ARGUMENT;
    }
    const shortcut way = open_shortcut(world, world->tick, desc);
    actl_result first_error = ACTL_OK;
    plan plans[BATCH];
    for (size_t first = 0; first < count; first += BATCH) {
        size_t size = count - first < BATCH ? count - first : BATCH;
        for (size_t i = 0, at = first; i < size; i++, at++) {
            make_plan(&way, (void *)((char *)movers + at * stride), &outputs[at], &plans[i]);
            if (plans[i].key) {
                PREFETCH(&world->grid.cells[actli_grid_home(&world->grid, plans[i].key)]);
            }
        }
        for (size_t i = 0; i < size; i++) {
            find_cell(&way, &plans[i]);
            if (plans[i].cell) {
                const actli_grid_entry *entries = &world->grid.entries[plans[i].cell->first];
                PREFETCH(entries);
                PREFETCH(entries + plans[i].cell->count);
            }
        }
        for (size_t i = 0, at = first; i < size; i++, at++) {
            actl_result code = follow_plan(&way, &plans[i], (void *)((char *)movers + at * stride),
                                           &outputs[at], (void *)((char *)bodies + at * stride),
                                           results ? &results[at] : NULL, false);
            first_error = first_error ? first_error : code;
        }
    }
    return first_error;
}

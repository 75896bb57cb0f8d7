// The entry points of a move, and its fast path. Most moves are through open air or along a level
// floor. The fast path makes those, with the very result of the full move, and hands on the rest.
#include "move.h"

#include <string.h>

#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define INLINE static inline
#define PREFETCH(address) ((void)(address))
#endif

// Copying a whole mover in and out would take as long as the fast path itself.
#define FIELD(mover, field) ((char *)(mover) + offsetof(actli_mover, field))
#define LOAD(mover, field, value) memcpy(&(value), FIELD(mover, field), sizeof(value))
#define STORE(mover, field, value) memcpy(FIELD(mover, field), &(value), sizeof(value))

enum { MAX_SHAPES = 8, BATCH = 32 };

static const float LONGEST_METRES = 2;

// Within this, floats are exact to 2 mm, which the margins here have to spare.
static const float FARTHEST_METRES = 16384;

// A floor that reaches this far under the body surely bears it.
static const float FOOTHOLD_METRES = (float)(3 * ACTLI_CONTACT_METRES);

_Static_assert(offsetof(actli_mover, mount) ==
                   offsetof(actli_mover, footing.upside_down) + sizeof(uint64_t),
               "one word holds a mover's flags");

// What the movers of one call share.
typedef struct fast_path {
    const actl_world *world;
    int64_t tick;
    const actl_mover_desc *desc;
    actl_vec2 size;
    float longest;           ///< Of a move that may take it. Zero with an unusual descriptor.
    float longest_in_cell;   ///< Of one that a single cell of the grid serves. Zero if none does.
    actl_vec2 before, after; ///< From the feet to the corners of the region.
    float foothold;          ///< From a side of the region to where a floor must reach.
} fast_path;

// A move as it is if nothing is in its way.
typedef struct plan {
    actli_vector to;
    actl_bounds region; ///< All that the full move would look at.
    double floor;       ///< The height of a floor that may be in the region, or NaN for none.
    uint64_t key;       ///< Of a cell that lists all that can be in the region. Zero if none does.
    const actli_grid_entry *entries, *end; ///< That cell's.
    bool walking, eligible;
} plan;

// The floors that a plan has met.
typedef struct floor_set {
    uint32_t label; ///< They all share it.
    bool bears;
} floor_set;

INLINE uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// From 0 to `most`. The bits of anything negative or NaN are greater than those of any such number.
INLINE bool is_up_to(float value, float most) {
    return bits_of(value) <= bits_of(most);
}

INLINE float or_default(float value, float fallback) {
    return bits_of(value) ? value : fallback;
}

INLINE float lesser(float a, float b) {
    return a < b ? a : b;
}

INLINE float greater(float a, float b) {
    return a > b ? a : b;
}

// Any other descriptor goes to the full move, which reports what is wrong with it.
INLINE bool is_usual_desc(const actl_mover_desc *desc) {
    return (desc->size == 0 || desc->size == sizeof *desc) &&
           is_up_to(desc->width, ACTL_MAX_MOVE) && is_up_to(desc->height, ACTL_MAX_MOVE) &&
           is_up_to(desc->max_slope, ACTL_MAX_MOVE) && is_up_to(desc->step_height, ACTL_MAX_MOVE) &&
           is_up_to(desc->corner_correction, ACTL_MAX_MOVE) &&
           is_up_to(desc->probe_reach, ACTL_MAX_MOVE) &&
           is_up_to(desc->crouch_height, ACTL_MAX_MOVE) &&
           is_up_to(desc->mass, ACTL_MAX_COORDINATE) &&
           is_up_to(desc->max_boost.x, ACTL_MAX_COORDINATE) &&
           is_up_to(desc->max_boost.y, ACTL_MAX_COORDINATE);
}

INLINE fast_path open_fast_path(const actl_world *world, int64_t tick,
                                const actl_mover_desc *desc) {
    static const actl_mover_desc DEFAULTS = {0};
    desc = desc ? desc : &DEFAULTS;
    fast_path fast = {.world = world, .tick = tick, .desc = desc};
    if (is_usual_desc(desc)) {
        const float margin = (float)ACTLI_PROBE_MARGIN_METRES;
        fast.size = (actl_vec2){or_default(desc->width, ACTLI_DEFAULT_WIDTH),
                                or_default(desc->height, ACTLI_DEFAULT_HEIGHT)};
        float reach = fast.size.x / 2 + desc->probe_reach + margin;
        fast.before = (actl_vec2){-reach, -margin};
        fast.after = (actl_vec2){reach, fast.size.y + margin};
        fast.foothold = reach + fast.size.x / 2 - FOOTHOLD_METRES;
        fast.longest = LONGEST_METRES;
        if (world->grid.levels == 1 && !world->unindexed.count && !desc->own_shape &&
            !desc->ignored_shape && !world->backend->gather && !world->gather) {
            fast.longest_in_cell =
                ACTLI_GRID_SMALL_METRES - greater(2 * reach, fast.size.y + 2 * margin) - margin;
        }
    }
    return fast;
}

// It has its standing size and keeps it, and nothing carries, holds or surrounds it.
INLINE bool is_plain_move(const fast_path *fast, const actl_mover *mover,
                          const actl_output *output) {
    uint64_t flags; // From `upside_down` to the mover's `spare`.
    uint64_t support;
    uint64_t shift;
    uint32_t tilt;
    uint64_t size;
    uint64_t standing;
    uint64_t wanted;
    LOAD(mover, footing.upside_down, flags);
    LOAD(mover, footing.support_velocity, support);
    LOAD(mover, footing.ground_normal.x, tilt);
    LOAD(mover, size, size);
    memcpy(&shift, &output->shift, sizeof shift);
    memcpy(&standing, &fast->size, sizeof standing);
    memcpy(&wanted, &output->size, sizeof wanted);
    return !actli_has_sensors(actli_sensors_of(mover)) && !(flags | support | shift | tilt) &&
           size == standing && (wanted == standing || !wanted) && !output->frozen &&
           !output->drop_through && !output->cling && !output->holds_ladder &&
           !output->sheds_platform_speed && !output->upside_down &&
           actli_tick_rates_match(fast->world, output);
}

INLINE void make_plan(const fast_path *fast, const actl_mover *mover, const actl_output *output,
                      plan *p) {
    actli_vector feet;
    float platform_speed;
    bool on_ground;
    LOAD(mover, feet, feet);
    LOAD(mover, footing.platform_speed, platform_speed);
    LOAD(mover, footing.on_ground, on_ground);
    actli_vector by = {((double)output->velocity.x + platform_speed) * fast->world->tick_seconds,
                       output->velocity.y * fast->world->tick_seconds};
    double length = fabs(by.x) + fabs(by.y);
    p->key = 0;
    p->eligible = length < fast->longest && fabs(feet.x) + fabs(feet.y) < FARTHEST_METRES &&
                  is_plain_move(fast, mover, output);
    if (!p->eligible) {
        return;
    }
    p->walking = on_ground && by.y <= 0;
    p->to = (actli_vector){feet.x + by.x, p->walking ? feet.y : feet.y + by.y};
    p->floor = p->walking || by.y > FOOTHOLD_METRES ? feet.y : NAN;
    actl_vec2 from = {(float)feet.x, (float)feet.y};
    actl_vec2 to = {(float)p->to.x, (float)p->to.y};
    actl_vec2 corner = {lesser(from.x, to.x) + fast->before.x,
                        lesser(from.y, to.y) + fast->before.y};
    p->region = (actl_bounds){
        corner, {greater(from.x, to.x) + fast->after.x, greater(from.y, to.y) + fast->after.y}};
    if (length < fast->longest_in_cell) {
        p->key = actli_grid_key(0, actli_grid_line(corner.x, 0), actli_grid_line(corner.y, 0));
    }
}

// False unless it is one more piece of a still floor, flush with the feet.
INLINE bool add_floor(const fast_path *fast, const plan *p, floor_set *floors,
                      const actl_bounds *bounds, uint32_t label) {
    if (bounds->max.y != p->floor || label == ACTLI_LABEL_OTHER ||
        (floors->label && floors->label != label)) {
        return false;
    }
    floors->label = label;
    floors->bears |= bounds->min.x < p->region.min.x + fast->foothold &&
                     bounds->max.x > p->region.max.x - fast->foothold;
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

static bool only_floors_in_region(const fast_path *fast, const plan *p, floor_set *floors) {
    actl_shape shapes[MAX_SHAPES];
    actli_viewer viewer = actli_viewer_for(fast->desc, false);
    size_t count = actli_gather(fast->world, fast->tick, &viewer, &p->region, shapes, MAX_SHAPES);
    for (size_t i = 0; count <= MAX_SHAPES && i < count; i++) {
        const actl_shape *shape = &shapes[i];
        if (shape->velocity.x != 0 || shape->velocity.y != 0 || shape->surface_speed != 0 ||
            actli_is_character_id(shape->id) || !is_upright_box(shape) ||
            !add_floor(fast, p, floors, &shape->bounds,
                       actli_floor_label(shape->kind, shape->material))) {
            return false;
        }
    }
    return count <= MAX_SHAPES;
}

INLINE bool only_floors_in_cell(const fast_path *fast, const plan *p, floor_set *floors) {
    for (const actli_grid_entry *entry = p->entries; entry < p->end; entry++) {
        const actl_bounds *bounds = &entry->bounds;
        if (bounds->max.y >= p->region.min.y && bounds->min.y <= p->region.max.y &&
            bounds->max.x >= p->region.min.x && bounds->min.x <= p->region.max.x &&
            entry->label != ACTLI_LABEL_DISABLED &&
            !add_floor(fast, p, floors, bounds, entry->label)) {
            return false;
        }
    }
    return true;
}

INLINE void find_cell(const actli_grid *grid, plan *p) {
    if (p->key) {
        const actli_grid_cell *cell = actli_grid_slot(grid, p->key);
        p->entries = &grid->entries.items[cell->first];
        p->end = p->entries + cell->count;
        PREFETCH(p->entries);
        PREFETCH((const char *)p->end - (cell->count > 0));
    }
}

INLINE actl_result move_by_plan(const fast_path *fast, const plan *p, actl_mover *mover,
                                const actl_output *output, actl_body *body,
                                actl_move_result *result, bool speculative) {
    floor_set floors = {0};
    bool plain = p->key ? only_floors_in_cell(fast, p, &floors)
                        : p->eligible && only_floors_in_region(fast, p, &floors);
    if (!plain || (p->walking && !floors.bears)) {
        return actli_move_in_full(mover, fast->world, speculative ? &fast->tick : NULL, fast->desc,
                                  output, body, result);
    }
    uint32_t label = p->walking ? floors.label : 0;
    bool oneway = label & ACTL_SHAPE_ONEWAY;
    actl_vec2 normal = {0, p->walking ? 1 : 0};
    actl_vec2 velocity = {output->velocity.x + 0.0F, p->walking ? 0 : output->velocity.y + 0.0F};
    STORE(mover, feet, p->to);
    STORE(mover, footing.velocity, velocity);
    STORE(mover, footing.ground_normal, normal);
    STORE(mover, footing.on_ground, p->walking);
    STORE(mover, footing.on_oneway, oneway);
    *body = (actl_body){.position = actli_to_vec2(p->to),
                        .velocity = velocity,
                        .size = fast->size,
                        .ground_normal = normal,
                        .material = (uint16_t)(label >> 16U),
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
    fast_path fast = open_fast_path(world, tick ? *tick : world->tick, desc);
    plan p;
    make_plan(&fast, mover, output, &p);
    find_cell(&world->grid, &p);
    return move_by_plan(&fast, &p, mover, output, body, result, tick != NULL);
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
    const fast_path fast = open_fast_path(world, world->tick, desc);
    actl_result first_error = ACTL_OK;
    plan plans[BATCH];
    for (size_t first = 0; first < count; first += BATCH) {
        size_t size = count - first < BATCH ? count - first : BATCH;
        for (size_t i = 0, at = first; i < size; i++, at++) {
            make_plan(&fast, (void *)((char *)movers + at * stride), &outputs[at], &plans[i]);
            if (plans[i].key) {
                PREFETCH(&world->grid.cells[actli_grid_home(&world->grid, plans[i].key)]);
            }
        }
        for (size_t i = 0; i < size; i++) {
            find_cell(&world->grid, &plans[i]);
        }
        for (size_t i = 0, at = first; i < size; i++, at++) {
            actl_result code = move_by_plan(
                &fast, &plans[i], (void *)((char *)movers + at * stride), &outputs[at],
                (void *)((char *)bodies + at * stride), results ? &results[at] : NULL, false);
            first_error = first_error ? first_error : code;
        }
    }
    return first_error;
}

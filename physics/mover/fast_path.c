// The entry points of a move, which try the fast path first.
#include "fast_path.h"

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

enum { BATCH = 32 };

static const float LONGEST_METRES = 2;

// Within this, floats are exact to 2 mm, which the margins here have to spare.
static const float FARTHEST_METRES = 16384;

_Static_assert(offsetof(actli_mover, mount) ==
                   offsetof(actli_mover, footing.upside_down) + sizeof(uint64_t),
               "one word holds a mover's flags");

ACTLI_ALWAYS_INLINE uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// From 0 to `most`. The bits of anything negative or NaN are greater than those of any such number.
ACTLI_ALWAYS_INLINE bool is_up_to(float value, float most) {
    return bits_of(value) <= bits_of(most);
}

ACTLI_ALWAYS_INLINE float or_default(float value, float fallback) {
    return bits_of(value) ? value : fallback;
}

ACTLI_ALWAYS_INLINE float lesser(float a, float b) {
    return a < b ? a : b;
}

ACTLI_ALWAYS_INLINE float greater(float a, float b) {
    return a > b ? a : b;
}

// Any other descriptor goes to the full move, which reports what is wrong with it.
ACTLI_ALWAYS_INLINE bool is_usual_desc(const actl_mover_desc *desc) {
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

ACTLI_ALWAYS_INLINE actli_fast_path open_fast_path(const actl_world *world, int64_t tick,
                                                   const actl_mover_desc *desc) {
    static const actl_mover_desc DEFAULTS = {0};
    desc = desc ? desc : &DEFAULTS;
    actli_fast_path fast = {.world = world, .tick = tick, .desc = desc};
    if (is_usual_desc(desc)) {
        const float margin = (float)ACTLI_PROBE_MARGIN_METRES;
        fast.size = (actl_vec2){or_default(desc->width, ACTLI_DEFAULT_WIDTH),
                                or_default(desc->height, ACTLI_DEFAULT_HEIGHT)};
        float reach = fast.size.x / 2 + desc->probe_reach + margin;
        fast.before = (actl_vec2){-reach, -margin};
        fast.after = (actl_vec2){reach, fast.size.y + margin};
        fast.foothold = reach + fast.size.x / 2 - ACTLI_FOOTHOLD_METRES;
        fast.longest = LONGEST_METRES;
        fast.game_has_shapes = world->gather || world->backend->finds_fixed;
        if (world->grid.levels == 1 && !desc->own_shape && !desc->ignored_shape) {
            fast.longest_in_cell =
                ACTLI_GRID_SMALL_METRES - greater(2 * reach, fast.size.y + 2 * margin) - margin;
        }
    }
    return fast;
}

// It has its standing size and keeps it, and nothing carries or holds it.
ACTLI_ALWAYS_INLINE bool is_plain_move(const actli_fast_path *fast, const actl_mover *mover,
                                       const actl_output *output) {
    uint64_t flags; // From `upside_down` to the mover's `spare`.
    uint64_t support;
    uint64_t shift;
    uint32_t tilt;
    uint64_t size;
    uint64_t standing;
    uint64_t wanted;
    ACTLI_LOAD(mover, footing.upside_down, flags);
    ACTLI_LOAD(mover, footing.support_velocity, support);
    ACTLI_LOAD(mover, footing.ground_normal.x, tilt);
    ACTLI_LOAD(mover, size, size);
    memcpy(&shift, &output->shift, sizeof shift);
    memcpy(&standing, &fast->size, sizeof standing);
    memcpy(&wanted, &output->size, sizeof wanted);
    return !(flags | support | shift | tilt) && size == standing &&
           (wanted == standing || !wanted) && !output->frozen && !output->drop_through &&
           !output->cling && !output->holds_ladder && !output->sheds_platform_speed &&
           !output->upside_down && actli_tick_rates_match(fast->world, output);
}

ACTLI_ALWAYS_INLINE void make_plan(const actli_fast_path *fast, const actl_mover *mover,
                                   const actl_output *output, actli_plan *p) {
    actli_vector feet;
    float platform_speed;
    bool on_ground;
    ACTLI_LOAD(mover, feet, feet);
    ACTLI_LOAD(mover, footing.platform_speed, platform_speed);
    ACTLI_LOAD(mover, footing.on_ground, on_ground);
    actli_vector by = {((double)output->velocity.x + platform_speed) * fast->world->tick_seconds,
                       output->velocity.y * fast->world->tick_seconds};
    double length = fabs(by.x) + fabs(by.y);
    p->key = 0;
    // Water would take away the speed from a platform.
    p->eligible = length < fast->longest && fabs(feet.x) + fabs(feet.y) < FARTHEST_METRES &&
                  is_plain_move(fast, mover, output) &&
                  (!bits_of(platform_speed) || !actli_has_sensors(actli_sensors_of(mover)));
    if (!p->eligible) {
        return;
    }
    p->walking = on_ground && by.y <= 0;
    p->rising = by.y > ACTLI_FOOTHOLD_METRES;
    p->mover = mover;
    p->output = output;
    p->from = feet;
    p->to = (actli_vector){feet.x + by.x, p->walking ? feet.y : feet.y + by.y};
    p->floor = p->walking || p->rising ? feet.y : NAN;
    actl_vec2 from = {(float)feet.x, (float)feet.y};
    actl_vec2 to = {(float)p->to.x, (float)p->to.y};
    actl_vec2 corner = {lesser(from.x, to.x) + fast->before.x,
                        lesser(from.y, to.y) + fast->before.y};
    p->region = (actl_bounds){
        corner, {greater(from.x, to.x) + fast->after.x, greater(from.y, to.y) + fast->after.y}};
    if (length < fast->longest_in_cell) {
        p->key = actli_grid_key(0, actli_grid_line(corner.x, 0), actli_grid_line(corner.y, 0));
        p->off_grid =
            fast->game_has_shapes || actli_is_occupied_near(fast->world->occupancy, corner);
    }
}

ACTLI_ALWAYS_INLINE bool survey_cell(const actli_fast_path *fast, actli_plan *p,
                                     actli_survey *survey) {
    const actl_bounds region = p->region;
    for (const actli_grid_entry *entry = p->entries, *end = p->end; entry < end; entry++) {
        if (actli_bounds_touch(entry->bounds, region) &&
            !(entry->label & ACTLI_LABEL_FLOOR
                  ? actli_survey_box(fast, p, survey, &entry->bounds, entry->label)
                  : actli_survey_record(fast, p, survey, entry->item))) {
            return false;
        }
    }
    return true;
}

ACTLI_ALWAYS_INLINE bool survey_all(const actli_fast_path *fast, actli_plan *p,
                                    actli_survey *survey) {
    if (!p->key) {
        return p->eligible && actli_survey_region(fast, p, survey);
    }
    return survey_cell(fast, p, survey) && (!p->off_grid || actli_survey_region(fast, p, survey));
}

// Counts the mover's sensors. False if it has left one.
ACTLI_ALWAYS_INLINE bool keeps_sensors(const actl_mover *mover, const actli_survey *survey,
                                       uint8_t *count) {
    const actli_sensor_set *set = actli_sensors_of(mover);
    if (actli_has_sensors(set)) {
        *count = (uint8_t)actli_count_sensors(set);
        return actli_are_all_sensors(survey->kept_sensors, *count);
    }
    return true;
}

ACTLI_ALWAYS_INLINE void find_cell(const actli_grid *grid, actli_plan *p) {
    if (p->key) {
        const actli_grid_cell *cell = actli_grid_slot(grid, p->key);
        p->entries = &grid->entries.items[cell->first];
        p->end = p->entries + cell->count;
        PREFETCH(p->entries);
        PREFETCH((const char *)p->end - (cell->count > 0));
    }
}

ACTLI_ALWAYS_INLINE actl_result move_by_plan(const actli_fast_path *fast, actli_plan *p,
                                             actl_mover *mover, const actl_output *output,
                                             actl_body *body, actl_move_result *result,
                                             bool speculative) {
    actli_survey survey = {0};
    uint8_t sensor_count = 0;
    if (!survey_all(fast, p, &survey) || (p->walking && !survey.floor_bears) ||
        !keeps_sensors(mover, &survey, &sensor_count)) {
        return actli_move_in_full(mover, fast->world, speculative ? &fast->tick : NULL, fast->desc,
                                  output, body, result);
    }
    uint32_t label = p->walking ? survey.floor_label : 0;
    bool oneway = label & ACTL_SHAPE_ONEWAY;
    actl_vec2 normal = {0, p->walking ? 1 : 0};
    actl_vec2 velocity = {survey.wall ? 0 : output->velocity.x + 0.0F,
                          p->walking ? 0 : output->velocity.y + 0.0F};
    ACTLI_STORE(mover, feet, p->to);
    ACTLI_STORE(mover, footing.velocity, velocity);
    ACTLI_STORE(mover, footing.ground_normal, normal);
    ACTLI_STORE(mover, footing.on_ground, p->walking);
    ACTLI_STORE(mover, footing.on_oneway, oneway);
    *body = (actl_body){.position = actli_to_vec2(p->to),
                        .velocity = velocity,
                        .size = fast->size,
                        .ground_normal = normal,
                        .water_depth = survey.water_depth,
                        .material = p->walking ? actli_label_material(label) : survey.wall_material,
                        .on_ground = p->walking,
                        .on_oneway = oneway,
                        .on_wall = survey.wall,
                        .near_wall = survey.wall,
                        .in_water = survey.in_water};
    if (result) {
        memset(result, 0, offsetof(actl_move_result, touches));
        result->sensor_count = sensor_count;
    }
    return ACTL_OK;
}

static actl_result move_one(actl_mover *mover, const actl_world *world, const int64_t *tick,
                            const actl_mover_desc *desc, const actl_output *output, actl_body *body,
                            actl_move_result *result) {
    if (!mover || !world || !output || !body || (tick && *tick < 0)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_fast_path fast = open_fast_path(world, tick ? *tick : world->tick, desc);
    actli_plan p;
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
    const actli_fast_path fast = open_fast_path(world, world->tick, desc);
    actl_result first_error = ACTL_OK;
    actli_plan plans[BATCH];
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

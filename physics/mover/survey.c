// Whether the shapes in a planned move's region leave that move as it is.
#include "fast_path.h"

enum { MAX_SHAPES = 16 };

// A game's box comes as a polygon.
static bool is_upright_box(const actl_shape *shape) {
    const actl_vec2 *v = shape->vertices;
    return shape->vertex_count == 0 ||
           (shape->vertex_count == 4 && shape->radius == 0 &&
            ((v[0].x == v[1].x && v[1].y == v[2].y && v[2].x == v[3].x && v[3].y == v[0].y) ||
             (v[0].y == v[1].y && v[1].x == v[2].x && v[2].y == v[3].y && v[3].x == v[0].x)));
}

// It must be flush with the body, and too high to be a step, an opening or a ledge.
bool actli_survey_wall(const actli_fast_path *fast, actli_plan *plan, actli_survey *survey,
                       const actl_bounds *box, uint32_t label) {
    actli_box start = actli_box_at(plan->from, fast->size);
    int8_t side = box->min.x > plan->from.x ? 1 : -1;
    double gap = side > 0 ? box->min.x - start.right : start.left - box->max.x;
    double push = (plan->to.x - plan->from.x) * side;
    double reach = plan->walking ? fast->desc->step_height : ACTLI_HIGHEST_HAND * fast->size.y;
    bool flush = gap <= 0 && gap > -ACTLI_SKIN_METRES / 2;
    bool spans = box->min.y <= actli_min(plan->from.y, plan->to.y) &&
                 box->max.y > actli_max(plan->from.y, plan->to.y) + reach + ACTLI_FOOTHOLD_METRES;
    // A gentle push may sink into the skin, and sensors so far were tested with the move unstopped.
    bool stops =
        plan->output->velocity.x == 0 || (push > ACTLI_CONTACT_METRES && !survey->near_sensor);
    float platform_speed;
    ACTLI_LOAD(plan->mover, footing.platform_speed, platform_speed);
    if (!flush || !spans || !stops || platform_speed != 0 || plan->output->slip_corners ||
        survey->wall) {
        return false;
    }
    plan->to.x = plan->from.x;
    survey->wall = side;
    survey->wall_material = actli_label_material(label);
    return true;
}

// The body must either keep clear of a sensor's box, or be in it already. A ladder needs probes.
static bool survey_sensor(const actli_fast_path *fast, const actli_plan *plan, actli_survey *survey,
                          const actl_bounds *box, uint8_t kind, uint64_t tag) {
    if (kind == ACTL_SHAPE_LADDER) {
        return false;
    }
    actli_collider sensor = {.bounds = actli_to_box(*box)};
    actli_box end = actli_box_at(plan->to, fast->size);
    bool inside = actli_is_inside(&sensor, &end);
    if (!inside) {
        actli_box swept = actli_union(actli_box_at(plan->from, fast->size), end);
        if (actli_misses(&swept, &sensor.bounds)) {
            return true;
        }
    } else if (kind == ACTL_SHAPE_WATER) {
        survey->in_water = true;
        survey->water_depth = (float)actli_max(survey->water_depth, sensor.bounds.top - end.bottom);
    }
    uint32_t bit = actli_sensor_bit(actli_sensors_of(plan->mover), tag);
    survey->near_sensor = true;
    survey->kept_sensors |= inside ? bit : 0;
    return bit != 0;
}

static bool survey_shape(const actli_fast_path *fast, actli_plan *plan, actli_survey *survey,
                         const actl_shape *shape) {
    if (shape->velocity.x != 0 || shape->velocity.y != 0 || shape->surface_speed != 0 ||
        (shape->vertex_count && shape->angular_velocity != 0) || actli_is_character_id(shape->id)) {
        return false;
    }
    if (!is_upright_box(shape)) {
        return !actl_shape_overlaps(shape, plan->region);
    }
    if (actli_is_sensor(shape->kind)) {
        return survey_sensor(fast, plan, survey, &shape->bounds, shape->kind, shape->tag);
    }
    uint32_t label = actli_floor_label(shape->kind, shape->material);
    return label != ACTLI_LABEL_OTHER &&
           actli_survey_box(fast, plan, survey, &shape->bounds, label);
}

bool actli_survey_record(const actli_fast_path *fast, actli_plan *plan, actli_survey *survey,
                         uint32_t index) {
    const actli_record *record = &fast->world->records.items[index];
    if (record->enabled && record->motion == ACTLI_FIXED && !record->vertex_count &&
        actli_is_sensor(record->kind)) {
        return survey_sensor(fast, plan, survey, &record->bounds, record->kind, record->tag);
    }
    actl_shape shape;
    actli_viewer viewer = actli_viewer_for(fast->desc, false);
    actli_query query = {fast->world, &viewer, plan->region, fast->tick, &shape, 0, 1};
    actli_gather_record(index, &query);
    return query.count == 0 || survey_shape(fast, plan, survey, &shape);
}

bool actli_survey_region(const actli_fast_path *fast, actli_plan *plan, actli_survey *survey) {
    actl_shape shapes[MAX_SHAPES];
    actli_viewer viewer = actli_viewer_for(fast->desc, false);
    actli_query query = {fast->world, &viewer, plan->region, fast->tick, shapes, 0, MAX_SHAPES};
    if (!plan->key) {
        actli_gather_from_grid(&query);
    }
    actli_gather_off_grid(&query);
    bool holds = query.count <= MAX_SHAPES;
    for (size_t i = 0; holds && i < query.count; i++) {
        holds = survey_shape(fast, plan, survey, &shapes[i]);
    }
    return holds;
}

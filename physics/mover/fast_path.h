// The fast path. Most moves are through open air, along a level floor or against a plain wall, and
// enter and leave no sensor. It plans such a move as if nothing were in the way, and then surveys
// the shapes around. If the plan holds, it has the very result of the full move, which makes the
// rest. The property tests compare the two.
#ifndef ACTLI_MOVER_FAST_PATH_H
#define ACTLI_MOVER_FAST_PATH_H

#include "move.h"

#include <string.h>

// Copying a whole mover in and out would take as long as the fast path itself.
#define ACTLI_LOAD(mover, field, value)                                                            \
    memcpy(&(value), (const char *)(mover) + offsetof(actli_mover, field), sizeof(value))
#define ACTLI_STORE(mover, field, value)                                                           \
    memcpy((char *)(mover) + offsetof(actli_mover, field), &(value), sizeof(value))

/// A floor that reaches this far under the body surely bears it.
#define ACTLI_FOOTHOLD_METRES ((float)(3 * ACTLI_CONTACT_METRES))

/// What the movers of one call share.
typedef struct actli_fast_path {
    const actl_world *world;
    int64_t tick;
    const actl_mover_desc *desc;
    actl_vec2 size;
    float longest;           ///< Of a move that may take it. Zero with an unusual descriptor.
    float longest_in_cell;   ///< Of one that a single cell of the grid serves. Zero if none does.
    actl_vec2 before, after; ///< From the feet to the corners of the region.
    float foothold;          ///< From a side of the region to where a floor must reach.
    bool game_has_shapes;    ///< The game keeps some itself, which may be anywhere.
} actli_fast_path;

/// A move as it is if nothing is in its way.
typedef struct actli_plan {
    const actl_mover *mover;
    const actl_output *output;
    actli_vector from, to;
    actl_bounds region; ///< All that the full move would look at.
    double floor;       ///< The height of a floor that may be in the region, or NaN for none.
    uint64_t key;       ///< Of a cell that lists all that the grid has in the region, or zero.
    const actli_grid_entry *entries, *end; ///< That cell's.
    bool walking, rising, eligible;
    bool off_grid; ///< The region may have shapes that are not in the grid.
} actli_plan;

/// What has been found in a plan's region.
typedef struct actli_survey {
    uint32_t floor_label; ///< All the floors share it.
    bool floor_bears;
    int8_t wall; ///< The side of the one wall that it is flush with, or 0.
    uint16_t wall_material;
    bool near_sensor, in_water;
    float water_depth;
    uint32_t kept_sensors; ///< A bit for each of the mover's sensors that it is still in.
} actli_survey;

// Each of these returns whether the plan still holds.

/// Surveys a solid box that is no floor. If that is a wall which stops the body, so does the plan.
bool actli_survey_wall(const actli_fast_path *fast, actli_plan *plan, actli_survey *survey,
                       const actl_bounds *box, uint32_t label);

/// Surveys a still box that blocks, whose label is that of a floor. It must be one more piece of
/// the floor, flush with the feet, or a one-way platform that the body passes, or a wall.
ACTLI_ALWAYS_INLINE bool actli_survey_box(const actli_fast_path *fast, actli_plan *plan,
                                          actli_survey *survey, const actl_bounds *box,
                                          uint32_t label) {
    if (box->max.y != plan->floor) {
        if (!(label & ACTL_SHAPE_ONEWAY)) {
            return actli_survey_wall(fast, plan, survey, box, label);
        }
        return plan->rising ||
               box->max.y > actli_max(plan->from.y, plan->to.y) + ACTLI_FOOTHOLD_METRES;
    }
    if (survey->floor_label && survey->floor_label != label) {
        return false;
    }
    survey->floor_label = label;
    survey->floor_bears |= box->min.x < plan->region.min.x + fast->foothold &&
                           box->max.x > plan->region.max.x - fast->foothold;
    return true;
}

/// Surveys any record of the grid.
bool actli_survey_record(const actli_fast_path *fast, actli_plan *plan, actli_survey *survey,
                         uint32_t index);

/// Surveys all that is in the region, but for what the plan's cell lists.
bool actli_survey_region(const actli_fast_path *fast, actli_plan *plan, actli_survey *survey);

#endif

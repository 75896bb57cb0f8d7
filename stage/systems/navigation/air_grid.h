// The open air of a level, on a grid for flood fills. A cell is closed only if one fixed solid
// fills all of it, so where the air does not lead, no move does.
#ifndef ACTLI_NAVIGATION_AIR_GRID_H
#define ACTLI_NAVIGATION_AIR_GRID_H

#include "simulator.h"

typedef struct nav_air_grid {
    actl_vec2 origin;
    float cell_metres;
    uint32_t width, height;
    uint32_t *marks; ///< By cell: 0 until a flood gets there.
    uint32_t *queue;
    uint32_t queued;
} nav_air_grid;

/// For the level as it is before tick 0; or with `as_it_is_now`, without the solids that have gone
/// or moved since, or may break. False if there is no memory.
bool actli_nav_air_init(nav_air_grid *air, actli_arena *arena, const actl_stage *stage,
                        bool as_it_is_now);

/// For a box of a trial world. The grid's `marks` and `queue` must have room for `cells`. `shapes`
/// is scratch memory: solids past its `capacity` count as air.
void actli_nav_air_cover(nav_air_grid *air, uint32_t cells, const nav_simulator *simulator,
                         actl_bounds box, actl_shape *shapes, size_t capacity);

/// Takes every mark away.
void actli_nav_air_clear(nav_air_grid *air);

/// Gives `mark`, which is not 0, to the open cells of a box that have none, to flood from there.
void actli_nav_air_seed(nav_air_grid *air, actl_bounds box, uint32_t mark);

/// Spreads the marks through the air, adding `rise` for each cell on the way.
void actli_nav_air_flood(nav_air_grid *air, uint32_t rise);

/// The mark at a point. 0 if it has none, or is in a solid.
uint32_t actli_nav_air_mark(const nav_air_grid *air, actl_vec2 point);

/// Whether any cell of a box has a mark.
bool actli_nav_air_is_marked(const nav_air_grid *air, actl_bounds box);

/// A point inside whoever stands there.
static inline actl_vec2 nav_above_feet(actl_vec2 feet) {
    return (actl_vec2){feet.x, feet.y + 0.05F};
}

#endif

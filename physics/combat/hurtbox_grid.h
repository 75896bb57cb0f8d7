// Finds the opponents that a box overlaps, in time that does not grow with the others.
//
// Each hurtbox is filed once, under the cell of its feet in the finest of several grids whose cells
// are at least its size. Within a cell, team-mates form a group that a query skips in one step.
#ifndef ACTLI_HURTBOX_GRID_H
#define ACTLI_HURTBOX_GRID_H

#include <actionctl/combat.h>
#include <actionctl/world.h>
#include <math.h>

typedef struct actli_hurtbox_grid {
    const actl_fighter *fighters;
    uint32_t count;
    uint32_t bucket_mask;
    uint32_t levels; ///< A bit for each grid that is in use.
    uint32_t *buckets;
    struct actli_hurtbox_entry *entries;
} actli_hurtbox_grid;

/// `overlap` is what the box and the target's hurtbox have in common.
typedef void actli_opponent_fn(uint32_t target, actl_bounds overlap, void *user);

size_t actli_hurtbox_grid_size(uint32_t count);
actli_hurtbox_grid actli_hurtbox_grid_build(const actl_fighter *fighters, uint32_t count,
                                            void *memory);

/// Visits each opponent of the fighter `attacker` whose hurtbox overlaps `box`, once.
void actli_hurtbox_grid_query(const actli_hurtbox_grid *grid, uint32_t attacker, actl_bounds box,
                              actli_opponent_fn *visit, void *user);

/// Boxes that only touch do not overlap.
static inline bool actli_boxes_overlap(actl_bounds a, actl_bounds b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static inline actl_bounds actli_box_intersection(actl_bounds a, actl_bounds b) {
    return (actl_bounds){{fmaxf(a.min.x, b.min.x), fmaxf(a.min.y, b.min.y)},
                         {fminf(a.max.x, b.max.x), fminf(a.max.y, b.max.y)}};
}

static inline bool actli_has_hurtbox(const actl_fighter *fighter) {
    return fighter->size.x > 0 && fighter->size.y > 0;
}

static inline actl_vec2 actli_hurtbox_feet(const actl_fighter *fighter) {
    return (actl_vec2){fighter->position.x + fighter->hurtbox_offset.x,
                       fighter->position.y + fighter->hurtbox_offset.y};
}

static inline actl_bounds actli_hurtbox(const actl_fighter *fighter) {
    actl_vec2 feet = actli_hurtbox_feet(fighter);
    float half = fighter->size.x / 2;
    return (actl_bounds){{feet.x - half, feet.y}, {feet.x + half, feet.y + fighter->size.y}};
}

#endif

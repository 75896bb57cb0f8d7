#include "hurtbox_grid.h"

#include <actli_base.h>
#include <math.h>
#include <string.h>

/// Links are a fighter's index plus one, and zero ends a list.
typedef struct actli_hurtbox_entry {
    int32_t x, y;
    uint32_t level;
    uint32_t next_group; ///< In the same bucket. Only a group's first member has it.
    uint32_t next_member;
} entry;

static const float finest_cell = 2; // Metres. Each further level's are four times as wide.
enum { LEVEL_COUNT = 16, MAX_CELL = 1 << 30 };

static float cell_size(uint32_t level) {
    return finest_cell * (float)(UINT32_C(1) << (2 * level));
}

static int32_t cell_of(float coordinate, float size) {
    return (int32_t)fminf(fmaxf(floorf(coordinate / size), -(float)MAX_CELL), (float)MAX_CELL);
}

static uint32_t bucket_count(uint32_t count) {
    uint32_t buckets = 4;
    while (buckets < 2 * count) {
        buckets *= 2;
    }
    return buckets;
}

static uint32_t *bucket_of(const actli_hurtbox_grid *grid, int32_t x, int32_t y, uint32_t level) {
    const uint64_t row = actli_hash_word(level, (uint64_t)(uint32_t)y * LEVEL_COUNT) >> 32U;
    return &grid->buckets[(row + (uint32_t)x) & grid->bucket_mask];
}

size_t actli_hurtbox_grid_size(uint32_t count) {
    return bucket_count(count) * sizeof(uint32_t) + count * sizeof(entry);
}

static void insert(actli_hurtbox_grid *grid, uint32_t index) {
    const actl_fighter *fighter = &grid->fighters[index];
    float extent = fmaxf(fighter->size.x, fighter->size.y);
    uint32_t level = 0;
    while (level + 1 < LEVEL_COUNT && cell_size(level) < extent) {
        level++;
    }
    grid->levels |= 1U << level;
    const actl_vec2 feet = actli_hurtbox_feet(fighter);
    entry *added = &grid->entries[index];
    *added = (entry){.x = cell_of(feet.x, cell_size(level)),
                     .y = cell_of(feet.y, cell_size(level)),
                     .level = level};
    uint32_t *bucket = bucket_of(grid, added->x, added->y, level);
    for (uint32_t link = *bucket; link != 0; link = grid->entries[link - 1].next_group) {
        entry *first = &grid->entries[link - 1];
        if (first->x == added->x && first->y == added->y && first->level == level &&
            grid->fighters[link - 1].team == fighter->team) {
            added->next_member = first->next_member;
            first->next_member = index + 1;
            return;
        }
    }
    added->next_group = *bucket;
    *bucket = index + 1;
}

actli_hurtbox_grid actli_hurtbox_grid_build(const actl_fighter *fighters, uint32_t count,
                                            void *memory) {
    uint32_t buckets = bucket_count(count);
    actli_hurtbox_grid grid = {
        .fighters = fighters, .count = count, .bucket_mask = buckets - 1, .buckets = memory};
    grid.entries = (entry *)(grid.buckets + buckets);
    memset(grid.buckets, 0, buckets * sizeof *grid.buckets);
    for (uint32_t i = 0; i < count; i++) {
        if (actli_has_hurtbox(&fighters[i])) {
            insert(&grid, i);
        }
    }
    return grid;
}

typedef struct query {
    const actli_hurtbox_grid *grid;
    uint32_t attacker;
    actl_bounds box;
    actli_opponent_fn *visit;
    void *user;
} query;

static bool is_team_mate(const query *search, uint32_t other) {
    uint32_t team = search->grid->fighters[search->attacker].team;
    return team != 0 && search->grid->fighters[other].team == team;
}

static void test_target(const query *search, uint32_t target) {
    actl_bounds a = search->box;
    actl_bounds b = actli_hurtbox(&search->grid->fighters[target]);
    if (target != search->attacker && actli_boxes_overlap(a, b)) {
        search->visit(target, actli_box_intersection(a, b), search->user);
    }
}

static void search_cell(const query *search, int32_t x, int32_t y, uint32_t level) {
    const entry *entries = search->grid->entries;
    for (uint32_t group = *bucket_of(search->grid, x, y, level); group != 0;
         group = entries[group - 1].next_group) {
        const entry *first = &entries[group - 1];
        if (first->x != x || first->y != y || first->level != level ||
            is_team_mate(search, group - 1)) {
            continue;
        }
        for (uint32_t link = group; link != 0; link = entries[link - 1].next_member) {
            test_target(search, link - 1);
        }
    }
}

static void search_level(const query *search, uint32_t level) {
    const actli_hurtbox_grid *grid = search->grid;
    float size = cell_size(level);
    int32_t left = cell_of(search->box.min.x - size / 2, size);
    int32_t right = cell_of(search->box.max.x + size / 2, size);
    int32_t bottom = cell_of(search->box.min.y - size, size);
    int32_t top = cell_of(search->box.max.y, size);
    if (((int64_t)right - left + 1) * ((int64_t)top - bottom + 1) > grid->count) {
        for (uint32_t i = 0; i < grid->count; i++) { // Fewer fighters than cells.
            if (actli_has_hurtbox(&grid->fighters[i]) && grid->entries[i].level == level &&
                !is_team_mate(search, i)) {
                test_target(search, i);
            }
        }
        return;
    }
    for (int32_t y = bottom; y <= top; y++) {
        for (int32_t x = left; x <= right; x++) {
            search_cell(search, x, y, level);
        }
    }
}

void actli_hurtbox_grid_query(const actli_hurtbox_grid *grid, uint32_t attacker, actl_bounds box,
                              actli_opponent_fn *visit, void *user) {
    query search = {grid, attacker, box, visit, user};
    for (uint32_t level = 0; grid->levels >> level != 0; level++) {
        if ((grid->levels >> level & 1U) != 0) {
            search_level(&search, level);
        }
    }
}

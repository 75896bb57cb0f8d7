// How queries find the records: most by the grid, and those that may be anywhere by a list.
#include "pose.h"

#include <string.h>

// Added to the bounds of a movable shape, so that rounding never hides it from a query.
static const float MARGIN_METRES = 0.25F;

static bool is_in_grid(const actl_world *world, const actli_record *record) {
    bool found_by_backend =
        world->backend->finds_fixed && !actli_is_sensor(record->kind) && !record->tops_ladder;
    return !record->unindexed && (record->motion == ACTLI_TRAVELLING ||
                                  (record->motion == ACTLI_FIXED && !found_by_backend));
}

// All that a query may find it in: a travelling shape's whole way, and a movable one's last step.
static actl_bounds reach_of(const actl_world *world, const actli_record *record) {
    actl_bounds bounds = record->bounds;
    if (record->motion == ACTLI_TRAVELLING) {
        actl_vec2 travel = record->detail->travel;
        *(travel.x < 0 ? &bounds.min.x : &bounds.max.x) += travel.x;
        *(travel.y < 0 ? &bounds.min.y : &bounds.max.y) += travel.y;
    } else if (record->motion == ACTLI_MOVABLE) {
        const actl_pose *pose = &record->detail->pose;
        actl_vec2 size = actli_extent(bounds);
        float speed = fabsf(pose->velocity.x) + fabsf(pose->velocity.y) +
                      2 * (size.x + size.y) * fabsf(pose->angular_velocity);
        float pad = speed * (float)world->tick_seconds + MARGIN_METRES;
        bounds = actli_posed_bounds(bounds, pose);
        bounds = (actl_bounds){{bounds.min.x - pad, bounds.min.y - pad},
                               {bounds.max.x + pad, bounds.max.y + pad}};
    }
    bounds.min.y -= record->tops_ladder ? record->detail->ladder_length : 0;
    return bounds;
}

static actli_grid_entry entry_of(const actl_world *world, const actli_record *record) {
    bool plain =
        record->motion == ACTLI_FIXED && !record->vertex_count && record->surface_speed == 0;
    uint32_t label = plain ? actli_floor_label(record->kind, record->material) : ACTLI_LABEL_OTHER;
    return (actli_grid_entry){reach_of(world, record), (uint32_t)record->id,
                              record->enabled ? label : ACTLI_LABEL_DISABLED};
}

// Adds, rewrites or removes a record's entry in the list, which stays sorted.
static void set_listed(actl_world *world, const actli_record *record, bool listed) {
    actli_grid_entry *entries = world->unindexed.items;
    size_t count = world->unindexed.count;
    size_t at = 0;
    for (size_t end = count; at < end;) {
        size_t middle = (at + end) / 2;
        if (entries[middle].item < (uint32_t)record->id) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    bool was_listed = at < count && entries[at].item == (uint32_t)record->id;
    actli_grid_entry entry = listed ? entry_of(world, record) : (actli_grid_entry){0};
    actli_occupancy_move(world->occupancy, was_listed ? &entries[at].bounds : NULL,
                         listed ? &entry.bounds : NULL);
    if (listed != was_listed) {
        world->unindexed.count = count + listed - was_listed;
        ACTLI_ASSERT(world->unindexed.count <= world->unindexed.capacity);
        memmove(&entries[at + listed], &entries[at + was_listed],
                (count - at - was_listed) * sizeof *entries);
    }
    if (listed) {
        entries[at] = entry;
    }
}

void actli_reindex_record(actl_world *world, const actli_record *record) {
    if (record->unindexed) {
        // The back end finds a crate.
        set_listed(world, record, !record->empty && record->motion != ACTLI_SIMULATED);
    } else if (is_in_grid(world, record)) {
        actli_grid_update(&world->grid, entry_of(world, record), false);
    }
}

// A slot keeps its room in the list, whatever it holds.
static bool has_room_in_list(const actli_record *record) {
    return record->slot || record->unindexed;
}

bool actli_index_record(actl_world *world, const actli_record *record) {
    if (has_room_in_list(record) &&
        !actli_grow(&world->arena, &world->unindexed.items, world->unindexed_room,
                    &world->unindexed.capacity, sizeof(actli_grid_entry))) {
        return false;
    }
    bool travels = record->motion == ACTLI_TRAVELLING && !record->unindexed;
    if (travels && !ACTLI_APPEND(&world->arena, &world->travelling, (uint32_t)record->id)) {
        return false;
    }
    if (record->unindexed) {
        actli_reindex_record(world, record);
    } else if (is_in_grid(world, record) &&
               !actli_grid_insert(&world->grid, &world->arena, entry_of(world, record))) {
        world->travelling.count -= travels;
        return false;
    }
    world->unindexed_room += has_room_in_list(record);
    return true;
}

void actli_unindex_record(actl_world *world, const actli_record *record) {
    world->unindexed_room -= has_room_in_list(record);
    if (record->unindexed) {
        set_listed(world, record, false);
        return;
    }
    if (is_in_grid(world, record)) {
        actli_grid_update(&world->grid, entry_of(world, record), true);
    }
    actli_indexes *list = &world->travelling;
    for (size_t i = 0; record->motion == ACTLI_TRAVELLING && i < list->count; i++) {
        if (list->items[i] == (uint32_t)record->id) {
            list->items[i] = list->items[--list->count];
        }
    }
}

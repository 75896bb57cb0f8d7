// Keeps the parts of the graph that have been built, in memory that is allocated once.
#include "budget.h"

#include <actionctl/rooms.h>

enum {
    TABLE_SIZE = 131072,
    FIRST_TABLE_SIZE = 4096, ///< A small table stays in the processor's cache.
    MAX_ENTRIES = TABLE_SIZE / 4 * 3,
    LINK_BYTES = 56, ///< Where pointers are widest.
    LARGEST_ENTRY_BYTES = 16384,
    PLATFORM_MARGIN_COLUMNS = 10, ///< For a body that stands past the ends of a platform.
};

_Static_assert(sizeof(nav_link) <= LINK_BYTES, "a link must fit its room in the cache");

static void free_room(nav_room *room) {
    actl_world_destroy(room->world);
    actli_arena_release(&room->arena);
    *room = (nav_room){0};
}

/// Gives each platform its cells. Those for which the row has no room get none.
static void number_platforms(nav_platforms platforms) {
    uint32_t used = 0;
    for (size_t i = 0; i < platforms.count; i++) {
        nav_platform *platform = &platforms.items[i];
        const float columns = (platform->shape->max.x - platform->shape->min.x) / NAV_COLUMN_METRES;
        const uint32_t cells = ((uint32_t)columns + PLATFORM_MARGIN_COLUMNS) / NAV_CELL_COLUMNS + 1;
        platform->first_cell = used;
        platform->cell_count = used + cells <= NAV_GRID_WIDTH ? cells : 0;
        used += platform->cell_count;
    }
}

bool actli_nav_open_room(nav_cache *cache, actl_stage *stage) {
    const actl_level *level = actl_stage_level(stage);
    for (size_t i = 0; i < NAV_KEPT_ROOMS; i++) {
        if (cache->rooms[i].level == level) {
            cache->room = &cache->rooms[i];
            return true;
        }
    }
    nav_room *room = &cache->rooms[cache->rooms_built % NAV_KEPT_ROOMS];
    const actl_vec2 spawn = actl_level_get_info(level)->spawn;
    cache->room = NULL;
    free_room(room);
    *room = (nav_room){.level = level,
                       .index = (uint32_t)actl_level_room_index(level),
                       .world = actli_trial_world(stage, NAV_LATE_TICK, NULL),
                       .arena = {.allocator = actli_stage_arena(stage)->allocator},
                       .first_column = nav_cell_column(spawn.x) - NAV_GRID_WIDTH / 2,
                       .first_row = nav_cell_row(spawn.y) - NAV_GRID_HEIGHT / 2};
    room->platforms = actli_nav_platforms(level, &room->arena);
    if (!room->world || room->arena.failed) {
        free_room(room);
        return false;
    }
    number_platforms(room->platforms);
    cache->rooms_built++;
    cache->room = room;
    return true;
}

bool actli_nav_allocate_cache(nav_cache *cache, actli_arena *arena, const actl_stage *stage) {
    cache->entries = actli_arena_allocate(arena, NAV_CACHE_BYTES, 1);
    cache->table = actli_arena_allocate(arena, TABLE_SIZE, sizeof *cache->table);
    cache->table_size = FIRST_TABLE_SIZE;
    cache->air_marks = actli_arena_allocate(arena, NAV_AIR_CELLS, sizeof *cache->air_marks);
    cache->air_queue = actli_arena_allocate(arena, NAV_AIR_CELLS, sizeof *cache->air_queue);
    cache->air_shapes = actli_arena_allocate(arena, NAV_AIR_SHAPES, sizeof *cache->air_shapes);
    cache->test_world = arena->failed ? NULL : actli_nav_test_world(stage, arena->allocator);
    return cache->test_world != NULL;
}

void actli_nav_free_cache(nav_cache *cache) {
    for (size_t i = 0; i < NAV_KEPT_ROOMS; i++) {
        free_room(&cache->rooms[i]);
    }
    actl_world_destroy(cache->test_world);
}

void actli_nav_empty_cache(nav_cache *cache) {
    if (cache->entry_count) {
        memset(cache->table, 0, cache->table_size * sizeof *cache->table);
    }
    cache->entry_count = cache->used_bytes = 0;
}

static nav_entry *entry_at(const nav_cache *cache, uint32_t offset) {
    return (nav_entry *)(void *)(cache->entries + offset);
}

/// A part's slot in the table, or the empty one where it belongs.
static uint32_t *find_slot(const nav_cache *cache, uint32_t room, nav_part part) {
    const uint64_t hash = actli_hash_word(actli_hash_word(part.traits, (uint64_t)room << 32U),
                                          (uint64_t)part.from << 32U | (uint32_t)part.kind);
    for (uint32_t at = (uint32_t)(hash >> 40U);; at++) {
        uint32_t *slot = &cache->table[at & (cache->table_size - 1)];
        const nav_entry *entry = *slot ? entry_at(cache, *slot - 1) : NULL;
        if (!entry || (entry->room == room && nav_same_part(entry->part, part))) {
            return slot;
        }
    }
}

/// NULL if the part is not cached.
static const nav_entry *find_entry(const nav_cache *cache, nav_part part) {
    const uint32_t slot = *find_slot(cache, cache->room->index + 1, part);
    return slot ? entry_at(cache, slot - 1) : NULL;
}

static void grow_table(nav_cache *cache) {
    memset(cache->table, 0, cache->table_size * sizeof *cache->table);
    cache->table_size *= 2;
    for (uint32_t offset = 0; offset < cache->used_bytes; offset += entry_at(cache, offset)->size) {
        const nav_entry *entry = entry_at(cache, offset);
        *find_slot(cache, entry->room, entry->part) = offset + 1;
    }
}

/// Takes in the entry that has been written after the last one.
static const nav_entry *add_entry(nav_cache *cache) {
    const nav_entry *entry = entry_at(cache, cache->used_bytes);
    if (cache->entry_count == cache->table_size / 2 && cache->table_size < TABLE_SIZE) {
        grow_table(cache);
    }
    uint32_t *slot = find_slot(cache, entry->room, entry->part);
    ACTLI_ASSERT(!*slot && entry->size <= LARGEST_ENTRY_BYTES);
    *slot = cache->used_bytes + 1;
    cache->used_bytes += entry->size;
    cache->entry_count++;
    return entry;
}

static bool is_full(const nav_cache *cache) {
    return cache->entry_count == MAX_ENTRIES ||
           cache->used_bytes + LARGEST_ENTRY_BYTES > NAV_CACHE_BYTES;
}

/// The parts that are paid for stay, since a plan may ask for all of them within one tick.
static void evict_unpaid(nav_cache *cache) {
    const uint32_t end = cache->used_bytes;
    actli_nav_empty_cache(cache);
    for (uint32_t offset = 0; offset < end;) {
        const nav_entry *entry = entry_at(cache, offset);
        offset += entry->size;
        if (entry->room == cache->room->index + 1 &&
            actli_nav_is_known(cache->budget, entry->part)) {
            memmove(entry_at(cache, cache->used_bytes), entry, entry->size);
            add_entry(cache);
        }
    }
    // Only a damaged save can have paid for so much.
    if (is_full(cache)) {
        actli_nav_empty_cache(cache);
    }
}

/// Makes room for a part of any size after the last one.
static nav_entry *begin_entry(nav_cache *cache, nav_part part) {
    if (is_full(cache)) {
        evict_unpaid(cache);
    }
    nav_entry *entry = entry_at(cache, cache->used_bytes);
    *entry = (nav_entry){.part = part, .room = cache->room->index + 1};
    return entry;
}

/// The size of an entry that `bytes` follow. It keeps the next one aligned.
static uint32_t entry_size(size_t bytes) {
    return (uint32_t)(sizeof(nav_entry) + (bytes + 7) / 8 * 8);
}

static const nav_entry *build_cell(nav_planner *planner, nav_part part) {
    nav_entry *entry = begin_entry(planner->cache, part);
    nav_place *places = (void *)(entry + 1);
    nav_surface surfaces[NAV_CELL_PLACES];
    const bool was_building = planner->building;
    planner->building = true;
    actli_nav_find_places(planner, entry, places, surfaces);
    planner->building = was_building;
    const size_t surface_bytes = entry->surface_count * sizeof *surfaces;
    memcpy(places + entry->count, surfaces, surface_bytes);
    entry->size = entry_size(entry->count * sizeof *places + surface_bytes);
    return add_entry(planner->cache);
}

static const nav_entry *store_links(nav_cache *cache, const nav_draft *draft) {
    nav_entry *entry = begin_entry(cache, draft->part);
    nav_link *links = (void *)(entry + 1);
    const size_t step_bytes = draft->step_count * sizeof *draft->steps;
    entry->cost = draft->cost;
    entry->count = (uint16_t)draft->link_count;
    entry->size = entry_size((size_t)draft->link_count * LINK_BYTES + step_bytes);
    for (uint32_t i = 0; i < draft->link_count; i++) {
        links[i] = draft->links[i];
        links[i].move.steps = NULL;
    }
    memcpy(links + draft->link_count, draft->steps, step_bytes);
    return add_entry(cache);
}

/// NULL if they are not finished.
static const nav_entry *build_links(nav_planner *planner, nav_part part, uint32_t limit) {
    const bool searched = part.kind >= 0;
    const uint32_t room = planner->cache->room->index + 1;
    nav_draft *draft = searched ? &planner->searched_draft : &planner->plain_draft;
    if (draft->room != room || !nav_same_part(draft->part, part)) {
        *draft = (nav_draft){.part = part, .room = room};
    }
    planner->link_finder.simulator.flipped_facts = nav_facts_of(part);
    ACTLI_ASSERT(!planner->building);
    planner->building = true;
    const bool finished = searched ? actli_nav_add_searched_links(planner, draft, limit)
                                   : actli_nav_add_plain_links(planner, draft, limit);
    planner->building = false;
    if (!finished) {
        return NULL;
    }
    draft->room = 0;
    return store_links(planner->cache, draft);
}

const nav_entry *actli_nav_part(nav_planner *planner, nav_part part) {
    const nav_entry *entry = find_entry(planner->cache, part);
    if (entry) {
        return entry;
    }
    return part.kind == NAV_PLACES ? build_cell(planner, part)
                                   : build_links(planner, part, UINT32_MAX);
}

static const nav_variant *measure_variant(nav_planner *planner, uint64_t facts, uint32_t limit) {
    ACTLI_ASSERT(facts != 0);
    nav_variant *variant = NULL;
    for (size_t i = 0; i < NAV_VARIANTS && !variant; i++) {
        variant = planner->variants[i].facts == facts ? &planner->variants[i] : NULL;
    }
    if (!variant) {
        variant = &planner->variants[planner->variants_begun++ % NAV_VARIANTS];
        *variant = (nav_variant){.facts = facts};
    }
    nav_simulator simulator = planner->place_finder.simulator;
    simulator.world = planner->cache->test_world;
    simulator.flipped_facts = facts;
    simulator.ticks = variant->cost;
    while (!variant->abilities.complete && simulator.ticks <= limit) {
        actli_nav_measure_more(&simulator, planner->place_finder.trial, &variant->abilities);
    }
    variant->cost = (uint32_t)simulator.ticks;
    return variant;
}

const nav_abilities *actli_nav_abilities(nav_planner *planner, uint64_t facts) {
    return facts ? &measure_variant(planner, facts, UINT32_MAX)->abilities : &planner->abilities;
}

uint32_t actli_nav_build(nav_planner *planner, nav_part part, uint32_t limit) {
    if (part.kind == NAV_ABILITIES) {
        const nav_variant *variant = measure_variant(planner, nav_facts_of(part), limit);
        return variant->abilities.complete ? variant->cost : UINT32_MAX;
    }
    const nav_entry *entry = find_entry(planner->cache, part);
    entry = entry ? entry : build_links(planner, part, limit);
    return entry ? entry->cost : UINT32_MAX;
}
